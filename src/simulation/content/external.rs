//! Content files from outside a map's directory. A save refers to them by hash, so that sharing
//! it discloses neither their contents nor their paths.

use std::{path::Path, sync::Arc};

use image::{Rgb, RgbImage};
use serde::{Deserialize, Serialize, Serializer, ser::SerializeStruct};

use super::{AtlasFile, ContentLayer, ContentSources, atlas, validation::check_length};
use crate::file_io::{
    AssetData, Base64Bytes, ContentHash, FileError, SourceText, decode_image, encode_png,
    quote_excerpt,
};

/// The field of [`ContentLayer`] that a file fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[display(rename_all = "lowercase")]
pub enum FileRole {
    Terrain,
    Units,
    Models,
    Atlas,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExternalFile {
    role: FileRole,
    asset: AssetData,
    /// The atlas's width and height, for a placeholder where the image is missing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    image_size: Option<[u32; 2]>,
}

impl ContentLayer {
    /// Fills the field for `role` with `bytes`. Errors in the file will name `path`.
    pub fn set_file(&mut self, role: FileRole, path: &Path, bytes: Arc<[u8]>) {
        let decode = || Some(SourceText::decode(path, &bytes));
        match role {
            FileRole::Terrain => self.terrain = decode(),
            FileRole::Units => self.units = decode(),
            FileRole::Models => self.models = decode(),
            FileRole::Atlas => {
                self.atlas = Some(AtlasFile { path: path.into(), bytes: Base64Bytes(bytes) });
            }
        }
    }

    /// Makes serialization write a reference to `asset` in place of the file for `role`.
    pub fn mark_external(&mut self, role: FileRole, asset: AssetData) -> Result<(), FileError> {
        let atlas = self.atlas.as_ref().filter(|_| role == FileRole::Atlas);
        let image = atlas.map(|file| decode_image(&file.path, &file.bytes.0)).transpose()?;
        let image_size = image.map(|image| [image.width(), image.height()]);
        self.external.push(ExternalFile { role, asset, image_size });
        Ok(())
    }

    /// Sets a white atlas of `image_size`, so that the appearances in `terrain` keep their colors.
    fn set_placeholder_atlas(&mut self, image_size: Option<[u32; 2]>) {
        let size = image_size.unwrap_or_default().map(|side| side.clamp(1, atlas::MAX_SIDE_PIXELS));
        if self.terrain.is_some()
            && let Ok(png) = encode_png(&RgbImage::from_pixel(size[0], size[1], Rgb([255; 3])))
        {
            self.set_file(FileRole::Atlas, Path::new("placeholder.png"), png.into());
        }
    }

    fn is_embedded(&self, role: FileRole) -> bool {
        self.external.iter().all(|file| file.role != role)
    }
}

/// The only way to serialize content, so no writer can embed an external file by accident.
impl Serialize for ContentLayer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Additions", 5)?;
        for (name, role, source) in [
            ("terrain", FileRole::Terrain, &self.terrain),
            ("units", FileRole::Units, &self.units),
            ("models", FileRole::Models, &self.models),
        ] {
            fields.serialize_field(name, &source.as_ref().filter(|_| self.is_embedded(role)))?;
        }
        let atlas = self.atlas.as_ref().filter(|_| self.is_embedded(FileRole::Atlas));
        fields.serialize_field("atlas", &atlas)?;
        fields.serialize_field("external", &self.external)?;
        fields.end()
    }
}

impl ContentSources {
    pub fn external_assets(&self) -> impl Iterator<Item = &AssetData> {
        self.layers.iter().flat_map(|layer| &layer.external).map(|file| &file.asset)
    }

    /// Makes serialization embed every external file that was found. The user must have agreed.
    pub fn embed_external_files(&mut self) {
        for layer in &mut self.layers {
            layer.external.retain(|file| !file.asset.is_loaded());
        }
    }

    /// Loads the external files of deserialized sources. `read_contents` gets each file's hash and its
    /// expected path in `directory`, and returns its contents.
    ///
    /// Returns the errors for missing atlases, which affect only rendering. Any other missing file
    /// is fatal.
    pub fn load_external_files(
        &mut self,
        directory: &Path,
        mut read_contents: impl FnMut(ContentHash, &Path) -> Result<Vec<u8>, FileError>,
    ) -> Result<Vec<FileError>, FileError> {
        self.check_layer_count(self.layers.len())?;
        for layer in &self.layers {
            check_length("external", layer.external.len(), 0..=FileRole::ALL.len())
                .map_err(|cause| self.rules.create_error(cause))?;
        }
        let mut missing_atlases = Vec::new();
        for layer in &mut self.layers {
            let mut files = std::mem::take(&mut layer.external);
            for file in &mut files {
                let name = file.asset.reference.name.clone();
                let path = directory.join(Path::new(&name).file_name().unwrap_or_default());
                match read_contents(file.asset.reference.hash, &path).map(Arc::<[u8]>::from) {
                    Ok(bytes) => {
                        layer.set_file(file.role, &path, bytes.clone());
                        file.asset = AssetData::new(name, bytes);
                    }
                    Err(error) if file.role == FileRole::Atlas => {
                        layer.set_placeholder_atlas(file.image_size);
                        missing_atlases.push(error);
                    }
                    Err(error) => {
                        let cause = format!(
                            "{}. The save needs the {} file {}: put it beside the save",
                            error.cause,
                            file.role,
                            quote_excerpt(&name)
                        );
                        return Err(FileError::new(error.file, cause));
                    }
                }
            }
            layer.external = files;
        }
        Ok(missing_atlases)
    }
}

impl FileRole {
    /// `Terrain` precedes `Atlas`, whose placeholder depends on it.
    pub const ALL: [Self; 4] = [Self::Terrain, Self::Units, Self::Models, Self::Atlas];
}
