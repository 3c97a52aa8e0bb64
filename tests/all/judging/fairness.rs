//! What must not cost a right program its mark, and what must not earn a wrong one any.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{BEST, LEGAL, assert_accepted, grade};

const YES_OR_NO: &str = "x, y, d = input().split()\nx, y = int(x), int(y)\nok = legal(x, y, NAMES.index(d))\n";
const POP_ALL: &str = "for x in range(size_x):\n    for y in range(size_y):\n        pop(x, y)\n";
const PRINT_FIELD: &str = "for j in range(size_y - 1, -1, -1):\n    print(*[get(i, j) for i in range(size_x)])\n";
/// Python: `clear(x, y)` answers part 2, and says whether it popped anything.
const CLEAR: &str = "
def line(x, y, dx, dy):
    cells = [(x, y)]
    for sign in 1, -1:
        u, v = x + sign * dx, y + sign * dy
        while 0 <= u < size_x and 0 <= v < size_y and get(u, v) == get(x, y) > 0:
            cells.append((u, v))
            u, v = u + sign * dx, v + sign * dy
    return cells if len(cells) >= 3 else []
def clear(x, y):
    cells = line(x, y, 1, 0) + line(x, y, 0, 1)
    for u, v in cells:
        set(u, v, 0)
    return len(cells) > 0
";

fn score(result: &Value) -> f64 {
    result["score"].as_f64().unwrap()
}

#[test]
fn what_follows_a_yes_or_a_no_changes_nothing() {
    for ending in [
        "print('YES' if ok else 'NO')\nprint('Good bye')".to_owned(),
        "print('можно' if ok else 'нельзя')\nprint('Проверка прошла успешно за', x + y, 'шагов')".to_owned(),
        format!("print('YES' if ok else 'NO')\n{PRINT_FIELD}"),
        format!("print(int(ok))\n{PRINT_FIELD}print('No problem')"),
        "print(ok)\ninput('Press Enter')".to_owned(),
    ] {
        assert_accepted(1, &format!("{LEGAL}{YES_OR_NO}{ending}"));
    }
}

#[test]
fn what_follows_a_move_changes_nothing() {
    for ending in ["print('Finished, no errors')", "print('Nothing left to try')\ninput()"] {
        assert_accepted(4, &format!("{BEST}print(x, y, d, score)\n{ending}"));
    }
}

#[test]
fn a_last_press_enter_changes_no_field() {
    assert_accepted(2, &format!("{CLEAR}clear(int(input()), int(input()))\ninput()"));
    assert_accepted(3, &format!("{POP_ALL}input('Нажмите Enter')"));
    let reads_the_field = grade(3, "rows = [input() for y in range(size_y)]", &[]);
    assert_eq!(reads_the_field["verdict"], "runtime-error");
}

#[test]
fn a_look_alike_letter_changes_no_answer() {
    let answer = |part, said: &str| {
        super::json("run", &format!("print('{said}')"), &["--part", part, "--rows", super::LAB_FIELD])["answer"].clone()
    };
    for (said, meant) in [("Y\u{415}S", true), ("N\u{41e}", false), ("Д\u{41}", true), ("н\u{65}т", false)] {
        assert_eq!(answer("1", said), meant, "{said}");
    }
    assert_eq!(answer("4", "2 4 u\u{440} 5"), json!({"x": 2, "y": 4, "dir": "up", "score": 5}));
}

#[test]
fn hanging_on_the_first_cases_costs_only_the_cases_that_hang() {
    let program = |failure: &str| {
        let edge = "(x == size_x - 1 and size_x > 5) or (y == size_y - 1 and size_y > 5)";
        format!("{LEGAL}{YES_OR_NO}while {edge}:\n    {failure}\nstop(ok)")
    };
    let (hangs, throws) = (grade(1, &program("pass"), &[]), grade(1, &program("1 / 0"), &[]));
    assert_eq!((&hangs["verdict"], &hangs["score"]), (&"step-limit".into(), &throws["score"]));
    assert!(score(&hangs) > 0.8);
}

#[test]
fn looking_at_a_strip_of_the_field_or_ignoring_the_input_stays_well_under_the_gate() {
    let each_cell = "for x in range(size_x):\n    for y in range(size_y):\n        ";
    for (part, program) in [
        (3, "for x in range(size_x):\n    pop(x, 0)".to_owned()),
        (3, "for y in range(size_y):\n    pop(size_x // 2, y)".to_owned()),
        (3, format!("{each_cell}if x in (0, size_x - 1) or y in (0, size_y - 1):\n            pop(x, y)")),
        (3, format!("{each_cell}if pop(x, y):\n            stop()")),
        (2, format!("{CLEAR}{each_cell}clear(x, y)")),
        (2, format!("{CLEAR}{each_cell}if clear(x, y):\n            stop()")),
    ] {
        let earned = score(&grade(part, &program, &[]));
        assert!(earned < 0.3, "{earned}: {program}");
    }
    assert!(score(&grade(3, &POP_ALL.replace("size_x", "size_x - 1"), &[])) > 0.7);
}

#[test]
fn a_table_of_the_generated_answers_earns_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut generate = assert_cmd::Command::new(env!("CARGO_BIN_EXE_sharik"));
    generate.args(["gen", "--part", "4", "--out"]).arg(folder.path()).assert().success();
    let mut table = BTreeMap::new();
    for path in std::fs::read_dir(folder.path().join("part4")).unwrap().map(|entry| entry.unwrap().path()) {
        let read = |extension| std::fs::read_to_string(path.with_extension(extension)).unwrap();
        table.insert(read("in").split_whitespace().collect::<String>(), read("ans"));
    }
    let key = "''.join(str(get(x, y)) for y in range(size_y - 1, -1, -1) for x in range(size_x))";
    let result = grade(4, &format!("table = {}\nprint(table.get({key}, 'none'))", json!(table)), &[]);
    assert!(score(&result) < 0.1 && result["review"].to_string().contains("table of answers"), "{result:#}");
}

#[test]
fn the_error_shown_is_that_of_the_layout_that_got_furthest() {
    for (part, program, line) in [
        (2, "x = int(input())\ny = int(input())\nclear_the_lines_through(x, y)", 3),
        (2, "x = int(input())\ny = int(input())\nset(x, y, 1 // 0)", 3),
        (1, "x, y, d = input().split(',')\nif d in ('up', 'down', 'left', 'right'):\n    look(x)\nprint('no')", 3),
    ] {
        assert_eq!(grade(part, program, &[])["error"]["line"], line, "{program}");
    }
}

#[test]
fn a_costly_program_that_never_answers_is_not_run_on_every_case() {
    // It answers only on the four highest fields, which come last.
    let program = format!("{LEGAL}{YES_OR_NO}for step in range(10000):\n    pass\nif size_y == 30:\n    stop(ok)");
    let folder = tempfile::tempdir().unwrap();
    let passed = |steps: u32| {
        let config = folder.path().join("lab.toml");
        std::fs::write(&config, format!("[limits]\nsteps = {steps}")).unwrap();
        grade(1, &program, &["--config", config.to_str().unwrap()])["passed"].as_u64().unwrap()
    };
    assert_eq!([passed(100_000), passed(30_000_000)], [0, 4]);
}

#[test]
fn what_leaves_the_machine_is_bounded() {
    for program in ["stop(*['x' * 4000] * 100000)", "getattr(1, 'x' * 4000000)", "raise Exception('x' * 4000000)"] {
        let report = super::json("run", program, &["--part", "4"]);
        assert!(report.to_string().len() < 20_000, "{program}");
    }
}
