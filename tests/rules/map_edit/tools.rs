//! The editor's tools and undo history.

use std::sync::Arc;

use glam::Vec2;
use highground::{
    file_io::SourceText,
    map_edit::*,
    simulation::{
        content::{ObjectiveKind, Steps, TerrainId},
        lint::lint_scenario,
        map::{Edge, Hex, Map, MapSize, Scenario, Side, StampOrientation, Tile},
        map_format::{read_map, write_map},
        nav::{NavGraph, always_open},
        worldgen::{Structure, create_blank_scenario, load_structure},
    },
};
use proptest::prelude::*;
use rand::{RngExt, seq::IndexedRandom};
use strum::VariantArray;

use crate::{
    support::random_map::{TestRng, create_proptest_config, create_rng, generate_random_map},
    support::scenario_builder::*,
};

pub fn create_blank_draft(columns: usize, rows: usize) -> MapDraft {
    MapDraft::new(create_blank_scenario(&CONTENT, MapSize::new(columns, rows).unwrap()).unwrap())
}

fn create_sample(draft: &MapDraft, coord: &str) -> BrushSample {
    BrushSample::from_tile(draft.map(), draft.map().require_tile(coord.parse().unwrap()).unwrap())
}

fn apply_stroke(draft: &mut MapDraft, brush: Brush, samples: &[BrushSample]) {
    let mut stroke = BrushStroke::begin(draft, brush, samples[0]);
    for &sample in &samples[1..] {
        stroke.drag_to(draft, sample);
    }
    stroke.end(draft);
}

/// Applies one stroke through the space-separated `coords`.
pub fn paint(draft: &mut MapDraft, tool: BrushTool, radius: u32, coords: &str) {
    let samples: Vec<_> = coords.split(' ').map(|coord| create_sample(draft, coord)).collect();
    apply_stroke(draft, Brush { tool, radius, symmetry: BrushSymmetry::None }, &samples);
}

fn get_row_heights(draft: &MapDraft, row: i32) -> Vec<i32> {
    let map = draft.map();
    (0..map.size().columns())
        .map(|col| map[map.top_tile(Hex { col, row }).unwrap()].height.to_steps().0)
        .collect()
}

fn find_route_cost(draft: &MapDraft, from: &str, to: &str) -> Option<i32> {
    let [from, to] =
        [from, to].map(|coord| draft.map().require_tile(coord.parse().unwrap()).unwrap());
    NavGraph::for_standard_unit(draft.map())
        .find_route(from, to, always_open)
        .map(|route| route.cost.0)
}

fn get_terrain_id(name: &str) -> TerrainId {
    CONTENT.terrains.require_id(name).unwrap()
}

fn create_wall_tool() -> BrushTool {
    BrushTool::Barrier(CONTENT.barriers.find_id("wall"))
}

/// Formats all of `scenario` by coordinate, independent of tile ids and of the map writer.
pub fn describe_scenario(scenario: &Scenario) -> Vec<String> {
    let Scenario { name, map, starts, squads, objective, start_time, fog, .. } = scenario;
    let format_tile = |id| {
        let Tile { height, slope, terrain, water_depth: water, barriers, thickness, .. } = map[id];
        let ladder = map[id].ladder().map(|other| map.coord(other));
        format!(
            "{} {height:?} {slope:?} {terrain:?} {water:?} {barriers:?} {thickness:?} {ladder:?}",
            map.coord(id)
        )
    };
    let to_coords = |tiles: &[_]| tiles.iter().map(|&id| map.coord(id)).collect::<Vec<_>>();
    let starts: Vec<_> = starts.iter().map(|start| (start.side, map.coord(start.tile))).collect();
    let objective_kind = objective.kind;
    let capture_zone = to_coords(&objective.capture_zone);
    let exit = to_coords(&objective.exit);
    let metadata = format!(
        "{name} {} {starts:?} {squads:?} {objective_kind} {capture_zone:?} {exit:?} {start_time} {fog:?}",
        map.size()
    );
    map.size()
        .hexes()
        .flat_map(|hex| map.tiles_in_hex(hex))
        .map(format_tile)
        .chain([metadata])
        .collect()
}

fn choose_random_tool(rng: &mut TestRng) -> BrushTool {
    let terrain_id = get_terrain_id(["forest", "stone", "planks"].choose(rng).unwrap());
    let amount = Steps(rng.random_range(1..4));
    let structure = load_structure(&CONTENT, *Structure::VARIANTS.choose(rng).unwrap()).unwrap();
    let orientation =
        StampOrientation { is_mirrored: rng.random(), rotation_sixths: rng.random_range(0..6) };
    let side = *[Side::ONE, Side::TWO].choose(rng).unwrap();
    let unit_type = CONTENT.unit_types.find_id("ogre").filter(|_| rng.random());
    use BrushTool::*;
    let tools = [
        Raise(amount),
        Lower(amount),
        Flatten,
        Smooth,
        Ramp,
        Terrain(terrain_id),
        Fill(terrain_id),
        Water(amount),
        Erase,
        RemoveGround,
        create_wall_tool(),
        Barrier(None),
        Floor(terrain_id, Steps(0)),
        Floor(terrain_id, amount),
        RemoveFloor,
        Ladder,
        Stamp(Arc::new(structure.map), orientation),
        Start(side, unit_type),
        Start(side, unit_type),
        CaptureZone,
        Exit,
    ];
    tools.choose(rng).unwrap().clone()
}

fn generate_random_samples(map: &Map, rng: &mut TestRng) -> Vec<BrushSample> {
    let mut point = Vec2::from_array(rng.random()) * map.size().world_extent();
    let generate_sample = |_| {
        point += Vec2::from_array(rng.random()) * 4.0 - 2.0;
        let tile = map
            .tiles_in_hex(Hex::from_world_position(point))
            .collect::<Vec<_>>()
            .choose(rng)
            .copied();
        let empty_hex_sample =
            BrushSample { point, height: Steps(2).to_height(), is_on_floor: false };
        tile.map_or(empty_hex_sample, |tile| BrushSample {
            point,
            ..BrushSample::from_tile(map, tile)
        })
    };
    (0..4).map(generate_sample).collect()
}

pub fn apply_random_edit(draft: &mut MapDraft, rng: &mut TestRng) {
    match rng.random_range(0..14) {
        0 => _ = draft.resize_map(*MapBorder::VARIANTS.choose(rng).unwrap(), rng.random()),
        1 => draft.set_properties(ScenarioProperties {
            name: "A \"fort\"\n".into(),
            objective_kind: *ObjectiveKind::ALL.choose(rng).unwrap(),
            ..ScenarioProperties::from_scenario(draft.scenario())
        }),
        2 => draft.undo(),
        3 => draft.redo(),
        _ => {
            let brush = Brush {
                tool: choose_random_tool(rng),
                radius: rng.random_range(0..3),
                symmetry: *BrushSymmetry::VARIANTS.choose(rng).unwrap(),
            };
            let samples = generate_random_samples(draft.map(), rng);
            apply_stroke(draft, brush, &samples);
        }
    }
}

proptest! {
    #![proptest_config(create_proptest_config(150))]

    #[test]
    fn undo_restores_initial_state_and_redo_restores_final_state(seed: u64) {
        let mut draft = MapDraft::new(generate_random_map(seed));
        let mut rng = create_rng(seed);
        let first = describe_scenario(draft.scenario());
        for _ in 0..25 {
            apply_random_edit(&mut draft, &mut rng);
        }
        let last = describe_scenario(draft.scenario());
        let revision = draft.revision();
        let mut undo_count = 0;
        while draft.can_undo() {
            draft.undo();
            undo_count += 1;
        }
        prop_assert_eq!(describe_scenario(draft.scenario()), first);
        for _ in 0..undo_count {
            draft.redo();
        }
        prop_assert_eq!((describe_scenario(draft.scenario()), draft.revision()), (last, revision));
    }

    #[test]
    fn edited_map_round_trips(seed: u64) {
        let mut draft = MapDraft::new(generate_random_map(seed));
        let mut rng = create_rng(seed);
        for _ in 0..25 {
            apply_random_edit(&mut draft, &mut rng);
        }
        let compacted = MapDraft::compact_scenario(draft.scenario());
        let loaded = read_map(&SourceText::new("saved.ron", write_map(&compacted)), &CONTENT).unwrap();
        prop_assert_eq!(describe_scenario(&loaded), describe_scenario(draft.scenario()));
        prop_assert_eq!(lint_scenario(&loaded).len(), lint_scenario(&compacted).len());
    }

    #[test]
    fn dirty_region_contains_every_changed_hex(seed: u64) {
        let mut draft = MapDraft::new(generate_random_map(seed));
        let mut rng = create_rng(seed);
        for _ in 0..10 {
            let before = draft.map().clone();
            apply_random_edit(&mut draft, &mut rng);
            let DirtyRegion::Hexes(dirty_hexes) = draft.take_dirty_region() else { continue };
            let is_unchanged_or_dirty = |hex| before.snapshot_hex(hex) == draft.map().snapshot_hex(hex) || dirty_hexes.contains(&hex);
            prop_assert!(before.size().hexes().all(is_unchanged_or_dirty));
        }
    }

    #[test]
    fn resize_preserves_moves_and_barriers(seed: u64, side in 0..4usize) {
        let before = generate_random_map(seed);
        let border = [MapBorder::North, MapBorder::East, MapBorder::South, MapBorder::West][side];
        let mut draft = MapDraft::new(before.clone());
        draft.resize_map(border, true).unwrap();
        let old = &before.map;
        let new = draft.map();
        let shift = [(0, 1), (0, 0), (0, 0), (2, 0)][side];
        let find_moved_tile = |id| new.tiles_in_hex(Hex::new(old[id].hex.col + shift.0, old[id].hex.row + shift.1)).nth(old.coord(id).floor.into()).unwrap();
        for id in old.tile_ids() {
            prop_assert_eq!(old[id].barriers, new[find_moved_tile(id)].barriers);
            for step in NavGraph::for_standard_unit(old).moves_from(id) {
                prop_assert!(NavGraph::for_standard_unit(new).moves_from(find_moved_tile(id)).any(|new_step| (new_step.to, new_step.via) == (find_moved_tile(step.to), step.via)));
            }
        }
        draft.resize_map(border, false).unwrap();
        prop_assert_eq!(describe_scenario(draft.scenario()), describe_scenario(&before));
    }
}

#[test]
fn stroke_raises_each_hex_once_as_one_undo_step() {
    let mut draft = create_blank_draft(7, 3);
    paint(&mut draft, BrushTool::Raise(Steps(2)), 0, "2,0 2,2 2,0");
    assert_eq!([0, 1, 2].map(|row| get_row_heights(&draft, row)[2]), [5; 3]);
    draft.undo();
    assert_eq!((get_row_heights(&draft, 1), draft.can_undo()), (vec![3; 7], false));
    paint(&mut draft, BrushTool::Flatten, 2, "3,1");
    assert!(!draft.can_undo(), "a stroke without changes must not add an undo step");
    assert!(draft.can_redo());
}

#[test]
fn flatten_smooth_and_ramp_set_expected_heights() {
    let mut draft = create_blank_draft(1, 9);
    let column =
        |draft: &MapDraft| (0..9).map(|row| get_row_heights(draft, row)[0]).collect::<Vec<_>>();
    paint(&mut draft, BrushTool::Raise(Steps(8)), 0, "0,8");
    paint(&mut draft, BrushTool::Flatten, 0, "0,8 0,6");
    assert_eq!(
        (column(&draft), find_route_cost(&draft, "0,0", "0,8")),
        (vec![3, 3, 3, 3, 3, 3, 11, 11, 11], None)
    );
    paint(&mut draft, BrushTool::Smooth, 1, "0,5");
    assert_eq!(column(&draft), [3, 3, 3, 3, 3, 6, 8, 11, 11]);
    draft.undo();
    paint(&mut draft, BrushTool::Ramp, 0, "0,2 0,8 0,6");
    assert_eq!(column(&draft), [3, 3, 3, 5, 7, 9, 11, 11, 11]);
    assert_eq!(
        draft.map()[draft.map().ground_tile(Hex::new(0, 4)).unwrap()].slope.to_ramp(),
        Some((Edge::S, Steps(2).to_height()))
    );
    assert!(find_route_cost(&draft, "0,0", "0,8").is_some());
}

#[test]
fn deep_water_blocks_route_until_bridged() {
    for bridge in ["2,1 6,1", "4,1"] {
        let mut draft = create_blank_draft(9, 3);
        paint(&mut draft, BrushTool::Water(Steps(2)), 0, "4,0 4,2");
        assert_eq!(find_route_cost(&draft, "2,1", "6,1"), None);
        paint(&mut draft, BrushTool::Floor(get_terrain_id("planks"), Steps(0)), 0, bridge);
        assert_eq!(
            (find_route_cost(&draft, "2,1", "6,1"), get_row_heights(&draft, 1)),
            (Some(4), vec![3; 9])
        );
        paint(&mut draft, BrushTool::RemoveFloor, 0, "4,1,1");
        assert_eq!(find_route_cost(&draft, "2,1", "6,1"), None);
        paint(&mut draft, BrushTool::Erase, 0, "4,1");
        assert_eq!(find_route_cost(&draft, "2,1", "6,1"), Some(4));
    }
}

#[test]
fn wall_from_sparse_samples_has_no_gap() {
    let mut draft = create_blank_draft(9, 5);
    let first = create_sample(&draft, "4,0");
    let samples = [(6.4, -0.9), (5.9, 2.0), (7.2, 4.1), (6.5, 7.8)]
        .map(|(x, z)| BrushSample { point: Vec2::new(x, z), ..first });
    apply_stroke(
        &mut draft,
        Brush { tool: create_wall_tool(), radius: 0, symmetry: BrushSymmetry::None },
        &samples,
    );
    assert_eq!(find_route_cost(&draft, "0,2", "8,2"), None);
    apply_stroke(
        &mut draft,
        Brush { tool: BrushTool::Barrier(None), radius: 0, symmetry: BrushSymmetry::None },
        &samples,
    );
    assert_eq!(find_route_cost(&draft, "0,2", "8,2"), Some(8));
}

#[test]
fn wall_dragged_through_hex_centers_forms_closed_loop() {
    let mut draft = create_blank_draft(13, 11);
    paint(&mut draft, create_wall_tool(), 0, "6,1 10,3 10,7 6,9 2,7 2,3 6,1 10,3");
    assert_eq!(
        [find_route_cost(&draft, "6,5", "0,0"), find_route_cost(&draft, "6,5", "6,8")],
        [None, Some(3)]
    );
}

#[test]
fn ladder_connects_cliff_and_fill_stops_at_other_terrain() {
    let mut draft = create_blank_draft(1, 5);
    paint(&mut draft, BrushTool::Raise(Steps(4)), 0, "0,3 0,4");
    paint(&mut draft, BrushTool::Ladder, 0, "0,2 0,4 0,3");
    assert_eq!(find_route_cost(&draft, "0,2", "0,3"), Some(2));
    paint(&mut draft, BrushTool::Terrain(get_terrain_id("road")), 0, "0,2");
    paint(&mut draft, BrushTool::Fill(get_terrain_id("sand")), 0, "0,0");
    let names: Vec<_> =
        draft.map().tile_ids().map(|id| draft.map().terrain_of(id).key.as_str()).collect();
    assert_eq!(names, ["sand", "sand", "road", "grass", "grass"]);
}

#[test]
fn removing_start_removes_its_squad_entry() {
    let mut draft = create_blank_draft(9, 5);
    let [ogre, harpy] = ["ogre", "harpy"].map(|key| CONTENT.unit_types.find_id(key));
    paint(&mut draft, BrushTool::Start(Side::ONE, ogre), 0, "1,1");
    paint(&mut draft, BrushTool::Start(Side::ONE, harpy), 0, "1,3");
    paint(&mut draft, BrushTool::RemoveGround, 0, "1,1");
    let squad: Vec<_> = draft
        .scenario()
        .squad_of(Side::ONE)
        .iter()
        .map(|&unit_type| CONTENT.unit_types[unit_type].key.as_str())
        .collect();
    assert_eq!(
        (squad, draft.scenario().starts_of(Side::ONE).count()),
        (vec!["soldier", "harpy"], 2)
    );
    paint(&mut draft, BrushTool::CaptureZone, 1, "4,2");
    paint(&mut draft, BrushTool::CaptureZone, 0, "4,1");
    assert_eq!(
        (draft.scenario().objective.kind, draft.scenario().objective.capture_zone.len()),
        (ObjectiveKind::Hold, 6)
    );
}

#[test]
fn symmetric_map_has_equal_move_costs_for_both_sides() {
    let maps = [
        (BrushSymmetry::EastWest, 23, "20,3"),
        (BrushSymmetry::HalfTurn, 24, "21,13"),
        (BrushSymmetry::NorthSouth, 23, "2,13"),
    ];
    for (symmetry, columns, expected_start) in maps {
        let mut draft = create_blank_draft(columns, 17);
        for col in (1..columns).step_by(2).filter(|_| symmetry == BrushSymmetry::NorthSouth) {
            paint(&mut draft, BrushTool::RemoveGround, 0, &format!("{col},16"));
        }
        let fort = Arc::new(load_structure(&CONTENT, Structure::Fort).unwrap().map);
        let strokes = [
            (
                BrushTool::Stamp(fort, StampOrientation { is_mirrored: false, rotation_sixths: 1 }),
                vec!["6,3"],
            ),
            (BrushTool::Water(Steps(2)), vec!["0,6", "2,6"]),
            (create_wall_tool(), vec!["0,1", "2,5"]),
            (BrushTool::Start(Side::ONE, None), vec!["2,3"]),
        ];
        for (tool, coords) in strokes {
            let samples: Vec<_> = coords
                .iter()
                .map(|coord| create_sample(&draft, coord))
                .map(|sample| BrushSample { point: sample.point + Vec2::X * 0.9, ..sample })
                .collect();
            apply_stroke(&mut draft, Brush { tool, radius: 0, symmetry }, &samples);
        }
        let map = draft.map();
        let start = |side| draft.scenario().starts_of(side).last().unwrap();
        assert_eq!(map.coord(start(Side::TWO)).to_string(), expected_start);
        let list_costs = |side| {
            NavGraph::for_standard_unit(map)
                .search_from(start(side), &always_open)
                .map(|step| step.cost)
                .take(120)
                .collect::<Vec<_>>()
        };
        assert_eq!(list_costs(Side::ONE), list_costs(Side::TWO), "{symmetry:?}");
    }
}

#[test]
fn structure_move_costs_are_independent_of_orientation() {
    let ziggurat = Arc::new(load_structure(&CONTENT, Structure::Ziggurat).unwrap().map);
    let sum_move_costs = |orientation| {
        let mut draft = create_blank_draft(21, 21);
        paint(&mut draft, BrushTool::Stamp(ziggurat.clone(), orientation), 0, "10,10");
        let compacted = MapDraft::compact_scenario(draft.scenario());
        compacted
            .map
            .tile_ids()
            .flat_map(|id| NavGraph::for_standard_unit(&compacted.map).moves_from(id))
            .map(|step| step.cost.0)
            .sum::<i32>()
    };
    let expected_cost = sum_move_costs(StampOrientation::default());
    for is_mirrored in [false, true] {
        for rotation_sixths in 0..6 {
            let orientation = StampOrientation { is_mirrored, rotation_sixths };
            assert_eq!(sum_move_costs(orientation), expected_cost, "{orientation:?}");
        }
    }
}

#[test]
fn large_edits_are_undone_and_do_not_affect_clones() {
    let mut draft = create_blank_draft(90, 90);
    let copy = draft.scenario().clone();
    let first = describe_scenario(draft.scenario());
    paint(&mut draft, BrushTool::Floor(get_terrain_id("planks"), Steps(3)), 30, "45,45");
    paint(&mut draft, BrushTool::Fill(get_terrain_id("sand")), 0, "0,0");
    assert_eq!(
        (
            draft.map().terrain_of(draft.map().ground_tile(Hex::new(89, 89)).unwrap()).key.as_str(),
            get_row_heights(&draft, 45)[45]
        ),
        ("sand", 6)
    );
    draft.undo();
    draft.undo();
    assert_eq!(
        (describe_scenario(draft.scenario()), describe_scenario(&copy)),
        (first.clone(), first)
    );
}

#[test]
fn removing_exit_tile_preserves_capture_zone() {
    let mut draft = create_blank_draft(9, 9);
    for tool in [BrushTool::CaptureZone, BrushTool::Exit, BrushTool::Exit] {
        paint(&mut draft, tool, 0, "4,2");
    }
    let objective = &draft.scenario().objective;
    let tile = require_tile(draft.scenario(), "4,2");
    assert!(objective.capture_zone.contains(&tile));
    assert!(objective.exit.is_empty());
}

#[test]
fn shrinking_below_one_column_is_rejected() {
    let mut draft = create_blank_draft(1, 5);
    let result = draft.resize_map(MapBorder::East, false);
    assert_eq!(result, Err(ResizeError::InvalidSize { columns: 0, rows: 5 }));
    assert!(!draft.can_undo());
}
