//! The field's commands, and what `run` shows.

use super::{LAB_FIELD, json, sharik, text};

fn output(rows: &str, program: &str, flags: &[&str]) -> String {
    let report = json("run", program, &[&["--rows", rows], flags].concat());
    assert!(report["error"].is_null(), "{report:#}");
    report["output"].as_str().unwrap().trim().to_owned()
}

#[test]
fn y_grows_upwards_and_typed_numbers_are_coordinates() {
    assert_eq!(output("123/450", "print(size_x, size_y, get(0, 0), field(2, 1), get('1', 1.0))", &[]), "3 2 4 3 2");
}

#[test]
fn the_same_names_serve_containers_in_any_part() {
    assert_eq!(
        output("123", "a = [4, 5]\nset(a, 0, 7)\nprint(get(a, 0), pop(a, 1), a)", &["--part", "2", "--input", "0 0"]),
        "7 5 [7]"
    );
}

#[test]
fn move_swaps_only_when_it_may() {
    for (program, expected) in [
        ("move(3, 1, left), get(2, 1)", "True 1"),
        ("move(0, 0, 'right'), move(0, 0, 'left'), move(9, 9, up), get(0, 0)", "False False False 2"),
        ("move(0, 1, 'вверх'), get(0, 2)", "True 1"),
        ("move(0, 2, down)", "False"),
        ("move(3, 1, left), move(2, 1, right), get(3, 1)", "True True 1"),
        ("move(3, 1, left), move(3, 1, left), get(3, 1)", "True True 1"),
        ("move(3, 1, left), set(0, 0, 5), move(3, 1, left)", "True None False"),
        ("move(3, 1, left), set(0, 0, 5), set(0, 0, 2), move(3, 1, left)", "True None None True"),
    ] {
        assert_eq!(output("0000/1121/2343", &format!("print({program})"), &[]), expected, "{program}");
    }
    let never = ["--reading", "into-empty=never"];
    assert_eq!(output("10/00", "print(move(0, 1, right), move(0, 1, down))", &never), "False True");
}

#[test]
fn pop_takes_the_whole_combination_and_nothing_falls() {
    let report = json("run", "print(pop(1, 3), pop(2, 0), pop(2, 0))", &["--rows", "232/131/121/111"]);
    assert_eq!(report["output"], "0 7 0\n");
    assert_eq!(report["field"], serde_json::json!(["232", "030", "020", "000"]));
}

#[test]
fn an_error_shows_its_values() {
    for (program, part, message) in [
        ("get(6, 0)", "1", "x is 6, but the field is 6 wide: x goes from 0 to 5"),
        ("set(0, -1, 1)", "1", "y is -1, but the field is 6 high"),
        ("get(1 / 2, 0)", "1", "0.5"),
        ("set(0, 0, 6)", "2", "cannot be set to 6"),
        ("move(0, 0, 'rihgt')", "2", "did you mean `right`"),
        ("move(0, 0, up)", "1", "`move` is unlocked from part 2"),
        ("pop(0, 0)", "2", "`pop` is unlocked from part 3"),
    ] {
        let output = sharik("run", "a.py", program, &["--rows", LAB_FIELD, "--part", part]);
        assert_eq!(output.status.code(), Some(1));
        assert!(text(&output.stderr).contains(message), "{}", text(&output.stderr));
    }
}

#[test]
fn a_program_that_leaves_the_field_alone_prints_only_its_output() {
    let output = sharik("run", "a.py", "print('hi\\x1b[2J', end='')", &[]);
    assert_eq!((text(&output.stdout).as_str(), output.status.code()), ("hi\x1b[2J", Some(0)));
}

#[test]
fn a_wrong_field_is_drawn_beside_the_right_one() {
    let flags = ["--part", "2", "--rows", "1111/2323", "--input", "0 1"];
    let output = sharik("run", "a.py", "print('hello')\nset(x, y, 0)", &flags);
    assert_eq!(output.status.code(), Some(1));
    insta::assert_snapshot!(text(&output.stdout));
}

#[test]
fn steps_can_be_limited() {
    let program = "for i in range(1000):\n    pass";
    assert_eq!(json("run", program, &["--max-steps", "500"])["verdict"], "step-limit");
    assert!(json("run", program, &["--max-steps", "5000"])["verdict"].is_null());
}
