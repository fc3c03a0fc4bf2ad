//! Line of sight between two viewpoints. Ground, terrain obstacles, walls and floors block it.

use std::borrow::Cow;

use super::{
    height_cache::HeightCacheLookup,
    rays::{self, HexRay},
};
use crate::simulation::{
    content::{BarrierHeight, Height, Steps},
    map::{Edge, Hex, HexHeights, Map, Solid, TileId},
};

/// Eyes are this far below the top of the head.
const EYE_OFFSET: Height = Height(10);

/// A unit's point of view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Viewpoint {
    pub(super) hex: Hex,
    pub(super) height: Height,
}

impl Viewpoint {
    #[inline]
    pub fn new(map: &Map, tile: TileId, unit_height: Steps) -> Self {
        let unobstructed = Self::from_ground_height(map[tile].hex, map[tile].height, unit_height);
        let below_ceiling = map
            .ceiling_height(tile)
            .map(|ceiling| Self::from_ground_height(map[tile].hex, ceiling, Steps::ZERO));
        below_ceiling.map_or(unobstructed, |limit| limit.min(unobstructed))
    }

    #[inline]
    pub(super) fn from_ground_height(hex: Hex, ground: Height, unit_height: Steps) -> Self {
        Self { hex, height: ground + unit_height.to_height() - EYE_OFFSET }
    }

    /// Whether the line to `other` is clear. The result is symmetric. A line exactly along an edge
    /// is clear if either side of that edge is.
    pub fn has_line_of_sight(self, map: &Map, other: Self) -> bool {
        self.has_line_of_sight_with(map, other, |_, _| false)
    }

    /// Like [`Self::has_line_of_sight`], but the line is also blocked where `is_occupied(hex,
    /// height)` is true.
    pub fn has_line_of_sight_with(
        self,
        map: &Map,
        other: Self,
        is_occupied: impl Fn(Hex, Height) -> bool,
    ) -> bool {
        let line = SightLine::new(map, self, other);
        let is_free =
            |(&offset, half_hexes)| !is_occupied(line.hex_at(offset), line.height_at(half_hexes));
        line.rays()
            .iter()
            .any(|ray| line.is_clear(ray) && ray.iter().zip((0..).step_by(2)).all(is_free))
    }
}

struct SightLine<'a> {
    map: &'a Map,
    height_cache: HeightCacheLookup<'a>,
    from: Viewpoint,
    to: Viewpoint,
    length_half_hexes: i32,
}

impl<'a> SightLine<'a> {
    #[inline(always)]
    fn new(map: &'a Map, a: Viewpoint, b: Viewpoint) -> Self {
        Self {
            map,
            height_cache: HeightCacheLookup::from_map(map),
            from: a.min(b),
            to: a.max(b),
            length_half_hexes: 2 * a.hex.distance(b.hex) as i32,
        }
    }

    #[inline]
    fn rays(&self) -> Cow<'static, [HexRay]> {
        rays::get_or_trace_rays(self.to.hex.to_axial() - self.from.hex.to_axial())
    }

    fn hex_at(&self, offset: hexx::Hex) -> Hex {
        Hex::from_axial(self.from.hex.to_axial() + offset)
    }

    fn is_clear(&self, ray: &[hexx::Hex]) -> bool {
        // Heights are multiplied by `length` to keep the integer arithmetic exact.
        let length = i64::from(self.length_half_hexes);
        let rise = i64::from((self.to.height - self.from.height).0);
        let margin = rise.abs() + length;
        let mut center_height = i64::from(self.from.height.0) * length;
        for (index, &offset) in ray.iter().enumerate() {
            let HexHeights { obstacle_top, structure_top, .. } =
                self.height_cache.heights_at(self.hex_at(offset));
            let is_below_obstacle = center_height < i64::from(obstacle_top.0) * length
                && (1..ray.len() - 1).contains(&index);
            if is_below_obstacle
                || (center_height - margin <= i64::from(structure_top.0) * length
                    && !self.is_clear_of_structures(ray, index))
            {
                return false;
            }
            center_height += 2 * rise;
        }
        true
    }

    /// Whether the line clears the structures in `ray[index]`, including its entry and exit edges.
    #[cold]
    fn is_clear_of_structures(&self, ray: &[hexx::Hex], index: usize) -> bool {
        let hex = self.hex_at(ray[index]);
        let half_hexes = 2 * index as i32;
        let passes_edge = |(other, half_hexes): (Option<&hexx::Hex>, i32)| {
            let edge = other.and_then(|&other| hex.edge_to(self.hex_at(other)));
            edge.is_none_or(|edge| self.is_edge_clear(hex, edge, self.height_at(half_hexes)))
        };
        self.is_hex_clear(hex, half_hexes)
            && [
                (ray.get(index.wrapping_sub(1)), half_hexes - 1),
                (ray.get(index + 1), half_hexes + 1),
            ]
            .into_iter()
            .all(passes_edge)
    }

    /// The line's height at a distance of `half_hexes` from its start.
    fn height_at(&self, half_hexes: i32) -> Height {
        let length = self.length_half_hexes;
        match half_hexes {
            _ if half_hexes < 0 => self.from.height,
            _ if half_hexes > length || length == 0 => self.to.height,
            _ => {
                self.from.height
                    + Height((self.to.height - self.from.height).0 * half_hexes / length)
            }
        }
    }

    fn is_hex_clear(&self, hex: Hex, half_hexes: i32) -> bool {
        let entry_height = self.height_at(half_hexes - 1);
        let center_height = self.height_at(half_hexes);
        let exit_height = self.height_at(half_hexes + 1);
        let is_endpoint = hex == self.from.hex || hex == self.to.hex;
        let is_hit = |solid: &Solid| {
            !is_endpoint
                && solid.edge.is_none()
                && entry_height.min(exit_height) < solid.top
                && entry_height.max(exit_height) > solid.bottom
        };
        !self.map.solids(hex).iter().any(is_hit)
            && self.map.tiles_in_hex(hex).all(|id| {
                let tile = &self.map[id];
                let Some(underside) = tile.underside_height() else { return true };
                let hits_floor = entry_height.min(exit_height) < tile.height
                    && entry_height.max(exit_height) > underside;
                let hits_obstacle = !is_endpoint
                    && (tile.height..self.map.obstacle_top(id)).contains(&center_height);
                !hits_floor && !hits_obstacle
            })
    }

    /// Tests only the solids and barriers of `hex`. The neighbor's are tested with the neighbor.
    fn is_edge_clear(&self, hex: Hex, edge: Edge, height: Height) -> bool {
        let is_hit =
            |solid: &Solid| solid.edge == Some(edge) && (solid.bottom..solid.top).contains(&height);
        !self.map.solids(hex).iter().any(is_hit)
            && !self.map.tiles_in_hex(hex).map(|id| &self.map[id]).any(|tile| {
                let height_class =
                    tile.barrier_at(edge).map(|id| self.map.barrier_type(id).height_class);
                let top = tile.height + BarrierHeight::High.to_steps().to_height();
                height_class == Some(BarrierHeight::High) && (tile.height..top).contains(&height)
            })
    }
}
