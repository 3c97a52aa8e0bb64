//! What the mending of a text has come to. It is kept, so that no search is needed to read the text under other answers.

use std::ops::Range;
use std::sync::Arc;

use super::draft::{Draft, Placed};
use super::judge::{Judge, Trial};
use super::names::unknown;
use super::questions::{self, Dispute};
use super::{Unread, loose, messages};
use crate::base::diagnostic::{Diagnostic, Severity, Text, shorten};
use crate::base::source::{Source, Span};
use crate::lang::syntax::rewrite::Rewritten;
use crate::lang::syntax::{self, Assumptions, Dialect, Gap, Guess, Notation, ParseOptions, Parsed, Repair, Risk};

/// What was noticed on the way. The places are in the cleaned text.
#[derive(Debug, Default)]
pub struct Notes {
    /// Some name is to be found in another language's library.
    pub borrows: bool,
    /// What may be a slip but was left alone.
    pub doubts: Vec<(Span, Text)>,
    /// The middle operands of chains that needed no edit.
    pub chains: Vec<Span>,
    /// Comments that stand for code.
    pub unwritten: Vec<Range<usize>>,
    /// What was cut out, and the error that was in it.
    pub gaps: Vec<(Range<usize>, Diagnostic)>,
    pub passed_over: Option<PassedOver>,
}

/// A dialect that the text claims to be in, and is not read in.
#[derive(Debug)]
pub struct PassedOver {
    pub dialect: Dialect,
    /// In the student's own text.
    pub fault: Option<Span>,
    /// If reading the text otherwise is a guess.
    pub risk: Option<Risk>,
}

#[derive(Debug)]
pub struct Mended {
    pub(super) source: Arc<Source>,
    pub(super) dialect: Dialect,
    pub(super) reason: Text,
    pub(super) notation: Option<Arc<Notation>>,
    /// Under the first answers.
    pub(super) edits: Vec<Placed>,
    pub(super) disputes: Vec<Dispute>,
    pub(super) notes: Notes,
}

/// The student's own line for a place in the cleaned text.
pub fn line_at(source: &Source, cleaned: &Rewritten, at: usize) -> usize {
    source.line_of(cleaned.origin(Span::new(at, at)).start)
}

/// An error in a text with a mend that was only a guess may be the fault of that guess, so its hint names it.
pub fn after_guesses(error: Diagnostic, assumed: &Assumptions) -> Diagnostic {
    let mut guesses =
        assumed.guesses.iter().filter(|guess| guess.risk != Risk::Slight && Some(guess.span) != error.span);
    match guesses.next().filter(|_| error.severity == Severity::Error) {
        Some(guess) => {
            let cause = messages::may_follow(guess.text.clone());
            let hint = error.hint.clone().map_or(cause.clone(), |hint| messages::both(hint, cause));
            error.with_hint(hint)
        }
        None => error,
    }
}

impl Mended {
    /// Reads the text with the same mends, if they are this text's and it parses with them under these options.
    pub(super) fn read_again(self: &Arc<Self>, source: &Arc<Source>, options: &ParseOptions) -> Option<Parsed> {
        if !Arc::ptr_eq(source, &self.source) || options.shuns == Some(self.dialect) {
            return None;
        }
        let (cleaned, mut context) = syntax::prepare(source, self.dialect, options);
        context.notation.clone_from(&self.notation);
        let mut judge = Judge { dialect: self.dialect, context, budget: 0 };
        let first = Draft { base: cleaned.text(), placed: self.edits.clone() };
        let trial = judge.hear(questions::answered(&first, &self.disputes, &options.answers).unwrap_or(first));
        self.report(&cleaned, judge, trial).ok()
    }

    /// Moves a trial back to the student's own text, with all that was assumed.
    pub(super) fn report(
        self: &Arc<Self>,
        cleaned: &Rewritten,
        judge: Judge,
        mut trial: Trial,
    ) -> Result<Parsed, Unread> {
        let (source, dialect, is_loose) = (&self.source, self.dialect, judge.context.options.is_loose);
        let strays = is_loose.then(|| unknown::places(&trial, &judge).unwrap_or_default());
        if let (Ok(program), Some(strays)) = (&mut trial.result, strays) {
            loose::loosen(program, &strays);
        }
        let (Trial { draft, written, result, warnings, assumptions }, mut context) = (trial, judge.context);
        let result = cleaned.parse(&mut context, |_, context| {
            let result = written.parse(context, |_, context| {
                (context.warnings, context.assumptions) = (warnings, assumptions);
                result
            });
            self.assume(&draft, cleaned, &mut context.assumptions);
            result
        });
        context.assumptions.glosses.extend(syntax::alias_glosses(&source.text, &context.options.aliases));
        context.assumptions.borrows_libraries |= self.notes.borrows || is_loose;
        context.assumptions.is_loose = is_loose;
        context.assumptions.repairs.sort_by_key(|repair| repair.span.start);
        let mut parsed = match result {
            Ok(program) => Parsed::new(source, dialect, self.reason.clone(), program, context),
            Err(error) => {
                let error = after_guesses(error, &context.assumptions);
                return Err(Unread { dialect, error: error.within(source), repairs: context.assumptions.repairs });
            }
        };
        self.notes.passed_over.iter().for_each(|passed_over| passed_over.explain(&mut parsed));
        Ok(Parsed { mended: Some(Arc::clone(self)), ..parsed })
    }

    fn assume(&self, draft: &Draft, cleaned: &Rewritten, assumed: &mut Assumptions) {
        let line_at = |at: usize| line_at(&self.source, cleaned, at);
        let guess = |span: Span, text, risk| Guess {
            span: cleaned.origin(span),
            text: messages::on_line(line_at(span.start as usize), text),
            risk,
        };
        for placed in &draft.placed {
            let repair = placed.edit.repair(draft.base);
            let risk = if repair.is_remark { Risk::Omission } else { Risk::Misreading };
            assumed.guesses.extend(placed.is_guess.then(|| guess(repair.span, repair.message.clone(), risk)));
            assumed.repairs.push(repair);
        }
        let Notes { doubts, chains, unwritten, gaps, .. } = &self.notes;
        for middle in chains {
            let message = messages::chain(draft.base.get(middle.range()).unwrap_or_default());
            assumed.repairs.push(Repair {
                span: Span::new(middle.end as usize, middle.end as usize),
                now: String::new(),
                message,
                is_remark: false,
            });
        }
        assumed.guesses.extend(doubts.iter().map(|(span, doubt)| guess(*span, doubt.clone(), Risk::Misreading)));
        for comment in unwritten {
            let step = messages::step_in_prose(shorten(&draft.base[comment.clone()], 200));
            assumed.guesses.push(guess(Span::new(comment.start, comment.end), step, Risk::Omission));
        }
        for (gap, error) in gaps {
            let line = line_at(error.span.map_or(gap.start, |span| span.start as usize).clamp(gap.start, gap.end));
            let span = cleaned.origin(Span::new(gap.start, gap.end));
            assumed.gaps.push(Gap { span, line, cause: error.message.clone() });
        }
        assumed.questions.extend(self.disputes.iter().map(|dispute| dispute.question.clone()));
    }
}

impl PassedOver {
    fn explain(&self, parsed: &mut Parsed) {
        let claimed = self.dialect.title();
        let mut warning = Diagnostic::warning(messages::read_as_other(claimed.clone(), parsed.dialect.title()));
        warning.span = self.fault;
        let guess = |risk| Guess { span: Span::default(), text: warning.message.clone(), risk };
        parsed.assumptions.guesses.extend(self.risk.map(guess));
        parsed.warnings.insert(0, warning.within(&parsed.source));
        parsed.reason = messages::not_valid(claimed);
    }
}
