//! The operators of C++'s `bitset`, which is an array of `bool` with its lowest bit first.

use super::Vm;
use crate::lang::bytecode::ShapeId;
use crate::lang::runtime::{Handle, Items, Result, Seq, Sizing, Value, size_from};
use crate::lang::syntax::ast::BinaryOp;

/// As many as a processor's word holds.
const BITS_PER_STEP: usize = 64;

impl Vm {
    pub(super) fn as_bits(&self, value: Value) -> Option<Handle<Seq>> {
        let Value::List(list) = value else { return None };
        let is_bits = (self.heap[list].element, self.heap[list].sizing) == (ShapeId::BOOL, Sizing::Fixed);
        (is_bits && self.user_rules().terminated_text).then_some(list)
    }

    /// Pays for a pass over all the bits.
    pub fn charge_for_bits(&mut self, bits: Handle<Seq>) -> Result<()> {
        let items = &self.heap[bits].items;
        self.charge(if items.has_packed_truths() { items.len() / BITS_PER_STEP } else { items.len() })
    }

    pub(super) fn on_bits(&mut self, op: BinaryOp, own: Handle<Seq>, other: Value) -> Result<Option<Value>> {
        let length = self.heap[own].items.len();
        self.reserve_bytes(length)?;
        self.charge_for_bits(own)?;
        let mut bits = self.heap[own].items.to_truths();
        match (op, self.as_bits(other), other.as_int().map(|count| size_from(count).min(length))) {
            (BinaryOp::ShiftLeft, _, Some(count)) => {
                bits.copy_within(..length - count, count);
                bits[..count].fill(false);
            }
            (BinaryOp::ShiftRight, _, Some(count)) => {
                bits.copy_within(count.., 0);
                bits[length - count..].fill(false);
            }
            // This is how `~` is worked out.
            (BinaryOp::BitXor, ..) if other == Value::Int(-1) => bits.iter_mut().for_each(|bit| *bit = !*bit),
            (_, Some(other), _) if self.heap[other].items.len() == length => {
                self.charge_for_bits(other)?;
                let pairs = bits.iter_mut().zip(self.heap[other].items.to_truths());
                match op {
                    BinaryOp::BitAnd => pairs.for_each(|(bit, theirs)| *bit &= theirs),
                    BinaryOp::BitOr => pairs.for_each(|(bit, theirs)| *bit |= theirs),
                    BinaryOp::BitXor => pairs.for_each(|(bit, theirs)| *bit ^= theirs),
                    _ => return Ok(None),
                }
            }
            _ => return Ok(None),
        }
        Ok(Some(Value::List(self.heap.add(Seq { items: Items::of_truths(bits), ..self.heap[own] }))))
    }
}
