//! Enumerations, and methods that are written outside their class, as in Go, Kotlin, Rust and Swift.
//!
//! A method of something that is no class of this text becomes a function named `.method`, which `members` calls.

use super::notation::ITSELF;
use super::{Lowering, Pair, Result, Rule, child, children, has, part, place};
use crate::base::source::Span;
use crate::lang::syntax::ast::*;

const OWNER: &str = "this";
/// What a method of a pair or a list names with no `this.` before it.
const USUAL_MEMBERS: [&str; 6] = ["first", "second", "third", "size", "x", "y"];

pub fn function_name(member: &str) -> String {
    format!(".{member}")
}

impl Lowering<'_> {
    pub(super) fn enumeration(&mut self, pair: Pair) -> Result<Stmt> {
        let span = place(&pair);
        let (mut members, mut rows) = (Vec::new(), Vec::new());
        for member in children(&pair, Rule::enum_member) {
            let value = child(&member, Rule::expr).map(|value| self.expression(value)).transpose()?;
            members.push((self.name(&part(&member, Rule::name)), value));
            rows.push(self.expressions(children(&member, Rule::arguments).flat_map(Pair::into_inner))?);
        }
        let mut methods = Vec::new();
        for (at, field) in self.parameters(&pair)?.iter().enumerate() {
            let entry = |((name, _), row): (&(Name, _), &Vec<Expr>)| {
                Some(Entry::Pair(Expr::text(&name.text, name.span), row.get(at)?.clone()))
            };
            let values = Expr::new(ExprKind::Dict(members.iter().zip(&rows).filter_map(entry).collect()), span);
            let body = vec![Stmt::returning(Expr::index(values, Expr::name(OWNER, span), span))];
            let name = Name::new(field.pattern.as_name().unwrap_or_default(), field.pattern.span);
            methods.push(self.as_function(Function::new(name, Vec::new(), body, span)));
        }
        for statement in self.contents(part(&pair, Rule::enum_body))? {
            methods.push(match statement.kind {
                StmtKind::Function(function) => self.as_function(*function),
                _ => statement,
            });
        }
        let is_worded =
            has(&pair, Rule::k_class) || children(&pair, Rule::enum_member).any(|member| has(&member, Rule::k_case));
        let by_name = members
            .iter()
            .all(|(name, value)| value.is_none() && (is_worded || self.world.is_direction(&name.text.to_lowercase())));
        let name = child(&pair, Rule::name)
            .map_or_else(|| Name::new(format!("%enum{}", span.start), span), |name| self.name(&name));
        methods.insert(0, Stmt::new(StmtKind::Enum { name, members, scoped: false, by_name }, span));
        Ok(Stmt::new(StmtKind::Group(methods), span))
    }

    /// Moves the methods of each `class Cell extends __itself` to where they belong.
    pub(super) fn settle_extensions(&self, program: &mut Block) {
        let extends = |statement: &mut Stmt| matches!(&statement.kind, StmtKind::Class(class) if class.parent.as_ref().is_some_and(|parent| parent.text == ITSELF));
        for statement in Vec::from_iter(program.extract_if(.., extends)) {
            let StmtKind::Class(mut extension) = statement.kind else { continue };
            let class = program.iter_mut().find_map(|other| match &mut other.kind {
                StmtKind::Class(class) if class.name.text == extension.name.text => Some(class),
                _ => None,
            });
            match class {
                Some(class) => class.methods.append(&mut extension.methods),
                None => {
                    _ = program
                        .splice(..0, extension.methods.into_iter().map(|method| self.as_function(method.function)))
                }
            }
        }
    }

    fn as_function(&self, mut method: Function) -> Stmt {
        let span = method.span;
        if method.receiver != Receiver::FirstParameter {
            method.parameters.insert(0, Parameter::new(Expr::name(OWNER, method.name.span)));
            OwnerNamed(self).block(&mut method.body);
        }
        let name = Name::new(function_name(&method.name.text), method.name.span);
        Stmt::new(StmtKind::Function(Box::new(Function::new(name, method.parameters, method.body, span))), span)
    }
}

struct OwnerNamed<'l, 'a>(&'l Lowering<'a>);

impl VisitMut for OwnerNamed<'_, '_> {
    fn expr(&mut self, expr: &mut Expr) {
        let owner = |span: Span| Expr::name(OWNER, span);
        let is_member = |name: &str| {
            USUAL_MEMBERS.contains(&name) && !self.0.usage.get(name).bound && !self.0.usage.get(name).called
        };
        match &expr.kind {
            ExprKind::This => *expr = owner(expr.span),
            ExprKind::Name(name) if name == "self" => *expr = owner(expr.span),
            ExprKind::Name(name)
                if is_member(name) || (self.0.notation.members().is_added(name) && !self.0.usage.get(name).is_made) =>
            {
                *expr = Expr::member(owner(expr.span), Name::new(name, expr.span));
            }
            _ => walk_mut::expr(self, expr),
        }
    }
}
