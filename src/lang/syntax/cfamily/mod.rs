//! C, C++, C# and Java, which share one grammar.
//!
//! The text is split into tokens, preprocessed, marked, and only then parsed. Library functions whose
//! names start with `__c_` exist for this front end alone, in `stdlib/cpp`.

mod aliases;
mod calls;
mod classes;
mod creation;
mod declarations;
mod effects;
mod enums;
mod fitting;
mod functions;
mod inner;
mod instances;
mod lifetimes;
mod marks;
mod members;
mod messages;
mod moves;
mod namespaces;
mod operands;
mod operators;
mod overloading;
mod packs;
mod parents;
mod patterns;
mod postfix;
mod preprocess;
mod properties;
mod refusals;
mod scope;
mod signatures;
mod sizes;
mod starts;
mod statements;
mod streams;
mod survey;
mod templates;
mod tokens;
mod twins;
mod types;
mod unity;

use pest_derive::Parser;

use self::scope::Builder;
use self::tokens::Token;
use super::ast::{Block, Expr, ExprKind, Name};
use super::pairs::{PairExt, PairsExt, parse_rule};
use super::rewrite::Rewritten;
use super::{Companions, Context, Dialect};
use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::source::Span;

#[derive(Parser)]
#[grammar = "../grammar/common.pest"]
#[grammar = "../grammar/cfamily.pest"]
struct Grammar;

type Pair<'i> = pest::iterators::Pair<'i, Rule>;
type Pairs<'i> = pest::iterators::Pairs<'i, Rule>;
type Built<T> = Result<T, Diagnostic>;

pub fn parse(text: &str, dialect: Dialect, context: &mut Context) -> Result<Block, Diagnostic> {
    let earlier = work_macros(text, dialect, context);
    let tokens = preprocess::run(tokens::split(text, dialect)?, &earlier, dialect)?;
    let outcome = join(text, &marks::apply(tokens, dialect)?).parse(context, |joined, context| {
        let program = parse_rule::<Grammar, _>(Rule::program, joined)?.required();
        Builder::new(dialect, &program, context).program(program)
    });
    let mut program = outcome.map_err(unmarked)?;
    if dialect == Dialect::CSharp && text.contains("MonoBehaviour") {
        unity::start(&mut program, context.words());
    }
    Ok(program)
}

/// The `#define` lines and the type aliases of the student's earlier parts, and of the files that this one includes.
fn work_macros(text: &str, dialect: Dialect, context: &Context) -> String {
    let Companions { earlier, beside, .. } = &context.options.companions;
    let is_included = |name: &str| name.rsplit('/').next().is_some_and(|file| text.contains(&format!("\"{file}\"")));
    let sources = beside.iter().filter(|source| is_included(&source.name)).chain(earlier);
    let lines = sources.filter(|_| dialect == Dialect::Cpp).flat_map(|source| source.text.lines());
    let is_new = |(name, _): &(&str, &str)| !text.lines().filter_map(alias_in).any(|(own, _)| own == *name);
    let aliases = lines.clone().filter_map(alias_in).filter(is_new).map(|(name, ty)| format!("#define {name} {ty}\n"));
    let mut is_continued = false;
    let defines = lines.filter(|line| {
        let belongs = is_continued || line.trim_start().starts_with("#define");
        is_continued = belongs && line.ends_with('\\');
        belongs
    });
    defines.map(|line| format!("{line}\n")).chain(aliases).collect()
}

/// The name and the type in a plain `typedef` or `using` that fills a line.
fn alias_in(line: &str) -> Option<(&str, &str)> {
    let line = line.split_once(';').filter(|(line, _)| !line.contains(['(', '[', '{', '*']))?.0;
    let named = || line.strip_prefix("using ")?.split_once('=');
    let (name, ty) =
        named().or_else(|| line.strip_prefix("typedef ")?.rsplit_once(' ').map(|(ty, name)| (name, ty)))?;
    Some((name.trim(), ty))
}

/// The text that the grammar reads: every token with a space after it.
fn join<'a>(original: &'a str, tokens: &[Token]) -> Rewritten<'a> {
    let mut joined = Rewritten::new(original);
    for (at, token) in tokens.iter().enumerate() {
        let end = token.span.end as usize;
        let ends_line = tokens.get(at + 1).is_some_and(|next| next.starts_line);
        joined.replace(token.span.range(), &token.text);
        joined.replace(end..end, if ends_line { " \n" } else { " " });
    }
    joined
}

fn unmarked(mut error: Diagnostic) -> Diagnostic {
    fn plain(text: &Text) -> Text {
        Text::new(marks::remove(&text.en), marks::remove(&text.ru))
    }
    error.message = plain(&error.message);
    error.hint = error.hint.as_ref().map(plain);
    error
}

fn unsupported(construct: impl AsRef<str>, span: Span) -> Diagnostic {
    Diagnostic::unsupported(messages::not_supported(construct.as_ref())).at(span)
}

/// A token's text without its marks and its space.
fn word<'i>(pair: &Pair<'i>) -> &'i str {
    pair.as_str().trim_end_matches([' ', '\n', marks::NOT_KEYWORD, marks::TYPE])
}

fn name_of(pair: &Pair) -> Name {
    Name::new(word(pair), pair.span())
}

/// The leading children of one rule.
fn take_all<'i>(pairs: &mut Pairs<'i>, rule: Rule) -> Vec<Pair<'i>> {
    std::iter::from_fn(|| pairs.optional(rule)).collect()
}

fn nil(span: Span) -> Expr {
    Expr::new(ExprKind::Nil, span)
}

/// Runs `body`, and then gives `value`.
fn sequence(body: Block, value: Expr, span: Span) -> Expr {
    Expr::new(ExprKind::Do { body, value: Box::new(value) }, span)
}

fn method_call(object: Expr, method: &str, arguments: Vec<Expr>, span: Span) -> Expr {
    Expr::call(Expr::member(object, Name::new(method, span)), arguments, span)
}

/// Puts `inner` into a node with one child, such as `Deref`.
fn wrap(node: fn(Box<Expr>) -> ExprKind, inner: Expr) -> Expr {
    let span = inner.span;
    Expr::new(node(Box::new(inner)), span)
}
