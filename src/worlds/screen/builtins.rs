//! The built-ins for drawing, frames and keys.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{Brush, Canvas, Colour, Key, Screen};
use crate::base::diagnostic::{Lang, Text, did_you_mean};
use crate::lang::bytecode::ErrorKind;
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::{Builtin, function};
use crate::lang::vm::Vm;

messages! {
    unknown_colour(value) => "there is no colour {value}", "нет цвета {value}";
    colour_names(names) =>
        "a colour is a number from 0 to 255, or one of: {names}",
        "цвет — это число от 0 до 255 или одно из слов: {names}";
    not_a_place(value) => "cannot draw at the place {value}", "нельзя рисовать в точке с координатой {value}";
    bad_size(width, height, side, area) =>
        "a screen cannot be {width} by {height}: a side is 1 to {side} cells, and there are at most {area} in all",
        "экран не может быть {width} на {height}: сторона — от 1 до {side} клеток, а всего их не больше {area}";
    bad_rate(rate, lowest, highest) =>
        "the frame rate is {rate}, but it must be from {lowest} to {highest} frames a second",
        "частота равна {rate}, а должна быть от {lowest} до {highest} кадров в секунду";
}

const LONGEST_SIDE: i64 = 5000;
const LARGEST_AREA: i64 = 5_000_000;
const FRAME_RATES: RangeInclusive<f64> = 0.1..=1000.0;
/// Far outside any screen, and small enough that sums of places cannot overflow.
const FAR_AWAY: f64 = 1e15;

pub const TABLE: &[Builtin] = &[
    function(&["draw"], 3..=5, draw).help(
        "draw(x, y, text[, colour[, background]])",
        "Writes text on the screen; y grows downwards.",
        "Пишет текст на экране; y растёт вниз.",
    ),
    function(&["draw_rectangle"], 5..=7, draw_rectangle).help(
        "draw_rectangle(x, y, width, height, text[, colour[, background]])",
        "Fills a rectangle, repeating the text along each row.",
        "Заполняет прямоугольник, повторяя текст в каждой строке.",
    ),
    function(&["draw_dot"], 2..=3, draw_dot).help(
        "draw_dot(x, y[, colour])",
        "Colours half a cell; y counts half rows.",
        "Закрашивает половину клетки; y считается в половинах строки.",
    ),
    function(&["clear_screen"], 0..=0, clear_screen).help(
        "clear_screen()",
        "Makes the screen black.",
        "Очищает экран.",
    ),
    function(&["screen_size"], 2..=2, screen_size).help(
        "screen_size(width, height)",
        "Makes a blank screen of this size instead of 80 by 24.",
        "Создаёт пустой экран такого размера вместо 80 на 24.",
    ),
    function(&["window_width"], 0..=0, |vm, _| Ok(window(vm).0.into())).help(
        "window_width()",
        "The terminal's width, or 0 in a headless run.",
        "Ширина терминала или 0 при запуске без него.",
    ),
    function(&["window_height"], 0..=0, |vm, _| Ok(window(vm).1.into())).help(
        "window_height()",
        "The terminal's height, or 0 in a headless run.",
        "Высота терминала или 0 при запуске без него.",
    ),
    function(&["next_frame"], 0..=0, next_frame).help(
        "next_frame()",
        "Shows the picture and waits for the next frame.",
        "Показывает картинку и ждёт следующего кадра.",
    ),
    function(&["frame_rate"], 1..=1, frame_rate).help(
        "frame_rate(frames)",
        "Sets the number of frames a second, which starts at 30.",
        "Задаёт число кадров в секунду; сначала их 30.",
    ),
    function(&["pressed"], 1..=1, pressed).help(
        "pressed(key)",
        "Whether the key was pressed since the last frame.",
        "Нажимали ли клавишу после прошлого кадра.",
    ),
    function(&["pressed_keys"], 0..=0, pressed_keys).help(
        "pressed_keys()",
        "The keys pressed since the last frame, in order.",
        "Клавиши, нажатые после прошлого кадра, по порядку.",
    ),
    function(&["held"], 1..=1, |vm, arguments| Ok((pressure(vm, arguments[0])? > 0.0).into())).help(
        "held(key)",
        "Whether the key is down.",
        "Удерживается ли клавиша.",
    ),
    function(&["pressure"], 1..=1, |vm, arguments| Ok(pressure(vm, arguments[0])?.into())).help(
        "pressure(key)",
        "From 0 to 1: how surely the key is down. Use it for smooth movement.",
        "От 0 до 1: насколько уверенно клавиша нажата. Подходит для плавного движения.",
    ),
    function(&["language"], 0..=0, language).help(
        "language()",
        "The player's language: \"en\" or \"ru\".",
        "Язык игрока: \"en\" или \"ru\".",
    ),
];

fn draw(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (x, y) = pair(vm, arguments)?;
    let (text, brush) = (vm.text(arguments[2])?, brush(vm, &arguments[3..])?);
    vm.charge(text.len())?;
    vm.world::<Screen>().canvas_to_draw_on().write(x, y, &text, brush);
    Ok(Value::Nil)
}

fn draw_rectangle(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (corner, size) = (pair(vm, arguments)?, pair(vm, &arguments[2..])?);
    let (pattern, brush) = (vm.text(arguments[4])?, brush(vm, &arguments[5..])?);
    let visited = vm.world::<Screen>().canvas_to_draw_on().fill(corner, size, &pattern, brush);
    vm.charge(pattern.len() + visited)?;
    Ok(Value::Nil)
}

fn draw_dot(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let ((x, y), brush) = (pair(vm, arguments)?, brush(vm, &arguments[2..])?);
    vm.world::<Screen>().canvas_to_draw_on().dot(x, y, brush.colour);
    Ok(Value::Nil)
}

fn clear_screen(vm: &mut Vm, _: &[Value]) -> Result<Value> {
    let canvas = &mut vm.world::<Screen>().canvas;
    canvas.clear();
    let area = canvas.area();
    vm.charge(area)?;
    Ok(Value::Nil)
}

fn screen_size(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (width, height) = (vm.int(arguments[0])?, vm.int(arguments[1])?);
    let sides = 1..=LONGEST_SIDE;
    if !sides.contains(&width) || !sides.contains(&height) || width * height > LARGEST_AREA {
        return Err(wrong_value(bad_size(width, height, LONGEST_SIDE, LARGEST_AREA)));
    }
    vm.charge((width * height) as usize)?;
    vm.world::<Screen>().canvas = Canvas::new(width as usize, height as usize);
    Ok(Value::Nil)
}

fn window(vm: &mut Vm) -> (usize, usize) {
    let screen = vm.world::<Screen>();
    screen.follows_window = true;
    screen.window.unwrap_or_default()
}

fn next_frame(vm: &mut Vm, _: &[Value]) -> Result<Value> {
    vm.world::<Screen>().has_unshown_drawing = false;
    Err(Interrupt::pause())
}

fn frame_rate(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let rate = vm.real(arguments[0])?;
    if !FRAME_RATES.contains(&rate) {
        return Err(wrong_value(bad_rate(vm.brief(arguments[0]), FRAME_RATES.start(), FRAME_RATES.end())));
    }
    vm.world::<Screen>().frame_time = Duration::from_secs_f64(1.0 / rate);
    Ok(Value::Nil)
}

fn pressed(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let key = key(vm, arguments[0])?;
    Ok(vm.world::<Screen>().keys.pressed.contains(&key).into())
}

fn pressed_keys(vm: &mut Vm, _: &[Value]) -> Result<Value> {
    let keys = vm.world::<Screen>().keys.pressed.clone();
    let names = keys.iter().map(|key| vm.new_text(&key.to_string())).collect::<Result<_>>()?;
    vm.new_list(names)
}

fn pressure(vm: &mut Vm, name: Value) -> Result<f64> {
    let key = key(vm, name)?;
    Ok(vm.world::<Screen>().keys.pressure(key))
}

fn language(vm: &mut Vm, _: &[Value]) -> Result<Value> {
    let lang = vm.world::<Screen>().lang;
    vm.new_text(if lang == Lang::Ru { "ru" } else { "en" })
}

fn key(vm: &mut Vm, name: Value) -> Result<Key> {
    Key::named(&vm.text(name)?).map_err(|(message, hint)| wrong_value(message).with_hint(hint))
}

/// The first two arguments, rounded down.
fn pair(vm: &Vm, arguments: &[Value]) -> Result<(i64, i64)> {
    let coordinate = |value| match vm.real(value)? {
        real if real.is_nan() => Err(wrong_value(not_a_place(vm.brief(value)))),
        real => Ok(real.clamp(-FAR_AWAY, FAR_AWAY).floor() as i64),
    };
    Ok((coordinate(arguments[0])?, coordinate(arguments[1])?))
}

fn brush(vm: &Vm, colours: &[Value]) -> Result<Brush> {
    let given = |at: usize| colours.get(at).filter(|value| !value.is_nil()).map(|&value| colour(vm, value)).transpose();
    Ok(Brush { colour: given(0)?.unwrap_or(Colour::WHITE), background: given(1)? })
}

fn colour(vm: &Vm, value: Value) -> Result<Colour> {
    let found = match vm.as_string(value) {
        Some(name) => Colour::named(&name),
        None => value.as_whole().and_then(|number| u8::try_from(number).ok()).map(Colour),
    };
    found.ok_or_else(|| {
        let (english, russian) = (Colour::english_names(), Colour::russian_names());
        let near = vm.as_str(value).and_then(|name| did_you_mean(name, english.iter().chain(&russian).copied()));
        let hint = near.unwrap_or_else(|| colour_names(Text::new(english.join(", "), russian.join(", "))));
        wrong_value(unknown_colour(vm.brief(value))).with_hint(hint)
    })
}

fn wrong_value(message: Text) -> Interrupt {
    Interrupt::error(ErrorKind::Value, message)
}
