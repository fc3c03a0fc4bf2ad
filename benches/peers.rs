//! Compares pathfinding, field of view and meshing with other libraries, on one thread.
//!
//! `cargo bench --no-default-features --bench peers`

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot be set up should stop")]

use std::{
    collections::BTreeSet,
    hint::black_box,
    sync::Arc,
    time::{Duration, Instant},
};

use hexx::{
    HeightMapMeshBuilder, HexLayout,
    algorithms::{a_star, field_of_movement, range_fov},
    storage::{RectMap, RectMetadata},
};
use highground::{
    render_data::{ChunkId, ChunkMeshes, MeshStyle},
    simulation::{
        content::{Content, Cost, Height, Steps},
        map::{Edge, Hex, Map, MapSize, Tile, TileId},
        nav::{NavGraph, always_open},
        visibility::Viewpoint,
        worldgen::{BattlefieldParams, generate_battlefield},
    },
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

const SEED: u64 = 918_273;
const SIGHT_RANGE: u32 = 12;
const UNIT_HEIGHT: Steps = Steps(2);

fn main() {
    for size in ["128x128", "512x512"] {
        compare_pathfinding(&generate_ground_map(size));
    }
    for size in ["24x18", "512x512"] {
        // The standard unit's movement budget, and the maximum.
        for budget in [4, 12] {
            compare_movement_range(&generate_ground_map(size), budget);
        }
    }
    for size in ["24x18", "512x512"] {
        compare_field_of_view(&generate_ground_map(size));
    }
    for size in ["128x128", "512x512"] {
        compare_meshing(&generate_ground_map(size));
    }
}

/// A generated battlefield without its floors, as the peers have one tile to a hex.
fn generate_ground_map(size: &str) -> Map {
    let content = Arc::new(Content::load_built_in().unwrap());
    let size = size.parse().unwrap();
    map_tiles(
        &generate_battlefield(&content, BattlefieldParams { size, ..BattlefieldParams::new(SEED) })
            .unwrap()
            .map,
        |_| {},
    )
}

fn map_tiles(map: &Map, change: impl Fn(&mut Tile)) -> Map {
    let mut new = map.to_empty(map.size());
    for mut tile in map.size().hexes().map(|hex| map[map.ground_tile(hex).unwrap()].clone()) {
        change(&mut tile);
        new.add_tile(tile).unwrap();
    }
    new
}

/// Removes heights and barriers, so that the peers' movement rules match ours.
fn flatten_map(map: &Map) -> Map {
    map_tiles(map, |tile| (tile.height, tile.slope, tile.barriers) = Default::default())
}

/// One value for each hex, in row-major order, for the peers' callbacks.
struct DenseGrid<T>(MapSize, Vec<T>);

impl<T: Copy> DenseGrid<T> {
    fn new(map: &Map, value: impl Fn(TileId) -> T) -> Self {
        Self(map.size(), map.tile_ids().map(value).collect())
    }

    fn get(&self, hex: hexx::Hex) -> Option<T> {
        self.0.index_of(Hex::from_axial(hex)).map(|index| self.1[index])
    }
}

/// Returns `count` random tiles of the largest connected region.
fn sample_tiles(map: &Map, count: usize) -> Vec<TileId> {
    let regions = NavGraph::for_standard_unit(map).find_regions(|_| true);
    let largest = regions.into_iter().max_by_key(Vec::len).unwrap();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(SEED);
    (0..count).map(|_| *largest.choose(&mut rng).unwrap()).collect()
}

/// Alternates `ours` and `peer` over all `inputs`, and prints the lowest mean time of each.
fn compare_timings<I: Copy, A, B>(
    name: &str,
    size: &str,
    inputs: &[I],
    ours: impl Fn(I) -> A,
    peer: impl Fn(I) -> B,
) {
    let measure_mean = |run: &dyn Fn(I)| {
        let start = Instant::now();
        for &input in inputs {
            run(black_box(input));
        }
        start.elapsed() / inputs.len() as u32
    };
    let start = Instant::now();
    let mut best = [Duration::MAX; 2];
    for _ in (0..200).take_while(|&round| round < 3 || start.elapsed().as_secs() < 2) {
        let times = [
            measure_mean(&|input| drop(black_box(ours(input)))),
            measure_mean(&|input| drop(black_box(peer(input)))),
        ];
        best = [0, 1].map(|side| best[side].min(times[side]));
    }
    let [ours, peer] = best;
    println!(
        "comparison {name} size={size} ours={ours:.1?} peer={peer:.1?} ratio={:.1}",
        peer.div_duration_f64(ours)
    );
}

fn compare_pathfinding(map: &Map) {
    let nav_graph = NavGraph::for_standard_unit(map);
    let size = map.size().to_string();
    let offsets = Edge::ALL.map(|edge| Hex::default().neighbor(edge).to_axial());
    let cost = |from, edge| {
        nav_graph
            .moves_from(from)
            .find(|step| map[from].hex.edge_to(map[step.to].hex) == Some(edge))
    };
    let costs = DenseGrid::new(map, |from| {
        Edge::ALL.map(|edge| cost(from, edge).map(|step| step.cost.0 as u8))
    });
    let slot = |offset: hexx::Hex| ((offset.x + 1) * 3 + offset.y + 1) as usize;
    let edges: [_; 9] =
        std::array::from_fn(|index| offsets.iter().position(|&offset| slot(offset) == index));
    let step =
        |a, b| edges[slot(b - a)].map_or(Some(0), |edge| Some(u32::from(costs.get(a)?[edge]?)));
    let axial = |tile: TileId| map[tile].hex.to_axial();
    let find_path_with_hexx =
        |[from, to]: [TileId; 2]| a_star(axial(from), axial(to), step).unwrap();
    let find_path_with_astar = |[from, to]: [TileId; 2]| {
        let list_successors = |&hex: &hexx::Hex| {
            let costs = costs.get(hex).unwrap_or_default();
            (0..6).filter_map(move |edge| Some((hex + offsets[edge], u32::from(costs[edge]?))))
        };
        let goal = axial(to);
        pathfinding::prelude::astar(
            &axial(from),
            list_successors,
            |hex| hex.unsigned_distance_to(goal),
            |&hex| hex == goal,
        )
        .unwrap()
    };
    let ours = |[from, to]: [TileId; 2]| nav_graph.find_route(from, to, always_open).unwrap();
    let pairs = sample_tiles(map, 80).as_chunks::<2>().0.to_vec();
    compare_timings("astar_unsurveyed", &size, &pairs, ours, find_path_with_astar);

    let start = Instant::now();
    nav_graph.precompute_landmarks();
    println!(
        "landmarks size={size} time={:.1?} memory={}MB",
        start.elapsed(),
        map.tile_ids().len() * 68 / 1_000_000
    );
    for &pair in &pairs {
        let peer_cost: u32 =
            find_path_with_hexx(pair).windows(2).map(|pair| step(pair[0], pair[1]).unwrap()).sum();
        assert_eq!([peer_cost, find_path_with_astar(pair).1], [ours(pair).cost.0 as u32; 2]);
    }
    compare_timings("astar_hexx", &size, &pairs, ours, find_path_with_hexx);
    compare_timings("astar_plain", &size, &pairs, ours, find_path_with_astar);
}

fn compare_movement_range(map: &Map, budget: u32) {
    let map = &flatten_map(map);
    let nav_graph = NavGraph::for_standard_unit(map);
    let tiles = sample_tiles(map, 200);
    // The peer adds 1 to every cost.
    let costs =
        DenseGrid::new(map, |tile| nav_graph.entry_cost(tile).ok().map(|cost| cost.0 as u32 - 1));
    let ours = |from| nav_graph.search_within_budget(from, Cost(budget as i32), always_open);
    let peer =
        |from: TileId| field_of_movement(map[from].hex.to_axial(), budget, |hex| costs.get(hex)?);
    for &from in &tiles {
        let hexes: BTreeSet<_> = ours(from).iter().map(|reached| map[reached.tile].hex).collect();
        assert_eq!(hexes, peer(from).into_iter().map(Hex::from_axial).collect());
    }
    compare_timings("reach", &format!("{},budget={budget}", map.size()), &tiles, ours, peer);
}

fn compare_field_of_view(map: &Map) {
    let tiles = sample_tiles(map, 200);
    let compute_visible_tiles = |map: &Map, from| {
        Viewpoint::new(map, from, UNIT_HEIGHT).compute_field_of_view(map, SIGHT_RANGE, UNIT_HEIGHT)
    };
    let build_blocker_grid = |map: &Map| {
        DenseGrid::new(map, |tile| {
            map.obstacle_top(tile) >= map[tile].height + UNIT_HEIGHT.to_height()
        })
    };
    let peer = |blockers: &DenseGrid<bool>, from: TileId| {
        range_fov(map[from].hex.to_axial(), SIGHT_RANGE, |hex| blockers.get(hex).unwrap_or(true))
    };
    // The two algorithms agree only on a map without obstacles.
    let grass = map.content().terrains.require_id("grass").unwrap();
    let open_map = map_tiles(&flatten_map(map), |tile| {
        (tile.terrain, tile.water_depth) = (grass, Height::ZERO)
    });
    let center = open_map.ground_tile(map.size().center_hex()).unwrap();
    let open_blockers = build_blocker_grid(&open_map);
    let hexes: BTreeSet<_> =
        compute_visible_tiles(&open_map, center).iter().map(|&tile| map[tile].hex).collect();
    assert_eq!(hexes, peer(&open_blockers, center).into_iter().map(Hex::from_axial).collect());
    let blockers = build_blocker_grid(map);
    compare_timings(
        "sight",
        &map.size().to_string(),
        &tiles,
        |from| compute_visible_tiles(map, from),
        |from| peer(&blockers, from),
    );
}

/// The peer uses 32×32 chunks, the largest that its 16-bit indices allow.
fn compare_meshing(map: &Map) {
    let style = MeshStyle::new(map);
    let layout = HexLayout::flat();
    let heights = DenseGrid::new(map, |tile| map[tile].height.to_world_units());
    let chunk_origins = map.size().hexes().filter(|hex| hex.col % 32 == 0 && hex.row % 32 == 0);
    let chunk = |first: Hex| {
        let shape = RectMetadata::from_start_dim(
            hexx::IVec2::new(first.col, first.row),
            hexx::UVec2::splat(32),
        );
        let shape = shape
            .with_orientation(hexx::HexOrientation::Flat)
            .with_offset_mode(hexx::OffsetHexMode::Odd);
        RectMap::new(shape, |hex| heights.get(hex).unwrap())
    };
    let chunks: Vec<_> = chunk_origins.map(chunk).collect();
    let ours = |()| {
        ChunkId::iter_all(map.size())
            .map(|id| black_box(ChunkMeshes::terrain_mesh(map, &style, id)).vertices.len())
            .sum::<usize>()
    };
    let peer = |()| {
        chunks
            .iter()
            .map(|chunk| {
                black_box(HeightMapMeshBuilder::new(&layout, chunk).build()).vertices.len()
            })
            .sum::<usize>()
    };
    assert!(ours(()).min(peer(())) >= 6 * map.size().hex_count());
    compare_timings("mesh", &map.size().to_string(), &[()], ours, peer);
}
