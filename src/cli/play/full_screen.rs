//! Takes over the terminal, and gives it back however the process ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    DisableFocusChange, EnableFocusChange, KeyboardEnhancementFlags, PopKeyboardEnhancementFlags,
    PushKeyboardEnhancementFlags,
};
use crossterm::style::ResetColor;
use crossterm::terminal::{self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};

static TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal is in raw mode on its alternate screen for as long as this lives.
pub struct FullScreen(());

impl FullScreen {
    pub fn enter() -> io::Result<Self> {
        // The hook runs before unwinding, and its message would vanish with the alternate screen.
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore(&mut io::stdout());
            report_panic(panic);
        }));
        restore_on_signals()?;

        let mut output = io::stdout().lock();
        terminal::enable_raw_mode()?;
        TAKEN.store(true, Ordering::SeqCst);
        let taken = Self(());
        execute!(output, EnterAlternateScreen, DisableLineWrap, cursor::Hide, EnableFocusChange)?;
        // Asks for key releases. A terminal that has none ignores this, and Windows always reports them.
        if !cfg!(windows) {
            let wanted = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
                | KeyboardEnhancementFlags::REPORT_EVENT_TYPES
                | KeyboardEnhancementFlags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
            execute!(output, PushKeyboardEnhancementFlags(wanted))?;
        }
        Ok(taken)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore(&mut io::stdout());
    }
}

/// Each step is tried even if the one before failed, and a failure has nowhere to be reported.
fn restore(output: &mut impl Write) {
    if !TAKEN.swap(false, Ordering::SeqCst) {
        return;
    }
    if !cfg!(windows) {
        let _ = execute!(output, PopKeyboardEnhancementFlags);
    }
    let _ = execute!(output, DisableFocusChange, ResetColor, cursor::Show, EnableLineWrap, LeaveAlternateScreen);
    let _ = terminal::disable_raw_mode();
}

/// A thread of its own does this, because the game's thread may be deep in a long frame.
#[cfg(unix)]
fn restore_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            // The lock keeps the game from drawing again before the process is gone.
            let mut output = io::stdout().lock();
            restore(&mut output);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

/// Ctrl-Break, and the closing of the console.
#[cfg(not(unix))]
fn restore_on_signals() -> io::Result<()> {
    let leave = || {
        let mut output = io::stdout().lock();
        restore(&mut output);
        std::process::exit(1);
    };
    ctrlc::set_handler(leave).map_err(io::Error::other)
}
