//! Conditions as jumps, and the logical operators.

use super::Result;
use super::emit::Label;
use super::expr::small_int;
use super::meaning::Logic;
use super::unit::Unit;
use crate::base::source::Span;
use crate::lang::bytecode::{Constant, Instruction, Register};
use crate::lang::syntax::ast::*;

/// `x in (a, b)` with up to this many literals becomes that many comparisons.
const MOST_INLINE_CHOICES: usize = 8;

/// The operator without its negation, and whether it had one.
fn positive(op: CompareOp) -> (CompareOp, bool) {
    match op {
        CompareOp::NotEqual => (CompareOp::Equal, true),
        CompareOp::NotSame => (CompareOp::Same, true),
        CompareOp::NotIn => (CompareOp::In, true),
        _ => (op, false),
    }
}

fn is_literal(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Text(_) | ExprKind::Char(_)) || small_int(expr).is_some()
}

impl Unit<'_> {
    /// Jumps to `target` if the condition's truth is `when`, and otherwise goes on.
    pub fn branch(&mut self, condition: &Expr, when: bool, target: Label) -> Result<()> {
        let span = condition.span;
        self.scratch(|unit| {
            match &condition.kind {
                &ExprKind::Bool(truth) if truth == when => unit.jump(target, span),
                ExprKind::Bool(_) => {}
                ExprKind::Unary { op: UnaryOp::Not, operand } => unit.branch(operand, !when, target)?,
                ExprKind::Logical { op: op @ (LogicalOp::And | LogicalOp::Or), left, right } => {
                    let (decides, after) = (*op == LogicalOp::Or, unit.label());
                    unit.branch(left, decides, if decides == when { target } else { after })?;
                    unit.branch(right, when, target)?;
                    unit.bind(after);
                }
                ExprKind::Conditional { condition, then, otherwise } => {
                    let (second, end) = (unit.label(), unit.label());
                    unit.branch(condition, false, second)?;
                    unit.branch(then, when, target)?;
                    unit.jump(end, span);
                    unit.bind(second);
                    unit.branch(otherwise, when, target)?;
                    unit.bind(end);
                }
                ExprKind::Compare { first, links } => unit.branch_on_chain(first, links, when, target, span)?,
                _ => {
                    let a = unit.value(condition)?;
                    unit.emit_jump(Instruction::JumpIf { a, when, offset: 0 }, target, span);
                }
            }
            Ok(())
        })
    }

    fn branch_on_chain(
        &mut self,
        first: &Expr,
        links: &[(CompareOp, Expr)],
        when: bool,
        target: Label,
        span: Span,
    ) -> Result<()> {
        let Some(((last_op, last), earlier)) = links.split_last() else { return self.branch(first, when, target) };
        let after = self.label();
        let broken = if when { after } else { target };
        // In `0 <= x`, the number can go into the instruction if the two change sides.
        let mirrored = match links[0].0 {
            CompareOp::Less => Some(CompareOp::Greater),
            CompareOp::LessEqual => Some(CompareOp::GreaterEqual),
            _ => None,
        };
        let (mut left, middle) = match (mirrored.filter(|_| small_int(first).is_some()), earlier.split_first()) {
            (Some(op), Some(((_, second), middle))) => {
                let left = self.value_before(second, &links[1].1)?;
                self.scratch(|unit| unit.branch_on_link(left, op, first, false, broken, span))?;
                (left, middle)
            }
            _ => (self.value_before(first, &links[0].1)?, earlier),
        };
        // Two registers in turn serve a chain of any length.
        let spare = if middle.is_empty() { 0 } else { self.temporaries(2, span) };
        for (place, (op, operand)) in middle.iter().enumerate() {
            let right = self.value_near(operand, spare + (place % 2) as u8)?;
            self.compare_jump(*op, left, right, false, broken, span);
            left = right;
        }
        self.branch_on_link(left, *last_op, last, when, target, span)?;
        self.bind(after);
        Ok(())
    }

    /// Jumps if `a op right` is `when`.
    pub fn branch_on_link(
        &mut self,
        a: Register,
        op: CompareOp,
        right: &Expr,
        when: bool,
        target: Label,
        span: Span,
    ) -> Result<()> {
        let (op, negated) = positive(op);
        let (when, offset) = (when != negated, 0);
        let immediate = self.immediate(right).and_then(|int| i8::try_from(int).ok());
        let instruction = match (op, immediate, &right.kind) {
            (CompareOp::Less, Some(b), _) => Instruction::JumpIfLessInt { a, b, when, offset },
            (CompareOp::LessEqual, Some(b), _) => Instruction::JumpIfLessEqualInt { a, b, when, offset },
            (CompareOp::Greater, Some(b), _) => Instruction::JumpIfGreaterInt { a, b, when, offset },
            (CompareOp::GreaterEqual, Some(b), _) => Instruction::JumpIfGreaterEqualInt { a, b, when, offset },
            (CompareOp::Equal, Some(b), _) => Instruction::JumpIfEqualInt { a, b, when, offset },
            (CompareOp::Equal, _, ExprKind::Nil | ExprKind::Undefined) => Instruction::JumpIfNil { a, when, offset },
            (CompareOp::Same, _, ExprKind::Nil) if !self.meaning.is_lenient() => {
                Instruction::JumpIfNil { a, when, offset }
            }
            (CompareOp::In, _, ExprKind::Range { from, to, step: None }) => {
                let after = self.label();
                self.branch_on_link(a, CompareOp::GreaterEqual, from, false, if when { after } else { target }, span)?;
                self.branch_on_link(a, CompareOp::LessEqual, to, when, target, span)?;
                self.bind(after);
                return Ok(());
            }
            (CompareOp::In, _, ExprKind::Tuple(choices) | ExprKind::List(choices) | ExprKind::Set(choices))
                if choices.len() <= MOST_INLINE_CHOICES
                    && choices.iter().all(is_literal)
                    && !self.meaning.is_lenient() =>
            {
                let after = self.label();
                let found = if when { target } else { after };
                choices.iter().try_for_each(|choice| {
                    self.scratch(|unit| unit.branch_on_link(a, CompareOp::Equal, choice, true, found, span))
                })?;
                if !when {
                    self.jump(target, span);
                }
                self.bind(after);
                return Ok(());
            }
            _ => {
                let b = self.value(right)?;
                self.compare_jump(op, a, b, when, target, span);
                return Ok(());
            }
        };
        self.emit_jump(instruction, target, span);
        Ok(())
    }

    fn compare_jump(&mut self, op: CompareOp, a: Register, b: Register, when: bool, target: Label, span: Span) {
        let (op, negated) = positive(op);
        let (when, offset) = (when != negated, 0);
        let instruction = match op {
            CompareOp::Less => Instruction::JumpIfLess { a, b, when, offset },
            CompareOp::LessEqual => Instruction::JumpIfLessEqual { a, b, when, offset },
            CompareOp::Greater => Instruction::JumpIfGreater { a, b, when, offset },
            CompareOp::GreaterEqual => Instruction::JumpIfGreaterEqual { a, b, when, offset },
            CompareOp::Equal | CompareOp::NotEqual => Instruction::JumpIfEqual { a, b, when, offset },
            CompareOp::Same | CompareOp::NotSame => Instruction::JumpIfSame { a, b, when, offset },
            CompareOp::In | CompareOp::NotIn => Instruction::JumpIfIn { a, b, when, offset },
        };
        self.emit_jump(instruction, target, span);
    }

    /// A condition as a boolean.
    pub fn truth_into(&mut self, condition: &Expr, to: Register) -> Result<()> {
        let literal = |truth| Expr::new(ExprKind::Bool(truth), condition.span);
        self.choice_into(condition, &literal(true), &literal(false), to)
    }

    pub fn choice_into(&mut self, condition: &Expr, then: &Expr, otherwise: &Expr, to: Register) -> Result<()> {
        let (second, end) = (self.label(), self.label());
        self.branch(condition, false, second)?;
        self.value_into(then, to)?;
        self.jump(end, condition.span);
        self.bind(second);
        self.value_into(otherwise, to)?;
        self.bind(end);
        Ok(())
    }

    pub fn logical_into(&mut self, whole: &Expr, to: Register) -> Result<()> {
        let (&ExprKind::Logical { op, ref left, ref right }, span) = (&whole.kind, whole.span) else { return Ok(()) };
        if op != LogicalOp::Coalesce && self.meaning.logic == Logic::Boolean {
            return self.truth_into(whole, to);
        }
        self.apart(to, span, |unit, a| {
            let (end, decides) = (unit.label(), op == LogicalOp::Or);
            unit.value_into(left, a)?;
            if op != LogicalOp::Coalesce && unit.meaning.logic == Logic::Bitwise {
                let b = unit.temporary(span);
                unit.load(b, Constant::Bool(decides), span);
                unit.compare_jump(CompareOp::Same, a, b, true, end, span);
                unit.value_into(right, b)?;
                let op = if decides { BinaryOp::BitOr } else { BinaryOp::BitAnd };
                unit.emit(Instruction::Binary { to: a, a, b, op, in_place: false }, span);
            } else {
                let skip = match op {
                    LogicalOp::Coalesce => Instruction::JumpIfNil { a, when: false, offset: 0 },
                    _ => Instruction::JumpIf { a, when: decides, offset: 0 },
                };
                unit.emit_jump(skip, end, span);
                unit.value_into(right, a)?;
            }
            unit.bind(end);
            Ok(())
        })
    }
}
