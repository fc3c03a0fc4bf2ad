//! The scale, rotation and translation that put a model on the hex lattice.

use glam::{Affine2, Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::{
    hexagons::{Tiling, detect_tiling},
    objects::{Model, ObjectRole},
    triangles::Triangle,
};
use crate::{
    file_io::FileError,
    import::ImportContext,
    simulation::{content::Height, map::Hex},
};

/// The default range of hexes on the long side of a model that has no tiles of its own.
const MIN_SAMPLED_HEXES: f32 = 16.0;
const MAX_SAMPLED_HEXES: f32 = 128.0;

pub(super) struct ModelPlacement {
    pub to_map: Affine3A,
    /// Map units per model unit.
    pub scale: f32,
    pub is_hexagonal: bool,
    /// The detected tiling, for a note.
    pub description: String,
}

impl ModelPlacement {
    pub fn from_model(
        context: &ImportContext,
        model: &Model,
        data: Option<&[Triangle]>,
    ) -> Result<Self, FileError> {
        let visible = model.iter_triangles(|role| data.is_none() && role == ObjectRole::Visible);
        let (min, max) = (visible.chain(data.into_iter().flatten().copied()))
            .filter(|triangle| !triangle.is_vertical())
            .map(|triangle| triangle.compute_bounds())
            .reduce(|(min, max), (low, high)| (min.min(low), max.max(high)))
            .ok_or_else(|| context.create_error("the model has no upward faces to stand on. If z is its up, export it with y up"))?;
        let hex_count = ((max - min).xz() / Hex::SPACING).max_element();
        let explicit_scale =
            context.options.scale.or(context.options.size.map(|size| f32::from(size) / hex_count));
        let sample_at_scale = |scale: f32, subject: &str| {
            // Half a hex in from the corner, so that the first hexes lie well on the model.
            let translation = -min.xz() * scale - Hex::SPACING / 4.0;
            let description = format!(
                "{subject} sampled with hexes of radius {}",
                round_for_display(1.0 / scale)
            );
            (
                Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.0, translation),
                description,
            )
        };
        let tiling = data.map(detect_tiling);
        let is_hexagonal = matches!(tiling, Some(Tiling::Hexagons(_)));
        let default_scale = explicit_scale
            .unwrap_or(hex_count.clamp(MIN_SAMPLED_HEXES, MAX_SAMPLED_HEXES) / hex_count);
        let (planar, description) = match tiling {
            Some(Tiling::Hexagons(planar)) => {
                let radius = round_for_display(planar.matrix2.determinant().powf(-0.5));
                (planar, format!("its tiles are hexagons of radius {radius}"))
            }
            Some(Tiling::Squares(side)) => {
                let same_area = Hex::SPACING.element_product().sqrt() / side;
                sample_at_scale(
                    explicit_scale.unwrap_or(same_area),
                    &format!("its tiles are squares of side {},", round_for_display(side)),
                )
            }
            Some(Tiling::Irregular) => sample_at_scale(
                default_scale,
                "its faces are neither regular hexagons nor squares, so they are",
            ),
            None => sample_at_scale(default_scale, "they are"),
        };
        let scale = planar.matrix2.determinant().sqrt();
        let limit = Height::MAX_MAGNITUDE.to_world_units() / 2.0;
        if !scale.is_normal() || (max.y - min.y) * scale > limit {
            return Err(context.create_error(format!(
                "the ground spans more than the limit of {limit} hex radii in height"
            )));
        }
        // Heights are kept as they are, unless the whole model is outside the height limit.
        let y_offset =
            if min.y.abs().max(max.y.abs()) * scale > limit { -min.y * scale } else { 0.0 };
        let to_column = |planar: Vec2| Vec3::new(planar.x, 0.0, planar.y).into();
        let [x, z] = [planar.x_axis, planar.y_axis].map(to_column);
        let translation = Vec3::new(planar.translation.x, y_offset, planar.translation.y);
        Ok(Self {
            to_map: Affine3A::from_cols(x, (Vec3::Y * scale).into(), z, translation.into()),
            scale,
            is_hexagonal,
            description,
        })
    }
}

/// To three significant figures.
fn round_for_display(number: f32) -> f32 {
    format!("{number:.2e}").parse().unwrap_or(number)
}
