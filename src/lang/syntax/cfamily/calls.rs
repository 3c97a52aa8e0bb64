//! Calls, and the library calls that are really syntax.

use super::creation::builtin_call;
use super::operands::Head;
use super::scope::Builder;
use super::streams::stream_read;
use super::{Built, Pair, method_call, nil, unsupported, wrap};
use crate::base::source::Span;
use crate::lang::syntax::Command;
use crate::lang::syntax::ast::TYPE_PARAMETER;
use crate::lang::syntax::ast::{BinaryOp, CompareOp, Expr, ExprKind, Helper, LogicalOp, Name, Passing, Stmt, Type};
use crate::lang::types::Ty;

/// These set up a real console, which is always ready here.
const SETTING_UP: [&str; 9] = [
    "setlocale",
    "SetConsoleCP",
    "SetConsoleOutputCP",
    "freopen",
    "fflush",
    "fclose",
    "system",
    "srand",
    "static_assert",
];

/// What the twin of a function that gives `T&` is called. It gives a pointer, to assign through.
pub fn place_twin(function: &str) -> String {
    format!("%place {function}")
}

/// What stands before the name of an algorithm that takes a whole container.
pub const RANGES: &str = "ranges::";

pub const CALL_OPERATOR: &str = "operator ( )";

impl Builder<'_> {
    pub fn call(&mut self, Head { expr: callee, generics }: Head, mut arguments: Vec<Expr>, span: Span) -> Built<Expr> {
        if let Some(name) = callee.as_name().filter(|name| self.is_variable(name))
            && let Some(parameters) = self.signatures.get(name)
        {
            for (argument, _) in arguments.iter_mut().zip(parameters).filter(|(_, p)| p.passing == Passing::Reference) {
                *argument = wrap(ExprKind::Reference, std::mem::replace(argument, nil(span)));
            }
        }
        if callee.as_name().is_some_and(|name| self.is_variable(name) && self.place_lambdas.contains(name)) {
            return Ok(wrap(ExprKind::Deref, Expr::call(callee, arguments, span)));
        }
        let is_unknown = |name: &str| self.is_variable(name) && !self.signatures.contains_key(name);
        if self.survey.has_reference_lambdas && callee.as_name().is_some_and(is_unknown) {
            let is_place = |argument: &Expr| match &argument.kind {
                ExprKind::Name(name) => self.is_variable(name),
                kind => matches!(kind, ExprKind::Index { .. } | ExprKind::Member { .. } | ExprKind::Deref(_)),
            };
            let refer = |argument| if is_place(&argument) { wrap(ExprKind::Reference, argument) } else { argument };
            return Ok(Expr::call(callee, arguments.into_iter().map(refer).collect(), span));
        }
        if self.library_name(&callee) == Some("read") && !arguments.is_empty() {
            if matches!(&arguments[..], [_, _, Expr { kind: ExprKind::Int(_), .. }]) {
                return Err(unsupported("read(file, buffer, size)", span));
            }
            let store = |target: Expr| {
                Stmt::expr(Expr::assign(self.place(target), None, Expr::builtin(Helper::CWord, vec![], span)))
            };
            return Ok(super::sequence(arguments.into_iter().map(store).collect(), nil(span), span));
        }
        match callee.kind {
            ExprKind::Member { object, name } => self.method(*object, name, generics, arguments, span),
            ExprKind::Name(name)
                if self.survey.abstract_methods.contains(&name)
                    && self.types.is_in_class()
                    && self.context.words().command(&name).is_none() =>
            {
                Ok(method_call(Expr::new(ExprKind::This, span), &name, arguments, span))
            }
            ExprKind::Name(_) | ExprKind::Builtin(_) if self.is_cpp() => {
                self.cpp_call(callee, generics, arguments, span)
            }
            ExprKind::Name(ref name) if self.survey.functions.contains(name) && generics.is_some() => {
                Ok(Expr::call(self.with_type_argument(callee, generics)?, arguments, span))
            }
            _ => Ok(match (self.library_name(&callee), &arguments[..]) {
                (Some(method @ ("getClass" | "GetType")), []) => {
                    method_call(Expr::new(ExprKind::This, span), method, arguments, span)
                }
                (Some("checked"), [_]) => return Err(unsupported("checked", span)),
                (Some("typeof"), [only]) if let Some(name) = only.as_name().and_then(full_name) => {
                    Expr::builtin(Helper::NamedType, vec![Expr::text(name, span), nil(span)], span)
                }
                (Some("unchecked" | "typeof"), [_]) => arguments.remove(0),
                (Some("nameof"), [Expr { kind: ExprKind::Name(text), .. }]) => Expr::text(text, span),
                _ => Expr::call(callee, arguments, span),
            }),
        }
    }

    fn cpp_call(&mut self, callee: Expr, generics: Option<Pair>, mut arguments: Vec<Expr>, span: Span) -> Built<Expr> {
        let (ExprKind::Name(text) | ExprKind::Builtin(text)) = &callee.kind else {
            return Ok(Expr::call(callee, arguments, span));
        };
        if let Some(algorithm) = text.strip_prefix(RANGES).filter(|_| !arguments.is_empty()) {
            let mut body = Vec::new();
            let range = self.hold(arguments.remove(0), &mut body);
            let ends = ["begin", "end"].map(|end| method_call(range.clone(), end, vec![], span));
            let call = match algorithm {
                "min" | "max" => Expr::builtin(algorithm, [range].into_iter().chain(arguments).collect(), span),
                _ => Expr::builtin(algorithm, ends.into_iter().chain(arguments).collect(), span),
            };
            return Ok(super::sequence(body, call, span));
        }
        let name = Name::new(text, callee.span);
        let is_hidden = generics.is_none() && callee.as_name().is_some_and(|name| self.is_variable(name));
        let is_own = generics.is_none() && self.survey.functions.contains(text) && !self.survey.classes.contains(text);
        let command = self.context.words().command(text).filter(|_| generics.is_none());
        if !is_hidden && !is_own && command.is_none() {
            let ty = match text.as_str() {
                "int" => Some(Type::INT),
                "unsigned" => Some(Type::Int { bits: 32, signed: false }),
                "short" => Some(Type::Int { bits: 16, signed: true }),
                "long" | "long long" => Some(Type::LONG),
                "float" => Some(Type::Single),
                "double" | "long double" => Some(Type::Real),
                "char" => Some(Type::Char),
                _ => self.type_called(&name, generics.clone())?,
            };
            if let Some(ty) = ty {
                return self.construct(ty, arguments, span);
            }
        }
        let given: Vec<Pair> = generics.clone().into_iter().flat_map(Pair::into_inner).collect();
        if text == "get" && given.len() == 1 && arguments.len() == 1 {
            let position = self.size_argument(given.first(), &name)?;
            return Ok(Expr::index(arguments.remove(0), position, span));
        }
        if !given.is_empty() && (self.survey.functions.contains(text) || ["min", "max"].contains(&text.as_str())) {
            return Ok(Expr::call(self.with_type_argument(callee, generics)?, arguments, span));
        }
        if self.library_name(&callee).is_none() {
            return Ok(Expr::call(callee, arguments, span));
        }
        let count = arguments.len();
        Ok(match (name.text.as_str(), count) {
            (setting, _) if SETTING_UP.contains(&setting) => nil(span),
            ("free", 1) => nil(span),
            (super::packs::SPREAD, 1) => wrap(ExprKind::Spread, arguments.remove(0)),
            ("duration_cast", 1) if let Some(ty) = self.type_arguments(&given)?.pop() => {
                self.construct(ty, arguments, span)?
            }
            (parameter, 0) if parameter.ends_with(TYPE_PARAMETER) => self.default_of(Type::Named(name), span),
            (parameter, 1) if parameter.ends_with(TYPE_PARAMETER) => {
                Expr::cast(Type::Named(name), arguments.remove(0), span)
            }
            // A class template's parameter, as in `T()`.
            (parameter, 0) if parameter.len() == 1 && parameter.starts_with(char::is_uppercase) => {
                self.default_of(Type::Inferred, span)
            }
            ("move", 1) => self.offer(arguments.remove(0)),
            ("forward" | "ref" | "cref" | "as_const" | "make_optional", 1) => arguments.remove(0),
            (cast @ ("static_cast" | "const_cast" | "dynamic_cast"), 1) => {
                let (ty, value) = (self.type_arguments(&given)?.pop().unwrap_or(Type::Inferred), arguments.remove(0));
                if cast == "dynamic_cast" { self.cast_or_null(ty, value, span) } else { self.cast(ty, value, span) }
            }
            ("reinterpret_cast" | "typeid", _) => return Err(unsupported(&name.text, span)),
            ("make_unique" | "make_shared", _) => {
                let ty = self.type_arguments(&given)?.pop().unwrap_or(Type::Inferred);
                self.on_heap(ty, arguments, span)?
            }
            ("malloc", 1) => self.allocation(arguments.remove(0), span)?,
            ("realloc", 2) => {
                let fresh = self.allocation(arguments.remove(1), span)?;
                Expr::builtin(Helper::CRealloc, vec![arguments.remove(0), fresh], span)
            }
            ("calloc", 2) => {
                let bytes = Expr::binary(BinaryOp::Multiply, arguments.remove(0), arguments.remove(0));
                self.allocation(bytes, span)?
            }
            ("make_pair" | "make_tuple" | "tie", _) => {
                let ty = Type::Tuple(vec![(None, Type::Inferred); count]);
                Expr::cast(ty, Expr::new(ExprKind::Tuple(arguments), span), span)
            }
            ("memset" | "memcpy" | "memmove" | "memcmp", 3) => {
                Expr::call(callee, arguments.into_iter().map(whole_table).collect(), span)
            }
            ("fill", 3)
                if first_cell_of(&arguments[0]).is_some() && matches!(arguments[1].kind, ExprKind::Binary { .. }) =>
            {
                arguments.insert(0, whole_table(arguments[0].clone()));
                Expr::builtin(Helper::CFillTable, arguments, span)
            }
            ("copy", 3)
                if let (Some(from), Some(to)) = (first_cell_of(&arguments[0]), first_cell_of(&arguments[2]))
                    && matches!(arguments[1].kind, ExprKind::Binary { .. }) =>
            {
                Expr::builtin(Helper::CCopyTable, vec![to.clone(), from.clone(), arguments[1].clone()], span)
            }
            ("swap", 2) => self.swap(arguments, span),
            ("getline", 2 | 3) => self.getline(arguments, span),
            (name, _)
                if self.survey.has_char_arrays
                    && (["print", "println"].contains(&name) || command.is_some_and(Command::may_take_words)) =>
            {
                let as_text = |argument| Expr::builtin(Helper::CText, vec![argument], span);
                Expr::call(callee, arguments.into_iter().map(as_text).collect(), span)
            }
            _ => Expr::call(callee, arguments, span),
        })
    }

    /// `mean<double>`, where all its type arguments are one type, to which numbers are then converted.
    fn with_type_argument(&mut self, callee: Expr, generics: Option<Pair>) -> Built<Expr> {
        let (given, span) = (Vec::from_iter(generics.into_iter().flat_map(Pair::into_inner)), callee.span);
        Ok(match &self.type_arguments(&given)?[..] {
            [first, others @ ..] if others.iter().all(|other| other == first) => {
                Expr::cast(first.clone().held(), callee, span)
            }
            _ => callee,
        })
    }

    fn swap(&mut self, arguments: Vec<Expr>, span: Span) -> Expr {
        let places: Vec<Expr> = arguments.into_iter().map(|argument| self.place(argument)).collect();

        Expr::builtin(Helper::CSwap, places.into_iter().map(|place| wrap(ExprKind::AddressOf, place)).collect(), span)
    }

    fn method(
        &mut self,
        object: Expr,
        name: Name,
        generics: Option<Pair>,
        mut arguments: Vec<Expr>,
        span: Span,
    ) -> Built<Expr> {
        let object = stream_read(unnamed(object));
        if generics.is_some() && name.text == "Aggregate" {
            return Err(unsupported("Aggregate<…>", name.span));
        }
        if let Some(call) = self.enum_call(&object, &name, generics, &arguments, span)? {
            return Ok(call);
        }
        if let Some(class) = self.survey.extensions.get(&name.text).filter(|class| object.as_name() != Some(class)) {
            arguments.insert(0, object);
            return Ok(method_call(Expr::name(class, name.span), &name.text, arguments, span));
        }
        let object = if self.is_sharp() && self.survey.changing_methods.contains(&name.text) {
            self.as_receiver(object)
        } else {
            object
        };
        if ["ToList", "FindAll", "GetRange", "ConvertAll"].contains(&name.text.as_str())
            && object.as_name() != Some("Array")
            && self.survey.tells_lists
        {
            return Ok(self.as_list(Expr::call(Expr::member(object, name), arguments, span)));
        }
        // An interface that no class implements is the type of lambdas.
        if self.survey.promised.contains(&name.text)
            && !self.survey.functions.contains(&name.text)
            && match self.types.of(&object) {
                Ty::Other(name) => name.starts_with('%'),
                ty => matches!(ty, Ty::Dynamic | Ty::Function(_)),
            }
            && !["get", "set", "add"].contains(&name.text.as_str())
        {
            return Ok(Expr::call(object, arguments, span));
        }
        // A method of the program may have a library's name, and then only a known container is sure.
        let element = match self.types.of(&object) {
            Ty::Items(_, item) if !self.is_java() => Some(self.types.spell(&item, span)),
            _ => None,
        };
        let is_container = element.is_some();
        let is_library = is_container || !self.survey.functions.contains(&name.text) || self.is_stream(&object);

        let method = match (name.text.as_str(), arguments.len()) {
            (_, _) if !is_library => &name.text,

            ("GetValueOrDefault", 0 | 1) if self.is_nullable(&object) => {
                return Ok(Expr::logical(LogicalOp::Coalesce, object, arguments.pop().unwrap_or(Expr::int(0, span))));
            }
            // An array has only LINQ's, which changes nothing.
            ("Reverse", 0)
                if self.is_sharp()
                    && (self.discarded != Some(span.end)
                        || object.as_name().is_some_and(|name| self.survey.arrays.get(name) == Some(&true))) =>
            {
                Helper::Reversed.name()
            }

            ("MemberwiseClone", 0) => return Ok(Expr::builtin(Helper::CClone, vec![object], span)),
            (_, _) if !self.is_cpp() => &name.text,
            ("sync_with_stdio" | "tie" | "imbue" | "global" | "exceptions", _) => return Ok(nil(span)),
            ("has_value", 0) => return Ok(Expr::compare(CompareOp::NotSame, object, nil(span))),
            ("value", 0) => return Ok(Expr::builtin(Helper::CPresent, vec![object], span)),
            ("value_or", 1) => return Ok(Expr::logical(LogicalOp::Coalesce, object, arguments.remove(0))),
            ("append" | "assign", 2) | ("insert", 3) | ("replace", 4) if !is_container => {
                self.count_from_start(&mut arguments);
                &name.text
            }
            ("swap", 1) if matches!(object.kind, ExprKind::New { .. }) => {
                return self.assignment(arguments.remove(0), "", object);
            }
            ("swap", 1) => return Ok(self.swap(vec![object, arguments.remove(0)], span)),
            ("at", 1) if is_container => return Ok(Expr::index(object, arguments.remove(0), span)),
            ("get", 1) if self.is_stream(&object) => {
                return Ok(self.read_into(object, arguments.remove(0), Helper::CGetChar, None));
            }
            (_, _) if self.is_stream(&object) => {
                let head = [object, Expr::text(&name.text, name.span)];
                return Ok(Expr::builtin(Helper::CStreamMethod, head.into_iter().chain(arguments).collect(), span));
            }
            (emplace @ ("emplace_back" | "emplace_front" | "emplace"), count) => {
                let made = match &element {
                    Some(Type::List { .. }) if count == 0 => Expr::new(ExprKind::Braces(arguments), span),
                    Some(ty) if *ty != Type::Inferred => self.construct(ty.clone(), arguments, span)?,
                    _ if count == 1 => arguments.remove(0),
                    _ => Expr::new(ExprKind::Braces(arguments), span),
                };
                arguments = vec![made];
                match emplace {
                    "emplace_back" => "push_back",
                    "emplace_front" => "push_front",
                    _ => "emplace",
                }
            }
            _ => &name.text,
        };
        // Braces may need a constructor to run, which a built-in cannot do.
        if let Some(ty) = element
            && ["push_back", "push_front", "push", "insert", "Add", "Push", "Enqueue"].contains(&method)
            && let [item] = &mut arguments[..]
            && matches!(ty, Type::Named(_))
            && (matches!(item.kind, ExprKind::Braces(_)) || builtin_call(item, Helper::CUntypedNew).is_some())
        {
            *item = Expr::cast(ty.clone(), self.fit(item.clone(), &ty)?, span);
        }
        Ok(Expr::call(Expr::member(object, Name::new(method, name.span)), arguments, span))
    }

    /// A struct's method works on a copy, unless it is called on a variable or an item of an array.
    fn as_receiver(&self, object: Expr) -> Expr {
        let span = object.span;
        let is_field = |name: &str| {
            self.owner.as_ref().and_then(|class| self.fields.get(&class.text)).is_some_and(|own| own.contains_key(name))
        };
        let is_copied = match object.kind {
            ExprKind::Index { object, index } => return Expr::builtin(Helper::CItem, vec![*object, *index], span),
            ExprKind::Member { ref name, .. } => self.survey.copied_members.contains(&name.text),
            ExprKind::Name(ref name) => self.survey.copied_members.contains(name) && is_field(name),
            _ => false,
        };
        if is_copied { Expr::cast(Type::Inferred, object, span) } else { object }
    }

    /// `target` in a form that can be assigned to.
    pub fn place(&mut self, target: Expr) -> Expr {
        let span = target.span;
        let pointer = match target.kind {
            ExprKind::Cast { value, .. } if matches!(value.kind, ExprKind::Tuple(_)) => return self.place(*value),
            ExprKind::Tuple(items) => {
                let item = |item: Expr| match self.library_name(&item) {
                    Some("_" | "ignore") => Expr::new(ExprKind::Undefined, item.span),
                    _ => self.place(item),
                };
                return Expr::new(ExprKind::Tuple(items.into_iter().map(item).collect()), span);
            }
            ExprKind::Member { object, name } => return Expr::member(unnamed(*object), name),
            ExprKind::Call { callee, mut arguments } if self.is_cpp() => match callee.kind {
                ExprKind::Name(name) if self.survey.place_functions.contains(&name) => {
                    Expr::call(Expr::name(place_twin(&name), callee.span), arguments, span)
                }
                ExprKind::Member { object, name } if self.survey.place_functions.contains(&name.text) => {
                    method_call(*object, &place_twin(&name.text), arguments, span)
                }
                ExprKind::Member { object, name } if name.text == "at" && arguments.len() == 1 => {
                    return Expr::index(*object, arguments.remove(0), span);
                }
                ExprKind::Member { object, name } if ["front", "back", "top"].contains(&name.text.as_str()) => {
                    Expr::builtin(
                        if name.text == "front" { Helper::CFirst } else { Helper::CLast },
                        vec![*object],
                        span,
                    )
                }
                _ if self.survey.place_functions.contains(CALL_OPERATOR) && self.is_of(&callee, |_| true) => {
                    method_call(*callee, &place_twin(CALL_OPERATOR), arguments, span)
                }
                _ => return Expr::call(*callee, arguments, span),
            },
            kind => return Expr::new(kind, span),
        };
        wrap(ExprKind::Deref, pointer)
    }
}

/// The `a` of `&a[0][0]`, through which C reaches all the rows as if they were one.
fn first_cell_of(pointer: &Expr) -> Option<&Expr> {
    fn first_item_of(item: &Expr) -> Option<&Expr> {
        match &item.kind {
            ExprKind::Index { object, index } if index.kind == ExprKind::Int(0) => Some(object),
            _ => None,
        }
    }
    let ExprKind::AddressOf(cell) = &pointer.kind else { return None };
    first_item_of(first_item_of(cell)?)
}

fn whole_table(pointer: Expr) -> Expr {
    first_cell_of(&pointer).cloned().unwrap_or(pointer)
}

/// Takes off the call that lends a tuple the name of an item, which serves only to read it.
fn unnamed(object: Expr) -> Expr {
    builtin_call(&object, Helper::CNamed).map(|arguments| arguments[0].clone()).unwrap_or(object)
}

/// What .NET calls the type that C# has this keyword for.
fn full_name(keyword: &str) -> Option<&'static str> {
    Some(match keyword {
        "int" => "Int32",
        "long" => "Int64",
        "short" => "Int16",
        "byte" => "Byte",
        "float" => "Single",
        "double" => "Double",
        "decimal" => "Decimal",
        "bool" => "Boolean",
        "char" => "Char",
        "string" => "String",
        _ => return None,
    })
}
