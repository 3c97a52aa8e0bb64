//! The rules and the solver, through `sharik solve` and `sharik gen`.

mod field_files;
mod naive;
mod properties;
mod suite;

use std::process::Output;

use serde_json::{Value, json};

fn sharik(arguments: &[&str]) -> Output {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_sharik"));
    command.args(arguments).args(["--lang", "en"]).output().expect("sharik starts")
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn solve(part: usize, rows: &str, input: &str, reading: &str) -> Value {
    let part = part.to_string();
    let mut arguments = vec!["solve", "--json", "--part", &part, "--rows", rows, "--input", input];
    if reading.contains('=') {
        arguments.extend(["--reading", reading]);
    }
    let output = sharik(&arguments);
    assert!(output.status.success(), "{arguments:?}: {}", text(&output.stderr));
    serde_json::from_slice(&output.stdout).expect("solve prints JSON")
}

fn move_text(answer: &Value) -> String {
    format!("{} {} {}", answer["x"], answer["y"], answer["dir"].as_str().unwrap_or_default())
}

#[test]
fn gives_the_answers_that_the_lab_prints() {
    let first = "553235/112251/452453/144323/351431/144244";
    for (step, legal) in
        [("2 5 right", true), ("3 1 down", true), ("5 4 right", false), ("1 1 left", false), ("5 0 up", false)]
    {
        assert_eq!(solve(1, first, step, "")["answer"], legal, "{step}");
    }
    assert_eq!(
        solve(3, "324333/441145/345214/525323/335141/313342", "", ""),
        json!({"part": 3, "answer": 6, "field": ["324000", "441145", "340214", "520323", "330141", "313342"]})
    );
    let fourth = "554554/125452/254341/122121/554214/141315";
    assert_eq!(solve(4, fourth, "", "")["answer"], json!({"x": 2, "y": 4, "dir": "up", "score": 5}));
    assert_eq!(solve(4, fourth, "", "score=total")["answer"]["score"], 6);
    assert_eq!(solve(5, "43412/12214/15255/34353/13241", "", "")["answer"]["score"], 13);
    assert_eq!(solve(5, "542443/521315/134532/142522/223433/134512", "", "")["answer"]["score"], 19);
}

#[test]
fn gives_every_result_of_the_vectors() {
    let vectors = include_str!("../../fixtures/match3/vectors.jsonl");
    assert_eq!(vectors.lines().count(), 240);
    for line in vectors.lines() {
        let vector: Value = serde_json::from_str(line).unwrap();
        let part = vector["part"].as_u64().unwrap() as usize;
        let rows: Vec<&str> = vector["field"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        for (reading, expected) in vector["expect"].as_object().unwrap() {
            let found = solve(part, &rows.join("/"), vector["input"].as_str().unwrap(), reading);
            let answer = &found["answer"];
            let is_right = match part {
                1 => answer == expected,
                2 | 3 => &found["field"] == expected,
                _ if expected["score"] == 0 => answer.is_null(),
                _ => {
                    let best_moves = expected["moves"].as_array().unwrap();
                    answer["score"] == expected["score"] && best_moves.contains(&move_text(answer).into())
                }
            };
            assert!(is_right, "{line}\nunder {reading} gave {found}");
        }
    }
}

#[test]
fn a_field_with_no_legal_move_has_no_answer() {
    assert_eq!(solve(4, "12/34", "", ""), json!({"part": 4, "answer": null}));
    assert_eq!(solve(5, "1", "", ""), json!({"part": 5, "answer": null}));
}

#[test]
fn a_move_from_an_empty_or_outside_cell_is_illegal() {
    assert_eq!(solve(1, "1101/2323", "3 1 left", "")["answer"], true);
    for step in ["2 1 right", "4 1 left", "-1 0 right"] {
        assert_eq!(solve(1, "1101/2323", step, "")["answer"], false, "{step}");
    }
}

#[test]
fn explain_draws_every_wave() {
    let output = sharik(&["solve", "--part", "5", "--rows", "43412/12214/15255/34353/13241", "--explain"]);
    insta::assert_snapshot!(text(&output.stdout));
}

#[test]
fn a_wrong_call_names_its_cause() {
    for (arguments, cause) in [
        (&["--part", "1"][..], "needs its input"),
        (&["--part", "1", "--input", "0 0 sideways"], "is not one"),
        (&["--part", "2", "--input", "3 0"], "x is 3, but the field is 3 wide"),
        (&["--part", "4", "--input", "0 0"], "takes no input"),
        (&["--part", "4", "--reading", "score=totl"], "did you mean `total`"),
    ] {
        let output = sharik(&[&["solve", "--rows", "112/231"], arguments].concat());
        assert_eq!(output.status.code(), Some(2));
        assert!(text(&output.stderr).contains(cause), "{}", text(&output.stderr));
    }
}
