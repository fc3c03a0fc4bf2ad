//! The panel for each side's controller and squad.

use bevy_egui::egui::{self, Align, Layout, RichText, Ui, vec2};
use egui_phosphor::regular::{DICE_FIVE, X};
use rand::SeedableRng;

use super::unit_cards::UnitCards;
use crate::{
    game::{
        settings::palette::Team,
        ui::{
            theme::{self, CORNER_RADIUS, WIDGET_COLOR},
            widgets::{set_accessible_name, to_bold_text, to_icon_text},
        },
        units::Portraits,
    },
    localization::Localize,
    simulation::{
        ai::AiLevel,
        content::{Content, UnitTypeId},
        skirmish::{
            Seat, SeededRng, SideSetup, SkirmishSetup, SquadLimits, compute_squad_price,
            find_key_unit_type,
        },
    },
    tr,
};

const PANEL_WIDTH: f32 = 352.0;
/// The height of the window that the scroll area does not use, in points.
const VERTICAL_MARGIN: f32 = 50.0;
const MIN_SIDE_COUNT: usize = 2;
const SEATS: [Seat; 4] =
    [Seat::Human, Seat::Ai(AiLevel::Easy), Seat::Ai(AiLevel::Normal), Seat::Ai(AiLevel::Hard)];

pub(super) struct SidesPanel<'a> {
    pub content: &'a Content,
    pub portraits: &'a Portraits,
    /// The index of the side that the shop recruits for.
    pub selected_side_index: &'a mut usize,
}

impl SidesPanel<'_> {
    pub fn draw_contents(&mut self, ui: &mut Ui, setup: &mut SkirmishSetup) {
        ui.set_width(PANEL_WIDTH);
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.spacing_mut().button_padding = vec2(7.0, 3.0);
        let height = ui.ctx().content_rect().height() - VERTICAL_MARGIN;
        let list = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        list.show(ui, |ui| {
            self.draw_sides(ui, setup);
            ui.add_space(4.0);
            let side_index = *self.selected_side_index;
            let limits = SquadLimits::for_side(self.content, setup.objective_kind, side_index);
            if let Some(side) = setup.sides.get_mut(side_index) {
                let team = Team::from_side_index(side_index).localize();
                ui.label(to_bold_text(tr!("setup-shop-heading", team = team)));
                self.create_cards(side_index).draw_shop(ui, &mut side.squad, &limits);
            }
        });
    }

    fn draw_sides(&mut self, ui: &mut Ui, setup: &mut SkirmishSetup) {
        let side_count = setup.sides.len();
        *self.selected_side_index = (*self.selected_side_index).min(side_count.saturating_sub(1));

        let mut removed_index = None;
        for side_index in 0..side_count {
            if self.draw_side(ui, setup, side_index) {
                removed_index = Some(side_index);
            }
        }
        if let Some(side_index) = removed_index {
            setup.sides.remove(side_index);
        }

        let can_add_side = side_count < setup.objective_kind.max_sides();
        if can_add_side && ui.button(tr!("setup-add-side")).clicked() {
            let limits = SquadLimits::for_side(self.content, setup.objective_kind, side_count);
            let squad = self.generate_random_squad(&limits);
            setup.sides.push(SideSetup { seat: Seat::Ai(AiLevel::Normal), squad });
        }
    }

    /// Returns whether the side's remove button was clicked.
    fn draw_side(&mut self, ui: &mut Ui, setup: &mut SkirmishSetup, side_index: usize) -> bool {
        let team = Team::from_side_index(side_index);
        let is_removable = setup.sides.len() > MIN_SIDE_COUNT;
        let limits = SquadLimits::for_side(self.content, setup.objective_kind, side_index);
        let key_unit_type = find_key_unit_type(self.content, setup.objective_kind, side_index);
        let side = &mut setup.sides[side_index];
        let outline_color = if side_index == *self.selected_side_index {
            theme::get_team_color(ui.ctx(), team)
        } else {
            WIDGET_COLOR
        };

        let frame = egui::Frame::new()
            .stroke((2.0, outline_color))
            .corner_radius(CORNER_RADIUS)
            .inner_margin(7);
        let frame = frame.show(ui, |ui| {
            ui.set_width(PANEL_WIDTH - 18.0);
            let header =
                ui.horizontal(|ui| draw_side_header(ui, team, &mut side.seat, is_removable));
            self.create_cards(side_index).draw_squad(ui, &mut side.squad, key_unit_type);
            ui.horizontal(|ui| self.draw_side_footer(ui, &mut side.squad, &limits, side_index));
            header.inner
        });
        let is_hovered = ui.rect_contains_pointer(frame.response.rect);
        if is_hovered && ui.input(|input| input.pointer.any_click()) {
            *self.selected_side_index = side_index;
        }
        frame.inner
    }

    fn draw_side_footer(
        &mut self,
        ui: &mut Ui,
        squad: &mut Vec<UnitTypeId>,
        limits: &SquadLimits,
        side_index: usize,
    ) {
        let price = compute_squad_price(self.content, squad);
        ui.weak(tr!("setup-squad-price", price = price.0, budget = limits.budget.0))
            .on_hover_text(tr!("setup-squad-max-size", count = *limits.size.end()));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if draw_small_icon_button(ui, DICE_FIVE, 14.0, &tr!("setup-random-squad")) {
                *squad = self.generate_random_squad(limits);
            }
            if side_index != *self.selected_side_index
                && ui.button(RichText::new(tr!("setup-recruit")).small()).clicked()
            {
                *self.selected_side_index = side_index;
            }
            if ui.button(RichText::new(tr!("setup-clear-squad")).small()).clicked() {
                squad.clear();
            }
        });
    }

    fn create_cards(&self, side_index: usize) -> UnitCards<'_> {
        UnitCards { content: self.content, portraits: self.portraits, side_index }
    }

    fn generate_random_squad(&self, limits: &SquadLimits) -> Vec<UnitTypeId> {
        limits.generate_squad(self.content, &mut SeededRng::seed_from_u64(rand::random()))
    }
}

/// Returns whether the remove button was clicked.
fn draw_side_header(ui: &mut Ui, team: Team, seat: &mut Seat, is_removable: bool) -> bool {
    let name = to_bold_text(team.localize()).color(theme::get_team_text_color(ui.ctx(), team));
    ui.add_sized(vec2(48.0, 20.0), egui::Label::new(name));
    for choice in SEATS {
        ui.selectable_value(seat, choice, choice.localize());
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        is_removable && draw_small_icon_button(ui, X, 13.0, &tr!("setup-remove-side"))
    })
    .inner
}

/// `description` is the tooltip and the accessible name. Returns whether the button was clicked.
fn draw_small_icon_button(ui: &mut Ui, icon: &str, font_size: f32, description: &str) -> bool {
    let button = ui.button(to_icon_text(icon, font_size));
    set_accessible_name(button, description).on_hover_text(description).clicked()
}
