//! Rich text, as WordPad and Word write it. The crates for it do not decode Russian code pages.

use std::collections::BTreeMap;

use encoding_rs::{Encoding, WINDOWS_1251, WINDOWS_1252};

use super::broken_document;
use super::package::too_deep;
use super::page::{Layout, Line, PICTURE, Page, is_code_font, symbol, with_symbols};
use crate::base::diagnostic::Text;
use crate::class::intake::words::is_among;

const MAX_DEPTH: usize = 100;
const MAX_FONTS: usize = 2000;
const MAX_NAME: usize = 100;
const UNSEEN: &str = "colortbl stylesheet info header headerl headerr headerf footer footerl footerr footerf footnote \
    nonshppict object shprslt sp";
const SYMBOL_CHARSET: i32 = 2;
const CYRILLIC_CHARSET: i32 = 204;

messages! {
    cut_short() => "it is cut short", "он обрывается";
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    #[default]
    Body,
    Fonts,
    Label,
    Unseen,
}

/// What a closing brace restores.
#[derive(Clone, Copy, Default)]
struct Group {
    place: Place,
    font: i32,
    is_struck: bool,
    left: i32,
    first_line: i32,
    is_heading: bool,
    /// How many bytes follow a Unicode character, for readers that lack it.
    stand_ins: i32,
}

#[derive(Default)]
struct Font {
    name: String,
    charset: i32,
}

#[derive(Default)]
struct Reader {
    group: Group,
    outer: Vec<Group>,
    fonts: BTreeMap<i32, Font>,
    default_font: i32,
    code_page: Option<&'static Encoding>,
    /// Whether the word just read was `\*`, which marks a group that a reader may pass over.
    is_optional: bool,
    to_skip: i32,
    label: String,
    page: Page,
}

pub fn lines(mut rest: &[u8]) -> Result<Vec<Line>, Text> {
    let mut reader = Reader { group: Group { stand_ins: 1, ..Group::default() }, ..Reader::default() };
    while let [first, after @ ..] = rest {
        rest = after;
        match (*first, after) {
            (b'{', _) if reader.outer.len() == MAX_DEPTH => return Err(too_deep(MAX_DEPTH)),
            (b'{', _) => reader.outer.push(reader.group),
            (b'}', _) => (reader.group, reader.to_skip) = (reader.outer.pop().unwrap_or(reader.group), 0),
            (b'\r' | b'\n' | 0, _) => {}
            (b'\\', [b'\'', high, low, after @ ..]) => {
                rest = after;
                let digit = |byte: &u8| char::from(*byte).to_digit(16).unwrap_or(0) as u8;
                reader.byte(digit(high) << 4 | digit(low))?;
            }
            (b'\\', [letter, ..]) if letter.is_ascii_alphabetic() => {
                let word = take(&mut rest, |_, byte| byte.is_ascii_alphabetic());
                let number =
                    take(&mut rest, |at, byte| byte.is_ascii_digit() || (at == 0 && byte == b'-')).parse().ok();
                rest = rest.strip_prefix(b" ").unwrap_or(rest);
                match (word, number) {
                    ("bin", Some(length)) => rest = rest.get(i32::max(length, 0) as usize..).unwrap_or_default(),
                    _ => reader.control(word, number)?,
                }
            }
            (b'\\', [sign, after @ ..]) => {
                rest = after;
                match sign {
                    b'*' => reader.is_optional = true,
                    b'\r' | b'\n' => reader.control("par", None)?,
                    b'~' => reader.write(" ")?,
                    b'_' => reader.write("-")?,
                    b'-' => {}
                    _ => reader.byte(*sign)?,
                }
            }
            (byte, _) => reader.byte(byte)?,
        }
    }
    if reader.outer.is_empty() { reader.page.into_lines() } else { Err(broken_document(cut_short())) }
}

fn take<'a>(rest: &mut &'a [u8], is_wanted: impl Fn(usize, u8) -> bool) -> &'a str {
    let (taken, after) = rest.split_at(rest.iter().enumerate().take_while(|&(at, &byte)| is_wanted(at, byte)).count());
    *rest = after;
    str::from_utf8(taken).unwrap_or("")
}

impl Reader {
    fn control(&mut self, word: &str, number: Option<i32>) -> Result<(), Text> {
        let is_optional = std::mem::take(&mut self.is_optional);
        let (group, value) = (&mut self.group, number.unwrap_or(1));
        match word {
            _ if group.place == Place::Unseen => {}
            "pict" => {
                self.control("par", None)?;
                self.write(PICTURE)?;
                self.control("par", None)?;
                self.group.place = Place::Unseen;
            }
            // These hold a text box or a picture.
            "shpinst" | "shppict" => {}
            "shptxt" => self.page.flush(Layout::default())?,
            _ if is_optional || is_among(word, UNSEEN) => group.place = Place::Unseen,
            "fonttbl" => group.place = Place::Fonts,
            "listtext" | "pntext" => group.place = Place::Label,
            "ansicpg" => self.code_page = Encoding::for_label(format!("windows-{value}").as_bytes()),
            "deff" => (self.default_font, group.font) = (value, value),
            "f" => group.font = value,
            "fcharset" => self.font().into_iter().for_each(|font| font.charset = value),
            "plain" => (group.font, group.is_struck) = (self.default_font, false),
            "deleted" | "v" | "strike" => group.is_struck = value != 0,
            "pard" => (group.left, group.first_line, group.is_heading, self.page.tables) = (0, 0, false, 0),
            "intbl" => self.page.tables = 1,
            "li" => group.left = value,
            "fi" => group.first_line = value,
            "outlinelevel" => group.is_heading = value < 9,
            "uc" => group.stand_ins = value,
            "u" => {
                let letter = char::from_u32((value as u16).into()).unwrap_or(char::REPLACEMENT_CHARACTER);
                self.write(&letter.to_string())?;
                self.to_skip = self.group.stand_ins;
            }
            "par" | "cell" | "nestcell" | "sect" if group.place == Place::Body && !group.is_struck => {
                let label = std::mem::take(&mut self.label).trim().to_owned();
                let first_line = if label.is_empty() { group.first_line.into() } else { 0 };
                self.page.end_paragraph(Layout {
                    left: group.left.into(),
                    first_line,
                    label,
                    is_heading: group.is_heading,
                })?;
            }
            "line" | "page" => self.write("\n")?,
            "tab" => self.write("\t")?,
            "endash" => self.write("–")?,
            "emdash" => self.write("—")?,
            "lquote" | "rquote" => self.write("'")?,
            "ldblquote" | "rdblquote" => self.write("\"")?,
            _ => {}
        }
        Ok(())
    }

    /// The font being described.
    fn font(&mut self) -> Option<&mut Font> {
        (self.fonts.len() < MAX_FONTS).then(|| self.fonts.entry(self.group.font).or_default())
    }

    fn byte(&mut self, byte: u8) -> Result<(), Text> {
        if self.group.place == Place::Unseen {
            return Ok(());
        } else if self.to_skip > 0 {
            self.to_skip -= 1;
            return Ok(());
        }
        let encoding = match self.fonts.get(&self.group.font).filter(|_| self.group.place == Place::Body) {
            Some(font) if font.charset == SYMBOL_CHARSET => {
                return self.write(&symbol(&font.name, byte.into()).to_string());
            }
            Some(font) if font.charset == CYRILLIC_CHARSET => WINDOWS_1251,
            _ => self.code_page.unwrap_or(WINDOWS_1252),
        };
        self.write(&encoding.decode_without_bom_handling(&[byte]).0)
    }

    fn write(&mut self, text: &str) -> Result<(), Text> {
        match self.group.place {
            Place::Body if !self.group.is_struck => {
                let font = self.fonts.get(&self.group.font).map_or("", |font| &font.name);
                self.page.write(&with_symbols(text, font), is_code_font(font))?;
            }
            Place::Fonts if text != ";" => {
                self.font().filter(|font| font.name.len() < MAX_NAME).into_iter().for_each(|font| font.name += text);
            }
            Place::Label if self.label.len() < MAX_NAME => self.label += text,
            _ => {}
        }
        Ok(())
    }
}
