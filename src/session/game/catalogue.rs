//! The games and the library that are built into the binary.

use std::sync::Arc;

use crate::base::diagnostic::{Diagnostic, Lang, Text, did_you_mean};
use crate::base::source::Source;

messages! {
    unknown_game(name) => "there is no game or file named `{name}`", "нет ни игры, ни файла с именем `{name}`";
    see_the_list() => "`sharik play` lists the games", "`sharik play` покажет список игр";
    how_to_play() =>
        "Play one:        sharik play NAME [KEY=VALUE...]\n\
         Start your own:  sharik play NAME --source > mine.m3\n\
         Play your own:   sharik play mine.m3",
        "Сыграть:          sharik play ИМЯ [ПАРАМЕТР=ЗНАЧЕНИЕ...]\n\
         Взять за основу:  sharik play ИМЯ --source > mine.m3\n\
         Запустить свою:   sharik play mine.m3";
}

pub struct Entry {
    pub name: &'static str,
    pub text: &'static str,
    pub options: &'static [&'static str],
    en: &'static str,
    ru: &'static str,
}

impl Entry {
    pub fn about(&self) -> Text {
        Text::new(self.en, self.ru)
    }
}

macro_rules! games {
    ($($name:literal $options:tt $en:literal, $ru:literal;)*) => {
        &[$(Entry {
            name: $name,
            text: include_str!(concat!("../../../programs/games/", $name, ".m3")),
            options: &$options,
            en: $en,
            ru: $ru,
        }),*]
    };
}

pub const GAMES: &[Entry] = games! {
    "life" ["size=11..59 tribes=1..8 cells=N board=FILE pause=MS", "win=last-tribe|extinct|still"]
        "Conway's Life, with tribes that fight for room", "«Жизнь» Конвея, где племена борются за место";
    "snake" [] "Eat, grow, and keep off your own tail", "Змейка: ешьте, растите и не кусайте свой хвост";
    "invaders" [] "Alien Attack: stop the swarm before it lands", "Атака пришельцев: не дайте им высадиться";
    "sokoban" ["level=N levels=FILE"] "Push every box onto a goal", "Сокобан: задвиньте все ящики на места";
    "tetris" ["level=1..15"] "Fit falling pieces into full lines", "Тетрис: собирайте линии из падающих фигур";
    "breakout" ["level=1..5"] "Knock out the bricks with a ball", "Арканоид: выбейте мячом все кирпичи";
    "xonix" ["level=1..6"] "Cut land out of a dangerous sea", "Ксоникс: отвоюйте сушу у опасного моря";
    "pacman" ["level=1..5"] "Eat the dots while four ghosts hunt you", "Пакман: съешьте все точки, убегая от призраков";
    "minesweeper" ["size=small|medium|large"] "Work out where the mines are", "Сапёр: вычислите, где лежат мины";
    "pong" ["players=1|2"] "Table tennis with a friend or the computer", "Понг: теннис с другом или с компьютером";
    "lander" ["level=1..5"] "Land on the Moon before the fuel runs out", "Сядьте на Луну, пока не кончилось топливо";
    "volleyball" ["players=1|2"] "Volleyball with a friend or the computer", "Волейбол с другом или с компьютером";
    "frogger" ["level=1..5"] "Take five frogs over a road and a river", "Переведите пять лягушек через дорогу и реку";
    "match3" ["field=FILE"] "The lab's own game, with hints", "Три в ряд: игра из лабораторной, с подсказками";
};

/// The text of a module that a game may `import`.
pub fn library_module(name: &str) -> Option<&'static str> {
    match name {
        "arcade" => Some(include_str!("../../../programs/library/arcade.m3")),
        "duel" => Some(include_str!("../../../programs/library/duel.m3")),
        _ => None,
    }
}

pub fn bundled(name: &str) -> Option<Arc<Source>> {
    let game = GAMES.iter().find(|game| name.eq_ignore_ascii_case(game.name))?;
    Some(Arc::new(Source::new(format!("{}.m3", game.name), game.text)))
}

/// The error for a name that is neither a bundled game nor a file.
pub fn unknown(name: &str) -> Diagnostic {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let names = || GAMES.iter().map(|game| game.name);
    let hint = did_you_mean(name, names()).or_else(|| did_you_mean(stem, names()));
    Diagnostic::error(unknown_game(name)).with_hint(hint.unwrap_or_else(see_the_list))
}

pub fn listing(lang: Lang) -> String {
    let mut text = String::new();
    for game in GAMES {
        text += &format!("{:<13}{}\n", game.name, game.about().get(lang));
        text.extend(game.options.iter().map(|options| format!("{:15}{options}\n", "")));
    }
    format!("{text}\n{}\n", how_to_play().get(lang))
}
