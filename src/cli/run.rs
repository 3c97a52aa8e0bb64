pub mod lab;

use std::io::IsTerminal;
use std::path::PathBuf;

use serde_json::json;

use super::console::{Console, Outcome, Status};
use super::live::{Echo, next_line};
use crate::base::diagnostic::{Diagnostic, Lang, Severity, Text, safe_line, safe_text};
use crate::base::drawing::{Drawing, side_by_side};
use crate::base::source::write_atomically;
use crate::judge::Verdict;
use crate::lang::runtime::{self, FaultKind};
use crate::tasks::match3::grade::{Judgement, Launch, Run};
use crate::tasks::match3::replay::Recording;
use crate::tasks::match3::{Answer, Input};

messages! {
    field_title() => "field", "поле";
    after_title() => "after the program", "после программы";
    expected_title() => "expected", "должно быть";
    read_as(dialect, reason) => "language: {dialect}, {reason}", "язык: {dialect}, {reason}";
    input_line(input, layout) => "input: {input}, {layout}", "ввод: {input}, {layout}";
    unread() => "which the program did not take", "но программа его не взяла";
    result_line(values) => "result: {values}", "результат: {values}";
    answer_line(layout) => "answer: {layout}", "ответ: {layout}";
    expected_line(answer) => "expected: {answer}", "должно быть: {answer}";
    verdict_line(part, verdict) => "part {part}: {verdict}", "часть {part}: {verdict}";
    under_reading(verdict, reading) => "{verdict}, under the reading {reading}", "{verdict}, при трактовке {reading}";
    replay_written(file) => "the replay is in {file}; open it in a browser", "просмотр по шагам записан в {file}; откройте его в браузере";
    replay_over_input(file) => "the replay would replace {file}, which this run reads; name another file, such as out.html",
        "просмотр затёр бы файл {file}, нужный для этого запуска; укажите другой, например out.html";
    too_large_to_draw(width, height) => "the field, {width} by {height}, is too large to draw; `--json` gives it",
        "поле {width} на {height} слишком велико для рисунка; его выдаёт `--json`";
}

const COLUMNS: usize = 80;

/// Run a program; with --part, also judge its result
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    lab: lab::Arguments,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Write a page that replays the run step by step
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Collect garbage at every chance, to test the interpreter
    #[arg(long, hide = true)]
    collect_always: bool,
}

pub fn run(arguments: Arguments, console: &Console) -> Outcome {
    if let Some(file) = arguments.replay.as_ref().filter(|file| arguments.lab.reads(file)) {
        return Err(Diagnostic::error(replay_over_input(file.display())));
    }
    let mut launch = match arguments.lab.load(console)? {
        Ok(launch) => launch,
        Err(error) => return refuse(&arguments, &error, console),
    };
    console.warn(&launch.submission.compiled.warnings);

    let reads_stdin = launch.lacks_input();
    let vm = launch.prepare();
    vm.collect_always = arguments.collect_always;
    if reads_stdin {
        vm.input = runtime::Input::on_demand(Box::new(next_line));
    }
    // A terminal shows prompts as they come. Elsewhere one write at the end is quicker.
    let is_live =
        !arguments.json && (std::io::stdout().is_terminal() || (reads_stdin && std::io::stdin().is_terminal()));
    if is_live {
        vm.output.echo = Some(Box::new(Echo));
    }
    let recording = arguments.replay.as_ref().map(|file| (file, Recording::start(&mut launch)));
    let run = launch.run();
    if let Some(fault) = run.fault.as_ref().filter(|fault| fault.kind == FaultKind::Cancelled) {
        return Err(fault.diagnostic.clone());
    }
    if !is_live && !arguments.json {
        console.print(&safe_text(&run.output))?;
    }

    let judgement = launch.judge(&run)?;
    let error = match &judgement {
        Some(judgement) => judgement.actual.as_ref().err(),
        None => run.fault.as_ref().map(|fault| &fault.diagnostic),
    };
    if arguments.json {
        console.print(&format!("{}\n", to_json(&launch, &run, judgement.as_ref(), error, console.lang)))?;
    } else {
        let shows_field = judgement.is_some() || run.touched_field || arguments.lab.gives_field();
        let summary = summary(&launch, &run, judgement.as_ref(), shows_field, console);
        let ends_mid_line = !run.output.is_empty() && !run.output.ends_with('\n');
        console.print(&format!("{}{summary}", if ends_mid_line && !summary.is_empty() { "\n" } else { "" }))?;
    }
    error.into_iter().for_each(|error| console.report(error));
    let failed = error.is_some() || judgement.as_ref().is_some_and(|judgement| judgement.verdict != Verdict::Accepted);
    if failed && launch.scene.part.is_some() {
        launch.submission.traps().iter().for_each(|trap| console.report(trap));
    }
    if let Some((file, recording)) = recording {
        let page = recording.page(&mut launch, &run, judgement.as_ref(), &arguments.lab.file_name(), console.lang);
        write_atomically(file, page)?;
        console.note(&format!("{}\n", safe_line(replay_written(file.display()).get(console.lang))));
    }
    Ok(if failed { Status::ProgramFailed } else { Status::Success })
}

fn refuse(arguments: &Arguments, error: &Diagnostic, console: &Console) -> Outcome {
    console.report(error);
    if arguments.json {
        let verdict = if error.severity == Severity::Unsupported { Verdict::Unsupported } else { Verdict::SyntaxError };
        let part = arguments.lab.part().map(|part| part.number());
        let report =
            json!({"format": 1, "part": part, "verdict": verdict.name(), "error": error.to_json(console.lang)});
        console.print(&format!("{report}\n"))?;
    }
    Ok(Status::ProgramFailed)
}

fn summary(launch: &Launch, run: &Run, judgement: Option<&Judgement>, shows_field: bool, console: &Console) -> String {
    let scene = &launch.scene;
    let mut lines: Vec<Text> = Vec::new();
    let mut text = String::new();
    if shows_field {
        if !scene.field.is_small_enough_to_draw() {
            lines.push(too_large_to_draw(scene.field.width(), scene.field.height()));
        } else {
            text = fields(launch, run, judgement, console).to_string();
        }
        lines.push(read_as(launch.submission.parsed.dialect.title(), launch.submission.parsed.reason.clone()));
    }
    match judgement.zip(scene.part) {
        None => lines.extend(run.given.as_ref().map(result_line)),
        Some((judgement, part)) => {
            if scene.input != Input::None {
                lines.push(input_line(scene.input, judgement.input_layout.clone().unwrap_or_else(unread)));
            }
            lines.extend(judgement.answer_layout.clone().map(answer_line));
            if judgement.verdict != Verdict::Accepted && !part.leaves_field() {
                lines.push(expected_line(judgement.expected.describe()));
            }
            let verdict = verdict_line(part, judgement.verdict.describe());
            let reading = judgement.reading.join(", ");
            lines.push(if reading.is_empty() { verdict } else { under_reading(verdict, reading) });
        }
    }
    lines.iter().fold(text, |text, line| text + &safe_line(line.get(console.lang)) + "\n")
}

fn fields(launch: &Launch, run: &Run, judgement: Option<&Judgement>, console: &Console) -> Drawing {
    let start = &launch.scene.field;
    let answer = judgement.and_then(|judgement| judgement.actual.as_ref().ok());
    let named = answer.filter(|answer| matches!(answer, Answer::Best { .. })).map(|answer| answer.cells(start));
    let mut fields = vec![(start, named.unwrap_or_else(|| launch.scene.input.cells()), field_title())];
    let is_judged = launch.scene.part.is_some_and(|part| part.leaves_field());
    if is_judged || (judgement.is_none() && run.field != *start) {
        fields.push((&run.field, run.field.differences(start), after_title()));
    }
    if let Some(Judgement { expected: Answer::Field(expected), verdict, .. }) = judgement
        && *verdict != Verdict::Accepted
    {
        fields.push((expected, expected.differences(start), expected_title()));
    }
    let colour = console.colour();
    side_by_side(
        fields.into_iter().map(|(field, marked, title)| field.draw(&marked, colour).titled(title.get(console.lang))),
        COLUMNS,
    )
}

fn to_json(
    launch: &Launch,
    run: &Run,
    judgement: Option<&Judgement>,
    error: Option<&Diagnostic>,
    lang: Lang,
) -> serde_json::Value {
    let scene = &launch.scene;
    let warnings = launch.submission.compiled.warnings.iter().map(|warning| warning.to_json(lang));
    let mut report = json!({
        "format": 1,
        "part": scene.part.map(|part| part.number()),
        "dialect": launch.submission.parsed.dialect.name(),
        "verdict": judgement.map(|judgement| judgement.verdict).or(run.failure()).map(Verdict::name),
        "output": run.output,
        "result": run.given,
        "start": scene.field.rows(),
        "field": run.field.rows(),
        "steps": run.steps,
        "error": error.map(|error| error.to_json(lang)),
        "warnings": warnings.collect::<Vec<_>>(),
    });
    if let Some(judgement) = judgement {
        report["input"] = scene.input.to_string().into();
        report["answer"] = judgement.actual.as_ref().ok().map(|answer| answer.to_json(&scene.field)).into();
        report["expected"] = judgement.expected.to_json(&scene.field);
    }
    report
}
