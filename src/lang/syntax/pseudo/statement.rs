//! Blocks, branches and the statements that start with a word.

use super::blocks::{self, Node, Surroundings};
use super::items::{Kind, items};
use super::types;
use super::{Lowering, Pair, Result, Rule, child, children, has, part, place, words};
use crate::base::diagnostic::{Diagnostic, did_you_mean};
use crate::base::source::Span;
use crate::lang::syntax::ast::{Block, Catch, Expr, ExprKind, Helper, Name, Stmt, StmtKind, UnaryOp};
use crate::lang::syntax::limits::nested_too_deeply;
use crate::lang::syntax::pairs::PairExt;

messages! {
    answer_goes_on() => "the program goes on after it gives its answer", "после вывода ответа программа продолжает работу";
    answer_ends() => "the program stops once it gives its answer", "после вывода ответа программа останавливается";
    yields_an_item() => "`yield` gives the next item of a sequence", "`yield` выдаёт очередной элемент последовательности";
    yields_the_result() => "`yield` returns the function's result", "`yield` возвращает результат функции";
    stray_label() => "this line ends in a colon, but starts no block that is known", "строка кончается двоеточием, но такого блока нет";
    stray_label_hint() =>
        "a block starts with a word such as `if`, `while`, `for` or `function`",
        "блок начинается со слова вроде `если`, `пока`, `для` или `функция`";
}

const MOST_DEFERRED: usize = 4;

/// Calls that an indented line may follow by accident.
const COMMANDS: [&str; 8] = ["input", "read", "readln", "print", "println", "write", "writeln", "swap"];

impl Lowering<'_> {
    /// The statements of the program, or of a pair of braces.
    pub(super) fn contents(&mut self, container: Pair) -> Result<Block> {
        let nodes = self.nodes(container, false)?;
        self.block(nodes)
    }

    fn nodes<'i>(&mut self, container: Pair<'i>, in_switch: bool) -> Result<Vec<Node<'i>>> {
        let (text, usage, world) = (self.text, &self.usage, self.world);
        let may_define = |call: &Pair| {
            let name = words::split(super::spelling(text, call)).next().unwrap_or("");
            let facts = usage.get(name);
            let folded = name.to_lowercase();
            !facts.bound && !COMMANDS.contains(&folded.as_str()) && world.spelling(&folded).is_none()
        };
        let top_level = container.as_rule() == Rule::program;
        blocks::nest(
            &items(container),
            &Surroundings { in_switch, top_level, may_define: &may_define },
            &mut self.context.warnings,
        )
    }

    /// The nodes of a body, taken out of its braces if it has them.
    pub(super) fn unbraced<'i>(&mut self, mut body: Vec<Node<'i>>, in_switch: bool) -> Result<Vec<Node<'i>>> {
        match &body[..] {
            [only] if only.kind == Kind::Braces => self.nodes(body.remove(0).pair, in_switch),
            _ => Ok(body),
        }
    }

    pub(super) fn body(&mut self, body: Vec<Node>) -> Result<Block> {
        let nodes = self.unbraced(body, false)?;
        self.block(nodes)
    }

    fn block(&mut self, nodes: Vec<Node>) -> Result<Block> {
        self.depth += 1;
        if let Some(first) = nodes.first().filter(|_| self.depth > blocks::MAX_DEPTH) {
            return Err(nested_too_deeply(place(&first.pair)));
        }
        let mut block = Block::new();
        let mut nodes = nodes.into_iter().peekable();
        while let Some(mut node) = nodes.next() {
            if node.kind == Kind::Arm && node.body.is_empty() {
                node.body.extend(nodes.next_if(|next| matches!(next.kind, Kind::While | Kind::Counted | Kind::Do)));
            }
            match self.statement(node)? {
                Stmt { kind: StmtKind::Group(statements), .. } => block.extend(statements),
                statement => block.push(statement),
            }
        }
        self.depth -= 1;
        with_deferred(block)
    }

    pub(super) fn statement(&mut self, node: Node) -> Result<Stmt> {
        let span = place(&node.pair);
        let defines = matches!(node.pair.as_rule(), Rule::function_head | Rule::typed_function | Rule::bare_function);
        let kind = match node.kind {
            Kind::Title => StmtKind::Group(Vec::new()),
            _ if defines || node.kind == Kind::Function => StmtKind::Function(Box::new(self.function(node)?)),
            Kind::Braces => StmtKind::Group(self.contents(node.pair)?),
            Kind::Begin => StmtKind::Group(self.body(node.body)?),
            Kind::While | Kind::Until | Kind::Counted | Kind::Do | Kind::Switch => {
                let around = self.loops;
                self.loops += 1;
                let statement = if node.kind == Kind::Switch { self.switch(node) } else { self.looping(node) };
                self.loops = around;
                if !self.usage.counts_loops {
                    return statement;
                }
                StmtKind::Labelled { label: loop_label(self.loops, span), body: Box::new(statement?) }
            }
            Kind::If => self.branches(node)?,
            Kind::Class => return self.class(node),
            Kind::Try => self.attempt(node)?,
            Kind::Arm => self.labelled(node)?,
            _ => {
                let statement = self.simple(node.pair.clone())?;
                let Some(guard) = node.condition.or_else(|| child(&node.pair, Rule::guard)) else {
                    return Ok(statement);
                };
                StmtKind::If { branches: vec![(self.condition(&guard)?, vec![statement])], otherwise: Vec::new() }
            }
        };
        Ok(Stmt::new(kind, span))
    }

    /// The condition after `if`, or the opposite of that after `unless`.
    fn condition(&mut self, head: &Pair) -> Result<Expr> {
        let condition = self.expression(part(head, Rule::expr))?;
        let condition = self.tested(condition);
        let span = condition.span;
        Ok(if has(head, Rule::k_unless) { Expr::unary(UnaryOp::Not, condition, span) } else { condition })
    }

    fn branches(&mut self, node: Node) -> Result<StmtKind> {
        let mut branches = vec![(self.condition(&node.pair)?, self.body(node.body)?)];
        let mut otherwise = Block::new();
        for tail in node.tails {
            if has(&tail.pair, Rule::expr) {
                branches.push((self.condition(&tail.pair)?, self.body(tail.body)?));
            } else {
                otherwise = self.body(tail.body)?;
            }
        }
        Ok(StmtKind::If { branches, otherwise })
    }

    fn attempt(&mut self, node: Node) -> Result<StmtKind> {
        let body = self.body(node.body)?;
        let (mut catches, mut otherwise, mut finally) = (Vec::new(), Block::new(), Block::new());
        for tail in node.tails {
            let body = self.body(tail.body)?;
            match tail.pair.as_rule() {
                Rule::finally_head => finally = body,
                Rule::else_head => otherwise = body,
                _ => {
                    let names = children(&tail.pair, Rule::caught)
                        .flat_map(Pair::into_inner)
                        .chain(children(&tail.pair, Rule::name));
                    let is_type =
                        |name: &Name| name.text.chars().count() > 1 && name.text.starts_with(char::is_uppercase);
                    let (types, variables): (Vec<_>, Vec<_>) = names.map(|name| self.name(&name)).partition(is_type);
                    catches.push(Catch { types, variable: variables.into_iter().next_back(), body });
                }
            }
        }
        Ok(StmtKind::Try { body, catches, otherwise, finally })
    }

    /// `outer:` before a loop, or a heading such as `main:` over a block.
    fn labelled(&mut self, node: Node) -> Result<StmtKind> {
        let span = place(&node.pair);
        let word = self.text[span.range()].trim();
        let slip = did_you_mean(word, ["else", "иначе", "loop", "repeat", "default", "finally"]);
        if slip.is_some() || !word.chars().all(words::is_word_character) {
            let first = words::split(word).next().unwrap_or("");
            let hint = slip
                .or_else(|| did_you_mean(first, ["while", "elif", "если", "пока"]))
                .unwrap_or_else(stray_label_hint);
            return Err(Diagnostic::error(stray_label()).with_hint(hint).at(span));
        }
        let mut body = self.body(node.body)?;
        Ok(match &body[..] {
            [Stmt { kind: StmtKind::Loop(_), .. }, ..] => {
                let looped = StmtKind::Labelled { label: Name::new(word, span), body: Box::new(body.remove(0)) };
                StmtKind::Group([vec![Stmt::new(looped, span)], body].concat())
            }
            _ if self.usage.get(word).mentions > 1 => {
                let label = StmtKind::Labelled {
                    label: Name::new(word, span),
                    body: Box::new(Stmt::new(StmtKind::Group(Vec::new()), span)),
                };
                StmtKind::Group([vec![Stmt::new(label, span)], body].concat())
            }
            _ => StmtKind::Group(body),
        })
    }

    fn simple(&mut self, pair: Pair) -> Result<Stmt> {
        let span = place(&pair);
        let label = || self.jump_target(&pair);
        let kind = match pair.as_rule() {
            Rule::statement => return self.plain_statement(pair),
            Rule::declaration => return self.declaration(pair),
            Rule::create_statement => return self.create(pair),
            Rule::command => return self.command(pair),
            // «Выход» leaves a loop, or else the function, as in KuMir.
            Rule::break_statement if label().is_some_and(|label| label.text == "__out") => match self.loops {
                0 if self.function.is_some() => StmtKind::Return(None),
                0 => StmtKind::Expr(Expr::builtin("exit", Vec::new(), span)),
                _ => StmtKind::Break(None),
            },
            Rule::break_statement => StmtKind::Break(label()),
            // Ruby's `next` leaves a block that is given to a method.
            Rule::continue_statement if self.loops == 0 && self.function.as_deref() == Some("") => {
                StmtKind::Return(None)
            }
            Rule::continue_statement => StmtKind::Continue(label()),
            Rule::return_statement => {
                StmtKind::Return(child(&pair, Rule::values).map(|values| self.values(values)).transpose()?)
            }
            Rule::yield_statement
                if self.loops == 0 && self.ask("yield", [yields_an_item(), yields_the_result()]) == 1 =>
            {
                return Ok(Stmt::returning(self.values(part(&pair, Rule::values))?));
            }
            Rule::yield_statement => {
                let value = Box::new(self.values(part(&pair, Rule::values))?);
                StmtKind::Expr(Expr::new(ExprKind::Yield { value, all: has(&pair, Rule::k_from) }, span))
            }
            Rule::label => StmtKind::Labelled {
                label: self.name(&pair.first()),
                body: Box::new(Stmt::new(StmtKind::Group(Vec::new()), span)),
            },
            Rule::goto_statement => StmtKind::Goto(self.name(&part(&pair, Rule::name))),
            Rule::pass_statement => StmtKind::Group(Vec::new()),
            Rule::outer_statement => self.outer(&pair)?,
            Rule::import_statement => self.imports(&pair),
            Rule::throw_statement => {
                StmtKind::Throw(child(&pair, Rule::expr).map(|value| self.expression(value)).transpose()?)
            }
            Rule::delete_statement => StmtKind::Delete(self.operand(part(&pair, Rule::operand))?),
            Rule::assert_statement => {
                let mut parts = self.expressions(children(&pair, Rule::expr))?;
                let failed = Expr::unary(UnaryOp::Not, parts.remove(0), span);
                let error = Expr::call(Expr::name("AssertionError", span), parts, span);
                StmtKind::If {
                    branches: vec![(failed, vec![Stmt::new(StmtKind::Throw(Some(error)), span)])],
                    otherwise: Vec::new(),
                }
            }
            Rule::enum_statement => return self.enumeration(pair),
            _ => return self.phrase(pair),
        };
        Ok(Stmt::new(kind, span))
    }

    /// The loop that a `break` or a `continue` names, or counts outwards to.
    fn jump_target(&self, jump: &Pair) -> Option<Name> {
        let Some(count) = child(jump, Rule::number) else {
            return child(jump, Rule::name).map(|name| self.name(&name));
        };
        let level =
            count.as_str().parse().ok().filter(|count| *count > 0).and_then(|count| self.loops.checked_sub(count));
        Some(level.map_or_else(|| self.name(&count), |level| loop_label(level, count.span())))
    }

    fn outer(&mut self, pair: &Pair) -> Result<StmtKind> {
        let span = place(pair);
        let names: Vec<_> = children(pair, Rule::name).map(|name| self.name(&name)).collect();
        let target =
            super::assignment::tuple_of(names.iter().map(|name| Expr::name(&name.text, name.span)).collect(), span);
        let global = !pair.as_str().starts_with("nonlocal");
        let mut statements = vec![Stmt::new(StmtKind::Outer { names, global }, span)];
        if let (Some(op), Some(values)) = (child(pair, Rule::assign_op), child(pair, Rule::values)) {
            let value = self.values(values)?;
            statements.push(Stmt::expr(self.assign(target, op.as_str(), value)?));
        }
        Ok(StmtKind::Group(statements))
    }

    fn imports(&self, pair: &Pair) -> StmtKind {
        let module = child(pair, Rule::path).map(|path| self.name(&path));
        let import = |path, alias| Stmt::new(StmtKind::Import { path, alias }, place(pair));
        let one = |imported: Pair| {
            let (name, alias) =
                (self.name(&imported.clone().first()), child(&imported, Rule::name).map(|alias| self.name(&alias)));
            match &module {
                Some(module) => {
                    import(Name::new(format!("{}.{}", module.text, name.text), name.span), alias.or(Some(name)))
                }
                None => import(name, alias),
            }
        };
        match module.clone().filter(|_| !has(pair, Rule::imported)) {
            Some(everything) => StmtKind::Import { path: everything, alias: None },
            None => StmtKind::Group(children(pair, Rule::imported).map(one).collect()),
        }
    }

    /// A call without brackets.
    fn command(&mut self, pair: Pair) -> Result<Stmt> {
        let (span, word) = (place(&pair), pair.clone().first());
        let values = child(&pair, Rule::values).unwrap_or_else(|| part(&pair, Rule::spaced_values));
        if let (Some(outcome), Some(function)) = (child(&pair, Rule::outcome), &self.function) {
            let is_helper = outcome.as_str() == "__result" && !function.eq_ignore_ascii_case("main");
            if is_helper || self.is_called_for_value(function) {
                return Ok(Stmt::returning(self.values(values)?));
            }
        }
        let callee = self.variable(&word);
        // `stop (a, b)` has only a space too many.
        let alone = |tokens: &Vec<Pair>| tokens.len() == 1 && tokens[0].clone().into_inner().len() == 1;
        let group =
            super::expression::lone_chain(&values).filter(alone).and_then(|tokens| child(&tokens[0], Rule::group));
        let call = self.call(callee, group.unwrap_or(values), span)?;
        let shown = self.action(call)?;
        let is_early =
            self.depth > 1 && child(&pair, Rule::outcome).is_some_and(|outcome| outcome.as_str() == "__reply");
        if is_early && self.ask("answer ends", [answer_goes_on(), answer_ends()]) == 1 {
            let exit = Stmt::expr(Expr::call(Expr::name("exit", span), Vec::new(), span));
            return Ok(Stmt::new(StmtKind::Group(vec![shown, exit]), span));
        }
        Ok(shown)
    }

    /// Whether a value is itself what a list variable would hold, as in `put [] into cells`.
    fn is_whole_value(&self, value: &Expr) -> bool {
        matches!(&value.kind, ExprKind::List(items) if items.is_empty())
            || self.is_field_or_copy(value)
            || matches!(value.kind, ExprKind::Comprehension(_))
    }

    /// A sentence such as `add x to cells`.
    fn phrase(&mut self, pair: Pair) -> Result<Stmt> {
        let span = place(&pair);
        let subject = self.operand(part(&pair, Rule::operand))?;
        let Some(object) = child(&pair, Rule::chain).or_else(|| children(&pair, Rule::operand).nth(1)) else {
            let is_call = matches!(subject.kind, ExprKind::Call { .. });
            return self.action(if is_call { subject } else { Expr::call(subject, Vec::new(), span) });
        };
        let object = self.expression(object)?;
        let facts = subject.as_name().map(|name| self.usage.get(name)).unwrap_or_default();
        let holds_items = facts.given_items || facts.kind.is_some_and(types::Kind::is_container);
        let is_number = !holds_items && (facts.given_number || facts.kind.is_some());
        let method =
            |subject, name, object| Expr::call(Expr::member(subject, Name::new(name, span)), vec![object], span);
        let expr = match pair.as_rule() {
            Rule::swap_phrase => return self.swap(subject, object),
            Rule::take_phrase if is_number => self.assign(subject, "-=", object)?,
            Rule::take_phrase if holds_items => method(subject, "remove", object),
            Rule::take_phrase => {
                self.assign(subject.clone(), "=", Expr::builtin(Helper::Removed, vec![subject, object], span))?
            }
            _ if has(&pair, Rule::k_put) && (!holds_items || self.is_whole_value(&object)) => {
                self.assign(subject, "=", object)?
            }
            _ if is_number => self.assign(subject, "+=", object)?,
            _ if holds_items => method(subject, "add", object),
            _ => self.assign(subject.clone(), "=", Expr::builtin(Helper::Added, vec![subject, object], span))?,
        };
        Ok(Stmt::expr(expr))
    }
}

fn loop_label(level: usize, span: Span) -> Name {
    Name::new(format!("%loop{level}"), span)
}

/// Makes what Go or Swift defers the `finally` of the rest of its block.
fn with_deferred(mut block: Block) -> Result<Block> {
    let mut count = 0;
    for at in (0..block.len()).rev() {
        if let StmtKind::Expr(Expr { kind: ExprKind::Call { callee, arguments }, .. }) = &block[at].kind
            && let (Some("__deferred"), [Expr { kind: ExprKind::Do { body, .. }, .. }]) =
                (callee.as_name(), &arguments[..])
        {
            let (finally, span) = (body.clone(), block[at].span);
            count += 1;
            if count > MOST_DEFERRED {
                return Err(nested_too_deeply(span));
            }
            let body = block.split_off(at + 1);
            block[at] = Stmt::new(StmtKind::Try { body, catches: Vec::new(), otherwise: Block::new(), finally }, span);
        }
    }
    Ok(block)
}
