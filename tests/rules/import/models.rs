//! Tiles, gaps and walls from 3D models.

use glam::{Affine3A, Vec2, Vec3, vec3};
use highground::{
    import::LoadedMap,
    simulation::{
        content::Height,
        map::{Edge, Hex, MapSize},
        nav::NavGraph,
    },
};
use proptest::prelude::*;

use crate::{
    support::model_builder::*, support::random_map::create_proptest_config,
    support::scenario_builder::require_tile, support::test_directory::*,
};

proptest! {
    #![proptest_config(create_proptest_config(40))]

    /// The fans are coplanar, so they weld into one sheet in which no face is a hexagon.
    #[test]
    fn hexagons_of_any_size_rotation_and_position_keep_their_neighbors(
        radius in 0.3..3f32, rotation in -0.5..0.5f32, shift in -300.0..300f32, shrink in 0.985..1f32, is_fans: bool,
    ) {
        let height = |hex: Hex| if is_fans { 0.5 } else { (hex.col * 7 + hex.row * 3).rem_euclid(5) as f32 * 0.2 };
        let mut faces = build_hex_grid(30, 9, height);
        for face in faces.iter_mut().filter(|_| !is_fans) {
            let center = face.iter().sum::<Vec3>() / 6.0;
            face.iter_mut().for_each(|corner| *corner = center.lerp(*corner, shrink));
        }
        let faces = if is_fans { faces.iter().flat_map(split_into_fan).collect() } else { faces };
        let pose = Affine3A::from_scale_rotation_translation(Vec3::splat(radius), glam::Quat::from_rotation_y(rotation), vec3(shift, 0.0, -shift));
        let faces = transform_faces(&faces, pose);
        let map = load_obj(&[("o Ground", &faces), ("o Tiles", &lower_faces(&faces))]).scenario.map;
        prop_assert_eq!((map.size(), map.tile_ids().len()), (MapSize::new(30, 9).unwrap(), 270));
        for id in map.tile_ids() {
            prop_assert!((map[id].height.to_world_units() - height(map[id].hex)).abs() < 0.011);
            prop_assert_eq!(map[id].blocked_edges().count(), 0);
        }
    }
}

#[test]
fn gap_over_a_tenth_blocks_and_a_narrower_one_causes_a_warning() {
    let load_with_gap = |gap: f32| {
        let mut faces = build_hex_grid(5, 5, |_| 0.5);
        // The last two corners are those of the north edge.
        faces[12][4..].iter_mut().for_each(|corner| corner.z += gap);
        load_obj(&[("o data", &faces)])
    };
    let [fenced, open] = [0.15, 0.08].map(load_with_gap);
    assert_eq!(
        get_tile(&fenced, "2,2").blocked_edges().map(|(edge, _)| edge).collect::<Vec<_>>(),
        [Edge::N]
    );
    assert!(!has_warning(&fenced, "does not block"));
    assert_eq!(get_tile(&open, "2,2").blocked_edges().count(), 0);
    assert!(has_warning(&open, "2,2: the gap of 0.08 to the N does not block"));
}

#[test]
fn gap_in_a_deck_blocks_although_the_ground_below_is_continuous() {
    let mut faces = build_hex_grid(5, 5, |_| 0.0);
    faces.extend([1, 2].map(|row| build_hexagon(Hex::new(2, row), 2.0)));
    faces[26][4..].iter_mut().for_each(|corner| corner.z += 0.15);
    let level = load_obj(&[("o Data", &faces)]);
    assert!(get_tile(&level, "2,2,1").barrier_at(Edge::N).is_some());
    assert_eq!(get_tile(&level, "2,2").blocked_edges().count(), 0);
}

#[test]
fn tile_has_the_mean_height_of_its_face_and_is_walkable_up_to_fifty_degrees() {
    let mut faces = build_hex_grid(5, 5, |_| 1.0);
    for (index, degrees) in [(6, 49f32), (8, 51.0)] {
        let center = faces[index].iter().sum::<Vec3>() / 6.0;
        faces[index]
            .iter_mut()
            .for_each(|corner| corner.y += (corner.x - center.x) * degrees.to_radians().tan());
    }
    let mut peak = split_into_fan(&faces.remove(17));
    peak.iter_mut().for_each(|spoke| spoke[0].y = 1.3);
    let level = load_obj(&[("o data", &[faces, peak].concat())]);
    let can_stand = |coord| {
        NavGraph::for_standard_unit(&level.scenario.map)
            .can_stand(require_tile(&level.scenario, coord))
    };
    assert_eq!(["1,1", "3,1"].map(can_stand), [true, false]);
    assert_eq!(
        ["1,1", "2,3"].map(|coord| get_tile(&level, coord).height),
        [Height(100), Height(110)]
    );
}

#[test]
fn names_give_terrain_water_and_starts_without_a_material_file() {
    let faces = build_hex_grid(5, 4, |hex| if hex.col == 2 { 0.0 } else { 1.0 });
    let marker = |col| [build_hexagon(Hex::new(col, 1), 1.0)];
    let level = load_obj(&[
        ("mtllib lost.mtl\no Ground", &faces),
        ("o DataWest\nusemtl Sand.001", &lower_faces(&faces[..5])),
        ("usemtl Lino", &lower_faces(&faces[5..])),
        ("o Pond\nusemtl Blue water", &[build_rectangle(Vec2::splat(-2.0), Vec2::splat(9.0), 0.4)]),
        ("o start2\nusemtl None", &marker(4)),
        ("o Start1.001", &marker(0)),
    ]);
    assert_eq!([get_terrain_key(&level, "0,0"), get_terrain_key(&level, "0,1")], ["sand", "grass"]);
    assert_eq!(
        [get_tile(&level, "2,1").water_depth, get_tile(&level, "1,1").water_depth],
        [Height(40), Height(0)]
    );
    assert_eq!(format_starts(&level), ["1 at 0,1", "2 at 4,1"]);
    assert!(has_warning(&level, "name no terrain: `Lino`"));
    // The ground and the pond are drawn; the data layer and the starts are not.
    let drawn = level.scene.unwrap().parts;
    assert_eq!(
        drawn.iter().map(|part| (part.triangles.len(), part.is_transparent)).collect::<Vec<_>>(),
        [(80, false), (2, true)]
    );
}

#[test]
fn visible_walls_block_sight_at_their_own_height() {
    let faces = build_hex_grid(7, 3, |_| 0.0);
    let load_with_wall = |top| {
        load_obj(&[
            ("o Ground", &faces),
            ("o Wall", &[build_wall(3.75, top)]),
            ("o data", &lower_faces(&faces)),
        ])
    };
    assert!(has_line_of_sight(&load_with_wall(0.7), "0,1", "6,1"));
    let high = load_with_wall(2.0);
    assert!(!has_line_of_sight(&high, "0,1", "6,1"));
    assert!(has_line_of_sight(&high, "0,1", "2,1"));
    assert!(has_warning(&high, "units can walk through the wall"));
}

#[test]
fn without_a_data_layer_walls_block_movement_and_floors_stack() {
    let ground = [
        build_rectangle(Vec2::ZERO, Vec2::new(30.0, 20.0), -3.0),
        build_rectangle(Vec2::new(20.0, 5.0), Vec2::new(26.0, 11.0), 1.0),
    ];
    let partition =
        transform_faces(&[build_wall(10.0, 2.0)], Affine3A::from_translation(Vec3::NEG_Y * 3.0));
    let level = load_obj(&[("o Ground", &ground), ("o Wall", &partition)]);
    assert!(has_note(&level, "no faces make a data layer"));
    let map = &level.scenario.map;
    assert_eq!(NavGraph::for_standard_unit(map).find_regions(|_| true).len(), 3);
    assert!(map.tile_ids().any(|id| map.coord(id).floor == 1 && map[id].height == Height(100)));
}

fn build_squares(cells: impl Iterator<Item = (i32, i32)>) -> Vec<Face> {
    cells
        .map(|(x, z)| Vec2::new(x as f32, z as f32))
        .map(|min| build_rectangle(min, min + 1.0, 0.0))
        .collect()
}

#[test]
fn bridge_one_square_wide_connects_in_every_row_with_no_edge_blocked_along_it() {
    for row in 0..14 {
        let cells = (0..14 * 14)
            .map(|index| (index % 14, index / 14))
            .filter(|&(x, z)| !(4..10).contains(&x) || z == row);
        let map = load_obj(&[("o data", &build_squares(cells))]).scenario.map;
        assert_eq!(NavGraph::for_standard_unit(&map).find_regions(|_| true).len(), 1, "row {row}");
    }
}

#[test]
fn fence_between_squares_splits_the_level_wherever_it_runs_and_a_seam_does_not() {
    for (side, line, axis) in
        (9..16).flat_map(|side| (1..9).flat_map(move |line| [0, 2].map(|axis| (side, line, axis))))
    {
        for (gap, region_count) in [(0.15, 2), (0.04, 1)] {
            let mut faces =
                build_squares((0..side * side).map(|index| (index % side, index / side)));
            let corners = faces.iter_mut().filter(|face| face[0][axis] == line as f32).flatten();
            corners
                .filter(|corner| corner[axis] == line as f32)
                .for_each(|corner| corner[axis] += gap);
            let map = load_obj(&[("o data", &faces)]).scenario.map;
            let found = NavGraph::for_standard_unit(&map).find_regions(|_| true).len();
            assert_eq!(
                found, region_count,
                "{side} squares, a gap of {gap} at {line} on axis {axis}"
            );
        }
    }
}

#[test]
fn inset_hexagons_are_still_hexagons() {
    let inset = |face: Face| {
        let center = face.iter().sum::<Vec3>() / 6.0;
        let inner: Face = face.iter().map(|&corner| center.lerp(corner, 0.7)).collect();
        let rim: Vec<_> = (0..6)
            .map(|index| {
                vec![face[index], face[(index + 1) % 6], inner[(index + 1) % 6], inner[index]]
            })
            .collect();
        rim.into_iter().chain([inner])
    };
    let level = load_obj(&[(
        "o data",
        &build_hex_grid(6, 5, |_| 0.5).into_iter().flat_map(inset).collect::<Vec<_>>(),
    )]);
    assert_eq!(level.scenario.map.tile_ids().len(), 30);
    assert_eq!(get_tile(&level, "5,4").height, Height(50));
}

#[test]
fn layer_at_the_wrong_depth_or_with_a_piece_left_unnamed_causes_a_warning() {
    let faces = build_hex_grid(5, 5, |_| 0.0);
    assert!(has_warning(
        &load_obj(&[("o Ground", &faces), ("o data", &lower_faces(&lower_faces(&faces)))]),
        "exactly 10 units down"
    ));
    let partly = load_obj(&[
        ("o Ground", &faces),
        ("o data", &lower_faces(&faces[1..])),
        ("o Circle", &lower_faces(&faces[..1])),
    ]);
    assert!(has_warning(&partly, "not taken as part of it"));
}

#[test]
fn concave_face_leaves_its_notch_empty() {
    let corners = [(30.0, 9.0), (30.0, 0.0), (0.0, 0.0), (0.0, 30.0), (9.0, 30.0), (9.0, 9.0)];
    let map = load_obj(&[("o L", &[corners.map(|(x, z)| vec3(x, 0.0, z)).into()])]).scenario.map;
    assert!(map.ground_tile(Hex::new(2, 2)).is_some());
    assert!(map.ground_tile(Hex::new(9, 7)).is_none());
}

#[test]
fn model_with_z_up_is_rotated() {
    let faces = build_hex_grid(6, 5, |hex| hex.col as f32 * 0.1);
    let rotate_to_z_up = |faces: &[Face]| {
        transform_faces(faces, Affine3A::from_rotation_x(std::f32::consts::FRAC_PI_2))
    };
    let level = load_obj(&[
        ("o Ground", &rotate_to_z_up(&faces)),
        ("o Tiles", &rotate_to_z_up(&lower_faces(&faces))),
    ]);
    assert!(has_warning(&level, "z up"));
    assert_eq!(get_tile(&level, "5,4").height, Height(50));
}

#[test]
fn comments_continued_lines_and_tabs_change_nothing() {
    let clean = format_obj(&[("o data\nusemtl sand", &build_hex_grid(4, 4, |_| 0.5))]);
    let annotated = clean
        .replace("\nv", " # corner\r\nv")
        .replace("f -6", "f \\\r\n  -6")
        .replace("usemtl ", "usemtl\t");
    let annotated = annotated.replace("sand # corner", "sand");
    let directory = TestDirectory::new();
    let [clean, annotated] = [clean, format!("\u{feff}{annotated}")]
        .map(|text| describe_map(&directory.load("a.OBJ", text).scenario.map));
    assert_eq!(clean, annotated);
}

#[test]
fn blender_object_does_not_inherit_the_previous_material() {
    let pond = [build_rectangle(Vec2::ZERO, Vec2::splat(30.0), 0.4)];
    let ground = [build_rectangle(Vec2::ZERO, Vec2::splat(30.0), 0.0)];
    let level =
        load_obj(&[("# Blender 3.4.1\no Pond\nusemtl Water", &pond), ("o Ground", &ground)]);
    assert_eq!(get_tile(&level, "3,3").water_depth, Height(40));
}

#[test]
fn glb_and_obj_exports_give_the_same_map() {
    let [glb, obj] =
        ["blender/keep.glb", "blender/keep.obj"].map(|name| load_map_file(&get_example_path(name)));
    let describe_tiles = |level: &LoadedMap| {
        describe_map(&level.scenario.map)[..level.scenario.map.tile_ids().len()].to_vec()
    };
    assert_eq!(describe_tiles(&glb), describe_tiles(&obj));
    assert_eq!(format_starts(&glb), format_starts(&obj));
    assert_eq!(get_tile(&glb, "8,6,1").underside_height(), Some(Height(300)));
    assert_eq!(get_tile(&glb, "8,7").water_depth, Height(50));
    assert!(has_line_of_sight(&glb, "8,7,1", "8,4"));
    assert!(!has_line_of_sight(&glb, "3,0", "5,3"));
}

#[test]
fn example_exports_have_no_warnings() {
    for name in ["blender/keep.glb", "blender/keep.obj"] {
        assert_eq!(load_map_file(&get_example_path(name)).warnings, [], "{name}");
    }
}
