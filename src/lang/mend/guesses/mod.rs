//! The small edits that are worth trying where a parse is stuck. Each is only a guess until the grammar accepts it.

mod blocks;
mod brackets;
mod indentation;
mod quotes;
mod signs;
mod words;

use std::ops::Range;

pub use self::brackets::paired;
use super::draft::Mend;
use super::familiar::Familiar;
use super::prose::Prose;
use super::scan::Scan;
use crate::base::diagnostic::Diagnostic;
use crate::lang::syntax::Dialect;

/// How many tokens before the failure may be the cause of it.
const LOOK_BACK: usize = 40;

/// Where a parse is stuck.
struct Site<'s, 't> {
    scan: &'s Scan<'t>,
    prose: Prose<'s, 't>,
    error: &'s Diagnostic,
    /// The first token that was not understood, which may be one past the last.
    at: usize,
    /// The grammar stopped at the end of the line before that token.
    is_at_line_end: bool,
}

impl Site<'_, '_> {
    /// The line that the grammar stopped in.
    fn line(&self) -> usize {
        self.scan.line_number(if self.is_at_line_end { self.at - 1 } else { self.at })
    }

    /// A statement in words stops the grammar too, if the line above it has left a bracket open.
    fn follows_open_bracket(&self, line: usize) -> bool {
        let scan = self.scan;
        let is_open = |at: usize| scan.opens_call(at) && scan.is_lone_bracket(at);
        line > 0 && scan.lines[line - 1].tokens.clone().any(is_open) && !self.prose.is_sentence(line - 1)
    }

    /// The tokens from the start of the line of the last one understood, to just after the failure.
    fn window(&self) -> Range<usize> {
        let start = self.scan.line_of(self.at.saturating_sub(1)).tokens.start;
        let end = if self.is_at_line_end { self.at } else { self.scan.line_of(self.at).tokens.end.min(self.at + 2) };
        start.max(self.at.saturating_sub(LOOK_BACK))..end
    }
}

/// The error is for a step that was left as prose.
pub fn near(scan: &Scan, error: &Diagnostic, offset: usize, familiar: &Familiar) -> Result<Vec<Mend>, Diagnostic> {
    let at = scan.token_at(offset);
    let is_at_line_end = at > 0 && scan.starts_line(at) && offset <= scan.line_of(at - 1).place.end;
    let site = Site { scan, prose: Prose::new(scan, familiar), error, at, is_at_line_end };

    // Where a line break means nothing, a sentence runs on into the code below it.
    let reach =
        if scan.language.by_lines { usize::from(scan.starts_line(at) && scan.dialect != Dialect::Pseudo) } else { 2 };
    let mut lines = (site.line().saturating_sub(reach)..=site.line()).rev();
    if let Some(line) = lines.find(|&line| site.prose.is_sentence(line) && !site.follows_open_bracket(line)) {
        // With one word spelt right, a sentence may be a statement of pseudo-code.
        let respelt = words::respelt(&site, scan.lines[line].tokens.clone());
        let mut mends: Vec<_> = respelt.filter(|_| site.prose.strange_words(line) < 3).collect();
        mends.iter_mut().for_each(|mend| mend.cost = 0);
        // A statement may look like a sentence only for the remark beside it.
        let tail = site.prose.skip_tail(line).filter(|_| site.prose.has_call(line));
        let cost = if tail.is_some() { 3 } else { 0 };
        mends.extend(tail.map(|tail| Mend { cost: 1, ..tail }));
        match site.prose.skip(line) {
            Err(step) if mends.is_empty() => return Err(step),
            skipped => mends.extend(skipped.map(|skipped| Mend { cost, ..skipped })),
        }
        return Ok(mends);
    }
    let mut mends = Vec::new();
    quotes::guess(&site, &mut mends);
    if brackets::left_open_above(&site, &mut mends) {
        return Ok(mends);
    }
    brackets::guess(&site, &mut mends);
    signs::guess(&site, &mut mends);
    words::guess(&site, &mut mends);
    blocks::guess(&site, &mut mends);
    indentation::guess(&site, &mut mends);
    // A sentence that holds a keyword may pass for code, and upset the blocks far below it.
    let earlier = (0..site.line()).rev().take(LOOK_BACK).filter(|&line| site.prose.is_sentence(line));
    mends.extend(earlier.filter_map(|line| site.prose.skip(line).ok()).take(3).map(|mend| Mend { cost: 3, ..mend }));
    let remarks = scan.lines[site.line()].tokens.start.min(site.window().start).max(at.saturating_sub(LOOK_BACK))
        ..site.window().end;
    mends.extend(remarks.filter_map(|at| site.prose.skip_from(at)).take(2));
    mends.extend(site.prose.skip_idle_line(site.line()));
    mends.extend(site.prose.skip_leading_words(site.line()));
    let lines = scan.line_number(at.saturating_sub(1))..=site.line();
    mends.extend(lines.filter_map(|line| site.prose.skip_tail(line)));
    Ok(mends)
}
