//! Errors: placing them in the source, and finding the `try` that catches them.

use super::{Caller, Vm, messages};
use crate::base::diagnostic::Call;
use crate::base::diagnostic::Text;
use crate::lang::bytecode::Platform;
use crate::lang::bytecode::{ErrorKind, Handler};
use crate::lang::runtime::{Cause, Fault, FaultKind, Interrupt, Result, Value};

/// What building an error costs, in steps.
const ERROR_STEPS: usize = 400;
/// The same, for one that looks through the library for a name to suggest.
const MEMBER_ERROR_STEPS: usize = 3000;

impl Vm {
    /// Runs the frame just pushed for the host. After a failure the frames stay, for a debugger to see.
    pub(super) fn run_call(&mut self) -> Result<Value> {
        loop {
            match self.dispatch() {
                Ok(result) => return Ok(result),
                Err(interrupt) => {
                    if let Err(mut uncaught) = self.catch(interrupt) {
                        self.locate(&mut uncaught);
                        return Err(uncaught);
                    }
                }
            }
        }
    }

    /// Runs the frame just pushed for a built-in, and leaves none behind.
    pub(super) fn run_nested(&mut self) -> Result<Value> {
        let depth = self.frames.len() - 1;
        self.run_call().map_err(|interrupt| {
            while self.frames.len() > depth {
                self.pop_frame();
            }
            match *interrupt.0 {
                Cause::Pause => Interrupt::unsupported(messages::pause_inside_builtin()),
                _ => interrupt,
            }
        })
    }

    pub(super) fn abandon_calls(&mut self) {
        while !self.frames.is_empty() {
            self.pop_frame();
        }
        self.frames.forget_places();
        self.caught = None;
    }

    /// Moves to the handler for an error, if there is one before the nearest Rust caller.
    fn catch(&mut self, mut interrupt: Interrupt) -> Result<()> {
        // Python and Node would run the handler, at a depth of their own.
        if matches!(*interrupt.0, Cause::Fault(Fault { kind: FaultKind::DepthLimit, .. }, _))
            && matches!(self.user_rules().platform, Platform::Python | Platform::Node)
            && self.find_handler().is_some()
        {
            return Err(interrupt.into_unsupported());
        }
        let Cause::Fault(Fault { kind: FaultKind::Error(kind), .. }, thrown) = *interrupt.0 else {
            return Err(interrupt);
        };
        // A compiler would have stopped at an unknown name, so no `catch` of its language may hide one.
        let is_static = kind == ErrorKind::Name && self.user_rules().has_chars;
        let Some((depth, handler, entry)) = self.find_handler().filter(|_| !is_static) else { return Err(interrupt) };
        self.locate(&mut interrupt);
        let Cause::Fault(fault, _) = *interrupt.0 else { unreachable!("it was a fault above") };
        let steps = if kind == ErrorKind::Member { MEMBER_ERROR_STEPS } else { ERROR_STEPS };
        self.charge(steps + self.frames.len() - depth)?;
        while self.frames.len() > depth {
            self.pop_frame();
        }
        self.pc = (entry + handler.target) as usize;
        let error = match thrown {
            Some(thrown) => thrown,
            None => {
                let words = self.words_of(kind, &fault);
                self.new_error(self.class_of_fault(kind, &fault), &words)?
            }
        };
        self.put(handler.register, error);
        self.caught = Some((error, fault));
        // A loop may allocate nothing but its errors.
        self.settle()
    }

    /// For what Python refuses and we forgive: its error, if the program is waiting to catch one.
    pub fn unless_forgiven(&mut self, words: impl FnOnce() -> String) -> Result<()> {
        if self.rules().platform != Platform::Python || !self.awaits_errors()? {
            return Ok(());
        }
        let words = words();
        // In the lab it is for the teacher to say whether the slip should cost the mark.
        if self.output.is_plain {
            return Err(Interrupt::unsupported(messages::forgiven_under_try(words)));
        }
        Err(Interrupt::error(ErrorKind::Type, Text::new(words.clone(), words.clone())).known_as(words))
    }

    /// Whether an error here would be caught.
    pub fn awaits_errors(&mut self) -> Result<bool> {
        self.charge(self.frames.len() / 8)?;
        Ok(self.find_handler().is_some())
    }

    /// The number of frames to keep, the handler, and its function's entry.
    fn find_handler(&self) -> Option<(usize, Handler, u32)> {
        let mut pc = self.pc as u32;
        for (index, frame) in self.frames.iter().enumerate().rev() {
            let function = self.code().function_at(pc as usize - 1);
            let covers = |handler: &&Handler| handler.covers.contains(&(pc - 1).wrapping_sub(function.entry));
            if let Some(handler) = function.handlers.iter().find(covers) {
                return Some((index + 1, handler.clone(), function.entry));
            }
            if matches!(frame.caller, Caller::Host | Caller::HostLoop) {
                break;
            }
            pc = frame.pc;
        }
        None
    }

    /// Gives a fault the place and the calls of the user's own code, unless it has them.
    fn locate(&self, interrupt: &mut Interrupt) {
        /// Endless recursion has said all it can by then.
        const MOST_CALLS: usize = 40;

        let Cause::Fault(Fault { diagnostic, .. }, _) = &mut *interrupt.0 else { return };
        let mut calls = self.active_calls().peekable();
        let Some(innermost) = calls.peek().filter(|_| diagnostic.calls.is_empty()) else { return };
        if diagnostic.source.is_none() {
            (diagnostic.source, diagnostic.span) = (Some(innermost.source.clone()), Some(innermost.span));
        }
        while let (Some(callee), Some(caller)) = (calls.next(), calls.peek()) {
            if diagnostic.calls.len() == MOST_CALLS {
                break;
            }
            if !callee.function.is_empty() {
                let line = caller.source.line_of(caller.span.start);
                diagnostic.calls.push(Call { function: callee.function.to_owned(), line });
            }
        }
    }

    /// The interrupt for a program's own `throw`.
    pub fn throw(&mut self, mut value: Value) -> Interrupt {
        if let Some((_, fault)) = self.caught.as_ref().filter(|(caught, _)| *caught == value) {
            return Interrupt(Box::new(Cause::Fault(fault.clone(), Some(value))));
        }
        if let Value::Class(_) = value {
            value = match self.call(value, &[]) {
                Ok(error) => error,
                Err(interrupt) => return interrupt,
            };
        }
        let shown = match value {
            Value::Object(error) => {
                let name = self.code().class(self.heap[error].form.class).name.clone();
                let text = match self.text_field(value, "message") {
                    Some(message) => message.to_owned(),
                    None => self.text(value).unwrap_or_default(),
                };
                if text.is_empty() { name } else { format!("{name}: {}", crate::base::diagnostic::shorten(&text, 200)) }
            }
            _ => self.brief(value),
        };
        let mut interrupt = Interrupt::error(ErrorKind::General, messages::uncaught(shown));
        if let Cause::Fault(_, thrown) = &mut *interrupt.0 {
            *thrown = Some(value);
        }
        interrupt
    }
}
