//! A changed copy of a text that remembers where each piece came from.
//!
//! Cleaning, macro expansion and block markers all parse a rewritten text, and then move every span
//! back to what the student wrote.

use std::ops::Range;

use super::Context;
use super::ast::{Block, Expr, Function, Name, Stmt, VisitMut, walk_mut};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;

struct Piece {
    /// Where the piece starts in the new text.
    start: u32,
    origin: Span,
    verbatim: bool,
}

pub struct Rewritten<'a> {
    original: &'a str,
    text: String,
    pieces: Vec<Piece>,
}

impl<'a> Rewritten<'a> {
    /// Starts empty; what is neither kept nor replaced is dropped.
    pub fn new(original: &'a str) -> Self {
        Self { original, text: String::with_capacity(original.len()), pieces: Vec::new() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Appends a range of the original as it is.
    pub fn keep(&mut self, range: Range<usize>) {
        let origin = Span::new(range.start, range.end);
        match self.pieces.last_mut() {
            Some(last) if last.verbatim && last.origin.end == origin.start => last.origin.end = origin.end,
            _ => self.pieces.push(Piece { start: self.text.len() as u32, origin, verbatim: true }),
        }
        self.text.push_str(&self.original[range]);
    }

    /// Appends `text` in the place of a range of the original, which may be empty.
    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        let origin = Span::new(range.start, range.end);
        self.pieces.push(Piece { start: self.text.len() as u32, origin, verbatim: false });
        self.text.push_str(text);
    }

    /// The place in the original that a span of the new text came from.
    pub fn origin(&self, span: Span) -> Span {
        let piece_at = |offset: u32| self.pieces[..self.pieces.partition_point(|piece| piece.start <= offset)].last();
        let within = |piece: &Piece, offset: u32| (piece.origin.start + (offset - piece.start)).min(piece.origin.end);
        let start = match piece_at(span.start) {
            Some(piece) if piece.verbatim => within(piece, span.start),
            Some(piece) => piece.origin.start,
            None => 0,
        };
        let end = match piece_at(span.end.saturating_sub(1)) {
            Some(piece) if span.end > span.start && piece.verbatim => within(piece, span.end),
            Some(piece) if span.end > span.start => piece.origin.end,
            _ => start,
        };
        Span { start, end: end.max(start) }
    }

    /// Moves a diagnostic about the new text back to the original.
    pub fn restore_diagnostic(&self, diagnostic: &mut Diagnostic) {
        diagnostic.span = diagnostic.span.map(|span| self.origin(span));
        diagnostic.reached = diagnostic.reached.map(|start| self.origin(Span { start, end: start }).start);
    }

    /// Parses the new text, and moves the tree, the error and the new warnings and repairs back to the original.
    pub fn parse(
        &self,
        context: &mut Context,
        parse: impl FnOnce(&str, &mut Context) -> Result<Block, Diagnostic>,
    ) -> Result<Block, Diagnostic> {
        let (warned, repaired) = (context.warnings.len(), context.assumptions.repairs.len());
        let mut result = parse(&self.text, context);
        context.warnings[warned..].iter_mut().for_each(|warning| self.restore_diagnostic(warning));
        context.assumptions.repairs[repaired..].iter_mut().for_each(|repair| repair.span = self.origin(repair.span));
        match &mut result {
            Ok(program) => MoveSpans(|span| self.origin(span)).block(program),
            Err(error) => self.restore_diagnostic(error),
        }
        result
    }
}

/// Passes every span of a tree through a function.
pub struct MoveSpans<F>(pub F);

impl<F: Fn(Span) -> Span> VisitMut for MoveSpans<F> {
    fn expr(&mut self, expr: &mut Expr) {
        expr.span = self.0(expr.span);
        walk_mut::expr(self, expr);
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        stmt.span = self.0(stmt.span);
        walk_mut::stmt(self, stmt);
    }

    fn function(&mut self, function: &mut Function) {
        function.span = self.0(function.span);
        walk_mut::function(self, function);
    }

    fn name(&mut self, name: &mut Name) {
        name.span = self.0(name.span);
    }
}
