//! Moves hexes from anywhere on the lattice into a map that starts at 0,0.

use crate::simulation::map::Hex;

/// The translation is in axial coordinates, because shifting offset coordinates by an odd number
/// of columns would change which hexes are adjacent.
#[derive(Clone, Copy, Debug)]
pub(super) struct HexCrop {
    axial_offset: hexx::Hex,
    pub column_count: usize,
    pub row_count: usize,
}

impl HexCrop {
    /// Returns the bounding crop of `hexes`, or `None` if it is empty.
    pub fn from_hexes(hexes: impl Iterator<Item = Hex> + Clone) -> Option<Self> {
        let min_column = hexes.clone().map(|hex| hex.col).min()?;
        let mut crop = Self {
            axial_offset: Hex::new(-min_column, 0).to_axial(),
            column_count: 0,
            row_count: 0,
        };
        crop.axial_offset.y -= hexes.clone().map(|hex| crop.to_map_hex(hex).row).min()?;
        for hex in hexes {
            let Hex { col, row } = crop.to_map_hex(hex);
            crop.column_count = crop.column_count.max(col as usize + 1);
            crop.row_count = crop.row_count.max(row as usize + 1);
        }
        Some(crop)
    }

    pub fn to_source_hex(self, hex: Hex) -> Hex {
        Hex::from_axial(hex.to_axial() - self.axial_offset)
    }

    pub fn to_map_hex(self, hex: Hex) -> Hex {
        Hex::from_axial(hex.to_axial() + self.axial_offset)
    }
}
