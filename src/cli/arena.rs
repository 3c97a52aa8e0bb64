use std::num::{NonZeroU16, NonZeroU32, NonZeroU64};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::console::{Console, Outcome, Status};
use super::disk::{Disk, write_atomically};
use super::values;
use crate::base::diagnostic::{Diagnostic, safe_line};
use crate::base::files::Files;
use crate::base::source::{cannot_read, io_cause};
use crate::lang::syntax::{Dialect, ParseOptions};
use crate::session::tournament::{BUNDLED, Detail, Entrant, Report, Roster, Tournament};

messages! {
    left_out(file) => "{file} cannot play:", "{file} не может играть:";
    too_few_left() => "fewer than two bots can play", "играть могут меньше двух ботов";
    no_such_round(round, rounds) =>
        "there is no round {round}: the last is {rounds}",
        "раунда {round} нет: последний раунд имеет номер {rounds}";
    empty_folder(path) => "there are no programs in `{path}`", "в папке `{path}` нет программ";
    playing() => "playing rounds", "идут раунды";
}

/// Hold a Gold Battle tournament of bots
#[derive(clap::Args)]
pub struct Arguments {
    /// Bots' files, folders of them, or names of bundled bots; with none, the bundled bots play
    #[arg(value_name = "BOT")]
    bots: Vec<PathBuf>,
    /// Add all the bundled bots
    #[arg(long)]
    bundled: bool,
    /// The number of rounds
    #[arg(long, value_name = "N", default_value = "100")]
    rounds: NonZeroU32,
    /// The seed of the UIDs, the shuffles and the bots' random numbers
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// The steps that a bot may take in one turn
    #[arg(long, value_name = "N", default_value_t = Tournament::USUAL_STEPS)]
    max_steps: NonZeroU64,
    /// The number of threads; by default one for each core
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroU16>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Write the leaderboard as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a page with the leaderboard and charts of worth and HP over one round
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Show one bot's moves in one round
    #[arg(long, value_name = "BOT")]
    log: Option<String>,
    /// What the log shows: moves, or moves with HP, gold and levels
    #[arg(long, value_name = "LEVEL", value_parser = ["moves", "full"], default_value = "moves", requires = "log")]
    log_level: String,
    /// The round that the log and the charts show
    #[arg(long, value_name = "N", default_value = "1")]
    show_round: NonZeroU32,
    /// The bots' language, if it should not be detected
    #[arg(long, value_name = "NAME", value_parser = values::dialect)]
    dialect: Option<Dialect>,
    /// The files' encoding, if it should not be detected
    #[arg(long, value_name = "NAME", value_parser = values::encoding)]
    encoding: Option<&'static Encoding>,
}

pub fn run(arguments: Arguments, console: &Console) -> Outcome {
    let (rounds, shown_round) = (arguments.rounds.get(), arguments.show_round.get());
    if shown_round > rounds {
        return Err(Diagnostic::error(no_such_round(shown_round, rounds)));
    }
    let options = ParseOptions { dialect: arguments.dialect, ..ParseOptions::default() };
    let with_bundled = arguments.bundled || arguments.bots.is_empty();
    let roster = Roster::new(entrants(&arguments.bots, with_bundled, arguments.encoding)?, &options)?;
    for absent in &roster.left_out {
        console.note(&format!("{}\n", safe_line(left_out(&absent.file).get(console.lang))));
        console.report(&absent.error);
    }
    if roster.bots.len() < 2 {
        console.report(&Diagnostic::error(too_few_left()));
        return Ok(Status::ProgramFailed);
    }
    let logged = arguments.log.as_deref().map(|name| roster.find(name)).transpose()?;

    let tournament = Tournament { roster: &roster, seed: arguments.seed, max_steps: arguments.max_steps.get() };
    let progress = console.progress(playing(), rounds.into());
    let results = super::pool(arguments.jobs)?.install(|| tournament.play(rounds, || progress.inc(1)));
    progress.finish_and_clear();

    let report = Report { roster: &roster, results: &results, lang: console.lang };
    let record = (logged.is_some() || arguments.html.is_some()).then(|| tournament.record(shown_round, logged));
    let detail = if arguments.log_level == "full" { Detail::Full } else { Detail::Moves };
    let log = record.as_ref().zip(logged).map(|(record, bot)| (record, bot, detail));
    // A closed pipe must not cost the files, nor a file that cannot be written the results.
    let printed = console.print(&if arguments.json {
        report.json(log)
    } else {
        log.map(|(record, bot, detail)| report.log(record, bot, detail)).unwrap_or_default()
            + &report.table(console.colour())
    });
    if let Some(path) = &arguments.csv {
        write_atomically(path, report.csv())?;
    }
    if let Some((path, record)) = arguments.html.as_ref().zip(record.as_ref()) {
        write_atomically(path, report.page(record))?;
    }
    printed.map(|()| Status::Success)
}

/// Each path is a file, a folder of files, or the name of a bundled bot.
fn entrants(
    paths: &[PathBuf],
    with_bundled: bool,
    encoding: Option<&'static Encoding>,
) -> Result<Vec<Entrant>, Diagnostic> {
    let (mut files, mut bundled) = (Vec::new(), Vec::from_iter(BUNDLED.iter().filter(|_| with_bundled)));
    for path in paths {
        let is_named = |(file, _): &&(&str, &str)| Path::new(file).file_stem() == Some(path.as_os_str());
        match (path.metadata(), BUNDLED.iter().find(is_named)) {
            (Ok(found), _) if found.is_dir() => files.extend(programs_in(path)?),
            (Ok(_), _) => files.push(path.clone()),
            (Err(_), Some(bot)) => bundled.push(bot),
            (Err(cause), None) => return Err(unreadable(path, &cause)),
        }
    }
    let files = files.iter().map(|path| Entrant::File(path.display().to_string(), Disk.source(path, encoding)));
    Ok(files.chain(bundled.into_iter().map(|&(file, text)| Entrant::Bundled(file, text))).collect())
}

fn unreadable(path: &Path, cause: &std::io::Error) -> Diagnostic {
    Diagnostic::error(cannot_read(path.display(), io_cause(cause)))
}

fn programs_in(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let entries = std::fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = entries.map_err(|cause| unreadable(folder, &cause))?;
    files.retain(|file| {
        let is_hidden = file.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
        let extension = file.extension().unwrap_or_default().to_string_lossy();
        let is_program = Dialect::from_extension(&extension).is_some() || extension.eq_ignore_ascii_case("txt");
        is_program && !is_hidden && file.is_file()
    });
    files.sort();
    if files.is_empty() { Err(Diagnostic::error(empty_folder(folder.display()))) } else { Ok(files) }
}
