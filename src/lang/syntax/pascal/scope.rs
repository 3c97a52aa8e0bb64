//! What each name stands for.

use std::collections::HashMap;
use std::rc::Rc;

use super::{Lowering, Result};
use crate::base::source::Span;
use crate::lang::syntax::ast::{BinaryOp, Expr, ExprKind, Type, UnaryOp};
use crate::lang::types::Ty;

/// A type as it was declared.
#[derive(Clone, Debug)]
pub struct Declared {
    pub ty: Type,
    /// The first and last values of an ordinal type.
    pub range: Option<Rc<(Expr, Expr)>>,
    /// How many types it is built from. Aliases are written out, so this has to be bounded.
    pub weight: usize,
}

impl Declared {
    pub fn new(ty: Type) -> Self {
        Self { ty, range: None, weight: 1 }
    }

    pub fn inferred() -> Self {
        Self::new(Type::Inferred)
    }

    pub fn between(mut self, first: Expr, last: Expr) -> Self {
        self.range = Some(Rc::new((first, last)));
        self
    }
}

#[derive(Clone, Debug)]
pub enum Symbol {
    Variable,
    /// A constant whose number is known.
    Ordinal(i64),
    /// Stands for another place: `Result`, or a field inside `with`.
    Place(Expr),
    /// With the types of its parameters.
    Routine(Rc<[Ty]>),
    Type(Declared),
}

#[derive(Clone, Debug, Default)]
pub struct ClassFacts {
    /// Fields and methods, inherited ones included, by name in lower case.
    pub members: HashMap<String, Symbol>,
    pub constructors: Vec<String>,
    pub has_parent: bool,
}

/// Names in lower case, innermost scope last.
pub struct Scopes(Vec<HashMap<String, Symbol>>);

impl Default for Scopes {
    fn default() -> Self {
        Self(vec![HashMap::new()])
    }
}

impl Scopes {
    pub fn define(&mut self, name: &str, symbol: Symbol) {
        self.0.last_mut().expect("the outermost scope is never closed").insert(name.to_lowercase(), symbol);
    }

    pub fn find(&self, name: &str) -> Option<&Symbol> {
        let name = name.to_lowercase();
        self.0.iter().rev().find_map(|scope| scope.get(&name))
    }

    /// The number of an expression made of constants.
    pub fn evaluate(&self, expr: &Expr) -> Option<i64> {
        match &expr.kind {
            ExprKind::Int(value) => Some(*value),
            ExprKind::Char(letter) => Some(u32::from(*letter).into()),
            ExprKind::Bool(value) => Some((*value).into()),
            ExprKind::Name(name) => match self.find(name)? {
                Symbol::Ordinal(value) => Some(*value),
                _ => None,
            },
            ExprKind::Cast { ty, value } if matches!(**ty, Type::Named(_)) => self.evaluate(value),
            ExprKind::Unary { op: UnaryOp::Negate, operand } => self.evaluate(operand)?.checked_neg(),
            ExprKind::Binary { op, left, right } => {
                let (left, right) = (self.evaluate(left)?, self.evaluate(right)?);
                match op {
                    BinaryOp::Add => left.checked_add(right),
                    BinaryOp::Subtract => left.checked_sub(right),
                    BinaryOp::Multiply => left.checked_mul(right),
                    BinaryOp::DivideTruncate => left.checked_div(right),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

impl Lowering<'_> {
    pub fn scoped<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.scopes.0.push(HashMap::new());
        self.types.open_scope();
        let result = inside(self);
        self.types.close_scope();
        self.scopes.0.pop();
        result
    }

    /// Declares a variable, or a tuple of them.
    pub fn define_pattern(&mut self, pattern: &Expr, ty: Ty) {
        match &pattern.kind {
            ExprKind::Name(name) => {
                self.scopes.define(name, Symbol::Variable);
                self.types.declare(pattern, ty);
            }
            ExprKind::Tuple(parts) => {
                parts.iter().enumerate().for_each(|(index, part)| self.define_pattern(part, ty.part(index)));
            }
            _ => {}
        }
    }

    pub fn class_of(&self, ty: &Ty) -> Option<&ClassFacts> {
        match ty {
            Ty::Pointer(_) => self.classes.get(self.types.target(ty).name()?),
            _ => self.classes.get(ty.name()?),
        }
    }

    pub fn members_of_enum(&self, ty: &Ty) -> Option<&[(String, i64)]> {
        self.enums.get(ty.name()?).map(Vec::as_slice)
    }
}

/// The ordinal value of this type that has this number.
pub fn ordinal(number: i64, ty: &Type, span: Span) -> Expr {
    let letter = u32::try_from(number).ok().and_then(char::from_u32);
    let kind = match (ty, letter) {
        (Type::Char, Some(letter)) => ExprKind::Char(letter),
        (Type::Bool, _) => ExprKind::Bool(number != 0),
        (Type::Named(_), _) => return Expr::cast(ty.clone(), Expr::int(number, span), span),
        _ => ExprKind::Int(number),
    };
    Expr::new(kind, span)
}
