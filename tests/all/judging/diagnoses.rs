//! Misconceptions beyond those of the corpus, and bugs that must not be taken for one.

use serde_json::Value;

use super::{BEST, LEGAL, grade};

fn diagnosis(part: usize, program: &str) -> Value {
    let result = grade(part, program, &[]);
    assert_ne!(result["verdict"], "accepted", "{program}");
    result["diagnosis"]["code"].clone()
}

fn legality(old: &str, new: &str) -> Value {
    diagnosis(1, &format!("{}stop(legal(x, y, NAMES.index(dir)))", LEGAL.replace(old, new)))
}

#[test]
fn in_part_1() {
    assert_eq!(legality("((1, 0), (0, 1))", "[(1, 0)]"), "one-axis");
    assert_eq!(legality("if 0 <= x <", "if 0 < x <"), "skips-border");
    assert_eq!(legality("lined(x, y) or ", ""), "displaced-ball");
    assert_eq!(legality("0 <= v < size_y", "0 <= v"), "forgot-border");
    assert_eq!(legality("0 <= x < size_x and 0 <= y < size_y", "0 <= x < size_y and 0 <= y < size_x"), "square-only");
    assert_eq!(diagnosis(1, "stop(True)"), "same-answer");
}

#[test]
fn in_part_4() {
    for (ending, code) in [
        ("stop(y, x, d, score)", "x-y-swapped"),
        ("stop(x + 1, y + 1, d, score)", "counts-from-one"),
        ("stop(x, y, d, score - 1)", "wrong-score"),
        ("stop(i, j, name, score)", "wrong-move"),
    ] {
        assert_eq!(diagnosis(4, &format!("{BEST}{ending}")), code);
    }
    assert_eq!(
        diagnosis(5, &format!("{}stop(x, y, d, score)", BEST.replace("max(pop(i, j), ", "(pop(i, j) + "))),
        "one-wave"
    );
}

#[test]
fn a_right_field_in_a_copy_is_left_to_the_teacher() {
    let program =
        format!("{LEGAL}stop([[0 if lined(i, j) else get(i, j) for j in range(size_y)] for i in range(size_x)])");
    let result = grade(3, &program, &[]);
    assert_eq!((&result["verdict"], &result["diagnosis"]["code"]), (&"wrong-answer".into(), &"pops-a-copy".into()));
    assert!(result["review"].to_string().contains("never writes it back"));
    assert_eq!(diagnosis(3, "stop(1)"), "field-untouched");
}

#[test]
fn a_bug_of_no_known_kind_gets_no_name() {
    assert_eq!(legality("> 0", "> 1"), Value::Null);
    assert_eq!(legality("(-2, -1, 0)", "(-2, 0)"), Value::Null);
    assert_eq!(
        diagnosis(4, &format!("{}stop(x, y, d, score)", BEST.replace("count > score", "score == 0 < count"))),
        Value::Null
    );
    assert_eq!(diagnosis(3, "print([][0])"), Value::Null);
}
