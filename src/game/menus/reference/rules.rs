//! The reference's description of the rules, with the values of the open map.

use crate::{
    localization::Localize,
    simulation::content::{Health, ObjectiveKind, Rules},
    tr,
};

pub(super) struct RuleTopic {
    pub title: String,
    pub paragraphs: Vec<String>,
}

pub(super) fn list_rule_topics(rules: &Rules) -> Vec<RuleTopic> {
    vec![
        describe_turns(rules),
        describe_movement(rules),
        describe_height(rules),
        describe_damage(rules),
        describe_falls(rules),
        describe_terrain_effects(rules),
        describe_sight(rules),
        describe_victory(rules),
    ]
}

fn describe_turns(Rules { time, .. }: &Rules) -> RuleTopic {
    let paragraphs = vec![
        tr!("reference-turns-order"),
        tr!(
            "reference-turns-wait",
            wait = time.wait.0,
            after_moving = time.after_moving.0,
            after_acting = time.after_acting.0,
        ),
        tr!("reference-turns-delayed-attacks"),
    ];
    RuleTopic { title: tr!("reference-turns-title"), paragraphs }
}

fn describe_movement(Rules { movement, .. }: &Rules) -> RuleTopic {
    let paragraphs = vec![
        tr!(
            "reference-movement-cost",
            wading = movement.wading.0,
            ladder = movement.ladder.0,
            per_step = movement.per_step_climbed.0,
        ),
        tr!("reference-movement-passing"),
        tr!("reference-movement-engagement"),
    ];
    RuleTopic { title: tr!("reference-movement-title"), paragraphs }
}

fn describe_height(Rules { attacks, .. }: &Rules) -> RuleTopic {
    let mut paragraphs = vec![
        tr!("reference-height-steps"),
        tr!(
            "reference-height-bonus",
            steps = attacks.high_ground.0,
            bonus = attacks.height_bonus.0,
            max_bonus = attacks.max_height_bonus().0,
        ),
    ];
    if attacks.uphill_penalty > Health::ZERO {
        paragraphs.push(tr!(
            "reference-height-uphill",
            steps = attacks.high_ground.0,
            penalty = attacks.uphill_penalty.0
        ));
    }
    paragraphs.extend([
        tr!(
            "reference-height-range",
            steps = attacks.steps_per_extra_range.get(),
            max_extra_range = attacks.max_extra_range,
        ),
        tr!("reference-height-melee-reach", steps = attacks.melee_reach.0),
    ]);
    RuleTopic { title: tr!("reference-height-title"), paragraphs }
}

fn describe_damage(Rules { attacks, .. }: &Rules) -> RuleTopic {
    let paragraphs = vec![
        tr!("reference-damage-forecast"),
        tr!(
            "reference-damage-bonuses",
            flank_bonus = attacks.flank_bonus.0,
            wading_bonus = attacks.wading_bonus.0,
        ),
        tr!(
            "reference-damage-cover",
            reduction = attacks.cover.0,
            min_damage = attacks.min_damage.0
        ),
    ];
    RuleTopic { title: tr!("reference-damage-title"), paragraphs }
}

fn describe_falls(Rules { falls, .. }: &Rules) -> RuleTopic {
    let mut paragraphs = vec![
        tr!(
            "reference-falls-damage",
            per_step = falls.damage_per_step.0,
            max_damage = falls.max_damage.0,
        ),
        tr!(
            "reference-falls-collision",
            steps = falls.min_wall_height.0,
            collision = falls.collision.0,
            landed_on = falls.landed_on.0,
        ),
        tr!("reference-falls-drowning", damage = falls.drowning.0),
        tr!("reference-falls-weight"),
    ];
    if let Some(long_fall) = falls.long_fall {
        let steps = long_fall.min_drop.localize();
        paragraphs.push(tr!("reference-falls-delay", steps = steps, ticks = long_fall.delay.0));
    }
    if let Some(limit) = falls.max_push_rise {
        paragraphs.push(tr!("reference-falls-push-limit", steps = limit.localize()));
    }
    if let Some(limit) = falls.max_pull_rise {
        paragraphs.push(tr!("reference-falls-pull-limit", steps = limit.localize()));
    }
    RuleTopic { title: tr!("reference-falls-title"), paragraphs }
}

fn describe_terrain_effects(Rules { terrain_effects, .. }: &Rules) -> RuleTopic {
    let paragraphs = vec![
        tr!("reference-building-breaking"),
        tr!("reference-building-height-limit", steps = terrain_effects.max_height_change.0),
        tr!("reference-building-protected-tiles"),
    ];
    RuleTopic { title: tr!("reference-building-title"), paragraphs }
}

fn describe_sight(Rules { sight, .. }: &Rules) -> RuleTopic {
    let paragraphs = vec![
        tr!(
            "reference-sight-range",
            day = sight.day_range,
            twilight = sight.twilight_range,
            night = sight.night_range,
            steps = sight.steps_per_extra_range.get(),
            max_extra_range = sight.max_extra_range,
        ),
        tr!(
            "reference-sight-sun",
            sunrise = sight.sunrise.localize(),
            sunset = sight.sunset.localize(),
        ),
        tr!("reference-sight-fog"),
    ];
    RuleTopic { title: tr!("reference-sight-title"), paragraphs }
}

fn describe_victory(rules: &Rules) -> RuleTopic {
    let points_to_win = rules.victory_terms(ObjectiveKind::Hold).points_to_win.unwrap_or_default();
    let paragraphs = vec![
        tr!(
            "reference-victory-scoring",
            first_tick = rules.victory.first_scoring.0,
            interval = rules.victory.scoring_interval.0,
            points = points_to_win,
        ),
        tr!("reference-victory-rout", threshold = rules.victory.rout_threshold),
        tr!("reference-victory-objective"),
    ];
    RuleTopic { title: tr!("reference-victory-title"), paragraphs }
}
