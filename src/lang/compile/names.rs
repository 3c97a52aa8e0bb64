//! Names and dotted paths as values, and the errors for those that mean nothing.

use super::scope::{Storage, Symbol, Variable};
use super::unit::Unit;
use super::{Result, messages};
use crate::base::diagnostic::{Diagnostic, did_you_mean};
use crate::base::source::Span;
use crate::lang::bytecode::{Constant, ErrorKind, Instruction, Intrinsic, Register};
use crate::lang::stdlib::{Listing, Role, is_real};
use crate::lang::syntax::ast::*;

/// No library path has more parts.
const MOST_PATH_PARTS: usize = 5;
/// A suggestion searches every name, so only the first problems get one.
const MOST_SUGGESTIONS: usize = 50;

/// The parts of `a.b.c`.
pub fn dotted(mut expr: &Expr) -> Option<Vec<&str>> {
    let mut parts = Vec::new();
    while let (ExprKind::Member { object, name }, true) = (&expr.kind, parts.len() < MOST_PATH_PARTS) {
        parts.insert(0, name.text.as_str());
        expr = object;
    }
    let (ExprKind::Name(root) | ExprKind::Builtin(root)) = &expr.kind else { return None };
    parts.insert(0, root);
    Some(parts)
}

impl Unit<'_> {
    /// What a name, or a member of a class or an enum, means before the run.
    pub fn static_symbol(&self, expr: &Expr) -> Result<Option<Symbol>> {
        let (object, member) = match &expr.kind {
            ExprKind::Name(name) => return self.resolve(name, expr.span),
            ExprKind::Member { object, name } if dotted(expr).is_some() => (object, &name.text),
            _ => return Ok(None),
        };
        Ok(match self.static_symbol(object)? {
            Some(Symbol::Enum(members)) => {
                members.iter().find(|(name, _)| name == member).map(|(_, constant)| Symbol::Constant(constant.clone()))
            }
            Some(Symbol::Class(class)) => {
                let own = self.compiler.classes.get(&class).and_then(|info| info.symbols.get(member));
                let nested = self.lookup(member).filter(|symbol| matches!(symbol, Symbol::Class(_) | Symbol::Enum(_)));
                own.or(nested).filter(|symbol| !matches!(symbol, Symbol::Member { .. })).cloned()
            }
            None if object
                .as_name()
                .is_some_and(|module| self.compiler.imported.iter().any(|imported| imported == module)) =>
            {
                self.compiler.top.get(member).cloned()
            }
            _ => None,
        })
    }

    /// The library path that an expression spells, if its root is no name of the program.
    pub fn library_path(&self, expr: &Expr) -> Option<String> {
        let mut parts = dotted(expr)?;
        match self.lookup(parts[0]) {
            _ if matches!(expr.kind, ExprKind::Builtin(_)) => {}
            Some(Symbol::Path(path)) => parts[0] = path,
            Some(_) => return None,
            None => {}
        }
        Some(parts.join("."))
    }

    /// Whether an expression is a library path that is not a member of some shorter one's value.
    pub fn whole_path(&self, expr: &Expr) -> Option<String> {
        let path = self.library_path(expr)?;
        let ExprKind::Member { .. } = expr.kind else { return Some(path) };
        let mut prefixes = path.match_indices('.').map(|(dot, _)| &path[..dot]);
        let is_value = |prefix: &str| {
            let is_function = self.function_listings(prefix).iter().any(|listing| !listing.is_unsupported());
            !self.listings(prefix, Role::Constant).is_empty() || (is_function && !self.is_namespace(prefix))
        };
        (self.is_in_library(&path) || !prefixes.any(is_value)).then_some(path)
    }

    fn all_listings(&self) -> impl Iterator<Item = &'static Listing> {
        self.libraries.iter().flat_map(|library| library.listings())
    }

    fn is_namespace(&self, prefix: &str) -> bool {
        self.all_listings().any(|listing| listing.name.strip_prefix(prefix).is_some_and(|rest| rest.starts_with('.')))
    }

    pub fn name_into(&mut self, name: &str, expr: &Expr, to: Register) -> Result<()> {
        match self.resolve(name, expr.span)? {
            Some(symbol) => self.symbol_into(symbol, expr, to),
            None => self.library_value(name, to, expr.span),
        }
    }

    fn symbol_into(&mut self, symbol: Symbol, expr: &Expr, to: Register) -> Result<()> {
        let (span, name) = (expr.span, dotted(expr).and_then(|parts| parts.last().copied()).unwrap_or_default());
        let calls_bare = match &symbol {
            Symbol::Variable(variable) => variable.is_function,
            Symbol::Functions(callables) => callables.iter().any(|callable| callable.candidate.least == 0),
            _ => false,
        };
        match symbol {
            _ if calls_bare && self.meaning.bare_calls => self.call_named(expr, &[], 0, to, span)?,
            Symbol::Variable(variable) => self.read_variable(variable, to, span),
            Symbol::Functions(callables) => {
                let constant = self.functions_constant(name, &callables);
                self.load(to, constant, span);
            }
            Symbol::Class(class) => self.load(to, Constant::Class(class), span),
            Symbol::Constant(constant) => self.load(to, constant, span),
            Symbol::Enum(members) => self.apart(to, span, |unit, container| {
                unit.emit(Instruction::NewList { to: container, first: 0, count: 0 }, span);
                let item = unit.temporary(span);
                for (_, constant) in members.iter() {
                    unit.load(item, constant.clone(), span);
                    unit.emit(Instruction::Insert { container, item }, span);
                }
                unit.check_size(span)
            })?,
            Symbol::Path(path) => self.library_value(&path, to, span)?,
            Symbol::Member { .. } => {
                self.value_into(&Expr::member(Expr::new(ExprKind::This, span), Name::new(name, span)), to)?
            }
        }
        Ok(())
    }

    pub fn member_into(&mut self, expr: &Expr, to: Register) -> Result<()> {
        let ExprKind::Member { object, name } = &expr.kind else { return Ok(()) };
        if let Some(symbol) = self.static_symbol(expr)? {
            return self.symbol_into(symbol, expr, to);
        }
        if let Some(path) = self.whole_path(expr).filter(|path| !self.waits_for_definition(path)) {
            return self.library_value(&path, to, expr.span);
        }
        let (site, intrinsic) = self.member_site(name)?;
        let instruction = match intrinsic {
            Some(Intrinsic::Length) => {
                Instruction::Count { to, a: self.value_near(object, to)?, otherwise: site, called: false }
            }
            _ => {
                let object = self.owner(object, Some(to))?;
                Instruction::GetMember { to, object, name: self.compiler.pool.text(&name.text), site }
            }
        };
        self.emit(instruction, expr.span);
        Ok(())
    }

    /// In a REPL, a function may use a name that a later line defines.
    pub fn waits_for_definition(&self, path: &str) -> bool {
        let root = path.split('.').next().unwrap_or(path);
        self.is_interactive() && self.builders.len() > 1 && !self.is_in_library(root) && !self.is_namespace(root)
    }

    pub fn library_value(&mut self, path: &str, to: Register, span: Span) -> Result<()> {
        let constants = self.listings(path, Role::Constant);
        let functions = self.function_listings(path);
        for (listings, is_constant) in [(constants, true), (functions.clone(), false)] {
            let choices = if is_constant || self.meaning.bare_calls {
                self.choices(&listings, Some(0), false)?
            } else {
                continue;
            };
            if !choices.candidates.is_empty() {
                return self.call_choices(path, choices, &[], 0, to, span);
            }
        }
        let candidates = self.choices(&functions, None, false)?.candidates;
        let constant = if candidates.is_empty() {
            self.error_class(path).map(Constant::Class)
        } else {
            Some(Constant::Overloads(self.overloads(path, candidates)))
        };
        match constant {
            Some(constant) => self.load(to, constant, span),
            None if self.waits_for_definition(path) => {
                let variable = Variable::new(Storage::Global(self.compiler.pool.global(path)));
                self.compiler.top.insert(path.to_owned(), Symbol::Variable(variable));
                self.read_variable(variable, to, span);
            }
            None => self.unknown(path, false, span)?,
        }
        Ok(())
    }

    /// Fails, when the run gets there, for a path that nothing defines.
    pub fn unknown(&mut self, path: &str, is_called: bool, span: Span) -> Result<()> {
        let root = path.split('.').next().unwrap_or(path);
        if let Some(cause) = self.parsed.and_then(|parsed| parsed.assumptions.unlent.get(root)) {
            return self.fail(Diagnostic::error(cause.clone()).at(span));
        }
        let mut prefixes = path.match_indices('.').map(|(dot, _)| &path[..dot]).chain([path]);
        if prefixes.any(|prefix| self.function_listings(prefix).iter().any(Listing::is_unsupported)) {
            return self.fail(Diagnostic::unsupported(messages::unsupported_name(path)).at(span));
        }
        let is_imported = self
            .compiler
            .top
            .values()
            .chain(self.builders[0].scopes[0].symbols.values())
            .take(1000)
            .any(|symbol| matches!(symbol, Symbol::Path(imported) if imported.split('.').next() == Some(root)));
        let is_qualified = root != path && (is_imported || self.is_namespace(root));
        let sought = if is_qualified { path } else { root };
        let hint = (self.compiler.findings.problems.len() < MOST_SUGGESTIONS)
            .then(|| {
                let built_in = self
                    .all_listings()
                    .filter(|listing| listing.is_public() && matches!(listing.role, Role::Function | Role::Constant));
                did_you_mean(sought, self.visible_names())
                    .or_else(|| did_you_mean(sought, built_in.map(|listing| listing.name)))
            })
            .flatten();
        let is_real = (is_called || root != path || self.meaning.bare_calls)
            && is_real(self.meaning.dialect, root)
            && !self.facts.bound.contains_key(root);
        let is_slip = hint.is_some() && !is_qualified && !is_real;
        // `import *` from a module that we lack may have brought any name.
        let may_be_opened = self.meaning.dialect == crate::lang::syntax::Dialect::Python
            && self.compiler.opened.iter().any(|module| !self.is_namespace(module))
            && !self.facts.bound.contains_key(root);
        let may_be_real = is_qualified
            || is_real
            || may_be_opened
            || (self.meaning.vast_library && (is_called || root != path) && !self.facts.bound.contains_key(root));
        let diagnostic = match may_be_real && !is_slip {
            true => Diagnostic::unsupported(messages::unsupported_name(path)),
            false => Diagnostic::error(messages::undefined(sought)),
        };
        self.fail(diagnostic.at(span).with_hint(hint))
    }

    /// Records a problem, and emits code that raises it. A program that never gets there is not wrong.
    pub fn fail(&mut self, diagnostic: Diagnostic) -> Result<()> {
        self.fail_as(ErrorKind::Name, diagnostic)
    }

    /// `fail`, with the kind of error that JavaScript raises there.
    pub fn fail_as(&mut self, kind: ErrorKind, mut diagnostic: Diagnostic) -> Result<()> {
        let kind = if self.meaning.is_lenient() { kind } else { ErrorKind::Name };
        let Some(source) = &self.source else { return Err(diagnostic) };
        diagnostic = diagnostic.within(source);
        let span = diagnostic.span.unwrap_or_default();
        self.compiler.findings.problems.push(diagnostic.clone());
        let failure = self.compiler.pool.failure(kind, diagnostic);
        self.emit(Instruction::Fail { failure }, span);
        Ok(())
    }
}
