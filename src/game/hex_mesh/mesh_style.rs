//! The options that determine how the board's meshes are built and colored.

use bevy::prelude::*;

use crate::{
    game::{
        bindings::InputAction,
        input::on_action,
        map_generation::Board,
        runtime::ActiveLaunchOptions,
        screens::{BoardState, GameSystems},
    },
    render_data::{MapViewOptions, MeshStyle, ReliefMode},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ActiveMapView>().init_resource::<BakedSunDirection>();
    app.add_systems(OnEnter(BoardState::Open), insert_mesh_style);
    app.add_systems(
        Update,
        (select_next_view.run_if(on_action(InputAction::NextView)), update_mesh_style)
            .chain()
            .in_set(MeshStyleSystems)
            .in_set(GameSystems::Presentation),
    );
}

/// Updates [`ActiveMapView`] and [`ActiveMeshStyle`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct MeshStyleSystems;

/// The map view and the relief mode that the player has selected.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct ActiveMapView {
    pub options: MapViewOptions,
    pub relief: ReliefMode,
}

impl FromWorld for ActiveMapView {
    fn from_world(world: &mut World) -> Self {
        let display = world.resource::<ActiveLaunchOptions>().display;
        let relief =
            if display.is_relief_smooth { ReliefMode::Smooth } else { ReliefMode::Stepped };
        Self { options: display.map_view, relief }
    }
}

/// The direction to the sun for shadows that are baked into the vertices. Only the low preset has
/// one; the high preset uses a shadow map.
#[derive(Resource, Default, Deref, PartialEq)]
pub struct BakedSunDirection(pub Option<Vec3>);

/// The board's style, with the current [`BakedSunDirection`] and relief mode. It is marked as
/// changed only when the chunks must be rebuilt.
#[derive(Resource, Deref)]
pub struct ActiveMeshStyle(MeshStyle);

fn insert_mesh_style(board: Res<Board>, mut commands: Commands) {
    commands.insert_resource(ActiveMeshStyle(MeshStyle::clone(&board.style)));
}

fn select_next_view(mut map_view: ResMut<ActiveMapView>) {
    map_view.options.view = map_view.options.view.next();
}

fn update_mesh_style(
    board: Res<Board>,
    sun_direction: Res<BakedSunDirection>,
    map_view: Res<ActiveMapView>,
    mut style: ResMut<ActiveMeshStyle>,
) {
    let relief_mode = if board.has_model() { ReliefMode::Stepped } else { map_view.relief };
    if style.baked_sun_direction != sun_direction.0 || style.relief_mode != relief_mode {
        style.0.baked_sun_direction = sun_direction.0;
        style.0.relief_mode = relief_mode;
    }
}
