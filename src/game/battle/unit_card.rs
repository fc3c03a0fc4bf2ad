//! Draws the stats of the hovered, selected or active unit, at the bottom left.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Align2, Color32, RichText, Sense, Ui, vec2},
};

use crate::{
    game::{
        match_session::DisplayedView,
        selection::{HoveredTile, SelectedUnit},
        settings::palette::Team,
        text::{
            battle_text::format_unit_name_without_team, capitalize, format_ability_summary,
            format_movement_stats, format_tile_summary,
        },
        ui::{
            UiSystems, theme,
            widgets::{create_docked_area, create_panel, draw_health_pips, draw_value_row},
        },
        units::Portraits,
    },
    simulation::battle::{BattleState, Unit},
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw_unit_card.in_set(UiSystems::Battle));
}

const STATS_WIDTH: f32 = 222.0;
/// A name with more characters than this is drawn in a smaller font.
const MAX_LARGE_NAME_LENGTH: usize = 16;

fn draw_unit_card(
    mut contexts: EguiContexts,
    view: Res<DisplayedView>,
    hovered_tile: Res<HoveredTile>,
    selected_unit: Res<SelectedUnit>,
    portraits: Res<Portraits>,
) -> Result {
    let hovered_unit = hovered_tile.tile.and_then(|tile| view.unit_at(tile));
    let Some(unit) = hovered_unit.or_else(|| selected_unit.get_unit_or_active(&view)) else {
        return Ok(());
    };
    create_docked_area("unit card", Align2::LEFT_BOTTOM).show(contexts.ctx_mut()?, |ui| {
        create_panel().show(ui, |ui| {
            ui.horizontal_top(|ui| {
                let team_color = theme::get_team_color(ui.ctx(), Team::from_side(&view, unit.side));
                let (rect, _) = ui.allocate_exact_size(vec2(76.0, 76.0), Sense::hover());
                let portrait_key = (unit.unit_type, view.side_index(unit.side));
                portraits.draw_portrait(ui.painter(), rect, portrait_key, (2.0, team_color));
                ui.vertical(|ui| draw_unit_stats(ui, &view, unit, team_color));
            });
        });
    });
    Ok(())
}

fn draw_unit_stats(ui: &mut Ui, state: &BattleState, unit: &Unit, team_color: Color32) {
    ui.set_width(STATS_WIDTH);
    let unit_type = state.unit_type_of(unit);
    let name = format_unit_name_without_team(state, unit);
    let font_size = if name.chars().count() > MAX_LARGE_NAME_LENGTH { 14.0 } else { 18.0 };
    let heading = RichText::new(capitalize(&name)).font(theme::get_bold_font(font_size));
    let health = tr!("battle-ui-unit-health", health = unit.health.0, max = unit_type.health.0);
    draw_value_row(ui, heading, health);
    let (bar, _) = ui.allocate_exact_size(vec2(STATS_WIDTH, 10.0), Sense::hover());
    draw_health_pips(ui.painter(), bar, [unit.health, unit.health, unit_type.health], team_color);

    ui.spacing_mut().item_spacing.y = 1.0;
    ui.small(format_movement_stats(unit_type));
    for ability in &unit_type.abilities {
        ui.label(RichText::new(format_ability_summary(ability)).small().weak());
    }
    let tile = format_tile_summary(state.map(), unit.tile);
    if unit_type.supplies > 0 {
        ui.small(tr!("battle-ui-unit-tile-and-supplies", tile = tile, supplies = unit.supplies));
    } else {
        ui.small(tile);
    }
}
