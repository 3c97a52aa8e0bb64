//! Calls: choosing the callee where that can be done before the run, and placing the arguments.

use super::library::Choices;
use super::lower::INSERT;
use super::names::dotted;
use super::scope::{Callable, Symbol, Variable, called};
use super::unit::Unit;
use super::{Result, messages};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::bytecode::{Candidate, Constant, Instruction, Intrinsic, Kinds, OverloadsId, Register, Target};
use crate::lang::stdlib::{Body, Listing, Role};
use crate::lang::syntax::ast::*;

/// More arguments than this go in a list.
const MOST_IN_REGISTERS: usize = 40;
/// Later definitions of one name push out the earliest.
pub const MAX_OVERLOADS: usize = 32;

/// Whether an argument or an item stands for exactly one value.
pub fn is_plain(expr: &Expr) -> bool {
    !matches!(expr.kind, ExprKind::Spread(_) | ExprKind::Keyword { .. })
}

/// The number of arguments, if it is known and they go in registers.
fn count(arguments: &[Expr]) -> Option<usize> {
    (arguments.len() <= MOST_IN_REGISTERS && arguments.iter().all(is_plain)).then_some(arguments.len())
}

fn refers(arguments: &[Expr], references: u32) -> bool {
    references != 0 || arguments.iter().any(|argument| matches!(argument.kind, ExprKind::Reference(_)))
}

fn takes_anything(candidate: &Candidate) -> bool {
    candidate.kinds.iter().all(|kinds| kinds.is_all())
}

impl Unit<'_> {
    /// Which arguments of a call go by reference; bit 0 is the receiver.
    ///
    /// It goes by the callee's name alone. An overload that wants a value gets the reference read for it.
    pub fn reference_arguments(&self, call: &Expr) -> u32 {
        let (callee, arguments) = match &call.kind {
            ExprKind::Call { callee, arguments } => (callee, arguments.len()),
            ExprKind::New { ty, .. } if let Type::Named(name) = &**ty => {
                return self.compiler.references.get(&name.text).map_or(0, |mask| mask << 1);
            }
            _ => return 0,
        };
        let (ExprKind::Name(name) | ExprKind::Builtin(name) | ExprKind::Member { name: Name { text: name, .. }, .. }) =
            &callee.kind
        else {
            return 0;
        };
        let is_builtin = matches!(callee.kind, ExprKind::Builtin(_));
        if !self.meaning.overloads && !is_builtin {
            return 0;
        }
        let mask = |listings: Vec<Listing>, count: usize| {
            let rows = listings
                .into_iter()
                .filter_map(|listing| if let Body::Row(row) = listing.body { Some(row) } else { None });
            rows.filter(|row| (row.least..=row.most).contains(&count)).fold(0, |mask, row| mask | row.references)
        };
        let own = self.compiler.references.get(name).copied().filter(|_| !is_builtin).unwrap_or(0);
        let function = dotted(callee).map_or(0, |path| mask(self.listings(&path.join("."), Role::Function), arguments));
        let method = if matches!(callee.kind, ExprKind::Member { .. }) {
            mask(self.listings(name, Role::Method), arguments + 1)
        } else {
            0
        };
        (own | function) << 1 | method
    }

    pub fn call(&mut self, whole: &Expr, to: Register, wants_value: bool) -> Result<()> {
        let (ExprKind::Call { callee, arguments }, span) = (&whole.kind, whole.span) else { return Ok(()) };
        let references = self.reference_arguments(whole);
        match &callee.kind {
            ExprKind::Builtin(name) if name == INSERT => {
                let (container, item) = (self.value(&arguments[0])?, self.value(&arguments[1])?);
                self.emit(Instruction::Insert { container, item }, span);
                Ok(())
            }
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

    /// A call whose callee the static types have settled.
    pub fn chosen_call(&mut self, call: &Expr, definition: &Name, to: Register) -> Result<()> {
        let Some(callable) = self.definitions.get(&(definition.text.clone(), definition.span)).cloned() else {
            return self.value_into(call, to);
        };
        let (name, span, references) = (&definition.text, call.span, self.reference_arguments(call));
        let (ExprKind::Call { arguments, .. } | ExprKind::New { arguments, .. }) = &call.kind else { return Ok(()) };
        if !callable.takes_this {
            return self.scratch(|unit| unit.call_own(name, &[callable], &[], arguments, references, to, span));
        }
        let count = count(arguments).ok_or_else(|| Diagnostic::error(messages::too_large()).at(span))? as u8 + 1;
        let (references, entry) = match callable.candidate.target {
            Target::Function(function) if callable.exact == Some(count) => {
                (callable.candidate.references, Some(function.into()))
            }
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
            (Some(Symbol::Class(class)), _) => unit.call_constant(Constant::Class(class), arguments, 0, to, span),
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
    fn call_own(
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
        let fitting: Vec<Callable> = callables.iter().filter(fits).cloned().collect();
        let is_settled = fitting.first().is_some_and(|callable| takes_anything(&callable.candidate));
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
                let first = self.arguments(None, arguments, references, to)?;
                self.emit(Instruction::CallExact { to, first, entry: function.into() }, span);
                Ok(())
            }
            _ => {
                let overloads = self.own_overloads(name, &fitting, library.candidates);
                self.call_constant(Constant::Overloads(overloads), arguments, references, to, span)
            }
        }
    }

    fn call_library(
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
        let count = count(arguments).map(|count| count + 1);
        let (site, intrinsic) = self.site(name, count, true)?;
        let instruction = match (intrinsic.filter(|_| references == 0), arguments, count) {
            (Some(Intrinsic::Length), [], _) => {
                Instruction::Count { to, a: self.value_near(object, to)?, otherwise: site, called: true }
            }
            (Some(Intrinsic::PopLast), [], _) => {
                Instruction::PopLast { to, list: self.value_near(object, to)?, otherwise: site }
            }
            (Some(Intrinsic::Append), [item], Some(_)) if !wants_value => Instruction::Append {
                to,
                list: self.value_before(object, item)?,
                item: self.value(item)?,
                otherwise: site,
            },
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

    /// Puts the receiver, if any, and the arguments in a row at the top of the registers.
    fn arguments(
        &mut self,
        receiver: Option<&Expr>,
        arguments: &[Expr],
        references: u32,
        to: Register,
    ) -> Result<Register> {
        self.reuse(to);
        let first = self.next_register();
        for (place, argument) in receiver.map(|receiver| (0, receiver)).into_iter().chain((1..).zip(arguments)) {
            let register = self.temporary(argument.span);
            if references.checked_shr(place).unwrap_or(0) & 1 != 0 {
                self.reference_into(argument, register)?;
            } else {
                self.value_into(argument, register)?;
            }
        }
        Ok(first)
    }

    /// Puts a list of the arguments, and a dictionary of those with keywords, in the next two registers.
    fn spread_arguments(&mut self, arguments: &[Expr], span: Span) -> Result<()> {
        let keywords: Vec<Entry> = arguments
            .iter()
            .filter_map(|argument| match &argument.kind {
                ExprKind::Keyword { name, value } if name.text.is_empty() => Some(Entry::Spread((**value).clone())),
                ExprKind::Keyword { name, value } => {
                    Some(Entry::Pair(Expr::text(&name.text, name.span), (**value).clone()))
                }
                _ => None,
            })
            .collect();
        let positional = arguments.iter().filter(|argument| !matches!(argument.kind, ExprKind::Keyword { .. }));
        let list = self.temporary(span);
        self.one_by_one(positional, |to| Instruction::NewList { to, first: 0, count: 0 }, list, span)?;
        let table = self.temporary(span);
        if keywords.is_empty() {
            self.load(table, Constant::Nil, span);
            return Ok(());
        }
        self.table(&keywords, |to| Instruction::NewDict { to }, table, span)
    }
}
