//! Holds the skirmish that is being set up, and previews it on the board.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    game::{
        map_generation::Board,
        match_session::StartMatch,
        screens::{BoardState, GameSystems, Screen},
    },
    host::MatchHost,
    simulation::{battle::BattleSetupError, map::Scenario, skirmish::SkirmishSetup},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(BoardState::Open), init_skirmish_draft.run_if(in_state(Screen::Setup)));
    app.add_systems(
        Update,
        preview_skirmish
            .run_if(in_state(Screen::Setup).and_then(resource_exists_and_changed::<SkirmishDraft>))
            .in_set(GameSystems::Presentation),
    );
}

/// The player's choices. The resource outlives the battle, so that the next setup starts from them.
#[derive(Resource)]
pub(super) struct SkirmishDraft {
    pub setup: SkirmishSetup,
    /// Why `setup` cannot start a battle.
    pub error: Option<BattleSetupError>,
    /// Whether the map's own starts differ from the automatic ones.
    pub has_start_choice: bool,
    /// The map whose content the unit type ids in `setup` refer to.
    scenario: Arc<Scenario>,
}

fn init_skirmish_draft(
    board: Res<Board>,
    previous_draft: Option<Res<SkirmishDraft>>,
    mut commands: Commands,
) {
    let scenario = board.scenario.clone();
    let setup = match previous_draft {
        Some(previous) => previous.setup.carry_over_to_map(&previous.scenario, &scenario),
        None => SkirmishSetup::suggest_for_map(&scenario),
    };
    commands.insert_resource(SkirmishDraft {
        setup,
        error: None,
        has_start_choice: false,
        scenario,
    });
}

fn preview_skirmish(
    board: Res<Board>,
    mut draft: ResMut<SkirmishDraft>,
    mut requests: MessageWriter<StartMatch>,
) {
    // These fields are derived from `setup`, and must not trigger another preview.
    let draft = draft.bypass_change_detection();
    draft.has_start_choice = draft.setup.has_start_choice(&board.scenario);
    match MatchHost::for_preview(&draft.setup, &board.scenario) {
        Ok(host) => {
            draft.error = None;
            requests.write(StartMatch::New { host: Box::new(host), screen: Screen::Setup });
        }
        Err(error) => draft.error = Some(error),
    }
}
