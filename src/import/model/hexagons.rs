//! Detects the tiles of a data layer from the shapes of its triangles, and fits the lattice to
//! hexagons of any size, rotation and position.

use std::f32::consts::{FRAC_PI_3, FRAC_PI_6, SQRT_2};

use glam::{Affine2, IVec3, Mat2, Vec2, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::triangles::{BoxIndex, Triangle};
use crate::{simulation::map::Hex, statistics::compute_median};

const SQRT_3: f32 = 1.732_050_8;
/// The relative error allowed in a triangle's side ratios. A tile with a fence gap exceeds it.
const RATIO_TOLERANCE: f32 = 0.04;
/// Of the layer's total area. A bevel or an inset leaves only the middle of each tile a plain hexagon.
const MIN_AREA_FRACTION: f32 = 0.06;
const MAX_ANCHOR_COUNT: usize = 24;
const MAX_SPACING_SAMPLES: usize = 4000;

pub(super) enum Tiling {
    /// Holds the transform from the model's `(x, z)` to the map's.
    Hexagons(Affine2),
    /// Holds the side length in model units.
    Squares(f32),
    Irregular,
}

/// A triangle seen from above. `corners[i]` is opposite `sides[i]`, and the sides ascend.
struct ProjectedTriangle<'a> {
    triangle: &'a Triangle,
    corners: [Vec2; 3],
    sides: [f32; 3],
}

impl<'a> ProjectedTriangle<'a> {
    fn from_triangle(triangle: &'a Triangle) -> Self {
        let get_corner = |corner: usize| triangle.corners[corner % 3].xz();
        let mut pairs =
            [0, 1, 2].map(|i| (get_corner(i), get_corner(i + 1).distance(get_corner(i + 2))));
        pairs.sort_by(|a, b| a.1.total_cmp(&b.1));
        Self { triangle, corners: pairs.map(|pair| pair.0), sides: pairs.map(|pair| pair.1) }
    }

    /// Whether two sides are equal, and the third is `ratio` times as long.
    fn is_isosceles(&self, ratio: f32) -> bool {
        let [a, b, c] = self.sides;
        (b / a - 1.0).abs() < RATIO_TOLERANCE && (c / a / ratio - 1.0).abs() < RATIO_TOLERANCE
    }
}

/// In any triangulation of a hexagon's corners, ears make up at least a third of the area, and
/// their long side is √3 times the short ones. A fan consists of equilateral triangles, and half
/// a square has a ratio of √2.
pub(super) fn detect_tiling(layer: &[Triangle]) -> Tiling {
    let shapes: Vec<_> = layer
        .iter()
        .filter(|triangle| !triangle.is_vertical())
        .map(ProjectedTriangle::from_triangle)
        .collect();
    let filter_by_ratio =
        |ratio| -> Vec<_> { shapes.iter().filter(|shape| shape.is_isosceles(ratio)).collect() };
    let [ears, equilaterals, half_squares] = [SQRT_3, 1.0, SQRT_2].map(filter_by_ratio);
    let sum_area = |shapes: &mut dyn Iterator<Item = &ProjectedTriangle>| {
        shapes.map(|shape| shape.triangle.compute_normal().y.abs()).sum::<f32>()
    };
    let total_area = sum_area(&mut shapes.iter());
    let [ear_fraction, equilateral_fraction, half_square_fraction] =
        [&ears, &equilaterals, &half_squares]
            .map(|subset| sum_area(&mut subset.iter().copied()) / total_area);
    // An ear's tip, its two other corners and the hexagon's center make a rhombus.
    let from_ears = || {
        fit_lattice(
            &ears,
            ears.iter().map(|ear| ear.corners[0] + ear.corners[1] - ear.corners[2]).collect(),
            0.7,
        )
    };
    let fitted = (ear_fraction > MIN_AREA_FRACTION).then(from_ears).flatten();
    let fitted = fitted.or_else(|| {
        (equilateral_fraction > MIN_AREA_FRACTION)
            .then(|| fit_lattice(&equilaterals, find_fan_centers(&equilaterals), 0.3))
            .flatten()
    });
    match fitted {
        Some(to_map) => Tiling::Hexagons(to_map),
        None if half_square_fraction > 0.5 => {
            Tiling::Squares(compute_median(half_squares.iter().map(|half| half.sides[0])))
        }
        None => Tiling::Irregular,
    }
}

/// The vertices with six equilateral triangles around them. Where fans are welded, some
/// corners have six too.
fn find_fan_centers(equilaterals: &[&ProjectedTriangle]) -> Vec<Vec2> {
    let cell_size = compute_median(equilaterals.iter().map(|shape| shape.sides[0])) / 200.0;
    let mut counts = FxHashMap::<IVec3, u32>::default();
    let corners = equilaterals.iter().flat_map(|shape| shape.triangle.corners);
    let sixth = corners.filter(|corner| {
        let count = counts.entry((corner / cell_size).round().as_ivec3()).or_default();
        *count += 1;
        *count == 6
    });
    sixth.map(|corner| corner.xz()).collect()
}

/// `shapes` have a shortest side as long as the radius, and parallel to a hexagon's edge.
/// `min_inlier_fraction` is the minimum fraction of `centers` that must lie on the lattice.
fn fit_lattice(
    shapes: &[&ProjectedTriangle],
    centers: Vec<Vec2>,
    min_inlier_fraction: f32,
) -> Option<Affine2> {
    let radius = compute_median(shapes.iter().map(|shape| shape.sides[0]));
    let sixfold = shapes
        .iter()
        .map(|shape| Vec2::from_angle(6.0 * (shape.corners[1] - shape.corners[2]).to_angle()));
    // The smallest rotation that makes the hexagons flat-top. Pointy-top ones always rotate in
    // the same direction.
    let rotation = sixfold.sum::<Vec2>().to_angle() / 6.0;
    let rotation = if rotation > FRAC_PI_6 - 0.01 { rotation - FRAC_PI_3 } else { rotation };

    // Tiles may be drawn a little smaller than their spacing, so that is measured on its own.
    let index = BoxIndex::new(centers.iter().map(|&center| (center, center)));
    let basis = [Hex::new(1, 0).center(), Hex::new(0, 1).center()];
    let radius = Some(measure_neighbor_distance(&centers, &index, radius) / SQRT_3)
        .filter(|&radius| radius > 0.0)
        .unwrap_or(radius);
    let [first, second] = basis.map(|step| {
        measure_spacing(&centers, &index, Vec2::from_angle(rotation).rotate(step) * radius)
    });
    let linear = Mat2::from_cols(basis[0], basis[1]) * Mat2::from_cols(first, second).inverse();

    let iter_residuals = |anchor: Vec2| {
        let placed = centers.iter().map(move |&center| linear * (center - anchor));
        placed
            .map(|point| point - Hex::from_world_position(point).center())
            .filter(|residual| residual.length() < 0.1)
    };
    // Welded fans offer three lattices; the true one has the most centers, as it reaches the rim.
    let anchors = centers
        .chunks(centers.len() / (MAX_ANCHOR_COUNT / 4) + 1)
        .flat_map(|run| run.iter().take(4).copied());
    let anchor = anchors.max_by_key(|&anchor| iter_residuals(anchor).count())?;
    let residual = Vec2::from(
        [0, 1].map(|axis| compute_median(iter_residuals(anchor).map(|residual| residual[axis]))),
    );
    let is_lattice = iter_residuals(anchor).count() as f32
        > centers.len() as f32 * min_inlier_fraction
        && linear.is_finite();
    is_lattice.then(|| Affine2::from_mat2_translation(linear, -(linear * anchor) - residual))
}

/// The median distance from a center to the next tile's, if tiles are `radius` or more in size.
fn measure_neighbor_distance(centers: &[Vec2], index: &BoxIndex, radius: f32) -> f32 {
    let measure_distance = |&center: &Vec2| {
        let distances =
            index.query_near(center, 5.0 * radius).map(|other| centers[other].distance(center));
        distances.filter(|&distance| distance > 1.5 * radius).reduce(f32::min)
    };
    compute_median(centers.iter().step_by(centers.len() / 200 + 1).filter_map(measure_distance))
}

/// The mean offset from a center to the one near `estimate` from it, without outliers.
fn measure_spacing(centers: &[Vec2], index: &BoxIndex, estimate: Vec2) -> Vec2 {
    let steps: Vec<_> = (centers.iter().step_by(centers.len() / MAX_SPACING_SAMPLES + 1))
        .filter_map(|&from| {
            Some(centers[index.query_near(from + estimate, estimate.length() * 0.2).next()?] - from)
        })
        .collect();
    let median_step =
        Vec2::from([0, 1].map(|axis| compute_median(steps.iter().map(|step| step[axis]))));
    let inliers: Vec<_> = steps
        .iter()
        .filter(|step| step.distance(median_step) < estimate.length() * 0.002)
        .map(|step| step.as_dvec2())
        .collect();
    if inliers.is_empty() {
        estimate
    } else {
        (inliers.iter().sum::<glam::DVec2>() / inliers.len() as f64).as_vec2()
    }
}
