//! Runs the whole game in this process, without a display or a GPU. Tests read its widgets from
//! the accessibility tree, and send synthetic keyboard, mouse and gamepad input.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use bevy::{
    audio::{AudioPlugin, Volume},
    gilrs::GilrsPlugin,
    input::{
        ButtonState,
        gamepad::{
            GamepadConnection, GamepadConnectionEvent, RawGamepadButtonChangedEvent,
            RawGamepadEvent,
        },
        keyboard::{Key, KeyboardInput, NativeKey},
        mouse::MouseButtonInput,
    },
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    time::TimeUpdateStrategy,
    window::{RequestRedraw, WindowCloseRequested, WindowEvent, WindowResized},
    winit::WinitPlugin,
};
use bevy_egui::{
    EguiContext, EguiOutput,
    egui::{self, accesskit},
};
use highground::{
    file_io::{AssetStore, UserDirectories},
    game,
    launch::LaunchOptions,
    save::{BattleSave, SaveDirectory},
};
use tempfile::TempDir;

/// Matches any substring in the text of a widget. Pass it as a message argument that is unknown.
pub const WILDCARD: &str = "<*>";
/// The panic message of [`HeadlessGame::inject_panic`].
pub const INJECTED_PANIC_MESSAGE: &str = "a panic injected by the test";
/// In real time.
const TIMEOUT: Duration = Duration::from_secs(60);
/// The game time that each frame advances by.
const FRAME_DURATION: Duration = Duration::from_millis(60);
const IDLE_FRAME_COUNT: usize = 20;
/// egui needs this many frames to measure and position a new panel.
const LAYOUT_FRAME_COUNT: usize = 3;

pub struct HeadlessGame {
    pub app: App,
    /// Holds the settings, saves, maps and crash reports.
    pub user_directory: Arc<TempDir>,
    window: Entity,
    gamepad: Entity,
}

/// A label or a control.
#[derive(Clone, Debug)]
pub struct Widget {
    pub text: String,
    /// In egui points.
    pub rect: egui::Rect,
    pub is_enabled: bool,
    pub is_focused: bool,
}

pub fn create_user_directory() -> Arc<TempDir> {
    Arc::new(tempfile::tempdir().unwrap())
}

/// Returns the [`Widget::text`] of a control with `value` that a separate `label` describes.
pub fn format_labeled_value(label: impl AsRef<str>, value: impl AsRef<str>) -> String {
    format!("{}: {}", label.as_ref(), value.as_ref())
}

impl HeadlessGame {
    pub fn new(options: impl Into<LaunchOptions>) -> Self {
        Self::with_directory(options, create_user_directory())
    }

    pub fn with_directory(options: impl Into<LaunchOptions>, user_directory: Arc<TempDir>) -> Self {
        let no_renderer = WgpuSettings { backends: None, ..default() };
        Self::with_renderer(no_renderer, options.into(), user_directory)
    }

    pub fn with_renderer(
        renderer: WgpuSettings,
        options: LaunchOptions,
        user_directory: Arc<TempDir>,
    ) -> Self {
        let plugins = DefaultPlugins
            .set(game::create_task_pool_plugin())
            .set(RenderPlugin {
                render_creation: renderer.into(),
                synchronous_pipeline_compilation: true,
                ..default()
            })
            .set(WindowPlugin { close_when_requested: false, ..default() })
            .set(AudioPlugin { global_volume: Volume::SILENT.into(), ..default() })
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>()
            .disable::<GilrsPlugin>();
        let mut app = App::new();
        app.add_plugins(plugins);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME_DURATION));
        let path = user_directory.path();
        let directories = UserDirectories { data: path.into(), settings: path.into() };
        game::install_game(&mut app, options, directories).unwrap();
        app.finish();
        app.cleanup();

        let world = app.world_mut();
        let window = world.query_filtered::<Entity, With<Window>>().single(world).unwrap();
        let gamepad = world.spawn_empty().id();
        let connection =
            GamepadConnection::Connected { name: "pad".into(), vendor_id: None, product_id: None };
        world.write_message(GamepadConnectionEvent::new(gamepad, connection));
        let mut game = Self { app, user_directory, window, gamepad };
        game.run_frames(2);
        game.get_egui_context().enable_accesskit();
        game
    }

    /// Drops the game without its exit systems, as a kill would, and starts one on the same files.
    pub fn restart(self, options: impl Into<LaunchOptions>) -> Self {
        drop(self.app);
        Self::with_directory(options, self.user_directory)
    }

    /// Starts another instance of the game on the same files, while this one keeps running.
    pub fn start_second_instance(&self, options: impl Into<LaunchOptions>) -> Self {
        Self::with_directory(options, self.user_directory.clone())
    }

    /// Panics in a system with the crash handler installed, and returns the user directory.
    pub fn inject_panic(mut self) -> Arc<TempDir> {
        game::install_crash_handler(&self.app);
        self.app.add_systems(Update, || -> () { panic!("{INJECTED_PANIC_MESSAGE}") });
        assert!(catch_unwind(AssertUnwindSafe(|| self.run_frames(1))).is_err());
        self.user_directory
    }

    pub fn has_exited(&self) -> bool {
        !self.app.world().resource::<Messages<AppExit>>().is_empty()
    }

    /// Resolves `relative_path` in the user directory.
    pub fn resolve_path(&self, relative_path: &str) -> PathBuf {
        self.user_directory.path().join(relative_path)
    }

    pub fn read_settings_file(&self) -> String {
        std::fs::read_to_string(self.resolve_path("settings.ron")).unwrap()
    }

    pub fn list_save_paths(&self) -> Vec<PathBuf> {
        SaveDirectory(self.resolve_path("saves")).list_saves()
    }

    /// Loads the battle saves that can be read without the asset store.
    pub fn load_saves(&self) -> Vec<BattleSave> {
        let store = AssetStore::default();
        let paths = self.list_save_paths();
        paths.iter().filter_map(|path| BattleSave::load(path, &store).ok()).collect()
    }

    pub fn list_meshes(&mut self) -> Vec<AssetId<Mesh>> {
        let world = self.app.world_mut();
        world.query::<&Mesh3d>().iter(world).map(|mesh| mesh.id()).collect()
    }

    pub fn count_visible_meshes(&mut self) -> usize {
        let world = self.app.world_mut();
        let mut query = world.query_filtered::<&InheritedVisibility, With<Mesh3d>>();
        query.iter(world).filter(|visibility| visibility.get()).count()
    }

    pub fn run_frames(&mut self, frame_count: usize) {
        for _ in 0..frame_count {
            self.app.update();
        }
    }

    /// Runs frames until `condition` is true.
    pub fn wait_until(&mut self, description: &str, condition: impl Fn(&mut Self) -> bool) {
        let start = Instant::now();
        while !condition(self) {
            assert!(
                start.elapsed() < TIMEOUT,
                "timed out waiting until {description}; the widgets are {:#?}",
                self.list_texts()
            );
            self.run_frames(1);
            thread::yield_now();
        }
    }

    /// Runs one frame, and returns whether it requested no redraw.
    pub fn is_next_frame_idle(&mut self) -> bool {
        self.app.world_mut().resource_mut::<Messages<RequestRedraw>>().clear();
        self.run_frames(1);
        self.app.world().resource::<Messages<RequestRedraw>>().is_empty()
    }

    pub fn wait_until_idle(&mut self) {
        self.wait_until("the game is idle", |game| {
            (0..IDLE_FRAME_COUNT).all(|_| game.is_next_frame_idle())
        });
    }

    pub fn wait_for_autosave(&mut self) {
        self.wait_until("an autosave exists", |game| !game.load_saves().is_empty());
    }

    /// Waits until no mesh is added or replaced for 60 frames.
    pub fn wait_for_meshes(&mut self) {
        self.wait_until("every chunk is built", |game| {
            let previous_meshes = game.list_meshes();
            game.run_frames(60);
            game.list_meshes() == previous_meshes
        });
    }

    pub fn get_egui_context(&mut self) -> egui::Context {
        let world = self.app.world_mut();
        world.query::<&mut EguiContext>().single_mut(world).unwrap().get_mut().clone()
    }

    pub fn list_widgets(&mut self) -> Vec<Widget> {
        let world = self.app.world_mut();
        let output = &world.query::<&EguiOutput>().single(world).unwrap().platform_output;
        let Some(tree) = &output.accesskit_update else { return Vec::new() };
        let nodes = tree.nodes.iter().filter(|(_, node)| node.role() != accesskit::Role::TextRun);
        nodes.filter_map(|(id, node)| create_widget(tree, *id, node)).collect()
    }

    pub fn list_texts(&mut self) -> Vec<String> {
        self.list_widgets().into_iter().map(|widget| widget.text).collect()
    }

    /// Returns whether an enabled widget contains `text`, which may have [`WILDCARD`]s.
    pub fn has_widget(&mut self, text: impl AsRef<str>) -> bool {
        self.find_best_match(text.as_ref()).is_some()
    }

    /// Waits for an enabled widget that contains `text`, and for its layout to be final.
    pub fn find_widget(&mut self, text: impl AsRef<str>) -> Widget {
        let text = text.as_ref();
        self.wait_until(&format!("a widget contains {text:?}"), |game| game.has_widget(text));
        self.run_frames(LAYOUT_FRAME_COUNT);
        self.find_best_match(text).unwrap_or_else(|| panic!("the widget {text:?} disappeared"))
    }

    /// Prefers the shortest text, and then the topmost widget.
    fn find_best_match(&mut self, text: &str) -> Option<Widget> {
        self.list_widgets()
            .into_iter()
            .filter(|widget| widget.is_enabled && contains_pattern(&widget.text, text))
            .min_by_key(|widget| (widget.text.len(), widget.rect.min.y as i32))
    }

    /// Waits for the widget that contains `text`, and clicks it.
    pub fn click(&mut self, text: impl AsRef<str>) {
        let widget = self.find_widget(text);
        self.click_widget(&widget);
    }

    pub fn click_each(&mut self, texts: impl IntoIterator<Item = String>) {
        for text in texts {
            self.click(text);
        }
    }

    pub fn click_widget(&mut self, widget: &Widget) {
        let center = widget.rect.center() * self.get_egui_context().zoom_factor();
        self.click_at(vec2(center.x, center.y));
    }

    pub fn click_at(&mut self, position: Vec2) {
        self.drag_mouse(&[position]);
    }

    pub fn move_cursor(&mut self, position: Vec2) {
        self.window_mut().set_cursor_position(Some(position));
        self.send_window_event(CursorMoved { window: self.window, position, delta: None });
    }

    /// Drags through the pixels of `path` with the left button.
    pub fn drag_mouse(&mut self, path: &[Vec2]) {
        let window = self.window;
        let create_input = |state| MouseButtonInput { button: MouseButton::Left, state, window };
        for (index, &position) in path.iter().enumerate() {
            self.move_cursor(position);
            if index == 0 {
                self.send_window_event(create_input(ButtonState::Pressed));
            }
        }
        self.send_window_event(create_input(ButtonState::Released));
        self.run_frames(2);
    }

    pub fn press_key(&mut self, key_code: KeyCode) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.send_window_event(KeyboardInput {
                key_code,
                logical_key: Key::Unidentified(NativeKey::Unidentified),
                state,
                text: None,
                repeat: false,
                window: self.window,
            });
        }
    }

    pub fn press_gamepad_button(&mut self, button: GamepadButton) {
        for value in [1.0, 0.0] {
            let event = RawGamepadButtonChangedEvent::new(self.gamepad, button, value);
            self.app.world_mut().write_message(RawGamepadEvent::Button(event));
            self.run_frames(1);
        }
    }

    pub fn drop_file(&mut self, path: &Path) {
        let window = self.window;
        self.send_window_event(FileDragAndDrop::DroppedFile { window, path_buf: path.into() });
    }

    /// Requests to close the window, and returns whether the game exits.
    pub fn try_close_window(&mut self) -> bool {
        self.send_window_event(WindowCloseRequested { window: self.window });
        self.has_exited()
    }

    pub fn resize_window(&mut self, width: f32, height: f32) {
        self.window_mut().resolution.set(width, height);
        self.send_window_event(WindowResized { window: self.window, width, height });
        self.run_frames(4);
    }

    pub fn window_mut(&mut self) -> Mut<'_, Window> {
        self.app.world_mut().get_mut(self.window).unwrap()
    }

    /// Writes `message` as itself and as a `WindowEvent`, like `WinitPlugin`, and runs a frame.
    fn send_window_event<M: Message + Clone + Into<WindowEvent>>(&mut self, message: M) {
        self.app.world_mut().write_message(message.clone());
        self.app.world_mut().write_message::<WindowEvent>(message.into());
        self.run_frames(1);
    }
}

/// Returns `None` for a `node` without text or bounds.
fn create_widget(
    tree: &accesskit::TreeUpdate,
    id: accesskit::NodeId,
    node: &accesskit::Node,
) -> Option<Widget> {
    let label_node = tree.nodes.iter().find(|(other_id, _)| node.labelled_by().contains(other_id));
    let label = label_node.and_then(|(_, label_node)| get_node_text(label_node));
    let text = match (label, get_node_text(node)) {
        (Some(label), Some(value)) => format_labeled_value(label, value),
        (label, value) => label.or(value)?.to_owned(),
    };
    let bounds = node.bounds()?;
    let rect = egui::Rect::from_x_y_ranges(
        bounds.x0 as f32..=bounds.x1 as f32,
        bounds.y0 as f32..=bounds.y1 as f32,
    );
    Some(Widget { text, rect, is_enabled: !node.is_disabled(), is_focused: id == tree.focus })
}

fn get_node_text(node: &accesskit::Node) -> Option<&str> {
    node.label().or(node.value())
}

/// Returns whether `text` contains the parts of `pattern` between its wildcards, in order.
fn contains_pattern(text: &str, pattern: &str) -> bool {
    let mut parts = pattern.split(WILDCARD);
    parts.try_fold(text, |rest, part| Some(rest.split_once(part)?.1)).is_some()
}
