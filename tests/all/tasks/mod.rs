//! A teacher's own task on standard input and output.

mod comparing;
mod folders;
mod packages;
mod programs;
mod questions;

use serde_json::Value;

use crate::classroom::support::Desk;

const SUMS: [(&str, &str); 4] = [("3 4\n", "7\n"), ("10 -2\n", "8\n"), ("0 0\n", "0\n"), ("2 2\n", "4\n")];
const ADDS: &str = "a, b = map(int, input().split())\nprint(a + b)\n";

/// Writes `folder/1.in`, `folder/1.ans` and so on.
fn put_tests(desk: &Desk, folder: &str, tests: &[(&str, &str)]) {
    for (number, (input, answer)) in (1..).zip(tests) {
        desk.put(&format!("{folder}/{number}.in"), input).put(&format!("{folder}/{number}.ans"), answer);
    }
}

fn desk_with(folder: &str, tests: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    put_tests(&desk, folder, tests);
    desk
}

#[track_caller]
fn report(desk: &Desk, arguments: &[&str]) -> Value {
    let (status, output, errors) = desk.sharik(&[&["grade", "--json"], arguments].concat());
    assert_eq!(status, 0, "{errors}");
    serde_json::from_str(&output).unwrap()
}

/// A Python program's result on the one part of the task in `task`, with the `review` list added.
#[track_caller]
fn graded(desk: &Desk, program: &str) -> Value {
    let report = report(desk.put("a.py", program), &["a.py", "--task", "task"]);
    let mut result = report["students"][0]["parts"][0].clone();
    result["review"] = report["review"].clone();
    result
}

#[track_caller]
fn score(desk: &Desk, program: &str) -> f64 {
    graded(desk, program)["score"].as_f64().unwrap()
}

/// What `run` prints of a Python program.
fn feedback(desk: &Desk, program: &str) -> String {
    let (_, output, errors) = desk.put("a.py", program).sharik(&["run", "a.py", "--task", "task"]);
    output + &errors
}

#[track_caller]
fn assert_refused(desk: &Desk, expected: &[&str]) {
    let refusal = desk.put("a.py", ADDS).refusal(&["a.py", "--task", "task"]).replace('\\', "/");
    let unwrapped = refusal.split_whitespace().filter(|word| *word != "│").collect::<Vec<_>>().join(" ");
    assert!(expected.iter().all(|words| unwrapped.contains(words)), "{expected:?}\n{refusal}");
}
