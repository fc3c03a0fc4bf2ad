//! The rules of a battle.
//!
//! A [`BattleCommand`] passes through four stages:
//!
//! 1. `validation` checks it against the acting side's [`SideView`], or returns a
//!    [`CommandError`].
//! 2. `executor` turns it into [`BattleEvent`]s.
//! 3. `apply` applies each event to the [`BattleState`]. Nothing else mutates the state.
//! 4. `event_filter` reduces the events to the [`ViewEvent`]s that each side may know.
//!
//! The public submodules are read-only queries on a state.

mod apply;
mod area_of_effect;
mod command;
mod command_error;
mod damage;
mod delivery;
pub mod deployment;
mod digest;
mod effects;
mod event;
mod event_filter;
mod event_validation;
mod executor;
mod forced_movement;
pub mod forecast;
mod history;
mod history_size;
pub mod movement;
mod opening;
pub mod preview;
mod resistance;
mod side_view;
mod state;
mod state_hash;
pub mod targeting;
mod terrain_effects;
pub mod threat;
pub mod timeline;
mod unit;
mod validation;
pub mod victory;
mod view_event;
pub mod vision;

pub use command::{AbilitySlot, BattleCommand};
pub use command_error::CommandError;
pub use damage::DamageBreakdown;
pub use deployment::compute_approach_time;
pub use digest::StateDigest;
pub use event::{BattleEvent, DamageSource, DelayedAttack};
pub use forced_movement::BOTTOMLESS_DROP;
pub use forecast::Forecast;
pub use history::{Battle, BattleStep, RestoreError};
pub use opening::{BattleSetupError, DeploymentShortfall, OpeningOptions};
pub use resistance::Resistance;
pub use side_view::SideView;
pub use state::{BattleState, Turn};
pub use state_hash::StateHash;
pub use threat::{AttackPositions, Threat};
pub use timeline::TimelineEntry;
pub use unit::{Unit, UnitId, UnitStatus};
pub use victory::{BattleOutcome, OutcomeReason};
pub use view_event::ViewEvent;
pub use vision::SideVision;
