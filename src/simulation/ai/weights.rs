//! The weights of the evaluation function. One health point of an ordinary unit scores about 100.

pub(super) type Score = i32;

pub(super) const VICTORY_SCORE: Score = 20_000;

pub(super) struct EvaluationWeights {
    /// For a living unit, per point of its price.
    pub unit_alive: Score,
    /// For full health, per point of its price.
    pub health: Score,
    /// Per point of health of the envoy or the beast.
    pub key_unit_health: Score,
    pub supply: Score,
    pub victory_point: Score,
    pub escape: Score,
    /// Per unit in the capture zone.
    pub zone_unit: Score,
    /// For a majority in the capture zone. Doubled if the zone is scored before the unit's next
    /// turn.
    pub zone_majority: Score,
    pub cost_to_go: Score,
    /// Per blocked step of the side's routes at which an obstacle is broken.
    pub breach: Score,
    /// Per step of height gained by a unit with a `Shot` or `Bolt` attack.
    pub shooter_height: Score,
    /// Per step of height gained by any other unit.
    pub height: Score,
    /// The percentage counted of the value that enemies could remove from a unit next turn.
    pub damage_risk_percent: Score,
    /// The percentage counted of the unit's remaining value, if that damage is lethal.
    pub death_risk_percent: Score,
    /// The percentage counted of a delayed attack's damage to a unit that moves before it lands.
    pub dodgeable_attack_percent: Score,
    /// The same for a unit that does not.
    pub unavoidable_attack_percent: Score,
    /// Per tick until the unit's next turn.
    pub turn_delay: Score,
    /// Per tick by which a fall postpones another unit's turn.
    pub stagger: Score,
    /// Per tile out of view on which an enemy may be.
    pub unscouted_tile: Score,
    /// For damaging any enemy and no ally, regardless of the amount.
    pub aggression: Score,
    /// Subtracted for any action, so that noise alone never selects one.
    pub action_penalty: Score,
    /// The upper bound of the random noise added to each plan's score.
    pub max_noise: Score,
}

impl EvaluationWeights {
    pub const NORMAL: Self = Self {
        unit_alive: 120,
        health: 240,
        key_unit_health: 130,
        supply: 110,
        victory_point: 900,
        escape: 2500,
        zone_unit: 110,
        zone_majority: 110,
        cost_to_go: 45,
        breach: 400,
        shooter_height: 30,
        height: 18,
        damage_risk_percent: 25,
        death_risk_percent: 15,
        dodgeable_attack_percent: 25,
        unavoidable_attack_percent: 100,
        turn_delay: 1,
        stagger: 3,
        unscouted_tile: 12,
        aggression: 0,
        action_penalty: 0,
        max_noise: 12,
    };

    /// Values the objective and attacking, ignores threats, and barely distinguishes between
    /// attacks.
    pub const EASY: Self = Self {
        unit_alive: 0,
        health: 50,
        key_unit_health: 30,
        supply: 0,
        zone_unit: 20,
        zone_majority: 0,
        cost_to_go: 30,
        breach: 600,
        shooter_height: 0,
        height: 0,
        damage_risk_percent: 0,
        death_risk_percent: 0,
        dodgeable_attack_percent: 100,
        turn_delay: 0,
        stagger: 0,
        aggression: 520,
        action_penalty: 220,
        max_noise: 220,
        ..Self::NORMAL
    };
}
