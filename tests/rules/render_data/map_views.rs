//! Map views, their images, and level-of-detail selection.

use glam::Vec3;
use highground::{
    localization::map_view::localize_legend,
    render_data::{
        ChunkId, ChunkMeshes, DetailLevel, LodDistances, MapColoring, MapView, MapViewOptions,
        MeshStyle, OrbitCamera, ReliefMode, SurfaceKind, render_map_with_legends,
    },
    simulation::{
        content::Rgba,
        map::{Hex, MapSize, Scenario},
        worldgen::WorldParams,
    },
};
use proptest::prelude::*;
use strum::VariantArray;

use crate::{support::random_map::create_proptest_config, support::scenario_builder::*};

fn colorize(scenario: &Scenario, view: MapView) -> MapColoring {
    MapViewOptions { view, ..MapViewOptions::default() }.colorize_scenario(scenario)
}

/// Returns, for each tile, the label of the legend entry whose color is nearest to the tile's.
fn read_legend_labels(scenario: &Scenario, view: MapView) -> Vec<String> {
    let MapColoring { tints, legends } = colorize(scenario, view);
    let legend = localize_legend(&legends[0]);
    let compute_distance = |a: Rgba, b: Rgba| {
        (0..3).map(|channel| u32::from(a.0[channel].abs_diff(b.0[channel]))).sum::<u32>()
    };
    let find_label = |color| {
        let nearest = legend.entries.iter().min_by_key(|entry| compute_distance(entry.0, color));
        nearest.unwrap().1.clone()
    };
    tints.iter().map(|tint| find_label(tint.color)).collect()
}

fn generate_world() -> Scenario {
    WorldParams { size: MapSize::new(64, 48).unwrap(), ..WorldParams::new(1) }
        .generate_world(&CONTENT)
        .unwrap()
}

#[test]
fn tile_color_matches_legend_entry_for_its_value() {
    let mut scenario = ScenarioBuilder::from_column("0g 0f 1g 1g 5g 5house").scenario();
    assert_eq!(read_legend_labels(&scenario, MapView::Height), ["0", "0", "1", "1", "5", "5"]);
    assert_eq!(
        read_legend_labels(&scenario, MapView::Slope),
        ["0", "1", "1", "4 or more", "4 or more", "0"]
    );
    assert_eq!(
        read_legend_labels(&scenario, MapView::MoveCost),
        ["1", "2", "1", "1", "1", "cannot be entered"]
    );
    assert_eq!(
        read_legend_labels(&scenario, MapView::Regions)[3..],
        ["4 tiles", "1 tile", "cannot be entered"]
    );
    assert_eq!(read_legend_labels(&scenario, MapView::Rainfall)[0], "only worlds have a climate");
    scenario.start_time = "23:00".parse().unwrap();
    assert_eq!(
        read_legend_labels(&scenario, MapView::Light)[4..],
        ["Night: seen from 4 hexes", "Twilight: seen from 8 hexes"]
    );
}

#[test]
fn climate_colors_are_accurate_to_one_scale_stop() {
    let world = generate_world();
    let map = &world.map;
    let parse_number = |label: &str| label.split(' ').next().unwrap().parse::<i32>().unwrap();
    let [temperature_labels, rainfall_labels] =
        [MapView::Temperature, MapView::Rainfall].map(|view| read_legend_labels(&world, view));
    // Only level tiles are checked, because hillshading changes the color.
    for id in map.tile_ids().filter(|&id| {
        map.neighbor_tiles(id)
            .all(|neighbor| map[neighbor.1].surface_height() == map[id].surface_height())
    }) {
        let hex = map[id].hex;
        assert!(
            (parse_number(&temperature_labels[id.index()])
                - i32::from(map.temperature_at(hex).unwrap().0))
            .abs()
                <= 10
        );
        assert!(
            (parse_number(&rainfall_labels[id.index()])
                - i32::from(map.weather_at(hex).unwrap().rainfall.0))
            .abs()
                <= 50
        );
    }
}

#[test]
fn split_view_shows_four_consecutive_views() {
    let world = generate_world();
    let split = MapViewOptions { view: MapView::MoveCost, split: true, blend: false }
        .colorize_scenario(&world);
    let quadrants = [
        (MapView::MoveCost, 5, 5),
        (MapView::Regions, 40, 5),
        (MapView::Terrain, 5, 30),
        (MapView::Height, 40, 30),
    ];
    for ((view, col, row), legend) in quadrants.into_iter().zip(&split.legends) {
        let unsplit = colorize(&world, view);
        let index = world.map.ground_tile(Hex::new(col, row)).unwrap().index();
        assert_eq!(split.tints[index].color, unsplit.tints[index].color);
        assert_eq!(localize_legend(legend).entries, localize_legend(&unsplit.legends[0]).entries);
    }
}

#[test]
fn each_view_renders_distinct_image_with_legend_colors() {
    let world = generate_world();
    let mut images = Vec::new();
    for (&view, blend) in
        MapView::VARIANTS.iter().map(|view| (view, false)).chain([(&MapView::Terrain, true)])
    {
        let image = render_map_with_legends(
            &world,
            MapViewOptions { view, blend, split: false },
            300,
            localize_legend,
        );
        let legend_pixels: Vec<_> =
            image.enumerate_pixels().filter(|pixel| pixel.0 > 300).map(|pixel| pixel.2.0).collect();
        assert!(
            colorize(&world, view).legends[0]
                .entries
                .iter()
                .all(|entry| legend_pixels.iter().any(|pixel| pixel[..] == entry.0.0[..3]))
        );
        assert!(!images.contains(&image), "{view}");
        images.push(image);
    }
}

#[test]
fn split_view_legend_titles_name_their_quadrant() {
    let options = MapViewOptions { view: MapView::Light, split: true, blend: false };
    let legends =
        options.colorize_scenario(&ScenarioBuilder::from_column("0g 0g").scenario()).legends;
    let titles: Vec<_> = legends.iter().map(|legend| localize_legend(legend).title).collect();
    let expected = [
        "North-west: light",
        "North-east: steps to a neighbour",
        "South-west: temperature",
        "South-east: rain in a year",
    ];
    assert_eq!(titles, expected);
}

#[test]
fn smooth_relief_removes_steps_and_preserves_cliffs_and_centers() {
    let map = ScenarioBuilder::from_rows(&[
        "0g 0g 0g 0g 0g",
        "0g 1g 0g 5g 0g",
        "0g 0g 0g 0g 0g",
        "0g 0g 0g 0g 0g",
    ])
    .scenario()
    .map;
    let [stepped, smooth] = [ReliefMode::Stepped, ReliefMode::Smooth].map(|relief_mode| {
        ChunkMeshes::build(
            &map,
            &MeshStyle { relief_mode, ..MeshStyle::new(&map) },
            ChunkId::from_hex(Hex::default()),
        )
    });
    let has_side_at = |chunk: &ChunkMeshes, hex: Hex| {
        let is_at_hex =
            |position: Vec3| position.y > 0.0 && (position.x - hex.center().x).abs() < 1.01;
        chunk
            .terrain_mesh
            .vertices
            .iter()
            .any(|vertex| vertex.surface == SurfaceKind::Side && is_at_hex(vertex.position))
    };
    let sides = |chunk| [1, 3].map(|col| has_side_at(chunk, Hex::new(col, 1)));
    assert_eq!(sides(&stepped), [true, true]);
    assert!(sides(&smooth)[1]);
    assert!(
        smooth.terrain_mesh.iter_triangles().count()
            <= stepped.terrain_mesh.iter_triangles().count() - 12
    );
    assert_eq!(smooth.tile_centers, stepped.tile_centers);
}

proptest! {
    #![proptest_config(create_proptest_config(40))]

    #[test]
    fn chunks_cover_map_exactly_once_with_bounded_count(
        columns in 1..=1024usize, rows in 1..=1024usize, x in 0.0..1500f32, z in 0.0..1700f32, distance in 8.0..4000f32,
    ) {
        let size = MapSize::new(columns, rows).unwrap();
        let lod_distances = LodDistances { full_distance: 36.0, simplified_distance: 84.0, subdivision_factor: 2.5 };
        let chunks = lod_distances.select_chunks(size, OrbitCamera { focus: Vec3::new(x, 0.0, z), yaw: 0.0, pitch: 1.0, distance });
        for smallest in ChunkId::iter_all(size) {
            prop_assert_eq!(chunks.iter().filter(|chunk| chunk.0.overlaps(smallest)).count(), 1);
        }
        prop_assert!(chunks.len() < 500);
        prop_assert!(chunks.iter().filter(|chunk| chunk.1 != DetailLevel::Distant).count() < 70);
    }
}
