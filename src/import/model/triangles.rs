//! Triangles, their projections onto the xz plane, and a spatial index of those.

use std::cell::Cell;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;
use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};

use crate::{file_io::FileError, import::ImportContext};

/// A point within this distance of a triangle is on it, so that no ray passes through a seam.
const SEAM_TOLERANCE: f32 = 2e-3;
/// Spatial queries may visit this many items, and `VISITS_PER_ITEM` more for each input item.
const BASE_VISIT_BUDGET: usize = 3_000_000;
const VISITS_PER_ITEM: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Triangle {
    pub corners: [Vec3; 3],
    /// The index of the object that it is part of.
    pub object: u32,
}

impl Triangle {
    /// Returns a normal whose length is twice the area.
    pub fn compute_normal(&self) -> Vec3 {
        let [a, b, c] = self.corners;
        (b - a).cross(c - a)
    }

    pub fn compute_centroid(&self) -> Vec3 {
        self.corners.iter().sum::<Vec3>() / 3.0
    }

    /// The minimum and maximum of each coordinate.
    pub fn compute_bounds(&self) -> (Vec3, Vec3) {
        let [a, b, c] = self.corners;
        (a.min(b).min(c), a.max(b).max(c))
    }

    pub fn is_vertical(&self) -> bool {
        let normal = self.compute_normal();
        normal.y.abs() <= 0.02 * normal.length() || normal.y.abs() < 1e-12
    }

    /// The area in the xz plane, which is 0 if the triangle is vertical.
    pub fn compute_projected_area(&self) -> f32 {
        if self.is_vertical() { 0.0 } else { self.compute_normal().y.abs() / 2.0 }
    }

    /// `None` if the triangle is vertical.
    pub fn compute_patch(&self) -> Option<SurfacePatch> {
        if self.is_vertical() {
            return None;
        }
        let normal = self.compute_normal();
        let origin = self.corners[0];
        let compute_side = |from: usize| {
            let [a, b] = [from, (from + 1) % 3].map(|corner| (self.corners[corner] - origin).xz());
            let inward = (a - b).perp().normalize_or_zero() * normal.y.signum();
            (inward, inward.dot(a))
        };
        let gradient = -normal.xz() / normal.y;
        Some(SurfacePatch {
            origin,
            gradient,
            sides: [0, 1, 2].map(compute_side),
            faces_up: normal.y > 0.0,
            object: self.object,
        })
    }
}

/// A non-vertical triangle, as a height function over its projection.
#[derive(Clone, Copy, Debug)]
pub(super) struct SurfacePatch {
    origin: Vec3,
    pub gradient: Vec2,
    /// Each side's inward direction, and how far along that it lies from `origin`.
    sides: [(Vec2, f32); 3],
    pub faces_up: bool,
    pub object: u32,
}

/// The part of a line that lies over a patch, as fractions of its length.
#[derive(Clone, Copy, Debug)]
pub(super) struct SegmentInterval {
    pub from: f32,
    pub to: f32,
    /// The inward direction of the side by which the line leaves; zero if it does not leave.
    pub exit: Vec2,
}

impl SurfacePatch {
    pub fn compute_height(&self, point: Vec2) -> f32 {
        self.origin.y + self.gradient.dot(point - self.origin.xz())
    }

    pub fn contains_point(&self, point: Vec2) -> bool {
        self.sides
            .iter()
            .all(|&(inward, limit)| inward.dot(point - self.origin.xz()) >= limit - SEAM_TOLERANCE)
    }

    pub fn clip_segment(&self, start: Vec2, end: Vec2) -> Option<SegmentInterval> {
        let mut interval = SegmentInterval { from: 0.0, to: 1.0, exit: Vec2::ZERO };
        for (inward, limit) in self.sides {
            let inside = inward.dot(start - self.origin.xz()) - limit + SEAM_TOLERANCE / 8.0;
            let slope = inward.dot(end - start);
            match -inside / slope {
                _ if slope.abs() < 1e-6 && inside < -SEAM_TOLERANCE => return None,
                _ if slope.abs() < 1e-6 => {}
                enters if slope > 0.0 => interval.from = interval.from.max(enters),
                leaves if leaves < interval.to => {
                    interval.to = leaves;
                    interval.exit = inward;
                }
                _ => {}
            }
        }
        (interval.from < interval.to).then_some(interval)
    }
}

/// The intersection of a vertical ray with a patch.
#[derive(Clone, Copy, Debug)]
pub(super) struct RayHit<'a> {
    pub y: f32,
    pub patch: &'a SurfacePatch,
}

/// Returns the hits from the top down. Of two coincident faces, the downward one comes first.
pub(super) fn cast_vertical_ray(patches: &[SurfacePatch], point: Vec2) -> SmallVec<RayHit<'_>, 8> {
    let over = patches.iter().filter(|patch| patch.contains_point(point));
    let mut hits: SmallVec<_, 8> =
        over.map(|patch| RayHit { y: patch.compute_height(point), patch }).collect();
    let get_sort_key = |hit: &RayHit| hit.y + if hit.patch.faces_up { 0.0 } else { 0.01 };
    hits.sort_by(|a, b| get_sort_key(b).total_cmp(&get_sort_key(a)));
    hits.dedup_by(|a, b| a.patch.faces_up == b.patch.faces_up && (a.y - b.y).abs() < 0.02);
    hits
}

pub(super) struct TriangleIndex {
    triangles: Vec<Triangle>,
    index: BoxIndex,
    /// The number of triangles that queries have returned.
    visit_count: Cell<usize>,
}

impl TriangleIndex {
    pub fn new(triangles: impl IntoIterator<Item = Triangle>, transform: Affine3A) -> Self {
        let transform_triangle = |triangle: Triangle| Triangle {
            corners: triangle.corners.map(|corner| transform.transform_point3(corner)),
            ..triangle
        };
        let triangles: Vec<_> = triangles.into_iter().map(transform_triangle).collect();
        let boxes =
            triangles.iter().map(Triangle::compute_bounds).map(|(min, max)| (min.xz(), max.xz()));
        Self { index: BoxIndex::new(boxes), triangles, visit_count: Cell::new(0) }
    }

    pub fn get_bounds(&self) -> Option<(Vec2, Vec2)> {
        let all = self.index.0.as_ref()?.bounds()?;
        Some((Vec2::new(all.min_x, all.min_y), Vec2::new(all.max_x, all.max_y)))
    }

    /// The triangles that may be within `radius` of `point`.
    pub fn query_near(&self, point: Vec2, radius: f32) -> impl Iterator<Item = &Triangle> {
        let found = self.index.query_near(point, radius).map(|index| &self.triangles[index]);
        found.inspect(|_| self.visit_count.set(self.visit_count.get() + 1))
    }

    /// Fails if the queries so far were too costly for a map of `hex_count` hexes.
    pub fn check_query_budget(
        &self,
        context: &ImportContext,
        hex_count: usize,
    ) -> Result<(), FileError> {
        check_query_budget(context, self.visit_count.get(), self.triangles.len() + hex_count)
    }

    pub fn query_patches(&self, point: Vec2, radius: f32) -> Vec<SurfacePatch> {
        self.query_near(point, radius).filter_map(Triangle::compute_patch).collect()
    }
}

/// Keeps the import linear in `item_count`. Many large overlapping triangles make it quadratic.
pub(super) fn check_query_budget(
    context: &ImportContext,
    visit_count: usize,
    item_count: usize,
) -> Result<(), FileError> {
    if visit_count > BASE_VISIT_BUDGET + VISITS_PER_ITEM * item_count {
        return Err(context.create_error(
            "too many large faces lie over one another. Merge or delete the duplicates",
        ));
    }
    Ok(())
}

/// A spatial index of 2D boxes. Queries return indices in the order of construction.
pub(super) struct BoxIndex(Option<StaticAABB2DIndex<f32>>);

impl BoxIndex {
    pub fn new(boxes: impl ExactSizeIterator<Item = (Vec2, Vec2)>) -> Self {
        let mut builder = StaticAABB2DIndexBuilder::new(boxes.len());
        for (min, max) in boxes {
            builder.add(min.x, min.y, max.x, max.y);
        }
        Self(builder.build().ok())
    }

    pub fn query_near(&self, point: Vec2, radius: f32) -> impl Iterator<Item = usize> {
        let [min, max] = [point - radius, point + radius];
        self.0.iter().flat_map(move |index| index.query(min.x, min.y, max.x, max.y))
    }

    /// `stack` is scratch space, which saves an allocation for each query.
    pub fn query_box<'a>(
        &'a self,
        min: Vec2,
        max: Vec2,
        stack: &'a mut Vec<usize>,
    ) -> impl Iterator<Item = usize> {
        let index = self.0.as_ref();
        index
            .map(move |index| index.query_iter_with_stack(min.x, min.y, max.x, max.y, stack))
            .into_iter()
            .flatten()
    }
}
