//! The members that an interface or an abstract class only promises. They have the types that the classes with their code give them.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::Typer;
use super::callbacks::is_interface;
use super::scope::{Routine, Scope};
use super::ty::Ty;
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::{Expr, ExprKind, Helper, INTERFACE, PARENTS, Stmt, Type};

/// No longer line of interfaces is followed.
const MOST_STEPS: usize = 8;

impl Typer {
    /// How many steps lead from a class or an interface up to an interface.
    pub fn distance_to(&self, own: &Ty, interface: &Ty) -> Option<usize> {
        let [own, interface] = [own, interface].map(|ty| ty.name().map(|name| name.trim_start_matches(INTERFACE)));
        let (mut level, interface) = (BTreeSet::from([own?]), interface?);
        for steps in 0..MOST_STEPS {
            if level.contains(interface) || level.is_empty() {
                return level.contains(interface).then_some(steps);
            }
            let parents = level.iter().filter_map(|name| match self.types.get(&format!("{PARENTS}{name}"))? {
                Ty::Tuple(parents) => Some(parents.iter().filter_map(|parent| parent.0.as_deref())),
                _ => None,
            });
            level = parents.flatten().collect();
        }
        None
    }

    /// The own members of each class whose object may be a value of this type.
    fn heirs<'t>(&'t self, owner: &'t Ty) -> impl Iterator<Item = &'t Scope> {
        let may_be = move |class: &str| match owner {
            Ty::Class(ancestor) => self.descent(class, ancestor).is_some(),
            _ => is_interface(owner),
        };
        self.classes.iter().filter(move |(class, _)| may_be(class)).map(|(_, facts)| &facts.members)
    }

    pub fn promised_property(&self, owner: &Ty, name: &str) -> Ty {
        let fields = self.heirs(owner).filter_map(|members| members.variables.get(name));
        self.shared(&Vec::from_iter(fields.map(|field| field.ty.clone())))
    }

    /// The methods of a name that a call on this type may reach.
    pub fn overrides(&self, owner: &Ty, name: &str) -> Vec<Rc<Routine>> {
        self.heirs(owner).filter_map(|members| members.routines.get(name)).flatten().cloned().collect()
    }

    /// `whole` calls a method that the type of its receiver, which has been read, has no code for.
    pub fn promised_call(&mut self, whole: &mut Expr, owner: &Ty, name: &str) -> Ty {
        let (span, ExprKind::Call { arguments, .. }) = (whole.span, &mut whole.kind) else { return Ty::Dynamic };
        let mut methods = self.overrides(owner, name);
        methods.retain(|method| method.takes(arguments.len()));
        let given = self.arguments_for(&methods, arguments);
        if methods.iter().any(|method| method.needs_copy(&given, None)) {
            *whole = Expr::refusal(format!("virtual {name}<T>(…)"), span);
            return Ty::Dynamic;
        }
        let result = match &methods[..] {
            [first, others @ ..] if others.iter().all(|other| other.has_parameters_of(first)) => {
                let result = self.pass(first, arguments, &given, None);
                if others.iter().all(|other| other.result() == first.result()) { result } else { Ty::Dynamic }
            }
            _ => Ty::Dynamic,
        };
        if self.survey.has_lambdas && self.is(Dialect::Java) && self.is_only_method(owner, name) {
            self.call_lambda_or_method(whole);
        }
        result
    }

    /// Both lambdas and classes may implement one interface.
    fn call_lambda_or_method(&mut self, whole: &mut Expr) {
        let (held, span) = (self.temporary(whole.span), whole.span);
        let ExprKind::Call { callee, .. } = &mut whole.kind else { return };
        let ExprKind::Member { object, .. } = &mut callee.kind else { return };
        let kept = Stmt::declare(held.clone(), Type::Opaque, Some(std::mem::replace(object, held.clone())), span);
        let is_lambda = Expr::builtin(Helper::IsLambda, vec![held.clone()], span);
        callee.rewrite(|method, _| Expr::conditional(is_lambda, held, method).after(vec![kept]));
    }
}
