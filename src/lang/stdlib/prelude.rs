//! Splits prelude files into definitions, and parses each when it is first needed.

use std::sync::OnceLock;

use super::Role;
use crate::base::diagnostic::Diagnostic;
use crate::lang::bytecode::Kinds;
use crate::lang::syntax::ast::Block;
use crate::lang::syntax::{Context, Dialect, parse_clean};

const HEADER: &str = "#:";

/// One top-level `def` or `class`.
#[derive(Debug)]
pub struct Definition {
    pub name: &'static str,
    text: &'static str,
    tree: OnceLock<Result<Block, Diagnostic>>,
}

/// One `#:` line.
pub struct Header {
    pub role: Role,
    pub names: Vec<&'static str>,
    pub kinds: &'static str,
}

impl Definition {
    pub fn tree(&self) -> Result<&Block, Diagnostic> {
        let parse = || parse_clean(self.text, Dialect::Python, &mut Context::default());
        self.tree.get_or_init(parse).as_ref().map_err(Clone::clone)
    }

    pub fn has_text(&self, text: &str) -> bool {
        self.text.contains(text)
    }

    pub fn headers(&self) -> impl Iterator<Item = Header> {
        let lines = self.text.lines().take_while(|line| defined_name(line).is_none());
        lines.filter_map(|line| line.strip_prefix(HEADER)).map(|line| {
            let (words, kinds) = line.split_once('(').unwrap_or((line, ""));
            let mut words = words.split_whitespace();
            let role = match words.next() {
                Some("function") => Role::Function,
                Some("method") => Role::Method,
                Some("property") => Role::Property,
                Some("constant") => Role::Constant,
                other => panic!("the prelude's `{}` has the unknown role {other:?}", self.name),
            };
            Header { role, names: words.collect(), kinds: kinds.trim_end().trim_end_matches(')') }
        })
    }
}

/// Reads `list|set, function`.
pub fn parse_kinds(text: &str) -> Vec<Kinds> {
    let kind = |name: &str| {
        Kinds::from_name(&name.trim().to_ascii_uppercase())
            .unwrap_or_else(|| panic!("the prelude names the unknown kind `{name}`"))
    };
    text.split_terminator(',').map(|choices| choices.split('|').map(kind).collect()).collect()
}

fn defined_name(line: &str) -> Option<&str> {
    let rest = line.strip_prefix("def ").or_else(|| line.strip_prefix("class "))?;
    rest.split(['(', ':']).next()
}

pub fn split(file: &'static str) -> Vec<Definition> {
    let mut starts = Vec::new();
    let (mut offset, mut headers_from) = (0, None);
    for line in file.split_inclusive('\n') {
        if line.starts_with(HEADER) || line.starts_with('@') {
            headers_from.get_or_insert(offset);
        } else if let Some(name) = defined_name(line) {
            starts.push((headers_from.take().unwrap_or(offset), name));
        }
        offset += line.len();
    }
    let ends = starts.iter().skip(1).map(|&(start, _)| start).chain([file.len()]);
    let definition = |(&(start, name), end)| Definition { name, text: &file[start..end], tree: OnceLock::new() };
    starts.iter().zip(ends).map(definition).collect()
}
