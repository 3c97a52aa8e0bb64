//! `<cmath>`, `<climits>` and `<cstdlib>`.

use crate::lang::bytecode::{ErrorKind, Formula, Intrinsic};
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::common::{maths, numbers, random};
use crate::lang::stdlib::{Builtin, constant, function, unsupported};
use crate::lang::vm::Vm;

messages! {
    assertion_failed() => "the condition of this `assert` is false", "условие в этом `assert` не выполнено";
}

/// A row for a function of one real, which gives a real even where the result is whole.
macro_rules! real_function {
    ($names:expr, $function:expr) => {
        $crate::lang::stdlib::function($names, 1..=1, |vm, arguments| {
            let operand = vm.real(arguments[0])?;
            $crate::lang::stdlib::common::maths::charge_if_huge(vm, operand).map(|()| $function(operand).into())
        })
    };
}
pub(crate) use real_function;

macro_rules! number {
    ($names:expr, $value:expr) => {
        $crate::lang::stdlib::constant($names, |_, _| Ok($value.into()))
    };
}
pub(crate) use number;

pub const ROWS: &[Builtin] = &[
    number!(&["INT_MAX", "INT32_MAX", "RAND_MAX"], i64::from(i32::MAX)),
    number!(&["INT_MIN", "INT32_MIN"], i64::from(i32::MIN)),
    number!(&["UINT_MAX", "UINT32_MAX"], i64::from(u32::MAX)),
    number!(&["LLONG_MAX", "LONG_MAX", "INT64_MAX", "LONG_LONG_MAX"], i64::MAX),
    constant(&["ULLONG_MAX", "ULONG_MAX", "UINT64_MAX", "SIZE_MAX"], |vm, _| vm.new_big(u64::MAX.into())),
    number!(&["CHAR_MAX", "SCHAR_MAX"], 127i64),
    number!(&["CHAR_MIN", "SCHAR_MIN"], -128i64),
    number!(&["UCHAR_MAX"], 255i64),
    number!(&["USHRT_MAX"], 65535i64),
    number!(&["FLT_MAX"], f64::from(f32::MAX)),
    number!(&["FLT_MIN"], f64::from(f32::MIN_POSITIVE)),
    number!(&["FLT_EPSILON"], f64::from(f32::EPSILON)),
    number!(&["DBL_MIN"], f64::MIN_POSITIVE),
    number!(&["DBL_EPSILON"], f64::EPSILON),
    number!(&["CLOCKS_PER_SEC"], 1_000_000i64),
    number!(&["LLONG_MIN", "LONG_MIN", "INT64_MIN", "LONG_LONG_MIN"], i64::MIN),
    number!(&["SHRT_MAX"], i64::from(i16::MAX)),
    number!(&["SHRT_MIN"], i64::from(i16::MIN)),
    number!(&["DBL_MAX"], f64::MAX),
    number!(&["EXIT_SUCCESS"], 0i64),
    number!(&["EXIT_FAILURE"], 1i64),
    constant(&["M_PI", "numbers.pi"], maths::pi),
    constant(&["M_E"], maths::e),
    constant(&["INFINITY", "HUGE_VAL"], maths::infinity),
    function(&["llabs", "labs", "fabs", "fabsf", "fabsl"], 1..=1, numbers::abs).inlined(Intrinsic::Abs),
    function(&["fmax"], 2..=2, numbers::max),
    function(&["fmin"], 2..=2, numbers::min),
    function(&["gcd", "__gcd"], 2..=2, numbers::gcd),
    function(&["lcm"], 2..=2, numbers::lcm),
    real_function!(&["floor", "floorf", "floorl"], f64::floor),
    real_function!(&["ceil", "ceilf", "ceill"], f64::ceil),
    real_function!(&["trunc"], f64::trunc),
    real_function!(&["round", "roundf", "roundl"], f64::round),
    real_function!(&["sqrt", "sqrtf", "sqrtl"], f64::sqrt).by_formula(Formula::Root),
    real_function!(&["cbrt"], libm::cbrt),
    real_function!(&["log", "logf"], libm::log),
    real_function!(&["sinf"], libm::sin),
    real_function!(&["cosf"], libm::cos),
    real_function!(&["expf"], libm::exp),
    real_function!(&["exp2"], libm::exp2),
    real_function!(&["sinh"], libm::sinh),
    real_function!(&["cosh"], libm::cosh),
    real_function!(&["tanh"], libm::tanh),
    real_function!(&["rint", "nearbyint"], f64::round_ties_even),
    function(&["isnan"], 1..=1, |vm, arguments| Ok(vm.real(arguments[0])?.is_nan().into())),
    function(&["isinf"], 1..=1, |vm, arguments| Ok(vm.real(arguments[0])?.is_infinite().into())),
    real_function!(&["log2"], libm::log2),
    real_function!(&["log10"], libm::log10),
    real_function!(&["asin"], libm::asin),
    real_function!(&["acos"], libm::acos),
    real_function!(&["atan"], libm::atan),
    function(&["lround", "llround"], 1..=1, |vm, arguments| numbers::whole(vm.real(arguments[0])?.round())),
    function(&["pow", "powf", "powl"], 2..=2, power),
    function(&["atan2"], 2..=2, |vm, arguments| on_two(vm, arguments, libm::atan2)),
    function(&["hypot"], 2..=2, |vm, arguments| on_two(vm, arguments, libm::hypot)),
    function(&["fmod", "fmodf"], 2..=2, |vm, arguments| on_two(vm, arguments, libm::fmod)),
    function(&["clamp"], 3..=3, clamp),
    function(&["__builtin_popcount"], 1..=1, |vm, arguments| {
        Ok(i64::from((vm.int(arguments[0])? as u32).count_ones()).into())
    }),
    function(&["__builtin_popcountll", "popcount"], 1..=1, |vm, arguments| {
        Ok(i64::from(vm.int(arguments[0])?.count_ones()).into())
    }),
    function(&["__builtin_ctz", "__builtin_ctzll"], 1..=1, |vm, arguments| {
        Ok(i64::from(vm.int(arguments[0])?.trailing_zeros()).into())
    }),
    function(&["__builtin_clz"], 1..=1, |vm, arguments| {
        Ok(i64::from((vm.int(arguments[0])? as u32).leading_zeros()).into())
    }),
    function(&["rand"], 0..=0, |vm, _| random::between(vm, 0, i32::MAX.into()).map(Value::Int)),
    // A program has no clock, so time stands at zero.
    function(&["time", "clock"], 0..=1, |_, _| Ok(Value::Int(0))),
    function(&["exit", "_Exit"], 1..=1, |_, _| Err(Interrupt::exit())),
    function(&["assert"], 1..=1, |vm, arguments| {
        if vm.truth(arguments[0])? {
            Ok(Value::Nil)
        } else {
            Err(Interrupt::error(ErrorKind::General, assertion_failed()))
        }
    }),
    unsupported(&[
        "chrono",
        "views",
        "istream_iterator",
        "bind",
        "apply",
        "tuple_cat",
        "visit",
        "hash",
        "fopen",
        "strtod",
        "strtof",
        "strtoul",
        "strtoull",
        "strspn",
        "strpbrk",
        "strrev",
        "strlwr",
        "strupr",
        "itoa",
        "memchr",
        "format",
        "div",
        "ldiv",
        "modf",
        "frexp",
        "ldexp",
        "log1p",
        "expm1",
        "remainder",
        "fdim",
        "copysign",
        "isprint",
        "isblank",
        "bsearch",
        "putc",
        "fputc",
        "ungetc",
        "perror",
        "abort",
        "setbase",
        "showbase",
        "internal",
        "noskipws",
        "skipws",
        "ends",
        "find_end",
        "find_first_of",
        "search",
        "mismatch",
        "includes",
        "is_permutation",
        "make_heap",
        "push_heap",
        "pop_heap",
        "sort_heap",
        "adjacent_difference",
        "generate_n",
        "rotate_copy",
        "unique_copy",
        "replace_copy",
        "swap_ranges",
        "lexicographical_compare",
        "set_symmetric_difference",
        "front_inserter",
        "regex_match",
        "regex_search",
        "regex_replace",
        "NAN",
        "CHAR_BIT",
        "M_SQRT2",
        "M_PI_2",
        "LDBL_MAX",
        "LDBL_MIN",
        "FLT_DIG",
        "DBL_DIG",
        "INT8_MAX",
        "INT16_MAX",
        "UINT8_MAX",
        "UINT16_MAX",
        "BUFSIZ",
        "errno",
    ]),
];

pub fn on_two(vm: &mut Vm, arguments: &[Value], function: fn(f64, f64) -> f64) -> Result<Value> {
    Ok(function(vm.real(arguments[0])?, vm.real(arguments[1])?).into())
}

pub fn power(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    vm.charge(12)?;
    on_two(vm, arguments, crate::lang::runtime::power)
}

pub fn clamp(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let raised = numbers::max(vm, &arguments[..2])?;
    numbers::min(vm, &[raised, arguments[2]])
}
