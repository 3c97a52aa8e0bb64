//! Finds the known word that an unknown one spells: cut short, mistyped, or in Cyrillic letters.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::inflections::kindred_verbs;
use super::lessons::{self, Lesson};
use super::own::{Own, is_signature};
use super::spelling::{evened, in_russian, latin};
use super::token::{self, Kind, Token};
use super::vocabulary::{self, Vocabulary, core_role};
use crate::base::letters::as_latin;
use crate::lang::stdlib;
use crate::lang::syntax::pseudo::field;
use crate::lang::syntax::{Effect, Gloss, Words};

const MOST_WORDS: usize = 200;
/// How many words must sound English before any is taken to.
const ENOUGH_ENGLISH: usize = 3;
const VOWELS: &str = "аеиоуыэюяьъaeiou";

/// What each word is read as.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spellings(BTreeMap<Arc<str>, Arc<str>>);

/// How a word is used in all of a student's work.
#[derive(Default)]
struct Uses {
    count: usize,
    is_value: bool,
    is_called: bool,
    /// Whether it stands where a definition has its name.
    is_defined: bool,
    is_dotted: bool,
    is_in_code: bool,
    /// The word before it.
    before: Option<Token>,
}

type Census<'a> = BTreeMap<&'a Arc<str>, (&'a Token, Uses)>;

fn census<'a>(texts: &[&'a [Token]], own: &Own) -> Census<'a> {
    let mut words: BTreeMap<_, (_, Uses)> = BTreeMap::new();
    for line in texts.iter().flat_map(|text| token::lines(text)) {
        let is_code = line.iter().any(|token| token.assigns() || token.opens() || own.is_variable(token));
        for (at, word) in line.iter().enumerate().filter(|(at, word)| word.is_word() && !is_member(line, *at)) {
            let (before, next) = (&line[at - 1], line.get(at + 1));
            let uses = &mut words.entry(&word.key).or_insert((word, Uses::default())).1;
            uses.count += 1;
            uses.before = before.is_word().then(|| before.clone());
            uses.is_in_code |= is_code || line.len() < 4;
            uses.is_called |= next.is_some_and(|next| next.is("(") && !next.is_spaced);
            uses.is_defined |= at == 2 && line[0].indent() == 0 && before.is_word() && is_head(&line[at..]);
            uses.is_dotted |= is_dotted(&line[at..]);
            uses.is_value |= match next {
                Some(next) if next.is_any(&["-", "["]) => !next.is_spaced,
                Some(next) => next.assigns() || next.compares() || next.computes() || next.is(")"),
                None => before.assigns() || before.computes() || before.is("->"),
            };
        }
    }
    words
}

fn is_head(tokens: &[Token]) -> bool {
    let rest = token::after_group(tokens, 1).map(|end| &tokens[end..]);
    is_signature(tokens)
        && !tokens[1].is_spaced
        && rest.is_some_and(|rest| rest.iter().all(|sign| sign.is_any(&[":", "{"])))
}

fn is_member(line: &[Token], at: usize) -> bool {
    line[at - 1].is(".") && !line[at].is_spaced && !line.get(at + 1).is_some_and(|block| block.is("do"))
}

fn is_dotted(tokens: &[Token]) -> bool {
    matches!(tokens, [_, dot, rest @ ..]
        if dot.is(".") && !dot.is_spaced && rest.first().is_none_or(|next| next.is_spaced || !next.is_word()))
}

impl Spellings {
    pub fn of(
        texts: &[&[Token]],
        aliases: &[(Arc<str>, &str)],
        lessons: &[Lesson],
        own: &Own,
        vocabulary: &Vocabulary,
    ) -> Self {
        let words = census(texts, own);
        let taught: Vec<_> = lessons.iter().flat_map(|lesson| &lesson.words).map(|word| &word.key).collect();
        let is_unknown = |word: &Token| {
            !own.has_name(&word.key)
                && !vocabulary.knows(word)
                && !vocabulary.starts_phrase(word)
                && !vocabulary::is_in_core(&word.key)
                && !taught.contains(&&word.key)
                && vocabulary.world.spelling(&word.key).is_none()
        };
        let unknown = || words.values().filter(|(word, _)| is_unknown(word)).take(MOST_WORDS);
        let english = |(word, uses): &(&Token, Uses)| {
            let meant = in_english(&word.key, vocabulary).filter(|_| uses.is_in_code)?;
            Some((Arc::clone(&word.key), meant.into()))
        };
        let mut spellings: BTreeMap<_, Arc<str>> = unknown().filter_map(english).collect();
        let is_command = |word: &Arc<str>| vocabulary.world.command(word).is_some();
        let is_called = |key: &Arc<str>| words[key].1.is_called;
        let calls_command = spellings.iter().any(|(key, word)| is_called(key) && is_command(word));
        // The tables have the commonest, such as «иф» and «фор».
        let listed = words.keys().filter(|word| in_english(word, vocabulary) == Some(core_role(word)));
        if (spellings.len() < ENOUGH_ENGLISH || !calls_command) && listed.count() < ENOUGH_ENGLISH {
            // One word may still be a library's function, as «лен» is.
            spellings.retain(|key, word| is_called(key) && latin(key) == **word && stdlib::is_in_pseudo(word));
        }
        let is_alias = |(word, _): &&(Arc<str>, &str)| {
            !own.has_name(word) && words.get(word).is_some_and(|(_, uses)| uses.is_in_code)
        };
        spellings.extend(aliases.iter().filter(is_alias).map(|(word, name)| (Arc::clone(word), Arc::from(*name))));
        spellings.extend(as_field(texts, &words, vocabulary.world));
        // The words that mean something in this work, and are no names of its own.
        let is_meant = |word: &Token| {
            let is_listed = || vocabulary::is_in_core(in_russian(&word.key).unwrap_or(&word.key));
            !own.has_name(&word.key) && (taught.contains(&&word.key) || (word.key.len() > 4 && is_listed()))
        };
        let usual = LazyCell::new(|| Vec::from_iter(words.values().filter(|(word, _)| is_meant(word))));
        let is_free = |word: &Token| {
            let is_own = |name: &Arc<str>| is_own_slip(&word.key, &token::fold(name));
            !own.has_form(word)
                && kindred_verbs(&word.key).is_none()
                && !word.key.ends_with(char::is_numeric)
                && !own.names().any(is_own)
        };
        for (word, uses) in unknown().filter(|(word, uses)| !uses.is_value && !uses.is_defined && is_free(word)) {
            let is_habit = |(other, theirs): &&&(&Token, Uses)| {
                let is_other_word = || in_russian(&word.key).is_some() || stdlib::is_in_pseudo(&word.key);
                let follows_strange = || {
                    uses.before.as_ref().is_some_and(|before| is_unknown(before) && in_russian(&before.key).is_none())
                };
                theirs.count > uses.count
                    && !follows_strange()
                    && is_own_slip(&word.key, &other.key)
                    && ((uses.is_in_code && taught.contains(&&other.key)) || (uses.count == 1 && !is_other_word()))
            };
            let meant = (usual.iter().find(is_habit).map(|(other, _)| &*other.key))
                .or_else(|| in_full(&word.key, uses).filter(|_| uses.is_in_code))
                .or_else(|| as_listed(&word.key).filter(|_| uses.is_in_code && !uses.is_called));
            if let Some(meant) = meant.map(Arc::from).or_else(|| in_pieces(&word.key).filter(|_| uses.is_in_code)) {
                spellings.entry(Arc::clone(&word.key)).or_insert(meant);
            }
        }
        Self(spellings)
    }

    pub fn apply(&self, tokens: &[Token]) -> Vec<Token> {
        let (mut read, mut at) = (Vec::with_capacity(tokens.len()), 0);
        while let Some(token) = tokens.get(at) {
            let meant = self.0.get(&token.key).filter(|_| token.is_word());
            match meant {
                Some(words) => {
                    read.extend(words.split(' ').map(|word| Token::new(Kind::Word, word, token.span, token.is_spaced)))
                }
                None => read.push(token.clone()),
            }
            // The dot of an abbreviation ends no sentence.
            let is_cut = meant.is_some_and(|word| word.len() > token.key.len())
                || (at > 0
                    && token.is_word()
                    && tokens[at - 1].is_newline()
                    && tokens.get(at + 2).is_some_and(|next| {
                        next.is_word() && (!vocabulary::is_in_core(&token.key) || next.text == next.key)
                    }));
            at += 1 + usize::from(is_cut && is_dotted(&tokens[at..]));
        }
        read
    }

    /// For the words that a text has.
    pub fn glosses(&self, tokens: &[Token]) -> impl Iterator<Item = Gloss> {
        self.0.iter().filter_map(|(key, meant)| {
            let word = tokens.iter().find(|token| token.key == *key)?;
            Some(Gloss { word: word.text.to_string(), meaning: lessons::as_word(meant) })
        })
    }
}

/// In a work that never calls a command to read a cell, the field is the table that it reads and never makes.
fn as_field(texts: &[&[Token]], words: &Census, world: &Words) -> Option<(Arc<str>, Arc<str>)> {
    let field = field::name_of(world)?;
    let reads = |word: &Token| world.spelling(&word.key).is_some_and(|name| world.has_effect(name, Effect::Reads));
    if words.values().any(|(word, _)| reads(word)) {
        return None;
    }
    let is_cell = |tokens: &[Token]| {
        token::after_group(tokens, 1).filter(|_| tokens[1].is("[")).is_some_and(|end| {
            tokens.get(end).is_some_and(|next| next.is("["))
                || tokens[..end].iter().any(|sign| sign.is_any(&[",", ";"]))
        })
    };
    let mut cells: BTreeMap<_, usize> = BTreeMap::new();
    for tokens in texts.iter().flat_map(|text| (0..text.len()).map(|at| &text[at..])).filter(|rest| is_cell(rest)) {
        *cells.entry(&tokens[0].key).or_default() += 1;
    }
    let is_read_first = |name: &Arc<str>| {
        let firsts = texts.iter().filter_map(|text| text.windows(2).find(|pair| pair[1].key == *name));
        firsts.map(|pair| &pair[0]).all(|before| !before.is_newline() && !before.is_any(&[":", ";", "{"]))
    };
    cells.retain(|name, count| {
        *count > 2 && words.get(name).is_some_and(|(_, uses)| uses.count == *count) && is_read_first(name)
    });
    let (name, _) = cells.into_iter().max_by_key(|(_, count)| *count)?;
    Some((Arc::clone(name), field.into()))
}

pub fn is_own_slip(word: &str, meant: &str) -> bool {
    is_slip(word, meant, 5)
}

fn is_slip(word: &str, meant: &str, shortest: usize) -> bool {
    let shares_an_end = word.chars().next() == meant.chars().next() || word.chars().last() == meant.chars().last();
    word.len().abs_diff(meant.len()) < 3
        && shares_an_end
        && meant.chars().count() >= shortest
        && strsim::osa_distance(word, meant) == 1
}

/// Reads «есл.», «цкл» and «ф-ция», unless two different words could be meant.
fn in_full(word: &str, uses: &Uses) -> Option<&'static str> {
    let length = word.chars().count();
    let is_marked = uses.is_dotted || uses.is_called;
    let fits = |full: &&str| match word.split_once('_') {
        Some((start, end)) => !start.is_empty() && !end.is_empty() && full.starts_with(start) && full.ends_with(end),
        None if full.starts_with(word) => length > 2 || (is_marked && length == 2),
        None => {
            let mut letters = full.chars();
            length > 2
                && full.chars().next() == word.chars().next()
                && !word.chars().skip(1).any(|letter| VOWELS.contains(letter))
                && word.chars().all(|letter| letters.any(|other| other == letter))
        }
    };
    let mut meant = vocabulary::listed(if uses.is_called { "shortened calls" } else { "shortened" }).filter(fits);
    let first = meant.next()?;
    meant.all(|other| core_role(other) == core_role(first)).then_some(first)
}

/// «пока_не» and «не_равно», whose place would not show which way they turn a test.
fn in_pieces(word: &str) -> Option<Arc<str>> {
    let (head, last) = word.rsplit_once('_')?;
    let is_negated = matches!(core_role(head), "if" | "while") && core_role(last) == "not";
    let compares = word.split('_').all(vocabulary::is_in_core)
        && word.split('_').any(|piece| matches!(core_role(piece), "==" | "<" | ">"));
    (is_negated || compares).then(|| word.replace('_', " ").into())
}

/// A long Russian word of the tables, with one slip.
fn as_listed(word: &str) -> Option<&'static str> {
    static STARTS: LazyLock<Vec<&str>> =
        LazyLock::new(|| vocabulary::russian_words().filter(|word| vocabulary::starts_core_phrase(word)).collect());
    STARTS.iter().copied().filter(|_| !word.is_ascii()).find(|other| is_slip(word, other, 7))
}

/// The English word that Cyrillic letters sound out, as «рендж» does `range`.
fn in_english(word: &str, vocabulary: &Vocabulary) -> Option<&'static str> {
    if word.is_ascii() || word.chars().count() < 2 {
        return None;
    }
    let piece =
        |piece: &str| if piece.chars().count() == 1 { piece.chars().map(as_latin).collect() } else { latin(piece) };
    let written = word.split('_').map(piece).collect::<Vec<_>>().join("_");
    let heard = consonants(&written);
    let known = vocabulary.world.names().chain(vocabulary::listed("sounded out"));
    known.filter(|known| consonants(known) == heard).min_by_key(|known| strsim::osa_distance(known, &written))
}

/// What is left of a word once its vowels and the ways of spelling a sound are set aside.
fn consonants(word: &str) -> String {
    const SOUNDS: [(&str, &str); 8] =
        [("gh", ""), ("wh", "v"), ("ow", "o"), ("ge", "j"), ("dj", "j"), ("c", "k"), ("x", "ks"), ("s", "z")];
    // The `g` of `get` is hard.
    let sounds = Vec::from_iter(SOUNDS.into_iter().filter(|&(from, _)| from != "ge" || !word.starts_with(from)));
    evened(word.to_owned(), &sounds).chars().filter(|letter| !VOWELS.contains(*letter)).collect()
}
