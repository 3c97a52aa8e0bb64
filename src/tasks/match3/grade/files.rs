//! Cases as files: `partN/NAME.in` holds a field and the part's input, and `NAME.ans` holds the answer.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::LabSettings;
use super::answer::{self, Order};
use super::suite::{Suite, Test};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{FileKind, Files};
use crate::base::source::{Source, Span, cannot_read};
use crate::tasks::match3::{self, Answer, Case, Input};
use crate::worlds::field::{Field, Part, Readings};

messages! {
    no_tests(folder) => "`{folder}` has no tests for the parts being graded", "в `{folder}` нет тестов для проверяемых частей";
    where_tests_go() => "tests are files such as `part1/first.in`; `sharik gen` writes a set to start from",
        "тесты — это файлы вида `part1/first.in`; готовый набор для начала записывает `sharik gen`";
    part_left_out(folder, part) => "`{folder}` has no tests for part {part}, so that part is not graded",
        "в `{folder}` нет тестов для части {part}, поэтому она не проверяется";
    stray_answer(path) => "`{path}` has no `.in` file beside it and is not used",
        "рядом с `{path}` нет файла `.in`, поэтому он не используется";
    where_input_goes() => "a test is the field, and then the input on a line of its own",
        "тест — это поле, а после него ввод на отдельной строке";
    other_size(path) => "the field in `{path}` is not the size of its test's field", "размер поля в `{path}` не совпадает с размером поля в тесте";
    unsupported_answer(path) => "no reading of the rules gives the answer in `{path}`; it is used as it stands",
        "ответ в `{path}` не получается ни при одной трактовке правил; он используется как есть";
    solver_says(answer) => "the solver's answer is: {answer}", "ответ решателя: {answer}";
    folder_in_use(path) => "`{path}` holds other tests, which would be mixed with the new ones",
        "в `{path}` уже есть другие тесты, и они смешались бы с новыми";
    choose_another_folder() => "give a new folder to `--out`, or remove that one", "укажите в `--out` новую папку или удалите эту";
}

/// The files for the seeded cases of `parts`, two for each. It refuses a folder that holds other tests.
pub fn test_files(
    existing: &dyn Files,
    folder: &Path,
    parts: &[Part],
    settings: &LabSettings,
) -> Result<Vec<(PathBuf, String)>, Diagnostic> {
    let (seed, readings) = (settings.common.seed, settings.readings);
    let mut files: Vec<(PathBuf, String)> = Vec::new();
    for &part in parts {
        let folder = folder.join(format!("part{part}"));
        for (index, designed) in match3::suite::generate(part, seed).into_iter().enumerate() {
            let Case { field, input, .. } = &designed.case;
            let path = folder.join(format!("{:03}-{}.in", index + 1, designed.purpose));
            let answer = match3::solve(&designed.case, readings.first())?.answer();
            files.push((path.with_extension("ans"), answer_text(&answer)));
            files.push((path, if part.takes_input() { format!("{field}\n{input}\n") } else { field.to_string() }));
        }
        let is_ours = |path: &PathBuf| {
            files.iter().any(|(ours, text)| ours == path && existing.text(path, None).is_ok_and(|old| old == *text))
        };
        if existing.kind(&folder) == Ok(FileKind::Folder)
            && !entries(existing, &folder)?
                .iter()
                .filter(|path| has_extension(path, "in") || has_extension(path, "ans"))
                .all(is_ours)
        {
            return Err(Diagnostic::error(folder_in_use(folder.display())).with_hint(choose_another_folder()));
        }
    }
    Ok(files)
}

fn answer_text(answer: &Answer) -> String {
    match answer {
        Answer::Legal(true) => "yes\n".to_owned(),
        Answer::Legal(false) => "no\n".to_owned(),
        Answer::Field(field) => field.to_string(),
        Answer::Best { step, score } => format!("{step} {score}\n"),
        Answer::NoMove => "none\n".to_owned(),
    }
}

/// The suites of those `parts` that `folder` has tests for.
pub fn read_tests(
    files: &dyn Files,
    folder: &Path,
    parts: &[Part],
    readings: Readings,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Suite>, Diagnostic> {
    let folders = entries(files, folder)?;
    let mut suites = Vec::new();
    for &part in parts {
        let is_named =
            |path: &&PathBuf| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(format!("part{part}")));
        let listed = folders.iter().find(is_named).map_or(Ok(Vec::new()), |folder| entries(files, folder))?;
        let twin = |path: &Path, extension| {
            listed.iter().find(|other| other.file_stem() == path.file_stem() && has_extension(other, extension))
        };
        let mut tests = Vec::new();
        for path in &listed {
            if has_extension(path, "in") {
                tests.push(read_test(files, part, path, twin(path, "ans"), readings, warnings)?);
            } else if has_extension(path, "ans") && twin(path, "in").is_none() {
                warnings.push(Diagnostic::warning(stray_answer(path.display())));
            }
        }
        if tests.is_empty() {
            warnings.push(Diagnostic::warning(part_left_out(folder.display(), part)));
        } else {
            suites.push(Suite::new(part, tests));
        }
    }
    if suites.is_empty() {
        return Err(Diagnostic::error(no_tests(folder.display())).with_hint(where_tests_go()));
    }
    Ok(suites)
}

/// In order of name, without hidden files.
fn entries(files: &dyn Files, folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let listed = files.list(folder).map_err(|cause| Diagnostic::error(cannot_read(folder.display(), cause)))?;
    let shown = listed.into_iter().filter(|entry| !entry.name.as_encoded_bytes().starts_with(b"."));
    Ok(shown.map(|entry| folder.join(entry.name)).collect())
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn read_test(
    files: &dyn Files,
    part: Part,
    path: &Path,
    answer_path: Option<&PathBuf>,
    readings: Readings,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Test, Diagnostic> {
    let source = files.source(path, None)?;
    let case = read_case(part, &source, warnings)?;
    let in_file = |source: &Arc<Source>, diagnostic: Diagnostic| diagnostic.at(Span::default()).within(source);
    warnings.extend(case.warning().map(|warning| in_file(&source, warning)));
    let mut test = Test::new(case, readings).map_err(|error| in_file(&source, error))?;
    let Some(answer_path) = answer_path else { return Ok(test) };

    let source = files.source(answer_path, None)?;
    let answer = if part.leaves_field() {
        let field = Field::read(&source, warnings)?;
        if (field.width(), field.height()) != (test.case.field.width(), test.case.field.height()) {
            return Err(Diagnostic::error(other_size(answer_path.display())));
        }
        Answer::Field(field)
    } else {
        let answer = answer::read(part, &source.text, Order::default());
        answer.map_err(|error| in_file(&source, error.with_hint(None)))?
    };
    if !test.accepts(&answer, readings) {
        let hint = (!part.leaves_field()).then(|| solver_says(test.expected(readings).describe()));
        warnings.push(Diagnostic::warning(unsupported_answer(answer_path.display())).with_hint(hint));
        test.overrule(answer);
    }
    Ok(test)
}

/// The input is the last line, or else the first.
fn read_case(part: Part, source: &Arc<Source>, warnings: &mut Vec<Diagnostic>) -> Result<Case, Diagnostic> {
    if !part.takes_input() {
        return Ok(Case { part, field: Field::read(source, warnings)?, input: Input::None });
    }
    let text = source.text.trim_end();
    let last_start = text.rfind('\n').map_or(0, |at| at + 1);
    let blank = text.len() - text.trim_start().len();
    let first_end = text[blank..].find('\n').map_or(text.len(), |at| blank + at);
    let mut split = |input: Span, field: Span| {
        let input = Input::parse(part, source.slice(input))
            .map_err(|error| error.at(input).within(source).with_hint(where_input_goes()))?;
        Ok(Case { part, field: Field::read_span(source, field, warnings)?, input })
    };
    split(Span::new(last_start, text.len()), Span::new(0, last_start))
        .or_else(|error: Diagnostic| split(Span::new(0, first_end), Span::new(first_end, text.len())).or(Err(error)))
}
