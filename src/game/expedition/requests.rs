//! Executes the player's expedition commands.

use bevy::prelude::*;

use super::ExpeditionSystems;
use crate::{
    game::{runtime::Notice, storage::ActiveExpedition},
    localization::Localize,
    simulation::expedition::ExpeditionCommand,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ExpeditionRequest>()
        .add_systems(Update, execute_requests.in_set(ExpeditionSystems::Requests));
}

/// A command for the active expedition. If it is rejected, a notice gives the reason.
#[derive(Message)]
pub struct ExpeditionRequest(pub ExpeditionCommand);

fn execute_requests(
    mut requests: MessageReader<ExpeditionRequest>,
    mut active: ResMut<ActiveExpedition>,
    mut notices: MessageWriter<Notice>,
) {
    for &ExpeditionRequest(command) in requests.read() {
        if let Err(error) = active.expedition.execute_command(command) {
            notices.write(Notice(error.localize()));
        }
    }
}
