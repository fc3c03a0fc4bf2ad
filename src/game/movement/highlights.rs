//! Builds the highlight mesh: objective areas, reachable tiles, targets, threats and the cursor.

use bevy::{ecs::system::SystemParam, light::NotShadowCaster, prelude::*};

use super::{HoveredCommand, SelectedAbility, preview, tile_markers};
use crate::{
    game::{
        displayed_map::DisplayedMap,
        gpu_data::MeshLayer,
        hex_mesh::{HiddenFloors, MeshSpawner},
        map_generation::Board,
        match_session::{DisplayedView, Playback},
        screens::{GameSystems, Screen},
        selection::{HoveredTile, SelectedUnit, TargetableTiles},
        settings::{
            Settings,
            palette::{ACCENT_COLOR, TEXT_COLOR},
        },
    },
    render_data::{MeshData, highlight_mesh::add_hex_ring},
    simulation::{
        battle::{BattleCommand, SideView, Unit, deployment, movement, threat},
        content::Rgba,
        map::Map,
    },
};

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed::<HoveredCommand>
        .or_else(resource_changed::<SelectedUnit>)
        .or_else(resource_changed::<HoveredTile>)
        .or_else(resource_changed::<Settings>)
        .or_else(resource_changed::<HiddenFloors>)
        .or_else(resource_exists_and_changed::<DisplayedMap>)
        .or_else(resource_exists_and_changed::<DisplayedView>);
    app.add_systems(Update, update_highlights.run_if(is_stale).in_set(GameSystems::Presentation));
}

/// Inner and outer radii, as fractions of the radius of a hex.
const CURSOR_RING_RADII: [f32; 2] = [0.84, 0.97];
const ALLY_RANGE_RING_RADII: [f32; 2] = [0.3, 0.42];

#[derive(Component)]
struct HighlightMesh;

#[derive(SystemParam)]
struct HighlightContext<'w> {
    board: Res<'w, Board>,
    map: Res<'w, DisplayedMap>,
    screen: Res<'w, State<Screen>>,
    settings: Res<'w, Settings>,
    view: Option<Res<'w, DisplayedView>>,
    playback: Res<'w, Playback>,
    hovered: Res<'w, HoveredTile>,
    selected_unit: Res<'w, SelectedUnit>,
    selected_ability: Res<'w, SelectedAbility>,
    targets: Res<'w, TargetableTiles>,
    hovered_command: Res<'w, HoveredCommand>,
}

fn update_highlights(
    context: HighlightContext,
    hidden_floors: Res<HiddenFloors>,
    previous_meshes: Query<Entity, With<HighlightMesh>>,
    mut spawner: MeshSpawner,
    mut commands: Commands,
) {
    for entity in &previous_meshes {
        commands.entity(entity).despawn();
    }
    let mesh = context
        .build_mesh()
        .filter_triangles(|vertex| !hidden_floors.contains_point(&context.map, vertex.position));
    if let Some(bundle) = spawner.create_bundle(&mesh, MeshLayer::Highlights) {
        commands.spawn((HighlightMesh, NotShadowCaster, bundle));
    }
}

impl HighlightContext<'_> {
    /// Markers are drawn in the order in which they are added.
    fn build_mesh(&self) -> MeshData {
        let view = self.view.as_deref();
        let map: &Map = view.map_or(&self.map, |view| view.map());
        let objective = view.map_or(&self.board.scenario.objective, |view| view.objective());

        let mut mesh = MeshData::default();
        tile_markers::add_objective_area(
            &mut mesh,
            map,
            &objective.capture_zone,
            Rgba::CAPTURE_ZONE,
        );
        tile_markers::add_objective_area(&mut mesh, map, &objective.exit, Rgba::EXIT);
        if let Some(view) = view {
            self.add_battle_highlights(&mut mesh, view);
        }
        if **self.screen != Screen::Title
            && let Some(tile) = self.hovered.tile
            && map.contains_tile(tile)
        {
            add_hex_ring(&mut mesh, &map[tile], CURSOR_RING_RADII, Rgba::WHITE);
        }
        mesh
    }

    fn add_battle_highlights(&self, mesh: &mut MeshData, view: &SideView) {
        let is_interactive =
            self.playback.is_idle() && matches!(**self.screen, Screen::Battle | Screen::Replay);
        if is_interactive && view.is_own_turn() {
            self.add_command_highlights(mesh, view);
        }
        for attack in view.delayed_attacks() {
            tile_markers::add_delayed_attack_area(mesh, view.map(), attack);
        }
        if is_interactive {
            self.add_unit_highlights(mesh, view);
        }
    }

    /// Returns the hovered enemy, unless a click would attack it, or else the selected unit.
    fn get_inspected_unit<'a>(&self, view: &'a SideView) -> Option<&'a Unit> {
        let hovered_unit = self.hovered.tile.and_then(|tile| view.unit_at(tile));
        hovered_unit
            .filter(|unit| !view.is_own_unit(unit) && self.hovered_command.get_preview().is_none())
            .or(self.selected_unit.get_unit(view))
    }

    /// Marks the tiles on which a click would deploy, move or use an ability.
    fn add_command_highlights(&self, mesh: &mut MeshData, view: &SideView) {
        let palette = self.settings.palette;
        // A fill would be unreadable under the hatching of an enemy's threat area.
        let is_enemy_inspected =
            self.get_inspected_unit(view).is_some_and(|unit| !view.is_own_unit(unit));
        let fill_opacity = if is_enemy_inspected { 0.0 } else { 0.55 };
        let fill_color = palette.get_reach_color().with_opacity(fill_opacity);

        if let Some(side) = view.deploying() {
            for tile in deployment::compute_deployment_zone(view, side) {
                tile_markers::add_reachable_tile(mesh, view, tile, fill_color);
            }
        }
        let is_ground_targeted = self.selected_ability.is_ground_targeted(view);
        if !is_ground_targeted {
            for command in movement::list_legal_moves(view) {
                if let BattleCommand::Move { to } = command {
                    tile_markers::add_reachable_tile(mesh, view, to, fill_color);
                }
            }
        }
        for &(tile, _) in self.targets.iter() {
            if is_ground_targeted || view.unit_at(tile).is_none() {
                tile_markers::add_ground_target(mesh, view.map(), tile);
            } else {
                tile_markers::add_unit_ring(mesh, view.map(), tile, palette.get_threat_color());
            }
        }
    }

    fn add_unit_highlights(&self, mesh: &mut MeshData, view: &SideView) {
        let deploying_unit = (self.selected_unit.get_unit_or_active(view))
            .filter(|unit| view.deploying().is_some() && view.is_own_unit(unit));
        let active_unit = view.active_unit().or(deploying_unit);
        if let Some(unit) = self.get_inspected_unit(view).filter(|&unit| Some(unit) != active_unit)
        {
            self.add_unit_range(mesh, view, unit);
            tile_markers::add_unit_outline(mesh, view, unit, TEXT_COLOR);
        }
        if let Some(unit) = active_unit {
            tile_markers::add_unit_outline(mesh, view, unit, ACCENT_COLOR);
        }
        if let Some(command_preview) = self.hovered_command.get_preview() {
            let models = &self.board.style.models;
            preview::add_command_preview(mesh, view, command_preview);
            preview::add_ghost_units(mesh, view, command_preview, models, self.settings.palette);
        }
    }

    /// Marks the tiles that an enemy could attack on its next turn, or that an ally could move to.
    fn add_unit_range(&self, mesh: &mut MeshData, view: &SideView, unit: &Unit) {
        let victim = (view.active_unit().into_iter().chain(view.units()))
            .find(|other| view.is_own_unit(other) && other.side != unit.side);
        if let Some(victim) = victim {
            let tiles = threat::find_threatened_tiles(view, unit, victim);
            let color = self.settings.palette.get_threat_color();
            tile_markers::add_threat_area(mesh, view.map(), &tiles, color);
        } else {
            let color = TEXT_COLOR.with_opacity(0.8);
            for reached in movement::find_reachable_tiles(view, unit) {
                add_hex_ring(mesh, &view.map()[reached.tile], ALLY_RANGE_RING_RADII, color);
            }
        }
    }
}
