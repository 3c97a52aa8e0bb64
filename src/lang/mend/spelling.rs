//! How near a written word is to one that may have been meant.

/// Longer words are not compared.
const LONGEST: usize = 40;

/// From the surest slip to the least sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nearness {
    /// Only letter case or an underscore differs.
    Case,
    /// Two neighbours are swapped.
    Swap,
    OneLetter,
    TwoLetters,
}

pub fn nearness(written: &str, meant: &str) -> Option<Nearness> {
    if written == meant || written.len().abs_diff(meant.len()) > 4 || written.len() > 2 * LONGEST {
        return None;
    }
    // No slip loses all the underscores of `__init__`.
    if meant.starts_with("__") && !written.starts_with('_') {
        return None;
    }
    let letters =
        |word: &str| -> Vec<char> { word.chars().filter(|&sign| sign != '_').flat_map(char::to_lowercase).collect() };
    let (one, other) = (letters(written), letters(meant));
    if one == other {
        // `_x` and `x` are often two names, and `board` beside `_board` is one.
        return (!written.starts_with('_') && (!meant.starts_with('_') || one.len() > 3)).then_some(Nearness::Case);
    }
    let head = one.iter().zip(&other).take_while(|(one, other)| one == other).count();
    let tail = one[head..].iter().rev().zip(other[head..].iter().rev()).take_while(|(one, other)| one == other).count();
    let (was, now) = (&one[head..one.len() - tail], &other[head..other.len() - tail]);
    let length = one.len().max(other.len());
    // `best_x` and `best_y`, or `count1` and `count2`, are names for different things.
    let tells_apart = |letters: &[char]| {
        (tail == 0 || head == 0 || length <= 4) && matches!(letters, ['x' | 'y' | 'z' | 'i' | 'j' | 'х' | 'у'])
    };
    // «Лучший» in Latin letters ends in `iy`, `ii` or `ij`.
    let is_ending = length > 5 && head > 0 && one[head - 1] == 'i';
    if was.iter().chain(now).any(char::is_ascii_digit) || (tells_apart(was) && tells_apart(now) && !is_ending) {
        return None;
    }
    match (was, now) {
        ([first, second], [other_first, other_second]) if (first, second) == (other_second, other_first) => {
            (length >= 3 && !(tells_apart(&[*first]) && tells_apart(&[*second]))).then_some(Nearness::Swap)
        }
        // Another first letter makes another word: `find` and `rfind`.
        _ if head == 0 => None,
        ([] | [_], [] | [_]) => (length >= 4).then_some(Nearness::OneLetter),
        // `brake` and `break`.
        _ if length >= 5 && was.len() == 3 && now.len() == 3 && was.iter().all(|letter| now.contains(letter)) => {
            now.iter().all(|letter| was.contains(letter)).then_some(Nearness::TwoLetters)
        }
        _ if length >= 8 && was.len().max(now.len()) <= 6 => {
            let distance = strsim::osa_distance(&String::from_iter(was), &String::from_iter(now));
            (distance == 2).then_some(Nearness::TwoLetters)
        }
        _ => None,
    }
}

/// Whether a name is long enough, and near enough to another, to be nothing but a slip for it.
pub fn is_misspelling(written: &str, meant: &str) -> bool {
    written.chars().count() > 5 && nearness(written, meant).is_some_and(|nearness| nearness < Nearness::TwoLetters)
}

/// The candidates that are nearest, in alphabetical order, if any are near.
pub fn nearest<'a>(written: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<(Nearness, Vec<&'a str>)> {
    let mut near: Vec<_> =
        candidates.into_iter().filter_map(|meant| Some((nearness(written, meant)?, meant))).collect();
    near.sort_unstable();
    near.dedup();
    let best = near.first()?.0;
    Some((best, near.into_iter().take_while(|(nearness, _)| *nearness == best).map(|(_, meant)| meant).collect()))
}
