//! A text may parse in two languages and work in only one, as GDScript parses as Python.

use crate::base::diagnostic::Diagnostic;
use crate::lang::program::Loaded;
use crate::lang::syntax::{Dialect, ParseOptions};

messages! {
    read_as_other(first, cause, second) => "as {first} the program stops with an error ({cause}), so it is read as {second}",
        "как {first} программа завершается ошибкой ({cause}), поэтому она прочитана как {second}";
}

/// The options under which to read a hand-in again, in the next likeliest language.
pub fn next(program: &Loaded, options: &ParseOptions) -> Option<ParseOptions> {
    let is_open = options.dialect.is_none() && options.shuns.is_none() && !options.is_strict;
    let options = || ParseOptions { shuns: Some(program.parsed.dialect), is_loose: false, ..options.clone() };
    (is_open && program.compiled.uses_world).then(options)
}

/// Says why the `first` language was given up.
pub fn admit(program: &mut Loaded, first: Dialect, breach: &Diagnostic) {
    let message = read_as_other(first.title(), breach.message.clone(), program.parsed.dialect.title());
    program.compiled.warnings.push(Diagnostic::warning(message.clone()));
    program.parsed.assumptions.doubts.push(message);
}
