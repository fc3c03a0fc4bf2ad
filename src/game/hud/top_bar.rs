//! The top right corner: the battle's clock, and buttons for the side panels and the menus.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Align2, Sense, Ui, vec2},
};
use egui_phosphor::regular::{BOOK_OPEN, KEYBOARD, LIST, SCROLL};

use crate::{
    game::{
        bindings::InputAction,
        input::{ActionPressed, InputHints},
        match_session::{DisplayedView, is_battle_visible},
        ui::{
            UiSystems, draw_sundial,
            widgets::{create_docked_area, create_panel, draw_icon_button, to_caption_text},
        },
    },
    localization::Localize,
    simulation::{
        battle::{BattleState, vision},
        visibility::LightLevel,
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    // Not in `UiSystems::Battle`: the buttons are also needed on a map where no match could start.
    app.add_systems(
        EguiPrimaryContextPass,
        draw_top_bar.run_if(is_battle_visible).in_set(UiSystems::Board),
    );
}

/// The offset from the top of the window, in points, at which a panel clears the top bar.
pub const TOP_BAR_HEIGHT: f32 = 104.0;

const ICONS_AND_ACTIONS: [(&str, InputAction); 4] = [
    (SCROLL, InputAction::Log),
    (BOOK_OPEN, InputAction::Reference),
    (KEYBOARD, InputAction::Controls),
    (LIST, InputAction::Menu),
];

fn draw_top_bar(
    mut contexts: EguiContexts,
    view: Option<Res<DisplayedView>>,
    hints: InputHints,
    mut presses: MessageWriter<ActionPressed>,
) -> Result {
    create_docked_area("top bar", Align2::RIGHT_TOP).show(contexts.ctx_mut()?, |ui| {
        ui.spacing_mut().item_spacing = vec2(10.0, 6.0);
        if let Some(view) = view {
            create_panel()
                .inner_margin(vec2(10.0, 8.0))
                .show(ui, |ui| ui.horizontal(|ui| draw_battle_clock(ui, &view)));
        }
        ui.horizontal(|ui| {
            for (icon, action) in ICONS_AND_ACTIONS {
                let tooltip = hints.append_binding(&action.localize(), action);
                if draw_icon_button(ui, icon, &tooltip).clicked() {
                    presses.write(ActionPressed(action));
                }
            }
        });
    });
    Ok(())
}

fn draw_battle_clock(ui: &mut Ui, state: &BattleState) {
    let rules = state.rules();
    let end_time =
        state.scenario().start_time.add_minutes(rules.ticks_to_minutes(state.deadline()));

    ui.set_width(144.0);
    let (dial_rect, dial) = ui.allocate_exact_size(vec2(44.0, 38.0), Sense::hover());
    draw_sundial(ui.painter(), dial_rect, rules, state.time_of_day());
    dial.on_hover_text(format_sight_tooltip(state));
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.heading(state.time_of_day().localize());
        ui.label(to_caption_text(tr!("hud-clock-end-time", time = end_time.localize())));
    });
}

fn format_sight_tooltip(state: &BattleState) -> String {
    let light_level = vision::sun_light_level(state);
    let light = match light_level {
        LightLevel::Day => tr!("hud-clock-day"),
        LightLevel::Twilight => tr!("hud-clock-twilight"),
        LightLevel::Night => tr!("hud-clock-night"),
    };
    if state.has_fog() {
        tr!("hud-clock-sight-range", light = light, range = light_level.sight_range(state.rules()))
    } else {
        tr!("hud-clock-no-fog", light = light)
    }
}
