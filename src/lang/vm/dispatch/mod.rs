//! The hot loop: the common case of the common instructions. Everything else goes to `general`.
//!
//! # Two speeds
//!
//! A program spends its time adding whole numbers, comparing them and indexing lists. A [`Stretch`] does those with
//! the position, the steps left and the function's registers in local variables, which the processor can keep in its
//! own registers. While it holds them it cannot call the rest of the machine, which wants `&mut Vm`. So each of its
//! methods does its usual case, and in any other *changes nothing* and leaves. `run_general` then runs the same
//! instruction from its start, in full, and a new stretch begins. A method can thus make a program quicker but never
//! different: to add an instruction, write it in `general` first.
//!
//! All those methods are inlined into one function. `cold_path()` marks what follows the usual case, so that the usual
//! cases lie close together in the machine code, and what is long or rare is a call into `shortcuts`. No closure may
//! capture the stretch: where one is not inlined, the position has to live in memory.
//!
//! # Counting steps for free
//!
//! Taking one from a counter at every instruction would cost as much as some instructions do. The loop keeps instead
//! the `deadline`: the position that it would reach as its steps ran out, if it never jumped. The steps left are always
//! `deadline - pc`, so moving on to the next instruction is what spends one. A jump moves `pc` and `deadline` alike,
//! and only then are the two compared, which is enough because every loop and every call jumps. A slow case pays extra
//! by taking from `deadline`.
//!
//! # Two copies
//!
//! A stretch is compiled twice. The `QUICK` copy runs nearly all the time. It stops at `unusual()`, so little stays
//! alive in it and the processor's registers suffice. The full copy then runs that one instruction. It also runs all
//! of them while a tracer or the cache model watches, so the quick one asks about neither. Both take the same steps.

mod arithmetic;
mod branches;
mod calls;
mod items;
mod loops;
mod places;
mod stretch;
mod switch;

pub(super) use self::places::KnownField;
use self::stretch::{Leave, Stretch};
use super::Vm;
use crate::lang::bytecode::Instruction;
use crate::lang::runtime::{Result, Value};

impl Vm {
    /// Runs until a frame made for Rust code returns or yields.
    pub(super) fn dispatch(&mut self) -> Result<Value> {
        let mut is_announced = false;
        loop {
            if !self.is_watched() {
                self.run_quickly();
                if std::mem::take(&mut self.budget.is_due) {
                    self.settle()?;
                    continue;
                }
            }
            let leave = match self.instructions[self.pc] {
                Instruction::CallNative { to, first, count, native } if self.tracer.is_none() => {
                    Leave::Native { to, first, count, native }
                }
                _ => self.run_fully(std::mem::take(&mut is_announced)),
            };
            if !matches!(leave, Leave::Done | Leave::Settle | Leave::Announce) {
                (self.pc, self.budget.fuel) = (self.pc + 1, self.budget.fuel - 1);
            }
            let mut result = None;
            match leave {
                // Both copies must look at the budgets in the same places.
                Leave::Done => continue,
                Leave::Settle => self.budget.is_due = false,
                Leave::General => result = self.run_general()?,
                Leave::Native { to, first, count, native } => {
                    let result = self.call_native(native, self.base + usize::from(first), count.into());
                    self.deliver(to, result.map(Some))?;
                }
                Leave::Next => self.next_instruction()?,
                Leave::Yield(from) => result = self.yield_item(self.get(from))?,
                Leave::Announce => {
                    self.announce_statement()?;
                    is_announced = true;
                    continue;
                }
            }
            if let Some(result) = result {
                return Ok(result);
            }
            self.settle()?;
        }
    }

    #[inline(always)]
    fn is_watched(&self) -> bool {
        self.heap.cache.is_watching || self.tracer.is_some()
    }

    #[inline(never)]
    fn run_quickly(&mut self) {
        self.run_stretch::<true>(false);
    }

    /// Unoptimised, its frame is too large for `dispatch`, which built-ins enter again.
    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run_fully(&mut self, is_announced: bool) -> Leave {
        self.run_stretch::<false>(is_announced)
    }

    #[inline(always)]
    fn run_stretch<const QUICK: bool>(&mut self, is_announced: bool) -> Leave {
        let mut stretch = Stretch::<QUICK> {
            pc: self.pc,
            deadline: self.budget.fuel + self.pc as i64,
            is_watched: !QUICK && self.is_watched(),
            is_traced: !QUICK && self.tracer.is_some(),
            is_announced,
            is_due: &mut self.budget.is_due,
            instructions: &self.instructions,
            heap: &mut self.heap,
            program: &self.program,
            constants: &self.constants,
            globals: &mut self.globals,
            steady: &self.steady,
            letters: &self.letters,
            known_fields: &mut self.known_fields,
            known_methods: &mut self.known_methods,
            frames: &mut self.frames,
            base: &mut self.base,
            limits: &self.limits,
            world: &mut self.world,
        };
        let Err(leave) = stretch.run(&mut self.stack);
        (self.pc, self.budget.fuel) = (stretch.pc, stretch.deadline - stretch.pc as i64);
        leave
    }
}
