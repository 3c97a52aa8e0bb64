//! `require` and `import`, for the student's own files and for the Node modules that read standard input.

use super::{Pair, Reader, Result, Rule, literals, text};
use crate::base::source::Span;
use crate::lang::syntax::ast::*;
use crate::lang::syntax::pairs::{PairExt, PairsExt};

/// What stands before a file's name in the name that `require` gives for it.
const FILE: &str = "%file ";

/// The stem of a path such as `./tools.js`.
fn own_file(path: &str) -> Option<&str> {
    let file = path.starts_with('.').then(|| path.rsplit('/').next())??;
    file.split('.').next()
}

/// For a value that `require` gave for a file, the imports that bind the pattern to it.
pub(super) fn required(pattern: Option<&Expr>, value: &Expr) -> Option<StmtKind> {
    let (module, member) = match &value.kind {
        ExprKind::Member { object, name } => (&**object, format!(".{}", name.text)),
        _ => (value, String::new()),
    };
    let path = format!("{}{member}", module.as_name()?.strip_prefix(FILE)?);
    let whole = || vec![Stmt::new(StmtKind::Import { path: Name::new(&path, value.span), alias: None }, value.span)];
    Some(StmtKind::Group(pattern.map_or_else(whole, |pattern| imports_of(&path, pattern, value.span))))
}

fn imports_of(path: &str, pattern: &Expr, span: Span) -> Block {
    match &pattern.kind {
        ExprKind::Object(entries) => {
            let members = entries.iter().filter_map(|entry| match entry {
                Entry::Pair(Expr { kind: ExprKind::Text(member), .. }, alias) => Some((member, alias)),
                _ => None,
            });
            members.flat_map(|(member, alias)| imports_of(&format!("{path}.{member}"), alias, span)).collect()
        }
        _ => {
            let alias = pattern.as_name().map(|name| Name::new(name, pattern.span));
            vec![Stmt::new(StmtKind::Import { path: Name::new(path, span), alias }, span)]
        }
    }
}

impl Reader<'_> {
    pub(super) fn module(&mut self, name: &str, span: Span) -> Result<Expr> {
        if let Some(file) = own_file(name) {
            return Ok(Expr::name(format!("{FILE}{file}"), span));
        }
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
        if let Some(file) = own_file(&name) {
            let imports = patterns.iter().flat_map(|pattern| imports_of(file, pattern, span));
            return Ok(StmtKind::Group(imports.collect()));
        }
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
