//! Validates a texture's image from its header. Pixels are only decoded when the model is drawn.

use std::{io::Cursor, path::Path};

use image::{ImageFormat, ImageReader};

use crate::{
    file_io::FileError,
    render_data::{EncodedTexture, Sampler},
};

const MAX_IMAGE_SIDE: u32 = 8193;

/// `name` identifies the image in errors.
pub(super) fn create_texture(name: &Path, bytes: &[u8]) -> Result<EncodedTexture, FileError> {
    validate_image(bytes).map_err(|cause| FileError::new(name.display(), cause))?;
    let sampler = Sampler::default();
    Ok(EncodedTexture { name: name.into(), bytes: bytes.into(), sampler, alpha_cutoff: None })
}

fn validate_image(bytes: &[u8]) -> Result<(), String> {
    let Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) = image::guess_format(bytes) else {
        return Err("the texture is not a PNG or JPEG image".to_owned());
    };
    let (width, height) = ImageReader::with_format(Cursor::new(bytes), format)
        .into_dimensions()
        .map_err(|error| format!("the image header is invalid: {error}"))?;
    if width.max(height) > MAX_IMAGE_SIDE {
        return Err(format!(
            "the image has {width}x{height} pixels; the limit is {MAX_IMAGE_SIDE}x{MAX_IMAGE_SIDE}"
        ));
    }
    if format == ImageFormat::Png && !bytes.windows(4).rev().any(|chunk| chunk == b"IEND") {
        return Err("the image is truncated".to_owned());
    }
    Ok(())
}
