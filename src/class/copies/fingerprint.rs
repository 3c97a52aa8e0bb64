//! What is left of a program when names, layout, comments and the order of functions are taken away.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use crate::base::lexicon::WordHasher;
use crate::base::source::{Source, Span};
use crate::lang::syntax::Parsed;
use crate::lang::syntax::ast::{Expr, ExprKind, Function, Stmt, StmtKind, Visit, walk};

/// A phrase is this many nodes of the tree in a row: about one long line of code.
const PHRASE_NODES: usize = 12;
/// A huge program is known by its phrases with the lowest hashes.
const MAX_PHRASES: usize = 2000;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Phrase {
    pub hash: u64,
    /// The first and the last line that it touches.
    pub lines: (u32, u32),
}

/// Sorted by hash.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fingerprint(pub Vec<Phrase>);

impl Fingerprint {
    /// The `commands` cannot be renamed.
    pub fn of(parsed: &Parsed, commands: &[&str]) -> Self {
        let mut reader = Reader { source: &parsed.source, commands, nodes: Vec::new(), phrases: Vec::new() };
        reader.block(&parsed.program);
        reader.take_phrases(0);
        let mut phrases = reader.phrases;
        phrases.sort_unstable_by_key(|phrase| (phrase.hash, phrase.lines));
        phrases.truncate(MAX_PHRASES);
        phrases.shrink_to_fit();
        Self(phrases)
    }

    pub fn hashes(&self) -> Vec<u64> {
        let mut hashes: Vec<u64> = self.0.iter().map(|phrase| phrase.hash).collect();
        hashes.dedup();
        hashes
    }
}

#[derive(PartialEq)]
enum Node<'a> {
    Kind(u64),
    Name(&'a str),
}

struct Reader<'a> {
    source: &'a Source,
    commands: &'a [&'a str],
    nodes: Vec<(Node<'a>, u32)>,
    phrases: Vec<Phrase>,
}

impl<'a> Reader<'a> {
    fn push(&mut self, node: Node<'a>, span: Span) {
        self.nodes.push((node, self.source.line_of(span.start) as u32));
    }

    fn take_phrases(&mut self, start: usize) {
        for window in self.nodes[start..].windows(PHRASE_NODES) {
            let mut hasher = WordHasher::default();
            for (node, _) in window {
                // A name counts only by where it first stands in the phrase, which no renaming changes.
                match node {
                    Node::Kind(shape) => shape.hash(&mut hasher),
                    Node::Name(_) => window.iter().position(|(other, _)| other == node).hash(&mut hasher),
                }
            }
            let lines =
                window.iter().fold((u32::MAX, 0), |(first, last), &(_, line)| (first.min(line), last.max(line)));
            self.phrases.push(Phrase { hash: hasher.finish(), lines });
        }
        self.nodes.truncate(start);
    }
}

impl<'a> Visit<'a> for Reader<'a> {
    fn expr(&mut self, expr: &'a Expr) {
        let kind = discriminant(&expr.kind);
        let node = match &expr.kind {
            ExprKind::Name(name) if !self.commands.contains(&name.as_str()) => Node::Name(name),
            ExprKind::Name(name) | ExprKind::Builtin(name) => shape(name),
            ExprKind::Int(value) => shape((kind, value)),
            ExprKind::Binary { op, .. } => shape((kind, *op as u8)),
            ExprKind::Logical { op, .. } => shape((kind, *op as u8)),
            ExprKind::Compare { links, .. } => shape((kind, links.first().map(|(op, _)| *op as u8))),
            _ => shape(kind),
        };
        self.push(node, expr.span);
        walk::expr(self, expr);
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        // Braces may come and go, and a function may stand anywhere.
        if !matches!(stmt.kind, StmtKind::Block(_) | StmtKind::Group(_) | StmtKind::Expr(_) | StmtKind::Function(_)) {
            self.push(shape(("statement", discriminant(&stmt.kind))), stmt.span);
        }
        walk::stmt(self, stmt);
    }

    /// No phrase crosses the edge of a function.
    fn function(&mut self, function: &'a Function) {
        let start = self.nodes.len();
        walk::function(self, function);
        self.take_phrases(start);
    }
}

fn shape<'a>(value: impl Hash) -> Node<'a> {
    let mut hasher = WordHasher::default();
    value.hash(&mut hasher);
    Node::Kind(hasher.finish())
}
