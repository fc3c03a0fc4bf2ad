//! The arguments of the battlefield and world generators.

use std::ops::RangeInclusive;

use clap::{Args, builder::RangedI64ValueParser, value_parser};

use super::values::create_enum_parser;
use crate::simulation::{
    content::{Percent, TimeOfDay},
    map::{MapSize, Season},
    worldgen::{
        BattlefieldParams, Biome, ClimatePreset, Landform, LandmassLayout, Structure, WorldParams,
        random_seed,
    },
};

#[derive(Args)]
pub(super) struct BattlefieldArgs {
    /// [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// [default: by the seed]
    #[arg(long, ignore_case = true, value_parser = create_enum_parser::<Biome>())]
    biome: Option<Biome>,
    /// [default: by the seed]
    #[arg(long, ignore_case = true, value_parser = create_enum_parser::<Landform>())]
    landform: Option<Landform>,
    /// [default: by the seed]
    #[arg(long, ignore_case = true, value_parser = create_enum_parser::<Season>())]
    season: Option<Season>,
    /// The structure in the middle [default: none]
    #[arg(long, ignore_case = true, value_parser = create_enum_parser::<Structure>())]
    structure: Option<Structure>,
    /// When the battle begins [default: the map's hour, or 15:00]
    #[arg(long, value_name = "HH:MM")]
    pub hour: Option<TimeOfDay>,
}

impl BattlefieldArgs {
    pub fn to_params(&self) -> BattlefieldParams {
        let defaults = BattlefieldParams::new(self.seed.unwrap_or_else(random_seed));
        BattlefieldParams {
            biome: self.biome,
            landform: self.landform,
            season: self.season,
            structure: self.structure,
            hour: self.hour.unwrap_or(defaults.hour),
            ..defaults
        }
    }
}

#[derive(Args)]
pub(super) struct WorldArgs {
    /// [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long, value_name = "COLSxROWS", default_value_t = WorldParams::DEFAULT.size)]
    size: MapSize,
    #[arg(long, default_value_t = WorldParams::DEFAULT.layout)]
    #[arg(ignore_case = true, value_parser = create_enum_parser::<LandmassLayout>())]
    layout: LandmassLayout,
    /// The percentage of the map that is land, from 15 to 80
    #[arg(long, value_name = "PERCENT", default_value_t = WorldParams::DEFAULT.land.0)]
    #[arg(value_parser = create_range_parser(WorldParams::LAND_PERCENT_RANGE))]
    land: i32,
    /// Mountains and volcanoes, from 0 to 100
    #[arg(long, value_name = "N", default_value_t = WorldParams::DEFAULT.tectonics.0)]
    #[arg(value_parser = create_range_parser(WorldParams::AMOUNT_RANGE))]
    tectonics: i32,
    #[arg(long, default_value_t = WorldParams::DEFAULT.climate)]
    #[arg(ignore_case = true, value_parser = create_enum_parser::<ClimatePreset>())]
    climate: ClimatePreset,
    #[arg(long, default_value_t = WorldParams::DEFAULT.season)]
    #[arg(ignore_case = true, value_parser = create_enum_parser::<Season>())]
    season: Season,
    /// From 0 to 100
    #[arg(long, value_name = "N", default_value_t = WorldParams::DEFAULT.forests.0)]
    #[arg(value_parser = create_range_parser(WorldParams::AMOUNT_RANGE))]
    forests: i32,
    /// From 0 to 100
    #[arg(long, value_name = "N", default_value_t = WorldParams::DEFAULT.rivers.0)]
    #[arg(value_parser = create_range_parser(WorldParams::AMOUNT_RANGE))]
    rivers: i32,
}

impl WorldArgs {
    pub fn to_params(&self) -> WorldParams {
        WorldParams {
            seed: self.seed.unwrap_or_else(random_seed),
            size: self.size,
            layout: self.layout,
            land: Percent(self.land),
            climate: self.climate,
            season: self.season,
            tectonics: Percent(self.tectonics),
            forests: Percent(self.forests),
            rivers: Percent(self.rivers),
        }
    }
}

fn create_range_parser(range: RangeInclusive<i32>) -> RangedI64ValueParser<i32> {
    value_parser!(i32).range(i64::from(*range.start())..=i64::from(*range.end()))
}
