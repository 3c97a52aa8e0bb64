//! Learns the heads of a student's blocks from their shape, whatever words they are made of.
//!
//! Only a head that the tables cannot read is looked at. Every use of it, in all the student's parts, has a say.

mod definitions;
mod loops;
mod pieces;
mod ranges;

use std::ops::Range;

use super::lessons::Lesson;
use super::operands::Operands;
use super::own::Own;
use super::respell::Spellings;
use super::table::Phrases;
use super::token::{self, Kind, Token};
use super::vocabulary::{self, Habit, Vocabulary};
use super::{Written, brackets, spelling};
use crate::base::source::Span;
use crate::lang::syntax::Words;
use crate::lang::syntax::pairs::{PairsExt, parse_rule};
use crate::lang::syntax::pseudo::items::{self, Kind as Item};
use crate::lang::syntax::pseudo::{Grammar, Rule};

const LONGEST_LINE: usize = 120;
const MOST_LINES: usize = 1000;
/// How many lines above a head are searched for a name, and how many below it.
const SIGHT: usize = 80;

/// One text, in the student's words.
struct Sheet<'a> {
    written: &'a Written,
    tokens: &'a [Token],
    /// Those that are not empty, each with its `Newline`.
    lines: Vec<Range<usize>>,
    own: &'a Own,
    operands: &'a Operands,
    learnt: &'a Phrases,
    /// With no lesson.
    usual: &'a Vocabulary<'a>,
    world: &'static Words,
}

/// What stands before a block, without the signs and words that only open it.
#[derive(Clone, Copy)]
struct Head<'a> {
    sheet: &'a Sheet<'a>,
    line: usize,
    start: usize,
    end: usize,
}

/// `texts` come with their names, and `known` is what the legend has taught.
pub fn lessons(
    texts: &[(&Written, &Own)],
    spellings: &Spellings,
    (known, learnt): (&[Lesson], &Phrases),
    includes_end: Option<bool>,
    world: &'static Words,
) -> Vec<Lesson> {
    let respelt: Vec<_> = texts.iter().map(|(text, own)| own.join_long_names(&spellings.apply(&text.tokens))).collect();
    let operands = &Operands::of(&Vec::from_iter(respelt.iter().map(Vec::as_slice)));
    let no_lessons = Phrases::default();
    let usual: Vec<_> = texts.iter().map(|(text, _)| Vocabulary::new(&no_lessons, &text.flavours, world)).collect();
    let sheet = |at: usize| {
        let ((written, own), tokens) = (texts[at], &respelt[at][..]);
        Sheet { written, tokens, lines: lines(tokens), own, operands, learnt, usual: &usual[at], world }
    };
    let sheets: Vec<_> = (0..texts.len()).map(sheet).collect();
    let heads: Vec<_> = sheets.iter().flat_map(Sheet::heads).collect();
    let (mut lessons, defined) = definitions::lessons(&sheets, &heads, known);
    let others = heads.into_iter().filter(|head| !defined.iter().any(|name| head.defines(name)));
    lessons.extend(loops::lessons(others, known, includes_end));
    lessons
}

fn lines(tokens: &[Token]) -> Vec<Range<usize>> {
    let mut start = 0;
    let places = token::lines(tokens).map(|line| {
        start += line.len();
        start - line.len()..start
    });
    places.filter(|line| line.len() > 1).take(MOST_LINES).collect()
}

impl<'a> Sheet<'a> {
    fn line(&self, line: usize) -> &'a [Token] {
        &self.tokens[self.lines[line].clone()]
    }

    fn indent(&self, line: usize) -> usize {
        self.line(line)[0].indent()
    }

    fn is_above_block(&self, line: usize) -> bool {
        let steps_in = |line: usize| line + 1 < self.lines.len() && self.indent(line + 1) > self.indent(line);
        // A flowchart's `{i = 0, 9}` is a head itself.
        let is_braced = |below: &[Token]| below[1].is("{") && !(below[below.len() - 1].is("}") && steps_in(line + 1));
        steps_in(line) || (line + 1 < self.lines.len() && is_braced(self.line(line + 1)))
    }

    /// What a word means by the legend, or in every text.
    fn role(&self, word: &'a Token) -> &'a str {
        self.learnt.role(&word.key).unwrap_or_else(|| vocabulary::core_role(self.in_russian(word)))
    }

    fn in_russian(&self, word: &'a Token) -> &'a str {
        let is_latin = self.written.flavours.has(Habit::Transliterated) && !vocabulary::is_canonical(&word.key);
        is_latin.then(|| spelling::in_russian(&word.key)).flatten().unwrap_or(&word.key)
    }

    fn heads(&'a self) -> Vec<Head<'a>> {
        let mut heads = Vec::new();
        for (line, place) in self.lines.iter().enumerate().filter(|(_, place)| place.len() < LONGEST_LINE) {
            let tokens = &self.tokens[..place.end];
            let (mut start, mut at) = (place.start + 1, place.start + 1);
            while at <= place.end {
                let group = token::after_group(tokens, at);
                let opens = tokens.get(at).map_or_else(
                    || self.is_above_block(line),
                    |open| {
                        let is_value = tokens[at - 1].assigns() || tokens[at - 1].is_any(&["∪", "∩", "∈", "in"]);
                        open.is("{") && !is_value && !group.is_some_and(|end| brackets::is_list(&tokens[at..end]))
                    },
                );
                let only_opens = |last: &&'a Token| {
                    last.is_any(&[":", "=>", "->", ","]) || matches!(self.role(last), "do" | "then" | "begin")
                };
                let end = at - tokens[start..at].iter().rev().take_while(only_opens).count();
                heads.extend((opens && end > start).then_some(Head { sheet: self, line, start, end }));
                if opens || tokens.get(at).is_some_and(|token| token.is_any(&["}", ";"])) {
                    (start, at) = (at + 1, at + 1);
                } else {
                    at = group.unwrap_or(at + 1);
                }
            }
        }
        heads
    }

    /// What the tables make of a head with no lesson.
    fn read(&self, head: &[Token]) -> Vec<Token> {
        let line = |margin| Token::new(Kind::Newline, margin, Span::default(), true);
        let tokens = [&[line("")], head, &[line("    ")], &token::made("pass", Span::default())].concat();
        let read = self.written.phrases(&tokens, self.usual, self.own).tokens;
        token::lines(&read).next().map_or(Vec::new(), |line| line[1..].to_vec())
    }

    /// Whether the grammar then takes it for a head.
    fn can_read(&self, head: &[Token]) -> bool {
        let read = self.read(head);
        let is_plain = read.iter().any(|token| token.is("in"));
        let is_stray = |three: &[Token]| {
            let [before, word, after] = three else { return false };
            // Among the counters or inside a value, a word is a name however little it is used.
            let is_enclosed = (before.is_any(&["for", "in"]) || before.kind == Kind::Sign)
                && (after.is("in") || after.kind == Kind::Sign);
            word.is_word()
                && word.key.chars().count() > 2
                && !(is_enclosed && is_plain)
                && !(word.is_made || after.is_any(&["(", "."]) || self.usual.knows(word))
                && !(self.operands.has_name(word)
                    || self.is_marked_as_name(word)
                    || self.world.spelling(&word.key).is_some())
        };
        // A loop that a known language's table has rewritten has only names left in it.
        let is_foreign = |first: &Token| first.is_made && self.written.flavours.has(Habit::Spreads);
        if read.first().is_some_and(|first| first.is("for") && !is_foreign(first)) && read.windows(3).any(is_stray) {
            return false;
        }
        let text = read.iter().map(|token| &*token.key).collect::<Vec<_>>().join(" ") + "\n";
        let Ok(mut program) = parse_rule::<Grammar, _>(Rule::program, &text) else { return false };
        items::items(program.required()).iter().all(|item| match item.kind {
            Item::Simple | Item::Declaration | Item::Signature => false,
            Item::Function => item.pair.as_rule() == Rule::function_head,
            _ => true,
        })
    }

    /// `cell.x` or `$cell`.
    fn is_marked_as_name(&self, word: &Token) -> bool {
        let is_marked = |pair: &[Token]| {
            (pair[0].key == word.key && pair[1].is(".")) || (pair[0].is("$") && pair[1].key == word.key)
        };
        self.tokens.windows(2).any(is_marked)
    }
}

impl<'a> Head<'a> {
    fn tokens(&self) -> &'a [Token] {
        &self.sheet.tokens[self.start..self.end]
    }

    fn is_outermost(&self) -> bool {
        self.sheet.indent(self.line) == 0 && self.sheet.tokens[self.start - 1].is_newline()
    }

    /// The rest of the line, and the lines that are indented under it.
    fn body(&self) -> &'a [Token] {
        let Self { sheet, line, .. } = *self;
        let is_inside = |below: &usize| sheet.indent(*below) > sheet.indent(line) || sheet.line(*below)[1].is("{");
        let last = (line + 1..sheet.lines.len()).take(SIGHT).take_while(is_inside).last().unwrap_or(line);
        &sheet.tokens[self.end..sheet.lines[last].end]
    }

    /// Whether nothing that is still in force here has mentioned a name.
    fn is_new(&self, name: &Token) -> bool {
        let sheet = self.sheet;
        let has_name = |tokens: &[Token]| tokens.iter().any(|token| token.key == name.key);
        let mut margin = sheet.indent(self.line);
        let mentions = |above: usize| {
            let (tokens, indent) = (sheet.line(above), sheet.indent(above));
            let is_closed = indent == margin
                && (sheet.is_above_block(above)
                    || tokens[1].key == self.tokens()[0].key
                    || tokens.iter().any(|token| token.is("{")));
            margin = margin.min(indent);
            indent == margin && !is_closed && has_name(tokens)
        };
        !has_name(&sheet.tokens[sheet.lines[self.line].start..self.start])
            && !(0..self.line).rev().take(SIGHT).any(mentions)
    }

    fn defines(&self, lead: &[Token]) -> bool {
        self.is_outermost() && self.starts_with(lead)
    }

    fn starts_with(&self, words: &[Token]) -> bool {
        self.tokens().len() > words.len() && self.tokens().iter().zip(words).all(|(one, other)| one.key == other.key)
    }
}
