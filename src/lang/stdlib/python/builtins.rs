//! The functions that need no import. Their forms with keywords or callbacks are in the prelude.

use crate::lang::bytecode::{Formula, Intrinsic, Kinds};
use crate::lang::runtime::{Interrupt, Items, Range, Result, Seq, Slice, Value};
use crate::lang::stdlib::common::{self, bad_value, big, io, lists, numbers, optional_int, tables, text};
use crate::lang::stdlib::{Builtin, MANY, constant, function, method, unsupported, unsupported_methods};
use crate::lang::syntax::ast::BinaryOp;
use crate::lang::vm::{DECLINED, Vm};

messages! {
    zero_step() => "the step cannot be 0", "шаг не может быть равен 0";

}

/// The prelude goes through a generator or a range without storing its items.
const STORED: &[Kinds] = &[Kinds::GENERATOR.or(Kinds::RANGE).complement()];

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    function(&["print"], 0..=MANY, io::print),
    function(&["__print"], 3..=3, print_with),
    function(&["min"], 2..=MANY, numbers::min).inlined(Intrinsic::Min),
    function(&["max"], 2..=MANY, numbers::max).inlined(Intrinsic::Max),
    function(&["min"], 1..=1, numbers::min).takes(STORED),
    function(&["max"], 1..=1, numbers::max).takes(STORED),
    function(&["sum"], 1..=2, numbers::sum).takes(STORED),

    function(&["int"], 1..=2, numbers::to_int)
        .help("int(value)", "A whole number from a string, or from a real without its fraction.", "Целое число из строки или целая часть дробного."),
    function(&["float"], 1..=1, numbers::to_real).help("float(value)", "A real number.", "Дробное число."),
    function(&["str"], 1..=1, text::to_text).help("str(value)", "The value as a string.", "Значение в виде строки."),
    function(&["bool"], 1..=1, |vm, arguments| vm.truth(arguments[0]).map(Value::from))
        .help("bool(value)", "False for 0 and empty things, true for the rest.", "Ложь для 0 и пустых значений, иначе истина."),
    function(&["int"], 0..=0, |_, _| Ok(Value::Int(0))),
    function(&["float"], 0..=0, |_, _| Ok(0.0.into())),
    function(&["str"], 0..=0, |vm, _| vm.new_text("")),
    function(&["bool"], 0..=0, |_, _| Ok(Value::False)),
    function(&["list"], 0..=1, lists::to_list).help("list(items)", "A new list of the items.", "Новый список из элементов."),
    function(&["tuple"], 0..=1, tuple).help("tuple(items)", "A list that cannot change.", "Кортеж: список, который нельзя менять."),
    function(&["frozenset"], 0..=1, frozen_set),
    function(&["set"], 0..=1, tables::to_set)
        .help("set(items)", "A set, which holds each item once.", "Множество: каждый элемент входит в него один раз."),
    function(&["collections.OrderedDict"], 0..=1, ordered_dict),
    function(&["dict"], 0..=1, tables::to_dict)
        .help("dict(pairs)", "A dictionary of keys and values.", "Словарь из ключей и значений."),
    function(&["range"], 1..=3, range)
        .help("range(start, end, step)", "Whole numbers from start up to, but not including, end.", "Целые числа от start до end, не включая end."),
    function(&["slice"], 1..=3, slice),
    function(&["sorted"], 1..=1, lists::sorted)
        .help("sorted(items, key=f, reverse=False)", "A new list in rising order.", "Новый список по возрастанию."),
    function(&["__sorted_by_keys"], 3..=3, lists::sorted_by_keys),
    function(&["reversed"], 1..=1, reversed_range).takes(&[Kinds::RANGE])
        .help("reversed(items)", "The items from last to first.", "Элементы от последнего к первому."),
    function(&["__row"], 2..=2, row),

    function(&["round"], 1..=2, numbers::round)
        .help("round(x, digits)", "The nearest number; a half goes to the even one.", "Округление; половина округляется к чётному."),
    function(&["divmod"], 2..=2, divmod).help("divmod(a, b)", "The pair (a // b, a % b).", "Пара (a // b, a % b)."),
    function(&["pow"], 2..=2, |vm, arguments| vm.binary(BinaryOp::Power, arguments[0], arguments[1]))
        .help("pow(a, b)", "a to the power b.", "a в степени b."),
    function(&["pow"], 3..=3, big::modular_power),
    function(&["ord"], 1..=1, text::code).by_formula(Formula::Code).help("ord(letter)", "A character's code.", "Код символа."),
    function(&["chr"], 1..=1, text::from_code).help("chr(code)", "The character with this code.", "Символ с этим кодом."),
    method(Kinds::NUMBER, &["bit_length"], 1..=1, big::bit_length),
    method(Kinds::NUMBER, &["bit_count"], 1..=1, big::bit_count),
    method(Kinds::NUMBER, &["is_integer"], 1..=1, |vm, arguments| Ok((vm.real(arguments[0])?.fract() == 0.0).into())),
    method(Kinds::ITERABLE, &["__len__"], 1..=1, common::length),
    method(Kinds::ITERABLE, &["__contains__"], 2..=2, common::contains),
    method(Kinds::ITERABLE, &["__getitem__"], 2..=2, |vm, arguments| vm.index(arguments[0], arguments[1])),

    constant(&["NotImplemented"], |_, _| Ok(DECLINED)),
    unsupported_methods(&["to_bytes", "from_bytes", "conjugate", "hex", "fromhex", "real", "imag", "send", "throw", "close", "maxlen"]),
    function(&["exit", "quit", "sys.exit"], 0..=1, exit).help("exit()", "Ends the program.", "Завершает программу."),
    function(&["__farewell"], 1..=1, farewell),
    unsupported(&[
        "open", "exec", "compile", "globals", "locals", "dir", "help", "complex", "bytes", "bytearray", "memoryview",
        "ascii", "staticmethod", "classmethod", "breakpoint", "aiter", "anext", "Ellipsis", "__import__",
        "__class__", "__doc__", "__file__", "__builtins__", "__debug__",
    ]),
];

/// `(values, separator, end)`.
fn print_with(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (values, separator, end) = (vm.items(arguments[0])?, vm.text(arguments[1])?, vm.text(arguments[2])?);
    vm.reserve_bytes(values.len().saturating_mul(separator.len()))?;
    io::write_values(vm, &values, &separator, &end)
}

fn tuple(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if let [same @ Value::Tuple(tuple)] = *arguments
        && vm.heap[tuple].is_plain()
        && vm.heap[tuple].label.is_none()
    {
        return Ok(same);
    }
    let items = arguments.first().map_or(Ok(Vec::new()), |&items| vm.items(items))?;
    vm.new_tuple(items)
}

fn frozen_set(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let set = tables::to_set(vm, arguments)?;
    let table = vm.table(set)?;
    vm.heap[table].form.frozen = true;
    Ok(set)
}

fn ordered_dict(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let dictionary = tables::to_dict(vm, arguments)?;
    let table = vm.table(dictionary)?;
    vm.heap[table].form.is_ordered_dict = true;
    Ok(dictionary)
}

fn range(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (start, end) = match *arguments {
        [start, end, ..] => (vm.int(start)?, vm.bound(end)?),
        _ => (0, vm.bound(arguments[0])?),
    };
    Ok(Value::Range(vm.heap.add(Range { start, end, step: step(vm, arguments)?.unwrap_or(1) })))
}

fn slice(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (first, second) = (optional_int(vm, arguments, 0)?, optional_int(vm, arguments, 1)?);
    let (from, to) = if arguments.len() == 1 { (None, first) } else { (first, second) };
    Ok(Value::Slice(vm.heap.add(Slice { from, to, step: step(vm, arguments)? })))
}

fn step(vm: &Vm, arguments: &[Value]) -> Result<Option<i64>> {
    match optional_int(vm, arguments, 2)? {
        Some(0) => Err(bad_value(zero_step())),
        step => Ok(step),
    }
}

fn reversed_range(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let Value::Range(range) = arguments[0] else { return lists::reversed(vm, arguments) };
    let range = vm.heap[range];
    let Some(last) = range.item(-1) else { return Ok(arguments[0]) };
    let (end, step) =
        range.start.checked_sub(range.step).zip(range.step.checked_neg()).ok_or_else(numbers::too_large)?;
    Ok(Value::Range(vm.heap.add(Range { start: last, end, step })))
}

/// `(sequences, position)`: a tuple of each one's item there, or null once one has run out.
fn row(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (sequences, position) = (vm.seq(arguments[0])?, vm.int(arguments[1])? as usize);
    vm.reserve(vm.heap[sequences].items.len())?;
    let item = |sequence: &Value| match *sequence {
        Value::List(seq) | Value::Tuple(seq) => vm.heap[seq].items.get(position).copied(),
        _ => None,
    };
    let items: Option<Items> = vm.heap[sequences].items.iter().map(item).collect();
    Ok(items.map_or(Value::Nil, |items| Value::Tuple(vm.heap.add(Seq { items, ..Seq::default() }))))
}

fn divmod(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let quotient = vm.binary(BinaryOp::DivideFloor, arguments[0], arguments[1])?;
    let remainder = vm.binary(BinaryOp::Modulo, arguments[0], arguments[1])?;
    Ok(vm.new_pair(quotient, remainder))
}

/// A message in the place of a status goes to standard error. A judge takes it as the program's last word.
fn farewell(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if let Some(&message) = arguments.first().filter(|status| !status.is(Kinds::INT | Kinds::NIL)) {
        let line = vm.text(message)? + "\n";
        if vm.output.is_plain || vm.user_rules().forgiving { vm.write(&line)? } else { io::aside(vm, &line)? }
    }
    Ok(Value::Nil)
}

fn exit(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    farewell(vm, arguments).and(Err(Interrupt::exit()))
}
