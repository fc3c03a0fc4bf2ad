//! The parts of the visible model that block sight: walls between hexes, roofs and hills.

use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3Swizzles};

use super::{
    floors::{Floor, FloorScanner, GROUND_TOLERANCE},
    objects::{Model, ObjectRole},
    triangles::{Triangle, TriangleIndex, cast_vertical_ray},
};
use crate::simulation::map::{Edge, Hex};

/// Spans closer together than this are merged into one wall.
const MAX_SPAN_GAP: f32 = 0.1;

/// The visible faces that are steeper than 60°.
pub(super) struct WallIndex(pub TriangleIndex);

impl WallIndex {
    pub fn new(model: &Model) -> Self {
        let is_steep =
            |triangle: &Triangle| triangle.compute_normal().normalize_or_zero().y.abs() < 0.5;
        Self(TriangleIndex::new(
            model.iter_triangles(|role| role == ObjectRole::Visible).filter(is_steep),
            Affine3A::IDENTITY,
        ))
    }

    /// The height ranges of the walls between the centers of `hex` and its neighbor at `edge`.
    pub fn find_spans(&self, hex: Hex, edge: Edge) -> Vec<Range<f32>> {
        let [start, end] = [hex, hex.neighbor(edge)].map(|hex| hex.center());
        let mut spans: Vec<_> = self
            .0
            .query_near(hex.edge_midpoint(edge), 0.87)
            .filter_map(|triangle| intersect_segment(triangle, start, end))
            .collect();
        spans.sort_by(|a, b| a.start.total_cmp(&b.start));
        spans.dedup_by(|next, span| {
            let joins = next.start < span.end + MAX_SPAN_GAP;
            span.end = if joins { span.end.max(next.end) } else { span.end };
            joins
        });
        spans
    }
}

/// The heights at which a triangle passes through the vertical plane between `start` and `end`.
fn intersect_segment(triangle: &Triangle, start: Vec2, end: Vec2) -> Option<Range<f32>> {
    let along = (end - start) / start.distance_squared(end);
    let offsets = triangle.corners.map(|corner| along.perp_dot(corner.xz() - start));
    let mut crossings = [(0, 1), (1, 2), (2, 0)]
        .into_iter()
        .filter(|&(a, b)| (offsets[a] < 0.0) != (offsets[b] < 0.0))
        .map(|(a, b)| {
            let point = triangle.corners[a]
                .lerp(triangle.corners[b], offsets[a] / (offsets[a] - offsets[b]));
            Vec2::new(along.dot(point.xz() - start), point.y)
        });
    let [a, b] = [crossings.next()?, crossings.next()?];
    if a.x.max(b.x) < 0.0 || a.x.min(b.x) > 1.0 {
        return None;
    }
    let get_clipped_height = |p: Vec2, q: Vec2| {
        if (0.0..=1.0).contains(&p.x) {
            p.y
        } else {
            p.lerp(q, (p.x.clamp(0.0, 1.0) - p.x) / (q.x - p.x)).y
        }
    };
    let [a, b] = [get_clipped_height(a, b), get_clipped_height(b, a)];
    Some(a.min(b)..a.max(b))
}

impl FloorScanner {
    /// The height ranges that visible geometry other than `floors` fills at the center of `hex`.
    pub fn find_solid_spans(&self, hex: Hex, floors: &[Floor]) -> Vec<Range<f32>> {
        if !self.has_data_layer() {
            return Vec::new();
        }
        let patches = self.visible.query_patches(hex.center(), 0.01);
        let hits = cast_vertical_ray(&patches, hex.center());
        let tops = hits.iter().enumerate().filter(|(_, top)| top.patch.faces_up);
        let spans = tops.map(|(index, top)| match hits.get(index + 1) {
            Some(under) if !under.patch.faces_up => under.y..top.y,
            // Without an underside, the top is solid ground if the hex has no floors, else a sheet.
            None if floors.is_empty() => f32::MIN..top.y,
            _ => top.y - MAX_SPAN_GAP..top.y,
        });
        let is_floor_height =
            |y: f32| floors.iter().any(|floor| (y - floor.y).abs() < GROUND_TOLERANCE);
        spans
            .filter(|span| {
                !is_floor_height(span.end)
                    && floors.first().is_none_or(|ground| span.end > ground.y)
            })
            .collect()
    }
}
