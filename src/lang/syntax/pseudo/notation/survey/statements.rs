//! A strange word in a statement that has no block.

use super::super::guess::Use;
use super::super::own::is_signature;
use super::super::token::{self, Token};
use super::super::{forms, vocabulary};
use super::{SIGHT, Survey};

impl Survey<'_> {
    /// Looks for `x станет 5` and `x + 1 -> x`.
    pub(super) fn joint(&mut self, line: usize, at: usize) {
        let (tokens, scene) = (self.lines[line], self.scene(line));
        let Some(middle) = scene.sum_end(at).filter(|middle| *middle < tokens.len()) else { return };
        let grows =
            tokens.get(middle + 1).is_some_and(|by| by.is_any(&["на", "by"])) && self.own.is_variable(&tokens[at]);
        if grows
            && self.is_strange(&tokens[middle])
            && scene.sum_end(middle + 2).is_some_and(|end| scene.ends_statement(end))
        {
            self.note(&tokens[middle..=middle], Use::Grows);
            return;
        }
        let is_arrow = tokens[middle].is_any(&["->", "=>"]) && !self.has_switch && !is_signature(&tokens[at..]);
        // `n : 0` and `n << 0` would do nothing as they stand.
        let is_stored = |pair: &[Token]| pair[0].starts_statement && pair[0].key == tokens[at].key && pair[1].assigns();
        let is_unmade = match &*tokens[middle].key {
            ":" if self.own.is_variable(&tokens[at]) => {
                !self.lines.iter().take(SIGHT).any(|line| line.windows(2).any(is_stored))
            }
            ":" | "<<" | "<=" | "~" | "⟸" => self.is_strange(&tokens[at]),
            _ => false,
        };
        let is_idle = is_unmade
            && !self.has_switch
            && self.valued.contains(&*tokens[at].key)
            && !tokens.get(middle + 1).is_some_and(|next| vocabulary::is_type(&next.key));
        let length = usize::from(is_arrow || is_idle || self.is_strange(&tokens[middle]));
        let Some(end) = scene.sum_end(middle + 1).filter(|end| length > 0 && scene.ends_statement(*end)) else {
            return;
        };
        let is_plain = !vocabulary::is_keyword(&tokens[at].key)
            && !scene.is_used(middle)
            && !self.own.is_function(&tokens[at]) | tokens[at + 1].is("(");
        if is_plain
            && ((forms::is_place(&tokens[at..middle]) && !is_arrow) || forms::is_place(&tokens[middle + 1..end]))
        {
            self.note(&tokens[middle..=middle], Use::Joins);
        }
    }

    /// A word before values, with no block.
    pub(super) fn simple(&mut self, line: usize, words: &[Token], start: usize) {
        let (tokens, scene) = (self.lines[line], self.scene(line));
        let tail = &tokens[start..scene.statement_end(start)];
        let middle = scene.sum_end(start).filter(|middle| *middle + 1 < start + tail.len());
        let is_two_sided = middle.is_some_and(|middle| {
            scene.sum_end(middle + 1).is_some_and(|end| end == start + tail.len() || tokens[end].starts_statement)
        });
        let joint = middle.map(|middle| &tokens[middle..=middle]);
        let is_names = scene.names_end(start) == Some(start + tail.len()) || is_list_of_names(tail);
        let names = || tail.iter().filter(|name| name.is_word());
        let is_new = |name: &Token| {
            !self.seen.contains(&*name.key) && !self.own.is_function(name) && self.valued.contains(&*name.key)
        };
        let is_input = names().all(is_new) || names().any(|name| self.vocabulary.world.inputs.contains(&&*name.key));
        let is_value = |token: &Token| {
            !self.is_strange(token) || self.valued.contains(&*token.key) || token.is_any(&["да", "нет", "yes", "no"])
        };
        let one = match joint {
            Some([joint])
                if joint.assigns()
                    && forms::is_place(&tokens[start..middle.unwrap_or(start)])
                    && !self.around(line).iter().any(|head| head.is("function")) | !joint.is("=") =>
            {
                Use::Declares
            }
            Some([joint])
                if joint.is("=")
                    && tail.len() > 2
                    && !tail.iter().any(|token| token.is_any(&["and", "or"]))
                    && forms::is_place(&tail[..1])
                    && tail[1].is("=") =>
            {
                Use::Declares
            }
            Some([joint]) if is_two_sided && joint.is_any(&["на", "by"]) => Use::Increases,
            Some([joint])
                if is_two_sided
                    && (self.is_strange(joint) || joint.is_any(&["in", "into", "to", "as", "be", "->"]))
                    && tail.iter().any(|token| self.is_evident(token) || self.valued.contains(&*token.key)) =>
            {
                Use::Stores
            }
            _ if is_names
                && self.indent(line) == 0
                && is_input
                && !names().any(|name| self.is_assigned_above(line, name)) =>
            {
                Use::Reads
            }
            _ if tail.is_empty()
                || tail[1..].iter().any(|token| token.starts_statement)
                || !tail.iter().all(is_value) =>
            {
                Use::Other
            }
            _ if (self.own.is_function(&tail[0]) || scene.is_worlds(&tail[0]))
                && token::after_group(tail, 1) == Some(tail.len()) =>
            {
                Use::Calls
            }
            _ if matches!(tail, [name] if self.own.is_variable(name))
                && self.around(line).first().is_some_and(|head| head.is("while")) =>
            {
                Use::Steps
            }
            _ if self.around(line).last().is_some_and(|head| head.is("function")) || tokens[1].is("function") => {
                Use::Gives
            }
            _ => Use::Shows,
        };
        if let Some(word) = self.note(words, one).filter(|word| one == Use::Stores && word.joint.is_empty()) {
            word.joint = joint.unwrap_or(&[]).to_vec();
        }
    }
}

/// `(x, y, d)`.
fn is_list_of_names(tokens: &[Token]) -> bool {
    tokens.len() > 2
        && tokens[0].is("(")
        && tokens.iter().all(|token| token.is_word() || token.is_any(&["(", ",", ")"]))
}
