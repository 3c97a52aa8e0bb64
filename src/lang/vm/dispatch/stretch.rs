//! What the hot loop holds, and how it moves and pays.

use std::hint::{black_box, cold_path};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::KnownField;
use crate::lang::bytecode::{Instruction, Register, Rules};
use crate::lang::runtime::{Handle, Heap, Limits, Stored, Value};
use crate::lang::vm::shortcuts::{ALLOCATION_STEPS, KnownMethod};
use crate::lang::vm::{Frames, Program, WINDOW, World};

/// Why a stretch ends. It has no fields: they would overlap the value of a `Flow<Value>`, which is then copied in odd pieces.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Leave {
    /// The instruction at `pc` has not run.
    General,
    /// It has run, and `pc` is past it, but steps have run out or garbage is due.
    Settle,
    /// It calls a built-in, goes on with a loop or yields, which needs the whole machine.
    Native,
    Next,
    Yield,
    /// It has run its one instruction.
    Done,
    /// A statement starts at `pc`, and the tracer must hear of it.
    Announce,
}

/// The call that a stretch leaves for with `Leave::Native`.
#[derive(Clone, Copy, Default)]
pub struct NativeCall {
    pub to: Register,
    pub first: Register,
    pub count: u8,
    pub native: u16,
}

pub type Flow<T = ()> = Result<T, Leave>;

#[inline(always)]
pub fn general<T>() -> Flow<T> {
    cold_path();
    Err(Leave::General)
}

/// The functions of `shortcuts` give `None` to give up.
#[inline(always)]
pub fn or_general<T>(option: Option<T>) -> Flow<T> {
    match option {
        Some(value) => Ok(value),
        None => general(),
    }
}

/// The running function's. A window has 256, so a `u8` needs no check.
pub struct Registers<'s>(pub &'s mut [Value; WINDOW]);

impl<'s> Registers<'s> {
    #[inline(always)]
    pub fn at(stack: &'s mut [Value], base: usize) -> Option<Self> {
        stack.get_mut(base..base.wrapping_add(WINDOW))?.try_into().ok().map(Self)
    }

    #[inline(always)]
    pub fn row(&mut self, first: Register, count: u8) -> &mut [Value] {
        &mut self.0[usize::from(first)..][..count.into()]
    }
}

impl Index<Register> for Registers<'_> {
    type Output = Value;

    #[inline(always)]
    fn index(&self, register: Register) -> &Value {
        &self.0[usize::from(register)]
    }
}

impl IndexMut<Register> for Registers<'_> {
    #[inline(always)]
    fn index_mut(&mut self, register: Register) -> &mut Value {
        &mut self.0[usize::from(register)]
    }
}

/// A run of instructions that need no more of the machine than this.
///
/// It borrows the machine's fields rather than their content, so that all of them together take one pointer.
pub struct Stretch<'m, const WATCHED: bool> {
    /// Of the running instruction. The loop adds one after it, so a jump aims one short.
    pub pc: usize,
    /// The position at which fuel runs out.
    pub deadline: i64,
    /// It goes on after its first instruction.
    pub runs_on: bool,
    pub is_traced: bool,
    /// The tracer has heard of the statement at `pc`.
    pub is_announced: bool,
    pub native_call: &'m mut NativeCall,
    pub instructions: &'m Vec<Instruction>,
    pub heap: &'m mut Heap,
    pub program: &'m Arc<Program>,
    pub constants: &'m Vec<Value>,
    pub globals: &'m mut Vec<Value>,
    pub steady: &'m Vec<Value>,
    pub letters: &'m [Value; 128],
    pub known_fields: &'m mut Vec<KnownField>,
    pub known_methods: &'m mut Vec<KnownMethod>,
    pub frames: &'m mut Frames,
    pub base: &'m mut usize,
    pub limits: &'m Limits,
    pub world: &'m mut Box<dyn World>,
}

impl<'m, const WATCHED: bool> Stretch<'m, WATCHED> {
    /// Finding them is slow, so only unusual cases ask.
    #[inline(always)]
    pub fn rules(&self) -> &'m Rules {
        &self.program.code.function_at(self.pc).rules
    }

    #[inline(always)]
    pub fn get<T: Stored>(&self, handle: Handle<T>) -> &T {
        if WATCHED { &self.heap[handle] } else { self.heap.unnoted(handle) }
    }

    #[inline(always)]
    pub fn get_mut<T: Stored>(&mut self, handle: Handle<T>) -> &mut T {
        if WATCHED { &mut self.heap[handle] } else { self.heap.unnoted_mut(handle) }
    }

    #[inline(always)]
    pub fn pay(&mut self, steps: i64) {
        self.deadline -= steps;
    }

    /// Moves by some instructions at no cost in steps. It is only for moves that cannot loop.
    #[inline(always)]
    pub fn go(&mut self, distance: impl Into<i64>) {
        let distance = distance.into();
        self.pc = self.pc.wrapping_add(distance as usize);
        self.deadline += distance;
    }

    #[inline(always)]
    pub fn jump(&mut self, distance: impl Into<i64>) -> Flow {
        self.go(distance);
        if self.deadline <= self.pc as i64 { self.settle() } else { Ok(()) }
    }

    #[inline(always)]
    fn settle(&mut self) -> Flow {
        cold_path();
        // Otherwise LLVM keeps two positions through the whole loop.
        self.pc = black_box(self.pc) + 1;
        Err(Leave::Settle)
    }

    #[inline(always)]
    pub fn jump_if(&mut self, is_taken: bool, distance: impl Into<i64>) -> Flow {
        if !is_taken {
            return Ok(());
        }
        // Keeps this a branch, which the processor guesses, and not a conditional move, which it waits for.
        black_box(());
        self.jump(distance)
    }

    #[inline(always)]
    pub fn leave_for<T>(&mut self, call: NativeCall) -> Flow<T> {
        *self.native_call = call;
        Err(Leave::Native)
    }

    /// Ends the stretch if a collection is due.
    #[inline(always)]
    pub fn grown(&mut self) -> Flow {
        if self.heap.wants_collecting() { self.settle() } else { Ok(()) }
    }

    /// Pays for a new object.
    #[inline(always)]
    pub fn allocated(&mut self) -> Flow {
        self.pay(ALLOCATION_STEPS);
        self.grown()
    }

    /// Pays for what a shortcut did, if that was more than an instruction's own work.
    #[inline(always)]
    pub fn worked(&mut self, steps: i64) -> Flow {
        self.pay(steps);
        if steps > 0 { self.grown() } else { Ok(()) }
    }

    /// Ends an instruction whose result is a new object.
    #[inline(always)]
    pub fn give_new(&mut self, to: &mut Value, result: Value) -> Flow {
        *to = result;
        self.allocated()
    }
}
