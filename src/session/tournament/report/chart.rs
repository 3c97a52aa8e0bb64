//! The geometry of a line chart over the turns of a round.

use std::fmt::Write;

pub struct Chart {
    pub title: String,
    pub turn_ticks: Vec<Tick>,
    pub value_ticks: Vec<Tick>,
    pub lines: Vec<Line>,
}

pub struct Tick {
    pub at: f64,
    pub label: f64,
}

pub struct Line {
    pub rank: usize,
    pub name: String,
    /// As an SVG `points` attribute.
    pub points: String,
    pub death: Option<(f64, f64)>,
}

pub struct Series<'a> {
    pub rank: usize,
    pub name: &'a str,
    /// At the start, then after each turn.
    pub values: Vec<f64>,
    pub died: bool,
}

impl Chart {
    pub const WIDTH: f64 = 860.0;
    pub const HEIGHT: f64 = 300.0;

    pub fn new(title: String, series: &[Series]) -> Self {
        let turns = Axis::reaching(series.iter().map(|one| one.values.len() as f64 - 1.0));
        let values = Axis::reaching(series.iter().flat_map(|one| one.values.iter().copied()));
        let x = |turn: f64| tenths(Self::WIDTH * turn / turns.end);
        let y = |value: f64| tenths(Self::HEIGHT * (1.0 - value / values.end));
        let line = |one: &Series| {
            let (mut points, mut last) = (String::new(), (0.0, 0.0));
            for (turn, &value) in one.values.iter().enumerate() {
                last = (x(turn as f64), y(value));
                let _ = write!(points, "{},{} ", last.0, last.1);
            }
            Line { rank: one.rank, name: one.name.to_owned(), points, death: one.died.then_some(last) }
        };
        // The leaders are drawn last, on top.
        let lines = series.iter().rev().map(line).collect();
        Self { title, turn_ticks: turns.ticks(x), value_ticks: values.ticks(y), lines }
    }
}

/// From zero to a round number, in round steps.
struct Axis {
    step: f64,
    end: f64,
}

impl Axis {
    fn reaching(values: impl Iterator<Item = f64>) -> Self {
        let highest = values.fold(1.0, f64::max);
        let powers = std::iter::successors(Some(1.0), |power| Some(power * 10.0));
        let mut steps = powers.flat_map(|power| [power, 2.0 * power, 5.0 * power]);
        let step = steps.find(|step| step * 8.0 >= highest).unwrap_or(highest);
        Self { step, end: (highest / step).ceil() * step }
    }

    fn ticks(&self, place: impl Fn(f64) -> f64) -> Vec<Tick> {
        let labels = (0..).map(|count| f64::from(count) * self.step).take_while(|&label| label <= self.end);
        labels.map(|label| Tick { at: place(label), label }).collect()
    }
}

fn tenths(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}
