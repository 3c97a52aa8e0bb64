//! What stands after a dot and means nothing.

use super::{Meaning, Names};
use crate::lang::mend::language::ASSIGNMENTS;
use crate::lang::mend::shelves::{MEMBERS, Shelves};
use crate::lang::mend::spelling::{Nearness, nearest, nearness};
use crate::lang::stdlib::is_real;
use crate::lang::syntax::Dialect;
use crate::lang::syntax::tokens::Class;

/// Members that the compiler and the machine know without a library.
const BUILT_IN_MEMBERS: [&str; 7] = ["first", "second", "key", "value", "message", "name", "args"];

/// Macros from a contestant's usual template, which is often left out.
const SHORTHANDS: [(&str, &str); 4] = [("pb", "push_back"), ("eb", "emplace_back"), ("fi", "first"), ("se", "second")];

impl<'s> Names<'s, '_> {
    pub(super) fn member(&self, name: &str) -> Option<Meaning<'s>> {
        let folded = name.to_lowercase();
        if self.shelves.has(name, MEMBERS)
            || name.starts_with(['_', '%'])
            || BUILT_IN_MEMBERS.contains(&folded.as_str())
            || folded.starts_with("item") && folded.ends_with(|last: char| last.is_ascii_digit())
            || self.is_own_member(name)
            || self.familiar.defines(name)
            || self.shelves.prelude_has(&format!("def {name}("))
            || self.shelves.prelude_has(&format!("self.{name}"))
        {
            return None;
        }
        if let Some(&(_, meant)) =
            SHORTHANDS.iter().find(|(short, _)| *short == name && self.scan.dialect == Dialect::Cpp)
        {
            return Some(Meaning::Spelt(Nearness::Case, vec![meant]));
        }
        let used = self.survey.paths.iter().flat_map(|path| &path.members).map(|member| member.text.as_str());
        let defined = self.survey.names.iter().filter(|(_, used)| used.is_defined).map(|(name, _)| *name);
        let own = used.filter(|other| nearness(name, other).is_some() && self.is_own_member(other)).chain(defined);
        let own = own.chain(BUILT_IN_MEMBERS.into_iter().take(if self.scan.dialect == Dialect::Cpp { 2 } else { 0 }));
        // JavaScript may read a member that was never set.
        let own = own.filter(|_| self.is_hand_in || self.scan.dialect != Dialect::JavaScript);
        let spelt = nearest(name, own.chain(self.shelves.names(MEMBERS).map(|name| -> &str { name })))
            .map(|(nearness, meant)| Meaning::Spelt(nearness, meant));
        let is_foreign =
            || self.is_hand_in && self.scan.dialect != Dialect::Pseudo && Shelves::of_all().has(name, MEMBERS);
        match spelt {
            Some(Meaning::Spelt(Nearness::Case, _)) => spelt,
            _ if is_foreign() => Some(Meaning::Borrowed),
            _ if is_real(self.scan.dialect, name) => None,
            None if self.is_hand_in => {
                let all = Shelves::of_all();
                let near = nearest(name, all.names(MEMBERS)).filter(|(nearness, _)| *nearness <= Nearness::Swap);
                near.map(|(nearness, meant)| Meaning::Spelt(nearness, meant))
            }
            _ => spelt,
        }
    }

    fn defines_member(&self, at: usize) -> bool {
        self.scan.is_of(at, Class::Word)
            && (!matches!(self.scan.before(at), "." | "->")
                || self.scan.is(at + 1, &ASSIGNMENTS[..2])
                || (self.scan.key(at + 1) == ","
                    && self.scan.enclosing(at).is_none_or(|open| !self.scan.opens_call(open))))
    }

    /// Members are made in too many ways to follow, so any mention that could make one counts.
    pub fn is_own_member(&self, name: &str) -> bool {
        let scan = self.scan;
        let key = if scan.language.ignores_case { name.to_lowercase() } else { name.to_owned() };
        (0..scan.tokens.len()).any(|at| match scan.tokens[at].class {
            Class::Quoted => scan
                .key(at)
                .split(|sign: char| !sign.is_alphanumeric() && !"_.".contains(sign))
                .any(|word| word == name),
            _ => {
                scan.key(at) == key
                    && self.defines_member(at)
                    && (scan.key(at + 1) != "("
                        || self.survey.is_bound(name)
                        || scan.is(scan.past(at + 1), &["{", ":"]))
            }
        })
    }
}
