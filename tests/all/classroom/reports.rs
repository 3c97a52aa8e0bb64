//! Every report, on a class whose names and output try to be more than text.

use quick_xml::Reader;
use quick_xml::events::Event;
use serde_json::Value;

use super::support::{CASES, Desk, corpus, right, zip};

const NAME: &str = "=1+1 <b>&\u{1b}[2J";
const SHOWN_NAME: &str = "=1+1 <b>&␛[2J";
const FILES: [&str; 6] = [
    "marks.csv",
    "junit.xml",
    "out/index.html",
    "out/students/Анна.html",
    "out/students/1-1-b-2J.html",
    "scope/Анна/results.json",
];

fn desk() -> Desk {
    let noisy = "print('<script>\\x1b[31m]]>')\nset(0, 0, 0)\n";
    let desk = Desk::new();
    desk.put("lab.toml", "weights = [1.5, 2, 2, 2, 2]\n[scale]\n3 = 1\n2 = 0");
    desk.put(
        "class.zip",
        zip(&[
            ("Анна/part1.py", right(1).as_bytes()),
            ("Анна/part2.cpp", corpus("s03/part2.cpp").as_bytes()),
            (&format!("{NAME}/part2.py"), noisy.as_bytes()),
            (&format!("{NAME}/part3.py"), b"for (("),
        ]),
    );
    desk
}

/// Writes every report and gives what was printed.
fn grade(desk: &Desk, more: &[&str]) -> String {
    let flags =
        "grade class.zip --config lab.toml --csv marks.csv --junit junit.xml --gradescope scope --html out --feedback";
    let (status, output, errors) =
        desk.sharik(&[&flags.split(' ').collect::<Vec<_>>(), &["--tests", CASES][..], more].concat());
    assert_eq!(status, 0, "{errors}");
    output
}

#[test]
fn the_bytes_are_the_same_at_any_number_of_jobs() {
    let desk = desk();
    let all = |jobs| (grade(&desk, &["--jobs", jobs]), FILES.map(|file| desk.read(file)));
    assert_eq!(all("1"), all("4"));
}

#[test]
fn names_and_output_stay_text() {
    let desk = desk();
    let printed = grade(&desk, &[]);
    assert!(printed.contains(SHOWN_NAME) && printed.contains("<script>␛[31m"), "{printed}");
    assert!(!printed.contains('\x1b'));
    for file in FILES {
        let text = desk.read(file);
        assert!(!text.contains('\x1b'), "{file}");
        assert!(!file.ends_with("ml") || !(text.contains("<script") || text.contains("1 <b>")), "{file}");
    }
    assert!(desk.read("marks.csv").contains(&format!("\n'{SHOWN_NAME},0,")));
}

#[test]
fn csv_suits_english_and_russian_excel() {
    let desk = desk();
    for (flags, header, row) in [
        (&[][..], "\u{feff}Student,Part 1,", "\r\nАнна,1.5,"),
        (&["--csv-style", "ru"], "\u{feff}Student;Part 1;", "\r\nАнна;1,5;"),
        (&["--lang", "ru"], "\u{feff}Ученик;Часть 1;", "\r\nАнна;1,5;"),
    ] {
        grade(&desk, flags);
        let table = desk.read("marks.csv");
        assert!(table.starts_with(header) && table.contains(row), "{table}");
    }
}

#[test]
fn junit_counts_match_its_elements() {
    let desk = desk();
    grade(&desk, &[]);
    let xml = desk.read("junit.xml");
    let mut reader = Reader::from_str(&xml);
    let events = std::iter::from_fn(|| Some(reader.read_event().unwrap()).filter(|event| *event != Event::Eof));
    let names: Vec<String> = events
        .filter_map(|event| match event {
            Event::Start(tag) | Event::Empty(tag) => Some(tag.name().0.to_owned()),
            _ => None,
        })
        .collect();
    assert_eq!(
        ["testcase", "failure", "skipped"].map(|wanted| names.iter().filter(|name| *name == wanted).count()),
        [10, 8, 1]
    );
    assert!(xml.contains(r#"<testsuites name="sharik" tests="10" skipped="1" failures="8" errors="0">"#));

    grade(desk.put("lab.toml", "pending = \"zero\""), &[]);
    assert!(desk.read("junit.xml").contains(r#"tests="10" skipped="0" failures="8" errors="1">"#));
}

#[test]
fn gradescope_gets_one_file_for_one_student() {
    let desk = desk();
    assert!(desk.refusal(&["class.zip", "--gradescope", "results.json"]).contains("one student"));
    desk.put("submission/part1.py", right(1)).put("submission/part3.py", right(3));
    desk.grade(&["submission", "--gradescope", "results/results.json"]);
    let results: Value = serde_json::from_str(&desk.read("results/results.json")).unwrap();
    let scores: Vec<_> = results["tests"].as_array().unwrap().iter().map(|test| test["score"].clone()).collect();
    assert_eq!(results["score"], 10);
    assert_eq!(scores, [10, 0, 0, 0, 0]);
}

#[test]
fn a_students_page_shows_their_failure_and_nobody_else() {
    let desk = desk();
    grade(&desk, &[]);
    let page = desk.read("out/students/Анна.html");
    assert!(page.contains("class=\"board\"") && page.contains("sharik run part2.cpp --part 2"));
    assert!(
        !page.contains("1+1") && !page.contains("index.html") && !page.contains("http:") && !page.contains("https:")
    );
}

#[test]
fn the_command_reproduces_the_failure_even_inside_an_archive() {
    let report = format!("# Part 3\n{}\n# Part 4\n{}", right(3), corpus("s01/part4.py"));
    let desk = Desk::new();
    desk.put("class.zip", zip(&[("anna/work.zip", &zip(&[("lab.py", report.as_bytes())])), ("boris/1.py", b"")]));
    let graded = desk.grade(&["class.zip", "--part", "4", "--reading", "score=largest"]);
    let command = graded.parts(0)[0]["counterexample"]["command"].as_str().unwrap();
    let (status, output, errors) = desk.sharik(&command.split(' ').skip(1).collect::<Vec<_>>());
    let score = &graded.parts(0)[0]["counterexample"]["actual"]["score"];
    assert!(status == 1 && output.contains(&format!("score {score}")), "{command}\n{output}{errors}");
}

#[test]
fn a_report_that_cannot_be_written_costs_no_other() {
    let desk = desk();
    desk.put("marks.csv/in-the-way", "");
    let (status, output, errors) =
        desk.sharik(&["grade", "class.zip", "--tests", CASES, "--csv", "marks.csv", "--html", "out"]);
    assert!(status == 2 && errors.contains("cannot write `marks.csv`"), "{errors}");
    assert!(output.contains("Анна") && desk.path("out/index.html").exists());
}

#[test]
fn reports_left_in_the_pile_are_not_students() {
    let desk = Desk::new();
    desk.put("class/anna/3.py", right(3)).put("class/boris/3.py", right(3));
    let flags = ["class", "--html", "class/feedback", "--csv", "class/marks.csv"];
    assert_eq!(desk.grade(&flags).0, desk.grade(&flags).0);
}
