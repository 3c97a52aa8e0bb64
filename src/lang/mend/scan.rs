//! A text as tokens, lines and pairs of brackets: all the structure that a broken program still has.

use std::borrow::Cow;
use std::ops::Range;

use super::language::{ARITHMETIC, ASSIGNMENTS, COMPARISONS, CONNECTIVES, Fence, HEAD_ENDS, Language};
use crate::lang::syntax::tokens::{self, Class, Token};
use crate::lang::syntax::{Dialect, Effect, Words};

const TAB: usize = 4;
/// No walk along the tokens goes further, which keeps every rule linear.
pub const SIGHT: usize = 150;

/// A line that holds code.
pub struct Line {
    pub tokens: Range<usize>,
    /// Its place in the text, with its margin and its comment.
    pub place: Range<usize>,
    pub indent: usize,
    /// It starts inside round or square brackets.
    pub is_inside: bool,
}

pub struct Scan<'t> {
    pub text: &'t str,
    pub dialect: Dialect,
    pub language: &'static Language,
    pub words: &'static Words,
    pub tokens: Vec<Token<'t>>,
    pub comments: Vec<Range<usize>>,
    pub lines: Vec<Line>,
    /// Each token's text, in lower case where the dialect ignores case.
    keys: Vec<Cow<'t, str>>,
    line_numbers: Vec<usize>,
    partners: Vec<Option<usize>>,
}

impl<'t> Scan<'t> {
    pub fn new(text: &'t str, dialect: Dialect, words: &'static Words) -> Self {
        let language = Language::of(dialect);
        let (tokens, comments) = tokens::split(text, dialect);
        let key = |token: &Token<'t>| match token.class {
            Class::Word if language.ignores_case && token.text.contains(char::is_uppercase) => {
                Cow::Owned(token.text.to_lowercase())
            }
            _ => Cow::Borrowed(token.text),
        };
        let keys = tokens.iter().map(key).collect();
        let (lines, line_numbers, partners) = (Vec::new(), Vec::new(), Vec::new());
        let mut scan = Self { text, dialect, language, words, tokens, comments, lines, keys, line_numbers, partners };
        scan.pair_brackets();
        scan.find_lines();
        scan
    }

    fn pair_brackets(&mut self) {
        self.partners = vec![None; self.tokens.len()];
        let mut open: Vec<usize> = Vec::new();
        for (at, token) in self.tokens.iter().enumerate() {
            while token.starts_line && open.pop_if(|&mut opener| self.is_abandoned(opener, at)).is_some() {}
            let opener = match token.text {
                "(" | "[" | "{" => {
                    open.push(at);
                    continue;
                }
                ")" => "(",
                "]" => "[",
                "}" => "{",
                _ => continue,
            };
            // A brace closes over any brackets left open. A bracket stops at the nearest brace.
            let within_reach = |&&other: &&usize| opener == "{" || self.tokens[other].text != "{";
            let mut nearest = open.iter().rev().take(if opener == "{" { 8 } else { 2 }).take_while(within_reach);
            if let Some(skipped) = nearest.position(|&other| self.tokens[other].text == opener) {
                let partner = open[open.len() - 1 - skipped];
                open.truncate(open.len() - 1 - skipped);
                (self.partners[at], self.partners[partner]) = (Some(partner), Some(at));
            }
        }
    }

    /// Whether the line that starts at `at` is plainly a new statement, though a bracket is still open.
    fn is_abandoned(&self, opener: usize, at: usize) -> bool {
        let margin = |at: usize| {
            let start = self.tokens[at].start;
            let before = &self.text[self.text.floor_char_boundary(start.saturating_sub(4 * SIGHT))..start];
            let line = before.rsplit('\n').next().unwrap_or_default();
            line.len() - line.trim_start().len()
        };
        let breaks_off = self.ends_operand(at - 1) || self.is(at - 1, &[";", ":"]);
        let starts_anew =
            self.is_name(at) || (self.is(at, self.language.commands) && !self.is(at, &["for", "if", "else"]));
        self.key(opener) != "{" && breaks_off && starts_anew && margin(at) <= margin(opener)
    }

    fn find_lines(&mut self) {
        // For each pair that is open here, whether it is round or square.
        let mut around = Vec::new();
        for (at, token) in self.tokens.iter().enumerate() {
            if token.starts_line {
                let start = self.text[..token.start].rfind('\n').map_or(0, |before| before + 1);
                let blanks = self.text[start..token.start].chars();
                let indent = blanks.fold(0, |width, blank| width + if blank == '\t' { TAB - width % TAB } else { 1 });
                let is_inside = around.last() == Some(&true);
                self.lines.push(Line { tokens: at..at, place: start..start, indent, is_inside });
            }
            match self.partners[at] {
                Some(partner) if partner > at => around.push(token.text != "{" || self.dialect == Dialect::Python),
                Some(_) => _ = around.pop(),
                None => {}
            }
            self.line_numbers.push(self.lines.len() - 1);
            self.lines[self.line_numbers[at]].tokens.end = at + 1;
        }
        for line in &mut self.lines {
            let last = self.tokens[line.tokens.end - 1].end();
            line.place.end = self.text[last..].find('\n').map_or(self.text.len(), |length| last + length);
        }
    }

    /// A token's text as the dialect compares it, or nothing past the end.
    pub fn key(&self, at: usize) -> &str {
        self.keys.get(at).map_or("", |key| key)
    }

    pub fn before(&self, at: usize) -> &str {
        at.checked_sub(1).map_or("", |before| self.key(before))
    }

    pub fn is(&self, at: usize, texts: &[&str]) -> bool {
        texts.contains(&self.key(at))
    }

    pub fn is_of(&self, at: usize, class: Class) -> bool {
        self.tokens.get(at).is_some_and(|token| token.class == class)
    }

    pub fn is_keyword(&self, at: usize) -> bool {
        (self.is(at, self.language.commands) || self.is(at, self.language.other_keywords)) && !self.is_member(at)
    }

    /// Whether a word follows another and a dot with no blanks, as in `System.in`.
    fn is_member(&self, at: usize) -> bool {
        at > 1 && self.before(at) == "." && self.touches(at) && self.touches(at - 1) && self.is_of(at - 2, Class::Word)
    }

    pub fn is_name(&self, at: usize) -> bool {
        self.is_of(at, Class::Word) && !self.is_keyword(at)
    }

    pub fn is_operator(&self, at: usize) -> bool {
        [&ARITHMETIC[..], &COMPARISONS, &CONNECTIVES, &ASSIGNMENTS].iter().any(|signs| self.is(at, signs))
    }

    pub fn compares(&self, at: usize) -> bool {
        self.is(at, &COMPARISONS) || (self.language.ignores_case && self.key(at) == "=")
    }

    fn is_value(&self, at: usize) -> bool {
        self.is_name(at) || self.is_of(at, Class::Number) || self.is_of(at, Class::Quoted)
    }

    pub fn ends_operand(&self, at: usize) -> bool {
        self.is_value(at) || self.is(at, &[")", "]", "++", "--"])
    }

    pub fn starts_operand(&self, at: usize) -> bool {
        self.is_value(at) || self.is(at, &["(", "[", "-", "!", "not", "не"])
    }

    /// Whether a token follows the one before it with no blank.
    pub fn touches(&self, at: usize) -> bool {
        at > 0 && self.tokens.get(at).is_some_and(|token| token.start == self.tokens[at - 1].end())
    }

    /// True past the end too.
    pub fn starts_line(&self, at: usize) -> bool {
        self.tokens.get(at).is_none_or(|token| token.starts_line)
    }

    pub fn starts_statement(&self, at: usize) -> bool {
        match self.before(at) {
            _ if self.starts_line(at) => !self.line_of(at).is_inside,
            ";" | "{" | "}" | "else" | "end" | "then" => true,
            ":" => self.language.by_lines,
            // After the number of a step.
            "." | ")" if at > 1 && self.starts_line(at - 2) && self.is_of(at - 2, Class::Number) => !self.touches(at),
            ")" => self.partner(at - 1).is_some_and(|opener| matches!(self.before(opener), "if" | "for" | "while")),
            _ => false,
        }
    }

    pub fn partner(&self, at: usize) -> Option<usize> {
        self.partners.get(at).copied().flatten()
    }

    /// The token after this one, and after all that it encloses.
    pub fn past(&self, at: usize) -> usize {
        self.partner(at).map_or(at, |partner| partner.max(at)) + 1
    }

    /// The tokens of a range that lie in no bracket opened within it.
    pub fn outer(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let all = std::iter::successors(Some(range.start), |&at| Some(self.past(at)));
        all.take_while(move |&at| at < range.end.min(self.tokens.len())).take(SIGHT)
    }

    /// The nearest opening bracket around a token.
    pub fn enclosing(&self, at: usize) -> Option<usize> {
        let back = |&at: &usize| self.partner(at).map_or(at, |partner| partner.min(at)).checked_sub(1);
        let mut earlier = std::iter::successors(at.checked_sub(1), back).take(SIGHT);
        earlier.find(|&before| self.is(before, &["(", "[", "{"]))
    }

    /// Whether a bracket opens the arguments of a call.
    pub fn opens_call(&self, at: usize) -> bool {
        self.key(at) == "(" && at > 0 && !self.starts_line(at) && self.is_name(at - 1)
    }

    /// The index of a token's line. Past the end, that of the last line.
    pub fn line_number(&self, at: usize) -> usize {
        self.line_numbers.get(at).or(self.line_numbers.last()).copied().unwrap_or(0)
    }

    pub fn line_of(&self, at: usize) -> &Line {
        &self.lines[self.line_number(at)]
    }

    pub fn margin(&self, line: &Line) -> Range<usize> {
        line.place.start..self.tokens[line.tokens.start].start
    }

    /// The place of a line's tokens, with no margin and no comment.
    pub fn code_place(&self, line: usize) -> Range<usize> {
        let tokens = &self.lines[line].tokens;
        self.tokens[tokens.start].start..self.tokens[tokens.end - 1].end()
    }

    pub fn code_of(&self, line: usize) -> &'t str {
        &self.text[self.code_place(line)]
    }

    pub fn has_deeper_follower(&self, line: usize) -> bool {
        self.lines.get(line + 1).is_some_and(|next| next.indent > self.lines[line].indent && !next.is_inside)
    }

    /// The first token that ends after an offset.
    pub fn token_at(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.end() <= offset)
    }

    /// The tokens of the condition after a word such as `if`.
    pub fn condition(&self, word: usize) -> Range<usize> {
        let start = word + 1;
        let mut outer = self.outer(start..self.tokens.len()).skip(1);
        let ends_here = |&at: &usize| {
            let goes_on = self.is_operator(at) || self.is_operator(at - 1);
            let follows_brackets = self.key(start) == "(" && at == self.past(start) && !self.is(at, &[".", "["]);
            let starts_another = self.ends_operand(at - 1) && self.is_of(at, Class::Word);
            self.is(at, &HEAD_ENDS)
                || self.is(at, &[";", "}"])
                || (follows_brackets && self.is(at, &["++", "--", "*"]))
                || (!goes_on && (self.starts_line(at) || follows_brackets || starts_another))
        };
        start..outer.find(ends_here).unwrap_or(self.tokens.len().min(start + SIGHT))
    }

    pub fn opened_fence(&self, at: usize) -> Option<&'static Fence> {
        let is_rung = self.before(at) == "иначе" && self.key(at) == "если" && !self.starts_line(at);
        self.language.fences.iter().find(|fence| self.is(at, fence.openers) && !is_rung)
    }

    pub fn closes_fence(&self, at: usize) -> bool {
        self.language.fences.iter().any(|fence| self.is(at, fence.closers))
    }

    /// Whether a token is a bracket of an expression, with no partner.
    pub fn is_lone_bracket(&self, at: usize) -> bool {
        let is_brace = self.dialect == Dialect::Python && self.is(at, &["{", "}"]);
        (is_brace || self.is(at, &["(", ")", "[", "]"])) && self.partner(at).is_none()
    }

    /// How many strings, brackets and blocks lack a partner.
    pub fn defects(&self) -> usize {
        let count = |test: &dyn Fn(usize) -> bool| (0..self.tokens.len()).filter(|&at| test(at)).count();
        let blocks = count(&|at| self.opened_fence(at).is_some()).abs_diff(count(&|at| self.closes_fence(at)));
        blocks + count(&|at| self.is_lone_bracket(at) || self.is_of(at, Class::Unclosed))
    }

    /// Whether the program gives the world a command, or asks for its size.
    pub fn uses_world(&self) -> bool {
        (0..self.tokens.len())
            .filter(|&at| self.is_of(at, Class::Word) && self.before(at) != ".")
            .any(|at| self.words.is_size(self.key(at)) || (self.key(at + 1) == "(" && self.calls_world(at + 1)))
    }

    /// Whether a bracket opens as many arguments as a command of the world takes, after its name.
    pub fn calls_world(&self, opener: usize) -> bool {
        let command = self.words.command(self.before(opener)).filter(|_| opener > 0 && self.before(opener - 1) != ".");
        command.is_some_and(|command| command.arguments.contains(&self.arguments(opener)))
    }

    /// Whether a function of this name prints its arguments, or answers with them.
    pub fn says(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        ["print", "println", "write", "writeln", "writeline", "log", "alert", "вывод", "вывести"].contains(&&*name)
            || self.words.has_effect(&name, Effect::Answers)
    }

    pub fn quote(&self) -> &'static str {
        if self.dialect == Dialect::Pascal { "'" } else { "\"" }
    }

    /// How many items lie in a pair of brackets.
    pub fn arguments(&self, opener: usize) -> usize {
        let inside = opener + 1..self.past(opener) - 1;
        usize::from(!inside.is_empty()) + self.outer(inside).filter(|&at| self.is(at, &[",", ";"])).count()
    }

    /// Whether the program has its own use for a word: it occurs inside a statement, or is given a value.
    pub fn is_own(&self, word: &str) -> bool {
        let mut places = (0..self.tokens.len()).filter(|&at| self.tokens[at].text == word);
        places.any(|at| {
            let is_stored = self.is(at + 1, &ASSIGNMENTS) || self.is(at + 1, &[".", ",", "++", "--"]);
            is_stored || (self.key(at + 1) == "[" && self.touches(at + 1)) || !self.starts_statement(at)
        })
    }
}
