//! Flattens the layers of a map into one grid of cells and a list of starts.

use glam::{DVec2, IVec2};
use hexx::Hex as Axial;
use rustc_hash::FxHashMap;

use super::{
    diagnostics::{MessageTopic, TiledMessageList, quote_name},
    loader::TiledLoader,
    model::{Layer, LayerChunk, LayerContent, TiledMap, TiledObject},
    objects::ResolvedObject,
    tiles::{CellAttributes, TileResolver, read_height},
};
use crate::{
    file_io::FileError,
    import::ImportContext,
    simulation::{content::Height, map::MapSize},
};

/// The result of flattening.
#[derive(Default)]
pub(super) struct Composite<'a> {
    pub cells: FxHashMap<Axial, CellAttributes>,
    /// With their centers in pixels, in the order of the file.
    pub starts: Vec<(DVec2, ResolvedObject<'a>)>,
    /// The offset in pixels of the lowest painted layer, whose grid is the grid of `cells`.
    pub grid_offset: Option<DVec2>,
    pub warnings: TiledMessageList,
    pub notes: TiledMessageList,
}

/// The state of a layer, accumulated over the groups that contain it.
#[derive(Clone, Copy, Default)]
struct LayerState {
    height: Option<Height>,
    /// In pixels.
    offset: DVec2,
}

struct Compositor<'a> {
    context: &'a ImportContext<'a>,
    map: &'a TiledMap,
    tiles: TileResolver<'a>,
    output: Composite<'a>,
}

/// `loader` is the one that read `map`.
pub(super) fn flatten_layers<'a>(
    context: &'a ImportContext,
    map: &'a TiledMap,
    loader: TiledLoader,
) -> Result<Composite<'a>, FileError> {
    let mut compositor = Compositor {
        context,
        map,
        tiles: TileResolver::new(context, &map.tilesets, loader.images),
        output: Composite { warnings: loader.warnings, ..Composite::default() },
    };
    for layer in &map.layers {
        compositor.add_layer(layer, LayerState::default())?;
    }
    Ok(compositor.output)
}

impl<'a> Compositor<'a> {
    fn add_layer(&mut self, layer: &'a Layer, parent: LayerState) -> Result<(), FileError> {
        let name = quote_name(layer.name.as_deref());
        let height = read_height(&layer.properties, &mut self.output.warnings);
        let state = LayerState {
            height: add_heights(parent.height, height),
            offset: parent.offset + layer.offset,
        };
        match &layer.content {
            LayerContent::Group(layers) => {
                layers.iter().try_for_each(|layer| self.add_layer(layer, state))?;
            }
            LayerContent::Tiles(chunks) => self.add_tiles(&name, chunks, state)?,
            LayerContent::Objects(objects) => self.add_objects(&name, objects, state.offset),
            LayerContent::Unsupported => {
                let message = format!("the layer {name} has no tiles or objects, and was ignored");
                self.output.warnings.add(MessageTopic::Layers, message);
                return Ok(());
            }
        }
        if !layer.is_visible {
            self.output
                .notes
                .add(MessageTopic::Layers, format!("the hidden layer {name} is part of the map"));
        }
        Ok(())
    }

    fn add_tiles(
        &mut self,
        layer_name: &str,
        chunks: &[LayerChunk],
        state: LayerState,
    ) -> Result<(), FileError> {
        if chunks.iter().flat_map(|chunk| &chunk.gids).all(|gid| gid.is_empty()) {
            return Ok(());
        }
        let offset = state.offset - *self.output.grid_offset.get_or_insert(state.offset);
        let translation =
            self.map.lattice.find_translation(offset).unwrap_or_else(|| {
                self.output.warnings.add(MessageTopic::Layers, format!(
                "the layer {layer_name} is offset by {:.0},{:.0} pixels from the lowest one; \
                 that is not a whole number of cells, and was ignored",
                offset.x, offset.y
            ));
                Axial::ZERO
            });
        chunks.iter().try_for_each(|chunk| self.add_chunk(chunk, translation, state.height))
    }

    fn add_chunk(
        &mut self,
        chunk: &LayerChunk,
        translation: Axial,
        layer_height: Option<Height>,
    ) -> Result<(), FileError> {
        for (row, gids) in (0..).zip(chunk.gids.chunks(chunk.column_count)) {
            for (column, &gid) in (0..).zip(gids).filter(|(_, gid)| !gid.is_empty()) {
                let tile = self.tiles.resolve_tile(gid, &mut self.output.warnings)?;
                let coord = self.map.lattice.to_axial(chunk.origin + IVec2::new(column, row));
                let cell = self.output.cells.entry(coord + translation).or_default();
                cell.named_terrain = tile.named_terrain.or(cell.named_terrain);
                cell.terrain_by_color = tile.terrain_by_color.or(cell.terrain_by_color);
                cell.height = add_heights(layer_height, tile.height).or(cell.height);
            }
            if self.output.cells.len() > MapSize::MAX_SIDE_HEXES.pow(2) {
                let limit = MapSize::MAX_SIDE_HEXES;
                let cause = format!("the painted cells exceed the limit of {limit}x{limit} hexes");
                return Err(self.context.create_error(cause));
            }
        }
        Ok(())
    }

    fn add_objects(&mut self, layer_name: &str, objects: &'a [TiledObject], offset: DVec2) {
        let mut ignored_count = 0;
        for object in objects {
            let object = ResolvedObject::new(object, &self.map.tilesets);
            if object.is_start() {
                self.output.starts.push((offset + object.compute_center(), object));
            } else {
                ignored_count += 1;
            }
        }
        if ignored_count > 0 {
            self.output.warnings.add(MessageTopic::Objects, format!(
                "objects that are not starts were ignored: {ignored_count} on the layer {layer_name}"
            ));
        }
    }
}

/// `None` only if neither height is given.
fn add_heights(first: Option<Height>, second: Option<Height>) -> Option<Height> {
    match (first, second) {
        (Some(first), Some(second)) => Some(first + second),
        _ => first.or(second),
    }
}
