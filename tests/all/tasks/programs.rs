//! A task's own programs, and `sharik task`.

use serde_json::json;

use super::{ADDS, Desk, SUMS, assert_refused, desk_with, feedback, graded, score};

const GENERATOR: &str = "import random\nn = int(input())\nprint(10 ** n // 10, random.randint(1, 9))";
/// Any two numbers whose sum is the input.
const CHECKER: &str = "n = int(input())\ninput()\na, b = map(int, input().split())\n";
const VERDICT: &str = "print('ok' if a + b == n else f'wrong: the sum is {a + b}')";

fn desk_with_checker(checker: &str) -> Desk {
    let desk = desk_with("task/samples", &[("5\n", "2 3\n"), ("8\n", "4 4\n")]);
    desk.put("task/checker.py", checker);
    desk
}

#[test]
fn a_solution_and_a_generator_make_the_tests_and_the_smallest_failure_is_shown() {
    let desk = Desk::new();
    desk.put("task/solution.pas", "var a, b: int64;\nbegin read(a, b); writeln(a + b) end.");
    desk.put("task/generator.py", GENERATOR).put("task/task.toml", "generated = 8");
    assert_eq!(score(&desk, ADDS), 1.0);
    let result = graded(&desk, &ADDS.replace("a + b", "(a + b) % 1000"));
    assert_eq!((&result["passed"], &result["counterexample"]["test"]), (&json!(3), &json!("generated/4")));
    assert_eq!(result, graded(&desk, &ADDS.replace("a + b", "(a + b) % 1000")));
}

#[test]
fn the_step_limit_follows_the_solution() {
    let limit = |solution: &str| {
        let output =
            desk_with("task", &SUMS[..1]).put("task/solution.py", solution).sharik(&["task", "check", "task"]).1;
        output.split("Steps allowed: ").nth(1).unwrap().split('.').next().unwrap().parse::<u64>().unwrap()
    };
    assert_eq!(limit(ADDS), 30_000_000);
    assert!(limit(&format!("n = 0\nwhile n < 2000000:\n    n += 1\n{ADDS}")) > 50_000_000);
}

#[test]
fn a_checker_takes_any_right_answer_and_no_other() {
    let desk = desk_with_checker(&format!("{CHECKER}{VERDICT}"));
    assert_eq!(score(&desk, "print(1, int(input()) - 1)"), 1.0);
    assert!(feedback(&desk, "print(1, 1)").contains("the sum is 2"));
    for program in ["print('two', 'three')", "print(1)", "print(0, input())\nprint(9)"] {
        let result = graded(&desk, program);
        assert_eq!((&result["verdict"], &result["pending"]), (&json!("wrong-answer"), &json!(false)), "{program}");
    }
}

#[test]
fn a_broken_checker_is_never_the_students_fault() {
    assert_refused(&desk_with_checker("print('ok'"), &["checker.py"]);
    assert_refused(&desk_with_checker("print('fine')"), &["checker.py", "`ok` or `wrong`"]);
    assert_refused(&desk_with_checker("print('wrong')"), &["checker.py", "own answer"]);
    assert_refused(&desk_with_checker(&format!("{CHECKER}print(c)")), &["checker.py", "fails on the test"]);
    let result = graded(&desk_with_checker(&format!("{CHECKER}n // a\n{VERDICT}")), "print(0, input())");
    assert!(
        result["pending"] == true && result["review"].to_string().contains("no fault of the student"),
        "{result:#}"
    );
}

#[test]
fn a_broken_solution_or_generator_is_refused_by_name() {
    assert_refused(Desk::new().put("task/1.in", "1").put("task/solution.py", ADDS), &["solution.py", "test `1`"]);
    assert_refused(
        Desk::new().put("task/generator.py", "pass").put("task/solution.py", ADDS),
        &["generator.py", "nothing"],
    );
}

#[test]
fn a_new_task_passes_its_own_check_and_replaces_nothing() {
    for lang in ["en", "ru"] {
        let desk = Desk::new();
        assert_eq!(desk.sharik(&["task", "new", "task", "--lang", lang]).0, 0);
        let (status, output, errors) = desk.sharik(&["task", "check", "task"]);
        assert!(status == 0 && output.contains("2 of 2") && errors.is_empty(), "{output}{errors}");
        assert_eq!(desk.sharik(&["task", "new", "task"]).0, 2);
    }
}

#[test]
fn the_bundled_tasks_pass_their_checks() {
    for name in ["days", "streak", "factors"] {
        let task = format!("{}/programs/tasks/{name}", env!("CARGO_MANIFEST_DIR"));
        let (status, output, errors) = Desk::new().sharik(&["task", "check", &task]);
        assert!(status == 0 && output.contains("Not run: 0") && errors.is_empty(), "{output}{errors}");
    }
}

#[test]
fn check_tells_of_a_wrong_verdict_and_of_a_constant_that_passes() {
    let desk = desk_with("task", &[("1 1\n", "2\n"), ("0 2\n", "2\n"), ("3 4\n", "7\n")]);
    desk.put("task/submissions/wrong_answer/adds.py", ADDS)
        .put("task/submissions/accepted/adds.hs", "main = undefined");
    let (status, output, errors) = desk.sharik(&["task", "check", "task"]);
    assert!(
        status == 1 && output.contains("`wrong_answer/adds.py` does not get") && output.contains("Not run: 1"),
        "{output}"
    );
    assert!(errors.contains("always prints `2` would earn 66%"), "{errors}");
}
