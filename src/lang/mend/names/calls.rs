//! A function that is named where it should be called.

use super::Names;
use crate::lang::mend::draft::{Edit, Mend};
use crate::lang::mend::language::ASSIGNMENTS;
use crate::lang::mend::shelves::VALUES;
use crate::lang::mend::survey::{Path, Purpose};
use crate::lang::stdlib::{self, Body, Role};
use crate::lang::syntax::{Dialect, Effect};

/// Functions that read a line, in lower case.
const READERS: [&str; 3] = ["input", "prompt", "readline"];
const CONVERTERS: [&str; 7] = ["int", "float", "Number", "parseInt", "Parse", "ToInt32", "len"];
const MAKERS_OF_FIELDS: [&str; 3] = ["property", "cached_property", "namedtuple"];
/// Built-ins that never call what they are given.
const KEEPERS: [&str; 9] = ["append", "push", "push_back", "add", "Add", "len", "range", "enumerate", "deepcopy"];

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
            let wants_result = || match path.members.is_empty() {
                true => is_used || self.is_never_called(path.purpose, span.start),
                false => self.is_hand_in && has_member && !matches!(&*path.members[0].text, "call" | "apply" | "bind"),
            };
            let needs_call = match self.survey.names.get(root).filter(|used| used.is_bound()) {
                Some(used) if used.is_class => path.members.is_empty() && self.is_for_an_object(path.purpose),
                Some(used) => used.takes_nothing && used.stores.is_empty() && wants_result(),
                None if READERS[..2].contains(&root) => has_member || (path.members.is_empty() && is_used),
                None if self.shelves.has(root, VALUES) => {
                    path.purpose == Purpose::Computed && self.scan.words.has_effect(root, Effect::Answers)
                }
                None => path.members.is_empty() && wants_result() && self.familiar.takes_nothing(root),
            };
            // In the C family the compiler calls a function that stands as a statement.
            let is_read_so = !self.scan.language.by_lines
                && self.scan.dialect != Dialect::JavaScript
                && self.scan.starts_statement(self.scan.token_at(span.start as usize));
            if needs_call && !is_read_so {
                return Some(span.end);
            }
        }
        let is_reader = |name: &str| READERS.contains(&name.to_lowercase().as_str());
        if let [.., reader, _] = path.members[..]
            && is_reader(&reader.text)
            && path.root.is_some_and(|(root, _)| root == "Console")
            && is_written(&reader.text, reader.span.end)
        {
            return Some(reader.span.end);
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
        let reads = is_reader(name) && (is_used || is_stored_line);
        let is_own = || self.is_hand_in && self.is_only_own_method(name);
        let is_method = is_of_a_value && (is_used || is_never_passed) && (is_only_method() || is_own());
        // C++ has no way to pass what stands after a dot.
        let whole = || path.root.map(|(root, _)| format!("{root}.{name}")).filter(|_| path.members.len() == 1);
        let is_only_function =
            |whole: String| self.shelves.has(&whole, &[Role::Function]) && !self.shelves.has(&whole, &[Role::Constant]);
        let is_of_a_library =
            self.scan.dialect == Dialect::Cpp && !is_of_a_value && whole().is_some_and(is_only_function);
        (reads || is_method || is_of_a_library).then_some(last.span.end)
    }

    /// Whether a function that is stored or passed here cannot end up being called.
    fn is_never_called(&self, purpose: Purpose, place: u32) -> bool {
        let (scan, names) = (self.scan, &self.survey.names);
        let at = scan.token_at(place as usize);
        let calls_a_value = || {
            names.iter().any(|(name, used)| {
                used.is_called && !used.is_defined && !used.stores.is_empty() && !name.starts_with('%')
            }) || (0..scan.tokens.len())
                .any(|at| scan.key(at) == "(" && scan.touches(at) && scan.is(at - 1, &["]", ")"]))
        };
        let is_kept_here = match purpose {
            Purpose::Stored(variable) => names.get(variable).is_some_and(|used| used.is_read),
            Purpose::Passed | Purpose::Converted(_) => scan.enclosing(at).is_some() && self.stays_here(place),
            Purpose::Called | Purpose::Computed => false,
        };
        self.is_hand_in
            && is_kept_here
            && !scan.is(at + 1, &["(", "::"])
            && !matches!(scan.before(at), "&" | "@" | "::" | "+=")
            && !calls_a_value()
    }

    /// Whether no function but the program's own, the world's or one that only looks at values is given this value.
    fn stays_here(&self, place: u32) -> bool {
        let scan = self.scan;
        let at = scan.token_at(place as usize);
        let is_harmless = |callee: &str| {
            self.survey.is_bound(callee)
                || scan.words.command(callee).is_some()
                || scan.says(callee)
                || KEEPERS.contains(&callee)
        };
        let is_exported = scan.is(scan.line_of(at).tokens.start, &["export", "module", "exports", "window", "return"]);
        let mut around = std::iter::successors(scan.enclosing(at), |&opener| scan.enclosing(opener)).take(3);
        let callee = around.find(|&opener| scan.opens_call(opener)).map(|opener| scan.before(opener));
        !is_exported && callee.is_none_or(is_harmless)
    }

    /// Whether a member's name is given only to methods that take nothing.
    fn is_only_own_method(&self, name: &str) -> bool {
        let scan = self.scan;
        let is_of_method = |at: usize| {
            scan.key(at + 1) == "("
                || (matches!(scan.before(at), "." | "->") && !scan.is(at + 1, &ASSIGNMENTS) && scan.key(at + 1) != ",")
        };
        self.survey.names.get(name).is_some_and(|used| used.takes_nothing && used.is_method && used.stores.is_empty())
            && !self.shelves.has(name, &[Role::Property])
            && (0..scan.tokens.len())
                .all(|at| !scan.is(at, &MAKERS_OF_FIELDS) && (scan.key(at) != name || is_of_method(at)))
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
