//! Reads and writes gzip-compressed JSON Lines that start with a header.

use std::{
    fmt::Display,
    io::{self, BufRead, BufReader, BufWriter, Read, Write},
    path::Path,
};

use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{SaveHeader, SaveVersion, version_1::HeaderV1};
use crate::file_io::FileError;

/// After decompression.
const MAX_HEADER_BYTES: u64 = 1 << 20;
/// After decompression.
const MAX_LINE_BYTES: u64 = 1 << 28;

pub(super) struct JsonLinesWriter<'a>(BufWriter<GzEncoder<&'a mut dyn Write>>);

pub(super) struct JsonLinesReader<'a> {
    path: &'a Path,
    decoder: BufReader<GzDecoder<&'a [u8]>>,
    version: SaveVersion,
}

/// The part of the header that every version has.
#[derive(Deserialize)]
struct VersionField {
    version: SaveVersion,
}

impl<'a> JsonLinesWriter<'a> {
    pub fn new(output: &'a mut dyn Write, header: &SaveHeader) -> io::Result<Self> {
        let mut writer = Self(BufWriter::new(GzEncoder::new(output, Compression::fast())));
        writer.write_line(header)?;
        Ok(writer)
    }

    pub fn write_line(&mut self, value: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.0, value)?;
        writeln!(self.0)
    }

    pub fn finish(self) -> io::Result<()> {
        self.0.into_inner()?.finish()?;
        Ok(())
    }
}

impl<'a> JsonLinesReader<'a> {
    /// Reads the header from `bytes`, and migrates it to the current version. Errors name `path`.
    pub fn new(path: &'a Path, bytes: &'a [u8]) -> Result<(Self, SaveHeader), FileError> {
        let decoder = BufReader::new(GzDecoder::new(bytes));
        let mut reader = Self { path, decoder, version: SaveVersion::CURRENT };
        let line = reader.read_line_bytes(MAX_HEADER_BYTES)?;
        reader.version = reader.parse_line::<VersionField>("header", &line)?.version;
        let header = match reader.version.number() {
            1 => reader.parse_line::<HeaderV1>("header", &line)?.into(),
            _ => reader.parse_line("header", &line)?,
        };
        Ok((reader, header))
    }

    /// The version in which the file was written.
    pub fn version(&self) -> SaveVersion {
        self.version
    }

    /// `line_name` identifies the line in errors.
    pub fn read_line<T: DeserializeOwned>(&mut self, line_name: &str) -> Result<T, FileError> {
        let line = self.read_line_bytes(MAX_LINE_BYTES)?;
        self.parse_line(line_name, &line)
    }

    /// The decoder verifies the gzip checksum only on a read past the end of the data.
    pub fn verify_checksum(mut self) -> Result<(), FileError> {
        self.decoder.read(&mut [0]).map(drop).map_err(|error| self.create_read_error(error))
    }

    fn read_line_bytes(&mut self, max_bytes: u64) -> Result<Vec<u8>, FileError> {
        let mut line = Vec::new();
        let result = self.decoder.by_ref().take(max_bytes).read_until(b'\n', &mut line);
        result.map_err(|error| self.create_read_error(error))?;
        Ok(line)
    }

    fn parse_line<T: DeserializeOwned>(
        &self,
        line_name: &str,
        line: &[u8],
    ) -> Result<T, FileError> {
        serde_json::from_slice(line).map_err(|error| {
            FileError::new(self.path.display(), format!("its {line_name} cannot be read: {error}"))
        })
    }

    fn create_read_error(&self, error: io::Error) -> FileError {
        let cause = match error.kind() {
            io::ErrorKind::UnexpectedEof => "is cut short".to_owned(),
            _ => format!("is not a Highground save or replay, or is damaged ({error})"),
        };
        FileError::new(self.path.display(), cause)
    }
}

pub(super) fn create_corruption_error(path: &Path, cause: impl Display) -> FileError {
    FileError::new(path.display(), format!("is damaged: {cause}"))
}
