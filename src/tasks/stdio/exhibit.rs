//! A failed test as it is shown, and what the failures have in common.

use std::sync::Arc;

use serde_json::json;

use super::difference::excerpt;
use super::trial::{Outcome, Trial};
use crate::base::diagnostic::{Text, shorten};
use crate::judge::{Diagnosis, Exhibit, Panel, Trial as _, Verdict};

const FACT_CHARACTERS: usize = 2000;

messages! {
    fails_on(test) => "The test `{test}`, where the program fails", "Тест `{test}`, на котором программа ошибается";
    fails_in_secret() => "The program fails on a secret test", "Программа ошибается на скрытом тесте";
    input() => "Input", "Ввод";
    named_input(test) => "Input of `{test}`", "Ввод теста `{test}`";
    expected() => "Expected", "Правильно";
    one_right_answer() => "One right answer", "Один из верных ответов";
    actual() => "Your program", "Ваша программа";
    same_answer() => "the same answer every time", "всегда один и тот же ответ";
    same_answer_advice() => "The output does not depend on the input. Check that the program reads it and uses it.",
        "Вывод не зависит от ввода. Проверьте, что программа читает данные и использует их.";
    extra_text() => "more is printed than the answer", "кроме ответа выведено лишнее";
    extra_text_advice() => "The right answer is there, among other words. Print only what the task asks for, with no prompts or labels.",
        "Верный ответ в выводе есть, но вместе с другими словами. Выводите только то, что требует условие, без подсказок и подписей.";
    look_alike() => "a letter of the wrong alphabet", "буква из другого алфавита";
    look_alike_advice() => "A word looks right, but has a Cyrillic letter for a Latin one, or the other way round. Type it again.",
        "Слово выглядит верно, но вместо латинской буквы в нём русская или наоборот. Наберите его заново.";
}

/// The smallest failed test that the student may see, or else the smallest secret one.
pub fn choose<'t, 'a>(trials: &'t [Trial<'a>], verdict: Verdict) -> Option<&'t Trial<'a>> {
    let failed = trials.iter().filter(|trial| !trial.passed() && !matches!(trial.outcome, Outcome::Unjudged(_)));
    failed.min_by_key(|trial| (trial.test.is_secret, trial.verdict() != verdict))
}

/// The trial must hold its whole output.
pub fn exhibit(trial: &Trial, has_other_answers: bool, run_flags: String) -> Exhibit {
    let (test, output) = (trial.test, &trial.run.output);
    let mismatch = test.comparison.mismatch(&test.answer, output);
    let (in_answer, in_output) = mismatch.map_or((0, 0), |found| (found.expected.start, found.actual.start));
    let panel =
        |title, text: &str, around| Panel { title, caption: None, grid: None, text: Some(excerpt(text, around)) };
    let (caption, failure) = match &trial.outcome {
        Outcome::Wrong(why) => (why.clone(), None),
        Outcome::Failed(error) | Outcome::Unjudged(error) => (trial.verdict().describe(), Some(error.clone())),
        Outcome::Right => (trial.verdict().describe(), None),
    };
    let fact = |text: &str| json!(shorten(text, FACT_CHARACTERS));
    Exhibit {
        title: if test.is_secret { fails_in_secret() } else { fails_on(&test.name) },
        panels: vec![
            panel(if test.is_secret { named_input(&test.name) } else { input() }, &test.input, 0),
            panel(if has_other_answers { one_right_answer() } else { expected() }, &test.answer, in_answer),
            Panel { caption: Some(caption), ..panel(actual(), output, in_output) },
        ],
        failure,
        output: String::new(),
        facts: vec![
            ("test", json!(test.name)),
            ("input", fact(&test.input)),
            ("expected", fact(&test.answer)),
            ("actual", fact(output)),
        ],
        run_flags,
        is_secret: test.is_secret,
        case: Arc::new(test.name.clone()),
    }
}

/// With whether the program may well have worked out the right answers.
pub fn diagnose(trials: &[Trial], verdict: Verdict) -> Option<(Diagnosis, bool)> {
    let all_wrong = |holds: fn(&Trial) -> bool| trials.iter().filter(|trial| !trial.passed()).all(holds);
    let is_constant = trials.len() > 2 && trials.iter().all(|trial| trial.digest == trials[0].digest);
    let named = |code, title: Text, advice: Text| Diagnosis { code, title, advice };
    match verdict {
        Verdict::WrongAnswer if is_constant => Some((named("same-answer", same_answer(), same_answer_advice()), false)),
        Verdict::WrongAnswer if all_wrong(|trial| trial.looks_right) => {
            Some((named("look-alike", look_alike(), look_alike_advice()), true))
        }
        Verdict::WrongAnswer if all_wrong(|trial| trial.is_buried) => {
            Some((named("extra-text", extra_text(), extra_text_advice()), true))
        }
        _ => None,
    }
}
