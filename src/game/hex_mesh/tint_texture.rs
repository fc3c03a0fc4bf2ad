//! The colors of the active map view, as a texture with one texel per tile. Changing the view
//! replaces this texture and rebuilds no mesh.

use std::sync::Arc;

use bevy::{prelude::*, render::render_resource::TextureFormat};

use super::{
    material::BoardMaterial,
    mesh_style::{ActiveMapView, MeshStyleSystems},
};
use crate::{
    game::{
        displayed_map::DisplayedMap,
        gpu_data::create_data_texture,
        map_generation::Board,
        match_session::DisplayedView,
        runtime::BackgroundTask,
        screens::{GameSystems, ScopedResourceExt},
    },
    render_data::{ColorLegend, MapView, MapViewOptions, TileTint},
    simulation::{
        battle::vision,
        map::{Hex, Map},
        visibility::{Flame, LightLevel, Lighting},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_board_resource::<TintTexture>();
    app.add_systems(
        Update,
        (spawn_tint_task, upload_tint_texture)
            .chain()
            .after(MeshStyleSystems)
            .in_set(GameSystems::Presentation),
    );
}

/// The texel of a hex without tiles: the background color, in contour band 0.
const EMPTY_HEX_TEXEL: [u8; 4] = [34, 44, 67, 0];

#[derive(Resource, Default)]
pub struct TintTexture {
    /// The legends of the uploaded texture. Empty until the board's first upload.
    pub legends: Vec<ColorLegend>,
    /// The inputs of the latest task.
    inputs: Option<TintInputs>,
    /// Whether the map has changed since the latest task was spawned.
    is_stale: bool,
    task: BackgroundTask<BuiltTints>,
}

impl TintTexture {
    /// Whether the uploaded texture is missing or outdated.
    pub fn is_pending(&self) -> bool {
        self.task.is_pending() || self.is_stale || !self.is_uploaded()
    }

    pub(super) fn is_uploaded(&self) -> bool {
        !self.legends.is_empty()
    }
}

/// Everything that the tints depend on, other than the map.
#[derive(Clone, PartialEq)]
struct TintInputs {
    options: MapViewOptions,
    sun: LightLevel,
    flames: Vec<Flame>,
}

struct BuiltTints {
    options: MapViewOptions,
    legends: Vec<ColorLegend>,
    image: Image,
}

/// New inputs replace a running task. A new map waits for it, so that the tints keep updating
/// during a brush stroke.
fn spawn_tint_task(
    board: Res<Board>,
    map: Res<DisplayedMap>,
    view: Option<Res<DisplayedView>>,
    map_view: Res<ActiveMapView>,
    mut tints: ResMut<TintTexture>,
) {
    let options = map_view.options;
    let shows_lighting = options.split || options.view == MapView::Light;
    let inputs = match &view {
        Some(view) if shows_lighting => {
            let Lighting { sun, flames, .. } = vision::compute_lighting(view);
            TintInputs { options, sun, flames }
        }
        _ => {
            let sun = LightLevel::from_time_of_day(&map.content().rules, board.scenario.start_time);
            TintInputs { options, sun, flames: Vec::new() }
        }
    };

    tints.is_stale |= map.is_changed();
    let have_inputs_changed = tints.inputs.as_ref() != Some(&inputs);
    if have_inputs_changed || (tints.is_stale && !tints.task.is_pending()) {
        let map = Arc::clone(&map);
        tints.is_stale = false;
        tints.inputs = Some(inputs.clone());
        tints.task = BackgroundTask::spawn(move || build_tints(&map, inputs));
    }
}

fn build_tints(map: &Map, TintInputs { options, sun, flames }: TintInputs) -> BuiltTints {
    let coloring = options.colorize_map(&Lighting { map, sun, flames });
    let image = create_tint_image(map, &coloring.tints);
    BuiltTints { options, legends: coloring.legends, image }
}

/// Stacks one map-sized layer for each floor vertically, starting with the top floors. A hex with
/// fewer floors repeats its lowest one. The alpha channel holds the contour band.
fn create_tint_image(map: &Map, tints: &[TileTint]) -> Image {
    let size = map.size();
    let count_floors = |hex: Hex| map.tiles_in_hex(hex).count();
    let layer_count = size.hexes().map(count_floors).max().unwrap_or(0).max(1);
    let get_texel = |hex: Hex, floors_above: usize| {
        let floor_index = count_floors(hex).saturating_sub(floors_above + 1);
        map.tiles_in_hex(hex).nth(floor_index).map_or(EMPTY_HEX_TEXEL, |tile| {
            let tint = tints[tile.index()];
            let [red, green, blue, _] = tint.color.0;
            [red, green, blue, tint.contour_band]
        })
    };
    let bytes = (0..layer_count)
        .flat_map(|layer| size.hexes().flat_map(move |hex| get_texel(hex, layer)))
        .collect();
    let image_size = uvec2(size.columns() as u32, size.rows() as u32 * layer_count as u32);
    create_data_texture(image_size, TextureFormat::Rgba8Unorm, bytes)
}

fn upload_tint_texture(
    map: Res<DisplayedMap>,
    mut tints: ResMut<TintTexture>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<BoardMaterial>>,
) {
    let Some(BuiltTints { options, legends, image }) = tints.task.take_result() else { return };
    tints.legends = legends;
    let texture = images.add(image);
    for (_, material) in materials.iter_mut() {
        material.set_tint_texture(options, texture.clone(), map.size());
    }
}
