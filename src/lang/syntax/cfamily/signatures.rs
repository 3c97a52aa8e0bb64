//! The types of functions: `std::function`, delegates and functional interfaces. Their values need no converting, so each is only a
//! name, beside which an alias tells the pass of static types its parameters and its result.

use std::collections::BTreeMap;

use super::scope::Builder;
use super::types::named;
use super::{Built, Pair, word};
use crate::base::source::Span;
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::{DELEGATE, INTERFACE, Name, PARENTS, Parameter, SIGNATURE, Stmt, StmtKind, Type};

/// The parameters and the result of an interface of `java.util.function`, if this is one.
fn of_java(name: &str, given: Vec<Type>) -> Option<Vec<Type>> {
    let numbers = [("Int", Type::INT), ("Long", Type::LONG), ("Double", Type::Real)];
    let (mut types, mut name) = (given, name);
    if let Some((rest, number)) = numbers.iter().find_map(|(word, ty)| Some((name.strip_prefix(word)?, ty))) {
        name = rest;
        types.insert(0, number.clone());
    }
    if let Some((rest, number)) =
        numbers.iter().find_map(|(word, ty)| Some((name.strip_prefix("To")?.strip_prefix(word)?, ty)))
    {
        name = rest;
        types.push(number.clone());
    }
    let first = types.first()?.clone();
    types.extend(match name {
        "Function" | "BiFunction" | "Supplier" => vec![],
        "Predicate" | "BiPredicate" => vec![Type::Bool],
        "Consumer" | "BiConsumer" => vec![Type::Inferred],
        "UnaryOperator" => vec![first],
        "BinaryOperator" => vec![first; 2],
        "Comparator" => vec![first, Type::INT],
        _ => return None,
    });
    Some(types)
}

impl Builder<'_> {
    /// The type that a name of the library's stands for with these arguments, if it is one of functions.
    pub fn function_type(&mut self, name: &Name, given: &[Pair]) -> Built<Option<Type>> {
        let text = name.text.as_str();
        let is_of_java = ["Function", "Supplier", "Predicate", "Consumer", "Operator", "Comparator"]
            .iter()
            .any(|end| text.ends_with(end));
        let signature = match (self.dialect, text) {
            (Dialect::Cpp, "function") if given.len() == 1 && !word(&given[0]).ends_with('&') => {
                Some(self.type_arguments(given)?)
            }
            (Dialect::CSharp, "PriorityQueue") if !given.is_empty() => Some(self.type_arguments(&given[..1])?),
            (Dialect::CSharp, "Func") => Some(self.type_arguments(given)?),
            (Dialect::CSharp, "Action" | "Predicate") => {
                Some([self.type_arguments(given)?, vec![Type::Inferred]].concat())
            }
            (Dialect::CSharp, _) if text == "EventHandler" || self.survey.delegate_types.contains(text) => {
                return Ok(Some(named(&format!("{DELEGATE} {text}"), name.span).held()));
            }
            (Dialect::Java, _) if is_of_java => of_java(text, self.type_arguments(given)?),
            _ => None,
        };
        let Some(signature) = signature else { return Ok(None) };
        let start = if self.is_sharp() && text != "PriorityQueue" { DELEGATE } else { "%function" };
        let own = format!("{start} {text}<{}>", Vec::from_iter(given.iter().map(word)).join(", "));
        self.declare_signature(&own, None, signature, name.span);
        Ok(Some(named(&own, name.span).held()))
    }

    /// Takes a method with no body for the signature of its interface or its delegate, if it has either.
    pub fn note_prototype(&mut self, name: &Name, parameters: &[Parameter], result: &Type) {
        let interface = self.owner.as_ref().filter(|owner| self.survey.interfaces.contains(&owner.text));
        let own = match interface {
            Some(interface) => format!("{INTERFACE}{}", interface.text),
            None if self.survey.delegate_types.contains(&name.text) => format!("{DELEGATE} {}", name.text),
            None => return,
        };
        let types = parameters.iter().map(|parameter| parameter.ty.clone()).chain([result.clone()]);
        self.declare_signature(&own, Some(&name.text), types.collect(), name.span);
    }

    /// Tells the pass of static types who implements what, since a class keeps no interfaces among its parents.
    pub fn declare_parents(&mut self) {
        let mut parents = BTreeMap::<&str, Vec<_>>::new();
        for (heir, parent) in self.survey.bases.iter().filter(|_| !self.survey.interfaces.is_empty()) {
            parents.entry(heir).or_default().push((Some(parent.clone()), Type::Opaque));
        }
        for (heir, own) in parents {
            let name = Name::new(format!("{PARENTS}{heir}"), Span::default());
            self.preamble.push(Stmt::new(StmtKind::TypeAlias { name, ty: Type::Tuple(own).held() }, Span::default()));
        }
    }

    /// The result is named after the method, if there is one.
    pub fn declare_signature(&mut self, own: &str, method: Option<&str>, types: Vec<Type>, span: Span) {
        let name = Name::new(format!("{SIGNATURE}{own}"), span);
        let mut parts = Vec::from_iter(types.into_iter().map(|ty| (None, ty)));
        parts.last_mut().into_iter().for_each(|result| result.0 = method.map(String::from));
        let ty = Type::Tuple(parts).held();
        if self.aliases.insert(name.text.clone(), ty.clone()).is_none() {
            self.preamble.push(Stmt::new(StmtKind::TypeAlias { name, ty }, Span::default()));
        }
    }
}
