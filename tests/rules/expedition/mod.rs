//! Tests of `simulation::expedition`.

pub mod driver;
mod history;
mod party;
mod perks;
mod travel;
