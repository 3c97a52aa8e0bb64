//! Calls of built-ins.

use super::arguments::count;
use super::takes_anything;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::bytecode::{Constant, Instruction, Intrinsic, Register, Target};
use crate::lang::compile::library::Choices;
use crate::lang::compile::unit::Unit;
use crate::lang::compile::{Result, messages};
use crate::lang::stdlib::{Listing, Role};
use crate::lang::syntax::ast::*;

impl Unit<'_> {
    pub(super) fn call_library(
        &mut self,
        path: &str,
        arguments: &[Expr],
        references: u32,
        to: Register,
        named: Span,
        span: Span,
    ) -> Result<()> {
        let mut listings = self.function_listings(path);
        if listings.is_empty() && arguments.is_empty() {
            listings = self.listings(path, Role::Constant);
        }
        let choices = self.choices(&listings, count(arguments), false)?;
        if !choices.candidates.is_empty() {
            return self.call_choices(path, choices, arguments, references, to, span);
        }
        // The run reports the misfit with the arguments' values, or drops the extra ones.
        let candidates = self.choices(&listings, None, false)?.candidates;
        let constant = match self.error_class(path) {
            _ if listings.iter().any(Listing::is_unsupported) => return self.unknown(path, true, named),
            // The real library may well have such an overload.
            _ if !candidates.is_empty()
                && self.meaning.vast_library
                && count(arguments).is_some()
                && !self.is_of_world(path) =>
            {
                return self
                    .fail(Diagnostic::unsupported(messages::unsupported_overload(path, arguments.len())).at(span));
            }
            _ if !candidates.is_empty() => Constant::Overloads(self.overloads(path, candidates)),
            Some(class) => Constant::Class(class),
            None => return self.unknown(path, true, named),
        };
        self.call_constant(constant, arguments, references, to, span)
    }

    pub fn call_choices(
        &mut self,
        name: &str,
        choices: Choices,
        arguments: &[Expr],
        references: u32,
        to: Register,
        span: Span,
    ) -> Result<()> {
        let Choices { candidates, intrinsic, quick, is_steady, .. } = choices;
        let (first, is_counted) = (candidates[0].clone(), count(arguments).is_some());
        let first_takes_two = first.least <= 2;
        let otherwise = self.overloads(name, candidates);
        let intrinsic = intrinsic.filter(|_| is_counted && references == 0);
        self.scratch(|unit| {
            let instruction = match (intrinsic, arguments, first.target) {
                (Some(Intrinsic::Length), [a], _) => Instruction::Length { to, a: unit.value_near(a, to)?, otherwise },
                (Some(Intrinsic::Formula(formula)), [a], _) => {
                    Instruction::Apply { to, a: unit.value_near(a, to)?, formula, otherwise }
                }
                (Some(Intrinsic::Abs), [a], _) => Instruction::Abs { to, a: unit.value_near(a, to)?, otherwise },
                (Some(extreme @ (Intrinsic::Min | Intrinsic::Max)), [first, second, others @ ..], _)
                    if others.is_empty() || first_takes_two =>
                {
                    let pick = |to, a, b| {
                        if extreme == Intrinsic::Min {
                            Instruction::Min { to, a, b, otherwise }
                        } else {
                            Instruction::Max { to, a, b, otherwise }
                        }
                    };
                    let (mut a, mut b) = (unit.value_before(first, second)?, unit.value(second)?);
                    for next in others {
                        let so_far = unit.temporary(span);
                        unit.emit(pick(so_far, a, b), span);
                        (a, b) = (so_far, unit.value(next)?);
                    }
                    pick(to, a, b)
                }
                (_, [], Target::Native(native)) if is_steady => Instruction::GetSteady { to, native },
                (_, [.., _, last], Target::Native(native))
                    if let Some(command) = quick.filter(|_| is_counted && takes_anything(&first)) =>
                {
                    let a = unit.value_near(&arguments[0], to)?;
                    let a = arguments[1..].iter().fold(a, |a, later| unit.protect(a, later));
                    let b = unit.value_before(&arguments[1], last)?;
                    let c = if arguments.len() == 3 { unit.value(last)? } else { b };
                    Instruction::CallQuick { to, a, b, c, command, native }
                }
                (_, _, Target::Native(native)) if is_counted && takes_anything(&first) => {
                    let first = unit.arguments(None, arguments, first.references << 1, to)?;
                    Instruction::CallNative { to, first, count: arguments.len() as u8, native }
                }
                _ => return unit.call_constant(Constant::Overloads(otherwise), arguments, references, to, span),
            };
            unit.emit(instruction, span);
            Ok(())
        })
    }
}
