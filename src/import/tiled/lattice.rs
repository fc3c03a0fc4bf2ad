//! Converts Tiled's staggered cells and pixels to axial coordinates.

use glam::{DVec2, IVec2, UVec2, Vec2Swizzles};
use hexx::{Hex as Axial, HexOrientation, OffsetHexMode};

use crate::file_io::quote_excerpt;

/// In cells. Keeps sums and rotations of coordinates within 32 bits.
const MAX_COORDINATE: i32 = 1 << 24;
/// How far a layer's offset may be from a whole number of cells, as a fraction of a cell's radius.
const MAX_OFFSET_ERROR: f64 = 0.25;

/// The attributes of a map that define its grid, as written in the file.
pub(super) struct GridAttributes<'a> {
    pub orientation: &'a str,
    pub stagger_axis: &'a str,
    pub stagger_index: &'a str,
    /// In pixels, as is `side_length`.
    pub tile_size: UVec2,
    pub side_length: i32,
}

/// Lengths are in pixels. A pointy-top grid is stored as a flat-top one with x and y exchanged.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    orientation: HexOrientation,
    stagger_index: OffsetHexMode,
    cell_size: DVec2,
    /// The horizontal extent of a cell's slanted edges.
    slant_width: f64,
    /// The distance between columns, and between rows.
    pitch: DVec2,
}

impl Lattice {
    pub fn new(grid: &GridAttributes) -> Result<Self, String> {
        if grid.orientation != "hexagonal" {
            return Err(format!(
                "this map is {}. In Tiled, set Map > Map Properties > Orientation to Hexagonal",
                quote_excerpt(grid.orientation)
            ));
        }
        let orientation = match grid.stagger_axis {
            "x" => HexOrientation::Flat,
            "y" | "" => HexOrientation::Pointy,
            other => return Err(format!("`staggeraxis` is {}, not x or y", quote_excerpt(other))),
        };
        let stagger_index = match grid.stagger_index {
            "even" => OffsetHexMode::Even,
            "odd" | "" => OffsetHexMode::Odd,
            other => {
                return Err(format!("`staggerindex` is {}, not odd or even", quote_excerpt(other)));
            }
        };
        // Tiled rounds the tile size down to even, and the slant width down to whole pixels.
        let even_size = (grid.tile_size / 2 * 2).max(UVec2::splat(2));
        let cell_size = transpose_if_pointy(orientation, even_size.as_dvec2());
        let side_length = f64::from(grid.side_length.max(0));
        let slant_width = ((cell_size.x - side_length) / 2.0).trunc();
        let pitch = DVec2::new(slant_width + side_length, cell_size.y);
        Ok(Self { orientation, stagger_index, cell_size, slant_width: slant_width.max(0.0), pitch })
    }

    pub fn is_pointy(self) -> bool {
        self.orientation == HexOrientation::Pointy
    }

    /// `cell` is Tiled's column and row, which can be negative.
    pub fn to_axial(self, cell: IVec2) -> Axial {
        Axial::from_offset_coordinates(cell.to_array(), self.stagger_index, self.orientation)
    }

    /// The cell whose hexagon contains `pixel`.
    pub fn find_cell(self, pixel: DVec2) -> Axial {
        self.find_nearest(transpose_if_pointy(self.orientation, pixel) - self.cell_size / 2.0).0
    }

    /// The translation by `offset` pixels, unless that is not a whole number of cells.
    pub fn find_translation(self, offset: DVec2) -> Option<Axial> {
        let first_center = DVec2::new(0.0, self.get_row_shift(0.0)) * self.pitch;
        let (cell, error) =
            self.find_nearest(first_center + transpose_if_pointy(self.orientation, offset));
        (error <= MAX_OFFSET_ERROR).then(|| cell - self.to_axial(IVec2::ZERO))
    }

    /// In rows.
    fn get_row_shift(self, column: f64) -> f64 {
        let is_odd = column.rem_euclid(2.0) == 1.0;
        if is_odd == (self.stagger_index == OffsetHexMode::Odd) { 0.5 } else { 0.0 }
    }

    /// The cell nearest to `point`, and the distance from its center, which is 1 on its outline.
    /// `point` is relative to the center that the first cell has when it is not staggered.
    fn find_nearest(self, point: DVec2) -> (Axial, f64) {
        let find_in_column = |column: f64| {
            let shift = self.get_row_shift(column);
            let row = (point.y / self.pitch.y - shift).round();
            let delta = (DVec2::new(column, row + shift) * self.pitch - point).abs();
            let vertical = 2.0 * delta.y / self.cell_size.y;
            let diagonal = 2.0 * (delta.x + vertical * self.slant_width) / self.cell_size.x;
            (DVec2::new(column, row), vertical.max(diagonal))
        };
        let column = (point.x / self.pitch.x).floor();
        let [west, east] = [column, column + 1.0].map(find_in_column);
        let (cell, distance) = if west.1 <= east.1 { west } else { east };
        let cell = transpose_if_pointy(self.orientation, cell).as_ivec2();
        let limit = IVec2::splat(MAX_COORDINATE);
        (self.to_axial(cell.clamp(-limit, limit)), distance)
    }
}

fn transpose_if_pointy(orientation: HexOrientation, vector: DVec2) -> DVec2 {
    if orientation == HexOrientation::Pointy { vector.yx() } else { vector }
}
