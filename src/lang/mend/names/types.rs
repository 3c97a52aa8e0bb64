//! A type whose name is misspelt. The compiler takes an unknown type for no type, so it would show only much later.

use std::collections::BTreeMap;

use super::{Fix, MOST_UNKNOWN, Names};
use crate::lang::mend::draft::{Edit, Mend};
use crate::lang::mend::scan::Scan;
use crate::lang::mend::shelves::VALUES;
use crate::lang::mend::spelling::{Nearness, nearest};
use crate::lang::stdlib::is_real;
use crate::lang::syntax::Dialect;

const MAKERS: [&str; 6] = ["class", "struct", "enum", "interface", "record", "union"];

impl Names<'_, '_> {
    pub(super) fn unknown_types(&self) -> Vec<Fix> {
        let scan = self.scan;
        if !self.is_hand_in || scan.language.types.is_empty() {
            return Vec::new();
        }
        let all = 0..scan.tokens.len();
        let own = Vec::from_iter(all.clone().filter(|&at| makes_type(scan, at)).map(|at| scan.key(at)));
        let known = || scan.language.types.split(' ').chain(own.iter().copied());
        let mut places: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        all.clone()
            .filter(|&at| stands_as_type(scan, at))
            .for_each(|at| places.entry(scan.key(at)).or_default().push(at));

        places.retain(|word, _| known().all(|known| known != *word));
        let mut firsts = Vec::from_iter(places.values().take(MOST_UNKNOWN).map(|places| places[0]));
        firsts.sort_unstable();
        if let Some(lent) = self.lent_types(firsts.into_iter()) {
            return vec![lent];
        }
        let fix = |(word, places): (&str, Vec<usize>)| {
            let (nearness, meant) = nearest(word, known()).filter(|(nearness, _)| *nearness <= Nearness::OneLetter)?;
            let has_other_use =
                all.clone().filter(|&at| scan.key(at) == word && scan.before(at) != ".").count() > places.len();
            let means_something = || {
                self.familiar.defines(scan.tokens[places[0]].text)
                    || (nearness > Nearness::Case && self.shelves.has(word, VALUES))
                    || is_real(scan.dialect, word)
            };
            let edits = places.iter().map(|&at| Edit::new(scan.tokens[at].range(), meant[0]));
            // A variable may have the name of its class in small letters.
            let may_share = nearness == Nearness::Case && scan.dialect != Dialect::Pascal && !is_aliased(scan, word);
            let is_slip = (!has_other_use || may_share) && !means_something();
            is_slip.then(|| Mend::of(edits.collect(), 1).guessed(meant.len() > 1).into())
        };
        places.into_iter().take(MOST_UNKNOWN).filter_map(fix).collect()
    }
}

fn makes_type(scan: &Scan, at: usize) -> bool {
    match scan.dialect {
        Dialect::Pascal => scan.key(at + 1) == "=" && matches!(scan.before(at), "type" | ";") && scan.is_name(at),
        _ => MAKERS.contains(&scan.before(at)) && scan.is_name(at),
    }
}

/// Whether a line that makes short names, or a function's or a template's parameters, may give the word a meaning.
fn is_aliased(scan: &Scan, word: &str) -> bool {
    let aliases = |at: usize| match scan.dialect {
        Dialect::JavaScript => scan.before(at) != "new" && (scan.key(at + 1) == "=" || scan.before(at) == "function"),
        _ => scan.is(scan.line_of(at).tokens.start, &["typedef", "using", "#", "template", "import"]),
    };
    (0..scan.tokens.len()).any(|at| scan.key(at) == word && aliases(at))
}

fn stands_as_type(scan: &Scan, at: usize) -> bool {
    let is_declaring = match scan.dialect {
        Dialect::Pascal => {
            matches!(scan.before(at), ":" | "of") && scan.is(at + 1, &[";", ")", ":="]) && is_in_declaration(scan, at)
        }
        Dialect::JavaScript => scan.before(at) == "new",
        _ => {
            let names_variable = |at: usize| {
                !scan.starts_line(at) && (scan.is_name(at) || (scan.key(at), scan.key(at + 1)) == ("in", "="))
            };
            let is_generic =
                scan.key(at + 1) == "<>" || (scan.key(at + 1) == "<" && is_closed_as_generic(scan, at + 1));
            let is_argument = scan.before(at) == "<" && scan.is(at + 1, &[">", ">>"]);
            let is_array = scan.key(at + 1) == "[" && scan.is(at + 2, &["]", ","]) && scan.starts_statement(at);
            scan.before(at) == "new" || names_variable(at + 1) || is_generic || is_argument || is_array
        }
    };
    is_declaring && scan.is_name(at) && !matches!(scan.before(at), "." | "define")
}

/// Tells `n: integer;` from `1: done;` in a `case`.
fn is_in_declaration(scan: &Scan, at: usize) -> bool {
    scan.before(at) == "of" || (at > 1 && (scan.is_name(at - 2) || scan.key(at - 2) == ")"))
}

/// Tells `list<int>` from `last<size`.
fn is_closed_as_generic(scan: &Scan, opener: usize) -> bool {
    let is_inside = |&at: &usize| scan.is_name(at) || scan.is_keyword(at) || scan.is(at, &["<", ",", "::", "[", "]"]);
    let end = (opener + 1..scan.line_of(opener).tokens.end).find(|at| !is_inside(at));
    end.is_some_and(|end| scan.is(end, &[">", ">>"]))
}
