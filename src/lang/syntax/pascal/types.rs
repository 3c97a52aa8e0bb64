//! Types. An alias is written out where it is used, with its constants already worked out.

use std::rc::Rc;

use super::scope::{Declared, KnownType, Symbol, Typed, ordinal};
use super::{Lowering, Pair, Pairs, Result, Rule, lower, span_of};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::{Bounds, Expr, ListKind, Name, Stmt, StmtKind, Storage, Type};
use crate::lang::syntax::limits::nested_too_deeply;
use crate::lang::syntax::pairs::{PairExt, PairsExt};

const MAX_WEIGHT: usize = 200;

messages! {
    files() => "files are not supported: read with `readln`",
        "файлы не поддерживаются: читайте через `readln`";

    not_an_index_type() => "an array needs both of its bounds, as in `array[1..10]`",
        "у массива нужно указать обе границы, например `array[1..10]`";
    enum_needs_names() => "an enumeration lists names, as in `(up, down)`",
        "в перечислении должны стоять имена, например `(up, down)`";
}

fn built_in(name: &str) -> Option<Declared> {
    let span = Span::default();
    let whole = |bits: u8, signed: bool| {
        let last = if signed || bits == 64 { i64::MAX >> (64 - bits) } else { (1 << bits) - 1 };
        let first = if signed { -last - 1 } else { 0 };
        Declared::new(Type::Int { bits, signed }, KnownType::Int).between(Expr::int(first, span), Expr::int(last, span))
    };
    let small = |ty, shape: KnownType, last| {
        Declared::new(ty, shape.clone()).between(ordinal(0, &shape, span), ordinal(last, &shape, span))
    };
    Some(match name {
        "integer" | "longint" | "int32" => whole(32, true),
        "qword" | "uint64" => whole(64, false),
        "biginteger" => Declared::new(Type::Big, KnownType::Int),
        "single" => Declared::new(Type::Single, KnownType::Real),
        "decimal" => Declared::new(Type::Decimal, KnownType::Real),
        "int64" | "sizeint" | "nativeint" => whole(64, true),
        "cardinal" | "longword" | "dword" | "uint32" => whole(32, false),
        "smallint" | "int16" => whole(16, true),
        "word" | "uint16" => whole(16, false),
        "shortint" => whole(8, true),
        "byte" => whole(8, false),
        "real" | "double" | "extended" => Declared::new(Type::Real, KnownType::Real),
        "boolean" => small(Type::Bool, KnownType::Bool, 1),
        "char" | "ansichar" | "widechar" => small(Type::Char, KnownType::Char, 255),
        "string" | "ansistring" | "shortstring" | "widestring" | "unicodestring" => {
            Declared::new(Type::Text(Storage::Value), KnownType::Text)
        }
        "pointer" | "object" | "tobject" => Declared::new(Type::Opaque, KnownType::Unknown),
        _ => return None,
    })
}

pub fn list_of(item: Declared, kind: ListKind, storage: Storage) -> Declared {
    let (ty, weight) = (Type::List { kind, element: Box::new(item.ty.clone()), storage }, item.weight + 1);
    Declared { weight, ..Declared::new(ty, KnownType::Items(Rc::new(item))) }
}

pub fn array_of(item: Declared, bounds: Vec<Bounds>, storage: Storage) -> Declared {
    let weight = item.weight + bounds.len();
    let element = Box::new(item.ty.clone());
    let shape = bounds.iter().skip(1).fold(KnownType::Items(Rc::new(item)), |row, _| KnownType::items_of(row));
    Declared { weight, ..Declared::new(Type::Array { bounds, element, storage }, shape) }
}

/// `array of T`, or with commas `array [,] of T`.
fn dynamic_array(item: Declared, commas: usize) -> Declared {
    let marked = |item| Declared { in_dynamic_array: true, ..item };
    let row = list_of(marked(item), ListKind::List, Storage::Shared);
    (0..commas.min(MAX_WEIGHT)).fold(row, |row, _| list_of(marked(row), ListKind::Grid, Storage::Shared))
}

fn set_of(item: Declared, sorted: bool, storage: Storage) -> Declared {
    let ty = Type::Set { element: Box::new(item.ty), sorted, storage };
    Declared { weight: item.weight + 1, ..Declared::new(ty, KnownType::Set(Rc::new(item.shape))) }
}

fn tuple_of(parts: Vec<Declared>) -> Declared {
    let weight = parts.iter().map(|part| part.weight).sum::<usize>() + 1;
    let shape = KnownType::Tuple(parts.iter().map(|part| part.shape.clone()).collect());
    Declared { weight, ..Declared::new(Type::Tuple(parts.into_iter().map(|part| (None, part.ty)).collect()), shape) }
}

/// A container of .NET, or its Delphi namesake.
fn container(name: &str, arguments: Vec<Declared>) -> Option<Declared> {
    if matches!(name, "tuple" | "keyvaluepair" | "tpair") {
        return Some(tuple_of(arguments));
    }
    let mut arguments = arguments.into_iter();
    let (first, storage) = (arguments.next()?, Storage::Nullable);
    Some(match name {
        "list" | "tlist" | "tfpglist" => list_of(first, ListKind::List, storage),
        "tarray" => dynamic_array(first, 0),
        "stack" | "tstack" => list_of(first, ListKind::Stack, storage),
        "queue" | "tqueue" => list_of(first, ListKind::Queue, storage),
        "linkedlist" => list_of(first, ListKind::Deque, storage),
        "hashset" | "thashset" | "sortedset" => set_of(first, name == "sortedset", storage),
        "dictionary" | "tdictionary" | "sorteddictionary" | "sortedlist" => {
            let value = arguments.next()?;
            let weight = first.weight + value.weight;
            let sorted = name.starts_with("sorted");
            let ty = Type::Map { key: Box::new(first.ty), value: Box::new(value.ty), sorted, storage };
            Declared { weight, ..Declared::new(ty, KnownType::Map(Rc::new(value.shape))) }
        }
        _ => return None,
    })
}

impl Lowering<'_> {
    pub fn type_named(&self, name: &str) -> Option<Declared> {
        match self.scopes.find(name) {
            Some(Symbol::Type(declared)) => Some(declared.clone()),
            Some(_) => None,
            None => built_in(&name.to_lowercase()),
        }
    }

    pub fn optional_type(&mut self, parts: &mut Pairs) -> Result<Option<Declared>> {
        let written = parts.optional(Rule::type_spec).or_else(|| parts.optional(Rule::plain_type));
        written.map(|pair| self.type_of(pair, None)).transpose()
    }

    /// `name` is what a `type` section calls it.
    pub fn type_of(&mut self, pair: Pair, name: Option<&Name>) -> Result<Declared> {
        let span = span_of(&pair);
        let mut parts = pair.clone().into_inner();
        let opaque = |shape| Declared::new(Type::Opaque, shape);
        let declared = match pair.as_rule() {
            Rule::type_spec if parts.clone().any(|part| part.as_rule() == Rule::arrow_type) => {
                opaque(KnownType::Unknown)
            }
            Rule::type_spec | Rule::plain_type => self.type_of(parts.required(), name)?,
            Rule::array_type | Rule::plain_array => self.array_type(parts)?,
            Rule::collection_type | Rule::plain_collection => {
                let (word, item) = (lower(&parts.required()), self.type_of(parts.required(), None)?);
                match word.as_str() {
                    "set" => set_of(item, true, Storage::Value),
                    "sequence" => opaque(KnownType::Items(Rc::new(item))),
                    _ => return Err(Diagnostic::unsupported(files()).at(span)),
                }
            }
            Rule::record_type | Rule::class_type => {
                let name = name.cloned().unwrap_or_else(|| Name::new(self.hidden_name("record"), span));
                self.class(name, pair)?
            }
            Rule::pointer_type => opaque(KnownType::Pointer(parts.required().as_str().trim().into())),
            Rule::subrange => {
                let (first, last) = (self.bound(parts.required())?, self.bound(parts.required())?);
                let ty = if matches!(first.shape, KnownType::Char) { Type::Char } else { Type::INT };
                Declared::new(ty, first.shape).between(first.expr, last.expr)
            }
            Rule::listed_type => self.listed_type(parts, name, span)?,
            Rule::plain_tuple => tuple_of(parts.map(|part| self.type_of(part, None)).collect::<Result<_>>()?),
            Rule::named_type | Rule::generic_name => self.named_type(parts)?,
            _ => opaque(KnownType::Unknown),
        };
        if declared.weight > MAX_WEIGHT {
            return Err(nested_too_deeply(span));
        }
        Ok(declared)
    }

    fn named_type(&mut self, mut parts: Pairs) -> Result<Declared> {
        parts.optional(Rule::specialize);
        let path = parts.required();
        let name = path.clone().into_inner().last().unwrap_or(path).to_name();
        let arguments = parts.flat_map(Pair::into_inner).map(|part| self.type_of(part, None)).collect::<Result<_>>()?;
        let key = name.text.to_lowercase();
        // A variable may share a type's name, and does not hide it here.
        if let Some(known) = self.type_named(&key).or_else(|| built_in(&key)).or_else(|| container(&key, arguments)) {
            return Ok(known);
        }
        match key.as_str() {
            "text" | "textfile" | "file" => Err(Diagnostic::unsupported(files()).at(name.span)),

            _ => Ok(Declared::new(Type::Named(name), KnownType::Unknown)),
        }
    }

    /// A bound is worked out now, since a local variable may hide its constant where the type is used.
    fn bound(&mut self, pair: Pair) -> Result<Typed> {
        let mut bound = self.chain(pair)?;
        if let Some(number) = self.scopes.evaluate(&bound.expr) {
            bound.expr = ordinal(number, &bound.shape, bound.expr.span);
        }
        Ok(bound)
    }

    fn array_type(&mut self, mut parts: Pairs) -> Result<Declared> {
        parts.optional(Rule::packed_word);
        parts.required();
        let commas = parts.optional(Rule::rank).map_or(0, |rank| rank.as_str().matches(',').count());
        let mut bounds = Vec::new();
        while let Some(index) = parts.optional(Rule::index_type) {
            bounds.push(self.index_bounds(index)?);
        }
        let item = self.type_of(parts.required(), None)?;
        Ok(if bounds.is_empty() { dynamic_array(item, commas) } else { array_of(item, bounds, Storage::Value) })
    }

    fn index_bounds(&mut self, index: Pair) -> Result<Bounds> {
        let span = span_of(&index);
        let mut ends = index.into_inner();
        let first = ends.required();
        let (first, last) = match ends.next() {
            Some(last) => (self.bound(first)?.expr, self.bound(last)?.expr),
            None => {
                let range = self.type_named(first.as_str().trim()).and_then(|declared| declared.range);
                Rc::unwrap_or_clone(range.ok_or_else(|| Diagnostic::error(not_an_index_type()).at(span))?)
            }
        };
        let [first, last] =
            [first, last].map(|end| self.scopes.evaluate(&end).map_or(end, |number| Expr::int(number, span)));
        Ok(Bounds::Between(first, last))
    }

    fn listed_type(&mut self, items: Pairs, name: Option<&Name>, span: Span) -> Result<Declared> {
        let is_new_name = |item: &Pair| {
            let text = item.clone().first().as_str().trim();
            text.chars().all(|letter| letter.is_alphanumeric() || letter == '_') && self.type_named(text).is_none()
        };
        if !items.peek().is_some_and(|first| is_new_name(&first)) {
            return Ok(tuple_of(items.map(|item| self.type_of(item.first(), None)).collect::<Result<_>>()?));
        }

        let mut members = Vec::new();
        let mut next = 0;
        for item in items {
            let mut parts = item.into_inner();
            let written = parts.required();
            if let Some(value) = parts.next() {
                let value = self.expr(value)?.expr;
                let number = self.scopes.evaluate(&value);
                next = number.ok_or_else(|| Diagnostic::error(enum_needs_names()).at(value.span))?;
            }
            members.push((Name::new(written.as_str().trim(), span_of(&written)), next));
            next = next.saturating_add(1);
        }
        let shape = KnownType::Enum(members.iter().map(|(member, number)| (member.text.clone(), *number)).collect());
        for (member, number) in &members {
            self.scopes.define(&member.text, Symbol::Ordinal(*number, shape.clone()));
        }
        let [first, last] = [0, members.len() - 1].map(|at| Expr::int(members[at].1, span));
        let name = name.cloned().unwrap_or_else(|| Name::new(self.hidden_name("enum"), span));
        let members = members.into_iter().map(|(member, number)| (member, Some(Expr::int(number, span)))).collect();
        self.unnamed_types.push(Stmt::new(StmtKind::Enum { name, members, scoped: false, by_name: false }, span));
        Ok(Declared::new(Type::INT, shape).between(first, last))
    }
}
