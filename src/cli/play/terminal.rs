//! Plays a game in the terminal, in real time.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::full_screen::FullScreen;
use super::keyboard::Keyboard;
use super::painter::Painter;
use crate::base::diagnostic::{Diagnostic, Lang};
use crate::base::source::io_cause;
use crate::session::game::{Game, State};
use crate::worlds::screen::{Brush, Canvas, Colour, Key, Keys, USUAL_SIZE};

messages! {
    needs_terminal() =>
        "a game needs a terminal, but the input or the output is redirected",
        "игре нужен терминал, а ввод или вывод перенаправлен";
    try_headless() =>
        "`--headless --ticks 100` runs it without one and prints the last frame",
        "`--headless --ticks 100` запустит её без терминала и напечатает последний кадр";
    terminal_failed(cause) => "cannot use the terminal: {cause}", "не удалось работать с терминалом: {cause}";
    too_small(has, needs) =>
        "The window is too small:\nit is {has}, but\nthe game needs {needs}.\nEnlarge it to go on,\nor press Q to quit.",
        "Окно слишком мало:\nсейчас {has},\nа игре нужно {needs}.\nУвеличьте его или\nнажмите Q для выхода.";
}

const IDLE_WAIT: Duration = Duration::from_secs(1);

/// Runs `game` until it ends or the player leaves. The terminal is as it was by the time this returns.
pub fn play(game: &mut Game, in_colour: bool) -> Result<State, Diagnostic> {
    let failed = |error: io::Error| Diagnostic::error(terminal_failed(io_cause(&error)));
    let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    let window = is_terminal.then(crossterm::terminal::size).transpose().map_err(failed)?.map(known_size);
    // The first frame comes before anything else, so that a wrong option is reported as that.
    game.screen().window = window;
    let state = game.begin()?;
    if !matches!(state, State::Waiting) {
        return Ok(state);
    }
    window.ok_or_else(|| Diagnostic::error(needs_terminal()).with_hint(try_headless()))?;
    let _full_screen = FullScreen::enter().map_err(failed)?;
    // Resizing is noticed only from the first poll on, so the size is taken again after it.
    let window =
        event::poll(Duration::ZERO).and_then(|_| crossterm::terminal::size()).map(known_size).map_err(failed)?;
    let keyboard = Keyboard::new(cfg!(windows));
    let mut terminal = Terminal { window, keyboard, painter: Painter::new(in_colour), due: Instant::now() };
    while let Some(keys) = terminal.show_frame(game).map_err(failed)? {
        game.screen().window = Some(terminal.window);
        let state = game.advance(keys)?;
        if !matches!(state, State::Waiting) {
            return Ok(state);
        }
    }
    Ok(State::Waiting)
}

struct Terminal {
    window: (usize, usize),
    keyboard: Keyboard,
    painter: Painter,
    /// When the frame that is shown ends.
    due: Instant,
}

impl Terminal {
    /// Shows the game's frame for its time, and for as long as the window is too small.
    /// Gives the keys for the next one, or nothing if the player leaves.
    fn show_frame(&mut self, game: &mut Game) -> io::Result<Option<Keys>> {
        let screen = game.screen();
        // Counting from the last deadline keeps the rate steady, and a late frame is not made up for.
        self.due = (self.due + screen.frame_time).max(Instant::now());
        loop {
            let (width, height) = screen.canvas.size();
            let fits = width <= self.window.0 && height <= self.window.1;
            if fits {
                self.painter.paint(&screen.canvas, self.window)?;
            } else if screen.follows_window && screen.window != Some(self.window) {
                // The game may fit itself to the new window, so it gets a frame to try.
                return Ok(Some(Keys::default()));
            } else {
                self.painter.paint(&self.complaint((width, height), screen.lang), self.window)?;
            }
            match self.wait(fits)? {
                Wake::Due => return Ok(Some(self.keyboard.take(Instant::now()))),
                Wake::Leave => return Ok(None),
                Wake::Resized => self.painter.forget(),
            }
        }
    }

    fn wait(&mut self, game_is_shown: bool) -> io::Result<Wake> {
        loop {
            let time_left = if game_is_shown { self.due.saturating_duration_since(Instant::now()) } else { IDLE_WAIT };
            if !event::poll(time_left)? {
                if game_is_shown {
                    return Ok(Wake::Due);
                }
                continue;
            }
            match event::read()? {
                Event::Resize(..) => {
                    // Windows reports the size of its scrolling buffer in the event.
                    self.window = known_size(crossterm::terminal::size()?);
                    return Ok(Wake::Resized);
                }
                Event::FocusLost => self.keyboard.release_all(),
                Event::Key(event) => match key_of(event) {
                    Some(key) if event.kind == KeyEventKind::Release => self.keyboard.release(key),
                    Some(Key::Sign('c')) if event.modifiers.contains(KeyModifiers::CONTROL) => return Ok(Wake::Leave),
                    Some(key) if game_is_shown => self.keyboard.press(key, Instant::now()),
                    Some(Key::Sign('q') | Key::Escape) => return Ok(Wake::Leave),
                    _ => {}
                },
                _ => {}
            }
        }
    }

    fn complaint(&self, needed: (usize, usize), lang: Lang) -> Canvas {
        let size = |(width, height)| format!("{width}x{height}");
        let message = too_small(size(self.window), size(needed));
        let lines = || message.get(lang).lines();
        let width = lines().map(|line| line.chars().count()).max().unwrap_or(1);
        let mut canvas = Canvas::new(width.min(self.window.0), lines().count().min(self.window.1));
        canvas.write(0, 0, message.get(lang), Brush { colour: Colour::WHITE, background: None });
        canvas
    }
}

enum Wake {
    Due,
    Resized,
    Leave,
}

/// A terminal may not know its size, as on a serial line.
fn known_size((width, height): (u16, u16)) -> (usize, usize) {
    if width == 0 || height == 0 { USUAL_SIZE } else { (width.into(), height.into()) }
}

fn key_of(event: KeyEvent) -> Option<Key> {
    Some(match event.code {
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Escape,
        KeyCode::Tab => Key::Tab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Char(sign) => Key::typing(sign),
        _ => return None,
    })
}
