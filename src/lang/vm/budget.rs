//! Steps, memory, output and native depth.

use std::sync::atomic::Ordering;

use super::misses::{LEAST_REST_STEPS, Slice, collection_steps};
use super::{Vm, messages};
use crate::base::source::{cannot_write_output, io_cause};
use crate::lang::bytecode::ShapeId;
use crate::lang::runtime::{FaultKind, Interrupt, Result, Seq, VALUE_BYTES, Value};

/// How deep Rust code may recurse into nested values, or back into the program.
pub const MAX_NATIVE_DEPTH: u32 = 1000;

/// Steps are handed out in slices, and a request to cancel is noticed between two.
#[derive(Default)]
pub(super) struct Budget {
    /// Steps left in this slice. It may dip below 0 before anything looks.
    pub fuel: i64,
    /// Steps in all the slices so far.
    granted: u64,
    slice: Slice,
    /// Steps taken before this slice.
    opened_at: u64,
    pub native_depth: u32,
    /// How many Rust callers hold values that the collector cannot see.
    pub unrooted: u32,
    /// The heap's size when the running built-in began. While it stands, the built-in has made nothing.
    pub bytes_at_native: Option<usize>,
}

impl Vm {
    pub(super) fn refill(&mut self) {
        self.budget = Budget::default();
        self.heap.cache.is_watching = false;
        self.heap.cache.take_misses();
        (self.output.written, self.output.is_file) = (0, false);
        self.output.prompts.clear();
    }

    /// Steps taken since the run, or its latest resumption, began.
    #[inline]
    pub fn steps(&self) -> u64 {
        self.budget.granted.saturating_add_signed(-self.budget.fuel)
    }

    /// Pays for work before doing it. A step is worth about one simple operation on one value.
    #[inline]
    pub fn charge(&mut self, steps: usize) -> Result<()> {
        self.charge_long(steps as u64)
    }

    /// `charge`, for work that need not fit a `usize`.
    #[inline]
    pub fn charge_long(&mut self, steps: u64) -> Result<()> {
        self.budget.fuel -= steps.min(1 << 60) as i64;
        if self.budget.fuel < 0 { self.refuel() } else { Ok(()) }
    }

    #[cold]
    fn refuel(&mut self) -> Result<()> {
        if self.cancel.as_ref().is_some_and(|cancel| cancel.load(Ordering::Relaxed)) {
            return Err(Interrupt::fault(FaultKind::Cancelled, messages::cancelled()));
        }
        self.flush_output()?;
        let in_slice = self.steps() - self.budget.opened_at;
        self.budget.granted += self.budget.slice.close(&mut self.heap, in_slice);
        let taken = self.steps();
        let Some(left) = self.limits.steps.checked_sub(taken) else {
            let fault = Interrupt::fault(FaultKind::StepLimit, messages::step_limit(self.limits.steps));
            return Err(fault.with_hint(messages::step_limit_hint()));
        };
        let length = left.min(self.budget.slice.open(&mut self.heap, taken));
        (self.budget.opened_at, self.budget.granted, self.budget.fuel) = (taken, taken + length, length as i64);
        Ok(())
    }

    /// Checks, before allocating, that this many bytes can fit, and pays the steps for filling them.
    /// The `new_…` functions count the bytes themselves afterwards.
    #[inline]
    pub fn reserve_bytes(&mut self, bytes: usize) -> Result<()> {
        // Garbage waits for the next collection, so the whole heap gets more room than its live part.
        if bytes > self.limits.memory || self.heap.bytes + bytes > self.limits.memory.saturating_mul(3) {
            return Err(self.out_of_memory());
        }
        self.charge(bytes / VALUE_BYTES)
    }

    /// `reserve_bytes` for this many items of a list.
    #[inline]
    pub fn reserve(&mut self, items: usize) -> Result<()> {
        self.reserve_bytes(items.saturating_mul(VALUE_BYTES))
    }

    /// Reserves and counts bytes that an existing object is about to gain.
    #[inline]
    pub fn grow(&mut self, bytes: usize) -> Result<()> {
        self.reserve_bytes(bytes)?;
        self.heap.bytes += bytes;
        Ok(())
    }

    /// Checks and pays for the items of an array that nothing has written to yet.
    pub(super) fn reserve_untouched(&mut self, element: ShapeId, items: usize) -> Result<()> {
        self.reserve_bytes(items.saturating_mul(Seq::untouched_width(element)))?;
        // A built-in may store them all as values, and pay nothing for that.
        self.charge(items / 2 - items * Seq::untouched_width(element) / VALUE_BYTES)
    }

    #[cold]
    pub(super) fn out_of_memory(&self) -> Interrupt {
        Interrupt::fault(FaultKind::MemoryLimit, messages::memory_limit(self.limits.memory.div_ceil(1 << 20)))
    }

    /// Checks the budgets between two instructions, when every live value is in a register.
    #[inline]
    pub(super) fn settle(&mut self) -> Result<()> {
        if self.heap.wants_collecting() {
            self.make_room()?;
        }
        self.charge(0)
    }

    #[cold]
    fn make_room(&mut self) -> Result<()> {
        if self.budget.unrooted > 0 {
            return self.reserve_bytes(0);
        }
        self.collect();
        if self.heap.counted_bytes() > self.limits.memory {
            return Err(self.out_of_memory());
        }
        Ok(())
    }

    /// Frees what neither the program nor `pinned` can reach. A built-in must not call this.
    pub fn collect(&mut self) {
        let registers = &self.stack[..self.top()];
        let roots = [registers, &self.constants, &self.globals, &self.steady, &self.pinned, &self.letters];
        let single = [self.extras, self.caught.as_ref().map_or(Value::Unset, |caught| caught.0)];
        let jumps = self.heap.collect(roots.into_iter().flatten().copied().chain(single));
        // A run as short as a bot's turn must not pay for what earlier ones left.
        if self.budget.opened_at > LEAST_REST_STEPS {
            self.budget.fuel -= collection_steps(&self.heap, jumps) as i64;
        }

        let live = self.heap.bytes;
        self.heap.threshold = if self.collect_always {
            // Past a small heap, collecting after every allocation would take quadratic time.
            live + live.saturating_sub(64 << 10) / 4
        } else {
            // Deep recursion makes a collection costly too; near the limit, look more often.
            let relaxed = self.heap.threshold + size_of_val(registers);
            relaxed.min(self.limits.memory.max(live + live / 4))
        };
    }

    /// Runs one more level of Rust recursion over a program's values.
    #[inline]
    pub fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.budget.native_depth >= MAX_NATIVE_DEPTH {
            return Err(Interrupt::fault(FaultKind::DepthLimit, messages::nested_too_deeply(MAX_NATIVE_DEPTH)));
        }
        self.budget.native_depth += 1;
        let result = work(self);
        self.budget.native_depth -= 1;
        result
    }

    /// Prints, within the output limit.
    pub fn write(&mut self, text: &str) -> Result<()> {
        self.charge(20 + text.len() / 4)?;
        self.output.written += text.len();
        if self.output.written > self.limits.output {
            return Err(Interrupt::fault(FaultKind::OutputLimit, messages::output_limit(self.limits.output >> 10)));
        }
        if self.output.checks_words && text.contains(super::wording::OWN_WORDS) {
            return Err(Interrupt::unsupported(super::wording::own_words()));
        }
        if self.output.parts(&self.output.text, text) {
            self.output.text.push(' ');
        }
        self.output.text.push_str(text);
        let laid_out = self.output.screen.as_mut().map(|screen| screen.lay_out(text));
        self.echo(laid_out.as_deref().unwrap_or(text))
    }

    /// Shows text that is no part of an answer.
    pub fn echo(&mut self, text: &str) -> Result<()> {
        self.output.echo.as_mut().map_or(Ok(()), |echo| echo.write_all(text.as_bytes())).map_err(unwritable)
    }

    /// Shows what has been printed so far.
    pub fn flush_output(&mut self) -> Result<()> {
        self.output.echo.as_mut().map_or(Ok(()), |echo| echo.flush()).map_err(unwritable)
    }
}

fn unwritable(cause: std::io::Error) -> Interrupt {
    Interrupt::fault(FaultKind::Cancelled, cannot_write_output(io_cause(&cause)))
}
