//! The light level of a tile, and the sight range that follows from it.

use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::Viewpoint;
use crate::simulation::{
    content::{Rules, Steps, TimeOfDay},
    map::{Map, TileId},
};

/// The height above a tile at which light is emitted and received.
const FLAME_HEIGHT: Steps = Steps(2);

#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord)]
pub enum LightLevel {
    Night,
    Twilight,
    Day,
}

/// A light source that gives [`LightLevel::Day`] to the tiles within `radius` hexes and in its line
/// of sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flame {
    pub tile: TileId,
    pub radius: u8,
}

/// The light on a map at one moment.
#[derive(Clone, Debug)]
pub struct Lighting<'a> {
    pub map: &'a Map,
    pub sun: LightLevel,
    pub flames: Vec<Flame>,
}

impl LightLevel {
    pub fn from_time_of_day(rules: &Rules, time: TimeOfDay) -> Self {
        let sight = &rules.sight;
        if (sight.sunrise..sight.sunset).contains(&time) {
            Self::Day
        } else if (sight.first_light..sight.nightfall).contains(&time) {
            Self::Twilight
        } else {
            Self::Night
        }
    }

    /// The sight range in hexes, without the bonus for height.
    pub fn sight_range(self, rules: &Rules) -> u32 {
        let sight = &rules.sight;
        match self {
            Self::Night => sight.night_range.into(),
            Self::Twilight => sight.twilight_range.into(),
            Self::Day => sight.day_range.into(),
        }
    }
}

impl Flame {
    pub fn is_lighting_tile(self, map: &Map, tile: TileId) -> bool {
        let create_viewpoint = |tile| Viewpoint::new(map, tile, FLAME_HEIGHT);
        map[self.tile].hex.distance(map[tile].hex) <= self.radius.into()
            && create_viewpoint(self.tile).has_line_of_sight(map, create_viewpoint(tile))
    }
}

impl Lighting<'_> {
    /// The maximum of the sunlight, the flames and the terrain's `min_light` at `tile`.
    pub fn light_level_at(&self, tile: TileId) -> LightLevel {
        let map = self.map;
        let rules = &map.content().rules.sight;
        let sun = if map.is_indoors(tile) { LightLevel::Night } else { self.sun };
        let terrain_light = match map.terrain_of(tile).min_light {
            min_light if min_light >= rules.day_threshold => LightLevel::Day,
            min_light if min_light >= rules.twilight_threshold => LightLevel::Twilight,
            _ => LightLevel::Night,
        };
        match sun.max(terrain_light) {
            light if light == LightLevel::Day => light,
            _ if self.flames.iter().any(|flame| flame.is_lighting_tile(map, tile)) => {
                LightLevel::Day
            }
            light => light,
        }
    }

    /// Whether a unit of `viewer_height` on `from` sees a unit of `target_height` on `to`.
    pub fn can_see(
        &self,
        (from, viewer_height): (TileId, Steps),
        (to, target_height): (TileId, Steps),
    ) -> bool {
        self.is_in_sight_range(from, to)
            && Viewpoint::new(self.map, from, viewer_height)
                .has_line_of_sight(self.map, Viewpoint::new(self.map, to, target_height))
    }

    /// Every tile for which [`Self::can_see`] is true.
    pub fn compute_visible_tiles(
        &self,
        (from, viewer_height): (TileId, Steps),
        target_height: Steps,
    ) -> impl Iterator<Item = TileId> {
        let rules = &self.map.content().rules;
        let max_range = LightLevel::Day.sight_range(rules) + u32::from(rules.sight.max_extra_range);
        let field_of_view = Viewpoint::new(self.map, from, viewer_height).compute_field_of_view(
            self.map,
            max_range,
            target_height,
        );
        field_of_view.into_iter().filter(move |&to| self.is_in_sight_range(from, to))
    }

    fn is_in_sight_range(&self, from: TileId, to: TileId) -> bool {
        let map = self.map;
        let rules = &map.content().rules;
        let height_advantage = map.height_difference(to, from).0.max(0).unsigned_abs();
        let extra_range = height_advantage / u32::from(rules.sight.steps_per_extra_range.get());
        let distance = map[from].hex.distance(map[to].hex);
        let is_within = |light: LightLevel| {
            distance
                <= light.sight_range(rules) + extra_range.min(rules.sight.max_extra_range.into())
        };
        is_within(LightLevel::Day)
            && (is_within(LightLevel::Night) || is_within(self.light_level_at(to)))
    }
}
