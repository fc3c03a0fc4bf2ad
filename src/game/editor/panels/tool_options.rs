//! The options of the active tool.

use std::num::NonZeroU8;

use bevy_egui::egui::{Align, Button, Layout, RichText, Ui, vec2};
use strum::VariantArray;

use super::pickers::{draw_terrain_palette, draw_unit_type_picker};
use crate::{
    game::{
        editor::{ruler::Ruler, tool_kind::ToolKind, tool_settings::ToolSettings},
        settings::palette::Team,
        text::capitalize,
        ui::{
            theme::ACCENT_COLOR,
            widgets::{set_accessible_name, to_caption_text},
        },
        units::Portraits,
    },
    localization::Localize,
    map_edit::BrushSymmetry,
    simulation::{
        content::{BarrierId, Content, Steps},
        map::Side,
        worldgen::Structure,
    },
    tr,
};

const OPTION_FONT_SIZE: f32 = 13.0;
const BRUSH_RADII: [u32; 6] = [0, 1, 2, 3, 5, ToolSettings::MAX_RADIUS];
const COMMON_BARRIER_KEYS: [&str; 5] = ["fence", "railing", "parapet", "wall", "door"];
const FLOOR_TERRAIN_KEYS: [&str; 2] = ["planks", "stone"];
const UPPER_FLOOR_OFFSET: Steps = Steps(3);
const SIDE_COUNT: u8 = 4;

pub(super) fn draw_tool_options(
    ui: &mut Ui,
    settings: &mut ToolSettings,
    content: &Content,
    portraits: &Portraits,
    ruler: &Ruler,
) {
    ui.spacing_mut().button_padding = vec2(7.0, 3.0);
    ui.spacing_mut().interact_size = vec2(20.0, 22.0);
    match settings.tool {
        ToolKind::Terrain | ToolKind::Fill => {
            draw_terrain_palette(ui, content, &mut settings.terrain)
        }
        ToolKind::Start => {
            let side_index = usize::from(settings.side.0.get() - 1);
            draw_unit_type_picker(ui, content, portraits, side_index, &mut settings.unit_type);
        }
        ToolKind::Ruler => {
            draw_unit_type_picker(ui, content, portraits, 0, &mut settings.unit_type)
        }
        _ => {}
    }
    ui.horizontal(|ui| {
        if settings.tool.has_radius() {
            let diameters = BRUSH_RADII.map(|radius| (radius, (2 * radius + 1).to_string()));
            draw_option_buttons(
                ui,
                Some(tr!("editor-option-size")),
                settings.radius_mut(),
                diameters,
            );
        }
        draw_tool_specific_options(ui, settings, content, ruler);
        if settings.tool.edits_map() {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                draw_symmetry_button(ui, &mut settings.symmetry);
            });
        }
    });
}

fn draw_tool_specific_options(
    ui: &mut Ui,
    settings: &mut ToolSettings,
    content: &Content,
    ruler: &Ruler,
) {
    match settings.tool {
        ToolKind::Raise | ToolKind::Lower => {
            let options = (1..=4).map(|steps| (Steps(steps), steps.to_string()));
            draw_option_buttons(
                ui,
                Some(tr!("editor-option-strength")),
                &mut settings.strength,
                options,
            );
        }
        ToolKind::Water => {
            let options = [
                (Steps(1), tr!("editor-option-depth-ford")),
                (Steps(2), tr!("editor-option-depth-deep")),
            ];
            draw_option_buttons(
                ui,
                Some(tr!("editor-option-depth")),
                &mut settings.water_depth,
                options,
            );
        }
        ToolKind::Erase => {
            let options = [
                (false, tr!("editor-option-erase-objects")),
                (true, tr!("editor-option-erase-ground")),
            ];
            draw_option_buttons(ui, None, &mut settings.erases_ground, options);
        }
        ToolKind::Barrier => draw_barrier_options(ui, content, &mut settings.barrier),
        ToolKind::Floor => draw_floor_options(ui, content, settings),
        ToolKind::Stamp => draw_stamp_options(ui, settings),
        ToolKind::Start => {
            let sides = (1..=SIDE_COUNT).filter_map(NonZeroU8::new).map(Side).enumerate();
            let options =
                sides.map(|(index, side)| (side, Team::from_side_index(index).localize()));
            draw_option_buttons(ui, Some(tr!("editor-option-side")), &mut settings.side, options);
        }
        ToolKind::Objective => {
            let options =
                [(false, tr!("editor-option-capture-zone")), (true, tr!("editor-option-exit"))];
            draw_option_buttons(ui, None, &mut settings.marks_exit, options);
        }
        ToolKind::Ruler => {
            let text = format_ruler_measurement(settings, content, ruler);
            ui.label(RichText::new(text).color(ACCENT_COLOR));
        }
        _ => {}
    }
}

fn draw_barrier_options(ui: &mut Ui, content: &Content, selected: &mut Option<BarrierId>) {
    let mut barriers: Vec<_> =
        COMMON_BARRIER_KEYS.iter().filter_map(|key| content.barriers.find_id(key)).collect();
    // The eyedropper can select any other barrier.
    barriers.extend(selected.filter(|id| !barriers.contains(id)));
    let options =
        barriers.into_iter().map(|id| (Some(id), capitalize(&content.barriers[id].localize())));
    draw_option_buttons(ui, None, selected, options.chain([(None, tr!("editor-option-remove"))]));
}

fn draw_floor_options(ui: &mut Ui, content: &Content, settings: &mut ToolSettings) {
    let offsets = [
        (Some(Steps::ZERO), tr!("editor-option-floor-level")),
        (Some(UPPER_FLOOR_OFFSET), tr!("editor-option-floor-raised", steps = UPPER_FLOOR_OFFSET.0)),
        (None, tr!("editor-option-remove")),
    ];
    draw_option_buttons(ui, None, &mut settings.floor_offset, offsets);

    let terrains = FLOOR_TERRAIN_KEYS
        .iter()
        .filter_map(|key| content.terrains.find_id(key))
        .map(|id| (id, capitalize(&content.terrains[id].localize())));
    let caption = tr!("editor-option-floor-terrain");
    draw_option_buttons(ui, Some(caption), &mut settings.floor_terrain, terrains);
}

fn draw_stamp_options(ui: &mut Ui, settings: &mut ToolSettings) {
    let structures =
        Structure::VARIANTS.iter().map(|structure| (*structure, capitalize(&structure.localize())));
    draw_option_buttons(ui, None, &mut settings.structure, structures);
    let degrees = 60 * settings.orientation.rotation_sixths;
    if ui.button(tr!("editor-option-rotation", degrees = degrees)).clicked() {
        settings.rotate_stamp();
    }
}

fn format_ruler_measurement(settings: &ToolSettings, content: &Content, ruler: &Ruler) -> String {
    let unit_type = settings.resolve_unit_type(content);
    let unit = unit_type.localize();
    let Some(measurement) = &ruler.measurement else {
        return tr!("editor-ruler-idle", unit = unit, movement = unit_type.movement.0);
    };
    let hexes = measurement.hex_distance;
    let steps = measurement.height_difference.0;
    let sight = if measurement.has_line_of_sight { "clear" } else { "blocked" };
    match &measurement.route {
        Some(route) => tr!(
            "editor-ruler-route",
            unit = unit,
            cost = route.cost.0,
            hexes = hexes,
            steps = steps,
            sight = sight,
        ),
        None => {
            tr!("editor-ruler-no-route", unit = unit, hexes = hexes, steps = steps, sight = sight)
        }
    }
}

/// Draws a group of buttons, of which the one with the value `selected` is highlighted.
fn draw_option_buttons<T: PartialEq>(
    ui: &mut Ui,
    caption: Option<String>,
    selected: &mut T,
    options: impl IntoIterator<Item = (T, String)>,
) {
    if let Some(caption) = &caption {
        ui.label(to_caption_text(caption));
    }
    for (value, label) in options {
        let button =
            Button::new(RichText::new(&label).size(OPTION_FONT_SIZE)).selected(*selected == value);
        let accessible_name = match caption.as_deref() {
            Some(caption) => tr!("editor-option-accessible-name", group = caption, option = label),
            None => label,
        };
        if set_accessible_name(ui.add(button), &accessible_name).clicked() {
            *selected = value;
        }
    }
    ui.add_space(8.0);
}

/// A click selects the next symmetry.
fn draw_symmetry_button(ui: &mut Ui, symmetry: &mut BrushSymmetry) {
    let label = tr!("editor-option-symmetry", symmetry = symmetry.localize());
    let button = Button::new(RichText::new(label).size(OPTION_FONT_SIZE))
        .selected(*symmetry != BrushSymmetry::None);
    if ui.add(button).on_hover_text(tr!("editor-option-symmetry-tooltip")).clicked() {
        let variants = BrushSymmetry::VARIANTS;
        let index = variants.iter().position(|variant| variant == symmetry).unwrap_or(0);
        *symmetry = variants[(index + 1) % variants.len()];
    }
}
