//! Reads a map and the tilesets and templates that it references, each as XML or JSON.

use std::{
    path::{Path, PathBuf},
    rc::Rc,
};

use rustc_hash::FxHashMap;

use super::{
    diagnostics::{MessageTopic, TiledMessageList},
    images::ImageCache,
    json::JsonReader,
    limits::{LimitedResource, ResourceBudget},
    model::{Template, TiledMap, Tileset},
    xml::XmlReader,
};
use crate::{
    file_io::{FileError, SourceText},
    import::ImportContext,
};

/// The state that the readers of all the files of one map share.
pub(super) struct TiledLoader<'a> {
    context: &'a ImportContext<'a>,
    tilesets: FxHashMap<PathBuf, Rc<Tileset>>,
    templates: FxHashMap<PathBuf, Rc<Template>>,
    pub images: ImageCache,
    pub budget: ResourceBudget,
    pub warnings: TiledMessageList,
}

impl<'a> TiledLoader<'a> {
    pub fn new(context: &'a ImportContext) -> Self {
        Self {
            context,
            tilesets: FxHashMap::default(),
            templates: FxHashMap::default(),
            images: ImageCache::default(),
            budget: ResourceBudget::default(),
            warnings: TiledMessageList::default(),
        }
    }

    pub fn load_map(&mut self) -> Result<TiledMap, FileError> {
        let path = self.context.path;
        let source = self.context.read_text(path)?;
        if is_json(&source) {
            JsonReader::new(self, path, &source).read_map()
        } else {
            XmlReader::new(self, path, &source).read_map()
        }
    }

    /// `name` is relative to the file `referrer`.
    pub fn resolve_path(&self, referrer: &Path, name: &str) -> PathBuf {
        ImportContext { path: referrer, ..self.context.clone() }.resolve_relative_path(name)
    }

    pub fn load_tileset(&mut self, referrer: &Path, name: &str) -> Result<Rc<Tileset>, FileError> {
        let path = self.resolve_path(referrer, name);
        if let Some(tileset) = self.tilesets.get(&path) {
            return Ok(tileset.clone());
        }
        let tileset = Rc::new(match &self.read_reference(&path, "tileset")? {
            Some(source) if is_json(source) => {
                JsonReader::new(self, &path, source).read_tileset_file()?
            }
            Some(source) => XmlReader::new(self, &path, source).read_tileset_file()?,
            None => Tileset { is_placeholder: true, ..Tileset::default() },
        });
        self.tilesets.insert(path, tileset.clone());
        Ok(tileset)
    }

    pub fn load_template(
        &mut self,
        referrer: &Path,
        name: &str,
    ) -> Result<Rc<Template>, FileError> {
        let path = self.resolve_path(referrer, name);
        if let Some(template) = self.templates.get(&path) {
            return Ok(template.clone());
        }
        let template = Rc::new(match &self.read_reference(&path, "template")? {
            Some(source) if is_json(source) => {
                JsonReader::new(self, &path, source).read_template_file()?
            }
            Some(source) => XmlReader::new(self, &path, source).read_template_file()?,
            None => Template::default(),
        });
        self.templates.insert(path, template.clone());
        Ok(template)
    }

    /// Adds a warning and returns `None` if `path` cannot be read.
    fn read_reference(&mut self, path: &Path, kind: &str) -> Result<Option<SourceText>, FileError> {
        self.budget
            .consume(LimitedResource::Files, 1)
            .map_err(|cause| self.context.create_error(cause))?;
        let source = self.context.read_text(path).inspect_err(|error| {
            self.warnings.add(
                MessageTopic::Files,
                format!("a {kind} is missing, and was read as empty: {error}"),
            );
        });
        Ok(source.ok())
    }
}

/// Goes by the content, because the extensions `.json` and `.xml` serve every kind of file.
fn is_json(source: &SourceText) -> bool {
    source.text().trim_start().starts_with(['{', '['])
}
