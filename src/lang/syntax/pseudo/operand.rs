//! Names, literals and brackets, and the calls, indices and members that follow them.

use super::assignment::tuple_of;
use super::expression::{lone_chain, offset, range, step};
use super::{Lowering, Pair, Result, Rule, child, children, has, place};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::{Clause, Comprehension, ComprehensionKind, Entry, Expr, ExprKind, Helper, Name};
use crate::lang::syntax::pairs::{PairExt, PairsExt};
use crate::lang::syntax::{Effect, literal};

messages! {
    wrong_closer() => "a list ends in `]`", "список закрывается скобкой `]`";
}

/// Library functions that are known in any letter case.
const COMMON_WORDS: [&str; 8] = ["print", "input", "read", "len", "max", "min", "abs", "range"];
/// Keyword arguments of library functions. Any other `name = value` among arguments is a comparison.
const LIBRARY_KEYWORDS: [&str; 7] = ["key", "reverse", "end", "sep", "default", "start", "repeat"];

impl Lowering<'_> {
    pub(super) fn variable(&self, name: &Pair) -> Expr {
        let (spelt, folded) = (self.spelling(name), name.as_str());
        match folded {
            _ if self.usage.get(spelt).bound => {
                Expr::name(self.usage.look_alike_of(spelt).unwrap_or(spelt), name.span())
            }
            "this" | "self" | "этот" => Expr::new(ExprKind::This, name.span()),
            "super" => Expr::new(ExprKind::Super, name.span()),
            "__cell" => Expr::name(self.world.named_for(Effect::Reads).unwrap_or(spelt), name.span()),
            "__answer" => Expr::name(self.world.named_for(Effect::Answers).unwrap_or("print"), name.span()),
            "__directions" => {
                let directions = self.world.directions.iter().map(|direction| Expr::name(*direction, name.span()));
                Expr::new(ExprKind::List(directions.collect()), name.span())
            }
            "__cells" => super::field::cells(self.world, name.span()),
            _ => {
                let known = self.world.spelling(folded).or(COMMON_WORDS.into_iter().find(|word| *word == folded));
                let spelling = match known {
                    Some(known) if !self.usage.get(known).bound && !self.usage.get(folded).bound => known,
                    Some(_) => spelt,
                    None => self.usage.twin_of(spelt).unwrap_or(spelt),
                };
                Expr::name(spelling, name.span())
            }
        }
    }

    pub(super) fn operand(&mut self, pair: Pair) -> Result<Expr> {
        crate::lang::syntax::limits::check_chain(&pair)?;
        let mut parts = pair.into_inner();
        let mut value = self.primary(parts.required())?;
        let calls = |facts: super::usage::Facts| facts.is_bare_function && !facts.assigned;
        let is_called = parts.peek().is_some_and(|postfix| postfix.as_rule() == Rule::arguments);
        if !is_called && value.as_name().is_some_and(|name| calls(self.usage.get(name))) {
            let span = value.span;
            value = Expr::call(value, Vec::new(), span);
        }
        let mut optional = false;
        for postfix in parts {
            let span = value.span.to(postfix.span());
            value = match postfix.as_rule() {
                Rule::arguments => self.call(value, postfix, span)?,
                Rule::subscript => self.subscript(value, postfix, span)?,
                Rule::step => step(value, &postfix, true, self.world),
                _ => {
                    if postfix.as_str().trim_start().starts_with('?') {
                        optional = true;
                        value = Expr::new(ExprKind::Optional(Box::new(value)), span);
                    }
                    let member = self.name(&postfix.first());
                    if matches!(member.text.as_str(), "split" | "strip" | "trim" | "lower") {
                        value = self.bare_input(value);
                    }
                    Expr::member(self.text_input(value), member)
                }
            };
        }
        let span = value.span;
        Ok(if optional { Expr::new(ExprKind::OptionalChain(Box::new(value)), span) } else { value })
    }

    /// `input()` gives a number for a line that is one, except where a string's method follows.
    fn text_input(&self, value: Expr) -> Expr {
        match &value.kind {
            ExprKind::Call { callee, .. } if matches!(callee.as_name(), Some(name @ ("input" | "read" | "ввод")) if !self.usage.get(name).bound) => {
                Expr::builtin("read_line", Vec::new(), value.span)
            }
            _ => value,
        }
    }

    pub(super) fn call<'i>(&mut self, callee: Expr, list: Pair<'i>, span: Span) -> Result<Expr> {
        if has(&list, Rule::for_clause) {
            return Ok(Expr::call(callee, vec![self.comprehension(ComprehensionKind::Generator, list)?], span));
        }
        let given: Vec<_> =
            list.into_inner().filter(|part| !matches!(part.as_rule(), Rule::k_reference | Rule::comma)).collect();
        let called = callee.as_name().unwrap_or("");
        let all_named = given.len() > 1 && given.iter().all(|argument| named_argument(argument).is_some());
        let is_answer = self.is_command(called, Effect::Answers) || (called == "dict" && !self.usage.get(called).bound);
        if let ("__symbol", [symbol]) = (called, &given[..]) {
            return Ok(Expr::text(self.spelling(symbol).trim(), span));
        }
        if called == "__symbols" {
            let words = given.iter().map(|symbol| Expr::text(self.spelling(symbol).trim(), span));
            return Ok(Expr::new(ExprKind::List(words.collect()), span));
        }
        // Swift's labels need not be the names of the parameters.
        let is_label = |argument: &Pair| {
            argument.as_rule() == Rule::named
                && match self.usage.functions.get(called) {
                    Some(parameters) => {
                        !self.usage.get(called).is_class
                            && !parameters.contains(&self.spelling(&argument.clone().first()))
                    }
                    None => {
                        (self.world.command(called).is_some() && !is_answer)
                            || self.notation.is_defined_elsewhere(called)
                    }
                }
        };
        let drops_labels = given.iter().any(is_label);
        let unlabelled = |argument: Pair<'i>| match argument.clone().into_inner().next_back() {
            Some(value) if drops_labels && argument.as_rule() == Rule::named => value,
            _ => argument,
        };
        let mut arguments = Vec::new();
        for argument in given.into_iter().map(unlabelled) {
            let accepts = |name: &str| match self.usage.functions.get(called) {
                _ if self.usage.get(called).is_class || called == "dict" => true,
                Some(parameters) => parameters.contains(&name) && (all_named || !arguments.is_empty()),
                None => {
                    (is_answer && all_named)
                        || (LIBRARY_KEYWORDS.contains(&name) && !is_answer && !arguments.is_empty())
                }
            };
            arguments.push(match named_argument(&argument).filter(|(name, _)| accepts(self.spelling(name))) {
                Some((name, value)) => self.keyword_argument(&name, value)?,
                None => self.expression(argument)?,
            });
        }
        // An answer's items are taken in order, however they are counted.
        if is_answer
            && let [Expr { kind: ExprKind::Call { callee, arguments: items }, .. }] = &arguments[..]
            && callee.is_helper(Helper::LuaTable)
        {
            arguments = items.clone();
        }
        if is_answer && let Some(record) = record_of(&arguments, span) {
            return Ok(if called == "dict" { record } else { Expr::call(callee, vec![record], span) });
        }
        if matches!(called, "len" | "size" | "длина" | "размер") {
            arguments = arguments.into_iter().map(|argument| self.as_set(argument)).collect();
        }
        if super::notation::is_type(called) || matches!(called, "split" | "разбить") {
            arguments = arguments.into_iter().map(|argument| self.bare_input(argument)).collect();
        }
        if super::usage::COPIERS.contains(&called) {
            for argument in arguments.iter_mut().filter(|argument| self.is_field(argument)) {
                *argument = super::field::snapshot(self.world, argument.span);
            }
        }
        self.spread_cell(called, &mut arguments);
        // `marks(n)` is an item, as in Basic, where `marks` is a list.
        let facts = self.usage.get(called);
        let is_list = facts.given_items || facts.kind.is_some_and(super::types::Kind::is_container);
        if is_list
            && facts.item_assigned
            && !arguments.is_empty()
            && !self.usage.functions.contains_key(called)
            && !super::notation::is_type(called)
            && !self.notation.is_defined_elsewhere(called)
        {
            return Ok(Expr::index(callee, tuple_of(arguments, span), span));
        }
        Ok(self.foreign_call(&callee, &arguments, span).unwrap_or_else(|| Expr::call(callee, arguments, span)))
    }

    fn keyword_argument(&mut self, name: &Pair, value: Vec<Pair>) -> Result<Expr> {
        let value = Box::new(self.chain(value)?);
        let span = name.span().to(value.span);
        Ok(Expr::new(ExprKind::Keyword { name: self.name(name), value }, span))
    }

    fn subscript(&mut self, object: Expr, subscript: Pair, span: Span) -> Result<Expr> {
        let indices = subscript.into_inner().map(|index| self.index(index)).collect::<Result<Vec<_>>>()?;
        Ok(match (object, &indices[..]) {
            (object, [_, _]) if self.reads_cells(&object) => Expr::call(object, indices, span),
            (Expr { kind: ExprKind::Index { object, index }, .. }, [y]) if self.reads_cells(&object) => {
                Expr::call(*object, vec![*index, y.clone()], span)
            }
            (object, _) => Expr::index(object, tuple_of(indices, span), span),
        })
    }

    fn index(&mut self, index: Pair) -> Result<Expr> {
        let span = place(&index);
        let (mut ends, mut marks) = ([None, None, None], 0);
        for part in index.into_inner() {
            match part.as_rule() {
                Rule::slice_mark => marks += 1,
                _ => ends[marks] = Some(Box::new(self.expression(part)?)),
            }
        }
        let slice = match (marks, ends) {
            (0, [Some(only), ..]) => match only.kind {
                ExprKind::Range { from, to, step } => {
                    ExprKind::Slice { from: Some(from), to: Some(Box::new(offset(*to, 1))), step }
                }
                _ => return Ok(*only),
            },
            (_, [from, to, step]) => ExprKind::Slice { from, to, step },
        };
        Ok(Expr::new(slice, span))
    }

    pub(super) fn primary(&mut self, pair: Pair) -> Result<Expr> {
        let span = place(&pair);
        let kind = match pair.as_rule() {
            Rule::operand => return self.operand(pair),
            Rule::name => return Ok(self.variable(&pair)),
            Rule::number => return literal::unbounded(pair.as_str(), span),
            Rule::lambda => return self.lambda(pair),
            Rule::group => return self.group(pair),
            Rule::braced if self.counts_from_one() => {
                return Ok(Expr::builtin(Helper::LuaTable, vec![self.braced(pair)?], span));
            }
            Rule::braced => return self.braced(pair),
            Rule::new => return self.construction(pair),
            Rule::valued => return Ok(super::results::as_value(self.contents(pair.first())?, span)),
            Rule::truth | Rule::falsehood | Rule::nothing if self.usage.get(self.spelling(&pair)).bound => {
                return Ok(self.variable(&pair));
            }
            Rule::truth => ExprKind::Bool(true),
            Rule::falsehood => ExprKind::Bool(false),
            Rule::nothing => ExprKind::Nil,
            Rule::text if pair.as_str().starts_with('r') => {
                ExprKind::Text(self.text[pair.first().span().range()].to_owned())
            }
            Rule::text => ExprKind::Text(literal::unescape(&self.text[pair.first().span().range()])),
            Rule::format => {
                ExprKind::Format(pair.into_inner().map(|part| self.format_part(part)).collect::<Result<_>>()?)
            }
            Rule::spread => ExprKind::Spread(Box::new(self.expression(pair.first())?)),
            Rule::named => {
                let value = Box::new(
                    self.expression(pair.clone().into_inner().next_back().expect("a value follows the name"))?,
                );
                ExprKind::Keyword { name: self.name(&pair.first()), value }
            }
            Rule::measure => {
                let measured = self.operand(super::part(&pair, Rule::operand))?;
                return Ok(Expr::builtin(Helper::Magnitude, vec![self.as_set(measured)], span));
            }
            _ if has(&pair, Rule::for_clause) => return self.comprehension(ComprehensionKind::List, pair),
            _ => return self.list(pair),
        };
        Ok(Expr::new(kind, span))
    }

    /// A list, or a range in brackets: `[0..n]`, `[0; n]`, `[0, n)`.
    fn list(&mut self, list: Pair) -> Result<Expr> {
        let (span, is_open) = (list.span(), has(&list, Rule::open_end));
        let is_interval = is_open || children(&list, Rule::comma).any(|comma| comma.as_str() == ";");
        let mut items =
            self.expressions(list.into_inner().filter(|part| !matches!(part.as_rule(), Rule::comma | Rule::open_end)))?;
        let (from, to) = match &items[..] {
            [Expr { kind: ExprKind::Range { from, to, .. }, .. }] if is_open => ((**from).clone(), (**to).clone()),
            [Expr { kind: ExprKind::Range { .. }, .. }] => return Ok(items.remove(0)),
            [from, to] if is_open || (is_interval && matches!(from.kind, ExprKind::Int(_))) => {
                (from.clone(), to.clone())
            }
            _ if is_open => return Err(Diagnostic::error(wrong_closer()).at(Span { start: span.end - 1, ..span })),
            _ => return Ok(Expr::new(ExprKind::List(items), span)),
        };
        Ok(range(from, if is_open { offset(to, -1) } else { to }, None))
    }

    fn format_part(&mut self, part: Pair) -> Result<Expr> {
        let (span, written) = (part.span(), &self.text[part.span().range()]);
        match part.as_rule() {
            Rule::format_text => {
                Ok(Expr::text(literal::unescape(&written.replace("{{", "{").replace("}}", "}")), span))
            }
            Rule::template_text => Ok(Expr::text(literal::unescape(written), span)),
            _ => {
                let value = self.expression(part.clone().first())?;
                let Some(specification) = child(&part, Rule::specification) else { return Ok(value) };
                Ok(Expr::builtin("format", vec![value, Expr::text(self.spelling(&specification), span)], span))
            }
        }
    }

    fn group(&mut self, group: Pair) -> Result<Expr> {
        if has(&group, Rule::for_clause) {
            return self.comprehension(ComprehensionKind::Generator, group);
        }
        let (span, is_tuple) = (group.span(), has(&group, Rule::comma));
        let parts: Vec<_> = group.into_inner().filter(|part| part.as_rule() != Rule::comma).collect();
        // `(x = 1, y = 2)` is a record; with one field only where it is assigned, and the field is read somewhere.
        let is_stored = self.text[..span.start as usize].trim_end().ends_with(" =");
        let fields = parts.iter().map(named_argument).collect::<Option<Vec<_>>>().filter(|fields| match &fields[..] {
            [(only, _)] => is_stored && only.as_str().len() > 3 && self.usage.get(self.spelling(only)).used_as_member,
            _ => true,
        });
        let mut items = match fields {
            Some(fields) => {
                fields.into_iter().map(|(name, value)| self.keyword_argument(&name, value)).collect::<Result<_>>()?
            }
            None => self.expressions(parts.into_iter())?,
        };
        let labelled = |item: &Expr| match &item.kind {
            ExprKind::Keyword { name, value } if is_tuple => Some((name.text.clone(), (**value).clone())),
            _ => None,
        };
        if let Some((labels, values)) = items.iter().map(labelled).collect::<Option<(Vec<_>, Vec<_>)>>()
            && self.are_labels(labels.iter().map(String::as_str))
        {
            return Ok(Expr::new(ExprKind::Tuple(values), span));
        }
        if let Some(record) = record_of(&items, span) {
            return Ok(record);
        }
        Ok(if items.len() == 1 && !is_tuple {
            self.first_assignment(items.remove(0))
        } else {
            Expr::new(ExprKind::Tuple(items), span)
        })
    }

    /// `{a, b}` is a list until its use says otherwise, and `{a: b}` a dictionary.
    fn braced(&mut self, braced: Pair) -> Result<Expr> {
        let span = braced.span();
        let mut entries = Vec::new();
        for entry in children(&braced, Rule::entry) {
            let mut parts = entry.clone().into_inner().filter(|part| part.as_rule() != Rule::arrow);
            entries.push(match (parts.next(), parts.next()) {
                (Some(key), Some(value)) if !matches!(value.as_rule(), Rule::question | Rule::if_else) => {
                    (self.table_key(key)?, Some(self.expression(value)?))
                }
                _ => (self.conditional(entry)?, None),
            });
        }
        if has(&braced, Rule::for_clause) {
            let (kind, element) = match entries.remove(0) {
                (key, Some(value)) => (ComprehensionKind::Dict, tuple_of(vec![key, value], span)),
                (element, None) => (ComprehensionKind::Set, element),
            };
            return self.with_clauses(kind, element, &braced);
        }
        // `{x, y, score}` is a record where `.score` is read somewhere.
        let is_read =
            |name: &str| name.len() > 2 && !self.world.is_direction(name) && self.usage.get(name).used_as_member;
        let is_record = !self.counts_from_one()
            && entries.iter().all(|(key, _)| key.as_name().is_some())
            && entries.iter().any(|(key, _)| key.as_name().is_some_and(is_read));
        if !entries.is_empty() && !is_record && entries.iter().all(|(_, value)| value.is_none()) {
            return Ok(Expr::new(ExprKind::List(entries.into_iter().map(|(item, _)| item).collect()), span));
        }
        let names_fields = self.counts_from_one() || self.names_fields(&entries);
        let entry = |(key, value): (Expr, Option<Expr>)| match (key.as_name(), value) {
            (Some(name), value) if names_fields || value.is_none() => {
                Entry::Pair(Expr::text(name, key.span), value.unwrap_or_else(|| key.clone()))
            }
            (_, Some(value)) => Entry::Pair(key, value),
            (_, None) => Entry::Spread(match key.kind {
                ExprKind::Spread(inner) => *inner,
                _ => key,
            }),
        };
        Ok(Expr::new(ExprKind::Dict(entries.into_iter().map(entry).collect()), span))
    }

    /// Lua puts a computed key in square brackets.
    fn table_key(&mut self, key: Pair) -> Result<Expr> {
        let key = self.expression(key)?;
        let span = key.span;
        Ok(if self.counts_from_one() && matches!(key.kind, ExprKind::List(_)) {
            Expr::index(key, Expr::int(0, span), span)
        } else {
            key
        })
    }

    /// Whether bare keys are the names of fields, as in `{x: 1, score: s}`, rather than variables.
    fn names_fields(&self, entries: &[(Expr, Option<Expr>)]) -> bool {
        let keys: Vec<_> = entries.iter().filter_map(|(key, value)| Some((key.as_name()?, value))).collect();
        let is_constant = |key: &str| self.world.is_direction(key) || !key.contains(char::is_lowercase);
        let is_library_constant =
            |key: &str| self.world.spelling(key).is_some_and(|name| self.world.is_direction(name));
        let is_field = |(key, value): &(&str, &Option<Expr>)| {
            let facts = self.usage.get(key);
            !is_library_constant(key)
                && (!facts.bound
                    || facts.used_as_member
                    || value.as_ref().is_none_or(|value| value.as_name() == Some(key)))
        };
        keys.iter().any(is_field)
            || (keys.len() > 1
                && keys.iter().any(|(key, _)| !is_constant(key) && matches!(*key, "x" | "y" | "х" | "у")))
    }

    fn comprehension(&mut self, kind: ComprehensionKind, pair: Pair) -> Result<Expr> {
        let element =
            self.expressions(pair.clone().into_inner().take_while(|part| part.as_rule() != Rule::for_clause))?;
        self.with_clauses(kind, tuple_of(element, pair.span()), &pair)
    }

    fn with_clauses(&mut self, kind: ComprehensionKind, element: Expr, pair: &Pair) -> Result<Expr> {
        let mut clauses = Vec::new();
        for clause in pair
            .clone()
            .into_inner()
            .filter(|part| matches!(part.as_rule(), Rule::for_clause | Rule::next_clause | Rule::if_clause))
        {
            let value = self.expression(super::part(&clause, Rule::chain))?;
            clauses.push(match child(&clause, Rule::patterns) {
                Some(patterns) => {
                    let items = self.counted(value, &clause)?;
                    Clause::For { target: self.pattern(patterns), items: self.up_to_count(items) }
                }
                None => Clause::If(value),
            });
        }
        Ok(Expr::new(ExprKind::Comprehension(Box::new(Comprehension { kind, element, clauses })), pair.span()))
    }

    fn construction(&mut self, pair: Pair) -> Result<Expr> {
        let (span, ty) = (place(&pair), super::part(&pair, Rule::ty));
        let written = self.written_type(&ty)?;
        let items = child(&pair, Rule::braced).map(|braced| self.braced(braced)).transpose()?;
        let arguments = child(&pair, Rule::arguments);
        match (written.kind, items, arguments) {
            (Some(kind), Some(items), _) => Ok(kind.start(Some(items), span)),
            (None, _, Some(arguments)) => self.call(self.variable(&ty.first()), arguments, span),
            (None, _, None) => Ok(Expr::call(self.variable(&ty.first()), Vec::new(), span)),
            (Some(_), None, arguments) => {
                let arguments = self.expressions(arguments.into_iter().flat_map(Pair::into_inner))?;
                Ok(super::declaration::construct(written, arguments, span))
            }
        }
    }
}

/// The name and the value's tokens of an argument that reads `name = value`.
fn named_argument<'i>(argument: &Pair<'i>) -> Option<(Pair<'i>, Vec<Pair<'i>>)> {
    let mut tokens = lone_chain(argument)
        .filter(|tokens| tokens.len() > 2 && tokens.len() < 100 && tokens[1].as_rule() == Rule::equals)?;
    let value = tokens.split_off(2);
    let mut parts = tokens.swap_remove(0).into_inner();
    Some((parts.next().filter(|name| name.as_rule() == Rule::name && parts.is_empty())?, value))
}

/// `(x: 1, y: 2)` as a dictionary.
fn record_of(items: &[Expr], span: Span) -> Option<Expr> {
    let field = |item: &Expr| match &item.kind {
        ExprKind::Keyword { name: Name { text, span }, value } => {
            Some(Entry::Pair(Expr::text(text, *span), (**value).clone()))
        }
        _ => None,
    };
    let entries = items.iter().map(field).collect::<Option<Vec<_>>>().filter(|entries| !entries.is_empty())?;
    Some(Expr::new(ExprKind::Dict(entries), span))
}
