//! A half circle that the sun crosses by day, and the moon by night.

use std::f32::consts::PI;

use bevy_egui::egui::{self, vec2};

use super::theme::{ACCENT_COLOR, OUTLINE_COLOR, TEXT_COLOR, WIDGET_COLOR};
use crate::simulation::content::{Rules, TimeOfDay};

const RADIUS_POINTS: f32 = 19.0;
const SEGMENT_COUNT: u8 = 12;

pub fn draw_sundial(painter: &egui::Painter, rect: egui::Rect, rules: &Rules, now: TimeOfDay) {
    let sight = &rules.sight;
    let is_day = (sight.sunrise..sight.sunset).contains(&now);
    let [start, end] =
        if is_day { [sight.sunrise, sight.sunset] } else { [sight.sunset, sight.sunrise] };
    let get_minutes_since_start = |time: TimeOfDay| {
        let shifted = time.add_minutes(-i32::from(start.minutes_since_midnight()));
        f32::from(shifted.minutes_since_midnight())
    };
    let center = rect.center_bottom() - vec2(0.0, 8.0);
    let get_arc_point = |fraction: f32| center - egui::Vec2::angled(fraction * PI) * RADIUS_POINTS;

    let arc =
        (0..=SEGMENT_COUNT).map(|index| get_arc_point(f32::from(index) / f32::from(SEGMENT_COUNT)));
    painter.add(egui::Shape::convex_polygon(arc.collect(), WIDGET_COLOR, (1.0, OUTLINE_COLOR)));
    let fraction = get_minutes_since_start(now) / get_minutes_since_start(end).max(1.0);
    painter.circle_filled(
        get_arc_point(fraction),
        5.5,
        if is_day { ACCENT_COLOR } else { TEXT_COLOR },
    );
}
