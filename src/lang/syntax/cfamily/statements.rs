//! Statements.

use super::scope::Builder;
use super::types::{is_scalar, with_pointers};
use super::{Built, Pair, Pairs, Rule, name_of, take_all, unsupported, word};
use crate::base::source::Span;

use crate::lang::syntax::ast::{
    Binding, Block, Catch, Expr, ExprKind, Helper, LoopHead, Name, Stmt, StmtKind, Storage, Type,
};
use crate::lang::syntax::pairs::{PairExt, PairsExt};

/// Adds `stmt` to a block. A group is spread out, so that the classes in it are at hand.
fn append(block: &mut Block, stmt: Stmt) {
    match stmt.kind {
        StmtKind::Group(inner) => block.extend(inner),
        _ => block.push(stmt),
    }
}

/// The library's classes whose static members a program may import.
const IMPORTABLE: &str =
    "Math Console System Arrays Integer Long Double Character String BigInteger Collections Collectors Comparator";

/// Casts are not checked here, no collection is read-only and an impossible size ends the run, so a clause for these would wait in vain.
const NEVER_RAISED: [&str; 7] = [
    "ClassCastException",
    "InvalidCastException",
    "UnsupportedOperationException",
    "ArrayStoreException",
    "NegativeArraySizeException",
    "StackOverflowError",
    "OutOfMemoryError",
];

impl Builder<'_> {
    pub fn statements<'i>(&mut self, pairs: impl Iterator<Item = Pair<'i>>) -> Built<Block> {
        let mut block = Vec::new();
        for pair in pairs {
            append(&mut block, self.statement(pair)?);
        }
        Ok(block)
    }

    /// The body of a branch, loop or function, with or without braces.
    pub fn body(&mut self, pair: Pair) -> Built<Block> {
        self.scoped(|builder| match pair.as_rule() {
            Rule::block => builder.statements(pair.into_inner()),
            _ => builder.statements(std::iter::once(pair)),
        })
    }

    pub fn statement(&mut self, pair: Pair) -> Built<Stmt> {
        let span = pair.span();
        let mut parts = pair.clone().into_inner();
        let kind = match pair.as_rule() {
            Rule::block => StmtKind::Block(self.body(pair)?),
            Rule::expression_statement => StmtKind::Group(self.effects(parts.required())?),
            Rule::definition => StmtKind::Group(self.definition(pair)?),
            Rule::if_statement => self.branches(parts, span)?,
            Rule::while_statement => return self.scoped(|builder| builder.while_loop(parts, span)),
            Rule::do_statement => {
                let body = self.body(parts.required())?;
                let condition = self.condition(parts.required().first())?;
                // The condition must not see the body's variables.
                return Ok(Stmt::looped(
                    LoopHead::DoWhile(condition),
                    vec![Stmt::new(StmtKind::Block(body), span)],
                    span,
                ));
            }
            Rule::for_statement => return self.scoped(|builder| builder.for_loop(parts, span)),
            Rule::switch_statement => return self.scoped(|builder| builder.switch(pair, false)),
            Rule::return_statement => StmtKind::Return(parts.next().map(|value| self.expression(value)).transpose()?),
            Rule::break_statement => StmtKind::Break(parts.next().map(|label| name_of(&label))),
            Rule::continue_statement => StmtKind::Continue(parts.next().map(|label| name_of(&label))),
            Rule::goto_statement => {
                StmtKind::Goto(name_of(&parts.optional(Rule::name).ok_or_else(|| unsupported("goto case", span))?))
            }
            Rule::throw_statement => StmtKind::Throw(parts.next().map(|value| self.chain(value)).transpose()?),
            Rule::yield_statement => return self.yield_statement(parts.required(), span),
            Rule::labelled => {
                let label = name_of(&parts.required());
                let body = parts.next().map(|body| self.statement(body)).transpose()?;
                StmtKind::Labelled { label, body: Box::new(body.unwrap_or(Stmt::new(StmtKind::Group(vec![]), span))) }
            }
            Rule::try_statement => self.scoped(|builder| builder.try_statement(parts, span))?,
            Rule::using_block => {
                let resources = self.variables(parts.required(), &[])?;
                let body = self.body(parts.required())?;
                StmtKind::Block(self.closing(resources, body))
            }
            Rule::namespace => {
                let name = parts.clone().find(|part| part.as_rule() == Rule::path);
                let name = name.map_or(String::new(), |name| word(&name).replace(' ', "") + ".");
                match parts.find(|part| part.as_rule() == Rule::block) {
                    Some(block) => {
                        StmtKind::Group(self.within(&name, |builder| builder.statements(block.into_inner()))?)
                    }
                    None => {
                        self.path = name;
                        StmtKind::Group(Vec::new())
                    }
                }
            }
            Rule::alias => {
                let name = name_of(&parts.required());
                let element = self.ty(parts.required())?;
                let dimensions = take_all(&mut parts, Rule::dimension);
                self.c_arrays.extend((!dimensions.is_empty()).then(|| name.text.clone()));
                let ty = self.with_dimensions(element, &dimensions, None)?;
                return Ok(self.alias(name, if parts.next().is_some() { Type::Opaque } else { ty }));
            }
            Rule::import => self.import(parts),
            Rule::create => StmtKind::Group(self.create(&pair)?),
            // The collector frees the memory, so only a destructor can make anything of it.
            Rule::delete_statement if self.survey.functions.iter().any(|name| name.starts_with('~')) => {
                let is_array = parts.optional(Rule::rank).is_some();
                let pointer = self.expression(parts.required())?;
                let target = self.types.spell(&self.types.of(&pointer).indexed(), span);
                let operand = Expr::cast(target, pointer, span);
                StmtKind::Delete(if is_array { super::wrap(ExprKind::Spread, operand) } else { operand })
            }
            // Java skips `assert` unless it is asked not to.
            _ => StmtKind::Group(Vec::new()),
        };
        Ok(Stmt::new(kind, span))
    }

    /// Expressions with commas between them, whose values nobody wants.
    fn effects(&mut self, expression: Pair) -> Built<Block> {
        let effect = |part: Pair| {
            self.discarded = part.clone().first().into_inner().next_back().map(|last| last.span().end);
            self.chain(part).map(Stmt::expr)
        };
        expression.into_inner().map(effect).collect()
    }

    /// An expression or a declaration that is tested.
    fn condition(&mut self, clause: Pair) -> Built<Expr> {
        let span = clause.span();
        if clause.as_rule() == Rule::expression {
            return self.expression(clause).map(|condition| self.tested(condition));
        }
        match self.variables(clause, &[])?.pop().map(|stmt| stmt.kind) {
            Some(StmtKind::Declare(declaration)) => Ok(self.tested(Expr::new(ExprKind::Declare(declaration), span))),
            _ => Err(unsupported("if (typedef …)", span)),
        }
    }

    fn branches(&mut self, mut parts: Pairs, span: Span) -> Built<StmtKind> {
        let mut branches = Vec::new();
        while let Some(condition) = parts.optional(Rule::condition) {
            let mut clauses = condition.into_inner();
            let setup = (clauses.len() > 1).then(|| clauses.required());
            if let Some(setup) = setup {
                // `if (setup; condition)` and all that follows it go into a block with the setup.
                let mut block = self.clause(setup)?;
                let first = (self.condition(clauses.required())?, self.body(parts.required())?);
                if parts.clone().any(|later| later.as_rule() == Rule::condition && later.into_inner().len() > 1) {
                    return Err(unsupported("else if (setup; condition)", span));
                }
                let otherwise = vec![Stmt::new(self.branches(parts, span)?, span)];
                block.push(Stmt::new(StmtKind::If { branches: vec![first], otherwise }, span));
                return Ok(ladder(branches, block));
            }
            branches.push((self.condition(clauses.required())?, self.body(parts.required())?));
        }
        let otherwise = parts.next().map(|body| self.body(body)).transpose()?;
        Ok(ladder(branches, otherwise.unwrap_or_default()))
    }

    fn clause(&mut self, clause: Pair) -> Built<Block> {
        if clause.as_rule() == Rule::variables { self.variables(clause, &[]) } else { self.effects(clause) }
    }

    fn while_loop(&mut self, mut parts: Pairs, span: Span) -> Built<Stmt> {
        let condition = self.condition(parts.required().first())?;
        Ok(Stmt::looped(LoopHead::While(condition), self.body(parts.required())?, span))
    }

    fn for_loop(&mut self, mut parts: Pairs, span: Span) -> Built<Stmt> {
        let head = parts.required();
        let is_reference = self.is_cpp() && head.as_str().contains("& ");
        let mut head = if head.as_rule() == Rule::each_head {
            self.each_head(head.into_inner())?
        } else {
            let mut inner = head.into_inner();
            let init = inner.required().into_inner().next().map(|clause| self.clause(clause)).transpose()?;
            let condition = inner.required().into_inner().next().map(|clause| self.condition(clause)).transpose()?;
            let step = inner.next().map(|step| self.effects(step)).transpose()?;
            LoopHead::For { init: init.unwrap_or_default(), condition, step: step.unwrap_or_default() }
        };
        let mut body = self.body(parts.required())?;
        // Only an item that is assigned to is a real reference, and follows a change made by its index.
        if let (true, LoopHead::Each { target, declares: Some((declared, binding)), items }) = (is_reference, &mut head)
            && let (Some(_), Some(container)) = (target.as_name(), items.as_name())
            && self.types.of(target).scalar().is_some()
            && self.types.of(target) == self.types.of(items).item()
            && crate::lang::types::stores_in(&body, container)
        {
            *binding = Binding::Reference;
            if let Type::Held(inner) = declared {
                *declared = Type::clone(inner);
            }
            body.insert(0, Stmt::expr(Expr::assign(target.clone(), None, target.clone())));
        }
        Ok(Stmt::looped(head, body, span))
    }

    fn each_head(&mut self, mut parts: Pairs) -> Built<LoopHead> {
        take_all(&mut parts, Rule::specifier);
        let items = self.chain(parts.next_back().expect("a loop has something to go through"))?;
        let first = parts.required();
        let (target, written) = if first.as_rule() == Rule::bindings {
            self.bindings(first)
        } else {
            let written = with_pointers(self.written(first.clone())?, &mut parts);
            let name = |name: &str| Expr::name(name, first.span());
            match (parts.next(), written.ty.clone()) {
                (Some(given), _) => (Expr::name(word(&given), given.span()), written),
                (None, ty) => {
                    let target = match ty {
                        Type::Tuple(items) => {
                            let names = items.iter().map(|(given, ty)| match (given, ty) {
                                (Some(given), _) | (None, Type::Named(Name { text: given, .. })) => name(given),
                                _ => name("_"),
                            });
                            Expr::new(ExprKind::Tuple(names.collect()), first.span())
                        }
                        _ => name(word(&first)),
                    };
                    (target, super::types::Written { ty: Type::Inferred, ..written })
                }
            }
        };
        let known =
            if written.ty == Type::Inferred { self.types.of(&items).item() } else { self.types.declared(&written.ty) };
        self.types.declare(&target, known);
        self.moves.declare(&target, written.constant);
        let declares = match (written.reference, written.constant) {
            (true, false) => (written.ty, Binding::Reference),
            (true, true) if !is_scalar(self.resolve(&written.ty)) => (written.ty.held(), Binding::Block),
            _ => (written.ty, Binding::Block),
        };
        let items = match items.kind {
            ExprKind::Braces(listed) => Expr::new(ExprKind::List(listed), items.span),
            _ => items,
        };
        Ok(LoopHead::Each { target, declares: Some(declares), items })
    }

    fn yield_statement(&mut self, what: Pair, span: Span) -> Built<Stmt> {
        match what.as_rule() {
            Rule::break_statement => Ok(Stmt::new(StmtKind::Return(None), span)),
            Rule::return_statement => {
                let value = what.into_inner().next().ok_or_else(|| unsupported("yield return;", span))?;
                let value = self.expression(value)?;
                let value =
                    Box::new(self.yielded.clone().into_iter().fold(value, |value, ty| Expr::cast(ty, value, span)));
                Ok(Stmt::expr(Expr::new(ExprKind::Yield { value, all: false }, span)))
            }
            _ => {
                let value = self.chain(what)?;
                self.yielding(value).ok_or_else(|| unsupported("yield", span))
            }
        }
    }

    fn try_statement(&mut self, mut parts: Pairs, span: Span) -> Built<StmtKind> {
        let mut resources = Vec::new();
        for resource in take_all(&mut parts, Rule::variables) {
            resources.extend(self.variables(resource, &[])?);
        }
        let tried = parts.required();
        // A loop that is left early would not run the `finally` of its iterator.
        if tried.as_str().contains("yield return ") {
            return Err(unsupported("try { yield return … }", tried.span()));
        }
        let body = self.body(tried)?;
        let mut body = self.closing(resources, body);
        let (mut catches, mut by_kind) = (Vec::new(), Vec::new());
        for clause in take_all(&mut parts, Rule::catch_clause) {
            let mut inner = clause.into_inner();
            let written = take_all(&mut inner, Rule::full_type);
            let last_name = |ty: Pair| {
                ty.into_inner().flatten().filter(|part| part.as_rule() == Rule::name).map(|name| name_of(&name)).last()
            };
            let plain = written
                .first()
                .filter(|_| self.is_cpp())
                .map(|ty| self.ty(ty.clone()))
                .transpose()?
                .and_then(thrown_kind);
            let types: Vec<Name> = written.into_iter().filter_map(last_name).collect();
            let is_thrown = |name: &Name| inner.get_input().contains(&format!("new {} ", name.text));
            // Here `Exception` is the ancestor of all.
            let throws_errors = || {
                ["new Error (", "extends Error ", "new Throwable (", "new AssertionError ("]
                    .iter()
                    .any(|words| inner.get_input().contains(words))
            };
            let is_doubtful = |name: &&Name| {
                NEVER_RAISED.contains(&name.text.as_str()) && !is_thrown(name)
                    || name.text == "Exception" && self.is_java() && throws_errors()
            };
            if let Some(never) = types.iter().find(is_doubtful) {
                body.insert(0, Stmt::expr(Expr::refusal(format!("catch ({})", never.text), never.span)));
            }
            let variable = inner.optional(Rule::name).map(|name| name_of(&name));
            if let Some(variable) = &variable {
                self.remember(&Expr::name(&variable.text, span), &Type::Inferred);
            }
            let guard = inner.optional(Rule::guard).map(|guard| self.operand(guard.first())).transpose()?;
            let guard = guard.map(|guard| Stmt::expr(Expr::builtin(Helper::CGuard, vec![guard], span)));
            let catch =
                Catch { types, variable, body: guard.into_iter().chain(self.body(inner.required())?).collect() };
            match plain {
                Some(kind) => by_kind.push((Some(kind), catch)),
                None if catch.types.is_empty() && !by_kind.is_empty() => by_kind.push((None, catch)),
                None => catches.push(catch),
            }
        }
        catches.extend((!by_kind.is_empty()).then(|| self.catch_by_kind(by_kind, span)));
        let finally = parts.next().map(|block| self.body(block)).transpose()?.unwrap_or_default();
        Ok(StmtKind::Try { body, catches, otherwise: Vec::new(), finally })
    }

    /// Declares the resources and runs the body, after which those of the program's own classes are closed.
    fn closing(&self, resources: Block, body: Block) -> Block {
        let method = if self.is_java() { "close" } else { "Dispose" };
        resources.into_iter().rfold(body, |body, resource| match &resource.kind {
            StmtKind::Declare(declared)
                if self.is_object(&declared.pattern) && self.survey.functions.contains(method) =>
            {
                let span = resource.span;
                let finally = vec![Stmt::expr(super::method_call(declared.pattern.clone(), method, Vec::new(), span))];
                vec![
                    resource,
                    Stmt::new(StmtKind::Try { body, catches: Vec::new(), otherwise: Vec::new(), finally }, span),
                ]
            }
            _ => [resource].into_iter().chain(body).collect(),
        })
    }

    /// One clause for `catch (int)`, `catch (const char*)` and their like, which looks at what was thrown.
    fn catch_by_kind(&mut self, clauses: Vec<(Option<Type>, Catch)>, span: Span) -> Catch {
        let variable = Name::new(self.fresh_name(), span);
        let thrown = Expr::name(&variable.text, span);
        let branch = |(kind, Catch { variable, mut body, .. })| {
            body.splice(
                0..0,
                variable.map(|name: Name| {
                    Stmt::declare(Expr::name(name.text, name.span), Type::Opaque, Some(thrown.clone()), span)
                }),
            );
            let test = match kind {
                Some(kind) => ExprKind::Is { value: Box::new(thrown.clone()), ty: Box::new(kind) },
                None => ExprKind::Bool(true),
            };
            (Expr::new(test, span), body)
        };
        let choice = ladder(clauses.into_iter().map(branch).collect(), vec![Stmt::new(StmtKind::Throw(None), span)]);
        Catch { types: Vec::new(), variable: Some(variable), body: vec![Stmt::new(choice, span)] }
    }

    /// Only an import that lets a class's name be left out has any effect.
    fn import(&mut self, mut parts: Pairs) -> StmtKind {
        let opened = parts.optional(Rule::opened).is_some();
        let mut path: Vec<Name> = parts.required().into_inner().map(|part| name_of(&part)).collect();
        let member = (self.is_java() && parts.next().is_none()).then(|| path.pop()).flatten();
        match path.pop().filter(|class| opened && IMPORTABLE.split_whitespace().any(|known| known == class.text)) {
            Some(mut class) => {
                class.text.extend(member.iter().flat_map(|member| [".", &member.text]));
                StmtKind::Import { path: class, alias: member }
            }
            None => StmtKind::Group(Vec::new()),
        }
    }
}

/// The kind of value that a `catch` of this type takes, if it is no class.
fn thrown_kind(ty: Type) -> Option<Type> {
    match ty {
        Type::Pointer(target) if *target == Type::Char => Some(Type::Text(Storage::Value)),
        ty => (is_scalar(&ty) || matches!(ty, Type::Text(_))).then_some(ty),
    }
}

fn ladder(branches: Vec<(Expr, Block)>, otherwise: Block) -> StmtKind {
    if branches.is_empty() { StmtKind::Block(otherwise) } else { StmtKind::If { branches, otherwise } }
}
