//! Tells a remark, which is skipped with no doubt, from a sentence that may be a step of the algorithm.

use crate::lang::mend::language::COMPARISONS;
use crate::lang::mend::scan::{Line, Scan};
use crate::lang::syntax::tokens::Class;

/// Only an explanation has these.
const REASONS: [&str; 31] = [
    "надеюсь",
    "спасибо",
    "вроде",
    "hope",
    "thanks",
    "т к",
    "так как",
    "потому",
    "поэтому",
    "чтобы",
    "чтоб",
    "ведь",
    "значит",
    "это",
    "тут",
    "здесь",
    "можно",
    "достаточно",
    "не нужно",
    "не надо",
    "я",
    "у меня",
    "because",
    "since",
    "so that",
    "that is why",
    "this is",
    "it is",
    "here",
    "no need",
    "we",
];
/// Stems of what a part of the work is called.
const PARTS: [&str; 18] = [
    "пункт",
    "задани",
    "задач",
    "част",
    "номер",
    "лаб",
    "part",
    "task",
    "zadani",
    "zadach",
    "punkt",
    "первой",
    "первом",
    "второй",
    "третьей",
    "прошл",
    "предыдущ",
    "previous",
];
const SOURCES: [&str; 9] = ["из", "см", "описана", "описаны", "iz", "sm", "from", "see", "defined"];
pub const BRANCHES: [&str; 10] = ["if", "else", "elif", "если", "иначе", "когда", "при", "esli", "when", "unless"];
pub const LOOPS: [&str; 8] = ["for", "foreach", "while", "для", "пока", "цикл", "нц", "repeat"];

pub fn words(text: &str) -> Vec<String> {
    let words = text.split(|sign: char| !sign.is_alphanumeric() && sign != '_').filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// «Пункт б)», or «boom — из задания 3».
pub fn names_a_part(text: &str) -> bool {
    text.contains(['№', '§'])
        || text.contains("п. ")
        || words(text).iter().any(|word| PARTS.iter().any(|stem| word.starts_with(stem)))
}

/// Whether a line says that a name comes from another part, as «boom — из задания 3» does.
pub fn credits_a_part(text: &str, name: &str) -> bool {
    let words = words(text);
    words.contains(&name.to_lowercase()) && words.iter().any(|word| SOURCES.contains(&&**word)) && names_a_part(text)
}

/// «Функция boom — см. часть 1».
pub fn points_to_a_part(text: &str) -> bool {
    words(text).iter().any(|word| ["см", "sm", "see"].contains(&&**word)) && names_a_part(text) && !is_order(text)
}

/// Whether a sentence ends in a colon above the code that it speaks of. A condition may be a head with a flush body.
pub fn introduces(scan: &Scan, line: usize, text: &str) -> bool {
    let next = scan.lines.get(line + 1).filter(|next| next.indent == scan.lines[line].indent && text.ends_with(':'));
    let tests = |next: &Line| {
        scan.has_deeper_follower(line + 1)
            || next.tokens.clone().any(|at| scan.is(at, &COMPARISONS) || scan.is(at, &BRANCHES))
    };
    next.is_some_and(|next| !is_head(text) || tests(next))
}

/// A title between two rules, as in `=== 1 ===`.
pub fn is_ruled(text: &str) -> bool {
    ["==", "--", "**", "~~"].iter().any(|rule| text.starts_with(rule) && text.trim_end().ends_with(rule))
}

/// Whether a sentence gives a reason, and no order.
pub fn explains(text: &str) -> bool {
    let spaced = format!(" {} ", words(text).join(" "));
    !is_order(text) && REASONS.iter().any(|reason| spaced.contains(&format!(" {reason} ")))
}

/// Whether a sentence on this line is the heading of a loop or a definition right under it.
pub fn announces(scan: &Scan, line: usize, text: &str) -> bool {
    let Some(next) = scan.lines.get(line + 1).filter(|next| next.indent >= scan.lines[line].indent) else {
        return false;
    };
    let first = next.tokens.start;
    let is_head = scan.is(first, &LOOPS) || (scan.has_deeper_follower(line + 1) && !scan.is(first, &BRANCHES));
    let has_number = scan.lines[line].tokens.clone().any(|at| scan.is_of(at, Class::Number));
    is_head && next.indent == scan.lines[line].indent && !has_number && !is_order(text)
}

/// Whether a sentence has a word of a branch or a loop.
pub fn is_head(text: &str) -> bool {
    words(text).iter().any(|word| BRANCHES.contains(&&**word) || LOOPS.contains(&&**word))
}

/// A step starts with its number, a condition or an infinitive.
pub fn is_order(text: &str) -> bool {
    // `убрать()` is a name, and `;; 0` starts with no number of a step.
    let first =
        text.split_whitespace().next().filter(|first| first.contains(char::is_alphanumeric) && !first.ends_with("()"));
    first.is_some()
        && words(text).first().is_some_and(|first| {
            first.starts_with(|sign: char| sign.is_ascii_digit())
                || ["шаг", "step", "run", "call", "do", "выполни", "выполняем"]
                    .iter()
                    .chain(&BRANCHES)
                    .chain(&LOOPS)
                    .any(|word| word == first)
                || ["ть", "ти", "чь", "ться"].iter().any(|ending| first.ends_with(ending) && first != "часть")
        })
}
