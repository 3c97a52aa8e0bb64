//! Work that waits for the teacher, and the gate.

use serde_json::{Value, json};

use super::support::{CASES, Desk, Graded, right};

pub const SCALE: &str = "[scale]\n5 = 35\n4 = 25\n3 = 15\n2 = 0\n";
pub const UNREADABLE: &str = "@@ ?? ))) $$ {{{ ;; ^^\n";
pub const IDLE: &str = "x = get(0, 0)\n";

/// Anna and Boris have parts 1 to 3 right, but for Anna's part 2.
pub fn class_with(part2: &str) -> Desk {
    let desk = Desk::new();
    for name in ["Anna", "Boris"] {
        (1..=3).for_each(|part| _ = desk.put(&format!("class/{name}/part{part}.py"), right(part)));
    }
    desk.put("class/Anna/part2.py", part2).put("lab.toml", SCALE);
    desk
}

pub fn marked(desk: &Desk, more: &[&str]) -> Graded {
    desk.grade(&[&["class", "--config", "lab.toml"], more].concat())
}

/// Points, mark, and whether the student waits.
pub fn standing(graded: &Graded, student: usize) -> Value {
    let student = &graded.list("students")[student];
    json!([student["points"], student["mark"], student["pending"]])
}

pub fn kinds(graded: &Graded) -> Vec<&str> {
    graded.list("review").iter().map(|entry| entry["kind"].as_str().unwrap()).collect()
}

#[test]
fn what_we_could_not_judge_shuts_no_gate_and_gives_no_mark() {
    for program in [
        UNREADABLE,
        "%% @@ ?? ))) $$ {{{ ;; ^^\n",
        "# look along the row, and clear what is alike\n",
        "import numpy\nnumpy.zeros(3)\n",
    ] {
        let graded = marked(&class_with(program), &[]);
        assert_eq!([standing(&graded, 0), standing(&graded, 1)], [json!([25, null, true]), json!([40, "5", false])]);
        let waiting = Vec::from_iter(graded.parts(0).iter().map(|part| part["pending"].as_bool().unwrap()));
        assert_eq!(waiting, [false, true, false, false, false], "{program}");
        let [entry] = graded.list("review") else { panic!("{}", graded.review()) };
        assert_eq!(
            json!([entry["student"], entry["part"], entry["pending"], entry["stake"]]),
            json!(["Anna", 2, true, 30])
        );
    }
}

#[test]
fn a_locked_command_is_the_students_fault() {
    let graded = marked(&class_with("x, y = map(int, input().split())\npop(x, y)\n"), &[]);
    assert_eq!(standing(&graded, 0), json!([10, "2", false]));
}

#[test]
fn every_report_says_that_it_waits() {
    let desk = class_with(UNREADABLE);
    let flags = "grade class --config lab.toml --csv marks.csv --junit junit.xml --gradescope scope --html out --tests";
    let (_, printed, _) = desk.sharik(&Vec::from_iter(flags.split(' ').chain([CASES])));
    let row = printed.lines().find(|line| line.starts_with("Anna")).unwrap();
    assert_eq!(Vec::from_iter(row.split_whitespace()), ["Anna", "10", "?", "15", "—", "—", "25?", "?"]);
    assert!(printed.starts_with("For review\n  Anna: part 2:"), "{printed}");

    let table = desk.read("marks.csv");
    assert!(
        table.contains("\nAnna,10,,15,0,0,25,,accepted,pending (") && table.contains("\nBoris,10,15,15,0,0,40,5,"),
        "{table}"
    );
    assert_eq!(desk.read("junit.xml").matches("<skipped").count(), 1);
    let results: Value = serde_json::from_str(&desk.read("scope/Anna/results.json")).unwrap();
    assert!(results["output"].as_str().unwrap().contains("not final") && results["tests"][1].get("status").is_none());
    assert!(
        desk.read("out/students/Anna.html").contains("not final")
            && !desk.read("out/students/Boris.html").contains("not final")
    );
    let overview = desk.read("out/index.html");
    assert!(overview.find("id=\"review\"").unwrap() < overview.find("<table").unwrap());
}

#[test]
fn unattended_grading_settles_at_once() {
    let desk = class_with(UNREADABLE);
    let graded = marked(desk.put("lab.toml", format!("pending = \"zero\"\n{SCALE}")), &[]);
    assert_eq!(standing(&graded, 0), json!([10, "2", false]));
    assert_eq!(graded.parts(0)[1]["pending"], false);
    assert_eq!(kinds(&graded), ["verdict", "gate"]);
}

#[test]
fn a_wrong_program_gets_its_score_and_the_teacher_hears_of_the_gate() {
    for program in [IDLE, ""] {
        let graded = marked(&class_with(program), &[]);
        assert_eq!(standing(&graded, 0), json!([10, "2", false]));
        assert_eq!((kinds(&graded), &graded.list("review")[0]["stake"]), (vec!["gate"], &json!(15)));
    }
    let desk = class_with(IDLE);
    assert!(kinds(&marked(desk.put("class/Anna/part3.py", IDLE), &[])).is_empty(), "no good work is lost");
}

#[test]
fn a_file_that_was_not_graded_matters_only_while_a_part_is_missing() {
    let desk = class_with(&right(2));
    desk.put("class/Anna/report.pdf", "%PDF-1.4");
    assert_eq!(standing(&marked(&desk, &[]), 0), json!([40, null, true]));
    desk.put("lab.toml", format!("weights = [10, 15, 15, 0, 0]\n{SCALE}"));
    assert_eq!(standing(&marked(&desk, &[]), 0), json!([40, "5", false]));

    std::fs::remove_file(desk.path("class/Anna/part2.py")).unwrap();
    assert_eq!(standing(&marked(&desk, &[]), 0), json!([25, null, true]));
    let graded = marked(desk.put("class/Anna/part2.pdf", "%PDF-1.4"), &[]);
    assert_eq!(graded.parts(0)[1]["pending"], true);
    assert_eq!(graded.list("review").iter().filter(|entry| entry["part"] == 2).count(), 1, "{}", graded.review());
}

#[test]
fn a_narrow_miss_of_the_gate_waits_if_later_work_hangs_on_it() {
    let desk = Desk::new();
    desk.put("anna/part2.py", right(2));
    // The teacher's answers overrule the right one on three cases of five.
    for (number, answer) in ["000", "000", "222", "222", "222"].iter().enumerate() {
        desk.put(&format!("cases/part2/{number}.in"), "111\n0 0\n");
        desk.put(&format!("cases/part2/{number}.ans"), answer);
    }
    desk.put("cases/part3/1.in", "111\n").put("anna/part3.py", right(3));
    let grade = |gate: &str| {
        desk.put("lab.toml", format!("gate = {gate}\n"));
        let (_, output, errors) = desk.sharik(&["grade", "anna", "--json", "--tests", "cases", "--config", "lab.toml"]);
        let graded = Graded(serde_json::from_str(&output).expect(&errors));
        (standing(&graded, 0), kinds(&graded).join(" "))
    };
    assert_eq!(grade("0.4"), (json!([21, null, false]), String::new()));
    assert_eq!(grade("0.49"), (json!([21, null, true]), "near-gate".to_owned()));
    assert_eq!(grade("0.5"), (json!([6, null, false]), "gate".to_owned()));
    desk.put("anna/part3.py", IDLE);
    assert_eq!(grade("0.49"), (json!([6, null, false]), String::new()));
}

#[test]
fn the_review_list_has_one_item_for_a_cause_and_goes_by_stake() {
    let desk = class_with(&right(2));
    let unsupported = "import numpy\nnumpy.zeros(3)\n";
    desk.put("class/Anna/part3.py", UNREADABLE)
        .put("class/Boris/part4.py", unsupported)
        .put("class/Boris/part5.py", unsupported);
    let graded = marked(&desk, &["--html", "out"]);
    let order = Vec::from_iter(graded.list("review").iter().map(|entry| json!([entry["part"], entry["stake"]])));
    assert_eq!(order, [json!([5, 35]), json!([4, 25]), json!([3, 15])]);
    let overview = desk.read("out/index.html");
    let stakes = overview.split("<p class=\"stake score pending\"><b>").skip(1);
    assert_eq!(Vec::from_iter(stakes.filter_map(|rest| rest.split('<').next())), ["60", "15"]);
}

#[test]
fn the_page_says_how_the_points_follow() {
    let desk = class_with(IDLE);
    marked(&desk, &["--html", "out"]);
    let page = desk.read("out/students/Anna.html");
    for words in ["assed: 0 of", "That is 0%, which gives 0 of the part", "because part 2 has under 50% of its points"]
    {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn slips_are_listed_and_marked_unless_mending_is_off() {
    let desk = Desk::new();
    desk.put("part3.py", "for x in range(size_x):\n    for y in range(size_y)\n        pop(x, y)\n");
    let graded = desk.grade(&["part3.py", "--html", "out", "--csv", "marks.csv"]);
    let repair = &graded.parts(0)[0]["repairs"][0];
    assert_eq!(json!([repair["line"], repair["column"], repair["was"], repair["now"]]), json!([2, 27, "", ":"]));
    let page = desk.read("out/students/part3.html");
    assert!(page.contains("range(size_y)<ins title=") && page.contains(">:</ins>") && page.contains("line 2: "));
    assert!(desk.read("marks.csv").contains("part 3: line 2: "));

    let strict = desk.put("lab.toml", "repair = false").grade(&["part3.py", "--config", "lab.toml"]);
    assert_eq!((strict.verdicts(0), &strict.parts(0)[0]["repairs"]), (vec!["syntax-error"], &json!([])));
}
