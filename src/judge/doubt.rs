//! Why a mark may be harsher than a teacher would give.

use super::{Blame, PartResult, Trial, Verdict};
use crate::base::diagnostic::{Diagnostic, Severity, Text};
use crate::lang::bytecode::ErrorKind;
use crate::lang::runtime::{Fault, FaultKind};
use crate::lang::syntax::{Dialect, Risk};

messages! {
    not_run(cause) => "the program uses something that sharik does not run: {cause}",
        "в программе есть то, чего sharik не выполняет: {cause}";
    not_read(cause) => "the program could not be read, though its idea may be right: {cause}",
        "программу не удалось прочитать, хотя её идея может быть верной: {cause}";
    unclear(cause) => "the program's answer was not understood: {cause}", "ответ программы не удалось понять: {cause}";
    sometimes_silent() => "the program answers some tests, but ends with no answer on others",
        "на одних тестах программа отвечает, а на других завершается без ответа";
    always_fails(cause) => "the program stops with an error on every case, which may be a small slip: {cause}",
        "программа завершается ошибкой на каждом тесте; возможно, это лишь описка: {cause}";
    unknown_name(cause) => "the program uses a name that sharik does not know, by a slip of its own or of ours: {cause}",
        "в программе есть имя, которого sharik не знает, — это описка ученика или наш пробел: {cause}";
    only_slow() => "every answer that the program gave is right, but it ran past a limit on the largest tests",
        "все полученные ответы верны, но на самых больших тестах программа превысила ограничение";
    only_large_fails() => "the program is right on every test but the largest, so it may assume a smaller size",
        "программа верна на всех тестах, кроме самых больших: возможно, она рассчитана на меньший размер";
    read_with_guesses(first, count) =>
        "the program fails, and was read with guesses that may matter ({count} in all), such as: {first}",
        "программа не проходит тесты, а прочитана с догадками, которые могли на это повлиять (всего {count}), например: {first}";
    does_nothing() => "the program does nothing of use on any test, so its pseudo-code may have been misread",
        "программа ни на одном тесте не делает ничего полезного: возможно, её псевдокод прочитан неверно";
    has_flavour() => "the program fails, and its language was made out only from its looks",
        "программа не проходит тесты, а её язык определён лишь по виду текста";
    odd_value(cause) => "the program stops on a value of the wrong kind, so its pseudo-code may have been misread: {cause}",
        "программа останавливается на значении не того вида; возможно, её псевдокод прочитан неверно: {cause}";
    word_means(word, meaning) => "`{word}`: {meaning}", "`{word}` — {meaning}";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoubtKind {
    Unread,
    Unsupported,
    /// No answer could be made out.
    Unclear,
    /// There is good reason to think that we misread the program.
    Misread,
    /// The program was understood and has its score, but a teacher may see it otherwise.
    Remark,
}

/// One reason for a teacher to look at a part.
#[derive(Clone, Debug)]
pub struct Doubt {
    pub kind: DoubtKind,
    pub text: Text,
}

impl DoubtKind {
    /// Whether the part waits for the teacher.
    pub fn is_pending(self) -> bool {
        self != Self::Remark
    }

    pub fn because(self, text: Text) -> Doubt {
        Doubt { kind: self, text }
    }
}

impl Doubt {
    /// About a program that could not be compiled.
    pub fn of_refusal(error: &Diagnostic) -> Self {
        match error.severity {
            Severity::Unsupported => DoubtKind::Unsupported.because(not_run(error.message.clone())),
            _ => DoubtKind::Unread.because(not_read(error.message.clone())),
        }
    }

    /// About the way in which a program failed its cases.
    ///
    /// `problems` are the compiler's, and `is_understood` tells an error that the task knows as a usual mistake.
    pub fn of_failure<T: Trial>(
        trials: &[T],
        verdict: Verdict,
        problems: &[Diagnostic],
        is_understood: impl Fn(&T) -> bool,
    ) -> Option<Self> {
        let first_cause = |is_wanted: &dyn Fn(&T) -> bool| {
            trials.iter().filter(|trial| is_wanted(trial)).find_map(T::error).map(|error| error.message.clone())
        };
        let cause = || first_cause(&|trial| trial.verdict() == verdict);
        let passes_any = trials.iter().any(T::passed);
        let only_large = passes_any && trials.iter().all(|trial| trial.passed() || trial.is_large());
        Some(match verdict {
            Verdict::Accepted => return None,
            Verdict::Unsupported => DoubtKind::Unsupported.because(not_run(cause()?)),
            Verdict::NoAnswer => match first_cause(&|trial| trial.verdict() == verdict && !trial.run().is_silent()) {
                None if passes_any => DoubtKind::Remark.because(sometimes_silent()),
                spoken => DoubtKind::Unclear.because(unclear(spoken.or_else(cause)?)),
            },
            // The name may be a real one that our library lacks.
            _ if let Some(cause) = first_cause(&|trial| trial.run().lacks_a_name(problems)) => {
                DoubtKind::Misread.because(unknown_name(cause))
            }
            _ if only_large => {
                DoubtKind::Remark.because(if verdict.is_limit() { only_slow() } else { only_large_fails() })
            }
            Verdict::RuntimeError
                if trials.iter().all(|trial| trial.run().fault.is_some())
                    && !trials.iter().all(|trial| is_understood(trial) || trial.run().recurses_for_ever()) =>
            {
                DoubtKind::Misread.because(always_fails(cause()?))
            }
            _ => return None,
        })
    }

    /// Pseudo-code has no types to get wrong, so a value of the wrong kind is as often our reading as the student's fault.
    pub fn of_pseudo_code<T: Trial>(trials: &[T], verdict: Verdict) -> Option<Self> {
        let faults = || trials.iter().filter_map(|trial| trial.run().fault.as_ref());
        let is_odd = |fault: &&Fault| fault.kind == FaultKind::Error(ErrorKind::Type);
        let is_usual = verdict == Verdict::RuntimeError && 2 * faults().filter(is_odd).count() > faults().count();
        let fault = faults().find(is_odd).filter(|_| is_usual)?;
        Some(DoubtKind::Misread.because(odd_value(fault.diagnostic.message.clone())))
    }

    /// About what was assumed in reading a program that then failed.
    pub fn of_assumptions(result: &PartResult) -> Vec<Self> {
        let PartResult { assumptions, settled, blame, dialect, .. } = result;
        let mends = assumptions.guesses.iter().map(|guess| (&guess.text, guess.risk));
        let doubts = assumptions.doubts.iter().map(|text| (text, Risk::Misreading)).chain(mends);
        let (weighty, slight): (Vec<_>, Vec<_>) = doubts
            .partition(|&(_, risk)| risk == Risk::Omission || (risk == Risk::Misreading && *blame != Blame::Student));
        if !weighty.is_empty() {
            return weighty.into_iter().map(|(text, _)| DoubtKind::Misread.because(text.clone())).collect();
        }
        let repairs = assumptions.repairs.iter().map(|repair| repair.message.clone());
        let glosses = assumptions.glosses.iter().map(|gloss| word_means(&gloss.word, gloss.meaning.clone()));
        let slight = slight.into_iter().map(|(text, _)| text).filter(|_| assumptions.repairs.is_empty());
        let guesses: Vec<Text> = slight.chain(settled).cloned().chain(repairs).chain(glosses).collect();
        // A remark that may have been a step is among the weighty ones.
        let remarks = assumptions.repairs.iter().filter(|repair| repair.is_remark).count();
        let is_suspect = *blame == Blame::Reader && *dialect == Some(Dialect::Pseudo);
        let kind = if is_suspect && guesses.len() > remarks { DoubtKind::Misread } else { DoubtKind::Remark };
        let remark = |first: &Text| kind.because(read_with_guesses(first.clone(), guesses.len()));
        let is_unexplained = assumptions.has_flavour && *blame != Blame::Student;
        let otherwise = || is_suspect.then(does_nothing).or_else(|| is_unexplained.then(has_flavour));
        guesses.first().map(remark).or_else(|| otherwise().map(|text| kind.because(text))).into_iter().collect()
    }
}
