//! Puts the nodes in a row, joins neighbours, and makes ops of them.

use std::collections::BTreeSet;

use super::Doubts;
use super::handlers::{Making, Sink, Then, comparison};
use super::listing::{Goal, Inlined, Line, Listing};
use super::nodes::{Action, Node, Plans};
use super::opening::open;
use crate::lang::vm::threaded::Op;
use crate::lang::vm::threaded::turn::Steps;

/// In the place of a jump, up to this many lines that end in another are repeated.
const MOST_REPEATED: usize = 4;

/// What stopping at an op needs.
#[derive(Clone, Copy)]
pub struct Note {
    pub call: Option<Inlined>,
    /// The position of the instruction whose typed handler can fail here.
    pub suspect: Option<usize>,
}

/// An op in the making.
#[derive(Clone, Copy)]
struct Draft {
    node: Node,
    sink: Sink,
    /// Of the first instruction that it stands for.
    line: Line,
    suspect: Option<usize>,
    target: Option<Goal>,
}

struct Layout<'a> {
    listing: &'a Listing,
    plans: &'a Plans,
    doubts: &'a Doubts,
    drafts: Vec<Draft>,
    /// No draft before this one may take in more.
    closed: usize,
    /// For each line, whether a jump may lead there, and its first draft once it has one.
    is_label: Vec<bool>,
    places: Vec<Option<usize>>,
    waiting: BTreeSet<usize>,
}

/// The ops of the copy with this number, of which the first will be at `start`.
pub fn lay_out(listing: &Listing, plans: &Plans, doubts: &Doubts, start: usize, number: usize) -> (Vec<Op>, Vec<Note>) {
    let (is_label, places) = (labels(plans), vec![None; plans.lines.len()]);
    let mut layout = Layout {
        listing,
        plans,
        doubts,
        drafts: Vec::new(),
        closed: 0,
        is_label,
        places,
        waiting: BTreeSet::from([0]),
    };
    let opening = Node::new(Action::Prepare(handler!(open)), Op { number: number as i64, ..Op::blank(0) });
    for &node in [opening].iter().chain(&plans.lead) {
        layout.add(node, listing.lines[0], None);
    }
    while let Some(line) = layout.waiting.pop_first() {
        if layout.places[line].is_none() {
            layout.follow(line);
        }
    }
    let note = |draft: &Draft| Note { call: draft.line.call, suspect: draft.suspect };
    layout.drafts.iter().map(|draft| (layout.op(draft, start), note(draft))).unzip()
}

/// The lines that several lead to, or one that can also go elsewhere.
fn labels(plans: &Plans) -> Vec<bool> {
    let mut ways = vec![0; plans.lines.len()];
    ways[0] = 2;
    for plan in &plans.lines {
        plan.successors().for_each(|line| ways[line] += 1 + usize::from(plan.target.is_some()));
    }
    ways.into_iter().map(|ways| ways > 1).collect()
}

impl Layout<'_> {
    /// Lays out lines from this one on, for as long as one can run into the next.
    fn follow(&mut self, first: usize) {
        let (mut next, mut is_repeating, mut may_repeat) = (Some(Goal::Line(first)), false, true);
        self.closed = self.drafts.len();
        while let Some(goal) = next {
            let Goal::Line(line) = goal else { return self.jump(goal) };
            if self.is_label[line] && !is_repeating {
                // What only takes steps can join the op after it, but not across a label.
                let has_loose_steps = self.open_draft().is_some_and(|last| matches!(last.node.action, Action::Pass));
                if self.places[line].is_none() && !has_loose_steps {
                    (self.places[line], self.closed, may_repeat) = (Some(self.drafts.len()), self.drafts.len(), true);
                } else if may_repeat && self.jumps_soon(line) {
                    (is_repeating, may_repeat) = (true, false);
                } else {
                    return self.jump(goal);
                }
            }
            is_repeating &= self.plans.lines[line].target.is_none();
            next = self.add_line(line);
        }
    }

    fn jumps_soon(&self, line: usize) -> bool {
        let plans = &self.plans.lines;
        let after = |&line: &usize| if let Some(Goal::Line(next)) = plans[line].next { Some(next) } else { None };
        std::iter::successors(Some(line), after).take(MOST_REPEATED).any(|line| plans[line].target.is_some())
    }

    /// Gives where it leads when it does not jump.
    fn add_line(&mut self, line: usize) -> Option<Goal> {
        let plan = &self.plans.lines[line];
        let (mut nodes, mut target, mut next) = (plan.nodes.clone(), plan.target, plan.next);
        // The first test of a loop runs into its body.
        if let Some(Goal::Line(top)) = target
            && top <= line
            && self.places[top].is_none()
            && let Some(Node { action: Action::Compare(order), .. }) = nodes.last_mut()
        {
            (order.when, target, next) = (!order.when, next, target);
        }
        let count = nodes.len();
        for (place, node) in nodes.into_iter().enumerate() {
            self.add(node, self.listing.lines[line], target.filter(|_| place + 1 == count));
        }
        next
    }

    fn jump(&mut self, goal: Goal) {
        let line = match goal {
            Goal::Line(line) => self.listing.lines[line],
            Goal::Outside(position) => Line { position, call: None },
        };
        let loose = self.open_draft().filter(|last| matches!(last.node.action, Action::Pass));
        match loose {
            Some(last) => last.target = Some(goal),
            None => self.push(Node { steps: 0, ..Node::new(Action::Pass, Op::blank(0)) }, line, None, Some(goal)),
        }
        self.await_goal(Some(goal));
    }

    fn await_goal(&mut self, goal: Option<Goal>) {
        if let Some(Goal::Line(line)) = goal {
            self.waiting.insert(line);
        }
    }

    /// The last draft, if more can join it.
    fn open_draft(&mut self) -> Option<&mut Draft> {
        self.drafts[self.closed..].last_mut().filter(|last| last.target.is_none())
    }

    fn add(&mut self, mut node: Node, mut line: Line, target: Option<Goal>) {
        self.await_goal(target);
        let is_typed = |action| matches!(action, Action::Pass | Action::Make(_) | Action::Compare(_) | Action::Run(_));
        let (position, doubts) = (line.position, self.doubts);
        let is_trusted = |position: Option<usize>| position.is_none_or(|position| !doubts.contains_key(&position));
        if let Some(last) = self.open_draft()
            && is_typed(last.node.action)
            && is_typed(node.action)
            && let steps = last.node.steps + node.steps
            && Steps::from_repr(steps).is_some()
        {
            if matches!(node.action, Action::Pass)
                || (is_trusted(last.suspect) && is_trusted(Some(position)) && last.take_in(node).is_some())
            {
                (last.node.steps, last.target) = (steps, target);
                return;
            }
            if matches!(last.node.action, Action::Pass) {
                (node.steps, line) = (steps, last.line);
                self.drafts.pop();
            }
        }
        let suspect = (!matches!(node.action, Action::Pass | Action::Ordinary { .. })).then_some(position);
        self.push(node, line, suspect, target);
        if let Action::Ordinary { reach } = node.action {
            let passed = Node::new(Action::Ordinary { reach: 0 }, Op::blank(position));
            (0..reach).for_each(|_| self.push(passed, line, None, None));
        }
    }

    fn push(&mut self, node: Node, line: Line, suspect: Option<usize>, target: Option<Goal>) {
        self.drafts.push(Draft { node, sink: Sink::Keep, line, suspect, target });
    }

    fn op(&self, draft: &Draft, start: usize) -> Op {
        let Node { action, op, steps, .. } = draft.node;
        let run = match (action, draft.target, steps) {
            (Action::Pass, None, _) => handler!(|turn| turn.onward()),
            (Action::Pass, _, 1..) => handler!(|turn| turn.leap()),
            (Action::Pass, ..) => handler!(|turn| turn.jump().map(|()| turn.refund())),
            (Action::Make(making), ..) => making.handler(draft.sink).expect("only a sink that it has is chosen"),
            (Action::Compare(order), ..) => comparison(order),
            (Action::Run(run) | Action::Prepare(run), ..) => run,
            (Action::Ordinary { .. }, ..) => op.run,
        };
        let target = match draft.target {
            Some(Goal::Line(line)) => (start + self.places[line].expect("every goal has been laid out")) as u32,
            Some(Goal::Outside(position)) => position as u32,
            None => op.target,
        };
        let steps = Steps::from_repr(steps).unwrap_or(Steps::One);
        Op { run, target, steps, position: draft.line.position as u32, ..op }
    }
}

impl Draft {
    /// Does the work of the node after it too, if that uses its result in a way that it has a handler for.
    fn take_in(&mut self, node: Node) -> Option<()> {
        let (Action::Make(making), Sink::Keep) = (self.node.action, self.sink) else { return None };
        let (result, Op { to, a, b, .. }) = (self.node.op.to, node.op);
        let is_copy = matches!(node.action, Action::Make(Making { then: Some(Then::Copy), .. }));
        let (other, is_left) = if a == result && !is_copy { (b, true) } else { (a, false) };
        let sink = match node.action {
            _ if is_copy => Sink::Then(Then::Copy, false),
            _ if (a == result) == (b == result) => return None,
            Action::Compare(order) => Sink::Jump(if is_left { order } else { order.mirrored() }),
            Action::Make(second) => {
                Sink::Then(if is_left { second.then? } else { second.then?.mirrored()? }, to == result)
            }
            _ => return None,
        };
        making.handler(sink)?;
        (self.sink, self.node.op.d, self.node.op.target) = (sink, other, to.into());
        Some(())
    }
}
