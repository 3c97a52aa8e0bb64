//! Gives a word that nothing explains the role that its place leaves for it.
//!
//! Every use in all of the student's parts has a vote, so that a word is read one way throughout.

use std::collections::BTreeMap;

use super::lessons::Lesson;
use super::operands::Operands;
use super::token::Token;
use super::vocabulary;
use super::{Written, forms, respell};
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
    /// On a line of its own, in a text with no indentation.
    Alone,
    /// On a line of its own outside every block.
    Bounds,
    Leaves,
    Declares,
    Increases,
    /// Before a variable alone, right inside a loop.
    Steps,
    /// Between a variable and «на».
    Grows,
    Reads,
    /// Called for the value of an input.
    Asks,
    Appends,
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
    /// Whether it is called as a function that nothing defines.
    pub is_called: bool,
}

#[derive(Default)]
pub struct Evidence(pub BTreeMap<String, Word>);

impl Evidence {
    /// A word that the tables have read in most places keeps their meaning.
    pub fn forget_read(&mut self, written: &[&[Token]], read: &[&[Token]], known: &[Lesson]) {
        let count = |word: &Token, texts: &[&[Token]]| {
            texts.iter().copied().flatten().filter(|other| other.key == word.key && !other.is_made).count()
        };
        self.0.retain(|_, Word { tokens, .. }| {
            let has_other_shape = known.iter().any(|lesson| lesson.is_outlined && lesson.has_word(&tokens[0]));
            !tokens[0].is_word() || has_other_shape || count(&tokens[0], read) * 4 > count(&tokens[0], written) * 3
        });
    }

    pub fn forget_operands(&mut self, operands: &Operands) {
        self.0.retain(|_, Word { tokens, uses, .. }| operands.count(&tokens[0]) * 2 < uses.len());
    }

    /// `is_inventive` says that the student is already known to have words of their own.
    pub fn lessons(
        &self,
        texts: &[&[Token]],
        is_inventive: bool,
        includes_end: Option<bool>,
        is_new: impl Fn(&Lesson) -> bool + Copy,
        hints: &[Lesson],
    ) -> Vec<Lesson> {
        let is_twin = |word: &Word| {
            let is_usual = |other: &&Word| other.uses.len() > word.uses.len();
            self.0
                .values()
                .filter(is_usual)
                .any(|other| respell::is_own_slip(&word.tokens[0].key, &other.tokens[0].key))
        };
        let words = || self.0.values().filter(|word| (is_inventive || !word.is_slip()) && !is_twin(word));
        let mut lessons: Vec<_> = words().flat_map(|word| word.block_lessons(includes_end)).filter(is_new).collect();
        if lessons.is_empty() {
            lessons.extend(hints.iter().filter(|hint| is_new(hint)).cloned());
        }
        // What stands inside blocks is clearer once their words are known.
        if lessons.is_empty() {
            lessons.extend(words().filter_map(|word| word.statement_lesson(texts, is_inventive)).filter(is_new));
        }
        // With no indentation, the commonest word that stands alone is taken to close blocks.
        let alone = words().filter(|word| is_inventive && word.is_mostly(&[Use::Alone]));
        let most = alone.clone().map(|word| word.uses.len()).max();
        let roles = |word: &Word| -> &[_] { if Some(word.uses.len()) == most { &["end"] } else { &["end", "else"] } };
        lessons.extend(alone.map(|word| word.lesson(roles(word))).filter(is_new));
        lessons
    }
}

/// Among a student's own words, `yield` gives a function's value and makes no generator.
pub(super) fn yielding(texts: &[Written]) -> Option<Lesson> {
    let word = texts.iter().flat_map(|text| &text.tokens).find(|word| word.is("yield"))?;
    Some(Lesson::new(std::slice::from_ref(word), &["return"]))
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
                _ if tests > 2 * repeats + 2 && tests < 8 => &["if", "unless", "while"],
                _ if tests > 2 * repeats + 2 => &["if"],
                _ => &["if", "while", "unless"],
            },
            _ if self.is_mostly(&[Else]) => &["else"],
            _ if self.is_mostly(&[Then]) && self.uses.len() > 1 => &["then"],
            _ if self.is_mostly(&[Begin]) && self.uses.len() > 1 => &["begin"],
            _ if self.is_mostly(&[End, Bounds]) && self.count(&[End]) > 0 && self.uses.len() > 1 => &["end"],
            _ => return Vec::new(),
        };
        vec![self.lesson(roles)]
    }

    fn statement_lesson(&self, texts: &[&[Token]], is_inventive: bool) -> Option<Lesson> {
        use Use::*;
        let is_habit = self.uses.len() > 1;
        // A sign that starts a statement is no slip for anything.
        let is_inventive = is_inventive || !self.tokens[0].is_word() || self.is_called;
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
            _ if self.is_mostly(&[Again]) && is_habit && !is_inventive && self.tokens.len() == 1 => {
                return Some(Lesson { is_doubtful: true, ..self.lesson(&["times"]) });
            }
            _ if self.is_mostly(&[Grows]) => &["grows", "shrinks"],
            _ if self.is_mostly(&[Asks]) => &["input"],
            _ if self.is_mostly(&[Appends]) => &["append"],
            _ if !is_inventive || (!is_habit && self.tokens.len() > 1 && self.tokens[0].is_word()) => return None,
            _ if self.is_mostly(&[Then]) => &["then"],
            _ if self.is_mostly(&[Again, Begin]) => &["times"],
            _ if self.is_mostly(&[End]) => &["end"],
            _ if self.is_mostly(&[Bounds]) => &["bound", "end"],
            _ if self.is_mostly(&[Leaves]) => &["break", "continue", "exit"],
            _ if self.is_mostly(&[Declares]) => &["declare"],
            _ if self.is_mostly(&[Increases]) => &["increase", "decrease"],
            _ if self.count(&[Reads]) > 0 && self.count(&[Reads]) * 2 >= self.uses.len() => &["read"],
            _ if self.count(&[Steps]) * 2 > self.uses.len() => &["increase", "decrease"],
            _ if self.count(&[Calls]) == self.uses.len() => &["call", "return", "print"],
            _ if self.is_mostly(&[Gives, Calls]) && self.count(&[Shows]) == 0 => &["return", "print"],
            _ if self.is_mostly(&[Gives, Calls, Shows, Steps]) => &["print"],
            _ => return None,
        };
        Some(self.lesson(roles))
    }
}
