//! Operators and their precedence.

use std::iter::Peekable;

use super::assignment::{is_cell, is_place, store, tuple_of};
use super::notation::Habit;
use super::{Lowering, Pair, Result, Rule, children, place};
use crate::base::diagnostic::Diagnostic;
use crate::lang::syntax::Words;
use crate::lang::syntax::ast::{BinaryOp, CompareOp, Expr, ExprKind, Helper, LogicalOp, UnaryOp};
use crate::lang::syntax::limits::check_chain;
use crate::lang::syntax::pairs::{PairExt, PairsExt};

messages! {
    value_missing(sign) => "a value is missing after `{sign}`", "после `{sign}` не хватает значения";
    assigns_both() =>
        "both `=` signs here assign; the second does not compare",
        "оба знака `=` здесь присваивают; второй не сравнивает";
    assigns_both_hint() => "write `==` to compare", "для сравнения пишите `==`";
    assigns_inside() =>
        "this `=` assigns, although `=` in a condition usually compares",
        "этот знак `=` присваивает, хотя обычно `=` в условии сравнивает";
}

/// Binding strength, weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Any,
    Store,
    Or,
    And,
    Not,
    Compare,
    Coalesce,
    Range,
    BitOr,
    BitAnd,
    Shift,
    Sum,
    Product,
    Sign,
    Power,
}

#[derive(Clone, Copy)]
enum Infix {
    Store,
    Logical(LogicalOp),
    /// `xor` between conditions.
    Differ,
    Compare(CompareOp),
    Contains,
    Join,
    Range {
        includes_end: bool,
    },
    Binary(BinaryOp),
}

struct Tokens<'i> {
    rest: Peekable<std::vec::IntoIter<Pair<'i>>>,
    /// Beside a comparison, `&` and `|` stand between conditions unless the program works with bits.
    joins_conditions: bool,
}

impl Lowering<'_> {
    pub(super) fn expressions<'i>(&mut self, pairs: impl Iterator<Item = Pair<'i>>) -> Result<Vec<Expr>> {
        pairs.filter(|pair| pair.as_rule() != Rule::k_reference).map(|pair| self.expression(pair)).collect()
    }

    pub(super) fn values(&mut self, values: Pair) -> Result<Expr> {
        let span = place(&values);
        Ok(tuple_of(self.expressions(values.into_inner())?, span))
    }

    pub(super) fn expression(&mut self, pair: Pair) -> Result<Expr> {
        match pair.as_rule() {
            Rule::expr => self.conditional(pair),
            Rule::chain | Rule::left => {
                check_chain(&pair)?;
                self.chain(pair.into_inner().collect())
            }
            _ => self.primary(pair),
        }
    }

    pub(super) fn conditional(&mut self, pair: Pair) -> Result<Expr> {
        let mut parts = pair.clone().into_inner();
        if parts.optional(Rule::k_if).is_some() {
            check_chain(&pair)?;
            let conditions = self.expressions(children(&pair, Rule::chain))?;
            let mut choices = self.expressions(children(&pair, Rule::expr))?;
            let last = choices.pop().expect("the grammar gives an `else`");
            let branches = conditions.into_iter().zip(choices);
            return Ok(
                branches.rfold(last, |otherwise, (condition, then)| Expr::conditional(condition, then, otherwise))
            );
        }
        let first = self.expression(parts.required())?;
        let Some(tail) = parts.next() else { return Ok(first) };
        let is_question = tail.as_rule() == Rule::question;
        let mut rest = tail.into_inner().filter(|part| matches!(part.as_rule(), Rule::expr | Rule::chain));
        let mut next = || self.expression(rest.next().expect("the grammar gives two more parts"));
        let (second, third) = (next()?, next()?);
        Ok(if is_question { Expr::conditional(first, second, third) } else { Expr::conditional(second, first, third) })
    }

    /// The right side of `a = b = 0`, whose leading places join `targets`.
    pub(super) fn chained_values(&mut self, values: Pair, targets: &mut Vec<Expr>) -> Result<Expr> {
        let Some(tokens) = lone_chain(&values) else { return self.values(values) };
        check_chain(&values.clone().first().first())?;
        let is_target = |link: &[Pair]| link[1].as_rule() == Rule::equals && is_plain_place(&link[0]);
        let links = tokens.chunks_exact(2).take_while(|link| is_target(link)).count();
        let rest = &tokens[2 * links..];
        let is_condition =
            rest.iter().any(|token| infix(token, false).is_some_and(|(_, level)| level <= Level::Compare));
        if links == 0 || is_condition {
            return self.values(values);
        }
        let value = self.chain(rest.to_vec())?;
        if matches!(value.kind, ExprKind::Index { .. } | ExprKind::Call { .. }) && rest.len() == 1 {
            self.warn(assigns_both(), assigns_both_hint(), tokens[1].span());
        }
        for link in tokens[..2 * links].chunks_exact(2) {
            targets.push(self.expression(link[0].clone())?);
        }
        Ok(value)
    }

    pub(super) fn chain(&mut self, tokens: Vec<Pair>) -> Result<Expr> {
        self.check_line_breaks(&tokens)?;
        let compares = |token: &&Pair| infix(token, false).is_some_and(|(_, level)| level == Level::Compare);
        let is_joint = |token: &Pair| matches!(token.as_rule(), Rule::and | Rule::or);
        let masks_bits = |link: &[Pair]| {
            matches!(link[0].as_str(), "&" | "|")
                && link[1].as_str().starts_with(|first: char| first.is_ascii_digit() || first == '{')
        };
        let joins_conditions = tokens.split(is_joint).any(|piece| match piece.iter().filter(compares).count() {
            0 => false,
            1 => !self.usage.shifts_bits && !piece.windows(2).any(masks_bits),
            _ => true,
        });
        self.climb(&mut Tokens { rest: tokens.into_iter().peekable(), joins_conditions }, Level::Any)
    }

    /// A sum goes on only onto a line that is indented further; any other line is a new statement.
    fn check_line_breaks(&self, tokens: &[Pair]) -> Result<()> {
        let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        for link in tokens.windows(2).filter(|link| matches!(link[0].as_rule(), Rule::arithmetic | Rule::equals)) {
            let (text, sign) = (link[0].get_input(), link[0].span());
            let Some((_, margin)) = text[sign.end as usize..link[1].as_span().start()].rsplit_once('\n') else {
                continue;
            };
            let first_line = text[..tokens[0].as_span().start()].rsplit('\n').next().unwrap_or("");
            if margin.len() <= indent(first_line) {
                return Err(Diagnostic::error(value_missing(link[0].as_str())).at(sign));
            }
        }
        Ok(())
    }

    /// Reads operators that bind more tightly than `above`.
    fn climb(&mut self, tokens: &mut Tokens, above: Level) -> Result<Expr> {
        let mut left = self.term(tokens)?;
        let mut in_chain = false;
        while let Some((op, level)) = tokens.rest.peek().and_then(|token| infix(token, tokens.joins_conditions))
            && level > above
        {
            tokens.rest.next();
            let right = self.climb(tokens, if level == Level::Power { Level::Product } else { level })?;
            let span = left.span.to(right.span);
            left = match (op, left) {
                (Infix::Compare(op), Expr { kind: ExprKind::Compare { first, mut links }, .. }) if in_chain => {
                    links.push((op, right));
                    Expr::new(ExprKind::Compare { first, links }, span)
                }
                (op, left) => self.combine(op, left, right)?,
            };
            in_chain = matches!(op, Infix::Compare(_));
        }
        Ok(left)
    }

    fn combine(&mut self, op: Infix, left: Expr, right: Expr) -> Result<Expr> {
        let span = left.span.to(right.span);
        Ok(match op {
            Infix::Store => self.assign(left, ":=", right)?,
            Infix::Logical(LogicalOp::Coalesce) => Expr::logical(LogicalOp::Coalesce, or_null(left), right),
            Infix::Logical(op) => match left.kind {
                // Lua's `c and 0 or 1`, where zero counts as true.
                ExprKind::Logical { op: LogicalOp::And, left: condition, right: zero }
                    if op == LogicalOp::Or && zero.kind == ExprKind::Int(0) && self.counts_from_one() =>
                {
                    Expr::conditional(*condition, *zero, right)
                }
                _ => Expr::logical(op, self.tested(left), self.tested(right)),
            },
            Infix::Compare(op @ (CompareOp::Equal | CompareOp::NotEqual)) if right.kind == ExprKind::Nil => {
                Expr::compare(op, or_null(left), right)
            }
            Infix::Differ => Expr::compare(CompareOp::NotEqual, left, right),
            Infix::Compare(op @ (CompareOp::In | CompareOp::NotIn)) => Expr::compare(op, left, self.as_interval(right)),
            Infix::Compare(op) => {
                // Comparing a comparison with a number has no use, so `(n = pop_all()) > 0` assigns.
                let left = if matches!(right.kind, ExprKind::Int(_)) { self.as_assignment(left) } else { left };
                let both_listed = [&left, &right].iter().all(|side| matches!(side.kind, ExprKind::List(_)));
                if both_listed {
                    Expr::compare(op, self.as_set(left), self.as_set(right))
                } else {
                    Expr::compare(op, left, right)
                }
            }
            Infix::Contains => Expr::compare(CompareOp::In, right, left),
            Infix::Join => Expr::new(ExprKind::Format(vec![left, right]), span),
            Infix::Binary(BinaryOp::Divide) if self.flavours.has(Habit::WholeDivision) && !self.usage.has_reals => {
                Expr::binary(BinaryOp::DivideTruncate, left, right)
            }
            Infix::Range { .. } if self.joins_text(&left, &right) => {
                Expr::new(ExprKind::Format(vec![left, right]), span)
            }
            Infix::Range { includes_end } => range(left, if includes_end { right } else { offset(right, -1) }, None),
            Infix::Binary(op @ (BinaryOp::BitOr | BinaryOp::BitAnd)) => {
                Expr::binary(op, self.as_set(left), self.as_set(right))
            }
            Infix::Binary(op) => Expr::new(ExprKind::Binary { op, left: Box::new(left), right: Box::new(right) }, span),
        })
    }

    /// Whether `..` joins strings, as in Lua. Between two letters it is a range.
    fn joins_text(&self, left: &Expr, right: &Expr) -> bool {
        let is_text = |side: &Expr| matches!(side.kind, ExprKind::Text(_) | ExprKind::Format(_));
        let is_letter = |side: &Expr| matches!(&side.kind, ExprKind::Text(text) if text.chars().count() == 1);
        let is_joined =
            is_text(left) || is_text(right) || (self.counts_from_one() && !matches!(left.kind, ExprKind::Int(_)));
        is_joined && (self.counts_from_one() || !is_letter(left) || !is_letter(right))
    }

    /// `(n = pop_all())` assigns if nothing else gives `n` a value.
    pub(super) fn first_assignment(&mut self, inside: Expr) -> Expr {
        let is_new = |name: &str| {
            !self.usage.get(name).bound && self.usage.get(name).first_mention == inside.span.start as usize
        };
        match &inside.kind {
            ExprKind::Compare { first, links }
                if first.as_name().is_some_and(|name| is_new(name) && !self.world.inputs.contains(&name))
                    && matches!(links[0].1.kind, ExprKind::Call { .. }) =>
            {
                self.as_assignment(inside)
            }
            _ => inside,
        }
    }

    /// Reads `n = pop_all()` as C does.
    fn as_assignment(&mut self, left: Expr) -> Expr {
        match &left.kind {
            ExprKind::Compare { first, links }
                if first.as_name().is_some()
                    && matches!(links[..], [(CompareOp::Equal, _)])
                    && self.text[first.span.end as usize..links[0].1.span.start as usize].trim() == "=" =>
            {
                self.warn(assigns_inside(), None, left.span);
                Expr::assign((**first).clone(), None, links[0].1.clone())
            }
            _ => left,
        }
    }

    fn term(&mut self, tokens: &mut Tokens) -> Result<Expr> {
        let token = tokens.rest.next().expect("the grammar puts a term after each operator");
        if token.as_rule() == Rule::expr {
            return self.conditional(token);
        }
        if token.as_rule() == Rule::operand {
            let operand = self.operand(token)?;
            let Some(test) = tokens.rest.next_if(|next| next.as_rule() == Rule::emptiness) else { return Ok(operand) };
            let span = operand.span.to(test.span());
            let empty = Expr::builtin("is_empty", vec![operand], span);
            return Ok(if test.first().as_rule() == Rule::k_empty {
                empty
            } else {
                Expr::unary(UnaryOp::Not, empty, span)
            });
        }
        let operand = self.climb(tokens, if token.as_rule() == Rule::k_not { Level::Not } else { Level::Sign })?;
        let span = token.span().to(operand.span);
        Ok(match token.as_str() {
            "++" | "--" if is_place(&operand, self.world) => step(operand, &token, false, self.world),
            "++" | "--" | "+" => Expr::unary(UnaryOp::Plus, operand, span),
            "-" => Expr::unary(UnaryOp::Negate, operand, span),
            "#" => Expr::builtin(Helper::LuaLength, vec![operand], span),
            "~" => Expr::unary(UnaryOp::BitNot, operand, span),
            _ => Expr::unary(UnaryOp::Not, self.tested(operand), span),
        })
    }

    /// Makes the word «нет» false, where steps told in sentences answer with it.
    pub(super) fn tested(&self, value: Expr) -> Expr {
        let span = value.span;
        match &value.kind {
            ExprKind::Call { callee, .. }
                if self.flavours.has(Habit::Numbered)
                    && callee.as_name().is_some_and(|name| self.world.command(name).is_none()) =>
            {
                Expr::builtin(Helper::Holds, vec![value], span)
            }
            _ => value,
        }
    }
}

/// An item that is asked whether it is there gives `null` if it is not.
pub fn or_null(value: Expr) -> Expr {
    match value.kind {
        ExprKind::Index { object, index } if !matches!(index.kind, ExprKind::Slice { .. } | ExprKind::Tuple(_)) => {
            Expr::builtin(Helper::ItemOrNil, vec![or_null(*object), *index], value.span)
        }
        _ => value,
    }
}

pub fn step(target: Expr, sign: &Pair, gives_old: bool, world: &Words) -> Expr {
    let (by, span) = (if sign.as_str() == "++" { 1 } else { -1 }, target.span.to(sign.span()));
    if is_cell(&target, world) {
        return store(target, Some(BinaryOp::Add), Expr::int(by.into(), span), world);
    }
    Expr::new(ExprKind::Step { target: Box::new(target), by, gives_old }, span)
}

pub fn range(from: Expr, to: Expr, step: Option<Expr>) -> Expr {
    let span = from.span.to(to.span);
    Expr::new(ExprKind::Range { from: Box::new(from), to: Box::new(to), step: step.map(Box::new) }, span)
}

pub fn offset(value: Expr, by: i64) -> Expr {
    let span = value.span;
    Expr::binary(if by < 0 { BinaryOp::Subtract } else { BinaryOp::Add }, value, Expr::int(by.abs(), span))
}

/// The operands and operators of a value that is one run of them.
pub fn lone_chain<'i>(value: &Pair<'i>) -> Option<Vec<Pair<'i>>> {
    let mut pair = value.clone();
    while pair.as_rule() != Rule::chain {
        let mut inner = pair.into_inner();
        pair = inner.next().filter(|only| inner.is_empty() && matches!(only.as_rule(), Rule::expr | Rule::chain))?;
    }
    Some(pair.into_inner().collect())
}

fn is_plain_place(operand: &Pair) -> bool {
    let mut parts = operand.clone().into_inner().map(|part| part.as_rule());
    parts.next() == Some(Rule::name) && parts.all(|rule| matches!(rule, Rule::subscript | Rule::member))
}

pub fn arithmetic(sign: &str) -> Option<(BinaryOp, Level)> {
    Some(match sign {
        "+" => (BinaryOp::Add, Level::Sum),
        "-" => (BinaryOp::Subtract, Level::Sum),
        "*" => (BinaryOp::Multiply, Level::Product),
        "/" => (BinaryOp::Divide, Level::Product),
        "//" | "div" => (BinaryOp::DivideFloor, Level::Product),
        "%" | "mod" => (BinaryOp::Modulo, Level::Product),
        "**" | "^" => (BinaryOp::Power, Level::Power),
        "<<" | "shl" => (BinaryOp::ShiftLeft, Level::Shift),
        ">>" | "shr" => (BinaryOp::ShiftRight, Level::Shift),
        "&" | "∩" => (BinaryOp::BitAnd, Level::BitAnd),
        "|" | "∪" => (BinaryOp::BitOr, Level::BitOr),
        "xor" => (BinaryOp::BitXor, Level::BitOr),
        _ => return None,
    })
}

fn infix(token: &Pair, joins_conditions: bool) -> Option<(Infix, Level)> {
    let compare = match (token.as_rule(), token.as_str()) {
        (Rule::walrus, _) => return Some((Infix::Store, Level::Store)),
        (Rule::coalesce, _) => return Some((Infix::Logical(LogicalOp::Coalesce), Level::Coalesce)),
        (Rule::or, _) => return Some((Infix::Logical(LogicalOp::Or), Level::Or)),
        (Rule::and, _) => return Some((Infix::Logical(LogicalOp::And), Level::And)),
        (Rule::arithmetic, "|") if joins_conditions => return Some((Infix::Logical(LogicalOp::Or), Level::Or)),
        (Rule::arithmetic, "&") if joins_conditions => return Some((Infix::Logical(LogicalOp::And), Level::And)),
        (Rule::arithmetic, "xor") if joins_conditions => return Some((Infix::Differ, Level::Or)),
        (Rule::arithmetic, sign) => return arithmetic(sign).map(|(op, level)| (Infix::Binary(op), level)),
        (Rule::range, dots) => return Some((Infix::Range { includes_end: dots != "..<" }, Level::Range)),
        (Rule::join, _) => return Some((Infix::Join, Level::Range)),
        (Rule::k_contains, _) => return Some((Infix::Contains, Level::Compare)),
        (Rule::equals | Rule::k_equal, _) | (Rule::comparison, "==" | "===") => CompareOp::Equal,
        (Rule::comparison, "<") => CompareOp::Less,
        (Rule::comparison, "<=" | "=<") => CompareOp::LessEqual,
        (Rule::comparison, ">") => CompareOp::Greater,
        (Rule::comparison, ">=") => CompareOp::GreaterEqual,
        (Rule::k_member, _) | (Rule::comparison, "∈") => CompareOp::In,
        (Rule::k_not_in, _) | (Rule::comparison, "∉") => CompareOp::NotIn,
        (Rule::k_unequal | Rule::comparison, _) => CompareOp::NotEqual,
        _ => return None,
    };
    Some((Infix::Compare(compare), Level::Compare))
}
