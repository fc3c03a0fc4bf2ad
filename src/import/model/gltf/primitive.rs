//! Reads the triangles and vertex attributes of one primitive, morphed and skinned.

use glam::{Affine3A, Mat4, Vec2, Vec3};

use super::{
    accessor::AccessorReader,
    container::GltfFile,
    extensions::create_compression_error,
    schema::{Attributes, GltfPrimitive, Integer, Topology},
};
use crate::{
    file_io::{FileError, quote_excerpt},
    import::model::diagnostics::ModelDiagnostics,
    render_data::ScenePart,
    simulation::content::Rgba,
};

const DRACO: &str = "KHR_draco_mesh_compression";
/// Charged to the import's byte budget, which bounds the work of targets with no effect.
const MORPH_TARGET_COST_BYTES: u64 = 64;

/// Reads only the accessors' metadata.
pub(super) fn count_triangles(
    file: &GltfFile,
    primitive: &GltfPrimitive,
) -> Result<usize, FileError> {
    let Some(&positions) = primitive.attributes.get("POSITION") else { return Ok(0) };
    let index = primitive.indices.unwrap_or(positions);
    let corner_count = file.get_item(&file.document.accessors, "accessors", index)?.count.0;
    Ok(match primitive.mode {
        Topology::PointsOrLines => 0,
        Topology::Triangles => corner_count / 3,
        Topology::TriangleStrip | Topology::TriangleFan => corner_count.saturating_sub(2),
    })
}

/// For each joint of a skin, the transform from bind pose to world space.
pub(super) fn compute_joint_matrices(
    file: &GltfFile,
    skin_index: Integer,
    world_transforms: &[Affine3A],
) -> Result<Vec<Mat4>, FileError> {
    let skin = file.get_item(&file.document.skins, "skins", skin_index)?;
    file.context.consume_byte_budget((skin.joints.len() * size_of::<Mat4>()) as u64)?;
    let open_accessor = |index| AccessorReader::new(file, index, &["MAT4"]);
    let inverse_binds = skin.inverse_bind_matrices.map(open_accessor).transpose()?;
    if inverse_binds.as_ref().is_some_and(|reader| reader.count < skin.joints.len()) {
        let cause = format!("skins[{skin_index}] has fewer inverse bind matrices than joints");
        return Err(file.context.create_error(cause));
    }
    let matrices = skin.joints.iter().enumerate().map(|(index, &joint)| {
        let inverse_bind = (inverse_binds.as_ref())
            .map_or(Mat4::IDENTITY, |reader| Mat4::from_cols_array(&reader.read_element(index)));
        Ok(Mat4::from(*file.get_item(world_transforms, "nodes", joint)?) * inverse_bind)
    });
    matrices.collect()
}

pub(super) struct PrimitiveReader<'a> {
    file: &'a GltfFile<'a>,
    primitive: &'a GltfPrimitive,
    morph_weights: &'a [f32],
    /// The element count of the `POSITION` accessor.
    vertex_count: usize,
    /// The accessor index of each vertex in use. Primitives can share one large accessor.
    vertices: Vec<u32>,
    /// Indices into `vertices`.
    corners: Vec<u32>,
}

impl<'a> PrimitiveReader<'a> {
    /// `None` if `primitive` has no triangles. The caller has checked the triangle limit.
    pub fn new(
        file: &'a GltfFile<'a>,
        primitive: &'a GltfPrimitive,
        morph_weights: &'a [f32],
    ) -> Result<Option<Self>, FileError> {
        let positions = primitive.attributes.get("POSITION");
        let (Some(&positions), 1..) = (positions, count_triangles(file, primitive)?) else {
            return Ok(None);
        };
        let accessor = file.get_item(&file.document.accessors, "accessors", positions)?;
        if accessor.buffer_view.is_none() && primitive.extensions.contains_key(DRACO) {
            return Err(create_compression_error(file.context, DRACO));
        }
        let vertex_count = accessor.count.0;
        let mut corners: Vec<u32> = match primitive.indices {
            Some(index) => {
                let reader = AccessorReader::new(file, index, &["SCALAR"])?;
                (0..reader.count).map(|corner| reader.read_integer(corner)).collect()
            }
            None => (0..vertex_count as u32).collect(),
        };
        if let Some(corner) = corners.iter().find(|&&corner| corner as usize >= vertex_count) {
            return Err(file.context.create_error(format!(
                "vertex index {corner} exceeds accessors[{positions}], with count {vertex_count}"
            )));
        }
        let vertices = compact_indices(&mut corners);
        Ok(Some(Self { file, primitive, morph_weights, vertex_count, vertices, corners }))
    }

    /// In mesh space. An invalid attribute other than `POSITION` is dropped with a warning.
    pub fn read_part(
        &self,
        uv_set: Option<Integer>,
        diagnostics: &mut ModelDiagnostics,
    ) -> Result<ScenePart, FileError> {
        let positions = self.read_morphed("POSITION", &["VEC3"])?;
        let mut read_optional = |semantic: &str, types: &[&str]| {
            self.read_morphed(semantic, types).unwrap_or_else(|error| {
                diagnostics.warnings.push(format!("{error}; drawn without {semantic}"));
                Vec::new()
            })
        };
        let normals = read_optional("NORMAL", &["VEC3"]);
        let colors = read_optional("COLOR_0", &["VEC3", "VEC4"]);
        let uvs = uv_set.map(|set| read_optional(&format!("TEXCOORD_{set}"), &["VEC2"]));
        let to_vec3 = |value: &[f32; 4]| Vec3::from_slice(value);
        Ok(ScenePart {
            positions: positions.iter().map(to_vec3).collect(),
            normals: normals.iter().map(to_vec3).collect(),
            uvs: uvs.iter().flatten().map(|value| Vec2::from_slice(value)).collect(),
            vertex_colors: colors.into_iter().map(Rgba::from_linear).collect(),
            triangles: assemble_triangles(self.primitive.mode, &self.corners),
            ..ScenePart::default()
        })
    }

    /// Moves `part` into world space. Returns false if the primitive has no joint weights.
    pub fn apply_skin(
        &self,
        part: &mut ScenePart,
        joint_matrices: &[Mat4],
    ) -> Result<bool, FileError> {
        let mut blended = vec![Mat4::ZERO; self.vertices.len()];
        let attributes = &self.primitive.attributes;
        for set in 0.. {
            let joints = self.read_values(attributes, &format!("JOINTS_{set}"), &["VEC4"], 0.0)?;
            let weights =
                self.read_values(attributes, &format!("WEIGHTS_{set}"), &["VEC4"], 0.0)?;
            match joints.is_empty() || weights.is_empty() {
                true if set == 0 => return Ok(false),
                true => break,
                false => {}
            }
            for (matrix, (joints, weights)) in blended.iter_mut().zip(joints.iter().zip(weights)) {
                for (&joint, weight) in joints.iter().zip(weights).filter(|pair| pair.1 > 0.0) {
                    let index = Integer(joint as usize);
                    *matrix += *self.file.get_item(joint_matrices, "joints", index)? * weight;
                }
            }
        }
        let mut determinant_sum = 0.0;
        for (index, matrix) in blended.into_iter().enumerate() {
            let weight_sum = matrix.w_axis.w;
            if weight_sum > 0.0 {
                let transform = Affine3A::from_mat4(matrix / weight_sum);
                part.positions[index] = transform.transform_point3(part.positions[index]);
                if let Some(normal) = part.normals.get_mut(index) {
                    *normal = transform.matrix3.inverse().transpose() * *normal;
                }
                determinant_sum += transform.matrix3.determinant();
            }
        }
        if determinant_sum < 0.0 {
            for triangle in &mut part.triangles {
                triangle.swap(1, 2);
            }
        }
        Ok(true)
    }

    /// The attribute plus its weighted morph targets. Empty if the primitive does not have it.
    fn read_morphed(&self, semantic: &str, types: &[&str]) -> Result<Vec<[f32; 4]>, FileError> {
        let mut values = self.read_values(&self.primitive.attributes, semantic, types, 1.0)?;
        let targets = &self.primitive.targets;
        self.file.context.consume_byte_budget(targets.len() as u64 * MORPH_TARGET_COST_BYTES)?;
        for (target, &weight) in targets.iter().zip(self.morph_weights) {
            if weight != 0.0 {
                let deltas = self.read_values(target, semantic, types, 0.0)?;
                let components = values.as_flattened_mut().iter_mut();
                for (component, delta) in components.zip(deltas.as_flattened()) {
                    *component += weight * delta;
                }
            }
        }
        Ok(values)
    }

    /// One value for each vertex in use, or none if `attributes` lacks `semantic`.
    /// `default_w` is the fourth component of shorter vectors.
    fn read_values(
        &self,
        attributes: &Attributes,
        semantic: &str,
        types: &[&str],
        default_w: f32,
    ) -> Result<Vec<[f32; 4]>, FileError> {
        let Some(&index) = attributes.get(semantic) else { return Ok(Vec::new()) };
        let mut reader = AccessorReader::new(self.file, index, types)?;
        if reader.count < self.vertex_count {
            return Err(self.file.context.create_error(format!(
                "accessors[{index}] has {} values of {} for {} vertices",
                reader.count,
                quote_excerpt(semantic),
                self.vertex_count
            )));
        }
        // Integer colors are always normalized, although some exporters omit the flag.
        reader.is_normalized |= semantic == "COLOR_0";
        self.file
            .context
            .consume_byte_budget((self.vertices.len() * reader.component_count * 4) as u64)?;
        let values = self.vertices.iter().map(|&vertex| {
            let mut value = reader.read_element(vertex as usize);
            if reader.component_count < 4 {
                value[3] = default_w;
            }
            value
        });
        Ok(values.collect())
    }
}

/// Renumbers `corners` from 0, and returns the original index of each new one. Time and memory
/// are linear in `corners.len()`, whatever the range of the indices.
fn compact_indices(corners: &mut [u32]) -> Vec<u32> {
    let mut vertices = Vec::new();
    // A direct-mapped cache. A collision only duplicates a vertex.
    let mut latest_vertices = vec![0u32; corners.len().next_power_of_two()];
    let mask = latest_vertices.len() - 1;
    for corner in corners {
        let latest = &mut latest_vertices[*corner as usize & mask];
        if vertices.get(*latest as usize) != Some(&*corner) {
            *latest = vertices.len() as u32;
            vertices.push(*corner);
        }
        *corner = *latest;
    }
    vertices
}

fn assemble_triangles(topology: Topology, corners: &[u32]) -> Vec<[u32; 3]> {
    let windows = corners.array_windows();
    match topology {
        Topology::PointsOrLines => Vec::new(),
        Topology::Triangles => corners.as_chunks().0.to_vec(),
        Topology::TriangleStrip => (windows.enumerate())
            .map(|(index, &[a, b, c])| if index % 2 == 0 { [a, b, c] } else { [a, c, b] })
            .collect(),
        Topology::TriangleFan => windows.map(|&[_, b, c]| [corners[0], b, c]).collect(),
    }
}
