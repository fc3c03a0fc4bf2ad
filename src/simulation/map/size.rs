//! A map's extent in hexes.

use std::{fmt, str::FromStr};

use glam::Vec2;

use super::Hex;
use crate::file_io::quote_excerpt;

/// From 1×1 to 1024×1024. Written `COLSxROWS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapSize {
    columns: u16,
    rows: u16,
}

impl MapSize {
    pub const MAX_SIDE_HEXES: usize = 1024;
    pub const DEFAULT_BATTLEFIELD: Self = Self::new_unchecked(24, 18);

    /// For constants, which must be within the limits.
    pub(crate) const fn new_unchecked(columns: u16, rows: u16) -> Self {
        Self { columns, rows }
    }

    pub fn new(columns: usize, rows: usize) -> Result<Self, String> {
        let max = Self::MAX_SIDE_HEXES;
        if (1..=max).contains(&columns) && (1..=max).contains(&rows) {
            Ok(Self { columns: columns as u16, rows: rows as u16 })
        } else {
            Err(format!("a map has from 1x1 to {max}x{max} hexes, not {columns}x{rows}"))
        }
    }

    pub fn columns(self) -> i32 {
        self.columns.into()
    }

    pub fn rows(self) -> i32 {
        self.rows.into()
    }

    pub fn hex_count(self) -> usize {
        usize::from(self.columns) * usize::from(self.rows)
    }

    /// The index of `hex` in [`Self::hexes`], unless it is off the map.
    #[inline]
    pub fn index_of(self, hex: Hex) -> Option<usize> {
        let inside = (0..self.columns()).contains(&hex.col) && (0..self.rows()).contains(&hex.row);
        inside.then(|| (hex.row * self.columns() + hex.col) as usize)
    }

    /// The inverse of [`Self::index_of`].
    #[inline]
    pub fn hex_at(self, index: usize) -> Hex {
        Hex::new(index as i32 % self.columns(), index as i32 / self.columns())
    }

    pub fn center_hex(self) -> Hex {
        Hex::from_world_position(self.world_extent() / 2.0)
    }

    /// Whether it is at least as wide and as high as `other`.
    pub fn can_contain(self, other: Self) -> bool {
        self.columns >= other.columns && self.rows >= other.rows
    }

    /// Row by row, from the north-west.
    pub fn hexes(self) -> impl Iterator<Item = Hex> {
        (0..self.rows()).flat_map(move |row| (0..self.columns()).map(move |col| Hex { col, row }))
    }

    /// The largest world `(x, z)` of any hex's center; the smallest is the origin.
    pub fn world_extent(self) -> Vec2 {
        let east = Hex::new(self.columns() - 1, 0);
        let south = Hex::new(1, self.rows() - 1);
        Vec2::new(east.center().x, south.center().y)
    }
}

impl fmt::Display for MapSize {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}

impl FromStr for MapSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse_count = |text: &str| text.trim().parse().ok();
        let (columns, rows) = text
            .split_once(['x', 'X', '×'])
            .and_then(|(columns, rows)| parse_count(columns).zip(parse_count(rows)))
            .ok_or_else(|| format!("{} is not a size such as 24x18", quote_excerpt(text)))?;
        Self::new(columns, rows)
    }
}
