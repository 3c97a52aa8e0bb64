//! Games in a real pseudo-terminal.

use std::process::Command;

use portable_pty::{CommandBuilder, ExitStatus, PtySize};

use super::Folder;
use crate::terminal::{Terminal, size};

const ENTER_SCREEN: &str = "\x1b[?1049h";
const LEAVE_SCREEN: &str = "\x1b[?1049l";
const SHOW_CURSOR: &str = "\x1b[?25h";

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

/// The folder must outlive the game.
fn play(game: &str, window: PtySize) -> (Terminal, Folder) {
    let folder = Folder::new().with("echo.py", ECHO);
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_sharik"));
    command.args(["play", "--lang", "en"].into_iter().chain(game.split(' ')));
    command.cwd(folder.0.path());
    command.env("NO_COLOR", "1");
    (Terminal::run(command, window), folder)
}

fn echo() -> (Terminal, Folder) {
    let (mut terminal, folder) = play("echo.py", size(80, 24));
    terminal.expect(ENTER_SCREEN);
    terminal.expect("unchanging");
    assert!(!terminal.has_first_settings());
    (terminal, folder)
}

#[track_caller]
fn expect_restored(terminal: &mut Terminal) -> ExitStatus {
    terminal.expect(SHOW_CURSOR);
    terminal.expect(LEAVE_SCREEN);
    let status = terminal.child.wait().unwrap();
    assert!(terminal.has_first_settings());
    status
}

#[test]
fn quitting_restores_the_terminal_and_prints_the_last_drawing() {
    let (mut terminal, _folder) = echo();
    terminal.press("q");
    assert!(expect_restored(&mut terminal).success());
    terminal.expect("farewell");
}

#[test]
fn control_c_restores_the_terminal() {
    // The second is Ctrl with the Russian letter on the same key, from a terminal that reports releases.
    for keys in ["\x03", "\x1b[1089;5u"] {
        let (mut terminal, _folder) = echo();
        terminal.press(keys);
        assert!(expect_restored(&mut terminal).success());
    }
}

#[test]
fn an_error_is_shown_after_the_terminal_is_restored() {
    let (mut terminal, _folder) = echo();
    terminal.press("f");
    assert_eq!(expect_restored(&mut terminal).exit_code(), 1);
    terminal.expect("print(1 // 0)");
}

#[test]
fn a_signal_restores_the_terminal() {
    for signal in ["TERM", "INT", "HUP"] {
        let (mut terminal, _folder) = echo();
        let kill = format!("kill -{signal} {}", terminal.child.process_id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert!(expect_restored(&mut terminal).signal().is_some());
    }
}

/// No game can cause a panic, so this test runs itself in the terminal, with the product's own guard.
#[test]
fn a_panic_is_shown_after_the_terminal_is_restored() {
    const INSIDE: &str = "SHARIK_TEST_PANIC";
    if std::env::var_os(INSIDE).is_some() {
        let _full_screen = super::full_screen::FullScreen::enter().unwrap();
        panic!("on purpose");
    }
    let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["a_panic_is_shown", "--nocapture"]);
    command.env(INSIDE, "1");
    let mut terminal = Terminal::run(command, size(80, 24));
    terminal.expect(ENTER_SCREEN);
    assert!(!expect_restored(&mut terminal).success());
    terminal.expect("on purpose");
}

#[test]
fn only_what_changed_is_drawn() {
    let (mut terminal, _folder) = echo();
    terminal.press("a");
    terminal.expect("got_a!");
    terminal.press("\x1b[A");
    let between = terminal.expect("got_up!");
    assert!(between.len() < 20, "{between:?}");
}

#[test]
fn keys_work_in_the_russian_layout() {
    let (mut terminal, _folder) = echo();
    terminal.press("цФ");
    terminal.expect("got_w!");
    terminal.expect("got_a!");
    terminal.press("й");
    assert!(expect_restored(&mut terminal).success());
}

#[test]
fn a_reported_release_ends_a_hold() {
    let (mut terminal, _folder) = echo();
    terminal.press("\x1b[104u");
    terminal.expect("holding");
    terminal.press("\x1b[104;1:3u\x1b[99u");
    terminal.expect("released");
}

#[test]
fn a_small_window_gets_a_message_until_it_grows() {
    let (mut terminal, _folder) = play("snake", size(60, 20));
    terminal.expect("it is 60x20");
    terminal.expect("the game needs 80x24");
    terminal.master.resize(size(100, 30)).unwrap();
    terminal.expect("SNAKE");
    terminal.master.resize(size(80, 23)).unwrap();
    terminal.expect("it is 80x23");
    terminal.press("q");
    assert!(expect_restored(&mut terminal).success());
}

#[test]
fn life_fits_itself_to_the_window() {
    let (mut terminal, _folder) = play("life size=59", size(120, 62));
    terminal.expect("Q quit");
    terminal.master.resize(size(80, 24)).unwrap();
    assert!(!terminal.expect("scroll").contains("too small"));
    terminal.expect("Q quit");
}
