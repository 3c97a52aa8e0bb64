//! The arguments that choose a program, a field and an input, for every command that runs one.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use crate::base::diagnostic::Diagnostic;
use crate::base::source::{decode, read_limited};
use crate::class::{Intake, Program};
use crate::cli::console::Console;
use crate::cli::disk::Disk;
use crate::cli::values;
use crate::judge::PartNumber;
use crate::lang::syntax::Dialect;
use crate::session::config::{Config, Flags};
use crate::tasks::match3::grade::{Launch, Scene, lab_part, load};
use crate::worlds::field::Part;

#[derive(clap::Args)]
#[group(id = "lab")]
pub struct Arguments {
    /// The program
    program: PathBuf,
    /// Lock the commands of later parts, and judge the result as this part, 1 to 5
    #[arg(long, value_name = "N", value_parser = values::part_number)]
    part: Option<PartNumber>,
    /// The field: rows of digits, top row first. By default it comes from the seed
    #[arg(long, value_name = "FILE")]
    field: Option<PathBuf>,
    /// The field itself, in place of a file, such as 112/231
    #[arg(long, value_name = "ROWS", conflicts_with = "field")]
    rows: Option<String>,
    /// The input, such as "0 4 up"; it is laid out as the program reads it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Option<String>,
    /// The seed of the field, the input and random numbers
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Pin a reading of the rules, such as score=total
    #[arg(long, value_name = "NAME=VALUE")]
    reading: Vec<String>,
    /// The program's language, if it is not to be detected
    #[arg(long, value_name = "NAME", value_parser = values::dialect)]
    dialect: Option<Dialect>,
    /// The program's encoding, if it is not to be detected
    #[arg(long, value_name = "NAME", value_parser = values::encoding)]
    encoding: Option<&'static Encoding>,
    /// Stop the program after this many steps
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
    /// A teacher's TOML file, for its aliases, readings and limits
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl Arguments {
    pub fn gives_field(&self) -> bool {
        self.field.is_some() || self.rows.is_some()
    }

    /// Whether a path names one of the files that the run reads.
    pub fn reads(&self, path: &Path) -> bool {
        let files = [Some(&self.program), self.field.as_ref(), self.config.as_ref()].into_iter().flatten();
        path.canonicalize().is_ok_and(|path| files.filter_map(|file| file.canonicalize().ok()).any(|file| file == path))
    }

    pub fn file_name(&self) -> String {
        self.program.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn part(&self) -> Option<PartNumber> {
        self.part
    }

    pub fn config(&self, task: Option<&Path>) -> Result<Config, Diagnostic> {
        let Self { seed, dialect, encoding, max_steps: steps, .. } = *self;
        let flags = Flags { seed, dialect, encoding, steps, readings: self.reading.clone(), tests: None };
        let config = Config::for_task(&Disk, task, values::config_file(self.config.as_deref())?.as_ref(), &flags)?;
        config.check_part(self.part).map(|()| config)
    }

    pub fn program(&self, config: &Config) -> Result<Program, Diagnostic> {
        let intake =
            Intake { titles: config.titles(), part: self.part, encoding: config.encoding, ..Intake::default() };
        intake.program(&Disk, &self.program)
    }

    /// The outer error is a wrong call, and the inner one a program that cannot be compiled.
    pub fn load(&self, console: &Console) -> Result<Result<Launch, Diagnostic>, Diagnostic> {
        self.load_with(console, |part| self.piped_input(part))
    }

    /// `load` for a command that has its own use for standard input.
    pub fn load_leaving_stdin(&self, console: &Console) -> Result<Result<Launch, Diagnostic>, Diagnostic> {
        self.load_with(console, |_| None)
    }

    fn load_with(
        &self,
        console: &Console,
        piped_input: impl FnOnce(Part) -> Option<String>,
    ) -> Result<Result<Launch, Diagnostic>, Diagnostic> {
        let config = self.config(None)?;
        let Program { source, part, companions } = self.program(&config)?;
        let mut settings = config.settings;
        settings.common.parse.companions = companions;
        let program = load(&source, &settings.common.parse);
        // Any exercise may be called `task2.py`, so a name counts only if the program uses the field.
        let uses_field = program.as_ref().is_ok_and(|program| program.compiled.uses_world);
        let part = part.filter(|_| self.part.is_some() || uses_field);
        let part = part.map(lab_part).transpose()?;

        let field = values::field(self.field.as_deref(), self.rows.as_deref(), console)?;
        let input = self.input.clone().or_else(|| piped_input(part?));
        let scene = Scene::new(part, field, input.as_deref(), settings.common.seed)?;
        console.warn(&scene.warnings);
        Ok(program.and_then(|program| Launch::loaded(program, scene, settings)))
    }

    /// Judging needs the whole input before the run. With `--part`, a seeded field comes with an input of its own.
    fn piped_input(&self, part: Part) -> Option<String> {
        let is_needed = part.takes_input() && (self.gives_field() || self.part.is_none());
        let stdin = Some(std::io::stdin()).filter(|stdin| is_needed && !stdin.is_terminal())?;
        decode(&read_limited(stdin, 1 << 20).ok()?, None).ok().filter(|text| !text.trim().is_empty())
    }
}
