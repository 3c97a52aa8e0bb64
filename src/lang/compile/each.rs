//! Loops over items. `enumerate` and `zip` that are unpacked at once make no generator and no pairs.

use super::Result;
use super::call::is_plain;
use super::facts::target_names;
use super::literals::constant_tuple;
use super::loops::{Labels, Target};
use super::scope::{Storage, Variable};
use super::unit::Unit;
use crate::base::source::Span;
use crate::lang::bytecode::{Constant, Instruction, Register, ShapeId};
use crate::lang::syntax::ast::*;

/// Where a round's two values come from.
enum Pairing<'a> {
    Numbered { items: &'a Expr, start: Option<&'a Expr> },
    Zipped(&'a Expr, &'a Expr),
}

/// A literal that is only looped over, and whose inner lists are only unpacked, is out of the program's reach.
fn unreachable_literal(target: &Expr, items: &Expr) -> Option<Constant> {
    let (ExprKind::Tuple(items) | ExprKind::List(items)) = &items.kind else { return None };
    let row = |row: &Expr| match (&target.kind, &row.kind) {
        (ExprKind::Tuple(targets) | ExprKind::List(targets), ExprKind::Tuple(items) | ExprKind::List(items))
            if targets.len() == items.len() =>
        {
            constant_tuple(items, |_| None)
        }
        _ => None,
    };
    constant_tuple(items, row)
}

impl Unit<'_> {
    pub fn each_loop(
        &mut self,
        (target, declaration): Target,
        items: &Expr,
        looped: &Loop,
        labels: Labels,
    ) -> Result<()> {
        let by_reference = declaration.filter(|declaration| declaration.binding == Binding::Reference);
        if let (ExprKind::Tuple(targets), Some(pairing), None) = (&target.kind, self.pairing(items), by_reference)
            && let [first, second] = &targets[..]
            && targets.iter().all(is_plain)
        {
            return self.paired_loop([first, second], declaration, pairing, looped, labels, target.span.to(items.span));
        }
        let (span, state) = (items.span, self.temporaries(2, items.span));
        let element = self.shape_of(items).and_then(|list| self.element_of(list)).filter(|element| element.is_scalar());
        match unreachable_literal(target, items).filter(|_| by_reference.is_none()) {
            Some(constant) => self.load(state, constant, span),
            None => self.value_into(self.live_view(items).as_ref().unwrap_or(items), state)?,
        }
        self.emit_jump(Instruction::StartEach { state, offset: 0 }, labels.next, span);
        self.bind(labels.top);

        let item = match by_reference {
            Some(declaration) => {
                let (item, mut is_written) = (self.temporary(span), false);
                target_names(target, &mut |name, _| is_written |= self.builder().usage.of(name).writes > 0);
                if is_written {
                    self.emit(Instruction::ReferToItem { register: item, state }, span);
                }
                self.bind_references(target, &declaration.ty, item)?;
                self.round(&[], looped, labels).map(|()| item)?
            }
            None => {
                let (item, pending) = self.item_register((target, declaration), element, span);
                self.round(pending.as_slice(), looped, labels).map(|()| item)?
            }
        };
        self.begin_statement(target.span.to(span));
        self.emit_jump(Instruction::Next { to: item, state, spare: state, offset: 0 }, labels.top, span);
        Ok(())
    }

    /// A loop over `d.keys()`, `d.values()` or `d.items()` goes through the dictionary itself, and sees its changes.
    fn live_view(&self, items: &Expr) -> Option<Expr> {
        let ExprKind::Call { callee, arguments } = &items.kind else { return None };
        let ExprKind::Member { object, name } = &callee.kind else { return None };
        let is_view = arguments.is_empty() && ["keys", "values", "items"].contains(&name.text.as_str());
        (is_view && self.meaning.rules.loops_fix_size).then(|| {
            Expr::builtin(Helper::LoopedView, vec![Expr::clone(object), Expr::text(&name.text, name.span)], items.span)
        })
    }

    /// Where the loop puts an item, and the assignment from there, unless that is the target's own register.
    fn item_register<'a>(
        &mut self,
        target: Target<'a>,
        given: Option<ShapeId>,
        span: Span,
    ) -> (Register, Option<(Target<'a>, Register)>) {
        if let Some(Variable { storage: Storage::Register(item), shape, .. }) = self.plain_register(target) {
            if !given.is_some_and(|given| self.stores_as_is(given, shape)) {
                self.conform(item, item, shape, target.0.span);
            }
            return (item, None);
        }
        let item = self.temporary(span);
        (item, Some((target, item)))
    }

    fn pairing<'a>(&self, items: &'a Expr) -> Option<Pairing<'a>> {
        let ExprKind::Call { callee, arguments } = &items.kind else { return None };
        let is_call_of = |name| self.is_python_builtin(callee, name) && arguments.iter().all(is_plain);
        match &arguments[..] {
            [items] if is_call_of("enumerate") => Some(Pairing::Numbered { items, start: None }),
            [items, start] if is_call_of("enumerate") => Some(Pairing::Numbered { items, start: Some(start) }),
            [first, second] if is_call_of("zip") => Some(Pairing::Zipped(first, second)),
            _ => None,
        }
    }

    fn paired_loop(
        &mut self,
        targets: [&Expr; 2],
        declaration: Option<&Declaration>,
        pairing: Pairing,
        looped: &Loop,
        labels: Labels,
        span: Span,
    ) -> Result<()> {
        // A generator runs above the last state, so whatever must outlast its turn lies below.
        let (first, outer, state) = (self.temporary(span), self.temporaries(2, span), self.temporaries(2, span));
        let second_turn = self.label();
        match pairing {
            Pairing::Numbered { items, start } => {
                self.value_into(items, state)?;
                self.value_into(start.unwrap_or(&Expr::int(0, span)), first)?;
                self.emit(Instruction::SubtractInt { to: first, a: first, b: 1 }, span);
            }
            Pairing::Zipped(leading, trailing) => {
                self.value_into(leading, outer)?;
                self.value_into(trailing, state)?;
                self.emit(Instruction::StartEach { state: outer, offset: 0 }, span);
            }
        }
        self.emit_jump(Instruction::StartEach { state, offset: 0 }, labels.next, span);
        self.bind(labels.top);

        let declarations =
            targets.map(|part| declaration.map(|whole| Declaration { pattern: part.clone(), ..whole.clone() }));
        let leading = (targets[0], declarations[0].as_ref());
        // With one name in both places, the second value must arrive last.
        let (item, trailing) = match (targets[0].as_name(), (targets[1], declarations[1].as_ref())) {
            (Some(name), trailing) if targets[1].as_name() != Some(name) => self.item_register(trailing, None, span),
            (_, trailing) => {
                let item = self.temporary(span);
                (item, Some((trailing, item)))
            }
        };
        if matches!(pairing, Pairing::Numbered { .. }) {
            self.emit(Instruction::AddInt { to: first, a: first, b: 1, in_place: false }, span);
        }
        self.round(&Vec::from_iter([(leading, first)].into_iter().chain(trailing)), looped, labels)?;

        self.begin_statement(span);
        if matches!(pairing, Pairing::Zipped(..)) {
            let next = Instruction::Next { to: first, state: outer, spare: state + 2, offset: 0 };
            self.emit_jump(next, second_turn, span);
            self.jump(labels.done, span);
        }
        self.bind(second_turn);
        self.emit_jump(Instruction::Next { to: item, state, spare: state, offset: 0 }, labels.top, span);
        Ok(())
    }
}
