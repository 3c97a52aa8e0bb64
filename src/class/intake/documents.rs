//! The text of a Word report or a notebook.

use std::io::Cursor;

use quick_xml::Reader;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use serde_json::Value;
use zip::ZipArchive;

use super::tree::check_entry_count;
use crate::base::diagnostic::Text;
use crate::base::source::read_limited;

const MAX_DOCUMENT_XML_BYTES: u64 = 16 << 20;
const CODE_FONTS: [&str; 8] = ["courier", "consolas", "mono", "menlo", "monaco", "code", "lucida console", "cascadia"];
const CODE_STYLES: [&str; 6] = ["code", "source", "verbatim", "listing", "код", "листинг"];
/// An indent of half an inch, in twentieths of a point, stands for one tab.
const TWIPS_PER_SPACE: usize = 180;

messages! {
    broken_document(cause) => "the document is damaged ({cause})", "документ повреждён ({cause})";
}

/// A line of a Word document.
#[derive(Debug, Default)]
pub struct Line {
    pub text: String,
    /// All of it is set as code.
    pub is_monospaced: bool,
}

/// Stops reading once it has more than `limit` lines.
pub fn word_lines(bytes: &[u8], limit: usize) -> Result<Vec<Line>, Text> {
    check_entry_count(bytes)?;
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(broken_document)?;
    let xml = read_limited(zip.by_name("word/document.xml").map_err(broken_document)?, MAX_DOCUMENT_XML_BYTES)?;
    let xml = String::from_utf8_lossy(&xml);
    let mut reader = Reader::from_str(&xml);
    let mut document = Document::default();
    while document.lines.len() <= limit {
        match reader.read_event().map_err(broken_document)? {
            // Text that was deleted or moved away under "track changes", and the second copy of a text box.
            Event::Start(tag) if matches!(tag.local_name().as_ref(), "del" | "moveFrom" | "Fallback" | "tabs") => {
                reader.read_to_end(tag.name()).map_err(broken_document)?;
            }
            Event::Start(tag) => document.open(&tag),
            Event::Empty(tag) => {
                document.open(&tag);
                document.close(tag.local_name().as_ref());
            }
            Event::End(tag) => document.close(tag.local_name().as_ref()),
            Event::Text(text) => document.write(&text),
            Event::CData(text) => document.write(&text),
            Event::GeneralRef(name) => match name.resolve_char_ref().map_err(broken_document)? {
                Some(character) => document.write(character.encode_utf8(&mut [0; 4])),
                None => document.write(resolve_predefined_entity(&name).unwrap_or("")),
            },
            Event::Eof => break,
            _ => {}
        }
    }
    Ok(document.lines)
}

#[derive(Default)]
struct Document {
    lines: Vec<Line>,
    text: String,
    has_plain_run: bool,
    in_text: bool,
    run_is_code: bool,
    paragraph_is_code: bool,
    indent: usize,
}

impl Document {
    fn open(&mut self, tag: &BytesStart) {
        let attribute = |name: &str| Some(tag.try_get_attribute(name).ok()??.value.to_lowercase());
        let mentions =
            |name, list: &[&str]| attribute(name).is_some_and(|value| list.iter().any(|word| value.contains(word)));
        match tag.local_name().as_ref() {
            "p" => (self.paragraph_is_code, self.indent) = (false, 0),
            "pStyle" => self.paragraph_is_code = mentions("w:val", &CODE_STYLES),
            "ind" => {
                let twips = |name| attribute(name).and_then(|value| value.parse::<u16>().ok()).map_or(0, usize::from);
                let total = twips("w:left").max(twips("w:start")) + twips("w:firstLine");
                self.indent = (total.saturating_sub(twips("w:hanging")) + TWIPS_PER_SPACE / 2) / TWIPS_PER_SPACE;
            }
            "r" => self.run_is_code = false,
            "rFonts" => self.run_is_code |= mentions("w:ascii", &CODE_FONTS),
            "rStyle" => self.run_is_code |= mentions("w:val", &CODE_STYLES),
            "t" => self.in_text = true,
            "tab" => self.text.push('\t'),
            "noBreakHyphen" => self.text.push('-'),
            "br" | "cr" => self.end_line(),
            _ => {}
        }
    }

    fn close(&mut self, name: &str) {
        match name {
            "t" => self.in_text = false,
            "p" => self.end_line(),
            _ => {}
        }
    }

    fn write(&mut self, text: &str) {
        if !self.in_text {
            return;
        }
        for (index, piece) in text.replace('\r', "").split('\n').enumerate() {
            if index > 0 {
                self.end_line();
            }
            self.has_plain_run |= !(self.run_is_code || self.paragraph_is_code || piece.trim().is_empty());
            self.text.push_str(piece);
        }
    }

    fn end_line(&mut self) {
        let text = std::mem::take(&mut self.text);
        let is_monospaced = !std::mem::take(&mut self.has_plain_run) && !text.trim().is_empty();
        // Word turns a tab typed at the start of a line into the paragraph's indent.
        let indent = if text.trim().is_empty() { 0 } else { self.indent.min(40) };
        self.lines.push(Line { text: " ".repeat(indent) + &text, is_monospaced });
    }
}

/// A Jupyter notebook as Markdown, with its code cells in fences.
pub fn notebook_as_markdown(json: &str) -> Result<String, Text> {
    let notebook: Value = serde_json::from_str(json).map_err(broken_document)?;
    let cells = notebook["cells"].as_array().map_or(&[][..], Vec::as_slice);
    let as_markdown = |cell: &Value| {
        let text: String = match &cell["source"] {
            Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
            other => other.as_str().unwrap_or("").to_owned(),
        };
        if cell["cell_type"] == "code" { format!("```\n{text}\n```\n") } else { text + "\n" }
    };
    Ok(cells.iter().map(as_markdown).collect())
}
