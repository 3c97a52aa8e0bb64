//! Calls: choosing the callee where that can be done before the run, and placing the arguments.

mod arguments;
mod library;
mod own;

pub use self::arguments::is_plain;
use self::arguments::{count, refers};
pub use self::own::MAX_OVERLOADS;
use super::Result;
use super::lower::INSERT;
use super::names::dotted;
use super::scope::{Symbol, Variable, called};
use super::unit::Unit;
use crate::base::source::Span;
use crate::lang::bytecode::{Candidate, Constant, Instruction, Intrinsic, Register};
use crate::lang::syntax::ast::*;

fn takes_anything(candidate: &Candidate) -> bool {
    candidate.kinds.iter().all(|kinds| kinds.is_all())
}

impl Unit<'_> {
    pub fn call(&mut self, whole: &Expr, to: Register, wants_value: bool) -> Result<()> {
        let (ExprKind::Call { callee, arguments }, span) = (&whole.kind, whole.span) else { return Ok(()) };
        let references = self.reference_arguments(whole);
        match &callee.kind {
            ExprKind::Builtin(name) if name == INSERT => {
                let (container, item) = (self.value(&arguments[0])?, self.value(&arguments[1])?);
                self.emit(Instruction::Insert { container, item }, span);
                Ok(())
            }
            _ if callee.is_helper(Helper::CSwap) && !wants_value && self.swap_in_place(arguments, span)? => Ok(()),
            ExprKind::Super | ExprKind::This => self.inherited_call(callee, arguments, to, span),
            ExprKind::Member { object, .. } if object.kind == ExprKind::Super => {
                self.inherited_call(callee, arguments, to, span)
            }
            ExprKind::Member { object, name }
                if self.static_symbol(callee)?.is_none()
                    && self.whole_path(callee).is_none_or(|path| self.waits_for_definition(&path)) =>
            {
                self.method_call(object, name, arguments, references, (to, wants_value), span)
            }
            _ => self.call_named(callee, arguments, references, to, span),
        }
    }

    /// Calls anything other than a method.
    pub fn call_named(
        &mut self,
        callee: &Expr,
        arguments: &[Expr],
        references: u32,
        to: Register,
        span: Span,
    ) -> Result<()> {
        let name = dotted(callee).and_then(|parts| parts.last().copied()).unwrap_or_default();
        let shares_names = self.meaning.overloads && callee.as_name().is_some();
        let symbol = match self.static_symbol(callee)? {
            Some(Symbol::Variable(Variable { is_function: false, .. }) | Symbol::Member { is_method: false })
                if let Some(function) =
                    self.lookup(&called(name)).filter(|_| shares_names && self.meaning.separates_functions) =>
            {
                Some(function.clone())
            }
            symbol => symbol,
        };
        self.scratch(|unit| match (symbol, unit.library_path(callee)) {
            (Some(Symbol::Functions(callables)), _) => {
                let listings = if shares_names { unit.function_listings(name) } else { Vec::new() };
                unit.call_own(name, &callables, &listings, arguments, references, to, span)
            }
            (Some(Symbol::Member { is_method }), _) if is_method || !unit.is_library_function(name) => {
                unit.call_member_of_this(&Name::new(name, callee.span), arguments, references, to, span)
            }
            (Some(Symbol::Class(class)), _) => unit.call_class(class, arguments, to, span),
            (Some(Symbol::Member { .. } | Symbol::Constant(_)), _) => {
                unit.call_library(name, arguments, references, to, callee.span, span)
            }
            (Some(Symbol::Variable(variable)), _) => {
                let library =
                    if shares_names && !variable.is_function { unit.function_listings(name) } else { Vec::new() };
                let candidates = unit.choices(&library, count(arguments), false)?.candidates;
                if candidates.is_empty() && !variable.is_function {
                    let value = unit.value(callee)?;
                    return unit.call_register(value, arguments, references, to, span);
                }
                let register = unit.temporary(callee.span);
                if candidates.is_empty() {
                    unit.read_variable(variable, register, callee.span);
                } else {
                    // `max` may be a number here and the built-in there.
                    let overloads = unit.overloads(name, candidates);
                    let constant = unit.compiler.pool.constant(Constant::Overloads(overloads));
                    unit.scratch(|unit| unit.reference_into(callee, register))?;
                    unit.emit(Instruction::CallableOr { register, constant }, callee.span);
                }
                unit.call_register(register, arguments, references, to, span)
            }
            (_, Some(path)) if !unit.waits_for_definition(&path) => {
                unit.call_library(&path, arguments, references, to, callee.span, span)
            }
            _ => {
                let value = unit.value_near(callee, to)?;
                unit.call_register(value, arguments, references, to, span)
            }
        })
    }

    /// A method named without `this`. One that cannot take the arguments leaves the name to the lab's command.
    fn call_member_of_this(
        &mut self,
        name: &Name,
        arguments: &[Expr],
        references: u32,
        to: Register,
        span: Span,
    ) -> Result<()> {
        let code = &self.compiler.pool.code;
        let members = self.builder().class.iter().flat_map(|info| &code.class(info.id).members);
        let methods = members.filter(|member| code.name(member.0) == name.text).filter_map(|member| match member.1 {
            crate::lang::bytecode::Member::Method(method) => Some(&code.overloads[usize::from(method)].candidates),
            _ => None,
        });
        let fits =
            methods.flatten().any(|candidate| (candidate.least..=candidate.most).contains(&(arguments.len() + 1)));
        if !fits && self.is_library_function(&name.text) {
            return self.call_library(&name.text, arguments, references, to, name.span, span);
        }
        self.method_call(&Expr::new(ExprKind::This, name.span), name, arguments, references, (to, true), span)
    }

    pub fn call_constant(
        &mut self,
        constant: Constant,
        arguments: &[Expr],
        references: u32,
        to: Register,
        span: Span,
    ) -> Result<()> {
        self.scratch(|unit| {
            unit.reuse(to);
            let callee = unit.temporary(span);
            unit.load(callee, constant, span);
            unit.call_register(callee, arguments, references, to, span)
        })
    }

    fn call_register(
        &mut self,
        callee: Register,
        arguments: &[Expr],
        references: u32,
        to: Register,
        span: Span,
    ) -> Result<()> {
        let spare = self.temporary(span);
        let instruction = match count(arguments) {
            Some(count) => Instruction::Call {
                to,
                callee,
                refers: refers(arguments, references),
                first: self.arguments(None, arguments, references, spare)?,
                count: count as u8,
            },
            None => {
                self.copy(spare, callee, span);
                self.spread_arguments(arguments, span)?;
                Instruction::CallSpread { to, first: spare }
            }
        };
        self.emit(instruction, span);
        Ok(())
    }

    fn method_call(
        &mut self,
        object: &Expr,
        name: &Name,
        arguments: &[Expr],
        references: u32,
        (to, wants_value): (Register, bool),
        span: Span,
    ) -> Result<()> {
        if let Some(part) = self.part_of_view(object, name, arguments, span) {
            return self.value_into(&part, to);
        }
        let count = count(arguments).map(|count| count + 1);
        let (site, intrinsic) = self.site(name, count, true)?;
        let instruction = match (intrinsic.filter(|_| references == 0), arguments, count) {
            (Some(Intrinsic::Length), [], _) => {
                Instruction::Count { to, a: self.value_near(object, to)?, otherwise: site, called: true }
            }
            (Some(Intrinsic::PopLast), [], _) => {
                Instruction::PopLast { to, list: self.value_near(object, to)?, otherwise: site }
            }
            (Some(Intrinsic::Append), [item], Some(_)) if !wants_value => {
                let list = self.value_before(object, item)?;
                let (item, is_new) = self.added_item(object, item)?;
                Instruction::Append { to, list, item, is_new, otherwise: site }
            }
            (_, _, Some(count)) => Instruction::CallMethod {
                to,
                refers: refers(arguments, references),
                first: self.arguments(Some(object), arguments, references, to)?,
                count: count as u8,
                site,
            },
            (_, _, None) => {
                let first = self.arguments(Some(object), &[], 0, to)?;
                self.spread_arguments(arguments, span)?;
                Instruction::CallMethodSpread { to, first, site }
            }
        };
        self.emit(instruction, span);
        Ok(())
    }
}
