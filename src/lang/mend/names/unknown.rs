//! Asks the compiler which names mean nothing, since only it knows every scope and library.

use std::collections::HashSet;
use std::sync::Arc;

use crate::base::diagnostic::Text;
use crate::base::source::Source;
use crate::lang::compile::{self, Entry};
use crate::lang::mend::judge::{Judge, Trial};
use crate::lang::mend::scan::Scan;
use crate::lang::syntax::{Context, ParseOptions, Parsed};

/// How many calls round a name are looked at.
const MOST_CALLS: usize = 4;

/// Where the unknown names start, unless the compiler cannot get that far.
pub fn places(trial: &Trial, judge: &Judge) -> Option<HashSet<u32>> {
    let (words, source) = (judge.context.words(), Arc::new(Source::new("", trial.written.text())));
    let context = Context::new(ParseOptions { words, ..ParseOptions::default() });
    let parsed = Parsed::new(&source, judge.dialect, Text::default(), trial.result.clone().ok()?, context);
    let options =
        compile::Options { world: words.library.map(|world| world()), entry: Entry::Task, ..Default::default() };
    let problems = compile::compile(&parsed, &options).ok()?.problems;
    Some(problems.iter().filter_map(|problem| problem.span).map(|span| span.start).collect())
}

/// The compiler does not look into the arguments of a function that it lacks, though another part may lend it.
pub fn is_among(scan: &Scan, offset: u32, unknown: &HashSet<u32>) -> bool {
    let openers = std::iter::successors(scan.enclosing(scan.token_at(offset as usize)), |&at| scan.enclosing(at));
    let callee = |opener: usize| (0..opener).rev().step_by(2).find(|&at| scan.before(at) != ".");
    let callees = openers.take(MOST_CALLS).filter(|&opener| scan.opens_call(opener)).filter_map(callee);
    // Pseudo-code calls with no brackets too.
    let first = scan.line_of(scan.token_at(offset as usize)).tokens.start;
    let mut callees = callees.chain(Some(first).filter(|&first| scan.is_name(first + 1)));
    unknown.contains(&offset) || callees.any(|at| unknown.contains(&(scan.tokens[at].start as u32)))
}
