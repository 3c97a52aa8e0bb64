//! What one run of a program leaves behind, cut down to a size that a whole class can afford.

use super::Verdict;
use crate::base::diagnostic::{Diagnostic, Text, shorten};
use crate::lang::bytecode::ErrorKind;
use crate::lang::runtime::{self, Fault, FaultKind, Value};
use crate::lang::vm::{Ending, Vm};

/// Room for a table of a few hundred numbers.
const VALUE_BYTES: usize = 2000;
const GIVEN_BYTES: usize = 4 * VALUE_BYTES;
const MESSAGE_CHARACTERS: usize = 1000;
/// How much of the output is kept once its answer is read.
const KEPT_OUTPUT_BYTES: usize = 2000;

#[derive(Clone)]
pub struct Run {
    pub fault: Option<Fault>,
    /// The values that the program stopped with, or the entry function's result, as text.
    pub given: Option<String>,
    pub stopped: bool,
    pub output: String,
    pub read_input: bool,
    pub steps: u64,
    pub allowed_steps: u64,
}

impl Run {
    /// Gathers what the run that has just ended left in the machine.
    pub fn collect(vm: &mut Vm, ending: Ending) -> Self {
        let stopped = matches!(ending, Ending::Stopped(_));
        let (values, fault) = match ending {
            Ending::Stopped(values) => (values, None),
            Ending::Finished(value) if !value.is_nil() => (vec![value], None),
            Ending::Finished(_) | Ending::Paused => (Vec::new(), None),
            Ending::Failed(fault) => (Vec::new(), Some(Fault { diagnostic: clipped(fault.diagnostic), ..fault })),
        };
        Self {
            fault,
            given: (!values.is_empty()).then(|| joined(vm, &values)),
            stopped,
            output: std::mem::take(&mut vm.output.text),
            read_input: vm.input.was_read,
            steps: vm.steps(),
            allowed_steps: vm.limits.steps,
        }
    }

    pub fn failure(&self) -> Option<Verdict> {
        Some(match self.fault.as_ref()?.kind {
            FaultKind::Error(_) | FaultKind::DepthLimit | FaultKind::Cancelled => Verdict::RuntimeError,
            FaultKind::Unsupported => Verdict::Unsupported,
            FaultKind::StepLimit => Verdict::StepLimit,
            FaultKind::MemoryLimit => Verdict::MemoryLimit,
            FaultKind::OutputLimit => Verdict::OutputLimit,
        })
    }

    /// Whether it ended by asking for more input, as a last "press Enter" does.
    pub fn waits_for_input(&self) -> bool {
        self.fault.as_ref().is_some_and(|fault| fault.kind == FaultKind::Error(ErrorKind::EndOfInput))
    }

    /// Whether it ended on a name that nothing defines. `problems` are the compiler's.
    pub fn lacks_a_name(&self, problems: &[Diagnostic]) -> bool {
        self.fault.as_ref().is_some_and(|fault| {
            fault.kind == FaultKind::Error(ErrorKind::Member)
                || problems.iter().any(|problem| problem.span == fault.diagnostic.span)
        })
    }

    pub fn recurses_for_ever(&self) -> bool {
        self.fault.as_ref().is_some_and(|fault| fault.kind == FaultKind::DepthLimit)
    }

    pub fn is_silent(&self) -> bool {
        self.given.is_none() && self.output.trim().is_empty()
    }

    pub fn keep_end_of_output(&mut self) {
        let start = self.output.floor_char_boundary(self.output.len().saturating_sub(KEPT_OUTPUT_BYTES));
        self.output = self.output[start..].to_owned();
    }
}

/// The limits with only a share of their steps.
pub fn rationed(limits: runtime::Limits, share: f64) -> runtime::Limits {
    if share < 1.0 { runtime::Limits { steps: (limits.steps as f64 * share) as u64, ..limits } } else { limits }
}

fn joined(vm: &Vm, values: &[Value]) -> String {
    let mut text = String::new();
    for (index, &value) in values.iter().enumerate() {
        if text.len() > GIVEN_BYTES {
            return text + " …";
        }
        text += if index > 0 { " " } else { "" };
        match (value, vm.as_string(value)) {
            // C++ would print these as numbers, and a number beside others is no yes or no.
            (Value::True | Value::False, _) => text += &(value == Value::True).to_string(),
            (_, Some(string)) => text += &string[..string.floor_char_boundary(VALUE_BYTES)],
            _ => text += &vm.preview(value, VALUE_BYTES),
        }
    }
    text
}

/// An error may quote any text that the program has built.
fn clipped(mut error: Diagnostic) -> Diagnostic {
    fn clip(text: &Text) -> Text {
        Text::new(shorten(&text.en, MESSAGE_CHARACTERS), shorten(&text.ru, MESSAGE_CHARACTERS))
    }
    error.hint = error.hint.as_ref().map(clip);
    error.message = clip(&error.message);
    error
}
