//! Functions: signatures, captures, prologues and returns.

use super::facts::reference_mask;
use super::meaning::Undeclared;
use super::scope::{Callable, Storage, Symbol, THIS, Variable};
use super::unit::Unit;
use super::usage::{Usage, Use};
use super::{Result, messages};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::bytecode::{
    Candidate, Constant, FunctionId, Instruction, Kinds, Register, Shape, ShapeId, Signature, Target,
};
use crate::lang::syntax::ast::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nature {
    /// Can use the variables of the functions around it.
    Closure,
    Fixed,
    Constructor,
}

impl Unit<'_> {
    fn signature(&self, function: &Function) -> Signature {
        let takes_this = function.receiver == Receiver::This;
        let mut signature = Signature { takes_this, lenient: self.meaning.is_lenient(), ..Signature::default() };
        if takes_this {
            signature.names.push("this".to_owned());
            signature.optional.push(false);
        }
        for parameter in &function.parameters {
            match parameter.passing {
                Passing::Rest => signature.rest = Some(signature.names.len() as u8),
                Passing::Keywords => signature.takes_keywords = true,
                _ => {}
            }
            signature.names.push(parameter.pattern.as_name().unwrap_or("_").to_owned());
            signature.optional.push(parameter.default.is_some());
        }
        signature.references = reference_mask(function) << u32::from(takes_this);
        let is_plain = signature.rest.is_none() && !signature.takes_keywords;
        signature.exact = u8::try_from(signature.names.len()).ok().filter(|_| is_plain);
        signature
    }

    /// How calls choose a function whose body may come later.
    pub fn callable(&mut self, function: &Function, id: FunctionId) -> Callable {
        let signature = self.signature(function);
        let hidden = usize::from(signature.takes_this);
        let positional = signature.positional();
        let mut kinds = vec![Kinds::ANY; hidden];
        kinds.extend(function.parameters[..positional - hidden].iter().map(|parameter| self.kinds_of(&parameter.ty)));
        let candidate = Candidate {
            target: Target::Function(id),
            least: if signature.lenient {
                0
            } else {
                signature.optional[..positional].iter().filter(|optional| !**optional).count()
            },
            most: if signature.lenient || signature.rest.is_some() { usize::MAX } else { positional },
            kinds,
            references: signature.references,
        };
        let shapes = Vec::from_iter(function.parameters.iter().map(|parameter| self.shape(&parameter.ty)));
        let takes = std::iter::repeat_n(ShapeId::UNTYPED, hidden).chain(shapes).collect();
        let returns = self.shape(&function.returns);
        let (exact, takes_this, lent_records) = (signature.exact, signature.takes_this, self.lent_records(function));
        let callable = Callable { candidate, exact, takes_this, takes, returns, lent_records };
        let known = self.definitions.entry((function.name.text.clone(), function.span));
        known.and_modify(|twin| *twin = None).or_insert_with(|| Some(callable.clone()));
        callable
    }

    /// The values that a parameter takes with no conversion.
    fn kinds_of(&mut self, ty: &Type) -> Kinds {
        let shape = self.shape(ty);
        match self.compiler.pool.code.shape(shape) {
            Shape::Untyped | Shape::Copied => Kinds::ANY,
            Shape::Int { .. } | Shape::Big => Kinds::INT,
            Shape::Single | Shape::Real => Kinds::REAL,
            Shape::Bool => Kinds::BOOL,
            Shape::Char => Kinds::CHAR,
            Shape::Text(_) => Kinds::TEXT | Kinds::NIL,
            Shape::List { .. } => Kinds::LIST | Kinds::NIL,
            Shape::Set { .. } => Kinds::SET | Kinds::NIL,
            Shape::Map { .. } => Kinds::DICT | Kinds::NIL,
            Shape::Tuple { .. } => Kinds::TUPLE,
            Shape::Record { .. } => Kinds::OBJECT | Kinds::NIL,
        }
    }

    /// Compiles a function as a value.
    pub fn closure(&mut self, function: &Function, to: Register) -> Result<()> {
        let id = self.compiler.pool.reserve_function();
        if self.function_body(function, id, Nature::Closure)? {
            self.emit(Instruction::NewClosure { to, function: id }, function.span);
        } else {
            self.load(to, Constant::Function(id), function.span);
        }
        Ok(())
    }

    /// Whether an assignment in the function goes to a variable outside it.
    fn assigns_outer(&self, name: &str, usage: &Use) -> bool {
        let outer = self.lookup(name);
        match (self.meaning.undeclared, outer) {
            _ if usage.declared_outer.is_some() => true,
            _ if usage.declared_for_function => false,
            (Undeclared::Local, _) => false,
            (Undeclared::ByUse, Some(Symbol::Variable(outer))) => {
                let others_want_it = self.builders.iter().any(|builder| builder.usage.of(name).wanted_inside);
                usage.means_outer(outer.is_computed, others_want_it)
            }
            (_, Some(Symbol::Variable(_) | Symbol::Member { is_method: false })) => true,
            _ => false,
        }
    }

    /// The enclosing function's variables that a closure uses.
    fn captures(&self, function: &Function, usage: &Usage) -> Vec<(String, Variable)> {
        let free = usage.free(self.meaning.undeclared);
        let used = free.filter(|(name, usage)| {
            usage.declared_outer != Some(true) && (!usage.assigned || self.assigns_outer(name, usage))
        });
        let names = used.map(|(name, _)| name).chain((function.receiver == Receiver::None).then_some(THIS));
        let local = |name: &str| match self.builder().scopes.iter().rev().find_map(|scope| scope.symbols.get(name)) {
            Some(Symbol::Variable(variable)) if !matches!(variable.storage, Storage::Global(_)) => {
                Some((name.to_owned(), *variable))
            }
            _ => None,
        };
        names.filter_map(local).collect()
    }

    /// Gives whether the function captures anything.
    pub fn function_body(&mut self, function: &Function, id: FunctionId, nature: Nature) -> Result<bool> {
        let (span, usage) = (function.span, self.usage_of(&function.parameters, &function.body));
        let captures = if nature == Nature::Closure { self.captures(function, &usage) } else { Vec::new() };
        let is_local = |name: &str, usage: &Use| {
            (usage.assigned || usage.declared_for_function) && !self.assigns_outer(name, usage)
        };
        let locals = usage
            .names
            .iter()
            .filter(|(name, usage)| is_local(name, usage))
            .map(|(name, usage)| (name.clone(), *usage))
            .collect();
        let globals: Vec<String> = usage
            .names
            .iter()
            .filter(|(_, usage)| usage.declared_outer == Some(true))
            .map(|(name, _)| name.clone())
            .collect();

        let signature = self.signature(function);
        let count = signature.names.len();
        self.begin_function(&function.name.text, signature, usage);
        let returns = self.shape(&function.returns);
        let builder = self.current();
        (builder.returns, builder.is_constructor) = (returns, nature == Nature::Constructor);
        (builder.function.captures_copies, builder.function.title) = (function.captures_copies, function.title);

        self.temporaries(count, span);
        for (name, variable) in &captures {
            self.receive_capture(name, *variable, span);
        }
        for name in globals {
            let outermost = self.builders[0].scopes[0].symbols.get(&name).or(self.compiler.top.get(&name)).cloned();
            outermost.into_iter().for_each(|symbol| self.define(&name, symbol));
        }
        if !self.is_out_of_registers() {
            self.parameters(function)?;
            self.declare_function_variables(locals)?;
            if self.builder().usage.yields {
                self.current().returns = ShapeId::UNTYPED;
                self.current().is_suspended = true;
                self.emit(Instruction::Suspend, span);
            }
            if nature == Nature::Constructor {
                self.construct_parent_unasked(function)?;
            }
            self.hoist(&function.body)?;
            self.statements(&function.body)?;
            self.return_statement(None, Span { start: span.end.saturating_sub(1).max(span.start), end: span.end })?;
        }
        self.close_scope();
        self.finish_function(id, function.name.span)?;
        Ok(!captures.is_empty())
    }

    fn receive_capture(&mut self, name: &str, outer: Variable, span: Span) {
        let register = self.temporary(span);
        let (theirs, storage) = match outer.storage {
            Storage::Register(theirs) => (theirs, Storage::Register(register)),
            Storage::Indirect(theirs) => (theirs, Storage::Indirect(register)),
            Storage::Global(_) => unreachable!("a global is not captured"),
        };
        self.current().function.captures.push(theirs);
        self.name_register(name, register);
        self.define(name, Symbol::Variable(Variable { storage, ..outer }));
    }

    fn parameters(&mut self, function: &Function) -> Result<()> {
        let (hidden, lent) = (u8::from(function.receiver == Receiver::This), self.lent_strings(function));
        if function.receiver != Receiver::None {
            self.define(THIS, Symbol::Variable(Variable::new(Storage::Register(0))));
        }
        if hidden == 1 {
            self.name_register(THIS, 0);
        }
        for (register, parameter) in (hidden..).zip(&function.parameters) {
            let (span, shape) = (parameter.pattern.span, self.shape(&parameter.ty));
            if let Some(default) = &parameter.default {
                let given = self.label();
                self.emit_jump(Instruction::JumpIfGiven { a: register, offset: 0 }, given, span);
                self.value_into(default, register)?;
                self.bind(given);
            }
            if shape != ShapeId::UNTYPED && parameter.passing != Passing::Reference {
                if self.position() == u32::from(self.builder().function.conforms) {
                    self.current().function.conforms += 1;
                }
                self.emit(
                    Instruction::Conform {
                        to: register,
                        from: register,
                        shape,
                        copy: parameter.passing == Passing::Value
                            && parameter.pattern.as_name().is_none_or(|name| !lent.contains(&name)),
                    },
                    span,
                );
            }
            let Some(name) = parameter.pattern.as_name() else {
                let pattern = parameter.pattern.clone();
                self.declare_pattern(&Declaration {
                    pattern,
                    ty: Type::Inferred,
                    value: None,
                    binding: Binding::Block,
                });
                self.initialise_pattern(&parameter.pattern, register)?;
                continue;
            };
            // A closure can keep its own copy of a parameter that never changes.
            let usage = self.builder().usage.of(name);
            let needs_cell = usage.referenced || (usage.captured && usage.writes > 0);
            let is_indirect = parameter.passing == Passing::Reference || needs_cell;
            if needs_cell && parameter.passing != Passing::Reference {
                self.emit(Instruction::NewCell { register }, span);
            }
            self.name_register(name, register);
            let storage = if is_indirect { Storage::Indirect(register) } else { Storage::Register(register) };
            self.define(name, Symbol::Variable(Variable { shape, is_computed: true, ..Variable::new(storage) }));
        }
        Ok(())
    }

    pub fn return_statement(&mut self, value: Option<&Expr>, span: Span) -> Result<()> {
        self.scratch(|unit| {
            let (shape, has_cleanup) = (unit.builder().returns, unit.has_cleanup());
            let from = match value {
                _ if unit.builder().is_constructor => 0,
                Some(Expr { kind: ExprKind::Conditional { condition, then, otherwise }, .. }) if !has_cleanup => {
                    let second = unit.label();
                    unit.branch(condition, false, second)?;
                    unit.return_statement(Some(then), span)?;
                    unit.bind(second);
                    return unit.return_statement(Some(otherwise), span);
                }
                Some(test @ Expr { kind: ExprKind::Compare { .. }, .. })
                    if !has_cleanup && [ShapeId::UNTYPED, ShapeId::COPIED, ShapeId::BOOL].contains(&shape) =>
                {
                    let fails = unit.label();
                    unit.branch(test, false, fails)?;
                    unit.return_constant(Constant::Bool(true), span)?;
                    unit.bind(fails);
                    return unit.return_constant(Constant::Bool(false), span);
                }
                Some(value) if !has_cleanup && (shape == ShapeId::UNTYPED || unit.already_has(value, shape)) => {
                    if unit.return_each(value, span)? {
                        return Ok(());
                    }
                    match unit.literal(value) {
                        Some(constant) => return unit.return_constant(constant, span),
                        None => unit.value(value)?,
                    }
                }
                Some(&Expr { kind: ExprKind::Bool(truth), .. }) if shape == ShapeId::BOOL => {
                    return unit.return_constant(Constant::Bool(truth), span);
                }
                Some(value) => {
                    let result = unit.temporary(span);
                    unit.shaped_value(value, shape, result).map(|()| result)?
                }
                None => return unit.return_constant(unit.nothing(), span),
            };
            unit.leave(0, |unit| unit.emit(Instruction::Return { from }, span))
        })
    }

    fn return_constant(&mut self, constant: Constant, span: Span) -> Result<()> {
        let constant = self.compiler.pool.constant(constant);
        self.leave(0, |unit| unit.emit(Instruction::ReturnConstant { constant }, span))
    }

    /// What a function gives when it gives nothing.
    pub fn nothing(&self) -> Constant {
        if self.meaning.is_lenient() { Constant::Undefined } else { Constant::Nil }
    }

    pub fn yield_value(&mut self, value: &Expr, all: bool, span: Span) -> Result<()> {
        if !self.builder().is_suspended {
            return Err(Diagnostic::error(messages::yield_outside()).at(span));
        }
        if !all {
            let from = self.value(value)?;
            self.emit(Instruction::Yield { from }, span);
            return Ok(());
        }
        let (state, body, next) = (self.temporaries(3, span), self.label(), self.label());
        self.value_into(value, state)?;
        self.emit_jump(Instruction::StartEach { state, offset: 0 }, next, span);
        self.bind(body);
        self.emit(Instruction::Yield { from: state + 2 }, span);
        self.bind(next);
        self.emit_jump(Instruction::Next { to: state + 2, state, spare: state, offset: 0 }, body, span);
        Ok(())
    }
}
