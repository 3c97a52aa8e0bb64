//! Reads a table of phrases. `grammar/words/README.md` describes the format.

use std::sync::Arc;

use super::pattern::{Element, Test};
use super::sieve::{Batch, Sieve};
use super::token::{self, Kind, Token};
use crate::base::diagnostic::Text;
use crate::base::lexicon::WordMap;
use crate::base::source::Span;

/// Where a phrase is looked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Section {
    /// Anywhere, in a sweep of their own before all the others.
    First,
    Anywhere,
    Statement,
    Value,
    /// After a value.
    Operator,
    /// After a dot.
    Member,
    /// After a value, in a statement that has come as far as one of these words.
    After(Vec<Arc<str>>),
    /// At any place in such a statement.
    Within(Vec<Arc<str>>),
}

#[derive(Clone, Debug)]
pub enum Piece {
    Token(Token),
    /// What the pattern's hole of this index took, and whether a blank goes before it.
    Hole(usize, bool),
    /// With how many more blanks than the current line.
    Newline(usize),
}

#[derive(Clone, Debug)]
pub struct Phrase {
    pub section: Section,
    pub pattern: Vec<Element>,
    pub needs: Vec<Sieve>,
    /// With none, the words stay as they are and no later phrase is tried.
    pub template: Option<Vec<Piece>>,
    /// For a student's own word: how to report it.
    pub lesson: Option<Arc<Report>>,
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub word: String,
    pub meaning: Text,
    /// The choices, where only a run can tell.
    pub answers: Vec<Text>,
    pub is_doubtful: bool,
}

impl Phrase {
    pub fn new(section: Section, pattern: Vec<Element>, template: &str) -> Self {
        let needs = Sieve::needs(&pattern);
        Self { section, pattern, needs, template: (template != "keep").then(|| pieces(template)), lesson: None }
    }

    /// The template with no blanks, where it is a name or a number.
    pub fn text(&self) -> String {
        let text = |piece: &Piece| if let Piece::Token(token) = piece { token.text.to_string() } else { String::new() };
        self.template.iter().flatten().map(text).collect()
    }

    /// The first word or sign of what the phrase becomes.
    pub fn outcome(&self) -> Option<&Arc<str>> {
        match self.template.as_ref()?.first()? {
            Piece::Token(token) => Some(&token.key),
            _ => None,
        }
    }
}

fn pieces(template: &str) -> Vec<Piece> {
    let mut tokens = token::made(template, Span::default()).into_iter().peekable();
    let mut pieces = Vec::new();
    while let Some(token) = tokens.next() {
        if let Some(number) = tokens.next_if(|next| token.is("$") && next.kind == Kind::Number) {
            let number: usize = number.text.parse().expect("a table's hole has a plain number");
            pieces.push(Piece::Hole(number - 1, token.is_spaced));
        } else if let Some(letter) = tokens.next_if(|next| token.is("\\") && next.is_any(&["n", "t"])) {
            pieces.push(Piece::Newline(if letter.is("t") { 3 } else { 0 }));
        } else {
            pieces.push(Piece::Token(token));
        }
    }
    pieces
}

/// A phrase's place in its table, and the rarest of its needs, which alone rules out most.
type Listing = (usize, Sieve);

/// Phrases in the order in which they are tried, indexed by the words that they start with.
#[derive(Clone, Debug, Default)]
pub struct Phrases {
    list: Vec<Phrase>,
    by_word: WordMap<Arc<str>, Vec<Listing>>,
    /// Those that start with a hole.
    open: Vec<Batch>,
    /// What each word becomes when it is a phrase by itself.
    roles: WordMap<Arc<str>, Arc<str>>,
}

impl Phrases {
    pub fn push(&mut self, phrase: Phrase) {
        let (listing, mut is_open) = ((self.list.len(), Sieve::rarest(&phrase.needs)[0]), true);
        for element in &phrase.pattern {
            let (words, is_last) = match element {
                Element::Test(_) | Element::Ahead(..) => continue,
                Element::Optional(inner) => (inner.words(), false),
                _ => (element.words(), true),
            };
            let Some(words) = words else { break };
            words.iter().for_each(|word| self.by_word.entry(Arc::clone(word)).or_default().push(listing));
            if is_last {
                is_open = false;
                break;
            }
        }
        if is_open {
            Batch::add(&mut self.open, listing.0, &phrase.needs);
        }
        let needed: Vec<_> = phrase.pattern.iter().filter(|element| element.is_needed()).collect();
        let is_common = phrase.pattern.iter().any(|element| matches!(element, Element::Test(Test::Common)));
        if let ([Element::Literal(words)], Some(outcome)) = (&needed[..], phrase.outcome())
            && !is_common
            && !matches!(phrase.section, Section::First | Section::Member | Section::Within(_))
        {
            words.iter().for_each(|word| _ = self.roles.entry(Arc::clone(word)).or_insert_with(|| Arc::clone(outcome)));
        }
        self.list.push(phrase);
    }

    /// The phrases that could start at a token, in order, where the words `ahead` are all that its line has left.
    pub fn at(&self, token: &Token, ahead: Sieve) -> impl Iterator<Item = &Phrase> + use<'_> {
        let listed = |key: Option<&Arc<str>>| key.and_then(|key| self.by_word.get(key)).map_or(&[][..], Vec::as_slice);
        let mut found = Vec::new();
        for listings in [listed(Some(&token.key)), listed(token.russian.as_ref())] {
            let fits = |&&(index, rarest): &&Listing| ahead.meets(&[rarest]) && ahead.meets(&self.list[index].needs);
            found.extend(listings.iter().filter(fits).map(|&(index, _)| index));
        }
        for batch in &self.open {
            batch.sift(ahead).filter(|&index| ahead.meets(&self.list[index].needs)).for_each(|index| found.push(index));
        }
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|index| &self.list[index])
    }

    pub fn all(&self) -> &[Phrase] {
        &self.list
    }

    pub fn role(&self, key: &str) -> Option<&str> {
        self.roles.get(key).map(|role| &**role)
    }

    /// The words that are phrases by themselves.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.roles.keys().map(|word| &**word)
    }

    /// A common word that only describes something inside a statement, as «столбца» does in a loop's head, starts nothing.
    pub fn starts_with(&self, key: &str) -> bool {
        let describes = |phrase: &Phrase| {
            matches!(phrase.section, Section::Within(_))
                && matches!(phrase.pattern.first(), Some(Element::Test(Test::Common)))
        };
        self.by_word.get(key).is_some_and(|found| !found.iter().all(|&(at, _)| describes(&self.list[at])))
    }
}

/// The phrases of a table: those of its `[signs]` section, or all the others.
pub fn read(table: &str, signs: bool) -> Phrases {
    let (mut phrases, mut section) = (Phrases::default(), None);
    let (mut shorthands, mut elements) = (WordMap::<&str, &str>::default(), WordMap::<&str, Element>::default());
    for line in table.lines().filter(|line| !line.is_empty() && !line.starts_with("# ")) {
        if let Some((pattern, template)) = line.split_once(" ==>") {
            let Some(section) = section.clone() else { continue };
            let expanded = |piece: &str| {
                let name = piece.split(['|', '?']).next().unwrap_or("");
                format!("{}{}", shorthands.get(name).unwrap_or(&"@"), &piece[name.len()..])
            };
            let read = |text: &str| {
                let mut pieces = text.split('@');
                Element::read(
                    &pieces.next().map(str::to_owned).into_iter().chain(pieces.map(expanded)).collect::<String>(),
                )
            };
            let element = |text| elements.entry(text).or_insert_with(|| read(text)).clone();
            phrases.push(Phrase::new(section, pattern.split_whitespace().map(element).collect(), template.trim()));
        } else if let Some((name, words)) = line.strip_prefix('@').and_then(|line| line.split_once(" = ")) {
            shorthands.insert(name, words);
            elements.clear();
        } else if let Some(title) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
            section = ((title == "signs") == signs).then(|| section_named(title));
        }
    }
    phrases
}

fn section_named(title: &str) -> Section {
    let (name, heads) = title.split_once(' ').unwrap_or((title, ""));
    let heads = || heads.split(' ').map(Arc::from).collect();
    match name {
        "anywhere" | "signs" => Section::Anywhere,
        "first" => Section::First,
        "statement" => Section::Statement,
        "value" => Section::Value,
        "operator" => Section::Operator,
        "member" => Section::Member,
        "after" => Section::After(heads()),
        "within" => Section::Within(heads()),
        _ => panic!("a table has the unknown section `{title}`"),
    }
}

/// The words after `name` on the line of a table's head that starts with it.
pub fn setting<'a>(table: &'a str, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let mut head = table.lines().take_while(|line| !line.starts_with('['));
    head.find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).unwrap_or("").split_whitespace()
}
