//! Single instructions for what ordinary programs do most: `a[i + 1]`, `a[i][j]`, `return x, y`.
//!
//! Each is tried first and skips the full code after it, so it needs no slow case and no errors of its own.

use super::Result;
use super::call::is_plain;
use super::expr::small_int;
use super::scope::{Storage, Symbol, Variable};
use super::unit::Unit;
use crate::base::source::Span;
use crate::lang::bytecode::{Instruction, Register};
use crate::lang::syntax::ast::*;

/// A longer tuple is seldom unpacked at once.
const MOST_RESULTS: usize = 8;

impl Unit<'_> {
    /// The register of a variable. A shortcut gives up on one that has no value yet.
    fn variable_register(&self, expr: &Expr) -> Option<Register> {
        match self.resolve(expr.as_name()?, expr.span).ok()?? {
            Symbol::Variable(Variable { storage: Storage::Register(register), is_function: false, .. }) => {
                Some(register)
            }
            _ => None,
        }
    }

    /// The `i` and the `1` of `i + 1`.
    fn shifted_variable(&self, index: &Expr) -> Option<(Register, i8)> {
        let (variable, shift) = match &index.kind {
            ExprKind::Binary { op: BinaryOp::Add, left, right } => (&**left, small_int(right)?),
            ExprKind::Binary { op: BinaryOp::Subtract, left, right } => (&**left, small_int(right)?.checked_neg()?),
            _ => (index, 0),
        };
        Some((self.variable_register(variable)?, shift.try_into().ok()?))
    }

    /// `object[index]` as a value.
    pub fn item_into(&mut self, object: &Expr, index: &Expr, to: Register, span: Span) -> Result<()> {
        if let ExprKind::Index { object: rows, index: row } = &object.kind
            && let (Some(first), Some(second)) = (self.shifted_variable(row), self.shifted_variable(index))
        {
            let (rows, indices, shifts) = (self.value_near(rows, to)?, [first.0, second.0], [first.1, second.1]);
            let inner = self.temporary(span);
            return self.try_first(Instruction::TryCell { to, object: rows, indices, shifts, skip: 0 }, span, |unit| {
                unit.get_index(inner, rows, row, object.span)?;
                unit.get_index(to, inner, index, span)
            });
        }
        let object = self.value_near(object, to)?;
        let object = self.protect(object, index);
        match self.shifted_variable(index) {
            Some((register, shift)) if shift != 0 => {
                let shortcut = Instruction::TryItem { to, object, index: register, shift, skip: 0 };
                self.try_first(shortcut, span, |unit| unit.get_index(to, object, index, span))
            }
            _ => self.get_index(to, object, index, span),
        }
    }

    fn get_index(&mut self, to: Register, object: Register, index: &Expr, span: Span) -> Result<()> {
        let instruction = match (&index.kind, small_int(index)) {
            (_, Some(index)) => Instruction::GetIndexInt { to, object, index },
            (ExprKind::Slice { from, to: until, step: None }, _) => {
                let absent = Expr::new(ExprKind::Nil, span);
                let [from, until] = [from, until].map(|bound| bound.as_deref().unwrap_or(&absent));
                Instruction::GetSlice { to, object, from: self.value_before(from, until)?, until: self.value(until)? }
            }
            _ => Instruction::GetIndex { to, object, index: self.value(index)? },
        };
        self.emit(instruction, span);
        Ok(())
    }

    /// The shortcut for storing `from` in `target`, if that is `a[i][j]` with three variables.
    pub fn cell_store(&self, target: &Expr, from: Register) -> Option<Instruction> {
        let ExprKind::Index { object, index: column } = &target.kind else { return None };
        let ExprKind::Index { object, index: row } = &object.kind else { return None };
        let indices = [self.variable_register(row)?, self.variable_register(column)?];
        Some(Instruction::TrySetCell { object: self.variable_register(object)?, indices, from, skip: 0 })
    }

    /// Emits `return a, b` so that `x, y = f()` makes no tuple. Says whether `value` is such a tuple.
    pub fn return_each(&mut self, value: &Expr, span: Span) -> Result<bool> {
        let ExprKind::Tuple(items) = &value.kind else { return Ok(false) };
        if items.len() > MOST_RESULTS || !items.iter().all(is_plain) {
            return Ok(false);
        }
        let to = self.temporary(span);
        let (first, count) = (self.in_a_row(items, to)?, items.len() as u8);
        self.emit(Instruction::TryReturnEach { first, count }, span);
        self.emit(Instruction::NewTuple { to, first, count }, value.span);
        self.emit(Instruction::Return { from: to }, span);
        Ok(true)
    }
}
