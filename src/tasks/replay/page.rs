//! The page around a tape. The template escapes every value, and the script writes only text nodes.

use askama::Template;
use serde_json::json;

use super::tape::Tape;
use crate::base::diagnostic::{Diagnostic, Lang, Text, safe_line, safe_text};
use crate::base::source::Source;
use crate::judge::Verdict;

const PLAYER: &str = include_str!("../../../templates/replay/player.js");
const TAPE: &str = include_str!("../../../templates/replay/tape.js");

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
    keys_with_no_field() => "Keys: ← and → step, with Shift by 100; Space plays; Home and End. Click a line to go to its next run. The marked line is about to run.",
        "Клавиши: ← и → — шаг, с Shift — 100 шагов; пробел — пуск; Home и End. Щелчок по строке ведёт к её следующему выполнению. Выделенная строка сейчас выполнится.";
    needs_script() => "This page needs JavaScript.", "Для этой страницы нужен JavaScript.";
    left_out(kept, dropped) => "This run is too long to keep whole. The first {kept} steps are here, and so is the end; the steps between them, {dropped} in all, are left out.",
        "Запуск слишком длинный, чтобы сохранить его целиком. Здесь есть начало (шагов: {kept}) и конец; шаги между ними пропущены, всего {dropped}.";
    too_large_to_draw(width, height) => "The field, {width} by {height}, is too large to draw.", "Поле {width} на {height} слишком велико для рисунка.";
    input() => "Input", "Ввод";
    ended() => "The program has ended.", "Программа завершилась.";
}

/// What a task says around the run.
pub struct Scenery<'a> {
    /// It names the program.
    pub title: &'a str,
    pub facts: Vec<Text>,
    pub verdict: Option<Verdict>,
    /// Standard input, to show in place of a field.
    pub input: Option<String>,
    pub error: Option<&'a Diagnostic>,
    /// Lines to show at the last step, under the error.
    pub afterword: String,
}

/// The page is one file, so the module that the player imports takes the place of its `import`.
fn script() -> String {
    PLAYER.split_inclusive('\n').map(|line| if line.starts_with("import ") { TAPE } else { line }).collect()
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
    has_field: bool,
    undrawn: Option<Text>,
    input: Option<String>,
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

pub fn render(tape: &Tape, scenery: Scenery, lang: Lang) -> String {
    let undrawn = tape.start.as_ref().filter(|field| !field.is_small_enough_to_draw());
    let ending = scenery.error.map_or_else(|| safe_line(ended().get(lang)) + "\n", |error| error.render(lang, false));
    let page = Page {
        lang,
        title: safe_line(scenery.title),
        facts: scenery.facts,
        verdict: scenery.verdict.map(|verdict| (verdict.describe(), verdict == Verdict::Accepted)),
        lines: listing(&tape.source),
        has_field: tape.start.is_some(),
        undrawn: undrawn.map(|field| too_large_to_draw(field.width(), field.height())),
        input: scenery.input.map(|input| safe_text(&input).into_owned()),
        left_out: (tape.left_out > 0).then(|| left_out(tape.steps.len() - 1, tape.left_out)),
        ending: ending + &scenery.afterword,
        data: data(tape, lang),
        player: &script(),
    };
    page.render().expect("the page only prints text")
}

pub fn data(tape: &Tape, lang: Lang) -> String {
    let drawn = tape.start.as_ref().filter(|field| field.is_small_enough_to_draw());
    let calls = tape.calls.in_order().into_iter().map(|(calls, has_more)| {
        let named = calls.iter().map(|(name, line)| (safe_line(name.get(lang)), *line));
        named.chain(has_more.then(|| ("…".to_owned(), 0))).collect::<Vec<_>>()
    });
    let data = json!({
        "width": tape.start.as_ref().map_or(1, |field| field.width()),
        "field": drawn.map(|field| field.rows().concat()).unwrap_or_default(),
        "strings": tape.strings.in_order(),
        "calls": calls.collect::<Vec<_>>(),
        "output": tape.output,
        "words": {"step": step().get(lang), "end": end().get(lang), "line": line().get(lang),
            "play": play().get(lang), "pause": pause().get(lang)},
    });
    // The steps are most of the page, and would take many times the room as a tree of values.
    let steps = serde_json::to_string(&tape.steps).expect("numbers always make JSON");
    // With no `<`, nothing in the data can close its element.
    format!("[{},{steps}]", data.to_string().replace('<', "\\u003c"))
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
