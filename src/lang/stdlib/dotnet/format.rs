//! `string.Format` and `ToString`.

use crate::lang::bytecode::{ErrorKind, Kinds};
use crate::lang::runtime::{Interrupt, Result, Value};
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
    method(Kinds::NUMBER, &["ToString"], 2..=3, |vm, args| {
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
    let (Some(real), Some(letter)) =
        (value.as_real().filter(|_| value.is(Kinds::INT | Kinds::REAL)), format.chars().next())
    else {
        return if value.is_nil() { Ok(String::new()) } else { vm.text(value) };
    };
    vm.charge(format.len())?;
    let digits = format[letter.len_utf8()..].parse::<usize>().ok().map(|digits| digits.min(MAX_DIGITS));
    let width = digits.unwrap_or(0);
    Ok(match (letter, value) {
        ('D' | 'd', Value::Int(int)) => format!("{}{:0width$}", if int < 0 { "-" } else { "" }, int.unsigned_abs()),
        ('X', Value::Int(int)) => format!("{int:0width$X}"),
        ('x', Value::Int(int)) => format!("{int:0width$x}"),
        ('F' | 'f', _) => fixed(vm, real, digits.unwrap_or(2))?,
        ('N' | 'n', _) => in_thousands(&fixed(vm, real, digits.unwrap_or(2))?),
        ('G' | 'g' | 'R' | 'r', _) if digits.is_none() => vm.text(value)?,
        _ if format.chars().all(|letter| "0#.".contains(letter)) => by_picture(vm, real, format)?,
        _ => return Err(Interrupt::unsupported(unknown_format(format))),
    })
}

fn in_thousands(number: &str) -> String {
    let mut text = number.to_owned();
    let (first, mut end) = (usize::from(number.starts_with('-')), number.find('.').unwrap_or(number.len()));
    while end > first + 3 {
        end -= 3;
        text.insert(end, ',');
    }
    text
}

/// A format such as `00.0#`, where a `0` is a digit that is always shown.
fn by_picture(vm: &mut Vm, real: f64, picture: &str) -> Result<String> {
    let (before, after) = picture.split_once('.').unwrap_or((picture, ""));
    let [width, least] = [before, after].map(|part| part.matches('0').count().min(MAX_DIGITS));
    let rounded = fixed(vm, real.abs(), after.len())?;
    let (whole, fraction) = rounded.split_once('.').unwrap_or((&rounded, ""));
    let (whole, fraction) = (whole.trim_start_matches('0'), fraction.trim_end_matches('0'));
    let sign = if real < 0.0 { "-" } else { "" };
    Ok(format!("{sign}{whole:0>width$}.{fraction:0<least$}").trim_end_matches('.').to_owned())
}
