//! The teacher's TOML file.

use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::base::diagnostic::{Diagnostic, Text, did_you_mean};
use crate::base::source::{Source, Span, encoding_named, read_text};
use crate::class::Scale;
use crate::judge::{Limits, Settings};
use crate::lang::syntax::dialect_named;
use crate::tasks::match3::grade::LabSettings;
use crate::worlds::field::Part;

const KEYS: &[&str] =
    &["weights", "gate", "seed", "tests", "dialect", "encoding", "readings", "limits", "aliases", "scale"];
const LIMIT_KEYS: &[&str] = &["steps", "memory_mib", "call_depth", "output_kib"];
const PART_KEYS: &[&str] = &["part1", "part2", "part3", "part4", "part5"];
const MAX_POINTS: f64 = 1_000_000.0;

messages! {
    not_toml(cause) => "this is not valid TOML: {cause}", "ошибка в записи TOML: {cause}";
    toml_rules() =>
        "each line is `key = value`; text and Russian keys go in straight quotes, and a fraction is written 0.5",
        "каждая строка имеет вид `ключ = значение`; текст и русские ключи пишутся в прямых кавычках, а дробь — как 0.5";
    unknown_key(key) => "there is no setting `{key}` here", "настройки `{key}` здесь нет";
    known_keys(keys) => "the settings here are {keys}", "здесь возможны {keys}";
    belongs_on_top(key) =>
        "move `{key}` above the first [section]", "перенесите `{key}` выше первого [раздела]";
    belongs_under(key, section) => "put `{key}` under [{section}]", "перенесите `{key}` в раздел [{section}]";
    expected_number(from, to) => "expected a number from {from} to {to}", "нужно число от {from} до {to}";
    expected_whole(from, to) => "expected a whole number from {from} to {to}", "нужно целое число от {from} до {to}";
    expected_text() => "expected text in quotes", "нужен текст в кавычках";
    expected_section() =>
        "expected a [section] with `key = value` lines", "нужен [раздел] со строками `ключ = значение`";
    expected_weights() =>
        "expected five weights, such as [10, 15, 15, 25, 35]", "нужно пять весов, например [10, 15, 15, 25, 35]";
    no_weight() => "at least one part must be worth something", "хотя бы одна часть должна приносить баллы";
    gate_is_a_share() =>
        "the gate is a share of a part: 0.5 is half, and 0 turns it off",
        "порог — это доля части: 0.5 означает половину, а 0 отключает порог";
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
    path: Option<PathBuf>,
}

type Value<'a> = Spanned<DeValue<'a>>;

/// One `key = value`.
struct Entry<'a> {
    key: &'a str,
    key_span: Span,
    value: &'a Value<'a>,
}

impl Config {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        // Text copied from a web page has spaces that do not break, which TOML does not allow.
        let text = read_text(path, None)?.replace('\u{a0}', " ");
        let source = Arc::new(Source::new(path.display().to_string(), text));
        let config = Self::parse(&source.text, path.parent().unwrap_or(path)).map_err(|error| error.within(&source))?;
        Ok(Self { path: Some(path.to_owned()), ..config })
    }

    /// What `sharik run` must be told in order to read and limit a program as the grader does.
    pub fn run_flags(&self) -> String {
        let Settings { parse, limits, .. } = &self.settings.common;
        let needs_file = !parse.aliases.is_empty() || Limits { steps: None, ..*limits } != Limits::default();
        let flags = [
            parse.dialect.map(|dialect| format!(" --dialect {}", dialect.name())),
            self.encoding.map(|encoding| format!(" --encoding {}", encoding.name())),
            limits.steps.map(|steps| format!(" --max-steps {steps}")),
            self.path.as_ref().filter(|_| needs_file).map(|path| format!(" --config \"{}\"", path.display())),
        ];
        flags.into_iter().flatten().collect()
    }

    /// A folder of tests is found from `folder`.
    fn parse(text: &str, folder: &Path) -> Result<Self, Diagnostic> {
        let document = DeTable::parse(text).map_err(|error| {
            let place = span(error.span().unwrap_or_default());
            Diagnostic::error(not_toml(error.message())).at(place).with_hint(toml_rules())
        })?;
        let mut config = Self::default();
        let settings = &mut config.settings;
        let mut scale = None;
        for entry in entries(document.get_ref()) {
            let value = entry.value;
            let placed = |error: Diagnostic| error.at(span(value.span()));
            match entry.key {
                "weights" => settings.common.weights = weights(value, settings.common.weights.clone())?,
                "gate" => settings.common.gate = gate(value)?,
                "seed" => settings.common.seed = whole(value, 0..=u64::MAX)?,
                "tests" => settings.tests = Some(folder.join(string(value)?)),
                "dialect" => settings.common.parse.dialect = Some(dialect_named(string(value)?).map_err(placed)?),
                "encoding" => config.encoding = Some(encoding_named(string(value)?).map_err(placed)?),
                "limits" => settings.common.limits = limits(value)?,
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
            config.scale = read_scale(scale, config.settings.common.weights.iter().sum())?;
        }
        Ok(config)
    }
}

fn span(range: Range<usize>) -> Span {
    Span::new(range.start, range.end)
}

fn refuse(value: &Value, message: Text) -> Diagnostic {
    Diagnostic::error(message).at(span(value.span()))
}

fn unknown(entry: &Entry, known: &[&str]) -> Diagnostic {
    let key = entry.key;
    let hint = if KEYS.contains(&key) {
        belongs_on_top(key)
    } else if LIMIT_KEYS.contains(&key) {
        belongs_under(key, "limits")
    } else if crate::worlds::field::Readings::NAMES.contains(&key) {
        belongs_under(key, "readings")
    } else {
        let nearest = did_you_mean(key, known.iter().copied());
        nearest.unwrap_or_else(|| known_keys(known.join(", ")))
    };
    Diagnostic::error(unknown_key(key)).at(entry.key_span).with_hint(hint)
}

/// In the order of the file, so that the first error is the one reported.
fn entries<'a>(table: &'a DeTable<'a>) -> Vec<Entry<'a>> {
    let mut entries: Vec<_> =
        table.iter().map(|(key, value)| Entry { key: key.get_ref(), key_span: span(key.span()), value }).collect();
    entries.sort_by_key(|entry| entry.key_span.start);
    entries
}

fn section<'a>(value: &'a Value<'a>) -> Result<Vec<Entry<'a>>, Diagnostic> {
    let entries = entries(value.get_ref().as_table().ok_or_else(|| refuse(value, expected_section()))?);
    // A line added at the end of the file lands in its last section.
    match entries.iter().find(|entry| KEYS.contains(&entry.key)) {
        Some(misplaced) => Err(unknown(misplaced, KEYS)),
        None => Ok(entries),
    }
}

fn string<'a>(value: &'a Value) -> Result<&'a str, Diagnostic> {
    value.get_ref().as_str().ok_or_else(|| refuse(value, expected_text()))
}

fn as_whole(value: &Value) -> Option<u64> {
    value.get_ref().as_integer().and_then(|number| u64::from_str_radix(number.as_str(), number.radix()).ok())
}

fn whole(value: &Value, range: RangeInclusive<u64>) -> Result<u64, Diagnostic> {
    let fitting = as_whole(value).filter(|number| range.contains(number));
    fitting.ok_or_else(|| refuse(value, expected_whole(range.start(), range.end())))
}

fn number(value: &Value, most: f64) -> Result<f64, Diagnostic> {
    let real = value.get_ref().as_float().and_then(|number| number.as_str().parse::<f64>().ok());
    let fitting = real.or(as_whole(value).map(|number| number as f64)).filter(|number| (0.0..=most).contains(number));
    fitting.map(f64::abs).ok_or_else(|| refuse(value, expected_number(0, most)))
}

fn gate(value: &Value) -> Result<f64, Diagnostic> {
    match value.get_ref().as_bool() {
        Some(on) => Ok(if on { Settings::DEFAULT_GATE } else { 0.0 }),
        None => number(value, 1.0).map_err(|error| error.with_hint(gate_is_a_share())),
    }
}

/// A list of five, or a section that changes some of `weights`.
fn weights<'a>(value: &'a Value<'a>, mut weights: Vec<f64>) -> Result<Vec<f64>, Diagnostic> {
    match value.get_ref() {
        DeValue::Array(items) if items.len() == Part::ALL.len() => {
            for (weight, item) in weights.iter_mut().zip(items.iter()) {
                *weight = number(item, MAX_POINTS)?;
            }
        }
        DeValue::Table(_) => {
            for entry in section(value)? {
                let part = Part::parse(entry.key.trim_start_matches("part")).map_err(|_| unknown(&entry, PART_KEYS))?;
                weights[part.index()] = number(entry.value, MAX_POINTS)?;
            }
        }
        _ => return Err(refuse(value, expected_weights())),
    }
    if weights.iter().all(|&weight| weight == 0.0) { Err(refuse(value, no_weight())) } else { Ok(weights) }
}

fn limits<'a>(value: &'a Value<'a>) -> Result<Limits, Diagnostic> {
    let mut limits = Limits::default();
    for entry in section(value)? {
        let up_to = |most| whole(entry.value, 1..=most);
        match entry.key {
            "steps" => limits.steps = Some(up_to(1_000_000_000_000)?),
            "memory_mib" => limits.memory_bytes = Some((up_to(2048)? as usize) << 20),
            "call_depth" => limits.call_depth = Some(up_to(1_000_000)? as usize),
            "output_kib" => limits.output_bytes = Some((up_to(1 << 20)? as usize) << 10),
            _ => return Err(unknown(&entry, LIMIT_KEYS)),
        }
    }
    Ok(limits)
}

fn read_scale<'a>(value: &'a Value<'a>, most: f64) -> Result<Scale, Diagnostic> {
    let mut marks: Vec<(String, f64)> = Vec::new();
    for entry in section(value)? {
        let least = number(entry.value, MAX_POINTS).map_err(|error| error.with_hint(scale_example()))?;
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
