//! Slips of the pen change no score: a wrong program stays as wrong, and a right one stays right.

#[path = "../../benches/variants/mod.rs"]
mod variants;

use std::fs;
use std::path::Path;

use serde_json::Value;

use self::variants::{changed_lines, with_slips};

/// A program's file name and text.
type Program = (String, String);

/// Each program's entry in the report of a class that has them all.
pub fn graded_together(programs: &[Vec<Program>], part_of: impl Fn(usize) -> usize) -> Vec<Value> {
    let class = tempfile::tempdir().unwrap();
    let student = |at: usize| format!("student{at:03}");
    for (at, files) in programs.iter().enumerate() {
        fs::create_dir(class.path().join(student(at))).unwrap();
        files.iter().for_each(|(name, text)| fs::write(class.path().join(student(at)).join(name), text).unwrap());
    }
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_sharik"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).arg("grade").arg(class.path());
    let output = command.args(["--json", "--lang", "en"]).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let students = report["students"].as_array().unwrap();
    let entry = |at| &students.iter().find(|entry| entry["name"] == student(at)).unwrap()["parts"][part_of(at) - 1];
    (0..programs.len()).map(|at| entry(at).clone()).collect()
}

fn assert_scores_stay(programs: &[Program]) {
    let slipped = |at: usize| (programs[at].0.clone(), with_slips(&programs[at].1, 1 + at % 3, at as u64));
    let both: Vec<_> = (0..programs.len()).flat_map(|at| [vec![programs[at].clone()], vec![slipped(at)]]).collect();
    let results = graded_together(&both, |at| both[at][0].0[4..5].parse().unwrap());
    let mark = |result: &Value| (result["verdict"].clone(), result["score"].clone());
    let pairs = results.chunks(2).enumerate().filter(|(_, pair)| mark(&pair[0]) != mark(&pair[1]));
    let changed: Vec<_> =
        pairs.map(|(at, pair)| format!("{}\n{:?}, {}", slipped(at).1, mark(&pair[1]), pair[1]["error"])).collect();
    assert!(changed.is_empty(), "{}", changed.join("\n\n"));
    assert!(results.iter().filter(|result| result["verdict"] != "accepted").count() >= programs.len());
}

#[test]
fn a_wrong_hand_in_keeps_its_score() {
    let mut programs = Vec::new();
    for corpus in ["tests/corpus", "tests/corpus2"].map(|name| Path::new(env!("CARGO_MANIFEST_DIR")).join(name)) {
        let labels = fs::read_to_string(corpus.join("labels.tsv")).unwrap();
        let rows = labels.lines().map(|line| line.split('\t').collect::<Vec<_>>());
        let wrong = rows.filter(|row| row[3] == "fail" && row[1] < "4");
        programs.extend(wrong.map(|row| (row[0][4..].to_owned(), fs::read_to_string(corpus.join(row[0])).unwrap())));
    }
    assert_scores_stay(&programs);
}

#[test]
fn a_mutant_keeps_its_score() {
    let mut programs = Vec::new();
    for (name, text) in [
        ("part1.m3", include_str!("../../programs/solutions/part1.m3")),
        ("part2.m3", include_str!("../../programs/solutions/part2.m3")),
    ] {
        let lines: Vec<_> = text.lines().collect();
        let changes = (0..lines.len()).flat_map(|at| changed_lines(lines[at]).into_iter().map(move |line| (at, line)));
        let mutant = |(at, line): (usize, String)| [&lines[..at], &[&*line], &lines[at + 1..]].concat().join("\n");
        programs.extend(changes.step_by(23).map(|change| (name.to_owned(), mutant(change))));
    }
    assert_scores_stay(&programs);
}
