//! glTF scenes, accessors, deformations, materials and extensions.

use base64::{Engine, prelude::BASE64_STANDARD};
use glam::{Mat4, Vec2, Vec3, vec2};
use highground::{
    import::LoadedMap,
    render_data::{FilterMode, Sampler, WrapMode},
    simulation::{
        content::{Height, Rgba},
        map::{Hex, MapSize},
    },
};
use serde_json::{Value, json};

use crate::{support::model_builder::*, support::test_directory::*};

const I8: u32 = 5120;
const U8: u32 = 5121;
const I16: u32 = 5122;
const F32: u32 = 5126;
const PRIMITIVE: &str = "/meshes/0/primitives/0";

/// Starts as one node with a 30x30 square at y = 0, stored as a triangle fan.
struct GltfBuilder {
    document: Value,
    buffer: Vec<u8>,
}

impl GltfBuilder {
    fn new() -> Self {
        let document = json!({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 6}]}],
            "accessors": [], "bufferViews": [],
        });
        let mut builder = Self { document, buffer: Vec::new() };
        builder.add_vectors(&build_rectangle(Vec2::ZERO, Vec2::splat(30.0), 0.0));
        builder
    }

    fn push_item(&mut self, array_name: &str, item: Value) -> usize {
        let array = self.document[array_name].as_array_mut().unwrap();
        array.push(item);
        array.len() - 1
    }

    fn add_view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.push_item("bufferViews", view)
    }

    fn add_accessor(
        &mut self,
        bytes: &[u8],
        component_type: u32,
        element_type: &str,
        count: usize,
    ) -> usize {
        let view = self.add_view(bytes);
        let accessor = json!({"bufferView": view, "componentType": component_type, "type": element_type, "count": count});
        self.push_item("accessors", accessor)
    }

    fn add_floats(&mut self, floats: &[f32], element_type: &str, count: usize) -> usize {
        let bytes: Vec<_> = floats.iter().flat_map(|float| float.to_le_bytes()).collect();
        self.add_accessor(&bytes, F32, element_type, count)
    }

    fn add_vectors(&mut self, vectors: &[Vec3]) -> usize {
        let floats: Vec<_> = vectors.iter().flat_map(Vec3::to_array).collect();
        self.add_floats(&floats, "VEC3", vectors.len())
    }

    /// Adds `fields` to the object at the JSON pointer `pointer`.
    fn set_fields(&mut self, pointer: &str, fields: Value) -> &mut Self {
        let object = self.document.pointer_mut(pointer).unwrap().as_object_mut().unwrap();
        object.extend(fields.as_object().unwrap().clone());
        self
    }

    /// Gives the square `material`, texture 0, and UVs in set 1.
    fn add_material(&mut self, material: Value) -> &mut Self {
        let uvs = self.add_floats(&[0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 0.0], "VEC2", 4);
        let view = self.add_view(&encode_test_png());
        let attributes = json!({"POSITION": 0, "TEXCOORD_1": uvs});
        self.set_fields(PRIMITIVE, json!({"material": 0, "attributes": attributes}));
        self.set_fields("", json!({"materials": [material], "textures": [{"source": 0}], "images": [{"bufferView": view}]}))
    }

    fn format_json(&self) -> String {
        let uri =
            format!("data:application/gltf-buffer;base64,{}", BASE64_STANDARD.encode(&self.buffer));
        let mut document = self.document.clone();
        document["buffers"] = json!([{"byteLength": self.buffer.len(), "uri": uri}]);
        document.to_string()
    }

    fn load_level(&self) -> LoadedMap {
        TestDirectory::new().load("a.gltf", self.format_json())
    }

    fn load_height(&self) -> Height {
        get_tile(&self.load_level(), "3,3").height
    }

    #[track_caller]
    fn assert_error(&self, expected: &str) {
        let message = TestDirectory::new().get_load_error("a.gltf", self.format_json());
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn default_scene_or_the_first_with_nodes_is_read() {
    let nodes = json!([{"mesh": 0}, {"mesh": 0.0, "translation": [0, 1, 0]}]);
    for (fields, expected_warning) in [
        (json!({"scenes": [{}, {"nodes": [1]}]}), None),
        (
            json!({"scene": 1, "scenes": [{"name": "Draft", "nodes": [0]}, {"nodes": [1]}]}),
            Some("Draft"),
        ),
        (json!({"scene": 0, "scenes": [{}, {"nodes": [1]}]}), Some("default scene is empty")),
        (json!({"scenes": [], "nodes": [nodes[1]]}), Some("no scene has nodes")),
    ] {
        let level = GltfBuilder::new()
            .set_fields("", json!({"nodes": nodes}))
            .set_fields("", fields)
            .load_level();
        assert_eq!(get_tile(&level, "3,3").height, Height(100));
        assert_eq!(level.warnings.len(), expected_warning.iter().count());
        assert!(expected_warning.is_none_or(|text| has_warning(&level, text)));
    }
}

#[test]
fn morph_targets_use_the_node_weights_or_else_the_mesh_weights() {
    let mut gltf = GltfBuilder::new();
    let offsets = gltf.add_vectors(&[Vec3::Y * 2.0; 4]);
    gltf.set_fields(PRIMITIVE, json!({"targets": [{"POSITION": 0}, {"POSITION": offsets}]}));
    assert_eq!(gltf.load_height(), Height(0));
    assert_eq!(
        gltf.set_fields("/meshes/0", json!({"weights": [0, 0.5]})).load_height(),
        Height(100)
    );
    assert_eq!(gltf.set_fields("/nodes/0", json!({"weights": [0, 1]})).load_height(), Height(200));
}

#[test]
fn sparse_accessor_without_a_view_starts_from_zeros() {
    let mut gltf = GltfBuilder::new();
    let indices = gltf.add_view(&[1, 2, 3]);
    let sparse = json!({"count": 3, "indices": {"bufferView": indices, "componentType": U8}, "values": {"bufferView": 0, "byteOffset": 12}});
    gltf.set_fields("/accessors/0", json!({"bufferView": null, "sparse": sparse}));
    let expected = GltfBuilder::new().load_level();
    assert_eq!(get_parts(&gltf.load_level())[0].positions, get_parts(&expected)[0].positions);
}

#[test]
fn quantized_strided_positions_form_a_strip_that_faces_up() {
    let mut gltf = GltfBuilder::new();
    let max = i16::MAX;
    let components = [0, -max, 0, 7, 0, -max, max, 7, max, -max, 0, 7, max, -max, max, 7];
    let positions =
        gltf.add_accessor(components.map(i16::to_le_bytes).as_flattened(), I16, "VEC3", 4);
    gltf.set_fields("/accessors/1", json!({"normalized": true}))
        .set_fields("/bufferViews/1", json!({"byteStride": 8}))
        .set_fields("/nodes/0", json!({"scale": [-30, 0.5, 30]}))
        .set_fields("", json!({"extensionsRequired": ["KHR_mesh_quantization"]}))
        .set_fields(PRIMITIVE, json!({"mode": 5, "attributes": {"POSITION": positions}}));
    let level = gltf.load_level();
    assert_eq!(get_tile(&level, "3,3").height, Height(-50));
    let normals: Vec<_> = get_parts(&level)[0]
        .to_mesh()
        .vertices
        .iter()
        .map(|vertex| vertex.normal.round())
        .collect();
    assert_eq!(normals, [Vec3::Y; 6]);
}

#[test]
fn instances_are_scaled_rotated_and_translated_inside_their_node() {
    let mut gltf = GltfBuilder::new();
    let translations = gltf.add_vectors(&[Vec3::ZERO, Vec3::new(30.0, 2.0, 30.0)]);
    let scales = gltf.add_vectors(&[Vec3::ONE, Vec3::splat(0.5)]);
    let rotations = gltf.add_accessor(&[0, 0, 0, 127, 0, 127, 0, 0], I8, "VEC4", 2);
    let attributes = json!({"TRANSLATION": translations, "ROTATION": rotations, "SCALE": scales});
    gltf.set_fields("/accessors/3", json!({"normalized": true})).set_fields(
        "/nodes/0",
        json!({"scale": [1, 2, 1], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": attributes}}}),
    );
    let level = gltf.load_level();
    let [ground, deck] = [0, 1].map(|index| &get_parts(&level)[index].positions);
    assert_eq!((deck[2] - ground[0]).round(), Vec3::new(15.0, 4.0, 15.0));
}

#[test]
fn skinned_mesh_follows_its_joints_and_not_its_node() {
    let mut gltf = GltfBuilder::new();
    let joints = gltf.add_accessor(&[0, 1, 0, 0].repeat(4), U8, "VEC4", 4);
    let weights = gltf.add_floats(&[0.5, 0.5, 0.0, 0.0].repeat(4), "VEC4", 4);
    let inverse_binds =
        gltf.add_floats(&Mat4::from_translation(Vec3::NEG_Y).to_cols_array().repeat(2), "MAT4", 2);
    gltf.set_fields(
        PRIMITIVE,
        json!({"attributes": {"POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights}}),
    );
    gltf.set_fields(
        "",
        json!({
            "skins": [{"joints": [1, 2], "inverseBindMatrices": inverse_binds}],
            "nodes": [
                {"mesh": 0, "skin": 0, "translation": [0, 7, 0]},
                {"translation": [0, 2, 0], "children": [2]},
                {"translation": [0, 2, 0]},
            ],
        }),
    );
    assert_eq!(gltf.load_height(), Height(200));
}

#[test]
fn hidden_node_hides_its_descendants_but_not_its_starts() {
    let level = GltfBuilder::new()
        .set_fields(
            "",
            json!({"nodes": [
                {"mesh": 0, "children": [1]},
                {"extensions": {"KHR_node_visibility": {"visible": false}}, "children": [2, 3]},
                {"mesh": 0, "translation": [0, 3, 0]},
                {"name": "start3", "translation": [0.4, 0, 0.4]},
            ]}),
        )
        .load_level();
    assert_eq!(get_parts(&level).len(), 1);
    assert!(format_starts(&level).contains(&"3 at 0,0".to_owned()));
}

#[test]
fn one_mesh_can_be_every_tile_even_mirrored() {
    let mut gltf = GltfBuilder::new();
    let positions = gltf.add_vectors(&build_hexagon(Hex::default(), 0.0));
    let mut nodes = vec![
        json!({"name": "Data", "translation": [0, -10, 0], "children": (1..=12).collect::<Vec<_>>()}),
    ];
    nodes.extend(MapSize::new(4, 3).unwrap().hexes().map(|hex| {
        let translation = [hex.center().x, hex.row as f32 * 0.5, hex.center().y];
        json!({"mesh": 0, "translation": translation, "scale": [1 - hex.col % 2 * 2, 1, 1]})
    }));
    gltf.set_fields(PRIMITIVE, json!({"attributes": {"POSITION": positions}}));
    let level = gltf.set_fields("", json!({"nodes": nodes})).load_level();
    assert_eq!(level.scenario.map.tile_ids().len(), 12);
    assert_eq!(get_tile(&level, "3,2").height, Height(100));
}

#[test]
fn texture_keeps_its_transform_sampler_and_alpha_mask() {
    let transform = json!({"offset": [1, 0], "scale": [2, 3], "rotation": std::f32::consts::FRAC_PI_2, "texCoord": 1});
    let texture = json!({"index": 0, "extensions": {"KHR_texture_transform": transform}});
    let level = GltfBuilder::new()
        .add_material(
            json!({"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorTexture": texture}}),
        )
        .set_fields("/textures/0", json!({"sampler": 0}))
        .set_fields("", json!({"samplers": [{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}]}))
        .load_level();
    let part = &get_parts(&level)[0];
    assert_eq!(part.uvs[2].round(), vec2(4.0, -2.0));
    let texture = part.texture.as_ref().unwrap();
    let expected = Sampler {
        wrap_u: WrapMode::ClampToEdge,
        wrap_v: WrapMode::MirroredRepeat,
        mag_filter: FilterMode::Nearest,
        min_filter: FilterMode::Linear,
    };
    assert_eq!(texture.sampler, expected);
    assert_eq!(texture.decode().unwrap().into_raw(), [9, 9, 9, 0, 9, 9, 9, 255]);
}

#[test]
fn specular_glossiness_material_has_its_diffuse_color_and_texture() {
    let diffuse =
        json!({"diffuseFactor": [1, 0, 0, 1], "diffuseTexture": {"index": 0, "texCoord": 1}});
    let material = json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": diffuse}});
    let level = GltfBuilder::new().add_material(material).load_level();
    assert_eq!(get_parts(&level)[0].color, Rgba::from_hex(0xff0000));
    assert!(get_parts(&level)[0].texture.is_some());
}

#[test]
fn webp_texture_is_dropped_with_a_warning() {
    let level = GltfBuilder::new()
        .add_material(
            json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1}}}),
        )
        .set_fields(
            "",
            json!({
                "extensionsRequired": ["EXT_texture_webp", "KHR_materials_unlit"],
                "textures": [{"extensions": {"EXT_texture_webp": {"source": 0}}}],
                "images": [{"name": "lawn", "uri": "data:image/webp,RIFF%00%00%00%00WEBP"}],
            }),
        )
        .load_level();
    assert!(get_parts(&level)[0].texture.is_none());
    assert!(has_warning(&level, "`lawn`: the texture is not a PNG or JPEG"));
}

#[test]
fn buffer_uri_is_percent_decoded() {
    let mut gltf = GltfBuilder::new();
    let directory = TestDirectory::new();
    directory.write("a b.bin", &gltf.buffer);
    gltf.set_fields("", json!({"buffers": [{"uri": "a%20b.bin", "byteLength": 48}]}));
    let level = directory.load("a.gltf", gltf.document.to_string());
    assert_eq!(get_parts(&level)[0].triangles.len(), 2);
}

#[test]
fn invalid_or_unsupported_document_is_rejected_with_the_cause() {
    for name in ["EXT_future", "KHR_draco_mesh_compression", "EXT_meshopt_compression"] {
        GltfBuilder::new().set_fields("", json!({"extensionsRequired": [name]})).assert_error(name);
    }
    for (pointer, fields, expected) in [
        ("/nodes/0", json!({"children": [0]}), "nodes[0] is in or below a cycle"),
        ("/nodes/0", json!({"mesh": 9}), "meshes[9] is referenced but does not exist"),
        ("/accessors/0", json!({"count": 60}), "accessors[0] with count 60 exceeds"),
        ("/accessors/0", json!({"byteOffset": 1e30}), "accessors[0] with count 4 exceeds"),
        ("/accessors/0", json!({"count": 9e8, "bufferView": null}), "limit of 5000000 triangles"),
        ("/bufferViews/0", json!({"byteLength": 49}), "bufferViews[0] exceeds its buffer"),
        ("", json!({"asset": {"version": "1.0"}, "nodes": {}}), "glTF version `1.0`"),
    ] {
        GltfBuilder::new().set_fields(pointer, fields).assert_error(expected);
    }
}

#[test]
fn truncated_glb_is_rejected() {
    let bytes = std::fs::read(get_example_path("blender/keep.glb")).unwrap();
    for length in [6, 14, 40, bytes.len() - 1] {
        assert!(
            TestDirectory::new().get_load_error("a.glb", &bytes[..length]).contains("truncated"),
            "{length}"
        );
    }
}
