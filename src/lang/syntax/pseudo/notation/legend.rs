//! Reads what a student says about their own notation: a legend such as «ежели — это if», or BNF.

use std::cell::Cell;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use super::forms;
use super::lessons::{self, Lesson};
use super::own::Own;
use super::scene::Scene;
use super::table::{Phrases, Piece};
use super::token::{self, Kind, Token};
use super::vocabulary::{self, Flavours, Table, Vocabulary};
use crate::lang::syntax::Words;

static MEANINGS: Table = Table::new(include_str!("../../../../../grammar/words/meanings.words"));
const LINKS: [&str; 14] = [
    "это",
    "значит",
    "означает",
    "обозначает",
    "вместо",
    "заменяет",
    "means",
    "is",
    "eto",
    "znachit",
    "oznachaet",
    "-",
    "<=>",
    "~",
];
/// These are common in code too.
const WEAK_LINKS: [&str; 5] = ["=", ":", "->", "=>", "=="];
/// Words that lead up to the word being explained.
const LEAD_INS: [&str; 16] = [
    "знак",
    "значок",
    "символ",
    "слово",
    "команда",
    "оператор",
    "стрелка",
    "стрелочка",
    "у",
    "меня",
    "здесь",
    "тут",
    "а",
    "где",
    "word",
    "sign",
];
const LONGEST_LINE: usize = 400;
const MOST_ENTRIES: usize = 200;
/// A role's word further into a description is only mentioned there.
const DESCRIPTION: usize = 8;

/// A word or a form, and the description that goes with it.
pub struct Entry {
    pub form: Vec<Token>,
    pub description: Vec<Token>,
    pub role: Option<&'static str>,
    is_weak: bool,
}

#[derive(Default)]
pub struct Legend {
    pub entries: Vec<Entry>,
    /// The lines that are not code.
    pub lines: Vec<Range<usize>>,
    /// Whether the text says that a loop takes in its end, or that it does not.
    pub includes_end: Option<bool>,
}

struct Line {
    range: Range<usize>,
    entries: Vec<Entry>,
    is_grammar: bool,
    is_comment: bool,
}

/// The first role in the table of meanings that these words speak of.
fn meaning(words: &[Token], wanted: impl Fn(&str) -> bool, sight: usize) -> Option<String> {
    let (learnt, own, fuel) = (Phrases::default(), Own::default(), Cell::new(super::fuel_for(words)));
    let vocabulary = Vocabulary::new(&learnt, &Flavours::default(), &Words::NONE);
    let scene = Scene::new(words, &vocabulary, &own, &fuel);
    let mut found = Vec::new();
    for (at, word) in words.iter().enumerate().take(sight) {
        let scene = Scene { is_first: at == 0, ..scene };
        found.extend(MEANINGS.phrases().at(word).filter(|phrase| scene.matches(&phrase.pattern, at).is_some()));
    }
    found.sort_by_key(|phrase| std::ptr::from_ref(*phrase));
    let text = |piece: &Piece| if let Piece::Token(token) = piece { token.text.to_string() } else { String::new() };
    found
        .into_iter()
        .map(|phrase| phrase.template.iter().flatten().map(text).collect::<String>())
        .find(|name| wanted(name))
}

pub fn role_of(description: &[Token]) -> Option<&'static str> {
    let start = description
        .iter()
        .take_while(|word| word.is_any(&LINKS) || word.is_any(&["как", "просто", "the", "a"]))
        .count();
    let role = |name: &str| if name == "loop" { Some("loop") } else { lessons::role_named(name) };
    role(&meaning(&description[start..], |name| role(name).is_some(), DESCRIPTION)?)
}

/// What kind of thing a slot's name speaks of: `body`, `target` or `slot`.
pub fn slot_kind(name: &[Token]) -> Option<String> {
    meaning(name, |kind| matches!(kind, "body" | "target" | "slot"), DESCRIPTION)
}

pub fn includes_end(words: &[Token]) -> Option<bool> {
    meaning(words, |name| matches!(name, "inclusive" | "exclusive"), usize::MAX).map(|name| name == "inclusive")
}

fn unquoted(tokens: &[Token]) -> Vec<Token> {
    let inside = |token: &Token| match token.kind {
        Kind::Text => token::plain(token.text.trim_matches('"')),
        _ if token.is_any(&["'", "`", "«", "»"]) => Vec::new(),
        _ => vec![token.clone()],
    };
    tokens.iter().flat_map(inside).collect()
}

/// Reads `word — description` either way round.
fn entries_of(clause: &[Token]) -> Vec<Entry> {
    let ends_in_string = clause.last().is_some_and(|last| last.kind == Kind::Text) && clause[0].kind != Kind::Text;
    let clause = unquoted(clause);
    let clause = &clause[clause.iter().take_while(|word| word.is_any(&LEAD_INS)).count()..];
    let is_link = |links: &[&str], at: usize| {
        let is_apart = clause[at].is_word() || clause.get(at + 1).is_some_and(|next| next.is_spaced);
        clause[at].is_any(links) && (is_apart || clause[at].is("="))
    };
    let strong = (1..clause.len()).find(|&at| is_link(&LINKS[..12], at));
    let weak = || (1..clause.len()).rfind(|&at| is_link(&WEAK_LINKS, at) || is_link(&LINKS[12..], at));
    let aligned = || (1..clause.len()).find(|&at| clause[at].span.start > clause[at - 1].span.end + 1);
    let signs = clause.iter().take_while(|token| token.kind == Kind::Sign).count();
    let splits = match (clause.first(), strong, weak()) {
        // «вместо if пишу ежели»
        (Some(first), ..) if first.is_any(&["вместо", "instead"]) && clause.len() > 2 => {
            let last = clause.len() - 1;
            vec![(&clause[last..], &clause[1..last], false)]
        }
        (_, Some(at), _) => vec![(&clause[..at], &clause[at + 1..], false), (&clause[at + 1..], &clause[..at], true)],
        (_, _, Some(at)) => vec![(&clause[..at], &clause[at + 1..], true), (&clause[at + 1..], &clause[..at], true)],
        _ => aligned()
            .or((signs > 0).then_some(signs))
            .map(|at| (&clause[..at], &clause[at..], true))
            .into_iter()
            .collect(),
    };
    for (index, (form, description, is_weak)) in splits.into_iter().enumerate() {
        let is_core = form.iter().all(|word| vocabulary::is_keyword(&word.key));
        let is_reversed = is_core && description.len() == 1 && role_of(description).is_none();
        if is_weak && ends_in_string {
            continue;
        }
        let longest = if index > 0 { 2 } else { 30 };
        if form.is_empty()
            || form.len() > longest
            || is_reversed
            || !is_description(description)
            || (index > 0 && description.len() > 4)
        {
            continue;
        }
        let entry = |form: &[Token], description: &[Token]| {
            let role = Some(role_of(description)?);
            Some(Entry { form: form.to_vec(), description: description.to_vec(), role, is_weak })
        };
        let parts = |tokens: &'_ [Token]| {
            tokens
                .split(|token| token.is_any(&["/", "...", "и"]))
                .filter(|part| !part.is_empty())
                .map(<[Token]>::to_vec)
                .collect::<Vec<_>>()
        };
        let (forms, descriptions) = (parts(form), parts(description));
        let is_paired =
            forms.len() > 1 && forms.len() == descriptions.len() && forms.iter().all(|form| form.len() == 1);
        let paired = forms.iter().zip(&descriptions).map(|(form, description)| entry(form, description));
        let found =
            paired.collect::<Option<Vec<_>>>().filter(|_| is_paired).or_else(|| Some(vec![entry(form, description)?]));
        if let Some(found) = found {
            return found;
        }
    }
    Vec::new()
}

/// Keeps the angle brackets of `<from>..<to>` from joining the signs beside them.
fn with_slots_apart(line: &str) -> String {
    let is_name = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|sign| token::is_word_character(sign) || " -".contains(sign))
    };
    let mut pieces = line.split('<');
    let apart = |piece: &str| match piece.split_once('>').filter(|(name, _)| is_name(name) && !name.ends_with(' ')) {
        Some((name, rest)) => format!(" <{name}> {rest}"),
        None => format!("<{piece}"),
    };
    pieces.next().map(str::to_owned).into_iter().chain(pieces.map(apart)).collect()
}

/// Whether tokens are plain words, or one sign, as no code is.
fn is_description(tokens: &[Token]) -> bool {
    let clause =
        tokens.split(|token| token.is_any(&[",", "."]) || (token.is("(") && token.is_spaced)).next().unwrap_or(tokens);
    let is_call = |token: &Token| token.is_any(&["(", "["]) && !token.is_spaced;
    let is_worded = |token: &Token| token.is_word() || token.is_any(&["/", "-", "...", ":"]);
    tokens.len() == 1 || (clause.iter().take(4).all(is_worded) && !tokens.iter().take(6).any(is_call))
}

fn read_line(text: &str, range: Range<usize>, follows_grammar: bool) -> Line {
    let line = text[range.clone()].trim();
    let marks = ["//", "# ", "-- ", "/*", "* ", "' ", "REM ", "(*"];
    let code =
        marks.iter().find_map(|mark| line.strip_prefix(mark)).filter(|rest| !rest.trim_start().starts_with("- "));
    let mut read = Line { range, entries: Vec::new(), is_grammar: false, is_comment: code.is_some() };
    if line.len() > LONGEST_LINE || !line.contains(' ') {
        return read;
    }
    let tokens = token::plain(&with_slots_apart(code.unwrap_or(line)));
    let numbering = match &tokens[..] {
        [number, mark, ..] if number.kind == Kind::Number && mark.is_any(&[".", ")"]) => 2,
        [bullet, word, ..] if bullet.is_any(&["-", "•"]) && word.is_spaced && !word.is("-") => 1,
        _ => 0,
    };
    let tokens = &tokens[numbering..];
    let is_named = |at: usize| {
        at > 2
            && tokens[0].is("<")
            && tokens[at - 1].is(">")
            && tokens[1..at - 1].iter().all(|word| word.is_word() || word.is("-"))
    };
    let is_quoted = |at: usize| {
        at == 1
            && tokens[at + 1..]
                .windows(2)
                .any(|pair| pair[0].kind == Kind::Text && pair[1].is_word() && !vocabulary::is_canonical(&pair[1].key))
            && role_of(&token::plain(&tokens[0].text.replace('_', " "))).is_some()
    };
    let defines = |at: usize| {
        tokens[at].is("::=") || (tokens[at].is_any(&[":=", "=", "->", "=>", ":"]) && (is_named(at) || is_quoted(at)))
    };
    if let Some(at) = (0..tokens.len()).find(|&at| defines(at)) {
        let name: Vec<_> =
            tokens[..at].iter().flat_map(|token| token::plain(&token.text.replace(['_', '<', '>'], " "))).collect();
        read.is_grammar = true;
        read.entries.push(Entry {
            form: tokens[at + 1..].to_vec(),
            role: role_of(&name),
            description: name,
            is_weak: false,
        });
    } else if follows_grammar && tokens.first().is_some_and(|first| first.is("|")) {
        read.is_grammar = true;
        read.entries.push(Entry { form: tokens[1..].to_vec(), role: None, description: Vec::new(), is_weak: false });
    } else {
        // «Обозначения: ежели — if, покуда — while»
        let is_link = |token: &Token| token.is_any(&LINKS[..12]) || token.is("=");
        let heading = tokens.iter().position(|token| token.is(":")).filter(|&at| {
            at > 0
                && tokens[..at].iter().all(Token::is_word)
                && tokens[at..].iter().any(is_link)
                && !vocabulary::is_keyword(&tokens[0].key)
        });
        let tokens = &tokens[heading.map_or(0, |at| at + 1)..];
        let clauses: Vec<_> =
            tokens.split(|token| token.is_any(&[",", ";", "."])).filter(|clause| clause.iter().any(is_link)).collect();
        read.entries =
            if clauses.len() > 1 { clauses.into_iter().flat_map(entries_of).collect() } else { entries_of(tokens) };
    }
    read
}

/// How the code uses its words.
struct Habits<'a> {
    values: HashSet<Arc<str>>,
    /// Those that start a line and are not assigned there.
    heads: HashSet<Arc<str>>,
    world: &'a Words,
}

impl<'a> Habits<'a> {
    fn of(code: &[Vec<Token>], world: &'a Words) -> Self {
        let is_sure =
            |line: &&Vec<Token>| line.iter().any(|token| token.assigns() || (token.opens() && !token.is_spaced));
        let mut values = HashSet::new();
        for pair in code.iter().filter(is_sure).flat_map(|line| line.windows(2)) {
            let is_before =
                pair[1].assigns() || pair[1].is_any(&[",", ")", "]"]) || (pair[1].is("[") && !pair[1].is_spaced);
            values.extend(is_before.then(|| &pair[0]).filter(|word| word.is_word()).map(|word| Arc::clone(&word.key)));
        }
        let heads = code.iter().filter_map(|line| line.first().filter(|_| !line.get(1).is_some_and(Token::assigns)));
        Self { values, heads: heads.map(|word| Arc::clone(&word.key)).collect(), world }
    }

    /// Whether an entry could be about a word of the notation, and is not a line of code with a remark.
    fn may_explain(&self, entry: &Entry) -> bool {
        let is_worlds = |word: &Token| self.world.spelling(&word.key).is_some();
        let is_data = |word: &Token| {
            self.values.contains(&word.key) || is_worlds(word) || self.world.inputs.contains(&&*word.key)
        };
        let first = &entry.form[0];
        let is_short = entry.form.len() <= 3 && entry.form.iter().all(|word| word.kind == first.kind && !is_data(word));
        let is_literal = matches!(first.kind, Kind::Number | Kind::Text) || entry.description[0].kind == Kind::Number;
        match vocabulary::is_canonical(vocabulary::core_role(&first.key)) {
            _ if entry.role == Some("assign") && !entry.is_weak => !entry.form.iter().any(is_worlds),
            _ if is_literal || is_data(first) => false,
            true => {
                !entry.is_weak && !entry.form.iter().any(is_worlds)
                    || (is_short
                        && first.is_word()
                        && entry.form.len() == 1
                        && !vocabulary::is_canonical(&first.key)
                        && !matches!(entry.role, Some("break" | "continue" | "return" | "exit" | "print" | "read")))
            }
            false => !entry.is_weak || is_short,
        }
    }
}

impl Legend {
    pub fn of(text: &str, world: &Words) -> Self {
        let text = &super::comments::without_guides(text.to_owned());
        let (mut lines, mut start): (Vec<Line>, _) = (Vec::new(), 0);
        for line in text.split('\n') {
            let follows_grammar = lines.last().is_some_and(|last| last.is_grammar);
            lines.push(read_line(text, start..start + line.len(), follows_grammar));
            start += line.len() + 1;
        }
        for at in 0..lines.len() {
            let is_beside = lines[at.saturating_sub(1)..].iter().take(3).any(|line| line.is_grammar);
            let tokens = if is_beside && !lines[at].is_grammar {
                token::plain(&text[lines[at].range.clone()])
            } else {
                Vec::new()
            };
            let is_rule =
                tokens.get(1).is_some_and(|sign| sign.is("=")) && tokens.iter().any(|sign| sign.is_any(&["{", "|"]));
            if is_rule
                && tokens[2..].iter().all(|token| {
                    token.kind != Kind::Number && (token.is_spaced || token.is(";")) && !token.is_any(&[",", ":"])
                })
            {
                lines[at].is_grammar = true;
                lines[at].entries =
                    vec![Entry { form: tokens[2..].to_vec(), description: Vec::new(), role: None, is_weak: false }];
            }
        }
        let mut legend = Self::default();
        if lines.iter().all(|line| line.entries.is_empty()) {
            return legend;
        }
        let indent = |line: &Line| text[line.range.clone()].len() - text[line.range.clone()].trim_start().len();
        let code: Vec<_> = lines
            .iter()
            .filter(|line| line.entries.is_empty() && !line.is_comment)
            .map(|line| token::plain(&text[line.range.clone()]))
            .collect();
        let habits = Habits::of(&code, world);
        for at in 0..lines.len() {
            let opens = lines.get(at + 1).is_some_and(|next| {
                indent(next) > indent(&lines[at])
                    && next.entries.is_empty()
                    && !text[next.range.clone()].trim().is_empty()
            });
            let line = &mut lines[at];
            let is_code = opens && !line.is_comment;
            line.entries.retain(|entry| line.is_grammar || (!is_code && habits.may_explain(entry)));
        }

        let is_code = |line: &&Line| {
            line.entries.is_empty() && !line.is_comment && text[line.range.clone()].contains(['=', '←', '{', ';'])
        };
        let code_start = lines.iter().find(is_code).map_or(0, |line| line.range.start);
        let mut heading: Option<Range<usize>> = None;
        for paragraph in lines.chunk_by_mut(|one, other| one.entries.is_empty() == other.entries.is_empty()) {
            let entries = || paragraph.iter().flat_map(|line| &line.entries);
            let is_listed = heading.is_some() || paragraph[0].is_comment;
            let is_clear = |entry: &Entry| {
                let is_strange = !vocabulary::is_keyword(&entry.form[0].key);
                let is_used = habits.heads.contains(&entry.form[0].key);
                let is_outside = indent(&paragraph[0]) == 0
                    && (!entry.is_weak || (is_used && paragraph[0].range.start < code_start));
                (is_listed && (is_strange || entries().count() > 1)) || (is_strange && is_outside)
            };
            if paragraph.iter().any(|line| line.is_grammar) || entries().any(is_clear) {
                legend.lines.extend(heading.take());
                for line in paragraph.iter_mut() {
                    legend.lines.extend((!line.is_comment).then(|| line.range.clone()));
                    legend.entries.append(&mut line.entries);
                }
            }
            heading = paragraph.last().map(|last| last.range.clone()).filter(|range| is_heading(&text[range.clone()]));
        }
        legend.entries.truncate(MOST_ENTRIES);
        if !legend.entries.is_empty() {
            legend.includes_end = code
                .iter()
                .find_map(|line| includes_end(line).filter(|_| !line.iter().any(|token| token.is_any(&["=", "{"]))));
        }
        legend
    }

    /// `texts` are the tokens of all the student's code, which show how each word is used.
    pub fn lessons(&self, texts: &[&[Token]], includes_end: Option<bool>) -> Vec<Lesson> {
        self.entries.iter().flat_map(|entry| forms::lessons(entry, texts, includes_end)).collect()
    }
}

/// «Мои обозначения (для всех частей):».
fn is_heading(line: &str) -> bool {
    let tokens = token::plain(line);
    let is_block_word = |word: &Token| {
        matches!(
            vocabulary::core_role(&word.key),
            "if" | "else" | "while" | "for" | "do" | "repeat" | "loop" | "function" | "algorithm" | "case" | "begin"
        )
    };
    let starts_block = tokens.first().is_none_or(|first| !first.is_word() || is_block_word(first));
    let names = [
        "обознач",
        "знач",
        "язык",
        "синтакс",
        "нотаци",
        "слов",
        "легенд",
        "команд",
        "формат",
        "граммат",
        "бнф",
        "запис",
        "пишу",
        "notation",
        "legend",
        "syntax",
        "word",
        "symbol",
        "sign",
        "gramm",
        "bnf",
        "key",
        "oboznach",
    ];
    let is_about_words = tokens.iter().any(|word| names.iter().any(|name| word.key.starts_with(name)));
    let is_prose = tokens.iter().all(|token| {
        token.kind != Kind::Sign || token.is_any(&[":", ",", ".", "-", ")"]) || (token.is("(") && token.is_spaced)
    });
    line.trim_end().ends_with(':') && is_prose && is_about_words && !starts_block && !line.starts_with([' ', '\t'])
}
