//! Holds each lesson against the grammar. One whose lines often cannot be read may have been learnt wrongly.

use super::lessons::Lesson;
use super::token::{self, Token};
use crate::lang::syntax::pairs::parse_rule;
use crate::lang::syntax::pseudo::{Grammar, Rule};

const LONGEST_LINE: usize = 200;
const MOST_LINES: usize = 1000;

/// How the lines of a student's work fare under some lessons.
#[derive(Default)]
pub struct Audit {
    pub faults: usize,
    /// The worst first.
    pub suspects: Vec<Lesson>,
}

impl Audit {
    /// `read` is what the lessons have made of each of the texts.
    pub fn of(texts: &[String], read: &[Vec<Token>], lessons: &[Lesson]) -> Self {
        if lessons.is_empty() {
            return Self::default();
        }
        let lines =
            texts.iter().zip(read).flat_map(|(text, tokens)| token::lines(tokens).map(move |line| (text, &line[1..])));
        let verdict = |(text, line): (&String, &[Token])| {
            let replaced = line.iter().filter(|token| token.is_made).filter_map(|token| text.get(token.span.range()));
            (Vec::from_iter(replaced.map(token::fold)), is_readable(line))
        };
        let lines = Vec::from_iter(lines.filter(|(_, line)| !line.is_empty()).take(MOST_LINES).map(verdict));
        let faults_of = |lesson: &Lesson| {
            let word = token::fold(&token::written(&lesson.words));
            let uses = || lines.iter().filter(|(replaced, _)| replaced.contains(&word));
            let faults = uses().filter(|(_, is_readable)| !is_readable).count();
            (faults > 2 || 2 * faults > uses().count()).then(|| (faults, lesson.clone()))
        };
        let mut suspects = Vec::from_iter(lessons.iter().filter_map(faults_of));
        suspects.sort_by_key(|(faults, _)| std::cmp::Reverse(*faults));
        Self {
            faults: lines.iter().filter(|(_, is_readable)| !is_readable).count(),
            suspects: suspects.into_iter().map(|(_, lesson)| lesson).collect(),
        }
    }
}

/// Whether the grammar takes a line by itself. One that runs on in brackets cannot be judged, and passes.
fn is_readable(line: &[Token]) -> bool {
    let count = |signs: &[&str]| line.iter().filter(|token| token.is_any(signs)).count();
    if line.len() > LONGEST_LINE || count(&["(", "[", "{"]) > 8 || count(&["(", "["]) != count(&[")", "]"]) {
        return true;
    }
    let (mut depth, mut closed_early) = (0, 0);
    let mut text = String::new();
    for token in line {
        match &*token.key {
            "{" => depth += 1,
            "}" if depth == 0 => closed_early += 1,
            "}" => depth -= 1,
            _ => {}
        }
        text.extend([if token.is_spaced || token.is_made { " " } else { "" }, &token.key]);
    }
    let whole = format!("{}{text}\n{}", "{".repeat(closed_early), "}".repeat(depth));
    parse_rule::<Grammar, _>(Rule::program, &whole).is_ok()
}
