//! Variables and aliases.

use super::members::Outside;
use super::scope::Builder;
use super::types::{Written, is_scalar, with_pointers};
use super::{Built, Pair, Pairs, Rule, marks, name_of, take_all, unsupported, word};
use crate::lang::syntax::ast::{Binding, Block, Declaration, Expr, ExprKind, Name, Stmt, StmtKind, Type};
use crate::lang::syntax::pairs::{PairExt, PairsExt};
use crate::lang::syntax::rewrite::Rewritten;
use crate::lang::syntax::{Dialect, parse_clean};
use crate::lang::types::Ty;

pub fn has(specifiers: &[Pair], wanted: &str) -> bool {
    specifiers.iter().any(|specifier| specifier.as_str().starts_with(wanted))
}

fn name_tuple(pair: Pair) -> Expr {
    let span = pair.span();
    match pair.as_rule() {
        Rule::name if word(&pair) == "_" => Expr::new(ExprKind::Undefined, span),
        Rule::name => Expr::name(word(&pair), span),
        _ => Expr::new(ExprKind::Tuple(pair.into_inner().map(name_tuple).collect()), span),
    }
}

impl Builder<'_> {
    /// A definition outside a class.
    pub fn definition(&mut self, pair: Pair) -> Built<Block> {
        let mut parts = pair.into_inner();
        let specifiers = take_all(&mut parts, Rule::specifier);
        let defined = parts.required();
        match defined.as_rule() {
            Rule::class => self.class(defined, &specifiers),
            Rule::enumeration => self.enumeration(defined, &specifiers),
            Rule::function => self.free_function(defined),
            Rule::property => Err(unsupported("int Name => …", defined.span())),
            _ => self.variables(defined, &specifiers),
        }
    }

    pub fn alias(&mut self, name: Name, ty: Type) -> Stmt {
        let span = name.span;
        if matches!(&ty, Type::Named(same) if same.text == name.text) {
            return Stmt::new(StmtKind::Group(Vec::new()), span);
        }
        self.aliases.insert(name.text.clone(), self.resolve(&ty).clone());
        self.types.declare_alias(&name.text, &ty);
        Stmt::new(StmtKind::TypeAlias { name, ty }, span)
    }

    /// Pseudo-code's `create(…)`, which the front end of pseudo-code reads.
    pub fn create(&mut self, pair: &Pair) -> Built<Block> {
        let start = pair.span().start as usize;
        let mut part = Rewritten::new(pair.get_input());
        // It tells a size from a new name by whether the name has had a value.
        let words = pair.as_str().split_whitespace().skip(3);
        for known in words.filter(|word| self.is_variable(word)) {
            part.replace(start..start, &format!("{known} = 0\n"));
        }
        for (at, c) in pair.as_str().char_indices().filter(|(_, c)| !marks::is_suffix(*c) && *c != '\n') {
            part.keep(start + at..start + at + c.len_utf8());
        }
        let read = part.parse(self.context, |text, context| parse_clean(text, Dialect::Pseudo, context))?;
        let block = match read.into_iter().next_back() {
            Some(Stmt { kind: StmtKind::Group(block), .. }) => block,
            other => other.into_iter().collect(),
        };
        for stmt in &block {
            if let StmtKind::Declare(declared) = &stmt.kind {
                self.remember(&declared.pattern, &declared.ty);
            }
        }
        Ok(block)
    }

    /// `auto &[a, b]` or `var (a, b)`.
    pub fn bindings(&mut self, pair: Pair) -> (Expr, Written) {
        let (span, mut parts) = (pair.span(), pair.into_inner());
        let constant = !take_all(&mut parts, Rule::constant).is_empty();
        let written = with_pointers(Written { ty: Type::Inferred, constant, reference: false }, &mut parts);
        let pattern = match parts.optional(Rule::name_tuple) {
            Some(names) => name_tuple(names),
            None => Expr::new(ExprKind::Tuple(parts.map(name_tuple).collect()), span),
        };
        (pattern, written)
    }

    pub fn variables(&mut self, pair: Pair, specifiers: &[Pair]) -> Built<Block> {
        let mut parts = pair.into_inner();
        let own = take_all(&mut parts, Rule::specifier);
        let specifiers = if own.is_empty() { specifiers } else { &own };
        let first = parts.required();
        if first.as_rule() == Rule::bindings {
            let (pattern, written) = self.bindings(first);
            let given = parts.required();
            let value = if given.as_rule() == Rule::chain { self.chain(given)? } else { self.chain(given.first())? };
            return Ok(vec![self.declare(pattern, written, Some(value), specifiers)]);
        }
        let (is_list, written) =
            (first.as_str().starts_with("List ‹") && word(&first).ends_with('›'), self.written(first)?);
        let declared = parts.map(|declarator| self.declarator(declarator, written.clone(), specifiers));
        let mut block = declared.filter_map(Result::transpose).collect::<Built<Block>>()?;
        // `new()` and `[…]` do not say what they make.
        for stmt in block.iter_mut().filter(|_| is_list && self.survey.tells_lists) {
            if let StmtKind::Declare(declared) = &mut stmt.kind
                && let Some(value) = &mut declared.value
            {
                value.rewrite(|value, span| self.as_list(Expr::cast(written.ty.clone(), value, span)));
            }
        }
        Ok(block)
    }

    /// The names after the closing brace of a class or enum.
    pub fn trailing(&mut self, ty: Type, specifiers: &[Pair], parts: Pairs) -> Built<Block> {
        let written = Written { ty, constant: false, reference: false };
        let declarators = parts.filter(|part| part.as_rule() == Rule::declarator);
        declarators.filter_map(|part| self.declarator(part, written.clone(), specifiers).transpose()).collect()
    }

    fn declarator(&mut self, pair: Pair, written: Written, specifiers: &[Pair]) -> Built<Option<Stmt>> {
        let (span, mut parts) = (pair.span(), pair.into_inner());
        let mut written = with_pointers(written, &mut parts);
        if let Some(pointer) = parts.optional(Rule::nested_pointer) {
            return self.nested_pointer(pointer, parts.next(), specifiers).map(Some);
        }
        let name = name_of(&parts.required());
        self.moves.declare(&Expr::name(name.text.clone(), span), written.constant || has(specifiers, "const"));
        parts.optional(Rule::generics);
        let member = parts.optional(Rule::name);
        let dimensions = take_all(&mut parts, Rule::dimension);
        let given = parts.next();
        let is_size = self.context.words().is_size(&name.text) && !self.survey.sets_size;
        let mut value = match given.as_ref().map(|given| (given.as_rule(), given.clone())) {
            Some((Rule::prototype, prototype)) => {
                let parameters = self.scoped(|builder| builder.parameters(prototype.first()))?;
                if has(specifiers, "static") {
                    self.survey.static_functions.insert(name.text.clone());
                }
                self.note_prototype(&name, &parameters, &written.ty);
                self.signatures.insert(name.text, parameters);
                return Ok(None);
            }
            // These only say that the lab provides the name.
            None if has(specifiers, "extern") || is_size && !self.in_function => return Ok(None),
            None => None,
            Some((Rule::arguments, list)) => {
                // `int f(Unknown);` and the like are prototypes too.
                if self.survey.free_functions.contains(&name.text) && !self.in_function {
                    return Ok(None);
                }
                let arguments = self.arguments(list.into_inner())?;
                Some(self.construct(written.ty.clone(), arguments, span)?)
            }
            Some((Rule::braces, braces)) => Some(self.primary(braces)?),
            Some((_, chain)) => {
                // A lambda may call itself through the variable.
                self.note_lambda(&name, &chain)?;
                Some(self.chain(chain)?)
            }
        };
        written.ty = self.with_dimensions(written.ty, &dimensions, value.as_ref())?;
        if has(specifiers, "typedef") {
            self.c_arrays.extend((!dimensions.is_empty()).then(|| name.text.clone()));
            return Ok(Some(self.alias(name, written.ty)));
        }
        if written.constant
            && self.is_cpp()
            && written.ty == Type::Inferred
            && matches!(value, Some(Expr { kind: ExprKind::Text(_), .. }))
        {
            written.ty = Type::Char.pointer();
        }
        value = match value {
            Some(value) => Some(self.fit(value, &written.ty)?),
            None => self.initial(&written.ty, span)?,
        };
        if let Some(member) = member {
            self.outside.push(Outside::Field { class: name, name: name_of(&member), value });
            return Ok(None);
        }
        if value.is_none() && written.reference && is_scalar(self.resolve(&written.ty)) {
            return Err(unsupported("int &member;", span));
        }
        Ok(Some(self.declare(Expr::name(name.text, name.span), written, value, specifiers)))
    }

    /// A pointer to a function or to a row, or an array of them: `int (*apply)(int)`.
    fn nested_pointer(&mut self, pointer: Pair, value: Option<Pair>, specifiers: &[Pair]) -> Built<Stmt> {
        let mut parts = pointer.into_inner();
        let (name, dimensions) = (name_of(&parts.required()), take_all(&mut parts, Rule::dimension));
        let value = value.map(|value| self.chain(value)).transpose()?;
        let ty = self.with_dimensions(Type::Opaque, &dimensions, value.as_ref())?;
        if has(specifiers, "typedef") {
            return Ok(self.alias(name, ty));
        }
        let written = Written { ty, constant: false, reference: false };
        Ok(self.declare(Expr::name(name.text, name.span), written, value, specifiers))
    }

    /// Remembers which parameters of a lambda are references, for the calls through its variable.
    fn note_lambda(&mut self, name: &Name, value: &Pair) -> Built<()> {
        let lambda = value.clone().first().into_inner().next().filter(|first| first.as_rule() == Rule::capture_lambda);
        if lambda.clone().is_some_and(|lambda| lambda.into_inner().any(|part| super::functions::gives_place(&part))) {
            self.place_lambdas.insert(name.text.clone());
        }
        match lambda.and_then(|lambda| lambda.into_inner().find(|part| part.as_rule() == Rule::parameters)) {
            Some(list) if !list.as_str().contains("= ") => {
                let parameters = self.scoped(|builder| builder.parameters(list))?;
                self.signatures.insert(name.text.clone(), parameters);
                self.remember(&Expr::name(&name.text, name.span), &Type::Inferred);
            }
            _ => {}
        }
        Ok(())
    }

    fn declare(&mut self, pattern: Expr, written: Written, value: Option<Expr>, specifiers: &[Pair]) -> Stmt {
        let Written { ty, constant, reference } = written;
        let known = match &value {
            Some(value) if ty == Type::Inferred => self.value_type(value),
            _ => self.types.declared(&ty),
        };
        // In C# the names of a tuple's items come with its type.
        let ty = match &known {
            Ty::Tuple(parts) if self.is_sharp() && ty == Type::Inferred && pattern.as_name().is_some() => {
                let part =
                    |(name, part): &(Option<String>, Ty)| (name.clone(), part.scalar().unwrap_or(Type::Inferred));
                if parts.iter().any(|part| part.0.is_some()) {
                    Type::Tuple(parts.iter().map(part).collect())
                } else {
                    ty
                }
            }
            _ => ty,
        };
        // Even a constant reference to a number follows its place, unless that is of another type.
        let sees_changes = known.scalar().is_some()
            && value.as_ref().is_some_and(|place| {
                matches!(place.kind, ExprKind::Name(_) | ExprKind::Index { .. }) && self.types.of(place) == known
            });
        self.types.declare(&pattern, known);
        let is_listed = matches!(value, Some(Expr { kind: ExprKind::Braces(_), .. }));
        let (ty, binding, value) = match () {
            () if has(specifiers, "static") && self.in_function => (ty, Binding::Static, value),
            () if reference && sees_changes => (ty, Binding::Reference, value.map(|value| self.place(value))),
            () if !reference || is_listed || constant && is_scalar(self.resolve(&ty)) => (ty, Binding::Block, value),
            () if constant || value.is_none() => (ty.held(), Binding::Block, value),
            () => (ty, Binding::Reference, value.map(|value| self.place(value))),
        };
        let span = value.as_ref().map_or(pattern.span, |value| pattern.span.to(value.span));
        Stmt::new(StmtKind::Declare(Box::new(Declaration { pattern, ty, value, binding })), span)
    }
}
