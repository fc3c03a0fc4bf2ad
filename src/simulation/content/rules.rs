//! The parameters of the rules. `assets/rules.ron` documents each field.

use std::num::NonZeroU8;

use serde::Deserialize;

use super::{
    Cost, Health, ObjectiveKind, Percent, Price, Steps, Ticks, TimeOfDay, validation::check_range,
};
use crate::file_io::{FileError, FormatVersion, SourceText};

// These limits bound the length of a battle, and the cost of deployment and visibility searches.
const MIN_SCORING_INTERVAL: Ticks = Ticks(10);
const MAX_DELAY_PER_EXTRA_HEX: Ticks = Ticks(20);
const MAX_DEPLOYMENT_RANGE: Cost = Cost(12);
const MAX_SIGHT_RANGE_HEXES: u16 = 32;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    #[serde(rename = "version")]
    _version: FormatVersion<1>,
    pub time: TimeRules,
    pub movement: MovementRules,
    #[serde(rename = "blows")]
    pub attacks: AttackRules,
    pub falls: FallRules,
    #[serde(rename = "works")]
    pub terrain_effects: TerrainEffectRules,
    pub sight: SightRules,
    pub victory: VictoryRules,
    pub squads: SquadRules,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Time")]
pub struct TimeRules {
    #[serde(rename = "ticks_a_minute")]
    pub ticks_per_minute: NonZeroU8,
    #[serde(rename = "first_turns_apart")]
    pub first_turn_interval: Ticks,
    pub wait: Ticks,
    pub after_moving: Ticks,
    pub after_acting: Ticks,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Movement")]
pub struct MovementRules {
    pub wading: Cost,
    pub free_climb: Steps,
    pub per_step_climbed: Cost,
    pub ladder: Cost,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Blows")]
pub struct AttackRules {
    pub melee_reach: Steps,
    pub high_ground: Steps,
    pub height_bonus: Health,
    max_height_bonus: Option<Health>,
    #[serde(default)]
    pub uphill_penalty: Health,
    pub flank_bonus: Health,
    pub wading_bonus: Health,
    pub cover: Health,
    #[serde(rename = "least")]
    pub min_damage: Health,
    pub steps_per_extra_range: NonZeroU8,
    #[serde(rename = "most_extra_range")]
    pub max_extra_range: u8,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Falls")]
pub struct FallRules {
    #[serde(rename = "harmless")]
    pub max_safe_drop: Steps,
    #[serde(rename = "per_step")]
    pub damage_per_step: Health,
    #[serde(rename = "most")]
    pub max_damage: Health,
    #[serde(rename = "wall")]
    pub min_wall_height: Steps,
    pub collision: Health,
    pub landed_on: Health,
    pub drowning: Health,
    #[serde(rename = "thrown_from")]
    pub throw_height: Steps,
    #[serde(rename = "highest_push")]
    pub max_push_rise: Option<Steps>,
    #[serde(rename = "highest_pull")]
    pub max_pull_rise: Option<Steps>,
    pub long_fall: Option<LongFallRules>,
}

/// A forced fall of at least `min_drop` postpones the unit's next turn by `delay`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "LongFall")]
pub struct LongFallRules {
    #[serde(rename = "drop")]
    pub min_drop: Steps,
    pub delay: Ticks,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Works")]
pub struct TerrainEffectRules {
    #[serde(rename = "most_shift")]
    pub max_height_change: Steps,
    #[serde(rename = "shortest_ladder")]
    pub min_ladder_height: Steps,
    #[serde(rename = "longest_ladder")]
    pub max_ladder_height: Steps,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Sight")]
pub struct SightRules {
    #[serde(rename = "by_day")]
    pub day_range: u8,
    #[serde(rename = "in_twilight")]
    pub twilight_range: u8,
    #[serde(rename = "at_night")]
    pub night_range: u8,
    #[serde(rename = "steps_per_extra")]
    pub steps_per_extra_range: NonZeroU8,
    #[serde(rename = "most_extra")]
    pub max_extra_range: u8,
    pub first_light: TimeOfDay,
    pub sunrise: TimeOfDay,
    pub sunset: TimeOfDay,
    pub nightfall: TimeOfDay,
    #[serde(rename = "twilight_from")]
    pub twilight_threshold: Percent,
    #[serde(rename = "day_from")]
    pub day_threshold: Percent,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Victory")]
pub struct VictoryRules {
    #[serde(rename = "first_count")]
    pub first_scoring: Ticks,
    #[serde(rename = "count_every")]
    pub scoring_interval: Ticks,
    #[serde(rename = "usual_distance")]
    pub base_start_distance: u16,
    #[serde(rename = "per_extra_hex")]
    pub delay_per_extra_hex: Ticks,
    #[serde(rename = "routed_at")]
    pub rout_threshold: u8,
    hold: VictoryTerms,
    rout: VictoryTerms,
    escort: VictoryTerms,
    escape: VictoryTerms,
    survive: VictoryTerms,
    slay: VictoryTerms,
}

/// The parameters of one [`ObjectiveKind`].
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Terms")]
pub struct VictoryTerms {
    /// The score that ends the battle before `deadline`.
    #[serde(rename = "points")]
    pub points_to_win: Option<u8>,
    pub deadline: Ticks,
    /// The budget of the first side, and that of each other side.
    budgets: (Price, Price),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Squads")]
pub struct SquadRules {
    #[serde(rename = "usual_price")]
    pub average_price: NonZeroU8,
    pub envoy: String,
    pub beast: String,
    #[serde(rename = "deployment")]
    pub deployment_range: Cost,
}

impl Rules {
    pub(super) fn from_source(source: &SourceText) -> Result<Self, FileError> {
        let rules: Self = source.parse_ron()?;
        rules.validate().map_err(|cause| source.create_error(cause))?;
        Ok(rules)
    }

    fn validate(&self) -> Result<(), String> {
        let VictoryRules { scoring_interval, delay_per_extra_hex, .. } = self.victory;
        if scoring_interval < MIN_SCORING_INTERVAL {
            return Err(format!(
                "`victory.count_every` is {scoring_interval}; expected at least \
                 {MIN_SCORING_INTERVAL}"
            ));
        }
        let delay_range = Ticks::ZERO..=MAX_DELAY_PER_EXTRA_HEX;
        check_range("victory.per_extra_hex", delay_per_extra_hex, delay_range)?;
        let deployment_range = Cost::ZERO..=MAX_DEPLOYMENT_RANGE;
        check_range("squads.deployment", self.squads.deployment_range, deployment_range)?;
        for (field, base_range) in [
            ("sight.by_day + sight.most_extra", self.sight.day_range),
            ("sight.in_twilight + sight.most_extra", self.sight.twilight_range),
            ("sight.at_night + sight.most_extra", self.sight.night_range),
        ] {
            let total_range = u16::from(base_range) + u16::from(self.sight.max_extra_range);
            check_range(field, total_range, 0..=MAX_SIGHT_RANGE_HEXES)?;
        }
        Ok(())
    }

    pub fn victory_terms(&self, kind: ObjectiveKind) -> VictoryTerms {
        match kind {
            ObjectiveKind::Hold => self.victory.hold,
            ObjectiveKind::Rout => self.victory.rout,
            ObjectiveKind::Escort => self.victory.escort,
            ObjectiveKind::Escape => self.victory.escape,
            ObjectiveKind::Survive => self.victory.survive,
            ObjectiveKind::Slay => self.victory.slay,
        }
    }

    /// Converts `ticks` to minutes of game time, rounding toward zero.
    pub fn ticks_to_minutes(&self, ticks: Ticks) -> i32 {
        ticks.0 / i32::from(self.time.ticks_per_minute.get())
    }
}

impl AttackRules {
    /// Without `max_height_bonus` in the file, the bonus does not grow with height.
    pub fn max_height_bonus(&self) -> Health {
        self.max_height_bonus.unwrap_or(self.height_bonus)
    }

    /// Returns `height_bonus` for every `high_ground` in `steps_above`, up to the maximum.
    pub fn compute_height_bonus(&self, steps_above: Steps) -> Health {
        if steps_above < self.high_ground {
            return Health::ZERO;
        }
        let multiple = (steps_above.0 / self.high_ground.0.max(1)).max(1);
        (self.height_bonus * multiple).min(self.max_height_bonus())
    }
}

impl VictoryTerms {
    /// Returns what the side at `side_index` can spend on its squad.
    pub fn budget_for_side(self, side_index: usize) -> Price {
        if side_index == 0 { self.budgets.0 } else { self.budgets.1 }
    }
}
