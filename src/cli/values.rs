//! Parsers for the values of flags, whose errors exist in both languages.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::console::Console;
use super::disk::Disk;
use crate::base::diagnostic::{Diagnostic, Lang, Text};
use crate::base::files::Files;
use crate::base::source::Source;
use crate::judge::PartNumber;
use crate::lang::syntax::Dialect;
use crate::worlds::field::{Field, Part};

messages! {
    not_a_part() => "a part is a number from 1", "номер части — это число, начиная с 1";
}

/// Why a value cannot be used. It travels through clap to `usage::explain`.
#[derive(Debug)]
pub struct Refusal(pub Diagnostic);

impl From<Text> for Refusal {
    fn from(message: Text) -> Self {
        Self(Diagnostic::error(message))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0.one_line(Lang::En))
    }
}

impl std::error::Error for Refusal {}

/// The teacher's config, which `Config` then merges with the flags.
pub fn config_file(path: Option<&Path>) -> Result<Option<Arc<Source>>, Diagnostic> {
    path.map(|path| Disk.source(path, None)).transpose()
}

pub fn encoding(label: &str) -> Result<&'static Encoding, Refusal> {
    crate::base::source::encoding_named(label).map_err(Refusal)
}

pub fn dialect(name: &str) -> Result<Dialect, Refusal> {
    crate::lang::syntax::dialect_named(name).map_err(Refusal)
}

pub fn part(number: &str) -> Result<Part, Refusal> {
    Ok(Part::parse(number)?)
}

/// The field of `--field` or of `--rows`, if either was given. What is doubtful but usable is reported.
pub fn field(path: Option<&Path>, rows: Option<&str>, console: &Console) -> Result<Option<Field>, Diagnostic> {
    let Some(path) = path else { return rows.map(|rows| Field::from_rows("--rows", rows)).transpose() };
    let mut warnings = Vec::new();
    let field = Field::read(&Disk.source(path, None)?, &mut warnings)?;
    console.warn(&warnings);
    Ok(Some(field))
}

/// Of any task. `Config::check_part` knows how many there are.
pub fn part_number(text: &str) -> Result<PartNumber, Refusal> {
    Ok(text.trim().parse().ok().and_then(PartNumber::new).ok_or_else(not_a_part)?)
}
