//! A Word document, as it looks with all tracked changes accepted.

use std::collections::BTreeMap;

use roxmltree::Node;

use super::package::{Package, attribute, child, name, parse};
use super::page::{self, Layout, Line, PICTURE, Page, counter, is_code_font, is_code_style, with_symbols};
use crate::base::diagnostic::{Text, shorten};

const LEVELS: usize = 9;
/// A style may be based on itself.
const MAX_STYLE_CHAIN: usize = 12;

pub fn lines(package: &mut Package) -> Result<Vec<Line>, Text> {
    let links = package.text_or_empty("_rels/.rels")?;
    let main = target(&links, "", "officeDocument").unwrap_or_else(|| "word/document.xml".to_owned());
    let (folder, file) = main.split_at(main.rfind('/').map_or(0, |slash| slash + 1));
    let links = package.text_or_empty(&format!("{folder}_rels/{file}.rels"))?;
    let mut part = |kind| package.text_or_empty(&target(&links, folder, kind).unwrap_or(format!("{folder}{kind}.xml")));
    let (styles, numbering) = (part("styles")?, part("numbering")?);
    let body = package.text(&main)?;
    let (styles, numbering, body) = (parse(&styles)?, parse(&numbering)?, parse(&body)?);

    let (styles, numbering) = (styles.root_element(), numbering.root_element());
    let is_default =
        |style: &Node| attribute(*style, "default").is_some() && attribute(*style, "type") == Some("paragraph");
    let mut reader = Reader {
        styles: by_id(styles, "style", "styleId"),
        default_style: styles.children().find(is_default).and_then(|style| attribute(style, "styleId")),
        default_font: child(styles, "docDefaults").and_then(|defaults| font(child(defaults, "rPrDefault")?)),
        lists: by_id(numbering, "num", "numId"),
        patterns: by_id(numbering, "abstractNum", "abstractNumId"),
        counters: BTreeMap::new(),
        page: Page::default(),
    };
    reader.blocks(body.root_element())?;
    reader.page.into_lines()
}

/// The part of a package that a list of relationships names.
fn target(links: &str, folder: &str, kind: &str) -> Option<String> {
    let links = parse(links).ok()?;
    let is_wanted = |link: &Node| attribute(*link, "Type").and_then(|url| url.rsplit('/').next()) == Some(kind);
    let path = attribute(links.descendants().find(is_wanted)?, "Target")?;
    Some(path.strip_prefix('/').map_or(format!("{folder}{path}"), str::to_owned))
}

type Element<'a> = Node<'a, 'a>;

fn by_id<'a>(root: Element<'a>, tag: &str, id: &str) -> BTreeMap<&'a str, Element<'a>> {
    root.children().filter(|node| name(*node) == tag).filter_map(|node| Some((attribute(node, id)?, node))).collect()
}

fn value<'a>(node: Element<'a>, tag: &str) -> Option<&'a str> {
    attribute(child(node, tag)?, "val")
}

/// The font that a run or a style sets.
fn font(node: Element<'_>) -> Option<&str> {
    let fonts = child(child(node, "rPr")?, "rFonts")?;
    ["asciiTheme", "ascii", "hAnsi"].into_iter().find_map(|kind| attribute(fonts, kind))
}

fn is_on(properties: Option<Element>, tag: &str) -> bool {
    let flag = properties.and_then(|properties| child(properties, tag));
    flag.is_some_and(|flag| !matches!(attribute(flag, "val"), Some("0" | "false" | "off")))
}

/// Text that was deleted or moved away, the second copy of a text box, and properties.
fn is_unseen(node: Element) -> bool {
    let is_deleted_row = name(node) == "tr" && is_on(child(node, "trPr"), "del");
    is_deleted_row || matches!(name(node), "del" | "moveFrom" | "Fallback") || name(node).ends_with("Pr")
}

struct Reader<'a> {
    styles: BTreeMap<&'a str, Element<'a>>,
    default_style: Option<&'a str>,
    default_font: Option<&'a str>,
    lists: BTreeMap<&'a str, Element<'a>>,
    patterns: BTreeMap<&'a str, Element<'a>>,
    /// For each list, how many items it has had at each level.
    counters: BTreeMap<(&'a str, Option<&'a str>), [usize; LEVELS]>,
    page: Page,
}

impl<'a> Reader<'a> {
    fn blocks(&mut self, parent: Element<'a>) -> Result<(), Text> {
        let tables = self.page.tables;
        self.page.tables += usize::from(name(parent) == "tbl");
        let mut seen = parent.children().filter(|node| !is_unseen(*node));
        seen.try_for_each(|node| if name(node) == "p" { self.paragraph(node) } else { self.blocks(node) })?;
        self.page.tables = tables;
        Ok(())
    }

    /// A style and those that it is based on.
    fn chain(&self, id: Option<&str>) -> Vec<Element<'a>> {
        let style = |id: Option<&str>| self.styles.get(id?).copied();
        std::iter::successors(style(id), |&last| style(value(last, "basedOn"))).take(MAX_STYLE_CHAIN).collect()
    }

    /// Whether a style sets text as code, and nothing if it does not say.
    fn sets_code(&self, id: Option<&str>) -> Option<bool> {
        let chain = self.chain(id);
        let is_named = chain.first().and_then(|&style| value(style, "name")).or(id).is_some_and(is_code_style);
        is_named.then_some(true).or_else(|| chain.into_iter().find_map(font).map(is_code_font))
    }

    fn paragraph(&mut self, paragraph: Element<'a>) -> Result<(), Text> {
        let own = child(paragraph, "pPr");
        let style = own.and_then(|own| value(own, "pStyle")).or(self.default_style);
        let is_code = self.sets_code(style).or(self.default_font.map(is_code_font)).unwrap_or(false);
        let mut drawings = Vec::new();
        self.runs(paragraph, is_code, &mut drawings)?;
        let mark = own.and_then(|own| child(own, "rPr"));
        if !(is_on(mark, "del") || is_on(mark, "moveFrom")) {
            let layout = self.layout(own, style);
            self.page.end_paragraph(layout)?;
        }
        for drawing in drawings {
            self.page.flush(Layout::default())?;
            if !drawing.descendants().any(|node| name(node) == "txbxContent") {
                self.page.write(PICTURE, false)?;
                self.page.flush(Layout::default())?;
            }
            self.blocks(drawing)?;
        }
        Ok(())
    }

    /// A drawing is read after the paragraph that it is anchored in.
    fn runs(&mut self, parent: Element<'a>, is_code: bool, drawings: &mut Vec<Element<'a>>) -> Result<(), Text> {
        for node in parent.children().filter(|node| !is_unseen(*node)) {
            match name(node) {
                "r" => {
                    let properties = child(node, "rPr");
                    let by_style = || self.sets_code(properties.and_then(|properties| value(properties, "rStyle")));
                    let is_code = font(node).map(is_code_font).or_else(by_style).unwrap_or(is_code);
                    if !["vanish", "strike", "dstrike"].into_iter().any(|flag| is_on(properties, flag)) {
                        self.runs(node, is_code, drawings)?;
                    }
                }
                "t" => {
                    let text = with_symbols(node.text().unwrap_or(""), font(parent).unwrap_or(""));
                    self.page.write(&text, is_code)?;
                }
                "sym" => {
                    let code = attribute(node, "char").and_then(|code| u32::from_str_radix(code, 16).ok());
                    let sign = page::symbol(attribute(node, "font").unwrap_or(""), code.unwrap_or(0));
                    self.page.write(&sign.to_string(), is_code)?;
                }
                "tab" => self.page.write("\t", is_code)?,
                "noBreakHyphen" => self.page.write("-", is_code)?,
                "br" | "cr" => self.page.break_line()?,
                "drawing" | "pict" | "object" => drawings.push(node),
                _ => self.runs(node, is_code, drawings)?,
            }
        }
        Ok(())
    }

    fn layout(&mut self, own: Option<Element<'a>>, style: Option<&str>) -> Layout {
        let chain = self.chain(style);
        let mut properties: Vec<_> =
            own.into_iter().chain(chain.iter().filter_map(|&style| child(style, "pPr"))).collect();
        let numbering = |tag| properties.iter().find_map(|&each| value(child(each, "numPr")?, tag));
        let depth = numbering("ilvl").and_then(|depth| depth.parse().ok()).unwrap_or(0);
        let item = numbering("numId").and_then(|list| self.next_item(list, depth));
        if let Some(indents) = item.as_ref().and_then(|(level, _)| child(*level, "pPr")) {
            properties.insert(usize::from(own.is_some()), indents);
        }
        let indents = || properties.iter().filter_map(|&each| child(each, "ind"));
        let length = |indent, side| page::twips(attribute(indent, side)?);
        let first_line = |indent| length(indent, "hanging").map(|length| -length).or(length(indent, "firstLine"));
        let is_named_heading =
            |&style: &Element| value(style, "name").is_some_and(|name| name.to_lowercase().starts_with("heading"));
        let outline_level = properties.iter().find_map(|&each| value(each, "outlineLvl"));
        Layout {
            left: indents().find_map(|indent| length(indent, "left").or(length(indent, "start"))).unwrap_or(0),
            // In a list the first line hangs only to hold the number.
            first_line: indents().find_map(first_line).filter(|_| item.is_none()).unwrap_or(0),
            is_heading: outline_level.map_or(chain.iter().any(is_named_heading), |level| level != "9"),
            label: item.map(|(_, label)| label).unwrap_or_default(),
        }
    }

    /// Counts one more item of a list, and gives its level's pattern and its label.
    fn next_item(&mut self, id: &'a str, depth: usize) -> Option<(Element<'a>, String)> {
        let list = *self.lists.get(id).filter(|_| depth < LEVELS)?;
        let pattern_id = value(list, "abstractNumId")?;
        let pattern = *self.patterns.get(pattern_id)?;
        let at = |parent: Element<'a>, depth: usize| {
            parent.children().take(4 * LEVELS).find(|node| attribute(*node, "ilvl") == Some(&depth.to_string()))
        };
        let level = |depth| at(list, depth).and_then(|changed| child(changed, "lvl")).or(at(pattern, depth));
        let restart = |depth| value(at(list, depth)?, "startOverride");
        // Lists of one pattern go on from each other, unless one is told to start afresh.
        let counts = self.counters.entry((pattern_id, restart(depth).map(|_| id))).or_default();
        counts[depth] += 1;
        counts[depth + 1..].fill(0);

        let mut label = shorten(value(level(depth)?, "lvlText").unwrap_or(""), 60).into_owned();
        for (outer, &count) in counts.iter().enumerate().take(depth + 1) {
            let setting = |tag| value(level(outer)?, tag);
            let start: u16 = restart(outer).or(setting("start")).and_then(|start| start.parse().ok()).unwrap_or(1);
            let shown = counter(usize::from(start) + count.max(1) - 1, setting("numFmt").unwrap_or("decimal"));
            label = label.replace(&format!("%{}", outer + 1), &shown);
        }
        Some((level(depth)?, label))
    }
}
