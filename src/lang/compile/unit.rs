//! One unit: a program, a REPL line, an imported module, or a definition of the prelude.

use std::collections::HashMap;
use std::sync::Arc;

use super::emit::Builder;
use super::facts::Facts;
use super::meaning::{Meaning, Undeclared};
use super::scope::{Callable, Storage, Symbol, Symbols, Variable};
use super::usage::{Usage, Use};
use super::{Compiler, Entry, Result, lower, spelling};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, Span};
use crate::lang::bytecode::{ClassId, Constant, Function, FunctionId, Instruction, Platform, Register, Signature};
use crate::lang::stdlib::{self, Library, Listing, Role};
use crate::lang::syntax::ast::{Block, Expr, ExprKind, Name, Parameter, Stmt, StmtKind};
use crate::lang::syntax::{self, Dialect, Parsed, Words};
use crate::lang::types;

pub struct Unit<'c> {
    pub compiler: &'c mut Compiler,
    pub meaning: Meaning,
    /// `None` in the prelude.
    pub source: Option<Arc<Source>>,
    pub parsed: Option<&'c Parsed>,
    /// The top levels of the loans.
    pub lent: Vec<FunctionId>,
    /// The dialect of the user's program.
    pub served: Dialect,
    pub libraries: Vec<&'static Library>,
    pub facts: Facts,
    pub words: &'static Words,
    /// Each function that a `Chosen` call can mean, by its name and its span. Copies of a template share both, and so have `None`.
    pub definitions: HashMap<(String, Span), Option<Callable>>,
    /// Later units can see its top-level names.
    pub exports: bool,
    /// The functions under construction, outermost first.
    pub builders: Vec<Builder>,
    /// The ids that hoisting gave to function and class statements, by their address.
    pub hoisted_functions: HashMap<usize, FunctionId>,
    pub hoisted_classes: HashMap<usize, ClassId>,
    /// The id that a prelude class was promised.
    pub promised_class: Option<ClassId>,
}

impl<'c> Unit<'c> {
    fn new(compiler: &'c mut Compiler, meaning: Meaning, served: Dialect, libraries: Vec<&'static Library>) -> Self {
        Self {
            libraries: compiler.options.world.into_iter().chain(libraries).collect(),
            exports: compiler.keeps_names,
            compiler,
            meaning,
            source: None,
            parsed: None,
            lent: Vec::new(),
            served,
            facts: Facts::default(),
            words: &Words::NONE,
            definitions: HashMap::new(),
            builders: Vec::new(),
            hoisted_functions: HashMap::new(),
            hoisted_classes: HashMap::new(),
            promised_class: None,
        }
    }

    pub fn for_program(compiler: &'c mut Compiler, parsed: &'c Parsed) -> Self {
        let mut libraries = stdlib::libraries(parsed.dialect);
        if parsed.assumptions.borrows_libraries {
            libraries.extend(stdlib::libraries(Dialect::Pseudo));
        }
        let meaning = if parsed.assumptions.is_loose { Meaning::loose } else { Meaning::of };
        let unit = Self::new(compiler, meaning(parsed.dialect), parsed.dialect, libraries);
        Self { source: Some(Arc::clone(&parsed.source)), words: parsed.words, parsed: Some(parsed), ..unit }
    }

    pub fn for_prelude(compiler: &'c mut Compiler, served: Dialect) -> Self {
        let mut unit = Self::new(compiler, Meaning::of_prelude(served), served, stdlib::prelude_libraries(served));
        // The prelude's `set` and `pop` are Python's, so the world comes last.
        let worlds = usize::from(unit.compiler.options.world.is_some());
        unit.libraries.rotate_left(worlds);
        Self { exports: false, ..unit }
    }

    pub fn is_interactive(&self) -> bool {
        self.compiler.options.interactive && self.source.is_some()
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        self.compiler.findings.warnings.extend(self.source.as_ref().map(|source| warning.within(source)));
    }

    /// Settles spellings and static types, and lowers the tree.
    pub fn prepare(&mut self, program: &mut Block) -> Result<()> {
        if self.meaning.ignores_case {
            spelling::unify_case(program, self.compiler.top.keys());
        }
        if self.meaning.rules.platform == Platform::Python {
            super::private_names::mangle(program);
        }
        self.facts = Facts::gather(program);
        if self.source.as_ref().is_some_and(|source| !source.text.is_ascii() || self.is_interactive()) {
            let mut defined: Vec<&str> =
                self.facts.bound.keys().chain(self.compiler.top.keys()).map(String::as_str).collect();
            defined.sort_unstable();
            let mut warnings = Vec::new();
            spelling::resolve_look_alikes(program, &defined, &|name| self.is_in_library(name), &mut warnings);
            warnings.into_iter().for_each(|warning| self.warn(warning));
        }
        if let Some(source) = self.source.clone() {
            self.share_references();
            let is_c = source.name.to_lowercase().ends_with(".c");
            if types::apply(program, types::Setting { dialect: self.meaning.dialect, is_c, words: self.words })? {
                self.facts = Facts::gather(program);
                self.share_references();
            }
            if self.meaning.dialect == Dialect::Python {
                super::kept_views::keep_alive(program, &self.facts);
            }
            if matches!(self.meaning.dialect, Dialect::Python | Dialect::JavaScript) {
                super::repeated_classes::guard(program, &self.facts);
            }
            if matches!(self.meaning.rules.platform, Platform::Node | Platform::Java | Platform::DotNet) {
                super::code_units::guard(program, &source.text, &self.facts);
            }
        }
        let is_own = |name: &str| self.facts.bound.contains_key(name) || self.compiler.top.contains_key(name);
        let is_command =
            |name: &str| !is_own(name) && self.compiler.options.world.is_some_and(|world| !world.find(name).is_empty());
        let cells = lower::Cells::of(self.words, is_command);
        let early_defaults = self.source.is_some() && self.meaning.dialect == Dialect::Python;
        if self.meaning.dialect == Dialect::Pascal && !self.exports && !self.is_interactive() {
            super::resizing::resize_in_place(program);
            super::growing_sets::change_in_place(program);
        }
        lower::lower(program, &self.facts, self.meaning.rules.platform, early_defaults, cells);
        Ok(())
    }

    fn share_references(&mut self) {
        for (name, mask) in self.facts.references.drain() {
            *self.compiler.references.entry(name).or_default() |= mask;
        }
    }

    pub fn usage_of(&self, parameters: &[Parameter], body: &[Stmt]) -> Usage {
        Usage::of_function(parameters, body, self.meaning.undeclared, &|call| self.reference_arguments(call))
    }

    pub fn begin_function(&mut self, name: &str, signature: Signature, usage: Usage) {
        let function = Function {
            name: name.to_owned(),
            source: self.source.clone(),
            signature,
            rules: self.meaning.rules,
            ..Function::default()
        };
        let mut builder = Builder::default();
        (builder.function, builder.usage) = (function, usage);
        builder.class = self.builders.last().and_then(|outer| outer.class.clone());
        self.builders.push(builder);
        self.open_scope(Symbols::new());
    }

    pub fn begin_top_level(&mut self, usage: Usage) {
        self.begin_function("", Signature { exact: Some(0), ..Signature::default() }, usage);
    }

    /// Compiles the top level as a function. `setup` prepares the prelude, and only a program has one.
    pub fn compile(mut self, mut program: Block, setup: Option<FunctionId>) -> Result<FunctionId> {
        let (id, span) = (self.compiler.pool.reserve_function(), Span::default());
        self.prepare(&mut program)?;
        self.begin_top_level(self.usage_of(&[], &program));
        let result = self.temporary(span);
        for earlier in setup.into_iter().chain(std::mem::take(&mut self.lent)) {
            self.call_without_arguments(earlier, span);
        }
        self.import_modules(&program)?;
        self.declare_top_level_variables(&program)?;
        self.hoist(&program)?;

        let echoed = program
            .last()
            .and_then(|last| self.echoed(last))
            .or_else(|| self.last_word(&program).filter(|_| setup.is_some()));
        self.statements(&program[..program.len() - usize::from(echoed.is_some())])?;
        match echoed {
            Some(expr) => {
                self.begin_statement(expr.span);
                self.value_into(expr, result)?;
            }
            None => self.emit(Instruction::Clear { first: result, count: 1 }, span),
        }
        if setup.is_some() && !self.is_interactive() {
            self.run_entry(&program, result)?;
        }
        self.emit(Instruction::Return { from: result }, span);

        let symbols = self.close_scope();
        if self.exports || setup.is_some() {
            self.compiler.top.extend(symbols);
        }
        self.finish_function(id, span).map(|()| id)
    }

    pub fn call_without_arguments(&mut self, function: FunctionId, span: Span) {
        let (mark, first) = (self.mark(), self.temporary(span));
        self.emit(Instruction::CallExact { to: first, first, entry: function.into() }, span);
        self.release(mark);
    }

    /// The expression whose value a REPL line finishes with.
    fn echoed<'a>(&self, last: &'a Stmt) -> Option<&'a Expr> {
        let StmtKind::Expr(expr) = &last.kind else { return None };
        let is_effect = matches!(expr.kind, ExprKind::Assign { .. } | ExprKind::Step { .. } | ExprKind::Declare(_));
        (self.is_interactive() && !is_effect).then_some(expr)
    }

    pub fn module_text(&self, path: &Name) -> Option<&'static str> {
        self.compiler.options.modules.and_then(|modules| modules(&path.text))
    }

    /// Compiles and runs each imported module once, before the importer.
    fn import_modules(&mut self, program: &[Stmt]) -> Result<()> {
        for stmt in super::declare::flattened(program) {
            let StmtKind::Import { path, .. } = &stmt.kind else { continue };
            let Some(text) = self.module_text(path).filter(|_| !self.compiler.imported.contains(&path.text)) else {
                continue;
            };
            self.compiler.imported.push(path.text.clone());
            let parsed = syntax::parse(&Arc::new(Source::new(format!("{}.m3", path.text), text)), &Default::default())?;
            let module = Unit { exports: true, ..Unit::for_program(self.compiler, &parsed) };
            let main = module.compile(parsed.program.clone(), None).map_err(|error| error.within(&parsed.source))?;
            self.call_without_arguments(main, stmt.span);
        }
        Ok(())
    }

    /// Declares the variables that the top level has without declaring them.
    fn declare_top_level_variables(&mut self, program: &[Stmt]) -> Result<()> {
        let declared = self.declared_names(program);
        let mut variables = Vec::new();
        for (name, usage) in &self.builder().usage.names {
            let made_inside = match self.meaning.undeclared {
                Undeclared::Local => usage.declared_global_inside,
                Undeclared::Global => usage.assigned_inside,
                Undeclared::OuterOrLocal | Undeclared::ByUse => {
                    let is_wanted = (usage.read_early || usage.wanted_inside) && !self.is_in_library(name);
                    usage.declared_global_inside || (usage.assigned_inside && is_wanted)
                }
            };
            let is_given = self.takes_given(name, usage) && !self.compiler.top.contains_key(name);
            let is_made = usage.assigned || usage.declared_for_function || made_inside || is_given;
            if is_made && !declared.contains(name.as_str()) {
                variables.push((name.clone(), *usage));
            }
        }
        self.declare_function_variables(variables)
    }

    /// Whether a top-level name starts with a value of the case's input.
    fn takes_given(&self, name: &str, usage: &Use) -> bool {
        let is_task = self.compiler.options.entry == Entry::Task && self.source.is_some() && self.builders.len() == 1;
        is_task
            && (usage.read_early || (usage.wanted_inside && usage.used_inside))
            && self.words.input_position(name).is_some()
    }

    /// Declares variables that live in the whole of the current function, and gives them their starting values.
    pub fn declare_function_variables(&mut self, mut variables: Vec<(String, Use)>) -> Result<()> {
        variables.sort_by_key(|(_, usage)| usage.span.start);
        for (name, usage) in variables {
            let is_new = !matches!(self.lookup(&name), Some(Symbol::Variable(_))) || self.builders.len() > 1;
            let variable = self.new_variable(&name, usage.span);
            self.make_cell(variable, usage.span);
            if is_new && (usage.read_early || usage.called || usage.wanted_inside) {
                self.scratch(|unit| unit.start_variable(&name, variable, &usage))?;
            }
        }
        Ok(())
    }

    /// Covers a read before the first assignment.
    fn start_variable(&mut self, name: &str, variable: Variable, usage: &Use) -> Result<()> {
        let (span, value) = (usage.span, self.temporary(usage.span));
        if self.takes_given(name, usage) && !usage.counts_a_loop {
            self.load_given(name, value, span);
        } else if self.meaning.is_lenient() && usage.declared_for_function {
            self.load(value, Constant::Undefined, span);
        } else if self.is_world_constant(name) || self.falls_back_to_library(name) {
            self.library_value(name, value, span)?;
        } else if let Storage::Register(first) = variable.storage {
            self.emit(Instruction::Clear { first, count: 1 }, span);
            return Ok(());
        } else {
            return Ok(());
        }
        self.write_variable(variable, value, span);
        Ok(())
    }

    /// In Python a global that has no value yet leaves its name to the built-in: `max = max(scores)`.
    fn falls_back_to_library(&self, name: &str) -> bool {
        let is_real = |listing: &Listing| !listing.is_unsupported();
        !self.meaning.hoists() && self.builders.len() == 1 && self.function_listings(name).iter().any(is_real)
    }

    pub fn load_given(&mut self, name: &str, to: Register, span: Span) {
        self.compiler.findings.uses_given = true;
        self.emit(Instruction::LoadGiven { to, position: self.words.input_position(name).unwrap_or(u8::MAX) }, span);
    }

    pub fn is_world_constant(&self, name: &str) -> bool {
        let listings = self.compiler.options.world.iter().flat_map(|world| world.find(name));
        listings.into_iter().any(|listing| listing.role == Role::Constant)
    }
}
