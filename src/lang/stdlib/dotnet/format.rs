//! `string.Format` and `ToString`.

use super::digits::{Digits, Picture};
use crate::lang::bytecode::{ErrorKind, Kinds};
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::common::big;
use crate::lang::stdlib::common::format::real_steps;
use crate::lang::stdlib::common::text::{owned, to_text};
use crate::lang::stdlib::{Builtin, MANY, function, method};
use crate::lang::vm::Vm;

const MAX_DIGITS: usize = 100;

messages! {
    bad_hole(hole) => "the format has `{{{hole}}}`, but there is no value with that number",
        "в формате есть `{{{hole}}}`, но значения с таким номером нет";
    unknown_format(format) => "the number format `{format}` is not supported", "формат числа `{format}` не поддерживается";
}

pub const ROWS: &[Builtin] = &[
    function(&["string.Format", "String.Format"], 1..=MANY, format),
    function(&["Convert.ToString"], 1..=1, to_text),
    method(Kinds::ANY, &["ToString"], 1..=1, to_text),
    method(Kinds::NUMBER.or(Kinds::TEXT), &["ToString"], 2..=3, |vm, args| {
        if args[0].is(Kinds::TEXT) && args[1].is(Kinds::INT) {
            return Err(Interrupt::unsupported(unknown_format(vm.brief(args[1]))));
        }
        let Some(format) = vm.as_string(args[1]).map(String::from) else { return to_text(vm, args) };
        let text = in_format(vm, args[0], &format)?;
        vm.new_text(&text)
    }),
];

pub fn format(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let text = formatted(vm, args)?;
    vm.new_text(&text)
}

/// Fills the holes of the first argument, such as `{0}` and `{1,5:F2}`, with the others.
pub fn formatted(vm: &mut Vm, args: &[Value]) -> Result<String> {
    let template = owned(vm, args[0])?;
    vm.charge(20 + 2 * template.len())?;
    let values = match args[1..] {
        [list @ Value::List(_)] if template.contains("{1") => vm.items(list)?,
        _ => args[1..].to_vec(),
    };
    let (mut text, mut rest) = (String::new(), template.as_str());
    while let Some((plain, after)) = rest.split_once('{') {
        text += &plain.replace("}}", "}");
        if let Some(after) = after.strip_prefix('{') {
            text.push('{');
            rest = after;
            continue;
        }
        let (hole, after) = after.split_once('}').unwrap_or((after, ""));
        let (place, format) = hole.split_once(':').unwrap_or((hole, ""));
        let (number, width) = place.split_once(',').unwrap_or((place, "0"));
        let value = number.trim().parse().ok().and_then(|number: usize| values.get(number));
        let (Some(&value), Ok(width)) = (value, width.trim().parse()) else {
            return Err(Interrupt::error(ErrorKind::Value, bad_hole(hole)));
        };
        let filling = in_format(vm, value, format)?;
        text += &aligned(vm, &filling, width, ' ')?;
        vm.reserve_bytes(text.len())?;
        rest = after;
    }
    Ok(text + &rest.replace("}}", "}"))
}

/// Pads on the left to `width`, or on the right if that is negative.
pub fn aligned(vm: &mut Vm, text: &str, width: i64, filler: char) -> Result<String> {
    let missing = usize::try_from(width.unsigned_abs()).unwrap_or(usize::MAX).saturating_sub(text.chars().count());
    vm.reserve_bytes(missing.saturating_mul(filler.len_utf8()))?;
    vm.charge(12)?;
    let padding = String::from(filler).repeat(missing);
    Ok(if width < 0 { format!("{text}{padding}") } else { padding + text })
}

/// A real with this many digits after the point. A half goes away from zero, as it looks in decimal.
pub fn fixed(vm: &mut Vm, real: f64, digits: usize) -> Result<String> {
    let digits = digits.min(MAX_DIGITS);
    vm.charge(real_steps(real, digits))?;
    let is_coarse = real.abs() * libm::pow(10.0, digits as f64) < 1e14;
    let nudged = if is_coarse { real * (1.0 + 2.0 * f64::EPSILON) } else { real };
    Ok(format!("{nudged:.digits$}"))
}

fn in_format(vm: &mut Vm, value: Value, format: &str) -> Result<String> {
    // A date and its kin have formats of their own.
    if vm.member_named(value, "formatted_as").is_some() {
        let format = vm.new_text(format)?;
        let text = vm.call_named("formatted_as", &[value, format])?.unwrap_or(format);
        return vm.text(text);
    }
    if let Some(number) = vm.enum_number(value) {
        return match format {
            "" | "G" | "g" => vm.text(value),
            "D" | "d" => Ok(number.to_string()),
            _ => Err(Interrupt::unsupported(unknown_format(format))),
        };
    }
    let mut letters = format.chars();
    // A `decimal` is an object, and a large `float` arrives as its text.
    let is_number = value.is(Kinds::INT | Kinds::REAL | Kinds::OBJECT)
        || vm.as_short_str(value).is_some_and(|text| text.contains("E+"));
    let Some(letter) = letters.next().filter(|_| is_number) else {
        return if value.is_nil() { Ok(String::new()) } else { vm.text(value) };
    };
    let written = vm.text(value)?;
    let Some(number) = Digits::parse(&written) else { return Ok(written) };
    let count = letters.as_str().parse::<usize>().ok().map(|count| count.min(MAX_DIGITS));
    let digits = if value.is(Kinds::REAL) { real_steps(vm.real(value)?, 0) } else { 0 };
    vm.charge(40 + format.len() + count.unwrap_or(0) + digits)?;
    let signed = |size: String| {
        let is_signed = number.is_negative && size.contains(|digit| ('1'..='9').contains(&digit));
        if is_signed { format!("-{size}") } else { size }
    };
    let (is_standard, width) = (count.is_some() || format.len() == 1, count.unwrap_or(0));
    Ok(match letter.to_ascii_uppercase() {
        'D' if is_standard => signed(format!("{:0>width$}", number.fixed(0, false))),
        'X' if is_standard => {
            let bits = vm.wrapped(value, if i32::try_from(vm.int(value)?).is_ok() { 32 } else { 64 }, false)?;
            let digits = format!("{:0>width$}", big::digits(vm, bits, 16)?);
            if letter == 'X' { digits.to_uppercase() } else { digits }
        }
        kind @ ('F' | 'N') if is_standard => signed(number.fixed(count.unwrap_or(2), kind == 'N')),
        'C' if is_standard => {
            let size = signed(number.fixed(count.unwrap_or(2), true));
            size.strip_prefix('-').map_or(format!("¤{size}"), |size| format!("(¤{size})"))
        }
        'P' if is_standard => signed(number.clone().scaled(2).fixed(count.unwrap_or(2), true)) + " %",
        'E' if is_standard => {
            let (mantissa, power) = number.scientific(count.unwrap_or(6));
            format!("{}{letter}{power:+04}", signed(mantissa))
        }
        'G' if format.len() == 1 => written,
        _ => match Picture::parse(format).filter(|_| !(is_standard && letter.is_alphabetic())) {
            Some(picture) => picture.show(&number.clone().scaled(picture.power()), false),
            None => return Err(Interrupt::unsupported(unknown_format(format))),
        },
    })
}
