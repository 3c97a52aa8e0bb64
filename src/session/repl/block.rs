//! The lines of a block as they are typed, and their indentation.

use crate::lang::syntax::block_role;

const LEVEL: &str = "    ";

#[derive(Default)]
pub struct Block {
    text: String,
    /// The indentation that the next line was started with.
    offered: String,
    /// Someone who types or pastes their own indentation is offered none.
    is_indented_by_hand: bool,
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

impl Block {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    fn last_line(&self) -> &str {
        self.text.lines().rfind(|line| !line.is_empty()).unwrap_or("")
    }

    /// What follows the offered indentation, if the line kept it.
    fn typed<'l>(&self, line: &'l str) -> Option<&'l str> {
        line.strip_prefix(self.offered.as_str()).filter(|_| !self.offered.is_empty())
    }

    /// A line such as `else` or `end` that kept the offered indentation goes back one level.
    pub fn placed<'l>(&self, line: &'l str) -> &'l str {
        match self.typed(line) {
            Some(typed) if typed.starts_with([' ', '\t']) => typed,
            Some(typed) if !block_role(typed).stays_inside() => line.strip_prefix(LEVEL).unwrap_or(line),
            _ => line,
        }
    }

    pub fn push(&mut self, line: &str) {
        self.is_indented_by_hand |= self.typed(line).is_some_and(|typed| typed.starts_with([' ', '\t']));
        let line = self.placed(line);
        self.offered.clear();
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text += line;
    }

    pub fn offer_indent(&mut self) -> String {
        let last = self.last_line();
        let is_in_long_string = self.text.matches("\"\"\"").count() % 2 == 1;
        if !self.is_indented_by_hand && !is_in_long_string {
            self.offered = format!("{}{}", indent_of(last), if block_role(last.trim()).opens { LEVEL } else { "" });
        }
        self.offered.clone()
    }
}

/// A block that was typed flush left, as it would have been indented for the typist.
pub fn with_body_indented(text: &str) -> Option<String> {
    let mut block = Block::default();
    for line in text.lines() {
        if !indent_of(line).is_empty() {
            return None;
        }
        let indent = if block.is_empty() { String::new() } else { block.offer_indent() };
        block.push(&format!("{indent}{line}"));
    }
    Some(block.text)
}
