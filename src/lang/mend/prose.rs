//! Tells sentences from code.
//!
//! A sentence is made of strange words: those that are neither keywords nor names from any line of code.

use std::collections::HashMap;
use std::ops::Range;

use super::draft::{Edit, Mend, weight};
use super::familiar::Familiar;
use super::language::{ASSIGNMENTS, COMPARISONS, CONDITIONS};
use super::opening::Opening;
use super::scan::{Line, SIGHT, Scan};
use super::{asides, messages};
use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::source::Span;
use crate::lang::syntax::tokens::Class;
use crate::lang::syntax::{Dialect, keywords};

/// What a writer says in place of code that would repeat what is above.
const ELLIPSES: [&str; 14] = [
    "так далее",
    "т.д",
    "т. д",
    "аналогичн",
    "по аналогии",
    "то же самое",
    "тоже самое",
    "так же",
    "and so on",
    "similarly",
    "likewise",
    "the same",
    "same for",
    " etc",
];
/// These start a comment in some language, or are a slip for one that does.
const CLEAR_SIGNS: [&str; 4] = ["//", "#", "--", "\\"];
const OTHER_SIGNS: [&str; 7] = ["/", "|", "←", "→", "<", "->", "*"];
/// Code may follow these, so only a whole sentence after one is a note.
const TITLES: [&str; 5] = ["решение", "алгоритм", "итог", "solution", "algorithm"];
/// With a colon after it, such a word starts a note for the reader, whatever signs follow.
const LABELS: [&str; 16] = [
    "идея",
    "пример",
    "например",
    "сложность",
    "асимптотика",
    "пояснение",
    "объяснение",
    "примечание",
    "замечание",
    "комментарий",
    "idea",
    "example",
    "complexity",
    "explanation",
    "note",
    "ps",
];

/// What a run of tokens is made of.
#[derive(Default)]
struct Makeup {
    words: usize,
    strange: usize,
    known: usize,
    /// The most words that follow one another with nothing between them.
    longest_run: usize,
    has_code: bool,
    has_operator: bool,
    is_ascii: bool,
}

pub struct Prose<'s, 't> {
    scan: &'s Scan<'t>,
    familiar: &'s Familiar,
    /// For each word of the code in lower case, its line, or `None` if it is on several.
    names: HashMap<String, Option<usize>>,
    /// From the first line that is surely code to the last.
    code: Range<usize>,
    opening: Opening,
    /// It is in a real language with Latin names, so that Russian words are no part of it.
    is_latin: bool,
}

impl<'s, 't> Prose<'s, 't> {
    pub fn new(scan: &'s Scan<'t>, familiar: &'s Familiar) -> Self {
        let (mut names, mut code) = (HashMap::new(), None::<Range<usize>>);
        let opening = Opening::of(scan, familiar);
        let lines = scan.lines.iter().enumerate().skip(opening.length);
        for (number, line) in lines.filter(|(_, line)| is_surely_code(scan, line)) {
            code.get_or_insert(number..number).end = number + 1;
            for at in line.tokens.clone().filter(|&at| scan.is_of(at, Class::Word)) {
                let place = names.entry(scan.key(at).to_lowercase()).or_insert(Some(number));
                *place = place.filter(|&first| first == number);
            }
        }
        let starts_in_russian =
            |line: &Line| !scan.key(line.tokens.start).is_ascii() && scan.is(line.tokens.start + 1, &ASSIGNMENTS);
        let is_latin = !has_worded_statements(scan)
            && names.iter().all(|(name, line)| name.is_ascii() || line.is_some())
            && !scan.lines.iter().any(starts_in_russian);
        Self { scan, familiar, names, code: code.unwrap_or_default(), opening, is_latin }
    }

    /// Whether a word is a name on some other line, in the world, or in another part.
    pub fn is_known(&self, at: usize) -> bool {
        let word = self.scan.key(at).to_lowercase();
        self.names.get(&word).is_some_and(|line| *line != Some(self.scan.line_number(at)))
            || self.scan.words.spelling(&word) == Some(word.as_str())
            || self.familiar.defines(self.scan.tokens[at].text)
    }

    fn makeup(&self, tokens: Range<usize>) -> Makeup {
        let scan = self.scan;
        let mut makeup = Makeup { is_ascii: true, longest_run: longest_run(scan, tokens.clone()), ..Makeup::default() };
        for at in tokens.clone().take(SIGHT) {
            makeup.has_code |= is_sign_of_code(scan, at, tokens.end);
            makeup.has_operator |= scan.is(at, &COMPARISONS) || scan.is(at, &["+", "*", "&&", "||"]);
            makeup.is_ascii &= scan.key(at).is_ascii();
            if !scan.is_of(at, Class::Word) {
                continue;
            }
            makeup.words += 1;
            let is_keyword = scan.is_keyword(at) || is_pseudo_word(scan, at);
            match self.is_known(at) {
                _ if is_keyword && (scan.key(at).chars().count() > 1 || !self.is_known(at) || scan.is_keyword(at)) => {}
                true => makeup.known += 1,
                false => makeup.strange += 1,
            }
        }
        makeup
    }

    pub fn strange_words(&self, line: usize) -> usize {
        self.makeup(self.scan.lines[line].tokens.clone()).strange
    }

    pub fn is_in_opening(&self, number: usize) -> bool {
        number < self.opening.length
    }

    pub fn is_sentence(&self, number: usize) -> bool {
        let scan = self.scan;
        if self.is_in_opening(number) {
            return true;
        }
        let Some(line) = scan.lines.get(number).filter(|line| !line.is_inside && !self.code.is_empty()) else {
            return false;
        };
        let (first, last) = (line.tokens.start, line.tokens.end - 1);
        let Makeup { words, strange, known, longest_run, has_code, has_operator, is_ascii } =
            self.makeup(line.tokens.clone());
        let is_above = number < self.code.start;
        let is_capital = scan.tokens[first].text.starts_with(char::is_uppercase);
        let is_title =
            is_capital && scan.key(last) == ":" && !has_worded_statements(scan) && !scan.has_deeper_follower(number);
        let ends_like_one = is_title || scan.is(last, &[".", "!", "?", "..."]);
        let starts_like_code = match is_capital {
            true => scan.is_keyword(first) && longest_run < 4,
            false => {
                scan.is_keyword(first) || (scan.dialect == Dialect::Pseudo && known > 0 && is_pseudo_word(scan, first))
            }
        };
        let starts_like_code =
            starts_like_code || (is_above && !is_capital && scan.language.ignores_case && is_pseudo_word(scan, first));
        let heads_block = scan.has_deeper_follower(number) && !self.is_aside(number);
        let is_numbered_test =
            scan.is_of(first, Class::Number) && scan.is(first + 2, &CONDITIONS) && has_operator && !is_above;
        let is_russian = self.is_latin && !scan.key(first).is_ascii() && !is_pseudo_word(scan, first) && !heads_block;
        match has_code {
            _ if is_note(scan, line) => true,
            _ if is_numbered_test => false,
            _ if is_russian && strange >= 2 && longest_run >= 2 && !starts_as_statement(scan, first) => true,
            _ if heads_block && (!is_above || !is_capital || scan.is_keyword(first)) => false,
            true => strange >= 3 && longest_run >= 4 && !starts_like_code && !starts_as_statement(scan, first),
            false if starts_like_code => strange >= 3 && longest_run >= 3 && scan.key(first) != "алг",
            false if is_above => words >= 1,
            false if is_ascii && !ends_like_one && longest_run < 3 => false,
            false if strange >= 2 && strange > known => longest_run >= 2 || ends_like_one,
            false if known > 0 || has_operator => strange >= 3 && longest_run >= 5,
            false => (strange >= 1 && (words >= 2 || scan.key(last) == ":")) || (ends_like_one && strange + words >= 2),
        }
    }

    /// Whether a line stands left of the code that it interrupts, and so is not the head of what follows.
    fn is_aside(&self, number: usize) -> bool {
        let (lines, text) = (&self.scan.lines, self.scan.text);
        let is_apart = text[lines[number].place.end..].starts_with("\n\n");
        let last = lines[number].tokens.end - 1;
        number > 0
            && (is_apart
                || self.scan.key(last) == "."
                || (lines[number].indent == 0 && {
                    let before = &lines[number - 1];
                    let is_head = self.scan.is(before.tokens.end - 1, &[":", "{"]);
                    self.scan.key(last) != ":" && (is_head || before.indent >= lines[number + 1].indent)
                }))
    }

    /// Makes comments of a sentence and of those next to it. The error is for one that stands for a step.
    pub fn skip(&self, number: usize) -> Result<Mend, Diagnostic> {
        // These dialects have statements that look like sentences, and the grammar has refused only the one line.
        let joins = |line: usize| {
            let looks_written = |Line { tokens, .. }: &Line| {
                let is_capital = self.scan.tokens[tokens.start].text.starts_with(char::is_uppercase);
                is_capital && self.scan.key(tokens.end - 1) == "." && self.makeup(tokens.clone()).strange >= 2
            };
            let is_legend = [line, number].iter().all(|line| self.opening.legend.contains(line));
            self.is_sentence(line)
                && (is_legend || !has_worded_statements(self.scan) || looks_written(&self.scan.lines[line]))
        };
        let first = (0..number).rev().take_while(|&line| joins(line)).last().unwrap_or(number);
        let end = (number + 1..).find(|&line| !joins(line)).unwrap_or(number + 1);
        let (scan, mut mend) = (self.scan, Mend::of(Vec::new(), 0).weighing(0));
        let is_above = end <= self.code.start.max(self.opening.length)
            || scan.lines[..first].iter().all(|line| is_preamble(scan, line));
        let is_below = first >= self.code.end;
        let follows_gap = |line: usize| scan.text[..scan.lines[line].place.start].ends_with("\n\n");
        let follows_remark = scan.comments.iter().any(|comment| comment.end + 1 == scan.lines[first].place.start);
        let is_apart = is_below && (follows_remark || (self.code.end..=first).any(follows_gap));
        let is_whole_body = !is_above
            && first > 0
            && scan.has_deeper_follower(first - 1)
            && scan.lines.get(end).is_none_or(|next| next.indent <= scan.lines[first - 1].indent)
            && scan.lines.get(end).is_none_or(|next| scan.key(next.tokens.start) != "{");
        for (number, line) in scan.lines.iter().enumerate().take(end).skip(first) {
            let place = scan.tokens[line.tokens.start].start..line.place.end;
            let (text, makeup) = (scan.text[place.clone()].trim_end(), self.makeup(line.tokens.clone()));
            let is_conclusion = is_apart && makeup.words > 8;
            let stands_for_code = !is_above && !is_conclusion && stands_for_code(text);
            if is_whole_body || (stands_for_code && !asides::announces(scan, end - 1, text)) {
                let error = Diagnostic::unsupported(messages::step_in_prose(shorten(text, 200)));
                return Err(error.with_hint(messages::write_it_out()).at(Span::new(place.start, place.end)));
            }
            let is_heading = is_above && asides::names_a_part(text);
            let is_foreign = (is_above || is_below) && self.is_latin && !scan.key(line.tokens.start).is_ascii();
            let may_be_statement = makeup.known > 0
                && makeup.strange < 4
                && !(text.starts_with(char::is_uppercase) || is_heading || is_foreign);
            mend.weight = mend.weight.max(if may_be_statement { weight::STATEMENT } else { 0 });
            // `Subroutine Fall` above the code may be the head of a function.
            let may_be_head = scan.dialect == Dialect::Pseudo
                && makeup.known > 0
                && text.ends_with(char::is_alphabetic)
                && (makeup.words < 5 || scan.has_deeper_follower(number));
            let is_outside = is_above || is_apart || is_note(scan, line);
            let is_remark = !(makeup.has_code || makeup.has_operator || scan.has_deeper_follower(number))
                && self.is_terse()
                && (asides::explains(text) || (makeup.known == 0 && asides::announces(scan, end - 1, text)));
            let is_bracketed = text.starts_with('(') && text.ends_with(')') && !makeup.has_code;
            let is_remark = is_bracketed || (is_remark && !stands_for_code);
            mend.is_guess |= (may_be_head || may_be_statement || !is_outside)
                && !(is_heading || is_remark || self.is_in_opening(number));
            mend.edits.push(self.comment_out(place));
        }
        Ok(mend)
    }

    /// Whether the code is written in signs, so that a sentence stands out from it.
    fn is_terse(&self) -> bool {
        let lines = &self.scan.lines[self.code.clone()];
        3 * lines.iter().filter(|line| longest_run(self.scan, line.tokens.clone()) >= 5).count() <= lines.len()
    }

    /// Makes a comment of the rest of a line, if that is a remark after a statement.
    pub fn skip_from(&self, at: usize) -> Option<Mend> {
        let (scan, line) = (self.scan, self.scan.line_of(at));
        let is_clear = scan.is(at, &CLEAR_SIGNS);
        let has_sign = is_clear || scan.is(at, &OTHER_SIGNS);
        if scan.starts_line(at) && !is_clear && !scan.is(at, &OTHER_SIGNS[..3]) {
            return None;
        }
        let follows_code = scan.starts_line(at) || scan.ends_operand(at - 1) || !scan.is_operator(at - 1);
        let Makeup { words, strange, known, longest_run, has_code, is_ascii, .. } = self.makeup(at..line.tokens.end);
        let is_apart = !has_worded_statements(scan) && scan.text[..scan.tokens[at].start].ends_with("  ");
        let may_be_operand = !is_apart && scan.is(at, &["/", "*", "<", "|"]) && scan.key(at + 1) != "-";
        let is_russian = self.is_latin && !is_ascii && known == 0 && words > usize::from(may_be_operand) && !has_code;
        let is_remark = match has_sign {
            true if is_russian || scan.key(at) == "\\" => true,
            true if scan.starts_line(at) => scan.is(at, &["//", "#", "--", "|"]) || strange > 0,
            true if is_clear && !is_ascii && known == 0 && !has_code => words > 0,
            true => strange > 0 && strange >= known && longest_run >= 2 && (is_clear || (!has_code && !is_ascii)),
            false => {
                let starts_well = scan.is_of(at, Class::Word) || (scan.is(at, &["-", "("]) && !scan.touches(at));
                let is_wordy = (known == 0 && strange > usize::from(is_ascii || (scan.key(at) == "-" && !is_apart)))
                    || (strange >= 3 && longest_run >= 3);
                starts_well && is_wordy && !has_code && !scan.is_keyword(at)
            }
        };
        let edit = self.comment_out(scan.tokens[at].start..line.place.end);
        let is_below = scan.line_number(at) >= self.code.end && known == 0;
        let is_sure = is_clear || is_below || (is_apart && strange > known) || (is_russian && has_sign);
        let rest = &scan.text[scan.tokens[at].start..line.place.end];
        let is_plain = || !has_code && strange > known && asides::explains(rest) && self.is_terse();
        let mend = Mend::new(edit, if is_sure { 1 } else { 4 }).guessed(!is_sure && !is_plain());
        let cuts_brackets =
            (at..line.tokens.end).take(SIGHT).any(|inner| scan.partner(inner).is_some_and(|opener| opener < at));
        (follows_code && is_remark && (is_clear || !cuts_brackets))
            .then(|| mend.weighing(if is_sure { 1 } else { weight::STATEMENT }))
    }

    /// Makes a comment of words that stand well apart from the code on their line, whatever sign they start with.
    pub fn skip_tail(&self, number: usize) -> Option<Mend> {
        let (scan, line) = (self.scan, &self.scan.lines[number]);
        let is_apart = |&at: &usize| {
            let gap = &scan.text[scan.tokens[at - 1].end()..scan.tokens[at].start];
            let is_arrow = scan.is(at, &["-", "←"]) || scan.key(at + 1) == "-";
            let marks_words =
                scan.is_of(at, Class::Sign) && scan.is_name(at + 1) && scan.is_name(at + 2) && at + 2 < line.tokens.end;
            let goes_on = scan.is_operator(at) && !is_arrow && !marks_words;
            let starts_sentence =
                scan.before(at) == "." && !gap.is_empty() && scan.tokens[at].text.starts_with(char::is_uppercase);
            (gap.len() > 1 || gap == "\t" || starts_sentence)
                && !goes_on
                && !scan.is_operator(at - 1)
                && scan.before(at) != ","
        };
        line.tokens.clone().skip(1).take(SIGHT).filter(is_apart).find_map(|at| {
            let (tail, place) = (at..line.tokens.end, scan.tokens[at].start..line.place.end);
            let (text, makeup) = (scan.text[place.clone()].trim_end(), self.makeup(tail.clone()));
            let Makeup { words, strange, known, longest_run, has_code, is_ascii, .. } = makeup;
            let is_quoted =
                scan.is_of(at, Class::Unclosed) && text.contains(' ') && text.ends_with(char::is_alphanumeric);
            let is_marked = text.starts_with(";;") && known == 0 && strange > 0;
            let is_plain = !has_code && words > 1 && (asides::names_a_part(text) || asides::explains(text));
            let is_talk = strange > usize::from(is_ascii) && (longest_run >= 3 || (!has_code && 2 * strange >= known));
            let is_sure =
                is_plain || is_marked || (!asides::is_order(text) && (is_quoted || (strange >= 2 && !has_code)));
            let cuts_brackets =
                || tail.clone().any(|inner| scan.partner(inner).is_some_and(|other| !tail.contains(&other)));
            let mend = || Mend::new(self.comment_out(place), 3).guessed(!is_sure);
            ((is_quoted || is_marked || is_plain || is_talk) && !cuts_brackets()).then(mend)
        })
    }

    /// `- counter` at the end of a line, where that word means nothing.
    pub fn skip_last_word(&self, sign: usize, word: usize) -> Option<Mend> {
        let scan = self.scan;
        let is_word = scan.key(word).chars().count() > 4 && !scan.key(word).is_ascii() && !self.is_known(word);
        let is_last =
            scan.starts_line(word + 1) && !scan.starts_line(sign) && !scan.touches(sign) && !scan.touches(word);
        let edit = || self.comment_out(scan.tokens[sign].start..scan.line_of(word).place.end);
        // A minus between two values is the student's own, even if one of them is unknown.
        let subtracts =
            scan.key(sign) == "-" && scan.before(sign) != ";" && !scan.text[..scan.tokens[sign].start].ends_with("  ");
        (is_word && is_last && !subtracts).then(|| Mend::new(edit(), 1).guessed(true))
    }

    pub fn comment_out(&self, place: Range<usize>) -> Edit {
        let text = self.scan.text[place.clone()].trim_end();
        let words = text.trim_start_matches(['/', '*', '\\', '#', '-', '|', ' ']);
        // A student's own notation may have another use for `#`, and only after a value can `//` divide.
        let is_alone = self.scan.starts_line(self.scan.token_at(place.start));
        let is_taken = self.scan.dialect == Dialect::Pseudo && (is_alone || self.scan.text.contains("\n#"));
        let now = format!("{}{words}", if is_taken { "// " } else { self.scan.language.comment });
        Edit::new(place.start..place.start + text.len(), now).noting(messages::remark(shorten(words, 200)))
    }
}

/// The comments that end a block by saying that the rest is much the same.
pub fn unwritten_steps(scan: &Scan) -> Vec<Range<usize>> {
    let ends_block = |comment: &Range<usize>| {
        let start = scan.text[..comment.start].trim_end_matches([' ', '\t']);
        let next = scan.token_at(comment.end);
        let is_last = next == scan.tokens.len()
            || scan.closes_fence(next)
            || scan.margin(scan.line_of(next)).len() < comment.start - start.len();
        next > 0 && start.ends_with('\n') && is_last
    };
    let steps =
        scan.comments.iter().filter(|comment| ends_block(comment) && stands_for_code(&scan.text[(*comment).clone()]));
    steps.cloned().collect()
}

/// A sentence that ends in a colon only announces the code below it.
pub fn stands_for_code(text: &str) -> bool {
    let lower = text.to_lowercase();
    let lower = lower.replace("ч.т.д", "");
    !lower.ends_with(':') && ELLIPSES.iter().any(|words| lower.contains(words))
}

fn has_worded_statements(scan: &Scan) -> bool {
    matches!(scan.dialect, Dialect::Pseudo | Dialect::Kumir)
}

/// «Сложность: O(n)», or `P.S.` with what follows it.
fn is_note(scan: &Scan, line: &Line) -> bool {
    let first = line.tokens.start;
    let word = |at: usize| scan.key(at).to_lowercase();
    let is_postscript = scan.key(first + 1) == "." && [word(first), word(first + 2)] == ["p", "s"];
    let is_worded = || scan.key(line.tokens.end - 1) == "." && longest_run(scan, line.tokens.clone()) >= 3;
    let is_labelled = scan.key(first + 1) == ":"
        && (LABELS.contains(&word(first).as_str()) || (TITLES.contains(&word(first).as_str()) && is_worded()));
    let is_order_of_growth = |at: usize| matches!(scan.tokens[at].text, "O" | "О") && scan.key(at + 1) == "(";
    let is_estimate = (LABELS.contains(&word(first).as_str())
        || !scan.key(first).is_ascii() && !is_pseudo_word(scan, first))
        && line.tokens.clone().skip(1).take(3).any(|at| is_order_of_growth(at) && scan.is_of(at - 1, Class::Word));
    line.indent == 0
        && line.tokens.len() > 2
        && (is_labelled
            || asides::is_ruled(&scan.text[line.place.clone()])
            || is_estimate
            || (is_postscript && scan.key(first + 3) == "."))
}

/// A line that comes before all the work of a program.
fn is_preamble(scan: &Scan, line: &Line) -> bool {
    scan.is(line.tokens.start, &["using", "import", "from", "package", "uses", "program", "#"])
}

fn is_pseudo_word(scan: &Scan, at: usize) -> bool {
    keywords().binary_search(&scan.key(at).to_lowercase().as_str()).is_ok()
}

fn is_sign_of_code(scan: &Scan, at: usize, end: usize) -> bool {
    match scan.key(at) {
        "(" => scan.touches(at) && scan.is_of(at - 1, Class::Word),
        ";" => at + 1 == end,
        "{" | "}" | "[" | "++" => true,
        _ => scan.is(at, &ASSIGNMENTS),
    }
}

fn starts_as_statement(scan: &Scan, first: usize) -> bool {
    let line = scan.line_of(first).tokens.clone();
    let sign = line.clone().find(|&at| is_sign_of_code(scan, at, line.end));
    sign.is_some_and(|sign| sign <= first + 1 || longest_run(scan, first..sign) < 2) || scan.key(line.end - 1) == "{"
}

fn longest_run(scan: &Scan, tokens: Range<usize>) -> usize {
    let runs = tokens.take(SIGHT).scan(0, |run, at| {
        *run = if scan.is_of(at, Class::Word) { *run + 1 } else { 0 };
        Some(*run)
    });
    runs.max().unwrap_or(0)
}

fn is_surely_code(scan: &Scan, line: &Line) -> bool {
    let (first, run) = (line.tokens.start, longest_run(scan, line.tokens.clone()));
    let has_sign = line.tokens.clone().take(SIGHT).any(|at| is_sign_of_code(scan, at, line.tokens.end));
    let is_capital = scan.tokens[first].text.starts_with(char::is_uppercase);
    let starts_with_command =
        (scan.is(first, scan.language.commands) || scan.key(first) == "алг") && (!is_capital || line.tokens.len() == 1);
    starts_with_command
        || (has_sign
            && !is_note(scan, line)
            && (run < 4 || scan.key(line.tokens.end - 1) == "{" || starts_as_statement(scan, first)))
}
