//! Declared types.

use super::scope::Builder;
use super::{Built, Pair, Pairs, Rule, name_of, nil, take_all, unsupported, word};
use crate::base::source::Span;
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::{
    Bounds, Expr, ExprKind, Helper, INTERFACE, ListKind, NULLABLE, NULLABLE_NUMBERS, Name, Storage, Type,
};
use crate::lang::syntax::pairs::{PairExt, PairsExt};

/// The name of a type that the compiler takes as `Inferred`, but that matters to this front end.
pub const STREAM: &str = Helper::CStream.name();

/// No declaration has more brackets than this.
const MAX_DIMENSIONS: usize = 32;

const CPP_TEMPLATES: &str = "vector deque list forward_list stack queue priority_queue array pair tuple set multiset \
    unordered_set unordered_multiset map multimap unordered_map bitset function optional greater less greater_equal \
    less_equal plus multiplies numeric_limits initializer_list unique_ptr shared_ptr make_unique make_shared \
    static_cast const_cast dynamic_cast reinterpret_cast uniform_int_distribution valarray span hash ostream_iterator";
const SHARP_GENERICS: &str = "List LinkedList Stack Queue PriorityQueue HashSet SortedSet Dictionary SortedDictionary \
    SortedList KeyValuePair Tuple ValueTuple Func Action Predicate Comparison Comparer Nullable IEnumerable IList ISet \
    ICollection IDictionary IReadOnlyList IReadOnlyCollection IComparable IComparer IEquatable IGrouping Span object";
const JAVA_GENERICS: &str = "List ArrayList LinkedList Vector Stack Queue Deque ArrayDeque PriorityQueue Set HashSet \
    LinkedHashSet TreeSet SortedSet Map HashMap LinkedHashMap TreeMap EnumMap SortedMap Entry SimpleEntry Collection \
    Iterable Iterator Comparable Comparator Optional Stream Function BiFunction Predicate BiPredicate Supplier \
    Consumer BiConsumer Integer Long Short Byte Float Double Boolean Character Object NavigableMap NavigableSet";

/// A type with what stands round it in a declaration.
#[derive(Clone)]
pub struct Written {
    pub ty: Type,
    pub constant: bool,
    pub reference: bool,
}

pub fn named(name: &str, span: Span) -> Type {
    Type::Named(Name::new(name, span))
}

pub fn is_scalar(ty: &Type) -> bool {
    matches!(ty, Type::Int { .. } | Type::Big | Type::Single | Type::Real | Type::Decimal | Type::Bool | Type::Char)
}

pub fn is_library_type(name: &str, dialect: Dialect) -> bool {
    let generic = match dialect {
        Dialect::Cpp => CPP_TEMPLATES,
        Dialect::CSharp => SHARP_GENERICS,
        _ => JAVA_GENERICS,
    };
    ["int", "long", "short", "unsigned", "char", "float", "double", "void", "auto"].contains(&name)
        || is_named_scalar(name, dialect)
        || generic.split(' ').any(|known| known == name)
}

pub fn is_named_scalar(name: &str, dialect: Dialect) -> bool {
    named_scalar(name, dialect).is_some()
}

fn named_scalar(name: &str, dialect: Dialect) -> Option<Type> {
    let int = |bits, signed| Type::Int { bits, signed };
    Some(match (name, dialect) {
        ("bool" | "boolean" | "_Bool", _) | ("Boolean", Dialect::CSharp) => Type::Bool,
        ("string" | "String" | "wstring", Dialect::Cpp) => Type::Text(Storage::Value),
        ("string_view", Dialect::Cpp) => Type::Text(Storage::Shared),
        ("string" | "String", _) => Type::Text(Storage::Nullable),
        ("int8_t", Dialect::Cpp) | ("sbyte", Dialect::CSharp) | ("byte", Dialect::Java) => int(8, true),
        ("uint8_t", Dialect::Cpp) | ("byte" | "Byte", Dialect::CSharp) => int(8, false),
        ("int16_t", Dialect::Cpp) | ("Int16", Dialect::CSharp) => int(16, true),
        ("uint16_t", Dialect::Cpp) | ("ushort" | "UInt16", Dialect::CSharp) => int(16, false),
        ("int32_t", Dialect::Cpp) | ("Int32", Dialect::CSharp) => Type::INT,
        ("uint32_t", Dialect::Cpp) | ("uint" | "UInt32", Dialect::CSharp) => int(32, false),
        ("int64_t" | "ptrdiff_t" | "ssize_t" | "__int64", Dialect::Cpp) | ("Int64", Dialect::CSharp) => Type::LONG,
        ("size_t" | "uint64_t", Dialect::Cpp) | ("ulong" | "UInt64", Dialect::CSharp) => Type::SIZE,
        ("__int128" | "__int128_t", Dialect::Cpp) => int(128, true),
        ("__uint128_t", Dialect::Cpp) => int(128, false),
        ("BigInteger", Dialect::CSharp) => Type::Big,
        ("Single", Dialect::CSharp) => Type::Single,
        ("Double", Dialect::CSharp) => Type::Real,
        ("decimal" | "Decimal", Dialect::CSharp) => Type::Decimal,
        ("wchar_t", Dialect::Cpp) | ("Char", Dialect::CSharp) => Type::Char,
        _ => return None,
    })
}

pub fn list_of(kind: ListKind, element: Type, storage: Storage) -> Type {
    Type::List { kind, element: Box::new(element), storage }
}

pub fn array_of(length: Expr, element: Type, storage: Storage) -> Type {
    Type::Array { bounds: vec![Bounds::Length(length)], element: Box::new(element), storage }
}

pub fn check_dimensions(dimensions: &[Pair]) -> Built<()> {
    match dimensions.get(MAX_DIMENSIONS) {
        Some(extra) => Err(crate::lang::syntax::limits::nested_too_deeply(extra.span())),
        None => Ok(()),
    }
}

/// `int[]` and `int[,]`.
pub fn with_ranks(element: Type, ranks: &[Pair]) -> Built<Type> {
    check_dimensions(ranks)?;
    ranks.iter().rev().try_fold(element, |element, rank| {
        let commas = rank.as_str().matches(',').count();
        if commas >= MAX_DIMENSIONS {
            return Err(crate::lang::syntax::limits::nested_too_deeply(rank.span()));
        }
        let row = list_of(ListKind::List, element, Storage::Nullable);
        Ok((0..commas).fold(row, |row, _| list_of(ListKind::Grid, row, Storage::Nullable)))
    })
}

impl Builder<'_> {
    pub fn primitive(&self, words: &[Pair]) -> Type {
        let has = |wanted: &str| words.iter().any(|given| word(given) == wanted);
        let signed = !has("unsigned");
        match () {
            () if has("auto") || has("void") => Type::Inferred,
            () if has("double") => Type::Real,
            () if has("float") => Type::Single,
            () if has("__int128") => Type::Int { bits: 128, signed },
            () if has("char") && words.len() == 1 => Type::Char,
            () if has("char") => Type::Int { bits: 8, signed },
            () if has("short") => Type::Int { bits: 16, signed },
            () => Type::Int { bits: if has("long") { 64 } else { 32 }, signed },
        }
    }

    /// Reads a `plain_type`, `full_type` or `created_type`.
    pub fn written(&mut self, pair: Pair) -> Built<Written> {
        let mut parts = pair.into_inner();
        if let Some(plain) = parts.optional(Rule::plain_type) {
            let written = self.written(plain)?;
            return Ok(with_pointers(written, &mut parts));
        }
        let mut constant = parts.optional(Rule::constant).is_some();
        let words = take_all(&mut parts, Rule::primitive);
        let mut ty = if words.is_empty() { self.bare_type(parts.required())? } else { self.primitive(&words) };
        loop {
            ty = with_ranks(ty, &take_all(&mut parts, Rule::rank))?;
            if parts.optional(Rule::constant).is_some() {
                constant = true;
            } else if let Some(mark) = parts.optional(Rule::nullable) {
                ty = self.nullable(ty, mark.span());
            } else {
                return Ok(with_pointers(Written { ty, constant, reference: false }, &mut parts));
            }
        }
    }

    pub fn ty(&mut self, pair: Pair) -> Built<Type> {
        Ok(self.written(pair)?.ty)
    }

    /// What the type is when it is not null is kept under a name of its own, for braces and names of items.
    fn nullable(&mut self, ty: Type, span: Span) -> Type {
        match ty {
            Type::Text(_) | Type::List { .. } | Type::Set { .. } | Type::Map { .. } if self.is_sharp() => ty,
            _ if !is_scalar(&ty) => {
                let name = format!("{NULLABLE}{}", self.fresh_name());
                self.aliases.insert(format!("{name}.Value"), ty);
                named(&name, span)
            }
            _ => nullable_number(&ty, span),
        }
    }

    fn bare_type(&mut self, pair: Pair) -> Built<Type> {
        match pair.as_rule() {
            Rule::decltype => Ok(Type::Inferred),
            Rule::tuple_type => {
                let items = pair.into_inner().map(|item| {
                    let mut parts = item.into_inner();
                    let ty = self.ty(parts.required())?;
                    Ok((parts.next().map(|name| word(&name).to_owned()), ty))
                });
                Ok(Type::Tuple(items.collect::<Built<_>>()?))
            }
            _ => {
                let mut parts = pair.into_inner().rev().peekable();
                let generics = parts.next_if(|part| part.as_rule() == Rule::generics);
                let name = parts.next().map(|name| name_of(&name)).expect("a path has a name");
                Ok(self.type_called(&name, generics)?.unwrap_or(Type::Named(name)))
            }
        }
    }

    /// The type that a name stands for, or nothing if it is not known to be one.
    pub fn type_called(&mut self, name: &Name, generics: Option<Pair>) -> Built<Option<Type>> {
        let text = name.text.as_str();
        if self.survey.classes.contains(text) || self.aliases.contains_key(text) || self.survey.enums.has(text) {
            return Ok(Some(Type::Named(name.clone())));
        }
        if self.survey.interfaces.contains(text) {
            return Ok(Some(named(&format!("{INTERFACE}{text}"), name.span).held()));
        }
        if text == "var" {
            return Ok(Some(Type::Inferred));
        }
        if let Some(scalar) = named_scalar(text, self.dialect) {
            return Ok(Some(scalar));
        }
        let given: Vec<Pair> =
            generics.into_iter().flat_map(Pair::into_inner).filter(|part| part.as_rule() != Rule::bracketed).collect();
        if let Some(ty) = self.function_type(name, &given)? {
            return Ok(Some(ty));
        }
        match self.dialect {
            Dialect::Cpp => self.cpp_type(name, &given),
            Dialect::CSharp => Ok(sharp_type(name, self.type_arguments(&given)?)),
            _ => Ok(java_type(text, self.type_arguments(&given)?)),
        }
    }

    pub fn type_arguments(&mut self, given: &[Pair]) -> Built<Vec<Type>> {
        let each = |part: &Pair| match part.as_rule() {
            Rule::full_type => self.ty(part.clone()),
            _ => Ok(Type::Inferred),
        };
        given.iter().map(each).collect()
    }

    /// A template argument that is a number, such as the `N` of `array<int, N>`.
    pub fn size_argument(&mut self, given: Option<&Pair>, name: &Name) -> Built<Expr> {
        match given {
            Some(size) if size.as_rule() == Rule::chain => self.chain(size.clone()),
            Some(size) => Ok(Expr::name(word(size).rsplit(' ').next().unwrap_or_default(), size.span())),
            None => Err(unsupported(format!("{}<>", name.text), name.span)),
        }
    }

    fn cpp_type(&mut self, name: &Name, given: &[Pair]) -> Built<Option<Type>> {
        let (text, span, storage) = (name.text.as_str(), name.span, Storage::Value);
        let arguments = self.type_arguments(given)?;
        let argument = |at: usize| arguments.get(at).cloned().unwrap_or(Type::Inferred);
        let boxed = |at: usize| Box::new(argument(at));
        let order_at = if text.ends_with("map") { 2 } else { 1 };
        Ok(Some(match text {
            "array" if given.is_empty() => list_of(ListKind::List, Type::Inferred, storage),
            "array" => array_of(self.size_argument(given.get(1), name)?, argument(0), storage),
            "vector" | "initializer_list" => list_of(ListKind::List, argument(0), storage),
            "deque" | "list" | "forward_list" => list_of(ListKind::Deque, argument(0), storage),
            "stack" => list_of(ListKind::Stack, argument(0), storage),
            "queue" => list_of(ListKind::Queue, argument(0), storage),
            "pair" if given.is_empty() => Type::Tuple(vec![(None, Type::Inferred); 2]),
            "tuple" if given.is_empty() => Type::Inferred,
            "pair" | "tuple" => Type::Tuple(arguments.into_iter().map(|ty| (None, ty)).collect()),
            "map" if given.len() > order_at => return Err(unsupported("map<Key, Value, Compare>", span)),
            "set" | "multiset" | "unordered_multiset" if text != "set" || given.len() > order_at => {
                // Its items have no static type.
                if self.types.declared(&argument(0)).needs_type() {
                    return Err(unsupported(format!("{text}<{}, …>", word(&given[0])), span));
                }
                let order = self.comparator(given.get(1).filter(|_| text != "unordered_multiset"), span)?;
                let unique = Expr::new(ExprKind::Bool(text == "set"), span);
                self.made_by(Helper::CSortedList, vec![empty_list(argument(0), span), order, unique], span)
            }
            "set" | "unordered_set" => Type::Set { element: boxed(0), sorted: text == "set", storage },
            "map" | "unordered_map" => Type::Map { key: boxed(0), value: boxed(1), sorted: text == "map", storage },
            "priority_queue" => {
                let order = self.comparator(given.get(2), span)?;
                let queue = self.made_by(Helper::CPriorityQueue, vec![empty_list(argument(0), span), order], span);
                if let Type::Named(own) = &queue {
                    self.declare_signature(&own.text, None, vec![argument(0)], span);
                }
                queue
            }
            "bitset" => array_of(self.size_argument(given.first(), name)?, Type::Bool, storage),
            "stringstream" | "istringstream" | "ostringstream" | "ifstream" | "ofstream" | "fstream" => {
                self.made_by(Helper::CStream, vec![Expr::text(text, span)], span)
            }
            "istream" | "ostream" => named(STREAM, span),
            "optional" => self.nullable(argument(0), span),
            "mt19937" | "mt19937_64" | "random_device" | "default_random_engine" => {
                self.made_by(Helper::CEngine, vec![], span)
            }
            "uniform_int_distribution" => self.made_by(Helper::CUniform, vec![], span),
            "unique_ptr" | "shared_ptr" => argument(0).pointer(),
            "iterator" | "const_iterator" => Type::Inferred.pointer(),
            "function" | "reverse_iterator" | "span" => Type::Opaque,
            "size_type" => Type::SIZE,
            _ if let Some(tick) = nanoseconds_in(text, given.get(1).map(word)).filter(|_| self.survey.tells_time) => {
                let is_real = Expr::new(ExprKind::Bool(matches!(argument(0), Type::Real | Type::Single)), span);
                self.made_by(Helper::CDuration, vec![Expr::int(tick, span), is_real], span)
            }
            "multimap" | "unordered_multimap" | "valarray" | "variant" | "complex" | "thread" | "regex" => {
                return Err(unsupported(text, span));
            }
            _ => return Ok(None),
        }))
    }

    /// The function that a template argument such as `greater<int>` names, or null.
    fn comparator(&mut self, given: Option<&Pair>, span: Span) -> Built<Expr> {
        let Some(given) = given else { return Ok(nil(span)) };
        let name = given.clone().into_inner().flatten().filter(|part| part.as_rule() == Rule::name);
        Ok(match name.map(|name| word(&name)).find(|name| *name != "std") {
            Some(order @ ("greater" | "less")) => Expr::builtin(order, vec![], span),
            Some(class) if self.survey.classes.contains(class) => self.construct(named(class, span), vec![], span)?,
            _ => nil(span),
        })
    }

    /// A type whose values a library function makes.
    fn made_by(&mut self, maker: Helper, arguments: Vec<Expr>, span: Span) -> Type {
        let function = maker.name();
        let name = format!("{function}{}", self.fresh_name());
        self.makers.insert(name.clone(), (function.to_owned(), arguments));
        named(&name, span)
    }
}

/// The tick of a duration of `<chrono>`.
fn nanoseconds_in(duration: &str, ratio: Option<&str>) -> Option<i64> {
    Some(match (duration, ratio.and_then(|ratio| ratio.rsplit(' ').next())) {
        ("nanoseconds", _) | ("duration", Some("nano")) => 1,
        ("microseconds", _) | ("duration", Some("micro")) => 1_000,
        ("milliseconds", _) | ("duration", Some("milli")) => 1_000_000,
        ("seconds" | "duration", None) => 1_000_000_000,
        ("minutes", _) => 60_000_000_000,
        ("hours", _) => 3_600_000_000_000,
        _ => return None,
    })
}

fn nullable_number(number: &Type, span: Span) -> Type {
    named(NULLABLE_NUMBERS.iter().find(|(_, known)| known == number).map_or(NULLABLE, |(name, _)| name), span)
}

fn empty_list(element: Type, span: Span) -> Expr {
    let ty = Box::new(list_of(ListKind::List, element, Storage::Value));
    Expr::new(ExprKind::New { ty, arguments: Vec::new(), shared: false }, span)
}

/// Applies the leading `*` and `&` of `parts`.
pub fn with_pointers(mut written: Written, parts: &mut Pairs) -> Written {
    for pointer in take_all(parts, Rule::pointer).into_iter().take(MAX_DIMENSIONS) {
        if pointer.as_str().starts_with('*') {
            written = Written { ty: written.ty.pointer(), constant: false, reference: false };
        } else {
            written.reference = true;
        }
    }
    written
}

fn sharp_type(name: &Name, arguments: Vec<Type>) -> Option<Type> {
    let (text, storage) = (name.text.as_str(), Storage::Nullable);
    let argument = |at: usize| arguments.get(at).cloned().unwrap_or(Type::Inferred);
    let boxed = |at: usize| Box::new(argument(at));
    let sorted = text.starts_with("Sorted");
    Some(match text {
        "List" | "ArrayList" => list_of(ListKind::List, argument(0), storage),
        "LinkedList" => list_of(ListKind::Deque, argument(0), storage),
        "Stack" => list_of(ListKind::Stack, argument(0), storage),
        "Queue" => list_of(ListKind::Queue, argument(0), storage),
        "HashSet" | "SortedSet" => Type::Set { element: boxed(0), sorted, storage },
        "ISet" => Type::Set { element: boxed(0), sorted, storage }.held(),
        "IDictionary" => Type::Map { key: boxed(0), value: boxed(1), sorted, storage }.held(),
        "Dictionary" | "SortedDictionary" | "SortedList" => {
            Type::Map { key: boxed(0), value: boxed(1), sorted, storage }
        }
        "KeyValuePair" => {
            Type::Tuple(vec![(Some("Key".to_owned()), argument(0)), (Some("Value".to_owned()), argument(1))])
        }
        "ValueTuple" => Type::Tuple(arguments.into_iter().map(|ty| (None, ty)).collect()),
        "Point" => Type::Tuple(["X", "Y"].map(|part| (Some(part.to_owned()), Type::INT)).into()),
        "Nullable" => nullable_number(&argument(0), name.span),
        "Tuple" if !arguments.is_empty() => Type::Tuple(arguments.into_iter().map(|ty| (None, ty)).collect()).held(),
        "PriorityQueue" | "Tuple" => return None,
        "object" => Type::Named(name.clone()),
        "IEnumerable" | "IList" | "ICollection" | "IReadOnlyList" | "IReadOnlyCollection" => {
            list_of(ListKind::List, argument(0), storage).held()
        }
        _ if is_library_type(text, Dialect::CSharp) => Type::Opaque,
        _ => return None,
    })
}

/// Java's containers hold objects, which need no converting, and hide behind interfaces.
fn java_type(name: &str, arguments: Vec<Type>) -> Option<Type> {
    let argument = |at: usize| arguments.get(at).cloned().unwrap_or(Type::Inferred);
    let (storage, sorted) = (Storage::Shared, false);
    let held = match name {
        "Object" => Type::Inferred,
        "Byte" => Type::Int { bits: 8, signed: true },
        "Short" => Type::Int { bits: 16, signed: true },
        "Integer" => Type::INT,
        "Long" => Type::LONG,
        "Float" => Type::Single,
        "Double" => Type::Real,
        "Boolean" => Type::Bool,
        "Character" => Type::Char,
        "List" | "ArrayList" | "LinkedList" | "Vector" | "Stack" => list_of(ListKind::List, argument(0), storage),
        // What has items and no positions.
        "Queue" | "Deque" | "ArrayDeque" | "PriorityQueue" | "Collection" | "Iterator" => {
            list_of(ListKind::Queue, argument(0), storage)
        }
        "Entry" => Type::Tuple(vec![(None, argument(0)), (None, argument(1))]),
        _ if !is_library_type(name, Dialect::Java) => return None,
        _ if name.ends_with("Set") => Type::Set { element: Box::new(argument(0)), sorted, storage },
        _ if name.ends_with("Map") => {
            Type::Map { key: Box::new(argument(0)), value: Box::new(argument(1)), sorted, storage }
        }
        _ => return Some(Type::Opaque),
    };
    Some(held.held())
}

/// What `new` makes of the name of one of Java's containers.
pub fn java_container(name: &str) -> Option<Type> {
    let (any, storage, sorted) =
        (|| Box::new(Type::Opaque), Storage::Shared, name.starts_with("Tree") || name == "EnumMap");
    Some(match name {
        "ArrayList" | "Vector" => list_of(ListKind::List, Type::Opaque, storage),
        "LinkedList" | "ArrayDeque" => list_of(ListKind::Deque, Type::Opaque, storage),
        "Stack" => list_of(ListKind::Stack, Type::Opaque, storage),
        "HashSet" | "LinkedHashSet" | "TreeSet" => Type::Set { element: any(), sorted, storage },
        "HashMap" | "LinkedHashMap" | "TreeMap" | "Hashtable" | "EnumMap" => {
            Type::Map { key: any(), value: any(), sorted, storage }
        }
        _ => return None,
    })
}
