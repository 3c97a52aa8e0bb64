//! Notes what each use of an unexplained word looks like, for `guess` to weigh.

mod calls;
mod heads;
mod layout;
mod statements;

use std::cell::Cell;
use std::collections::HashSet;

use self::layout::without_breaks_in_brackets;
use super::guess::{Evidence, Use, Word};
use super::own::Own;
use super::scene::Scene;
use super::token::{self, Kind, Token};
use super::vocabulary::{self, Vocabulary};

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
                        && !rest[*at].is_any(&["нет", "yes"])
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

    fn line(&mut self, line: usize) {
        let tokens = self.lines[line];
        let opens = line + 1 < self.lines.len()
            && (self.indent(line + 1) > self.indent(line) || self.lines[line + 1][1].is("{"));
        let mut skip = 0;
        for at in 1..tokens.len() {
            let is_clear = !tokens[at - 1].may_end_value() || tokens[at - 1].is_any(&["then", "else", "do", "}"]);
            let length = self.strange_length(&tokens[at..]);
            let is_called = tokens.get(at + 1).is_some_and(|open| open.is("(") && !open.is_spaced);
            if is_called && self.is_strange(&tokens[at]) && !tokens[at - 1].is(".") {
                self.call(line, at, opens);
            }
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
                let has_own_block = opens || after.iter().any(|token| token.is_any(&["then", ":", "{"]));
                let is_joined = after
                    .iter()
                    .take_while(|token| !token.is_any(&["then", ":", "{"]))
                    .any(|token| token.compares() && (!token.is("=") || has_own_block));
                let joins_calls = has_own_block
                    && tokens[at - 1].is(")")
                    && after.get(1).is_some_and(|open| open.is("(") && !open.is_spaced);
                let leads_action = !opens
                    && self.scene(line).is_action(at + 1)
                    && !self.scene(line).starts_statement(at + 1)
                    && !after.iter().any(|token| token.is_any(&["then", ":", "{", "do"]))
                    && !before.iter().any(|token| token.is_any(&["then", ":", "{", "do"]))
                    && !self.scene(line).is_used(at);
                if (ends_head || leads_action)
                    && is_whole
                    && !tokens[at - 1].is_any(&["to", "in", "from"])
                    && !self.valued.contains(&*tokens[at].key)
                {
                    self.note(&tokens[at..=at], Use::Then);
                } else if ((is_compared(before) && is_joined) || joins_calls)
                    && !self.scene(line).is_used(at)
                    && !self.valued.contains(&*tokens[at].key)
                {
                    self.note(&tokens[at..=at], Use::Connects);
                }
            }
            self.seen.insert(&tokens[at].key);
        }
    }

    /// Whether a token shows a line to be code rather than prose.
    fn is_evident(&self, token: &Token) -> bool {
        (token.kind == Kind::Number && token.text.is_ascii())
            || token.compares()
            || self.own.has_name(&token.key)
            || token.is_any(&["(", "[", "true"])
            || self.vocabulary.world.spelling(&token.key).is_some()
    }
}
