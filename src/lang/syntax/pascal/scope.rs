//! What is known of names and values before the run.

use std::collections::HashMap;
use std::rc::Rc;

use super::{Lowering, Result};
use crate::base::source::Span;
use crate::lang::syntax::ast::{BinaryOp, Expr, ExprKind, Type, UnaryOp};

/// As much of a value's type as the choice between two meanings needs.
#[derive(Clone, Debug, Default)]
pub enum KnownType {
    #[default]
    Unknown,
    Int,
    Real,
    Bool,
    Char,
    Text,
    /// With the name and number of each member.
    Enum(Rc<[(String, i64)]>),
    Set(Rc<KnownType>),
    /// An array, list or sequence, with the type of its items.
    Items(Rc<Declared>),
    /// `[1, 2]`, a set or an array as its use decides.
    Brackets(Rc<KnownType>),
    /// A dictionary, with the shape of its values.
    Map(Rc<KnownType>),
    Tuple(Rc<[KnownType]>),
    /// A record or class, by its name in lower case.
    Class(Rc<str>),
    /// With the name of the type that it points at, which may be declared later.
    Pointer(Rc<str>),
}

impl KnownType {
    pub fn items_of(item: KnownType) -> Self {
        Self::Items(Rc::new(Declared::new(Type::Inferred, item)))
    }

    /// What indexing or a loop gives.
    pub fn item(&self) -> KnownType {
        match self {
            Self::Text => Self::Char,
            Self::Items(item) => item.shape.clone(),
            Self::Set(item) | Self::Brackets(item) => KnownType::clone(item),
            _ => Self::Unknown,
        }
    }

    /// The shape of one item of a tuple.
    pub fn part(&self, index: usize) -> KnownType {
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
    pub shape: KnownType,
    /// The first and last values of an ordinal type.
    pub range: Option<Rc<(Expr, Expr)>>,
    /// How many types it is built from. Aliases are written out, so this has to be bounded.
    pub weight: usize,
    /// Is the item of a dynamic array, which is `nil` while it is empty.
    pub in_dynamic_array: bool,
}

impl Declared {
    pub fn new(ty: Type, shape: KnownType) -> Self {
        Self { ty, shape, range: None, weight: 1, in_dynamic_array: false }
    }

    pub fn inferred() -> Self {
        Self::new(Type::Inferred, KnownType::Unknown)
    }

    pub fn between(mut self, first: Expr, last: Expr) -> Self {
        self.range = Some(Rc::new((first, last)));
        self
    }
}

#[derive(Clone, Debug)]
pub struct Typed {
    pub expr: Expr,
    pub shape: KnownType,
}

impl Typed {
    pub fn new(expr: Expr, shape: KnownType) -> Self {
        Self { expr, shape }
    }

    pub fn unknown(expr: Expr) -> Self {
        Self::new(expr, KnownType::Unknown)
    }
}

#[derive(Clone, Debug)]
pub enum Symbol {
    Variable(KnownType),
    /// A constant whose number is known.
    Ordinal(i64, KnownType),
    /// Stands for another place: `Result`, or a field inside `with`.
    Place(Typed),
    Routine(Rc<Signature>),
    Type(Declared),
}

#[derive(Clone, Debug, Default)]
pub struct Signature {
    pub parameters: Vec<KnownType>,
    pub result: KnownType,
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

    pub fn class_of(&self, shape: &KnownType) -> Option<&ClassFacts> {
        match shape {
            KnownType::Class(name) => self.classes.get(&**name),
            KnownType::Pointer(target) => match self.type_named(target)?.shape {
                KnownType::Class(name) => self.classes.get(&*name),
                _ => None,
            },
            _ => None,
        }
    }
}

/// The ordinal value of this shape that has this number.
pub fn ordinal(number: i64, shape: &KnownType, span: Span) -> Expr {
    let letter = u32::try_from(number).ok().and_then(char::from_u32);
    let kind = match (shape, letter) {
        (KnownType::Char, Some(letter)) => ExprKind::Char(letter),
        (KnownType::Bool, _) => ExprKind::Bool(number != 0),
        _ => ExprKind::Int(number),
    };
    Expr::new(kind, span)
}

/// What the commonest library names give. `first` and `last` are the shapes of those arguments.
pub fn library_shape(name: &str, first: &KnownType, last: &KnownType) -> KnownType {
    match name {
        "length" | "ord" | "round" | "trunc" | "pos" | "sign" | "maxint" | "strtoint" | "readinteger"
        | "readlninteger" | "floor" | "ceil" => KnownType::Int,
        "odd" | "eof" | "eoln" => KnownType::Bool,
        "chr" | "readchar" | "readlnchar" => KnownType::Char,
        "inttostr" | "trim" | "readstring" | "readlnstring" | "format" => KnownType::Text,
        "sqrt" | "readreal" | "readlnreal" => KnownType::Real,
        "abs" | "sqr" | "copy" | "upcase" | "lowercase" | "uppercase" => first.clone(),
        "max" | "min" if matches!((first, last), (KnownType::Int, KnownType::Int)) => KnownType::Int,
        "arr" | "lst" | "seq" if matches!(first, KnownType::Items(_)) => first.clone(),
        "arr" | "lst" | "seq" | "range" => KnownType::items_of(first.clone()),
        "arrfill" => KnownType::items_of(last.clone()),
        "matrfill" => KnownType::items_of(KnownType::items_of(last.clone())),
        "hset" | "sset" | "setof" => KnownType::Set(Rc::new(first.clone())),
        "readinteger2" | "readinteger3" | "readlninteger2" | "readlninteger3" => KnownType::items_of(KnownType::Int),
        _ => KnownType::Unknown,
    }
}

/// What the commonest library members give.
pub fn member_shape(name: &str, object: &KnownType) -> KnownType {
    match name {
        "length" | "count" | "rowcount" | "colcount" | "high" | "low" | "indexof" | "tointeger" => KnownType::Int,
        "contains" | "containskey" | "inrange" | "between" | "any" | "all" => KnownType::Bool,
        "tostring" | "trim" => KnownType::Text,
        "split" | "towords" => KnownType::items_of(KnownType::Text),
        "toarray" | "tolist" | "where" | "asenumerable" => KnownType::items_of(object.item()),
        "tohashset" => KnownType::Set(Rc::new(object.item())),
        "first" | "last" | "pop" | "peek" | "dequeue" => object.item(),
        _ => match name.strip_prefix("item").and_then(|number| number.parse::<usize>().ok()) {
            Some(number @ 1..) => object.part(number - 1),
            _ => KnownType::Unknown,
        },
    }
}
