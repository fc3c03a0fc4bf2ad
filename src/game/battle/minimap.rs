//! Draws a minimap of a large map, with the units and the camera's focus. A click pans the camera.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Sense, TextureHandle, Ui},
};
use image::RgbImage;

use crate::{
    game::{
        camera::CameraRig,
        debug_overlay::DebugOverlay,
        displayed_map::DisplayedMap,
        hex_mesh::ActiveMapView,
        hud::CAMERA_BUTTONS_HEIGHT,
        match_session::DisplayedView,
        runtime::BackgroundTask,
        screens::{MatchState, Menu, ScopedResourceExt},
        settings::palette::Team,
        ui::{
            UiSystems,
            theme::{self, PANEL_COLOR, TEXT_COLOR},
            widgets::{
                create_offset_area, create_panel, draw_fitted_image, set_accessible_name,
                upload_texture,
            },
        },
    },
    render_data::{MAP_IMAGE_MARGIN, render_thumbnail},
    simulation::{battle::BattleState, map::Scenario},
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.init_match_resource::<Minimap>()
        .add_systems(OnEnter(MatchState::Active), spawn_minimap_task)
        .add_systems(EguiPrimaryContextPass, draw_minimap.in_set(UiSystems::Battle));
}

/// A map has a minimap if it has more columns or rows than this.
const MAP_SIZE_THRESHOLD_HEXES: i32 = 40;
const MAX_SIZE_POINTS: egui::Vec2 = egui::vec2(207.0, 150.0);
const TEXTURE_PIXELS: u32 = 420;

#[derive(Resource, Default)]
struct Minimap {
    render_task: BackgroundTask<RgbImage>,
    /// `None` for a small map, and until `render_task` has finished.
    texture: Option<TextureHandle>,
}

/// The panels that use the same part of the window as the minimap.
#[derive(SystemParam)]
struct OverlappingPanels<'w> {
    debug_overlay: Res<'w, DebugOverlay>,
    menu: Res<'w, State<Menu>>,
    map_view: Res<'w, ActiveMapView>,
}

impl OverlappingPanels<'_> {
    fn is_any_open(&self) -> bool {
        self.debug_overlay.is_enabled || **self.menu == Menu::Views || self.map_view.options.split
    }
}

fn spawn_minimap_task(view: Res<DisplayedView>, mut minimap: ResMut<Minimap>) {
    let size = view.map().size();
    if size.columns().max(size.rows()) > MAP_SIZE_THRESHOLD_HEXES {
        let scenario = Scenario { starts: Vec::new(), ..view.to_scenario() };
        minimap.render_task =
            BackgroundTask::spawn(move || render_thumbnail(&scenario, TEXTURE_PIXELS));
    }
}

fn draw_minimap(
    mut contexts: EguiContexts,
    view: Res<DisplayedView>,
    map: Res<DisplayedMap>,
    overlapping_panels: OverlappingPanels,
    mut minimap: ResMut<Minimap>,
    mut rig: ResMut<CameraRig>,
) -> Result {
    let context = contexts.ctx_mut()?;
    if let Some(image) = minimap.render_task.take_result() {
        minimap.texture = Some(upload_texture(context, &image));
    }
    let Some(texture) = &minimap.texture else { return Ok(()) };
    if overlapping_panels.is_any_open() {
        return Ok(());
    }

    create_offset_area("minimap", Align2::RIGHT_BOTTOM, CAMERA_BUTTONS_HEIGHT).show(
        context,
        |ui| {
            create_panel().inner_margin(5).show(ui, |ui| {
                let size = texture.size_vec2() * (MAX_SIZE_POINTS / texture.size_vec2()).min_elem();
                let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
                let points_per_unit =
                    rect.width() / (map.size().world_extent().x + 2.0 * MAP_IMAGE_MARGIN);
                draw_fitted_image(ui, texture, rect);
                draw_markers(ui, rect, points_per_unit, &view, &rig);

                let response = set_accessible_name(response, &tr!("battle-ui-minimap"));
                if let Some(pointer) = response.interact_pointer_pos() {
                    let offset = (pointer - rect.min) / points_per_unit;
                    let focus = Vec2::new(offset.x, offset.y) - MAP_IMAGE_MARGIN;
                    rig.target = rig.target.pan_by(&map, focus - rig.target.focus.xz());
                }
            });
        },
    );
    Ok(())
}

/// Draws a dot for each unit, and a circle around the camera's focus.
fn draw_markers(
    ui: &Ui,
    rect: egui::Rect,
    points_per_unit: f32,
    state: &BattleState,
    rig: &CameraRig,
) {
    let to_screen = |world_position: Vec2| {
        let image_position = world_position + MAP_IMAGE_MARGIN;
        rect.min + egui::vec2(image_position.x, image_position.y) * points_per_unit
    };
    let painter = ui.painter_at(rect);
    for unit in state.units() {
        let color = theme::get_team_color(ui.ctx(), Team::from_side(state, unit.side));
        painter.circle(to_screen(state.hex_of(unit).center()), 3.0, color, (1.0, PANEL_COLOR));
    }
    let radius = (rig.current.distance * 0.4 * points_per_unit).max(6.0);
    painter.circle_stroke(to_screen(rig.current.focus.xz()), radius, (1.5, TEXT_COLOR));
}
