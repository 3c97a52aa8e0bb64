//! A number as its decimal digits, which is how .NET and Java round one for printing.

/// No format shows more digits after the point.
pub const MOST_PLACES: usize = 340;

/// Its value is `0.DIGITS` times ten to the power of `point`.
#[derive(Clone)]
pub struct Digits {
    pub is_negative: bool,
    digits: String,
    point: i32,
}

impl Digits {
    /// Reads `-12.50` or `1.25e3`.
    pub fn parse(text: &str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let size = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);
        let (whole, fraction) = size.split_once('.').unwrap_or((size, ""));
        let all = [whole, fraction].concat();
        if all.is_empty() || !all.bytes().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let digits = all.trim_start_matches('0').to_owned();
        let exponent = exponent.parse::<i32>().ok().filter(|exponent| exponent.abs() < 400)?;
        Some(Self {
            is_negative: mantissa.starts_with('-'),
            point: digits.len() as i32 - fraction.len() as i32 + exponent,
            digits,
        })
    }

    /// Times ten to this power.
    pub fn scaled(self, power: i32) -> Self {
        Self { point: self.point + power, ..self }
    }

    /// The digits before the point, of which there may be none, and `places` after it. A half goes away from zero.
    pub fn rounded(&self, places: usize) -> (String, String) {
        let places = places.min(MOST_PLACES);
        let Ok(kept) = usize::try_from(self.point + places as i32) else { return (String::new(), "0".repeat(places)) };
        let mut digits: Vec<u8> = self.digits.bytes().chain(std::iter::repeat(b'0')).take(kept).collect();
        if self.digits.as_bytes().get(kept).is_some_and(|next| *next >= b'5') {
            let nines = digits.iter().rev().take_while(|digit| **digit == b'9').count();
            digits[kept - nines..].fill(b'0');
            match digits[..kept - nines].last_mut() {
                Some(last) => *last += 1,
                None => digits.insert(0, b'1'),
            }
        }
        let all = format!("{:0>places$}", String::from_utf8_lossy(&digits));
        let (whole, fraction) = all.split_at(all.len() - places);
        (whole.trim_start_matches('0').to_owned(), fraction.to_owned())
    }

    /// Without its sign, as `1,234.50`.
    pub fn fixed(&self, places: usize, is_grouped: bool) -> String {
        let (whole, fraction) = self.rounded(places);
        let whole = if is_grouped { in_thousands(&whole) } else { whole };
        format!("{whole:0>1}{}{fraction}", if places > 0 { "." } else { "" })
    }

    /// Without its sign, with one digit before the point, and the power of ten.
    pub fn scientific(&self, places: usize) -> (String, i32) {
        let power = if self.digits.is_empty() { 0 } else { self.point - 1 };
        let carries = self.clone().scaled(-power).rounded(places).0.len() > 1;
        let power = power + i32::from(carries);
        (self.clone().scaled(-power).fixed(places, false), power)
    }

    /// The number without its point, and how many of its digits stood after that.
    pub fn units(&self) -> (String, i32) {
        let scale = self.digits.len() as i32 - self.point;
        let zeros = "0".repeat(usize::try_from(-scale).unwrap_or(0));
        (format!("{}0{}{zeros}", if self.is_negative { "-" } else { "" }, self.digits), scale.max(0))
    }
}

pub fn in_thousands(whole: &str) -> String {
    let marked = |(at, digit): (usize, char)| {
        (at > 0 && (whole.len() - at).is_multiple_of(3)).then_some(',').into_iter().chain([digit])
    };
    whole.char_indices().flat_map(marked).collect()
}

/// A format such as `#,##0.0#%`, where a `0` is a digit that is always shown. Plain text may stand on either side.
pub struct Picture<'a> {
    before: &'a str,
    after: &'a str,
    least_whole: usize,
    least_places: usize,
    pub most_places: usize,
    is_grouped: bool,
}

impl<'a> Picture<'a> {
    pub fn parse(format: &'a str) -> Option<Self> {
        let (start, end) = (format.find(['0', '#', '.'])?, format.rfind(['0', '#'])? + 1);
        let (before, body, after) = (&format[..start], format.get(start..end)?, &format[end..]);
        let (whole, fraction) = body.split_once('.').unwrap_or((body, ""));
        let is_plain = whole.chars().all(|mark| "0#,".contains(mark))
            && fraction.chars().all(|mark| "0#".contains(mark))
            && !format.contains([';', '\\', '\'', '"', '¤', '‰'])
            && !after.starts_with([',', '.'])
            && format.len() < MOST_PLACES;
        is_plain.then(|| Self {
            before,
            after,
            least_whole: whole.trim_start_matches(['#', ',']).replace(',', "").len(),
            least_places: fraction.trim_end_matches('#').len(),
            most_places: fraction.len(),
            is_grouped: whole.contains(','),
        })
    }

    /// The power of ten that a number is multiplied by.
    pub fn power(&self) -> i32 {
        if self.before.contains('%') || self.after.contains('%') { 2 } else { 0 }
    }

    /// Java shows a zero where the picture asks for no digit before the point and none after.
    pub fn show(&self, number: &Digits, is_java: bool) -> String {
        let (whole, fraction) = number.rounded(self.most_places);
        let (fraction, least) = (fraction.trim_end_matches('0'), self.least_places);
        let is_signed = number.is_negative && (is_java || !whole.is_empty() || !fraction.is_empty());
        let whole = format!("{whole:0>width$}", width = self.least_whole.max(usize::from(is_java && least == 0)));
        let whole = if self.is_grouped { in_thousands(&whole) } else { whole };
        let point = if fraction.is_empty() && least == 0 { "" } else { "." };
        format!("{}{}{whole}{point}{fraction:0<least$}{}", if is_signed { "-" } else { "" }, self.before, self.after)
    }
}
