//! Rewrites comprehensions as loops, Python's default values as variables, and cells as commands.

use super::facts::{Facts, target_names};
use super::views::Views;
use crate::base::source::Span;
use crate::lang::bytecode::Platform;
use crate::lang::syntax::ast::*;
use crate::lang::syntax::{Effect, Words};

/// A call to this adds its second argument to the list or set that is its first.
pub const INSERT: &str = "%insert";

const RESULT: &str = "%result";
const KEY: &str = "%key";
const ITEMS: &str = "%items";
const SEARCH: &str = "%search";

/// Built-ins that take all of a generator's items at once, so that a list does as well and is quicker.
const TAKES_ALL: [&str; 8] = ["list", "tuple", "set", "frozenset", "sorted", "min", "max", "dict"];

/// With `early_defaults`, a default value is worked out where its function is defined, not at each call.
pub fn lower(program: &mut Block, facts: &Facts, platform: Platform, early_defaults: bool, cells: Option<Cells>) {
    Lowering { facts, views: Views::new(facts, platform), early_defaults, cells, defaults: 0 }.block(program);
}

/// The world's cells as a table: `table[x][y]` reads one, and `table(x, y) = value` writes one.
#[derive(Clone, Copy)]
pub struct Cells {
    table: &'static str,
    reader: &'static str,
    writer: &'static str,
}

impl Cells {
    /// The table is named by the last command that reads a cell, unless the program has taken that name.
    pub fn of(words: &Words, is_command: impl Fn(&str) -> bool) -> Option<Self> {
        let table = words.commands.iter().rfind(|command| command.effect == Effect::Reads)?.name;
        is_command(table).then_some(Self {
            table,
            reader: words.named_for(Effect::Reads)?,
            writer: words.named_for(Effect::Writes)?,
        })
    }
}

struct Lowering<'a> {
    facts: &'a Facts,
    views: Views<'a>,
    early_defaults: bool,
    cells: Option<Cells>,
    defaults: usize,
}

fn take(expr: &mut Expr) -> Expr {
    std::mem::replace(expr, Expr::new(ExprKind::Nil, expr.span))
}

fn when(condition: Expr, body: Block) -> Stmt {
    let span = condition.span;
    Stmt::new(StmtKind::If { branches: vec![(condition, body)], otherwise: Vec::new() }, span)
}

fn holds_function(stmt: &Stmt) -> bool {
    struct Finder(bool);
    impl<'a> Visit<'a> for Finder {
        fn function(&mut self, _: &'a Function) {
            self.0 = true;
        }
    }

    let mut finder = Finder(false);
    finder.stmt(stmt);
    finder.0
}

fn loops(clauses: Vec<Clause>, innermost: Stmt) -> Stmt {
    // Lambdas made in different rounds share the loop's variables, so those are declared once, outside it.
    let (is_shared, span, mut block) = (holds_function(&innermost), innermost.span, Block::new());
    let nest = clauses.into_iter().rev().fold(innermost, |body, clause| match clause {
        Clause::If(condition) => when(condition, vec![body]),
        Clause::For { target, items } => {
            let span = target.span.to(items.span);
            let declares = (!is_shared).then_some((Type::Opaque, Binding::Block));
            if is_shared {
                target_names(&target, &mut |_, name| block.push(Stmt::declare(name.clone(), Type::Opaque, None, span)));
            }
            Stmt::looped(LoopHead::Each { target, declares, items }, vec![body], span)
        }
    });
    if block.is_empty() {
        return nest;
    }
    block.push(nest);
    Stmt::new(StmtKind::Group(block), span)
}

/// `RESULT` after it starts as `initial` and `work` runs.
fn accumulate(initial: ExprKind, work: Stmt, span: Span) -> ExprKind {
    let result = Expr::name(RESULT, span);
    let body = vec![Stmt::declare(result.clone(), Type::Opaque, Some(Expr::new(initial, span)), span), work];
    ExprKind::Do { body, value: Box::new(result) }
}

fn comprehension(Comprehension { kind, element, mut clauses }: Comprehension, span: Span) -> ExprKind {
    let result = Expr::name(RESULT, span);
    let (initial, step) = match (kind, element) {
        (ComprehensionKind::Dict, Expr { kind: ExprKind::Tuple(mut pair), .. }) if pair.len() == 2 => {
            let (value, key) = (pair.remove(1), pair.remove(0));
            // The key is worked out before its value, unlike in an assignment.
            let (held, key) = match key.kind {
                ExprKind::Name(_) => (Vec::new(), key),
                _ => (vec![Stmt::declare(Expr::name(KEY, span), Type::Opaque, Some(key), span)], Expr::name(KEY, span)),
            };
            (ExprKind::Dict(Vec::new()), Expr::assign(Expr::index(result, key, span), None, value).after(held))
        }
        (ComprehensionKind::Dict, pair) => {
            (ExprKind::Dict(Vec::new()), Expr::builtin(INSERT, vec![result, pair], span))
        }
        (ComprehensionKind::List, item) => {
            (ExprKind::List(Vec::new()), Expr::builtin(INSERT, vec![result, item], span))
        }
        (ComprehensionKind::Set, item) => (ExprKind::Set(Vec::new()), Expr::builtin(INSERT, vec![result, item], span)),
        (ComprehensionKind::Generator, item) => {
            // The outermost items are worked out at once, and the rest on demand.
            let mut arguments = Vec::new();
            if let Some(Clause::For { items, .. }) = clauses.first_mut() {
                arguments.push(std::mem::replace(items, Expr::name(ITEMS, items.span)));
            }
            let parameters = arguments.iter().map(|_| Parameter::new(Expr::name(ITEMS, span))).collect();
            let body = vec![yielding(item, clauses, span)];
            return Expr::call(Function::lambda(parameters, body, span), arguments, span).kind;
        }
    };
    accumulate(initial, loops(clauses, Stmt::expr(step)), span)
}

/// `yield from (item for …)` as loops that yield, which spares a generator and the cells that it would capture.
fn inline_delegation(stmt: &mut Stmt) {
    let StmtKind::Expr(Expr { kind: ExprKind::Yield { value, all: true }, span, .. }) = &mut stmt.kind else { return };
    if matches!(&value.kind, ExprKind::Comprehension(inner) if inner.kind == ComprehensionKind::Generator)
        && let ExprKind::Comprehension(generator) = take(value).kind
    {
        *stmt = Stmt::new(yielding(generator.element, generator.clauses, *span).kind, stmt.span);
    }
}

/// A statement that yields `item` in each round of the clauses.
fn yielding(item: Expr, clauses: Vec<Clause>, span: Span) -> Stmt {
    let step = Stmt::expr(Expr::new(ExprKind::Yield { value: Box::new(item), all: false }, span));
    Stmt::expr(Expr::new(accumulate(ExprKind::Nil, loops(clauses, step), span), span))
}

/// `sum`, `any` or `all` of a generator expression, as a loop in place.
fn reduction(name: &str, Comprehension { element, clauses, .. }: Comprehension, span: Span) -> ExprKind {
    let result = Expr::name(RESULT, span);
    if name == "sum" {
        let add = Expr::assign(result.clone(), None, Expr::binary(BinaryOp::Add, result, element));
        return accumulate(ExprKind::Int(0), loops(clauses, Stmt::expr(add)), span);
    }
    let (sought, label) = (name == "any", Name::new(SEARCH, span));
    let found = Stmt::expr(Expr::assign(result, None, Expr::new(ExprKind::Bool(sought), span)));
    let test = if sought { element } else { Expr::unary(UnaryOp::Not, element, span) };
    let step = when(test, vec![found, Stmt::new(StmtKind::Break(Some(label.clone())), span)]);
    let search =
        StmtKind::Labelled { label, body: Box::new(Stmt::new(StmtKind::Block(vec![loops(clauses, step)]), span)) };
    accumulate(ExprKind::Bool(!sought), Stmt::new(search, span), span)
}

/// The coordinates in `table[x][y]`, `table[x, y]` or `table(x, y)`.
fn cell_in(table: &str, expr: &Expr) -> Option<Vec<Expr>> {
    let is_field = |expr: &Expr| expr.as_name() == Some(table);
    match &expr.kind {
        ExprKind::Index { object, index } => match (&object.kind, &index.kind) {
            (ExprKind::Index { object, index: x }, _) if is_field(object) => {
                Some(vec![(**x).clone(), (**index).clone()])
            }
            (_, ExprKind::Tuple(both)) if is_field(object) => Some(both.clone()),
            _ => None,
        },
        ExprKind::Call { callee, arguments } if is_field(callee) => Some(arguments.clone()),
        _ => None,
    }
}

/// Rewrites a cell written as an item of a table, and an assignment to one or to a pair of them.
fn use_cell_commands(Cells { table, reader, writer }: Cells, expr: &mut Expr) {
    let cell_of = |expr: &Expr| cell_in(table, expr);
    let span = expr.span;
    let set = |cell: Vec<Expr>, ball: Expr| Expr::builtin(writer, cell.into_iter().chain([ball]).collect(), span);
    if let (ExprKind::Index { .. }, Some(cell)) = (&expr.kind, cell_of(expr)) {
        *expr = Expr::builtin(reader, cell, span);
    }
    match &mut expr.kind {
        ExprKind::Assign { target, op: None, value } if let Some(cell) = cell_of(target) => {
            *expr = set(cell, take(value))
        }
        ExprKind::Assign { target, op: None, value } => {
            let ExprKind::Tuple(targets) = &target.kind else { return };
            let Some(cells) = targets.iter().map(cell_of).collect::<Option<Vec<_>>>() else { return };
            let ball = |place: usize| Expr::index(Expr::name(RESULT, span), Expr::int(place as i64, span), span);
            let sets = cells.into_iter().enumerate().map(|(place, cell)| Stmt::expr(set(cell, ball(place))));
            expr.kind = accumulate(take(value).kind, Stmt::new(StmtKind::Group(sets.collect()), span), span);
        }
        _ => {}
    }
}

impl Lowering<'_> {
    /// Spares a generator expression its frame where the built-in that it is passed to allows.
    fn inline_generator(&self, expr: &mut Expr) {
        let ExprKind::Call { callee, arguments } = &mut expr.kind else { return };
        let is_alone = arguments.len() == 1;
        let Some(argument) = arguments.first_mut() else { return };
        let ExprKind::Comprehension(generator) = &mut argument.kind else { return };
        let name = match &callee.kind {
            ExprKind::Name(name) => name,
            ExprKind::Member { name, .. } if name.text == "join" => &name.text,
            _ => return,
        };
        if generator.kind != ComprehensionKind::Generator || self.facts.bound.contains_key(name) {
            return;
        }
        if name == "join" || TAKES_ALL.contains(&name.as_str()) {
            generator.kind = ComprehensionKind::List;
        } else if is_alone
            && ["sum", "any", "all"].contains(&name.as_str())
            && let ExprKind::Comprehension(generator) = take(argument).kind
        {
            expr.kind = reduction(&name.clone(), *generator, expr.span);
        }
    }

    /// Declarations that hold a function's default values.
    fn lift_defaults(&mut self, function: &mut Function) -> Block {
        let mut lifted = Block::new();
        for default in function.parameters.iter_mut().filter_map(|parameter| parameter.default.as_mut()) {
            use ExprKind::*;
            if self.early_defaults && !matches!(default.kind, Nil | Bool(_) | Int(_) | Real(_) | Text(_)) {
                self.defaults += 1;
                let holder = Expr::name(format!("%default{}@{}", self.defaults, default.span.start), default.span);
                let value = std::mem::replace(default, holder.clone());
                lifted.push(Stmt::declare(holder, Type::Opaque, Some(value), function.span));
            }
        }
        lifted
    }
}

impl VisitMut for Lowering<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        if let Some(cells) = self.cells {
            use_cell_commands(cells, expr);
        }
        self.inline_generator(expr);
        self.views.expr(expr);
        if matches!(expr.kind, ExprKind::Comprehension(_))
            && let ExprKind::Comprehension(found) = take(expr).kind
        {
            expr.kind = comprehension(*found, expr.span);
        }
        walk_mut::expr(self, expr);
        if let ExprKind::Lambda(function) = &mut expr.kind {
            let body = self.lift_defaults(function);
            if !body.is_empty() {
                expr.kind = ExprKind::Do { body, value: Box::new(take(expr)) };
            }
        }
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        inline_delegation(stmt);
        self.views.stmt(stmt);
        walk_mut::stmt(self, stmt);
        if let StmtKind::Function(function) = &mut stmt.kind {
            let mut group = self.lift_defaults(function);
            if !group.is_empty() {
                group.push(Stmt::new(std::mem::replace(&mut stmt.kind, StmtKind::Group(Vec::new())), stmt.span));
                stmt.kind = StmtKind::Group(group);
            }
        }
    }
}
