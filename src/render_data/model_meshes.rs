//! Converts the primitives of model definitions to flat-shaded polygons.

use std::{
    f32::consts::{PI, TAU},
    sync::Arc,
};

use glam::{Affine3A, EulerRot, Quat, Vec3, vec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{MeshData, SurfaceKind, mesh::compute_triangle_normal};
use crate::simulation::content::{
    Content, ModelPrimitive, PrimitiveColor, PrimitiveShape, Rgba, UnitType,
};

type FacePolygon = SmallVec<Vec3, 4>;

/// A face whose normal has a lower `y` is back-facing at every camera pitch.
const MIN_VISIBLE_NORMAL_Y: f32 = -0.8;

const MIN_SIMPLIFIED_MODEL_SIZE: f32 = 0.6;

#[derive(Clone, Debug)]
struct ModelFace {
    corners: FacePolygon,
    color_source: PrimitiveColor,
    is_visible_upright: bool,
}

impl ModelFace {
    fn add_to_mesh(&self, mesh: &mut MeshData, pose: Affine3A, team_color: Rgba) {
        let corners: FacePolygon =
            self.corners.iter().map(|&vertex| pose.transform_point3(vertex)).collect();
        let color =
            if let PrimitiveColor::Fixed(color) = self.color_source { color } else { team_color };
        mesh.add_polygon(&corners, color, SurfaceKind::Plain);
    }
}

/// The faces of all models, which can be instanced into a mesh.
#[derive(Clone, Debug)]
pub struct ModelMeshes {
    /// The full and the simplified faces of each model, by lowercase key.
    model_faces: Arc<FxHashMap<String, [Vec<ModelFace>; 2]>>,
    pub(super) is_simplified: bool,
}

impl ModelMeshes {
    pub fn new(content: &Content) -> Self {
        let models = content.models.iter().map(|(_, model)| {
            (
                model.key.to_ascii_lowercase(),
                [
                    build_visible_faces(&model.parts),
                    build_visible_faces(&simplify_parts(&model.parts)),
                ],
            )
        });
        Self { model_faces: Arc::new(models.collect()), is_simplified: false }
    }

    /// Returns a copy that uses the simplified faces.
    pub(super) fn to_simplified(&self) -> Self {
        Self { is_simplified: true, ..self.clone() }
    }

    /// Adds the model `name` without its downward faces. `pose` must keep the model upright.
    pub fn add_upright_model(&self, mesh: &mut MeshData, name: &str, pose: Affine3A) {
        let faces = self.model_faces(name).filter(|face| face.is_visible_upright);
        for face in faces {
            face.add_to_mesh(mesh, pose, Rgba::WHITE);
        }
    }

    /// Returns the radius of the model `name` below `y = 1`, and its height.
    pub(super) fn measure_model(&self, name: &str) -> (f32, f32) {
        let corners = self.model_faces(name).flat_map(|face| &face.corners);
        corners.fold((0.0, 0.0), |(radius, height), vertex| {
            (
                if vertex.y < 1.0 { vertex.with_y(0.0).length().max(radius) } else { radius },
                vertex.y.max(height),
            )
        })
    }

    fn model_faces(&self, name: &str) -> impl Iterator<Item = &ModelFace> {
        let detail_levels = self.model_faces.get(&name.trim().to_ascii_lowercase());
        detail_levels
            .into_iter()
            .flat_map(|detail_levels| &detail_levels[usize::from(self.is_simplified)])
    }

    pub fn build_mesh(&self, name: &str, team_color: Rgba) -> MeshData {
        let mut mesh = MeshData::default();
        for face in self.model_faces(name) {
            face.add_to_mesh(&mut mesh, Affine3A::IDENTITY, team_color);
        }
        mesh
    }

    pub fn build_unit_mesh(&self, unit_type: &UnitType, team_color: Rgba) -> MeshData {
        let mut mesh = MeshData::default();
        for name in &unit_type.models {
            mesh.append(self.build_mesh(name, team_color));
        }
        for vertex in &mut mesh.vertices {
            vertex.surface = SurfaceKind::UnitModel;
        }
        mesh
    }
}

/// Adds a box of `size` around the origin of `pose`.
pub fn add_cuboid(mesh: &mut MeshData, pose: Affine3A, size: Vec3, color: Rgba) {
    for polygon in build_primitive(PrimitiveShape::Box) {
        let transform = |&vertex: &Vec3| pose.transform_point3((vertex - Vec3::Y * 0.5) * size);
        mesh.add_polygon(
            &polygon.iter().map(transform).collect::<FacePolygon>(),
            color,
            SurfaceKind::Plain,
        );
    }
}

/// Adds a bar with a square cross-section of `width` between `from` and `to`.
pub(super) fn add_bar(mesh: &mut MeshData, from: Vec3, to: Vec3, width: f32, color: Rgba) {
    let rotation = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
    let pose = Affine3A::from_rotation_translation(rotation, from.midpoint(to));
    add_cuboid(mesh, pose, vec3(width, from.distance(to), width), color);
}

/// Keeps only the large parts, with at most four sides. Returns no parts for a small model.
fn simplify_parts(parts: &[ModelPrimitive]) -> Vec<ModelPrimitive> {
    let compute_volume = |part: &ModelPrimitive| Vec3::from(part.size).element_product().abs();
    let max_volume = parts.iter().map(compute_volume).fold(0.0, f32::max);
    let is_large =
        parts.iter().any(|part| part.size.iter().any(|&length| length > MIN_SIMPLIFIED_MODEL_SIZE));
    let simplify = |part: &ModelPrimitive| match part.shape {
        PrimitiveShape::Ball => ModelPrimitive {
            shape: PrimitiveShape::Taper(4, 0.35),
            position: [part.position[0], part.position[1] * 0.4, part.position[2]],
            ..part.clone()
        },
        PrimitiveShape::Taper(sides, top) => {
            ModelPrimitive { shape: PrimitiveShape::Taper(sides.min(4), top), ..part.clone() }
        }
        PrimitiveShape::Box | PrimitiveShape::Roof => part.clone(),
    };
    parts
        .iter()
        .filter(|&part| is_large && compute_volume(part) > max_volume * 0.24)
        .map(simplify)
        .collect()
}

/// Returns the faces of `parts`, except those that are entirely inside another part.
fn build_visible_faces(parts: &[ModelPrimitive]) -> Vec<ModelFace> {
    let solids: Vec<Vec<FacePolygon>> =
        parts.iter().map(|part| build_part_polygons(part).collect()).collect();
    let compute_normal =
        |polygon: &FacePolygon| compute_triangle_normal([polygon[0], polygon[1], polygon[2]]);
    let is_inside = |corner: &Vec3, solid: &[FacePolygon]| {
        solid.iter().all(|face| (corner - face[0]).dot(compute_normal(face)) < -1e-4)
    };
    let is_enclosed = |polygon: &FacePolygon| {
        solids
            .iter()
            .any(|solid| solid.len() > 3 && polygon.iter().all(|corner| is_inside(corner, solid)))
    };
    let colored_polygons = solids
        .iter()
        .zip(parts)
        .flat_map(|(solid, part)| solid.iter().map(|polygon| (polygon, part.color)));
    colored_polygons
        .filter(|(polygon, _)| !is_enclosed(polygon))
        .map(|(polygon, color_source)| ModelFace {
            corners: polygon.clone(),
            color_source,
            is_visible_upright: compute_normal(polygon).y > MIN_VISIBLE_NORMAL_Y,
        })
        .collect()
}

fn build_part_polygons(part: &ModelPrimitive) -> impl Iterator<Item = FacePolygon> {
    let [x, y, z] = part.rotation_degrees.map(f32::to_radians);
    let rotation = Quat::from_euler(EulerRot::YXZ, y, x, z);
    let pose =
        Affine3A::from_scale_rotation_translation(part.size.into(), rotation, part.position.into());
    let transform = move |polygon: FacePolygon| {
        polygon.iter().map(|&vertex| pose.transform_point3(vertex)).collect()
    };
    build_primitive(part.shape).into_iter().map(transform)
}

/// Returns the faces of `shape` at unit size, with its base centered on the origin.
fn build_primitive(shape: PrimitiveShape) -> Vec<FacePolygon> {
    let build_rectangle = |y: f32, z: f32| {
        vec![vec3(0.5, y, z), vec3(0.5, y, -z), vec3(-0.5, y, -z), vec3(-0.5, y, z)]
    };
    let build_ring = |sides: u8, width: f32, y: f32| {
        let compute_sin_cos = |side: u8| (TAU * f32::from(side) / f32::from(sides)).sin_cos();
        (0..sides)
            .map(compute_sin_cos)
            .map(|(sin, cos)| vec3(sin * width / 2.0, y, cos * width / 2.0))
            .collect()
    };
    loft_rings(&match shape {
        PrimitiveShape::Box => vec![build_rectangle(0.0, 0.5), build_rectangle(1.0, 0.5)],
        PrimitiveShape::Roof => vec![build_rectangle(0.0, 0.5), build_rectangle(1.0, 0.0)],
        PrimitiveShape::Taper(sides, top) => {
            vec![build_ring(sides, 1.0, 0.0), build_ring(sides, top, 1.0)]
        }
        PrimitiveShape::Ball => [0.16, 0.45, 0.74, 1.0]
            .map(|fraction: f32| (fraction * PI).sin_cos())
            .map(|(sin, cos)| build_ring(7, sin.max(0.0) * 1.1, 0.48 - cos / 2.0))
            .into(),
    })
}

/// Connects `rings` from bottom to top, and caps both ends. All must have the same length.
fn loft_rings(rings: &[Vec<Vec3>]) -> Vec<FacePolygon> {
    let walls = rings.windows(2).flat_map(|pair| {
        let lower = &pair[0];
        let upper = &pair[1];
        let count = pair[0].len();
        (0..count).map(move |index| {
            FacePolygon::from([
                lower[index],
                lower[(index + 1) % count],
                upper[(index + 1) % count],
                upper[index],
            ])
        })
    });
    let bottom = rings.first().map(|ring| ring.iter().rev().copied().collect());
    let top = rings.last().map(|ring| ring.iter().copied().collect());
    let mut polygons: Vec<FacePolygon> = walls.chain(bottom).chain(top).collect();
    for polygon in &mut polygons {
        polygon.dedup_by(|a, b| a.abs_diff_eq(*b, 1e-5));
    }
    polygons.retain(|polygon| {
        polygon.len() > 2
            && (polygon[1] - polygon[0]).cross(polygon[2] - polygon[0]).length() > 1e-6
    });
    polygons
}
