//! The texture with one texel per hex from which the shader reads fog of war, firelight and the
//! hexes that are removed from an imported model.

use bevy::{prelude::*, render::render_resource::TextureFormat};
use rustc_hash::FxHashMap;

use super::material::BoardMaterial;
use crate::{
    game::{
        gpu_data::create_data_texture,
        map_generation::Board,
        screens::{GameSystems, ScopedResourceExt},
    },
    simulation::map::Hex,
};

pub(super) fn plugin(app: &mut App) {
    app.init_match_resource::<FogTexture>();
    app.configure_sets(Update, FogUploadSystems.in_set(GameSystems::Presentation));
    // Resetting the resource marks it as changed, so a reset is also uploaded.
    app.add_systems(
        Update,
        upload_fog_texture.run_if(resource_changed::<FogTexture>).in_set(FogUploadSystems),
    );
}

/// Uploads [`FogTexture`] if it has changed. Systems that write it run before this set.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FogUploadSystems;

#[derive(Resource, Default, PartialEq)]
pub struct FogTexture {
    /// A hex without an entry has the default texel: not visible, no glow and not modified.
    pub(super) texels: FxHashMap<Hex, FogTexel>,
    pub(super) mode: FogMode,
    /// Whether the shader reads the texture. It is constant during a battle, because switching to
    /// another shader variant would make the board flicker.
    pub(super) is_enabled: bool,
}

/// How a hex that is not visible is drawn. The values must match those in `board.wesl`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum FogMode {
    #[default]
    None = 0,
    /// Desaturated and darkened.
    Dimmed = 1,
    /// In a nearly uniform color.
    Unexplored = 2,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct FogTexel {
    /// If the hex has several floors, the height in world units that separates the top floor from
    /// the lower ones.
    pub floor_split_height: Option<f32>,
    pub is_top_floor_visible: bool,
    pub is_lower_floor_visible: bool,
    /// The intensity of the light that is added to the sun's, from 0 to 1.
    pub glow: f32,
    /// Whether the battle has changed the hex, so that its tiles replace the imported model there.
    pub is_modified: bool,
}

impl FogTexel {
    /// The layout must match `apply_fog_and_glow` in `board.wesl`.
    fn to_channels(self) -> [f32; 4] {
        let visibility_bits =
            u8::from(self.is_top_floor_visible) | (u8::from(self.is_lower_floor_visible) << 1);
        [
            self.floor_split_height.unwrap_or(f32::MIN),
            visibility_bits.into(),
            self.glow,
            self.is_modified.into(),
        ]
    }
}

impl FogTexture {
    /// Hides all of a world map except `hexes`. Nothing is hidden unless `is_enabled`.
    pub fn from_explored_hexes(hexes: impl Iterator<Item = Hex>, is_enabled: bool) -> Self {
        let visible =
            FogTexel { is_top_floor_visible: true, is_lower_floor_visible: true, ..default() };
        let texels = hexes.map(|hex| (hex, visible)).collect();
        Self { texels, mode: FogMode::Unexplored, is_enabled }
    }

    /// Inserts the default texel if `hex` has none.
    pub(super) fn texel_mut(&mut self, hex: Hex) -> &mut FogTexel {
        self.texels.entry(hex).or_default()
    }

    /// Returns the inclusive range of columns and rows that contains all `texels`.
    fn compute_bounds(&self) -> IRect {
        let coords = self.texels.keys().map(|hex| ivec2(hex.col, hex.row));
        IRect {
            min: coords.clone().reduce(IVec2::min).unwrap_or_default(),
            max: coords.reduce(IVec2::max).unwrap_or_default(),
        }
    }

    fn create_image(&self, bounds: IRect) -> Image {
        let bytes = (bounds.min.y..=bounds.max.y)
            .flat_map(|row| (bounds.min.x..=bounds.max.x).map(move |column| Hex::new(column, row)))
            .flat_map(|hex| self.texels.get(&hex).copied().unwrap_or_default().to_channels())
            .flat_map(f32::to_le_bytes)
            .collect();
        create_data_texture((bounds.size() + 1).as_uvec2(), TextureFormat::Rgba32Float, bytes)
    }
}

/// The image covers only the bounds of the texels, so its size does not depend on the map's.
fn upload_fog_texture(
    board: Res<Board>,
    fog: Res<FogTexture>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<BoardMaterial>>,
) {
    let bounds = fog.compute_bounds();
    let image = images.add(fog.create_image(bounds));
    let uses_fog_texture = fog.is_enabled || (board.has_model() && !fog.texels.is_empty());
    for (_, material) in materials.iter_mut() {
        material.fog_texture = Some(image.clone());
        material.fog_origin = bounds.min;
        material.fog_mode = f32::from(fog.mode as u8);
        material.pipeline_key.uses_fog_texture = uses_fog_texture;
    }
}
