//! The overlay's right panel: the properties of the hovered tile, and the moves from it.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Align2, Ui},
};

use super::{DebugOverlay, apply_compact_style, is_overlay_enabled};
use crate::{
    game::{
        displayed_map::DisplayedMap,
        selection::HoveredTile,
        ui::{
            UiSystems,
            theme::{ACCENT_COLOR, DANGER_COLOR, TEXT_COLOR, to_color32},
            widgets::{create_offset_area, create_panel},
        },
    },
    localization::{Localize, skirmish::format_move_error},
    render_data::overlay::WALKABLE_COLOR,
    simulation::{
        content::Height,
        map::{Map, TileId},
        nav::{NavConnection, NavGraph},
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw_tile_panel.run_if(is_overlay_enabled).in_set(UiSystems::Board),
    );
}

const PANEL_TOP_OFFSET: f32 = 104.0;
const STEPS_PER_WORLD_UNIT: f32 = 2.0;

fn draw_tile_panel(
    mut contexts: EguiContexts,
    displayed_map: Res<DisplayedMap>,
    hovered: Res<HoveredTile>,
    mut overlay: ResMut<DebugOverlay>,
) -> Result {
    let map: &Map = &displayed_map;
    let area = create_offset_area("data tile", Align2::RIGHT_TOP, PANEL_TOP_OFFSET);
    area.show(contexts.ctx_mut()?, |ui| {
        create_panel().show(ui, |ui| {
            apply_compact_style(ui);
            ui.horizontal_wrapped(|ui| {
                ui.weak(tr!("debug-overlay-unit-type"));
                for (id, unit_type) in map.content().unit_types.iter() {
                    let is_selected = overlay.resolve_unit_type(map) == id;
                    if ui.selectable_label(is_selected, unit_type.localize()).clicked() {
                        overlay.unit_type_key.clone_from(&unit_type.key);
                    }
                }
            });
            ui.separator();
            if let Some(tile) = hovered.tile {
                draw_tile_details(ui, overlay.create_nav_graph(map), tile);
            } else {
                ui.weak(tr!("debug-overlay-no-tile"));
            }
        });
    });
    Ok(())
}

fn draw_tile_details(ui: &mut Ui, graph: NavGraph, tile: TileId) {
    let map = graph.map;
    ui.heading(tr!("debug-overlay-tile-heading", coord = map.coord(tile).to_string()));
    match graph.entry_cost(tile) {
        Ok(cost) => ui.colored_label(
            to_color32(WALKABLE_COLOR),
            tr!("debug-overlay-entry-cost", cost = cost.0),
        ),
        Err(error) => ui.colored_label(DANGER_COLOR, format_move_error(error, map.content())),
    };
    for (label, value) in format_tile_properties(map, tile) {
        ui.horizontal_wrapped(|ui| {
            ui.weak(label);
            ui.label(value);
        });
    }
    if !graph.can_stand(tile) {
        return;
    }

    ui.separator();
    for (edge, neighbor) in map.neighbor_tiles(tile) {
        draw_move(ui, graph, tile, NavConnection::Edge(edge), neighbor);
    }
    if let Some(ladder_end) = map[tile].ladder() {
        draw_move(ui, graph, tile, NavConnection::Ladder, ladder_end);
    }
}

/// Draws the cost of the move, or the reason why it is not allowed.
fn draw_move(ui: &mut Ui, graph: NavGraph, from: TileId, via: NavConnection, to: TileId) {
    let coord = graph.map.coord(to).to_string();
    let connection = match via {
        NavConnection::Edge(edge) => edge.localize(),
        NavConnection::Ladder => tr!("debug-overlay-ladder"),
    };
    match graph.evaluate_move(from, via, to) {
        Ok(step) if graph.is_one_way(step) => ui.colored_label(
            ACCENT_COLOR,
            tr!(
                "debug-overlay-move-one-way",
                connection = connection,
                coord = coord,
                cost = step.cost.0
            ),
        ),
        Ok(step) => ui.colored_label(
            TEXT_COLOR,
            tr!("debug-overlay-move", connection = connection, coord = coord, cost = step.cost.0),
        ),
        Err(error) => {
            let cause = format_move_error(error, graph.map.content());
            ui.colored_label(
                DANGER_COLOR,
                tr!(
                    "debug-overlay-move-blocked",
                    connection = connection,
                    coord = coord,
                    cause = cause
                ),
            )
        }
    };
}

/// Returns the label and the value of each property.
fn format_tile_properties(map: &Map, id: TileId) -> [(String, String); 10] {
    let tile = &map[id];
    let terrain = map.terrain_of(id);
    let floor = tr!(
        "debug-overlay-floor-value",
        floor = map.coord(id).floor.to_string(),
        count = map.tiles_in_hex(tile.hex).count(),
    );
    let terrain_name = if terrain.cover {
        tr!("debug-overlay-terrain-with-cover", terrain = terrain.localize())
    } else {
        terrain.localize()
    };
    let slope_degrees = tile.slope.to_gradient().length().atan().to_degrees();
    let slope = tr!("debug-overlay-slope-value", degrees = format!("{slope_degrees:.0}"));
    let water_depth =
        if tile.is_wet() { format_height(tile.water_depth) } else { tr!("debug-overlay-none") };
    let headroom = match map.ceiling_height(id) {
        Some(ceiling) => format_height(ceiling - tile.height),
        None => tr!("debug-overlay-no-ceiling"),
    };
    let min_light = tr!("debug-overlay-min-light-value", percent = terrain.min_light.0);
    [
        (tr!("debug-overlay-id"), id.index().to_string()),
        (tr!("debug-overlay-floor"), floor),
        (tr!("debug-overlay-terrain"), terrain_name),
        (tr!("debug-overlay-height"), format_height(tile.height)),
        (tr!("debug-overlay-obstacle-top"), format_height(map.obstacle_top(id))),
        (tr!("debug-overlay-slope"), slope),
        (tr!("debug-overlay-water"), water_depth),
        (tr!("debug-overlay-headroom"), headroom),
        (tr!("debug-overlay-min-light"), min_light),
        (tr!("debug-overlay-blocked-edges"), format_blocked_edges(map, id)),
    ]
}

fn format_height(height: Height) -> String {
    let world_units = height.to_world_units();
    tr!(
        "debug-overlay-height-value",
        steps = (world_units * STEPS_PER_WORLD_UNIT).to_string(),
        units = format!("{world_units:.2}"),
    )
}

fn format_blocked_edges(map: &Map, tile: TileId) -> String {
    let entries: Vec<_> = map[tile]
        .blocked_edges()
        .map(|(edge, barrier)| {
            let barrier_name = map.barrier_type(barrier).localize();
            tr!("debug-overlay-blocked-edge", edge = edge.localize(), barrier = barrier_name)
        })
        .collect();
    if entries.is_empty() { tr!("debug-overlay-none") } else { entries.join(", ") }
}
