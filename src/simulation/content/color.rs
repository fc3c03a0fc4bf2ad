//! Colors, written in files as `"#6fa34a"`.

use serde::Deserialize;

use crate::file_io::quote_excerpt;

/// Red, green, blue and opacity, in sRGB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Rgba(pub [u8; 4]);

impl Rgba {
    pub const WHITE: Self = Self::from_hex(0xffffff);

    pub const CAPTURE_ZONE: Self = Self::from_hex(0xffc400);
    pub const EXIT: Self = Self::from_hex(0x3ff0b4);
    /// Blue, red, violet and white, for the sides in ascending order.
    pub const SIDE_COLORS: [Self; 4] = [
        Self::from_hex(0x2f7fe8),
        Self::from_hex(0xe0513f),
        Self::from_hex(0xa45fe0),
        Self::from_hex(0xe8e4da),
    ];

    /// Converts linear channels from 0 to 1, as 3D formats store them, to sRGB.
    pub fn from_linear([red, green, blue, opacity]: [f32; 4]) -> Self {
        let encode = |light: f32| {
            if light > 0.003_130_8 { 1.055 * light.powf(1.0 / 2.4) - 0.055 } else { light * 12.92 }
        };
        Self(
            [encode(red), encode(green), encode(blue), opacity]
                .map(|channel| (channel * 255.0).round() as u8),
        )
    }

    /// Multiplies each channel by that of `other`.
    pub fn with_tint(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| (u16::from(self.0[i]) * u16::from(other.0[i]) / 255) as u8))
    }

    pub const fn from_hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, u8::MAX])
    }

    pub const fn with_opacity(self, opacity: f32) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, (opacity * 255.0) as u8])
    }

    /// Multiplies red, green and blue by `brightness`.
    #[inline]
    pub fn with_brightness(self, brightness: f32) -> Self {
        let [red, green, blue, opacity] = self.0;
        let factor = u32::from((brightness * 256.0) as u16);
        let shade = |channel: u8| ((u32::from(channel) * factor) >> 8).min(255) as u8;
        Self([shade(red), shade(green), shade(blue), opacity])
    }

    /// Interpolates from `self` at a `fraction` of 0 to `other` at 1.
    #[inline]
    pub fn lerp(self, other: Self, fraction: f32) -> Self {
        let weight = ((fraction * 256.0) as u16).min(256);
        let mix = |i: usize| {
            ((u16::from(self.0[i]) * (256 - weight) + u16::from(other.0[i]) * weight) >> 8) as u8
        };
        Self([mix(0), mix(1), mix(2), mix(3)])
    }
}

impl TryFrom<String> for Rgba {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.trim().trim_start_matches('#');
        match u32::from_str_radix(digits, 16) {
            Ok(rgb) if digits.len() == 6 => Ok(Self::from_hex(rgb)),
            _ => Err(format!("{} is not a colour such as \"#6fa34a\"", quote_excerpt(&text))),
        }
    }
}
