//! The opener or the closer of a block that is lost or doubled. Indentation shows where.

use super::Site;
use crate::lang::mend::draft::{Edit, Mend};
use crate::lang::mend::language::Fence;
use crate::lang::mend::scan::Scan;
use crate::lang::syntax::{Dialect, closes_block};

const MOST_DISAGREEMENTS: usize = 4;

struct Open {
    fence: &'static Fence,
    /// The line that starts its statement.
    line: usize,
    /// Its body stands to the right of that line, so the indentation tells where the body ends.
    is_indented: bool,
}

pub fn guess(site: &Site, mends: &mut Vec<Mend>) {
    let scan = site.scan;
    let mut found = disagreements(scan);
    if scan.dialect == Dialect::Pseudo {
        found.extend(worded_closers(site));
    }
    let is_in_reach =
        |mend: &Mend| site.error.reached.is_none() || mend.edits[0].place.start <= scan.lines[site.line()].place.end;
    mends.extend(found.into_iter().filter(is_in_reach).take(MOST_DISAGREEMENTS));

    mends.extend(openers_within_lines(scan, site.line()));
    mends.extend(colon_for_braces(scan, site.line()));
    mends.extend(closer_before_another(scan));

    let last = site.at.min(scan.tokens.len() - 1);
    let is_closer = scan.closes_fence(last);
    if is_closer {
        mends.push(Mend::new(remove(scan, last), 5).guessed(true));
    }
    for closer in
        scan.language.fences.iter().map(|fence| fence.closers[0]).filter(|_| site.at > 0 && scan.defects() > 0)
    {
        mends.push(Mend::new(Edit::insert(scan.tokens[site.at - 1].end(), format!(" {closer}")), 5).guessed(true));
    }
    let others = scan.language.fences.iter().map(|fence| fence.closers[0]).filter(|_| is_closer);
    mends.extend(
        others.filter(|closer| *closer != scan.key(last)).map(|closer| Mend::new(Edit::respell(scan, last, closer), 4)),
    );
}

/// `if found then a; b end`: a closer ends the statements of its own line, which have lost their opener.
fn openers_within_lines(scan: &Scan, last_line: usize) -> Vec<Mend> {
    let count = |is: &dyn Fn(usize) -> bool| (0..scan.tokens.len()).filter(|&at| is(at)).count();
    if count(&|at| scan.closes_fence(at)) <= count(&|at| scan.opened_fence(at).is_some()) {
        return Vec::new();
    }
    let mut mends = Vec::new();
    for line in scan.lines[..=last_line].iter().rev() {
        let mut depth = 0;
        let is_unopened = |&at: &usize| {
            depth += i32::from(scan.opened_fence(at).is_some()) - i32::from(scan.closes_fence(at));
            depth < 0
        };
        let Some(closer) = line.tokens.clone().find(is_unopened) else { continue };
        let opener = match scan.key(closer) {
            "end" => "begin ",
            "}" => "{ ",
            _ => continue,
        };
        let starts_body = |&at: &usize| {
            let is_head = |opener: usize| matches!(scan.before(opener), "if" | "for" | "foreach" | "while");
            let follows_brackets = scan.before(at) == ")" && scan.language.brackets_conditions;
            let follows_head = matches!(scan.before(at), "then" | "do" | "else")
                || (follows_brackets && scan.partner(at - 1).is_some_and(is_head));
            follows_head && scan.opened_fence(at).is_none()
        };
        let bodies = (line.tokens.start..closer).rev().filter(starts_body).take(3);
        mends.extend(bodies.map(|at| Mend::new(Edit::insert(scan.tokens[at].start, opener), 1)));
    }
    mends.truncate(MOST_DISAGREEMENTS);
    mends
}

/// Where closers differ, one that is meant for an outer block shows the inner one to be lost, however it is indented.
fn closer_before_another(scan: &Scan) -> Option<Mend> {
    let mut open: Vec<&Fence> = Vec::new();
    for at in 0..scan.tokens.len() {
        if !scan.closes_fence(at) {
            open.extend(scan.opened_fence(at));
        } else if let Some(inner) = open.pop().filter(|inner| !scan.is(at, inner.closers)) {
            let edit = Edit::insert(scan.tokens[at - 1].end(), format!(" {}", inner.closers[0]));
            return open.last().filter(|outer| scan.is(at, outer.closers)).map(|_| Mend::new(edit, 3));
        }
    }
    None
}

/// A head that ends in `:` above an indented body, in a language of braces.
fn colon_for_braces(scan: &Scan, head: usize) -> Option<Mend> {
    let colon = scan.lines[head].tokens.end - 1;
    if !scan.language.brackets_conditions || scan.key(colon) != ":" || !scan.has_deeper_follower(head) {
        return None;
    }
    let after = (head + 1..scan.lines.len()).find(|&line| scan.lines[line].indent <= scan.lines[head].indent);
    let block = Open { fence: &scan.language.fences[0], line: head, is_indented: true };
    Some(Mend::of(vec![Edit::respell(scan, colon, " {"), close(scan, &block, after.unwrap_or(scan.lines.len()))], 2))
}

/// The mends for each place where the blocks are not what the indentation shows.
fn disagreements(scan: &Scan) -> Vec<Mend> {
    let (mut open, mut found) = (Vec::<Open>::new(), Vec::new());
    let mut statement = 0;
    for (number, line) in scan.lines.iter().enumerate() {
        let mut tokens = line.tokens.clone();
        let first = tokens.start;
        if !line.is_inside && !(number > 0 && (scan.is_operator(first - 1) || scan.is_operator(first))) {
            statement = number;
            while let Some(lost) = open.pop_if(|block| ends_before(scan, block, number)) {
                found.push(Mend::new(close(scan, &lost, number), 2));
            }
            if scan.closes_fence(first) && open.last().is_none_or(|block| is_too_deep(scan, block, number)) {
                found.push(spare_closer(scan, number));
                tokens.next();
            }
        }
        for at in tokens {
            if scan.closes_fence(at) {
                open.pop();
            } else if let Some(fence) = scan.opened_fence(at) {
                let next = scan.lines.get(number + 1).map_or(0, |next| next.indent);
                let has_body_here = at + 1 < line.tokens.end && (fence.middles.is_empty() || scan.key(at) == "{");
                open.push(Open {
                    fence,
                    line: statement,
                    is_indented: next > scan.lines[statement].indent || has_body_here,
                });
            }
        }
    }
    let is_unclear = open.iter().skip(1).any(|block| !block.is_indented) || open.len() == 1 && !has_indentation(scan);
    found.extend(open.last().map(|lost| Mend::new(close(scan, lost, scan.lines.len()), 2).guessed(is_unclear)));
    found
}

fn has_indentation(scan: &Scan) -> bool {
    scan.lines.iter().any(|line| line.indent != scan.lines[0].indent)
}

fn belongs_to(scan: &Scan, block: &Open, line: usize) -> bool {
    let first = scan.lines[line].tokens.start;
    let is_label = !scan.is(first, &["public", "private", "protected"]) || scan.key(first + 1) == ":";
    scan.is(first, block.fence.closers) || (scan.is(first, block.fence.middles) && is_label)
}

fn ends_before(scan: &Scan, block: &Open, line: usize) -> bool {
    let (indent, own) = (scan.lines[line].indent, scan.lines[block.line].indent);
    block.fence.closers[0] != "until"
        && (indent < own || (indent == own && block.is_indented && !belongs_to(scan, block, line)))
}

/// Whether a closer stands inside a block that has its own closer further on, or repeats the line above in its midst.
fn is_too_deep(scan: &Scan, block: &Open, line: usize) -> bool {
    let own = scan.lines[block.line].indent;
    let later = (line + 1..scan.lines.len()).find(|&later| scan.lines[later].indent <= own);
    let repeats =
        scan.code_of(line - 1) == scan.code_of(line) && scan.lines[line - 1].indent == scan.lines[line].indent;
    let is_in_midst = scan.lines.get(line + 1).is_some_and(|next| next.indent > own);
    scan.lines[line].indent > own
        && ((repeats && is_in_midst)
            || later.is_some_and(|later| scan.lines[later].indent == own && belongs_to(scan, block, later)))
}

/// Closes a block on a new line before `line`.
fn close(scan: &Scan, block: &Open, line: usize) -> Edit {
    let next = scan.lines.get(line).map(|next| scan.key(next.tokens.start));
    let end = match next {
        _ if scan.dialect != Dialect::Pascal => "",
        None if scan.lines[block.line].indent == scan.lines[0].indent => ".",
        Some("else") => "",
        _ => ";",
    };
    if block.line + 1 == line {
        let last = scan.tokens[scan.lines[block.line].tokens.end - 1];
        return Edit::insert(last.end(), format!(" {}{end}", block.fence.closers[0]));
    }
    let margin = &scan.text[scan.margin(&scan.lines[block.line])];
    Edit::insert(scan.lines[line - 1].place.end, format!("\n{margin}{}{end}", block.fence.closers[0]))
}

/// A closer that closes nothing is spare, unless a head above it has lost its opener.
fn spare_closer(scan: &Scan, line: usize) -> Mend {
    let (indent, closer) = (scan.lines[line].indent, scan.lines[line].tokens.start);
    let head = (0..line).rev().find(|&head| scan.lines[head].indent <= indent && !scan.lines[head].is_inside);
    let is_head = |&head: &usize| {
        let tokens = &scan.lines[head].tokens;
        head + 1 < line
            && scan.lines[head].indent == indent
            && (!scan.closes_fence(tokens.start) || tokens.len() > 2 || scan.key(tokens.end - 1) == "else")
    };
    match (head.filter(is_head).map(|head| &scan.lines[head].tokens), scan.key(closer)) {
        (Some(head), "}") => Mend::new(Edit::insert(scan.tokens[head.end - 1].end(), " {"), 2),
        (Some(head), "end") => Mend::new(Edit::insert(scan.tokens[head.end - 1].end(), " begin"), 2),
        (Some(head), "кц") => Mend::new(Edit::insert(scan.tokens[head.start].start, "нц "), 2),
        _ => Mend::new(remove(scan, closer), 2).guessed(!has_indentation(scan)),
    }
}

/// Removes a closer with its `;`.
fn remove(scan: &Scan, closer: usize) -> Edit {
    let last = if scan.key(closer + 1) == ";" { closer + 1 } else { closer };
    Edit::new(scan.tokens[closer].start..scan.tokens[last].end(), "")
}

/// Pseudo-code has too many closers to list, so the program's other blocks show which one is due.
fn worded_closers(site: &Site) -> Vec<Mend> {
    let scan = site.scan;
    let first_word = |line: usize| scan.key(scan.lines[line].tokens.start);
    let closes: Vec<_> = (0..scan.lines.len()).map(|line| closes_block(first_word(line))).collect();
    let after_body = |head: usize| {
        let is_outside = |&line: &usize| scan.lines[line].indent <= scan.lines[head].indent;
        let mut later = (head + 1..scan.lines.len()).filter(is_outside);
        later.find(|&line| {
            scan.lines[line].indent < scan.lines[head].indent
                || !scan.is(
                    scan.lines[line].tokens.start,
                    &["else", "elif", "elseif", "иначе", "иначеесли", "то", "then", "begin", "нач", "начало"],
                )
        })
    };
    let closer_of = |head: usize| {
        after_body(head).filter(|&line| closes[line] && scan.lines[line].indent == scan.lines[head].indent)
    };
    let heads: Vec<_> = (0..scan.lines.len()).filter(|&line| scan.has_deeper_follower(line)).take(200).collect();
    let closers: Vec<_> = heads.iter().map(|&head| closer_of(head)).collect();

    let mut found = Vec::new();
    for line in (1..scan.lines.len()).filter(|&line| closes[line] && !closers.contains(&Some(line))) {
        let repeats = closes[line - 1] && scan.lines[line - 1].indent <= scan.lines[line].indent;
        if repeats || line == site.line() {
            found.push(Mend::new(Edit::new(scan.code_place(line), ""), if repeats { 2 } else { 4 }).guessed(!repeats));
        }
    }
    for (&head, _) in heads.iter().zip(&closers).filter(|(_, closer)| closer.is_none()) {
        let mut alike = heads.iter().zip(&closers).filter(|(other, _)| first_word(**other) == first_word(head));
        let usual = alike.find_map(|(_, closer)| *closer).map(|closer| scan.code_of(closer));
        if let Some(closer) = usual.or((head == site.line()).then_some("end")) {
            let last = after_body(head).unwrap_or(scan.lines.len()) - 1;
            let margin = &scan.text[scan.margin(&scan.lines[head])];
            found.push(Mend::new(Edit::insert(scan.lines[last].place.end, format!("\n{margin}{closer}")), 2));
        }
    }
    found
}
