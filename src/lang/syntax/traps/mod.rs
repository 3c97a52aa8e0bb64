//! Warns where a text that runs is likely to mean something else than its author thinks.
//!
//! Each trap is a spelling that the school languages read differently. Those that only show in the
//! source text are found by the front ends.

mod facts;
mod messages;

use std::collections::HashSet;

use self::facts::{Facts, callee_name, stored, whole_places};
use self::messages::*;
use super::ast::*;
use super::{Command, Dialect, Effect, Parsed, Words};
use crate::base::diagnostic::{Diagnostic, Kind, Text};
use crate::base::source::Span;

/// The traps in a program, besides those that its front end has reported.
pub fn find(parsed: &Parsed) -> Vec<Diagnostic> {
    let mut facts = Facts::new(parsed.words);
    facts.block(&parsed.program);
    let mut finder = Finder { parsed, facts, found: Vec::new() };
    finder.block(&parsed.program);
    if parsed.dialect == Dialect::Pascal {
        finder.pascal_braces();
    }
    let line = |warning: &Diagnostic| warning.span.map(|span| parsed.source.line_of(span.start));
    let mut warned: HashSet<_> =
        parsed.warnings.iter().filter(|warning| warning.kind != Kind::Repair).map(line).collect();
    finder.found.into_iter().filter(|trap| warned.insert(line(trap))).map(|trap| trap.within(&parsed.source)).collect()
}

/// `a == b == c` in a language that reads it as `(a == b) == c`.
pub fn is_broken_chain(first: &Expr, links: &[(CompareOp, Expr)]) -> bool {
    let is_truth =
        |expr: &Expr| matches!(expr.kind, ExprKind::Bool(_) | ExprKind::Compare { .. } | ExprKind::Logical { .. });
    matches!(first.kind, ExprKind::Compare { .. }) && matches!(links, [(_, last)] if !is_truth(last))
}

struct Finder<'a> {
    parsed: &'a Parsed,
    facts: Facts<'a>,
    found: Vec<Diagnostic>,
}

impl<'a> Finder<'a> {
    fn warn(&mut self, message: Text, hint: impl Into<Option<Text>>, span: Span) {
        self.found.push(Diagnostic::warning(message).with_hint(hint).at(span));
    }

    fn is_like_c(&self) -> bool {
        matches!(self.parsed.dialect, Dialect::Cpp | Dialect::CSharp | Dialect::Java | Dialect::JavaScript)
    }

    fn is_variable(&self, word: &Expr) -> bool {
        word.as_name().is_some_and(|name| self.facts.variables.contains(name))
    }

    fn written(&self, expr: &Expr) -> &'a str {
        self.parsed.source.slice(expr.span).trim()
    }

    fn condition(&mut self, condition: &Expr) {
        if let ExprKind::Assign { op: None, value, .. } = &condition.kind
            && self.is_like_c()
            && !matches!(value.kind, ExprKind::Call { .. })
        {
            self.warn(assigns_in_condition(), write_instead("=="), condition.span);
        }
    }

    fn must_be_whole(&mut self, expr: &Expr) {
        let better = match self.parsed.dialect {
            Dialect::Python => "//",
            Dialect::JavaScript => "Math.floor(a / b)",
            _ => "div",
        };
        if matches!(expr.kind, ExprKind::Binary { op: BinaryOp::Divide, .. }) {
            self.warn(real_index(), write_instead(better), expr.span);
        }
    }

    fn store(&mut self, name: &str, value: &Expr, span: Span) {
        if self.facts.whole.contains(name) && !matches!(self.parsed.dialect, Dialect::Pseudo) {
            self.must_be_whole(value);
        }
        if matches!(self.parsed.dialect, Dialect::Cpp | Dialect::Pascal | Dialect::Kumir) {
            return;
        }
        let changed_later = |name: &str, depth: usize| {
            self.facts.changed.get(name).is_some_and(|(deepest, last)| *deepest >= depth && last.start > span.start)
        };
        let shallow_source = match &value.kind {
            ExprKind::Index { object, index } if matches!(index.kind, ExprKind::Slice { from: None, to: None, .. }) => {
                object.as_name()
            }
            ExprKind::List(items) => match &items[..] {
                [Expr { kind: ExprKind::Spread(only), .. }] => only.as_name(),
                _ => None,
            },
            ExprKind::Call { callee, arguments } if self.parsed.dialect != Dialect::Pseudo => {
                match (&callee.kind, &arguments[..]) {
                    (ExprKind::Member { object, name }, []) if matches!(name.text.as_str(), "copy" | "slice") => {
                        object.as_name()
                    }
                    (ExprKind::Name(list), [only]) if list == "list" => only.as_name(),
                    _ => None,
                }
            }
            _ => None,
        };
        match (&value.kind, shallow_source) {
            (ExprKind::Name(original), _)
                if self.facts.lists.contains(original.as_str())
                    && !self.facts.lists.contains(name)
                    && (changed_later(name, 1) || changed_later(original, 1)) =>
            {
                self.warn(shares(name, original), None, span);
            }
            (_, Some(original)) if changed_later(name, 2) => self.warn(shallow_copy(original), copy_the_rows(), span),
            (ExprKind::Binary { op: BinaryOp::Multiply, left, .. }, _)
                if changed_later(name, 2) && is_list_of_lists(left) =>
            {
                self.warn(shares_rows(), copy_the_rows(), value.span);
            }
            (ExprKind::Dict(entries), _) if entries.is_empty() && self.facts.added_to.contains(name) => {
                self.warn(braces_are_dictionary(), write_instead("set()"), value.span);
            }
            _ => {}
        }
    }

    fn counted_loop(&mut self, target: &'a Expr, items: &Expr, body: &'a [Stmt]) {
        let words = self.parsed.words;
        let is_size = |text: &str| {
            words.is_size(text) || (text.starts_with("len(") && text.ends_with(')') && !text.contains('-'))
        };
        let mut inside = Facts::new(self.parsed.words);
        let mut indexes_with_it = || {
            inside.block(body);
            target.as_name().filter(|name| inside.whole.contains(name)).is_some()
        };
        let (from, to, includes) = match (&items.kind, callee_name(items)) {
            (ExprKind::Range { from, to, .. }, _) => (&**from, &**to, true),
            (_, Some(("Range", [from, to]))) if self.parsed.dialect == Dialect::Pascal => (from, to, true),
            (_, Some(("range", [from, to]))) => (from, to, false),
            _ => return,
        };
        let end = self.written(to);
        let text = body
            .first()
            .zip(body.last())
            .map_or("", |(first, last)| self.parsed.source.slice(first.span.to(last.span)));
        if from.kind != ExprKind::Int(0) {
            return;
        }
        if includes && is_size(end) && !matches!(to.kind, ExprKind::Binary { .. }) && indexes_with_it() {
            self.warn(includes_end(end), write_instead(format!("{end} - 1")), items.span);
        } else if !includes
            && end.replace(' ', "").strip_suffix("-1").is_some_and(is_size)
            && !text.contains('+')
            && !words.commands.iter().any(|command| takes_direction(command) && text.contains(command.name))
        {
            self.warn(leaves_end_out(end), None, items.span);
        }
    }

    fn pascal_braces(&mut self) {
        let text = &self.parsed.source.text;
        for (at, _) in text.match_indices('{') {
            let before = text[..at].trim_end();
            let opens_block = ["then", "do", "else"].iter().any(|word| before.ends_with(word));
            if opens_block
                && text[at + 1..]
                    .split(['}', '{'])
                    .next()
                    .is_some_and(|inside| inside.contains(":=") || inside.contains(");"))
            {
                self.warn(braces_are_comment(), write_instead("begin … end"), Span::new(at, at + 1));
            }
        }
    }
}

fn is_direction(word: &Expr, words: &Words) -> bool {
    word.as_name().is_some_and(|name| words.is_direction(name))
}

fn takes_direction(command: &Command) -> bool {
    command.effect == Effect::Acts && *command.arguments.end() > command.coordinates
}

fn is_list_of_lists(expr: &Expr) -> bool {
    let is_row = |row: &Expr| {
        matches!(
            row.kind,
            ExprKind::List(_) | ExprKind::Comprehension(_) | ExprKind::Binary { op: BinaryOp::Multiply, .. }
        )
    };
    matches!(&expr.kind, ExprKind::List(rows) if rows.iter().any(is_row))
}

fn leaves_arm(body: &[Stmt], words: &Words) -> bool {
    match body.last().map(|last| &last.kind) {
        Some(StmtKind::Block(inner) | StmtKind::Group(inner)) => leaves_arm(inner, words),
        Some(StmtKind::If { branches, otherwise }) => {
            !otherwise.is_empty()
                && leaves_arm(otherwise, words)
                && branches.iter().all(|(_, branch)| leaves_arm(branch, words))
        }
        Some(StmtKind::Expr(expr)) => {
            callee_name(expr).is_some_and(|(name, _)| words.has_effect(name, Effect::Answers))
        }
        Some(kind) => matches!(
            kind,
            StmtKind::Break(_) | StmtKind::Continue(_) | StmtKind::Return(_) | StmtKind::Throw(_) | StmtKind::Goto(_)
        ),
        None => true,
    }
}

impl<'a> Visit<'a> for Finder<'a> {
    fn expr(&mut self, expr: &'a Expr) {
        let (language, words) = (self.parsed.dialect.title(), self.parsed.words);
        whole_places(expr, words).iter().for_each(|place| self.must_be_whole(place));
        let direction = match (&expr.kind, callee_name(expr)) {
            (_, Some((name, [.., direction]))) if words.command(name).is_some_and(takes_direction) => Some(direction),
            (ExprKind::Compare { first, links }, _)
                if first.as_name().is_some_and(|name| words.is_given_direction(name)) =>
            {
                links.first().map(|(_, word)| word)
            }
            _ => None,
        };
        if let Some(word) = direction.filter(|word| is_direction(word, words) && self.is_variable(word)) {
            self.warn(two_meanings(self.written(word)), rename_it(), word.span);
        }
        match &expr.kind {
            ExprKind::Compare { first, links } if self.is_like_c() && is_broken_chain(first, links) => {
                self.warn(not_a_chain(language), not_a_chain_hint(), expr.span);
            }
            ExprKind::Binary { op: BinaryOp::DivideTruncate, left, right } => {
                if matches!((&left.kind, &right.kind), (ExprKind::Int(small), ExprKind::Int(large)) if 0 < *small && small < large)
                {
                    self.warn(loses_fraction(), None, expr.span);
                }
            }
            ExprKind::Binary { op: BinaryOp::Remainder, left, .. }
                if matches!(&left.kind, ExprKind::Binary { op: BinaryOp::Subtract, left, .. } if left.as_name().is_some())
                    || matches!(left.kind, ExprKind::Unary { op: UnaryOp::Negate, .. } | ExprKind::Int(..0)) =>
            {
                self.warn(negative_remainder(language), None, expr.span);
            }
            ExprKind::Index { index, .. }
                if self.is_like_c()
                    && self.written(index).strip_prefix('-').is_some_and(|rest| rest.parse::<u32>().is_ok()) =>
            {
                self.warn(negative_index(language), None, expr.span);
            }
            ExprKind::Logical { op: LogicalOp::Or, left, right }
                if matches!(left.kind, ExprKind::Compare { .. })
                    && (matches!(right.kind, ExprKind::Int(_) | ExprKind::Text(_))
                        || (is_direction(right, words) && !self.is_variable(right))) =>
            {
                self.warn(lone_alternative(), None, right.span);
            }
            ExprKind::Call { callee, .. } => {
                let is_shadowed = |name: &&str| {
                    (matches!(*name, "max" | "min" | "sum" | "len") || words.has_effect(name, Effect::Reads))
                        && (self.facts.variables.contains(name) || self.facts.lists.contains(name))
                };
                if let Some(name) = callee.as_name().filter(is_shadowed) {
                    self.warn(two_meanings(name), rename_it(), callee.span);
                }
            }
            _ => {}
        }
        walk::expr(self, expr);
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        if let Some((name, value)) = stored(stmt) {
            self.store(name, value, stmt.span);
        }
        match &stmt.kind {
            StmtKind::Expr(Expr { kind: ExprKind::Compare { .. }, span, .. }) => {
                self.warn(result_unused(), None, *span)
            }
            StmtKind::If { branches, .. } => branches.iter().for_each(|(condition, _)| self.condition(condition)),
            StmtKind::Loop(looped) => match &looped.head {
                LoopHead::While(condition) | LoopHead::DoWhile(condition) => self.condition(condition),
                LoopHead::Each { target, items, .. } => self.counted_loop(target, items, &looped.body),
                _ => {}
            },
            StmtKind::Switch { arms, falls_through: true, .. } => {
                let words = self.parsed.words;
                let open = arms.iter().rev().skip(1).filter(|arm| !leaves_arm(&arm.body, words));
                open.filter_map(|arm| arm.body.last()).for_each(|last| self.warn(falls_through(), None, last.span));
            }
            StmtKind::Try { catches, .. } if matches!(self.parsed.dialect, Dialect::Python | Dialect::Pseudo) => {
                let caught = catches.iter().flat_map(|catch| &catch.types).find(|name| name.text == "IndexError");
                if let Some(name) = caught.filter(|_| self.parsed.source.slice(stmt.span).contains('[')) {
                    self.warn(wraps_round(), check_borders(), name.span);
                }
            }
            _ => {}
        }
        walk::stmt(self, stmt);
    }

    fn function(&mut self, function: &'a Function) {
        if matches!(self.parsed.dialect, Dialect::Cpp | Dialect::Pascal) {
            let mut inside = Facts::new(self.parsed.words);
            inside.block(&function.body);
            let gives_nothing =
                !self.parsed.source.slice(function.span).contains("return ") && function.returns == Type::Inferred;
            let is_copy = |parameter: &&Parameter| {
                parameter.passing == Passing::Value
                    && matches!(
                        parameter.ty,
                        Type::List { storage: Storage::Value, .. } | Type::Array { storage: Storage::Value, .. }
                    )
            };
            for name in function.parameters.iter().filter(is_copy).filter_map(|parameter| parameter.pattern.as_name()) {
                if let Some((_, span)) = inside.changed.get(name).filter(|_| gives_nothing) {
                    self.warn(changes_a_copy(name), None, *span);
                }
            }
        }
        walk::function(self, function);
    }
}
