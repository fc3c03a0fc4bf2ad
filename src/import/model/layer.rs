//! Separates the data layer, which is modeled 10 units down, from the visible level.

use std::collections::BTreeMap;

use glam::Vec3;

use super::{
    components::find_components_below,
    coverage::{Coverage, measure_coverage},
    floors::GROUND_TOLERANCE,
    objects::{Model, ObjectRole},
    triangles::Triangle,
};
use crate::{file_io::FileError, import::ImportContext};

const LAYER_OFFSET: f32 = 10.0;
/// An unnamed data layer lies entirely below this.
pub(super) const MAX_DATA_Y: f32 = -1.0;
/// Geometry below this is more probably a data layer than a low floor.
pub(super) const MAX_OBVIOUS_DATA_Y: f32 = -6.0;
/// In model units: the maximum distance from a raised unnamed tile to its visible ground.
const DETECTION_TOLERANCE: f32 = 2.0;
/// In model units: a data layer this close to the visible ground never causes a warning.
const MIN_ALIGNMENT_TOLERANCE: f32 = 0.3;

pub(super) struct DataLayer {
    /// Raised to their real height. `None` if the model has no data layer.
    pub triangles: Option<Vec<Triangle>>,
    pub description: &'static str,
}

/// Removes the data layer from the drawn part of `model`.
pub(super) fn extract_data_layer(
    context: &ImportContext,
    model: &mut Model,
) -> Result<DataLayer, FileError> {
    let option = context.options.data_layer;
    let named: Vec<_> = model.iter_triangles(|role| role == ObjectRole::Data).collect();
    let (triangles, description) = match option {
        Some(false) => (Vec::new(), ""),
        _ if named.iter().any(|triangle| triangle.compute_bounds().0.y < MAX_DATA_Y) => {
            (raise_triangles(named), "the data layer is the objects named data, raised by 10")
        }
        _ if !named.is_empty() => {
            (named, "the data layer is the objects named data, where they lie")
        }
        _ => (
            raise_triangles(extract_unnamed_layer(context, model, option.is_some())?),
            "the data layer is the pieces below y = -1, raised by 10",
        ),
    };
    match option {
        _ if !triangles.is_empty() => Ok(DataLayer { triangles: Some(triangles), description }),
        Some(true) => Err(context.create_error(
            "there is no data layer: no object is named data, and none lies below y = -1",
        )),
        _ => Ok(DataLayer {
            triangles: None,
            description: "no faces make a data layer, so the model's own upward faces are played on",
        }),
    }
}

/// Warns of data objects that are not on the visible ground, and of visible ones at the layer's
/// depth. `scale` is map units per model unit.
pub(super) fn validate_data_layer(
    context: &ImportContext,
    model: &mut Model,
    layer: &[Triangle],
    scale: f32,
) -> Result<(), FileError> {
    let mut warnings = std::mem::take(&mut model.diagnostics.warnings);
    let iter_visible = || model.iter_triangles(|role| role == ObjectRole::Visible);
    if iter_visible().next().is_some() {
        let mut groups = BTreeMap::<&str, Vec<usize>>::new();
        for (index, triangle) in layer.iter().enumerate() {
            groups.entry(model.get_object_name(triangle.object)).or_default().push(index);
        }
        let (names, groups): (Vec<_>, Vec<_>) = groups.into_iter().unzip();
        let tolerance = (GROUND_TOLERANCE / scale).max(MIN_ALIGNMENT_TOLERANCE);
        let surface = model.iter_triangles(ObjectRole::is_drawn);
        let coverages = measure_coverage(context, layer, &groups, surface, 0.0, tolerance)?;
        let misaligned = (names.into_iter().zip(coverages))
            .filter(|(_, coverage)| coverage.area > 0.0 && !coverage.is_mostly_covered());
        warnings.push_names(
            "the data layer does not land on the visible ground; model it exactly 10 units down",
            misaligned.map(|(name, _)| name),
        );
    }
    let heights = layer.iter().map(|triangle| triangle.compute_bounds().0.y);
    if heights.fold(f32::MAX, f32::min) > MAX_OBVIOUS_DATA_Y + 1.0 {
        warnings.push_names(
            "these objects have faces as low as the data layer that were not taken as part of it",
            iter_visible()
                .filter(is_deep_floor)
                .map(|triangle| &**model.get_object_name(triangle.object)),
        );
    }
    model.diagnostics.warnings = warnings;
    Ok(())
}

fn is_deep_floor(triangle: &Triangle) -> bool {
    triangle.compute_bounds().1.y < MAX_OBVIOUS_DATA_Y && !triangle.is_vertical()
}

fn raise_triangles(mut triangles: Vec<Triangle>) -> Vec<Triangle> {
    for triangle in &mut triangles {
        triangle.corners = triangle.corners.map(|corner| corner + Vec3::Y * LAYER_OFFSET);
    }
    triangles
}

/// Removes and returns the components below [`MAX_DATA_Y`] that belong 10 units higher.
/// If `is_required`, they need not land on the visible model.
fn extract_unnamed_layer(
    context: &ImportContext,
    model: &mut Model,
    is_required: bool,
) -> Result<Vec<Triangle>, FileError> {
    let triangles: Vec<_> = model.iter_triangles(ObjectRole::is_drawn).collect();
    let components = find_components_below(&triangles, MAX_DATA_Y);
    if components.is_empty() {
        return Ok(Vec::new());
    }
    let surface = triangles.iter().copied();
    let coverages = measure_coverage(
        context,
        &triangles,
        &components,
        surface,
        LAYER_OFFSET,
        DETECTION_TOLERANCE,
    )?;
    let mut is_data = vec![false; triangles.len()];
    let selected = select_components(&triangles, &components, &coverages, is_required);
    for &index in selected.iter().flat_map(|&component_index| &components[component_index]) {
        is_data[index] = true;
    }
    let has_upper_part = components.iter().map(Vec::len).sum::<usize>() < triangles.len();
    if selected.is_empty() && has_upper_part {
        let deep = components
            .iter()
            .filter(|component| component.iter().all(|&index| is_deep_floor(&triangles[index])));
        let names =
            deep.map(|component| model.objects[triangles[component[0]].object as usize].node);
        model.diagnostics.warnings.push_names(
            "these objects are not read as a data layer because, raised by 10, they do not land \
             on the visible ground",
            names.map(|node| &*model.nodes[node.0].name),
        );
    }
    let mut flags = is_data.iter();
    for object in model.objects.iter_mut().filter(|object| object.role.is_drawn()) {
        object.part.triangles.retain(|_| flags.next() != Some(&true));
    }
    let flagged = triangles.into_iter().zip(is_data);
    Ok(flagged.filter_map(|(triangle, is_data)| is_data.then_some(triangle)).collect())
}

/// The indices of the components that form the data layer: those that land on the model when
/// raised and others at the same heights, provided that most of their total area lands.
fn select_components(
    triangles: &[Triangle],
    components: &[Vec<usize>],
    coverages: &[Coverage],
    is_required: bool,
) -> Vec<usize> {
    // What a component lands on is visible ground, even if that is below `MAX_DATA_Y` too.
    let mut is_ground = vec![false; triangles.len()];
    for coverage in coverages.iter().filter(|coverage| coverage.is_mostly_covered()) {
        for &index in &coverage.surface_indices {
            is_ground[index] = true;
        }
    }
    let mut selected: Vec<_> = (0..components.len())
        .filter(|&index| !components[index].iter().any(|&triangle| is_ground[triangle]))
        .collect();
    if is_required {
        return selected;
    }
    let iter_heights = |index: usize| {
        components[index].iter().map(|&triangle| triangles[triangle].compute_centroid().y)
    };
    let landed = selected.iter().filter(|&&index| coverages[index].is_mostly_covered());
    let landed_heights = landed.flat_map(|&index| iter_heights(index));
    let min_y = landed_heights.clone().fold(f32::MAX, f32::min) - DETECTION_TOLERANCE;
    let max_y = landed_heights.fold(f32::MIN, f32::max) + DETECTION_TOLERANCE;
    selected.retain(|&index| iter_heights(index).any(|y| (min_y..=max_y).contains(&y)));
    let mut total = Coverage::default();
    for &index in &selected {
        total.area += coverages[index].area;
        total.covered_area += coverages[index].covered_area;
    }
    if total.is_mostly_covered() { selected } else { Vec::new() }
}
