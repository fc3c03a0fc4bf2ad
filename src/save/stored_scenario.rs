//! The serialized form of a scenario. Unlike a map file, it preserves tile ids.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::simulation::{
    content::{BarrierId, Content, ContentSources, Height, TerrainId, TimeOfDay},
    map::{
        Edge, Hex, Map, MapSize, Objective, Scenario, Slope, Solid, StartPosition, Tile, TileId,
    },
};

/// The limit for the capture zone and the exit together.
const MAX_OBJECTIVE_TILES: usize = 2 * Objective::MAX_TILES;

/// Omits the squads and the fog, which are in the battle's first events.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredScenario {
    pub content: ContentSources,
    name: String,
    #[serde(rename = "hour")]
    start_time: TimeOfDay,
    objective: Objective,
    starts: Vec<StartPosition>,
    seed: u64,
    columns: usize,
    rows: usize,
    /// Column, row, height and terrain, sorted by tile id.
    tiles: Vec<(i32, i32, Height, TerrainId)>,
    /// Sorted by tile id.
    details: Vec<StoredTileDetail>,
    /// Each ladder once, with the lower id first.
    ladders: Vec<(TileId, TileId)>,
    /// Column, row and solid.
    solids: Vec<(i32, i32, Solid)>,
}

/// The remaining fields of a tile. Omitted if they all have their defaults.
#[derive(Serialize, Deserialize)]
struct StoredTileDetail {
    tile: TileId,
    #[serde(rename = "water")]
    water_depth: Height,
    thickness: Option<Height>,
    /// East and south.
    slope: (Height, Height),
    barriers: Vec<(Edge, BarrierId)>,
}

impl StoredScenario {
    pub fn from_scenario(scenario: &Scenario) -> Self {
        let map = &scenario.map;
        let tiles = || map.tile_ids().map(|id| (id, &map[id]));
        Self {
            content: map.content().sources().clone(),
            name: scenario.name.clone(),
            start_time: scenario.start_time,
            objective: scenario.objective.clone(),
            starts: scenario.starts.clone(),
            seed: map.seed,
            columns: map.size().columns() as usize,
            rows: map.size().rows() as usize,
            tiles: tiles()
                .map(|(_, tile)| (tile.hex.col, tile.hex.row, tile.height, tile.terrain))
                .collect(),
            details: tiles()
                .filter_map(|(id, tile)| StoredTileDetail::from_tile(id, tile))
                .collect(),
            ladders: tiles()
                .filter_map(|(id, tile)| Some((id, tile.ladder().filter(|&other| other > id)?)))
                .collect(),
            solids: map
                .size()
                .hexes()
                .flat_map(|hex| map.solids(hex).iter().map(move |&solid| (hex.col, hex.row, solid)))
                .collect(),
        }
    }

    pub fn into_scenario(self) -> Result<Scenario, String> {
        let content = Content::new(self.content.clone()).map_err(|error| error.cause)?;
        let map = self.build_map(Arc::new(content))?;
        let Self { name, start_time, objective, starts, .. } = self;
        for (index, start) in starts.iter().enumerate() {
            validate_tile_id(&map, &format!("starts[{index}]"), start.tile)?;
        }
        let objective_tile_count = objective.tiles().count();
        if objective_tile_count > MAX_OBJECTIVE_TILES {
            return Err(format!(
                "objective has {objective_tile_count} tiles; expected at most {MAX_OBJECTIVE_TILES}"
            ));
        }
        for tile in objective.tiles() {
            validate_tile_id(&map, "objective", tile)?;
        }
        Ok(Scenario { name, start_time, objective, starts, ..Scenario::from_map(map) })
    }

    fn build_map(&self, content: Arc<Content>) -> Result<Map, String> {
        let size = MapSize::new(self.columns, self.rows)?;
        let mut map = Map::new(content.clone(), size, self.seed);
        let mut details = self.details.iter().peekable();
        for (index, &(col, row, height, terrain)) in self.tiles.iter().enumerate() {
            let mut tile = Tile::new(Hex { col, row }, height, terrain);
            if let Some(detail) = details.next_if(|detail| detail.tile.index() == index) {
                detail.apply_to_tile(&mut tile);
            }
            let add_context = |cause| format!("tiles[{index}] at {col},{row}: {cause}");
            validate_content_ids(&tile, &content).map_err(add_context)?;
            map.add_tile(tile).map_err(|error| add_context(error.to_string()))?;
        }
        for (index, &(from, to)) in self.ladders.iter().enumerate() {
            let field = format!("ladders[{index}]");
            validate_tile_id(&map, &field, from)?;
            validate_tile_id(&map, &field, to)?;
            map.add_ladder(from, to).map_err(|error| format!("{field}: {error}"))?;
        }
        for (index, &(col, row, solid)) in self.solids.iter().enumerate() {
            map.add_solid(Hex { col, row }, solid)
                .map_err(|error| format!("solids[{index}] at {col},{row}: {error}"))?;
        }
        Ok(map)
    }
}

impl StoredTileDetail {
    fn from_tile(id: TileId, tile: &Tile) -> Option<Self> {
        let &Tile { water_depth, thickness, slope, .. } = tile;
        let barriers: Vec<_> = tile.blocked_edges().collect();
        if !tile.is_wet() && thickness.is_none() && slope == Slope::FLAT && barriers.is_empty() {
            return None;
        }
        Some(Self { tile: id, water_depth, thickness, slope: (slope.east, slope.south), barriers })
    }

    fn apply_to_tile(&self, tile: &mut Tile) {
        tile.water_depth = self.water_depth;
        tile.thickness = self.thickness;
        (tile.slope.east, tile.slope.south) = self.slope;
        for &(edge, barrier) in &self.barriers {
            tile.barriers[edge.index()] = Some(barrier);
        }
    }
}

fn validate_tile_id(map: &Map, field: &str, tile: TileId) -> Result<(), String> {
    if !map.is_valid_tile_id(tile) {
        let tile_count = map.tile_ids().len();
        return Err(format!("{field} has tile {}, but tile_count is {tile_count}", tile.index()));
    }
    Ok(())
}

fn validate_content_ids(tile: &Tile, content: &Content) -> Result<(), String> {
    if !content.terrains.contains_id(tile.terrain) {
        let count = content.terrains.iter().count();
        return Err(format!("terrain is {}, but terrain_count is {count}", tile.terrain.index()));
    }
    for (_, barrier) in tile.blocked_edges() {
        if !content.barriers.contains_id(barrier) {
            let count = content.barriers.iter().count();
            return Err(format!("barrier is {}, but barrier_count is {count}", barrier.index()));
        }
    }
    Ok(())
}
