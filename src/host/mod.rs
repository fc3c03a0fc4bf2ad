//! The authority over one match. [`MatchHost`] owns the true battle; everyone else sends it
//! [`Request`]s and rebuilds their own view from [`Update`]s in a [`MatchClient`].
//!
//! Single player, hotseat, the tutorial and expeditions all use it.

mod ai_turn;
mod client;
mod match_host;
mod persistence;
mod protocol;

pub use ai_turn::{AiDecision, AiTurn};
pub use client::MatchClient;
pub use match_host::{MatchHost, Outbox};
pub use persistence::{AutosavePolicy, LoadedMatch, MatchSnapshot, PendingSave, SaveDetails};
pub use protocol::{MatchInfo, MatchStatus, Request, RequestError, Update, Viewer};
