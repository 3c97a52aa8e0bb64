//! Word and OpenDocument files are both zips of XML.

use std::io::Cursor;

use roxmltree::{Document, Node, ParsingOptions};
use zip::ZipArchive;

use super::broken_document;
use crate::base::diagnostic::Text;
use crate::base::source::read_limited;
use crate::class::intake::archive::check_entry_count;

const MAX_XML_BYTES: u64 = 16 << 20;
const MAX_NODES: u32 = 1_000_000;
/// Readers call themselves for each element within another.
const MAX_DEPTH: usize = 100;
/// Properties come first and are few and short. They are looked up again for each piece of text.
const MAX_PROPERTIES: usize = 80;
const MAX_VALUE_BYTES: usize = 300;

messages! {
    too_deep(limit) => "its elements are nested more than {limit} deep", "вложенность элементов больше {limit}";
}

pub struct Package<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// How many bytes have been taken out of it.
    pub unpacked: u64,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Text> {
        check_entry_count(bytes)?;
        Ok(Self { zip: ZipArchive::new(Cursor::new(bytes)).map_err(broken_document)?, unpacked: 0 })
    }

    pub fn has(&self, name: &str) -> bool {
        self.zip.index_for_name(name).is_some()
    }

    pub fn text(&mut self, name: &str) -> Result<String, Text> {
        let bytes = read_limited(self.zip.by_name(name).map_err(broken_document)?, MAX_XML_BYTES);
        self.unpacked += bytes.as_ref().map_or(MAX_XML_BYTES, |bytes| bytes.len() as u64);
        Ok(encoding_rs::UTF_8.decode(&bytes?).0.into_owned())
    }

    /// A part that a document can do without.
    pub fn text_or_empty(&mut self, name: &str) -> Result<String, Text> {
        if self.has(name) { self.text(name) } else { Ok("<empty/>".to_owned()) }
    }
}

pub fn parse(xml: &str) -> Result<Document<'_>, Text> {
    let options = ParsingOptions { nodes_limit: MAX_NODES, ..ParsingOptions::default() };
    let document = Document::parse_with_options(xml, options).map_err(broken_document)?;
    if document.descendants().any(|node| node.ancestors().nth(MAX_DEPTH).is_some()) {
        return Err(too_deep(MAX_DEPTH));
    }
    Ok(document)
}

/// Namespaces differ between editions of the formats, so only local names are looked at.
pub fn name<'a>(node: Node<'a, '_>) -> &'a str {
    node.tag_name().name()
}

pub fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let found = node.attributes().take(MAX_PROPERTIES).find(|attribute| attribute.name() == name)?;
    Some(found.value()).filter(|value| value.len() <= MAX_VALUE_BYTES)
}

pub fn child<'a, 'x>(node: Node<'a, 'x>, wanted: &str) -> Option<Node<'a, 'x>> {
    node.children().take(MAX_PROPERTIES).find(|child| name(*child) == wanted)
}
