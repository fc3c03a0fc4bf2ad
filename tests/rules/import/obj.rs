//! OBJ and MTL syntax, and the files that they reference.

use glam::{Vec2, vec2};
use highground::{
    import::LoadedMap,
    render_data::WrapMode,
    simulation::{
        content::{Height, Rgba},
        map::Hex,
    },
};

use crate::{support::model_builder::*, support::test_directory::*};

const VERTICES: &str = "v 0 0 0\nv 0 0 30\nv 30 0 30\nv 30 0 0\nvt 0 0\nvt 1 1\n";
const FACE: &str = "f 1/1 2/2 3/2 4/2\n";

fn load_with_library(directory: &TestDirectory, library: &str) -> LoadedMap {
    directory.write("a.mtl", library);
    directory.load("a.obj", format!("mtllib a.mtl\n{VERTICES}usemtl lawn\n{FACE}"))
}

/// The water depth where a sheet at y = 0.4 follows another at y = 0.2 that covers no tile.
fn measure_second_sheet_depth(first_header: &str, second_header: &str) -> Height {
    let level = load_obj(&[
        ("o data", &build_hex_grid(3, 3, |_| 0.0)),
        (first_header, &[build_rectangle(Vec2::splat(20.0), Vec2::splat(30.0), 0.2)]),
        (second_header, &[build_rectangle(Vec2::splat(-2.0), Vec2::splat(9.0), 0.4)]),
    ]);
    get_tile(&level, "1,1").water_depth
}

#[test]
fn objects_groups_and_materials_are_inherited_in_any_order() {
    for (first, second, expected) in [
        ("o a\nusemtl water", "o b\nusemtl", 0),
        ("o a\nusemtl water", "o b\nusemtl (null)", 0),
        ("o a\nusemtl water", "o b", 40),
        ("o a", "usemtl water\no b\ng c", 40),
        ("o water", "g off", 40),
        ("o water", "o b", 0),
        ("o a\ng water", "o b", 0),
        ("o a\ng water", "g", 0),
        ("g water\no a", "o b", 40),
        ("g a\no water", "g b", 0),
        ("o a", "g level pond water # comment", 40),
    ] {
        assert_eq!(
            measure_second_sheet_depth(first, second),
            Height(expected),
            "{first} | {second}"
        );
    }
}

#[test]
fn any_name_of_a_group_can_give_its_role() {
    let [first, second] = [0, 3].map(|col| [build_hexagon(Hex::new(col, 1), 0.0)]);
    let level = load_obj(&[
        ("g level data", &build_hex_grid(4, 3, |_| 0.0)),
        ("g markers start1", &first),
        ("g start2 markers", &second),
    ]);
    assert!(level.scene.is_none());
    assert_eq!(format_starts(&level), ["1 at 0,1", "2 at 3,1"]);
}

#[test]
fn vertices_can_have_a_weight_or_a_color_and_follow_their_face() {
    let text = "f 1 2 3\nv 0 0 0 0.5\nv 0 0 30 1 0 0\nv 30 0 30 0 255 0\n";
    let level = TestDirectory::new().load("a.obj", text);
    let expected = [Rgba::WHITE, Rgba::from_hex(0xff0000), Rgba::from_hex(0x00ff00)];
    assert_eq!(get_parts(&level)[0].vertex_colors, expected);
}

#[test]
fn ignored_statements_are_named() {
    let text = format!(
        "{VERTICES}{FACE}s 1\nl 1 2\np 1\ncstype bezier\nsurf 0 1 0 1\ncall b.obj\nf 1//7 2//7 3//7"
    );
    let level = TestDirectory::new().load("a.obj", text);
    assert!(has_warning(&level, "polygons: `l`, `p`, `surf`"));
    assert!(has_warning(&level, "statements are ignored: `call`"));
    assert!(has_warning(&level, "`vn` entries"));
}

#[test]
fn invalid_obj_is_rejected_with_its_position() {
    for (text, expected) in [
        ("v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 9\nf 1 2 3\n", "a.obj:4:7: this face names a vertex"),
        ("v 0 0 0\nf 1 \\\n -2 1\n", "a.obj:3:2: this face names a vertex"),
        ("v 0 0 0\nf 1 0 1\n", "a.obj:2:5: this face names a vertex"),
        ("v 0 0 0\nf 1 x 1\n", "a.obj:2:5: `x` is not a vertex"),
        ("v 0 0 0\n\nv 1,5 0 0\n", "a.obj:3:3: a coordinate must be a number"),
        ("v 0 0 0\nv 1 inf 0\n", "a.obj:2:5: a coordinate must be a number"),
        ("v 0 0\n", "a.obj:1:1: a vertex needs x, y and z"),
    ] {
        let message = TestDirectory::new().get_load_error("a.obj", text);
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn mtl_colors_and_opacity_are_read_in_every_form() {
    for (statements, expected) in [
        ("Kd 1\nKs 0", [255, 255, 255, 255]),
        ("kd 1 0 0 # red\nd -halo 0.2", [255, 0, 0, 51]),
        ("Kd 0\nTr 0.8", [0, 0, 0, 51]),
        ("Kd 0\nd 0.2\nTr 0.2", [0, 0, 0, 51]),
        ("Kd 0\nTr 0.2\nd 0.2", [0, 0, 0, 51]),
    ] {
        let level = load_with_library(&TestDirectory::new(), &format!("newmtl lawn\n{statements}"));
        assert_eq!(get_parts(&level)[0].color, Rgba(expected), "{statements}");
        assert_eq!(level.warnings, [], "{statements}");
    }
}

#[test]
fn unusual_mtl_line_is_skipped_alone() {
    let level =
        load_with_library(&TestDirectory::new(), "newmtl lawn\nKd spectral a.rfl\nKd 0 1 0");
    assert_eq!(get_parts(&level)[0].color, Rgba::from_hex(0x00ff00));
    assert!(has_warning(&level, "a.mtl:2:1: `Kd` is ignored"));
}

#[test]
fn several_libraries_and_names_with_spaces_load() {
    let directory = TestDirectory::new();
    directory.write("my first.mtl", "newmtl Material #1\nKd 1 0 0\nnewmtl Material #2\nKd 0 1 0");
    directory.write("second.mtl", "newmtl Material #2\nKd 0\nnewmtl blue\nKd 0 0 1");
    let faces = format!("usemtl Material #2\n{FACE}usemtl blue\n{FACE}usemtl absent\n{FACE}");
    let level = directory.load("a.obj", format!("{VERTICES}{faces}mtllib my first.mtl second.mtl"));
    assert_eq!(get_parts(&level)[0].color, Rgba::from_hex(0x00ff00));
    assert_eq!(get_parts(&level)[1].color, Rgba::from_hex(0x0000ff));
    assert!(has_warning(&level, "default color: `absent`"));
}

#[test]
fn textures_are_found_from_paths_written_on_another_computer() {
    for reference in
        ["old lawn.png", r"..\Materials\OLD Lawn.PNG", r"C:\Users\a\old lawn.png", "top.png"]
    {
        let directory = TestDirectory::new();
        std::fs::create_dir(directory.path("materials")).unwrap();
        directory.write("materials/old lawn.png", encode_test_png());
        directory.write("top.png", encode_test_png());
        directory.write("materials/a.mtl", format!("newmtl lawn\nmap_Kd {reference}"));
        let text = format!("mtllib materials\\A.mtl\n{VERTICES}usemtl lawn\n{FACE}");
        let level = directory.load("a.obj", text);
        assert!(get_parts(&level)[0].texture.is_some(), "{reference}");
        assert_eq!(level.warnings, [], "{reference}");
    }
}

#[test]
fn texture_options_transform_the_uvs_and_set_the_sampler() {
    let directory = TestDirectory::new();
    directory.write("a b.png", encode_test_png());
    let library = "newmtl lawn\nmap_Kd -bm 1 -o 0.5 -s 2 4 1 -mm 0 1 a b.png -clamp on";
    let level = load_with_library(&directory, library);
    let part = &get_parts(&level)[0];
    assert_eq!(part.uvs[..2], [vec2(0.5, 1.0), vec2(2.5, -3.0)]);
    assert_eq!(part.texture.as_ref().unwrap().sampler.wrap_u, WrapMode::ClampToEdge);
}

#[test]
fn missing_or_invalid_file_is_named() {
    let directory = TestDirectory::new();
    let png = encode_test_png();
    directory.write("text.png", "text");
    directory.write("half.png", &png[..png.len() - 16]);
    for name in ["absent.png", "text.png", "half.png"] {
        let level = load_with_library(&directory, &format!("newmtl lawn\nKd 0 1 0\nmap_Kd {name}"));
        assert!(has_warning(&level, name), "{name}");
        assert_eq!(get_parts(&level)[0].color, Rgba::from_hex(0x00ff00));
    }
    let level = directory.load("a.obj", format!("mtllib absent.mtl\n{VERTICES}{FACE}"));
    assert!(has_warning(&level, "absent.mtl"));
}

#[test]
fn texture_without_uvs_causes_a_warning_only_on_drawn_faces() {
    let directory = TestDirectory::new();
    directory.write("a.png", encode_test_png());
    directory.write("a.mtl", "newmtl grass\nmap_Kd a.png");
    for (name, expects_warning) in [("ground", true), ("data", false)] {
        let text = format!("mtllib a.mtl\no {name}\n{VERTICES}usemtl grass\nf 1 2 3 4");
        assert_eq!(has_warning(&directory.load("a.obj", text), "no UV"), expects_warning, "{name}");
    }
}
