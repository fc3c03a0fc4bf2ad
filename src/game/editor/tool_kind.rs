//! The editor's tools, with their names, icons and usage hints.

use strum::VariantArray;

use crate::{localization::Localize, tr};

/// In the order of the buttons of the tool panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub(super) enum ToolKind {
    Raise,
    Lower,
    Flatten,
    Smooth,
    Ramp,
    Terrain,
    Fill,
    Water,
    Erase,
    Barrier,
    Floor,
    Ladder,
    Stamp,
    Start,
    Objective,
    Eyedropper,
    Ruler,
    Pan,
}

impl ToolKind {
    pub fn edits_map(self) -> bool {
        !matches!(self, Self::Eyedropper | Self::Ruler | Self::Pan)
    }

    /// Whether the brush size applies. The other tools are one hex wide.
    pub fn has_radius(self) -> bool {
        use ToolKind::*;
        matches!(self, Raise | Lower | Flatten | Smooth | Terrain | Water | Erase | Objective)
    }

    /// Returns the name of a Phosphor icon.
    pub fn icon_name(self) -> &'static str {
        match self {
            Self::Raise => "arrow-fat-line-up",
            Self::Lower => "arrow-fat-line-down",
            Self::Flatten => "equals",
            Self::Smooth => "wave-sine",
            Self::Ramp => "trend-up",
            Self::Terrain => "paint-brush",
            Self::Fill => "paint-bucket",
            Self::Water => "waves",
            Self::Erase => "eraser",
            Self::Barrier => "wall",
            Self::Floor => "bridge",
            Self::Ladder => "ladder-simple",
            Self::Stamp => "castle-turret",
            Self::Start => "users-three",
            Self::Objective => "flag",
            Self::Eyedropper => "eyedropper",
            Self::Ruler => "ruler",
            Self::Pan => "hand",
        }
    }

    pub fn format_hint(self) -> String {
        match self {
            Self::Raise => tr!("editor-hint-raise"),
            Self::Lower => tr!("editor-hint-lower"),
            Self::Flatten => tr!("editor-hint-flatten"),
            Self::Smooth => tr!("editor-hint-smooth"),
            Self::Ramp => tr!("editor-hint-ramp"),
            Self::Terrain => tr!("editor-hint-terrain"),
            Self::Fill => tr!("editor-hint-fill"),
            Self::Water => tr!("editor-hint-water"),
            Self::Erase => tr!("editor-hint-erase"),
            Self::Barrier => tr!("editor-hint-barrier"),
            Self::Floor => tr!("editor-hint-floor"),
            Self::Ladder => tr!("editor-hint-ladder"),
            Self::Stamp => tr!("editor-hint-stamp"),
            Self::Start => tr!("editor-hint-start"),
            Self::Objective => tr!("editor-hint-objective"),
            Self::Eyedropper => tr!("editor-hint-eyedropper"),
            Self::Ruler => tr!("editor-hint-ruler"),
            Self::Pan => tr!("editor-hint-pan"),
        }
    }
}

impl Localize for ToolKind {
    fn localize(&self) -> String {
        match self {
            Self::Raise => tr!("editor-tool-raise"),
            Self::Lower => tr!("editor-tool-lower"),
            Self::Flatten => tr!("editor-tool-flatten"),
            Self::Smooth => tr!("editor-tool-smooth"),
            Self::Ramp => tr!("editor-tool-ramp"),
            Self::Terrain => tr!("editor-tool-terrain"),
            Self::Fill => tr!("editor-tool-fill"),
            Self::Water => tr!("editor-tool-water"),
            Self::Erase => tr!("editor-tool-erase"),
            Self::Barrier => tr!("editor-tool-barrier"),
            Self::Floor => tr!("editor-tool-floor"),
            Self::Ladder => tr!("editor-tool-ladder"),
            Self::Stamp => tr!("editor-tool-stamp"),
            Self::Start => tr!("editor-tool-start"),
            Self::Objective => tr!("editor-tool-objective"),
            Self::Eyedropper => tr!("editor-tool-eyedropper"),
            Self::Ruler => tr!("editor-tool-ruler"),
            Self::Pan => tr!("editor-tool-pan"),
        }
    }
}
