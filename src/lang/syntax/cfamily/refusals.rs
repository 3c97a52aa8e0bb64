//! What the tokens of a C++ program show that it would do otherwise here.

use super::tokens::Token;
use super::{Built, unsupported};

/// The containers whose iterators stay on their items.
const OF_NODES: [&str; 6] = ["list", "set", "multiset", "map", "unordered_set", "unordered_map"];
/// No more names are looked for through the text.
const MOST_NAMES: usize = 16;

pub fn check(tokens: &[Token], partners: &[usize]) -> Built<()> {
    check_held_iterators(tokens)?;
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
