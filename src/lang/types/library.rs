//! Calls of the library: the types of their results, and what their arguments' types change.

use super::arithmetic::cast;
use super::assignments::{after, are_independent};
use super::results;
use super::ty::{Holder, Ty, Width};
use super::{Typer, pass_through, take};
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::{CompareOp, Expr, ExprKind, Helper, Stmt, Type};

/// No library path has more parts.
const MOST_PATH_PARTS: usize = 4;

/// Whether a method of Java looks for a number among boxes of another class, none of which can equal it.
fn seeks_other_box(method: &str, given: &[Ty]) -> bool {
    let (held, sought) = match (method, given) {
        ("equals", [own, sought]) => (own, sought),
        ("contains" | "indexOf" | "lastIndexOf", [Ty::Items(_, item), sought])
        | ("remove", [Ty::Items(Holder::Set, item), sought])
        | ("get" | "getOrDefault" | "containsKey" | "remove", [Ty::Map(item, _), sought, ..])
        | ("containsValue", [Ty::Map(_, item), sought]) => (&**item, sought),
        _ => return false,
    };
    matches!(held, Ty::Boxed(_) | Ty::Text)
        && held.unboxed() != sought.unboxed()
        && [held, sought].iter().all(|ty| ty.unboxed().scalar().is_some() || **ty == Ty::Text)
}

fn dotnet_name(ty: &Ty) -> Option<String> {
    Some(match ty {
        Ty::Int(Width { bits: 8, signed }) => if *signed { "SByte" } else { "Byte" }.to_owned(),
        Ty::Int(Width { bits, signed }) => format!("{}Int{bits}", if *signed { "" } else { "U" }),
        Ty::Bool => "Boolean".to_owned(),
        Ty::Char => "Char".to_owned(),
        Ty::Single => "Single".to_owned(),
        Ty::Real => "Double".to_owned(),
        Ty::Decimal => "Decimal".to_owned(),
        Ty::Text => "String".to_owned(),
        _ => return None,
    })
}

impl Typer {
    /// The dotted path that an expression spells, if it starts with no name of the program.
    pub fn library_path(&self, mut expr: &Expr) -> Option<String> {
        let mut parts = Vec::new();
        while let (ExprKind::Member { object, name }, true) = (&expr.kind, parts.len() < MOST_PATH_PARTS) {
            parts.insert(0, name.text.as_str());
            expr = object;
        }
        match &expr.kind {
            ExprKind::Name(root)
                if self.scope_of(root).is_none()
                    && !self.is_member_of_exception(root)
                    && !self.types.contains_key(root)
                    && !self.enums.contains_key(root.as_str()) =>
            {
                parts.insert(0, root)
            }
            ExprKind::Builtin(root) => parts.insert(0, root),
            _ => return None,
        }
        Some(parts.join("."))
    }

    pub fn library_constant(&self, path: &str) -> Ty {
        if self.setting.words.is_size(path) {
            return Ty::INT;
        }
        // Pascal calls a function that takes nothing by its name alone.
        let called = || {
            results::of_function(self.setting.dialect, path)
                .filter(|_| self.is_algol() && path.to_lowercase().starts_with("read"))
        };
        results::of_constant(self.setting.dialect, path)
            .or_else(called)
            .map(|gives| self.result(gives, &[]))
            .unwrap_or_default()
    }

    pub fn library_property(&mut self, object: &mut Expr, name: &str, owner: Ty) -> Ty {
        if super::callbacks::is_interface(&owner) {
            return self.promised_property(&owner, name);
        }
        if owner.is_vague() && self.members.contains(name) {
            return self.field_of_any(name);
        }
        // These give the nodes of a linked list.
        if self.is(Dialect::CSharp) && matches!(name, "First" | "Last") {
            return Ty::Dynamic;
        }
        if results::shows(self.setting.dialect, name) {
            self.show(object, &owner);
        }
        results::of_member(self.setting.dialect, name).map(|gives| self.result(gives, &[owner])).unwrap_or_default()
    }

    pub fn library_call(&mut self, whole: &mut Expr, path: &str, explicit: Option<Ty>) -> Ty {
        let ExprKind::Call { arguments, .. } = &mut whole.kind else { return Ty::Dynamic };
        let (last_name, mut given) = (path.rsplit('.').next().unwrap_or(path), Vec::new());
        // These classes have functions in the place of the methods of their first arguments.
        let takes_items = matches!(path.split_once('.'), Some(("Arrays" | "Collections" | "Array", _)));
        for argument in arguments.iter_mut() {
            given.push(match &mut argument.kind {
                _ if takes_items => self.library_argument(argument, last_name, &given),
                ExprKind::Lambda(lambda) if self.is(Dialect::Cpp) => self.algorithm_lambda(lambda, last_name, &given),
                _ => self.expr(argument),
            });
        }
        if self.is(Dialect::Java) && matches!(last_name, "format" | "printf") {
            self.show_formatted(arguments, &given);
        }
        for (argument, ty) in arguments.iter_mut().zip(&mut given) {
            if let Some(explicit) = explicit.as_ref().filter(|_| self.promoted(ty).is_some()) {
                self.force(argument, ty, explicit);
                *ty = explicit.clone();
            }
            if results::shows(self.setting.dialect, last_name) {
                self.show(argument, ty);
            }
        }
        if let (Some(last), "format" | "printf") = (arguments.last_mut(), last_name)
            && last
                .as_name()
                .and_then(|name| self.variable(name))
                .is_some_and(|variable| variable.is_rest && self.is(Dialect::Java))
        {
            last.rewrite(|items, span| Expr::new(ExprKind::Spread(Box::new(items)), span));
        }
        let is_mixed = given.iter().any(|ty| *ty != given[0]);
        if is_mixed && matches!(path, "Arrays.asList" | "List.of" | "Set.of") {
            arguments.iter_mut().zip(&given).for_each(|(item, ty)| self.put_in_box(item, ty));
        }
        if path.starts_with("Collections.") {
            arguments.iter_mut().take(1).for_each(|list| self.see_through_list(list));
        }
        if let Some(refusal) =
            path.strip_prefix("Collections.").zip(arguments.first()).and_then(|(name, first)| self.refusal(first, name))
        {
            *whole = refusal;
            return Ty::Dynamic;
        }
        if self.round_filled_singles(whole, &given) {
            return Ty::Dynamic;
        }
        let ExprKind::Call { callee, arguments } = &mut whole.kind else { return Ty::Dynamic };
        match (path, &mut arguments[..], &given[..]) {
            (_, _, [Ty::Decimal, ..]) if let Some(name) = path.strip_prefix("Math.") => {
                callee.kind = ExprKind::Builtin(format!("decimal.{name}"));
                return if name == "Sign" { Ty::INT } else { Ty::Decimal };
            }
            (_, [member], [ty]) if path.starts_with("Convert.To") && !path.ends_with("String") && self.is_enum(ty) => {
                self.make_number(member, ty);
            }
            (name, [members, ..], _)
                if name == Helper::CEnumParse.name()
                    && let Some(own) = members.as_name() =>
            {
                return Ty::Other(own.into());
            }
            (_, [number], [Ty::Decimal])
                if path.starts_with("Convert.To") && !path.ends_with("String") && !path.ends_with("Decimal") =>
            {
                pass_through(number, Helper::DecimalReal)
            }
            ("Console.Write" | "Console.WriteLine", [letters], [Ty::Items(Holder::List, item)])
                if **item == Ty::Char =>
            {
                pass_through(letters, Helper::CNewString)
            }
            (
                name,
                [Expr { kind: ExprKind::AddressOf(a), .. }, Expr { kind: ExprKind::AddressOf(b), .. }],
                [first, second],
            ) if name == Helper::CSwap.name()
                && first == second
                && first.indexed().scalar().is_some()
                && are_independent(a, b) =>
            {
                let (places, span) = ([take(a), take(b)], whole.span);
                let pair = |first: usize| {
                    Expr::new(ExprKind::Tuple(vec![places[first].clone(), places[1 - first].clone()]), span)
                };
                *whole = Expr::assign(pair(0), None, pair(1));
                return Ty::Dynamic;
            }
            // The class's own `<<` gets the very stream, with all its flags.
            (name, [stream, item], [_, Ty::Class(_)])
                if name == Helper::CWrite.name()
                    && let types = [Ty::Dynamic, given[1].clone()]
                    && self.has_operator("<<", &types) =>
            {
                let (span, held) = (stream.span.to(item.span), self.temporary(stream.span));
                let mut body = vec![Stmt::declare(held.clone(), Type::Opaque, Some(take(stream)), span)];
                body.extend(
                    self.operator("<<", &mut [&mut held.clone(), item], &types, span).map(|(call, _)| Stmt::expr(call)),
                );
                *whole = after(body, held, span);
                return Ty::Dynamic;
            }
            ("decimal.TryParse" | "Decimal.TryParse", [text, Expr { kind: ExprKind::Reference(place), .. }], _) => {
                pass_through(text, Helper::DecimalOrNull);
                let (span, stored) = (text.span, Expr::assign(take(place), None, take(text)));
                *whole = Expr::compare(CompareOp::NotSame, stored, Expr::new(ExprKind::Nil, span));
                return Ty::Bool;
            }
            (name, [value], [ty])
                if name == Helper::CSizeof.name()
                    && let Some(size) = self.size_of(value, ty) =>
            {
                whole.kind = ExprKind::Int(size);
                return Ty::INT;
            }
            // A number that its variable cannot hold fails the stream.
            (name, [_, _], [_, Ty::Int(Width { bits: bits @ 16..=64, signed: true })])
                if name == Helper::CExtract.name() =>
            {
                arguments.push(Expr::int(i64::MAX >> (64 - bits), whole.span))
            }
            (name, _, [ty])
                if name == Helper::CPresent.name()
                    && let Some(number) = self.nullable_number(ty) =>
            {
                return number;
            }
            // In C it takes and gives an `int`.
            ("abs", [number], [Ty::Real | Ty::Single]) if self.setting.is_c => {
                cast(number, Type::INT);
                return Ty::INT;
            }
            _ => {}
        }
        if let Some(command) = self.setting.words.command(path) {
            return if command.gives_whole { Ty::INT } else { Ty::Dynamic };
        }
        self.watch_function(whole, path);
        let Some(gives) = results::of_function(self.setting.dialect, path) else { return Ty::Dynamic };
        self.finish(whole, gives, &given)
    }

    fn size_of(&self, value: &Expr, ty: &Ty) -> Option<i64> {
        Some(match (&value.kind, ty) {
            (ExprKind::Text(text), _) => text.chars().count() as i64 + 1,
            (ExprKind::Char(_), _) if self.setting.is_c => 4,
            (_, Ty::Bool | Ty::Char) => 1,
            (_, Ty::Int(width)) => (width.bits / 8).into(),
            (_, Ty::Single) => 4,
            (_, Ty::Real) => 8,
            _ => return None,
        })
    }

    /// `whole` calls a method of the library on something of the type `owner`, which has been read.
    pub fn library_method(&mut self, whole: &mut Expr, owner: Ty) -> Ty {
        let ExprKind::Call { callee, arguments } = &mut whole.kind else { return Ty::Dynamic };
        let ExprKind::Member { object, name } = &mut callee.kind else { return Ty::Dynamic };
        let dialect = self.setting.dialect;
        if self.signature(&owner).is_some() && self.calls_receiver(&name.text, &owner) {
            return self.call_by_signature(whole, &owner).unwrap_or_default();
        }
        if matches!(owner, Ty::Class(_)) || owner.is_vague() && self.members.contains(&name.text) {
            let method = name.text.clone();
            return self.promised_call(whole, &owner, &method);
        }
        if let Some(refusal) = self.refusal(object, &name.text) {
            *whole = refusal;
            return Ty::Dynamic;
        }
        let mut given = vec![owner.clone()];
        for argument in arguments.iter_mut() {
            given.push(self.library_argument(argument, &name.text, &given));
        }
        if results::shows(dialect, &name.text) {
            let operands = std::iter::once(&mut **object).chain(arguments.iter_mut());
            operands.zip(&given).for_each(|(operand, ty)| self.show(operand, ty));
        }
        let name_span = name.span;
        self.guard_boxes(&name.text, arguments, &given);
        if dialect == Dialect::Java && !self.survey.uses_world && seeks_other_box(&name.text, &given) {
            pass_through(&mut arguments[0], Helper::Unequal);
        }
        match (name.text.as_str(), &mut arguments[..], &given[..]) {
            (
                "remove",
                _,
                [Ty::Items(Holder::List, _) | Ty::Dynamic, Ty::Boxed(_) | Ty::Other(_)]
                | [Ty::Items(Holder::Queue, _), _],
            ) if dialect == Dialect::Java => {
                name.text = Helper::CRemoveValue.name().to_owned();
            }
            // It may be a position or an item.
            ("remove", [number], [Ty::Items(Holder::List, item), Ty::Dynamic])
                if dialect == Dialect::Java && *item.unboxed() == Ty::INT && self.may_be_boxed(number) =>
            {
                *number = Expr::refusal("list.remove(int or Integer)", number.span);
            }
            ("GetType", [], [ty])
                if dialect == Dialect::CSharp
                    && let Some(name) = dotnet_name(ty) =>
            {
                *whole = Expr::builtin(Helper::NamedType, vec![Expr::text(name, name_span), take(object)], whole.span);
                return Ty::Dynamic;
            }
            ("indexOf" | "lastIndexOf", [code, ..], [Ty::Text, Ty::Int(_), ..]) => cast(code, Type::Char),
            // Counting has an instruction of its own.
            ("empty" | "isEmpty", [], [Ty::Items(Holder::List | Holder::Queue | Holder::Linked, _)])
                if matches!(dialect, Dialect::Cpp | Dialect::Java) =>
            {
                "size".clone_into(&mut name.text);
                whole.rewrite(|size, span| Expr::compare(CompareOp::Equal, size, Expr::int(0, span)));
                return Ty::Bool;
            }
            // The library takes -1 for `npos`.
            (_, arguments, [Ty::Text | Ty::Dynamic, types @ ..])
                if dialect == Dialect::Cpp && results::takes_positions(&name.text) =>
            {
                let sizes = arguments.iter_mut().zip(types).filter(|(_, ty)| **ty == Ty::SIZE);
                sizes.for_each(|(size, _)| cast(size, Type::LONG));
            }
            (method, [.., item], [Ty::Items(_, wanted) | Ty::Map(_, wanted), .., ty])
                if results::adds(dialect, method) =>
            {
                self.copy(item, ty, wanted);
            }
            _ => {}
        }
        let gives = results::of_member(dialect, &name.text);
        self.note_change(object, Some(&name.text));
        self.keep_iterators(whole, &given);
        self.watch_call(whole);
        gives.map(|gives| self.finish(whole, gives, &given)).unwrap_or_default()
    }

    /// `scanf` and `TryParse` store through a place that does not know its type, so a `float` is stored again.
    fn round_filled_singles(&mut self, whole: &mut Expr, given: &[Ty]) -> bool {
        let (ExprKind::Call { arguments, .. }, span) = (&whole.kind, whole.span) else { return false };
        let stored_again = |(argument, ty): (&Expr, &Ty)| match &argument.kind {
            ExprKind::AddressOf(place) | ExprKind::Reference(place)
                if place.as_name().is_some() && [ty, &ty.indexed()].contains(&&Ty::Single) =>
            {
                Some(Stmt::expr(Expr::assign(Expr::clone(place), None, Expr::clone(place))))
            }
            _ => None,
        };
        let mut body: Vec<Stmt> = arguments.iter().zip(given).filter_map(stored_again).collect();
        if body.is_empty() {
            return false;
        }
        let result = self.temporary(span);
        body.insert(0, Stmt::declare(result.clone(), Type::Opaque, Some(take(whole)), span));
        *whole = after(body, result, span);
        true
    }
}
