//! What a comparator works out from one of its arguments.

use std::rc::Rc;

use crate::lang::bytecode::{Shape, ShapeId, SiteId};
use crate::lang::runtime::Value::{self, Dict, Int, List, Object, Text, Tuple};
use crate::lang::syntax::ast::{BinaryOp, ListKind};
use crate::lang::vm::Vm;
use crate::lang::vm::shortcuts::*;

#[derive(PartialEq)]
pub enum Term {
    Item,
    Known(Value),
    Field(Rc<Term>, SiteId),
    At(Rc<Term>, Rc<Term>),
    Length(Rc<Term>),
    Magnitude(Rc<Term>),
    Binary(BinaryOp, Rc<Term>, Rc<Term>),
}

impl Term {
    pub fn size(&self) -> usize {
        match self {
            Self::Item | Self::Known(_) => 0,
            Self::Field(inner, _) | Self::Length(inner) | Self::Magnitude(inner) => 1 + inner.size(),
            Self::At(a, b) | Self::Binary(_, a, b) => 1 + a.size() + b.size(),
        }
    }

    /// `None` wherever there could be an error, a call, or a difference between dialects.
    pub fn of(&self, vm: &Vm, item: Value) -> Option<Value> {
        let heap = &vm.heap;
        match self {
            Self::Item => Some(item),
            Self::Known(value) => Some(*value),
            Self::Field(owner, site) => {
                let site = &vm.code().sites[usize::from(*site)];
                match owner.of(vm, item)? {
                    Object(object) => {
                        let slot = heap[object].field_slot(vm.constants[usize::from(site.name)])?;
                        Some(heap[object].slots()[slot].value)
                    }
                    owner @ Tuple(tuple) => heap[tuple].items.at(vm.named_position(owner, site)?),
                    _ => None,
                }
            }
            Self::At(container, index) => match (container.of(vm, item)?, index.of(vm, item)?) {
                (List(seq) | Tuple(seq), Int(index)) => heap[seq].items.at(heap[seq].position(index)),
                (Dict(table), key) => entry(heap, table, key),
                _ => None,
            },
            Self::Length(inner) => match inner.of(vm, item)? {
                List(list) if heap[list].kind != ListKind::Grid => Some(heap[list].items.len().into()),
                Text(text) if heap[text].is_ascii() || vm.user_rules().has_chars => Some(heap[text].length().into()),
                _ => None,
            },
            Self::Magnitude(inner) => on_number(inner.of(vm, item)?, i64::checked_abs, f64::abs),
            Self::Binary(op, a, b) => worked_out(*op, a.of(vm, item)?, b.of(vm, item)?),
        }
    }

    /// Whether a variable of this shape would hold the same, or a copy of it.
    pub fn has_shape(&self, vm: &Vm, item: Value, shape: ShapeId) -> bool {
        self.of(vm, item).is_some_and(|value| {
            fits(shape, value)
                || *vm.code().shape(shape) == Shape::Copied
                || is_kept(&vm.heap, vm.code(), shape, value, false)
        })
    }
}

fn worked_out(op: BinaryOp, a: Value, b: Value) -> Option<Value> {
    fn by<O: Operator>(a: Value, b: Value) -> Option<Value> {
        match (a, b) {
            (Int(a), Int(b)) => O::exact(a, b).filter(|&exact| is_exact_as_real(exact)).map(Int),
            _ => reals(a, b).map(|(a, b)| O::real(a, b).into()),
        }
    }

    match (op, a, b) {
        (BinaryOp::Add, ..) => by::<Sum>(a, b),
        (BinaryOp::Subtract, ..) => by::<Difference>(a, b),
        (BinaryOp::Multiply, ..) => by::<Product>(a, b),
        (BinaryOp::Divide, ..) => ratio(a, b),
        (BinaryOp::Remainder, Int(a @ 0..), Int(b @ 1..)) => Some(Int(a % b)),
        (BinaryOp::DivideTruncate, Int(0..), _) | (BinaryOp::DivideTruncate, Value::Real(_), _) => {
            quotient(a, b, false)
        }
        _ => None,
    }
}
