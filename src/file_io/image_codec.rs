//! PNG and JPEG files.

use std::{fmt::Display, io::Cursor, path::Path};

use image::{
    DynamicImage, GrayImage, ImageDecoder, ImageFormat, ImageReader, ImageResult, Limits, RgbImage,
};
use zune_jpeg::{
    JpegDecoder,
    errors::DecodeErrors,
    zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions},
};

use super::FileError;

/// The maximum width and height in pixels.
const MAX_SIDE: u32 = 8193;

/// Decodes `bytes`. An image over `MAX_SIDE` is rejected by its header, before allocation.
pub fn decode_image(path: &Path, bytes: &[u8]) -> Result<DynamicImage, FileError> {
    let describe_error = |error: &dyn Display| {
        FileError::new(path.display(), format!("is not a readable PNG or JPEG picture: {error}"))
    };
    let mut decoder = create_decoder(bytes).map_err(|error| describe_error(&error))?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > MAX_SIDE {
        let cause = format!("has {width}x{height} pixels; the limit is {MAX_SIDE}x{MAX_SIDE}");
        return Err(FileError::new(path.display(), cause));
    }
    let orientation = decoder.orientation().map_err(|error| describe_error(&error))?;
    let mut image = if image::guess_format(bytes).is_ok_and(|format| format == ImageFormat::Jpeg) {
        decode_jpeg(bytes, decoder.color_type().has_color()).map_err(|error| {
            if error.is_recoverable_eof() {
                FileError::new(path.display(), "the image is truncated")
            } else {
                describe_error(&error)
            }
        })?
    } else {
        DynamicImage::from_decoder(decoder).map_err(|error| describe_error(&error))?
    };
    image.apply_orientation(orientation);
    Ok(image)
}

/// The `image` crate fills a truncated JPEG with gray, so its decoder is called directly.
/// Incremental mode reports truncation without refusing the harmless defects that strict mode does.
fn decode_jpeg(bytes: &[u8], has_color: bool) -> Result<DynamicImage, DecodeErrors> {
    let color_space = if has_color { ColorSpace::RGB } else { ColorSpace::Luma };
    let options =
        DecoderOptions::default().set_strict_mode(false).jpeg_set_out_colorspace(color_space);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.set_incremental_mode(true);
    let samples = decoder.decode()?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let image = if has_color {
        RgbImage::from_raw(width as u32, height as u32, samples).map(DynamicImage::from)
    } else {
        GrayImage::from_raw(width as u32, height as u32, samples).map(DynamicImage::from)
    };
    image.ok_or(DecodeErrors::FormatStatic("the pixel data does not match the dimensions"))
}

fn create_decoder(bytes: &[u8]) -> ImageResult<impl ImageDecoder> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let mut limits = Limits::default();
    // Four channels of 16 bits at the largest size.
    limits.max_alloc = Some(600 << 20);
    reader.limits(limits);
    reader.into_decoder()
}

pub fn encode_png(image: &RgbImage) -> ImageResult<Vec<u8>> {
    let mut png = Cursor::new(Vec::new());
    image.write_to(&mut png, ImageFormat::Png)?;
    Ok(png.into_inner())
}

pub fn write_png(path: &Path, image: &RgbImage) -> Result<(), FileError> {
    super::write_file(
        path,
        &encode_png(image).map_err(|error| FileError::new(path.display(), error))?,
    )
}
