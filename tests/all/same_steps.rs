//! The command runs threaded code and the browser app a switch. Marks are alike only if both take the same steps.

use std::path::Path;

use assert_cmd::Command;
use rayon::prelude::*;

use crate::programs::files_under;

/// A long program is cut short, at a place that shows any difference too.
const MOST_STEPS: &str = "1500000";

fn report(path: &Path, flag: Option<&str>) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sharik"));
    command.args(["run", "--json", "--max-steps", MOST_STEPS]).arg(path).args(flag);
    let input = std::fs::read(path.with_extension("in")).unwrap_or_default();
    String::from_utf8_lossy(&command.write_stdin(input).output().unwrap().stdout).into_owned()
}

#[test]
fn threaded_code_and_the_switch_take_the_same_steps() {
    let folders = ["tests/differential", "benches/typed", "benches/workloads"];
    let mut paths = Vec::from_iter(
        folders.iter().flat_map(|folder| files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))),
    );
    paths.retain(|path| {
        path.extension().is_some_and(|kind| !["in", "out", "lua", "txt"].iter().any(|other| kind == *other))
    });
    let differs = |path: &&Path| {
        let threaded = report(path, None);
        !threaded.contains("\"steps\"") || threaded != report(path, Some("--switch-only"))
    };
    let differing: Vec<_> = paths.par_iter().map(|path| path.as_path()).filter(differs).collect();
    assert!(differing.is_empty(), "{differing:?}");
}
