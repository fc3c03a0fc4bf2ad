//! The parts of a Tiled map that the importer uses, independent of the file's syntax.

use std::{ops::Deref, rc::Rc};

use glam::{DVec2, IVec2, UVec2};
use rustc_hash::FxHashMap;

use super::{images::ImageId, lattice::Lattice};

/// In characters. Bounds the work per object when many objects share one template.
const MAX_TEXT_LENGTH: usize = 256;

pub(super) struct TiledMap {
    pub lattice: Lattice,
    pub tilesets: TilesetTable,
    /// From the bottom up.
    pub layers: Vec<Layer>,
}

/// A name, class or property value: trimmed, not empty, and at most [`MAX_TEXT_LENGTH`] long.
#[derive(Clone)]
pub(super) struct ShortText(Box<str>);

impl ShortText {
    pub fn new(text: &str) -> Option<Self> {
        let text: Box<str> = text.trim().chars().take(MAX_TEXT_LENGTH).collect();
        (!text.is_empty()).then_some(Self(text))
    }

    pub fn parse_number(&self) -> Option<f32> {
        self.parse().ok().filter(|number: &f32| number.is_finite())
    }
}

impl Deref for ShortText {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// The custom properties that have a meaning, as text whatever their declared type.
#[derive(Default)]
pub(super) struct Properties {
    pub terrain: Option<ShortText>,
    pub height: Option<ShortText>,
    pub side: Option<ShortText>,
}

impl Properties {
    /// Stands for the value of a class or list property, whose members are not read.
    pub const COMPOSITE_VALUE: &str = "{…}";

    /// Ignores an unknown `name` and an empty `value`.
    pub fn insert(&mut self, name: &str, value: &str) {
        let field = match name.trim().to_ascii_lowercase().as_str() {
            "terrain" => &mut self.terrain,
            "height" => &mut self.height,
            "side" => &mut self.side,
            _ => return,
        };
        if let Some(value) = ShortText::new(value) {
            *field = Some(value);
        }
    }
}

/// A global tile ID without its flip and rotation flags. Zero is an empty cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Gid(u32);

impl Gid {
    /// The horizontal, vertical and diagonal flips, and the 120° rotation.
    const FLAG_MASK: u32 = 0xf000_0000;

    pub fn new(id_with_flags: u32) -> Self {
        Self(id_with_flags & !Self::FLAG_MASK)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// The tilesets of a map or a template, sorted by their first global tile ID.
#[derive(Default)]
pub(super) struct TilesetTable(Vec<(u32, Rc<Tileset>)>);

impl TilesetTable {
    pub fn new(mut entries: Vec<(u32, Rc<Tileset>)>) -> Self {
        entries.sort_by_key(|&(first_gid, _)| first_gid);
        Self(entries)
    }

    pub fn find_tile(&self, gid: Gid) -> Option<TileRef<'_>> {
        let index = self.0.partition_point(|&(first_gid, _)| first_gid <= gid.0).checked_sub(1)?;
        let (first_gid, tileset) = &self.0[index];
        Some(TileRef { tileset, id: gid.0 - first_gid })
    }
}

#[derive(Clone, Copy)]
pub(super) struct TileRef<'a> {
    pub tileset: &'a Tileset,
    /// Local to `tileset`.
    pub id: u32,
}

impl<'a> TileRef<'a> {
    pub fn get_definition(self) -> Option<&'a TileDefinition> {
        self.tileset.tiles.get(&self.id)
    }

    /// In pixels.
    pub fn get_size(self) -> UVec2 {
        let size =
            self.get_definition().and_then(|tile| tile.region_size.or(tile.image.as_ref()?.size));
        size.unwrap_or(self.tileset.tile_size)
    }
}

/// Lengths are in pixels.
#[derive(Default)]
pub(super) struct Tileset {
    pub name: Option<ShortText>,
    pub tile_size: UVec2,
    pub margin: u32,
    pub spacing: u32,
    /// Absent in files from before Tiled 0.13.
    pub tile_count: Option<u64>,
    pub tile_offset: DVec2,
    pub object_alignment: ObjectAlignment,
    /// `None` in an image collection.
    pub image: Option<TiledImage>,
    pub tiles: FxHashMap<u32, TileDefinition>,
    /// Whether this is the substitute for a file that cannot be read.
    pub is_placeholder: bool,
}

#[derive(Default)]
pub(super) struct TileDefinition {
    pub class: Option<ShortText>,
    pub properties: Properties,
    /// Only in an image collection.
    pub image: Option<TiledImage>,
    /// The sub-rectangle of `image`, in pixels.
    pub region_origin: UVec2,
    pub region_size: Option<UVec2>,
}

pub(super) struct TiledImage {
    pub id: ImageId,
    /// As declared, in pixels.
    pub size: Option<UVec2>,
    pub transparent_color: Option<[u8; 3]>,
}

/// Parses `RRGGBB` or `AARRGGBB`, with or without `#`, and discards the alpha.
pub(super) fn parse_color(text: &str) -> Option<[u8; 3]> {
    let [_, rgb @ ..] = u32::from_str_radix(text.trim_start_matches('#'), 16).ok()?.to_be_bytes();
    Some(rgb)
}

/// `None` unless both dimensions are given and positive.
pub(super) fn build_size(width: Option<u32>, height: Option<u32>) -> Option<UVec2> {
    Some(UVec2::new(width?, height?)).filter(|size| size.min_element() > 0)
}

/// The point of a tile object that lies at its position, as a fraction of its size.
#[derive(Clone, Copy)]
pub(super) struct ObjectAlignment(pub DVec2);

impl ObjectAlignment {
    /// `unspecified` is the bottom left on a hexagonal map.
    pub fn from_name(name: &str) -> Self {
        Self(DVec2::from(match name {
            "topleft" => [0.0, 0.0],
            "top" => [0.5, 0.0],
            "topright" => [1.0, 0.0],
            "left" => [0.0, 0.5],
            "center" => [0.5, 0.5],
            "right" => [1.0, 0.5],
            "bottom" => [0.5, 1.0],
            "bottomright" => [1.0, 1.0],
            _ => [0.0, 1.0],
        }))
    }
}

impl Default for ObjectAlignment {
    fn default() -> Self {
        Self::from_name("unspecified")
    }
}

pub(super) struct Layer {
    pub name: Option<ShortText>,
    /// In pixels, relative to the enclosing group.
    pub offset: DVec2,
    pub is_visible: bool,
    pub properties: Properties,
    pub content: LayerContent,
}

pub(super) enum LayerContent {
    /// A finite layer is a single chunk.
    Tiles(Vec<LayerChunk>),
    Objects(Vec<TiledObject>),
    Group(Vec<Layer>),
    /// An image layer, or a layer of an unknown type.
    Unsupported,
}

pub(super) struct LayerChunk {
    /// Tiled's column and row of the first cell.
    pub origin: IVec2,
    pub column_count: usize,
    /// In row-major order.
    pub gids: Vec<Gid>,
}

/// A field that is `None` is inherited from `template`.
#[derive(Default)]
pub(super) struct TiledObject {
    pub name: Option<ShortText>,
    pub class: Option<ShortText>,
    /// In pixels, as are `width` and `height`.
    pub position: DVec2,
    pub width: Option<f64>,
    pub height: Option<f64>,
    /// In degrees, clockwise about `position`.
    pub rotation: Option<f64>,
    pub gid: Option<Gid>,
    pub shape: Option<ObjectShape>,
    pub properties: Properties,
    pub template: Option<Rc<Template>>,
}

#[derive(Clone, Copy)]
pub(super) enum ObjectShape {
    /// A rectangle, ellipse, capsule or text, which extends from its top left corner.
    Box,
    Point,
    /// A polygon or polyline. `center` is relative to the object's position.
    Polygon {
        center: DVec2,
    },
}

impl ObjectShape {
    /// The center is the centroid of the area, or the mean of `vertices` if they enclose none.
    pub fn from_polygon(vertices: &[DVec2]) -> Self {
        let mut double_area = 0.0;
        let mut moment = DVec2::ZERO;
        for (&from, &to) in vertices.iter().zip(vertices.iter().cycle().skip(1)) {
            double_area += from.perp_dot(to);
            moment += (from + to) * from.perp_dot(to);
        }
        if double_area.abs() < 1.0 {
            return Self::from_polyline(vertices);
        }
        Self::Polygon { center: moment / (3.0 * double_area) }
    }

    pub fn from_polyline(vertices: &[DVec2]) -> Self {
        Self::Polygon { center: vertices.iter().sum::<DVec2>() / vertices.len().max(1) as f64 }
    }
}

#[derive(Default)]
pub(super) struct Template {
    /// Resolves the `gid` of `object`.
    pub tilesets: TilesetTable,
    pub object: TiledObject,
}
