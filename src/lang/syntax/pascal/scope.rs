//! What is known of names and values before the run.

use std::collections::HashMap;
use std::rc::Rc;

use super::{Lowering, Result};
use crate::base::source::Span;
use crate::lang::syntax::ast::{BinaryOp, Expr, ExprKind, Type, UnaryOp};

/// As much of a value's type as the choice between two meanings needs.
#[derive(Clone, Debug, Default)]
pub enum Shape {
    #[default]
    Unknown,
    Int,
    Real,
    Bool,
    Char,
    Text,
    /// With the name and number of each member.
    Enum(Rc<[(String, i64)]>),
    Set(Rc<Shape>),
    /// An array, list or sequence, with the type of its items.
    Items(Rc<Declared>),
    /// `[1, 2]`, a set or an array as its use decides.
    Brackets(Rc<Shape>),
    /// A dictionary, with the shape of its values.
    Map(Rc<Shape>),
    Tuple(Rc<[Shape]>),
    /// A record or class, by its name in lower case.
    Class(Rc<str>),
    /// With the name of the type that it points at, which may be declared later.
    Pointer(Rc<str>),
}

impl Shape {
    pub fn items_of(item: Shape) -> Self {
        Self::Items(Rc::new(Declared::new(Type::Inferred, item)))
    }

    /// What indexing or a loop gives.
    pub fn item(&self) -> Shape {
        match self {
            Self::Text => Self::Char,
            Self::Items(item) => item.shape.clone(),
            Self::Set(item) | Self::Brackets(item) => Shape::clone(item),
            _ => Self::Unknown,
        }
    }

    /// The shape of one item of a tuple.
    pub fn part(&self, index: usize) -> Shape {
        match self {
            Self::Tuple(parts) => parts.get(index).cloned().unwrap_or_default(),
            _ => self.item(),
        }
    }
}

/// A type as it was declared.
#[derive(Clone, Debug)]
pub struct Declared {
    pub ty: Type,
    pub shape: Shape,
    /// The first and last values of an ordinal type.
    pub range: Option<Rc<(Expr, Expr)>>,
    /// How many types it is built from. Aliases are written out, so this has to be bounded.
    pub weight: usize,
    /// Is the item of a dynamic array, which is `nil` while it is empty.
    pub in_dynamic_array: bool,
}

impl Declared {
    pub fn new(ty: Type, shape: Shape) -> Self {
        Self { ty, shape, range: None, weight: 1, in_dynamic_array: false }
    }

    pub fn inferred() -> Self {
        Self::new(Type::Inferred, Shape::Unknown)
    }

    pub fn between(mut self, first: Expr, last: Expr) -> Self {
        self.range = Some(Rc::new((first, last)));
        self
    }
}

#[derive(Clone, Debug)]
pub struct Shaped {
    pub expr: Expr,
    pub shape: Shape,
}

impl Shaped {
    pub fn new(expr: Expr, shape: Shape) -> Self {
        Self { expr, shape }
    }

    pub fn unknown(expr: Expr) -> Self {
        Self::new(expr, Shape::Unknown)
    }
}

#[derive(Clone, Debug)]
pub enum Symbol {
    Variable(Shape),
    /// A constant whose number is known.
    Ordinal(i64, Shape),
    /// Stands for another place: `Result`, or a field inside `with`.
    Place(Shaped),
    Routine(Rc<Signature>),
    Type(Declared),
}

#[derive(Clone, Debug, Default)]
pub struct Signature {
    pub parameters: Vec<Shape>,
    pub result: Shape,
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
                Symbol::Ordinal(value, _) => Some(*value),
                _ => None,
            },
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
        let result = inside(self);
        self.scopes.0.pop();
        result
    }

    pub fn class_of(&self, shape: &Shape) -> Option<&ClassFacts> {
        match shape {
            Shape::Class(name) => self.classes.get(&**name),
            Shape::Pointer(target) => match self.type_named(target)?.shape {
                Shape::Class(name) => self.classes.get(&*name),
                _ => None,
            },
            _ => None,
        }
    }
}

/// The ordinal value of this shape that has this number.
pub fn ordinal(number: i64, shape: &Shape, span: Span) -> Expr {
    let letter = u32::try_from(number).ok().and_then(char::from_u32);
    let kind = match (shape, letter) {
        (Shape::Char, Some(letter)) => ExprKind::Char(letter),
        (Shape::Bool, _) => ExprKind::Bool(number != 0),
        _ => ExprKind::Int(number),
    };
    Expr::new(kind, span)
}

/// What the commonest library names give. `first` and `last` are the shapes of those arguments.
pub fn library_shape(name: &str, first: &Shape, last: &Shape) -> Shape {
    match name {
        "get" | "field" | "pop" | "size_x" | "size_y" | "length" | "ord" | "round" | "trunc" | "pos" | "sign"
        | "maxint" | "strtoint" | "readinteger" | "readlninteger" | "floor" | "ceil" => Shape::Int,
        "move" | "odd" | "eof" | "eoln" => Shape::Bool,
        "chr" | "readchar" | "readlnchar" => Shape::Char,
        "inttostr" | "trim" | "readstring" | "readlnstring" | "format" => Shape::Text,
        "sqrt" | "readreal" | "readlnreal" => Shape::Real,
        "abs" | "sqr" | "copy" | "upcase" | "lowercase" | "uppercase" => first.clone(),
        "max" | "min" if matches!((first, last), (Shape::Int, Shape::Int)) => Shape::Int,
        "arr" | "lst" | "seq" if matches!(first, Shape::Items(_)) => first.clone(),
        "arr" | "lst" | "seq" | "range" => Shape::items_of(first.clone()),
        "arrfill" => Shape::items_of(last.clone()),
        "matrfill" => Shape::items_of(Shape::items_of(last.clone())),
        "hset" | "sset" | "setof" => Shape::Set(Rc::new(first.clone())),
        "readinteger2" | "readinteger3" | "readlninteger2" | "readlninteger3" => Shape::items_of(Shape::Int),
        _ => Shape::Unknown,
    }
}

/// What the commonest library members give.
pub fn member_shape(name: &str, object: &Shape) -> Shape {
    match name {
        "length" | "count" | "rowcount" | "colcount" | "high" | "low" | "indexof" | "tointeger" => Shape::Int,
        "contains" | "containskey" | "inrange" | "between" | "any" | "all" => Shape::Bool,
        "tostring" | "trim" => Shape::Text,
        "split" | "towords" => Shape::items_of(Shape::Text),
        "toarray" | "tolist" | "where" => Shape::items_of(object.item()),
        "tohashset" => Shape::Set(Rc::new(object.item())),
        "first" | "last" | "pop" | "peek" | "dequeue" => object.item(),
        _ => match name.strip_prefix("item").and_then(|number| number.parse::<usize>().ok()) {
            Some(number @ 1..) => object.part(number - 1),
            _ => Shape::Unknown,
        },
    }
}
