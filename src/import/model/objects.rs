//! The format-independent model that both readers produce, and its limits.

use std::{f32::consts::FRAC_PI_2, sync::Arc};

use glam::{Affine3A, Vec3};

use super::{diagnostics::ModelDiagnostics, triangles::Triangle};
use crate::{
    file_io::FileError,
    import::{ImportContext, UpAxis},
    render_data::ScenePart,
    simulation::{content::Rgba, map::Side},
};

pub(super) const MAX_TRIANGLE_COUNT: usize = 5_000_000;
/// Beyond this, `f32` cannot distinguish neighboring tiles.
pub(super) const MAX_COORDINATE: f32 = 1e7;
const MAX_NAME_LENGTH: usize = 128;
/// Approximate memory overheads, charged to the import's byte budget.
const OBJECT_COST_BYTES: u64 = 768;
const NODE_COST_BYTES: u64 = 256;
const DEFAULT_COLOR: Rgba = Rgba::from_hex(0xb8b0a0);
const DEFAULT_WATER_COLOR: Rgba = Rgba::from_hex(0x2fb6cf);
const DEFAULT_WATER_OPACITY: f32 = 0.7;

#[derive(Default)]
pub(super) struct Model {
    /// A parent precedes its children.
    pub nodes: Vec<ModelNode>,
    pub objects: Vec<ModelObject>,
    /// The bottom center of each start marker.
    pub starts: Vec<(Side, Vec3)>,
    pub diagnostics: ModelDiagnostics,
}

/// An index into [`Model::nodes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NodeId(pub usize);

/// A glTF node, or an OBJ object or group.
#[derive(Default)]
pub(super) struct ModelNode {
    pub name: Arc<str>,
    /// Whether `name` can be several names separated by spaces, as in an OBJ `g` statement.
    pub is_name_list: bool,
    pub parent: Option<NodeId>,
    /// The position to use if the node has no triangles.
    pub origin: Option<Vec3>,
    pub is_hidden: bool,
}

/// The triangles of one node that have one material.
pub(super) struct ModelObject {
    pub node: NodeId,
    pub role: ObjectRole,
    pub material: Arc<str>,
    pub color_source: ColorSource,
    pub part: ScenePart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ColorSource {
    File,
    Default,
    /// The object names a material that no library defines.
    UndefinedMaterial,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum ObjectRole {
    #[default]
    Visible,
    Water,
    Data,
    Start(Side),
}

impl ObjectRole {
    pub fn is_drawn(self) -> bool {
        matches!(self, Self::Visible | Self::Water)
    }
}

pub(super) fn check_triangle_limit(
    context: &ImportContext,
    triangle_count: usize,
) -> Result<(), FileError> {
    if triangle_count > MAX_TRIANGLE_COUNT {
        let cause = format!("the model has more than the limit of {MAX_TRIANGLE_COUNT} triangles");
        return Err(context.create_error(cause));
    }
    Ok(())
}

/// False for NaN.
pub(super) fn is_in_range(position: Vec3) -> bool {
    position.abs().cmple(Vec3::splat(MAX_COORDINATE)).all()
}

/// Bounds the cost of matching and printing `name`.
pub(super) fn truncate_name(name: &str) -> Arc<str> {
    name[..name.floor_char_boundary(MAX_NAME_LENGTH)].trim().into()
}

impl Model {
    pub fn add_node(
        &mut self,
        context: &ImportContext,
        node: ModelNode,
    ) -> Result<NodeId, FileError> {
        context.consume_byte_budget(NODE_COST_BYTES)?;
        self.nodes.push(node);
        Ok(NodeId(self.nodes.len() - 1))
    }

    pub fn add_object(
        &mut self,
        context: &ImportContext,
        object: ModelObject,
    ) -> Result<(), FileError> {
        context.consume_byte_budget(OBJECT_COST_BYTES)?;
        self.objects.push(object);
        Ok(())
    }

    /// The name of the node of the object at `object_index`.
    pub fn get_object_name(&self, object_index: u32) -> &Arc<str> {
        &self.nodes[self.objects[object_index as usize].node.0].name
    }

    /// The triangles of every object whose role passes `filter`.
    pub fn iter_triangles(
        &self,
        filter: impl Fn(ObjectRole) -> bool + Clone,
    ) -> impl Iterator<Item = Triangle> + Clone {
        let objects =
            self.objects.iter().enumerate().filter(move |(_, object)| filter(object.role));
        objects.flat_map(|(index, ModelObject { part, .. })| {
            part.triangles.iter().map(move |&triangle| Triangle {
                corners: part.get_triangle_positions(triangle),
                object: index as u32,
            })
        })
    }

    pub fn apply_transform(&mut self, transform: Affine3A) {
        for object in &mut self.objects {
            object.part.apply_transform(transform);
        }
        let origins = self.nodes.iter_mut().filter_map(|node| node.origin.as_mut());
        for position in origins.chain(self.starts.iter_mut().map(|(_, position)| position)) {
            *position = transform.transform_point3(*position);
        }
    }

    /// Rotates a z-up model. If `up` is `None`, that is one whose normals mostly lie along z.
    pub fn convert_to_y_up(&mut self, up: Option<UpAxis>) {
        let is_shown = |triangle: &Triangle| {
            !self.nodes[self.objects[triangle.object as usize].node.0].is_hidden
        };
        let triangles = self.iter_triangles(|_| true).filter(is_shown);
        let area: Vec3 = triangles.map(|triangle| triangle.compute_normal().abs()).sum();
        let seems_z_up = area.z > 3.0 * area.y.max(area.x);
        if up.is_none() && seems_z_up {
            self.diagnostics.warnings.push("the model seems to have z up, and was rotated");
        }
        if up.map_or(seems_z_up, |up| up == UpAxis::Z) {
            self.apply_transform(Affine3A::from_rotation_x(-FRAC_PI_2));
        }
    }

    /// Warns of drawn objects whose material is undefined, or has a texture but no UVs for it.
    pub fn validate_materials(&mut self) {
        let drawn = self.objects.iter_mut().filter(|object| object.is_drawn());
        let mut without_uvs = Vec::new();
        for ModelObject { part, material, .. } in drawn {
            if part.uvs.is_empty() && part.texture.take().is_some() {
                without_uvs.push(&**material);
            }
        }
        self.diagnostics.warnings.push_names(
            "faces have no UV coordinates, and are drawn without the texture of these materials",
            without_uvs,
        );
        let undefined = self.objects.iter().filter(|object| {
            object.color_source == ColorSource::UndefinedMaterial && object.is_drawn()
        });
        self.diagnostics.warnings.push_names(
            "these materials are in no MTL file, and are drawn in a default color",
            undefined.map(|object| &*object.material),
        );
    }
}

impl ModelObject {
    pub fn is_drawn(&self) -> bool {
        self.role.is_drawn() && !self.part.triangles.is_empty()
    }

    pub fn into_drawn_part(self) -> ScenePart {
        let Self { role, color_source, mut part, .. } = self;
        if color_source != ColorSource::File && part.vertex_colors.is_empty() {
            let color = if role == ObjectRole::Water { DEFAULT_WATER_COLOR } else { DEFAULT_COLOR };
            part.color.0[..3].copy_from_slice(&color.0[..3]);
        }
        if role == ObjectRole::Water && !part.is_transparent {
            part.color = part.color.with_opacity(DEFAULT_WATER_OPACITY);
            part.is_transparent = true;
        }
        part
    }
}
