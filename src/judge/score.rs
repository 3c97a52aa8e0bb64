//! The gate between parts, and points.

/// How far under the gate a score may be there by the luck of the seed.
const MARGIN: f64 = 0.1;

/// The share of a part under which no later part counts.
#[derive(Clone, Copy, Debug)]
pub struct Gate(pub f64);

impl Gate {
    pub fn is_reached_by(self, score: f64) -> bool {
        score >= self.0
    }

    pub fn is_narrowly_missed_by(self, score: f64) -> bool {
        // In binary 0.5 - 0.4 is a hair under 0.1.
        score > 0.0 && score < self.0 && self.0 - score < MARGIN - 1e-9
    }
}

/// Points are kept to hundredths.
pub fn round_points(points: f64) -> f64 {
    // An empty sum is a negative zero.
    (points * 100.0).round() / 100.0 + 0.0
}
