//! Plays from the title screen with only a keyboard, and with only a gamepad.

use bevy::prelude::{GamepadButton, KeyCode};
use highground::{
    launch::LaunchTarget,
    localization::Localize,
    simulation::{
        battle::BattleCommand,
        content::ObjectiveKind,
        map::{Map, TileId},
        tutorial::{Lesson, LessonId},
    },
    tr,
};

use crate::support::{
    fixtures::load_content,
    headless_game::{HeadlessGame, WILDCARD, format_labeled_value},
};

/// The default bindings of one action.
#[derive(Clone, Copy)]
struct Binding(KeyCode, GamepadButton);

const UP: Binding = Binding(KeyCode::ArrowUp, GamepadButton::DPadUp);
const DOWN: Binding = Binding(KeyCode::ArrowDown, GamepadButton::DPadDown);
const LEFT: Binding = Binding(KeyCode::ArrowLeft, GamepadButton::DPadLeft);
const RIGHT: Binding = Binding(KeyCode::ArrowRight, GamepadButton::DPadRight);
const CONFIRM: Binding = Binding(KeyCode::Enter, GamepadButton::South);
const CANCEL: Binding = Binding(KeyCode::Escape, GamepadButton::East);
const MENU: Binding = Binding(KeyCode::Escape, GamepadButton::Start);
const END_TURN: Binding = Binding(KeyCode::Space, GamepadButton::North);
const NEXT_TARGET: Binding = Binding(KeyCode::Tab, GamepadButton::West);
const NEXT_ABILITY: Binding = Binding(KeyCode::KeyX, GamepadButton::RightTrigger);

const MAX_FOCUS_MOVES: usize = 60;

#[derive(Clone, Copy)]
enum InputDevice {
    Keyboard,
    Gamepad,
}

struct Player {
    game: HeadlessGame,
    device: InputDevice,
}

fn run_with_each_device(test: impl Fn(&mut Player)) {
    for device in [InputDevice::Keyboard, InputDevice::Gamepad] {
        test(&mut Player { game: HeadlessGame::new(LaunchTarget::Title), device });
    }
}

impl Player {
    fn press_binding(&mut self, Binding(key, button): Binding) {
        match self.device {
            InputDevice::Keyboard => self.game.press_key(key),
            InputDevice::Gamepad => self.game.press_gamepad_button(button),
        }
        self.game.run_frames(1);
    }

    fn press_repeatedly(&mut self, binding: Binding, press_count: usize) {
        for _ in 0..press_count {
            self.press_binding(binding);
        }
    }

    /// Moves the focus toward the widget with `text`. At a position that it has visited before, it
    /// tries the next best direction.
    fn focus_widget(&mut self, text: &str) {
        let mut visited_offsets = Vec::new();
        for _ in 0..MAX_FOCUS_MOVES {
            let target = self.game.find_widget(text);
            let widgets = self.game.list_widgets();
            let Some(focused) = widgets.iter().find(|widget| widget.is_focused) else {
                self.press_binding(DOWN);
                continue;
            };
            if target.is_focused {
                return;
            }
            let offset = target.rect.center() - focused.rect.center();
            let mut directions = [
                (offset.y, DOWN),
                (-offset.y, UP),
                (offset.x * 0.5, RIGHT),
                (-offset.x * 0.5, LEFT),
            ];
            directions.sort_by(|(score, _), (other_score, _)| other_score.total_cmp(score));
            let visit_count = visited_offsets.iter().filter(|&&visited| visited == offset).count();
            visited_offsets.push(offset);
            let (_, direction) = directions[visit_count % directions.len()];
            self.press_binding(direction);
        }
        panic!("the focus did not reach {text:?}; its offsets were {visited_offsets:?}");
    }

    fn activate_widget(&mut self, text: String) {
        self.focus_widget(&text);
        self.press_binding(CONFIRM);
    }

    fn activate_each(&mut self, texts: impl IntoIterator<Item = String>) {
        for text in texts {
            self.activate_widget(text);
        }
    }

    fn move_tile_cursor(&mut self, map: &Map, from: TileId, to: TileId) {
        let row_delta = map[to].hex.row - map[from].hex.row;
        let column_delta = map[to].hex.col - map[from].hex.col;
        let vertical = if row_delta > 0 { DOWN } else { UP };
        let horizontal = if column_delta > 0 { RIGHT } else { LEFT };
        self.press_repeatedly(vertical, row_delta.unsigned_abs() as usize);
        self.press_repeatedly(horizontal, column_delta.unsigned_abs() as usize);
    }

    /// Enters the command of each step that has a prompt. The other steps are the enemy's.
    fn play_lesson_script(&mut self, lesson: &Lesson) {
        let mut battle = lesson.initial_match.battle.clone();
        // The unit that was commanded last, and the tile on which the cursor was left.
        let mut last_cursor = None;
        for step in &lesson.steps {
            let state = battle.true_state_after(battle.last_step_index()).clone();
            let unit = state.active_unit().unwrap();
            if let Some(prompt) = &step.prompt {
                self.game.find_widget(prompt.localize());
                let cursor_tile = match last_cursor {
                    Some((unit_id, tile)) if unit_id == unit.id => tile,
                    _ => unit.tile,
                };
                if let BattleCommand::Act { slot, .. } = step.command {
                    self.press_repeatedly(NEXT_ABILITY, slot.0 + 1);
                }
                match step.command {
                    BattleCommand::Move { to: target } | BattleCommand::Act { target, .. } => {
                        self.move_tile_cursor(&lesson.scenario().map, cursor_tile, target);
                        self.press_binding(CONFIRM);
                        last_cursor = Some((unit.id, target));
                    }
                    _ => self.press_binding(END_TURN),
                }
            }
            battle.submit_command(step.command).unwrap();
        }
    }

    /// Attacks any target in range, without moving, until the result dialog opens.
    fn finish_battle(&mut self) {
        let is_finished = |game: &mut HeadlessGame| {
            game.has_widget(tr!(
                "battle-ui-result-side",
                lost = WILDCARD,
                total = WILDCARD,
                points = WILDCARD
            ))
        };
        loop {
            self.game.wait_until("a turn starts or the battle ends", |game| {
                game.has_widget(tr!("battle-ui-end-turn")) || is_finished(game)
            });
            if is_finished(&mut self.game) {
                return;
            }
            self.press_binding(NEXT_TARGET);
            let has_forecast = self.game.has_widget(tr!(
                "battle-ui-forecast-health",
                before = WILDCARD,
                after = WILDCARD
            )) || self.game.has_widget(tr!("battle-ui-forecast-defeated"));
            self.press_binding(if has_forecast { CONFIRM } else { END_TURN });
        }
    }
}

#[test]
fn every_lesson_can_be_won() {
    let content = load_content();
    run_with_each_device(|player| {
        player.activate_widget(tr!("title-tutorial"));
        for (number, next_label) in [
            (1, tr!("battle-ui-result-next-lesson")),
            (2, tr!("battle-ui-result-next-lesson")),
            (3, tr!("battle-ui-result-first-skirmish")),
        ] {
            let lesson = Lesson::load(LessonId::from_number(number).unwrap(), &content).unwrap();
            player.play_lesson_script(&lesson);
            player.finish_battle();
            let is_won = player.game.has_widget(tr!("battle-ui-result-victory"));
            assert!(is_won, "lesson {number}: {:?}", player.game.list_texts());
            player.activate_widget(next_label);
        }
        player.game.find_widget(tr!("battle-ui-prompt-move", device = "other", unit = "soldier"));
        assert!(player.game.read_settings_file().contains("lessons_won: 3"));
        assert!(player.game.load_saves().is_empty());
    });
}

#[test]
fn skirmish_can_be_set_up_deployed_saved_and_loaded() {
    run_with_each_device(|player| {
        player.activate_each([
            tr!("title-skirmish"),
            ObjectiveKind::Rout.localize(),
            tr!("setup-clear-squad"),
            tr!("setup-card-accessible-name", unit = "mason", hint = tr!("setup-card-recruit")),
            tr!("setup-start"),
        ]);
        player.game.find_widget(tr!("battle-ui-prompt-deploy", device = "other"));
        player.press_binding(END_TURN);
        player.game.find_widget("Ladder");
        player.press_binding(MENU);
        player.activate_widget(tr!("menus-pause-save"));
        player.game.find_widget(tr!("menus-save-heading"));
        player.press_binding(CONFIRM);
        player.game.find_widget(tr!("save-done", name = WILDCARD));
        player.press_binding(MENU);
        player.activate_each([tr!("menus-title-screen"), tr!("title-continue")]);
        player.game.find_widget(tr!("battle-ui-prompt-move", device = "other", unit = "mason"));
    });
}

#[test]
fn settings_and_a_binding_outside_the_scroll_area_can_be_changed() {
    run_with_each_device(|player| {
        player.activate_each([
            tr!("title-settings"),
            format_labeled_value(tr!("menus-settings-reduced-motion"), tr!("menus-settings-off")),
            tr!("menus-settings-sound-tab"),
        ]);
        player.focus_widget(&tr!(
            "menus-settings-slider-accessible-name",
            label = tr!("menus-settings-music")
        ));
        player.press_binding(RIGHT);
        player.game.find_widget("60%");
        player.activate_widget(tr!("menus-settings-controls-tab"));
        let default_binding = match player.device {
            InputDevice::Keyboard => "C",
            InputDevice::Gamepad => "R3",
        };
        player.activate_widget(format_labeled_value(tr!("action-focus"), default_binding));
        player.press_binding(NEXT_ABILITY);
        player
            .game
            .find_widget(tr!("menus-controls-conflict", action = tr!("action-next-ability")));
        player.press_binding(CANCEL);
        player.game.find_widget(tr!("title-quick-battle"));
        assert!(player.game.read_settings_file().contains("reduced_motion: true"));
    });
}

#[test]
fn world_can_be_configured_and_a_battle_started_at_the_camera_target() {
    run_with_each_device(|player| {
        player.activate_each([
            tr!("title-worlds"),
            tr!(
                "ui-cycle-button",
                name = tr!("world-layout"),
                value = tr!("worldgen-layout-continents")
            ),
            tr!("map-view-name-rainfall"),
        ]);
        player.game.find_widget(tr!("map-view-title-rainfall"));
        player.focus_widget(&tr!("world-slider", label = tr!("world-land")));
        player.press_repeatedly(RIGHT, 10);
        player.game.find_widget("80%");
        // The center of a world can be a lake.
        while !player.game.has_widget(tr!("world-fight")) {
            player.activate_widget(tr!("world-randomize-seed"));
        }
        player.activate_widget(tr!("world-fight"));
        player.game.find_widget(tr!("setup-start"));
    });
}
