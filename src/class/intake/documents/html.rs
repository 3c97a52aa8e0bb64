//! A web page: text typed into a course site, or a report saved from an editor.

use std::collections::BTreeSet;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::page::{Layout, Line, PICTURE, Page, counter, is_code_font, twips};
use crate::base::diagnostic::Text;
use crate::class::intake::words::is_among;

const BLOCKS: &str = "p div pre li ul ol dl dt dd tr td th table blockquote section article header footer hr \
    h1 h2 h3 h4 h5 h6 body figure figcaption textarea";
const UNSEEN: &str = "script style title template del s strike svg noscript";
const UNCLOSED: &str = "br hr img meta link input col wbr base area source";
/// Deeper elements are taken to be set as their parents are.
const MAX_DEPTH: usize = 200;
const MAX_NAME: usize = 32;
/// Of a list or a quotation, in twentieths of a point.
const INDENT: i64 = 720;

/// An open element, with what it has inherited.
#[derive(Clone, Default)]
struct Element {
    name: String,
    is_code: bool,
    keeps_spaces: bool,
    is_unseen: bool,
    layout: Layout,
    /// In a numbered list, the number of the next item.
    next_item: Option<usize>,
}

#[derive(Default)]
struct Reader {
    open: Vec<Element>,
    /// The classes to which a style sheet gives a code font.
    code_classes: BTreeSet<String>,
    label: String,
    page: Page,
}

pub fn lines(html: &str) -> Result<Vec<Line>, Text> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut reader = Reader::default();
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => reader.start(&tag)?,
            Token::EndTag(tag) => reader.end(&tag_name(&tag.name))?,
            Token::String(text) => reader.text(&String::from_utf8_lossy(&text))?,
            _ => {}
        }
    }
    reader.page.into_lines()
}

fn tag_name(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_NAME)]).into_owned()
}

/// The value of a property among declarations such as `margin-left: 40px; color: red`.
fn declared<'a>(style: &'a str, property: &str) -> Option<&'a str> {
    let mut declarations = style.split(';').filter_map(|declaration| declaration.split_once(':'));
    declarations.find(|(name, _)| name.trim() == property).map(|(_, value)| value.trim())
}

impl Reader {
    fn current(&self) -> Element {
        self.open.last().cloned().unwrap_or_default()
    }

    fn flush(&mut self) -> Result<(), Text> {
        let label = if self.page.is_at_start() { String::new() } else { std::mem::take(&mut self.label) };
        self.page.flush(Layout { label, ..self.current().layout })
    }

    fn start(&mut self, tag: &StartTag<()>) -> Result<(), Text> {
        let name = tag_name(&tag.name);
        let attribute = |name: &str| tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value));
        let is_block = is_among(&name, BLOCKS);
        if is_block {
            self.flush()?;
            // These end where the next one starts.
            self.open.pop_if(|last| last.name == name && is_among(&name, "p li td tr"));
        }
        match name.as_str() {
            "br" => self.page.break_line()?,
            "img" => {
                self.flush()?;
                self.page.write(PICTURE, false)?;
                self.flush()?;
            }
            "li" => {
                let number = self.open.last_mut().and_then(|list| list.next_item.as_mut());
                self.label =
                    number.map_or(String::new(), |next| counter(std::mem::replace(next, *next + 1), "1") + ".");
            }
            _ => {}
        }
        self.page.tables += usize::from(name == "table");
        if is_among(&name, UNCLOSED) || tag.self_closing || self.open.len() == MAX_DEPTH {
            return Ok(());
        }
        let mut element = self.current();
        let style = attribute("style").unwrap_or_default();
        let face = attribute("face");
        let font = declared(&style, "font-family").or(face.as_deref());
        let has_code_class =
            attribute("class").is_some_and(|all| all.split(' ').any(|class| self.code_classes.contains(class)));
        let is_code = element.is_code || has_code_class || is_among(&name, "pre code tt kbd samp textarea");
        element.is_code = font.map_or(is_code, is_code_font);
        element.keeps_spaces |= is_among(&name, "pre textarea")
            || declared(&style, "white-space").is_some_and(|kind| kind.starts_with("pre"));
        element.is_unseen |= is_among(&name, UNSEEN) || declared(&style, "display") == Some("none");
        if is_block {
            let length = |property| declared(&style, property).and_then(twips).unwrap_or(0);
            let own = if is_among(&name, "ul ol blockquote dd") { INDENT } else { 0 };
            element.layout.left += own + length("margin-left") + length("padding-left");
            element.layout.first_line = length("text-indent");
            element.layout.is_heading = is_among(&name, "h1 h2 h3 h4 h5 h6");
        }
        let start = attribute("start").and_then(|start| start.parse::<u16>().ok()).map_or(1, usize::from);
        self.open.push(Element { next_item: (name == "ol").then_some(start), name, ..element });
        Ok(())
    }

    fn end(&mut self, name: &str) -> Result<(), Text> {
        if is_among(name, BLOCKS) {
            self.flush()?;
        }
        self.page.tables = self.page.tables.saturating_sub(usize::from(name == "table"));
        if let Some(at) = self.open.iter().rposition(|element| element.name == name) {
            self.open.truncate(at);
        }
        Ok(())
    }

    fn text(&mut self, text: &str) -> Result<(), Text> {
        let element = self.current();
        if element.name == "style" {
            let rules = text.split('}').filter_map(|rule| rule.split_once('{'));
            let for_code = rules.filter(|(_, style)| declared(style, "font-family").is_some_and(is_code_font));
            let classes =
                for_code.flat_map(|(selectors, _)| selectors.split(',')).filter_map(|one| one.rsplit_once('.'));
            self.code_classes.extend(classes.map(|(_, class)| class.trim().to_owned()));
        }
        if element.is_unseen {
            return Ok(());
        } else if element.keeps_spaces {
            return self.page.write(text, element.is_code);
        }
        // A browser hides spaces typed at the start of a line, but the student meant them. A break is only markup.
        for (index, piece) in text.split('\n').enumerate() {
            // Within a run of code, LibreOffice breaks the line in place of the first space of an indent.
            let is_indent = index > 0 && element.is_code && !is_among(&element.name, BLOCKS) && piece.starts_with(' ');
            if is_indent && self.page.is_at_start() && (element.name == "font" || !piece.trim_ascii().is_empty()) {
                self.page.write(&format!(" {piece}"), true)?;
                continue;
            }
            let is_markup = index > 0 || (piece.trim_ascii().is_empty() && text.contains('\n'));
            if is_markup && !self.page.is_at_start() {
                self.page.write(" ", element.is_code)?;
            }
            self.page.write(if is_markup { piece.trim_ascii_start() } else { piece }, element.is_code)?;
        }
        Ok(())
    }
}
