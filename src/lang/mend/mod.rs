//! Reads a program as a kind teacher would: in its own language, forgiving slips of the pen.
//!
//! Every mend is a small edit of the text, and the dialect's own front end judges the result. `senseless` edits what
//! cannot be meant, `search` tries `guesses` where the grammar is stuck, and `tree`, `names` and `values` edit what
//! parses but means nothing. An `Attempt` does all that for one dialect, and this file chooses among attempts.

mod attempt;
mod draft;
mod expectation;
mod familiar;
mod focus;
mod foreign;
mod gaps;
mod guesses;
mod habits;
mod idioms;
mod judge;
mod language;
mod loose;
mod mended;
mod messages;
mod names;
mod prose;
mod questions;
mod scan;
mod search;
mod senseless;
mod shelves;
mod spelling;
mod survey;
mod tree;
mod values;

use std::cell::OnceCell;
use std::sync::Arc;

use self::attempt::Attempt;
use self::draft::weight;
use self::familiar::Familiar;
use self::mended::PassedOver;
pub use self::mended::{Mended, after_guesses};
pub use self::prose::credits_a_part;
pub use self::questions::disputed_file;
pub use self::spelling::is_misspelling;
use super::syntax::detect::{self, Candidate};
use super::syntax::{self, Dialect, ParseOptions, Parsed, Repair, Risk, limits};
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::source::Source;

/// How many bytes the searches in one file may parse, and those in one dialect. Pseudo-code's count for more.
const BUDGET: usize = 330_000;
const BUDGET_OF_A_DIALECT: usize = 200_000;

/// A text that could not be read, even with mends.
#[derive(Debug)]
pub struct Unread {
    /// The dialect that the error is worded for.
    pub dialect: Dialect,
    pub error: Diagnostic,
    /// The slips that were mended on the way to it.
    pub repairs: Vec<Repair>,
}

pub fn read(source: &Arc<Source>, options: &ParseOptions) -> Result<Parsed, Unread> {
    let again = options.mended.as_ref().and_then(|mended| mended.read_again(source, options));
    again.map_or_else(|| choose(source, options, |attempt| attempt.finish(source)), Ok)
}

/// As [`read`], for a text that only lends its definitions: what cannot be read is cut out of it.
pub fn read_with_gaps(source: &Arc<Source>, options: &ParseOptions) -> Result<Parsed, Unread> {
    choose(source, options, |mut attempt| {
        attempt.cut_gaps();
        attempt.finish(source)
    })
}

/// Finishes the best attempt.
fn choose(
    source: &Arc<Source>,
    options: &ParseOptions,
    finish: impl FnOnce(Attempt) -> Result<Parsed, Unread>,
) -> Result<Parsed, Unread> {
    let unread = |dialect, error: Diagnostic| Unread { dialect, error: error.within(source), repairs: Vec::new() };
    limits::check_size(&source.text).map_err(|error| unread(options.dialect.unwrap_or(Dialect::Pseudo), error))?;
    let mut candidates =
        options.dialect.map_or_else(|| detect::candidates(source), |asked| vec![detect::requested(asked)]);
    if candidates.len() > 1 {
        candidates.retain(|candidate| Some(candidate.dialect) != options.shuns);
    }
    let familiar = Familiar::new(options.companions.clone());
    let texts: Vec<_> = candidates.iter().map(|_| OnceCell::new()).collect();

    let mut attempts: Vec<Attempt> = Vec::new();
    for (candidate, text) in candidates.iter().zip(&texts) {
        if best(&attempts).is_some_and(|(least, _)| least <= -allowance(candidate)) {
            continue;
        }
        let (cleaned, context) = syntax::prepare(source, candidate.dialect, options);
        let attempt = Attempt::begin(candidate, text.get_or_init(|| cleaned), context, &familiar);
        if is_refused(&attempt) || (options.is_strict && candidate.by_extension && attempt.error().is_some()) {
            return finish(attempt);
        }
        attempts.push(attempt);
    }

    let mut budget = if options.is_strict { 0 } else { BUDGET };
    for index in 0..attempts.len() {
        let (attempt, candidate) = (&attempts[index], attempts[index].candidate);
        let is_likely = candidate.is_claimed || candidate.is_marked || candidate.dialect == Dialect::Pseudo;
        let may_win = best(&attempts).is_none_or(|best| (score(attempt), index) < best);
        if attempt.error().is_some() && is_likely && may_win {
            let share = budget.min(BUDGET_OF_A_DIALECT);
            if share > 0 {
                attempts[index].pair_brackets();
            }
            budget -= share - attempts[index].search(share);
            if is_refused(&attempts[index]) {
                return finish(attempts.swap_remove(index));
            }
        }
    }
    let chosen = best(&attempts).map_or_else(|| likeliest_failure(&attempts, source), |(_, index)| index);
    let mut attempt = attempts.remove(chosen);
    let claimed = attempts[..chosen].iter().find(|other| other.candidate.is_claimed);
    attempt.notes.passed_over = claimed.map(|claimed| passed_over(claimed, attempt.candidate.dialect));
    finish(attempt)
}

/// How much must speak against a dialect before another, in which the text is clean, is preferred.
fn allowance(candidate: &Candidate) -> isize {
    match candidate {
        Candidate { is_claimed: true, .. } => weight::ALL_SLIPS.cast_signed(),
        Candidate { is_well_marked: true, .. } => 2,
        _ => 0,
    }
}

fn score(attempt: &Attempt) -> isize {
    attempt.weight().cast_signed() - allowance(attempt.candidate)
}

/// The score and the index of the best attempt that has succeeded.
fn best(attempts: &[Attempt]) -> Option<(isize, usize)> {
    let read = attempts.iter().enumerate().filter(|(_, attempt)| attempt.error().is_none());
    read.map(|(index, attempt)| (score(attempt), index)).min()
}

/// What a real language has and we lack, or have no room for, must not be read as something else.
fn is_refused(attempt: &Attempt) -> bool {
    attempt.candidate.is_claimed && !attempt.has_prose_step && attempt.error().is_some_and(search::is_final)
}

/// The dialect that the text claims to be, unless pseudo-code understood much more of it.
fn likeliest_failure(attempts: &[Attempt], source: &Source) -> usize {
    let likelihood = |attempt: &Attempt| {
        let (candidate, line) = (attempt.candidate, attempt.first_fault().map_or(0, |span| source.line_of(span.start)));
        let is_unsupported = attempt.error().is_some_and(|error| error.severity == Severity::Unsupported);
        match candidate.dialect {
            _ if candidate.is_claimed && (candidate.is_marked || attempt.has_prose_step) => (2, line),
            _ if is_unsupported && candidate.is_marked && !attempt.has_prose_step => (2, 0),
            _ if candidate.is_claimed || candidate.is_marked => (1, line),
            Dialect::Pseudo => (1, line),
            _ => (0, 0),
        }
    };
    (0..attempts.len()).rev().max_by_key(|&index| likelihood(&attempts[index])).unwrap_or(0)
}

fn passed_over(claimed: &Attempt, chosen: Dialect) -> PassedOver {
    // A text that only looks like a language is mostly that language half remembered, which pseudo-code is for.
    let risk = if claimed.candidate.by_extension { Risk::Misreading } else { Risk::Slight };
    let is_guess = claimed.foreign.is_none() && chosen == Dialect::Pseudo;
    PassedOver { dialect: claimed.candidate.dialect, fault: claimed.first_fault(), risk: is_guess.then_some(risk) }
}
