//! Everything that the player can request.

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{localization::Localize, tr};

/// The variant names are stored in `settings.ron`.
#[derive(
    Actionlike,
    Reflect,
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
pub enum InputAction {
    /// The primary pointer button: a click selects, and a drag pans.
    Choose,
    DragPan,
    DragOrbit,
    #[actionlike(Axis)]
    Wheel,
    /// Clicks the tile under the keyboard or gamepad cursor.
    Confirm,
    Cursor(InputDirection),
    NextTarget,
    NextFloor,
    Pan(InputDirection),
    /// Left and right orbit; up and down tilt.
    Turn(InputDirection),
    ZoomIn,
    ZoomOut,
    Focus,
    /// Selects the active unit's ability with this slot index.
    Arm(usize),
    NextAbility,
    EndTurn,
    Undo,
    Rewind,
    /// Speeds up playback while it is held.
    Hurry,
    /// Like `Menu`, but never opens the pause menu.
    Cancel,
    Menu,
    QuickSave,
    Maps,
    Log,
    Reference,
    Controls,
    NextView,
    Grid,
    DebugOverlay,

    // The editor's actions.
    Redo,
    TestPlay,
    SmallerBrush,
    LargerBrush,
    /// The eyedropper.
    PickUp,
}

#[derive(
    Reflect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum InputDirection {
    Up,
    Down,
    Left,
    Right,
}

impl InputDirection {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub fn to_vector(self) -> Vec2 {
        match self {
            Self::Up => Vec2::Y,
            Self::Down => Vec2::NEG_Y,
            Self::Left => Vec2::NEG_X,
            Self::Right => Vec2::X,
        }
    }
}

impl Localize for InputAction {
    fn localize(&self) -> String {
        use InputDirection::*;

        match *self {
            Self::Choose => tr!("action-choose"),
            Self::DragPan => tr!("action-drag-pan"),
            Self::DragOrbit => tr!("action-drag-orbit"),
            Self::Wheel => tr!("action-wheel"),
            Self::Confirm => tr!("action-confirm"),
            Self::NextTarget => tr!("action-next-target"),
            Self::NextFloor => tr!("action-next-floor"),
            Self::ZoomIn => tr!("action-zoom-in"),
            Self::ZoomOut => tr!("action-zoom-out"),
            Self::Focus => tr!("action-focus"),
            Self::NextAbility => tr!("action-next-ability"),
            Self::EndTurn => tr!("action-end-turn"),
            Self::Undo => tr!("action-undo"),
            Self::Rewind => tr!("action-rewind"),
            Self::Hurry => tr!("action-hurry"),
            Self::Cancel => tr!("action-cancel"),
            Self::Menu => tr!("action-menu"),
            Self::QuickSave => tr!("action-quick-save"),
            Self::Maps => tr!("action-maps"),
            Self::Log => tr!("action-log"),
            Self::Reference => tr!("action-reference"),
            Self::Controls => tr!("action-controls"),
            Self::NextView => tr!("action-next-view"),
            Self::Grid => tr!("action-grid"),
            Self::DebugOverlay => tr!("action-debug-overlay"),
            Self::Redo => tr!("action-redo"),
            Self::TestPlay => tr!("action-test-play"),
            Self::SmallerBrush => tr!("action-smaller-brush"),
            Self::LargerBrush => tr!("action-larger-brush"),
            Self::PickUp => tr!("action-pick-up"),
            Self::Cursor(Up) => tr!("action-cursor-up"),
            Self::Pan(Up) => tr!("action-pan-up"),
            Self::Turn(Up) => tr!("action-turn-up"),
            Self::Cursor(Down) => tr!("action-cursor-down"),
            Self::Pan(Down) => tr!("action-pan-down"),
            Self::Turn(Down) => tr!("action-turn-down"),
            Self::Cursor(Left) => tr!("action-cursor-left"),
            Self::Pan(Left) => tr!("action-pan-left"),
            Self::Turn(Left) => tr!("action-turn-left"),
            Self::Cursor(Right) => tr!("action-cursor-right"),
            Self::Pan(Right) => tr!("action-pan-right"),
            Self::Turn(Right) => tr!("action-turn-right"),
            Self::Arm(slot) => tr!("action-ability", number = slot.saturating_add(1)),
        }
    }
}
