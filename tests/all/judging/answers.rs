//! The ways in which a program may give its answer.

use serde_json::{Value, json};

use super::{BEST, LAB_FIELD, LEGAL, assert_accepted, grade};

/// What printing `said` is taken to mean, or why it is not understood.
fn understood(part: &str, said: &str) -> Value {
    let flags = ["--part", part, "--rows", LAB_FIELD];
    let report = super::json("run", &format!("print({})", json!(said)), &flags);
    if report["verdict"] == "no-answer" { report["error"]["message"].clone() } else { report["answer"].clone() }
}

#[test]
fn yes() {
    for said in [
        "1",
        "True",
        "YES",
        "Да.",
        "y",
        "+",
        "можно",
        "Сдвинуть можно",
        "Ход возможен!",
        "Да, получится",
        "Шарик может быть сдвинут",
        "You can move it",
        "legal move",
        "Answer: 1",
        "Можно ли сдвинуть? да",
        "Введите x, y (0-5): YES",
        "Есть комбинация",
        "Комбинация найдена",
        "Ход 2 5 right допустим",
        "k = 0\nno\nyes",
        "YES\nПоле не изменилось",
        "yes\nk = 0",
        "1 - можно, 0 - нельзя\n1",
        "Can move: True",
        "Можно, ошибок нет",
        "Часть 1\nДа\nНажмите Enter",
        "yes\n1 0 2\n0 1 1",
    ] {
        assert_eq!(understood("1", said), true, "{said}");
    }
}

#[test]
fn no() {
    for said in [
        "0",
        "false",
        "NO",
        "нет",
        "-",
        "Сдвинуть нельзя",
        "невозможно",
        "Не получится",
        "Ход не возможен",
        "You can't move it",
        "cannot move",
        "not possible",
        "Invalid move",
        "Недопустимый ход",
        "Ход возможен: False",
        "Можно сдвинуть: 0",
        "Нет, нельзя: выход за границу",
        "Комбинации не будет",
        "No match",
        "Нет возможности",
        "Сдвинуть можно, но комбинации не будет",
        "Out of bounds",
        "Шарик не может быть сдвинут",
        "нельзя (шарики одинаковые)",
        "Результат нет",
    ] {
        assert_eq!(understood("1", said), false, "{said}");
    }
}

#[test]
fn a_hedged_or_unclear_answer_says_why() {
    for (part, said, why) in [
        ("1", "yes no", "both yes and no"),
        ("1", "да или нет", "both yes and no"),
        ("1", "можно/нельзя", "both yes and no"),
        ("1", "True, False", "both yes and no"),
        ("1", "может быть", "maybe"),
        ("1", "готово", "neither"),
        ("1", "0 1", "neither"),
        ("1", "7", "neither"),
        ("1", "", "without an answer"),
        ("4", "2 4 up down 5", "more than one move"),
        ("4", "2 4 up 5, 3 1 up 4", "more than one move"),
        ("4", "2 4 up 5 6", "more numbers"),
        ("4", "2 4 up", "three numbers"),
        ("4", "2 4 0 5", "no direction"),
        ("4", "5", "no direction"),
    ] {
        let found = understood(part, said);
        assert!(found.as_str().is_some_and(|message| message.contains(why)), "{said}: {found}");
    }
}

#[test]
fn a_move_with_its_score() {
    for said in [
        "2 4 up 5",
        "5 2 4 up",
        "5 up 2 4",
        "up 2 4 5",
        "(2, 4, 'up'), 5 очков",
        "[[2,4],\"UP\",5.0]",
        "x=2 y=4 dir=up score=5",
        "y: 4, x: 2, вверх, 5",
        "{'очки': 5, 'направление': 'вверх', 'х': 2, 'у': 4}",
        "dir=up score=5 best_x=2 best_y=4",
        "2 4 u 5",
        "2 4 ↑ 5",
        "2 4 up5",
        "2-4-up-5",
        "(2, 4), score: 5, dir: up",
        "Лучший ход: 2 4 вверх\nОчки: 5",
        "Score: 5\nMove: 2 4 up",
        "2\n4\nup\n5",
        "5\n2\n4\nup",
        "3 1 up 4\n2 4 up 5",
        "checked 17\n2 4 up\n5\ndone",
        "Часть 4: 2 4 up 5",
        "строка 4, столбец 2, вверх, 5 шариков",
        "(2, 4) -> (2, 5), 5",
        "2 4 up 2 5 5",
        "2 4 up, 5 points, 1 waves",
        "2 4 up 5\n554554\n125452",
        "top score: 5 at 2 4 up",
    ] {
        assert_eq!(understood("4", said), json!({"x": 2, "y": 4, "dir": "up", "score": 5}), "{said}");
    }
}

#[test]
fn no_move() {
    for said in ["none", "ходов нет", "No moves", "0", "None 0", "-1 -1 0", "0 0 up 0"] {
        let verdict =
            |rows| super::json("run", &format!("stop({said:?})"), &["--part", "4", "--rows", rows])["verdict"].clone();
        assert_eq!((verdict("12/34"), verdict(LAB_FIELD)), ("accepted".into(), "wrong-answer".into()), "{said}");
    }
}

#[test]
fn the_order_of_bare_numbers_is_settled_once() {
    for ending in
        ["stop(x, y, score, d)", "stop(d, score, x, y)", "stop(score, x, y, u, v)", "stop(x, y, u - x, v - y, score)"]
    {
        assert_accepted(4, &format!("{BEST}{ending}"));
    }
    let wavering = format!("{BEST}stop(x, y, score, d) if size_x % 2 else stop(score, x, y, d)");
    assert_eq!(grade(4, &wavering, &[])["verdict"], "wrong-answer");
}

#[test]
fn a_printed_answer_counts_when_stop_says_nothing_of_use() {
    let answer = format!("{LEGAL}x, y, d = input().split()\nok = legal(int(x), int(y), NAMES.index(d))\n");
    assert_accepted(1, &format!("{answer}print(ok)\nstop(0)"));
    assert_accepted(1, &format!("{answer}print(ok)\nstop('готово')"));
    assert_accepted(4, &format!("{BEST}print(x, y, d)\nstop(score)"));
    assert_eq!(grade(1, &format!("{answer}print(ok)\nstop(not ok)"), &[])["diagnosis"]["code"], "answer-inverted");
}

#[test]
fn an_unclear_answer_is_left_to_the_teacher() {
    let result = grade(4, &format!("{BEST}stop(x, y, len(d), score)"), &[]);
    assert_eq!(result["verdict"], "no-answer");
    assert!(result["review"].to_string().contains("no direction"));
}

#[test]
fn a_word_of_the_programs_own_is_the_opposite_of_its_other_answer() {
    let answering = |yes: &str, no: &str| {
        let reading = "x, y, d = input().split()\nok = legal(int(x), int(y), NAMES.index(d))";
        grade(1, &format!("{LEGAL}{reading}\nprint('{yes}' if ok else '{no}')"), &[])["verdict"].clone()
    };
    assert_eq!(answering("двигаем", "не двигаем"), "accepted");
    assert_eq!(answering("не двигаем", "двигаем"), "wrong-answer");
    assert_eq!(answering("мяу", "шшш"), "no-answer");
}

#[test]
fn a_program_that_says_nothing_answers_with_its_last_call() {
    assert_accepted(1, &format!("{LEGAL}x, y, d = input().split()\nlegal(int(x), int(y), NAMES.index(d))"));
}

#[test]
fn directions_given_as_numbers_are_shown_to_the_teacher() {
    let result = grade(4, &format!("{BEST}stop(x, y, ['left', 'up', 'right', 'down'].index(d), score)"), &[]);
    assert_eq!(result["verdict"], "accepted");
    assert!(result["review"].to_string().contains("numbering was inferred"), "{result}");
}
