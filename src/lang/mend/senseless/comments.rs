//! Code that its language would take for a comment, and a comment that it would take for code.

use std::ops::Range;

use crate::lang::mend::draft::{Edit, Mend};
use crate::lang::mend::scan::Scan;
use crate::lang::syntax::Dialect;
use crate::lang::syntax::tokens::{Class, Token};

/// How comments that may run over several lines open and close.
const FENCES: [(&str, &str); 5] = [("/*", "*/"), ("(*", "*)"), ("{", "}"), ("\"\"\"", "\"\"\""), ("'''", "'''")];

pub fn find(scan: &Scan, is_hand_in: bool) -> Vec<Mend> {
    let hidden = scan.comments.iter().filter_map(|comment| match scan.dialect {
        Dialect::Pascal if is_hand_in => braces_for_a_block(scan, comment),
        Dialect::Kumir => reversed_inequality(scan, comment.start).or_else(|| bars_for_or(scan, comment)),
        _ => None,
    });
    let strings = scan.tokens.iter().filter(|token| token.class == Class::Quoted && token.starts_line);
    let blocks = strings.clone().filter_map(|token| quoted_comment(scan, token));
    let last = scan.comments.last().cloned().into_iter().chain(strings.map(Token::range).next_back());
    hidden.chain(blocks).chain(last.filter_map(|comment| never_closed(scan, comment))).collect()
}

/// A comment with no end hides all the rest. It is ended with its first line, and any more sentences are then prose.
fn never_closed(scan: &Scan, comment: Range<usize>) -> Option<Mend> {
    let text = scan.text.get(comment.start..).filter(|_| comment.end == scan.text.len())?;
    let (opener, closer) = FENCES.into_iter().find(|(opener, _)| text.starts_with(opener))?;
    let (first, rest) = text[opener.len()..].split_once('\n')?;
    let hides_code = !first.contains(closer) && !rest.contains(closer) && rest.contains('(');
    let edit = || Edit::insert(comment.start + opener.len() + first.len(), format!(" {closer}"));
    hides_code.then(|| Mend::from(edit()).guessed(true))
}

/// Python's three quotes round a remark, in a language of braces.
fn quoted_comment(scan: &Scan, token: &Token) -> Option<Mend> {
    let quotes = ["\"\"\"", "'''"].into_iter().find(|quotes| token.text.starts_with(quotes))?;
    let at = scan.token_at(token.start);
    let stands_alone = (at == 0 || scan.is(at - 1, &[";", "{", "}"])) && scan.starts_line(at + 1);
    let is_whole = token.text.len() >= 6 && token.text.ends_with(quotes) && !token.text.contains("*/");
    let edits = || [(token.start, "/*"), (token.end() - 3, "*/")].map(|(at, now)| Edit::new(at..at + 3, now));
    (scan.language.brackets_conditions && stands_alone && is_whole).then(|| Mend::of(edits().into(), 1))
}

/// In KuMir the `!` of `=!` starts a comment.
fn reversed_inequality(scan: &Scan, comment: usize) -> Option<Mend> {
    let (before, rest) = scan.text.split_at(comment);
    let follows_equals = before.strip_suffix('=').is_some_and(|before| !before.ends_with([':', '<', '>']));
    (rest.starts_with('!') && follows_equals).then(|| Edit::new(comment - 1..comment + 1, "<>").into())
}

/// So does `||`, which would silently cut a condition short.
fn bars_for_or(scan: &Scan, comment: &Range<usize>) -> Option<Mend> {
    let rest = scan.text[comment.clone()].strip_prefix("||")?;
    let last = scan.token_at(comment.start).checked_sub(1)?;
    let code = Scan::new(rest, Dialect::Cpp, scan.words);
    let is_known = |at: usize| {
        let is_a_word_here = || scan.tokens.iter().any(|token| token.text == code.key(at));
        !code.is_of(at, Class::Word) || is_a_word_here() || scan.language.keywords().any(|word| word == code.key(at))
    };
    let length = (0..code.tokens.len()).take_while(|&at| code.key(at) != "|").count();
    let goes_on = comment.start < scan.line_of(last).place.end && scan.ends_operand(last);
    let is_code = length > 0 && is_known(0) && 2 * (0..length).filter(|&at| is_known(at)).count() > length + length / 2;
    let blank = |is_there: bool| if is_there { "" } else { " " };
    let or = |at: usize| {
        let [before, after] = [scan.text[..at].ends_with(' '), scan.text[at + 2..].starts_with(' ')].map(blank);
        Edit::new(at..at + 2, format!("{before}или{after}"))
    };
    let later = (0..length).filter(|&at| code.key(at) == "||").map(|at| comment.start + 2 + code.tokens[at].start);
    let edits = std::iter::once(comment.start).chain(later).map(or);
    (goes_on && is_code).then(|| Mend::of(edits.collect(), 1))
}

/// In Pascal `{ … }` is a comment, even where it is the whole body of a statement.
fn braces_for_a_block(scan: &Scan, comment: &Range<usize>) -> Option<Mend> {
    let (text, next) = (&scan.text[comment.clone()], scan.token_at(comment.end));
    let is_code = text.starts_with('{') && text.ends_with('}') && (text.contains(":=") || text.contains(");"));
    let last = next.checked_sub(1).filter(|_| is_code)?;
    let heads = scan.is(last, &["then", "do", "else"])
        || (scan.key(last) == ")" && scan.is(scan.line_of(last).tokens.start, &["if", "for", "while"]));
    let is_on_its_line = !scan.text[scan.tokens[last].end()..comment.start].contains('\n');
    let has_other_body = !scan.starts_line(next) && scan.key(next) != "else"
        || scan.key(next) == "begin"
        || scan.has_deeper_follower(scan.line_number(last));
    let end = if scan.key(next) == "else" { " end" } else { " end;" };
    let edits = [(comment.start, " begin "), (comment.end - 1, end)].map(|(at, now)| Edit::new(at..at + 1, now));
    (heads && is_on_its_line && !has_other_body).then(|| Mend::of(edits.into(), 1).guessed(true))
}
