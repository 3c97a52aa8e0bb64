//! The function that runs when the top level only defines things.

use std::collections::{HashMap, HashSet};

use super::declare::flattened;
use super::scope::Symbol;
use super::unit::Unit;
use super::{Entry, Result, messages};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::bytecode::{Instruction, Register};
use crate::lang::syntax::ast::*;
use crate::lang::syntax::{Dialect, Words};
use crate::lang::types::COPY;
use crate::lang::work::Mentions;

/// A function that could be the entry.
struct Definition<'a> {
    name: &'a str,
    function: &'a Function,
    /// With whether a call needs an object of it.
    class: Option<(&'a Class, bool)>,
    uses: Mentions<'a>,
}

/// What a piece of code may call.
fn names<'m, 'a>(mentions: &'m Mentions<'a>) -> impl Iterator<Item = &'a str> + use<'m, 'a> {
    mentions.used.iter().chain(&mentions.members).copied()
}

fn original(name: &str) -> &str {
    name.split_once(COPY).map_or(name, |(original, _)| original)
}

fn definitions<'a>(
    block: &'a [Stmt],
    words: &'static Words,
    found: &mut Vec<Definition<'a>>,
    top_level: &mut Vec<&'a Stmt>,
) {
    let define = |name: &'a str, function: &'a Function, class| {
        let mut uses = Mentions::of(&function.body, words);
        uses.used.remove(name);
        uses.members.remove(name);
        Definition { name, function, class, uses }
    };
    for stmt in flattened(block) {
        let assigned = match &stmt.kind {
            StmtKind::Declare(declaration) => declaration.pattern.as_name().zip(declaration.value.as_ref()),
            StmtKind::Expr(Expr { kind: ExprKind::Assign { target, value, .. }, .. }) => {
                target.as_name().zip(Some(&**value))
            }
            _ => None,
        };
        match (&stmt.kind, assigned) {
            (StmtKind::Function(function), _) => found.push(define(&function.name.text, function, None)),
            (_, Some((name, Expr { kind: ExprKind::Lambda(function), .. }))) => {
                found.push(define(name, function, None))
            }
            (StmtKind::Class(class), _) => {
                for method in &class.methods {
                    let name = if matches!(method.role, Role::Static | Role::Instance) {
                        &method.function.name.text
                    } else {
                        ""
                    };
                    found.push(define(name, &method.function, Some((class, method.role != Role::Static))));
                }
                definitions(&class.nested, words, found, top_level);
            }
            _ => top_level.push(stmt),
        }
    }
}

/// The definitions that some code reaches, directly or not.
fn reached<'d, 'a>(from: &Mentions<'a>, by_name: &HashMap<&str, Vec<&'d Definition<'a>>>) -> Vec<&'d Definition<'a>> {
    let (mut seen, mut reached) = (HashSet::<&str>::from_iter(names(from)), Vec::new());
    let mut pending: Vec<&str> = seen.iter().copied().collect();
    while let Some(name) = pending.pop() {
        for definition in by_name.get(name).into_iter().flatten() {
            pending.extend(names(&definition.uses).filter(|name| seen.insert(name)));
            reached.push(*definition);
        }
    }
    reached
}

/// Whether a top-level statement ends the program, or calls a function that it has just made.
fn does_work(stmt: &Stmt) -> bool {
    struct Work(bool);
    impl<'a> Visit<'a> for Work {
        fn stmt(&mut self, stmt: &'a Stmt) {
            self.0 |= match &stmt.kind {
                StmtKind::Return(_) => true,
                StmtKind::Expr(Expr { kind: ExprKind::Call { callee, .. }, .. }) => {
                    !matches!(callee.kind, ExprKind::Name(_) | ExprKind::Builtin(_) | ExprKind::Member { .. })
                }
                _ => false,
            };
            walk::stmt(self, stmt);
        }

        fn function(&mut self, _: &'a Function) {}
    }

    let mut work = Work(false);
    work.stmt(stmt);
    work.0
}

impl Unit<'_> {
    pub fn run_entry(&mut self, program: &[Stmt], result: Register) -> Result<()> {
        /// Weighing each uncalled function walks the whole program.
        const MOST_WEIGHED: usize = 20;

        let (words, loans) = self.parsed.map_or((&Words::NONE, &[][..]), |parsed| (parsed.words, &parsed.loans));
        let (mut all, mut lent, mut top_level, mut top) = (Vec::new(), Vec::new(), Vec::new(), Mentions::new(words));
        definitions(program, words, &mut all, &mut top_level);
        loans.iter().for_each(|loan| definitions(&loan.lent.program, words, &mut lent, &mut Vec::new()));
        top_level.iter().for_each(|stmt| top.stmt(stmt));
        let mut by_name: HashMap<&str, Vec<&Definition>> = HashMap::new();
        all.iter().chain(&lent).for_each(|definition| by_name.entry(definition.name).or_default().push(definition));
        // A generic function and its copies count as one.
        let mentioned = all.iter().flat_map(|definition| names(&definition.uses)).chain(names(&top));
        let mentioned: HashSet<&str> = mentioned.map(original).collect();
        let uncalled: Vec<&Definition> = all
            .iter()
            .filter(|definition| !definition.name.is_empty() && !mentioned.contains(original(definition.name)))
            .collect();

        let reached_from_top = reached(&top, &by_name);
        let gives_a_result = |code: &Mentions| code.acts || code.answers || code.prints;
        let is_busy = gives_a_result(&top)
            || top_level.iter().any(|stmt| does_work(stmt))
            || reached_from_top.iter().any(|definition| gives_a_result(&definition.uses));
        let is_main = |definition: &&&Definition| definition.name.eq_ignore_ascii_case("main");
        let main = uncalled.iter().find(is_main).filter(|_| !is_busy || self.meaning.dialect == Dialect::Cpp);
        let mode = self.compiler.options.entry;
        let named = |name: &str| uncalled.iter().find(|one| one.name == name && one.function.parameters.is_empty());
        if let Some(turn) = named("loop").filter(|_| main.is_none() && !is_busy && self.meaning.dialect == Dialect::Cpp)
        {
            let stops = reached(&turn.uses, &by_name).iter().chain([turn]).any(|definition| definition.uses.answers);
            return self.run_sketch(named("setup").copied(), turn, stops, result);
        }
        let weight = |definition: &&&Definition| {
            let reached = reached(&definition.uses, &by_name);
            let stops = reached.iter().chain([*definition]).any(|definition| definition.uses.answers);
            (stops, mode == Entry::Bot && definition.function.parameters.len() == 3, reached.len())
        };
        let likeliest = uncalled[uncalled.len().saturating_sub(MOST_WEIGHED)..].iter().max_by_key(weight);
        match mode {
            Entry::Bot => self.give_bot(likeliest.copied().or(all.last()), &top_level, result),
            Entry::Main => main.map_or(Ok(()), |main| self.call_entry(main, result)),
            Entry::Task => {
                main.or(likeliest.filter(|_| !is_busy)).map_or(Ok(()), |entry| self.call_entry(entry, result))
            }
        }
    }

    /// A program that never says its answer may end by working it out, with a call such as `is_legal(x, y, dir)`,
    /// or by storing in a variable that nothing reads.
    pub fn last_word<'a>(&self, program: &'a [Stmt]) -> Option<&'a Expr> {
        let is_typed = self.meaning.copies || self.meaning.early_statics;
        let is_asked = self.compiler.options.entry == Entry::Task && !self.words.commands.is_empty() && !is_typed;
        let StmtKind::Expr(last) = &program.last().filter(|_| is_asked && !self.is_interactive())?.kind else {
            return None;
        };
        let is_result = match &last.kind {
            ExprKind::Call { callee, .. } => callee.as_name().is_some_and(|name| self.facts.bound.contains_key(name)),
            ExprKind::Assign { target, op: None, .. } => {
                let before = Mentions::of(&program[..program.len() - 1], self.words);
                target.as_name().is_some_and(|name| !before.used.contains(name))
            }
            _ => false,
        };
        let is_silent = |whole: Mentions| !whole.prints && !whole.answers;
        (is_result && is_silent(Mentions::of(program, self.words))).then_some(last)
    }

    /// Arduino calls `setup` and then `loop` for ever. A `loop` that nothing stops would never end, so it gets one turn.
    fn run_sketch(
        &mut self,
        setup: Option<&Definition>,
        turn: &Definition,
        stops: bool,
        result: Register,
    ) -> Result<()> {
        setup.map_or(Ok(()), |setup| self.call_entry(setup, result))?;
        if !stops {
            return self.call_entry(turn, result);
        }
        let span = turn.function.name.span;
        let call = Stmt::expr(Expr::call(self.callee_of(turn), Vec::new(), span));
        self.statements(&[Stmt::looped(LoopHead::While(Expr::new(ExprKind::Bool(true), span)), vec![call], span)])
    }

    fn callee_of(&mut self, definition: &Definition) -> Expr {
        let name = Name::new(definition.name, definition.function.name.span);
        self.compiler.findings.entry = Some(definition.name.to_owned());
        match definition.class {
            None => Expr::name(name.text, name.span),
            Some((class, false)) => Expr::member(Expr::name(&class.name.text, name.span), name),
            Some((class, true)) => {
                Expr::member(Expr::call(Expr::name(&class.name.text, name.span), Vec::new(), name.span), name)
            }
        }
    }

    fn call_entry(&mut self, definition: &Definition, result: Register) -> Result<()> {
        let (function, callee) = (definition.function, self.callee_of(definition));
        let is_main = definition.name.eq_ignore_ascii_case("main");
        let span = function.name.span;
        self.scoped(|unit| {
            let (mut arguments, mut next) = (Vec::new(), 0);
            for parameter in &function.parameters
                [usize::from(function.receiver == Receiver::FirstParameter).min(function.parameters.len())..]
            {
                let (name, holder) =
                    (parameter.pattern.as_name().unwrap_or_default(), format!("%argument{}", arguments.len()));
                let is_command_line =
                    is_main && (name.starts_with("arg") || matches!(parameter.ty, Type::List { .. } | Type::Opaque));
                let to = unit.temporary(span);
                if is_command_line {
                    unit.value_into(
                        &Expr::new(if name == "argc" { ExprKind::Int(1) } else { ExprKind::List(Vec::new()) }, span),
                        to,
                    )?;
                } else if unit.is_world_constant(name)
                    && unit.words.spelling(&name.to_lowercase()).is_some_and(|name| unit.words.is_size(name))
                {
                    unit.library_value(name, to, span)?;
                } else {
                    let position = unit.words.input_position(name).unwrap_or(next);
                    next = position.saturating_add(1);
                    unit.compiler.findings.uses_given = true;
                    unit.emit(Instruction::LoadGiven { to, position }, span);
                }
                unit.define(
                    &holder,
                    Symbol::Variable(super::scope::Variable::new(super::scope::Storage::Register(to))),
                );
                unit.give_to_variable(to);
                arguments.push(Expr::name(holder, Span { end: span.start, ..span }));
            }
            let call = Expr::call(callee, arguments, span);
            // The result of `int main` is an exit status, not an answer.
            if is_main && matches!(function.returns, Type::Int { .. }) {
                unit.effect(&call)
            } else {
                unit.value_into(&call, result)
            }
        })
    }

    fn give_bot(&mut self, named: Option<&Definition>, top_level: &[&Stmt], result: Register) -> Result<()> {
        let anonymous = top_level.iter().rev().find_map(|stmt| match &stmt.kind {
            StmtKind::Expr(expr @ Expr { kind: ExprKind::Lambda(_), .. }) => Some(expr),
            _ => None,
        });
        let bot = match (anonymous, named) {
            (Some(bot), _) => bot.clone(),
            (None, Some(named)) => self.callee_of(named),
            (None, None) => return Err(Diagnostic::error(messages::no_bot())),
        };
        let calls_bare = std::mem::take(&mut self.meaning.bare_calls);
        let given = self.value_into(&bot, result);
        self.meaning.bare_calls = calls_bare;
        given
    }
}
