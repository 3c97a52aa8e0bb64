//! Commands.

use super::{Lowering, Pair, Pairs, Result, Rule, scalar_type, span_of};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::{
    Binding, Block, Bounds, CompareOp, Declaration, Expr, ExprKind, Helper, LoopHead, Stmt, StmtKind, Storage, Type,
};
use crate::lang::syntax::pairs::{PairExt, PairsExt};
use crate::lang::syntax::pascal;

const ROBOT_COMMANDS: [&str; 5] = ["вверх", "вниз", "влево", "вправо", "закрасить"];

messages! {
    own_create() => "an algorithm of your own named `create` is not supported: rename it",
        "собственный алгоритм с именем `create` не поддерживается: переименуйте его";
    robot() => "the Robot is not supported", "исполнитель Робот не поддерживается";
}

pub fn assertion(condition: Expr) -> Stmt {
    let span = condition.span;
    Stmt::expr(Expr::builtin(Helper::KumirAssert, vec![condition], span))
}

impl Lowering<'_> {
    pub fn commands(&mut self, pair: Pair) -> Result<Block> {
        let mut block = Vec::new();
        pair.into_inner()
            .filter(|item| item.as_rule() != Rule::EOI)
            .try_for_each(|item| self.command(item, &mut block))?;
        Ok(block)
    }

    pub fn command(&mut self, pair: Pair, block: &mut Block) -> Result<()> {
        let span = span_of(&pair);
        let mut parts = pair.clone().into_inner();
        let kind = match pair.as_rule() {
            Rule::declaration => StmtKind::Group(self.declaration(parts)?),
            Rule::branching | Rule::choice => {
                let mut branches = Vec::new();
                while let Some(condition) = parts.optional(Rule::expr) {
                    branches.push((self.expr(condition)?, self.commands(parts.required())?));
                }
                let otherwise = parts.next().map(|commands| self.commands(commands)).transpose()?;
                StmtKind::If { branches, otherwise: otherwise.unwrap_or_default() }
            }
            Rule::repetition => self.repetition(parts, span)?.kind,
            Rule::input => StmtKind::Group(self.input(parts)?),
            Rule::output => {
                let values = parts.map(|printed| self.printed(printed)).collect::<Result<_>>()?;
                StmtKind::Expr(Expr::builtin(Helper::KumirWrite, values, span))
            }
            Rule::leave if self.loop_depth > 0 => StmtKind::Break(None),
            Rule::leave => StmtKind::Return(self.result.clone()),
            Rule::assertion => assertion(self.expr(parts.required())?).kind,
            Rule::create if !self.is_defined("create") => {
                StmtKind::Group(pascal::create(self.written(&pair), span, self.words)?)
            }
            Rule::create => return Err(Diagnostic::unsupported(own_create()).at(span)),
            _ => StmtKind::Expr(self.simple(parts, span)?),
        };
        block.push(Stmt::new(kind, span));
        Ok(())
    }

    fn declaration(&mut self, parts: Pairs) -> Result<Block> {
        let (mut block, mut scalar) = (Vec::new(), Type::Inferred);
        for part in parts {
            if part.as_rule() == Rule::kind {
                scalar = scalar_type(&part)?;
                continue;
            }
            let span = span_of(&part);
            let mut parts = part.into_inner();
            let name = self.name(&parts.required());
            let mut ty = scalar.clone();
            if let Some(bounds) = parts.optional(Rule::bounds) {
                let bounds = bounds.into_inner().map(|bound| self.bounds(bound)).collect::<Result<_>>()?;
                ty = Type::Array { bounds, element: Box::new(ty), storage: Storage::Value };
            }
            let value = parts.next().map(|value| self.expr(value)).transpose()?;
            self.define(&name);
            // A variable lasts to the end of its algorithm, wherever it is declared.
            let declaration =
                Declaration { pattern: Expr::name(name.text, name.span), ty, value, binding: Binding::Function };
            block.push(Stmt::new(StmtKind::Declare(Box::new(declaration)), span));
        }
        Ok(block)
    }

    fn bounds(&mut self, pair: Pair) -> Result<Bounds> {
        let mut ends = pair.into_inner();
        let first = self.expr(ends.required())?;
        Ok(match ends.next() {
            Some(last) => Bounds::Between(first, self.expr(last)?),
            // KuMir wants both bounds. With one, the writer may count from 0 or from 1, and both fit.
            None => Bounds::Between(Expr::int(0, first.span), first),
        })
    }

    fn repetition(&mut self, mut parts: Pairs, span: Span) -> Result<Stmt> {
        let head = match parts.peek().filter(|head| head.as_rule() != Rule::commands).and_then(|_| parts.next()) {
            None => LoopHead::While(Expr::new(ExprKind::Bool(true), span)),
            Some(head) if head.as_rule() == Rule::guarded => LoopHead::While(self.expr(head.first())?),
            Some(head) if head.as_rule() == Rule::times => LoopHead::Times(self.expr(head.first())?),
            Some(head) => {
                let place = span_of(&head);
                let mut parts = head.into_inner();
                let counter = self.name(&parts.required());
                let (from, to) = (Box::new(self.expr(parts.required())?), Box::new(self.expr(parts.required())?));
                let step = parts.next().map(|step| self.expr(step).map(Box::new)).transpose()?;
                let items = Expr::new(ExprKind::Range { from, to, step }, place);
                LoopHead::Each { target: Expr::name(counter.text, counter.span), declares: None, items }
            }
        };
        self.loop_depth += 1;
        let mut body = self.commands(parts.required())?;
        self.loop_depth -= 1;
        if let Some(until) = parts.next() {
            let place = span_of(&until);
            let branches = vec![(self.expr(until)?, vec![Stmt::new(StmtKind::Break(None), place)])];
            body.push(Stmt::new(StmtKind::If { branches, otherwise: Vec::new() }, place));
        }
        Ok(match head {
            LoopHead::Each { target, declares, items } => pascal::counted_loop(target, declares, items, body, span),
            _ => Stmt::looped(head, body, span),
        })
    }

    fn input(&mut self, parts: Pairs) -> Result<Block> {
        let mut places: Vec<Expr> = parts.map(|place| self.expr(place)).collect::<Result<_>>()?;
        places.retain(|place| !matches!(place.kind, ExprKind::Char('\n')));
        let count = places.len();
        let read = |(index, place): (usize, Expr)| {
            let span = place.span;
            let is_last = Expr::new(ExprKind::Bool(index + 1 == count), span);
            Stmt::expr(Expr::assign(place, None, Expr::builtin(Helper::ReadAs, vec![is_last], span)))
        };
        Ok(places.into_iter().enumerate().map(read).collect())
    }

    /// A value, perhaps with `:width:digits`.
    fn printed(&mut self, pair: Pair) -> Result<Expr> {
        let span = span_of(&pair);
        let mut parts: Vec<Expr> = pair.into_inner().map(|part| self.expr(part)).collect::<Result<_>>()?;
        Ok(if parts.len() == 1 { parts.remove(0) } else { Expr::builtin(Helper::KumirPadded, parts, span) })
    }

    /// An assignment or a call.
    fn simple(&mut self, mut parts: Pairs, span: Span) -> Result<Expr> {
        let first = self.expr(parts.required())?;
        if let Some(value) = parts.next() {
            let value = self.expr(value)?;
            return Ok(match first.kind {
                ExprKind::Call { callee, mut arguments } if matches!(&callee.kind, ExprKind::Builtin(name) if name == super::expressions::CUT) =>
                {
                    let string = arguments[0].clone();
                    arguments.push(value);
                    Expr::assign(string, None, Expr::builtin(Helper::KumirSpliced, arguments, span))
                }
                _ => Expr::assign(first, None, value),
            });
        }
        match first.kind {
            // As a command, `x = 1` can only mean `x := 1`.
            ExprKind::Compare { first, mut links } if links.len() == 1 && links[0].0 == CompareOp::Equal => {
                Ok(Expr::assign(*first, None, links.remove(0).1))
            }
            ExprKind::Name(name)
                if self.uses_robot && ROBOT_COMMANDS.contains(&name.as_str()) && !self.is_defined(&name) =>
            {
                Err(Diagnostic::unsupported(robot()).at(span))
            }
            // Words that name nothing must fail as a call would, and not pass as a value that nobody uses.
            ExprKind::Name(_) => Ok(Expr::call(first, Vec::new(), span)),
            _ => Ok(first),
        }
    }
}
