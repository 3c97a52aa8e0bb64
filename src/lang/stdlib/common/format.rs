//! Numbers and strings in fields of a given width, and `printf`.

use num_bigint::BigInt;

use super::{bad_value, big, numbers, text};
use crate::lang::bytecode::{ErrorKind, Kinds, Reals};
use crate::lang::runtime::{Interrupt, Result, Value, size_from};
use crate::lang::vm::{Vm, real_text, significant_text};

/// No real has more digits after its point.
const MOST_DIGITS: usize = 1100;
const USUAL_DIGITS: usize = 6;

messages! {
    bad_format(format) => "`{format}` is not a format that suits this value", "формат `{format}` не подходит к этому значению";
    too_few_values() =>
        "the format has more places than there are values",
        "в строке формата больше мест, чем передано значений";
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    Left,
    #[default]
    Right,
    Centre,
    /// The filling goes between the sign and the digits.
    AfterSign,
}

/// How to show one value.
#[derive(Clone, Copy, Debug, Default)]
pub struct Field {
    pub width: usize,
    pub align: Align,
    /// A space when absent.
    pub fill: Option<char>,
    /// What stands before a number that is not negative: `+` or a space.
    pub plus: Option<char>,
    /// Adds `0x` and its kin.
    pub prefixed: bool,
    /// Goes between thousands.
    pub grouping: Option<char>,
    pub precision: Option<usize>,
    /// One of `sdbcoxXeEfFgG%`. When absent the value shows as `print` shows it.
    pub kind: Option<char>,
}

impl Field {
    pub fn show(&self, vm: &mut Vm, value: Value) -> Result<String> {
        vm.charge(20)?;
        let is_number = value.is(Kinds::INT | Kinds::REAL);
        let (negative, prefix, mut digits) = match self.kind {
            Some('c') => {
                let letter = if is_number { text::from_code(vm, &[value])? } else { value };
                let letter = vm.text(letter)?;
                return self.pad(vm, "", &letter);
            }
            None if is_number => self.plain_number(vm, value)?,
            None | Some('s') => {
                let text = vm.text(value)?;
                let end = self.precision.and_then(|most| text::offset(&text, most)).unwrap_or(text.len());
                return self.pad(vm, "", &text[..end]);
            }
            Some(kind @ ('d' | 'b' | 'o' | 'x' | 'X')) => self.whole(vm, value, kind)?,
            Some(kind @ ('e' | 'E' | 'f' | 'F' | 'g' | 'G' | '%')) => self.real(vm, value, kind)?,
            Some(other) => return Err(bad_value(bad_format(other))),
        };
        let sign = if negative { Some('-') } else { self.plus };
        let lead: String = sign.into_iter().chain(prefix.chars()).collect();
        if self.grouping.is_some() && (self.align, self.fill) == (Align::AfterSign, Some('0')) {
            // The zeros are grouped too.
            let room = self.width.saturating_sub(lead.len()).min(MOST_DIGITS);
            while self.grouped(digits.clone()).len() < room {
                vm.charge(room)?;
                digits.insert(0, '0');
            }
        }
        self.pad(vm, &lead, &self.grouped(digits))
    }

    fn plain_number(&self, vm: &mut Vm, value: Value) -> Result<(bool, &'static str, String)> {
        let written = match (value, self.precision) {
            (Value::Real(real), Some(digits)) if real.get().is_finite() => short_real(real.get(), digits),
            _ => vm.text(value)?,
        };
        Ok((written.starts_with('-'), "", written.trim_start_matches('-').to_owned()))
    }

    fn whole(&self, vm: &mut Vm, value: Value, kind: char) -> Result<(bool, &'static str, String)> {
        let (prefix, base) = match kind {
            'b' => ("0b", 2),
            'o' => ("0o", 8),
            'x' => ("0x", 16),
            'X' => ("0X", 16),
            _ => ("", 10),
        };
        let written = match value {
            Value::Big(_) => big::digits(vm, value, base)?,
            _ => BigInt::from(vm.int(value)?).to_str_radix(base),
        };
        let written = if kind == 'X' { written.to_ascii_uppercase() } else { written };
        let (digits, least) = (written.trim_start_matches('-'), self.precision.unwrap_or(0).min(MOST_DIGITS));
        Ok((written.starts_with('-'), if self.prefixed { prefix } else { "" }, format!("{digits:0>least$}")))
    }

    fn real(&self, vm: &mut Vm, value: Value, kind: char) -> Result<(bool, &'static str, String)> {
        let (real, digits) = (vm.real(value)?, self.precision.unwrap_or(USUAL_DIGITS).min(MOST_DIGITS));
        vm.charge(real_steps(real, digits))?;
        let size = real.abs();
        let written = match kind.to_ascii_lowercase() {
            _ if !size.is_finite() => real_text(size, Reals::WithPoint),
            'e' => scientific(size, digits),
            'g' => significant_text(size, digits),
            '%' => fixed(size * 100.0, digits) + "%",
            _ => fixed(size, digits),
        };
        let written = if kind.is_ascii_uppercase() { written.to_uppercase() } else { written };
        Ok((real.is_sign_negative() && !real.is_nan(), "", written))
    }

    fn grouped(&self, digits: String) -> String {
        let Some(mark) = self.grouping else { return digits };
        let (size, radix) = if matches!(self.kind, Some('b' | 'o' | 'x' | 'X')) { (4, 16) } else { (3, 10) };
        let whole = digits.find(|letter: char| !letter.is_digit(radix)).unwrap_or(digits.len());
        let mut grouped = String::new();
        for (at, letter) in digits.char_indices() {
            grouped.extend((at > 0 && at < whole && (whole - at).is_multiple_of(size)).then_some(mark));
            grouped.push(letter);
        }
        grouped
    }

    /// Fills a sign and a body out to the width.
    pub fn pad(&self, vm: &mut Vm, sign: &str, body: &str) -> Result<String> {
        let (missing, fill) = (self.width.saturating_sub(sign.len() + body.chars().count()), self.fill.unwrap_or(' '));
        vm.reserve_bytes(missing.saturating_mul(fill.len_utf8()))?;
        let filling = |count| fill.to_string().repeat(count);
        Ok(match self.align {
            Align::Left => [sign, body, &filling(missing)].concat(),
            Align::Right => [&filling(missing), sign, body].concat(),
            Align::Centre => [&filling(missing / 2), sign, body, &filling(missing - missing / 2)].concat(),
            Align::AfterSign => [sign, &filling(missing), body].concat(),
        })
    }
}

/// With this many digits after the point. An exact half goes to the even digit.
pub fn fixed(real: f64, digits: usize) -> String {
    format!("{real:.*}", digits.min(MOST_DIGITS))
}

/// What writing a real out costs. Many digits, or a far exponent, take long arithmetic.
pub fn real_steps(real: f64, digits: usize) -> usize {
    let length = digits + libm::frexp(real).1.unsigned_abs() as usize / 3;
    60 + 20 * length + length * length / 4
}

/// As `1.50e+03`.
fn scientific(real: f64, digits: usize) -> String {
    let written = format!("{real:.*e}", digits.min(MOST_DIGITS));
    let (mantissa, exponent) = written.split_once('e').unwrap_or((&written, "0"));
    format!("{mantissa}e{:+03}", exponent.parse::<i32>().unwrap_or(0))
}

/// Like `%g`, but a whole value keeps its `.0`, or takes an exponent if there is no room for that.
fn short_real(real: f64, digits: usize) -> String {
    let written = significant_text(real, digits);
    if written.contains(['.', 'e']) {
        return written;
    }
    if written.trim_start_matches('-').len() < digits || real == 0.0 {
        return written + ".0";
    }
    let long = scientific(real, digits.max(2) - 1);
    let (mantissa, exponent) = long.split_once('e').unwrap_or((&long, ""));
    format!("{}e{exponent}", mantissa.trim_end_matches('0').trim_end_matches('.'))
}

/// Takes the number at the start of a text. One too large for a width is as good as the largest.
pub fn take_number(rest: &mut &str) -> Option<usize> {
    let (digits, after) = rest.split_at(rest.find(|next: char| !next.is_ascii_digit()).unwrap_or(rest.len()));
    *rest = after;
    (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX))
}

/// Takes the first character if it is one of these.
pub fn take_one_of(rest: &mut &str, choices: &str) -> Option<char> {
    let first = rest.chars().next().filter(|&first| choices.contains(first))?;
    *rest = &rest[first.len_utf8()..];
    Some(first)
}

/// Fills in a `printf` template, as C, Java and Python write them. Gives the text and how many values it used.
///
/// `%(name)s` looks in the first value.
pub fn printf(vm: &mut Vm, template: &str, values: &[Value]) -> Result<(String, usize)> {
    let (mut out, mut rest, mut unused) = (String::new(), template, values.iter().copied());
    let too_few = || Interrupt::error(ErrorKind::Type, too_few_values());
    while let Some((plain, after)) = rest.split_once('%') {
        out.push_str(plain);
        rest = after;
        vm.charge(1)?;
        if let Some(own) = take_one_of(&mut rest, "%n") {
            out.push(if own == 'n' { '\n' } else { own });
            continue;
        }
        let mut named = None;
        if let Some((name, after)) = rest.strip_prefix('(').and_then(|inside| inside.split_once(')')) {
            let key = vm.new_text(name)?;
            (named, rest) = (Some(vm.index(*values.first().ok_or_else(too_few)?, key)?), after);
        }
        let mut field = conversion(&mut rest, || vm.int(unused.next().ok_or_else(too_few)?))?;
        let value = named.or_else(|| unused.next()).ok_or_else(too_few)?;
        let (kind, value) = match field.kind {
            Some('d' | 'i' | 'u') if value.is(Kinds::REAL) => ('d', numbers::trunc(vm, &[value])?),
            Some('i' | 'u') => ('d', value),
            Some('b') => ('s', vm.truth(value)?.into()),
            Some('r' | 'a') => {
                let quoted = vm.quoted(value)?;
                ('s', vm.new_text(&quoted)?)
            }
            kind => (kind.unwrap_or('?'), value),
        };
        field.kind = Some(kind);
        out.push_str(&field.show(vm, value)?);
        vm.reserve_bytes(if out.len() > vm.limits.memory { out.len() } else { 0 })?;
    }
    Ok((out + rest, values.len() - unused.len()))
}

/// Reads what follows a `%`. `starred` gives a width or a precision that is written as `*`.
fn conversion(rest: &mut &str, mut starred: impl FnMut() -> Result<i64>) -> Result<Field> {
    let mut field = Field::default();
    while let Some(flag) = take_one_of(rest, "-+ 0#,") {
        match flag {
            '-' => (field.align, field.fill) = (Align::Left, None),
            '0' if field.align == Align::Left => {}
            '0' => (field.align, field.fill) = (Align::AfterSign, Some('0')),
            '#' => field.prefixed = true,
            ',' => field.grouping = Some(flag),
            _ => field.plus = field.plus.max(Some(flag)),
        }
    }
    field.width = match take_one_of(rest, "*") {
        Some(_) => {
            let width = starred()?;
            field.align = if width < 0 { Align::Left } else { field.align };
            size_from(width.saturating_abs())
        }
        None => take_number(rest).unwrap_or(0),
    };
    if take_one_of(rest, ".").is_some() {
        field.precision = match take_one_of(rest, "*") {
            Some(_) => Some(starred()?).filter(|&digits| digits >= 0).map(size_from),
            None => take_number(rest).or(Some(0)),
        };
    }
    *rest = rest.strip_prefix("I64").unwrap_or(rest).trim_start_matches(['h', 'l', 'L', 'z']);
    let mut letters = rest.chars();
    field.kind = letters.next();
    *rest = letters.as_str();
    Ok(field)
}
