//! Finds the cheapest edits that carry a parse well past the place where it is stuck.
//!
//! This follows CPCT+ (Diekmann and Tratt, "Don't Panic"): edits that gain a little are extended, cheapest first,
//! until some gain enough; of those that cost about the same, the one that gets furthest wins.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::draft::{Draft, Mend};
use super::familiar::Familiar;
use super::focus::Focus;
use super::judge::{Judge, Trial};
use super::{guesses, senseless};
use crate::base::diagnostic::{Diagnostic, Kind, Severity};

/// No slip costs more than this, with those on its line.
const MOST_COST: u32 = 10;
const UNLIKELY_COST: u32 = 3;
/// In a longer text the budget would not last for any but the likeliest mends.
pub const LONG_TEXT: usize = 32 << 10;
const MOST_RIVALS: usize = 3;

/// The best mend of one slip, and others as small that get as far.
pub struct Found<'t> {
    pub best: Trial<'t>,
    /// It is no common slip.
    pub is_unlikely: bool,
    pub rivals: Vec<Draft<'t>>,
}

/// A draft that is still stuck, and the mends worth trying on it.
struct Node<'t> {
    draft: Draft<'t>,
    mends: Vec<Mend>,
    standing: Standing,
}

/// What decides whether one failure is better than another.
#[derive(Clone, Copy)]
struct Standing {
    reach: usize,
    /// Grammars read from left to right. The checks before and after them may not.
    is_in_order: bool,
    defects: usize,
}

enum Gain {
    Nothing,
    Little,
    Enough,
}

/// Whether no edit should be tried: the text is too much for us, or is valid and has what we lack.
pub fn is_final(error: &Diagnostic) -> bool {
    error.kind == Kind::Limit || error.severity == Severity::Unsupported
}

/// Mends the slip that a trial is stuck at. The error is for a step that was left as prose.
pub fn next<'t>(
    stuck: &Trial<'t>,
    step: usize,
    judge: &mut Judge,
    familiar: &Familiar,
) -> Result<Option<Found<'t>>, Diagnostic> {
    let mut nodes = vec![Node::new(stuck, judge, familiar)?];
    let waiting = |node: usize, spent: u32, mends: &[Mend]| -> Vec<_> {
        mends.iter().enumerate().map(|(index, mend)| Reverse((spent + mend.cost, node, index))).collect()
    };
    let mut queue = BinaryHeap::from(waiting(0, 0, &nodes[0].mends));
    let most_cost = if stuck.draft.base.len() > LONG_TEXT { 1 } else { MOST_COST };
    let (mut seen, focus) = (HashSet::new(), OnceCell::new());
    let mut found: Vec<(u32, Trial<'t>)> = Vec::new();
    while let Some(Reverse((cost, from, index))) = queue.pop() {
        if (judge.budget == 0 && cost > 0) || cost > found.first().map_or(most_cost, |(least, _)| least + 1) {
            break;
        }
        let (node, mend) = (&nodes[from], &nodes[from].mends[index]);
        let Some(draft) = node.draft.with([(mend, step)]) else { continue };
        if !seen.insert(draft.written().text().to_owned()) {
            continue;
        }
        // The likeliest mend is mostly the right one, and needs the whole text anyway.
        let focus = (seen.len() > 1).then(|| focus.get_or_init(|| Focus::of(stuck, judge)).as_ref()).flatten();
        // Past the slip, the lines may lack something that the rest of the text has, such as a macro.
        let glance = focus.and_then(|focus| focus.hear(&draft, judge)).filter(|trial| trial.reach() <= stuck.reach());
        let glance = glance.map(|trial| (gain(node.standing, mend, &trial, step, judge), trial));
        let (gain, trial) = glance.filter(|(gain, _)| !matches!(gain, Gain::Enough)).unwrap_or_else(|| {
            let trial = judge.hear(draft);
            (gain(node.standing, mend, &trial, step, judge), trial)
        });
        match gain {
            // Prose is never anything else.
            Gain::Enough if mend.cost == 0 && from == 0 => {
                return Ok(Some(Found { best: trial, is_unlikely: false, rivals: Vec::new() }));
            }
            Gain::Enough => found.push((cost, trial)),
            Gain::Little if let Ok(mut node) = Node::new(&trial, judge, familiar) => {
                // With its bracket closed, a line may show a slip that it hid.
                node.mends.extend(senseless::find(&judge.scan(trial.written.text()), false, familiar));
                queue.extend(waiting(nodes.len(), cost, &node.mends));
                nodes.push(node);
            }
            Gain::Little | Gain::Nothing => {}
        }
    }
    let is_unlikely = found.first().is_some_and(|(cost, _)| *cost >= UNLIKELY_COST);
    let furthest = found.iter().map(|(_, trial)| trial.reach()).max();
    let mut best = found.into_iter().map(|(_, trial)| trial).filter(|trial| Some(trial.reach()) == furthest);
    Ok(best.next().map(|first| Found {
        best: first,
        is_unlikely,
        rivals: best.take(MOST_RIVALS).map(|trial| trial.draft).collect(),
    }))
}

impl<'t> Node<'t> {
    fn new(trial: &Trial<'t>, judge: &mut Judge, familiar: &Familiar) -> Result<Self, Diagnostic> {
        judge.budget = judge.budget.saturating_sub(trial.written.text().len());
        let scan = judge.scan(trial.written.text());
        let mends = match (&trial.result, trial.stuck_at()) {
            (Err(error), Some(offset)) if !scan.tokens.is_empty() => guesses::near(&scan, error, offset, familiar)?,
            _ => Vec::new(),
        };
        let is_in_order = trial.result.as_ref().is_err_and(|error| error.reached.is_some());
        let standing = Standing { reach: trial.reach(), is_in_order, defects: scan.defects() };
        Ok(Self { draft: trial.draft.clone(), mends, standing })
    }
}

fn gain(before: Standing, mend: &Mend, trial: &Trial, step: usize, judge: &mut Judge) -> Gain {
    let Err(error) = &trial.result else { return Gain::Enough };
    if error.kind == Kind::Limit {
        judge.budget = 0;
        return Gain::Nothing;
    }
    let (base, reach, is_in_order) = (trial.draft.base, trial.reach(), error.reached.is_some());
    let own = trial.draft.placed.iter().filter(|placed| placed.step == step).map(|placed| &placed.edit.place);
    // A closer far below the failure is no reason to ask for more.
    let own = own.filter(|own| {
        mend.cost == 0 || mend.edits.len() != 2 || !base[before.reach.min(own.start)..own.start].contains('\n')
    });
    let (start, end) =
        own.fold((before.reach, before.reach), |(start, end), own| (start.min(own.start), end.max(own.end)));
    let line_breaks = |from: usize, to: usize| base.get(from..to).map_or(0, |between| between.matches('\n').count());
    // A grammar notices that a line is unfinished only at the first word of the next.
    let is_well_past = reach > end && {
        let passed = base[end..reach].split_once('\n').map_or("", |(_, lines)| lines);
        passed.split_whitespace().nth(1).is_some() || passed.trim().len() > 3
    };
    let is_elsewhere = line_breaks(reach, start) > 0 || line_breaks(end, reach) > 0;
    let is_remark = mend.cost == 0 && mend.edits[0].note.is_some();
    let mut has_fewer_defects = || {
        judge.budget = judge.budget.saturating_sub(base.len() / 16);
        judge.scan(trial.written.text()).defects() < before.defects
    };
    match (before.is_in_order, is_in_order) {
        _ if is_remark && (reach >= before.reach || !is_in_order || !before.is_in_order) => Gain::Enough,
        (true, false) if is_elsewhere || is_final(error) => Gain::Enough,
        (false, _) if is_elsewhere && has_fewer_defects() => Gain::Enough,
        (false, true) if has_fewer_defects() => Gain::Little,
        (false, true) => Gain::Nothing,
        _ if is_well_past => Gain::Enough,
        (true, false) => Gain::Little,
        _ if reach > before.reach || has_fewer_defects() => Gain::Little,
        _ => Gain::Nothing,
    }
}
