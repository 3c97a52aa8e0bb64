//! Cuts out the statement that a parse is stuck in, so that the definitions round it can still be lent.

use std::ops::Range;

use super::draft::Edit;
use super::judge::{Judge, Trial};
use super::scan::Scan;
use crate::base::source::Span;
use crate::lang::syntax::{Dialect, Gap, closes_block, without_guides};

/// What starts a line that goes on with the statement above it, besides a closer.
const MIDDLES: [&str; 15] = [
    "{",
    "else",
    "elif",
    "elseif",
    "elsif",
    "except",
    "catch",
    "finally",
    "then",
    "begin",
    "иначе",
    "иначеесли",
    "то",
    "нач",
    "начало",
];

/// The place in the first text that was cut out, and the trial without it. `gaps` are the earlier cuts.
pub fn cut<'t>(
    stuck: &Trial<'t>,
    gaps: &[Range<usize>],
    step: usize,
    judge: &mut Judge,
) -> Option<(Range<usize>, Trial<'t>)> {
    let base = stuck.draft.base;
    let has_guides = matches!(judge.dialect, Dialect::Pseudo | Dialect::Kumir);
    let text = if has_guides { without_guides(base.to_owned()) } else { base.to_owned() };
    let scan = judge.scan(&text);
    let places = places_of(stuck).filter(|_| !scan.lines.is_empty())?;
    let [blamed, reached] = places.map(|place| scan.line_number(scan.token_at(place)));
    let head = (0..blamed).rev().find(|&line| scan.lines[line].indent < scan.lines[blamed].indent);

    let mut tried = Vec::new();
    for line in [Some(blamed), Some(reached), blamed.checked_sub(1), head].into_iter().flatten() {
        let lines = statement(&scan, line);
        let gap = scan.margin(&scan.lines[lines.start]).end..scan.lines[lines.end - 1].place.end;
        if tried.iter().chain(gaps).any(|other| other.start <= gap.start && gap.end <= other.end) {
            continue;
        }
        // Where no call may stand, the gap lies between definitions.
        let end = if scan.language.by_lines { "" } else { ";" };
        for filler in [format!("{}(){end}", Gap::FILLER), String::new()] {
            let trial = judge.hear(stuck.draft.overwritten(Edit::new(gap.clone(), filler), step));
            let is_past = |now: [usize; 2]| now != places && !(gap.start..=gap.end).contains(&now[0]);
            if places_of(&trial).is_none_or(is_past) {
                return Some((gap, trial));
            }
        }
        tried.push(gap);
    }
    None
}

/// What the error points at and how far the text was understood, in the first text.
fn places_of(trial: &Trial) -> Option<[usize; 2]> {
    let span = trial.result.as_ref().err()?.span;
    let start = |span: Span| trial.written.origin(span).start as usize;
    Some([span.map_or(trial.reach(), start), trial.reach()])
}

/// The lines of the statement that a line starts or goes on with, by their indentation.
pub fn statement(scan: &Scan, line: usize) -> Range<usize> {
    let (lines, first_word) = (&scan.lines, |line: usize| scan.lines[line].tokens.start);
    let closes = |line: usize| {
        let at = first_word(line);
        scan.closes_fence(at) || scan.is(at, &["}", "]", ")"]) || closes_block(scan.key(at))
    };
    let is_middle = |line: usize| scan.is(first_word(line), &MIDDLES) || lines[line].is_inside;
    let mut first = line;
    while (closes(first) || is_middle(first))
        && let Some(above) = (0..first).rev().find(|&above| lines[above].indent <= lines[first].indent)
    {
        first = above;
    }
    let (mut end, mut is_open) = (first + 1, false);
    while let Some(next) = lines.get(end).filter(|next| next.indent >= lines[first].indent) {
        is_open = match next.indent > lines[first].indent || is_middle(end) {
            true => true,
            false if is_open && closes(end) => scan.has_deeper_follower(end),
            false => break,
        };
        end += 1;
    }
    first..end.max(line + 1)
}
