//! Notes what each use of an unexplained word looks like, for `guess` to weigh.

use std::cell::Cell;
use std::collections::HashSet;
use std::sync::Arc;

use super::forms;
use super::guess::{Evidence, Use, Word};
use super::own::{Own, is_signature};
use super::scene::Scene;
use super::token::{self, Kind, Token};
use super::vocabulary::{self, Vocabulary};
use crate::lang::syntax::Effect;

const MOST_WORDS: usize = 60;
/// How many lines up a block's head is looked for, and how many down its body is read.
const SIGHT: usize = 200;
const LOOPS: [&str; 6] = ["forever", "for", "while", "repeat", "loop", "do"];

struct Survey<'a> {
    evidence: &'a mut Evidence,
    vocabulary: &'a Vocabulary<'a>,
    own: &'a Own,
    fuel: &'a Cell<usize>,
    lines: Vec<&'a [Token]>,
    /// Words that stand somewhere as values.
    valued: HashSet<&'a str>,
    /// Words met so far.
    seen: HashSet<&'a str>,
    has_switch: bool,
    /// Whether no line is indented.
    is_flat: bool,
}

impl Evidence {
    pub fn gather(&mut self, tokens: &[Token], vocabulary: &Vocabulary, own: &Own) {
        let is_valued = |three: &&[Token]| {
            three[0].computes()
                || three[0].compares()
                || three[0].is("(")
                || three[2].compares()
                || three[2].is_any(&[")", ","])
        };
        let tokens = &without_breaks_in_brackets(tokens);
        let mut survey = Survey {
            evidence: self,
            vocabulary,
            own,
            fuel: &Cell::new(super::fuel_for(tokens)),
            lines: token::lines(tokens).filter(|line| line.len() > 1 && line.len() < 300).collect(),
            valued: tokens.windows(3).filter(is_valued).map(|three| &*three[1].key).collect(),
            seen: HashSet::new(),
            is_flat: token::lines(tokens).all(|line| line.len() == 1 || line[0].indent() == 0),
            has_switch: tokens.iter().any(|token| token.is_any(&["switch", "match"])),
        };
        let title = (0..survey.lines.len()).take_while(|&line| survey.is_title(line)).count();
        survey.lines.drain(..title);
        (0..survey.lines.len()).for_each(|line| survey.line(line));
    }
}

impl<'a> Survey<'a> {
    fn scene(&self, line: usize) -> Scene<'a> {
        Scene::new(self.lines[line], self.vocabulary, self.own, self.fuel)
    }

    /// Whether a line above the code is only words about it.
    fn is_title(&self, line: usize) -> bool {
        let tokens = self.lines[line];
        let is_code = |token: &Token| {
            token.assigns()
                || token.compares()
                || token.is_any(&["->", "{", "0"])
                || (token.opens() && !token.is_spaced)
        };
        let is_head = line + 1 < self.lines.len() && self.indent(line + 1) > self.indent(line);
        let names_inputs = tokens.len() > 2
            && tokens[2..].iter().all(|word| self.valued.contains(&*word.key) || word.kind == Kind::Sign);
        !tokens.iter().any(is_code) && !is_head && !names_inputs
    }

    fn note(&mut self, words: &[Token], one: Use) -> Option<&mut Word> {
        let key = token::fold(&token::written(words));
        let has_room = self.evidence.0.len() < MOST_WORDS || self.evidence.0.contains_key(&key);
        let word = has_room.then(|| self.evidence.0.entry(key).or_default())?;
        word.tokens = words.to_vec();
        word.uses.push(one);
        Some(word)
    }

    fn is_strange(&self, token: &Token) -> bool {
        let is_known = self.vocabulary.knows(token);
        let is_name = self.own.has_name(&token.key) || self.own.classes.contains(&token.text);
        let world = self.vocabulary.world;
        let is_worlds = world.spelling(&token.key).is_some() || world.inputs.contains(&&*token.key);
        token.is_word() && !token.is_made && !is_known && !is_name && !is_worlds
    }

    /// Whether a word of the tables starts a statement that none of its phrases fits.
    fn is_unread(&self, token: &Token) -> bool {
        token.is_word()
            && token.starts_statement
            && !token.is_made
            && !vocabulary::is_canonical(&token.key)
            && !vocabulary::is_type(&token.key)
            && self.vocabulary.knows(token)
            && !self.own.has_name(&token.key)
            && self.vocabulary.world.spelling(&token.key).is_none()
    }

    /// How many tokens make the strange word or sign that stands here.
    fn strange_length(&self, tokens: &[Token]) -> usize {
        let is_odd = |sign: &Token| {
            let is_usual = sign.opens()
                || sign.closes()
                || sign.is_any(&[",", ";", ":", ".", "...", "-", "+", "++", "--", "&&", "||"]);
            sign.kind == Kind::Sign && !sign.is_made && !is_usual
        };
        match tokens {
            [first, ..] if first.text.chars().count() == 1 && first.is_word() && self.valued.contains(&*first.key) => 0,
            [first, rest @ ..]
                if self.is_strange(first)
                    || (self.is_unread(first) && rest.first().is_none_or(|next| !next.is_any(&[":", "-", ","]))) =>
            {
                let goes_on = |at: &usize| {
                    let is_used =
                        rest.get(at + 1).is_some_and(|next| next.assigns() || (next.opens() && !next.is_spaced));
                    self.is_strange(&rest[*at])
                        && !self.valued.contains(&*rest[*at].key)
                        && !is_used
                        && rest[*at].text.chars().count() > 2
                };
                1 + (0..rest.len().min(3)).take_while(goes_on).count()
            }
            [first, next, ..]
                if first.is_any(&["!", "*", "#", "~", "¬"]) && !next.is_spaced && next.kind != Kind::Sign =>
            {
                0
            }
            [first, second, ..] if first.is(";") && second.is(";") && first.is_spaced && !second.is_spaced => 2,
            [first, rest @ ..] if is_odd(first) => {
                1 + rest.iter().take_while(|sign| is_odd(sign) && !sign.is_spaced).count()
            }
            _ => 0,
        }
    }

    fn indent(&self, line: usize) -> usize {
        self.lines[line][0].indent()
    }

    /// The nearest line above that is not inside a deeper block, if it has the same margin.
    fn sibling(&self, line: usize) -> Option<usize> {
        (0..line)
            .rev()
            .take(SIGHT)
            .find(|&above| self.indent(above) <= self.indent(line))
            .filter(|&above| self.indent(above) == self.indent(line))
    }

    /// The first words of the lines whose blocks hold this one.
    fn around(&self, line: usize) -> Vec<&'a Token> {
        let mut indent = self.indent(line);
        let is_outer = |above: &usize| {
            self.indent(*above) < indent && {
                indent = self.indent(*above);
                true
            }
        };
        (0..line).rev().take(SIGHT).filter(is_outer).map(|above| &self.lines[above][1]).collect()
    }

    fn is_test(&self, line: usize) -> bool {
        let first = self.lines[line][1..].iter().find(|token| !token.is("}"));
        first.is_some_and(|first| {
            first.is_any(&["if", "elif"])
                || (self.strange_length(std::slice::from_ref(first)) > 0 && self.lines[line].len() > 3)
        })
    }

    fn line(&mut self, line: usize) {
        let tokens = self.lines[line];
        let opens = line + 1 < self.lines.len()
            && (self.indent(line + 1) > self.indent(line) || self.lines[line + 1][1].is("{"));
        let mut skip = 0;
        for at in 1..tokens.len() {
            let is_clear = !tokens[at - 1].may_end_value() || tokens[at - 1].is_any(&["then", "else", "do", "}"]);
            let length = self.strange_length(&tokens[at..]);
            if at >= skip && tokens[at].starts_statement && is_clear && length == 0 {
                self.joint(line, at);
            } else if at >= skip && length > 0 && is_clear && (tokens[at].starts_statement || tokens[at - 1].is(":")) {
                skip = at + length;
                self.statement(line, at, length, opens);
            } else if at >= skip
                && length > 0
                && !is_clear
                && tokens[at].is_word()
                && self.is_test(line) | tokens[1].is_any(&LOOPS)
            {
                let (before, after) = (&tokens[..at], &tokens[at + 1..]);
                let is_compared = |side: &[Token]| side.iter().any(Token::compares);
                let ends_head =
                    after.first().is_none_or(|next| next.is_any(&["{", ":"])) && (opens || !after.is_empty());
                let is_whole =
                    is_compared(before) || tokens[at - 1].is(")") || before.iter().any(|token| token.is("to"));
                let is_joined = after
                    .iter()
                    .take_while(|token| !token.is_any(&["then", ":", "{"]))
                    .any(|token| token.compares() && !token.is("="));
                let leads_action = !opens
                    && self.scene(line).is_action(at + 1)
                    && !self.scene(line).starts_statement(at + 1)
                    && !after.iter().any(|token| token.is_any(&["then", ":", "{", "do"]))
                    && !before.iter().any(|token| token.is_any(&["then", ":", "{", "do"]))
                    && !self.scene(line).is_used(at);
                if (ends_head || leads_action) && is_whole && !self.valued.contains(&*tokens[at].key) {
                    self.note(&tokens[at..=at], Use::Then);
                } else if is_compared(before)
                    && is_joined
                    && !self.scene(line).is_used(at)
                    && !self.valued.contains(&*tokens[at].key)
                {
                    self.note(&tokens[at..=at], Use::Connects);
                }
            }
            self.seen.insert(&tokens[at].key);
        }
    }

    /// Looks for `x станет 5` and `x + 1 -> x`.
    fn joint(&mut self, line: usize, at: usize) {
        let (tokens, scene) = (self.lines[line], self.scene(line));
        let Some(middle) = scene.sum_end(at).filter(|middle| *middle < tokens.len()) else { return };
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

    fn statement(&mut self, line: usize, at: usize, mut length: usize, is_above_block: bool) {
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
        let one = match tail {
            _ if names_head && falls => Use::End,
            [_, _, _, ..] if opens && self.is_cell(tail) => Use::Cells,
            [name] if opens && self.is_direction(line, name) => Use::Directions,
            [] if tokens.get(start).is_some_and(|next| next.is("if")) && (falls || follows_test) => Use::Else,
            [] if tokens.get(start).is_some_and(|next| next.is("if")) && at == 1 => Use::Filler,
            [] if opens && follows_test && (falls || !self.is_head_alone(line)) => Use::Else,
            [] if opens && self.is_head_alone(line) => Use::Begin,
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
                    && (last.is("times") || last.kind == Kind::Number || self.vocabulary.world.is_size(&last.key)) =>
            {
                Use::Times
            }
            _ if (opens && tail.iter().any(|token| self.is_evident(token))) || is_inline => {
                self.testing(line, at, tail, falls && follows_test)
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

    /// Whether what follows a line's first word can only be a head, in a text with no indentation to show it.
    fn is_flat_head(&self, line: usize, start: usize) -> bool {
        let (tail, scene) = (&self.lines[line][start..], self.scene(line));
        let has_body = self.lines.get(line + 1).is_some_and(|next| next.len() > 2);
        let is_defined = is_signature(tail) && !self.seen.contains(&*tail[0].key) && !scene.is_known(&tail[0]);
        let is_ranged =
            scene.is_counter(start) && tail.iter().any(|token| token.is_any(&["..", "...", "to", "until", "от"]));
        has_body && (is_defined || is_ranged || tail.iter().any(|token| token.compares() && !token.is("=")))
    }

    /// Whether this is `x, y` or `(x, y)`, with nothing to go through.
    fn is_cell(&self, tail: &[Token]) -> bool {
        let names = if tail[0].is("(") && tail.len() == 5 { &tail[1..4] } else { tail };
        matches!(names, [x, comma, y] if x.is_word() && comma.is(",") && y.is_word())
            && !self.vocabulary.world.sizes.is_empty()
    }

    /// Whether a name that nothing has given a value is used as a direction in the block below.
    fn is_direction(&self, line: usize, name: &Token) -> bool {
        let world = self.vocabulary.world;
        let is_used_so = |tokens: &[Token]| match tokens {
            [first, sign, last, ..] if first.key == name.key && sign.compares() => world.is_direction(&last.key),
            [command, ..] if world.command(&command.key).is_some_and(|command| command.effect == Effect::Acts) => {
                token::after_group(tokens, 1).is_some_and(|end| end > 7 && tokens[end - 2].key == name.key)
            }
            _ => false,
        };
        let mut block =
            self.lines[line + 1..].iter().take(SIGHT).take_while(|below| below[0].indent() > self.indent(line));
        self.is_strange(name) && block.any(|below| (1..below.len()).any(|at| is_used_so(&below[at..])))
    }

    fn is_mentioned_again(&self, name: &Token) -> bool {
        self.lines.iter().take(SIGHT).copied().flatten().filter(|other| other.key == name.key).count() > 1
    }

    /// Whether a token shows a line to be code rather than prose.
    fn is_evident(&self, token: &Token) -> bool {
        (token.kind == Kind::Number && token.text.is_ascii())
            || token.compares()
            || self.own.has_name(&token.key)
            || token.is_any(&["(", "[", "true"])
            || self.vocabulary.world.spelling(&token.key).is_some()
    }

    /// Whether the line above is a head that has had no block yet.
    fn is_head_alone(&self, line: usize) -> bool {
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
            _ if has_else && !follows_block => Use::Tests,
            _ if is_endless || repeats => Use::Repeats,
            _ if follows_block
                && self.sibling(line).is_some_and(|above| self.lines[above][1].key != self.lines[line][at].key) =>
            {
                Use::TestsNext
            }
            _ => Use::Tests,
        }
    }

    /// A word before values, with no block.
    fn simple(&mut self, line: usize, words: &[Token], start: usize) {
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
            _ if self.around(line).last().is_some_and(|head| head.is("function")) || tokens[1].is("function") => {
                Use::Gives
            }
            _ => Use::Shows,
        };
        if let Some(word) = self.note(words, one).filter(|word| one == Use::Stores && word.joint.is_empty()) {
            word.joint = joint.unwrap_or(&[]).to_vec();
        }
    }

    /// Whether the main program has given a name a value before this line.
    fn is_assigned_above(&self, line: usize, name: &Token) -> bool {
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
fn without_breaks_in_brackets(tokens: &[Token]) -> Vec<Token> {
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

/// `(x, y, d)`.
fn is_list_of_names(tokens: &[Token]) -> bool {
    tokens.len() > 2
        && tokens[0].is("(")
        && tokens.iter().all(|token| token.is_word() || token.is_any(&["(", ",", ")"]))
}
