//! How a line stands among the others.

use super::super::own::is_signature;
use super::super::token::{Kind, Token};
use super::{SIGHT, Survey};

impl<'a> Survey<'a> {
    /// Whether a line above the code is only words about it.
    pub(super) fn is_title(&self, line: usize) -> bool {
        let tokens = self.lines[line];
        let is_code = |token: &Token| {
            token.assigns()
                || token.compares()
                || token.is_any(&["->", "{", "0"])
                || (token.opens() && !token.is_spaced)
        };
        let is_head = line + 1 < self.lines.len() && self.indent(line + 1) > self.indent(line);
        let names_inputs = tokens.len() > 2
            && tokens[2..]
                .iter()
                .all(|word| (word.is_word() && self.valued.contains(&*word.key)) || word.kind == Kind::Sign);
        let is_framed = tokens.len() > 3 && tokens[1].compares() && tokens[1].key == tokens[tokens.len() - 1].key;
        let strange = tokens.iter().filter(|word| self.is_strange(word) && !self.valued.contains(&*word.key)).count();
        let is_sentence =
            line == 0 && strange > 2 && !is_head && !tokens.iter().any(|sign| sign.assigns() || sign.compares());
        is_framed || is_sentence || (!tokens.iter().any(is_code) && !is_head && !names_inputs)
    }

    pub(super) fn indent(&self, line: usize) -> usize {
        self.lines[line][0].indent()
    }

    /// The nearest line above that is not inside a deeper block, if it has the same margin.
    pub(super) fn sibling(&self, line: usize) -> Option<usize> {
        (0..line)
            .rev()
            .take(SIGHT)
            .find(|&above| self.indent(above) <= self.indent(line))
            .filter(|&above| self.indent(above) == self.indent(line))
    }

    /// The first words of the lines whose blocks hold this one.
    pub(super) fn around(&self, line: usize) -> Vec<&'a Token> {
        let mut indent = self.indent(line);
        let is_outer = |above: &usize| {
            self.indent(*above) < indent && {
                indent = self.indent(*above);
                true
            }
        };
        (0..line).rev().take(SIGHT).filter(is_outer).map(|above| &self.lines[above][1]).collect()
    }

    /// Whether lines that start as this one does follow a test that starts otherwise.
    pub(super) fn continues_test(&self, line: usize) -> bool {
        let above = std::iter::successors(self.sibling(line), |&above| self.sibling(above));
        above
            .take(8)
            .find(|&above| self.lines[above][1].key != self.lines[line][1].key)
            .is_some_and(|above| self.is_test(above))
    }

    pub(super) fn is_test(&self, line: usize) -> bool {
        let first = self.lines[line][1..].iter().find(|token| !token.is("}"));
        first.is_some_and(|first| {
            first.is_any(&["if", "elif"])
                || (self.strange_length(std::slice::from_ref(first)) > 0 && self.lines[line].len() > 3)
        })
    }

    /// Whether what follows a line's first word can only be a head, in a text with no indentation to show it.
    pub(super) fn is_flat_head(&self, line: usize, start: usize) -> bool {
        let (tail, scene) = (&self.lines[line][start..], self.scene(line));
        let has_body = self.lines.get(line + 1).is_some_and(|next| next.len() > 2);
        let is_defined = is_signature(tail) && !self.seen.contains(&*tail[0].key) && !scene.is_known(&tail[0]);
        let is_ranged =
            scene.is_counter(start) && tail.iter().any(|token| token.is_any(&["..", "...", "to", "until", "от"]));
        has_body && (is_defined || is_ranged || tail.iter().any(|token| token.compares() && !token.is("=")))
    }

    pub(super) fn is_mentioned_again(&self, name: &Token) -> bool {
        self.lines.iter().take(SIGHT).copied().flatten().filter(|other| other.key == name.key).count() > 1
    }

    /// Whether the line above is a head that has had no block yet.
    pub(super) fn is_head_alone(&self, line: usize) -> bool {
        let is_head = |above: &[Token]| {
            above[1].is_any(&["if", "else", "for", "while", "function"]) || self.is_strange(&above[1])
        };
        let has_body =
            |above: &[Token]| above[2..].iter().any(|token| token.starts_statement && !self.is_strange(token));
        line > 0
            && self.sibling(line) == Some(line - 1)
            && is_head(self.lines[line - 1])
            && !has_body(self.lines[line - 1])
    }

    /// Whether the main program has given a name a value before this line.
    pub(super) fn is_assigned_above(&self, line: usize, name: &Token) -> bool {
        let is_main = |above: &usize| !self.around(*above).last().unwrap_or(&&self.lines[*above][1]).is("function");
        let gives = |pair: &[Token]| {
            (pair[0].key == name.key && pair[1].assigns()) || (pair[0].is("for") && pair[1].key == name.key)
        };
        name.is_word()
            && (0..line)
                .rev()
                .take(SIGHT)
                .filter(|&above| self.lines[above].windows(2).any(gives))
                .any(|above| is_main(&above))
    }
}

/// A line that goes on inside brackets is indented, but opens no block.
pub fn without_breaks_in_brackets(tokens: &[Token]) -> Vec<Token> {
    let mut open: Vec<bool> = Vec::new();
    let mut kept: Vec<Token> = Vec::with_capacity(tokens.len());
    for token in tokens {
        if token.opens() {
            let follows_value = kept.last().is_some_and(|last| last.may_end_value() && !last.is_any(&["in", "return"]));
            open.push(
                token.is("(")
                    || !follows_value && kept.last().is_some_and(|last| !last.is_newline() && !last.is("=>"))
                    || !token.is_spaced && token.is("["),
            );
        } else if token.closes() {
            open.pop();
        }
        kept.extend((!token.is_newline() || open.last() != Some(&true)).then(|| token.clone()));
    }
    kept
}
