//! Finds what a student says about their own notation: a legend such as «ежели — это if», or BNF.
//!
//! A line of code with a remark can look like an entry. So a line is taken out of the program only
//! where its surroundings leave no doubt, and a lesson is kept only if the code bears it out.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use super::entries::{self, Entry};
use super::lessons::Lesson;
use super::token::{Kind, Token};
use super::vocabulary::{self, core_role};
use super::{comments, forms};
use crate::lang::syntax::Words;

const COMMENT_MARKS: [&str; 9] = ["//", "# ", "-- ", "/*", "* ", "' ", "REM ", "(*", "| "];
const LONGEST_LINE: usize = 400;
const MOST_ENTRIES: usize = 200;

#[derive(Default)]
pub struct Legend {
    entries: Vec<Entry>,
    /// The lines that are not code.
    pub lines: Vec<Range<usize>>,
    /// Whether the text says that a loop takes in its end, or that it does not.
    pub includes_end: Option<bool>,
}

#[derive(Default)]
struct Line {
    range: Range<usize>,
    indent: usize,
    tokens: Vec<Token>,
    entries: Vec<Entry>,
    is_rule: bool,
    is_comment: bool,
}

impl Line {
    fn new(text: &str, range: Range<usize>, above: Option<&Line>) -> Self {
        let (whole, line) = (&text[range.clone()], text[range.clone()].trim());
        let mut read = Self { indent: whole.len() - whole.trim_start().len(), range, ..Self::default() };
        if line.len() > LONGEST_LINE {
            return read;
        }
        if let Some((rule, form)) = above.filter(|above| above.is_rule).zip(line.strip_prefix('|')) {
            read.tokens = entries::tokens_of(form);
            read.entries = vec![Entry::rule(rule.entries[0].description.clone(), &read.tokens)];
            return Self { is_rule: true, ..read };
        }
        let comment = COMMENT_MARKS
            .iter()
            .find_map(|mark| line.strip_prefix(mark))
            .filter(|rest| !rest.trim_start().starts_with("- "));
        read.is_comment = comment.is_some();
        read.tokens = match comment {
            // A row of a table.
            Some(row) if line.starts_with('|') => {
                entries::tokens_of(&row.trim_end_matches('|').replacen('|', " - ", 1))
            }
            _ => entries::tokens_of(comment.unwrap_or(line)),
        };
        let rule = entries::rule(&read.tokens);
        read.is_rule = rule.is_some();
        read.entries = rule.map_or_else(|| entries::entries(&read.tokens), |rule| vec![rule]);
        read
    }

    fn is_surely_code(&self) -> bool {
        let is_call = |pair: &[Token]| pair[0].is_word() && pair[1].is_any(&["(", "["]) && !pair[1].is_spaced;
        self.entries.is_empty()
            && !self.is_comment
            && (self.tokens.iter().any(Token::assigns) || self.tokens.windows(2).any(is_call))
    }

    /// `program = { statement }`, which only a rule beside it shows to be one.
    fn may_be_rule(&self) -> bool {
        let is_plain = |token: &Token| token.kind != Kind::Number && token.is_spaced && !token.is_any(&[",", ":"]);
        matches!(&self.tokens[..], [_, sign, form @ ..] if sign.is("=") && form.iter().all(is_plain) && form.iter().any(|sign| sign.is_any(&["{", "|"])))
    }
}

/// How the code uses its words.
struct Usage<'a> {
    values: HashSet<Arc<str>>,
    /// Those that start a line and are not assigned there.
    heads: HashSet<Arc<str>>,
    world: &'a Words,
}

impl<'a> Usage<'a> {
    fn of(lines: &[Line], world: &'a Words) -> Self {
        let is_value = |pair: &&[Token]| {
            pair[0].is_word()
                && (pair[1].assigns() || pair[1].is_any(&[",", ")", "]"]) || (pair[1].is("[") && !pair[1].is_spaced))
        };
        let pairs = lines.iter().filter(|line| line.is_surely_code()).flat_map(|line| line.tokens.windows(2));
        let code = lines.iter().filter(|line| line.entries.is_empty() && !line.is_comment);
        let heads =
            code.filter_map(|line| line.tokens.first().filter(|_| !line.tokens.get(1).is_some_and(Token::assigns)));
        Self {
            values: pairs.filter(is_value).map(|pair| Arc::clone(&pair[0].key)).collect(),
            heads: heads.map(|word| Arc::clone(&word.key)).collect(),
            world,
        }
    }

    fn is_worlds(&self, word: &Token) -> bool {
        self.world.spelling(&word.key).is_some_and(|name| name == &*word.key)
    }

    fn is_data(&self, word: &Token) -> bool {
        self.values.contains(&word.key) || self.is_worlds(word) || self.world.inputs.contains(&&*word.key)
    }

    /// Whether an entry is about the notation, and not about a variable or a step of the algorithm.
    fn is_about_words(&self, entry: &Entry) -> bool {
        let first = &entry.form[0];
        let is_example = entry.role == Some("assign")
            && matches!(&entry.form[..], [_, joint, last] if last.is_word() && !(entry.is_weak && joint.assigns()));
        let is_literal = matches!(first.kind, Kind::Number | Kind::Text);
        (is_example || !(self.is_data(first) || is_literal)) && !entry.form.iter().any(|word| self.is_worlds(word))
    }

    /// Whether an entry with no heading over it can be nothing else.
    fn is_clear(&self, entry: &Entry, is_above_code: bool) -> bool {
        let first = &entry.form[0];
        let is_word =
            entry.form.len() <= 3 && entry.form.iter().all(|word| word.kind == first.kind && !self.is_data(word));
        match entry.is_weak {
            _ if vocabulary::is_keyword(&first.key) => false,
            true => {
                is_above_code
                    && self.heads.contains(&first.key)
                    && !entry.description.iter().any(|word| self.is_data(word) && word.text.chars().count() > 1)
            }
            false => {
                is_word || (is_above_code && !entry.form.windows(2).any(|pair| pair[0].is("(") && pair[1].is(")")))
            }
        }
    }
}

impl Legend {
    pub fn of(text: &str, world: &Words) -> Self {
        let text = comments::without_guides(text.to_owned());
        let (mut lines, mut start): (Vec<Line>, _) = (Vec::new(), 0);
        for line in text.split('\n') {
            lines.push(Line::new(&text, start..start + line.len(), lines.last()));
            start += line.len() + 1;
        }
        let mut legend = Self::default();
        if lines.iter().all(|line| line.entries.is_empty()) {
            return legend;
        }
        let usage = Usage::of(&lines, world);
        let code_start = lines.iter().position(Line::is_surely_code).unwrap_or(lines.len());
        // The lines since a heading or an entry that are taken out only if another entry follows.
        let mut waiting: Option<Vec<Range<usize>>> = None;
        let mut is_listed = false;
        for (at, line) in lines.iter().enumerate() {
            let next = lines.get(at + 1).filter(|next| !next.tokens.is_empty());
            let opens = next.is_some_and(|next| next.indent > line.indent && next.entries.is_empty());
            let is_rule = line.is_rule
                || (line.may_be_rule() && lines[at.saturating_sub(1)..].iter().take(3).any(|near| near.is_rule));
            let found = line
                .entries
                .iter()
                .filter(|entry| !entry.form.is_empty())
                .filter(|entry| is_rule || (usage.is_about_words(entry) && (line.is_comment || !opens)));
            let found: Vec<_> = found.cloned().collect();
            let computes = |pair: &[Token]| usage.is_data(&pair[0]) && (pair[1].assigns() || pair[1].compares());
            let is_clear = line.indent == 0
                && !line.tokens.windows(2).any(computes)
                && found.iter().any(|entry| usage.is_clear(entry, at <= code_start));
            let is_in_list =
                waiting.is_some() && !found.is_empty() && (is_listed || at < code_start && !found[0].is_weak);
            if is_rule || is_clear || is_in_list {
                legend.lines.extend(waiting.replace(Vec::new()).into_iter().flatten());
                legend.lines.extend((!line.is_comment).then(|| line.range.clone()));
                legend.entries.extend(found);
            } else if line.indent == 0 && entries::is_heading(&line.tokens) {
                (waiting, is_listed) = (Some(Vec::from_iter((!line.is_comment).then(|| line.range.clone()))), true);
            } else {
                let is_unread_entry = entries::has_link(&line.tokens)
                    && !line.tokens.iter().any(|word| usage.is_worlds(word))
                    && !line.is_surely_code();
                let is_under_heading = line.tokens.is_empty() && at > 0 && entries::is_heading(&lines[at - 1].tokens);
                match &mut waiting {
                    Some(waiting) if is_listed && !opens && (is_unread_entry || is_under_heading) => {
                        waiting.push(line.range.clone())
                    }
                    _ => (waiting, is_listed) = (None, false),
                }
                let is_strange = |entry: &Entry| !vocabulary::is_keyword(&entry.form[0].key);
                legend
                    .entries
                    .extend(found.into_iter().filter(|entry| is_strange(entry) && (line.is_comment || !entry.is_weak)));
            }
        }
        legend.entries.truncate(MOST_ENTRIES);
        let prose = lines.iter().filter(|line| !line.is_surely_code() && !legend.entries.is_empty());
        legend.includes_end = prose
            .filter(|line| line.tokens.first().is_some_and(|first| core_role(&first.key) != "for"))
            .find_map(|line| entries::includes_end(&line.tokens));
        legend
    }

    /// `texts` are the tokens of all the student's code, which show how each word is used.
    pub fn lessons(&self, texts: &[&[Token]], includes_end: Option<bool>) -> Vec<Lesson> {
        let lessons = self.entries.iter().flat_map(|entry| forms::lessons(entry, texts, includes_end));
        lessons.filter(|lesson| is_borne_out(lesson, texts)).collect()
    }
}

/// Whether a word that is said to start a statement is not, in the code, a name.
fn is_borne_out(lesson: &Lesson, texts: &[&[Token]]) -> bool {
    let ([word], role) = (&lesson.words[..], lesson.roles[0]) else { return true };
    if !word.is_word() || !lesson.starts_statement() || role == "read" {
        return true;
    }
    let is_named = |three: &[Token]| {
        let is_defined =
            matches!(core_role(&three[0].key), "function" | "algorithm") || vocabulary::is_type(&three[0].key);
        let is_operand = three[0].assigns() || three[0].compares() || three[0].computes();
        three[1].key == word.key
            && ((is_defined && three[2].is_any(&["(", "\n", ":"]) && role != "end") || (is_operand && three[2].is("(")))
    };
    let leads = |three: &[Token]| three[0].key == word.key && !three[1].is_newline() && !three[2].is(")");
    let names = |three: &[Token]| three[0].key == word.key && three[1].is_word();
    let uses = || texts.iter().flat_map(|text| text.windows(3));
    !uses().any(is_named)
        && match role {
            "function" => uses().any(names),
            "if" | "elif" | "while" | "until" | "for" | "short-for" | "each" | "for-anyway" => uses().any(leads),
            _ => true,
        }
}
