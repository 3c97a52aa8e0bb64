//! An OpenDocument text, as LibreOffice writes it.

use std::collections::BTreeMap;

use roxmltree::{Document, Node};

use super::package::{Package, attribute, child, name, parse};
use super::page::{Layout, Line, PICTURE, Page, counter, is_code_font, is_code_style, twips, with_symbols};
use crate::base::diagnostic::{Text, shorten};

const LEVELS: usize = 10;
const MAX_STYLE_CHAIN: usize = 12;
const MAX_SPACES: usize = 200;
/// What one level of a list is indented by, in twentieths of a point.
const LIST_INDENT: i64 = 720;
/// The name under which the numbering of headings is kept among the lists.
const OUTLINE: &str = "Outline";

pub fn lines(package: &mut Package) -> Result<Vec<Line>, Text> {
    let (styles, content) = (package.text_or_empty("styles.xml")?, package.text("content.xml")?);
    read(&[parse(&styles)?, parse(&content)?])
}

/// A `.fodt` has it all in one XML file.
pub fn flat_lines(xml: &str) -> Result<Vec<Line>, Text> {
    read(&[parse(xml)?])
}

fn read(documents: &[Document]) -> Result<Vec<Line>, Text> {
    let all = || documents.iter().flat_map(Document::descendants);
    let named = |tags: &[&str]| {
        all()
            .filter(|node| tags.contains(&name(*node)))
            .map(|node| (attribute(node, "name").unwrap_or(OUTLINE), node))
            .collect()
    };
    let mut reader = Reader {
        styles: named(&["style"]),
        lists: named(&["list-style", "outline-style"]),
        counters: BTreeMap::new(),
        label: String::new(),
        page: Page::default(),
    };
    all().find(|node| name(*node) == "body").into_iter().try_for_each(|body| reader.blocks(body, None))?;
    reader.page.into_lines()
}

type Element<'a> = Node<'a, 'a>;

/// A list's style, and how deep in it we are.
type Level<'a> = (&'a str, usize);

fn is_unseen(node: Element) -> bool {
    matches!(name(node), "tracked-changes" | "annotation" | "note" | "number" | "table-of-content" | "title" | "desc")
}

struct Reader<'a> {
    styles: BTreeMap<&'a str, Element<'a>>,
    lists: BTreeMap<&'a str, Element<'a>>,
    counters: BTreeMap<&'a str, [usize; LEVELS]>,
    /// Of the list item whose first paragraph comes next.
    label: String,
    page: Page,
}

impl<'a> Reader<'a> {
    fn blocks(&mut self, parent: Element<'a>, level: Option<Level<'a>>) -> Result<(), Text> {
        for node in parent.children().filter(|node| !is_unseen(*node)) {
            match name(node) {
                "p" | "h" => self.paragraph(node, level)?,
                "image" => {
                    self.page.write(PICTURE, false)?;
                    self.page.flush(Layout::default())?;
                }
                "list" => {
                    let style = attribute(node, "style-name").or(level.map(|(style, _)| style)).unwrap_or("");
                    let goes_on = attribute(node, "continue-numbering") == Some("true")
                        || attribute(node, "continue-list").is_some();
                    if level.is_none() && !goes_on {
                        self.counters.remove(style);
                    }
                    self.blocks(node, Some((style, level.map_or(0, |(_, depth)| depth + 1))))?;
                }
                "table" => {
                    self.page.tables += 1;
                    self.blocks(node, level)?;
                    self.page.tables -= 1;
                }
                "list-item" => {
                    let is_numbered = node.first_element_child().is_some_and(|first| name(first) != "list");
                    let label = level.filter(|_| is_numbered).and_then(|level| self.next_item(level, node));
                    self.label = label.unwrap_or_default();
                    self.blocks(node, level)?;
                }
                _ => self.blocks(node, level)?,
            }
        }
        Ok(())
    }

    /// An element's style and those that it is based on.
    fn chain(&self, node: Element<'a>) -> Vec<Element<'a>> {
        let style = |name: Option<&str>| self.styles.get(name?).copied();
        let parent = |&last: &Element<'a>| style(attribute(last, "parent-style-name"));
        std::iter::successors(style(attribute(node, "style-name")), parent).take(MAX_STYLE_CHAIN).collect()
    }

    fn property(&self, node: Element<'a>, group: &str, property: &str) -> Option<&'a str> {
        self.chain(node).into_iter().find_map(|style| attribute(child(style, group)?, property))
    }

    fn paragraph(&mut self, paragraph: Element<'a>, level: Option<Level<'a>>) -> Result<(), Text> {
        let mut frames = Vec::new();
        self.spans(paragraph, false, &mut frames)?;
        let is_heading = name(paragraph) == "h";
        let mut label = std::mem::take(&mut self.label);
        if is_heading && level.is_none() && attribute(paragraph, "is-list-header") != Some("true") {
            let depth = attribute(paragraph, "outline-level").and_then(|level| level.parse().ok()).unwrap_or(1usize);
            label = self.next_item((OUTLINE, depth.saturating_sub(1)), paragraph).unwrap_or_default();
        }
        let length = |side| self.property(paragraph, "paragraph-properties", side).and_then(twips).unwrap_or(0);
        let (left, first_line) = match level {
            Some((_, depth)) => (LIST_INDENT * (depth as i64 + 1), 0),
            None => (length("margin-left"), length("text-indent")),
        };
        self.page.end_paragraph(Layout { left, first_line, label, is_heading })?;
        frames.into_iter().try_for_each(|frame| self.blocks(frame, None))
    }

    /// A frame is read after the paragraph that it is anchored in.
    fn spans(&mut self, parent: Element<'a>, outer_is_code: bool, frames: &mut Vec<Element<'a>>) -> Result<(), Text> {
        let text_property = |property| self.property(parent, "text-properties", property);
        if text_property("text-line-through-style").is_some_and(|line| line != "none")
            || text_property("display") == Some("none")
        {
            return Ok(());
        }
        let font = text_property("font-name").or(text_property("font-family"));
        let is_named =
            self.chain(parent).iter().take(2).filter_map(|&style| attribute(style, "name")).any(is_code_style);
        let is_code = font.map_or(outer_is_code, is_code_font) || is_named;
        for node in parent.children().filter(|node| !is_unseen(*node)) {
            match name(node) {
                _ if node.is_text() => {
                    let text = with_symbols(node.text().unwrap_or(""), font.unwrap_or(""));
                    self.page.write(&text.replace('\n', " "), is_code)?;
                }
                "s" => {
                    let count = attribute(node, "c").and_then(|count| count.parse().ok()).unwrap_or(1);
                    self.page.write(&" ".repeat(MAX_SPACES.min(count)), is_code)?;
                }
                "tab" => self.page.write("\t", is_code)?,
                "line-break" => self.page.break_line()?,
                "frame" | "custom-shape" | "rect" | "g" => frames.push(node),
                _ => self.spans(node, is_code, frames)?,
            }
        }
        Ok(())
    }

    /// Counts one more item of a list, and gives its label.
    fn next_item(&mut self, (style, depth): Level<'a>, item: Element<'a>) -> Option<String> {
        let list = self.lists.get(style).filter(|_| depth < LEVELS)?;
        let level = list.children().take(4 * LEVELS).filter(Node::is_element).nth(depth)?;
        let start = |node| attribute(node, "start-value").and_then(|start| start.parse::<u16>().ok()).map(usize::from);
        let counts = self.counters.entry(style).or_default();
        counts[depth] =
            start(item).unwrap_or(if counts[depth] == 0 { start(level).unwrap_or(1) } else { counts[depth] + 1 });
        counts[depth + 1..].fill(0);
        let setting = |name| attribute(level, name).unwrap_or("");
        let shown = setting("display-levels").parse().unwrap_or(1).clamp(1, depth + 1);
        let numbers =
            counts[depth + 1 - shown..=depth].iter().map(|&count| counter(count.max(1), setting("num-format")));
        let (before, after) = (shorten(setting("num-prefix"), 60), shorten(setting("num-suffix"), 60));
        Some(format!("{before}{}{after}", Vec::from_iter(numbers).join(".")))
    }
}
