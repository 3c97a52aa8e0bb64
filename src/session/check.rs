//! Finds a program's slips, errors and traps without running it.

use std::sync::Arc;

use super::game;
use crate::base::diagnostic::{Diagnostic, Kind, Severity, Text, shorten};
use crate::base::source::Source;
use crate::lang::compile::{self, Entry};
use crate::lang::mend;
use crate::lang::program::Loaded;
use crate::lang::syntax::{Dialect, ParseOptions, Repair, Words, traps};
use crate::worlds::{arena, field};

/// A longer line is not worth repeating in a hint.
const LONGEST_HINT: usize = 160;

messages! {
    write_instead(line) => "write `{line}`", "пишите `{line}`";
}

pub struct Checked {
    pub source: Arc<Source>,
    pub dialect: Dialect,
    /// Why that dialect, if the program could be read.
    pub reason: Option<Text>,
    /// Errors first, and then slips and warnings, each in the text's order. A slip has `Kind::Repair`.
    pub findings: Vec<Diagnostic>,
    /// The mend of each slip.
    pub repairs: Vec<Repair>,
}

impl Checked {
    pub fn errors(&self) -> usize {
        self.findings.iter().filter(|finding| finding.severity != Severity::Warning).count()
    }

    pub fn mended(&self) -> String {
        mended(&self.source.text, 0, &self.repairs)
    }
}

/// Checks a program for the lab, unless it is a game or only the arena has the commands that it uses.
pub fn check(source: &Arc<Source>, options: &ParseOptions) -> Checked {
    let elsewhere = ParseOptions { words: &Words::NONE, ..options.clone() };
    if game::is_game(source) {
        return check_for(source, &elsewhere, &game::compile_options()).0;
    }
    let in_world = |world, entry| compile::Options { world: Some(world), entry, ..Default::default() };
    let (for_lab, _) = check_for(source, options, &in_world(&field::LIBRARY, Entry::Task));
    let faults = |checked: &Checked| checked.errors() + checked.repairs.len();
    let is_arenas = |word: &str| !arena::LIBRARY.find(word).is_empty() && field::LIBRARY.find(word).is_empty();
    let mut words = source.text.split(|sign: char| !sign.is_alphanumeric() && sign != '_');
    if faults(&for_lab) == 0 || for_lab.reason.is_none() || !words.any(is_arenas) {
        return for_lab;
    }
    match check_for(source, &elsewhere, &in_world(&arena::LIBRARY, Entry::Bot)) {
        (as_bot, true) if faults(&as_bot) < faults(&for_lab) => as_bot,
        _ => for_lab,
    }
}

/// Also tells whether the program uses that world.
fn check_for(source: &Arc<Source>, reading: &ParseOptions, options: &compile::Options) -> (Checked, bool) {
    let (mut findings, mut uses_world) = (Vec::new(), false);
    let (dialect, reason, repairs) = match mend::read(source, reading) {
        Err(unread) => {
            findings.push(unread.error);
            (unread.dialect, None, unread.repairs)
        }
        Ok(parsed) => {
            let read = (parsed.dialect, Some(parsed.reason.clone()), parsed.assumptions.repairs.clone());
            findings = [parsed.warnings.clone(), traps::find(&parsed)].concat();
            match Loaded::compile(parsed, reading, options) {
                Ok(Loaded { compiled, .. }) => {
                    uses_world = compiled.uses_world;
                    findings.extend(compiled.warnings.into_iter().chain(compiled.problems));
                }
                Err((_, error)) => findings.push(error),
            }
            read
        }
    };
    findings.retain(|finding| finding.kind != Kind::Repair);
    findings
        .extend(repairs.iter().map(|repair| repair.warning().with_hint(hint(source, repair, &repairs)).within(source)));
    let order = |finding: &Diagnostic| (finding.severity == Severity::Warning, finding.span.map(|span| span.start));
    findings.sort_by_cached_key(|finding| (order(finding), finding.message.en.clone()));
    findings.dedup();
    (Checked { source: Arc::clone(source), dialect, reason, findings, repairs }, uses_world)
}

/// A slip's line as it reads with all its mends.
fn hint(source: &Source, repair: &Repair, repairs: &[Repair]) -> Option<Text> {
    let (text, at) = (&source.text, repair.span.start as usize);
    let start = text[..at].rfind('\n').map_or(0, |before| before + 1);
    let end = text[at..].find('\n').map_or(text.len(), |length| at + length);
    let first = repairs.partition_point(|other| (other.span.start as usize) < start);
    let on_line = &repairs[first..repairs.partition_point(|other| other.span.start as usize <= end)];
    let stays_in_line = |other: &Repair| other.span.end as usize <= end && !other.now.contains('\n');
    let line = (end - start <= 2 * LONGEST_HINT && on_line.iter().all(stays_in_line))
        .then(|| mended(&text[start..end], start, on_line))?;
    (line.trim() != text[start..end].trim() && !line.trim().is_empty())
        .then(|| write_instead(shorten(line.trim(), LONGEST_HINT)))
}

/// Makes repairs in a piece of text that starts at `offset` in its source.
fn mended(text: &str, offset: usize, repairs: &[Repair]) -> String {
    let (mut mended, mut done) = (String::new(), 0);
    for repair in repairs {
        if let Some(kept) = text.get(done..repair.span.start as usize - offset) {
            mended.extend([kept, &repair.now]);
            done = repair.span.end as usize - offset;
        }
    }
    mended + &text[done..]
}
