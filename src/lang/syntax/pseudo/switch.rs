//! `switch`, `match`, `case … of` and `выбор`.

use super::blocks::Node;
use super::items::Kind;
use super::{Lowering, Pair, Result, Rule, child, children, place};
use crate::base::diagnostic::Diagnostic;
use crate::lang::syntax::ast::{Arm, BinaryOp, Block, Expr, ExprKind, LogicalOp, Stmt, StmtKind};
use crate::lang::syntax::pairs::PairExt;

messages! {
    expected_case() => "a `case` must come first here", "здесь сначала должен идти `case`";
}

impl Lowering<'_> {
    pub(super) fn switch(&mut self, node: Node) -> Result<Stmt> {
        let span = place(&node.pair);
        let subject = child(&node.pair, Rule::expr).or_else(|| child(&node.pair, Rule::chain));
        let subject = subject.map(|subject| self.expression(subject)).transpose()?;
        let mut arms = self.arms(node.body)?;
        let is_condition = |value: &Expr| {
            matches!(value.kind, ExprKind::Compare { .. } | ExprKind::Logical { op: LogicalOp::And, .. })
        };
        let is_switch = child(&node.pair, Rule::k_switch).is_some_and(|word| word.as_str() != "match");
        let breaks = is_switch && arms.iter().any(|arm| ends_in_break(&arm.body));
        let subject = match subject {
            Some(subject) if !arms.iter().flat_map(|arm| &arm.values).any(is_condition) => subject,
            _ if breaks => Expr::new(ExprKind::Bool(true), span),
            _ => return Ok(ladder(arms, span)),
        };
        for arm in &mut arms {
            arm.values = std::mem::take(&mut arm.values).into_iter().flat_map(alternatives).collect();
        }
        Ok(Stmt::new(StmtKind::Switch { subject, arms, falls_through: breaks }, span))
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
        Ok(if values.iter().any(|value| value.as_name() == Some("_")) { Vec::new() } else { values })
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
fn ladder(arms: Vec<Arm>, span: crate::base::source::Span) -> Stmt {
    let (mut branches, mut otherwise) = (Vec::new(), Block::new());
    for Arm { values, body } in arms {
        match values.into_iter().reduce(|left, right| Expr::logical(LogicalOp::Or, left, right)) {
            Some(condition) => branches.push((condition, body)),
            None => otherwise = body,
        }
    }
    Stmt::new(if branches.is_empty() { StmtKind::Block(otherwise) } else { StmtKind::If { branches, otherwise } }, span)
}
