//! The front end for Pascal: Turbo, Free, Delphi and PascalABC.NET.
//!
//! Much of Pascal's meaning hangs on types: `and` on whole numbers is bitwise, `[1, 2]` may be a set, and `read` takes
//! what its variable holds. So every declaration goes to an [`Oracle`], which tells the type of an expression.

mod cache;
mod classes;
mod counters;
mod create;
mod declarations;
mod expressions;
mod intrinsics;
mod literals;
mod operators;
mod routines;
mod scope;
mod short_strings;
mod statements;
mod types;

use std::collections::{HashMap, HashSet};

use pest_derive::Parser;

pub(super) use self::counters::counted_loop;
pub(super) use self::create::create;
use self::scope::{ClassFacts, Scopes};
use super::ast::{Block, Expr, Method, Name, Stmt, StmtKind, VisitMut};
use super::pairs::{PairsExt, parse_rule};
use super::{Context, Dialect};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::types::Oracle;

#[derive(Parser)]
#[grammar = "../grammar/common.pest"]
#[grammar = "../grammar/pascal.pest"]
struct Grammar;

type Pair<'i> = pest::iterators::Pair<'i, Rule>;
type Pairs<'i> = pest::iterators::Pairs<'i, Rule>;
type Result<T> = std::result::Result<T, Diagnostic>;

/// Every program of PascalABC.NET uses this unit, and no other Pascal program does.
pub const PASCAL_ABC_UNIT: &str = "PABCSystem";

messages! {
    block_still_open() => "the program ends here, but some block is still open", "программа здесь кончается, но какой-то блок ещё не закрыт";
    count_ends() => "each `begin`, `case` and `try` needs its own `end`, and each `repeat` an `until`",
        "каждому `begin`, `case` и `try` нужен свой `end`, а каждому `repeat` — `until`";
}

pub fn parse(text: &str, context: &mut Context) -> Result<Block> {
    let items =
        parse_rule::<Grammar, _>(Rule::program, text).map_err(|error| explain(error, text))?.required().into_inner();
    let mut lowering = Lowering {
        text,
        types: Oracle::new(Dialect::Pascal, context.words()),
        context,
        classic: !items.clone().flatten().any(|pair| is_modern(&pair)),
        names_console: items
            .clone()
            .any(|item| item.as_rule() == Rule::heading && lower(&item).contains("put") && item.as_str().contains('(')),
        scopes: Scopes::default(),
        classes: HashMap::new(),
        enums: HashMap::new(),
        outside_methods: Vec::new(),
        extensions: HashSet::new(),
        virtual_methods: HashSet::new(),
        unnamed_types: Vec::new(),
        routines: Vec::new(),
        made_names: 0,
        command_end: None,
    };
    let is_classic = lowering.classic;
    let mut short_strings = short_strings::ShortStrings::of(items.clone(), text);
    let mut program = lowering.sequence(items)?;
    lowering.attach_outside_methods(&mut program)?;
    short_strings.block(&mut program);
    if !is_classic {
        let path = Name::new(PASCAL_ABC_UNIT, Span::default());
        program.insert(0, Stmt::new(StmtKind::Import { path, alias: None }, Span::default()));
    }
    Ok(program)
}

/// An error at the final `end.` comes from a block that is still open there.
fn explain(mut error: Diagnostic, text: &str) -> Diagnostic {
    let Some((before, after)) = error.span.and_then(|span| text.split_at_checked(span.start as usize)) else {
        return error;
    };
    let last_word = before.trim_end().rsplit(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default();
    if after.starts_with('.') && last_word.eq_ignore_ascii_case("end") {
        (error.message, error.hint) = (block_still_open(), Some(count_ends()));
    }
    error
}

/// Whether only PascalABC.NET has this construct.
fn is_modern(pair: &Pair) -> bool {
    match pair.as_rule() {
        Rule::short_form | Rule::inline_var | Rule::var_word | Rule::lambda | Rule::short_body | Rule::new => true,
        Rule::interpolated | Rule::bars | Rule::loop_statement | Rule::pattern | Rule::rank => true,
        Rule::big_number | Rule::cache => true,
        Rule::name => ["println", "readinteger", "readlninteger", "readreal", "readstring", "biginteger", "school"]
            .iter()
            .any(|word| pair.as_str().eq_ignore_ascii_case(word)),
        _ => false,
    }
}

struct Lowering<'a> {
    text: &'a str,
    context: &'a mut Context,
    /// Nothing of PascalABC.NET is used, so Free Pascal decides where the two differ.
    classic: bool,
    /// Its heading is like `program Copy(Input, Output)`.
    names_console: bool,
    scopes: Scopes,
    types: Oracle,
    /// The names and numbers of the members of each enumeration, by its name in lower case.
    enums: HashMap<String, Vec<(String, i64)>>,
    /// By name in lower case.
    classes: HashMap<String, ClassFacts>,
    /// Methods written after their class, each with the class's name.
    outside_methods: Vec<(Name, Method)>,
    /// Routines marked `extensionmethod`, in lower case.
    extensions: HashSet<String>,
    /// Methods that any class marks `virtual`, `abstract` or `override`, in lower case.
    virtual_methods: HashSet<String>,
    /// Records and enumerations met inside a type, which wait to be declared before the statement that holds them.
    unnamed_types: Vec<Stmt>,
    /// The routines that enclose the current place, innermost last.
    routines: Vec<routines::Frame>,
    made_names: usize,
    /// Where the call that is being lowered as a statement ends. `a.Reverse` works in place only there.
    command_end: Option<u32>,
}

impl Lowering<'_> {
    /// A variable that no program can name.
    fn hidden(&mut self, purpose: &str, span: Span) -> Expr {
        Expr::name(self.hidden_name(purpose), span)
    }

    fn hidden_name(&mut self, purpose: &str) -> String {
        self.made_names += 1;
        format!("%{purpose}{}", self.made_names)
    }
}

/// A rule's place, without the blanks that pest takes in while it looks for an optional last part.
fn span_of(pair: &Pair) -> Span {
    let start = pair.as_span().start();
    Span::new(start, start + pair.as_str().trim_end().len())
}

fn lower(pair: &Pair) -> String {
    pair.as_str().to_lowercase()
}
