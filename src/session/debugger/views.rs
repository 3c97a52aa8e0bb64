//! What the debugger shows.

use super::{Debugger, Result, messages};
use crate::base::diagnostic::{safe_line, shorten};
use crate::judge::Verdict;
use crate::lang::trace::{calls, variables};
use crate::lang::vm::{Ending, Vm};
use crate::session::shell::Event;
use crate::tasks::match3::Input;
use crate::worlds::field::Cell;
use crate::worlds::field::FieldWorld;

const VARIABLE_BYTES: usize = 300;
const LINES_AROUND: usize = 5;
const LINE_COLUMNS: usize = 200;
const MOST_CALLS: usize = 40;

impl Debugger {
    pub(super) fn greet(&self) -> Result<()> {
        if !self.is_typed {
            return Ok(());
        }
        let launch = &self.reruns.launch;
        self.say(messages::greeting(safe_line(&self.source.name), launch.submission.parsed.dialect.title()))?;
        if launch.submission.compiled.uses_world {
            self.draw(&[])?;
        }
        if launch.scene.input == Input::None { Ok(()) } else { self.say(messages::input(launch.scene.input)) }
    }

    fn draw(&self, marked: &[Cell]) -> Result<()> {
        let field = &self.drawn;
        if !field.is_small_enough_to_draw() {
            return self.say(messages::too_large_to_draw(field.width(), field.height()));
        }
        self.shell.show(Event::Field(field.grid(marked)))
    }

    /// Marks the cells that have changed since the user last saw them.
    pub(super) fn show_field(&mut self, vm: &mut Vm) -> Result<()> {
        let before = std::mem::replace(&mut self.drawn, vm.world::<FieldWorld>().field.clone());
        self.draw(&self.drawn.differences(&before))
    }

    fn show_line(&self, number: usize) -> Result<()> {
        let breakpoint = if self.breakpoints.contains(&number) { '*' } else { ' ' };
        let current = if number == self.now.line { '>' } else { ' ' };
        let text = shorten(self.source.line(number).unwrap_or_default(), LINE_COLUMNS);
        self.write(format!("{breakpoint}{current}{number:>4} | {text}").trim_end())
    }

    pub(super) fn show_source(&self, around: usize) -> Result<()> {
        let last = self.source.text.lines().count().min(around + LINES_AROUND);
        (around.saturating_sub(LINES_AROUND).max(1)..=last).try_for_each(|number| self.show_line(number))
    }

    pub(super) fn show_place(&self, vm: &Vm) -> Result<()> {
        if let Some((function, _)) = calls(vm, 1).pop() {
            self.say(messages::place(self.now.stepper.steps, self.now.line, function))?;
        }
        self.show_line(self.now.line)
    }

    pub(super) fn show_ending(&mut self, vm: &Vm, ending: &Ending) -> Result<()> {
        let results = match ending {
            Ending::Failed(fault) => {
                self.report(fault.diagnostic.clone())?;
                return self.say(messages::failed(self.now.line));
            }
            Ending::Stopped(values) => values.as_slice(),
            Ending::Finished(value) if !value.is_nil() => std::slice::from_ref(value),
            Ending::Finished(_) | Ending::Paused => &[],
        };
        if !results.is_empty() {
            let shown: Vec<String> = results.iter().map(|&value| vm.preview(value, VARIABLE_BYTES)).collect();
            self.say(messages::result(shown.join(", ")))?;
        }
        match self.reruns.judge() {
            Ok(Some(judgement)) if judgement.verdict == Verdict::Accepted => {
                self.say(messages::verdict(judgement.verdict.describe()))?;
            }
            Ok(Some(judgement)) => {
                self.say(messages::wrong_verdict(judgement.verdict.describe(), judgement.expected.describe()))?;
            }
            Ok(None) => {}
            Err(error) => self.report(error)?,
        }
        self.say(messages::ended(messages::after_the_end()))
    }

    pub(super) fn show_variables(&self, vm: &Vm) -> Result<()> {
        let variables = variables(vm);
        if variables.is_empty() {
            return self.say(messages::no_variables());
        }
        variables
            .into_iter()
            .try_for_each(|(name, value)| self.write(&format!("{name} = {}", vm.preview(value, VARIABLE_BYTES))))
    }

    pub(super) fn show_calls(&self, vm: &Vm) -> Result<()> {
        let all = vm.active_calls().count();
        if all == 0 {
            return self.say(messages::already_ended());
        }
        for (index, (function, line)) in calls(vm, MOST_CALLS).into_iter().enumerate() {
            self.say(messages::call(function, if index == 0 { self.now.line } else { line }))?;
        }
        if all > MOST_CALLS { self.say(messages::more_calls(all - MOST_CALLS)) } else { Ok(()) }
    }

    pub(super) fn show_breakpoints(&self) -> Result<()> {
        let lines: Vec<String> = self.breakpoints.iter().map(usize::to_string).collect();
        self.say(if lines.is_empty() { messages::no_breakpoints() } else { messages::breakpoints(lines.join(", ")) })
    }

    pub(super) fn show_watches(&self) -> Result<()> {
        let cells: Vec<String> = self.watches.keys().map(|cell| format!("({}, {})", cell.x, cell.y)).collect();
        self.say(if cells.is_empty() { messages::no_watches() } else { messages::watches(cells.join(", ")) })
    }
}
