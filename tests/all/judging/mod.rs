//! How one program is run and judged.

mod answers;
mod commands;
mod diagnoses;
mod fairness;
mod inputs;
mod readings;
mod scoring;
mod teacher_tests;

use std::process::{Command, Output};

use serde_json::Value;

/// Python: `legal(x, y, d)` answers part 1, where `d` is 0 to 3 for up, down, left and right.
const LEGAL: &str = "
def ball(x, y):
    return get(x, y) if 0 <= x < size_x and 0 <= y < size_y else 0
def lined(x, y):
    return any(ball(x+k*i, y+k*j) == ball(x+k*i+i, y+k*j+j) == ball(x+k*i+2*i, y+k*j+2*j) > 0
               for i, j in ((1, 0), (0, 1)) for k in (-2, -1, 0))
def legal(x, y, d):
    u, v = x + [0, 0, -1, 1][d], y + [1, -1, 0, 0][d]
    if not (0 <= u < size_x and 0 <= v < size_y):
        return False
    a, b = get(x, y), get(u, v)
    set(x, y, b)
    set(u, v, a)
    return lined(x, y) or lined(u, v)
NAMES = ['up', 'down', 'left', 'right']
";

/// Python: answers part 4 in `x`, `y`, `d` and `score`; the move leads to `u`, `v`.
const BEST: &str = "
saved = [[get(i, j) for j in range(size_y)] for i in range(size_x)]
score = 0
for i in range(size_x):
    for j in range(size_y):
        for name, di, dj in ('up', 0, 1), ('down', 0, -1), ('left', -1, 0), ('right', 1, 0):
            if move(i, j, name):
                count = max(pop(i, j), pop(i + di, j + dj))
                if count > score:
                    x, y, d, u, v, score = i, j, name, i + di, j + dj, count
                for a in range(size_x):
                    for b in range(size_y):
                        set(a, b, saved[a][b])
";

const LAB_FIELD: &str = "554554/125452/254341/122121/554214/141315";

/// Runs `command` on a file called `name` that holds `program`.
fn sharik(command: &str, name: &str, program: &str, flags: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, program).unwrap();
    Command::new(env!("CARGO_BIN_EXE_sharik"))
        .arg(command)
        .arg(path)
        .args(flags)
        .args(["--lang", "en"])
        .output()
        .unwrap()
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn json(command: &str, program: &str, flags: &[&str]) -> Value {
    let output = sharik(command, "program.py", program, &[flags, &["--json"]].concat());
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{program}\n{}", text(&output.stderr)))
}

/// The result of a Python program on one part, with the report's `review` list added.
fn grade(part: usize, program: &str, flags: &[&str]) -> Value {
    let report = json("grade", program, &[&["--part", &part.to_string()], flags].concat());
    let mut result = report["students"][0]["parts"][0].clone();
    result["review"] = report["review"].clone();
    result
}

#[track_caller]
fn assert_accepted(part: usize, program: &str) {
    let result = grade(part, program, &[]);
    assert_eq!(result["verdict"], "accepted", "{program}\n{result:#}");
}
