//! The terrain file: the rules and the appearance of each terrain and barrier.

use serde::Deserialize;

use super::{
    Catalog, CatalogEntry, CatalogId, Content, Cost, Percent, Rgba, Steps, TerrainTag,
    UnknownNameError, terrain_tag::infer_tags_from_key, validation::check_range,
};
use crate::file_io::{FileError, FormatVersion, SourceText};

const MAX_TERRAIN_COST: Cost = Cost(99);
/// Bounds `obstacle_height` and `default_water_depth`.
const MAX_TERRAIN_STEPS: Steps = Steps(99);
const MAX_PROP_COUNT: u32 = 12;

pub type TerrainId = CatalogId<Terrain>;
pub type BarrierId = CatalogId<Barrier>;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    /// The stable identifier.
    #[serde(rename = "name")]
    pub key: String,
    /// A literal display name, which overrides the localized one.
    pub label: Option<String>,
    /// `None` if the file has no such field, until [`load_terrains`] infers the tags.
    tags: Option<Vec<TerrainTag>>,
    /// Other names that importers accept for this terrain.
    #[serde(default)]
    pub aliases: Vec<String>,
    /// Whether importers exclude it when they match terrains by color.
    #[serde(default)]
    pub rare: bool,
    /// The cost to enter a tile, at least 1. `None` is impassable.
    #[serde(deserialize_with = "Option::deserialize")]
    pub cost: Option<Cost>,
    #[serde(default)]
    pub cover: bool,
    /// The height above the tile up to which it blocks sight and projectiles.
    #[serde(rename = "true_height", default)]
    pub obstacle_height: Steps,
    /// The lower bound of the tile's light level.
    #[serde(default)]
    pub min_light: Percent,
    /// Whether the tile gets no sunlight, and cannot be flown over.
    #[serde(default)]
    pub indoors: bool,
    /// The key of the terrain that replaces this one when it is broken.
    #[serde(rename = "remains")]
    pub destroyed_terrain: Option<String>,
    /// Whether any damaging attack breaks it.
    #[serde(rename = "flimsy", default)]
    pub fragile: bool,
    /// Whether a floor with this terrain can be broken.
    #[serde(default)]
    pub collapses: bool,
    /// The water depth that it gets from formats that store no depths.
    #[serde(rename = "water", default)]
    pub default_water_depth: Steps,
    /// Whether a world's climate tints it.
    #[serde(rename = "weathered", default)]
    pub climate_tinted: bool,
    /// Selects the footstep sound.
    #[serde(rename = "tread", default)]
    pub footstep_surface: FootstepSurface,
    /// The color in map images. `None` uses that of the first appearance.
    #[serde(rename = "map_colour")]
    pub map_color: Option<Rgba>,
    /// Never empty. Each hex shows one of them.
    #[serde(rename = "looks")]
    pub appearances: Vec<TerrainAppearance>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Look", deny_unknown_fields)]
pub struct TerrainAppearance {
    /// Multiplied by the atlas region to color the top face.
    #[serde(rename = "colour")]
    pub color: Rgba,
    /// The top left corner of the region in the atlas, in pixels.
    pub atlas_position: [u16; 2],
    pub atlas_size: [u16; 2],
    #[serde(rename = "side")]
    pub side_color: Rgba,
    /// The color of the line that crosses the side faces at each step.
    #[serde(rename = "height_line")]
    pub height_line_color: Rgba,
    #[serde(default)]
    pub props: Vec<TerrainProp>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub enum FootstepSurface {
    #[default]
    Soft,
    Gritty,
    Hard,
    Hollow,
    Wet,
}

/// Decorative instances of a model on a hex.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Prop")]
pub struct TerrainProp {
    pub model: String,
    pub count: u8,
    #[serde(rename = "spot")]
    pub position: PropPosition,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub enum PropPosition {
    #[serde(rename = "Centre")]
    Center,
    /// Distributed around the center, which stays free for a unit.
    Around,
}

/// An obstacle on the edge of a tile, such as a fence or a wall.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Barrier {
    /// The stable identifier.
    #[serde(rename = "name")]
    pub key: String,
    /// A literal display name, which overrides the localized one.
    pub label: Option<String>,
    #[serde(rename = "stature")]
    pub height_class: BarrierHeight,
    pub breakable: bool,
    /// Whether any damaging melee attack breaks it.
    #[serde(rename = "flimsy", default)]
    pub fragile: bool,
    /// The key of a model that is one unit long in x, with +z pointing out of the hex.
    pub model: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum BarrierHeight {
    /// Blocks movement and gives cover, but does not block attacks.
    Low,
    /// Blocks movement, attacks and sight.
    High,
}

impl BarrierHeight {
    pub fn to_steps(self) -> Steps {
        match self {
            Self::Low => Steps(1),
            Self::High => Steps(3),
        }
    }
}

impl CatalogEntry for Terrain {
    const NOUN: &'static str = "terrain";

    fn key(&self) -> &str {
        &self.key
    }
}

impl CatalogEntry for Barrier {
    const NOUN: &'static str = "barrier";

    fn key(&self) -> &str {
        &self.key
    }
}

#[derive(Deserialize)]
#[serde(rename = "Terrain", deny_unknown_fields)]
struct TerrainFile {
    #[serde(rename = "version")]
    _version: FormatVersion<1>,
    #[serde(default)]
    terrains: Vec<Terrain>,
    #[serde(default)]
    barriers: Vec<Barrier>,
}

/// Adds the entries of `source` to `content`. The file's atlas positions are relative to the pixel
/// row `atlas_top`.
pub(super) fn load_terrains(
    content: &mut Content,
    source: &SourceText,
    atlas_top: u16,
) -> Result<(), FileError> {
    let TerrainFile { mut terrains, barriers, .. } = source.parse_ron()?;
    for terrain in &mut terrains {
        terrain.tags.get_or_insert_with(|| infer_tags_from_key(&terrain.key));
        for appearance in &mut terrain.appearances {
            appearance.atlas_position[1] = appearance.atlas_position[1].saturating_add(atlas_top);
        }
        terrain
            .validate(content)
            .map_err(|cause| source.error_at_substring(&terrain.key, cause))?;
    }
    let appearances = terrains.iter().flat_map(|terrain| &terrain.appearances);
    let prop_models = appearances.flat_map(|appearance| &appearance.props).map(|prop| &prop.model);
    for key in prop_models.chain(barriers.iter().map(|barrier| &barrier.model)) {
        content.models.resolve_name(source, key)?;
    }
    // These can refer to terrains of the same file, so they are resolved after those are added.
    let destroyed_keys: Vec<_> =
        terrains.iter().filter_map(|terrain| terrain.destroyed_terrain.clone()).collect();
    content.terrains.add_entries(source, terrains)?;
    for key in &destroyed_keys {
        content.terrains.resolve_name(source, key)?;
    }
    content.barriers.add_entries(source, barriers)
}

impl Terrain {
    pub fn tags(&self) -> &[TerrainTag] {
        self.tags.as_deref().unwrap_or_default()
    }

    pub fn has_tag(&self, tag: TerrainTag) -> bool {
        self.tags().contains(&tag)
    }

    /// The single color that represents this terrain in map images and distant meshes.
    pub fn overview_color(&self) -> Rgba {
        let first_color = self.appearances.first().map(|appearance| appearance.color);
        self.map_color.or(first_color).unwrap_or_default()
    }

    fn validate(&self, content: &Content) -> Result<(), String> {
        if let Some(cost) = self.cost {
            check_range("cost", cost, Cost(1)..=MAX_TERRAIN_COST)?;
        }
        check_range("true_height", self.obstacle_height, Steps::ZERO..=MAX_TERRAIN_STEPS)?;
        check_range("water", self.default_water_depth, Steps::ZERO..=MAX_TERRAIN_STEPS)?;
        if self.appearances.is_empty() {
            return Err("`looks` is empty; expected at least one look".to_owned());
        }
        for (index, appearance) in self.appearances.iter().enumerate() {
            let prop_count: u32 = appearance.props.iter().map(|prop| u32::from(prop.count)).sum();
            if prop_count > MAX_PROP_COUNT {
                return Err(format!(
                    "`looks[{index}]` has {prop_count} props; expected at most {MAX_PROP_COUNT}"
                ));
            }
            if !content.atlas.contains_region(appearance) {
                return Err(format!(
                    "`atlas_position` and `atlas_size` of `looks[{index}]` extend outside the atlas"
                ));
            }
        }
        Ok(())
    }
}

impl Catalog<Terrain> {
    /// Returns the first terrain with `tag`.
    pub fn require_tagged(&self, tag: TerrainTag) -> Result<TerrainId, UnknownNameError> {
        let tagged = self.iter().find(|(_, terrain)| terrain.has_tag(tag));
        tagged.map(|(id, _)| id).ok_or_else(|| {
            let used_tags = self.iter().flat_map(|(_, terrain)| terrain.tags());
            UnknownNameError::new(
                "terrain tag",
                &tag.to_string(),
                used_tags.map(ToString::to_string),
            )
        })
    }

    /// Like [`Self::find_id`], for a `name` from another program. Accepts aliases, reads `_` as a
    /// space, and ignores a numeric suffix such as Blender's `.001`.
    pub fn find_by_name_or_alias(&self, name: &str) -> Option<TerrainId> {
        let stem = name
            .trim()
            .trim_end_matches(|character: char| character.is_ascii_digit())
            .trim_end_matches(['.', '_', ' '])
            .replace('_', " ");
        let has_alias = |terrain: &Terrain| {
            terrain.aliases.iter().any(|alias| alias.eq_ignore_ascii_case(&stem))
        };
        self.find_id(name)
            .or_else(|| self.find_id(&stem))
            .or_else(|| self.iter().find(|(_, terrain)| has_alias(terrain)).map(|(id, _)| id))
    }
}
