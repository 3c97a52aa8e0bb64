//! A member that a method names with no `self` or `this`, where its language needs one.

use super::{Fix, Names};
use crate::base::source::Span;
use crate::lang::mend::draft::{Edit, Mend};
use crate::lang::mend::scan::SIGHT;
use crate::lang::mend::shelves::VALUES;
use crate::lang::syntax::Dialect;

impl Names<'_, '_> {
    pub(super) fn lost_owners(&self) -> Vec<Fix> {
        let scan = self.scan;
        let owner = match scan.dialect {
            Dialect::Python => "self",
            Dialect::JavaScript => "this",
            _ => return Vec::new(),
        };
        let dots = (0..scan.tokens.len()).filter(|&at| scan.before(at) == owner && scan.key(at) == ".");
        let members = Vec::from_iter(dots.filter(|_| self.is_hand_in).map(|dot| scan.key(dot + 1)).take(SIGHT));
        let is_member =
            |name: &str| members.contains(&name) || self.survey.names.get(name).is_some_and(|used| used.is_method);
        let fix = |(name, span): (&str, Span)| {
            let at = scan.token_at(span.start as usize);
            let is_lost = scan.key(at) == name
                && is_member(name)
                && self.method_round(at).is_some_and(|head| !self.is_made_between(head, at))
                && !self.shelves.has(name, VALUES)
                && !self.familiar.may_lend(name);
            let mend = || Mend::from(Edit::insert(span.start as usize, format!("{owner}.")));
            is_lost.then(|| Fix { unknown_at: Some(span.start), ..mend().into() })
        };
        self.survey.paths.iter().filter(|_| self.is_hand_in).filter_map(|path| path.root).filter_map(fix).collect()
    }

    /// The first token of the method that a token is in.
    fn method_round(&self, at: usize) -> Option<usize> {
        let lines = &self.scan.lines;
        let outer = |&line: &usize| (0..line).rev().find(|&above| lines[above].indent < lines[line].indent);
        let heads = Vec::from_iter(
            std::iter::successors(Some(self.scan.line_number(at)), outer).map(|line| &lines[line].tokens),
        );
        let method = heads.windows(2).find(|pair| self.scan.key(pair[1].start) == "class")?[0].clone();
        let has_owner = self.scan.dialect != Dialect::Python || method.clone().any(|at| self.scan.key(at) == "self");
        (has_owner && self.scan.key(method.start) != "static").then_some(method.start)
    }

    /// Spares asking the compiler about a parameter or a local variable.
    fn is_made_between(&self, head: usize, at: usize) -> bool {
        let (name, place) = (self.scan.key(at), self.scan.tokens[head].start..self.scan.tokens[at].start);
        self.survey
            .names
            .get(name)
            .is_some_and(|used| used.stores.iter().any(|store| place.contains(&(store.start as usize))))
    }
}
