//! What can be read of each text that a student's parts borrow from.

use std::sync::Arc;

use super::{Answers, Dialect, ParseOptions, Parsed, Words};
use crate::base::diagnostic::Diagnostic;
use crate::base::memo::Memo;
use crate::base::source::Source;
use crate::lang::mend;

/// Every later part asks for the same text, and one that needs mending is dear to read. So it is read once.
#[derive(Clone, Debug, Default)]
pub struct Excerpts(Memo<Request, Result<Parsed, Diagnostic>>);

#[derive(Debug, PartialEq)]
struct Request {
    /// The text, the earlier ones and the others.
    sources: [Vec<Same>; 3],
    answers: Answers,
    dialect: Option<Dialect>,
    is_strict: bool,
    is_loose: bool,
    world: usize,
}

#[derive(Debug)]
struct Same(Arc<Source>);

impl PartialEq for Same {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// As [`super::parse`], but statements that cannot be read are cut out, and listed as gaps.
pub fn excerpt(source: &Arc<Source>, options: &ParseOptions) -> Result<Parsed, Diagnostic> {
    let ParseOptions { companions, dialect, is_strict, is_loose, .. } = options;
    let sources = [std::slice::from_ref(source), &companions.earlier, &companions.beside];
    let bears_on = |key: &str| mend::disputed_file(key).is_none_or(|file| file == source.name);
    let request = Request {
        sources: sources.map(|sources| sources.iter().cloned().map(Same).collect()),
        answers: options.answers.clone().into_iter().filter(|(key, index)| *index > 0 && bears_on(key)).collect(),
        dialect: *dialect,
        is_strict: *is_strict,
        is_loose: *is_loose,
        world: std::ptr::from_ref::<Words>(options.words).addr(),
    };
    companions.excerpts.0.answer(request, |_| mend::read_with_gaps(source, options).map_err(|unread| unread.error))
}
