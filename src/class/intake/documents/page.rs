//! What every kind of document is read into: lines, and how they are set.

use crate::base::diagnostic::Text;

pub const MAX_LINES: usize = 100_000;
/// Where a picture stood.
pub const PICTURE: &str = "\u{fffc}";
const MAX_BYTES: usize = 4 << 20;
const MAX_INDENT: i64 = 40;
/// An indent of half an inch, in twentieths of a point, stands for one tab.
const TWIPS_PER_SPACE: i64 = 180;
const CODE_FONTS: [&str; 10] =
    ["courier", "consol", "mono", "menlo", "monaco", "code", "cascadia", "fixedsys", "typewriter", "terminal"];
const CODE_STYLES: [&str; 8] = ["code", "source", "verbatim", "listing", "preformatted", "код", "листинг", "программ"];

messages! {
    too_many_lines(limit) => "it has more than {limit} lines", "в нём больше {limit} строк";
    too_much_text(limit) => "it has more than {limit} MiB of text", "в нём больше {limit} МиБ текста";
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub text: String,
    /// The paragraph's indent, in spaces.
    pub margin: usize,
    /// What automatic numbering puts before it.
    pub label: String,
    pub is_heading: bool,
    /// Most of it is set as code.
    pub is_monospaced: bool,
    pub is_in_table: bool,
}

/// How a paragraph is set. Lengths are in twentieths of a point.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub left: i64,
    pub first_line: i64,
    pub label: String,
    pub is_heading: bool,
}

#[derive(Default)]
pub struct Page {
    /// How many are open around the paragraph being written.
    pub tables: usize,
    lines: Vec<Line>,
    /// The first line of the paragraph being written.
    paragraph: usize,
    text: String,
    /// How many more letters of this line are set as code than are not.
    code_letters: isize,
    /// A comment or a string has begun on this line.
    is_quoting: bool,
    bytes: usize,
}

impl Page {
    pub fn write(&mut self, text: &str, is_code: bool) -> Result<(), Text> {
        self.bytes += text.len();
        if self.bytes > MAX_BYTES {
            return Err(too_much_text(MAX_BYTES >> 20));
        }
        for letter in text.chars() {
            match letter {
                '\r' | '\u{ad}' | '\u{200b}' | '\u{feff}' => {}
                '\n' | '\u{b}' | '\u{2028}' => self.break_line()?,
                _ if letter.is_whitespace() => self.text.push(if letter == '\t' { letter } else { ' ' }),
                _ => {
                    // A code font often lacks Cyrillic, so comments fall back to the report's own.
                    let is_fallback = !letter.is_ascii() && self.is_quoting && self.code_letters > 0;
                    self.code_letters += if is_code { 1 } else { -isize::from(!is_fallback) };
                    self.is_quoting |= "#/\"'|{".contains(letter);
                    self.text.push(letter);
                }
            }
        }
        Ok(())
    }

    /// Nothing has been written on this line.
    pub fn is_at_start(&self) -> bool {
        self.text.is_empty()
    }

    pub fn break_line(&mut self) -> Result<(), Text> {
        if self.lines.len() == MAX_LINES {
            return Err(too_many_lines(MAX_LINES));
        }
        self.is_quoting = false;
        let is_monospaced = std::mem::take(&mut self.code_letters) > 0;
        self.lines.push(Line {
            text: std::mem::take(&mut self.text),
            is_monospaced,
            is_in_table: self.tables > 0,
            ..Line::default()
        });
        Ok(())
    }

    pub fn end_paragraph(&mut self, layout: Layout) -> Result<(), Text> {
        self.break_line()?;
        let lines = &mut self.lines[self.paragraph..];
        // Word turns a tab typed at the start of a line into an indent. Over several lines it is only the report's style.
        let twips = layout.left.saturating_add(if lines.len() == 1 { layout.first_line } else { 0 });
        let margin = (twips.saturating_add(TWIPS_PER_SPACE / 2) / TWIPS_PER_SPACE).clamp(0, MAX_INDENT) as usize;
        lines.iter_mut().for_each(|line| line.margin = margin);
        (lines[0].label, lines[0].is_heading) = (layout.label, layout.is_heading);
        self.paragraph = self.lines.len();
        Ok(())
    }

    /// Ends a paragraph if one has been begun.
    pub fn flush(&mut self, layout: Layout) -> Result<(), Text> {
        if !self.is_at_start() {
            return self.end_paragraph(layout);
        }
        self.paragraph = self.lines.len();
        Ok(())
    }

    pub fn into_lines(mut self) -> Result<Vec<Line>, Text> {
        self.flush(Layout::default())?;
        Ok(self.lines)
    }
}

pub fn is_code_font(name: &str) -> bool {
    let name = name.to_lowercase();
    CODE_FONTS.iter().any(|word| name.contains(word)) && !name.contains("unicode") && !name.contains("monotype")
}

pub fn is_code_style(name: &str) -> bool {
    let name = name.to_lowercase();
    CODE_STYLES.iter().any(|word| name.contains(word))
}

/// A length such as `1.25cm`, in twentieths of a point.
pub fn twips(length: &str) -> Option<i64> {
    let length = length.trim();
    let number = length.trim_end_matches(char::is_alphabetic);
    let per_unit = match &length[number.len()..] {
        "" => 1.0,
        "px" => 15.0,
        "pt" => 20.0,
        "mm" => 56.7,
        "em" => 240.0,
        "cm" => 567.0,
        "in" => 1440.0,
        _ => return None,
    };
    Some((number.parse::<f64>().ok()? * per_unit).clamp(-1e6, 1e6) as i64)
}

/// A list's counter as it is shown. `format` is a name of Word's or of OpenDocument's.
pub fn counter(number: usize, format: &str) -> String {
    const ROMAN: [&str; 10] = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
    match format {
        "upperRoman" | "lowerRoman" | "I" | "i" if number < ROMAN.len() => ROMAN[number].to_owned(),
        "" | "bullet" | "none" | "lowerLetter" | "upperLetter" | "russianLower" | "russianUpper" | "a" | "A" => {
            String::new()
        }
        _ => number.to_string(),
    }
}

/// What a code stands for in the font Symbol, or among the arrows that Word makes of `-->` from Wingdings.
pub fn symbol(font: &str, code: u32) -> char {
    let signs: &[(u32, char)] = match font.to_lowercase().as_str() {
        "wingdings" => &[(0xdf, '←'), (0xe0, '→'), (0xe7, '←'), (0xe8, '⇒'), (0xf3, '⇔')],
        _ => &[
            (0x2d, '-'),
            (0xa3, '≤'),
            (0xac, '←'),
            (0xae, '→'),
            (0xb3, '≥'),
            (0xb4, '×'),
            (0xb8, '÷'),
            (0xb9, '≠'),
            (0xba, '≡'),
            (0xce, '∈'),
            (0xcf, '∉'),
            (0xd7, '·'),
            (0xd8, '¬'),
            (0xd9, '∧'),
            (0xda, '∨'),
            (0xde, '⇒'),
        ],
    };
    let code = code as u8;
    let plain = Some(char::from(code)).filter(|sign| (' '..='>').contains(sign) || "[]{}_|".contains(*sign));
    let sign = signs.iter().find(|(listed, _)| *listed == u32::from(code)).map(|(_, sign)| *sign);
    sign.or(plain).unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// Text typed in a symbol font is stored in a private range.
pub fn with_symbols(text: &str, font: &str) -> String {
    let shown =
        |letter: char| if ('\u{f020}'..='\u{f0ff}').contains(&letter) { symbol(font, letter.into()) } else { letter };
    text.chars().map(shown).collect()
}
