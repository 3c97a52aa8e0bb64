//! Statements, declarations, functions and classes.

use super::Typer;
use super::scope::{Frame, Variable};
use super::ty::Ty;
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::*;

/// Finds whether anything may change a variable.
struct Changes<'n> {
    name: &'n str,
    /// `++` is no change.
    may_rise: bool,
    found: bool,
}

impl<'a> Visit<'a> for Changes<'_> {
    fn expr(&mut self, expr: &'a Expr) {
        let mut changes = |target: &Expr| self.found |= target.as_name() == Some(self.name);
        match &expr.kind {
            ExprKind::Assign { target, .. } if let ExprKind::Tuple(parts) = &target.kind => {
                parts.iter().for_each(changes)
            }
            ExprKind::Assign { target, .. } | ExprKind::Reference(target) | ExprKind::AddressOf(target) => {
                changes(target)
            }
            ExprKind::Step { target, by, .. } if *by < 0 || !self.may_rise => changes(target),
            _ => {}
        }
        walk::expr(self, expr);
    }
}

pub fn may_move(expr: &Expr, name: &str) -> bool {
    let mut changes = Changes { name, may_rise: false, found: false };
    changes.expr(expr);
    changes.found
}

impl Typer {
    pub fn program(&mut self, program: &mut [Stmt]) {
        self.hoist(program);
        self.statements(program);
    }

    pub fn statements(&mut self, block: &mut [Stmt]) {
        block.iter_mut().for_each(|stmt| self.statement(stmt));
    }

    pub fn block(&mut self, block: &mut [Stmt]) {
        self.scoped(|typer| typer.program(block));
    }

    fn statement(&mut self, stmt: &mut Stmt) {
        match &mut stmt.kind {
            StmtKind::Expr(expr) | StmtKind::Delete(expr) | StmtKind::Throw(Some(expr)) => drop(self.expr(expr)),
            StmtKind::Declare(declaration) => drop(self.declaration(declaration)),
            StmtKind::Function(function) => self.named_function(function),
            StmtKind::Class(class) => self.class(class),
            StmtKind::Block(block) => self.block(block),
            StmtKind::Group(block) => self.statements(block),
            StmtKind::If { branches, otherwise } => {
                for (condition, body) in branches {
                    self.expr(condition);
                    self.block(body);
                }
                self.block(otherwise);
            }
            StmtKind::Loop(looped) => {
                self.scoped(|typer| typer.looped(looped));
                self.guard_size(stmt);
            }
            StmtKind::Switch { subject, arms, .. } => {
                let mut own = self.expr(subject);
                self.scoped(|typer| {
                    for arm in arms {
                        for value in &mut arm.values {
                            let label = typer.expr(value);
                            if typer.is_enum(&own) && !typer.is_enum(&label) {
                                typer.make_member(value, &label, &own);
                            } else if typer.is_enum(&label) && !typer.is_enum(&own) {
                                typer.make_comparable(subject, &std::mem::replace(&mut own, Ty::Null), &label);
                            }
                        }
                        typer.program(&mut arm.body);
                    }
                });
            }
            StmtKind::Labelled { body, .. } => {
                let was_loop = matches!(body.kind, StmtKind::Loop(_));
                self.statement(body);
                // The label stays on its loop, after the variables that guard it.
                if was_loop && let StmtKind::Group(group) = &mut body.kind {
                    let mut group = std::mem::take(group);
                    **body = group.pop().expect("the loop comes last");
                    group.push(Stmt::new(std::mem::replace(&mut stmt.kind, StmtKind::Group(Vec::new())), stmt.span));
                    stmt.kind = StmtKind::Group(group);
                }
            }
            StmtKind::Return(Some(value)) => self.returned(value),
            StmtKind::Try { body, catches, otherwise, finally } => {
                [body, otherwise, finally].into_iter().for_each(|block| self.block(block));
                for Catch { variable, body, .. } in catches {
                    self.scoped(|typer| {
                        variable
                            .iter()
                            .for_each(|name| typer.define_here(&Expr::name(&name.text, name.span), Ty::Dynamic));
                        typer.block(body);
                    });
                }
            }
            StmtKind::TypeAlias { .. }
            | StmtKind::Enum { .. }
            | StmtKind::Import { .. }
            | StmtKind::Outer { .. }
            | StmtKind::Break(_)
            | StmtKind::Continue(_)
            | StmtKind::Goto(_)
            | StmtKind::Return(None)
            | StmtKind::Throw(None) => {}
        }
    }

    fn returned(&mut self, value: &mut Expr) {
        let declared = self.frames.last().map(|frame| frame.declared.clone()).unwrap_or_default();
        let given = self.callback_for(value, &declared);
        let Some(frame) = self.frames.last_mut() else { return };
        let agrees = frame.given.as_ref().is_none_or(|earlier| *earlier == given);
        frame.given = Some(if agrees { given.clone() } else { Ty::Dynamic });
        let copies = frame.gives_copy;
        // A function's own variable is handed over as it is.
        if copies && !value.as_name().and_then(|name| self.variable(name)).is_some_and(|variable| variable.is_own) {
            self.initialise(value, &given, &declared);
        } else {
            self.convert(value, &given, &declared);
        }
    }

    pub fn declaration(&mut self, declaration: &mut Declaration) -> Ty {
        let Declaration { pattern, ty: declared, value, binding } = declaration;
        let mut variable = Variable { ty: self.ty(declared), ..Variable::default() };
        if let Some(value) = value {
            let given = self.expr_for(value, &variable.ty);
            let is_temporary = pattern.as_name().is_some_and(|name| name.starts_with('%'));
            match declared {
                Type::Inferred if *binding != Binding::Reference && pattern.as_name().is_some() => {
                    if self.is(Dialect::Cpp) && !is_temporary {
                        self.initialise(value, &given, &given);
                    }
                    variable = self.inferred(given, pattern);
                    *declared = variable.ty.scalar().unwrap_or(Type::Inferred);
                }
                Type::Inferred => variable.ty = given,
                Type::Held(inner) if **inner == Type::Inferred && !self.is(Dialect::Java) => variable.ty = given,
                Type::Opaque if is_temporary => variable.ty = given,
                Type::Held(_) if !variable.ty.is_object() && !super::callbacks::is_interface(&variable.ty) => {}
                _ if *binding == Binding::Reference => {}
                _ => self.initialise(value, &given, &variable.ty),
            }
            if let (ExprKind::Lambda(lambda), true) = (&value.kind, self.is(Dialect::Cpp)) {
                variable.open_parameters = super::widths::open_parameters(lambda);
            }
            variable.view = match binding {
                Binding::Reference => self.item_reference(value),
                _ => self.view(value).filter(|_| !self.is(Dialect::Cpp)),
            };
        }
        variable.is_own = *binding == Binding::Block && !self.frames.is_empty() && !declared.is_opaque();
        let (ty, innermost) = (variable.ty.clone(), self.scopes.len() - 1);
        let outermost = self.frames.last().map_or(0, |frame| frame.scope);
        self.define(pattern, variable, if *binding == Binding::Function { outermost } else { innermost });
        ty
    }

    /// A variable with the type of its first value.
    fn inferred(&self, given: Ty, name: &Expr) -> Variable {
        match given {
            _ if self.loose.contains(&name.span) => Variable { is_untyped: true, ..Variable::default() },
            Ty::Null => Variable::default(),
            // Free Pascal has these only as constants, which have no width.
            Ty::Int(_) if self.widens_all => Variable { ty: Ty::LONG, ..Variable::default() },
            Ty::Int(_) | Ty::Char | Ty::Bool => {
                Variable { ty: given, inferred_at: Some(name.span), ..Variable::default() }
            }
            ty => Variable { ty, ..Variable::default() },
        }
    }

    fn looped(&mut self, Loop { head, body, otherwise }: &mut Loop) {
        match head {
            LoopHead::While(condition) | LoopHead::Times(condition) => drop(self.expr(condition)),
            LoopHead::DoWhile(condition) => {
                self.program(body);
                self.expr(condition);
                return;
            }
            LoopHead::For { init, condition, step } => {
                self.statements(init);
                self.note_counter(init, step, body);
                condition.iter_mut().for_each(|condition| drop(self.expr(condition)));
                self.statements(step);
            }
            LoopHead::Each { target, declares, items } => {
                let item = self.expr(items).item();
                // The class's own way of copying runs when a variable is made from another.
                if let (Ty::Class(class), Some((declared, Binding::Block))) = (&item, &mut *declares)
                    && self.is(Dialect::Cpp)
                    && !declared.is_opaque()
                    && self.copies_itself(class)
                {
                    let (span, held) = (target.span, self.temporary(target.span));
                    let own = std::mem::replace(declared, Type::Inferred.held());
                    body.insert(0, Stmt::declare(std::mem::replace(target, held.clone()), own, Some(held), span));
                }
                match declares {
                    Some((Type::Inferred, _)) => self.define_here(target, item),
                    Some((Type::Held(inner), _)) if **inner == Type::Inferred && !self.is(Dialect::Java) => {
                        self.define_here(target, item)
                    }
                    Some((declared, _)) => {
                        let ty = self.ty(declared);
                        self.define_here(target, ty);
                    }
                    None => self.note_store(target, &item),
                }
            }
        }
        self.block(body);
        self.block(otherwise);
    }

    /// Spares `i < v.size()` its conversion to unsigned, where `i` cannot be negative.
    fn note_counter(&mut self, init: &[Stmt], step: &[Stmt], body: &[Stmt]) {
        let [Stmt { kind: StmtKind::Declare(declaration), .. }] = init else { return };
        let (Some(name), Some(first)) = (declaration.pattern.as_name(), &declaration.value) else { return };
        if !self.is(Dialect::Cpp) || !self.is_natural(first) {
            return;
        }
        let mut changes = Changes { name, may_rise: true, found: false };
        changes.block(step);
        changes.block(body);
        if let Some(counter) = self.scopes.last_mut().and_then(|scope| scope.variables.get_mut(name)) {
            counter.is_natural = !changes.found;
        }
    }

    fn named_function(&mut self, function: &mut Function) {
        let result = self.function(function, &[]);
        super::sequences::make_repeatable(function);
        let mut namesakes = self.routines(&function.name.text).into_iter().flatten();
        if let Some(routine) = namesakes.find(|routine| routine.definition.span == function.span) {
            routine.result.replace(result);
        }
    }

    /// Gives the type of its result. `expected` is what a lambda's first parameters are given.
    pub fn function(&mut self, function: &mut Function, expected: &[Ty]) -> Ty {
        let declared = self.ty(&function.returns);
        self.frames.push(Frame {
            declared,
            gives_copy: matches!(function.returns, Type::Named(_)),
            given: None,
            scope: self.scopes.len(),
        });
        self.scoped(|typer| {
            for (position, Parameter { pattern, ty, default, passing }) in function.parameters.iter_mut().enumerate() {
                let is_untyped = *ty == Type::Inferred && !function.name.text.is_empty();
                let ty = match (&ty, expected.get(position)) {
                    (Type::Inferred, Some(expected)) if *passing != Passing::Rest => expected.clone(),
                    _ => typer.ty(ty),
                };
                if let Some(default) = default {
                    let given = typer.expr(default);
                    typer.convert(default, &given, &ty);
                }
                let variable = Variable { ty, is_untyped, is_rest: *passing == Passing::Rest, ..Variable::default() };
                typer.define(pattern, variable, typer.scopes.len() - 1);
            }
            typer.program(&mut function.body);
        });
        let frame = self.frames.pop().expect("the function's frame is open");
        if function.returns == Type::Inferred { frame.given.unwrap_or_default().bounded() } else { frame.declared }
    }

    fn class(&mut self, class: &mut Class) {
        let outer = self.class.replace(class.name.text[..].into());
        self.scopes.push(self.class_scope(&class.name.text));
        self.statements(&mut class.nested);
        let had_this = self.has_this;
        for Field { name, ty, value, is_static } in &mut class.fields {
            self.has_this = !*is_static;
            if let Some(kept) = self.hiding_name(&class.name.text, &name.text).filter(|_| self.has_this) {
                name.text = kept;
            }
            if let Some(value) = value {
                let declared = self.ty(ty);
                let given = self.expr_for(value, &declared);
                self.initialise(value, &given, &declared);
            }
        }
        for method in &mut class.methods {
            self.has_this = method.role != Role::Static;
            self.is_unfinished =
                self.is(Dialect::Cpp) && (method.role == Role::Constructor || method.function.name.text == DESTRUCTOR);
            self.named_function(&mut method.function);
        }
        (self.has_this, self.is_unfinished) = (had_this, false);
        self.scopes.pop();
        self.class = outer;
    }
}
