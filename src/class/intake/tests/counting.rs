//! The ways in which students count their parts.

use super::{check, five_parts, plan};
use crate::base::files::MemoryFiles;
use crate::class::intake::Intake;
use crate::judge::PartNumber;

#[test]
fn letters_after_a_labs_number_are_parts() {
    let table = "
        class: Smith/lab4a.py | Smith/lab4b.py | Smith/lab4e.py | Jones/lab4_a.py | Jones/lab4_c.py => Jones=13 | Smith=125
        class: Smith_hw2a.py | Smith_hw2b.py | Jones_hw2a.py => Jones=1 | Smith=12
        class: Smith_lab4a.py* | Jones_lab4b.py* => Jones=123 | Smith=123";
    check(table, &five_parts());
}

#[test]
fn a_letter_that_varies_in_one_students_files_is_no_class() {
    let table = "
        class: Smith/lab7a.py | Smith/lab7b.py | Smith/lab7c.py | Jones/Lab 7A.py | Jones/Lab 7C.py => Jones=13 | Smith=123
        class: Smith_lab7a.py | Smith_lab7b.py | Jones_lab7a.py => Jones=1 | Smith=12
        class: Kim_lab9a.py* | Kim_lab9b.py* => Kim (9A)=123 | Kim (9B)=123";
    check(table, &five_parts());
}

#[test]
fn the_three_of_match_three_is_no_part() {
    let table = "
        class: Smith/Match-3 (1).py | Smith/Match-3 (2).py | Jones/1.py => Jones=1 | Smith=12
        class: Smith/Match-3 part 2.py | Jones/Три в ряд 4.py | Brown/3 в ряд.py | Brown/1.py => Brown=1 | Jones=4 | Smith=2
        class: Smith/match3_1.py | Smith/match3_2.py | Smith/match3_3.py | Smith/match3_4.py | Smith/match3_5.py | Jones/match3_3.py => Jones=3 | Smith=12345
        class: Smith/match1.py | Smith/match2.py | Smith/match3.py | Jones/1.py => Jones=1 | Smith=123";
    check(table, &five_parts());
}

#[test]
fn a_second_number_counts_something_else() {
    let table = "
        Гусь: 1.py | 1 способ 2.py | 3.py => Гусь=13
        Гусь: 1.py | 3 (способ 1).py | 3 (способ 2).py => Гусь=13
        Гусь: 1 способ 2.py => Гусь=1
        class: Гусь_1.py | Гусь_3_дубль2.py | Ким_1.py => Гусь=13 | Ким=1
        class: part3 - Ama Ueda.py | part3(1) - Ama Ueda.py | part3 - Bayo Abe.py => Ama Ueda=3 | Bayo Abe=3";
    check(table, &five_parts());
}

#[test]
fn a_run_of_brackets_letters_or_words_counts_parts() {
    let table = "
        class: Abe/main (1).py | Abe/main (2).py | Abe/main (3).py | Ueda/1.py => Abe=123 | Ueda=1
        class: Abe/main.py | Abe/main (1).py | Abe/main (2).py | Ueda/1.py => Abe= | Ueda=1
        class: Abe/task1a.py | Abe/task1b.py | Abe/task1c.py | Ueda/3а.py | Ueda/3б.py => Abe=123 | Ueda=12
        class: Abe/1a.py | Abe/1b.py | Abe/3.py | Ueda/1.py => Abe=13 | Ueda=1
        class: Гусь первое.py | Гусь второе.py | Ким первое.py | Ким второе.py | Ли третье.py => Гусь=12 | Ким=12 | Ли=3
        class: Abe_A.py | Abe_B.py | Ueda_A.py | Ueda_B.py => Abe=12 | Ueda=12
        class: Abe A.py | Abe B.py | Ueda A.py => Abe A= | Abe B= | Ueda A=
        class: Abe A.pdf | Abe B.pdf | Ueda A.pdf | Ueda B.pdf => Abe A= | Abe B= | Ueda A= | Ueda B=
        Part 2: Abe A.py | Abe B.py | Ueda A.py | Ueda B.py => Abe A=2 | Abe B=2 | Ueda A=2 | Ueda B=2";
    check(table, &five_parts());
    let table = "class: Abe A.py | Abe B.py | Ueda A.py | Ueda B.py => Abe A=3 | Abe B=3 | Ueda A=3 | Ueda B=3";
    check(table, &Intake { part: PartNumber::new(3), ..five_parts() });
}

#[test]
fn a_name_may_list_the_parts_under_its_headings() {
    let table = "
        class: Abe_123.py* | Abe_4.py | Ueda part1 part2 part3.py* | Ueda part5.py => Abe=1234 | Ueda=1235
        class: Гусь с 1 по 3.py* | Гусь 4.py | Ким/1, 2 и 3.py* => Гусь=1234 | Ким=123
        class: Abe 123.py* | Abe 124.py* => Abe 123=123 | Abe 124=123
        class: Гусь всё.py* | Гусь 4.py | Ким всё.py* | Ли всё.py* => Гусь=1234 | Ким=123 | Ли=123";
    check(table, &five_parts());
}

#[test]
fn some_words_of_a_title_stand_for_a_part_that_is_lacking() {
    let table = "
        Abe: is_legal.py | pop_one.py | pop all.py | gravity.py => Abe=1235
        Гусь: одна комбинация.py | с падением.py => Гусь=25
        Abe: solution.py | solution2.py | solution3.py => Abe=123
        Abe: A-70037-python3-OK.py => Abe=
        Abe: move.py | pop.py => Abe=
        class: Ann Best/main.py | Abe/1.py => Abe=1 | Ann Best=";
    check(table, &five_parts());
}

#[test]
fn the_plan_shows_which_files_are_versions_and_leaves_unit_tests_out() {
    let files = [("1.py", "x = 1"), ("1_v2.py", "x = 2"), ("2.py", "x = 3"), ("test_3.py", "import unittest")];
    let files = MemoryFiles::from_iter(files.map(|(path, text)| (format!("Adams/{path}"), text.to_owned())));
    let plan = plan(&files, "Adams", five_parts());
    let shown = plan.files.iter().map(|file| (&file.parts[..], file.reason.contains("the best counts")));
    assert_eq!(Vec::from_iter(shown), [(&[1][..], true), (&[1], true), (&[2], false), (&[], false)]);
}
