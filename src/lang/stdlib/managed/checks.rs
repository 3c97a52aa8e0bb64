//! The checks that the pass of static types puts into a program, where its result could hang on an error or on a width.

use crate::lang::bytecode::ErrorKind;
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::{Builtin, function};
use crate::lang::syntax::ast::{BinaryOp, Helper};
use crate::lang::vm::{Change, Vm};

messages! {
    no_number() => "there is no number here, only `null`", "здесь нет числа, только `null`";
    failed_cast() =>
        "a cast that fails is not supported under a `try`",
        "неудачное приведение типа не поддерживается внутри `try`";
    read_only() =>
        "changing a read-only collection is not supported under a `try`",
        "изменение коллекции только для чтения не поддерживается внутри `try`";
    unknown_width(a, sign, b) =>
        "`{a} {sign} {b}` overflows an `int`, which is not supported where its type is not known: store an operand in an `int` or a `long` first",
        "`{a} {sign} {b}` переполняет `int`, а это не поддерживается, когда тип неизвестен: сначала запишите операнд в `int` или `long`";
}

/// The key of the extra member that marks a read-only collection. It is true if the items cannot be replaced either.
const READ_ONLY: Value = Value::Nil;

pub const ROWS: &[Builtin] = &[
    function(&[Helper::Changes.name()], 1..=1, |vm, given| vm.changes(given[0]).map(Value::Int)),
    function(&[Helper::Changed.name()], 3..=3, changed),
    function(&[Helper::CheckChanges.name()], 2..=3, |vm, given| {
        vm.check_changes(given[0], vm.int(given[1])?, given.get(2) != Some(&Value::False)).map(|()| Value::Nil)
    }),
    function(&[Helper::ReadOnly.name()], 2..=2, |vm, given| {
        vm.set_extra(given[0], READ_ONLY, given[1]).map(|()| given[0])
    }),
    function(&["__awaits_errors"], 0..=0, |vm, _| vm.awaits_errors().map(Value::from)),
    function(&[Helper::FailedCast.name()], 1..=1, |vm, given| match !given[0].is_nil() && vm.awaits_errors()? {
        true => Err(Interrupt::unsupported(failed_cast())),
        false => Ok(given[0]),
    }),
    function(&[Helper::Unboxed.name()], 1..=1, |_, given| match given[0] {
        Value::Nil => Err(Interrupt::error(ErrorKind::Member, no_number())),
        number => Ok(number),
    }),
    function(&[Helper::OfUnknownWidth.name()], 3..=3, of_unknown_width),
];

/// `(result, collection, name of the method)`: the result of a call that may have changed the collection.
fn changed(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (change, keeps_size) = match vm.as_str(arguments[2]) {
        Some("sort" | "replaceAll" | "Sort" | "Reverse") => (Change::Reordered, true),
        Some("[]") => (Change::Stored, true),
        method => (Change::Other, method == Some("set")),
    };
    let mark = vm.extra(arguments[1], READ_ONLY)?;
    if (mark == Value::True || mark == Value::False && !keeps_size) && vm.awaits_errors()? {
        return Err(Interrupt::unsupported(read_only()));
    }
    vm.note_change(arguments[1], change).map(|_| arguments[0])
}

/// `(a, b, sign)`, where `a` and `b` may be of the type `int` or of a wider one. It only matters once the result is no `int`.
fn of_unknown_width(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let op = match arguments[2] {
        sign if sign == '+'.into() => BinaryOp::Add,
        sign if sign == '-'.into() => BinaryOp::Subtract,
        _ => BinaryOp::Multiply,
    };
    let is_int = |number: i64| i32::try_from(number).is_ok();
    match (arguments[0], arguments[1], vm.binary(op, arguments[0], arguments[1])?) {
        (Value::Int(a), Value::Int(b), Value::Int(result)) if is_int(a) && is_int(b) && !is_int(result) => {
            Err(Interrupt::unsupported(unknown_width(a, op.sign(), b)))
        }
        (.., result) => Ok(result),
    }
}
