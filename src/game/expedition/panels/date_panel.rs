//! The top right panel: the time, the date, the season, the dragon's countdown and menu buttons.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Sense, Ui, vec2},
};
use egui_phosphor::regular::{BOOK_OPEN, LIST, SCROLL, USERS_THREE};

use super::ExpeditionUiSystems;
use crate::{
    game::{
        expedition::march_animation::MarchAnimation,
        screens::{Menu, is_menu_open},
        storage::ActiveExpedition,
        text::capitalize,
        ui::{
            draw_sundial,
            theme::{DANGER_COLOR, WARNING_COLOR},
            widgets::{
                create_docked_area, create_panel, draw_icon_button, to_bold_text, to_caption_text,
            },
        },
    },
    localization::Localize,
    simulation::{
        expedition::{Expedition, ExpeditionTime, Minutes},
        map::Season,
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw_date_panel.run_if(not(is_menu_open)).in_set(ExpeditionUiSystems::WorldMap),
    );
}

const PANEL_WIDTH: f32 = 210.0;
/// Aligns the menu buttons with the right edge of the panel.
const MENU_BUTTONS_INDENT: f32 = PANEL_WIDTH - 132.0;

fn draw_date_panel(
    mut contexts: EguiContexts,
    expedition: Res<ActiveExpedition>,
    animation: Res<MarchAnimation>,
    mut commands: Commands,
) -> Result {
    let now = animation.get_displayed_time(&expedition);
    create_docked_area("date_panel", Align2::RIGHT_TOP).show(contexts.ctx_mut()?, |ui| {
        create_panel().show(ui, |ui| {
            ui.set_width(PANEL_WIDTH);
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.horizontal(|ui| draw_clock(ui, &expedition, now));
            if expedition.find_ending().is_none() {
                draw_season(ui, &expedition, now);
                ui.separator();
                draw_dragon_countdown(ui, &expedition, now);
            }
        });
        ui.horizontal(|ui| draw_menu_buttons(ui, &mut commands));
    });
    Ok(())
}

fn draw_menu_buttons(ui: &mut Ui, commands: &mut Commands) {
    ui.add_space(MENU_BUTTONS_INDENT);
    for (glyph, description, menu) in [
        (USERS_THREE, tr!("expedition-ui-open-party"), Menu::Party),
        (SCROLL, tr!("expedition-ui-open-chronicle"), Menu::Chronicle),
        (BOOK_OPEN, tr!("expedition-ui-open-reference"), Menu::Reference),
        (LIST, tr!("expedition-ui-open-menu"), Menu::Pause),
    ] {
        if draw_icon_button(ui, glyph, &description).clicked() {
            commands.set_state(menu);
        }
    }
}

fn draw_clock(ui: &mut Ui, expedition: &Expedition, now: ExpeditionTime) {
    let (sundial_rect, _) = ui.allocate_exact_size(vec2(44.0, 38.0), Sense::hover());
    draw_sundial(ui.painter(), sundial_rect, &expedition.world.content.rules, now.time_of_day());
    ui.vertical(|ui| {
        ui.heading(tr!(
            "expedition-ui-clock",
            day = expedition.get_day_number(now),
            time = now.time_of_day().localize(),
        ));
        if let Some((faction_name, calendar)) = expedition.find_local_calendar()
            && let Some(date) = calendar.find_date(now)
        {
            ui.label(to_caption_text(date.localize()))
                .on_hover_text(tr!("expedition-ui-calendar-tooltip", faction = faction_name));
        }
    });
}

fn draw_season(ui: &mut Ui, expedition: &Expedition, now: ExpeditionTime) {
    let next_season_start = now.next_season_start();
    ui.small(capitalize(&tr!(
        "expedition-ui-season",
        season = now.season().localize(),
        next = next_season_start.season().localize(),
        day = expedition.get_day_number(next_season_start),
    )));
    let hint = match now.season() {
        Season::Winter => tr!("expedition-ui-winter-hint"),
        Season::Spring => tr!("expedition-ui-spring-hint"),
        Season::Summer | Season::Autumn => return,
    };
    ui.label(to_caption_text(hint));
}

fn draw_dragon_countdown(ui: &mut Ui, expedition: &Expedition, now: ExpeditionTime) {
    let wake_time = expedition.dragon_wake_time();
    let tooltip = tr!("expedition-ui-dragon-tooltip");
    if now < wake_time {
        let text = tr!("expedition-ui-dragon-wakes", day = expedition.get_day_number(wake_time));
        ui.label(to_bold_text(text)).on_hover_text(tooltip);

        let config =
            expedition.world.config.get_difficulty_config(expedition.progress().difficulty);
        let total_minutes = Minutes::from(config.days_until_dragon_wakes).0.max(1);
        let elapsed_fraction = 1.0 - now.duration_until(wake_time).0 as f32 / total_minutes as f32;
        ui.add(egui::ProgressBar::new(elapsed_fraction).desired_height(6.0).fill(WARNING_COLOR));
    } else {
        ui.label(to_bold_text(tr!("expedition-ui-dragon-awake")).color(DANGER_COLOR))
            .on_hover_text(tooltip);
    }
    let battle_count = expedition.count_battles_before_lair();
    ui.label(to_caption_text(tr!("expedition-ui-lair-countdown", count = battle_count)));
}
