//! Most edits leave a parse stuck on the same line, and the few lines round it show that as well as the whole text.

use std::ops::Range;

use super::draft::Draft;
use super::gaps;
use super::judge::{Judge, Trial};
use super::scan::Scan;
use crate::base::diagnostic::Kind;

/// The text before and after some lines that are stuck by themselves just as they are in the whole.
pub struct Focus<'s> {
    above: &'s str,
    below: &'s str,
}

impl<'s> Focus<'s> {
    /// The narrowest of the stuck line, its statement, and the outermost statement round that.
    pub fn of(stuck: &'s Trial, judge: &mut Judge) -> Option<Self> {
        // Indentation is right or wrong only beside the lines above.
        let error = stuck.result.as_ref().err().filter(|error| error.kind != Kind::Indentation)?;
        let (text, offset) = (stuck.written.text(), error.reached? as usize);
        let scan = judge.scan(text);
        let at = Some(scan.token_at(offset)).filter(|&at| 0 < at && at < scan.tokens.len())?;
        let (first, last) = (scan.line_number(at - 1), scan.line_number(at));
        let outermost = |line: usize| (0..=line).rev().find(|&above| scan.lines[above].indent == 0).unwrap_or(0);
        let around = |first: usize, last: usize| gaps::statement(&scan, first).start..gaps::statement(&scan, last).end;
        let mut choices = vec![first..last + 1, around(first, last), around(outermost(first), outermost(last))];
        choices.dedup();
        let place = |lines: Range<usize>| scan.lines[lines.start].place.start..scan.lines[lines.end - 1].place.end;
        let places = choices.into_iter().filter(|lines| !lines.is_empty()).map(place);
        let mut foci = places
            .filter(|place| 2 * place.len() < text.len())
            .map(|place| Self { above: &text[..place.start], below: &text[place.end..] });
        foci.find(|focus| focus.hear(&stuck.draft, judge).is_some_and(|trial| trial.stuck_at() == Some(offset)))
    }

    /// The trial of a draft that differs only in these lines, if the grammar is still stuck inside them.
    pub fn hear<'t>(&self, draft: &Draft<'t>, judge: &mut Judge) -> Option<Trial<'t>> {
        let written = draft.written();
        let lines = written.text().strip_prefix(self.above)?.strip_suffix(self.below)?;
        if closes_an_outer_block(&judge.scan(lines)) {
            return None;
        }
        let mut error = judge.hear(Draft::new(lines)).result.err().filter(|error| error.kind != Kind::Limit)?;
        let reached = error.reached.filter(|&reached| (reached as usize) < lines.trim_end().len())?;
        let shift = self.above.len() as u32;
        error.reached = Some(reached + shift);
        error.span.iter_mut().for_each(|span| (span.start, span.end) = (span.start + shift, span.end + shift));
        Some(Trial::refused(draft.clone(), error))
    }
}

/// Such a closer would stop the grammar in these lines alone, though it may be just what the whole text needs.
fn closes_an_outer_block(scan: &Scan) -> bool {
    let mut depth = 0;
    (0..scan.tokens.len()).any(|at| {
        depth += i32::from(scan.opened_fence(at).is_some()) - i32::from(scan.closes_fence(at));
        depth < 0
    })
}
