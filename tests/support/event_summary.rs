//! Battle events reduced to the fields that tests compare, with coordinates instead of tile ids.
//!
//! Each constructor is named after its event, so that a list of them reads like a battle log.

use highground::simulation::{
    battle::{
        BattleEvent, BattleOutcome, DamageSource, OutcomeReason, Resistance, UnitId, ViewEvent,
    },
    map::{Edge, Hex, Map, MapChange, Side, TileCoord},
};

/// The first unit of side 1.
pub const ALLY: UnitId = UnitId(0);
/// The first unit of side 2.
pub const ENEMY: UnitId = UnitId(1);
/// The second enemy if there is one, because units spawn in snake order; otherwise the second ally.
pub const THIRD_UNIT: UnitId = UnitId(2);

/// Times are in ticks, and heights and drops in steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EventSummary {
    Deployed { unit: UnitId, to: TileCoord },
    Ready(Side),
    TurnBegan { unit: UnitId, time: i32 },
    TurnEnded { unit: UnitId, next_turn_time: i32 },
    Walked { unit: UnitId, to: TileCoord, cost: i32 },
    AttackScheduled { tile_count: usize, time: i32 },
    AttackLanded { time: i32 },
    AttackDamage { unit: UnitId, amount: i32 },
    FallDamage { unit: UnitId, drop: i32, amount: i32 },
    OtherDamage { unit: UnitId, source: DamageSource, amount: i32 },
    Healed { unit: UnitId, amount: i32 },
    Pushed { unit: UnitId, to: TileCoord },
    Thrown { unit: UnitId, to: TileCoord },
    Fell { unit: UnitId, to: TileCoord },
    Scrambled { unit: UnitId, to: TileCoord },
    Bumped(UnitId),
    Resisted { unit: UnitId, cause: Resistance },
    Staggered { unit: UnitId, delay: i32 },
    Swapped(UnitId, UnitId),
    TerrainChanged { hex: Hex, terrain_key: String },
    BarrierRemoved { hex: Hex, edge: Edge },
    HeightChanged { hex: Hex, height: i32 },
    BridgeBuilt { hex: Hex, height: i32 },
    LadderBuilt(Hex),
    Collapsed(Hex),
    TorchLit(TileCoord),
    Surprised { unit: UnitId, by: UnitId },
    Spotted { unit: UnitId, coord: TileCoord },
    Vanished(UnitId),
    Defeated(UnitId),
    Fled(UnitId),
    Escaped(UnitId),
    Scored { side: Option<Side>, time: i32 },
    Ended(BattleOutcome),
}

impl EventSummary {
    pub fn from_view_event(map: &Map, event: &ViewEvent) -> Option<Self> {
        match *event {
            ViewEvent::Battle(ref event) => Self::from_event(map, event),
            ViewEvent::Spotted { unit, tile, .. } => {
                Some(Self::Spotted { unit, coord: map.coord(tile) })
            }
            ViewEvent::Vanished { unit } => Some(Self::Vanished(unit)),
        }
    }

    /// Returns `None` for the opening's events and for `Used`, which only repeats the command.
    pub fn from_event(map: &Map, event: &BattleEvent) -> Option<Self> {
        Some(match *event {
            BattleEvent::Opened { .. } | BattleEvent::Entered { .. } | BattleEvent::Used { .. } => {
                return None;
            }
            BattleEvent::Deployed { unit, to } => Self::Deployed { unit, to: map.coord(to) },
            BattleEvent::Ready { side } => Self::Ready(side),
            BattleEvent::TurnBegan { unit, at } => turn_began(unit, at.0),
            BattleEvent::TurnEnded { unit, returns_at } => turn_ended(unit, returns_at.0),
            BattleEvent::Walked { unit, ref route } => {
                Self::Walked { unit, to: map.coord(route.destination()), cost: route.cost.0 }
            }
            BattleEvent::Marked(ref attack) => {
                Self::AttackScheduled { tile_count: attack.tiles.len(), time: attack.lands_at.0 }
            }
            BattleEvent::Landed { at, .. } => attack_landed(at.0),
            BattleEvent::Hurt { unit, amount, source } => match source {
                DamageSource::Attack(_) => attack_damage(unit, amount.0),
                DamageSource::Fall { drop, .. } => fall_damage(unit, drop.0, amount.0),
                source => Self::OtherDamage { unit, source, amount: amount.0 },
            },
            BattleEvent::Healed { unit, amount } => Self::Healed { unit, amount: amount.0 },
            BattleEvent::Pushed { unit, to } => Self::Pushed { unit, to: map.coord(to) },
            BattleEvent::Thrown { unit, to } => Self::Thrown { unit, to: map.coord(to) },
            BattleEvent::Fell { unit, to } => Self::Fell { unit, to: map.coord(to) },
            BattleEvent::Scrambled { unit, to } => Self::Scrambled { unit, to: map.coord(to) },
            BattleEvent::Bumped { unit, .. } => Self::Bumped(unit),
            BattleEvent::Resisted { unit, cause } => resisted(unit, cause),
            BattleEvent::Staggered { unit, delay } => staggered(unit, delay.0),
            BattleEvent::Swapped { unit, other } => Self::Swapped(unit, other),
            BattleEvent::Reworked(change) => Self::from_map_change(map, change),
            BattleEvent::Kindled(flame) => Self::TorchLit(map.coord(flame.tile)),
            BattleEvent::Surprised { unit, by } => surprised(unit, by),
            BattleEvent::Defeated { unit } => Self::Defeated(unit),
            BattleEvent::Fled { unit } => Self::Fled(unit),
            BattleEvent::Escaped { unit } => Self::Escaped(unit),
            BattleEvent::Counted { at, scorer } => Self::Scored { side: scorer, time: at.0 },
            BattleEvent::Ended(outcome) => Self::Ended(outcome),
        })
    }

    fn from_map_change(map: &Map, change: MapChange) -> Self {
        let hex = map[change.tile()].hex;
        match change {
            MapChange::Surface { terrain, .. } => Self::TerrainChanged {
                hex,
                terrain_key: map.content().terrains[terrain].key.clone(),
            },
            MapChange::Unbar { edge, .. } => Self::BarrierRemoved { hex, edge },
            MapChange::Level { height, .. } => {
                Self::HeightChanged { hex, height: height.to_steps().0 }
            }
            MapChange::Span { height, .. } => {
                Self::BridgeBuilt { hex, height: height.to_steps().0 }
            }
            MapChange::Ladder { .. } => Self::LadderBuilt(hex),
            MapChange::Collapse { .. } => Self::Collapsed(hex),
        }
    }
}

pub fn deployed(unit: UnitId, to: &str) -> EventSummary {
    EventSummary::Deployed { unit, to: parse_coord(to) }
}

pub fn ready(side: Side) -> EventSummary {
    EventSummary::Ready(side)
}

pub fn turn_began(unit: UnitId, time: i32) -> EventSummary {
    EventSummary::TurnBegan { unit, time }
}

pub fn turn_ended(unit: UnitId, next_turn_time: i32) -> EventSummary {
    EventSummary::TurnEnded { unit, next_turn_time }
}

pub fn walked(unit: UnitId, to: &str, cost: i32) -> EventSummary {
    EventSummary::Walked { unit, to: parse_coord(to), cost }
}

pub fn attack_landed(time: i32) -> EventSummary {
    EventSummary::AttackLanded { time }
}

pub fn attack_damage(unit: UnitId, amount: i32) -> EventSummary {
    EventSummary::AttackDamage { unit, amount }
}

pub fn fall_damage(unit: UnitId, drop: i32, amount: i32) -> EventSummary {
    EventSummary::FallDamage { unit, drop, amount }
}

pub fn collision_damage(unit: UnitId, amount: i32) -> EventSummary {
    EventSummary::OtherDamage { unit, source: DamageSource::Collision, amount }
}

pub fn drowning_damage(unit: UnitId, amount: i32) -> EventSummary {
    EventSummary::OtherDamage { unit, source: DamageSource::DeepWater, amount }
}

pub fn landed_on_damage(unit: UnitId, amount: i32) -> EventSummary {
    EventSummary::OtherDamage { unit, source: DamageSource::LandedOn, amount }
}

pub fn pushed(unit: UnitId, to: &str) -> EventSummary {
    EventSummary::Pushed { unit, to: parse_coord(to) }
}

pub fn thrown(unit: UnitId, to: &str) -> EventSummary {
    EventSummary::Thrown { unit, to: parse_coord(to) }
}

pub fn fell(unit: UnitId, to: &str) -> EventSummary {
    EventSummary::Fell { unit, to: parse_coord(to) }
}

pub fn scrambled(unit: UnitId, to: &str) -> EventSummary {
    EventSummary::Scrambled { unit, to: parse_coord(to) }
}

pub fn bumped(unit: UnitId) -> EventSummary {
    EventSummary::Bumped(unit)
}

pub fn resisted(unit: UnitId, cause: Resistance) -> EventSummary {
    EventSummary::Resisted { unit, cause }
}

pub fn staggered(unit: UnitId, delay: i32) -> EventSummary {
    EventSummary::Staggered { unit, delay }
}

pub fn vanished(unit: UnitId) -> EventSummary {
    EventSummary::Vanished(unit)
}

pub fn defeated(unit: UnitId) -> EventSummary {
    EventSummary::Defeated(unit)
}

pub fn fled(unit: UnitId) -> EventSummary {
    EventSummary::Fled(unit)
}

pub fn escaped(unit: UnitId) -> EventSummary {
    EventSummary::Escaped(unit)
}

pub fn terrain_changed(hex: &str, terrain_key: &str) -> EventSummary {
    EventSummary::TerrainChanged { hex: parse_hex(hex), terrain_key: terrain_key.to_owned() }
}

pub fn barrier_removed(hex: &str, edge: Edge) -> EventSummary {
    EventSummary::BarrierRemoved { hex: parse_hex(hex), edge }
}

pub fn height_changed(hex: &str, height: i32) -> EventSummary {
    EventSummary::HeightChanged { hex: parse_hex(hex), height }
}

pub fn bridge_built(hex: &str, height: i32) -> EventSummary {
    EventSummary::BridgeBuilt { hex: parse_hex(hex), height }
}

pub fn ladder_built(hex: &str) -> EventSummary {
    EventSummary::LadderBuilt(parse_hex(hex))
}

pub fn collapsed(hex: &str) -> EventSummary {
    EventSummary::Collapsed(parse_hex(hex))
}

pub fn torch_lit(coord: &str) -> EventSummary {
    EventSummary::TorchLit(parse_coord(coord))
}

pub fn surprised(unit: UnitId, by: UnitId) -> EventSummary {
    EventSummary::Surprised { unit, by }
}

pub fn spotted(unit: UnitId, coord: &str) -> EventSummary {
    EventSummary::Spotted { unit, coord: parse_coord(coord) }
}

pub fn scored(side: Side, time: i32) -> EventSummary {
    EventSummary::Scored { side: Some(side), time }
}

pub fn won(side: Side, reason: OutcomeReason) -> EventSummary {
    EventSummary::Ended(BattleOutcome { winner: Some(side), reason })
}

fn parse_coord(text: &str) -> TileCoord {
    text.parse().unwrap()
}

fn parse_hex(text: &str) -> Hex {
    let (column, row) = text.split_once(',').unwrap();
    Hex::new(column.parse().unwrap(), row.parse().unwrap())
}
