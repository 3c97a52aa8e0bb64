//! Means over rounds, and how far they can be trusted.

/// The worths of all bots, a round at a time, in memory that does not grow with the rounds.
pub struct Worths {
    rounds: u32,
    sums: Vec<f64>,
    /// Of each bot's worth.
    spreads: Vec<Spread>,
    /// Of the difference within each pair of bots. Bots share their rounds, so their worths move
    /// together, and two intervals can overlap although one bot leads in every round.
    gaps: Vec<Vec<Spread>>,
}

/// Welford's running mean and sum of squared deviations.
#[derive(Clone, Copy, Default)]
struct Spread {
    mean: f64,
    squares: f64,
}

impl Spread {
    fn add(&mut self, value: f64, count: u32) {
        let deviation = value - self.mean;
        self.mean += deviation / f64::from(count);
        self.squares += deviation * (value - self.mean);
    }

    fn margin(self, count: u32) -> Option<f64> {
        let freedom = count.checked_sub(1).filter(|&freedom| freedom > 0)?;
        Some(student_95(freedom) * (self.squares / f64::from(freedom) / f64::from(count)).sqrt())
    }
}

impl Worths {
    pub fn new(bots: usize) -> Self {
        let gaps = (0..bots).map(|bot| vec![Spread::default(); bot]).collect();
        Self { rounds: 0, sums: vec![0.0; bots], spreads: vec![Spread::default(); bots], gaps }
    }

    pub fn add_round(&mut self, worths: &[f64]) {
        self.rounds += 1;
        for (bot, worth) in worths.iter().enumerate() {
            self.sums[bot] += worth;
            self.spreads[bot].add(*worth, self.rounds);
            for (gap, other) in self.gaps[bot].iter_mut().zip(worths) {
                gap.add(worth - other, self.rounds);
            }
        }
    }

    pub fn mean(&self, bot: usize) -> f64 {
        self.sums[bot] / f64::from(self.rounds)
    }

    /// Half the width of the mean's 95% interval. One round gives none.
    pub fn margin(&self, bot: usize) -> Option<f64> {
        self.spreads[bot].margin(self.rounds)
    }

    /// Whether the 95% interval of the difference between two bots leaves out zero.
    pub fn differ(&self, one: usize, other: usize) -> bool {
        let gap = self.gaps[one.max(other)][one.min(other)];
        gap.margin(self.rounds).is_some_and(|margin| gap.mean.abs() > margin)
    }
}

/// The two-sided 95% point of Student's distribution.
fn student_95(freedom: u32) -> f64 {
    const FEW: [f64; 9] = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060, 2.2622];
    FEW.get(freedom as usize - 1).copied().unwrap_or_else(|| {
        // The Cornish-Fisher series about the normal distribution's point.
        let terms = [1.959964, 2.372272, 2.822499, 2.555850];
        terms.iter().rev().fold(0.0, |sum, term| sum / f64::from(freedom) + term)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn worths<const BOTS: usize>(rounds: &[[f64; BOTS]]) -> Worths {
        let mut worths = Worths::new(BOTS);
        rounds.iter().for_each(|round| worths.add_round(round));
        worths
    }

    #[test]
    fn the_series_agrees_with_printed_tables() {
        for (freedom, point) in [(10, 2.2281), (30, 2.0423), (120, 1.9799)] {
            assert!((student_95(freedom) - point).abs() < 5e-4, "{freedom}");
        }
    }

    #[test]
    fn the_margin_is_students() {
        let worths = worths(&[[2.0], [4.0], [6.0], [8.0]]);
        assert_eq!(worths.mean(0), 5.0);
        assert!((worths.margin(0).unwrap() - 4.1085).abs() < 1e-3);
    }

    #[test]
    fn a_steady_lead_counts_though_the_intervals_overlap() {
        let worths = worths(&[[10.0, 11.0, 500.0], [500.0, 501.0, 10.0], [90.0, 91.0, 300.0]]);
        assert!(worths.differ(0, 1));
        assert!(!worths.differ(2, 1));
    }

    #[test]
    fn one_round_tells_nothing_apart() {
        let worths = worths(&[[1.0, 1000.0]]);
        assert_eq!(worths.margin(0), None);
        assert!(!worths.differ(0, 1));
    }
}
