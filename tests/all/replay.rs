//! `run --replay`, and the replays of a class's reports. tests/browser drives the page itself.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;

const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/corpus");

fn sharik(folder: &Path, arguments: &[&str]) -> std::process::Output {
    Command::new(env!("CARGO_BIN_EXE_sharik"))
        .current_dir(folder)
        .args(["--lang", "en"])
        .args(arguments)
        .output()
        .unwrap()
}

fn page_of(program: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("program.py"), program).unwrap();
    sharik(folder.path(), &["run", "program.py", "--rows", "12/34", "--replay", "out.html"]);
    fs::read_to_string(folder.path().join("out.html")).unwrap()
}

/// The recording and its steps.
fn data(page: &str) -> (Value, Vec<Vec<usize>>) {
    serde_json::from_str(page.split_once("application/json\">").unwrap().1.split_once("</script>").unwrap().0).unwrap()
}

/// The digits of the field after every write, pop and swap.
fn played_field(page: &str) -> String {
    let (recording, steps) = data(page);
    let mut balls = recording["field"].as_str().unwrap().as_bytes().to_vec();
    for change in steps.iter().flat_map(|step| step[1..].chunks(3)) {
        match *change {
            [1, cell, ball] => balls[cell] = b'0' + ball as u8,
            [2, cell, _] => balls[cell] = b'0',
            [3, one, other] => balls.swap(one, other),
            _ => {}
        }
    }
    String::from_utf8(balls).unwrap()
}

#[test]
fn tracing_changes_no_result_or_step_count() {
    let folder = tempfile::tempdir().unwrap();
    let (labels, mut compared) = (fs::read_to_string(format!("{CORPUS}/labels.tsv")).unwrap(), 0);
    for row in labels.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>()) {
        let file = format!("{CORPUS}/{}", row[0]);
        // The small limit cuts a program short, and must do so at the same step.
        for limit in ["40000", "100"].into_iter().take(if row[1] == "3" { 2 } else { 1 }) {
            let plain = ["run", &file, "--part", row[1], "--json", "--max-steps", limit];
            let (untraced, traced) = (
                sharik(folder.path(), &plain),
                sharik(folder.path(), &[&plain[..], &["--replay", "out.html"]].concat()),
            );
            assert_eq!((untraced.status, &untraced.stdout), (traced.status, &traced.stdout), "{file}");
            let report: Value = serde_json::from_slice(&traced.stdout).unwrap();
            let Some(rows) = report["field"].as_array() else { continue };
            let page = fs::read_to_string(folder.path().join("out.html")).unwrap();
            assert_eq!(played_field(&page), rows.iter().filter_map(Value::as_str).collect::<String>(), "{file}");
            compared += 1;
        }
    }
    assert!(compared > 70);
}

#[test]
fn each_visit_to_a_line_is_a_step() {
    let (_, steps) = data(&page_of("a = 1; b = 2\nfor i in range(2):\n    if i: a += 1\nprint(a)\n"));
    assert_eq!(steps.iter().map(|step| step[0]).collect::<Vec<_>>(), [1, 2, 3, 2, 3, 2, 4, 0]);
}

#[test]
fn past_the_cap_it_says_what_was_left_out_and_keeps_the_end() {
    let page = page_of("for i in range(130000):\n    a = 1\nset(0, 0, 5)\nprint('done')\n");
    assert!(page.contains("The first 250000 steps are here") && page.contains("10003 in all"));
    assert_eq!((played_field(&page).as_str(), &data(&page).0["output"]), ("1254", &Value::from("done\n")));
}

#[test]
fn a_programs_text_stays_text() {
    let page = page_of("tag = '</script><img src=x><!--\\x1b'\nprint(tag)\nraise ValueError(tag)\n");
    assert!(!page.contains("<img") && !page.contains("<!--") && !page.contains('\x1b'));
    assert_eq!(data(&page).0["output"], "</script><img src=x><!--␛\n");
}

#[test]
fn a_replay_never_replaces_the_program() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("program.py"), "print(1)\n").unwrap();
    assert_eq!(sharik(folder.path(), &["run", "program.py", "--replay", "./program.py"]).status.code(), Some(2));
    assert_eq!(fs::read_to_string(folder.path().join("program.py")).unwrap(), "print(1)\n");
}

#[test]
fn a_counterexample_comes_with_a_replay_that_is_the_same_every_time() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("anna")).unwrap();
    fs::write(folder.path().join("anna/part3.py"), "for x in range(size_x):\n    set(x, 0, 0)\n").unwrap();
    let replays = ["first", "second"].map(|out| {
        sharik(folder.path(), &["grade", "anna", "--part", "3", "--html", out]);
        let page = fs::read_to_string(folder.path().join(out).join("students/anna.html")).unwrap();
        page.split_once(" srcdoc=\"").unwrap().1.split('"').next().unwrap().to_owned()
    });
    assert!(replays[0] == replays[1] && replays[0].contains("wrong answer") && replays[0].contains("recording"));
}
