//! The program as a whole: its introduction, its algorithms, and which of them starts it.

use super::{Actor, Lowering, Pair, Pairs, Result, Rule, scalar_type, span_of};
use crate::lang::syntax::ast::{
    Block, Expr, ExprKind, Function, ListKind, Name, Parameter, Passing, Stmt, StmtKind, Storage, Type, VisitMut,
    walk_mut,
};
use crate::lang::syntax::pairs::PairsExt;

/// The first algorithm needs no name.
const UNNAMED: &str = "алг";
pub const RESULT: &str = "знач";

struct Algorithm {
    function: Function,
    /// For each parameter, whether it is a plain `рез`, which takes no input.
    is_output: Vec<bool>,
    /// The teacher's, such as `@тестирование`, which checks the pupil's algorithm.
    is_hidden: bool,
}

impl Lowering<'_> {
    pub fn program(&mut self, items: Pairs) -> Result<Block> {
        let (written, introduction): (Vec<Pair>, Vec<Pair>) = items.partition(|item| item.as_rule() == Rule::algorithm);
        for algorithm in &written {
            let name = algorithm.clone().into_inner().find(|part| part.as_rule() == Rule::name);
            self.algorithms.extend(name.map(|name| self.name(&name).text));
        }
        self.actors = self.find_actors(&introduction);
        let mut program = Vec::new();
        for item in introduction {
            match item.as_rule() {
                Rule::uses => self.uses_robot |= item.as_str().contains("Робот"),
                Rule::module_edge | Rule::EOI => {}
                _ => self.command(item, &mut program)?,
            }
        }
        let introduction_calls = !self.called.is_empty();
        let mut algorithms: Vec<Algorithm> =
            written.into_iter().map(|pair| self.algorithm(pair)).collect::<Result<_>>()?;

        // KuMir starts from the first algorithm. One that others call is a helper that was put first.
        let is_free =
            |algorithm: &Algorithm| !algorithm.is_hidden && !self.called.contains(&algorithm.function.name.text);
        let entry = match algorithms.first() {
            Some(first) if is_free(first) => Some(0),
            _ if introduction_calls => None,
            _ => algorithms.iter().rposition(is_free).or((!algorithms.is_empty()).then_some(0)),
        };
        let start = entry.and_then(|entry| start(&mut algorithms[entry]));
        for Algorithm { function, .. } in algorithms {
            program.push(Stmt { span: function.span, kind: StmtKind::Function(Box::new(function)) });
        }
        program.extend(start);
        Ok(program)
    }

    fn find_actors(&self, introduction: &[Pair]) -> Vec<Actor> {
        let mut actors: Vec<Actor> = Vec::new();
        for item in introduction {
            let (place, open) = (item.as_span(), actors.last_mut().filter(|actor| actor.place.end == usize::MAX));
            match (item.as_rule(), open) {
                (Rule::module_edge, open) => {
                    open.into_iter().for_each(|actor| actor.place.end = place.start());
                    let name = item.clone().into_inner().next().map(|name| self.name(&name).text);
                    actors.extend(name.map(|name| Actor {
                        name,
                        place: place.start()..usize::MAX,
                        variables: Default::default(),
                    }));
                }
                (Rule::declaration, Some(actor)) => {
                    let variables = item.clone().into_inner().filter(|part| part.as_rule() == Rule::variable);
                    actor.variables.extend(variables.map(|variable| self.name(&variable.into_inner().required()).text));
                }
                _ => {}
            }
        }
        actors
    }

    fn algorithm(&mut self, pair: Pair) -> Result<Algorithm> {
        let span = span_of(&pair);
        let mut parts = pair.into_inner();
        let returns = parts.optional(Rule::kind).map(|kind| scalar_type(&kind)).transpose()?;
        let name = parts.optional(Rule::name).map_or_else(|| Name::new(UNNAMED, span), |name| self.name(&name));
        self.current = Some(name.text.clone());
        let heading = self.text[span.range().start..].lines().next().unwrap_or_default();
        self.in_hidden = name.text.starts_with('@') || heading.trim_end().ends_with("|@hidden");
        self.locals.clear();
        let (parameters, is_output) = self.parameters(parts.optional(Rule::parameters))?;

        let mut body = Vec::new();
        self.result = returns.as_ref().map(|ty| {
            self.define(&Name::new(RESULT, name.span));
            body.push(Stmt::declare(Expr::name(RESULT, name.span), ty.clone(), None, name.span));
            Expr::name(RESULT, name.span)
        });
        let mut promises = Vec::new();
        while let Some(contract) = parts.optional(Rule::contract) {
            let mut parts = contract.into_inner();
            let checks = if parts.required().as_str() == "дано" { &mut body } else { &mut promises };
            if let Some(condition) = parts.optional(Rule::expr) {
                // Words with no `|` before them are still a description.
                let condition = self.expr(condition)?;
                checks.extend(is_condition(&condition).then(|| super::commands::assertion(condition)));
            }
        }
        body.extend(self.commands(parts.required())?);
        body.extend(promises);
        body.push(Stmt::new(StmtKind::Return(self.result.take()), name.span));
        let mut function = Function::new(name, parameters, body, span);
        function.returns = returns.unwrap_or(Type::Inferred);
        Ok(Algorithm { function, is_output, is_hidden: self.in_hidden })
    }

    /// A mode and a type hold until the next one.
    fn parameters(&mut self, written: Option<Pair>) -> Result<(Vec<Parameter>, Vec<bool>)> {
        let (mut parameters, mut outputs) = (Vec::new(), Vec::new());
        let (mut mode, mut scalar, mut is_table) = ("арг", Type::Inferred, false);
        for parameter in written.into_iter().flat_map(Pair::into_inner) {
            let mut parts = parameter.into_inner();
            mode = parts.optional(Rule::mode).map_or(mode, |mode| mode.as_str());
            if let Some(kind) = parts.optional(Rule::kind) {
                (scalar, is_table) = (scalar_type(&kind)?, kind.as_str().ends_with("таб"));
            }
            let name = self.name(&parts.required());
            self.define(&name);
            // A table comes with its own bounds, and an `арг` table may not be changed, so none is copied.
            let dimensions = parts.next().map(|bounds| bounds.into_inner().len().min(3));
            let is_table = is_table || dimensions.is_some();
            let rows =
                |element, _| Type::List { kind: ListKind::List, element: Box::new(element), storage: Storage::Shared };
            let (ty, passing) = match (is_table, mode) {
                (true, _) => (
                    dimensions.map_or(Type::Opaque, |count| (0..count).fold(scalar.clone(), rows).held()),
                    Passing::Shared,
                ),
                (false, "арг") => (scalar.clone(), Passing::Value),
                (false, _) => (scalar.clone(), Passing::Reference),
            };
            outputs.push(mode == "рез" && !is_table);
            parameters.push(Parameter { pattern: Expr::name(name.text, name.span), ty, default: None, passing });
        }
        Ok((parameters, outputs))
    }
}

fn is_condition(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Compare { .. } => true,
        ExprKind::Logical { left, right, .. } => is_condition(left) && is_condition(right),
        _ => false,
    }
}

/// Makes an algorithm the program's entry, and gives the call if it needs no input.
///
/// KuMir shows the entry's `рез` parameters when it ends, so here they become its result.
fn start(Algorithm { function, is_output, .. }: &mut Algorithm) -> Option<Stmt> {
    struct Returns(Vec<Expr>);
    impl VisitMut for Returns {
        fn stmt(&mut self, stmt: &mut Stmt) {
            if let StmtKind::Return(value) = &mut stmt.kind {
                let mut all: Vec<Expr> = value.take().into_iter().chain(self.0.iter().cloned()).collect();
                *value = if all.len() == 1 { all.pop() } else { Some(Expr::new(ExprKind::Tuple(all), stmt.span)) };
            }
            walk_mut::stmt(self, stmt);
        }
    }

    let span = function.name.span;
    let mut flags = is_output.iter();
    let outputs: Vec<Parameter> = function.parameters.extract_if(.., |_| flags.next() == Some(&true)).collect();
    if !outputs.is_empty() {
        Returns(outputs.iter().map(|output| output.pattern.clone()).collect()).block(&mut function.body);
        function.returns = Type::Inferred;
        function
            .body
            .splice(..0, outputs.into_iter().map(|output| Stmt::declare(output.pattern, output.ty, None, span)));
    }
    function.parameters.iter_mut().for_each(|parameter| parameter.passing = Passing::Value);
    let call = Expr::call(Expr::name(&function.name.text, span), Vec::new(), span);
    function.parameters.is_empty().then(|| Stmt::returning(call))
}
