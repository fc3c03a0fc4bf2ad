//! The dialog that opens a blank or a generated map in the editor.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::{
    game::{
        editor::DEFAULT_MAP_SIZE,
        map_generation::LoadBoard,
        screens::{Menu, Screen},
        ui::{
            UiSystems,
            widgets::{
                draw_cycle_button, draw_dialog, draw_menu_button, list_enum_options_with_none,
            },
        },
    },
    import::MapOrigin,
    simulation::{
        map::MapSize,
        worldgen::{BattlefieldParams, random_seed},
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(GeneratorParams(BattlefieldParams::new(0))).add_systems(
        EguiPrimaryContextPass,
        draw_new_map_dialog.run_if(in_state(Menu::NewMap)).in_set(UiSystems::Board),
    );
}

const BLANK_MAP_SIZES: [MapSize; 3] =
    [DEFAULT_MAP_SIZE, MapSize::new_unchecked(35, 25), MapSize::new_unchecked(65, 49)];

/// The dialog's options, which persist while it is closed. Each map gets a new seed.
#[derive(Resource)]
struct GeneratorParams(BattlefieldParams);

fn draw_new_map_dialog(
    mut contexts: EguiContexts,
    mut generator_params: ResMut<GeneratorParams>,
    mut commands: Commands,
) -> Result {
    let params = &mut generator_params.0;
    draw_dialog(contexts.ctx_mut()?, "new map", 300.0, |ui| {
        ui.heading(tr!("editor-new-heading"));
        for size in BLANK_MAP_SIZES {
            if ui.button(tr!("editor-new-blank", size = size.to_string())).clicked() {
                commands.write_message(LoadBoard::from_map(MapOrigin::Blank(size), Screen::Editor));
            }
        }
        ui.separator();
        let biomes = list_enum_options_with_none(&tr!("editor-new-any"));
        draw_cycle_button(ui, &tr!("editor-new-biome"), &mut params.biome, &biomes);
        let landforms = list_enum_options_with_none(&tr!("editor-new-any"));
        draw_cycle_button(ui, &tr!("editor-new-landform"), &mut params.landform, &landforms);
        if ui.button(tr!("editor-new-generate")).clicked() {
            let origin = MapOrigin::Generated(BattlefieldParams { seed: random_seed(), ..*params });
            commands.write_message(LoadBoard::from_map(origin, Screen::Editor));
        }
        ui.separator();
        draw_menu_button(ui, &tr!("editor-cancel"), Menu::Closed, &mut commands);
    });
    Ok(())
}
