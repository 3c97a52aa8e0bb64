//! How a program takes its input and gives its answer. It is settled once, on a few fixed cases.

use std::sync::OnceLock;

use super::answer::{self, Order};
use super::runner::{Run, Runner};
use super::suite::Test;
use crate::base::diagnostic::{Diagnostic, Text};
use crate::judge::Verdict;
use crate::lang::vm::Given;
use crate::tasks::match3::{self, Answer, Input};
use crate::worlds::field::{Part, Readings};

messages! {
    typed_as(form) => "typed as `{form}`", "вводится как `{form}`";
    passed_as(form) => "given as the variables or parameters `{form}`", "передаётся в переменных или параметрах `{form}`";
    with_words(how, words) => "{how}, with {words} for up, down, left and right", "{how}, с {words} вместо up, down, left и right";
    from_the_field() => "the field left behind", "оставшееся поле";
    from_stop() => "the values given to `stop`", "значения, переданные в `stop`";
    from_result() => "the function's result", "результат функции";
    from_output() => "the end of the output", "конец вывода";
    from_both() => "the end of the output, then the values given", "конец вывода и переданные значения";
    understood(source, said, meaning) => "{source}: `{said}` means \"{meaning}\"", "{source}: `{said}` означает «{meaning}»";
}

/// The usual ones first. For part 2 the direction, and the separator beside it, are left out.
const FORMS: [&str; 11] = [
    "x y dir",
    "x\ny\ndir",
    "x y\ndir",
    "x, y, dir",
    "x,y,dir",
    "x, y\ndir",
    "x;y;dir",
    "dir\nx\ny",
    "dir\nx y",
    "dir x y",
    "(x, y)\ndir",
];

/// Up, down, left and right.
type Words = [&'static str; 4];

const ENGLISH: Words = ["up", "down", "left", "right"];
const OTHER_WORDS: [Words; 14] = [
    ["вверх", "вниз", "влево", "вправо"],
    ["вверх", "вниз", "налево", "направо"],
    ["верх", "низ", "лево", "право"],
    ["Вверх", "Вниз", "Влево", "Вправо"],
    ["ВВЕРХ", "ВНИЗ", "ВЛЕВО", "ВПРАВО"],
    ["UP", "DOWN", "LEFT", "RIGHT"],
    ["Up", "Down", "Left", "Right"],
    ["u", "d", "l", "r"],
    ["U", "D", "L", "R"],
    ["w", "s", "a", "d"],
    ["W", "S", "A", "D"],
    ["в", "н", "л", "п"],
    ["vverh", "vniz", "vlevo", "vpravo"],
    ["top", "bottom", "left", "right"],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InputLayout {
    form: &'static str,
    words: Words,
}

impl Default for InputLayout {
    fn default() -> Self {
        Self { form: FORMS[0], words: ENGLISH }
    }
}

impl InputLayout {
    /// Each form that differs from the others for an input with or without a direction.
    pub fn forms(has_direction: bool) -> Vec<Self> {
        let mut layouts: Vec<Self> = Vec::new();
        for layout in FORMS.map(|form| Self { form, words: ENGLISH }) {
            if layouts.iter().all(|other| other.pattern(has_direction) != layout.pattern(has_direction)) {
                layouts.push(layout);
            }
        }
        layouts
    }

    fn pattern(self, has_direction: bool) -> &'static str {
        if has_direction {
            self.form
        } else {
            self.form.trim_matches(['d', 'i', 'r']).trim_matches([' ', '\n', ',', ';'])
        }
    }

    /// The text to type, and the values for a program that does not read.
    pub fn present(self, input: Input) -> (String, Vec<Given>) {
        let (cell, word) = match input {
            Input::None => return Default::default(),
            Input::Cell(cell) => (cell, None),
            Input::Move(step) => (step.from, Some(self.words[step.direction as usize])),
        };
        let text = self.pattern(word.is_some()).replace('x', &cell.x.to_string()).replace('y', &cell.y.to_string());
        let direction = word.map(|word| word.parse().map_or_else(|_| Given::Text(word.to_owned()), Given::Int));
        let given = [Given::Int(cell.x.into()), Given::Int(cell.y.into())].into_iter().chain(direction).collect();
        (text.replace("dir", word.unwrap_or_default()) + "\n", given)
    }

    pub fn numbers_directions(self) -> bool {
        self.words[0].parse::<u8>().is_ok()
    }

    pub fn describe(self, part: Part, was_read: bool) -> Text {
        let pattern = |layout: Self| layout.pattern(part == Part::One).replace('\n', " ⏎ ");
        let how =
            if was_read { typed_as(pattern(self)) } else { passed_as(pattern(Self::default()).replace(' ', ", ")) };
        if self.words == ENGLISH { how } else { with_words(how, self.words.join(", ")) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Source {
    /// What `stop` or the entry function gives, or else what is printed.
    #[default]
    Given,
    /// What is printed, by a program that ends with something like `return 0` or `stop("done")`.
    Printed,
    /// The move printed and the score given, or the other way round.
    Both,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    pub input: InputLayout,
    source: Source,
    order: Order,
    /// The entry function returns its move, so returning nothing says that there is none.
    returns_moves: bool,
}

/// How well a layout does on the probes. A program that cannot read its input can still say no, so in part 1
/// what counts first is the worse of the two answers.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    balanced: usize,
    passed: usize,
    finished: usize,
}

impl Layout {
    /// The choices are only ones that a right program could have made. None turns a wrong answer into a right one.
    pub fn settle(runner: &mut Runner, part: Part, text: &str) -> Self {
        let probes = probes(part);
        let mut prober = Prober { runner, part, probes, limits_hit: 0 };
        let forms =
            if part.takes_input() { InputLayout::forms(part == Part::One) } else { vec![InputLayout::default()] };
        let spellings = OTHER_WORDS.into_iter().filter(|words| part == Part::One && mentions(text, words));
        let spellings = std::iter::once(ENGLISH).chain(spellings);

        let mut best = (Fit::default(), Self::default());
        for input in spellings.flat_map(|words| forms.iter().map(move |&form| InputLayout { words, ..form })) {
            let (fit, layout) = prober.fit(input, probes.len());
            if fit.passed == probes.len() {
                return layout;
            }
            if fit > best.0 {
                best = (fit, layout);
            }
        }
        // Numbers could stand for directions in any order, so nothing short of a clean sweep shows that they do.
        let numbered = numberings().filter(|_| part == Part::One);
        let mut inputs = numbered.flat_map(|words| FORMS[..3].iter().map(move |&form| InputLayout { form, words }));
        let sweep = |input| {
            (prober.limits_hit < MOST_LIMITS)
                .then(|| prober.fit(input, 0))
                .filter(|(fit, _)| fit.passed == probes.len())
        };
        inputs.find_map(sweep).unwrap_or(best).1
    }

    fn said(self, run: &Run) -> (Source, String) {
        match (&run.given, self.source) {
            (Some(given), Source::Given) => (Source::Given, given.clone()),
            (Some(given), Source::Printed) if run.output.trim().is_empty() => (Source::Given, given.clone()),
            (Some(given), Source::Both) => (Source::Both, format!("{}\n{given}", run.output)),
            _ => (Source::Printed, run.output.clone()),
        }
    }

    /// The answer of a run that finished.
    pub fn answer(self, part: Part, run: &Run) -> Result<Answer, Diagnostic> {
        if part.leaves_field() {
            return Ok(Answer::Field(run.field.clone()));
        }
        let said = self.said(run).1;
        if self.returns_moves && said.trim().is_empty() {
            return Ok(Answer::NoMove);
        }
        answer::read(part, &said, self.order)
    }

    /// Where the answer of this run was found and what it was taken to mean.
    pub fn describe(self, run: &Run, answer: &Answer) -> Text {
        if let Answer::Field(_) = answer {
            return from_the_field();
        }
        let (source, said) = self.said(run);
        let source = match source {
            Source::Given if run.stopped => from_stop(),
            Source::Given => from_result(),
            Source::Printed => from_output(),
            Source::Both => from_both(),
        };
        let said: Vec<char> = said.trim().replace('\n', " ⏎ ").chars().collect();
        let start = said.len().saturating_sub(80);
        understood(
            source,
            String::from_iter((start > 0).then_some(&'…').into_iter().chain(&said[start..])),
            answer.describe(),
        )
    }
}

/// After this many runs that hit a limit, only the usual layouts are tried, and briefly.
const MOST_LIMITS: u32 = 3;

struct Prober<'a> {
    runner: &'a mut Runner,
    part: Part,
    probes: &'static [Test],
    limits_hit: u32,
}

impl Prober<'_> {
    /// The best way to read the answers that `input` brings. It stops past `patience` failures, or at a limit.
    fn fit(&mut self, input: InputLayout, patience: usize) -> (Fit, Layout) {
        let usual = Layout { input, ..Layout::default() };
        let mut runs: Vec<Run> = Vec::new();
        for probe in self.probes {
            let mut limits = self.runner.limits(&probe.case);
            limits.steps >>= 2 * self.limits_hit.min(MOST_LIMITS);
            runs.push(self.runner.run(&probe.case, input, limits));
            let hit_a_limit = runs.last().and_then(Run::failure).is_some_and(Verdict::is_limit);
            self.limits_hit += u32::from(hit_a_limit);
            if hit_a_limit || (patience < runs.len() && self.score(usual, &runs).passed + patience < runs.len()) {
                break;
            }
        }

        let returns_moves = self.part >= Part::Four && runs.iter().all(|run| run.given.is_some() && !run.stopped);
        let mut given =
            runs.iter().filter_map(|run| answer::read(self.part, run.given.as_ref()?, Order::default()).ok());
        let gives_answers = given.next().is_some_and(|first| given.any(|other| other != first));
        let sources =
            [Source::Given, Source::Printed, Source::Both].into_iter().take(if gives_answers { 1 } else { 3 });
        let orders = || Order::all().take(if self.part >= Part::Four { usize::MAX } else { 1 });
        let layouts =
            sources.flat_map(|source| orders().map(move |order| Layout { input, source, order, returns_moves }));
        let fits = layouts.map(|layout| (self.score(layout, &runs), layout));
        fits.reduce(|best, next| if next.0 > best.0 { next } else { best }).unwrap_or((Fit::default(), usual))
    }

    fn score(&self, layout: Layout, runs: &[Run]) -> Fit {
        let mut passed = [0; 2];
        let mut finished = 0;
        for (run, probe) in runs.iter().zip(self.probes).filter(|(run, _)| run.fault.is_none()) {
            let answer = layout.answer(self.part, run);
            finished += usize::from(answer.is_ok());
            passed[usize::from(probe.is_easy())] +=
                usize::from(answer.is_ok_and(|answer| probe.accepts(&answer, Readings::default())));
        }
        Fit { balanced: passed[0].min(passed[1]), passed: passed[0] + passed[1], finished }
    }
}

fn probes(part: Part) -> &'static [Test] {
    static PROBES: [OnceLock<Vec<Test>>; 5] = [const { OnceLock::new() }; 5];
    PROBES[part.index()].get_or_init(|| {
        match3::suite::probes(part).into_iter().filter_map(|case| Test::new(case, Readings::default()).ok()).collect()
    })
}

/// Whether a program names at least three of the four, since the last is often left to an `else`.
fn mentions(text: &str, words: &Words) -> bool {
    let is_named = |word: &&str| match word.chars().count() {
        1 => {
            ['"', '\''].iter().any(|quote| text.contains(&format!("{quote}{word}{quote}")))
                || text.contains(&format!("{word}:"))
        }
        _ => text.split(|letter: char| !letter.is_alphabetic()).any(|found| found == *word),
    };
    words.iter().copied().filter(is_named).count() >= 3
}

/// Every way to number the directions from 0 or from 1, and the keys of a number pad.
fn numberings() -> impl Iterator<Item = Words> {
    const DIGITS: [&str; 5] = ["0", "1", "2", "3", "4"];
    let orders = (0..256_usize).map(|code| [code >> 6, code >> 4 & 3, code >> 2 & 3, code & 3]);
    let orders = orders.filter(|order| (0..4).all(|digit| order.contains(&digit)));
    orders.flat_map(|order| [0, 1].map(|first| order.map(|digit| DIGITS[first + digit]))).chain([["8", "2", "4", "6"]])
}
