//! How an output is compared with the answer.

use serde_json::json;

use super::{ADDS, SUMS, desk_with, feedback, graded, score};

fn prints(text: &str) -> String {
    let codes = Vec::from_iter(text.chars().map(u32::from));
    format!("print(''.join(map(chr, {})), end='')", json!(codes))
}

#[test]
fn each_option_decides_what_is_the_same() {
    for (options, answer, same, other) in [
        ("", "Да 1\n2\n", "  дА\t1 2", "Да 1 2.0"),
        ("case_sensitive = true", "Да\n", "Да", "да"),
        ("spacing = 'lines'", "1 2\n3\n", "\n1  2 \n\n3", "1\n2 3\n"),
        ("spacing = 'exact'", "1 2\n", "1 2\n", "1 2 \n"),
        ("absolute_tolerance = 0.01", "1 x\n", "0.995 X", "nan x"),
        ("relative_tolerance = 0.01", "1000 0\n", "1.005e3 0", "1000 0.001"),
    ] {
        let desk = desk_with("task", &[("1\n", answer)]);
        desk.put("task/task.toml", format!("[compare]\n{options}"));
        assert_eq!([same, other].map(|output| score(&desk, &prints(output))), [1.0, 0.0], "{options}");
    }
}

#[test]
fn a_prompt_is_no_answer_unless_the_task_says_so() {
    let asks = ADDS.replace("input()", "input('Введите два числа: ')");
    assert_eq!(score(&desk_with("task", &SUMS), &format!("{asks}input('Нажмите Enter')")), 1.0);
    let desk = desk_with("task", &[("3 4\n", "Введите два числа: 7\n")]);
    desk.put("task/task.toml", "[compare]\nprompts = true");
    assert_eq!([score(&desk, &asks), score(&desk, ADDS)], [1.0, 0.0]);
}

#[test]
fn printing_more_than_the_answer_earns_nothing_and_is_named() {
    let desk = desk_with("task", &SUMS);
    for (program, code, to_review) in
        [("print(7, 8, 0, 4)", "same-answer", 0), (&ADDS.replace("(a +", "('Сумма:', a +"), "extra-text", 1)]
    {
        let result = graded(&desk, program);
        assert_eq!((result["score"].as_f64(), result["diagnosis"]["code"].as_str()), (Some(0.0), Some(code)));
        assert_eq!(result["review"].as_array().unwrap().len(), to_review, "{program}");
    }
}

#[test]
fn the_first_difference_can_be_seen() {
    let long = "1234567890".repeat(20);
    for (answer, output, expected) in [
        ("1\n2\n3\n", "1\n5\n6", "line 2: `2` was expected, but the program printed `5`"),
        ("1 2\n", "1", "ends where `2` was expected"),
        ("1\n", "1\n\n2", "line 3: the answer is over"),
        ("YES\n", "Y\u{415}S", "Cyrillic letter (U+0415)"),
        ("нет\n", "нeт", "is a Latin letter"),
        ("ab\n", "a\u{200b}b", "`a<U+200B>b`"),
        ("1 2\n", "1\u{a0}2", "`1<U+00A0>2`"),
        (&format!("{long}7\n"), &format!("{long}8"), "`…12345678907` was expected"),
    ] {
        let said = feedback(&desk_with("task", &[("1\n", answer)]), &prints(output));
        assert!(said.contains(expected), "{said}");
    }
}
