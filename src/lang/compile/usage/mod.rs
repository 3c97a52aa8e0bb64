//! How one function uses each name: what decides a variable's scope and storage before its code is emitted.

mod walker;

use std::collections::{BTreeMap, HashSet};

use super::meaning::Undeclared;
use crate::base::source::Span;
use crate::lang::syntax::ast::{Expr, Parameter, Stmt};

/// Fields in the first group speak only of places where no declaration of the name is in scope. Those in
/// the second speak of every variable with the name, which errs on the safe side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Use {
    pub read: bool,
    /// Called, in a language where that need not mean the variable.
    pub called: bool,
    pub assigned: bool,
    /// Read where it may have no value yet.
    pub read_early: bool,
    pub counts_a_loop: bool,
    pub returned: bool,
    /// By `var` or `create`.
    pub declared_for_function: bool,
    /// By `global` (true) or `nonlocal`.
    pub declared_outer: Option<bool>,
    /// Nested functions use it, assign it, or need a value that they have not given it.
    pub used_inside: bool,
    pub assigned_inside: bool,
    pub wanted_inside: bool,
    pub declared_global_inside: bool,

    pub captured: bool,
    pub referenced: bool,
    /// Writes other than its declaration, nested functions' included.
    pub writes: u32,
    /// Given something other than an empty starting value.
    pub computed: bool,
    /// Where it first appears.
    pub span: Span,
}

impl Use {
    /// Pseudo-code declares nothing, and its authors think in either Python's rule or C's. So an assigned
    /// name means the outer variable when it would make no sense as a local: the function reads it first,
    /// or never reads it, or the outside only ever clears it and so waits for its value.
    pub fn means_outer(&self, outer_is_computed: bool, others_want_it: bool) -> bool {
        let is_result = !outer_is_computed && (!self.returned || others_want_it);
        !self.counts_a_loop && (self.read_early || !(self.read || self.called || self.used_inside) || is_result)
    }
}

#[derive(Default)]
pub struct Usage {
    pub names: BTreeMap<String, Use>,
    pub early_reads: HashSet<Span>,
    /// The targets of loops whose bodies assign them.
    pub disturbed_counters: HashSet<Span>,
    pub yields: bool,
}

/// Tells which arguments of a call go by reference; bit 0 is the receiver.
pub type References<'a> = &'a dyn Fn(&Expr) -> u32;

impl Usage {
    pub fn of(&self, name: &str) -> Use {
        self.names.get(name).copied().unwrap_or_default()
    }

    pub fn of_function(
        parameters: &[Parameter],
        body: &[Stmt],
        undeclared: Undeclared,
        references: References,
    ) -> Self {
        walker::usage_of(parameters, body, undeclared, references)
    }

    /// The names that may refer to something outside.
    pub fn free(&self, undeclared: Undeclared) -> impl Iterator<Item = (&str, &Use)> {
        let is_free = move |usage: &Use| {
            let is_local = usage.declared_for_function || (usage.assigned && undeclared == Undeclared::Local);
            usage.declared_outer.is_some()
                || ((usage.read || usage.called || usage.assigned || usage.used_inside) && !is_local)
        };
        self.names.iter().map(|(name, usage)| (name.as_str(), usage)).filter(move |(_, usage)| is_free(usage))
    }
}
