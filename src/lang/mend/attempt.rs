//! Reads a text as one dialect, mending what it can.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::draft::{Draft, Mend, weight};
use super::familiar::Familiar;
use super::judge::{Judge, Trial};
use super::mended::{self, Mended, Notes};
use super::names::{Fix, Names, unknown};
use super::scan::Scan;
use super::shelves::Shelves;
use super::survey::Survey;
use super::{Unread, expectation, foreign, gaps, guesses, prose, questions, search, senseless, tree, values};
use crate::base::diagnostic::{Diagnostic, Kind};
use crate::base::source::{Source, Span};
use crate::lang::syntax::detect::Candidate;
use crate::lang::syntax::rewrite::Rewritten;
use crate::lang::syntax::{Context, Dialect, Parsed, nesting};

/// Mending a name may uncover another slip, but not for ever.
const MOST_ROUNDS: usize = 4;
/// How many bytes may be parsed in trying mends alone, where they do not parse together.
const BUDGET_OF_SUSPECTS: usize = 60_000;
/// The budget would not last for more lone brackets than this, if each had a search of its own.
const MOST_SEARCHED_BRACKETS: usize = 4;
/// How many bytes may be parsed in cutting gaps, and how many parses the search after each gap may take of that.
const BUDGET_OF_GAPS: usize = 200_000;
const PARSES_AFTER_A_GAP: usize = 8;

pub struct Attempt<'t> {
    pub candidate: &'t Candidate,
    cleaned: &'t Rewritten<'t>,
    familiar: &'t Familiar,
    judge: Judge,
    trial: Trial<'t>,
    /// The program is written for the world, so it never met a compiler.
    is_hand_in: bool,
    steps: usize,
    /// For a step, drafts with its other mends.
    rivals: BTreeMap<usize, Vec<Draft<'t>>>,
    /// How many more bytes may be parsed in trying mends one by one.
    budget_of_suspects: usize,
    pub notes: Notes,
    /// Where the program does what only pseudo-code can, in the cleaned text.
    pub foreign: Option<Span>,
    /// The error is for a step that was left as prose, which another dialect may yet read as code.
    pub has_prose_step: bool,
}

impl<'t> Attempt<'t> {
    /// Makes the mends that need no search. This is all that a clean text pays for.
    pub fn begin(
        candidate: &'t Candidate,
        cleaned: &'t Rewritten<'t>,
        context: Context,
        familiar: &'t Familiar,
    ) -> Self {
        let mut judge = Judge { dialect: candidate.dialect, context, budget: 0 };
        let (plain, scan) = (Draft::new(cleaned.text()), judge.scan(cleaned.text()));
        let is_hand_in = scan.uses_world() || familiar.has_parts();
        let trial = match nesting::check(&scan.tokens, candidate.dialect) {
            Err(error) => Trial::refused(plain, error),
            Ok(()) if judge.context.options.is_strict => judge.hear(plain),
            Ok(()) => {
                let mends = senseless::find(&scan, is_hand_in, familiar);
                // Once `If` is `if`, its condition can be looked at.
                let draft = plain.with(mends.iter().map(|mend| (mend, 0))).map(|draft| {
                    let more = senseless::find(&judge.scan(draft.written().text()), is_hand_in, familiar);
                    draft.with(more.iter().map(|mend| (mend, 0))).unwrap_or(draft)
                });
                match draft.map(|draft| judge.hear(draft)) {
                    Some(trial) if trial.result.is_ok() => trial,
                    Some(trial) => std::cmp::max_by_key(judge.hear(plain), trial, |trial| trial.result.is_ok()),
                    None => judge.hear(plain),
                }
            }
        };
        let mut attempt = Self {
            candidate,
            cleaned,
            familiar,
            judge,
            trial,
            is_hand_in,
            steps: 1,
            rivals: BTreeMap::new(),
            budget_of_suspects: BUDGET_OF_SUSPECTS,
            notes: Notes { unwritten: prose::unwritten_steps(&scan), ..Notes::default() },
            foreign: None,
            has_prose_step: false,
        };
        let is_unchanged = attempt.trial.draft.placed.is_empty();
        attempt.polish(is_unchanged.then_some(scan));
        attempt
    }

    pub fn error(&self) -> Option<&Diagnostic> {
        self.trial.result.as_ref().err()
    }

    /// Where it first goes wrong, in the student's own text.
    pub fn first_fault(&self) -> Option<Span> {
        let error = self.error().and_then(|error| error.span).map(|span| self.trial.written.origin(span));
        let mended =
            self.trial.draft.placed.first().map(|first| Span::new(first.edit.place.start, first.edit.place.end));
        error.or(self.foreign).or(mended).map(|span| self.cleaned.origin(span))
    }

    /// How much the slips so far say against this dialect. A habit counts once, however often it shows.
    pub fn weight(&self) -> usize {
        let draft = &self.trial.draft;
        let mut seen = HashSet::new();
        let kinds = draft
            .placed
            .iter()
            .filter(|placed| seen.insert((draft.base[placed.edit.place.clone()].trim(), placed.edit.now.trim())));
        let (light, heavy): (Vec<_>, Vec<_>) =
            kinds.map(|placed| placed.weight).partition(|&weight| weight < weight::STATEMENT);
        let foreign = self.foreign.map_or(0, |_| weight::STATEMENT);
        light.iter().sum::<usize>().min(weight::ALL_SLIPS) + heavy.iter().sum::<usize>() + foreign
    }

    /// Pairs all lone brackets at once, each in its likeliest way.
    ///
    /// That is the mend, as a guess, if they are many. And a student's notation is learnt from the paired text, since one
    /// lost bracket hides the shape of the lines round it.
    pub fn pair_brackets(&mut self) {
        let mends = guesses::paired(&self.judge.scan(self.trial.written.text()), self.familiar);
        let (are_many, is_pseudo) = (mends.len() > MOST_SEARCHED_BRACKETS, self.judge.dialect == Dialect::Pseudo);
        let Some(draft) = self.trial.draft.with(mends.iter().zip(self.steps..)).filter(|_| are_many || is_pseudo)
        else {
            return;
        };
        self.judge.context.notation = None;
        let paired = self.judge.hear(draft);
        if are_many && paired.reach() > self.trial.reach() {
            (self.trial, self.steps) = (paired, self.steps + mends.len());
        } else if is_pseudo {
            self.trial = self.judge.hear(self.trial.draft.clone());
        }
    }

    /// Mends one slip after another until the text parses, and gives what is left of the budget.
    pub fn search(&mut self, budget: usize) -> usize {
        self.judge.budget = budget;
        // An unlikely mend that only swaps a grammar's error for another kind may have caused that one.
        let mut before_doubtful = None;
        while self.error().is_some_and(|error| !search::is_final(error)) && self.judge.budget > 0 {
            match search::next(&self.trial, self.steps, &mut self.judge, self.familiar) {
                Ok(Some(found)) => {
                    self.rivals.insert(self.steps, found.rivals);
                    let is_doubtful =
                        found.is_unlikely && found.best.result.as_ref().is_err_and(|error| error.reached.is_none());
                    before_doubtful = Some(std::mem::replace(&mut self.trial, found.best)).filter(|_| is_doubtful);
                    self.steps += 1;
                }
                Ok(None) => {
                    before_doubtful.into_iter().for_each(|before| self.trial = before);
                    break;
                }
                Err(step) => self.refuse_prose(step),
            }
        }
        if self.error().is_none() {
            let mends = senseless::find(&self.judge.scan(self.trial.written.text()), self.is_hand_in, self.familiar);
            self.apply(&Vec::from_iter(mends.into_iter().map(Fix::from)));
            self.polish(None);
        }
        self.judge.budget
    }

    /// Cuts out one unreadable statement after another, until the rest parses.
    pub fn cut_gaps(&mut self) {
        self.judge.budget = if self.judge.context.options.is_strict { 0 } else { BUDGET_OF_GAPS };
        while let Some(mut error) = self.error().filter(|error| error.kind != Kind::Limit).cloned()
            && self.judge.budget > 0
        {
            let earlier = Vec::from_iter(self.notes.gaps.iter().map(|(gap, _)| gap.clone()));
            let Some((gap, trial)) = gaps::cut(&self.trial, &earlier, self.steps, &mut self.judge) else { return };
            self.trial.written.restore_diagnostic(&mut error);
            self.notes.gaps.push((gap, error));
            (self.trial, self.steps) = (trial, self.steps + 1);
            let share = self.judge.budget.min(PARSES_AFTER_A_GAP * self.trial.written.text().len());
            let rest = self.judge.budget - share;
            self.judge.budget = rest + self.search(share);
        }
    }

    fn refuse_prose(&mut self, step: Diagnostic) {
        (self.trial.result, self.has_prose_step) = (Err(step), true);
    }

    /// Mends what parses but makes no sense. `scan` is that of the current draft, if there is one at hand.
    fn polish(&mut self, mut scan: Option<Scan<'t>>) {
        for _ in 0..MOST_ROUNDS {
            let Ok(program) = &self.trial.result else { return };
            let (written, words) = (&self.trial.written, self.judge.context.words());
            let scan = scan.take().unwrap_or_else(|| self.judge.scan(written.text()));
            self.is_hand_in = self.is_hand_in || scan.uses_world();
            let (survey, found) = (Survey::of(program, words), tree::examine(program, &scan, self.is_hand_in));
            self.notes.doubts = found.doubts.into_iter().map(|(span, doubt)| (written.origin(span), doubt)).collect();
            self.notes.chains = found.chains.into_iter().map(|middle| written.origin(middle)).collect();
            let has_foreign_words = self.trial.draft.placed.iter().any(|placed| placed.weight > 1);
            self.foreign =
                foreign::find(&survey, self.candidate, words, has_foreign_words).map(|span| written.origin(span));
            if self.judge.context.options.is_strict {
                return self.notes.chains.clear();
            }

            let mut fixes: Vec<_> = found.mends.into_iter().map(Fix::from).collect();
            // Without its world's names, any unknown name may be right.
            if let Some(world) = words.library {
                let shelves = Shelves::new(self.candidate.dialect, Some(world()), scan.language.ignores_case);
                let names = Names {
                    scan: &scan,
                    survey: &survey,
                    shelves: &shelves,
                    familiar: self.familiar,
                    is_hand_in: self.is_hand_in,
                };
                let mut named = match names.fixes() {
                    Ok(named) => named,
                    Err(step) => return self.refuse_prose(step),
                };
                named.retain(|fix| !(fix.borrows && self.notes.borrows));
                if named.iter().any(|fix| fix.unknown_at.is_some()) {
                    let unknown = unknown::places(&self.trial, &self.judge);
                    named.retain(|fix| {
                        fix.unknown_at.is_none_or(|at| {
                            unknown.as_ref().is_none_or(|unknown| unknown::is_among(&scan, at, unknown))
                        })
                    });
                }
                fixes.extend(named.into_iter().chain(names.forgotten_brackets().into_iter().map(Fix::from)));
                fixes.extend(values::find(program, &names).into_iter().map(Fix::from));
            }
            if !self.apply_some(fixes) {
                return;
            }
        }
    }

    /// One mend that the grammar refuses must not hold back the others.
    fn apply_some(&mut self, mut fixes: Vec<Fix>) -> bool {
        self.apply(&fixes)
            || (fixes.len() > 1 && {
                let for_search = std::mem::replace(&mut self.judge.budget, self.budget_of_suspects);
                fixes.retain(|fix| {
                    let draft = (self.judge.budget > 0).then(|| self.trial.draft.with([(&fix.mends[0], self.steps)]));
                    draft.flatten().is_some_and(|draft| self.judge.hear(draft).result.is_ok())
                });
                self.budget_of_suspects = std::mem::replace(&mut self.judge.budget, for_search);
                self.apply(&fixes)
            })
    }

    /// Makes the likeliest mend of each slip, if the text still parses then.
    fn apply(&mut self, fixes: &[Fix]) -> bool {
        let steps = || fixes.iter().zip(self.steps..);
        let Some(draft) = self.trial.draft.with(steps().map(|(fix, step)| (&fix.mends[0], step))) else { return false };
        let trial = self.judge.hear(draft);
        if trial.result.is_err() {
            return false;
        }
        for (fix, step) in steps().filter(|(fix, _)| fix.mends.len() > 1) {
            let rival = |mend: &Mend| self.trial.draft.with([(mend, step)]);
            self.rivals.insert(step, fix.mends[1..].iter().filter_map(rival).collect());
        }
        self.notes.borrows |= fixes.iter().any(|fix| fix.borrows);
        (self.trial, self.steps) = (trial, self.steps + fixes.len());
        true
    }

    pub fn finish(mut self, source: &Arc<Source>) -> Result<Parsed, Unread> {
        expectation::add(&mut self.trial, &mut self.judge);
        let line_at = |at: usize| mended::line_at(source, self.cleaned, at);
        let (disputes, unasked) = questions::find(&self.trial, &self.rivals, &mut self.judge, &source.name, &line_at);
        let (mut judge, mut first) = (self.judge, self.trial);
        first.draft.placed.iter_mut().for_each(|placed| placed.is_guess |= unasked.contains(&placed.step));
        let answered = questions::answered(&first.draft, &disputes, &judge.context.options.answers);
        let mended = Arc::new(Mended {
            source: Arc::clone(source),
            dialect: judge.dialect,
            reason: self.candidate.reason.clone(),
            notation: judge.context.notation.clone(),
            edits: first.draft.placed.clone(),
            disputes,
            notes: self.notes,
        });
        let trial = answered.map(|draft| judge.hear(draft)).filter(|trial| trial.result.is_ok()).unwrap_or(first);
        mended.report(self.cleaned, judge, trial)
    }
}
