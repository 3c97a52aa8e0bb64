//! Operators, and what can be assigned to.

use std::sync::LazyLock;

use pest::pratt_parser::{Assoc, Op, PrattParser};

use super::{Pair, Reader, Result, Rule, text};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::*;
use crate::lang::syntax::limits::check_chain;
use crate::lang::syntax::pairs::PairExt;

static PRECEDENCE: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    let left = |rule| Op::infix(rule, Assoc::Left);
    let right = |rule| Op::infix(rule, Assoc::Right);
    PrattParser::new()
        .op(Op::prefix(Rule::yield_value))
        .op(right(Rule::assign) | right(Rule::choice))
        .op(left(Rule::or) | left(Rule::coalesce))
        .op(left(Rule::and))
        .op(left(Rule::bit_or))
        .op(left(Rule::bit_xor))
        .op(left(Rule::bit_and))
        .op(left(Rule::equality))
        .op(left(Rule::relation))
        .op(left(Rule::shift))
        .op(left(Rule::sum))
        .op(left(Rule::product))
        .op(right(Rule::power))
        .op(Op::prefix(Rule::step) | Op::prefix(Rule::sign) | Op::prefix(Rule::prefix_word))
});

/// Built-in classes, which `instanceof` tells by the kind of the value.
pub const BUILT_IN_CLASSES: [&str; 11] =
    ["Array", "Object", "Map", "Set", "Function", "String", "Number", "Boolean", "RegExp", "TypeError", "SyntaxError"];

impl Reader<'_> {
    /// Chains joined by the comma operator.
    pub(super) fn expression(&mut self, pair: Pair) -> Result<Expr> {
        let span = pair.span();
        let items = pair.into_inner().map(|chain| self.chain(chain)).collect::<Result<_>>()?;
        sequence(items, span)
    }

    pub(super) fn chain(&mut self, pair: Pair) -> Result<Expr> {
        check_chain(&pair)?;
        self.operators(pair.into_inner())
    }

    pub(super) fn operators<'i>(&mut self, pairs: impl Iterator<Item = Pair<'i>>) -> Result<Expr> {
        let reader = std::cell::RefCell::new(self);
        PRECEDENCE
            .map_primary(|operand| reader.borrow_mut().operand(operand))
            .map_prefix(|operator, operand| reader.borrow_mut().prefix(operator, operand?))
            .map_infix(|left, operator, right| reader.borrow_mut().infix(left?, operator, right?))
            .parse(pairs)
    }

    fn prefix(&mut self, operator: Pair, operand: Expr) -> Result<Expr> {
        let span = operator.span().to(operand.span);
        Ok(match operator.as_str() {
            "++" | "--" => step(operand, &operator, false)?,
            "!" => Expr::unary(UnaryOp::Not, operand, span),
            "-" if operand.kind == ExprKind::Int(0) => Expr::new(ExprKind::Real(-0.0), span),
            "-" => Expr::unary(UnaryOp::Negate, operand, span),
            "+" => Expr::unary(UnaryOp::Plus, operand, span),
            "~" => Expr::unary(UnaryOp::BitNot, operand, span),
            "typeof" => self.type_of(operand, span),
            "void" => sequence(vec![operand, Expr::new(ExprKind::Undefined, span)], span)?,
            "await" => Expr::builtin(Helper::Await, vec![operand], span),
            "delete" => match operand.kind {
                ExprKind::Index { object, index } => Expr::builtin(Helper::Delete, vec![*object, *index], span),
                ExprKind::Member { object, name } => {
                    Expr::builtin(Helper::Delete, vec![*object, Expr::text(name.text, name.span)], span)
                }
                _ => Expr::new(ExprKind::Bool(false), span),
            },
            yielding => Expr::new(ExprKind::Yield { value: Box::new(operand), all: yielding.ends_with('*') }, span),
        })
    }

    fn type_of(&mut self, operand: Expr, span: Span) -> Expr {
        let call = |operand| Expr::builtin(Helper::Typeof, vec![operand], span);
        match operand.as_name() {
            None => call(operand),
            // Programs ask this to learn where they run, and the answer is Node.
            Some("window" | "document") => Expr::text("undefined", span),
            Some("require") => Expr::text("function", span),
            // A name that has no value yet is no error here.
            Some(_) => {
                let mut body = Vec::new();
                let result = self.keep(Expr::text("undefined", span), &mut body);
                let attempt = vec![Stmt::expr(Expr::assign(result.clone(), None, call(operand)))];
                let catches = vec![Catch { types: Vec::new(), variable: None, body: Vec::new() }];
                let (otherwise, finally) = Default::default();
                body.push(Stmt::new(StmtKind::Try { body: attempt, catches, otherwise, finally }, span));
                Expr::new(ExprKind::Do { body, value: Box::new(result) }, span)
            }
        }
    }

    fn infix(&mut self, left: Expr, operator: Pair, right: Expr) -> Result<Expr> {
        let symbol = operator.as_str();
        let span = left.span.to(right.span);
        Ok(match operator.as_rule() {
            Rule::choice => Expr::conditional(left, self.chain(operator.first())?, right),
            Rule::assign => self.assignment(left, &symbol[..symbol.len() - 1], right)?,
            _ if symbol == "in" => Expr::builtin(Helper::In, vec![left, right], span),
            _ if symbol == "instanceof" => instance_of(left, right),
            Rule::equality | Rule::relation => Expr::compare(comparison(symbol), left, right),
            _ => match logical(symbol) {
                Some(op) => Expr::logical(op, left, right),
                None if symbol == "*" => Expr::binary(BinaryOp::Multiply, as_factor(left), as_factor(right)),
                None => Expr::binary(arithmetic(symbol), left, right),
            },
        })
    }

    /// `symbol` is what stands before the `=`.
    fn assignment(&mut self, left: Expr, symbol: &str, value: Expr) -> Result<Expr> {
        if symbol.is_empty() {
            let value = super::functions::named(value, left.as_name());
            return Ok(Expr::assign(target(left)?, None, value));
        }
        let mut place = place(left)?;
        let Some(op) = logical(symbol) else { return Ok(Expr::assign(place, Some(arithmetic(symbol)), value)) };

        // The place is named twice, so its parts are worked out first.
        let span = place.span.to(value.span);
        let mut body = Vec::new();
        place = match place.kind {
            ExprKind::Member { object, name } => Expr::member(self.keep(*object, &mut body), name),
            ExprKind::Index { object, index } => {
                Expr::index(self.keep(*object, &mut body), self.keep(*index, &mut body), place.span)
            }
            _ => place,
        };
        let value = Box::new(Expr::logical(op, place.clone(), Expr::assign(place, None, value)));
        Ok(Expr::new(ExprKind::Do { body, value }, span))
    }
}

/// A huge factor, as in a home-made random generator, is a real, so that the product rounds as JavaScript's does.
fn as_factor(factor: Expr) -> Expr {
    match factor.kind {
        ExprKind::Int(int) if int >= 1 << 22 => Expr::new(ExprKind::Real(int as f64), factor.span),
        _ => factor,
    }
}

/// The comma operator.
pub fn sequence(mut items: Vec<Expr>, span: Span) -> Result<Expr> {
    if let Some(spread) = items.iter().find(|item| matches!(item.kind, ExprKind::Spread(_))) {
        return Err(Diagnostic::error(text::misplaced_spread()).at(spread.span));
    }
    let last = items.pop().ok_or_else(|| Diagnostic::error(text::value_expected()).at(span))?;
    if items.is_empty() {
        return Ok(last);
    }
    Ok(Expr::new(ExprKind::Do { body: items.into_iter().map(Stmt::expr).collect(), value: Box::new(last) }, span))
}

pub fn step(operand: Expr, operator: &Pair, gives_old: bool) -> Result<Expr> {
    let span = operand.span.to(operator.span());
    let by = if operator.as_str() == "++" { 1 } else { -1 };
    Ok(Expr::new(ExprKind::Step { target: Box::new(place(operand)?), by, gives_old }, span))
}

/// Checks that `expr` is a place or a pattern of places.
pub fn target(mut expr: Expr) -> Result<Expr> {
    /// Takes off what a literal needs and a pattern does not: there a gap only skips an item, and `...` reads no getter.
    struct Gaps;
    impl VisitMut for Gaps {
        fn expr(&mut self, expr: &mut Expr) {
            if let ExprKind::Call { callee, arguments } = &mut expr.kind
                && (callee.is_helper(Helper::WithHoles) || callee.kind == ExprKind::Builtin("Object.assign".to_owned()))
                && let Some(written) = arguments.pop()
            {
                *expr = written;
            }
            if matches!(expr.kind, ExprKind::List(_) | ExprKind::Object(_) | ExprKind::Spread(_)) {
                walk_mut::expr(self, expr);
            }
        }
    }
    Gaps.expr(&mut expr);
    check_pattern(&expr)?;
    Ok(expr)
}

fn check_pattern(pattern: &Expr) -> Result<()> {
    let check_part = |part: &Expr| match &part.kind {
        ExprKind::Undefined => Ok(()),
        // Its left side was checked when the `=` was read.
        ExprKind::Assign { op: None, .. } => Ok(()),
        ExprKind::Spread(rest) => check_pattern(rest),
        _ => check_pattern(part),
    };
    match &pattern.kind {
        ExprKind::List(items) => items.iter().try_for_each(check_part),
        ExprKind::Object(entries) => entries.iter().try_for_each(|entry| match entry {
            Entry::Pair(_, part) | Entry::Spread(part) => check_part(part),
        }),
        _ => check_place(pattern),
    }
}

fn place(expr: Expr) -> Result<Expr> {
    check_place(&expr)?;
    Ok(expr)
}

fn check_place(expr: &Expr) -> Result<()> {
    let error = || Diagnostic::error(text::not_assignable()).at(expr.span);
    match expr.kind {
        ExprKind::Name(_) | ExprKind::Member { .. } | ExprKind::Index { .. } => Ok(()),
        ExprKind::Call { .. } | ExprKind::Logical { .. } | ExprKind::Binary { .. } => {
            Err(error().with_hint(text::compare_with_double()))
        }
        _ => Err(error()),
    }
}

fn instance_of(value: Expr, class: Expr) -> Expr {
    let span = value.span.to(class.span);
    let Some(name) = class.as_name() else { return Expr::builtin(Helper::Instanceof, vec![value, class], span) };
    if BUILT_IN_CLASSES.contains(&name) {
        return Expr::builtin(Helper::Instanceof, vec![value, Expr::text(name, class.span)], span);
    }
    let ty = Box::new(Type::Named(Name::new(name, class.span)));
    Expr::new(ExprKind::Is { value: Box::new(value), ty }, span)
}

fn logical(symbol: &str) -> Option<LogicalOp> {
    match symbol {
        "&&" => Some(LogicalOp::And),
        "||" => Some(LogicalOp::Or),
        "??" => Some(LogicalOp::Coalesce),
        _ => None,
    }
}

fn comparison(symbol: &str) -> CompareOp {
    match symbol {
        "==" => CompareOp::Equal,
        "!=" => CompareOp::NotEqual,
        "===" => CompareOp::Same,
        "!==" => CompareOp::NotSame,
        "<" => CompareOp::Less,
        "<=" => CompareOp::LessEqual,
        ">" => CompareOp::Greater,
        _ => CompareOp::GreaterEqual,
    }
}

fn arithmetic(symbol: &str) -> BinaryOp {
    match symbol {
        "+" => BinaryOp::Add,
        "-" => BinaryOp::Subtract,
        "*" => BinaryOp::Multiply,
        "/" => BinaryOp::Divide,
        "%" => BinaryOp::Remainder,
        "**" => BinaryOp::Power,
        "&" => BinaryOp::BitAnd,
        "|" => BinaryOp::BitOr,
        "^" => BinaryOp::BitXor,
        "<<" => BinaryOp::ShiftLeft,
        ">>" => BinaryOp::ShiftRight,
        _ => BinaryOp::ShiftRightUnsigned,
    }
}
