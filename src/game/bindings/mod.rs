//! The player's actions, and the keys, buttons and sticks that are bound to them.

mod actions;
mod input_bindings;

pub use actions::{InputAction, InputDirection};
pub use input_bindings::{BindingColumn, BoundInput, InputBindings, STICK_THRESHOLD};
