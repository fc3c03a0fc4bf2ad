//! Marks the structures of a world with badges while the camera is far away.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Color32, Pos2, Ui},
};
use egui_phosphor::regular::{BANK, CASTLE_TURRET, HOUSE_LINE, TRIANGLE};
use strum::VariantArray;

use super::WorldUiSystems;
use crate::{
    game::{
        camera::{CameraRig, project_to_screen},
        map_generation::Board,
        screens::{BoardState, ScopedResourceExt, Screen},
        ui::{
            theme::{self, ACCENT_COLOR, PANEL_COLOR, TEXT_COLOR},
            widgets::to_icon_text,
        },
    },
    localization::Localize,
    render_data::get_tile_center,
    simulation::{
        map::{Map, TileId},
        worldgen::Structure,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_board_resource::<StructureBadges>()
        .add_systems(
            OnEnter(BoardState::Open),
            collect_structure_badges.run_if(in_state(Screen::World)),
        )
        .add_systems(EguiPrimaryContextPass, draw_structure_badges.in_set(WorldUiSystems));
}

pub(super) const BADGE_RADIUS_POINTS: f32 = 9.0;
const MAX_BADGES: usize = 200;
/// At a shorter distance, the models of the structures are visible.
const MIN_BADGE_CAMERA_DISTANCE: f32 = 36.0;

#[derive(Resource, Default)]
pub(super) struct StructureBadges(Vec<(TileId, Structure)>);

impl StructureBadges {
    pub fn iter_tiles(&self) -> impl Iterator<Item = TileId> {
        self.0.iter().map(|&(tile, _)| tile)
    }
}

/// Returns the glyph and its color.
pub fn get_structure_icon(structure: Structure) -> (&'static str, Color32) {
    match structure {
        Structure::Fort => (CASTLE_TURRET, TEXT_COLOR),
        Structure::Village => (HOUSE_LINE, TEXT_COLOR),
        Structure::Ruins => (BANK, TEXT_COLOR),
        Structure::Ziggurat => (TRIANGLE, ACCENT_COLOR),
    }
}

fn collect_structure_badges(board: Res<Board>, mut badges: ResMut<StructureBadges>) {
    let map = &board.scenario.map;
    badges.0 = map
        .tile_ids()
        .filter_map(|tile| Some((tile, Structure::from_terrain(map.terrain_of(tile))?)))
        .take(MAX_BADGES)
        .collect();
}

pub(super) fn draw_structure_badges(
    mut contexts: EguiContexts,
    board: Res<Board>,
    badges: Res<StructureBadges>,
    rig: Res<CameraRig>,
) -> Result {
    if rig.current.distance <= MIN_BADGE_CAMERA_DISTANCE {
        return Ok(());
    }
    let context = contexts.ctx_mut()?;
    let painter = context.layer_painter(egui::LayerId::background());
    for &(tile, structure) in &badges.0 {
        let Some(center) = project_tile(context, &rig, &board.scenario.map, tile) else { continue };
        let (glyph, color) = get_structure_icon(structure);
        let font = theme::get_icon_font(BADGE_RADIUS_POINTS * 1.4);
        painter.circle_filled(center, BADGE_RADIUS_POINTS, PANEL_COLOR);
        painter.text(center, Align2::CENTER_CENTER, glyph, font, color);
    }
    Ok(())
}

/// Returns the screen position of the center of the ground or water surface of `tile`.
pub(super) fn project_tile(
    context: &egui::Context,
    rig: &CameraRig,
    map: &Map,
    tile: TileId,
) -> Option<Pos2> {
    let surface_height = map[tile].surface_height().to_world_units();
    project_to_screen(context, rig, get_tile_center(&map[tile]).with_y(surface_height))
}

pub(super) fn draw_badge_legend(ui: &mut Ui) {
    ui.spacing_mut().interact_size.y = 0.0;
    ui.columns(2, |columns| {
        for (index, &structure) in Structure::VARIANTS.iter().enumerate() {
            let (glyph, color) = get_structure_icon(structure);
            columns[index % 2].horizontal(|ui| {
                ui.label(to_icon_text(glyph, 14.0).color(color));
                ui.small(structure.localize());
            });
        }
    });
}
