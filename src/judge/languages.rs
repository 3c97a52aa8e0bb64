//! A text may parse in two languages and work in only one, as GDScript parses as Python.

use crate::base::diagnostic::{Diagnostic, Text};
use crate::lang::program::Loaded;
use crate::lang::syntax::{Dialect, ParseOptions};

/// With fewer mends than this, a text is in the language that it looks like.
const MENDS_OF_A_MIXTURE: usize = 2;

messages! {
    read_as_other(first, cause, second) => "as {first} the program stops with an error ({cause}), so it is read as {second}",
        "как {first} программа завершается ошибкой ({cause}), поэтому она прочитана как {second}";
    needs_fewer_mends(first, second) => "as {first} the program needs more mends and fails, so it is read as {second}",
        "как {first} программа требует больше исправлений и не проходит тесты, поэтому она прочитана как {second}";
}

/// The options under which to read a hand-in again, in the next likeliest language.
pub fn next(program: &Loaded, options: &ParseOptions) -> Option<ParseOptions> {
    let is_open = options.dialect.is_none() && options.shuns.is_none() && !options.is_strict;
    let options = || ParseOptions { shuns: Some(program.parsed.dialect), is_loose: false, ..options.clone() };
    (is_open && program.compiled.uses_world).then(options)
}

/// How many mends a program's code needed. A `;` is not counted, since many languages do without.
pub fn mends(program: &Loaded) -> usize {
    program.parsed.assumptions.repairs.iter().filter(|repair| !repair.is_remark && repair.now != ";").count()
}

/// Whether a text only looks like a real language, and took several mends to become it.
pub fn is_mixture(program: &Loaded) -> bool {
    let (dialect, name) = (program.parsed.dialect, &program.parsed.source.name);
    let named = name.rsplit_once('.').and_then(|(_, extension)| Dialect::from_extension(extension));
    dialect != Dialect::Pseudo && named != Some(dialect) && mends(program) >= MENDS_OF_A_MIXTURE
}

/// Says why the `first` language was given up.
pub fn admit(program: &mut Loaded, first: Dialect, breach: &Diagnostic) {
    say(program, read_as_other(first.title(), breach.message.clone(), program.parsed.dialect.title()));
}

pub fn admit_mixture(program: &mut Loaded, first: Dialect) {
    say(program, needs_fewer_mends(first.title(), program.parsed.dialect.title()));
}

fn say(program: &mut Loaded, message: Text) {
    program.compiled.warnings.push(Diagnostic::warning(message.clone()));
    program.parsed.assumptions.doubts.push(message);
}
