//! Builds the geometry and files of test models.

use std::fmt::Write;

use glam::{Affine3A, Vec2, Vec3, vec3};
use highground::{
    import::LoadedMap,
    render_data::ScenePart,
    simulation::{
        content::Steps,
        map::{Edge, Hex, MapSize},
        visibility::Viewpoint,
    },
};

use crate::{support::scenario_builder::require_tile, support::test_directory::TestDirectory};

pub type Face = Vec<Vec3>;

pub fn build_hexagon(hex: Hex, y: f32) -> Face {
    Edge::ALL
        .iter()
        .rev()
        .map(|&edge| hex.corner_position(edge))
        .map(|corner| vec3(corner.x, y, corner.y))
        .collect()
}

pub fn build_hex_grid(
    column_count: usize,
    row_count: usize,
    get_height: impl Fn(Hex) -> f32,
) -> Vec<Face> {
    MapSize::new(column_count, row_count)
        .unwrap()
        .hexes()
        .map(|hex| build_hexagon(hex, get_height(hex)))
        .collect()
}

pub fn build_rectangle(min: Vec2, max: Vec2, y: f32) -> Face {
    vec![vec3(min.x, y, min.y), vec3(min.x, y, max.y), vec3(max.x, y, max.y), vec3(max.x, y, min.y)]
}

/// A vertical rectangle running north to south.
pub fn build_wall(x: f32, top: f32) -> Face {
    vec![vec3(x, 0.0, -2.0), vec3(x, 0.0, 30.0), vec3(x, top, 30.0), vec3(x, top, -2.0)]
}

pub fn lower_faces(faces: &[Face]) -> Vec<Face> {
    transform_faces(faces, Affine3A::from_translation(Vec3::NEG_Y * 10.0))
}

pub fn transform_faces(faces: &[Face], transform: Affine3A) -> Vec<Face> {
    faces
        .iter()
        .map(|face| face.iter().map(|&vertex| transform.transform_point3(vertex)).collect())
        .collect()
}

pub fn split_into_fan(face: &Face) -> Vec<Face> {
    let center = face.iter().sum::<Vec3>() / 6.0;
    (0..6).map(|index| vec![center, face[index], face[(index + 1) % 6]]).collect()
}

/// Each object has a header such as `o Name`.
pub fn format_obj(objects: &[(&str, &[Face])]) -> String {
    let mut text = String::new();
    for (header, faces) in objects {
        writeln!(text, "{header}").unwrap();
        for face in *faces {
            for vertex in face {
                writeln!(text, "v {:.6} {:.6} {:.6}", vertex.x, vertex.y, vertex.z).unwrap();
            }
            let corners: Vec<_> =
                (1..=face.len()).rev().map(|offset| format!("-{offset}")).collect();
            writeln!(text, "f {}", corners.join(" ")).unwrap();
        }
    }
    text
}

pub fn load_obj(objects: &[(&str, &[Face])]) -> LoadedMap {
    TestDirectory::new().load("level.obj", format_obj(objects))
}

pub fn has_line_of_sight(loaded: &LoadedMap, from: &str, to: &str) -> bool {
    let scenario = &loaded.scenario;
    let create_viewpoint =
        |coord| Viewpoint::new(&scenario.map, require_tile(scenario, coord), Steps(2));
    create_viewpoint(from).has_line_of_sight(&scenario.map, create_viewpoint(to))
}

/// A box without a bottom face.
pub fn build_box(min: Vec3, max: Vec3) -> Vec<Face> {
    let top = build_rectangle(Vec2::new(min.x, min.z), Vec2::new(max.x, max.z), max.y);
    let sides = (0..4).map(|index| {
        let [start, end] = [top[index], top[(index + 1) % 4]];
        vec![start, start.with_y(min.y), end.with_y(min.y), end]
    });
    sides.chain([top.clone()]).collect()
}

/// A 2x1 image whose pixels have alpha 100 and 200.
pub fn encode_test_png() -> Vec<u8> {
    let image = image::RgbaImage::from_raw(2, 1, vec![9, 9, 9, 100, 9, 9, 9, 200]).unwrap();
    let mut png = std::io::Cursor::new(Vec::new());
    image.write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

pub fn get_parts(loaded: &LoadedMap) -> &[ScenePart] {
    &loaded.scene.as_ref().unwrap().parts
}
