use std::path::PathBuf;

use super::console::{Console, Outcome, Status};
use super::disk::{Disk, write_atomically};
use super::values;
use crate::base::diagnostic::safe_line;
use crate::session::config::{Config, Flags};
use crate::tasks::match3::grade;
use crate::worlds::field::Part;

messages! {
    wrote(count, folder) => "wrote {count} tests to {folder}", "тестов записано в {folder}: {count}";
}

/// Write the seeded tests to files, to read or to change
#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to write `partN/NAME.in` and `NAME.ans` into
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Only this part, 1 to 5
    #[arg(long, value_name = "N", value_parser = values::part)]
    part: Option<Part>,
    /// The seed of the tests
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Pin a reading of the rules, such as score=total
    #[arg(long, value_name = "NAME=VALUE")]
    reading: Vec<String>,
    /// A teacher's TOML file, for its seed and readings
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

pub fn run(arguments: Arguments, console: &Console) -> Outcome {
    let flags = Flags { seed: arguments.seed, readings: arguments.reading, ..Flags::default() };
    let config = Config::new(values::config_file(arguments.config.as_deref())?.as_ref(), &flags)?;
    let parts = arguments.part.map_or(Part::ALL.to_vec(), |part| vec![part]);
    let files = grade::test_files(&Disk, &arguments.out, &parts, &config.settings)?;
    files.iter().try_for_each(|(path, text)| write_atomically(path, text))?;
    let message = wrote(files.len() / 2, safe_line(&arguments.out.display().to_string()));
    console.print(&format!("{}\n", message.get(console.lang)))?;
    Ok(Status::Success)
}
