//! Reads a yes or a no, from a bare `1` to a sentence in English or Russian.

use super::Unclear;
use super::tokens::{self, Token};
use crate::base::diagnostic::Text;

messages! {
    says_both() => "it says both yes and no", "в нём есть и «да», и «нет»";
    says_maybe() => "it says maybe", "в нём сказано «может быть»";
    says_neither() => "it says neither yes nor no", "в нём нет ни «да», ни «нет»";
}

/// Words, or beginnings of words where they end in `*`.
type Words = &'static str;

const YES: Words = "yes true да истина правда ага da yeah yep";
const NO: Words = "no false нет ложь неправда неа net het nope";
const CAN: Words = "можно может можем можете можешь возможен возможн* получ* выйдет разреш* допустим* коррект* легал* \
    валид* верн* правильн* годится подходит сработ* успе* удач* удал* удаст* действител* \
    can ca could able possible legal valid allowed permitted correct success* works ok okay good movable \
    mozhno mojno mozno mozna mozhna можна vozmozhno засчит* принят*";
const CANNOT: Words = "нельзя невозмож* недопуст* некоррект* нелегал* невалид* неверн* неправильн* неудач* запрещ* \
    недействител* бесполез* бессмысл* cannot cant unable impossible illegal invalid forbidden disallowed incorrect \
    wrong fail* bad nelzya nelzia nelza nelzja низя отклон* nevozmozhno";
const NOT: Words = "не ни нет нету not no never без without ne";
/// What a program says of a line that formed, or of a move that it made.
const HAPPENS: Words = "есть будет образ* собер* собра* найден* сдвин* лопн* созда* дает даст привед* привод* комбинац* \
    совпад* found match* makes forms creates moved combo";
const MISHAP: Words = "ошибка границ* предел* вне край краем отсутств* error outside bounds nothing ничего";
const MAYBE: Words = "maybe perhaps probably наверное наверно вероятно знаю know unknown неизвестно";
const DONE: Words = "сдвин* сдел* выполн* перем* соверш*";
const LABELS: Words = "ответ результат итог answer result ans res";
const ASKS: Words = "ли введите введи укажите нажмите enter press whether";

/// How plainly a line says it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    /// `Out of bounds`, `комбинации не будет`.
    Hint,
    Plain,
}

type Meaning = Result<(Strength, bool), Text>;

/// The last line that says yes or no plainly, or else the last that hints at it.
pub fn read(lines: &[&str]) -> Result<bool, Unclear> {
    let mut hint = None;
    for line in lines.iter().rev() {
        match meaning(&tokens::split(line)) {
            Some(Ok((Strength::Plain, answer))) => return Ok(answer),
            Some(Ok((Strength::Hint, answer))) => hint = hint.or(Some(answer)),
            Some(Err(why)) if hint.is_none() => return Err(Unclear::new(line, why)),
            _ => {}
        }
    }
    hint.ok_or_else(|| Unclear::new(lines[lines.len() - 1], says_neither()))
}

fn meaning(line: &[Token]) -> Option<Meaning> {
    // What stands before a colon or a question mark is a label or a prompt: `Can move: False`.
    let label_end = line.iter().rposition(|token| token.is_one_of(":=?>"));
    let (label, value) = line.split_at(label_end.map_or(0, |at| at + 1));
    let asks = label.last().is_some_and(|token| token.is_one_of("?")) || has(label, ASKS);
    // A line such as `k = 0` is debugging.
    let is_quantity = matches!(label, [.., Token::Word(name), _] if name.chars().count() == 1);
    match sentence(value) {
        Some(Ok((Strength::Hint, _))) | None if !asks && !value.is_empty() => sentence(line),
        Some(_) if is_quantity && value[0].number().is_some() => sentence(line),
        found => found,
    }
}

fn sentence(tokens: &[Token]) -> Option<Meaning> {
    if let Some(answer) = bare(tokens) {
        return Some(Ok((Strength::Plain, answer)));
    }
    // `Может быть` is a doubt, but `может быть сдвинут` is a yes.
    if has(tokens, MAYBE) || (has(tokens, "может") && has(tokens, "быть") && !has(tokens, DONE)) {
        return Some(Err(says_maybe()));
    }
    if has(tokens, ASKS) {
        // A prompt with no line break after it.
        return bare(&tokens[tokens.len() - 1..]).map(|answer| Ok((Strength::Plain, answer)));
    }
    // In `it can move, but makes no line` the second half is the verdict.
    let verdict = tokens.rsplit(|token| token.word().is_some_and(|word| is_in(word, "но but"))).next()?;
    let clauses = verdict.split(|token| token.is_one_of(",.;:!()-—–") || token.word().is_some_and(is_link));
    let said: Vec<(Strength, bool)> = match clauses.filter_map(clause).collect() {
        Ok(said) => said,
        Err(why) => return Some(Err(why)),
    };
    let (strength, answer) = *said.iter().max()?;
    Some(match strength {
        _ if !said.contains(&(strength, !answer)) => Ok((strength, answer)),
        Strength::Hint => Ok((strength, false)),
        Strength::Plain => Err(says_both()),
    })
}

fn is_link(word: &str) -> bool {
    ["или", "or", "because", "потому", "так"].contains(&word)
}

/// A lone value, such as `1`, `[1]`, `+` or `ответ 0`.
fn bare(tokens: &[Token]) -> Option<bool> {
    let mut tokens =
        tokens.iter().filter(|token| !token.is_one_of("()[]{}.!,") && !has(std::slice::from_ref(token), LABELS));
    let only = tokens.next().filter(|_| tokens.next().is_none())?;
    match only {
        Token::Number(1) | Token::Sign('+' | '✓' | '✔' | '✅' | '👍') => Some(true),
        Token::Number(0) | Token::Sign('-' | '✗' | '✘' | '❌' | '👎') => Some(false),
        Token::Word(word) if is_in(word, YES) || is_in(word, "y t д") => Some(true),
        Token::Word(word) if is_in(word, NO) || is_in(word, "n f н") => Some(false),
        _ => None,
    }
}

fn clause(tokens: &[Token]) -> Option<Meaning> {
    let (yes, no, can, cannot) = (has(tokens, YES), has(tokens, NO), has(tokens, CAN), has(tokens, CANNOT));
    let negated = has(tokens, NOT);
    let ends_in_a_value = tokens.last().and_then(Token::word).is_some_and(|word| is_in(word, "true false"));
    if (yes && no) || (can && cannot) || (yes && cannot) {
        return Some(Err(says_both()));
    }
    let only_no = no && tokens.iter().filter_map(Token::word).all(|word| is_in(word, NO) || is_in(word, LABELS));
    let meaning = if ends_in_a_value && !has(tokens, "not не") {
        (Strength::Plain, yes)
    } else if cannot {
        (Strength::Plain, negated && !no)
    } else if tokens::is_farewell(tokens) && !yes {
        can.then_some((Strength::Hint, !negated))?
    } else if can || yes || only_no {
        (Strength::Plain, !negated && !no)
    } else if negated || no || has(tokens, MISHAP) {
        (Strength::Hint, false)
    } else {
        has(tokens, HAPPENS).then_some((Strength::Hint, true))?
    };
    Some(Ok(meaning))
}

fn has(tokens: &[Token], words: Words) -> bool {
    tokens.iter().filter_map(Token::word).any(|word| is_in(word, words))
}

fn is_in(word: &str, words: Words) -> bool {
    let is_spelt = |known: &str| word == known || is_misspelt(word, known);
    words.split(' ').any(|known| known.strip_suffix('*').map_or_else(|| is_spelt(known), |stem| word.starts_with(stem)))
}

/// `imposible` or `ilegal`: a doubled letter is written once.
fn is_misspelt(word: &str, known: &str) -> bool {
    let is_doubled = |at: usize| known.as_bytes()[at] == known.as_bytes()[at - 1] && known.is_ascii();
    known.len() == word.len() + 1
        && known.len() > 6
        && (1..known.len()).any(|at| is_doubled(at) && word.strip_prefix(&known[..at]) == Some(&known[at + 1..]))
}
