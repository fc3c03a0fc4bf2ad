//! Parses a `.gltf` or `.glb` file into its document, and loads the buffers that it references.

use std::borrow::Cow;

use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD};
use percent_encoding::percent_decode_str;

use super::schema::{GltfAsset, GltfDocument, GltfHeader, Integer};
use crate::{
    file_io::{FileError, SourceText, TextPosition, quote_excerpt},
    import::{
        ImportContext,
        model::{diagnostics::ModelDiagnostics, resolve::FileResolver},
    },
};

const GLB_HEADER_LENGTH: usize = 12;
const CHUNK_HEADER_LENGTH: usize = 8;
/// The memory that a parsed JSON object can take, charged to the import's byte budget.
const JSON_OBJECT_COST_BYTES: u64 = 256;

/// A document and the contents of its buffers.
pub(super) struct GltfFile<'a> {
    pub context: &'a ImportContext<'a>,
    pub document: GltfDocument,
    /// A buffer that failed to load is only an error if geometry needs it.
    buffers: Vec<Result<Cow<'a, [u8]>, FileError>>,
}

impl<'a> GltfFile<'a> {
    pub fn load_buffers(
        context: &'a ImportContext<'a>,
        document: GltfDocument,
        binary_chunk: Option<&'a [u8]>,
        resolver: &mut FileResolver,
        diagnostics: &mut ModelDiagnostics,
    ) -> Result<Self, FileError> {
        let mut buffers = Vec::new();
        for (index, buffer) in document.buffers.iter().enumerate() {
            buffers.push(match (&buffer.uri, binary_chunk) {
                (Some(uri), _) => read_uri(context, uri, resolver, diagnostics)
                    .map(Cow::Owned)
                    .inspect_err(|error| diagnostics.warnings.push(error.to_string())),
                (None, Some(chunk)) if index == 0 => Ok(Cow::Borrowed(chunk)),
                (None, _) => {
                    Err(context.create_error(format!("buffers[{index}] has no URI or GLB chunk")))
                }
            });
            context.consume_byte_budget(0)?;
        }
        Ok(Self { context, document, buffers })
    }

    /// `items[index]`, where `items` is the document's array named `array_name`.
    pub fn get_item<'b, T>(
        &self,
        items: &'b [T],
        array_name: &str,
        index: Integer,
    ) -> Result<&'b T, FileError> {
        items.get(index.0).ok_or_else(|| {
            self.context
                .create_error(format!("{array_name}[{index}] is referenced but does not exist"))
        })
    }

    /// The bytes of a buffer view, and its stride or 0.
    pub fn get_view(&self, index: Integer) -> Result<(&[u8], usize), FileError> {
        let view = self.get_item(&self.document.buffer_views, "bufferViews", index)?;
        let buffer = self.get_item(&self.buffers, "buffers", view.buffer)?;
        let buffer = buffer.as_ref().map_err(FileError::clone)?;
        let bytes =
            buffer.get(view.byte_offset.0..).and_then(|rest| rest.get(..view.byte_length.0));
        let bytes = bytes.ok_or_else(|| {
            let length = buffer.len();
            self.context
                .create_error(format!("bufferViews[{index}] exceeds its buffer of {length} bytes"))
        })?;
        Ok((bytes, view.byte_stride.0))
    }
}

/// The document in `bytes`, and the binary chunk if it is a GLB file that has one.
pub(super) fn parse_document<'a>(
    context: &ImportContext,
    bytes: &'a [u8],
) -> Result<(GltfDocument, Option<&'a [u8]>), FileError> {
    let (json, binary_chunk) = match bytes.starts_with(b"glTF") {
        true => split_glb(bytes).map_err(|cause| context.create_error(cause))?,
        false => (bytes, None),
    };
    let source = SourceText::decode(context.path, json);
    // Some exporters pad the JSON chunk with zeros instead of spaces.
    let text = source.text().trim_end_matches(['\0', ' ']);
    context.consume_byte_budget(text.matches('{').count() as u64 * JSON_OBJECT_COST_BYTES)?;
    let check_version = |asset: &GltfAsset| match &asset.version {
        Some(version) if version.split('.').next() != Some("2") => Err(context.create_error(
            format!("glTF version {} does not load: export 2.0", quote_excerpt(version)),
        )),
        _ => Ok(()),
    };
    match serde_json::from_str::<GltfDocument>(text) {
        Ok(document) => check_version(&document.asset).map(|()| (document, binary_chunk)),
        Err(error) => {
            if let Ok(header) = serde_json::from_str::<GltfHeader>(text) {
                check_version(&header.asset)?;
            }
            let position = TextPosition { line: error.line(), column: error.column().max(1) };
            Err(context
                .create_error(format!("this is not valid glTF: {error}"))
                .with_position(Some(position)))
        }
    }
}

/// The JSON chunk and the binary chunk. Chunks of other types are skipped.
fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), String> {
    let truncated = |offset| format!("the GLB file is truncated: see the header at byte {offset}");
    let read_u32 = |offset: usize| {
        let field = bytes.get(offset..).and_then(<[u8]>::first_chunk);
        field.map(|&field| u32::from_le_bytes(field) as usize).ok_or_else(|| truncated(offset))
    };
    let version = read_u32(4)?;
    if version != 2 {
        return Err(format!("GLB version {version} does not load: export glTF 2.0"));
    }
    let file_length = read_u32(8)?;
    let mut json = None;
    let mut binary = None;
    let mut offset = GLB_HEADER_LENGTH;
    while offset + CHUNK_HEADER_LENGTH <= file_length && (json.is_none() || binary.is_none()) {
        let start = offset + CHUNK_HEADER_LENGTH;
        let end = start.saturating_add(read_u32(offset)?);
        let chunk = bytes.get(start..end).ok_or_else(|| truncated(offset))?;
        match &bytes[offset + 4..start] {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = binary.or(Some(chunk)),
            _ => {}
        }
        offset = end;
    }
    Ok((json.ok_or("the GLB file has no JSON chunk")?, binary))
}

pub(super) fn is_data_uri(uri: &str) -> bool {
    uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"))
}

/// The contents of a `data:` URI or of a file.
pub(super) fn read_uri(
    context: &ImportContext,
    uri: &str,
    resolver: &mut FileResolver,
    diagnostics: &mut ModelDiagnostics,
) -> Result<Vec<u8>, FileError> {
    if is_data_uri(uri) {
        return decode_data_uri(uri).map_err(|cause| {
            context.create_error(format!("the URI {} is invalid: {cause}", quote_excerpt(uri)))
        });
    }
    let decoded = percent_decode_str(uri).decode_utf8_lossy();
    let file = resolver.read_file(context.path, &decoded, diagnostics).or_else(|error| {
        // Some exporters do not escape a percent sign in a file name.
        if decoded == uri {
            return Err(error);
        }
        resolver.read_file(context.path, uri, diagnostics).map_err(|_| error)
    })?;
    Ok(file.bytes)
}

fn decode_data_uri(uri: &str) -> Result<Vec<u8>, String> {
    let (media_type, payload) = uri.split_once(',').ok_or("it has no comma")?;
    let mut payload: Cow<[u8]> = percent_decode_str(payload).into();
    if !media_type.to_ascii_lowercase().ends_with(";base64") {
        return Ok(payload.into_owned());
    }
    if payload.contains(&b'\n') {
        payload.to_mut().retain(|byte| !byte.is_ascii_whitespace());
    }
    let padding = payload.iter().rev().take_while(|&&byte| byte == b'=').count();
    let unpadded = &payload[..payload.len() - padding];
    BASE64_STANDARD_NO_PAD.decode(unpadded).map_err(|error| error.to_string())
}
