//! The clickable portraits of a squad's units, and of the unit types that it can recruit.

use bevy_egui::egui::{Align2, Rect, Response, Sense, Ui, Vec2, vec2};

use crate::{
    game::{
        text::capitalize,
        ui::{
            theme::{self, ACCENT_COLOR, CORNER_RADIUS, OUTLINE_COLOR, PANEL_COLOR, TEXT_COLOR},
            widgets::set_accessible_name,
        },
        units::{Portraits, draw_unit_type_details},
    },
    localization::Localize,
    simulation::{
        content::{Content, Price, UnitTypeId},
        skirmish::SquadLimits,
    },
    tr,
};

const SQUAD_CARD_SIZE: Vec2 = vec2(40.0, 40.0);
/// A square portrait, with the unit type's name to its right.
const SHOP_CARD_SIZE: Vec2 = vec2(110.0, 30.0);
const TOOLTIP_WIDTH: f32 = 300.0;

pub(super) struct UnitCards<'a> {
    pub content: &'a Content,
    pub portraits: &'a Portraits,
    /// Selects the team color of the portraits.
    pub side_index: usize,
}

impl UnitCards<'_> {
    /// A click removes a unit from `squad`. `key_unit_type` comes first, and cannot be removed.
    pub fn draw_squad(
        &self,
        ui: &mut Ui,
        squad: &mut Vec<UnitTypeId>,
        key_unit_type: Option<UnitTypeId>,
    ) {
        ui.horizontal_wrapped(|ui| {
            ui.set_min_height(SQUAD_CARD_SIZE.y);
            if let Some(unit_type) = key_unit_type {
                self.draw_card(ui, unit_type, &tr!("setup-card-key-unit"), SQUAD_CARD_SIZE);
            }
            let hint = tr!("setup-card-dismiss");
            squad.retain(|&unit_type| {
                !self.draw_card(ui, unit_type, &hint, SQUAD_CARD_SIZE).clicked()
            });
        });
    }

    /// Draws each unit type that has a price. A click adds it to `squad`, if `limits` allow that.
    pub fn draw_shop(&self, ui: &mut Ui, squad: &mut Vec<UnitTypeId>, limits: &SquadLimits) {
        ui.horizontal_wrapped(|ui| {
            for (id, unit_type) in self.content.unit_types.iter() {
                let Some(price) = unit_type.price else { continue };
                let can_add = limits.can_add_unit(self.content, squad, id);
                let hint =
                    if can_add { tr!("setup-card-recruit") } else { tr!("setup-card-over-limit") };
                let card = self.draw_card(ui, id, &hint, SHOP_CARD_SIZE);
                draw_shop_card_name(ui, card.rect, &unit_type.localize());
                if !can_add {
                    let overlay_color = PANEL_COLOR.gamma_multiply(0.45);
                    ui.painter().rect_filled(card.rect, CORNER_RADIUS, overlay_color);
                }
                draw_price_badge(ui, card.rect, price);
                if can_add && card.clicked() {
                    squad.push(id);
                }
            }
        });
    }

    /// Draws the portrait at the left of a card of `size`. Its tooltip ends with `hint`.
    fn draw_card(&self, ui: &mut Ui, id: UnitTypeId, hint: &str, size: Vec2) -> Response {
        let unit_type = &self.content.unit_types[id];
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        let portrait_rect = rect.with_max_x(rect.min.x + size.y);
        let outline = if response.hovered() { (1.5, TEXT_COLOR) } else { (1.0, OUTLINE_COLOR) };
        self.portraits.draw_portrait(ui.painter(), portrait_rect, (id, self.side_index), outline);

        let name = tr!("setup-card-accessible-name", unit = unit_type.localize(), hint = hint);
        let response = set_accessible_name(response, &name);
        let draw_tooltip = |ui: &mut Ui| {
            ui.set_width(TOOLTIP_WIDTH);
            draw_unit_type_details(ui, unit_type);
            ui.colored_label(ACCENT_COLOR, hint);
        };
        if response.has_focus() {
            response.show_tooltip_ui(draw_tooltip);
            response
        } else {
            response.on_hover_ui(draw_tooltip)
        }
    }
}

fn draw_shop_card_name(ui: &Ui, card_rect: Rect, name: &str) {
    ui.painter_at(card_rect).text(
        card_rect.left_center() + vec2(SHOP_CARD_SIZE.y + 4.0, 0.0),
        Align2::LEFT_CENTER,
        capitalize(name),
        theme::get_regular_font(10.3),
        TEXT_COLOR,
    );
}

fn draw_price_badge(ui: &Ui, card_rect: Rect, price: Price) {
    let center = card_rect.left_bottom() + vec2(SHOP_CARD_SIZE.y - 5.0, -7.0);
    let font = theme::get_bold_font(11.0);
    ui.painter().circle_filled(center, 6.5, PANEL_COLOR);
    ui.painter().text(center, Align2::CENTER_CENTER, price.0, font, ACCENT_COLOR);
}
