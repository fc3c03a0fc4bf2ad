//! Hex coordinates: flat-top hexes of radius 1, with odd columns half a hex to the south.

use glam::Vec2;
use hexx::{HexOrientation, OffsetHexMode};
use serde::{Deserialize, Serialize};

use super::Edge;

/// Half the distance between the centers of two neighbors.
const APOTHEM: f32 = 0.866_025_4;

/// A column and a row. It may lie off the map.
///
/// ```
/// use highground::simulation::map::{Edge, Hex};
///
/// assert_eq!(Hex::new(1, 0).neighbor(Edge::SE), Hex::new(2, 1));
/// assert_eq!(Hex::new(0, 0).distance(Hex::new(4, 0)), 4);
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Hex {
    pub col: i32,
    pub row: i32,
}

impl Hex {
    /// The distances between columns and between rows.
    pub const SPACING: Vec2 = Vec2::new(1.5, 2.0 * APOTHEM);

    pub const fn new(col: i32, row: i32) -> Self {
        Self { col, row }
    }

    /// The hex that contains a world position `(x, z)`.
    pub fn from_world_position(point: Vec2) -> Self {
        let q = point.x / 1.5;
        Self::from_axial(hexx::Hex::round([q, point.y / (2.0 * APOTHEM) - q / 2.0]))
    }

    /// The three hexes whose centers surround a world position, with weights that add up to 1.
    pub fn compute_barycentric_weights(point: Vec2) -> [(Self, f32); 3] {
        let q = point.x / 1.5;
        let axial = Vec2::new(q, point.y / (2.0 * APOTHEM) - q / 2.0);
        let base = axial.floor().as_ivec2();
        let Vec2 { x, y } = axial - axial.floor();
        let hex = |q, r| Self::from_axial(hexx::Hex::new(base.x + q, base.y + r));
        if x + y < 1.0 {
            [(hex(0, 0), 1.0 - x - y), (hex(1, 0), x), (hex(0, 1), y)]
        } else {
            [(hex(1, 1), x + y - 1.0), (hex(1, 0), 1.0 - y), (hex(0, 1), 1.0 - x)]
        }
    }

    #[inline]
    pub fn neighbor(self, edge: Edge) -> Self {
        Self::from_axial(self.to_axial() + edge.to_axial())
    }

    pub fn neighbors(self) -> impl Iterator<Item = (Edge, Self)> {
        Edge::ALL.into_iter().map(move |edge| (edge, self.neighbor(edge)))
    }

    /// The edge shared with `other`, if they touch.
    pub fn edge_to(self, other: Self) -> Option<Edge> {
        let offset = other.to_axial() - self.to_axial();
        Edge::ALL.into_iter().find(|edge| edge.to_axial() == offset)
    }

    /// The edge that points most nearly at `other`.
    pub fn edge_toward(self, other: Self) -> Edge {
        let offset = (other.to_axial() - self.to_axial()).to_cubic_array();
        let dot_product = |edge: &Edge| -> i32 {
            edge.to_axial().to_cubic_array().iter().zip(offset).map(|(a, b)| a * b).sum()
        };
        Edge::ALL.into_iter().max_by_key(dot_product).unwrap_or(Edge::N)
    }

    /// Whether `other` lies within 30° of the line from here through `toward`.
    pub fn is_in_cone(self, toward: Self, other: Self) -> bool {
        let [a, b] = [toward, other].map(|hex| (hex.to_axial() - self.to_axial()).to_cubic_array());
        let dot = |a: [i32; 3], b: [i32; 3]| (0..3).map(|i| i64::from(a[i] * b[i])).sum::<i64>();
        dot(a, b) > 0 && 4 * dot(a, b).pow(2) >= 3 * dot(a, a) * dot(b, b)
    }

    #[inline]
    pub fn distance(self, other: Self) -> u32 {
        self.to_axial().unsigned_distance_to(other.to_axial())
    }

    /// Every hex at most `radius` away, this one included.
    pub fn hexes_within(self, radius: u32) -> impl Iterator<Item = Self> {
        self.to_axial().range(radius).map(Self::from_axial)
    }

    /// The hexes from here to `other`, both included. Where the line runs exactly along an edge,
    /// the sign of `bias` selects the hex on one side or the other.
    pub fn line_to(self, other: Self, bias: f32) -> impl Iterator<Item = Self> {
        let start = self.to_axial();
        let length = self.distance(other);
        let step = (other.to_axial() - start).as_vec2() / length.max(1) as f32;
        let epsilon = hexx::Vec2::new(1e-4, 2e-4) * bias;
        (0..=length).map(move |i| {
            Self::from_axial(start + hexx::Hex::round((step * i as f32 + epsilon).to_array()))
        })
    }

    /// The world position `(x, z)` of the center.
    #[inline]
    pub fn center(self) -> Vec2 {
        self.lattice_point(0, 0)
    }

    /// The corner at which `edge` begins. A shared corner is bit-identical for all its hexes.
    #[inline]
    pub fn corner_position(self, edge: Edge) -> Vec2 {
        let (x, z) = edge.start_corner_offset();
        self.lattice_point(x, z)
    }

    /// The world position `(x, z)` of the midpoint of `edge`.
    #[inline]
    pub fn edge_midpoint(self, edge: Edge) -> Vec2 {
        self.corner_position(edge).midpoint(self.corner_position(edge.rotate_clockwise(1)))
    }

    /// Offsets from the center are in half radii along x, and in apothems along z.
    fn lattice_point(self, x_offset: i32, z_offset: i32) -> Vec2 {
        let x = 3 * self.col + x_offset;
        let z = 2 * self.row + (self.col & 1) + z_offset;
        Vec2::new(x as f32 * 0.5, z as f32 * APOTHEM)
    }

    #[inline]
    pub fn to_axial(self) -> hexx::Hex {
        let offset = [self.col, self.row];
        hexx::Hex::from_offset_coordinates(offset, OffsetHexMode::Odd, HexOrientation::Flat)
    }

    #[inline]
    pub fn from_axial(axial: hexx::Hex) -> Self {
        let [col, row] = axial.to_offset_coordinates(OffsetHexMode::Odd, HexOrientation::Flat);
        Self { col, row }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odd_columns_are_offset_half_a_hex_south() {
        assert!(Hex::new(3, 2).center().distance(Vec2::new(4.5, 3f32.sqrt() * 2.5)) < 1e-5);
        assert_eq!(Hex::new(2, 2).neighbor(Edge::NE), Hex::new(3, 1));
        assert_eq!(Hex::new(3, 2).neighbor(Edge::NE), Hex::new(4, 2));
    }

    #[test]
    fn neighbors_have_bit_identical_shared_corners() {
        let centers = [Hex::new(0, 0), Hex::new(1000, 777)];
        for hex in centers.into_iter().flat_map(|center| center.hexes_within(2)) {
            assert_eq!(Hex::from_world_position(hex.center()), hex);
            for (edge, other) in hex.neighbors() {
                assert_eq!(other.edge_to(hex), Some(edge.opposite()));
                assert_eq!(hex.edge_toward(other.neighbor(edge)), edge);
                assert_eq!(
                    hex.corner_position(edge),
                    other.corner_position(edge.rotate_clockwise(4))
                );
            }
        }
    }
}
