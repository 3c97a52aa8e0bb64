//! `System.out`, `Scanner`, `BufferedReader` and `StringTokenizer`.

use super::strings;
use crate::lang::bytecode::Kinds;
use crate::lang::bytecode::Raised;
use crate::lang::runtime::{Input, Interrupt, Result, Value};
use crate::lang::stdlib::common::io::end_of_input;
use crate::lang::stdlib::common::{self, numbers, text};
use crate::lang::stdlib::cpp::streams::{Device, Stream};
use crate::lang::stdlib::{Builtin, MANY, constant, function, method};
use crate::lang::vm::Vm;

const STREAM: Kinds = Kinds::TUPLE;

pub const ROWS: &[Builtin] = &[
    constant(&["System.in", "System.out"], |vm, _| Stream::open(vm, Device::Console, "")),
    constant(&["System.err"], |vm, _| Stream::open(vm, Device::Nowhere, "")),
    function(&["System.out.print"], 1..=1, |vm, arguments| shown(vm, arguments, "").and_then(|text| print(vm, &text))),
    function(&["System.out.println"], 0..=1, |vm, arguments| {
        shown(vm, arguments, "\n").and_then(|text| print(vm, &text))
    }),
    function(&["System.exit"], 1..=1, |_, _| Err(Interrupt::exit())),
    // A program has no clock, so time stands at zero.
    function(&["System.currentTimeMillis", "System.nanoTime"], 0..=0, |_, _| Ok(Value::Int(0))),
    function(&["System.lineSeparator"], 0..=0, |vm, _| vm.new_text("\n")),
    function(&["Scanner", "StringTokenizer"], 1..=2, over_text).takes(&[Kinds::TEXT]),
    function(
        &[
            "Scanner",
            "BufferedReader",
            "InputStreamReader",
            "PrintWriter",
            "BufferedWriter",
            "OutputStreamWriter",
            "PrintStream",
            "BufferedInputStream",
            "BufferedOutputStream",
        ],
        1..=3,
        common::itself,
    )
    .takes(&[STREAM]),
    method(STREAM, &["print", "write", "append"], 2..=2, |vm, arguments| write(vm, arguments, "")),
    method(STREAM, &["println", "newLine"], 1..=2, |vm, arguments| write(vm, arguments, "\n")),
    method(STREAM, &["printf", "format"], 2..=MANY, |vm, arguments| {
        let written = super::format::format(vm, &arguments[1..])?;
        write(vm, &[arguments[0], written], "")
    }),
    method(STREAM, &["close", "flush", "useLocale"], 1..=2, common::itself),
    method(STREAM, &["next", "nextToken"], 1..=1, |vm, arguments| required(vm, arguments[0], Input::token)),
    method(STREAM, &["nextLine"], 1..=1, |vm, arguments| required(vm, arguments[0], Input::line)),
    method(STREAM, &["nextByte"], 1..=1, next_whole::<8>),
    method(STREAM, &["nextShort"], 1..=1, next_whole::<16>),
    method(STREAM, &["nextInt"], 1..=1, next_whole::<32>),
    method(STREAM, &["nextLong"], 1..=1, next_whole::<64>),
    method(STREAM, &["nextBigInteger"], 1..=1, |vm, arguments| {
        required(vm, arguments[0], Input::token).and_then(|word| common::big::declared(vm, &[word]))
    }),
    method(STREAM, &["nextBoolean"], 1..=1, |vm, arguments| {
        let word = required(vm, arguments[0], Input::token)?;
        Ok(text::owned(vm, word)?.eq_ignore_ascii_case("true").into())
    }),
    method(STREAM, &["read"], 1..=1, |vm, arguments| {
        Ok(Stream::of(vm, arguments[0])?.read(vm, Input::character)?.map_or(-1, |letter| letter as i64).into())
    }),
    method(STREAM, &["countTokens"], 1..=1, |vm, arguments| {
        let count = |input: &mut Input| (input.pending().split_whitespace().count(), input.pending().len());
        let (words, bytes) = Stream::of(vm, arguments[0])?.read(vm, count)?;
        vm.charge(bytes / 4).map(|()| words.into())
    }),
    method(STREAM, &["hasNextInt"], 1..=1, |vm, arguments| {
        next_word_is(vm, arguments[0], |word| word.parse::<i32>().is_ok())
    }),
    method(STREAM, &["hasNextDouble", "hasNextFloat"], 1..=1, |vm, arguments| {
        next_word_is(vm, arguments[0], |word| word.parse::<f64>().is_ok())
    }),
    method(STREAM, &["nextDouble", "nextFloat"], 1..=1, |vm, arguments| {
        let word = required(vm, arguments[0], Input::token)?;
        numbers::to_real(vm, &[word]).map_err(bad_token)
    }),
    method(STREAM, &["readLine"], 1..=1, |vm, arguments| {
        Stream::of(vm, arguments[0])?.read(vm, Input::line)?.map_or(Ok(Value::Nil), |line| vm.new_text(&line))
    }),
    method(STREAM, &["hasNext", "hasMoreTokens", "hasMoreElements"], 1..=1, |vm, arguments| {
        next_word_is(vm, arguments[0], |_| true)
    }),
    method(STREAM, &["hasNextLong"], 1..=1, |vm, arguments| {
        next_word_is(vm, arguments[0], |word| word.parse::<i64>().is_ok())
    }),
    method(STREAM, &["hasNextLine", "ready"], 1..=1, |vm, arguments| {
        Ok(Stream::of(vm, arguments[0])?.read(vm, Input::peek)?.is_some().into())
    }),
    crate::lang::stdlib::unsupported(&[
        "File",
        "FileReader",
        "FileWriter",
        "FileInputStream",
        "Thread",
        "ByteArrayInputStream",
        "LocalDate",
        "LocalTime",
        "LocalDateTime",
        "Duration",
        "Date",
        "Calendar",
    ]),
];

fn print(vm: &mut Vm, text: &str) -> Result<Value> {
    vm.write(text).map(|()| Value::Nil)
}

fn shown(vm: &mut Vm, values: &[Value], end: &str) -> Result<String> {
    Ok(values.first().map(|value| strings::text_of(vm, *value)).transpose()?.unwrap_or_default() + end)
}

fn write(vm: &mut Vm, arguments: &[Value], end: &str) -> Result<Value> {
    let written = shown(vm, &arguments[1..], end)?;
    Stream::of(vm, arguments[0])?.write(vm, &written).map(|()| arguments[0])
}

/// `(text, delimiters)`.
fn over_text(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let delimiters = arguments.get(1).map(|given| text::owned(vm, *given)).transpose()?.unwrap_or_default();
    let content = text::owned(vm, arguments[0])?;
    vm.charge(content.len().saturating_mul(1 + delimiters.len() / 16))?;
    Stream::open(vm, Device::Text, &content.replace(|letter| delimiters.contains(letter), " "))
}

fn required(vm: &mut Vm, stream: Value, take: fn(&mut Input) -> Option<String>) -> Result<Value> {
    let taken = Stream::of(vm, stream)?.read(vm, take)?.ok_or_else(end_of_input)?;
    vm.new_text(&taken)
}

/// A word that is no such number is left unread.
fn next_whole<const BITS: u32>(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let word = Stream::of(vm, arguments[0])?.read(vm, |input| {
        input.take_while(char::is_whitespace);
        input.pending().split_whitespace().next().map(String::from)
    })?;
    let word = vm.new_text(&word.ok_or_else(end_of_input)?)?;
    let number = super::numbers::parse::<BITS>(vm, &[word]).map_err(bad_token)?;
    Stream::of(vm, arguments[0])?.read(vm, Input::token).map(|_| number)
}

fn next_word_is(vm: &mut Vm, stream: Value, test: fn(&str) -> bool) -> Result<Value> {
    let look = |input: &mut Input| {
        if input.pending().trim_start().is_empty() {
            input.take_while(char::is_whitespace);
        }
        let blanks = input.pending().len() - input.pending().trim_start().len();
        let word = input.pending().split_whitespace().next();
        (word.is_some_and(test), blanks + word.map_or(0, str::len))
    };
    let (is_so, bytes) = Stream::of(vm, stream)?.read(vm, look)?;
    vm.charge(bytes / 4).map(|()| is_so.into())
}

fn bad_token(error: Interrupt) -> Interrupt {
    error.raised_as(Raised::BadToken).known_as("null".to_owned())
}
