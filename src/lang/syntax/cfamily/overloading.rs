//! A class's own operators.

use super::calls::place_twin;
use super::classes::{method, this};
use super::members::Outside;
use super::scope::Builder;
use super::types::STREAM;
use super::{Built, method_call, unsupported, wrap};
use crate::lang::syntax::ast::{Expr, ExprKind, Function, Helper, Method, Name, Parameter, Role, Special, Stmt, Type};

impl Builder<'_> {
    /// `a += b` runs as `a = a + b`, so a class with only `+=` gets a `+` that works on a copy.
    pub fn plain_operator(&mut self, compound: &Function, class: &Name) -> Option<Method> {
        let plain = Name::new(compound.name.text.strip_suffix('=')?, compound.name.span);
        let special = operator_role(&plain, 1).ok()??;
        if !matches!(special, Special::Add | Special::Subtract | Special::Multiply)
            || self.survey.functions.contains(&plain.text)
        {
            return None;
        }
        let span = compound.span;
        let [copy, other] = ["%copy", "%other"].map(|name| Expr::name(name, span));
        let body = vec![
            Stmt::declare(copy.clone(), Type::Named(class.clone()), Some(this(span)), span),
            Stmt::expr(method_call(copy.clone(), &compound.name.text, vec![other.clone()], span)),
            Stmt::returning(copy),
        ];
        Some(method(Function::new(plain, vec![Parameter::new(other)], body, span), Role::Special(special)))
    }

    /// Lets the class of an operator's operand know of it. In C# it is a static method of `owner`.
    pub fn free_operator(&mut self, function: &Function, owner: Option<&Name>) -> Built<()> {
        let (name, span) = (&function.name, function.span);
        let prints = name.text == "operator <<";
        let operand = function.parameters.get(usize::from(prints || name.text == "operator >>"));
        let operand = operand.map(|operand| match &operand.ty {
            Type::Pointer(target) if prints => self.resolve(target),
            ty => self.resolve(ty),
        });
        let is_object = |parameter: &Parameter| matches!(self.resolve(&parameter.ty), Type::Named(class) if self.survey.classes.contains(&class.text));
        let class = match operand {
            Some(Type::Named(class)) if self.survey.classes.contains(&class.text) => class.text.clone(),
            // Static types find one whose class is on its right.
            _ if !prints && function.parameters.last().is_some_and(is_object) => return Ok(()),
            _ => return Err(unsupported(&name.text, name.span)),
        };
        let other = Expr::name("%other", span);
        let call = |arguments| match owner {
            Some(owner) => method_call(Expr::name(&owner.text, span), &name.text, arguments, span),
            None => Expr::call(Expr::name(&name.text, span), arguments, span),
        };
        let (special, parameters, body) = if prints {
            let stream = Expr::builtin(STREAM, vec![Expr::text("stringstream", span)], span);
            let body = vec![
                Stmt::declare(other.clone(), Type::Opaque, Some(stream), span),
                Stmt::expr(call(vec![other.clone(), this(span)])),
                Stmt::returning(Expr::builtin(Helper::CStreamMethod, vec![other, Expr::text("str", span)], span)),
            ];
            (Special::Text, Vec::new(), body)
        } else {
            let others = vec![other; function.parameters.len().min(2) - 1];
            let Some(special) = operator_role(name, others.len())? else { return Ok(()) };
            let body = vec![Stmt::returning(call([this(span)].into_iter().chain(others.clone()).collect()))];
            (special, others.into_iter().map(Parameter::new).collect(), body)
        };
        let own = Function::new(Name::new(format!("%{}", name.text), span), parameters, body, span);
        self.outside.push(Outside::Operator { class, method: method(own, Role::Special(special)) });
        Ok(())
    }
}

/// What an operator with this many operands after the first is to its class. Those that give nothing
/// here are called only where the static types show their class.
pub fn operator_role(name: &Name, operands: usize) -> Built<Option<Special>> {
    Ok(Some(match (name.text.trim_start_matches("operator "), operands) {
        ("==", 1) => Special::Equal,
        ("<", 1) => Special::Less,
        (">", 1) => Special::Greater,
        ("+", 1) => Special::Add,
        ("-", 1) => Special::Subtract,
        ("*", 1) => Special::Multiply,
        ("-", 0) => Special::Negate,
        ("[ ]", 1) => Special::Index,
        ("( )", _) => Special::Call,
        (
            "!=" | "<=" | ">=" | "+=" | "-=" | "*=" | ">>" | "=" | "/" | "%" | "/=" | "%=" | "&" | "|" | "^" | "<<",
            1,
        )
        | ("++" | "--", _)
        | ("!" | "~", 0) => return Ok(None),
        _ => return Err(unsupported(name.text.replace("( ", "(").replace("[ ", "["), name.span)),
    }))
}

/// Lets `object[i] = value` go through an `operator[]` that gives a reference.
pub fn index_setter(getter: &Function) -> Method {
    let span = getter.span;
    let [index, value] = ["%index", "%value"].map(|name| Expr::name(name, span));
    let place =
        wrap(ExprKind::Deref, method_call(this(span), &place_twin(&getter.name.text), vec![index.clone()], span));
    let body = vec![Stmt::expr(Expr::assign(place, None, value.clone()))];
    let function = Function::new(Name::new("%set_item", span), [index, value].map(Parameter::new).into(), body, span);
    method(function, Role::Special(Special::SetIndex))
}
