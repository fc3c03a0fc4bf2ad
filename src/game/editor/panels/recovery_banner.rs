//! Offers to recover a draft that a crash has left unsaved.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui::Align2};

use super::EditorUiSystems;
use crate::{
    game::{
        editor::recovery::{RecoveryFiles, RecoveryRequest},
        ui::{
            theme::ACCENT_COLOR,
            widgets::{create_docked_area, create_panel, create_primary_button, to_bold_text},
        },
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw_recovery_banner.in_set(EditorUiSystems));
}

fn draw_recovery_banner(
    mut contexts: EguiContexts,
    recovery_files: Res<RecoveryFiles>,
    mut requests: MessageWriter<RecoveryRequest>,
) -> Result {
    let Some(file) = recovery_files.newest() else { return Ok(()) };
    let offer = match file.original_name.as_deref() {
        Some(name) => tr!("editor-recovery-offer", name = name),
        None => tr!("editor-recovery-offer-unnamed"),
    };
    create_docked_area("recovery", Align2::CENTER_TOP).show(contexts.ctx_mut()?, |ui| {
        create_panel().stroke((1.5, ACCENT_COLOR)).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(to_bold_text(offer));
                if ui.add(create_primary_button(tr!("editor-recovery-recover"))).clicked() {
                    requests.write(RecoveryRequest::Recover);
                }
                if ui.button(tr!("editor-recovery-delete")).clicked() {
                    requests.write(RecoveryRequest::Delete);
                }
            });
        });
    });
    Ok(())
}
