//! The coordinates by which files and the command line identify a tile.

use std::{fmt, str::FromStr};

use serde::Serialize;

use super::Hex;
use crate::file_io::quote_excerpt;

/// A hex and a floor in it; floor 0 is the lowest. Written `COL,ROW` or `COL,ROW,FLOOR`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(into = "[i32; 3]")]
pub struct TileCoord {
    pub hex: Hex,
    pub floor: u8,
}

impl TileCoord {
    pub const fn new(col: i32, row: i32, floor: u8) -> Self {
        Self { hex: Hex::new(col, row), floor }
    }
}

impl From<TileCoord> for [i32; 3] {
    fn from(TileCoord { hex, floor }: TileCoord) -> Self {
        [hex.col, hex.row, floor.into()]
    }
}

impl fmt::Display for TileCoord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.hex.col, self.hex.row)?;
        if self.floor > 0 { write!(f, ",{}", self.floor) } else { Ok(()) }
    }
}

impl FromStr for TileCoord {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut numbers = text.split(',').map(str::trim);
        let mut parse_coord = || {
            let col = numbers.next()?.parse().ok()?;
            let row = numbers.next()?.parse().ok()?;
            let floor = numbers.next().map_or(Some(0), |floor| floor.parse().ok())?;
            numbers.next().is_none().then_some(Self::new(col, row, floor))
        };
        parse_coord()
            .ok_or_else(|| format!("{} is not a place such as 3,4 or 3,4,1", quote_excerpt(text)))
    }
}
