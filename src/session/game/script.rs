//! Key scripts: what is pressed on which tick of a headless run.
//!
//! ```text
//! 5 left space    # both on tick 5
//! 10-40 up        # held from tick 10 to tick 40
//! down            # on the tick after the line above
//! ```

use std::sync::Arc;

use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::source::{Source, Span};
use crate::worlds::screen::{Key, Keys};

messages! {
    bad_ticks(word) => "`{word}` is not a tick or a range of ticks", "`{word}` — не номер такта и не диапазон тактов";
    no_key() => "this line names a tick but no key", "в этой строке есть такт, но нет клавиши";
    line_form() =>
        "write `5 left` to press a key on tick 5, or `5-20 left` to hold it; ticks count from 1",
        "`5 left` нажимает клавишу на такте 5, а `5-20 left` удерживает её; такты считаются с 1";
}

#[derive(Clone, Copy)]
struct Hold {
    first: u64,
    last: u64,
    key: Key,
}

#[derive(Default)]
pub struct Script {
    /// The next to begin is last.
    coming: Vec<Hold>,
    begun: Vec<Hold>,
}

impl Script {
    pub fn parse(source: &Arc<Source>) -> Result<Self, Diagnostic> {
        let mut coming = Vec::new();
        let (mut offset, mut previous) = (0, 0_u64);
        for line in source.text.split('\n') {
            let span = Span::new(offset, offset + line.len());
            offset += line.len() + 1;
            let refuse = |(message, hint)| Diagnostic::error(message).with_hint(hint).at(span).within(source);
            for hold in parse_line(line, previous.saturating_add(1)).map_err(refuse)? {
                previous = hold.last;
                coming.push(hold);
            }
        }
        coming.sort_by_key(|hold| hold.first);
        coming.reverse();
        Ok(Self { coming, begun: Vec::new() })
    }

    /// Must be asked for each tick in turn.
    pub fn keys_on(&mut self, tick: u64) -> Keys {
        self.begun.retain(|hold| hold.last >= tick);
        let mut pressed = Vec::new();
        while let Some(hold) = self.coming.pop_if(|hold| hold.first <= tick) {
            pressed.push(hold.key);
            self.begun.push(hold);
        }
        Keys { pressed, held: self.begun.iter().map(|hold| (hold.key, 1.0)).collect() }
    }
}

fn parse_line(line: &str, next_tick: u64) -> Result<Vec<Hold>, (Text, Text)> {
    let line = line.split('#').next().unwrap_or(line).replace(['–', '—', '−'], "-");
    let is_gap = |sign: char| sign.is_whitespace() || matches!(sign, '\u{200b}' | '\u{feff}');
    // A comma or a semicolon is a key when it stands alone, and a separator beside anything else.
    let pieces = |word| {
        let word: &str = word;
        word.split(move |sign| word.len() > 1 && matches!(sign, ',' | ';' | ':'))
    };
    let mut words = line.split(is_gap).flat_map(pieces).filter(|word| !word.is_empty()).peekable();
    let ticks = words.next_if(|word| word.starts_with(|sign: char| sign.is_ascii_digit()));
    let (first, last) = match ticks {
        Some(word) => parse_ticks(word).ok_or_else(|| (bad_ticks(word), line_form()))?,
        None => (next_tick, next_tick),
    };
    if ticks.is_some() && words.peek().is_none() {
        return Err((no_key(), line_form()));
    }
    words.map(|word| Ok(Hold { first, last, key: Key::named(word)? })).collect()
}

fn parse_ticks(word: &str) -> Option<(u64, u64)> {
    let (first, last) = word.split_once('-').or_else(|| word.split_once("..")).unwrap_or((word, word));
    let (first, last) = (first.parse().ok()?, last.parse().ok()?);
    (1 <= first && first <= last).then_some((first, last))
}
