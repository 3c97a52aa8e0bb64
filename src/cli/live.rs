//! A session, and a running program's output and input, at the terminal.

use std::cell::RefCell;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustyline::error::ReadlineError;

use super::console::Console;
use super::disk::{Disk, write_atomically};
use crate::base::diagnostic::{Diagnostic, Lang, safe_text};
use crate::base::files::Files;
use crate::base::source::decode;
use crate::lang::runtime::LineSource;
use crate::session::shell::{Event, Shell};
use crate::tasks::match3::explain;
use crate::worlds::field::Reading;

messages! {
    cannot_read(cause) => "cannot read from the terminal: {cause}", "не удалось прочитать ввод с терминала: {cause}";
}

const LONGEST_INPUT_LINE: u64 = 16 << 20;

thread_local! {
    /// Printed but not yet shown. A write to a terminal is slow however short it is.
    static UNSHOWN: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Passes a program's output to the terminal, with no escape codes, when it is flushed or the program waits for input.
pub struct Echo;

impl Write for Echo {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        UNSHOWN.with_borrow_mut(|unshown| unshown.push_str(&safe_text(&String::from_utf8_lossy(bytes))));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        UNSHOWN.with_borrow_mut(|unshown| {
            io::stdout().write_all(unshown.as_bytes())?;
            io::stdout().flush().map(|()| unshown.clear())
        })
    }
}

pub fn next_line() -> Option<String> {
    // If the prompt cannot be shown it stays unshown, and the next flush reports why.
    let _ = Echo.flush();
    let mut line = Vec::new();
    io::stdin().lock().take(LONGEST_INPUT_LINE).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
    Some(decode(&line, None).unwrap_or_else(|_| String::from_utf8_lossy(&line).into_owned()))
}

pub fn unusable(cause: ReadlineError) -> Diagnostic {
    Diagnostic::error(cannot_read(cause))
}

/// The standard streams, as a session's shell.
pub struct Live {
    console: Console,
    /// Whether standard input is a terminal.
    pub is_typed: bool,
    interrupt: Option<Arc<AtomicBool>>,
}

impl Live {
    pub fn new(lang: Lang) -> Self {
        let (is_typed, interrupt) = (io::stdin().is_terminal(), Arc::new(AtomicBool::new(false)));
        let pressed = Arc::clone(&interrupt);
        // Where no handler can be set, Ctrl-C ends the session, as it ends any command.
        let is_caught = is_typed && ctrlc::set_handler(move || pressed.store(true, Ordering::Relaxed)).is_ok();
        Self { console: Console::new(lang), is_typed, interrupt: is_caught.then_some(interrupt) }
    }
}

impl Shell for Live {
    fn show(&self, event: Event) -> Result<(), Diagnostic> {
        let (lang, colour) = (self.console.lang, self.console.colour());
        self.console.print(&match event {
            Event::Said(text) => format!("{}\n", safe_text(text.get(lang))),
            Event::Line(line) => format!("{}\n", safe_text(&line)),
            Event::Field(grid) => grid.draw(colour).to_string(),
            Event::Solution(case, answer) => explain(&case, &answer, Reading::default(), lang, colour).to_string(),
            Event::Problem(problem) => {
                self.console.report(&problem);
                return Ok(());
            }
        })
    }

    fn input(&self) -> LineSource {
        Box::new(next_line)
    }

    fn output(&self) -> Box<dyn Write> {
        Box::new(Echo)
    }

    fn interrupt(&self) -> Option<Arc<AtomicBool>> {
        self.interrupt.clone()
    }

    fn files(&self) -> &dyn Files {
        &Disk
    }

    fn save(&self, name: &str, text: &str) -> Result<(), Diagnostic> {
        write_atomically(Path::new(name), text)
    }
}
