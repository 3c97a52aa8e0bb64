//! What an instruction becomes in a copy, before that is laid out as ops.

use super::handlers::{Making, Order};
use super::listing::Goal;
use crate::lang::bytecode::Register;
use crate::lang::vm::threaded::Op;
use crate::lang::vm::threaded::turn::Handler;

#[derive(Clone, Copy)]
pub enum Action {
    /// Only takes its steps.
    Pass,
    /// Works out the value of `to`.
    Make(Making),
    /// Jumps by the order of the whole numbers in the slots `a` and `b`.
    Compare(Order),
    /// Any other typed handler.
    Run(Handler),
    /// Fills a slot, and takes no steps.
    Prepare(Handler),
    /// The instruction's own op, and how many after it that passes over.
    Ordinary { reach: u8 },
}

#[derive(Clone, Copy)]
pub struct Node {
    pub action: Action,
    pub op: Op,
    pub steps: u8,
    /// For an item in the row `c + by` of the table `a`: what to do if `a` is that row itself.
    pub with_row: Option<Action>,
}

impl Node {
    pub fn new(action: Action, op: Op) -> Self {
        Self { action, op, steps: (!matches!(action, Action::Prepare(_))).into(), with_row: None }
    }
}

/// What a line does.
#[derive(Clone, Default)]
pub struct Plan {
    pub nodes: Vec<Node>,
    /// Where its last node may jump.
    pub target: Option<Goal>,
    /// Where it goes otherwise.
    pub next: Option<Goal>,
    pub written: Vec<Register>,
    /// It may put something in the place of a table's row.
    pub moves_rows: bool,
}

impl Plan {
    /// The lines that can follow it.
    pub fn successors(&self) -> impl Iterator<Item = usize> {
        let line = |goal| if let Goal::Line(line) = goal { Some(line) } else { None };
        self.target.into_iter().chain(self.next).filter_map(line)
    }
}

/// The plans of a whole listing.
pub struct Plans {
    /// What comes between the opening and the first line.
    pub lead: Vec<Node>,
    /// An empty one for a line that is never reached.
    pub lines: Vec<Plan>,
}
