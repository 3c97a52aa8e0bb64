//! Decides which words are keywords, by changing their letter case in a copy of the text.
//!
//! The grammar knows keywords in lower case only. The copy has the original's length, so names are read from the
//! original.

use std::ops::Range;

const KEYWORDS: &str = "алг аргрез арг рез нач кон кон_исп исп использовать дано надо утв если то иначе все всё выбор \
    при нц кц кц_при ввод вывод выход или и не пока для таб цел вещ лог сим лит целтаб вещтаб логтаб симтаб литтаб";

/// Keywords only in the head of a loop.
const LINKING: [&str; 5] = ["от", "до", "шаг", "раз", "раза"];

/// KuMir forbids these in a name, but someone who never ran the program may call an algorithm `лопнуть все`.
const TEMPTING: [&str; 6] = ["все", "всё", "и", "или", "для", "при"];
const MAX_TEMPTING_NAMES: usize = 32;

/// The ways to read a program, in the order that they are tried.
pub const READINGS: [Reading; 3] = [Reading::AnyCase, Reading::Exact, Reading::Ladders];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// `ЕСЛИ` is a keyword too.
    AnyCase,
    /// KuMir's own, in which `Шаг` and `И` are names.
    Exact,
    /// Any case, and `иначе если` on one line shares the `все` of the first `если`, as in other languages.
    Ladders,
}

/// The algorithms of the student's `other` texts have their names here too.
pub fn mark(text: &str, others: &[&str], reading: Reading) -> String {
    let keywords: Vec<&str> = KEYWORDS.split_whitespace().collect();
    let names = Vec::from_iter(others.iter().chain([&text]).flat_map(|text| names_with_keywords(text, &keywords)));
    let mut marked = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let in_names: Vec<Range<usize>> = names
            .iter()
            .flat_map(|name| line.match_indices(name).map(|(at, _)| at..at + name.len()))
            .take(MAX_TEMPTING_NAMES)
            .collect();
        // KuMir's editor draws the indentation as dots, which come along when a program is copied.
        let mut done = line.len() - line.trim_start_matches([' ', '\t', '·', '.', '*']).len();
        marked += &" ".repeat(done);
        let (mut in_loop_head, mut after_otherwise) = (false, false);
        for place in words(line) {
            let word = &line[place.clone()];
            let lower = word.to_lowercase();
            in_loop_head = lower == "нц" || in_loop_head && !line[done..place.start].contains(';');
            marked += &line[done..place.start];
            let is_linking = LINKING.contains(&lower.as_str());
            let in_name = TEMPTING.contains(&word) && in_names.iter().any(|name| name.contains(&place.start));
            let is_rung = reading == Reading::Ladders && after_otherwise && lower == "если";
            after_otherwise = lower == "иначе";
            if in_name || is_rung || is_linking && !in_loop_head {
                marked += &word.to_uppercase();
            } else if reading != Reading::Exact && (is_linking || keywords.contains(&lower.as_str())) {
                marked += &lower;
            } else {
                marked += word;
            }
            done = place.end;
        }
        marked += &line[done..];
    }
    marked
}

/// The places of a line's words. Those in strings and comments do no harm, since nothing is read from the copy.
fn words(line: &str) -> impl Iterator<Item = Range<usize>> {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = from + line[from..].find(is_letter)?;
        from = line[start..].find(|letter| !is_letter(letter)).map_or(line.len(), |length| start + length);
        Some(start..from)
    })
}

fn names_with_keywords<'a>(text: &'a str, keywords: &[&str]) -> Vec<&'a str> {
    let name_in = |line: &'a str| {
        let head = line.trim_start().strip_prefix("алг ")?.split(['(', '|', ';']).next()?;
        let start = words(head).find(|place| !keywords.contains(&&head[place.clone()]))?.start;
        Some(head[start..].trim_end()).filter(|name| name.split(' ').any(|word| TEMPTING.contains(&word)))
    };
    text.lines().filter_map(name_in).take(MAX_TEMPTING_NAMES).collect()
}
