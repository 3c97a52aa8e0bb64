//! What the front end of C++, C# and Java turns some of their syntax into.

use crate::lang::bytecode::Platform;
use crate::lang::bytecode::Raised;
use crate::lang::bytecode::{ErrorKind, Kinds, PLAIN_CLASS, Reals};
use crate::lang::runtime::Label;
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::common::{self, bad_value};
use crate::lang::stdlib::{Body, Builtin, MANY, function, libraries};
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::Helper;
use crate::lang::vm::{REAL_TEXT_STEPS, Vm, significant_text};

messages! {
    no_value() => "there is no value here, only `null`", "здесь нет значения, только `null`";
    unmatched(value) => "no branch of the `switch` fits {value}", "ни одна ветка `switch` не подходит для {value}";
    not_a_member(name) => "the enum has no member {name}", "в перечислении нет значения {name}";
    needs_a_type() =>
        "the type is not known here: write its name after `new` or `default`",
        "здесь тип неизвестен: напишите его имя после `new` или `default`";
    boxes_compared() =>
        "`==` on two boxed numbers asks whether they are one object, which is not supported: use `equals`",
        "`==` для двух чисел-объектов проверяет, один ли это объект, а это не поддерживается: пишите `equals`";
    enum_or_string(operation) =>
        "`{operation}` is not supported where it must tell a member of an enum from a string or another enum's",
        "`{operation}` не поддерживается там, где нужно отличить элемент перечисления от строки или элемента другого перечисления";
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
    function(&[Helper::UnlessNamed.name()], 3..=MANY, |vm, arguments| {
        vm.charge(arguments.len())?;
        match vm.as_str(arguments[0]).filter(|&own| arguments[2..].iter().any(|&name| vm.as_str(name) == Some(own))) {
            Some(_) => Err(Interrupt::unsupported(enum_or_string(vm.string(arguments[1])?))),
            None => Ok(arguments[0]),
        }
    }),
    function(&[Helper::IsList.name()], 1..=1, |vm, arguments| {
        Ok(matches!(arguments[0], Value::List(list) if vm.heap[list].label == Some(Label::List)).into())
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
    function(&[Helper::ShortSingle.name()], 1..=1, short_single),
    function(&[Helper::CIdentical.name()], 2..=2, |_, arguments| Ok((arguments[0] == arguments[1]).into())),
    function(&[Helper::Filled.name()], 2..=MANY, |vm, arguments| of_pseudo(Helper::Filled.name(), vm, arguments)),
    function(&[Helper::Dictionary.name()], 0..=1, |vm, arguments| of_pseudo(Helper::Dictionary.name(), vm, arguments)),
    function(&[Helper::CWord.name()], 0..=0, |vm, arguments| of_pseudo("read", vm, arguments)),
    function(&[Helper::CNamed.name()], 3..=3, named),
    function(&[Helper::CSpread.name()], 1..=1, spread),
    function(&[Helper::CPresent.name()], 1..=1, present),
    function(&[Helper::CItems.name()], 1..=1, first_items),
    function(&[Helper::CNewString.name()], 1..=3, new_string),
    function(&[Helper::COrdinal.name()], 2..=2, ordinal),
    function(&[Helper::CEnumMember.name()], 2..=2, enum_member),
    function(&[Helper::CEnumParse.name()], 2..=3, enum_parse),
    function(&[Helper::CEnumTryParse.name()], 3..=4, enum_try_parse),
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

/// The real that prints as a `float` does, or a list of them.
fn short_single(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    match arguments[0] {
        Value::Real(real) => {
            vm.charge(REAL_TEXT_STEPS)?;
            let single = real.get() as f32;
            let written = if vm.user_rules().style.reals == Reals::Java {
                if single.abs() == f32::from_bits(1) { format!("{single:.1e}") } else { format!("{single:e}") }
            } else {
                format!("{single:.6e}")
            };
            let short: f64 = written.parse().unwrap_or(real.get());
            // .NET turns to an exponent sooner for a `float`.
            if vm.user_rules().style.reals == Reals::DotNet && (1e7..1e15).contains(&short.abs()) {
                return vm.new_text(&significant_text(short, 7).replace('e', "E"));
            }
            Ok(short.into())
        }
        list @ Value::List(_) => {
            let items = vm
                .items(list)?
                .into_iter()
                .map(|item| vm.deeper(|vm| short_single(vm, &[item])))
                .collect::<Result<_>>()?;
            vm.new_list(items)
        }
        other => Ok(other),
    }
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

/// `(value, numbers by name)`.
fn ordinal(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if arguments[0].is(Kinds::TEXT) { vm.index(arguments[1], arguments[0]) } else { Ok(arguments[0]) }
}

/// `(number, numbers by name)`. A number that no member has stays a number, as in C#.
fn enum_member(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let members = vm.pairs(vm.table(arguments[1])?)?;
    Ok(members.into_iter().find(|(_, number)| *number == arguments[0]).map_or(arguments[0], |(name, _)| name))
}

/// `(names, text, ignore case)`.
fn member_named(vm: &mut Vm, arguments: &[Value]) -> Result<Option<Value>> {
    let ignores_case = arguments.get(2) == Some(&Value::True);
    let number = vm.string(arguments[1])?.trim().parse::<i64>().ok();
    let names = match arguments[0] {
        Value::Dict(_) if let Some(number) = number => {
            return enum_member(vm, &[number.into(), arguments[0]]).map(Some);
        }
        Value::Dict(numbers) => vm.pairs(numbers)?.into_iter().map(|(name, _)| name).collect(),
        names => vm.items(names)?,
    };
    for name in names.into_iter().filter(|name| matches!(name, Value::Text(_))) {
        let are_same = if ignores_case { common::text::are_alike } else { Vm::equal };
        if are_same(vm, name, arguments[1])? {
            return Ok(Some(name));
        }
    }
    Ok(None)
}

fn enum_parse(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    member_named(vm, arguments)?
        .ok_or_else(|| bad_value(not_a_member(vm.brief(arguments[1]))).raised_as(Raised::BadArgument))
}

fn enum_try_parse(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (given, result) = arguments.split_at(arguments.len() - 1);
    match member_named(vm, given)? {
        Some(member) => vm.store(result[0], member).map(|()| Value::True),
        None => Ok(Value::False),
    }
}
