//! Reads indentation as its author saw it.
//!
//! A tab is as wide as the author's editor drew it, which the file does not say. So we try the usual
//! widths and take the first under which every block lines up.

use crate::base::diagnostic::Text;

const TAB_WIDTHS: [usize; 4] = [4, 8, 2, 3];

messages! {
    unexpected() =>
        "this line is indented, but the line before it opens no block",
        "здесь лишний отступ: предыдущая строка не открывает блок";
    missing() =>
        "an indented block must follow the line that ends in `:`",
        "после строки с `:` на конце должен идти блок с отступом";
    misaligned() =>
        "this line's indentation matches no block above it",
        "отступ этой строки не совпадает ни с одним блоком выше";
}

/// A line that holds code.
pub struct Line<'a> {
    /// Its leading spaces and tabs.
    pub margin: &'a str,
    /// Whether the next line must be indented further; `None` if it may or may not be.
    pub opens_block: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    Unexpected,
    Missing,
    Misaligned,
}

impl Slip {
    pub fn message(self) -> Text {
        match self {
            Self::Unexpected => unexpected(),
            Self::Missing => missing(),
            Self::Misaligned => misaligned(),
        }
    }
}

/// How many blocks each line is inside, up to the first line that fits under no width of a tab, and what is wrong there.
pub fn depths(lines: &[Line]) -> (Vec<usize>, Option<Slip>) {
    let mut furthest = (Vec::new(), None);
    for tab in TAB_WIDTHS {
        let mut depths = Vec::with_capacity(lines.len());
        match depths_with_tab(lines, tab, &mut depths) {
            Ok(()) => return (depths, None),
            Err(slip) if depths.len() > furthest.0.len() => furthest = (depths, Some(slip)),
            Err(_) => {}
        }
    }
    furthest
}

pub fn width(margin: &str, tab: usize) -> usize {
    margin.chars().fold(0, |width, blank| if blank == '\t' { (width / tab + 1) * tab } else { width + 1 })
}

fn depths_with_tab(lines: &[Line], tab: usize, depths: &mut Vec<usize>) -> Result<(), Slip> {
    let mut current = lines.first().map_or(0, |line| width(line.margin, tab));
    let mut outer = Vec::new();
    let mut opened = Some(false);
    for line in lines {
        let width = width(line.margin, tab);
        match (width > current, opened) {
            (true, Some(false)) => return Err(Slip::Unexpected),
            (false, Some(true)) => return Err(Slip::Missing),
            (true, _) => outer.push(std::mem::replace(&mut current, width)),
            (false, _) => {}
        }
        while width != current {
            current = outer.pop().ok_or(Slip::Misaligned)?;
        }
        depths.push(outer.len());
        opened = line.opens_block;
    }
    if opened == Some(true) { Err(Slip::Missing) } else { Ok(()) }
}
