//! Draws the trail, the planned routes and the sites' badges over the world map.

use std::iter;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, vec2},
};
use egui_phosphor::regular::{CHECK, X};

use super::{ExpeditionUiSystems, site_offers, widgets::get_site_icon};
use crate::{
    game::{
        camera::{CameraRig, project_to_screen},
        displayed_map::DisplayedMap,
        expedition::{
            march_animation::{MarchAnimation, get_surface_position},
            route_options::{MarchDestination, RouteOptions},
        },
        storage::ActiveExpedition,
        ui::theme::{
            self, ACCENT_COLOR, DANGER_COLOR, MUTED_COLOR, PANEL_COLOR, SUCCESS_COLOR, TEXT_COLOR,
        },
    },
    localization::{Localize, expedition::ExpeditionText},
    simulation::{
        expedition::{EncounterResult, Expedition, SiteId, TrailPoint},
        map::{Hex, Map},
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw_route_overlay.in_set(ExpeditionUiSystems::WorldMap),
    );
}

const ROUTE_WIDTH: f32 = 2.0;
const HIGHLIGHTED_ROUTE_WIDTH: f32 = 4.0;
/// The fraction of a route's first segment that is omitted, so as not to cover the party's marker.
const ROUTE_START_FRACTION: f32 = 0.7;
const BADGE_RADIUS: f32 = 9.0;
const MARKER_RADIUS: f32 = 13.0;
/// The margins that keep the marker of an off-screen site clear of the panels.
const TOP_LEFT_MARGIN: egui::Vec2 = vec2(site_offers::PANEL_WIDTH + 140.0, 50.0);
const BOTTOM_RIGHT_MARGIN: egui::Vec2 = vec2(350.0, 130.0);

fn draw_route_overlay(
    mut contexts: EguiContexts,
    expedition: Res<ActiveExpedition>,
    animation: Res<MarchAnimation>,
    routes: Res<RouteOptions>,
    map: Res<DisplayedMap>,
    rig: Res<CameraRig>,
) -> Result {
    let overlay = RoutePainter {
        painter: contexts.ctx_mut()?.layer_painter(egui::LayerId::background()),
        expedition: &expedition,
        map: &map,
        rig: &rig,
    };
    let has_arrived = animation.has_arrived(&expedition);
    let is_party_at =
        |site: SiteId| has_arrived && expedition.history()[site].hex == expedition.position();

    overlay.draw_trail(animation.get_walked_steps(&expedition));
    for summary in &expedition.progress().battle_summaries {
        if !is_party_at(summary.site) {
            let is_victory = summary.result == EncounterResult::Victory;
            let (glyph, color) =
                if is_victory { (CHECK, SUCCESS_COLOR) } else { (X, DANGER_COLOR) };
            overlay.draw_site_badge(summary.site, glyph, color);
        }
    }
    if has_arrived {
        overlay.draw_route_options(&routes);
    }
    // The lair has a marker even before it is offered, on top of the others.
    let offered_sites = expedition.progress().offered_sites.iter().copied();
    for site in offered_sites.filter(|&site| site != SiteId::LAIR).chain([SiteId::LAIR]) {
        if !is_party_at(site) {
            overlay.draw_site_marker(site);
        }
    }
    Ok(())
}

struct RoutePainter<'a> {
    painter: Painter,
    expedition: &'a Expedition,
    map: &'a Map,
    rig: &'a CameraRig,
}

impl RoutePainter<'_> {
    fn project_hex(&self, hex: Hex) -> Option<Pos2> {
        project_to_screen(self.painter.ctx(), self.rig, get_surface_position(self.map, hex))
    }

    fn draw_trail(&self, steps: &[TrailPoint]) {
        let points: Vec<_> = steps.iter().filter_map(|step| self.project_hex(step.hex)).collect();
        self.painter.extend(Shape::dotted_line(&points, PANEL_COLOR, 8.0, 3.0));
        self.painter.extend(Shape::dotted_line(&points, TEXT_COLOR, 8.0, 1.8));
    }

    fn draw_route_options(&self, routes: &RouteOptions) {
        for offer in &routes.offers {
            let Some(march) = &offer.march else { continue };
            if routes.focused_site == Some(offer.site) {
                self.draw_route(&march.steps, HIGHLIGHTED_ROUTE_WIDTH, ACCENT_COLOR);
            } else {
                self.draw_route(&march.steps, ROUTE_WIDTH, TEXT_COLOR);
            }
        }
        if let Some(destination) = &routes.hovered {
            self.draw_destination(destination, TEXT_COLOR);
        }
        if let Some(destination) = &routes.selected {
            self.draw_destination(destination, ACCENT_COLOR);
        }
        for &site in &routes.discovered_sites {
            let (glyph, _) = get_site_icon(self.expedition.history()[site].kind);
            self.draw_site_badge(site, glyph, MUTED_COLOR);
        }
    }

    fn draw_destination(&self, destination: &MarchDestination, color: Color32) {
        match &destination.march {
            Ok(march) => {
                self.draw_route(&march.steps, HIGHLIGHTED_ROUTE_WIDTH, color);
                self.draw_hex_label(destination.hex, march.duration.localize(), 30.0, color);
            }
            Err(reason) => self.draw_hex_label(destination.hex, reason.clone(), 34.0, MUTED_COLOR),
        }
    }

    fn draw_route(&self, steps: &[TrailPoint], width: f32, color: Color32) {
        let hexes = iter::once(self.expedition.position()).chain(steps.iter().map(|step| step.hex));
        let mut points: Vec<_> = hexes.filter_map(|hex| self.project_hex(hex)).collect();
        if let [first, second, ..] = &mut points[..] {
            *first = first.lerp(*second, ROUTE_START_FRACTION);
        }
        self.painter.line(points.clone(), Stroke::new(width + 2.5, PANEL_COLOR));
        self.painter.line(points, Stroke::new(width, color));
    }

    fn draw_site_badge(&self, site: SiteId, glyph: &str, color: Color32) {
        if let Some(center) = self.project_hex(self.expedition.history()[site].hex) {
            self.draw_icon_disc(center, BADGE_RADIUS, glyph, color);
        }
    }

    /// Draws a badge with the site's title. That of an off-screen site is clamped to the margins.
    fn draw_site_marker(&self, id: SiteId) {
        let site = &self.expedition.history()[id];
        let Some(mut center) = self.project_hex(site.hex) else { return };
        let mut title = self.expedition.format_site_title(id);
        let screen = self.painter.ctx().content_rect();
        if !screen.contains(center) {
            let bounds =
                Rect::from_min_max(screen.min + TOP_LEFT_MARGIN, screen.max - BOTTOM_RIGHT_MARGIN);
            // `clamp` would panic in a window that is smaller than the margins.
            center = center.max(bounds.min).min(bounds.max);
            title = tr!("expedition-ui-off-screen-site", site = title);
        }
        let (glyph, color) = get_site_icon(site.kind);
        self.draw_icon_disc(center, MARKER_RADIUS, glyph, color);
        self.draw_label(center - vec2(0.0, 27.0), title, TEXT_COLOR);
    }

    fn draw_icon_disc(&self, center: Pos2, radius: f32, glyph: &str, color: Color32) {
        self.painter.circle(center, radius, PANEL_COLOR, (1.5, color));
        let font = theme::get_icon_font(radius * 1.3);
        self.painter.text(center, Align2::CENTER_CENTER, glyph, font, color);
    }

    /// Draws `text` at `offset_y` points below `hex`.
    fn draw_hex_label(&self, hex: Hex, text: String, offset_y: f32, color: Color32) {
        if let Some(position) = self.project_hex(hex) {
            self.draw_label(position + vec2(0.0, offset_y), text, color);
        }
    }

    fn draw_label(&self, center: Pos2, text: String, color: Color32) {
        let galley = self.painter.layout_no_wrap(text, theme::get_bold_font(12.5), color);
        let rect = Align2::CENTER_CENTER.anchor_size(center, galley.size());
        self.painter.rect_filled(rect.expand2(vec2(6.0, 2.0)), 5, PANEL_COLOR);
        self.painter.galley(rect.min, galley, color);
    }
}
