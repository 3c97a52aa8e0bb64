//! Moodle's offline grading worksheet.

use super::pending::UNREADABLE;
use super::support::{CASES, Desk, right};

const HEADER: &str =
    "Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Last modified (grade)\",\"Feedback comments\"\n";
const FLAGS: [&str; 5] = ["class", "--worksheet", "in.csv", "--worksheet-out", "out.csv"];

/// Namesakes with 10 and 25 points, and a student who waits.
fn desk() -> Desk {
    let desk = Desk::new();
    for (who, part, text) in [
        ("Ann Lee_11", 1, right(1)),
        ("Ann Lee_12", 1, right(1)),
        ("Ann Lee_12", 2, right(2)),
        ("Bob Ray_13", 1, UNREADABLE.into()),
    ] {
        desk.put(&format!("class/{who}_assignsubmission_file/part{part}.py"), text);
    }
    desk
}

/// The rows under the header.
fn filled(desk: &Desk, sheet: &str, more: &[&str]) -> Vec<Vec<String>> {
    desk.put("in.csv", sheet).grade(&[&FLAGS, more].concat());
    let text = desk.read("out.csv");
    let rows = csv::Reader::from_reader(text.as_bytes()).into_records();
    rows.map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect()
}

fn column(rows: &[Vec<String>], index: usize) -> Vec<&str> {
    rows.iter().map(|row| row[index].as_str()).collect()
}

#[test]
fn it_is_filled_by_number_and_the_rest_is_left_alone() {
    let desk = desk();
    desk.put("d.toml", "[[decision]]\nstudent = 11\ncomment = \"a<b, =1\"\n");
    let sheet = format!(
        "\u{feff}{HEADER}\"Participant 12\",\"Ann Lee\",Sent,,100.00,-,Well done\n\"Participant 11\",\"Ann Lee\",Sent,3,100.00,-,\n\
         \"Participant 13\",\"Bob Ray\",Sent,7,100.00,-,\n\"Participant 112\",\"Cy Orr\",\"No, none\",55,100.00,-,Ill\n"
    );
    let rows = filled(&desk, &sheet, &["--decisions", "d.toml"]);
    assert_eq!(column(&rows, 3), ["25", "10", "", "55"]);
    assert_eq!(rows[3], ["Participant 112", "Cy Orr", "No, none", "55", "100.00", "-", "Ill"]);
    assert!(
        rows[0][6].starts_with("Well done [sharik] Points: 25 of 100") && rows[1][6].contains("a&lt;b,' =1"),
        "{rows:?}"
    );
    assert!(rows[2][6].contains("not final"));
    // Moodle gives our feedback back in its next download.
    assert_eq!(filled(&desk, &desk.read("out.csv"), &["--decisions", "d.toml"]), rows);
    let added_to = desk.read("out.csv").replace("[/sharik]", "[/sharik] See me");
    assert!(filled(&desk, &added_to, &[])[0][6].ends_with("[/sharik] See me"));
}

#[test]
fn work_that_only_the_worksheet_knows_of_gets_no_zero() {
    let sheet = format!(
        "{HEADER}Participant 11,Ann Lee,Submitted,,100.00,-,\nParticipant 21,Cy Orr,No submission,90.00,100.00,-,\n\
         Participant 22,Di Poe,Submitted for grading,,100.00,-,\nParticipant 23,Ed Fox,No submission,,100.00,-,\n\
         Participant 12,Ann Lee,Submitted,,100.00,-,\nParticipant 13,Bob Ray,Submitted,,100.00,-,\n"
    );
    assert_eq!(column(&filled(&desk(), &sheet, &["--roster", "in.csv"]), 3), ["10", "90.00", "", "0", "25", ""]);
}

#[test]
fn the_grade_suits_moodles_maximum_or_scale() {
    let desk = desk();
    desk.put("lab.toml", "[scale]\n5 = 80\n3 = 20\n2 = 0\n");
    for (title, limit, grades) in [
        ("Максимальная оценка", "10,00", ["1", "2.5"]),
        ("Максимальная оценка", "5,00", ["2", "3"]),
        ("Шкала", "\"2\n3\n5\"", ["2", "3"]),
    ] {
        let sheet = format!("Идентификатор;Оценка;{title}\r\nУчастник11;;{limit}\r\nУчастник12;;{limit}\r\n;;\r\n");
        assert_eq!(column(&filled(&desk, &sheet, &["--config", "lab.toml"]), 1), grades);
    }
    assert!(desk.refusal(&[&FLAGS[..], &["--tests", CASES]].concat()).contains("[scale]"));
}

#[test]
fn a_teams_number_is_not_taken_for_a_participants() {
    let desk = Desk::new();
    desk.put("class/Red_1_assignsubmission_file/part1.py", right(1))
        .put("class/Blue_2_assignsubmission_file/part1.py", "print('NO')");
    let sheet = "Identifier,Group,Grade\nParticipant 1,Blue,\nParticipant 2,Red,\nParticipant 3,Red,\n";
    assert_eq!(column(&filled(&desk, sheet, &[]), 2), ["0", "10", "10"]);
}

#[test]
fn a_wrong_sheet_is_refused_and_no_download_is_replaced() {
    let desk = desk();
    let refusal =
        |sheet: &str, out: &str| desk.put("in.csv", sheet).refusal(&[&FLAGS[..4], &[out, "--tests", CASES]].concat());
    let sheet = format!("\u{feff}{HEADER}\"Participant 11\",\"Ann Lee\",Sent,,100.00,-,\n");
    assert!(refusal("Name,Grade\nAnn Lee,\n", "out.csv").contains("no column `Identifier`"));
    assert!(refusal(&sheet.replace("11", "99"), "out.csv").contains("same assignment"));
    assert!(refusal(&sheet, "in.csv").contains("this command reads it"));
    desk.put("other.csv", &sheet);
    assert!(refusal(&sheet, "other.csv").contains("cannot write") && desk.read("other.csv") == sheet);
}
