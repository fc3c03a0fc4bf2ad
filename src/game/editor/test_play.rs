//! Starts a test battle on the draft, and returns from it to the editor.

use std::sync::Arc;

use bevy::prelude::*;

use super::{DraftSystems, EditorState, can_reopen_draft, draft::reopen_editor};
use crate::{
    game::{
        bindings::InputAction,
        camera::CameraRig,
        input::on_action,
        map_generation::{Board, ReopenBoardWithDraft},
        runtime::{Notice, schedule_redraws},
        screens::{Menu, Screen},
    },
    host::{AutosavePolicy, MatchHost},
    localization::Localize,
    map_edit::MapDraft,
    render_data::{MeshStyle, OrbitCamera},
    simulation::{
        ai::AiLevel,
        skirmish::{SkirmishSetup, StartMode},
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    // This runs before the input systems, so it reads the action of the previous frame.
    app.add_systems(
        PreUpdate,
        (
            close_menu,
            start_test_battle.run_if(in_state(Screen::Editor)),
            (restore_editor_camera, reopen_editor).run_if(not(in_state(Screen::Editor))),
        )
            .run_if(on_action(InputAction::TestPlay).and_then(can_reopen_draft))
            .in_set(DraftSystems::Reopen),
    );
    app.init_resource::<EditorCamera>()
        .add_systems(Last, schedule_redraws.run_if(on_action(InputAction::TestPlay)));
}

/// Where the camera was when the test battle started.
#[derive(Resource, Default)]
struct EditorCamera(Option<OrbitCamera>);

fn close_menu(mut next_menu: ResMut<NextState<Menu>>) {
    next_menu.set(Menu::Closed);
}

fn start_test_battle(
    editor: Res<EditorState>,
    board: Res<Board>,
    mut rig: ResMut<CameraRig>,
    mut editor_camera: ResMut<EditorCamera>,
    mut commands: Commands,
) {
    let scenario = MapDraft::compact_scenario(editor.draft.scenario());
    let setup = SkirmishSetup {
        starts: StartMode::MapDefined,
        ..SkirmishSetup::from_scenario(&scenario, AiLevel::Normal)
    };
    let host = match MatchHost::from_setup(&setup, &scenario, AutosavePolicy::Disabled) {
        Ok(host) => host,
        Err(error) => {
            commands
                .write_message(Notice(tr!("editor-test-play-failed", cause = error.localize())));
            return;
        }
    };

    editor_camera.0 = Some(rig.target);
    rig.target = OrbitCamera::frame_scenario(&host.info().scenario, board.style.bounds);
    let reopen = ReopenBoardWithDraft {
        style: Arc::new(MeshStyle::new(&scenario.map)),
        scenario: Arc::new(scenario),
        test_battle: Some(host),
    };
    commands.queue(move |world: &mut World| reopen.apply_to_world(world));
}

fn restore_editor_camera(mut editor_camera: ResMut<EditorCamera>, mut rig: ResMut<CameraRig>) {
    if let Some(orbit) = editor_camera.0.take() {
        rig.target = orbit;
    }
}
