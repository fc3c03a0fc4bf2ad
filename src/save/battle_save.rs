//! A saved battle: the header, the initial scenario and the history.

use std::{
    io::{self, Write},
    path::Path,
};

use super::{
    SaveHeader,
    json_lines::{JsonLinesReader, JsonLinesWriter, create_corruption_error},
    save_with_assets,
    stored_history::StoredHistory,
    stored_scenario::StoredScenario,
    version_1::HistoryV1,
};
use crate::{
    file_io::{self, AssetStore, FileError, FileRef, get_parent_directory},
    import::{FileLink, SceneryLink},
    simulation::skirmish::Match,
};

#[derive(Clone, Debug)]
pub struct BattleSave {
    pub header: SaveHeader,
    pub current_match: Match,
    pub scenery: Option<SceneryLink>,
    /// Whether the user has agreed to embed the content files from outside the map's directory.
    pub embeds_external_files: bool,
    /// The errors for the images that were not found on loading.
    pub missing_files: Vec<FileError>,
    /// Whether the map was generated, so that its seed reproduces it.
    pub is_generated: bool,
}

impl BattleSave {
    /// The result has no timestamp or thumbnail, so its bytes are deterministic.
    pub fn new(name: &str, current_match: Match) -> Self {
        let battle = &current_match.battle;
        let header =
            SaveHeader::for_battle(name, battle.true_state_after(battle.last_step_index()));
        Self {
            header,
            current_match,
            scenery: None,
            embeds_external_files: false,
            missing_files: Vec::new(),
            is_generated: false,
        }
    }

    /// The thumbnail of an unfinished battle with fog shows no units.
    pub fn with_timestamp_and_thumbnail(mut self) -> Self {
        let battle = &self.current_match.battle;
        let state = battle.true_state_after(battle.last_step_index());
        let mut scenario = state.to_scenario();
        if state.has_fog() && state.outcome().is_none() {
            scenario.starts.clear();
        }
        self.header.set_timestamp_and_thumbnail(&scenario);
        self
    }

    /// Writes the file, and copies the assets that it references by hash into `store`. Creates the
    /// directory if needed. A failed write leaves an earlier file intact.
    pub fn save(&self, path: &Path, store: &AssetStore) -> Result<(), FileError> {
        let model = self.scenery.as_ref().and_then(|scenery| scenery.link.asset.as_ref());
        let sources = self.current_match.battle.scenario().map.content().sources();
        let assets = sources.external_assets().chain(model);
        save_with_assets(path, store, assets, |output| self.write(output))
    }

    pub fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        let mut history = StoredHistory::from_match(&self.current_match)?;
        history.is_generated = self.is_generated;
        if let Some(scenery) = &self.scenery {
            history.scenery = Some((scenery.link.to_shareable_reference(), scenery.options));
        }
        let mut scenario = StoredScenario::from_scenario(self.current_match.battle.scenario());
        if self.embeds_external_files {
            scenario.content.embed_external_files();
        }
        let mut writer = JsonLinesWriter::new(output, &self.header)?;
        writer.write_line(&scenario)?;
        writer.write_line(&history)?;
        writer.finish()
    }

    pub fn load(path: &Path, store: &AssetStore) -> Result<Self, FileError> {
        Self::read(path, &file_io::read_file(path)?, store)
    }

    /// Parses `bytes`, the contents of `path`. Fails if the events do not reproduce the digest.
    pub fn read(path: &Path, bytes: &[u8], store: &AssetStore) -> Result<Self, FileError> {
        let (mut reader, header) = JsonLinesReader::new(path, bytes)?;
        if header.party.is_some() {
            return Err(FileError::new(path.display(), "is an expedition, not a single battle"));
        }
        let mut scenario: StoredScenario = reader.read_line("map")?;
        let history: StoredHistory = match reader.version().number() {
            1 => reader.read_line::<HistoryV1>("events")?.into(),
            _ => reader.read_line("events")?,
        };
        reader.verify_checksum()?;

        let directory = get_parent_directory(path);
        let missing_files = scenario
            .content
            .load_external_files(directory, |hash, path| store.read_by_hash(hash, path))?;
        let scenery = history.scenery.as_ref().map(|(reference, options)| SceneryLink {
            link: locate_model(reference, directory),
            options: *options,
        });
        let is_generated = history.is_generated;
        let current_match = scenario
            .into_scenario()
            .and_then(|scenario| history.restore_match(scenario))
            .map_err(|cause| create_corruption_error(path, cause))?;
        Ok(Self {
            header,
            current_match,
            scenery,
            embeds_external_files: false,
            missing_files,
            is_generated,
        })
    }
}

/// Prefers the file of the same name in the save's `directory` to a version 1 absolute path.
fn locate_model(reference: &FileRef, directory: &Path) -> FileLink {
    let mut link = FileLink::from_reference(reference, directory);
    let sibling_path = directory.join(link.path.file_name().unwrap_or_default());
    if link.is_pinned || sibling_path.is_file() {
        link.path = sibling_path;
    }
    link
}
