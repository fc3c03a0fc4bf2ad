//! A saved expedition: the header, the world, the progress and the active battle.

use std::{
    io::{self, Write},
    path::Path,
};

use super::{
    SaveHeader, has_extension,
    json_lines::{JsonLinesReader, JsonLinesWriter, create_corruption_error},
    save_with_assets,
    stored_history::StoredHistory,
    stored_scenario::StoredScenario,
    version_1::{self, HistoryV1},
};
use crate::{
    file_io::{self, AssetStore, FileError, get_parent_directory},
    simulation::{
        expedition::{Expedition, StoredExpeditionWorld},
        map::{Scenario, Side, StartPosition},
    },
};

pub struct ExpeditionSave;

impl ExpeditionSave {
    pub const EXTENSION: &str = "expedition";

    pub fn is_expedition_path(path: &Path) -> bool {
        has_extension(path, Self::EXTENSION)
    }

    /// Creates the directory if needed. A failed write leaves an earlier file intact.
    pub fn save(expedition: &Expedition, path: &Path, store: &AssetStore) -> Result<(), FileError> {
        let mut header = SaveHeader::for_expedition(expedition);
        header.set_timestamp_and_thumbnail(&build_thumbnail_scenario(expedition));
        let assets = expedition.world.content.sources().external_assets();
        save_with_assets(path, store, assets, |output| write_lines(&header, expedition, output))
    }

    /// Writes no timestamp or thumbnail, so the bytes are deterministic.
    pub fn write(expedition: &Expedition, output: &mut dyn Write) -> io::Result<()> {
        write_lines(&SaveHeader::for_expedition(expedition), expedition, output)
    }

    pub fn load(path: &Path, store: &AssetStore) -> Result<Expedition, FileError> {
        Self::read(path, &file_io::read_file(path)?, store)
    }

    /// Parses `bytes`, the contents of `path`.
    pub fn read(path: &Path, bytes: &[u8], store: &AssetStore) -> Result<Expedition, FileError> {
        let (mut reader, _) = JsonLinesReader::new(path, bytes)?;
        let is_version_1 = reader.version().number() == 1;
        let mut world: StoredExpeditionWorld = reader.read_line("world")?;
        let progress = reader.read_line("progress")?;
        let battle: Option<(StoredScenario, StoredHistory)> = if is_version_1 {
            let battle: Option<(StoredScenario, HistoryV1)> = reader.read_line("battle")?;
            battle.map(|(scenario, history)| (scenario, history.into()))
        } else {
            reader.read_line("battle")?
        };
        reader.verify_checksum()?;

        let directory = get_parent_directory(path);
        world
            .content
            .load_external_files(directory, |hash, path| store.read_by_hash(hash, path))?;
        let expedition = Expedition::restore(world, progress)
            .map_err(|error| create_corruption_error(path, error))?;
        let Some((mut scenario, mut history)) = battle else { return Ok(expedition) };

        let content = &mut scenario.content;
        content.load_external_files(directory, |hash, path| store.read_by_hash(hash, path))?;
        let scenario =
            scenario.into_scenario().map_err(|cause| create_corruption_error(path, cause))?;
        if is_version_1 {
            let content = scenario.map.content();
            version_1::assign_roster_indices(&mut history.steps, content, &expedition);
        }
        let active_match = history
            .restore_match(scenario)
            .map_err(|cause| create_corruption_error(path, cause))?;
        expedition
            .restore_encounter(active_match)
            .map_err(|error| create_corruption_error(path, error))
    }
}

fn write_lines(
    header: &SaveHeader,
    expedition: &Expedition,
    output: &mut dyn Write,
) -> io::Result<()> {
    let battle = match &expedition.active_match {
        Some(active_match) => Some((
            StoredScenario::from_scenario(active_match.battle.scenario()),
            StoredHistory::from_match(active_match)?,
        )),
        None => None,
    };
    let mut writer = JsonLinesWriter::new(output, header)?;
    writer.write_line(expedition.world.stored())?;
    writer.write_line(expedition.progress())?;
    writer.write_line(&battle)?;
    writer.finish()
}

/// The world map with a start on each hex of the trail, since a thumbnail marks the starts.
fn build_thumbnail_scenario(expedition: &Expedition) -> Scenario {
    let map = &expedition.current_world_map().map;
    let starts = expedition
        .trail()
        .iter()
        .filter_map(|point| map.ground_tile(point.hex))
        .map(|tile| StartPosition { side: Side::TWO, tile })
        .collect();
    Scenario { starts, ..Scenario::from_map(map.clone()) }
}
