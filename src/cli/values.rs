//! Parses enums as option values, so that their own modules need not depend on clap.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use strum::VariantArray;

use crate::{
    launch::GraphicsPreset,
    render_data::MapView,
    simulation::{
        ai::AiLevel,
        content::ObjectiveKind,
        expedition::Difficulty,
        map::Season,
        skirmish::StartMode,
        worldgen::{Biome, ClimatePreset, Landform, LandmassLayout, Structure},
    },
};

/// An enum whose variants are the values of an option. `Into<&str>` gives their names.
pub(super) trait OptionValue:
    VariantArray + Into<&'static str> + Copy + Send + Sync + 'static
{
    /// The description in `--help` and in shell completions.
    fn help(self) -> Option<&'static str> {
        None
    }

    /// Other names that are accepted, but not listed.
    fn aliases(self) -> &'static [&'static str] {
        &[]
    }
}

pub(super) fn create_enum_parser<T: OptionValue>() -> impl TypedValueParser<Value = T> {
    // `PossibleValuesParser` applies the option's `ignore_case`, and reports invalid values.
    PossibleValuesParser::new(T::VARIANTS.iter().copied().map(to_possible_value))
        .try_map(|name| find_variant(&name).ok_or("unknown value"))
}

/// Returns the variant with `name` as its name or alias, ignoring case.
pub(super) fn find_variant<T: OptionValue>(name: &str) -> Option<T> {
    T::VARIANTS.iter().copied().find(|&variant| to_possible_value(variant).matches(name, true))
}

fn to_possible_value<T: OptionValue>(variant: T) -> PossibleValue {
    let name: &'static str = variant.into();
    let value = PossibleValue::new(name).aliases(variant.aliases());
    match variant.help() {
        Some(help) => value.help(help),
        None => value,
    }
}

impl OptionValue for Biome {}
impl OptionValue for ClimatePreset {}
impl OptionValue for Difficulty {}
impl OptionValue for Season {}
impl OptionValue for Structure {}

impl OptionValue for AiLevel {
    fn help(self) -> Option<&'static str> {
        Some(match self {
            Self::Random => "Picks any legal command",
            Self::Camper => "Fights like normal, but stays on the hill nearest its start",
            Self::Easy => "Advances on the objective and attacks, ignoring counterattacks",
            Self::Normal => "Scores every plan for the turn against the enemy's threats",
            Self::Hard => "Simulates its best plans along the timeline",
        })
    }
}

impl OptionValue for GraphicsPreset {
    fn help(self) -> Option<&'static str> {
        match self {
            Self::Low => Some("No shadows or anti-aliasing"),
            Self::High => None,
        }
    }
}

impl OptionValue for Landform {
    fn help(self) -> Option<&'static str> {
        Some(match self {
            Self::Peak => "A river forks around a summit",
            Self::Valley => "The sides come down opposite slopes to a bridge",
            Self::Slope => "Both sides cross a river and climb the far bank",
            Self::Crossing => "A long bridge over a wide river, in low land",
            Self::Coast => "A headland with cliffs over the sea",
            Self::Canyon => "A high bridge over a gorge",
            Self::Mesa => "A flat top above cliffs and gullies, with ramps",
            Self::Terraces => "Fields that climb a hillside in ledges",
            Self::Switchbacks => "Hairpin roads up a steep spur",
            Self::Crater => "A rim around a lake, with a peak in its middle",
            Self::SeaStacks => "Pillars in a bay, joined by high bridges",
            Self::Dam => "A wall between a reservoir and a gorge",
            Self::CliffTown => "Streets on a ridge between two ravines",
            Self::TwinPeaks => "A high saddle between two summits",
        })
    }

    fn aliases(self) -> &'static [&'static str] {
        if self == Self::Crossing { &["river-crossing"] } else { &[] }
    }
}

impl OptionValue for LandmassLayout {
    fn help(self) -> Option<&'static str> {
        Some(match self {
            Self::Continents => "Two or more, the largest with 20 to 75% of the land",
            Self::Pangaea => "One with 80% of the land or more",
            Self::Islands => "Eight or more, none with over 35% of the land",
        })
    }
}

impl OptionValue for MapView {
    fn help(self) -> Option<&'static str> {
        match self {
            Self::Terrain => None,
            Self::Height => Some("With contours"),
            Self::Light => Some("Day, twilight or night, as the visibility rules count it"),
            Self::Slope => Some("The largest step to a neighbour"),
            Self::Temperature => Some("Of a world, in its season"),
            Self::Rainfall => Some("Of a world, over the year"),
            Self::MoveCost => Some("For a soldier"),
            Self::Regions => Some("The tiles that are connected in both directions for a soldier"),
        }
    }
}

impl OptionValue for ObjectiveKind {
    fn help(self) -> Option<&'static str> {
        Some(match self {
            Self::Hold => "Score on the contested ground",
            Self::Rout => "Defeat the enemy; the contested ground only decides at the deadline",
            Self::Escort => "The first side brings its envoy to the exit",
            Self::Escape => "The first side gets half of its units to the exit",
            Self::Survive => "The first side holds out until dawn",
            Self::Slay => "The first side kills the second side's beast",
        })
    }
}

impl OptionValue for StartMode {
    fn help(self) -> Option<&'static str> {
        Some(match self {
            Self::Automatic => {
                "On a connected part of the map, if its own starts do not connect or are far apart"
            }
            Self::MapDefined => "Always on the map's own starts",
        })
    }
}
