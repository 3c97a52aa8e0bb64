//! The members that a name alone does not find: those of the object around an inner class, fields that an heir hides, and a
//! class's conversions.

use std::rc::Rc;

use super::calls::choose;
use super::scope::Routine;
use super::ty::Ty;
use super::{Typer, method_call};
use crate::base::source::Span;
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::*;

const MOST_NESTING: usize = 8;

impl Typer {
    /// Whether a name in scope is a member of an object around the current class.
    pub fn belongs_outside(&self, name: &str) -> bool {
        self.is(Dialect::Java) && self.class.as_ref().is_some_and(|class| !self.has_member(class, name))
    }

    /// Whether a bare name is one that the current class of C# inherits from the library's exception.
    pub fn is_member_of_exception(&self, name: &str) -> bool {
        let extends_library =
            |class: &Rc<str>| self.lineage(class).last().is_some_and(|(_, facts)| facts.parent.is_some());
        matches!(name, "Message" | "InnerException")
            && self.is(Dialect::CSharp)
            && self.has_this
            && self.scope_of(name).is_none()
            && self.class.as_ref().is_some_and(extends_library)
    }

    pub fn has_static_field(&self, class: &str, name: &str) -> bool {
        self.lineage(class).find_map(|(_, facts)| facts.members.variables.get(name)).is_some_and(|own| !own.is_field)
    }

    fn has_member(&self, class: &str, name: &str) -> bool {
        self.field(class, name).is_some() || !self.methods(class, name).is_empty()
    }

    /// `this`, or the nearest object around it, whose class passes the test.
    pub fn enclosing(&self, test: impl Fn(&str) -> bool, span: Span) -> Option<Expr> {
        let (mut class, mut object) = (self.class.clone().filter(|_| self.has_this)?, Expr::new(ExprKind::This, span));
        for _ in 0..MOST_NESTING {
            if test(&class) {
                return Some(object);
            }
            let Ty::Class(outer) = self.field(&class, OUTER)? else { break };
            (class, object) = (outer, Expr::member(object, Name::new(OUTER, span)));
        }
        None
    }

    pub fn outer_member(&self, name: &str, span: Span) -> Expr {
        match self.enclosing(|class| self.has_member(class, name), span) {
            Some(owner) => Expr::member(owner, Name::new(name, span)),
            None => Expr::new(ExprKind::Deref(Box::new(Expr::refusal(format!("Outer.this.{name}"), span))), span),
        }
    }

    /// Hands a new object of an inner class the one that it is made in.
    pub fn give_outer(&self, creation: &mut Expr, class: &str) {
        let Some(Ty::Class(outer)) = self.field(class, OUTER) else { return };
        creation.rewrite(|creation, span| {
            let owner = self.enclosing(|own| self.descent(own, &outer).is_some(), span);
            let given =
                Expr::assign(Expr::name(NEXT_OUTER, span), None, owner.unwrap_or(Expr::new(ExprKind::Nil, span)));
            super::assignments::after(vec![Stmt::expr(given)], creation, span)
        });
    }

    /// The name that a field is kept under, if it hides an ancestor's.
    pub fn hiding_name(&self, class: &str, name: &str) -> Option<String> {
        let has_it = |facts: &super::ClassFacts| facts.members.variables.get(name).is_some_and(|field| field.is_stored);
        let mut owners = self.lineage(class).filter(|(_, facts)| has_it(facts));
        let hides = !self.is_algol() && !name.starts_with('%');
        let (owner, _) = owners.next().filter(|_| hides && owners.next().is_some())?;
        Some(format!("{name}·{owner}"))
    }

    /// Where the type of `object.name` is not known and some heir hides that field, the object's own class decides.
    pub fn find_hiding_field(&mut self, whole: &mut Expr) {
        let (span, ExprKind::Member { object, name }) = (whole.span, &whole.kind) else { return };
        let hides = |class: &&Rc<str>| self.classes[*class].members.variables.contains_key(&name.text);
        let mut heirs = Vec::from_iter(
            self.classes
                .keys()
                .filter(hides)
                .filter_map(|class| Some((Rc::clone(class), self.hiding_name(class, &name.text)?))),
        );
        if heirs.is_empty() {
            return;
        }
        heirs.sort_by_key(|(class, _)| (self.lineage(class).count(), Rc::clone(class)));
        let held = self.temporary(span);
        let place = |field: &str| {
            Expr::new(ExprKind::AddressOf(Box::new(Expr::member(held.clone(), Name::new(field, name.span)))), span)
        };
        let chosen = heirs.iter().fold(place(&name.text), |other, (class, kept)| {
            let is_heir =
                ExprKind::Is { value: Box::new(held.clone()), ty: Box::new(Type::Named(Name::new(&**class, span))) };
            Expr::conditional(Expr::new(is_heir, span), place(kept), other)
        });
        let body = vec![Stmt::declare(held.clone(), Type::Opaque, Some(Expr::clone(object)), span)];
        *whole = Expr::new(ExprKind::Deref(Box::new(super::assignments::after(body, chosen, span))), span);
    }

    /// The conversions that a class defines or inherits, in the order of the text.
    fn conversions(&self, ty: &Ty) -> Vec<(Rc<str>, Rc<Routine>)> {
        let Ty::Class(class) = ty else { return Vec::new() };
        let mut found = Vec::new();
        for (owner, facts) in self.lineage(class) {
            let own = facts.members.routines.iter().filter(|(name, _)| name.starts_with(CONVERSION));
            found.extend(own.flat_map(|(_, routines)| routines).map(|routine| (Rc::clone(owner), Rc::clone(routine))));
        }
        found.sort_by_key(|(_, routine)| routine.definition.span.start);
        found
    }

    pub fn has_conversions(&self, ty: &Ty) -> bool {
        !self.conversions(ty).is_empty()
    }

    /// Calls the program's own conversion between these types, if it has one. Any number serves for another.
    pub fn convert_by_operator(&self, value: &mut Expr, given: &Ty, wanted: &Ty) -> bool {
        let fits = |own: &Ty, other: &Ty| own == other || own.scalar().is_some() && other.scalar().is_some();
        let source = |routine: &Routine| routine.parameters.first().map_or(given.clone(), |only| only.0.clone());
        let all = [self.conversions(given), self.conversions(wanted)].concat();
        let fitting = all.iter().filter(|(_, own)| fits(&own.result(), wanted) && fits(&source(own), given));
        let Some((owner, routine)) = fitting.min_by_key(|(_, own)| (own.result() != *wanted, source(own) != *given))
        else {
            return false;
        };
        let name = &routine.definition.text;
        value.rewrite(|value, span| match routine.takes_this {
            true => method_call(value, name, Vec::new(), span),
            false => method_call(Expr::name(&**owner, span), name, vec![value], span),
        });
        choose(value, routine);
        true
    }

    /// Turns an object that has no operator for its use into the number that it converts to.
    pub fn convert_operand(&self, operand: &mut Expr, ty: Ty) -> Ty {
        let results = self.conversions(&ty).into_iter().map(|(_, routine)| routine.result());
        let number = results.filter(|result| result.scalar().is_some()).min_by_key(|result| *result == Ty::Bool);
        number.filter(|number| self.convert_by_operator(operand, &ty, number)).unwrap_or(ty)
    }

    /// A class with its own way of copying, of which a lambda would keep a copy.
    pub fn captured_copier(&self, lambda: &Function) -> Option<Rc<str>> {
        struct Finder<'t>(&'t Typer, Option<Rc<str>>);
        impl<'a> Visit<'a> for Finder<'_> {
            fn expr(&mut self, expr: &'a Expr) {
                let (typer, name) = (self.0, expr.as_name().unwrap_or_default());
                if let Some(variable) =
                    typer.variable(name).filter(|own| !own.is_field && !typer.scopes[0].variables.contains_key(name))
                    && let Ty::Class(class) = &variable.ty
                    && typer.copies_itself(class)
                {
                    self.1 = Some(Rc::clone(class));
                }
                walk::expr(self, expr);
            }
        }
        let mut finder = Finder(self, None);
        if lambda.captures_copies {
            finder.block(&lambda.body);
        }
        finder.1
    }

    /// Whether a copy of this class would have to run the own copying of a field or of the parent, which `is_own` looks for.
    pub fn copies_a_part(&self, class: &str, is_own: &dyn Fn(&str) -> bool) -> bool {
        let mut ancestors = self.lineage(class).skip(1);
        let fields = self.lineage(class).flat_map(|(_, facts)| facts.members.variables.values());
        ancestors.any(|(ancestor, _)| is_own(ancestor))
            || fields.filter(|field| field.is_field).any(|field| matches!(&field.ty, Ty::Class(part) if is_own(part)))
    }
}
