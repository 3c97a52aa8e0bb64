//! Gives each name one spelling, whatever its letter case or its mix of alphabets.

use std::collections::{HashMap, HashSet};

use super::facts::Facts;
use super::messages;
use crate::base::diagnostic::Diagnostic;
use crate::lang::syntax::ast::{Block, Expr, ExprKind, Name, VisitMut, walk_mut};

/// Spells every name that the program defines as one of its definitions does.
pub fn unify_case<'a>(program: &mut Block, earlier: impl Iterator<Item = &'a String>) {
    struct Unifier(HashMap<String, String>);
    impl Unifier {
        fn respell(&self, name: &mut String) {
            if let Some(spelling) = self.0.get(&name.to_lowercase()) {
                name.clone_from(spelling);
            }
        }
    }
    impl VisitMut for Unifier {
        fn expr(&mut self, expr: &mut Expr) {
            if let ExprKind::Name(name) = &mut expr.kind {
                self.respell(name);
            }
            walk_mut::expr(self, expr);
        }

        fn name(&mut self, name: &mut Name) {
            self.respell(&mut name.text);
        }
    }

    let defined = Facts::gather(program).bound.into_keys().chain(earlier.cloned());
    Unifier(defined.map(|name| (name.to_lowercase(), name)).collect()).block(program);
}

/// The name with each Cyrillic letter that looks Latin replaced by that Latin one.
fn skeleton(name: &str) -> String {
    const CYRILLIC: &str = "аеорсухкіАВЕКМНОРСТУХІ";
    const LATIN: &str = "aeopcyxkiABEKMHOPCTYXI";
    let latin =
        |letter| CYRILLIC.chars().zip(LATIN.chars()).find(|pair| pair.0 == letter).map_or(letter, |pair| pair.1);
    name.chars().map(|letter| if letter.is_ascii() { letter } else { latin(letter) }).collect()
}

/// Reads an undefined name as the defined one that looks the same, with a warning.
pub fn resolve_look_alikes(
    program: &mut Block,
    defined: &[&str],
    is_built_in: &dyn Fn(&str) -> bool,
    warnings: &mut Vec<Diagnostic>,
) {
    struct Resolver<'a> {
        defined: HashSet<&'a str>,
        by_skeleton: HashMap<String, &'a str>,
        is_built_in: &'a dyn Fn(&str) -> bool,
        warned: HashSet<String>,
        warnings: &'a mut Vec<Diagnostic>,
    }
    impl VisitMut for Resolver<'_> {
        fn expr(&mut self, expr: &mut Expr) {
            if let ExprKind::Name(name) = &mut expr.kind
                && !self.defined.contains(name.as_str())
            {
                let plain = skeleton(name);
                let twin = self.by_skeleton.get(&plain).map(|twin| (*twin).to_owned());
                let twin = twin.or_else(|| (plain != *name && (self.is_built_in)(&plain)).then_some(plain));
                if let Some(twin) = twin.filter(|_| !(self.is_built_in)(name)) {
                    if self.warned.insert(name.clone()) {
                        self.warnings.push(Diagnostic::warning(messages::look_alike(&*name, &twin)).at(expr.span));
                    }
                    *name = twin;
                }
            }
            walk_mut::expr(self, expr);
        }
    }

    let by_skeleton = defined.iter().map(|&name| (skeleton(name), name)).collect();
    let defined = defined.iter().copied().collect();
    Resolver { defined, by_skeleton, is_built_in, warned: HashSet::new(), warnings }.block(program);
}
