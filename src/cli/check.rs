use std::path::PathBuf;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::console::{Console, Outcome, Status};
use super::values;
use crate::base::diagnostic::{Diagnostic, Severity, Text, safe_line};
use crate::base::source::Source;
use crate::class::read_program;
use crate::lang::compile::{self, Compiled, Entry};
use crate::lang::syntax::{self, Dialect, ParseOptions, Parsed};
use crate::session::config::{Config, Flags};
use crate::session::game;
use crate::worlds;

/// A file of one slip repeated needs no more than this to make the point.
const MAX_SHOWN: usize = 20;

messages! {
    summary(file, dialect, result) => "{file}: {dialect}: {result}", "{file}: {dialect}: {result}";
    because(dialect, reason) => "{dialect} ({reason})", "{dialect} ({reason})";
    all_well() => "no problems found", "замечаний нет";
    counts(errors, warnings) => "errors: {errors}, warnings: {warnings}", "ошибок: {errors}, предупреждений: {warnings}";
    unreadable(count) => "files that could not be read: {count}", "не удалось прочитать файлов: {count}";
}

/// Find errors and traps in programs without running them
#[derive(clap::Args)]
pub struct Arguments {
    /// The programs to check
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The language of the program, instead of detecting it
    #[arg(long, value_parser = values::dialect)]
    dialect: Option<Dialect>,
    /// The encoding of the files, instead of detecting it
    #[arg(long, value_parser = values::encoding)]
    encoding: Option<&'static Encoding>,
    /// The teacher's settings, for their aliases
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

pub fn run(arguments: Arguments, console: &Console) -> Outcome {
    let flags = Flags { dialect: arguments.dialect, encoding: arguments.encoding, ..Flags::default() };
    let config = Config::new(values::config_file(arguments.config.as_deref())?.as_ref(), &flags)?;
    let options = config.settings.common.parse;
    let (mut status, mut unread) = (Status::Success, 0);
    for path in &arguments.files {
        let source = match read_program(path, None, config.encoding) {
            Ok(source) => source,
            Err(error) if arguments.files.len() == 1 => return Err(error),
            Err(error) => {
                console.report(&error);
                unread += 1;
                continue;
            }
        };
        let (dialect, findings) = examine(&source, &options);
        findings.iter().take(MAX_SHOWN).for_each(|finding| console.report(finding));
        let errors = findings.iter().filter(|finding| finding.severity != Severity::Warning).count();
        let result = if findings.is_empty() { all_well() } else { counts(errors, findings.len() - errors) };
        console.print(&format!("{}\n", summary(safe_line(&source.name), dialect, result).get(console.lang)))?;
        if errors > 0 {
            status = Status::ProgramFailed;
        }
    }
    if unread > 0 { Err(Diagnostic::error(unreadable(unread))) } else { Ok(status) }
}

/// The dialect with the reason for it, and what is wrong: errors first, each kind in the text's order.
fn examine(source: &Arc<Source>, options: &ParseOptions) -> (Text, Vec<Diagnostic>) {
    let parsed = match syntax::parse_or_blame(source, options) {
        Ok(parsed) => parsed,
        Err((dialect, error)) => return (dialect.title(), vec![error]),
    };
    let mut findings = [parsed.warnings.clone(), syntax::traps::find(&parsed)].concat();
    match compile_for_its_world(&parsed) {
        Ok(compiled) => findings.extend(compiled.warnings.into_iter().chain(compiled.problems)),
        Err(error) => findings.push(error),
    }
    findings.sort_by_key(|finding| (finding.severity == Severity::Warning, finding.span.map(|span| span.start)));
    findings.dedup();
    (because(parsed.dialect.title(), parsed.reason), findings)
}

/// Compiles a program for the lab, unless it is a game or only the arena has the commands that it uses.
fn compile_for_its_world(parsed: &Parsed) -> Result<Compiled, Diagnostic> {
    if game::is_game(&parsed.source) {
        return compile::compile(parsed, &game::compile_options());
    }
    let compile_for =
        |world, entry| compile::compile(parsed, &compile::Options { world: Some(world), entry, ..Default::default() });
    let for_lab = compile_for(&worlds::field::LIBRARY, Entry::Lab)?;
    let is_better = |bot: &Compiled| bot.uses_world && bot.problems.len() < for_lab.problems.len();
    let as_bot = (!for_lab.problems.is_empty()).then(|| compile_for(&worlds::arena::LIBRARY, Entry::Bot).ok());
    Ok(as_bot.flatten().filter(is_better).unwrap_or(for_lab))
}
