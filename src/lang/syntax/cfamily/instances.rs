//! Copies a template for each list of built-in types and numbers that the program gives it.

use std::collections::BTreeSet;

use super::templates::{Arguments, Template, Templates, listed};
use super::tokens::Token;
use super::types::is_library_type;

/// Copying stops at a text of this many tokens.
const MOST_TOKENS: usize = 100_000;

/// What tells a copy's name from the others, as in `Pair·int·double`. It is empty where nothing can be written in.
fn suffix(arguments: &Arguments) -> String {
    let spelt = |words: &Option<Vec<Token>>| {
        let letters =
            words.iter().flatten().flat_map(|word| word.text.chars()).filter(|letter| letter.is_alphanumeric());
        format!("·{}", Some(String::from_iter(letters)).filter(|_| words.is_some()).unwrap_or("_".to_owned()))
    };
    if arguments.iter().any(Option::is_some) { arguments.iter().map(spelt).collect() } else { String::new() }
}

impl<'a> Templates<'_, 'a> {
    /// The text with one more template copied, if any needs that. The last goes first, since it may use those above it.
    pub fn copy_one(&self) -> Option<Vec<Token<'a>>> {
        let is_explicit = |template: &&Template| {
            template.is_class || template.parameters.iter().any(|parameter| self.takes_number(parameter))
        };
        self.all.iter().rev().filter(is_explicit).find_map(|template| self.copied(template))
    }

    /// Whether a mention may stand for any of the copies, as one in a generic function does.
    fn is_open(&self, at: usize) -> bool {
        let Some((parts, _)) = listed(self.tokens, at + 1) else {
            return !self.tokens.get(at + 1).is_some_and(|next| next.is("<"));
        };
        parts.into_iter().filter(|part| part.len() == 1 && self.written[part.start].is_none()).any(|part| {
            let word = &self.tokens[part.start];
            let names_it = |template: &&Template| {
                template.whole.contains(&at)
                    && template.parameters.iter().any(|own| self.tokens[own.end - 1].text == word.text)
            };
            let is_declared = || {
                self.tokens.windows(2).any(|pair| {
                    pair[1].text == word.text && pair[0].is_any(&["class", "struct", "enum", "interface", "record"])
                })
            };
            match self.all.iter().find(names_it) {
                Some(around) => !self.definitions(around).any(|own| own.is_class),
                None => {
                    self.dialect != crate::lang::syntax::Dialect::Cpp
                        && !is_library_type(&word.text, self.dialect)
                        && !is_declared()
                }
            }
        })
    }

    /// The generic function around a mention of a class, if it has that class in its heading. It serves whichever types
    /// the rest of the program gives the class.
    pub fn follower(&self, class: &Template, mention: usize) -> Option<&Template> {
        let function = self.all.iter().find(|around| around.whole.contains(&mention))?;
        let mut heading = self.tokens[function.name..function.whole.end].iter().take_while(|token| !token.is("{"));
        let follows = self.definitions(class).any(|own| own.is_class)
            && heading.any(|token| token.text == self.tokens[class.name].text)
            && self.is_open(mention);
        follows.then_some(function)
    }

    fn copied(&self, template: &Template) -> Option<Vec<Token<'a>>> {
        let (tokens, name) = (self.tokens, &self.tokens[template.name].text);
        let mut mentions = Vec::from_iter(self.mentions(template).iter().map(|(at, given)| (*at, suffix(given))));
        let mut definitions = Vec::from_iter(self.definitions(template));
        mentions.retain(|(at, _)| self.follower(template, *at).map(|function| definitions.push(function)).is_none());
        let suffixes = BTreeSet::from_iter(mentions.iter().map(|(_, suffix)| suffix));
        let size: usize = definitions.iter().map(|own| own.whole.len()).sum();
        if suffixes.len() < 2
            || tokens.len() + size * suffixes.len() > MOST_TOKENS
            || mentions.iter().any(|(at, _)| self.is_open(*at))
        {
            return None;
        }
        let renamed = |token: &Token<'a>, suffix: &str| match token.text == *name {
            true => Token { text: format!("{name}{suffix}").into(), ..token.clone() },
            false => token.clone(),
        };
        let (mut copied, mut at) = (Vec::new(), 0);
        while let Some(token) = tokens.get(at) {
            if let Some(own) = definitions.iter().find(|own| own.whole.start == at) {
                for (number, suffix) in suffixes.iter().enumerate() {
                    copied.extend(tokens[own.whole.clone()].iter().map(|token| renamed(token, suffix)));
                    // Functions of one name are told apart by their places, so each copy ends a token sooner.
                    let end = tokens[own.whole.clone()].iter().nth_back(number).filter(|_| !own.is_class);
                    copied.last_mut().zip(end).into_iter().for_each(|(last, end)| last.span = end.span);
                    copied.push(Token::sign(";", tokens[own.whole.end - 1].span));
                }
                at = own.whole.end;
            } else {
                let mention = mentions.iter().find(|mention| mention.0 == at);
                copied.push(renamed(token, mention.map_or("", |mention| &mention.1)));
                at += 1;
            }
        }
        Some(copied)
    }
}
