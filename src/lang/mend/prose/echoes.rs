//! A sentence that only says what the code right under it does is no step of its own.

use std::ops::Range;

use super::asides::{BRANCHES, LOOPS, words};
use crate::lang::mend::scan::Scan;
use crate::lang::syntax::Effect;

/// How many lines under a sentence may bear it out.
const LINES: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Deed {
    Tests,
    Loops,
    Changes,
    Says,
    Leaves,
    /// No look at the code can show that it does this.
    Other,
}

/// Stems of the words for each deed.
const STEMS: [(Deed, &[&str]); 5] = [
    (Deed::Loops, &["идем", "идём", "иду", "бежим", "бегу", "перебира", "обход", "проход", "walk", "iterat", "scan"]),
    (Deed::Changes, &["свап", "меня", "поменя", "обмен", "лопа", "лопн", "убира", "удаля", "обнул", "swap", "clear"]),
    (Deed::Says, &["выве", "вывод", "вывож", "печата", "ответ", "print", "output", "answer"]),
    (Deed::Leaves, &["пропуск", "выход", "прерыв", "заканчива", "skip", "quit"]),
    (
        Deed::Other,
        &["обратно", "назад", "восстан", "верн", "возвра", "пада", "остальн", "back", "restor", "fall", "other"],
    ),
];

fn deed(word: &str) -> Option<Deed> {
    let by_stem = STEMS.iter().find(|(_, stems)| stems.iter().any(|stem| word.starts_with(stem)));
    match word {
        _ if BRANCHES.contains(&word) => Some(Deed::Tests),
        _ if LOOPS.contains(&word) => Some(Deed::Loops),
        _ => by_stem.map(|(deed, _)| *deed),
    }
}

/// Whether the sentence on this line names some deed, and the code under it does all that it names.
pub fn is_echoed(scan: &Scan, line: usize, text: &str) -> bool {
    let indent = scan.lines[line].indent;
    let below = scan.lines[line + 1..].iter().take(LINES).take_while(|below| below.indent >= indent);
    let (Some(first), Some(last)) = (below.clone().next().filter(|first| first.indent == indent), below.last()) else {
        return false;
    };
    let (head, code) = (first.tokens.clone(), first.tokens.start..last.tokens.end);
    let any = |tokens: &Range<usize>, holds: &dyn Fn(&str) -> bool| tokens.clone().any(|at| holds(scan.key(at)));
    let changes = |word: &str| [Effect::Writes, Effect::Acts].iter().any(|&effect| scan.words.has_effect(word, effect));
    let is_done = |deed: &Deed| match deed {
        Deed::Tests => scan.is(head.start, &BRANCHES),
        Deed::Loops => any(&code, &|word| LOOPS.contains(&word)),
        Deed::Changes => any(&code, &changes),
        Deed::Says => any(&head, &|word| scan.says(word)),
        Deed::Leaves => any(&code, &|word| matches!(word, "continue" | "break" | "return" | "выход")),
        Deed::Other => false,
    };
    let deeds = Vec::from_iter(words(text).iter().filter_map(|word| deed(word)));
    deeds.iter().any(|deed| *deed != Deed::Tests) && deeds.iter().all(is_done)
}
