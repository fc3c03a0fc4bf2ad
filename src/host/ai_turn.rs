//! Lets the AI choose a command on any thread, from its own side's view.

use super::{MatchHost, Outbox};
use crate::simulation::{
    ai::AiPlayer,
    battle::{BattleCommand, SideView},
    map::Side,
};

/// The work of choosing one command. Its view is private, as it belongs to the AI's side.
pub struct AiTurn {
    revision: u64,
    side: Side,
    player: AiPlayer,
    view: SideView,
    scripted_command: Option<BattleCommand>,
}

pub struct AiDecision {
    revision: u64,
    side: Side,
    player: AiPlayer,
    command: BattleCommand,
}

impl AiTurn {
    /// Can take tens of milliseconds.
    pub fn choose_command(self) -> AiDecision {
        let Self { revision, side, mut player, view, scripted_command } = self;
        let command = scripted_command.unwrap_or_else(|| player.choose_command(&view));
        AiDecision { revision, side, player, command }
    }
}

impl MatchHost {
    /// Returns `None` unless an AI side is to act. Once all humans are eliminated, the match
    /// continues only for a spectator.
    pub fn start_ai_turn(&mut self) -> Option<AiTurn> {
        let side = self.current_match.battle.side_to_act()?;
        if self.current_match.are_all_humans_eliminated() && !self.has_spectator() {
            return None;
        }
        let player = match self.last_ai_player.take() {
            Some((last_side, player)) if last_side == side => player,
            _ => self.current_match.create_ai_player(side)?,
        };
        Some(AiTurn {
            revision: self.revision,
            side,
            player,
            view: self.current_match.battle.side_view(side).clone(),
            scripted_command: self.get_scripted_command(),
        })
    }

    /// Ignores a `decision` for a state that an undo or a rewind has replaced.
    pub fn apply_ai_decision(&mut self, decision: AiDecision) -> Outbox {
        if decision.revision != self.revision {
            return Outbox::new();
        }
        let battle = &mut self.current_match.battle;
        // Asking again would give the same rejected command forever.
        if battle.submit_command(decision.command).is_err() {
            _ = battle.submit_command(BattleCommand::EndTurn);
        }
        self.last_ai_player = Some((decision.side, decision.player));
        self.publish_change()
    }
}
