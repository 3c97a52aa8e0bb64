//! Making values of a type: `new`, constructors, casts and initialisers.

use super::scope::Builder;
use super::types::{array_of, check_dimensions, is_scalar, java_container, with_ranks};
use super::{Built, Pair, Rule, messages, method_call, nil, sequence, unsupported, word};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::{
    Bounds, CompareOp, DELEGATE, Entry, Expr, ExprKind, Helper, LogicalOp, NULLABLE, Name, Stmt, Storage, Type,
    VisitMut,
};
use crate::lang::syntax::pairs::{PairExt, PairsExt};

pub fn new_value(ty: Type, arguments: Vec<Expr>, shared: bool, span: Span) -> Expr {
    Expr::new(ExprKind::New { ty: Box::new(ty), arguments, shared }, span)
}

/// The arguments, if `expr` calls this library function.
pub fn builtin_call(expr: &Expr, helper: Helper) -> Option<&[Expr]> {
    match &expr.kind {
        ExprKind::Call { callee, arguments } if callee.is_helper(helper) => Some(arguments),
        _ => None,
    }
}

/// Makes a bare `add(…)` or `put(…)` a call on the collection that is being filled.
struct AddsTo<'e>(&'e Expr);

impl VisitMut for AddsTo<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        if let ExprKind::Call { callee, .. } = &mut expr.kind
            && let Some(method @ ("add" | "put" | "addAll" | "putAll")) = callee.as_name()
        {
            **callee = Expr::member(self.0.clone(), Name::new(method, callee.span));
        }
    }
}

impl Builder<'_> {
    pub fn creation(&mut self, pair: Pair) -> Built<Expr> {
        let (span, mut parts) = (pair.span(), pair.into_inner());
        let written = parts.optional(Rule::created_type);
        let last_name = written.clone().map(Pair::first).filter(|path| path.as_rule() == Rule::path).and_then(|path| {
            path.into_inner().rfind(|part| part.as_rule() == Rule::name).map(|name| super::name_of(&name))
        });
        let ty = written.map(|ty| self.ty(ty)).transpose()?;
        let brackets: Vec<Pair> =
            std::iter::from_fn(|| parts.optional(Rule::extent).or_else(|| parts.optional(Rule::rank))).collect();
        let arguments = parts.optional(Rule::arguments).map(|list| self.arguments(list.into_inner())).transpose()?;
        if let Some(body) = parts.optional(Rule::class_body) {
            let has_defaults = last_name.as_ref().and_then(|name| self.default_methods.get(&name.text)).cloned();
            let parent = last_name.filter(|name| self.survey.classes.contains(&name.text));
            let lent = has_defaults.unwrap_or_default();
            return match parent.is_none() && lent.is_empty() && body.clone().into_inner().len() == 1 {
                true => self.anonymous_function(body),
                false => self.anonymous_class(parent, lent, arguments.unwrap_or_default(), body),
            };
        }
        let braces = parts.next();
        // Statements in double braces can only fill an object of a named type.
        let takes_statements = ty.is_some() && brackets.is_empty() && !self.is_cpp();
        if braces.as_ref().is_some_and(|braces| braces.as_rule() == Rule::filling && !takes_statements) {
            return Err(unsupported("new … {{ …; }}", span));
        }
        if !brackets.is_empty() {
            return self.new_array(ty.unwrap_or(Type::Inferred), &brackets, braces, span);
        }
        let made_type = ty.clone().unwrap_or(Type::Inferred);
        let is_list = last_name.as_ref().is_some_and(|name| name.text.ends_with("List"));
        let made = match (ty, last_name, braces.clone()) {
            (None, _, Some(members)) if arguments.is_none() => return self.anonymous_object(members),
            // The type of C#'s `new()` is that of the place where it is stored.
            (None, _, None) => return Ok(Expr::new(ExprKind::Braces(arguments.unwrap_or_default()), span)),
            (None, _, Some(braces)) => {
                let parts =
                    vec![Expr::new(ExprKind::Braces(arguments.unwrap_or_default()), span), self.primary(braces)?];
                return Ok(Expr::builtin(Helper::CUntypedNew, parts, span));
            }
            (Some(ty), ..) if self.is_cpp() => {
                let arguments = match braces {
                    Some(braces) => self.items(braces)?,
                    None => arguments.unwrap_or_default(),
                };
                return self.on_heap(ty, arguments, span);
            }
            (Some(Type::Held(held)), ..)
                if matches!(&*held, Type::Named(name) if name.text.starts_with(DELEGATE))
                    && let Some([function]) = arguments.as_deref() =>
            {
                function.clone()
            }
            (Some(Type::Held(ref held)), ..) if let (Type::Tuple(parts), true) = (&**held, self.is_sharp()) => {
                let part = |(value, (_, ty)): (Expr, &(_, Type))| {
                    if is_scalar(ty) { Expr::cast(ty.clone(), value, span) } else { value }
                };
                Expr::new(ExprKind::Tuple(arguments.into_iter().flatten().zip(parts).map(part).collect()), span)
            }
            // Only the run can tell a comparator from the items to start with.
            (Some(ty), Some(name), None)
                if self.is_java()
                    && let (Some(container), Some([given])) = (java_container(&name.text), arguments.as_deref())
                    && name.text.starts_with("Tree") =>
            {
                let mut body = Vec::new();
                let given = self.hold(given.clone(), &mut body);
                let is_map = Expr::new(ExprKind::Bool(name.text == "TreeMap"), span);
                let ordered = Expr::builtin(Helper::COwnOrder, vec![given.clone(), is_map], span);
                let made = Expr::logical(LogicalOp::Coalesce, ordered, self.construct(container, vec![given], span)?);
                Expr::cast(ty, sequence(body, made, span), span)
            }
            (Some(ty), Some(name), _) if ty.is_opaque() => {
                let is_queue = name.text == "PriorityQueue";
                let is_hashed = self.is_java() && matches!(name.text.as_str(), "HashMap" | "HashSet");
                let capacity = arguments.iter().flatten().find(|given| matches!(given.kind, ExprKind::Int(_))).cloned();
                let container = java_container(&name.text).filter(|_| self.is_java()).unwrap_or(Type::Named(name));
                let made = self.construct(container, arguments.unwrap_or_default(), span)?;
                let made = if is_hashed {
                    Expr::builtin(Helper::Hashed, [made].into_iter().chain(capacity).collect(), span)
                } else {
                    made
                };
                if self.is_java() || is_queue { Expr::cast(ty, made, span) } else { made }
            }
            (Some(ty), ..) => self.construct(ty, arguments.unwrap_or_default(), span)?,
        };
        let made = if is_list { self.as_list(made) } else { made };
        match braces {
            Some(braces) => self.initialised(made, &made_type, braces),
            None => Ok(made),
        }
    }

    /// C++'s `new T(…)`.
    pub fn on_heap(&mut self, ty: Type, arguments: Vec<Expr>, span: Span) -> Built<Expr> {
        if matches!(self.resolve(&ty), Type::Named(name) if self.survey.classes.contains(&name.text)) {
            return Ok(new_value(ty, arguments, true, span));
        }
        let variable = Expr::name(self.fresh_name(), span);
        let value = self.construct(ty.clone(), arguments, span)?;
        let body = vec![Stmt::declare(variable.clone(), ty, Some(value), span)];
        Ok(sequence(body, super::wrap(ExprKind::AddressOf, variable), span))
    }

    fn new_array(&mut self, element: Type, brackets: &[Pair], braces: Option<Pair>, span: Span) -> Built<Expr> {
        check_dimensions(brackets)?;
        let sized = brackets.iter().take_while(|bracket| bracket.as_rule() == Rule::extent).count();
        if let Some(braces) = braces.filter(|braces| sized == 0 || !self.is_cpp() || word(braces) != "{ }") {
            let ty = match brackets {
                [extent] if self.is_cpp() && sized == 1 => {
                    array_of(self.chain(extent.clone().first())?, element, Storage::Shared)
                }
                _ => with_ranks(element, brackets)?,
            };
            let items = self.primary(braces)?;
            return Ok(Expr::cast(ty.clone(), self.fit(items, &ty)?, span));
        }
        if sized == 0 {
            return Err(Diagnostic::error(messages::array_needs_size()).at(span));
        }
        let mut ty = with_ranks(element, &brackets[sized..])?;
        for extent in brackets[..sized].iter().rev() {
            let lengths = extent.clone().into_inner().map(|length| self.chain(length).map(Bounds::Length));
            ty =
                Type::Array { bounds: lengths.collect::<Built<_>>()?, element: Box::new(ty), storage: Storage::Shared };
        }
        Ok(new_value(ty, Vec::new(), true, span))
    }

    /// `T(arguments)`.
    pub fn construct(&mut self, ty: Type, mut arguments: Vec<Expr>, span: Span) -> Built<Expr> {
        let braces = |items| Expr::new(ExprKind::Braces(items), span);
        Ok(match self.resolve(&ty).clone() {
            Type::Named(name) if self.makers.contains_key(&name.text) => {
                let (function, first) = &self.makers[&name.text];
                Expr::builtin(function, first.iter().cloned().chain(arguments).collect(), span)
            }
            Type::Named(name) if name.text == "Tuple" && !self.survey.classes.contains("Tuple") => {
                Expr::new(ExprKind::Tuple(arguments), span)
            }
            Type::Named(name)
                if self.survey.enums.has(&name.text) && !self.is_java()
                    || self.is_cpp() && name.text.starts_with('%') =>
            {
                arguments.pop().unwrap_or_else(|| self.default_of(ty, span))
            }
            // With no constructor to run, `Point(other)` is a copy.
            Type::Named(name)
                if self.is_cpp() && matches!(&arguments[..], [one] if self.is_of(one, |own| own == name.text)) =>
            {
                Expr::cast(ty, arguments.remove(0), span)
            }
            Type::Named(_) => new_value(ty, arguments, false, span),
            Type::Tuple(_) if arguments.len() > 1 => Expr::cast(ty, braces(arguments), span),
            Type::Text(_) if arguments.is_empty() => Expr::cast(ty, Expr::text("", span), span),
            // A `string_view`.
            Type::Text(Storage::Shared) if self.is_cpp() && arguments.len() <= 2 => match arguments.len() {
                1 => Expr::cast(ty, arguments.remove(0), span),
                _ => Expr::cast(ty, Expr::builtin(Helper::CView, arguments, span), span),
            },
            Type::Text(_) if self.is_cpp() => {
                self.count_from_start(&mut arguments);
                Expr::cast(ty, Expr::builtin(Helper::CString, arguments, span), span)
            }
            Type::Text(_) => Expr::builtin(Helper::CNewString, arguments, span),
            Type::List { .. } | Type::Set { .. } | Type::Map { .. } | Type::Array { .. } => {
                let empty = new_value(ty.clone(), Vec::new(), false, span);
                match &arguments[..] {
                    [] => empty,
                    [Expr { kind: ExprKind::Braces(_), .. }] => Expr::cast(ty, arguments.remove(0), span),
                    [_] if matches!(self.resolve(&ty), Type::Array { element, .. } if **element == Type::Bool) => {
                        Expr::builtin(Helper::CBits, vec![empty, arguments.remove(0)], span)
                    }
                    _ if self.is_cpp() => {
                        Expr::builtin(Helper::CFilled, [empty].into_iter().chain(arguments).collect(), span)
                    }
                    [_, _, ..] if self.is_sharp() => return Err(unsupported("new …(…, comparer)", span)),
                    [_, _, _] => return Err(unsupported("new LinkedHashMap<>(…, …, accessOrder)", span)),
                    _ => {
                        arguments.truncate(1);
                        new_value(ty, vec![Expr::builtin(Helper::CItems, arguments, span)], false, span)
                    }
                }
            }
            _ => match arguments.pop() {
                Some(value) => self.cast(ty, value, span),
                None => self.default_of(ty, span),
            },
        })
    }

    pub fn default_of(&mut self, ty: Type, span: Span) -> Expr {
        let variable = Expr::name(self.fresh_name(), span);
        sequence(vec![Stmt::declare(variable.clone(), ty, None, span)], variable, span)
    }

    /// What a variable with no initialiser starts as, where the compiler cannot know.
    pub fn initial(&mut self, ty: &Type, span: Span) -> Built<Option<Expr>> {
        match self.resolve(ty) {
            Type::Named(name) if self.makers.contains_key(&name.text) => {
                self.construct(ty.clone(), vec![], span).map(Some)
            }
            Type::Named(name) if name.text.starts_with(NULLABLE) => Ok(Some(nil(span))),

            _ => Ok(None),
        }
    }

    pub fn cast(&mut self, ty: Type, value: Expr, span: Span) -> Expr {
        match self.resolve(&ty) {
            Type::Opaque | Type::Inferred => value,
            _ if matches!(value.kind, ExprKind::Braces(ref items) if items.iter().any(|item| matches!(item.kind, ExprKind::Keyword { .. }))) =>
            {
                let ExprKind::Braces(items) = value.kind else { return value };
                new_value(ty, items, false, span)
            }
            Type::Int { .. } if self.is_sharp() => Expr::cast(ty, self.ordinal(value), span),
            _ => Expr::cast(ty, value, span),
        }
    }

    /// C#'s `as` and C++'s `dynamic_cast`, which give null for an object of another class.
    pub fn cast_or_null(&mut self, ty: Type, value: Expr, span: Span) -> Expr {
        let tested = if let Type::Pointer(target) = &ty { self.resolve(target) } else { self.resolve(&ty) };
        let is_known = matches!(tested, Type::Named(name) if self.survey.classes.contains(&name.text))
            || matches!(tested, Type::Text(_));
        if !is_known {
            return value;
        }
        let (tested, mut body) = (Box::new(tested.clone()), Vec::new());
        let held = self.hold(value, &mut body);
        let object = if self.is_cpp() { super::wrap(ExprKind::Deref, held.clone()) } else { held.clone() };
        let is_there = Expr::compare(CompareOp::NotSame, held.clone(), nil(span));
        let fits = Expr::logical(
            LogicalOp::And,
            is_there,
            Expr::new(ExprKind::Is { value: Box::new(object), ty: tested }, span),
        );
        sequence(body, Expr::conditional(fits, Expr::cast(ty, held, span), nil(span)), span)
    }

    /// C#'s object and collection initialisers, and Java's double braces.
    pub fn initialised(&mut self, made: Expr, ty: &Type, braces: Pair) -> Built<Expr> {
        let span = made.span.to(braces.span());
        if braces.as_rule() == Rule::filling {
            let mut body = Vec::new();
            let collection = self.hold(made, &mut body);
            let mut filling = self.body(braces.first())?;
            AddsTo(&collection).block(&mut filling);
            body.append(&mut filling);
            return Ok(sequence(body, collection, span));
        }
        let members = self.items(braces)?;
        self.with_members(made, ty, members, span)
    }

    pub fn with_members(&mut self, made: Expr, ty: &Type, members: Vec<Expr>, span: Span) -> Built<Expr> {
        let ty = self.resolve(ty).clone();
        let element = match &ty {
            Type::List { element, .. } | Type::Set { element, .. } => Type::clone(element),
            _ => Type::Inferred,
        };
        let mut body = Vec::new();
        let object = self.hold(made, &mut body);
        for member in members {
            let span = member.span;
            let step = match member.kind {
                ExprKind::Assign { target, value, .. } => {
                    let target = match target.kind {
                        ExprKind::Name(name) => Expr::member(object.clone(), Name::new(name, target.span)),
                        ExprKind::Braces(mut key) if key.len() == 1 => Expr::index(object.clone(), key.remove(0), span),
                        _ => return Err(unsupported("{ a.b = … }", span)),
                    };
                    self.assignment(target, "", *value)?
                }
                ExprKind::Braces(pair) if matches!(ty, Type::Map { .. }) => {
                    method_call(object.clone(), "Add", pair, span)
                }
                kind => method_call(object.clone(), "Add", vec![self.fit(Expr::new(kind, span), &element)?], span),
            };
            body.push(Stmt::expr(step));
        }
        Ok(sequence(body, object, span))
    }

    fn anonymous_object(&mut self, members: Pair) -> Built<Expr> {
        let span = members.span();
        let entry = |member: Expr| {
            let (name, value) = match &member.kind {
                ExprKind::Assign { target, value, .. } => (target.as_name(), &**value),
                ExprKind::Member { name, .. } => (Some(name.text.as_str()), &member),
                _ => (member.as_name(), &member),
            };
            let name = name.ok_or_else(|| unsupported("new { … }", member.span))?;
            Ok(Entry::Pair(Expr::text(name, member.span), value.clone()))
        };
        let entries = self.items(members)?.into_iter().map(entry).collect::<Built<_>>()?;
        Ok(Expr::new(ExprKind::Object(entries), span))
    }
}
