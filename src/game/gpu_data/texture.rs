//! Creates the textures that the board's shader reads.

use bevy::{
    asset::RenderAssetUsages,
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use image::RgbaImage;

/// Creates a 2D texture of `size` texels from `bytes`, which are in row-major order.
pub fn create_data_texture(size: UVec2, format: TextureFormat, bytes: Vec<u8>) -> Image {
    let extent = Extent3d { width: size.x, height: size.y, ..default() };
    Image::new(extent, TextureDimension::D2, bytes, format, RenderAssetUsages::RENDER_WORLD)
}

/// Creates a repeating texture with linear filtering.
pub fn create_color_texture(image: &RgbaImage) -> Image {
    let size = uvec2(image.width(), image.height());
    // Not an sRGB format: the shader computes with sRGB values, so sampling must not decode them.
    let texture = create_data_texture(size, TextureFormat::Rgba8Unorm, image.to_vec());
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    Image { sampler: ImageSampler::Descriptor(sampler), ..texture }
}
