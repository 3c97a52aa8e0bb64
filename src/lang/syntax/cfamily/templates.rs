//! A template that the program uses with one built-in type only is read with that type written in.
//!
//! Any other template converts nothing: the values that it is given decide at run time.

use std::ops::Range;

use super::tokens::{Kind, Token};
use super::types::is_named_scalar;
use super::{Built, unsupported};
use crate::lang::syntax::Dialect;

const MOST_TEMPLATES: usize = 32;
const PRIMITIVES: [&str; 7] = ["int", "long", "short", "unsigned", "char", "float", "double"];

/// The definition of a class or a function, or of a member outside its class.
struct Template {
    /// Where its name stands, or that of the member's class.
    name: usize,
    parameters: Vec<usize>,
    /// All of it, and the part where its parameters stand for types.
    whole: Range<usize>,
    body: Range<usize>,
    is_class: bool,
}

/// What stands between the commas after the `<` at `open`, if that is only words, and the position after the `>`.
fn listed(tokens: &[Token], open: usize) -> Option<(Vec<Range<usize>>, usize)> {
    tokens.get(open).filter(|token| token.is("<"))?;
    let (mut parts, mut start) = (Vec::new(), open + 1);
    for (at, token) in tokens.iter().enumerate().skip(start) {
        if token.is_any(&[",", ">", ">>"]) && at > start {
            parts.push(start..at);
            start = at + 1;
            if !token.is(",") {
                return Some((parts, start));
            }
        } else if token.kind != Kind::Word && !token.is("::") {
            break;
        }
    }
    None
}

fn template_at(tokens: &[Token], partners: &[usize], at: usize, dialect: Dialect) -> Option<Template> {
    let is_cpp = dialect == Dialect::Cpp;
    let opens = if is_cpp { tokens[at].is("template") } else { tokens[at].is_any(&["class", "struct"]) };
    let (parameters, after) = listed(tokens, at + if is_cpp { 1 } else { 2 }).filter(|_| opens)?;
    let brace = (after..tokens.len()).find(|&at| tokens[at].is_any(&["{", ";"]))?;
    let end = partners[brace].max(brace) + 1;
    let is_class = !is_cpp || tokens[after].is_any(&["class", "struct"]);
    let bracket = (after..brace).find(|&at| tokens[at].is("("));
    let name = match () {
        () if !is_cpp => at + 1,
        () if is_class => after + 1,
        () => {
            let owner = |&at: &usize| {
                listed(tokens, at + 1).is_some_and(|(_, next)| tokens[next..].first().is_some_and(|next| next.is("::")))
            };
            (after..bracket?).rfind(owner).unwrap_or(bracket? - 1)
        }
    };
    let parameters = parameters.into_iter().map(|part| part.end - 1).collect();
    (name < end).then_some(Template {
        name,
        parameters,
        whole: at..end,
        body: if is_cpp { after } else { brace }..end,
        is_class,
    })
}

/// For each parameter, the words that a mention gives it. `None` is for a type that cannot be written in.
type Arguments<'a> = Vec<Option<Vec<Token<'a>>>>;

pub fn specialise<'a>(tokens: Vec<Token<'a>>, partners: &[usize], dialect: Dialect) -> Built<Vec<Token<'a>>> {
    let found = (0..tokens.len()).filter_map(|at| template_at(&tokens, partners, at, dialect));
    let templates = Vec::from_iter(found.take(MOST_TEMPLATES));
    // The words for each mention of a parameter. One template may hand its type on to another, so this goes round again.
    let mut written: Vec<Option<Vec<Token>>> = vec![None; if templates.is_empty() { 0 } else { tokens.len() }];
    for template in templates.iter().rev().chain(&templates).chain(templates.iter().rev()) {
        let mentions = mentions(&tokens, &templates, template, &written, dialect);
        for (position, &parameter) in template.parameters.iter().enumerate() {
            let mut given = mentions.iter().map(|arguments| arguments.get(position).and_then(Option::as_ref));
            let Some(Some(first)) = given.next() else { continue };
            if given.all(|other| other.is_some_and(|other| are_same(other, first))) {
                let uses = template
                    .body
                    .clone()
                    .filter(|&at| tokens[at].kind == Kind::Word && tokens[at].text == tokens[parameter].text);
                uses.for_each(|at| written[at] = Some(first.clone()));
            }
        }
    }
    for template in templates.iter().filter(|template| template.is_class) {
        check_division(&tokens, &templates, template, &written, dialect)?;
    }
    let mut written = written.into_iter();
    let each = |token: Token<'a>| match written.next().flatten() {
        Some(words) => words.into_iter().map(|word| Token { text: word.text, ..token.clone() }).collect(),
        None => vec![token],
    };
    Ok(tokens.into_iter().flat_map(each).collect())
}

fn are_same(one: &[Token], other: &[Token]) -> bool {
    one.iter().map(|word| &word.text).eq(other.iter().map(|word| &word.text))
}

/// What a template is given wherever it is named outside its own definitions.
fn mentions<'a>(
    tokens: &[Token<'a>],
    templates: &[Template],
    template: &Template,
    written: &[Option<Vec<Token<'a>>>],
    dialect: Dialect,
) -> Vec<Arguments<'a>> {
    let name = &tokens[template.name].text;
    let is_own =
        |at: usize| templates.iter().any(|other| tokens[other.name].text == *name && other.whole.contains(&at));
    let words = |part: Range<usize>| {
        let words = Vec::from_iter(tokens[part.clone()].iter().filter(|word| !word.is_any(&["std", "::"])).cloned());
        let is_built_in = words.iter().all(|word| word.is_any(&PRIMITIVES) || is_named_scalar(&word.text, dialect));
        written[part.start].clone().or((is_built_in && !words.is_empty()).then_some(words))
    };
    let places = (0..tokens.len()).filter(|&at| tokens[at].text == *name && !is_own(at));
    places.map(|at| listed(tokens, at + 1).into_iter().flat_map(|(parts, _)| parts).map(words).collect()).collect()
}

/// A whole number that such a class is given for a real would be divided as a whole number.
fn check_division(
    tokens: &[Token],
    templates: &[Template],
    class: &Template,
    written: &[Option<Vec<Token>>],
    dialect: Dialect,
) -> Built<()> {
    let name = &tokens[class.name];
    let bodies =
        templates.iter().filter(|other| tokens[other.name].text == name.text).flat_map(|other| other.body.clone());
    let divides = bodies.into_iter().any(|at| tokens[at].is_any(&["/", "/="]));
    let is_open = |position: usize| {
        let parameter = &tokens[class.parameters[position]].text;
        class.body.clone().any(|at| tokens[at].text == *parameter && written[at].is_none())
    };
    for arguments in mentions(tokens, templates, class, written, dialect).into_iter().filter(|_| divides) {
        for (position, words) in arguments.iter().enumerate().take(class.parameters.len()) {
            if let Some(real) =
                words.iter().flatten().find(|word| word.is_any(&["float", "double", "decimal"]) && is_open(position))
            {
                return Err(unsupported(format!("{0}<{1}>, {0}<…>", name.text, real.text), real.span));
            }
        }
    }
    Ok(())
}
