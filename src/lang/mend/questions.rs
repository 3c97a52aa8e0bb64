//! Where a slip has equally small mends that mean different things, only running the program can choose.

use std::collections::BTreeMap;

use super::draft::{Draft, Placed};
use super::judge::{Judge, Trial};
use super::messages;
use crate::base::diagnostic::{Text, shorten};
use crate::base::source::Span;
use crate::lang::syntax::ast::{Block, Expr, ExprKind, VisitMut, walk_mut};
use crate::lang::syntax::rewrite::MoveSpans;
use crate::lang::syntax::{Answers, Question};

/// Each answer costs a parse here, and trial runs later.
const MOST_QUESTIONS: usize = 3;
/// How many bytes may be parsed in comparing mends.
const BUDGET: usize = 60_000;

/// A slip with several mends.
#[derive(Clone, Debug)]
pub struct Dispute {
    pub question: Question,
    step: usize,
    /// All the text's edits, for each answer.
    edits: Vec<Vec<Placed>>,
}

/// The disputes of a file, and the steps whose other mends there was no budget to look at.
pub fn find(
    first: &Trial,
    rivals: &BTreeMap<usize, Vec<Draft>>,
    judge: &mut Judge,
    file: &str,
    line_at: &dyn Fn(usize) -> usize,
) -> (Vec<Dispute>, Vec<usize>) {
    let (mut disputes, mut unasked) = (Vec::new(), Vec::new());
    let Ok(program) = &first.result else { return (disputes, unasked) };
    judge.budget = BUDGET;
    for (&step, rivals) in rivals.iter().filter(|(_, rivals)| !rivals.is_empty()) {
        let Some(place) = first.draft.place_of(step) else { continue };
        if disputes.len() == MOST_QUESTIONS || judge.budget == 0 {
            unasked.push(step);
            continue;
        }
        let (mut meanings, mut drafts) = (vec![meaning(program)], vec![first.draft.clone()]);
        for draft in rivals.iter().filter_map(|rival| first.draft.swapping(step, rival)) {
            let trial = judge.hear(draft);
            if let Some(other) =
                trial.result.ok().map(|program| meaning(&program)).filter(|other| !meanings.contains(other))
            {
                meanings.push(other);
                drafts.push(trial.draft);
            }
        }
        if drafts.len() > 1 {
            let answers = drafts.iter().map(|draft| describe(draft, step, line_at)).collect();
            let question =
                Question { key: format!("mend {file}:{}:{place}", line_at(place)), answers, is_shared: false };
            disputes.push(Dispute { question, step, edits: drafts.into_iter().map(|draft| draft.placed).collect() });
        }
    }
    (disputes, unasked)
}

/// The file that a question's key is about, if it is that of a dispute.
pub fn disputed_file(key: &str) -> Option<&str> {
    key.strip_prefix("mend ")?.rsplitn(3, ':').nth(2)
}

/// The draft that follows the answers, unless they are all the first ones.
pub fn answered<'t>(first: &Draft<'t>, disputes: &[Dispute], answers: &Answers) -> Option<Draft<'t>> {
    disputes.iter().fold(None, |chosen, dispute| {
        let index = answers.get(&dispute.question.key).filter(|&&index| index > 0);
        let Some(placed) = index.and_then(|&index| dispute.edits.get(index)).cloned() else { return chosen };
        chosen.as_ref().unwrap_or(first).swapping(dispute.step, &Draft { base: first.base, placed }).or(chosen)
    })
}

/// The tree with nothing that depends on places in the text.
fn meaning(program: &Block) -> Block {
    struct Unnamed;
    impl VisitMut for Unnamed {
        fn expr(&mut self, expr: &mut Expr) {
            match &mut expr.kind {
                ExprKind::Name(name) if name.starts_with('%') => name.truncate(1),
                _ => walk_mut::expr(self, expr),
            }
        }
    }

    let mut program = program.clone();
    MoveSpans(|_| Span::default()).block(&mut program);
    Unnamed.block(&mut program);
    program
}

/// The last line that a step changes, as it then reads.
fn describe(draft: &Draft, step: usize, line_at: &dyn Fn(usize) -> usize) -> Text {
    let own: Vec<_> = draft.placed.iter().filter(|placed| placed.step == step).cloned().collect();
    let Some(last) = own.last().map(|last| last.edit.clone()) else { return Text::default() };
    let line = line_at(last.place.start);
    if last.note.is_some() || last.now.contains('\n') {
        return messages::on_line(line, last.repair(draft.base).message);
    }
    let written = Draft { base: draft.base, placed: own }.written();
    let text = written.text().split('\n').nth(draft.base[..last.place.start].matches('\n').count());
    messages::line_reads(line, shorten(text.unwrap_or_default().trim(), 120))
}
