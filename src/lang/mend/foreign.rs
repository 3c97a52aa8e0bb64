//! Finds what parses in a real language, but can only work as pseudo-code.

use super::survey::Survey;
use crate::base::source::Span;
use crate::lang::syntax::ast::{Expr, ExprKind};
use crate::lang::syntax::detect::Candidate;
use crate::lang::syntax::{Dialect, Words};

/// `has_foreign_words` says that the program has some of another language's words already.
pub fn find(survey: &Survey, candidate: &Candidate, words: &Words, has_foreign_words: bool) -> Option<Span> {
    let undeclared = || {
        let is_given = |name: &str| name.starts_with(['%', '_']) || words.inputs.contains(&name) || name == "знач";
        let is_declared = |name: &str| {
            let mut declared = survey.names.iter().filter(|(_, used)| used.is_declared || used.is_defined);
            name.eq_ignore_ascii_case("result") || declared.any(|(other, _)| other.eq_ignore_ascii_case(name))
        };
        let stored = survey.names.iter().filter(|(name, used)| {
            !used.stores.is_empty() && !used.is_declared && !is_given(name) && !is_declared(name)
        });
        stored.map(|(_, used)| used.stores[0]).min_by_key(|span| span.start)
    };
    let create = || {
        let mut roots = survey.paths.iter().filter_map(|path| path.root);
        roots
            .find(|(name, _)| matches!(*name, "create" | "Create" | "создать" | "Создать") && !survey.is_bound(name))
            .map(|(_, span)| span)
    };
    // Python's `input` gives a string, and that of pseudo-code gives what was typed.
    let is_untyped = |target: &&&Expr| match &target.kind {
        ExprKind::Name(name) => {
            survey.names.get(name.as_str()).is_some_and(|used| used.is_number && used.stores.len() == 1)
        }
        kind => matches!(kind, ExprKind::Tuple(_)),
    };
    let untyped = || survey.raw_inputs.iter().find(is_untyped).map(|target| target.span);
    match candidate.dialect {
        Dialect::Pseudo => None,
        Dialect::Python => {
            let may_be_pseudo = has_foreign_words || !candidate.by_extension;
            survey.pseudo_call.or_else(create).or_else(|| untyped().filter(|_| may_be_pseudo))
        }
        Dialect::JavaScript if candidate.is_claimed => survey.pseudo_call,
        Dialect::JavaScript => survey.pseudo_call.or_else(undeclared),
        _ if candidate.is_claimed => None,
        // KuMir has no extension that a report would keep, and a forgotten declaration is a slip.
        Dialect::Kumir if candidate.is_well_marked && survey.names.values().any(|used| used.is_declared) => None,
        _ => undeclared(),
    }
}
