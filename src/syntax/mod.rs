//! From a student's text to the tree: cleaning, dialect detection, and a front end for each grammar.

pub mod ast;
mod dialect;
mod expected;
pub mod limits;
mod literal;
mod pairs;
mod rewrite;

mod cfamily;
mod javascript;
mod kumir;
mod pascal;
mod pseudo;
mod python;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use dialect::Dialect;

use crate::diagnostic::Diagnostic;
use crate::source::Source;

#[derive(Clone, Debug, Default)]
pub struct ParseOptions {
    /// Detected when absent.
    pub dialect: Option<Dialect>,
    /// A teacher's words, each with the word that it stands for.
    pub aliases: BTreeMap<String, String>,
}

#[derive(Clone, Debug)]
pub struct Parsed {
    pub source: Arc<Source>,
    pub dialect: Dialect,
    pub program: ast::Block,
    pub warnings: Vec<Diagnostic>,
}

/// Reads a program as a student saved it.
pub fn parse(source: &Arc<Source>, options: &ParseOptions) -> Result<Parsed, Diagnostic> {
    let by_extension = || Dialect::from_extension(source.name.rsplit('.').next()?);
    let dialect = options.dialect.or_else(by_extension).unwrap_or(Dialect::Pseudo);
    let mut warnings = Vec::new();
    let program = limits::check_size(&source.text)
        .and_then(|()| parse_clean(&source.text, dialect, &mut warnings))
        .map_err(|error| error.within(source))?;
    let warnings = warnings.into_iter().map(|warning| warning.within(source)).collect();
    Ok(Parsed { source: Arc::clone(source), dialect, program, warnings })
}

/// Parses text that needs no cleaning, in a known dialect.
pub fn parse_clean(text: &str, dialect: Dialect, warnings: &mut Vec<Diagnostic>) -> Result<ast::Block, Diagnostic> {
    let program = match dialect {
        Dialect::Pseudo => pseudo::parse(text, warnings),
        Dialect::Python => python::parse(text, warnings),
        Dialect::Cpp | Dialect::CSharp | Dialect::Java => cfamily::parse(text, dialect, warnings),
        Dialect::JavaScript => javascript::parse(text, warnings),
        Dialect::Pascal => pascal::parse(text, warnings),
        Dialect::Kumir => kumir::parse(text, warnings),
    }?;
    limits::check_expression_depth(&program)?;
    Ok(program)
}
