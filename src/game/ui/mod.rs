//! The egui theme and widgets. Each panel is an egui area, so no click or scroll passes through it.

mod focus;
mod sundial;
pub mod theme;
pub mod widgets;

use bevy::{asset::AssetEventSystems, prelude::*};
use bevy_egui::{EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass};

pub use sundial::draw_sundial;

use crate::game::screens::BoardState;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), theme::plugin, focus::plugin));
    // Otherwise a new glyph reaches the renderer one frame after the text that uses it.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    app.configure_sets(
        EguiPrimaryContextPass,
        (UiSystems::Board.run_if(in_state(BoardState::Open)), UiSystems::Battle)
            .run_if(theme::are_fonts_ready),
    );
}

/// The sets for systems that draw, in `EguiPrimaryContextPass`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UiSystems {
    /// Runs while a board is open.
    Board,
    /// Runs while a battle or a replay is visible. `match_session` adds that condition.
    Battle,
}
