//! Types, attributes and copies.

use crate::lang::bytecode::{Candidate, ClassId, ErrorKind, Kinds, Member, Platform, Target};
use crate::lang::runtime::{Bound, Entry, Interrupt, Missing, Result, Table, Value, hash_int, hash_text};
use crate::lang::stdlib::common::{self, text};
use crate::lang::stdlib::{Builtin, function, property};
use crate::lang::syntax::ast::{Helper, ListKind, Special};
use crate::lang::vm::{Mishap, Vm};

messages! {
    a_type() => "a type", "тип";
    no_attribute(value, name) => "{value} has no `{name}`", "у этого значения нет `{name}`: {value}";
    computed_member(name) =>
        "`getattr` is not supported for `{name}`, which is not a plain field",
        "`getattr` не поддерживается для `{name}`: это не обычное поле";
}

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    function(&["isinstance"], 2..=2, |vm, arguments| is_instance(vm, arguments[0], arguments[1]).map(Value::from))
        .help("isinstance(value, int)", "Whether the value is of this type.", "Проверяет, что значение этого типа."),
    function(&["issubclass"], 2..=2, |vm, arguments| match *arguments {
        [Value::Class(class), Value::Class(ancestor)] => Ok(descends(vm, class as _, ancestor as _).into()),
        [_, ancestor] if vm.function_name(ancestor) == Some("object") => Ok(Value::True),
        _ => Err(common::unsupported_here("issubclass")),
    }),
    function(&["delattr"], 2..=2, |vm, arguments| vm.remove(vm.table(arguments[0])?, arguments[1]).map(|_| Value::Nil)),
    function(&["vars"], 1..=1, attributes),
    property(Kinds::OBJECT, &["__dict__"], attributes),
    function(&["__is_judged"], 0..=0, |vm, _| Ok(vm.output.is_plain.into())),
    function(&["__type"], 1..=1, type_of),
    function(&["__plain_member"], 1..=1, |vm, given| {
        // Each printed item is looked for among these.
        const MOST: usize = 64;
        if vm.plain_members.len() < MOST {
            vm.plain_members.push(given[0]);
        }
        Ok(given[0])
    }),
    function(&["callable"], 1..=1, |vm, arguments| {
        Ok((arguments[0].is(Kinds::FUNCTION) || vm.special(arguments[0], Special::Call).is_some()).into())
    }),
    property(Kinds::FUNCTION, &["__name__"], name),
    crate::lang::stdlib::constant(&["__name__"], |vm, _| vm.new_text("__main__")),
    function(&["hash"], 1..=1, hash),
    function(&["id"], 1..=1, |vm, arguments| identity(arguments[0]).map_or_else(|| hash(vm, arguments), |id| Ok(id.into()))),
    function(&["getattr"], 2..=3, get_attribute),
    function(&["hasattr"], 2..=2, has_attribute),
    function(&["setattr"], 3..=3, |vm, arguments| vm.set_named(arguments[0], arguments[1], arguments[2]).map(|()| Value::Nil)),
    function(&["__shared"], 2..=2, |vm, arguments| Ok(vm.shared_member(arguments[0], arguments[1])?.unwrap_or(Value::Nil))),
    function(&[Helper::HasHooks.name()], 1..=1, has_hooks),
    function(&["__is_class"], 1..=1, |_, arguments| Ok(matches!(arguments[0], Value::Class(_)).into())),
    function(&["object.__new__"], 1..=1, |vm, arguments| match arguments[0] {
        Value::Class(class) => Ok(Value::Object(vm.new_object(class as _))),
        other => Err(vm.mismatch(a_type(), other)),
    }),
    function(&["__lineage"], 1..=1, own_lineage),
    function(&["__fields"], 1..=1, fields),
    property(Kinds::TUPLE, &["_fields"], fields),
    function(&["__with_items"], 2..=2, with_items),
    // The members of an `IntEnum` or a `StrEnum` are their own values.
    property(Kinds::INT.or(Kinds::TEXT), &["value"], common::itself),

    function(&["copy.copy"], 1..=1, common::copy)
        .help("copy.copy(a)", "A new list with the same items; rows stay shared.", "Новый список с теми же элементами; строки таблицы остаются общими."),
    function(&["copy.deepcopy"], 1..=1, deep_copy)
        .help("copy.deepcopy(a)", "A copy that shares nothing with the original.", "Полная копия, не связанная с исходной."),
];

const TYPES: [(&str, Kinds); 12] = [
    ("bool", Kinds::BOOL),
    ("int", Kinds::INT.or(Kinds::BOOL)),
    ("float", Kinds::REAL),
    ("str", Kinds::STRING),
    ("list", Kinds::LIST),
    ("tuple", Kinds::TUPLE),
    ("dict", Kinds::DICT),
    ("set", Kinds::SET),
    ("frozenset", Kinds::SET),
    ("range", Kinds::RANGE),
    ("NoneType", Kinds::NIL),
    ("object", Kinds::ANY),
];

fn lineage(vm: &Vm, class: ClassId) -> impl Iterator<Item = ClassId> {
    std::iter::successors(Some(class), |&class| vm.code().class(class).parent)
}

/// A class with several parents descends from copies of them, which are named `Parent%Heir`.
fn descends(vm: &Vm, class: ClassId, ancestor: ClassId) -> bool {
    let is_copy =
        |name: &str| name.split_once('%').is_some_and(|(original, _)| original == vm.code().class(ancestor).name);
    lineage(vm, class).any(|class| class == ancestor || is_copy(&vm.code().class(class).name))
}

fn is_instance(vm: &mut Vm, value: Value, ty: Value) -> Result<bool> {
    let known = match ty {
        Value::Tuple(_) => {
            let mut choices = vm.items(ty)?.into_iter();
            return choices
                .try_fold(false, |found, choice| Ok(found || vm.deeper(|vm| is_instance(vm, value, choice))?));
        }
        // The library's classes are known by the names that make them.
        Value::Overloads(overloads)
            if let [Candidate { target: Target::Class(class), .. }] = vm.code().overloads[overloads].candidates[..]
                && vm.function_name(ty) != Some("object") =>
        {
            return is_instance(vm, value, Value::Class(class.into()));
        }
        Value::Class(class) => Some(match value {
            Value::Object(object) => descends(vm, vm.heap[object].form.class, class as _),
            _ => false,
        }),
        _ if let (Value::Object(object), Some(name @ ("list" | "tuple" | "dict" | "str" | "set"))) =
            (value, vm.function_name(ty))
            && vm.rules().platform == Platform::Python =>
        {
            let holds = |class| {
                vm.code().class(class).name.strip_prefix("Py").is_some_and(|kind| kind.eq_ignore_ascii_case(name))
            };
            Some(lineage(vm, vm.heap[object].form.class).any(holds))
        }
        // A named tuple's type is the function that makes it.
        Value::Function(maker) => {
            let fields = vm.code().functions[maker].signature.names.iter().map(|name| Some(name.as_str()));
            Some(value.is(Kinds::TUPLE) && fields.eq(vm.item_names(value)))
        }
        // An enumeration is the object that holds its members.
        Value::Object(_) if class_name(vm, ty) == Some("PyEnumeration") => Some(vm.contains(ty, value)?),
        // To the prelude, a deque or a view is the list that it is here.
        _ if let (Some(own), Platform::Python) = (special_type(vm, value), vm.rules().platform) => {
            vm.function_name(ty).map(|name| [own, "object"].contains(&name) || name == "dict" && value.is(Kinds::DICT))
        }
        _ if vm
            .function_name(ty)
            .is_some_and(|name| name.starts_with("collections.") || ["slice", "frozenset"].contains(&name)) =>
        {
            Some(special_type(vm, value) == vm.function_name(ty))
        }
        _ => TYPES.iter().find(|(name, _)| vm.function_name(ty) == Some(name)).map(|(_, kinds)| value.is(*kinds)),
    };
    known.ok_or_else(|| vm.mismatch(a_type(), ty))
}

/// The name of a type that its kind of value does not tell.
fn special_type(vm: &Vm, value: Value) -> Option<&'static str> {
    Some(match value {
        Value::List(list) if vm.heap[list].kind == ListKind::Deque => "collections.deque",
        Value::List(list) => vm.heap[list].label?.name(),
        Value::Set(set) if vm.heap[set].form.frozen => "frozenset",
        Value::Dict(table) => match vm.heap[table].form.missing {
            Missing::Gives(_) => "collections.Counter",
            Missing::Calls(_) => "collections.defaultdict",
            _ if vm.heap[table].form.is_ordered_dict => "collections.OrderedDict",
            _ => return None,
        },
        Value::Slice(_) => "slice",
        Value::Function(_) | Value::Closure(_) => "function",
        _ => return None,
    })
}

/// An object's fields as a dictionary, which is the object itself, so that a change to either shows in the other.
fn attributes(_: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let Value::Object(object) = arguments[0] else { return Err(common::unsupported_here("vars")) };
    Ok(Value::Dict(object))
}

/// An object's class, or else the name of the value's type.
fn type_of(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    match arguments[0] {
        Value::Object(object) => Ok(Value::Class(vm.heap[object].form.class.into())),
        value if let Some(name) = special_type(vm, value) => vm.new_text(name),
        value => vm.new_text(TYPES.iter().find(|(_, kinds)| value.is(*kinds)).map_or("object", |(name, _)| name)),
    }
}

fn name(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let key = vm.new_text("__name__")?;
    match vm.extra(arguments[0], key)? {
        Value::Undefined => {
            let name = vm.function_name(arguments[0]).unwrap_or_default();
            let name = if name.is_empty() { "<lambda>" } else { name.rsplit('.').next().unwrap_or(name) }.to_owned();
            vm.new_text(&name)
        }
        given => Ok(given),
    }
}

fn hash(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    vm.check_hashable(arguments[0])?;
    match arguments[0].as_whole() {
        Some(whole) => Ok(whole.into()),
        None if let Some(own) = vm.call_named("__hash__", arguments)? => Ok(own),
        None if arguments[0].is(Kinds::TEXT | Kinds::SET) => {
            vm.hash(arguments[0], false).map(|hash| i64::from(hash).into())
        }
        None => Ok(i64::from(hash_text(&vm.quoted(arguments[0])?)).into()),
    }
}

/// A number that no other live container has.
fn identity(value: Value) -> Option<usize> {
    match value {
        Value::List(seq) | Value::Tuple(seq) => Some(2 * seq.number()),
        Value::Dict(table) | Value::Set(table) | Value::Object(table) => Some(2 * table.number() + 1),
        _ => None,
    }
}

fn field(vm: &mut Vm, object: Value, name: Value) -> Result<Option<Value>> {
    match object {
        Value::Object(object) => vm.lookup(object, name),
        Value::Tuple(tuple) => {
            let position = vm.item_names(object).iter().position(|known| *known == vm.as_str(name));
            Ok(position.and_then(|position| vm.heap[tuple].items.get(position).copied()))
        }
        _ => Ok(None),
    }
}

fn is_class_member(vm: &Vm, object: Value, name: &str) -> bool {
    let class = match object {
        Value::Object(object) => vm.heap[object].form.class,
        Value::Class(class) => class as _,
        _ => return false,
    };
    vm.code().class(class).members.iter().any(|&(member, _)| vm.code().name(member) == name)
}

fn has_attribute(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let name = text::owned(vm, arguments[1])?;
    let owners = match &*name {
        "__iter__" => Some(Kinds::ITERABLE),
        "__len__" | "__contains__" => Some(Kinds::ITERABLE.difference(Kinds::GENERATOR)),
        "__getitem__" => Some(Kinds::ITERABLE.difference(Kinds::GENERATOR | Kinds::SET)),
        "__next__" => Some(Kinds::GENERATOR),
        "__call__" | "__dict__" => Some(Kinds::FUNCTION),
        _ => None,
    };
    let found = owners.is_some_and(|kinds| arguments[0].is(kinds)) || is_class_member(vm, arguments[0], &name);
    if !found
        && vm.rules().platform == Platform::Python
        && arguments[0].is(Kinds::NUMBER | Kinds::ITERABLE.difference(Kinds::TUPLE))
        && owners.is_none()
    {
        return Err(common::unsupported_here(&format!("hasattr({}, '{name}')", vm.brief(arguments[0]))));
    }
    let found = found || vm.shared_member(arguments[0], arguments[1])?.is_some();
    Ok((found || field(vm, arguments[0], arguments[1])?.is_some()).into())
}

/// `(object, name, default)`.
pub fn get_attribute(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let name = text::owned(vm, arguments[1])?;
    match field(vm, arguments[0], arguments[1])? {
        Some(value) => Ok(value),
        None if let Some(Member::Getter(getter)) = vm.member_named(arguments[0], &name) => {
            vm.call(Value::Overloads(getter.into()), &arguments[..1])
        }
        None if let Some(Member::Method(method)) = vm.member_named(arguments[0], &name) => {
            Ok(Value::Bound(vm.heap.add(Bound { receiver: arguments[0], callee: Value::Overloads(method.into()) })))
        }
        None if let Some(shared) = vm.shared_member(arguments[0], arguments[1])? => Ok(shared),
        None if is_class_member(vm, arguments[0], &name) => Err(Interrupt::unsupported(computed_member(name))),
        None => arguments.get(2).copied().ok_or_else(|| {
            let error = Interrupt::error(ErrorKind::Member, no_attribute(vm.describe(arguments[0]), &name));
            vm.worded(error, Mishap::Member { object: arguments[0], name: &name })
        }),
    }
}

/// Whether reading an attribute of the value may run a method: its class's own, or a descriptor's.
fn has_hooks(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let is_descriptor = |value| vm.member_named(value, "__get__").is_some();
    let intercepts =
        ["__getattr__", "__getattribute__"].iter().any(|hook| vm.member_named(arguments[0], hook).is_some());
    let has_descriptor = vm.shared_fields(arguments[0]).any(is_descriptor);
    vm.charge(20).map(|()| (intercepts || has_descriptor).into())
}

/// A class and its ancestors, with the original in place of each copy.
fn own_lineage(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let classes = &vm.code().classes;
    let original = |class: ClassId| {
        let copied = classes[usize::from(class)].name.split_once('%').map(|(name, _)| name);
        Value::Class(classes.iter().position(|other| Some(other.name.as_str()) == copied).unwrap_or(class.into()))
    };
    let line = match arguments[0] {
        Value::Class(class) if !classes[class].is_error => lineage(vm, class as _).map(original).collect(),
        _ => return Err(common::unsupported_here("mro")),
    };
    vm.new_list(line)
}

/// The names of an object's fields, or of a named tuple's items.
fn fields(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let names = match arguments[0] {
        Value::Object(object) => vm.pairs(object)?.into_iter().map(|(name, _)| name).collect(),
        tuple => {
            let names: Vec<String> = vm.item_names(tuple).into_iter().flatten().map(String::from).collect();
            names.iter().map(|name| vm.new_text(name)).collect::<Result<_>>()?
        }
    };
    vm.new_tuple(names)
}

/// A tuple with the same names and other items.
fn with_items(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (items, copy) = (vm.items(arguments[1])?, vm.shallow_copy(arguments[0])?);
    let tuple = vm.seq(copy)?;
    vm.heap[tuple].items.iter_mut().zip(items).for_each(|(slot, item)| *slot = item);
    Ok(copy)
}

pub fn deep_copy(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    copy_once(vm, arguments[0], &mut Table::default())
}

/// What is shared in the original is shared in the copy, so a cycle ends too.
fn copy_once(vm: &mut Vm, value: Value, copies: &mut Table) -> Result<Value> {
    let Some(id) = identity(value).filter(|_| !is_enum_member(vm, value)) else { return Ok(value) };
    let hash = hash_int(id as i64);
    if let Some(slot) = copies.find_same(hash, id.into()) {
        return Ok(copies.slots()[slot].value);
    }
    vm.charge(20)?;
    let copy = vm.shallow_copy(value)?;
    copies.add(Entry::new(id.into(), copy, hash));
    vm.deeper(|vm| {
        match copy {
            Value::List(seq) | Value::Tuple(seq) => {
                for position in 0..vm.heap[seq].items.len() {
                    let item = vm.heap[seq].items[position];
                    if identity(item).is_some() {
                        vm.heap[seq].items[position] = copy_once(vm, item, copies)?;
                    }
                }
            }
            Value::Dict(table) | Value::Object(table) => {
                for slot in 0..vm.heap[table].slots().len() {
                    *vm.heap[table].value_mut(slot) = copy_once(vm, vm.heap[table].slots()[slot].value, copies)?;
                }
            }
            _ => {}
        }
        Ok(copy)
    })
}

fn class_name(vm: &Vm, value: Value) -> Option<&str> {
    let Value::Object(object) = value else { return None };
    Some(&vm.code().class(vm.heap[object].form.class).name)
}

/// Only the class of an enumeration's members has a front end's own name.
fn is_enum_member(vm: &Vm, value: Value) -> bool {
    class_name(vm, value).is_some_and(|name| name.starts_with('%'))
}
