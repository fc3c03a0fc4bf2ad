//! Exits on request, unless a map or a game has changes that would be lost.

use bevy::{prelude::*, window::WindowCloseRequested};

use crate::game::{
    editor::EditorState,
    runtime::QuitRequest,
    screens::{GameSystems, Menu},
    storage::{SaveStorage, SaveWriter},
};

pub(super) fn plugin(app: &mut App) {
    let is_requested = on_message::<QuitRequest>.or_eager(on_message::<WindowCloseRequested>);
    app.add_systems(Update, exit_if_saved.run_if(is_requested).in_set(GameSystems::Input));
}

fn exit_if_saved(
    editor: Option<Res<EditorState>>,
    menu: Res<State<Menu>>,
    storage: Res<SaveStorage>,
    mut writer: ResMut<SaveWriter>,
    mut commands: Commands,
) {
    if **menu == Menu::MapDetails {
        // The editor commits this dialog's text on exit, so the check is repeated after that.
        commands.set_state(Menu::Closed);
        commands.write_message(QuitRequest);
    } else if editor.is_some_and(|editor| editor.is_unsaved()) {
        commands.set_state(Menu::UnsavedChanges);
    } else if writer.flush(&storage) {
        commands.write_message(AppExit::Success);
    } else {
        commands.set_state(Menu::SaveFailed);
    }
}
