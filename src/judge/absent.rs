//! A part may rest on an earlier one that was not handed in. Nothing is lent in its place, so only a teacher can judge it.

use super::{Attempt, DoubtKind, PartResult};
use crate::lang::mend::credits_a_part;
use crate::lang::program::Loaded;
use crate::lang::work::Mentions;

messages! {
    from_absent_part(name) =>
        "`{name}` is not defined in this part; it may come from an earlier part, and not all of those were handed in",
        "имя `{name}` в этой части не определено; возможно, оно из предыдущей части, а они сданы не все";
}

/// Gives that as the first cause of a failure, if the program stops on an unknown name or says where a name is from.
pub fn explain(result: &mut PartResult, program: &Loaded, attempt: &Attempt) {
    if attempt.parse.companions.earlier.len() >= attempt.part.index() {
        return;
    }
    let parsed = &program.parsed;
    let is_borrowed = |name: &&str| {
        parsed.words.names().all(|word| word != *name)
            && parsed.loans.iter().all(|loan| loan.names.iter().all(|lent| lent != name))
            && !parsed.assumptions.unlent.contains_key(*name)
    };
    let mentions = Mentions::of(&parsed.program, parsed.words);
    let free = Vec::from_iter(mentions.free(parsed.dialect).filter(is_borrowed));
    let place = result.error.as_ref().and_then(|error| error.span);
    let is_unknown = program.compiled.problems.iter().any(|problem| place.is_some() && problem.span == place);
    let failed = place.filter(|_| is_unknown).and_then(|place| parsed.source.text.get(place.range()));
    let stopped_on = free.iter().find(|name| failed.is_some_and(|path| path.split('.').next() == Some(name)));
    let credited = || free.iter().find(|name| parsed.source.text.lines().any(|line| credits_a_part(line, name)));
    if let Some(name) = stopped_on.or_else(credited) {
        let cause = from_absent_part(*name);
        if let Some(error) = result.error.as_mut().filter(|_| stopped_on.is_some()) {
            error.hint = Some(cause.clone());
            result.review.retain(|doubt| !doubt.kind.is_pending());
        }
        result.review.insert(0, DoubtKind::Misread.because(cause));
    }
}
