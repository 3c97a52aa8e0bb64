//! What a teacher can choose.

use std::path::PathBuf;

use crate::lang::runtime;
use crate::lang::syntax::ParseOptions;
use crate::worlds::field::{Field, Part, Readings};

/// What one program may use on one case. `None` is the default that `docs/grading.md` states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// By default it grows with the part and the size of the field.
    pub steps: Option<u64>,
    pub memory_bytes: Option<usize>,
    pub call_depth: Option<usize>,
    pub output_bytes: Option<usize>,
}

impl Limits {
    /// A search by brute force takes time, and prints, by the square of the field's area.
    pub fn for_field(self, part: Option<Part>, field: &Field) -> runtime::Limits {
        const STEPS: [u64; 5] = [200, 200, 1000, 4000, 20_000];
        const OUTPUT: [u64; 5] = [10, 10, 100, 200, 400];
        let usual = runtime::Limits::default();
        let scaled = |base: u64, rates: [u64; 5], most: u64| {
            part.map(|part| most.min(base + rates[part.index()] * (field.area() as u64).pow(2)))
        };
        let output = scaled(256 << 10, OUTPUT, 32 << 20).map(|bytes| bytes as usize);
        runtime::Limits {
            steps: self.steps.or(scaled(30_000_000, STEPS, 1_000_000_000)).unwrap_or(usual.steps),
            memory: self.memory_bytes.unwrap_or(usual.memory),
            depth: self.call_depth.unwrap_or(usual.depth),
            output: self.output_bytes.or(output).unwrap_or(usual.output),
        }
    }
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
