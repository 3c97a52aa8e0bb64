//! `sharik play`: the screen world, the bundled games and the terminal.

mod arcade;
mod command;
#[cfg(unix)]
#[path = "../../../src/cli/play/full_screen.rs"]
mod full_screen;
#[cfg(unix)]
mod in_a_terminal;
mod life;
mod screen;

use std::process::Command;

use tempfile::TempDir;

const ARCADE: [&str; 13] = [
    "snake",
    "invaders",
    "sokoban",
    "tetris",
    "breakout",
    "xonix",
    "pacman",
    "minesweeper",
    "pong",
    "lander",
    "volleyball",
    "frogger",
    "match3",
];

/// An empty folder to run in, far from the checkout.
struct Folder(TempDir);

struct Run {
    status: Option<i32>,
    output: String,
    errors: String,
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        std::fs::write(self.0.path().join(name), contents).unwrap();
        self
    }

    /// Runs `sharik play`, in English unless `arguments` say otherwise.
    fn play(&self, arguments: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sharik"));
        command.current_dir(self.0.path()).arg("play").args(arguments.split_whitespace());
        if !arguments.contains("--lang") {
            command.args(["--lang", "en"]);
        }
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code(), output: text(output.stdout), errors: text(output.stderr) }
    }

    /// The last frame of a headless run that must succeed without a warning.
    #[track_caller]
    fn frame(&self, arguments: &str, ticks: u64) -> String {
        let run = self.play(&format!("{arguments} --headless --ticks {ticks}"));
        assert_eq!((run.status, run.errors.as_str()), (Some(0), ""), "{arguments}");
        run.output
    }

    #[track_caller]
    fn assert_fails(&self, arguments: &str, status: i32, words: &str) {
        let run = self.play(arguments);
        assert_eq!(run.status, Some(status), "{arguments}\n{}{}", run.output, run.errors);
        // A long message is wrapped.
        let unwrapped: Vec<_> = run.errors.split_whitespace().filter(|word| *word != "│").collect();
        assert_shows(&unwrapped.join(" "), words);
    }
}

#[track_caller]
fn assert_shows(text: &str, words: &str) {
    assert!(text.contains(words), "expected {words:?} in:\n{text}");
}
