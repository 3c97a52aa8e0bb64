use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::console::{Console, Outcome, Status};
use super::disk::Disk;
use super::values;
use crate::base::diagnostic::{Diagnostic, Text, safe_line, safe_text};
use crate::base::files::{FileKind, Files};
use crate::base::source::cannot_read;
use crate::class::Intake;
use crate::lang::syntax::{Companions, Dialect, ParseOptions, Studies};
use crate::session::check::{Checked, check};
use crate::session::config::{Config, Flags};

/// A file of one slip repeated needs no more than this to make the point.
const MAX_SHOWN: usize = 100;
/// In a folder these are programs too, beside the files that are named for a dialect.
const OTHER_EXTENSIONS: [&str; 10] = ["txt", "bas", "vb", "lua", "rb", "php", "go", "kt", "swift", "rs"];

messages! {
    summary(file, dialect, result) => "{file}: {dialect}: {result}", "{file}: {dialect}: {result}";
    because(dialect, reason) => "{dialect} ({reason})", "{dialect} ({reason})";
    all_well() => "no problems found", "замечаний нет";
    counts(errors, warnings) => "errors: {errors}, warnings: {warnings}", "ошибок: {errors}, предупреждений: {warnings}";
    with_slips(counts, slips) => "{counts}, slips: {slips}", "{counts}, описок: {slips}";
    unreadable(count) => "files that could not be read: {count}", "не удалось прочитать файлов: {count}";
    no_programs(folder) => "there are no programs in `{folder}`", "в папке `{folder}` нет программ";
    fix_takes_one(count) => "`--fix` prints one program, but here are {count}", "`--fix` печатает одну программу, а здесь их {count}";
}

/// Find slips, errors and traps in programs without running them
#[derive(clap::Args)]
pub struct Arguments {
    /// The programs to check, or folders of them
    #[arg(required = true, value_name = "PATH")]
    files: Vec<PathBuf>,
    /// Print the program with its slips mended; the file is not changed
    #[arg(long)]
    fix: bool,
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
    let paths = arguments.files.iter().map(|path| programs_at(path)).collect::<Result<Vec<_>, _>>()?.concat();
    if arguments.fix && paths.len() > 1 {
        return Err(Diagnostic::error(fix_takes_one(paths.len())));
    }
    let intake = Intake { encoding: config.encoding, ..Intake::default() };
    let (mut status, mut unread, studies) = (Status::Success, 0, Studies::default());
    for path in &paths {
        let program = match intake.program(&Disk, path) {
            Ok(program) => program,
            Err(error) if paths.len() == 1 => return Err(error),
            Err(error) => {
                console.report(&error);
                unread += 1;
                continue;
            }
        };
        // The parts of one work are read by one study of its notation.
        let companions = Companions { studies: studies.clone(), ..program.companions };
        let options = ParseOptions { companions, ..config.settings.common.parse.clone() };
        let checked = check(&program.source, &options);
        checked.findings.iter().take(MAX_SHOWN).for_each(|finding| console.report(finding));
        let summary = format!("{}\n", sum_up(&checked).get(console.lang));
        if arguments.fix {
            console.note(&summary);
            console.print(&safe_text(&checked.mended()))?;
        } else {
            console.print(&summary)?;
        }
        if checked.errors() > 0 {
            status = Status::ProgramFailed;
        }
    }
    if unread > 0 { Err(Diagnostic::error(unreadable(unread))) } else { Ok(status) }
}

/// A file, or the programs in a folder and in those inside it.
fn programs_at(path: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    if Disk.kind(path) != Ok(FileKind::Folder) {
        return Ok(vec![path.to_owned()]);
    }
    let (mut programs, mut folders) = (Vec::new(), vec![path.to_owned()]);
    while let Some(folder) = folders.pop() {
        let entries = Disk.list(&folder).map_err(|cause| Diagnostic::error(cannot_read(folder.display(), cause)))?;
        for entry in entries.into_iter().filter(|entry| !entry.name.to_string_lossy().starts_with('.')) {
            let inner = folder.join(entry.name);
            let extension = inner.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            let is_program = Dialect::from_extension(&extension).is_some() || OTHER_EXTENSIONS.contains(&&*extension);
            match entry.kind {
                FileKind::Folder => folders.push(inner),
                FileKind::File if is_program => programs.push(inner),
                _ => {}
            }
        }
    }
    programs.sort();
    if programs.is_empty() { Err(Diagnostic::error(no_programs(path.display()))) } else { Ok(programs) }
}

fn sum_up(checked: &Checked) -> Text {
    let (errors, slips) = (checked.errors(), checked.repairs.len());
    let counts = counts(errors, checked.findings.len().saturating_sub(errors + slips));
    let result = match slips {
        0 if checked.findings.is_empty() => all_well(),
        0 => counts,
        _ => with_slips(counts, slips),
    };
    let title = checked.dialect.title();
    let dialect = checked.reason.clone().map_or(title.clone(), |reason| because(title, reason));
    summary(safe_line(&checked.source.name), dialect, result)
}
