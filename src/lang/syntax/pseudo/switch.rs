//! `switch`, `match`, `case … of` and `выбор`.

use super::blocks::Node;
use super::items::Kind;
use super::{Lowering, Pair, Result, Rule, child, children, place};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::*;
use crate::lang::syntax::pairs::PairExt;

messages! {
    expected_case() => "a `case` must come first here", "здесь сначала должен идти `case`";
}

/// What the tables call the value that is switched on, as in Basic's `Case Is > 3`.
const SUBJECT: &str = "__subject";

impl Lowering<'_> {
    pub(super) fn switch(&mut self, node: Node) -> Result<Stmt> {
        let span = place(&node.pair);
        let subject = child(&node.pair, Rule::expr).or_else(|| child(&node.pair, Rule::chain));
        let subject = subject.map(|subject| self.expression(subject)).transpose()?;
        let mut arms = self.arms(node.body)?;
        let is_switch = child(&node.pair, Rule::k_switch).is_some_and(|word| word.as_str() != "match");
        // Swift's `default: break` only says that there is nothing to do.
        let is_idle = |arm: &Arm| matches!(arm.body[..], [Stmt { kind: StmtKind::Break(None), .. }]);
        let breaks = is_switch && arms.iter().any(|arm| !is_idle(arm) && ends_in_break(&arm.body));
        arms.iter_mut().filter(|arm| is_switch && !breaks && is_idle(arm)).for_each(|arm| arm.body.clear());
        let Some(subject) = subject.filter(|subject| subject.kind != ExprKind::Bool(true)) else {
            return Ok(by_conditions(arms, breaks, span));
        };
        let has_tests = arms.iter().flat_map(|arm| &arm.values).any(is_test);
        for arm in &mut arms {
            arm.values = std::mem::take(&mut arm.values).into_iter().flat_map(alternatives).collect();
        }
        if !has_tests {
            return Ok(Stmt::new(StmtKind::Switch { subject, arms, falls_through: breaks }, span));
        }
        for value in arms.iter_mut().flat_map(|arm| &mut arm.values).filter(|value| self.is_sample(value)) {
            *value = fits(Expr::name(SUBJECT, value.span), value.clone());
        }
        let held = Stmt::declare(Expr::name(SUBJECT, span), Type::Inferred, Some(subject), span);
        Ok(Stmt::new(StmtKind::Block(vec![held, by_conditions(arms, breaks, span)]), span))
    }

    /// Whether a label is a value to compare with, even among labels that are conditions.
    fn is_sample(&self, label: &Expr) -> bool {
        match &label.kind {
            ExprKind::Name(name) => self.world.is_direction(&name.to_lowercase()),
            ExprKind::Unary { op, .. } => *op == UnaryOp::Negate,
            kind => matches!(
                kind,
                ExprKind::Int(_) | ExprKind::Text(_) | ExprKind::Nil | ExprKind::Range { .. } | ExprKind::Tuple(_)
            ),
        }
    }

    fn arms(&mut self, nodes: Vec<Node>) -> Result<Vec<Arm>> {
        let mut groups: Vec<(Vec<Pair>, Vec<Node>)> = Vec::new();
        for node in self.unbraced(nodes, true)? {
            match groups.last_mut() {
                Some((labels, body)) if node.kind == Kind::Arm && body.is_empty() => labels.push(node.pair),
                _ if node.kind == Kind::Arm => groups.push((vec![node.pair], Vec::new())),
                Some((_, body)) => body.push(node),
                None => return Err(Diagnostic::error(expected_case()).at(place(&node.pair))),
            }
        }
        let arm = |(labels, body): (Vec<Pair>, Vec<Node>)| {
            let labels = labels.into_iter().map(|label| self.label_values(label)).collect::<Result<Vec<_>>>()?;
            let values = if labels.iter().any(Vec::is_empty) { Vec::new() } else { labels.concat() };
            Ok(Arm { values, body: self.body(body)? })
        };
        groups.into_iter().map(arm).collect()
    }

    /// The values that a label matches; none for the default.
    fn label_values(&mut self, label: Pair) -> Result<Vec<Expr>> {
        let values = match label.as_rule() {
            Rule::statement => self.expressions(label.first().into_inner())?,
            _ => self.expressions(children(&label, Rule::expr))?,
        };
        Ok(if values.iter().any(is_blank) { Vec::new() } else { values })
    }
}

/// Whether an arm ends as C's do. A `break` deeper inside belongs to the loop around.
fn ends_in_break(body: &[Stmt]) -> bool {
    body.iter().any(|statement| match &statement.kind {
        StmtKind::Block(inner) => ends_in_break(inner),
        kind => *kind == StmtKind::Break(None),
    })
}

/// `case a or b` and `case a | b`.
fn alternatives(value: Expr) -> Vec<Expr> {
    match value.kind {
        ExprKind::Logical { op: LogicalOp::Or, left, right }
        | ExprKind::Binary { op: BinaryOp::BitOr, left, right } => {
            [*left, *right].into_iter().flat_map(alternatives).collect()
        }
        _ => vec![value],
    }
}

/// Arms whose labels are conditions.
fn ladder(arms: Vec<Arm>, span: Span) -> Stmt {
    let (mut branches, mut otherwise) = (Vec::new(), Block::new());
    for Arm { values, body } in arms {
        match values.into_iter().reduce(|left, right| Expr::logical(LogicalOp::Or, left, right)) {
            Some(condition) => branches.push((condition, body)),
            None => otherwise = body,
        }
    }
    Stmt::new(if branches.is_empty() { StmtKind::Block(otherwise) } else { StmtKind::If { branches, otherwise } }, span)
}

fn by_conditions(arms: Vec<Arm>, breaks: bool, span: Span) -> Stmt {
    let subject = Expr::new(ExprKind::Bool(true), span);
    if breaks { Stmt::new(StmtKind::Switch { subject, arms, falls_through: true }, span) } else { ladder(arms, span) }
}

fn is_blank(label: &Expr) -> bool {
    label.as_name() == Some("_")
}

/// Whether it takes more than equality to match a label.
fn is_test(label: &Expr) -> bool {
    match &label.kind {
        ExprKind::Tuple(items) => items.iter().any(is_blank),
        kind => matches!(kind, ExprKind::Compare { .. } | ExprKind::Logical { op: LogicalOp::And, .. }),
    }
}

fn fits(subject: Expr, sample: Expr) -> Expr {
    let span = sample.span;
    match &sample.kind {
        ExprKind::Range { .. } => Expr::compare(CompareOp::In, subject, sample),
        ExprKind::Tuple(items) => (0..)
            .zip(items)
            .filter(|(_, item)| !is_blank(item))
            .map(|(at, item)| fits(Expr::index(subject.clone(), Expr::int(at, span), span), item.clone()))
            .fold(Expr::new(ExprKind::Bool(true), span), |all, next| Expr::logical(LogicalOp::And, all, next)),
        _ => Expr::compare(CompareOp::Equal, subject, sample),
    }
}
