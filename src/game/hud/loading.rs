//! Shows the progress of a load, its error, or the question whether it may end the battle.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Ui},
};

use super::BELOW_TIMELINE_OFFSET;
use crate::{
    game::{
        map_generation::{
            ActiveLesson, BoardLoadTask, BoardOrigin, BoardSource, ConfirmPendingLoad, PendingLoad,
            would_lose_edits,
        },
        screens::is_menu_open,
        ui::{
            UiSystems,
            theme::{self, ACCENT_COLOR, DANGER_COLOR},
            widgets::{create_offset_area, create_panel, create_primary_button},
        },
    },
    import::MapLoadError,
    localization::Localize,
    tr,
};

pub(super) fn plugin(app: &mut App) {
    // The editor has its own dialog for unsaved edits.
    let needs_prompt =
        resource_exists::<PendingLoad>.and_then(not(would_lose_edits)).and_then(not(is_menu_open));
    app.add_systems(
        EguiPrimaryContextPass,
        (
            // In no set, as it must also run before the first board is open.
            draw_load_progress
                .run_if(resource_exists::<BoardLoadTask>.and_then(theme::are_fonts_ready)),
            draw_pending_load_panel.run_if(needs_prompt).in_set(UiSystems::Board),
        ),
    );
}

const PROMPT_WIDTH: f32 = 460.0;

fn draw_load_progress(mut contexts: EguiContexts, load: Res<BoardLoadTask>) -> Result {
    let (stage, fraction) = load.progress.get_status();
    let area = egui::Area::new("loading".into()).anchor(Align2::CENTER_CENTER, [0.0; 2]);
    area.show(contexts.ctx_mut()?, |ui| {
        create_panel().show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spinner();
                ui.label(tr!("hud-load-progress", stage = stage.localize()));
            });
            ui.add(egui::ProgressBar::new(fraction).desired_width(240.0).desired_height(6.0));
        });
    });
    Ok(())
}

fn draw_pending_load_panel(
    mut contexts: EguiContexts,
    pending: Res<PendingLoad>,
    origin: Res<BoardOrigin>,
    lesson: Option<Res<ActiveLesson>>,
    mut commands: Commands,
) -> Result {
    let outline_color = match *pending {
        PendingLoad::Failed(..) => DANGER_COLOR,
        PendingLoad::Ready(_) => ACCENT_COLOR,
    };
    let area = create_offset_area("pending load", Align2::CENTER_TOP, BELOW_TIMELINE_OFFSET);
    area.order(egui::Order::Tooltip).show(contexts.ctx_mut()?, |ui| {
        create_panel().stroke((1.5, outline_color)).show(ui, |ui| {
            ui.set_width(PROMPT_WIDTH);
            match &*pending {
                PendingLoad::Failed(source, error) => {
                    draw_load_error(ui, source, error, &mut commands);
                }
                PendingLoad::Ready(loaded) => {
                    let name = loaded.board.scenario.name.as_str();
                    ui.heading(if loaded.origin.is_reload {
                        tr!("hud-load-changed", name = name)
                    } else {
                        tr!("hud-load-ready", name = name)
                    });
                    let is_autosaved = lesson.is_none() && !origin.is_draft;
                    draw_open_prompt(ui, is_autosaved, &mut commands);
                }
            }
        });
    });
    Ok(())
}

fn draw_load_error(
    ui: &mut Ui,
    source: &BoardSource,
    error: &MapLoadError,
    commands: &mut Commands,
) {
    let is_map = matches!(source, BoardSource::Map(_));
    ui.heading(if is_map { tr!("hud-load-map-failed") } else { tr!("hud-load-save-failed") });
    ui.colored_label(DANGER_COLOR, error.to_string());
    if is_map {
        ui.weak(tr!("hud-load-map-failed-hint"));
    }
    if ui.button(tr!("hud-load-dismiss")).clicked() {
        commands.remove_resource::<PendingLoad>();
    }
}

/// `is_autosaved` is whether the battle in progress can be resumed from the list of saves.
fn draw_open_prompt(ui: &mut Ui, is_autosaved: bool, commands: &mut Commands) {
    ui.weak(if is_autosaved {
        tr!("hud-load-leaves-saved-battle")
    } else {
        tr!("hud-load-leaves-battle")
    });
    ui.horizontal(|ui| {
        if ui.add(create_primary_button(tr!("hud-load-open"))).clicked() {
            commands.write_message(ConfirmPendingLoad);
        }
        if ui.button(tr!("hud-load-keep-playing")).clicked() {
            commands.remove_resource::<PendingLoad>();
        }
    });
}
