//! Skips a remark that follows the code on its line.

use super::{Makeup, Prose, asides, has_worded_statements};
use crate::lang::mend::draft::{Mend, weight};
use crate::lang::mend::scan::SIGHT;
use crate::lang::syntax::tokens::Class;

/// These start a comment in some language, or are a slip for one that does.
const CLEAR_SIGNS: [&str; 4] = ["//", "#", "--", "\\"];
const OTHER_SIGNS: [&str; 7] = ["/", "|", "←", "→", "<", "->", "*"];

impl Prose<'_, '_> {
    /// Makes a comment of the rest of a line, if that is a remark after a statement.
    pub fn skip_from(&self, at: usize) -> Option<Mend> {
        let (scan, line) = (self.scan, self.scan.line_of(at));
        let is_clear = scan.is(at, &CLEAR_SIGNS);
        let has_sign = is_clear || scan.is(at, &OTHER_SIGNS);
        if scan.starts_line(at) && !is_clear && !scan.is(at, &OTHER_SIGNS[..3]) {
            return None;
        }
        let follows_code = scan.starts_line(at) || scan.ends_operand(at - 1) || !scan.is_operator(at - 1);
        let Makeup { words, strange, known, longest_run, has_code, is_ascii, .. } = self.makeup(at..line.tokens.end);
        let is_apart = !has_worded_statements(scan) && scan.text[..scan.tokens[at].start].ends_with("  ");
        let may_be_operand = !is_apart && scan.is(at, &["/", "*", "<", "|"]) && scan.key(at + 1) != "-";
        let is_russian = self.is_latin && !is_ascii && known == 0 && words > usize::from(may_be_operand) && !has_code;
        let is_remark = match has_sign {
            true if is_russian || (scan.key(at) == "\\" && (strange > 0 || words > 1 || known == 0)) => true,
            true if scan.starts_line(at) => scan.is(at, &["//", "#", "--", "|"]) || strange > 0,
            true if is_clear && !is_ascii && known == 0 && !has_code => words > 0,
            true => strange > 0 && strange >= known && longest_run >= 2 && (is_clear || (!has_code && !is_ascii)),
            false => {
                let starts_well = scan.is_of(at, Class::Word) || (scan.is(at, &["-", "("]) && !scan.touches(at));
                let is_wordy = (known == 0 && strange > usize::from(is_ascii || (scan.key(at) == "-" && !is_apart)))
                    || (strange >= 3 && longest_run >= 3);
                starts_well && is_wordy && !has_code && !scan.is_keyword(at)
            }
        };
        let edit = self.comment_out(scan.tokens[at].start..line.place.end);
        let is_below = scan.line_number(at) >= self.code.end && known == 0;
        let is_sure = is_clear || is_below || (is_apart && strange > known) || (is_russian && has_sign);
        let rest = &scan.text[scan.tokens[at].start..line.place.end];
        let is_plain = || !has_code && strange > known && asides::explains(rest) && self.is_terse();
        let mend = Mend::new(edit, if is_sure { 1 } else { 4 }).guessed(!is_sure && !is_plain());
        let cuts_brackets =
            (at..line.tokens.end).take(SIGHT).any(|inner| scan.partner(inner).is_some_and(|opener| opener < at));
        (follows_code && is_remark && (is_clear || !cuts_brackets))
            .then(|| mend.weighing(if is_sure { 1 } else { weight::STATEMENT }))
    }

    /// Makes a comment of words that stand well apart from the code on their line, whatever sign they start with.
    pub fn skip_tail(&self, number: usize) -> Option<Mend> {
        let (scan, line) = (self.scan, &self.scan.lines[number]);
        let is_apart = |&at: &usize| {
            let gap = &scan.text[scan.tokens[at - 1].end()..scan.tokens[at].start];
            let is_arrow = scan.is(at, &["-", "←"]) || scan.key(at + 1) == "-";
            let marks_words =
                scan.is_of(at, Class::Sign) && scan.is_name(at + 1) && scan.is_name(at + 2) && at + 2 < line.tokens.end;
            let goes_on = scan.is_operator(at) && !is_arrow && !marks_words;
            let starts_sentence =
                scan.before(at) == "." && !gap.is_empty() && scan.tokens[at].text.starts_with(char::is_uppercase);
            (gap.len() > 1 || gap == "\t" || starts_sentence)
                && !goes_on
                && !scan.is_operator(at - 1)
                && scan.before(at) != ","
        };
        line.tokens.clone().skip(1).take(SIGHT).filter(is_apart).find_map(|at| {
            let (tail, place) = (at..line.tokens.end, scan.tokens[at].start..line.place.end);
            let (text, makeup) = (scan.text[place.clone()].trim_end(), self.makeup(tail.clone()));
            let Makeup { words, strange, known, longest_run, has_code, is_ascii, .. } = makeup;
            let is_quoted =
                scan.is_of(at, Class::Unclosed) && text.contains(' ') && text.ends_with(char::is_alphanumeric);
            let is_marked = text.starts_with(";;") && known == 0 && strange > 0;
            let is_plain = !has_code && words > 1 && (asides::names_a_part(text) || asides::explains(text));
            let is_talk = strange > usize::from(is_ascii) && (longest_run >= 3 || (!has_code && 2 * strange >= known));
            let is_sure =
                is_plain || is_marked || (!asides::is_order(text) && (is_quoted || (strange >= 2 && !has_code)));
            let cuts_brackets =
                || tail.clone().any(|inner| scan.partner(inner).is_some_and(|other| !tail.contains(&other)));
            let mend = || Mend::new(self.comment_out(place), 3).guessed(!is_sure);
            ((is_quoted || is_marked || is_plain || is_talk) && !cuts_brackets()).then(mend)
        })
    }

    /// `- counter` at the end of a line, where that word means nothing.
    pub fn skip_last_word(&self, sign: usize, word: usize) -> Option<Mend> {
        let scan = self.scan;
        let is_word = scan.key(word).chars().count() > 4 && !scan.key(word).is_ascii() && !self.is_known(word);
        let is_last =
            scan.starts_line(word + 1) && !scan.starts_line(sign) && !scan.touches(sign) && !scan.touches(word);
        let edit = || self.comment_out(scan.tokens[sign].start..scan.line_of(word).place.end);
        // A minus between two values is the student's own, even if one of them is unknown. A verb is no value.
        let subtracts =
            scan.key(sign) == "-" && scan.before(sign) != ";" && !scan.text[..scan.tokens[sign].start].ends_with("  ");
        let is_verb = ["ем", "ём", "им"].iter().any(|ending| scan.key(word).ends_with(ending));
        (is_word && is_last && (is_verb || !subtracts)).then(|| Mend::new(edit(), 1).guessed(true))
    }
}
