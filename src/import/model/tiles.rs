//! Scans every hex of a placed model, and builds its map, starts and warnings.

use std::collections::HashSet;

use glam::{Vec3, Vec3Swizzles};

use super::{
    floors::{Floor, FloorScanner},
    objects::Model,
    tile_builder::TileBuilder,
};
use crate::{
    file_io::FileError,
    import::{ImportContext, LoadedMap, crop::HexCrop},
    simulation::{
        content::Height,
        lint::collect_warnings,
        map::{Hex, Map, MapSize, Scenario, StartPosition, TileId},
    },
};

/// Names that modeling programs give to a material that the user has not named.
const DEFAULT_MATERIAL_NAMES: [&str; 8] =
    ["", "material", "none", "(null)", "default", "defaultmaterial", "off", "initialshadinggroup"];

/// Returns the map, and the translation that aligns `model` with it.
pub(super) fn build_map(
    context: &ImportContext,
    model: &mut Model,
    scanner: &FloorScanner,
) -> Result<(LoadedMap, Vec3), FileError> {
    let stacks = scan_hexes(context, scanner)?;
    let hexes = stacks.iter().map(|stack| stack.0);
    let crop = HexCrop::from_hexes(hexes)
        .ok_or_else(|| context.create_error("no face is large enough to stand on"))?;
    let find_barrier =
        |key| context.content.barriers.require_id(key).map_err(|cause| context.create_error(cause));
    let mut builder = TileBuilder {
        scanner,
        crop,
        map: context.create_empty_map(crop.column_count, crop.row_count)?,
        floors: stacks.iter().map(|(hex, floors)| (*hex, floors.as_slice())).collect(),
        terrains: model
            .objects
            .iter()
            .map(|object| context.content.terrains.find_by_name_or_alias(&object.material))
            .collect(),
        fence: find_barrier("fence")?,
        wall: find_barrier("wall")?,
        narrow_gaps: Vec::new(),
        open_walls: Vec::new(),
    };
    let grass = context.find_terrain("grass")?;
    for (hex, floors) in &stacks {
        builder.add_tiles(*hex, floors, grass).map_err(|cause| context.create_error(cause))?;
    }
    for hex in builder.map.size().hexes() {
        builder.add_obstacles(hex).map_err(|cause| context.create_error(cause))?;
    }
    let translation = crop.to_map_hex(Hex::default()).center().extend(0.0).xzy();
    let TileBuilder { map, narrow_gaps, open_walls, terrains, .. } = builder;
    let warnings = [narrow_gaps, open_walls]
        .into_iter()
        .flat_map(|problems| collect_warnings(&map, problems.into_iter()))
        .collect::<Vec<_>>();
    if scanner.has_data_layer() {
        let objects = stacks.iter().flat_map(|stack| &stack.1).filter_map(|floor| floor.objects[0]);
        let unknown =
            objects.map(|object| object as usize).filter(|&object| terrains[object].is_none());
        let objects: HashSet<_> = unknown.collect();
        let names = objects.into_iter().map(|object| &*model.objects[object].material);
        model.diagnostics.warnings.push_names(
            "these materials of the data layer name no terrain",
            names.filter(|name| !is_default_material(name)),
        );
    }
    let mut loaded = LoadedMap { warnings, ..Scenario::from_map(map).into() };
    let mut seen = HashSet::new();
    for &(side, position) in &model.starts {
        match find_nearest_tile(&loaded.scenario.map, position + translation) {
            Some(tile) if seen.insert((side, tile)) => {
                loaded.scenario.starts.push(StartPosition { side, tile })
            }
            Some(_) => {}
            None => model
                .diagnostics
                .warnings
                .push(format!("start{side} is ignored: there is no tile near it")),
        }
    }
    loaded.scenario.starts.sort_by_key(|start| start.side);
    Ok((loaded, translation))
}

/// Every hex that has a floor, row by row.
fn scan_hexes(
    context: &ImportContext,
    scanner: &FloorScanner,
) -> Result<Vec<(Hex, Vec<Floor>)>, FileError> {
    let (min, max) = scanner.get_ground().get_bounds().unwrap_or_default();
    let [first, last] =
        [min, max].map(|corner| Hex::from_world_position(corner.clamp_length_max(1e8)));
    let [columns, rows] =
        [last.col - first.col, last.row - first.row].map(|span| (span - 2).max(1) as usize);
    MapSize::new(columns, rows).map_err(|cause| context.create_error(cause))?;
    let mut stacks = Vec::new();
    for row in first.row - 1..=last.row + 1 {
        context
            .progress
            .set_stage_fraction(0.1 + 0.7 * (row - first.row + 1) as f32 / (rows + 4) as f32);
        for hex in (first.col - 1..=last.col + 1).map(|col| Hex { col, row }) {
            scanner.check_query_budget(context, columns * rows)?;
            let mut floors = scanner.find_floors(hex);
            // Foliage can exceed `MAX_FLOORS`, which is not an error without a data layer.
            if !scanner.has_data_layer() {
                floors.truncate(Map::MAX_FLOORS);
            }
            stacks.extend((!floors.is_empty()).then_some((hex, floors)));
        }
    }
    Ok(stacks)
}

/// Ignores a numeric suffix, as in `Material.001`.
fn is_default_material(name: &str) -> bool {
    let stem = name.trim_end_matches(|character: char| {
        character.is_ascii_digit() || " ._#".contains(character)
    });
    DEFAULT_MATERIAL_NAMES.iter().any(|default| stem.eq_ignore_ascii_case(default))
}

fn find_nearest_tile(map: &Map, position: Vec3) -> Option<TileId> {
    let hex = Hex::from_world_position(position.xz().clamp_length_max(1e6));
    map.tiles_within(hex, 2).min_by_key(|&id| {
        (map[id].hex.distance(hex), (map[id].height - Height::from_world_units(position.y)).0.abs())
    })
}
