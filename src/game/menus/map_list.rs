//! Lists the user's maps and the built-in ones, and loads their previews in the background.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;
use image::RgbImage;

use crate::{
    file_io::AssetStore,
    game::{
        runtime::{AppDirectories, BackgroundTask, BuiltInContent},
        screens::{GameSystems, Menu},
    },
    import::{self, BuiltInMap, ImportProgress, MapLoadError, MapOrigin},
    render_data::render_thumbnail,
    simulation::{content::Content, map::MapSize},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MapList>().add_systems(OnEnter(Menu::Maps), refresh_map_list);
    app.add_systems(
        Update,
        load_next_preview.run_if(in_state(Menu::Maps)).in_set(GameSystems::Presentation),
    );
}

const THUMBNAIL_PIXELS: u32 = 320;

#[derive(Resource, Default)]
pub(super) struct MapList {
    /// The directory of the user's maps.
    pub directory: PathBuf,
    pub maps: Vec<MapListEntry>,
    /// Loads the preview of the first map that has none.
    task: BackgroundTask<Result<MapPreview, MapLoadError>>,
}

pub(super) struct MapListEntry {
    pub origin: MapOrigin,
    pub label: String,
    /// `None` until it has loaded.
    pub preview: Option<Result<MapPreview, MapLoadError>>,
}

pub(super) struct MapPreview {
    pub size: MapSize,
    pub thumbnail: RgbImage,
}

fn refresh_map_list(directories: Res<AppDirectories>, mut map_list: ResMut<MapList>) {
    let directory = directories.maps_directory();
    let user_maps = list_map_files(&directory).into_iter().map(|path| MapListEntry {
        label: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        origin: MapOrigin::File(path),
        preview: None,
    });
    let built_in_maps = BuiltInMap::ALL.map(|map| MapListEntry {
        label: map.name.to_owned(),
        origin: MapOrigin::BuiltIn(map),
        preview: None,
    });
    let maps = user_maps.chain(built_in_maps).collect();
    *map_list = MapList { directory, maps, task: default() };
}

/// Creates `directory`, so that the user can find it. Returns no paths if it cannot be read.
fn list_map_files(directory: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::create_dir_all(directory).and_then(|()| directory.read_dir()) else {
        return Vec::new();
    };
    let mut paths: Vec<_> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| import::find_format_index(path).is_some() && path.is_file())
        .collect();
    paths.sort_by_key(|path| path.as_os_str().to_ascii_lowercase());
    paths
}

fn load_next_preview(
    content: Res<BuiltInContent>,
    directories: Res<AppDirectories>,
    mut map_list: ResMut<MapList>,
) {
    let MapList { maps, task, .. } = &mut *map_list;
    let mut maps_without_preview = maps.iter_mut().filter(|map| map.preview.is_none());
    if let Some(preview) = task.take_result()
        && let Some(map) = maps_without_preview.next()
    {
        map.preview = Some(preview);
    }
    if !task.is_pending()
        && let Some(map) = maps_without_preview.next()
    {
        let origin = map.origin.clone();
        let content = content.0.clone();
        let store = directories.create_asset_store();
        *task = BackgroundTask::spawn(move || load_map_preview(&origin, &content, &store));
    }
}

fn load_map_preview(
    origin: &MapOrigin,
    content: &Arc<Content>,
    store: &AssetStore,
) -> Result<MapPreview, MapLoadError> {
    let scenario = origin.load_with_progress(content, store, &ImportProgress::default())?.scenario;
    Ok(MapPreview {
        size: scenario.map.size(),
        thumbnail: render_thumbnail(&scenario, THUMBNAIL_PIXELS),
    })
}
