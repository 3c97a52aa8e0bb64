//! What a teacher can choose about any task.

use crate::base::diagnostic::Diagnostic;
use crate::base::toml::{Entry, Value, number, unknown_key, whole};
use crate::lang::runtime;
use crate::lang::syntax::ParseOptions;

messages! {
    gate_is_a_share() =>
        "the gate is a share of a part: 0.5 is half, and 0 turns it off",
        "порог — это доля части: 0.5 означает половину, а 0 отключает порог";
}

/// What one program may use on one case. `None` is the task's default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub steps: Option<u64>,
    pub memory_bytes: Option<usize>,
    pub call_depth: Option<usize>,
    pub output_bytes: Option<usize>,
}

impl Limits {
    pub const KEYS: &[&str] = &["steps", "memory_mib", "call_depth", "output_kib"];

    /// Takes in a `[limits]` section.
    pub fn read(&mut self, entries: Vec<Entry>) -> Result<(), Diagnostic> {
        for entry in entries {
            let up_to = |most| whole(entry.value, 1..=most);
            match entry.key {
                "steps" => self.steps = Some(up_to(1_000_000_000_000)?),
                "memory_mib" => self.memory_bytes = Some((up_to(2048)? as usize) << 20),
                "call_depth" => self.call_depth = Some(up_to(1_000_000)? as usize),
                "output_kib" => self.output_bytes = Some((up_to(1 << 20)? as usize) << 10),
                _ => return Err(unknown_key(&entry, Self::KEYS)),
            }
        }
        Ok(())
    }

    pub fn or(self, usual: runtime::Limits) -> runtime::Limits {
        runtime::Limits {
            steps: self.steps.unwrap_or(usual.steps),
            memory: self.memory_bytes.unwrap_or(usual.memory),
            depth: self.call_depth.unwrap_or(usual.depth),
            output: self.output_bytes.unwrap_or(usual.output),
        }
    }
}

/// What becomes of work that we could not judge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pending {
    /// It shuts no gate and gives no mark until the teacher decides.
    #[default]
    Wait,
    /// It counts for what it scored, for grading with nobody there.
    Zero,
}

#[derive(Clone, Debug)]
pub struct Settings {
    /// The points for each part of the task, graded or not.
    pub weights: Vec<f64>,
    /// After a part that scores under this share, no later part counts. 0 turns the gate off.
    pub gate: f64,
    pub pending: Pending,
    pub limits: Limits,
    pub seed: u64,
    /// The dialect, if it is not to be detected, and the teacher's aliases.
    pub parse: ParseOptions,
}

impl Settings {
    pub const DEFAULT_SEED: u64 = 1;
    pub const DEFAULT_GATE: f64 = 0.5;
    pub const MOST_POINTS: f64 = 1_000_000.0;

    pub fn read_gate(value: &Value) -> Result<f64, Diagnostic> {
        match value.get_ref().as_bool() {
            Some(on) => Ok(if on { Self::DEFAULT_GATE } else { 0.0 }),
            None => number(value, 1.0).map_err(|error| error.with_hint(gate_is_a_share())),
        }
    }

    pub fn new(weights: Vec<f64>) -> Self {
        let (gate, seed) = (Self::DEFAULT_GATE, Self::DEFAULT_SEED);
        Self {
            weights,
            gate,
            pending: Pending::default(),
            limits: Limits::default(),
            seed,
            parse: ParseOptions::default(),
        }
    }
}
