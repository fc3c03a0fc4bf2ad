//! Stops updating an unfocused window, unless a system has work that needs frames.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::RequestRedraw,
    winit::{UpdateMode, WinitSettings},
};

pub(super) fn plugin(app: &mut App) {
    let unfocused_mode = UpdateMode::reactive_low_power(Duration::from_secs(60));
    app.insert_resource(WinitSettings { focused_mode: UpdateMode::Continuous, unfocused_mode })
        .insert_resource(PendingRedraws(TRAILING_FRAME_COUNT))
        .add_systems(Last, request_pending_redraw);
}

/// A change can take this many frames to pass through messages and state transitions and be drawn.
const TRAILING_FRAME_COUNT: u8 = 5;

/// The number of frames that are still to be requested.
#[derive(Resource)]
pub struct PendingRedraws(u8);

/// Add this system with a run condition that holds while there is work that needs frames.
pub fn schedule_redraws(mut pending: ResMut<PendingRedraws>) {
    pending.0 = TRAILING_FRAME_COUNT;
}

fn request_pending_redraw(
    mut pending: ResMut<PendingRedraws>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    if let Some(remaining) = pending.0.checked_sub(1) {
        pending.0 = remaining;
        redraws.write(RequestRedraw);
    }
}
