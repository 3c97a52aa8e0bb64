//! Values as text.

use std::fmt::Write;

use super::{Vm, messages};
use crate::base::diagnostic::Text;
use crate::lang::bytecode::{
    Class, Containers, ErrorKind, Kinds, Mixing, Overflow, PLAIN_CLASS, Platform, Reals, Shape, Style,
};
use crate::lang::runtime::{Handle, Interrupt, Label, Missing, Result, Table, VALUE_BYTES, Value};
use crate::lang::syntax::ast::FULL_NAME;
use crate::lang::syntax::ast::{ListKind, Special};

/// What finding a real's digits costs.
pub const REAL_TEXT_STEPS: usize = 70;

/// How much of a value an error message quotes.
const BRIEF_BYTES: usize = 60;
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

pub fn real_text(real: f64, style: Reals) -> String {
    let bare = matches!(style, Reals::Bare | Reals::Java | Reals::DotNet);
    if real.is_nan() {
        return (if bare { "NaN" } else { "nan" }).to_owned();
    }
    if real.is_infinite() {
        return format!("{}{}", if real < 0.0 { "-" } else { "" }, if bare { "Infinity" } else { "inf" });
    }
    let plain_between = |least: f64, most: f64| real == 0.0 || (least..most).contains(&real.abs());
    match style {
        Reals::DotNet => significant_text(real + 0.0, 15).replace('e', "E"),
        Reals::Java if plain_between(1e-3, 1e7) => format!("{real:?}"),
        // Java gives no fewer than two digits, and the nearest such.
        Reals::Java if real.abs() == f64::from_bits(1) => format!("{}4.9E-324", if real < 0.0 { "-" } else { "" }),
        Reals::Java => {
            let written = format!("{real:E}");
            if written.contains('.') { written } else { written.replace('E', ".0E") }
        }
        Reals::Kumir if plain_between(1e-4, 1e6) => {
            let written = significant_text(real, 14);
            if written.contains('.') { written } else { written + ".0" }
        }
        Reals::Kumir => with_exponent(&format!("{:e}", format!("{real:.13e}").parse().unwrap_or(real)), 2),
        Reals::Significant(digits) => significant_text(real, digits.into()),
        Reals::Bare if plain_between(1e-6, 1e21) => (real + 0.0).to_string(),
        Reals::Bare => with_exponent(&format!("{real:e}"), 1),
        Reals::WithPoint if plain_between(1e-4, 1e16) => real.to_string() + if real.fract() == 0.0 { ".0" } else { "" },
        Reals::WithPoint => with_exponent(&format!("{real:e}"), 2),
    }
}

/// A finite real as `%g` prints it.
pub fn significant_text(real: f64, digits: usize) -> String {
    let digits = digits.clamp(1, 40);
    let scientific = format!("{real:.*e}", digits - 1);
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or((&scientific, "0"));
    let trimmed = |text: &str| {
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }.to_owned()
    };
    match exponent.parse::<i64>() {
        Ok(power) if (-4..digits as i64).contains(&power) => {
            trimmed(&format!("{real:.*}", (digits as i64 - 1 - power) as usize))
        }
        _ => with_exponent(&format!("{}e{exponent}", trimmed(mantissa)), 2),
    }
}

/// Rust's `1e5` as `1e+05`.
fn with_exponent(scientific: &str, width: usize) -> String {
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or((scientific, "0"));
    let (sign, digits) = exponent.strip_prefix('-').map_or(('+', exponent), |digits| ('-', digits));
    format!("{mantissa}e{sign}{digits:0>width$}")
}

fn quote(text: &str, out: &mut String) {
    let mark = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    out.push(mark);
    for letter in text.chars() {
        match letter {
            '\n' | '\t' | '\r' | '\\' => out.extend(letter.escape_default()),
            _ if letter == mark => out.extend(['\\', mark]),
            _ if letter.is_control() => drop(write!(out, "\\x{:02x}", letter as u32)),
            _ => out.push(letter),
        }
    }
    out.push(mark);
}

/// A container, as the text around its items.
struct Layout {
    open: String,
    /// Each with what goes before it.
    parts: Vec<(&'static str, Value)>,
    close: &'static str,
    /// The names of a record's fields are not quoted.
    bare_keys: bool,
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
            Value::Slice(_) => out.write_str("<slice>"),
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

    fn layout(&self, value: Value, style: Style, most: usize) -> Layout {
        let is_spaced = matches!(style.containers, Containers::Spaced | Containers::Entries);
        let comma = if is_spaced || style.containers == Containers::Quoted { ", " } else { "," };
        let (mut open, mut close, mut bare_keys, mut parts) = ("{".to_owned(), "}", false, Vec::new());
        match value {
            Value::Tuple(pair) if style.containers == Containers::Entries && self.heap[pair].items.len() == 2 => {
                (open, close) = (String::new(), "");
                parts.extend(self.heap[pair].items.iter().map(|&item| ("=", item)));
            }
            Value::Dict(table) if style.containers == Containers::Tight && !self.heap[table].is_empty() => {
                (open, close) = ("{(".to_owned(), ")}");
                parts.extend(
                    self.heap[table].entries().take(most).flat_map(|entry| [("),(", entry.key), (",", entry.value)]),
                );
            }
            Value::List(seq) | Value::Tuple(seq) => {
                let seq = &self.heap[seq];
                let (opening, closing) = match value {
                    _ if style.containers == Containers::Joined => ("", ""),
                    Value::List(_) => ("[", "]"),
                    _ if self.user_rules().platform == Platform::DotNet
                        && (seq.label == Some(Label::Entry)
                            || self.item_names(value) == [Some("Key"), Some("Value")]) =>
                    {
                        ("[", "]")
                    }
                    _ if seq.items.len() == 1 => ("(", ",)"),
                    _ => ("(", ")"),
                };
                (open, close) = (opening.to_owned(), closing);
                parts.extend(seq.items.values().take(most).map(|item| (comma, item)));
            }
            Value::Set(set) => {
                if self.heap[set].is_empty() && style.containers == Containers::Quoted {
                    (open, close) = ("set(".to_owned(), ")");
                } else if is_spaced {
                    (open, close) = ("[".to_owned(), "]");
                }
                parts.extend(self.heap[set].entries().take(most).map(|entry| (comma, entry.key)));
            }
            Value::Dict(table) | Value::Object(table) => {
                bare_keys = value.is(Kinds::OBJECT);
                let class = if bare_keys { self.heap[table].form.class } else { PLAIN_CLASS };
                if class != PLAIN_CLASS {
                    (open, close) = (format!("{}(", self.code().class(class).name), ")");
                }
                let is_anonymous = bare_keys && class == PLAIN_CLASS && self.user_rules().platform == Platform::DotNet;
                if is_anonymous {
                    (open, close) = ("{ ".to_owned(), " }");
                }
                let between = if is_anonymous {
                    " = "
                } else if class != PLAIN_CLASS || is_spaced {
                    "="
                } else {
                    ": "
                };
                parts.extend(
                    self.heap[table]
                        .entries()
                        .take(most)
                        .flat_map(|entry| [(comma, entry.key), (between, entry.value)]),
                );
            }
            _ => {}
        }
        if let Some(first) = parts.first_mut() {
            first.0 = "";
        }
        let layout = Layout { open, parts, close, bare_keys };
        if self.user_rules().mixing == Mixing::Strict && !self.output.is_plain {
            self.named_as_in_python(value, layout)
        } else {
            layout
        }
    }

    /// Puts `deque(…)` and the like around what is a plain container here.
    fn named_as_in_python(&self, value: Value, mut layout: Layout) -> Layout {
        let name = match value {
            Value::List(list) if self.heap[list].kind == ListKind::Deque => "deque(".to_owned(),
            Value::List(list) if let Some(label) = self.heap[list].label => format!("{}(", label.name()),
            Value::Set(set) if self.heap[set].form.frozen => "frozenset(".to_owned(),
            Value::Dict(dict) => match self.heap[dict].form.missing {
                Missing::Gives(_) => {
                    let mut entries = Vec::from_iter(layout.parts.chunks(2).map(|entry| (entry[0].1, entry[1].1)));
                    entries.sort_by_key(|entry| std::cmp::Reverse(entry.1.as_int()));
                    layout
                        .parts
                        .iter_mut()
                        .zip(entries.into_iter().flat_map(<[Value; 2]>::from))
                        .for_each(|(part, shown)| part.1 = shown);
                    "Counter(".to_owned()
                }
                Missing::Calls(factory) => {
                    return Layout { open: format!("defaultdict({}, {{", self.brief(factory)), close: "})", ..layout };
                }
                _ if self.heap[dict].form.is_ordered_dict => "OrderedDict(".to_owned(),
                _ => return layout,
            },
            _ => return layout,
        };
        match value {
            Value::List(_) => Layout { open: name + "[", close: "])", ..layout },
            _ if layout.parts.is_empty() => Layout { open: name, close: ")", ..layout },
            _ => Layout { open: name + "{", close: "})", ..layout },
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

    /// A value in about `most` bytes. It runs nothing and takes no steps, so a tracer may use it.
    pub fn preview(&self, value: Value, most: usize) -> String {
        let mut text = String::new();
        let style = Style { containers: Containers::Quoted, ..self.user_rules().style };
        self.preview_into(&mut text, value, style, true, most);
        if text.len() > most {
            text.truncate(text.floor_char_boundary(most));
            text.push('…');
        }
        text
    }

    /// Every level writes a bracket, so `most` bounds the recursion too.
    fn preview_into(&self, out: &mut String, value: Value, style: Style, quoted: bool, most: usize) {
        let Shown::Parts(layout) = self.show_outside(out, self.peek(value), style, quoted, most) else { return };
        out.push_str(&layout.open);
        for (index, &(before, part)) in layout.parts.iter().enumerate() {
            if out.len() > most {
                return;
            }
            out.push_str(before);
            self.preview_into(out, part, style, !(layout.bare_keys && index % 2 == 0), most);
        }
        out.push_str(layout.close);
    }

    /// A value for an error message.
    pub fn brief(&self, value: Value) -> String {
        self.preview(value, BRIEF_BYTES)
    }

    /// A value with its kind: "the string 'up'".
    pub fn describe(&self, value: Value) -> Text {
        messages::described(self.kind_name(value), self.brief(value))
    }

    pub fn kind_name(&self, value: Value) -> Text {
        messages::kind_name(self.peek(value).kind())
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
