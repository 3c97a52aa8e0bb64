//! `require` and `import`, for the Node modules that read standard input.

use super::{Pair, Reader, Result, Rule, literals, text};
use crate::base::source::Span;
use crate::lang::syntax::ast::*;
use crate::lang::syntax::pairs::{PairExt, PairsExt};

impl Reader<'_> {
    pub(super) fn module(&mut self, name: &str, span: Span) -> Result<Expr> {
        let maker = match name.strip_prefix("node:").unwrap_or(name) {
            "fs" => Helper::Fs,
            "readline" | "readline/promises" => Helper::Readline,
            "readline-sync" => Helper::ReadlineSync,
            "prompt-sync" => Helper::PromptSync,
            "process" => Helper::Process,
            _ => return Err(text::unsupported(text::module(name), span)),
        };
        self.has_callbacks |= matches!(maker, Helper::Readline | Helper::Process) || self.says(&["readFile"]);
        Ok(Expr::builtin(maker, Vec::new(), span))
    }

    pub(super) fn import(&mut self, pair: Pair) -> Result<StmtKind> {
        let span = pair.span();
        let mut patterns = Vec::new();
        let mut parts = pair.into_inner();
        let name = loop {
            let part = parts.required();
            let span = part.span();
            patterns.push(match part.as_rule() {
                Rule::name => Expr::name(part.as_str(), span),
                Rule::import_names => Expr::new(ExprKind::Object(part.into_inner().map(imported).collect()), span),
                _ => break literals::string(&part),
            });
        };
        let module = self.module(&name, span)?;
        let declare = |pattern| Stmt::declare(pattern, Type::Inferred, Some(module.clone()), span);
        Ok(StmtKind::Group(patterns.into_iter().map(declare).collect()))
    }
}

/// `name`, or `name as alias`.
fn imported(pair: Pair) -> Entry {
    let mut names = pair.into_inner();
    let name = names.required();
    let alias = names.next().unwrap_or_else(|| name.clone());
    Entry::Pair(Expr::text(name.as_str(), name.span()), Expr::name(alias.as_str(), alias.span()))
}
