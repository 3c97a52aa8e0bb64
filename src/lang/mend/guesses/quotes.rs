//! A quote that is lost, doubled, or of the other kind.

use super::Site;
use crate::lang::mend::draft::{Edit, Mend};
use crate::lang::syntax::tokens::Class;

const MOST_PLACES: usize = 8;

pub fn guess(site: &Site, mends: &mut Vec<Mend>) {
    let scan = site.scan;
    mends.extend(both_lost(site));
    let mut earlier = (0..scan.lines[site.line()].tokens.end).rev();
    let Some(open) = earlier.find(|&at| scan.is_of(at, Class::Unclosed)) else { return };
    let token = scan.tokens[open];
    let (quote, text) = (&token.text[..1], token.text.trim_end());

    // What follows the string on its line is mostly closing brackets.
    let code = [" //", " #"].iter().find_map(|sign| text.split_once(sign)).map_or(text, |(code, _)| code.trim_end());
    let code = [" then", " do", " то"].iter().find_map(|word| code.strip_suffix(word)).unwrap_or(code);
    let tail = code.trim_end_matches([')', ']', '}', '{', ';', ':', ',', ' ']).len().max(1);
    let other = if quote == "\"" { '\'' } else { '"' };
    if let Some((at, _)) = text.match_indices(other).next_back() {
        mends.push(Mend::new(Edit::new(token.start + at..token.start + at + 1, quote), 1));
    }
    let closers = code[tail..].match_indices([')', ']', ';', ':']).map(|(at, _)| tail + at);
    let ends = std::iter::once(tail).chain(closers).chain([code.len()]).take(MOST_PLACES);
    mends.extend(
        ends.enumerate()
            .map(|(turn, at)| Mend::new(Edit::insert(token.start + at, quote), if turn == 0 { 1 } else { 3 })),
    );

    if scan.touches(open) && scan.is_of(open - 1, Class::Quoted) {
        mends.push(Mend::new(Edit::new(token.start..token.start + 1, ""), 1));
    } else if scan.touches(open) && scan.is_of(open - 1, Class::Word) {
        let words = (scan.line_of(open).tokens.start..open).rev().take_while(|&at| scan.is_of(at, Class::Word));
        let first = words.take_while(|&at| !scan.is_keyword(at)).last().unwrap_or(open - 1);
        mends.push(Mend::new(Edit::insert(scan.tokens[first].start, quote), 2));
    }

    // The quote may be lost from an earlier string, which has then swallowed the code up to the next.
    let strings = scan.line_of(open).tokens.clone().filter(|&at| scan.tokens[at].text.starts_with(quote));
    let inner_ends = strings.flat_map(|at| {
        let string = scan.tokens[at];
        let signs = string.text.match_indices([',', ')', ']', ':', '+', '<', ';', '&', '|']);
        signs.map(move |(sign, _)| string.start + string.text[..sign].trim_end().len().max(1))
    });
    mends.extend(inner_ends.take(MOST_PLACES).map(|at| Mend::new(Edit::insert(at, quote), 3).guessed(true)));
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
