//! A real as each language prints it.

use crate::lang::bytecode::Reals;

/// What finding a real's digits costs.
pub const REAL_TEXT_STEPS: usize = 70;

pub fn real_text(real: f64, style: Reals) -> String {
    let bare = matches!(style, Reals::Bare | Reals::Java | Reals::DotNet);
    if real.is_nan() {
        return (if bare { "NaN" } else { "nan" }).to_owned();
    }
    if real.is_infinite() {
        return format!("{}{}", if real < 0.0 { "-" } else { "" }, if bare { "Infinity" } else { "inf" });
    }
    let plain_between = |least: f64, most: f64| real == 0.0 || (least..most).contains(&real.abs());
    match style {
        Reals::DotNet => significant_text(real + 0.0, 15).replace('e', "E"),
        Reals::Java if plain_between(1e-3, 1e7) => format!("{real:?}"),
        // Java gives no fewer than two digits, and the nearest such.
        Reals::Java if real.abs() == f64::from_bits(1) => format!("{}4.9E-324", if real < 0.0 { "-" } else { "" }),
        Reals::Java => {
            let written = format!("{real:E}");
            if written.contains('.') { written } else { written.replace('E', ".0E") }
        }
        Reals::Kumir if plain_between(1e-4, 1e6) => {
            let written = significant_text(real, 14);
            if written.contains('.') { written } else { written + ".0" }
        }
        Reals::Kumir => with_exponent(&format!("{:e}", format!("{real:.13e}").parse().unwrap_or(real)), 2),
        Reals::Significant(digits) => significant_text(real, digits.into()),
        Reals::Bare if plain_between(1e-6, 1e21) => (real + 0.0).to_string(),
        Reals::Bare => with_exponent(&format!("{real:e}"), 1),
        Reals::WithPoint if plain_between(1e-4, 1e16) => real.to_string() + if real.fract() == 0.0 { ".0" } else { "" },
        Reals::WithPoint => with_exponent(&format!("{real:e}"), 2),
    }
}

/// A finite real as `%g` prints it.
pub fn significant_text(real: f64, digits: usize) -> String {
    let digits = digits.clamp(1, 40);
    let scientific = format!("{real:.*e}", digits - 1);
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or((&scientific, "0"));
    let trimmed = |text: &str| {
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }.to_owned()
    };
    match exponent.parse::<i64>() {
        Ok(power) if (-4..digits as i64).contains(&power) => {
            trimmed(&format!("{real:.*}", (digits as i64 - 1 - power) as usize))
        }
        _ => with_exponent(&format!("{}e{exponent}", trimmed(mantissa)), 2),
    }
}

/// Rust's `1e5` as `1e+05`.
fn with_exponent(scientific: &str, width: usize) -> String {
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or((scientific, "0"));
    let (sign, digits) = exponent.strip_prefix('-').map_or(('+', exponent), |digits| ('-', digits));
    format!("{mantissa}e{sign}{digits:0>width$}")
}
