//! Calls of the program's own functions.

use super::arguments::{count, refers};
use super::takes_anything;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::bytecode::{Candidate, Constant, Instruction, Kinds, OverloadsId, Register, ShapeId, Target};
use crate::lang::compile::library::Choices;
use crate::lang::compile::pool::unlinked_entry;
use crate::lang::compile::scope::Callable;
use crate::lang::compile::unit::Unit;
use crate::lang::compile::{Result, messages};
use crate::lang::stdlib::Listing;
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::*;

/// Later definitions of one name push out the earliest.
pub const MAX_OVERLOADS: usize = 32;

impl Unit<'_> {
    /// A call whose callee the static types have settled.
    pub fn chosen_call(&mut self, call: &Expr, definition: &Name, to: Register) -> Result<()> {
        let Some(callable) = self.definitions.get(&(definition.text.clone(), definition.span)).cloned().flatten()
        else {
            return self.value_into(call, to);
        };
        let (name, span, references) = (&definition.text, call.span, self.reference_arguments(call));
        let (ExprKind::Call { arguments, .. } | ExprKind::New { arguments, .. }) = &call.kind else { return Ok(()) };
        if !callable.takes_this {
            return self.scratch(|unit| unit.call_own(name, &[callable], &[], arguments, references, to, span));
        }
        let count = count(arguments).ok_or_else(|| Diagnostic::error(messages::too_large()).at(span))? as u8 + 1;
        let (references, entry) = match callable.candidate.target {
            Target::Function(function) if callable.exact == Some(count) => (
                callable.candidate.references,
                Some(unlinked_entry(function, self.conformed(&callable.takes[1..], arguments) << 1)),
            ),
            _ => (references, None),
        };
        self.apart(to, span, |unit, to| {
            let (callee, first) = (unit.temporary(span), unit.temporary(span));
            if entry.is_none() {
                let overloads = unit.own_overloads(name, std::slice::from_ref(&callable), Vec::new());
                unit.load(callee, Constant::Overloads(overloads), span);
            }
            match &call.kind {
                ExprKind::New { ty, .. } => {
                    let shape = unit.shape(ty);
                    unit.emit(Instruction::NewBlank { to: first, shape }, span)
                }
                ExprKind::Call { callee, .. } if let ExprKind::Member { object, .. } = &callee.kind => {
                    unit.value_into(object, first)?
                }
                _ => unit.value_into(&Expr::new(ExprKind::This, span), first)?,
            }
            unit.arguments(None, arguments, references, to)?;
            let general = Instruction::Call { to, callee, first, count, refers: refers(arguments, references) };
            unit.emit(entry.map_or(general, |entry| Instruction::CallExact { to, first, entry }), span);
            if let ExprKind::New { shared: true, .. } = call.kind {
                unit.emit(Instruction::Share { register: to }, span);
            }
            Ok(())
        })
    }

    /// The program's own functions, then the library's, then its own again with conversions.
    pub fn own_overloads(&mut self, name: &str, callables: &[Callable], library: Vec<Candidate>) -> OverloadsId {
        let own = callables.iter().map(|callable| callable.candidate.clone());
        let widen = |kinds: &Kinds| {
            if kinds.intersects(Kinds::NUMBER | Kinds::CHAR) { *kinds | Kinds::NUMBER | Kinds::CHAR } else { *kinds }
        };
        let widened =
            own.clone().map(|candidate| Candidate { kinds: candidate.kinds.iter().map(widen).collect(), ..candidate });
        let unchecked = own.clone().map(|candidate| Candidate { kinds: Vec::new(), ..candidate });
        let candidates = if callables.len() == 1 && library.is_empty() {
            unchecked.collect()
        } else {
            own.chain(widened).chain(library).chain(unchecked).collect()
        };
        self.overloads(name, candidates)
    }

    pub fn functions_constant(&mut self, name: &str, callables: &[Callable]) -> Constant {
        match callables {
            [Callable { candidate: Candidate { target: Target::Function(function), .. }, .. }] => {
                Constant::Function(*function)
            }
            _ => Constant::Overloads(self.own_overloads(name, callables, Vec::new())),
        }
    }

    #[expect(clippy::too_many_arguments, reason = "a call has this many parts")]
    pub(super) fn call_own(
        &mut self,
        name: &str,
        callables: &[Callable],
        listings: &[Listing],
        arguments: &[Expr],
        references: u32,
        to: Register,
        span: Span,
    ) -> Result<()> {
        let count = count(arguments);
        let fits = |callable: &&Callable| {
            count.is_none_or(|count| (callable.candidate.least..=callable.candidate.most).contains(&count))
        };
        let mut fitting: Vec<Callable> = callables.iter().filter(fits).cloned().collect();
        // How many arguments a pack holds shows only in the run, and then a function with no pack is preferred.
        let spreads_pack = count.is_none() && self.meaning.dialect == Dialect::Cpp;
        fitting.sort_by_key(|callable| spreads_pack && callable.candidate.most == usize::MAX);
        let is_settled = fitting.first().filter(|_| !spreads_pack).is_some_and(|callable| {
            let is_exact = count == Some(callable.takes.len())
                && callable
                    .takes
                    .iter()
                    .zip(arguments)
                    .all(|(&shape, argument)| shape.is_scalar() && self.already_has(argument, shape));
            (is_exact && fitting.len() == 1) || takes_anything(&callable.candidate)
        });
        let library = if is_settled { Choices::default() } else { self.choices(listings, count, false)? };
        match (&fitting[..], library.candidates.is_empty()) {
            ([], false) => self.call_choices(name, library, arguments, references, to, span),
            ([], true) => {
                let constant = self.functions_constant(name, &callables[..1]);
                self.call_constant(constant, arguments, 0, to, span)
            }
            ([only, others @ ..], true) if is_settled || others.is_empty() => {
                let (references, Target::Function(function)) = (only.candidate.references << 1, only.candidate.target)
                else {
                    unreachable!("the program's own overloads are functions")
                };
                if count.is_none() || only.exact.map(usize::from) != count || only.takes_this {
                    return self.call_constant(Constant::Function(function), arguments, references, to, span);
                }
                let references = references & !(self.records_lent_by(only.lent_records, arguments) << 1);
                let narrowed = self.narrowed(&only.takes, arguments);
                let arguments = narrowed.as_deref().unwrap_or(arguments);
                let first = self.arguments(None, arguments, references, to)?;
                let entry = unlinked_entry(function, self.conformed(&only.takes, arguments));
                self.emit(Instruction::CallExact { to, first, entry }, span);
                Ok(())
            }
            _ => {
                let overloads = self.own_overloads(name, &fitting, library.candidates);
                self.call_constant(Constant::Overloads(overloads), arguments, references, to, span)
            }
        }
    }

    /// A sum that is passed as an `int` is worked out as one, which spares the callee a conversion.
    fn narrowed(&self, shapes: &[ShapeId], arguments: &[Expr]) -> Option<Vec<Expr>> {
        let is_sum = |(&shape, argument): (&ShapeId, &Expr)| {
            shape == ShapeId::INT
                && matches!(
                    argument.kind,
                    ExprKind::Binary { op: BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply, .. }
                )
                && self.shape_of(argument) == Some(ShapeId::LONG)
        };
        let narrow = |pair: (_, &Expr)| {
            if is_sum(pair) { Expr::cast(Type::INT, pair.1.clone(), pair.1.span) } else { pair.1.clone() }
        };
        shapes.iter().zip(arguments).any(is_sum).then(|| shapes.iter().zip(arguments).map(narrow).collect())
    }

    /// A bit for each of the first arguments that already has its parameter's shape.
    pub fn conformed(&self, shapes: &[ShapeId], arguments: &[Expr]) -> u16 {
        let pairs = (0..u16::BITS - 1).zip(shapes.iter().zip(arguments));
        pairs.map(|(place, (&shape, argument))| u16::from(self.already_has(argument, shape)) << place).sum()
    }
}
