//! A strange word that starts a statement, and the block that it may open or close.

use std::collections::HashSet;
use std::sync::Arc;

use super::super::guess::Use;
use super::super::own::is_signature;
use super::super::token::{Kind, Token};
use super::{LOOPS, SIGHT, Survey};

impl Survey<'_> {
    pub(super) fn statement(&mut self, line: usize, at: usize, mut length: usize, is_above_block: bool) {
        let (tokens, scene) = (self.lines[line], self.scene(line));
        // The second word may be what the first defines or counts with.
        let is_pair = length >= 2 && tokens[at].is_word();
        if is_pair
            && is_above_block
            && self.indent(line) == 0
            && tokens.len() <= at + 3
            && self.sibling(line).is_none_or(|above| !self.is_test(above))
        {
            length = 1;
        }
        let (words, start) = (&tokens[at..at + length], at + length);
        if length == 1 && tokens.get(start).is_some_and(|colon| colon.is(":")) && self.valued.contains(&*words[0].key) {
            return self.joint(line, at);
        }
        let is_pair_head = scene.names_end(start) == Some(start + 3) && scene.head_end(start + 2) == start + 3;
        let end = if is_pair_head && is_above_block { start + 3 } else { scene.strange_head_end(start) };
        let tail = &tokens[start..end];
        let has_opener = tokens.get(end).is_some_and(|next| next.is_any(&["{", ":", "then", "do", "=>", "->", "["]));
        let is_flat_head = self.is_flat && at == 1 && end == tokens.len() && self.is_flat_head(line, start);
        let opens = has_opener || is_flat_head || (is_above_block && (end == tokens.len() || tokens[end].is(",")));
        let falls = (at == 1 && line > 0 && self.indent(line - 1) > self.indent(line)) || tokens[at - 1].is("}");
        let follows_test = self.sibling(line).is_some_and(|above| self.is_test(above)) || tokens[at - 1].is("}");
        let has_logic = tail.iter().any(|token| scene.is_logic(token));
        let is_call = tail.first().is_some_and(|next| !next.is_spaced && next.opens()) && words[0].is_word();
        let is_operand =
            tail.first().is_some_and(|next| next.kind == Kind::Sign && !scene.starts_value(start) && !next.is("{"));
        if is_operand
            || (is_call
                && (!(has_opener || (opens && (has_logic || scene.is_counter(start))))
                    || !tail[0].is("(")
                    || (is_signature(&tokens[at..]) && self.indent(line) == 0)))
        {
            if words[0].is_word() && !is_call {
                self.joint(line, at);
            }
            return;
        }
        if length == 1
            && words[0].is_word()
            && self.valued.contains(&*words[0].key)
            && !opens
            && tail.len() > 1
            && self.is_strange(&tail[0])
        {
            return self.joint(line, at);
        }
        let is_inline = tail.iter().any(Token::compares)
            && tail.windows(2).any(|pair| {
                pair[0].may_end_value() && (pair[1].starts_statement || (pair[1].is("[") && pair[1].is_spaced))
            });
        let is_name = |token: &Token| token.is_word() && !scene.is_worlds(token) && !self.own.is_variable(token);
        let names_head = tokens.len() == start + 1 && tokens[start].is_any(&["if", "for", "while", "function"]);
        // `leave if n = 0` has nothing for its `if` to run.
        let is_guarded = !is_above_block
            && tokens.get(start).is_some_and(|next| next.is("if"))
            && scene.head_end(start + 1) == tokens.len()
            && !tokens[start + 1..].iter().any(|token| token.starts_statement);
        let one = match tail {
            _ if names_head && falls => Use::End,
            [] if is_guarded && self.around(line).iter().any(|head| head.is_any(&LOOPS)) => Use::Leaves,
            [] if is_guarded => Use::Other,
            [] if tokens.get(start).is_some_and(|next| next.is("if")) && (falls || follows_test) => Use::Else,
            [] if tokens.get(start).is_some_and(|next| next.is("if")) && at == 1 => Use::Filler,
            [] if opens && follows_test && (falls || !self.is_head_alone(line)) => Use::Else,
            [] if opens && self.is_head_alone(line) => Use::Begin,
            [] if has_opener && tokens[end].is("{") && self.is_mentioned_again(&words[0]) => Use::Again,
            [] if has_opener && (self.indent(line) == 0 || (tokens[end].is(":") && end + 1 < tokens.len())) => {
                Use::Other
            }
            [] if opens => Use::Again,
            [] if self.is_flat && at == 1 => Use::Alone,
            [] if at == 1 && self.indent(line) == 0 && words[0].is_word() => Use::Bounds,
            [] if falls && self.sibling(line).is_some() => Use::End,
            [] if self.around(line).iter().any(|head| head.is_any(&LOOPS))
                && (at > 1 || self.around(line)[0].is_any(&["if", "else"])) =>
            {
                Use::Leaves
            }
            [] => Use::Other,
            [next, ..] if next.is_any(&["while", "for"]) && opens => Use::Filler,
            [name, ..]
                if opens
                    && at == 1
                    && self.indent(line) == 0
                    && (is_name(name) || (name.is_word() && !scene.is_worlds(name) && tail.len() > 1))
                    && ((is_signature(tail) && tail[tail.len() - 1].is(")"))
                        || (tail.len() == 1
                            && !self.valued.contains(&*name.key)
                            && name.text.chars().count() > 2
                            && (has_opener || self.is_mentioned_again(name)))) =>
            {
                Use::Defines
            }
            [name, sign, ..]
                if opens
                    && !tail[2..].iter().any(|token| scene.is_logic(token))
                    && sign.is("<")
                    && self.is_strange(name)
                    && !self.seen.contains(&*name.key) =>
            {
                Use::CountsUp
            }
            _ if (opens || tail.last().is_some_and(|last| last.is("]")))
                && scene.is_counter(start)
                && tail.iter().skip(1).any(|token| self.is_evident(token)) =>
            {
                Use::Counts
            }
            [.., last]
                if opens
                    && !has_logic
                    && (last.is("times")
                        || (last.kind == Kind::Number && !last.text.contains('.'))
                        || self.vocabulary.world.is_size(&last.key)) =>
            {
                Use::Times
            }
            _ if (opens && tail.iter().any(|token| self.is_evident(token))) || is_inline => {
                self.testing(line, at, tail, follows_test && (falls || !(is_above_block || self.is_flat)))
            }
            _ if opens => Use::Other,
            _ if falls && has_logic && self.sibling(line).is_some_and(|above| self.lines[above].len() <= 3) => {
                Use::Tail
            }
            [first, ..]
                if at == 1
                    && follows_test
                    && !falls
                    && (first.is_any(&["print", "return"])
                        || scene.is_worlds(first) && self.vocabulary.is_answer(first)) =>
            {
                Use::Else
            }
            _ => return self.simple(line, words, start),
        };
        self.note(words, one);
    }

    /// A loop's block changes something that its condition looks at, and does not leave at once.
    fn testing(&self, line: usize, at: usize, tail: &[Token], follows_block: bool) -> Use {
        let length =
            tail.iter().skip(1).position(|token| token.starts_statement).map_or(tail.len(), |length| length + 1);
        let condition: HashSet<&Arc<str>> =
            tail[..length].iter().filter(|token| token.is_word()).map(|token| &token.key).collect();
        let below = self.lines[line + 1..].iter().take(SIGHT).take_while(|below| below[0].indent() > self.indent(line));
        let body: Vec<&[Token]> = std::iter::once(&self.lines[line][at + length..])
            .chain(below.copied().filter(|below| below[0].indent() == self.indent(line + 1)))
            .collect();
        let changes = |pair: &[Token]| {
            ((pair[1].assigns() || pair[1].is_any(&["++", "--"]))
                && pair[0].starts_statement | !pair[1].is("=")
                && condition.contains(&pair[0].key))
                || (pair[0].is_any(&["into", "->"]) && condition.contains(&pair[1].key))
        };
        let is_endless = matches!(tail[..length].iter().find(|token| !token.is("(")), Some(first) if first.is("true"));
        // `if s > best: best = s` changes its condition too, but only by copying within it.
        let copies = |three: &[Token]| {
            changes(&three[..2])
                && condition.contains(&three[2].key)
                && three[2].key != three[0].key
                && !three[1].is("+=")
        };
        let repeats = body.iter().any(|part| part.windows(2).any(changes))
            && !body.iter().any(|part| part.windows(3).any(copies));
        let next = self.lines[line + 1..].iter().take(SIGHT).find(|below| below[0].indent() <= self.indent(line));
        let has_else = next.is_some_and(|next| next[0].indent() == self.indent(line) && next[1].is("else"));
        match () {
            _ if has_else && !(follows_block && self.continues_test(line)) => Use::Tests,
            _ if is_endless || repeats => Use::Repeats,
            _ if follows_block && (at > 1 || self.continues_test(line)) => Use::TestsNext,
            _ => Use::Tests,
        }
    }
}
