//! A program that was never run may break a rule that only its language has: a lost `global`, a number added to a
//! string, a variable named as a function. Pseudo-code may do all that, and so may a hand-in in any language.

use std::sync::Arc;

use crate::base::diagnostic::Diagnostic;
use crate::lang::bytecode::ErrorKind;
use crate::lang::program::Loaded;
use crate::lang::runtime::{Fault, FaultKind};
use crate::lang::syntax::{Dialect, Gloss, ParseOptions, Repair};

messages! {
    read_loosely(language, cause) =>
        "{language} would stop here ({cause}), so the program is held only to the looser rules of pseudo-code",
        "в языке {language} здесь была бы ошибка ({cause}), поэтому к программе применены более свободные правила псевдокода";
}

/// Whether a fault is about the language. A bad index or a place outside the world is the algorithm's.
pub fn breaks_a_rule(fault: &Fault) -> bool {
    matches!(
        fault.kind,
        FaultKind::Unsupported | FaultKind::Error(ErrorKind::Type | ErrorKind::Name | ErrorKind::Member)
    )
}

/// The options under which to read the program again, if it has rules to lift.
pub fn looser(program: &Loaded, options: &ParseOptions) -> Option<ParseOptions> {
    let is_real = program.parsed.dialect != Dialect::Pseudo;
    let may_lift = is_real && program.compiled.uses_world && !options.is_strict && !options.is_loose;
    may_lift.then(|| ParseOptions { is_loose: true, mended: program.parsed.mended.clone(), ..options.clone() })
}

/// Lists the lifted rule among the program's mends.
pub fn admit(program: &mut Loaded, breach: &Diagnostic) {
    let parsed = &mut program.parsed;
    let message = read_loosely(parsed.dialect.title(), breach.message.clone());
    let source = breach.source.as_ref().unwrap_or(&parsed.source);
    match breach.span.filter(|_| Arc::ptr_eq(source, &parsed.source)) {
        Some(span) => {
            let repair = Repair { span, now: source.slice(span).to_owned(), message, is_remark: false };
            program.compiled.warnings.push(repair.warning().within(source));
            parsed.assumptions.repairs.push(repair);
            parsed.assumptions.repairs.sort_by_key(|repair| repair.span.start);
        }
        None => {
            let word = source.slice(breach.span.unwrap_or_default()).to_owned();
            program.compiled.warnings.push(Diagnostic::warning(message.clone()));
            parsed.assumptions.glosses.push(Gloss { word, meaning: message });
        }
    }
}
