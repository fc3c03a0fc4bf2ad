//! Tileset images, and the mean color of a tile.

use std::path::PathBuf;

use glam::{U64Vec2, UVec2, Vec3};
use image::RgbaImage;
use rustc_hash::FxHashMap;

use super::{
    diagnostics::{MessageTopic, TiledMessageList},
    model::{TileRef, TiledImage, Tileset},
};
use crate::{
    file_io::{FileError, decode_image},
    import::ImportContext,
};

/// Pixels sampled along each side of a tile.
const SAMPLE_COUNT: u32 = 16;

/// An index into an [`ImageCache`].
#[derive(Clone, Copy)]
pub(super) struct ImageId(usize);

enum ImageState {
    Unread,
    Encoded(Vec<u8>),
    Decoded(RgbaImage),
    Failed,
}

/// Reads an image when one of its tiles is used, and decodes it when a color is needed.
#[derive(Default)]
pub(super) struct ImageCache {
    entries: Vec<(PathBuf, ImageState)>,
    ids: FxHashMap<PathBuf, ImageId>,
}

impl ImageCache {
    pub fn add_file(&mut self, path: PathBuf) -> ImageId {
        *self.ids.entry(path).or_insert_with_key(|path| {
            self.entries.push((path.clone(), ImageState::Unread));
            ImageId(self.entries.len() - 1)
        })
    }

    /// `container` is the file that embeds the image.
    pub fn add_embedded(&mut self, container: PathBuf, bytes: Vec<u8>) -> ImageId {
        self.entries.push((container, ImageState::Encoded(bytes)));
        ImageId(self.entries.len() - 1)
    }

    /// Reads the image of `tile`, and adds a warning if that fails.
    pub fn read_image(
        &mut self,
        context: &ImportContext,
        tile: TileRef,
        warnings: &mut TiledMessageList,
    ) {
        let Some(image) = get_image(tile) else { return };
        if let (path, state @ ImageState::Unread) = &mut self.entries[image.id.0] {
            *state = match context.read_bytes(path) {
                Ok(bytes) => ImageState::Encoded(bytes),
                Err(error) => report_failure(&error, warnings),
            };
        }
    }

    /// `None` if the image of `tile` has not been read, or the tile is mostly transparent.
    pub fn compute_mean_color(
        &mut self,
        context: &ImportContext,
        tile: TileRef,
        warnings: &mut TiledMessageList,
    ) -> Option<Vec3> {
        let image = get_image(tile)?;
        let (path, state) = &mut self.entries[image.id.0];
        if let ImageState::Encoded(bytes) = state {
            let decoded = context.consume_byte_budget(0).and_then(|()| {
                let pixels = decode_image(path, bytes)?.into_rgba8();
                context.consume_byte_budget(pixels.len() as u64).map(|()| pixels)
            });
            *state =
                decoded.map_or_else(|error| report_failure(&error, warnings), ImageState::Decoded);
        }
        let ImageState::Decoded(pixels) = state else { return None };
        let image_size = UVec2::from(pixels.dimensions());
        let (origin, size) = match tile.get_definition().filter(|tile| tile.image.is_some()) {
            Some(tile) => (tile.region_origin, tile.region_size.unwrap_or(image_size)),
            None => (locate_tile(tile.tileset, tile.id, image_size.x)?, tile.tileset.tile_size),
        };
        let size = size.min(image_size.saturating_sub(origin));
        sample_region(pixels, origin, size, image.transparent_color)
    }
}

fn get_image(tile: TileRef<'_>) -> Option<&TiledImage> {
    tile.get_definition().and_then(|tile| tile.image.as_ref()).or(tile.tileset.image.as_ref())
}

fn report_failure(error: &FileError, warnings: &mut TiledMessageList) -> ImageState {
    warnings.add(MessageTopic::Files, format!("a tileset image was ignored: {error}"));
    ImageState::Failed
}

/// The top left pixel of tile `id`. As in Tiled, the column count follows from `image_width`.
fn locate_tile(tileset: &Tileset, id: u32, image_width: u32) -> Option<UVec2> {
    let spacing = u64::from(tileset.spacing);
    let margin = u64::from(tileset.margin);
    let pitch = tileset.tile_size.as_u64vec2() + spacing;
    let column_count =
        (u64::from(image_width) + spacing).saturating_sub(margin).checked_div(pitch.x)?.max(1);
    let cell = U64Vec2::new(u64::from(id) % column_count, u64::from(id) / column_count);
    UVec2::try_from(cell * pitch + margin).ok()
}

/// The mean of the opaque samples, if over a third are opaque. The region lies within `pixels`.
fn sample_region(
    pixels: &RgbaImage,
    origin: UVec2,
    size: UVec2,
    transparent_color: Option<[u8; 3]>,
) -> Option<Vec3> {
    if size.min_element() == 0 {
        return None;
    }
    let mut sum = Vec3::ZERO;
    let mut opaque_count = 0;
    for index in 0..SAMPLE_COUNT.pow(2) {
        let sample = UVec2::new(index % SAMPLE_COUNT, index / SAMPLE_COUNT);
        let position = origin + sample * size / SAMPLE_COUNT;
        let [rgb @ .., alpha] = pixels.get_pixel_checked(position.x, position.y)?.0;
        if alpha > u8::MAX / 2 && Some(rgb) != transparent_color {
            sum += Vec3::from(rgb.map(f32::from));
            opaque_count += 1;
        }
    }
    (opaque_count * 3 > SAMPLE_COUNT.pow(2)).then(|| sum / opaque_count as f32)
}
