//! A task of our own kind: a folder of tests, and what its `task.toml` adds.

use std::sync::Arc;

use super::folder::Folder;
use super::{Draft, GENERATED, Group, MANIFEST, POINTS, Part, Rules, is_within};
use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::source::Source;
use crate::base::toml::{Entry, Value, boolean, document, number, refuse, string, table, unknown_key, whole};
use crate::judge::Settings;
use crate::tasks::stdio::compare::{Case, Comparison, Spacing};

const MOST_PARTS: usize = 9;
const MOST_GENERATED: u64 = 1000;
const TASK_KEYS: &[&str] = &["title", "statement", "gate", "part"];
const PART_KEYS: &[&str] = &["title", "weight", "folder"];
/// Of a part, or of the task for all its parts.
const RULE_KEYS: &[&str] = &["limits", "compare", "generated", "show_secret_tests", "other_answers"];
/// Of a part, or of a task that has no parts.
const CONTENT_KEYS: &[&str] = &["samples", "group", "solution", "generator", "checker"];
const COMPARE_KEYS: &[&str] =
    &["case_sensitive", "spacing", "tolerance", "absolute_tolerance", "relative_tolerance", "prompts"];
const GROUP_KEYS: &[&str] = &["tests", "points", "all_or_nothing"];

messages! {
    part_title(number) => "Part {number}", "Часть {number}";
    no_tests(folder) => "`{folder}` has no tests", "в `{folder}` нет тестов";
    what_tests_are() => "a test is a pair of files such as `1.in` and `1.ans`; `sharik task new` writes a task to start from",
        "тест — это пара файлов, например `1.in` и `1.ans`; образец задачи записывает `sharik task new`";
    expected_list() => "expected a list in square brackets", "нужен список в квадратных скобках";
    expected_sections(key) => "expected sections that each start with [[{key}]]", "нужны разделы, каждый с заголовком [[{key}]]";
    expected_spacing() => "expected \"any\", \"lines\" or \"exact\"", "нужно \"any\", \"lines\" или \"exact\"";
    too_many_parts(most) => "a task has from 1 to {most} parts", "в задаче может быть от 1 до {most} частей";
    no_weight() => "at least one of these must be worth something", "хотя бы что-то из этого должно приносить баллы";
    lacks(key) => "this section needs `{key}`", "в этом разделе нужен ключ `{key}`";
    belongs_to_a_part(key) => "this task has parts, so `{key}` goes under one [[part]]",
        "в задаче есть части, поэтому `{key}` указывается в разделе [[part]]";
    names_no_test(name) => "there is no test or folder of tests called `{name}`", "нет ни теста, ни папки с тестами `{name}`";
    in_no_group(name) => "the test `{name}` is in no group, so it would earn nothing",
        "тест `{name}` не входит ни в одну группу и не принёс бы баллов";
    no_generator(folder) => "`generated` needs a program such as `generator.py` in `{folder}`",
        "для `generated` нужна программа, например `generator.py`, в папке `{folder}`";
}

pub fn read(folder: &Folder, draft: &mut Draft) -> Result<(), Diagnostic> {
    draft.statement = statement(folder)?;
    match folder.source(MANIFEST)? {
        Some(source) => document(&source, |entries| read_task(folder, entries, draft)),
        None => read_task(folder, Vec::new(), draft),
    }
}

fn statement(folder: &Folder) -> Result<Option<String>, Diagnostic> {
    Ok(folder.source("statement.md")?.or(folder.source("statement.txt")?).map(|source| source.text.clone()))
}

fn read_task(folder: &Folder, entries: Vec<Entry>, draft: &mut Draft) -> Result<(), Diagnostic> {
    let (mut rules, mut parts, mut content) = (Rules::default(), None, Vec::new());
    for entry in entries {
        match entry.key {
            "title" => draft.title = title(entry.value)?,
            "statement" => draft.statement = Some(string(entry.value)?.to_owned()),
            "gate" => draft.gate = Settings::read_gate(entry.value)?,
            "part" => parts = Some((sections(&entry)?, entry.value)),
            key if RULE_KEYS.contains(&key) => read_rule(&entry, &mut rules)?,
            key if CONTENT_KEYS.contains(&key) => content.push(entry),
            _ => return Err(unknown_key(&entry, &[TASK_KEYS, RULE_KEYS, CONTENT_KEYS].concat())),
        }
    }
    let Some((parts, place)) = parts else {
        let part = Part { title: draft.title.clone(), weight: POINTS, rules, ..Part::default() };
        draft.parts = vec![filled(part, folder, &content, &mut draft.warnings)?];
        return Ok(());
    };
    if let Some(entry) = content.first() {
        return Err(Diagnostic::error(belongs_to_a_part(entry.key)).at(entry.key_span));
    }
    if !(1..=MOST_PARTS).contains(&parts.len()) {
        return Err(refuse(place, too_many_parts(MOST_PARTS)));
    }
    let weight = POINTS / parts.len() as f64;
    for (number, section) in (1..).zip(parts) {
        let part = Part { title: part_title(number), weight, rules: rules.clone(), ..Part::default() };
        draft.parts.push(read_part(part, folder, format!("part{number}"), section, &mut draft.warnings)?);
    }
    if draft.parts.iter().all(|part| part.weight == 0.0) { Err(refuse(place, no_weight())) } else { Ok(()) }
}

fn read_part(
    mut part: Part,
    task: &Folder,
    mut folder: String,
    section: &Value,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Part, Diagnostic> {
    let mut content = Vec::new();
    for entry in table(section)? {
        match entry.key {
            "title" => part.title = title(entry.value)?,
            "weight" => part.weight = number(entry.value, Settings::MOST_POINTS)?,
            "folder" => string(entry.value)?.clone_into(&mut folder),
            key if RULE_KEYS.contains(&key) => read_rule(&entry, &mut part.rules)?,
            key if CONTENT_KEYS.contains(&key) => content.push(entry),
            _ => return Err(unknown_key(&entry, &[PART_KEYS, RULE_KEYS, CONTENT_KEYS].concat())),
        }
    }
    filled(part, &task.at(&folder)?, &content, warnings)
}

/// With its tests and programs.
fn filled(
    mut part: Part,
    folder: &Folder,
    content: &[Entry],
    warnings: &mut Vec<Diagnostic>,
) -> Result<Part, Diagnostic> {
    let entry = |key: &str| content.iter().find(|entry| entry.key == key);
    let program = |role: &str| -> Result<Option<Arc<Source>>, Diagnostic> {
        entry(role).map_or_else(|| folder.program(role), |entry| folder.named_source(string(entry.value)?).map(Some))
    };
    (part.solution, part.generator) = (program("solution")?, program("generator")?);
    // Polygon's name. Passing over such a file would fail right answers.
    part.checker = program("checker")?.map_or_else(|| folder.program("check"), |checker| Ok(Some(checker)))?;
    part.tests = folder.tests(part.rules.comparison, warnings)?;
    part.examples = folder.examples()?;
    if part.generator.is_none() && part.rules.generated.is_some_and(|count| count > 0) {
        return Err(Diagnostic::error(no_generator(folder.path.display())));
    }
    if part.tests.is_empty() && (part.generator.is_none() || part.rules.generated == Some(0)) {
        return Err(Diagnostic::error(no_tests(folder.path.display())).with_hint(what_tests_are()));
    }
    for name in entry("samples").map(|entry| list(entry.value)).transpose()?.unwrap_or_default() {
        let name = tests_named(name, &part)?;
        part.tests.iter_mut().for_each(|test| test.is_sample |= is_within(&test.name, &name));
    }
    if let Some(entry) = entry("group") {
        part.groups = sections(entry)?.into_iter().map(|section| group(section, &part)).collect::<Result<_, _>>()?;
        let secret = part.tests.iter().filter(|test| !test.is_sample).map(|test| test.name.as_str());
        let mut names = secret.chain(part.generator.as_ref().map(|_| GENERATED));
        if let Some(name) = names.find(|name| part.groups.iter().all(|group| !is_within(name, &group.tests))) {
            return Err(refuse(entry.value, in_no_group(name)));
        }
        if part.groups.iter().all(|group| group.points == 0.0) {
            return Err(refuse(entry.value, no_weight()));
        }
    }
    Ok(part)
}

fn read_rule(entry: &Entry, rules: &mut Rules) -> Result<(), Diagnostic> {
    match entry.key {
        "limits" => rules.limits.read(table(entry.value)?)?,
        "compare" => table(entry.value)?.iter().try_for_each(|entry| read_comparison(entry, &mut rules.comparison))?,
        "generated" => rules.generated = Some(whole(entry.value, 0..=MOST_GENERATED)? as usize),
        "show_secret_tests" => rules.shows_secret_tests = boolean(entry.value)?,
        _ => rules.has_other_answers = boolean(entry.value)?,
    }
    Ok(())
}

fn read_comparison(entry: &Entry, comparison: &mut Comparison) -> Result<(), Diagnostic> {
    let value = entry.value;
    let tolerance = || number(value, 1e9).map(Some);
    match entry.key {
        "case_sensitive" => comparison.case = if boolean(value)? { Case::Kept } else { Case::Ignored },
        "spacing" => {
            comparison.spacing = match string(value) {
                Ok("any") => Spacing::Any,
                Ok("lines") => Spacing::Lines,
                Ok("exact") => Spacing::Exact,
                _ => return Err(refuse(value, expected_spacing())),
            }
        }
        "tolerance" => (comparison.absolute, comparison.relative) = (tolerance()?, tolerance()?),
        "absolute_tolerance" => comparison.absolute = tolerance()?,
        "relative_tolerance" => comparison.relative = tolerance()?,
        "prompts" => comparison.prompts = boolean(value)?,
        _ => return Err(unknown_key(entry, COMPARE_KEYS)),
    }
    Ok(())
}

fn group(section: &Value, part: &Part) -> Result<Group, Diagnostic> {
    let (mut tests, mut points, mut is_whole) = (None, None, true);
    for entry in table(section)? {
        match entry.key {
            "tests" => tests = Some(tests_named(entry.value, part)?),
            "points" => points = Some(number(entry.value, Settings::MOST_POINTS)?),
            "all_or_nothing" => is_whole = boolean(entry.value)?,
            _ => return Err(unknown_key(&entry, GROUP_KEYS)),
        }
    }
    let tests = tests.ok_or_else(|| refuse(section, lacks("tests")))?;
    Ok(Group { tests, points: points.ok_or_else(|| refuse(section, lacks("points")))?, is_whole, needs: Vec::new() })
}

fn tests_named(value: &Value, part: &Part) -> Result<String, Diagnostic> {
    let name = string(value)?.replace('\\', "/");
    let name = name.trim_end_matches('/').trim_end_matches(".in");
    let is_generated = name == GENERATED && part.generator.is_some() && part.rules.generated != Some(0);
    let exists = is_generated || part.tests.iter().any(|test| is_within(&test.name, name));
    if exists { Ok(name.to_owned()) } else { Err(refuse(value, names_no_test(name))) }
}

/// One text, or `{ en = "…", ru = "…" }`.
fn title(value: &Value) -> Result<Text, Diagnostic> {
    let Ok(entries) = table(value) else { return string(value).map(|title| Text::new(title, title)) };
    let text = |key: &str| {
        entries
            .iter()
            .find(|entry| entry.key == key)
            .map_or_else(|| Err(refuse(value, lacks(key))), |entry| string(entry.value))
    };
    Ok(Text::new(text("en")?, text("ru")?))
}

fn list<'a>(value: &'a Value<'a>) -> Result<Vec<&'a Value<'a>>, Diagnostic> {
    value.get_ref().as_array().map(|items| items.iter().collect()).ok_or_else(|| refuse(value, expected_list()))
}

fn sections<'a>(entry: &Entry<'a>) -> Result<Vec<&'a Value<'a>>, Diagnostic> {
    list(entry.value).map_err(|_| refuse(entry.value, expected_sections(entry.key)))
}
