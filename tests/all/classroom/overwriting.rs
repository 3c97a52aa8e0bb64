//! No report replaces what is not ours, and none of ours outstays its time.

use std::fs;

use super::pending::{IDLE, class_with, marked};
use super::support::{CASES, Desk, right, zip};

const LOGO: &str =
    r#"<span class="logo" aria-hidden="true"><i class="b1"></i><i class="b3"></i><i class="b4"></i></span>"#;

fn names_in(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(desk.path(folder)).unwrap();
    let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn no_report_replaces_an_input_or_a_strangers_file() {
    let desk = class_with("");
    desk.put("late.zip", zip(&[("Vera/part1.py", b"pass"), ("Yuri/part1.py", b"pass")]));
    desk.put("book.csv", "Student,Part 1,Points,Verdict 1,For review,Homework\r\n").put("site/index.html", "<p>Ours");
    let header = "Student,Part 1,Points,Mark,Verdict 1,For review,Pending\r\n";
    desk.put("typed.csv", format!("{header}Anna,,0,4,pending,,yes\r\n"))
        .put("added.csv", format!("{header}Zoe,10\r\n"));
    desk.put("out/students/Anna.html", "<p>A letter").put("scope/Anna/results.json", "{}");
    for (pile, flag, given, file) in [
        ("late.zip", "--csv", "late.zip", "late.zip"),
        ("class", "--junit", "./lab.toml", "lab.toml"),
        ("class", "--csv", "class/Anna/part1.py", "class/Anna/part1.py"),
        ("class", "--csv", "class/Anna/part2.py", "class/Anna/part2.py"),
        ("class", "--csv", "book.csv", "book.csv"),
        ("class", "--csv", "typed.csv", "typed.csv"),
        ("class", "--csv", "added.csv", "added.csv"),
        ("class", "--html", "site", "site/index.html"),
        ("class", "--html", "out", "out/students/Anna.html"),
        ("class", "--gradescope", "scope", "scope/Anna/results.json"),
    ] {
        let before = fs::read(desk.path(file)).unwrap();
        let refusal = desk.refusal(&[pile, "--tests", CASES, "--config", "lab.toml", flag, given]);
        assert!(refusal.contains("cannot write") && fs::read(desk.path(file)).unwrap() == before, "{file}: {refusal}");
    }
    assert!(
        desk.refusal(&["class", "--tests", CASES, "--csv", "both", "--junit", "both"]).contains("cannot write `both`")
    );
}

#[test]
fn a_spreadsheet_is_kept_once_any_cell_is_typed_in() {
    let desk = class_with(IDLE);
    let flags = ["class", "--tests", CASES, "--config", "lab.toml", "--csv", "marks.csv"];
    marked(&desk, &flags[5..]);
    let ours = desk.read("marks.csv");
    let (header, rows) = ours.split_once("\r\n").unwrap();
    for (was, typed) in [("Anna,10,0,", "Anna,10,12,"), ("Anna,", "Anya,"), (",no,", ",yes,")] {
        assert!(rows.contains(was), "{rows}");
        let text = format!("{header}\r\n{}", rows.replacen(was, typed, 1));
        assert!(desk.put("marks.csv", &text).refusal(&flags).contains("cannot write"), "{typed}");
        assert_eq!(desk.read("marks.csv"), text);
    }
    // Only sorted and saved again.
    let saved = Vec::from_iter(rows.lines().rev()).join("\n").replace("Anna,10,", "\"Anna\",10.00,");
    marked(desk.put("marks.csv", format!("{header}\n{saved}\n")), &flags[5..]);
    assert_eq!(desk.read("marks.csv"), ours);
}

#[test]
fn our_own_reports_are_replaced_in_either_language() {
    let desk = class_with(IDLE);
    desk.put("marks.csv", "\u{feff}Ученик;Часть 1;Баллы;Отметка;Вердикт 1;Нужно посмотреть\r\nАнна;10;10;5;верно;\r\n")
        .put("junit.xml", "");
    for lang in ["en", "ru", "en"] {
        marked(
            &desk,
            &["--csv", "marks.csv", "--junit", "junit.xml", "--gradescope", "scope", "--html", "out", "--lang", lang],
        );
        assert_eq!(desk.read("marks.csv").contains("Ученик"), lang == "ru");
    }
}

#[test]
fn a_regrade_removes_our_stale_pages_and_no_others() {
    let desk = class_with(IDLE);
    let flags = ["--html", "out", "--gradescope", "scope"];
    marked(desk.put("class/Vera/part1.py", right(1)), &flags);
    assert_eq!(names_in(&desk, "out/students"), ["Anna.html", "Anna.part2.html", "Boris.html", "Vera.html"]);

    let released = format!("<!doctype html>\n<html lang=\"ru\">\n<p class=\"lab\">{LOGO}");
    desk.put("out/students/Anna-2.html", &released).put("out/students/Anna-2.part1.html", released + "<noscript>");
    desk.put("out/students/Anna (May).html", desk.read("out/students/Anna.html"));
    desk.put("out/students/demo.html", desk.read("out/students/Anna.part2.html"))
        .put("out/students/Yuri.html", "<p>A letter");
    fs::remove_dir_all(desk.path("class/Vera")).unwrap();
    marked(desk.put("class/Anna/part2.py", right(2)), &flags);
    assert_eq!(
        names_in(&desk, "out/students"),
        ["Anna (May).html", "Anna.html", "Boris.html", "Yuri.html", "demo.html"]
    );
    assert_eq!(names_in(&desk, "scope"), ["Anna", "Boris"]);
}

#[test]
fn a_page_keeps_its_name_when_a_namesake_comes() {
    let desk = Desk::new();
    let hand_in = |who: &str, text: &str| _ = desk.put(&format!("class/{who}_assignsubmission_file/part3.py"), text);
    hand_in("Ann Lee_202", "early = 1\n");
    hand_in("Bob Ray_203", IDLE);
    desk.grade(&["class", "--html", "out"]);
    assert!(desk.read("out/students/Ann-Lee-202.html").contains("early"));
    hand_in("Ann Lee_201", "belated = 1\n");
    desk.grade(&["class", "--html", "out"]);
    let [first, second] = ["202", "201"].map(|id| desk.read(&format!("out/students/Ann-Lee-{id}.html")));
    assert!(first.contains("early") && !first.contains("belated") && second.contains("belated"));
}

#[cfg(unix)]
#[test]
fn a_report_on_standard_output_adds_to_a_log() {
    let desk = class_with(IDLE);
    let log = fs::File::options().append(true).open(desk.put("log.txt", "last week\n").path("log.txt")).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_sharik"));
    command.current_dir(desk.path("")).args([
        "grade",
        "class",
        "--tests",
        CASES,
        "--csv",
        "/dev/stdout",
        "--lang",
        "en",
    ]);
    assert!(command.stdout(log).output().unwrap().status.success());
    assert!(desk.read("log.txt").starts_with("last week\nStudent,Part 1,"));
}
