//! A program's input and output, where nothing may wait. Runs are repeatable, so one that wants a line which has not
//! been typed is given up, and run again from the start once the page has that line.

use std::cell::{Cell, RefCell};
use std::io::{self, Write};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use sharik::embed::{LineSource, safe_text};

#[derive(Default)]
pub struct Terminal {
    typed: Vec<String>,
    taken: Cell<usize>,
    /// What has been printed and typed.
    text: RefCell<String>,
    /// Set once a line was wanted in vain. Nothing that happens after that is shown.
    pub starved: Arc<AtomicBool>,
}

impl Terminal {
    pub fn new(typed: Vec<String>) -> Rc<Self> {
        Rc::new(Self { typed, ..Self::default() })
    }

    pub fn wants_input(&self) -> bool {
        self.starved.load(Ordering::Relaxed)
    }

    pub fn take_text(&self) -> String {
        safe_text(&self.text.take()).into_owned()
    }

    pub fn input(self: &Rc<Self>) -> LineSource {
        let terminal = Rc::clone(self);
        Box::new(move || {
            let line = terminal.typed.get(terminal.taken.get()).map(|line| format!("{line}\n"));
            terminal.taken.set(terminal.taken.get() + 1);
            terminal.starved.fetch_or(line.is_none(), Ordering::Relaxed);
            line.inspect(|line| terminal.text.borrow_mut().push_str(line))
        })
    }

    pub fn output(self: &Rc<Self>) -> Box<dyn Write> {
        Box::new(Echo(Rc::clone(self)))
    }
}

struct Echo(Rc<Terminal>);

impl Write for Echo {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.0.wants_input() {
            self.0.text.borrow_mut().push_str(&String::from_utf8_lossy(bytes));
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
