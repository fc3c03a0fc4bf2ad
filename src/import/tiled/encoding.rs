//! Decodes the tile data of a layer or a chunk.

use std::{cmp::Ordering, io::Read};

use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD};

use super::model::Gid;
use crate::file_io::quote_excerpt;

/// `text` holds `cell_count` comma-separated IDs.
pub(super) fn decode_csv(text: &str, cell_count: usize) -> Result<Vec<Gid>, String> {
    let mut gids = Vec::with_capacity(cell_count);
    for field in text.trim_ascii().split_terminator(',').take(cell_count + 1) {
        let field = field.trim_ascii();
        let id = field.parse().map_err(|_| format!("{} is not a tile ID", quote_excerpt(field)))?;
        gids.push(Gid::new(id));
    }
    check_cell_count(gids.len(), cell_count)?;
    Ok(gids)
}

/// `text` holds `cell_count` little-endian IDs. Decompression stops just past that length.
pub(super) fn decode_binary(
    text: &str,
    compression: &str,
    cell_count: usize,
) -> Result<Vec<Gid>, String> {
    let compressed = decode_base64(text)?;
    let input = compressed.as_slice();
    let describe_error = |error| format!("this layer cannot be decompressed: {error}");
    let decoder: Box<dyn Read> = match compression {
        "" => Box::new(input),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(input)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(input)),
        "zstd" => Box::new(zstd::Decoder::with_buffer(input).map_err(describe_error)?),
        other => {
            return Err(format!("compression {} is not zlib, gzip or zstd", quote_excerpt(other)));
        }
    };
    let max_length = (cell_count + 1) * size_of::<u32>();
    let mut bytes = Vec::with_capacity(max_length);
    decoder.take(max_length as u64).read_to_end(&mut bytes).map_err(describe_error)?;
    let (ids, _) = bytes.as_chunks();
    check_cell_count(ids.len(), cell_count)?;
    Ok(ids.iter().map(|&id| Gid::new(u32::from_le_bytes(id))).collect())
}

/// Accepts line breaks, and does not require padding.
pub(super) fn decode_base64(text: &str) -> Result<Vec<u8>, String> {
    let symbols: String = text.split_ascii_whitespace().collect();
    BASE64_STANDARD_NO_PAD
        .decode(symbols.trim_end_matches('='))
        .map_err(|error| format!("this is not base64: {error}"))
}

pub(super) fn check_cell_count(actual: usize, expected: usize) -> Result<(), String> {
    match actual.cmp(&expected) {
        Ordering::Less => {
            Err(format!("this layer has {actual} cells, but its size needs {expected}"))
        }
        Ordering::Greater => {
            Err(format!("this layer has more than the {expected} cells of its size"))
        }
        Ordering::Equal => Ok(()),
    }
}
