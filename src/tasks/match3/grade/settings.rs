//! What a teacher can choose about the lab.

use std::path::PathBuf;

use crate::judge::{Limits, Settings};
use crate::lang::runtime;
use crate::worlds::field::{Field, Part, Readings};

const WEIGHTS: [f64; 5] = [10.0, 15.0, 15.0, 25.0, 35.0];

#[derive(Clone, Debug)]
pub struct LabSettings {
    pub common: Settings,
    pub readings: Readings,
    /// A folder of the teacher's own cases, to use in place of the seeded suite.
    pub tests: Option<PathBuf>,
}

impl Default for LabSettings {
    fn default() -> Self {
        let mut common = Settings::new(WEIGHTS.to_vec());
        common.parse.words = &crate::worlds::field::WORDS;
        Self { common, readings: Readings::default(), tests: None }
    }
}

/// A search by brute force takes time, and prints, by the square of the field's area.
pub fn limits_for(chosen: Limits, part: Option<Part>, field: &Field) -> runtime::Limits {
    const STEPS: [u64; 5] = [200, 200, 1000, 4000, 20_000];
    const OUTPUT: [u64; 5] = [10, 10, 100, 200, 400];
    let usual = runtime::Limits::default();
    let scaled = |base: u64, rates: [u64; 5], most: u64| {
        part.map(|part| most.min(base + rates[part.index()] * (field.area() as u64).pow(2)))
    };
    let output = scaled(256 << 10, OUTPUT, 32 << 20).map(|bytes| bytes as usize);
    let steps = scaled(30_000_000, STEPS, 1_000_000_000).unwrap_or(usual.steps);
    chosen.or(runtime::Limits { steps, output: output.unwrap_or(usual.output), ..usual })
}
