//! Making records and objects with no list of their fields, and no search for their constructors.

use super::Result;
use super::call::is_plain;
use super::pool::unlinked_entry;
use super::unit::Unit;
use crate::base::source::Span;
use crate::lang::bytecode::{Candidate, ClassId, Constant, Instruction, MOST_FIELDS, Register, Shape, ShapeId, Target};
use crate::lang::syntax::ast::{Expr, ExprKind};

impl Unit<'_> {
    pub fn record_shape(&mut self, class: ClassId) -> ShapeId {
        let nullable = !self.compiler.pool.code.class(class).by_value;
        self.compiler.pool.shape(Shape::Record { class, nullable })
    }

    /// Whether `TryRecord` is likely to take these as all the fields of a shape.
    fn are_simple_fields(&self, shape: ShapeId, given: &[Expr]) -> bool {
        let code = &self.compiler.pool.code;
        let fields = match *code.shape(shape) {
            Shape::Record { class, .. } if code.class(class).is_plain() => {
                Vec::from_iter(code.class(class).fields.iter().map(|field| field.1))
            }
            Shape::Tuple { ref items, .. } => Vec::from_iter(items.iter().map(|item| item.1)),
            _ => return false,
        };
        (2..=MOST_FIELDS).contains(&given.len())
            && fields.len() == given.len()
            && fields.iter().all(|&field| field.is_scalar() || [ShapeId::UNTYPED, ShapeId::COPIED].contains(&field))
            && given.iter().all(is_plain)
    }

    /// `{a, b}` as a record or a tuple. Says whether it is such.
    pub fn record_from_braces(&mut self, expr: &Expr, shape: ShapeId, to: Register) -> Result<bool> {
        let (ExprKind::Braces(given) | ExprKind::Tuple(given), span) = (&expr.kind, expr.span) else {
            return Ok(false);
        };
        if !self.are_simple_fields(shape, given) {
            return Ok(false);
        }
        self.scratch(|unit| {
            let (first, count) = (unit.in_a_row(given, to)?, given.len() as u8);
            unit.emit(Instruction::TryRecord { to, first, count, shape }, span);
            unit.emit(Instruction::NewList { to: first, first, count }, span);
            unit.emit(Instruction::Conform { to, from: first, shape, copy: true }, span);
            Ok(true)
        })
    }

    /// A register with what is added to a list, and whether nothing else holds that. `{a, b}` is made as the list's item.
    pub fn added_item(&mut self, list: &Expr, item: &Expr) -> Result<(Register, bool)> {
        let parts = match &item.kind {
            ExprKind::Cast { ty, value } if matches!(value.kind, ExprKind::Tuple(_)) => {
                let shape = self.shape(ty);
                let is_inferred = matches!(self.compiler.pool.code.shape(shape), Shape::Tuple { items, .. }
                    if items.iter().all(|item| item.1 == ShapeId::COPIED));
                if is_inferred { value } else { item }
            }
            _ => item,
        };
        if let Some(element) = self.shape_of(list).and_then(|list| self.element_of(list))
            && matches!(&parts.kind, ExprKind::Braces(given) | ExprKind::Tuple(given) if self.are_simple_fields(element, given))
        {
            let to = self.temporary(item.span);
            return self.record_from_braces(parts, element, to).map(|_| (to, true));
        }
        Ok((self.value(item)?, self.made_shape(item).is_some()))
    }

    /// The entry of a class's only constructor, if that takes just these arguments as they are.
    fn only_constructor(&self, class: ClassId, arguments: &[Expr]) -> Option<u32> {
        let code = &self.compiler.pool.code;
        let candidates = &code.overloads[usize::from(code.class(class).constructor?)].candidates;
        let [Candidate { target: target @ Target::Function(function), references: 0, ref kinds, .. }] = candidates[..]
        else {
            return None;
        };
        let callable = self.definitions.values().flatten().find(|callable| callable.candidate.target == target)?;
        (kinds.is_empty() && callable.exact.map(usize::from) == Some(arguments.len() + 1))
            .then(|| unlinked_entry(function, self.conformed(&callable.takes[1..], arguments) << 1))
    }

    /// `Class(…)`.
    pub fn call_class(&mut self, class: ClassId, arguments: &[Expr], to: Register, span: Span) -> Result<()> {
        let (shape, laid) = (self.record_shape(class), self.compiler.pool.code.class(class));
        if arguments.is_empty() && laid.constructor.is_none() && !laid.is_error {
            self.emit(Instruction::NewBlank { to, shape }, span);
            return Ok(());
        }
        let is_counted = arguments.len() <= MOST_FIELDS
            && arguments.iter().all(|argument| is_plain(argument) && !matches!(argument.kind, ExprKind::Reference(_)));
        let entry = self.only_constructor(class, arguments);
        if !is_counted || (entry.is_none() && !self.are_simple_fields(shape, arguments)) {
            return self.call_constant(Constant::Class(class), arguments, 0, to, span);
        }
        self.scratch(|unit| {
            let (lead, count) = (unit.temporary(span), arguments.len() as u8);
            let first = unit.next_register();
            for argument in arguments {
                let register = unit.temporary(argument.span);
                unit.value_into(argument, register)?;
            }
            if let Some(entry) = entry {
                unit.emit(Instruction::NewBlank { to: lead, shape }, span);
                unit.emit(Instruction::CallExact { to, first: lead, entry }, span);
            } else {
                unit.emit(Instruction::TryRecord { to, first, count, shape }, span);
                unit.load(lead, Constant::Class(class), span);
                unit.emit(Instruction::Call { to, callee: lead, first, count, refers: false }, span);
            }
            Ok(())
        })
    }
}
