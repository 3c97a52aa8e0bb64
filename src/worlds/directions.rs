//! The four directions, which need no quotes on the field or in a game.

use crate::lang::stdlib::{Builtin, constant};

const USAGE: &str = "up, down, left, right";
const EN: &str = "The directions. They need no quotes.";
const RU: &str = "Направления: вверх, вниз, влево, вправо. Кавычки не нужны.";

pub const TABLE: &[Builtin] = &[
    constant(&["up", "Up", "UP", "вверх"], |vm, _| vm.new_text("up")).steady().help(USAGE, EN, RU),
    constant(&["down", "Down", "DOWN", "вниз"], |vm, _| vm.new_text("down")).steady().help(USAGE, EN, RU),
    constant(&["left", "Left", "LEFT", "влево", "налево"], |vm, _| vm.new_text("left")).steady().help(USAGE, EN, RU),
    constant(&["right", "Right", "RIGHT", "вправо", "направо"], |vm, _| vm.new_text("right"))
        .steady()
        .help(USAGE, EN, RU),
];
