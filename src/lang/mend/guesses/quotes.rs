//! A quote that is lost, doubled, or of the other kind.
//!
//! One such slip turns the rest of its line inside out, so each edit is priced by how odd the strings that it leaves are.

use std::ops::Range;

use super::Site;
use crate::lang::mend::draft::{Edit, Mend};
use crate::lang::mend::scan::Scan;
use crate::lang::syntax::tokens::Class;

const MOST_PLACES: usize = 8;
/// What each oddity that a mend leaves adds to its cost, beyond those that every mend leaves.
const ODDITY: u32 = 2;
/// On a longer line only the end is looked at.
const LONGEST_LINE: usize = 400;

pub fn guess(site: &Site, mends: &mut Vec<Mend>) {
    let scan = site.scan;
    mends.extend(both_lost(site));
    let mut earlier = (0..scan.lines[site.line()].tokens.end).rev();
    let Some(open) = earlier.find(|&at| scan.is_of(at, Class::Unclosed)) else { return };
    let line = scan.line_of(open).place.clone();
    if line.len() > LONGEST_LINE {
        return mends.extend(closers(scan, open).next());
    }
    let quote = &scan.tokens[open].text[..1];
    let all = closers(scan, open).chain(mistyped(scan, &line)).chain(openers(scan, &line, quote));
    let priced = all.chain(inner_closers(scan, open)).filter_map(|mend| Some((oddities(scan, &line, &mend)?, mend)));
    let mut priced = Vec::from_iter(priced);
    priced.sort_by_key(|(odd, mend)| ODDITY * odd + mend.cost);
    let least = priced.first().map_or(0, |(odd, mend)| ODDITY * odd + mend.cost - 1);
    let best = priced.into_iter().take(MOST_PLACES);
    mends.extend(best.map(|(odd, mend)| Mend { cost: ODDITY * odd + mend.cost - least, ..mend }));
}

/// Closes the string that runs to the end of its line. What follows a string there is mostly closing brackets.
fn closers(scan: &Scan, open: usize) -> impl Iterator<Item = Mend> {
    let token = scan.tokens[open];
    let (quote, text) = (&token.text[..1], token.text.trim_end());
    let code = [" //", " #"].iter().find_map(|sign| text.split_once(sign)).map_or(text, |(code, _)| code.trim_end());
    let code = [" then", " do", " то"].iter().find_map(|word| code.strip_suffix(word)).unwrap_or(code);
    let tail = code.trim_end_matches([')', ']', '}', '{', ';', ':', ',', ' ']).len().max(1);
    let signs = code[tail..].match_indices([')', ']', ';', ':']).map(move |(at, _)| tail + at);
    let ends = std::iter::once(tail).chain(signs).chain([code.len()]).take(MOST_PLACES);
    ends.enumerate()
        .map(move |(turn, at)| Mend::new(Edit::insert(token.start + at, quote), if turn == 0 { 1 } else { 3 }))
}

/// Closes a string that has swallowed the code up to the next quote, or to the end of the line.
fn inner_closers(scan: &Scan, open: usize) -> impl Iterator<Item = Mend> {
    let quote = &scan.tokens[open].text[..1];
    let strings = scan.line_of(open).tokens.clone().map(|at| scan.tokens[at]);
    let ends = strings.filter(move |string| string.text.starts_with(quote)).flat_map(|string| {
        let signs = string.text.match_indices([',', ')', ']', ':', '+', '<', ';', '&', '|']);
        signs.map(move |(sign, _)| string.start + string.text[..sign].trim_end().len().max(1))
    });
    ends.take(2 * MOST_PLACES).map(move |at| Mend::new(Edit::insert(at, quote), 2).guessed(true))
}

/// Takes away one of two quotes in a row, or makes a quote of the other kind.
fn mistyped(scan: &Scan, line: &Range<usize>) -> impl Iterator<Item = Mend> {
    let (text, start) = (&scan.text[line.clone()], line.start);
    let has_both = text.contains('"') && text.contains('\'');
    text.rmatch_indices(['"', '\'']).flat_map(move |(at, quote)| {
        let removed = text[..at].ends_with(quote).then_some("");
        let other = has_both.then_some(if quote == "\"" { "'" } else { "\"" });
        removed.into_iter().chain(other).map(move |now| Mend::new(Edit::new(start + at..start + at + 1, now), 1))
    })
}

/// Opens a string before the words that run up to a quote.
fn openers(scan: &Scan, line: &Range<usize>, quote: &str) -> Vec<Mend> {
    let text = &scan.text[line.clone()];
    let mut mends = Vec::new();
    for (end, _) in text.match_indices(quote) {
        let run = text[..end].trim_end_matches(|sign: char| sign.is_alphanumeric() || " _:!?.-".contains(sign)).len();
        let starts_word =
            |&(at, first): &(usize, char)| first.is_alphanumeric() && !text[..at].ends_with(char::is_alphanumeric);
        let starts = text[..end].char_indices().skip_while(|(at, _)| *at < run).filter(starts_word);
        for (at, _) in starts.take(MOST_PLACES) {
            let before = text[..at].trim_end();
            let word = before.rsplit(|sign: char| !sign.is_alphanumeric()).next().unwrap_or_default().to_lowercase();
            let is_led = before.ends_with(['(', '[', '{', ',', '=', '+', '<', '?'])
                || scan.says(&word)
                || ["in", "return", "case", "output"].contains(&&*word);
            mends.push(Mend::new(Edit::insert(line.start + at, quote), if is_led { 1 } else { 3 }).guessed(!is_led));
        }
    }
    mends
}

/// How many strings of a line look like code or run into a word after a mend. There is no count if one is still open.
fn oddities(scan: &Scan, line: &Range<usize>, mend: &Mend) -> Option<u32> {
    let edit = &mend.edits[0];
    let text = [&scan.text[line.start..edit.place.start], &edit.now, &scan.text[edit.place.end..line.end]].concat();
    let mended = Scan::new(&text, scan.dialect, scan.words);
    let count = |at: usize| {
        let inside = mended.tokens[at].text;
        let inside = inside.get(1..inside.len() - 1).unwrap_or_default();
        let is_value = |at: usize| !mended.is_of(at, Class::Sign);
        let is_prefixed = matches!(mended.before(at), "f" | "r" | "b" | "L");
        let pairs = || inside.chars().zip(inside.chars().skip(1));
        let signs = [
            mended.touches(at) && is_value(at - 1) && !is_prefixed,
            mended.touches(at + 1) && is_value(at + 1),
            inside.starts_with([',', ';', ')', ']']) || inside.starts_with(" and ") || inside.starts_with(" or "),
            inside.trim_end_matches([',', ';', ' ']).ends_with(['"', '\'']),
            !inside.contains('{') && pairs().any(|(last, sign)| last.is_alphanumeric() && matches!(sign, '(' | '[')),
            ["&&", "||", "\",", "',"].iter().any(|sign| inside.contains(sign)),
        ];
        signs.into_iter().map(u32::from).sum::<u32>()
    };
    let all = 0..mended.tokens.len();
    let lone = all.clone().filter(|&at| mended.is_lone_bracket(at)).count() as u32;
    let odd = all.clone().filter(|&at| mended.is_of(at, Class::Quoted)).map(count).sum::<u32>();
    all.into_iter().all(|at| !mended.is_of(at, Class::Unclosed)).then_some(odd + lone)
}

/// `print(no such move)`.
fn both_lost(site: &Site) -> Option<Mend> {
    let scan = site.scan;
    let opener = scan.enclosing(site.at).filter(|&opener| scan.says(scan.before(opener)))?;
    let inside = opener + 1..scan.partner(opener)?;
    let is_plain = |at: usize| scan.is_of(at, Class::Word) || scan.is(at, &["!", "."]);
    let is_message = inside.len() > 1 && inside.clone().all(is_plain) && !site.prose.is_known(inside.start);
    let ends = [scan.tokens[opener].end(), scan.tokens[inside.end].start];
    is_message.then(|| Mend::of(ends.map(|at| Edit::insert(at, scan.quote())).into(), 2))
}
