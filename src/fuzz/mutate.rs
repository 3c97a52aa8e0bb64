//! Small random changes that mostly keep an input close to valid.

use crate::base::dice::Dice;

/// Values and signs that sit on some boundary.
const AWKWARD: &[&str] = &[
    "0",
    "-1",
    "1",
    "255",
    "2147483647",
    "9223372036854775807",
    "(-9223372036854775807-1)",
    "1e308",
    "0.5",
    "\"\"",
    "'я'",
    "[]",
    "{}",
    "()",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    ";",
    ":",
    ".",
    "..",
    "*",
    "&",
    "=",
    "\n",
    "\t",
    "    ",
    "\"",
    "'",
    "\\",
    "#",
    "//",
    "“",
    "–",
    "\u{a0}",
    "\u{200b}",
    "\u{feff}",
    "\0",
    "\x1b[31m",
    "ё",
    "😀",
];

fn tokens(text: &str) -> Vec<&str> {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let length =
            if is_word(first) { rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()) } else { first.len_utf8() };
        let (token, after) = rest.split_at(length);
        tokens.push(token);
        rest = after;
    }
    tokens
}

/// Drops, repeats, swaps or replaces a few pieces; new ones come from `others`.
fn shuffle<T: Copy>(pieces: &mut Vec<T>, others: &[T], dice: &mut Dice) {
    for _ in 0..dice.between(1, 3) {
        let (Some(other), false) = (dice.pick(others), pieces.is_empty()) else { return };
        let (at, second) = (dice.below(pieces.len()), dice.below(pieces.len()));
        match dice.below(6) {
            0 => drop(pieces.drain(at..pieces.len().min(at + dice.between(1, 4)))),
            1 => pieces.swap(at, second),
            2 => pieces.insert(at, pieces[second]),
            3 => pieces.insert(at, other),
            _ => pieces[at] = other,
        }
    }
}

pub fn text(text: &str, donor: &str, dice: &mut Dice) -> String {
    let (mut own, donated) = (tokens(text), tokens(donor));
    match dice.below(8) {
        0 | 1 => {
            own = text.split_inclusive('\n').collect();
            shuffle(&mut own, &donor.split_inclusive('\n').collect::<Vec<_>>(), dice);
        }
        2 => shuffle(&mut own, &donated, dice),
        3 => shuffle(&mut own, AWKWARD, dice),
        // One operand for another keeps the text valid, and so reaches the compiler and the machine.
        _ => {
            let places: Vec<usize> = (0..own.len()).filter(|&at| own[at].starts_with(char::is_alphanumeric)).collect();
            for _ in 0..dice.between(1, 3) {
                let (Some(at), Some(other)) = (dice.pick(&places), dice.pick(&places)) else { break };
                own[at] = if dice.one_in(3) { AWKWARD[dice.below(14)] } else { own[other] };
            }
        }
    }
    own.concat()
}

pub fn bytes(bytes: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut changed = bytes.to_vec();
    if dice.one_in(10) {
        changed.truncate(dice.below(bytes.len() + 1));
    }
    let others = [0, 1, 0x7f, 0x80, 0xd8, 0xfe, 0xff, b'\r', b'/', dice.below(256) as u8];
    shuffle(&mut changed, &others, dice);
    changed
}
