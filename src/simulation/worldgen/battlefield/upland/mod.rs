//! Generates an upland: levels with ledges between them, and the capture zone on a high one.
//!
//! The land around the capture zone is symmetric, so both sides have the same approaches.

mod frame;
mod grid;
mod knolls;
mod plan;
mod relief;
mod roads;
mod stairs;
mod tiles;

use glam::vec2;
use rand::RngExt;

use super::{BattlefieldContext, WorldgenRng, farm, landform::UplandLandform, validation};
use crate::simulation::{
    content::Steps,
    map::{Hex, Map, Objective, Scenario, Side, StartPosition, TileId},
    nav::NavGraph,
};
use frame::{Frame, SYMMETRIC_RADIUS, UplandNoise};
use grid::{Cell, Grid, Surface};
use plan::UplandPlan;
use relief::Relief;

/// The maximum lateral displacement of a start area from its planned position, in world units.
const MAX_START_SHIFT: f32 = 1.5;
/// Farms are not symmetric, so this radius around the capture zone is reserved.
const CONTESTED_RADIUS_HEXES: u32 = 5;

/// Builds `landform` on the empty `map`. Returns `None` if the random layout does not fit, or if it
/// fails validation.
pub(super) fn generate_upland(
    mut map: Map,
    landform: UplandLandform,
    context: &BattlefieldContext,
    rng: &mut WorldgenRng,
) -> Option<Scenario> {
    let size = map.size();
    let plan = UplandPlan::from_landform(landform);
    let frame = Frame::new_random(size, plan.symmetry, rng);
    let start_shift = (rng.random::<f32>() * 2.0 - 1.0) * MAX_START_SHIFT;
    let start = frame.local_to_hex(plan.start_center + vec2(0.0, start_shift));
    let start_centers = [start, frame.mirror_hex(start)];
    let mut start_surroundings =
        start_centers.into_iter().flat_map(|center| center.hexes_within(2));
    if start_surroundings.any(|hex| size.index_of(hex).is_none()) {
        return None;
    }

    let relief = Relief::new_random(landform, &frame, rng);
    let mut grid = Grid::from_fn(size, |hex| relief.create_cell(hex));
    for hex in frame.origin.hexes_within(1) {
        grid.set_cell(hex, Cell::new_reserved(plan.zone_height, Surface::Paving));
    }
    let start_area = list_start_area(&frame, start);
    for hex in start_area.iter().flat_map(|&hex| [hex, frame.mirror_hex(hex)]) {
        grid.set_cell(hex, Cell::new_reserved(plan.start_height, Surface::Clearing));
    }
    for road in &plan.roads {
        roads::build_road_pair(&mut grid, &frame, start, road)?;
    }
    knolls::raise_knolls(&mut grid, &frame);
    place_obstacles(&mut grid, &frame, context.biome.crag_bias);
    stairs::cut_stairs(&mut grid, &frame, rng);
    tiles::add_tiles(&mut map, &grid, &frame, context)?;

    let distance_to_reserved_area = |hex: Hex| {
        let [first, second] = start_centers.map(|center| center.distance(hex).saturating_sub(1));
        first.min(second).min(frame.origin.distance(hex).saturating_sub(CONTESTED_RADIUS_HEXES))
    };
    farm::place_farms(&mut map, &distance_to_reserved_area, &context.palette, rng);
    let mut capture_zone: Vec<_> = map.tiles_within(frame.origin, 1).collect();
    capture_zone.sort_by_key(|&id| map[id].hex.distance(frame.origin));
    super::apply_biome_and_season(&mut map, context);
    super::block_dead_ends(&mut map, context, *capture_zone.first()?);

    let graph = NavGraph::for_standard_unit(&map);
    let starts = choose_starts(graph, &frame, &start_area, &capture_zone)?;
    let is_valid = validation::has_varied_terrain(graph, &context.palette)
        && validation::is_reachable_by_all_units(&map, &starts, &capture_zone)
        && validation::has_ford_routes(graph, &starts, &capture_zone[..1])
        && validation::is_in_camera_view(&map, &starts, &capture_zone);
    is_valid.then(|| Scenario {
        starts,
        objective: Objective::from_capture_zone(capture_zone),
        ..Scenario::from_map(map)
    })
}

/// Returns `center`, its neighbors, and the hexes beyond them that are not nearer to the capture
/// zone than `center` is.
fn list_start_area(frame: &Frame, center: Hex) -> Vec<Hex> {
    let is_included = |hex: &Hex| {
        hex.distance(center) <= 1 || hex.distance(frame.origin) > center.distance(frame.origin)
    };
    center.hexes_within(2).filter(is_included).collect()
}

/// Places houses in towns, and crags outside the symmetric area.
fn place_obstacles(grid: &mut Grid, frame: &Frame, crag_bias: f32) {
    for hex in grid.size.hexes() {
        let Some(cell) = grid.get_cell(hex) else { continue };
        let sample_noise = |wavelength| frame.sample_noise(UplandNoise::Obstacles, hex, wavelength);
        match cell.surface {
            Surface::Town if hex.distance(frame.origin) > 2 && sample_noise(1.7) > 0.25 => {
                grid.set_cell(hex, Cell { surface: Surface::House, ..cell });
            }
            Surface::Natural
                if frame.get_offset(hex).length() > SYMMETRIC_RADIUS
                    && sample_noise(7.0) + crag_bias * 0.6 > 0.8 =>
            {
                grid.set_cell(
                    hex,
                    Cell { surface: Surface::Crag, height: cell.height + Steps(1), ..cell },
                );
            }
            _ => {}
        }
    }
}

/// Returns mirrored start positions for two default squads, spread over `start_area`. `None` if it
/// has too few pairs with equal path costs to `capture_zone`.
fn choose_starts(
    graph: NavGraph,
    frame: &Frame,
    start_area: &[Hex],
    capture_zone: &[TileId],
) -> Option<Vec<StartPosition>> {
    let map = graph.map;
    let is_in_start_area =
        |hex| start_area.contains(&hex) || start_area.contains(&frame.mirror_hex(hex));
    let reached_tiles: Vec<_> = graph
        .search_backward_from(capture_zone)
        .filter(|reached| is_in_start_area(map[reached.tile].hex))
        .take(2 * start_area.len())
        .collect();
    let find_reached = |hex| reached_tiles.iter().find(|reached| map[reached.tile].hex == hex);
    let mut candidates: Vec<_> = start_area
        .iter()
        .filter_map(|&hex| find_reached(hex).zip(find_reached(frame.mirror_hex(hex))))
        .filter(|(first, second)| first.cost == second.cost)
        .collect();

    let mut starts: Vec<StartPosition> = Vec::new();
    for _ in &map.content().default_squad {
        let (index, _) = candidates.iter().enumerate().min_by_key(|(_, (first, _))| {
            let is_adjacent =
                |start: &&StartPosition| map[start.tile].hex.distance(map[first.tile].hex) <= 1;
            first.cost.0 + starts.iter().filter(is_adjacent).count() as i32
        })?;
        let (first, second) = candidates.remove(index);
        starts.push(StartPosition { side: Side::ONE, tile: first.tile });
        starts.push(StartPosition { side: Side::TWO, tile: second.tile });
    }
    starts.sort_by_key(|start| start.side);
    Some(starts)
}
