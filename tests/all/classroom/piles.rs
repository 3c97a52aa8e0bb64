//! A teacher's real piles, from the listing to the points.

use super::support::{Desk, right, zip};

const WRONG: &str = "n = size_x\n";

fn lab(heading: &str, parts: &[usize], program: impl Fn(usize) -> String) -> String {
    parts.iter().map(|&part| format!("{}\n{}\n", heading.replace('N', &part.to_string()), program(part))).collect()
}

/// Each line is a path. One with `#` in it is a file for each of parts 1 to 3, and any other holds all three. After a
/// `!` the programs are wrong.
fn files(lines: &str) -> Vec<(String, String)> {
    let of_line = |line: &str| {
        let (path, is_right) = line.strip_prefix('!').map_or((line, true), |path| (path, false));
        let program = |part| if is_right { right(part) } else { WRONG.to_owned() };
        match path.contains('#') {
            true => Vec::from_iter((1..=3).map(|part| (path.replace('#', &part.to_string()), program(part)))),
            false => vec![(path.to_owned(), lab("# Часть N", &[1, 2, 3], program))],
        }
    };
    lines.split(" | ").flat_map(of_line).collect()
}

fn desk(lines: &str) -> Desk {
    let desk = Desk::new();
    for (path, text) in files(lines) {
        desk.put(&format!("class/{path}"), text);
    }
    desk
}

fn zipped(lines: &str) -> Vec<u8> {
    zip(&Vec::from_iter(files(lines).iter().map(|(path, text)| (path.as_str(), text.as_bytes()))))
}

/// Each student's name and points, with `?` if they wait.
fn points(desk: &Desk, arguments: &[&str]) -> String {
    let graded = desk.grade(arguments);
    let shown = graded.list("students").iter().map(|student| {
        let waits = if student["pending"] == true { "?" } else { "" };
        format!("{}={}{waits}", student["name"].as_str().unwrap(), student["points"])
    });
    Vec::from_iter(shown).join(" | ")
}

#[test]
fn different_students_are_never_one() {
    let piles = [
        ("m01/part#.py | m02/part#.py | v03/part#.py", "m01=40 | m02=40 | v03=40"),
        ("9-1/Ким/part#.py | 9-2/Ким/1.py | 9-2/Ли/part#.py", "Ким (9-1)=40 | Ким (9-2)=40 | Ли=40"),
        ("Учеников.py | Опоздавшие/Ким.py | Опоздавшие/Ли.py", "Ким=40 | Ли=40 | Учеников=40"),
        ("Часть #/Adams.py | Часть #/Brown.py", "Adams=40 | Brown=40"),
        ("Ученикова А.И..py | Ученикова А.Е..py", "Ученикова А.Е.=40 | Ученикова А.И.=40"),
        ("Adams L part#.py | Adams M part#.py", "Adams L=40 | Adams M=40"),
        ("adams.j/part#.py | brown.o/part#.py", "adams.j=40 | brown.o=40"),
        ("1. Ученик Альфа.py | 3. Ученик Бета.py", "1. Ученик Альфа=40 | 3. Ученик Бета=40"),
    ];
    for (lines, expected) in piles {
        assert_eq!(points(&desk(lines), &["class"]), expected);
    }
}

#[test]
fn one_student_is_not_several() {
    let piles = [
        ("lee_41_50#1_part#.py | kim_LATE_42_60#7_part#.py", "kim=40 | lee=40"),
        ("Учеников_#_ход.py | Школьников_9-1_#.py", "Учеников=40 | Школьников=40"),
        ("!Учеников_#.py | Учеников_#_исправленная.py | Ким_#.py", "Ким=40 | Учеников=40"),
        ("!Ли/p#_v1.py | !Ли/p#_v2.py | !Ли/p#_v3.py | !Ли/p#_v4.py | Ли/p#_v5.py", "Ли=40"),
    ];
    for (lines, expected) in piles {
        assert_eq!(points(&desk(lines), &["class"]), expected);
    }
}

#[test]
fn archives_side_by_side_each_hold_a_class() {
    let desk = Desk::new();
    desk.put("zips/9A.zip", zipped("Adams/#.py | Brown/#.py")).put("zips/9B.zip", zipped("Adams/#.py"));
    assert_eq!(points(&desk, &["zips"]), "Adams (9A)=40 | Adams (9B)=40 | Brown=40");
    desk.put("site/ИНФ9А-Лаба 3-4411.zip", zipped(". Alpha_11_assignsubmission_file/lab.py"));
    desk.put("site/ИНФ9Б-Лаба 3-4412.zip", zipped("Default group_assignsubmission_file/#.py"));
    let graded = desk.grade(&["site"]);
    let people = graded.list("students").iter().map(|one| format!("{} {} {}", one["name"], one["id"], one["group"]));
    assert_eq!(Vec::from_iter(people), [r#"". Alpha" "11" "9А""#, r#""Default group" null "9Б""#]);
}

#[test]
fn several_paths_are_one_pile() {
    let desk = desk("Adams/#.py | Brown/#.py | Clark/#.py");
    desk.put("mail/Davis.zip", zipped("#.py"));
    let paths = ["class/Adams", "class/Brown/", "mail/Davis.zip", "./class/Adams/1.py"];
    assert_eq!(points(&desk, &paths), "Adams=40 | Brown=40 | Davis=40");
    assert_eq!(points(&desk, &["mail/Davis.zip"]), "Davis=40");
    assert_eq!(points(&desk, &["class/Adams/1.py", "class/Adams/2.py"]), "Adams=25");
}

#[test]
fn the_teachers_files_are_nobodys_work() {
    let desk = desk("Adams/#.py | Brown/3.py | part#.py | Эталон/#.py");
    desk.put("class/Условие.pdf", "%PDF-1.4");
    desk.grade(&["class", "--html", "class/разбор", "--csv", "class/Итоги Класса.csv"]);
    assert_eq!(points(&desk, &["class"]), "Adams=40 | Brown=40");
    let review = desk.grade(&["class"]).review();
    assert!(review.contains("`class/part1.py`") && !review.contains("разбор"), "{review}");
}

#[test]
fn work_that_we_cannot_open_waits_under_its_students_name() {
    let desk = desk("Учеников.py");
    desk.put("class/Школьников.exe", "MZ").put("class/Лицеистов.pdf", "%PDF").put("class/Ким/фото.jpg", "");
    assert_eq!(points(&desk, &["class"]), "Ким=0? | Лицеистов=0? | Учеников=40 | Школьников=0?");
}

#[test]
fn a_backup_or_a_project_file_alone_waits() {
    let desk = desk("Adams/#.py");
    desk.put("class/Adams/1.py.bak", "old = 1").put("class/Brown/part1.py.bak", right(1));
    desk.put("class/Clark/1.py", right(1)).put("class/Clark/2.py~", right(2)).put("class/Davis/lab.sln", "Project");
    assert_eq!(points(&desk, &["class"]), "Adams=40 | Brown=0? | Clark=10? | Davis=0?");
}

#[test]
fn a_template_counts_only_if_it_was_filled_in() {
    let desk = desk("Adams/template.py | Brown/1.py");
    let blank = lab("# Часть N", &[1, 2, 3, 4], |_| WRONG.to_owned());
    desk.put("class/Brown/template.py", &blank).put("class/Clark/template.py", &blank);
    assert_eq!(points(&desk, &["class"]), "Adams=40 | Brown=40 | Clark=0?");
    assert_eq!(desk.grade(&["class"]).verdicts(1)[3], "missing");
}

#[test]
fn headings_of_every_style_divide_a_file() {
    let titles = |part: usize| ["ход возможен?", "удаление комбинации", "удаление всех"][part - 1];
    for heading in ["# часть N", "# N.", "# Задание 7.N", "# QN", "# Ким, зад. N"] {
        let text = String::from_iter((1..=3).map(|part| lab(&format!("{heading} {}", titles(part)), &[part], right)));
        assert_eq!(points(Desk::new().put("Ким.py", text), &["Ким.py"]), "Ким=40", "{heading}");
    }
    let graded = Desk::new().put("lab.py", lab("# часть N решена", &[1, 3], right)).grade(&["lab.py"]);
    assert_eq!(graded.verdicts(0)[..3], ["accepted", "missing", "accepted"]);
}

#[test]
fn numbered_steps_do_not_divide_a_part() {
    let steps = format!("# 1\nstart = 0\n# 2\n{}# 3\nend = 0\n", right(1));
    assert_eq!(points(Desk::new().put("Ким/1.py", steps).put("Ким/2.py", right(2)), &["Ким"]), "Ким=25");
}

#[test]
fn a_part_imports_the_file_beside_it() {
    let desk = Desk::new();
    desk.put("Ким/board.py", "def cells():\n    return [(x, y) for x in range(size_x) for y in range(size_y)]\n");
    desk.put("Ким/3.py", "from board import *\nfor x, y in cells():\n    if get(x, y):\n        pop(x, y)\n");
    let graded = desk.grade(&["Ким", "--part", "3"]);
    assert_eq!((graded.verdicts(0), graded.review().as_str()), (vec!["accepted"], ""));
}

#[test]
fn the_plan_says_whose_each_file_is_and_runs_nothing() {
    let desk = desk("Adams/lab.py");
    desk.put("class/Brown_2.py", "while True: pass").put("class/untitled.txt", right(1));
    let (status, table, _) = desk.sharik(&["grade", "class", "--plan"]);
    let rows = Vec::from_iter(table.lines().take(4).map(|line| Vec::from_iter(line.split_whitespace()).join(" ")));
    let expected = [
        "Student Part File Why",
        "Adams 1, 2, 3 Adams/lab.py `Adams` in the path; part by its heading",
        "Brown 2 Brown_2.py `Brown` in the path; part by its name",
        "— untitled.txt no student's name in the path",
    ];
    assert_eq!((status, rows), (0, expected.map(String::from).into()));
    let plan = desk.grade(&["class", "--plan"]);
    assert_eq!(plan.list("files")[1]["parts"], serde_json::json!([2]));
    assert!(desk.refusal(&["class", "--plan", "--csv", "marks.csv"]).contains("--plan"));
}

#[test]
fn decisions_merge_split_and_place() {
    let desk = Desk::new();
    desk.put("class/Учеников_1.py", right(1)).put("class/Учеников Иван_2.py", right(2));
    desk.put("class/Ким/1.py", right(1)).put("class/Ким/Лев/1.py", right(1)).put("class/без имени.txt", right(3));
    assert_eq!(points(&desk, &["class"]).matches('?').count(), 2);
    let place =
        |path: &str, student: &str, part: &str| format!("[[file]]\npath = {path:?}\nstudent = {student:?}\n{part}\n");
    let decisions = [
        place("Учеников_1.py", "Учеников Иван", ""),
        place("без имени.txt", "Учеников Иван", "part = 3"),
        place("Ким/Лев", "Ким Лев", ""),
    ];
    desk.put("d.toml", format!("format = 1\n{}", decisions.concat()));
    assert_eq!(points(&desk, &["class", "--decisions", "d.toml"]), "Ким=10 | Ким Лев=10 | Учеников Иван=40");
    desk.put("d.toml", format!("format = 1\n{}", place("Ким/7.py", "Ким", "")));
    assert!(desk.refusal(&["class", "--decisions", "d.toml"]).contains("`Ким/7.py`, which is not among"));
}

#[test]
fn the_overview_drafts_the_answer_to_whose_files_these_are() {
    let desk = desk("Ким/#.py | Ким Лев.py | Ли.py");
    desk.put("class/Бланк.pdf", "%PDF").grade(&["class", "--html", "out"]);
    assert_eq!(points(&desk, &["class"]), "Бланк=0? | Ким=40 | Ким Лев=40 | Ли=40");
    let page = desk.read("out/index.html").replace("&#34;", "\"").replace("&quot;", "\"");
    let start = page.find("[[file]]\npath").unwrap();
    let drafts = page[start..].split("</pre>").next().unwrap();
    assert!(drafts.contains("path = \"Ким\"\nstudent = \"Ким\""), "{drafts}");
    desk.put("d.toml", format!("format = 1\n{drafts}\n[[file]]\npath = \"Бланк.pdf\"\nstudent = \"\"\n"));
    assert_eq!(points(&desk, &["class", "--decisions", "d.toml"]), "Ким=40 | Ким Лев=40 | Ли=40");
    assert!(!desk.grade(&["class", "--decisions", "d.toml"]).review().contains("Бланк"));
}

#[test]
fn a_roster_gives_the_names_their_order_and_the_absent() {
    let desk = desk("uchenikov.py | Школьникова А..py | kimlev_41_501_lab.py");
    let lists = [
        "\u{feff}Школьникова Анна\r\nУчеников Иван\r\n\r\nЛи Вера\r\nКим Лев\r\n",
        "Список 9А класса\n1. Школьникова Анна\n2. Учеников Иван\n3. Ли Вера\n4. Ким Лев\n",
        "№;Фамилия;Имя;Почта\n1;Школьникова;Анна;a@b\n#Н/Д;Учеников;Иван;\n3;Ли;Вера;\n4;Ким;Лев;\n;;;\n",
    ];
    for list in lists {
        let found = points(desk.put("class/9А.txt", list), &["class", "--roster", "class/9А.txt"]);
        assert_eq!(found, "Школьникова Анна=40 | Учеников Иван=40 | Ли Вера=0 | Ким Лев=40");
    }
    assert!(desk.put("empty.txt", "ФИО\n").refusal(&["class", "--roster", "empty.txt"]).contains("no names"));
}

#[test]
fn a_roster_does_not_guess_between_namesakes() {
    let desk = desk("Ким.py | Ли.py");
    desk.put("list.txt", "Ким Лев\nКим Марк\nЛи Вера\n");
    assert_eq!(points(&desk, &["class", "--roster", "list.txt"]), "Ким Лев=0? | Ким Марк=0? | Ли Вера=40 | Ким=40?");
}

#[test]
fn a_file_that_is_not_utf8_is_read_and_named() {
    let program = format!("# Убираем все комбинации на поле\n{}", right(3));
    let desk = Desk::new();
    desk.put("class/Adams/3.py", encoding_rs::WINDOWS_1251.encode(&program).0);
    desk.put("class/Brown/3.py", encoding_rs::IBM866.encode(&program).0);
    desk.put("class/Clark/3.py", Vec::from_iter(program.encode_utf16().flat_map(u16::to_le_bytes)));
    assert_eq!(points(&desk, &["class", "--part", "3"]), "Adams=15 | Brown=15 | Clark=0?");
    let review = desk.grade(&["class", "--part", "3"]).review();
    for expected in ["read as windows-1251: `class/Adams/3.py`", "read as IBM866", "UTF-16 with no byte order mark"] {
        assert!(review.contains(expected), "{expected} is not in:\n{review}");
    }
}

#[test]
fn a_part_guessed_from_a_name_counts_if_it_works_and_waits_if_not() {
    let desk = desk("Adams/main (#).py");
    desk.put("class/Brown/main (1).py", right(1)).put("class/Brown/main (2).py", format!("{}x = 0\n", right(1)));
    assert_eq!(
        points(&desk, &["class"]).replace(|mark: char| mark.is_ascii_digit() || mark == '.', ""),
        "Adams= | Brown=?"
    );
    let graded = desk.grade(&["class"]);
    assert_eq!(graded.verdicts(0)[..3], ["accepted"; 3]);
    assert!(graded.review().contains("`class/Brown/main (2).py` was guessed from its name"), "{}", graded.review());
}

#[test]
fn a_part_finds_its_own_students_files_in_a_large_folder() {
    let desk = Desk::new();
    for other in 0..400 {
        desk.put(&format!("all/s{other}_1.py"), "def answer():\n    return 0\n");
    }
    desk.put("all/Adams_1_check.py", "def answer():\n    return 42\n").put("all/Adams_2.py", "print(answer())\n");
    let (status, output, errors) = desk.sharik(&["run", "all/Adams_2.py"]);
    assert_eq!((status, output.lines().next()), (0, Some("42")), "{errors}");
}

#[test]
fn a_heading_for_a_part_that_has_no_file_is_not_lost() {
    let desk = Desk::new();
    desk.put("Ким/1.py", right(1)).put("Ким/3.py", lab("# Часть N", &[2, 3], right));
    let graded = desk.grade(&["Ким"]);
    assert!(graded.list("students")[0]["pending"] == true && graded.review().contains("has a heading for part 2"));
}
