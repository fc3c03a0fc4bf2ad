//! Derives the terrain and the height of each tile that a map uses.

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::{
    diagnostics::{MessageTopic, TiledMessageList, quote_name},
    images::ImageCache,
    limits::LimitedResource,
    model::{Gid, Properties, TileRef, TilesetTable},
};
use crate::{
    file_io::{FileError, quote_excerpt},
    import::ImportContext,
    simulation::content::{Height, Rgba, TerrainId},
};

/// What one tile, or a stack of tiles, says about a cell.
#[derive(Clone, Copy, Default)]
pub(super) struct CellAttributes {
    pub named_terrain: Option<TerrainId>,
    pub terrain_by_color: Option<TerrainId>,
    pub height: Option<Height>,
}

pub(super) struct TileResolver<'a> {
    context: &'a ImportContext<'a>,
    tilesets: &'a TilesetTable,
    images: ImageCache,
    cache: FxHashMap<Gid, CellAttributes>,
}

impl<'a> TileResolver<'a> {
    pub fn new(context: &'a ImportContext, tilesets: &'a TilesetTable, images: ImageCache) -> Self {
        Self { context, tilesets, images, cache: FxHashMap::default() }
    }

    pub fn resolve_tile(
        &mut self,
        gid: Gid,
        warnings: &mut TiledMessageList,
    ) -> Result<CellAttributes, FileError> {
        if let Some(&attributes) = self.cache.get(&gid) {
            return Ok(attributes);
        }
        // Tilesets need not declare their tile count, so the tiles in use are limited too.
        let tile_count = self.cache.len() as u64 + 1;
        LimitedResource::Tiles
            .check_total(tile_count)
            .map_err(|cause| self.context.create_error(cause))?;
        let attributes = match self.tilesets.find_tile(gid) {
            Some(tile) if !tile.tileset.is_placeholder => self.compute_attributes(tile, warnings),
            Some(_) => CellAttributes::default(),
            None => {
                warnings.add(
                    MessageTopic::Tiles,
                    "tiles that belong to no tileset became what lies below, or grass",
                );
                CellAttributes::default()
            }
        };
        self.cache.insert(gid, attributes);
        Ok(attributes)
    }

    fn compute_attributes(
        &mut self,
        tile: TileRef,
        warnings: &mut TiledMessageList,
    ) -> CellAttributes {
        let definition = tile.get_definition();
        let tileset_name = quote_name(tile.tileset.name.as_deref());
        let is_in_range = tile.tileset.tile_count.is_none_or(|count| u64::from(tile.id) < count);
        if definition.is_none() && !is_in_range {
            warnings.add(
                MessageTopic::Tiles,
                format!("the tileset {tileset_name} has no tile {}", tile.id),
            );
        }
        self.images.read_image(self.context, tile, warnings);
        let height = definition.and_then(|tile| read_height(&tile.properties, warnings));
        let names = definition.map(|tile| [&tile.properties.terrain, &tile.class]);
        for name in names.into_iter().flatten().flatten() {
            if let named_terrain @ Some(_) =
                self.context.content.terrains.find_by_name_or_alias(name)
            {
                return CellAttributes { named_terrain, terrain_by_color: None, height };
            }
            warnings.add(
                MessageTopic::TerrainNames,
                format!("there is no terrain called {}", quote_excerpt(name)),
            );
        }
        let color = self.images.compute_mean_color(self.context, tile, warnings);
        let terrain_by_color = color.and_then(|color| self.find_nearest_terrain(color));
        let fallback = match terrain_by_color {
            Some(_) => "the terrain nearest in colour",
            None => "what lies below, or grass",
        };
        warnings.add(
            MessageTopic::Tiles,
            format!("tiles of {tileset_name} that name no terrain became {fallback}"),
        );
        CellAttributes { named_terrain: None, terrain_by_color, height }
    }

    /// Never returns an impassable terrain, except for deep water.
    fn find_nearest_terrain(&self, color: Vec3) -> Option<TerrainId> {
        let terrains = self.context.content.terrains.iter();
        terrains
            .filter(|(_, terrain)| terrain.cost.is_some() && !terrain.rare)
            .min_by_key(|(_, terrain)| {
                to_rgb(terrain.overview_color()).distance_squared(color) as u32
            })
            .map(|(id, _)| id)
    }
}

/// The `height` property of a tile or a layer, which is in steps.
pub(super) fn read_height(
    properties: &Properties,
    warnings: &mut TiledMessageList,
) -> Option<Height> {
    let value = properties.height.as_ref()?;
    let steps = value.parse_number();
    if steps.is_none() {
        warnings.add(
            MessageTopic::Properties,
            format!("the `height` {} is not a number, and was ignored", quote_excerpt(value)),
        );
    }
    steps.map(|steps| Height::from_world_units(steps * Height::STEP.to_world_units()))
}

fn to_rgb(Rgba([rgb @ .., _]): Rgba) -> Vec3 {
    Vec3::from(rgb.map(f32::from))
}
