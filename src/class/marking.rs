//! Grades every student of a pile, in parallel.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use rayon::prelude::*;

use super::copies::{self, Fingerprint};
use super::intake::{Candidate, Handin, Pile, Remark, Student, Waits};
use super::{Class, Concern, Marked, Note, Scale, Work};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, cannot_read};
use crate::judge::{self, Attempt, Brief, PartNumber, PartResult, StudentResult, Submission, Task, Verdict};

/// How many different programs are tried for one part.
const MAX_CANDIDATES: usize = 4;

messages! {
    our_fault() => "sharik itself failed on this work, so it must be marked by hand",
        "на этой работе сломался сам sharik, поэтому её нужно проверить вручную";
    nothing_handed_in() => "no files were handed in", "не сдано ни одного файла";
    several(all, chosen) => "there are several programs: {all}; the best was counted, {chosen}",
        "программ несколько: {all}; засчитана лучшая, {chosen}";
    not_tried(limit) => "only the first {limit} programs were tried", "проверены только первые {limit} программы";
}

pub struct Marker<'a> {
    pub task: &'a dyn Task,
    pub scale: &'a Scale,
    /// What `sharik run` must be told in order to read and limit a program as the task does.
    pub run_flags: String,
    /// The only part being graded.
    pub part: Option<PartNumber>,
}

/// What came of one part.
struct Outcome {
    result: PartResult,
    work: Option<Work>,
    notes: Vec<Note>,
    fingerprint: Option<Fingerprint>,
}

impl<'a> Marker<'a> {
    /// Call this inside a pool from `crate::cli::stack`. `finished` is called once for each student.
    pub fn mark(&self, pile: &Pile, finished: impl Fn() + Sync) -> Class<'a> {
        let is_class = pile.students.len() > 1;
        let mark = |student: &Student| {
            let marked = self.mark_student(pile, student, is_class);
            finished();
            marked
        };
        let (students, fingerprints): (Vec<_>, Vec<_>) = pile.students.par_iter().with_max_len(1).map(mark).unzip();
        Class {
            task: self.task,
            parts: self.parts(),
            students,
            notes: pile.remarks.iter().map(note_of).collect(),
            copies: copies::find(&fingerprints),
            run_flags: self.run_flags.clone(),
        }
    }

    fn parts(&self) -> Vec<PartNumber> {
        self.task.parts().iter().map(|brief| brief.part).collect()
    }

    fn mark_student(
        &self,
        pile: &Pile,
        student: &Student,
        is_class: bool,
    ) -> (Marked, BTreeMap<PartNumber, Fingerprint>) {
        let general = |concern, text| Note { concern, part: None, text };
        let handin = shielded(|| pile.handin(student)).unwrap_or_else(|| Handin {
            remarks: vec![Remark {
                concern: Concern::Unreadable,
                part: None,
                text: our_fault(),
                waits: Waits::IfMissing,
            }],
            ..Handin::default()
        });
        let parts = self.parts();
        let outcomes: Vec<Outcome> =
            self.task.parts().par_iter().map(|brief| self.mark_part(&handin, brief, is_class)).collect();

        let mut notes: Vec<Note> = handin.remarks.iter().map(note_of).collect();
        if notes.is_empty() && handin.candidates.is_empty() {
            notes.push(general(Concern::Unplaced, nothing_handed_in()));
        }
        notes.retain(|note| note.part.is_none_or(|part| parts.contains(&part)));
        let (mut results, mut works, mut fingerprints) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
        for (outcome, &part) in outcomes.into_iter().zip(&parts) {
            results.push(outcome.result);
            notes.extend(outcome.notes);
            works.extend(outcome.work.map(|work| (part, work)));
            fingerprints.extend(outcome.fingerprint.map(|fingerprint| (part, fingerprint)));
        }
        notes.sort_by_key(|note| note.part);
        let result = StudentResult::new(student.name.clone(), results, self.task.settings());
        // The scale is for the whole lab.
        let mark = self.scale.mark(result.points).filter(|_| self.part.is_none()).map(str::to_owned);
        (Marked { result, mark, works, notes }, fingerprints)
    }

    fn mark_part(&self, handin: &Handin, brief: &Brief, is_class: bool) -> Outcome {
        let part = brief.part;
        let attempt = |source: &Arc<Source>| Attempt {
            part,
            source: Arc::clone(source),
            parse: self.task.settings().parse.clone(),
        };
        let note = |concern, text| Note { concern, part: Some(part), text };
        let candidates = || handin.candidates.iter().filter(|candidate| candidate.part == part);
        // A report usually repeats the program that lies beside it.
        let mut seen = BTreeSet::new();
        let mut programs: Vec<_> =
            candidates().filter_map(|candidate| Some((candidate, candidate.program.as_ref().ok()?))).collect();
        programs.sort_by_key(|(_, cutting)| (cutting.doubt.is_some(), cutting.line));
        programs.retain(|(_, cutting)| seen.insert(essence(&cutting.source.text)));

        let grade = |source| {
            let graded = shielded(|| judge::grade(self.task, &mut Submission::read(self.task, attempt(source))));
            graded.unwrap_or_else(|| PartResult::unreadable(part, brief.cases, Diagnostic::unsupported(our_fault())))
        };
        let mut results: Vec<_> =
            programs.iter().take(MAX_CANDIDATES).map(|(_, cutting)| grade(&cutting.source)).collect();
        let rank = |index: &usize| (results[*index].score, results[*index].passed);
        let Some(best) = (0..results.len()).reduce(|best, index| if rank(&index) > rank(&best) { index } else { best })
        else {
            return Outcome {
                result: without_program(brief, candidates().next()),
                work: None,
                notes: Vec::new(),
                fingerprint: None,
            };
        };

        let (candidate, cutting) = programs[best];
        let mut notes = Vec::new();
        if programs.len() > 1 {
            let place = |index: usize| match programs[index] {
                (candidate, cutting) if cutting.line > 1 => format!("`{}:{}`", candidate.path, cutting.line),
                (candidate, _) => format!("`{}`", candidate.path),
            };
            let tried = results
                .iter()
                .enumerate()
                .map(|(index, result)| format!("{} ({}/{})", place(index), result.passed, result.cases));
            notes.push(note(Concern::Candidates, several(tried.collect::<Vec<_>>().join(", "), place(best))));
        }
        notes.extend((programs.len() > MAX_CANDIDATES).then(|| note(Concern::Candidates, not_tried(MAX_CANDIDATES))));
        let result = results.swap_remove(best);
        let did_not_run = !matches!(result.verdict, Verdict::Accepted | Verdict::WrongAnswer) || result.passed == 0;
        let guesses = cutting.guesses.iter().chain(cutting.doubt.iter().filter(|_| did_not_run));
        notes.extend(guesses.map(|text| note(Concern::Guess, text.clone())));
        notes.extend(result.review.iter().map(|doubt| note(Concern::Verdict, doubt.text.clone())));

        let take_fingerprint = || Fingerprint::of(&cutting.source, &self.task.settings().parse, self.task.commands());
        let fingerprint = if is_class { shielded(take_fingerprint).flatten() } else { None };
        let work =
            Work { path: candidate.path.clone(), file: candidate.file.clone(), attempt: attempt(&cutting.source) };
        Outcome { result, work: Some(work), notes, fingerprint }
    }
}

fn note_of(remark: &Remark) -> Note {
    Note { concern: remark.concern, part: remark.part, text: remark.text.clone() }
}

/// An unreadable file is on the review list already.
fn without_program(brief: &Brief, unreadable: Option<&Candidate>) -> PartResult {
    match unreadable {
        Some(Candidate { file, program: Err(cause), .. }) => {
            PartResult::unreadable(brief.part, brief.cases, Diagnostic::error(cannot_read(file, cause.clone())))
        }
        _ => PartResult::unrun(brief.part, brief.cases, Verdict::Missing),
    }
}

/// A program's lines without the blank ones. Indentation stays, since it has a meaning.
fn essence(text: &str) -> Vec<&str> {
    let lines = text.lines().map(str::trim_end);
    lines.filter(|line| !line.is_empty() && !super::intake::is_heading(line)).collect()
}

/// A fault of ours must cost no more than the work that it happened on.
fn shielded<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}
