//! Spells out the aliases of built-in types that templates are given, so that `Box<ll>` is read as `Box<long long>`.

use std::collections::HashMap;

use super::templates::{PRIMITIVES, Templates, listed};
use super::tokens::Token;
use super::types::is_named_scalar;

/// A declaration of an alias for a built-in type has no more tokens.
const LONGEST: usize = 10;

/// The aliases of each open block, innermost last.
type Scopes<'t, 'a> = Vec<HashMap<&'t str, Vec<Token<'a>>>>;

fn meaning<'s, 'a>(scopes: &'s Scopes<'_, 'a>, word: &Token) -> Option<&'s Vec<Token<'a>>> {
    scopes.iter().rev().find_map(|scope| scope.get(&*word.text))
}

impl<'t, 'a> Templates<'t, 'a> {
    /// The text with that done, if it has any template.
    pub fn without_aliases(&self) -> Option<Vec<Token<'a>>> {
        self.all.first()?;
        let (mut scopes, mut given, mut spelt) = (vec![HashMap::new()], Vec::new(), Vec::new());
        for (at, token) in self.tokens.iter().enumerate() {
            match &*token.text {
                "{" => scopes.push(HashMap::new()),
                "}" if scopes.len() > 1 => drop(scopes.pop()),
                "typedef" | "using" => {
                    let alias = self.alias_at(at, &scopes);
                    scopes.last_mut()?.extend(alias);
                }
                _ if self.all.iter().any(|template| self.tokens[template.name].text == token.text) => {
                    let parts = listed(self.tokens, at + 1).into_iter().flat_map(|(parts, _)| parts);
                    given = parts.filter(|part| part.len() == 1).map(|part| part.start).collect();
                }
                _ => {}
            }
            match meaning(&scopes, token).filter(|_| given.contains(&at) && !self.names_parameter(at)) {
                Some(words) => spelt.extend(words.iter().map(|word| Token {
                    text: word.text.clone(),
                    kind: word.kind,
                    ..token.clone()
                })),
                None => spelt.push(token.clone()),
            }
        }
        Some(spelt)
    }

    fn alias_at(&self, at: usize, scopes: &Scopes<'t, 'a>) -> Option<(&'t str, Vec<Token<'a>>)> {
        let rest = &self.tokens[at..];
        let (name, words) = match &rest[..rest.iter().take(LONGEST).position(|token| token.is(";"))?] {
            [_, name, sign, words @ ..] if sign.is("=") => (name, words),
            [first, words @ .., name] if first.is("typedef") => (name, words),
            _ => return None,
        };
        let words = Vec::from_iter(words.iter().filter(|word| !word.is_any(&["std", "::"])).cloned());
        let is_built_in = |word: &Token| word.is_any(&PRIMITIVES) || is_named_scalar(&word.text, self.dialect);
        match &words[..] {
            [] => None,
            [only] if let Some(known) = meaning(scopes, only) => Some((&name.text, known.clone())),
            _ => words.iter().all(is_built_in).then_some((&name.text, words)),
        }
    }

    fn names_parameter(&self, at: usize) -> bool {
        let around = self.all.iter().filter(|template| template.whole.contains(&at));
        around
            .flat_map(|template| &template.parameters)
            .any(|own| self.tokens[own.end - 1].text == self.tokens[at].text)
    }
}
