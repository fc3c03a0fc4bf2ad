//! The colors that the board and the UI share.

use serde::{Deserialize, Serialize};

use crate::{
    localization::Localize,
    simulation::{battle::BattleState, content::Rgba, map::Side},
    tr,
};

pub const ACCENT_COLOR: Rgba = Rgba::from_hex(0xffd866);
pub const PANEL_COLOR: Rgba = Rgba::from_hex(0x1b2333);
pub const TEXT_COLOR: Rgba = Rgba::from_hex(0xf3ecdc);
/// Marks the area of effect of an ability.
pub const ATTACK_AREA_COLOR: Rgba = Rgba::from_hex(0xff7a1a);

/// The colors of teams and highlights. None is the only cue: each also has a shape or a pattern.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ColorPalette {
    #[default]
    Standard,
    /// For protanopia and deuteranopia.
    RedGreen,
    /// For tritanopia.
    BlueYellow,
}

impl ColorPalette {
    pub fn get_team_color(self, Team(side_index): Team) -> Rgba {
        let colors = match self {
            Self::Standard => Rgba::SIDE_COLORS,
            Self::RedGreen => [0x1f5fe0, 0xff9a1f, 0x3a2456, 0xf4f1ea].map(Rgba::from_hex),
            Self::BlueYellow => [0x1fc0d8, 0xc8143c, 0x3a2456, 0xf4f1ea].map(Rgba::from_hex),
        };
        colors[side_index]
    }

    pub fn get_reach_color(self) -> Rgba {
        Rgba::from_hex(if self == Self::BlueYellow { 0x00d8e8 } else { 0x0a8cff })
    }

    pub fn get_threat_color(self) -> Rgba {
        Rgba::from_hex(if self == Self::RedGreen { 0xff8a00 } else { 0xf0453a })
    }
}

/// A side's name and color. It follows the side's index, so the first is blue whatever its number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Team(usize);

impl Team {
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    pub fn from_side(state: &BattleState, side: Side) -> Self {
        Self::from_side_index(state.side_index(side))
    }

    pub fn from_side_index(side_index: usize) -> Self {
        Self(side_index % Self::ALL.len())
    }

    pub fn index(self) -> usize {
        self.0
    }
}

impl Localize for Team {
    fn localize(&self) -> String {
        match self.0 {
            0 => tr!("team-blue"),
            1 => tr!("team-red"),
            2 => tr!("team-violet"),
            _ => tr!("team-white"),
        }
    }
}
