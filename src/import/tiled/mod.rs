//! Imports Tiled's hexagonal maps. [`xml`] and [`json`] both read into [`model`].

mod compositor;
mod diagnostics;
mod encoding;
mod images;
mod json;
mod lattice;
mod limits;
mod loader;
mod model;
mod objects;
mod tiles;
mod xml;

use hexx::Hex as Axial;
use rustc_hash::FxHashMap;

use super::{ImportContext, ImportStage, LoadedMap, crop::HexCrop};
use crate::{
    file_io::FileError,
    simulation::{
        content::Height,
        map::{Hex, Map, MapSize, Scenario, StartPosition, Tile},
    },
};
use compositor::{Composite, flatten_layers};
use diagnostics::{MessageTopic, quote_name};
use loader::TiledLoader;
use tiles::CellAttributes;

pub(super) fn import_tiled(context: &ImportContext) -> Result<LoadedMap, FileError> {
    let mut loader = TiledLoader::new(context);
    let tiled_map = loader.load_map()?;
    let lattice = tiled_map.lattice;
    context.progress.begin_stage(ImportStage::LayingTiles);
    let Composite { cells, starts, grid_offset, mut warnings, mut notes } =
        flatten_layers(context, &tiled_map, loader)?;
    let placement = TiledPlacement::fit_cells(&cells, lattice.is_pointy())
        .ok_or_else(|| context.create_error("no tile is painted on any layer"))?;
    if lattice.is_pointy() {
        notes.add(
            MessageTopic::Layers,
            "the pointy-top hexes were rotated to flat-top, with every neighbour kept",
        );
    }

    let mut scenario = Scenario::from_map(build_map(context, &cells, placement)?);
    for (index, (center, object)) in starts.iter().enumerate() {
        let pixel = Some(*center - grid_offset.unwrap_or_default());
        let tile = pixel
            .filter(|pixel| pixel.is_finite())
            .and_then(|pixel| scenario.map.ground_tile(placement.to_hex(lattice.find_cell(pixel))));
        let cause = match (object.get_side(index, &mut warnings), tile) {
            (Some(side), Some(tile)) => {
                scenario.starts.push(StartPosition { side, tile });
                continue;
            }
            (None, _) => "its side is not from 1 to 255",
            (_, None) => "it is not on a painted cell",
        };
        warnings.add(
            MessageTopic::Starts,
            format!(
                "the start {} at pixel {:.0},{:.0} was ignored: {cause}",
                quote_name(object.get_name()),
                center.x,
                center.y
            ),
        );
    }
    Ok(LoadedMap {
        warnings: warnings.into_warnings(),
        notes: notes.into_warnings(),
        ..scenario.into()
    })
}

/// The transform from Tiled's axial coordinates to the hexes of the map.
#[derive(Clone, Copy)]
struct TiledPlacement {
    /// Clockwise, in steps of 60°, in addition to the 30° that pointy-top hexes need.
    rotation: u32,
    crop: HexCrop,
}

impl TiledPlacement {
    /// A pointy-top map that exceeds the size limit may fit when rotated one step further.
    /// `None` if `cells` is empty.
    fn fit_cells(cells: &FxHashMap<Axial, CellAttributes>, is_pointy: bool) -> Option<Self> {
        let fit_rotated = |rotation| {
            let hexes = cells.keys().map(move |coord| Hex::from_axial(coord.rotate_cw(rotation)));
            Some(Self { rotation, crop: HexCrop::from_hexes(hexes)? })
        };
        let is_within_limit = |placement: &Self| {
            placement.crop.column_count.max(placement.crop.row_count) <= MapSize::MAX_SIDE_HEXES
        };
        let unrotated = fit_rotated(0)?;
        if !is_pointy || is_within_limit(&unrotated) {
            return Some(unrotated);
        }
        Some(fit_rotated(1).filter(is_within_limit).unwrap_or(unrotated))
    }

    fn to_hex(self, coord: Axial) -> Hex {
        self.crop.to_map_hex(Hex::from_axial(coord.rotate_cw(self.rotation)))
    }
}

fn build_map(
    context: &ImportContext,
    cells: &FxHashMap<Axial, CellAttributes>,
    placement: TiledPlacement,
) -> Result<Map, FileError> {
    let mut map =
        context.create_empty_map(placement.crop.column_count, placement.crop.row_count)?;
    let grass = context.find_terrain("grass")?;
    let mut sorted_cells: Vec<_> =
        cells.iter().map(|(&coord, &cell)| (placement.to_hex(coord), cell)).collect();
    sorted_cells.sort_unstable_by_key(|&(hex, _)| (hex.row, hex.col));
    for (hex, cell) in sorted_cells {
        let terrain = cell.named_terrain.or(cell.terrain_by_color).unwrap_or(grass);
        // The height of a cell of water is that of its surface.
        let water = context.content.terrains[terrain].default_water_depth.to_height();
        let height = (cell.height.unwrap_or_default() - water)
            .clamp(-Height::MAX_MAGNITUDE, Height::MAX_MAGNITUDE);
        let mut tile = Tile::new(hex, height, terrain);
        tile.water_depth = water;
        map.add_tile(tile).map_err(|cause| context.create_error(cause))?;
    }
    Ok(map)
}
