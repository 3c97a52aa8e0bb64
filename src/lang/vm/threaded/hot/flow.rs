//! What is known of each register before each line.

use std::collections::BTreeSet;

use super::Kind;
use super::listing::{Goal, Listing};
use super::nodes::{Plan, Plans};
use super::opening::Opening;
use super::rows::find_rows_early;
use super::translate::translate;
use crate::lang::runtime::Value;
use crate::lang::vm::Vm;

/// From the most to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trust {
    /// The register is of the sample's kind, and its slot holds it bare.
    Known,
    /// So it is if the opening sees to that.
    Opened,
    /// It must be checked first.
    Likely,
}

#[derive(Clone, Copy)]
pub struct Fact {
    /// A value like the register's. Beyond its kind it only helps to choose handlers, which check the rest.
    pub sample: Value,
    pub trust: Trust,
    /// For a reference to an item, of which there is no sample: a value like that item.
    pub referent: Value,
    /// The register is a reference to an object, which its slot holds.
    pub is_resolved: bool,
}

impl Fact {
    pub const NONE: Self = Self::new(Value::Unset, Trust::Likely);

    pub const fn new(sample: Value, trust: Trust) -> Self {
        Self { sample, trust, referent: Value::Unset, is_resolved: false }
    }

    /// Keeps what holds on another way here too, and says whether that is less than before.
    fn meet(&mut self, other: Self) -> bool {
        let before = (Kind::of(self.sample), self.trust, self.is_resolved);
        let is_alike = before.0 == Kind::of(other.sample);
        let (trust, is_resolved) = (self.trust.max(other.trust), self.is_resolved && other.is_resolved);
        *self = if is_alike { Self { trust, is_resolved, ..*self } } else { Self::NONE };
        before != (Kind::of(self.sample), self.trust, self.is_resolved)
    }
}

/// Translates each line again and again, until what is known before it stays the same. Gives up if slots run out.
pub fn plan(vm: &Vm, listing: &Listing, base: usize) -> Option<(Plans, Opening)> {
    let mut opening = Opening::new(vm, listing);
    let mut lines = vec![Plan::default(); listing.lines.len()];
    let mut before: Vec<Option<Vec<Fact>>> = vec![None; lines.len()];
    let samples = vm.stack[base..][..listing.registers].iter();
    before[0] = Some(samples.map(|&sample| Fact::new(sample, Trust::Opened)).collect());
    let mut waiting = BTreeSet::from([0]);
    while let Some(line) = waiting.pop_first() {
        let (plan, edges) = translate(vm, listing, line, base, before[line].clone()?, &mut opening);
        for (goal, facts) in [plan.next, plan.target].into_iter().zip(edges) {
            let Some(Goal::Line(next)) = goal else { continue };
            let is_changed = match &mut before[next] {
                Some(known) => {
                    known.iter_mut().zip(facts).filter_map(|(own, new)| own.meet(new).then_some(())).count() > 0
                }
                unseen => unseen.replace(facts).is_none(),
            };
            waiting.extend(is_changed.then_some(next));
        }
        lines[line] = plan;
    }
    // A copy that is left for a call in every round is not worth entering.
    lines.iter().enumerate().find(|(line, plan)| plan.successors().any(|next| next <= *line))?;
    let mut plans = Plans { lead: Vec::new(), lines };
    find_rows_early(&mut plans, &before, &mut opening);
    opening.has_room().then_some((plans, opening))
}
