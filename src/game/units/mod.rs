//! Unit models and their animation, with the props, particles and portraits that go with them.

mod footsteps;
mod models;
mod particles;
mod portraits;
mod pose;
mod props;
mod unit_details;

use bevy::prelude::*;

pub use footsteps::UnitStepped;
pub use models::UnitModel;
pub use portraits::Portraits;
pub use pose::{UNIT_MODEL_SCALE, get_feet_position, get_model_height};
pub use unit_details::draw_unit_type_details;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        models::plugin,
        props::plugin,
        footsteps::plugin,
        particles::plugin,
        portraits::plugin,
    ));
}

fn to_visibility(is_visible: bool) -> Visibility {
    if is_visible { Visibility::Inherited } else { Visibility::Hidden }
}
