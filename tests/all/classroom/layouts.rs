//! Whose each file is, and which part.

use super::support::{Desk, MISSING, RIGHT, right, zip};

#[test]
fn a_folder_of_parts_is_one_student_however_they_are_named() {
    let namings = [
        ["part1.py", "Part 2.py", "part_03.txt"],
        ["lab3_1.py", "lab3_2.py", "lab3_3.py"],
        ["Задание 1.py", "z2.py", "3.py"],
        ["1_check.py", "2_remove.py", "3_everything.py"],
        ["lab1.py", "lab2.py", "lab3.py"],
        ["part1/main.py", "Задача 2/main.py", "3/solution.py"],
        ["lab3/src/part1.py", "lab3/src/part2.py", "lab3/src/part3.py"],
        ["Ivanov1.py", "Ivanov2.py", "Ivanov3.py"],
    ];
    for names in namings {
        let desk = Desk::new();
        for (part, name) in (1..).zip(names) {
            desk.put(&format!("Ivanov/{name}"), right(part));
        }
        let graded = desk.grade(&["Ivanov"]);
        assert_eq!(graded.names(), ["Ivanov"], "{names:?}");
        assert_eq!(graded.verdicts(0), [RIGHT, RIGHT, RIGHT, MISSING, MISSING], "{names:?}");
        assert_eq!(graded.0["students"][0]["points"], 40);
        assert_eq!(graded.review(), "", "{names:?}");
    }
}

#[test]
fn a_class_is_recognised_in_every_layout() {
    let layouts: [(&[&str], &[&str]); 9] = [
        (&["s10/part3.py", "s2/part3.py"], &["s2", "s10"]),
        (&["s01/part3.py"], &["s01"]),
        (&["Anna_3.py", "Boris lab3 part3.py"], &["Anna", "Boris"]),
        (&["Anna.py", "Boris.py"], &["Anna", "Boris"]),
        (&["student1.py", "student2.py"], &["student1", "student2"]),
        (&["Anna/lab3/z3.py", "Boris_3.py"], &["Anna", "Boris"]),
        (&["submissions/Anna/3.py", "submissions/Boris/3.py"], &["Anna", "Boris"]),
        (&["9А/Anna/3.py", "9А/Boris/3.py", "9Б/Anna/3.py"], &["Anna (9А)", "Anna (9Б)", "Boris"]),
        (&["1/part3.py", "2/part3.py"], &["1", "2"]),
    ];
    for (files, names) in layouts {
        let desk = Desk::new();
        for file in files {
            desk.put(&format!("class/{file}"), right(3));
        }
        let graded = desk.grade(&["class", "--part", "3"]);
        assert_eq!(graded.names(), names, "{files:?}");
        (0..names.len()).for_each(|student| assert_eq!(graded.verdicts(student), [RIGHT], "{files:?}"));
    }
}

#[test]
fn moodle_gives_the_name_in_each_of_its_forms() {
    let program = right(3);
    let program = program.as_bytes();
    let desk = Desk::new();
    let inner = zip(&[("лаба/Задание 3.py", program)]);
    let export = zip(&[
        ("Анна Иванова_11_assignsubmission_file/part3.py", program),
        ("Борис Ким_2_assignsubmission_file_/work.zip", &inner),
        ("Вера Ли_3_assignsubmission_file_lab3_3.py", program),
        ("Вера Ли_4_assignsubmission_file_3.py", program),
        ("__MACOSX/Анна Иванова_11_assignsubmission_file/._part3.py", b"\0\x05"),
        (".DS_Store", b"\0"),
    ]);
    let graded = desk.put("export.zip", export).grade(&["export.zip"]);
    assert_eq!(graded.names(), ["Анна Иванова", "Борис Ким", "Вера Ли (3)", "Вера Ли (4)"]);
    (0..4).for_each(|student| assert_eq!(graded.verdicts(student), [MISSING, MISSING, RIGHT, MISSING, MISSING]));
    assert_eq!(graded.parts(0)[2]["counted"], false);
    assert_eq!(graded.review(), "");
}

#[test]
fn one_file_is_graded_on_its_own_part_alone() {
    let desk = Desk::new();
    desk.put("anna/part3.py", right(3)).put("mine.py", right(3));
    let graded = desk.grade(&["anna/part3.py"]);
    assert_eq!((graded.names(), graded.verdicts(0)), (vec!["anna"], vec![RIGHT]));
    assert_eq!(graded.0["students"][0]["points"], 15);
    assert!(desk.refusal(&["mine.py"]).contains("--part"));
    assert_eq!(desk.grade(&["mine.py", "--part", "3"]).verdicts(0), [RIGHT]);
    // The flag wins over the name, and in part 2 `pop` is locked.
    assert_eq!(desk.grade(&["anna/part3.py", "--part", "2"]).verdicts(0), ["runtime-error"]);
}

#[test]
fn nothing_is_dropped_or_chosen_silently() {
    let desk = Desk::new();
    desk.put("class/anna/part1.py", right(1)).put("class/anna/part1 (2).py", "stop(True)");
    desk.put("class/anna/idea.py", "print(get(0, 0))").put("class/anna/photo.jpg", "");
    desk.put("class/anna/part2.py", b"\x7fELF\0\0\x01\0\0\0\0").put("class/anna/part3.py", right(3));
    desk.put("class/boris.rar", "Rar!").put("class/notes.txt", "late").put("class/vera/Thumbs.db", "");
    let graded = desk.grade(&["class"]);
    assert_eq!(graded.names(), ["anna", "boris", "vera"]);
    assert_eq!(graded.verdicts(0), [RIGHT, "syntax-error", RIGHT, MISSING, MISSING]);
    let review = graded.review();
    for expected in [
        "unplaced: `class/anna/idea.py`",
        "`photo.jpg`",
        "candidates: there are several programs: `class/anna/part1 (2).py`",
        "unreadable: cannot read `class/anna/part2.py`: this is not a text file",
        "unreadable: cannot read `class/boris.rar`: only .zip",
        "unplaced: no files were handed in",
        "unplaced: `class/notes.txt`",
    ] {
        assert!(review.contains(expected), "{expected} is not in:\n{review}");
    }
}

#[test]
fn an_unusable_path_is_refused() {
    let desk = Desk::new();
    desk.put("empty/.DS_Store", "").put("broken.zip", "PK").put("part1.py", b"\0\0\x01\x02\0\0\0\x03");
    assert!(desk.refusal(&["absent"]).contains("no such file"));
    assert!(desk.refusal(&["empty"]).contains("nothing to grade"));
    assert!(desk.refusal(&["broken.zip"]).contains("damaged"));
    assert!(desk.refusal(&["part1.py"]).contains("not a text file"));
}
