//! Tasks as files: a copy for students with nothing secret in it, and a new task to start from.

use toml::{Table, Value};

use super::StdioTask;
use super::compare::{Case, Comparison, Spacing};
use super::draft::MANIFEST;
use crate::base::diagnostic::{Diagnostic, Lang, Text};

messages! {
    no_samples(part) => "part {part} has no samples, so students would have nothing to try",
        "в части {part} нет открытых тестов, и ученикам было бы не на чем проверить себя";
    where_samples_go() => "put some tests into a folder called `samples`", "положите несколько тестов в папку `samples`";
}

impl StdioTask {
    /// The files of a task with this one's statement, samples and limits, and none of its programs or other tests.
    pub fn handout(&self) -> Result<Vec<(String, String)>, Diagnostic> {
        let (mut files, mut parts) = (Vec::new(), Vec::new());
        for (number, part) in (1..).zip(&self.parts) {
            let samples = self.samples(part.number);
            let first = part.samples().first().copied();
            let first =
                first.ok_or_else(|| Diagnostic::error(no_samples(part.number)).with_hint(where_samples_go()))?;
            for (index, (input, answer)) in (1..).zip(&samples) {
                let name = format!("part{number}/samples/{index}");
                files.push((format!("{name}.in"), input.to_string()));
                files.push((format!("{name}.ans"), answer.to_string()));
            }
            let limits = section([
                ("steps", Some(whole(part.limits.steps))),
                ("memory_mib", Some(whole(part.limits.memory.div_ceil(1 << 20)))),
                ("call_depth", Some(whole(part.limits.depth))),
                ("output_kib", Some(whole(part.limits.output.div_ceil(1 << 10)))),
            ]);
            parts.push(section([
                ("title", Some(title(&self.draft.parts[part.number.index()].title))),
                ("weight", Some(self.settings.weights[part.number.index()].into())),
                ("other_answers", (part.checker.is_some() || part.has_other_answers).then_some(true.into())),
                ("compare", Some(comparison(first.comparison))),
                ("limits", Some(limits)),
            ]));
        }
        let mut manifest = Table::new();
        manifest.insert("title".into(), title(&self.draft.title));
        manifest.insert("gate".into(), self.settings.gate.into());
        manifest.insert("part".into(), Value::Array(parts));
        files.push((MANIFEST.to_owned(), manifest.to_string()));
        files.extend(self.draft.statement.clone().map(|statement| ("statement.md".to_owned(), statement)));
        Ok(files)
    }
}

fn section<const N: usize>(keys: [(&str, Option<Value>); N]) -> Value {
    Value::Table(keys.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect())
}

fn whole(number: impl TryInto<i64>) -> Value {
    Value::Integer(number.try_into().unwrap_or(i64::MAX))
}

fn title(title: &Text) -> Value {
    section([("en", Some(title.en.as_str().into())), ("ru", Some(title.ru.as_str().into()))])
}

fn comparison(comparison: Comparison) -> Value {
    let spacing = match comparison.spacing {
        Spacing::Any => "any",
        Spacing::Lines => "lines",
        Spacing::Exact => "exact",
    };
    section([
        ("case_sensitive", Some((comparison.case == Case::Kept).into())),
        ("spacing", Some(spacing.into())),
        ("absolute_tolerance", comparison.absolute.map(Value::Float)),
        ("relative_tolerance", comparison.relative.map(Value::Float)),
        ("prompts", Some(comparison.prompts.into())),
    ])
}

/// The files of a small task that works, with comments in this language.
pub fn template(lang: Lang) -> Vec<(String, String)> {
    macro_rules! in_language {
        ($name:literal) => {
            match lang {
                Lang::En => ($name, include_str!(concat!("../../../templates/task/en/", $name))),
                Lang::Ru => ($name, include_str!(concat!("../../../templates/task/ru/", $name))),
            }
        };
    }
    let files = [
        in_language!("task.toml"),
        in_language!("statement.md"),
        in_language!("solution.py"),
        in_language!("generator.py"),
        ("samples/1.in", "3\n4 9 2\n"),
        ("samples/1.ans", "9\n"),
        ("secret/negative.in", "2\n-7 -3\n"),
        ("secret/negative.ans", "-3\n"),
        ("submissions/wrong_answer/first.py", "input()\nprint(input().split()[0])\n"),
    ];
    files.into_iter().map(|(name, text)| (name.to_owned(), text.to_owned())).collect()
}
