//! The commands that start with a colon.

use std::path::Path;

use super::session::Session;
use super::{Prompt, Result, help, messages};
use crate::base::diagnostic::{Diagnostic, Text, did_you_mean, safe_line};
use crate::base::files::FileKind;
use crate::class::Intake;
use crate::lang::syntax::dialect_named;
use crate::session::shell::Event;
use crate::tasks::match3::grade::numbered;
use crate::tasks::match3::{self, Case};
use crate::worlds::field::{Cell, Field, Part, Reading};

const MOST_MOVES_LISTED: usize = 50;
const VARIABLE_BYTES: usize = 200;

pub struct Command {
    pub name: &'static str,
    /// In English and in Russian.
    pub argument: [&'static str; 2],
    pub help: fn() -> Text,
    action: fn(&mut Session, &str) -> Result<()>,
}

const QUIT: &str = ":quit";
const NONE: [&str; 2] = ["", ""];
const FILE: [&str; 2] = ["FILE", "ФАЙЛ"];

pub const COMMANDS: &[Command] = &[
    Command { name: ":help", argument: ["[NAME]", "[ИМЯ]"], help: messages::about_help, action: help::show },
    Command { name: ":field", argument: NONE, help: messages::about_field, action: |session, _| session.draw(&[]) },
    Command { name: ":new", argument: ["WxH", "ШxВ"], help: messages::about_new, action: new_field },
    Command { name: ":load", argument: FILE, help: messages::about_load, action: load },
    Command { name: ":save", argument: FILE, help: messages::about_save, action: save },
    Command { name: ":run", argument: ["FILE [INPUT]", "ФАЙЛ [ВВОД]"], help: messages::about_run, action: run },
    Command { name: ":solve", argument: ["N [INPUT]", "N [ВВОД]"], help: messages::about_solve, action: solve },
    Command { name: ":moves", argument: NONE, help: messages::about_moves, action: moves },
    Command { name: ":undo", argument: NONE, help: messages::about_undo, action: |session, _| session.undo() },
    Command { name: ":vars", argument: NONE, help: messages::about_vars, action: variables },
    Command { name: ":part", argument: ["[N|all]", "[N|all]"], help: messages::about_part, action: part },
    Command { name: ":dialect", argument: ["[NAME]", "[ЯЗЫК]"], help: messages::about_dialect, action: dialect },
    Command { name: ":reset", argument: NONE, help: messages::about_reset, action: |session, _| session.reset() },
    Command { name: QUIT, argument: NONE, help: messages::about_quit, action: |_, _| Ok(()) },
];

/// A command's own failure is reported, and the REPL goes on.
pub fn obey(session: &mut Session, line: &str) -> Result<Prompt> {
    let (name, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let name = name.to_lowercase();
    let name = if [":q", ":exit"].contains(&name.as_str()) { QUIT } else { &name };
    let Some(command) = COMMANDS.iter().find(|command| command.name == name) else {
        let hint = did_you_mean(name, COMMANDS.iter().map(|command| command.name)).unwrap_or_else(messages::see_help);
        return session.report(Diagnostic::error(messages::no_command(name)).with_hint(hint)).map(|()| Prompt::Fresh);
    };
    let (argument, [en, ru]) = (argument.trim(), command.argument);
    let obeyed = if argument.is_empty() && !en.is_empty() && !en.starts_with('[') {
        Err(Diagnostic::error(messages::needs_argument(name, Text::new(en, ru))))
    } else {
        (command.action)(session, argument)
    };
    obeyed.or_else(|error| session.report(error))?;
    Ok(if name == QUIT { Prompt::Left } else { Prompt::Fresh })
}

/// A path as Windows copies it, in quotes, or bare.
fn path(text: &str) -> &str {
    text.trim_matches(['"', '\''])
}

fn new_field(session: &mut Session, size: &str) -> Result<()> {
    let sides = size.split(['x', 'X', 'х', 'Х', '×', '*', ' ', ',']).filter(|side| !side.is_empty());
    let sides: Vec<_> =
        sides.map(|side| side.parse().ok().filter(|side| (1..=Field::MAX_SIDE).contains(side))).collect();
    let [Some(width), Some(height)] = sides[..] else {
        return Err(Diagnostic::error(messages::bad_size(size, Field::MAX_SIDE)));
    };
    let mut field = Field::empty(width, height);
    for cell in field.cells() {
        let before = |back_x, back_y| field.get(Cell::new(cell.x - back_x, cell.y - back_y));
        let lines_up = |ball| {
            [(1, 0), (0, 1)].iter().any(|&(x, y)| before(x, y) == Some(ball) && before(2 * x, 2 * y) == Some(ball))
        };
        let free: Vec<u8> = (1..=Field::COLOURS).filter(|&ball| !lines_up(ball)).collect();
        field[cell] = session.dice.pick(&free).unwrap_or_default();
    }
    session.replace_field(field)
}

fn load(session: &mut Session, file: &str) -> Result<()> {
    let mut warnings = Vec::new();
    let field = Field::read(&session.shell.files().source(Path::new(path(file)), None)?, &mut warnings)?;
    warnings.into_iter().try_for_each(|warning| session.report(warning))?;
    session.replace_field(field)
}

fn save(session: &mut Session, file: &str) -> Result<()> {
    let text = session.field().rows().join("\n") + "\n";
    session.shell.save(path(file), &text)?;
    session.say(messages::saved(path(file)))
}

fn run(session: &mut Session, argument: &str) -> Result<()> {
    // A file's name may hold spaces, so it is the longest start that names one.
    let ends = argument.match_indices(' ').map(|(space, _)| space).chain([argument.len()]);
    let is_file = |name| session.shell.files().kind(Path::new(path(name))) == Ok(FileKind::File);
    let end = ends.rev().find(|&end| is_file(&argument[..end])).unwrap_or(argument.len());
    let intake = Intake { part: session.world().part.map(numbered), ..Intake::default() };
    let program = intake.program(session.shell.files(), Path::new(path(&argument[..end])))?;
    session.run_file(program, Some(argument[end..].trim().trim_matches('"')).filter(|input| !input.is_empty()))
}

fn solve(session: &mut Session, argument: &str) -> Result<()> {
    let (part, input) = argument.split_once(' ').map_or((argument, None), |(part, input)| (part, Some(input)));
    let part = Part::parse(part).map_err(Diagnostic::error)?;
    if part.takes_input() && input.is_none() {
        return Err(Diagnostic::error(messages::solve_needs_input(
            part,
            if part == Part::One { "0 4 up" } else { "0 4" },
        )));
    }
    let case = Case::new(part, session.field().clone(), input)?;
    case.warning().into_iter().try_for_each(|warning| session.report(warning))?;
    let answer = match3::solve(&case, Reading::default())?.answer();
    let in_words = (!part.leaves_field()).then(|| answer.describe());
    session.shell.show(Event::Solution(case, answer))?;
    in_words.into_iter().try_for_each(|answer| session.say(answer))
}

fn moves(session: &mut Session, _: &str) -> Result<()> {
    let part = session.world().part.filter(|&part| part == Part::Five).unwrap_or(Part::Four);
    let mut moves = match3::scored_moves(session.field(), part, Reading::default())?;
    moves.sort_by_key(|&(_, score)| std::cmp::Reverse(score));
    for (step, score) in moves.iter().take(MOST_MOVES_LISTED) {
        session.say(messages::scored_move(format!("{:<12}", step.to_string()), score))?;
    }
    session.say(messages::move_count(moves.len(), part))
}

fn variables(session: &mut Session, _: &str) -> Result<()> {
    let variables = session.variables();
    if variables.is_empty() {
        return session.say(messages::no_variables());
    }
    let line = |(name, value)| safe_line(&format!("{name} = {}", session.vm.preview(value, VARIABLE_BYTES)));
    variables.into_iter().map(line).try_for_each(|line| session.shell.show(Event::Line(line)))
}

fn part(session: &mut Session, number: &str) -> Result<()> {
    match number {
        "" => {}
        "all" | "все" | "0" => session.world().part = None,
        _ => session.world().part = Some(Part::parse(number).map_err(Diagnostic::error)?),
    }
    let message = match session.world().part {
        None => messages::every_command(),
        Some(part @ Part::One) => messages::part_commands(part, "get, set"),
        Some(part @ Part::Two) => messages::part_commands(part, "get, set, move"),
        Some(part) => messages::part_commands(part, "get, set, move, pop"),
    };
    session.say(message)
}

fn dialect(session: &mut Session, name: &str) -> Result<()> {
    if !name.is_empty() {
        session.dialect = dialect_named(name)?;
    }
    session.say(messages::dialect(session.dialect.name()))
}
