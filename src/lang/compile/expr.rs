//! Expressions.

use super::scope::{Storage, Symbol, THIS, Variable};
use super::unit::Unit;
use super::{Result, messages};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::bytecode::{Constant, Instruction, Overflow, Register};
use crate::lang::syntax::ast::*;

/// A literal that fits in an instruction.
pub fn small_int(expr: &Expr) -> Option<i32> {
    match &expr.kind {
        ExprKind::Int(int) => (*int).try_into().ok(),
        ExprKind::Unary { op: UnaryOp::Negate, operand } if let ExprKind::Int(int) = operand.kind => {
            int.checked_neg()?.try_into().ok()
        }
        _ => None,
    }
}

/// The `n` of `n & 31`, which is how static types write the count of a shift in 32 bits.
fn masked_count(count: &Expr) -> Option<&Expr> {
    let ExprKind::Binary { op: BinaryOp::BitAnd, left, right } = &count.kind else { return None };
    (right.kind == ExprKind::Int(31)).then_some(left)
}

pub fn literal(expr: &Expr) -> Option<Constant> {
    Some(match &expr.kind {
        &ExprKind::Bool(truth) => Constant::Bool(truth),
        &ExprKind::Int(int) => Constant::Int(int),
        &ExprKind::Char(letter) => Constant::Char(letter),
        ExprKind::Real(real) => Constant::Real(real.to_bits()),
        ExprKind::Text(text) if text.len() < 32 => Constant::Text(text.clone()),
        _ => Constant::Int(small_int(expr)?.into()),
    })
}

/// Whether working out an expression may change a variable that lives in a register.
fn assigns(expr: &Expr) -> bool {
    struct Finder(bool);
    impl<'a> Visit<'a> for Finder {
        fn expr(&mut self, expr: &'a Expr) {
            match expr.kind {
                ExprKind::Assign { .. } | ExprKind::Step { .. } | ExprKind::Declare(_) | ExprKind::Do { .. } => {
                    self.0 = true
                }
                _ if !self.0 => walk::expr(self, expr),
                _ => {}
            }
        }

        fn function(&mut self, _: &'a Function) {}
    }

    let mut finder = Finder(false);
    finder.expr(expr);
    finder.0
}

impl Unit<'_> {
    /// The register of a variable that the expression names, if it lives in one.
    fn own_register(&mut self, expr: &Expr) -> Result<Option<Register>> {
        let literal = self.literal(expr);
        if let Some(&(_, kept)) = self.builder().literals.iter().find(|kept| Some(&kept.0) == literal.as_ref()) {
            return Ok(Some(kept));
        }
        let name = match &expr.kind {
            ExprKind::Name(name) => name,
            ExprKind::This => THIS,
            _ => return Ok(None),
        };
        match self.resolve(name, expr.span)? {
            Some(Symbol::Variable(Variable { storage: Storage::Register(register), is_function: false, .. })) => {
                if name != THIS {
                    self.check_set(register, expr.span);
                }
                Ok(Some(register))
            }
            _ => Ok(None),
        }
    }

    /// A register with the value: a variable's own, or a new temporary.
    pub fn value(&mut self, expr: &Expr) -> Result<Register> {
        if let Some(register) = self.own_register(expr)? {
            return Ok(register);
        }
        let to = self.temporary(expr.span);
        self.value_into(expr, to).map(|()| to)
    }

    /// `value`, but using `spare` if that is a temporary, so that a long chain needs only one.
    pub fn value_near(&mut self, expr: &Expr, spare: Register) -> Result<Register> {
        match self.own_register(expr)? {
            Some(register) => Ok(register),
            None if self.is_temporary(spare) => self.value_into(expr, spare).map(|()| spare),
            None => self.value(expr),
        }
    }

    /// `value`, safe from any assignment in `later`.
    pub fn value_before(&mut self, expr: &Expr, later: &Expr) -> Result<Register> {
        let register = self.value(expr)?;
        Ok(self.protect(register, later))
    }

    pub fn protect(&mut self, register: Register, later: &Expr) -> Register {
        if self.is_temporary(register) || !assigns(later) {
            return register;
        }
        let copy = self.temporary(later.span);
        self.copy(copy, register, later.span);
        copy
    }

    /// Builds a value in several steps, none of which may overwrite a variable that a later one reads.
    pub fn apart(
        &mut self,
        to: Register,
        span: Span,
        build: impl FnOnce(&mut Self, Register) -> Result<()>,
    ) -> Result<()> {
        self.scratch(|unit| {
            let place = if unit.is_temporary(to) { to } else { unit.temporary(span) };
            build(unit, place)?;
            unit.copy(to, place, span);
            Ok(())
        })
    }

    /// Evaluates an expression whose value nothing uses.
    pub fn effect(&mut self, expr: &Expr) -> Result<()> {
        self.scratch(|unit| match &expr.kind {
            ExprKind::Assign { target, op, value } => unit.assignment(target, *op, value, None),
            &ExprKind::Step { ref target, by, .. } => unit.step(target, by, None, expr.span),
            ExprKind::Call { .. } => {
                let to = unit.temporary(expr.span);
                unit.call(expr, to, false)
            }
            ExprKind::Yield { value, all } => unit.yield_value(value, *all, expr.span),
            _ => unit.value(expr).map(drop),
        })
    }

    pub fn value_into(&mut self, expr: &Expr, to: Register) -> Result<()> {
        let mark = self.mark();
        let result = if self.is_out_of_registers() { Ok(()) } else { self.evaluate(expr, to) };
        self.release(mark);
        result
    }

    fn evaluate(&mut self, expr: &Expr, to: Register) -> Result<()> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Nil => self.load(to, Constant::Nil, span),
            ExprKind::Undefined => self.load(to, Constant::Undefined, span),
            &ExprKind::Bool(truth) => self.load(to, Constant::Bool(truth), span),
            &ExprKind::Int(int) => self.load(to, Constant::Int(int), span),
            ExprKind::Real(real) => self.load(to, Constant::Real(real.to_bits()), span),
            &ExprKind::Char(letter) => self.load(to, Constant::Char(letter), span),
            ExprKind::Text(text) => self.load(to, Constant::Text(text.clone()), span),
            _ if let Some(value) = self.immediate(expr) => self.emit(Instruction::LoadInt { to, value }, span),
            ExprKind::Name(name) => self.name_into(name, expr, to)?,
            ExprKind::Builtin(name) => self.library_value(name, to, span)?,
            ExprKind::This => match self.resolve(THIS, span)? {
                Some(Symbol::Variable(this)) => self.read_variable(this, to, Span { end: span.start, ..span }),
                _ if self.meaning.is_lenient() => self.load(to, Constant::Undefined, span),
                _ => self.fail(Diagnostic::error(messages::no_this()).at(span))?,
            },

            ExprKind::Format(parts) => self.format(parts, to, span)?,
            ExprKind::List(items) | ExprKind::Braces(items) => self.sequence(items, to, span)?,
            ExprKind::Tuple(items) => self.tuple(items, to, span)?,
            ExprKind::Set(items) => self.set(items, to, span)?,
            ExprKind::Dict(entries) => self.table(entries, |to| Instruction::NewDict { to }, to, span)?,
            ExprKind::Object(entries) => self.object(entries, to, span)?,
            ExprKind::Range { from, to: last, step } => {
                let first = self.three([Some(from), Some(last), step.as_deref()], Constant::Int(1), span)?;
                self.emit(Instruction::NewRange { to, first }, span);
            }
            ExprKind::Slice { from, to: last, step } => {
                let first = self.three([from, last, step].map(Option::as_deref), Constant::Nil, span)?;
                self.emit(Instruction::NewSlice { to, first }, span);
            }
            ExprKind::Lambda(function) => self.closure(function, to)?,

            ExprKind::Reference(place) => self.apart(to, span, |unit, to| unit.reference_into(place, to))?,
            ExprKind::AddressOf(place) => self.apart(to, span, |unit, register| {
                unit.reference_into(place, register)?;
                unit.emit(Instruction::ToPointer { register }, span);
                Ok(())
            })?,
            ExprKind::Deref(pointer) => {
                self.reuse(to);
                let reference = self.pointed_at(pointer, span)?;
                self.emit(Instruction::Load { to, reference }, span);
            }

            ExprKind::Unary { op: UnaryOp::Not, .. } | ExprKind::Compare { .. } => self.truth_into(expr, to)?,
            &ExprKind::Unary { op, ref operand } => {
                let a = self.value_near(operand, to)?;
                self.emit(Instruction::Unary { to, a, op }, span);
            }
            ExprKind::Binary { op, left, right } => {
                let (left, right) = self.sides(*op, left, right);
                let a = self.value_near(left, to)?;
                let a = self.protect(a, right);
                self.operate(*op, to, a, right, false, span)?;
            }
            ExprKind::Logical { .. } => self.logical_into(expr, to)?,
            ExprKind::Conditional { condition, then, otherwise } => self.choice_into(condition, then, otherwise, to)?,
            ExprKind::Assign { target, op, value } => {
                self.apart(to, span, |unit, to| unit.assignment(target, *op, value, Some(to)))?
            }
            &ExprKind::Step { ref target, by, gives_old } => {
                self.apart(to, span, |unit, to| unit.step(target, by, Some((to, gives_old)), span))?
            }
            ExprKind::Declare(declaration) => {
                self.inline_declaration(declaration, span)?;
                self.value_into(&declaration.pattern, to)?;
            }
            ExprKind::Do { body, value } => {
                let was_inside = std::mem::replace(&mut self.current().inside_expression, true);
                // A comprehension's result is its first variable, which can then live where it is wanted.
                self.reuse(to);
                self.scoped(|unit| {
                    unit.hoist(body)?;
                    unit.statements(body)?;
                    unit.value_into(value, to)
                })?;
                self.current().inside_expression = was_inside;
            }

            ExprKind::Call { .. } => self.call(expr, to, true)?,
            ExprKind::Chosen { call, definition } => self.chosen_call(call, definition, to)?,
            ExprKind::Index { object, index } => self.item_into(object, index, to, span)?,
            ExprKind::Member { .. } => self.member_into(expr, to)?,
            ExprKind::Optional(inner) => {
                self.value_into(inner, to)?;
                if let Some(&nothing) = self.builder().chains.last() {
                    self.emit_jump(Instruction::JumpIfNil { a: to, when: true, offset: 0 }, nothing, span);
                }
            }
            ExprKind::OptionalChain(chain) => {
                let (nothing, end) = (self.label(), self.label());
                self.current().chains.push(nothing);
                self.value_into(chain, to)?;
                self.current().chains.pop();
                self.jump(end, span);
                self.bind(nothing);
                self.load(to, self.nothing(), span);
                self.bind(end);
            }

            ExprKind::Cast { ty, value } => self.typed_value(ty, Some(value), to, span)?,
            ExprKind::New { .. } => self.new_value(expr, to)?,
            ExprKind::Is { value, ty } => {
                let (from, shape) = (self.value(value)?, self.tested_shape(ty)?);
                self.emit(Instruction::Is { to, from, shape }, span);
            }
            ExprKind::Yield { value, all } => {
                self.yield_value(value, *all, span)?;
                self.load(to, self.nothing(), span);
            }
            ExprKind::Spread(_) | ExprKind::Keyword { .. } | ExprKind::Super => {
                return Err(Diagnostic::error(messages::misplaced()).at(span));
            }
            ExprKind::Comprehension(_) | ExprKind::TooDeep => unreachable!("lowering and parsing leave none of these"),
        }
        Ok(())
    }

    /// A declaration in an expression, whose variables `declare_inline` has made in some scope around.
    pub fn inline_declaration(&mut self, declaration: &Declaration, span: Span) -> Result<()> {
        self.scratch(|unit| {
            let value = unit.temporary(span);
            unit.typed_value(&declaration.ty, declaration.value.as_ref(), value, span)?;
            unit.initialise_pattern(&declaration.pattern, value)
        })
    }

    /// Three values in a row, with `absent` for any left out.
    fn three(&mut self, parts: [Option<&Expr>; 3], absent: Constant, span: Span) -> Result<Register> {
        let first = self.temporaries(3, span);
        for (register, part) in (first..).zip(parts) {
            match part {
                Some(part) => self.value_into(part, register)?,
                None => self.load(register, absent.clone(), span),
            }
        }
        Ok(first)
    }

    /// `to = a op right` as an `int` stores it, where one instruction does both. Says whether one does.
    pub fn operate_in_32_bits(
        &mut self,
        op: BinaryOp,
        to: Register,
        a: Register,
        right: &Expr,
        span: Span,
    ) -> Result<bool> {
        let instruction = match (op, self.immediate_after(op, right)) {
            (BinaryOp::Add, Some(b)) => Instruction::AddInt32 { to, a, b },
            (BinaryOp::Subtract, Some(b @ 0..)) => Instruction::AddInt32 { to, a, b: -b },
            (BinaryOp::Multiply, Some(b)) => Instruction::MultiplyInt32 { to, a, b },
            (BinaryOp::ShiftLeft, Some(count @ 0..31)) => Instruction::MultiplyInt32 { to, a, b: 1 << count },
            (BinaryOp::Add, _) => Instruction::Add32 { to, a, b: self.value(right)? },
            (BinaryOp::Subtract, _) => Instruction::Subtract32 { to, a, b: self.value(right)? },
            (BinaryOp::Multiply, _) => Instruction::Multiply32 { to, a, b: self.value(right)? },
            (BinaryOp::ShiftLeft, _) if let Some(count) = masked_count(right) => {
                Instruction::Shift32 { to, a, b: self.value(count)?, left: true }
            }
            _ => return Ok(false),
        };
        self.emit(instruction, span);
        Ok(true)
    }

    /// `to = a op right`.
    pub fn operate(
        &mut self,
        op: BinaryOp,
        to: Register,
        a: Register,
        right: &Expr,
        in_place: bool,
        span: Span,
    ) -> Result<()> {
        use BinaryOp::*;
        let floor = matches!(op, DivideFloor | Modulo);
        let is_rounded = self.meaning.rules.overflow == Overflow::BecomesReal;
        // An object may have its own `&=`.
        let has_plain_bits = !is_rounded && (!in_place || self.meaning.vast_library);
        let instruction = match (op, self.immediate_after(op, right)) {
            (Subtract | Divide | DivideFloor | Modulo, _) if in_place && self.has_changing_operators() => {
                Instruction::Binary { to, a, b: self.value(right)?, op, in_place }
            }
            (ShiftRight, _)
                if self.meaning.vast_library
                    && let Some(count) = masked_count(right) =>
            {
                Instruction::Shift32 { to, a, b: self.value(count)?, left: false }
            }
            (Add, Some(b)) => Instruction::AddInt { to, a, b, in_place },
            (Subtract, Some(b)) => Instruction::SubtractInt { to, a, b },
            // A product may be JavaScript's -0.
            (Multiply, Some(b)) if b > 0 || !is_rounded => Instruction::MultiplyInt { to, a, b, in_place },
            (DivideFloor | DivideTruncate, Some(b)) => Instruction::QuotientInt { to, a, b, floor },
            (Modulo | Remainder, Some(b)) => Instruction::ModuloInt { to, a, b, floor },
            (BitAnd, Some(b)) if has_plain_bits => Instruction::MaskInt { to, a, b },
            (ShiftRight, Some(b @ 0..32)) if has_plain_bits => Instruction::ShiftRightInt { to, a, b },
            _ => {
                let b = self.value(right)?;
                match op {
                    Add if is_rounded => Instruction::AddRounded { to, a, b },
                    Multiply if is_rounded => Instruction::MultiplyRounded { to, a, b },
                    Add => Instruction::Add { to, a, b, in_place },
                    Subtract => Instruction::Subtract { to, a, b, in_place },
                    Multiply => Instruction::Multiply { to, a, b, in_place },
                    Divide => Instruction::Divide { to, a, b },
                    DivideFloor | DivideTruncate => Instruction::Quotient { to, a, b, floor },
                    Modulo | Remainder => Instruction::Modulo { to, a, b, floor },
                    _ => Instruction::Binary { to, a, b, op, in_place },
                }
            }
        };
        self.emit(instruction, span);
        Ok(())
    }
}
