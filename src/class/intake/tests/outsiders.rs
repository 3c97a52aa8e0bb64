//! The teacher's own files and folders among the students'.

use super::{asked_about, check, five_parts, plan};
use crate::base::files::MemoryFiles;

#[test]
fn a_loose_note_is_no_student_without_a_question() {
    let files = [("Smith/1.py", "print(1)"), ("Jones/1.py", "print(2)"), ("mark scheme.txt", "Ten points for each.")];
    let files = MemoryFiles::from_iter(files.map(|(path, text)| (format!("class/{path}"), text.to_owned())));
    assert_eq!(plan(&files, "class", five_parts()).students.len(), 2);
    assert_eq!(asked_about(&["Smith", "Jones"], &["Mark Scheme.txt"]), ["Mark Scheme"]);
    assert_eq!(asked_about(&["Иванов", "Петров"], &["Бланк.pdf", "Памятка.pdf", "Сидоров.pdf", "Гусь.rar"]), ["Бланк"]);
}

#[test]
fn a_folder_with_no_program_must_be_like_a_hand_in() {
    let table = "
        class: Abe/1.py | Ueda/1.py | Resources/board.png | Resources/rules.pdf => Abe=1 | Ueda=1
        class: Adams/1.py | Brown/1.py | Clark/1.py | Resources/board.png | Resources/guide.pdf => Adams=1 | Brown=1 | Clark=1
        class: Гусь/1.py | Ким/1.py | Картинки/поле.png => Гусь=1 | Ким=1
        class: Ким Ян/1.py | Ли Анна/1.py | Пак Лев/1.py | Шило/схема.png | dub lab.py => dub= | Ким Ян=1 | Ли Анна=1 | Пак Лев=1 | Шило=
        class: Abe/1.py | Ueda/1.py | Fielding/handwritten.jpg | Haddad/report.pdf => Abe=1 | Fielding= | Haddad= | Ueda=1
        class: Гусь/1.py | Ким/1.py | Сорока.rar | Шило/схема.png => Гусь=1 | Ким=1 | Сорока= | Шило=";
    check(table, &five_parts());
}

#[test]
fn one_who_is_unlike_the_class_is_asked_about() {
    assert_eq!(asked_about(&["Ama Ueda", "Bayo Abe", "Kofi Mbeki", "Showcase"], &[]), ["Showcase"]);
    assert_eq!(asked_about(&["Ama Ueda", "Abe, Bayo", "Kofi Mbeki", "Haddad"], &[]), [""; 0]);
    assert_eq!(asked_about(&["Ama Ueda", "Bayo Abe", "Kofi Mbeki", "Smith"], &[]), [""; 0]);
    assert_eq!(asked_about(&["Abe", "Ueda", "Mbeki", "Correct solution"], &[]), ["Correct"]);
    assert_eq!(asked_about(&["pupils/abe", "pupils/ueda", "pupils/mbeki", "mine"], &[]), ["mine"]);
}

#[test]
fn a_table_of_numbers_is_no_program() {
    let files = [
        ("Abe/1.py", "print(1)"),
        ("Abe/input2.txt", "3 2\n1 2 3"),
        ("Data/in1.txt", "3 2\nR G B"),
        ("Ueda/1.py", "x = 1"),
    ];
    let files = MemoryFiles::from_iter(files.map(|(path, text)| (format!("class/{path}"), text.to_owned())));
    let plan = plan(&files, "class", five_parts());
    let graded = plan.files.iter().filter(|file| !file.parts.is_empty()).map(|file| file.path.as_str());
    assert_eq!(Vec::from_iter(graded), ["Abe/1.py", "Ueda/1.py"]);
}

#[test]
fn a_loose_file_is_its_importers_or_its_namesakes() {
    let files = [
        ("Abe_1.py", "from board import cells"),
        ("Abe_2.py", "print(2)"),
        ("Ueda_1.py", "print(1)"),
        ("Ueda plan for later.txt", "I shall do the rest."),
        ("board.py", "cells = []"),
    ];
    let files = MemoryFiles::from_iter(files.map(|(path, text)| (format!("class/{path}"), text.to_owned())));
    let plan = plan(&files, "class", five_parts());
    let owners = plan.files.iter().map(|file| file.student.as_deref().unwrap_or_default());
    assert_eq!(Vec::from_iter(owners), ["Abe", "Abe", "Abe", "Ueda", "Ueda"]);
}
