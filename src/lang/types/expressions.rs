//! The type of each kind of expression.

use std::rc::Rc;

use super::arithmetic::{is_operation, unwrap_whole};
use super::ty::{Holder, Ty, Width};
use super::{Typer, take};
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::*;

impl Typer {
    /// The type that all of these have, if there is one. In Pascal a character serves as a string.
    pub fn shared(&self, types: &[Ty]) -> Ty {
        let first = types.first().cloned().unwrap_or_default();
        match () {
            () if types.iter().all(|ty| *ty == first) => first,
            () if self.is_algol() && types.iter().all(|ty| matches!(ty, Ty::Char | Ty::Text)) => Ty::Text,
            () => Ty::Dynamic,
        }
    }

    pub fn each(&mut self, exprs: &mut [Expr]) -> Vec<Ty> {
        exprs.iter_mut().map(|expr| self.expr(expr)).collect()
    }

    pub fn expr(&mut self, expr: &mut Expr) -> Ty {
        match &mut expr.kind {
            ExprKind::Nil => Ty::Null,
            ExprKind::Bool(_) => Ty::Bool,
            &mut ExprKind::Int(int) => {
                if Width::INT.holds(int) {
                    Ty::INT
                } else {
                    Ty::LONG
                }
            }
            ExprKind::Real(_) => Ty::Real,
            ExprKind::Char(_) => Ty::Char,
            ExprKind::Text(_) => Ty::Text,
            ExprKind::Format(parts) => {
                for part in parts {
                    let ty = self.expr(part);
                    self.show(part, &ty);
                }
                Ty::Text
            }
            ExprKind::Name(name)
                if self.variable(name).is_some_and(|variable| variable.is_field) && self.belongs_outside(name) =>
            {
                let ty = self.name(name);
                *expr = self.outer_member(name, expr.span);
                ty
            }
            ExprKind::Name(name)
                if self.variable(name).is_some_and(|variable| variable.is_field)
                    && let Some(kept) = self.class.as_ref().and_then(|class| self.hiding_name(class, name)) =>
            {
                self.name(&std::mem::replace(name, kept))
            }
            ExprKind::Name(name) if self.is_member_of_exception(name) => {
                *expr = Expr::member(Expr::new(ExprKind::This, expr.span), Name::new(name.as_str(), expr.span));
                self.member(expr)
            }
            ExprKind::Name(name) => {
                let ty = self.name(name);
                self.stale_reading(expr).into_iter().for_each(|refusal| *expr = refusal);
                ty
            }
            ExprKind::Builtin(name) => self.library_constant(name),
            ExprKind::This => match self.class.clone().map(Ty::Class) {
                Some(class) if self.is(Dialect::Cpp) => Ty::Pointer(Rc::new(class)),
                class => class.unwrap_or_default(),
            },
            ExprKind::List(items) => {
                let items = self.each(items);
                Ty::Items(
                    if self.is(Dialect::Pascal) { Holder::Brackets } else { Holder::List },
                    Rc::new(self.shared(&items)),
                )
            }
            ExprKind::Spread(items) if self.is(Dialect::Pascal) => self.expr(items).item(),
            ExprKind::Tuple(items) => Ty::Tuple(self.each(items).into_iter().map(|ty| (None, ty)).collect()),
            ExprKind::Range { from, to, step } => {
                step.iter_mut().for_each(|step| drop(self.expr(step)));
                let ends = [self.expr(from), self.expr(to)];
                Ty::list_of(self.shared(&ends))
            }
            ExprKind::Lambda(function) if let Some(class) = self.captured_copier(function) => {
                *expr = Expr::refusal(format!("{class}(const {class} &), [=]"), expr.span);
                Ty::Dynamic
            }
            ExprKind::Lambda(function) => Ty::Function(Rc::new(self.function(function, &[]))),
            ExprKind::Reference(place) => self.expr(place),
            ExprKind::AddressOf(place) => Ty::Pointer(Rc::new(self.expr(place))),
            ExprKind::Deref(pointer) => match self.expr(pointer) {
                object @ Ty::Class(_) => object,
                // Such a pointer may be an array, but is no reverse iterator, and needs no call to find out.
                Ty::Pointer(target)
                    if matches!(*target, Ty::Class(_) | Ty::Tuple(_))
                        && let ExprKind::Call { callee, arguments } = &mut pointer.kind
                        && callee.is_helper(Helper::CPointer) =>
                {
                    **pointer = Expr::cast(Type::Inferred.pointer(), arguments.remove(0), expr.span);
                    Ty::clone(&target)
                }
                pointer => self.settled(pointer.indexed()),
            },
            ExprKind::Unary { .. } => self.unary(expr),
            ExprKind::Binary { left, right, op } => {
                let were_operations = [is_operation(left), is_operation(right)];
                let mut types = [self.expr(left), self.expr(right)];
                if types.iter().any(|ty| self.has_conversions(ty))
                    && !types.contains(&Ty::Text)
                    && !self.has_operator(op.sign(), &types)
                {
                    let [first, second] = types;
                    types = [self.convert_operand(left, first), self.convert_operand(right, second)];
                }
                self.binary(expr, types, were_operations)
            }
            ExprKind::Compare { .. } => self.comparison(expr),
            ExprKind::Logical { op, left, right } => match (op, self.expr(left), self.expr(right)) {
                (LogicalOp::Coalesce, first, second) => self.coalesced(right, [first, second]),
                (_, left, _) if self.is(Dialect::Pascal) && left != Ty::Bool => Ty::Dynamic,
                _ => Ty::Bool,
            },
            ExprKind::Conditional { condition, then, otherwise } => {
                self.expr(condition);
                self.choice([then, otherwise])
            }
            ExprKind::Assign { .. } | ExprKind::Step { .. } => {
                let ty =
                    if matches!(expr.kind, ExprKind::Step { .. }) { self.step(expr) } else { self.assignment(expr) };
                self.watch_store(expr);
                ty
            }
            ExprKind::Declare(declaration) => self.declaration(declaration),
            ExprKind::Do { body, value } => self.scoped(|typer| {
                typer.program(body);
                typer.expr(value)
            }),
            ExprKind::Call { .. } => self.call(expr),
            ExprKind::New { .. } => self.creation(expr),
            ExprKind::Index { object, index } => self.index(object, index),
            ExprKind::Member { .. } => self.member(expr),
            ExprKind::Cast { .. } => self.cast(expr),
            ExprKind::Is { value, .. } => {
                let given = self.expr(value);
                self.type_test(expr, &given);
                Ty::Bool
            }
            _ => {
                walk_mut::expr(&mut Parts(self), expr);
                Ty::Dynamic
            }
        }
    }

    fn name(&self, name: &str) -> Ty {
        let Some(scope) = self.scope_of(name) else { return self.library_constant(name) };
        match (scope.variables.get(name), scope.routines.get(name).map(Vec::as_slice)) {
            (Some(variable), _) => variable.ty.clone(),
            (_, Some([only])) if self.is_algol() && only.takes(0) => only.result(),
            (_, Some([only])) => Ty::Function(Rc::new(only.result())),
            _ => Ty::Dynamic,
        }
    }

    fn index(&mut self, object: &mut Expr, index: &mut Expr) -> Ty {
        let was_operation = is_operation(index)
            && matches!(&index.kind, ExprKind::Binary { right, .. } if matches!(right.kind, ExprKind::Int(_)));
        let (container, key) = (self.expr(object), self.expr(index));
        match (&container, &index.kind) {
            (_, ExprKind::Slice { .. }) => return container,
            (Ty::Tuple(_), &ExprKind::Int(position)) => return container.part(position as usize),
            (Ty::Class(class), _) => {
                let getters = [INDEX_OPERATOR, INDEX_GETTER].map(|name| self.methods(class, name)).concat();
                return self.shared(&Vec::from_iter(getters.iter().map(|getter| getter.result())));
            }
            (Ty::Map(declared, _), _) => {
                self.convert(index, &key, declared);
                self.keep_through_index(object, index, &container);
            }
            (Ty::Items(..), _) if self.is_enum(&key) => _ = self.make_number(index, &key),
            // A position that wraps is outside the array either way, and `a[i + 1]` has an instruction of its own.
            (Ty::Items(..) | Ty::Text | Ty::Pointer(_), _) if was_operation && (key == Ty::INT || key == Ty::SIZE) => {
                unwrap_whole(index)
            }
            _ => {}
        }
        container.indexed()
    }

    /// The class that an expression names, if it is no variable.
    pub fn class_named(&self, expr: &Expr) -> Option<Rc<str>> {
        match self.types.get(expr.as_name().filter(|name| self.variable(name).is_none())?)? {
            Ty::Class(class) => Some(Rc::clone(class)),
            _ => None,
        }
    }

    fn member(&mut self, whole: &mut Expr) -> Ty {
        if let Some(path) = self.library_path(whole) {
            return self.library_constant(&path);
        }
        let ExprKind::Member { object, name } = &mut whole.kind else { return Ty::Dynamic };
        // C# lets a member have the name of its type.
        let unbound =
            object.as_name().filter(|owner| self.variable(owner).is_none_or(|own| own.ty.name() == Some(owner)));
        if let Some((owner, members)) = unbound.and_then(|owner| self.enums.get_key_value(owner))
            && members.contains(&name.text)
        {
            object.kind = ExprKind::Name(self.unhidden(owner));
            return Ty::Other(Rc::clone(owner));
        }
        let is_inherited = object.kind == ExprKind::Super && self.is(Dialect::Java);
        let named = if is_inherited { self.parent() } else { self.class_named(object) };
        if let Some(class) = named.as_ref().filter(|_| name.text == "this")
            && let Some(outer) = self.enclosing(|own| own == &**class, whole.span)
        {
            *whole = outer;
            return Ty::Class(Rc::clone(class));
        }
        if (self.is(Dialect::Cpp) || is_inherited)
            && named.as_ref().is_some_and(|class| self.inherits_field(class, &name.text))
        {
            object.kind = ExprKind::This;
        }
        let owner = named.map_or_else(|| self.expr(object), Ty::Class);
        let is_pointer = matches!(owner, Ty::Pointer(_));
        let owner = if let Ty::Pointer(target) = &owner { Ty::clone(target) } else { owner };
        let owner = self.settled(owner);
        // Java finds a static field by the variable's type, even through `null`.
        if let (Ty::Class(class), ExprKind::Name(variable)) = (&owner, &mut object.kind)
            && self.is(Dialect::Java)
            && self.variable(variable).is_some()
            && self.has_static_field(class, &name.text)
        {
            *variable = class.to_string();
        }
        match &owner {
            Ty::Class(class) if let Some(kept) = self.hiding_name(class, &name.text) => {
                self.field(class, &std::mem::replace(&mut name.text, kept)).unwrap_or_default()
            }
            Ty::Class(class) => {
                self.field(class, &name.text).unwrap_or_else(|| match &self.methods(class, &name.text)[..] {
                    [only] if self.is_algol() && only.takes(0) => only.result(),
                    _ => self.promised_property(&owner, &name.text),
                })
            }
            Ty::Tuple(parts) => {
                let named = parts.iter().position(|part| part.0.as_ref() == Some(&name.text));
                let Some(position) =
                    named.or(tuple_position(&name.text).map(usize::from)).filter(|&at| at < parts.len())
                else {
                    return Ty::Dynamic;
                };
                if !is_pointer {
                    *whole = Expr::index(take(object), Expr::int(position as i64, name.span), whole.span);
                }
                owner.part(position)
            }
            Ty::Dynamic if self.members.contains(&name.text) => {
                let ty = self.library_property(object, &name.text, owner);
                self.find_hiding_field(whole);
                ty
            }
            _ => self.library_property(object, &name.text, owner),
        }
    }

    fn cast(&mut self, whole: &mut Expr) -> Ty {
        let ExprKind::Cast { ty, value } = &mut whole.kind else { return Ty::Dynamic };
        let mut wanted = self.ty(ty);
        // C#'s `new[] { 1, 2.5 }` is an array of the common type.
        if let (ExprKind::Braces(items), Type::List { element, .. }) = (&value.kind, &mut **ty)
            && **element == Type::Inferred
            && self.is(Dialect::CSharp)
            && items.iter().all(is_simple)
            && let types @ [_, ..] = &self.each(&mut items.clone())[..]
        {
            let own = Some(self.shared(types)).filter(|own| *own != Ty::Dynamic).unwrap_or_else(|| self.widest(types));
            **element = own.scalar().unwrap_or(Type::Inferred);
            wanted = Ty::list_of(own);
        }
        let given = self.expr_for(value, &wanted);
        self.guard_unboxing(value, &given, &wanted);
        self.check_cast(value, &given, &wanted);
        match (&value.kind, &wanted, &given) {
            // What is stored is an array.
            (ExprKind::List(_), _, Ty::Items(Holder::Brackets, item)) if **ty == Type::Inferred => {
                return Ty::list_of(Ty::clone(item));
            }
            _ if **ty == Type::Inferred => return given,
            // A suffix, as in `1LL` or `0.1f`.
            (&ExprKind::Int(int), Ty::Int(width), _) if width.holds(int) => *whole = take(value),
            (&ExprKind::Real(real), Ty::Single, _) => whole.kind = ExprKind::Real(f64::from(real as f32)),
            (_, Ty::Tuple(names), Ty::Tuple(_)) => {
                let part = |(at, (name, ty)): (usize, &(Option<String>, Ty))| {
                    (name.clone(), if *ty == Ty::Dynamic { given.part(at) } else { ty.clone() })
                };
                return Ty::Tuple(names.iter().enumerate().map(part).collect());
            }
            // It may be a cast to a reference, which copies nothing.
            (_, Ty::Class(_), Ty::Class(_)) if given != wanted => _ = self.convert_by_operator(value, &given, &wanted),
            _ => self.initialise(value, &given, &wanted),
        }
        wanted
    }
}

/// Whether reading an expression twice costs no more than twice as much.
fn is_simple(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Cast { value: inner, .. } | ExprKind::Unary { operand: inner, .. } => is_simple(inner),
        ExprKind::Binary { left, right, .. } => is_simple(left) && is_simple(right),
        ExprKind::Real(_) => true,
        _ => super::assignments::is_plain_place(expr),
    }
}

/// Goes through the parts of an expression whose own type is not followed.
struct Parts<'t>(&'t mut Typer);

impl VisitMut for Parts<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        self.0.expr(expr);
    }
}
