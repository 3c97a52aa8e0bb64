//! A running program's output and input at the terminal.

use std::cell::RefCell;
use std::io::{self, BufRead, Read, Write};

use crate::base::diagnostic::safe_text;
use crate::base::source::decode;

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
