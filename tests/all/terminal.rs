//! Drives `sharik` through a real pseudo-terminal.

// Each test program uses a part of this.
#![allow(dead_code)]

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Terminal {
    pub master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    pub child: Box<dyn Child + Send + Sync>,
    output: Receiver<Vec<u8>>,
    unread: Vec<u8>,
    first_settings: String,
}

pub fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { cols, rows, ..PtySize::default() }
}

impl Terminal {
    /// Runs in `folder`, which is its home too.
    pub fn start(arguments: &[&str], folder: &Path, colour: bool) -> Self {
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_sharik"));
        command.args(["--lang", "en"].iter().chain(arguments));
        command.cwd(folder);
        command.env("SHARIK_HISTORY", folder.join("history"));
        command.env("TERM", "xterm");
        command.env("NO_COLOR", if colour { "" } else { "1" });
        Self::run(command, size(100, 40))
    }

    pub fn run(command: CommandBuilder, window: PtySize) -> Self {
        let pair = native_pty_system().openpty(window).unwrap();
        let first_settings = format!("{:?}", pair.master.get_termios().unwrap());
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        Self { master: pair.master, keyboard, child, output, unread: Vec::new(), first_settings }
    }

    pub fn has_first_settings(&self) -> bool {
        format!("{:?}", self.master.get_termios().unwrap()) == self.first_settings
    }

    pub fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).and_then(|()| self.keyboard.flush()).unwrap();
    }

    /// Reads on to the end of `text`, and gives what came before it.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(at) = self.unread.windows(text.len()).position(|window| window == text.as_bytes()) {
                let before = String::from_utf8_lossy(&self.unread[..at]).into_owned();
                self.unread.drain(..at + text.len());
                return before;
            }
            let more = self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            self.unread
                .extend(more.unwrap_or_else(|_| panic!("no {text:?} in {:?}", String::from_utf8_lossy(&self.unread))));
        }
    }

    /// Types a line at a prompt that is already shown, and gives what is printed before the next `prompt`.
    #[track_caller]
    pub fn ask(&mut self, line: &str, prompt: &str) -> String {
        self.press(&format!("{line}\r"));
        self.expect("\n");
        self.expect(prompt)
    }

    pub fn succeeds(mut self) -> bool {
        self.child.wait().unwrap().success()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
        }
    }
}
