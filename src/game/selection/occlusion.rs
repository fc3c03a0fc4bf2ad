//! Finds what occludes the units and the hovered tile. `hex_mesh` fades it.

use bevy::prelude::*;

use super::HoveredTile;
use crate::{
    game::{
        camera::CameraRig,
        displayed_map::{DisplayedMap, MapSyncSystems},
        hex_mesh::{FadedOccluders, HiddenFloors, MAX_CUTOUTS, MAX_FADED_TILES, OcclusionSystems},
        map_generation::Board,
        screens::{GameSystems, Screen},
        units::UnitModel,
    },
    render_data::{get_tile_center, occlusion},
    simulation::map::TileId,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        collect_sample_points
            .pipe(find_occluders)
            .after(MapSyncSystems)
            .before(OcclusionSystems)
            .in_set(GameSystems::Presentation),
    );
}

/// The heights above a unit's feet that must be visible, in world units.
const BODY_SAMPLE_HEIGHTS: [f32; 2] = [0.35, 1.1];

/// Returns the points that must be visible: those of each unit, and then one for the hovered tile.
fn collect_sample_points(
    map: Res<DisplayedMap>,
    hovered: Res<HoveredTile>,
    screen: Res<State<Screen>>,
    models: Query<(&Transform, &Visibility), With<UnitModel>>,
) -> Vec<Vec3> {
    let mut points = Vec::new();
    for (transform, &visibility) in &models {
        if visibility != Visibility::Hidden {
            points
                .extend(BODY_SAMPLE_HEIGHTS.map(|height| transform.translation + Vec3::Y * height));
        }
    }
    if screen.has_battle()
        && **screen != Screen::Title
        && let Some(tile) = hovered.tile
        && map.contains_tile(tile)
        && map.terrain_of(tile).cost.is_some()
    {
        points.push(get_tile_center(&map[tile]) + Vec3::Y * BODY_SAMPLE_HEIGHTS[0]);
    }
    points
}

fn find_occluders(
    In(points): In<Vec<Vec3>>,
    board: Res<Board>,
    map: Res<DisplayedMap>,
    rig: Res<CameraRig>,
    hidden_floors: Res<HiddenFloors>,
    mut faded_occluders: ResMut<FadedOccluders>,
) {
    let eye = rig.current.eye_position();
    // An imported model has no mesh for each tile, except where the battle has changed the map.
    let has_tile_mesh =
        |tile: TileId| !board.has_model() || map.changed_hexes().contains(&map[tile].hex);
    let mut tiles: Vec<_> = points
        .iter()
        .flat_map(|&point| occlusion::find_occluding_tiles(&map, point, eye))
        .filter(|&tile| has_tile_mesh(tile) && !hidden_floors.contains(&tile))
        .collect();
    tiles.sort();
    tiles.dedup();
    tiles.truncate(MAX_FADED_TILES);

    // The lowest point of each unit is enough for a cutout.
    let cutouts = points
        .into_iter()
        .step_by(BODY_SAMPLE_HEIGHTS.len())
        .filter(|&point| board.has_model() && occlusion::is_occluded_by_model(&map, point, eye))
        .take(MAX_CUTOUTS)
        .collect();
    faded_occluders.set_if_neq(FadedOccluders { tiles, cutouts });
}
