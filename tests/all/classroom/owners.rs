//! Whose files are whose, and when the teacher is asked.

use super::support::{Desk, corpus, right};

fn check(piles: &[(&str, &str)]) {
    let found = piles.iter().map(|(paths, expected)| (paths, planned(paths, &[]), expected));
    let wrong = Vec::from_iter(found.filter(|(_, found, expected)| found != *expected));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// The students of the plan, with `?` after those whom it asks about. Each file has a program of its own.
fn planned(paths: &str, options: &[&str]) -> String {
    let desk = Desk::new();
    for path in paths.split(" | ") {
        for part in 1..=3 {
            let path = path.replace('#', &part.to_string());
            desk.put(&format!("pile/{path}"), format!("n = {:?}\nprint(n)\n", path.as_bytes()));
        }
    }
    students(&desk, options)
}

fn students(desk: &Desk, options: &[&str]) -> String {
    let (_, output, errors) = desk.sharik(&[&["grade", "pile", "--plan", "--json"], options].concat());
    let plan: serde_json::Value = serde_json::from_str(&output).expect(&errors);
    let shown = plan["students"].as_array().unwrap().iter().map(|student| {
        let is_asked = plan["review"].as_array().unwrap().iter().any(|entry| entry["student"] == student["name"]);
        format!("{}{}", student["name"].as_str().unwrap(), if is_asked { "?" } else { "" })
    });
    Vec::from_iter(shown).join(" | ")
}

#[test]
fn what_may_tell_two_students_apart_is_asked_about() {
    let piles = [
        ("Ли Новый/#.py | Ли Старый/#.py | Ким Ян/#.py", "Ким Ян | Ли?"),
        ("Ли новый/#.py | Ли старый/#.py | Ким Ян/#.py", "Ким Ян | Ли"),
        ("Stewart#.py | Stewpart#.py | Stew#.py", "Stew? | Stewart"),
        ("Вариант 1 #.py | Вариант 2 #.py", "pile?"),
    ];
    check(&piles);
    assert_eq!(planned("ivanov1.py | ivanov2.py | petrov.py", &["--part", "3"]), "ivanov? | petrov");
    assert_eq!(planned("ivanov#.py | petrov#.py", &["--part", "3"]), "ivanov | petrov");
}

#[test]
fn what_may_be_no_student_is_left_out_or_asked_about() {
    let piles = [
        ("Nakamura/#.py | Osei/#.py | Whitfield/#.py | Misc/.DS_Store", "Nakamura | Osei | Whitfield"),
        ("Абрамова/#.py | Дик/#.py | Жуль/#.py | Олимпиада/задачи.pdf", "Абрамова | Дик | Жуль"),
        ("Ann_Lee_Lab3_#.py | Bob_Fox_Lab3_#.py | Lab3_blank_#.py", "Ann_Lee | blank? | Bob_Fox"),
        ("Ann_Lee_Lab3_#.py | Bob_Fox_Lab3_#.py | Lab3_clean_#.py", "Ann_Lee | Bob_Fox | clean?"),
    ];
    check(&piles);
}

#[test]
fn a_number_may_stand_for_the_name_before_an_uploads_number() {
    assert_eq!(planned("411_7003#_part#.py | 412_7014#_part#.py", &[]), "411 | 412");
    // Here it is a class's, before each student's own.
    assert_eq!(planned("901_7003#_part1.py | 902_7014#_part1.py", &[]).split(" | ").count(), 6);
}

#[test]
fn a_strangers_name_in_a_students_folder_is_asked_about() {
    check(&[
        ("John Smith/Whitfield_1.py | John Smith/Osei_2.py", "John Smith?"),
        (
            "John Smith/Whitfield1.py | John Smith/Osei2.py | John Smith/Firth3.py | Ann Lee/#.py",
            "Ann Lee | John Smith?",
        ),
        ("John Smith/#.py | John Smith/Whitfield4.py | Ann Lee/#.py", "Ann Lee | John Smith?"),
        ("John Smith/#.py | John Smith/Whitfield/4.py | Ann Lee/#.py", "Ann Lee | John Smith?"),
        ("Ким Лев/#.py | Ким Лев/4 Зварич.py | Ли Ян/#.py", "Ким Лев? | Ли Ян"),
        ("Ким Лев/#.py | Ким Лев/sokolov4.py | Ли Ян/#.py", "Ким Лев? | Ли Ян"),
        ("jsmith/#.py | jsmith/tosei_part#.py | alee/#.py", "alee | jsmith?"),
        ("John Smith/osei1.py | John Smith/firth2.py | Ann Lee/#.py", "Ann Lee | John Smith?"),
        ("John Smith/#.py | John Smith/Jane Smith 4.py | Ann Lee/#.py", "Ann Lee | John Smith?"),
        ("s01/#.py | s01/s02_part4.py | s02/#.py", "s01? | s02?"),
        // The part may be what its namesake lacks.
        ("Osei/#.py | Osei/Firth4.py | Firth/#.py | Yoon/#.py", "Firth? | Osei? | Yoon"),
    ]);
}

#[test]
fn a_title_in_a_students_folder_is_not_asked_about() {
    check(&[
        ("John Smith/Swap_1.py | John Smith/Burst_2.py | John Smith/Sweep_3.py", "John Smith"),
        ("John Smith/Checker1.py | John Smith/Popping2.py | Ann Lee/#.py", "Ann Lee | John Smith"),
        ("John Smith/ClearField1.py | John Smith/Smith Checker 2.py | Ann Lee/#.py", "Ann Lee | John Smith"),
        ("John Smith/Bejeweled#.py | Ann Lee/#.py", "Ann Lee | John Smith"),
        ("Ким Лев/Проверка1.py | Ким Лев/Udalenie2.py | Ли Ян/#.py", "Ким Лев | Ли Ян"),
        ("Osei/Game 1.py | Osei/Design.pdf | Firth/#.py | Yoon/#.py", "Firth | Osei | Yoon"),
    ]);
}

#[test]
fn a_strangers_signature_is_asked_about_and_a_handouts_is_not() {
    let signed = |name: &str, part| format!("# Author: {name}\n{}", right(part));
    let desk = Desk::new();
    desk.put("pile/Ann Lee/1.py", signed("Mary Jones", 1)).put("pile/Ann Lee/2.py", signed("Annie Lee", 2));
    desk.put("pile/Bob Fox/1.py", signed("Mary Jones", 1)).put("pile/Eve Kim/1.py", right(1));
    assert_eq!(students(&desk, &[]), "Ann Lee | Bob Fox | Eve Kim");
    desk.put("pile/Bob Fox/2.py", signed("Eve Kim", 2));
    assert_eq!(students(&desk, &[]), "Ann Lee | Bob Fox? | Eve Kim?");
}

#[test]
fn the_name_of_a_language_is_a_surname_among_surnames() {
    check(&[
        ("Паскаль_#.py | Иванов_#.py | Петров_#.py", "Иванов | Паскаль | Петров"),
        ("Pascal Osei/#.py | Ann Lee/#.py | Bob Fox/#.py", "Ann Lee | Bob Fox | Pascal Osei"),
        ("Решение_#.py | Иванов_#.py | Иванов Паскаль_4.pas | Петров_#.py", "Иванов | Петров"),
    ]);
}

#[test]
fn everyday_words_are_nobody_and_other_words_may_be_somebody() {
    check(&[
        ("Гусь/#.py | Дик/#.py | Музыка/трек.mp3 | Видео/урок.mp4 | На проверку/.DS_Store", "Гусь | Дик"),
        ("Osei.docx | Firth_#.py | Yoon_#.py | Marking Guide.pdf | Seating Plan.png", "Firth | Osei | Yoon"),
        ("Osei/#.py | Yoon/#.py | Emailed/Firth/#.py", "Firth | Osei | Yoon"),
        ("Osei/#.py | Yoon/#.py | Weeks/.DS_Store | Firth/.DS_Store", "Firth | Osei | Weeks | Yoon"),
        ("Иванов/#.py | Петров/#.py | Ким/#.py | Шульга/.DS_Store", "Иванов | Ким | Петров | Шульга"),
        ("Ann Lee/#.py | Bob Fox/#.py | Eve Kim/#.py | firth.pdf", "Ann Lee | Bob Fox | Eve Kim | firth?"),
    ]);
}

#[test]
fn namesakes_are_asked_about_unless_of_other_schools_or_generations() {
    check(&[
        (
            "Школа 5/Ким/#.py | Школа 5/Ли/#.py | Лицей/Ким/#.py | Лицей/Цой/#.py",
            "Ким (Лицей) | Ким (Школа 5) | Ли | Цой",
        ),
        ("Mon/Kim/#.py | Mon/Lee/#.py | Fri/Kim/#.py | Fri/Fox/#.py", "Fox | Kim (Fri)? | Kim (Mon)? | Lee"),
        ("Bob Lee_#.py | Robert Lee_4.py | Ann Fox_#.py", "Ann Fox | Bob Lee? | Robert Lee?"),
        ("John Smith/#.py | John Smith Jr/#.py | Ann Lee/#.py", "Ann Lee | John Smith | John Smith Jr"),
    ]);
}

#[test]
fn namesakes_on_two_days_are_told_apart_by_their_code() {
    let desk = Desk::new();
    for folder in ["Monday/Kim", "Monday/Lee", "Friday/Kim", "Friday/Fox"] {
        desk.put(&format!("pile/{folder}/1.py"), right(1)).put(&format!("pile/{folder}/2.py"), right(2));
    }
    desk.put("pile/Friday/Kim/2.py", right(2) + "print('done')\n");
    assert_eq!(students(&desk, &[]), "Fox | Kim (Friday)? | Kim (Monday)? | Lee");
    let others = ["s05/part1.py", "s05/part2.py"].map(corpus);
    desk.put("pile/Friday/Kim/1.py", &others[0]).put("pile/Friday/Kim/2.py", &others[1]);
    assert_eq!(students(&desk, &[]), "Fox | Kim (Friday) | Kim (Monday) | Lee");
}

#[test]
fn downloads_with_no_name_are_told_apart_by_their_numbers() {
    check(&[
        ("lee_410_6003#_part#.py | _977_7003#_part#.py | LATE_978_7014#_part#.py", "977 | 978 | lee"),
        ("lee_410_6003#_part#.py | 977_7003#_part#.py | 977_LATE_70099_part4.py", "977 | lee"),
        ("Lab-20261015T101500Z-001/Ama Ueda_#.py | Lab-20261015T101500Z-002/Bayo Abe_#.py", "Ama Ueda | Bayo Abe"),
    ]);
    assert_eq!(planned("solution (#).py", &["--part", "3"]), "solution (1) | solution (2) | solution (3)");
}

#[test]
fn the_plan_accounts_for_every_file() {
    let desk = Desk::new();
    desk.put("pile/Kim/partone.cpp", "int main() {}").put("pile/Kim/lab.sln", "Project").put("pile/Kim/obj/a.o", "");
    desk.put("pile/Lee.tar.gz", [0x1f, 0x8b]).put("pile/Thumbs.db", "");
    let plan = desk.grade(&["pile", "--plan"]);
    let files = plan.list("files").iter().map(|file| format!("{} {} {}", file["student"], file["path"], file["parts"]));
    let expected = [r#""Kim" "Kim/partone.cpp" [1]"#, r#""Kim" "Kim/lab.sln" []"#, r#""Lee" "Lee.tar.gz" []"#];
    assert_eq!(Vec::from_iter(files), expected);
    assert_eq!(plan.list("passed_over"), ["Kim/obj", "Thumbs.db"]);
    assert!(desk.sharik(&["grade", "pile", "--plan"]).1.contains("`Thumbs.db`, `obj`"));
    assert_eq!(desk.grade(&["pile"]).list("students")[1]["pending"], true);
}

#[test]
fn decisions_outlive_the_names_that_a_class_list_changes() {
    let desk = Desk::new();
    desk.put("pile/Ann Lee/1.py", right(1)).put("pile/Fox/1.py", right(1)).put("pile/untitled.txt", right(2));
    let decisions = "[[decision]]\nstudent = 'Ann Lee'\npart = 2\nscore = 1\n\
        [[file]]\npath = 'untitled.txt'\nstudent = 'Fox'\npart = 2\n";
    desk.put("d.toml", decisions).put("list.txt", "Lee Ann\nFox Bob\n");
    let graded = desk.grade(&["pile", "--decisions", "d.toml", "--roster", "list.txt"]);
    assert_eq!(graded.names(), ["Lee Ann", "Fox Bob"]);
    assert!(graded.list("students").iter().all(|student| student["points"] == 25));
}

#[test]
fn no_student_is_split_without_a_question() {
    check(&[
        ("Osei/#.py | Osei/Home/#.py | Osei/School/#.py | Osei/Laptop/#.py | Yoon/#.py", "Osei | Yoon"),
        (
            "Osei/#.py | Osei/Alpha/#.py | Osei/Beta/#.py | Osei/Gamma/#.py | Yoon/#.py",
            "Alpha? | Beta? | Gamma? | Osei? | Yoon",
        ),
        ("John Smith_#.py | jsmith_part4.py | Ann Lee_#.py", "Ann Lee | John Smith? | jsmith?"),
        ("Иванов Иван/#.py | Ваня/4.py | Ким Ян/#.py", "Ваня? | Иванов Иван? | Ким Ян"),
        ("Петрова_#.py | от Петровой 4.py | Ким_#.py", "Ким | от Петровой? | Петрова?"),
        ("Иванов_#.py | Иванова_#.py | Орлов_4.py", "Иванов | Иванова | Орлов"),
    ]);
}
