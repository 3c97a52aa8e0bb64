//! The way into a copy: it checks what the copy takes for granted, and fills the slots.

use super::Kind;
use super::listing::Listing;
use crate::lang::bytecode::{Instruction, Register};
use crate::lang::runtime::{Heap, Place, Value};
use crate::lang::vm::threaded::turn::{Machine, Turn, Window, window_at};
use crate::lang::vm::{Vm, WINDOW};

/// A copy that is entered more often than once in this many steps loses more than it gains.
const ENTRY_STEPS: i64 = 20;
/// How far ahead of that it can get.
const MOST_CREDIT: i64 = 4096;

/// A variable whose array the loop cannot replace.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Steady {
    Global(u16),
    /// The one that this register refers to.
    Referent(Register),
}

pub struct Opening {
    registers: Vec<(Register, Kind)>,
    arrays: Vec<(Register, Steady, Kind)>,
    /// Each fills two slots.
    constants: Vec<(Register, [i64; 2])>,
    /// How many slots are taken. It may be more than there are.
    slots: usize,
    /// The globals that the loop sets, or `None` if it can set any variable through a reference.
    set_globals: Option<Vec<u16>>,
    /// Where the window of the farthest call starts.
    farthest_call: Option<Register>,
    credit: i64,
    entered_at: u64,
}

impl Opening {
    pub fn new(vm: &Vm, listing: &Listing) -> Self {
        let set_global = |line: &super::listing::Line| match vm.instructions[line.position] {
            Instruction::SetGlobal { global, .. } => Some(Some(global)),
            Instruction::Store { .. } | Instruction::StoreThrough { .. } => Some(None),
            _ => None,
        };
        Self {
            registers: Vec::new(),
            arrays: Vec::new(),
            constants: Vec::new(),
            slots: listing.registers,
            set_globals: listing.lines.iter().filter_map(set_global).collect(),
            farthest_call: listing.lines.iter().filter_map(|line| Some(line.call?.first)).max(),
            credit: MOST_CREDIT,
            entered_at: 0,
        }
    }

    pub fn has_room(&self) -> bool {
        self.slots <= WINDOW
    }

    pub fn new_slot(&mut self) -> Register {
        self.slots += 1;
        (self.slots - 1) as Register
    }

    pub fn expect(&mut self, register: Register, kind: Kind) {
        if !self.registers.contains(&(register, kind)) {
            self.registers.push((register, kind));
        }
    }

    /// The first of two slots that hold these numbers.
    pub fn constant(&mut self, numbers: [i64; 2]) -> Register {
        if let Some(known) = self.constants.iter().find(|known| known.1 == numbers) {
            return known.0;
        }
        let [slot, _] = [self.new_slot(), self.new_slot()];
        self.constants.push((slot, numbers));
        slot
    }

    /// The slot of a variable's array or string, and that itself. `held` gives a register's value.
    pub fn array(
        &mut self,
        vm: &Vm,
        variable: Steady,
        held: impl FnOnce(Register) -> Value,
    ) -> Option<(Register, Value)> {
        let array = self.steady_value(&vm.heap, &vm.globals, variable, held)?;
        let kind = Kind::of(array).filter(|kind| matches!(kind, Kind::List | Kind::Tuple | Kind::Text))?;
        if let Some(known) = self.arrays.iter().find(|known| (known.1, known.2) == (variable, kind)) {
            return Some((known.0, array));
        }
        let slot = self.new_slot();
        self.arrays.push((slot, variable, kind));
        Some((slot, array))
    }

    #[inline(always)]
    fn steady_value(
        &self,
        heap: &Heap,
        globals: &[Value],
        variable: Steady,
        held: impl FnOnce(Register) -> Value,
    ) -> Option<Value> {
        let set_globals = self.set_globals.as_ref()?;
        let global = match variable {
            Steady::Global(global) => global,
            Steady::Referent(register) => {
                let Value::Reference(place) = held(register) else { return None };
                match *heap.find(place)? {
                    Place::Cell(value) => return Some(value),
                    Place::Global(global) => global,
                    _ => return None,
                }
            }
        };
        globals.get(usize::from(global)).copied().filter(|_| set_globals.iter().all(|&set| set != global))
    }
}

/// The first op of the copy whose number is in `number`. It stops only once the copy has proved not worth entering.
#[inline(always)]
pub fn open(turn: &mut Turn) -> Option<()> {
    let now = turn.steps_taken();
    let is_open = try_opening(turn.vm, turn.window, turn.machine, turn.op.number as usize, now)?;
    turn.refund();
    if is_open { turn.next() } else { turn.go_to(turn.op.position) }
}

#[inline(never)]
fn try_opening(vm: &mut Vm, window: &Window, machine: &Machine, number: usize, now: u64) -> Option<bool> {
    let opening = &mut vm.hot.copies[number].opening;
    let passed = now.wrapping_sub(std::mem::replace(&mut opening.entered_at, now)).min(MOST_CREDIT as u64 / 16);
    opening.credit = (opening.credit + passed as i64 - ENTRY_STEPS).min(MOST_CREDIT);
    if opening.credit < 0 {
        return None;
    }
    let is_open = fill_slots(vm, window, machine, number).is_some();
    if !is_open {
        vm.hot.copies[number].opening.credit -= passed as i64;
    }
    Some(is_open)
}

#[inline(always)]
fn fill_slots(vm: &mut Vm, window: &Window, machine: &Machine, number: usize) -> Option<()> {
    let (opening, slots) = (&vm.hot.copies[number].opening, &mut vm.hot.slots);
    if let Some(first) = opening.farthest_call {
        window_at(machine.stack, vm.base + usize::from(first)).filter(|_| vm.frames.len() < vm.limits.depth)?;
    }
    if vm.hot.opened.replace(number) != Some(number) {
        for (slot, numbers) in &opening.constants {
            slots[usize::from(*slot)..][..2].copy_from_slice(numbers);
        }
    }
    let held = |register: Register| window[usize::from(register)].get();
    let bare = |value, kind| match value {
        Value::Int(int) if kind == Kind::Int => Some(int),
        _ => Kind::split(value).filter(|found| found.0 == kind).map(|found| found.1),
    };
    for &(register, kind) in &opening.registers {
        slots[usize::from(register)] = bare(held(register), kind)?;
    }
    for &(slot, variable, kind) in &opening.arrays {
        slots[usize::from(slot)] = bare(opening.steady_value(&vm.heap, &vm.globals, variable, held)?, kind)?;
    }
    Some(())
}
