//! Assigns each object its role from its names and, where a name is ambiguous, its shape.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use glam::Vec3;

use super::{
    diagnostics::ModelMessageList,
    layer::{MAX_DATA_Y, MAX_OBVIOUS_DATA_Y},
    names::{NameMatch, StartNameMatch, match_data, match_start, match_water},
    objects::{Model, ModelNode, ObjectRole},
    triangles::Triangle,
};
use crate::{file_io::quote_excerpt, render_data::ScenePart};

/// The minimum fraction of a sheet's area that is horizontal.
const MIN_SHEET_FRACTION: f32 = 0.8;

/// The bounds and area of a set of triangles.
#[derive(Clone, Copy)]
struct MeshExtent {
    min: Vec3,
    max: Vec3,
    area: f32,
    /// The area projected onto the xz plane.
    horizontal_area: f32,
}

impl MeshExtent {
    const EMPTY: Self = Self { min: Vec3::MAX, max: Vec3::MIN, area: 0.0, horizontal_area: 0.0 };

    fn from_part(part: &ScenePart) -> Self {
        let extents = part.triangles.iter().map(|&indices| {
            let triangle = Triangle { corners: part.get_triangle_positions(indices), object: 0 };
            let (min, max) = triangle.compute_bounds();
            let normal = triangle.compute_normal() / 2.0;
            Self { min, max, area: normal.length(), horizontal_area: normal.y.abs() }
        });
        extents.fold(Self::EMPTY, Self::union)
    }

    fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            area: self.area + other.area,
            horizontal_area: self.horizontal_area + other.horizontal_area,
        }
    }

    fn is_empty(self) -> bool {
        self.min.x > self.max.x
    }

    fn is_sheet(self) -> bool {
        self.horizontal_area >= MIN_SHEET_FRACTION * self.area
    }

    fn is_tall(self) -> bool {
        let size = self.max - self.min;
        size.y > size.x.max(size.z)
    }
}

/// Sets every object's role, removes hidden objects and fills `model.starts`.
pub(super) fn assign_roles(model: &mut Model) {
    let Model { nodes, objects, diagnostics, .. } = model;
    let mut node_extents = vec![MeshExtent::EMPTY; nodes.len()];
    let mut material_extents = HashMap::<Arc<str>, MeshExtent>::new();
    for object in objects.iter() {
        let extent = MeshExtent::from_part(&object.part);
        node_extents[object.node.0] = node_extents[object.node.0].union(extent);
        let total = material_extents.entry(object.material.clone()).or_insert(MeshExtent::EMPTY);
        *total = total.union(extent);
    }
    // An exporter can split one object into several nodes of the same name.
    let mut named_extents = HashMap::<&str, MeshExtent>::new();
    for (index, node) in nodes.iter().enumerate().rev() {
        if let Some(parent) = node.parent {
            node_extents[parent.0] = node_extents[parent.0].union(node_extents[index]);
        }
        let total = named_extents.entry(&node.name).or_insert(MeshExtent::EMPTY);
        *total = total.union(node_extents[index]);
    }

    let warnings = &mut diagnostics.warnings;
    let mut roles = Vec::<ObjectRole>::with_capacity(nodes.len());
    for node in nodes.iter() {
        let inherited = node.parent.map_or(ObjectRole::Visible, |parent| roles[parent.0]);
        let extent = named_extents.get(&*node.name).copied().unwrap_or(MeshExtent::EMPTY);
        roles.push(classify_node(node, inherited, extent, warnings));
    }
    let mut water_materials = HashMap::new();
    for object in objects.iter_mut() {
        object.role = roles[object.node.0];
        let name = &object.material;
        let classify = || {
            let extent = material_extents.get(name).copied().unwrap_or(MeshExtent::EMPTY);
            is_water("material", name, extent, warnings)
        };
        if object.role == ObjectRole::Visible
            && *water_materials.entry(name.clone()).or_insert_with(classify)
        {
            object.role = ObjectRole::Water;
        }
    }
    // The data layer and start markers are never drawn, so hiding them does not disable them.
    let hidden = objects
        .extract_if(.., |object| object.role.is_drawn() && nodes[object.node.0].is_hidden)
        .map(|object| &*nodes[object.node.0].name);
    diagnostics.notes.push_names("these objects are hidden", hidden);
    collect_starts(model, &node_extents);
}

/// The node's name and, for a list of names, each tail of that list.
fn iter_names(node: &ModelNode) -> impl Iterator<Item = &str> {
    let separators = node.name.match_indices([' ', '\t']).filter(|_| node.is_name_list);
    std::iter::once(&*node.name).chain(separators.map(|(offset, _)| &node.name[offset + 1..]))
}

fn match_start_node(node: &ModelNode) -> StartNameMatch {
    let mut matches = iter_names(node).map(match_start);
    matches.find(|&found| found != StartNameMatch::None).unwrap_or(StartNameMatch::None)
}

fn classify_node(
    node: &ModelNode,
    inherited: ObjectRole,
    extent: MeshExtent,
    warnings: &mut ModelMessageList,
) -> ObjectRole {
    match match_start_node(node) {
        StartNameMatch::Side(side) => return ObjectRole::Start(side),
        _ if !inherited.is_drawn() => return inherited,
        StartNameMatch::Invalid => warnings.push(format!(
            "object {} is not a start: starts are named start1, start2 and so on",
            quote_excerpt(&node.name)
        )),
        StartNameMatch::None => {}
    }
    if extent.is_empty() {
        inherited
    } else if is_data(node, extent, warnings) {
        ObjectRole::Data
    } else if inherited == ObjectRole::Water || is_water("object", &node.name, extent, warnings) {
        ObjectRole::Water
    } else {
        ObjectRole::Visible
    }
}

fn is_data(node: &ModelNode, extent: MeshExtent, warnings: &mut ModelMessageList) -> bool {
    let is_lowered = extent.max.y < MAX_DATA_Y || extent.min.y < MAX_OBVIOUS_DATA_Y;
    let (result, message) = match iter_names(node).map(match_data).max() {
        None | Some(NameMatch::None) => return false,
        Some(NameMatch::Certain) => return true,
        _ if is_lowered => return true,
        Some(NameMatch::Modifier) if extent.is_sheet() => return true,
        _ if extent.is_sheet() => (true, "is read as data tiles; rename it if it is scenery"),
        _ => (false, "is read as scenery, not data tiles: it is neither flat nor 10 units down"),
    };
    warnings.push(format!("object {} {message}", quote_excerpt(&node.name)));
    result
}

/// `kind` is `object` or `material`.
fn is_water(kind: &str, name: &str, extent: MeshExtent, warnings: &mut ModelMessageList) -> bool {
    let result = match match_water(name) {
        NameMatch::None => return false,
        NameMatch::Substring if !extent.is_sheet() => return false,
        NameMatch::Substring => false,
        NameMatch::Modifier => extent.is_sheet(),
        NameMatch::Certain if extent.is_tall() && kind == "object" => true,
        NameMatch::Certain => return true,
    };
    let message = if result {
        "is read as water; if it is not, remove `water` from its name"
    } else {
        "is not read as water; if it is, end its name with the word `water`"
    };
    warnings.push(format!("{kind} {} {message}", quote_excerpt(name)));
    result
}

/// A marker that contains other markers only groups them. `node_extents` include descendants.
fn collect_starts(model: &mut Model, node_extents: &[MeshExtent]) {
    let mut contains_marker = vec![false; model.nodes.len()];
    let mut without_position = Vec::new();
    for (index, node) in model.nodes.iter().enumerate().rev() {
        if let StartNameMatch::Side(side) = match_start_node(node)
            && !contains_marker[index]
        {
            let extent = node_extents[index];
            let bottom_center = extent.min.midpoint(extent.max).with_y(extent.min.y);
            let position = if extent.is_empty() { node.origin } else { Some(bottom_center) };
            match position {
                Some(position) => {
                    model.starts.push((side, position));
                    contains_marker[index] = true;
                }
                None => without_position.push((side, &*node.name)),
            }
        }
        if let Some(parent) = node.parent {
            contains_marker[parent.0] |= contains_marker[index];
        }
    }
    model.starts.reverse();
    let sides: BTreeSet<_> = model.starts.iter().map(|start| start.0).collect();
    without_position.retain(|(side, _)| !sides.contains(side));
    model.diagnostics.warnings.push_names(
        "these starts are ignored because they have no vertices",
        without_position.into_iter().map(|(_, name)| name),
    );
}
