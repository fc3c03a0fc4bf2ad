//! A straight wooden bridge, with a ramp at each end and wadeable water under it.

use std::iter;

use super::{
    BattlefieldLayout, TerrainPalette,
    ground::{FORD_DEPTH, WATER_LEVEL, flood_tile},
};
use crate::simulation::{
    content::Steps,
    map::{Edge, Hex, Map, Slope, Tile, TileId},
    nav::NavGraph,
};

const RAMP_RISE: Steps = Steps(2);
const MIN_SPAN_HEXES: usize = 2;
const MAX_SPAN_HEXES: usize = 4;
/// The maximum distance of the first bank from the planned position.
const SEARCH_RADIUS_HEXES: u32 = 3;

pub(super) struct Bridge {
    /// From the first ramp to the second.
    direction: Edge,
    ramps: [TileId; 2],
    /// At least [`MIN_SPAN_HEXES`] tiles, ordered along `direction`.
    decks: Vec<TileId>,
}

impl Bridge {
    /// Builds the best bridge around `target`. Returns `None` if none fits.
    pub fn build_near(
        map: &mut Map,
        layout: &BattlefieldLayout,
        palette: &TerrainPalette,
        target: Hex,
    ) -> Option<Self> {
        let BridgeCandidate { direction, banks, riverbed_tiles } = map
            .tiles_within(target, SEARCH_RADIUS_HEXES)
            .flat_map(|bank| {
                Edge::ALL.map(|direction| BridgeCandidate::from_bank(map, layout, bank, direction))
            })
            .flatten()
            .min_by_key(|candidate| candidate.compute_placement_penalty(map, target))?;

        let deck_level = WATER_LEVEL + layout.plan.deck_height;
        for (bank, uphill) in banks.into_iter().zip([direction, direction.opposite()]) {
            let ramp = map.tile_mut(bank);
            ramp.height = (deck_level - Steps(1)).to_height();
            ramp.terrain = palette.road;
            ramp.slope = Slope::from_ramp(uphill, RAMP_RISE.to_height());

            let neighbors: Vec<_> = map.tiles_within(map[bank].hex, 1).collect();
            for neighbor in neighbors {
                if map[neighbor].is_wet() {
                    flood_tile(map.tile_mut(neighbor), FORD_DEPTH);
                }
            }
        }

        let mut decks = Vec::new();
        for riverbed in riverbed_tiles {
            let deck = Tile::new_floor(map[riverbed].hex, deck_level.to_height(), palette.planks);
            decks.push(map.add_tile(deck).ok()?);
        }
        Some(Self { direction, ramps: banks, decks })
    }

    /// Calls `has_railing` once for each of the four side edges of each deck tile.
    pub fn add_railings(
        &self,
        map: &mut Map,
        palette: &TerrainPalette,
        mut has_railing: impl FnMut() -> bool,
    ) {
        for &deck in &self.decks {
            for edge in [1, 2, 4, 5].map(|sixths| self.direction.rotate_clockwise(sixths)) {
                map.tile_mut(deck).barriers[edge.index()] =
                    has_railing().then_some(palette.railing);
            }
        }
    }

    pub fn middle_deck_tile(&self) -> TileId {
        self.decks[self.decks.len() / 2]
    }

    pub fn middle_hex(&self, map: &Map) -> Hex {
        map[self.middle_deck_tile()].hex
    }

    /// Returns the decks, then the ramps, then the tile at the foot of each ramp.
    pub fn collect_tiles_with_approaches(&self, map: &Map) -> Vec<TileId> {
        let approaches = self
            .ramps
            .into_iter()
            .zip([self.direction.opposite(), self.direction])
            .filter_map(|(ramp, downhill)| map.ground_tile(map[ramp].hex.neighbor(downhill)));
        self.decks.iter().copied().chain(self.ramps).chain(approaches).collect()
    }

    /// Whether every deck and ramp is walkable, and so is at least one tile under the decks.
    pub fn is_passable_over_and_under(&self, graph: NavGraph) -> bool {
        let map = graph.map;
        let mut riverbed_tiles =
            self.decks.iter().filter_map(|&deck| map.ground_tile(map[deck].hex));
        self.decks.iter().chain(&self.ramps).all(|&tile| graph.can_stand(tile))
            && riverbed_tiles.any(|tile| graph.can_stand(tile))
    }
}

/// A straight line of wet tiles between two flat, dry tiles on opposite banks.
struct BridgeCandidate {
    direction: Edge,
    banks: [TileId; 2],
    riverbed_tiles: Vec<TileId>,
}

impl BridgeCandidate {
    fn from_bank(
        map: &Map,
        layout: &BattlefieldLayout,
        bank: TileId,
        direction: Edge,
    ) -> Option<Self> {
        let get_next_tile = |&id: &TileId| map.ground_tile(map[id].hex.neighbor(direction));
        let mut line: Vec<_> =
            iter::successors(Some(bank), get_next_tile).skip(1).take(MAX_SPAN_HEXES + 1).collect();
        let span = line.iter().position(|&id| !map[id].is_wet())?;
        let banks = [bank, line[span]];
        line.truncate(span);

        let [near_offset, far_offset] = banks
            .map(|id| layout.signed_distance_to_river_center(layout.hex_to_position(map[id].hex)));
        let crosses_river = near_offset * far_offset < 0.0;
        let are_banks_flat =
            banks.iter().all(|&id| !map[id].is_wet() && map[id].slope == Slope::FLAT);
        (span >= MIN_SPAN_HEXES && crosses_river && are_banks_flat).then_some(Self {
            direction,
            banks,
            riverbed_tiles: line,
        })
    }

    /// Lowest for a short span that is centered on `target`.
    fn compute_placement_penalty(&self, map: &Map, target: Hex) -> u32 {
        self.banks.iter().map(|&id| map[id].hex.distance(target).pow(2)).sum()
    }
}
