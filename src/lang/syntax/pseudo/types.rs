//! Type names, and the value that a variable of each kind starts with.

use super::{Lowering, Pair, Result, Rule, child, children, has, place};
use crate::base::source::Span;
use crate::lang::syntax::ast::{Bounds, Expr, ExprKind, Helper, ListKind, Storage, Type};
use crate::lang::syntax::pairs::PairExt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Whole,
    Real,
    Bool,
    Text,
    Array,
    List(ListKind),
    Matrix,
    Set,
    Dict,
    /// A type that asks for nothing: `void`, `number`, a tuple.
    Other,
}

impl Kind {
    pub fn named(word: &str) -> Option<Self> {
        let word = word.to_lowercase();
        Some(match word.rsplit([' ', ':']).next()? {
            "int" | "integer" | "int64" | "longint" | "long" | "short" | "byte" | "unsigned" | "size_t" | "цел"
            | "целое" | "целый" | "целые" | "байт" => Self::Whole,
            "real" | "float" | "double" | "вещ" | "вещественное" => Self::Real,
            "bool" | "boolean" | "лог" | "логическое" | "логический" => Self::Bool,
            "string" | "str" | "char" | "text" | "строка" | "лит" | "символ" | "сим" => Self::Text,
            "array" | "массив" | "целтаб" | "логтаб" | "литтаб" => Self::Array,
            "list" | "vector" | "arraylist" | "список" => Self::List(ListKind::List),
            "stack" | "стек" | "стэк" => Self::List(ListKind::Stack),
            "queue" | "очередь" => Self::List(ListKind::Queue),
            "deque" | "дек" => Self::List(ListKind::Deque),
            "matrix" | "table" | "матрица" | "таблица" => Self::Matrix,
            "set" | "hashset" | "множество" => Self::Set,
            "dict" | "dictionary" | "map" | "hashmap" | "словарь" => Self::Dict,
            "void" | "number" | "число" | "tuple" | "pair" | "кортеж" | "object" | "any" => Self::Other,
            _ => return None,
        })
    }

    pub fn is_container(self) -> bool {
        matches!(self, Self::Array | Self::List(_) | Self::Matrix | Self::Set | Self::Dict)
    }

    /// The type that converts what is stored. Containers are shared and hold anything.
    pub fn declared(self) -> Type {
        match self {
            Self::Whole => Type::LONG,
            Self::Real => Type::Real,
            _ => Type::Inferred,
        }
    }

    /// A zero or an empty container; with `items`, a container that holds them.
    pub fn start(self, items: Option<Expr>, span: Span) -> Expr {
        let (element, storage) = (Box::new(Type::Inferred), Storage::Shared);
        let ty = match self {
            Self::Whole | Self::Other => return Expr::int(0, span),
            Self::Real => return Expr::new(ExprKind::Real(0.0), span),
            Self::Bool => return Expr::new(ExprKind::Bool(false), span),
            Self::Text => return Expr::text("", span),
            Self::Array | Self::Matrix => Type::List { kind: ListKind::List, element, storage },
            Self::List(kind) => Type::List { kind, element, storage },
            Self::Set => Type::Set { element, sorted: false, storage },
            Self::Dict => return Expr::builtin(Helper::Dictionary, items.into_iter().collect(), span),
        };
        Expr::new(ExprKind::New { ty: Box::new(ty), arguments: items.into_iter().collect(), shared: true }, span)
    }
}

/// A type as written: `int`, `stack<int>`, `bool[w][h]`, `array[1..n] of int`.
#[derive(Clone, Default)]
pub struct Written {
    pub kind: Option<Kind>,
    pub element: Option<Kind>,
    pub bounds: Vec<Bounds>,
}

impl Written {
    /// Makes it an array of what it was.
    pub fn with_bounds(mut self, bounds: Vec<Bounds>) -> Self {
        if !self.kind.is_some_and(Kind::is_container) {
            self.element = self.kind.replace(Kind::Array);
        }
        self.bounds.extend(bounds);
        self
    }

    pub fn start(self, span: Span) -> Expr {
        if self.bounds.is_empty() {
            return self.kind.unwrap_or(Kind::Other).start(None, span);
        }
        let element = self.element.unwrap_or(Kind::Other);
        if self.bounds.iter().any(|bound| matches!(bound, Bounds::Between(..))) {
            let element = match element {
                Kind::Bool => Type::Bool,
                Kind::Text => Type::Text(Storage::Shared),
                Kind::Real => Type::Real,
                _ => Type::LONG,
            };
            let ty = Type::Array { bounds: self.bounds, element: Box::new(element), storage: Storage::Shared };
            return Expr::new(ExprKind::New { ty: Box::new(ty), arguments: Vec::new(), shared: true }, span);
        }
        let lengths = self.bounds.into_iter().map(|(Bounds::Length(length) | Bounds::Between(_, length))| length);
        Expr::builtin(Helper::Filled, std::iter::once(element.start(None, span)).chain(lengths).collect(), span)
    }
}

impl Lowering<'_> {
    pub(super) fn written_type(&mut self, ty: &Pair) -> Result<Written> {
        let mut words = children(ty, Rule::type_word);
        let word = words.next().map_or("", |word| word.as_str());
        let argument = child(ty, Rule::type_arguments).and_then(|inside| super::words::split(inside.as_str()).last());
        let element = words.last().map(|word| word.as_str()).or(argument).and_then(Kind::named);
        let element = element.or_else(|| Kind::named(word.strip_suffix("таб")?));
        let own = self.usage.get(self.spelling(&ty.clone().first())).is_class;
        let written = Written { kind: Kind::named(word).filter(|_| !own), element, bounds: Vec::new() };
        self.with_dimensions(if has(ty, Rule::k_table) { written.with_bounds(Vec::new()) } else { written }, ty)
    }

    /// Adds the `[…]` parts among a pair's children.
    pub(super) fn with_dimensions(&mut self, mut written: Written, pair: &Pair) -> Result<Written> {
        for dimension in children(pair, Rule::dimension) {
            let bounds = dimension.into_inner().map(|extent| self.extent(extent)).collect::<Result<_>>()?;
            written = written.with_bounds(bounds);
        }
        Ok(written)
    }

    fn extent(&mut self, extent: Pair) -> Result<Bounds> {
        let span = place(&extent);
        let mut ends = self.expressions(extent.into_inner())?.into_iter();
        let first = ends.next().unwrap_or_else(|| Expr::int(0, span));
        Ok(match ends.next() {
            Some(last) => Bounds::Between(first, last),
            None => bounds_of(first),
        })
    }
}

/// Reads a size, which may be a range of indices.
pub fn bounds_of(size: Expr) -> Bounds {
    match size.kind {
        ExprKind::Range { from, to, .. } => Bounds::Between(*from, *to),
        _ => Bounds::Length(size),
    }
}
