//! Expressions.

use std::sync::LazyLock;

use pest::pratt_parser::{Assoc, Op, PrattParser};

use super::algorithms::RESULT;
use super::{Lowering, Pair, Result, Rule, span_of};
use crate::base::source::Span;
use crate::lang::syntax::ast::{BinaryOp, CompareOp, Expr, ExprKind, LogicalOp, Name, UnaryOp};
use crate::lang::syntax::limits::check_chain;
use crate::lang::syntax::pairs::{PairExt, PairsExt};
use crate::lang::syntax::{Effect, literal};

static PRECEDENCE: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    PrattParser::new()
        .op(Op::infix(Rule::or, Assoc::Left))
        .op(Op::infix(Rule::and, Assoc::Left))
        .op(Op::prefix(Rule::not))
        .op(Op::infix(Rule::comparison, Assoc::Left))
        .op(Op::infix(Rule::sum, Assoc::Left))
        .op(Op::infix(Rule::product, Assoc::Left))
        .op(Op::prefix(Rule::minus))
        .op(Op::infix(Rule::power, Assoc::Right))
});

pub const CUT: &str = "__вырезка";

/// An expression, and whether it is a comparison outside brackets, which another comparison extends.
type Operand = (Expr, bool);

impl Lowering<'_> {
    pub fn expr(&mut self, pair: Pair) -> Result<Expr> {
        check_chain(&pair)?;
        let operand: Result<Operand> = PRECEDENCE
            .map_primary(|term| Ok((self.term(term)?, false)))
            .map_prefix(|sign, operand| {
                let (operand, _) = operand?;
                let op = if sign.as_rule() == Rule::not { UnaryOp::Not } else { UnaryOp::Negate };
                let span = sign.span().to(operand.span);
                Ok((Expr::unary(op, operand, span), false))
            })
            .map_infix(|left, sign, right| Ok((infix(left?, &sign, right?.0), sign.as_rule() == Rule::comparison)))
            .parse(pair.into_inner());
        Ok(operand?.0)
    }

    fn list(&mut self, pair: Pair) -> Result<Vec<Expr>> {
        pair.into_inner().map(|item| self.expr(item)).collect()
    }

    fn term(&mut self, pair: Pair) -> Result<Expr> {
        check_chain(&pair)?;
        let mut parts = pair.into_inner();
        let first = parts.required();
        let (start, mut negated) = (first.span(), false);
        let mut value = match first.as_rule() {
            Rule::name => {
                // `клетка не пуста` is the opposite of `клетка пуста`.
                let mut name = self.name(&first);
                if !self.is_defined(&name.text) && name.text.contains(" не ") {
                    (name.text, negated) = (name.text.replacen(" не ", " ", 1), true);
                }
                self.named(name)
            }
            Rule::string => {
                let written = self.written(&first);
                let text = &written[1..written.len() - 1];
                Expr::new(text.parse().map_or_else(|_| ExprKind::Text(text.to_owned()), ExprKind::Char), start)
            }
            Rule::group => {
                let mut items = self.list(first)?;
                if items.len() == 1 { items.remove(0) } else { Expr::new(ExprKind::Tuple(items), start) }
            }
            Rule::table => Expr::new(ExprKind::Braces(self.list(first)?), start),
            _ => literal::number(&first.as_str().replace('$', "0x").replace(['е', 'Е'], "e"), start)?,
        };
        for part in parts {
            let span = start.to(span_of(&part));
            value = match part.as_rule() {
                Rule::arguments => Expr::call(value, self.list(part)?, span),
                Rule::indices => part.into_inner().try_fold(value, |object, index| self.index(object, index, span))?,
                _ => Expr::member(value, self.name(&part.first())),
            };
        }
        let span = value.span;
        Ok(if negated { Expr::unary(UnaryOp::Not, value, span) } else { value })
    }

    fn named(&mut self, name: Name) -> Expr {
        if !self.is_variable(&name.text)
            && !self.in_hidden
            && self.algorithms.contains(&name.text)
            && self.current.as_ref() != Some(&name.text)
        {
            self.called.insert(name.text.clone());
        }
        let kind = match name.text.to_lowercase().as_str() {
            _ if self.is_defined(&name.text) => ExprKind::Name(name.text),
            "да" | "истина" | "true" => ExprKind::Bool(true),
            "нет" | "ложь" | "false" => ExprKind::Bool(false),
            "нс" => ExprKind::Char('\n'),
            folded
                if let Some(word) =
                    self.words.spelling(folded).filter(|word| self.words.has_effect(word, Effect::Answers)) =>
            {
                ExprKind::Name(word.to_owned())
            }
            RESULT => ExprKind::Name(RESULT.to_owned()),
            _ => ExprKind::Name(name.text),
        };
        Expr::new(kind, name.span)
    }

    fn index(&mut self, object: Expr, index: Pair, span: Span) -> Result<Expr> {
        let mut ends = self.list(index)?;
        if ends.len() == 1 {
            return Ok(Expr::index(object, ends.remove(0), span));
        }
        ends.insert(0, object);
        Ok(Expr::builtin(CUT, ends, span))
    }
}

fn infix((left, is_open_chain): Operand, sign: &Pair, right: Expr) -> Expr {
    let op = match sign.as_str() {
        "и" => return Expr::logical(LogicalOp::And, left, right),
        "или" => return Expr::logical(LogicalOp::Or, left, right),
        "+" => BinaryOp::Add,
        "-" => BinaryOp::Subtract,
        "*" => BinaryOp::Multiply,
        "/" => BinaryOp::Divide,
        "div" => BinaryOp::DivideFloor,
        "mod" => BinaryOp::Modulo,
        "**" => BinaryOp::Power,
        sign => return comparison(left, is_open_chain, sign, right),
    };
    Expr::binary(op, left, right)
}

fn comparison(left: Expr, is_open_chain: bool, sign: &str, right: Expr) -> Expr {
    let op = match sign {
        "<" => CompareOp::Less,
        "<=" => CompareOp::LessEqual,
        ">" => CompareOp::Greater,
        ">=" => CompareOp::GreaterEqual,
        "<>" | "!=" => CompareOp::NotEqual,
        _ => CompareOp::Equal,
    };
    let span = left.span.to(right.span);
    match left.kind {
        ExprKind::Compare { first, mut links } if is_open_chain => {
            links.push((op, right));
            Expr::new(ExprKind::Compare { first, links }, span)
        }
        _ => Expr::compare(op, left, right),
    }
}
