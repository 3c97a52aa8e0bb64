//! From the tree to bytecode: resolves names, gives each dialect its meaning, and emits.

mod assign;
mod call;
mod class;
mod code_units;
mod condition;
mod declare;
mod each;
mod emit;
mod entry;
mod enums;
mod exceptions;
mod expr;
mod facts;
mod field_users;
mod function;
mod growing_sets;
mod hashes;
mod kept_views;
mod known;
mod lent_strings;
mod library;
mod literals;
mod loans;
mod loops;
mod lower;
mod meaning;
mod messages;
mod names;
mod places;
mod pool;
mod private_names;
mod records;
mod repeated_classes;
mod resizing;
mod scope;
mod shortcuts;
mod spelling;
mod steps;
mod stmt;
#[cfg(test)]
mod tests;
mod types;
mod unit;
mod unpack;
mod usage;
mod views;

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use self::class::ClassInfo;
use self::library::Prelude;
use self::pool::Pool;
use self::scope::{Storage, Symbol, Symbols, THIS, Variable};
use self::types::NamedType;
use self::unit::Unit;
use crate::base::diagnostic::Diagnostic;
use crate::lang::bytecode::{ClassId, Kinds};
use crate::lang::stdlib::{self, Library, Role};
use crate::lang::syntax::Parsed;
use crate::lang::vm::Program;

type Result<T> = std::result::Result<T, Diagnostic>;

/// What runs after the top level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Entry {
    /// `main`, if the program has one and does not call it.
    #[default]
    Main,
    /// That, or else a function that nothing calls. The case's input fills its parameters, and any
    /// of the world's inputs that the program uses without reading them.
    Task,
    /// Nothing: the run finishes with the bot's function as its value.
    Bot,
}

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Searched before the dialect's own libraries.
    pub world: Option<&'static Library>,
    /// The pseudo-code of the modules that `import` can name.
    pub modules: Option<fn(&str) -> Option<&'static str>>,
    pub entry: Entry,
    /// For a REPL: every top-level name is a global that later units can use or replace, and a unit
    /// finishes with the value of its last expression.
    pub interactive: bool,
}

pub struct Compiled {
    pub program: Arc<Program>,
    pub warnings: Vec<Diagnostic>,
    /// Errors that the run raises only if it gets there, such as an undefined name.
    pub problems: Vec<Diagnostic>,
    /// The name of the entry function.
    pub entry: Option<String>,
    /// Whether the program takes input from `Vm::given`.
    pub uses_given: bool,
    /// Whether it names any built-in of the world.
    pub uses_world: bool,
}

pub fn compile(parsed: &Parsed, options: &Options) -> Result<Compiled> {
    let mut compiler = Compiler::new(*options);
    compiler.add_unit(parsed)?;
    Ok(compiler.finish(parsed))
}

/// What compiling a unit found out, besides its code.
#[derive(Clone, Default)]
struct Findings {
    warnings: Vec<Diagnostic>,
    problems: Vec<Diagnostic>,
    entry: Option<String>,
    uses_given: bool,
    uses_world: bool,
}

/// Compiles one unit after another into one growing program.
#[derive(Clone)]
pub struct Compiler {
    options: Options,
    /// Every unit's top-level names outlast it.
    keeps_names: bool,
    pool: Pool,
    /// What earlier units left at the top level.
    top: Symbols,
    types: HashMap<String, NamedType>,
    classes: HashMap<ClassId, Rc<ClassInfo>>,
    /// Library paths that `import` has opened.
    opened: Vec<String>,
    imported: Vec<String>,
    /// For each function's name, the arguments that it takes by reference.
    references: HashMap<String, u32>,
    prelude: Prelude,
    findings: Findings,
}

impl Compiler {
    pub fn new(options: Options) -> Self {
        Self {
            options,
            keeps_names: options.interactive,
            pool: Pool::new(),
            top: Symbols::new(),
            types: HashMap::new(),
            classes: HashMap::new(),
            opened: Vec::new(),
            imported: Vec::new(),
            references: HashMap::new(),
            prelude: Prelude::default(),
            findings: Findings::default(),
        }
    }

    /// Adds a unit, for `Vm::extend` and then `Vm::run`. After an error the compiler is as it was.
    pub fn add(&mut self, parsed: &Parsed) -> Result<Compiled> {
        let mut next = self.clone();
        next.findings = Findings::default();
        next.add_unit(parsed)?;
        *self = next.clone();
        Ok(next.finish(parsed))
    }

    /// `add` for a whole program, which is compiled as it would be alone but leaves its names behind.
    pub fn add_program(&mut self, parsed: &Parsed, entry: Entry) -> Result<Compiled> {
        let usual = self.options;
        self.options = Options { interactive: false, entry, ..usual };
        let compiled = self.add(parsed);
        self.options = usual;
        compiled
    }

    /// The compiler as `compile` leaves it, ready for a debugger to add expressions to that very code.
    pub fn after(parsed: &Parsed, options: Options) -> Result<Self> {
        let mut compiler = Self::new(options);
        compiler.add_unit(parsed)?;
        compiler.top.retain(|_, symbol| !matches!(symbol, Symbol::Variable(_)));
        compiler.options = Options { interactive: true, entry: Entry::Main, ..options };
        Ok(compiler)
    }

    /// Lets later units see what a call of `function` sees: the `outer` variables, the members of its class, and its
    /// `locals`. Gives a new global to stand for each variable, in that order.
    pub fn bring_into_view(&mut self, outer: &[&str], function: &str, locals: &[&str]) -> Vec<u16> {
        let mut globals: Vec<u16> = outer.iter().map(|name| self.stand_in(name)).collect();
        let classes = self.classes.values().filter(|class| class.symbols.contains_key(function));
        if let Some(class) = classes.min_by_key(|class| class.id) {
            let has_this = locals.contains(&"this");
            let is_usable = |symbol: &Symbol| has_this || !matches!(symbol, Symbol::Member { .. });
            self.top.extend(class.symbols.clone().into_iter().filter(|(_, symbol)| is_usable(symbol)));
        }
        globals.extend(locals.iter().map(|name| self.stand_in(name)));
        globals
    }

    fn stand_in(&mut self, name: &str) -> u16 {
        let global = self.pool.global(name);
        let name = if name == "this" { THIS } else { name };
        self.top.insert(name.to_owned(), Symbol::Variable(Variable::new(Storage::Global(global))));
        global
    }

    fn add_unit(&mut self, parsed: &Parsed) -> Result<()> {
        let within = |diagnostic: Diagnostic| diagnostic.within(&parsed.source);
        let setup = self.pool.reserve_function();
        let lent = self.compile_loans(parsed)?;
        let unit = Unit { lent, ..Unit::for_program(self, parsed) };
        self.pool.code.main = unit.compile(parsed.program.clone(), Some(setup)).map_err(within)?;
        self.compile_prelude(setup, parsed.dialect)?;
        self.pool.link().map_err(within)
    }

    fn finish(self, parsed: &Parsed) -> Compiled {
        let libraries = stdlib::libraries(parsed.dialect);
        let member_names = move |kind: Kinds| {
            let listings = libraries.iter().flat_map(|library| library.listings());
            let members =
                listings.filter(|listing| listing.is_public() && matches!(listing.role, Role::Method | Role::Property));
            members
                .filter(|listing| listing.kinds().first().is_none_or(|kinds| kinds.intersects(kind)))
                .map(|listing| listing.name)
                .collect()
        };
        let Findings { warnings, problems, entry, uses_given, uses_world } = self.findings;
        let program =
            Program { code: self.pool.code, natives: self.pool.natives, member_names: Arc::new(member_names) };
        Compiled { program: Arc::new(program), warnings, problems, entry, uses_given, uses_world }
    }
}
