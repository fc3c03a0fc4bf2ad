//! The vertices and faces of an OBJ file, and their conversion to indexed triangles.

use std::ops::Range;

use earcut::Earcut;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::statements::Statement;
use crate::{
    file_io::{FileError, SourceText, quote_excerpt},
    import::model::{diagnostics::ModelDiagnostics, objects::MAX_COORDINATE},
    render_data::ScenePart,
    simulation::content::Rgba,
};

/// Ear clipping is superlinear in the vertex count of a face.
const MAX_FACE_VERTEX_COUNT: usize = 16_384;
/// The index of an attribute that a corner does not specify.
const ABSENT: u32 = u32::MAX;
/// The index of an attribute that a corner specifies but that cannot exist.
const INVALID: u32 = u32::MAX - 1;

/// Zero-based indices into the file's attribute lists.
#[derive(Clone, Copy, PartialEq, Eq)]
struct FaceCorner {
    position: u32,
    uv: u32,
    normal: u32,
}

#[derive(Default)]
pub(super) struct ObjGeometry<'a> {
    pub positions: Vec<Vec3>,
    /// Ends at the last vertex that has a color.
    colors: Vec<Option<Rgba>>,
    uvs: Vec<Vec2>,
    normals: Vec<Vec3>,
    corners: Vec<FaceCorner>,
    /// For each face, the end of its range in `corners`.
    face_ends: Vec<usize>,
    /// The highest position index and its text. A face can precede its vertices.
    max_reference: Option<(u32, &'a str)>,
}

impl<'a> ObjGeometry<'a> {
    pub fn get_face_count(&self) -> usize {
        self.face_ends.len()
    }

    /// `v x y z [w]` or `v x y z r g b [a]`. The weight `w` only affects free-form geometry.
    pub fn add_position(
        &mut self,
        source: &SourceText,
        statement: Statement,
    ) -> Result<(), FileError> {
        let mut words = statement.iter_words();
        let mut position = Vec3::ZERO;
        for axis in 0..3 {
            let word = words.next().ok_or_else(|| {
                source.error_at_substring(statement.keyword, "a vertex needs x, y and z")
            })?;
            let number = word.parse().ok().filter(|number: &f32| number.abs() <= MAX_COORDINATE);
            position[axis] = number.ok_or_else(|| {
                let range = format!("between -{MAX_COORDINATE} and {MAX_COORDINATE}");
                let cause =
                    format!("a coordinate must be a number {range}, not {}", quote_excerpt(word));
                source.error_at_substring(word, cause)
            })?;
        }
        let mut channels = words.map_while(|word| word.parse::<f32>().ok());
        if let [Some(red), Some(green), Some(blue)] = std::array::from_fn(|_| channels.next()) {
            let rgb = Vec3::new(red, green, blue);
            // Scanners write channels from 0 to 255.
            let rgb = if rgb.max_element() >= 2.0 { rgb } else { rgb * 255.0 };
            let color = Rgba(rgb.extend(255.0).to_array().map(|value| value.round() as u8));
            self.colors.resize(self.positions.len(), None);
            self.colors.push(Some(color));
        }
        self.positions.push(position);
        Ok(())
    }

    pub fn add_uv(&mut self, statement: Statement) {
        self.uvs.push(parse_components(statement).into());
    }

    pub fn add_normal(&mut self, statement: Statement) {
        self.normals.push(parse_components(statement).into());
    }

    /// Returns false, and adds nothing, if the face has fewer than three vertices.
    pub fn add_face(
        &mut self,
        source: &SourceText,
        statement: Statement<'a>,
    ) -> Result<bool, FileError> {
        let start = self.corners.len();
        for word in statement.iter_words() {
            let corner = self.parse_corner(word).ok_or_else(|| {
                let cause =
                    format!("{} is not a vertex such as 1, 1/2 or 1/2/3", quote_excerpt(word));
                source.error_at_substring(word, cause)
            })?;
            if self.max_reference.is_none_or(|(max, _)| corner.position > max) {
                self.max_reference = Some((corner.position, word));
            }
            self.corners.push(corner);
            if self.corners.len() - start > MAX_FACE_VERTEX_COUNT {
                let cause =
                    format!("the face is past the limit of {MAX_FACE_VERTEX_COUNT} vertices");
                return Err(source.error_at_substring(statement.keyword, cause));
            }
        }
        let is_polygon = self.corners.len() - start >= 3;
        if is_polygon {
            self.face_ends.push(self.corners.len());
        } else {
            self.corners.truncate(start);
        }
        Ok(is_polygon)
    }

    fn parse_corner(&self, word: &str) -> Option<FaceCorner> {
        let mut fields = word.as_bytes().split(|&byte| byte == b'/');
        let mut parse_field = |count| parse_index(fields.next().unwrap_or_default(), count);
        Some(FaceCorner {
            position: parse_field(self.positions.len()).filter(|&index| index != ABSENT)?,
            uv: parse_field(self.uvs.len())?,
            normal: parse_field(self.normals.len())?,
        })
    }

    /// Fails on a position index that is out of range. Other indices only affect the appearance.
    pub fn into_part_builder(
        self,
        source: &SourceText,
        diagnostics: &mut ModelDiagnostics,
    ) -> Result<PartBuilder<'a>, FileError> {
        let vertex_count = self.positions.len();
        if let Some((index, word)) = self.max_reference
            && index as usize >= vertex_count
        {
            let cause = format!(
                "this face names a vertex that the file does not have: {} of {vertex_count}",
                quote_excerpt(word)
            );
            return Err(source.error_at_substring(word, cause));
        }
        let is_invalid = |index: u32, count: usize| index != ABSENT && index as usize >= count;
        if self.corners.iter().any(|corner| is_invalid(corner.uv, self.uvs.len())) {
            diagnostics.warnings.push("faces name `vt` entries that do not exist; 0, 0 is used");
        }
        if self.corners.iter().any(|corner| is_invalid(corner.normal, self.normals.len())) {
            diagnostics.warnings.push("faces name `vn` entries that do not exist; shaded flat");
        }
        Ok(PartBuilder {
            geometry: self,
            latest_vertices: vec![0; vertex_count],
            earcut: Earcut::new(),
        })
    }
}

/// A missing or invalid component is 0: exporters write `nan` for degenerate faces.
fn parse_components<const N: usize>(statement: Statement) -> [f32; N] {
    let mut numbers = statement.iter_words().map(|word| word.parse::<f32>().unwrap_or(0.0));
    std::array::from_fn(|_| numbers.next().filter(|number| number.is_finite()).unwrap_or(0.0))
}

/// A negative index counts back from `count`. `None` if `field` is not an integer.
fn parse_index(field: &[u8], count: usize) -> Option<u32> {
    let (is_relative, digits) = match field {
        [] => return Some(ABSENT),
        [b'-', digits @ ..] => (true, digits),
        [b'+', digits @ ..] | digits => (false, digits),
    };
    let magnitude = digits.iter().try_fold(0usize, |value, digit| {
        let digit = char::from(*digit).to_digit(10)? as usize;
        Some(value.saturating_mul(10).saturating_add(digit))
    })?;
    let index = match magnitude {
        0 => None,
        _ if is_relative => count.checked_sub(magnitude),
        _ => Some(magnitude - 1),
    };
    Some(index.map_or(INVALID, |index| index.min(INVALID as usize) as u32))
}

/// Holds geometry whose position indices are all valid.
pub(super) struct PartBuilder<'a> {
    geometry: ObjGeometry<'a>,
    /// For each position, the last part vertex made from it. May belong to an earlier part.
    latest_vertices: Vec<u32>,
    earcut: Earcut<f64>,
}

impl PartBuilder<'_> {
    /// An attribute that only some vertices have gets a default, except that normals are dropped.
    pub fn build_part(&mut self, faces: Range<usize>) -> ScenePart {
        let ObjGeometry { positions, colors, uvs, normals, corners, face_ends, .. } =
            &self.geometry;
        let mut part = ScenePart::default();
        let mut vertices = Vec::<FaceCorner>::new();
        let mut polygon = Vec::new();
        let mut earcut_output = Vec::new();
        let mut start = face_ends[..faces.start].last().copied().unwrap_or(0);
        for &end in &face_ends[faces] {
            polygon.clear();
            for &corner in &corners[start..end] {
                let latest = &mut self.latest_vertices[corner.position as usize];
                if vertices.get(*latest as usize) != Some(&corner) {
                    *latest = vertices.len() as u32;
                    vertices.push(corner);
                    part.positions.push(positions[corner.position as usize]);
                }
                polygon.push(*latest);
            }
            triangulate_polygon(&polygon, &mut part, &mut self.earcut, &mut earcut_output);
            start = end;
        }
        let vertex_normals = vertices.iter().map(|vertex| {
            normals.get(vertex.normal as usize).and_then(|normal| normal.try_normalize())
        });
        part.normals = vertex_normals.collect::<Option<_>>().unwrap_or_default();
        let vertex_uvs = vertices.iter().map(|vertex| uvs.get(vertex.uv as usize).copied());
        part.uvs = fill_missing(vertex_uvs, Vec2::ZERO);
        let vertex_colors = vertices.iter().map(|vertex| *colors.get(vertex.position as usize)?);
        part.vertex_colors = fill_missing(vertex_colors, Rgba::WHITE);
        part
    }
}

/// Empty if every value is missing.
fn fill_missing<T: Copy>(values: impl Iterator<Item = Option<T>> + Clone, default: T) -> Vec<T> {
    match values.clone().flatten().next() {
        Some(_) => values.map(|value| value.unwrap_or(default)).collect(),
        None => Vec::new(),
    }
}

/// Appends the triangles of `polygon`, which can be concave, to `part` and keeps its winding.
fn triangulate_polygon(
    polygon: &[u32],
    part: &mut ScenePart,
    earcut: &mut Earcut<f64>,
    earcut_output: &mut Vec<usize>,
) {
    if let &[a, b, c] = polygon {
        return part.triangles.push([a, b, c]);
    }
    let origin = part.positions[polygon[0] as usize];
    let get_offset = |corner: usize| part.positions[polygon[corner] as usize] - origin;
    let normal: Vec3 =
        (1..polygon.len()).map(|corner| get_offset(corner - 1).cross(get_offset(corner))).sum();
    let project =
        [Vec3Swizzles::yz, Vec3Swizzles::xz, Vec3Swizzles::xy][normal.abs().max_position()];
    let points = (0..polygon.len()).map(|corner| project(get_offset(corner)).as_dvec2().to_array());
    earcut.earcut(points, &[], earcut_output);
    part.triangles.extend(earcut_output.as_chunks().0.iter().map(|&[a, b, c]| {
        let [u, v] = [b, c].map(|corner| get_offset(corner) - get_offset(a));
        let is_reversed = u.cross(v).dot(normal) < 0.0;
        if is_reversed { [a, c, b] } else { [a, b, c] }.map(|corner| polygon[corner])
    }));
}
