//! Draws a site's title, objective, risk, enemies and rewards.

use bevy_egui::egui::{Label, RichText, Sense, Ui, vec2};
use egui_phosphor::regular::{GIFT, SKULL};

use super::widgets::get_site_icon;
use crate::{
    game::{
        text::capitalize,
        ui::{
            theme::{ACCENT_COLOR, DANGER_COLOR, OUTLINE_COLOR, SUCCESS_COLOR, WARNING_COLOR},
            widgets::{to_bold_text, to_caption_text, to_icon_text},
        },
        units::Portraits,
    },
    localization::{Localize, expedition::ExpeditionText},
    simulation::{
        content::UnitType,
        expedition::{EncounterEnemy, Expedition, SiteId, SiteOffer, SiteRisk},
    },
    tr,
};

const ENEMY_SIDE_INDEX: usize = 1;
const ENEMY_PORTRAIT_SIZE: f32 = 28.0;

pub(super) fn draw_site_heading(ui: &mut Ui, expedition: &Expedition, site: SiteId) {
    let (glyph, color) = get_site_icon(expedition.history()[site].kind);
    ui.horizontal(|ui| {
        ui.label(to_icon_text(glyph, 17.0).color(color));
        ui.label(to_bold_text(expedition.format_site_title(site)).size(15.0));
    });
}

pub(super) fn draw_site_details(
    ui: &mut Ui,
    expedition: &Expedition,
    offer: &SiteOffer,
    portraits: &Portraits,
) {
    let site = offer.site;
    draw_site_heading(ui, expedition, site);
    ui.label(to_caption_text(tr!(
        "expedition-ui-site-objective",
        objective = expedition.history()[site].objective_kind.localize(),
        holder = expedition.format_site_holder(site),
    )));
    ui.horizontal(|ui| {
        ui.set_height(if offer.enemies.is_some() { ENEMY_PORTRAIT_SIZE } else { 16.0 });
        draw_risk(ui, expedition, site);
        if let Some(enemies) = &offer.enemies {
            draw_enemies(ui, expedition, enemies, portraits);
        } else {
            ui.label(to_caption_text(tr!("expedition-ui-unscouted")))
                .on_hover_text(tr!("expedition-ui-unscouted-tooltip"));
        }
    });
    if site == SiteId::LAIR
        && let Some(dragon) = expedition.build_dragon_type()
    {
        ui.horizontal(|ui| draw_dragon(ui, expedition, &dragon, portraits));
    }
    for &reward in expedition.get_site_rewards(site) {
        ui.horizontal_top(|ui| {
            ui.label(to_icon_text(GIFT, 14.0).color(ACCENT_COLOR));
            let description = RichText::new(expedition.describe_reward(site, reward)).small();
            ui.add(Label::new(description).wrap());
        });
    }
}

fn draw_risk(ui: &mut Ui, expedition: &Expedition, site: SiteId) {
    let (label, color) = match expedition.get_site_risk(site) {
        SiteRisk::Low => (tr!("expedition-ui-risk-low"), SUCCESS_COLOR),
        SiteRisk::Medium => (tr!("expedition-ui-risk-medium"), ACCENT_COLOR),
        SiteRisk::High => (tr!("expedition-ui-risk-high"), WARNING_COLOR),
        SiteRisk::FinalBattle => (tr!("expedition-ui-risk-final-battle"), DANGER_COLOR),
    };
    ui.label(to_icon_text(SKULL, 14.0).color(color));
    ui.label(RichText::new(label).small().color(color)).on_hover_text(tr!(
        "expedition-ui-risk-tooltip",
        budget = expedition.compute_enemy_budget(site).0,
        price = expedition.world.content.rules.squads.average_price.get(),
    ));
}

fn draw_enemies(
    ui: &mut Ui,
    expedition: &Expedition,
    enemies: &[EncounterEnemy],
    portraits: &Portraits,
) {
    ui.spacing_mut().item_spacing.x = 2.0;
    for enemy in enemies {
        let name = expedition.world.content.unit_types[enemy.unit_type].localize();
        let (color, tooltip) = if enemy.is_veteran {
            (ACCENT_COLOR, tr!("expedition-ui-veteran-tooltip", name = name))
        } else {
            (OUTLINE_COLOR, capitalize(&name))
        };
        let size = vec2(ENEMY_PORTRAIT_SIZE, ENEMY_PORTRAIT_SIZE);
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        let portrait = (enemy.unit_type, ENEMY_SIDE_INDEX);
        portraits.draw_portrait(ui.painter(), rect, portrait, (1.0, color));
        response.on_hover_text(tooltip);
    }
}

fn draw_dragon(ui: &mut Ui, expedition: &Expedition, dragon: &UnitType, portraits: &Portraits) {
    let content = &expedition.world.content;
    let (rect, _) = ui.allocate_exact_size(vec2(48.0, 48.0), Sense::hover());
    if let Some(unit_type) = content.unit_types.find_id(&content.rules.squads.beast) {
        let portrait = (unit_type, ENEMY_SIDE_INDEX);
        portraits.draw_portrait(ui.painter(), rect, portrait, (2.0, DANGER_COLOR));
    }
    let description = if expedition.is_dragon_awake() {
        tr!("expedition-ui-dragon-description-awake", health = dragon.health.0)
    } else {
        tr!("expedition-ui-dragon-description-drowsy", health = dragon.health.0)
    };
    ui.add(Label::new(RichText::new(description).small()).wrap());
}
