//! String literals and f-strings.

use super::expr::expression;
use super::{Pair, Result, Rule, unsupported};
use crate::base::source::Span;
use crate::lang::syntax::ast::{Expr, ExprKind};
use crate::lang::syntax::literal::unescape;
use crate::lang::syntax::pairs::{PairExt, PairsExt};

messages! {
    bytes() => "a `b\"…\"` string of bytes", "строка байтов `b\"…\"`";
}

/// Literals that stand side by side are one string.
pub fn joined(pair: Pair) -> Result<Expr> {
    let mut span = Span { end: pair.span().start, ..pair.span() };
    let mut parts = Parts::default();
    for literal in pair.into_inner() {
        span = span.to(literal.span());
        let mut pieces = literal.into_inner();
        let prefix = pieces.required().as_str();
        if prefix.contains(['b', 'B']) {
            return Err(unsupported(bytes(), span));
        }
        for piece in pieces {
            parts.add(piece, prefix.contains(['r', 'R']))?;
        }
    }
    Ok(parts.finish(span))
}

#[derive(Default)]
struct Parts {
    done: Vec<Expr>,
    text: String,
}

impl Parts {
    fn add(&mut self, piece: Pair, raw: bool) -> Result<()> {
        let written = match piece.as_rule() {
            Rule::field => return self.add_field(piece),
            Rule::format_text => &piece.as_str().replace("{{", "{").replace("}}", "}"),
            _ => piece.as_str(),
        };
        if raw {
            self.text.push_str(written);
        } else {
            // Unlike JavaScript and the shell, Python keeps the backslash before these.
            let kept = written.split("\\\\").map(|run| run.replace("\\$", "\\\\$").replace("\\`", "\\\\`"));
            self.text.push_str(&unescape(&kept.collect::<Vec<_>>().join("\\\\")));
        }
        Ok(())
    }

    fn add_field(&mut self, field: Pair) -> Result<()> {
        let (span, written) = (field.span(), field.as_str());
        let mut parts = field.into_inner();
        let mut value = expression(parts.required())?;
        let echo = parts.optional(Rule::echo);
        let conversion = parts.optional(Rule::conversion).map(|conversion| conversion.as_str());
        let specification = parts.next();
        if let Some(echo) = &echo {
            self.text.push_str(&written[1..(echo.span().end - span.start) as usize]);
        }
        match conversion {
            Some("!s") => value = Expr::new(ExprKind::Format(vec![value]), span),
            None if echo.is_none() || specification.is_some() => {}
            _ => value = Expr::builtin("repr", vec![value], span),
        }
        if let Some(specification) = specification {
            let mut inner = Self::default();
            for piece in specification.into_inner() {
                inner.add(piece, true)?;
            }
            value = Expr::builtin("format", vec![value, inner.finish(span)], span);
        }
        self.flush(span);
        self.done.push(value);
        Ok(())
    }

    fn flush(&mut self, span: Span) {
        if !self.text.is_empty() {
            self.done.push(Expr::text(std::mem::take(&mut self.text), span));
        }
    }

    fn finish(mut self, span: Span) -> Expr {
        if self.done.is_empty() {
            return Expr::text(self.text, span);
        }
        self.flush(span);
        Expr::new(ExprKind::Format(self.done), span)
    }
}
