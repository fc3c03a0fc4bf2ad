//! Draws over each unit its health bar, its markers and its recent damage, and labels the tiles of
//! delayed attacks.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Color32, Painter, Pos2, Rect, vec2},
};

use crate::{
    game::{
        camera::{CameraRig, project_to_screen},
        match_session::{DisplayedView, EventPlayed, ViewerChanged},
        movement::HoveredCommand,
        screens::{GameSystems, ScopedResourceExt},
        selection::{BADGE_OFFSET_POINTS, BADGE_RADIUS_POINTS, TargetableTiles},
        settings::palette::Team,
        text::battle_text::format_damage_source,
        ui::{
            UiSystems,
            theme::{self, ACCENT_COLOR, PANEL_COLOR, SUCCESS_COLOR, TEXT_COLOR, WARNING_COLOR},
            widgets::{
                draw_arrow, draw_health_pips, draw_rounded_rect, draw_team_emblem, find_icon_glyph,
            },
        },
        units::{UnitModel, get_model_height},
    },
    localization::Localize,
    render_data::get_tile_center,
    simulation::{
        battle::{
            BattleEvent, SideView, Unit, UnitId, UnitStatus, ViewEvent,
            targeting::check_ability_ready,
        },
        content::{Ability, Health},
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.init_match_resource::<FloatingTexts>();
    app.add_systems(
        Update,
        (clear_floating_texts.run_if(on_message::<ViewerChanged>), update_floating_texts)
            .chain()
            .in_set(GameSystems::Presentation),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        (draw_unit_overlays, draw_delayed_attack_labels).chain().in_set(UiSystems::Battle),
    );
}

const FLOATING_TEXT_SECONDS: f32 = 1.6;
const BAR_POINTS_PER_HEALTH: f32 = 2.6;
/// The vertical offsets at which a bar is tried, in points and in order of preference.
const BAR_OFFSETS: [f32; 7] = [0.0, -4.0, 4.0, -8.0, 8.0, -12.0, 12.0];
/// The offsets of the copies that form the outline of a text, in points.
const TEXT_OUTLINE_OFFSETS: [egui::Vec2; 4] =
    [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.5), vec2(1.0, 1.5)];

/// Oldest first.
#[derive(Resource, Default)]
struct FloatingTexts(Vec<FloatingText>);

/// A text that rises from a unit and fades out.
struct FloatingText {
    unit: UnitId,
    text: String,
    color: Color32,
    age_seconds: f32,
}

impl FloatingText {
    fn from_event(event: &ViewEvent) -> Option<Self> {
        let create = |unit, text, color| Some(Self { unit, text, color, age_seconds: 0.0 });
        match *event {
            ViewEvent::Battle(BattleEvent::Hurt { unit, amount, source }) => {
                let text = match format_damage_source(source) {
                    Some(cause) => format!("−{amount} {cause}"),
                    None => format!("−{amount}"),
                };
                create(unit, text, ACCENT_COLOR)
            }
            ViewEvent::Battle(BattleEvent::Healed { unit, amount }) => {
                create(unit, format!("+{amount}"), SUCCESS_COLOR)
            }
            ViewEvent::Spotted { unit, .. } => create(unit, "!".to_owned(), TEXT_COLOR),
            _ => None,
        }
    }
}

fn clear_floating_texts(mut texts: ResMut<FloatingTexts>) {
    texts.0.clear();
}

fn update_floating_texts(
    mut played_events: MessageReader<EventPlayed>,
    time: Res<Time>,
    mut texts: ResMut<FloatingTexts>,
) {
    for text in &mut texts.0 {
        text.age_seconds += time.delta_secs();
    }
    texts.0.retain(|text| text.age_seconds < FLOATING_TEXT_SECONDS);
    texts.0.extend(played_events.read().filter_map(|event| FloatingText::from_event(event)));
}

fn draw_unit_overlays(
    mut contexts: EguiContexts,
    view: Res<DisplayedView>,
    hovered_command: Res<HoveredCommand>,
    rig: Res<CameraRig>,
    floating_texts: Res<FloatingTexts>,
    targets: Res<TargetableTiles>,
    models: Query<(&UnitModel, &Transform)>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let painter = context.layer_painter(egui::LayerId::background());
    let mut drawn_bars = Vec::new();
    for (model, transform) in &models {
        let unit = &view[model.unit];
        let team = Team::from_side(&view, unit.side);
        let head = transform.translation + Vec3::Y * get_model_height(&view, unit);
        let Some(head) = project_to_screen(context, &rig, head) else { continue };

        if unit.status == UnitStatus::Unseen {
            if view.deploying().is_none()
                && let Some(last_seen) = project_to_screen(context, &rig, transform.translation)
            {
                let color = theme::get_team_text_color(context, team);
                draw_outlined_text(&painter, last_seen + vec2(0.0, 10.0), "?", color, 0.8);
            }
            continue;
        }

        let bar_center = head - vec2(0.0, 12.0);
        let above_bar = bar_center - vec2(0.0, 8.0);
        if unit.is_on_field() {
            let max_health = view.unit_type_of(unit).health;
            let forecast_health = hovered_command
                .get_preview()
                .map_or(unit.health, |preview| preview.get_final_forecast().after[unit.id].health);
            let max_width = if view.is_large(unit) { 90.0 } else { 40.0 };
            let width = (max_health.0 as f32 * BAR_POINTS_PER_HEALTH).min(max_width);
            let bar = Rect::from_center_size(bar_center, vec2(width, 6.0));
            let bar = resolve_bar_overlap(bar, &drawn_bars);
            drawn_bars.push(bar);
            draw_health_bar(&painter, bar, team, unit.health, forecast_health, max_health);
        }
        if view.active_unit() == Some(unit) {
            draw_arrow(&painter, above_bar, 13.0, ACCENT_COLOR);
        }
        if let Some(ability) = find_targeting_ability(&view, &targets, unit) {
            draw_target_badge(&painter, head - vec2(0.0, BADGE_OFFSET_POINTS), ability);
        }
        draw_floating_texts(&painter, above_bar, &floating_texts, unit.id);
    }
    Ok(())
}

/// Returns `bar` at the first of [`BAR_OFFSETS`] that is clear of `other_bars`, or else unmoved.
fn resolve_bar_overlap(bar: Rect, other_bars: &[Rect]) -> Rect {
    let is_clear = |candidate: &Rect| {
        let padded = candidate.expand2(vec2(14.0, 4.0));
        !other_bars.iter().any(|other| other.intersects(padded))
    };
    BAR_OFFSETS.iter().map(|&offset| bar.translate(vec2(0.0, offset))).find(is_clear).unwrap_or(bar)
}

fn draw_health_bar(
    painter: &Painter,
    bar: Rect,
    team: Team,
    health: Health,
    forecast_health: Health,
    max_health: Health,
) {
    painter.rect_filled(bar.expand(2.0).with_max_x(bar.max.x + 1.0), 3, PANEL_COLOR);
    let pip_color = theme::get_team_color(painter.ctx(), team).lerp_to_gamma(TEXT_COLOR, 0.15);
    draw_health_pips(painter, bar, [forecast_health, health, max_health], pip_color);
    draw_team_emblem(painter, bar.left_center() - vec2(7.0, 0.0), team);

    let change = (forecast_health - health).0;
    if change != 0 {
        let color = if change > 0 { SUCCESS_COLOR } else { ACCENT_COLOR };
        let text = format!("{change:+}").replace('-', "−");
        draw_outlined_text(painter, bar.right_bottom() + vec2(17.0, 7.0), &text, color, 1.0);
    }
}

/// Returns the ability that a click on `unit` would use.
fn find_targeting_ability<'a>(
    view: &'a SideView,
    targets: &TargetableTiles,
    unit: &Unit,
) -> Option<&'a Ability> {
    let (_, slot) = targets.iter_units(view).find(|(target, _)| target.id == unit.id)?;
    check_ability_ready(view, view.active_unit()?, slot).ok()
}

fn draw_target_badge(painter: &Painter, center: Pos2, ability: &Ability) {
    let glyph = find_icon_glyph(&ability.icon);
    painter.circle(center, BADGE_RADIUS_POINTS, TEXT_COLOR, (2.0, PANEL_COLOR));
    painter.text(center, Align2::CENTER_CENTER, glyph, theme::get_icon_font(16.0), PANEL_COLOR);
}

/// Stacks the texts of `unit` upward from `origin`, newest first.
fn draw_floating_texts(painter: &Painter, origin: Pos2, texts: &FloatingTexts, unit: UnitId) {
    let newest_first = texts.0.iter().rev().filter(|text| text.unit == unit);
    for (line_index, text) in newest_first.enumerate() {
        let rise = text.age_seconds * 10.0 + line_index as f32 * 20.0;
        let opacity = ((FLOATING_TEXT_SECONDS - text.age_seconds) * 3.0).min(1.0);
        draw_outlined_text(painter, origin - vec2(0.0, rise), &text.text, text.color, opacity);
    }
}

/// Labels each delayed attack with its ability and the ticks until it lands.
fn draw_delayed_attack_labels(
    mut contexts: EguiContexts,
    view: Res<DisplayedView>,
    rig: Res<CameraRig>,
) -> Result {
    if view.outcome().is_some() {
        return Ok(());
    }
    let context = contexts.ctx_mut()?;
    let painter = context.layer_painter(egui::LayerId::background());
    for attack in view.delayed_attacks() {
        // Below the tile that is lowest on screen, because models and their bars extend upward.
        let lowest_tile = attack
            .tiles
            .iter()
            .filter_map(|&tile| {
                project_to_screen(context, &rig, get_tile_center(&view.map()[tile]))
            })
            .max_by(|first, second| first.y.total_cmp(&second.y));
        let Some(position) = lowest_tile else { continue };

        let text = tr!(
            "battle-ui-delayed-attack-label",
            ability = view.ability_in_slot(attack.unit, attack.slot).localize(),
            ticks = (attack.lands_at - view.now()).0,
        );
        let galley = painter.layout_no_wrap(text, theme::get_bold_font(12.0), WARNING_COLOR);
        let rect = Align2::CENTER_CENTER.anchor_size(position + vec2(0.0, 26.0), galley.size());
        draw_rounded_rect(&painter, rect.expand2(vec2(8.0, 3.0)), PANEL_COLOR, egui::Stroke::NONE);
        painter.galley(rect.min, galley, WARNING_COLOR);
    }
    Ok(())
}

fn draw_outlined_text(
    painter: &Painter,
    bottom_center: Pos2,
    text: &str,
    color: Color32,
    opacity: f32,
) {
    let draw_text = |position: Pos2, color: Color32| {
        let font = theme::get_bold_font(18.0);
        painter.text(position, Align2::CENTER_BOTTOM, text, font, color.gamma_multiply(opacity));
    };
    for offset in TEXT_OUTLINE_OFFSETS {
        draw_text(bottom_center + offset, PANEL_COLOR);
    }
    draw_text(bottom_center, color);
}
