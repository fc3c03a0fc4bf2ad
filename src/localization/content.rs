//! Names and descriptions of units, terrain and other content.
//!
//! An entry's text is the literal in its file (`label` or `about`) if there is one, and otherwise
//! the message for its key. Without either, its name is its key and its description is empty.

use super::{Localize, find_message};
use crate::{
    simulation::content::{Ability, Barrier, ObjectiveKind, Steps, Terrain, TimeOfDay, UnitType},
    tr,
};

impl Localize for UnitType {
    fn localize(&self) -> String {
        get_name("content-unit-name", &self.key, self.label.as_deref())
    }
}

impl Localize for Ability {
    fn localize(&self) -> String {
        get_name("content-ability-name", &self.key, self.label.as_deref())
    }
}

impl Localize for Terrain {
    fn localize(&self) -> String {
        get_name("content-terrain-name", &self.key, self.label.as_deref())
    }
}

impl Localize for Barrier {
    fn localize(&self) -> String {
        get_name("content-barrier-name", &self.key, self.label.as_deref())
    }
}

pub fn get_unit_type_description(unit_type: &UnitType) -> String {
    find_text("content-unit-description", &unit_type.key, unit_type.description.as_deref())
        .unwrap_or_default()
}

pub fn get_ability_description(ability: &Ability) -> String {
    find_text("content-ability-description", &ability.key, ability.description.as_deref())
        .unwrap_or_default()
}

fn get_name(message_prefix: &str, key: &str, label: Option<&str>) -> String {
    find_text(message_prefix, key, label).unwrap_or_else(|| key.to_owned())
}

/// Returns `literal`, or else the message whose id is `message_prefix` and `key` in kebab-case.
fn find_text(message_prefix: &str, key: &str, literal: Option<&str>) -> Option<String> {
    literal.map(str::to_owned).or_else(|| {
        let suffix = key.trim().to_ascii_lowercase().replace(' ', "-");
        find_message(&format!("{message_prefix}-{suffix}"), None)
    })
}

impl Localize for ObjectiveKind {
    fn localize(&self) -> String {
        match self {
            Self::Hold => tr!("content-objective-hold"),
            Self::Rout => tr!("content-objective-rout"),
            Self::Escort => tr!("content-objective-escort"),
            Self::Escape => tr!("content-objective-escape"),
            Self::Survive => tr!("content-objective-survive"),
            Self::Slay => tr!("content-objective-slay"),
        }
    }
}

/// Returns a one-word name for `kind`, such as "Hold".
pub fn get_objective_short_name(kind: ObjectiveKind) -> String {
    match kind {
        ObjectiveKind::Hold => tr!("content-objective-short-hold"),
        ObjectiveKind::Rout => tr!("content-objective-short-rout"),
        ObjectiveKind::Escort => tr!("content-objective-short-escort"),
        ObjectiveKind::Escape => tr!("content-objective-short-escape"),
        ObjectiveKind::Survive => tr!("content-objective-short-survive"),
        ObjectiveKind::Slay => tr!("content-objective-short-slay"),
    }
}

impl Localize for Steps {
    fn localize(&self) -> String {
        tr!("content-steps", count = self.0)
    }
}

impl Localize for TimeOfDay {
    fn localize(&self) -> String {
        let minutes = self.minutes_since_midnight();
        let hour = format!("{:02}", minutes / 60);
        let minute = format!("{:02}", minutes % 60);
        tr!("content-time-of-day", hour = hour, minute = minute)
    }
}
