//! Runs a folder of test programs through `sharik run`, and reports every failure at once.
//!
//! `SHARIK_ONLY=pascal/` keeps the programs whose path holds that text.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;
use rayon::prelude::*;

/// Stops a hung interpreter from hanging the suite; no verdict depends on it.
const GIVE_UP_AFTER: Duration = Duration::from_secs(120);

/// How a program is run, and what it must do.
#[derive(Default)]
pub struct Case {
    pub arguments: Vec<String>,
    pub input: String,
    pub output: String,
    /// Words that standard error must hold.
    pub messages: Vec<String>,
    pub fails: bool,
}

/// `describe` gives `None` for a file that is not a program.
pub fn check_folder(folder: &str, describe: fn(&Path) -> Option<Result<Case, String>>) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder);
    let only = std::env::var("SHARIK_ONLY").unwrap_or_default();
    let mut paths = files_under(&root);
    paths.sort();
    let results: Vec<_> = paths
        .par_iter()
        .filter_map(|path| {
            let name = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
            let case = name.contains(&only).then(|| describe(path))??;
            Some(case.and_then(|case| check(path, &case)).map_err(|why| format!("--- {folder}/{name}\n{why}")))
        })
        .collect();
    assert!(!results.is_empty(), "no program in tests/{folder} matches `{only}`");
    let failures: Vec<_> = results.iter().filter_map(|result| result.clone().err()).collect();
    assert!(failures.is_empty(), "{}\n{} of {} programs failed", failures.join("\n"), failures.len(), results.len());
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn check(path: &Path, case: &Case) -> Result<(), String> {
    run(path, case, None)?;
    run(path, case, Some("--collect-always")).map_err(|why| format!("only with --collect-always: {why}"))
}

fn run(path: &Path, case: &Case, flag: Option<&str>) -> Result<(), String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sharik"));
    // A bare file name, so that expected words cannot be found in a folder's name.
    command.current_dir(path.parent().unwrap()).arg("run").arg(path.file_name().unwrap());
    if !case.arguments.iter().any(|argument| argument == "--lang") {
        command.args(["--lang", "en"]);
    }
    command.args(&case.arguments).args(flag).write_stdin(case.input.as_str()).timeout(GIVE_UP_AFTER);
    let ran = command.output().unwrap();
    let [output, errors] = [&ran.stdout, &ran.stderr].map(|bytes| String::from_utf8_lossy(bytes).replace("\r\n", "\n"));

    // After a program that has used the field, `run` draws it.
    let drawing = output.find("\nfield").filter(|_| output.contains("\nlanguage: "));
    let output = drawing.map_or(output.as_str(), |start| &output[..=start]);
    let mut faults = Vec::from_iter(first_difference(&case.output, output));
    if ran.status.code() != Some(i32::from(case.fails)) {
        faults.push(format!("expected exit status {}, got {}", i32::from(case.fails), ran.status));
    }
    let said = own_words(&errors);
    let missing = case.messages.iter().filter(|words| !said.contains(words.as_str()));
    faults.extend(missing.map(|words| format!("no message says `{words}`")));
    if faults.is_empty() { Ok(()) } else { Err(format!("{}\n{errors}", faults.join("\n"))) }
}

/// Diagnostics as one line, without the quoted source, where the expectation itself stands.
fn own_words(errors: &str) -> String {
    let is_quoted =
        |line: &&str| line.split_once(['│', '|']).is_some_and(|(margin, _)| margin.trim().parse::<u32>().is_ok());
    let words = errors.lines().filter(|line| !is_quoted(line)).flat_map(str::split_whitespace);
    words.filter(|word| !matches!(*word, "│" | "|")).collect::<Vec<_>>().join(" ")
}

/// Spaces at the end of a line do not count: a comment cannot show them.
fn first_difference(expected: &str, actual: &str) -> Option<String> {
    let (mut expected, mut actual) = (expected.lines().map(str::trim_end), actual.lines().map(str::trim_end));
    let shown = |line: Option<&str>| line.map_or("the end of the output".to_owned(), |line| format!("`{line}`"));
    (1..)
        .map(|number| (number, expected.next(), actual.next()))
        .take_while(|(_, expected, actual)| expected.is_some() || actual.is_some())
        .find(|(_, expected, actual)| expected != actual)
        .map(|(number, expected, actual)| {
            format!("output line {number}:\n  expected {}\n  got      {}", shown(expected), shown(actual))
        })
}
