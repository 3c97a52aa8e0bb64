//! String literals and f-strings.

use super::expr::expression;
use super::{Pair, Result, Rule};
use crate::base::source::Span;
use crate::lang::syntax::ast::{BinaryOp, Expr, ExprKind, Helper, Stmt, VisitMut, walk_mut};
use crate::lang::syntax::literal::unescape;
use crate::lang::syntax::pairs::{PairExt, PairsExt};

/// Literals that stand side by side are one string.
pub fn joined(pair: Pair) -> Result<Expr> {
    let mut span = Span { end: pair.span().start, ..pair.span() };
    let mut parts = Parts::default();
    let mut is_binary = false;
    for literal in pair.into_inner() {
        span = span.to(literal.span());
        let mut pieces = literal.into_inner();
        let prefix = pieces.required().as_str();
        is_binary |= prefix.contains(['b', 'B']);
        for piece in pieces {
            parts.add(piece, prefix.contains(['r', 'R']))?;
        }
    }
    let text = parts.finish(span);
    Ok(if is_binary { Expr::builtin(Helper::Bytes, vec![text], span) } else { text })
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

/// Makes `%` a formatting where its left side is a variable that some format is assigned to.
pub fn find_held_formats(program: &mut [Stmt]) {
    struct Formats(Vec<String>);
    impl VisitMut for Formats {
        fn expr(&mut self, expr: &mut Expr) {
            walk_mut::expr(self, expr);
            match &expr.kind {
                ExprKind::Assign { target, value, .. } if matches!(&value.kind, ExprKind::Text(text) if text.contains('%')) => {
                    self.0.extend(target.as_name().map(String::from))
                }
                ExprKind::Binary { op: BinaryOp::Modulo, left, right }
                    if self.0.iter().any(|name| left.as_name() == Some(name)) =>
                {
                    *expr = Expr::builtin(Helper::Percent, vec![Expr::clone(left), Expr::clone(right)], expr.span)
                }
                _ => {}
            }
        }
    }
    Formats(Vec::new()).block(program);
}
