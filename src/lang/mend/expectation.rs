//! Says what a grammar expected where it is stuck, by asking it about each likely token.

use super::draft::{Edit, Mend};
use super::judge::{Judge, Trial};
use crate::base::diagnostic::Kind;
use crate::base::source::Span;
use crate::lang::syntax::Dialect;
use crate::lang::syntax::expected::{self, Wanted};

/// Each token costs a parse.
const LONGEST_TEXT: usize = 16 << 10;
const SIGNS: [&str; 3] = [",", ")", "]"];

pub fn add(trial: &mut Trial, judge: &mut Judge) {
    let text = trial.written.text();
    let is_plain = trial.result.as_ref().is_err_and(|error| error.kind == Kind::Unexpected);
    // Pseudo-code has many words for each thing, and the student may have others.
    let Some(stuck) = trial.stuck_at().filter(|_| is_plain && judge.dialect != Dialect::Pseudo) else { return };
    let scan = judge.scan(text);
    let at = scan.token_at(stuck);
    if at == 0 || text.len() > LONGEST_TEXT {
        return;
    }
    let end = scan.tokens[at - 1].end();
    let mut fits = |token: &str| {
        let mend = Mend::from(Edit::insert(end, format!(" {token} ")));
        let other = trial.draft.with([(&mend, 0)]).map(|draft| judge.hear(draft));
        other.is_some_and(|other| {
            let is_in_order = other.result.as_ref().err().is_none_or(|error| error.reached.is_some());
            is_in_order && other.stuck_at().is_none_or(|now| now > end + token.len())
        })
    };
    let inside = scan.enclosing(at).is_some_and(|opener| scan.key(opener) != "{");
    let signs = scan.language.tails.iter().map(|tail| tail.trim()).chain(SIGNS.into_iter().filter(|_| inside));
    let is_new = |sign: &str| sign != scan.key(at) && (sign, scan.before(at)) != (";", ";");
    let mut wanted: Vec<_> = signs.filter(|sign| is_new(sign) && fits(sign)).map(Wanted::Token).collect();
    if wanted.is_empty() {
        return;
    }
    wanted.extend((scan.ends_operand(at - 1) && fits("* 1")).then_some(Wanted::Operator));
    let message = expected::instead(&wanted, (!scan.starts_line(at)).then(|| scan.tokens[at].text));
    let place = if scan.starts_line(at) { at - 1 } else { at };
    let span = Span::new(scan.tokens[place].start, scan.tokens[place].end());
    if let Err(error) = &mut trial.result {
        (error.message, error.span) = (message, Some(span));
    }
}
