//! The tables, and which of them a text is read by.

use std::cell::Cell;
use std::sync::{LazyLock, OnceLock};

use strum::EnumString;

use super::own::Own;
use super::scene::Scene;
use super::sieve::Sieve;
use super::table::{self, Phrase, Phrases};
use super::token::Token;
use crate::base::lexicon::WordSet;
use crate::lang::syntax::{Effect, Words};

macro_rules! tables {
    ($($name:literal),*) => {
        [$(Table::new(include_str!(concat!("../../../../../grammar/words/", $name, ".words")))),*]
    };
}

/// Each is used for a text that shows its signs. Where two disagree, the earlier wins.
static FLAVOURS: [Table; 34] = tables![
    "tags",
    "jumps",
    "calculator",
    "flowchart",
    "blockly",
    "scratch",
    "sigils",
    "autohotkey",
    "basic_data",
    "small_basic",
    "basic",
    "spreadsheet",
    "1c",
    "lua",
    "gamemaker",
    "perl",
    "batch",
    "shell",
    "ruby_classes",
    "ruby",
    "php",
    "go",
    "kotlin",
    "swift",
    "rust",
    "gdscript",
    "julia",
    "matlab",
    "typescript",
    "c",
    "pascal",
    "logo",
    "latin",
    "sentences"
];
/// Used for every text, after its flavours.
static CORE: [Table; 7] =
    tables!["russian", "russian_values", "russian_actions", "english", "english_sentences", "mixture", "places"];
/// What the weights of a flavour's signs must add up to.
const ENOUGH: i32 = 2;
const GRAMMAR: &str = include_str!("../../../../../grammar/pseudo_words.pest");

/// What a flavour changes beyond words. `grammar/words/README.md` explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Habit {
    AddsItems,
    AngleBrackets,
    AnyCase,
    CopiedLists,
    FlatDefinitions,
    FromOne,
    FromZero,
    GenericTypes,
    HashLength,
    KeyedLists,
    LastValue,
    Lifetimes,
    MarkedNames,
    Numbered,
    OpenPassing,
    QuoteComments,
    RoundSlots,
    SharedVariables,
    Spreads,
    StartAtZero,
    TablesFromOne,
    Transliterated,
    TupleFields,
    TypeSuffixes,
    WholeDivision,
}

#[derive(Debug)]
pub struct Table {
    text: &'static str,
    signs: OnceLock<Phrases>,
    phrases: OnceLock<Phrases>,
}

impl Table {
    pub const fn new(text: &'static str) -> Self {
        Self { text, signs: OnceLock::new(), phrases: OnceLock::new() }
    }

    pub fn phrases(&self) -> &Phrases {
        self.phrases.get_or_init(|| table::read(self.text, false))
    }

    fn habits(&self) -> impl Iterator<Item = Habit> + use<> {
        let habit = |name: &str| name.parse().unwrap_or_else(|_| panic!("a table has the unknown habit `{name}`"));
        table::setting(self.text, "habits").map(habit)
    }

    /// What the signs that a text shows add up to. `ahead` has a sieve for each of its tokens.
    fn weight_in(&self, scene: &Scene, ahead: &[Sieve], is_numbered: bool) -> i32 {
        let signs = self.signs.get_or_init(|| table::read(self.text, true));
        let mut shown: Vec<&Phrase> = Vec::new();
        for (at, token) in scene.tokens.iter().enumerate() {
            for sign in signs.at(token, ahead[at]) {
                if !shown.iter().any(|seen| std::ptr::eq(*seen, sign)) && scene.matches(&sign.pattern, at).is_some() {
                    shown.push(sign);
                }
            }
        }
        let by_numbers = if is_numbered && self.habits().any(|habit| habit == Habit::Numbered) { ENOUGH } else { 0 };
        shown.into_iter().map(weight).sum::<i32>() + by_numbers
    }
}

fn weight(sign: &Phrase) -> i32 {
    sign.text().parse().expect("a table gives each sign a weight")
}

/// The flavours of one text.
#[derive(Clone, Debug, Default)]
pub struct Flavours {
    tables: Vec<&'static Table>,
    habits: Vec<Habit>,
}

impl Flavours {
    /// A language that is shown `elsewhere` in the student's work needs no sign here, so long as none speaks against it.
    pub fn of(tokens: &[Token], is_numbered: bool, elsewhere: &Self, world: &'static Words) -> Self {
        let (learnt, own, fuel) = (Phrases::default(), Own::default(), Cell::new(super::fuel_for(tokens)));
        let vocabulary = Vocabulary::new(&learnt, &Self::default(), world);
        let scene = Scene::new(tokens, &vocabulary, &own, &fuel);
        let ahead = Vec::from_iter((0..tokens.len()).map(|at| Sieve::ahead(&tokens[at..])));
        let needed =
            |table: &Table| if elsewhere.spreading().any(|shown| std::ptr::eq(shown, table)) { 0 } else { ENOUGH };
        let tables: Vec<_> =
            FLAVOURS.iter().filter(|table| table.weight_in(&scene, &ahead, is_numbered) >= needed(table)).collect();
        Self { habits: tables.iter().flat_map(|table| table.habits()).collect(), tables }
    }

    /// Those of any of a student's texts.
    pub fn of_all<'a>(texts: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let is_used =
            |table: &&Table| texts.clone().flat_map(|text| &text.tables).any(|used| std::ptr::eq(*used, *table));
        Self { tables: FLAVOURS.iter().filter(is_used).collect(), habits: Vec::new() }
    }

    fn spreading(&self) -> impl Iterator<Item = &'static Table> {
        self.tables.iter().copied().filter(|table| table.habits().any(|habit| habit == Habit::Spreads))
    }

    /// Whether a text with these flavours could take more of `all` that the student's texts show.
    pub fn lacks_some_of(&self, all: &Self) -> bool {
        self.spreading().count() < all.spreading().count()
    }

    pub fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }

    pub fn has(&self, habit: Habit) -> bool {
        self.habits.contains(&habit)
    }

    /// What starts a value inside a string, such as `#{`.
    pub fn string_holes(&self) -> Vec<&'static str> {
        self.tables.iter().flat_map(|table| table::setting(table.text, "string holes")).collect()
    }
}

/// All that one text is read by: the student's own words, the flavours, then the core.
pub struct Vocabulary<'a> {
    tables: Vec<&'a Phrases>,
    pub world: &'static Words,
}

impl<'a> Vocabulary<'a> {
    pub fn new(learnt: &'a Phrases, flavours: &Flavours, world: &'static Words) -> Self {
        let tables = flavours.tables.iter().copied().chain(&CORE).map(Table::phrases);
        Self { tables: std::iter::once(learnt).chain(tables).collect(), world }
    }

    pub fn at(&self, token: &Token, ahead: Sieve) -> impl Iterator<Item = &'a Phrase> {
        self.tables.iter().flat_map(move |table| table.at(token, ahead))
    }

    /// The canonical word that a word stands for by itself, or else the word.
    pub fn role<'b>(&'b self, token: &'b Token) -> &'b str {
        let next = |key: &'b str| {
            if is_canonical(key) { key } else { self.tables.iter().find_map(|table| table.role(key)).unwrap_or(key) }
        };
        let learnt = self.tables[0].role(&token.key).filter(|_| !token.is_made);
        next(next(learnt.or(token.russian.as_deref()).unwrap_or(&token.key)))
    }

    /// Whether the student's own notation has a phrase that starts here.
    pub fn is_learnt(&self, token: &Token) -> bool {
        self.tables[0].starts_with(&token.key)
    }

    pub fn knows(&self, token: &Token) -> bool {
        let key = token.russian.as_ref().unwrap_or(&token.key);
        is_canonical(&token.key) || is_type(key) || self.tables.iter().any(|table| table.role(key).is_some())
    }

    /// Whether some phrase starts with this word.
    pub fn starts_phrase(&self, token: &Token) -> bool {
        self.tables.iter().any(|table| table.starts_with(&token.key))
    }

    /// Whether this is the world's command that ends a program with its answer.
    pub fn is_answer(&self, token: &Token) -> bool {
        self.world.spelling(&token.key).is_some_and(|name| self.world.has_effect(name, Effect::Answers))
    }
}

fn quoted_words(grammar: &'static str) -> impl Iterator<Item = &'static str> {
    grammar.split('"').skip(1).step_by(2).filter(|word| word.starts_with(char::is_alphabetic))
}

/// The grammar's keywords, and then its names of types.
fn grammar_words() -> &'static [WordSet<&'static str>; 2] {
    static WORDS: LazyLock<[WordSet<&str>; 2]> = LazyLock::new(|| {
        let (keywords, types) = GRAMMAR.split_once("known_type =").expect("the grammar lists the types last");
        [keywords, types].map(|part| quoted_words(part).collect())
    });
    &WORDS
}

pub fn is_canonical(key: &str) -> bool {
    grammar_words()[0].contains(key)
}

pub fn is_type(key: &str) -> bool {
    grammar_words()[1].contains(key)
}

/// What a word means in every text, or else the word.
pub fn core_role(key: &str) -> &str {
    if is_canonical(key) { key } else { CORE.iter().find_map(|table| table.phrases().role(key)).unwrap_or(key) }
}

/// Whether some phrase of the core starts with this word.
pub fn starts_core_phrase(key: &str) -> bool {
    is_canonical(key) || CORE.iter().any(|table| table.phrases().starts_with(key))
}

/// Whether any phrase of the core has this word.
pub fn is_in_core(key: &str) -> bool {
    static WORDS: LazyLock<WordSet<&str>> = LazyLock::new(|| words_of(CORE.iter()).collect());
    WORDS.contains(key)
}

/// A list of words from the head of the table of places.
pub fn listed(name: &str) -> impl Iterator<Item = &'static str> + use<> {
    table::setting(CORE[CORE.len() - 1].text, name)
}

fn words_of(tables: impl Iterator<Item = &'static Table>) -> impl Iterator<Item = &'static str> {
    let elements = tables.flat_map(|table| table.phrases().all()).flat_map(|phrase| &phrase.pattern);
    elements.flat_map(|element| element.words().unwrap_or(&[])).map(|word| &**word).chain(quoted_words(GRAMMAR))
}

/// Every word of the tables that are in Russian, once.
pub fn russian_words() -> impl Iterator<Item = &'static str> {
    static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let tables = CORE.iter().chain(FLAVOURS.iter().filter(|table| !table.text.is_ascii()));
        let (is_russian, mut seen) = (|first| ('а'..='я').contains(&first), WordSet::default());
        words_of(tables).filter(|word| word.starts_with(is_russian) && seen.insert(*word)).collect()
    });
    WORDS.iter().copied()
}

/// Every word that is a keyword or a type in any text, sorted.
pub fn keywords() -> &'static [&'static str] {
    static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let listed = CORE.iter().flat_map(|table| table.phrases().words());
        let mut words: Vec<_> = listed.filter(|word| word.starts_with(char::is_alphabetic)).collect();
        words.extend(quoted_words(GRAMMAR));
        words.sort_unstable();
        words.dedup();
        words
    });
    &WORDS
}

pub fn is_keyword(key: &str) -> bool {
    keywords().binary_search(&key).is_ok()
}
