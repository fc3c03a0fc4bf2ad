//! A dialog with one soldier's skills and relic, or with the available recruits.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Button, RichText, Sense, Ui, vec2},
};

use super::{
    ExpeditionUiSystems,
    widgets::{draw_command_button, draw_soldier_button, draw_soldier_portrait},
};
use crate::{
    game::{
        expedition::ExpeditionRequest,
        screens::Menu,
        storage::ActiveExpedition,
        text::{capitalize, format_ability_summary, format_movement_stats},
        ui::{
            theme::{
                self, ACCENT_COLOR, DANGER_COLOR, MUTED_COLOR, OUTLINE_COLOR, PANEL_COLOR,
                TEXT_COLOR, WIDGET_COLOR,
            },
            widgets::{
                draw_dialog, draw_menu_button, draw_rounded_rect, draw_value_row, find_icon_glyph,
                set_accessible_name, to_bold_text, to_caption_text,
            },
        },
        units::Portraits,
    },
    localization::{
        Localize, battle::format_unit_name, content::get_unit_type_description,
        expedition::ExpeditionText,
    },
    simulation::{
        content::UnitType,
        expedition::{
            Expedition, ExpeditionCommand, ExpeditionWorld, Perk, Reward, SkillBranch, Soldier,
            SoldierCondition, SoldierId,
        },
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(PartyPage::Soldier(default())).add_systems(
        EguiPrimaryContextPass,
        draw_party_dialog.run_if(in_state(Menu::Party)).in_set(ExpeditionUiSystems::WorldMap),
    );
}

const DIALOG_WIDTH: f32 = 700.0;
const PAGE_HEIGHT: f32 = 400.0;
const ROW_LABEL_WIDTH: f32 = 72.0;
const SKILL_BUTTON_SIZE: egui::Vec2 = vec2(304.0, 60.0);

/// The page that the party dialog shows.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(super) enum PartyPage {
    /// Falls back to the first living soldier if this one is not alive.
    Soldier(SoldierId),
    Recruits,
}

#[derive(Clone, Copy, PartialEq)]
enum SkillStatus {
    Learned,
    Available,
    Locked,
}

pub(super) fn open_party_dialog(page: PartyPage, commands: &mut Commands) {
    commands.insert_resource(page);
    commands.set_state(Menu::Party);
}

fn draw_party_dialog(
    mut contexts: EguiContexts,
    expedition: Res<ActiveExpedition>,
    portraits: Res<Portraits>,
    mut page: ResMut<PartyPage>,
    mut commands: Commands,
) -> Result {
    let living_ids: Vec<_> = expedition.iter_living_soldiers().map(|(id, _)| id).collect();
    if matches!(*page, PartyPage::Soldier(id) if !living_ids.contains(&id)) {
        *page = living_ids.first().copied().map_or(PartyPage::Recruits, PartyPage::Soldier);
    }
    draw_dialog(contexts.ctx_mut()?, "party", DIALOG_WIDTH, |ui| {
        ui.horizontal(|ui| {
            for &id in &living_ids {
                let is_selected = *page == PartyPage::Soldier(id);
                if draw_soldier_button(ui, &expedition, id, &portraits, is_selected).clicked() {
                    *page = PartyPage::Soldier(id);
                }
            }
            let recruits_button = Button::new(tr!("expedition-ui-recruits"))
                .selected(*page == PartyPage::Recruits)
                .min_size(vec2(0.0, 40.0));
            if ui.add(recruits_button).clicked() {
                *page = PartyPage::Recruits;
            }
        });
        ui.vertical(|ui| {
            ui.set_height(PAGE_HEIGHT);
            ui.spacing_mut().item_spacing.y = 5.0;
            match *page {
                PartyPage::Soldier(id) => draw_soldier_page(ui, &expedition, id, &mut commands),
                PartyPage::Recruits => {
                    draw_recruits_page(ui, &expedition, &portraits, &mut commands);
                }
            }
        });
        draw_menu_button(ui, &tr!("expedition-ui-close"), Menu::Closed, &mut commands);
    });
    Ok(())
}

fn draw_soldier_page(ui: &mut Ui, expedition: &Expedition, id: SoldierId, commands: &mut Commands) {
    let soldier = &expedition[id];
    let unit_type = soldier.to_unit_type(&expedition.world);
    draw_value_row(
        ui,
        RichText::new(format_soldier_title(soldier, &expedition.world)).heading(),
        tr!("expedition-ui-experience", amount = soldier.experience.0),
    );
    ui.small(format_stats(&unit_type));
    let abilities: Vec<_> = unit_type.abilities.iter().map(format_ability_summary).collect();
    ui.label(to_caption_text(abilities.join("  |  ")));
    draw_skill_tree(ui, expedition, id, commands);
    draw_relic_picker(ui, expedition, id, commands);
    ui.horizontal(|ui| draw_squad_status(ui, expedition, id, commands));
}

fn draw_skill_tree(ui: &mut Ui, expedition: &Expedition, id: SoldierId, commands: &mut Commands) {
    let world = &expedition.world;
    let soldier = &expedition[id];
    let tiers = world.perks.classes[soldier.class].tiers.iter();
    let thresholds = world.config.experience.tier_thresholds;
    for (tier_index, (skills, threshold)) in tiers.zip(thresholds).enumerate() {
        let learned_branch = soldier.skills.get(tier_index).copied();
        let is_pending = soldier.find_pending_skill_tier(&world.config) == Some(tier_index);
        let tier_label = if learned_branch.is_some() {
            to_caption_text(tr!("expedition-ui-tier-learned"))
        } else if is_pending {
            to_bold_text(tr!("expedition-ui-tier-pending")).color(ACCENT_COLOR)
        } else {
            to_caption_text(tr!("expedition-ui-tier-locked", amount = threshold.0))
        };
        ui.horizontal(|ui| {
            ui.add_sized([ROW_LABEL_WIDTH, SKILL_BUTTON_SIZE.y], egui::Label::new(tier_label));
            for (skill, branch) in skills.iter().zip(SkillBranch::ALL) {
                let status = if learned_branch == Some(branch) {
                    SkillStatus::Learned
                } else if is_pending {
                    SkillStatus::Available
                } else {
                    SkillStatus::Locked
                };
                if draw_skill_button(ui, skill, status).clicked() {
                    let command = ExpeditionCommand::LearnSkill(id, branch);
                    commands.write_message(ExpeditionRequest(command));
                }
            }
        });
    }
}

fn draw_skill_button(ui: &mut Ui, skill: &Perk, status: SkillStatus) -> egui::Response {
    let is_available = status == SkillStatus::Available;
    let sense = if is_available { Sense::click() } else { Sense::hover() };
    let (rect, response) = ui.allocate_exact_size(SKILL_BUTTON_SIZE, sense);
    let (fill, text_color) = match status {
        SkillStatus::Learned => (ACCENT_COLOR, PANEL_COLOR),
        SkillStatus::Available if response.hovered() => (OUTLINE_COLOR, TEXT_COLOR),
        SkillStatus::Available => (WIDGET_COLOR, TEXT_COLOR),
        SkillStatus::Locked => (PANEL_COLOR, MUTED_COLOR),
    };
    let outline = if is_available { (1.5, ACCENT_COLOR) } else { (1.0, OUTLINE_COLOR) };
    let name = skill.name.localize();
    let description = skill.description.localize();

    let painter = ui.painter();
    draw_rounded_rect(painter, rect, fill, outline);
    painter.text(
        rect.left_center() + vec2(24.0, 0.0),
        Align2::CENTER_CENTER,
        find_icon_glyph(&skill.icon),
        theme::get_icon_font(24.0),
        text_color,
    );
    let name_position = rect.min + vec2(46.0, 6.0);
    painter.text(name_position, Align2::LEFT_TOP, &name, theme::get_bold_font(14.0), text_color);
    let wrap_width = SKILL_BUTTON_SIZE.x - 54.0;
    let galley =
        painter.layout(description.clone(), theme::get_regular_font(12.0), text_color, wrap_width);
    painter.galley(rect.min + vec2(46.0, 25.0), galley, text_color);

    let accessible_name = match status {
        SkillStatus::Learned => {
            tr!("expedition-ui-skill-learned", name = name, description = description)
        }
        SkillStatus::Available => {
            tr!("expedition-ui-skill-available", name = name, description = description)
        }
        SkillStatus::Locked => {
            tr!("expedition-ui-skill-locked", name = name, description = description)
        }
    };
    set_accessible_name(response, &accessible_name)
}

fn draw_relic_picker(ui: &mut Ui, expedition: &Expedition, id: SoldierId, commands: &mut Commands) {
    let equipped_relic = expedition[id].relic;
    ui.horizontal_wrapped(|ui| {
        let row_label = egui::Label::new(to_caption_text(tr!("expedition-ui-relic")));
        ui.add_sized([ROW_LABEL_WIDTH, 28.0], row_label);
        if expedition.iter_won_relics().next().is_none() {
            ui.weak(tr!("expedition-ui-no-relics"));
        }
        for site in expedition.iter_won_relics() {
            let name = expedition.world.get_site_relic(site).name.localize();
            let is_equipped = equipped_relic == Some(site);
            let owner =
                expedition.iter_living_soldiers().find(|(_, soldier)| soldier.relic == Some(site));
            let label = match owner {
                Some(_) if is_equipped => name,
                Some((_, owner)) => {
                    tr!("expedition-ui-take-relic-from", relic = name, owner = owner.name.as_str())
                }
                None => tr!("expedition-ui-take-relic", relic = name),
            };
            let button = Button::new(RichText::new(label).small()).selected(is_equipped);
            let command = ExpeditionCommand::EquipRelic(id, (!is_equipped).then_some(site));
            draw_command_button(ui, button, expedition, command, commands)
                .on_hover_text(expedition.describe_reward(site, Reward::Relic));
        }
    });
    if let Some(site) = equipped_relic {
        ui.small(expedition.describe_reward(site, Reward::Relic));
    }
}

fn draw_squad_status(ui: &mut Ui, expedition: &Expedition, id: SoldierId, commands: &mut Commands) {
    let is_in_squad = expedition.select_squad().contains(&id);
    let squad_size = expedition.squad_size();
    let button = if is_in_squad {
        ui.weak(tr!("expedition-ui-in-squad", count = squad_size));
        Button::new(tr!("expedition-ui-move-to-reserve"))
    } else {
        ui.weak(tr!("expedition-ui-in-reserve", count = squad_size));
        Button::new(tr!("expedition-ui-move-to-squad"))
    };
    let command = ExpeditionCommand::SetReserve(id, is_in_squad);
    draw_command_button(ui, button, expedition, command, commands);
    if expedition[id].condition == SoldierCondition::Wounded {
        ui.colored_label(DANGER_COLOR, tr!("expedition-ui-wounded-warning"));
    }
}

fn draw_recruits_page(
    ui: &mut Ui,
    expedition: &Expedition,
    portraits: &Portraits,
    commands: &mut Commands,
) {
    let world = &expedition.world;
    ui.heading(tr!("expedition-ui-recruits"));
    ui.weak(tr!("expedition-ui-recruits-hint"));
    for (index, recruit) in expedition.generate_recruits().iter().enumerate() {
        let unit_type = recruit.to_unit_type(world);
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(96.0, 96.0), Sense::hover());
            let outline = (1.0, OUTLINE_COLOR);
            draw_soldier_portrait(ui.painter(), rect, expedition, recruit, portraits, outline);
            ui.vertical(|ui| {
                ui.label(to_bold_text(format_soldier_title(recruit, world)));
                ui.label(get_unit_type_description(&unit_type));
                ui.small(format_stats(&unit_type));
                let button = Button::new(tr!(
                    "expedition-ui-recruit",
                    name = recruit.name.as_str(),
                    duration = world.config.camp.recruit_days.localize(),
                ));
                let command = ExpeditionCommand::Recruit(index);
                draw_command_button(ui, button, expedition, command, commands);
            });
        });
    }
}

/// Such as "Archer Eda (wounded)".
fn format_soldier_title(soldier: &Soldier, world: &ExpeditionWorld) -> String {
    let unit_type = &world.content.unit_types[soldier.get_base_unit_type(world)];
    capitalize(&format_unit_name(unit_type, &soldier.to_customization(world)))
}

fn format_stats(unit_type: &UnitType) -> String {
    tr!(
        "expedition-ui-stats",
        health = unit_type.health.0,
        movement = format_movement_stats(unit_type),
    )
}
