//! The tutorial's lessons. Each is a battle that begins with a script, with one prompt for each of
//! the player's commands, and continues unscripted against the easy AI.

mod script;

use std::sync::Arc;

use serde::Deserialize;

use crate::{
    file_io::{FileError, SourceText},
    simulation::{
        ai::AiLevel,
        battle::BattleCommand,
        content::{Content, ContentLayer},
        map::Scenario,
        map_format,
        skirmish::{Match, SkirmishSetup},
    },
};
use script::LessonFile;

/// The unit types that only the tutorial uses.
const UNITS_FILE: &str = include_str!("../../../assets/tutorial/units.ron");

/// Each lesson's script and map.
const LESSON_FILES: [(&str, &str); 3] = [
    (
        include_str!("../../../assets/tutorial/hill.ron"),
        include_str!("../../../assets/tutorial/hill-map.ron"),
    ),
    (
        include_str!("../../../assets/tutorial/ledge.ron"),
        include_str!("../../../assets/tutorial/ledge-map.ron"),
    ),
    (
        include_str!("../../../assets/tutorial/ford.ron"),
        include_str!("../../../assets/tutorial/ford-map.ron"),
    ),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LessonId(usize);

impl LessonId {
    pub const COUNT: usize = LESSON_FILES.len();
    pub const FIRST: Self = Self(0);

    /// Returns `None` unless `number` is in `1..=COUNT`.
    pub fn from_number(number: usize) -> Option<Self> {
        (1..=Self::COUNT).contains(&number).then(|| Self(number - 1))
    }

    pub fn number(self) -> usize {
        self.0 + 1
    }

    pub fn next(self) -> Option<Self> {
        Self::from_number(self.number() + 1)
    }
}

#[derive(Clone, Debug)]
pub struct Lesson {
    pub id: LessonId,
    /// The match before its first command.
    pub initial_match: Match,
    pub steps: Vec<LessonStep>,
    /// Shown after the last step.
    closing_prompt: PromptKey,
}

/// One command of a script. No other command is allowed at its step.
#[derive(Clone, Debug)]
pub struct LessonStep {
    pub command: BattleCommand,
    /// `None` for the enemy's commands.
    pub prompt: Option<PromptKey>,
}

/// The key of a prompt's Fluent message.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub struct PromptKey(String);

impl PromptKey {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Lesson {
    /// Loads lesson `id` on top of `content`. Fails if the rules reject a command of its script.
    pub fn load(id: LessonId, content: &Content) -> Result<Self, FileError> {
        let units = Some(SourceText::new("tutorial/units.ron", UNITS_FILE));
        let content =
            content.clone().with_layer(ContentLayer { units, ..ContentLayer::default() })?;
        let (script_text, map_text) = LESSON_FILES[id.0];
        let source_name = format!("lesson {}", id.number());

        let map_source = SourceText::new(source_name.clone(), map_text);
        let scenario = map_format::read_map(&map_source, &Arc::new(content))?;
        let initial_match = SkirmishSetup::from_scenario(&scenario, AiLevel::Easy)
            .start_match(&scenario)
            .map_err(|error| map_source.create_error(error))?;

        let script_source = SourceText::new(source_name, script_text);
        let file: LessonFile = script_source.parse_ron()?;
        let steps = file
            .resolve_steps(initial_match.battle.clone())
            .map_err(|error| script_source.create_error(error))?;
        Ok(Self { id, initial_match, steps, closing_prompt: file.closing_prompt })
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        self.initial_match.battle.scenario()
    }

    /// Returns the step at `step_index`, which is `None` once the script has ended.
    pub fn get_step(&self, step_index: Option<usize>) -> Option<&LessonStep> {
        self.steps.get(step_index?)
    }

    /// Returns the prompt of the step at `step_index`, or the closing prompt if it has none.
    pub fn get_prompt(&self, step_index: Option<usize>) -> &PromptKey {
        let prompt = self.get_step(step_index).and_then(|step| step.prompt.as_ref());
        prompt.unwrap_or(&self.closing_prompt)
    }
}
