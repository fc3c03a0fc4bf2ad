//! Covers the window between the turns of two hotseat players.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, RichText},
};

use crate::{
    game::{
        bindings::InputAction,
        input::{ActionPressed, InputHints},
        match_session::{DisplayedView, HotseatScreen},
        screens::is_menu_open,
        settings::palette::Team,
        ui::{
            UiSystems,
            theme::{self, PANEL_COLOR},
            widgets::{create_primary_button, draw_dialog},
        },
    },
    localization::Localize,
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (draw_hotseat_background, draw_hotseat_dialog.run_if(not(is_menu_open)))
            .run_if(resource_exists::<HotseatScreen>)
            .in_set(UiSystems::Board),
    );
}

fn draw_hotseat_background(mut contexts: EguiContexts) -> Result {
    let context = contexts.ctx_mut()?;
    // egui paints a layer that has no area above all areas of the same order.
    let layer = egui::LayerId::new(egui::Order::Middle, "hotseat background".into());
    context.layer_painter(layer).rect_filled(context.content_rect(), 0, PANEL_COLOR);
    Ok(())
}

fn draw_hotseat_dialog(
    mut contexts: EguiContexts,
    view: Res<DisplayedView>,
    hotseat: Res<HotseatScreen>,
    hints: InputHints,
    mut presses: MessageWriter<ActionPressed>,
) -> Result {
    let team = Team::from_side(&view, hotseat.0);
    draw_dialog(contexts.ctx_mut()?, "handover", 300.0, |ui| {
        let heading = RichText::new(tr!("battle-ui-hotseat-heading", team = team.localize()))
            .font(theme::get_bold_font(32.0))
            .color(theme::get_team_color(ui.ctx(), team));
        ui.label(heading);
        ui.label(tr!("battle-ui-hotseat-instruction"));
        let label = hints.append_binding(&tr!("battle-ui-hotseat-ready"), InputAction::EndTurn);
        if ui.add(create_primary_button(label)).clicked() {
            presses.write(ActionPressed(InputAction::EndTurn));
        }
    });
    Ok(())
}
