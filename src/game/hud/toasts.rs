//! Shows notices, reloads and notable battle events below the timeline for a few seconds.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Align2, RichText},
};

use super::BELOW_TIMELINE_OFFSET;
use crate::{
    game::{
        map_generation::{BoardOrigin, BoardSource, PendingLoad},
        match_session::{DisplayedView, EventPlayed, HotseatScreen, is_battle_visible},
        runtime::{Notice, schedule_redraws},
        screens::{BoardState, GameSystems, MatchState, ScopedResourceExt},
        settings::palette::Team,
        text::battle_text::format_unit_name,
        ui::{
            UiSystems,
            theme::{self, ACCENT_COLOR},
            widgets::{create_offset_area, create_panel},
        },
    },
    import::MapOrigin,
    localization::Localize,
    simulation::battle::{BattleEvent, SideView, victory},
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.init_board_resource::<Toast>().add_systems(OnEnter(BoardState::Open), show_reload_toast);
    app.add_systems(
        Update,
        (
            advance_toast_timer,
            show_event_toasts.run_if(in_state(MatchState::Active).and_then(is_battle_visible)),
            show_notice_toasts,
            schedule_redraws.run_if(is_toast_visible),
        )
            .chain()
            .in_set(GameSystems::Presentation),
    );
    let is_uncovered =
        not(resource_exists::<PendingLoad>).and_then(not(resource_exists::<HotseatScreen>));
    app.add_systems(
        EguiPrimaryContextPass,
        draw_toast.run_if(is_toast_visible.and_then(is_uncovered)).in_set(UiSystems::Board),
    );
}

const BASE_DURATION_SECONDS: f32 = 2.5;
/// Added to the duration, so that a long text can be read.
const SECONDS_PER_BYTE: f32 = 0.06;
const MAX_WIDTH: f32 = 560.0;

/// A new toast replaces the previous one.
#[derive(Resource, Default)]
struct Toast {
    text: String,
    remaining_seconds: f32,
}

impl Toast {
    fn new(text: String) -> Self {
        let remaining_seconds = BASE_DURATION_SECONDS + text.len() as f32 * SECONDS_PER_BYTE;
        Self { text, remaining_seconds }
    }
}

fn is_toast_visible(toast: Res<Toast>) -> bool {
    toast.remaining_seconds > 0.0
}

fn advance_toast_timer(time: Res<Time>, mut toast: ResMut<Toast>) {
    toast.remaining_seconds -= time.delta_secs();
}

fn show_reload_toast(origin: Res<BoardOrigin>, mut toast: ResMut<Toast>) {
    let is_map_file = matches!(origin.source, BoardSource::Map(MapOrigin::File(_)));
    if is_map_file && origin.is_reload && !origin.is_draft {
        *toast = Toast::new(tr!("hud-toast-reloaded"));
    }
}

fn show_notice_toasts(mut notices: MessageReader<Notice>, mut toast: ResMut<Toast>) {
    if let Some(Notice(text)) = notices.read().last() {
        *toast = Toast::new(text.clone());
    }
}

fn show_event_toasts(
    mut played: MessageReader<EventPlayed>,
    view: Res<DisplayedView>,
    mut toast: ResMut<Toast>,
) {
    for event in played.read().filter_map(|event| event.as_battle_event()) {
        if let Some(text) = format_event_toast(&view, event) {
            *toast = Toast::new(text);
        }
    }
}

fn format_event_toast(view: &SideView, event: &BattleEvent) -> Option<String> {
    match *event {
        BattleEvent::Counted { scorer: Some(side), .. } => {
            Some(tr!("hud-toast-scored", team = Team::from_side(view, side).localize()))
        }
        BattleEvent::Counted { .. } if victory::defending_side(view).is_none() => {
            Some(tr!("hud-toast-tied"))
        }
        BattleEvent::Surprised { unit, by } => Some(tr!(
            "hud-toast-ambushed",
            unit = format_unit_name(view, unit),
            enemy = format_unit_name(view, by),
        )),
        BattleEvent::Escaped { unit } => {
            Some(tr!("hud-toast-escaped", unit = format_unit_name(view, unit)))
        }
        _ => None,
    }
}

fn draw_toast(mut contexts: EguiContexts, toast: Res<Toast>) -> Result {
    let text = RichText::new(&toast.text).font(theme::get_bold_font(15.0));
    let area = create_offset_area("toast", Align2::CENTER_TOP, BELOW_TIMELINE_OFFSET);
    area.show(contexts.ctx_mut()?, |ui| {
        ui.set_max_width(MAX_WIDTH);
        create_panel().stroke((1.0, ACCENT_COLOR)).show(ui, |ui| ui.label(text));
    });
    Ok(())
}
