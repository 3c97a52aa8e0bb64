//! Finds what a student says about their own notation: a legend such as «ежели — это if», or BNF.
//!
//! A line of code with a remark can look like an entry. So a line is taken out of the program only
//! where its surroundings leave no doubt, and a lesson is kept only if the code bears it out.

mod preamble;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use super::entries::{self, Entry};
use super::lessons::Lesson;
use super::own::is_signature;
use super::token::{Kind, Token};
use super::vocabulary::{self, core_role};
use super::{boxes, conduct, forms, without_guides};
use crate::lang::syntax::Words;

const COMMENT_MARKS: [&str; 9] = ["//", "# ", "-- ", "/*", "* ", "' ", "REM ", "(*", "| "];
const LONGEST_LINE: usize = 1000;
const MOST_ENTRIES: usize = 200;

#[derive(Default)]
pub struct Legend {
    entries: Vec<Entry>,
    /// What prose says of the code's words. It counts only where their place says nothing.
    hints: Vec<Entry>,
    /// The student's names for the world's commands.
    pub aliases: Vec<(Arc<str>, &'static str)>,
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
    aliases: Vec<(Arc<str>, &'static str)>,
    is_rule: bool,
    /// Whether it is prose that explains a word of the code.
    has_mention: bool,
    /// Whether it is the first line, and starts with a heading.
    is_headed: bool,
    is_comment: bool,
    /// Whether a step's number starts it.
    is_step: bool,
    /// Whether that is the label of a flowchart's box, such as `B3`.
    is_box: bool,
}

impl Line {
    fn new(text: &str, range: Range<usize>, above: Option<&Line>, world: &Words) -> Self {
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
        read.is_step = line.starts_with(|first: char| first.is_ascii_digit())
            && line.trim_start_matches(char::is_numeric).starts_with(['.', ')']);
        read.tokens = match comment {
            // A row of a table.
            Some(row) if line.starts_with('|') => {
                entries::tokens_of(&row.trim_end_matches('|').replacen('|', " - ", 1))
            }
            _ => entries::tokens_of(comment.unwrap_or(line)),
        };
        read.is_box = read.tokens.len() > 2 && read.tokens[1].is_spaced && boxes::number(&read.tokens[0]).is_some();
        read.is_step |= read.is_box;
        // «Обозначения те же. Ещё: …»
        let sentence = read.tokens.iter().position(|token| token.is_any(&[".", ":"])).map_or(0, |at| at + 1);
        read.is_headed =
            above.is_none() && sentence < read.tokens.len() && entries::is_heading(&read.tokens[..sentence]);
        read.aliases = entries::aliases(&read.tokens, world);
        let rule = entries::rule(&read.tokens);
        read.is_rule = rule.is_some();
        read.entries = rule.map_or_else(|| entries::entries(&read.tokens), |rule| vec![rule]);
        read.entries.extend(entries::comment_mark(&read.tokens));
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

    /// Marks the sentences above the code that explain its words, and gives what they say.
    fn note_mentions(&self, lines: &mut [Line]) -> Vec<Entry> {
        let is_long = |word: &Token| word.is_word() && word.text.chars().count() > 2 && !self.is_data(word);
        let is_sentence = |line: &Line| line.tokens.windows(3).any(|three| three.iter().all(is_long));
        let is_above = |line: &&Line| is_sentence(line) || !line.is_surely_code();
        let (above, code) = lines.split_at_mut(lines.iter().take_while(is_above).count());
        let is_strange = |word: &&Token| {
            word.is_word()
                && !self.is_data(word)
                && !vocabulary::starts_core_phrase(&word.key)
                && !vocabulary::is_type(&word.key)
        };
        let is_statement = |line: &&Line| {
            !line.is_comment
                && !is_sentence(line)
                && line.tokens.get(1).is_none_or(|next| next.is_spaced && !next.assigns())
        };
        let starts = above.iter().chain(&*code).filter(is_statement).filter_map(|line| line.tokens.first());
        let used: HashSet<_> = starts.filter(is_strange).map(|word| Arc::clone(&word.key)).collect();
        let mut hints = Vec::new();
        // Code that is above the first assignment is in a later paragraph.
        let paragraph =
            above.iter_mut().skip_while(|line| line.tokens.is_empty()).take_while(|line| !line.tokens.is_empty());
        for line in paragraph.filter(|line| is_sentence(line) && !used.is_empty()).take(MOST_ENTRIES) {
            let found = entries::mentions(&line.tokens, |word| used.contains(&word.key));
            line.has_mention = !found.is_empty();
            hints.extend(found);
        }
        hints
    }

    /// Whether a line ends in plain words that a dash or a gap sets off from a form.
    fn has_description(&self, line: &[Token]) -> bool {
        let is_plain = |token: &Token| {
            (token.is_word() && (!self.is_data(token) || token.text.chars().count() == 1))
                || token.is_any(&[",", ".", "/", "-"])
        };
        let tail = line.iter().rposition(|token| !is_plain(token)).map_or(0, |last| last + 1);
        let is_described = |at: usize| {
            (line[at - 1].is_any(&["-", "это"]) && line[at - 1].is_spaced
                || line[at].span.start > line[at - 1].span.end + 2)
                && line[at].is_spaced
                && line[at..].iter().any(|word| word.text.chars().count() > 2 && !self.is_data(word))
        };
        (tail.max(1)..line.len()).any(is_described) && !line.iter().any(|word| self.is_worlds(word))
    }

    /// How many of the first lines only describe the notation, whether or not each can be read as an entry.
    fn preface(&self, lines: &[Line]) -> usize {
        let explains = |line: &Line| {
            line.is_rule
                || line.is_headed
                || line.has_mention
                || !line.aliases.is_empty()
                || self.has_description(&line.tokens)
                || entries::is_schematic(&line.tokens)
                || line
                    .entries
                    .iter()
                    .any(|entry| !entry.form.is_empty() && !entry.is_weak && self.is_about_words(entry))
        };
        let is_code = |line: &Line| {
            let tokens = &line.tokens[..];
            let is_long = |word: &Token| word.is_word() && word.text.chars().count() > 2;
            let is_worded = tokens.windows(3).any(|three| three.iter().all(is_long));
            let is_strange = |word: &Token| word.is_word() && !self.is_data(word) && !vocabulary::is_keyword(&word.key);
            let is_step = |first: &Token| vocabulary::starts_core_phrase(&first.key) || self.is_data(first);
            let has_data = tokens.iter().any(|word| self.is_data(word));
            let stores = matches!(tokens, [name, sign, ..] if self.is_data(name) && sign.assigns())
                && !line.is_rule
                && line.entries.iter().all(|entry| entry.role != Some("assign"));
            let may_be_code = !explains(line)
                && !entries::is_heading(tokens)
                && !tokens.get(..4).is_some_and(|start| start.iter().all(is_strange))
                && (line.entries.is_empty() || tokens.iter().any(|word| self.is_worlds(word)));
            let looks_so = (line.is_surely_code() && !is_worded) || (has_data && (!is_worded || is_step(&tokens[0])));
            !line.is_comment && (stores || line.is_box || (may_be_code && looks_so))
        };
        let above = &lines[..lines.iter().position(is_code).map_or(0, |first| with_its_head(lines, first))];
        let is_sure =
            |line: &Line| line.is_rule || line.is_headed || line.has_mention || entries::is_heading(&line.tokens);
        let is_announced = above.iter().any(is_sure);
        let has_meaning = |line: &Line| {
            let is_entry = |entry: &Entry| {
                !entry.form.is_empty()
                    && self.is_about_words(entry)
                    && (is_announced || !entry.is_weak || self.has_description(&line.tokens))
            };
            is_sure(line)
                || !line.aliases.is_empty()
                || line.entries.iter().any(is_entry)
                || entries::is_schematic(&line.tokens)
        };
        let written = || above.iter().filter(|line| !line.is_comment);
        let weight = written().filter(|line| explains(line) || has_meaning(line)).count()
            + written().filter(|line| is_sure(line)).count();
        let last = above.iter().rposition(has_meaning).filter(|_| weight > 1);
        last.map_or(0, |last| last + above[last..].iter().position(|line| line.tokens.is_empty()).unwrap_or(1))
    }

    /// Whether an entry is about the notation, and not about a variable or a step of the algorithm.
    fn is_about_words(&self, entry: &Entry) -> bool {
        let first = &entry.form[0];
        let is_example = entry.role == Some("assign")
            && matches!(&entry.form[..], [_, joint, last] if last.kind != Kind::Sign && !(entry.is_weak && joint.assigns()));
        let is_literal = matches!(first.kind, Kind::Number | Kind::Text);
        let is_truth = matches!(entry.role, Some("true" | "false")) && !entry.is_weak;
        (is_example || is_truth || !(self.is_data(first) || is_literal))
            && !entry.form.iter().any(|word| self.is_worlds(word))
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

/// Where the code starts, if its first sure line stands under `word name(…)`, which a remark can make look like an entry.
fn with_its_head(lines: &[Line], first: usize) -> usize {
    let is_head = |above: &usize| {
        let line = &lines[*above];
        line.indent < lines[first].indent
            && !entries::is_schematic(&line.tokens)
            && line.tokens.get(1..).is_some_and(|rest| !rest.is_empty() && is_signature(rest) && !rest[1].is_spaced)
    };
    first.checked_sub(1).filter(is_head).unwrap_or(first)
}

/// The last paragraph, if it is a legend put below the code.
fn postscript(lines: &[Line]) -> Range<usize> {
    let end = lines.iter().rposition(|line| !line.tokens.is_empty()).map_or(0, |last| last + 1);
    let start = lines[..end].iter().rposition(|line| line.tokens.is_empty()).map_or(end, |gap| gap + 1);
    let entries =
        lines[start..end].iter().filter(|line| !line.entries.is_empty() && !line.is_comment && !line.is_step).count();
    let is_flush = lines[start..end].iter().skip(2).all(|line| line.indent == lines[start + 1].indent);
    let is_head = |line: &Line| line.tokens.windows(2).any(|pair| pair[1].is("(") && !pair[1].is_spaced);
    if entries > 2 && entries + 2 >= end - start && is_flush && !is_head(&lines[start]) { start..end } else { end..end }
}

impl Legend {
    pub fn of(text: &str, world: &Words) -> Self {
        let text = without_guides(text.to_owned());
        let (mut lines, mut start): (Vec<Line>, _) = (Vec::new(), 0);
        for line in text.split('\n') {
            lines.push(Line::new(&text, start..start + line.len(), lines.last(), world));
            start += line.len() + 1;
        }
        let mut is_enclosed = false;
        for line in &mut lines {
            let (opened, closed) = (text[line.range.clone()].rfind("/*"), text[line.range.clone()].rfind("*/"));
            line.is_comment |= is_enclosed;
            is_enclosed = opened > closed || (is_enclosed && closed.is_none());
        }
        let aliases = lines.iter().flat_map(|line| &line.aliases).take(MOST_ENTRIES).cloned().collect();
        let mut legend = Self { aliases, ..Self::default() };
        legend.hints = Usage::of(&lines, world).note_mentions(&mut lines);
        let may_explain = |line: &Line| {
            !line.entries.is_empty()
                || !line.aliases.is_empty()
                || line.is_headed
                || entries::is_schematic(&line.tokens)
        };
        let has_legend = !legend.hints.is_empty() || lines.iter().any(may_explain);
        let usage = Usage::of(&lines, world);
        let length = if has_legend { usage.preface(&lines) } else { 0 };
        let mut asides = preamble::find(&lines, length, &usage);
        asides.extend(postscript(&lines).filter(|at| *at >= length && !asides.contains(at)).collect::<Vec<_>>());
        if !has_legend && asides.is_empty() {
            return legend;
        }
        let asides: Vec<_> = asides.into_iter().map(|at| std::mem::take(&mut lines[at])).collect();
        let (preface, lines) = lines.split_at(length);
        let usage = Usage::of(lines, world);
        let preface = preface.iter().chain(&asides);
        for line in preface.clone() {
            // Here `кринж = false` is no assignment, unless the code makes one too.
            let is_truth = |entry: &Entry| {
                let is_stored = |pair: &[Token]| pair[0].key == entry.form[0].key && pair[1].assigns();
                matches!(entry.role, Some("true" | "false"))
                    && !lines.iter().any(|line| line.tokens.windows(2).any(is_stored))
            };
            let is_about_words = |entry: &&Entry| {
                !entry.form.is_empty() && (line.is_rule || usage.is_about_words(entry) || is_truth(entry))
            };
            legend.entries.extend(line.entries.iter().filter(is_about_words).cloned());
            // The student may go on to use `#` for something else.
            let is_hashed = text[line.range.clone()].trim_start().starts_with('#') && !line.entries.is_empty();
            legend.lines.extend((!line.is_comment || is_hashed).then(|| line.range.clone()));
        }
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
            // `терпи = while` could be code, but not between two entries.
            let is_between = line.indent == 0 && next.is_some_and(|next| !next.entries.is_empty());
            let is_in_list = waiting.is_some()
                && !found.is_empty()
                && (is_listed || at < code_start && (is_between || !found[0].is_weak));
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
                // The line stays in the text, so its own use of the word shows nothing.
                let is_used = |word: &Token| {
                    lines.iter().filter(|line| line.tokens.iter().any(|other| other.key == word.key)).count() > 1
                };
                let is_strange = |entry: &Entry| !vocabulary::is_keyword(&entry.form[0].key) && is_used(&entry.form[0]);
                legend
                    .entries
                    .extend(found.into_iter().filter(|entry| is_strange(entry) && (line.is_comment || !entry.is_weak)));
            }
        }
        legend.entries.truncate(MOST_ENTRIES);
        let prose = lines.iter().filter(|line| !line.is_surely_code() && !legend.entries.is_empty());
        let prose = prose.filter(|line| line.tokens.first().is_some_and(|first| core_role(&first.key) != "for"));
        legend.includes_end = preface.chain(prose).find_map(|line| entries::includes_end(&line.tokens));
        legend
    }

    pub fn has_entries(&self) -> bool {
        self.entries.len() > 1 && self.lines.len() > 1
    }

    /// What the entries teach, and what the prose hints. `texts` are all the student's code.
    pub fn lessons(&self, texts: &[&[Token]], includes_end: Option<bool>, world: &'static Words) -> [Vec<Lesson>; 2] {
        [&self.entries, &self.hints].map(|entries| {
            let lessons = entries.iter().flat_map(|entry| forms::lessons(entry, texts, includes_end));
            conduct::reconciled(lessons.filter_map(|lesson| conduct::borne_out(lesson, texts, world)).collect())
        })
    }
}
