//! `Object`, functions as values, and the operators that only JavaScript has.

use super::arrays::{ARRAY, is_hole};
use super::members::{self, Members, members, names};
use super::{argument, prototypes, regex, truthy};
use crate::lang::bytecode::{Kinds, PLAIN_CLASS, ShapeId};
use crate::lang::runtime::Label;
use crate::lang::runtime::{Bound, Result, Value, size_from};
use crate::lang::stdlib::common::unsupported_here;
use crate::lang::stdlib::{Builtin, MANY, constant, function, method, property};
use crate::lang::syntax::ast::Helper;
use crate::lang::vm::{CLOSED, Vm};

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    function(&["Object"], 0..=1, |vm, arguments| match argument(arguments, 0) {
        value if value.is_nil() => Ok(Value::Object(vm.new_object(PLAIN_CLASS))),
        value if value.is(Kinds::NUMBER | Kinds::STRING) => Err(unsupported_here(&format!("Object({})", vm.brief(value)))),
        value => Ok(value),
    }),
    function(&["Object.keys"], 1..=1, |vm, arguments| keys(vm, not_nil(vm, arguments[0])?, names)),
    function(&["Object.getOwnPropertyNames"], 1..=1, |vm, arguments| match arguments[0] {
        object @ Value::Object(_) if vm.descriptors(object)?.is_none() && !has_own_text(vm, object, "constructor")? => keys(vm, object, names),
        _ => Err(unsupported_here("Object.getOwnPropertyNames")),
    }),
    function(&["Object.values"], 1..=1, values),
    function(&["Object.entries"], 1..=1, entries),
    function(&["Object.fromEntries"], 1..=1, from_entries),
    function(&["Object.assign"], 1..=MANY, assign),
    
    function(&["Object.isFrozen"], 1..=1, |vm, arguments| match arguments[0] {
        Value::Object(object) => Ok(vm.heap[object].form.frozen.into()),
        _ => Err(unsupported_here("Object.isFrozen")),
    }),
    function(&["Object.is"], 2..=2, |vm, pair| {
        let has_minus_zero = pair.contains(&(-0.0).into());
        Ok((pair[0] == pair[1] || (!has_minus_zero && vm.same(pair[0], pair[1])?)).into())
    }),
    function(&["Object.hasOwn"], 2..=2, |vm, arguments| has_own(vm, arguments[0], arguments[1]).map(Value::from)),
    method(Kinds::OBJECT.or(ARRAY), &["hasOwnProperty"], 2..=2, |vm, arguments| {
        has_own(vm, arguments[0], arguments[1]).map(Value::from)
    }),
    property(Kinds::OBJECT, &["name"], error_name),
    function(&["structuredClone"], 1..=1, |vm, arguments| deep_copy(vm, arguments[0])),
    function(&["Boolean"], 0..=1, |vm, arguments| Ok(truthy(vm, argument(arguments, 0)).into())),
    constant(&["undefined"], |_, _| Ok(Value::Undefined)),
    function(&["__is_undefined"], 1..=1, |_, arguments| Ok((arguments[0] == Value::Undefined).into())),
    function(&[Helper::Keys.name()], 1..=1, |vm, arguments| keys(vm, arguments[0], prototypes::all_members)),
    function(&[Helper::Typeof.name()], 1..=1, |vm, arguments| vm.new_text(type_of(vm, arguments[0]))),
    function(&[Helper::Instanceof.name()], 2..=2, instance_of),
    function(&[Helper::In.name()], 2..=2, is_in),
    function(&[Helper::Delete.name()], 2..=2, delete),
    function(&[Helper::Bound.name()], 2..=2, bound),
    function(&["__describe"], 3..=3, describe),
    function(&["__descriptor"], 2..=2, |vm, arguments| {
        let key = if arguments[1] == CLOSED { CLOSED } else { vm.member_key(arguments[1])? };
        Ok(vm.descriptor(arguments[0], key)?.map_or(Value::Undefined, Value::Object))
    }),
    function(&[Helper::WithHoles.name()], 1..=1, |vm, arguments| {
        let list = vm.seq(arguments[0])?;
        vm.heap[list].has_holes = true;
        Ok(arguments[0])
    }),
    function(&[Helper::Arguments.name()], 1..=1, |vm, arguments| {
        let list = vm.seq(arguments[0])?;
        vm.heap[list].label = Some(Label::Arguments);
        Ok(arguments[0])
    }),
    function(&["__lasting"], 0..=0, lasting),
    function(&["__object"], 0..=MANY, object),
];

messages! {
    an_object() => "an object", "объект";

}

fn not_nil(vm: &Vm, value: Value) -> Result<Value> {
    if value.is_nil() { Err(vm.mismatch(an_object(), value)) } else { Ok(value) }
}

/// The same object throughout a run, for the prelude, which has no variables of its own.
pub fn lasting(vm: &mut Vm, _: &[Value]) -> Result<Value> {
    const MARK: Value = Value::Token(-2);
    if vm.pinned.first() != Some(&MARK) {
        let object = Value::Object(vm.new_object(PLAIN_CLASS));
        vm.pinned.splice(..0, [MARK, object]);
    }
    Ok(vm.pinned[1])
}

/// An object of keys and values in turn.
fn object(vm: &mut Vm, members: &[Value]) -> Result<Value> {
    let object = vm.new_object(PLAIN_CLASS);
    members.chunks_exact(2).try_for_each(|member| vm.insert(object, member[0], member[1]).map(drop))?;
    Ok(Value::Object(object))
}

/// `(object, key, descriptor)`, with the key `true` for the object as a whole.
fn describe(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let Value::Object(object) = arguments[0] else { return Err(unsupported_here("Object.defineProperty")) };
    let key = if arguments[1] == CLOSED { CLOSED } else { vm.member_key(arguments[1])? };
    members::note_place(vm, arguments[0], key, arguments[2])?;
    vm.remove(object, key)?;
    vm.heap[object].form.value = ShapeId::COPIED;
    vm.set_extra(arguments[0], key, arguments[2]).map(|()| arguments[0])
}

fn has_own_text(vm: &mut Vm, object: Value, name: &str) -> Result<bool> {
    let key = vm.new_text(name)?;
    has_own(vm, object, key)
}

pub fn key_text(vm: &mut Vm, key: Value) -> Result<Value> {
    if let Value::Int(index) = key { vm.new_text(&index.to_string()) } else { Ok(key) }
}

fn keys(vm: &mut Vm, object: Value, list: fn(&mut Vm, Value) -> Result<Members>) -> Result<Value> {
    let keys = list(vm, object)?.into_iter().map(|(key, _)| key_text(vm, key)).collect::<Result<_>>()?;
    vm.new_list(keys)
}

fn values(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let values = members(vm, not_nil(vm, arguments[0])?)?.into_iter().map(|(_, value)| value).collect();
    vm.new_list(values)
}

fn entries(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let mut entries = Vec::new();
    for (key, value) in members(vm, not_nil(vm, arguments[0])?)? {
        let key = key_text(vm, key)?;
        entries.push(vm.new_list(vec![key, value])?);
    }
    vm.new_list(entries)
}

fn from_entries(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let entries = vm.items(arguments[0])?;
    let object = vm.new_object(PLAIN_CLASS);
    for entry in entries {
        let entry = vm.items(Value::List(vm.seq(entry)?))?;
        let key = vm.member_key(argument(&entry, 0))?;
        vm.insert(object, key, argument(&entry, 1))?;
    }
    Ok(Value::Object(object))
}

fn assign(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    for &source in &arguments[1..] {
        let copied = [members(vm, source)?, members::symbols(vm, source)?].concat();
        copied.into_iter().try_for_each(|(key, value)| vm.set_index(arguments[0], key, value))?;
    }
    Ok(arguments[0])
}

pub fn has_own(vm: &mut Vm, object: Value, key: Value) -> Result<bool> {
    let key = vm.member_key(key)?;
    Ok(match (object, key) {
        (Value::Object(table), _) => vm.find(table, key)?.is_some() || vm.descriptor(object, key)?.is_some(),
        (Value::List(list) | Value::Tuple(list), Value::Int(index)) => {
            vm.heap[list].items.at(size_from(index)).is_some_and(|item| index >= 0 && !is_hole(vm, object, item))
        }
        _ => vm.index(object, key)? != Value::Undefined,
    })
}

fn is_in(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (key, object) = (arguments[0], arguments[1]);
    if object.is(Kinds::NIL | Kinds::NUMBER | Kinds::STRING) {
        return Err(vm.mismatch(an_object(), object));
    }
    let key = vm.member_key(key)?;
    vm.check_keyed(object, key)?;
    let is_built_in = vm.has_built_in_member(object, key);
    if is_built_in || vm.hides_members(object) {
        return Ok(is_built_in.into());
    }
    let is_in_class = vm.as_str(key).is_some_and(|name| vm.member_named(object, name).is_some());
    Ok((is_in_class || has_own(vm, object, key)? || vm.inherited(object, key)?.is_some()).into())
}

fn delete(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (object, key) = (not_nil(vm, arguments[0])?, arguments[1]);
    if let Value::Object(table) = object {
        let name = vm.member_key(key)?;
        let is_fixed = |vm: &Vm, descriptor| vm.setting(descriptor, "configurable") != Value::True;
        for own in [name, CLOSED] {
            if vm.descriptor(object, own)?.is_some_and(|descriptor| is_fixed(vm, descriptor)) {
                return Ok(Value::False);
            }
        }
        if let Some(all) = vm.descriptors(object)? {
            vm.remove(all, name)?;
        }
        vm.delete_index(object, key)?;
        return Ok((!vm.heap[table].form.frozen).into());
    } else if has_own(vm, object, key)? {
        vm.set_index(object, key, Value::Undefined)?;
        if let Value::List(list) = object {
            vm.heap[list].has_holes = true;
        }
    }
    Ok(Value::True)
}

fn type_of(vm: &Vm, value: Value) -> &'static str {
    match value {
        Value::Undefined | Value::Unset => "undefined",
        Value::True | Value::False => "boolean",
        Value::Int(_) | Value::Real(_) => "number",
        Value::Big(_) => "bigint",
        Value::Object(object) if vm.code().class(vm.heap[object].form.class).name == "JsSymbol" => "symbol",
        Value::Text(_) | Value::Char(_) => "string",
        _ if value.is(Kinds::FUNCTION) => "function",
        _ => "object",
    }
}

fn instance_of(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let value = arguments[0];
    let Some(class) = vm.as_str(arguments[1]) else {
        let prototype = prototypes::prototype(vm, arguments[1])?;
        return Ok(prototypes::ancestors(vm, value)?.contains(&prototype).into());
    };
    let is_instance = match class {
        "Array" => super::arrays::is_array(vm, value),
        "Map" => value.is(Kinds::DICT),
        "Set" => value.is(Kinds::SET),
        "Function" => value.is(Kinds::FUNCTION),
        "RegExp" => regex::written(vm, value).is_some(),
        "Object" => !value.is(Kinds::NIL | Kinds::NUMBER | Kinds::STRING),
        _ => {
            let own = if let Value::Object(object) = value { Some(vm.heap[object].form.class) } else { None };
            std::iter::successors(own, |&own| vm.code().class(own).parent)
                .any(|own| vm.standard_error_name(own) == Some(class))
        }
    };
    Ok(is_instance.into())
}

/// Any other object without a `name` of its own has none.
fn error_name(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    vm.error_name(arguments[0]).map(str::to_owned).map_or(Ok(Value::Undefined), |name| vm.new_text(&name))
}

fn deep_copy(vm: &mut Vm, value: Value) -> Result<Value> {
    let copy = vm.shallow_copy(value)?;
    vm.deeper(|vm| {
        match copy {
            Value::List(list) | Value::Tuple(list) => {
                for position in 0..vm.heap[list].items.len() {
                    vm.heap[list].items[position] = deep_copy(vm, vm.heap[list].items[position])?;
                }
            }
            Value::Dict(table) | Value::Object(table) => {
                for slot in 0..vm.heap[table].slots().len() {
                    *vm.heap[table].value_mut(slot) = deep_copy(vm, vm.heap[table].slots()[slot].value)?;
                }
            }
            _ => {}
        }
        Ok(copy)
    })
}

/// A function of the program with its `this`. Any other has its own already, or no use for one.
fn bound(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    Ok(match arguments[0] {
        callee @ (Value::Function(_) | Value::Closure(_)) => {
            Value::Bound(vm.heap.add(Bound { receiver: arguments[1], callee }))
        }
        callee => callee,
    })
}
