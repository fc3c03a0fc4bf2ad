//! The file format of a lesson's script, and its resolution into battle commands.

use serde::Deserialize;

use super::{LessonStep, PromptKey};
use crate::{
    file_io::FormatVersion,
    simulation::{
        battle::{Battle, BattleCommand, BattleState},
        map::TileCoord,
    },
};

#[derive(Deserialize)]
#[serde(rename = "Lesson", deny_unknown_fields)]
pub(super) struct LessonFile<'a> {
    #[serde(rename = "version")]
    _version: FormatVersion<1>,
    #[serde(borrow)]
    script: Vec<ScriptLine<'a>>,
    #[serde(rename = "closing")]
    pub closing_prompt: PromptKey,
}

#[derive(Deserialize)]
enum ScriptLine<'a> {
    #[serde(rename = "You")]
    Player(#[serde(borrow)] ScriptedCommand<'a>, PromptKey),
    Enemy(#[serde(borrow)] ScriptedCommand<'a>),
}

#[derive(Clone, Copy, Deserialize)]
enum ScriptedCommand<'a> {
    /// The destination's coordinates.
    Move(&'a str),
    /// The ability's key and the target's coordinates.
    Use(&'a str, &'a str),
    EndTurn,
}

impl LessonFile<'_> {
    /// Executes the script on `battle`, and returns its steps or the first invalid step's error.
    pub fn resolve_steps(&self, mut battle: Battle) -> Result<Vec<LessonStep>, String> {
        let mut steps = Vec::new();
        for (step_index, line) in self.script.iter().enumerate() {
            let (scripted, prompt) = match line {
                ScriptLine::Player(scripted, prompt) => (scripted, Some(prompt.clone())),
                ScriptLine::Enemy(scripted) => (scripted, None),
            };
            let command = scripted
                .resolve_command(battle.true_state_after(battle.last_step_index()))
                .map_err(|error| format!("step {step_index}: {error}"))?;
            battle
                .submit_command(command)
                .map_err(|error| format!("step {step_index}: {command:?} is invalid: {error:?}"))?;
            steps.push(LessonStep { command, prompt });
        }
        Ok(steps)
    }
}

impl ScriptedCommand<'_> {
    fn resolve_command(self, state: &BattleState) -> Result<BattleCommand, String> {
        let parse_tile = |coord: &str| state.map().require_tile(coord.parse::<TileCoord>()?);
        match self {
            Self::Move(destination) => Ok(BattleCommand::Move { to: parse_tile(destination)? }),
            Self::Use(key, target) => {
                let (slot, _) = state
                    .active_unit()
                    .and_then(|unit| {
                        state.abilities_of(unit).find(|(_, ability)| ability.key == key)
                    })
                    .ok_or_else(|| format!("the active unit has no ability {key:?}"))?;
                Ok(BattleCommand::Act { slot, target: parse_tile(target)? })
            }
            Self::EndTurn => Ok(BattleCommand::EndTurn),
        }
    }
}
