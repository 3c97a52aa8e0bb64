//! The picture that a game draws: a grid of coloured signs, each of which can also be two dots.

use unicode_width::UnicodeWidthChar;

use super::Colour;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Sign(char, Colour),
    /// The upper and the lower half.
    Dots(Option<Colour>, Option<Colour>),
    /// Under the right half of a sign that is two columns wide.
    Covered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    mark: Mark,
    background: Colour,
}

/// How a terminal shows a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub sign: char,
    pub colour: Colour,
    pub background: Colour,
}

impl Cell {
    const BLANK: Self = Self { mark: Mark::Sign(' ', Colour::WHITE), background: Colour::BLACK };

    /// Nothing for a cell that its left neighbour covers.
    pub fn look(self, in_colour: bool) -> Option<Look> {
        let (sign, colour, background) = match self.mark {
            Mark::Covered => return None,
            Mark::Sign(sign, colour) => (sign, colour, self.background),
            Mark::Dots(Some(upper), Some(lower)) if in_colour && upper != lower => ('▀', upper, lower),
            Mark::Dots(Some(upper), Some(_)) => ('█', upper, self.background),
            Mark::Dots(Some(upper), None) => ('▀', upper, self.background),
            Mark::Dots(None, lower) => ('▄', lower.unwrap_or(self.background), self.background),
        };
        Some(Look { sign, colour, background })
    }
}

/// The colours to draw with. With no background, each cell keeps the one that it has.
#[derive(Clone, Copy, Debug)]
pub struct Brush {
    pub colour: Colour,
    pub background: Option<Colour>,
}

/// `x` grows to the right and `y` downwards, both from 0. Whatever falls outside is cut off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Canvas {
    width: usize,
    cells: Vec<Cell>,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, cells: vec![Cell::BLANK; width * height] }
    }

    /// Columns and rows.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.cells.len() / self.width)
    }

    pub fn area(&self) -> usize {
        self.cells.len()
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(self.width)
    }

    pub fn clear(&mut self) {
        self.cells.fill(Cell::BLANK);
    }

    /// A line break goes on under the text's first sign.
    pub fn write(&mut self, left: i64, top: i64, text: &str, brush: Brush) {
        for (y, line) in (top..).zip(text.split('\n')) {
            let mut x = left;
            for (sign, columns) in line.chars().filter_map(printable) {
                self.put(x, y, sign, columns, brush);
                x += columns;
            }
        }
    }

    /// Repeats `pattern` along each row of a rectangle, and gives the number of cells that it went over.
    pub fn fill(&mut self, (left, top): (i64, i64), (width, height): (i64, i64), pattern: &str, brush: Brush) -> usize {
        let (columns, rows) = self.size();
        let signs: Vec<_> = pattern.chars().filter_map(printable).collect();
        let period = signs.iter().map(|(_, columns)| columns).sum::<i64>().max(1);
        // Whole repeats to the left of the canvas are skipped, not walked through.
        let start = left.max(left % period);
        let right = (left + width).min(columns as i64);
        let mut visited = 0;
        for y in top.max(0)..(top + height).min(rows as i64) {
            let mut x = start;
            for &(sign, columns) in signs.iter().cycle() {
                if x + columns > right {
                    break;
                }
                self.put(x, y, sign, columns, brush);
                x += columns;
                visited += 1;
            }
        }
        visited
    }

    /// `y` counts half rows, which makes a dot about square.
    pub fn dot(&mut self, x: i64, y: i64, colour: Colour) {
        let Some(at) = self.index(x, y.div_euclid(2)) else { return };
        let (upper, lower) = match self.cells[at].mark {
            Mark::Dots(upper, lower) => (upper, lower),
            Mark::Sign('█', old) => (Some(old), Some(old)),
            Mark::Sign('▀', old) => (Some(old), None),
            Mark::Sign('▄', old) => (None, Some(old)),
            _ => (None, None),
        };
        let mark = if y % 2 == 0 { Mark::Dots(Some(colour), lower) } else { Mark::Dots(upper, Some(colour)) };
        self.replace(at, mark, None);
    }

    /// The rows without colour, and without the blanks at their ends or the blank rows at the bottom.
    pub fn plain_text(&self) -> String {
        let mut text = String::new();
        for row in self.rows() {
            let line: String = row.iter().filter_map(|cell| cell.look(false)).map(|look| look.sign).collect();
            text.extend([line.trim_end(), "\n"]);
        }
        let kept = text.trim_end();
        if kept.is_empty() { String::new() } else { format!("{kept}\n") }
    }

    fn index(&self, x: i64, y: i64) -> Option<usize> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        let at = y.checked_mul(self.width)?.checked_add(x)?;
        (x < self.width && at < self.cells.len()).then_some(at)
    }

    fn put(&mut self, x: i64, y: i64, sign: char, columns: i64, brush: Brush) {
        let (Some(first), Some(last)) = (self.index(x, y), self.index(x + columns - 1, y)) else { return };
        self.replace(first, Mark::Sign(sign, brush.colour), brush.background);
        if last != first {
            self.replace(last, Mark::Covered, brush.background);
        }
    }

    /// Half of a wide sign cannot be shown, so drawing over either half blanks the other.
    fn replace(&mut self, at: usize, mark: Mark, background: Option<Colour>) {
        if self.cells[at].mark == Mark::Covered {
            self.cells[at - 1].mark = Cell::BLANK.mark;
        } else if let Some(next) = self.cells.get_mut(at + 1).filter(|next| next.mark == Mark::Covered) {
            next.mark = Cell::BLANK.mark;
        }
        self.cells[at] = Cell { mark, background: background.unwrap_or(self.cells[at].background) };
    }
}

/// A sign with its width in columns. Control codes must never reach the terminal.
fn printable(sign: char) -> Option<(char, i64)> {
    match sign.width() {
        Some(0) => None,
        Some(1) => Some((sign, 1)),
        Some(2) => Some((sign, 2)),
        _ if sign == '\t' => Some((' ', 1)),
        _ => Some((char::REPLACEMENT_CHARACTER, 1)),
    }
}
