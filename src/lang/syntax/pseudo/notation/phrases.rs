//! Turns a student's phrases into the grammar's words, in one sweep that keeps track of its place.
//!
//! What a phrase becomes is read again, so a flavour's table may lean on the core's.

use std::cell::Cell;
use std::sync::Arc;

use super::own::Own;
use super::pattern::Match;
use super::scene::Scene;
use super::sieve::Sieve;
use super::table::{Phrase, Piece, Report, Section};
use super::token::{self, Kind, Token};
use super::vocabulary::Vocabulary;
use crate::base::source::Span;

/// After these a new statement starts.
const OPENERS: [&str; 13] = [
    "then", "do", "else", "begin", "end", "break", "continue", "pass", "default", "try", "finally", "forever", "times",
];
/// These start a statement, and a value follows.
const HEADS: [&str; 19] = [
    "if", "elif", "unless", "while", "until", "for", "return", "print", "read", "case", "switch", "var", "goto",
    "create", "add", "put", "remove", "swap", "call",
];
/// These stand between values or before one.
const JOINTS: [&str; 26] = [
    "and", "or", "not", "div", "mod", "xor", "shl", "shr", "in", "of", "is", "as", "be", "by", "into", "with",
    "contains", "from", "to", "downto", "below", "step", "returns", "giving", "__reply", "__result",
];
const PREFIXES: [&str; 10] = ["let", "not", "if", "new", "each", "var", "lambda", "function", "const", "exclusive"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Start,
    /// A statement may start here, and so may a value.
    MayStart,
    BeforeValue,
    AfterValue,
    Member,
    /// In the name that is being defined, which may be several words.
    Naming,
    /// In the first sweep, which keeps no track of its place.
    Unknown,
}

struct Bracket {
    is_block: bool,
    head: Arc<str>,
}

struct Switch {
    indent: usize,
    /// Whether the line under it is indented. If not, nothing shows where it ends.
    has_arms_inside: Option<bool>,
}

impl Switch {
    fn ends_at(&mut self, indent: usize) -> bool {
        *self.has_arms_inside.get_or_insert(indent > self.indent) && indent <= self.indent
    }
}

pub struct Reading {
    pub tokens: Vec<Token>,
    /// The student's own words that were met.
    pub reports: Vec<Arc<Report>>,
    pub is_changed: bool,
    pub is_exhausted: bool,
}

struct Reader<'a> {
    vocabulary: &'a Vocabulary<'a>,
    own: &'a Own,
    /// Those before `at` are spent, and are room for what a phrase becomes.
    tokens: Vec<Token>,
    at: usize,
    place: Place,
    /// How far the statement has come: its keyword, `call`, `assignment`, or a loop's `in` or `to`.
    head: Arc<str>,
    brackets: Vec<Bracket>,
    line: Token,
    indent_above: usize,
    has_code: bool,
    /// The last `switch`, until its arms are over.
    switch: Option<Switch>,
    fuel: &'a Cell<usize>,
    read: Reading,
}

pub fn read(tokens: Vec<Token>, vocabulary: &Vocabulary, own: &Own) -> Reading {
    let fuel = Cell::new(super::fuel_for(&tokens));
    let line = Token::new(Kind::Newline, "", Span::default(), true);
    let read = Reading { tokens: Vec::new(), reports: Vec::new(), is_changed: false, is_exhausted: false };
    let (place, head, brackets) = (Place::Unknown, "".into(), Vec::new());
    let mut reader = Reader {
        vocabulary,
        own,
        tokens,
        at: 0,
        place,
        head,
        brackets,
        line,
        indent_above: 0,
        has_code: false,
        switch: None,
        fuel: &fuel,
        read,
    };
    reader.sweep();
    (reader.tokens, reader.at, reader.place) = (std::mem::take(&mut reader.read.tokens), 0, Place::Start);
    reader.sweep();
    Reading { is_exhausted: fuel.get() == 0, ..reader.read }
}

impl<'a> Reader<'a> {
    fn sweep(&mut self) {
        // No phrase is used twice at one place.
        let mut used: Vec<&Phrase> = Vec::new();
        while self.at < self.tokens.len() {
            match self.find(&used) {
                Some((phrase, found)) if phrase.template.is_some() => {
                    self.replace(phrase, &found);
                    used.push(phrase);
                    if phrase.template.as_ref().is_some_and(Vec::is_empty) {
                        used.clear();
                    }
                    continue;
                }
                kept if self.place == Place::Unknown => {
                    let end = self.at + kept.map_or(1, |(_, found)| found.end.max(1));
                    self.read.tokens.extend_from_slice(&self.tokens[self.at..end]);
                    self.at = end;
                }
                _ => self.pass(),
            }
            used.clear();
        }
    }

    fn is_top(&self) -> bool {
        self.brackets.last().is_none_or(|bracket| bracket.is_block)
    }

    fn scene(&self) -> Scene<'_> {
        let starts_line = self.read.tokens.last().is_some_and(Token::is_newline);
        Scene {
            indent: self.line.indent(),
            is_top: self.is_top(),
            is_start: matches!(self.place, Place::Start | Place::MayStart) && self.head.is_empty(),
            is_indented: starts_line && self.line.indent() > self.indent_above,
            is_first: !self.has_code,
            wants_value: self.place == Place::BeforeValue,
            before: self.read.tokens.last(),
            is_switched: self.switch.is_some(),
            is_outdented: starts_line && self.line.indent() < self.indent_above,
            ..Scene::new(&self.tokens[self.at..], self.vocabulary, self.own, self.fuel)
        }
    }

    /// How early the phrases of a section are tried here, if at all.
    fn rank(&self, phrase: &Phrase, token: &Token) -> Option<u8> {
        let is_after = self.place == Place::AfterValue;
        let may_start = matches!(self.place, Place::Start | Place::MayStart);
        let (applies, rank) = match &phrase.section {
            _ if token.is_made && phrase.lesson.is_some() => (false, 0),
            Section::First if self.place == Place::Unknown => {
                (phrase.template.is_none() || !self.vocabulary.is_learnt(token), 0)
            }
            Section::First => (false, 0),
            _ if self.place == Place::Unknown => (false, 0),
            Section::Anywhere => (true, 0),
            _ if self.place == Place::Naming => (false, 0),
            Section::Member => (self.place == Place::Member, 1),
            Section::Within(heads) => (self.place != Place::Member && heads.contains(&self.head), 1),
            Section::After(heads) => (is_after && heads.contains(&self.head), 2),
            Section::Operator => (is_after, 3),
            Section::Statement => {
                let is_worded = phrase.pattern.first().is_some_and(|first| first.words().is_some());
                let is_operator = token.kind == Kind::Sign
                    && (token.is_any(&["∈", "∧", "∨", "←"]) || token.text.is_ascii() && !token.is_any(&["@", "$"]));
                (may_start || (is_after && is_worded && !is_operator), 4)
            }
            Section::Value => (may_start || self.place == Place::BeforeValue, 5),
        };
        applies.then_some(rank)
    }

    fn find(&self, used: &[&Phrase]) -> Option<(&'a Phrase, Match)> {
        let (token, scene) = (&self.tokens[self.at], self.scene());
        scene.spend(1)?;
        let possible = self.vocabulary.at(token, Sieve::ahead(scene.tokens));
        let ranked = possible.filter_map(|phrase| Some((self.rank(phrase, token)?, phrase)));
        let mut phrases: Vec<_> =
            ranked.filter(|(_, phrase)| !used.iter().any(|old| std::ptr::eq(*old, *phrase))).collect();
        phrases.sort_by_key(|(rank, _)| *rank);
        phrases.into_iter().find_map(|(_, phrase)| {
            let found = scene.matches(&phrase.pattern, 0)?;
            (!scene.meets_name(phrase, 0, found.leading(), self.place == Place::Start)).then_some((phrase, found))
        })
    }

    fn replace(&mut self, phrase: &Phrase, found: &Match) {
        let scene = self.scene();
        let taken = &scene.tokens[..found.end];
        let is_own = |at: &usize| !found.holes.iter().any(|(_, hole)| hole.contains(at));
        let words: Vec<_> = (0..found.end).skip_while(|at| !is_own(at)).take_while(is_own).collect();
        let span = words.iter().map(|&at| taken[at].span).reduce(Span::to).unwrap_or(scene.tokens[0].span);
        let mut made = Vec::new();
        for piece in phrase.template.iter().flatten() {
            match piece {
                Piece::Token(token) => made.push(Token { span, ..token.clone() }),
                Piece::Newline(deeper) => {
                    let margin = format!("{}{}", &self.line.text[..self.line.text.len().min(800)], " ".repeat(*deeper));
                    made.push(Token { step: None, span, ..self.line.with_margin(&margin) });
                }
                Piece::Hole(index, is_spaced) => {
                    let (hole, range) = found.holes[*index].clone();
                    let mut content = scene.content(hole, range);
                    content.iter_mut().take(1).for_each(|first| first.is_spaced = *is_spaced);
                    made.append(&mut content);
                }
            }
        }
        scene.spend(made.len() * 10);
        let is_spaced = scene.tokens[0].is_spaced;
        let report =
            phrase.lesson.clone().or_else(|| super::lessons::report_of(phrase, taken, found, self.vocabulary.world));
        match made.first_mut() {
            Some(first) => first.is_spaced = is_spaced,
            None => {
                self.tokens.iter_mut().skip(self.at + found.end).take(1).for_each(|next| next.is_spaced |= is_spaced)
            }
        }
        self.read.reports.extend(report.filter(|new| {
            !self
                .read
                .reports
                .iter()
                .any(|old| old.meaning == new.meaning && token::fold(&old.word) == token::fold(&new.word))
        }));
        self.read.is_changed = true;

        let mut end = self.at + found.end;
        if made.len() > end {
            let room = made.len() + self.tokens.len();
            self.tokens.splice(0..0, std::iter::repeat_n(self.line.clone(), room));
            end += room;
        }
        self.at = end - made.len();
        self.tokens[self.at..end].swap_with_slice(&mut made);
    }

    /// Takes the next token as it is.
    fn pass(&mut self) {
        let mut token = self.tokens[self.at].clone();
        let may_start = matches!(self.place, Place::Start | Place::MayStart);
        token.starts_statement = self.place == Place::Start && !token.is_newline();
        self.place = match token.kind {
            Kind::Newline => self.after_newline(&token),
            Kind::Word => self.after_word(&mut token),
            Kind::Sign => self.after_sign(&mut token),
            _ => Place::AfterValue,
        };
        if may_start && self.head.is_empty() && self.place == Place::AfterValue {
            self.head = "call".into();
        }
        self.has_code |= !token.is_newline();
        if token.starts_statement && token.is_any(&["switch", "match", "case"]) {
            self.switch.get_or_insert(Switch { indent: self.line.indent(), has_arms_inside: None });
        }
        self.read.tokens.push(token);
        self.at += 1;
    }

    fn start(&mut self, place: Place) -> Place {
        if !self.is_top() {
            return Place::BeforeValue;
        }
        self.head = "".into();
        place
    }

    fn after_newline(&mut self, line: &Token) -> Place {
        let last = self.read.tokens.last();
        let goes_on = last.is_some_and(|last| last.computes() || last.is_any(&["and", "or", "&&", "||", "="]));
        if !self.is_top() || (goes_on && self.place == Place::BeforeValue) {
            return self.place;
        }
        if last.is_some_and(|last| !last.is_newline()) {
            self.indent_above = self.line.indent();
        }
        self.line = line.clone();
        if self.tokens.get(self.at + 1).is_some_and(|first| !first.is_newline()) {
            self.switch.take_if(|switch| switch.ends_at(line.indent()));
        }
        self.start(Place::Start)
    }

    fn after_word(&mut self, word: &mut Token) -> Place {
        let scene = self.scene();
        let is_variable = !word.is_made && self.own.is_variable(word);
        let is_named = !word.is_made && (self.own.is_function(word) || is_variable) && scene.is_used(0);
        let next = scene.tokens.get(1);
        let is_keyword = match self.place {
            Place::Member => return Place::AfterValue,
            Place::Naming => {
                let ends =
                    |next: &Token| matches!(self.vocabulary.role(next), "begin" | "do" | "then" | "as" | "returns");
                let goes_on = next.is_some_and(|next| next.is_word() && !ends(next));
                return if goes_on { Place::Naming } else { Place::AfterValue };
            }
            Place::BeforeValue if word.is("in") => self.read.tokens.last().is_some_and(|last| last.is("not")),
            Place::BeforeValue => (word.is_any(&PREFIXES) && !is_variable) || word.is_any(&["__reply", "__result"]),
            Place::MayStart => !is_variable && !is_named,
            Place::Start | Place::AfterValue | Place::Unknown => !is_named,
        };
        let declares = scene.is_type_word(word)
            && next.is_some_and(Token::is_word)
            && (self.place == Place::Start || matches!(&*self.head, "function" | "var" | "for"))
            && self.place != Place::AfterValue;
        let is_for = matches!(&*self.head, "for" | "in" | "to");
        let is_after = self.place == Place::AfterValue;
        let next_is_word = next.is_some_and(Token::is_word);
        match &*word.key {
            _ if declares => {
                if self.place == Place::Start {
                    self.head = "var".into();
                }
                Place::BeforeValue
            }
            "in" | "of" | "from" if is_keyword && is_for => self.reach("in", Place::BeforeValue),
            "to" | "downto" | "below" | "until" if is_keyword && is_for && is_after => {
                self.reach("to", Place::BeforeValue)
            }
            "function" | "algorithm" | "program" | "class" | "record" if is_keyword => {
                self.reach("function", if next_is_word { Place::Naming } else { Place::BeforeValue })
            }
            "repeat" | "loop" | "cycle" if is_keyword => self.reach("repeat", Place::MayStart),
            "empty" | "inclusive" | "exclusive" | "descending" if is_after => Place::AfterValue,
            "empty" if word.is_made => Place::AfterValue,
            key if is_keyword && OPENERS.contains(&key) => self.start(Place::Start),
            key if is_keyword && HEADS.contains(&key) => {
                word.starts_statement |= is_after;
                self.reach(key, Place::BeforeValue)
            }
            key if is_keyword && (JOINTS.contains(&key) || PREFIXES.contains(&key)) => Place::BeforeValue,
            _ if is_after && self.is_top() && &*self.head != "create" => {
                word.starts_statement = true;
                self.reach("call", Place::AfterValue)
            }
            _ => Place::AfterValue,
        }
    }

    fn reach(&mut self, head: &str, place: Place) -> Place {
        self.head = head.into();
        place
    }

    fn after_sign(&mut self, sign: &mut Token) -> Place {
        let last = self.read.tokens.last();
        let is_tight = self.tokens.get(self.at + 1).is_some_and(|next| !next.is_spaced);
        match &*sign.key {
            "(" | "[" | "{" => {
                let is_headed = matches!(&*self.head, "if" | "elif" | "while" | "in" | "to" | "repeat" | "function");
                let wants_block = (is_headed && self.place == Place::AfterValue)
                    || last.is_some_and(|last| last.is_any(&["else", "then", "do", "times", "loop", "forever"]));
                let is_other = !sign.is("{") && wants_block && self.is_top() && self.scene().holds_block();
                let is_curly =
                    sign.is("{") && (self.place != Place::BeforeValue || last.is_some_and(|last| last.is("=>")));
                if is_other {
                    let end = token::after_group(&self.tokens, self.at).expect("a block's bracket has a partner") - 1;
                    self.tokens[end] = token::made("}", self.tokens[end].span).remove(0);
                    *sign = token::made("{", sign.span).remove(0);
                    self.read.is_changed = true;
                }
                self.brackets.push(Bracket { is_block: is_other || is_curly, head: Arc::clone(&self.head) });
                self.start(Place::Start)
            }
            ")" | "]" | "}" => match self.brackets.pop() {
                Some(Bracket { is_block: true, .. }) if self.is_top() => self.start(Place::Start),
                Some(Bracket { head, .. }) => {
                    self.reach(if head.is_empty() { "call" } else { &head }, Place::AfterValue)
                }
                None => Place::AfterValue,
            },
            ";" => self.start(Place::Start),
            ":" if self.is_top() && &*self.head == "var" => Place::BeforeValue,
            ":" if self.is_top() && &*self.head == "for" => self.reach("in", Place::BeforeValue),
            ":" | "=>" | "->" if !matches!(&*self.head, "in" | "to") || sign.is(":") => self.start(Place::MayStart),
            "." | "::" if is_tight => Place::Member,
            "++" | "--" if self.place == Place::AfterValue => Place::AfterValue,
            "," if self.is_top() && self.place == Place::Start => Place::Start,
            "," if self.is_top() && &*self.head == "call" => self.reach("several", Place::BeforeValue),
            ".." | "..." | "..<" | "..=" if &*self.head == "in" => self.reach("to", Place::BeforeValue),
            _ if (sign.assigns() || sign.is("∈")) && &*self.head == "for" => self.reach("in", Place::BeforeValue),
            _ if sign.assigns() && self.is_top() && matches!(&*self.head, "call" | "var") => {
                self.reach("assignment", Place::BeforeValue)
            }
            _ => Place::BeforeValue,
        }
    }
}
