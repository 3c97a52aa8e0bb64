//! The value of an expression. It is worked out on a second machine that has run as far as the first,
//! so nothing that it does can change the run being debugged.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::{Debugger, Result, messages};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, Span};
use crate::lang::compile::{Compiler, Entry, Options};
use crate::lang::runtime::{Input, Value};
use crate::lang::syntax::ast::{Expr, ExprKind, Stmt, Visit, walk};
use crate::lang::syntax::{self, Dialect, ParseOptions, Parsed};
use crate::lang::vm::{Ending, Tracer, Vm};
use crate::worlds::field;

const VALUE_BYTES: usize = 4000;
/// The function that the expression is handed to, so that it makes a program in any dialect.
const HOLDER: &str = "sharik_value";

struct Visible {
    outer: Vec<(String, Value)>,
    locals: Vec<(String, Value)>,
}

impl Visible {
    fn in_machine(vm: &Vm) -> Self {
        let own = |(name, value): (&str, Value)| (name.to_owned(), value);
        // Of two with one name the later is seen, and that should be the global.
        let outer = vm.outer_variables().into_iter().rev().map(own).collect();
        Self { outer, locals: vm.innermost_locals().into_iter().map(own).collect() }
    }
}

fn names(variables: &[(String, Value)]) -> Vec<&str> {
    variables.iter().map(|(name, _)| name.as_str()).collect()
}

/// Ends a run before a statement. It keeps the variables, because a call that a built-in made does not outlast the run.
struct Countdown {
    left: u64,
    visible: Rc<Cell<Option<Visible>>>,
}

impl Tracer for Countdown {
    fn statement(&mut self, vm: &mut Vm, _: Span) -> ControlFlow<()> {
        if self.left > 1 {
            self.left -= 1;
            return ControlFlow::Continue(());
        }
        self.visible.set(Some(Visible::in_machine(vm)));
        ControlFlow::Break(())
    }
}

impl Debugger {
    pub(super) fn evaluate(&mut self, vm: &Vm, text: &str) -> Result<String> {
        if let Some(&(_, value)) = vm.innermost_locals().iter().rfind(|(name, _)| *name == text) {
            return Ok(vm.preview(value, VALUE_BYTES));
        }
        // A place in the program that was built around the expression would only confuse.
        self.compute(vm, text).map_err(|mut error| {
            if error.source.as_ref().is_some_and(|source| !Arc::ptr_eq(source, &self.source)) {
                (error.source, error.span) = (None, None);
            }
            error.calls.clear();
            error
        })
    }

    fn compute(&mut self, vm: &Vm, text: &str) -> Result<String> {
        let program = &self.reruns.launch.submission.parsed;
        let expression = parse(text, program.dialect)?;
        let options = Options { world: Some(&field::LIBRARY), entry: Entry::Task, ..Options::default() };
        let mut compiler = Compiler::after(program, options)?;
        let (mut twin, Visible { outer, locals }) = self.twin()?;
        let function = vm.active_calls().next().map_or("", |call| call.function);
        let globals = compiler.bring_into_view(&names(&outer), function, &names(&locals));
        let compiled = compiler.add(&expression)?;

        twin.extend(compiled.program);
        twin.set_globals(globals.into_iter().zip(outer.iter().chain(&locals).map(|&(_, value)| value)));
        (twin.input, twin.output.echo) = (Input::default(), Some(self.shell.output()));
        match twin.run() {
            Ending::Finished(value) => Ok(twin.preview(value, VALUE_BYTES)),
            Ending::Failed(fault) => Err(fault.diagnostic),
            Ending::Stopped(_) | Ending::Paused => Err(Diagnostic::error(messages::expression_stops())),
        }
    }

    /// A second machine at the same place, and its variables there.
    fn twin(&mut self) -> Result<(Vm, Visible)> {
        let (mut twin, visible) = (self.reruns.machine(), Rc::new(Cell::new(None)));
        twin.cancel = Some(Arc::clone(&self.interrupted));
        let left = if self.now.has_ended { u64::MAX } else { self.now.statements };
        twin.tracer = Some(Box::new(Countdown { left, visible: Rc::clone(&visible) }));
        twin.run();
        twin.tracer = None;
        if self.interrupted.load(Ordering::Relaxed) {
            return Err(Diagnostic::error(messages::interrupted()));
        }
        let visible = visible.take().unwrap_or_else(|| Visible::in_machine(&twin));
        Ok((twin, visible))
    }
}

/// A unit that holds the expression alone.
fn parse(text: &str, dialect: Dialect) -> Result<Parsed> {
    struct Held(Option<Expr>);
    impl<'a> Visit<'a> for Held {
        fn expr(&mut self, expr: &'a Expr) {
            match &expr.kind {
                ExprKind::Call { callee, arguments } if callee.as_name() == Some(HOLDER) => {
                    self.0 = arguments.first().cloned();
                }
                _ => walk::expr(self, expr),
            }
        }
    }

    let call = format!("{HOLDER}(({}))", text.trim_end_matches(';'));
    let program = match dialect {
        Dialect::Pseudo | Dialect::Python | Dialect::JavaScript => format!("{call}\n"),
        Dialect::Cpp => format!("int main() {{ {call}; }}\n"),
        Dialect::CSharp | Dialect::Java => format!("class Holder {{ void hold() {{ {call}; }} }}\n"),
        Dialect::Pascal => format!("begin {call} end.\n"),
        Dialect::Kumir => format!("алг\nнач\n{call}\nкон\n"),
    };
    let not_one = || Diagnostic::error(messages::not_an_expression(text, dialect.title()));
    let options =
        ParseOptions { dialect: Some(dialect), is_strict: true, words: &field::WORDS, ..ParseOptions::default() };
    let parsed = syntax::parse(&Arc::new(Source::new("print", program)), &options).map_err(|_| not_one())?;
    let mut held = Held(None);
    held.block(&parsed.program);
    let expression = held.0.ok_or_else(not_one)?;
    if matches!(expression.kind, ExprKind::Assign { .. } | ExprKind::Step { .. }) {
        return Err(Diagnostic::error(messages::cannot_assign()));
    }
    Ok(Parsed { program: vec![Stmt::expr(expression)], ..parsed })
}
