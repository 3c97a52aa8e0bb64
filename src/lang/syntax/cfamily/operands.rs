//! Operands: literals, names, and the operators that stand before them.

use super::operators::comma;
use super::scope::Builder;
use super::{Built, Pair, Pairs, Rule, messages, name_of, take_all, word, wrap};
use crate::base::source::Span;
use crate::lang::syntax::ast::{BinaryOp, Binding, Declaration, Expr, ExprKind, Helper, Name, Type, UnaryOp};
use crate::lang::syntax::pairs::{PairExt, PairsExt};
use crate::lang::syntax::{Dialect, limits, literal};

/// Parts of a library's full name that say nothing more once the first has been seen.
const PACKAGES: [&str; 27] = [
    "format",
    "time",
    "temporal",
    "concurrent",
    "atomic",
    "std",
    "chrono",
    "Threading",
    "ranges",
    "System",
    "Collections",
    "Generic",
    "Linq",
    "Text",
    "java",
    "util",
    "lang",
    "stream",
    "io",
    "awt",
    "math",
    "text",
    "Numerics",
    "regex",
    "function",
    "RegularExpressions",
    "Globalization",
];

/// An operand as far as it has been read.
pub struct Head<'i> {
    pub expr: Expr,
    /// The type arguments after its last name.
    pub generics: Option<Pair<'i>>,
}

impl Builder<'_> {
    pub fn operand(&mut self, pair: Pair) -> Built<Expr> {
        limits::check_chain(&pair)?;
        let mut parts = pair.into_inner();
        let prefixes: Vec<Pair> =
            std::iter::from_fn(|| parts.optional(Rule::prefix).or_else(|| parts.optional(Rule::cast))).collect();
        let mut head = self.head(&mut parts)?;
        let mut optional = false;
        while let Some(postfix) = parts.next() {
            optional |= postfix.as_rule() == Rule::optional;
            head = self.postfix(head, postfix, &mut parts)?;
        }
        let operand = if optional { wrap(ExprKind::OptionalChain, head.expr) } else { head.expr };
        prefixes.into_iter().rev().try_fold(operand, |operand, prefix| self.prefix(prefix, operand))
    }

    fn prefix(&mut self, prefix: Pair, operand: Expr) -> Built<Expr> {
        let span = prefix.span().to(operand.span);
        if prefix.as_rule() == Rule::cast {
            let ty = self.ty(prefix.first())?;
            return Ok(self.cast(ty, operand, span));
        }
        Ok(match word(&prefix) {
            "-" => Expr::unary(UnaryOp::Negate, operand, span),
            "+" => Expr::binary(BinaryOp::Add, Expr::int(0, span), operand),
            "~" => Expr::unary(UnaryOp::BitNot, operand, span),
            "!" | "not" => Expr::unary(UnaryOp::Not, self.tested(operand), span),
            "*" if self.is_nullable(&operand) => operand,
            "*" => self.pointee(operand, !self.survey.has_optionals),
            "&" if operand.as_name().is_some_and(|name| self.survey.functions.contains(name)) => operand,
            "&" => Expr::new(ExprKind::AddressOf(Box::new(self.place(operand))), span),
            "^" => Expr::builtin(Helper::CFromEnd, vec![operand], span),
            "sizeof" => self.size_of_value(operand, span),
            sign => self.step(operand, sign, false, span),
        })
    }

    pub fn step(&mut self, target: Expr, sign: &str, gives_old: bool, span: Span) -> Expr {
        let by = if sign == "++" { 1 } else { -1 };
        if let Some(call) = self.static_store(&target, "+", &Expr::int(by.into(), span)) {
            return if gives_old { Expr::binary(BinaryOp::Subtract, call, Expr::int(by.into(), span)) } else { call };
        }
        let target = self.place(target);
        match target.kind {
            // `--s.end()` changes only a temporary.
            ExprKind::Call { .. } if !gives_old => Expr::binary(BinaryOp::Add, target, Expr::int(by.into(), span)),
            _ => Expr::new(ExprKind::Step { target: Box::new(target), by, gives_old }, span),
        }
    }

    /// The primary expression, with any namespaces before a name taken off.
    fn head<'i>(&mut self, parts: &mut Pairs<'i>) -> Built<Head<'i>> {
        let first = parts.required();
        if first.as_rule() != Rule::named {
            return Ok(Head { expr: self.primary(first)?, generics: None });
        }
        let mut inner = first.into_inner();
        let mut name = name_of(&inner.required());
        let roots = if self.is_cpp() {
            "std"
        } else if self.is_sharp() {
            "System"
        } else {
            "java"
        };
        let of_library = name.text == roots || self.is_cpp() && matches!(&*name.text, "ranges" | "chrono");
        let mut takes_range = false;
        while let Some(next) = parts.peek().filter(|next| matches!(next.as_rule(), Rule::scoped | Rule::member)) {
            let mut after = next.into_inner();
            after.optional(Rule::access);
            let Some(member) = after.optional(Rule::name) else { break };
            let holds_class = self.survey.classes.contains(&name.text)
                && (self.survey.classes.contains(word(&member)) || self.survey.enums.has(word(&member)));
            let is_package = of_library && PACKAGES.contains(&name.text.as_str());
            if !(is_package || holds_class || self.survey.namespaces.contains(&name.text)) {
                break;
            }
            takes_range |= name.text == "ranges";
            (name, inner) = (name_of(&member), after);
            parts.next();
        }
        if takes_range {
            name.text.insert_str(0, super::calls::RANGES);
        }
        let generics = inner.optional(Rule::generics);
        if let Some(braces) = inner.optional(Rule::braces) {
            let ty = self.type_called(&name, generics)?.unwrap_or(Type::Named(name.clone()));
            let braces = self.primary(braces)?;
            let span = name.span.to(braces.span);
            return Ok(Head { expr: Expr::cast(ty.clone(), self.fit(braces, &ty)?, span), generics: None });
        }
        Ok(Head { expr: self.name(name, of_library && self.is_cpp()), generics })
    }

    fn name(&mut self, Name { text, span }: Name, of_library: bool) -> Expr {
        if !of_library && self.is_variable(&text) {
            return Expr::name(text, span);
        }
        let kind = match text.as_str() {
            "true" | "True" | "TRUE" => ExprKind::Bool(true),
            "false" | "False" | "FALSE" => ExprKind::Bool(false),
            "null" | "nullptr" | "NULL" | "nullopt" => ExprKind::Nil,
            "cin" | "cout" | "cerr" | "clog" | "wcin" | "wcout" if self.is_cpp() => return self.console(&text, span),
            "cin" | "cout"
                if !self.fields.values().any(|own| own.contains_key(&text))
                    && !self.survey.functions.contains(&text) =>
            {
                self.context.assumptions.borrows_libraries = true;
                self.warn(messages::stream_of_cpp(&text), None, span);
                return self.console(&text, span);
            }
            _ if self.survey.static_getters.contains(&text) => return Expr::call(Expr::name(text, span), vec![], span),
            _ if of_library => ExprKind::Builtin(text),
            _ => ExprKind::Name(text),
        };
        Expr::new(kind, span)
    }

    pub fn primary(&mut self, pair: Pair) -> Built<Expr> {
        let span = pair.span();
        let kind = match pair.as_rule() {
            Rule::numeral => return numeral(pair.as_str(), self.dialect, span),
            Rule::strings => ExprKind::Text(pair.into_inner().map(|part| unquote(&part)).collect()),
            Rule::character => {
                let text = unquote(&pair);
                let mut chars = text.chars();
                chars.next().filter(|_| chars.next().is_none()).map_or(ExprKind::Text(text.clone()), ExprKind::Char)
            }
            Rule::this => ExprKind::This,
            Rule::parent => ExprKind::Super,
            Rule::global => {
                let name = name_of(&pair.first());
                if self.is_variable(&name.text) {
                    return Ok(wrap(ExprKind::Deref, Expr::name(format!("%global {}", name.text), span)));
                }
                let own =
                    self.survey.free_functions.contains(&name.text) || !self.survey.functions.contains(&name.text);
                if own { ExprKind::Name(name.text) } else { ExprKind::Builtin(name.text) }
            }
            Rule::parenthesised => return self.parenthesised(pair),
            Rule::braces => ExprKind::Braces(self.items(pair)?),
            Rule::collection if pair.clone().into_inner().any(|item| item.as_rule() == Rule::spread) => {
                ExprKind::List(self.items(pair)?)
            }
            Rule::collection if self.is_sharp() => ExprKind::Braces(self.items(pair)?),
            Rule::collection => ExprKind::List(self.items(pair)?),
            Rule::interpolation => {
                ExprKind::Format(pair.into_inner().map(|part| self.hole(part)).collect::<Built<_>>()?)
            }
            Rule::creation => return self.creation(pair),
            Rule::size_of => return self.size_of(pair),
            Rule::switch_statement => return self.switch_expression(pair),
            Rule::capture_lambda => return self.capture_lambda(pair),
            Rule::array_maker => ExprKind::Name("[]".to_owned()),
            Rule::default_value => match pair.into_inner().next() {
                Some(ty) => return self.ty(ty).map(|ty| self.default_of(ty, span)),
                None => return Ok(Expr::builtin(Helper::CDefault, vec![], span)),
            },
            _ => {
                let mut parts = pair.into_inner();
                let words = take_all(&mut parts, Rule::primitive);
                match parts.next() {
                    Some(braces) => {
                        let items = self.items(braces)?;
                        return self.construct(self.primitive(&words), items, span);
                    }
                    None => ExprKind::Name(words.iter().map(word).collect::<Vec<_>>().join(" ")),
                }
            }
        };
        Ok(Expr::new(kind, span))
    }

    /// What stands between braces or square brackets.
    pub fn items(&mut self, pair: Pair) -> Built<Vec<Expr>> {
        let is_cpp = self.is_cpp();
        let item = |item: Pair| match item.as_rule() {
            Rule::spread => Ok(wrap(ExprKind::Spread, self.chain(item.first())?)),
            // C's `[3] = 1`.
            Rule::chain
                if is_cpp
                    && item.as_str().starts_with("[ ")
                    && item.clone().into_inner().nth(1).is_some_and(|sign| word(&sign) == "=") =>
            {
                Err(super::unsupported("{ [i] = … }", item.span()))
            }
            Rule::designated => {
                let (span, mut parts) = (item.span(), item.into_inner());
                let name = name_of(&parts.required());
                Ok(Expr::new(ExprKind::Keyword { name, value: Box::new(self.chain(parts.required())?) }, span))
            }
            _ => self.chain(item),
        };
        pair.into_inner().map(item).collect()
    }

    fn hole(&mut self, pair: Pair) -> Built<Expr> {
        let span = pair.span();
        if pair.as_rule() == Rule::string {
            return Ok(Expr::text(unquote(&pair), span));
        }
        let mut parts = pair.into_inner();
        let value = self.chain(parts.required())?;
        let width = parts.optional(Rule::chain).map(|width| self.chain(width)).transpose()?;
        let format = parts.next().map(|format| format!(":{}", unquote(&format)));
        if width.is_none() && format.is_none() {
            return Ok(value);
        }
        let opening = Expr::text(if width.is_some() { "{0," } else { "{0" }, span);
        let closing = Expr::text(format.unwrap_or_default() + "}", span);
        let pattern = ExprKind::Format([opening].into_iter().chain(width).chain([closing]).collect());
        Ok(Expr::builtin("String.Format", vec![Expr::new(pattern, span), value], span))
    }

    /// Brackets round one expression, a tuple of C#, or the comma operator.
    pub fn parenthesised(&mut self, pair: Pair) -> Built<Expr> {
        let span = pair.span();
        let items = self.arguments(pair.into_inner())?;
        if items.len() == 1 || self.is_cpp() {
            return Ok(comma(items));
        }
        let (names, items): (Vec<_>, Vec<_>) = items
            .into_iter()
            .map(|item| match item.kind {
                ExprKind::Keyword { name, value } => (Some(name.text), *value),
                ExprKind::Name(ref name) | ExprKind::Member { name: Name { text: ref name, .. }, .. } => {
                    (Some(name.clone()).filter(|name| !name.starts_with("Item")), item)
                }
                _ => (None, item),
            })
            .unzip();
        let ty = Type::Tuple(names.into_iter().map(|name| (name, Type::Inferred)).collect());
        Ok(Expr::cast(ty, Expr::new(ExprKind::Tuple(items), span), span))
    }

    pub fn arguments<'i>(&mut self, parts: impl Iterator<Item = Pair<'i>>) -> Built<Vec<Expr>> {
        let mut arguments = Vec::new();
        let (mut label, mut by_reference) = (None, false);
        for part in parts {
            let span = part.span();
            let mut value = match part.as_rule() {
                Rule::label => {
                    label = Some(name_of(&part.first()));
                    continue;
                }
                Rule::passing => {
                    by_reference = word(&part) != "in";
                    continue;
                }
                Rule::introduced => {
                    let mut inner = part.into_inner();
                    let ty = self.ty(inner.required())?;
                    self.introduce(name_of(&inner.required()), ty, None)
                }
                _ if by_reference && word(&part) == "_" => self.introduce(Name::new("_", span), Type::Inferred, None),
                _ => self.chain(part)?,
            };
            if std::mem::take(&mut by_reference) {
                value = wrap(ExprKind::Reference, value);
            }
            if let Some(name) = label.take() {
                value = Expr::new(ExprKind::Keyword { name, value: Box::new(value) }, span);
            }
            arguments.push(value);
        }
        Ok(arguments)
    }

    /// Declares a variable in the middle of an expression.
    pub fn introduce(&mut self, name: Name, ty: Type, value: Option<Expr>) -> Expr {
        let pattern = Expr::name(if name.text == "_" { self.fresh_name() } else { name.text }, name.span);
        self.remember(&pattern, &ty);
        Expr::new(ExprKind::Declare(Box::new(Declaration { pattern, ty, value, binding: Binding::Block })), name.span)
    }
}

fn unquote(literal: &Pair) -> String {
    let text = literal.as_str();
    // Four digits after `\x` are one character.
    let pieces = text[1..text.len() - 1].split("\\\\").map(|piece| {
        let mut piece = piece.to_owned();
        let is_wide =
            |rest: &str| rest.get(..4).is_some_and(|code| code.bytes().all(|digit| digit.is_ascii_hexdigit()));
        for at in Vec::from_iter(piece.match_indices("\\x").map(|(at, _)| at).filter(|at| is_wide(&piece[at + 2..]))) {
            piece.replace_range(at + 1..at + 2, "u");
        }
        literal::unescape(&piece)
    });
    Vec::from_iter(pieces).join("\\")
}

/// A number that is not an `int` or a `double` is cast to its type.
fn numeral(text: &str, dialect: Dialect, span: Span) -> Built<Expr> {
    let lower = text.to_ascii_lowercase().replace(['_', '\''], "");
    let hexadecimal = lower.starts_with("0x");
    let digits = lower.trim_end_matches(if hexadecimal { &['l', 'u'][..] } else { &['l', 'u', 'f', 'd', 'm'] });
    let suffix = &lower[digits.len()..];
    if suffix.contains(['f', 'd', 'm']) || !hexadecimal && digits.contains(['.', 'e']) {
        let real = literal::number(
            &if digits.contains(['.', 'e']) { digits.to_owned() } else { format!("{digits}.0") },
            span,
        )?;
        return Ok(match suffix {
            "f" => Expr::cast(Type::Single, real, span),
            "m" => Expr::cast(Type::Decimal, Expr::text(digits, span), span),
            _ => real,
        });
    }
    let (radix, body) = match digits.split_at_checked(2) {
        Some(("0x", body)) => (16, body),
        Some(("0b", body)) => (2, body),
        Some(_) if dialect != Dialect::CSharp && digits.starts_with('0') => (8, digits),
        _ => (10, digits),
    };
    let Ok(bits) = u64::from_str_radix(body, radix) else { return literal::number(digits, span) };
    let is_long = suffix.contains('l') || u32::try_from(bits).is_err();
    let has_top_bit = bits >> if is_long { 63 } else { 31 } == 1;
    let (int, signed) = (
        Expr::int(bits as i64, span),
        match dialect {
            Dialect::Java => true,
            _ => !suffix.contains('u') && !(has_top_bit && (is_long || radix != 10)),
        },
    );
    Ok(match (is_long, signed) {
        (false, true) if !has_top_bit || radix == 10 => int,
        _ => Expr::cast(Type::Int { bits: if is_long { 64 } else { 32 }, signed }, int, span),
    })
}
