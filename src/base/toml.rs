//! Reading a teacher's TOML, with errors in both languages that point at the place.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::base::diagnostic::{Diagnostic, Text, did_you_mean};
use crate::base::source::{Source, Span};

messages! {
    not_toml(cause) => "this is not valid TOML: {cause}", "ошибка в записи TOML: {cause}";
    toml_rules() =>
        "each line is `key = value`; text and Russian keys go in straight quotes, and a fraction is written 0.5",
        "каждая строка имеет вид `ключ = значение`; текст и русские ключи пишутся в прямых кавычках, а дробь — как 0.5";
    no_such_setting(key) => "there is no setting `{key}` here", "настройки `{key}` здесь нет";
    known_keys(keys) => "the settings here are {keys}", "здесь возможны {keys}";
    expected_number(from, to) => "expected a number from {from} to {to}", "нужно число от {from} до {to}";
    expected_whole(from, to) => "expected a whole number from {from} to {to}", "нужно целое число от {from} до {to}";
    expected_text() => "expected text in quotes", "нужен текст в кавычках";
    expected_boolean() => "expected true or false", "нужно true или false";
    expected_section() =>
        "expected a [section] with `key = value` lines", "нужен [раздел] со строками `ключ = значение`";
}

pub type Value<'a> = Spanned<DeValue<'a>>;

/// One `key = value`.
pub struct Entry<'a> {
    pub key: &'a str,
    pub key_span: Span,
    pub value: &'a Value<'a>,
}

/// Gives the top-level entries of a file to `read`, and places any error in the file.
pub fn document<T>(
    source: &Source,
    read: impl FnOnce(Vec<Entry<'_>>) -> Result<T, Diagnostic>,
) -> Result<T, Diagnostic> {
    // Text copied from a web page has spaces that do not break, which TOML does not allow.
    let source = Arc::new(Source::new(source.name.clone(), source.text.replace('\u{a0}', " ")));
    let parsed = DeTable::parse(&source.text).map_err(|error| {
        let place = span(error.span().unwrap_or_default());
        Diagnostic::error(not_toml(error.message())).at(place).with_hint(toml_rules())
    });
    parsed.and_then(|parsed| read(entries(parsed.get_ref()))).map_err(|error| error.within(&source))
}

pub fn span(range: Range<usize>) -> Span {
    Span::new(range.start, range.end)
}

pub fn refuse(value: &Value, message: Text) -> Diagnostic {
    Diagnostic::error(message).at(span(value.span()))
}

pub fn unknown_key(entry: &Entry, known: &[&str]) -> Diagnostic {
    let hint = did_you_mean(entry.key, known.iter().copied()).unwrap_or_else(|| known_keys(known.join(", ")));
    Diagnostic::error(no_such_setting(entry.key)).at(entry.key_span).with_hint(hint)
}

/// In the order of the file, so that the first error is the one reported.
pub fn entries<'a>(table: &'a DeTable<'a>) -> Vec<Entry<'a>> {
    let mut entries: Vec<_> =
        table.iter().map(|(key, value)| Entry { key: key.get_ref(), key_span: span(key.span()), value }).collect();
    entries.sort_by_key(|entry| entry.key_span.start);
    entries
}

pub fn table<'a>(value: &'a Value<'a>) -> Result<Vec<Entry<'a>>, Diagnostic> {
    value.get_ref().as_table().map(entries).ok_or_else(|| refuse(value, expected_section()))
}

pub fn string<'a>(value: &'a Value) -> Result<&'a str, Diagnostic> {
    value.get_ref().as_str().ok_or_else(|| refuse(value, expected_text()))
}

pub fn boolean(value: &Value) -> Result<bool, Diagnostic> {
    value.get_ref().as_bool().ok_or_else(|| refuse(value, expected_boolean()))
}

fn as_whole(value: &Value) -> Option<u64> {
    value.get_ref().as_integer().and_then(|number| u64::from_str_radix(number.as_str(), number.radix()).ok())
}

pub fn whole(value: &Value, range: RangeInclusive<u64>) -> Result<u64, Diagnostic> {
    let fitting = as_whole(value).filter(|number| range.contains(number));
    fitting.ok_or_else(|| refuse(value, expected_whole(range.start(), range.end())))
}

/// From 0 to `most`.
pub fn number(value: &Value, most: f64) -> Result<f64, Diagnostic> {
    let real = value.get_ref().as_float().and_then(|number| number.as_str().parse::<f64>().ok());
    let fitting = real.or(as_whole(value).map(|number| number as f64)).filter(|number| (0.0..=most).contains(number));
    fitting.map(f64::abs).ok_or_else(|| refuse(value, expected_number(0, most)))
}
