//! A program's only contact with the outside: text in and text out.

use std::io::Write;

/// Gives the next line with its line break, or `None` at the end.
pub type LineSource = Box<dyn FnMut() -> Option<String>>;

#[derive(Default)]
pub struct Input {
    text: String,
    at: usize,
    more: Option<LineSource>,
    /// Whether the program has asked for any input.
    pub was_read: bool,
    /// The blank after a number goes with it, so that the rest of its line is the next word alone.
    pub is_snug: bool,
}

impl Input {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Reads from a byte of a text on, with no copy of it. Gives the byte after what was read.
    pub(super) fn over<T>(text: &mut String, at: usize, take: impl FnOnce(&mut Self) -> T) -> (T, usize) {
        let mut input = Self { at: text.ceil_char_boundary(at), text: std::mem::take(text), ..Self::default() };
        let taken = take(&mut input);
        *text = input.text;
        (taken, input.at)
    }

    /// Asks `source` for a line only when the program needs one.
    pub fn on_demand(source: LineSource) -> Self {
        Self { more: Some(source), ..Self::default() }
    }

    /// What is left of the text so far. It is empty only at the very end.
    pub fn pending(&mut self) -> &str {
        self.was_read = true;
        if self.at == self.text.len()
            && let Some(line) = self.more.as_mut().and_then(|more| more())
        {
            (self.text, self.at) = (line, 0);
        }
        &self.text[self.at..]
    }

    /// Takes characters while they pass `test`.
    pub fn take_while(&mut self, mut test: impl FnMut(char) -> bool) -> String {
        let mut taken = String::new();
        while let Some(next) = self.peek().filter(|&next| test(next)) {
            self.at += next.len_utf8();
            taken.push(next);
        }
        let ends_number = self.is_snug && taken.ends_with(|last: char| last.is_ascii_digit());
        self.at += usize::from(ends_number && self.text[self.at..].starts_with(' '));
        taken
    }

    pub fn is_at_line_start(&self) -> bool {
        self.at == 0 || self.text[..self.at].ends_with('\n')
    }

    pub fn peek(&mut self) -> Option<char> {
        self.pending().chars().next()
    }

    pub fn character(&mut self) -> Option<char> {
        self.peek().inspect(|next| self.at += next.len_utf8())
    }

    /// The rest of the current line, without its line break.
    pub fn line(&mut self) -> Option<String> {
        self.peek()?;
        let line = self.take_while(|next| next != '\n');
        self.character();
        Some(line.trim_end_matches('\r').to_owned())
    }

    /// The next run of characters other than white space, on this line or a later one.
    pub fn token(&mut self) -> Option<String> {
        self.take_while(char::is_whitespace);
        Some(self.take_while(|next| !next.is_whitespace())).filter(|token| !token.is_empty())
    }
}

/// Keeps what the program prints, and can pass it on as well.
#[derive(Default)]
pub struct Output {
    /// Without prompts, which are no part of an answer. The host may take this at any time.
    pub text: String,
    /// The latest run's prompts, each with the length that `text` had when it was shown.
    pub prompts: Vec<(usize, String)>,
    /// Containers are printed whole, on one line and with no names of types, for a judge that reads numbers out of them.
    pub is_plain: bool,
    /// Numbers that are written one after another get a blank between them.
    pub parts_numbers: bool,
    /// How far `console.group` has moved the lines in.
    pub indent: usize,
    /// The program may hold a message that is not the real language's, which must not be printed.
    pub checks_words: bool,
    /// The program takes it for a file.
    pub is_file: bool,
    /// Lays out what `echo` gets. What is judged is the plain `text`.
    pub screen: Option<super::Screen>,
    /// Bytes counted against the limit.
    pub written: usize,
    /// Gets everything as it is printed, prompts included. It is flushed between slices of steps, and when a run ends.
    pub echo: Option<Box<dyn Write>>,
}

impl Output {
    /// Whether a blank is due between what has been written and what follows it.
    pub fn parts(&self, written: &str, next: &str) -> bool {
        let is_digit = |sign: char| sign.is_ascii_digit();
        self.parts_numbers && written.ends_with(is_digit) && next.starts_with(is_digit)
    }

    /// What a console shows: the whole `text` of a run, with its prompts in their places.
    pub fn with_prompts(text: &str, prompts: &[(usize, String)]) -> String {
        let (mut shown, mut start) = (String::new(), 0);
        for (offset, prompt) in prompts {
            let end = text.floor_char_boundary(*offset).max(start);
            shown.extend([&text[start..end], prompt.as_str()]);
            start = end;
        }
        shown + &text[start..]
    }
}
