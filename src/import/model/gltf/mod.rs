//! Reads glTF 2.0 and GLB.

mod accessor;
mod container;
mod extensions;
mod hierarchy;
mod materials;
mod primitive;
mod schema;

use std::sync::Arc;

use glam::Affine3A;

use super::{
    objects::{
        MAX_COORDINATE, Model, ModelNode, ModelObject, NodeId, ObjectRole, check_triangle_limit,
        is_in_range, truncate_name,
    },
    resolve::FileResolver,
};
use crate::{
    file_io::{FileError, quote_excerpt},
    import::ImportContext,
    render_data::ScenePart,
};
use container::{GltfFile, parse_document};
use hierarchy::{Hierarchy, Instances};
use materials::MaterialLoader;
use primitive::{PrimitiveReader, compute_joint_matrices, count_triangles};
use schema::Integer;

pub(super) fn read_model(context: &ImportContext) -> Result<Model, FileError> {
    let bytes = context.read_bytes(context.path)?;
    let (mut document, binary_chunk) = parse_document(context, &bytes)?;
    let mut model = Model::default();
    let diagnostics = &mut model.diagnostics;
    extensions::check_extensions(context, &document, diagnostics)?;
    if !document.animations.is_empty() {
        diagnostics.notes.push("animations are not played: nodes keep their static transforms");
    }
    if document.nodes.is_empty() {
        let create_node =
            |index| schema::GltfNode { mesh: Some(Integer(index)), ..Default::default() };
        document.nodes = (0..document.meshes.len()).map(create_node).collect();
    }
    let mut resolver = FileResolver::new(context);
    let file = GltfFile::load_buffers(context, document, binary_chunk, &mut resolver, diagnostics)?;
    let hierarchy = Hierarchy::new(&file, diagnostics)?;
    check_size(&file, &hierarchy)?;

    let mut reader = SceneReader {
        file: &file,
        hierarchy: &hierarchy,
        materials: MaterialLoader::new(&file, resolver),
        node_ids: vec![None; file.document.nodes.len()],
        without_triangles: Vec::new(),
        model,
    };
    for &node_index in &hierarchy.scene_nodes {
        reader.add_node(node_index)?;
    }
    reader.model.diagnostics.warnings.push_names(
        "points, lines and primitives without triangles are ignored in",
        reader.without_triangles.iter().map(|name| &**name),
    );
    Ok(reader.model)
}

/// One mesh can be used by many nodes and instances, so the limit is checked before any copy.
fn check_size(file: &GltfFile, hierarchy: &Hierarchy) -> Result<(), FileError> {
    let mut total = 0usize;
    for &node_index in &hierarchy.scene_nodes {
        let Some(mesh) = file.document.nodes[node_index].mesh else { continue };
        let instance_count = Instances::from_node(file, node_index)?.map_or(1, |all| all.count);
        for primitive in &file.get_item(&file.document.meshes, "meshes", mesh)?.primitives {
            // An empty primitive or instance list counts as one, which bounds their number too.
            let triangle_count = count_triangles(file, primitive)?.max(1);
            total = total.saturating_add(triangle_count.saturating_mul(instance_count.max(1)));
            check_triangle_limit(file.context, total)?;
        }
    }
    Ok(())
}

struct SceneReader<'a> {
    file: &'a GltfFile<'a>,
    hierarchy: &'a Hierarchy,
    materials: MaterialLoader<'a>,
    /// By glTF node index.
    node_ids: Vec<Option<NodeId>>,
    /// The names of the nodes that have a primitive without triangles.
    without_triangles: Vec<Arc<str>>,
    model: Model,
}

impl SceneReader<'_> {
    fn add_node(&mut self, index: usize) -> Result<(), FileError> {
        let file = self.file;
        let node = &file.document.nodes[index];
        let get_mesh = |mesh| file.get_item(&file.document.meshes, "meshes", mesh);
        let mesh = node.mesh.map(get_mesh).transpose()?;
        let name = node.name.as_deref().filter(|name| !name.is_empty());
        let name = truncate_name(name.or_else(|| mesh?.name.as_deref()).unwrap_or_default());
        let parent = self.hierarchy.parents[index].and_then(|parent| self.node_ids[parent]);
        let visibility = node.extensions.visibility.as_ref();
        let is_hidden = visibility.is_some_and(|visibility| visibility.visible == Some(false))
            || parent.is_some_and(|parent| self.model.nodes[parent.0].is_hidden);
        let create_node = |parent, transform: Affine3A| ModelNode {
            name: name.clone(),
            is_name_list: false,
            parent,
            origin: Some(transform.translation.into()).filter(|&origin| is_in_range(origin)),
            is_hidden,
        };
        let world = self.hierarchy.world_transforms[index];
        let id = self.model.add_node(file.context, create_node(parent, world))?;
        self.node_ids[index] = Some(id);
        let Some(mesh) = mesh.filter(|mesh| !mesh.primitives.is_empty()) else { return Ok(()) };

        let mut copies = Vec::new();
        match Instances::from_node(file, index)? {
            None => copies.push((id, world)),
            Some(instances) => {
                for instance in 0..instances.count {
                    let transform = world * instances.compute_transform(instance);
                    let child =
                        self.model.add_node(file.context, create_node(Some(id), transform))?;
                    copies.push((child, transform));
                }
            }
        }
        self.add_mesh(index, mesh, &copies)
    }

    /// Adds `mesh` once for each node and world transform in `copies`.
    fn add_mesh(
        &mut self,
        node_index: usize,
        mesh: &schema::GltfMesh,
        copies: &[(NodeId, Affine3A)],
    ) -> Result<(), FileError> {
        let file = self.file;
        let node = &file.document.nodes[node_index];
        let Some(&(first_id, _)) = copies.first() else { return Ok(()) };
        let name = self.model.nodes[first_id.0].name.clone();
        let weights = node.weights.as_deref().unwrap_or(&mesh.weights);
        let joint_matrices = (node.skin)
            .map(|skin| compute_joint_matrices(file, skin, &self.hierarchy.world_transforms))
            .transpose()?;
        for primitive in &mesh.primitives {
            let Some(reader) = PrimitiveReader::new(file, primitive, weights)? else {
                self.without_triangles.push(name.clone());
                continue;
            };
            let diagnostics = &mut self.model.diagnostics;
            let appearance = self.materials.load_appearance(primitive.material, diagnostics)?;
            let mut part = reader.read_part(appearance.uv_set, diagnostics)?;
            appearance.apply_to_part(&mut part);
            let is_skinned = match &joint_matrices {
                Some(matrices) => reader.apply_skin(&mut part, matrices)?,
                None => false,
            };
            for (mut part, &(id, transform)) in std::iter::repeat_n(part, copies.len()).zip(copies)
            {
                // The joints alone position a skinned mesh.
                part.apply_transform(if is_skinned { Affine3A::IDENTITY } else { transform });
                self.check_coordinates(&part, node_index, &name)?;
                let object = ModelObject {
                    node: id,
                    role: ObjectRole::default(),
                    material: appearance.name.clone(),
                    color_source: appearance.color_source,
                    part,
                };
                self.model.add_object(file.context, object)?;
            }
        }
        Ok(())
    }

    fn check_coordinates(
        &self,
        part: &ScenePart,
        node_index: usize,
        name: &str,
    ) -> Result<(), FileError> {
        if part.positions.iter().all(|&position| is_in_range(position)) {
            return Ok(());
        }
        Err(self.file.context.create_error(format!(
            "nodes[{node_index}] {} has a coordinate that is NaN or beyond {MAX_COORDINATE}",
            quote_excerpt(name)
        )))
    }
}
