//! Every hand-in of the corpus gets its labelled verdict, and the wrong ones for their labelled reason.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::slips::graded_together;

/// Each bug in `labels.tsv`, with the verdict and the diagnosis that it must bring.
const BUGS: [(&str, &str, &str); 16] = [
    ("counts a cross's centre twice", "wrong-answer", "centre-twice"),
    ("only one cascade wave", "wrong-answer", "one-wave"),
    ("forgot the neighbour's combination", "wrong-answer", "displaced-ball"),
    ("gravity by unguarded move(down), which also swaps balls", "wrong-answer", "fall-swaps-balls"),
    ("flood-fills touching balls outside the lines", "wrong-answer", "flood-fill"),
    ("y axis upside down", "wrong-answer", "y-upside-down"),
    ("negative index wraps round the border", "wrong-answer", "wraps-round"),
    ("shallow copy, swaps never undone", "wrong-answer", "swap-not-undone"),
    ("forgot the border, get outside the field", "runtime-error", "forgot-border"),
    ("does not undo the swap", "wrong-answer", "swap-not-undone"),
    ("loops start at 1, skips row 0 and column 0", "wrong-answer", "skips-border"),
    ("pops only the first three balls", "wrong-answer", "only-three"),
    ("endless loop in gravity", "step-limit", "endless-fall"),
    ("counts three zeros as a line", "wrong-answer", "zeros-as-line"),
    ("clears the row before checking the column", "wrong-answer", "one-of-two-lines"),
    ("undoes with move after pop, field not restored", "wrong-answer", "field-not-restored"),
];

fn sharik(arguments: &[&str]) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sharik"));
    let output = command.current_dir(env!("CARGO_MANIFEST_DIR")).args(arguments).arg("--json").output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
}

/// The counterexample is small, and its command shows the same failure.
fn check_counterexample(file: &str, result: &Value) {
    let example = &result["counterexample"];
    let rows = example["field"].as_array().unwrap();
    assert!(rows.len() * rows[0].as_str().unwrap().len() <= 20, "{file}: {example}");
    let command = example["command"].as_str().unwrap();
    let pieces = command.split('"').enumerate();
    let words =
        pieces.flat_map(|(at, piece)| if at % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() });
    assert_eq!(sharik(&words.skip(1).collect::<Vec<_>>())["verdict"], result["verdict"], "{command}");
}

#[test]
fn all_seventy_get_their_labels() {
    let report = sharik(&["grade", "tests/corpus"]);
    let labels =
        std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/corpus/labels.tsv")).unwrap();
    assert_eq!(labels.lines().skip(1).count(), 70);
    let parts = report["students"].as_array().unwrap().iter().flat_map(|student| student["parts"].as_array().unwrap());
    assert!(parts.filter(|part| part["pending"] == true).count() <= 4, "{}", report["review"]);
    let mut misjudged = Vec::new();
    for label in labels.lines().skip(1) {
        let [file, part, _, verdict, _, bug] = label.split('\t').collect::<Vec<_>>()[..] else { panic!("{label}") };
        let students = report["students"].as_array().unwrap();
        let student = students.iter().find(|student| student["name"] == file[..3]).unwrap();
        let result = &student["parts"][part.parse::<usize>().unwrap() - 1];
        let found = (result["verdict"].as_str().unwrap(), result["diagnosis"]["code"].as_str().unwrap_or(""));
        let wanted = match BUGS.iter().find(|known| known.0 == bug) {
            Some(&(_, verdict, code)) => (verdict, code),
            None => ("accepted", ""),
        };
        assert_eq!(verdict == "pass", wanted.0 == "accepted", "{label}");
        if found != wanted {
            misjudged.push(format!("{file}: {found:?}, not {wanted:?}; {}", result["error"]));
        } else if verdict == "fail" {
            check_counterexample(file, result);
        }
    }
    assert!(misjudged.is_empty(), "{}", misjudged.join("\n"));
}

/// A wrong file must have been read and run: it fails for what it does.
#[test]
fn hand_ins_that_were_never_run_get_their_labels() {
    let report = sharik(&["grade", "tests/corpus2"]);
    let labels = include_str!("../corpus2/labels.tsv");
    assert_eq!(labels.lines().skip(1).count(), 80);
    let mut misjudged = Vec::new();
    for label in labels.lines().skip(1) {
        let [file, part, _, verdict, ..] = label.split('\t').collect::<Vec<_>>()[..] else { panic!("{label}") };
        let students = report["students"].as_array().unwrap();
        let student = students.iter().find(|student| student["name"] == file[..3]).unwrap();
        let result = &student["parts"][part.parse::<usize>().unwrap() - 1];
        let is_right = match result["verdict"].as_str().unwrap() {
            "accepted" => verdict == "pass",
            "wrong-answer" | "step-limit" => verdict == "fail",
            "runtime-error" => verdict == "fail" && result["diagnosis"]["code"].is_string(),
            _ => false,
        };
        if !is_right {
            misjudged.push(format!("{file}: {}; {}", result["verdict"], result["error"]));
        }
    }
    assert!(misjudged.is_empty(), "{}", misjudged.join("\n"));
}

/// So each fails for its labelled bug, and for no misreading of ours.
#[test]
fn a_wrong_hand_in_passes_once_its_bug_is_corrected() {
    let corrections: BTreeMap<String, Vec<[String; 2]>> =
        toml::from_str(include_str!("../fixtures/corrections.toml")).unwrap();
    let wrong = include_str!("../corpus2/labels.tsv").lines().filter(|label| label.contains("\tfail\t"));
    let files: Vec<&str> = wrong.filter_map(|label| label.split('\t').next()).collect();
    let read =
        |file: &str| std::fs::read_to_string(format!("{}/tests/corpus2/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let work = |file: &&str| {
        let corrected = corrections[*file].iter().fold(read(file), |text, [was, now]| {
            assert_eq!(text.matches(was).count(), 1, "{file}: {was}");
            text.replace(was, now)
        });
        // This student's later parts call the first.
        let first = file.starts_with("k11").then(|| ("part1.txt".to_owned(), read("k11/part1.txt")));
        first.into_iter().chain([(file[4..].to_owned(), corrected)]).collect()
    };
    let results = graded_together(&Vec::from_iter(files.iter().map(work)), |at| files[at][8..9].parse().unwrap());
    let failing = files.iter().zip(&results).filter(|(_, result)| result["verdict"] != "accepted");
    let failing: Vec<_> =
        failing.map(|(file, result)| format!("{file}: {} {}", result["score"], result["error"])).collect();
    assert!(failing.is_empty(), "{}", failing.join("\n"));
}

#[test]
fn the_model_solutions_earn_every_point() {
    assert_eq!(sharik(&["grade", "programs/solutions"])["students"][0]["points"], 100);
}
