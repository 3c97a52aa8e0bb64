//! Functions and lambdas.

use super::calls::place_twin;
use super::members::Outside;
use super::scope::Builder;
use super::types::{is_library_type, is_scalar, list_of};
use super::{Built, Pair, Pairs, Rule, messages, name_of, take_all, unsupported, word, wrap};
use crate::base::diagnostic::Diagnostic;
use crate::lang::syntax::ast::TYPE_PARAMETER;
use crate::lang::syntax::ast::{
    Binding, Block, CONVERSION, Declaration, Expr, ExprKind, Function, Helper, ListKind, Name, OPERATOR, Parameter,
    Passing, Stmt, StmtKind, Storage, Type, VisitMut, walk_mut,
};
use crate::lang::syntax::pairs::{PairExt, PairsExt};

/// A function as it was written, before it is known what it is to its class.
pub struct Defined {
    pub function: Function,
    /// The `Board` of `Board::fall`.
    pub owner: Option<Name>,
    pub has_type: bool,
    /// It takes a `T&&`.
    pub moves: bool,
    /// For a function that gives `T&`, the one that gives a pointer.
    pub twin: Option<Function>,
}

/// Makes something else of every value that a function returns.
struct Returns<F>(F);

impl<F: FnMut(Expr) -> Expr> VisitMut for Returns<F> {
    fn expr(&mut self, _: &mut Expr) {}

    fn function(&mut self, _: &mut Function) {}

    fn stmt(&mut self, stmt: &mut Stmt) {
        match &mut stmt.kind {
            StmtKind::Return(value) => *value = value.take().map(&mut self.0),
            _ => walk_mut::stmt(self, stmt),
        }
    }
}

impl Builder<'_> {
    pub fn parameters(&mut self, list: Pair) -> Built<Vec<Parameter>> {
        if word(&list) == "( void )" {
            return Ok(Vec::new());
        }
        list.into_inner().map(|parameter| self.parameter(parameter)).collect()
    }

    pub fn parameter(&mut self, pair: Pair) -> Built<Parameter> {
        let span = pair.span();
        let mut parameter = Parameter::new(Expr::name(self.fresh_name(), span));
        let mut known = Type::Inferred;
        let (mut lone_word, mut dimensions, mut is_constant) = (None, 0, false);
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::ellipsis | Rule::rest => parameter.passing = Passing::Rest,
                Rule::passing if word(&part) != "in" => parameter.passing = Passing::Reference,
                Rule::full_type | Rule::plain_type => {
                    lone_word = Some(word(&part)).filter(|text| !text.contains(' '));
                    let is_temporary = word(&part).ends_with("&&");
                    let written = self.written(part)?;
                    (is_constant, known, parameter.ty) = (written.constant, written.ty.clone(), written.ty);
                    match self.resolve(&known) {
                        Type::Array { .. } if !written.reference && self.is_c_array(&known) => {
                            (known, parameter.ty) = (Type::Inferred.pointer(), Type::Opaque);
                        }
                        ty if written.reference && (written.constant || is_temporary) && is_scalar(ty) => {}
                        _ if written.reference && (written.constant || is_temporary) => {
                            parameter.passing = Passing::Shared
                        }
                        _ if written.reference => parameter.passing = Passing::Reference,
                        _ => {}
                    }
                }
                Rule::name => (parameter.pattern, lone_word) = (Expr::name(word(&part), part.span()), None),
                Rule::pointer if word(&part) == "&" => known = Type::Inferred,
                Rule::pointer | Rule::bracketed => (known, parameter.ty) = (Type::Inferred.pointer(), Type::Opaque),
                Rule::dimension => {
                    parameter.ty =
                        if parameter.ty.is_opaque() && dimensions > 2 { Type::Opaque } else { parameter.ty.pointer() };
                    dimensions += 1;
                    known = if known == Type::Inferred { known } else { Type::Inferred.pointer() };
                }
                Rule::chain => parameter.default = Some(self.chain(part)?),
                _ => {}
            }
        }
        // In `void f(x, y)` the words are names, unless they are known to be types.
        if let Some(name) = lone_word.filter(|name| !self.is_type_name(name)) {
            (parameter.pattern, parameter.ty, known) = (Expr::name(name, span), Type::Inferred, Type::Inferred);
        }
        if parameter.passing == Passing::Rest {
            let item = match known {
                Type::List { element, .. } if self.is_sharp() => *element,
                item => item,
            };
            let holds_arrays = matches!(item, Type::List { .. })
                || item.is_opaque()
                || self.is_cpp()
                || self.types.declared(&item).is_object();
            let items = list_of(ListKind::List, item, Storage::Shared);
            parameter.ty = if self.is_cpp() { Type::Inferred } else { items.clone().held() };
            known = if holds_arrays { Type::Inferred } else { items };
        }
        self.moves.declare(&parameter.pattern, is_constant);
        self.remember(&parameter.pattern, &known);
        Ok(parameter)
    }

    fn is_c_array(&self, ty: &Type) -> bool {
        matches!(ty, Type::Named(alias) if self.c_arrays.contains(&alias.text))
    }

    fn is_type_name(&self, name: &str) -> bool {
        name.ends_with(TYPE_PARAMETER)
            || is_library_type(name, self.dialect)
            || self.survey.classes.contains(name)
            || self.aliases.contains_key(name)
    }

    /// Builds in the scope of a function.
    pub fn inside<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (std::mem::replace(&mut self.in_function, true), std::mem::take(&mut self.yields));
        let built = self.scoped(build);
        (self.in_function, self.yields) = outer;
        built
    }

    /// A block, or the expression after `=>`.
    pub fn function_body(&mut self, body: Pair, returns: &Type) -> Built<Block> {
        let mut block = match body.as_rule() {
            Rule::chain => vec![Stmt::returning(self.chain(body)?)],
            _ => self.body(body)?,
        };
        let mut failure = None;
        let fit = |value: Expr| {
            let span = value.span;
            self.fit(value, returns).unwrap_or_else(|error| {
                failure = Some(error);
                super::nil(span)
            })
        };
        Returns(fit).block(&mut block);
        failure.map_or(Ok(block), Err)
    }

    /// Nothing comes of a function with no body.
    pub fn function(&mut self, pair: Pair, class: Option<&Name>) -> Built<Option<Defined>> {
        let (span, mut parts) = (pair.span(), pair.into_inner());
        let returns = parts.optional(Rule::full_type);
        let sequence = returns.clone().filter(|ty| ty.as_str().starts_with("IEnumerable ‹ ("));
        let item = sequence.and_then(|ty| ty.into_inner().flatten().find(|part| part.as_rule() == Rule::full_type));
        let yielded = item.map(|item| self.ty(item)).transpose()?;
        let outer = std::mem::replace(&mut self.yielded, yielded);
        // The type after `operator` is that of a conversion's result.
        let operator = parts
            .peek()
            .and_then(|name| name.into_inner().next_back())
            .filter(|last| last.as_rule() == Rule::operator_name);
        let target = operator.and_then(|operator| operator.into_inner().find(|part| part.as_rule() == Rule::full_type));
        let converts = target.is_some();
        let written = target.or(returns).map(|ty| self.written(ty)).transpose()?;
        let mut path: Vec<Name> = parts
            .required()
            .into_inner()
            .filter(|part| part.as_rule() != Rule::generics)
            .map(|part| name_of(&part))
            .collect();
        let mut name = path.pop().expect("a function has a name");
        if converts {
            name.text = name.text.replacen(OPERATOR, CONVERSION, 1);
        }
        let moves = parts.peek().is_some_and(|parameters| parameters.as_str().contains(" && "));
        let owner = path.pop().filter(|owner| !self.survey.namespaces.contains(&owner.text));
        let has_type = written.is_some();
        let gives_place = self.survey.place_functions.contains(&name.text);
        let is_virtual = self.is_java() || self.survey.virtual_methods.contains(&name.text);
        let mut function = Function { is_virtual, ..Function::new(name, Vec::new(), Vec::new(), span) };
        if let Some(written) = written {
            let shares = written.reference && !is_scalar(self.resolve(&written.ty));
            function.returns = if shares { written.ty.held() } else { written.ty };
        }
        let has_body = self.inside(|builder| {
            class.or(owner.as_ref()).into_iter().for_each(|class| builder.types.enter_class(&class.text));
            builder.function_rest(&mut function, parts, class.or(owner.as_ref()))
        })?;
        self.yielded = outer;
        if moves
            && let Some(class) =
                class.filter(|class| [class.text.as_str(), "operator ="].contains(&function.name.text.as_str()))
        {
            self.moves.own_movers.insert(class.text.clone());
        }
        if !has_body {
            return Ok(None);
        }
        if let Some(promised) =
            self.signatures.get(&function.name.text).filter(|promised| promised.len() == function.parameters.len())
        {
            for (parameter, promised) in function.parameters.iter_mut().zip(promised) {
                parameter.default = parameter.default.take().or_else(|| promised.default.clone());
            }
        }
        let twin = (gives_place && !self.in_function).then(|| {
            let mut twin = function.clone();
            twin.name.text = place_twin(&function.name.text);
            self.return_pointers(&mut twin);
            twin
        });
        Ok(Some(Defined { function, owner, has_type, moves, twin }))
    }

    /// Makes a function that gives `T&` give a pointer instead.
    fn return_pointers(&mut self, function: &mut Function) {
        let address = |value| match self.place(value) {
            Expr { kind: ExprKind::Deref(pointer), .. } => *pointer,
            place => wrap(ExprKind::AddressOf, place),
        };
        Returns(address).block(&mut function.body);
        function.returns = Type::Opaque;
    }

    fn function_rest(&mut self, function: &mut Function, mut parts: Pairs, class: Option<&Name>) -> Built<bool> {
        function.parameters = self.parameters(parts.required())?;
        self.types.declare_function(function, 1);
        if let Some(Parameter { pattern, passing: Passing::Rest, .. }) = function.parameters.last()
            && !self.types.of(pattern).is_vague()
        {
            let items = Expr::builtin(Helper::CSpread, vec![pattern.clone()], pattern.span);
            function.body.push(Stmt::expr(Expr::assign(pattern.clone(), None, items)));
        }
        if let [_, _, direction] = &mut function.parameters[..]
            && self.is_direction(&direction.ty)
            && parts.clone().next_back().is_some_and(|body| is_never_called(&function.name, &body))
        {
            function.body.extend(self.direction_parameter(direction));
        }
        let mut has_body = false;
        for part in parts {
            match part.as_rule() {
                Rule::returns => function.returns = self.ty(part.first())?,
                Rule::initialisers => {
                    let listed = part.into_inner().map(|initialiser| self.initialiser(initialiser, class));
                    let mut listed = listed.collect::<Built<Vec<Expr>>>()?;
                    // The parent comes first, wherever it is written.
                    listed.sort_by_key(
                        |step| !matches!(&step.kind, ExprKind::Call { callee, .. } if callee.kind == ExprKind::Super),
                    );
                    function.body.extend(listed.into_iter().map(Stmt::expr));
                }
                Rule::chain if class.is_some_and(|class| class.text == function.name.text) => {
                    function.body.push(Stmt::expr(self.chain(part)?));
                    has_body = true;
                }
                Rule::block | Rule::chain => {
                    let body = self.function_body(part, &function.returns)?;
                    function.body.extend(body);
                    has_body = true;
                }
                Rule::defaulted if function.name.text.starts_with("operator <") => {
                    return Err(unsupported("operator<=> = default", function.span));
                }
                Rule::defaulted => has_body = function.parameters.is_empty() && !function.name.text.starts_with('~'),
                _ => {}
            }
        }
        Ok(has_body)
    }

    /// One item after the colon of a constructor.
    fn initialiser(&mut self, pair: Pair, class: Option<&Name>) -> Built<Expr> {
        let (span, mut parts) = (pair.span(), pair.into_inner());
        let (target, given) = (parts.required(), parts.required());
        let this = Expr::new(ExprKind::This, span);
        let name = Name::new(word(&target).rsplit(' ').next().unwrap_or_default(), target.span());
        let is_listed = given.as_rule() == Rule::braces;
        let arguments = if is_listed { self.items(given)? } else { self.arguments(given.into_inner())? };
        if name.text == "this" || class.is_some_and(|class| class.text == name.text) {
            return Ok(Expr::call(this, arguments, span));
        }
        if let Some(call) = self.adopted_call(&name, &arguments, span) {
            return Ok(call);
        }
        let Some(ty) = class.and_then(|class| self.fields.get(&class.text)?.get(&name.text)).cloned() else {
            return Ok(Expr::call(Expr::new(ExprKind::Super, span), arguments, span));
        };
        let value = match arguments.len() {
            count
                if is_listed && (count != 1 || matches!(self.resolve(&ty), Type::List { .. } | Type::Array { .. })) =>
            {
                self.fit(Expr::new(ExprKind::Braces(arguments), span), &ty)?
            }
            _ => self.construct(ty, arguments, span)?,
        };
        Ok(Expr::assign(Expr::member(this, name), None, Expr::builtin(Helper::CFirstValue, vec![value], span)))
    }

    pub fn free_function(&mut self, pair: Pair) -> Built<Block> {
        let Some(defined) = self.function(pair, None)? else { return Ok(Vec::new()) };
        let name = &defined.function.name;
        if defined.owner.is_some() {
            self.outside.push(Outside::Method(Box::new(defined)));
            return Ok(Vec::new());
        }
        // `If (ready) { … }` has the shape of a function with no type.
        let is_statement = ["if", "elif", "elseif", "while", "for", "switch"].contains(&&*name.text.to_lowercase());
        if !defined.has_type && (self.in_function || is_statement) {
            let error = Diagnostic::error(messages::not_a_keyword(&name.text)).at(name.span);
            return Err(error.with_hint(messages::keywords_are_lower_case()));
        }
        if name.text.starts_with("operator ") {
            self.free_operator(&defined.function, None)?;
        }
        Ok([defined.function].into_iter().chain(defined.twin).map(function_statement).collect())
    }

    pub fn capture_lambda(&mut self, pair: Pair) -> Built<Expr> {
        let (span, mut parts) = (pair.span(), pair.into_inner());
        let gives_place = parts.clone().any(|part| gives_place(&part));
        let mut function = Function::new(Name::new("", span), Vec::new(), Vec::new(), span);
        self.scoped(|builder| {
            let (before, inside) = builder.captures(parts.required(), &mut function)?;
            let lambda = builder.lambda_rest(function, inside, parts, gives_place)?;
            Ok(if before.is_empty() { lambda } else { super::sequence(before, lambda, span) })
        })
    }

    /// Gives the statements that go before the lambda, and those that go at its start.
    fn captures(&mut self, list: Pair, function: &mut Function) -> Built<(Block, Block)> {
        let captures: Vec<Pair> = list.into_inner().filter(|capture| word(capture) != "this").collect();
        let copies_rest = captures.iter().any(|capture| word(capture) == "=");
        // What has a value of its own needs no second copy.
        let is_named = |capture: &Pair| capture.clone().into_inner().len() < 2;
        function.captures_copies = copies_rest
            || captures.iter().any(is_named) && captures.iter().all(|capture| !capture.as_str().starts_with('&'));
        let (mut before, mut inside) = (Vec::new(), Vec::new());
        for capture in captures {
            let (by_reference, mut parts) = (capture.as_str().starts_with('&'), capture.into_inner());
            let Some(name) = parts.next() else { continue };
            let (variable, span) = (Expr::name(word(&name), name.span()), name.span());
            let declare = |value, binding| {
                let declaration =
                    Declaration { pattern: variable.clone(), ty: Type::Inferred, value: Some(value), binding };
                Stmt::new(StmtKind::Declare(Box::new(declaration)), span)
            };
            match parts.next() {
                Some(value) => {
                    before.push(declare(
                        self.chain(value)?,
                        if by_reference { Binding::Reference } else { Binding::Block },
                    ));
                    self.remember(&variable, &Type::Inferred);
                }
                // The lambda keeps a copy of a pointer to the variable.
                None if by_reference && copies_rest => {
                    let pointer = self.hold(wrap(ExprKind::AddressOf, variable.clone()), &mut before);
                    inside.push(declare(wrap(ExprKind::Deref, pointer), Binding::Reference));
                }
                None if !by_reference && !function.captures_copies => {
                    before.push(declare(variable.clone(), Binding::Block))
                }
                None => {}
            }
        }
        Ok((before, inside))
    }

    fn lambda_rest(
        &mut self,
        mut function: Function,
        start: Block,
        mut parts: Pairs,
        gives_place: bool,
    ) -> Built<Expr> {
        let span = function.span;
        self.inside(|builder| {
            if let Some(list) = parts.optional(Rule::parameters) {
                function.parameters = builder.parameters(list)?;
            }
            if let Some(returns) = parts.optional(Rule::returns) {
                function.returns = builder.ty(returns.first())?;
            }
            function.body = [start, builder.function_body(parts.required(), &function.returns)?].concat();
            if gives_place {
                builder.return_pointers(&mut function);
            }
            Ok(Expr::new(ExprKind::Lambda(Box::new(function)), span))
        })
    }

    pub fn arrow_lambda(&mut self, pair: Pair) -> Built<Expr> {
        let (span, mut parts) = (pair.span(), pair.into_inner());
        self.inside(|builder| {
            let head = parts.required();
            let mut parameters = match head.as_rule() {
                Rule::name => vec![Parameter::new(Expr::name(word(&head), head.span()))],
                _ => builder.parameters(head)?,
            };
            for parameter in &mut parameters {
                builder.remember(&parameter.pattern, &parameter.ty);
                if parameter.pattern.as_name() == Some("_") && !pair_uses_discard(&parts) {
                    parameter.pattern = Expr::name(builder.fresh_name(), span);
                }
            }
            Ok(Function::lambda(parameters, builder.function_body(parts.required(), &Type::Inferred)?, span))
        })
    }

    /// Java's `new Comparator<T>() { … }` with one method is a lambda.
    pub fn anonymous_function(&mut self, body: Pair) -> Built<Expr> {
        let span = body.span();
        let mut members = body.into_inner();
        let mut parts = members.next().filter(|_| members.next().is_none()).map(Pair::into_inner);
        let method = parts.as_mut().and_then(|parts| {
            take_all(parts, Rule::specifier);
            parts.optional(Rule::function)
        });
        match method.map(|method| self.function(method, None)).transpose()?.flatten() {
            Some(Defined { mut function, .. }) => {
                function.name.text.clear();
                Ok(Expr::new(ExprKind::Lambda(Box::new(function)), span))
            }
            None => Err(unsupported("new T() { … }", span)),
        }
    }
}

fn pair_uses_discard(body: &Pairs) -> bool {
    body.as_str().split_whitespace().any(|token| token == "_")
}

pub fn function_statement(function: Function) -> Stmt {
    Stmt { span: function.span, kind: StmtKind::Function(Box::new(function)) }
}

/// Looks through the whole text, so it must be asked of few functions.
fn is_never_called(function: &Name, anywhere: &Pair) -> bool {
    anywhere.get_input().matches(&format!(" {} (", function.text)).nth(1).is_none()
}

/// Whether this part of a lambda is `-> T&`.
pub fn gives_place(part: &Pair) -> bool {
    part.as_rule() == Rule::returns && word(part).ends_with(" &") && !part.as_str().contains("const ")
}
