//! Mirrors or rotates a stroke, for maps that are balanced between the sides.

use std::num::NonZeroU8;

use glam::{Vec2, vec2};

use super::BrushSample;
use crate::simulation::map::{Hex, MapSize, Side, StampOrientation};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
pub enum BrushSymmetry {
    #[default]
    None,
    /// If the column count is even, the last column has no mirror image.
    EastWest,
    /// The last hex of each odd column has no mirror image.
    NorthSouth,
    /// If the column count is odd, the last hex of each odd column has no image.
    HalfTurn,
    /// Combines `EastWest` and `NorthSouth`, for four sides.
    FourWay,
}

/// Maps a stroke to one of its symmetric copies.
#[derive(Clone, Copy, Debug)]
pub(super) struct SymmetryTransform {
    /// Twice the coordinate of the mirror axis, for each of x and z that is mirrored.
    doubled_axes: [Option<f32>; 2],
    pub orientation: StampOrientation,
    index: u8,
}

impl BrushSymmetry {
    /// Returns the transforms for a map of `size`, starting with the identity.
    pub(super) fn list_transforms(self, size: MapSize) -> Vec<SymmetryTransform> {
        let last_column = size.columns() - 1;
        let last_row = size.rows() - 1;
        // The axis must pass through a column's centers to map hexes onto hexes.
        let x = Some((last_column & !1) as f32 * Hex::SPACING.x);
        let z = Some(last_row as f32 * Hex::SPACING.y);
        let far_corner = Hex::new(last_column, last_row).center().to_array().map(Some);
        let mirror_axes: &[_] = match self {
            Self::None => &[],
            Self::EastWest => &[[x, None]],
            Self::NorthSouth => &[[None, z]],
            Self::HalfTurn => &[far_corner],
            Self::FourWay => &[[x, z], [x, None], [None, z]],
        };
        let create_transform = |(&doubled_axes, index): (&[Option<f32>; 2], u8)| {
            let [flips_x, flips_z] = doubled_axes.map(|axis| axis.is_some());
            let orientation = StampOrientation {
                is_mirrored: flips_x != flips_z,
                rotation_sixths: 3 * usize::from(flips_z),
            };
            SymmetryTransform { doubled_axes, orientation, index }
        };
        [[None; 2]].iter().chain(mirror_axes).zip(0..).map(create_transform).collect()
    }
}

impl SymmetryTransform {
    pub fn transform_point(self, point: Vec2) -> Vec2 {
        let [x, z] = self.doubled_axes;
        vec2(x.map_or(point.x, |axis| axis - point.x), z.map_or(point.y, |axis| axis - point.y))
    }

    pub fn transform_hex(self, hex: Hex) -> Hex {
        Hex::from_world_position(self.transform_point(hex.center()))
    }

    pub fn transform_sample(self, sample: BrushSample) -> BrushSample {
        BrushSample { point: self.transform_point(sample.point), ..sample }
    }

    /// Returns the side that owns this copy. Sides 1 and 2 are opposite, as are 3 and 4.
    pub fn transform_side(self, side: Side) -> Side {
        NonZeroU8::new(((side.0.get() - 1) ^ self.index).wrapping_add(1)).map_or(side, Side)
    }
}
