//! Games in a real pseudo-terminal.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

use crate::Folder;

const ENTER_SCREEN: &str = "\x1b[?1049h";
const LEAVE_SCREEN: &str = "\x1b[?1049l";
const SHOW_CURSOR: &str = "\x1b[?25h";
/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Shows each key by its name, and fails on `f`.
const ECHO: &str = "
draw(0, 0, 'unchanging')
row = 1
while not pressed('q'):
    next_frame()
    for key in pressed_keys():
        draw(0, row, 'got_' + key + '!')
        row += 1
    if held('h'):
        draw(0, 20, 'holding')
    elif pressed('c'):
        draw(0, 21, 'released')
    if pressed('f'):
        print(1 // 0)
draw(0, 23, 'farewell')
";

struct Session {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<Vec<u8>>,
    unread: Vec<u8>,
    settings: String,
    _folder: Folder,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { cols, rows, ..PtySize::default() }
}

impl Session {
    fn start(game: &str, window: PtySize) -> Self {
        let folder = Folder::new().with("echo.py", ECHO);
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_sharik"));
        command.args(["play", "--lang", "en"].into_iter().chain(game.split(' ')));
        command.cwd(folder.0.path());
        command.env("NO_COLOR", "1");
        Self::run(command, window, folder)
    }

    fn run(command: CommandBuilder, window: PtySize, folder: Folder) -> Self {
        let pair = native_pty_system().openpty(window).unwrap();
        let settings = format!("{:?}", pair.master.get_termios().unwrap());
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        Self { master: pair.master, keyboard, child, output, unread: Vec::new(), settings, _folder: folder }
    }

    /// Reads on to the end of `text`, and gives what came before it.
    #[track_caller]
    fn expect(&mut self, text: &str) -> String {
        let deadline = std::time::Instant::now() + PATIENCE;
        loop {
            if let Some(at) = self.unread.windows(text.len()).position(|window| window == text.as_bytes()) {
                let before = String::from_utf8_lossy(&self.unread[..at]).into_owned();
                self.unread.drain(..at + text.len());
                return before;
            }
            match self.output.recv_timeout(deadline.saturating_duration_since(std::time::Instant::now())) {
                Ok(bytes) => self.unread.extend(bytes),
                Err(_) => panic!("no {text:?} in {:?}", String::from_utf8_lossy(&self.unread)),
            }
        }
    }

    fn type_keys(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    #[track_caller]
    fn expect_restored(&mut self) -> ExitStatus {
        self.expect(SHOW_CURSOR);
        self.expect(LEAVE_SCREEN);
        let status = self.child.wait().unwrap();
        assert_eq!(format!("{:?}", self.master.get_termios().unwrap()), self.settings);
        status
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
        }
    }
}

fn echo() -> Session {
    let mut session = Session::start("echo.py", size(80, 24));
    session.expect(ENTER_SCREEN);
    session.expect("unchanging");
    assert_ne!(format!("{:?}", session.master.get_termios().unwrap()), session.settings);
    session
}

#[test]
fn quitting_restores_the_terminal_and_prints_the_last_drawing() {
    let mut session = echo();
    session.type_keys("q");
    assert!(session.expect_restored().success());
    session.expect("farewell");
}

#[test]
fn control_c_restores_the_terminal() {
    // The second is Ctrl with the Russian letter on the same key, from a terminal that reports releases.
    for keys in ["\x03", "\x1b[1089;5u"] {
        let mut session = echo();
        session.type_keys(keys);
        assert!(session.expect_restored().success());
    }
}

#[test]
fn an_error_is_shown_after_the_terminal_is_restored() {
    let mut session = echo();
    session.type_keys("f");
    assert_eq!(session.expect_restored().exit_code(), 1);
    session.expect("print(1 // 0)");
}

#[test]
fn a_signal_restores_the_terminal() {
    for signal in ["TERM", "INT", "HUP"] {
        let mut session = echo();
        let kill = format!("kill -{signal} {}", session.child.process_id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert!(session.expect_restored().signal().is_some());
    }
}

/// No game can cause a panic, so this test runs itself in the terminal, with the product's own guard.
#[test]
fn a_panic_is_shown_after_the_terminal_is_restored() {
    const INSIDE: &str = "SHARIK_TEST_PANIC";
    if std::env::var_os(INSIDE).is_some() {
        let _full_screen = crate::full_screen::FullScreen::enter().unwrap();
        panic!("on purpose");
    }
    let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["a_panic_is_shown", "--nocapture"]);
    command.env(INSIDE, "1");
    let mut session = Session::run(command, size(80, 24), Folder::new());
    session.expect(ENTER_SCREEN);
    assert!(!session.expect_restored().success());
    session.expect("on purpose");
}

#[test]
fn only_what_changed_is_drawn() {
    let mut session = echo();
    session.type_keys("a");
    session.expect("got_a!");
    session.type_keys("\x1b[A");
    let between = session.expect("got_up!");
    assert!(between.len() < 20, "{between:?}");
}

#[test]
fn keys_work_in_the_russian_layout() {
    let mut session = echo();
    session.type_keys("цФ");
    session.expect("got_w!");
    session.expect("got_a!");
    session.type_keys("й");
    assert!(session.expect_restored().success());
}

#[test]
fn a_reported_release_ends_a_hold() {
    let mut session = echo();
    session.type_keys("\x1b[104u");
    session.expect("holding");
    session.type_keys("\x1b[104;1:3u\x1b[99u");
    session.expect("released");
}

#[test]
fn a_small_window_gets_a_message_until_it_grows() {
    let mut session = Session::start("snake", size(60, 20));
    session.expect("it is 60x20");
    session.expect("the game needs 80x24");
    session.master.resize(size(100, 30)).unwrap();
    session.expect("SNAKE");
    session.master.resize(size(80, 23)).unwrap();
    session.expect("it is 80x23");
    session.type_keys("q");
    assert!(session.expect_restored().success());
}

#[test]
fn life_fits_itself_to_the_window() {
    let mut session = Session::start("life size=59", size(120, 62));
    session.expect("Q quit");
    session.master.resize(size(80, 24)).unwrap();
    assert!(!session.expect("scroll").contains("too small"));
    session.expect("Q quit");
}
