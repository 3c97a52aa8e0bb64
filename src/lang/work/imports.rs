//! Imports that name another of the student's own files, or the world's commands.

use std::collections::BTreeMap;

use crate::lang::syntax::ast::*;
use crate::lang::syntax::{Dialect, Parsed, Words};

#[derive(Default)]
pub struct Imported {
    /// For a name as the program now spells it, its lender and its name there.
    pub names: BTreeMap<String, (usize, String)>,
    /// The lenders of `from … import *`.
    pub opened: Vec<usize>,
    modules: BTreeMap<String, usize>,
}

/// Takes those imports out of a program, and makes each `module.name` one name.
///
/// `files` are the lenders' names, in lower case and with no extension.
pub fn take(parsed: &mut Parsed, files: &[String]) -> Imported {
    let ignores_case = parsed.dialect == Dialect::Pascal;
    let mut taker = Taker { files, words: parsed.words, ignores_case, imported: Imported::default() };
    if parsed.dialect == Dialect::Pascal {
        // A unit's name may stand before its routines with no import of that name.
        let text = parsed.source.text.to_lowercase();
        let units = files.iter().enumerate().filter(|(_, file)| text.contains(&format!("{file}.")));
        let is_used =
            |file: &str| text.lines().any(|line| line.trim_start().starts_with("uses") && line.contains(file));
        taker.imported.modules.extend(units.filter(|(_, file)| is_used(file)).map(|(at, file)| (file.clone(), at)));
    }
    taker.block(&mut parsed.program);
    taker.imported
}

struct Taker<'f> {
    files: &'f [String],
    words: &'static Words,
    ignores_case: bool,
    imported: Imported,
}

impl VisitMut for Taker<'_> {
    fn stmt(&mut self, stmt: &mut Stmt) {
        let StmtKind::Import { path, alias } = &stmt.kind else { return walk_mut::stmt(self, stmt) };
        let path = path.text.trim_start_matches('.');
        let (module, member) = path.split_once('.').unwrap_or((path, ""));
        let is_worlds =
            self.words.names().any(|name| name == member) && alias.as_ref().is_some_and(|alias| alias.text == member);
        // The file that was `zadanie4.py` may be handed in as `part4.py`.
        let number =
            |name: &str| name[name.trim_end_matches(|sign: char| sign.is_ascii_digit()).len()..].parse::<u8>().ok();
        let renamed =
            || self.files.iter().rposition(|file| number(module).is_some_and(|part| number(file) == Some(part)));
        match (self.files.iter().rposition(|file| *file == module.to_lowercase()).or_else(renamed), alias) {
            // The commands are given, so no file that the student imagines for them is needed.
            (None, _) if is_worlds && module != "dataclasses" => {}
            (None, _) => return,
            (Some(lender), None) => self.imported.opened.push(lender),
            (Some(lender), Some(alias)) if member.is_empty() => {
                self.imported.modules.insert(alias.text.clone(), lender);
                // JavaScript gives a file's one function in place of the file.
                self.imported.names.insert(alias.text.clone(), (lender, alias.text.clone()));
            }
            (Some(lender), Some(alias)) => {
                _ = self.imported.names.insert(alias.text.clone(), (lender, member.to_owned()))
            }
        }
        stmt.kind = StmtKind::Group(Vec::new());
    }

    fn expr(&mut self, expr: &mut Expr) {
        let modules = &self.imported.modules;
        let module = |name: &str| {
            modules
                .get_key_value(name)
                .or_else(|| modules.get_key_value(&name.to_lowercase()).filter(|_| self.ignores_case))
        };
        if let ExprKind::Member { object, name } = &expr.kind
            && let Some((module, &lender)) = object.as_name().and_then(module)
        {
            let whole = format!("{module}.{}", name.text);
            self.imported.names.insert(whole.clone(), (lender, name.text.clone()));
            expr.kind = ExprKind::Name(whole);
        }
        walk_mut::expr(self, expr);
    }
}
