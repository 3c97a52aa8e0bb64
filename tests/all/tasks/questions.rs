//! The tests choose among equally small mends.

use super::{desk_with, feedback, graded};

/// The lost bracket can close in several places.
const SLIPPED: &str = "a, b = map(int, input().split())\nprint(abs(a - b * 2)\n";

#[test]
fn the_mend_that_passes_is_taken_and_shown() {
    for (answers, column, line) in [(["7", "5"], 21, "abs(a - b * 2))"), (["6", "14"], 16, "abs(a - b) * 2)")] {
        let desk = desk_with("task", &[("1 4", answers[0]), ("9 2", answers[1])]);
        let result = graded(&desk, SLIPPED);
        assert!(result["verdict"] == "accepted" && result["repairs"][0]["column"] == column, "{result:#}");
        assert!(feedback(&desk, SLIPPED).contains(&format!("line 2 is read as `print({line}`")));
    }
}

#[test]
fn mends_that_the_tests_cannot_tell_apart_leave_the_part_pending() {
    let result = graded(&desk_with("task", &[("1 4", "100"), ("9 2", "100")]), SLIPPED);
    assert!(result["pending"] == true && result["review"].to_string().contains("read in two ways"), "{result:#}");
}
