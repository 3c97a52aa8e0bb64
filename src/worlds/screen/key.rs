//! Keys, and what a game is told about them in one frame.

use std::fmt;

use crate::base::diagnostic::{Text, did_you_mean};

messages! {
    unknown_key(name) => "there is no key named `{name}`", "нет клавиши с именем `{name}`";
    key_names(names) =>
        "a key is one letter, digit or sign, or one of: {names}",
        "клавиша — это одна буква, цифра или знак либо одно из слов: {names}";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Left,
    Right,
    Up,
    Down,
    Space,
    Enter,
    Escape,
    Tab,
    Backspace,
    /// In lower case, as the English layout names it.
    Sign(char),
}

/// The first name of each is the one that games are given.
const NAMED: [(Key, &[&str]); 9] = [
    (Key::Left, &["left", "влево", "←"]),
    (Key::Right, &["right", "вправо", "→"]),
    (Key::Up, &["up", "вверх", "↑"]),
    (Key::Down, &["down", "вниз", "↓"]),
    (Key::Space, &["space", "пробел", " "]),
    (Key::Enter, &["enter", "ввод", "return"]),
    (Key::Escape, &["escape", "esc"]),
    (Key::Tab, &["tab"]),
    (Key::Backspace, &["backspace"]),
];

/// The same keys in both layouts. The last is where Ukrainian and Belarusian differ under the left hand.
const RUSSIAN_LAYOUT: &str = "йцукенгшщзхъфывапролджэячсмитьбюёі";
const ENGLISH_LAYOUT: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`s";

impl Key {
    /// The key that types `sign`, whatever the layout, Shift and Caps Lock.
    pub fn typing(sign: char) -> Self {
        let sign = sign.to_lowercase().next().unwrap_or(sign);
        let english = RUSSIAN_LAYOUT.chars().zip(ENGLISH_LAYOUT.chars()).find(|&(russian, _)| russian == sign);
        if sign == ' ' { Self::Space } else { Self::Sign(english.map_or(sign, |(_, english)| english)) }
    }

    /// The key that a program or a key script names, or a message with its hint.
    pub fn named(name: &str) -> Result<Self, (Text, Text)> {
        let lower = name.to_lowercase();
        if let Some(&(key, _)) = NAMED.iter().find(|(_, names)| names.contains(&lower.as_str())) {
            return Ok(key);
        }
        let mut signs = name.chars();
        if let (Some(sign), None) = (signs.next(), signs.next()) {
            return Ok(Self::typing(sign));
        }
        let names = NAMED.map(|(_, names)| names[0]);
        let hint = did_you_mean(name, names).unwrap_or_else(|| key_names(names.join(", ")));
        Err((unknown_key(crate::base::diagnostic::shorten(name, 40)), hint))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Sign(sign) => sign.fmt(formatter),
            _ => NAMED.iter().filter(|(key, _)| key == self).try_for_each(|(_, names)| names[0].fmt(formatter)),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Keys {
    /// Since the last frame, in order, with the keyboard's own repeats.
    pub pressed: Vec<Key>,
    /// Each with its pressure: 1 if it is surely down, and less if it may have been let go.
    pub held: Vec<(Key, f64)>,
}

impl Keys {
    pub fn pressure(&self, wanted: Key) -> f64 {
        if self.pressed.contains(&wanted) {
            return 1.0;
        }
        self.held.iter().find(|(key, _)| *key == wanted).map_or(0.0, |&(_, pressure)| pressure)
    }
}
