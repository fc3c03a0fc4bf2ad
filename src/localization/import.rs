//! The stages of loading a map.

use super::Localize;
use crate::{import::ImportStage, tr};

impl Localize for ImportStage {
    fn localize(&self) -> String {
        match self {
            Self::Reading => tr!("import-stage-reading"),
            Self::LayingTiles => tr!("import-stage-laying-tiles"),
            Self::Checking => tr!("import-stage-checking"),
        }
    }
}
