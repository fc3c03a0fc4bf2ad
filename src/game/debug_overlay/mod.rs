//! The debug overlay (F3): shows the data tiles, and everything that the rules know about them.

mod meshes;
mod summary_panel;
mod tile_panel;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
pub use summary_panel::draw_map_warnings;

use crate::{
    game::{
        bindings::InputAction,
        input::on_action,
        runtime::ActiveLaunchOptions,
        screens::{GameSystems, Screen},
    },
    simulation::{content::UnitTypeId, map::Map, nav::NavGraph},
};

pub(super) fn plugin(app: &mut App) {
    let is_enabled = app.world().resource::<ActiveLaunchOptions>().display.shows_debug_overlay;
    app.insert_resource(DebugOverlay { is_enabled, unit_type_key: String::new() });
    app.add_plugins((meshes::plugin, tile_panel::plugin, summary_panel::plugin));
    app.add_systems(
        Update,
        (
            toggle_overlay.run_if(on_action(InputAction::DebugOverlay)),
            // The overlay's panels would overlap those of the title screen.
            disable_overlay.run_if(in_state(Screen::Title)),
        )
            .chain()
            .in_set(GameSystems::Picking),
    );
}

const PANEL_WIDTH: f32 = 236.0;

#[derive(Resource)]
pub struct DebugOverlay {
    pub is_enabled: bool,
    /// The unit type whose movement is shown. It is a key, as ids differ between maps.
    unit_type_key: String,
}

impl DebugOverlay {
    /// Returns the standard unit type if `map` has none with `unit_type_key`.
    fn resolve_unit_type(&self, map: &Map) -> UnitTypeId {
        let content = map.content();
        content.unit_types.find_id(&self.unit_type_key).unwrap_or(content.standard_unit_type())
    }

    fn create_nav_graph<'a>(&self, map: &'a Map) -> NavGraph<'a> {
        let unit_type = &map.content().unit_types[self.resolve_unit_type(map)];
        NavGraph::new(map, unit_type.movement_profile)
    }
}

fn toggle_overlay(mut overlay: ResMut<DebugOverlay>) {
    overlay.is_enabled = !overlay.is_enabled;
}

fn disable_overlay(mut overlay: ResMut<DebugOverlay>) {
    // Any write would mark the overlay's meshes as stale.
    if overlay.is_enabled {
        overlay.is_enabled = false;
    }
}

fn is_overlay_enabled(overlay: Res<DebugOverlay>) -> bool {
    overlay.is_enabled
}

/// Sets the width, the small text and the tight spacing of both panels.
fn apply_compact_style(ui: &mut Ui) {
    ui.set_width(PANEL_WIDTH);
    let style = ui.style_mut();
    style.override_text_style = Some(egui::TextStyle::Small);
    style.spacing.interact_size.y = 0.0;
    style.spacing.item_spacing = egui::vec2(6.0, 2.0);
    style.spacing.button_padding = egui::vec2(5.0, 2.0);
}
