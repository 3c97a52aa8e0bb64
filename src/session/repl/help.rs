//! `:help`, from the commands and the table of built-ins.

use super::commands::{COMMANDS, Command};
use super::session::Session;
use super::{Result, messages};
use crate::base::diagnostic::{Diagnostic, Lang, Text, did_you_mean};
use crate::lang::stdlib::{Help, Listing};
use crate::worlds::field;

const USAGE_WIDTH: usize = 20;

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

pub fn show(session: &mut Session, name: &str) -> Result<()> {
    let name = name.trim_end_matches("()");
    let rows = if name.is_empty() {
        let lab = field::LIBRARY.listings().iter().filter_map(Listing::help).map(built_in_row);
        let commands = std::iter::once(messages::commands_heading()).chain(COMMANDS.iter().map(command_row));
        distinct(commands.chain([messages::lab_heading()]).chain(lab))
    } else {
        let listings: Vec<_> = session.listings().filter(|listing| listing.name == name).collect();
        let built_in = listings.iter().filter_map(|listing| listing.help()).map(built_in_row);
        let commands = COMMANDS.iter().filter(|command| command.name[1..] == *name.trim_start_matches(':'));
        let mut rows = distinct(built_in.chain(commands.map(command_row)));
        if rows.is_empty() && !listings.is_empty() {
            rows.push(messages::undescribed(name));
        }
        rows
    };
    if rows.is_empty() {
        let hint = did_you_mean(name, session.listings().map(|listing| listing.name));
        return Err(Diagnostic::error(messages::no_help(name)).with_hint(hint));
    }
    rows.into_iter().try_for_each(|row| session.say(row))
}
