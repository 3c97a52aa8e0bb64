//! The definitions that a program borrows from the rest of a student's work.

use super::scope::Symbol;
use super::unit::Unit;
use super::{Compiler, Result};
use crate::lang::bytecode::FunctionId;
use crate::lang::syntax::Parsed;

impl Compiler {
    /// Compiles each loan as a unit, and gives their top levels, which must run before the program's.
    pub(super) fn compile_loans(&mut self, parsed: &Parsed) -> Result<Vec<FunctionId>> {
        let mut top_levels = Vec::new();
        for loan in &parsed.loans {
            for name in &loan.shared {
                if !self.top.contains_key(name) {
                    self.stand_in(name);
                }
            }
            let before = self.top.clone();
            let unit = Unit { exports: true, ..Unit::for_program(self, &loan.lent) };
            let top_level = unit.compile(loan.lent.program.clone(), None);
            top_levels.push(top_level.map_err(|error| error.within(&loan.lent.source))?);
            // The counter of a loop that filled a table is no part of the loan.
            self.top.retain(|name, symbol| {
                !matches!(symbol, Symbol::Variable(_)) || before.contains_key(name) || loan.names.contains(name)
            });
        }
        Ok(top_levels)
    }
}
