//! Settles on the trial cases what a program's text leaves open: what a student's own word means, and which of
//! two equally small mends was meant. The cases choose among the reader's answers, and never add one.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::{Doubt, DoubtKind, Fit, PartResult, Submission, Task, Verdict};
use crate::base::diagnostic::Text;
use crate::lang::syntax::{Answers, Question};

/// How many times each program may be read again in one search.
const MOST_READINGS: usize = 16;
/// How many readings that tie on the trial cases meet all the cases.
const MOST_FINALISTS: usize = 3;

messages! {
    cannot_tell(taken, other) =>
        "the program can be read in two ways that give different results, and the tests do not show which was meant; taken: {taken}; also possible: {other}",
        "программу можно прочитать двумя способами с разными результатами, и тесты не показывают, какой имелся в виду; принято: {taken}; возможно также: {other}";
    too_many_readings() => "the program can be read in too many ways to try them all",
        "программу можно прочитать столькими способами, что проверить их все не удалось";
}

/// Gives one answer to each question that several of a student's programs share. Call it before [`super::grade`].
pub fn settle_notation(task: &dyn Task, submissions: &mut [Submission]) {
    let mut seen = BTreeSet::new();
    let mut shared = BTreeSet::new();
    for submission in submissions.iter() {
        let keys: BTreeSet<_> =
            open_questions(submission).filter(|open| open.is_shared).map(|open| &open.key).collect();
        shared.extend(keys.into_iter().filter(|&key| !seen.insert(key)).cloned());
    }
    let raises = |submission: &Submission| submission.questions().iter().any(|question| shared.contains(&question.key));
    let raising = Vec::from_iter(submissions.iter_mut().filter(|one| raises(one) && one.is_set_by(task)));
    if raising.is_empty() {
        return;
    }
    let mut search = Search::new(task, raising.iter().map(|submission| &**submission).collect(), Some(&shared));
    search.climb();
    let (answers, unsettled) = (search.best.complete(), search.unsettled());
    let is_changed = !search.best.answers.is_empty();
    for submission in raising {
        adopt(task, submission, &answers, is_changed);
        submission.unsettled.extend(unsettled.clone());
    }
}

/// Settles the questions that are left to this program alone, and runs it on every case.
pub fn settle_and_examine(task: &dyn Task, submission: &mut Submission) -> PartResult {
    if open_questions(submission).next().is_none() || !submission.is_set_by(task) {
        return submission.examine(task);
    }
    let mut search = Search::new(task, vec![submission], None);
    let likeliest = search.best.clone();
    search.climb();
    // Between two readings that both work in part, a better score shows nothing: a mend must not raise it.
    let is_mend = |question: &Question| !question.is_shared && search.best.answers.contains_key(&question.key);
    let mut unsettled = if !search.best.is_sweep() && likeliest.rank().0 > 0.0 && likeliest.open.iter().any(is_mend) {
        let better = std::mem::replace(&mut search.best, likeliest);
        search.best.doubt_about(&better)
    } else {
        search.unsettled()
    };

    let mut result = search.examine(&search.best);
    if result.verdict != Verdict::Accepted && search.best.is_sweep() {
        // The trial cases stopped the search early, and may be too few to tell two readings apart.
        let mut finalists = 0;
        for answers in search.best.neighbours() {
            let Some(rival) = search.read(answers).filter(Reading::is_sweep) else { continue };
            let outcome = search.examine(&rival);
            if outcome.verdict == Verdict::Accepted {
                (search.best, result) = (rival, outcome);
                break;
            }
            unsettled = unsettled.or(search.best.doubt_about(&rival).filter(|_| outcome.score > result.score));
            finalists += 1;
            if finalists == MOST_FINALISTS {
                break;
            }
        }
    }
    let (answers, is_changed) = (search.best.complete(), !search.best.answers.is_empty());
    adopt(task, submission, &answers, is_changed);
    submission.unsettled.extend(unsettled);
    result
}

fn open_questions(submission: &Submission) -> impl Iterator<Item = &Question> {
    let is_open = |question: &&Question| !submission.attempt.parse.answers.contains_key(&question.key);
    submission.questions().iter().filter(|question| question.answers.len() > 1).filter(is_open)
}

fn adopt(task: &dyn Task, submission: &mut Submission, answers: &Answers, is_changed: bool) {
    if is_changed {
        *submission = submission.reread(task, answers);
    } else {
        submission.attempt.parse.answers.extend(answers.clone());
    }
}

/// One set of answers, and how the programs do under it.
#[derive(Clone)]
struct Reading {
    /// Those that are not the first.
    answers: Answers,
    /// The questions being searched, as this reading raises them.
    open: Vec<Question>,
    /// For each program. One that these answers leave as it was handed in has no text of its own.
    tried: Vec<(Option<Rc<Submission>>, Fit)>,
}

impl Reading {
    fn fits(&self) -> impl Iterator<Item = Fit> {
        self.tried.iter().map(|(_, fit)| *fit)
    }

    fn is_sweep(&self) -> bool {
        self.fits().all(|fit| fit.score == 1.0)
    }

    fn rank(&self) -> (f64, f64) {
        (self.fits().map(|fit| fit.score).sum(), self.fits().map(|fit| fit.answered).sum())
    }

    fn answer_to(&self, question: &Question) -> usize {
        self.answers.get(&question.key).copied().unwrap_or(0)
    }

    /// With the first answers too, so that nothing is left open.
    fn complete(&self) -> Answers {
        let firsts = self.open.iter().map(|question| (question.key.clone(), 0));
        firsts.chain(self.answers.clone()).collect()
    }

    /// Each other answer to one question, the likelier ones first.
    fn changes(&self) -> Vec<(&str, usize)> {
        let others = self.open.iter().flat_map(|question| {
            let others = (0..question.answers.len()).filter(|&index| index != self.answer_to(question));
            others.map(|index| (question.key.as_str(), index))
        });
        let mut changes = Vec::from_iter(others);
        changes.sort_by_key(|&(_, index)| index);
        changes.truncate(2 * MOST_READINGS);
        changes
    }

    fn changed(&self, changes: &[(&str, usize)]) -> Answers {
        let mut answers = self.answers.clone();
        answers.extend(changes.iter().map(|&(key, index)| (key.to_owned(), index)));
        answers.retain(|_, index| *index > 0);
        answers
    }

    fn neighbours(&self) -> Vec<Answers> {
        self.changes().into_iter().map(|change| self.changed(&[change])).collect()
    }

    /// Two wrong answers may each be enough to fail every case, so that neither change shows alone.
    fn further_neighbours(&self) -> Vec<Answers> {
        let changes = self.changes();
        let pairs = (0..changes.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        let pairs = pairs.map(|(first, second)| [changes[first], changes[second]]);
        pairs.filter(|pair| pair[0].0 != pair[1].0).map(|pair| self.changed(&pair)).collect()
    }

    /// Names the first question that the two answer differently.
    fn doubt_about(&self, rival: &Self) -> Option<Doubt> {
        let question = self.open.iter().find(|question| self.answer_to(question) != rival.answer_to(question))?;
        let said = |reading: &Self| -> Option<Text> { question.answers.get(reading.answer_to(question)).cloned() };
        Some(DoubtKind::Misread.because(cannot_tell(said(self)?, said(rival)?)))
    }
}

struct Search<'a> {
    task: &'a dyn Task,
    submissions: Vec<&'a Submission>,
    /// The keys to settle, or else all that have no answer yet.
    only: Option<&'a BTreeSet<String>>,
    best: Reading,
    passed_over: Vec<Reading>,
    seen: BTreeSet<Answers>,
    readings_left: usize,
    is_cut_short: bool,
}

impl<'a> Search<'a> {
    fn new(task: &'a dyn Task, submissions: Vec<&'a Submission>, only: Option<&'a BTreeSet<String>>) -> Self {
        let tried = submissions.iter().map(|submission| (None, try_out(task, submission))).collect();
        let mut search = Self {
            task,
            readings_left: MOST_READINGS * submissions.len(),
            submissions,
            only,
            best: Reading { answers: Answers::new(), open: Vec::new(), tried },
            passed_over: Vec::new(),
            seen: BTreeSet::from([Answers::new()]),
            is_cut_short: false,
        };
        search.best.open = search.raised_by(&search.best);
        search
    }

    /// Moves to a better reading for as long as one is near, and stops at one that passes every trial case.
    fn climb(&mut self) {
        'climb: while !self.best.is_sweep() {
            let mut near = self.best.neighbours();
            if self.best.rank().0 == 0.0 {
                near.extend(self.best.further_neighbours());
            }
            for answers in near {
                match self.read(answers) {
                    Some(reading) if reading.rank() > self.best.rank() => {
                        self.passed_over.push(std::mem::replace(&mut self.best, reading));
                        continue 'climb;
                    }
                    other => self.passed_over.extend(other),
                }
            }
            return;
        }
    }

    /// `None` for answers that have been tried, or once the budget is spent.
    fn read(&mut self, answers: Answers) -> Option<Reading> {
        if !self.seen.insert(answers.clone()) {
            return None;
        }
        let mut reading = Reading { answers, open: Vec::new(), tried: self.best.tried.clone() };
        for index in 0..self.submissions.len() {
            let is_changed = |question: &Question| reading.answer_to(question) != self.best.answer_to(question);
            let text = self.text(&self.best, index);
            if text.program.is_ok() && !text.questions().iter().any(is_changed) {
                continue;
            }
            self.is_cut_short |= self.readings_left == 0;
            self.readings_left = self.readings_left.checked_sub(1)?;
            let submission = self.submissions[index].reread(self.task, &reading.answers);
            let fit = try_out(self.task, &submission);
            reading.tried[index] = (Some(Rc::new(submission)), fit);
        }
        reading.open = self.raised_by(&reading);
        Some(reading)
    }

    fn text<'b>(&'b self, reading: &'b Reading, index: usize) -> &'b Submission {
        reading.tried[index].0.as_deref().unwrap_or(self.submissions[index])
    }

    fn raised_by(&self, reading: &Reading) -> Vec<Question> {
        let mut keys = BTreeSet::new();
        let mut open = Vec::new();
        for (index, submission) in self.submissions.iter().enumerate() {
            let is_searched = |question: &&Question| {
                !submission.attempt.parse.answers.contains_key(&question.key)
                    && self.only.is_none_or(|only| only.contains(&question.key))
            };
            let searched = self.text(reading, index).questions().iter().filter(is_searched);
            open.extend(searched.filter(|question| keys.insert(question.key.clone())).cloned());
        }
        open
    }

    fn examine(&self, reading: &Reading) -> PartResult {
        self.text(reading, 0).examine(self.task)
    }

    /// Whether another reading does as well as the best, by giving other answers.
    fn unsettled(&self) -> Option<Doubt> {
        let differs = |rival: &Reading| rival.fits().zip(self.best.fits()).any(|(a, b)| a.conduct != b.conduct);
        let mut rivals = self.passed_over.iter().filter(|rival| rival.rank() == self.best.rank() && differs(rival));
        let is_cut_short = self.is_cut_short && self.best.fits().all(|fit| fit.score < 1.0);
        let tie = rivals.find_map(|rival| self.best.doubt_about(rival));
        tie.or_else(|| is_cut_short.then(|| DoubtKind::Misread.because(too_many_readings())))
    }
}

fn try_out(task: &dyn Task, submission: &Submission) -> Fit {
    // Worse than any reading that compiles.
    let unread = Fit { answered: -1.0, ..Fit::default() };
    submission.program.as_ref().map_or(unread, |program| task.try_out(submission.attempt.part, program))
}
