//! An op, and what its handler sees and does.

use std::cell::Cell;
use std::hint::cold_path;

use super::Stop;
use crate::lang::bytecode::{Register, Rules};
use crate::lang::runtime::{Handle, Heap, Stored, Value};
use crate::lang::vm::{Vm, WINDOW};

/// No handler uses up more of its slice than this, by skipping and by paying together.
pub const MOST_STEPS: usize = 16;

pub type Window = [Cell<Value>; WINDOW];
pub type Handler = for<'a> fn(&mut Vm, &'a Window, &'a [Op], &Machine<'a>);

/// An instruction as its handler wants it. What the operands mean is up to that.
#[derive(Clone, Copy)]
pub struct Op {
    pub(super) run: Handler,
    pub(super) number: i64,
    pub(super) position: u32,
    pub(super) target: u32,
    pub(super) to: Register,
    pub(super) a: Register,
    pub(super) b: Register,
    pub(super) c: Register,
    pub(super) d: Register,
    pub(super) by: i8,
    pub(super) flag: bool,
    pub(super) steps: Steps,
}

/// What an op that stands for several instructions takes. Being of this type, it is seen to fit any slice.
#[derive(Clone, Copy, strum::FromRepr)]
#[repr(u8)]
pub enum Steps {
    One = 1,
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
}

impl Op {
    pub(super) fn blank(position: usize) -> Self {
        let position = position as u32;
        Self {
            run: stop,
            number: 0,
            position,
            target: 0,
            to: 0,
            a: 0,
            b: 0,
            c: 0,
            by: 0,
            flag: false,
            d: 0,
            steps: Steps::One,
        }
    }

    /// For two ops of one instruction.
    pub(super) fn does_as(&self, other: &Self) -> bool {
        std::ptr::fn_addr_eq(self.run, other.run)
            && (self.number, self.target, self.b) == (other.number, other.target, other.b)
    }
}

/// The stack and the ops, taken out of the `Vm` so that they can be borrowed beside it.
pub struct Machine<'a> {
    pub stack: &'a [Cell<Value>],
    pub ops: &'a [Op],
    /// Why the chain stopped, and what was left of the slice.
    pub stop: Cell<Stop>,
    pub left: Cell<&'a [Op]>,
}

#[inline(always)]
pub fn window_at(stack: &[Cell<Value>], base: usize) -> Option<&Window> {
    let base = base as u32 as usize;
    stack.get(base..base.wrapping_add(WINDOW))?.try_into().ok()
}

/// Makes a [`Handler`] of a function of a [`Turn`]. That ends by moving on, or else changes nothing and gives `None`.
macro_rules! handler {
    (|$turn:ident| $work:expr) => {
        (|vm, window, ahead, machine| {
            $crate::lang::vm::threaded::turn::perform(
                vm,
                window,
                ahead,
                machine,
                #[inline(always)]
                |$turn| $work,
            )
        }) as $crate::lang::vm::threaded::turn::Handler
    };
    ($act:expr) => {
        handler!(|turn| $act(turn))
    };
}

#[inline(always)]
pub fn perform<'a>(
    vm: &mut Vm,
    window: &'a Window,
    ahead: &'a [Op],
    machine: &Machine<'a>,
    act: impl FnOnce(&mut Turn<'_, 'a>) -> Option<()>,
) {
    if ahead.len() > MOST_STEPS {
        let mut turn = Turn { vm, machine, window, ahead, op: &ahead[0] };
        if act(&mut turn).is_some() {
            let Turn { window, ahead, .. } = turn;
            return (ahead[0].run)(vm, window, ahead, machine);
        }
    }
    stop(vm, window, ahead, machine)
}

#[cold]
#[inline(never)]
fn stop<'a>(_: &mut Vm, _: &'a Window, ahead: &'a [Op], machine: &Machine<'a>) {
    machine.left.set(ahead);
}

/// One op being run. A handler that cannot panic and calls nothing needs no frame, hence all the `get`s here.
pub struct Turn<'t, 'a> {
    pub vm: &'t mut Vm,
    pub machine: &'t Machine<'a>,
    pub window: &'a Window,
    ahead: &'a [Op],
    pub op: &'a Op,
}

/// Reading.
impl Turn<'_, '_> {
    #[inline(always)]
    pub fn get(&self, register: Register) -> Value {
        self.window[usize::from(register)].get()
    }

    #[inline(always)]
    pub fn a(&self) -> Value {
        self.get(self.op.a)
    }

    #[inline(always)]
    pub fn b(&self) -> Value {
        self.get(self.op.b)
    }

    #[inline(always)]
    pub fn c(&self) -> Value {
        self.get(self.op.c)
    }

    #[inline(always)]
    pub fn steps_taken(&self) -> u64 {
        self.vm.steps().wrapping_sub(self.ahead.len() as u64)
    }

    #[inline(always)]
    pub fn heap(&mut self) -> &mut Heap {
        &mut self.vm.heap
    }

    #[inline(always)]
    pub fn object<T: Stored>(&self, handle: Handle<T>) -> Option<&T> {
        self.vm.heap.find(handle)
    }

    #[inline(always)]
    pub fn global(&self, global: impl Into<usize>) -> Option<Value> {
        self.vm.globals.get(global.into()).copied()
    }

    /// Finding the rules is slow, so only a handler for unusual cases asks.
    #[inline(always)]
    pub fn heap_and_rules(&mut self) -> (&mut Heap, &Rules) {
        let vm = &mut *self.vm;
        (&mut vm.heap, &vm.program.code.function_at(self.op.position as usize).rules)
    }
}

/// Writing, paying and moving on.
impl Turn<'_, '_> {
    #[inline(always)]
    pub fn put(&mut self, register: Register, value: Value) {
        self.window[usize::from(register)].set(value);
    }

    /// Takes steps beyond the op's own.
    #[inline(always)]
    pub fn pay(&mut self, steps: i64) {
        self.ahead = &self.ahead[..self.ahead.len() - steps as usize];
    }

    #[inline(always)]
    pub fn next(&mut self) -> Option<()> {
        self.ahead = &self.ahead[1..];
        Some(())
    }

    /// Passes over some ops after this one, and takes only `steps` for them.
    #[inline(always)]
    pub fn skip(&mut self, ops: u8, steps: i64) -> Option<()> {
        let spared = i64::from(ops) - steps;
        if spared > 0 {
            self.vm.budget.fuel += spared;
        } else {
            self.pay(-spared);
        }
        self.ahead = &self.ahead[usize::from(ops)..];
        self.next()
    }

    /// Ends an instruction that has a result.
    #[inline(always)]
    pub fn give(&mut self, result: Value) -> Option<()> {
        self.put(self.op.to, result);
        self.next()
    }

    /// `give`, for a shortcut that took some steps and may have allocated.
    #[inline(always)]
    pub fn give_made(&mut self, result: Value, steps: i64) -> Option<()> {
        self.pay(steps);
        self.give(result)?;
        if steps > 0 { self.grown() } else { Some(()) }
    }

    /// It never fails, thanks to the ops after the last instruction, so it may follow a change.
    #[inline(always)]
    pub fn go_to(&mut self, position: u32) -> Option<()> {
        let (start, left) = (position as usize, self.ahead.len() - 1);
        self.ahead = self.machine.ops.get(start..start + left)?;
        Some(())
    }

    #[inline(always)]
    pub fn jump(&mut self) -> Option<()> {
        self.go_to(self.op.target)
    }

    #[inline(always)]
    pub fn jump_if(&mut self, is_taken: bool) -> Option<()> {
        if is_taken { self.jump() } else { self.next() }
    }

    /// `next`, for the steps that the op names.
    #[inline(always)]
    pub fn onward(&mut self) -> Option<()> {
        // In this order no bound is left to check.
        let left = self.ahead.len() - self.op.steps as usize;
        self.ahead = &self.ahead[..left + 1][1..];
        Some(())
    }

    /// `jump`, likewise.
    #[inline(always)]
    pub fn leap(&mut self) -> Option<()> {
        let (start, left) = (self.op.target as usize, self.ahead.len() - self.op.steps as usize);
        self.ahead = &self.machine.ops[start..start + left];
        Some(())
    }

    /// Gives back the step of an op that stands for no instruction.
    #[inline(always)]
    pub fn refund(&mut self) {
        self.vm.budget.fuel += 1;
    }

    /// After moving on: stops the chain at the next op if a collection is due.
    #[inline(always)]
    pub fn grown(&mut self) -> Option<()> {
        if self.heap().wants_collecting() {
            cold_path();
            self.vm.budget.fuel += self.ahead.len() as i64 - 1;
            self.machine.stop.set(Stop::Collection);
            self.ahead = &self.ahead[..1];
        }
        Some(())
    }
}

/// Where the second operand of an operator or a test is.
pub trait Operand {
    fn value(turn: &Turn) -> Value;

    #[inline(always)]
    fn wholes(turn: &Turn) -> Option<(i64, i64)> {
        let Value::Int(a) = turn.a() else { return None };
        if let Value::Int(b) = Self::value(turn) { Some((a, b)) } else { None }
    }

    #[inline(always)]
    fn reals(turn: &Turn) -> Option<(f64, f64)> {
        let Value::Real(a) = turn.a() else { return None };
        if let Value::Real(b) = Self::value(turn) { Some((a.get(), b.get())) } else { None }
    }
}

pub struct InB;
pub struct Number;

impl Operand for InB {
    #[inline(always)]
    fn value(turn: &Turn) -> Value {
        turn.b()
    }
}

impl Operand for Number {
    #[inline(always)]
    fn value(turn: &Turn) -> Value {
        Value::Int(turn.op.number)
    }
}
