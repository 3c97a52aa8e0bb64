//! The names that a program gives to things. Such a name is not taken for a keyword.

mod forms;
mod long_names;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub use forms::stem;

use self::long_names::{joined, keys};
use super::operands::Operands;
use super::scene::RESERVED;
use super::token::{self, Kind, Token};
use super::vocabulary::{self, core_role};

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
        self.note_long_names(tokens, has_round_slots);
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
}

pub fn starts_with(tokens: &[Token], keys: &[Arc<str>]) -> bool {
    tokens.len() >= keys.len() && tokens.iter().zip(keys).all(|(token, key)| token.key == *key)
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
