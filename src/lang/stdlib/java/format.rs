//! `String.format` and `DecimalFormat`.

use crate::lang::bytecode::Kinds;
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::common::format::{
    Align, Field, bad_format, fixed, real_steps, take_number, take_one_of, too_few_values,
};
use crate::lang::stdlib::common::{bad_value, big, text};
use crate::lang::stdlib::cpp::strings::letter;
use crate::lang::stdlib::dotnet::digits::{Digits, MOST_PLACES, Picture};
use crate::lang::stdlib::dotnet::format::unknown_format;
use crate::lang::stdlib::{Builtin, MANY, function, method};
use crate::lang::vm::Vm;

pub const ROWS: &[Builtin] = &[
    function(&["String.format"], 1..=MANY, format),
    method(Kinds::TEXT, &["formatted"], 1..=MANY, format),
    // A `DecimalFormat` is its own pattern.
    function(&["DecimalFormat"], 1..=1, |_, arguments| Ok(arguments[0])),
    function(&["__java_pictured"], 2..=2, by_picture),
    method(Kinds::TEXT, &["format"], 2..=2, by_picture).takes(&[Kinds::NUMBER]),
];

/// `(template, values…)`, perhaps after a locale.
pub fn format(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let arguments = if arguments.len() > 1 && arguments[0].is_nil() { &arguments[1..] } else { arguments };
    let (template, values) = (text::owned(vm, arguments[0])?, &arguments[1..]);
    let (mut written, mut rest, mut next) = (String::new(), template.as_str(), 0..);
    while let Some((plain, after)) = rest.split_once('%') {
        written.push_str(plain);
        vm.charge(40)?;
        rest = after;
        let position = take_number(&mut rest).filter(|_| take_one_of(&mut rest, "$").is_some());
        rest = if position.is_some() { rest } else { after };
        let flags: String = std::iter::from_fn(|| take_one_of(&mut rest, "-+ 0,(")).collect();
        let width = take_number(&mut rest).unwrap_or(0);
        let precision = take_one_of(&mut rest, ".").and_then(|_| take_number(&mut rest));
        let kind = take_one_of(&mut rest, "%ndoxXfeEsSbBcC")
            .ok_or_else(|| Interrupt::unsupported(bad_format(template.escape_debug())))?;
        let (is_negative, body) = match kind {
            '%' => (None, "%".to_owned()),
            'n' => (None, "\n".to_owned()),
            _ => {
                let value = position
                    .map_or_else(|| next.next(), |position| position.checked_sub(1))
                    .and_then(|at| values.get(at));
                converted(vm, *value.ok_or_else(|| bad_value(too_few_values()))?, kind, precision, flags.contains(','))?
            }
        };
        let is_bracketed = is_negative == Some(true) && flags.contains('(');
        let body = if is_bracketed { body + ")" } else { body };
        let sign = match is_negative {
            Some(true) if is_bracketed => "(",
            Some(true) => "-",
            Some(false) => ["+", " "].into_iter().find(|sign| flags.contains(sign)).unwrap_or(""),
            None => "",
        };
        let (align, fill) = match () {
            () if flags.contains('-') => (Align::Left, None),
            () if flags.contains('0') && is_negative.is_some() => (Align::AfterSign, Some('0')),
            () => (Align::Right, None),
        };
        let body = if kind.is_ascii_uppercase() { body.to_uppercase() } else { body };
        written += &Field { width, align, fill, ..Field::default() }.pad(vm, sign, &body)?;
        vm.reserve_bytes(if written.len() > vm.limits.memory { written.len() } else { 0 })?;
    }
    vm.new_text(&(written + rest))
}

/// For a number whether it is negative, and the text without a sign.
fn converted(
    vm: &mut Vm,
    value: Value,
    kind: char,
    precision: Option<usize>,
    is_grouped: bool,
) -> Result<(Option<bool>, String)> {
    let places = precision.unwrap_or(6).min(MOST_PLACES);
    Ok(match (kind.to_ascii_lowercase(), value) {
        ('b', _) => (None, (!value.is_nil() && value != Value::False).to_string()),
        ('c', Value::Int(_) | Value::Char(_)) => (None, letter(vm, value)?.to_string()),
        ('s' | 'c', _) | (_, Value::Nil) => {
            (None, vm.text(value)?.chars().take(precision.unwrap_or(usize::MAX)).collect())
        }
        ('x' | 'o', _) => {
            let bits = match value {
                Value::Int(int) => {
                    vm.new_big(i32::try_from(int).map_or(int as u64, |narrow| (narrow as u32).into()).into())?
                }
                _ => value,
            };
            (Some(false), big::digits(vm, bits, if kind == 'o' { 8 } else { 16 })?)
        }
        (_, Value::Real(real)) if !real.get().is_finite() => (None, vm.text(value)?),
        (kind, _) => {
            let written = match value {
                Value::Real(real) => vm.charge(real_steps(real.get(), places)).map(|()| format!("{:e}", real.get()))?,
                _ => vm.text(value)?,
            };
            let number = Digits::parse(&written).ok_or_else(|| bad_value(bad_format(kind)))?;
            let body = match kind {
                'e' => {
                    let (mantissa, power) = number.scientific(places);
                    format!("{mantissa}e{power:+03}")
                }
                _ => number.fixed(if kind == 'd' { 0 } else { places }, is_grouped),
            };
            (Some(number.is_negative), body)
        }
    })
}

/// `(pattern, number)`. It rounds the exact value of a real, and a true half goes to the even digit.
fn by_picture(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let pattern = text::owned(vm, arguments[0])?;
    let picture = Picture::parse(&pattern).ok_or_else(|| Interrupt::unsupported(unknown_format(&pattern)))?;
    let (written, power) = match arguments[1] {
        Value::Real(real) => {
            vm.charge(real_steps(real.get(), picture.most_places))?;
            (fixed(real.get() * if picture.power() > 0 { 100.0 } else { 1.0 }, picture.most_places), 0)
        }
        whole => (big::digits(vm, whole, 10)?, picture.power()),
    };
    let shown = Digits::parse(&written).map(|number| picture.show(&number.scaled(power), true));
    vm.new_text(&shown.unwrap_or_else(|| written.replace("inf", "∞")))
}
