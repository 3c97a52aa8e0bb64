//! Which class of the program descends from which, and what each defines.

use std::collections::BTreeMap;

use crate::lang::syntax::ast::{Stmt, StmtKind, Visit, walk};

struct Known {
    parent: Option<String>,
    methods: Vec<String>,
}

#[derive(Default)]
pub struct Ancestry(BTreeMap<String, Known>);

impl<'a> Visit<'a> for Ancestry {
    fn stmt(&mut self, stmt: &'a Stmt) {
        if let StmtKind::Class(class) = &stmt.kind {
            let parent = class.parent.as_ref().map(|parent| parent.text.clone());
            let methods = class.methods.iter().map(|method| method.function.name.text.clone()).collect();
            self.0.insert(class.name.text.clone(), Known { parent, methods });
        }
        walk::stmt(self, stmt);
    }
}

impl Ancestry {
    pub fn of(program: &[Stmt]) -> Self {
        let mut ancestry = Self::default();
        ancestry.block(program);
        ancestry
    }

    /// The class and then its ancestors, as far as they are the program's.
    fn line<'s>(&'s self, class: &str) -> impl Iterator<Item = (&'s String, &'s Known)> + use<'s> {
        let above = |(_, known): &(&String, &Known)| self.0.get_key_value(known.parent.as_ref()?);
        std::iter::successors(self.0.get_key_value(class), above).take(self.0.len())
    }

    pub fn root(&self, class: &str) -> Option<&str> {
        self.line(class).last().map(|(name, _)| name.as_str())
    }

    /// The ancestor whose method `super()` finds.
    pub fn inherits(&self, class: &str, method: &str) -> Option<&str> {
        let mut ancestors = self.line(class).skip(1);
        ancestors.find(|(_, known)| known.methods.iter().any(|own| own == method)).map(|(name, _)| name.as_str())
    }

    pub fn definers<'s>(&'s self, method: &'s str) -> impl Iterator<Item = &'s str> {
        let classes = self.0.iter().filter(move |(_, known)| known.methods.iter().any(|own| own == method));
        classes.map(|(name, _)| name.as_str())
    }
}
