//! Skills and relics as unit modifiers.

use highground::{
    localization::{Localize, content::get_ability_description},
    simulation::{
        content::{UnitCustomization, UnitType},
        expedition::{ExpeditionSources, Perk, SKILL_TIER_COUNT},
    },
};

use crate::support::scenario_builder::CONTENT;

/// Returns every class key with every choice of skills, followed by each relic or by none.
fn list_builds() -> Vec<(String, Vec<Perk>)> {
    let (_, catalog) = ExpeditionSources::built_in().parse_config(&CONTENT).unwrap();
    let relics = catalog.domains.iter().flat_map(|(_, domain)| &domain.relics);
    let relics: Vec<_> = relics.map(Some).chain([None]).collect();
    assert_eq!(catalog.classes.iter().count(), 6);
    assert!(relics.len() > 15);
    let mut builds = Vec::new();
    for (_, class) in catalog.classes.iter() {
        for branch_bits in 0..1usize << SKILL_TIER_COUNT {
            let tiers = class.tiers.iter().enumerate();
            let skills = tiers.map(|(tier_index, tier)| &tier[branch_bits >> tier_index & 1]);
            for &relic in &relics {
                let perks = skills.clone().chain(relic).cloned().collect();
                builds.push((class.unit_type.clone(), perks));
            }
        }
    }
    builds
}

fn get_base_type(class: &str) -> &'static UnitType {
    &CONTENT.unit_types[CONTENT.unit_types.require_id(class).unwrap()]
}

fn create_customization(perks: &[Perk]) -> UnitCustomization {
    let modifiers = perks.iter().flat_map(|perk| perk.modifiers.clone()).collect();
    UnitCustomization { modifiers, ..Default::default() }
}

/// Omits the abilities' descriptions, which do not affect the rules.
fn format_stats(class: &str, perks: &[Perk]) -> String {
    let mut stats = create_customization(perks).resolve_stats(get_base_type(class));
    for ability in &mut stats.abilities {
        ability.description = None;
    }
    format!("{stats:?}")
}

#[test]
fn every_build_is_valid_and_survives_serialization() {
    for (class, perks) in list_builds() {
        let customization = create_customization(&perks);
        assert!(customization.is_valid_for(get_base_type(&class)), "{class}: {perks:?}");
        let json = serde_json::to_string(&customization).unwrap();
        assert_eq!(serde_json::from_str::<UnitCustomization>(&json).unwrap(), customization);
    }
}

#[test]
fn every_perk_changes_the_stats_of_every_build() {
    for (class, perks) in list_builds() {
        let (skills, relic) = perks.split_at(SKILL_TIER_COUNT);
        for omitted_index in 0..skills.len() {
            let mut other_skills = skills.to_vec();
            let omitted = other_skills.remove(omitted_index);
            assert_ne!(
                format_stats(&class, &other_skills),
                format_stats(&class, skills),
                "{class}: {:?}",
                omitted.name
            );
        }
        if !relic.is_empty() {
            assert_ne!(
                format_stats(&class, relic),
                format_stats(&class, &[]),
                "{class}: {relic:?}"
            );
        }
    }
}

#[test]
fn every_perk_and_granted_ability_has_text() {
    for (class, perks) in list_builds() {
        for text in perks.iter().flat_map(|perk| [&perk.name, &perk.description]) {
            assert_ne!(text.localize(), text.as_identifier());
        }
        for ability in create_customization(&perks).resolve_stats(get_base_type(&class)).abilities {
            assert!(!get_ability_description(&ability).is_empty(), "{}", ability.key);
        }
    }
}
