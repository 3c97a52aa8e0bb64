//! Finds the logical lines and marks the blocks, so that the grammar never sees layout.

use std::ops::Range;

use super::Result;
use super::indent;
use crate::base::diagnostic::{Diagnostic, Kind};
use crate::base::source::Span;
use crate::lang::syntax::limits::{MAX_NESTING, nested_too_deeply};
use crate::lang::syntax::rewrite::Rewritten;

const INDENT: &str = "\x0e";
const DEDENT: &str = "\x0f";

messages! {
    unclosed_bracket(bracket) => "this `{bracket}` is never closed", "эта скобка `{bracket}` не закрыта";
    unopened_bracket(bracket) => "this `{bracket}` closes nothing", "для этой скобки `{bracket}` нет открывающей";
    wrong_bracket(open, close) =>
        "`{close}` does not match the `{open}` that is open here",
        "скобка `{close}` не подходит к открытой скобке `{open}`";
    unclosed_string() => "this string has no closing quote", "у этой строки нет закрывающей кавычки";
    control_character() => "there is an invisible control character here", "здесь невидимый управляющий символ";
}

/// A statement's line, which brackets and backslashes may spread over several lines of the file.
struct LogicalLine {
    margin: Range<usize>,
    /// The stretches of code between comments and line breaks. There is at least one.
    pieces: Vec<Range<usize>>,
}

impl LogicalLine {
    fn end(&self) -> usize {
        self.pieces.last().map_or(self.margin.end, |piece| piece.end)
    }

    fn span(&self) -> Span {
        Span::new(self.margin.end, self.pieces[0].end)
    }
}

/// The marked text, which stops short of the first fault if there is one.
pub fn mark_blocks(text: &str) -> (Rewritten<'_>, Option<Diagnostic>) {
    let (lines, mut fault) = logical_lines(text);
    let margins: Vec<_> = lines
        .iter()
        .map(|line| indent::Line {
            margin: &text[line.margin.clone()],
            opens_block: Some(text[..line.end()].ends_with(':')),
        })
        .collect();
    let (mut depths, slip) = indent::depths(&margins);
    if let Some(slip) = slip.filter(|_| depths.len() < lines.len() || fault.is_none()) {
        let line = lines.get(depths.len());
        let span = line.unwrap_or(&lines[lines.len() - 1]).span();
        let error = Diagnostic::error(slip.message()).of_kind(Kind::Indentation).at(span);
        fault = Some(error.reaching(line.map_or(text.len(), |line| line.margin.end)));
    }
    if let Some(deepest) = depths.iter().position(|&depth| depth > MAX_NESTING) {
        fault = Some(nested_too_deeply(lines[deepest].span()));
        depths.clear();
    }
    let lines = &lines[..depths.len()];

    let mut marked = Rewritten::new(text);
    let mut previous_depth = 0;
    for (line, depth) in lines.iter().zip(depths) {
        let start = line.margin.end;
        if depth > previous_depth {
            marked.replace(start..start, INDENT);
        } else if depth < previous_depth {
            marked.replace(start..start, &DEDENT.repeat(previous_depth - depth));
        }
        previous_depth = depth;
        for (index, piece) in line.pieces.iter().enumerate() {
            if index > 0 {
                marked.replace(piece.start..piece.start, " ");
            }
            marked.keep(piece.clone());
        }
        marked.replace(line.end()..line.end(), "\n");
    }
    let end = lines.last().map_or(0, LogicalLine::end);
    if fault.is_some() && text[..end].ends_with(':') {
        marked.replace(end..end, &format!("{INDENT}pass\n{DEDENT}"));
    }
    marked.replace(end..end, &DEDENT.repeat(previous_depth));
    (marked, fault)
}

fn logical_lines(text: &str) -> (Vec<LogicalLine>, Option<Diagnostic>) {
    let mut scanner = Scanner { text, at: 0, open: Vec::new() };
    let mut lines = Vec::new();
    while scanner.at < text.len() {
        let start = scanner.at;
        scanner.skip_blanks();
        let margin = start..scanner.at;
        match scanner.pieces() {
            Ok(pieces) => lines.extend((!pieces.is_empty()).then_some(LogicalLine { margin, pieces })),
            Err(error) => {
                let at = error.span.map_or(start, |span| span.start as usize);
                return (lines, Some(error.reaching(at)));
            }
        }
    }
    (lines, None)
}

#[derive(Clone, Copy)]
enum Open {
    Bracket(u8),
    String {
        quote: &'static str,
        formatted: bool,
    },
    /// The expression between an f-string's braces.
    Field,
    /// What follows the `:` in a field.
    Specification,
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    /// What is open at this point, and where each began.
    open: Vec<(Open, usize)>,
}

impl Scanner<'_> {
    fn rest(&self) -> &[u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    fn skip_blanks(&mut self) {
        self.at += self.rest().iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\x0c')).count();
    }

    /// Reads to the end of a logical line.
    fn pieces(&mut self) -> Result<Vec<Range<usize>>> {
        let mut pieces = Vec::new();
        loop {
            let start = self.at;
            self.skip_code()?;
            let code = self.text[start..self.at].trim_end();
            if !code.is_empty() {
                pieces.push(start..start + code.len());
            }
            let continued = self.rest().starts_with(b"\\");
            self.at += self.rest().iter().take_while(|&&byte| byte != b'\n').count() + 1;
            match self.open.last() {
                Some(&(open, at)) if self.at >= self.text.len() => return Err(unclosed(open, at)),
                None if !continued || self.at >= self.text.len() => return Ok(pieces),
                _ => self.skip_blanks(),
            }
        }
    }

    /// Stops at a comment, a line break or a continuing backslash that is outside strings.
    fn skip_code(&mut self) -> Result<()> {
        while let Some(&byte) = self.rest().first() {
            match (self.open.last().copied(), byte) {
                (Some((Open::String { quote, formatted }, start)), _) => {
                    self.step_in_string(quote, formatted, start)?
                }
                (Some((Open::Specification, _)), b'{') => self.enter(Open::Field, 1),
                (Some((Open::Specification | Open::Field, _)), b'}') => self.leave(1),
                (Some((Open::Specification, start)), b'\n') => return Err(unclosed(Open::Field, start)),
                (Some((Open::Specification, _)), _) => self.at += 1,
                (Some((Open::Field, start)), b':') => {
                    self.leave(1);
                    self.open.push((Open::Specification, start));
                }
                (_, b'#' | b'\n') => break,
                (_, b'\\') if self.ends_line() => break,
                (_, b'(' | b'[' | b'{') => self.enter(Open::Bracket(byte), 1),
                (open, b')' | b']' | b'}') => self.close_bracket(open.map(|(open, _)| open), byte)?,
                (_, b'"' | b'\'') => self.open_string(),
                (_, b'\x0e' | b'\x0f') => return Err(Diagnostic::error(control_character()).at(one_byte(self.at))),
                _ => self.at += 1,
            }
        }
        self.at = self.at.min(self.text.len());
        Ok(())
    }

    fn ends_line(&self) -> bool {
        self.rest()[1..].iter().find(|byte| !matches!(byte, b' ' | b'\t')).is_none_or(|&byte| byte == b'\n')
    }

    fn enter(&mut self, open: Open, length: usize) {
        self.open.push((open, self.at));
        self.at += length;
    }

    fn leave(&mut self, length: usize) {
        self.open.pop();
        self.at += length;
    }

    fn close_bracket(&mut self, open: Option<Open>, close: u8) -> Result<()> {
        let message = match (open, close) {
            (Some(Open::Bracket(b'(')), b')')
            | (Some(Open::Bracket(b'[')), b']')
            | (Some(Open::Bracket(b'{')), b'}') => {
                self.leave(1);
                return Ok(());
            }
            (Some(Open::Bracket(open)), _) => wrong_bracket(open as char, close as char),
            _ => unopened_bracket(close as char),
        };
        Err(Diagnostic::error(message).at(one_byte(self.at)))
    }

    fn open_string(&mut self) {
        let quotes = ["\"\"\"", "'''", "\""];
        let quote = quotes.into_iter().find(|quote| self.rest().starts_with(quote.as_bytes())).unwrap_or("'");
        let before = &self.text[..self.at];
        let prefix = &before[before.trim_end_matches(|letter: char| letter.is_ascii_alphabetic()).len()..];
        let formatted = ["f", "fr", "rf"].iter().any(|known| prefix.eq_ignore_ascii_case(known));
        self.enter(Open::String { quote, formatted }, quote.len());
    }

    fn step_in_string(&mut self, quote: &str, formatted: bool, start: usize) -> Result<()> {
        match self.rest() {
            rest if rest.starts_with(quote.as_bytes()) => self.leave(quote.len()),
            [b'\n', ..] if quote.len() == 1 => return Err(Diagnostic::error(unclosed_string()).at(one_byte(start))),
            [b'\\', b'{', ..] => self.at += 1,
            [b'\\', ..] | [b'{', b'{', ..] => self.at += 2,
            [b'{', ..] if formatted => self.enter(Open::Field, 1),
            _ => self.at += 1,
        }
        Ok(())
    }
}

fn unclosed(open: Open, at: usize) -> Diagnostic {
    let message = match open {
        Open::Bracket(bracket) => unclosed_bracket(bracket as char),
        Open::Field | Open::Specification => unclosed_bracket('{'),
        Open::String { .. } => unclosed_string(),
    };
    Diagnostic::error(message).at(one_byte(at))
}

fn one_byte(at: usize) -> Span {
    Span::new(at, at + 1)
}
