//! A bracket of an expression that is lost, doubled, or of another kind.

use std::ops::Range;

use super::Site;
use crate::lang::mend::draft::{Edit, Mend};
use crate::lang::mend::familiar::Familiar;
use crate::lang::mend::language::{ARITHMETIC, ASSIGNMENTS, CONDITIONS, CONNECTIVES, HEAD_ENDS};
use crate::lang::mend::prose::Prose;
use crate::lang::mend::scan::{SIGHT, Scan};
use crate::lang::mend::search::LONG_TEXT;
use crate::lang::syntax::Dialect;
use crate::lang::syntax::tokens::Class;

/// Functions of one value that is never a truth.
const MEASURES: [&str; 6] = ["len", "length", "abs", "int", "str", "sum"];
/// What each oddity that a mend leaves adds to its cost.
const ODDITY: u32 = 2;
const MOST_DOUBLED: usize = 2;
const MOST_PAIRED: usize = 100;

fn closer_of(opener: &str) -> &'static str {
    match opener {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

/// In Python an open bracket joins the lines below it, so nothing that they seem to need can be trusted.
pub fn left_open_above(site: &Site, mends: &mut Vec<Mend>) -> bool {
    let scan = site.scan;
    let mut above = (0..scan.lines[site.line()].tokens.start).filter(|_| scan.dialect == Dialect::Python);
    let open = above.find(|&at| scan.is(at, &["(", "[", "{"]) && scan.is_lone_bracket(at));
    open.inspect(|&opener| unclosed(scan, opener, mends)).is_some()
}

pub fn guess(site: &Site, mends: &mut Vec<Mend>) {
    let scan = site.scan;
    let end = scan.lines[site.line()].tokens.end;
    let lone: Vec<_> = (0..end).rev().filter(|&at| scan.is_lone_bracket(at)).take(3).collect();
    for &at in &lone {
        if scan.is(at, &["(", "[", "{"]) {
            unclosed(scan, at, mends);
        } else {
            unopened(scan, at, mends);
        }
    }
    // Two slips may hide each other, as may a bracket and a brace.
    let last = site.at.saturating_sub(1);
    if let Some(opener) = scan.enclosing(site.at).filter(|&opener| scan.key(opener) != "{" && !lone.contains(&opener)) {
        mends.push(Mend::new(Edit::insert(scan.tokens[last].end(), closer_of(scan.key(opener))), 4));
        if scan.line_number(opener) < scan.line_number(scan.past(opener) - 1) {
            unclosed(scan, opener, mends);
        }
    }
    if let Some(opener) = scan.enclosing(site.at).filter(|_| scan.is(site.at, &[")", "]", "}"])) {
        let is_same_line = scan.line_number(opener) == scan.line_number(site.at);
        if is_same_line && scan.key(site.at) != closer_of(scan.key(opener)) {
            mends.push(Mend::new(Edit::respell(scan, site.at, closer_of(scan.key(opener))), 2));
        }
    }
    site.window().filter(|&at| scan.starts_statement(at)).for_each(|at| both_lost(scan, at, mends));
}

/// For each call or index that is never closed, and each closer that is doubled, the likeliest mend as a guess.
pub fn paired(scan: &Scan, familiar: &Familiar) -> Vec<Mend> {
    let is_slip = |&at: &usize| {
        let follows_value = at > 0 && scan.touches(at) && scan.ends_operand(at - 1);
        let is_opener = scan.is(at, &["(", "["]) && (follows_value || scan.dialect != Dialect::Pseudo);
        scan.is_lone_bracket(at) && (is_opener || (scan.key(at) == ")" && scan.before(at) == ")"))
    };
    let lone = Vec::from_iter((0..scan.tokens.len()).filter(is_slip).take(MOST_PAIRED));
    if lone.is_empty() || scan.text.len() > LONG_TEXT {
        return Vec::new();
    }
    let prose = Prose::new(scan, familiar);
    let likeliest = |at: usize| {
        let mut mends = Vec::new();
        if scan.key(at) == ")" {
            unopened(scan, at, &mut mends)
        } else {
            unclosed(scan, at, &mut mends)
        }
        mends.into_iter().min_by_key(|mend| mend.cost).map(|mend| mend.guessed(true))
    };
    lone.into_iter().filter(|&at| !prose.is_sentence(scan.line_number(at))).filter_map(likeliest).collect()
}

/// The tokens from the start of a bracket's line to the end of its statement.
fn statement(scan: &Scan, bracket: usize) -> Range<usize> {
    let ends = |at: usize| {
        let goes_on =
            scan.is_operator(at) || scan.is(at, &[")", "]", "."]) || scan.line_of(at).is_inside && !scan.is_keyword(at);
        // What is wrapped after its opening bracket is indented.
        let is_opened = scan.is(at - 1, &["(", "["]) && scan.line_of(at).indent > scan.line_of(bracket).indent;
        scan.starts_line(at) && !goes_on && !scan.is_operator(at - 1) && scan.before(at) != "," && !is_opened
    };
    let is_body = |at: usize| scan.key(at) == "{" && scan.partner(at).is_some();
    let mut at = bracket + 1;
    while at < scan.tokens.len().min(bracket + SIGHT) && !ends(at) {
        at = if is_body(at) || scan.key(at) == "[" { scan.past(at) } else { at + 1 };
    }
    scan.line_of(bracket).tokens.start.max(bracket.saturating_sub(SIGHT))..at.min(scan.tokens.len())
}

fn unclosed(scan: &Scan, opener: usize, mends: &mut Vec<Mend>) {
    let (closer, statement) = (closer_of(scan.key(opener)), statement(scan, opener));
    // The bracket that seems lone may have given its partner to one that is doubled further on.
    let is_doubled = |&at: &usize| scan.key(at) == scan.key(opener) && scan.before(at) == scan.key(opener);
    for doubled in (opener..statement.end).filter(is_doubled).take(MOST_DOUBLED) {
        let edit = Edit::respell(scan, doubled, "");
        let is_index = closer == "]" && doubled > 1 && scan.ends_operand(doubled - 2);
        let cost = 2 - u32::from(is_index) + ODDITY * oddities(scan, &statement, &edit);
        mends.push(Mend::new(edit, cost));
    }
    let mut at = opener + 1;
    while at <= statement.end {
        let is_last = at == statement.end;
        let can_end = scan.ends_operand(at - 1)
            || scan.before(at) == "}"
            || (at == opener + 1 && (is_last || !scan.starts_operand(at)));
        let goes_on = !is_last
            && (scan.is_operator(at)
                || scan.is(at, &[",", ".", "[", "?", "++", "--", "for", "in"])
                || scan.opens_call(at));
        if can_end && (is_last || scan.key(at) != closer) && !scan.opens_call(at) {
            let edit = Edit::insert(scan.tokens[at - 1].end(), closer);
            let cost = 1 + u32::from(goes_on) + ODDITY * oddities(scan, &statement, &edit);
            mends.push(Mend::new(edit, cost));
        }
        let is_body = scan.key(at) == "{" && scan.partner(at).is_some();
        at = if is_body { scan.past(at) } else { at + 1 };
    }
}

fn unopened(scan: &Scan, closer: usize, mends: &mut Vec<Mend>) {
    let statement = statement(scan, closer);
    let mut offer = |edit: Edit, cost: u32, is_guess: bool| {
        let cost = cost + ODDITY * oddities(scan, &statement, &edit);
        mends.push(Mend::new(edit, cost).guessed(is_guess));
    };
    let is_doubled = scan.before(closer) == scan.key(closer);
    offer(Edit::respell(scan, closer, ""), if is_doubled { 1 } else { 3 }, false);
    let opener = if scan.key(closer) == ")" { "(" } else { "[" };
    for at in statement.start..closer {
        if scan.key(at) == scan.key(closer) && scan.key(at + 1) != scan.key(at) {
            offer(Edit::respell(scan, at, ""), 3, false);
        }
        let follows_name = at > statement.start && scan.is_name(at - 1);
        if scan.starts_operand(at)
            && scan.key(at) != opener
            && scan.before(at) != "."
            && !(scan.touches(at) && follows_name)
        {
            let is_likely = follows_name || CONDITIONS.contains(&scan.before(at)) || scan.before(at) == "for";
            let start = if follows_name { scan.tokens[at - 1].end() } else { scan.tokens[at].start };
            offer(
                Edit::new(start..scan.tokens[at].start, opener),
                if is_likely && !is_doubled { 2 } else { 4 },
                !is_likely,
            );
        } else if scan.before(at) == "for" && scan.key(at) != opener {
            offer(Edit::insert(scan.tokens[at].start, opener), 2, false);
        }
    }
}

/// `if x > 0 {` in C, `print x` and `def f:` in Python.
fn both_lost(scan: &Scan, word: usize, mends: &mut Vec<Mend>) {
    let line_end = scan.line_of(word).tokens.end;
    let mut wrap = |inside: Range<usize>, from: usize| {
        if !inside.is_empty() {
            let open = Edit::new(from..scan.tokens[inside.start].start, "(");
            mends.push(Mend::of(vec![open, Edit::insert(scan.tokens[inside.end - 1].end(), ")")], 3));
        }
    };
    let Some(next) = scan.tokens.get(word + 1).filter(|next| !next.starts_line) else { return };
    if scan.language.brackets_conditions && scan.is(word, &["if", "while", "switch"]) {
        wrap(scan.condition(word), next.start);
    } else if scan.language.brackets_conditions && scan.key(word) == "for" && next.text != "(" {
        wrap(word + 1..scan.outer(word..line_end).find(|&at| scan.key(at) == "{").unwrap_or(line_end), next.start);
    } else if (scan.key(word) == "print" || scan.words.command(scan.key(word)).is_some()) && next.class != Class::Sign {
        let end = scan.outer(word..line_end).find(|&at| scan.is(at, &[";", "}"])).unwrap_or(line_end);
        wrap(word + 1..end, scan.tokens[word].end());
    } else if scan.is_name(word + 1) && (scan.is(word + 2, &HEAD_ENDS) || scan.starts_line(word + 2)) {
        let defines = scan.is(word, &["def", "function", "void", "int"]);
        mends.extend(defines.then(|| Mend::new(Edit::insert(next.end(), "()"), 2)));
    }
}

/// How many unlikely things a statement has after an edit.
fn oddities(scan: &Scan, statement: &Range<usize>, edit: &Edit) -> u32 {
    let (start, end) = (scan.tokens[statement.start].start, scan.tokens[statement.end - 1].end());
    let text =
        [&scan.text[start..edit.place.start], &edit.now, &scan.text[edit.place.end..end.max(edit.place.end)]].concat();
    let mended = Scan::new(&text, scan.dialect, scan.words);
    let is_odd_call = |opener: usize| {
        let (name, count) = (mended.before(opener), mended.arguments(opener));
        let inside = || mended.outer(opener + 1..mended.past(opener) - 1);
        let holds_truth = inside().any(|at| mended.compares(at) || mended.is(at, &CONNECTIVES));
        let is_method = mended.before(opener - 1) == ".";
        let takes_numbers = match scan.words.command(name).filter(|_| !is_method) {
            Some(command) if !command.arguments.contains(&count) => return true,
            Some(command) => command.coordinates > 0,
            None if MEASURES.contains(&name) && count != 1 => return true,
            None if usual_arguments(scan, name, statement).is_some_and(|usual| usual != count) => return true,
            None => MEASURES[..3].contains(&name) || name == "range",
        };
        // A call that starts a statement has no use for its value.
        let after = mended.past(opener);
        let first = (0..opener).rev().take_while(|&at| mended.is_name(at) || mended.key(at) == ".").last().unwrap_or(0);
        let is_left_over = mended.starts_statement(first) && (mended.is_operator(after) || mended.key(after) == ",");
        (takes_numbers && holds_truth) || is_left_over || (name == "range" && mended.is(after, &ARITHMETIC))
    };
    let calls = (0..mended.tokens.len()).filter(|&at| mended.opens_call(at) && mended.partner(at).is_some());
    let is_odd_index = |&opener: &usize| {
        let is_index = mended.key(opener) == "[" && mended.touches(opener) && mended.is_name(opener - 1);
        let is_odd = |at: usize| mended.compares(at) || mended.is(at, &ASSIGNMENTS);
        is_index && mended.outer(opener + 1..mended.past(opener) - 1).any(is_odd)
    };
    (calls.filter(|&opener| is_odd_call(opener)).count() + (0..mended.tokens.len()).filter(is_odd_index).count()) as u32
}

/// How many arguments a function has elsewhere in the program, if always the same number.
fn usual_arguments(scan: &Scan, name: &str, statement: &Range<usize>) -> Option<usize> {
    let is_call = |&at: &usize| scan.before(at) == name && scan.key(at) == "(" && scan.partner(at).is_some();
    let mut counts =
        (0..scan.tokens.len()).filter(is_call).filter(|at| !statement.contains(at)).map(|at| scan.arguments(at));
    let is_free =
        ["print", "range", "max", "min", "write", "writeln", "println", "log"].contains(&name.to_lowercase().as_str());
    counts.next().filter(|&first| !is_free && counts.take(SIGHT).all(|count| count == first))
}
