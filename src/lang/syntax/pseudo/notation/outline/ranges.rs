//! What the ends of a student's own counted loop mean: which way it runs, and whether it takes in the last.

use std::ops::Range;

use super::super::token::{Kind, Token};
use super::loops::{Readings, Shape};

/// So many heads that agree outweigh what the legend seemed to say.
const CONVINCING: usize = 3;

impl Shape<'_> {
    /// Each counter comes with the places of its two ends, and of a step if there is one.
    pub fn ranges(
        &self,
        counters: &[(usize, Range<usize>)],
        kin: &[&Self],
        includes_end: Option<bool>,
    ) -> Option<Readings> {
        let (counter, places) = &counters[0];
        let is_worded = |place: usize| self.values(place).any(|value| self.uses[0].0.sheet.is_word(&value[0]));
        let is_evident =
            places.clone().any(|place| self.values(place).any(|value| self.is_number(value))) || kin.len() > 1;
        let is_list = places.len() > 2
            && places.clone().skip(1).all(|place| self.glue_after(place).iter().all(|glue| glue.is(",")))
            && !self.glue().any(Token::opens)
            && !self.glue_after(counter + 1).iter().any(|glue| glue.is_any(&["=", ":="]));
        if places.clone().any(is_worded) || !is_evident || is_list {
            return None;
        }
        let is_marked =
            self.glue_after(places.start + 1).iter().any(|glue| !glue.is_word() && !glue.is_any(&[",", ";"]));
        let mut roles = match self.takes_end(kin, includes_end) {
            Some(true) => vec!["for"],
            Some(false) => vec!["short-for"],
            None => vec!["for", "short-for"],
        };
        let may_count = roles != ["for"] && places.len() == 2 && !is_marked && self.bracket(places.end).is_none();
        roles.extend(may_count.then_some("turns"));
        let template = |role| {
            let specs: Vec<_> = counters.iter().map(|(counter, places)| self.spec(*counter, places, role)).collect();
            (role, format!("for {}", specs.join(", ")))
        };
        Some(roles.into_iter().map(template).collect())
    }

    /// A loop that the tables know takes in its end, unless the legend says otherwise and all its uses agree.
    pub fn known_but_short(&self, counters: &[usize], kin: &[&Self], includes_end: Option<bool>) -> Option<Readings> {
        let (example, values) = &self.uses[0];
        // No language has `for (i, 0, n)`, so that is the student's own.
        let is_own = includes_end.is_none() && self.glue().skip(1).all(|glue| glue.is_any(&["(", ",", ";", ")"]));
        if !(includes_end == Some(false) || is_own) || counters != [0] || values.len() != 3 {
            return None;
        }
        let votes = self.votes(kin);
        let says_its_end =
            |token: &Token| token.is_any(&["until", "below", "exclusive", "inclusive", "..<", "..=", "..."]);
        let is_explicit =
            self.glue().any(says_its_end) || example.sheet.read(example.tokens()).iter().any(says_its_end);
        (!is_explicit && !votes.is_empty() && !votes.contains(&true))
            .then(|| vec![("short-for", format!("for {}", self.spec(0, &(1..3), "short-for")))])
    }

    /// Whether the end is taken in, where an interval's own brackets say so.
    fn bracket(&self, values: usize) -> Option<bool> {
        let is_square = self.glue_after(values.saturating_sub(2)).last().is_some_and(|open| open.is("["));
        let close = *self.glue_after(values).first().filter(|close| close.closes() && is_square)?;
        close.is(")").then_some(false)
    }

    fn takes_end(&self, kin: &[&Self], includes_end: Option<bool>) -> Option<bool> {
        let is_half_open = |shape: &&Self| (2..5).any(|values| shape.bracket(values).is_some());
        if kin.iter().any(is_half_open) {
            return Some(!is_half_open(&self));
        }
        if self.speaks_of("exclusive") || self.speaks_of("short") || self.speaks_of("inclusive") {
            return Some(!self.speaks_of("exclusive") && !self.speaks_of("short"));
        }
        let votes = self.votes(kin);
        let agreed =
            |least: usize| (votes.len() >= least && votes.iter().all(|one| *one == votes[0])).then(|| votes[0]);
        agreed(CONVINCING).or(includes_end).or(agreed(2))
    }

    /// A range from 0 takes in its end if that is one less than a size, and leaves it out if it is the size.
    fn votes(&self, kin: &[&Self]) -> Vec<bool> {
        let vote = |ends: &[&[Token]]| match ends {
            [[zero], [size]] if zero.is("0") && self.has_size(std::slice::from_ref(size)) => Some(false),
            [[zero], last @ [_, minus, one]] if zero.is("0") && minus.is("-") && one.is("1") && self.has_size(last) => {
                Some(true)
            }
            _ => None,
        };
        let uses = kin.iter().flat_map(|shape| &shape.uses);
        uses.flat_map(|(_, values)| values.windows(2).filter_map(vote)).collect()
    }

    /// How many uses plainly run up from the first place to the second, and how many down.
    fn slopes(&self, from: usize, to: usize) -> (usize, usize) {
        let height = |value: &[Token]| match value {
            [number] if number.kind == Kind::Number => number.text.parse::<i64>().ok(),
            [minus, number] if minus.is("-") => number.text.parse::<i64>().ok().map(|number| -number),
            _ => self.has_size(value).then_some(i64::MAX),
        };
        let heights = || self.values(from).zip(self.values(to)).filter_map(|(from, to)| height(from).zip(height(to)));
        (heights().filter(|(from, to)| from < to).count(), heights().filter(|(from, to)| from > to).count())
    }

    fn spec(&self, counter: usize, places: &Range<usize>, role: &str) -> String {
        let (mut from, mut to, mut step) = (places.start, places.start + 1, None);
        if places.len() > 2 {
            let (middle, last) = (places.start + 1, places.start + 2);
            let is_continued = self.glue_after(last).iter().any(|glue| glue.is("..."))
                && self.glue_after(middle).iter().all(|glue| glue.is(","));
            let is_between = self.values(last).any(|value| self.has_size(value))
                && !self.values(middle).any(|value| self.has_size(value));
            (to, step) = match () {
                _ if is_continued => (last, Some(format!("(${}) - (${})", middle + 1, from + 1))),
                _ if is_between => (last, Some(format!("${}", middle + 1))),
                _ => (middle, Some(format!("${}", last + 1))),
            };
        }
        let (ups, downs) = self.slopes(from, to);
        let points_back = self.glue_after(to).first().is_some_and(|arrow| arrow.is_any(&["<-", "←", "<"]));
        let descends = points_back || self.speaks_of("descending") || (downs > 0 && ups == 0 && step.is_none());
        if descends && (ups > downs || (points_back && downs == 0)) {
            std::mem::swap(&mut from, &mut to);
        }
        let (counter, from, to) = (counter + 1, from + 1, to + 1);
        let step = step.map_or(String::new(), |step| format!(" step {step}"));
        match (role, descends) {
            ("turns", false) => format!("${counter} from ${from} below ${from} + (${to})"),
            ("turns", true) => format!("${counter} from ${from} downto ${from} - (${to}) + 1"),
            _ => {
                let (way, end) =
                    (if descends { "downto" } else { "to" }, if role == "for" { "" } else { " exclusive" });
                format!("${counter} from ${from} {way} ${to}{step}{end}")
            }
        }
    }
}
