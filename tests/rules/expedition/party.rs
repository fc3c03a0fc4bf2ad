//! Casualties, experience, recruits and enemy strength.

use highground::simulation::{battle::victory, content::AbilityEffect, expedition::*, map::Side};

use super::driver::*;

#[test]
fn enemy_budget_grows_only_with_victories() {
    let mut expedition = create_expedition(9);
    let site = expedition.history().sites().last().unwrap();
    let initial_budget = expedition.compute_enemy_budget(site);
    wait_until(&mut expedition, |expedition| {
        expedition.get_day_number(expedition.progress().now) > 30
    });
    fight_first_offer(&mut expedition, LOSING_LEVELS);
    retreat_from_sites(&mut expedition, 1);
    assert_eq!(expedition.iter_won_sites().count(), 0);
    assert_eq!(expedition.compute_enemy_budget(site), initial_budget);
    fight_first_offer(&mut expedition, WINNING_LEVELS);
    assert!(expedition.compute_enemy_budget(site) > initial_budget);
}

#[test]
fn defeat_wounds_a_healthy_soldier_and_kills_a_wounded_one() {
    let mut expedition = create_expedition(10);
    let mut death_count = 0;
    for battle_index in 0..18 {
        if expedition.find_ending().is_some() || expedition.progress().battle_summaries.len() == 6 {
            expedition = create_expedition(battle_index);
        }
        let before = expedition.clone();
        let defeated_names = fight_first_offer(&mut expedition, LOSING_LEVELS);
        // The reward for a victory can heal wounds.
        if expedition.iter_won_sites().count() > before.iter_won_sites().count() {
            continue;
        }
        for (id, soldier) in before.iter_living_soldiers() {
            let expected = match (defeated_names.contains(&soldier.name), soldier.condition) {
                (false, condition) => condition,
                (true, SoldierCondition::Healthy) => SoldierCondition::Wounded,
                (true, _) => SoldierCondition::Dead(get_first_offer(&before)),
            };
            assert_eq!(expedition[id].condition, expected);
            death_count += usize::from(!expedition[id].is_alive());
        }
    }
    assert!(death_count > 0);
}

#[test]
fn rest_takes_four_days_and_heals_every_wound() {
    let mut expedition = (10..20)
        .find_map(|seed| {
            let mut expedition = create_expedition(seed);
            fight_first_offer(&mut expedition, LOSING_LEVELS);
            expedition.validate_command(ExpeditionCommand::Rest).is_ok().then_some(expedition)
        })
        .unwrap();
    let start_time = expedition.progress().now;
    let soldier_count = expedition.iter_living_soldiers().count();
    expedition.execute_command(ExpeditionCommand::Rest).unwrap();
    assert_eq!(expedition.progress().now, start_time.add_duration(Days(4)));
    assert_eq!(expedition.iter_living_soldiers().count(), soldier_count);
    for (_, soldier) in expedition.iter_living_soldiers() {
        assert_eq!(soldier.condition, SoldierCondition::Healthy);
    }
}

#[test]
fn unfinished_battle_rejects_other_commands() {
    let mut expedition = create_expedition(11);
    let site = get_first_offer(&expedition);
    start_battle_at(&mut expedition, site);
    let result = expedition.execute_command(ExpeditionCommand::ConcludeBattle);
    assert!(matches!(result, Err(ExpeditionCommandError::NoBattle)));
    let result = expedition.execute_command(ExpeditionCommand::Recruit(0));
    assert!(matches!(result, Err(ExpeditionCommandError::InBattle)));
}

#[test]
fn retreat_costs_three_days_the_site_and_the_experience() {
    let mut expedition = create_expedition(11);
    let site = get_first_offer(&expedition);
    start_battle_at(&mut expedition, site);
    let start_time = expedition.progress().now;
    expedition.execute_command(ExpeditionCommand::Retreat).unwrap();
    assert_eq!(expedition.progress().now, start_time.add_duration(Days(3)));
    assert!(expedition.iter_soldiers().all(|(_, soldier)| soldier.experience == Experience(0)));
    assert!(!expedition.progress().offered_sites.contains(&site));
    assert!(expedition.iter_discovered_sites().all(|discovered| discovered != site));
}

#[test]
fn skill_requires_experience_and_applies_in_the_next_battle() {
    let mut expedition = create_expedition(12);
    let id = expedition.select_squad()[0];
    let command = ExpeditionCommand::LearnSkill(id, SkillBranch::Second);
    let result = expedition.execute_command(command);
    assert!(matches!(result, Err(ExpeditionCommandError::InsufficientExperience)));

    fight_first_offer(&mut expedition, WINNING_LEVELS);
    expedition.execute_command(command).unwrap();
    let result = expedition.execute_command(command);
    assert!(matches!(result, Err(ExpeditionCommandError::InsufficientExperience)));

    let site = get_first_offer(&expedition);
    march_to(&mut expedition, site);
    let state = preview_battle(&expedition);
    let unit = state
        .squad_of(Side::ONE)
        .find(|unit| state.customization_of(unit).roster_index == Some(id.index()))
        .unwrap();
    assert!(state.unit_type_of(unit).abilities[0].effects.contains(&AbilityEffect::Push(1)));
}

#[test]
fn awake_dragon_has_more_health_and_prevents_recruiting() {
    let get_dragon_health =
        |expedition: &Expedition| victory::key_unit(&preview_battle(expedition)).unwrap().health;
    let mut expedition = create_expedition(13);
    retreat_from_sites(&mut expedition, 7);
    march_to(&mut expedition, SiteId::LAIR);
    assert!(!expedition.is_dragon_awake());
    assert!(expedition.validate_command(ExpeditionCommand::Recruit(0)).is_ok());
    let drowsy_health = get_dragon_health(&expedition);

    wait_until(&mut expedition, Expedition::is_dragon_awake);
    assert!(get_dragon_health(&expedition) > drowsy_health);
    let result = expedition.execute_command(ExpeditionCommand::Recruit(0));
    assert!(matches!(result, Err(ExpeditionCommandError::DragonAwake)));
}

#[test]
fn soldier_added_to_a_full_squad_replaces_its_last_member() {
    let mut expedition = create_expedition(14);
    expedition.execute_command(ExpeditionCommand::Recruit(1)).unwrap();
    let squad = expedition.select_squad();
    let (recruit, _) = expedition.iter_living_soldiers().last().unwrap();
    assert!(!squad.contains(&recruit));
    expedition.execute_command(ExpeditionCommand::SetReserve(recruit, false)).unwrap();
    assert_eq!(expedition.select_squad(), [&squad[..4], &[recruit]].concat());
}
