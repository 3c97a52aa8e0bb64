//! Prototypes, and functions as the makers of objects.
//!
//! A function gets its `prototype` when the program first asks for it. A class keeps its methods apart from that.

use super::members::names;
use crate::lang::bytecode::Member;
use crate::lang::bytecode::ShapeId;
use crate::lang::bytecode::{Candidate, Function, Target};
use crate::lang::bytecode::{Kinds, PLAIN_CLASS};
use crate::lang::runtime::{Handle, Missing, Result, Table, Value};
use crate::lang::stdlib::common::unsupported_here;
use crate::lang::stdlib::{Builtin, function, method, property};
use crate::lang::syntax::ast::Helper;
use crate::lang::syntax::ast::Title;
use crate::lang::vm::Vm;

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    property(Kinds::FUNCTION, &["prototype"], |vm, arguments| prototype(vm, arguments[0])),
    property(Kinds::FUNCTION, &["name"], |vm, arguments| title(vm, arguments[0]).and_then(|_| vm.new_text(&function_name(vm, arguments[0])))),
    property(Kinds::FUNCTION, &["length"], length),
    function(&["__own_class"], 1..=1, |vm, arguments| Ok(own_class(vm, arguments[0]).unwrap_or(Value::Nil))),
    function(&[Helper::ObjectPrototype.name()], 0..=0, |vm, _| root(vm)),
    function(&["Object.create"], 1..=1, |vm, arguments| {
        let object = vm.new_object(PLAIN_CLASS);
        inherit(vm, object, arguments[0])
    }),
    function(&["Object.setPrototypeOf"], 2..=2, |vm, arguments| match arguments[0] {
        Value::Object(object) => inherit(vm, object, arguments[1]),
        _ => Err(unsupported_here("Object.setPrototypeOf")),
    }),
    function(&["Object.getPrototypeOf"], 1..=1, |vm, arguments| {
        match parent(vm, arguments[0])? {
            Some(parent) => Ok(parent),
            None if arguments[0].is(Kinds::OBJECT) => root(vm),
            None => Err(unsupported_here("Object.getPrototypeOf")),
        }
    }),
    method(Kinds::OBJECT, &["isPrototypeOf"], 2..=2, |vm, arguments| Ok(ancestors(vm, arguments[1])?.contains(&arguments[0]).into())),
];

/// `Object.prototype`, which can be compared and printed. Nothing is inherited from it, so nothing can be stored in it.
fn root(vm: &mut Vm) -> Result<Value> {
    let (lasting, key) = (super::objects::lasting(vm, &[])?, vm.new_text("Object.prototype")?);
    let lasting = vm.table(lasting)?;
    if let Some(known) = vm.lookup(lasting, key)? {
        return Ok(known);
    }
    let made = vm.new_object(PLAIN_CLASS);
    let form = &mut vm.heap[made].form;
    (form.missing, form.frozen, form.value) = (Missing::ROOT, true, ShapeId::COPIED);
    let made = Value::Object(made);
    vm.insert(lasting, key, made).map(|_| made)
}

fn inherit(vm: &mut Vm, object: Handle<Table>, prototype: Value) -> Result<Value> {
    // An heir would store past a literal's setter.
    let class = if let Value::Object(own) = prototype { vm.heap[own].form.class } else { PLAIN_CLASS };
    let has_setter = vm.code().class(class).members.iter().any(|member| matches!(member.1, Member::Setter(_)));
    if has_setter || !prototype.is(Kinds::OBJECT | Kinds::NIL) {
        return Err(unsupported_here("Object.setPrototypeOf"));
    }
    let is_root = !prototype.is_nil() && prototype == root(vm)?;
    vm.heap[object].form.missing = if is_root { Missing::Absent } else { Missing::Inherits(prototype) };
    Ok(Value::Object(object))
}

/// The class of an object, unless it is a literal.
fn own_class(vm: &Vm, value: Value) -> Option<Value> {
    let Value::Object(object) = value else { return None };
    let class = vm.heap[object].form.class;
    (class != PLAIN_CLASS && !vm.code().class(class).name.starts_with("%Object")).then_some(Value::Class(class.into()))
}

pub fn prototype(vm: &mut Vm, maker: Value) -> Result<Value> {
    let key = vm.new_text("prototype")?;
    let known = vm.extra(maker, key)?;
    if known != Value::Undefined {
        return Ok(known);
    }
    let (made, constructor) = (vm.new_object(PLAIN_CLASS), vm.new_text("constructor")?);
    vm.insert(made, constructor, maker)?;
    if let Value::Class(class) = maker
        && let Some(parent) = vm.code().classes[class].parent
    {
        let above = vm.deeper(|vm| prototype(vm, Value::Class(parent.into())))?;
        inherit(vm, made, above)?;
    }
    vm.set_extra(maker, key, Value::Object(made)).map(|()| Value::Object(made))
}

/// `None` where it is a built-in prototype.
fn parent(vm: &mut Vm, value: Value) -> Result<Option<Value>> {
    match value {
        Value::Object(object) if let Missing::Inherits(parent) = vm.heap[object].form.missing => {
            Ok(Some(if parent.is_nil() { Value::Nil } else { parent }))
        }
        _ => own_class(vm, value).map(|class| prototype(vm, class)).transpose(),
    }
}

/// The prototypes of a value that the program can reach, nearest first.
pub fn ancestors(vm: &mut Vm, mut value: Value) -> Result<Vec<Value>> {
    let mut found = Vec::new();
    while let Some(above @ Value::Object(_)) = parent(vm, value)? {
        vm.grow(size_of::<Value>())?;
        found.push(above);
        value = above;
    }
    Ok(found)
}

/// What `for…in` goes over: a value's own members, and then those that it inherits.
pub fn all_members(vm: &mut Vm, value: Value) -> Result<Vec<(Value, Value)>> {
    let mut all = names(vm, value)?;
    for ancestor in ancestors(vm, value)? {
        for member in names(vm, ancestor)? {
            let hidden = all.iter().try_fold(false, |hidden, own| Ok(hidden || vm.equal(own.0, member.0)?))?;
            all.extend((!hidden).then_some(member));
        }
    }
    Ok(all)
}

fn code_of(vm: &Vm, function: Value) -> Option<&Function> {
    let id = match function {
        Value::Function(id) => id,
        Value::Closure(closure) => vm.heap[closure].function.into(),
        Value::Overloads(id)
            if let [Candidate { target: Target::Function(own), .. }] = vm.code().overloads[id].candidates[..] =>
        {
            own.into()
        }
        _ => return None,
    };
    Some(&vm.code().functions[id]).filter(|own| own.source.is_some())
}

/// How many parameters come before the first optional one.
fn length(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let own = code_of(vm, arguments[0])
        .map(|own| &own.signature)
        .filter(|own| !own.names.iter().any(|name| name == "arguments"));
    let own = own.ok_or_else(|| unsupported_here("Function.length"))?;
    Ok(own.optional[usize::from(own.takes_this)..own.positional()]
        .iter()
        .take_while(|optional| !**optional)
        .count()
        .into())
}

/// What Node calls a function of this kind.
pub fn title(vm: &Vm, function: Value) -> Result<&'static str> {
    let own = if let Value::Bound(bound) = function { vm.heap[bound].callee } else { function };
    Ok(match code_of(vm, own).map_or(Title::Plain, |own| own.title) {
        Title::Plain => "Function",
        Title::Async => "AsyncFunction",
        Title::Generator => "GeneratorFunction",
        Title::AsyncGenerator => "AsyncGeneratorFunction",
        Title::Computed => return Err(unsupported_here("{ [key]: function () {} }.name")),
    })
}

pub fn function_name(vm: &Vm, function: Value) -> String {
    match function {
        // A method that was only read is kept with its owner, too.
        Value::Bound(bound) if matches!(vm.heap[bound].callee, Value::Overloads(_)) => {
            function_name(vm, vm.heap[bound].callee)
        }
        Value::Bound(bound) => format!("bound {}", function_name(vm, vm.heap[bound].callee)),
        Value::Class(class) if let Some(name) = vm.standard_error_name(class as _) => name.to_owned(),
        _ => {
            let name = vm.function_name(function).filter(|name| !name.starts_with('%'));
            name.and_then(|path| path.rsplit('.').next()).unwrap_or_default().to_owned()
        }
    }
}

/// What Node writes before an object's braces.
pub fn maker_name(vm: &mut Vm, object: Value) -> Result<Option<String>> {
    if matches!(object, Value::Object(table) if matches!(vm.heap[table].form.missing, Missing::Inherits(none) if none.is_nil()))
    {
        return Ok(Some("[Object: null prototype]".to_owned()));
    }
    let key = vm.new_text("constructor")?;
    let maker = match own_class(vm, object) {
        None => vm.inherited(object, key)?,
        class => class,
    };
    Ok(maker.map(|maker| function_name(vm, maker)).filter(|name| !name.is_empty()))
}
