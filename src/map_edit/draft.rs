//! A map that is being edited, with its undo and redo history.

use std::{collections::BTreeMap, mem, ops::RangeInclusive};

use super::{MapBorder, ResizeError, ScenarioProperties, metadata::ScenarioMetadata, resize};
use crate::simulation::{
    content::{Height, Steps},
    map::{Hex, HexSnapshot, Map, MapChange, Scenario},
};

/// How far below the map's initial lowest tile the tools can lower a tile.
const LOWER_HEIGHT_MARGIN: Steps = Steps(3);
/// How far above the map's initial highest tile the tools can raise a tile.
const UPPER_HEIGHT_MARGIN: Steps = Steps(40);

/// Identifies one state of a draft. Undoing a step restores the previous revision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DraftRevision(u64);

#[derive(Clone, Debug)]
pub struct MapDraft {
    pub(super) scenario: Scenario,
    height_range: RangeInclusive<Height>,
    undo_stack: Vec<(DraftRevision, UndoStep)>,
    redo_stack: Vec<(DraftRevision, UndoStep)>,
    latest_revision: DraftRevision,
    /// The uncommitted step: the original state of each edited hex, and of the metadata.
    open_step: Option<(BTreeMap<Hex, HexSnapshot>, ScenarioMetadata)>,
    dirty_region: DirtyRegion,
}

/// The part of the map whose meshes must be rebuilt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DirtyRegion {
    Hexes(Vec<Hex>),
    WholeMap,
}

/// The state on the other side of an edit. Swapping it in undoes or redoes the edit.
#[derive(Clone, Debug)]
enum UndoStep {
    Patches(Vec<HexSnapshot>, ScenarioMetadata),
    Snapshot(Box<Scenario>),
}

impl MapDraft {
    pub fn new(scenario: Scenario) -> Self {
        let iter_heights = || scenario.map.tile_ids().map(|id| scenario.map[id].height);
        let lowest = iter_heights().min().unwrap_or_default();
        let highest = iter_heights().max().unwrap_or_default();
        // Half of the maximum leaves room for floors and structures above the ground.
        let limit = Height(Height::MAX_MAGNITUDE.0 / 2);
        let min_height = (lowest - LOWER_HEIGHT_MARGIN.to_height()).max(-limit).min(lowest);
        let max_height = (highest + UPPER_HEIGHT_MARGIN.to_height()).min(limit).max(highest);
        Self {
            scenario,
            height_range: min_height..=max_height,
            undo_stack: Vec::new(),
            redo_stack: Vec::new(),
            latest_revision: DraftRevision::default(),
            open_step: None,
            dirty_region: DirtyRegion::Hexes(Vec::new()),
        }
    }

    /// Removed tiles keep their ids in the result. See [`Self::compact_scenario`].
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn map(&self) -> &Map {
        &self.scenario.map
    }

    /// Returns `scenario` without removed tiles, as if saved and reloaded. Unlike an edit, this
    /// takes time proportional to the map's size.
    pub fn compact_scenario(scenario: &Scenario) -> Scenario {
        resize::copy_with_size(scenario, scenario.map.size(), Hex::default())
    }

    /// Returns the heights that the tools can assign to a tile.
    pub fn height_range(&self) -> &RangeInclusive<Height> {
        &self.height_range
    }

    pub fn revision(&self) -> DraftRevision {
        self.undo_stack.last().map_or(DraftRevision::default(), |&(revision, _)| revision)
    }

    pub fn can_undo(&self) -> bool {
        !self.undo_stack.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo_stack.is_empty()
    }

    pub fn undo(&mut self) {
        self.commit_step();
        if let Some((revision, step)) = self.undo_stack.pop() {
            let step = self.swap_step(step);
            self.redo_stack.push((revision, step));
        }
    }

    pub fn redo(&mut self) {
        self.commit_step();
        if let Some((revision, step)) = self.redo_stack.pop() {
            let step = self.swap_step(step);
            self.undo_stack.push((revision, step));
        }
    }

    /// Applies `properties` as one undo step.
    pub fn set_properties(&mut self, properties: ScenarioProperties) {
        self.begin_step();
        properties.apply_to(&mut self.scenario);
        self.commit_step();
    }

    /// Moves `border` outward if `grows`, and otherwise inward, as one undo step.
    pub fn resize_map(&mut self, border: MapBorder, grows: bool) -> Result<(), ResizeError> {
        self.commit_step();
        let resized =
            UndoStep::Snapshot(Box::new(resize::resize_scenario(&self.scenario, border, grows)?));
        let undo_step = self.swap_step(resized);
        self.push_undo_step(undo_step);
        Ok(())
    }

    /// Returns the region that has changed since the previous call.
    pub fn take_dirty_region(&mut self) -> DirtyRegion {
        mem::replace(&mut self.dirty_region, DirtyRegion::Hexes(Vec::new()))
    }

    pub(super) fn begin_step(&mut self) {
        self.commit_step();
        self.open_step = Some((BTreeMap::new(), ScenarioMetadata::from_scenario(&self.scenario)));
    }

    /// Pushes the open step onto the undo stack, or discards it if it changed nothing.
    pub(super) fn commit_step(&mut self) {
        let Some((patches, metadata)) = self.open_step.take() else { return };
        let patches: Vec<_> = patches
            .into_values()
            .filter(|patch| *patch != self.map().snapshot_hex(patch.hex))
            .collect();
        if !patches.is_empty() || metadata != ScenarioMetadata::from_scenario(&self.scenario) {
            self.push_undo_step(UndoStep::Patches(patches, metadata));
        }
    }

    /// Reverts the open step's edits and begins a new step.
    pub(super) fn restart_step(&mut self) {
        if let Some((patches, metadata)) = self.open_step.take() {
            self.swap_step(UndoStep::Patches(patches.into_values().collect(), metadata));
        }
        self.begin_step();
    }

    /// Records `hex` and the hexes that its ladders lead to for undo, and returns the map. Every
    /// edit must use this, and may change only those hexes.
    pub(super) fn edit_hex(&mut self, hex: Hex) -> &mut Map {
        let map = &self.scenario.map;
        let ladder_hexes =
            map.tiles_in_hex(hex).filter_map(|id| map[id].ladder()).map(|id| map[id].hex);
        for hex in ladder_hexes.chain([hex]) {
            if let Some((patches, _)) = &mut self.open_step {
                patches.entry(hex).or_insert_with(|| map.snapshot_hex(hex));
            }
            self.dirty_region.add_hex(hex);
        }
        &mut self.scenario.map
    }

    /// Applies `change` if it is valid. Errors are ignored, since a brush skips tiles that it
    /// cannot change.
    pub(super) fn apply_change(&mut self, change: MapChange) {
        if let MapChange::Ladder { to, .. } = change {
            self.edit_hex(self.map()[to].hex);
        }
        _ = self.edit_hex(self.map()[change.tile()].hex).apply_untracked_change(change);
    }

    fn push_undo_step(&mut self, undo_step: UndoStep) {
        self.latest_revision.0 += 1;
        self.undo_stack.push((self.latest_revision, undo_step));
        self.redo_stack.clear();
    }

    fn swap_step(&mut self, step: UndoStep) -> UndoStep {
        match step {
            UndoStep::Snapshot(scenario) => {
                self.dirty_region = DirtyRegion::WholeMap;
                UndoStep::Snapshot(Box::new(mem::replace(&mut self.scenario, *scenario)))
            }
            UndoStep::Patches(patches, metadata) => {
                let replaced_patches =
                    patches.iter().map(|patch| self.map().snapshot_hex(patch.hex)).collect();
                for patch in &patches {
                    self.scenario.map.restore_hex(patch);
                    self.dirty_region.add_hex(patch.hex);
                }
                UndoStep::Patches(replaced_patches, metadata.swap_into(&mut self.scenario))
            }
        }
    }
}

impl DirtyRegion {
    fn add_hex(&mut self, hex: Hex) {
        if let Self::Hexes(hexes) = self {
            hexes.push(hex);
        }
    }
}
