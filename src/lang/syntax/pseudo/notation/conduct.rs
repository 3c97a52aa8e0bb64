//! Holds what a legend says of a word against what the code does with it.
//!
//! A legend is free prose, and is often misread. A lesson that the code belies is corrected or dropped, and the word's
//! place then speaks for it.

use std::cell::Cell;

use super::entries;
use super::lessons::Lesson;
use super::own::{Own, is_signature, starts_with};
use super::pattern::Element;
use super::remarks;
use super::scene::Scene;
use super::table::Phrases;
use super::token::{self, Token};
use super::vocabulary::{self, Flavours, Vocabulary, core_role};
use crate::lang::syntax::Words;

const MOST_USES: usize = 100;

/// What follows a word at the start of a line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sequel {
    Nothing,
    Signature,
    Counter,
    /// One or two names, and nothing for them to go through.
    Names(usize),
    Condition,
    Other,
}

/// For each line that the words start: what follows them, and whether a block does.
fn sequels(words: &[Token], texts: &[&[Token]], world: &'static Words) -> Vec<(Sequel, bool)> {
    let keys: Vec<_> = words.iter().map(|word| word.key.clone()).collect();
    let (learnt, own) = (Phrases::default(), Own::default());
    let vocabulary = Vocabulary::new(&learnt, &Flavours::default(), world);
    let pair: Vec<_> = "(? $name , $name )? &:|{|\\n".split(' ').map(Element::read).collect();
    let mut found = Vec::new();
    for text in texts {
        let fuel = Cell::new(super::fuel_for(text));
        let scene = Scene::new(text, &vocabulary, &own, &fuel);
        let starts = (1..text.len()).filter(|&at| text[at - 1].is_newline() && starts_with(&text[at..], &keys));
        for start in starts.take(MOST_USES) {
            let (at, indent) = (start + keys.len(), text[start - 1].indent());
            // `@?` is another sign than `@`.
            if !words[0].is_word()
                && text.get(at).is_some_and(|next| !next.is_spaced && !next.may_end_value() && !next.opens())
            {
                continue;
            }
            let head = &text[at..scene.strange_head_end(at)];
            let sequel = match head {
                [] => Sequel::Nothing,
                [name, ..]
                    if indent == 0
                        && !scene.is_worlds(name)
                        && is_signature(head)
                        && !head.iter().any(|token| scene.is_logic(token)) =>
                {
                    Sequel::Signature
                }
                [name]
                    if name.is_word()
                        && !text.get(at + 1).is_some_and(|next| next.is(","))
                        && !scene.is_counter(at) =>
                {
                    Sequel::Names(1)
                }
                _ if scene.matches(&pair, at).is_some() => Sequel::Names(2),
                _ if scene.is_counter(at) => Sequel::Counter,
                _ if head.iter().any(|token| scene.is_logic(token)) => Sequel::Condition,
                _ => Sequel::Other,
            };
            let has_opener = text.get(at + head.len()).is_some_and(|next| next.is_any(&[":", "{", "[", "=>"]));
            let is_above_block = token::next_indent(&text[scene.line_end(at)..]).is_some_and(|next| next > indent);
            found.push((sequel, has_opener || is_above_block));
        }
    }
    found
}

/// A word that one line of a legend calls a test, and another a loop, may be either.
pub fn reconciled(mut lessons: Vec<Lesson>) -> Vec<Lesson> {
    let with_role = |role| Vec::from_iter(lessons.iter().filter(|lesson| lesson.roles == [role]).cloned());
    let (tests, loops) = (with_role("if"), with_role("while"));
    for lesson in lessons.iter_mut().filter(|lesson| lesson.is_among(&tests) && lesson.is_among(&loops)) {
        if matches!(lesson.roles[..], ["if" | "while"]) {
            lesson.roles = vec!["while", "if"];
        }
    }
    lessons
}

/// Whether a sign that means the same everywhere could have this role.
fn suits(sign: &Token, lesson: &Lesson) -> bool {
    let role = lesson.roles[0];
    let is_own_statement = lesson.starts_statement() && !matches!(role, "end" | "then" | "begin");
    match &*sign.key {
        "&" | "&&" | "∧" => role == "and",
        "||" | "∨" => role == "or",
        "¬" => role == "not",
        "<<" | "$" => !matches!(role, "read" | "input"),
        "-" | "+" => role != "comment",
        "->" | "=>" | "<-" | "←" => !matches!(role, "end" | "comment"),
        "∈" | "∉" | "==" | "!=" | ">=" => false,
        "=" | ":=" => role == "becomes",
        _ if sign.compares() => is_own_statement || matches!(role, "becomes" | "unequal"),
        _ => true,
    }
}

/// A form's words may end in the name of a slot, which the code does not repeat.
fn as_used(mut lesson: Lesson, texts: &[&[Token]]) -> Lesson {
    let is_used = |length: &usize| {
        let keys: Vec<_> = lesson.words[..*length].iter().map(|word| word.key.clone()).collect();
        let lines = || texts.iter().flat_map(|text| token::lines(text));
        if *length == lesson.words.len() {
            return lines().any(|line| (1..line.len()).any(|at| starts_with(&line[at..], &keys)));
        }
        !vocabulary::is_in_core(&keys[0]) && lines().filter(|line| starts_with(&line[1..], &keys)).count() > 1
    };
    if lesson.words.len() > 1 && lesson.words.iter().all(Token::is_word) && lesson.starts_statement() {
        let length = (1..=lesson.words.len()).rev().find(is_used);
        lesson.words.truncate(length.unwrap_or(usize::MAX));
    }
    lesson
}

/// Whether the words mostly stand alone where the margin falls back, above another block.
fn stands_between_blocks(words: &[Token], texts: &[&[Token]]) -> bool {
    let keys: Vec<_> = words.iter().map(|word| word.key.clone()).collect();
    let (mut uses, mut between) = (0, 0);
    for text in texts {
        let lines: Vec<_> = token::lines(text).filter(|line| line.len() > 1).collect();
        uses += (0..text.len()).filter(|&at| starts_with(&text[at..], &keys)).count();
        let is_between = |three: &&[&[Token]]| {
            let indent = three[1][0].indent();
            starts_with(&three[1][1..], &keys)
                && three[1].len() <= keys.len() + 2
                && three[0][0].indent() > indent
                && three[2][0].indent() > indent
        };
        between += lines.windows(3).filter(is_between).count();
    }
    between * 2 > uses
}

pub fn borne_out(lesson: Lesson, texts: &[&[Token]], world: &'static Words) -> Option<Lesson> {
    let lesson = as_used(lesson, texts);
    let role = lesson.roles[0];
    if matches!(&lesson.words[..], [sign] if lesson.shape.is_none() && !suits(sign, &lesson)) {
        return None;
    }
    // One rule of a grammar may give the words of both input and output.
    if matches!((role, core_role(&lesson.words[0].key)), ("read" | "input", "print") | ("print", "read")) {
        return None;
    }
    if matches!(role, "then" | "do" | "end") && stands_between_blocks(&lesson.words, texts) {
        return Some(Lesson { roles: vec!["else"], ..lesson });
    }
    if role == "comment" {
        // No code has `;;` or `%%` where a legend calls it a comment, whatever follows it.
        let is_doubled = matches!(&lesson.words[..], [one, other] if one.key == other.key);
        let is_mark = is_doubled || remarks::stands_before_words(&lesson.words, texts);
        return (is_mark && !lesson.words[0].is_any(&["после", "after"])).then_some(lesson);
    }
    let may_be_name = role == "do" || (lesson.starts_statement() && role != "read");
    if matches!(&lesson.words[..], [word] if may_be_name && word.is_word() && is_name(word, role, texts)) {
        return None;
    }
    if !lesson.starts_statement() {
        return Some(lesson);
    }
    let uses = sequels(&lesson.words, texts, world);
    let mostly = |holds: &dyn Fn(Sequel, bool) -> bool| {
        uses.iter().filter(|(sequel, opens)| holds(*sequel, *opens)).count() * 2 > uses.len()
    };
    let tests = mostly(&|sequel, _| sequel == Sequel::Condition);
    let role = match role {
        "function" if tests || mostly(&|sequel, _| sequel == Sequel::Nothing) => return None,
        "function" if !uses.is_empty() && !uses.iter().any(|(_, opens)| *opens) && is_ever_indented(&lesson, texts) => {
            return None;
        }
        "function" | "if" | "elif" => return Some(lesson),
        // «Выход» leaves a loop or a function.
        "break" | "break-if" if !tests && mostly(&|sequel, _| sequel != Sequel::Nothing) => "return",
        "for" | "short-for" | "each" | "while" | "times" if entries::speaks_of(&lesson.words, "directions") => {
            "directions"
        }
        _ if mostly(&|sequel, opens| sequel == Sequel::Signature && opens)
            && !role.ends_with("while")
            && role != "until" =>
        {
            "function"
        }
        "for" | "short-for" | "each" | "for-anyway" | "while" | "times"
            if mostly(&|sequel, _| sequel == Sequel::Names(2)) =>
        {
            "cells"
        }
        "for" | "short-for" | "each" | "for-anyway" if mostly(&|sequel, _| sequel == Sequel::Names(1)) => return None,
        "times" | "forever" if mostly(&|sequel, _| sequel == Sequel::Counter) => return None,
        "times" | "forever" | "for" | "short-for" | "each" | "for-anyway"
            if tests && !starts_counter(&lesson, &["<", "="], texts) =>
        {
            "while"
        }
        "else" if tests && lesson.words[0].is_word() => "elif",
        "begin" if mostly(&|sequel, opens| opens && sequel != Sequel::Nothing) => return None,
        "up-to" if !starts_counter(&lesson, &["<"], texts) => return None,
        // A dash in a legend is mostly only a dash.
        _ if uses.is_empty() && lesson.words.len() == 1 && lesson.words[0].computes() => return None,
        "else" | "then" | "begin" | "end" | "return" | "print" | "read" | "declare" | "assign"
            if mostly(&|sequel, opens| opens && matches!(sequel, Sequel::Condition | Sequel::Counter)) =>
        {
            return None;
        }
        _ => return Some(lesson),
    };
    Some(Lesson { roles: vec![role], ..lesson })
}

/// Settles whether a counted loop takes in its end, where its heads all run to a size, or all to one less.
pub fn with_end_shown(mut lesson: Lesson, texts: &[&[Token]], world: &Words) -> Lesson {
    if lesson.roles != ["for", "short-for"] || lesson.is_outlined {
        return lesson;
    }
    let keys: Vec<_> = lesson.words.iter().map(|word| word.key.clone()).collect();
    let is_short = |rest: &[Token]| {
        let head = &rest[..rest.iter().take(12).position(Token::is_newline).unwrap_or(rest.len().min(12))];
        let size = head.iter().position(|word| world.spelling(&word.key).is_some_and(|name| world.is_size(name)))?;
        match &head[size + 1..] {
            _ if !head[..size].iter().any(|start| start.is("0")) => None,
            [minus, one, ..] if minus.is("-") && one.is("1") => Some(false),
            [next, ..] if next.computes() || next.is(")") => None,
            _ => Some(true),
        }
    };
    let uses =
        texts.iter().flat_map(|text| (0..text.len()).map(|at| &text[at..])).filter(|rest| starts_with(rest, &keys));
    let votes: Vec<_> = uses.filter_map(is_short).collect();
    if votes.len() > 1 && votes.iter().all(|vote| *vote == votes[0]) {
        lesson.roles = vec![lesson.roles[usize::from(votes[0])]];
    }
    lesson
}

fn is_ever_indented(lesson: &Lesson, texts: &[&[Token]]) -> bool {
    let is_inside =
        |line: &[Token]| line[0].indent() > 0 && line.get(1).is_some_and(|first| first.key == lesson.words[0].key);
    texts.iter().flat_map(|text| token::lines(text)).any(is_inside)
}

/// Whether the word is followed by a name that nothing else gives a value, and by one of these signs.
fn starts_counter(lesson: &Lesson, signs: &[&str], texts: &[&[Token]]) -> bool {
    let keys: Vec<_> = lesson.words.iter().map(|word| word.key.clone()).collect();
    let counts = |text: &&[Token]| {
        let is_first_use = |at: usize| !text[..at].iter().any(|earlier| earlier.key == text[at].key);
        let counters =
            (keys.len()..text.len().saturating_sub(1)).filter(|&at| starts_with(&text[at - keys.len()..], &keys));
        counters.take(MOST_USES).any(|at| text[at].is_word() && text[at + 1].is_any(signs) && is_first_use(at))
    };
    texts.iter().any(counts)
}

/// Whether a word that is said to start a statement is, in the code, a name.
fn is_name(word: &Token, role: &str, texts: &[&[Token]]) -> bool {
    let is_named = |three: &[Token]| {
        let is_defined =
            matches!(core_role(&three[0].key), "function" | "algorithm") || vocabulary::is_type(&three[0].key);
        let is_operand = three[0].assigns() || three[0].compares() || three[0].computes();
        (is_defined && three[2].is_any(&["(", "\n", ":"]) && role != "end")
            || (is_operand && three[2].is("(") && !three[0].is(">"))
            || (three[0].is_any(&["(", ","]) && three[2].is_any(&[",", ")"]))
    };
    let uses = || texts.iter().flat_map(|text| text.windows(3)).filter(|three| three[1].key == word.key);
    uses().any(is_named)
        || match role {
            "function" => !uses().any(|three| three[2].is_word()),
            "if" | "elif" | "while" | "until" | "for" | "short-for" | "each" | "up-to" | "for-anyway" => {
                uses().all(|three| three[2].is_newline())
            }
            _ => false,
        }
}
