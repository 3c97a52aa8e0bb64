//! Statements, other than loops and exceptions.

use super::emit::Label;
use super::exceptions::Exit;
use super::scope::Symbol;
use super::unit::Unit;
use super::{Result, messages};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::bytecode::{Instruction, Register};
use crate::lang::syntax::ast::*;

impl Unit<'_> {
    pub fn block(&mut self, block: &[Stmt]) -> Result<()> {
        self.scoped(|unit| {
            unit.hoist(block)?;
            unit.statements(block)
        })
    }

    pub fn statements(&mut self, block: &[Stmt]) -> Result<()> {
        block.iter().try_for_each(|stmt| self.statement(stmt, None))
    }

    /// `label` is the one that stands right before the statement.
    fn statement(&mut self, stmt: &Stmt, label: Option<&str>) -> Result<()> {
        let span = stmt.span;
        self.check_size(span)?;
        if !matches!(stmt.kind, StmtKind::Loop(_) | StmtKind::Labelled { .. }) {
            self.declare_inline(|found| walk::stmt(found, stmt));
        }
        match &stmt.kind {
            StmtKind::Function(function) => return self.function_statement(function),
            StmtKind::Class(class) => return self.class_statement(class),
            StmtKind::TypeAlias { .. } | StmtKind::Enum { .. } | StmtKind::Import { .. } | StmtKind::Outer { .. } => {
                return Ok(());
            }
            StmtKind::Block(block) => return self.block(block),
            StmtKind::Group(block) => return self.statements(block),
            StmtKind::If { branches, otherwise } => return self.if_statement(branches, otherwise),
            StmtKind::Labelled { label, body } => return self.labelled(label, body),
            _ => self.begin_statement(span),
        }
        match &stmt.kind {
            StmtKind::Expr(expr) => self.expression_statement(expr),
            StmtKind::Declare(declaration) => self.declaration(declaration, span),
            StmtKind::Loop(looped) => self.scoped(|unit| unit.looped(looped, label, span)),
            StmtKind::Switch { subject, arms, falls_through } => {
                self.scoped(|unit| unit.switch(subject, arms, *falls_through))
            }
            StmtKind::Break(label) => self.leave_loop(label.as_ref(), false, span),
            StmtKind::Continue(label) => self.leave_loop(label.as_ref(), true, span),
            StmtKind::Goto(name) => {
                let target = self.goto_label(name);
                self.jump(target, span);
                Ok(())
            }
            StmtKind::Return(value) => self.return_statement(value.as_ref(), span),
            StmtKind::Throw(value) => self.throw(value.as_ref(), span),
            StmtKind::Try { body, catches, otherwise, finally } => {
                self.try_statement(body, catches, otherwise, finally, span)
            }
            StmtKind::Delete(target) => self.scratch(|unit| unit.delete(target)),
            _ => unreachable!("the other statements returned above"),
        }
    }

    fn expression_statement(&mut self, expr: &Expr) -> Result<()> {
        let is_command = |name: &str| match self.lookup(name) {
            Some(Symbol::Variable(variable)) => variable.is_function,
            Some(symbol) => matches!(symbol, Symbol::Functions(_) | Symbol::Member { is_method: true }),
            None => self.is_library_function(name),
        };
        if self.meaning.overloads && expr.as_name().is_some_and(is_command) {
            return self.effect(&Expr::call(expr.clone(), Vec::new(), expr.span));
        }
        self.effect(expr)
    }

    fn if_statement(&mut self, branches: &[(Expr, Block)], otherwise: &[Stmt]) -> Result<()> {
        let end = self.label();
        for (place, (condition, body)) in branches.iter().enumerate() {
            self.begin_statement(condition.span);
            let next = self.label();
            self.branch(condition, false, next)?;
            self.block(body)?;
            let leaves = body.last().is_some_and(|last| {
                matches!(last.kind, StmtKind::Return(_) | StmtKind::Break(_) | StmtKind::Continue(_))
            });
            if !leaves && (place + 1 < branches.len() || !otherwise.is_empty()) {
                self.jump(end, condition.span);
            }
            self.bind(next);
        }
        self.block(otherwise)?;
        self.bind(end);
        Ok(())
    }

    fn goto_label(&mut self, name: &Name) -> Label {
        let fresh = self.label();
        let key = if self.meaning.ignores_case { name.text.to_lowercase() } else { name.text.clone() };
        self.current().gotos.entry(key).or_insert((fresh, name.span)).0
    }

    fn labelled(&mut self, name: &Name, body: &Stmt) -> Result<()> {
        let (start, end) = (self.goto_label(name), self.label());
        self.bind(start);
        self.current().exits.push(Exit::Block { label: Some(name.text.clone()), end, next: None, is_nearest: false });
        self.statement(body, Some(&name.text))?;
        self.current().exits.pop();
        self.bind(end);
        Ok(())
    }

    fn switch(&mut self, subject: &Expr, arms: &[Arm], falls_through: bool) -> Result<()> {
        if falls_through {
            arms.iter().try_for_each(|arm| self.hoist(&arm.body))?;
        }
        let value = self.value(subject)?;
        let (end, starts): (_, Vec<Label>) = (self.label(), arms.iter().map(|_| self.label()).collect());
        for (arm, &start) in arms.iter().zip(&starts) {
            arm.values.iter().try_for_each(|case| self.scratch(|unit| unit.match_case(value, case, start)))?;
        }
        let default = arms.iter().position(|arm| arm.values.is_empty());
        self.jump(default.map_or(end, |default| starts[default]), subject.span);

        self.current().exits.push(Exit::Block { label: None, end, next: None, is_nearest: falls_through });
        for (arm, start) in arms.iter().zip(starts) {
            self.bind(start);
            if falls_through {
                self.statements(&arm.body)?;
            } else {
                self.block(&arm.body)?;
                self.jump(end, subject.span);
            }
        }
        self.current().exits.pop();
        self.bind(end);
        Ok(())
    }

    fn match_case(&mut self, value: Register, case: &Expr, start: Label) -> Result<()> {
        let op = match case.kind {
            ExprKind::Range { .. } => CompareOp::In,
            _ if self.meaning.is_lenient() => CompareOp::Same,
            _ => CompareOp::Equal,
        };
        self.branch_on_link(value, op, case, true, start, case.span)
    }

    fn delete(&mut self, target: &Expr) -> Result<()> {
        let (object, index) = match &target.kind {
            ExprKind::Index { object, index } => (self.value(object)?, self.value(index)?),
            ExprKind::Member { object, name } => (self.value(object)?, self.value(&Expr::text(&name.text, name.span))?),
            ExprKind::Tuple(targets) => {
                return targets.iter().try_for_each(|target| self.scratch(|unit| unit.delete(target)));
            }
            ExprKind::Name(_) => {
                let first = self.temporary(target.span);
                self.emit(Instruction::Clear { first, count: 1 }, target.span);
                return self.assign_from(target, first);
            }
            _ => return Err(Diagnostic::error(messages::not_assignable()).at(target.span)),
        };
        self.emit(Instruction::DeleteIndex { object, index }, target.span);
        Ok(())
    }

    fn leave_loop(&mut self, name: Option<&Name>, continues: bool, span: Span) -> Result<()> {
        let exits = self.builder().exits.iter().enumerate().rev();
        let found = exits.into_iter().find_map(|(depth, exit)| {
            let Exit::Block { label, end, next, is_nearest } = exit else { return None };
            let is_meant = name.map_or(*is_nearest, |name| label.as_ref() == Some(&name.text));
            if continues { *next } else { Some(*end) }.filter(|_| is_meant).map(|target| (depth, target))
        });
        match (found, name) {
            (Some((depth, target)), _) => self.leave(depth + 1, |unit| unit.jump(target, span)),
            (None, Some(name)) => Err(Diagnostic::error(messages::no_label(&name.text)).at(name.span)),
            // The one word for leaving, such as `выход`, ends a function as well as a loop.
            (None, None) if self.meaning.rules.forgiving && !continues => self.return_statement(None, span),
            (None, None) => {
                Err(Diagnostic::error(messages::outside_loop(if continues { "continue" } else { "break" })).at(span))
            }
        }
    }
}
