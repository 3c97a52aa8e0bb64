//! The page around a tape. The template escapes every value, and the script writes only text nodes.

use askama::Template;
use serde_json::json;

use super::tape::Tape;
use crate::base::diagnostic::{Lang, Text, safe_line, safe_text};
use crate::base::source::Source;
use crate::judge::Verdict;
use crate::tasks::match3::grade::{Judgement, Launch, Run};
use crate::tasks::match3::{Answer, Input};

const PLAYER: &str = include_str!("../../../../templates/replay/player.js");

messages! {
    replay() => "Replay", "Просмотр по шагам";
    program() => "Program", "Программа";
    field() => "Field", "Поле";
    variables() => "Variables", "Переменные";
    call_stack() => "Calls", "Вызовы";
    output() => "Output", "Вывод";
    first() => "To the start", "В начало";
    last() => "To the end", "В конец";
    back() => "Step back", "Шаг назад";
    forward() => "Step forward", "Шаг вперёд";
    play() => "Play", "Пуск";
    pause() => "Pause", "Пауза";
    previous_change() => "Previous change", "Прошлое изменение";
    next_change() => "Next change of the field", "Следующее изменение поля";
    speed() => "Steps a second", "Шагов в секунду";
    step() => "Step", "Шаг";
    end() => "End", "Конец";
    line() => "line", "строка";
    read() => "read", "чтение";
    written() => "write", "запись";
    popped() => "pop", "лопнул";
    fell() => "fall", "падение";
    swapped() => "move", "ход";
    refused() => "refused move", "ход не принят";
    keys() => "Keys: ← and → step, with Shift by 100; Space plays; N and P go to the next and previous change of the field; Home and End. Click a line to go to its next run. The marked line is about to run; the field shows what the line before it did.",
        "Клавиши: ← и → — шаг, с Shift — 100 шагов; пробел — пуск; N и P — следующее и прошлое изменение поля; Home и End. Щелчок по строке ведёт к её следующему выполнению. Выделенная строка сейчас выполнится, а на поле видно, что сделала предыдущая.";
    needs_script() => "This page needs JavaScript.", "Для этой страницы нужен JavaScript.";
    left_out(kept, dropped) => "This run is too long to keep whole. The first {kept} steps are here, and so is the end; the steps between them, {dropped} in all, are left out.",
        "Запуск слишком длинный, чтобы сохранить его целиком. Здесь есть начало (шагов: {kept}) и конец; шаги между ними пропущены, всего {dropped}.";
    too_large_to_draw(width, height) => "The field, {width} by {height}, is too large to draw.", "Поле {width} на {height} слишком велико для рисунка.";
    part(part) => "part {part}", "часть {part}";
    input(input) => "input: {input}", "ввод: {input}";
    result(values) => "Result: {values}", "Результат: {values}";
    expected(answer) => "Expected: {answer}", "Должно быть: {answer}";
    ended() => "The program has ended.", "Программа завершилась.";
}

#[derive(Template)]
#[template(path = "replay/page.html")]
struct Page<'a> {
    lang: Lang,
    title: String,
    facts: Vec<Text>,
    /// With whether it is a good one.
    verdict: Option<(Text, bool)>,
    lines: Vec<(usize, String)>,
    undrawn: Option<Text>,
    left_out: Option<Text>,
    /// What is shown at the last step.
    ending: String,
    data: String,
    player: &'a str,
}

impl Page<'_> {
    fn say(&self, text: impl std::borrow::Borrow<Text>) -> String {
        safe_line(text.borrow().get(self.lang))
    }

    fn language_tag(&self) -> &'static str {
        if self.lang == Lang::Ru { "ru" } else { "en" }
    }
}

pub fn render(
    tape: &Tape,
    launch: &Launch,
    run: &Run,
    judgement: Option<&Judgement>,
    title: &str,
    lang: Lang,
) -> String {
    let (scene, parsed) = (&launch.scene, &launch.submission.parsed);
    let (width, height) = (scene.field.width(), scene.field.height());
    let is_drawn = scene.field.is_small_enough_to_draw();
    let facts =
        [Some(parsed.dialect.title()), scene.part.map(part), (scene.input != Input::None).then(|| input(scene.input))];
    let verdict = judgement.map(|judgement| judgement.verdict).or(run.failure());

    let calls = tape.calls.in_order().into_iter().map(|(calls, has_more)| {
        let named = calls.iter().map(|(name, line)| (safe_line(name.get(lang)), *line));
        named.chain(has_more.then(|| ("…".to_owned(), 0))).collect::<Vec<_>>()
    });
    let data = json!({
        "width": width,
        "field": if is_drawn { scene.field.rows().concat() } else { String::new() },
        "strings": tape.strings.in_order(),
        "calls": calls.collect::<Vec<_>>(),
        "output": tape.output,
        "words": {"step": step().get(lang), "end": end().get(lang), "line": line().get(lang),
            "play": play().get(lang), "pause": pause().get(lang)},
    });
    // The steps are most of the page, and would take many times the room as a tree of values.
    let steps = serde_json::to_string(&tape.steps).expect("numbers always make JSON");
    let page = Page {
        lang,
        title: safe_line(title),
        facts: facts.into_iter().flatten().collect(),
        verdict: verdict.map(|verdict| (verdict.describe(), verdict == Verdict::Accepted)),
        lines: listing(&parsed.source),
        undrawn: (!is_drawn).then(|| too_large_to_draw(width, height)),
        left_out: (tape.left_out > 0).then(|| left_out(tape.steps.len() - 1, tape.left_out)),
        ending: ending(run, judgement, is_drawn, lang),
        // With no `<`, nothing in the data can close its element.
        data: format!("[{},{steps}]", data.to_string().replace('<', "\\u003c")),
        player: PLAYER,
    };
    page.render().expect("the page only prints text")
}

/// The numbered lines. A run of blank ones, such as stands for the rest of a report, is folded.
fn listing(source: &Source) -> Vec<(usize, String)> {
    let mut after_blank = true;
    let is_kept =
        |(_, text): &(usize, &str)| !(std::mem::replace(&mut after_blank, text.trim().is_empty()) && after_blank);
    (1..)
        .zip(source.text.trim_end().lines())
        .filter(is_kept)
        .map(|(number, text)| (number, safe_text(text).into_owned()))
        .collect()
}

fn ending(run: &Run, judgement: Option<&Judgement>, is_drawn: bool, lang: Lang) -> String {
    let line = |text: Text| safe_line(text.get(lang)) + "\n";
    let unclear = judgement.and_then(|judgement| judgement.actual.as_ref().err());
    let error = run.fault.as_ref().map(|fault| &fault.diagnostic).or(unclear);
    let mut text = error.map_or_else(|| line(ended()), |error| error.render(lang, false));
    text.extend(run.given.as_ref().map(|values| line(result(values))));
    match judgement.filter(|judgement| judgement.verdict != Verdict::Accepted).map(|judgement| &judgement.expected) {
        Some(Answer::Field(field)) if is_drawn => {
            text + &line(expected("")) + &field.draw(&field.differences(&run.field), false).to_string()
        }
        Some(Answer::Field(_)) | None => text,
        Some(answer) => text + &line(expected(answer.describe())),
    }
}
