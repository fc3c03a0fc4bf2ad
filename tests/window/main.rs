//! Tests of the whole game: in a real window under Xvfb, or headless in the test process.

#![cfg(test)]
#![cfg(target_os = "linux")]

#[path = "../support/window/mod.rs"]
mod support;

mod battles;
mod editor;
mod expeditions;
mod failures;
mod idle_redraw;
mod keyboard_and_gamepad;
mod launch;
mod legibility;
mod saves;
mod screens;
mod worlds;
