//! What the tokens of a C++ program show that it would do otherwise here.

use super::templates::PRIMITIVES;
use super::tokens::{Kind, Token};
use super::{Built, unsupported};

/// The containers whose iterators stay on their items.
const OF_NODES: [&str; 6] = ["list", "set", "multiset", "map", "unordered_set", "unordered_map"];
/// No more names are looked for through the text.
const MOST_NAMES: usize = 16;

pub fn check(tokens: &[Token], partners: &[usize]) -> Built<()> {
    check_held_iterators(tokens)?;
    check_thrown_strings(tokens, partners)?;
    check_constant_references(tokens, partners)?;
    check_mutable_lambdas(tokens, partners)
}

/// Whether a declaration, as the grammar reads it, is of such an iterator.
pub fn names_node_iterator(declaration: &str) -> bool {
    declaration
        .split_whitespace()
        .find(|word| !["const", "std", "::", "typename"].contains(word))
        .is_some_and(|first| OF_NODES.contains(&first))
}

/// An iterator is a position, which is moved only while a variable holds it, and not inside a container.
fn check_held_iterators(tokens: &[Token]) -> Built<()> {
    let (mut open, mut closed, mut aliases) = (Vec::<usize>::new(), 0, Vec::new());
    for (at, token) in tokens.iter().enumerate().skip(1) {
        let is_written = token.is_any(&["iterator", "const_iterator"])
            && at > 1
            && tokens[at - 2].is("›")
            && tokens[closed].is_any(&OF_NODES);
        if (is_written || aliases.contains(&&token.text)) && !open.is_empty() {
            return Err(unsupported(format!("{}<… iterator>", tokens[open[0]].text), token.span));
        }
        match &*token.text {
            "‹" => open.push(at - 1),
            "›" => closed = open.pop().unwrap_or(0),
            _ if is_written && aliases.len() < MOST_NAMES => {
                let start = tokens[..closed].iter().rposition(|before| !before.is_any(&["std", "::", "typename"]));
                aliases.extend(start.and_then(|start| match &*tokens[start].text {
                    "typedef" => Some(&tokens.get(at + 1)?.text),
                    "=" => Some(&tokens[..start].last()?.text),
                    _ => None,
                }));
            }
            _ => {}
        }
    }
    Ok(())
}

/// The copies of a lambda share its variables here, which shows if it is `mutable` and both are used.
fn check_mutable_lambdas(tokens: &[Token], partners: &[usize]) -> Built<()> {
    let is = |at: usize, text: &str| tokens.get(at).is_some_and(|token| token.is(text));
    let uses = |name: usize| (name + 1..tokens.len()).filter(move |&at| tokens[at].text == tokens[name].text);
    let before_brackets = |close: usize| partners[close].checked_sub(1);
    // Where an expression starts that gives such a lambda.
    let lambdas = (1..tokens.len()).filter(|&at| is(at, "mutable") && is(at - 1, ")"));
    let mut sources = Vec::from_iter(lambdas.filter_map(|at| Some(partners[before_brackets(at - 1)?])));
    for _ in 0..MOST_NAMES {
        let Some(source) = sources.pop().filter(|&source| source > 1) else { break };
        if is(source - 1, "return") {
            let body = (1..source).find(|&at| is(at, "{") && is(at - 1, ")") && partners[at] > source);
            sources.extend(body.and_then(|body| before_brackets(body - 1)).into_iter().flat_map(uses));
        } else if is(source - 1, "=") {
            let copy = uses(source - 2).find(|&at| !is(at + 1, "(") && !is(at - 1, "return") && !is(at - 2, "ref"));
            if let Some(copy) = copy.filter(|_| uses(source - 2).nth(1).is_some()) {
                return Err(unsupported(
                    format!("{0} = [] () mutable {{ … }}; copy = {0}", tokens[copy].text),
                    tokens[copy].span,
                ));
            }
            sources.extend(uses(source - 2).filter(|&at| is(at - 1, "return") && !is(at + 1, "(")));
        }
    }
    Ok(())
}

/// A literal and a `string` are one kind of value here, so a clause for either would catch the other.
fn check_thrown_strings(tokens: &[Token], partners: &[usize]) -> Built<()> {
    let throws =
        |test: &dyn Fn(&[Token]) -> bool| (0..tokens.len()).any(|at| tokens[at].is("throw") && test(&tokens[at + 1..]));
    let throws_literal = throws(&|rest| rest.first().is_some_and(|first| first.text.starts_with('"')));
    let throws_string =
        throws(&|rest| rest.iter().find(|word| !word.is_any(&["std", "::"])).is_some_and(|first| first.is("string")));
    for at in (1..tokens.len()).filter(|&at| tokens[at - 1].is("catch") && tokens[at].is("(")) {
        let names = |word: &str| tokens[at..partners[at].max(at)].iter().any(|token| token.is(word));
        if names("string") && throws_literal || names("char") && names("*") && throws_string {
            return Err(unsupported("catch (string), catch (const char *)", tokens[at - 1].span));
        }
    }
    Ok(())
}

/// What stands between the commas in the brackets that open at `open`.
fn listed<'t, 'a>(tokens: &'t [Token<'a>], partners: &[usize], open: usize) -> Vec<&'t [Token<'a>]> {
    let (mut parts, mut start, mut at) = (Vec::new(), open + 1, open + 1);
    while at <= partners[open] {
        if at == partners[open] || tokens[at].is(",") {
            parts.push(&tokens[start..at]);
            start = at + 1;
        }
        at = partners[at].max(at) + 1;
    }
    parts
}

/// A parameter such as `const int &a` is a copy here, which shows if the function changes the variable that it was given.
fn check_constant_references(tokens: &[Token], partners: &[usize]) -> Built<()> {
    let is_number = |words: &[Token]| matches!(words, [constant, ty @ .., sign, _] if constant.is("const") && sign.is("&") && ty.iter().all(|word| word.is_any(&PRIMITIVES)));
    let body =
        |open: usize| Some(partners[open] + 1).filter(|&brace| tokens.get(brace).is_some_and(|next| next.is("{")));
    let openings = || (1..tokens.len()).filter(|&at| tokens[at].is("(") && tokens[at - 1].kind == Kind::Word);
    let definitions = openings().filter_map(|open| Some((open, body(open)?, listed(tokens, partners, open))));
    for (open, brace, parameters) in
        definitions.filter(|(.., all)| all.iter().any(|own| is_number(own))).take(MOST_NAMES)
    {
        let (name, code) = (&tokens[open - 1], &tokens[open..partners[brace].max(brace)]);
        // It is changed by its own name, which the function does not declare.
        let is_changed = |variable: &str| {
            let uses = || code.windows(3).filter(move |near| near[1].text == variable);
            uses().all(|near| near[0].kind != Kind::Word && !near[0].is_any(&["&", ".", "->", ",", "›"]))
                && uses().any(|near| {
                    near[0].is_any(&["++", "--"]) || near[2].is_any(&["=", "+=", "-=", "*=", "/=", "++", "--"])
                })
        };
        for call in openings().filter(|&at| at != open && tokens[at - 1].text == name.text) {
            let passed = Vec::from_iter(listed(tokens, partners, call).into_iter().zip(&parameters));
            let is_lent = |variable: &str| {
                passed.iter().any(|(argument, own)| {
                    matches!(argument, [only] if only.text == variable)
                        && matches!(own, [first, .., sign, _] if sign.is("&") && !first.is("const"))
                })
            };
            let mut variables = passed.iter().filter(|(argument, own)| argument.len() == 1 && is_number(own));
            if let Some((argument, _)) =
                variables.find(|(argument, _)| is_lent(&argument[0].text) || is_changed(&argument[0].text))
            {
                return Err(unsupported(
                    format!("{0}(const int &) {{ {1} = …; }}, {0}({1})", name.text, argument[0].text),
                    argument[0].span,
                ));
            }
        }
    }
    Ok(())
}
