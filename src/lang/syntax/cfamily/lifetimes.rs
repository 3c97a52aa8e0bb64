//! When the objects of C++ begin and end, for the classes whose constructors or destructors show that.
//!
//! A variable's destructor runs in a `finally` round the rest of its block. Where the number of copies is the compiler's or the
//! library's choice, as for a temporary or in a container, the program is refused.

use std::collections::BTreeSet;

use super::classes::{method, this};
use super::creation::{builtin_call, new_value};
use super::effects::has_effects;
use super::scope::Builder;
use super::{Built, method_call, nil, unsupported, wrap};
use crate::base::source::Span;
use crate::lang::syntax::ast::*;

pub fn classes(program: &[Stmt]) -> Vec<Class> {
    struct Found(Vec<Class>);
    impl<'a> Visit<'a> for Found {
        fn stmt(&mut self, stmt: &'a Stmt) {
            if let StmtKind::Class(class) = &stmt.kind {
                self.0.push(Class::clone(class));
            }
            walk::stmt(self, stmt);
        }
    }
    let mut found = Found(Vec::new());
    found.block(program);
    found.0
}

fn destructor(class: &Class) -> Option<&Function> {
    class.methods.iter().map(|method| &method.function).find(|function| function.name.text == DESTRUCTOR)
}

fn guarded(body: Block, finally: Block, span: Span) -> Stmt {
    Stmt::new(StmtKind::Try { body, catches: Vec::new(), otherwise: Vec::new(), finally }, span)
}

impl Builder<'_> {
    pub fn spell_out_lifetimes(&self, program: &mut Block) -> Built<()> {
        if !self.is_cpp() || self.survey.classes.is_empty() {
            return Ok(());
        }
        let all = classes(program);
        let shows_end = |class: &Class| destructor(class).is_some_and(|own| has_effects(&own.body, class, 2));
        let shows_start = |class: &Class| {
            let mut constructors = class.methods.iter().filter(|method| method.role == Role::Constructor);
            constructors.any(|own| {
                own.function.parameters.iter().all(|parameter| parameter.default.is_some())
                    && has_effects(&own.function.body, class, 2)
            })
        };
        let watched = self.with_holders(&all, shows_end);
        let ending = self.with_holders(&all, |class| !watched.is_empty() && destructor(class).is_some());
        let starting = self.with_holders(&all, shows_start);
        let mut held = all.iter().map(|class| &class.name);
        let refused = held.find(|name| watched.contains(&name.text) && self.survey.held.contains(&name.text)).cloned();
        let mut lifetimes = Lifetimes { builder: self, all: &all, watched, ending, starting, refused };
        program.iter_mut().for_each(|stmt| lifetimes.stmt(stmt));
        let globals = Vec::from_iter(program.iter().rev().filter_map(|stmt| lifetimes.end_of_declared(stmt)));
        program.iter_mut().for_each(|stmt| lifetimes.finish_array(stmt));
        for stmt in program.iter_mut().filter(|_| !globals.is_empty()) {
            if let StmtKind::Function(main) = &mut stmt.kind
                && main.name.text == "main"
            {
                main.body = vec![guarded(std::mem::take(&mut main.body), globals.clone(), main.span)];
            }
        }
        lifetimes.refused.map_or(Ok(()), |class| Err(unsupported(format!("~{}()", class.text), class.span)))
    }

    /// The classes that pass the test, their heirs, and those that have a field of one of these.
    fn with_holders(&self, all: &[Class], test: impl Fn(&Class) -> bool) -> BTreeSet<String> {
        let mut found = BTreeSet::new();
        // A class is defined before another can extend or hold it.
        for class in all {
            let fields = class.fields.iter().filter(|field| !field.is_static);
            let mut parts = fields.filter_map(|field| self.class_in(&field.ty)).chain(&class.parent);
            if test(class) || parts.any(|part| found.contains(&part.text)) {
                found.insert(class.name.text.clone());
            }
        }
        found
    }

    /// The class of a variable that is an object, or an array of objects.
    fn class_in<'t>(&'t self, ty: &'t Type) -> Option<&'t Name> {
        match self.resolve(ty) {
            Type::Named(class) => Some(class),
            Type::Array { element, .. } => self.class_in(element),
            _ => None,
        }
    }
}

struct Lifetimes<'a, 'w> {
    builder: &'a Builder<'w>,
    all: &'a [Class],
    /// The classes whose end shows.
    watched: BTreeSet<String>,
    /// Those whose destructors are called.
    ending: BTreeSet<String>,
    /// Those whose plain constructor shows.
    starting: BTreeSet<String>,
    refused: Option<Name>,
}

impl Lifetimes<'_, '_> {
    fn refuse(&mut self, ty: &Type, span: Span) {
        if let Some(class) = self.builder.class_in(ty).filter(|class| self.watched.contains(&class.text)) {
            self.refused.get_or_insert(Name::new(&class.text, span));
        }
    }

    /// What ends the life of a place of this type.
    fn end(&self, place: Expr, ty: &Type) -> Option<Stmt> {
        let span = place.span;
        self.builder.class_in(ty).filter(|class| self.ending.contains(&class.text))?;
        Some(match self.builder.resolve(ty) {
            Type::Array { element, .. } => self.end_of_items(place, element)?,
            _ => Stmt::expr(method_call(place, DESTRUCTOR, Vec::new(), span)),
        })
    }

    fn end_of_items(&self, array: Expr, element: &Type) -> Option<Stmt> {
        let (span, target) = (array.span, Expr::name("%ending", array.span));
        let body = vec![self.end(target.clone(), element)?];
        let items = Expr::builtin(Helper::CBackwards, vec![array], span);
        Some(Stmt::looped(
            LoopHead::Each { target, declares: Some((element.clone().held(), Binding::Block)), items },
            body,
            span,
        ))
    }

    fn end_of_declared(&self, stmt: &Stmt) -> Option<Stmt> {
        let StmtKind::Declare(declared) = &stmt.kind else { return None };
        self.end(declared.pattern.clone(), &declared.ty).filter(|_| declared.binding == Binding::Block)
    }

    /// `delete`, whose operand comes cast to the type that it points at, and spread if it is an array.
    fn deletion(&self, operand: &Expr) -> Option<Stmt> {
        let (span, pointer) = (operand.span, Expr::name("%deleted", operand.span));
        let (operand, is_array) =
            if let ExprKind::Spread(array) = &operand.kind { (&**array, true) } else { (operand, false) };
        let ExprKind::Cast { ty, value } = &operand.kind else { return None };
        let end = match is_array {
            true => self.end_of_items(pointer.clone(), ty)?,
            false => self.end(wrap(ExprKind::Deref, pointer.clone()), ty)?,
        };
        let branches = vec![(Expr::compare(CompareOp::NotSame, pointer.clone(), nil(span)), vec![end])];
        let block = vec![
            Stmt::declare(pointer, Type::clone(ty).pointer(), Some(Expr::clone(value)), span),
            Stmt::new(StmtKind::If { branches, otherwise: Vec::new() }, span),
        ];
        Some(Stmt::new(StmtKind::Block(block), span))
    }

    /// A destructor goes on to the fields, last first, and then to the parent.
    fn complete_destructor(&self, class: &mut Class) {
        let span = class.name.span;
        let written = class.methods.extract_if(.., |own| own.function.name.text == DESTRUCTOR).last();
        if !self.ending.contains(&class.name.text) {
            return;
        }
        let fields = class.fields.iter().rev().filter(|field| !field.is_static);
        let mut rest = Vec::from_iter(
            fields.filter_map(|field| self.end(Expr::member(this(span), field.name.clone()), &field.ty)),
        );
        rest.extend(
            class
                .parent
                .iter()
                .filter_map(|parent| self.end(Expr::new(ExprKind::Super, span), &Type::Named(parent.clone()))),
        );
        let body = vec![guarded(written.map(|own| own.function.body).unwrap_or_default(), rest, span)];
        let parent = |name: &&Name| self.all.iter().find(|known| known.name.text == name.text)?.parent.as_ref();
        let mut line = std::iter::successors(Some(&class.name), parent).take(self.all.len());
        let is_virtual = line.any(|name| self.builder.survey.virtual_methods.contains(&format!("~{}", name.text)));
        let function = Function { is_virtual, ..Function::new(Name::new(DESTRUCTOR, span), Vec::new(), body, span) };
        class.methods.push(method(function, Role::Instance));
    }

    /// A field whose plain constructor shows is made once, by its owner's constructor and in the order of the fields.
    fn construct_fields(&self, class: &mut Class) {
        if class.methods.iter().all(|own| own.role != Role::Constructor) {
            return;
        }
        let names = Vec::from_iter(class.fields.iter().map(|field| field.name.text.clone()));
        let arrays = class.fields.iter().filter(|field| !field.is_static && field.value.is_none());
        let rest = arrays.filter_map(|field| {
            self.construct_items(&Expr::member(this(field.name.span), field.name.clone()), &field.ty)
        });
        let rest = Vec::from_iter(rest.map(Stmt::expr));
        for constructor in class.methods.iter_mut().filter(|own| own.role == Role::Constructor && !rest.is_empty()) {
            let body = &mut constructor.function.body;
            let is_listed = |stmt: &&Stmt| match &stmt.kind {
                StmtKind::Expr(Expr { kind: ExprKind::Call { callee, .. }, .. }) => callee.kind == ExprKind::Super,
                StmtKind::Expr(Expr { kind: ExprKind::Assign { value, .. }, .. }) => {
                    builtin_call(value, Helper::CFirstValue).is_some()
                }
                _ => false,
            };
            let at = body.iter().take_while(is_listed).count();
            body.splice(at..at, rest.clone());
        }
        // The parent's constructor, which comes before any field, has the place 0.
        let place = |stmt: &Stmt| match &stmt.kind {
            StmtKind::Expr(Expr { kind: ExprKind::Call { callee, .. }, .. }) if callee.kind == ExprKind::Super => {
                Some(0)
            }
            StmtKind::Expr(Expr { kind: ExprKind::Assign { target, value, .. }, .. })
                if let (ExprKind::Member { name, .. }, Some(_)) =
                    (&target.kind, builtin_call(value, Helper::CFirstValue)) =>
            {
                Some(1 + names.iter().position(|known| *known == name.text)?)
            }
            _ => None,
        };
        for (at, field) in
            class.fields.iter_mut().enumerate().filter(|(_, field)| !field.is_static && field.value.is_none())
        {
            let (span, Type::Named(own)) = (field.name.span, self.builder.resolve(&field.ty).clone()) else { continue };
            if !self.starting.contains(&own.text) {
                continue;
            }
            field.value = Some(Expr::builtin(Helper::CBlank, vec![Expr::name(own.text, span)], span));
            for constructor in class.methods.iter_mut().filter(|own| own.role == Role::Constructor) {
                let body = &mut constructor.function.body;
                let delegates = matches!(body.first().map(|first| &first.kind),
                    Some(StmtKind::Expr(Expr { kind: ExprKind::Call { callee, .. }, .. })) if callee.kind == ExprKind::This);
                if !delegates && body.iter().map_while(place).all(|given| given != at + 1) {
                    let made = Expr::builtin(
                        Helper::CFirstValue,
                        vec![new_value(field.ty.clone(), Vec::new(), false, span)],
                        span,
                    );
                    body.insert(0, Stmt::expr(Expr::assign(Expr::member(this(span), field.name.clone()), None, made)));
                }
                let count = body.iter().map_while(place).count();
                body[..count].sort_by_key(place);
            }
        }
    }

    /// An array starts as copies of one item, so each of the others needs its own run of the constructor.
    fn construct_items(&self, array: &Expr, ty: &Type) -> Option<Expr> {
        let is_array = matches!(self.builder.resolve(ty), Type::Array { .. });
        let class = self.builder.class_in(ty).filter(|class| is_array && self.starting.contains(&class.text))?;
        let made = new_value(Type::Named(class.clone()), Vec::new(), false, array.span);
        let make = Function::lambda(Vec::new(), vec![Stmt::returning(made)], array.span);
        Some(Expr::builtin(Helper::CEachMade, vec![array.clone(), make], array.span))
    }

    fn finish_array(&self, stmt: &mut Stmt) {
        if let StmtKind::Declare(declared) = &stmt.kind
            && let (None, Binding::Block) = (&declared.value, declared.binding)
            && let Some(rest) = self.construct_items(&declared.pattern, &declared.ty)
        {
            stmt.kind = StmtKind::Group(vec![stmt.clone(), Stmt::expr(rest)]);
        }
    }

    /// A value that is made in the very place where it will live.
    fn first_value(&mut self, value: &mut Expr) {
        match &mut value.kind {
            ExprKind::Braces(items) => items.iter_mut().for_each(|item| self.first_value(item)),
            _ => walk_mut::expr(self, value),
        }
    }
}

impl VisitMut for Lifetimes<'_, '_> {
    fn block(&mut self, block: &mut [Stmt]) {
        block.iter_mut().for_each(|stmt| self.stmt(stmt));
        for at in (0..block.len()).rev() {
            let (span, end) = (block[at].span, self.end_of_declared(&block[at]));
            self.finish_array(&mut block[at]);
            let Some(end) = end else { continue };
            let taken = |stmt: &mut Stmt| std::mem::replace(stmt, Stmt::new(StmtKind::Group(Vec::new()), span));
            let (declaration, rest) = (taken(&mut block[at]), block[at + 1..].iter_mut().map(taken).collect());
            block[at].kind = StmtKind::Group(vec![declaration, guarded(rest, vec![end], span)]);
        }
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        match &mut stmt.kind {
            StmtKind::Delete(operand) => stmt.kind = StmtKind::Group(self.deletion(operand).into_iter().collect()),
            StmtKind::Declare(declared) => {
                if declared.binding == Binding::Static {
                    self.refuse(&declared.ty, stmt.span);
                }
                match &mut declared.value {
                    Some(value) if self.builder.class_in(&declared.ty).is_some() => self.first_value(value),
                    value => value.iter_mut().for_each(|value| self.expr(value)),
                }
            }
            _ => walk_mut::stmt(self, stmt),
        }
        if let StmtKind::Class(class) = &mut stmt.kind {
            self.construct_fields(class);
            self.complete_destructor(class);
        }
    }

    fn function(&mut self, function: &mut Function) {
        walk_mut::function(self, function);
        self.refuse(&function.returns, function.name.span);
        for parameter in function.parameters.iter().rev().filter(|parameter| parameter.passing == Passing::Value) {
            // The copy would outlive the call, to the end of the caller's expression.
            if function.returns != Type::Inferred {
                self.refuse(&parameter.ty, parameter.pattern.span);
            }
            if let Some(end) = self.end(parameter.pattern.clone(), &parameter.ty) {
                function.body = vec![guarded(std::mem::take(&mut function.body), vec![end], function.span)];
            }
        }
    }

    fn expr(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::Call { callee, arguments } if callee.is_helper(Helper::CFirstValue) => {
                return arguments.iter_mut().for_each(|value| self.first_value(value));
            }
            // `vector<T> items(count)`.
            ExprKind::Call { callee, arguments }
                if callee.is_helper(Helper::CFilled)
                    && let [Expr { kind: ExprKind::New { ty, .. }, .. }, count] = &arguments[..]
                    && let Type::List { element, .. } = &**ty
                    && matches!(count.kind, ExprKind::Int(_)) =>
            {
                let ty = super::types::array_of(count.clone(), Type::clone(element), Storage::Value);
                if let Some(made) = self.construct_items(expr, &ty) {
                    return *expr = made;
                }
            }
            ExprKind::New { ty, shared: true, .. } => {
                let ty = Type::clone(ty);
                if let Some(made) = self.construct_items(expr, &ty) {
                    return *expr = made;
                }
            }
            ExprKind::New { ty, shared: false, .. } | ExprKind::Cast { ty, .. } => self.refuse(ty, expr.span),
            _ => {}
        }
        walk_mut::expr(self, expr);
    }
}
