//! Names, numbers, strings, arrays and objects.

use super::expressions::sequence;
use super::{Pair, Reader, Result, Rule, functions, text};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::*;
use crate::lang::syntax::literal;
use crate::lang::syntax::pairs::{PairExt, PairsExt};

/// Every whole number up to this is exact in JavaScript.
const MAX_EXACT: i64 = 1 << 53;

impl Reader<'_> {
    pub(super) fn primary(&mut self, pair: Pair) -> Result<Expr> {
        let span = pair.span();
        let kind = match pair.as_rule() {
            Rule::name | Rule::constant => self.word(pair.as_str()),
            Rule::numeral => return numeral(&pair),
            Rule::string => ExprKind::Text(string(&pair)),
            Rule::list => return sequence(self.items(pair)?, span),
            Rule::array if pair.clone().into_inner().any(|item| item.as_rule() == Rule::hole) => {
                return Ok(Expr::builtin(
                    Helper::WithHoles,
                    vec![Expr::new(ExprKind::List(self.items(pair)?), span)],
                    span,
                ));
            }
            Rule::array => ExprKind::List(self.items(pair)?),
            Rule::object => return self.object(pair),
            Rule::template => {
                let parts = pair.into_inner().map(|part| match part.as_rule() {
                    Rule::template_text => Ok(Expr::text(unescape(part.as_str()), part.span())),
                    _ => self.expression(part),
                });
                ExprKind::Format(parts.collect::<Result<_>>()?)
            }
            Rule::regex => {
                let parts = pair.into_inner().map(|part| Expr::text(part.as_str(), span));
                return Ok(Expr::builtin("RegExp", parts.collect(), span));
            }
            Rule::function => return Ok(functions::value_of(self.function(pair)?)),
            Rule::class => return Ok(functions::class_value(self.class(pair)?, span)),
            _ => return self.construction(pair),
        };
        Ok(Expr::new(kind, span))
    }

    /// What a template gives its tag: the pieces of text, and then the values between them.
    pub(super) fn tag_arguments(&mut self, template: Pair) -> Result<Vec<Expr>> {
        let (span, mut pieces, mut values) = (template.span(), vec![""], Vec::new());
        for part in template.into_inner() {
            if part.as_rule() == Rule::template_text {
                pieces.pop();
                pieces.push(part.as_str());
            } else {
                values.push(self.expression(part)?);
                pieces.push("");
            }
        }
        let listed = |read: fn(&str) -> String| {
            Expr::new(ExprKind::List(pieces.iter().map(|piece| Expr::text(read(piece), span)).collect()), span)
        };
        values.insert(0, Expr::builtin(Helper::Template, vec![listed(unescape), listed(str::to_owned)], span));
        Ok(values)
    }

    fn word(&mut self, word: &str) -> ExprKind {
        self.uses.this |= matches!(word, "this" | "super");
        self.uses.arguments |= word == "arguments";
        self.has_callbacks |=
            matches!(word, "process" | "Promise" | "setTimeout" | "setImmediate" | "setInterval" | "queueMicrotask");
        match word {
            "true" => ExprKind::Bool(true),
            "false" => ExprKind::Bool(false),
            "null" => ExprKind::Nil,
            "undefined" | "debugger" => ExprKind::Undefined,
            "NaN" => ExprKind::Real(f64::NAN),
            "Infinity" => ExprKind::Real(f64::INFINITY),
            "this" => ExprKind::This,
            "super" => ExprKind::Super,
            "yield" => {
                let value = Box::new(Expr::new(ExprKind::Undefined, Span::default()));
                ExprKind::Yield { value, all: false }
            }
            _ => ExprKind::Name(word.to_owned()),
        }
    }

    /// What stands between the brackets of a call or an array.
    pub(super) fn items(&mut self, pair: Pair) -> Result<Vec<Expr>> {
        let item = |item: Pair| {
            let span = item.span();
            match item.as_rule() {
                Rule::spread => Ok(Expr::new(ExprKind::Spread(Box::new(self.chain(item.first())?)), span)),
                Rule::hole => Ok(Expr::new(ExprKind::Undefined, span)),
                _ => self.chain(item),
            }
        };
        pair.into_inner().map(item).collect()
    }

    /// One with `get` or `set` members becomes the only instance of a class that has them.
    fn object(&mut self, pair: Pair) -> Result<Expr> {
        let span = pair.span();
        let (mut entries, mut class) = (Vec::new(), functions::empty_class(Name::new("%Object", span)));
        for entry in pair.into_inner() {
            let has = |word| entry.as_rule() == Rule::entry && functions::has_modifier(&entry.clone().first(), word);
            let iterates =
                entry.as_str().trim_start_matches(['*', ' ']).starts_with(&format!("{}(", functions::ITERATOR));
            if has("get") || has("set") || iterates {
                self.class_member(entry, &mut class)?;
                // Its place among the other members.
                if let Some(name) = class.methods.last().map(|method| format!("%place {}", method.function.name.text))
                    && !iterates
                    && class.fields.iter().all(|field| field.name.text != name)
                {
                    let value = Some(Expr::int((entries.len() + class.fields.len()) as i64, span));
                    class.fields.push(Field {
                        name: Name::new(name, span),
                        ty: Type::Inferred,
                        value,
                        is_static: true,
                    });
                }
            } else {
                entries.push(self.entry(entry)?);
            }
        }
        let is_prototype = |entry: &mut Entry| matches!(entry, Entry::Pair(Expr { kind: ExprKind::Text(name), .. }, _) if name == "__proto__");
        let prototype = entries.extract_if(.., is_prototype).last();
        let mut object = Expr::new(ExprKind::Object(entries), span);
        if !class.methods.is_empty() {
            let instance = Expr::call(functions::class_value(class, span), Vec::new(), span);
            object = Expr::builtin("Object.assign", vec![instance, object], span);
        }
        Ok(match prototype {
            Some(Entry::Pair(_, prototype)) => Expr::builtin("Object.setPrototypeOf", vec![object, prototype], span),
            _ => object,
        })
    }

    /// What `...` copies from an object. Only the library reads the members that are not plain.
    pub(super) fn with_getters_read(&self, source: Expr) -> Expr {
        let (span, plain) = (source.span, Expr::new(ExprKind::Object(Vec::new()), source.span));
        let has_getters = ["get", "defineProperty", "defineProperties"].iter().any(|word| self.says(&[word]));
        if has_getters { Expr::builtin("Object.assign", vec![plain, source], span) } else { source }
    }

    fn entry(&mut self, pair: Pair) -> Result<Entry> {
        if pair.as_rule() == Rule::spread {
            return self.chain(pair.first()).map(|source| Entry::Spread(self.with_getters_read(source)));
        }
        let span = pair.span();
        let mut parts = pair.into_inner();
        let (modifiers, key) = (parts.required(), parts.required());
        let has = |word| functions::has_modifier(&modifiers, word);
        let value = match parts.next() {
            Some(value) if value.as_rule() == Rule::chain => self.chain(value)?,
            Some(method) if method.as_rule() == Rule::callable => functions::value_of(self.callable(
                Name::new("", key.span()),
                method,
                functions::title(has("async"), has("*")),
            )?),
            _ if key.as_rule() != Rule::property => return Err(Diagnostic::error(text::value_expected()).at(span)),
            Some(fallback) => {
                let value = functions::named(self.chain(fallback.first())?, Some(key.as_str()));
                Expr::assign(Expr::name(key.as_str(), key.span()), None, value)
            }
            None => Expr::new(self.word(key.as_str()), key.span()),
        };
        let key = self.key(key)?;
        let mut value = functions::named(value, if let ExprKind::Text(name) = &key.kind { Some(name) } else { None });
        if let ExprKind::Lambda(function) = &mut value.kind
            && function.name.text.is_empty()
        {
            function.title = Title::Computed;
        }
        Ok(Entry::Pair(key, value))
    }

    pub(super) fn key(&mut self, key: Pair) -> Result<Expr> {
        let span = key.span();
        Ok(match key.as_rule() {
            Rule::computed => self.chain(key.first())?,
            Rule::string => Expr::text(string(&key), span),
            _ => Expr::text(key.as_str(), span),
        })
    }
}

fn numeral(pair: &Pair) -> Result<Expr> {
    let (digits, span) = (pair.as_str(), pair.span());
    let is_whole = |digits: &str| digits.bytes().all(|digit| digit.is_ascii_digit());
    if let Some(digits) = digits.strip_suffix('n') {
        return Ok(Expr::builtin("BigInt", vec![literal::unbounded(digits, span)?], span));
    }
    if digits.len() > 1 && digits.starts_with('0') && digits.bytes().all(|digit| matches!(digit, b'0'..=b'7')) {
        return literal::number(&format!("0o{digits}"), span);
    }
    let number = match literal::number(digits, span) {
        Err(_) if is_whole(digits) => literal::number(&format!("{digits}.0"), span),
        number => number,
    }?;
    Ok(match number.kind {
        ExprKind::Int(value) if value > MAX_EXACT => Expr::new(ExprKind::Real(value as f64), span),
        ExprKind::Real(value) if value.fract() == 0.0 && value <= MAX_EXACT as f64 => Expr::int(value as i64, span),
        _ => number,
    })
}

pub fn string(pair: &Pair) -> String {
    let quoted = pair.as_str();
    unescape(&quoted[1..quoted.len() - 1])
}

/// Unlike other languages, JavaScript drops the backslash of an escape that it does not know.
fn unescape(body: &str) -> String {
    let mut known = String::with_capacity(body.len());
    let mut letters = body.chars();
    while let Some(letter) = letters.next() {
        if letter != '\\' {
            known.push(letter);
        } else if let Some((code, rest)) = letters.as_str().strip_prefix("u{").and_then(|rest| rest.split_once('}')) {
            known.push_str(&format!("\\U{code:0>8}"));
            letters = rest.chars();
        } else if let Some(escaped) = letters.next() {
            if "ntrbfvxu01234567\\\n".contains(escaped) {
                known.push('\\');
            }
            known.push(escaped);
        }
    }
    literal::unescape(&known)
}
