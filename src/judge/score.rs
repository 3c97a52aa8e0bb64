//! From the scores of parts to a student's points.

use super::{PartResult, Settings};

#[derive(Clone, Debug)]
pub struct StudentResult {
    pub name: String,
    /// Rounded to hundredths.
    pub points: f64,
    pub parts: Vec<PartResult>,
}

impl StudentResult {
    /// Applies the weights and the gate to the parts that were graded.
    pub fn new(name: String, mut parts: Vec<PartResult>, settings: &Settings) -> Self {
        parts.sort_by_key(|result| result.part);
        let mut open = true;
        let mut points = 0.0;
        for result in &mut parts {
            let weight = settings.weights[result.part.index()];
            result.counted = open;
            points += if open { weight * result.score } else { 0.0 };
            // A part that is worth nothing was not set, so it shuts no gate.
            open &= result.score >= settings.gate || weight == 0.0;
        }
        Self { name, points: (points * 100.0).round() / 100.0, parts }
    }
}
