//! Draws, beside the cursor, the forecast of the hovered command or the reason that it is invalid.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Pos2, Rect, Ui, vec2},
};

use super::forecast::draw_forecast;
use crate::{
    game::{
        camera::{CameraRig, project_to_screen},
        input::BoardPointer,
        match_session::DisplayedView,
        movement::{CommandPreview, HoveredCommand},
        screens::is_menu_open,
        selection::HoveredTile,
        text::{battle_text::format_unit_name, format_tile_summary},
        ui::{
            UiSystems,
            theme::{ACCENT_COLOR, DANGER_COLOR, OUTLINE_COLOR},
            widgets::{create_panel, to_bold_text},
        },
    },
    localization::battle::format_command_error,
    render_data::get_tile_center,
    simulation::{
        battle::{CommandError, SideView, vision::compute_vision},
        map::TileId,
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw_tooltip.run_if(not(is_menu_open)).in_set(UiSystems::Battle),
    );
}

const AREA_ID: &str = "tooltip";
const CONTENT_WIDTH: f32 = 236.0;
/// Includes the margins and the outline.
const OUTER_WIDTH: f32 = CONTENT_WIDTH + 22.0;
/// Assumed until the tooltip has been laid out once.
const DEFAULT_HEIGHT: f32 = 100.0;
/// From the cursor to the nearest corner of the tooltip.
const CURSOR_OFFSET: egui::Vec2 = vec2(44.0, 34.0);
const TOP_PANELS_HEIGHT: f32 = 120.0;
const BOTTOM_PANELS_HEIGHT: f32 = 170.0;
/// The delay of errors that apply to most tiles, so that they do not follow a moving cursor.
const HOVER_DELAY_SECONDS: f32 = 0.7;

/// Measures how long the same tile has been hovered.
#[derive(SystemParam)]
struct HoverTimer<'w, 's> {
    hovered: Res<'w, HoveredTile>,
    time: Res<'w, Time>,
    elapsed_seconds: Local<'s, f32>,
}

impl HoverTimer<'_, '_> {
    /// Advances the timer by one frame, and returns the elapsed seconds.
    fn tick(&mut self) -> f32 {
        if self.hovered.is_changed() {
            *self.elapsed_seconds = 0.0;
        } else {
            *self.elapsed_seconds += self.time.delta_secs();
        }
        *self.elapsed_seconds
    }
}

fn draw_tooltip(
    mut contexts: EguiContexts,
    view: Res<DisplayedView>,
    rig: Res<CameraRig>,
    hovered_command: Res<HoveredCommand>,
    hovered_tile: Res<HoveredTile>,
    pointer: Res<BoardPointer>,
    mut timer: HoverTimer,
) -> Result {
    let Some(preview) = &**hovered_command else { return Ok(()) };
    let Some(tile) = hovered_tile.tile else { return Ok(()) };
    if preview.as_ref().is_err_and(|&error| is_error_hidden(&view, tile, error)) {
        return Ok(());
    }
    let is_delayed =
        matches!(preview, Err(CommandError::TooFar { .. } | CommandError::AlreadyMoved));
    let hovered_seconds = timer.tick();
    if is_delayed && hovered_seconds < HOVER_DELAY_SECONDS {
        return Ok(());
    }

    let context = contexts.ctx_mut()?;
    let cursor = match pointer.get_board_position() {
        Some(position) => Some(egui::pos2(position.x, position.y) / context.zoom_factor()),
        None => project_to_screen(context, &rig, get_tile_center(&view.map()[tile])),
    };
    let Some(cursor) = cursor else { return Ok(()) };
    let unit_positions = project_units(context, &rig, &view, preview.as_ref().ok());
    let (pivot, corner) = choose_tooltip_anchor(context, cursor, &unit_positions);

    let area = egui::Area::new(AREA_ID.into()).order(egui::Order::Tooltip).interactable(false);
    area.fade_in(false).pivot(pivot).fixed_pos(corner).show(context, |ui| {
        let outline_color = if preview.is_ok() { ACCENT_COLOR } else { OUTLINE_COLOR };
        create_panel().stroke((1.0, outline_color)).inner_margin(vec2(10.0, 7.0)).show(ui, |ui| {
            ui.set_width(CONTENT_WIDTH);
            ui.spacing_mut().item_spacing.y = 2.0;
            match preview {
                Ok(preview) => draw_forecast(ui, &view, preview),
                Err(error) => draw_command_error(ui, &view, tile, *error),
            }
        });
    });
    Ok(())
}

/// The viewer's own units have no error tooltip, because the unit card describes them.
fn is_error_hidden(view: &SideView, tile: TileId, error: CommandError) -> bool {
    match error {
        CommandError::AlreadyThere | CommandError::NotAnEnemy => true,
        CommandError::AlreadyMoved => view.unit_at(tile).is_some_and(|unit| view.is_own_unit(unit)),
        _ => false,
    }
}

/// Returns the screen positions of the visible units, both now and after `preview`.
fn project_units(
    context: &egui::Context,
    rig: &CameraRig,
    view: &SideView,
    preview: Option<&CommandPreview>,
) -> Vec<Pos2> {
    let forecast_units = preview
        .map_or(&[][..], |preview| preview.forecast.after.all_units())
        .iter()
        .filter(|unit| view[unit.id].is_on_field() && view.map().is_valid_tile_id(unit.tile));
    view.units()
        .chain(forecast_units)
        .filter_map(|unit| {
            project_to_screen(context, rig, get_tile_center(&view.map()[unit.tile]) + Vec3::Y)
        })
        .collect()
}

/// Returns the corner of the tooltip that is nearest to `cursor`, and its position. In order of
/// priority, the tooltip stays on screen, avoids the panels, and covers the fewest units.
fn choose_tooltip_anchor(
    context: &egui::Context,
    cursor: Pos2,
    unit_positions: &[Pos2],
) -> (Align2, Pos2) {
    let screen = context.content_rect();
    let between_panels: Rect =
        screen.with_min_y(TOP_PANELS_HEIGHT).with_max_y(screen.max.y - BOTTOM_PANELS_HEIGHT);
    let previous_rect = context.memory(|memory| memory.area_rect(AREA_ID));
    let size = vec2(OUTER_WIDTH, previous_rect.map_or(DEFAULT_HEIGHT, |rect| rect.height()));

    let pivots = [Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM, Align2::LEFT_TOP, Align2::RIGHT_TOP];
    let anchors = pivots.map(|pivot| (pivot, cursor - pivot.to_sign() * CURSOR_OFFSET));
    let compute_cost = |&(pivot, corner): &(Align2, Pos2)| {
        let rect = pivot.anchor_size(corner, size);
        let covered_count =
            unit_positions.iter().filter(|&&position| rect.expand(20.0).contains(position)).count();
        (!screen.contains_rect(rect), !between_panels.contains_rect(rect), covered_count)
    };
    anchors.into_iter().min_by_key(compute_cost).unwrap_or(anchors[0])
}

fn draw_command_error(ui: &mut Ui, view: &SideView, tile: TileId, error: CommandError) {
    let occupant = view.unit_at(tile);
    let title = match occupant {
        Some(unit) => format_unit_name(view, unit.id),
        None => format_tile_summary(view.map(), tile),
    };
    ui.label(to_bold_text(title));

    let message = format_command_error(error, view.map().content());
    match error {
        CommandError::TooFar { .. } | CommandError::AlreadyMoved | CommandError::AlreadyActed => {
            ui.weak(message)
        }
        _ => ui.colored_label(DANGER_COLOR, message),
    };

    if occupant.is_some_and(|unit| !view.is_own_unit(unit)) {
        ui.weak(tr!("battle-ui-tooltip-threat-range"));
    } else if occupant.is_none()
        && view.side().is_some_and(|side| !compute_vision(view, side).can_see_tile(tile))
    {
        ui.weak(tr!("battle-ui-tooltip-out-of-sight"));
    }
}
