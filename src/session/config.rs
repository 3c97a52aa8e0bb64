//! What a class is graded on: the task, the teacher's TOML file, and the flags that win over both.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;
use toml::de::DeValue;

use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::files::Files;
use crate::base::source::{Source, encoding_named};
use crate::base::toml::{Entry, Value, boolean, document, number, refuse, span, string, table, unknown_key, whole};
use crate::class::Scale;
use crate::judge::{Limits, PartNumber, Pending, Settings, Task, shell_word};
use crate::lang::syntax::{Dialect, dialect_named};
use crate::tasks::match3::grade::{Grader, LabSettings, lab_part, title};
use crate::tasks::stdio::{Draft, StdioTask};
use crate::worlds::field::{Part, Readings};

const KEYS: &[&str] = &[
    "weights", "gate", "pending", "repair", "seed", "tests", "dialect", "encoding", "readings", "limits", "aliases",
    "scale",
];

messages! {
    belongs_on_top(key) =>
        "move `{key}` above the first [section]", "перенесите `{key}` выше первого [раздела]";
    belongs_under(key, section) => "put `{key}` under [{section}]", "перенесите `{key}` в раздел [{section}]";
    expected_weights(count, example) => "expected a weight for each part, {count} in all, such as [{example}]",
        "нужен вес для каждой части, всего {count}, например [{example}]";
    no_such_part(part, count) => "there is no part `{part}`: the parts are 1 to {count}",
        "части `{part}` нет: части нумеруются от 1 до {count}";
    expected_pending() => "expected \"wait\" or \"zero\"", "нужно \"wait\" или \"zero\"";
    no_weight() => "at least one part must be worth something", "хотя бы одна часть должна приносить баллы";
    no_lowest_mark() => "the scale has no mark for 0 points", "в шкале нет отметки для 0 баллов";
    scale_example() =>
        "each line gives a mark and the least points that earn it, such as `5 = 85` and `2 = 0`",
        "в каждой строке отметка и наименьший балл для неё, например `5 = 85` и `2 = 0`";
    same_points(mark) => "the mark `{mark}` starts at the same points", "отметка `{mark}` начинается с того же балла";
    out_of_reach(most) =>
        "nobody can earn this mark: the weights add up to {most}",
        "эту отметку нельзя получить: сумма весов равна {most}";
}

#[derive(Clone, Debug, Default)]
pub struct Config {
    pub settings: LabSettings,
    /// Detected for each file when absent.
    pub encoding: Option<&'static Encoding>,
    pub scale: Scale,
    /// The teacher's own task, in place of the lab.
    draft: Option<Arc<Draft>>,
    path: Option<String>,
}

/// What a command was told beside its config.
#[derive(Clone, Debug, Default)]
pub struct Flags {
    pub seed: Option<u64>,
    pub dialect: Option<Dialect>,
    pub encoding: Option<&'static Encoding>,
    /// Each as `NAME=VALUE`.
    pub readings: Vec<String>,
    pub steps: Option<u64>,
    pub tests: Option<PathBuf>,
}

impl Config {
    /// For the lab.
    pub fn new(file: Option<&Arc<Source>>, flags: &Flags) -> Result<Self, Diagnostic> {
        Self::default().merged(file, flags)
    }

    /// For the task at a path among `files`, or with none for the lab.
    pub fn for_task(
        files: &dyn Files,
        task: Option<&Path>,
        file: Option<&Arc<Source>>,
        flags: &Flags,
    ) -> Result<Self, Diagnostic> {
        let mut config = Self::default();
        if let Some(draft) = task.map(|path| Draft::open(files, path)).transpose()? {
            (config.settings.common, config.draft) = (draft.settings(), Some(Arc::new(draft)));
        }
        config.merged(file, flags)
    }

    /// Of all the task's parts.
    pub fn titles(&self) -> Vec<Text> {
        self.draft.as_ref().map_or_else(|| Part::ALL.into_iter().map(title).collect(), |draft| draft.titles())
    }

    pub fn check_part(&self, part: Option<PartNumber>) -> Result<(), Diagnostic> {
        let count = self.settings.common.weights.len();
        part.filter(|part| part.number() > count)
            .map_or(Ok(()), |part| Err(Diagnostic::error(no_such_part(part, count))))
    }

    /// The task with its cases made, for all its parts or for one. The lab finds a teacher's tests in `files`.
    pub fn task(&self, files: &dyn Files, only: Option<PartNumber>) -> Result<Box<dyn Task>, Diagnostic> {
        if let Some(task) = self.own_task(only)? {
            return Ok(Box::new(task));
        }
        let parts = only.map(lab_part).transpose()?.map_or(Part::ALL.to_vec(), |part| vec![part]);
        Ok(Box::new(Grader::new(self.settings.clone(), &parts, files)?))
    }

    /// `None` for the lab.
    pub fn own_task(&self, only: Option<PartNumber>) -> Result<Option<StdioTask>, Diagnostic> {
        self.check_part(only)?;
        self.draft.clone().map(|draft| StdioTask::new(draft, self.settings.common.clone(), only)).transpose()
    }

    fn merged(mut self, file: Option<&Arc<Source>>, flags: &Flags) -> Result<Self, Diagnostic> {
        if let Some(file) = file {
            let folder = Path::new(&file.name).parent().unwrap_or(Path::new(""));
            document(file, |entries| self.take(entries, folder))?;
            self.path = Some(file.name.clone());
        }
        let LabSettings { common, readings, tests } = &mut self.settings;
        *readings = readings.with_flags(&flags.readings)?;
        *tests = flags.tests.clone().or(tests.take());
        common.seed = flags.seed.unwrap_or(common.seed);
        common.limits.steps = flags.steps.or(common.limits.steps);
        common.parse.dialect = flags.dialect.or(common.parse.dialect);
        self.encoding = flags.encoding.or(self.encoding);
        Ok(self)
    }

    /// What `sharik run` must be told in order to read and limit a program as the grader does.
    pub fn run_flags(&self) -> String {
        let Settings { parse, limits, .. } = &self.settings.common;
        let needs_file =
            parse.is_strict || !parse.aliases.is_empty() || Limits { steps: None, ..*limits } != Limits::default();
        let flags = [
            parse.dialect.map(|dialect| format!(" --dialect {}", dialect.name())),
            self.encoding.map(|encoding| format!(" --encoding {}", encoding.name())),
            limits.steps.map(|steps| format!(" --max-steps {steps}")),
            self.path.as_ref().filter(|_| needs_file).map(|path| format!(" --config {}", shell_word(path))),
        ];
        flags.into_iter().flatten().collect()
    }

    /// A folder of tests is found from `folder`.
    fn take(&mut self, entries: Vec<Entry>, folder: &Path) -> Result<(), Diagnostic> {
        let settings = &mut self.settings;
        let mut scale = None;
        for entry in entries {
            let value = entry.value;
            let placed = |error: Diagnostic| error.at(span(value.span()));
            match entry.key {
                "weights" => settings.common.weights = weights(value, settings.common.weights.clone())?,
                "gate" => settings.common.gate = Settings::read_gate(value)?,
                "pending" => settings.common.pending = pending(value)?,
                "repair" => settings.common.parse.is_strict = !boolean(value)?,
                "seed" => settings.common.seed = whole(value, 0..=u64::MAX)?,
                "tests" => settings.tests = Some(folder.join(string(value)?)),
                "dialect" => settings.common.parse.dialect = Some(dialect_named(string(value)?).map_err(placed)?),
                "encoding" => self.encoding = Some(encoding_named(string(value)?).map_err(placed)?),
                "limits" => settings.common.limits.read(section(value)?)?,
                "scale" => scale = Some(value),
                "readings" => {
                    for pin in section(value)? {
                        let place = pin.key_span.to(span(pin.value.span()));
                        settings.readings.pin(pin.key, string(pin.value)?).map_err(|error| error.at(place))?;
                    }
                }
                "aliases" => {
                    for alias in section(value)? {
                        settings.common.parse.aliases.insert(alias.key.to_owned(), string(alias.value)?.to_owned());
                    }
                }
                _ => return Err(unknown(&entry, KEYS)),
            }
        }
        if let Some(scale) = scale {
            self.scale = read_scale(scale, self.settings.common.weights.iter().sum())?;
        }
        Ok(())
    }
}

fn unknown(entry: &Entry, known: &[&str]) -> Diagnostic {
    let (key, error) = (entry.key, unknown_key(entry, known));
    if KEYS.contains(&key) {
        error.with_hint(belongs_on_top(key))
    } else if Limits::KEYS.contains(&key) {
        error.with_hint(belongs_under(key, "limits"))
    } else if Readings::NAMES.contains(&key) {
        error.with_hint(belongs_under(key, "readings"))
    } else {
        error
    }
}

fn section<'a>(value: &'a Value<'a>) -> Result<Vec<Entry<'a>>, Diagnostic> {
    let entries = table(value)?;
    // A line added at the end of the file lands in its last section.
    match entries.iter().find(|entry| KEYS.contains(&entry.key)) {
        Some(misplaced) => Err(unknown(misplaced, KEYS)),
        None => Ok(entries),
    }
}

fn pending(value: &Value) -> Result<Pending, Diagnostic> {
    match string(value) {
        Ok("wait") => Ok(Pending::Wait),
        Ok("zero") => Ok(Pending::Zero),
        _ => Err(refuse(value, expected_pending())),
    }
}

/// A whole list, or a section that changes some of `weights`.
fn weights<'a>(value: &'a Value<'a>, mut weights: Vec<f64>) -> Result<Vec<f64>, Diagnostic> {
    match value.get_ref() {
        DeValue::Array(items) if items.len() == weights.len() => {
            for (weight, item) in weights.iter_mut().zip(items.iter()) {
                *weight = number(item, Settings::MOST_POINTS)?;
            }
        }
        DeValue::Table(_) => {
            let keys: Vec<String> = (1..=weights.len()).map(|part| format!("part{part}")).collect();
            for entry in section(value)? {
                let part = keys.iter().position(|key| *key == entry.key || key["part".len()..] == *entry.key);
                let part = part.ok_or_else(|| unknown(&entry, &Vec::from_iter(keys.iter().map(String::as_str))))?;
                weights[part] = number(entry.value, Settings::MOST_POINTS)?;
            }
        }
        _ => {
            let example = Vec::from_iter(weights.iter().map(f64::to_string)).join(", ");
            return Err(refuse(value, expected_weights(weights.len(), example)));
        }
    }
    if weights.iter().all(|&weight| weight == 0.0) { Err(refuse(value, no_weight())) } else { Ok(weights) }
}

fn read_scale<'a>(value: &'a Value<'a>, most: f64) -> Result<Scale, Diagnostic> {
    let mut marks: Vec<(String, f64)> = Vec::new();
    for entry in section(value)? {
        let least = number(entry.value, Settings::MOST_POINTS).map_err(|error| error.with_hint(scale_example()))?;
        if let Some((other, _)) = marks.iter().find(|(_, points)| *points == least) {
            return Err(refuse(entry.value, same_points(other)));
        }
        // Points are rounded to hundredths.
        if least > most + 0.005 {
            return Err(refuse(entry.value, out_of_reach(most)).with_hint(scale_example()));
        }
        marks.push((entry.key.to_owned(), least));
    }
    marks.sort_by(|left, right| right.1.total_cmp(&left.1));
    if marks.last().is_some_and(|(_, least)| *least > 0.0) {
        return Err(refuse(value, no_lowest_mark()).with_hint(scale_example()));
    }
    Ok(Scale(marks))
}
