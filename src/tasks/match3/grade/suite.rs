//! A part's cases with their right answers, and what passing some of them is worth.

use crate::base::diagnostic::Diagnostic;
use crate::judge::{Group, Groups};
use crate::tasks::match3::{self, Answer, Case, Solution};
use crate::worlds::field::{Part, Reading, Readings, Score};

const TRIAL_CASES: usize = 40;

pub struct Test {
    pub case: Case,
    /// A teacher's answer stands in place of the solver's.
    pub is_overruled: bool,
    /// What is right under each allowed reading, starting with the first.
    solutions: Vec<(Reading, Solution)>,
}

impl Test {
    pub fn new(case: Case, readings: Readings) -> Result<Self, Diagnostic> {
        let is_full = case.field.is_full();
        let mut solutions: Vec<(Reading, Solution)> = Vec::new();
        for reading in readings.allowed(case.part) {
            let twin = solutions.iter().find(|(other, _)| is_full && agree_when_full(*other, reading));
            let solution = twin.map_or_else(|| match3::solve(&case, reading), |(_, solution)| Ok(solution.clone()))?;
            solutions.push((reading, solution));
        }
        Ok(Self { case, is_overruled: false, solutions })
    }

    /// Makes `answer` the only right one, whatever the rules say.
    pub fn overrule(&mut self, answer: Answer) {
        let solution = match answer {
            Answer::Best { step, score } => Solution::Moves { score, moves: vec![step] },
            other => Solution::Only(other),
        };
        self.is_overruled = true;
        self.solutions.iter_mut().for_each(|(_, old)| old.clone_from(&solution));
    }

    /// The allowed readings, less those that must say of this field what an earlier one says.
    pub fn distinct_readings(&self) -> impl Iterator<Item = Reading> {
        let (is_full, readings) = (self.case.field.is_full(), self.solutions.iter().map(|(reading, _)| *reading));
        readings.clone().enumerate().filter_map(move |(place, reading)| {
            let has_twin = is_full && readings.clone().take(place).any(|other| agree_when_full(other, reading));
            (!has_twin).then_some(reading)
        })
    }

    fn under(&self, pins: Readings) -> impl Iterator<Item = &(Reading, Solution)> {
        self.solutions.iter().filter(move |(reading, _)| pins.admits(*reading))
    }

    /// The first reading within `pins` under which `answer` is right.
    pub fn reading_of(&self, answer: &Answer, pins: Readings) -> Option<Reading> {
        self.under(pins).find(|(_, solution)| solution.accepts(answer)).map(|(reading, _)| *reading)
    }

    pub fn accepts(&self, answer: &Answer, pins: Readings) -> bool {
        self.reading_of(answer, pins).is_some()
    }

    pub fn expected(&self, pins: Readings) -> Answer {
        self.under(pins).next().unwrap_or(&self.solutions[0]).1.answer()
    }

    /// A right answer for each reading.
    pub fn answers(&self) -> impl Iterator<Item = Answer> {
        self.solutions.iter().map(|(_, solution)| solution.answer())
    }

    /// Whether the readings disagree.
    pub fn is_open(&self) -> bool {
        self.solutions.iter().any(|(_, solution)| *solution != self.solutions[0].1)
    }

    /// Whether saying no, or doing nothing, is right under some reading.
    pub fn is_easy(&self) -> bool {
        let idle = match self.case.part {
            Part::One => Answer::Legal(false),
            Part::Two | Part::Three => Answer::Field(self.case.field.clone()),
            Part::Four | Part::Five => Answer::NoMove,
        };
        self.accepts(&idle, Readings::default())
    }

    /// Whether a program can be right without the part's own idea: with any legal move in part 4, or with no
    /// falling in part 5.
    fn needs_no_search(&self) -> bool {
        let (Answer::Best { score, .. }, part) = (self.solutions[0].1.answer(), self.case.part) else { return false };
        let reading = Reading { score: Score::Total, ..self.solutions[0].0 };
        let reading = if part == Part::Five { reading } else { self.solutions[0].0 };
        let scored = match3::scored_swaps(&self.case.field, Part::Four, reading).unwrap_or_default();
        let mut reaches = scored.iter().map(|&(_, first_wave)| first_wave == score);
        if part == Part::Five { reaches.any(|reaches| reaches) } else { reaches.all(|reaches| reaches) }
    }
}

/// On a full field the readings of a move into an empty cell agree, and solving is the costly step.
fn agree_when_full(first: Reading, second: Reading) -> bool {
    (first.pop, first.score) == (second.pop, second.score)
}

pub struct Suite {
    pub part: Part,
    pub tests: Vec<Test>,
    pub groups: Groups,
}

impl Suite {
    pub fn seeded(part: Part, seed: u64, readings: Readings) -> Result<Self, Diagnostic> {
        let tests = match3::suite::generate(part, seed).into_iter().map(|designed| Test::new(designed.case, readings));
        Ok(Self::new(part, tests.collect::<Result<_, _>>()?))
    }

    pub fn new(part: Part, tests: Vec<Test>) -> Self {
        Self { part, groups: groups(part, &Vec::from_iter(&tests)), tests }
    }

    /// The first cases, which are small and of every kind, with their own groups.
    pub fn trial_cases(&self) -> (Vec<&Test>, Groups) {
        let tests = Vec::from_iter(self.tests.iter().take(TRIAL_CASES));
        let groups = groups(self.part, &tests);
        (tests, groups)
    }
}

/// Each easy case is paired with one that is not, so that idling earns nothing. In part 1 yes is as easy to
/// say as no, so there every case is in a pair. In parts 2 and 3 every group has a field whose lines lie apart.
fn groups(part: Part, tests: &[&Test]) -> Groups {
    let (easy, hard): (Vec<usize>, Vec<usize>) =
        (0..tests.len()).partition(|&at| tests[at].is_easy() || tests[at].needs_no_search());
    let is_apart = |&at: &usize| part.leaves_field() && match3::suite::has_lines_apart(&tests[at].case.field);
    let apart: Vec<usize> = hard.iter().copied().filter(is_apart).collect();
    let repeated = |cases: &[usize], at: usize| cases.get(at % cases.len().max(1)).copied();
    let group = |at| {
        let easy = if part == Part::One { repeated(&easy, at) } else { easy.get(at).copied() };
        Group { cases: [easy, repeated(&hard, at), repeated(&apart, at)].into_iter().flatten().collect(), weight: 1.0 }
    };
    Groups((0..easy.len().max(hard.len())).map(group).collect())
}
