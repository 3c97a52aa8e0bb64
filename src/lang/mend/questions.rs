//! Where a slip has equally small mends that mean different things, only running the program can choose.

use std::collections::BTreeMap;

use super::draft::Draft;
use super::judge::{Judge, Trial};
use super::messages;
use crate::base::diagnostic::{Text, shorten};
use crate::base::source::Span;
use crate::lang::syntax::Question;
use crate::lang::syntax::ast::{Block, Expr, ExprKind, VisitMut, walk_mut};
use crate::lang::syntax::rewrite::MoveSpans;

/// Each answer costs a parse here, and trial runs later.
const MOST_QUESTIONS: usize = 3;
/// How many bytes may be parsed in comparing mends.
const BUDGET: usize = 60_000;

/// The questions about a file, and the trial that follows their answers.
pub fn ask<'t>(
    first: Trial<'t>,
    rivals: &BTreeMap<usize, Vec<Draft<'t>>>,
    judge: &mut Judge,
    file: &str,
    line_at: &dyn Fn(usize) -> usize,
) -> (Vec<Question>, Trial<'t>) {
    let Ok(program) = &first.result else { return (Vec::new(), first) };
    let (mut asked, mut chosen) = (Vec::new(), None::<Draft>);
    judge.budget = BUDGET;
    let disputed = rivals.iter().filter(|(_, rivals)| !rivals.is_empty());
    for (&step, rivals) in disputed.take(3 * MOST_QUESTIONS) {
        let Some(place) = first.draft.place_of(step).filter(|_| asked.len() < MOST_QUESTIONS && judge.budget > 0)
        else {
            continue;
        };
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
        if drafts.len() == 1 {
            continue;
        }
        let key = format!("mend {file}:{}:{place}", line_at(place));
        let answer =
            judge.context.options.answers.get(&key).filter(|&&index| index > 0).and_then(|&index| drafts.get(index));
        if let Some(answer) = answer {
            chosen = chosen.as_ref().unwrap_or(&first.draft).swapping(step, answer).or(chosen);
        }
        let answers = drafts.iter().map(|draft| describe(draft, step, line_at)).collect();
        asked.push(Question { key, answers, is_shared: false });
    }
    (asked, chosen.map(|draft| judge.hear(draft)).filter(|trial| trial.result.is_ok()).unwrap_or(first))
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
