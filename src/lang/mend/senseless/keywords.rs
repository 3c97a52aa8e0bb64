//! A keyword or an operator in the wrong case, spelling or language.

use super::{FAR_SIGHT, Finder};
use crate::lang::mend::language::{CONNECTIVES, RUSSIAN};
use crate::lang::mend::scan::Scan;
use crate::lang::mend::spelling::{Nearness, nearest, nearness};
use crate::lang::syntax::tokens::Class;
use crate::lang::syntax::{Dialect, keywords};

/// Each costs a walk over the whole text.
const MOST_SUSPECT_WORDS: usize = 50;

impl Finder<'_, '_> {
    pub(super) fn keyword(&mut self, at: usize) {
        let scan = self.scan;
        self.foreign_operator(at);
        match (scan.dialect, scan.key(at)) {
            (Dialect::Python, "else")
                if scan.key(at + 1) == "if" && scan.starts_line(at) && !scan.starts_line(at + 1) =>
            {
                self.merge(at..at + 2, "elif");
            }
            (Dialect::Python, step @ ("++" | "--"))
                if scan.touches(at) && (scan.starts_line(at + 1) || scan.key(at + 1) == ";") =>
            {
                self.respell(at, &format!(" {}= 1", &step[..1]));
            }
            // `in` would give the indices, as strings.
            (Dialect::JavaScript, "in") if scan.key(at + 1) == "range" && scan.key(at + 2) == "(" => {
                self.respell(at, "of")
            }
            (Dialect::Cpp, _) if scan.is(at + 1, &["<<", ">>"]) && scan.is_name(at) => self.stream(at),
            _ if scan.is_name(at) && scan.starts_statement(at) => self.command(at),
            _ => {}
        }
    }

    /// `Cout << n`, or `count << n`, which would shift a value and drop the result.
    fn stream(&mut self, at: usize) {
        let scan = self.scan;
        let meant = if scan.key(at + 1) == "<<" { "cout" } else { "cin" };
        let is_near = nearness(scan.key(at), meant).is_some_and(|nearness| nearness <= Nearness::OneLetter);
        if is_near && scan.starts_statement(at) && !self.is_own(at) {
            self.respell(at, meant);
        }
    }

    fn is_own(&mut self, at: usize) -> bool {
        let word = self.scan.tokens[at].text;
        if self.own_words.len() == MOST_SUSPECT_WORDS && !self.own_words.contains_key(word) {
            return true;
        }
        *self.own_words.entry(word).or_insert_with(|| self.scan.is_own(word))
    }

    fn foreign_operator(&mut self, at: usize) {
        let scan = self.scan;
        let text = scan.tokens[at].text;
        let mut table = scan.language.foreign_operators.iter();
        let Some(&(foreign, now)) = table.find(|(foreign, _)| text.eq_ignore_ascii_case(foreign)) else { return };
        let follows_operand =
            at > 0 && scan.ends_operand(at - 1) && !scan.is(at - 1, &CONNECTIVES) && !scan.starts_line(at);
        let is_reversed_sign = scan.before(at) == "=" && scan.touches(at);
        let fits = match foreign {
            "!" => !follows_operand && scan.starts_operand(at + 1) && !is_reversed_sign,
            "not" => !follows_operand && scan.is_name(at + 1) && !scan.starts_line(at + 1) && scan.before(at) != ".",
            _ => follows_operand || scan.is_of(at, Class::Sign),
        };
        if fits && text != now {
            self.respell(at, now);
        }
    }

    /// A word at the start of a statement, which may be a keyword in the wrong case, language or spelling.
    fn command(&mut self, at: usize) {
        let scan = self.scan;
        let (word, next) = (scan.key(at), scan.key(at + 1));
        let stands_alone = scan.starts_line(at + 1) || next == ";";
        if (scan.is_of(at + 1, Class::Sign) && !stands_alone && !matches!(next, "(" | "{" | ":" | "-" | "!"))
            || word.len() > 24
        {
            return;
        }
        let is_pseudo = scan.dialect == Dialect::Pseudo;
        let russian = if is_pseudo || scan.dialect == Dialect::Kumir { &[][..] } else { &RUSSIAN };
        let (mut foreign, folded) = (scan.language.foreign_commands.iter().chain(russian), word.to_lowercase());
        let foreign = foreign.find(|(foreign, _)| folded == *foreign).map(|(_, now)| *now);
        let commands = match scan.dialect {
            // Here a misspelt keyword stops the grammar.
            Dialect::Pascal => &[][..],
            // A name may be several words, so these do not.
            Dialect::Kumir => &["иначе", "вывод"],
            _ => scan.language.commands,
        };
        let is_near = |keyword: &&str| match nearness(word, keyword) {
            Some(Nearness::Case) => !word.contains('_'),
            Some(Nearness::Swap | Nearness::OneLetter) => keyword.len() >= 4 && !stands_alone,
            _ => false,
        };
        let Some(keyword) = foreign.or_else(|| commands.iter().copied().find(is_near)) else { return };
        // `whale(x);` is a call, and `whale(x) {` is not.
        let after = scan.past(at + 1);
        let is_plain_call = next == "("
            && (scan.is(after, &[";", ".", ","]) || scan.starts_line(after))
            && scan.key(after) != "{"
            && !scan.outer(at + 2..after).any(|inside| scan.key(inside) == ";" && keyword == "for")
            && !scan.has_deeper_follower(scan.line_number(after - 1));
        let is_label = next == ":" && !["else", "try", "except", "finally", "default"].contains(&keyword);
        let is_taught = || keywords().binary_search(&word).is_ok() || self.familiar.speaks_of(word);
        if !(is_plain_call || is_label || self.is_own(at) || (is_pseudo && is_taught())) {
            self.respell(at, nearer_habit(scan, at, keyword).unwrap_or(keyword));
        }
    }
}

/// A word that starts other lines of pseudo-code, and is as near as the keyword: `elsi` is `esli` sooner than `else`.
fn nearer_habit<'s>(scan: &'s Scan, at: usize, keyword: &str) -> Option<&'s str> {
    let firsts = scan.lines.iter().map(|line| scan.key(line.tokens.start)).filter(|_| scan.dialect == Dialect::Pseudo);
    let (near, habits) = nearest(scan.key(at), firsts.take(FAR_SIGHT))?;
    let keywords = nearness(scan.key(at), keyword)?;
    (near < keywords || (near == keywords && !habits.contains(&keyword))).then_some(habits[0])
}
