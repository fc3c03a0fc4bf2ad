//! The map editor's operations. A [`BrushStroke`] edits a [`MapDraft`], and a [`MapDocument`] saves
//! it.

mod barriers;
mod document;
mod draft;
mod metadata;
mod resize;
mod stroke;
mod structure_tools;
mod symmetry;
mod terrain_tools;
mod tool;

pub use barriers::find_nearest_edge;
pub use document::{MapDocument, MapSaveError};
pub use draft::{DirtyRegion, DraftRevision, MapDraft};
pub use metadata::ScenarioProperties;
pub use resize::{MapBorder, ResizeError};
pub use stroke::{BrushSample, BrushStroke};
pub use symmetry::BrushSymmetry;
pub use tool::{Brush, BrushTool};
