//! Draws a grid of digits for a terminal, with its axes.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

/// Black on red, green, yellow, blue and magenta. Every tile also shows its digit.
const TILE_STYLES: [&str; 6] = ["2", "30;101", "30;102", "30;103", "30;104", "30;105"];
const AXIS_STYLE: &str = "2";
const GAP: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Tile {
    /// From 0, which is drawn as empty, to 5.
    pub digit: u8,
    pub is_marked: bool,
}

/// Rows of equal length, bottom row first. It is never empty.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Grid(pub Vec<Vec<Tile>>);

/// Lines of text that know their width, which escape codes would hide.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    lines: Vec<(String, usize)>,
}

impl Grid {
    pub fn width(&self) -> usize {
        self.0[0].len()
    }

    /// Marked cells stand in square brackets, so that they show without colour too.
    pub fn draw(&self, colour: bool) -> Drawing {
        let paint = |style: &str, text: String| if colour { format!("\x1b[{style}m{text}\x1b[0m") } else { text };
        let margin = (self.0.len() - 1).to_string().len();
        let padding = " ".repeat((self.width() - 1).to_string().len().saturating_sub(2));
        let cell_width = padding.len() + 3;
        let width = margin + 2 + cell_width * self.width();

        let mut lines = vec![(paint(AXIS_STYLE, format!("{:>margin$}", "y")), margin)];
        for (y, row) in self.0.iter().enumerate().rev() {
            let mut line = paint(AXIS_STYLE, format!("{y:>margin$} |"));
            for tile in row {
                let digit = if tile.digit == 0 { '.' } else { char::from(b'0' + tile.digit) };
                let (open, close) = if tile.is_marked { ('[', ']') } else { (' ', ' ') };
                line += &paint(TILE_STYLES[usize::from(tile.digit)], format!("{padding}{open}{digit}{close}"));
            }
            lines.push((line, width));
        }
        let rule = format!("{:margin$} +{}", "", "-".repeat(cell_width * self.width()));
        let mut numbers = " ".repeat(margin + 2);
        for x in 0..self.width() {
            let _ = write!(numbers, "{x:>0$} ", cell_width - 1);
        }
        lines.push((paint(AXIS_STYLE, rule), width));
        lines.push((paint(AXIS_STYLE, numbers + "x"), width + 1));
        Drawing { lines }
    }
}

impl Drawing {
    pub fn titled(mut self, title: &str) -> Self {
        self.lines.insert(0, (title.to_owned(), title.width()));
        self
    }

    pub fn width(&self) -> usize {
        self.lines.iter().map(|(_, width)| *width).max().unwrap_or(0)
    }
}

/// Every line ends in a line break.
impl std::fmt::Display for Drawing {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.lines.iter().try_for_each(|(line, _)| writeln!(formatter, "{}", line.trim_end()))
    }
}

/// Puts drawings beside each other, and starts a new row of them where `columns` would be passed.
pub fn side_by_side(drawings: impl IntoIterator<Item = Drawing>, columns: usize) -> Drawing {
    let mut done = Vec::new();
    let mut row = Drawing::default();
    for drawing in drawings {
        if !row.lines.is_empty() && row.width() + GAP + drawing.width() > columns {
            done.append(&mut row.lines);
            done.push(Default::default());
        }
        let start = if row.lines.is_empty() { 0 } else { row.width() + GAP };
        row.lines.resize(row.lines.len().max(drawing.lines.len()), Default::default());
        for ((line, width), (addition, added_width)) in row.lines.iter_mut().zip(drawing.lines) {
            *line += &" ".repeat(start - *width);
            *line += &addition;
            *width = start + added_width;
        }
    }
    done.append(&mut row.lines);
    Drawing { lines: done }
}
