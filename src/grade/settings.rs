//! What a teacher can choose.

use std::path::PathBuf;

use crate::match3::Readings;
use crate::syntax::ParseOptions;

/// What one program may use on one case. `None` is the default that `docs/grading.md` states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// By default it grows with the part and the size of the field.
    pub steps: Option<u64>,
    pub memory_bytes: Option<usize>,
    pub call_depth: Option<usize>,
    pub output_bytes: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Settings {
    /// The points for each part.
    pub weights: [f64; 5],
    /// After a part that scores under this share, no later part counts. 0 turns the gate off.
    pub gate: f64,
    pub readings: Readings,
    pub limits: Limits,
    pub seed: u64,
    /// The dialect, if it is not to be detected, and the teacher's aliases.
    pub parse: ParseOptions,
    /// A folder of the teacher's own cases, to use in place of the seeded suite.
    pub tests: Option<PathBuf>,
}

impl Settings {
    pub const DEFAULT_SEED: u64 = 1;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            weights: [10.0, 15.0, 15.0, 25.0, 35.0],
            gate: 0.5,
            readings: Readings::default(),
            limits: Limits::default(),
            seed: Self::DEFAULT_SEED,
            parse: ParseOptions::default(),
            tests: None,
        }
    }
}
