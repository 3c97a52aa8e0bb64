//! The field's words, as the front ends need to know them.

use std::ops::RangeInclusive;

use crate::lang::syntax::{Command, Effect, Words};

const fn on_cell(name: &'static str, arguments: RangeInclusive<usize>, effect: Effect, gives_whole: bool) -> Command {
    Command { name, arguments, coordinates: 2, effect, gives_whole }
}

pub static WORDS: Words = Words {
    commands: &[
        on_cell("get", 2..=2, Effect::Reads, true),
        on_cell("field", 2..=2, Effect::Reads, true),
        on_cell("set", 3..=3, Effect::Writes, false),
        on_cell("move", 3..=3, Effect::Acts, false),
        on_cell("pop", 2..=2, Effect::Acts, true),
        Command {
            name: "stop",
            arguments: 0..=usize::MAX,
            coordinates: 0,
            effect: Effect::Answers,
            gives_whole: false,
        },
    ],
    sizes: &["size_x", "size_y"],
    directions: &["up", "down", "left", "right"],
    inputs: &["x", "y", "dir"],
    input_aliases: &[
        // These two are Cyrillic.
        ("х", "x"),
        ("у", "y"),
        ("направления", "dir"),
        ("x0", "x"),
        ("y0", "y"),
        ("start_x", "x"),
        ("start_y", "y"),
        ("startx", "x"),
        ("starty", "y"),
        ("direction", "dir"),
        ("kuda", "dir"),
        ("куда", "dir"),
        ("napr", "dir"),
        ("napravlenie", "dir"),
        ("напр", "dir"),
        ("направление", "dir"),
    ],
    aliases: &[
        ("поле", "field"),
        ("стоп", "stop"),
        ("sizex", "size_x"),
        ("sizey", "size_y"),
        ("размер_x", "size_x"),
        ("размер_y", "size_y"),
        // These four end in a Cyrillic letter.
        ("размер_х", "size_x"),
        ("размер_у", "size_y"),
        ("size_х", "size_x"),
        ("size_у", "size_y"),
        ("вверх", "up"),
        ("вниз", "down"),
        ("влево", "left"),
        ("вправо", "right"),
    ],
    chains_equality: true,
    library: Some(|| &super::LIBRARY),
};
