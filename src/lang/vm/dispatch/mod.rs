//! Runs a program, at one of three speeds.
//!
//! 1. `threaded` has a small function for each instruction and each kind of operand. Nearly all the time is spent there.
//! 2. A [`Stretch`] is one large switch with the common cases of the common instructions. It runs the one instruction that
//!    `threaded` stopped at, and all of them while a tracer or the cache model watches. WebAssembly, where a call cannot
//!    become a jump, uses it throughout.
//! 3. `general` has the full meaning of every instruction, errors included.
//!
//! The first two do their usual case, and in any other *change nothing* and leave, so that the next runs the same
//! instruction from its start. They can thus make a program quicker but never different: to add an instruction, write it
//! in `general` first. Both take the same steps, and what they share is in `shortcuts`.
//!
//! A stretch holds the position, the steps left and the function's registers in local variables, and all its methods are
//! inlined into one function. A closure that captures it must be inlined too, or the position has to live in memory.
//!
//! # Counting steps for free
//!
//! Taking one from a counter at every instruction would cost as much as some instructions do. A stretch keeps instead
//! the `deadline`: the position that it would reach as its steps ran out, if it never jumped. The steps left are always
//! `deadline - pc`, so moving on to the next instruction is what spends one. A jump moves `pc` and `deadline` alike,
//! and only then are the two compared, which is enough because every loop and every call jumps. A slow case pays extra
//! by taking from `deadline`.

mod arithmetic;
mod branches;
mod calls;
mod items;
mod loops;
mod places;
mod stretch;
mod switch;

pub(super) use self::places::KnownField;
use self::stretch::{Leave, NativeCall, Stretch};
use super::Vm;
use super::shortcuts::direct_method;
use super::threaded::Stop;
use crate::lang::bytecode::{Direct, Instruction};
use crate::lang::runtime::{Result, Value};

impl Vm {
    /// Runs until a frame made for Rust code returns or yields.
    pub(super) fn dispatch(&mut self) -> Result<Value> {
        let (mut is_announced, mut call) = (false, NativeCall::default());
        loop {
            let is_watched = self.heap.cache.is_watching || self.tracer.is_some();
            let is_threaded = !cfg!(target_family = "wasm") && !self.switch_only && !is_watched;
            if is_threaded && self.run_threaded() == Stop::Collection {
                self.settle()?;
                continue;
            }
            let leave = match self.instructions[self.pc] {
                Instruction::CallNative { to, first, count, native } if self.tracer.is_none() => {
                    call = NativeCall { to, first, count, native };
                    Leave::Native
                }
                Instruction::CallMethod { to, first, count, site, refers: false }
                    if !is_watched
                        && let Some(Direct { native, method: None }) =
                            direct_method(self.code(), site, self.get(first)) =>
                {
                    call = NativeCall { to, first, count, native };
                    Leave::Native
                }
                _ if is_watched => self.run_stretch::<true>(true, std::mem::take(&mut is_announced), &mut call),
                _ => self.run_stretch::<false>(!is_threaded, false, &mut call),
            };
            if !matches!(leave, Leave::Done | Leave::Settle | Leave::Announce) {
                (self.pc, self.budget.fuel) = (self.pc + 1, self.budget.fuel - 1);
            }
            let mut result = None;
            match leave {
                // All speeds must look at the budgets in the same places.
                Leave::Done => continue,
                Leave::Settle => {}
                Leave::General => result = self.run_general()?,
                Leave::Native => {
                    let result = self.call_native(call.native, self.base + usize::from(call.first), call.count.into());
                    self.deliver(call.to, result.map(Some))?;
                }
                Leave::Next => self.next_instruction()?,
                Leave::Yield => {
                    let Instruction::Yield { from } = self.instructions[self.pc - 1] else { unreachable!("it yields") };
                    result = self.yield_item(self.get(from))?;
                }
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

    /// Unoptimised, its frame is too large for `dispatch`, which built-ins enter again.
    #[inline(never)]
    fn run_stretch<const WATCHED: bool>(
        &mut self,
        runs_on: bool,
        is_announced: bool,
        native_call: &mut NativeCall,
    ) -> Leave {
        let mut stretch = Stretch::<WATCHED> {
            pc: self.pc,
            deadline: self.budget.fuel + self.pc as i64,
            runs_on,
            is_traced: WATCHED && self.tracer.is_some(),
            is_announced,
            native_call,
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
