//! Values written out: numbers, strings, lists and `new`.

use super::expressions::empty_index;
use super::types::array_of;
use super::{Lowering, Pair, Pairs, Result, Rule, span_of};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::{Bounds, Entry, Expr, ExprKind, Helper, Storage, Type};
use crate::lang::syntax::literal;
use crate::lang::syntax::pairs::{PairExt, PairsExt};
use crate::lang::types::Ty;

messages! {
    no_such_character(code) => "there is no character `{code}`", "символа `{code}` не существует";
    unclosed_brace() => "this `{{` in the string is never closed", "эта скобка `{{` в строке не закрыта";
}

impl Lowering<'_> {
    pub fn primary(&mut self, pair: Pair) -> Result<Expr> {
        let span = span_of(&pair);
        let mut parts = pair.clone().into_inner();
        let kind = match pair.as_rule() {
            Rule::number | Rule::hex => literal::number(&pair.as_str().replace('$', "0x"), span)?.kind,
            Rule::big_number => {
                let digits = Expr::text(pair.as_str().trim_end_matches(char::is_alphabetic), span);
                return Ok(Expr::cast(Type::Big, digits, span));
            }
            Rule::string => string(parts)?,
            Rule::interpolated => ExprKind::Format(self.interpolated(&parts.required())?),
            Rule::new => return self.new_object(parts, span),
            Rule::if_expression => {
                let condition = self.expr(parts.required())?;
                return self.conditional(condition, parts);
            }
            Rule::group if parts.len() == 1 => return self.expr(parts.required()),
            Rule::group => ExprKind::Tuple(self.listed(Rule::group, parts)?),
            Rule::brackets => ExprKind::List(self.listed(Rule::brackets, parts)?),
            // Unlike `[1, 2]`, this is never a set.
            Rule::bars => {
                return Ok(Expr::cast(
                    Type::Inferred,
                    Expr::new(ExprKind::List(self.listed(Rule::bars, parts)?), span),
                    span,
                ));
            }
            Rule::record_value => {
                let mut entries = Vec::new();
                while let Some(field) = parts.next() {
                    entries.push(Entry::Pair(Expr::text(field.as_str(), field.span()), self.expr(parts.required())?));
                }
                ExprKind::Object(entries)
            }
            _ => ExprKind::Nil,
        };
        Ok(Expr::new(kind, span))
    }

    fn listed(&mut self, rule: Rule, parts: Pairs) -> Result<Vec<Expr>> {
        let item = |part| {
            let item = self.expr(part)?;
            let span = item.span;
            Ok(match &item.kind {
                ExprKind::Range { from, to, .. } if rule == Rule::brackets => {
                    let range = match self.types.of(from) {
                        Ty::Char => Expr::builtin(Helper::Letters, vec![Expr::clone(from), Expr::clone(to)], span),
                        _ => item,
                    };
                    Expr::new(ExprKind::Spread(Box::new(range)), span)
                }
                // The item is a copy, so a later change to the variable does not reach it.
                ExprKind::Name(_) | ExprKind::Member { .. } | ExprKind::Index { .. }
                    if matches!(self.types.of(&item), Ty::Class(_) | Ty::Text | Ty::Items(..)) =>
                {
                    Expr::cast(Type::Inferred, item, span)
                }
                _ => item,
            })
        };
        parts.map(item).collect()
    }

    fn new_object(&mut self, mut parts: Pairs, span: Span) -> Result<Expr> {
        parts.required();
        let mut declared = self.written_type(parts.required(), None)?;
        let mut sizes = Vec::new();
        for index in parts.optional(Rule::indices).into_iter().flat_map(Pair::into_inner) {
            let size = index.into_inner().flatten().find(|part| part.as_rule() == Rule::expr);
            let size = size.ok_or_else(|| Diagnostic::error(empty_index()).at(span))?;
            sizes.push(Bounds::Length(self.expr(size)?));
        }
        let mut arguments = self.arguments(parts.next(), None)?;
        // Pascal's own `Random` is a function, and would hide the class.
        if matches!(&declared.ty, Type::Named(name) if name.text.eq_ignore_ascii_case("random"))
            && sizes.is_empty()
            && self.class_of(&self.types.declared(&declared.ty)).is_none()
        {
            return Ok(Expr::builtin(Helper::NewRandom, arguments, span));
        }
        if !sizes.is_empty() {
            declared = array_of(declared, sizes, Storage::Shared);
            if !arguments.is_empty() {
                arguments =
                    vec![self.fitted(Expr::new(ExprKind::Tuple(arguments), span), &self.types.declared(&declared.ty))];
            }
        }
        let made = ExprKind::New { ty: Box::new(declared.ty), arguments, shared: false };
        Ok(Expr::new(made, span))
    }

    /// The parts of `$'x = {x,5:f2}'`.
    fn interpolated(&mut self, quoted: &Pair) -> Result<Vec<Expr>> {
        let (span, mut parts) = (quoted.span(), Vec::new());
        let mut rest = &quoted.as_str()[1..quoted.as_str().len() - 1];
        let plain = |text: &str| Expr::text(text.replace("}}", "}").replace("''", "'"), span);
        while let Some((before, after)) = rest.split_once('{') {
            parts.push(plain(before));
            if let Some(after) = after.strip_prefix('{') {
                parts.push(plain("{"));
                rest = after;
                continue;
            }
            let start = span.end as usize - 1 - after.len();
            let unclosed = || Diagnostic::error(unclosed_brace()).at(Span::new(start - 1, start));
            let (hole, after) = after.split_once('}').ok_or_else(unclosed)?;
            let (code, format) = hole.split_at(format_start(hole));
            let value = self.fragment(Span::new(start, start + code.len())).map(|value| self.shown(value))?;
            parts.push(match format {
                "" => value,
                _ => Expr::builtin("Format", vec![Expr::text(format!("{{0{format}}}"), span), value], span),
            });
            rest = after;
        }
        parts.push(plain(rest));
        Ok(parts)
    }
}

/// Where the `,width` or `:format` of a hole in a string starts, or else its length.
fn format_start(hole: &str) -> usize {
    let (mut depth, mut open_conditions) = (0, 0);
    for (at, letter) in hole.char_indices() {
        match letter {
            '(' | '[' => depth += 1,
            ')' | ']' => depth -= 1,
            '?' if depth == 0 => open_conditions += 1,
            ':' if depth == 0 && open_conditions > 0 => open_conditions -= 1,
            ',' | ':' if depth == 0 => return at,
            _ => {}
        }
    }
    hole.len()
}

fn string(pieces: Pairs) -> Result<ExprKind> {
    let mut text = String::new();
    for piece in pieces {
        let written = piece.as_str();
        match written.strip_prefix('#') {
            Some(code) => {
                let letter = code.parse().ok().and_then(char::from_u32);
                text.push(letter.ok_or_else(|| Diagnostic::error(no_such_character(written)).at(piece.span()))?);
            }
            None if written.starts_with('"') => text += &written[1..written.len() - 1],
            None => text += &written[1..written.len() - 1].replace("''", "'"),
        }
    }
    Ok(text.parse().map_or(ExprKind::Text(text), ExprKind::Char))
}
