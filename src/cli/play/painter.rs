//! Brings the terminal in line with a canvas, writing only the cells that changed.

use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::{Color, Colors, Print, ResetColor, SetBackgroundColor, SetColors};
use crossterm::terminal::{Clear, ClearType};

use crate::worlds::screen::{Canvas, Colour};

pub struct Painter {
    in_colour: bool,
    /// What the terminal shows now, if that is known.
    shown: Option<Canvas>,
}

impl Painter {
    pub fn new(in_colour: bool) -> Self {
        Self { in_colour, shown: None }
    }

    /// Makes the next painting a whole one. A terminal rearranges its contents when it is resized.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    /// Paints `canvas` in the middle of a `window` that is large enough for it.
    pub fn paint(&mut self, canvas: &Canvas, window: (usize, usize)) -> io::Result<()> {
        let (width, height) = canvas.size();
        let (left, top) = ((window.0 - width) / 2, (window.1 - height) / 2);
        let shown = self.shown.take().filter(|shown| shown.size() == canvas.size());
        // One write for the whole frame, so that it does not flicker.
        let mut codes = Vec::new();
        if shown.is_none() {
            if self.in_colour {
                queue!(codes, SetBackgroundColor(terminal_colour(Colour::BLACK)))?;
            }
            queue!(codes, Clear(ClearType::All))?;
        }

        let mut old_rows = shown.iter().flat_map(Canvas::rows);
        let mut colours = None;
        for (y, row) in canvas.rows().enumerate() {
            let old_row = old_rows.next();
            let mut cursor = None;
            for (x, cell) in row.iter().enumerate().filter(|&(x, cell)| old_row.is_none_or(|old| old[x] != *cell)) {
                let Some(look) = cell.look(self.in_colour) else { continue };
                if cursor != Some(x) {
                    queue!(codes, MoveTo((left + x) as u16, (top + y) as u16))?;
                }
                let wanted = Colors::new(terminal_colour(look.colour), terminal_colour(look.background));
                if self.in_colour && colours.replace(wanted) != Some(wanted) {
                    queue!(codes, SetColors(wanted))?;
                }
                queue!(codes, Print(look.sign))?;
                cursor = Some(x + 1);
            }
        }
        self.shown = Some(canvas.clone());
        if codes.is_empty() {
            return Ok(());
        }
        queue!(codes, ResetColor)?;
        let mut output = io::stdout().lock();
        output.write_all(&codes).and_then(|()| output.flush())
    }
}

fn terminal_colour(colour: Colour) -> Color {
    Color::AnsiValue(colour.0)
}
