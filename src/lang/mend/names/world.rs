//! The world's own words, under a name or an owner that the student made up.

use std::collections::{HashMap, HashSet};

use super::{Fix, Names};
use crate::base::source::Span;
use crate::lang::mend::draft::{Edit, Mend};
use crate::lang::mend::shelves::VALUES;
use crate::lang::mend::survey::{Path, Purpose};

impl Names<'_, '_> {
    /// A name that gets no value, and is compared with one direction after another, is the one that was given.
    pub(super) fn given_direction(&self) -> Option<Fix> {
        let (scan, words) = (self.scan, self.scan.words);
        let given = words.inputs.last().filter(|given| self.is_hand_in && !self.survey.is_bound(given))?;
        let direction = |at: usize| {
            let word = scan.key(at).trim_matches(['"', '\'']).to_lowercase();
            words.spelling(&word).filter(|word| words.is_direction(word))
        };
        let is_unknown = |name: &str| {
            !self.is_own(name) && words.input_position(name).is_none() && words.spelling(&name.to_lowercase()).is_none()
        };
        let roots = self.survey.paths.iter().filter(|path| path.members.is_empty() && path.purpose != Purpose::Called);
        let mut compared: HashMap<&str, HashSet<&str>> = HashMap::new();
        let (name, span) = roots.filter_map(|path| path.root).find(|&(name, span)| {
            let at = scan.token_at(span.start as usize);
            let met = (!scan.is(at + 1, &[",", ":", "[", "."]))
                .then(|| direction(at + 2))
                .flatten()
                .filter(|_| is_unknown(name));
            met.is_some_and(|met| compared.entry(name).or_default().insert(met) && compared[name].len() == 3)
        })?;
        let uses = self.survey.paths.iter().filter_map(|path| path.root).filter(|(other, _)| *other == name);
        let edits = uses.map(|(_, span)| Edit::new(span.range(), *given)).collect();
        let is_written = scan.text.get(span.range()).is_some_and(|text| text.to_lowercase() == name.to_lowercase());
        is_written.then(|| Mend::of(edits, 1).into())
    }

    /// `Field` beside the student's own `field`: the world has that spelling too, but only to be called.
    pub(super) fn own_namesake(&self, root: &str, span: Span, path: &Path) -> Option<Fix> {
        let own = self.scan.words.command(&root.to_lowercase()).filter(|_| path.purpose != Purpose::Called)?.name;
        let is_variable = self.survey.names.get(own).is_some_and(|used| !used.stores.is_empty());
        let is_written = self.scan.text.get(span.range()) == Some(root) && !self.scan.language.ignores_case;
        (is_variable && is_written).then(|| Mend::from(Edit::new(span.range(), own)).into())
    }

    /// `game.get(x, y)`, where nothing is called `game`.
    pub(super) fn spare_owner(&self, root: &str, span: Span, path: &Path) -> Option<Fix> {
        let (words, member) = (self.scan.words, path.members.first()?);
        let opener = self.scan.token_at(member.span.end as usize);
        let is_worlds = words.is_size(&member.text)
            || (self.scan.key(opener) == "(" && {
                words
                    .command(&member.text)
                    .is_some_and(|command| command.arguments.contains(&self.scan.arguments(opener)))
            });
        let place = span.start as usize..member.span.start as usize;
        let is_written = self.scan.text.get(place.clone()).is_some_and(|text| text.strip_suffix('.') == Some(root));
        let is_unknown = || {
            words.command(root).is_some()
                || !(self.shelves.has(root, VALUES)
                    || self.familiar.defines(root)
                    || self.familiar.defines(&member.text))
        };
        (is_worlds && is_written && is_unknown()).then(|| Mend::from(Edit::new(place, "")).into())
    }
}
