//! Statements.

use super::expressions::target;
use super::{Pair, Reader, Result, Rule, text};
use crate::base::diagnostic::Diagnostic;
use crate::lang::syntax::ast::*;
use crate::lang::syntax::pairs::{PairExt, PairsExt};

impl Reader<'_> {
    pub(super) fn statements<'i>(&mut self, pairs: impl Iterator<Item = Pair<'i>>) -> Result<Block> {
        pairs.filter(|pair| pair.as_rule() != Rule::empty).map(|pair| self.statement(pair)).collect()
    }

    /// The body of a branch or a loop, with or without braces. Its functions are known after it too.
    fn body(&mut self, pair: Pair) -> Result<Block> {
        let statements = match pair.as_rule() {
            Rule::block | Rule::empty => self.statements(pair.into_inner())?,
            _ => vec![self.statement(pair)?],
        };
        let (mut functions, mut rest) = (Vec::new(), Vec::new());
        for stmt in statements {
            let StmtKind::Function(function) = stmt.kind else {
                rest.push(stmt);
                continue;
            };
            let pattern = Expr::name(&function.name.text, function.name.span);
            let value = Some(Expr::new(ExprKind::Lambda(function), stmt.span));
            let declaration = Declaration { pattern, ty: Type::Inferred, value, binding: Binding::Function };
            functions.push(Stmt::new(StmtKind::Declare(Box::new(declaration)), stmt.span));
        }
        functions.append(&mut rest);
        Ok(functions)
    }

    fn statement(&mut self, pair: Pair) -> Result<Stmt> {
        let span = pair.span();
        let mut parts = pair.clone().into_inner();
        let kind = match pair.as_rule() {
            Rule::block | Rule::empty => StmtKind::Block(self.body(pair)?),
            Rule::variables => return self.variables(pair),
            Rule::if_ladder => self.if_ladder(pair)?,
            Rule::for_loop => return self.for_loop(pair),
            Rule::while_loop => {
                let head = LoopHead::While(self.expression(parts.required())?);
                return Ok(Stmt::looped(head, self.body(parts.required())?, span));
            }
            Rule::do_loop => {
                // The condition does not see the body's variables.
                let body = vec![self.statement(parts.required())?];
                return Ok(Stmt::looped(LoopHead::DoWhile(self.expression(parts.required())?), body, span));
            }
            Rule::return_value => StmtKind::Return(Some(match parts.optional(Rule::expression) {
                Some(value) => self.expression(value)?,
                None => Expr::new(ExprKind::Undefined, span),
            })),
            Rule::break_out => StmtKind::Break(parts.optional(Rule::name).map(|label| label.to_name())),
            Rule::continue_loop => StmtKind::Continue(parts.optional(Rule::name).map(|label| label.to_name())),
            Rule::throw => StmtKind::Throw(Some(self.expression(parts.required())?)),
            Rule::function => match self.function(pair)? {
                function if function.name.text.is_empty() => StmtKind::Expr(super::functions::value_of(function)),
                function => StmtKind::Function(Box::new(function)),
            },
            Rule::class => StmtKind::Class(Box::new(self.class(pair)?)),
            Rule::switch => self.switch(pair)?,
            Rule::try_catch => self.try_catch(pair)?,
            Rule::import => self.import(pair)?,
            Rule::export => return self.statement(parts.required()),
            Rule::with => return Err(text::unsupported(text::with_statement(), span)),
            Rule::labelled => {
                let label = parts.required().to_name();
                StmtKind::Labelled { label, body: Box::new(self.statement(parts.required())?) }
            }
            _ => StmtKind::Group(self.effects(pair)?),
        };
        Ok(ungroup(Stmt::new(kind, span)))
    }

    /// An expression whose value is dropped.
    fn effects(&mut self, expression: Pair) -> Result<Block> {
        expression.into_inner().map(|chain| self.chain(chain).map(as_statement)).collect()
    }

    fn variables(&mut self, pair: Pair) -> Result<Stmt> {
        let whole = pair.span();
        let mut parts = pair.into_inner();
        let binding = binding(&parts.required());
        let mut group = Vec::new();
        for declarator in parts {
            let span = declarator.span();
            let mut sides = declarator.into_inner();
            let pattern = target(self.primary(sides.required())?)?;
            let value = sides.next().map(|value| self.chain(value)).transpose()?;
            if let Some(imports) = value.as_ref().and_then(|value| super::modules::required(Some(&pattern), value)) {
                group.push(Stmt::new(imports, span));
                continue;
            }
            let has_rest =
                matches!(&pattern.kind, ExprKind::Object(parts) if matches!(parts.last(), Some(Entry::Spread(_))));
            let value = value.map(|value| {
                if has_rest { self.with_getters_read(value) } else { super::functions::named(value, pattern.as_name()) }
            });
            let declaration = Declaration { pattern, ty: Type::Inferred, value, binding };
            group.push(Stmt::new(StmtKind::Declare(Box::new(declaration)), span));
        }
        Ok(ungroup(Stmt::new(StmtKind::Group(group), whole)))
    }

    fn if_ladder(&mut self, pair: Pair) -> Result<StmtKind> {
        let mut parts = pair.into_inner();
        let mut branches = Vec::new();
        while let Some(branch) = parts.optional(Rule::branch) {
            let mut branch = branch.into_inner();
            branches.push((self.expression(branch.required())?, self.body(branch.required())?));
        }
        let otherwise = parts.next().map(|body| self.body(body)).transpose()?.unwrap_or_default();
        Ok(StmtKind::If { branches, otherwise })
    }

    fn for_loop(&mut self, pair: Pair) -> Result<Stmt> {
        let span = pair.span();
        let mut parts = pair.into_inner();
        let start = parts.required();
        let head = if let Some(steps) = parts.optional(Rule::for_steps) {
            let init = self.statements(start.into_inner())?;
            let mut clauses = steps.into_inner().map(|clause| clause.into_inner().next());
            let condition = clauses.next().flatten().map(|condition| self.expression(condition)).transpose()?;
            let step = clauses.next().flatten().map(|step| self.effects(step)).transpose()?.unwrap_or_default();
            LoopHead::For { init, condition, step }
        } else {
            let items = parts.optional(Rule::for_of).or_else(|| parts.optional(Rule::for_in));
            self.each(start, items)?
        };
        Ok(Stmt::looped(head, self.body(parts.required())?, span))
    }

    /// The head of `for…of` or `for…in`.
    fn each(&mut self, start: Pair, items: Option<Pair>) -> Result<LoopHead> {
        let malformed = Diagnostic::error(text::bad_for()).at(start.span());
        // A key that is removed before its turn gets none.
        let may_lose = ["delete", "pop", "shift", "splice"].iter().any(|word| self.says(&[word]))
            || self.says(&[".", "length", "="]);
        let keys = |object: Expr| {
            let (span, held) = (object.span, Expr::name("%listed", object.span));
            if !may_lose {
                return Expr::builtin(Helper::Keys, vec![object], span);
            }
            let keys = Expr::builtin(Helper::Keys, vec![held.clone()], span);
            let body = vec![Stmt::declare(held.clone(), Type::Inferred, Some(object), span)];
            Expr::builtin(Helper::StillThere, vec![held, keys], span).after(body)
        };
        let Some(start) = start.into_inner().next() else { return Err(malformed) };
        let Some(items) = items else {
            let mut parts = start.first().into_inner();
            let (Some(variable), Some("in")) = (parts.next(), parts.next().map(|word| word.as_str())) else {
                return Err(malformed);
            };
            let target = target(self.operators(std::iter::once(variable))?)?;
            return Ok(LoopHead::Each { target, declares: None, items: keys(self.operators(parts)?) });
        };
        let (target, declares) = match self.statement(start)?.kind {
            StmtKind::Declare(declared) if declared.value.is_none() => {
                (declared.pattern, Some((Type::Inferred, declared.binding)))
            }
            StmtKind::Expr(place) => (target(place)?, None),
            _ => return Err(malformed),
        };
        let items = match items.as_rule() {
            Rule::for_of => self.chain(items.first()).map(|items| self.live(items, &target))?,
            _ => keys(self.expression(items.first())?),
        };
        Ok(LoopHead::Each { target, declares, items })
    }

    /// A loop over the `keys()`, `values()` or `entries()` of a `Map` or a `Set` sees its changes.
    fn live(&mut self, items: Expr, target: &Expr) -> Expr {
        let (Some((object, name)), span) = (super::iterators::parts(&items), items.span) else { return items };
        let mut body = Vec::new();
        // An entry that is taken apart at once need not be an array.
        let is_unpacked = matches!(&target.kind, ExprKind::List(parts) | ExprKind::Tuple(parts) if parts.len() <= 2);
        let kind = if is_unpacked && name.text == "entries" { "pairs" } else { &name.text };
        let held = self.keep(Expr::clone(object), &mut body);
        let value = Box::new(Expr::conditional(
            Expr::builtin(Helper::IsCollection, vec![held.clone()], span),
            Expr::builtin(Helper::LiveEntries, vec![held.clone(), Expr::text(kind, span)], span),
            Expr::call(Expr::member(held, name.clone()), Vec::new(), span),
        ));
        Expr::new(ExprKind::Do { body, value }, span)
    }

    fn switch(&mut self, pair: Pair) -> Result<StmtKind> {
        let mut parts = pair.into_inner();
        let subject = self.expression(parts.required())?;
        let mut arms = Vec::new();
        for arm in parts {
            let mut arm = arm.into_inner();
            let case = arm.required();
            let values = case.into_inner().map(|value| self.expression(value)).collect::<Result<_>>()?;
            let body = self.statements(arm)?;
            arms.push(Arm { values, body });
        }
        Ok(StmtKind::Switch { subject, arms, falls_through: true })
    }

    fn try_catch(&mut self, pair: Pair) -> Result<StmtKind> {
        let mut parts = pair.into_inner();
        let body = self.body(parts.required())?;
        let catches = parts.optional(Rule::catch).map(|catch| self.catch(catch)).into_iter().collect::<Result<_>>()?;
        let finally = parts.next().map(|finally| self.body(finally.first())).transpose()?.unwrap_or_default();
        Ok(StmtKind::Try { body, catches, otherwise: Vec::new(), finally })
    }

    fn catch(&mut self, pair: Pair) -> Result<Catch> {
        let mut parts = pair.into_inner();
        let mut variable = parts.optional(Rule::name).map(|name| name.to_name());
        let mut body = Vec::new();
        if let Some(pattern) = parts.optional(Rule::object).or_else(|| parts.optional(Rule::array)) {
            let span = pattern.span();
            let caught = Expr::name("%caught", span);
            body.push(Stmt::declare(target(self.primary(pattern)?)?, Type::Inferred, Some(caught), span));
            variable = Some(Name::new("%caught", span));
        }
        body.extend(self.body(parts.required())?);
        Ok(Catch { types: Vec::new(), variable, body })
    }
}

/// An expression that stands alone. `create` declares there, and a function in brackets or given to
/// `module.exports` is what the file offers.
fn as_statement(expr: Expr) -> Stmt {
    if let Some(import) = super::modules::required(None, &expr) {
        return Stmt::new(import, expr.span);
    }
    match expr.kind {
        ExprKind::Declare(declaration) => Stmt::new(StmtKind::Declare(declaration), expr.span),
        ExprKind::Assign { target, value, .. } if is_exports(&target) && matches!(value.kind, ExprKind::Lambda(_)) => {
            as_statement(*value)
        }
        ExprKind::Lambda(function) if !function.name.text.is_empty() => {
            Stmt::new(StmtKind::Function(function), expr.span)
        }
        _ => Stmt::expr(expr),
    }
}

fn is_exports(place: &Expr) -> bool {
    matches!(&place.kind, ExprKind::Member { object, name } if object.as_name() == Some("module") && name.text == "exports")
}

fn binding(keyword: &Pair) -> Binding {
    match keyword.as_str() {
        "var" => Binding::Function,
        "const" => Binding::Constant,
        _ => Binding::Block,
    }
}

/// A group of one statement is that statement.
fn ungroup(stmt: Stmt) -> Stmt {
    match stmt.kind {
        StmtKind::Group(mut group) if group.len() == 1 => group.remove(0),
        _ => stmt,
    }
}
