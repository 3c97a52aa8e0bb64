//! The names that a program gives to things. Such a name is not taken for a keyword.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::operands::Operands;
use super::scene::RESERVED;
use super::token::{self, Kind, Token};
use super::vocabulary::{self, core_role};
use crate::base::source::Span;

const MOST_LONG_NAMES: usize = 100;
const MOST_WORDS: usize = 6;
/// These may start a sentence with a comma after them.
const BEFORE_COMMAS: [&str; 10] = ["да", "нет", "yes", "no", "затем", "потом", "теперь", "далее", "then", "now"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Own {
    variables: HashSet<Arc<str>>,
    /// Those that an assignment sign follows somewhere, and the words that a bracket does.
    assigned: HashSet<Arc<str>>,
    called: HashSet<Arc<str>>,
    /// The words whose value is stored or computed with.
    valued: HashSet<Arc<str>>,
    /// Made by `create`, in any part.
    created: HashSet<Arc<str>>,
    /// By key, with the spelling of the definition.
    functions: HashMap<Arc<str>, Arc<str>>,
    /// Functions defined with no brackets, as spelt.
    pub bare_functions: HashSet<Arc<str>>,
    /// As spelt.
    pub classes: HashSet<Arc<str>>,
    members: HashSet<Arc<str>>,
    /// Names of several words: their keys, and the one word that they make.
    long_names: Vec<(Vec<Arc<str>>, Arc<str>)>,
}

impl Own {
    pub fn is_variable(&self, token: &Token) -> bool {
        self.variables.contains(&token.key)
    }

    pub fn is_function(&self, token: &Token) -> bool {
        self.functions.contains_key(&token.key)
    }

    pub fn is_assigned(&self, token: &Token) -> bool {
        self.assigned.contains(&token.key)
    }

    pub fn is_created(&self, token: &Token) -> bool {
        self.created.contains(&token.key)
    }

    pub fn is_called(&self, token: &Token) -> bool {
        self.called.contains(&token.key)
    }

    pub fn is_member(&self, token: &Token) -> bool {
        self.members.contains(&token.key)
    }

    pub fn has_name(&self, key: &str) -> bool {
        self.variables.contains(key) || self.functions.contains_key(key)
    }

    pub fn variables(&self) -> impl Iterator<Item = &Arc<str>> {
        self.variables.iter()
    }

    pub fn valued(&self) -> impl Iterator<Item = &Arc<str>> {
        self.valued.iter()
    }

    pub fn names(&self) -> impl Iterator<Item = &Arc<str>> {
        self.variables.iter().chain(self.functions.values())
    }

    /// Whether a word is one of the program's names, in any case of the noun.
    pub fn has_form(&self, word: &Token) -> bool {
        self.has_name(&word.key)
            || stem(&word.key).is_some_and(|root| self.variables.iter().any(|name| stem(name) == Some(root)))
    }

    pub fn has_long_names(&self) -> bool {
        !self.long_names.is_empty()
    }

    /// Takes over the functions of another part of the student's work.
    pub fn borrow(&mut self, other: &Self) {
        for (key, spelling) in &other.functions {
            self.functions.entry(Arc::clone(key)).or_insert_with(|| Arc::clone(spelling));
        }
        self.classes.extend(other.classes.iter().cloned());
        self.created.extend(other.created.iter().cloned());
        self.bare_functions.extend(other.bare_functions.iter().cloned());
        other.long_names.iter().for_each(|(keys, name)| self.add_long_name(keys.clone(), Arc::clone(name)));
    }

    /// Takes over all the names of another part.
    pub fn join(&mut self, other: &Self) {
        self.borrow(other);
        self.variables.extend(other.variables.iter().cloned());
    }

    /// What shows in any notation: a word that is assigned to.
    pub fn note_written(&mut self, tokens: &[Token], has_round_slots: bool) {
        for (at, pair) in tokens.windows(2).enumerate().filter(|(_, pair)| pair[0].is_word()) {
            self.called.extend((pair[1].is("(") && !pair[1].is_spaced).then(|| Arc::clone(&pair[0].key)));
            self.assigned
                .extend((pair[1].assigns() || pair[1].is_any(&["++", "--"])).then(|| Arc::clone(&pair[0].key)));
            if pair[1].assigns() && !RESERVED.contains(&core_role(&pair[0].key)) {
                let is_member = tokens[at.saturating_sub(1)].is(".");
                if is_member { &mut self.members } else { &mut self.variables }.insert(Arc::clone(&pair[0].key));
            }
        }
        let is_valued = |pair: &&[Token]| pair[1].is_word() && (pair[0].assigns() || pair[0].computes());
        self.valued.extend(tokens.windows(2).filter(is_valued).map(|pair| Arc::clone(&pair[1].key)));
        self.note_arrows(tokens);
        self.note_labels(tokens);
        token::lines(tokens).for_each(|line| self.note_targets(line));
        let is_made =
            |three: &&[Token]| three[0].is("create") && three[1].is("(") && !vocabulary::is_keyword(&three[2].key);
        self.created.extend(tokens.windows(3).filter(is_made).map(|three| Arc::clone(&three[2].key)));
        let labels = tokens.windows(2).filter(|pair| pair[0].is("goto") && pair[1].is_word() && !pair[1].is("step"));
        self.variables.extend(labels.map(|pair| Arc::clone(&pair[1].key)));
        // `function Board.color(…)` has a name of two words.
        for head in tokens.windows(5).filter(|head| head[0].is("function") && head[2].is(".") && head[4].is("(")) {
            self.add_long_name(keys(&head[1..4]), format!("{}_{}", head[1].text, head[3].text).into());
        }
        let mut tried = HashSet::new();
        let introduces =
            |token: &Token| token.is_any(&["пусть", "положить", "положим", "присвоить", "запоминаем", "set", "let"]);
        let divides = |token: &Token| token.is_any(&[",", ";", "то", "тогда"]);
        let is_opener = |token: &Token| token.is_newline() || token.is("[") || introduces(token) || divides(token);
        let is_link = |token: &Token| core_role(&token.key) == "==" || token.is_any(&["to", "be"]);
        for (at, opener) in tokens.iter().enumerate().filter(|(_, token)| is_opener(token)) {
            let is_part = |token: &&Token| token.is_word() && !is_link(token);
            let length = tokens[at + 1..].iter().take(MOST_WORDS).take_while(is_part).count();
            let (words, after) = (&tokens[at + 1..][..length], tokens.get(at + 1 + length));
            let is_marked = opener.is("[") && words.last().is_some_and(|last| last.is("v"));
            let words = &words[..length - usize::from(is_marked)];
            let fits = match after.filter(|_| words.len() > 1 && tried.len() < MOST_LONG_NAMES) {
                Some(after) if opener.is_newline() => after.assigns() && !vocabulary::starts_core_phrase(&words[0].key),
                Some(after) if divides(opener) => {
                    let first = &words[0].key;
                    after.assigns()
                        && !first.is_ascii()
                        && first.chars().count() > 2
                        && !vocabulary::starts_core_phrase(first)
                        && !vocabulary::is_type(first)
                }
                Some(after) if introduces(opener) => {
                    let is_named = |word: &Token| !vocabulary::is_in_core(&word.key);
                    (after.assigns() || is_link(after))
                        && (words.iter().any(is_named) || !vocabulary::is_keyword(&words[words.len() - 1].key))
                        && words.iter().all(|word| word.key.chars().count() > 2 && !word.is_any(&["the", "mut"]))
                }
                Some(after) => has_round_slots && after.is("]"),
                None => false,
            };
            if fits && tried.insert(keys(words)) && (is_marked || is_one_name(tokens, words, opener.is("["))) {
                self.add_long_name(keys(words), joined(words));
            }
        }
    }

    /// A word that starts a line before a colon, and that some sentence ends by going to.
    fn note_labels(&mut self, tokens: &[Token]) {
        let is_target = |name: &Token| {
            let goes = |three: &[Token]| three[0].is_any(&["к", "на", "to"]) && three[1].text == name.text;
            tokens.windows(3).take(token::SIGHT).any(|three| goes(three) && three[2].is_any(&["\n", ",", "."]))
        };
        let labels =
            token::lines(tokens).filter(|line| matches!(line, [_, name, colon, ..] if name.is_word() && colon.is(":")));
        let labels = labels.take(MOST_LONG_NAMES).map(|line| &line[1]).filter(|name| is_target(name));
        self.variables.extend(labels.map(|name| Arc::clone(&name.key)));
    }

    /// Reads `a, b = 1, 2`.
    fn note_targets(&mut self, line: &[Token]) {
        let is_target = |pair: &&[Token]| pair[0].is_word() && pair[1].is(",");
        let earlier = line[1..].chunks_exact(2).take_while(is_target).count();
        if matches!(line.get(2 * earlier + 1..2 * earlier + 3), Some([last, sign]) if last.is_word() && sign.assigns())
        {
            let is_name = |word: &&Token| !RESERVED.contains(&core_role(&word.key)) && !word.is_any(&BEFORE_COMMAS);
            self.variables
                .extend(line[1..].iter().step_by(2).take(earlier).filter(is_name).map(|word| Arc::clone(&word.key)));
        }
    }

    /// Reads `n + 1 -> n`, where the word is computed with elsewhere.
    fn note_arrows(&mut self, tokens: &[Token]) {
        let ends = |next: &Token| next.is_newline() || next.is_any(&[";", ".", ",", "}", "]"]);
        let stores =
            |four: &&[Token]| four[1].is("->") && four[0].may_end_value() && four[2].is_word() && ends(&four[3]);
        let mut operands = None;
        for name in tokens.windows(4).filter(stores).map(|four| &four[2]) {
            let is_plain = !vocabulary::is_canonical(&name.key) && !RESERVED.contains(&core_role(&name.key));
            if is_plain && operands.get_or_insert_with(|| Operands::of(&[tokens])).has_name(name) {
                self.variables.insert(Arc::clone(&name.key));
            }
        }
    }

    /// What shows once the words are the grammar's.
    pub fn note_read(&mut self, tokens: &[Token]) {
        for (at, token) in tokens.iter().enumerate() {
            let rest = &tokens[at + 1..];
            let next = rest.first();
            match &*token.key {
                "function" | "algorithm" if next.is_some_and(Token::is_word) => self.note_function(rest),
                "class" | "record" => self.classes.extend(next.map(|name| Arc::clone(&name.text))),
                "for"
                    if rest.get(1..3).is_some_and(|two| {
                        two[0].is_word()
                            && !two[0].is_made
                            && !vocabulary::is_canonical(&two[0].key)
                            && two[1].is_any(&["in", "of", "from"])
                    }) =>
                {
                    self.note_names(&rest[1..])
                }
                "for" | "read" | "global" => self.note_names(rest),
                "var" | "let" => self.note_declared(rest),
                "into" if next.is_some_and(|name| name.key.ends_with(['у', 'ю']) && self.has_form(name)) => {}
                "into" if rest.get(1).is_none_or(|end| end.is_newline() || end.is_any(&[";", "end"])) => {
                    self.note_names(&rest[..rest.len().min(1)])
                }
                "create" => self.note_names(rest.get(..2).unwrap_or(rest)),
                _ if !token.is_word() => {}
                // «Увеличить сумму» makes no variable.
                _ if next.is_some_and(|sign| sign.is_made && sign.is_any(&["+=", "-="])) && self.has_form(token) => {}
                _ if next.is_some_and(|arrow| arrow.is_made && arrow.is("=>")) => {
                    self.variables.insert(Arc::clone(&token.key));
                }
                _ if token.starts_statement && vocabulary::is_type(&token.key) && next.is_some_and(Token::is_word) => {
                    if is_signature(rest) {
                        self.note_function(rest)
                    } else {
                        self.note_declared(rest)
                    }
                }
                _ if token.starts_statement
                    && next.is_some_and(|next| {
                        next.assigns()
                            || next.is(",")
                            || (next.is("[") && !next.is_spaced && !vocabulary::is_keyword(&token.key))
                    }) =>
                {
                    let after = rest.iter().take(60).find(|next| !next.is_word() && !next.is(","));
                    let is_stored = after.is_some_and(|sign| sign.assigns() || sign.is("["));
                    let is_call = self.is_function(token) && next.is_some_and(|open| open.is("["));
                    if is_stored
                        && !is_call
                        && !token.is_made
                        && !RESERVED.contains(&&*token.key)
                        && !token.is_any(&["then", "do"])
                    {
                        self.note_names(&tokens[at..]);
                    }
                }
                _ if at > 0 && tokens[at - 1].is_newline() && tokens[at - 1].text.is_empty() => {
                    let is_plain = !vocabulary::is_keyword(&token.key);
                    let after = token::after_group(tokens, at + 1).and_then(|end| tokens.get(end));
                    if is_plain
                        && is_signature(&tokens[at..])
                        && after.is_some_and(|after| after.is_any(&["{", ":", "=>"]))
                    {
                        self.note_function(&tokens[at..]);
                    }
                }
                _ => {}
            }
        }
    }

    /// Reads `a[n], b = 1, c`.
    fn note_declared(&mut self, tokens: &[Token]) {
        self.note_names(tokens);
        let mut at = 0;
        while let Some(token) = tokens.get(at).filter(|token| at < 200 && !token.is_newline() && !token.is(";")) {
            at = token::after_group(tokens, at).unwrap_or(at + 1);
            if token.is(",") && tokens.get(at + 1).is_none_or(|next| !next.is("(")) {
                self.note_names(&tokens[at..]);
            }
        }
    }

    /// Reads `a, b` or `(a, b)`, past any type or modifier.
    fn note_names(&mut self, tokens: &[Token]) {
        let mut wants_name = true;
        for (at, token) in tokens.iter().enumerate().take(60) {
            let is_before_name =
                tokens.get(at + 1).is_some_and(|next| next.is_word() && !vocabulary::is_canonical(&next.key));
            match token.kind {
                // «для кажд. эл» has one name.
                Kind::Word if at == 0 && tokens.get(1).is_some_and(|dot| dot.is(".")) => break,
                Kind::Word
                    if token.is_any(&["each", "exclusive", "let", "var", "const"])
                        || (is_before_name && (token.is_made || vocabulary::is_type(&token.key))) => {}
                Kind::Word if wants_name && !token.is_made => {
                    self.variables.insert(Arc::clone(&token.key));
                    wants_name = false;
                }
                Kind::Sign if token.is(",") || (wants_name && token.is("(")) => wants_name = true,
                _ => break,
            }
        }
    }

    fn note_function(&mut self, tokens: &[Token]) {
        let is_part =
            |token: &&Token| token.is_word() && !token.is_made && !token.is_any(&["begin", "do", "as", "returns"]);
        let length = tokens.iter().take(MOST_WORDS + 1).take_while(is_part).count();
        let is_typed = length > 1 && vocabulary::is_type(&tokens[0].key);
        let words = &tokens[usize::from(is_typed)..length];
        let after = tokens.get(length);
        if words.is_empty() || length > MOST_WORDS || after.is_some_and(|after| after.is(",")) {
            return;
        }
        let name = joined(words);
        if words.len() > 1 {
            self.add_long_name(keys(words), Arc::clone(&name));
        }
        self.functions.insert(token::fold(&name).into(), Arc::clone(&name));
        let Some(end) = token::after_group(tokens, length).filter(|_| tokens[length].is("(")) else {
            self.bare_functions.insert(name);
            return;
        };
        self.bare_functions.remove(&name);
        let is_named = |pair: &&[Token]| pair[0].is_word() && pair[1].is_any(&[",", ")", ":", "=", ";", "as"]);
        let parameters = tokens[length..end].windows(2).filter(is_named).map(|pair| &pair[0].key);
        self.variables.extend(parameters.filter(|key| !vocabulary::is_type(key)).cloned());
    }

    fn add_long_name(&mut self, keys: Vec<Arc<str>>, name: Arc<str>) {
        if self.long_names.len() < MOST_LONG_NAMES && !self.long_names.iter().any(|(known, _)| *known == keys) {
            self.long_names.push((keys, name));
            self.long_names.sort_by_key(|(keys, _)| std::cmp::Reverse(keys.len()));
        }
    }

    /// Makes one word of each name of several.
    pub fn join_long_names(&self, tokens: &[Token]) -> Vec<Token> {
        let (mut joined, mut rest) = (Vec::with_capacity(tokens.len()), tokens);
        while let Some(first) = rest.first() {
            let named =
                |fits: fn(&[Token], &[Arc<str>]) -> bool| self.long_names.iter().find(|(keys, _)| fits(rest, keys));
            let (length, token) = match named(starts_with).or_else(|| named(starts_with_forms)) {
                Some((keys, name)) => {
                    let span: Span = first.span.to(rest[keys.len() - 1].span);
                    (keys.len(), Token::new(Kind::Word, name, span, first.is_spaced))
                }
                None => (1, first.clone()),
            };
            joined.push(token);
            rest = &rest[length..];
        }
        joined
    }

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

fn keys(words: &[Token]) -> Vec<Arc<str>> {
    words.iter().map(|word| Arc::clone(&word.key)).collect()
}

fn joined(words: &[Token]) -> Arc<str> {
    words.iter().map(|word| &*word.text).collect::<Vec<_>>().join("_").into()
}

pub fn starts_with(tokens: &[Token], keys: &[Arc<str>]) -> bool {
    tokens.len() >= keys.len() && tokens.iter().zip(keys).all(|(token, key)| token.key == *key)
}

/// The same, with Russian words in any case.
fn starts_with_forms(tokens: &[Token], keys: &[Arc<str>]) -> bool {
    let is_form = |(token, key): (&Token, &Arc<str>)| {
        token.key == *key
            || (token.key.get(..6) == key.get(..6) && stem(key).is_some_and(|root| stem(&token.key) == Some(root)))
    };
    tokens.len() >= keys.len() && tokens.iter().zip(keys).all(is_form)
}

/// Whether words are used together as a value, and the last of them never without the others.
fn is_one_name(tokens: &[Token], words: &[Token], is_bracketed: bool) -> bool {
    let keys = keys(words);
    let mut uses = (1..tokens.len()).filter(|&at| starts_with_forms(&tokens[at..], &keys));
    if is_bracketed {
        return uses.any(|at| !tokens[at - 1].is("["));
    }
    let is_apart =
        |pair: &[Token]| pair[1].key == keys[keys.len() - 1] && !starts_with_forms(pair, &keys[keys.len() - 2..]);
    let is_value = |at: usize| {
        let before = &tokens[at - 1];
        (before.assigns()
            || before.computes()
            || before.is_any(&["(", ","])
            || matches!(core_role(&before.key), "print" | "return"))
            && !vocabulary::is_keyword(&keys[0])
            && !tokens.get(at + keys.len()).is_some_and(Token::assigns)
    };
    uses.clone().any(is_value) || (uses.any(|at| !tokens[at - 1].is_newline()) && !tokens.windows(2).any(is_apart))
}

/// Whether tokens start with `name(a, b)`, with or without types.
pub fn is_signature(tokens: &[Token]) -> bool {
    let is_parameter =
        |token: &Token| token.is_word() || token.is_any(&["(", ")", ",", ";", ":", "&", "[", "]", "<", ">"]);
    let is_test = |inside: &[Token]| inside.iter().filter(|token| token.is_any(&["<", ">"])).count() % 2 == 1;
    tokens.get(1).is_some_and(|open| open.is("("))
        && token::after_group(tokens, 1)
            .is_some_and(|end| tokens[..end].iter().all(is_parameter) && !is_test(&tokens[..end]))
}
