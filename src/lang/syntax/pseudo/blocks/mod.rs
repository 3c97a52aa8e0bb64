//! Nests a flat run of items into blocks.
//!
//! Braces and `begin … end` always mean what they say. Other blocks end by indentation or by a
//! closing word; each way of reading is tried in turn, and the first that accounts for every closing
//! word is taken.

mod messages;

use self::messages::*;
use super::items::{Item, Kind};
use super::{Pair, Result, Rule, has, place};
use crate::base::diagnostic::{self, Diagnostic, Text};
use crate::lang::syntax::limits::nested_too_deeply;

pub const MAX_DEPTH: usize = 200;

/// A statement with its block, and with the `else`, `catch` or closing condition that follow it.
pub struct Node<'i> {
    pub pair: Pair<'i>,
    pub kind: Kind,
    pub body: Vec<Node<'i>>,
    pub tails: Vec<Node<'i>>,
    /// The `if …` after a statement.
    pub condition: Option<Pair<'i>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    /// By indentation, with each closing word right under its head.
    Aligned,
    /// By indentation, with closing words for `begin` alone, as in Pascal.
    BeginsOnly,
    /// By closing words alone. `if a then b` may need one too, and `else if` may need two.
    Closed { one_liners: bool, nested_else: bool },
    /// By indentation, with closing words wherever they fit.
    Loose,
}

/// Where a run of statements stands.
#[derive(Clone, Copy, Default)]
struct Run {
    /// The run ends at a line indented no more than this.
    floor: Option<usize>,
    in_switch: bool,
    in_do: bool,
}

pub struct Surroundings<'a> {
    pub in_switch: bool,
    pub top_level: bool,
    /// Whether `name(a, b)` with an indented block under it may define a function.
    pub may_define: &'a dyn Fn(&Pair) -> bool,
}

pub fn nest<'i>(items: &[Item<'i>], around: &Surroundings, warnings: &mut Vec<Diagnostic>) -> Result<Vec<Node<'i>>> {
    let count = |kind| items.iter().filter(|item| item.kind == kind).count();
    let only_the_program_ends = count(Kind::End) == 1 && items.last().is_some_and(|last| last.kind == Kind::End);
    let mut readings = Vec::new();
    if count(Kind::End) > 0 {
        readings.push(Reading::Aligned);
        readings.extend((count(Kind::Begin) > 0).then_some(Reading::BeginsOnly));
        if !(only_the_program_ends && items.iter().any(|item| item.colon)) {
            let ways = [(false, false), (true, false), (true, true), (false, true)];
            readings.extend(ways.map(|(one_liners, nested_else)| Reading::Closed { one_liners, nested_else }));
        }
    }
    readings.push(Reading::Loose);
    let uses = |blank| items.iter().any(|item| item.margin.contains(blank));
    let tabs: &[usize] = if uses('\t') && uses(' ') { &[4, 8, 2] } else { &[4] };

    let mut failure = None;
    for reading in readings {
        let attempts = tabs.iter().map(|&tab| {
            let mut nesting = Nesting { items, around, reading, tab, at: 0, depth: 0, doubts: 0, warnings: Vec::new() };
            nesting.all().map(|nodes| (nodes, nesting))
        });
        match attempts
            .min_by_key(|attempt| attempt.as_ref().map_or(usize::MAX, |(_, done)| done.warnings.len() + done.doubts))
        {
            Some(Ok((nodes, mut nesting))) => {
                warnings.append(&mut nesting.warnings);
                return Ok(nodes);
            }
            Some(Err(error)) => failure = Some(error),
            None => {}
        }
    }
    Err(failure.expect("at least one reading was tried"))
}

/// Whether more lines could mend this error.
pub fn wants_more(error: &Diagnostic) -> bool {
    error.kind == diagnostic::Kind::Unfinished
}

struct Nesting<'a, 'i> {
    items: &'a [Item<'i>],
    around: &'a Surroundings<'a>,
    reading: Reading,
    tab: usize,
    at: usize,
    depth: usize,
    /// Lines indented for no reason, which tell a wrong tab width.
    doubts: usize,
    warnings: Vec<Diagnostic>,
}

/// How a body ended, which says whether a closing word may follow.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BodyForm {
    Bracketed,
    OneLine,
    Lines,
}

impl<'a, 'i> Nesting<'a, 'i> {
    fn all(&mut self) -> Result<Vec<Node<'i>>> {
        let nodes = self.run(Run { in_switch: self.around.in_switch, ..Run::default() })?;
        let may_end_program = self.around.top_level && !matches!(self.reading, Reading::Aligned | Reading::BeginsOnly);
        match self.peek() {
            None => Ok(nodes),
            Some(item) if item.kind == Kind::End && may_end_program && self.at + 1 == self.items.len() => Ok(nodes),
            Some(item) if item.kind == Kind::End => Err(fault(item, closes_nothing(first_word(item)), align_it())),
            Some(item) => Err(fault(item, belongs_to_nothing(first_word(item)), align_it())),
        }
    }

    fn peek(&self) -> Option<&'a Item<'i>> {
        self.items.get(self.at)
    }

    fn take(&mut self, wanted: impl FnOnce(&Self, &Item) -> bool) -> Option<&'a Item<'i>> {
        let item = self.peek().filter(|item| wanted(self, item))?;
        self.at += 1;
        Some(item)
    }

    fn indent(&self, item: &Item) -> usize {
        item.indent(self.tab)
    }

    fn by_words(&self) -> bool {
        matches!(self.reading, Reading::Closed { .. })
    }

    /// Whether the next item is a `while` or `until` with no block of its own.
    fn at_bare_condition(&self) -> bool {
        let Some(item) = self.peek().filter(|item| matches!(item.kind, Kind::While | Kind::Until)) else {
            return false;
        };
        let has_body = self.items.get(self.at + 1).is_some_and(|next| {
            matches!(next.kind, Kind::Braces | Kind::Begin)
                || (next.kind != Kind::End && !next.starts_line)
                || self.indent(next) > self.indent(item)
        });
        !item.opened && (item.before_semicolon || !has_body)
    }

    fn ends(&self, run: Run, item: &Item) -> bool {
        let outdented = item.starts_line && run.floor.is_some_and(|floor| self.indent(item) <= floor);
        match item.kind {
            Kind::End | Kind::Elif | Kind::Handler => true,
            Kind::Else => outdented || !run.in_switch,
            Kind::Until => outdented || self.at_bare_condition(),
            Kind::While => outdented || (run.in_do && self.at_bare_condition()),
            Kind::Arm if run.in_switch => run.floor.is_some_and(|floor| self.indent(item) < floor),
            Kind::Arm => outdented || item.pair.as_rule() != Rule::statement,
            _ => outdented,
        }
    }

    fn run(&mut self, run: Run) -> Result<Vec<Node<'i>>> {
        let mut nodes = Vec::new();
        let mut level = None;
        while let Some(item) = self.peek().filter(|item| !self.ends(run, item)) {
            if item.starts_line && !run.in_switch && item.pair.as_rule() != Rule::label {
                let (indent, level) = (self.indent(item), *level.get_or_insert(self.indent(item)));
                self.doubts += usize::from(indent != level);
                if indent < level && run.floor.is_some() {
                    self.warnings.push(Diagnostic::warning(uneven_inside()).at(place(&item.pair)));
                }
            }
            nodes.push(self.statement(run)?);
        }
        Ok(nodes)
    }

    fn statement(&mut self, run: Run) -> Result<Node<'i>> {
        let head = &self.items[self.at];
        self.at += 1;
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(nested_too_deeply(place(&head.pair)));
        }
        let mut node = leaf(head);
        let block_follows = self.peek().is_some_and(|next| {
            matches!(next.kind, Kind::Begin | Kind::Braces)
                || (next.starts_line && self.indent(next) > self.indent(head))
        });
        match head.kind {
            Kind::Begin if !head.opens_loop() => node.body = self.until_end(head, Run::default())?,
            Kind::Signature
                if block_follows
                    && self.depth == 1
                    && self.around.top_level
                    && !head.before_semicolon
                    && (self.around.may_define)(&head.pair) =>
            {
                node.kind = Kind::Function;
                self.compound(head, &mut node, run)?;
            }
            Kind::Title if block_follows && !head.pair.as_str().starts_with('p') => {
                node.kind = Kind::Function;
                self.compound(head, &mut node, run)?;
            }
            Kind::Class if has(&head.pair, Rule::parameters) && !block_follows => {}
            Kind::Arm if !run.in_switch => {
                node.body = if block_follows { self.body(head, Run::default())?.0 } else { Vec::new() };
            }
            Kind::Else => node.kind = Kind::Arm,
            Kind::Simple | Kind::Declaration | Kind::Signature | Kind::Braces | Kind::Title | Kind::Arm => {}
            _ => self.compound(head, &mut node, run)?,
        }
        self.depth -= 1;
        Ok(node)
    }

    fn compound(&mut self, head: &'a Item<'i>, node: &mut Node<'i>, around: Run) -> Result<()> {
        let in_do = head.kind == Kind::Do || head.opens_loop();
        let (body, mut shape) = self.body(head, Run { floor: None, in_switch: head.kind == Kind::Switch, in_do })?;
        node.body = body;
        if in_do {
            node.kind = Kind::Do;
            let after_braces = shape == BodyForm::Bracketed && head.pair.as_str().starts_with("do");
            let is_tail = |nesting: &Self, item: &Item| {
                (nesting.at_bare_condition() || (after_braces && item.kind == Kind::While))
                    && (nesting.by_words()
                        || around.floor.is_none_or(|floor| nesting.indent(item) > floor)
                        || !item.starts_line)
            };
            if let Some(condition) = self.take(is_tail) {
                node.tails.push(leaf(condition));
                return Ok(());
            }
        }

        let mut merged = 0;
        while let Some(mut tail) = self.take(|nesting, item| nesting.continues(head, node, item, shape, around)) {
            let mut kind = tail.kind;
            let merges = !matches!(self.reading, Reading::Closed { nested_else: true, .. });
            if head.kind == Kind::If
                && kind == Kind::Else
                && merges
                && !tail.colon
                && let Some(inner) = self.take(|_, item| item.kind == Kind::If && !item.starts_line)
            {
                (tail, kind) = (inner, Kind::Elif);
                merged += 1;
            }
            // An `else` takes as much of its line as its `if` does.
            let opened = tail.opened || (kind == Kind::Else && head.opened);
            let (body, tail_shape) = self.body(&Item { opened, ..tail.clone() }, Run::default())?;
            shape = if shape == BodyForm::Lines && tail_shape == BodyForm::OneLine { shape } else { tail_shape };
            node.tails.push(Node { kind, body, ..leaf(tail) });
        }
        self.close(head, shape, merged)
    }

    /// Whether an `else`, `elif` or `catch` belongs to this head.
    fn continues(&self, head: &Item, node: &Node, item: &Item, shape: BodyForm, around: Run) -> bool {
        let last = node.tails.last().map(|tail| tail.kind);
        let fits = match (head.kind, item.kind) {
            (Kind::If, Kind::Elif | Kind::Else) => last != Some(Kind::Else),
            (Kind::Try, Kind::Handler) => true,
            (Kind::Try, Kind::Else) => last == Some(Kind::Handler),
            (Kind::While | Kind::Counted, Kind::Else) => {
                let aligned = head.starts_line && item.starts_line && self.indent(item) == self.indent(head);
                return last.is_none() && head.colon && aligned && !self.by_words();
            }
            _ => false,
        };
        let placed = match self.reading {
            _ if !item.starts_line => true,
            Reading::Closed { one_liners, .. } => {
                one_liners || shape != BodyForm::OneLine || self.indent(item) >= self.indent(head)
            }
            _ if around.in_switch => {
                self.indent(item) >= self.indent(head) && (head.starts_line || self.indent(item) > self.indent(head))
            }
            _ => around.floor.is_none_or(|floor| self.indent(item) > floor),
        };
        fits && placed
    }

    fn close(&mut self, head: &Item, shape: BodyForm, merged: usize) -> Result<()> {
        let is_pascal_case = has(&head.pair, Rule::k_of);
        let fits = |nesting: &Self, item: &Item| {
            let (own, heads) = (nesting.indent(item), nesting.indent(head));
            item.kind == Kind::End
                && shape != BodyForm::Bracketed
                && match nesting.reading {
                    Reading::BeginsOnly => is_pascal_case,
                    _ if !item.starts_line => true,
                    Reading::Aligned => own == heads && (head.starts_line || shape == BodyForm::Lines),
                    Reading::Closed { one_liners, .. } => one_liners || shape == BodyForm::Lines,
                    Reading::Loose => {
                        own >= heads && !(nesting.at + 1 == nesting.items.len() && nesting.depth > 1 && heads == 0)
                    }
                }
        };
        if self.take(fits).is_some() {
            let mut spare = if self.by_words() { 0 } else { merged };
            while spare > 0 && self.take(fits).is_some() {
                spare -= 1;
            }
            return Ok(());
        }
        match (self.reading, shape) {
            (Reading::Closed { .. }, BodyForm::Lines)
            | (Reading::Closed { one_liners: true, .. }, BodyForm::OneLine) => {
                Err(fault(head, never_closed(first_word(head)), add_end()).of_kind(diagnostic::Kind::Unfinished))
            }
            _ => Ok(()),
        }
    }

    fn until_end(&mut self, opener: &Item, run: Run) -> Result<Vec<Node<'i>>> {
        let body = self.run(run)?;
        match self.peek() {
            Some(item) if item.kind == Kind::End => self.at += 1,
            Some(item) => return Err(fault(item, belongs_to_nothing(first_word(item)), align_it())),
            None => {
                return Err(
                    fault(opener, never_closed(first_word(opener)), add_end()).of_kind(diagnostic::Kind::Unfinished)
                );
            }
        }
        Ok(body)
    }

    fn body(&mut self, head: &Item, run: Run) -> Result<(Vec<Node<'i>>, BodyForm)> {
        let is_routine = matches!(head.kind, Kind::Function | Kind::Title | Kind::Signature);
        let declarations =
            self.items[self.at..].iter().take_while(|item| is_routine && item.kind == Kind::Declaration).count();
        if let Some(begin) =
            self.items.get(self.at + declarations).filter(|item| item.kind == Kind::Begin && !head.opens_loop())
        {
            let mut body: Vec<_> = self.items[self.at..][..declarations].iter().map(leaf).collect();
            self.at += declarations + 1;
            body.append(&mut self.until_end(begin, Run { in_do: false, ..run })?);
            return Ok((body, BodyForm::Bracketed));
        }
        if let Some(braces) = self.take(|_, item| item.kind == Kind::Braces) {
            return Ok((vec![leaf(braces)], BodyForm::Bracketed));
        }
        if head.before_semicolon && !head.opened && matches!(head.kind, Kind::While | Kind::Counted) {
            return Ok((Vec::new(), BodyForm::Bracketed));
        }
        let missing = || fault(head, no_body(), no_body_hint()).of_kind(diagnostic::Kind::Unfinished);
        let next = self.peek().ok_or_else(missing)?;
        let indented = Run { floor: Some(self.indent(head)), ..run };
        let in_c_style = !head.opened && (head.kind == Kind::Else || head.pair.as_str().trim_end().ends_with(')'));

        if !next.starts_line {
            let on_next_line = head.pair.as_str().trim_end().contains('\n');
            return match self.reading {
                Reading::Closed { one_liners, .. } if one_liners || on_next_line => {
                    Ok((self.run(run)?, BodyForm::Lines))
                }
                _ if self.ends(run, next) => Ok((Vec::new(), BodyForm::OneLine)),
                _ if self.reading == Reading::BeginsOnly && !run.in_do && !run.in_switch => self.single(indented),
                _ if in_c_style && !self.line_is_closed() => {
                    let single = self.single(indented)?;
                    let jumps = matches!(
                        next.pair.as_rule(),
                        Rule::return_statement | Rule::break_statement | Rule::continue_statement
                    );
                    if !jumps && self.peek().is_some_and(|after| !after.starts_line && !self.ends(run, after)) {
                        self.warnings
                            .push(Diagnostic::warning(only_one()).with_hint(no_body_hint()).at(place(&head.pair)));
                    }
                    Ok(single)
                }
                Reading::Closed { .. } => Ok((self.run(Run { floor: Some(usize::MAX), ..run })?, BodyForm::OneLine)),
                _ => Ok((self.run(indented)?, BodyForm::OneLine)),
            };
        }
        let deeper = self.indent(next) > self.indent(head);
        if self.by_words()
            || (!deeper && run.in_do && !head.colon)
            || (self.reading == Reading::BeginsOnly && has(&head.pair, Rule::k_of))
        {
            return Ok((self.run(run)?, BodyForm::Lines));
        }
        if deeper && in_c_style && next.before_semicolon {
            let body = self.run(Run { floor: Some(self.indent(next) - 1), ..run })?;
            if let Some(after) = self.peek().filter(|after| !self.ends(indented, after)) {
                self.warnings.push(Diagnostic::warning(uneven_outside()).at(place(&after.pair)));
            }
            return Ok((body, BodyForm::Lines));
        }
        if deeper
            || (run.in_switch && next.kind == Kind::Arm)
            || matches!(next.kind, Kind::End | Kind::Else | Kind::Elif)
        {
            return Ok((self.run(indented)?, BodyForm::Lines));
        }
        if self.reading == Reading::Aligned
            || head.colon
            || is_routine
            || self.indent(next) < self.indent(head)
            || self.ends(run, next)
        {
            return Err(missing());
        }
        if !matches!(next.kind, Kind::If | Kind::Counted | Kind::While) {
            self.warnings.push(Diagnostic::warning(only_one()).with_hint(no_body_hint()).at(place(&head.pair)));
        }
        self.single(Run::default())
    }

    fn single(&mut self, run: Run) -> Result<(Vec<Node<'i>>, BodyForm)> {
        // An `else` under the head may still belong to an `if` inside the statement.
        let floor = run.floor.and_then(|floor| floor.checked_sub(1));
        let run = Run { floor, ..Run::default() };
        let mut body = vec![self.statement(run)?];
        while self.items[self.at - 1].before_comma && self.peek().is_some_and(|next| !self.ends(run, next)) {
            body.push(self.statement(run)?);
        }
        Ok((body, BodyForm::OneLine))
    }

    /// Whether a closing word stands later on the current line.
    fn line_is_closed(&self) -> bool {
        self.items[self.at..].iter().take(50).take_while(|item| !item.starts_line).any(|item| item.kind == Kind::End)
    }
}

fn leaf<'i>(item: &Item<'i>) -> Node<'i> {
    Node {
        pair: item.pair.clone(),
        kind: item.kind,
        body: Vec::new(),
        tails: Vec::new(),
        condition: item.condition.clone(),
    }
}

fn first_word<'i>(item: &Item<'i>) -> &'i str {
    super::words::split(item.pair.as_str()).next().unwrap_or("")
}

fn fault(item: &Item, message: Text, hint: Text) -> Diagnostic {
    Diagnostic::error(message).with_hint(hint).at(place(&item.pair))
}
