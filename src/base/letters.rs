//! Characters that deceive the eye: those that cannot be seen, and Latin and Cyrillic twins.

const LATIN: &str = "aceopxyikABCEHKMOPTXY";
const CYRILLIC: &str = "асеорхуікАВСЕНКМОРТХУ";

pub fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}' | '\u{AD}' | '\u{1A}')
}

pub fn is_cyrillic(character: char) -> bool {
    ('\u{400}'..='\u{4ff}').contains(&character)
}

/// The Latin letter that this one looks like, or else itself.
pub fn as_latin(letter: char) -> char {
    if letter.is_ascii() { letter } else { twin(letter, CYRILLIC, LATIN) }
}

/// The Cyrillic letter that this one looks like, or else itself.
pub fn as_cyrillic(letter: char) -> char {
    if letter.is_ascii() { twin(letter, LATIN, CYRILLIC) } else { letter }
}

fn twin(letter: char, from: &str, to: &str) -> char {
    from.chars().zip(to.chars()).find(|(one, _)| *one == letter).map_or(letter, |(_, twin)| twin)
}

/// A word that mixes the two alphabets, in the one that it can be written in. If both do, most letters decide.
pub fn in_one_alphabet(word: &str) -> String {
    let count = |word: &str, is_of: fn(char) -> bool| word.chars().filter(|&letter| is_of(letter)).count();
    let is_latin = |letter: char| letter.is_ascii_alphabetic();
    if !word.contains(is_latin) || !word.contains(is_cyrillic) {
        return word.to_owned();
    }
    let latin = Some(word.chars().map(as_latin).collect::<String>()).filter(|word| count(word, is_cyrillic) == 0);
    let cyrillic = Some(word.chars().map(as_cyrillic).collect::<String>()).filter(|word| count(word, is_latin) == 0);
    let spelling =
        if count(word, is_cyrillic) > count(word, is_latin) { cyrillic.or(latin) } else { latin.or(cyrillic) };
    spelling.unwrap_or_else(|| word.to_owned())
}
