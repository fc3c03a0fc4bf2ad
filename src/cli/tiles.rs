//! The report of `highground map tiles`.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use crate::simulation::{
    content::Height,
    map::{Scenario, Side, TileCoord, TileId},
    nav::{NavConnection, NavGraph},
};

#[derive(Serialize)]
pub(super) struct TilesReport<'a> {
    columns: i32,
    rows: i32,
    starts: Vec<StartRow>,
    /// The rows are computed while they are written, because a large map has a million tiles.
    #[serde(rename = "tiles", serialize_with = "serialize_tile_rows")]
    graph: NavGraph<'a>,
}

impl<'a> TilesReport<'a> {
    pub fn new(scenario: &Scenario, graph: NavGraph<'a>) -> Self {
        let map = &scenario.map;
        let starts = scenario
            .starts
            .iter()
            .map(|start| StartRow { side: start.side, coord: map.coord(start.tile) })
            .collect();
        Self { columns: map.size().columns(), rows: map.size().rows(), starts, graph }
    }
}

impl Display for TilesReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}x{} hexes", self.columns, self.rows)?;
        for StartRow { side, coord } in &self.starts {
            writeln!(f, "side {side} starts at {coord}")?;
        }
        writeln!(f, "place     height  water  terrain    blocked   moves (cost)")?;
        iter_tile_rows(self.graph).try_for_each(|row| writeln!(f, "{row}"))
    }
}

#[derive(Serialize)]
struct StartRow {
    side: Side,
    #[serde(rename = "at")]
    coord: TileCoord,
}

#[derive(Serialize)]
struct TileRow<'a> {
    #[serde(rename = "at")]
    coord: TileCoord,
    /// In world units.
    #[serde(rename = "y")]
    height: f64,
    terrain: &'a str,
    /// In world units.
    #[serde(rename = "water")]
    water_depth: f64,
    #[serde(rename = "walkable")]
    is_walkable: bool,
    #[serde(rename = "blocked")]
    blocked_edges: Vec<String>,
    moves: Vec<MoveRow>,
}

#[derive(Serialize)]
struct MoveRow {
    to: TileCoord,
    cost: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    via: Option<&'static str>,
}

impl<'a> TileRow<'a> {
    fn new(graph: NavGraph<'a>, id: TileId) -> Self {
        let map = graph.map;
        // In `f64`, so that the JSON has no rounding errors from `f32`.
        let to_world_units = |height: Height| f64::from(height.0) / 100.0;
        let moves = graph.moves_from(id).map(|step| MoveRow {
            to: map.coord(step.to),
            cost: step.cost.0,
            via: (step.via == NavConnection::Ladder).then_some("ladder"),
        });
        Self {
            coord: map.coord(id),
            height: to_world_units(map[id].height),
            terrain: &map.terrain_of(id).key,
            water_depth: to_world_units(map[id].water_depth),
            is_walkable: graph.can_stand(id),
            blocked_edges: map[id].blocked_edges().map(|(edge, _)| edge.to_string()).collect(),
            moves: moves.collect(),
        }
    }
}

impl Display for TileRow<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { height, terrain, water_depth, .. } = self;
        let coord = self.coord.to_string();
        let blocked_edges = self.blocked_edges.join(" ");
        write!(f, "{coord:9} {height:6.2} {water_depth:6.2}  {terrain:10} {blocked_edges:8} ")?;
        if !self.is_walkable {
            write!(f, " not walkable")?;
        }
        for MoveRow { to, cost, via } in &self.moves {
            match via {
                Some(via) => write!(f, " {to} ({cost} by {via})")?,
                None => write!(f, " {to} ({cost})")?,
            }
        }
        Ok(())
    }
}

fn iter_tile_rows(graph: NavGraph<'_>) -> impl Iterator<Item = TileRow<'_>> {
    let map = graph.map;
    map.size().hexes().flat_map(|hex| map.tiles_in_hex(hex)).map(move |id| TileRow::new(graph, id))
}

fn serialize_tile_rows<S: Serializer>(graph: &NavGraph, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(iter_tile_rows(*graph))
}
