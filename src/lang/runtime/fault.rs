//! Why a run leaves its ordinary course.

use super::Value;
use crate::base::diagnostic::{Diagnostic, Text};
use crate::lang::bytecode::ErrorKind;
use crate::lang::bytecode::Raised;

pub type Result<T> = std::result::Result<T, Interrupt>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// The only kind that `try` can catch.
    Error(ErrorKind),
    /// A real construct that we do not run.
    Unsupported,
    StepLimit,
    MemoryLimit,
    DepthLimit,
    OutputLimit,
    /// The host ended the run: Ctrl-C, a debugger, or output that cannot be written.
    Cancelled,
}

/// A run's failure. The VM adds the place and the calls to its diagnostic.
#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    pub diagnostic: Diagnostic,
    /// The real language's words for it, which a program that catches it sees in place of ours.
    pub known_as: Option<String>,
    pub raised: Option<Raised>,
}

/// What a built-in or an instruction gives in place of a value. Boxed, so a `Result` fits two registers.
#[derive(Debug)]
pub struct Interrupt(pub Box<Cause>);

#[derive(Debug)]
pub enum Cause {
    /// With the value that the program threw, if it threw one.
    Fault(Fault, Option<Value>),
    Stop(Vec<Value>),
    Exit,
    Pause,
}

impl Interrupt {
    #[cold]
    pub fn fault(kind: FaultKind, message: Text) -> Self {
        let diagnostic =
            if kind == FaultKind::Unsupported { Diagnostic::unsupported(message) } else { Diagnostic::error(message) };
        Self(Box::new(Cause::Fault(Fault { kind, diagnostic, known_as: None, raised: None }, None)))
    }

    /// An error that the program can catch.
    #[cold]
    pub fn error(kind: ErrorKind, message: Text) -> Self {
        Self::fault(FaultKind::Error(kind), message)
    }

    #[cold]
    pub fn unsupported(message: Text) -> Self {
        Self::fault(FaultKind::Unsupported, message)
    }

    /// Ends the program from any depth, with its answer.
    pub fn stop(results: &[Value]) -> Self {
        Self(Box::new(Cause::Stop(results.to_vec())))
    }

    /// Ends the program as if it had reached its end.
    pub fn exit() -> Self {
        Self(Box::new(Cause::Exit))
    }

    /// Hands control to the host. After `Vm::resume` the built-in gives null.
    pub fn pause() -> Self {
        Self(Box::new(Cause::Pause))
    }

    pub fn of_kind(mut self, kind: crate::base::diagnostic::Kind) -> Self {
        if let Cause::Fault(fault, _) = &mut *self.0 {
            fault.diagnostic.kind = kind;
        }
        self
    }

    /// The same message, about something that may be right in the real language.
    pub fn into_unsupported(self) -> Self {
        match *self.0 {
            Cause::Fault(fault, _) => Self::unsupported(fault.diagnostic.message.clone()),
            _ => self,
        }
    }

    pub fn known_as(mut self, words: String) -> Self {
        if let Cause::Fault(fault, _) = &mut *self.0 {
            fault.known_as = Some(words);
        }
        self
    }

    pub fn raised_as(mut self, raised: Raised) -> Self {
        if let Cause::Fault(fault, _) = &mut *self.0 {
            fault.raised = Some(raised);
        }
        self
    }

    /// `raised_as`, for an error that is `from` so far.
    pub fn narrowed(self, from: Raised, to: Raised) -> Self {
        if matches!(&*self.0, Cause::Fault(fault, _) if fault.raised == Some(from)) { self.raised_as(to) } else { self }
    }

    pub fn with_hint(mut self, hint: impl Into<Option<Text>>) -> Self {
        if let Cause::Fault(fault, _) = &mut *self.0 {
            fault.diagnostic.hint = hint.into();
        }
        self
    }
}
