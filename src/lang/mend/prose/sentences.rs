//! Skips the sentences that have lines of their own.

use super::echoes::is_echoed;
use super::notes::is_note;
use super::unwritten::stands_for_code;
use super::{Prose, asides, has_worded_statements};
use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::source::Span;
use crate::lang::mend::draft::{Mend, weight};
use crate::lang::mend::messages;
use crate::lang::mend::scan::{Line, Scan};
use crate::lang::syntax::{Dialect, Effect};

/// So near the top, a pointer to another part is about its definitions and no step.
const LINES_OF_A_TOP: usize = 4;

impl Prose<'_, '_> {
    /// Makes comments of a sentence and of those next to it. The error is for one that stands for a step.
    pub fn skip(&self, number: usize) -> Result<Mend, Diagnostic> {
        // These dialects have statements that look like sentences, and the grammar has refused only the one line.
        let joins = |line: usize| {
            let looks_written = |Line { tokens, .. }: &Line| {
                let is_capital = self.scan.tokens[tokens.start].text.starts_with(char::is_uppercase);
                is_capital && self.scan.key(tokens.end - 1) == "." && self.makeup(tokens.clone()).strange >= 2
            };
            let is_legend = [line, number].iter().all(|line| self.opening.legend.contains(line));
            self.is_sentence(line)
                && (is_legend || !has_worded_statements(self.scan) || looks_written(&self.scan.lines[line]))
        };
        let first = (0..number).rev().take_while(|&line| joins(line)).last().unwrap_or(number);
        let end = (number + 1..).find(|&line| !joins(line)).unwrap_or(number + 1);
        let (scan, mut mend) = (self.scan, Mend::of(Vec::new(), 0).weighing(0));
        let is_above = end <= self.code.start.max(self.opening.length)
            || scan.lines[..first].iter().all(|line| is_preamble(scan, line));
        let is_below = first >= self.code.end;
        let follows_gap = |line: usize| scan.text[..scan.lines[line].place.start].ends_with("\n\n");
        let follows_remark = scan.comments.iter().any(|comment| comment.end + 1 == scan.lines[first].place.start);
        let last_line = &scan.lines[first.saturating_sub(1)];
        let follows_answer =
            last_line.indent == 0 && scan.words.has_effect(scan.key(last_line.tokens.start), Effect::Answers);
        let is_apart = is_below && (follows_remark || follows_answer || (self.code.end..=first).any(follows_gap));
        let is_whole_body = !is_above
            && first > 0
            && scan.has_deeper_follower(first - 1)
            && scan.lines.get(end).is_none_or(|next| next.indent <= scan.lines[first - 1].indent)
            && scan.lines.get(end).is_none_or(|next| scan.key(next.tokens.start) != "{");
        for (number, line) in scan.lines.iter().enumerate().take(end).skip(first) {
            let place = scan.tokens[line.tokens.start].start..line.place.end;
            let (text, makeup) = (scan.text[place.clone()].trim_end(), self.makeup(line.tokens.clone()));
            let is_conclusion = is_apart && makeup.words > 8;
            let stands_for_code = !is_above && !is_conclusion && stands_for_code(text);
            if is_whole_body || (stands_for_code && !asides::announces(scan, end - 1, text)) {
                let error = Diagnostic::unsupported(messages::step_in_prose(shorten(text, 200)));
                return Err(error.with_hint(messages::write_it_out()).at(Span::new(place.start, place.end)));
            }
            let is_pointer = number < LINES_OF_A_TOP && line.indent == 0 && asides::points_to_a_part(text);
            let is_heading = is_pointer || (is_above && asides::names_a_part(text));
            let is_foreign = (is_above || is_below) && self.is_latin && !scan.key(line.tokens.start).is_ascii();
            let may_be_statement = makeup.known > 0
                && makeup.strange < 4
                && !(text.starts_with(char::is_uppercase) || is_heading || is_foreign);
            mend.weight = mend.weight.max(if may_be_statement { weight::STATEMENT } else { 0 });
            // `Subroutine Fall` above the code may be the head of a function.
            let may_be_head = scan.dialect == Dialect::Pseudo
                && makeup.known > 0
                && text.ends_with(char::is_alphabetic)
                && (makeup.words < 5 || scan.has_deeper_follower(number));
            let is_outside = is_above || is_apart || is_note(scan, line);
            let is_remark = !(makeup.has_code || makeup.has_operator || scan.has_deeper_follower(number))
                && self.is_terse()
                && (asides::explains(text)
                    || asides::introduces(scan, end - 1, text)
                    || is_echoed(scan, end - 1, text)
                    || (makeup.known == 0 && asides::announces(scan, end - 1, text)));
            let is_bracketed = text.starts_with('(') && text.ends_with(')') && !makeup.has_code;
            let is_remark = is_bracketed || (is_remark && !stands_for_code);
            mend.is_guess |= (may_be_head || may_be_statement || !is_outside)
                && !(is_heading || is_remark || self.is_in_opening(number));
            mend.edits.push(self.comment_out(place));
        }
        Ok(mend)
    }
}

/// A line that comes before all the work of a program.
fn is_preamble(scan: &Scan, line: &Line) -> bool {
    scan.is(line.tokens.start, &["using", "import", "from", "package", "uses", "program", "#"])
}
