//! A dialog with the introduction to a new expedition, or with the result of the last battle.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, RichText, Ui},
};
use egui_phosphor::regular::{ARROW_FAT_UP, FIRE, FIRST_AID, GIFT, HOURGLASS, SIGNPOST};

use super::{ExpeditionUiSystems, party_dialog::PartyPage};
use crate::{
    game::{
        screens::Menu,
        storage::ActiveExpedition,
        ui::{
            theme::{self, ACCENT_COLOR},
            widgets::{create_primary_button, draw_dialog, to_icon_text},
        },
    },
    localization::{Localize, expedition::ExpeditionText},
    simulation::expedition::{
        BattleSummary, EncounterResult, Expedition, MIN_BATTLES, Reward, SiteId, SoldierCondition,
        SoldierId,
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw_report_dialog.run_if(in_state(Menu::Report)).in_set(ExpeditionUiSystems::WorldMap),
    );
}

const DIALOG_WIDTH: f32 = 460.0;

/// Its button opens the page of a soldier who can learn a skill or take a relic, if there is one.
fn draw_report_dialog(
    mut contexts: EguiContexts,
    expedition: Res<ActiveExpedition>,
    mut commands: Commands,
) -> Result {
    let soldier_with_pending_skill = find_soldier_with_pending_skill(&expedition);
    let next_soldier = soldier_with_pending_skill.or_else(|| find_relic_recipient(&expedition));
    draw_dialog(contexts.ctx_mut()?, "report", DIALOG_WIDTH, |ui| {
        match expedition.progress().battle_summaries.last() {
            Some(summary) => draw_battle_report(ui, &expedition, summary),
            None => draw_introduction(ui, &expedition),
        }
        if soldier_with_pending_skill.is_some() {
            draw_icon_line(ui, ARROW_FAT_UP, tr!("expedition-ui-report-pending-skills"));
        }
        let (label, next_menu) = match next_soldier {
            Some(_) => (tr!("expedition-ui-report-open-party"), Menu::Party),
            None => (tr!("expedition-ui-report-close"), Menu::Closed),
        };
        if ui.add(create_primary_button(label)).clicked() {
            commands.insert_resource(PartyPage::Soldier(next_soldier.unwrap_or_default()));
            commands.set_state(next_menu);
        }
    });
    Ok(())
}

fn find_soldier_with_pending_skill(expedition: &Expedition) -> Option<SoldierId> {
    expedition
        .iter_living_soldiers()
        .find(|(_, soldier)| soldier.find_pending_skill_tier(&expedition.world.config).is_some())
        .map(|(id, _)| id)
}

/// Returns the first soldier without a relic, if any relic is unequipped.
fn find_relic_recipient(expedition: &Expedition) -> Option<SoldierId> {
    let has_unequipped_relic = expedition.iter_won_relics().any(|relic| {
        expedition.iter_living_soldiers().all(|(_, soldier)| soldier.relic != Some(relic))
    });
    let (id, _) = expedition.iter_living_soldiers().find(|(_, soldier)| soldier.relic.is_none())?;
    has_unequipped_relic.then_some(id)
}

fn draw_introduction(ui: &mut Ui, expedition: &Expedition) {
    let party_name = RichText::new(&expedition.progress().party_name);
    ui.label(party_name.font(theme::get_bold_font(26.0)).color(ACCENT_COLOR));
    let dragon_text = tr!(
        "expedition-ui-introduction-dragon",
        name = expedition.history()[SiteId::LAIR].name.as_str(),
        day = expedition.get_day_number(expedition.dragon_wake_time()),
    );
    draw_icon_line(ui, FIRE, dragon_text);
    draw_icon_line(ui, SIGNPOST, tr!("expedition-ui-introduction-lair", count = MIN_BATTLES - 1));
    draw_icon_line(ui, FIRST_AID, tr!("expedition-ui-introduction-wounds"));
}

fn draw_battle_report(ui: &mut Ui, expedition: &Expedition, summary: &BattleSummary) {
    let camp = &expedition.world.config.camp;
    let entry = expedition.describe_battle(summary);
    ui.heading(entry.heading);
    ui.label(entry.text);

    if summary.result == EncounterResult::Victory {
        for &reward in expedition.get_site_rewards(summary.site) {
            // A full party gets no recruit.
            if reward != Reward::Recruit || summary.recruited.is_some() {
                draw_icon_line(ui, GIFT, expedition.describe_reward(summary.site, reward));
            }
        }
    } else {
        let text = tr!("expedition-ui-report-retreat", duration = camp.retreat_days.localize());
        draw_icon_line(ui, HOURGLASS, text);
    }

    let mut soldiers = expedition.iter_living_soldiers();
    if soldiers.any(|(_, soldier)| soldier.condition == SoldierCondition::Wounded) {
        let text = tr!("expedition-ui-report-wounded", duration = camp.rest_days.localize());
        draw_icon_line(ui, FIRST_AID, text);
    }
}

fn draw_icon_line(ui: &mut Ui, glyph: &str, text: String) {
    ui.horizontal_top(|ui| {
        ui.label(to_icon_text(glyph, 18.0).color(ACCENT_COLOR));
        ui.add(egui::Label::new(text).wrap());
    });
}
