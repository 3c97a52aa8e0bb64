//! From a text to a program that is ready to run in a world.

use std::sync::Arc;

use super::compile::{self, Compiled, Options};
use super::runtime::Limits;
use super::syntax::{self, Dialect, ParseOptions, Parsed};
use super::vm::{Vm, World};
use super::{mend, work};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Source;

/// An error, with the dialect that it is worded for.
pub type Refusal = (Dialect, Diagnostic);

pub struct Loaded {
    pub parsed: Parsed,
    /// Its warnings are those of the parser too.
    pub compiled: Compiled,
}

impl Loaded {
    pub fn new(source: &Arc<Source>, reading: &ParseOptions, options: &Options) -> Result<Self, Refusal> {
        Self::compile(syntax::parse_or_blame(source, reading)?, reading, options)
    }

    pub fn compile(mut parsed: Parsed, reading: &ParseOptions, options: &Options) -> Result<Self, Refusal> {
        work::lend(&mut parsed, reading);
        let refusal = |error| (parsed.dialect, mend::after_guesses(error, &parsed.assumptions));
        let mut compiled = compile::compile(&parsed, options).map_err(refusal)?;
        compiled.warnings.splice(..0, parsed.warnings.iter().cloned());
        Ok(Self { parsed, compiled })
    }

    pub fn machine(&self, limits: Limits, world: Box<dyn World>) -> Vm {
        Vm::new(Arc::clone(&self.compiled.program), limits, world)
    }
}
