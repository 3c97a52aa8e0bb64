//! Remarks that no known sign sets off: those after a wide gap, and those after a sign of the student's own.
//!
//! A remark is told from code by its words, most of which stand nowhere else.

use std::collections::{BTreeMap, HashSet};

use super::lessons::Lesson;
use super::own::starts_with;
use super::token::{self, Kind, Token};
use super::vocabulary::Vocabulary;

const WIDE_GAP: usize = 3;
const PUNCTUATION: [&str; 9] = [",", ".", "-", "!", "?", "...", ")", "№", "/"];
const ANSWERS: [&str; 4] = ["да", "нет", "yes", "no"];

/// The words of the lines, or of their starts, that have signs of code.
struct Code<'a> {
    words: HashSet<&'a str>,
    vocabulary: &'a Vocabulary<'a>,
}

impl<'a> Code<'a> {
    fn of(pieces: impl Iterator<Item = &'a [Token]>, vocabulary: &'a Vocabulary<'a>) -> Self {
        Self { words: pieces.flatten().map(|token| &*token.key).collect(), vocabulary }
    }

    /// How many of the words are strange, if that is enough to make them a sentence.
    fn strange_words(&self, tokens: &[Token]) -> Option<usize> {
        let is_strange = |word: &&Token| {
            !self.words.contains(&*word.key)
                && !self.vocabulary.knows(word)
                && !self.vocabulary.starts_phrase(word)
                && self.vocabulary.world.spelling(&word.key).is_none()
                && !word.is_any(&ANSWERS)
        };
        let words = || tokens.iter().filter(|token| token.is_word());
        let strange = words().filter(is_strange).count();
        (strange > 2 || strange * 2 > words().count()).then_some(strange)
    }
}

/// Where the plain words that end a line start.
fn plain_tail(line: &[Token]) -> usize {
    let is_plain = |token: &Token| match token.kind {
        Kind::Sign => token.is_any(&PUNCTUATION) || (token.is("(") && token.is_spaced),
        kind => matches!(kind, Kind::Word | Kind::Number),
    };
    line.iter().rposition(|token| !is_plain(token)).map_or(0, |last| last + 1)
}

pub fn without_distant(tokens: Vec<Token>, text: &str, vocabulary: &Vocabulary) -> Vec<Token> {
    let cut = |line: &[Token]| {
        let is_distant = |at: &usize| {
            let (last, first) = (&line[at - 1], &line[*at]);
            let gap = text.get(last.span.end as usize..first.span.start as usize).unwrap_or("");
            (gap.len() >= WIDE_GAP || gap == "\t")
                && (last.may_end_value() || last.is_any(&["{", "[", ":", ";", "?", ".", "++", "--", "=>", "->"]))
                && line[1..*at].iter().any(|token| !token.is_word())
        };
        (plain_tail(line).saturating_sub(1).max(3)..line.len()).find(is_distant).unwrap_or(line.len())
    };
    let lines: Vec<_> = token::lines(&tokens).map(|line| line.split_at(cut(line))).collect();
    if lines.iter().all(|(_, tail)| tail.is_empty()) {
        return tokens;
    }
    let code = Code::of(lines.iter().map(|(code, _)| *code), vocabulary);
    let is_remark = |code_before: &[Token], tail: &[Token]| match tail {
        [arrow, words @ ..] if arrow.is_any(&["<-", "←"]) && points_at(code_before, words) => true,
        // One word that ends several lines is the student's `then` or `end`.
        [word] if tokens.iter().filter(|other| other.key == word.key).count() > 1 => false,
        _ => code.strange_words(tail).is_some() && (tail.len() > 2 || tail.iter().any(|word| !word.key.is_ascii())),
    };
    lines
        .iter()
        .flat_map(|&(code, tail)| [code, if is_remark(code, tail) { &[] } else { tail }])
        .flatten()
        .cloned()
        .collect()
}

/// Whether an arrow points from words at a line that is whole without them.
fn points_at(code: &[Token], words: &[Token]) -> bool {
    let is_whole = code.iter().any(Token::assigns)
        || code.last().is_some_and(|last| last.is_any(&["{", ":", ";", ")", "++", "--"]));
    is_whole && words.windows(2).any(|pair| pair[0].is_word() && pair[1].is_word())
}

/// Whether plain words mostly follow a mark to the end of its line.
pub fn stands_before_words(mark: &[Token], texts: &[&[Token]]) -> bool {
    let keys: Vec<_> = mark.iter().map(|token| token.key.clone()).collect();
    let rest = |line: &[Token]| {
        let at = (1..line.len()).find(|&at| line[at].is_spaced && starts_with(&line[at..], &keys))?;
        let rest = &line[at + keys.len()..];
        Some(rest.windows(2).any(|pair| pair[0].is_word() && pair[1].is_word()) || rest.len() == 1)
    };
    let uses: Vec<_> = texts.iter().flat_map(|text| token::lines(text)).filter_map(rest).collect();
    uses.iter().filter(|is_worded| **is_worded).count() * 3 >= uses.len() * 2
}

/// The signs that mostly stand before a sentence.
pub fn marks(texts: &[&[Token]], vocabulary: &Vocabulary) -> Vec<Lesson> {
    let lines = || texts.iter().flat_map(|text| token::lines(text));
    let is_odd = |sign: &Token| sign.kind == Kind::Sign && !sign.opens() && !sign.closes() && !sign.is(",");
    let mut uses: BTreeMap<String, (&[Token], Vec<&[Token]>)> = BTreeMap::new();
    for line in lines().filter(|line| line.len() < 300) {
        for at in (1..line.len()).filter(|&at| line[at].is_spaced && is_odd(&line[at])) {
            let length = 1 + line[at + 1..].iter().take_while(|sign| is_odd(sign) && !sign.is_spaced).count();
            let (mark, rest) = line[at..].split_at(length);
            let is_usual = |sign: &Token| {
                sign.assigns()
                    || sign.compares()
                    || sign.computes()
                    || sign.is_any(&[":", ".", "->", "=>", "...", ".."])
            };
            let is_numbering = mark[0].is("№") && rest.first().is_some_and(|next| next.kind == Kind::Number);
            if length > 1 || !(is_usual(&mark[0]) || is_numbering) {
                uses.entry(token::written(mark)).or_insert((mark, Vec::new())).1.push(rest);
            }
        }
    }
    uses.retain(|_, (_, rests)| rests.iter().any(|rest| rest.len() > 1 && plain_tail(rest) == 0));
    if uses.is_empty() {
        return Vec::new();
    }
    let code = Code::of(lines().map(|line| &line[..plain_tail(line)]), vocabulary);
    let is_mark = |rests: &[&[Token]]| {
        let is_worded = |rest: &&&[Token]| !rest.is_empty() && plain_tail(rest) == 0;
        let strange: Vec<_> = rests.iter().filter(is_worded).filter_map(|rest| code.strange_words(rest)).collect();
        let worded = rests.iter().filter(is_worded).count();
        strange.iter().any(|count| *count > 1)
            && (worded == rests.len() || (strange.len() * 3 >= rests.len() && worded * 3 >= rests.len() * 2))
    };
    uses.into_values().filter(|(_, rests)| is_mark(rests)).map(|(mark, _)| Lesson::new(mark, &["comment"])).collect()
}
