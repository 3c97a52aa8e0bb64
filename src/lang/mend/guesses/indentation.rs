//! A line that is indented too much or too little, where indentation makes the blocks.

use std::ops::Range;

use super::Site;
use crate::base::diagnostic::Kind;
use crate::lang::mend::draft::{Edit, Mend};
use crate::lang::mend::messages;
use crate::lang::mend::scan::Scan;
use crate::lang::syntax::{Dialect, Effect};

const USUAL_STEP: usize = 4;
const BRANCHES: [&str; 4] = ["else", "elif", "except", "finally"];

pub fn guess(site: &Site, mends: &mut Vec<Mend>) {
    let (scan, kind) = (site.scan, site.error.kind);
    let is_branch = scan.is(site.at, &BRANCHES) && scan.starts_line(site.at);
    match scan.dialect {
        Dialect::Python if kind == Kind::Indentation || is_branch => misplaced(scan, site.line(), mends),
        Dialect::Pseudo if kind == Kind::Unfinished && lacks_body(scan, site.line()) => {
            misplaced(scan, site.line() + 1, mends);
        }
        _ => {}
    }
}

fn lacks_body(scan: &Scan, head: usize) -> bool {
    let next = scan.lines.get(head + 1).filter(|next| next.indent <= scan.lines[head].indent);
    next.is_some_and(|next| scan.before(next.tokens.start) == ":")
}

fn misplaced(scan: &Scan, line: usize, mends: &mut Vec<Mend>) {
    let indent = |line: usize| scan.lines[line].indent;
    let Some(before) = (0..line).rev().find(|&before| !scan.lines[before].is_inside) else { return };
    let run = |from: usize, holds: &dyn Fn(usize) -> bool| {
        from..(from + 1..scan.lines.len())
            .find(|&next| !holds(next) && !scan.lines[next].is_inside)
            .unwrap_or(scan.lines.len())
    };
    let starts_with = |line: usize, words: &[&str]| scan.is(scan.lines[line].tokens.start, words);
    let statement = |from: usize| {
        run(from, &|next| indent(next) > indent(from) || (indent(next) == indent(from) && starts_with(next, &BRANCHES)))
    };

    if scan.before(scan.lines[line].tokens.start) == ":" && indent(line) <= indent(before) {
        let target = indent(before) + step(scan);
        let first = scan.key(scan.lines[line].tokens.start);
        let leaves = ["return", "break", "continue", "pass", "raise"].contains(&first)
            || scan.words.has_effect(first, Effect::Answers);
        let mut body = statement(line);
        let is_sibling = |next: usize| scan.lines.get(next).is_some_and(|next| next.indent == indent(line));
        let is_unclear = !leaves && is_sibling(body.end);
        if scan.lines.get(line + 1).is_some_and(|next| next.indent > indent(before)) {
            mends.push(shift(scan, line..line + 1, target, 1));
        }
        mends.push(shift(scan, body.clone(), target, 2).guessed(is_unclear));
        for _ in 0..2 {
            if is_unclear && is_sibling(body.end) {
                body.end = statement(body.end).end;
                mends.push(shift(scan, body.clone(), target, 3).guessed(true));
            }
        }
        return;
    }

    // The first line of each block that is open here, innermost first.
    let mut starts = vec![before];
    for earlier in (0..before).rev().filter(|&earlier| !scan.lines[earlier].is_inside) {
        let last = starts.len() - 1;
        if indent(earlier) == indent(starts[last]) {
            starts[last] = earlier;
        } else if indent(earlier) < indent(starts[last]) {
            starts.push(earlier);
        }
    }
    let step = step(scan);
    let odd_cost = |width: usize| if width.is_multiple_of(step) { 1 } else { 3 };
    let is_too_deep = indent(line) > indent(before);
    for (depth, &start) in starts.iter().enumerate().filter(|(_, start)| indent(**start) != indent(line)).take(8) {
        let distance = indent(start).abs_diff(indent(line));
        let is_neighbour = distance < step || (is_too_deep && depth == 0) || starts_with(line, &BRANCHES);
        let (cost, is_guess) =
            if distance == 1 { (odd_cost(indent(start)), false) } else { (3, !(is_too_deep && depth == 0)) };
        if is_neighbour {
            mends.push(shift(scan, line..line + 1, indent(start), cost).guessed(is_guess));
        }
        if is_neighbour && distance > 1 {
            mends.push(
                shift(scan, run(line, &|next| indent(next) >= indent(line)), indent(start), cost).guessed(is_guess),
            );
        }
        // The earlier line may be the one that is out of place.
        if distance == 1 {
            mends.push(shift(scan, start..start + 1, indent(line), odd_cost(indent(line))));
        }
    }
}

/// How far this program indents a block.
fn step(scan: &Scan) -> usize {
    let mut steps: Vec<_> = (0..scan.lines.len())
        .filter(|&line| scan.has_deeper_follower(line))
        .map(|line| scan.lines[line + 1].indent - scan.lines[line].indent)
        .collect();
    steps.sort_unstable();
    steps.get(steps.len() / 2).copied().unwrap_or(USUAL_STEP)
}

/// Moves lines together, so that the first gets this indentation.
fn shift(scan: &Scan, lines: Range<usize>, target: usize, cost: u32) -> Mend {
    let first = scan.lines[lines.start].indent;
    let edits = scan.lines[lines].iter().filter(|line| !line.is_inside).map(|line| {
        let width = (line.indent + target).saturating_sub(first);
        // A margin that is in the file already has the right mix of tabs and spaces.
        let model = scan.lines.iter().take(500).find(|other| other.indent == width);
        let margin = model.map_or_else(|| " ".repeat(width), |model| scan.text[scan.margin(model)].to_owned());
        Edit::new(scan.margin(line), margin).noting(messages::indented(line.indent, width))
    });
    Mend::of(edits.collect(), cost)
}
