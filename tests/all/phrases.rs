//! Every line of a file under `tests/phrases/` is a tiny program in pseudo-code that prints 3, and needs no mend.
//!
//! | Written | Meaning |
//! |---|---|
//! | `¶` | A line break |
//! | `## name` | Starts a section |
//! | `^ text` | Goes before each program of the section |
//! | `… <<< text` | The input, which is otherwise 3 |
//! | `… ==> text` | The output, with single blanks between its words |

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use rayon::prelude::*;

#[test]
fn each_way_to_say_a_thing_is_read() {
    let mut programs = Vec::new();
    for path in crate::programs::files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/phrases")) {
        let mut opening = String::new();
        for line in fs::read_to_string(path).unwrap().lines() {
            match line.strip_prefix("^ ") {
                Some(text) => opening = format!("{text}¶"),
                None if line.starts_with("## ") => opening.clear(),
                None => programs.push(format!("{opening}{line}")),
            }
        }
    }
    assert!(programs.len() > 100);
    let failures: Vec<_> = programs.par_iter().filter_map(|program| fault_of(program)).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn fault_of(line: &str) -> Option<String> {
    let (program, wanted) = line.split_once(" ==> ").unwrap_or((line, "3"));
    let (program, input) = program.split_once(" <<< ").unwrap_or((program, "3"));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("program.txt");
    fs::write(&path, program.replace('¶', "\n") + "\n").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_sharik"));
    command.arg("run").arg(path).args(["--dialect", "pseudo", "--lang", "en", "--rows", "1235/2341/3312"]);
    let ran = command.write_stdin(input.replace('¶', "\n") + "\n").output().unwrap();
    let [output, errors] = [&ran.stdout, &ran.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    // The field is drawn after the output.
    let printed: Vec<_> = output.split_whitespace().take_while(|word| *word != "field").collect();
    let is_right = ran.status.success() && printed.join(" ") == wanted && !errors.contains("warning");
    (!is_right).then(|| format!("--- {line}\n{output}{errors}"))
}
