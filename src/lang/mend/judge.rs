//! Asks a dialect's own front end about one draft after another, within a counted budget.

use super::draft::Draft;
use super::scan::Scan;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::Block;
use crate::lang::syntax::rewrite::Rewritten;
use crate::lang::syntax::{Assumptions, Context, Dialect, parse_clean};

/// What a parse costs however short the text is, in bytes.
const OVERHEAD: usize = 150;
/// What each letter and sign of pseudo-code costs, in bytes: matching its phrases is dear.
const PSEUDO: usize = 6;

/// A draft, and what the front end made of it. Its spans are in the draft's own text.
pub struct Trial<'t> {
    pub draft: Draft<'t>,
    pub written: Rewritten<'t>,
    pub result: Result<Block, Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    pub assumptions: Assumptions,
}

impl<'t> Trial<'t> {
    pub fn refused(draft: Draft<'t>, error: Diagnostic) -> Self {
        let (written, warnings, assumptions) = (draft.written(), Vec::new(), Assumptions::default());
        Self { draft, written, result: Err(error), warnings, assumptions }
    }

    /// How far the draft's text was understood.
    pub fn stuck_at(&self) -> Option<usize> {
        let error = self.result.as_ref().err()?;
        Some(error.reached.or(error.span.map(|span| span.start)).unwrap_or(0) as usize)
    }

    /// The same place in the first text, so that drafts can be compared. A draft that parses is past every place.
    pub fn reach(&self) -> usize {
        self.stuck_at().map_or(usize::MAX, |at| self.written.origin(Span::new(at, at)).start as usize)
    }
}

pub struct Judge {
    pub dialect: Dialect,
    pub context: Context,
    /// How many more bytes may be parsed.
    pub budget: usize,
}

impl Judge {
    pub fn hear<'t>(&mut self, draft: Draft<'t>) -> Trial<'t> {
        let written = draft.written();
        let result = parse_clean(written.text(), self.dialect, &mut self.context);
        let warnings = std::mem::take(&mut self.context.warnings);
        let assumptions = std::mem::take(&mut self.context.assumptions);
        let trial = Trial { draft, written, result, warnings, assumptions };
        // Every pass but the grammar's goes through the whole text.
        let length = trial.written.text().len();
        let parsed = trial.result.as_ref().err().and_then(|error| error.reached).map_or(length, |at| at as usize);
        let cost = match self.dialect {
            Dialect::Pseudo => {
                let signs = trial.written.text().chars().filter(|sign| !sign.is_whitespace());
                2 * OVERHEAD + PSEUDO * signs.count()
            }
            _ => OVERHEAD + (length + 3 * parsed) / 4,
        };
        self.budget = self.budget.saturating_sub(cost);
        trial
    }

    pub fn scan<'a>(&self, text: &'a str) -> Scan<'a> {
        Scan::new(text, self.dialect, self.context.words())
    }
}
