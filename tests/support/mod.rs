//! Drivers and builders that the tests share.

pub mod battle_driver;
pub mod event_summary;
pub mod model_builder;
pub mod random_map;
pub mod scenario_builder;
pub mod test_directory;
