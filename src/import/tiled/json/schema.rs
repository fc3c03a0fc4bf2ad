//! The fields of Tiled's JSON that the importer reads. Nested values stay unparsed as [`RawValue`]
//! until they are counted against the limits, and give errors their position.

use serde::Deserialize;
use serde_json::value::RawValue;

/// Identifies what a JSON file is, whatever program wrote it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct HeaderFields<'a> {
    #[serde(borrow, rename = "type")]
    pub kind: Option<&'a RawValue>,
    pub orientation: Option<&'a RawValue>,
    pub layers: Option<&'a RawValue>,
    pub tilewidth: Option<&'a RawValue>,
    pub object: Option<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a map object")]
pub(super) struct MapFields<'a> {
    pub orientation: String,
    pub staggeraxis: String,
    pub staggerindex: String,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub hexsidelength: i32,
    #[serde(borrow)]
    pub tilesets: Vec<&'a RawValue>,
    #[serde(borrow)]
    pub layers: Vec<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a layer object")]
pub(super) struct LayerFields<'a> {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub visible: Option<bool>,
    pub offsetx: f64,
    pub offsety: f64,
    /// In cells for a tile layer. Old image layers have a fractional position in pixels.
    pub x: f64,
    pub y: f64,
    pub width: usize,
    pub height: usize,
    pub compression: Option<String>,
    #[serde(borrow)]
    pub data: Option<&'a RawValue>,
    #[serde(borrow)]
    pub chunks: Option<Vec<&'a RawValue>>,
    #[serde(borrow)]
    pub objects: Vec<&'a RawValue>,
    #[serde(borrow)]
    pub layers: Vec<&'a RawValue>,
    pub properties: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(expecting = "a chunk object")]
pub(super) struct ChunkFields<'a> {
    pub x: i32,
    pub y: i32,
    pub width: usize,
    pub height: usize,
    #[serde(borrow)]
    pub data: &'a RawValue,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub(super) struct ObjectFields<'a> {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub point: bool,
    pub ellipse: bool,
    pub polygon: Option<Vec<PointFields>>,
    pub polyline: Option<Vec<PointFields>>,
    pub template: String,
    #[serde(borrow)]
    pub properties: Option<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a point object")]
pub(super) struct PointFields {
    pub x: f64,
    pub y: f64,
}

#[derive(Deserialize)]
#[serde(expecting = "a property object")]
pub(super) struct PropertyFields<'a> {
    pub name: String,
    #[serde(borrow)]
    pub value: Option<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a tileset object")]
pub(super) struct TilesetFields<'a> {
    pub firstgid: Option<u32>,
    pub source: String,
    pub name: String,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub margin: u32,
    pub spacing: u32,
    pub tilecount: Option<u64>,
    pub tileoffset: PointFields,
    pub objectalignment: String,
    pub image: String,
    pub transparentcolor: String,
    /// An array, or before Tiled 1.2 an object keyed by tile ID.
    #[serde(borrow)]
    pub tiles: Option<&'a RawValue>,
    /// Before Tiled 1.2, keyed by tile ID.
    pub tileproperties: Option<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a tile object")]
pub(super) struct TileFields<'a> {
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub image: String,
    /// Negative if Tiled could not load the image, as is `imageheight`.
    pub imagewidth: i32,
    pub imageheight: i32,
    pub x: u32,
    pub y: u32,
    pub width: Option<u32>,
    pub height: Option<u32>,
    #[serde(borrow)]
    pub properties: Option<&'a RawValue>,
}

#[derive(Deserialize)]
pub(super) struct TemplateFields<'a> {
    #[serde(borrow)]
    pub tileset: Option<&'a RawValue>,
    #[serde(borrow)]
    pub object: ObjectFields<'a>,
}
