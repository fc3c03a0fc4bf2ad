//! The subcommands of `highground map`.

use std::{fmt::Display, path::Path, sync::Arc};

use super::{
    CliError,
    args::{MapQueryArgs, MapSubcommand},
    open_asset_store,
    report::{
        GeneratedMapReport, MapCheckReport, MapListReport, PathReport, VisibleTilesReport,
        WrittenFileReport,
    },
    tiles::TilesReport,
};
use crate::{
    console::ReportPrinter,
    file_io::{self, FileError},
    import::{
        BuiltInMap, ImportProgress, LoadedMap, MapOrigin,
        native::{ExternalRefMode, MapWriter},
    },
    localization::{map_view::localize_legend, skirmish::format_move_error},
    render_data::{MapViewOptions, render_map_with_legends},
    simulation::{
        content::Content,
        lint::MapWarning,
        map::{Map, Scenario, TileCoord, TileId},
        map_format::write_map,
        nav::{NavGraph, always_open},
        visibility::Viewpoint,
        worldgen::BattlefieldParams,
    },
};

const MAX_IMAGE_PIXELS_PER_SIDE: u32 = 4096;

pub(super) fn run_map_subcommand(
    subcommand: MapSubcommand,
    printer: ReportPrinter,
) -> Result<(), CliError> {
    match subcommand {
        MapSubcommand::List => {
            let maps = BuiltInMap::ALL.map(|map| map.name).to_vec();
            printer.print_report(&MapListReport { maps })?;
        }
        MapSubcommand::Generate { output, size, battlefield } => {
            let origin =
                MapOrigin::Generated(BattlefieldParams { size, ..battlefield.to_params() });
            printer.print_report(&generate_map_file(&origin, &output)?)?;
        }
        MapSubcommand::World { output, world } => {
            let origin = MapOrigin::World(world.to_params());
            printer.print_report(&generate_map_file(&origin, &output)?)?;
        }
        MapSubcommand::Check { map } => {
            let loaded = load_map(&MapOrigin::from_name(&map), &ImportProgress::default())?;
            printer.print_report(&MapCheckReport::new(&loaded))?;
        }
        MapSubcommand::Convert { map, output } => {
            printer.print_report(&convert_map(&map, &output)?)?;
        }
        MapSubcommand::Picture { map, output, map_view } => {
            printer.print_report(&write_map_image(&map, &output, map_view.to_options())?)?;
        }
        MapSubcommand::Tiles(query) => {
            let scenario = query.load_scenario()?;
            let graph = query.create_nav_graph(&scenario.map)?;
            printer.print_report(&TilesReport::new(&scenario, graph))?;
        }
        MapSubcommand::Path { query, from, to } => print_path(&query, from, to, printer)?,
        MapSubcommand::Sight { query, from, range } => {
            printer.print_report(&find_visible_tiles(&query, from, range)?)?;
        }
    }
    Ok(())
}

fn load_map(origin: &MapOrigin, progress: &ImportProgress) -> Result<LoadedMap, CliError> {
    let content = Arc::new(Content::load_built_in()?);
    Ok(origin.load_with_progress(&content, &open_asset_store(), progress)?)
}

/// Loads `map_name`, and fails if `output` is one of the files that it was read from.
fn load_map_for_output(map_name: &Path, output: &Path) -> Result<LoadedMap, CliError> {
    let progress = ImportProgress::default();
    let loaded = load_map(&MapOrigin::from_name(map_name), &progress)?;
    let overwrites_input = output.canonicalize().is_ok_and(|output| {
        let input_files = progress.list_files();
        input_files.iter().any(|file| file.path.canonicalize().is_ok_and(|input| input == output))
    });
    if overwrites_input {
        let cause = "the map is read from this file; choose another name";
        return Err(FileError::new(output.display(), cause).into());
    }
    Ok(loaded)
}

fn generate_map_file(origin: &MapOrigin, output: &Path) -> Result<GeneratedMapReport, CliError> {
    let scenario = load_map(origin, &ImportProgress::default())?.scenario;
    file_io::write_file(output, write_map(&scenario).as_bytes())?;
    Ok(GeneratedMapReport {
        file: output.display().to_string(),
        seed: scenario.map.seed,
        name: scenario.name,
    })
}

/// Writes the map with its tiles inline, and warns about each file that it references by hash.
fn convert_map(map_name: &Path, output: &Path) -> Result<WrittenFileReport, CliError> {
    let mut loaded = load_map_for_output(map_name, output)?;
    loaded.links.source = None;
    let writer = MapWriter {
        links: &loaded.links,
        previous_text: None,
        external_ref_mode: ExternalRefMode::ByHash,
        asset_store: &open_asset_store(),
    };
    let (_, written_links) = writer.save(&loaded.scenario, output)?;

    let content_links = written_links.content.iter().map(|(_, link)| link);
    let scenery_link = written_links.scenery.as_ref().map(|scenery| &scenery.link);
    for link in content_links.chain(scenery_link) {
        if link.is_pinned && !link.path.exists() {
            loaded.warnings.push(MapWarning::without_coord(format!(
                "{} is named by its hash, and a copy is in your asset store. To share the map, \
                 put that file beside it",
                file_io::get_file_name(&link.path)
            )));
        }
    }
    Ok(WrittenFileReport::new(output, &loaded.warnings))
}

fn write_map_image(
    map_name: &Path,
    output: &Path,
    options: MapViewOptions,
) -> Result<WrittenFileReport, CliError> {
    let LoadedMap { scenario, warnings, .. } = load_map_for_output(map_name, output)?;
    let image =
        render_map_with_legends(&scenario, options, MAX_IMAGE_PIXELS_PER_SIDE, localize_legend);
    file_io::write_png(output, &image)?;
    Ok(WrittenFileReport::new(output, &warnings))
}

/// If there is no path, prints an empty report and also returns an error.
fn print_path(
    query: &MapQueryArgs,
    from: TileCoord,
    to: TileCoord,
    printer: ReportPrinter,
) -> Result<(), CliError> {
    let map = &query.load_scenario()?.map;
    let graph = query.create_nav_graph(map)?;
    let start = query.require_tile(map, from)?;
    let goal = query.require_tile(map, to)?;
    let route = graph.find_route(start, goal, always_open);
    printer.print_report(&PathReport::new(map, route.as_ref()))?;
    if route.is_some() {
        return Ok(());
    }

    let endpoint_reason = [start, goal].into_iter().find_map(|tile| {
        let error = graph.entry_cost(tile).err()?;
        Some(format!(". At {}: {}", map.coord(tile), format_move_error(error, map.content())))
    });
    let cause =
        format!("there is no way from {from} to {to}{}", endpoint_reason.unwrap_or_default());
    Err(query.create_file_error(cause).into())
}

fn find_visible_tiles(
    query: &MapQueryArgs,
    from: TileCoord,
    range: u32,
) -> Result<VisibleTilesReport, CliError> {
    let map = &query.load_scenario()?.map;
    let unit_height = query.create_nav_graph(map)?.movement_profile.height;
    let viewpoint = Viewpoint::new(map, query.require_tile(map, from)?, unit_height);
    let tiles = viewpoint.compute_field_of_view(map, range, unit_height);
    Ok(VisibleTilesReport { visible: tiles.into_iter().map(|tile| map.coord(tile)).collect() })
}

impl MapQueryArgs {
    fn load_scenario(&self) -> Result<Scenario, CliError> {
        Ok(load_map(&MapOrigin::from_name(&self.map), &ImportProgress::default())?.scenario)
    }

    fn create_nav_graph<'a>(&self, map: &'a Map) -> Result<NavGraph<'a>, FileError> {
        let Some(key) = &self.unit else { return Ok(NavGraph::for_standard_unit(map)) };
        let unit_types = &map.content().unit_types;
        let id = unit_types.require_id(key).map_err(|error| self.create_file_error(error))?;
        Ok(NavGraph::new(map, unit_types[id].movement_profile))
    }

    fn require_tile(&self, map: &Map, coord: TileCoord) -> Result<TileId, FileError> {
        map.require_tile(coord).map_err(|error| self.create_file_error(error))
    }

    fn create_file_error(&self, cause: impl Display) -> FileError {
        FileError::new(self.map.display(), cause)
    }
}
