//! From a student's text to the tree: cleaning, dialect detection, and a front end for each grammar.

pub mod ast;
mod clean;
pub(super) mod detect;
mod dialect;
mod effort;
mod excerpts;
pub(super) mod expected;
pub mod limits;
mod literal;
pub(super) mod nesting;
mod pairs;
mod reading;
pub(super) mod rewrite;
pub(super) mod tokens;
pub mod traps;
mod unfinished;
mod words;

mod cfamily;
mod javascript;
mod kumir;
mod pascal;
mod pseudo;
mod python;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use clean::alias_glosses;
pub use dialect::{Dialect, dialect_named};
pub use excerpts::{Excerpts, excerpt};
pub use literal::number_too_large;
pub use pairs::parse_rule;
pub use pascal::PASCAL_ABC_UNIT;
pub use pseudo::Studies;
pub(super) use pseudo::{Notation, is_schematic, without_guides};
pub use pseudo::{closes_block, keywords};
pub use reading::{Answers, Assumptions, Companions, Context, Gap, Gloss, Guess, Loan, Question, Repair, Risk};
pub use unfinished::{block_role, is_inside_brackets, is_unfinished};
pub use words::{Command, Effect, Words};

use self::rewrite::Rewritten;
use super::mend::Mended;
use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::source::Source;

#[derive(Clone, Debug, Default)]
pub struct ParseOptions {
    /// Detected when absent.
    pub dialect: Option<Dialect>,
    /// Left out when the dialect is detected.
    pub shuns: Option<Dialect>,
    /// A teacher's words, each with the word that it stands for.
    pub aliases: BTreeMap<String, String>,
    /// A slip is an error, and is not mended.
    pub is_strict: bool,
    /// A real language is held only to the rules of pseudo-code.
    pub is_loose: bool,
    pub companions: Companions,
    pub answers: Answers,
    /// How the text was mended when it was read under other answers.
    pub mended: Option<Arc<Mended>>,
    /// Those of the world that the program will act on.
    pub words: &'static Words,
}

#[derive(Clone, Debug)]
pub struct Parsed {
    pub source: Arc<Source>,
    pub dialect: Dialect,
    /// Why that dialect, as a phrase to follow its name.
    pub reason: Text,
    pub program: ast::Block,
    /// Each repair is among them too, with `Kind::Repair`.
    pub warnings: Vec<Diagnostic>,
    pub assumptions: Assumptions,
    /// Empty until `work::lend` fills it.
    pub loans: Vec<Loan>,
    pub mended: Option<Arc<Mended>>,
    pub words: &'static Words,
}

impl Parsed {
    /// Takes the warnings and assumptions from the context in which `program` was read.
    pub(super) fn new(
        source: &Arc<Source>,
        dialect: Dialect,
        reason: Text,
        program: ast::Block,
        context: Context,
    ) -> Self {
        let Context { options, warnings, assumptions, .. } = context;
        let warnings = assumptions.repairs.iter().map(Repair::warning).chain(warnings);
        let warnings = warnings.map(|warning| warning.within(source)).collect();
        let (source, loans) = (Arc::clone(source), Vec::new());
        Self { source, dialect, reason, program, warnings, assumptions, loans, mended: None, words: options.words }
    }
}

/// Reads a program as a student saved it, in the likeliest dialect, and mends its slips.
pub fn parse(source: &Arc<Source>, options: &ParseOptions) -> Result<Parsed, Diagnostic> {
    parse_or_blame(source, options).map_err(|(_, error)| error)
}

/// As [`parse`], with the dialect that an error is worded for.
pub fn parse_or_blame(source: &Arc<Source>, options: &ParseOptions) -> Result<Parsed, (Dialect, Diagnostic)> {
    super::mend::read(source, options).map_err(|unread| (unread.dialect, unread.error))
}

/// The cleaned text, and the one context for every parse of it in this dialect.
pub(super) fn prepare<'s>(
    source: &'s Arc<Source>,
    dialect: Dialect,
    options: &ParseOptions,
) -> (Rewritten<'s>, Context) {
    let context = Context::new(options.clone());
    (clean::clean(&source.text, dialect, &context), context)
}

/// Parses text that needs no cleaning, in a known dialect.
pub fn parse_clean(text: &str, dialect: Dialect, context: &mut Context) -> Result<ast::Block, Diagnostic> {
    limits::check_size(text)?;
    let program = match dialect {
        Dialect::Pseudo => pseudo::parse(text, context),
        Dialect::Python => python::parse(text, context),
        Dialect::Cpp | Dialect::CSharp | Dialect::Java => cfamily::parse(text, dialect, context),
        Dialect::JavaScript => javascript::parse(text, context),
        Dialect::Pascal => pascal::parse(text, context),
        Dialect::Kumir => kumir::parse(&pseudo::without_guides(text.to_owned()), context),
    }?;
    limits::check_expression_depth(&program)?;
    Ok(program)
}
