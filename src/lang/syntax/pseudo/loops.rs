//! Every kind of loop.

use super::assignment::tuple_of;
use super::blocks::Node;
use super::expression::{offset, range};
use super::items::Kind;
use super::{Lowering, Pair, Result, Rule, child, children, has, part, place};
use crate::base::diagnostic::Diagnostic;
use crate::lang::syntax::ast::{Binding, Block, Expr, ExprKind, Helper, Loop, LoopHead, Stmt, StmtKind, Type, UnaryOp};
use crate::lang::syntax::pairs::PairExt;

messages! {
    counts_down() => "this loop has no step, and is read as counting down", "у этого цикла нет шага; он понят как счёт вниз";
    counts_down_hint() => "write `step -1` or `downto` to say so", "чтобы не было сомнений, напишите `шаг -1` или `downto`";
    read_as_range() =>
        "this is read as all the numbers from the first to the second, not as a list of two",
        "это понято как все числа от первого до второго, а не как список из двух";
    read_as_range_hint() => "write `a..b` for a range, or `(a, b)` for two values", "пишите `a..b` для диапазона или `(a, b)` для двух значений";
    all_between() => "a loop over `[a, b]` takes all the numbers from `a` to `b`", "цикл по `[a, b]` берёт все числа от `a` до `b`";
    only_the_two() => "a loop over `[a, b]` takes only `a` and `b`", "цикл по `[a, b]` берёт только `a` и `b`";
    no_end() => "this loop does not say where it ends", "в этом цикле не сказано, где он кончается";
    no_end_hint() =>
        "write `for i = 0 to n - 1` or `for (i = 0; i < n; i++)`",
        "напишите `для i от 0 до n - 1` или `for (i = 0; i < n; i++)`";
}

impl Lowering<'_> {
    pub(super) fn looping(&mut self, node: Node) -> Result<Stmt> {
        let (span, pair) = (place(&node.pair), node.pair);
        let mut heads = match pair.as_rule() {
            _ if node.kind == Kind::Do => vec![match node.tails.first().filter(|tail| tail.kind != Kind::Else) {
                Some(tail) => LoopHead::DoWhile(self.loop_condition(&tail.pair)?),
                None => LoopHead::While(Expr::new(ExprKind::Bool(true), span)),
            }],
            Rule::while_head | Rule::until_head => vec![LoopHead::While(self.loop_condition(&pair)?)],
            Rule::for_head => match child(&pair, Rule::c_rest) {
                Some(rest) => vec![self.c_style(Vec::new(), rest)?],
                None => {
                    let head = |spec: Pair| {
                        let says =
                            |rule| has(&spec, rule) || child(&spec, Rule::limit).is_some_and(|limit| has(&limit, rule));
                        let is_short = says(Rule::k_exclusive)
                            || (has(&pair, Rule::k_exclusive)
                                && !says(Rule::k_inclusive)
                                && !says(Rule::k_below)
                                && !spec.as_str().contains("..<"));
                        self.for_head(spec).map(|head| if is_short { without_end(head) } else { head })
                    };
                    children(&pair, Rule::for_spec).map(head).collect::<Result<_>>()?
                }
            },
            Rule::statement => vec![LoopHead::Times(tuple_of(self.expressions(pair.first().into_inner())?, span))],
            _ => vec![LoopHead::Times(
                self.expression(child(&pair, Rule::chain).unwrap_or_else(|| part(&pair, Rule::group)))?,
            )],
        };
        if heads.len() > 8 {
            return Err(crate::lang::syntax::limits::nested_too_deeply(span));
        }
        let outermost = heads.remove(0);
        let body = heads.into_iter().rfold(self.body(node.body)?, |body, head| vec![Stmt::looped(head, body, span)]);
        let outermost = match outermost {
            LoopHead::Times(flag) if flag.as_name().is_some_and(|name| sets_flag(&body, name)) => LoopHead::While(flag),
            head => head,
        };
        let otherwise = node.tails.into_iter().find(|tail| tail.kind == Kind::Else).map(|tail| self.body(tail.body));
        let otherwise = otherwise.transpose()?.unwrap_or_default();
        Ok(Stmt::new(StmtKind::Loop(Box::new(Loop { head: outermost, body, otherwise })), span))
    }

    /// The condition for going on.
    fn loop_condition(&mut self, head: &Pair) -> Result<Expr> {
        let condition = self.expression(part(head, Rule::expr))?;
        let condition = self.tested(condition);
        let span = condition.span;
        Ok(if head.as_rule() == Rule::until_head { Expr::unary(UnaryOp::Not, condition, span) } else { condition })
    }

    fn for_head(&mut self, spec: Pair) -> Result<LoopHead> {
        let (target, span) = (self.pattern(part(&spec, Rule::patterns)), place(&spec));
        let declared = has(&spec, Rule::k_var)
            || child(&spec, Rule::ty).is_some_and(|ty| super::types::Kind::named(ty.first().as_str()).is_some());
        let each = |target, items| LoopHead::Each {
            target,
            declares: declared.then_some((Type::Inferred, Binding::Block)),
            items,
        };
        let start = match (child(&spec, Rule::sources), child(&spec, Rule::chain)) {
            (Some(sources), _) => {
                let items = self.values(sources)?;
                let items = self.counted(items, &spec)?;
                let items = if matches!(&target.kind, ExprKind::Tuple(names) if names.len() == 2) {
                    self.in_pairs(items)
                } else {
                    self.up_to_count(items)
                };
                return Ok(each(target, items));
            }
            (_, Some(start)) => self.expression(start)?,
            (None, None) => return self.c_style(Vec::new(), part(&spec, Rule::c_rest)),
        };
        let (mut actions, rest) = (children(&spec, Rule::action).collect::<Vec<_>>(), child(&spec, Rule::c_rest));
        if actions.is_empty() && rest.is_none() {
            let items = self.counted(start, &spec)?;
            return match items.kind {
                ExprKind::Int(_) | ExprKind::Binary { .. } => {
                    Err(Diagnostic::error(no_end()).with_hint(no_end_hint()).at(span))
                }
                _ => Ok(each(target, items)),
            };
        }

        // `for d = up, down, left, right` lists its values.
        let is_word = matches!(start.kind, ExprKind::Text(_) | ExprKind::Tuple(_))
            || start.as_name().is_some_and(|name| self.world.is_direction(name));
        if rest.is_none() && (is_word || actions.len() > 2) && !actions.iter().any(|one| has(one, Rule::assign_op)) {
            let others = self.expressions(actions.into_iter().map(PairExt::first))?;
            return Ok(each(target, tuple_of([vec![start], others].concat(), span)));
        }

        // With commas alone it is Lua's `for i = 0, n, 2`, or C's loop with the wrong separators.
        let second = rest.is_none().then(|| self.expression(actions.remove(0).first())).transpose()?;
        if let Some(end) =
            second.clone().filter(|end| !matches!(end.kind, ExprKind::Compare { .. } | ExprKind::Logical { .. }))
        {
            let step = actions.first().map(|step| self.expression(step.clone().first())).transpose()?;
            return Ok(each(target, self.directed(start, end, step)));
        }
        let op = child(&spec, Rule::assign_op).map_or("=", |op| op.as_str());
        let mut init = vec![if declared {
            Stmt::declare(target, Type::Inferred, Some(start), span)
        } else {
            Stmt::expr(self.assign(target, op, start)?)
        }];
        let mut others = actions.into_iter().map(|action| self.loop_action(action)).collect::<Result<Block>>()?;
        let Some(rest) = rest else { return Ok(LoopHead::For { init, condition: second, step: others }) };
        init.extend(others.drain(..).map(|other| match other.kind {
            StmtKind::Expr(Expr { kind: ExprKind::Assign { target, op: None, value }, .. }) if declared => {
                Stmt::declare(*target, Type::Inferred, Some(*value), other.span)
            }
            _ => other,
        }));
        self.c_style(init, rest)
    }

    /// With a number, `for i in n` counts from 0 up to it.
    pub(super) fn up_to_count(&self, items: Expr) -> Expr {
        let span = items.span;
        let is_count =
            matches!(items.kind, ExprKind::Int(_)) || items.as_name().is_some_and(|name| self.world.is_size(name));
        if is_count { Expr::builtin("range", vec![items], span) } else { items }
    }

    /// Two variables take the coordinates of the field's cells, or a dictionary's keys with their values.
    fn in_pairs(&self, items: Expr) -> Expr {
        let span = items.span;
        match items.kind {
            _ if self.is_field(&items) => super::field::cells(self.world, span),
            ExprKind::Name(_) | ExprKind::Dict(_) => Expr::builtin(Helper::Pairs, vec![items], span),
            _ => items,
        }
    }

    fn c_style(&mut self, init: Block, rest: Pair) -> Result<LoopHead> {
        let condition = child(&rest.clone().first(), Rule::expr).map(|test| self.expression(test)).transpose()?;
        let step = children(&rest, Rule::action).map(|action| self.loop_action(action)).collect::<Result<_>>()?;
        Ok(LoopHead::For { init, condition, step })
    }

    fn loop_action(&mut self, action: Pair) -> Result<Stmt> {
        let left = self.expression(action.clone().first())?;
        let Some(op) = child(&action, Rule::assign_op) else { return self.action(left) };
        let value = self.expression(part(&action, Rule::expr))?;
        Ok(Stmt::expr(self.assign(left, op.as_str(), value)?))
    }

    /// What a loop runs over, given its first value and the `to …` and `step …` parts of its head.
    pub(super) fn counted(&mut self, first: Expr, head: &Pair) -> Result<Expr> {
        let limit = child(head, Rule::limit);
        let span = first.span;
        let down = || Expr::int(-1, span);
        let step = match child(limit.as_ref().unwrap_or(head), Rule::stride) {
            Some(stride) => Some(child(&stride, Rule::chain).map_or_else(|| Ok(down()), |step| self.expression(step))?),
            None => None,
        };
        let Some(limit) = limit else {
            let first = self.as_interval(first);
            let first = self.as_two_or_all(first);
            return Ok(match first.kind {
                ExprKind::Range { from, to, .. } => self.directed(*from, *to, step),
                ExprKind::Call { callee, mut arguments } if step.is_some() && arguments.len() == 2 => {
                    arguments.extend(step);
                    Expr::call(*callee, arguments, span)
                }
                _ if step.is_some() => {
                    return Err(Diagnostic::error(no_end()).with_hint(no_end_hint()).at(place(head)));
                }
                _ => first,
            });
        };
        let end = self.expression(part(&limit, Rule::chain))?;
        Ok(match limit.first().as_rule() {
            Rule::k_downto => {
                let negated = |step: Expr| {
                    if whole(&step).is_some_and(|by| by < 0) { step } else { Expr::unary(UnaryOp::Negate, step, span) }
                };
                range(first, end, Some(step.map_or_else(down, negated)))
            }
            Rule::k_below => {
                let back = if step.as_ref().and_then(whole).is_some_and(|by| by < 0) { 1 } else { -1 };
                range(first, offset(end, back), step)
            }
            _ => self.directed(first, end, step),
        })
    }

    /// Reads `[0, size_x - 1]` after `in` as in mathematics.
    pub(super) fn as_interval(&mut self, items: Expr) -> Expr {
        let ExprKind::List(ends) = &items.kind else { return items };
        match &ends[..] {
            [first, last] if first.kind == ExprKind::Int(0) && self.starts_with_size(last) => {
                self.warn(read_as_range(), read_as_range_hint(), items.span);
                range(first.clone(), last.clone(), None)
            }
            _ => items,
        }
    }

    /// Where an end is not a plain number, the cases show whether a loop over `[a, b]` takes what lies between.
    fn as_two_or_all(&mut self, items: Expr) -> Expr {
        let is_number = |end: &Expr| match &end.kind {
            ExprKind::Name(name) => !self.world.is_direction(name),
            kind => matches!(kind, ExprKind::Int(_) | ExprKind::Binary { .. } | ExprKind::Unary { .. }),
        };
        let ExprKind::List(ends) = &items.kind else { return items };
        match &ends[..] {
            [first, last] if is_number(first) && is_number(last) && whole(last).is_none() => {
                let key = if whole(first).is_some() { "brackets from a number" } else { "brackets round two ends" };
                let is_range = self.ask(key, [only_the_two(), all_between()]) == 1;
                if is_range { range(first.clone(), last.clone(), None) } else { items }
            }
            _ => items,
        }
    }

    fn starts_with_size(&self, value: &Expr) -> bool {
        self.world.sizes.iter().any(|size| self.text[value.span.range()].starts_with(size))
    }

    /// With no step a loop counts up, unless it plainly runs from a high value to 0.
    fn directed(&mut self, from: Expr, to: Expr, step: Option<Expr>) -> Expr {
        let from_size = self.starts_with_size(&from)
            || ["size", "len"].iter().any(|word| self.text[from.span.range()].contains(word));
        let descends = match (whole(&from), whole(&to)) {
            (Some(from), Some(to)) => from > to,
            (None, Some(0)) => !self.text[from.span.range()].starts_with('-'),
            (None, Some(1)) => from_size,
            _ => false,
        };
        if step.is_some() || !descends {
            return range(from, to, step);
        }
        let span = from.span.to(to.span);
        self.warn(counts_down(), counts_down_hint(), span);
        range(from, to, Some(Expr::int(-1, span)))
    }
}

fn without_end(mut head: LoopHead) -> LoopHead {
    if let LoopHead::Each { items: Expr { kind: ExprKind::Range { to, step, .. }, .. }, .. } = &mut head {
        let descends = step.as_deref().is_some_and(|step| whole(step).is_some_and(|by| by < 0));
        **to = offset((**to).clone(), if descends { 1 } else { -1 });
    }
    head
}

fn whole(expr: &Expr) -> Option<i64> {
    match &expr.kind {
        ExprKind::Int(value) => Some(*value),
        ExprKind::Unary { op: UnaryOp::Negate, operand } => whole(operand)?.checked_neg(),
        _ => None,
    }
}

/// Whether a loop's own statements make a variable true or false, so that `loop (flag)` counts nothing.
fn sets_flag(body: &[Stmt], name: &str) -> bool {
    body.iter().any(|stmt| {
        matches!(&stmt.kind, StmtKind::Expr(Expr { kind: ExprKind::Assign { target, op: None, value }, .. })
            if target.as_name() == Some(name) && matches!(value.kind, ExprKind::Bool(_)))
    })
}
