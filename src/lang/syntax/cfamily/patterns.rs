//! `switch` in all its forms, patterns, and LINQ's query syntax.

use super::operators::comparison;
use super::scope::Builder;
use super::{Built, Pair, Rule, messages, method_call, name_of, nil, sequence, take_all, word};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::{
    Arm, Block, Clause, CompareOp, Comprehension, ComprehensionKind, Expr, ExprKind, Function, Helper, LogicalOp, Name,
    Parameter, Stmt, StmtKind, Type, UnaryOp,
};
use crate::lang::syntax::limits;
use crate::lang::syntax::pairs::{PairExt, PairsExt};

fn truth(span: Span) -> Expr {
    Expr::new(ExprKind::Bool(true), span)
}

fn all(tests: impl IntoIterator<Item = Expr>, span: Span) -> Expr {
    tests.into_iter().reduce(|left, right| Expr::logical(LogicalOp::And, left, right)).unwrap_or_else(|| truth(span))
}

fn any(tests: impl IntoIterator<Item = Expr>, span: Span) -> Expr {
    tests.into_iter().reduce(|left, right| Expr::logical(LogicalOp::Or, left, right)).unwrap_or_else(|| truth(span))
}

/// The value that a pattern is, if it is no more than that.
fn plain_value<'i>(pattern: &Pair<'i>) -> Option<Pair<'i>> {
    let only = |pair: Pair<'i>| Some(pair.into_inner()).filter(|inner| inner.len() == 1)?.next();
    only(only(pattern.clone())?).filter(|value| value.as_rule() == Rule::case_value && word(value) != "_")
}

impl Builder<'_> {
    pub fn type_test(&mut self, subject: Expr, pattern: Pair) -> Built<Expr> {
        let subject = match subject.as_name() {
            Some(_) => return self.matches(&subject, pattern),
            None => self.introduce(Name::new("_", subject.span), Type::Opaque, Some(subject)),
        };
        let ExprKind::Declare(declared) = &subject.kind else { return Ok(subject) };
        let test = self.matches(&declared.pattern.clone(), pattern)?;
        Ok(Expr::logical(LogicalOp::And, super::operators::whatever(subject), test))
    }

    /// Whether `subject`, which is safe to repeat, fits the pattern.
    fn matches(&mut self, subject: &Expr, pattern: Pair) -> Built<Expr> {
        limits::check_chain(&pattern)?;
        let span = pattern.span();
        let mut alternatives = vec![Vec::new()];
        for part in pattern.into_inner() {
            match part.as_rule() {
                Rule::pattern_join if word(&part) == "or" => alternatives.push(Vec::new()),
                Rule::pattern_join => {}
                _ => {
                    let test = self.matches_term(subject, part)?;
                    alternatives.last_mut().expect("there is always one").push(test);
                }
            }
        }
        Ok(any(alternatives.into_iter().map(|tests| all(tests, span)), span))
    }

    fn matches_term(&mut self, subject: &Expr, term: Pair) -> Built<Expr> {
        let (span, mut parts) = (term.span(), term.into_inner());
        let negated = take_all(&mut parts, Rule::negation).len() % 2 == 1;
        let is = |ty| Expr::new(ExprKind::Is { value: Box::new(subject.clone()), ty: Box::new(ty) }, span);
        let bind = |builder: &mut Self, name: Option<Pair>, ty| {
            name.map(|name| super::operators::whatever(builder.introduce(name_of(&name), ty, Some(subject.clone()))))
        };
        let first = parts.required();
        let test = match first.as_rule() {
            Rule::relation => {
                let op = comparison(word(&first)).unwrap_or(CompareOp::Equal);
                Expr::compare(op, subject.clone(), self.operand(parts.required())?)
            }
            Rule::tuple_pattern if first.clone().into_inner().len() == 1 => self.matches(subject, first.first())?,
            Rule::tuple_pattern => {
                let item = |(at, item)| self.matches(&Expr::index(subject.clone(), Expr::int(at, span), span), item);
                all((0..).zip(first.into_inner()).map(item).collect::<Built<Vec<_>>>()?, span)
            }
            Rule::property_pattern => {
                let mut inner = first.into_inner();
                let mut tests = vec![Expr::compare(CompareOp::NotSame, subject.clone(), nil(span))];
                while let Some(label) = inner.optional(Rule::label) {
                    tests
                        .push(self.matches(&Expr::member(subject.clone(), name_of(&label.first())), inner.required())?);
                }
                all(tests.into_iter().chain(bind(self, inner.next(), Type::Inferred)), span)
            }
            Rule::type_pattern => {
                let mut inner = first.into_inner();
                let written = inner.required();
                let implemented =
                    self.implements(subject, word(&written).split(' ').next().unwrap_or_default(), &written);
                let ty = self.ty(written)?;
                let known = if ty.is_opaque() { ty.clone() } else { ty.clone().held() };
                let test = match ty {
                    _ if implemented.is_some() => implemented,
                    Type::Inferred => None,
                    Type::Held(inner) if *inner != Type::Inferred => Some(is(*inner)),
                    ty if ty.is_opaque() => Some(Expr::compare(CompareOp::NotSame, subject.clone(), nil(span))),
                    ty => Some(is(ty)),
                };
                all(bind(self, inner.next(), known).into_iter().chain(test), span)
            }
            _ if word(&first) == "_" => truth(span),
            _ if let Some(test) = self.implements(subject, word(&first), &first) => test,
            _ => {
                let value = self.chain(first)?;
                let name = value.as_name().filter(|name| !self.is_variable(name)).map(|name| Name::new(name, span));
                match name.map(|name| self.type_called(&name, None)).transpose()?.flatten() {
                    Some(Type::Held(inner)) if *inner != Type::Inferred => is(*inner),
                    Some(Type::Held(_)) => Expr::compare(CompareOp::NotSame, subject.clone(), nil(span)),
                    Some(ty) => is(ty),
                    None if self.types.of(subject).is_object() => {
                        Expr::compare(CompareOp::Same, subject.clone(), value)
                    }
                    None => Expr::compare(CompareOp::Equal, subject.clone(), value),
                }
            }
        };
        Ok(if negated { Expr::unary(UnaryOp::Not, test, span) } else { test })
    }

    /// Whether the subject's class implements an interface of the program, if that is what the name is.
    pub fn implements(&self, subject: &Expr, name: &str, place: &Pair) -> Option<Expr> {
        let (span, mut heirs) = (place.span(), vec![self.survey.interfaces.get(name)?]);
        let mut next = 0;
        while let Some(&base) = heirs.get(next) {
            let found = self.survey.bases.iter().filter(|(heir, own)| own == base && !heirs.contains(&heir));
            heirs.extend(Vec::from_iter(found.map(|(heir, _)| heir)));
            next += 1;
        }
        if place.get_input().contains(&format!("new {name} (")) {
            return Some(Expr::refusal(format!("instanceof {name}"), span));
        }
        let is = |class: &String| {
            Expr::new(
                ExprKind::Is { value: Box::new(subject.clone()), ty: Box::new(super::types::named(class, span)) },
                span,
            )
        };
        let classes = heirs.into_iter().filter(|heir| self.survey.classes.contains(*heir));
        Some(
            classes
                .map(is)
                .fold(Expr::new(ExprKind::Bool(false), span), |any, test| Expr::logical(LogicalOp::Or, any, test)),
        )
    }

    /// C#'s `subject switch { … }`.
    pub fn switch_arms(&mut self, subject: Expr, arms: Pair) -> Built<Expr> {
        let span = subject.span.to(arms.span());
        let mut body = Vec::new();
        let subject = self.hold(subject, &mut body);
        let mut choices = Vec::new();
        for arm in arms.into_inner() {
            let mut parts = arm.into_inner();
            let test = self.matches(&subject, parts.required())?;
            let guard = parts.optional(Rule::guard).map(|guard| self.chain(guard)).transpose()?;
            choices.push((all([test].into_iter().chain(guard), span), self.chain(parts.required())?));
        }
        let unmatched = Expr::builtin(Helper::CUnmatched, vec![subject], span);
        let value =
            choices.into_iter().rev().fold(unmatched, |other, (test, value)| Expr::conditional(test, value, other));
        Ok(sequence(body, value, span))
    }

    /// Java's `switch` with a value.
    pub fn switch_expression(&mut self, pair: Pair) -> Built<Expr> {
        let span = pair.span();
        let result = self.fresh_name();
        self.yields.push(result.clone());
        let switch = self.switch(pair, true);
        self.yields.pop();
        let labelled = StmtKind::Labelled { label: Name::new(&result, span), body: Box::new(switch?) };
        let result = Expr::name(result, span);
        let body = vec![Stmt::declare(result.clone(), Type::Opaque, None, span), Stmt::new(labelled, span)];
        Ok(sequence(body, result, span))
    }

    /// Leaves the innermost `switch` expression with `value`.
    pub fn yielding(&self, value: Expr) -> Option<Stmt> {
        let (result, span) = (self.yields.last()?, value.span);
        let store = Stmt::expr(Expr::assign(Expr::name(result, span), None, value));
        let leave = Stmt::new(StmtKind::Break(Some(Name::new(result, span))), span);
        Some(Stmt::new(StmtKind::Group(vec![store, leave]), span))
    }

    pub fn switch(&mut self, pair: Pair, has_value: bool) -> Built<Stmt> {
        let span = pair.span();
        let is_subject = |part: &Pair| part.as_rule() == Rule::chain;
        let (subjects, parts): (Vec<Pair>, Vec<Pair>) = pair.into_inner().partition(is_subject);
        let mut subjects = self.arguments(subjects.into_iter())?;
        let subject = if subjects.len() == 1 { subjects.remove(0) } else { Expr::new(ExprKind::Tuple(subjects), span) };
        let labels = parts.iter().filter(|part| part.as_rule() == Rule::case_label);
        let is_plain = labels.flat_map(|label| label.clone().into_inner()).all(|part| match part.as_rule() {
            Rule::case_choice => plain_value(&part.first()).is_some(),
            rule => rule == Rule::arrow,
        });

        // With patterns, the subject is the position of the first arm that fits.
        let mut block = Vec::new();
        let subject = if is_plain { subject } else { self.hold(subject, &mut block) };
        let mut tests = Vec::new();
        let mut arms: Vec<Arm> = Vec::new();
        let mut after_arrow = false;
        for part in parts {
            let part_span = part.span();
            if part.as_rule() == Rule::case_label {
                let mut inner = part.into_inner();
                let choices = take_all(&mut inner, Rule::case_choice);
                let values = if is_plain || choices.is_empty() {
                    choices.into_iter().map(|choice| self.case_choice(choice)).collect::<Built<Vec<_>>>()?.concat()
                } else {
                    let fits = choices.into_iter().map(|choice| self.matches(&subject, choice.first()));
                    let fits = any(fits.collect::<Built<Vec<_>>>()?, part_span);
                    let guard = inner.optional(Rule::guard).map(|guard| self.chain(guard)).transpose()?;
                    let position = Expr::int(arms.len() as i64, part_span);
                    tests.push((all([fits].into_iter().chain(guard), part_span), position.clone()));
                    vec![position]
                };
                after_arrow = inner.optional(Rule::arrow).is_some();
                arms.push(Arm { values, body: Vec::new() });
                continue;
            }
            let gives_value = has_value && after_arrow && part.as_rule() == Rule::expression_statement;
            let stmt = match gives_value {
                true => self.expression(part.first()).map(|value| self.yielding(value))?,
                false => Some(self.statement(part)?),
            };
            let arm = arms.last_mut().ok_or_else(|| Diagnostic::error(messages::before_first_case()).at(part_span))?;
            arm.body.extend(stmt.into_iter().chain(after_arrow.then(|| Stmt::new(StmtKind::Break(None), part_span))));
        }
        let subject = match is_plain {
            true => subject,
            false => tests
                .into_iter()
                .rev()
                .fold(Expr::int(-1, span), |other, (test, at)| Expr::conditional(test, at, other)),
        };
        block.push(Stmt::new(StmtKind::Switch { subject, arms, falls_through: true }, span));
        Ok(Stmt::new(StmtKind::Block(block), span))
    }

    fn case_choice(&mut self, choice: Pair) -> Built<Vec<Expr>> {
        let (span, mut parts) = (choice.span(), choice.into_inner());
        let from = self.chain(plain_value(&parts.required()).expect("the switch has plain values"))?;
        if let Some(to) = parts.next() {
            let (from, to) = (Box::new(from), Box::new(self.operand(to)?));
            return Ok(vec![Expr::new(ExprKind::Range { from, to, step: None }, span)]);
        }
        // Java writes a member of an enum without the enum's name here.
        let member = from.as_name().filter(|_| self.is_java()).unwrap_or_default();
        let of = |owner: &String| Expr::member(Expr::name(owner, span), Name::new(member, span));
        let members: Vec<Expr> = self.survey.enums.owners_of(member).iter().map(of).collect();
        Ok(if members.is_empty() { vec![from] } else { members })
    }

    /// `from x in items where … select …`.
    pub fn query(&mut self, pair: Pair) -> Built<Expr> {
        let span = pair.span();
        let generator = |element, clauses| {
            let comprehension = Comprehension { kind: ComprehensionKind::Generator, element, clauses };
            Expr::new(ExprKind::Comprehension(Box::new(comprehension)), span)
        };
        limits::check_chain(&pair)?;
        let mut variables: Vec<Expr> = Vec::new();
        let mut clauses = Vec::new();
        let mut steps = pair.into_inner();
        let selected = steps.next_back().expect("a query ends in `select`");
        for step in steps {
            let (rule, mut parts) = (step.as_rule(), step.into_inner());
            match rule {
                Rule::query_where => clauses.push(Clause::If(self.chain(parts.required())?)),
                Rule::query_order => {
                    let row = Expr::new(ExprKind::Tuple(variables.clone()), span);
                    let mut items = generator(row.clone(), std::mem::take(&mut clauses));
                    // Sorting is stable, so the last key goes first.
                    for key in parts.rev() {
                        let mut key = key.into_inner();
                        let body: Block = vec![Stmt::returning(self.chain(key.required())?)];
                        let lambda = Function::lambda(vec![Parameter::new(row.clone())], body, span);
                        let method = if key.next().is_some() { "OrderByDescending" } else { "OrderBy" };
                        items = method_call(items, method, vec![lambda], span);
                    }
                    clauses.push(Clause::For { target: row, items });
                }
                _ => {
                    let name = name_of(&parts.required());
                    let (target, value) = (Expr::name(name.text, name.span), self.chain(parts.required())?);
                    let items =
                        if rule == Rule::query_let { Expr::new(ExprKind::List(vec![value]), span) } else { value };
                    variables.push(target.clone());
                    clauses.push(Clause::For { target, items });
                }
            }
        }
        // It runs afresh each time that it is walked.
        let steps =
            Function::lambda(Vec::new(), vec![Stmt::returning(generator(self.chain(selected)?, clauses))], span);
        Ok(Expr::builtin(Helper::Repeatable, vec![steps], span))
    }
}
