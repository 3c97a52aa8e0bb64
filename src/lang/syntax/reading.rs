//! What was mended or assumed in order to read a program.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{ParseOptions, Words};
use crate::base::diagnostic::{Diagnostic, Kind, Text};
use crate::base::source::{Source, Span};

/// The rest of a student's work, which a program may lean on.
#[derive(Clone, Debug, Default)]
pub struct Companions {
    /// The programs of earlier parts, first part first.
    pub earlier: Vec<Arc<Source>>,
    /// The student's other texts: later parts, files to import, a description of their notation.
    pub beside: Vec<Arc<Source>>,
    pub studies: super::Studies,
    pub excerpts: super::Excerpts,
}

/// What a program borrows from one of its companions.
#[derive(Clone, Debug)]
pub struct Loan {
    /// The companion, cut down to the definitions that are needed.
    pub lent: super::Parsed,
    pub names: Vec<String>,
    /// Variables that lent code and the program both use.
    pub shared: Vec<String>,
}

/// A slip of the pen, and what was read in its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    /// In the student's own text. It is empty where something was left out.
    pub span: Span,
    pub now: String,
    pub message: Text,
    /// Words were only set aside, and the code is as it was written.
    pub is_remark: bool,
}

impl Repair {
    pub fn warning(&self) -> Diagnostic {
        Diagnostic::warning(self.message.clone()).of_kind(Kind::Repair).at(self.span)
    }
}

/// A mend by which the writer may have meant something else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess {
    pub span: Span,
    pub text: Text,
    pub risk: Risk,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Risk {
    /// It is only worth a mention.
    Slight,
    Misreading,
    /// It leaves out what may be a step, and a lost step can pass for any mistake of the student's.
    Omission,
}

/// Statements that could not be read, and were cut out so that the rest of a text can be lent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gap {
    pub span: Span,
    pub line: usize,
    pub cause: Text,
}

impl Gap {
    /// The function that is called in the place of the statements.
    pub const FILLER: &str = "_gap";
}

/// How one of the student's own words was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gloss {
    pub word: String,
    pub meaning: Text,
}

/// A point that the text leaves open, so that only running the program can settle it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// The same in every part of a student's work that raises the same point.
    pub key: String,
    /// The likeliest first.
    pub answers: Vec<Text>,
    /// Whether one answer must hold for all of a student's parts, as it must for a notation.
    pub is_shared: bool,
}

/// For a question's key, the index of its answer. A question that is not here gets its first.
pub type Answers = BTreeMap<String, usize>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assumptions {
    pub repairs: Vec<Repair>,
    pub glosses: Vec<Gloss>,
    pub questions: Vec<Question>,
    /// Guesses that could change the result. They matter only if the program then fails.
    pub doubts: Vec<Text>,
    /// The same, for mends.
    pub guesses: Vec<Guess>,
    pub gaps: Vec<Gap>,
    /// For a name that another text may define where it could not be read, the error that says so.
    pub unlent: BTreeMap<String, Text>,
    /// Pseudo-code was taken for some half-remembered language or manner of writing.
    pub has_flavour: bool,
    /// Names that the program's own language lacks are looked for in the others' libraries.
    pub borrows_libraries: bool,
    /// What the program's own language forbids and pseudo-code allows has its meaning there.
    pub is_loose: bool,
}

/// What a front end is told, and what it has to say besides the tree.
#[derive(Clone, Debug, Default)]
pub struct Context {
    pub options: ParseOptions,
    pub warnings: Vec<Diagnostic>,
    pub assumptions: Assumptions,
    /// The student's own notation, once pseudo-code has been tried.
    pub notation: Option<Arc<super::pseudo::Notation>>,
}

impl Context {
    pub fn new(options: ParseOptions) -> Self {
        Self { options, ..Self::default() }
    }

    pub fn words(&self) -> &'static Words {
        self.options.words
    }
}
