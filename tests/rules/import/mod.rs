//! Tests of `import`.

mod gltf;
mod heightmaps;
mod model_roles;
mod models;
mod native;
mod obj;
mod tiled;
mod untrusted_input;
mod wesnoth;
mod wrapper_maps;
