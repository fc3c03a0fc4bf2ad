//! Tests of `render_data`.

mod map_views;
mod meshes;
mod picking;
