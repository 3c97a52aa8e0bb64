//! What the user can type at the prompt.

use super::{Debugger, Goal, Result, messages};
use crate::base::diagnostic::{Diagnostic, Lang, Text, did_you_mean};
use crate::lang::syntax::Dialect;
use crate::lang::vm::Vm;
use crate::worlds::field::Cell;
use crate::worlds::field::FieldWorld;

enum Action {
    /// Sets where the run stops next.
    Go(fn(&Debugger, &Vm, &str) -> Result<Goal>),
    Stay(fn(&mut Debugger, &mut Vm, &str) -> Result<()>),
}
use Action::{Go, Stay};

struct Command {
    /// Help shows the first two.
    names: &'static [&'static str],
    /// In English and in Russian.
    argument: [&'static str; 2],
    help: fn() -> Text,
    action: Action,
}

const fn command(
    names: &'static [&'static str],
    argument: [&'static str; 2],
    help: fn() -> Text,
    action: Action,
) -> Command {
    Command { names, argument, help, action }
}

const NONE: [&str; 2] = ["", ""];
const COUNT: [&str; 2] = ["[N]", "[N]"];
const LINE: [&str; 2] = ["[LINE]", "[СТРОКА]"];
const CELL: [&str; 2] = ["[X Y]", "[X Y]"];

const COMMANDS: &[Command] = &[
    command(&["step", "s", "into", "шаг"], COUNT, messages::about_step, Go(step)),
    command(&["next", "n", "over", "дальше"], COUNT, messages::about_next, Go(next)),
    command(&["out", "o", "finish", "наружу"], NONE, messages::about_out, Go(out)),
    command(
        &["continue", "c", "run", "пуск"],
        NONE,
        messages::about_continue,
        Go(|debugger, _, _| ahead(debugger, Goal::End)),
    ),
    command(&["back", "r", "назад"], COUNT, messages::about_back, Go(back)),
    command(&["restart"], NONE, messages::about_restart, Go(|_, _, _| Ok(Goal::Return(1)))),
    command(&["break", "b"], LINE, messages::about_break, Stay(add_breakpoint)),
    command(&["delete", "d", "clear"], LINE, messages::about_delete, Stay(delete_breakpoint)),
    command(&["watch", "w"], CELL, messages::about_watch, Stay(watch)),
    command(&["unwatch"], CELL, messages::about_unwatch, Stay(unwatch)),
    command(&["print", "p"], ["EXPRESSION", "ВЫРАЖЕНИЕ"], messages::about_print, Stay(print)),
    command(&["vars", "v", "locals"], NONE, messages::about_vars, Stay(|debugger, vm, _| debugger.show_variables(vm))),
    command(&["stack", "bt", "where"], NONE, messages::about_stack, Stay(|debugger, vm, _| debugger.show_calls(vm))),
    command(&["field", "f", "поле"], NONE, messages::about_field, Stay(|debugger, vm, _| debugger.show_field(vm))),
    command(&["list", "l"], LINE, messages::about_list, Stay(list)),
    command(&["help", "h", "?", "помощь"], NONE, messages::about_help, Stay(help)),
    command(&["quit", "q", "exit", "выход"], NONE, messages::about_quit, Go(|_, _, _| Ok(Goal::Quit))),
];

/// A command's own failure is reported, and the debugger goes on.
pub fn obey(debugger: &mut Debugger, vm: &mut Vm, line: &str) -> Result<Option<Goal>> {
    // The REPL's commands start with a colon, and habit may bring it here.
    let line = line.trim().trim_start_matches(':');
    if line.is_empty() {
        return Ok(None);
    }
    let (name, argument) = line.split_at(line.find([' ', '\t', '(']).unwrap_or(line.len()));
    let (name, argument) = (name.to_lowercase(), argument.trim());
    let obeyed = match COMMANDS.iter().find(|command| command.names.contains(&name.as_str())) {
        Some(Command { action: Go(go), .. }) => go(debugger, vm, argument).map(Some),
        Some(Command { action: Stay(act), .. }) => act(debugger, vm, argument).map(|()| None),
        None => {
            let hint = did_you_mean(&name, COMMANDS.iter().map(|command| command.names[0]));
            Err(Diagnostic::error(messages::no_command(name)).with_hint(hint.unwrap_or_else(messages::see_help)))
        }
    };
    obeyed.or_else(|error| debugger.report(error).map(|()| None))
}

fn count(text: &str) -> Result<u64> {
    let count = if text.is_empty() { Some(1) } else { text.parse().ok().filter(|&count| count > 0) };
    count.ok_or_else(|| Diagnostic::error(messages::not_a_count(text)))
}

fn ahead(debugger: &Debugger, goal: Goal) -> Result<Goal> {
    if debugger.now.has_ended {
        return Err(Diagnostic::error(messages::already_ended()).with_hint(messages::after_the_end()));
    }
    Ok(goal)
}

fn step(debugger: &Debugger, _: &Vm, steps: &str) -> Result<Goal> {
    ahead(debugger, Goal::Steps { left: count(steps)?, depth: usize::MAX })
}

fn next(debugger: &Debugger, vm: &Vm, steps: &str) -> Result<Goal> {
    // A top level that only prepares globals leads into `main`, and stepping over that would skip the whole program.
    let program = &debugger.reruns.launch.submission;
    let has_entry = program.compiled.entry.is_some() || program.parsed.dialect == Dialect::Kumir;
    let depth = if has_entry && vm.depth() == 1 { 2 } else { vm.depth() };
    ahead(debugger, Goal::Steps { left: count(steps)?, depth })
}

fn out(debugger: &Debugger, vm: &Vm, _: &str) -> Result<Goal> {
    ahead(debugger, Goal::Steps { left: 1, depth: vm.depth().saturating_sub(1) })
}

fn back(debugger: &Debugger, _: &Vm, steps: &str) -> Result<Goal> {
    // From the middle of a step, or from the end, the first step back is to the start of the latest one.
    let from = debugger.now.stepper.steps + u64::from(!debugger.now.begins_step);
    if from <= 1 {
        return Err(Diagnostic::error(messages::at_the_start()));
    }
    Ok(Goal::Return(from.saturating_sub(count(steps)?).max(1)))
}

fn line_number(debugger: &Debugger, text: &str) -> Result<usize> {
    let last = debugger.source.text.lines().count();
    let line = text.parse().ok().filter(|line| (1..=last).contains(line));
    line.ok_or_else(|| Diagnostic::error(messages::not_a_line(text, last)))
}

/// The first line with something to run, from a line on or in a named function.
fn runnable_line(debugger: &Debugger, vm: &Vm, place: &str) -> Result<usize> {
    let code = vm.code();
    let statements = code.origins.iter().filter_map(|origin| {
        Some((debugger.source.line_of(origin.statement?.start), &code.functions[usize::from(origin.function)].name))
    });
    let name = place.to_lowercase();
    if let Some((line, _)) = statements.clone().find(|(_, function)| function.to_lowercase() == name) {
        return Ok(line);
    }
    let wanted = line_number(debugger, place)?;
    let lines = statements.map(|(line, _)| line).filter(|&line| line >= wanted);
    lines.min().ok_or_else(|| Diagnostic::error(messages::nothing_runs(wanted)))
}

fn add_breakpoint(debugger: &mut Debugger, vm: &mut Vm, place: &str) -> Result<()> {
    if !place.is_empty() {
        let line = runnable_line(debugger, vm, place)?;
        debugger.breakpoints.insert(line);
    }
    debugger.show_breakpoints()
}

fn delete_breakpoint(debugger: &mut Debugger, vm: &mut Vm, place: &str) -> Result<()> {
    if place.is_empty() {
        debugger.breakpoints.clear();
    } else {
        let line = runnable_line(debugger, vm, place)?;
        debugger.breakpoints.take(&line).ok_or_else(|| Diagnostic::error(messages::no_breakpoint(line)))?;
    }
    debugger.show_breakpoints()
}

/// A cell of the field, with its ball.
fn cell(vm: &mut Vm, text: &str) -> Result<(Cell, u8)> {
    let words = text.split([' ', '\t', ',', ';', '(', ')']).filter(|word| !word.is_empty());
    let [Ok(x), Ok(y)] = words.map(str::parse::<i32>).collect::<Vec<_>>()[..] else {
        return Err(Diagnostic::error(messages::not_a_cell(text)));
    };
    let (field, cell) = (&vm.world::<FieldWorld>().field, Cell::new(x, y));
    field.get(cell).map(|ball| (cell, ball)).ok_or_else(|| Diagnostic::error(field.outside(x.into(), y.into())))
}

fn watch(debugger: &mut Debugger, vm: &mut Vm, place: &str) -> Result<()> {
    if !place.is_empty() {
        debugger.watches.extend([cell(vm, place)?]);
    }
    debugger.show_watches()
}

fn unwatch(debugger: &mut Debugger, vm: &mut Vm, place: &str) -> Result<()> {
    if place.is_empty() {
        debugger.watches.clear();
    } else {
        debugger.watches.remove(&cell(vm, place)?.0);
    }
    debugger.show_watches()
}

fn print(debugger: &mut Debugger, vm: &mut Vm, expression: &str) -> Result<()> {
    if expression.is_empty() {
        return Err(Diagnostic::error(messages::print_what()));
    }
    let value = debugger.evaluate(vm, expression)?;
    debugger.write(&value)
}

fn list(debugger: &mut Debugger, _: &mut Vm, place: &str) -> Result<()> {
    let line = if place.is_empty() { debugger.now.line } else { line_number(debugger, place)? };
    debugger.show_source(line)
}

fn help(debugger: &mut Debugger, _: &mut Vm, _: &str) -> Result<()> {
    for Command { names, argument: [en, ru], help, .. } in COMMANDS {
        let names = names[..names.len().min(2)].join(", ");
        let row = |argument: &str, lang| format!("{:<22}{}", format!("{names} {argument}"), help().get(lang));
        debugger.say(Text::new(row(en, Lang::En), row(ru, Lang::Ru)))?;
    }
    debugger.say(messages::about_keys())
}
