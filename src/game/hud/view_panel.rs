//! The panel on the right with the map view's options and color legends.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Color32, RichText, Sense, Ui, vec2},
};

use super::{OpenSidePanel, TOP_BAR_HEIGHT};
use crate::{
    game::{
        bindings::InputAction,
        debug_overlay::DebugOverlay,
        hex_mesh::{ActiveMapView, TintTexture},
        input::InputHints,
        screens::{Menu, Screen},
        ui::{
            UiSystems,
            widgets::{
                create_offset_area, create_panel, draw_full_width, draw_menu_button,
                list_enum_options, to_caption_text,
            },
        },
        world::PartySelection,
    },
    localization::map_view::localize_legend,
    render_data::{LegendText, MapView, ReliefMode},
    simulation::content::Rgba,
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw_view_panel.in_set(UiSystems::Board));
}

const PANEL_WIDTH: f32 = 206.0;
/// The panel's offset from the top right corner when it is beside a side panel, in points.
const BESIDE_SIDE_PANEL_OFFSET: egui::Vec2 = vec2(-330.0, 14.0);
/// The height that is left for the panels below the legends, in points.
const BOTTOM_MARGIN: f32 = 130.0;
/// A legend has two columns if no label is longer than this, in bytes.
const MAX_TWO_COLUMN_LABEL_LENGTH: usize = 13;

/// The state that determines whether the panel is shown, and where.
#[derive(SystemParam)]
struct ViewPanelLayout<'w> {
    screen: Res<'w, State<Screen>>,
    menu: Res<'w, State<Menu>>,
    party_selection: Option<Res<'w, PartySelection>>,
    overlay: Res<'w, DebugOverlay>,
    side_panel: Res<'w, OpenSidePanel>,
}

impl ViewPanelLayout<'_> {
    fn shows_options(&self) -> bool {
        match **self.menu {
            Menu::Views => true,
            Menu::Closed => **self.screen == Screen::World && self.party_selection.is_none(),
            _ => false,
        }
    }

    /// Whether the legend of a data view is shown even without the options.
    fn shows_standalone_legend(&self) -> bool {
        **self.menu == Menu::Closed
            && matches!(**self.screen, Screen::Battle | Screen::Replay | Screen::Editor)
    }

    fn create_area(&self) -> egui::Area {
        let top_offset = if **self.screen == Screen::World { 0.0 } else { TOP_BAR_HEIGHT };
        let area = create_offset_area("views", Align2::RIGHT_TOP, top_offset);
        let has_side_panel = *self.side_panel != OpenSidePanel::None && self.screen.has_battle();
        if has_side_panel || self.overlay.is_enabled {
            area.anchor(Align2::RIGHT_TOP, BESIDE_SIDE_PANEL_OFFSET + vec2(0.0, top_offset))
        } else {
            area
        }
    }
}

fn draw_view_panel(
    mut contexts: EguiContexts,
    layout: ViewPanelLayout,
    hints: InputHints,
    tints: Res<TintTexture>,
    mut map_view: ResMut<ActiveMapView>,
    mut commands: Commands,
) -> Result {
    let needs_legend = map_view.options.is_data_view() && layout.shows_standalone_legend();
    if !layout.shows_options() && !needs_legend {
        return Ok(());
    }
    let mut edited_view = *map_view;
    layout.create_area().show(contexts.ctx_mut()?, |ui| {
        create_panel().show(ui, |ui| {
            ui.set_width(PANEL_WIDTH);
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            if layout.shows_options() {
                ui.small(hints.append_binding(&tr!("hud-views-heading"), InputAction::NextView));
                ui.scope(|ui| draw_view_options(ui, &mut edited_view));
            }
            if **layout.menu == Menu::Views {
                draw_full_width(ui, |ui| {
                    draw_menu_button(ui, &tr!("hud-views-close"), Menu::Closed, &mut commands);
                });
            }
            let height = ui.ctx().content_rect().bottom() - ui.cursor().top() - BOTTOM_MARGIN;
            let list = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            list.show(ui, |ui| {
                for legend in &tints.legends {
                    draw_legend(ui, &localize_legend(legend));
                }
            });
        });
    });
    map_view.set_if_neq(edited_view);
    Ok(())
}

fn draw_view_options(ui: &mut Ui, map_view: &mut ActiveMapView) {
    let ActiveMapView { options, relief } = map_view;
    ui.spacing_mut().button_padding = vec2(2.0, 2.0);
    ui.columns(2, |columns| {
        for (index, (view, label)) in list_enum_options::<MapView>().into_iter().enumerate() {
            if draw_option_button(&mut columns[index % 2], label, options.view == view) {
                options.view = view;
            }
        }
    });
    ui.add_space(4.0);
    ui.columns_const(|[left, middle, right]| {
        options.split ^= draw_option_button(left, tr!("hud-views-split"), options.split);
        options.blend ^= draw_option_button(middle, tr!("hud-views-blend"), options.blend);
        let is_smooth = *relief == ReliefMode::Smooth;
        if draw_option_button(right, tr!("hud-views-smooth"), is_smooth) {
            *relief = if is_smooth { ReliefMode::Stepped } else { ReliefMode::Smooth };
        }
    });
}

/// Returns whether the button was clicked.
fn draw_option_button(ui: &mut Ui, label: String, is_selected: bool) -> bool {
    let button = egui::Button::new(RichText::new(label).size(13.0)).selected(is_selected);
    ui.add_sized([ui.available_width(), 24.0], button).clicked()
}

fn draw_legend(ui: &mut Ui, LegendText { title, entries }: &LegendText) {
    let has_short_labels =
        entries.iter().all(|(_, label)| label.len() <= MAX_TWO_COLUMN_LABEL_LENGTH);
    let column_count = if has_short_labels { 2 } else { 1 };
    let row_count = entries.len().div_ceil(column_count).max(1);

    ui.spacing_mut().interact_size.y = 0.0;
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.add_space(5.0);
    ui.small(title);
    ui.columns(column_count, |columns| {
        for (ui, column_entries) in columns.iter_mut().zip(entries.chunks(row_count)) {
            for (color, label) in column_entries {
                ui.horizontal(|ui| draw_legend_entry(ui, *color, label));
            }
        }
    });
}

fn draw_legend_entry(ui: &mut Ui, Rgba([red, green, blue, _]): Rgba, label: &str) {
    let (swatch, _) = ui.allocate_exact_size(vec2(14.0, 12.0), Sense::hover());
    ui.painter().rect_filled(swatch, 2, Color32::from_rgb(red, green, blue));
    ui.label(to_caption_text(label));
}
