//! Casts vertical rays through one hex of a placed model, to find its floors and its water.

use glam::{Affine3A, Vec2};
use smallvec::SmallVec;

use super::{
    gaps::Gap,
    objects::{Model, ObjectRole},
    placement::ModelPlacement,
    triangles::{RayHit, SurfacePatch, Triangle, TriangleIndex, cast_vertical_ray},
    walls::WallIndex,
};
use crate::{
    file_io::FileError,
    import::ImportContext,
    simulation::map::{Edge, Hex, Map, Tile},
};

/// How far out from the center a tile's height is sampled, as a fraction of the radius.
const SAMPLE_RADIUS: f32 = 0.7;
/// A sample farther than this from the center's plane belongs to another tile.
const SURFACE_TOLERANCE: f32 = 0.3;
/// A ray can miss a narrow bridge, or pass through a fence's gap. It is cast again this
/// far to each side.
const RETRY_OFFSET: f32 = 0.14;
/// Visible ground within this vertical distance of a data tile belongs to that tile.
pub(super) const GROUND_TOLERANCE: f32 = 0.6;
/// Formats round differently, which must not decide which tile owns a gap.
const GAP_OWNERSHIP_TOLERANCE: f32 = 1e-3;
const MAX_GRADIENT: f32 = 3.0;

pub(super) struct FloorScanner {
    /// The data layer, if there is one.
    data: Option<TriangleIndex>,
    pub visible: TriangleIndex,
    water: TriangleIndex,
    pub walls: WallIndex,
    /// Map units per model unit.
    pub scale: f32,
    is_hexagonal: bool,
}

/// One surface in a hex.
#[derive(Clone, Debug)]
pub(super) struct Floor {
    /// A point on the floor: the hex's center, or close to that.
    pub anchor: Vec2,
    /// The mean height over the hex.
    pub y: f32,
    pub gradient: Vec2,
    pub underside: Option<f32>,
    pub water: f32,
    /// The objects whose materials may name its terrain: its own, and the visible one on it.
    pub objects: [Option<u32>; 2],
    /// For each edge, the gap on the path to each of its crossing points.
    gaps: [SmallVec<Gap, 3>; 6],
}

impl Floor {
    pub fn compute_height(&self, point: Vec2) -> f32 {
        self.y + self.gradient.dot(point - self.anchor)
    }

    /// The narrowest gap across `edge` to `other`. `None` if most of it is on the side of `other`.
    pub fn measure_gap_to(&self, edge: Edge, other: &Self) -> Option<f32> {
        let own_gaps = &self.gaps[edge.index()];
        let other_gaps = &other.gaps[edge.opposite().index()];
        let sum_widths = |gaps: &[Gap]| gaps.iter().map(|gap| gap.get_width()).sum::<f32>();
        let widths = own_gaps
            .iter()
            .zip(other_gaps.iter().rev())
            .map(|(own_gaps, other_gaps)| own_gaps.measure_joined_width(*other_gaps));
        widths
            .reduce(f32::min)
            .filter(|_| sum_widths(own_gaps) + GAP_OWNERSHIP_TOLERANCE >= sum_widths(other_gaps))
    }

    /// The width of the narrowest gap between this floor and `edge`.
    pub fn measure_gap_at(&self, edge: Edge) -> f32 {
        self.gaps[edge.index()]
            .iter()
            .map(|gap| gap.get_width())
            .reduce(f32::min)
            .unwrap_or_default()
    }
}

impl FloorScanner {
    pub fn new(
        context: &ImportContext,
        model: &Model,
        data: Option<Vec<Triangle>>,
        placement: &ModelPlacement,
    ) -> Self {
        let ModelPlacement { to_map, scale, is_hexagonal, .. } = *placement;
        let data = data.map(|data| TriangleIndex::new(data, to_map));
        let index_role = |role: ObjectRole| {
            TriangleIndex::new(model.iter_triangles(move |other| other == role), Affine3A::IDENTITY)
        };
        let [visible, water] = [ObjectRole::Visible, ObjectRole::Water].map(index_role);
        context.progress.set_stage_fraction(0.1);
        Self { data, visible, water, walls: WallIndex::new(model), scale, is_hexagonal }
    }

    /// Aborts a scan whose cost would be `hex_count` times the triangle count.
    pub fn check_query_budget(
        &self,
        context: &ImportContext,
        hex_count: usize,
    ) -> Result<(), FileError> {
        let mut indices = [&self.visible, &self.water, &self.walls.0].into_iter().chain(&self.data);
        indices.try_for_each(|index| index.check_query_budget(context, hex_count))
    }

    pub fn has_data_layer(&self) -> bool {
        self.data.is_some()
    }

    pub fn get_ground(&self) -> &TriangleIndex {
        self.data.as_ref().unwrap_or(&self.visible)
    }

    /// Returns the floors in `hex`, from the lowest to the highest.
    pub fn find_floors(&self, hex: Hex) -> Vec<Floor> {
        let patches = self.get_ground().query_patches(hex.center(), 0.96);
        let mut floors = self.find_surfaces(&patches, hex.center());
        for direction in [Vec2::Y, Vec2::NEG_Y, Vec2::X, Vec2::NEG_X] {
            let is_level =
                |a: &Floor, b: &Floor| (a.y - b.compute_height(a.anchor)).abs() < GROUND_TOLERANCE;
            let mut found = self.find_surfaces(&patches, hex.center() + direction * RETRY_OFFSET);
            // If the offset ray misses a known floor, its other hits are on an adjacent terrace.
            if floors.iter().all(|floor| found.iter().any(|other| is_level(floor, other))) {
                found.retain(|other| !floors.iter().any(|floor| is_level(floor, other)));
                floors.extend(found);
            }
        }
        floors.sort_by(|a, b| a.y.total_cmp(&b.y));
        // One extra floor is kept, so that `Map::add_tile` reports the limit.
        floors.truncate(Map::MAX_FLOORS + 1);
        for floor in &mut floors {
            average_floor(floor, &patches, hex);
        }
        floors.sort_by(|a, b| a.y.total_cmp(&b.y));
        floors
            .dedup_by(|upper, lower| upper.y - lower.y < Tile::DEFAULT_THICKNESS.to_world_units());
        for index in 0..floors.len() {
            floors[index].gaps = Edge::ALL.map(|edge| {
                self.iter_crossing_points(hex, edge)
                    .map(|point| Gap::from_floor(point, &floors, index, &patches))
                    .collect()
            });
        }
        self.apply_visible_model(hex, &mut floors);
        floors
    }

    /// The points at which a unit may cross `edge`: its midpoint for hexagonal tiles, and three
    /// points for other shapes, which can cover any part of it.
    fn iter_crossing_points(&self, hex: Hex, edge: Edge) -> impl Iterator<Item = Vec2> + use<> {
        let fractions: &[f32] = if self.is_hexagonal { &[0.5] } else { &[0.1, 0.5, 0.9] };
        fractions.iter().map(move |&fraction| {
            hex.corner_position(edge).lerp(hex.corner_position(edge.rotate_clockwise(1)), fraction)
        })
    }

    /// A downward face is the underside of the top above it, or else a tile that was flipped.
    fn find_surfaces(&self, patches: &[SurfacePatch], anchor: Vec2) -> Vec<Floor> {
        let default_thickness = Tile::DEFAULT_THICKNESS.to_world_units();
        let max_thickness = if self.has_data_layer() { 1.0 } else { f32::MAX };
        let mut floors = Vec::<Floor>::new();
        let mut is_inside_solid = false;
        for RayHit { y, patch } in cast_vertical_ray(patches, anchor) {
            match floors.last_mut() {
                Some(above)
                    if !patch.faces_up && is_inside_solid && above.y - y < max_thickness =>
                {
                    above.underside = Some(y)
                }
                // It is covered by the solid above it.
                Some(above)
                    if above.underside.unwrap_or(above.y - default_thickness) - y < 0.05 => {}
                _ => {
                    let gradient = patch.gradient.clamp_length_max(MAX_GRADIENT);
                    let objects = [Some(patch.object), None];
                    floors.push(Floor {
                        anchor,
                        y,
                        gradient,
                        underside: None,
                        water: 0.0,
                        objects,
                        gaps: Default::default(),
                    });
                    is_inside_solid = patch.faces_up;
                }
            }
        }
        floors
    }

    /// Sets the water depth, thickness and material of `floors` from the visible model.
    fn apply_visible_model(&self, hex: Hex, floors: &mut [Floor]) {
        if floors.is_empty() {
            return;
        }
        for surface in
            cast_vertical_ray(&self.water.query_patches(hex.center(), 0.01), hex.center())
        {
            if let Some(bed) = floors.iter_mut().rfind(|floor| floor.y < surface.y) {
                bed.water = bed.water.max(surface.y - bed.y);
            }
        }
        let patches = if self.has_data_layer() {
            self.visible.query_patches(hex.center(), 0.01)
        } else {
            Vec::new()
        };
        let visible = cast_vertical_ray(&patches, hex.center());
        for floor in floors {
            let ground_index = visible
                .iter()
                .position(|top| top.patch.faces_up && (top.y - floor.y).abs() < GROUND_TOLERANCE);
            let Some(ground_index) = ground_index else { continue };
            floor.objects[1] = Some(visible[ground_index].patch.object);
            floor.underside = visible
                .get(ground_index + 1)
                .filter(|below| !below.patch.faces_up)
                .map(|below| below.y);
        }
    }
}

/// Replaces the height and slope at one point by those of the whole face.
fn average_floor(floor: &mut Floor, patches: &[SurfacePatch], hex: Hex) {
    let samples = Edge::ALL.map(|edge| {
        let point = hex.center().lerp(hex.corner_position(edge), SAMPLE_RADIUS);
        let expected = floor.compute_height(point);
        let found = patches
            .iter()
            .filter(|patch| patch.contains_point(point))
            .map(|patch| patch.compute_height(point));
        let nearest = found.min_by(|a, b| (a - expected).abs().total_cmp(&(b - expected).abs()));
        // A curved surface deviates from the plane more the steeper it is.
        let tolerance = SURFACE_TOLERANCE + floor.gradient.length() * SAMPLE_RADIUS;
        (
            point - hex.center(),
            nearest.filter(|y| (y - expected).abs() < tolerance).unwrap_or(expected),
        )
    });
    let ring_mean = samples.iter().map(|&(_, y)| y).sum::<f32>() / 6.0;
    // These weights give the exact mean of a plane, and of a cone to within a hundredth.
    floor.y = 0.95 * ring_mean + 0.05 * floor.compute_height(hex.center());
    let tilt: Vec2 = samples.iter().map(|&(offset, y)| offset * (y - ring_mean)).sum();
    floor.gradient = (tilt / (3.0 * SAMPLE_RADIUS * SAMPLE_RADIUS)).clamp_length_max(MAX_GRADIENT);
}
