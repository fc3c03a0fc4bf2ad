//! The texture atlas that terrain appearances refer to.

use std::{fmt, path::PathBuf, sync::Arc};

use glam::Vec2;
use image::{RgbaImage, imageops};
use serde::{Deserialize, Serialize};

use super::TerrainAppearance;
use crate::file_io::{Base64Bytes, FileError, decode_image};

/// The maximum width and height of one atlas file.
pub(super) const MAX_SIDE_PIXELS: u32 = 4096;
const WHITENESS_SAMPLE_COUNT: u32 = 48;
const MIN_NEARLY_WHITE_CHANNEL: u8 = 227;

/// The images of all content layers, stacked vertically.

#[derive(Clone, Default)]
pub struct Atlas(Arc<RgbaImage>);

/// A PNG or JPEG, not yet decoded.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct AtlasFile {
    #[serde(skip)]
    pub path: PathBuf,
    pub bytes: Base64Bytes,
}

impl Atlas {
    /// Whether the region of `appearance` is nearly white. Only its diagonal is sampled.
    pub fn is_nearly_white(&self, appearance: &TerrainAppearance) -> bool {
        let [left, top] = appearance.atlas_position.map(u32::from);
        let [width, height] = appearance.atlas_size.map(u32::from);
        let samples = (0..WHITENESS_SAMPLE_COUNT).filter_map(|index| {
            let x = left + width * index / WHITENESS_SAMPLE_COUNT;
            let y = top + height * index / WHITENESS_SAMPLE_COUNT;
            self.image().get_pixel_checked(x, y)
        });
        samples.flat_map(|pixel| pixel.0).all(|channel| channel >= MIN_NEARLY_WHITE_CHANNEL)
    }

    pub fn image(&self) -> &RgbaImage {
        &self.0
    }

    /// In pixels.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.0.width() as f32, self.0.height() as f32)
    }

    /// Appends the image in `file` at the bottom, and returns the pixel row at which it starts.
    pub(super) fn append_image(&mut self, file: &AtlasFile) -> Result<u16, FileError> {
        let image = decode_image(&file.path, &file.bytes.0)?.into_rgba8();
        let (width, height) = image.dimensions();
        if width.max(height) > MAX_SIDE_PIXELS {
            let cause = format!(
                "the atlas is {width}x{height} pixels; expected at most \
                 {MAX_SIDE_PIXELS}x{MAX_SIDE_PIXELS}"
            );
            return Err(FileError::new(file.path.display(), cause));
        }
        let top = self.0.height();
        let mut combined = RgbaImage::new(self.0.width().max(width), top + height);
        imageops::replace(&mut combined, self.image(), 0, 0);
        imageops::replace(&mut combined, &image, 0, top.into());
        self.0 = Arc::new(combined);
        Ok(top as u16)
    }

    pub(super) fn contains_region(&self, appearance: &TerrainAppearance) -> bool {
        let [left, top] = appearance.atlas_position.map(u32::from);
        let [width, height] = appearance.atlas_size.map(u32::from);
        left + width <= self.0.width() && top + height <= self.0.height()
    }
}

impl fmt::Debug for Atlas {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Atlas({})", self.size())
    }
}
