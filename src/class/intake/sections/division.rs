//! Divides a file's lines among its headings.

use std::collections::BTreeSet;
use std::ops::Range;

use super::headings::{self, Heading, function_for_part, heading, is_comment, numbered};
use super::outline::{Form, Outline};
use super::prose::is_program;
use crate::class::intake::words::{Parts, Word, fold, words};
use crate::judge::PartNumber;

const MAX_COMMENT_LINES: usize = 30;
/// Past this many headings or blocks, a file is not a report on a few parts.
pub const MAX_PIECES: usize = 100;
const MAX_TITLE: usize = 120;

/// The lines under one heading. `part` is absent for code that all parts share.
#[derive(Clone, Debug)]
pub struct Section {
    pub part: Option<PartNumber>,
    pub lines: Range<usize>,
}

/// A heading: the lines that it takes up, and what follows.
type Mark = (Range<usize>, Option<PartNumber>);

/// The sections, the first of them before any heading, and whether the headings had to be guessed.
pub fn sections(outline: &Outline, parts: &Parts) -> (Vec<Section>, bool) {
    let divider = Divider { outline, parts };
    let count = |marks: &[Mark]| marks.iter().filter_map(|mark| mark.1).collect::<BTreeSet<_>>().len();
    let mut marks = divider.worded_marks(|at| !outline.is_marked() || !outline.is_code[at]);
    if outline.is_marked() {
        let with_comments = divider.worded_marks(|_| true);
        // A part may be headed in the prose or in its own first comment.
        if count(&marks) < 2 || (count(&with_comments) > count(&marks) && is_rising(&with_comments)) {
            marks = with_comments;
        }
    }
    if marks.len() >= MAX_PIECES {
        return (vec![Section { part: None, lines: 0..outline.lines.len() }], false);
    }
    let worded = count(&marks);
    divider.add_careless_marks(&mut marks);
    let mut is_guessed = worded == 1 && count(&marks) > 1;
    let fallbacks = [
        Divider::titled_marks,
        Divider::function_marks,
        Divider::counted_marks,
        Divider::numbered_marks,
        Divider::captioned_marks,
        Divider::retitled_marks,
    ];
    for fallback in fallbacks {
        let others = if count(&marks) < 2 { fallback(&divider) } else { Vec::new() };
        if count(&others) >= 2 {
            (marks, is_guessed) = (others, true);
        }
    }
    let mut sections = vec![Section { part: None, lines: 0..outline.lines.len() }];
    for (lines, part) in marks {
        let last = sections.len() - 1;
        sections[last].lines.end = lines.start;
        sections.push(Section { part, lines: lines.end..outline.lines.len() });
    }
    (sections, is_guessed)
}

fn is_rising(marks: &[Mark]) -> bool {
    marks.iter().filter_map(|mark| mark.1).is_sorted()
}

struct Divider<'a> {
    outline: &'a Outline,
    parts: &'a Parts,
}

/// A line that may be a heading, or with none the title of shared code.
struct Found<'a> {
    lines: Range<usize>,
    heading: Option<(&'a str, Heading)>,
}

impl Divider<'_> {
    fn worded_marks(&self, is_eligible: impl Fn(usize) -> bool) -> Vec<Mark> {
        let found = self.found(is_eligible);
        let headings = || found.iter().filter_map(|found| Some(found.heading?.1));
        let is_by_second = counts_by_second_number(&Vec::from_iter(headings()));
        let mut marks: Vec<Mark> = Vec::new();
        let (mut current, mut lead, mut first_says_part) = (None::<PartNumber>, None, None);
        for Found { lines, heading } in found {
            let Some((line, heading)) = heading else {
                marks.push((lines, None));
                continue;
            };
            let number = if is_by_second { heading.within } else { Some(heading.number) };
            let Some(part) = self.parts.numbered(number) else { continue };
            let is_indented =
                self.outline.lines[lines.start].starts_with([' ', '\t']) && self.outline.is_code[lines.start];
            let own_lead = Some(fold(&line[..heading.lead_end]));
            let is_next = part.number() == current.map_or(1, |part| part.number() + 1);
            let is_like_the_last = Some(part) > current && own_lead == lead && !is_indented;
            let is_a_mention = heading.is_sentence
                && !(is_next
                    || is_like_the_last
                    || (Some(part) > current && self.is_titled(&words(&line[heading.end..]), part)));
            // "As in part 1", inside a function of part 2.
            if is_a_mention || (is_indented && Some(part) <= current) {
                continue;
            }
            // «Задание 3» over «Часть 1» is the title of the whole lab.
            if first_says_part == Some(false) && heading.says_part && marks.len() == 1 {
                marks[0].1 = None;
            }
            first_says_part.get_or_insert(heading.says_part);
            (current, lead) = (Some(part), own_lead);
            marks.push((lines, current));
        }
        if let [(_, title), (_, Some(PartNumber::FIRST)), rest @ ..] = &mut marks[..]
            && *title > Some(PartNumber::FIRST)
            && rest.iter().any(|mark| mark.1 == *title)
        {
            *title = None;
        }
        marks
    }

    /// After `Task 1` the next heading may be only `2)`, «вторая» or a misspelt `Tsak 2`.
    fn add_careless_marks(&self, marks: &mut Vec<Mark>) {
        let mut index = 0;
        while let Some((lines, part)) = marks.get(index).cloned() {
            index += 1;
            let next = part.and_then(|part| self.parts.numbered(Some(part.number() + 1)));
            let Some(next) = next.filter(|&next| marks.iter().all(|mark| mark.1 != Some(next))) else { continue };
            let section =
                lines.end..marks.get(index).map_or(self.outline.lines.len(), |mark| mark.0.start).max(lines.end);
            let mut counted = self.captions_in(section).filter_map(|(at, line)| {
                let (number, title) = numbered(line).or_else(|| Some((headings::careless(line)?, Vec::new())))?;
                Some((at, number, title))
            });
            // A program's own steps would have been counted from 1.
            if let Some((at, number, title)) = counted.next()
                && number == next.number()
                && (title.is_empty() || self.is_titled(&title, next))
            {
                marks.insert(index, (at..at + 1, Some(next)));
            }
        }
    }

    fn found(&self, is_eligible: impl Fn(usize) -> bool) -> Vec<Found<'_>> {
        let outline = self.outline;
        let (mut found, mut at) = (Vec::new(), 0);
        while at < outline.lines.len() {
            let lines = self.comment_at(at);
            let is_shared =
                !outline.is_code[at] && outline.lines[at].starts_with('#') && headings::is_shared(&outline.lines[at]);
            let worded = outline.texts(lines.clone()).filter(|line| line.contains(char::is_alphanumeric));
            let heading = worded.take(2).find_map(|line| Some((line, heading(line)?)));
            let is_found = is_eligible(at) && (heading.is_some() || is_shared);
            at = lines.end;
            found.extend(is_found.then_some(Found { lines, heading }));
        }
        found
    }

    /// The line `at`, or the whole of a block comment that starts on it.
    fn comment_at(&self, at: usize) -> Range<usize> {
        let line = self.outline.lines[at].trim();
        let pairs = [("/*", "*/"), ("(*", "*)"), ("\"\"\"", "\"\"\""), ("'''", "'''")];
        let open =
            pairs.into_iter().find(|(open, close)| line.strip_prefix(open).is_some_and(|rest| !rest.contains(close)));
        let mut after = self.outline.lines[at + 1..].iter().take(MAX_COMMENT_LINES);
        let length = open.and_then(|(_, close)| after.position(|line| line.contains(close)));
        at..at + length.map_or(1, |length| length + 2)
    }

    fn is_titled(&self, title: &[Word], part: PartNumber) -> bool {
        title.iter().any(|word| self.parts.is_in_title(word, part))
    }

    /// The short lines that stand outside the code, or in a comment at its margin.
    fn captions(&self) -> impl Iterator<Item = (usize, &str)> {
        self.captions_in(0..self.outline.lines.len())
    }

    fn captions_in(&self, lines: Range<usize>) -> impl Iterator<Item = (usize, &str)> {
        let outline = self.outline;
        lines.clone().zip(outline.texts(lines)).filter(move |&(at, line)| {
            let is_outside = !outline.is_code[at] && !line.starts_with("* ");
            let is_at_margin = !line.starts_with([' ', '\t']) && (is_comment(line) || !is_program([line]));
            line.len() <= MAX_TITLE && (is_outside || (is_at_margin && outline.form != Form::Marked))
        })
    }

    /// The task's own titles, with no number.
    fn titled_marks(&self) -> Vec<Mark> {
        let marks = self.captions().filter_map(|(at, line)| Some((at..at + 1, Some(self.parts.titled(&words(line))?))));
        rising(marks.collect())
    }

    /// The line that starts a function stays in its section.
    fn function_marks(&self) -> Vec<Mark> {
        let code = (0..self.outline.lines.len()).filter(|&at| self.outline.is_code[at]);
        let part = |at: usize| self.parts.numbered(function_for_part(&self.outline.lines[at]));
        code.filter_map(|at| Some((at..at, Some(part(at)?)))).collect()
    }

    /// Captions that are the same up to a number, which counts from 1.
    fn counted_marks(&self) -> Vec<Mark> {
        let mut all = self.captions().filter_map(|(at, line)| Some((at, headings::counted(line)?)));
        let Some((first, (opening, _))) = all.find(|(_, (_, number))| *number == 1) else { return Vec::new() };
        let later = all.filter(|(_, (own, _))| *own == opening).map(|(at, (_, number))| (at, number));
        let mark = |(at, number): (usize, usize)| Some((at..at + 1, Some(self.parts.numbered(Some(number))?)));
        rising([(first, 1)].into_iter().chain(later).map(mark).collect::<Option<_>>().unwrap_or_default())
    }

    /// Bare numbers, and a report's own numbered headings.
    fn numbered_marks(&self) -> Vec<Mark> {
        let is_reports = |at: usize, line: &str| {
            line.starts_with('#') && (!self.outline.is_code[at] || self.outline.form == Form::Unmarked)
        };
        let marks = self.numbers().filter(|(at, line, _, title)| title.is_empty() || is_reports(*at, line));
        rising(marks.map(|(at, _, part, _)| (at..at + 1, Some(part))).collect())
    }

    /// `# 2. Pop a combination`. A program's steps are numbered so too, and only the titles tell them apart.
    fn captioned_marks(&self) -> Vec<Mark> {
        let all: Vec<_> = self.numbers().collect();
        let marks = |is_kept: &dyn Fn(&[Word], PartNumber) -> bool| {
            let kept = all.iter().filter(|(_, _, part, title)| is_kept(title, *part));
            rising(kept.map(|(at, _, part, _)| (*at..at + 1, Some(*part))).collect())
        };
        let (every, titled) = (marks(&|_, _| true), marks(&|title, part| self.is_titled(title, part)));
        if titled.len() * 2 >= every.len() && !every.is_empty() || every.len() == self.parts.count() {
            every
        } else {
            titled
        }
    }

    /// A report's headings with code under them, if each in its turn has a word of the next part's title.
    fn retitled_marks(&self) -> Vec<Mark> {
        let outline = self.outline;
        let headings = self.captions().filter(|&(at, line)| !outline.is_code[at] && line.starts_with('#'));
        let starts = Vec::from_iter(headings.map(|(at, _)| at).chain([outline.lines.len()]));
        let over_code = starts.windows(2).filter(|pair| outline.is_code[pair[0]..pair[1]].contains(&true));
        let over_own_code = over_code.map(|pair| pair[0]).skip_while(|&at| headings::is_shared(&outline.lines[at]));
        let mark = |(number, at): (usize, usize)| {
            let part = self.parts.numbered(Some(number))?;
            self.is_titled(&words(&outline.lines[at]), part).then_some((at..at + 1, Some(part)))
        };
        (1..).zip(over_own_code).map(mark).collect::<Option<_>>().unwrap_or_default()
    }

    fn numbers(&self) -> impl Iterator<Item = (usize, &str, PartNumber, Vec<Word>)> {
        self.captions().filter_map(|(at, line)| {
            let (number, title) = numbered(line)?;
            Some((at, line, self.parts.numbered(Some(number))?, title))
        })
    }
}

/// Guessed headings count only if each part comes once, in order.
fn rising(marks: Vec<Mark>) -> Vec<Mark> {
    if marks.is_sorted_by(|left, right| left.1 < right.1) { marks } else { Vec::new() }
}

/// In `Task 3.1` and `Task 3.2` it is the second number that varies as a part does. `Part 1.2` is a step of part 1.
fn counts_by_second_number(headings: &[Heading]) -> bool {
    let seconds: BTreeSet<usize> = headings.iter().filter_map(|heading| heading.within).collect();
    let is_one_lab =
        headings.windows(2).all(|pair| pair[0].number == pair[1].number || pair[1].is_sentence || pair[0].is_sentence);
    is_one_lab && !seconds.is_empty() && (seconds.len() > 2 || headings.iter().all(|heading| !heading.says_part))
}
