//! Selects and describes a hex of the world, and opens a skirmish on its battlefield.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, RichText, Ui, vec2},
};

use super::{
    WorldUiSystems,
    party_selection::PartySelection,
    structure_badges::{BADGE_RADIUS_POINTS, StructureBadges, draw_structure_badges, project_tile},
};
use crate::{
    game::{
        camera::CameraRig,
        input::{BoardClicked, InputDevice},
        map_generation::{Board, LoadBoard},
        screens::{GameSystems, ScopedResourceExt, Screen},
        selection::HoveredTile,
        text::{capitalize, format_tile_summary},
        ui::{
            theme::ACCENT_COLOR,
            widgets::{
                create_docked_area, create_panel, create_primary_button, draw_arrow, to_bold_text,
            },
        },
    },
    import::MapOrigin,
    localization::Localize,
    render_data::get_tile_center,
    simulation::{
        map::{Hex, Map, TileId},
        worldgen::BattlefieldParams,
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.init_board_resource::<SelectedHex>().add_systems(
        Update,
        select_world_hex
            .run_if(in_state(Screen::World).and_then(not(resource_exists::<PartySelection>)))
            .in_set(GameSystems::Presentation),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        (
            draw_selection_arrow.after(draw_structure_badges),
            draw_selected_hex_panel.run_if(not(resource_exists::<PartySelection>)),
        )
            .in_set(WorldUiSystems),
    );
}

/// The selection snaps to a structure within this radius, as its badge is larger than its hex.
const SNAP_RADIUS_PER_CAMERA_DISTANCE: f32 = 0.011;
const DETAILS_WIDTH: f32 = 330.0;

#[derive(Resource, Default)]
struct SelectedHex {
    tile: Option<TileId>,
    /// `None` if no battle is possible on `tile`.
    battlefield: Option<BattlefieldParams>,
}

/// Selects the clicked hex, or without a mouse the one at the camera's focus.
fn select_world_hex(
    board: Res<Board>,
    hovered: Res<HoveredTile>,
    rig: Res<CameraRig>,
    device: Res<InputDevice>,
    badges: Res<StructureBadges>,
    mut clicks: MessageReader<BoardClicked>,
    mut selected: ResMut<SelectedHex>,
) {
    let map = &board.scenario.map;
    let is_clicked = clicks.read().count() > 0;
    let target_tile = match *device {
        InputDevice::Mouse => hovered.tile.filter(|_| is_clicked),
        _ => map.top_tile(Hex::from_world_position(rig.target.focus.xz())),
    };
    let Some(target_tile) = target_tile else { return };

    let target_center = get_tile_center(&map[target_tile]);
    let snap_radius = rig.target.distance * SNAP_RADIUS_PER_CAMERA_DISTANCE;
    let tile = badges
        .iter_tiles()
        .find(|&tile| get_tile_center(&map[tile]).distance(target_center) < snap_radius)
        .unwrap_or(target_tile);
    if selected.tile != Some(tile) {
        let battlefield = BattlefieldParams::from_world_hex(&board.scenario, map[tile].hex);
        *selected = SelectedHex { tile: Some(tile), battlefield };
    }
}

fn draw_selection_arrow(
    mut contexts: EguiContexts,
    board: Res<Board>,
    selected: Res<SelectedHex>,
    rig: Res<CameraRig>,
) -> Result {
    let context = contexts.ctx_mut()?;
    if let Some(tile) = selected.tile
        && let Some(center) = project_tile(context, &rig, &board.scenario.map, tile)
    {
        let painter = context.layer_painter(egui::LayerId::background());
        draw_arrow(&painter, center - vec2(0.0, BADGE_RADIUS_POINTS), 16.0, ACCENT_COLOR);
    }
    Ok(())
}

fn draw_selected_hex_panel(
    mut contexts: EguiContexts,
    board: Res<Board>,
    selected: Res<SelectedHex>,
    hovered: Res<HoveredTile>,
    mut commands: Commands,
) -> Result {
    create_docked_area("selected_hex", Align2::CENTER_BOTTOM).show(contexts.ctx_mut()?, |ui| {
        create_panel().inner_margin(vec2(12.0, 6.0)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.horizontal(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(DETAILS_WIDTH);
                    draw_hex_details(ui, &board.scenario.map, &selected, hovered.tile);
                });
                let button = create_primary_button(tr!("world-fight")).min_size(vec2(120.0, 38.0));
                if ui.add_enabled(selected.battlefield.is_some(), button).clicked()
                    && let Some(battlefield) = selected.battlefield
                {
                    let origin = MapOrigin::Generated(battlefield);
                    commands.write_message(LoadBoard::from_map(origin, Screen::Setup));
                }
            });
        });
    });
    Ok(())
}

fn draw_hex_details(ui: &mut Ui, map: &Map, selected: &SelectedHex, hovered_tile: Option<TileId>) {
    ui.label(to_bold_text(match (selected.tile, selected.battlefield) {
        (None, _) => tr!("world-no-selection"),
        (Some(_), None) => tr!("world-no-battlefield"),
        (Some(_), Some(battlefield)) => capitalize(&battlefield.localize()),
    }));
    let description = hovered_tile
        .or(selected.tile)
        .filter(|&tile| map.contains_tile(tile))
        .and_then(|tile| describe_tile(map, tile))
        .unwrap_or_else(|| tr!("world-camera-hint"));
    ui.label(RichText::new(description).small().weak());
}

/// Returns `None` if `map` has no climate data for `tile`.
fn describe_tile(map: &Map, tile: TileId) -> Option<String> {
    let hex = map[tile].hex;
    let temperature = map.temperature_at(hex)?;
    let rainfall = map.weather_at(hex)?.rainfall;
    Some(tr!(
        "world-tile-description",
        tile = format_tile_summary(map, tile),
        temperature = temperature.localize(),
        rainfall = rainfall.localize(),
    ))
}
