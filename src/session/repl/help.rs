//! `:help`, from the commands and the table of built-ins.

use super::commands::{COMMANDS, Command};
use super::session::{Session, listings};
use super::{Result, messages};
use crate::base::diagnostic::{Diagnostic, Lang, Text, did_you_mean};
use crate::lang::stdlib::{Help, Listing};
use crate::lang::syntax;
use crate::worlds::field;

const USAGE_WIDTH: usize = 20;
const VALUE_BYTES: usize = 200;
/// The one command of the lab that the parsers read themselves, because it declares a name.
const CREATE: [&str; 2] = ["create", "создать"];

fn row(usage: Text, about: Text) -> Text {
    let line = |lang| format!("  {:<USAGE_WIDTH$} {}", usage.get(lang), about.get(lang));
    Text::new(line(Lang::En), line(Lang::Ru))
}

fn command_row(command: &Command) -> Text {
    let [en, ru] = command.argument.map(|argument| format!("{} {argument}", command.name));
    row(Text::new(en, ru), (command.help)())
}

fn built_in_row(help: Help) -> Text {
    row(Text::new(help.usage, help.usage), Text::new(help.en, help.ru))
}

fn distinct(rows: impl Iterator<Item = Text>) -> Vec<Text> {
    let mut kept = Vec::new();
    for row in rows {
        if !kept.contains(&row) {
            kept.push(row);
        }
    }
    kept
}

fn create_row() -> Text {
    row(messages::create_usage(), messages::about_create())
}

pub fn show(session: &mut Session, name: &str) -> Result<()> {
    let name = name.trim_end_matches("()").trim_start_matches('.');
    let rows = if name.is_empty() { overview() } else { about(session, name) };
    if rows.is_empty() {
        let hint = did_you_mean(name, listings(session.dialect).map(|listing| listing.name).chain(CREATE));
        return Err(Diagnostic::error(messages::no_help(name)).with_hint(hint));
    }
    rows.into_iter().try_for_each(|row| session.say(row))
}

fn overview() -> Vec<Text> {
    let lab = field::LIBRARY.listings().iter().filter_map(Listing::help).map(built_in_row);
    let commands = std::iter::once(messages::commands_heading()).chain(COMMANDS.iter().map(command_row));
    distinct(commands.chain([messages::lab_heading()]).chain(lab).chain([create_row()]))
}

fn about(session: &Session, name: &str) -> Vec<Text> {
    let lower = name.to_lowercase();
    let built_ins: Vec<_> = listings(session.dialect).filter(|listing| listing.name.to_lowercase() == lower).collect();
    let own =
        session.variables().get(name).map(|&value| messages::own_name(name, session.vm.preview(value, VALUE_BYTES)));
    let described = built_ins.iter().filter_map(|listing| listing.help()).map(built_in_row);
    let commands = COMMANDS.iter().filter(|command| command.name[1..] == *lower.trim_start_matches(':'));
    let create = CREATE.contains(&lower.as_str()).then(create_row);
    let mut rows = distinct(own.into_iter().chain(create).chain(described).chain(commands.map(command_row)));
    if rows.is_empty() {
        rows.extend(syntax::keywords().contains(&lower.as_str()).then(|| messages::keyword(name)));
        rows.extend(built_ins.first().map(|_| messages::undescribed(name)));
    }
    rows
}
