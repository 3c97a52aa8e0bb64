//! What the front end of C++, C# and Java turns some of their syntax into.

use crate::lang::bytecode::Platform;
use crate::lang::bytecode::Raised;
use crate::lang::bytecode::{ErrorKind, Kinds, PLAIN_CLASS};
use crate::lang::runtime::Label;
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::common::{self, bad_value};
use crate::lang::stdlib::{Body, Builtin, MANY, function, libraries};
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::Helper;
use crate::lang::vm::Vm;

messages! {
    no_value() => "there is no value here, only `null`", "здесь нет значения, только `null`";
    unmatched(value) => "no branch of the `switch` fits {value}", "ни одна ветка `switch` не подходит для {value}";
    needs_a_type() =>
        "the type is not known here: write its name after `new` or `default`",
        "здесь тип неизвестен: напишите его имя после `new` или `default`";
    boxes_compared() =>
        "`==` on two boxed numbers asks whether they are one object, which is not supported: use `equals`",
        "`==` для двух чисел-объектов проверяет, один ли это объект, а это не поддерживается: пишите `equals`";
    boxes_mixed(operation) =>
        "`{operation}` on a number stored as an object is not supported in a program that stores numbers of several types so",
        "`{operation}` для числа, хранящегося как объект, не поддерживается, если программа хранит так числа разных типов";
    stale_view(maker) =>
        "using what `{maker}` gave after its collection has changed is not supported",
        "использование результата `{maker}` после изменения самой коллекции не поддерживается";
    lacking(construct) => "`{construct}` is not supported", "конструкция `{construct}` не поддерживается";
    own_order() =>
        "a set or a dictionary with its own comparer is not supported",
        "множество или словарь со своим правилом сравнения не поддерживаются";
}

pub const ROWS: &[Builtin] = &[
    function(&[Helper::CClone.name()], 1..=1, common::copy),
    function(&[Helper::CMoved.name()], 1..=1, |vm, arguments| vm.moved_out(arguments[0])),
    function(&[Helper::CFirstValue.name(), Helper::CGuard.name()], 1..=1, common::itself),
    function(&["__is_same_call"], 2..=2, |vm, calls| {
        let parts = |call| {
            if let Value::Bound(bound) = call {
                (vm.heap[bound].receiver, vm.heap[bound].callee)
            } else {
                (Value::Nil, call)
            }
        };
        Ok((parts(calls[0]) == parts(calls[1])).into())
    }),
    function(&[Helper::CBlank.name()], 1..=1, |vm, arguments| match arguments[0] {
        Value::Class(class) => Ok(Value::Object(vm.new_object(class as _))),
        _ => Ok(Value::Nil),
    }),
    function(&[Helper::CAnchor.name()], 2..=2, anchor),
    function(&[Helper::CAnchored.name()], 3..=3, anchored),
    function(&[Helper::StaleView.name()], 1..=1, |vm, arguments| {
        Err(Interrupt::unsupported(stale_view(vm.string(arguments[0])?)))
    }),
    function(&[Helper::CFollow.name()], 4..=4, follow),
    function(&[Helper::Unsupported.name()], 1..=1, |vm, arguments| {
        Err(Interrupt::unsupported(lacking(vm.string(arguments[0])?)))
    }),
    function(&[Helper::ResizedInLoop.name()], 1..=1, |vm, arguments| Err(vm.resized_in_loop(arguments[0]))),
    function(&[Helper::CSameBox.name()], 2..=2, same_box),
    function(&[Helper::UnlessNumber.name()], 3..=MANY, |vm, arguments| {
        match arguments[2..].iter().any(|sample| sample.kind() == arguments[0].kind()) {
            true => Err(Interrupt::unsupported(boxes_mixed(vm.string(arguments[1])?))),
            false => Ok(arguments[0]),
        }
    }),
    function(&[Helper::CList.name()], 1..=1, |vm, arguments| {
        if let Value::List(list) = arguments[0] {
            vm.heap[list].label = Some(Label::List);
        }
        Ok(arguments[0])
    }),
    function(&[Helper::CItem.name()], 2..=2, |vm, arguments| {
        let item = vm.index(arguments[0], arguments[1])?;
        let is_array = matches!(arguments[0], Value::List(list) if vm.heap[list].label.is_none());
        if is_array { Ok(item) } else { vm.copied(item) }
    }),
    function(&[Helper::CIdentical.name()], 2..=2, |_, arguments| Ok((arguments[0] == arguments[1]).into())),
    function(&[Helper::Filled.name()], 2..=MANY, |vm, arguments| of_pseudo(Helper::Filled.name(), vm, arguments)),
    function(&[Helper::Dictionary.name()], 0..=1, |vm, arguments| of_pseudo(Helper::Dictionary.name(), vm, arguments)),
    function(&[Helper::CWord.name()], 0..=0, |vm, arguments| of_pseudo("read", vm, arguments)),
    function(&[Helper::CNamed.name()], 3..=3, named),
    function(&[Helper::CSpread.name()], 1..=1, spread),
    function(&[Helper::CPresent.name()], 1..=1, present),
    function(&[Helper::CItems.name()], 1..=1, first_items),
    function(&[Helper::CNewString.name()], 1..=3, new_string),
    function(&[Helper::CUnmatched.name()], 1..=1, |vm, arguments| Err(bad_value(unmatched(vm.brief(arguments[0]))))),
    function(&[Helper::CDefault.name(), Helper::CUntypedNew.name(), Helper::CFromEnd.name()], 0..=2, |_, _| {
        Err(Interrupt::unsupported(needs_a_type()))
    }),
];

/// Runs one of the built-ins that pseudo-code's `create` and `read` are made of.
fn of_pseudo(name: &str, vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    match libraries(Dialect::Pseudo)[0].find(name).first().map(|listing| listing.body) {
        Some(Body::Row(Builtin { native: Some(native), .. })) => native(vm, arguments),
        _ => unreachable!("pseudo-code's library has `{name}`"),
    }
}

/// The arguments of `params int[]` or `int...`, where one array stands for its items.
fn spread(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    Ok(match vm.heap[vm.seq(arguments[0])?].items[..] {
        [array @ Value::List(_)] => array,
        _ => arguments[0],
    })
}

/// `(value, name, position)`: for a tuple with no item of that name, an object that has one.
fn named(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if !arguments[0].is(Kinds::TUPLE) || vm.item_names(arguments[0]).contains(&vm.as_str(arguments[1])) {
        return Ok(arguments[0]);
    }
    let (object, item) = (vm.new_object(PLAIN_CLASS), vm.index(arguments[0], arguments[2])?);
    vm.insert(object, arguments[1], item).map(|_| Value::Object(object))
}

/// `(iterator, container, place, growth)`: the iterator after items came or went at a place, which is another
/// iterator or a position.
fn follow(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let pointee = |value: Value| {
        vm.pointee(value)
            .filter(|pointee| value.is(Kinds::POINTER) && pointee.0 == arguments[1])
            .map(|pointee| pointee.1)
    };
    let (offset, at, growth) =
        (pointee(arguments[0]), pointee(arguments[2]).or(arguments[2].as_int()), vm.int(arguments[3])?);
    Ok(match offset.zip(at) {
        Some((offset, at)) if offset >= at => vm.new_pointer(arguments[1], (offset + growth).max(at)),
        _ => arguments[0],
    })
}

/// What stands for the key of an iterator that is past the end.
const PAST_THE_END: Value = Value::Undefined;

/// `(iterator, container)`: the key that it is on, or null if it is not one into this container.
fn anchor(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    match vm
        .pointee(arguments[0])
        .filter(|(container, _)| arguments[0].is(Kinds::POINTER) && *container == arguments[1])
    {
        Some((Value::Dict(table) | Value::Set(table), offset @ 0..)) => {
            Ok(vm.entry_at(table, offset as usize)?.map_or(PAST_THE_END, |entry| entry.key))
        }
        _ => Ok(Value::Nil),
    }
}

/// `(iterator, container, what anchor gave)`: the iterator on that key again.
fn anchored(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let position = match arguments[2] {
        Value::Nil => None,
        PAST_THE_END => Some(vm.length(arguments[1])?),
        key => vm.position_of_key(vm.table(arguments[1])?, key)?,
    };
    Ok(position.map_or(arguments[0], |position| vm.new_pointer(arguments[1], position as i64)))
}

/// Java keeps one object for each small number. Whether two others are one object is not known here.
fn same_box(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if !arguments[0].is(Kinds::NUMBER | Kinds::CHAR) || arguments[0].kind() != arguments[1].kind() {
        return Ok((arguments[0] == arguments[1]).into());
    }
    let is_equal = vm.equal(arguments[0], arguments[1])?;
    let is_shared = vm.user_rules().platform == Platform::Java && matches!(arguments[0].as_int(), Some(-128..128));
    if is_equal && !is_shared { Err(Interrupt::unsupported(boxes_compared())) } else { Ok(is_equal.into()) }
}

fn present(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if !arguments[0].is_nil() {
        return Ok(arguments[0]);
    }
    let error = Interrupt::error(ErrorKind::Value, no_value()).raised_as(Raised::NoItems);
    Err(match vm.user_rules().platform {
        Platform::Java => error.known_as("No value present".to_owned()),
        _ => error,
    })
}

/// What a new container starts with, given its constructor's argument, which may be only a capacity.
fn first_items(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    match arguments[0] {
        Value::Int(_) | Value::Nil => vm.new_list(Vec::new()),
        order if order.is(Kinds::FUNCTION) => Err(Interrupt::unsupported(own_order())),
        items => Ok(items),
    }
}

/// `new string(letter, count)`, or from an array of characters with an optional start and length.
fn new_string(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if let [Value::Char(letter), count] = *arguments {
        return super::strings::repeated(vm, letter.get(), count).and_then(|text| vm.new_text(&text));
    }
    let mut text = String::new();
    let start = common::optional_int(vm, arguments, 1)?.unwrap_or(0) as usize;
    let length = common::optional_int(vm, arguments, 2)?.unwrap_or(i64::MAX) as usize;
    for letter in vm.items(arguments[0])?.into_iter().skip(start).take(length) {
        vm.append_text(&mut text, letter)?;
    }
    vm.new_text(&text)
}
