//! Declared types: their shapes, and the code that makes or converts their values.

use std::rc::Rc;

use super::expr::small_int;
use super::scope::Symbol;
use super::unit::Unit;
use super::{Result, messages};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::bytecode::{ClassId, Constant, Instruction, Register, Shape, ShapeId};
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::*;

#[derive(Clone)]
pub enum NamedType {
    /// With its shape, so that aliases of aliases cost nothing to resolve.
    Alias(Rc<Type>, ShapeId),
    Class(ClassId),
}

fn is_stored_as_is(ty: &Type, int: i64) -> bool {
    match *ty {
        Type::Int { bits: 64.., signed } => signed || int >= 0,
        Type::Int { bits, signed: true } => matches!(int >> (bits - 1), 0 | -1),
        Type::Int { bits, signed: false } => int >> bits == 0,
        Type::Bool => matches!(int, 0 | 1),
        Type::Char => (0..128).contains(&int),
        _ => int.unsigned_abs() < 1 << 24 || *ty == Type::Inferred,
    }
}

fn real_constant(expr: &Expr) -> Option<f64> {
    match &expr.kind {
        ExprKind::Real(real) => Some(*real),
        ExprKind::Binary { op: BinaryOp::Add, left, right } => {
            Some(real_constant(left)? + f64::from(small_int(right)?))
        }
        _ => None,
    }
}

impl Unit<'_> {
    /// Declares a block's classes, enums and aliases, and gives the classes, nested ones included.
    pub fn declare_types<'a>(&mut self, statements: &[&'a Stmt]) -> Result<Vec<&'a Class>> {
        let (mut classes, mut others, mut pending) = (Vec::new(), Vec::new(), statements.to_vec());
        pending.reverse();
        while let Some(stmt) = pending.pop() {
            match &stmt.kind {
                StmtKind::Class(class) => {
                    self.declare_class(class);
                    classes.push(&**class);
                    pending.extend(super::declare::flattened(&class.nested).into_iter().rev());
                }
                _ => others.push(stmt),
            }
        }
        for stmt in others {
            match &stmt.kind {
                StmtKind::TypeAlias { name, ty } => self.declare_alias(&name.text, ty.clone()),
                StmtKind::Enum { name, members, scoped, by_name } => {
                    self.declare_enum(name, members, *scoped, *by_name)?
                }
                StmtKind::Import { path, .. } if self.module_text(path).is_some() => {}
                StmtKind::Import { path, alias: Some(alias) } => {
                    self.define(&alias.text, Symbol::Path(path.text.clone()))
                }
                StmtKind::Import { path, alias: None }
                    if !self.compiler.opened.contains(&path.text) && self.compiler.opened.len() < 64 =>
                {
                    self.compiler.opened.push(path.text.clone());
                }
                _ => self.note_constant(stmt),
            }
        }
        Ok(classes)
    }

    /// Remembers a whole number that never changes, for the bounds of the types after it.
    fn note_constant(&mut self, stmt: &Stmt) {
        if let StmtKind::Declare(declaration) = &stmt.kind
            && let (Some(name), Some(value)) = (declaration.pattern.as_name(), &declaration.value)
            && declaration.binding != Binding::Reference
        {
            self.note_value(name, &declaration.ty, value);
        }
    }

    pub fn note_value(&mut self, name: &str, ty: &Type, value: &Expr) {
        // As in `const int MOD = 1e9 + 7`.
        let from_real = || real_constant(value).filter(|real| real.abs() < 2e9 && matches!(ty, Type::Int { .. }));
        if self.facts.bound.get(name) == Some(&1)
            && self.builder().usage.of(name).writes == 0
            && let Some(known) = self.constant_int(value).or_else(|| from_real().map(|real| real as i64))
            && is_stored_as_is(self.unaliased(ty).as_deref().unwrap_or(ty), known)
        {
            self.facts.constants.insert(name.to_owned(), known);
        }
    }

    pub fn declare_alias(&mut self, name: &str, ty: Type) {
        let ty = self.unaliased(&ty).unwrap_or_else(|| Rc::new(ty));
        if !matches!(&*ty, Type::Named(other) if other.text == name) {
            let shape = self.shape(&ty);
            self.compiler.types.insert(name.to_owned(), NamedType::Alias(ty, shape));
        }
    }

    /// The value of an expression that is a whole number whenever it runs.
    pub fn constant_int(&self, expr: &Expr) -> Option<i64> {
        match &expr.kind {
            ExprKind::Int(int) => Some(*int),
            ExprKind::Char(letter) => Some(u32::from(*letter).into()),
            ExprKind::Unary { op: UnaryOp::Negate, operand } => self.constant_int(operand)?.checked_neg(),
            ExprKind::Cast { ty, value } if let Type::Int { bits: bits @ 32..=64, signed } = **ty => self
                .constant_int(value)
                .filter(|&int| (signed || int >= 0) && (bits == 64 || i32::try_from(int).is_ok())),
            ExprKind::Binary { op, left, right } => {
                let (left, right) = (self.constant_int(left)?, self.constant_int(right)?);
                match op {
                    BinaryOp::Add => left.checked_add(right),
                    BinaryOp::Subtract => left.checked_sub(right),
                    BinaryOp::Multiply => left.checked_mul(right),
                    BinaryOp::BitOr => Some(left | right),
                    BinaryOp::BitAnd => Some(left & right),
                    BinaryOp::ShiftLeft if (0..31).contains(&right) => left.checked_mul(1 << right),
                    _ => None,
                }
            }
            ExprKind::Name(name) => match self.lookup(name) {
                Some(Symbol::Constant(Constant::Int(int))) => Some(*int),
                _ => self.facts.constants.get(name).copied(),
            },
            _ => None,
        }
    }

    fn named_type(&self, name: &str) -> Option<&NamedType> {
        self.compiler.types.get(name).filter(|_| self.source.is_some())
    }

    /// What an alias stands for.
    pub fn unaliased(&self, ty: &Type) -> Option<Rc<Type>> {
        let Type::Named(name) = ty else { return None };
        if let NamedType::Alias(aliased, _) = self.named_type(&name.text)? { Some(Rc::clone(aliased)) } else { None }
    }

    pub fn shape(&mut self, ty: &Type) -> ShapeId {
        let inferred = if self.meaning.copies { ShapeId::COPIED } else { ShapeId::UNTYPED };
        let shape = match ty {
            Type::Inferred => return inferred,
            Type::Opaque | Type::Pointer(_) | Type::Held(_) => return ShapeId::UNTYPED,
            Type::Decimal => return ShapeId::COPIED,
            Type::Big => Shape::Big,
            Type::Single => Shape::Single,
            &Type::Int { bits, signed } => Shape::Int { bits, signed },
            Type::Real => Shape::Real,
            Type::Bool => Shape::Bool,
            Type::Char => Shape::Char,
            &Type::Text(storage) => Shape::Text(storage),
            &Type::List { kind, ref element, storage } => {
                Shape::List { kind, element: self.shape(element), storage, low: 0, length: None }
            }
            Type::Array { bounds, element, storage } => return self.array_shape(bounds, element, *storage, false),
            &Type::Set { ref element, sorted, storage } => Shape::Set { element: self.shape(element), sorted, storage },
            &Type::Map { ref key, ref value, sorted, storage } => Shape::Map {
                key: self.shape(key),
                value: self.shape(value),
                sorted,
                pairs: self.meaning.vast_library,
                storage,
            },
            Type::Tuple(items) => {
                let items = items.iter().map(|(name, item)| (name.clone(), self.shape(item))).collect();
                Shape::Tuple { items, by_value: self.meaning.copies }
            }
            Type::Named(name) => match self.named_type(&name.text) {
                Some(NamedType::Alias(_, shape)) => return *shape,
                Some(&NamedType::Class(class)) => {
                    let is_made_by_declaring =
                        self.compiler.pool.code.class(class).by_value || self.meaning.dialect == Dialect::Pseudo;
                    Shape::Record { class, nullable: !is_made_by_declaring }
                }
                None if self.meaning.copies && self.meaning.dialect != Dialect::Cpp => return ShapeId::UNTYPED,
                None => return inferred,
            },
        };
        self.compiler.pool.shape(shape)
    }

    fn array_shape(&mut self, bounds: &[Bounds], element: &Type, storage: Storage, is_row: bool) -> ShapeId {
        let Some((outer, inner)) = bounds.split_first() else { return self.shape(element) };
        let (low, length) = match outer {
            Bounds::Length(length) => (Some(0), self.constant_int(length)),
            Bounds::Between(low, high) => {
                let (low, high) = (self.constant_int(low), self.constant_int(high));
                (low, low.zip(high).map(|(low, high)| high.saturating_sub(low).saturating_add(1)))
            }
        };
        let is_grid = self.meaning.grids && storage != Storage::Value && !inner.is_empty();
        let shape = Shape::List {
            kind: if is_grid { ListKind::Grid } else { ListKind::List },
            element: self.array_shape(inner, element, storage, is_grid),
            // A grid owns its rows, so that copying it copies them.
            storage: if is_row { Storage::Value } else { storage },
            low: low.and_then(|low| low.try_into().ok()).unwrap_or(0),
            length: length.and_then(|length| length.try_into().ok()).filter(|_| storage == Storage::Value),
        };
        self.compiler.pool.shape(shape)
    }

    pub fn conform(&mut self, to: Register, from: Register, shape: ShapeId, span: Span) {
        if shape == ShapeId::UNTYPED {
            self.copy(to, from, span);
        } else {
            self.emit(Instruction::Conform { to, from, shape, copy: true }, span);
        }
    }

    /// Evaluates an expression as a variable of `shape` stores it.
    pub fn shaped_value(&mut self, expr: &Expr, shape: ShapeId, to: Register) -> Result<()> {
        let fits = match expr.kind {
            // A container that has just been made needs no copy.
            ExprKind::Call { ref callee, .. } if callee.is_helper(Helper::CFilled) => true,
            // Nor does a string that has been changed in place.
            ExprKind::Call { ref callee, .. }
                if *self.compiler.pool.code.shape(shape) == Shape::Text(Storage::Value) =>
            {
                let edits = [Helper::Deleted, Helper::Inserted, Helper::Resized, Helper::ResizedInPlace];
                edits.into_iter().any(|edit| callee.is_helper(edit))
            }
            ExprKind::Int(int) => {
                [ShapeId::INT, ShapeId::LONG, ShapeId::COPIED].contains(&shape) && i32::try_from(int).is_ok()
            }
            ExprKind::Bool(_) | ExprKind::Compare { .. } => [ShapeId::BOOL, ShapeId::COPIED].contains(&shape),
            ExprKind::New { .. } | ExprKind::Lambda(_) => shape == ShapeId::COPIED,
            ExprKind::Real(_) => shape == ShapeId::REAL,
            ExprKind::Char(_) => shape == ShapeId::CHAR,
            ExprKind::Cast { ref ty, .. }
                if matches!(**ty, Type::Int { .. } | Type::Single | Type::Real | Type::Char) =>
            {
                self.shape(ty) == shape || **ty == Type::INT && shape == ShapeId::LONG
            }
            _ => false,
        };
        let folded = match (shape, self.immediate(expr), &expr.kind) {
            (ShapeId::REAL, Some(int), _) => Some(Constant::Real(f64::from(int).to_bits())),
            (ShapeId::BOOL, Some(int), _) => Some(Constant::Bool(int != 0)),
            (ShapeId::INT | ShapeId::LONG, _, &ExprKind::Real(real)) if real.abs() < 2e9 => {
                Some(Constant::Int(real as i64))
            }
            (ShapeId::LONG, _, &ExprKind::Real(real)) if real.abs() < 9e18 => Some(Constant::Int(real as i64)),
            _ => None,
        };
        if let Some(constant) = folded {
            self.load(to, constant, expr.span);
            return Ok(());
        }
        let is_new = self.made_shape(expr).is_some_and(|made| [made, ShapeId::COPIED].contains(&shape));
        if fits || is_new || shape == ShapeId::UNTYPED || self.already_has(expr, shape) {
            return self.value_into(expr, to);
        }
        if self.record_from_braces(expr, shape, to)? {
            return Ok(());
        }
        self.scratch(|unit| {
            if let (ShapeId::INT, ExprKind::Binary { op, left, right }) = (shape, &expr.kind) {
                let (left, right) = unit.sides(*op, left, right);
                let a = unit.value_near(left, to)?;
                let a = unit.protect(a, right);
                if !unit.operate_in_32_bits(*op, to, a, right, expr.span)? {
                    let result = if unit.is_temporary(to) { to } else { unit.temporary(expr.span) };
                    unit.operate(*op, result, a, right, false, expr.span)?;
                    unit.conform(to, result, shape, expr.span);
                }
                return Ok(());
            }
            let signed = if shape == ShapeId::SIZE { unit.in_signed_numbers(expr) } else { None };
            let from = unit.value_near(signed.as_ref().unwrap_or(expr), to)?;
            unit.conform(to, from, shape, expr.span);
            Ok(())
        })
    }

    /// The first value of a variable or a field.
    pub fn typed_value(&mut self, ty: &Type, value: Option<&Expr>, to: Register, span: Span) -> Result<()> {
        let (aliased, shape) = (self.unaliased(ty), self.shape(ty));
        match (aliased.as_deref().unwrap_or(ty), value) {
            (Type::Array { bounds, element, storage }, _) if value.is_none() || *storage != Storage::Nullable => self
                .apart(to, span, |unit, array| {
                    unit.new_array((bounds, element, shape), false, array, span)?;
                    if let Some(value) = value {
                        let items = unit.value(value)?;
                        unit.emit(Instruction::Fill { array, items }, value.span);
                    }
                    Ok(())
                }),
            (_, Some(value)) => self.shaped_value(value, shape, to),
            // An enum of C# starts as the number 0.
            (_, None)
                if self.meaning.dialect == Dialect::CSharp
                    && let Type::Named(name) = ty
                    && let Some(Symbol::Enum(members)) = self.lookup(&format!("{ENUM}{}", name.text)) =>
            {
                let zero = members.iter().find(|(_, member)| member.member_number() == Some(0));
                self.load(to, zero.map_or(Constant::Int(0), |(_, zero)| zero.clone()), span);
                Ok(())
            }
            (Type::Inferred, None) if !self.meaning.vast_library => {
                let blank = if self.meaning.is_lenient() {
                    Constant::Undefined
                } else if self.meaning.rules.forgiving {
                    Constant::Int(0)
                } else {
                    Constant::Nil
                };
                self.load(to, blank, span);
                Ok(())
            }
            (Type::Int { bits: ..=64, .. }, None) => self.value_into(&Expr::int(0, span), to),
            (_, None)
                if let Shape::Record { class, nullable: false } = *self.compiler.pool.code.shape(shape)
                    && self.compiler.pool.code.class(class).is_plain()
                    && !self.compiler.pool.code.class(class).fields.is_empty() =>
            {
                self.call_class(class, &[], to, span)
            }
            (_, None) => {
                self.emit(Instruction::NewDefault { to, shape }, span);
                Ok(())
            }
        }
    }

    /// `typed_value`, for a variable that is given no value.
    pub fn blank_variable(&mut self, ty: &Type, to: Register, span: Span) -> Result<()> {
        let (aliased, shape) = (self.unaliased(ty), self.shape(ty));
        let Type::Array { bounds, element, .. } = aliased.as_deref().unwrap_or(ty) else {
            return self.typed_value(ty, None, to, span);
        };
        self.apart(to, span, |unit, array| unit.new_array((bounds, element, shape), true, array, span))
    }

    fn new_array(
        &mut self,
        (bounds, element, shape): (&[Bounds], &Type, ShapeId),
        is_variable: bool,
        to: Register,
        span: Span,
    ) -> Result<()> {
        let Some((outer, inner)) = bounds.split_first() else { return self.typed_value(element, None, to, span) };
        let Shape::List { element: row, .. } = *self.compiler.pool.code.shape(shape) else {
            return Err(Diagnostic::error(messages::too_large()).at(span));
        };
        self.check_size(span)?;
        self.scratch(|unit| {
            let first = unit.temporaries(3, span);
            if unit.is_out_of_registers() {
                return Ok(());
            }
            match outer {
                Bounds::Length(length) => {
                    unit.load(first, Constant::Int(0), span);
                    unit.value_into(length, first + 1)?;
                    unit.emit(Instruction::SubtractInt { to: first + 1, a: first + 1, b: 1 }, length.span);
                }
                Bounds::Between(low, high) => {
                    unit.value_into(low, first)?;
                    unit.value_into(high, first + 1)?;
                }
            }
            unit.new_array((inner, element, row), false, first + 2, span)?;
            unit.emit(Instruction::NewArray { to, first, shape, is_variable }, span);
            Ok(())
        })
    }

    /// `new T(…)`.
    pub fn new_value(&mut self, whole: &Expr, to: Register) -> Result<()> {
        let (ExprKind::New { ty, arguments, shared }, span) = (&whole.kind, whole.span) else { return Ok(()) };
        let (aliased, shape) = (self.unaliased(ty), self.shape(ty));
        self.apart(to, span, |unit, to| {
            match (aliased.as_deref().unwrap_or(ty), &arguments[..]) {
                (Type::Named(name), _) => {
                    let references = unit.reference_arguments(whole);
                    unit.call_named(&Expr::name(&name.text, name.span), arguments, references, to, span)?;
                }
                (Type::Array { bounds, element, .. }, _) => {
                    unit.new_array((bounds, element, shape), false, to, span)?;
                    for argument in arguments {
                        let items = unit.value(argument)?;
                        unit.emit(Instruction::Fill { array: to, items }, span);
                    }
                }
                (Type::List { .. } | Type::Set { .. } | Type::Map { .. }, [] | [_]) | (_, []) => {
                    unit.emit(Instruction::NewEmpty { to, shape }, span);
                    for argument in arguments {
                        let items = unit.value(argument)?;
                        unit.emit(Instruction::Extend { container: to, items }, span);
                    }
                }
                (_, [only]) => unit.shaped_value(only, shape, to)?,
                _ => {
                    unit.sequence(arguments, to, span)?;
                    unit.conform(to, to, shape, span);
                }
            }
            if *shared {
                unit.emit(Instruction::Share { register: to }, span);
            }
            Ok(())
        })
    }

    /// The shape that `is` tests for.
    pub fn tested_shape(&mut self, ty: &Type) -> Result<ShapeId> {
        let Type::Named(name) = ty else { return Ok(self.shape(ty)) };
        match self.class_named(&name.text) {
            Some(class) => Ok(self.compiler.pool.shape(Shape::Record { class, nullable: true })),
            None if self.named_type(&name.text).is_some() => Ok(self.shape(ty)),
            None => Err(Diagnostic::unsupported(messages::unsupported_name(&name.text)).at(name.span)),
        }
    }
}
