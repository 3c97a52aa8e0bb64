//! One of a student's other texts, and what it has to lend.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::flatten::{extends, flatten};
use super::imports::{self, Imported};
use super::rename::{Renames, rename};
use super::{Mentions, flaws};
use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::source::Source;
use crate::lang::mend::is_misspelling;
use crate::lang::stdlib;
use crate::lang::syntax::ast::*;
use crate::lang::syntax::{self, Dialect, Loan, ParseOptions, Parsed, Words};

/// A folder may hold any number of files, and each may have to be parsed.
const MOST_LENDERS: usize = 24;
/// After these a name is used, and not defined.
const BEFORE_A_VALUE: [&str; 17] = [
    "in", "return", "if", "elif", "else", "while", "and", "or", "not", "then", "do", "new", "import", "если", "и",
    "или", "не",
];

/// Every part has an entry point and an input of its own.
fn is_lendable(name: &str, words: &Words) -> bool {
    !name.eq_ignore_ascii_case("main") && words.input_position(name).is_none()
}

/// Pseudo-code joins the words of a long name with `_`, and KuMir keeps them apart.
fn in_words(name: &str) -> String {
    name.replace(['_', '.', '-'], " ")
}

/// Whether what follows a name is its parameters and then more, as in a definition that has no keyword.
fn heads_a_body(text: &str) -> bool {
    let after =
        text.strip_prefix('(').and_then(|rest| rest.split_once(')')).filter(|(inside, _)| !inside.contains('('));
    after.is_some_and(|(_, rest)| {
        rest.starts_with("\n ")
            || rest.starts_with("\n\t")
            || !rest.lines().next().unwrap_or_default().trim_matches([' ', ';']).is_empty()
    })
}

fn has_call(text: &str, name: &str) -> bool {
    let goes_on = |last: char| last.is_alphanumeric() || last == '.';
    text.match_indices(&format!("{name}(")).any(|(at, _)| !text[..at].ends_with(goes_on))
}

/// The nearest earlier part comes last, and is the first to be asked.
fn sources(options: &ParseOptions) -> impl Iterator<Item = &Arc<Source>> {
    options.companions.beside.iter().take(MOST_LENDERS).chain(&options.companions.earlier)
}

/// The name by which an import would ask for each lender, in lower case.
pub fn files(options: &ParseOptions) -> Vec<String> {
    let stem = |source: &Arc<Source>| {
        let file = file_name(source);
        file.rsplit_once('.').map_or(file, |(stem, _)| stem).to_lowercase()
    };
    sources(options).map(stem).collect()
}

pub fn file_name(source: &Source) -> &str {
    source.name.rsplit(['/', '\\']).next().unwrap_or_default()
}

/// What can be read of one of the `borrower`'s companions. An earlier part is read just as when it is graded.
pub fn read(source: &Arc<Source>, borrower: &Arc<Source>, options: &ParseOptions) -> Result<Parsed, Diagnostic> {
    let mut options = ParseOptions { shuns: None, ..options.clone() };
    let (earlier, beside) = (&mut options.companions.earlier, &mut options.companions.beside);
    let later = earlier.split_off(earlier.iter().position(|other| Arc::ptr_eq(other, source)).unwrap_or(earlier.len()));
    beside.splice(..0, later.into_iter().chain([Arc::clone(borrower)]));
    beside.retain(|other| !Arc::ptr_eq(other, source));
    syntax::excerpt(source, &options)
}

pub struct Lender<'a> {
    pub source: &'a Arc<Source>,
    pub renames: Renames,
    options: &'a ParseOptions,
    /// The borrower's language and text.
    dialect: Dialect,
    borrower: Arc<Source>,
    /// Read only when it may have what is wanted. A text that is no program has no stock.
    stock: Option<Result<Stock, Diagnostic>>,
    /// Indices of the statements that are lent.
    taken: BTreeSet<usize>,
}

struct Stock {
    /// Its program is flat: one definition or statement after another.
    parsed: Parsed,
    /// The statements that make each name.
    definitions: BTreeMap<String, Vec<usize>>,
    /// Every name of the top level, and whether it is a variable that changes.
    changes: BTreeMap<String, bool>,
    /// The definitions that are not lent, each with the index of a gap in it.
    spoilt: BTreeMap<String, usize>,
    imported: Imported,
}

impl<'a> Lender<'a> {
    pub fn all(borrower: &Parsed, options: &'a ParseOptions) -> Vec<Self> {
        let lender = |source| Self {
            source,
            renames: Renames::new(),
            options,
            dialect: borrower.dialect,
            borrower: Arc::clone(&borrower.source),
            stock: None,
            taken: BTreeSet::new(),
        };
        sources(options).map(lender).collect()
    }

    /// The lender that this text imports a name from, and the name there.
    pub fn imported(&self, name: &str) -> Option<(usize, String)> {
        self.stock()?.imported.names.get(name).cloned()
    }

    /// How this text spells a name that it can lend.
    pub fn spelling_of(&mut self, name: &str, is_imported: bool) -> Option<String> {
        if self.stock.is_none() && (is_imported || self.may_define(name)) {
            self.stock = Some(self.read());
        }
        let Stock { definitions, parsed, .. } = self.stock()?;
        let ignores_case = [self.dialect, parsed.dialect].contains(&Dialect::Pascal);
        let calls = |name: &str| has_call(&self.borrower.text, name);
        // Pseudo-code that defines `Count` and calls `count` minds no case.
        let is_called_there = parsed.dialect == Dialect::Pseudo && calls(name) && has_call(&self.source.text, name);
        let is_alike = |defined: &&String| {
            // A call of the student's own `LEN` is first read as one of the built-in `len`.
            let ignores_case = ignores_case || (calls(defined) && !calls(name)) || is_called_there;
            let (defined, name) = (in_words(defined), in_words(name));
            // A name that is a keyword in one part may have got a `_` there.
            defined.trim_end() == name.trim_end() || (ignores_case && defined.to_lowercase() == name.to_lowercase())
        };
        definitions.get_key_value(name).map(|(name, _)| name).or_else(|| definitions.keys().find(is_alike)).cloned()
    }

    /// The function of this text for which a name that means nothing is a slip.
    pub fn meant_by(&mut self, name: &str) -> Option<String> {
        if !self.borrower.text.contains(name) || self.is_built_in(name) {
            return None;
        }
        let is_near = |word: &str| is_misspelling(name, word);
        let words = Vec::from_iter(self.source.text.split(|sign: char| !sign.is_alphanumeric() && sign != '_'));
        if !words.windows(name.split(' ').count()).any(|words| is_near(&words.join(" "))) {
            return None;
        }
        if self.stock.is_none() {
            self.stock = Some(self.read());
        }
        let Stock { definitions, parsed, .. } = self.stock()?;
        let is_function = |places: &[usize]| matches!(parsed.program[places[0]].kind, StmtKind::Function(_));
        definitions
            .iter()
            .find(|(defined, places)| is_near(defined) && is_function(places))
            .map(|found| found.0.clone())
    }

    fn is_built_in(&self, name: &str) -> bool {
        let libraries = stdlib::libraries(self.dialect);
        let is_namespace = || {
            let mut listings = libraries.iter().flat_map(|library| library.listings());
            listings.any(|listing| listing.name.strip_prefix(name).is_some_and(|rest| rest.starts_with('.')))
        };
        self.options.words.names().any(|word| word == name)
            || libraries.iter().any(|library| !library.find(name).is_empty())
            || (self.dialect != Dialect::Pseudo && is_namespace())
    }

    /// Spares the parse where the name is not in the text, or is a built-in that the text only uses.
    fn may_define(&self, name: &str) -> bool {
        // No built-in is indexed, so `shift[way]` is another part's table.
        let is_built_in = self.is_built_in(name)
            && (self.options.words.command(name).is_some() || !self.borrower.text.contains(&format!(" {name}[")));
        let (text, name) = (in_words(&self.source.text).to_lowercase(), in_words(name).trim().to_lowercase());
        text.match_indices(&name).any(|(at, _)| {
            let before = text[..at].strip_suffix(' ').unwrap_or_default();
            let last_word = before.rsplit(|sign: char| !sign.is_alphanumeric()).next().unwrap_or_default();
            let follows_type = before.ends_with([']', '>', '}']) && !before.ends_with(" >") && !before.ends_with("=>");
            let follows_a_word = follows_type || !(last_word.is_empty() || BEFORE_A_VALUE.contains(&last_word));
            let is_whole = !text[at + name.len()..].starts_with(char::is_alphanumeric);
            let lead = text[..at].rsplit('\n').next().unwrap_or_default();
            let follows_own_sign = lead.trim_end().chars().count() == 1;
            let is_bare_head = lead.is_empty() && heads_a_body(&text[at + name.len()..]);
            // `function n = count()`, or a title in quotes.
            let is_in_head = lead.starts_with("function ") || lead.ends_with('«');
            !is_built_in || follows_own_sign || is_bare_head || is_in_head || (follows_a_word && is_whole)
        })
    }

    fn read(&self) -> Result<Stock, Diagnostic> {
        let is_parent =
            |class: &str| sources(self.options).chain([&self.borrower]).any(|source| extends(&source.text, class));
        read(self.source, &self.borrower, self.options)
            .map(|parsed| Stock::new(parsed, &files(self.options), &is_parent))
    }

    /// Why this text lends no such name, if it may define it where it could not be read.
    pub fn excuse_for(&self, name: &str) -> Option<Text> {
        let (line, cause) = match self.stock.as_ref()? {
            Ok(Stock { parsed, spoilt, .. }) => {
                let gaps = &parsed.assumptions.gaps;
                let named = || gaps.iter().find(|gap| flaws::may_define(self.source.slice(gap.span), name));
                let gap = spoilt.get(name).map(|&gap| &gaps[gap]).or_else(named)?;
                (gap.line, &gap.cause)
            }
            Err(error) if flaws::may_define(&self.source.text, name) => (error.place()?.0, &error.message),
            Err(_) => return None,
        };
        Some(flaws::unlent(name, file_name(self.source), line, cause.clone()))
    }

    fn stock(&self) -> Option<&Stock> {
        self.stock.as_ref()?.as_ref().ok()
    }

    pub fn binds(&self, name: &str) -> bool {
        self.stock().is_some_and(|stock| stock.changes.contains_key(name))
    }

    pub fn is_state(&self, name: &str) -> bool {
        self.stock().is_some_and(|stock| stock.changes.get(name) == Some(&true))
    }

    pub fn line_of(&self, name: &str) -> Option<usize> {
        let stock = self.stock()?;
        Some(self.source.line_of(stock.parsed.program[*stock.definitions.get(name)?.first()?].span.start))
    }

    /// Marks a definition as lent, and gives the names that it needs in turn.
    pub fn take(&mut self, name: &str) -> BTreeSet<String> {
        let Some(Ok(Stock { parsed, definitions, changes, .. })) = &self.stock else { return BTreeSet::new() };
        let mut needs = BTreeSet::new();
        for &index in definitions.get(name).into_iter().flatten() {
            self.taken.insert(index);
            let mentions = Mentions::of(&parsed.program[index..=index], parsed.words);
            let is_outer = |name: &&&str| {
                let is_local = mentions.bound.contains(*name) && !changes.contains_key(**name);
                !is_local && parsed.words.names().all(|word| word != **name)
            };
            needs.extend(mentions.used.difference(&mentions.declared).filter(is_outer).map(|&name| name.to_owned()));
        }
        needs
    }

    /// The text's program, cut down to what was taken.
    pub fn into_loan(self, shared: &[String]) -> Option<Loan> {
        let mut parsed = self.stock?.ok()?.parsed;
        let is_kept = |(index, stmt): &(usize, Stmt)| self.taken.contains(index) || is_setting(stmt);
        parsed.program = parsed.program.into_iter().enumerate().filter(is_kept).map(|(_, stmt)| stmt).collect();
        flaws::keep_those_lent(&mut parsed);
        rename(&mut parsed.program, &self.renames);
        let names = self.renames.into_values().collect();
        (!self.taken.is_empty()).then(|| Loan { lent: parsed, names, shared: shared.to_vec() })
    }
}

/// No input is a collection or a type, so `X = {0, …, 7}` and `enum Dir` may be lent although `x` and `dir` may not.
fn is_no_input(name: &str, stmt: &Stmt) -> bool {
    use ExprKind::{Assign, Comprehension, Dict, Int, Name, Range, Set, Text};
    let value = match &stmt.kind {
        StmtKind::Class(_) | StmtKind::Enum { .. } => return !name.eq_ignore_ascii_case("main"),
        StmtKind::Expr(Expr { kind: Assign { value, .. }, .. }) => Some(&**value),
        StmtKind::Declare(declaration) => declaration.value.as_ref(),
        _ => None,
    };
    value.is_some_and(|value| match value.kind {
        Comprehension(_) | Dict(_) | Range { .. } | Set(_) => true,
        Int(_) | Text(_) | Name(_) => false,
        _ => name.starts_with(char::is_uppercase),
    })
}

/// A statement that any definition may rest on, and that runs nothing.
fn is_setting(stmt: &Stmt) -> bool {
    matches!(stmt.kind, StmtKind::Import { .. } | StmtKind::TypeAlias { .. })
}

impl Stock {
    fn new(mut parsed: Parsed, files: &[String], is_parent: &dyn Fn(&str) -> bool) -> Self {
        let imported = imports::take(&mut parsed, files);
        flatten(&mut parsed, is_parent);
        let whole = Mentions::of(&parsed.program, parsed.words);
        let (mut definitions, mut changes) = (BTreeMap::<String, Vec<usize>>::new(), BTreeMap::new());
        // Variables that hold this part's own input or results from here on.
        let mut spent = BTreeSet::<&str>::new();
        // Variables that hold functions which read, print or act.
        let mut acting = BTreeSet::<&str>::new();
        let mut spoilt = BTreeMap::new();
        for (index, stmt) in parsed.program.iter().enumerate() {
            let mentions = Mentions::of(std::slice::from_ref(stmt), parsed.words);
            let mut made = defined_names(stmt);
            let is_variable = made.is_empty() && !is_setting(stmt);
            if is_variable {
                let is_known = |name: &&str| changes.contains_key(*name) || mentions.bound.contains(name);
                made = BTreeSet::from_iter(mentions.changed.iter().copied().filter(is_known)).into_iter().collect();
                let is_given = |name: &&str| {
                    !is_lendable(name, parsed.words)
                        && !mentions.bound.contains(name)
                        && !definitions.contains_key(*name)
                };
                // An object's methods may act on the world, and making them does not. Calling one of them does.
                let running = Mentions::of_running(stmt, parsed.words);
                let only_defines = running.called.is_empty()
                    && !matches!(&stmt.kind, StmtKind::Expr(Expr { kind: ExprKind::Call { .. }, .. }));
                let mentions = if only_defines { &running } else { &mentions };
                if only_defines && Mentions::of(std::slice::from_ref(stmt), parsed.words).touches_the_outside() {
                    acting.extend(made.iter().copied());
                }
                if mentions.touches_the_outside()
                    || mentions
                        .used
                        .iter()
                        .any(|name| spent.contains(name) || is_given(name) || (acting.contains(name) && !only_defines))
                {
                    spent.extend(&made);
                }
            } else if mentions.touches_the_outside() || mentions.used.iter().any(|name| spent.contains(name)) {
                // It can be lent, but not a variable that gets its value from it.
                spent.extend(&made);
            }
            if let Some(gap) = flaws::gap_in(stmt, &mentions, &parsed.assumptions.gaps) {
                // A variable keeps the value that it had before.
                spent.extend(&made);
                let lost = made.iter().filter(|name| !is_variable || !definitions.contains_key(**name));
                spoilt.extend(lost.map(|&name| (name.to_owned(), gap)));
            }
            for name in made {
                let is_changed = whole.changed.iter().filter(|&&changed| changed == name).count() > 1;
                changes.insert(name.to_owned(), is_variable && is_changed);
                if (is_lendable(name, parsed.words) || is_no_input(name, stmt))
                    && !(is_variable && spent.contains(name))
                {
                    definitions.entry(name.to_owned()).or_default().push(index);
                }
            }
        }
        definitions.retain(|name, _| !spoilt.contains_key(name));
        Self { parsed, definitions, changes, spoilt, imported }
    }
}

/// The functions, classes and enumerations that a statement defines.
fn defined_names(stmt: &Stmt) -> Vec<&str> {
    let (target, value) = match &stmt.kind {
        StmtKind::Function(function) => return vec![&function.name.text],
        StmtKind::Class(class) => return vec![&class.name.text],
        StmtKind::Enum { name, members, .. } => {
            return members.iter().map(|(member, _)| member).chain([name]).map(|name| name.text.as_str()).collect();
        }
        StmtKind::Declare(declaration) if let Some(value) = &declaration.value => (&declaration.pattern, value),
        StmtKind::Expr(Expr { kind: ExprKind::Assign { target, op: None, value }, .. }) => (&**target, &**value),
        _ => return Vec::new(),
    };
    Vec::from_iter(target.as_name().filter(|_| matches!(value.kind, ExprKind::Lambda(_))))
}
