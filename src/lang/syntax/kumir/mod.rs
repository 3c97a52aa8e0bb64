//! The front end for KuMir, the school algorithmic language.

mod algorithms;
mod commands;
mod expressions;
mod keywords;

use std::collections::HashSet;
use std::ops::Range;

use pest_derive::Parser;

use super::ast::{Block, Expr, Name, Storage, Type};
use super::pairs::{PairExt, PairsExt, parse_rule};
use super::{Context, Words};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;

#[derive(Parser)]
#[grammar = "../grammar/common.pest"]
#[grammar = "../grammar/kumir.pest"]
struct Grammar;

type Pair<'i> = pest::iterators::Pair<'i, Rule>;
type Pairs<'i> = pest::iterators::Pairs<'i, Rule>;
type Result<T> = std::result::Result<T, Diagnostic>;

messages! {
    wrong_closer(word) => "`{word}` does not close the block that is open here", "`{word}` не закрывает блок, открытый в этом месте";
    closers() => "`если` and `выбор` end with `все`, `нц` with `кц`, and `нач` with `кон`",
        "`если` и `выбор` закрываются словом `все`, `нц` — словом `кц`, а `нач` — словом `кон`";
    files() => "files are not supported: read with `ввод`",
        "файлы не поддерживаются: читайте через `ввод`";
}

pub fn parse(text: &str, context: &mut Context) -> Result<Block> {
    let mut errors = Vec::new();
    let earlier = Vec::from_iter(context.options.companions.earlier.iter().map(|source| &*source.text));
    for reading in keywords::READINGS {
        match parse_rule::<Grammar, _>(Rule::program, &keywords::mark(text, &earlier, reading)) {
            Ok(mut pairs) => {
                return Lowering { text, words: context.words(), ..Lowering::default() }
                    .program(pairs.required().into_inner());
            }
            Err(error) => errors.push(error),
        }
    }
    let furthest = errors.into_iter().rev().max_by_key(|error| error.span.map(|span| span.start));
    Err(explain(furthest.expect("some reading was tried"), text))
}

/// An error at a closing word that starts its line means that it is not the one that is due.
fn explain(mut error: Diagnostic, text: &str) -> Diagnostic {
    let Some((before, after)) = error.span.and_then(|span| text.split_at_checked(span.start as usize)) else {
        return error;
    };
    let word = after.split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default();
    if ["кон", "кц", "все", "всё"].contains(&word.to_lowercase().as_str())
        && before.trim_end_matches([' ', '\t']).ends_with('\n')
    {
        (error.message, error.hint) = (wrong_closer(word), Some(closers()));
    }
    error
}

/// What stands between `исп` and `кон_исп`. Its variables are its own.
struct Actor {
    name: String,
    place: Range<usize>,
    variables: HashSet<String>,
}

#[derive(Default)]
struct Lowering<'a> {
    /// As the student wrote it.
    text: &'a str,
    words: &'static Words,
    algorithms: HashSet<String>,
    /// Algorithms that another algorithm, or the introduction, names.
    called: HashSet<String>,
    globals: HashSet<String>,
    locals: HashSet<String>,
    actors: Vec<Actor>,
    /// The algorithm being read is the teacher's.
    in_hidden: bool,
    /// The algorithm being read.
    current: Option<String>,
    /// What that algorithm gives when it ends.
    result: Option<Expr>,
    loop_depth: usize,
    uses_robot: bool,
}

impl Lowering<'_> {
    fn written(&self, pair: &Pair) -> &str {
        &self.text[pair.span().range()]
    }

    /// A name, with single spaces between its words.
    fn name(&self, pair: &Pair) -> Name {
        let (text, span) = (self.written(pair).split_whitespace().collect::<Vec<_>>().join(" "), pair.span());
        let actor = self.actors.get(self.actors.partition_point(|actor| actor.place.end <= span.range().start));
        match actor.filter(|actor| actor.place.contains(&span.range().start) && actor.variables.contains(&text)) {
            Some(actor) => Name::new(format!("{}.{text}", actor.name), span),
            None => Name::new(text, span),
        }
    }

    fn is_variable(&self, name: &str) -> bool {
        self.locals.contains(name) || self.globals.contains(name)
    }

    fn is_defined(&self, name: &str) -> bool {
        self.is_variable(name) || self.algorithms.contains(name)
    }

    fn define(&mut self, name: &Name) {
        let scope = if self.current.is_some() { &mut self.locals } else { &mut self.globals };
        scope.insert(name.text.clone());
    }
}

/// The type that `цел` or `лит таб` names, leaving the table aside.
fn scalar_type(kind: &Pair) -> Result<Type> {
    Ok(match kind.as_str().chars().take(3).collect::<String>().as_str() {
        "цел" => Type::INT,
        "вещ" => Type::Real,
        "лог" => Type::Bool,
        "сим" => Type::Char,
        "лит" => Type::Text(Storage::Value),
        _ => return Err(Diagnostic::unsupported(files()).at(kind.span())),
    })
}

/// A rule's place, without the blanks that pest takes in while it looks for an optional last part.
fn span_of(pair: &Pair) -> Span {
    let start = pair.as_span().start();
    Span::new(start, start + pair.as_str().trim_end().len())
}
