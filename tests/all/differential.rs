//! Programs that are valid in a real language print what its real toolchain prints.
//!
//! `tests/differential/regenerate` writes each `NAME.out`. `NAME.in`, if there is one, is the input.

use std::fs;
use std::path::Path;

use crate::programs::Case;

#[test]
fn programs_print_what_the_real_toolchain_prints() {
    crate::programs::check_folder("differential", |path| {
        let extension = path.extension()?;
        (extension != "out" && extension != "in").then(|| recorded(path))
    });
}

fn recorded(path: &Path) -> Result<Case, String> {
    let output = fs::read_to_string(path.with_extension("out"))
        .map_err(|error| format!("no recorded output ({error}); run tests/differential/regenerate"))?;
    let input = fs::read_to_string(path.with_extension("in")).unwrap_or_default();
    Ok(Case { input, output, ..Case::default() })
}
