//! Runs one student's programs. The steps are apart so that the caller can share them among threads or workers,
//! and so that a crash in one costs no more than its own part: [`Marker::prepare`] gives a paper on which every
//! part has crashed, and each part that [`Marker::judge`] finishes is recorded over that.

use std::collections::BTreeSet;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::copies::Fingerprint;
use super::intake::{Candidate, Handin, Student, Waits, is_heading};
use super::{Concern, Finding, Note, Paper, Work};
use crate::base::diagnostic::{Diagnostic, Lang, Text};
use crate::base::source::cannot_read;
use crate::judge::{self, Attempt, Brief, DoubtKind, PartNumber, PartResult, Submission, Task, Verdict};
use crate::lang::syntax::ParseOptions;

/// How many different programs are tried for one part.
const MAX_CANDIDATES: usize = 4;
/// A program that scores this much was written for the part that it was tried on.
const CONFIRMING_SCORE: f64 = 0.5;
const DIGEST_BYTES: usize = 8;

messages! {
    our_fault() => "sharik itself failed on this work, so it must be marked by hand",
        "на этой работе сломался сам sharik, поэтому её нужно проверить вручную";
    no_statement() => "no statement was found: all of the text was taken for comments",
        "не найдено ни одной команды: весь текст принят за комментарии";
    nothing_handed_in() => "no files were handed in", "не сдано ни одного файла";
    several(all, chosen) => "there are several programs: {all}; the best was counted, {chosen}",
        "программ несколько: {all}; засчитана лучшая, {chosen}";
    not_tried(limit) => "only the first {limit} programs were tried", "проверены только первые {limit} программы";
    part_guessed(place, part) => "{place} was guessed from its name to be part {part}, but fails as that, so it may be another",
        "по имени файл {place} принят за часть {part}, но как эта часть не работает: возможно, это другая";
    other_unjudged(place, cause) => "another program for this part, {place}, may be better: {cause}",
        "другая программа для этой части, {place}, может быть лучше: {cause}";
}

pub struct Marker<'a> {
    pub task: &'a dyn Task,
    /// The languages in which to record a replay of each failure. Only pages need any.
    pub replays: &'a [Lang],
    /// Whether there are other students, whose programs these may be copies of.
    pub is_class: bool,
}

/// The programs of one student for one part. There is at least one.
pub struct Job {
    versions: Vec<Version>,
    /// Each version as [`Marker::settle_notation`] read it, or nothing if that did not finish.
    read: Vec<Submission>,
    has_more: bool,
    digest: String,
}

struct Version {
    attempt: Attempt,
    path: String,
    file: String,
    line: usize,
    guesses: Vec<Text>,
    /// What may be to blame if the program does not run.
    doubt: Option<Text>,
    is_part_guessed: bool,
}

impl Marker<'_> {
    /// Parses and runs nothing.
    pub fn prepare(&self, student: &Student, handin: &Handin) -> (Paper, Vec<Job>) {
        let mut notes: Vec<Note> = handin.remarks.iter().map(Note::from).collect();
        if notes.is_empty() && handin.candidates.is_empty() {
            notes.push(Note { concern: Concern::Unplaced, part: None, text: nothing_handed_in(), waits: Waits::No });
        }
        let (mut findings, mut jobs) = (Vec::new(), Vec::new());
        for brief in self.task.parts() {
            let job = self.job(handin, brief);
            findings.push(match &job {
                Some(job) => job.versions[0].finding(&crashed(brief), job.digest.clone()),
                None => without_program(handin, brief),
            });
            jobs.extend(job);
        }
        (Paper { person: student.into(), notes, findings }, jobs)
    }

    /// The paper of a student whose files could not even be gathered.
    pub fn crashed(&self, student: &Student) -> Paper {
        let findings = self.task.parts().iter().map(|brief| Finding::new(&crashed(brief), digest_of([]), None));
        Paper { person: student.into(), notes: Vec::new(), findings: findings.collect() }
    }

    /// Gives each of the student's own words one meaning in all their parts.
    pub fn settle_notation(&self, jobs: &mut [Job]) {
        let mut read: Vec<Submission> = jobs.iter().flat_map(|job| self.read(job)).collect();
        judge::settle_notation(self.task, &mut read);
        for job in jobs {
            job.read = read.drain(..job.versions.len()).collect();
        }
    }

    pub fn judge(&self, mut job: Job) -> Finding {
        let mut read = if job.read.is_empty() { self.read(&job) } else { std::mem::take(&mut job.read) };
        let results: Vec<PartResult> = read.iter_mut().map(|submission| self.grade(submission)).collect();
        let rank = |index: usize| (results[index].score, results[index].passed);
        let best = (1..results.len()).fold(0, |best, index| if rank(index) > rank(best) { index } else { best });
        let (version, result, attempt) = (&job.versions[best], &results[best], &read[best].attempt);

        let mut finding = version.finding(result, job.digest.clone());
        finding.notes.extend(job.notes(&results, best));
        if self.is_class {
            let parsed = read[best].program.as_ref().ok().map(|program| &program.parsed);
            finding.fingerprint = parsed.map(|parsed| Fingerprint::of(parsed, self.task.commands()));
        }
        let shown = result.counterexample.as_ref().filter(|exhibit| !exhibit.is_secret);
        if let Some((exhibit, example)) = shown.zip(finding.example.as_mut()) {
            let replay = |lang| {
                let page =
                    self.replays.contains(&lang).then(|| self.task.replay(attempt, exhibit, &version.file, lang));
                // The page of feedback shows the failure without it.
                page.and_then(Result::ok).unwrap_or_default()
            };
            example.replay = Text::new(replay(Lang::En), replay(Lang::Ru));
        }
        finding
    }

    /// An empty file is an empty program, but text in which we see no program may well describe one.
    fn grade(&self, submission: &mut Submission) -> PartResult {
        let mut result = judge::grade(self.task, submission);
        let is_empty = submission.program.as_ref().is_ok_and(|program| program.parsed.program.is_empty());
        if is_empty && result.verdict != Verdict::Accepted && !essence(&submission.attempt.source.text).is_empty() {
            result.review = vec![DoubtKind::Unread.because(no_statement())];
            (result.diagnosis, result.counterexample) = (None, None);
        }
        result
    }

    fn read(&self, job: &Job) -> Vec<Submission> {
        job.versions.iter().map(|version| Submission::read(self.task, version.attempt.clone())).collect()
    }

    fn job(&self, handin: &Handin, brief: &Brief) -> Option<Job> {
        let part = brief.part;
        let candidates = handin.candidates.iter().filter(|candidate| candidate.part == part);
        let mut programs: Vec<_> =
            candidates.filter_map(|candidate| Some((candidate, candidate.program.as_ref().ok()?))).collect();
        // A report usually repeats the program that lies beside it.
        programs.sort_by_key(|(_, cutting)| (cutting.doubt.is_some(), cutting.line));
        let mut seen = BTreeSet::new();
        programs.retain(|(_, cutting)| seen.insert(essence(&cutting.source.text)));

        let parse = ParseOptions { companions: handin.companions(part), ..self.task.settings().parse.clone() };
        let versions = programs.iter().take(MAX_CANDIDATES).map(|(candidate, cutting)| Version {
            attempt: Attempt { part, source: Arc::clone(&cutting.source), parse: parse.clone() },
            path: candidate.path.clone(),
            file: candidate.file.clone(),
            line: cutting.line,
            guesses: cutting.guesses.clone(),
            doubt: cutting.doubt.clone(),
            is_part_guessed: cutting.is_part_guessed,
        });
        let unread = unread(handin, brief, false);
        (!programs.is_empty()).then(|| Job {
            versions: versions.collect(),
            read: Vec::new(),
            has_more: programs.len() > MAX_CANDIDATES,
            digest: digest_of(seen.iter().map(String::as_str).chain(unread)),
        })
    }
}

impl Job {
    pub fn part(&self) -> PartNumber {
        self.versions[0].attempt.part
    }

    /// About how the program that counts was found and chosen.
    fn notes(&self, results: &[PartResult], best: usize) -> Vec<Note> {
        let (version, result) = (&self.versions[best], &results[best]);
        let note = |concern, text| Note { concern, part: Some(result.part), text, waits: Waits::No };
        let mut notes = Vec::new();
        if results.len() > 1 {
            let tried = self.versions.iter().zip(results);
            let tried =
                tried.map(|(version, result)| format!("{} ({}/{})", version.place(), result.passed, result.cases));
            notes.push(note(Concern::Candidates, several(Vec::from_iter(tried).join(", "), version.place())));
        }
        notes.extend(self.has_more.then(|| note(Concern::Candidates, not_tried(MAX_CANDIDATES))));
        // The first is the newest, and a draft's score must not stand for it.
        let unjudged = results[0].review.iter().find(|doubt| doubt.kind.is_pending());
        if let Some(doubt) = unjudged.filter(|_| result.verdict != Verdict::Accepted && !result.is_pending()) {
            let text = other_unjudged(self.versions[0].place(), doubt.text.clone());
            notes.push(Note { waits: Waits::Part, ..note(Concern::Candidates, text) });
        }
        for (index, guess) in self.versions.iter().enumerate() {
            if guess.is_part_guessed && results[index].score < CONFIRMING_SCORE {
                let note = note(Concern::Unplaced, part_guessed(guess.place(), result.part));
                notes.extend((index == best).then(|| Note { waits: Waits::Part, ..note.clone() }));
                notes.extend((index != best).then_some(Note { part: None, waits: Waits::IfMissing, ..note }));
            }
        }
        let did_not_run = !matches!(result.verdict, Verdict::Accepted | Verdict::WrongAnswer) || result.passed == 0;
        let guesses = version.guesses.iter().chain(version.doubt.iter().filter(|_| did_not_run));
        notes.extend(guesses.map(|text| note(Concern::Guess, text.clone())));
        notes
    }
}

impl Version {
    fn place(&self) -> String {
        if self.line > 1 { format!("`{}:{}`", self.path, self.line) } else { format!("`{}`", self.path) }
    }

    fn finding(&self, result: &PartResult, digest: String) -> Finding {
        let source = &self.attempt.source;
        let work = Work { path: self.path.clone(), file: self.file.clone(), text: source.text.clone() };
        Finding::new(result, digest, Some((work, source)))
    }
}

fn crashed(brief: &Brief) -> PartResult {
    let mut result = PartResult::unreadable(brief.part, brief.cases, Diagnostic::unsupported(our_fault()));
    result.review.iter_mut().for_each(|doubt| doubt.text = our_fault());
    result
}

fn without_program(handin: &Handin, brief: &Brief) -> Finding {
    let part = brief.part;
    let digest = digest_of(unread(handin, brief, true));
    let unreadable = handin.candidates.iter().find(|candidate| candidate.part == part);
    let Some(Candidate { file, program: Err(cause), .. }) = unreadable else {
        return Finding::new(&PartResult::unrun(part, brief.cases, Verdict::Missing), digest, None);
    };
    let error = Diagnostic::error(cannot_read(file, cause.clone()));
    let mut finding = Finding::new(&PartResult::unreadable(part, brief.cases, error), digest, None);
    // Intake's own remark is the one entry for this cause.
    if handin.remarks.iter().any(|remark| remark.part == Some(part) && remark.waits != Waits::No) {
        finding.notes.clear();
    }
    finding
}

/// Digests of the files that were not read and are named for a part, or `may_be_any` of those named for none.
fn unread<'a>(handin: &'a Handin, brief: &Brief, may_be_any: bool) -> BTreeSet<&'a str> {
    let remarks = handin.remarks.iter().filter(|remark| remark.part.map_or(may_be_any, |part| part == brief.part));
    remarks.filter_map(|remark| remark.digest.as_deref()).collect()
}

/// A program without blank lines and headings, so that it is the same wherever in a file it stands.
fn essence(text: &str) -> String {
    let lines = text.lines().map(str::trim_end);
    Vec::from_iter(lines.filter(|line| !line.is_empty() && !is_heading(line))).join("\n")
}

pub(super) fn digest_of<'a>(pieces: impl IntoIterator<Item = &'a str>) -> String {
    let mut hasher = Sha256::new();
    for piece in pieces {
        hasher.update((piece.len() as u64).to_le_bytes());
        hasher.update(piece);
    }
    hasher.finalize().iter().take(DIGEST_BYTES).map(|byte| format!("{byte:02x}")).collect()
}
