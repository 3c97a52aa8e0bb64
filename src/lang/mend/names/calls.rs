//! A function that is named where it should be called.

use super::Names;
use crate::lang::mend::draft::{Edit, Mend};
use crate::lang::mend::survey::{Path, Purpose};
use crate::lang::stdlib::{self, Body, Role};
use crate::lang::syntax::{Dialect, Effect};

/// Functions that read a line, in lower case.
const READERS: [&str; 3] = ["input", "prompt", "readline"];
const CONVERTERS: [&str; 7] = ["int", "float", "Number", "parseInt", "Parse", "ToInt32", "len"];

impl Names<'_, '_> {
    pub fn forgotten_brackets(&self) -> Vec<Mend> {
        if self.scan.language.ignores_case {
            return Vec::new();
        }
        let ends = self.survey.paths.iter().filter_map(|path| self.uncalled(path));
        ends.map(|end| Edit::insert(end as usize, "()").into()).collect()
    }

    /// The end of the name that lacks its brackets.
    fn uncalled(&self, path: &Path) -> Option<u32> {
        let is_used = match path.purpose {
            Purpose::Computed => true,
            Purpose::Converted(function) => {
                CONVERTERS.contains(&function) || function == "print" || (self.is_hand_in && self.scan.says(function))
            }
            Purpose::Stored(name) => self.survey.names.get(name).is_some_and(|used| used.is_number),
            Purpose::Called | Purpose::Passed => false,
        };
        let is_written =
            |name: &str, end: u32| self.scan.text.get(..end as usize).is_some_and(|text| text.ends_with(name));
        if let Some((root, span)) = path.root.filter(|(root, span)| is_written(root, span.end)) {
            let has_member = path.members.first().is_some_and(|member| self.shelves.has(&member.text, &[Role::Method]));
            let needs_call = match self.survey.names.get(root).filter(|used| used.is_bound()) {
                Some(used) if used.is_class => path.members.is_empty() && self.is_for_an_object(path.purpose),
                Some(used) => used.takes_nothing && used.stores.is_empty() && path.members.is_empty() && is_used,
                None if READERS[..2].contains(&root) => has_member || (path.members.is_empty() && is_used),
                None => path.purpose == Purpose::Computed && self.scan.words.has_effect(root, Effect::Answers),
            };
            // In the C family the compiler calls a function that stands as a statement.
            let is_read_so = !self.scan.language.by_lines
                && self.scan.dialect != Dialect::JavaScript
                && self.scan.starts_statement(self.scan.token_at(span.start as usize));
            if needs_call && !is_read_so {
                return Some(span.end);
            }
        }
        let last = path
            .members
            .last()
            .filter(|last| path.purpose != Purpose::Called && is_written(&format!(".{}", last.text), last.span.end))?;
        let name = last.text.as_str();
        let is_only_method = || {
            self.shelves.has(name, &[Role::Method])
                && !self.shelves.has(name, &[Role::Property])
                && !matches!(name, "first" | "second" | "value" | "key")
                && !self.is_own_member(name)
                && (matches!(name, "items" | "keys" | "values") || !self.shelves.prelude_has(&format!("self.{name} ")))
        };
        let is_of_a_value = path.root.is_none_or(|(root, _)| self.survey.is_bound(root));
        let is_never_passed = matches!(self.scan.dialect, Dialect::Cpp | Dialect::Java)
            || (path.root.is_none() && self.scan.dialect == Dialect::Python && self.takes_nothing(name));
        let is_stored_line = self.scan.dialect == Dialect::CSharp && matches!(path.purpose, Purpose::Stored(_));
        let reads = READERS.contains(&name.to_lowercase().as_str()) && (is_used || is_stored_line);
        (reads || (is_of_a_value && (is_used || is_never_passed) && is_only_method())).then_some(last.span.end)
    }

    /// `board = Board`, where `board` is then used only for its members.
    fn is_for_an_object(&self, purpose: Purpose) -> bool {
        let Purpose::Stored(variable) = purpose else { return false };
        let mut uses =
            self.survey.paths.iter().filter(|path| path.root.is_some_and(|(root, _)| root == variable)).peekable();
        self.is_hand_in
            && self.scan.dialect == Dialect::Python
            && uses.peek().is_some()
            && uses.all(|path| !path.members.is_empty())
    }

    /// A method that needs arguments, as in `key={"a": 1}.get`, is being passed and not called.
    fn takes_nothing(&self, method: &str) -> bool {
        let mut listings = stdlib::libraries(self.scan.dialect).into_iter().flat_map(|library| library.find(method));
        listings.any(|listing| matches!(listing.body, Body::Row(row) if row.role == Role::Method && row.least == 1))
    }
}
