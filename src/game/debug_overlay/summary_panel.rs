//! The overlay's left panel: frame statistics, the legend, the map's warnings and the battle log.

use bevy::{
    diagnostic::{DiagnosticsStore, FrameTimeDiagnosticsPlugin},
    prelude::*,
};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, RichText, Ui},
};

use super::{apply_compact_style, is_overlay_enabled};
use crate::{
    game::{
        battle_log::BattleLog,
        camera::CameraRig,
        gpu_data::TriangleCount,
        map_generation::{Board, BoardWarnings},
        ui::{
            UiSystems,
            theme::{ACCENT_COLOR, get_bold_font, to_color32},
            widgets::{create_offset_area, create_panel},
        },
    },
    render_data::{get_tile_center, overlay},
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(FrameTimeDiagnosticsPlugin::default()).add_systems(
        EguiPrimaryContextPass,
        draw_summary_panel.run_if(is_overlay_enabled).in_set(UiSystems::Board),
    );
}

const PANEL_TOP_OFFSET: f32 = 142.0;
const WARNING_LIST_HEIGHT: f32 = 200.0;
const LOG_HEIGHT: f32 = 90.0;
const LEGEND_ENTRIES_PER_ROW: usize = 2;

fn draw_summary_panel(
    mut contexts: EguiContexts,
    board: Res<Board>,
    warnings: Res<BoardWarnings>,
    log: Res<BattleLog>,
    diagnostics: Res<DiagnosticsStore>,
    meshes: Query<(&TriangleCount, &ViewVisibility)>,
    mut rig: ResMut<CameraRig>,
) -> Result {
    let frame_milliseconds = diagnostics
        .get(&FrameTimeDiagnosticsPlugin::FRAME_TIME)
        .and_then(|frame_time| frame_time.smoothed())
        .unwrap_or_default();
    let visible_meshes = meshes.iter().filter(|(_, visibility)| visibility.get());
    let triangle_count: usize = visible_meshes.map(|(count, _)| **count).sum();

    let area = create_offset_area("debug summary", Align2::LEFT_TOP, PANEL_TOP_OFFSET);
    area.show(contexts.ctx_mut()?, |ui| {
        create_panel().show(ui, |ui| {
            apply_compact_style(ui);
            ui.label(tr!(
                "debug-overlay-frame-statistics",
                milliseconds = format!("{frame_milliseconds:.1}"),
                triangles = triangle_count,
            ));
            ui.separator();
            draw_overlay_legend(ui);
            ui.separator();
            if !warnings.warnings.is_empty() || !warnings.notes.is_empty() {
                create_scroll_area("warnings", WARNING_LIST_HEIGHT).show(ui, |ui| {
                    draw_map_warnings(ui, &board, &warnings, &mut rig);
                    for note in &warnings.notes {
                        ui.weak(note.to_string());
                    }
                });
                ui.separator();
            }
            draw_battle_log(ui, &log);
        });
    });
    Ok(())
}

fn create_scroll_area(id_salt: &str, height: f32) -> egui::ScrollArea {
    egui::ScrollArea::vertical().id_salt(id_salt).min_scrolled_height(height).max_height(height)
}

fn draw_battle_log(ui: &mut Ui, log: &BattleLog) {
    create_scroll_area("log", LOG_HEIGHT).auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
        for line in log.iter() {
            ui.weak(&line.text);
        }
    });
}

/// Lists the warnings. One about a tile is a link that moves the camera to that tile.
pub fn draw_map_warnings(
    ui: &mut Ui,
    board: &Board,
    warnings: &BoardWarnings,
    rig: &mut CameraRig,
) {
    let map = &board.scenario.map;
    ui.spacing_mut().item_spacing.y = 5.0;
    for warning in &warnings.warnings {
        let text = warning.to_string();
        let Some(tile) = warning.coord.and_then(|coord| map.tile_at(coord)) else {
            ui.label(text);
            continue;
        };
        if ui.link(RichText::new(text).color(ACCENT_COLOR)).clicked() {
            rig.zoom_to_point(get_tile_center(&map[tile]));
        }
    }
}

fn draw_overlay_legend(ui: &mut Ui) {
    let entries = [
        ("■", overlay::WALKABLE_COLOR, tr!("debug-overlay-legend-walkable")),
        ("×", overlay::UNWALKABLE_COLOR, tr!("debug-overlay-legend-unwalkable")),
        ("—", overlay::LOW_BARRIER_COLOR, tr!("debug-overlay-legend-low-barrier")),
        ("—", overlay::HIGH_BARRIER_COLOR, tr!("debug-overlay-legend-high-barrier")),
        ("→", overlay::ONE_WAY_COLOR, tr!("debug-overlay-legend-one-way")),
        ("→", overlay::LADDER_COLOR, tr!("debug-overlay-legend-ladder")),
        ("○", overlay::UPPER_FLOOR_COLOR, tr!("debug-overlay-legend-upper-floor")),
    ];
    egui::Grid::new("legend").min_row_height(0.0).min_col_width(0.0).show(ui, |ui| {
        for row in entries.chunks(LEGEND_ENTRIES_PER_ROW) {
            for (symbol, color, label) in row {
                ui.label(
                    RichText::new(*symbol).color(to_color32(*color)).font(get_bold_font(14.0)),
                );
                ui.label(label);
            }
            ui.end_row();
        }
    });
}
