//! Gives one spelling to a name that is written in several cases, of the noun or of its letters.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::super::token::Token;
use super::super::vocabulary;
use super::Own;

impl Own {
    /// Reads «волну» and «волны» as the variable «волна», in a text told in steps or beside a sentence's words.
    pub fn unify_forms(&self, tokens: &mut [Token], is_told: bool) {
        // «прибавить волну к сумме» changes a variable, but makes none.
        let is_other_use = |pair: &&[Token]| self.is_variable(&pair[0]) && !pair[1].is_any(&["+=", "-=", "*="]);
        let made: HashSet<_> = tokens.windows(2).filter(is_other_use).map(|pair| Arc::clone(&pair[0].key)).collect();
        let is_worded = |token: &Token| token.is_made && (token.assigns() || token.compares() || token.is("print"));
        let mut by_stem: HashMap<String, Option<Token>> = HashMap::new();
        for token in tokens.iter().filter(|token| !token.is_made && made.contains(&token.key)) {
            let Some(stem) = stem(&token.key) else { continue };
            let known = by_stem.entry(stem.to_owned()).or_insert_with(|| Some(token.clone()));
            known.take_if(|known| known.key != token.key);
        }
        for at in 0..tokens.len() {
            let word = &tokens[at];
            let is_free = word.is_word()
                && !word.is_made
                && !made.contains(&word.key)
                && !self.is_function(word)
                && !self.classes.contains(&word.text)
                && (is_told || tokens[at.saturating_sub(1)..].iter().take(3).any(is_worded))
                && !vocabulary::is_keyword(&word.key);
            let is_called = tokens.get(at + 1).is_some_and(|next| next.is("(")) || tokens[at.saturating_sub(1)].is(".");
            if let Some(Some(known)) =
                stem(&word.key).filter(|_| is_free && !is_called).and_then(|stem| by_stem.get(stem))
            {
                tokens[at] = Token { text: Arc::clone(&known.text), key: Arc::clone(&known.key), ..word.clone() };
            }
        }
    }

    /// Spells each name one way, for languages that ignore letter case.
    pub fn unify_case(&self, tokens: &mut [Token]) {
        let mut spellings = self.functions.clone();
        for token in tokens.iter_mut().filter(|token| !token.is_made && self.has_name(&token.key)) {
            token.text = Arc::clone(spellings.entry(Arc::clone(&token.key)).or_insert_with(|| Arc::clone(&token.text)));
        }
    }
}

/// A Russian noun or adjective without its ending.
pub fn stem(word: &str) -> Option<&str> {
    let endings = [
        "его", "ого", "ему", "ому", "ий", "ый", "ая", "ую", "ее", "ое", "ые", "их", "ых", "им", "ым", "ами", "ам",
        "ах", "ом", "ем", "ой", "ей", "ов", "ию", "ия", "ие", "ии", "яя", "юю", "ями", "ям", "ях", "ью",
    ];
    let stem = endings.iter().find_map(|ending| word.strip_suffix(ending));
    let stem = stem.or(word.strip_suffix(['а', 'я', 'у', 'ю', 'ы', 'и', 'е', 'о', 'ь'])).unwrap_or(word);
    (!stem.is_ascii() && stem.chars().count() > 2).then_some(stem)
}
