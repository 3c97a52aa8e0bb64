//! `sharik run --task`: one program on a teacher's task.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::Arguments;
use crate::base::diagnostic::{Diagnostic, Lang, Text, safe_line, safe_text};
use crate::cli::console::{Console, Outcome, Status};
use crate::judge::{self, Attempt, PartNumber, PartResult, Submission, Task, Verdict};
use crate::tasks::replay::Cap;

messages! {
    which_part(count) => "the task has {count} parts, and the program's name does not say which it is for",
        "в задаче частей: {count}, а по имени программы не видно, для какой она";
    give_a_part() => "add `--part N`", "добавьте `--part N`";
    verdict_line(verdict, passed, cases) => "{verdict}; tests passed: {passed} of {cases}", "{verdict}; пройдено тестов: {passed} из {cases}";
}

pub fn run(arguments: &Arguments, path: &Path, console: &Console) -> Outcome {
    let config = arguments.lab.config(Some(path))?;
    let (program, count) = (arguments.lab.program(&config)?, config.titles().len());
    let part = program.part.or((count == 1).then_some(PartNumber::FIRST));
    let part = part.ok_or_else(|| Diagnostic::error(which_part(count)).with_hint(give_a_part()))?;
    let mut task = crate::cli::pool(None)?.install(|| config.own_task(Some(part)))?.expect("a task was named");
    console.warn(task.warnings());
    if let Some(name) = &arguments.test {
        task.narrow_to(name)?;
    }

    let mut parse = task.settings().parse.clone();
    parse.companions = program.companions;
    let mut submission = Submission::read(&task, Attempt { part, source: program.source, parse });
    let result = judge::grade(&task, &mut submission);
    console.warn(&result.warnings);
    let report =
        if arguments.json { format!("{}\n", to_json(&result, console.lang)) } else { to_text(&result, console.lang) };
    console.print(&report)?;
    error(&result).into_iter().for_each(|error| console.report(error));
    if let Some(file) = arguments.replay.as_ref().filter(|_| submission.program.is_ok()) {
        let (exhibit, title) = (result.counterexample.as_ref(), arguments.lab.file_name());
        super::write_replay(
            file,
            task.record(&submission.attempt, exhibit, &title, console.lang, Cap::ALONE)?,
            console,
        )?;
    }
    Ok(if result.verdict == Verdict::Accepted { Status::Success } else { Status::ProgramFailed })
}

/// Whoever runs this has the task's files, so nothing is secret.
fn error(result: &PartResult) -> Option<&Diagnostic> {
    result.counterexample.as_ref().map_or(result.error.as_ref(), |shown| shown.failure.as_ref())
}

fn to_text(result: &PartResult, lang: Lang) -> String {
    let line = |text: &Text| safe_line(text.get(lang)) + "\n";
    let mut text: String = result.settled.iter().map(line).collect();
    if let Some(exhibit) = &result.counterexample {
        text += &line(&exhibit.title);
        for panel in &exhibit.panels {
            text += &format!("{}:\n", safe_line(panel.title.get(lang)));
            text.extend(panel.text.iter().flat_map(|text| text.lines()).map(|line| format!("  {}\n", safe_text(line))));
            text.extend(panel.caption.as_ref().map(line));
        }
    }
    text.extend(result.diagnosis.as_ref().map(|diagnosis| line(&diagnosis.advice)));
    text + &line(&verdict_line(result.verdict.describe(), result.passed, result.cases))
}

fn to_json(result: &PartResult, lang: Lang) -> Value {
    let facts = result.counterexample.as_ref().map(|shown| shown.facts.iter().cloned());
    json!({
        "format": 1,
        "part": result.part.number(),
        "dialect": result.dialect.map(|dialect| dialect.name()),
        "verdict": result.verdict.name(),
        "score": result.score,
        "passed": result.passed,
        "cases": result.cases,
        "counterexample": facts.map(|facts| Map::from_iter(facts.map(|(key, value)| (key.to_owned(), value)))),
        "error": error(result).map(|error| error.to_json(lang)),
        "warnings": Vec::from_iter(result.warnings.iter().map(|warning| warning.to_json(lang))),
    })
}
