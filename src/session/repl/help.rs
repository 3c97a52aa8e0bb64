//! `:help`, from the commands and the table of built-ins.

use super::commands::{COMMANDS, Command};
use super::session::{Session, listings};
use super::{Result, messages};
use crate::base::diagnostic::{Diagnostic, Lang, Text, did_you_mean};
use crate::lang::stdlib::{self, Help, Listing, Role};
use crate::lang::syntax::{self, Dialect};
use crate::worlds::field;

const GLOSSARY: &str = include_str!("glossary.txt");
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
        rows.extend(
            glossary_row(&lower).or_else(|| lower.rsplit_once('.').and_then(|(_, last)| namesake_row(session, last))),
        );
    }
    if rows.is_empty() {
        rows.extend(syntax::keywords().contains(&lower.as_str()).then(|| messages::keyword(name)));
        rows.extend(distinct(built_ins.into_iter().map(outline)));
    }
    rows
}

fn glossary_row(name: &str) -> Option<Text> {
    let mut entries =
        GLOSSARY.lines().filter(|line| !line.starts_with('#')).map(|line| Vec::from_iter(line.split(" | ")));
    let entry = entries.find(|entry| entry[0].split(' ').any(|listed| listed == name))?;
    Some(row(Text::new(entry[1], entry[1]), Text::new(entry[2], entry[3])))
}

/// `math.sqrt` is `sqrt`.
fn namesake_row(session: &Session, name: &str) -> Option<Text> {
    let mut namesakes =
        listings(session.dialect).filter(|listing| listing.name == name && listing.role == Role::Function);
    namesakes.find_map(Listing::help).map(built_in_row)
}

/// For a built-in with no description: how it is used, and whose it is.
fn outline(listing: &Listing) -> Text {
    let is_of = |dialect: &Dialect| {
        stdlib::libraries(*dialect)[0].find(listing.name).iter().any(|other| other.role == listing.role)
    };
    let about = match Dialect::ALL.into_iter().find(is_of).filter(|dialect| *dialect != Dialect::Pseudo) {
        Some(dialect) => messages::as_in_language(dialect.title()),
        None => messages::as_in_its_language(),
    };
    let usage = match listing.role {
        Role::Function => format!("{}(…)", listing.name),
        Role::Method => format!("….{}(…)", listing.name),
        Role::Property => format!("….{}", listing.name),
        Role::Constant => listing.name.to_owned(),
    };
    row(Text::new(usage.clone(), usage), about)
}
