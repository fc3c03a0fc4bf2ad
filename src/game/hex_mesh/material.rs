//! The material of terrain, water, unit models and highlights, which feeds `board.wesl`.

use bevy::{
    asset::embedded_asset,
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, CompareFunction, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};
use enum_map::EnumMap;

use super::{
    mesh_style::ActiveMapView,
    occlusion_fade::FadeUniform,
    pipeline_key::{BoardPipelineKey, ModelShaderFlags},
};
use crate::{
    game::{
        bindings::InputAction,
        gpu_data::{MeshLayer, VERTEX_ATTRIBUTES, create_color_texture},
        input::on_action,
        map_generation::Board,
        screens::{BoardState, GameSystems},
        settings::Settings,
    },
    render_data::{MapViewOptions, ReliefMode},
    simulation::map::MapSize,
};

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "board.wesl");
    app.add_plugins(MaterialPlugin::<BoardMaterial>::default()).init_resource::<LayerMaterials>();
    app.add_systems(OnEnter(BoardState::Open), upload_atlas_texture);
    app.add_systems(Update, apply_reduced_motion.run_if(resource_changed::<Settings>));
    app.add_systems(
        Update,
        (
            update_depth_offsets.run_if(
                resource_changed::<ActiveMapView>.or_eager(resource_exists_and_changed::<Board>),
            ),
            toggle_grid.run_if(on_action(InputAction::Grid)),
        )
            .in_set(GameSystems::Presentation),
    );
}

/// An imported model or smoothed terrain can be slightly above its tiles, and must not occlude
/// their highlights.
const HIGHLIGHT_DEPTH_OFFSET: f32 = 0.55;
/// Prevents a unit model from occluding its own silhouette.
const SILHOUETTE_DEPTH_OFFSET: f32 = 1.5;
const SHADER_PATH: &str = "embedded://highground/game/hex_mesh/board.wesl";

/// The fields of uniform 0 must be in the order of `BoardUniform` in `board.wesl`.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(BoardPipelineKey)]
pub struct BoardMaterial {
    /// The unit vector toward the sun.
    #[uniform(0)]
    pub sun_direction: Vec3,
    /// 1 if grid lines are emphasized, otherwise 0.
    #[uniform(0)]
    grid_strength: f32,
    /// The distance in world units by which vertices move toward the camera for the depth test.
    #[uniform(0)]
    depth_offset: f32,
    #[uniform(0)]
    pub sun_color: Vec3,
    #[uniform(0)]
    pub ambient_color: Vec3,
    /// The column and row of the hex at texel (0, 0) of `fog_texture`.
    #[uniform(0)]
    pub(super) fog_origin: IVec2,
    /// The discriminant of a `FogMode`.
    #[uniform(0)]
    pub(super) fog_mode: f32,
    /// 1 if water is animated, otherwise 0.
    #[uniform(0)]
    time_scale: f32,
    /// The map's column count and row count.
    #[uniform(0)]
    map_size: IVec2,
    /// 1 if tints are interpolated between hexes, otherwise 0.
    #[uniform(0)]
    tint_blend: f32,
    /// The terrain atlas, or the texture of an imported model's batch.
    #[texture(1)]
    #[sampler(2)]
    color_texture: Option<Handle<Image>>,
    #[texture(3, filterable = false)]
    pub(super) fog_texture: Option<Handle<Image>>,
    #[uniform(4)]
    pub(super) fade: FadeUniform,
    #[texture(5, filterable = false)]
    tint_texture: Option<Handle<Image>>,
    pub(super) pipeline_key: BoardPipelineKey,
}

impl BoardMaterial {
    fn from_layer(layer: MeshLayer) -> Self {
        Self {
            sun_direction: Vec3::Y,
            grid_strength: 0.0,
            depth_offset: 0.0,
            sun_color: Vec3::ZERO,
            ambient_color: Vec3::ONE,
            fog_origin: IVec2::ZERO,
            fog_mode: 0.0,
            time_scale: 1.0,
            map_size: IVec2::ONE,
            tint_blend: 0.0,
            color_texture: None,
            fog_texture: None,
            fade: FadeUniform::EMPTY,
            tint_texture: None,
            pipeline_key: BoardPipelineKey::from_layer(layer),
        }
    }

    pub(super) fn set_tint_texture(
        &mut self,
        options: MapViewOptions,
        texture: Handle<Image>,
        map_size: MapSize,
    ) {
        self.tint_texture = Some(texture);
        self.map_size = ivec2(map_size.columns(), map_size.rows());
        self.tint_blend = options.blend.into();
        self.pipeline_key.is_tinted = match self.pipeline_key.layer {
            MeshLayer::Distant => true,
            MeshLayer::Tops | MeshLayer::UntexturedTops => options.is_data_view() || options.blend,
            _ => options.is_data_view(),
        };
    }

    /// Converts a layer's material to that of an imported model's batch with `texture`.
    pub(super) fn into_model_material(mut self, texture: Option<Handle<Image>>) -> Self {
        self.pipeline_key.model =
            Some(ModelShaderFlags { is_textured: texture.is_some(), has_cutouts: false });
        self.color_texture = texture;
        self
    }
}

impl From<&BoardMaterial> for BoardPipelineKey {
    fn from(material: &BoardMaterial) -> Self {
        material.pipeline_key
    }
}

impl Material for BoardMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER_PATH.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER_PATH.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        match self.pipeline_key.layer {
            MeshLayer::Water | MeshLayer::Faded | MeshLayer::Highlights | MeshLayer::Silhouette => {
                AlphaMode::Blend
            }
            // Masks nothing. It is drawn after opaque meshes, so that occluded pixels are not shaded.
            MeshLayer::Backdrop => AlphaMode::Mask(0.0),
            _ => AlphaMode::Opaque,
        }
    }

    /// Sorts the blended layers: a higher bias is drawn later.
    fn depth_bias(&self) -> f32 {
        match self.pipeline_key.layer {
            MeshLayer::Silhouette => 20_000.0,
            MeshLayer::Faded => 15_000.0,
            MeshLayer::Highlights => 10_000.0,
            _ => 0.0,
        }
    }

    fn enable_prepass() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let key = key.bind_group_data;
        for shader_def in key.list_shader_defs() {
            descriptor.vertex.shader_defs.push(shader_def.into());
            if let Some(fragment) = &mut descriptor.fragment {
                fragment.shader_defs.push(shader_def.into());
            }
        }
        // Modeling programs do not cull back faces, so imported models rely on two-sided faces.
        if key.model.is_some() {
            descriptor.primitive.cull_mode = None;
        }
        if key.layer == MeshLayer::Silhouette
            && let Some(depth_stencil) = &mut descriptor.depth_stencil
        {
            // With reversed Z, `Less` passes for fragments that are behind other geometry.
            depth_stencil.depth_compare = CompareFunction::Less.into();
        }
        // The shadow pass uses Bevy's own shader, and so keeps Bevy's vertex layout.
        if !descriptor.vertex.shader_defs.contains(&"PREPASS_PIPELINE".into()) {
            let attributes: Vec<_> = (0..)
                .zip(VERTEX_ATTRIBUTES)
                .map(|(location, attribute)| attribute.at_shader_location(location))
                .collect();
            descriptor.vertex.buffers = vec![layout.0.get_layout(&attributes)?];
        }
        Ok(())
    }
}

/// The shared material of each [`MeshLayer`].
#[derive(Resource)]
pub struct LayerMaterials(EnumMap<MeshLayer, Handle<BoardMaterial>>);

impl LayerMaterials {
    pub fn get_handle(&self, layer: MeshLayer) -> Handle<BoardMaterial> {
        self.0[layer].clone()
    }
}

impl FromWorld for LayerMaterials {
    fn from_world(world: &mut World) -> Self {
        Self(EnumMap::from_fn(|layer| world.add_asset(BoardMaterial::from_layer(layer))))
    }
}

fn upload_atlas_texture(
    board: Res<Board>,
    layer_materials: Res<LayerMaterials>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<BoardMaterial>>,
) {
    let atlas = images.add(create_color_texture(board.scenario.map.content().atlas.image()));
    for handle in layer_materials.0.values() {
        if let Some(mut material) = materials.get_mut(handle) {
            material.color_texture = Some(atlas.clone());
        }
    }
}

fn update_depth_offsets(
    board: Res<Board>,
    map_view: Res<ActiveMapView>,
    mut materials: ResMut<Assets<BoardMaterial>>,
) {
    let can_surface_cover_tiles = board.has_model() || map_view.relief == ReliefMode::Smooth;
    for (_, material) in materials.iter_mut() {
        material.depth_offset = match material.pipeline_key.layer {
            MeshLayer::DebugOverlay | MeshLayer::Highlights if can_surface_cover_tiles => {
                HIGHLIGHT_DEPTH_OFFSET
            }
            MeshLayer::Silhouette => SILHOUETTE_DEPTH_OFFSET,
            _ => 0.0,
        };
    }
}

fn apply_reduced_motion(settings: Res<Settings>, mut materials: ResMut<Assets<BoardMaterial>>) {
    for (_, material) in materials.iter_mut() {
        material.time_scale = f32::from(!settings.reduced_motion);
    }
}

fn toggle_grid(mut materials: ResMut<Assets<BoardMaterial>>) {
    for (_, material) in materials.iter_mut() {
        material.grid_strength = 1.0 - material.grid_strength;
    }
}
