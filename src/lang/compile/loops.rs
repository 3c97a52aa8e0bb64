//! Loops. Each tests at its bottom, so that one round takes one jump.

use super::Result;
use super::emit::Label;
use super::exceptions::Exit;
use super::expr::small_int;
use super::scope::{Storage, Symbol, Variable};
use super::unit::Unit;
use crate::base::source::Span;
use crate::lang::bytecode::{Constant, Instruction, Register};
use crate::lang::syntax::ast::*;

#[derive(Clone, Copy)]
pub struct Labels<'a> {
    name: Option<&'a str>,
    pub top: Label,
    /// Where `continue` goes.
    pub next: Label,
    /// Where the loop goes when it runs out.
    pub done: Label,
    /// Where `break` goes.
    end: Label,
}

/// What a loop assigns to, and how it declares that.
pub type Target<'a> = (&'a Expr, Option<&'a Declaration>);

/// The numbers that a counted loop goes through.
struct Count<'a> {
    from: Option<&'a Expr>,
    to: &'a Expr,
    step: Option<&'a Expr>,
    inclusive: bool,
}

/// Finds the literals that must be in a register to be used.
struct Operands<'u, 'c> {
    unit: &'u Unit<'c>,
    literals: Vec<Constant>,
    /// A `goto` could enter the loop past its loads.
    has_labels: bool,
}

impl<'a> Visit<'a> for Operands<'_, '_> {
    fn expr(&mut self, expr: &'a Expr) {
        let is_wide = |operand: &&Expr| self.unit.immediate(operand).is_none_or(|int| i8::try_from(int).is_err());
        let operands: Vec<&Expr> = match &expr.kind {
            ExprKind::Compare { links, .. } => links.iter().map(|link| &link.1).filter(is_wide).collect(),
            _ if self.unit.immediate(expr).is_some() => return,
            ExprKind::Binary { op, left, right } => {
                let has_room = !matches!(op, BinaryOp::Divide | BinaryOp::Power | BinaryOp::BitOr | BinaryOp::BitXor);
                let is_loaded = |right: &&Expr| !has_room || self.unit.immediate_after(*op, right).is_none();
                Some(&**right).filter(is_loaded).into_iter().chain([&**left]).collect()
            }
            ExprKind::Assign { target, op: None, value } if target.as_name().is_none() => vec![value],
            _ => Vec::new(),
        };
        self.literals.extend(operands.into_iter().filter_map(|operand| self.unit.literal(operand)));
        walk::expr(self, expr);
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        self.has_labels |= matches!(&stmt.kind, StmtKind::Labelled { label, .. } if !label.text.starts_with('%'));
        walk::stmt(self, stmt);
    }

    fn function(&mut self, _: &'a Function) {}
}

impl Unit<'_> {
    pub fn looped(&mut self, looped: &Loop, name: Option<&str>, span: Span) -> Result<()> {
        let labels = Labels { name, top: self.label(), next: self.label(), done: self.label(), end: self.label() };
        let keeps_literals = self.keep_literals(looped, span);
        match &looped.head {
            LoopHead::While(condition) => self.tested_loop(Some(condition), &[], looped, labels, span)?,
            LoopHead::For { init, condition, step } => {
                self.hoist(init)?;
                self.statements(init)?;
                self.tested_loop(condition.as_ref(), step, looped, labels, span)?;
            }
            LoopHead::DoWhile(condition) => {
                self.declare_inline(|found| found.expr(condition));
                self.bind(labels.top);
                self.hoist(&looped.body)?;
                self.body(labels, |unit| unit.statements(&looped.body))?;
                self.begin_statement(condition.span);
                self.branch(condition, true, labels.top)?;
            }
            LoopHead::Times(times) => {
                let count = Count { from: Some(&Expr::int(1, span)), to: times, step: None, inclusive: true };
                self.counted_loop(&count, None, looped, labels, times.span)?;
            }
            LoopHead::Each { target, declares, items } => {
                self.declare_inline(|found| found.expr(items));
                let (ty, binding) = declares.clone().unzip();
                let declaration = ty.zip(binding).map(|(ty, binding)| Declaration {
                    pattern: target.clone(),
                    ty,
                    value: None,
                    binding,
                });
                match self.count_of(items) {
                    Some(count) => {
                        self.counted_loop(&count, Some((target, declaration.as_ref())), looped, labels, items.span)?
                    }
                    None => self.each_loop((target, declaration.as_ref()), items, looped, labels)?,
                }
            }
        }
        self.bind(labels.done);
        self.block(&looped.otherwise)?;
        self.bind(labels.end);
        if keeps_literals {
            self.current().literals.clear();
        }
        Ok(())
    }

    /// Loads, once before the outermost loop, the literals that its instructions would load on every round.
    fn keep_literals(&mut self, looped: &Loop, span: Span) -> bool {
        const MOST_KEPT: usize = 8;

        if self.builder().exits.iter().any(|exit| matches!(exit, Exit::Block { next: Some(_), .. }))
            || !self.builder().literals.is_empty()
            || self.mark() > 100
        {
            return false;
        }
        let mut found = Operands { unit: self, literals: Vec::new(), has_labels: false };
        if let LoopHead::While(condition)
        | LoopHead::DoWhile(condition)
        | LoopHead::For { condition: Some(condition), .. } = &looped.head
        {
            found.expr(condition);
        }
        found.block(&looped.body);
        for literal in if found.has_labels { Vec::new() } else { found.literals } {
            if self.builder().literals.len() < MOST_KEPT && self.builder().literals.iter().all(|kept| kept.0 != literal)
            {
                let register = self.temporary(span);
                self.give_to_variable(register);
                self.load(register, literal.clone(), span);
                self.current().literals.push((literal, register));
            }
        }
        true
    }

    fn body(&mut self, labels: Labels, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let label = labels.name.map(str::to_owned);
        self.current().exits.push(Exit::Block { label, end: labels.end, next: Some(labels.next), is_nearest: true });
        work(self)?;
        self.current().exits.pop();
        self.bind(labels.next);
        Ok(())
    }

    fn tested_loop(
        &mut self,
        condition: Option<&Expr>,
        step: &[Stmt],
        looped: &Loop,
        labels: Labels,
        span: Span,
    ) -> Result<()> {
        let test = self.label();
        self.declare_inline(|found| condition.into_iter().for_each(|condition| found.expr(condition)));
        self.jump(test, span);
        self.bind(labels.top);
        self.body(labels, |unit| unit.block(&looped.body))?;
        if self.meaning.is_lenient() {
            self.renew_cells(span);
        }
        self.statements(step)?;
        self.bind(test);
        self.begin_statement(condition.map_or(span, |condition| condition.span));
        match condition {
            Some(condition) => self.branch(condition, true, labels.top)?,
            None => self.jump(labels.top, span),
        }
        Ok(())
    }

    /// Gives each round its own loop variables, so that closures made in different rounds do not share them.
    fn renew_cells(&mut self, span: Span) {
        let symbols = self.builder().scopes.last().into_iter().flat_map(|scope| scope.symbols.values());
        let mut registers: Vec<Register> = symbols
            .filter_map(|symbol| match symbol {
                Symbol::Variable(Variable { storage: Storage::Indirect(register), .. }) => Some(*register),
                _ => None,
            })
            .collect();
        registers.sort_unstable();
        for register in registers {
            self.emit(Instruction::Load { to: register, reference: register }, span);
            self.emit(Instruction::NewCell { register }, span);
        }
    }

    fn count_of<'a>(&self, items: &'a Expr) -> Option<Count<'a>> {
        match &items.kind {
            ExprKind::Range { from, to, step } => {
                Some(Count { from: Some(from), to, step: step.as_deref(), inclusive: true })
            }
            ExprKind::Call { callee, arguments }
                if self.is_python_builtin(callee, "range") && arguments.iter().all(super::call::is_plain) =>
            {
                let (from, to, step) = match &arguments[..] {
                    [to] => (None, to, None),
                    [from, to] => (Some(from), to, None),
                    [from, to, step] => (Some(from), to, Some(step)),
                    _ => return None,
                };
                Some(Count { from, to, step, inclusive: false })
            }
            _ => None,
        }
    }

    pub fn is_python_builtin(&self, callee: &Expr, name: &str) -> bool {
        callee.as_name() == Some(name)
            && self.lookup(name).is_none()
            && !self.meaning.vast_library
            && !self.meaning.is_lenient()
    }

    /// The register of a target that the loop can write its items straight into.
    pub fn plain_register(&mut self, (target, declaration): Target) -> Option<Variable> {
        let name = target.as_name()?;
        let usage = self.builder().usage.of(name);
        match declaration {
            Some(declaration) if declaration.binding != Binding::Function => {
                (!usage.captured && !usage.referenced).then(|| self.declare_pattern(declaration)[0])
            }
            _ => match self.resolve(name, target.span) {
                Ok(Some(Symbol::Variable(variable))) if matches!(variable.storage, Storage::Register(_)) => {
                    Some(variable)
                }
                _ => None,
            },
        }
    }

    /// Gives the round's items to their targets, then runs the body.
    pub fn round(&mut self, items: &[(Target, Register)], looped: &Loop, labels: Labels) -> Result<()> {
        self.body(labels, |unit| {
            unit.scoped(|unit| {
                for &((target, declaration), item) in items {
                    declaration.into_iter().for_each(|declaration| drop(unit.declare_pattern(declaration)));
                    unit.initialise_pattern(target, item)?;
                }
                unit.block(&looped.body)
            })
        })
    }

    fn counted_loop(
        &mut self,
        count: &Count,
        target: Option<Target>,
        looped: &Loop,
        labels: Labels,
        span: Span,
    ) -> Result<()> {
        let state = self.temporaries(3, span);
        let is_from_zero =
            !count.inclusive && count.step.is_none() && count.from.is_none_or(|from| small_int(from) == Some(0));
        for (register, part, default) in
            [(state, count.from, 0), (state + 1, Some(count.to), 0), (state + 2, count.step, 1)]
        {
            match part {
                _ if is_from_zero && register != state + 1 => {}
                Some(part) => self.value_into(part, register)?,
                None => self.load(register, Constant::Int(default), span),
            }
        }
        let gives_chars = count.from.is_some_and(|from| matches!(from.kind, ExprKind::Char(_)));
        let is_steady =
            |(target, _): &(&Expr, _)| !self.builder().usage.disturbed_counters.contains(&target.span) && !gives_chars;
        let direct = target.filter(is_steady).and_then(|target| self.plain_register(target));
        let counter =
            if let Some(Variable { storage: Storage::Register(register), .. }) = direct { register } else { state };

        let start = if is_from_zero {
            Instruction::StartFromZero { counter, state, offset: 0 }
        } else {
            Instruction::StartCount { counter, state, inclusive: count.inclusive, offset: 0 }
        };
        self.emit_jump(start, labels.done, span);
        self.bind(labels.top);
        let mut item = counter;
        if gives_chars {
            item = self.temporary(span);
            self.conform(item, counter, crate::lang::bytecode::ShapeId::CHAR, span);
        }
        self.round(target.filter(|_| direct.is_none()).map(|target| (target, item)).as_slice(), looped, labels)?;
        self.begin_statement(target.map_or(span, |(target, _)| target.span.to(span)));
        let (end, offset) = (state + 1, 0);
        let step = if count.step.is_none() {
            Instruction::CountUp { counter, end, offset }
        } else {
            Instruction::CountBy { counter, end, offset }
        };
        self.emit_jump(step, labels.top, span);
        Ok(())
    }
}
