//! Chooses the scene, and computes the world transforms of nodes and their instances.

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};

use super::{
    accessor::AccessorReader,
    container::GltfFile,
    schema::{GltfNode, Integer},
};
use crate::{file_io::FileError, import::model::diagnostics::ModelDiagnostics};

const INSTANCE_ATTRIBUTES: [(&str, &str); 3] =
    [("TRANSLATION", "VEC3"), ("ROTATION", "VEC4"), ("SCALE", "VEC3")];

/// `parents` and `world_transforms` have an entry for every node, as a joint can be in any scene.
pub(super) struct Hierarchy {
    pub parents: Vec<Option<usize>>,
    pub world_transforms: Vec<Affine3A>,
    /// The nodes of the chosen scene. A parent precedes its children.
    pub scene_nodes: Vec<usize>,
}

impl Hierarchy {
    pub fn new(file: &GltfFile, diagnostics: &mut ModelDiagnostics) -> Result<Self, FileError> {
        let nodes = &file.document.nodes;
        let mut parents = vec![None; nodes.len()];
        for (index, node) in nodes.iter().enumerate() {
            for &child in &node.children {
                if file.get_item(&parents, "nodes", child)?.is_some() {
                    return Err(file
                        .context
                        .create_error(format!("nodes[{child}] has two parents")));
                }
                parents[child.0] = Some(index);
            }
        }
        let mut order: Vec<_> = (0..nodes.len()).filter(|&node| parents[node].is_none()).collect();
        let mut world_transforms = vec![None; nodes.len()];
        let mut visited_count = 0;
        while let Some(&index) = order.get(visited_count) {
            let parent = parents[index].and_then(|parent| world_transforms[parent]);
            let local = compute_local_transform(&nodes[index]);
            world_transforms[index] = Some(parent.unwrap_or(Affine3A::IDENTITY) * local);
            order.extend(nodes[index].children.iter().map(|child| child.0));
            visited_count += 1;
        }
        if let Some(index) = world_transforms.iter().position(Option::is_none) {
            return Err(file
                .context
                .create_error(format!("nodes[{index}] is in or below a cycle of nodes")));
        }
        if let Some(roots) = choose_scene(file, diagnostics)? {
            let mut is_in_scene = vec![false; nodes.len()];
            for &root in roots {
                file.get_item(nodes, "nodes", root)?;
                is_in_scene[root.0] = true;
            }
            order.retain(|&index| {
                is_in_scene[index] |= parents[index].is_some_and(|parent| is_in_scene[parent]);
                is_in_scene[index]
            });
        }
        let world_transforms = world_transforms.into_iter().flatten().collect();
        Ok(Self { parents, world_transforms, scene_nodes: order })
    }
}

/// The root nodes of the default scene, or else of the first that has any. `None` if none has.
fn choose_scene<'a>(
    file: &'a GltfFile,
    diagnostics: &mut ModelDiagnostics,
) -> Result<Option<&'a [Integer]>, FileError> {
    let scenes = &file.document.scenes;
    let default = file.document.scene;
    let mut non_empty = (0..scenes.len()).filter(|&index| !scenes[index].nodes.is_empty());
    let chosen = match default {
        Some(index) if !file.get_item(scenes, "scenes", index)?.nodes.is_empty() => Some(index.0),
        _ => non_empty.clone().next(),
    };
    let Some(chosen) = chosen else {
        diagnostics.warnings.push("no scene has nodes, so everything in the file is read");
        return Ok(None);
    };
    if default.is_some_and(|index| index.0 != chosen) {
        diagnostics
            .warnings
            .push(format!("the default scene is empty, so scenes[{chosen}] is read"));
    }
    let ignored: Vec<_> = (non_empty.by_ref().filter(|&index| index != chosen))
        .map(|index| scenes[index].name.clone().unwrap_or_else(|| format!("scenes[{index}]")))
        .collect();
    diagnostics.warnings.push_names(
        "only one scene is read, so these are ignored",
        ignored.iter().map(String::as_str),
    );
    Ok(Some(&scenes[chosen].nodes))
}

fn compute_local_transform(node: &GltfNode) -> Affine3A {
    match &node.matrix {
        Some(matrix) => Affine3A::from_mat4(Mat4::from_cols_array(matrix)),
        None => compose_transform(node.translation, node.rotation, node.scale),
    }
}

fn compose_transform(
    translation: Option<[f32; 3]>,
    rotation: Option<[f32; 4]>,
    scale: Option<[f32; 3]>,
) -> Affine3A {
    // Rounded and quantized quaternions do not have unit length.
    let rotation = rotation.and_then(|rotation| Vec4::from(rotation).try_normalize());
    Affine3A::from_scale_rotation_translation(
        scale.map_or(Vec3::ONE, Vec3::from),
        rotation.map_or(Quat::IDENTITY, Quat::from_vec4),
        translation.map_or(Vec3::ZERO, Vec3::from),
    )
}

/// The `EXT_mesh_gpu_instancing` attributes of a node.
pub(super) struct Instances<'a> {
    pub count: usize,
    /// In the order of [`INSTANCE_ATTRIBUTES`].
    readers: [Option<AccessorReader<'a>>; 3],
}

impl<'a> Instances<'a> {
    /// `None` if the node at `node_index` is not instanced.
    pub fn from_node(file: &'a GltfFile, node_index: usize) -> Result<Option<Self>, FileError> {
        let Some(instancing) = &file.document.nodes[node_index].extensions.instancing else {
            return Ok(None);
        };
        let mut readers = [None, None, None];
        for (reader, (semantic, element_type)) in readers.iter_mut().zip(INSTANCE_ATTRIBUTES) {
            if let Some(&index) = instancing.attributes.get(semantic) {
                *reader = Some(AccessorReader::new(file, index, &[element_type])?);
            }
        }
        let mut counts = readers.iter().flatten().map(|reader| reader.count);
        let Some(count) = counts.next() else { return Ok(None) };
        if counts.any(|other| other != count) {
            let cause = format!("the instance attributes of nodes[{node_index}] differ in count");
            return Err(file.context.create_error(cause));
        }
        Ok(Some(Self { count, readers }))
    }

    /// Relative to the node.
    pub fn compute_transform(&self, index: usize) -> Affine3A {
        let [translation, rotation, scale] = self.readers.each_ref().map(Option::as_ref);
        compose_transform(
            translation.map(|reader| reader.read_element(index)),
            rotation.map(|reader| reader.read_element(index)),
            scale.map(|reader| reader.read_element(index)),
        )
    }
}
