//! Placing a call's arguments.

use crate::base::source::Span;
use crate::lang::bytecode::{Constant, Instruction, Register};
use crate::lang::compile::Result;
use crate::lang::compile::names::dotted;
use crate::lang::compile::unit::Unit;
use crate::lang::stdlib::{Body, Listing, Role};
use crate::lang::syntax::ast::*;

/// More arguments than this go in a list.
const MOST_IN_REGISTERS: usize = 40;

/// Whether an argument or an item stands for exactly one value.
pub fn is_plain(expr: &Expr) -> bool {
    !matches!(expr.kind, ExprKind::Spread(_) | ExprKind::Keyword { .. })
}

/// The number of arguments, if it is known and they go in registers.
pub fn count(arguments: &[Expr]) -> Option<usize> {
    (arguments.len() <= MOST_IN_REGISTERS && arguments.iter().all(is_plain)).then_some(arguments.len())
}

pub fn refers(arguments: &[Expr], references: u32) -> bool {
    references != 0 || arguments.iter().any(|argument| matches!(argument.kind, ExprKind::Reference(_)))
}

impl Unit<'_> {
    /// Which arguments of a call go by reference; bit 0 is the receiver.
    ///
    /// It goes by the callee's name alone. An overload that wants a value gets the reference read for it.
    pub fn reference_arguments(&self, call: &Expr) -> u32 {
        let (callee, arguments) = match &call.kind {
            ExprKind::Call { callee, arguments } => (callee, arguments.len()),
            ExprKind::New { ty, .. } if let Type::Named(name) = &**ty => {
                return self.compiler.references.get(&name.text).map_or(0, |mask| mask << 1);
            }
            _ => return 0,
        };
        let (ExprKind::Name(name) | ExprKind::Builtin(name) | ExprKind::Member { name: Name { text: name, .. }, .. }) =
            &callee.kind
        else {
            return 0;
        };
        let is_builtin = matches!(callee.kind, ExprKind::Builtin(_));
        if !self.meaning.overloads && !is_builtin {
            return 0;
        }
        let mask = |listings: Vec<Listing>, count: usize| {
            let rows = listings
                .into_iter()
                .filter_map(|listing| if let Body::Row(row) = listing.body { Some(row) } else { None });
            rows.filter(|row| (row.least..=row.most).contains(&count)).fold(0, |mask, row| mask | row.references)
        };
        let own = self.compiler.references.get(name).copied().filter(|_| !is_builtin).unwrap_or(0);
        let function = dotted(callee).map_or(0, |path| mask(self.listings(&path.join("."), Role::Function), arguments));
        let method = if matches!(callee.kind, ExprKind::Member { .. }) {
            mask(self.listings(name, Role::Method), arguments + 1)
        } else {
            0
        };
        (own | function) << 1 | method
    }

    /// Puts the receiver, if any, and the arguments in a row at the top of the registers.
    pub(super) fn arguments(
        &mut self,
        receiver: Option<&Expr>,
        arguments: &[Expr],
        references: u32,
        to: Register,
    ) -> Result<Register> {
        self.reuse(to);
        let first = self.next_register();
        for (place, argument) in receiver.map(|receiver| (0, receiver)).into_iter().chain((1..).zip(arguments)) {
            let register = self.temporary(argument.span);
            if references.checked_shr(place).unwrap_or(0) & 1 != 0 {
                self.reference_into(argument, register)?;
            } else {
                self.value_into(argument, register)?;
            }
        }
        Ok(first)
    }

    /// Puts a list of the arguments, and a dictionary of those with keywords, in the next two registers.
    pub(super) fn spread_arguments(&mut self, arguments: &[Expr], span: Span) -> Result<()> {
        let keywords: Vec<Entry> = arguments
            .iter()
            .filter_map(|argument| match &argument.kind {
                ExprKind::Keyword { name, value } if name.text.is_empty() => Some(Entry::Spread((**value).clone())),
                ExprKind::Keyword { name, value } => {
                    Some(Entry::Pair(Expr::text(&name.text, name.span), (**value).clone()))
                }
                _ => None,
            })
            .collect();
        let positional = arguments.iter().filter(|argument| !matches!(argument.kind, ExprKind::Keyword { .. }));
        let list = self.temporary(span);
        self.one_by_one(positional, |to| Instruction::NewList { to, first: 0, count: 0 }, list, span)?;
        let table = self.temporary(span);
        if keywords.is_empty() {
            self.load(table, Constant::Nil, span);
            return Ok(());
        }
        self.table(&keywords, |to| Instruction::NewDict { to }, table, span)
    }
}
