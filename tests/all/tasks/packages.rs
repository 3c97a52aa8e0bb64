//! Kattis and ICPC problem packages.

use super::{ADDS, SUMS, assert_refused, desk_with, put_tests, report, score};
use crate::classroom::support::{Desk, zip};

const THIRDS: [(&str, &str); 2] = [("2\n", "0.66667\n"), ("3\n", "1\n")];
const DIVIDES: &str = "print(int(input()) / 3)";

#[test]
fn the_validators_flags_are_read_in_both_formats() {
    for (file, text) in [
        ("problem.yaml", "validator_flags: float_tolerance 1e-4"),
        ("data/testdata.yaml", "output_validator_flags: float_absolute_tolerance 0.0001"),
        ("data/secret/test_group.yaml", "output_validator_args: [float_relative_tolerance, 1.0e-4]"),
    ] {
        let desk = desk_with("task/data/secret", &THIRDS);
        assert_eq!(score(desk.put("task/problem.yaml", "name: Thirds"), DIVIDES), 0.0);
        assert_eq!(score(desk.put(&format!("task/{file}"), text), DIVIDES), 1.0, "{text}");
    }
}

#[test]
fn case_is_ignored_only_in_ascii() {
    let desk = desk_with("task/data/secret", &[("yes\n", "YES\n"), ("да\n", "ДА\n")]);
    assert_eq!(score(desk.put("task/problem.yaml", ""), "print(input())"), 0.5);
}

#[test]
fn a_package_may_be_a_zip_with_a_folder_inside() {
    let files: [(&str, &[u8]); 3] =
        [("sums/problem.yaml", b"name: Sums"), ("sums/data/secret/1.in", b"3 4\n"), ("sums/data/secret/1.ans", b"7\n")];
    let desk = Desk::new();
    desk.put("sums.kpp", zip(&files)).put("a.py", ADDS);
    assert_eq!(report(&desk, &["a.py", "--task", "sums.kpp"])["students"][0]["points"], 100.0);
    assert!(desk.refusal(&["a.py", "--task", "a.py"]).contains("a folder, or a zip"));
}

#[test]
fn scored_groups_count_whole() {
    for (file, key) in [("testdata.yaml", "grader_flags: min\naccept_score"), ("test_group.yaml", "max_score")] {
        let desk = desk_with("task/data/sample", &SUMS[..1]);
        put_tests(&desk, "task/data/secret/easy", &SUMS[2..]);
        put_tests(&desk, "task/data/secret/hard", &SUMS[1..3]);
        desk.put(&format!("task/data/secret/easy/{file}"), format!("{key}: 30"));
        desk.put(&format!("task/data/secret/hard/{file}"), format!("{key}: 70"));
        assert_eq!(score(desk.put("task/problem.yaml", "type: scoring"), &ADDS.replace('+', "*")), 0.3, "{file}");
    }
}

#[test]
fn what_we_cannot_judge_is_refused_by_name() {
    for (problem, file, expected) in [
        ("validation: custom", "output_validators/sums/validate.cc", "output_validators/sums"),
        ("problem_format_version: 2025-09", "output_validator/validate.py", "output_validator/validate.py"),
        ("type: [pass-fail, interactive]", "README", "`interactive`"),
        ("validator_flags: sorted", "README", "`sorted`"),
        ("name: [", "README", "not valid YAML"),
    ] {
        let desk = desk_with("task/data/secret", &SUMS);
        assert_refused(desk.put("task/problem.yaml", problem).put(&format!("task/{file}"), ""), &[expected]);
    }
}
