//! The one tree that every front end builds.
//!
//! A front end spells out whatever differs between languages and shows in the syntax: the kind of
//! division, whether a range includes its end, whether a `switch` falls through. The rest (scope,
//! letter case, truth, negative indices) is in the compiler's table of meanings.

mod expr;
mod helper;
mod stmt;
mod types;
mod visit;

pub use expr::*;
pub use helper::Helper;
pub use stmt::*;
pub use types::*;
pub use visit::{Visit, VisitMut, walk, walk_mut};

use crate::base::source::Span;

/// A name as written, with its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

impl Name {
    /// Stands between the name of a class and its number among those that share the name.
    pub const VERSION: char = '№';

    /// As the program has it, without that number.
    pub fn written(&self) -> &str {
        self.text.split(Self::VERSION).next().unwrap_or_default()
    }

    /// Python's spelling of a private member: inside `class A`, `__x` is `_A__x`.
    pub fn private_to(&self, class: &str) -> Option<String> {
        let class = class.trim_start_matches(['_', '%']).split('%').next().unwrap_or_default();
        (self.text.starts_with("__") && !self.text.ends_with("__")).then(|| format!("_{class}{}", self.text))
    }

    pub fn new(text: impl Into<String>, span: Span) -> Self {
        Self { text: text.into(), span }
    }
}

pub type Block = Vec<Stmt>;
