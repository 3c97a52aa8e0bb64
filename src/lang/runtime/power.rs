//! Powers of reals, rounded as the C library of Linux rounds them. `libm` is one unit off in the last place for about one in ten.

/// A number as the sum of a real and of what rounding it lost.
#[derive(Clone, Copy)]
struct Exact(f64, f64);

impl Exact {
    fn times(self, other: Self) -> Self {
        let rounded = self.0 * other.0;
        let lost = libm::fma(self.0, other.0, -rounded) + (self.0 * other.1 + self.1 * other.0);
        let sum = rounded + lost;
        Self(sum, lost - (sum - rounded))
    }
}

/// A square root and a whole power are the nearest reals to the true ones.
pub fn power(base: f64, exponent: f64) -> f64 {
    /// Keeps a power cheap, and what is lost far above the least real.
    const MOST_EXPONENT: f64 = 1024.0;
    const SAFE: std::ops::Range<f64> = 1e-280..1e280;
    if exponent == 2.0 {
        return base * base;
    }
    if exponent == 0.5 && base > 0.0 {
        return base.sqrt();
    }
    if exponent.fract() != 0.0 || exponent.abs() > MOST_EXPONENT {
        return libm::pow(base, exponent);
    }
    let (count, mut result) = (exponent.abs() as u32, Exact(1.0, 0.0));
    for bit in (0..u32::BITS - count.leading_zeros()).rev() {
        result = result.times(result);
        if count >> bit & 1 == 1 {
            result = result.times(Exact(base, 0.0));
        }
    }
    match 1.0 / result.0 {
        _ if !SAFE.contains(&result.0.abs()) => libm::pow(base, exponent),
        inverse if exponent < 0.0 => inverse + inverse * (libm::fma(-inverse, result.0, 1.0) - inverse * result.1),
        _ => result.0,
    }
}
