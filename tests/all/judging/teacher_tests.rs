//! `grade --tests`.

use std::process::{Command, Output};

use serde_json::Value;

use super::{BEST, LAB_FIELD, LEGAL, grade, sharik, text};

fn grade_on(files: &[(&str, &str)], part: &str, program: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join(format!("part{part}"))).unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(format!("part{part}/{name}")), text).unwrap();
    }
    sharik("grade", "a.py", program, &["--part", part, "--json", "--tests", folder.path().to_str().unwrap()])
}

fn result(output: &Output) -> Value {
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}", text(&output.stderr)));
    report["students"][0]["parts"][0].clone()
}

#[test]
fn what_gen_writes_grades_as_the_seeded_suite_does() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    assert!(Command::new(env!("CARGO_BIN_EXE_sharik")).args(["gen", "--out", path]).output().unwrap().status.success());
    let programs = [
        format!("{}stop(legal(x, y, NAMES.index(dir)))", LEGAL.replace("lined(x, y) or ", "")),
        "set(x, y, 0)".to_owned(),
        "pop(0, 0)".to_owned(),
        format!("{BEST}stop(x, y, d, score)"),
        format!("{BEST}stop(x, y, d, score)"),
    ];
    for (part, program) in (1..).zip(programs) {
        let (seeded, written) = (grade(part, &program, &[]), grade(part, &program, &["--tests", path]));
        for key in ["verdict", "score", "passed", "cases"] {
            assert_eq!(seeded[key], written[key], "part {part}, {key}");
        }
    }
}

#[test]
fn a_missing_answer_comes_from_the_solver() {
    let files = [
        ("a.in", "\u{feff}Field\r\n1,1,2,1\r\n2,3,1,3\r\n3 1 left\r\n"),
        ("b.IN", "0 0 left\n12\n"),
        ("c.in", "01\n0 0 right"),
    ];
    let output = grade_on(&files, "1", "stop(x == 3)");
    assert_eq!((&result(&output)["verdict"], &result(&output)["cases"]), (&"accepted".into(), &3.into()));
    assert_eq!(text(&output.stderr), "");
}

#[test]
fn an_answer_that_no_reading_gives_is_used_with_a_warning() {
    let files = [("a.in", LAB_FIELD), ("a.ans", "3 1 up 4")];
    let output = grade_on(&files, "4", "stop(3, 2, 'down', 4)");
    assert_eq!(result(&output)["verdict"], "accepted");
    assert!(text(&output.stderr).contains("no reading of the rules gives"));
    assert_eq!(result(&grade_on(&files, "4", "stop(2, 4, 'up', 5)"))["verdict"], "wrong-answer");
}

#[test]
fn an_unusable_test_is_named() {
    for (files, cause) in [
        (&[][..], "has no tests"),
        (&[("a.in", "117\n0 0")], "`7` is not a ball"),
        (&[("a.in", "111\n")], "part 2 takes a cell"),
        (&[("a.in", "111\n0 0"), ("a.ans", "00")], "not the size"),
    ] {
        let output = grade_on(files, "2", "pass");
        assert_eq!(output.status.code(), Some(2));
        assert!(text(&output.stderr).contains(cause), "{}", text(&output.stderr));
    }
}
