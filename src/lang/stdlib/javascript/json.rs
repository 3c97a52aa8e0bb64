//! `JSON`.

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::arrays::ARRAY;
use super::objects::members;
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
    no_converters() =>
        "sharik does not run a function given to `JSON.parse` or `JSON.stringify`",
        "sharik не поддерживает функцию в аргументах `JSON.parse` и `JSON.stringify`";
}

fn refuse_converter(arguments: &[Value]) -> Result<()> {
    if argument(arguments, 1).is(Kinds::FUNCTION) { Err(Interrupt::unsupported(no_converters())) } else { Ok(()) }
}

fn has_json(value: Value) -> bool {
    value != Value::Undefined && !value.is(Kinds::FUNCTION)
}

fn stringify(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    refuse_converter(arguments)?;
    let indent = match argument(arguments, 2) {
        Value::Int(spaces) => " ".repeat(spaces.clamp(0, 10) as usize),
        other => vm.as_str(other).unwrap_or_default().chars().take(10).collect(),
    };
    let mut writer = Writer { text: String::new(), indent, open: Vec::new() };
    writer.value(vm, arguments[0])?;
    if has_json(arguments[0]) { vm.new_text(&writer.text) } else { Ok(Value::Undefined) }
}

struct Writer {
    text: String,
    indent: String,
    /// The arrays and objects being written.
    open: Vec<Value>,
}

impl Writer {
    fn value(&mut self, vm: &mut Vm, value: Value) -> Result<()> {
        match value {
            Value::Real(real) if real.get().is_finite() => {
                vm.charge(REAL_TEXT_STEPS)?;
                self.text += &real_text(real.get(), Reals::Bare);
            }
            Value::Int(_) | Value::True | Value::False => vm.append_text(&mut self.text, value)?,
            Value::Text(_) | Value::Char(_) => self.string(vm, value)?,
            _ if value.is(ARRAY) => {
                let items = vm.items(value)?.into_iter().map(|item| (None, item)).collect();
                self.container(vm, value, ['[', ']'], items)?;
            }
            _ if !has_json(value) || value.is(Kinds::NIL | Kinds::REAL) => self.text += "null",
            _ => {
                let members = members(vm, value)?.into_iter().filter(|&(_, member)| has_json(member));
                self.container(vm, value, ['{', '}'], members.map(|(key, member)| (Some(key), member)).collect())?;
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
    refuse_converter(arguments)?;
    let text = strings::text(vm, arguments[0])?;
    let (mut json, mut reader) = (serde_json::Deserializer::from_str(&text), Reader { vm, interrupt: None });
    let value = (&mut reader).deserialize(&mut json).and_then(|value| json.end().map(|()| value));
    value.map_err(|_| {
        let malformed = || Interrupt::error(ErrorKind::Value, not_json(reader.vm.brief(arguments[0])));
        reader.interrupt.unwrap_or_else(malformed)
    })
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
