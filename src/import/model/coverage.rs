//! Measures how much of a group of triangles lies on a surface, by sampling its area.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::triangles::{BoxIndex, Triangle, check_query_budget};
use crate::{file_io::FileError, import::ImportContext};

/// Shared among all groups in proportion to their area.
const AREA_WEIGHTED_SAMPLE_BUDGET: f32 = 1024.0;
/// A group also gets one sample, and one more for this many triangles.
const TRIANGLES_PER_SAMPLE: usize = 64;
/// The R2 low-discrepancy sequence.
const SEQUENCE_STEP: Vec2 = Vec2::new(0.754_877_7, 0.569_840_3);

/// The result for one group. Areas are projected onto the xz plane.
#[derive(Clone, Default)]
pub(super) struct Coverage {
    pub area: f32,
    pub covered_area: f32,
    /// For each sample that is covered, the index of the nearest surface triangle.
    pub surface_indices: Vec<usize>,
}

impl Coverage {
    pub fn is_mostly_covered(&self) -> bool {
        self.covered_area * 2.0 > self.area
    }
}

struct CoverageSample {
    position: Vec3,
    group_index: usize,
    area: f32,
    /// The vertical distance to the nearest surface triangle, and its index.
    nearest: Option<(f32, usize)>,
}

/// Each of `groups` holds indices into `triangles`. A point is covered if, moved up by `y_offset`,
/// it is vertically within `tolerance` of a triangle of `surface`.
pub(super) fn measure_coverage(
    context: &ImportContext,
    triangles: &[Triangle],
    groups: &[Vec<usize>],
    surface: impl Iterator<Item = Triangle>,
    y_offset: f32,
    tolerance: f32,
) -> Result<Vec<Coverage>, FileError> {
    let mut samples = sample_groups(triangles, groups, y_offset);
    let index = BoxIndex::new(samples.iter().map(|sample| [sample.position.xz(); 2].into()));
    let heights = samples.iter().map(|sample| sample.position.y);
    let min_y = heights.clone().fold(f32::MAX, f32::min) - tolerance;
    let max_y = heights.fold(f32::MIN, f32::max) + tolerance;
    let mut visit_count = 0;
    let mut stack = Vec::new();
    for (surface_index, triangle) in surface.enumerate() {
        let (min, max) = triangle.compute_bounds();
        if max.y < min_y || min.y > max_y {
            continue;
        }
        let mut patch = None;
        for sample_index in index.query_box(min.xz(), max.xz(), &mut stack) {
            visit_count += 1;
            let Some(patch) = patch.get_or_insert_with(|| triangle.compute_patch()) else { break };
            let CoverageSample { position, nearest, .. } = &mut samples[sample_index];
            let distance = (patch.compute_height(position.xz()) - position.y).abs();
            let max_distance = nearest.map_or(tolerance, |(distance, _)| distance);
            if distance < max_distance && patch.contains_point(position.xz()) {
                *nearest = Some((distance, surface_index));
            }
        }
        check_query_budget(context, visit_count, surface_index + samples.len())?;
    }
    let mut coverages = vec![Coverage::default(); groups.len()];
    for sample in samples {
        let coverage = &mut coverages[sample.group_index];
        coverage.area += sample.area;
        if let Some((_, surface_index)) = sample.nearest {
            coverage.covered_area += sample.area;
            coverage.surface_indices.push(surface_index);
        }
    }
    Ok(coverages)
}

/// Distributes points evenly over the projected area of each group.
fn sample_groups(
    triangles: &[Triangle],
    groups: &[Vec<usize>],
    y_offset: f32,
) -> Vec<CoverageSample> {
    let compute_area = |&index: &usize| f64::from(triangles[index].compute_projected_area());
    let areas: Vec<f64> = groups.iter().map(|group| group.iter().map(compute_area).sum()).collect();
    let total_area: f64 = areas.iter().sum();
    let mut samples = Vec::new();
    for (group_index, (group, &area)) in groups.iter().zip(&areas).enumerate() {
        let shared_count = (AREA_WEIGHTED_SAMPLE_BUDGET * (area / total_area) as f32) as usize;
        let sample_count = 1 + shared_count + group.len() / TRIANGLES_PER_SAMPLE;
        let sample_area = area / sample_count as f64;
        let mut pending_area = sample_area / 2.0;
        for index in group.iter().filter(|_| sample_area > 0.0) {
            pending_area += compute_area(index);
            while pending_area > sample_area {
                pending_area -= sample_area;
                let weights = (SEQUENCE_STEP * (samples.len() % 1024) as f32 + 0.3).fract();
                let weights = if weights.element_sum() > 1.0 { 1.0 - weights } else { weights };
                let [a, b, c] = triangles[*index].corners;
                let position = a + (b - a) * weights.x + (c - a) * weights.y + Vec3::Y * y_offset;
                let area = sample_area as f32;
                samples.push(CoverageSample { position, group_index, area, nearest: None });
            }
        }
    }
    samples
}
