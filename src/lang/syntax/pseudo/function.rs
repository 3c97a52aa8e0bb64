//! Functions, lambdas and classes.

use super::blocks::Node;
use super::items::Kind;
use super::notation::Habit;
use super::results::{give_last_value, give_named, give_result};
use super::usage::Usage;
use super::{Lowering, Pair, Result, Rule, child, children, has, part, place, types};
use crate::base::diagnostic::{Diagnostic, did_you_mean};
use crate::lang::syntax::ast::*;
use crate::lang::syntax::pairs::PairExt;

messages! {
    not_a_member() => "a class holds only fields and functions", "в классе могут быть только поля и функции";
    not_a_block_word(word) => "`{word}` does not start a block", "слово `{word}` не начинает блок";
}

const CONSTRUCTORS: [&str; 7] = ["__init__", "__construct", "initialize", "constructor", "init", "конструктор", "new"];

impl Lowering<'_> {
    pub(super) fn function(&mut self, node: Node) -> Result<Function> {
        let (span, head) = (place(&node.pair), node.pair);
        let (name, mut parameters) = if head.as_rule() == Rule::statement {
            let mut names = head.clone().into_inner().flatten().filter(|pair| pair.as_rule() == Rule::name);
            let name = names.next().map_or_else(|| Name::new("", span), |name| self.name(&name));
            (name, names.map(|name| Parameter::new(self.pattern(name))).collect())
        } else {
            (self.name(&part(&head, Rule::name)), self.parameters(&head)?)
        };
        match head.as_rule() {
            Rule::typed_function => self.check_type_word(&part(&head, Rule::ty), true)?,
            Rule::function_head => {}
            _ => self.check_bare_name(&name)?,
        }
        let around = (self.function.replace(name.text.clone()), std::mem::take(&mut self.loops));
        let mut body = match child(&head, Rule::values) {
            Some(values) => vec![Stmt::returning(self.values(values)?)],
            None => self.body(node.body)?,
        };
        (self.function, self.loops) = around;
        self.settle_passing(&head, &mut parameters, &body);
        ExitReturns(&self.usage).block(&mut body);
        give_last_value(&mut body, false);
        let facts = self.usage.get(&name.text);
        if let Some(results) = child(&head, Rule::results) {
            give_named(self.pattern(part(&results, Rule::patterns)), &mut body);
        } else if facts.calls_for_effect == 0 || self.is_called_for_value(&name.text) {
            give_result(&name, &mut body);
        }
        give_last_value(&mut body, head.as_str().contains("->") || self.flavours.has(Habit::LastValue));
        let span = body.last().map_or(span, |last| span.to(last.span));
        let mut function = Function::new(name, parameters, body, span);
        if child(&head, Rule::ty).and_then(|ty| types::Kind::named(ty.as_str().trim())) == Some(types::Kind::Whole) {
            function.returns = Type::LONG;
        }
        Ok(function)
    }

    /// Refuses `whlie (more) { … }`, which has the shape of a function that nothing calls.
    fn check_bare_name(&self, name: &Name) -> Result<()> {
        let slip = did_you_mean(&name.text, ["while", "switch", "repeat", "elif", "elseif", "если", "пока"]);
        match slip.filter(|_| self.usage.get(&name.text).mentions <= 1) {
            Some(hint) => Err(Diagnostic::error(not_a_block_word(&name.text)).with_hint(hint).at(name.span)),
            None => Ok(()),
        }
    }

    pub(super) fn parameters(&mut self, head: &Pair) -> Result<Vec<Parameter>> {
        let mut parameters = Vec::new();
        let mut by_reference = false;
        for pair in children(head, Rule::parameters).flat_map(Pair::into_inner) {
            // In `var a, b: integer` and `рез цел a, b` the word covers the names after it.
            let before = self.text[..pair.as_span().start()].trim_end();
            let continues =
                before.ends_with(',') && !has(&pair, Rule::k_value) && pair.clone().first().as_rule() == Rule::name;
            let word = child(&pair, Rule::k_reference);
            let marked = word.is_some() || has(&pair, Rule::by_reference);
            let name = child(&pair, Rule::name).unwrap_or_else(|| part(&pair, Rule::patterns));
            let mut parameter = Parameter::new(self.pattern(name));
            let default = pair.clone().into_inner().find(|part| matches!(part.as_rule(), Rule::expr | Rule::lambda));
            parameter.default = default.map(|default| self.expression(default)).transpose()?;
            if has(&pair, Rule::rest_mark) {
                parameter.passing = Passing::Rest;
            } else if (marked && !has(&pair, Rule::modifier)) || (by_reference && continues) {
                parameter.passing = Passing::Reference;
            }
            let spreads = word.is_some_and(|word| {
                word.as_str() == "refs" || (word.as_str() == "var" && head.as_str().contains(": "))
            });
            by_reference = spreads || (by_reference && continues);
            parameters.push(parameter);
        }
        Ok(parameters)
    }

    pub(super) fn lambda(&mut self, pair: Pair) -> Result<Expr> {
        let mut parameters = self.parameters(&pair)?;
        parameters.extend(children(&pair, Rule::name).map(|name| Parameter::new(self.pattern(name))));
        let body = match child(&pair, Rule::braces) {
            Some(braces) => {
                let around = (self.function.replace(String::new()), std::mem::take(&mut self.loops));
                let mut body = self.contents(braces)?;
                (self.function, self.loops) = around;
                give_last_value(&mut body, true);
                body
            }
            None => vec![Stmt::returning(self.expression(part(&pair, Rule::expr))?)],
        };
        Ok(Function::lambda(parameters, body, place(&pair)))
    }

    pub(super) fn class(&mut self, node: Node) -> Result<Stmt> {
        let span = place(&node.pair);
        let mut names = children(&node.pair, Rule::name).map(|name| self.name(&name)).collect::<Vec<_>>().into_iter();
        let (name, parent) = (names.next().expect("the grammar gives a class a name"), names.next());
        let structural = part(&node.pair, Rule::k_class).as_str() != "class";
        let mut class = Class {
            name,
            parent,
            by_value: false,
            structural,
            fields: Vec::new(),
            methods: Vec::new(),
            nested: Vec::new(),
        };
        for Parameter { pattern, default, .. } in self.parameters(&node.pair)? {
            match pattern.as_name() {
                Some(parent) if self.usage.get(parent).is_class || parent == "Exception" => {
                    class.parent = Some(Name::new(parent, pattern.span))
                }
                Some("object") => {}
                _ => add_field(&mut class, pattern, default)?,
            }
        }
        for member in self.unbraced(node.body, false)? {
            match member.kind {
                Kind::Arm if member.pair.as_rule() == Rule::statement => {}
                _ => {
                    let is_static = children(&member.pair, Rule::modifier).any(|word| word.as_str() == "static");
                    add_member(&mut class, self.statement(member)?, is_static)?;
                }
            }
        }
        Ok(Stmt::new(StmtKind::Class(Box::new(class)), span))
    }
}

/// Makes a bare `exit` leave only its function, as in Pascal.
struct ExitReturns<'a>(&'a Usage<'a>);

impl VisitMut for ExitReturns<'_> {
    fn stmt(&mut self, stmt: &mut Stmt) {
        let is_exit = |name: &str| name.eq_ignore_ascii_case("exit") && !self.0.get(name).bound;
        match &stmt.kind {
            StmtKind::Expr(word) if word.as_name().is_some_and(is_exit) => stmt.kind = StmtKind::Return(None),
            _ => walk_mut::stmt(self, stmt),
        }
    }

    fn function(&mut self, _: &mut Function) {}
}

fn add_member(class: &mut Class, member: Stmt, is_static: bool) -> Result<()> {
    match member.kind {
        StmtKind::Group(members) => {
            return members.into_iter().try_for_each(|member| add_member(class, member, is_static));
        }
        StmtKind::Declare(declaration) => add_field(class, declaration.pattern, declaration.value)?,
        StmtKind::Expr(Expr { kind: ExprKind::Assign { target, op: None, value }, .. }) => {
            add_field(class, *target, Some(*value))?
        }
        StmtKind::Expr(Expr { kind: ExprKind::Text(_), .. }) => {}
        StmtKind::Expr(names) => add_field(class, names, None)?,
        StmtKind::Function(mut function) => {
            let takes_self = function
                .parameters
                .first()
                .is_some_and(|first| matches!(first.pattern.as_name(), Some("self" | "this")));
            if is_static {
                class.methods.push(Method { function: *function, role: Role::Static });
                return Ok(());
            }
            function.receiver = if takes_self { Receiver::FirstParameter } else { Receiver::This };
            let role = match function.name.text.as_str() {
                name if name == class.name.text || CONSTRUCTORS.contains(&name) => Role::Constructor,
                "__eq__" | "equals" => Role::Special(Special::Equal),
                "__lt__" => Role::Special(Special::Less),
                "__str__" | "__repr__" | "toString" | "ToString" => Role::Special(Special::Text),
                "__add__" => Role::Special(Special::Add),
                "__sub__" => Role::Special(Special::Subtract),
                "__mul__" => Role::Special(Special::Multiply),
                "__len__" => Role::Special(Special::Length),
                _ => Role::Instance,
            };
            class.methods.push(Method { function: *function, role });
        }
        StmtKind::Class(_) | StmtKind::Enum { .. } => class.nested.push(member),
        _ => return Err(Diagnostic::error(not_a_member()).at(member.span)),
    }
    Ok(())
}

fn add_field(class: &mut Class, pattern: Expr, value: Option<Expr>) -> Result<()> {
    let span = pattern.span;
    match pattern.kind {
        ExprKind::Name(name) => {
            let value = value.or_else(|| Some(Expr::int(0, span)));
            class.fields.push(Field { name: Name::new(name, span), ty: Type::Inferred, value, is_static: false });
            Ok(())
        }
        ExprKind::Tuple(names) if value.is_none() => {
            names.into_iter().try_for_each(|name| add_field(class, name, None))
        }
        _ => Err(Diagnostic::error(not_a_member()).at(span)),
    }
}
