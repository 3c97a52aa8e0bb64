//! Finds the verb of the tables that a Russian word is a form of, so that no table need list every form.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, LazyLock};

use super::own::Own;
use super::token::Token;
use super::vocabulary;

#[rustfmt::skip]
const INFINITIVES: [&str; 6] = ["ить", "ать", "ять", "еть", "уть", "ти"];
/// Where one ends another, the longer comes first. Past tenses are left out: they tell, and order nothing.
#[rustfmt::skip]
const ENDINGS: [&str; 32] = [
    "айте", "яйте", "аешь", "яешь", "аем", "яем", "ает", "яет", "ают", "яют", "ьте", "ите", "ишь", "ить", "ать", "ять", "еть", "уть",
    "ай", "яй", "аю", "яю", "ем", "им", "ет", "ит", "ят", "ти", "и", "ь", "ю", "у",
];
const SHORTEST_STEM: usize = 4;

fn without_reflexive(word: &str) -> &str {
    ["ся", "сь"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word)
}

/// What «добавить» and «добавляем», or «увеличь» and «увеличивается», share.
fn stem(word: &str) -> Option<&str> {
    let stem = ENDINGS.iter().find_map(|end| without_reflexive(word).strip_suffix(end))?;
    let stem = ["ив", "ыв"].iter().find_map(|end| stem.strip_suffix(end)).unwrap_or(stem);
    let stem = stem.strip_suffix('л').filter(|rest| rest.ends_with(['б', 'в', 'м', 'п'])).unwrap_or(stem);
    (stem.chars().count() >= SHORTEST_STEM).then_some(stem)
}

/// Notes the infinitive of each verb that the tables have only in other forms.
pub fn note_verbs(tokens: &mut [Token], own: &Own) {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| vocabulary::russian_words().collect());
    static VERBS: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
        let mut verbs: HashMap<_, Vec<_>> = HashMap::new();
        for &word in WORDS.iter().filter(|word| INFINITIVES.iter().any(|end| without_reflexive(word).ends_with(end))) {
            verbs.entry(stem(word).unwrap_or_default()).or_default().push(word);
        }
        verbs
    });
    for at in 0..tokens.len() {
        let word = &tokens[at];
        let is_used = tokens.get(at + 1).is_some_and(|next| next.assigns() || (next.opens() && !next.is_spaced));
        if !word.is_word() || word.key.is_ascii() || is_used || own.has_form(word) || WORDS.contains(&*word.key) {
            continue;
        }
        // «Вернусь» is «вернуться» rather than «вернуть», and «выполняю» is «выполнять» rather than «выполнить».
        let is_reflexive = |word: &str| without_reflexive(word) != word;
        let likeness = |verb: &&&'static str| {
            let shared = verb.chars().zip(word.key.chars()).take_while(|(one, other)| one == other).count();
            (is_reflexive(verb) == is_reflexive(&word.key), shared, **verb)
        };
        let verbs = stem(&word.key).and_then(|stem| VERBS.get(stem));
        tokens[at].russian = verbs.and_then(|verbs| verbs.iter().max_by_key(likeness)).map(|verb| Arc::from(*verb));
    }
}
