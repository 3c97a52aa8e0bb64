//! An unknown name that is no name at all, but a word of a sentence or a remark that happens to parse.

use super::{Meaning, Names};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::mend::draft::{Edit, Mend};
use crate::lang::mend::prose::Prose;
use crate::lang::mend::shelves::VALUES;
use crate::lang::mend::spelling::is_misspelling;
use crate::lang::mend::survey::{Path, Purpose, Use};
use crate::lang::syntax::{Dialect, closes_block};

/// A title stands within this many lines of the top, and has more tokens than `x = 1`.
const LINES_OF_A_TITLE: usize = 2;
const TOKENS_OF_A_TITLE: usize = 4;

/// A name that means nothing as it stands.
pub struct Stranger<'a> {
    pub path: &'a Path<'a>,
    pub root: &'a str,
    pub span: Span,
    pub meaning: Option<&'a Meaning<'a>>,
    /// It has no members, and no other part defines it.
    pub is_lone: bool,
    /// It is all that a call prints or answers.
    pub is_message: bool,
}

/// Goes through a text's strangers in order.
pub struct Talk<'n, 's, 't> {
    names: &'n Names<'s, 't>,
    /// Made when first needed.
    prose: Option<Prose<'s, 't>>,
    /// Where the last remark ended.
    skipped: usize,
}

impl<'n, 's, 't> Talk<'n, 's, 't> {
    pub fn new(names: &'n Names<'s, 't>) -> Self {
        Self { names, prose: None, skipped: 0 }
    }

    fn prose(&mut self) -> &Prose<'s, 't> {
        self.prose.get_or_insert_with(|| Prose::new(self.names.scan, self.names.familiar))
    }

    /// Skips the words round a stranger, if they are talk. The error is for a step that was left as prose.
    pub fn skip(&mut self, stranger: &Stranger) -> Result<Option<Mend>, Diagnostic> {
        let (&Stranger { path, root, span, meaning, is_lone, .. }, names) = (stranger, self.names);
        let (scan, at) = (names.scan, names.scan.token_at(span.start as usize));
        let fills_line = scan.starts_line(at) && scan.starts_line(scan.token_at(span.end as usize));
        let is_in_title = path.purpose != Purpose::Called
            && !names.shelves.has(root, VALUES)
            && scan.line_number(at) < LINES_OF_A_TITLE
            && scan.line_of(at).tokens.len() >= TOKENS_OF_A_TITLE
            && self.prose().is_in_opening(scan.line_number(at));
        let is_own_slip = matches!(meaning, Some(Meaning::Spelt(_, meant))
            if is_misspelling(root, meant[0]) && names.survey.names.get(meant[0]).is_some_and(Use::is_bound));
        let is_spare_closer = fills_line && scan.dialect == Dialect::Python && closes_block(&root.to_lowercase());
        let is_in_note = scan.starts_line(at) && !path.members.is_empty() && Prose::is_note(scan, scan.line_number(at));
        let remark = match is_in_title || is_in_note || (is_lone && !is_own_slip && !(fills_line && meaning.is_some()))
        {
            true if is_spare_closer => Some(Edit::new(span.range(), "").into()),
            true => self.remark(at)?,
            false => None,
        };
        Ok(remark.or_else(|| self.last_resort(stranger, at)))
    }

    fn remark(&mut self, at: usize) -> Result<Option<Mend>, Diagnostic> {
        let (scan, skipped) = (self.names.scan, self.skipped);
        let (prose, line) = (self.prose(), scan.line_number(at));
        let mend = match scan.before(at) {
            _ if scan.tokens[at].start < skipped => None,
            _ if prose.is_sentence(line) && !(scan.dialect == Dialect::Pseudo && prose.has_call(line)) => {
                Some(prose.skip(line)?)
            }
            "-" if scan.before(at - 1) == "<" => prose.skip_from(at - 2),
            "//" | "--" | "-" | "/" | "->" | "←" | "→" => prose.skip_from(at - 1),
            _ => None,
        };
        let is_in = |tail: &Mend| (skipped..=scan.tokens[at].start).contains(&tail.edits[0].place.start);
        let mend = mend.or_else(|| prose.skip_tail(line).filter(is_in));
        self.skipped = mend.iter().flat_map(|mend| &mend.edits).fold(skipped, |end, edit| end.max(edit.place.end));
        Ok(mend)
    }

    /// For a word that is near no name: the last of its line after a dash, or the whole line if that is idle.
    fn last_resort(&mut self, stranger: &Stranger, at: usize) -> Option<Mend> {
        let prose = self.prose.as_ref().filter(|_| stranger.is_lone && stranger.meaning.is_none())?;
        let (scan, line) = (self.names.scan, self.names.scan.line_number(at));
        if matches!(scan.before(at), "-" | "←" | "->")
            && let Some(mend) = prose.skip_last_word(at - 1 - usize::from(at > 1 && scan.before(at - 1) == "<"), at)
        {
            return Some(mend);
        }
        let may_be_lent = self.names.familiar.may_define(stranger.root) && line >= LINES_OF_A_TITLE;
        let may_be_idle = !stranger.is_message && !may_be_lent && stranger.span.start as usize >= self.skipped;
        let mend = may_be_idle.then(|| prose.skip_idle_line(line))??;
        self.skipped = mend.edits[0].place.end;
        Some(mend)
    }
}
