//! The left panel: a card for each offered site, and the battle options at the current one.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Button, RichText, Ui, vec2},
};

use super::{
    ExpeditionUiSystems, party_bar,
    site_details::{draw_site_details, draw_site_heading},
    widgets::draw_command_button,
};
use crate::{
    game::{
        expedition::route_options::RouteOptions,
        storage::ActiveExpedition,
        ui::{
            theme::{CORNER_RADIUS, DANGER_COLOR, WIDGET_COLOR},
            widgets::{
                create_docked_area, create_panel, create_primary_button, draw_full_width,
                to_bold_text,
            },
        },
        units::Portraits,
    },
    localization::Localize,
    simulation::{
        content::TimeOfDay,
        expedition::{Expedition, ExpeditionCommand, SiteId, SiteOffer},
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw_site_offers.in_set(ExpeditionUiSystems::PartyIdle),
    );
}

pub(super) const PANEL_WIDTH: f32 = 310.0;
/// The total space above and below the list, excluding the party bar.
const VERTICAL_MARGIN: f32 = 48.0;

fn draw_site_offers(
    mut contexts: EguiContexts,
    expedition: Res<ActiveExpedition>,
    portraits: Res<Portraits>,
    mut routes: ResMut<RouteOptions>,
    mut commands: Commands,
) -> Result {
    if expedition.find_ending().is_some() {
        return Ok(());
    }
    let context = contexts.ctx_mut()?;
    let height = context.content_rect().height() - party_bar::PANEL_HEIGHT - VERTICAL_MARGIN;
    let scroll_area = egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height);
    create_docked_area("site_offers", Align2::LEFT_TOP).show(context, |ui| {
        create_panel().inner_margin(8).show(ui, |ui| {
            ui.set_width(PANEL_WIDTH);
            scroll_area.show(ui, |ui| {
                routes.focused_site =
                    draw_offer_list(ui, &expedition, &routes.offers, &portraits, &mut commands);
            });
        });
    });
    Ok(())
}

/// Returns the first site, other than the current one, whose card has the cursor or the focus.
fn draw_offer_list(
    ui: &mut Ui,
    expedition: &Expedition,
    offers: &[SiteOffer],
    portraits: &Portraits,
    commands: &mut Commands,
) -> Option<SiteId> {
    ui.spacing_mut().item_spacing = vec2(5.0, 6.0);
    let current_site = expedition.find_current_site();
    let (current_offers, other_offers): (Vec<_>, Vec<_>) =
        offers.iter().partition(|offer| Some(offer.site) == current_site);
    let is_at_site = !current_offers.is_empty();
    for offer in current_offers {
        draw_offer_card(ui, |ui| {
            draw_site_details(ui, expedition, offer, portraits);
            draw_battle_preparation(ui, expedition, offer.site, commands);
        });
    }

    if !other_offers.is_empty() {
        ui.label(to_bold_text(if is_at_site {
            tr!("expedition-ui-other-offers-heading")
        } else {
            tr!("expedition-ui-offers-heading")
        }));
    }
    let mut focused_site = None;
    for offer in other_offers {
        let card = draw_offer_card(ui, |ui| {
            if is_at_site {
                draw_site_heading(ui, expedition, offer.site);
            } else {
                draw_site_details(ui, expedition, offer, portraits);
            }
            draw_march_button(ui, expedition, offer, commands)
        });
        if card.inner.is_some_and(|button| button.has_focus()) || card.response.contains_pointer() {
            focused_site.get_or_insert(offer.site);
        }
    }
    focused_site
}

fn draw_offer_card<R>(
    ui: &mut Ui,
    add_contents: impl FnOnce(&mut Ui) -> R,
) -> egui::InnerResponse<R> {
    let frame = egui::Frame::new()
        .fill(WIDGET_COLOR.gamma_multiply(0.6))
        .corner_radius(CORNER_RADIUS)
        .inner_margin(vec2(9.0, 7.0));
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = 0.0;
        add_contents(ui)
    })
}

/// Draws nothing and returns `None` if there is no route to the site.
fn draw_march_button(
    ui: &mut Ui,
    expedition: &Expedition,
    offer: &SiteOffer,
    commands: &mut Commands,
) -> Option<egui::Response> {
    let march = offer.march.as_ref()?;
    let arrival_time = expedition.progress().now.add_duration(march.duration);
    if arrival_time >= expedition.dragon_wake_time() && !expedition.is_dragon_awake() {
        draw_warning(ui, tr!("expedition-ui-late-arrival-warning"));
    }
    let button = Button::new(tr!(
        "expedition-ui-march-to-site",
        duration = march.duration.localize(),
        time = arrival_time.time_of_day().localize(),
    ));
    let tooltip = tr!(
        "expedition-ui-march-tooltip",
        day = expedition.get_day_number(arrival_time),
        season = arrival_time.season().localize(),
    );
    let command = ExpeditionCommand::March(expedition.history()[offer.site].hex);
    Some(draw_full_width(ui, |ui| {
        draw_command_button(ui, button, expedition, command, commands).on_hover_text(tooltip)
    }))
}

fn draw_battle_preparation(
    ui: &mut Ui,
    expedition: &Expedition,
    site: SiteId,
    commands: &mut Commands,
) {
    ui.separator();
    draw_wait_buttons(ui, expedition, commands);
    draw_squad_picker(ui, expedition, commands);
    if site == SiteId::LAIR {
        draw_warning(ui, tr!("expedition-ui-no-retreat-warning"));
    }
    let button = create_primary_button(tr!("expedition-ui-start-battle")).min_size(vec2(0.0, 36.0));
    draw_full_width(ui, |ui| {
        draw_command_button(ui, button, expedition, ExpeditionCommand::StartBattle, commands)
    });
}

fn draw_wait_buttons(ui: &mut Ui, expedition: &Expedition, commands: &mut Commands) {
    ui.small(if expedition.is_night() {
        tr!("expedition-ui-wait-hint-night")
    } else {
        tr!("expedition-ui-wait-hint-day")
    });
    let now = expedition.progress().now;
    let options = [
        (tr!("expedition-ui-dawn"), TimeOfDay::from_hour_minute(4, 30)),
        (tr!("expedition-ui-noon"), TimeOfDay::from_hour_minute(12, 0)),
        (tr!("expedition-ui-dusk"), TimeOfDay::from_hour_minute(19, 0)),
        (tr!("expedition-ui-night"), TimeOfDay::from_hour_minute(23, 0)),
    ];
    ui.spacing_mut().button_padding.x = 2.0;
    ui.columns(options.len(), |columns| {
        for (ui, (label, time)) in columns.iter_mut().zip(options) {
            let button = Button::new(label).selected(now.time_of_day() == time);
            let tooltip = tr!(
                "expedition-ui-wait-tooltip",
                duration = now.duration_until(now.advance_to_hour(time)).localize(),
                time = time.localize(),
            );
            let command = ExpeditionCommand::WaitUntil(time);
            draw_full_width(ui, |ui| {
                draw_command_button(ui, button, expedition, command, commands)
                    .on_hover_text(tooltip)
            });
        }
    });
}

fn draw_squad_picker(ui: &mut Ui, expedition: &Expedition, commands: &mut Commands) {
    let squad = expedition.select_squad();
    let max_count = expedition.squad_size();
    let summary = tr!("expedition-ui-squad-summary", count = squad.len(), max = max_count);
    if squad.len() < max_count {
        draw_warning(ui, summary);
    } else {
        ui.small(summary);
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding = vec2(6.0, 3.0);
        for (id, soldier) in expedition.iter_living_soldiers() {
            let is_in_squad = squad.contains(&id);
            let button = Button::new(RichText::new(&soldier.name).small()).selected(is_in_squad);
            let command = ExpeditionCommand::SetReserve(id, is_in_squad);
            draw_command_button(ui, button, expedition, command, commands);
        }
    });
}

fn draw_warning(ui: &mut Ui, text: String) {
    ui.label(RichText::new(text).small().color(DANGER_COLOR));
}
