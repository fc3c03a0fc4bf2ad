//! Widgets that several expedition panels use.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Painter, Rect, Sense, Ui, vec2};
use egui_phosphor::regular::{ARROW_FAT_UP, FIRE, FIRST_AID, MOUNTAINS};

use crate::{
    game::{
        expedition::ExpeditionRequest,
        ui::{
            theme::{
                self, ACCENT_COLOR, CORNER_RADIUS, DANGER_COLOR, MUTED_COLOR, OUTLINE_COLOR,
                PANEL_COLOR, TEXT_COLOR,
            },
            widgets::{find_icon_glyph, scroll_to_if_focused, set_accessible_name},
        },
        units::Portraits,
        world::get_structure_icon,
    },
    localization::Localize,
    simulation::expedition::{
        Expedition, ExpeditionCommand, SiteKind, Soldier, SoldierCondition, SoldierId,
    },
    tr,
};

const PARTY_SIDE_INDEX: usize = 0;
const SOLDIER_BUTTON_SIZE: egui::Vec2 = vec2(58.0, 72.0);

/// Draws a button that requests `command`. If that is invalid, the button is disabled and its
/// tooltip gives the reason.
pub(super) fn draw_command_button(
    ui: &mut Ui,
    button: egui::Button,
    expedition: &Expedition,
    command: ExpeditionCommand,
    commands: &mut Commands,
) -> egui::Response {
    let validation = expedition.validate_command(command);
    let response = scroll_to_if_focused(ui.add_enabled(validation.is_ok(), button));
    if response.clicked() {
        commands.write_message(ExpeditionRequest(command));
    }
    match validation {
        Ok(()) => response,
        Err(error) => response.on_disabled_hover_text(error.localize()),
    }
}

/// Returns the glyph and its color.
pub(super) fn get_site_icon(kind: SiteKind) -> (&'static str, Color32) {
    match kind.to_structure() {
        Some(structure) => get_structure_icon(structure),
        None if kind == SiteKind::Lair => (FIRE, DANGER_COLOR),
        None => (MOUNTAINS, TEXT_COLOR),
    }
}

/// `outline` is a width and a color.
pub(super) fn draw_soldier_portrait(
    painter: &Painter,
    rect: Rect,
    expedition: &Expedition,
    soldier: &Soldier,
    portraits: &Portraits,
    outline: (f32, Color32),
) {
    let unit_type = soldier.get_base_unit_type(&expedition.world);
    portraits.draw_portrait(painter, rect, (unit_type, PARTY_SIDE_INDEX), outline);
}

/// Draws a portrait and a name, with badges for a wound, a pending skill and a relic.
pub(super) fn draw_soldier_button(
    ui: &mut Ui,
    expedition: &Expedition,
    id: SoldierId,
    portraits: &Portraits,
    is_selected: bool,
) -> egui::Response {
    let world = &expedition.world;
    let soldier = &expedition[id];
    let is_wounded = soldier.condition == SoldierCondition::Wounded;
    let is_in_squad = expedition.select_squad().contains(&id);
    let has_pending_skill = soldier.find_pending_skill_tier(&world.config).is_some();

    let (rect, response) = ui.allocate_exact_size(SOLDIER_BUTTON_SIZE, Sense::click());
    let portrait_rect = Rect::from_min_size(rect.min, egui::Vec2::splat(SOLDIER_BUTTON_SIZE.x));
    let painter = ui.painter();
    let outline =
        if is_selected || response.hovered() { (2.0, ACCENT_COLOR) } else { (1.0, OUTLINE_COLOR) };
    draw_soldier_portrait(painter, portrait_rect, expedition, soldier, portraits, outline);
    if !is_in_squad {
        let shade = Color32::from_black_alpha(130);
        painter.rect_filled(portrait_rect.shrink(2.0), CORNER_RADIUS, shade);
    }

    let draw_badge = |corner: Align2, glyph: &str, fill: Color32| {
        let center = corner.pos_in_rect(&portrait_rect.shrink(8.0));
        painter.circle(center, 9.0, fill, (1.0, PANEL_COLOR));
        painter.text(center, Align2::CENTER_CENTER, glyph, theme::get_icon_font(12.0), PANEL_COLOR);
    };
    if is_wounded {
        draw_badge(Align2::LEFT_TOP, FIRST_AID, DANGER_COLOR);
    }
    if has_pending_skill {
        draw_badge(Align2::RIGHT_TOP, ARROW_FAT_UP, ACCENT_COLOR);
    }
    if let Some(site) = soldier.relic {
        let glyph = find_icon_glyph(&world.get_site_relic(site).icon);
        draw_badge(Align2::RIGHT_BOTTOM, glyph, TEXT_COLOR);
    }

    let name_color = match (is_wounded, is_in_squad) {
        (true, _) => DANGER_COLOR,
        (false, true) => TEXT_COLOR,
        (false, false) => MUTED_COLOR,
    };
    painter.with_clip_rect(rect.expand(2.0)).text(
        rect.center_bottom(),
        Align2::CENTER_BOTTOM,
        &soldier.name,
        theme::get_regular_font(11.5),
        name_color,
    );

    let description = tr!(
        "expedition-ui-soldier-description",
        name = soldier.name.as_str(),
        class = world.content.unit_types[soldier.get_base_unit_type(world)].localize(),
        wounded = is_wounded.to_string(),
        squad = is_in_squad.to_string(),
        skill = has_pending_skill.to_string(),
    );
    set_accessible_name(response, &description).on_hover_text(description)
}
