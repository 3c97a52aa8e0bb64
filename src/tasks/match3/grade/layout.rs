//! How a program takes its input and gives its answer. It is settled once, on a few fixed cases.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::answer::{self, Closing, Order, OwnWords};
use super::input::{self, InputLayout};
use super::runner::{Run, Runner};
use super::suite::Test;
use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::source::Span;
use crate::judge::Verdict;
use crate::lang::program::Loaded;
use crate::tasks::match3::{self, Answer};
use crate::worlds::field::{Part, Readings};

messages! {
    from_the_field() => "the field left behind", "оставшееся поле";
    from_stop() => "the values given to `stop`", "значения, переданные в `stop`";
    from_result() => "the function's result", "результат функции";
    from_output() => "the end of the output", "конец вывода";
    from_both() => "the end of the output, then the values given", "конец вывода и переданные значения";
    understood(source, said, meaning) => "{source}: `{said}` means \"{meaning}\"", "{source}: `{said}` означает «{meaning}»";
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

#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub input: InputLayout,
    source: Source,
    order: Order,
    closing: Closing,
    own_words: OwnWords,
    /// The entry function returns its move, so returning nothing says that there is none.
    returns_moves: bool,
    /// The program gets its work done on this input, so asking for more is only a last "press Enter".
    takes_this_input: bool,
}

/// How well a layout does on the probes.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// Right answers that show the input to have been read. A program that cannot read it can still say yes or no.
    telling: usize,
    /// Counted only beside telling ones.
    passed: usize,
    /// Runs that got as far as an unknown name, which is an error under any layout.
    nameless: usize,
    finished: usize,
}

#[derive(Default)]
struct Probed {
    layout: Layout,
    fit: Fit,
    /// Where the first run failed, and after how many steps. An error that quotes our input is the layout's, and has none.
    fall: Option<(Option<Span>, u64)>,
}

impl Probed {
    /// Of two layouts that fail alike, the one that gets further meets the program's own error.
    fn beats(&self, other: &Self) -> bool {
        let gets_further = self.fall.zip(other.fall).is_some_and(|(own, other)| own.0 != other.0 && own.1 > other.1);
        self.fit > other.fit || (self.fit == other.fit && gets_further)
    }
}

impl Layout {
    /// The choices are only ones that a right program could have made. None turns a wrong answer into a right one.
    pub fn settle(runner: &mut Runner, part: Part, program: &Loaded) -> Self {
        let probes = probes(part);
        // Part 3 has next to nothing to settle, which is not worth a whole limit.
        let limits_hit = if part == Part::Three { MOST_LIMITS } else { 0 };
        let mut prober = Prober {
            runner,
            part,
            probes,
            problems: &program.compiled.problems,
            limits_hit,
            was_read: false,
            is_costly: false,
        };
        let mut best: Option<Probed> = None;
        for input in InputLayout::candidates(part, &program.parsed.source.text) {
            let probed = prober.probe(input, probes.len());
            if probed.fit.passed == probes.len() || !(prober.was_read || program.compiled.uses_given) {
                return prober.with_numbers_apart(probed).layout;
            }
            if best.as_ref().is_none_or(|best| probed.beats(best)) {
                best = Some(probed);
            }
        }
        // Numbers could stand for directions in any order, so nothing short of a clean sweep shows that they do.
        let sweep = |input| {
            let probed = (prober.limits_hit < MOST_LIMITS && !prober.is_costly).then(|| prober.probe(input, 0));
            probed.filter(|probed| probed.fit.passed == probes.len())
        };
        InputLayout::numbered().filter(|_| part == Part::One).find_map(sweep).or(best).unwrap_or_default().layout
    }

    pub fn numbers_its_answer(&self) -> bool {
        matches!(self.own_words, OwnWords::Numbers(_))
    }

    /// Takes back the fault of a run that had given its answer when it asked for more input.
    pub fn excuse(&self, part: Part, run: &mut Run) {
        if self.takes_this_input && run.waits_for_input() && self.answer(part, run).is_ok() {
            run.fault = None;
        }
    }

    fn said<'a>(&self, run: &'a Run, closing: &Closing) -> (Source, Cow<'a, str>) {
        let printed = closing.strip(&run.output, &run.field);
        match (&run.given, self.source) {
            (Some(given), Source::Given) => (Source::Given, given.into()),
            (Some(given), Source::Printed) if printed.trim().is_empty() => (Source::Given, given.into()),
            (Some(given), Source::Both) => (Source::Both, format!("{printed}\n{given}").into()),
            _ => (Source::Printed, printed.into()),
        }
    }

    /// The answer of a run that finished.
    pub fn answer(&self, part: Part, run: &Run) -> Result<Answer, Diagnostic> {
        if part.leaves_field() {
            return Ok(Answer::Field(run.field.clone()));
        }
        let read = |closing: &Closing| match self.said(run, closing).1 {
            said if self.returns_moves && said.trim().is_empty() => Ok(Answer::NoMove),
            said => answer::read(part, &self.own_words.translate(said), self.order),
        };
        read(&self.closing)
            .or_else(|error| if self.closing.is_empty() { Err(error) } else { read(&Closing::default()) })
    }

    /// Where the answer of this run was found and what it was taken to mean.
    pub fn describe(&self, run: &Run, answer: &Answer) -> Text {
        if let Answer::Field(_) = answer {
            return from_the_field();
        }
        let (source, said) = self.said(run, &self.closing);
        let source = match source {
            Source::Given if run.stopped => from_stop(),
            Source::Given => from_result(),
            Source::Printed => from_output(),
            Source::Both => from_both(),
        };
        let said: Vec<char> = end_of(said.trim()).replace('\n', " ⏎ ").chars().collect();
        let start = said.len().saturating_sub(80);
        understood(
            source,
            String::from_iter((start > 0).then_some(&'…').into_iter().chain(&said[start..])),
            answer.describe(),
        )
    }
}

/// Enough for a line of a report.
fn end_of(text: &str) -> &str {
    &text[text.floor_char_boundary(text.len().saturating_sub(400))..]
}

/// After this many runs that hit a limit, only the usual layouts are tried, and briefly.
const MOST_LIMITS: u32 = 3;
/// A layout is dropped after this many costly runs with no answer.
const FUTILE_RUNS: usize = 5;

struct Prober<'a> {
    runner: &'a mut Runner,
    part: Part,
    probes: &'static [Test],
    problems: &'a [Diagnostic],
    limits_hit: u32,
    was_read: bool,
    /// Some layout was dropped for taking many steps to no answer.
    is_costly: bool,
}

impl Prober<'_> {
    /// The best way to read the answers that `input` brings. It stops past `patience` failures, or at a limit.
    fn probe(&mut self, input: InputLayout, patience: usize) -> Probed {
        let usual = Layout { input, takes_this_input: true, ..Layout::default() };
        let mut runs: Vec<Run> = Vec::new();
        let mut failures = 0;
        for probe in self.probes {
            let mut limits = self.runner.limits(&probe.case);
            limits.steps >>= 2 * self.limits_hit.min(MOST_LIMITS);
            let run = self.runner.run(&probe.case, input, limits);
            let hit_a_limit = run.failure().is_some_and(Verdict::is_limit);
            self.limits_hit += u32::from(hit_a_limit);
            let passes = || self.answer(&usual, &run).is_some_and(|answer| probe.accepts(&answer, Readings::default()));
            failures += usize::from(patience < self.probes.len() && !passes());
            self.was_read |= run.read_input;
            runs.push(run);
            let is_futile = runs.len() >= FUTILE_RUNS
                && runs.iter().map(|run| run.steps).sum::<u64>() > limits.steps / 4
                && runs.iter().all(|run| self.answer(&usual, run).is_none());
            self.is_costly |= is_futile;
            if hit_a_limit || is_futile || failures > patience {
                break;
            }
        }

        let fall = runs.first().zip(self.probes.first()).and_then(|(run, probe)| {
            let error = &run.fault.as_ref()?.diagnostic;
            Some((error.span, if quotes(error, &input.present(probe.case.input).0) { 0 } else { run.steps }))
        });
        let probed = |layout| self.fit(layout, &runs);
        // A closing line may mislead only on cases that the probes lack, so it is dropped even at a tie.
        let is_better = |next: &Probed, best: &Probed| {
            let drops_more = next.fit.telling > 0 && next.layout.closing.len() > best.layout.closing.len();
            next.fit > best.fit || (next.fit == best.fit && drops_more)
        };
        let layouts = self.ways_to_read(&usual, &runs).into_iter().map(probed);
        let best = layouts.reduce(|best, next| if is_better(&next, &best) { next } else { best });
        Probed { fall, ..self.in_own_words(best.unwrap_or_default(), &runs) }
    }

    /// Reads the answers that were not understood in the program's own terms, where those show.
    fn in_own_words(&self, usual: Probed, runs: &[Run]) -> Probed {
        let layout = &usual.layout;
        let ended = runs.iter().filter(|run| run.fault.is_none() && !self.part.leaves_field());
        let (understood, unclear): (Vec<_>, Vec<_>) = ended.partition(|run| layout.answer(self.part, run).is_ok());
        let unclear: Vec<_> = unclear.into_iter().map(|run| layout.said(run, &layout.closing).1).collect();
        let with = |own_words| self.fit(Layout { own_words, ..layout.clone() }, runs);
        let own = if self.part == Part::One {
            let says_yes = |run| matches!(layout.answer(self.part, run), Ok(Answer::Legal(true)));
            let understood: Vec<bool> = understood.into_iter().map(says_yes).collect();
            OwnWords::phrase(unclear.iter().map(|said| &**said), &understood).map(with)
        } else {
            // As in the input, nothing short of a clean sweep shows what the numbers stand for.
            let has_numbers = !unclear.is_empty() && unclear.iter().all(|said| answer::four_numbers(said).is_some());
            let mut numbered = input::numberings().filter(|_| has_numbers).map(OwnWords::Numbers).map(with);
            numbered.find(|probed| probed.fit.passed == self.probes.len())
        };
        own.unwrap_or(usual)
    }

    /// On paper `cout << x << y` gives two numbers.
    fn with_numbers_apart(&mut self, glued: Probed) -> Probed {
        let is_unread = glued.fit.finished < self.probes.len() && glued.fall.is_none() && self.limits_hit == 0;
        if self.part < Part::Four || !is_unread {
            return glued;
        }
        self.runner.vm.output.parts_numbers = true;
        let apart = self.probe(glued.layout.input, self.probes.len());
        self.runner.vm.output.parts_numbers = apart.fit.finished > glued.fit.finished;
        if self.runner.vm.output.parts_numbers { apart } else { glued }
    }

    fn ways_to_read(&self, usual: &Layout, runs: &[Run]) -> Vec<Layout> {
        if self.part.leaves_field() {
            return vec![usual.clone()];
        }
        let returns_moves = self.part >= Part::Four && runs.iter().all(|run| run.given.is_some() && !run.stopped);
        let given = runs.iter().filter_map(|run| answer::read(self.part, run.given.as_ref()?, Order::default()).ok());
        let is_plain = varies(given) || runs.iter().all(|run| run.given.is_none());
        let sources = &[Source::Given, Source::Printed, Source::Both][..if is_plain { 1 } else { 3 }];
        let ended = runs.iter().filter(|run| run.fault.is_none() || run.waits_for_input());
        let closings = Closing::shared_by(ended.map(|run| (run.output.as_str(), &run.field)).collect());
        let mut layouts = Vec::new();
        for &source in sources {
            for order in Order::all().take(if self.part >= Part::Four { usize::MAX } else { 1 }) {
                let layout = |closing| Layout { source, order, closing, returns_moves, ..usual.clone() };
                layouts.extend(closings.iter().cloned().map(layout));
            }
        }
        layouts
    }

    fn answer(&self, layout: &Layout, run: &Run) -> Option<Answer> {
        let has_ended = run.fault.is_none() || (layout.takes_this_input && run.waits_for_input());
        has_ended.then(|| layout.answer(self.part, run).ok())?
    }

    fn fit(&self, mut layout: Layout, runs: &[Run]) -> Probed {
        let mut answers: Vec<Option<Answer>> = runs.iter().map(|run| self.answer(&layout, run)).collect();
        layout.takes_this_input = if self.part.leaves_field() {
            runs.iter().zip(self.probes).any(|(run, probe)| run.field != probe.case.field)
        } else {
            varies(answers.iter().flatten())
        };
        let [mut hard, mut easy] = [0; 2];
        for ((answer, run), probe) in answers.iter_mut().zip(runs).zip(self.probes) {
            answer.take_if(|_| run.fault.is_some() && !layout.takes_this_input);
            let is_right = answer.as_ref().is_some_and(|answer| probe.accepts(answer, Readings::default()));
            *(if probe.is_easy() { &mut easy } else { &mut hard }) += usize::from(is_right);
        }
        let telling = if self.part == Part::One { hard.min(easy) } else { hard };
        let finished = answers.iter().flatten().count();
        let fit = match telling {
            0 => {
                let nameless = runs.iter().filter(|run| run.lacks_a_name(self.problems)).count();
                Fit { nameless, finished, ..Fit::default() }
            }
            _ => Fit { telling, passed: hard + easy, nameless: 0, finished },
        };
        Probed { layout, fit, fall: None }
    }
}

/// Whether an error has a line or a word of the input that is more than one number or direction.
fn quotes(error: &Diagnostic, input: &str) -> bool {
    let is_compound = |piece: &&str| piece.len() > 1 && !piece.chars().all(char::is_alphanumeric);
    input
        .lines()
        .chain(input.split_whitespace())
        .filter(is_compound)
        .any(|piece| error.message.en.contains(&format!("'{piece}'")))
}

fn varies<T: PartialEq>(mut answers: impl Iterator<Item = T>) -> bool {
    answers.next().is_some_and(|first| answers.any(|other| other != first))
}

fn probes(part: Part) -> &'static [Test] {
    static PROBES: [OnceLock<Vec<Test>>; 5] = [const { OnceLock::new() }; 5];
    PROBES[part.index()].get_or_init(|| {
        match3::suite::probes(part).into_iter().filter_map(|case| Test::new(case, Readings::default()).ok()).collect()
    })
}
