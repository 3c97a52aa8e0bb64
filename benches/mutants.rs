//! How many small bugs the default suite catches, of those that a suite 50 times larger catches, and
//! whether each keeps its score with slips of the pen in it.
//!
//! `cargo bench --bench mutants [-- PROGRAM...]`. The programs are right solutions named `partN.*`, laid out by
//! indentation; by default they are the model solutions.

mod variants;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use serde_json::Value;
use variants::{changed_lines, with_slips};

const SEEDS: std::ops::RangeInclusive<u64> = 1..=10;
/// The larger suite is the suites of these seeds together.
const OTHER_SEEDS: std::ops::Range<u64> = 1000..1050;
/// A lower limit of steps makes the mutants that hang cheap.
const CONFIG: &str = "benches/mutants.toml";
const TARGET: f64 = 0.99;

#[derive(Clone)]
struct Mutant {
    part: usize,
    extension: String,
    text: String,
    description: String,
}

fn mutants_of(path: &Path) -> Vec<Mutant> {
    let name = path.file_name().and_then(|name| name.to_str()).expect("a program has a name");
    let (part, extension) = name.trim_start_matches("part").split_once('.').expect("a program is named partN.*");
    let text = std::fs::read_to_string(path).expect("the program can be read");
    let lines: Vec<&str> = text.lines().collect();
    let mutant = |at: usize, line: String| Mutant {
        part: part.parse().expect("a program is named partN.*"),
        extension: extension.to_owned(),
        text: [&lines[..at], &[line.as_str()], &lines[at + 1..]].concat().join("\n"),
        description: format!("{}:{}: {}", path.display(), at + 1, line.trim()),
    };
    (0..lines.len())
        .flat_map(|at| changed_lines(lines[at]).into_iter().map(move |line| (at, line)))
        .map(|(at, line)| mutant(at, line))
        .collect()
}

fn with_verdict(verdict: &str, mutants: &[Mutant], chosen: &BTreeSet<usize>, flags: [&str; 2]) -> BTreeSet<usize> {
    graded(mutants, chosen, flags)
        .into_iter()
        .filter(|(_, result)| result["verdict"] == verdict)
        .map(|(at, _)| at)
        .collect()
}

/// Grades the chosen mutants as a class, and gives each one's entry in the report.
fn graded(mutants: &[Mutant], chosen: &BTreeSet<usize>, flags: [&str; 2]) -> BTreeMap<usize, Value> {
    let mut found = BTreeMap::new();
    for part in chosen.iter().map(|&at| mutants[at].part).collect::<BTreeSet<_>>() {
        let class = tempfile::tempdir().expect("a temporary folder can be made");
        let members: Vec<usize> = chosen.iter().copied().filter(|&at| mutants[at].part == part).collect();
        for &at in &members {
            let folder = class.path().join(format!("mutant{at}"));
            let path = folder.join(format!("part{part}.{}", mutants[at].extension));
            std::fs::create_dir(folder)
                .and_then(|()| std::fs::write(path, &mutants[at].text))
                .expect("it can be written");
        }
        let mut command = Command::new(env!("CARGO_BIN_EXE_sharik"));
        command
            .arg("grade")
            .arg(class.path())
            .args(["--json", "--part", &part.to_string()])
            .args(flags)
            .arg("--config")
            .arg(CONFIG);
        let report: Value =
            serde_json::from_slice(&command.output().expect("sharik starts").stdout).expect("it prints JSON");
        let students = report["students"].as_array().expect("it lists students");
        assert_eq!(students.len(), members.len());
        for student in students {
            let number = student["name"].as_str().and_then(|name| name.strip_prefix("mutant")?.parse().ok());
            found.insert(number.unwrap_or(members[0]), student["parts"][0].clone());
        }
    }
    found
}

/// A folder of tests with only the cases that are in the suite of every seed: the lab's examples.
fn common_cases() -> tempfile::TempDir {
    let folder = tempfile::tempdir().expect("a temporary folder can be made");
    Command::new(env!("CARGO_BIN_EXE_sharik"))
        .arg("gen")
        .arg("--out")
        .arg(folder.path())
        .output()
        .expect("sharik starts");
    for part in std::fs::read_dir(folder.path()).expect("it can be listed").flatten() {
        let files = std::fs::read_dir(part.path()).expect("it can be listed").flatten();
        for file in files.filter(|file| !file.file_name().to_string_lossy().contains("-lab.")) {
            std::fs::remove_file(file.path()).expect("it can be removed");
        }
    }
    folder
}

/// Whether no mutant gains by slips, and none loses by them unless it is left to the teacher.
fn keep_their_scores(mutants: &[Mutant], valid: &BTreeSet<usize>) -> bool {
    let slip = |(at, mutant): (usize, &Mutant)| Mutant {
        text: with_slips(&mutant.text, 1 + at % 3, at as u64),
        ..mutant.clone()
    };
    let slipped: Vec<Mutant> = mutants.iter().enumerate().map(slip).collect();
    let [before, after] = [mutants, &slipped].map(|mutants| graded(mutants, valid, ["--seed", "1"]));
    let changed: Vec<usize> = valid.iter().copied().filter(|at| before[at]["score"] != after[at]["score"]).collect();
    println!("with 1 to 3 slips, {} of {} keep their score", valid.len() - changed.len(), valid.len());
    changed.iter().for_each(|&at| println!("  changed {}", mutants[at].description));
    changed.iter().all(|at| after[at]["pending"] == true && after[at]["score"].as_f64() < before[at]["score"].as_f64())
}

fn main() -> ExitCode {
    let mut programs: Vec<PathBuf> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).map(Into::into).collect();
    if programs.is_empty() {
        programs = (1..=5).map(|part| format!("programs/solutions/part{part}.m3").into()).collect();
    }
    let mutants: Vec<Mutant> = programs.iter().flat_map(|path| mutants_of(path)).collect();
    let all = (0..mutants.len()).collect();
    let folder = common_cases();
    let common = folder.path().to_str().expect("the folder has a plain name");
    let valid = &all - &with_verdict("syntax-error", &mutants, &all, ["--tests", common]);

    // What fails on the cases that every suite has is caught by each, and needs no more runs.
    let subtle = with_verdict("accepted", &mutants, &valid, ["--tests", common]);
    let passing =
        |chosen: &BTreeSet<usize>, seed: u64| with_verdict("accepted", &mutants, chosen, ["--seed", &seed.to_string()]);
    let uncaught = OTHER_SEEDS.fold(subtle.clone(), |left, seed| passing(&left, seed));
    let catchable = &valid - &uncaught;
    println!("{} mutants compile, and the larger suite catches {}", valid.len(), catchable.len());
    let mut worst = 1.0_f64;
    for seed in SEEDS {
        let missed = passing(&(&subtle - &uncaught), seed);
        let share = 1.0 - missed.len() as f64 / catchable.len() as f64;
        println!("seed {seed}: {:.2}% caught", 100.0 * share);
        missed.iter().for_each(|&at| println!("  missed {}", mutants[at].description));
        worst = worst.min(share);
    }
    if keep_their_scores(&mutants, &valid) && worst >= TARGET { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
