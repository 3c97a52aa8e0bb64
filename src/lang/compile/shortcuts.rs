//! Single instructions for what ordinary programs do most: `a[i + 1]`, `a[i][j]`, `return x, y`.
//!
//! Each is tried first and skips the full code after it, so it needs no slow case and no errors of its own.

use super::Result;
use super::call::is_plain;
use super::scope::{Storage, Symbol, Variable};
use super::unit::Unit;
use crate::base::source::Span;
use crate::lang::bytecode::{Instruction, Register};
use crate::lang::syntax::ast::*;

/// A longer tuple is seldom unpacked at once.
const MOST_RESULTS: usize = 8;

/// Where a shortcut finds its container.
#[derive(Clone, Copy)]
enum Holder {
    /// It holds the container, or a reference to it.
    Variable(Register),
    Global(u8),
    /// The container has been worked out.
    Value(Register),
}

/// An index as a shortcut takes it: a register and a small number to add.
#[derive(Clone, Copy)]
struct Subscript<'e> {
    register: Register,
    shift: i8,
    /// What the full code has yet to work out.
    pending: Option<&'e Expr>,
}

/// `container[first]` or `container[first][second]`.
struct Path<'e> {
    container: &'e Expr,
    holder: Holder,
    first: Subscript<'e>,
    /// With the span of the row.
    second: Option<(Subscript<'e>, Span)>,
}

impl Unit<'_> {
    fn storage_of(&self, expr: &Expr) -> Option<Storage> {
        match self.resolve(expr.as_name()?, expr.span).ok()?? {
            Symbol::Variable(Variable { storage, is_function: false, .. }) => Some(storage),
            _ => None,
        }
    }

    /// The `i` and the `1` of `i + 1`. A shortcut gives up on a variable that has no value yet.
    fn shifted_variable(&self, index: &Expr) -> Option<(Register, i8)> {
        let (variable, shift) = match &index.kind {
            ExprKind::Binary { op: BinaryOp::Add, left, right } => (&**left, self.immediate(right)?),
            ExprKind::Binary { op: BinaryOp::Subtract, left, right } => {
                (&**left, self.immediate(right)?.checked_neg()?)
            }
            _ => (index, 0),
        };
        let Storage::Register(register) = self.storage_of(variable)? else { return None };
        Some((register, shift.try_into().ok()?))
    }

    /// Whether an index can be worked out ahead of its container, and gains by that.
    fn is_subscript(&self, index: &Expr) -> bool {
        self.immediate(index).is_none() && self.is_quiet(index)
    }

    fn subscript<'e>(&mut self, index: &'e Expr) -> Result<Subscript<'e>> {
        Ok(match self.shifted_variable(index) {
            Some((register, shift)) => Subscript { register, shift, pending: Some(index) },
            None => Subscript { register: self.value(index)?, shift: 0, pending: None },
        })
    }

    /// Works out what a shortcut for `object[index]` needs, unless one instruction does the same anyway.
    fn path<'e>(&mut self, object: &'e Expr, index: &'e Expr) -> Result<Option<Path<'e>>> {
        // As in `a[k++]`, which cannot change `a`.
        let only_steps = matches!(&index.kind, ExprKind::Step { target, .. }
            if target.as_name().zip(object.as_name()).is_some_and(|(counter, array)| counter != array));
        if !only_steps && !self.is_subscript(index) {
            return Ok(None);
        }
        let (container, first, second) = match &object.kind {
            ExprKind::Index { object: rows, index: row } if self.is_subscript(row) => (&**rows, &**row, Some(index)),
            _ => (object, index, None),
        };
        let is_shifted = self.shifted_variable(index).is_some_and(|(_, shift)| shift != 0);
        let holder = match self.storage_of(container) {
            Some(Storage::Global(global)) if let Ok(global) = global.try_into() => Holder::Global(global),
            Some(Storage::Indirect(register)) => Holder::Variable(register),
            _ if second.is_none() && !is_shifted => return Ok(None),
            Some(Storage::Register(register)) => Holder::Variable(register),
            _ => Holder::Value(self.value(container)?),
        };
        let first = self.subscript(first)?;
        let second = second.map(|second| self.subscript(second)).transpose()?.map(|second| (second, object.span));
        Ok(Some(Path { container, holder, first, second }))
    }

    /// The full code for a path, as far as its last container and index.
    fn follow(&mut self, path: &Path) -> Result<(Register, Register)> {
        let index_of = |unit: &mut Self, subscript: Subscript| {
            subscript.pending.map_or(Ok(subscript.register), |pending| unit.value(pending))
        };
        let object = if let Holder::Value(register) = path.holder { register } else { self.value(path.container)? };
        let index = index_of(self, path.first)?;
        let Some((second, span)) = path.second else { return Ok((object, index)) };
        let to = if self.is_temporary(object) { object } else { self.temporary(span) };
        self.emit(Instruction::GetIndex { to, object, index }, span);
        Ok((to, index_of(self, second)?))
    }

    /// `object[index]` as a value.
    pub fn item_into(&mut self, object: &Expr, index: &Expr, to: Register, span: Span) -> Result<()> {
        use Instruction::*;
        let Some(path) = self.path(object, index)? else {
            let object = self.value_near(object, to)?;
            let object = self.protect(object, index);
            return self.get_index(to, object, index, span);
        };
        let (index, shift, lead) = (path.first.register, path.first.shift, 0);
        let both = path.second.map(|(second, _)| ([index, second.register], [shift, second.shift]));
        let shortcut = match (path.holder, both) {
            (Holder::Global(global), None) => TryGlobalItem { to, global, index, shift, lead },
            (Holder::Global(global), Some((indices, shifts))) => TryGlobalCell { to, global, indices, shifts, lead },
            (Holder::Variable(object) | Holder::Value(object), None) => TryItem { to, object, index, shift, lead },
            (Holder::Variable(object) | Holder::Value(object), Some((indices, shifts))) => {
                TryCell { to, object, indices, shifts, lead }
            }
        };
        self.try_first(shortcut, span, |unit| {
            unit.follow(&path).map(|(object, index)| unit.emit(GetIndex { to, object, index }, span))
        })
    }

    fn get_index(&mut self, to: Register, object: Register, index: &Expr, span: Span) -> Result<()> {
        let instruction = match (&index.kind, self.immediate(index)) {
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

    /// Stores `from` in `target`, if that is an item with a shortcut. Says whether it is.
    pub fn store_item(&mut self, target: &Expr, from: Register) -> Result<bool> {
        use Instruction::*;
        let (ExprKind::Index { object, index }, span) = (&target.kind, target.span) else { return Ok(false) };
        let Some(path) = self.path(object, index)? else { return Ok(false) };
        let (index, shift, lead) = (path.first.register, path.first.shift, 0);
        let both = path.second.map(|(second, _)| ([index, second.register], [shift, second.shift]));
        let shortcut = match (path.holder, both) {
            (Holder::Global(global), None) => TrySetGlobalItem { global, index, shift, from, lead },
            (Holder::Global(global), Some((indices, shifts))) => {
                TrySetGlobalCell { global, indices, shifts, from, lead }
            }
            (Holder::Variable(object) | Holder::Value(object), None) => TrySetItem { object, index, shift, from, lead },
            (Holder::Variable(object) | Holder::Value(object), Some((indices, shifts))) => {
                TrySetCell { object, indices, shifts, from, lead }
            }
        };
        let in_full = |unit: &mut Self| {
            unit.follow(&path).map(|(object, index)| unit.emit(SetIndex { object, index, from }, span))
        };
        self.try_first(shortcut, span, in_full).map(|()| true)
    }

    /// A register with the value whose member is wanted, or with a reference to it.
    pub fn owner(&mut self, object: &Expr, spare: Option<Register>) -> Result<Register> {
        match (self.storage_of(object), spare) {
            _ if let ExprKind::Deref(pointer) = &object.kind => {
                spare.into_iter().for_each(|spare| self.reuse(spare));
                self.pointed_at(pointer, object.span)
            }
            (Some(Storage::Indirect(reference)), _) if self.meaning.vast_library => Ok(reference),
            (_, Some(spare)) => self.value_near(object, spare),
            (_, None) => self.value(object),
        }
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
