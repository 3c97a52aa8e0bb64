//! Names in scope, and where their values live.

use std::collections::HashMap;
use std::rc::Rc;

use super::unit::Unit;
use super::{Result, messages};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::bytecode::{self, Candidate, ClassId, Constant, Instruction, Register, ShapeId};

/// The name of a method's receiver.
pub const THIS: &str = "%this";
/// A top level keeps its first variables in registers, and the rest in globals.
const TOP_LEVEL_REGISTERS: usize = 120;

/// The key under which a function stays callable when a variable takes its name.
pub fn called(name: &str) -> String {
    format!("%{name}()")
}

pub type Symbols = HashMap<String, Symbol>;

#[derive(Clone, Debug)]
pub enum Symbol {
    Variable(Variable),
    /// Functions that capture nothing and are never replaced.
    Functions(Rc<Vec<Callable>>),
    Class(ClassId),
    Constant(Constant),
    Enum(Rc<Vec<(String, Constant)>>),
    /// An imported library path.
    Path(String),
    /// A member of `this`.
    Member {
        is_method: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Callable {
    pub candidate: Candidate,
    /// The argument count with which it can be entered directly.
    pub exact: Option<u8>,
    pub takes_this: bool,
    /// A shape for each argument, the receiver included.
    pub takes: Rc<[ShapeId]>,
    pub returns: ShapeId,
    /// Its reference parameters that can take a record itself.
    pub lent_records: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Register(Register),
    /// The register holds a reference to the value.
    Indirect(Register),
    Global(u16),
}

#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub storage: Storage,
    pub shape: ShapeId,
    pub is_constant: bool,
    /// Holds a nested function, which its name alone may call.
    pub is_function: bool,
    /// Its own function gives it real values, rather than only clearing it.
    pub is_computed: bool,
}

impl Variable {
    pub fn new(storage: Storage) -> Self {
        Self { storage, shape: ShapeId::UNTYPED, is_constant: false, is_function: false, is_computed: false }
    }
}

#[derive(Default)]
pub struct Scope {
    pub symbols: Symbols,
    mark: usize,
    /// Its entries in the function's list of variables.
    described: Vec<usize>,
}

impl Unit<'_> {
    pub fn open_scope(&mut self, symbols: Symbols) {
        let mark = self.mark();
        self.current().scopes.push(Scope { symbols, mark, described: Vec::new() });
    }

    pub fn close_scope(&mut self) -> Symbols {
        let (end, builder) = (self.position(), self.current());
        let scope = builder.scopes.pop().expect("a scope is open");
        for index in scope.described {
            builder.function.variables[index].live.end = end;
        }
        self.release(scope.mark);
        scope.symbols
    }

    pub fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.open_scope(Symbols::new());
        let result = work(self)?;
        self.close_scope();
        Ok(result)
    }

    pub fn is_top_scope(&self) -> bool {
        self.builders.len() == 1 && self.builder().scopes.len() == 1
    }

    pub fn define(&mut self, name: &str, symbol: Symbol) {
        self.current().scopes.last_mut().expect("a scope is open").symbols.insert(name.to_owned(), symbol);
    }

    /// A symbol of the innermost scope.
    pub fn defined_here(&self, name: &str) -> Option<&Symbol> {
        self.builder().scopes.last()?.symbols.get(name)
    }

    /// The symbol, and whether it belongs to the current function.
    fn find(&self, name: &str) -> Option<(&Symbol, bool)> {
        let builders = self.builders.iter().rev().enumerate();
        let mut scopes =
            builders.flat_map(|(outward, builder)| builder.scopes.iter().rev().map(move |scope| (scope, outward == 0)));
        let own = scopes.find_map(|(scope, is_own)| Some((scope.symbols.get(name)?, is_own)));
        own.or_else(|| self.source.as_ref().and(self.compiler.top.get(name)).map(|symbol| (symbol, false)))
    }

    pub fn lookup(&self, name: &str) -> Option<&Symbol> {
        self.find(name).map(|(symbol, _)| symbol)
    }

    /// `lookup` for a name whose value is about to be used.
    pub fn resolve(&self, name: &str, span: Span) -> Result<Option<Symbol>> {
        match self.find(name) {
            Some((Symbol::Variable(Variable { storage: Storage::Register(_) | Storage::Indirect(_), .. }), false)) => {
                Err(Diagnostic::unsupported(messages::local_in_method(name)).at(span))
            }
            found => Ok(found.map(|(symbol, _)| symbol.clone())),
        }
    }

    pub fn visible_names(&self) -> impl Iterator<Item = &str> {
        let scopes = self.builders.iter().flat_map(|builder| &builder.scopes).map(|scope| &scope.symbols);
        scopes
            .chain([&self.compiler.top])
            .flat_map(Symbols::keys)
            .map(String::as_str)
            .filter(|name| !name.starts_with('%'))
    }

    /// Makes a variable of the innermost scope. An indirect one has no cell until `make_cell`.
    pub fn new_variable(&mut self, name: &str, span: Span) -> Variable {
        let usage = self.builder().usage.of(name);
        let is_shared = usage.captured || usage.referenced;
        let is_lent = self.source.is_some() && matches!(self.compiler.top.get(name), Some(Symbol::Variable(_)));
        let storage =
            if self.is_top_scope() && (is_shared || is_lent || self.exports || self.mark() > TOP_LEVEL_REGISTERS) {
                match self.compiler.top.get(name) {
                    Some(Symbol::Variable(earlier)) if self.source.is_some() => earlier.storage,
                    _ => Storage::Global(self.compiler.pool.global(name)),
                }
            } else {
                let register = self.temporary(span);
                self.name_register(name, register);
                if is_shared { Storage::Indirect(register) } else { Storage::Register(register) }
            };
        let variable = Variable { is_computed: usage.computed, ..Variable::new(storage) };
        self.define(name, Symbol::Variable(variable));
        variable
    }

    pub fn name_register(&mut self, name: &str, register: Register) {
        self.give_to_variable(register);
        let (start, builder) = (self.position(), self.current());
        let name = if name == THIS { "this" } else { name }.to_owned();
        builder.scopes.last_mut().expect("a scope is open").described.push(builder.function.variables.len());
        builder.function.variables.push(bytecode::Variable { name, register, live: start..start });
    }

    /// Gives a new indirect variable its own empty cell.
    pub fn make_cell(&mut self, variable: Variable, span: Span) {
        if let Storage::Indirect(register) = variable.storage {
            self.emit(Instruction::Clear { first: register, count: 1 }, span);
            self.emit(Instruction::NewCell { register }, span);
        }
    }

    pub fn read_variable(&mut self, variable: Variable, to: Register, span: Span) {
        match variable.storage {
            Storage::Register(register) => {
                self.check_set(register, span);
                self.copy(to, register, span);
            }
            Storage::Indirect(reference) => self.emit(Instruction::Load { to, reference }, span),
            Storage::Global(global) => self.emit(Instruction::GetGlobal { to, global }, span),
        }
    }

    pub fn check_set(&mut self, register: Register, span: Span) {
        if self.builder().usage.early_reads.contains(&span) {
            self.emit(Instruction::CheckSet { register }, span);
        }
    }

    /// Stores a value that already has the variable's shape.
    pub fn write_variable(&mut self, variable: Variable, from: Register, span: Span) {
        match variable.storage {
            Storage::Register(register) => self.copy(register, from, span),
            Storage::Indirect(reference) => self.emit(Instruction::Store { reference, from }, span),
            Storage::Global(global) => self.emit(Instruction::SetGlobal { from, global }, span),
        }
    }
}
