//! Values as text.

mod layout;
mod preview;
mod reals;

use std::fmt::Write;

use self::layout::Layout;
pub use self::reals::{REAL_TEXT_STEPS, real_text, significant_text};
use super::{Vm, messages};
use crate::lang::bytecode::{
    Class, Containers, ErrorKind, Kinds, Mixing, Overflow, PLAIN_CLASS, Platform, Shape, Style,
};
use crate::lang::runtime::{Handle, Interrupt, Label, Result, Slice, Table, VALUE_BYTES, Value};
use crate::lang::syntax::ast::{FULL_NAME, Special};

/// What is a function here, and a class in Python.
const PYTHON_TYPES: [&str; 19] = [
    "bool",
    "int",
    "float",
    "str",
    "list",
    "tuple",
    "dict",
    "set",
    "frozenset",
    "range",
    "type",
    "object",
    "NoneType",
    "slice",
    "function",
    "collections.deque",
    "collections.Counter",
    "collections.defaultdict",
    "collections.OrderedDict",
];
const PREVIEWED_BITS: u64 = 1 << 14;

fn quote(text: &str, out: &mut String) {
    let mark = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    out.push(mark);
    for letter in text.chars() {
        match letter {
            '\n' | '\t' | '\r' | '\\' => out.extend(letter.escape_default()),
            _ if letter == mark => out.extend(['\\', mark]),
            _ if letter.is_control() || matches!(letter, '\u{a0}' | '\u{ad}') => {
                _ = write!(out, "\\x{:02x}", letter as u32)
            }
            _ => out.push(letter),
        }
    }
    out.push(mark);
}

/// A value's own text, or the parts to show in turn.
enum Shown {
    Done,
    Parts(Layout),
}

impl Vm {
    /// As `print` shows it.
    pub fn text(&mut self, value: Value) -> Result<String> {
        self.charge(6)?;
        let mut text = String::new();
        self.append_text(&mut text, value).map(|()| text)
    }

    pub fn append_text(&mut self, out: &mut String, value: Value) -> Result<()> {
        match value {
            Value::Int(int) if int.unsigned_abs() <= 1 << 53 => {
                self.charge(4).map(|()| out.push_str(itoa::Buffer::new().format(int)))
            }
            _ => self.show(out, value, self.rules().style, false, &mut Vec::new()),
        }
    }

    /// As a container shows it: Python's `repr`.
    pub fn quoted(&mut self, value: Value) -> Result<String> {
        let (mut text, style) = (String::new(), Style { containers: Containers::Quoted, ..self.rules().style });
        self.show(&mut text, value, style, true, &mut Vec::new()).map(|()| text)
    }

    fn show(
        &mut self,
        out: &mut String,
        value: Value,
        style: Style,
        quoted: bool,
        open: &mut Vec<Value>,
    ) -> Result<()> {
        let own = match value {
            // It may be the member, which shows its name.
            _ if quoted && self.plain_members.contains(&value) && !self.output.is_plain => {
                return Err(Interrupt::unsupported(messages::plain_member()));
            }
            Value::Object(_)
                if style.containers == Containers::Joined
                    && let Some(text) = self.call_member("toString", &[value])? =>
            {
                Some(text)
            }
            Value::Object(_) if quoted && let Some(text) = self.call_named("__repr__", &[value])? => Some(text),
            Value::Tuple(_) => self.named_tuple_text(value)?,
            _ if style.containers == Containers::Joined && value.is(Kinds::FUNCTION) => {
                return Err(Interrupt::unsupported(messages::function_as_text()));
            }
            // C# prints the full name of its type, which is not kept.
            Value::List(_) | Value::Dict(_) | Value::Set(_)
                if self.user_rules().platform == Platform::DotNet
                    && style.containers == Containers::Spaced
                    && !self.output.is_plain =>
            {
                return Err(Interrupt::unsupported(messages::unsupported_member("ToString", self.kind_name(value))));
            }
            // Its text would start with a package or a namespace.
            Value::Class(_) if matches!(self.user_rules().platform, Platform::Java | Platform::DotNet) => {
                return Err(Interrupt::unsupported(messages::unsupported_member("toString", self.kind_name(value))));
            }
            Value::List(list) if self.heap[list].label == Some(Label::Arguments) => {
                Some(self.new_text("[object Arguments]")?)
            }
            Value::Object(object)
                if self.user_rules().platform == Platform::DotNet
                    && !self.output.is_plain
                    && self.heap[object].form.class != PLAIN_CLASS
                    && self.special(value, Special::Text).is_none() =>
            {
                // The text of an exception ends with its stack.
                if self.code().class(self.heap[object].form.class).is_error {
                    return Err(Interrupt::unsupported(messages::unsupported_member(
                        "ToString",
                        self.kind_name(value),
                    )));
                }
                let key = self.new_text(FULL_NAME)?;
                let name = self.shared_member(value, key)?.filter(|name| !name.is_nil());
                Some(name.ok_or_else(|| {
                    Interrupt::unsupported(messages::unsupported_member("ToString", self.kind_name(value)))
                })?)
            }
            _ => self.call_special(Special::Text, &[value])?,
        };
        let value = match own {
            Some(text) => return self.deeper(|vm| vm.show(out, text, style, false, open)),
            None => value,
        };
        if let Value::Big(big) = value {
            self.charge_long(super::digit_steps(super::words(&self.heap[big].number)))?;
        }
        let before = out.len();
        let shown = self.show_outside(out, value, style, quoted, usize::MAX);
        let per_byte = if quoted { 1 } else { VALUE_BYTES };
        self.charge(
            if value.is(Kinds::REAL) { REAL_TEXT_STEPS } else { 8 } + (out.len() - before) / per_byte + open.len() / 4,
        )?;
        if out.len() > self.limits.memory {
            return Err(self.out_of_memory());
        }
        let Shown::Parts(mut layout) = shown else { return Ok(()) };
        if let Value::Dict(table) | Value::Set(table) = value
            && self.goes_by_keys(value)
        {
            self.sort_entries(table)?;
            layout = self.layout(value, style, usize::MAX);
        }
        self.charge(layout.parts.len())?;
        out.push_str(&layout.open);
        if open.contains(&value) {
            out.push_str("...");
        } else {
            open.push(value);
            for (index, &(before, part)) in layout.parts.iter().enumerate() {
                out.push_str(before);
                let quoted = style.containers == Containers::Quoted && !(layout.bare_keys && index % 2 == 0);
                if !(style.containers == Containers::Joined && part.is_nil()) {
                    self.deeper(|vm| vm.show(out, part, style, quoted, open))?;
                }
            }
            open.pop();
        }
        out.push_str(layout.close);
        Ok(())
    }

    /// Writes a value that has no parts, or lays out at most `most` of them.
    fn show_outside(&self, out: &mut String, value: Value, style: Style, quoted: bool, most: usize) -> Shown {
        let (code, is_python) = (self.code(), self.user_rules().mixing == Mixing::Strict);
        let _ = match value {
            Value::Int(int) if int.unsigned_abs() > 1 << 53 && self.user_rules().overflow == Overflow::BecomesReal => {
                out.write_str(&real_text(int as f64, style.reals))
            }
            Value::Int(int) => write!(out, "{int}"),
            // A preview takes no steps, and so cannot afford all the digits.
            Value::Big(big) if most < usize::MAX && self.heap[big].number.bits() > PREVIEWED_BITS => {
                write!(out, "≈2**{}", self.heap[big].number.bits())
            }
            Value::Big(big) => write!(out, "{}", self.heap[big].number),
            Value::False | Value::True => out.write_str(style.truth[usize::from(value == Value::True)]),
            Value::Real(real) => out.write_str(&real_text(real.get(), style.reals)),
            Value::Nil | Value::Unset => out.write_str(style.nil),
            Value::Undefined => out.write_str("undefined"),
            Value::Text(_) | Value::Char(_) => {
                let text = self.as_string(value).unwrap_or_default();
                let text = &text[..text.floor_char_boundary(most)];
                if quoted {
                    quote(text, out)
                } else {
                    out.push_str(text)
                }
                Ok(())
            }
            Value::Object(error) if code.class(self.heap[error].form.class).is_error => {
                let message = self.text_field(value, "message").unwrap_or("");
                match (self.user_rules().mixing, self.error_name(value)) {
                    (Mixing::Loose, Some(name)) => {
                        write!(out, "{name}{}{message}", if message.is_empty() { "" } else { ": " })
                    }
                    _ if self.user_rules().platform == Platform::Java => {
                        let name = self.java_class_name(self.heap[error].form.class);
                        let message = if message == super::wording::NO_MESSAGE { "" } else { message };
                        write!(out, "{name}{}{message}", if message.is_empty() { "" } else { ": " })
                    }
                    // The message is already what its arguments look like.
                    (Mixing::Strict, _) if quoted && let Some(count) = self.count_of_arguments(error) => {
                        let name = &code.class(self.heap[error].form.class).name;
                        if count == 1 { write!(out, "{name}({message})") } else { write!(out, "{name}{message}") }
                    }
                    (Mixing::Strict, _) if quoted => {
                        let _ = write!(out, "{}(", code.class(self.heap[error].form.class).name);
                        if !message.is_empty() {
                            quote(message, out);
                        }
                        out.write_str(")")
                    }
                    _ => out.write_str(message),
                }
            }
            Value::Object(_) if style.containers == Containers::Joined => out.write_str("[object Object]"),
            Value::List(_) | Value::Tuple(_) | Value::Dict(_) | Value::Set(_) | Value::Object(_) => {
                return Shown::Parts(self.layout(value, style, most));
            }
            Value::Range(range) => match self.heap[range] {
                range if range.step == 1 => write!(out, "range({}, {})", range.start, range.end),
                range => write!(out, "range({}, {}, {})", range.start, range.end, range.step),
            },
            Value::Function(function) => write!(out, "<function {}>", code.functions[function].name),
            Value::Closure(closure) => {
                write!(out, "<function {}>", code.functions[usize::from(self.heap[closure].function)].name)
            }
            Value::Overloads(overloads)
                if is_python && PYTHON_TYPES.contains(&code.overloads[overloads].name.as_str()) =>
            {
                write!(out, "<class '{}'>", code.overloads[overloads].name)
            }
            Value::Class(class) if is_python => {
                let Class { name, constructor, is_error, .. } = &code.classes[class];
                let is_own = constructor.map_or(!is_error && !PYTHON_TYPES.contains(&name.as_str()), |constructor| {
                    !self.is_library(constructor.into())
                });
                let name = super::wording::python_class_name(name);
                write!(out, "<class '{}{name}'>", if is_own { "__main__." } else { "" })
            }
            Value::Overloads(overloads) => write!(out, "<function {}>", code.overloads[overloads].name),
            Value::Class(class) => write!(out, "<class {}>", code.classes[class].name),
            Value::Bound(_) => out.write_str("<method>"),
            Value::Generator(_) => out.write_str("<generator>"),
            Value::Slice(slice) => {
                let Slice { from, to, step } = self.heap[slice];
                let parts = [from, to, step].map(|part| part.map_or("None".to_owned(), |part| part.to_string()));
                write!(out, "slice({})", parts.join(", "))
            }
            Value::Token(_) => out.write_str("<token>"),
            Value::Reference(_) | Value::Pointer(_) => out.write_str("<pointer>"),
        };
        Shown::Done
    }

    /// Of a Python error that was not made from one plain message.
    fn count_of_arguments(&self, error: Handle<Table>) -> Option<usize> {
        let arguments = self.heap[error].entries().find(|entry| self.as_str(entry.key) == Some("args"));
        match arguments.map(|entry| entry.value) {
            Some(Value::Tuple(arguments)) => Some(self.heap[arguments].items.len()),
            _ => (self.heap[error].form.class == ErrorKind::Key.class()).then_some(1),
        }
    }

    /// Python's `Point(x=1, y=2)`. The type of a named tuple is the function that makes it.
    fn named_tuple_text(&mut self, tuple: Value) -> Result<Option<Value>> {
        let names = Vec::from_iter(self.item_names(tuple).into_iter().flatten().map(String::from));
        if names.is_empty() || self.output.is_plain || self.user_rules().mixing != Mixing::Strict {
            return Ok(None);
        }
        let functions = &self.code().functions;
        let maker = functions.iter().find(|function| function.source.is_some() && function.signature.names == names);
        let (name, mut fields) = (maker.map(|maker| maker.name.clone()).unwrap_or_default(), Vec::new());
        self.charge(functions.len())?;
        for (field, item) in names.iter().zip(self.items(tuple)?) {
            fields.push(format!("{field}={}", self.deeper(|vm| vm.quoted(item))?));
        }
        self.new_text(&format!("{name}({})", fields.join(", "))).map(Some)
    }

    /// The declared names of a tuple's items.
    pub fn item_names(&self, tuple: Value) -> Vec<Option<&str>> {
        let Value::Tuple(tuple) = tuple else { return Vec::new() };
        match self.code().shape(self.heap[tuple].element) {
            Shape::Tuple { items, .. } => items.iter().map(|item| item.0.as_deref()).collect(),
            _ => Vec::new(),
        }
    }
}
