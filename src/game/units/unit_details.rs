//! Draws the description, stats and abilities of a unit type.

use bevy_egui::egui::{RichText, Ui};

use crate::{
    game::{
        text::{capitalize, format_ability_summary, format_movement_stats},
        ui::{
            theme::ACCENT_COLOR,
            widgets::{find_icon_glyph, to_bold_text, to_icon_text},
        },
    },
    localization::{
        Localize,
        content::{get_ability_description, get_unit_type_description},
    },
    simulation::content::{Ability, UnitType},
    tr,
};

pub fn draw_unit_type_details(ui: &mut Ui, unit_type: &UnitType) {
    ui.spacing_mut().item_spacing.y = 5.0;
    ui.heading(capitalize(&unit_type.localize()));
    ui.label(get_unit_type_description(unit_type));
    ui.small(format_stats(unit_type));
    let profile = &unit_type.movement_profile;
    ui.small(tr!(
        "unit-details-height-limits",
        height = profile.height.0,
        max_drop = profile.max_drop.0,
        max_wade_depth = profile.max_wade_depth.0,
    ));
    ui.small(tr!("unit-details-weight", weight = unit_type.weight));
    for ability in &unit_type.abilities {
        ui.horizontal(|ui| {
            ui.label(to_icon_text(find_icon_glyph(&ability.icon), 18.0).color(ACCENT_COLOR));
            ui.label(to_bold_text(format_ability_heading(unit_type, ability)));
        });
        ui.label(RichText::new(get_ability_description(ability)).weak());
    }
}

fn format_stats(unit_type: &UnitType) -> String {
    let health = unit_type.health.0;
    let movement = format_movement_stats(unit_type);
    match unit_type.price {
        Some(price) => tr!(
            "unit-details-stats-with-price",
            price = price.0,
            health = health,
            movement = movement,
        ),
        None => tr!("unit-details-stats", health = health, movement = movement),
    }
}

fn format_ability_heading(unit_type: &UnitType, ability: &Ability) -> String {
    let summary = format_ability_summary(ability);
    if ability.uses_supply {
        tr!("unit-details-ability-with-supplies", summary = summary, supplies = unit_type.supplies)
    } else {
        summary
    }
}
