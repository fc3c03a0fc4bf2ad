//! Factions, their calendars and wars, and the chronicle.

use std::collections::BTreeSet;

use highground::{
    localization::{Localize, expedition::ExpeditionText},
    simulation::expedition::{Days, Minutes},
};

use super::driver::*;

#[test]
fn month_names_are_unique_across_factions() {
    let expedition = create_expedition(7);
    let history = expedition.history();
    let months = history.factions().flat_map(|faction| &history[faction].calendar.months);
    let names: Vec<_> = months.map(|(name, _)| name).collect();
    assert_eq!(names.iter().collect::<BTreeSet<_>>().len(), names.len());
}

#[test]
fn every_day_has_a_distinct_date() {
    let expedition = create_expedition(7);
    let now = expedition.progress().now;
    for faction in expedition.history().factions() {
        let calendar = &expedition.history()[faction].calendar;
        let dates: BTreeSet<_> =
            (0..200).map(|day| calendar.find_date(now.add_duration(Days(day))).unwrap()).collect();
        assert_eq!(dates.len(), 200);
    }
}

#[test]
fn site_is_held_by_its_last_captor_or_its_founder() {
    let expedition = create_expedition(8);
    let history = expedition.history();
    for site in history.sites() {
        let Some(holder) = history[site].holder else { continue };
        let last_capture = history.wars.iter().rfind(|war| war.captured_sites.contains(&site));
        assert_eq!(holder, last_capture.map_or(history[site].founder, |war| war.victor));
        assert!(history.find_eliminating_war(holder).is_none());
    }
    assert_eq!(history.wars.iter().filter(|war| war.is_loser_eliminated).count(), 1);
}

#[test]
fn visiting_sites_reveals_more_factions() {
    let mut expedition = create_expedition(8);
    let initial_count = expedition.iter_known_factions().count();
    retreat_from_sites(&mut expedition, 7);
    assert!(initial_count > 0);
    assert!(expedition.iter_known_factions().count() > initial_count);
}

#[test]
fn chronicle_has_no_missing_message_or_argument() {
    let mut expedition = create_expedition(8);
    retreat_from_sites(&mut expedition, 7);
    let mut entries = expedition.describe_known_factions();
    entries.extend(expedition.describe_known_wars());
    let summaries = &expedition.progress().battle_summaries;
    entries.extend(summaries.iter().map(|summary| expedition.describe_battle(summary)));
    for text in entries.iter().flat_map(|entry| [&entry.heading, &entry.text]) {
        assert!(!text.contains("expedition-"), "{text}");
        assert!(!text.contains('{'), "{text}");
    }
}

#[test]
fn duration_is_shown_to_the_nearest_hour() {
    for (minute_count, expected) in [(89, "1 h"), (1430, "1 day"), (4620, "3 days 5 h")] {
        assert_eq!(Minutes(minute_count).localize(), expected);
    }
}
