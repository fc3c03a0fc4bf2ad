//! Places villages, forts, ruins and ziggurats. Each is one hex with the structure's terrain.

use rand::RngExt;

use super::{Geography, WorldGrid, landmarks::sample_random_hexes};
use crate::simulation::{
    content::{Content, Steps, TerrainId, UnknownNameError},
    map::{Celsius, Hex},
    worldgen::{Structure, WorldgenRng},
};

/// In the normalized units of [`WorldFrame`](super::WorldFrame).
const MIN_STRUCTURE_SPACING: f32 = 0.045;
const MIN_TROPICAL_TEMPERATURE: Celsius = Celsius(22);

struct PlacementRule {
    structure: Structure,
    max_count: usize,
    /// The keys of the terrains that the structure can replace.
    terrain_keys: &'static [&'static str],
    is_suitable: fn(&Geography, Hex) -> bool,
}

pub(super) fn place_structures(
    terrains: &mut WorldGrid<TerrainId>,
    content: &Content,
    geography: &Geography,
    rng: &mut WorldgenRng,
) -> Result<(), UnknownNameError> {
    let min_spacing = geography.frame.distance_to_hexes(MIN_STRUCTURE_SPACING).max(3.0) as u32;
    let mut placed_hexes = Vec::<Hex>::new();
    for rule in create_placement_rules(rng) {
        let structure_terrain = content.terrains.require_tagged(rule.structure.terrain_tag())?;
        let max_total = placed_hexes.len() + rule.max_count;
        // No early exit: it would change the random numbers of the following rules.
        for hex in sample_random_hexes(terrains.size, rng) {
            if placed_hexes.len() < max_total
                && rule.terrain_keys.contains(&content.terrains[terrains[hex]].key.as_str())
                && (rule.is_suitable)(geography, hex)
                && placed_hexes.iter().all(|other| other.distance(hex) >= min_spacing)
            {
                terrains[hex] = structure_terrain;
                placed_hexes.push(hex);
            }
        }
    }
    Ok(())
}

fn create_placement_rules(rng: &mut WorldgenRng) -> [PlacementRule; 5] {
    [
        PlacementRule {
            structure: Structure::Ziggurat,
            max_count: 6,
            terrain_keys: &["jungle", "vines"],
            is_suitable: is_tropical,
        },
        PlacementRule {
            structure: Structure::Ziggurat,
            max_count: usize::from(rng.random_ratio(1, 3)),
            terrain_keys: &["desert"],
            is_suitable: is_tropical,
        },
        PlacementRule {
            structure: Structure::Village,
            max_count: 16,
            terrain_keys: &["grass", "meadow", "light forest", "savanna"],
            is_suitable: borders_water,
        },
        PlacementRule {
            structure: Structure::Fort,
            max_count: 8,
            terrain_keys: &["hills", "cliff", "grass", "meadow"],
            is_suitable: is_elevated,
        },
        PlacementRule {
            structure: Structure::Ruins,
            max_count: 8,
            terrain_keys: &["desert", "forest", "pinewood", "tundra", "swamp", "hills"],
            is_suitable: |_, _| true,
        },
    ]
}

fn is_tropical(geography: &Geography, hex: Hex) -> bool {
    geography.weather[hex].mean_temperature >= MIN_TROPICAL_TEMPERATURE
}

fn borders_water(geography: &Geography, hex: Hex) -> bool {
    geography.water_depth.iter_neighbors(hex).any(|(_, depth)| depth > Steps::ZERO)
}

/// Whether `hex` is higher than at least three of its neighbors.
fn is_elevated(geography: &Geography, hex: Hex) -> bool {
    let surface = &geography.surface;
    surface.iter_neighbors(hex).filter(|&(_, height)| height < surface[hex]).count() >= 3
}
