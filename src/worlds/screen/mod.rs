//! The world of games: a picture to draw on, keys, frames at a set rate, and the player's options.

mod builtins;
mod canvas;
mod colour;
mod key;
mod option_builtins;
mod options;

use std::time::Duration;

pub use canvas::{Brush, Canvas};
pub use colour::Colour;
pub use key::{Key, Keys};
pub use options::Options;

use crate::base::diagnostic::Lang;
use crate::lang::stdlib::{Library, Shelf};

pub static LIBRARY: Library =
    Library::new(Shelf { tables: &[builtins::TABLE, option_builtins::TABLE, super::directions::TABLE], preludes: &[] });

/// Columns and rows.
pub const USUAL_SIZE: (usize, usize) = (80, 24);
const USUAL_FRAME_RATE: u32 = 30;

pub struct Screen {
    pub canvas: Canvas,
    /// Whether the game has drawn since its last `next_frame`.
    pub has_unshown_drawing: bool,
    pub frame_time: Duration,
    pub keys: Keys,
    pub options: Options,
    pub lang: Lang,
    /// The terminal's columns and rows, if there is one.
    pub window: Option<(usize, usize)>,
    /// Whether the game has asked for the window's size.
    pub follows_window: bool,
}

impl crate::lang::vm::World for Screen {}

impl Screen {
    pub fn new(options: Options, lang: Lang) -> Self {
        Self {
            canvas: Canvas::new(USUAL_SIZE.0, USUAL_SIZE.1),
            has_unshown_drawing: false,
            frame_time: Duration::from_secs(1) / USUAL_FRAME_RATE,
            keys: Keys::default(),
            options,
            lang,
            window: None,
            follows_window: false,
        }
    }

    fn canvas_to_draw_on(&mut self) -> &mut Canvas {
        self.has_unshown_drawing = true;
        &mut self.canvas
    }
}
