//! `JSON`.

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::arrays::ARRAY;
use super::members::members;
use super::objects::key_text;
use super::{argument, strings};
use crate::lang::bytecode::{ErrorKind, Kinds, PLAIN_CLASS, Reals};
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::{Builtin, function};
use crate::lang::vm::{REAL_TEXT_STEPS, Vm, real_text};

pub const ROWS: &[Builtin] =
    &[function(&["JSON.stringify"], 1..=3, stringify), function(&["JSON.parse"], 1..=2, parse)];

messages! {
    not_json(text) => "{text} is not JSON", "{text} не является JSON";
    circular() =>
        "a value that contains itself cannot be written as JSON",
        "значение, которое содержит само себя, нельзя записать в JSON";
    big_number() => "a BigInt cannot be written as JSON", "BigInt нельзя записать в JSON";
}

fn has_json(value: Value) -> bool {
    value != Value::Undefined && !value.is(Kinds::FUNCTION)
}

pub fn stringify(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let indent = match argument(arguments, 2) {
        Value::Int(spaces) => " ".repeat(spaces.clamp(0, 10) as usize),
        other => vm.as_str(other).unwrap_or_default().chars().take(10).collect(),
    };
    let mut writer = Writer { text: String::new(), indent, replacer: argument(arguments, 1), open: Vec::new() };
    let key = vm.new_text("")?;
    let value = writer.replaced(vm, Value::Undefined, key, arguments[0])?;
    writer.value(vm, value)?;
    if has_json(value) { vm.new_text(&writer.text) } else { Ok(Value::Undefined) }
}

struct Writer {
    text: String,
    indent: String,
    /// A function that sees every member, or a list of the names to keep.
    replacer: Value,
    /// The arrays and objects being written.
    open: Vec<Value>,
}

impl Writer {
    /// What is written in the place of a member.
    fn replaced(&self, vm: &mut Vm, holder: Value, key: Value, mut value: Value) -> Result<Value> {
        if value.is(Kinds::OBJECT) {
            value = vm.call_member("toJSON", &[value, key])?.unwrap_or(value);
        }
        if !self.replacer.is(Kinds::FUNCTION) {
            return Ok(value);
        }
        let key = key_text(vm, key)?;
        vm.call_on(self.replacer, Some(holder), &[key, value])
    }

    fn chosen_members(&self, vm: &mut Vm, object: Value) -> Result<Vec<(Value, Value)>> {
        if !self.replacer.is(ARRAY) {
            return members(vm, object);
        }
        vm.items(self.replacer)?.into_iter().map(|key| Ok((key, vm.index(object, key)?))).collect()
    }

    fn value(&mut self, vm: &mut Vm, value: Value) -> Result<()> {
        match value {
            Value::Real(real) if real.get().is_finite() => {
                vm.charge(REAL_TEXT_STEPS)?;
                self.text += &real_text(real.get(), Reals::Bare);
            }
            Value::Int(_) | Value::True | Value::False => vm.append_text(&mut self.text, value)?,
            Value::Big(_) => return Err(Interrupt::error(ErrorKind::Type, big_number())),
            Value::Text(_) | Value::Char(_) => self.string(vm, value)?,
            _ if super::arrays::is_array(vm, value) => {
                let items = vm.items(value)?.into_iter().enumerate();
                let items = items
                    .map(|(index, item)| Ok((None, self.replaced(vm, value, index.into(), item)?)))
                    .collect::<Result<_>>()?;
                self.container(vm, value, ['[', ']'], items)?;
            }
            _ if !has_json(value) || value.is(Kinds::NIL | Kinds::REAL) => self.text += "null",
            _ => {
                let mut parts = Vec::new();
                for (key, member) in self.chosen_members(vm, value)? {
                    let member = self.replaced(vm, value, key, member)?;
                    parts.extend(has_json(member).then_some((Some(key), member)));
                }
                self.container(vm, value, ['{', '}'], parts)?;
            }
        }
        Ok(())
    }

    fn string(&mut self, vm: &mut Vm, value: Value) -> Result<()> {
        self.text += &serde_json::Value::String(strings::text(vm, value)?).to_string();
        Ok(())
    }

    fn container(
        &mut self,
        vm: &mut Vm,
        whole: Value,
        ends: [char; 2],
        parts: Vec<(Option<Value>, Value)>,
    ) -> Result<()> {
        if self.open.contains(&whole) {
            return Err(Interrupt::error(ErrorKind::Type, circular()));
        }
        self.open.push(whole);
        self.text.push(ends[0]);
        for (index, &(key, part)) in parts.iter().enumerate() {
            vm.charge(4 + self.open.len())?;
            super::check_room(vm, &self.text)?;
            self.text += if index > 0 { "," } else { "" };
            self.new_line();
            if let Some(key) = key {
                self.string(vm, key)?;
                self.text += if self.indent.is_empty() { ":" } else { ": " };
            }
            vm.deeper(|vm| self.value(vm, part))?;
        }
        self.open.pop();
        if !parts.is_empty() {
            self.new_line();
        }
        self.text.push(ends[1]);
        Ok(())
    }

    fn new_line(&mut self) {
        if !self.indent.is_empty() {
            self.text.push('\n');
            self.text += &self.indent.repeat(self.open.len());
        }
    }
}

fn parse(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let text = strings::text(vm, arguments[0])?;
    let (mut json, mut reader) = (serde_json::Deserializer::from_str(&text), Reader { vm, interrupt: None });
    let value = (&mut reader).deserialize(&mut json).and_then(|value| json.end().map(|()| value));
    let value = value.map_err(|_| {
        let malformed = || Interrupt::error(ErrorKind::Value, not_json(reader.vm.brief(arguments[0])));
        reader.interrupt.unwrap_or_else(malformed)
    })?;
    if !argument(arguments, 1).is(Kinds::FUNCTION) {
        return Ok(value);
    }
    let key = vm.new_text("")?;
    revived(vm, arguments[1], key, value)
}

/// Shows `reviver` every member, innermost first, and keeps what it gives.
fn revived(vm: &mut Vm, reviver: Value, key: Value, value: Value) -> Result<Value> {
    for (name, member) in if value.is(ARRAY | Kinds::OBJECT) { members(vm, value)? } else { Vec::new() } {
        match (vm.deeper(|vm| revived(vm, reviver, name, member))?, value) {
            (Value::Undefined, Value::Object(_)) => vm.delete_index(value, name)?,
            (member, _) => vm.set_index(value, name, member)?,
        }
    }
    let key = key_text(vm, key)?;
    vm.call(reviver, &[key, value])
}

/// Builds values straight on the heap, so that keys keep their order and limits apply.
struct Reader<'a> {
    vm: &'a mut Vm,
    /// Why the machine refused, which serde's own error cannot carry.
    interrupt: Option<Interrupt>,
}

type Read<T, E> = std::result::Result<T, E>;

impl Reader<'_> {
    fn run<T, E: Error>(&mut self, work: impl FnOnce(&mut Vm) -> Result<T>) -> Read<T, E> {
        work(self.vm).map_err(|interrupt| {
            self.interrupt = Some(interrupt);
            E::custom("interrupted")
        })
    }
}

impl<'de> DeserializeSeed<'de> for &mut Reader<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Read<Value, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Reader<'_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Read<Value, E> {
        Ok(Value::Nil)
    }

    fn visit_bool<E>(self, truth: bool) -> Read<Value, E> {
        Ok(truth.into())
    }

    fn visit_i64<E>(self, number: i64) -> Read<Value, E> {
        Ok(Value::number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Read<Value, E> {
        Ok(Value::number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Read<Value, E> {
        Ok(Value::number(number))
    }

    fn visit_str<E: Error>(self, text: &str) -> Read<Value, E> {
        self.run(|vm| vm.new_text(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Read<Value, A::Error> {
        let list = self.run(|vm| vm.new_seq(Default::default()))?;
        while let Some(item) = items.next_element_seed(&mut *self)? {
            self.run(|vm| vm.push(list, item))?;
        }
        Ok(Value::List(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Read<Value, A::Error> {
        let object = self.vm.new_object(PLAIN_CLASS);
        while let Some(key) = members.next_key_seed(&mut *self)? {
            let value = members.next_value_seed(&mut *self)?;
            self.run(|vm| vm.member_key(key).and_then(|key| vm.insert(object, key, value)))?;
        }
        Ok(Value::Object(object))
    }
}
