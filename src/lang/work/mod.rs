//! A student's parts are one work: a program may use what the others define.
//!
//! Only definitions are lent, never another part's reading, printing or moves. Each lender stays a unit of its own,
//! so it keeps its language, and an error in it points into its own file.

mod flatten;
mod flaws;
mod imports;
mod lender;
mod mentions;
mod namesakes;
mod rename;
mod whole_parts;

use std::collections::{BTreeMap, BTreeSet};

use self::lender::{Lender, file_name};
pub use self::mentions::Mentions;
use self::rename::{Renames, rename};
use super::syntax::{Gloss, ParseOptions, Parsed};
use crate::base::diagnostic::Text;

messages! {
    defined_in(file) => "as defined in `{file}`", "как определено в `{file}`";
    defined_above(line) => "as defined on line {line}", "как определено в строке {line}";
}

/// Fills `parsed.loans` with the definitions that the program uses and lacks.
pub fn lend(parsed: &mut Parsed, options: &ParseOptions) {
    whole_parts::take_in(parsed, options);
    let mut lenders = Lender::all(parsed, options);
    let imported = imports::take(parsed, &lender::files(options));
    if lenders.is_empty() {
        return;
    }
    namesakes::restore(parsed, &mut |name| lenders.iter_mut().any(|lender| lender.spelling_of(name, false).is_some()));
    let own = Mentions::of(&parsed.program, options.words);
    let taken = own.bound.iter().map(|&name| name.to_owned()).collect();
    let (lent, shared, unlent) = Default::default();
    let mut linker = Linker { lenders: &mut lenders, taken, lent, shared, unlent };

    let mut renames = Renames::new();
    for spelled in own.free(parsed.dialect) {
        let found = match imported.names.get(spelled) {
            Some((lender, name)) => linker.lenders[*lender].spelling_of(name, true).map(|name| (*lender, name)),
            None if options.words.names().any(|word| word == spelled) => None,
            None => linker.find(spelled, imported.opened.iter().copied().chain((0..linker.lenders.len()).rev())),
        };
        let Some((lender, name)) = found.or_else(|| linker.find_misspelt(spelled)) else {
            linker.excuse(spelled);
            continue;
        };
        let lender_source = linker.lenders[lender].source;
        let meaning = match linker.lenders[lender].line_of(&name) {
            Some(line) if lender_source.name == parsed.source.name => defined_above(line),
            _ => defined_in(file_name(lender_source)),
        };
        parsed.assumptions.glosses.push(Gloss { word: spelled.to_owned(), meaning });
        renames.insert(spelled.to_owned(), linker.borrow(lender, &name));
    }
    let shared = Vec::from_iter(linker.shared.into_iter().filter(|name| own.bound.contains(name.as_str())));
    rename(&mut parsed.program, &renames);
    parsed.assumptions.unlent = linker.unlent;
    parsed.loans = lenders.into_iter().filter_map(|lender| lender.into_loan(&shared)).collect();
    for loan in &mut parsed.loans {
        loan.lent.assumptions.unlent.clone_from(&parsed.assumptions.unlent);
        flaws::pass_on(&loan.lent, &mut parsed.assumptions);
    }
}

struct Linker<'l, 'a> {
    lenders: &'l mut [Lender<'a>],
    /// The names that mean something already.
    taken: BTreeSet<String>,
    /// For a lender's definition, its name in the linked program.
    lent: BTreeMap<(usize, String), String>,
    /// Variables that lent code expects the program around it to set.
    shared: BTreeSet<String>,
    /// Names that nobody lends, for a reason that is known.
    unlent: BTreeMap<String, Text>,
}

impl Linker<'_, '_> {
    /// The first of the lenders that defines a name, and how it spells it.
    fn find(&mut self, name: &str, mut among: impl Iterator<Item = usize>) -> Option<(usize, String)> {
        among.find_map(|lender| Some((lender, self.lenders[lender].spelling_of(name, false)?)))
    }

    fn find_misspelt(&mut self, name: &str) -> Option<(usize, String)> {
        (0..self.lenders.len()).rev().find_map(|lender| Some((lender, self.lenders[lender].meant_by(name)?)))
    }

    fn excuse(&mut self, name: &str) {
        let excuse = self.lenders.iter().rev().find_map(|lender| lender.excuse_for(name));
        self.unlent.extend(excuse.map(|excuse| (name.to_owned(), excuse)));
    }

    /// Takes a definition with all that it needs, and gives the name that it goes by.
    fn borrow(&mut self, lender: usize, name: &str) -> String {
        let mut waiting = Vec::new();
        let linked = self.claim(lender, name, &mut waiting);
        while let Some((lender, name)) = waiting.pop() {
            for need in self.lenders[lender].take(&name) {
                let is_own = self.lenders[lender].binds(&need);
                let found = match self.lenders[lender].imported(&need) {
                    Some((from, name)) => self.lenders[from].spelling_of(&name, true).map(|name| (from, name)),
                    None => self.find(&need, (0..=lender).rev().take(if is_own { 1 } else { usize::MAX })),
                };
                match found {
                    Some((from, spelling)) => {
                        let linked = self.claim(from, &spelling, &mut waiting);
                        self.lenders[lender].renames.insert(need, linked);
                    }
                    None => {
                        self.excuse(&need);
                        self.shared.insert(need);
                    }
                }
            }
        }
        linked
    }

    /// Two parts may each have a function or a constant of one name. A variable that changes is one for the whole work.
    fn claim(&mut self, lender: usize, name: &str, waiting: &mut Vec<(usize, String)>) -> String {
        let key = (lender, name.to_owned());
        if let Some(linked) = self.lent.get(&key) {
            return linked.clone();
        }
        let is_state = self.lenders[lender].is_state(name);
        let is_new = self.taken.insert(name.to_owned());
        let linked = if is_new || is_state { name.to_owned() } else { format!("{name}{}", "′".repeat(lender + 1)) };
        self.shared.extend(is_state.then(|| linked.clone()));
        self.lenders[lender].renames.insert(name.to_owned(), linked.clone());
        self.lent.insert(key.clone(), linked.clone());
        waiting.push(key);
        linked
    }
}
