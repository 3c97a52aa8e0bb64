//! The teacher's last word.

use serde_json::json;

use super::pending::{IDLE, UNREADABLE, class_with, kinds, marked, standing};
use super::support::{CASES, Desk, Graded, right};

fn decided(desk: &Desk, decision: &str, more: &[&str]) -> Graded {
    desk.put("d.toml", format!("format = 1\n[[decision]]\nstudent = \"Anna\"\n{decision}\n"));
    marked(desk, &[&["--decisions", "d.toml"], more].concat())
}

#[test]
fn a_score_and_a_comment_reach_every_report() {
    let desk = class_with(UNREADABLE);
    let flags = ["--html", "out", "--csv", "marks.csv", "--junit", "junit.xml", "--gradescope", "scope"];
    let graded = decided(&desk, "part = 2\nscore = 0.8\ncomment = \"Sound <b>idea\"", &flags);
    assert_eq!(standing(&graded, 0), json!([37, "5", false]));
    let part = &graded.parts(0)[1];
    assert_eq!(
        json!([part["score"], part["decided"], part["pending"], part["comment"]]),
        json!([0.8, true, false, "Sound <b>idea"])
    );
    assert!(kinds(&graded).is_empty());
    for file in ["out/students/Anna.html", "out/index.html", "marks.csv", "junit.xml", "scope/Anna/results.json"] {
        let text = desk.read(file);
        assert!(
            text.contains("Sound") && text.contains("37") && !(file.ends_with("ml") && text.contains("<b>idea")),
            "{file}"
        );
    }
    assert!(!desk.read("out/students/Boris.html").contains("Sound"));
}

#[test]
fn the_gate_follows_the_score_unless_it_is_lifted() {
    let desk = class_with(UNREADABLE);
    for (decision, points, review) in [
        ("score = 0.45", json!(16.75), &["gate"][..]),
        ("score = 0.45\nlift_gate = false", json!(16.75), &[]),
        ("score = 0.2\nlift_gate = true", json!(28), &[]),
        ("lift_gate = true", json!(25), &[]),
        ("score = 1", json!(40), &[]),
    ] {
        let graded = decided(&desk, &format!("part = 2\n{decision}"), &[]);
        assert_eq!(
            (&standing(&graded, 0)[0], &standing(&graded, 0)[2], &kinds(&graded)[..]),
            (&points, &json!(false), review)
        );
    }
}

#[test]
fn a_comment_alone_settles_nothing() {
    let desk = class_with(UNREADABLE);
    let graded =
        decided(&desk, "part = 2\ncomment = \"See me\"\n[[decision]]\nstudent = \"anna\"\ncomment = \"Tidy\"", &[]);
    assert_eq!(standing(&graded, 0), json!([25, null, true]));
    assert_eq!([&graded.parts(0)[1]["comment"], &graded.list("students")[0]["comment"]], ["See me", "Tidy"]);
}

#[test]
fn a_decision_lapses_when_its_part_changes() {
    let desk = class_with(IDLE);
    let decision =
        format!("part = 2\nscore = 0.8\ncomment = \"Nearly\"\nof = {}", marked(&desk, &[]).parts(0)[1]["digest"]);
    desk.put("class/Anna/part2.py", format!("\u{feff}\r\n{}", IDLE.replace('\n', "\r\n")))
        .put("class/Anna/part1.py", right(1) + "# again\n");
    assert_eq!(standing(&decided(&desk, &decision, &["--seed", "5"]), 0), json!([37, "5", false]));

    let graded = decided(desk.put("class/Anna/part2.py", right(2)), &decision, &[]);
    assert_eq!((standing(&graded, 0), kinds(&graded)), (json!([40, null, true]), vec!["changed"]));
    let part = &graded.parts(0)[1];
    assert_eq!(json!([part["pending"], part["decided"], part["comment"]]), json!([true, false, null]));
}

#[test]
fn the_overview_offers_a_decision_that_can_be_pasted() {
    let desk = class_with(IDLE);
    marked(&desk, &["--html", "out"]);
    let overview = desk.read("out/index.html");
    let draft = &overview[overview.find("[[decision]]").unwrap()..];
    desk.put("d.toml", draft[..draft.find('<').unwrap()].replace("&#34;", "\""));
    assert_eq!(standing(&marked(&desk, &["--decisions", "d.toml"]), 0), json!([25, "4", false]));
}

#[test]
fn a_mistake_is_refused_with_its_place() {
    let desk = class_with(IDLE);
    let anna = "[[decision]]\nstudent = \"Anna\"\n";
    for (text, expected) in [
        ("[[decision]]\nstudent = \"Anma\"\npart = 2\nscore = 1".to_owned(), ["d.toml:2:11", "did you mean `Anna`?"]),
        (format!("{anna}part = 2\nscore = 12"), ["d.toml:4:9", "0.5 is half"]),
        (format!("{anna}part = 2\nscore = 0,8"), ["d.toml:4:", "not valid TOML"]),
        (format!("{anna}part = 2\nscroe = 1"), ["d.toml:4:1", "did you mean `score`?"]),
        (format!("{anna}part = 6\nscore = 1"), ["d.toml:2:", "no part 6"]),
        (format!("{anna}score = 1"), ["d.toml:2:", "`part` is missing"]),
        (format!("{anna}part = 2"), ["d.toml:1:", "no `score`"]),
        (format!("{anna}part = 2\nscore = 1\n{anna}part = 2\nscore = 0"), ["d.toml:6:", "already a decision"]),
        ("[decision]\nstudent = \"Anna\"".to_owned(), ["d.toml:1:", "[[decision]]"]),
        ("format = 2".to_owned(), ["d.toml:1:10", "format 1 only"]),
    ] {
        let refusal = desk.put("d.toml", &text).refusal(&["class", "--tests", CASES, "--decisions", "d.toml"]);
        assert!(expected.iter().all(|words| refusal.contains(words)), "{text}\n{refusal}");
    }
}
