//! Assignments, and the statements that assign in other words: `read`, `swap`, `cin >>`.

use super::notation::Habit;
use super::types::Kind;
use super::{Lowering, Pair, Result, Rule, child, place};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::{
    BinaryOp, Entry, Expr, ExprKind, Function, Helper, ListKind, LogicalOp, Name, Parameter, Stmt, StmtKind, Type,
};
use crate::lang::syntax::pairs::PairExt;
use crate::lang::syntax::{Effect, Words};

messages! {
    adds_each() => "`+= (a, b)` adds two items to a list", "`+= (a, b)` добавляет в список два элемента";
    adds_one() => "`+= (a, b)` adds one pair to a list", "`+= (a, b)` добавляет в список одну пару";
    not_a_place() => "a value cannot be stored here", "сюда нельзя записать значение";
    not_a_place_hint() =>
        "the left side must be a variable, an item such as `a[i]`, or a cell",
        "слева должна стоять переменная, элемент вроде `a[i]` или клетка";
}

const READERS: [&str; 12] =
    ["read", "readln", "input", "scan", "ввод", "ввести", "введи", "считать", "прочитать", "читать", "вход", "prompt"];
const SWAPPERS: [&str; 6] = ["swap", "exchange", "поменять", "обменять", "обмен", "поменять_местами"];

impl Lowering<'_> {
    /// An assignment or a bare expression.
    pub(super) fn plain_statement(&mut self, pair: Pair) -> Result<Stmt> {
        let span = place(&pair);
        let left = tuple_of(self.expressions(pair.clone().first().into_inner())?, span);
        let (Some(op), Some(values)) = (child(&pair, Rule::assign_op), child(&pair, Rule::values)) else {
            return self.action(left);
        };
        if let Some(function) = self.formula(&left, &values)? {
            return Ok(function);
        }
        if self.is_field(&left) {
            return Ok(super::field::restore(self.world, self.values(values)?, span));
        }
        if let Some(array) = self.untyped_array(&left, &values)? {
            return Ok(array);
        }
        let mut targets = vec![left];
        let value = if op.as_str() == "=" { self.chained_values(values, &mut targets)? } else { self.values(values)? };
        let mut targets = targets.into_iter().rev();
        let last = targets.next().expect("the statement has a left side");
        let mut assignment = self.assign(last, op.as_str(), value)?;
        for target in targets {
            assignment = self.assign(target, "=", assignment)?;
        }
        Ok(Stmt::expr(assignment))
    }

    /// `twice(x) = 2 * x`.
    fn formula(&mut self, left: &Expr, values: &Pair) -> Result<Option<Stmt>> {
        let ExprKind::Call { callee, arguments } = &left.kind else { return Ok(None) };
        let Some(name) = callee.as_name().filter(|name| !self.usage.get(name).bound && !is_cell(left, self.world))
        else {
            return Ok(None);
        };
        if self.depth > 1 || arguments.iter().any(|argument| argument.as_name().is_none()) {
            return Ok(None);
        }
        let span = left.span.to(place(values));
        let parameters = arguments.iter().cloned().map(Parameter::new).collect();
        let body = vec![Stmt::returning(self.values(values.clone())?)];
        let function = Function::new(Name::new(name, callee.span), parameters, body, span);
        Ok(Some(Stmt::new(StmtKind::Function(Box::new(function)), span)))
    }

    /// An expression that stands as a statement.
    pub(super) fn action(&mut self, expr: Expr) -> Result<Stmt> {
        let span = expr.span;
        if let Some((stream, operands)) = stream_operands(&expr).filter(|(stream, _)| !self.usage.get(stream).bound) {
            return if stream == "cin" {
                self.read_into(operands, span)
            } else {
                Ok(Stmt::expr(write_stream(operands, span)))
            };
        }
        let ExprKind::Call { callee, arguments } = &expr.kind else { return Ok(Stmt::expr(expr)) };
        let is_own = |name: &str| self.usage.functions.contains_key(name) || self.notation.is_defined_elsewhere(name);
        let Some(name) = callee.as_name().filter(|name| !is_own(name)) else {
            return Ok(Stmt::expr(expr));
        };
        let name = name.to_lowercase();
        let places = || {
            arguments.iter().flat_map(joined_by_and).skip_while(|argument| matches!(argument.kind, ExprKind::Text(_)))
        };
        match &arguments[..] {
            _ if READERS.contains(&name.as_str())
                && places().count() > 0
                && places().all(|place| is_place(place, self.world)) =>
            {
                self.read_into(places().cloned().collect(), span)
            }
            [first, second]
                if SWAPPERS.contains(&name.as_str()) && is_place(first, self.world) && is_place(second, self.world) =>
            {
                self.swap(first.clone(), second.clone())
            }
            [target, by @ ..]
                if matches!(name.as_str(), "inc" | "dec") && by.len() < 2 && is_place(target, self.world) =>
            {
                let by = by.first().cloned().unwrap_or_else(|| Expr::int(1, span));
                Ok(Stmt::expr(self.assign(target.clone(), if name == "inc" { "+=" } else { "-=" }, by)?))
            }
            _ => Ok(Stmt::expr(expr)),
        }
    }

    fn read_into(&mut self, places: Vec<Expr>, span: Span) -> Result<Stmt> {
        let read = |target: Expr| {
            let value = read_for(&target);
            self.assign(target, "=", value).map(Stmt::expr)
        };
        Ok(Stmt::new(StmtKind::Group(places.into_iter().map(read).collect::<Result<_>>()?), span))
    }

    pub(super) fn swap(&mut self, first: Expr, second: Expr) -> Result<Stmt> {
        let span = first.span.to(second.span);
        let value = tuple_of(vec![second.clone(), first.clone()], span);
        Ok(Stmt::expr(self.assign(tuple_of(vec![first, second], span), "=", value)?))
    }

    pub(super) fn assign(&mut self, target: Expr, op: &str, value: Expr) -> Result<Expr> {
        if !is_place(&target, self.world) {
            return Err(Diagnostic::error(not_a_place()).with_hint(not_a_place_hint()).at(target.span));
        }
        let op = match op {
            "=" | ":=" | "<-" | "<--" | "←" => None,
            "||=" | "&&=" => {
                let op = if op == "||=" { LogicalOp::Or } else { LogicalOp::And };
                return Ok(store(
                    target.clone(),
                    None,
                    Expr::logical(op, super::expression::or_null(target), value),
                    self.world,
                ));
            }
            _ => super::expression::arithmetic(op.trim_end_matches('=')).map(|(op, _)| op),
        };
        // `x, y += dx, dy`
        if op == Some(BinaryOp::Add) && matches!(target.kind, ExprKind::Tuple(_)) {
            let span = target.span.to(value.span);
            return Ok(store(
                target.clone(),
                None,
                Expr::builtin(Helper::VectorSum, vec![target, value], span),
                self.world,
            ));
        }
        let is_set = target.as_name().is_some_and(|name| self.usage.get(name).kind == Some(Kind::Set));
        let op = if is_set && op == Some(BinaryOp::Add) { Some(BinaryOp::BitOr) } else { op };
        let holds_items = target.as_name().is_some_and(|name| self.usage.get(name).given_items);
        let is_pair = matches!(value.kind, ExprKind::Tuple(_));
        if holds_items
            && op == Some(BinaryOp::Add)
            && (self.flavours.has(Habit::AddsItems)
                || (is_pair && self.ask("added tuple", [adds_each(), adds_one()]) == 1))
        {
            let span = target.span.to(value.span);
            return Ok(Expr::builtin(Helper::Gains, vec![target, value], span));
        }
        let value = match op {
            None => self.value_for(&target, value),
            Some(BinaryOp::BitOr | BinaryOp::BitAnd) => self.as_set(value),
            Some(_) => value,
        };
        Ok(store(self.with_rows(target), op, value, self.world))
    }

    /// Calls an input word that stands as a value with no brackets.
    pub(super) fn bare_input(&self, value: Expr) -> Expr {
        let span = value.span;
        let reads = |name: &str| READERS.contains(&name.to_lowercase().as_str()) && !self.usage.get(name).bound;
        match value.kind {
            ExprKind::Name(name) if reads(&name) => Expr::call(Expr::name(name.to_lowercase(), span), Vec::new(), span),
            ExprKind::Tuple(items) => {
                Expr::new(ExprKind::Tuple(items.into_iter().map(|item| self.bare_input(item)).collect()), span)
            }
            _ => value,
        }
    }

    /// Gives `{…}`, `create(…)` and `input()` the meaning that their target asks for.
    pub(super) fn value_for(&mut self, target: &Expr, value: Expr) -> Expr {
        let span = value.span;
        // `ask = input` only names the function anew.
        let is_called = target.as_name().is_some_and(|name| self.usage.get(name).called);
        let value = if is_called { value } else { self.bare_input(value) };
        if self.is_field_or_copy(&value) {
            return super::field::snapshot(self.world, span);
        }
        if let ExprKind::Call { callee, arguments } = &value.kind
            && let Some(called) = callee.as_name().filter(|name| !self.usage.get(name).bound).map(str::to_lowercase)
        {
            if matches!(called.as_str(), "create" | "создать") {
                return self.create_value(target.as_name().unwrap_or(""), arguments.clone(), span);
            }
            if READERS.contains(&called.as_str()) && matches!(target.kind, ExprKind::Tuple(_) | ExprKind::List(_)) {
                return read_for(target);
            }
        }
        // `nx, ny = (x, y) + step` adds as vectors do; joined, they would be too many to unpack.
        if let (ExprKind::Tuple(places), ExprKind::Binary { op: BinaryOp::Add, left, right }) =
            (&target.kind, &value.kind)
            && matches!(&left.kind, ExprKind::Tuple(items) if items.len() == places.len())
            && !places.iter().any(|place| matches!(place.kind, ExprKind::Spread(_)))
        {
            return Expr::builtin(Helper::VectorSum, vec![(**left).clone(), (**right).clone()], span);
        }
        let Some(facts) = target.as_name().map(|name| self.usage.get(name)) else { return value };
        let is_stored = matches!(value.kind, ExprKind::Name(_) | ExprKind::Index { .. } | ExprKind::Member { .. });
        if is_stored && self.flavours.has(Habit::CopiedLists) {
            return Expr::builtin(Helper::Copied, vec![value], span);
        }
        // A variable that starts as `(x: 0, y: 0)` keeps its fields when it is given `(a, b)`.
        if let (ExprKind::Tuple(items), Some(fields)) =
            (&value.kind, target.as_name().and_then(|name| self.usage.records.get(name)))
            && items.len() == fields.len()
            && !self.are_labels(fields.iter().copied())
        {
            let entries =
                fields.iter().zip(items).map(|(field, item)| Entry::Pair(Expr::text(*field, span), item.clone()));
            return Expr::new(ExprKind::Dict(entries.collect()), span);
        }
        if facts.item_assigned && self.flavours.has(Habit::StartAtZero) && value.kind == ExprKind::Text(String::new()) {
            return super::variables::growing_table(facts, span);
        }
        let is_empty_braces = matches!(&value.kind, ExprKind::Dict(entries) if entries.is_empty());
        let is_listed = matches!(value.kind, ExprKind::List(_));
        let is_keyed = facts.item_assigned && !facts.added_to && self.flavours.has(Habit::KeyedLists);
        if is_keyed && matches!(&value.kind, ExprKind::List(items) if items.is_empty()) {
            return Kind::Dict.start(None, span);
        }
        let is_set = facts.indices == 0 && !facts.pushed_to && (facts.added_to || facts.used_as_set);
        match facts.kind {
            Some(kind) if kind.is_container() && is_empty_braces => kind.start(None, span),
            Some(kind @ (Kind::Set | Kind::Dict | Kind::List(ListKind::Stack | ListKind::Queue | ListKind::Deque)))
                if is_listed =>
            {
                kind.start(Some(value), span)
            }
            Some(kind) if kind.is_container() => value,
            _ if is_empty_braces && is_set => Kind::Set.start(None, span),
            _ if is_empty_braces && (facts.pushed_to || (facts.added_to && !facts.item_assigned)) => {
                Kind::Array.start(None, span)
            }
            _ if is_set => self.as_set(value),
            _ => value,
        }
    }

    /// Makes a set of `{a, b}`, which is a list until something asks otherwise.
    pub(super) fn as_set(&self, value: Expr) -> Expr {
        match value.kind {
            ExprKind::List(items) if self.text[value.span.range()].starts_with('{') => {
                Expr::new(ExprKind::Set(items), value.span)
            }
            _ => value,
        }
    }
}

/// One value as it is, and several as a tuple.
pub fn tuple_of(mut values: Vec<Expr>, span: Span) -> Expr {
    match values.len() {
        1 => values.remove(0),
        _ => {
            let span = values.iter().map(|value| value.span).reduce(Span::to).unwrap_or(span);
            Expr::new(ExprKind::Tuple(values), span)
        }
    }
}

pub fn is_place(expr: &Expr, world: &Words) -> bool {
    match &expr.kind {
        ExprKind::Name(_) | ExprKind::Index { .. } | ExprKind::Member { .. } => true,
        ExprKind::Tuple(items) | ExprKind::List(items) => {
            !items.is_empty() && items.iter().all(|item| is_place(item, world))
        }
        ExprKind::Spread(rest) => is_place(rest, world),
        _ => is_cell(expr, world),
    }
}

/// `field(x, y)`, which can be assigned to.
pub fn is_cell(expr: &Expr, world: &Words) -> bool {
    matches!(&expr.kind, ExprKind::Call { callee, arguments }
        if arguments.len() == 2 && callee.as_name().is_some_and(|name| world.has_effect(name, Effect::Reads)))
}

pub fn store(target: Expr, op: Option<BinaryOp>, value: Expr, world: &Words) -> Expr {
    let span = target.span.to(value.span);
    match &target.kind {
        ExprKind::Call { arguments, .. } => {
            let value = match op {
                Some(op) => Expr::binary(op, target.clone(), value),
                None => value,
            };
            super::field::command(world, Effect::Writes, [arguments.clone(), vec![value]].concat(), span)
        }
        ExprKind::Tuple(places) | ExprKind::List(places) if places.iter().any(|place| is_cell(place, world)) => {
            let held = |index: usize| Expr::name(format!("%held{index}"), span);
            let pattern = Expr::new(ExprKind::Tuple((0..places.len()).map(held).collect()), span);
            let stores = places
                .iter()
                .enumerate()
                .map(|(index, place)| Stmt::expr(store(place.clone(), None, held(index), world)));
            let body =
                std::iter::once(Stmt::declare(pattern, Type::Inferred, Some(value), span)).chain(stores).collect();
            Expr::new(ExprKind::Do { body, value: Box::new(Expr::new(ExprKind::Nil, span)) }, span)
        }
        _ => Expr::assign(target, op, value),
    }
}

/// The variables of `read x and y`.
fn joined_by_and(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::Logical { op: LogicalOp::And, left, right } => [joined_by_and(left), vec![right]].concat(),
        _ => vec![expr],
    }
}

fn read_for(target: &Expr) -> Expr {
    match &target.kind {
        ExprKind::Tuple(items) | ExprKind::List(items) => {
            Expr::new(ExprKind::Tuple(items.iter().map(read_for).collect()), target.span)
        }
        _ => Expr::builtin("read", Vec::new(), target.span),
    }
}

/// The stream and the operands of `cin >> a >> b` or `cout << a`.
fn stream_operands(expr: &Expr) -> Option<(&str, Vec<Expr>)> {
    let (mut rest, mut operands) = (expr, Vec::new());
    while let ExprKind::Binary { op: BinaryOp::ShiftLeft | BinaryOp::ShiftRight, left, right } = &rest.kind {
        operands.push(&**right);
        rest = left;
    }
    let stream = rest.as_name().filter(|name| matches!(*name, "cin" | "cout") && !operands.is_empty())?;
    Some((stream, operands.into_iter().rev().cloned().collect()))
}

fn write_stream(operands: Vec<Expr>, span: Span) -> Expr {
    let parts = operands
        .into_iter()
        .map(|part| if part.as_name() == Some("endl") { Expr::text("\n", part.span) } else { part });
    let end = ExprKind::Keyword { name: Name::new("end", span), value: Box::new(Expr::text("", span)) };
    Expr::builtin("print", vec![Expr::new(ExprKind::Format(parts.collect()), span), Expr::new(end, span)], span)
}
