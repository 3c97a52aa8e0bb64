//! Expressions and assignment targets.

use super::{Pair, Pairs, Result, Rule, operators, stmt, strings};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::{Clause, Comprehension, ComprehensionKind, Entry, Expr, ExprKind, Function, Name, Stmt};
use crate::lang::syntax::limits::check_chain;
use crate::lang::syntax::literal;
use crate::lang::syntax::pairs::{PairExt, PairsExt};

messages! {
    cannot_assign() => "this cannot be assigned to", "этому выражению нельзя присвоить значение";
    compare_hint() => "to compare, write `==`", "для сравнения пишите `==`";
    two_stars() => "only one target can have a `*`", "звёздочка может стоять только у одной переменной";
    set_or_dict() =>
        "either every item in the braces has `key: value`, or none has",
        "в фигурных скобках либо все элементы имеют вид `ключ: значение`, либо ни один";
    positional_after_keyword() =>
        "an argument without a name cannot follow one with a name",
        "аргумент без имени не может идти после именованного";
}

pub fn expression(pair: Pair) -> Result<Expr> {
    let span = pair.span();
    let kind = match pair.as_rule() {
        Rule::chain => return operators::chain(pair),
        Rule::expression => return conditional(pair),
        Rule::name => ExprKind::Name(pair.as_str().to_owned()),
        Rule::number => return literal::unbounded(pair.as_str(), span),
        Rule::strings => return strings::joined(pair),
        Rule::constant => match pair.as_str() {
            "True" => ExprKind::Bool(true),
            "False" => ExprKind::Bool(false),
            _ => ExprKind::Nil,
        },
        Rule::items | Rule::targets | Rule::patterns | Rule::shown | Rule::group => return tuple_or_single(pair),
        Rule::list => match contents(pair.into_inner())? {
            (mut items, Some(end)) if end.as_rule() == Rule::clauses => {
                return comprehension(ComprehensionKind::List, items.remove(0), end, span);
            }
            (items, _) => ExprKind::List(items),
        },
        Rule::braces => return braces(pair),
        Rule::slice => return slice(pair),
        Rule::starred => ExprKind::Spread(Box::new(expression(pair.first())?)),
        Rule::target => {
            let mut parts = pair.into_inner();
            if parts.optional(Rule::stars).is_none() {
                return primary(&mut parts);
            }
            ExprKind::Spread(Box::new(primary(&mut parts)?))
        }
        Rule::walrus => {
            let mut parts = pair.into_inner();
            let name = parts.required();
            return Ok(Expr::assign(Expr::name(name.as_str(), name.span()), None, expression(parts.required())?));
        }
        Rule::keyword_argument => {
            let mut parts = pair.into_inner();
            ExprKind::Keyword { name: parts.required().to_name(), value: Box::new(expression(parts.required())?) }
        }
        Rule::unpacked => ExprKind::Keyword { name: Name::new("", span), value: Box::new(expression(pair.first())?) },
        Rule::yielding => {
            let mut parts = pair.into_inner();
            parts.required();
            let all = parts.optional(Rule::kw_from).is_some();
            let value = parts.next().map_or(Ok(Expr::new(ExprKind::Nil, span)), expression)?;
            ExprKind::Yield { value: Box::new(value), all }
        }
        Rule::lambda => {
            let mut parts = pair.into_inner();
            parts.required();
            let parameters = stmt::parameters(parts.required())?;
            return Ok(Function::lambda(parameters, vec![Stmt::returning(expression(parts.required())?)], span));
        }
        other => unreachable!("{other:?} is not an expression"),
    };
    Ok(Expr::new(kind, span))
}

/// `a if p else b if q else c`, or just `a`.
fn conditional(pair: Pair) -> Result<Expr> {
    check_chain(&pair)?;
    let mut parts = pair.into_inner();
    let mut last = expression(parts.required())?;
    let mut choices = Vec::new();
    while parts.optional(Rule::kw_if).is_some() {
        choices.push((expression(parts.required())?, last));
        parts.required();
        last = expression(parts.required())?;
    }
    Ok(choices.into_iter().rfold(last, |otherwise, (condition, then)| Expr::conditional(condition, then, otherwise)))
}

/// The items of a sequence, and the trailing comma or the clauses that end it.
fn contents(parts: Pairs<'_>) -> Result<(Vec<Expr>, Option<Pair<'_>>)> {
    let mut items = Vec::with_capacity(parts.len());
    for part in parts {
        if matches!(part.as_rule(), Rule::comma | Rule::clauses) {
            return Ok((items, Some(part)));
        }
        items.push(expression(part)?);
    }
    Ok((items, None))
}

fn tuple_or_single(pair: Pair) -> Result<Expr> {
    let span = pair.span();
    let bracketed = pair.as_rule() == Rule::group;
    match contents(pair.into_inner())? {
        (mut items, Some(end)) if end.as_rule() == Rule::clauses => {
            comprehension(ComprehensionKind::Generator, items.remove(0), end, span)
        }
        (mut items, None) if items.len() == 1 && !matches!(items[0].kind, ExprKind::Spread(_)) => {
            let mut only = items.remove(0);
            if bracketed {
                only.span = span;
            }
            Ok(only)
        }
        (items, _) => Ok(Expr::new(ExprKind::Tuple(items), span)),
    }
}

/// An operand with its calls, subscripts and members.
pub fn primary(parts: &mut Pairs) -> Result<Expr> {
    let mut value = expression(parts.required())?;
    while parts.peek().is_some_and(|next| next.as_rule() != Rule::infix) {
        let postfix = parts.required();
        let span = value.span.to(postfix.span());
        value = match postfix.as_rule() {
            Rule::call => call(value, arguments(postfix)?, span),
            Rule::subscript => Expr::index(value, tuple_or_single(postfix)?, span),
            Rule::imaginary => Expr::builtin("complex", vec![Expr::int(0, span), value], span),
            _ => Expr::member(value, postfix.to_name()),
        };
    }
    Ok(value)
}

pub fn arguments(call: Pair) -> Result<Vec<Expr>> {
    let span = call.span();
    let (mut arguments, clauses) = contents(call.into_inner())?;
    if let Some(clauses) = clauses {
        return Ok(vec![comprehension(ComprehensionKind::Generator, arguments.remove(0), clauses, span)?]);
    }
    let is_keyword = |argument: &Expr| matches!(argument.kind, ExprKind::Keyword { .. });
    let mut late = arguments.iter().skip_while(|argument| !is_keyword(argument));
    if let Some(plain) = late.find(|argument| !matches!(argument.kind, ExprKind::Keyword { .. } | ExprKind::Spread(_)))
    {
        return Err(Diagnostic::error(positional_after_keyword()).at(plain.span));
    }
    // Python too evaluates `*items` before the keywords that are written ahead of it.
    arguments.sort_by_key(is_keyword);
    Ok(arguments)
}

fn call(callee: Expr, arguments: Vec<Expr>, span: Span) -> Expr {
    match callee.kind {
        ExprKind::Name(name) if name == "super" => Expr::new(ExprKind::Super, span),
        ExprKind::Member { object, name } if name.text == "__init__" && object.kind == ExprKind::Super => {
            Expr::call(*object, arguments, span)
        }
        ExprKind::Member { object, name } if name.text == "__class__" => {
            Expr::call(Expr::builtin("type", vec![*object], callee.span), arguments, span)
        }
        _ => Expr::call(callee, arguments, span),
    }
}

fn slice(pair: Pair) -> Result<Expr> {
    let span = pair.span();
    let mut bounds = [None, None, None];
    let mut colons = 0;
    for part in pair.into_inner() {
        match part.as_rule() {
            Rule::colon => colons += 1,
            _ => bounds[colons] = Some(expression(part)?),
        }
    }
    Ok(match bounds {
        [Some(index), ..] if colons == 0 => index,
        bounds => {
            let [from, to, step] = bounds.map(|bound| bound.map(Box::new));
            Expr::new(ExprKind::Slice { from, to, step }, span)
        }
    })
}

fn braces(pair: Pair) -> Result<Expr> {
    let span = pair.span();
    let (mut items, mut entries) = (Vec::new(), Vec::new());
    let mut parts = pair.into_inner();
    while let Some(entry) = parts.optional(Rule::entry) {
        let mut sides = entry.into_inner();
        match (sides.required(), sides.next()) {
            (key, Some(value)) => entries.push(Entry::Pair(expression(key)?, expression(value)?)),
            (all, None) if all.as_rule() == Rule::unpacked => entries.push(Entry::Spread(expression(all.first())?)),
            (item, None) => items.push(expression(item)?),
        }
    }
    match (parts.next(), items.is_empty(), entries.is_empty()) {
        (None, true, _) => Ok(Expr::new(ExprKind::Dict(entries), span)),
        (None, false, true) => Ok(Expr::new(ExprKind::Set(items), span)),
        (Some(clauses), false, _) => comprehension(ComprehensionKind::Set, items.remove(0), clauses, span),
        (Some(clauses), ..) if let Some(Entry::Pair(key, value)) = entries.pop() => {
            let place = key.span.to(value.span);
            comprehension(ComprehensionKind::Dict, Expr::new(ExprKind::Tuple(vec![key, value]), place), clauses, span)
        }
        _ => Err(Diagnostic::error(set_or_dict()).at(span)),
    }
}

fn comprehension(kind: ComprehensionKind, element: Expr, pair: Pair, span: Span) -> Result<Expr> {
    check_chain(&pair)?;
    let mut clauses = Vec::new();
    let mut parts = pair.into_inner();
    while let Some(keyword) = parts.next() {
        clauses.push(match keyword.as_rule() {
            Rule::kw_for => {
                let (target, items) = target_and_items(&mut parts)?;
                Clause::For { target, items }
            }
            _ => Clause::If(expression(parts.required())?),
        });
    }
    Ok(Expr::new(ExprKind::Comprehension(Box::new(Comprehension { kind, element, clauses })), span))
}

/// What follows a `for`.
pub fn target_and_items(parts: &mut Pairs) -> Result<(Expr, Expr)> {
    let target = target(parts.required())?;
    parts.required();
    Ok((target, expression(parts.required())?))
}

pub fn target(pair: Pair) -> Result<Expr> {
    let target = expression(pair)?;
    check_target(&target)?;
    Ok(target)
}

fn check_target(target: &Expr) -> Result<()> {
    match &target.kind {
        ExprKind::Name(_) | ExprKind::Index { .. } | ExprKind::Member { .. } => Ok(()),
        ExprKind::Spread(rest) => check_target(rest),
        ExprKind::Tuple(items) | ExprKind::List(items) => {
            match items.iter().filter(|item| matches!(item.kind, ExprKind::Spread(_))).nth(1) {
                Some(second) => Err(Diagnostic::error(two_stars()).at(second.span)),
                None => items.iter().try_for_each(check_target),
            }
        }
        _ => Err(Diagnostic::error(cannot_assign()).at(target.span).with_hint(compare_hint())),
    }
}

/// The last word of `name`, `module.name` or a call of either.
pub fn last_word(expr: &Expr) -> Option<&str> {
    match &expr.kind {
        ExprKind::Name(name) => Some(name),
        ExprKind::Member { name, .. } => Some(&name.text),
        ExprKind::Call { callee, .. } => last_word(callee),
        _ => None,
    }
}

/// The value of a call's keyword argument.
pub fn keyword<'a>(call: &'a Expr, wanted: &str) -> Option<&'a Expr> {
    let ExprKind::Call { arguments, .. } = &call.kind else { return None };
    arguments.iter().find_map(|argument| match &argument.kind {
        ExprKind::Keyword { name, value } if name.text == wanted => Some(&**value),
        _ => None,
    })
}
