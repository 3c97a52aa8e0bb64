//! The built-ins of the field world.

use super::FieldWorld;
use super::{Cell, Direction, Field, Move, Part};
use crate::base::diagnostic::{Kind, did_you_mean};
use crate::lang::bytecode::{CellCommand, ErrorKind, Kinds};
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::{Builtin, Library, MANY, Shelf, constant, function};
use crate::lang::vm::{Vm, World};
use crate::worlds::directions;

messages! {
    not_whole(name, value) => "{name} must be a whole number, but it is {value}", "{name} — это целое число, а здесь {value}";
    divide_wholly() => "`/` can give a fraction; use whole-number division", "`/` может дать дробь; используйте целочисленное деление";
    not_a_ball(value) => "a cell holds 0 to 5, so it cannot be set to {value}", "в клетке может быть от 0 до 5, а записывается {value}";
    not_a_direction(value) => "a direction is up, down, left or right, but this is {value}",
        "направление — это up, down, left или right, а здесь {value}";
    locked(command, from, part) => "`{command}` is unlocked from part {from} on, and this is part {part}",
        "команда `{command}` доступна начиная с части {from}, а это часть {part}";
    write_your_own(command) => "use `get` and `set`, or write your own `{command}`", "используйте `get` и `set` или напишите свою `{command}`";
    outside_at(command, x, y) => "this was `{command}` at ({x}, {y}); check the borders first",
        "это `{command}` для клетки ({x}, {y}); сначала проверьте границы";
}

pub static LIBRARY: Library = Library::new(Shelf { tables: &[COMMANDS, directions::TABLE, WORDS], preludes: &[] });

/// `get`, `set` and `pop` also serve these, as in `get(list, i)`. Overloading would slow every call on the field.
const CONTAINER: Kinds = Kinds::LIST.or(Kinds::TUPLE).or(Kinds::DICT);
const WIDTH: &[&str] = &["size_x", "sizeX", "SizeX", "SIZE_X"];
const HEIGHT: &[&str] = &["size_y", "sizeY", "SizeY", "SIZE_Y"];

const COMMANDS: &[Builtin] = &[
    function(&["get", "field", "Get", "Field"], 2..=2, get).quick(CellCommand::Get).help(
        "get(x, y)",
        "The ball in a cell, 1 to 5, or 0 if it is empty.",
        "Шарик в клетке, от 1 до 5, или 0, если она пуста.",
    ),
    function(&["set", "Set"], 3..=3, set).quick(CellCommand::Set).help(
        "set(x, y, ball)",
        "Puts a ball, 1 to 5, in a cell; 0 empties it.",
        "Ставит в клетку шарик от 1 до 5; 0 очищает её.",
    ),
    constant(WIDTH, width).steady().help("size_x", "The width of the field.", "Ширина поля."),
    constant(HEIGHT, height).steady().help("size_y", "The height of the field.", "Высота поля."),
    function(WIDTH, 0..=0, width),
    function(HEIGHT, 0..=0, height),
    function(&["move", "Move"], 3..=3, try_move).help(
        "move(x, y, dir)",
        "From part 2. Swaps and gives true if the move is legal, enters an empty cell, or undoes the last move.",
        "С части 2. Меняет шарики и даёт true, если ход возможен, ведёт в пустую клетку или отменяет последний ход.",
    ),
    function(&["pop", "Pop"], 2..=2, pop).quick(CellCommand::Pop).help(
        "pop(x, y)",
        "From part 3. Empties the combination through a cell and gives the number of its balls. Nothing falls.",
        "С части 3. Лопает комбинацию, проходящую через клетку, и даёт число её шариков. Ничего не падает.",
    ),
    function(&["stop", "Stop", "STOP", "стоп"], 0..=MANY, |_, results| Err(Interrupt::stop(results))).help(
        "stop(answer)",
        "Ends the program at once, with its answer.",
        "Сразу завершает программу и выдаёт ответ.",
    ),
];

/// Words that a program may use with no quotes.
const WORDS: &[Builtin] = &[
    constant(&["yes", "Yes", "YES", "да", "Да", "ДА", "можно", "Можно"], |_, _| Ok(Value::True)).steady().help(
        "yes",
        "The same as true.",
        "То же, что true; можно писать «да».",
    ),
    constant(&["no", "No", "NO", "нет", "Нет", "НЕТ", "нельзя", "Нельзя"], |_, _| {
        Ok(Value::False)
    })
    .help("no", "The same as false.", "То же, что false; можно писать «нет»."),
];

fn width(vm: &mut Vm, _: &[Value]) -> Result<Value> {
    let world = vm.world::<FieldWorld>();
    world.touched = true;
    Ok(world.field.width().into())
}

fn height(vm: &mut Vm, _: &[Value]) -> Result<Value> {
    let world = vm.world::<FieldWorld>();
    world.touched = true;
    Ok(world.field.height().into())
}

impl World for FieldWorld {
    fn quickly(&mut self, command: CellCommand, x: i64, y: i64, ball: i64) -> Value {
        if command != CellCommand::Get || self.log.is_some() {
            return self.change_quickly(command, x, y, ball);
        }
        // Most calls by far are these, and with nothing that can panic they need no frame.
        let Some(ball) = self.field.ball_at(x as u64, y as u64) else { return Value::Unset };
        self.touched = true;
        Value::Int(ball.into())
    }
}

impl FieldWorld {
    #[inline(never)]
    fn change_quickly(&mut self, command: CellCommand, x: i64, y: i64, ball: i64) -> Value {
        let Some(cell) = self.cell(x, y) else { return Value::Unset };
        if self.log.is_some() || command != CellCommand::Set {
            return self.obey_apart(command, cell, ball);
        }
        self.obey(command, cell, ball)
    }

    /// Keeps the rare cases, which need a frame of their own, out of the usual one.
    #[inline(never)]
    fn obey_apart(&mut self, command: CellCommand, cell: Cell, ball: i64) -> Value {
        self.obey(command, cell, ball)
    }

    #[inline(always)]
    fn obey(&mut self, command: CellCommand, cell: Cell, ball: i64) -> Value {
        match command {
            CellCommand::Get => Value::Int(self.read(cell).into()),
            CellCommand::Set if (0..=Field::COLOURS.into()).contains(&ball) => {
                self.write(cell, ball as u8);
                Value::Nil
            }
            // Most calls pop nothing. The others must pay for their balls.
            CellCommand::Pop if self.part.is_none_or(|part| part >= Part::Three) && !self.field.in_line(cell) => {
                self.read(cell);
                Value::Int(0)
            }
            _ => Value::Unset,
        }
    }
}

fn get(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if is_container(arguments[0]) {
        return vm.index(arguments[0], arguments[1]);
    }
    let (world, cell) = locate(vm, "get", arguments)?;
    Ok(Value::Int(world.read(cell).into()))
}

fn set(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if is_container(arguments[0]) {
        return vm.set_index(arguments[0], arguments[1], arguments[2]).map(|()| Value::Nil);
    }
    let ball = whole(vm, arguments[2]).and_then(|ball| u8::try_from(ball).ok()).filter(|&ball| ball <= Field::COLOURS);
    let ball = ball.ok_or_else(|| Interrupt::error(ErrorKind::Value, not_a_ball(vm.brief(arguments[2]))))?;
    let (world, cell) = locate(vm, "set", arguments)?;
    world.write(cell, ball);
    Ok(Value::Nil)
}

fn try_move(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    check_unlocked(vm, "move", Part::Two)?;
    let (x, y) = coordinates(vm, arguments)?;
    let word = vm.as_string(arguments[2]);
    // Changing the case of a word takes longer than the move.
    let plain = word.as_deref().and_then(Direction::from_lower_case);
    let steps = if plain.is_some() { 10 } else { 40 };
    let in_any_case = || word.as_deref().filter(|word| word.len() < 32).and_then(Direction::from_word);
    let direction = plain.or_else(in_any_case).ok_or_else(|| {
        let hint = word.as_deref().and_then(|word| did_you_mean(word, Direction::ALL.map(Direction::name)));
        Interrupt::error(ErrorKind::Value, not_a_direction(vm.describe(arguments[2]))).with_hint(hint)
    })?;
    let narrow = |at: i64| i32::try_from(at).unwrap_or(i32::MIN);
    vm.charge(steps)?;
    Ok(vm.world::<FieldWorld>().try_move(Move::new(narrow(x), narrow(y), direction)).into())
}

fn pop(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    if is_container(arguments[0]) {
        let item = vm.index(arguments[0], arguments[1])?;
        return vm.delete_index(arguments[0], arguments[1]).map(|()| item);
    }
    check_unlocked(vm, "pop", Part::Three)?;
    let (world, cell) = locate(vm, "pop", arguments)?;
    let count = world.pop(cell);
    vm.charge(2 + 4 * count)?;
    Ok(count.into())
}

#[inline(always)]
fn is_container(value: Value) -> bool {
    !matches!(value, Value::Int(_)) && value.is(CONTAINER)
}

#[inline(always)]
fn check_unlocked(vm: &mut Vm, command: &str, from: Part) -> Result<()> {
    match vm.world::<FieldWorld>().part {
        Some(part) if part < from => Err(forbidden(command, from, part)),
        _ => Ok(()),
    }
}

#[cold]
fn forbidden(command: &str, from: Part, part: Part) -> Interrupt {
    Interrupt::error(ErrorKind::Name, locked(command, from, part))
        .of_kind(Kind::Forbidden)
        .with_hint(write_your_own(command))
}

#[inline(always)]
fn locate<'a>(vm: &'a mut Vm, command: &str, arguments: &[Value]) -> Result<(&'a mut FieldWorld, Cell)> {
    let (x, y) = coordinates(vm, arguments)?;
    let world = vm.world::<FieldWorld>();
    match world.cell(x, y) {
        Some(cell) => Ok((world, cell)),
        None => Err(outside(world, command, x, y)),
    }
}

#[cold]
fn outside(world: &mut FieldWorld, command: &str, x: i64, y: i64) -> Interrupt {
    world.touched = true;
    Interrupt::error(ErrorKind::Index, world.field.outside(x, y))
        .of_kind(Kind::OutsideWorld)
        .with_hint(outside_at(command, x, y))
}

#[inline(always)]
fn coordinates(vm: &Vm, arguments: &[Value]) -> Result<(i64, i64)> {
    match *arguments {
        [Value::Int(x), Value::Int(y), ..] => Ok((x, y)),
        _ => Ok((loose_coordinate(vm, "x", arguments[0])?, loose_coordinate(vm, "y", arguments[1])?)),
    }
}

#[cold]
fn loose_coordinate(vm: &Vm, name: &str, value: Value) -> Result<i64> {
    whole(vm, value).ok_or_else(|| {
        let hint = matches!(value, Value::Real(real) if real.get().is_finite()).then(divide_wholly);
        Interrupt::error(ErrorKind::Type, not_whole(name, vm.describe(value))).with_hint(hint)
    })
}

/// Input that was never turned into a number is taken as one.
#[inline]
fn whole(vm: &Vm, value: Value) -> Option<i64> {
    match value {
        Value::Text(_) => vm.as_short_str(value)?.trim().parse().ok(),
        Value::Char(letter) if letter.get().is_ascii_digit() => letter.get().to_digit(10).map(i64::from),
        _ => value.as_whole(),
    }
}
