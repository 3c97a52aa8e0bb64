//! KuMir's standard algorithms, and its input and output.

use super::common::io::{end_of_input, write};
use super::common::numbers::{abs, floor, max, min, sign, to_int, to_real};
use super::common::text::{code, lower, owned, to_text, upper};
use super::common::{length, maths, random};
use super::pascal::{input, output, text};
use super::{Builtin, MANY, Shelf, constant, function};
use crate::lang::bytecode::{ErrorKind, Intrinsic, ShapeId};
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::syntax::ast::BinaryOp;
use crate::lang::vm::{Native, Vm};

messages! {
    statement_false() => "this condition was stated to hold, but it is false", "утверждение ложно";
    cut_outside(first, last, length) => "the cut {first}:{last} does not fit in a string of length {length}",
        "вырезка {first}:{last} не помещается в строку длины {length}";
}

const ROWS: &[Builtin] = &[
    function(&["__вывод"], 0..=MANY, write),
    function(&["__ширина"], 2..=3, output::in_width),
    function(&["__ввод"], 0..=0, input::any),
    function(&["__ввод_цел"], 0..=0, |vm, _| item(vm).and_then(|word| to_int(vm, &[word]))),
    function(&["__ввод_вещ"], 0..=0, |vm, _| item(vm).and_then(|word| to_real(vm, &[word]))),
    function(&["__ввод_слова"], 0..=0, |vm, _| item(vm)),
    function(&["__ввод_лог"], 0..=0, |vm, _| {
        let word = item(vm).and_then(|word| owned(vm, word))?.to_lowercase();
        Ok(matches!(word.as_str(), "да" | "true" | "1").into())
    }),
    function(&["__ввод_сим"], 0..=0, |vm, _| {
        vm.input.take_while(is_separator);
        vm.input.character().map(Value::from).ok_or_else(end_of_input)
    }),
    function(&["__ввод_строки"], 0..=0, |vm, _| {
        vm.input.take_while(is_separator);
        let line = vm.input.line().ok_or_else(end_of_input)?;
        vm.new_text(&line)
    }),
    function(&["__утв"], 1..=1, |vm, args| {
        if vm.truth(args[0])? { Ok(Value::Nil) } else { Err(Interrupt::error(ErrorKind::General, statement_false())) }
    }),
    function(&["__вырезка"], 3..=3, cut),
    constant(&["МАКСЦЕЛ", "МЦЕЛ"], |_, _| Ok(Value::Int(i32::MAX.into()))),
    constant(&["МАКСВЕЩ", "МВЕЩ"], |_, _| Ok(f64::MAX.into())),
    function(&["div"], 2..=2, |vm, args| vm.binary(BinaryOp::DivideFloor, args[0], args[1])),
    function(&["mod"], 2..=2, |vm, args| vm.binary(BinaryOp::Modulo, args[0], args[1])),
    function(&["abs", "iabs"], 1..=1, abs).inlined(Intrinsic::Abs),
    function(&["max", "imax"], 2..=2, max).inlined(Intrinsic::Max),
    function(&["min", "imin"], 2..=2, min).inlined(Intrinsic::Min),
    function(&["sign"], 1..=1, sign),
    function(&["int"], 1..=1, floor),
    function(&["sqrt"], 1..=1, maths::sqrt),
    function(&["exp"], 1..=1, maths::exp),
    function(&["ln"], 1..=1, maths::ln),
    function(&["lg"], 1..=1, maths::log10),
    function(&["sin"], 1..=1, maths::sin),
    function(&["cos"], 1..=1, maths::cos),
    function(&["tg"], 1..=1, maths::tan),
    function(&["arctg"], 1..=1, maths::atan),
    function(&["arcsin"], 1..=1, maths::asin),
    function(&["arccos"], 1..=1, maths::acos),
    function(&["irand"], 2..=2, random::int_between),
    function(&["irnd"], 1..=1, |vm, args| random::int_between(vm, &[Value::Int(1), args[0]])),
    function(&["rnd"], 1..=1, |vm, args| random_real(vm, &[Value::Int(0), args[0]])),
    function(&["rand"], 2..=2, random_real),
    function(&["длин"], 1..=1, length).inlined(Intrinsic::Length),
    function(&["код", "юникод"], 1..=1, code),
    function(&["символ", "символ2", "юнисимвол"], 1..=1, |vm, args| {
        vm.conform(args[0], ShapeId::CHAR)
    }),
    function(&["цел_в_лит", "вещ_в_лит"], 1..=1, to_text),
    function(&["лит_в_цел"], 1..=2, |vm, args| converted(vm, args, to_int)).by_reference(0b10),
    function(&["лит_в_вещ"], 1..=2, |vm, args| converted(vm, args, to_real)).by_reference(0b10),
    function(&["верхний регистр"], 1..=1, upper),
    function(&["нижний регистр"], 1..=1, lower),
    function(&["позиция", "поз"], 2..=2, text::position),
    function(&["позиция после", "поз после"], 3..=3, |vm, args| {
        text::position(vm, &[args[1], args[2], args[0]])
    }),
    function(&["вставить"], 3..=3, |vm, args| change(vm, &[args[1], args[0], args[2]], text::inserted))
        .by_reference(0b10),
    function(&["удалить"], 3..=3, |vm, args| change(vm, args, text::deleted)).by_reference(0b1),
    function(&["заменить"], 4..=4, |vm, args| change(vm, args, text::replace)).by_reference(0b1),
];

pub const SHELF: Shelf = Shelf { tables: &[ROWS], preludes: &[] };

fn random_real(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let (least, most, share) = (vm.real(args[0])?, vm.real(args[1])?, random::real(vm, &[])?);
    Ok((least + vm.real(share)? * (most - least)).into())
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || letter == ','
}

/// The next value of the input, which blanks or commas set apart.
fn item(vm: &mut Vm) -> Result<Value> {
    vm.input.take_while(is_separator);
    let word = vm.input.take_while(|letter| !is_separator(letter));
    if word.is_empty() { Err(end_of_input()) } else { vm.new_text(&word) }
}

/// `s[first:last]`, with both ends included.
fn cut(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let (length, first, last) = (vm.length(args[0])? as i64, vm.int(args[1])?, vm.int(args[2])?);
    if last >= first && (first < 1 || last > length) {
        return Err(Interrupt::error(ErrorKind::Index, cut_outside(first, last, length)));
    }
    text::copy(vm, &[args[0], args[1], last.saturating_sub(first).saturating_add(1).into()])
}

/// A number from a string. The second argument, if there is one, learns whether that worked.
fn converted(vm: &mut Vm, args: &[Value], parse: Native) -> Result<Value> {
    owned(vm, args[0])?;
    let number = parse(vm, &args[..1]);
    let Some(&success) = args.get(1) else { return number };
    // Wording the error took time, though nobody reads it.
    vm.charge(if number.is_ok() { 0 } else { 200 })?;
    vm.store(success, number.is_ok().into())?;
    Ok(number.unwrap_or(Value::Int(0)))
}

/// Replaces the string that the first argument refers to with an edited one.
fn change(vm: &mut Vm, args: &[Value], edit: Native) -> Result<Value> {
    let mut values = args.to_vec();
    values[0] = vm.load(args[0])?;
    let edited = edit(vm, &values)?;
    vm.store(args[0], edited).map(|()| Value::Nil)
}
