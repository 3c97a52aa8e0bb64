//! A sign or a keyword that is lost, spare, split or from another language, and a line that is wrapped.

use super::Site;
use crate::lang::mend::draft::{Edit, Mend};
use crate::lang::mend::language::{ASSIGNMENTS, COMMON_SWAPS, COMPARISONS};
use crate::lang::mend::messages;
use crate::lang::syntax::tokens::Class;
use crate::lang::syntax::{Dialect, Effect};

pub fn guess(site: &Site, mends: &mut Vec<Mend>) {
    lost(site, mends);
    wrapped(site, mends);
    for at in site.window() {
        split(site, at, mends);
        swapped(site, at, mends);
        product(site, at, mends);
        angle_bracket(site, at, mends);
    }
}

fn lost(site: &Site, mends: &mut Vec<Mend>) {
    let scan = site.scan;
    // A grammar reports the start of its last rule, and may have passed brackets and keywords since.
    let is_passed = |&at: &usize| {
        (scan.is(at, &[")", "]", "++", "--"]) || scan.is_keyword(at)) && (!scan.starts_line(at) || at == site.at)
    };
    let ahead = (site.at..).take(4).find(|at| site.is_at_line_end || !is_passed(at)).unwrap_or(site.at);
    for at in (site.window().start.max(1)..=ahead).rev() {
        let is_edge = scan.starts_line(at) || scan.is(at, &["}", "else", "begin"]);
        let can_end = scan.ends_operand(at - 1) || scan.is_keyword(at - 1) || scan.is(at - 1, &["}", ">"]);
        let parts_two = scan.ends_operand(at - 1) && scan.tokens.get(at).is_some_and(|next| next.class != Class::Sign);
        let is_between = !is_edge && !scan.touches(at) && (parts_two || scan.before(at) == "else");
        let end = scan.tokens[at - 1].end();
        let is_in_brackets = is_between && scan.enclosing(at).is_some_and(|opener| scan.key(opener) != "{");
        let acts = scan.is(at + 1, &ASSIGNMENTS) || scan.is(at + 1, &["(", "[", ".", "++", "--", "<<", ">>"]);
        let starts_statement = (acts || scan.is_keyword(at))
            && (scan.before(at) == ")" || !scan.is_of(at - 1, Class::Word) || scan.is_keyword(at));
        // After a mere name, Python takes a colon and all that follows for a type hint.
        let is_head = scan.is_keyword(scan.line_of(at - 1).tokens.start) || is_in_brackets;
        for tail in scan.language.tails {
            if is_edge && can_end && (at >= site.at || *tail != ";" || scan.key(at) == "(") {
                // Many languages need no semicolon, so a lost one says nothing against this one.
                mends.push(Mend::new(Edit::insert(end, *tail), 1).weighing(usize::from(*tail != ";")));
            } else if is_between && (*tail != ";" || starts_statement || is_in_brackets) && (*tail != ":" || is_head) {
                mends.push(Mend::new(Edit::insert(end, *tail), 3));
            }
        }
        if is_in_brackets || (is_edge && at == site.at && scan.line_of(at).is_inside && can_end) {
            mends.push(Mend::new(Edit::insert(end, ","), 4).guessed(true));
        }
    }
    // The grammar never sees a `#define`, so the unfinished statement may lie above some.
    let directives = (0..site.line()).rev().take_while(|&line| scan.key(scan.lines[line].tokens.start) == "#");
    if let Some(last) = directives.last().and_then(|line| scan.lines[line].tokens.start.checked_sub(1)) {
        mends.push(Mend::new(Edit::insert(scan.tokens[last].end(), ";"), 1).weighing(0));
    }
    let line = &scan.lines[site.line()].tokens;
    if scan.dialect == Dialect::Python && scan.key(line.start) == "for" && site.at == line.start + 2 {
        mends.push(Mend::new(Edit::insert(scan.tokens[site.at - 1].end(), " in"), 2));
    }
    let first = scan.tokens[line.start].start;
    let is_head = scan.dialect != Dialect::Python || scan.has_deeper_follower(site.line());
    mends.extend(scan.language.leads.iter().filter(|_| is_head).map(|lead| Mend::new(Edit::insert(first, *lead), 4)));
}

fn wrapped(site: &Site, mends: &mut Vec<Mend>) {
    let scan = site.scan;
    let line = &scan.lines[site.line()].tokens;
    for at in
        [line.end, line.start].into_iter().filter(|&at| scan.language.by_lines && 0 < at && at < scan.tokens.len())
    {
        let breaks_off = scan.is_operator(at - 1) || scan.is(at - 1, &[",", "not", "in", "до", "от", "не"]);
        if breaks_off || scan.is_operator(at) || scan.key(at) == "." {
            // A line that lacks its last operand must not take the next statement for one.
            let next = scan.line_of(at).tokens.clone();
            let acts = scan.key(at) == "print" || scan.words.has_effect(scan.key(at), Effect::Answers);
            let assigns = scan.outer(next.clone()).any(|sign| scan.is(sign, &ASSIGNMENTS) && !scan.compares(sign));
            let is_aligned = scan.line_of(at).indent == scan.line_of(at - 1).indent;
            let is_guess = is_aligned && scan.opens_call(at + 1) && scan.past(at + 1) == next.end;
            let edit = Edit::new(scan.tokens[at - 1].end()..scan.tokens[at].start, " ").noting(messages::joined());
            mends.extend((!acts && (!is_aligned || !assigns)).then(|| Mend::new(edit, 1).guessed(is_guess)));
        }
    }
}

/// `2a` for `2*a`, as in algebra.
fn product(site: &Site, at: usize, mends: &mut Vec<Mend>) {
    let (scan, token) = (site.scan, site.scan.tokens[at]);
    let name = token.text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    if token.class == Class::Number && scan.tokens.iter().any(|other| other.class == Class::Word && other.text == name)
    {
        mends.push(Mend::new(Edit::insert(token.end() - name.len(), "*"), 1));
    }
}

/// `vector<vector<int> a`: the type before a name has a `>` too few.
fn angle_bracket(site: &Site, name: usize, mends: &mut Vec<Mend>) {
    let scan = site.scan;
    let before = scan.line_of(name).tokens.start.max(name.saturating_sub(super::LOOK_BACK))..name;
    let is_typed = matches!(scan.dialect, Dialect::Cpp | Dialect::CSharp | Dialect::Java);
    let opens_type = |&at: &usize| scan.key(at) == "<" && scan.touches(at) && scan.is_name(at - 1);
    let Some(first) = before.clone().find(opens_type).filter(|_| is_typed && scan.is_name(name)) else { return };
    let is_of_type = |at: usize| scan.is_of(at, Class::Word) || scan.is(at, &["<", ">", ">>", ",", "::", "[", "]"]);
    let count = |sign: char| (first..name).map(|at| scan.key(at).matches(sign).count()).sum::<usize>();
    let ends_type = !scan.touches(name) && !scan.is(name - 1, &["<", ","]) && (first..name).all(is_of_type);
    if ends_type && count('<') > count('>') {
        mends.push(Mend::new(Edit::insert(scan.tokens[name - 1].end(), ">"), 1));
    }
}

/// `> =` for `>=`, and a token typed twice.
fn split(site: &Site, at: usize, mends: &mut Vec<Mend>) {
    let scan = site.scan;
    if scan.starts_line(at + 1) {
        return;
    }
    let place = scan.tokens[at].start..scan.tokens[at + 1].end();
    let whole = [scan.key(at), scan.key(at + 1)].concat();
    let is_word = scan.is_of(at, Class::Word);
    match whole.as_str() {
        "not==" | "not=" => mends.push(Mend::new(Edit::new(place, "!="), 1)),
        "=>" | "=<" | "=!" => mends.push(Mend::new(Edit::new(place, [scan.key(at + 1), "="].concat()), 1)),
        sign if COMPARISONS.contains(&sign)
            || ASSIGNMENTS.contains(&sign)
            || matches!(sign, "&&" | "||" | "++" | "--" | "<<" | ">>" | "//") =>
        {
            mends.push(Mend::new(Edit::new(place, sign), 1));
        }
        _ if scan.key(at) == scan.key(at + 1) && (is_word || scan.is_operator(at)) => {
            mends.push(Mend::new(Edit::respell(scan, at, ""), 3));
        }
        _ => {}
    }
}

fn swapped(site: &Site, at: usize, mends: &mut Vec<Mend>) {
    let scan = site.scan;
    let word = scan.key(at).to_lowercase();
    let is_near = at + 1 >= site.at && at <= site.at;
    let own = scan.language.swaps.iter().map(|swap| (swap, true));
    for (&(_, now), is_own) in
        own.chain(COMMON_SWAPS.iter().map(|swap| (swap, false))).filter(|((was, _), _)| *was == word)
    {
        let is_punctuation = matches!(word.as_str(), ";" | "," | "." | ":");
        let is_last = scan.starts_line(at + 1);
        let cost = match now {
            _ if now == scan.key(at) || (is_punctuation && !is_near) => continue,
            // Without its comma or dot a line may mean something else.
            "" if matches!(word.as_str(), "," | ".")
                && !is_last
                && scan.starts_operand(at + 1)
                && at > 0
                && scan.ends_operand(at - 1) =>
            {
                continue;
            }
            _ if word == ":"
                && is_last
                && (scan.language.brackets_conditions || scan.dialect == Dialect::Python)
                && scan.has_deeper_follower(scan.line_number(at)) =>
            {
                continue;
            }
            "" if at > 0 && scan.is_operator(at - 1) => continue,
            "" if matches!(word.as_str(), "do" | "then") && scan.starts_statement(at) && scan.before(at) != ")" => {
                continue;
            }
            ":" | " of" | " in"
                if is_own
                    && scan.language.brackets_conditions
                    && scan.enclosing(at).is_none_or(|opener| scan.key(opener) != "(") =>
            {
                continue;
            }
            // In JavaScript only a parameter goes without its type.
            "" if scan.dialect == Dialect::JavaScript
                && !is_punctuation
                && word != "then"
                && !scan.is(at + 2, &[",", ")"]) =>
            {
                continue;
            }
            "==" if scan.dialect == Dialect::Python && !is_near => continue,
            ">=" | "<=" | "==" => 1,
            ":" if is_last => 1,
            _ if is_own && (!now.is_empty() || scan.is(at + 2, &[",", ")"])) => 2,
            _ => 3,
        };
        mends.push(Mend::new(Edit::respell(scan, at, now), cost));
    }
}
