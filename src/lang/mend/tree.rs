//! Slips that show only in the tree: it is valid, but makes no sense.

use std::collections::HashSet;

use super::draft::{Edit, Mend};
use super::language::{ARITHMETIC, COMPARISONS};
use super::messages;
use super::scan::{SIGHT, Scan};
use crate::base::diagnostic::Text;
use crate::base::source::Span;
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::*;
use crate::lang::syntax::tokens::Class as Token;
use crate::lang::syntax::traps::is_broken_chain;

#[derive(Default)]
pub struct Findings {
    pub mends: Vec<Mend>,
    /// What has a sensible meaning and so stays, but may be a slip.
    pub doubts: Vec<(Span, Text)>,
    /// The middle of each chain that the front end has read as one, though its language has none.
    pub chains: Vec<Span>,
}

pub fn examine(program: &[Stmt], scan: &Scan, is_hand_in: bool) -> Findings {
    let mut finder = Finder { scan, is_hand_in, found: Findings::default() };
    finder.block(program);
    finder.chains_in_macros();
    finder.found
}

struct Finder<'s, 't> {
    scan: &'s Scan<'t>,
    is_hand_in: bool,
    found: Findings,
}

/// The plain names in a piece of code.
#[derive(Default)]
struct Mentions<'a>(HashSet<&'a str>);

impl<'a> Visit<'a> for Mentions<'a> {
    fn expr(&mut self, expr: &'a Expr) {
        self.0.extend(expr.as_name());
        walk::expr(self, expr);
    }
}

impl Finder<'_, '_> {
    /// `a == b == c` becomes `a == b && b == c`.
    fn chain(&mut self, last: &Expr) {
        let scan = self.scan;
        let before_last = (0..scan.token_at(last.span.start as usize)).rev().find(|&at| scan.key(at) != "(");
        before_last.filter(|&at| scan.is(at, &COMPARISONS)).into_iter().for_each(|second| self.chain_up_to(second));
    }

    fn reads_chains(&self) -> bool {
        self.is_hand_in && self.scan.words.chains_equality
    }

    /// The tree has only the places where a macro is used.
    fn chains_in_macros(&mut self) {
        let (scan, reads_chains) = (self.scan, self.reads_chains());
        for line in scan.lines.iter().filter(|line| reads_chains && scan.key(line.tokens.start + 1) == "define") {
            let is_link = |&at: &usize| scan.key(at) == "==" && !scan.is(at + 1, &scan.language.constants);
            line.tokens.clone().filter(is_link).for_each(|second| self.chain_up_to(second));
        }
    }

    /// `second` is the sign after the middle operand.
    fn chain_up_to(&mut self, second: usize) {
        let scan = self.scan;
        let back = |&at: &usize| scan.partner(at).map_or(at, |partner| partner.min(at)).checked_sub(1);
        let is_in_operand =
            |&at: &usize| scan.ends_operand(at) || scan.is(at, &ARITHMETIC) || scan.is(at, &[".", "->", "::"]);
        let mut earlier = std::iter::successors(second.checked_sub(1), back).take(SIGHT);
        let Some(first) = earlier.find(|at| !is_in_operand(at)).filter(|&at| scan.is(at, &COMPARISONS)) else { return };
        let orders = |at: usize| scan.key(at).starts_with(['<', '>']);
        // `a < b == found` compares two truths.
        if orders(first) == orders(second) && first + 1 < second {
            let place = scan.tokens[first + 1].start..scan.tokens[second - 1].end();
            let middle = &scan.text[place.clone()];
            let edit = Edit::insert(place.end, format!(" && {middle}")).noting(messages::chain(middle));
            self.found.mends.push(edit.into());
        }
    }

    /// `n => 3` where no function can be meant.
    fn arrow(&mut self, expr: &Expr, is_returned: bool) {
        let ExprKind::Lambda(function) = &expr.kind else { return };
        let scan = self.scan;
        let at = scan.token_at(expr.span.start as usize);
        let mut inside = Mentions::default();
        inside.block(&function.body);
        let is_sensible = is_returned && (inside.0.contains(scan.key(at)) || !self.is_hand_in);
        if scan.is_name(at) && scan.key(at + 1) == "=>" && scan.key(at + 2) != "{" && !is_sensible {
            self.found.mends.push(Edit::respell(scan, at + 1, ">=").into());
        }
    }

    /// A statement that compares where it must have been meant to assign.
    fn comparison(&mut self, stmt: &Stmt, expr: &Expr) {
        let scan = self.scan;
        let (wrong, right) = match scan.dialect {
            Dialect::Pascal | Dialect::Kumir => ("=", ":="),
            _ if self.is_hand_in && matches!(expr.kind, ExprKind::Compare { .. }) => ("==", "="),
            _ => return,
        };
        let start = scan.token_at(stmt.span.start as usize);
        let is_in_place = |&at: &usize| scan.is_name(at) || scan.is(at, &[".", "["]);
        let sign = scan.outer(start..scan.token_at(stmt.span.end as usize)).find(|at| !is_in_place(at));
        if let Some(sign) = sign.filter(|&sign| sign > start && scan.key(sign) == wrong)
            && !matches!(scan.before(start), "->" | "=>" | ":=" | "for" | "const")
        {
            self.found.mends.push(Mend::from(Edit::respell(scan, sign, right)).guessed(wrong == "=="));
        }
    }

    fn condition(&mut self, condition: &Expr) {
        self.arrow(condition, false);
        if self.is_hand_in
            && self.scan.language.brackets_conditions
            && matches!(condition.kind, ExprKind::Assign { op: None, .. })
        {
            self.found.doubts.push((condition.span, messages::may_compare()));
        }
    }

    /// A loop that was meant to be empty takes the next line for its body if its `;` is lost.
    fn level_body(&mut self, looped: &Stmt) {
        let scan = self.scan;
        let word = scan.token_at(looped.span.start as usize);
        let has_head = self.is_hand_in && scan.language.brackets_conditions && scan.is(word, &["while", "for"]);
        // A loop that declares its counter is of no use empty.
        let declares =
            scan.key(word) == "for" && scan.is_of(word + 2, Token::Word) && scan.is_of(word + 3, Token::Word);
        let body = (has_head && !declares).then(|| scan.past(word + 1)).filter(|&body| body < scan.tokens.len());
        if let Some(body) = body.filter(|&body| scan.starts_line(body) && !scan.is(body, &["{", ";", "for", "while"]))
            && scan.line_of(body).indent <= scan.line_of(word).indent
            && scan.lines.iter().any(|line| line.indent > 0)
        {
            self.found.doubts.push((looped.span, messages::may_be_empty()));
        }
    }

    /// In a class of which no object is made, whatever a static method uses must be static too.
    fn class(&mut self, class: &Class) {
        let scan = self.scan;
        let is_made = (0..scan.tokens.len()).any(|at| scan.key(at) == class.name.text && scan.before(at) == "new");
        if is_made || class.parent.is_some() || class.methods.iter().any(|method| method.role == Role::Constructor) {
            return;
        }
        let uses = |function: &'_ Function| -> HashSet<String> {
            let mut mentions = Mentions::default();
            mentions.block(&function.body);
            mentions.0.into_iter().map(str::to_owned).collect()
        };
        let statics = class.methods.iter().filter(|method| method.role == Role::Static);
        let mut used: HashSet<_> = statics.flat_map(|method| uses(&method.function)).collect();
        let mut others: Vec<_> = class.methods.iter().filter(|method| method.role == Role::Instance).collect();
        let mut lacking = Vec::new();
        while let Some(at) = others.iter().position(|method| used.contains(&method.function.name.text)) {
            let function = &others.swap_remove(at).function;
            used.extend(uses(function));
            lacking.push(&function.name);
        }
        let fields = class.fields.iter().filter(|field| !field.is_static && used.contains(&field.name.text));
        for name in lacking.into_iter().chain(fields.map(|field| &field.name)) {
            let earlier = (0..scan.token_at(name.span.start as usize)).rev().take(SIGHT);
            let first = earlier
                .take_while(|&at| !scan.is(at, &[";", "{", "}"]))
                .filter(|&at| !scan.is(at, &["public", "private", "protected"]))
                .last();
            self.found.mends.extend(first.map(|first| Edit::insert(scan.tokens[first].start, "static ").into()));
        }
    }
}

/// Whether a front end has taken for a chain what its real language would not. KuMir has `0 <= x < n`.
fn is_foreign_chain(dialect: Dialect, links: &[(CompareOp, Expr)]) -> bool {
    dialect == Dialect::Pascal || (dialect == Dialect::Kumir && links.iter().all(|(op, _)| *op == CompareOp::Equal))
}

impl<'a> Visit<'a> for Finder<'_, '_> {
    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Compare { first, links }
                if self.scan.language.brackets_conditions && is_broken_chain(first, links) && self.reads_chains() =>
            {
                self.chain(&links[0].1);
            }
            ExprKind::Compare { links, .. } if self.reads_chains() && is_foreign_chain(self.scan.dialect, links) => {
                self.found.chains.extend(links.iter().rev().skip(1).map(|(_, middle)| middle.span));
            }
            ExprKind::Binary { right, .. } => self.arrow(right, false),
            ExprKind::Logical { op, right, .. } => self.arrow(right, *op != LogicalOp::And),
            ExprKind::Conditional { condition, .. } => self.arrow(condition, false),
            ExprKind::Call { callee, arguments }
                if callee.as_name().is_some_and(|name| self.scan.words.command(name).is_some()) =>
            {
                arguments.iter().for_each(|argument| self.arrow(argument, true));
            }
            _ => {}
        }
        walk::expr(self, expr);
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::Expr(expr) if !matches!(expr.kind, ExprKind::Call { .. }) => self.comparison(stmt, expr),
            StmtKind::Return(Some(value)) => self.arrow(value, true),
            StmtKind::If { branches, .. } => branches.iter().for_each(|(condition, _)| self.condition(condition)),
            StmtKind::Loop(_) => self.level_body(stmt),
            StmtKind::Class(class) if matches!(self.scan.dialect, Dialect::CSharp | Dialect::Java) => self.class(class),
            _ => {}
        }
        walk::stmt(self, stmt);
    }
}
