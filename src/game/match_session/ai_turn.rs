//! Runs the host's AI turns off the main thread.

use bevy::prelude::*;

use super::{MatchSystems, hotseat::HotseatScreen, playback::Playback, session::MatchSession};
use crate::{
    game::{
        runtime::{BackgroundTask, schedule_redraws},
        screens::{GameSystems, Menu, ScopedResourceExt, Screen},
    },
    host::AiDecision,
};

pub(super) fn plugin(app: &mut App) {
    let is_match_running =
        || in_state(Screen::Battle).or_else(in_state(Screen::Title).and_then(is_window_focused));
    app.init_match_resource::<AiTask>();
    app.add_systems(
        Update,
        (
            apply_ai_decision
                .run_if(not(resource_exists::<HotseatScreen>))
                .before(MatchSystems::Requests),
            spawn_ai_task.after(MatchSystems::Requests),
        )
            .run_if(is_match_running())
            .in_set(GameSystems::BattleUpdate),
    );
    app.add_systems(Last, schedule_redraws.run_if(is_match_running().and_then(is_ai_task_active)));
}

#[derive(Resource, Default)]
struct AiTask(BackgroundTask<AiDecision>);

fn is_window_focused(window: Single<&Window>) -> bool {
    window.focused
}

fn is_ai_task_active(
    task: Res<AiTask>,
    hotseat: Option<Res<HotseatScreen>>,
    menu: Res<State<Menu>>,
) -> bool {
    task.0.is_pending() && hotseat.is_none() && **menu == Menu::Closed
}

/// Starts during the playback of the previous command, so that there is no pause after it.
fn spawn_ai_task(mut session: ResMut<MatchSession>, mut task: ResMut<AiTask>) {
    if !task.0.is_pending()
        && let Some(turn) = session.bypass_change_detection().start_ai_turn()
    {
        task.0 = BackgroundTask::spawn(move || turn.choose_command());
    }
}

fn apply_ai_decision(
    playback: Res<Playback>,
    mut session: ResMut<MatchSession>,
    mut task: ResMut<AiTask>,
) {
    if playback.is_idle()
        && let Some(decision) = task.0.take_result()
    {
        session.apply_ai_decision(decision);
    }
}
