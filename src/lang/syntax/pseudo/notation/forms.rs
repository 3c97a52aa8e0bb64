//! Finds the student's words in one form of their legend or grammar, such as `check <test> yes <steps> done`.
//!
//! Only the words are learnt. How a head goes on after its word is told from its place in the code.

use super::entries::{self, Entry};
use super::lessons::{Lesson, literals};
use super::own::starts_with;
use super::pattern::Element;
use super::token::{self, Kind, Token};
use super::vocabulary::{self, core_role};

const PREPOSITIONS: [&str; 6] = ["в", "с", "к", "и", "у", "о"];

#[derive(Clone)]
enum Part {
    Words(Vec<Token>),
    Slot { is_target: bool },
    Body,
}

pub fn lessons(entry: &Entry, texts: &[&[Token]], includes_end: Option<bool>) -> Vec<Lesson> {
    let remark = [&entry.description[..], &entry.form].concat();
    let includes_end = entries::includes_end(&remark).or(includes_end);
    let is_grammar = entry.form.iter().any(|token| token.is("<") || token.kind == Kind::Text);
    let forms = entry
        .form
        .split(|token| (token.is("|") && is_grammar) || (token.is_any(&["/", "или"]) && entry.form.len() == 3));
    // A form's slots say more than its name does.
    let role = match entry.role {
        Some("times") if entries::speaks_of(&entry.form, "test") => Some("while"),
        None if entries::speaks_of(&entry.form, "parameters") => Some("function"),
        role => role,
    };
    let mut lessons: Vec<_> = forms.flat_map(|form| from_parts(&parts(form), role, texts, includes_end)).collect();
    if entries::speaks_of(&remark, "reply") {
        lessons.iter_mut().filter(|lesson| lesson.roles == ["print"]).for_each(|lesson| lesson.roles.push("answer"));
    }
    // A word that the core reads rightly needs no lesson, and brackets are never words.
    let is_known = |lesson: &Lesson| match &lesson.words[..] {
        _ if lesson.shape.is_some() => false,
        [word] => {
            let role = core_role(&word.key);
            let is_usual = |name: &&str| {
                (*name == role && vocabulary::is_canonical(role))
                    || (matches!(*name, "for" | "each" | "up-to" | "for-anyway" | "while") && role == "for")
                    || (matches!(*name, "increase" | "decrease") && word.is_any(&["inc", "dec"]))
                    || (matches!(*name, "becomes" | "assign" | "equal") && word.assigns())
            };
            lesson.roles.iter().any(is_usual)
                || word.is_any(&["(", ")", "{", "}", ",", ";", "...", "[", "]", "┌", "└", "│"])
                || (word.is(":") && lesson.roles != ["becomes"])
        }
        words => {
            words.is_empty() || words.iter().any(|tag| tag.is_any(&["[", "<"])) && words.iter().any(Token::is_word)
        }
    };
    lessons.retain(|lesson| !is_known(lesson));
    lessons
}

fn unquoted(token: &Token) -> Vec<Token> {
    if token.kind == Kind::Text { token::plain(token.text.trim_matches('"')) } else { vec![token.clone()] }
}

fn parts(form: &[Token]) -> Vec<Part> {
    if form.len() == 1 || form.iter().all(|token| token.kind == Kind::Sign && !token.opens() && !token.is("...")) {
        return vec![Part::Words(form.iter().flat_map(unquoted).collect())];
    }
    let has_quotes = form.iter().any(|token| token.kind == Kind::Text);
    let has_angles = form.windows(2).any(|pair| pair[0].is_word() && pair[1].is(">") && !pair[1].is_spaced);
    let (mut parts, mut at, mut is_apart) = (Vec::new(), 0, false);
    while let Some(token) = form.get(at) {
        let length = form[at..].iter().take(8).position(|close| close.is_any(&[">", ">>"]) && !close.is_spaced);
        let name = match length.filter(|_| token.is("<") && form.get(at + 1).is_some_and(Token::is_word)) {
            Some(length) => form.get(at + 1..at + length),
            None if token.is("...") && !has_angles => Some(&form[at..at]),
            None if has_angles
                || token.kind == Kind::Text
                || token.kind == Kind::Sign
                || (at == 0
                    && form[1].is_word()
                    && (token.text.chars().count() > 2 || form.len() == 2)
                    && !has_quotes) =>
            {
                None
            }
            None => {
                let is_letter = token.text.chars().count() == 1 && !token.is_any(&PREPOSITIONS);
                let is_slot = has_quotes
                    || is_letter
                    || (at > 0 && form[at - 1].is("(") && !form[at - 1].is_spaced)
                    || token.kind == Kind::Number
                    || entries::slot_kind(&form[at..=at]).is_some();
                is_slot.then(|| &form[at..=at])
            }
        };
        at += length.filter(|_| token.is("<") && name.is_some()).unwrap_or(0) + 1;
        let mut words = unquoted(token);
        // In `"put(" name` the bracket belongs to what follows.
        words.pop_if(|last| last.is("(") && token.kind == Kind::Text && token.text.contains(char::is_alphabetic));
        match (name.map(entries::slot_kind), parts.last_mut()) {
            (Some(kind), _) if kind.as_deref() == Some("body") || form[at.saturating_sub(2)].is("{") => {
                parts.push(Part::Body)
            }
            (Some(kind), _) => parts.push(Part::Slot { is_target: kind.as_deref() == Some("target") }),
            _ if token.opens() && token.is_spaced && form.get(at).is_some_and(Token::closes) => parts.push(Part::Body),
            // Words in brackets after the form only explain it.
            _ if token.is("(") && token.is_spaced && has_angles && form.get(at).is_some_and(Token::is_word) => break,
            _ if words.iter().all(|word| word.opens() || word.closes() || word.is_any(&[",", ";", "'"])) => {
                is_apart = true;
                continue;
            }
            (_, Some(Part::Words(earlier)))
                if !is_apart && earlier.last().is_some_and(|last| last.kind == words[0].kind) =>
            {
                earlier.extend(words)
            }
            _ => parts.push(Part::Words(words)),
        }
        is_apart = false;
    }
    parts
}

/// What a form with no name must be, from its slots.
fn role_by_shape(parts: &[Part]) -> Option<&'static str> {
    let bodies = parts.iter().filter(|part| matches!(part, Part::Body)).count();
    match parts {
        [Part::Words(_), Part::Body, Part::Words(_), Part::Slot { .. }] => Some("loop"),
        _ => (bodies == 2).then_some("if"),
    }
}

fn from_parts(
    parts: &[Part],
    role: Option<&'static str>,
    texts: &[&[Token]],
    includes_end: Option<bool>,
) -> Vec<Lesson> {
    let Some(role) = role.or_else(|| role_by_shape(parts)) else { return Vec::new() };
    if role == "assign" {
        return assignment(parts, texts);
    }
    let slots = parts.iter().filter(|part| !matches!(part, Part::Words(_))).count();
    let first = match parts {
        [Part::Words(first), ..] => first,
        [Part::Slot { .. }, Part::Words(mark), _, ..] if matches!(role, "if" | "while" | "times") => {
            let pattern = [vec![Element::read("$any")], literals(mark), vec![Element::read("<opens>")]].concat();
            let template = if role == "times" { "$1 times".to_owned() } else { format!("{role} $1 then") };
            return vec![Lesson { shape: Some((pattern, vec![template])), ..Lesson::new(mark, &[role]) }];
        }
        [Part::Slot { .. }, Part::Words(sign), ..] => {
            return vec![Lesson::new(sign, &[if role == "loop" { "range" } else { role }])];
        }
        _ => return Vec::new(),
    };
    // In «перебрать к от А до Б» the loop's word ends before its counter.
    let is_counted = matches!(role, "for" | "each" | "loop");
    let length = first.iter().skip(1).position(|word| is_counted && word.is_word() && word.text.chars().count() == 1);
    let first = &first[..length.map_or(first.len(), |length| length + 1)];
    let counted: &[&str] = match includes_end {
        Some(true) => &["for"],
        Some(false) => &["short-for"],
        None => &["for", "short-for"],
    };
    let head = parts
        .iter()
        .take_while(|part| !matches!(part, Part::Body))
        .filter(|part| matches!(part, Part::Slot { .. }))
        .count();
    let mut lessons = match (role, parts) {
        // `again <steps> till <test>`
        ("loop" | "while" | "until" | "times", [_, Part::Body, Part::Words(last), Part::Slot { .. }]) => {
            let tails: &[&str] = if role == "until" {
                &["until"]
            } else if core_role(&last[0].key) == "while" {
                &["while"]
            } else {
                &["until", "while"]
            };
            return vec![Lesson::new(first, &["times"]), Lesson::new(last, tails)];
        }
        ("loop", _) if head == 1 => vec![Lesson::new(first, &["each"]), Lesson::new(first, &["while"])],
        ("for" | "loop" | "each", _) if head == 2 || (role == "each" && head < 2) => {
            vec![Lesson::new(first, &["each"]), Lesson::new(first, &["up-to"]), Lesson::new(first, &["for-anyway"])]
        }
        ("for" | "each", _) | ("loop", _) if role != "loop" || head > 2 => {
            vec![Lesson::new(first, counted), Lesson::new(first, &["up-to"]), Lesson::new(first, &["for-anyway"])]
        }
        ("loop", _) => vec![Lesson::new(first, counted), Lesson::new(first, &["while"])],
        ("while", _) if entries::speaks_of(first, "limit") => vec![Lesson::new(first, &["until", "while"])],
        ("break", [_, Part::Slot { .. }]) => vec![Lesson::new(first, &["break-if"])],
        ("read", _) => vec![Lesson::new(first, &["read"]), Lesson::new(first, &["input"])],
        ("begin", [_, .., Part::Words(last)]) => {
            return vec![Lesson::new(first, &["begin"]), Lesson::new(last, &["end"])];
        }
        ("begin", _) if first.len() == 2 && first[1].is_spaced && first[0].kind == Kind::Sign => {
            vec![Lesson::new(&first[..1], &["begin"]), Lesson::new(&first[1..], &["end"])]
        }
        _ => vec![Lesson::new(first, &[role])],
    };
    if !matches!(
        role,
        "if" | "elif" | "else" | "while" | "until" | "for" | "each" | "loop" | "times" | "forever" | "function"
    ) {
        return lessons;
    }
    let mut passed = 0;
    for (at, part) in parts.iter().enumerate().skip(1) {
        let Part::Words(words) = part else {
            passed += 1;
            continue;
        };
        let follows_body = matches!(parts[at - 1], Part::Body) || (role == "if" && passed > 1);
        let role = match parts.get(at + 1) {
            None if follows_body
                || (passed > head.min(slots.saturating_sub(1)).max(1)
                    && !matches!(role, "for" | "each" | "loop" | "times")) =>
            {
                "end"
            }
            Some(Part::Slot { .. }) if follows_body && matches!(parts.get(at + 2), Some(Part::Body)) => "elif",
            Some(_) if follows_body && role == "if" => "else",
            Some(Part::Slot { .. }) | Some(Part::Body) | None if matches!(role, "if" | "elif") && passed == 1 => "then",
            Some(Part::Body) if passed > 0 && core_role(&words[0].key) != "times" => "do",
            _ => continue,
        };
        lessons.push(Lesson::new(words, &[role]));
    }
    lessons
}

fn assignment(parts: &[Part], texts: &[&[Token]]) -> Vec<Lesson> {
    let (prefix, first, joint, second) = match parts {
        [Part::Words(word)] => {
            let starts =
                |line: &[Token]| starts_with(&line[1..], &word.iter().map(|word| word.key.clone()).collect::<Vec<_>>());
            if texts.iter().flat_map(|text| token::lines(text)).any(starts) {
                return vec![Lesson::new(word, &["assign"])];
            }
            (&[][..], false, word, false)
        }
        [Part::Slot { is_target: first }, Part::Words(joint), Part::Slot { is_target: second }, ..] => {
            (&[][..], *first, joint, *second)
        }
        [
            Part::Words(prefix),
            Part::Slot { is_target: first },
            Part::Words(joint),
            Part::Slot { is_target: second },
            ..,
        ] => (&prefix[..], *first, joint, *second),
        [Part::Words(prefix), ..] => return vec![Lesson::new(prefix, &["assign"])],
        _ => return Vec::new(),
    };
    let points_right = token::written(joint).ends_with('>') || matches!(core_role(&joint[0].key), "in" | "into");
    let goes_right = goes_right(prefix, joint, texts).unwrap_or(if first == second { points_right } else { second });
    vec![assigning(prefix, joint, goes_right)]
}

pub fn assigning(prefix: &[Token], joint: &[Token], goes_right: bool) -> Lesson {
    if prefix.is_empty() && !goes_right {
        return Lesson::new(joint, &["becomes"]);
    }
    let hole = |name| vec![Element::read(name)];
    let (first, second, template) = if goes_right {
        (
            "$any",
            [hole("!экран|вывод|screen|output"), hole("$place")].concat(),
            if prefix.is_empty() { "$2 = $1" } else { "put $1 into $2" },
        )
    } else {
        ("$place", Vec::new(), "$1 =")
    };
    let mut link = literals(joint);
    // People drift between `into` and `in`.
    if let [Element::Literal(words)] = &mut link[..]
        && !prefix.is_empty()
    {
        words.extend(if goes_right { ["in", "into", "to", "в"] } else { ["=", ":=", "to", "be"] }.map(Into::into));
    }
    let start = if prefix.is_empty() {
        ["!<statement>", "!$question", "!<labelled>"].map(Element::read).to_vec()
    } else {
        literals(prefix)
    };
    let pattern = [start, hole(first), link, second].concat();
    let role = if goes_right { "assign-right" } else { "assign" };
    Lesson {
        shape: Some((pattern, vec![template.to_owned()])),
        ..Lesson::new(if prefix.is_empty() { joint } else { prefix }, &[role])
    }
}

pub fn is_place(tokens: &[Token]) -> bool {
    let is_tight = |token: &Token| !token.is_spaced && (token.is_word() || token.is("."));
    match tokens {
        [name, open, .., close] if open.is("[") => name.is_word() && close.is("]"),
        [name, rest @ ..] => name.is_word() && rest.iter().all(is_tight),
        [] => false,
    }
}

/// Which side of a joint is the variable, where only one side ever could be.
pub fn goes_right(prefix: &[Token], joint: &[Token], texts: &[&[Token]]) -> Option<bool> {
    let keys = |words: &[Token]| words.iter().map(|word| word.key.clone()).collect::<Vec<_>>();
    let (prefix, joint) = (keys(prefix), keys(joint));
    let statements =
        texts.iter().flat_map(|text| text.split(|token| token.is_newline() || token.is_any(&[";", "{", "}"])));
    let mut votes = 0i32;
    for statement in statements.filter(|statement| starts_with(statement, &prefix)) {
        if let Some(at) = (prefix.len() + 1..statement.len()).find(|&at| starts_with(&statement[at..], &joint)) {
            votes +=
                i32::from(is_place(&statement[at + joint.len()..])) - i32::from(is_place(&statement[prefix.len()..at]));
        }
    }
    (votes != 0).then_some(votes > 0)
}
