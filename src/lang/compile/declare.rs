//! Declarations, and what a block declares before its first statement.

use std::collections::HashSet;
use std::rc::Rc;

use super::facts::target_names;
use super::function::Nature;
use super::scope::{Storage, Symbol, Variable, called};
use super::unit::Unit;
use super::{Entry, Result};
use crate::base::source::Span;
use crate::lang::bytecode::{Constant, Instruction, Register};
use crate::lang::syntax::ast::*;

/// A block's statements, with groups opened.
pub fn flattened(block: &[Stmt]) -> Vec<&Stmt> {
    let mut statements = Vec::with_capacity(block.len());
    for stmt in block {
        match &stmt.kind {
            StmtKind::Group(group) => statements.extend(flattened(group)),
            _ => statements.push(stmt),
        }
    }
    statements
}

pub fn address<T>(node: &T) -> usize {
    std::ptr::from_ref(node).addr()
}

impl Unit<'_> {
    /// Whether a top-level function is the only meaning that its name ever has there.
    fn is_fixed(&self, function: &Function) -> bool {
        let writes = self.builder().usage.of(&function.name.text).writes;
        let own = u32::from(!self.meaning.hoists());
        self.is_top_scope() && !self.is_interactive() && (writes <= own || self.meaning.implicit_members)
    }

    /// The names that `hoist` and the declarations of a top level will define.
    pub fn declared_names<'a>(&self, block: &'a [Stmt]) -> HashSet<&'a str> {
        let mut names = HashSet::new();
        for stmt in flattened(block) {
            match &stmt.kind {
                StmtKind::Declare(declaration) if declaration.binding != Binding::Function => {
                    target_names(&declaration.pattern, &mut |name, _| _ = names.insert(name));
                }
                StmtKind::Function(_) if self.meaning.separates_functions => {}
                StmtKind::Function(function) if self.is_fixed(function) || self.meaning.hoists() => {
                    _ = names.insert(&function.name.text)
                }
                _ => {}
            }
        }
        names
    }

    /// Declares what a block's statements may use before its definition.
    pub fn hoist(&mut self, block: &[Stmt]) -> Result<()> {
        let statements = flattened(block);
        let classes = self.declare_types(&statements)?;
        let functions: Vec<&Function> = statements
            .iter()
            .filter_map(|stmt| match &stmt.kind {
                StmtKind::Function(function) => Some(&**function),
                _ => None,
            })
            .collect();

        // A function above a declaration may use it. Elsewhere the name means the outer variable until then.
        if self.is_top_scope() || !functions.is_empty() || !self.meaning.vast_library {
            for stmt in &statements {
                if let StmtKind::Declare(declaration) = &stmt.kind {
                    self.declare_ahead(declaration);
                }
            }
        }
        for class in &classes {
            self.lay_out_class(class, &classes)?;
        }

        let (fixed, closures): (Vec<_>, Vec<_>) = functions.into_iter().partition(|function| self.is_fixed(function));
        for function in fixed {
            let id = self.compiler.pool.reserve_function();
            self.hoisted_functions.insert(address(function), id);
            let mut callables = vec![self.callable(function, id)];
            if let (Some(Symbol::Functions(earlier)), true) =
                (self.defined_here(&called(&function.name.text)), self.meaning.overloads)
            {
                callables.extend(earlier.iter().take(super::call::MAX_OVERLOADS).cloned());
            }
            let (name, symbol) = (&function.name.text, Symbol::Functions(Rc::new(callables)));
            if !(self.meaning.separates_functions && matches!(self.defined_here(name), Some(Symbol::Variable(_)))) {
                self.define(name, symbol.clone());
            }
            self.define(&called(name), symbol);
        }
        if self.meaning.hoists() {
            self.hoist_closures(&closures)?;
        }
        if self.meaning.early_statics {
            classes.iter().rev().try_for_each(|class| self.initialise_statics(class))?;
        }
        Ok(())
    }

    fn hoist_closures(&mut self, functions: &[&Function]) -> Result<()> {
        let mut variables = Vec::new();
        for Function { name, .. } in functions {
            let variable = Variable { is_function: true, ..self.variable_here(&name.text, name.span) };
            self.define(&name.text, Symbol::Variable(variable));
            variables.push(variable);
        }
        functions.iter().zip(variables).try_for_each(|(function, variable)| {
            self.scratch(|unit| {
                let value = unit.temporary(function.span);
                unit.closure(function, value)?;
                unit.write_variable(variable, value, function.span);
                Ok(())
            })
        })
    }

    pub fn function_statement(&mut self, function: &Function) -> Result<()> {
        match self.hoisted_functions.get(&address(function)) {
            Some(&id) => self.function_body(function, id, Nature::Fixed).map(drop),
            None if self.meaning.hoists() => Ok(()),
            None => self.scratch(|unit| {
                let value = unit.temporary(function.span);
                unit.closure(function, value)?;
                unit.assign_from(&Expr::name(&function.name.text, function.name.span), value)
            }),
        }
    }

    /// The innermost scope's variable of this name, made now if there is none.
    fn variable_here(&mut self, name: &str, span: Span) -> Variable {
        if let Some(Symbol::Variable(variable)) = self.defined_here(name) {
            return *variable;
        }
        let variable = self.new_variable(name, span);
        self.make_cell(variable, span);
        variable
    }

    /// Makes the variables that functions capture, with their types.
    fn declare_ahead(&mut self, declaration: &Declaration) {
        if declaration.binding == Binding::Function && !self.is_top_scope() {
            return;
        }
        target_names(&declaration.pattern, &mut |name, expr| {
            let is_ordinary =
                !matches!(declaration.binding, Binding::Static | Binding::Reference) || self.is_top_scope();
            if is_ordinary && (self.builder().usage.of(name).captured || self.exports && self.is_top_scope()) {
                let variable = self.variable_here(name, expr.span);
                self.describe(name, variable, declaration);
            }
        });
    }

    /// Records what a declaration says about one of its variables.
    fn describe(&mut self, name: &str, variable: Variable, declaration: &Declaration) -> Variable {
        let is_whole = declaration.pattern.as_name().is_some();
        let shape = self.shape(if is_whole { &declaration.ty } else { &Type::Inferred });

        let variable = Variable {
            shape,
            is_constant: declaration.binding == Binding::Constant && !self.is_interactive(),
            ..variable
        };
        let scopes = self.current().scopes.iter_mut().rev();
        if let Some(symbol) = scopes.into_iter().find_map(|scope| scope.symbols.get_mut(name)) {
            *symbol = Symbol::Variable(variable);
        }
        variable
    }

    /// Makes the variables of a pattern, with no values yet.
    pub fn declare_pattern(&mut self, declaration: &Declaration) -> Vec<Variable> {
        let mut variables = Vec::new();
        target_names(&declaration.pattern, &mut |name, expr| {
            let own = self.builder().scopes.iter().rev().find_map(|scope| scope.symbols.get(name));
            let variable = match own {
                Some(Symbol::Variable(variable)) if declaration.binding == Binding::Function => *variable,
                _ => self.variable_here(name, expr.span),
            };
            variables.push(self.describe(name, variable, declaration));
        });
        variables
    }

    /// Gives declared variables their first values, which a constant takes too.
    pub fn initialise_pattern(&mut self, pattern: &Expr, from: Register) -> Result<()> {
        let was = std::mem::replace(&mut self.current().initialising, true);
        let result = self.assign_from(pattern, from);
        self.current().initialising = was;
        result
    }

    pub fn declaration(&mut self, declaration: &Declaration, span: Span) -> Result<()> {
        let Declaration { pattern, ty, value, binding } = declaration;
        match (binding, pattern.as_name(), value) {
            (Binding::Function, _, None) if self.meaning.is_lenient() => return Ok(()),
            (Binding::Static, Some(name), _) if self.builders.len() > 1 => {
                return self.static_local(name, declaration, span);
            }
            (Binding::Reference, _, Some(value)) if !self.exports || !self.is_top_scope() => {
                let place = self.temporary(span);
                self.scratch(|unit| unit.reference_into(value, place))?;
                return self.bind_references(pattern, ty, place);
            }
            _ => {}
        }

        // In `var x = x + 1` of an inner block, the value still sees the outer `x`; a lambda sees itself.
        let is_lambda = value.as_ref().is_some_and(|value| matches!(value.kind, ExprKind::Lambda(_)));
        let shadows =
            pattern.as_name().is_some_and(|name| self.lookup(name).is_some() && self.defined_here(name).is_none());
        if shadows && !is_lambda && *binding != Binding::Function {
            let first = self.temporary(span);
            self.initial_value(declaration, first, span)?;
            let variable = self.declare_pattern(declaration)[0];
            self.write_variable(variable, first, span);
            return Ok(());
        }
        let variables = self.declare_pattern(declaration);
        self.scratch(|unit| match variables[..] {
            [Variable { storage: Storage::Register(register), .. }] if pattern.as_name().is_some() => {
                unit.initial_value(declaration, register, span)
            }
            _ => {
                let first = unit.temporary(span);
                unit.initial_value(declaration, first, span)?;
                if pattern.as_name().is_none() {
                    return unit.initialise_pattern(pattern, first);
                }
                unit.write_variable(variables[0], first, span);
                Ok(())
            }
        })
    }

    fn initial_value(&mut self, declaration: &Declaration, to: Register, span: Span) -> Result<()> {
        let Some(name) = declaration.pattern.as_name().filter(|_| declaration.value.is_none()) else {
            return self.typed_value(&declaration.ty, declaration.value.as_ref(), to, span);
        };
        // Declared and never given a value: the student counts on the lab to give it one.
        let is_plain = matches!(declaration.ty, Type::Inferred | Type::Int { .. } | Type::Text(_) | Type::Char);
        let is_untouched = is_plain && self.builder().usage.of(name).writes == 0 && self.source.is_some();
        if is_untouched && self.is_world_constant(name) && self.words.is_size(name) {
            return self.library_value(name, to, span);
        }
        let end = self.label();
        if is_untouched && self.compiler.options.entry == Entry::Task && self.words.input_position(name).is_some() {
            self.load_given(name, to, span);
            self.emit_jump(Instruction::JumpIfGiven { a: to, offset: 0 }, end, span);
        }
        self.blank_variable(&declaration.ty, to, span)?;
        self.bind(end);
        Ok(())
    }

    fn static_local(&mut self, name: &str, declaration: &Declaration, span: Span) -> Result<()> {
        let (global, done) = (self.compiler.pool.global(name), self.label());
        self.define(name, Symbol::Constant(Constant::Nil));
        self.describe(name, Variable::new(Storage::Global(global)), declaration);
        self.emit_jump(Instruction::JumpIfGlobalSet { global, offset: 0 }, done, span);
        self.scratch(|unit| {
            let from = unit.temporary(span);
            unit.typed_value(&declaration.ty, declaration.value.as_ref(), from, span)?;
            unit.emit(Instruction::SetGlobal { from, global }, span);
            Ok(())
        })?;
        self.bind(done);
        Ok(())
    }

    /// Makes a pattern's names stand for the place in `reference`, which stays reserved, or for its parts.
    pub fn bind_references(&mut self, pattern: &Expr, ty: &Type, reference: Register) -> Result<()> {
        match &pattern.kind {
            ExprKind::Name(name) => {
                self.name_register(name, reference);
                let variable = Variable { shape: self.shape(ty), ..Variable::new(Storage::Indirect(reference)) };
                self.define(name, Symbol::Variable(variable));
            }
            ExprKind::Tuple(parts) | ExprKind::List(parts) => {
                self.emit(Instruction::Load { to: reference, reference }, pattern.span);
                for (position, part) in parts.iter().enumerate() {
                    let to = self.temporary(part.span);
                    self.load(to, Constant::Int(position as i64), part.span);
                    self.emit(Instruction::ReferToIndex { to, object: reference, index: to }, part.span);
                    self.bind_references(part, &Type::Inferred, to)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Makes the variables that a statement declares inside its expressions, while no temporary is in the way.
    pub fn declare_inline(&mut self, visit: impl FnOnce(&mut InlineDeclarations)) {
        if self.facts.has_inline_declarations {
            let mut found = InlineDeclarations(Vec::new());
            visit(&mut found);
            found.0.iter().for_each(|declaration| drop(self.declare_pattern(declaration)));
        }
    }
}

/// Finds the declarations in expressions, but not in the blocks or functions within them.
pub struct InlineDeclarations(Vec<Declaration>);

impl<'a> Visit<'a> for InlineDeclarations {
    fn expr(&mut self, expr: &'a Expr) {
        if let ExprKind::Declare(declaration) = &expr.kind {
            self.0.push((**declaration).clone());
        }
        walk::expr(self, expr);
    }

    fn block(&mut self, _: &'a [Stmt]) {}

    fn function(&mut self, _: &'a Function) {}
}
