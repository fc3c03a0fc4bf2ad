//! Turns the player's clicks and actions into requests to the host.

use bevy::prelude::*;

use super::{HoveredCommand, hovered_command::ForecastSystems};
use crate::{
    audio_synthesis::Sound,
    game::{
        audio::PlaySound,
        bindings::InputAction,
        input::{BoardClicked, on_action},
        match_session::{
            DisplayedView, HotseatScreen, MatchRequest, MatchSystems, Playback,
            is_awaiting_player_input,
        },
        screens::GameSystems,
        selection::{HoveredTile, SelectedUnit},
    },
    host::Request,
    simulation::battle::BattleCommand,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            handle_board_click.run_if(on_message::<BoardClicked>.and_then(is_board_idle)),
            send_request(Request::Command(BattleCommand::EndTurn))
                .run_if(on_action(InputAction::EndTurn).and_then(is_awaiting_player_input)),
            send_request(Request::Undo)
                .run_if(on_action(InputAction::Undo).and_then(is_awaiting_player_input)),
            send_request(Request::Rewind)
                .run_if(on_action(InputAction::Rewind).and_then(is_board_idle)),
        )
            .after(ForecastSystems)
            .before(MatchSystems::Requests)
            .in_set(GameSystems::BattleUpdate),
    );
}

fn is_board_idle(playback: Res<Playback>, hotseat: Option<Res<HotseatScreen>>) -> bool {
    playback.is_idle() && hotseat.is_none()
}

/// Returns a system that sends `request`.
fn send_request(request: Request) -> impl FnMut(MessageWriter<MatchRequest>) {
    move |mut requests| {
        requests.write(MatchRequest(request));
    }
}

/// Requests the previewed command. Without one, selects the unit on the hovered tile.
fn handle_board_click(
    hovered_command: Res<HoveredCommand>,
    hovered: Res<HoveredTile>,
    view: Res<DisplayedView>,
    mut selected_unit: ResMut<SelectedUnit>,
    mut requests: MessageWriter<MatchRequest>,
    mut sounds: MessageWriter<PlaySound>,
) {
    if let Some(preview) = hovered_command.get_preview() {
        requests.write(MatchRequest(Request::Command(preview.command)));
        return;
    }
    let clicked_unit = hovered.tile.and_then(|tile| view.unit_at(tile));
    let is_rejected = clicked_unit.is_none() && hovered_command.is_some();
    sounds.write(PlaySound(if is_rejected { Sound::CommandRejected } else { Sound::Click }));
    let inspected_unit = clicked_unit.filter(|&unit| view.active_unit() != Some(unit));
    selected_unit.set_if_neq(SelectedUnit(inspected_unit.map(|unit| unit.id)));
}
