//! The ways in which a program may take its input.

use super::{LEGAL, assert_accepted, grade, json};

const ANSWER: &str = "\nstop(legal(int(x), int(y), NAMES.index(d)))";

#[test]
fn every_layout() {
    for reading in [
        "x, y, d = input().split()",
        "x = input('x: ')\ny = input('y: ')\nd = input('dir: ')",
        "x, y = input().split()\nd = input()",
        "x, y, d = input().split(',')",
        "x, y, d = input().split(', ')",
        "d = input()\nx, y = input().split()",
        "d = dir",
    ] {
        assert_accepted(1, &format!("{LEGAL}{reading}{ANSWER}"));
    }
    assert_accepted(1, &format!("{LEGAL}def task(a, b, way):\n    return legal(a, b, NAMES.index(way))"));
}

#[test]
fn directions_in_the_programs_own_words() {
    for names in ["['вверх', 'вниз', 'влево', 'вправо']", "['U', 'D', 'L', 'R']", "['w', 's', 'a', 'd']"]
    {
        assert_accepted(1, &format!("{LEGAL}NAMES = {names}\nx, y, d = input().split(){ANSWER}"));
    }
}

#[test]
fn numbered_directions_pass_and_are_shown_to_the_teacher() {
    let program = format!("{LEGAL}x, y, d = map(int, input().split())\nstop(legal(x, y, [0, 3, 1, 2][d - 1]))");
    let result = grade(1, &program, &[]);
    assert_eq!(result["verdict"], "accepted");
    assert!(result["review"].to_string().contains("1, 3, 4, 2"), "{result:#}");
}

#[test]
fn no_layout_mends_a_wrong_program() {
    for (change, code) in [
        ("NAMES = ['down', 'up', 'left', 'right']\nx, y, d = input().split()", "y-upside-down"),
        ("NAMES = ['вверх', 'вниз', 'вправо', 'влево']\nx, y, d = input().split()", "left-right-swapped"),
    ] {
        assert_eq!(grade(1, &format!("{LEGAL}{change}{ANSWER}"), &[])["diagnosis"]["code"], code);
    }
    assert_ne!(grade(1, &format!("{LEGAL}y, x, d = input().split(){ANSWER}"), &[])["verdict"], "accepted");
}

#[test]
fn run_lays_its_input_out_for_the_program() {
    let program = format!("{LEGAL}x = input()\ny = input()\nd = input(){ANSWER}");
    let flags = ["--rows", "1121/2313", "--input", "3 1 left"];
    assert_eq!(json("run", &program, &flags)["result"], "true");
    assert_eq!(json("run", &program, &[&flags[..], &["--part", "1"]].concat())["verdict"], "accepted");
    assert_eq!(json("run", "print(input())", &["--input", "3,  5"])["output"], "3,  5\n");
}

#[test]
fn a_move_as_two_cells_or_as_a_step() {
    let library = LEGAL.split("NAMES").next().unwrap();
    for step in ["p - x, q - y", "p, q"] {
        let way = format!("[(0, 1), (0, -1), (-1, 0), (1, 0)].index(({step}))");
        assert_accepted(1, &format!("{library}x, y, p, q = map(int, input().split())\nstop(legal(x, y, {way}))"));
    }
}

#[test]
fn a_program_written_for_one_example_waits_for_the_teacher() {
    assert_eq!(grade(1, &format!("{LEGAL}x, y = 2, 0\nstop(legal(x, y, 0))"), &[])["pending"], true);
}

#[test]
fn the_direction_as_the_rest_of_a_line() {
    let solution = include_str!("../../corpus2/k14/part1.cpp");
    let program = solution.replace("cin >> x >> y >> s;", "cin >> x >> y; getline(cin, s);");
    let report: serde_json::Value =
        serde_json::from_slice(&super::sharik("grade", "part1.cpp", &program, &["--json"]).stdout).unwrap();
    assert!(program != solution && report["students"][0]["parts"][0]["verdict"] == "accepted", "{report}");
}
