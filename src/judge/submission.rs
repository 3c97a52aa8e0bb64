//! One program on its way from text to a result.

use super::{Attempt, Blame, Doubt, PartResult, Task, Verdict, absent, languages, loosely, questions};
use crate::base::diagnostic::{Diagnostic, Kind, Text};
use crate::lang::program::{Loaded, Refusal};
use crate::lang::syntax::{Answers, ParseOptions, Question, traps};

messages! {
    settled_on_tests(answer) => "the text can be read in several ways, and this one fits the tests best: {answer}",
        "текст можно прочитать по-разному, и к тестам лучше всего подходит такое прочтение: {answer}";
}

/// An attempt, read under the answers that its options hold.
pub struct Submission {
    pub attempt: Attempt,
    pub program: Result<Loaded, Refusal>,
    /// Questions that the cases could not settle. They matter only if the program fails.
    pub(super) unsettled: Vec<Doubt>,
}

impl Submission {
    pub fn read(task: &dyn Task, attempt: Attempt) -> Self {
        Self { program: task.compile(&attempt), attempt, unsettled: Vec::new() }
    }

    /// The same text under more answers.
    pub(super) fn reread(&self, task: &dyn Task, answers: &Answers) -> Self {
        let mut attempt = self.attempt.clone();
        attempt.parse.answers.extend(answers.clone());
        attempt.parse.mended = self.program.as_ref().ok().and_then(|program| program.parsed.mended.clone());
        Self { unsettled: self.unsettled.clone(), ..Self::read(task, attempt) }
    }

    pub(super) fn is_set_by(&self, task: &dyn Task) -> bool {
        task.parts().iter().any(|brief| brief.part == self.attempt.part)
    }

    pub(super) fn questions(&self) -> &[Question] {
        self.program.as_ref().map_or(&[], |program| &program.parsed.assumptions.questions)
    }

    /// The answer taken for each question.
    pub fn settled(&self) -> Vec<Text> {
        let answers = &self.attempt.parse.answers;
        let taken = |question: &Question| question.answers.get(*answers.get(&question.key).unwrap_or(&0)).cloned();
        self.questions().iter().filter_map(taken).collect()
    }

    /// The program under the rules of pseudo-code, if it broke one of its own language and then gets past that place.
    fn loosened(&self, task: &dyn Task, strict: &PartResult) -> Option<(Self, PartResult)> {
        let breach = strict.breach.as_ref()?;
        let parse = loosely::looser(self.program.as_ref().ok()?, &self.attempt.parse)?;
        let mut loose =
            Self { unsettled: self.unsettled.clone(), ..Self::read(task, Attempt { parse, ..self.attempt.clone() }) };
        loosely::admit(loose.program.as_mut().ok()?, breach);
        let result = loose.examine(task);
        let is_past = result.breach.as_ref().is_none_or(|other| other.span != breach.span);
        (is_past && result.score >= strict.score).then_some((loose, result))
    }

    /// The program in another language, if it makes no sense in the first and breaks no rule in that one.
    fn translated(&self, task: &dyn Task, first: &PartResult) -> Option<(Self, PartResult)> {
        let (breach, program) = (first.breach.as_ref().filter(|_| first.is_pending())?, self.program.as_ref().ok()?);
        let parse = languages::next(program, &self.attempt.parse)?;
        let mut other = Self::read(task, Attempt { parse, ..self.attempt.clone() });
        let result = questions::settle_and_examine(task, &mut other);
        languages::admit(other.program.as_mut().ok()?, program.parsed.dialect, breach);
        (result.breach.is_none() && result.score > first.score).then_some((other, result))
    }

    /// A mixture of languages, in another where it needs fewer mends and is wholly right.
    fn unmixed(&self, task: &dyn Task, first: &PartResult) -> Option<(Self, PartResult)> {
        let fails = first.verdict != Verdict::Accepted;
        let program = self.program.as_ref().ok().filter(|program| fails && languages::is_mixture(program))?;
        let parse = languages::next(program, &self.attempt.parse)?;
        let mut other = Self::read(task, Attempt { parse, ..self.attempt.clone() });
        other.program.as_ref().ok().filter(|other| languages::mends(other) < languages::mends(program))?;
        let result = questions::settle_and_examine(task, &mut other);
        languages::admit_mixture(other.program.as_mut().ok()?, program.parsed.dialect);
        (result.verdict == Verdict::Accepted).then_some((other, result))
    }

    /// Runs every case, under the answers as they stand.
    pub(super) fn examine(&self, task: &dyn Task) -> PartResult {
        let part = self.attempt.part;
        let cases = task.parts().iter().find(|brief| brief.part == part).map(|brief| brief.cases);
        match (&self.program, cases) {
            (_, None) => PartResult::unrun(part, 0, Verdict::Missing),
            (Ok(program), _) => task.examine(part, program),
            (Err((dialect, error)), Some(cases)) => {
                PartResult { dialect: Some(*dialect), ..PartResult::unreadable(part, cases, error.clone()) }
            }
        }
    }
}

/// Settles what is still open in the program's text, and judges it. The submission keeps the answers.
pub fn grade(task: &dyn Task, submission: &mut Submission) -> PartResult {
    let mut result = questions::settle_and_examine(task, submission);
    if let Some(loosened) = submission.loosened(task, &result) {
        (*submission, result) = loosened;
    }
    if let Some(translated) = submission.translated(task, &result).or_else(|| submission.unmixed(task, &result)) {
        (*submission, result) = translated;
    }
    let Ok(program) = &submission.program else { return result };
    result.dialect = Some(program.parsed.dialect);
    result.assumptions = program.parsed.assumptions.clone();
    result.settled = submission.settled();
    // Repairs have a list of their own.
    let warnings = program.compiled.warnings.iter().filter(|warning| warning.kind != Kind::Repair);
    result.warnings.splice(..0, warnings.cloned());
    if result.verdict != Verdict::Accepted {
        // The traps of a language are worth a word only once the program has gone wrong.
        result.warnings.extend(traps::find(&program.parsed));
        // A program of no statements is understood well enough.
        if program.parsed.program.is_empty() {
            (result.review, result.blame) = (Vec::new(), Blame::Either);
        }
        absent::explain(&mut result, program, &submission.attempt);
        result.review.extend(submission.unsettled.iter().cloned());
        let assumed = Doubt::of_assumptions(&result);
        let waits_already = result.is_pending();
        result.review.extend(assumed.into_iter().filter(|doubt| doubt.kind.is_pending() || !waits_already));
    }
    result
}

/// Whether only the cases can tell how the program is to be read.
pub fn has_open_questions(program: &Loaded, options: &ParseOptions) -> bool {
    program.parsed.assumptions.questions.iter().any(|question| !options.answers.contains_key(&question.key))
}

/// The program as [`grade`] would read it, for one run. Each answer that was taken is among its warnings.
pub fn read_as_graded(task: &dyn Task, attempt: Attempt) -> Result<Loaded, Diagnostic> {
    let mut submission = Submission::read(task, attempt);
    if submission.program.as_ref().is_ok_and(|program| has_open_questions(program, &submission.attempt.parse)) {
        questions::settle_and_examine(task, &mut submission);
    }
    let settled = submission.settled();
    let mut program = submission.program.map_err(|(_, error)| error)?;
    program.compiled.warnings.extend(settled.into_iter().map(|answer| Diagnostic::warning(settled_on_tests(answer))));
    Ok(program)
}
