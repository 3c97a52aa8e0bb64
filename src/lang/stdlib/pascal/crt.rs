//! The unit `crt`. The look of the screen is no part of an answer, so only the console shows any of it.

use crate::lang::runtime::{Screen, Value};
use crate::lang::stdlib::common::nothing;
use crate::lang::stdlib::{Builtin, MANY, constant, function};
use crate::lang::syntax::ast::Helper;

macro_rules! colour {
    ($name:literal, $code:literal) => {
        constant(&[$name], |_, _| Ok(Value::Int($code)))
    };
}

pub const ROWS: &[Builtin] = &[
    function(&[Helper::OpenScreen.name()], 0..=0, |vm, _| {
        vm.output.screen = Some(Screen::CLEAR);
        Ok(Value::Nil)
    }),
    function(&["ClrScr"], 0..=0, |vm, _| {
        vm.output.screen.iter_mut().for_each(|screen| *screen = Screen::CLEAR);
        Ok(Value::Nil)
    }),
    function(&["GotoXY"], 2..=2, |vm, args| {
        let (column, row) = (vm.int(args[0])?, vm.int(args[1])?);
        let shown = vm.output.screen.as_mut().map_or("", |screen| screen.go_to(column, row));
        vm.charge(20).and_then(|()| vm.echo(shown)).map(|()| Value::Nil)
    }),
    function(&["WhereX"], 0..=0, |vm, _| Ok(vm.output.screen.as_ref().map_or(1, |screen| screen.column).into())),
    function(&["WhereY"], 0..=0, |vm, _| Ok(vm.output.screen.as_ref().map_or(1, |screen| screen.row).into())),
    constant(&["ScreenWidth"], |_, _| Ok(Screen::WIDTH.into())),
    constant(&["ScreenHeight"], |_, _| Ok(Screen::HEIGHT.into())),
    function(
        &["ClrEol", "TextColor", "TextBackground", "Delay", "Sleep", "ReadKey", "Sound", "NoSound"],
        0..=MANY,
        nothing,
    ),
    function(&["HighVideo", "LowVideo", "NormVideo", "CursorOn", "CursorOff"], 0..=0, nothing),
    constant(&["KeyPressed"], |_, _| Ok(Value::True)),
    colour!("Black", 0),
    colour!("Blue", 1),
    colour!("Green", 2),
    colour!("Cyan", 3),
    colour!("Red", 4),
    colour!("Magenta", 5),
    colour!("Brown", 6),
    colour!("LightGray", 7),
    colour!("DarkGray", 8),
    colour!("LightBlue", 9),
    colour!("LightGreen", 10),
    colour!("LightCyan", 11),
    colour!("LightRed", 12),
    colour!("LightMagenta", 13),
    colour!("Yellow", 14),
    colour!("White", 15),
    colour!("Blink", 128),
];
