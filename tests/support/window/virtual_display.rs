//! An Xvfb display with xdotool input, and a temporary directory for the user's files.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
};

use glam::Vec2;
use tempfile::TempDir;

/// In pixels.
pub const SCREEN_SIZE: Vec2 = Vec2::new(1280.0, 720.0);
const BYTES_PER_PIXEL: usize = 4;

/// Software rendering uses every core, so only one display runs at a time.
static DISPLAY_LOCK: Mutex<()> = Mutex::new(());

/// Kills the child process when dropped.
pub struct ChildGuard(pub Child);

impl Drop for ChildGuard {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A copy of the framebuffer.
pub struct Frame(Vec<u8>);

impl Frame {
    /// Returns red, green and blue, each from 0 to 255.
    pub fn get_color(&self, position: Vec2) -> [i32; 3] {
        let width = SCREEN_SIZE.x as usize;
        let header_length = self.0.len() - width * SCREEN_SIZE.y as usize * BYTES_PER_PIXEL;
        let pixel_index = position.y as usize * width + position.x as usize;
        let offset = header_length + pixel_index * BYTES_PER_PIXEL;
        [2, 1, 0].map(|channel| self.0[offset + channel].into())
    }
}

pub struct VirtualDisplay {
    _server: ChildGuard,
    name: String,
    directory: TempDir,
    _lock: MutexGuard<'static, ()>,
}

impl VirtualDisplay {
    pub fn start() -> Self {
        let lock = DISPLAY_LOCK.lock().unwrap_or_else(PoisonError::into_inner);
        let directory = tempfile::tempdir().unwrap();
        let child = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24", "-fbdir"])
            .arg(directory.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is missing: scripts/test installs it");
        let mut server = ChildGuard(child);
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { _server: server, name: format!(":{}", number.trim()), directory, _lock: lock }
    }

    /// Returns a command that runs `program` on this display and in its directory.
    pub fn create_command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.directory.path()).env("DISPLAY", &self.name);
        for variable in ["XDG_RUNTIME_DIR", "XDG_DATA_HOME", "XDG_CONFIG_HOME"] {
            command.env(variable, self.directory.path());
        }
        command
    }

    pub fn resolve_path(&self, relative_path: &str) -> PathBuf {
        self.directory.path().join(relative_path)
    }

    /// Writes a temporary file and renames it to `name`, as text editors do.
    pub fn write_file(&self, name: &str, text: &str) -> PathBuf {
        let temporary_path = self.resolve_path("draft");
        let path = self.resolve_path(name);
        fs::write(&temporary_path, text).unwrap();
        fs::rename(temporary_path, &path).unwrap();
        path
    }

    /// There is no window manager to give a window the keyboard focus.
    pub fn focus_window(&self, title: &str) {
        self.run_xdotool(&format!("search --name {title} windowmove 0 0 windowfocus --sync"));
    }

    /// Moves and clicks within one frame, so the game cannot rely on an earlier hover.
    pub fn click_at(&self, position: Vec2) {
        self.run_xdotool(&format!("{} click 1", format_mouse_move(position)));
    }

    /// Drags with the left button.
    pub fn drag_mouse(&self, start: Vec2, end: Vec2) {
        self.run_xdotool(&format!(
            "{} mousedown 1 sleep 0.5 {} sleep 0.5 mouseup 1",
            format_mouse_move(start),
            format_mouse_move(end)
        ));
    }

    pub fn move_cursor(&self, position: Vec2) {
        self.run_xdotool(&format_mouse_move(position));
    }

    pub fn scroll_at(&self, position: Vec2) {
        self.run_xdotool(&format!("{} click --repeat 6 4", format_mouse_move(position)));
    }

    pub fn press_key(&self, key: &str) {
        self.run_xdotool(&format!("key {key}"));
    }

    pub fn hold_key(&self, key: &str) {
        self.run_xdotool(&format!("keydown {key}"));
    }

    pub fn capture_frame(&self) -> Frame {
        Frame(fs::read(self.resolve_path("Xvfb_screen0")).unwrap())
    }

    fn run_xdotool(&self, arguments: &str) {
        let status = self.create_command("xdotool").args(arguments.split(' ')).status();
        let status = status.expect("xdotool is missing: scripts/test installs it");
        assert!(status.success(), "`xdotool {arguments}` failed with {status}");
    }
}

fn format_mouse_move(position: Vec2) -> String {
    format!("mousemove {} {}", position.x.round(), position.y.round())
}
