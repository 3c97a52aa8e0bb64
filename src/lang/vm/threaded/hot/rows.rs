//! Finds a table's row before a loop in which it stays the same.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::flow::{Fact, Trust};
use super::handlers::find_row;
use super::nodes::{Action, Node, Plans};
use super::opening::Opening;
use crate::lang::bytecode::Register;
use crate::lang::vm::threaded::Op;

pub fn find_rows_early(plans: &mut Plans, before: &[Option<Vec<Fact>>], opening: &mut Opening) {
    let mut ends = BTreeMap::new();
    for (line, plan) in plans.lines.iter().enumerate() {
        ends.extend(plan.successors().filter(|&top| top <= line).map(|top| (top, line)));
    }
    // An outer loop comes first, so each row is found as early as it can be.
    for (top, end) in ends {
        if !has_one_entry(plans, &(top..=end)) {
            continue;
        }
        let entry = top.checked_sub(1);
        let watched = &plans.lines[entry.unwrap_or(0)..=end];
        let Some(facts) = before[entry.unwrap_or(0)].as_ref().filter(|_| watched.iter().all(|plan| !plan.moves_rows))
        else {
            continue;
        };
        let written = Vec::from_iter(watched.iter().flat_map(|plan| plan.written.iter().copied()));
        let stays = |slot: Register| {
            !written.contains(&slot) && facts.get(usize::from(slot)).is_none_or(|fact| fact.trust != Trust::Likely)
        };
        let mut found: Vec<Node> = Vec::new();
        for node in plans.lines[top..=end].iter_mut().flat_map(|plan| &mut plan.nodes) {
            let Op { a, c, by, .. } = node.op;
            let Some(action) = node.with_row.take_if(|_| stays(a) && stays(c)) else { continue };
            let known = found.iter().find(|row| (row.op.a, row.op.c, row.op.by) == (a, c, by)).map(|row| row.op.to);
            let row = known.unwrap_or_else(|| opening.new_slot());
            if known.is_none() {
                found.push(Node::new(Action::Prepare(handler!(find_row)), Op { to: row, ..node.op }));
            }
            (node.action, node.op.a) = (action, row);
        }
        entry.map_or(&mut plans.lead, |entry| &mut plans.lines[entry].nodes).splice(..0, found);
    }
}

/// Whether only the line just before these leads into them.
fn has_one_entry(plans: &Plans, lines: &RangeInclusive<usize>) -> bool {
    let mut others =
        plans.lines.iter().enumerate().filter(|(line, _)| !lines.contains(line) && line + 1 != *lines.start());
    others.all(|(_, plan)| plan.successors().all(|next| !lines.contains(&next)))
}
