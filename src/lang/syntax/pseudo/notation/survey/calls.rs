//! A call of a function that neither the student nor any library has: a word for reading, printing or the like.

use super::super::guess::Use;
use super::super::token::{self, Kind, Token};
use super::super::vocabulary;
use super::Survey;
use crate::base::diagnostic::did_you_mean;
use crate::lang::stdlib;

impl Survey<'_> {
    pub(super) fn call(&mut self, line: usize, at: usize, is_above_block: bool) {
        let (tokens, scene) = (self.lines[line], self.scene(line));
        let is_whole = |end: &usize| scene.ends_statement(*end) && tokens.get(*end).is_none_or(|next| !next.is(":"));
        let Some(end) = token::after_group(tokens, at + 1).filter(|end| is_whole(end) && !is_above_block) else {
            return;
        };
        let arguments = &tokens[at + 2..end - 1];
        let one = if tokens[at - 1].assigns() {
            let is_input = |name: &Token| name.is(",") || self.vocabulary.world.input_position(&name.key).is_some();
            let asks = self.indent(line) == 0 && tokens[1..at].iter().any(is_input);
            if asks && arguments.iter().all(|prompt| prompt.kind == Kind::Text) { Use::Asks } else { Use::Other }
        } else if tokens[at].starts_statement {
            self.called_for_effect(line, arguments, end)
        } else {
            return;
        };
        if !self.is_known_function(&tokens[at])
            && let Some(word) = self.note(&tokens[at..=at], one)
        {
            word.is_called = true;
        }
    }

    fn called_for_effect(&self, line: usize, arguments: &[Token], end: usize) -> Use {
        let is_new = |name: &Token| {
            name.is(",") || (self.valued.contains(&*name.key) && name.is_word() && !self.seen.contains(&*name.key))
        };
        let is_last = end + 1 >= self.lines[line].len();
        let is_in_function = self.around(line).last().is_some_and(|head| head.is("function"));
        let next = self.lines.get(line + 1);
        let ends_block = is_last && next.is_none_or(|next| next[0].indent() < self.indent(line));
        let ends_program = is_last && next.is_none_or(|next| self.vocabulary.is_answer(&next[1]));
        let is_said =
            |value: &Token| value.kind == Kind::Text || value.is_any(&["да", "нет", "yes", "no", "true", "false"]);
        match arguments {
            [] => Use::Other,
            _ if self.indent(line) == 0 && arguments.iter().all(is_new) => Use::Reads,
            [list, comma, ..] if comma.is(",") && self.is_list(list) => Use::Appends,
            _ if is_in_function
                && ends_block
                && self
                    .scene(line)
                    .sum_end(end - 1 - arguments.len())
                    .is_some_and(|at| !self.lines[line][at].is(",")) =>
            {
                Use::Gives
            }
            _ if !is_in_function && (ends_program || is_said(&arguments[0])) => Use::Shows,
            _ => Use::Other,
        }
    }

    fn is_list(&self, name: &Token) -> bool {
        let is_empty =
            |four: &[Token]| four[0].key == name.key && four[1].assigns() && four[2].is("[") && four[3].is("]");
        self.own.is_created(name) || self.lines.iter().take(super::SIGHT).any(|line| line.windows(4).any(is_empty))
    }

    /// A misspelt name counts too, since it is for the mender.
    fn is_known_function(&self, word: &Token) -> bool {
        let own = self.own.names().map(|name| &**name);
        let usual = vocabulary::listed("sounded out").chain(self.vocabulary.world.names());
        did_you_mean(&word.text, own.chain(usual.map(|name| -> &str { name }))).is_some()
            || stdlib::is_in_pseudo(&word.key)
    }
}
