//! From a student's text to the tree: cleaning, dialect detection, and a front end for each grammar.

pub mod ast;
mod borrowing;
mod clean;
mod detect;
mod dialect;
mod effort;
mod expected;
pub mod limits;
mod literal;
mod pairs;
mod reading;
mod rewrite;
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

pub use dialect::{Dialect, dialect_named};
pub use literal::number_too_large;
pub use pairs::parse_rule;
pub use pascal::PASCAL_ABC_UNIT;
pub use pseudo::keywords;
pub use reading::{Answers, Assumptions, Companions, Context, Gloss, Loan, Question, Repair};
pub use unfinished::{block_role, is_inside_brackets, is_unfinished};
pub use words::{Command, Effect, Words};

use self::detect::Candidate;
use crate::base::diagnostic::{Diagnostic, Kind, Severity, Text};
use crate::base::source::{Source, Span};

messages! {
    not_valid(language) => "it is not valid {language}", "как {language} текст не читается";
    read_as_other(named, chosen) =>
        "this is not valid {named}, so the file is read as {chosen}",
        "в языке {named} так писать нельзя, поэтому файл прочитан как {chosen}";
}

#[derive(Clone, Debug, Default)]
pub struct ParseOptions {
    /// Detected when absent.
    pub dialect: Option<Dialect>,
    /// A teacher's words, each with the word that it stands for.
    pub aliases: BTreeMap<String, String>,
    /// A slip is an error, and is not mended.
    pub is_strict: bool,
    pub companions: Companions,
    pub answers: Answers,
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
    pub warnings: Vec<Diagnostic>,
    pub assumptions: Assumptions,
    /// Empty until `work::lend` fills it.
    pub loans: Vec<Loan>,
    pub words: &'static Words,
}

/// Reads a program as a student saved it, in the likeliest dialect that it is valid in.
pub fn parse(source: &Arc<Source>, options: &ParseOptions) -> Result<Parsed, Diagnostic> {
    parse_or_blame(source, options).map_err(|(_, error)| error)
}

/// As [`parse`], with the dialect that an error is worded for.
pub fn parse_or_blame(source: &Arc<Source>, options: &ParseOptions) -> Result<Parsed, (Dialect, Diagnostic)> {
    limits::check_size(&source.text)
        .map_err(|error| (options.dialect.unwrap_or(Dialect::Pseudo), error.within(source)))?;
    if let Some(dialect) = options.dialect {
        return parse_as(source, dialect, detect::by_request(), options).map_err(|error| (dialect, error));
    }
    let mut failures: Vec<(Candidate, Diagnostic)> = Vec::new();
    // A reading that parsed but borrows from pseudo-code, and where it does.
    let mut doubtful: Option<(Candidate, Parsed, Span)> = None;
    for candidate in detect::candidates(source) {
        if doubtful.is_some() && candidate.dialect != Dialect::Pseudo {
            continue;
        }
        match parse_as(source, candidate.dialect, candidate.reason.clone(), options) {
            Ok(parsed)
                if candidate.dialect != Dialect::Pseudo
                    && let Some(span) = borrowing::find(&parsed.program, &candidate) =>
            {
                doubtful = Some((candidate, parsed, span));
            }
            Ok(mut parsed) => {
                let failed = failures.iter().map(|(failed, error)| (failed, error.span));
                let mut passed_over = failed.chain(doubtful.iter().map(|(doubted, _, span)| (doubted, Some(*span))));
                if let Some((claimed, span)) = passed_over.find(|(other, _)| other.is_claimed) {
                    let mut warning =
                        Diagnostic::warning(read_as_other(claimed.dialect.title(), parsed.dialect.title()));
                    warning.span = span;
                    parsed.warnings.insert(0, warning.within(source));
                    parsed.reason = not_valid(claimed.dialect.title());
                }
                return Ok(parsed);
            }
            // What a real language has and we lack, or have no room for, must not be read as something else.
            Err(error)
                if (error.severity == Severity::Unsupported || error.kind == Kind::Limit) && candidate.is_claimed =>
            {
                return Err((candidate.dialect, error));
            }
            Err(error) => failures.push((candidate, error)),
        }
    }
    doubtful
        .filter(|(candidate, ..)| candidate.is_claimed)
        .map(|(_, parsed, _)| parsed)
        .ok_or_else(|| likeliest(failures))
}

/// The error of the dialect that the text claims to be, unless pseudo-code understood much more of it.
fn likeliest(failures: Vec<(Candidate, Diagnostic)>) -> (Dialect, Diagnostic) {
    let line = |error: &Diagnostic| error.place().map_or(0, |(line, _)| line);
    let weight = |(candidate, error): &(Candidate, Diagnostic)| match candidate.dialect {
        _ if candidate.is_claimed && candidate.is_marked => (2, line(error)),
        _ if error.severity == Severity::Unsupported && candidate.is_marked => (2, 0),
        _ if candidate.is_claimed || candidate.is_marked => (1, line(error)),
        Dialect::Pseudo => (1, line(error)),
        _ => (0, 0),
    };
    let (candidate, error) = failures.into_iter().rev().max_by_key(weight).expect("pseudo-code is always tried");
    (candidate.dialect, error)
}

fn parse_as(
    source: &Arc<Source>,
    dialect: Dialect,
    reason: Text,
    options: &ParseOptions,
) -> Result<Parsed, Diagnostic> {
    let mut context = Context::new(options.clone());
    let cleaned = clean::clean(&source.text, dialect, &mut context);
    let program = limits::check_size(cleaned.text())
        .and_then(|()| cleaned.parse(&mut context, |text, context| parse_clean(text, dialect, context)))
        .map_err(|error| error.within(source))?;
    let Context { warnings, assumptions, .. } = context;
    let warnings = warnings.into_iter().map(|warning| warning.within(source)).collect();
    Ok(Parsed {
        source: Arc::clone(source),
        dialect,
        reason,
        program,
        warnings,
        assumptions,
        loans: Vec::new(),
        words: options.words,
    })
}

/// Parses text that needs no cleaning, in a known dialect.
pub fn parse_clean(text: &str, dialect: Dialect, context: &mut Context) -> Result<ast::Block, Diagnostic> {
    let program = match dialect {
        Dialect::Pseudo => pseudo::parse(text, context),
        Dialect::Python => python::parse(text, context),
        Dialect::Cpp | Dialect::CSharp | Dialect::Java => cfamily::parse(text, dialect, context),
        Dialect::JavaScript => javascript::parse(text, context),
        Dialect::Pascal => pascal::parse(text, context),
        Dialect::Kumir => kumir::parse(text, context),
    }?;
    limits::check_expression_depth(&program)?;
    Ok(program)
}
