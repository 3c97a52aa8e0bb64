//! A `priority_queue` in the natural order or its opposite. Items move as in `CppPriorityQueue`, which does the others.

use crate::lang::runtime::{Handle, Result, Seq, Value};
use crate::lang::stdlib::common::lists;
use crate::lang::stdlib::{Builtin, function};
use crate::lang::vm::Vm;

/// What one level costs beside its comparison.
const LEVEL_STEPS: usize = 4;

/// Each takes the list, and whether the order is reversed.
pub const ROWS: &[Builtin] = &[
    function(&["__c_heap_lift"], 2..=2, |vm, arguments| {
        let heap = Queue::of(vm, arguments)?;
        let last = vm.heap[heap.list].items.len().saturating_sub(1);
        heap.lift(vm, last, heap.item(vm, last))
    }),
    function(&["__c_heap_pop"], 2..=2, |vm, arguments| Queue::of(vm, arguments)?.pop(vm)),
];

#[derive(Clone, Copy)]
struct Queue {
    list: Handle<Seq>,
    is_reversed: bool,
}

impl Queue {
    fn of(vm: &Vm, arguments: &[Value]) -> Result<Self> {
        Ok(Self { list: lists::changeable(vm, arguments[0])?, is_reversed: arguments[1] == Value::True })
    }

    /// A program's own `<` may have emptied the list.
    fn item(self, vm: &Vm, at: usize) -> Value {
        vm.heap.note_item(self.list, at);
        vm.heap[self.list].items.at(at).unwrap_or(Value::Nil)
    }

    fn is_less(self, vm: &mut Vm, a: Value, b: Value) -> Result<bool> {
        vm.charge(LEVEL_STEPS)?;
        if self.is_reversed { vm.is_less(b, a) } else { vm.is_less(a, b) }
    }

    /// Puts an item in a hole, or above it.
    fn lift(self, vm: &mut Vm, mut hole: usize, item: Value) -> Result<Value> {
        while hole > 0 {
            let parent = self.item(vm, (hole - 1) / 2);
            if !self.is_less(vm, parent, item)? {
                break;
            }
            vm.heap[self.list].items.set(hole, parent);
            hole = (hole - 1) / 2;
        }
        vm.heap[self.list].items.set(hole, item);
        Ok(Value::Nil)
    }

    fn pop(self, vm: &mut Vm) -> Result<Value> {
        let last = vm.heap[self.list].items.pop().ok_or_else(lists::empty_error)?;
        let (count, mut hole) = (vm.heap[self.list].items.len(), 0);
        while 2 * hole + 2 <= count {
            let (right, left) = (2 * hole + 2, self.item(vm, 2 * hole + 1));
            let other = self.item(vm, right);
            let (child, item) =
                if right == count || self.is_less(vm, other, left)? { (right - 1, left) } else { (right, other) };
            vm.heap[self.list].items.set(hole, item);
            hole = child;
        }
        self.lift(vm, hole, last)
    }
}
