//! Tests of `worldgen`.

mod battlefields;
mod generator;
mod uplands;
mod world_files;
mod worlds;
