//! Replaces typographic characters, aliases and look-alike letters, leaving strings as they are.

use std::ops::Range;

use super::aliases::Aliases;
use super::{is_blank, is_invisible, is_word_character, leading_word};
use crate::base::letters::{as_cyrillic, as_latin};
use crate::lang::syntax::rewrite::Rewritten;
use crate::lang::syntax::{Dialect, Words, keywords, pseudo};

const DOUBLE_QUOTES: [char; 11] = ['“', '”', '„', '‟', '«', '»', '″', '〝', '〞', '＂', '❞'];
const SINGLE_QUOTES: [char; 9] = ['‘', '’', '‚', '‛', '‹', '›', '′', '´', '＇'];
const DASHES: [char; 9] = ['‐', '‑', '‒', '–', '—', '―', '−', '﹣', '－'];
/// A string with no closing quote this near is left for the grammar to report.
const MAX_STRING: usize = 4000;

pub struct Cleaner<'a, 'b> {
    text: &'a str,
    dialect: Dialect,
    aliases: &'b Aliases,
    words: &'static Words,
    output: Rewritten<'a>,
    /// Where the current string ends, when it runs over several lines.
    string_end: usize,
    /// Whether `«` and `»` hold blocks, as a `«` that ends a line shows.
    has_quoted_blocks: bool,
}

impl<'a, 'b> Cleaner<'a, 'b> {
    pub fn new(text: &'a str, dialect: Dialect, aliases: &'b Aliases, words: &'static Words) -> Self {
        let has_quoted_blocks = dialect == Dialect::Pseudo && text.contains(" «\n");
        Self { text, dialect, aliases, words, output: Rewritten::new(text), string_end: 0, has_quoted_blocks }
    }

    pub fn finish(self) -> Rewritten<'a> {
        self.output
    }

    pub fn line(&mut self, line: Range<usize>) {
        let mut at = line.start;
        let content = self.text[line.clone()].trim_start_matches(is_blank);
        let is_comment = content.starts_with("//") || content.starts_with("# ");
        while at < line.end {
            at = match self.string_end.min(line.end) {
                end if end > at => self.string_body(at..end),
                _ => self.piece(at..line.end, is_comment),
            };
        }
        if line.end < self.text.len() {
            self.output.keep(line.end..line.end + 1);
        }
    }

    /// Copies one word, string or sign, and gives the place after it.
    fn piece(&mut self, range: Range<usize>, in_comment: bool) -> usize {
        let (at, rest) = (range.start, &self.text[range.clone()]);
        let first = rest.chars().next().unwrap_or(' ');
        let brace = match first {
            '«' if self.text[at + first.len_utf8()..].starts_with(is_blank) => Some("{"),
            '»' if self.text[..at].ends_with(is_blank) => Some("}"),
            _ => None,
        };
        if let Some(brace) = brace.filter(|_| self.has_quoted_blocks) {
            self.output.replace(at..at + first.len_utf8(), brace);
            return at + first.len_utf8();
        }
        if let Some(end) = (!in_comment).then(|| self.string(range, first)).flatten() {
            return end;
        }
        let (length, meaning) = if is_word_character(first) {
            match self.aliases.at_start_of(rest) {
                Some((length, meaning)) => (length, Some(meaning.to_owned())),
                None => word(rest, self.words),
            }
        } else {
            (first.len_utf8(), (!first.is_ascii_graphic()).then(|| self.sign(first, at)).flatten())
        };
        match meaning {
            Some(meaning) => self.output.replace(at..at + length, &meaning),
            None => self.output.keep(at..at + length),
        }
        at + length
    }

    fn string(&mut self, range: Range<usize>, opener: char) -> Option<usize> {
        let (at, rest) = (range.start, &self.text[range]);
        let has_long_strings = matches!(self.dialect, Dialect::Python | Dialect::Pseudo | Dialect::JavaScript);
        if let Some(quote) =
            ["\"\"\"", "'''", "`"].into_iter().find(|quote| has_long_strings && rest.starts_with(quote))
        {
            self.string_end = at + 2 * quote.len() + self.text[at + quote.len()..].find(quote)?;
            return Some(at);
        }
        if self.dialect == Dialect::Pseudo
            && matches!(opener, '\'' | '′' | '’')
            && pseudo::is_prime(&self.text[..at], &rest[opener.len_utf8()..])
        {
            return None;
        }
        let (plain, fancy): (char, &[char]) = match opener {
            _ if opener == '"' || DOUBLE_QUOTES.contains(&opener) => ('"', &DOUBLE_QUOTES),
            _ if opener == '\'' || SINGLE_QUOTES.contains(&opener) => ('\'', &SINGLE_QUOTES),
            _ => return None,
        };
        let start = at + opener.len_utf8();
        let body = &rest[opener.len_utf8()..];
        let body = &body[..body.floor_char_boundary(MAX_STRING)];
        let escapes = !matches!(self.dialect, Dialect::Pascal | Dialect::Kumir);
        let find = |closes: &dyn Fn(char) -> bool| {
            let mut escaped = false;
            body.char_indices().find(|(_, character)| {
                let found = !escaped && closes(*character);
                escaped = escapes && !escaped && *character == '\\';
                found
            })
        };
        let (length, closer) = match opener {
            '"' | '\'' => find(&|next| next == plain),
            '«' => find(&|next| next == '»'),
            _ => None,
        }
        .or_else(|| {
            find(&|next| next == plain || (fancy.contains(&next) && (opener == '»' || !matches!(next, '«' | '»'))))
        })?;

        let inside = &body[..length];
        let prefers_single = self.dialect == Dialect::Pascal && opener != plain && !inside.contains('\'');
        let quote =
            if prefers_single || (plain == '"' && opener != plain && inside.contains('"')) { '\'' } else { plain };
        let end = start + length + closer.len_utf8();
        self.quote(at..start, quote);
        self.string_body(start..start + length);
        self.quote(start + length..end, quote);
        Some(end)
    }

    fn quote(&mut self, range: Range<usize>, quote: char) {
        if self.text[range.clone()].starts_with(quote) {
            self.output.keep(range);
        } else {
            self.output.replace(range, quote.encode_utf8(&mut [0; 4]));
        }
    }

    /// In a string only what cannot be seen is changed, so that `split(" ")` still works.
    fn string_body(&mut self, range: Range<usize>) -> usize {
        for (offset, character) in self.text[range.clone()].char_indices() {
            let place = range.start + offset..range.start + offset + character.len_utf8();
            match character {
                '\u{A0}' | '\u{202F}' | '\u{2007}' => self.output.replace(place, " "),
                '\u{200B}' | '\u{2060}' | '\u{FEFF}' | '\u{AD}' => self.output.replace(place, ""),
                _ => self.output.keep(place),
            }
        }
        range.end
    }

    fn sign(&self, sign: char, at: usize) -> Option<String> {
        let like_pascal = matches!(self.dialect, Dialect::Pascal | Dialect::Kumir);
        let plain = match sign {
            ' ' | '\t' => return None,
            _ if is_invisible(sign) => "",
            '\u{2028}' | '\u{2029}' | '\u{85}' | '\u{B}' => "\n",
            _ if sign.is_whitespace() => " ",
            _ if DASHES.contains(&sign) && self.is_decrement(at, sign) => "--",
            _ if DASHES.contains(&sign) => "-",
            // One that has no partner.
            _ if SINGLE_QUOTES.contains(&sign) => "'",
            _ if DOUBLE_QUOTES.contains(&sign) => "\"",
            '≠' if like_pascal => "<>",
            '≠' => "!=",
            '≤' | '⩽' => "<=",
            '≥' | '⩾' => ">=",
            '≡' => "==",
            '≔' | '≝' | '≜' => ":=",
            '×' | '·' | '⋅' | '∙' | '∗' => "*",
            '÷' | '∕' => "/",
            '→' | '⟶' | '➔' | '➜' | '➡' | '↦' => "->",
            '⇒' | '⟹' | '⇨' => "=>",
            '⟵' | '⇐' | '⟸' | '⬅' => "←",
            '…' if like_pascal => "..",
            '…' => "...",
            '⌊' => "floor(",
            '⌈' => "ceil(",
            '⌋' | '⌉' => ")",
            '∞' => "inf",
            '∅' => "{}",
            '\u{37E}' => ";",
            '！'..='～' => return char::from_u32(sign as u32 - 0xFEE0).map(String::from),
            _ => return None,
        };
        Some(plain.to_owned())
    }

    /// Word turns the `--` of `i--` into one dash.
    fn is_decrement(&self, at: usize, dash: char) -> bool {
        let (before, after) = (&self.text[..at], &self.text[at + dash.len_utf8()..]);
        let ends_statement =
            |text: &str| text.trim_start_matches(' ').chars().next().is_none_or(|next| ");,}\n".contains(next));
        let follows_place = before.ends_with(|last| is_word_character(last) || last == ']');
        let (name, rest) = leading_word(after);
        let starts_step = before.trim_end_matches(' ').ends_with(';')
            && name.starts_with(char::is_alphabetic)
            && ends_statement(rest);
        !after.starts_with(DASHES)
            && !before.ends_with(DASHES)
            && ((follows_place && ends_statement(after)) || starts_step)
    }
}

/// The length of the word that a text starts with, and its proper spelling if that differs.
fn word(text: &str, words: &Words) -> (usize, Option<String>) {
    let is_accent = |character| matches!(character, '\u{306}' | '\u{308}');
    let end =
        text.find(|next| !is_word_character(next) && !is_invisible(next) && !is_accent(next)).unwrap_or(text.len());
    let written = &text[..end];
    if written.is_ascii() {
        return (end, None);
    }
    let mut word = written.replace(is_invisible, "");
    if word.contains(is_accent) {
        for (parts, whole) in [("и\u{306}", "й"), ("И\u{306}", "Й"), ("е\u{308}", "ё"), ("Е\u{308}", "Ё")] {
            word = word.replace(parts, whole);
        }
    }
    if word.contains(|letter: char| letter.is_ascii_alphabetic()) {
        let is_keyword = |word: &String| {
            let lower = word.to_lowercase();
            keywords().binary_search(&lower.as_str()).is_ok()
                || lower == "range"
                || words.names().any(|name| name == lower)
        };
        let spellings = [as_latin, as_cyrillic].map(|twin| word.chars().map(twin).collect::<String>());
        word = spellings.into_iter().find(is_keyword).unwrap_or(word);
    }
    (end, Some(word).filter(|word| word != written))
}
