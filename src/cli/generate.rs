use std::path::PathBuf;

use super::console::{Console, Outcome, Status};
use super::values;
use crate::base::diagnostic::safe_line;
use crate::session::config::Config;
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
    let settings = arguments.config.as_deref().map(Config::read).transpose()?.unwrap_or_default().settings;
    let readings = settings.readings.with_flags(&arguments.reading)?;
    let parts = arguments.part.map_or(Part::ALL.to_vec(), |part| vec![part]);
    let count = grade::write_tests(&arguments.out, &parts, arguments.seed.unwrap_or(settings.common.seed), readings)?;
    let message = wrote(count, safe_line(&arguments.out.display().to_string()));
    console.print(&format!("{}\n", message.get(console.lang)))?;
    Ok(Status::Success)
}
