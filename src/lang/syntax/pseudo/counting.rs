//! Lists that their author counts from 1, as `for k = 1 to 4: move(x, y, sides[k])` shows of a list of four.

use std::collections::{BTreeMap, BTreeSet};

use super::Lowering;
use super::expression::offset;
use super::notation::Habit;
use crate::lang::syntax::Gloss;
use crate::lang::syntax::ast::*;

messages! {
    from_one() => "a list whose items are counted from 1", "список, элементы которого нумеруются с 1";
}

#[derive(Default)]
struct Survey<'a> {
    /// The lists that are written out, with their lengths.
    listed: BTreeMap<&'a str, usize>,
    /// The counted loops around: each one's variable, start and end.
    loops: Vec<(&'a str, &'a Expr, &'a Expr)>,
    /// The lists that a loop from 1 or a number indexes, with that loop's end or that number.
    walked: Vec<(&'a str, &'a Expr)>,
    /// Those with an index that could be 0.
    from_zero: BTreeSet<&'a str>,
    /// Those that a counter from 0 indexes as it is.
    walked_from_zero: BTreeSet<&'a str>,
    indexed: BTreeSet<&'a str>,
    has_index_zero: bool,
}

impl<'a> Survey<'a> {
    fn store(&mut self, target: &'a Expr, value: &Expr) {
        if let (Some(name), ExprKind::List(items) | ExprKind::Tuple(items)) = (target.as_name(), &value.kind) {
            self.listed.insert(name, items.len());
        }
    }

    fn index(&mut self, list: &'a str, index: &'a Expr) {
        self.indexed.insert(list);
        match self.loops.iter().rfind(|(counter, ..)| index.as_name() == Some(counter)) {
            Some((_, from, to)) if from.kind == ExprKind::Int(1) => self.walked.push((list, to)),
            Some((_, from, _)) if from.kind == ExprKind::Int(0) => {
                self.from_zero.insert(list);
                self.walked_from_zero.insert(list);
            }
            None if matches!(index.kind, ExprKind::Int(1..)) => self.walked.push((list, index)),
            None if index.as_name().is_some() => {}
            _ => _ = self.from_zero.insert(list),
        }
    }

    /// Whether a loop that ends here would go one past the list, if that were counted from 0.
    fn is_length(&self, list: &str, end: &Expr) -> bool {
        let Some(&length) = self.listed.get(list) else { return false };
        match &end.kind {
            ExprKind::Int(end) => length > 1 && i64::try_from(length) == Ok(*end),
            ExprKind::Call { callee, arguments } if arguments.is_empty() => self.is_length(list, callee),
            ExprKind::Call { callee, arguments } => {
                matches!(&arguments[..], [only] if only.as_name() == Some(list))
                    && !matches!(callee.as_name(), Some("max" | "min" | "sum"))
            }
            ExprKind::Member { object, .. } => object.as_name() == Some(list),
            _ => false,
        }
    }
}

impl<'a> Visit<'a> for Survey<'a> {
    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Assign { target, value, .. } => self.store(target, value),
            ExprKind::Index { object, index } => {
                self.has_index_zero |= index.kind == ExprKind::Int(0);
                object.as_name().into_iter().for_each(|list| self.index(list, index));
            }
            _ => {}
        }
        walk::expr(self, expr);
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        let around = self.loops.len();
        match &stmt.kind {
            StmtKind::Declare(declaration) => {
                declaration.value.iter().for_each(|value| self.store(&declaration.pattern, value))
            }
            StmtKind::Loop(looped) => {
                if let LoopHead::Each { target, items: Expr { kind: ExprKind::Range { from, to, .. }, .. }, .. } =
                    &looped.head
                {
                    self.loops.extend(target.as_name().map(|counter| (counter, &**from, &**to)));
                }
            }
            _ => {}
        }
        walk::stmt(self, stmt);
        self.loops.truncate(around);
    }
}

struct Shift(BTreeSet<String>);

impl VisitMut for Shift {
    fn expr(&mut self, expr: &mut Expr) {
        walk_mut::expr(self, expr);
        if let ExprKind::Index { object, index } = &mut expr.kind
            && object.as_name().is_some_and(|list| self.0.contains(list))
        {
            **index = offset((**index).clone(), -1);
        }
    }
}

impl Lowering<'_> {
    pub(super) fn settle_counting(&mut self, program: &mut Block) {
        let mut survey = Survey::default();
        survey.block(program);
        // One who counts from 0 elsewhere, or writes a language that does, has made a mistake here.
        if survey.has_index_zero || self.flavours.has(Habit::FromZero) {
            return;
        }
        let is_shown = |(list, end): &&(&str, &Expr)| {
            let facts = self.usage.get(list);
            let is_outgrown = matches!(end.kind, ExprKind::Int(_)) && (facts.pushed_to || facts.added_to);
            let is_keyed = facts.given_nothing && facts.item_assigned;
            survey.is_length(list, end) && !(is_outgrown || is_keyed || survey.from_zero.contains(list))
        };
        let mut shift = Shift(survey.walked.iter().filter(is_shown).map(|(list, _)| (*list).to_owned()).collect());
        if self.flavours.has(Habit::FromOne) {
            let is_plain =
                |list: &&&str| !survey.walked_from_zero.contains(*list) && !self.usage.get(list).item_assigned;
            shift.0.extend(
                survey
                    .listed
                    .keys()
                    .filter(is_plain)
                    .filter(|list| survey.indexed.contains(*list))
                    .map(|&list| list.to_owned()),
            );
        }
        self.context
            .assumptions
            .glosses
            .extend(shift.0.iter().map(|list| Gloss { word: list.clone(), meaning: from_one() }));
        shift.block(program);
    }
}
