//! `<iostream>`, `<sstream>` and `<iomanip>`. Java's readers and writers are these streams too.

use super::cstring;
use super::maths::number;
use crate::lang::bytecode::{Kinds, ShapeId};
use crate::lang::runtime::{Handle, Input, Interrupt, Result, Seq, Value};
use crate::lang::stdlib::common::format::{Align, Field};
use crate::lang::stdlib::common::{self, text};
use crate::lang::stdlib::{Builtin, MANY, function};
use crate::lang::syntax::ast::Helper;
use crate::lang::vm::Vm;

messages! {
    real_file() =>
        "a file can only stand for the whole input or the whole output: real files are not supported",
        "файл может лишь заменять весь ввод или весь вывод: настоящие файлы не поддерживаются";
    a_stream() => "a stream", "поток ввода или вывода";
    unknown_method(name) => "the stream method `{name}` is not supported", "метод потока `{name}` не поддерживается";
}

/// What reading from a string costs before its letters.
const READ_STEPS: usize = 4;

pub const ROWS: &[Builtin] = &[
    function(&[Helper::CStream.name()], 1..=3, open_named),
    function(&[Helper::CWrite.name()], 2..=2, write),
    function(&[Helper::CManipulate.name()], 3..=3, manipulate),
    function(&[Helper::CExtract.name()], 2..=3, extract),
    function(&[Helper::CGetline.name()], 2..=3, getline),
    function(&[Helper::CGetChar.name()], 2..=2, |vm, arguments| {
        let letter = Stream::of(vm, arguments[0])?.attempt(vm, Input::character)?;
        Ok(letter.map_or(arguments[1], Value::from))
    }),
    function(&[Helper::CGood.name()], 1..=1, |vm, arguments| Ok(Stream::of(vm, arguments[0])?.get(vm, Slot::Good))),
    function(&[Helper::CStreamMethod.name()], 2..=MANY, call_method),
    number!(&["ios.fixed", "ios_base.fixed"], 1i64),
    number!(&["ios.scientific", "ios_base.scientific"], 2i64),
    number!(&["ios.left", "ios_base.left"], 4i64),
    number!(&["ios.right", "ios_base.right"], 8i64),
    number!(&["ios.hex", "ios_base.hex"], 16i64),
    number!(&["ios.oct", "ios_base.oct"], 32i64),
    number!(&["ios.dec", "ios_base.dec"], 64i64),
    number!(&["ios.showpoint", "ios_base.showpoint"], 128i64),
    number!(&["ios.showpos", "ios_base.showpos"], 256i64),
    number!(&["ios.boolalpha", "ios_base.boolalpha"], 512i64),
    number!(&["ios.floatfield", "ios_base.floatfield"], 3i64),
    number!(&["ios.adjustfield", "ios_base.adjustfield"], 12i64),
    number!(&["ios.basefield", "ios_base.basefield"], 112i64),
];

/// What a stream is joined to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Device {
    Console,
    /// It is the console too, since that is where a judge's data is.
    File,
    Nowhere,
    Text,
}

/// The items of the tuple that a stream is.
#[derive(Clone, Copy)]
enum Slot {
    Device,
    Buffer,
    /// How many bytes of the buffer have been read, or how many a file has been given.
    Position,
    Good,
    Width,
    Fill,
    Precision,
    /// A letter of `printf` for reals.
    Notation,
    /// A letter of `printf` for whole numbers.
    Base,
    Left,
    Words,
    Plus,
    Upper,
    /// A real keeps its point and its zeros.
    Point,
}

#[derive(Clone, Copy)]
pub struct Stream(Handle<Seq>);

impl Stream {
    pub fn open(vm: &mut Vm, device: Device, content: &str) -> Result<Value> {
        let buffer = vm.new_mutable_text(content, false)?;
        let (zero, off) = (Value::Int(0), Value::False);
        let state = [Value::Token(device as i64), buffer, zero, Value::True, zero];
        let look = [' '.into(), Value::Int(6), 'g'.into(), 'd'.into(), off, off, off, off, off];
        vm.new_tuple([&state[..], &look].concat())
    }

    pub fn of(vm: &Vm, value: Value) -> Result<Self> {
        match value {
            Value::Tuple(seq)
                if matches!(vm.heap[seq].items[..], [Value::Token(_), ..])
                    && vm.heap[seq].items.len() > Slot::Point as usize =>
            {
                Ok(Self(seq))
            }
            _ => Err(vm.mismatch(a_stream(), value)),
        }
    }

    fn get(self, vm: &Vm, slot: Slot) -> Value {
        vm.heap[self.0].items[slot as usize]
    }

    fn set(self, vm: &mut Vm, slot: Slot, value: impl Into<Value>) {
        vm.heap[self.0].items[slot as usize] = value.into();
    }

    fn is(self, vm: &Vm, device: Device) -> bool {
        self.get(vm, Slot::Device) == Value::Token(device as i64)
    }

    pub fn read<T>(self, vm: &mut Vm, take: impl FnOnce(&mut Input) -> T) -> Result<T> {
        if self.is(vm, Device::File) && self.get(vm, Slot::Position) != Value::Int(0) {
            return Err(Interrupt::unsupported(real_file()));
        }
        if self.is(vm, Device::Console) || self.is(vm, Device::File) {
            return Ok(take(&mut vm.input));
        }
        let (buffer, start) =
            (vm.text_handle(self.get(vm, Slot::Buffer))?, vm.int(self.get(vm, Slot::Position))? as usize);
        let (taken, end) = vm.heap[buffer].read_from(start, take);
        self.set(vm, Slot::Position, end);
        vm.charge(READ_STEPS + end.saturating_sub(start)).map(|()| taken)
    }

    /// After one failure, every read fails.
    fn attempt<T>(self, vm: &mut Vm, take: impl FnOnce(&mut Input) -> Option<T>) -> Result<Option<T>> {
        let taken = if self.get(vm, Slot::Good) == Value::True { self.read(vm, take)? } else { None };
        self.set(vm, Slot::Good, taken.is_some());
        Ok(taken)
    }

    /// Something that is no number reads as 0, though the read fails.
    fn number<T: Default>(self, vm: &mut Vm, take: impl FnOnce(&mut Input) -> Option<T>) -> Result<Option<T>> {
        let mut has_tried = false;
        let taken = self.attempt(vm, |input| {
            input.take_while(char::is_whitespace);
            has_tried = input.peek().is_some();
            take(input)
        })?;
        Ok(taken.or_else(|| has_tried.then(T::default)))
    }

    pub fn write(self, vm: &mut Vm, written: &str) -> Result<()> {
        if self.is(vm, Device::Text) {
            vm.push_text(self.get(vm, Slot::Buffer), written)
        } else if self.is(vm, Device::Nowhere) {
            Ok(())
        } else if vm.output.is_plain || self.is(vm, Device::Console) && !vm.output.is_file {
            vm.write(written)
        } else if self.is(vm, Device::File) && self.get(vm, Slot::Position) == vm.output.written.into() {
            vm.output.is_file = true;
            vm.write(written)?;
            self.set(vm, Slot::Position, vm.output.written);
            Ok(())
        } else {
            Err(Interrupt::unsupported(real_file()))
        }
    }
}

fn take_sign(input: &mut Input) -> String {
    input.take_while(char::is_whitespace);
    input.peek().filter(|sign| "+-".contains(*sign)).and_then(|_| input.character()).into_iter().collect()
}

/// With base 0 the number's start tells its base. One too long for 128 bits is as good as the largest.
pub fn take_whole(input: &mut Input, mut base: u32) -> Option<i128> {
    let mut written = take_sign(input);
    if base != 10 && input.peek() == Some('0') {
        written.extend(input.character());
        let is_marked =
            (base == 0 || base == 16) && matches!(input.peek(), Some('x' | 'X')) && input.character().is_some();
        base = if is_marked {
            16
        } else if base == 0 {
            8
        } else {
            base
        };
    }
    let base = if base == 0 { 10 } else { base };
    crate::lang::stdlib::dotnet::parse::whole_in(&(written + &input.take_while(|next| next.is_digit(base))), base)
}

pub fn take_real(input: &mut Input) -> Option<f64> {
    let mut number = take_sign(input) + &input.take_while(|next| next.is_ascii_digit() || next == '.');
    if matches!(input.peek(), Some('e' | 'E')) {
        number.extend(input.character());
        number += &take_whole(input, 10)?.to_string();
    }
    number.parse().ok()
}

/// A file that is opened after one has been written may be that one.
fn check_unwritten(vm: &Vm) -> Result<()> {
    if vm.output.is_file { Err(Interrupt::unsupported(real_file())) } else { Ok(()) }
}

/// `(class or name, content)`.
fn open_named(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let device = match &*vm.string(arguments[0])? {
        "cerr" | "clog" => Device::Nowhere,
        name if name.ends_with("stringstream") => Device::Text,
        name if name.ends_with("fstream") => check_unwritten(vm).map(|()| Device::File)?,
        _ => Device::Console,
    };
    let content = arguments.get(1).filter(|_| device == Device::Text).map(|given| cstring::c_string(vm, *given));
    Stream::open(vm, device, &content.transpose()?.unwrap_or_default())
}

pub fn write(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (stream, value) = (Stream::of(vm, arguments[0])?, cstring::as_text(vm, arguments[1])?);
    let is_plain = value.is(Kinds::STRING)
        || value.is(Kinds::INT)
            && stream.get(vm, Slot::Base) == 'd'.into()
            && stream.get(vm, Slot::Plus) == Value::False;
    if is_plain && stream.get(vm, Slot::Width) == Value::Int(0) {
        return vm.text(value).and_then(|written| stream.write(vm, &written)).map(|()| arguments[0]);
    }
    let is_on = |slot| stream.get(vm, slot) == Value::True;
    let letter = |slot| text::letter(vm, stream.get(vm, slot));
    let cased = |kind: char| {
        Some(if is_on(Slot::Upper) && kind != 'd' && kind != 'o' { kind.to_ascii_uppercase() } else { kind })
    };
    let mut field = Field {
        width: vm.int(stream.get(vm, Slot::Width))?.max(0) as usize,
        align: if is_on(Slot::Left) { Align::Left } else { Align::Right },
        fill: Some(letter(Slot::Fill)?),
        plus: is_on(Slot::Plus).then_some('+'),
        ..Field::default()
    };
    let value = match value {
        Value::True | Value::False if is_on(Slot::Words) => {
            vm.new_text(if value == Value::True { "true" } else { "false" })?
        }
        Value::True | Value::False => vm.int(value)?.into(),
        Value::List(list) if vm.heap[list].element == ShapeId::BOOL => super::bits::to_text(vm, &[value])?,
        Value::List(_) | Value::Pointer(_) => return Err(Interrupt::unsupported(super::printf::address())),
        Value::Int(_) | Value::Big(_) => {
            field.kind = cased(letter(Slot::Base)?);
            match value {
                Value::Int(int @ ..0) if field.kind != Some('d') => {
                    vm.wrapped(value, if i32::try_from(int).is_ok() { 32 } else { 64 }, false)?
                }
                _ => value,
            }
        }
        Value::Real(real) if is_on(Slot::Point) && letter(Slot::Notation)? == 'g' && real.get().is_finite() => {
            let digits = vm.int(stream.get(vm, Slot::Precision))?.clamp(1, 40);
            let rounded = format!("{:.*e}", digits as usize - 1, real.get());
            let power = rounded.rsplit('e').next().and_then(|power| power.parse::<i64>().ok()).unwrap_or(0);
            let (kind, places) =
                if (-4..digits).contains(&power) { ('f', digits - 1 - power) } else { ('e', digits - 1) };
            (field.kind, field.precision) = (cased(kind), Some(places as usize));
            value
        }
        Value::Real(_) => {
            (field.kind, field.precision) =
                (cased(letter(Slot::Notation)?), Some(vm.int(stream.get(vm, Slot::Precision))? as usize));
            value
        }
        _ => value,
    };
    let written = field.show(vm, value)?;
    stream.set(vm, Slot::Width, 0i64);
    stream.write(vm, &written).map(|()| arguments[0])
}

/// `(stream, name, argument)`.
fn manipulate(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (stream, name) = (Stream::of(vm, arguments[0])?, text::owned(vm, arguments[1])?);
    let (slot, value) = match name.as_str() {
        "setw" | "width" => (Slot::Width, arguments[2]),
        "setprecision" | "precision" => (Slot::Precision, arguments[2]),
        "setfill" | "fill" => (Slot::Fill, arguments[2]),
        "fixed" => (Slot::Notation, 'f'.into()),
        "scientific" => (Slot::Notation, 'e'.into()),
        "defaultfloat" => (Slot::Notation, 'g'.into()),
        "hex" => (Slot::Base, 'x'.into()),
        "oct" => (Slot::Base, 'o'.into()),
        "dec" => (Slot::Base, 'd'.into()),
        "left" | "right" => (Slot::Left, (name == "left").into()),
        "boolalpha" | "noboolalpha" => (Slot::Words, (name == "boolalpha").into()),
        "showpos" | "noshowpos" => (Slot::Plus, (name == "showpos").into()),
        "uppercase" | "nouppercase" => (Slot::Upper, (name == "uppercase").into()),
        "showpoint" | "noshowpoint" => (Slot::Point, (name == "showpoint").into()),
        "setf" | "setiosflags" | "unsetf" | "resetiosflags" => {
            return set_flags(vm, arguments, name.starts_with("set"));
        }
        "clear" => (Slot::Good, Value::True),
        "ws" => return stream.read(vm, |input| input.take_while(char::is_whitespace)).map(|_| arguments[0]),
        "open" => return check_unwritten(vm).map(|()| arguments[0]),
        "flush" | "close" | "skipws" | "sync" => return Ok(arguments[0]),
        _ => return Err(Interrupt::unsupported(unknown_method(name))),
    };
    stream.set(vm, slot, value);
    Ok(arguments[0])
}

/// The flags of `ios` by their bits: the manipulator that sets each, and the one that takes it off.
const FLAGS: [(&str, &str); 10] = [
    ("fixed", "defaultfloat"),
    ("scientific", "defaultfloat"),
    ("left", "right"),
    ("right", "right"),
    ("hex", "dec"),
    ("oct", "dec"),
    ("dec", "dec"),
    ("showpoint", "noshowpoint"),
    ("showpos", "noshowpos"),
    ("boolalpha", "noboolalpha"),
];

/// `(stream, name, flags)`.
fn set_flags(vm: &mut Vm, arguments: &[Value], is_on: bool) -> Result<Value> {
    let flags = vm.int(arguments[2])?;
    for (_, (on, off)) in FLAGS.into_iter().enumerate().filter(|(bit, _)| flags >> bit & 1 == 1) {
        let name = vm.new_text(if is_on { on } else { off })?;
        manipulate(vm, &[arguments[0], name, Value::Nil])?;
    }
    Ok(arguments[0])
}

/// `(stream, old value, greatest number)`: reads a value of the same type. With no type, a word that may be a number.
fn extract(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (stream, old) = (Stream::of(vm, arguments[0])?, arguments[1]);
    let new = match old {
        Value::Int(_) | Value::Big(_) | Value::True | Value::False => {
            let base = match text::letter(vm, stream.get(vm, Slot::Base))? {
                'x' => 16,
                'o' => 8,
                _ => 10,
            };
            let most = arguments.get(2).and_then(|most| most.as_int()).map(i128::from);
            let whole = stream.number(vm, |input| take_whole(input, base))?;
            let held = whole.map(|whole| most.map_or(whole, |most| whole.clamp(-most - 1, most)));
            if held != whole {
                stream.set(vm, Slot::Good, Value::False);
            }
            held.map(|whole| vm.new_big(whole.into())).transpose()?
        }
        Value::Real(_) => stream.number(vm, take_real)?.map(Value::from),
        Value::Char(_) => stream.attempt(vm, |input| {
            input.take_while(char::is_whitespace);
            input.character().map(Value::from)
        })?,
        _ => match stream.attempt(vm, Input::token)? {
            Some(word)
                if old.is(Kinds::NIL)
                    && let Ok(number) = word.parse::<i64>() =>
            {
                Some(number.into())
            }
            Some(word) => Some(stored(vm, old, &word)?),
            None => None,
        },
    };
    Ok(new.unwrap_or(old))
}

fn stored(vm: &mut Vm, old: Value, string: &str) -> Result<Value> {
    if cstring::is_buffer(vm, old) { cstring::store(vm, old, string) } else { vm.new_text(string) }
}

/// `(stream, old value, delimiter)`.
fn getline(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let delimiter = arguments.get(2).map_or(Ok('\n'), |given| text::letter(vm, *given))?;
    let line = Stream::of(vm, arguments[0])?.attempt(vm, |input| {
        input.peek()?;
        let line = input.take_while(|next| next != delimiter);
        input.character();
        Some(line)
    })?;
    stored(vm, arguments[1], &line.unwrap_or_default())
}

/// `(stream, name, arguments…)`.
fn call_method(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (stream, name) = (Stream::of(vm, arguments[0])?, text::owned(vm, arguments[1])?);
    let code = |letter: Option<char>| Value::Int(letter.map_or(-1, |letter| letter as i64));
    let is_good = stream.get(vm, Slot::Good) == Value::True;
    match (name.as_str(), &arguments[2..]) {
        ("str", []) => {
            text::owned(vm, stream.get(vm, Slot::Buffer)).and_then(|content| vm.new_mutable_text(&content, true))
        }
        ("str", [content]) => {
            let content = text::owned(vm, *content)?;
            stream.set(vm, Slot::Position, 0i64);
            super::strings::splice(vm, stream.get(vm, Slot::Buffer), 0..usize::MAX, &content)
        }
        ("good" | "is_open", []) => Ok(is_good.into()),
        ("fail" | "bad", []) => Ok((!is_good).into()),
        ("eof", []) => Ok(stream.read(vm, Input::peek)?.is_none().into()),
        ("peek", []) => stream.read(vm, Input::peek).map(code),
        ("get", []) => stream.attempt(vm, Input::character).map(code),
        ("put", [letter]) => write(vm, &[arguments[0], *letter]),
        ("getline", [buffer, size, delimiter @ ..]) => {
            let delimiter = delimiter.first().map_or(Ok('\n'), |given| text::letter(vm, *given))?;
            let (mut room, mut has_ended) = (vm.int(*size)?, false);
            let line = stream.attempt(vm, |input| {
                input.peek()?;
                let line = input.take_while(|next| {
                    room -= 1;
                    next != delimiter && room > 0
                });
                has_ended = input.peek().is_none_or(|next| next == delimiter && input.character().is_some());
                Some(line)
            })?;
            // A line that does not fit is a failure.
            stream.set(vm, Slot::Good, has_ended);
            stored(vm, *buffer, &line.unwrap_or_default()).map(|_| arguments[0])
        }
        ("precision", []) => Ok(stream.get(vm, Slot::Precision)),
        ("ignore", given) => {
            let count = common::optional_int(vm, given, 0)?.unwrap_or(1) as usize;
            let delimiter = given.get(1).map(|given| text::letter(vm, *given)).transpose()?;
            let skip = |input: &mut Input| {
                std::iter::from_fn(|| input.character()).take(count).any(|next| Some(next) == delimiter)
            };
            stream.read(vm, skip).map(|_| arguments[0])
        }
        (_, given) => manipulate(vm, &[arguments[0], arguments[1], given.first().copied().unwrap_or(Value::Nil)]),
    }
}
