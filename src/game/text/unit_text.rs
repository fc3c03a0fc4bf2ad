//! One-line summaries of abilities, unit types and tiles.

use crate::{
    localization::Localize,
    simulation::{
        content::{Ability, UnitType},
        map::{Map, TileId},
    },
    tr,
};

/// Returns a summary such as "Shoot: 2 damage, range 2 to 4".
pub fn format_ability_summary(ability: &Ability) -> String {
    let name = ability.localize();
    let range = match ability.delivery.range_bounds() {
        (_, 1) => tr!("text-range-adjacent"),
        (min, max) if min == max => tr!("text-range-exact", range = max),
        (min, max) => tr!("text-range-interval", min = min, max = max),
    };
    match ability.base_damage() {
        Some(damage) => tr!("text-attack-summary", name = name, damage = damage.0, range = range),
        None => tr!("text-ability-summary", name = name, range = range),
    }
}

/// Returns a summary such as "Move 4 · Climb 2 · Speed 1.2".
pub fn format_movement_stats(unit_type: &UnitType) -> String {
    let movement = unit_type.movement.0;
    let climb = unit_type.movement_profile.max_climb.0;
    // Fluent would widen an `f32` argument, and print its rounding error.
    let speed = (unit_type.speed.0 as f32 / 100.0).to_string();
    if unit_type.movement_profile.can_fly {
        tr!("text-movement-flying", movement = movement, speed = speed)
    } else if let Some(swim) = unit_type.swim_movement {
        tr!(
            "text-movement-swimming",
            movement = movement,
            swim = swim.0,
            climb = climb,
            speed = speed,
        )
    } else {
        tr!("text-movement-walking", movement = movement, climb = climb, speed = speed)
    }
}

/// Returns a summary such as "Forest, height 4, cover".
pub fn format_tile_summary(map: &Map, tile_id: TileId) -> String {
    let tile = &map[tile_id];
    let terrain = map.terrain_of(tile_id);
    let name = match tile.water_depth.to_steps().0 {
        _ if !tile.is_wet() => capitalize(&terrain.localize()),
        0 | 1 => tr!("text-tile-shallow-water"),
        _ => tr!("text-tile-deep-water"),
    };
    let height = tile.height.to_steps().0;
    if terrain.cover {
        tr!("text-tile-summary-with-cover", name = name, height = height)
    } else {
        tr!("text-tile-summary", name = name, height = height)
    }
}

/// Returns `text` with its first character in upper case.
pub fn capitalize(text: &str) -> String {
    let mut characters = text.chars();
    let Some(first) = characters.next() else { return String::new() };
    first.to_uppercase().chain(characters).collect()
}
