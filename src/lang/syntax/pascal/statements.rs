//! Statements.

use super::counters::counted_loop;
use super::declarations::{name_of, pattern};
use super::scope::{Declared, Symbol};
use super::{Lowering, Pair, Pairs, Result, Rule, lower, span_of};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::{
    Arm, BinaryOp, Binding, Block, Catch, CompareOp, Declaration, Expr, ExprKind, Helper, LoopHead, Name, Stmt,
    StmtKind, Type, UnaryOp,
};
use crate::lang::syntax::pairs::{PairExt, PairsExt};
use crate::lang::types::Ty;

messages! {
    missing_semicolon() => "a `;` or an operator is missing before this", "перед этим местом не хватает `;` или знака операции";
    else_without_if() => "this `else` belongs to no `if`", "это `else` не относится ни к какому `if`";
    join_with_begin() => "several statements after `then` go between `begin` and `end`",
        "несколько операторов после `then` нужно заключить в `begin` и `end`";
    foreign(word) => "Pascal's `{word}` is not supported", "конструкция `{word}` языка Паскаль не поддерживается";
    slice_assignment() => "assigning to a slice is not supported", "присваивание срезу не поддерживается";
    with_unknown_record() => "`with` is supported only for a record or object whose type is declared",
        "`with` поддерживается только для записи или объекта с объявленным типом";
}

impl Lowering<'_> {
    pub fn sequence(&mut self, items: Pairs) -> Result<Block> {
        let mut block = Vec::new();
        let mut previous_end = None;
        for item in items.filter(|item| !matches!(item.as_rule(), Rule::short_form | Rule::heading | Rule::EOI)) {
            let span = span_of(&item);
            let gap = previous_end.map(|end: u32| &self.text[end as usize..span.start as usize]);
            if gap.is_some_and(|gap| !gap.contains([';', '\n'])) && item.as_rule() != Rule::compound {
                return Err(Diagnostic::error(missing_semicolon()).at(span));
            }
            previous_end = Some(span.end);
            self.statement(item, &mut block)?;
        }
        Ok(block)
    }

    /// Code that may not run, in a scope of its own.
    fn branch(&mut self, pair: Pair) -> Result<Block> {
        let was_assigned = self.routines.last().is_some_and(|frame| frame.name_assigned);
        let mut items = pair.into_inner();
        if items.len() == 1
            && let Some(compound) = items.optional(Rule::compound)
        {
            items = compound.first().into_inner();
        }
        let block = self.scoped(|this| this.sequence(items))?;
        if let Some(frame) = self.routines.last_mut() {
            frame.name_assigned = was_assigned;
        }
        Ok(block)
    }

    /// Adds a statement or a declaration to the block, after the types that it defines.
    pub fn statement(&mut self, pair: Pair, block: &mut Block) -> Result<()> {
        let span = span_of(&pair);
        let mut parts = pair.clone().into_inner();
        let kind = match pair.as_rule() {
            Rule::uses
                if self.classic
                    && super::lower(&pair)
                        .split(|letter: char| !letter.is_alphanumeric())
                        .any(|unit| unit == "crt") =>
            {
                StmtKind::Expr(Expr::builtin(crate::lang::syntax::ast::Helper::OpenScreen, Vec::new(), span))
            }
            Rule::uses | Rule::unit_head | Rule::promise | Rule::label_section => return Ok(()),
            Rule::routine => return self.routine(pair, block),
            Rule::const_section | Rule::inline_const | Rule::type_section => return self.section(parts, block),
            Rule::var_section | Rule::local_section | Rule::inline_var => return self.section(parts, block),
            Rule::tuple_var => return self.declare_variables(pair, block),
            Rule::stray_else => return self.stray_else(parts.required(), span, block),
            Rule::create if self.scopes.find("create").is_none() => {
                StmtKind::Group(super::create(pair.as_str(), span, self.context.words())?)
            }
            Rule::create => StmtKind::Expr(self.fragment(span)?),
            Rule::compound => StmtKind::Block(self.scoped(|this| this.sequence(parts.required().into_inner()))?),
            Rule::if_statement => self.if_statement(parts)?,
            Rule::case_statement => self.case_statement(parts)?,
            Rule::for_statement => self.scoped(|this| this.for_statement(parts, span))?.kind,
            Rule::while_statement | Rule::loop_statement => {
                let head = if parts.optional(Rule::loop_word).is_some() { LoopHead::Times } else { LoopHead::While };
                let head = head(self.expr(parts.required())?);
                Stmt::looped(head, self.branch(parts.required())?, span).kind
            }
            Rule::repeat_statement => self.scoped(|this| {
                let body = this.sequence(parts.required().into_inner())?;
                let until = this.expr(parts.required())?;
                let place = until.span;
                Ok(Stmt::looped(LoopHead::DoWhile(Expr::unary(UnaryOp::Not, until, place)), body, span).kind)
            })?,
            Rule::with_statement => StmtKind::Block(self.scoped(|this| this.with_statement(parts))?),
            Rule::try_statement => self.try_statement(parts)?,
            Rule::raise => StmtKind::Throw(parts.next().map(|value| self.expr(value)).transpose()?),
            Rule::goto => StmtKind::Goto(label(&parts.required())),
            Rule::labelled => {
                let label = label(&parts.required());
                let body = StmtKind::Group(self.sequence(parts.required().into_inner())?);
                StmtKind::Labelled { label, body: Box::new(Stmt::new(body, span)) }
            }
            Rule::yield_statement => {
                self.note_yield();
                let all = lower(&parts.required()).ends_with("sequence");
                let value = Box::new(self.expr(parts.required())?);
                StmtKind::Expr(Expr::new(ExprKind::Yield { value, all }, span))
            }
            Rule::return_statement => {
                parts.required();
                StmtKind::Return(Some(self.expr(parts.required())?))
            }
            Rule::simple => self.simple(parts, span)?,
            _ => {
                let word = pair.as_str().split_whitespace().next().unwrap_or_default();
                let place = Span { end: span.start + word.len() as u32, ..span };
                return Err(Diagnostic::unsupported(foreign(word)).at(place));
            }
        };
        block.push(Stmt::new(kind, span));
        Ok(())
    }

    fn section(&mut self, items: Pairs, block: &mut Block) -> Result<()> {
        for item in items {
            let mut declarations = Vec::new();
            match item.as_rule() {
                Rule::constant => declarations.push(self.constant(item)?),
                Rule::type_definition => self.type_definition(item)?,
                _ => self.declare_variables(item, &mut declarations)?,
            }
            block.append(&mut self.unnamed_types);
            block.append(&mut declarations);
        }
        Ok(())
    }

    fn if_statement(&mut self, mut parts: Pairs) -> Result<StmtKind> {
        let mut branches = Vec::new();
        while let Some(condition) = parts.optional(Rule::expr) {
            branches.push((self.expr(condition)?, self.branch(parts.required())?));
        }
        let otherwise = parts.next().map(|branch| self.branch(branch)).transpose()?.unwrap_or_default();
        Ok(StmtKind::If { branches, otherwise })
    }

    /// An `else` after a `;` joins the `if` just before it.
    fn stray_else(&mut self, branch: Pair, span: Span, block: &mut Block) -> Result<()> {
        let Some(StmtKind::If { branches, otherwise }) = block.last_mut().map(|stmt| &mut stmt.kind) else {
            return Err(unmatched_else(span));
        };
        if !otherwise.is_empty() {
            return Err(unmatched_else(span));
        }
        let is_ladder = branch.clone().into_inner().any(|inner| inner.as_rule() == Rule::if_statement);
        *otherwise = self.branch(branch)?;
        if is_ladder
            && let Some(StmtKind::If { branches: more, otherwise: last }) = otherwise.pop().map(|stmt| stmt.kind)
        {
            branches.extend(more);
            *otherwise = last;
        }
        Ok(())
    }

    fn case_statement(&mut self, mut parts: Pairs) -> Result<StmtKind> {
        let subject = self.expr(parts.required())?;
        let (ty, mut arms) = (self.types.of(&subject), Vec::new());
        for part in parts {
            match part.as_rule() {
                Rule::case_arm => {
                    let (mut parts, mut values) = (part.into_inner(), Vec::new());
                    while let Some(value) = parts.optional(Rule::expr) {
                        let value = self.expr(value)?;
                        values.push(self.fitted(value, &ty));
                    }
                    arms.push(Arm { values, body: self.branch(parts.required())? });
                }
                Rule::statements => arms.push(Arm { values: Vec::new(), body: self.branch(part)? }),
                _ => {}
            }
        }
        Ok(StmtKind::Switch { subject, arms, falls_through: false })
    }

    fn for_statement(&mut self, mut parts: Pairs, span: Span) -> Result<Stmt> {
        let has_var = parts.optional(Rule::var_word).is_some();
        let mut target = pattern(parts.required());
        let declared = self.optional_type(&mut parts)?;
        let head = parts.required();
        let is_counted = head.as_rule() == Rule::counted;
        let mut head = head.into_inner();
        let mut items = self.expr(head.required())?;
        let mut prefix = Vec::new();
        let item = if is_counted {
            let first = self.types.of(&items);
            items = self.counted_range(items, &mut head)?;
            if first == Ty::Dynamic { Ty::INT } else { first }
        } else if let Some(Declared { range: Some(range), ty, .. }) =
            items.as_name().and_then(|name| self.type_named(name))
        {
            let [from, to] = [&range.0, &range.1].map(|end| Box::new(end.clone()));
            items = Expr::new(ExprKind::Range { from, to, step: None }, items.span);
            self.types.declared(&ty)
        } else {
            self.types.of(&items).item()
        };

        let over_range = matches!(items.kind, ExprKind::Range { .. });
        let is_new = target.as_name().is_none_or(|name| self.scopes.find(name).is_none());
        let mut declares = (has_var || declared.is_some() || is_new).then(|| {
            let written = declared.map(|declared| declared.ty);
            let ty =
                written.clone().unwrap_or(if item == Ty::Char && over_range { Type::Char } else { Type::Inferred });
            self.define_pattern(&target, written.map_or(item, |written| self.types.declared(&written)));
            (ty, Binding::Block)
        });
        if let Some(index) = head.next() {
            // `foreach var x in a index i`
            let (index, item) = (pattern(index), self.hidden("item", span));
            self.define_pattern(&index, Ty::INT);
            let ty = declares.replace((Type::Inferred, Binding::Block)).map_or(Type::Inferred, |(ty, _)| ty);
            prefix.push(Stmt::declare(target, ty, Some(item.clone()), span));
            target = Expr::new(ExprKind::Tuple(vec![index, item]), span);
            items = Expr::builtin(Helper::Numbered, vec![items], span);
        }
        prefix.extend(self.branch(parts.required())?);
        // A counter that was never declared is still there after its loop.
        let declares = declares.filter(|_| has_var || !is_new || !is_counted);
        Ok(counted_loop(target, declares, items, prefix, span))
    }

    fn counted_range(&mut self, from: Expr, head: &mut Pairs) -> Result<Expr> {
        let is_down = lower(&head.required()) == "downto";
        let to = self.expr(head.required())?;
        let span = from.span.to(to.span);
        let step = match (head.next().map(|step| self.expr(step)).transpose()?, is_down) {
            (Some(step), true) => Some(Expr::unary(UnaryOp::Negate, step, span)),
            (None, true) => Some(Expr::int(-1, span)),
            (step, false) => step,
        };
        Ok(Expr::new(ExprKind::Range { from: Box::new(from), to: Box::new(to), step: step.map(Box::new) }, span))
    }

    fn with_statement(&mut self, mut parts: Pairs) -> Result<Block> {
        let mut block = Vec::new();
        while let Some(record) = parts.optional(Rule::expr) {
            let expr = self.target(record)?;
            let (span, ty) = (expr.span, self.types.of(&expr));
            let facts = self.class_of(&ty).ok_or_else(|| Diagnostic::unsupported(with_unknown_record()).at(span))?;
            let members = Vec::from_iter(facts.members.keys().cloned());
            let held = self.hidden("with", span);
            // A record is an object of its own at run time, so holding it uncopied reaches the same fields.
            let declaration =
                Declaration { pattern: held.clone(), ty: Type::Opaque, value: Some(expr), binding: Binding::Block };
            block.push(Stmt::new(StmtKind::Declare(Box::new(declaration)), span));
            self.types.declare(&held, ty);
            for name in members {
                self.scopes.define(&name, Symbol::Place(Expr::member(held.clone(), Name::new(&name, span))));
            }
        }
        block.extend(self.branch(parts.required())?);
        Ok(block)
    }

    fn try_statement(&mut self, mut parts: Pairs) -> Result<StmtKind> {
        let body = self.branch(parts.required())?;
        let (mut catches, mut finally) = (Vec::new(), Vec::new());
        let after = parts.required();
        if after.as_rule() == Rule::statements {
            finally = self.branch(after)?;
        } else {
            for handler in after.into_inner() {
                if handler.as_rule() == Rule::handler {
                    catches.push(self.scoped(|this| this.handler(handler.into_inner()))?);
                } else if catches.is_empty() || !handler.clone().into_inner().is_empty() {
                    catches.push(Catch { types: Vec::new(), variable: None, body: self.branch(handler)? });
                }
            }
        }
        Ok(StmtKind::Try { body, catches, otherwise: Vec::new(), finally })
    }

    fn handler(&mut self, mut parts: Pairs) -> Result<Catch> {
        parts.required();
        let variable = parts.optional(Rule::name).map(|name| name_of(&name));
        if let Some(variable) = &variable {
            self.define_pattern(&Expr::name(&variable.text, variable.span), Ty::Dynamic);
        }
        let types = parts.required().into_inner().last().map(|name| name_of(&name)).into_iter().collect();
        Ok(Catch { types, variable, body: self.branch(parts.required())? })
    }

    /// An assignment or a call.
    fn simple(&mut self, mut parts: Pairs, span: Span) -> Result<StmtKind> {
        let first = parts.required();
        let Some(sign) = parts.next() else {
            return self.command(first, span);
        };
        let written = first.as_str();
        let target = self.target(first)?;
        if matches!(&target.kind, ExprKind::Call { callee, .. } if callee.is_helper(Helper::Slice)) {
            return Err(Diagnostic::unsupported(slice_assignment()).at(target.span));
        }
        let value = match parts.next() {
            Some(value) => self.expr(value)?,
            None => Expr::int(1, sign.span()),
        };
        self.note_assignment(written);
        let op = match sign.as_str() {
            "+=" | "++" => Some(BinaryOp::Add),
            "-=" | "--" => Some(BinaryOp::Subtract),
            "*=" => Some(BinaryOp::Multiply),
            "/=" => Some(BinaryOp::Divide),
            _ => None,
        };
        Ok(StmtKind::Expr(self.assignment(target, op, value)))
    }

    fn command(&mut self, pair: Pair, span: Span) -> Result<StmtKind> {
        let word = lower(&pair);
        let word = word.trim_end();
        if matches!(self.scopes.find(word), Some(Symbol::Routine(_))) {
            return Ok(StmtKind::Expr(Expr::call(Expr::name(pair.as_str().trim_end(), span), Vec::new(), span)));
        }
        if let Some(jump) = self.jump(&pair)? {
            return Ok(jump);
        }
        self.command_end = pair
            .clone()
            .into_inner()
            .flatten()
            .map(|part| part.span().end)
            .last()
            .map(|end| if word.ends_with(')') { span.end } else { end });
        let expr = self.expr(pair)?;
        Ok(StmtKind::Expr(match expr.kind {
            // As a statement, `x = 1` can only mean `x := 1`.
            ExprKind::Compare { first, mut links } if links.len() == 1 && links[0].0 == CompareOp::Equal => {
                Expr::assign(*first, None, links.remove(0).1)
            }
            _ => expr,
        }))
    }
}

fn label(pair: &Pair) -> Name {
    Name::new(lower(pair), pair.span())
}

fn unmatched_else(span: Span) -> Diagnostic {
    Diagnostic::error(else_without_if()).at(Span { end: span.start + 4, ..span }).with_hint(join_with_begin())
}
