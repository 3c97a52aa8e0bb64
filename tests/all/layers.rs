//! The shape that docs/architecture.md describes.

use std::fs;
use std::path::Path;

use crate::programs::files_under;

/// Each may use only those before it.
const FOLDERS: [&str; 8] = ["base", "lang", "worlds", "judge", "tasks", "class", "session", "cli"];

fn is_test(path: &Path) -> bool {
    path.ends_with("tests.rs") || path.parent().is_some_and(|folder| folder.ends_with("tests"))
}

/// The lines of a folder's code, less comments and unit tests, that hold one of the words.
fn lines_with(folder: &str, words: &[impl AsRef<str>]) -> Vec<String> {
    let files = files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder));
    assert!(!files.is_empty(), "src/{folder} is empty");
    let mut found = Vec::new();
    for path in files.iter().filter(|path| path.extension().is_some_and(|end| end == "rs") && !is_test(path)) {
        let text = fs::read_to_string(path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for (number, line) in (1..).zip(code.lines()).filter(|(_, line)| !line.trim_start().starts_with("//")) {
            if words.iter().any(|word| line.contains(word.as_ref())) {
                found.push(format!("{}:{number}: {}", path.display(), line.trim()));
            }
        }
    }
    found
}

#[track_caller]
fn assert_none(found: impl IntoIterator<Item = String>) {
    let found = Vec::from_iter(found);
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn a_folder_uses_only_those_above_it() {
    assert_none(FOLDERS.iter().enumerate().flat_map(|(place, folder)| {
        let mut below = Vec::from_iter(FOLDERS[place + 1..].iter().map(|below| format!("crate::{below}")));
        // Either would hide a path from this search.
        below.extend(["crate::{".to_owned(), "super::super::super".to_owned()]);
        lines_with(folder, &below)
    }));
}

#[test]
fn only_the_command_line_touches_the_machine() {
    let ways_out = [
        "std::fs",
        "std::env",
        "std::thread",
        "time::Instant",
        "Instant::",
        "SystemTime",
        "std::process",
        "stdin()",
        "stdout()",
        "println!",
    ];
    assert_none(FOLDERS.iter().filter(|folder| **folder != "cli").flat_map(|folder| lines_with(folder, &ways_out)));
}

#[test]
fn the_languages_name_no_lab() {
    assert_none(lines_with("lang", &["size_x", "size_y", "\"up\"", "\"stop\"", "\"direction\""]));
}

#[test]
fn a_hidden_built_in_is_called_by_its_helper() {
    assert_none(lines_with("lang", &["builtin(\"__"]));
}

#[test]
fn a_class_and_the_judge_name_no_field() {
    assert_none(
        ["class", "judge"].iter().flat_map(|folder| lines_with(folder, &["crate::tasks", "worlds::field", "size_x"])),
    );
}
