//! Gives a word that nothing explains the role that its place leaves for it.
//!
//! Every use in all of the student's parts has a vote, so that a word is read one way throughout.

use std::collections::BTreeMap;

use super::lessons::Lesson;
use super::token::{self, Token};
use super::vocabulary::{self, core_role};
use super::{forms, respell, spelling};
use crate::base::diagnostic::did_you_mean;

/// What one use of a word looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    /// Before a condition and a block that changes it.
    Repeats,
    /// Before a condition and a block that leaves it alone.
    Tests,
    /// The same, right after another test's block.
    TestsNext,
    /// After a block and before a condition, with no block of its own.
    Tail,
    Counts,
    /// Before `i < n` and a block, where nothing else gives `i` a value.
    CountsUp,
    Times,
    Defines,
    Filler,
    Then,
    Else,
    Begin,
    Again,
    End,
    Leaves,
    Declares,
    Increases,
    Reads,
    Gives,
    Shows,
    Calls,
    /// Before two values with a joint between them.
    Stores,
    /// Between two values that make a statement.
    Joins,
    /// Between two comparisons.
    Connects,
    /// In a place that says nothing.
    Other,
}

#[derive(Default)]
pub struct Word {
    pub tokens: Vec<Token>,
    pub uses: Vec<Use>,
    pub joint: Vec<Token>,
}

#[derive(Default)]
pub struct Evidence(pub BTreeMap<String, Word>);

impl Evidence {
    /// `is_inventive` says that the student is already known to have words of their own.
    pub fn lessons(
        &self,
        texts: &[&[Token]],
        is_inventive: bool,
        includes_end: Option<bool>,
        known: &[Lesson],
    ) -> Vec<Lesson> {
        let is_twin = |word: &Word| {
            let is_usual = |other: &&Word| other.uses.len() > word.uses.len();
            self.0
                .values()
                .filter(is_usual)
                .any(|other| respell::is_own_slip(&word.tokens[0].key, &other.tokens[0].key))
        };
        let words = || self.0.values().filter(|word| (is_inventive || !word.is_slip()) && !is_twin(word));
        let is_new = |lesson: &Lesson| !lesson.is_among(known);
        let mut lessons: Vec<_> = words().flat_map(|word| word.block_lessons(includes_end)).filter(is_new).collect();
        // What stands inside blocks is clearer once their words are known.
        if lessons.is_empty() {
            lessons.extend(words().filter_map(|word| word.statement_lesson(texts, is_inventive)).filter(is_new));
        }
        lessons
    }
}

/// A word such as «дальше» closes a block, rather than going on with a loop, if it always stands under a head
/// and once outside every loop.
pub fn closers(texts: &[&[Token]]) -> Vec<Lesson> {
    let mut words: BTreeMap<_, (Token, Vec<usize>, bool)> = BTreeMap::new();
    for text in texts {
        let lines: Vec<_> = token::lines(text).filter(|line| line.len() > 1).collect();
        for pair in lines.windows(2).filter(|pair| pair[1].len() == 2 && pair[1][1].is_word()) {
            let (word, indent) = (&pair[1][1], pair[1][0].indent());
            let (_, margins, always_falls) = words.entry(&word.key).or_insert((word.clone(), Vec::new(), true));
            margins.push(indent);
            *always_falls &= indent < pair[0][0].indent();
        }
    }
    let closes = |(word, margins, always_falls): (Token, Vec<usize>, bool)| {
        if !always_falls || margins.len() < 2 || !margins.contains(&0) {
            return None;
        }
        let role = core_role(spelling::in_russian(&word.key).map_or(&word.key, |russian| russian));
        matches!(role, "continue" | "break").then(|| Lesson::new(std::slice::from_ref(&word), &["end"]))
    };
    words.into_values().filter_map(closes).collect()
}

impl Word {
    fn count(&self, uses: &[Use]) -> usize {
        self.uses.iter().filter(|one| uses.contains(one)).count()
    }

    fn is_mostly(&self, uses: &[Use]) -> bool {
        self.count(uses) > 0 && self.count(uses) * 3 >= (self.uses.len() - self.count(&[Use::Other]) / 2) * 2
    }

    /// A keyword mistyped once is for the mender.
    fn is_slip(&self) -> bool {
        let is_long = |word: &&str| word.chars().count() > 1;
        self.uses.len() == 1
            && did_you_mean(&self.tokens[0].key, vocabulary::keywords().iter().copied().filter(is_long)).is_some()
    }

    fn lesson(&self, roles: &[&'static str]) -> Lesson {
        Lesson { is_doubtful: self.uses.len() == 1, ..Lesson::new(&self.tokens, roles) }
    }

    fn block_lessons(&self, includes_end: Option<bool>) -> Vec<Lesson> {
        use Use::*;
        let counted: &[&str] = match includes_end {
            Some(true) => &["for"],
            Some(false) => &["short-for"],
            None => &["for", "short-for"],
        };
        let (repeats, tests) = (self.count(&[Repeats]), self.count(&[Tests, TestsNext]));
        let roles: &[&str] = match () {
            _ if self.is_mostly(&[Filler]) => &["filler"],
            _ if self.count(&[CountsUp]) * 3 > self.uses.len() => &["up-to"],
            _ if self.is_mostly(&[Counts]) && repeats == 0 => {
                return vec![self.lesson(counted), self.lesson(&["for-anyway"])];
            }
            _ if self.count(&[Counts]) > tests && self.is_mostly(&[Counts, Repeats, Tests, TestsNext]) => {
                return vec![self.lesson(counted), self.lesson(&["while"])];
            }
            _ if self.count(&[Defines]) == self.uses.len() => &["function"],
            _ if self.is_mostly(&[Times]) => &["times"],
            _ if self.is_mostly(&[Tail]) => &["until", "while"],
            _ if self.count(&[TestsNext]) == self.uses.len() => &["elif", "if", "while"],
            _ if self.is_mostly(&[Repeats, Tests, TestsNext, Defines, Counts]) && repeats + tests > 0 => match () {
                _ if repeats > tests => &["while", "if", "until"],
                _ if tests > 2 * repeats + 2 => &["if"],
                _ => &["if", "while"],
            },
            _ if self.is_mostly(&[Else]) => &["else"],
            _ if self.is_mostly(&[Then]) && self.uses.len() > 1 => &["then"],
            _ if self.is_mostly(&[Begin]) && self.uses.len() > 1 => &["begin"],
            _ if self.is_mostly(&[End]) && self.count(&[End]) > 1 => &["end"],
            _ => return Vec::new(),
        };
        vec![self.lesson(roles)]
    }

    fn statement_lesson(&self, texts: &[&[Token]], is_inventive: bool) -> Option<Lesson> {
        use Use::*;
        let is_habit = self.uses.len() > 1;
        // A sign that starts a statement is no slip for anything.
        let is_inventive = is_inventive || !self.tokens[0].is_word();
        let roles: &[&str] = match () {
            _ if self.is_mostly(&[Joins]) && (is_habit || is_inventive) => {
                let goes_right = forms::goes_right(&[], &self.tokens, texts);
                return Some(forms::assigning(&[], &self.tokens, goes_right.or(is_inventive.then_some(false))?));
            }
            _ if self.is_mostly(&[Stores]) && (is_habit || is_inventive) => {
                let goes_right = forms::goes_right(&self.tokens, &self.joint, texts);
                return Some(forms::assigning(&self.tokens, &self.joint, goes_right.unwrap_or(self.joint[0].is("in"))));
            }
            _ if self.is_mostly(&[Connects]) && (is_habit || is_inventive) => &["and", "or"],
            _ if !is_inventive || (!is_habit && self.tokens.len() > 1 && self.tokens[0].is_word()) => return None,
            _ if self.is_mostly(&[Then]) => &["then"],
            _ if self.is_mostly(&[Again, Begin]) => &["times"],
            _ if self.is_mostly(&[End]) => &["end"],
            _ if self.is_mostly(&[Leaves]) => &["break", "continue", "exit"],
            _ if self.is_mostly(&[Declares]) => &["declare"],
            _ if self.is_mostly(&[Increases]) => &["increase", "decrease"],
            _ if self.count(&[Reads]) > 0 && self.count(&[Reads]) * 2 >= self.uses.len() => &["read"],
            _ if self.count(&[Calls]) == self.uses.len() => &["call", "return", "print"],
            _ if self.is_mostly(&[Gives, Calls]) && self.count(&[Shows]) == 0 => &["return", "print"],
            _ if self.is_mostly(&[Gives, Calls, Shows]) => &["print"],
            _ => return None,
        };
        Some(self.lesson(roles))
    }
}
