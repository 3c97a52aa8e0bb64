//! KuMir's standard algorithms, and its input and output.

use encoding_rs::WINDOWS_1251;

use super::common::io::{end_of_input, write};
use super::common::numbers::{abs, floor, max, min, sign, to_int, to_real};
use super::common::text::{code, letter, lower, owned, to_text, upper};
use super::common::{bad_value, length, maths, random};
use super::pascal::{input, output, text};
use super::{Builtin, MANY, Shelf, constant, function};
use crate::lang::bytecode::{ErrorKind, Formula, Intrinsic, ShapeId};
use crate::lang::runtime::{Interrupt, Result, Value, size_from};
use crate::lang::syntax::ast::{BinaryOp, Helper};
use crate::lang::vm::{Native, Vm};

messages! {
    statement_false() => "this condition was stated to hold, but it is false", "утверждение ложно";
    bad_divisor(number) => "`div` and `mod` divide only by a natural number, and this is {number}",
        "деление на ненатуральное число: {number}";
    no_code(letter) => "`{letter}` has no code in Windows-1251", "у символа `{letter}` нет кода в Windows-1251";
    no_letter(code) => "the code of a character is from 0 to 255, and this is {code}",
        "код символа должен быть от 0 до 255, а не {code}";
    cut_outside(first, last, length) => "the cut {first}:{last} does not fit in a string of length {length}",
        "вырезка {first}:{last} не помещается в строку длины {length}";
}

const ROWS: &[Builtin] = &[
    function(&["__вывод"], 0..=MANY, write),
    function(&["__ширина"], 2..=3, output::in_width),
    function(&[Helper::ReadAs.name()], 1..=2, read),
    function(&["__утв"], 1..=1, |vm, args| {
        if vm.truth(args[0])? { Ok(Value::Nil) } else { Err(Interrupt::error(ErrorKind::General, statement_false())) }
    }),
    function(&["__вырезка"], 3..=3, cut),
    function(&["__замена_вырезки"], 4..=4, |vm, args| {
        let length = cut(vm, &args[..3]).and_then(|old| vm.length(old))?;
        let (old, new, kept) = (owned(vm, args[0])?, owned(vm, args[3])?, size_from(vm.int(args[1])?.max(1) - 1));
        vm.new_text(
            &old.chars().take(kept).chain(new.chars()).chain(old.chars().skip(kept + length)).collect::<String>(),
        )
    }),
    constant(&["МАКСЦЕЛ", "МЦЕЛ"], |_, _| Ok(Value::Int(i32::MAX.into()))),
    constant(&["МАКСВЕЩ", "МВЕЩ"], |_, _| Ok(f64::MAX.into())),
    function(&["div"], 2..=2, |vm, args| divided(vm, args, BinaryOp::DivideFloor)),
    function(&["mod"], 2..=2, |vm, args| divided(vm, args, BinaryOp::Modulo)),
    function(&["abs", "iabs"], 1..=1, abs).inlined(Intrinsic::Abs),
    function(&["max", "imax"], 2..=2, max).inlined(Intrinsic::Max),
    function(&["min", "imin"], 2..=2, min).inlined(Intrinsic::Min),
    function(&["sign"], 1..=1, sign),
    function(&["int"], 1..=1, floor),
    function(&["sqrt"], 1..=1, maths::sqrt).by_formula(Formula::Root),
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
    function(&["код"], 1..=1, |vm, args| {
        let written = letter(vm, args[0])?.to_string();
        let (bytes, _, is_lost) = WINDOWS_1251.encode(&written);
        if is_lost { Err(bad_value(no_code(&written))) } else { Ok(i64::from(bytes[0]).into()) }
    }),
    function(&["символ"], 1..=1, |vm, args| {
        let byte = [u8::try_from(vm.int(args[0])?).map_err(|_| bad_value(no_letter(vm.brief(args[0]))))?];
        Ok(WINDOWS_1251.decode_without_bom_handling(&byte).0.chars().next().unwrap_or_default().into())
    }),
    function(&["юникод"], 1..=1, code),
    function(&["ctg"], 1..=1, |vm, args| Ok((1.0 / libm::tan(vm.real(args[0])?)).into())),
    function(&["arcctg"], 1..=1, |vm, args| Ok(libm::atan(1.0 / vm.real(args[0])?).into())),
    function(&["символ2", "юнисимвол"], 1..=1, |vm, args| vm.conform(args[0], ShapeId::CHAR)),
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

fn divided(vm: &mut Vm, args: &[Value], op: BinaryOp) -> Result<Value> {
    if vm.real(args[1])? < 0.0 {
        return Err(bad_value(bad_divisor(vm.brief(args[1]))));
    }
    vm.binary(op, args[0], args[1])
}

/// `(is last, sample)`: reads a value of the sample's type. The last string of a command takes the rest of its line.
fn read(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let Some(&sample) = args.get(1) else { return input::any(vm, &[]) };
    vm.input.take_while(is_separator);
    match sample {
        Value::Int(_) => item(vm).and_then(|word| to_int(vm, &[word])),
        Value::Real(_) => item(vm).and_then(|word| to_real(vm, &[word])),
        Value::Char(_) => vm.input.character().map(Value::from).ok_or_else(end_of_input),
        Value::False => {
            let word = item(vm).and_then(|word| owned(vm, word))?.to_lowercase();
            Ok(matches!(word.as_str(), "да" | "true" | "1").into())
        }
        _ if args[0] == Value::True => {
            let line = vm.input.line().ok_or_else(end_of_input)?;
            vm.new_text(&line)
        }
        _ => item(vm),
    }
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
