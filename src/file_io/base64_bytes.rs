//! Binary data that is embedded in a text format.

use std::sync::Arc;

use base64::{DecodeError, Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Serialize};

/// Serializes as Base64. Clones share the bytes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Base64Bytes(pub Arc<[u8]>);

impl From<Base64Bytes> for String {
    fn from(Base64Bytes(bytes): Base64Bytes) -> Self {
        BASE64_STANDARD.encode(bytes)
    }
}

impl TryFrom<String> for Base64Bytes {
    type Error = DecodeError;

    fn try_from(text: String) -> Result<Self, DecodeError> {
        Ok(Self(BASE64_STANDARD.decode(text)?.into()))
    }
}
