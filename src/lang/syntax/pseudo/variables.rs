//! Variables that a notation provides without being asked: shared ones, ones that start at 0, tables that grow.

use std::collections::BTreeSet;

use super::notation::{Habit, ROUTINE};
use super::types::Kind;
use super::usage::Facts;
use super::{Lowering, Pair, Rule, children, has};
use crate::base::diagnostic::{Text, did_you_mean};
use crate::base::source::Span;
use crate::lang::syntax::Question;
use crate::lang::syntax::ast::*;

messages! {
    all_shared() => "all blocks share their variables, as in Scratch", "переменные общие для всех блоков, как в Scratch";
    each_its_own() => "each block has its own working variables", "у каждого блока свои рабочие переменные";
    by_value() => "a procedure changes only its own copy of a parameter", "процедура меняет только свою копию параметра";
    by_reference() =>
        "a procedure changes the variable that it is given, as in Basic and 1C",
        "процедура меняет переданную ей переменную, как в Бейсике и 1С";
}

/// The names that a piece of code assigns, outside the functions in it.
#[derive(Default)]
struct Assigned(BTreeSet<String>);

impl Assigned {
    fn note(&mut self, target: &Expr) {
        match &target.kind {
            ExprKind::Name(name) if !name.starts_with('%') => _ = self.0.insert(name.clone()),
            ExprKind::Tuple(targets) => targets.iter().for_each(|target| self.note(target)),
            _ => {}
        }
    }
}

impl<'a> Visit<'a> for Assigned {
    fn expr(&mut self, expr: &'a Expr) {
        if let ExprKind::Assign { target, .. } | ExprKind::Step { target, .. } = &expr.kind {
            self.note(target);
        }
        walk::expr(self, expr);
    }

    fn function(&mut self, _: &'a Function) {}
}

/// Takes Basic's `DATA` lines out of a program, and gives the statement that makes one list of them.
fn gathered_data(program: &mut Block) -> Option<Stmt> {
    let (mut items, mut place) = (Vec::new(), None);
    program.retain_mut(|statement| match &mut statement.kind {
        StmtKind::Expr(Expr { kind: ExprKind::Call { callee, arguments }, span, .. })
            if callee.as_name() == Some("__data") =>
        {
            items.append(arguments);
            place = Some(*span);
            false
        }
        _ => true,
    });
    let span = place?;
    Some(Stmt::expr(Expr::assign(Expr::name("__data", span), None, Expr::new(ExprKind::List(items), span))))
}

/// A table of which any cell may be written or read first.
pub fn growing_table(facts: Facts, span: Span) -> Expr {
    if facts.has_rows { Expr::builtin(Helper::Rows, Vec::new(), span) } else { Kind::Dict.start(None, span) }
}

impl Lowering<'_> {
    pub(super) fn settle_variables(&mut self, program: &mut Block) {
        let mut outer = Assigned::default();
        outer.block(program);
        for statement in program.iter_mut() {
            let StmtKind::Function(function) = &mut statement.kind else { continue };
            if !function.name.text.starts_with(ROUTINE) && !self.shares_variables() {
                continue;
            }
            let mut inner = Assigned::default();
            inner.block(&function.body);
            inner
                .0
                .retain(|name| function.parameters.iter().all(|parameter| parameter.pattern.as_name() != Some(name)));
            let names = inner.0.iter().map(|name| Name::new(name, function.name.span)).collect();
            function.body.insert(0, Stmt::new(StmtKind::Outer { names, global: true }, function.name.span));
            outer.0.append(&mut inner.0);
        }

        let mut starts = Vec::from_iter(gathered_data(program));
        for (name, facts) in self.usage.in_order() {
            let span = Span::new(facts.first_mention, facts.first_mention + name.len());
            let is_given = self.world.inputs.contains(&name.to_lowercase().trim_end_matches('_'));
            let is_undeclared = facts.kind.is_none() && !facts.is_declared && !super::notation::is_type(name);
            let start = match self.flavours.has(Habit::StartAtZero) && !is_given && is_undeclared {
                _ if self.is_never_made(name) => {
                    if facts.added_to || facts.pushed_to {
                        Kind::Array.start(None, span)
                    } else {
                        growing_table(facts, span)
                    }
                }
                true if facts.added_to && !facts.called && (!facts.bound || outer.0.contains(name)) => {
                    Kind::Array.start(None, span)
                }
                true if outer.0.contains(name) && facts.item_assigned => growing_table(facts, span),
                true if outer.0.contains(name) && !self.usage.functions.contains_key(name) => Expr::int(0, span),
                _ => continue,
            };
            starts.push(Stmt::expr(Expr::assign(Expr::name(name, span), None, start)));
        }
        program.splice(0..0, starts);
    }

    fn shares_variables(&mut self) -> bool {
        self.flavours.has(Habit::SharedVariables) && self.ask("shared variables", [all_shared(), each_its_own()]) == 0
    }

    /// Basic and 1C pass variables themselves, which few students know: the cases show what this one expects.
    pub(super) fn settle_passing(&mut self, head: &Pair, parameters: &mut [Parameter], body: &[Stmt]) {
        if !self.flavours.has(Habit::OpenPassing) {
            return;
        }
        let mut assigned = Assigned::default();
        assigned.block(body);
        for (parameter, written) in
            parameters.iter_mut().zip(children(head, Rule::parameters).flat_map(Pair::into_inner))
        {
            let is_open = !has(&written, Rule::k_value) && parameter.passing != Passing::Reference;
            let is_changed = parameter.pattern.as_name().is_some_and(|name| assigned.0.contains(name));
            if is_open && is_changed && self.ask("passing", [by_value(), by_reference()]) == 1 {
                parameter.passing = Passing::Reference;
            }
        }
    }

    /// Leaves a choice to the trial cases, and gives the answer that is being tried.
    pub(super) fn ask(&mut self, key: &str, answers: [Text; 2]) -> usize {
        let questions = &mut self.context.assumptions.questions;
        if questions.iter().all(|question| question.key != key) {
            questions.push(Question { key: key.to_owned(), answers: answers.into(), is_shared: true });
        }
        self.context.options.answers.get(key).copied().unwrap_or(0)
    }

    /// Whether a name is only ever filled item by item, and is no slip for another.
    fn is_never_made(&self, name: &str) -> bool {
        let facts = self.usage.get(name);
        let is_slip = || {
            did_you_mean(
                name,
                self.usage.in_order().into_iter().filter(|(_, other)| other.bound).map(|(other, _)| other),
            )
            .is_some()
        };
        (facts.item_assigned
            || ((facts.added_to || facts.pushed_to) && !facts.called && !self.world.inputs.contains(&name)))
            && (!facts.bound || (facts.item_assigned_outside && !facts.is_made && facts.kind.is_none()))
            && !facts.used_as_member
            && !super::notation::is_type(name)
            && self.world.spelling(&name.to_lowercase()).is_none()
            && (facts.item_assigned_outside || !self.notation.is_made_elsewhere(name))
            && !is_slip()
    }

    /// Lets `a[i][j] = v` make row `i` of a table that started empty.
    pub(super) fn with_rows(&mut self, mut target: Expr) -> Expr {
        let mut root = &target;
        while let ExprKind::Index { object, .. } = &root.kind {
            root = object;
        }
        if let Some(facts) = root
            .as_name()
            .filter(|_| self.function.is_none() && target.as_name().is_none())
            .and_then(|name| self.usage.known(name))
        {
            facts.item_assigned_outside = true;
        }
        if let ExprKind::Index { object, .. } = &mut target.kind
            && let ExprKind::Index { object: table, index } = &object.kind
            && let Some(facts) = table.as_name().map(|name| self.usage.get(name))
            && (facts.given_nothing
                || !facts.bound
                || (facts.item_assigned_outside && !facts.is_made && facts.kind.is_none()))
            && !(facts.row_assigned || facts.pushed_to || facts.added_to)
        {
            **object = Expr::builtin(Helper::Row, vec![(**table).clone(), (**index).clone()], object.span);
        }
        target
    }
}
