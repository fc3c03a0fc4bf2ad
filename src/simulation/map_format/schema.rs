//! The serde schema of a map file. Strings borrow from the text, so errors can report a position.

use std::fmt;

use serde::{Deserialize, Deserializer, de};

use super::{ImportOptions, cell::HeightInSteps};
use crate::{
    file_io::{FileError, FileRef, FormatVersion, SourceText},
    simulation::{
        content::{FileRole, TimeOfDay},
        map::Side,
    },
};

pub(super) const MAP_FORMAT_VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(rename = "Map", deny_unknown_fields, bound = "'de: 'a")]
pub(crate) struct MapFile<'a> {
    #[serde(rename = "version")]
    _version: FormatVersion<MAP_FORMAT_VERSION>,
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub seed: u64,
    pub terrain: Option<FileRef>,
    pub units: Option<FileRef>,
    pub models: Option<FileRef>,
    pub atlas: Option<FileRef>,
    pub source: Option<String>,
    /// The size that `source` had when the editor wrote this file.
    pub source_size: Option<&'a str>,
    #[serde(default)]
    pub edits: Vec<EditEntry<'a>>,
    pub scenery: Option<FileRef>,
    #[serde(default)]
    pub import: ImportOptions,
    #[serde(default)]
    pub legend: LegendEntries<'a>,
    #[serde(default)]
    pub rows: Vec<&'a str>,
    #[serde(default)]
    pub floors: Vec<FloorEntry<'a>>,
    #[serde(default)]
    pub ramps: Vec<RampEntry<'a>>,
    #[serde(default)]
    pub slopes: Vec<SlopeEntry<'a>>,
    #[serde(default)]
    pub solids: Vec<SolidEntry<'a>>,
    #[serde(default)]
    pub barriers: Vec<BarrierEntry<'a>>,
    #[serde(default)]
    pub ladders: Vec<LadderEntry<'a>>,
    #[serde(default)]
    pub starts: Vec<StartEntry<'a>>,
    #[serde(default)]
    pub squads: Vec<SquadEntry<'a>>,
    #[serde(default)]
    pub objective: ObjectiveEntry<'a>,
    pub hour: Option<TimeOfDay>,
    pub fog: Option<bool>,
    pub climate: Option<ClimateEntry<'a>>,
}

impl<'a> MapFile<'a> {
    /// Parses `source` and validates the ranges of its `import` options.
    pub fn parse(source: &'a SourceText) -> Result<Self, FileError> {
        let file: Self = source.parse_ron()?;
        if let Err(error) = file.import.validate() {
            let offset = source.text().find(&format!("{}:", error.field)).unwrap_or(usize::MAX);
            return Err(source.error_at_offset(offset, error));
        }
        Ok(file)
    }

    /// Returns the content files that the map adds, in load order.
    pub fn content_references(&self) -> impl Iterator<Item = (FileRole, &FileRef)> {
        let references = [&self.terrain, &self.units, &self.models, &self.atlas];
        let pairs = FileRole::ALL.into_iter().zip(references);
        pairs.filter_map(|(role, reference)| Some((role, reference.as_ref()?)))
    }
}

/// A change to one tile of the `source`. `at` is the tile's coordinate in the source.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EditEntry<'a> {
    pub at: &'a str,
    pub height: Option<HeightInSteps>,
    #[serde(borrow)]
    pub terrain: Option<&'a str>,
    pub water: Option<HeightInSteps>,
    /// Any of `tile`, `ladder`, `solids` and the names of edges, separated by spaces.
    #[serde(default)]
    pub remove: &'a str,
    /// Adds ground to a hex that has none in the source.
    #[serde(default)]
    pub add: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ClimateEntry<'a> {
    pub season: &'a str,
    pub rows: Vec<&'a str>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FloorEntry<'a> {
    pub at: &'a str,
    pub height: HeightInSteps,
    pub terrain: &'a str,
    pub thickness: Option<HeightInSteps>,
    pub water: Option<HeightInSteps>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RampEntry<'a> {
    pub at: &'a str,
    pub up: &'a str,
    pub rise: HeightInSteps,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SlopeEntry<'a> {
    pub at: &'a str,
    pub east: HeightInSteps,
    pub south: HeightInSteps,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SolidEntry<'a> {
    pub at: &'a str,
    #[serde(borrow)]
    pub edge: Option<&'a str>,
    pub from: HeightInSteps,
    pub to: HeightInSteps,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BarrierEntry<'a> {
    pub at: &'a str,
    pub edges: &'a str,
    pub kind: &'a str,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LadderEntry<'a> {
    pub from: &'a str,
    pub to: &'a str,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StartEntry<'a> {
    pub side: Side,
    pub at: &'a str,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SquadEntry<'a> {
    pub side: Side,
    #[serde(borrow)]
    pub units: Vec<&'a str>,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Objective", deny_unknown_fields)]
pub(crate) enum ObjectiveEntry<'a> {
    #[default]
    #[serde(alias = "rout", alias = "ROUT")]
    Rout,
    #[serde(alias = "hold", alias = "HOLD")]
    Hold(#[serde(borrow)] Vec<&'a str>),
    #[serde(alias = "escort", alias = "ESCORT")]
    Escort {
        #[serde(default)]
        ground: Vec<&'a str>,
        #[serde(default)]
        exit: Vec<&'a str>,
    },
    #[serde(alias = "escape", alias = "ESCAPE")]
    Escape {
        #[serde(default)]
        ground: Vec<&'a str>,
        #[serde(default)]
        exit: Vec<&'a str>,
    },
    #[serde(alias = "survive", alias = "SURVIVE")]
    Survive(Vec<&'a str>),
    #[serde(alias = "slay", alias = "SLAY")]
    Slay(Vec<&'a str>),
}

/// Pairs of a key and a terrain's name. A `HashMap` would silently drop a repeated key.
#[derive(Default)]
pub(crate) struct LegendEntries<'a>(pub Vec<(&'a str, &'a str)>);

impl<'de: 'a, 'a> Deserialize<'de> for LegendEntries<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de: 'a, 'a> de::Visitor<'de> for LegendEntries<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(r#"a legend such as {"g": "grass"}"#)
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(entry) = entries.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
