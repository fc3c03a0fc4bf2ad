//! Records the battle as lines of text. `RUST_LOG=highground=debug` also prints them.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::{
    file_io::to_printable,
    game::{
        map_generation::{Board, PendingLoad},
        match_session::{
            DisplayedView, EventPlayed, HotseatScreen, MatchSession, Playback, PlaybackJumped,
            ViewerChanged,
        },
        runtime::Notice,
        screens::{BoardState, GameSystems, MatchState},
        selection::SelectedUnit,
        settings::palette::Team,
        text::battle_text::{
            format_event, format_objective, format_unit_name, is_player_log_event,
        },
    },
    host::MatchClient,
    localization::Localize,
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BattleLog>()
        .add_systems(OnEnter(BoardState::Open), log_board_opened)
        .add_systems(OnEnter(MatchState::Active), (clear_battle_log, log_battle_start).chain());
    app.add_systems(
        Update,
        (
            // A hotseat player must not read what the previous one saw.
            clear_battle_log.run_if(on_message::<ViewerChanged>),
            log_selection.run_if(resource_changed::<SelectedUnit>),
            log_playback,
            log_hotseat_screen.run_if(resource_added::<HotseatScreen>),
        )
            .chain()
            .run_if(in_state(MatchState::Active))
            .in_set(GameSystems::Presentation),
    );
    app.add_systems(
        Update,
        (log_notices, log_pending_load.run_if(resource_exists_and_changed::<PendingLoad>))
            .in_set(GameSystems::Presentation),
    );
}

const MAX_LOG_LINES: usize = 600;

/// The most recent lines, oldest first.
#[derive(Resource, Default, Deref)]
pub struct BattleLog(VecDeque<BattleLogLine>);

pub struct BattleLogLine {
    pub text: String,
    /// Whether the log panel shows it. The debug overlay shows all lines.
    pub is_player_facing: bool,
}

impl BattleLog {
    fn push_debug_line(&mut self, text: String) {
        self.push_line(BattleLogLine { text, is_player_facing: false });
    }

    fn push_line(&mut self, line: BattleLogLine) {
        debug!("{}", to_printable(&line.text));
        if self.0.len() == MAX_LOG_LINES {
            self.0.pop_front();
        }
        self.0.push_back(line);
    }

    /// Replaces the player-facing lines with those of the first `event_count` events of `client`,
    /// without printing them.
    fn rebuild_player_lines(&mut self, client: &MatchClient, event_count: usize) {
        let mut view = client.compute_view_at(0);
        let mut texts = Vec::new();
        for event in client.events().iter().take(event_count) {
            view.apply_visible_event(event);
            if is_player_log_event(event) {
                texts.extend(format_event(&view, event));
            }
        }

        self.0.retain(|line| !line.is_player_facing);
        let free_line_count = MAX_LOG_LINES - self.0.len();
        for text in texts.into_iter().rev().take(free_line_count) {
            self.0.push_front(BattleLogLine { text, is_player_facing: true });
        }
    }
}

fn clear_battle_log(mut log: ResMut<BattleLog>) {
    log.0.clear();
}

fn log_board_opened(board: Res<Board>, mut log: ResMut<BattleLog>) {
    let name = board.scenario.name.as_str();
    let size = board.scenario.map.size().to_string();
    log.push_debug_line(tr!("battle-log-board-opened", name = name, size = size));
}

fn log_battle_start(view: Res<DisplayedView>, mut log: ResMut<BattleLog>) {
    let objective = format_objective(&view).heading;
    log.push_debug_line(tr!("battle-log-battle-start", tick = view.now().0, objective = objective));
}

fn log_selection(
    view: Res<DisplayedView>,
    selected: Res<SelectedUnit>,
    mut log: ResMut<BattleLog>,
) {
    if let Some(unit) = selected.get_unit_or_active(&view) {
        let name = format_unit_name(&view, unit.id);
        let coord = view.map().coord(unit.tile).to_string();
        log.push_debug_line(tr!("battle-log-unit-selected", unit = name, coord = coord));
    }
}

/// Appends the events that were played, and rebuilds the player-facing lines after a jump.
fn log_playback(
    mut played_events: MessageReader<EventPlayed>,
    mut jumps: MessageReader<PlaybackJumped>,
    session: Res<MatchSession>,
    playback: Res<Playback>,
    view: Res<DisplayedView>,
    mut log: ResMut<BattleLog>,
) {
    let played_count = played_events.len();
    for event in played_events.read() {
        if let Some(text) = format_event(&view, event) {
            log.push_line(BattleLogLine { text, is_player_facing: is_player_log_event(event) });
        }
    }
    if let Some(jump) = jumps.read().last() {
        // This frame's events follow a seek, but precede the jump of a hotseat handover. In the
        // latter case, `playback` is still at `jump.position`.
        let event_count = (jump.position + played_count).min(playback.position());
        log.rebuild_player_lines(session.client(), event_count);
    }
}

fn log_hotseat_screen(
    view: Res<DisplayedView>,
    hotseat: Res<HotseatScreen>,
    mut log: ResMut<BattleLog>,
) {
    let team = Team::from_side(&view, hotseat.0).localize();
    log.push_debug_line(tr!("battle-log-hotseat-screen", team = team));
}

fn log_notices(mut notices: MessageReader<Notice>, mut log: ResMut<BattleLog>) {
    for Notice(text) in notices.read() {
        log.push_debug_line(text.clone());
    }
}

fn log_pending_load(pending_load: Res<PendingLoad>, mut log: ResMut<BattleLog>) {
    log.push_debug_line(match &*pending_load {
        PendingLoad::Failed(_, error) => tr!("battle-log-load-failed", error = error.to_string()),
        PendingLoad::Ready(loaded) => {
            tr!("battle-log-load-deferred", name = loaded.board.scenario.name.as_str())
        }
    });
}
