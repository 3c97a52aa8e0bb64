//! The habits that change what a token is: angle brackets, type suffixes, values in strings, Latin letters.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use super::own::Own;
use super::token::{self, Kind, Token, is_word_character};
use super::vocabulary::{self, Flavours, Habit, Vocabulary};
use crate::base::lexicon::WordMap;
use crate::lang::syntax::Words;

/// Respells tokens as the text's flavours ask.
pub fn by_habit(mut tokens: Vec<Token>, flavours: &Flavours, world: &Words) -> Vec<Token> {
    if flavours.has(Habit::QuoteComments) {
        tokens.retain(|token| !is_unclosed(token));
    }
    if flavours.has(Habit::Lifetimes) {
        tokens = without_lifetimes(&tokens);
    }
    if flavours.has(Habit::TypeSuffixes) {
        tokens = type_suffixes(&tokens);
    }
    if flavours.has(Habit::MarkedNames) {
        tokens = marked_names(&tokens, world);
    }
    let marks = flavours.string_holes();
    if !marks.is_empty() {
        tokens = string_holes(&tokens, &marks);
    }
    if flavours.has(Habit::GenericTypes) {
        tokens = without_type_arguments(&tokens);
    }
    if flavours.has(Habit::TupleFields) {
        tokens = tuple_fields(&tokens);
    }
    tokens
}

fn is_unclosed(token: &Token) -> bool {
    token.kind == Kind::Text && token.text.strip_prefix('\'').is_some_and(|rest| !rest.ends_with('\''))
}

/// Rust's `'outer` and `'static` start no string.
fn without_lifetimes(tokens: &[Token]) -> Vec<Token> {
    let mut read = Vec::with_capacity(tokens.len());
    for (at, token) in tokens.iter().enumerate() {
        let runs_on = tokens.get(at + 1).is_some_and(|next| next.is_word() && !next.is_spaced);
        if is_unclosed(token) || (token.text.starts_with('\'') && runs_on) {
            read.extend(
                token::plain(&token.text.replace('\'', " "))
                    .into_iter()
                    .map(|inner| Token { span: token.span, ..inner }),
            );
        } else {
            read.push(token.clone());
        }
    }
    read
}

/// Leaves `Map` of `Map<String, Pair<Int, Int>>`.
fn without_type_arguments(tokens: &[Token]) -> Vec<Token> {
    let (mut read, mut at) = (Vec::with_capacity(tokens.len()), 0);
    while let Some(token) = tokens.get(at) {
        read.push(token.clone());
        at += 1;
        if token.is_word() || token.is("::") {
            let length = type_arguments(&tokens[at..]).unwrap_or(0);
            at += length;
            // In `cells: Set<Cell> = …` the type must not look like the variable.
            if length > 0 && tokens.get(at).is_some_and(Token::assigns) {
                read.extend(token::made("[]", token.span));
            }
        }
    }
    read
}

fn type_arguments(tokens: &[Token]) -> Option<usize> {
    let [open, first, ..] = tokens else { return None };
    if !open.is("<") || open.is_spaced || first.is_spaced || first.kind == Kind::Number {
        return None;
    }
    let is_part = |token: &&Token| {
        token.kind != Kind::Newline
            && (token.kind != Kind::Sign
                || token.is_any(&["<", ">", ">>", ",", "(", ")", "[", "]", "?", "&", ":", "::", ";", "*"]))
    };
    let (mut angles, mut brackets) = (0, 0);
    let last = tokens.iter().take(40).take_while(is_part).position(|token| {
        angles += i32::from(token.is("<")) - i32::from(token.is(">")) - 2 * i32::from(token.is(">>"));
        brackets += i32::from(token.opens()) - i32::from(token.closes());
        angles <= 0 || brackets < 0 || (brackets == 0 && token.is(";"))
    })?;
    // In `f(a<b, c>d)` a value follows.
    let compares = tokens
        .get(last + 1)
        .is_some_and(|next| next.kind == Kind::Number || next.is("-") || (next.is_word() && !next.is_spaced));
    let is_joined = tokens[..last].iter().any(|word| word.is_any(&["and", "or"]));
    (angles == 0 && brackets == 0 && !compares && !is_joined).then_some(last + 1)
}

/// In `$0.1` and `pair.0.1` the dot is no decimal point.
fn tuple_fields(tokens: &[Token]) -> Vec<Token> {
    let mut read: Vec<Token> = Vec::with_capacity(tokens.len());
    for token in tokens {
        let follows_value = matches!(&read[..], [.., owner, sign] if sign.is("$") || (sign.is(".") && !sign.is_spaced && owner.may_end_value()));
        if token.kind == Kind::Number && !token.is_spaced && follows_value {
            let pieces = token::plain(&token.text.replace('.', " . "));
            read.extend(pieces.into_iter().map(|piece| Token { span: token.span, is_spaced: false, ..piece }));
        } else {
            read.push(token.clone());
        }
    }
    read
}

/// Makes round brackets of those in `<<a> and <b > 0>>`.
pub fn angle_brackets(tokens: &[Token], vocabulary: &Vocabulary, own: &Own) -> Vec<Token> {
    let mut signs = Vec::with_capacity(tokens.len());
    for token in tokens {
        if token.is_any(&["<<", ">>", "<-"])
            && (!token.is("<-") || signs.last().is_some_and(|last| !is_value(last, vocabulary, own)))
        {
            let halves = [&token.text[..1], &token.text[1..]];
            signs.push(Token::new(Kind::Sign, halves[0], token.span, token.is_spaced));
            signs.push(Token::new(Kind::Sign, halves[1], token.span, false));
        } else {
            signs.push(token.clone());
        }
    }
    let mut open = 0;
    for at in 1..signs.len() {
        // «и» may be a variable too, but not right after a value.
        let is_joint =
            at > 1 && signs[at - 2].closes() && matches!(vocabulary::core_role(&signs[at - 1].key), "and" | "or");
        let follows_value =
            (is_value(&signs[at - 1], vocabulary, own) && !is_joint) || (open > 0 && signs[at - 1].is("?"));
        let is_compared = signs.get(at + 1).is_some_and(|next| {
            let starts_value = next.is_any(&["(", "[", "-"]) || (is_value(next, vocabulary, own) && !next.closes());
            starts_value && (signs[at].is_spaced || !next.is_spaced)
        });
        let is_lopsided = signs[at].is_spaced && signs.get(at + 1).is_some_and(|next| !next.is_spaced);
        let bracket = match &*signs[at].key {
            "\n" => {
                open = 0;
                continue;
            }
            "<" if !follows_value || (is_lopsided && open == 0 && signs[at - 1].is_word()) => "(",
            ">" if open > 0 && follows_value && !is_compared => ")",
            _ => continue,
        };
        open += if bracket == "(" { 1 } else { -1 };
        signs[at] = Token::new(Kind::Sign, bracket, signs[at].span, signs[at].is_spaced || bracket == "(");
    }
    signs
}

fn is_value(token: &Token, vocabulary: &Vocabulary, own: &Own) -> bool {
    let is_keyword =
        vocabulary::is_canonical(vocabulary.role(token)) && !matches!(vocabulary.role(token), "true" | "false");
    token.may_end_value() && (!token.is_word() || !is_keyword || own.is_variable(token))
}

/// Gives a word its `ё` wherever it was typed without.
pub fn unify_dots(tokens: &mut [Token]) {
    let dotted = tokens.iter().filter(|token| token.is_word() && token.text.contains('ё'));
    let spellings: HashMap<_, _> = dotted.map(|word| (word.text.replace('ё', "е"), Arc::clone(&word.text))).collect();
    for token in tokens {
        if let Some(spelling) = spellings.get(&*token.text) {
            token.text = Arc::clone(spelling);
        }
    }
}

/// Whether a word processor has put a capital at the start of each line, whatever the name there.
pub fn has_automatic_capitals(tokens: &[Token]) -> bool {
    let firsts = token::lines(tokens).filter_map(|line| line.get(1)).filter(|first| first.is_word() && !first.is_made);
    let (capital, small): (Vec<_>, Vec<_>) = firsts.partition(|first| first.text.starts_with(char::is_uppercase));
    let is_inner = |name: &str| tokens.windows(2).any(|pair| !pair[0].is_newline() && *pair[1].text == *name);
    let is_misspelt = |first: &&Token| first.text != first.key && !is_inner(&first.text) && is_inner(&first.key);
    capital.len() > 4 * small.len()
        && capital.len() < token::SIGHT
        && capital.iter().filter(|first| is_misspelt(first)).count() > 1
}

/// Reads `2a` as `2 * a`, where `a` is a variable, and takes the type off `0usize` or `1L`.
pub fn products(tokens: Vec<Token>, own: &Own) -> Vec<Token> {
    let mut read = Vec::with_capacity(tokens.len());
    for token in tokens {
        let (number, name) = token.text.split_at(token.text.find(|sign: char| !sign.is_ascii_digit()).unwrap_or(0));
        if token.kind == Kind::Number && !number.is_empty() && own.has_name(&token::fold(name)) {
            read.push(Token::new(Kind::Number, number, token.span, token.is_spaced));
            read.extend(token::made("*", token.span));
            read.push(Token::new(Kind::Word, name, token.span, true));
        } else if token.kind == Kind::Number
            && matches!(
                name.trim_start_matches('_'),
                "u" | "L" | "LL" | "i32" | "i64" | "u8" | "u32" | "u64" | "usize" | "isize"
            )
        {
            read.push(Token::new(Kind::Number, number, token.span, token.is_spaced));
        } else {
            read.push(token);
        }
    }
    read
}

/// Makes one word of `D$` and of `N%`.
fn type_suffixes(tokens: &[Token]) -> Vec<Token> {
    let mut joined: Vec<Token> = Vec::with_capacity(tokens.len());
    for (at, token) in tokens.iter().enumerate() {
        let is_remainder = tokens.get(at + 1).is_some_and(|next| match next.kind {
            Kind::Number => true,
            Kind::Word => !next.is_spaced,
            _ => false,
        });
        let is_suffix = !token.is_spaced && (token.is("$") || (token.is("%") && !is_remainder));
        match joined.last_mut().filter(|last| is_suffix && last.is_word()) {
            Some(last) => {
                let name = format!("{}{}", last.text, if token.is("$") { "_" } else { "" });
                *last = Token::new(Kind::Word, &name, last.span.to(token.span), last.is_spaced);
            }
            None => joined.push(token.clone()),
        }
    }
    joined
}

/// Takes the marks off Ruby's `inside?` and `sort!`. A name that means something else without its mark ends in `_`.
fn marked_names(tokens: &[Token], world: &Words) -> Vec<Token> {
    let mut read: Vec<Token> = Vec::with_capacity(tokens.len());
    for token in tokens {
        match &mut read[..] {
            [.., before, name] if token.is_any(&["?", "!"]) && !token.is_spaced && name.is_word() => {
                let is_taken = world.spelling(&name.key).is_some() || vocabulary::is_keyword(&name.key);
                let is_distinct = if before.is(".") { token.is("!") } else { is_taken };
                if is_distinct {
                    *name = Token::new(Kind::Word, &format!("{}_", name.text), name.span, name.is_spaced);
                }
            }
            _ => read.push(token.clone()),
        }
    }
    read
}

/// Makes a sum of a string with values in it, such as `"$x #{y} \(z)"`.
fn string_holes(tokens: &[Token], marks: &[&str]) -> Vec<Token> {
    let mut read = Vec::with_capacity(tokens.len());
    for token in tokens {
        let inside = token.text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        let Some(mut rest) = inside.filter(|inside| !inside.contains('\n') && inside.len() < 1000) else {
            read.push(token.clone());
            continue;
        };
        let mut sum = Vec::new();
        let text = |piece: &str| Token::new(Kind::Text, &format!("\"{piece}\""), token.span, true);
        while let Some((before, value, after)) = rest.char_indices().find_map(|(at, _)| hole_at(rest, at, marks)) {
            sum.push(text(before));
            sum.extend(token::made("+ (", token.span));
            sum.extend(
                token::plain(&value.replace('\'', "\"")).into_iter().map(|inner| Token { span: token.span, ..inner }),
            );
            sum.extend(token::made(") +", token.span));
            rest = after;
        }
        if sum.is_empty() {
            read.push(token.clone());
        } else {
            read.push(Token::new(Kind::Sign, "(", token.span, token.is_spaced));
            read.append(&mut sum);
            read.extend([text(rest), Token::new(Kind::Sign, ")", token.span, false)]);
        }
    }
    read
}

fn hole_at<'a>(text: &'a str, at: usize, marks: &[&str]) -> Option<(&'a str, &'a str, &'a str)> {
    let mark = marks.iter().find(|mark| text[at..].starts_with(**mark))?;
    let inside = &text[at + mark.len()..];
    let (length, closer) = if mark.contains(['{', '(']) {
        let mut depth = 1;
        let ends = |sign: char| {
            depth += i32::from("({".contains(sign)) - i32::from(")}".contains(sign));
            depth == 0
        };
        // Skript's `%{x}%` ends as it starts.
        let length = inside.find(ends)?;
        (length, 1 + usize::from(mark.starts_with('%') && inside[length + 1..].starts_with('%')))
    } else {
        let after = inside.trim_start_matches(is_word_character);
        let index = after.find(']').filter(|_| after.starts_with('[')).map_or(0, |end| end + 1);
        (inside.len() - after.len() + index, 0)
    };
    let value = &inside[..length];
    let value = if mark.starts_with('%') { value.trim_start_matches('_') } else { value };
    value.contains(char::is_alphabetic).then(|| (&text[..at], value, &inside[length + closer..]))
}

/// A word in lower case, letter by letter.
pub fn latin(word: &str) -> String {
    const LATIN: [&str; 32] = [
        "a", "b", "v", "g", "d", "e", "j", "z", "i", "i", "k", "l", "m", "n", "o", "p", "r", "s", "t", "u", "f", "h",
        "c", "ch", "sh", "sh", "", "i", "", "e", "iu", "ia",
    ];
    let mut latin = String::with_capacity(word.len());
    for letter in word.chars() {
        match LATIN.get(u32::from(letter).wrapping_sub(u32::from('а')) as usize) {
            Some(letters) => latin.push_str(letters),
            None => latin.push(letter),
        }
    }
    latin
}

/// What is left of a word in either alphabet once the ways of transliterating it are evened out.
fn skeleton(word: &str) -> String {
    const EVEN: [(&str, &str); 16] = [
        ("shch", "sh"),
        ("sch", "sh"),
        ("zh", "j"),
        ("kh", "h"),
        ("ts", "c"),
        ("tz", "c"),
        ("kz", "kc"),
        ("x", "h"),
        ("w", "v"),
        ("4", "ch"),
        ("6", "sh"),
        ("j", "i"),
        ("y", "i"),
        ("ie", "e"),
        ("ii", "i"),
        ("lia", "la"),
    ];
    evened(latin(word), &EVEN)
}

/// A word with each of the replacements made in turn, and then with no letter doubled.
pub fn evened(mut word: String, replacements: &[(&str, &str)]) -> String {
    for (from, to) in replacements {
        // This is done to every word of the tables, and `replace` is slow to find that there is nothing to do.
        let letters = from.as_bytes();
        if word.as_bytes().windows(letters.len()).any(|here| here[0] == letters[0] && here == letters) {
            word = word.replace(from, to);
        }
    }
    let mut last = None;
    word.retain(|letter| last.replace(letter) != Some(letter));
    word
}

/// The Russian word of the tables that a Latin one spells.
pub fn in_russian(word: &str) -> Option<&'static Arc<str>> {
    static RUSSIAN: LazyLock<WordMap<String, Arc<str>>> = LazyLock::new(|| {
        let mut words = WordMap::default();
        vocabulary::russian_words().for_each(|word| _ = words.entry(skeleton(word)).or_insert_with(|| word.into()));
        words
    });
    word.is_ascii().then(|| RUSSIAN.get(&skeleton(word)))?
}

/// Notes the Russian word that each Latin one spells, and respells types and the world's words outright.
pub fn transliterate(tokens: &mut [Token], own: &Own, world: &Words) {
    let aliases: Vec<_> = world.aliases.iter().map(|(alias, name)| (skeleton(alias), *name)).collect();
    let mut names: Vec<_> = own.names().filter(|name| name.len() > 3).map(|name| (skeleton(name), name)).collect();
    names.sort();
    for at in 1..tokens.len() {
        let is_between = tokens[at - 1].may_end_value()
            && tokens.get(at + 1).is_some_and(|next| next.is_spaced && !next.is_newline());
        let is_called = tokens.get(at + 1).is_some_and(|open| open.is("(") && !open.is_spaced);
        let token = &mut tokens[at];
        if !token.is_word() || !token.key.is_ascii() || (token.key.len() <= 2 && own.is_variable(token) && !is_between)
        {
            continue;
        }
        let bare = skeleton(&token.key);
        // One name may be spelt in two ways, as `verh` and `verx`.
        let twin = names.iter().find(|(other, _)| *other == bare && !own.has_name(&token.key));
        if let Some((_, name)) =
            twin.filter(|_| !vocabulary::is_keyword(&token.key) && world.spelling(&token.key).is_none())
        {
            *token = Token::new(Kind::Word, name, token.span, token.is_spaced);
        }
        // `x`, `y` and `j` are too common as variables to stand for a letter that they do not sound like.
        token.russian = in_russian(&token.key).filter(|_| !token.is_any(&["x", "y", "j", "w", "c"])).cloned();
        let by_alias = aliases.iter().find(|(alias, _)| *alias == bare).map(|(_, name)| *name);
        let by_alias = by_alias.filter(|name| !(is_called && world.is_direction(name)));
        let by_type =
            token.russian.as_deref().filter(|word| vocabulary::is_type(word) && !vocabulary::is_keyword(&token.key));
        if let Some(word) = by_alias.or(by_type).filter(|_| !own.has_name(&token.key)) {
            *token =
                Token { russian: token.russian.clone(), ..Token::new(Kind::Word, word, token.span, token.is_spaced) };
        }
    }
}
