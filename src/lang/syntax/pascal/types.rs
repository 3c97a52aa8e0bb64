//! Types. An alias is written out where it is used, with its constants already worked out.

use std::rc::Rc;

use super::scope::{Declared, Symbol, ordinal};
use super::{Lowering, Pair, Pairs, Result, Rule, lower, span_of};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::{Bounds, Expr, ListKind, Name, Stmt, StmtKind, Storage, Type};
use crate::lang::syntax::limits::nested_too_deeply;
use crate::lang::syntax::pairs::{PairExt, PairsExt};
use crate::lang::types::Ty;

const MAX_WEIGHT: usize = 200;

/// The type `text`. No file can be opened, so a variable of it can only stand for `Input` or `Output`.
pub const CONSOLE: &str = "%console";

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
        Declared::new(Type::Int { bits, signed }).between(Expr::int(first, span), Expr::int(last, span))
    };
    let small = |ty: Type, last| Declared::new(ty.clone()).between(ordinal(0, &ty, span), ordinal(last, &ty, span));
    Some(match name {
        "integer" | "longint" | "int32" => whole(32, true),
        "qword" | "uint64" => whole(64, false),
        "biginteger" => Declared::new(Type::Big),
        "single" => Declared::new(Type::Single),
        "decimal" => Declared::new(Type::Decimal),
        "int64" | "sizeint" | "nativeint" => whole(64, true),
        "cardinal" | "longword" | "dword" | "uint32" => whole(32, false),
        "smallint" | "int16" => whole(16, true),
        "word" | "uint16" => whole(16, false),
        "shortint" => whole(8, true),
        "byte" => whole(8, false),
        "real" | "double" | "extended" => Declared::new(Type::Real),
        "boolean" => small(Type::Bool, 1),
        "char" | "ansichar" | "widechar" => small(Type::Char, 255),
        "string" | "ansistring" | "shortstring" | "widestring" | "unicodestring" => {
            Declared::new(Type::Text(Storage::Value))
        }
        "pointer" | "object" | "tobject" => Declared::new(Type::Opaque),
        _ => return None,
    })
}

impl Declared {
    /// A type that is built on this one.
    fn within(self, build: impl FnOnce(Box<Type>) -> Type) -> Self {
        Self { weight: self.weight + 1, ..Self::new(build(Box::new(self.ty))) }
    }
}

fn list_of(item: Declared, kind: ListKind, storage: Storage) -> Declared {
    item.within(|element| Type::List { kind, element, storage })
}

pub fn array_of(item: Declared, bounds: Vec<Bounds>, storage: Storage) -> Declared {
    let weight = item.weight + bounds.len();
    Declared { weight, ..item.within(|element| Type::Array { bounds, element, storage }) }
}

/// `array of T`, or with commas `array [,] of T`.
fn dynamic_array(item: Declared, commas: usize) -> Declared {
    let row = list_of(item, ListKind::List, Storage::Shared);
    (0..commas.min(MAX_WEIGHT)).fold(row, |row, _| list_of(row, ListKind::Grid, Storage::Shared))
}

fn set_of(item: Declared, sorted: bool, storage: Storage) -> Declared {
    item.within(|element| Type::Set { element, sorted, storage })
}

fn tuple_of(parts: Vec<Declared>) -> Declared {
    let weight = parts.iter().map(|part| part.weight).sum::<usize>() + 1;
    Declared { weight, ..Declared::new(Type::Tuple(parts.into_iter().map(|part| (None, part.ty)).collect())) }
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
            Declared { weight, ..Declared::new(ty) }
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
        written.map(|pair| self.written_type(pair, None)).transpose()
    }

    /// `name` is what a `type` section calls it.
    pub fn written_type(&mut self, pair: Pair, name: Option<&Name>) -> Result<Declared> {
        let span = span_of(&pair);
        let mut parts = pair.clone().into_inner();
        let declared = match pair.as_rule() {
            Rule::type_spec if parts.clone().any(|part| part.as_rule() == Rule::arrow_type) => {
                Declared::new(Type::Opaque)
            }
            Rule::type_spec | Rule::plain_type => self.written_type(parts.required(), name)?,
            Rule::array_type | Rule::plain_array => self.array_type(parts)?,
            Rule::collection_type | Rule::plain_collection => {
                let (word, item) = (lower(&parts.required()), self.written_type(parts.required(), None)?);
                match word.as_str() {
                    "set" => set_of(item, true, Storage::Value),
                    "sequence" => list_of(item, ListKind::List, Storage::Nullable).within(Type::Held),
                    _ => return Err(Diagnostic::unsupported(files()).at(span)),
                }
            }
            Rule::record_type | Rule::class_type => {
                let name = name.cloned().unwrap_or_else(|| Name::new(self.hidden_name("record"), span));
                self.class(name, pair)?
            }
            Rule::pointer_type => {
                // Its target may be declared later.
                let target = parts.required();
                let name = Name::new(target.as_str().trim(), span_of(&target));
                self.type_named(&name.text).unwrap_or_else(|| Declared::new(Type::Named(name))).within(Type::Pointer)
            }
            Rule::subrange => {
                let ((first, ty), (last, _)) = (self.bound(parts.required())?, self.bound(parts.required())?);
                Declared::new(if ty == Type::Bool { Type::INT } else { ty }).between(first, last)
            }
            Rule::listed_type => self.listed_type(parts, name, span)?,
            Rule::plain_tuple => tuple_of(parts.map(|part| self.written_type(part, None)).collect::<Result<_>>()?),
            Rule::named_type | Rule::generic_name => self.named_type(parts)?,
            _ => Declared::new(Type::Opaque),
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
        let arguments =
            parts.flat_map(Pair::into_inner).map(|part| self.written_type(part, None)).collect::<Result<_>>()?;
        let key = name.text.to_lowercase();
        // A variable may share a type's name, and does not hide it here.
        if let Some(known) = self.type_named(&key).or_else(|| built_in(&key)).or_else(|| container(&key, arguments)) {
            return Ok(known);
        }
        match key.as_str() {
            "text" | "textfile" => Ok(Declared::new(Type::Named(Name::new(CONSOLE, name.span)))),
            "file" => Err(Diagnostic::unsupported(files()).at(name.span)),
            _ => Ok(Declared::new(Type::Named(name))),
        }
    }

    /// A bound is worked out now, since a local variable may hide its constant where the type is used.
    fn bound(&mut self, pair: Pair) -> Result<(Expr, Type)> {
        let bound = self.chain(pair)?;
        let ty = match self.types.of(&bound) {
            ty if matches!(ty, Ty::Char | Ty::Bool) || self.members_of_enum(&ty).is_some() => {
                self.types.spell(&ty, bound.span)
            }
            _ => Type::INT,
        };
        let number = self.scopes.evaluate(&bound).map(|number| ordinal(number, &ty, bound.span));
        Ok((number.unwrap_or(bound), ty))
    }

    fn array_type(&mut self, mut parts: Pairs) -> Result<Declared> {
        parts.optional(Rule::packed_word);
        parts.required();
        let commas = parts.optional(Rule::rank).map_or(0, |rank| rank.as_str().matches(',').count());
        let mut bounds = Vec::new();
        while let Some(index) = parts.optional(Rule::index_type) {
            bounds.push(self.index_bounds(index)?);
        }
        let item = self.written_type(parts.required(), None)?;
        Ok(if bounds.is_empty() { dynamic_array(item, commas) } else { array_of(item, bounds, Storage::Value) })
    }

    fn index_bounds(&mut self, index: Pair) -> Result<Bounds> {
        let span = span_of(&index);
        let mut ends = index.into_inner();
        let first = ends.required();
        let (first, last) = match ends.next() {
            Some(last) => (self.bound(first)?.0, self.bound(last)?.0),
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
            return Ok(tuple_of(items.map(|item| self.written_type(item.first(), None)).collect::<Result<_>>()?));
        }

        let mut members = Vec::new();
        let mut next = 0;
        for item in items {
            let mut parts = item.into_inner();
            let written = parts.required();
            if let Some(value) = parts.next() {
                let value = self.expr(value)?;
                let number = self.scopes.evaluate(&value);
                next = number.ok_or_else(|| Diagnostic::error(enum_needs_names()).at(value.span))?;
            }
            members.push((Name::new(written.as_str().trim(), span_of(&written)), next));
            next = next.saturating_add(1);
        }
        let name = name.cloned().unwrap_or_else(|| Name::new(self.hidden_name("enum"), span));
        let (ty, key) = (Type::Named(name.clone()), name.text.to_lowercase());
        for (member, number) in &members {
            self.define_pattern(&Expr::name(&member.text, span), Ty::Other(key.as_str().into()));
            self.scopes.define(&member.text, Symbol::Ordinal(*number));
        }
        self.enums.insert(key, members.iter().map(|(member, number)| (member.text.clone(), *number)).collect());
        let [first, last] = [0, members.len() - 1].map(|at| ordinal(members[at].1, &ty, span));
        let members = members.into_iter().map(|(member, number)| (member, Some(Expr::int(number, span)))).collect();
        self.unnamed_types.push(Stmt::new(StmtKind::Enum { name, members, scoped: false, by_name: false }, span));
        Ok(Declared::new(ty).between(first, last))
    }
}
