//! Runs a program in the screen world, a frame at a time or from a key script.

pub mod catalogue;
mod script;

use std::sync::Arc;

pub use script::Script;

use crate::base::diagnostic::{Diagnostic, safe_text};
use crate::base::source::Source;
use crate::lang::compile::{self, Entry};
use crate::lang::program::Loaded;
use crate::lang::runtime::{FaultKind, Limits};
use crate::lang::syntax::ParseOptions;
use crate::lang::vm::{Ending, Vm};
use crate::worlds::screen::{self, Keys, Screen};

messages! {
    endless_frame() =>
        "the limit is for one frame: a game's main loop must call next_frame() each time round",
        "предел действует на один кадр: главный цикл игры должен на каждом шаге вызывать next_frame()";
}

/// A game has the machine to itself, and Life on a board of a million cells needs the room.
const MEMORY: usize = 512 << 20;
/// Of what a game prints, only the end is kept, so that a long game stays the same size.
const PRINTED_BYTES_KEPT: usize = 64 << 10;

/// Whether a program is written for the screen and not for the field.
pub fn is_game(source: &Source) -> bool {
    let imports_library = |line: &str| {
        let module = line.trim().strip_prefix("import ").and_then(|rest| rest.split([' ', ';']).next());
        module.and_then(catalogue::library_module).is_some()
    };
    source.text.contains("next_frame") || source.text.lines().any(imports_library)
}

pub fn compile_options() -> compile::Options {
    compile::Options {
        world: Some(&screen::LIBRARY),
        modules: Some(catalogue::library_module),
        entry: Entry::Main,
        ..compile::Options::default()
    }
}

pub enum State {
    /// In `next_frame`.
    Waiting,
    Ended,
    Failed(Diagnostic),
}

/// A game's run. An `Err` from it is a mistake in the call, such as a wrong option, and not in the program.
pub struct Game {
    vm: Vm,
    pub warnings: Vec<Diagnostic>,
}

impl Game {
    /// The error says why the program cannot be run.
    pub fn new(
        source: &Arc<Source>,
        parse_options: &ParseOptions,
        screen: Screen,
        seed: u64,
        steps_a_frame: Option<u64>,
    ) -> Result<Self, Diagnostic> {
        let loaded = Loaded::new(source, parse_options, &compile_options()).map_err(|(_, error)| error)?;
        let usual = Limits::default();
        let limits = Limits { steps: steps_a_frame.unwrap_or(usual.steps), memory: MEMORY, ..usual };
        let mut vm = loaded.machine(limits, Box::new(screen));
        vm.set_seed(seed);
        Ok(Self { vm, warnings: loaded.compiled.warnings })
    }

    /// Runs the first frame and `ticks` more, without waiting. Gives the state and the text to print.
    pub fn replay(&mut self, ticks: u64, mut script: Script) -> Result<(State, String), Diagnostic> {
        let mut state = self.begin()?;
        for tick in 1..=ticks {
            if !matches!(state, State::Waiting) {
                break;
            }
            state = self.advance(script.keys_on(tick))?;
        }
        Ok((state, self.printed() + &self.screen().canvas.plain_text()))
    }

    /// The text to print once the game has left the screen.
    pub fn last_words(&mut self, state: &State) -> String {
        let mut text = self.printed();
        if matches!(state, State::Ended) && self.screen().has_unshown_drawing {
            text += &self.screen().canvas.plain_text();
        }
        text
    }

    pub fn screen(&mut self) -> &mut Screen {
        self.vm.world()
    }

    /// Runs up to the first `next_frame`.
    pub fn begin(&mut self) -> Result<State, Diagnostic> {
        let ending = self.vm.run();
        let state = self.state_after(ending)?;
        if !matches!(state, State::Failed(_)) {
            self.screen().options.check_all_asked()?;
        }
        Ok(state)
    }

    /// Runs one frame.
    pub fn advance(&mut self, keys: Keys) -> Result<State, Diagnostic> {
        self.screen().keys = keys;
        let ending = self.vm.resume();
        self.state_after(ending)
    }

    fn state_after(&mut self, ending: Ending) -> Result<State, Diagnostic> {
        if self.vm.output.text.len() > 2 * PRINTED_BYTES_KEPT {
            self.vm.output.text = ending_of(&self.vm.output.text).to_owned();
        }
        if let Some(complaint) = self.screen().options.complaint.take() {
            return Err(complaint);
        }
        Ok(match ending {
            Ending::Paused => State::Waiting,
            Ending::Finished(_) | Ending::Stopped(_) => State::Ended,
            Ending::Failed(fault) if fault.kind == FaultKind::StepLimit => {
                State::Failed(fault.diagnostic.with_hint(endless_frame()))
            }
            Ending::Failed(fault) => State::Failed(fault.diagnostic),
        })
    }

    /// The end of what the game has printed.
    pub fn printed(&self) -> String {
        let text = safe_text(ending_of(&self.vm.output.text));
        if text.is_empty() || text.ends_with('\n') { text.into_owned() } else { format!("{text}\n") }
    }
}

/// The last [`PRINTED_BYTES_KEPT`] bytes or fewer, from the start of a line if there is one among them.
fn ending_of(text: &str) -> &str {
    let Some(excess) = text.len().checked_sub(PRINTED_BYTES_KEPT).filter(|&excess| excess > 0) else { return text };
    let kept = &text[text.ceil_char_boundary(excess)..];
    kept.split_once('\n').map(|(_, rest)| rest).filter(|rest| !rest.is_empty()).unwrap_or(kept)
}
