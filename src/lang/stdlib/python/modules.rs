//! `math`, `random`, `string`, `sys` and `time`, and the modules that we do not run.

use crate::lang::bytecode::Formula;
use crate::lang::runtime::{Result, Value};
use crate::lang::stdlib::common::{self, big, io, maths, numbers, random};
use crate::lang::stdlib::{Builtin, MANY, constant, function, unsupported};
use crate::lang::syntax::ast::BinaryOp;
use crate::lang::vm::{Native, Vm};

/// Programs have no clock, so their time is the steps that they have taken.
const STEPS_PER_SECOND: f64 = 1e8;

const LOWERCASE: &str = "abcdefghijklmnopqrstuvwxyz";
const UPPERCASE: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    constant(&["math.pi"], maths::pi),
    constant(&["math.e"], maths::e),
    constant(&["math.tau"], |_, _| Ok(std::f64::consts::TAU.into())),
    constant(&["math.inf"], maths::infinity),
    constant(&["math.nan"], |_, _| Ok(f64::NAN.into())),
    function(&["math.floor"], 1..=1, numbers::floor).by_formula(Formula::Floor).help("math.floor(x)", "Rounds down.", "Округление вниз."),
    function(&["math.ceil"], 1..=1, numbers::ceil).help("math.ceil(x)", "Rounds up.", "Округление вверх."),
    function(&["math.trunc"], 1..=1, numbers::trunc),
    function(&["math.gcd"], 0..=MANY, numbers::gcd).help("math.gcd(a, b)", "The greatest common divisor.", "Наибольший общий делитель."),
    function(&["math.lcm"], 0..=MANY, numbers::lcm),
    function(&["math.isqrt"], 1..=1, big::whole_root),
    function(&["math.sqrt"], 1..=1, maths::sqrt).by_formula(Formula::Root),
    function(&["math.cbrt"], 1..=1, maths::cbrt),
    function(&["math.fabs"], 1..=1, maths::fabs),
    function(&["math.exp"], 1..=1, maths::exp),
    function(&["math.log"], 1..=1, |vm, arguments| logarithm(vm, arguments, maths::ln)),
    function(&["math.log"], 2..=2, maths::log_in_base),
    function(&["math.log2"], 1..=1, |vm, arguments| logarithm(vm, arguments, maths::log2)),
    function(&["math.log10"], 1..=1, |vm, arguments| logarithm(vm, arguments, maths::log10)),
    function(&["math.pow"], 2..=2, maths::pow),
    function(&["math.hypot"], 2..=2, maths::hypot),
    function(&["math.fmod"], 2..=2, maths::fmod),
    function(&["math.copysign"], 2..=2, maths::copysign),
    function(&["math.sin"], 1..=1, maths::sin),
    function(&["math.cos"], 1..=1, maths::cos),
    function(&["math.tan"], 1..=1, maths::tan),
    function(&["math.asin"], 1..=1, maths::asin),
    function(&["math.acos"], 1..=1, maths::acos),
    function(&["math.atan"], 1..=1, maths::atan),
    function(&["math.atan2"], 2..=2, maths::atan2),
    function(&["math.sinh"], 1..=1, maths::sinh),
    function(&["math.cosh"], 1..=1, maths::cosh),
    function(&["math.tanh"], 1..=1, maths::tanh),
    function(&["math.degrees"], 1..=1, maths::degrees),
    function(&["math.radians"], 1..=1, maths::radians),
    function(&["math.isinf"], 1..=1, |vm, arguments| Ok(vm.real(arguments[0])?.is_infinite().into())),
    function(&["math.isnan"], 1..=1, |vm, arguments| Ok(vm.real(arguments[0])?.is_nan().into())),
    function(&["math.isfinite"], 1..=1, |vm, arguments| Ok(vm.real(arguments[0])?.is_finite().into())),

    function(&["random.random"], 0..=0, random::real),
    function(&["random.randint"], 2..=2, random::int_between)
        .help("random.randint(a, b)", "A random whole number from a to b, both included.", "Случайное целое число от a до b включительно."),
    function(&["random.randrange"], 1..=1, random::int_below),
    function(&["random.choice"], 1..=1, random::choice).help("random.choice(items)", "A random item.", "Случайный элемент."),
    function(&["random.shuffle"], 1..=1, random::shuffle).help("random.shuffle(list)", "Shuffles the list.", "Перемешивает список."),
    function(&["random.seed"], 0..=1, random::seed),

    constant(&["string.digits"], |vm, _| vm.new_text("0123456789")),
    constant(&["string.ascii_lowercase"], |vm, _| vm.new_text(LOWERCASE)),
    constant(&["string.ascii_uppercase"], |vm, _| vm.new_text(UPPERCASE)),
    constant(&["string.ascii_letters"], |vm, _| vm.new_text(&[LOWERCASE, UPPERCASE].concat())),
    constant(&["string.whitespace"], |vm, _| vm.new_text(" \t\n\r\x0b\x0c")),
    constant(&["string.punctuation"], |vm, _| vm.new_text(&('!'..='~').filter(char::is_ascii_punctuation).collect::<String>())).steady(),

    constant(&["sys.maxsize"], |_, _| Ok(i64::MAX.into())),
    constant(&["sys.argv"], |vm, _| common::text::list_of(vm, [""])),
    constant(&["sys.stdout"], |vm, _| vm.new_text("<stdout>")),
    constant(&["sys.stderr"], |vm, _| vm.new_text("<stderr>")),
    function(&["sys.stdin.readline"], 0..=0, read_line),
    function(&["sys.stdin.read"], 0..=0, read_all),
    function(&["sys.stdout.write"], 1..=1, io::write),
    function(&["sys.getrecursionlimit"], 0..=0, |vm, _| Ok(vm.limits.depth.into())),
    function(&["sys.setrecursionlimit", "sys.set_int_max_str_digits",  "sys.stderr.write", "time.sleep"], 1..=1, common::nothing),
    function(&["sys.stdout.flush", "sys.stderr.flush"], 0..=0, common::nothing),
    constant(&["string.printable"], |vm, _| {
        let signs = String::from_iter(('!'..='~').filter(char::is_ascii_punctuation));
        vm.new_text(&["0123456789", LOWERCASE, UPPERCASE, &signs, " \t\n\r\x0b\x0c"].concat())
    }).steady(),
    constant(&["string.hexdigits"], |vm, _| vm.new_text("0123456789abcdefABCDEF")),
    constant(&["string.octdigits"], |vm, _| vm.new_text("01234567")),
    constant(&["decimal.ROUND_HALF_EVEN"], |vm, _| vm.new_text("ROUND_HALF_EVEN")),
    constant(&["decimal.ROUND_HALF_UP"], |vm, _| vm.new_text("ROUND_HALF_UP")),
    constant(&["decimal.ROUND_HALF_DOWN"], |vm, _| vm.new_text("ROUND_HALF_DOWN")),
    constant(&["decimal.ROUND_UP"], |vm, _| vm.new_text("ROUND_UP")),
    constant(&["decimal.ROUND_DOWN"], |vm, _| vm.new_text("ROUND_DOWN")),
    constant(&["decimal.ROUND_CEILING"], |vm, _| vm.new_text("ROUND_CEILING")),
    constant(&["decimal.ROUND_FLOOR"], |vm, _| vm.new_text("ROUND_FLOOR")),
    // These only tidy a console or keep it open.
    function(&["os.system"], 1..=1, |vm, arguments| match vm.text(arguments[0])?.to_lowercase().split(' ').next() {
        Some("pause" | "cls" | "clear" | "chcp" | "color" | "title") => Ok(Value::Int(0)),
        _ => Err(common::unsupported_here("os.system")),
    }),
    function(&["time.time", "time.perf_counter", "time.monotonic", "time.process_time"], 0..=0, |vm, _| {
        Ok((vm.steps() as f64 / STEPS_PER_SECOND).into())
    }),

    unsupported(&[
        "argparse", "array", "asyncio", "csv", "io", "logging",
        "matplotlib", "multiprocessing", "numpy", "os", "pandas", "pathlib", "pickle", "pygame", "scipy",
        "subprocess", "threading", "tkinter", "turtle", "unittest",
    ]),
    // What `import *` would bring.
    unsupported(&[
        "math.acosh", "math.asinh", "math.atanh", "math.erf", "math.erfc", "math.exp2", "math.expm1", "math.frexp", "math.gamma",
        "math.ldexp", "math.lgamma", "math.log1p", "math.nextafter", "math.remainder", "math.sumprod", "math.ulp",
        "random.Random", "random.gauss", "random.getrandbits", "random.normalvariate", "random.triangular",
        "json.load", "json.dump", "string.Template", "sys.float_info", "sys.getsizeof", "sys.version", "time.ctime", "time.localtime",
        "time.strftime", "time.time_ns", "collections.ChainMap", "collections.UserDict", "collections.UserList",
        "functools.cached_property", "functools.singledispatch", "re.X", "re.VERBOSE", "decimal.Context", "decimal.localcontext",
        "decimal.setcontext", "datetime.timezone", "ipaddress.ip_interface", "ipaddress.IPv4Interface", "ipaddress.IPv6Address",
        "ipaddress.IPv6Network", "statistics.fmean", "statistics.stdev", "statistics.pstdev", "statistics.variance",
        "calendar.calendar", "calendar.month", "calendar.month_name", "calendar.day_name", "calendar.weekday", "operator.methodcaller",
    ]),
];

/// A whole number that is too large for a real has a logarithm all the same.
fn logarithm(vm: &mut Vm, arguments: &[Value], log: Native) -> Result<Value> {
    const KEPT_BITS: u64 = 1000;
    let Value::Big(big) = arguments[0] else { return log(vm, arguments) };
    let dropped = vm.heap[big].number.bits().saturating_sub(KEPT_BITS) as i64;
    let head = vm.binary(BinaryOp::ShiftRight, arguments[0], dropped.into())?;
    let (of_head, of_two) = (log(vm, &[head])?, log(vm, &[Value::Int(2)])?);
    Ok((vm.real(of_head)? + vm.real(of_two)? * dropped as f64).into())
}

/// With its line break; empty at the end.
fn read_line(vm: &mut Vm, _: &[Value]) -> Result<Value> {
    let line = vm.input.line().map(|line| line + "\n").unwrap_or_default();
    vm.new_text(&line)
}

fn read_all(vm: &mut Vm, _: &[Value]) -> Result<Value> {
    let mut text = String::new();
    while let Some(line) = vm.input.line() {
        vm.grow(line.len() + 1)?;
        text.extend([&line, "\n"]);
    }
    vm.new_text(&text)
}
