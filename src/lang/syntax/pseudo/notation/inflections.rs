//! Finds the verb of the tables, or the variable, that a Russian word is a form of, so that no table need list every form.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, LazyLock};

use super::own::{self, Own};
use super::token::{self, Token};
use super::vocabulary;

#[rustfmt::skip]
const INFINITIVES: [&str; 6] = ["ить", "ать", "ять", "еть", "уть", "ти"];
/// Where one ends another, the longer comes first. Past tenses are left out: they tell, and order nothing.
#[rustfmt::skip]
const ENDINGS: [&str; 32] = [
    "айте", "яйте", "аешь", "яешь", "аем", "яем", "ает", "яет", "ают", "яют", "ьте", "ите", "ишь", "ить", "ать", "ять", "еть", "уть",
    "ай", "яй", "аю", "яю", "ем", "им", "ет", "ит", "ят", "ти", "и", "ь", "ю", "у",
];
/// The noun after one of these only says what a loop goes through.
const QUANTIFIERS: [&str; 6] = ["каждого", "каждой", "каждому", "всех", "всем", "все"];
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

/// What «список» and «списка», or «очки» and «очкам», share.
fn noun_stem(word: &str) -> Option<String> {
    let stem = own::stem(word)?;
    let fleeting = [("ок", "к"), ("ек", "к"), ("ец", "ц"), ("ень", "н")].iter().find_map(|(full, short)| {
        Some(format!("{}{short}", word.strip_suffix(full).filter(|rest| rest.chars().count() > 1)?))
    });
    Some(fleeting.unwrap_or_else(|| stem.to_owned()))
}

/// Reads «для каждой стороны из …» as a loop over «сторона», if the code has only that form.
pub fn note_counters(tokens: &mut [Token]) {
    for at in 1..tokens.len().saturating_sub(1) {
        if !tokens[at - 1].is_any(&QUANTIFIERS) || !tokens[at + 1].is_any(&["из", "от"]) {
            continue;
        }
        let Some(stem) = noun_stem(&tokens[at].key) else { continue };
        let rest = &tokens[at + 2..tokens.len().min(at + token::SIGHT)];
        let is_listed =
            |pair: &&[Token]| pair[0].is_any(&["(", ","]) && noun_stem(&pair[1].key).as_ref() == Some(&stem);
        let is_unused = rest.iter().all(|word| word.key != tokens[at].key);
        if let Some([_, used]) = rest.windows(2).find(is_listed).filter(|_| is_unused) {
            tokens[at] = Token { span: tokens[at].span, is_spaced: true, ..used.clone() };
        }
    }
}

/// Spells a variable as it was made, where a word before it puts it in another case: «к очкам», «длина ряда».
pub fn note_nouns(tokens: &mut [Token], own: &Own) {
    let mut by_stem: HashMap<String, Option<Token>> = HashMap::new();
    for name in tokens.iter().filter(|name| !name.key.is_ascii() && own.is_variable(name)) {
        let Some(stem) = noun_stem(&name.key) else { continue };
        by_stem.entry(stem).or_insert_with(|| Some(name.clone())).take_if(|known| known.text != name.text);
    }
    if by_stem.is_empty() {
        return;
    }
    // A word that stands among signs, or where a name is made, is a name of its own: «для ход из ходы».
    let is_name = |three: &&[Token]| {
        let (before, after) = (&three[0], &three[2]);
        (!before.is_word() && !before.is_any(&[",", ")"]) && !after.is_word())
            || (!after.is_spaced && after.is_any(&["(", "["]))
            || after.is_any(&["из", "in"])
            || matches!(vocabulary::core_role(&before.key), "for" | "var" | "read" | "function" | "record" | "class")
    };
    let names: HashSet<_> = tokens.windows(3).filter(is_name).map(|three| Arc::clone(&three[1].key)).collect();
    for at in 1..tokens.len() {
        let (before, word) = (&tokens[at - 1], &tokens[at]);
        let is_named = own.has_name(&word.key) || names.contains(&word.key);
        let is_free = word.is_word() && !is_named && !vocabulary::is_keyword(&word.key);
        let is_governed = before.is_word() && !before.key.is_ascii() && !before.is_any(&QUANTIFIERS);
        // «к шагу 5» and «клетку (x, y)» name no variable.
        let labels =
            tokens.get(at + 1).is_some_and(|next| next.is("(") || (word.key.starts_with("шаг") && !next.is_word()));
        if let Some(Some(name)) =
            noun_stem(&word.key).filter(|_| is_free && is_governed && !labels).and_then(|stem| by_stem.get(&stem))
        {
            tokens[at] = Token { span: word.span, is_spaced: word.is_spaced, ..name.clone() };
        }
    }
}

/// The verbs of the tables that have a word's stem.
pub fn kindred_verbs(word: &str) -> Option<&'static [&'static str]> {
    static VERBS: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
        let mut verbs: HashMap<_, Vec<_>> = HashMap::new();
        let is_listed =
            |word: &str| INFINITIVES.iter().chain(&["аем", "яем"]).any(|end| without_reflexive(word).ends_with(end));
        for word in vocabulary::russian_words().filter(|word| is_listed(word)) {
            verbs.entry(stem(word).unwrap_or_default()).or_default().push(word);
        }
        verbs
    });
    VERBS.get(stem(word)?).map(Vec::as_slice)
}

/// The listed "we" form of a verb whose "I" form has a short or a changed stem: «беру», «завожу».
fn as_plural(word: &str) -> Option<&'static str> {
    const ENDINGS: [(&str, &str); 7] =
        [("жу", "дим"), ("жу", "зим"), ("чу", "тим"), ("шу", "сим"), ("лю", "им"), ("у", "ем"), ("ю", "ем")];
    let plural = |(own, listed): &(&str, &str)| {
        let form = format!("{}{listed}", word.strip_suffix(own).filter(|stem| stem.chars().count() > 1)?);
        vocabulary::russian_words().find(|word| *word == form).filter(|word| vocabulary::starts_core_phrase(word))
    };
    ENDINGS.iter().find_map(plural)
}

/// Notes the listed form of each verb that the tables have only in other forms.
pub fn note_verbs(tokens: &mut [Token], own: &Own) {
    for at in 0..tokens.len() {
        let word = &tokens[at];
        let is_used = tokens.get(at + 1).is_some_and(|next| next.assigns() || (next.opens() && !next.is_spaced));
        let is_listed = || vocabulary::starts_core_phrase(&word.key);
        if !word.is_word() || word.key.is_ascii() || is_used || own.has_form(word) || is_listed() {
            continue;
        }
        // «Вернусь» is «вернуться» rather than «вернуть», and «выполняю» is «выполнять» rather than «выполнить».
        let is_reflexive = |word: &str| without_reflexive(word) != word;
        let likeness = |verb: &&&'static str| {
            let shared = verb.chars().zip(word.key.chars()).take_while(|(one, other)| one == other).count();
            (is_reflexive(verb) == is_reflexive(&word.key), shared, verb.ends_with("ем"), **verb)
        };
        let kindred = || {
            kindred_verbs(&word.key)
                .filter(|_| !vocabulary::is_in_core(&word.key))?
                .iter()
                .max_by_key(likeness)
                .copied()
        };
        tokens[at].russian = as_plural(&word.key).or_else(kindred).map(Arc::from);
    }
}
