//! C's strings, which end at a zero, and `<stdio.h>`.

use super::printf::formatted;
use super::streams::{take_real, take_whole};
use crate::lang::bytecode::{Kinds, ShapeId};
use crate::lang::runtime::{Input, Result, Value, size_from};
use crate::lang::stdlib::common::{self, format, text};
use crate::lang::stdlib::{Builtin, MANY, constant, function};
use crate::lang::syntax::ast::Helper;
use crate::lang::vm::Vm;

const END_OF_FILE: i64 = -1;
/// How many characters a search reads first, and how many times as many next.
const FIRST_LOOK: usize = 32;
const LOOK_GROWTH: usize = 8;

pub const ROWS: &[Builtin] = &[
    function(&[Helper::CText.name()], 1..=1, |vm, arguments| as_text(vm, arguments[0])),
    function(&["strlen"], 1..=1, |vm, arguments| Ok(c_string(vm, arguments[0])?.chars().count().into())),
    function(&["strcmp", "strncmp"], 2..=3, |vm, arguments| compare(vm, arguments, str::to_owned)),
    function(&["strcasecmp", "stricmp", "_stricmp"], 2..=2, |vm, arguments| compare(vm, arguments, str::to_lowercase)),
    function(&["strcpy", "strcpy_s", "strncpy"], 2..=3, copy),
    function(&["strcat"], 2..=2, |vm, arguments| {
        let joined = c_string(vm, arguments[0])? + &c_string(vm, arguments[1])?;
        store(vm, arguments[0], &joined)
    }),
    function(&["strncat"], 3..=3, |vm, arguments| {
        let added = start_of_string(vm, arguments[1], size_from(vm.int(arguments[2])?))?;
        let joined = c_string(vm, arguments[0])? + &added;
        store(vm, arguments[0], &joined)
    }),
    function(&["strdup"], 1..=1, |vm, arguments| {
        c_string(vm, arguments[0]).and_then(|string| vm.new_mutable_text(&(string), false))
    }),
    function(&["fputs"], 2..=2, |vm, arguments| {
        let written = c_string(vm, arguments[0])?;
        (if arguments[1] == Value::Int(2) { Ok(()) } else { vm.write(&written) }).map(|()| Value::Int(0))
    }),
    function(&["getc", "fgetc"], 1..=1, |vm, _| {
        Ok(vm.input.character().map_or(END_OF_FILE, |letter| letter as i64).into())
    }),
    function(&["strchr", "strstr"], 2..=2, |vm, arguments| search(vm, arguments, false)),
    function(&["strrchr"], 2..=2, |vm, arguments| search(vm, arguments, true)),
    function(&["__c_token"], 2..=2, token),
    function(&["strcspn"], 2..=2, |vm, arguments| {
        let stops = c_string(vm, arguments[1])?;
        Ok(count_until(vm, arguments[0], &stops, true)?.0.into())
    }),
    function(&["printf", "printf_s"], 1..=MANY, print),
    function(&["fprintf"], 2..=MANY, |vm, arguments| {
        if arguments[0] == Value::Int(2) { Ok(Value::Int(0)) } else { print(vm, &arguments[1..]) }
    }),
    function(&["sprintf"], 2..=MANY, |vm, arguments| print_into(vm, arguments[0], &arguments[1..])).takes(&[BUFFER]),
    function(&["snprintf"], 3..=MANY, |vm, arguments| {
        let (written, room) = (formatted(vm, &arguments[2..])?, vm.int(arguments[1])?);
        if room > 0 {
            store(vm, arguments[0], &written.chars().take(size_from(room - 1)).collect::<String>())?;
        }
        Ok(written.len().into())
    }),
    function(&["puts"], 1..=1, |vm, arguments| {
        c_string(vm, arguments[0]).and_then(|line| vm.write(&(line + "\n"))).map(|()| Value::Int(0))
    }),
    function(&["putchar"], 1..=1, |vm, arguments| {
        vm.write(&super::strings::letter(vm, arguments[0])?.to_string()).map(|()| arguments[0])
    }),
    function(&["getchar", "getch", "_getch"], 0..=0, |vm, _| {
        Ok(vm.input.character().map_or(END_OF_FILE, |letter| letter as i64).into())
    }),
    function(&["gets"], 1..=1, |vm, arguments| {
        vm.input.line().map_or(Ok(Value::Nil), |line| store(vm, arguments[0], &line))
    }),
    function(&["fgets"], 3..=3, |vm, arguments| {
        let (mut room, mut has_ended) = (1..vm.int(arguments[1])?, false);
        let line =
            vm.input.take_while(|letter| !std::mem::replace(&mut has_ended, letter == '\n') && room.next().is_some());
        if line.is_empty() { Ok(Value::Nil) } else { store(vm, arguments[0], &line) }
    }),
    function(&["scanf", "scanf_s"], 1..=MANY, scan_console),
    function(&["fscanf"], 2..=MANY, |vm, arguments| scan_console(vm, &arguments[1..])),
    function(&["sscanf"], 2..=MANY, |vm, arguments| {
        let mut input = reading(vm, arguments[0])?;
        scan(vm, &mut input, &arguments[1..])
    }),
    constant(&["EOF"], |_, _| Ok(END_OF_FILE.into())),
    constant(&["stdin"], |_, _| Ok(Value::Int(0))),
    constant(&["stdout"], |_, _| Ok(Value::Int(1))),
    constant(&["stderr"], |_, _| Ok(Value::Int(2))),
];

const BUFFER: Kinds = Kinds::LIST.or(Kinds::POINTER);

/// Whether this is an array of `char` or points into one.
pub fn is_buffer(vm: &Vm, value: Value) -> bool {
    matches!(vm.pointee(value), Some((Value::List(list), _)) if vm.heap[list].element == ShapeId::CHAR)
}

/// A string, or the characters from a pointer up to the first zero.
pub fn c_string(vm: &mut Vm, value: Value) -> Result<String> {
    start_of_string(vm, value, usize::MAX)
}

/// No more than the first `most` of those characters.
fn start_of_string(vm: &mut Vm, value: Value, most: usize) -> Result<String> {
    // A pointer to a row of a table is a pointer to that row's first character too.
    let row = if value.is(Kinds::POINTER) && !is_buffer(vm, value) { vm.load(value).ok() } else { None };
    let value = row.filter(|row| row.is(Kinds::LIST)).unwrap_or(value);
    let Some((container, offset)) = vm.pointee(value).filter(|_| value.is(BUFFER)) else {
        let is_cut = matches!(value, Value::Text(text) if vm.heap[text].length() > most);
        let start = if is_cut { vm.part_of_text(value, 0..most).and_then(|start| vm.new_text(&start))? } else { value };
        return text::owned(vm, start);
    };
    vm.charge(10)?;
    let is_letter = |item: &Value| item.as_int() != Some(0);
    let start = usize::try_from(offset).unwrap_or(usize::MAX);
    let positions = start..start.saturating_add(most);
    let letters: Vec<Value> = match container {
        Value::List(list) => positions.map_while(|at| vm.heap[list].items.at(at).filter(is_letter)).collect(),
        Value::Text(_) => {
            vm.part_of_text(container, positions)?.chars().map(Value::from).take_while(is_letter).collect()
        }
        _ => vm.items(container)?.into_iter().skip(start).take(most).take_while(is_letter).collect(),
    };
    vm.charge(letters.len())?;
    letters.into_iter().map(|item| super::strings::letter(vm, item)).collect()
}

/// Gives `look` ever longer starts of a string until it has an answer, so that a search costs as much as it gets through.
fn search_from_start<T>(
    vm: &mut Vm,
    value: Value,
    mut look: impl FnMut(&mut Vm, &str) -> Result<Option<T>>,
) -> Result<Option<T>> {
    let mut most = FIRST_LOOK;
    loop {
        let start = start_of_string(vm, value, most)?;
        let found = look(vm, &start)?;
        if found.is_some() || start.chars().count() < most {
            return Ok(found);
        }
        most = most.saturating_mul(LOOK_GROWTH);
    }
}

/// How many characters come before the first that is `among` these letters, or is not, and whether there is one.
fn count_until(vm: &mut Vm, value: Value, letters: &str, among: bool) -> Result<(usize, bool)> {
    let mut length = 0;
    let found = search_from_start(vm, value, |vm, start| {
        vm.charge(start.len().saturating_mul(letters.len()) / 16)?;
        length = start.chars().count();
        Ok(start.chars().position(|letter| letters.contains(letter) == among))
    })?;
    Ok((found.unwrap_or(length), found.is_some()))
}

/// A string as something to read from, which goes a letter at a time.
pub fn reading(vm: &mut Vm, value: Value) -> Result<Input> {
    let string = c_string(vm, value)?;
    vm.charge(10 + string.len()).map(|()| Input::new(string))
}

/// An array of `char` as the string that it holds, and anything else as it is.
pub fn as_text(vm: &mut Vm, value: Value) -> Result<Value> {
    let points_into_text = value.is(Kinds::POINTER) && matches!(vm.pointee(value), Some((Value::Text(_), _)));
    if is_buffer(vm, value) || points_into_text {
        c_string(vm, value).and_then(|text| vm.new_text(&text))
    } else {
        Ok(value)
    }
}

/// Writes a string and its zero into an array of `char`.
pub fn store(vm: &mut Vm, buffer: Value, string: &str) -> Result<Value> {
    if buffer.is(Kinds::TEXT) {
        return super::strings::splice(vm, buffer, 0..usize::MAX, string);
    }
    vm.charge(2 * string.len())?;
    for (at, letter) in string.chars().chain(['\0']).enumerate() {
        vm.set_index(buffer, at.into(), letter.into())?;
    }
    Ok(buffer)
}

/// `(start, delimiters)`: ends the first token with a zero, and gives it and where to go on. Either may be null.
fn token(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let Some((buffer, offset)) = vm.pointee(arguments[0]) else { return Ok(vm.new_pair(Value::Nil, Value::Nil)) };
    let delimiters = c_string(vm, arguments[1])?;
    let (skipped, true) = count_until(vm, arguments[0], &delimiters, false)? else {
        return Ok(vm.new_pair(Value::Nil, Value::Nil));
    };
    let found = vm.new_pointer(buffer, offset + skipped as i64);
    let (length, true) = count_until(vm, found, &delimiters, true)? else { return Ok(vm.new_pair(found, Value::Nil)) };
    let end = offset + (skipped + length) as i64;
    vm.set_index(buffer, end.into(), '\0'.into())?;
    let rest = vm.new_pointer(buffer, end + 1);
    Ok(vm.new_pair(found, rest))
}

fn compare(vm: &mut Vm, arguments: &[Value], fold: fn(&str) -> String) -> Result<Value> {
    let most = common::optional_int(vm, arguments, 2)?.and_then(|most| most.try_into().ok()).unwrap_or(usize::MAX);
    let mut seen = FIRST_LOOK.min(most);
    loop {
        let mut folded = |value| {
            let string = start_of_string(vm, value, seen)?;
            text::charge_by_letter(vm, &string).map(|()| fold(&string))
        };
        let (first, second) = (folded(arguments[0])?, folded(arguments[1])?);
        if first != second || seen == most || first.chars().count() < seen {
            return Ok((first.cmp(&second) as i64).into());
        }
        seen = seen.saturating_mul(LOOK_GROWTH).min(most);
    }
}

fn copy(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (source, most) = match arguments[1..] {
        [Value::Int(most), source] | [source, Value::Int(most)] => (source, most as usize),
        _ => (arguments[1], usize::MAX),
    };
    let room = if most == usize::MAX { most } else { vm.length(arguments[0]).unwrap_or(usize::MAX).saturating_sub(1) };
    let string = start_of_string(vm, source, most.min(room))?;
    store(vm, arguments[0], &string)
}

fn search(vm: &mut Vm, arguments: &[Value], from_end: bool) -> Result<Value> {
    let part = match arguments[1] {
        Value::Int(_) => super::strings::letter(vm, arguments[1])?.to_string(),
        other => c_string(vm, other)?,
    };
    let position = |string: &str, at: Option<usize>| at.map(|at| string[..at].chars().count() as i64);
    let found = match from_end {
        true => c_string(vm, arguments[0]).map(|string| position(&string, string.rfind(&part)))?,
        false => search_from_start(vm, arguments[0], |_, start| Ok(position(start, start.find(&part))))?,
    };
    let place = found.zip(vm.pointee(arguments[0]));
    Ok(place.map_or(Value::Nil, |(at, (container, offset))| vm.new_pointer(container, offset + at)))
}

fn print(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let written = formatted(vm, arguments)?;
    vm.write(&written).map(|()| written.len().into())
}

fn print_into(vm: &mut Vm, buffer: Value, arguments: &[Value]) -> Result<Value> {
    let written = formatted(vm, arguments)?;
    store(vm, buffer, &written).map(|_| written.len().into())
}

/// The start of a string, as far as a number there can reach.
pub fn reading_number(vm: &mut Vm, value: Value) -> Result<Input> {
    let has_ended =
        |start: &str| start.trim_start().contains(|letter: char| !letter.is_alphanumeric() && !"+-.".contains(letter));
    let mut latest = String::new();
    search_from_start(vm, value, |_, start| {
        start.clone_into(&mut latest);
        Ok(has_ended(start).then_some(()))
    })?;
    vm.charge(10 + latest.len()).map(|()| Input::new(latest))
}

fn scan_console(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let mut input = std::mem::take(&mut vm.input);
    let count = scan(vm, &mut input, arguments);
    vm.input = input;
    count
}

/// `(template, places…)`. Gives how many places were filled.
fn scan(vm: &mut Vm, input: &mut Input, arguments: &[Value]) -> Result<Value> {
    let template = c_string(vm, arguments[0])?;
    vm.charge(4 * template.len())?;
    // `scanf_s` has a size after each buffer.
    let mut places = arguments[1..].iter().copied().filter(|place| !place.is(Kinds::INT));
    let (mut rest, mut filled) = (template.as_str(), 0);
    while let Some(next) = rest.chars().next() {
        rest = &rest[next.len_utf8()..];
        if next.is_whitespace() {
            input.take_while(char::is_whitespace);
            continue;
        }
        if next != '%' {
            if input.peek() != Some(next) {
                break;
            }
            input.character();
            continue;
        }
        let skipped = format::take_one_of(&mut rest, "*").is_some();
        let width = format::take_number(&mut rest);
        rest = rest.trim_start_matches(['l', 'h', 'z', 'L']).trim_start_matches("I64");
        let kind = format::take_one_of(&mut rest, "diuxXofgeEGcs[");
        // A width limits what a number may take.
        let mut field = width.filter(|_| !matches!(kind, Some('c' | 's' | '['))).map(|width| {
            let mut room = 0..width;
            input.take_while(char::is_whitespace);
            Input::new(input.take_while(|next| {
                (next.is_ascii_digit()
                    || next == '-' && room.start == 0
                    || next == '.' && matches!(kind, Some('f' | 'g' | 'e')))
                    && room.next().is_some()
            }))
        });
        let value = match kind {
            Some(kind @ ('d' | 'i' | 'u' | 'x' | 'X' | 'o')) => {
                let base = match kind {
                    'x' | 'X' => 16,
                    'o' => 8,
                    'i' => 0,
                    _ => 10,
                };
                take_whole(field.as_mut().unwrap_or(input), base).map(|whole| vm.new_big(whole.into())).transpose()?
            }
            Some('f' | 'g' | 'e' | 'E' | 'G') => take_real(field.as_mut().unwrap_or(input)).map(Value::from),
            Some('c') if width.is_none_or(|width| width == 1) => input.character().map(Value::from),
            Some('s') => {
                input.take_while(char::is_whitespace);
                let mut room = 0..width.unwrap_or(usize::MAX);
                let word = input.take_while(|letter| !letter.is_whitespace() && room.next().is_some());
                (!word.is_empty()).then(|| vm.new_text(&word)).transpose()?
            }
            Some('[') if let Some((set, after)) = rest.split_once(']') => {
                rest = after;
                let (is_negated, set) = (set.starts_with('^'), Vec::from_iter(set.trim_start_matches('^').chars()));
                let is_listed = |letter: char| {
                    set.contains(&letter)
                        || set.windows(3).any(|range| range[1] == '-' && (range[0]..=range[2]).contains(&letter))
                };
                let mut room = 0..width.unwrap_or(usize::MAX);
                let taken = input.take_while(|letter| is_listed(letter) != is_negated && room.next().is_some());
                vm.charge(taken.len().saturating_mul(set.len()))?;
                (!taken.is_empty()).then(|| vm.new_text(&taken)).transpose()?
            }
            _ => return Err(crate::lang::runtime::Interrupt::unsupported(format::bad_format(template.escape_debug()))),
        };
        let Some(value) = value else { break };
        let Some(place) = (!skipped).then(|| places.next()).flatten() else { continue };
        let buffer = if is_buffer(vm, place) { place } else { vm.load(place)? };
        match vm.as_str(value).map(String::from) {
            Some(word) if is_buffer(vm, buffer) => drop(store(vm, buffer, &word)?),
            Some(word) if place.is(Kinds::TEXT) => drop(store(vm, place, &word)?),
            _ if place.is(Kinds::LIST) => vm.set_index(place, Value::Int(0), value)?,
            _ => vm.store(place, value)?,
        }
        filled += 1;
    }
    Ok(if filled == 0 && input.peek().is_none() { END_OF_FILE } else { filled }.into())
}
