//! A comma, a colon, a semicolon or a line break that is lost, doubled, or in the place of another.

use std::ops::Range;

use super::{FAR_SIGHT, Finder};
use crate::lang::mend::draft::{Edit, Mend};
use crate::lang::mend::language::{ASSIGNMENTS, COMPARISONS, CONDITIONS, CONNECTIVES, HEAD_ENDS};
use crate::lang::mend::messages;
use crate::lang::mend::scan::Scan;
use crate::lang::syntax::Dialect;
use crate::lang::syntax::tokens::Class;

impl Finder<'_, '_> {
    pub(super) fn separator(&mut self, at: usize) {
        let scan = self.scan;
        let (is_python, is_pseudo) = (scan.dialect == Dialect::Python, scan.dialect == Dialect::Pseudo);
        match scan.key(at) {
            _ if is_pseudo && wraps_to_the_margin(scan, at) => self.join(at),
            "," if is_python && scan.starts_line(at + 1) => self.wrapped_list(at),
            ";" => self.semicolon(at),
            "::" if scan.language.by_lines
                && scan.starts_line(at + 1)
                && scan.has_deeper_follower(scan.line_number(at)) =>
            {
                self.respell(at, ":");
            }
            ":" if is_pseudo && splits_an_assignment(scan, at) => self.merge(at..at + 2, ":="),
            "." if self.is_hand_in && stands_for_comma(scan, at) => self.respell(at, ","),
            "return" if self.is_hand_in && takes_next_statement(scan, at) => {
                self.found.push(Mend::from(Edit::insert(scan.tokens[at].end(), ";")).weighing(0));
            }
            "for" if scan.key(at + 1) == "(" && !is_python => self.counted_head(at + 1),
            _ if is_pseudo && heads_counted_loop(scan, at) => self.counted_head(at + 1),
            _ => {}
        }
    }

    /// `for (i = 0, i < n, i++)`, and the condition of such a head.
    fn counted_head(&mut self, opener: usize) {
        let scan = self.scan;
        let inside = opener + 1..scan.past(opener) - 1;
        let separators: Vec<_> = scan.outer(inside.clone()).filter(|&at| scan.is(at, &[",", ";"])).collect();
        let compares = |pair: &&[usize]| scan.outer(pair[0]..pair[1]).any(|at| scan.is(at, &COMPARISONS));
        let semicolons: Vec<_> = separators.iter().copied().filter(|&at| scan.key(at) == ";").collect();
        if let [first, second] = semicolons[..] {
            return self.condition(first + 1..second);
        }
        let starts_well = |first: usize| scan.outer(inside.start..first).any(|at| scan.is(at, &["=", ":="]));
        if let Some(pair) = separators.windows(2).find(compares).filter(|pair| starts_well(pair[0])) {
            let commas = pair.iter().filter(|&&at| scan.key(at) == ",");
            let edits: Vec<_> = commas.map(|&at| Edit::respell(scan, at, ";")).collect();
            self.found.extend((!edits.is_empty()).then(|| Mend::of(edits, 1)));
        }
    }

    fn semicolon(&mut self, at: usize) {
        let scan = self.scan;
        if let Some(opener) = scan.enclosing(at).filter(|&opener| scan.key(opener) == "(" && scan.calls_world(opener)) {
            let defines = scan.outer(opener + 1..scan.past(opener)).any(|inside| scan.key(inside) == ":");
            if scan.partner(opener).is_some_and(|closer| scan.line_number(closer) == scan.line_number(opener))
                && !defines
            {
                self.respell(at, ",");
            }
            return;
        }
        if scan.dialect == Dialect::Pseudo && is_bare_head(scan, at) {
            return self.respell(at, ":");
        }
        let ends_head = match scan.before(at) {
            ")" if scan.language.brackets_conditions => scan.partner(at - 1).is_some_and(|opener| {
                let closes_do = opener > 0 && scan.before(opener - 1) == "}" && scan.before(opener) == "while";
                matches!(scan.before(opener), "if" | "for" | "while") && !closes_do
            }),
            word => scan.dialect == Dialect::Pascal && matches!(word, "then" | "do"),
        };
        let body_follows = scan.is(at + 1, &["{", "begin"])
            || (scan.starts_line(at + 1) && scan.has_deeper_follower(scan.line_number(at)));
        if self.is_hand_in && ends_head && body_follows {
            self.found.push(Mend::from(Edit::respell(scan, at, "")).guessed(true));
        }
    }

    /// A line of Python that breaks off after a comma makes a shorter tuple, and leaves the rest with no effect.
    fn wrapped_list(&mut self, comma: usize) {
        let scan = self.scan;
        let Some(next) = scan.lines.get(scan.line_number(comma) + 1).filter(|next| !next.is_inside) else { return };
        let line = scan.line_of(comma).tokens.clone();
        let equals = |tokens: &Range<usize>| scan.outer(tokens.clone()).find(|&at| scan.key(at) == "=");
        let is_unfinished = match equals(&line) {
            _ if scan.enclosing(comma).is_some() || scan.is_keyword(next.tokens.start) => false,
            Some(sign) => scan.outer(line.start..sign).any(|at| scan.key(at) == ",") && equals(&next.tokens).is_none(),
            None => scan.is_keyword(line.start) || equals(&next.tokens).is_some() && scan.before(comma) != ")",
        };
        if is_unfinished {
            self.join(comma);
        }
    }

    /// Joins the next line to the one that ends with this token.
    fn join(&mut self, last: usize) {
        let gap = self.scan.tokens[last].end()..self.scan.tokens[last + 1].start;
        self.found.push(Edit::new(gap, " ").noting(messages::joined()).into());
    }
}

/// `n : = 1`. A head's colon touches the word before it.
fn splits_an_assignment(scan: &Scan, colon: usize) -> bool {
    let is_apart = !scan.starts_line(colon) && !scan.touches(colon) && !scan.starts_line(colon + 1);
    scan.key(colon + 1) == "=" && is_apart && scan.ends_operand(colon - 1)
}

/// Whether an indented line breaks off at a sign and goes on at the left edge, where it would seem to end its blocks.
fn wraps_to_the_margin(scan: &Scan, last: usize) -> bool {
    let (line, indent) = (scan.line_number(last), |line: usize| scan.lines.get(line).map(|line| line.indent));
    let is_outdented = scan.starts_line(last + 1) && indent(line) > Some(0) && indent(line + 1) == Some(0);
    is_outdented
        && scan.text[scan.tokens[last].end()..scan.tokens[last + 1].start].trim_matches(' ') == "\n"
        && match scan.key(last) {
            "," => indent(line + 2) >= indent(line),
            _ => (scan.compares(last) || scan.is(last, &CONNECTIVES)) && !scan.touches(last) && !scan.starts_line(last),
        }
        && !scan.is_keyword(last + 1)
}

/// `get(x. y)`: the command lacks just one argument, and what follows the dot is no member.
fn stands_for_comma(scan: &Scan, dot: usize) -> bool {
    let Some(opener) = scan.enclosing(dot).filter(|&opener| scan.opens_call(opener)) else { return false };
    let command = scan.words.command(scan.before(opener)).filter(|_| scan.before(opener - 1) != ".");
    let lacks_one = command.is_some_and(|command| *command.arguments.start() == scan.arguments(opener) + 1);
    let near = || dot.saturating_sub(FAR_SIGHT)..scan.tokens.len().min(dot + FAR_SIGHT);
    let is_variable = |name: usize| {
        let uses = || near().filter(|&at| at != name && scan.key(at) == scan.key(name));
        uses().next().is_some() && uses().all(|at| scan.before(at) != "." && scan.key(at + 1) != ".")
    };
    lacks_one && scan.is_name(dot + 1) && (!scan.touches(dot + 1) || (is_variable(dot - 1) && is_variable(dot + 1)))
}

/// A bare `return` that has lost its `;` would return the statement below it.
fn takes_next_statement(scan: &Scan, word: usize) -> bool {
    let is_level = word + 1 < scan.tokens.len() && scan.line_of(word + 1).indent <= scan.line_of(word).indent;
    let acts = scan.outer(word + 1..scan.line_of(word + 1).tokens.end).any(|at| scan.is(at, &ASSIGNMENTS));
    matches!(scan.dialect, Dialect::Cpp | Dialect::CSharp | Dialect::Java)
        && scan.starts_line(word + 1)
        && is_level
        && (acts || !returns_values(scan, word))
}

/// Whether the function round a token is declared with a type other than `void`.
fn returns_values(scan: &Scan, at: usize) -> bool {
    let head = |opener: usize| scan.partner(opener.checked_sub(1)?).filter(|&bracket| scan.opens_call(bracket));
    let mut heads = std::iter::successors(scan.enclosing(at), |&opener| scan.enclosing(opener)).filter_map(head);
    heads.next().is_none_or(|bracket| scan.before(bracket - 1) != "void")
}

/// Whether a line that ends at this token is only the head of the indented block below it.
fn is_bare_head(scan: &Scan, end: usize) -> bool {
    let first = scan.line_of(end).tokens.start;
    let has_body = |at: usize| {
        let follows_brackets = scan.before(at) == ")" && scan.is_name(at);
        scan.is(at, &HEAD_ENDS) || scan.is(at, &[";", "делать", "выполнять"]) || follows_brackets
    };
    let is_whole = match scan.key(first) {
        "for" | "для" => !scan.outer(first..end).any(has_body),
        word => word != "until" && CONDITIONS.contains(&word) && scan.condition(first).end == end,
    };
    is_whole && scan.starts_line(end + 1) && scan.has_deeper_follower(scan.line_number(end))
}

/// Any word before `(i = 0, i < n, i++)`.
fn heads_counted_loop(scan: &Scan, at: usize) -> bool {
    let uses = || scan.outer(at + 3..scan.past(at + 1)).filter(|&other| scan.key(other) == scan.key(at + 2));
    scan.key(at + 1) == "("
        && scan.is(at + 3, &["=", ":="])
        && scan.is_of(at, Class::Word)
        && scan.starts_statement(at)
        && uses().filter(|&other| matches!(scan.before(other), "," | ";")).count() == 2
}
