//! What a teacher can choose about any task.

use crate::lang::syntax::ParseOptions;

/// What one program may use on one case. `None` is the task's default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub steps: Option<u64>,
    pub memory_bytes: Option<usize>,
    pub call_depth: Option<usize>,
    pub output_bytes: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Settings {
    /// The points for each part of the task, graded or not.
    pub weights: Vec<f64>,
    /// After a part that scores under this share, no later part counts. 0 turns the gate off.
    pub gate: f64,
    pub limits: Limits,
    pub seed: u64,
    /// The dialect, if it is not to be detected, and the teacher's aliases.
    pub parse: ParseOptions,
}

impl Settings {
    pub const DEFAULT_SEED: u64 = 1;
    pub const DEFAULT_GATE: f64 = 0.5;

    pub fn new(weights: Vec<f64>) -> Self {
        let (gate, seed) = (Self::DEFAULT_GATE, Self::DEFAULT_SEED);
        Self { weights, gate, limits: Limits::default(), seed, parse: ParseOptions::default() }
    }
}
