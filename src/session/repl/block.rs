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

    /// A line such as `else` or `end` that kept the offered indentation goes back one level.
    pub fn push(&mut self, mut line: &str) {
        let offered = std::mem::take(&mut self.offered);
        if let Some(typed) = line.strip_prefix(offered.as_str()).filter(|_| !offered.is_empty()) {
            if typed.starts_with([' ', '\t']) {
                (line, self.is_indented_by_hand) = (typed, true);
            } else if !block_role(typed).stays_inside() {
                line = line.strip_prefix(LEVEL).unwrap_or(line);
            }
        }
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
