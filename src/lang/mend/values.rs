//! A value that a hand-in uses as what it is not: typed text as a number, a number as a range, a stub as a command.

use std::collections::HashSet;

use super::draft::{Edit, Mend};
use super::messages;
use super::names::Names;
use super::scan::{SIGHT, Scan};
use super::shelves::VALUES;
use crate::base::source::Span;
use crate::lang::stdlib::Role as Listed;
use crate::lang::syntax::ast::*;
use crate::lang::syntax::tokens::Class;
use crate::lang::syntax::{Dialect, Effect};

const CONVERTERS: [&str; 7] = ["int", "float", "eval", "Number", "parseInt", "parseFloat", "JSON"];

pub fn find(program: &[Stmt], names: &Names) -> Vec<Mend> {
    if !names.is_hand_in {
        return Vec::new();
    }
    let scan = names.scan;
    let is_plus = |at: usize| scan.key(at) == "+" && at > 0 && !scan.ends_operand(at - 1);
    let converts = !matches!(scan.dialect, Dialect::Python | Dialect::JavaScript)
        || (0..scan.tokens.len()).any(|at| scan.is(at, &CONVERTERS) || is_plus(at));
    let mut finder = Finder { names, scan, converts, typed: HashSet::new(), lists: HashSet::new(), found: Vec::new() };
    finder.block(program);
    (0..scan.tokens.len()).for_each(|at| finder.token(at));
    finder.found
}

struct Finder<'a, 's, 't> {
    names: &'a Names<'s, 't>,
    scan: &'s Scan<'t>,
    /// The program makes numbers of its input somewhere, or its language does.
    converts: bool,
    /// Variables that hold a line of input, or its words.
    typed: HashSet<&'a str>,
    /// Variables that are given a list.
    lists: HashSet<&'a str>,
    found: Vec<Mend>,
}

impl<'a> Finder<'a, '_, '_> {
    fn push(&mut self, edits: impl IntoIterator<Item = Edit>) {
        self.found.push(Mend::of(edits.into_iter().collect(), 1));
    }

    fn written(&self, span: Span) -> &str {
        self.scan.text.get(span.range()).unwrap_or_default()
    }

    fn is_typed(&self, value: &Expr) -> bool {
        let text = self.written(value.span);
        let first = text.split(['(', '[', '.']).next().unwrap_or_default().trim();
        let is_reader = ["input", "prompt", "readline"].contains(&first) && !self.names.survey.is_bound(first);
        is_reader || (self.typed.contains(first) && !text.contains("length"))
    }

    fn store(&mut self, target: &'a Expr, value: &'a Expr, stmt: Span) {
        if matches!(value.kind, ExprKind::List(_)) {
            self.lists.extend(target.as_name());
        }
        if let (ExprKind::Tuple(items), Dialect::Python) = (&target.kind, self.scan.dialect) {
            self.unpacking(items, value);
        }
        if self.converts || !self.is_typed(value) {
            return;
        }
        let is_number = |name: &&str| self.names.survey.names.get(name).is_some_and(|used| used.is_number);
        let numbers: Vec<_> = match &target.kind {
            ExprKind::Tuple(items) | ExprKind::List(items) if items.len() == 2 => {
                items.iter().filter_map(Expr::as_name).filter(is_number).collect()
            }
            ExprKind::Tuple(items) | ExprKind::List(items) => items.iter().take(2).filter_map(Expr::as_name).collect(),
            _ => target.as_name().into_iter().filter(is_number).collect(),
        };
        self.typed.extend(target.as_name().filter(|_| numbers.is_empty()));
        let converter = if self.scan.dialect == Dialect::Python { "int" } else { "Number" };
        let (scan, end) = (self.scan, value.span.end as usize);
        let edits = match target.as_name() {
            _ if numbers.is_empty() || !scan.text.is_char_boundary(end) => return,
            Some(_) => vec![Edit::insert(value.span.start as usize, format!("{converter}(")), Edit::insert(end, ")")],
            None => {
                let keyword = scan.line_of(scan.token_at(stmt.start as usize)).tokens.start;
                let constant = (scan.key(keyword) == "const").then(|| Edit::respell(scan, keyword, "let"));
                let conversions: Vec<_> =
                    numbers.iter().map(|name| format!("; {name} = {converter}({name})")).collect();
                let added = Edit::insert(end, conversions.concat()).noting(messages::as_numbers(numbers.join("`, `")));
                constant.into_iter().chain([added]).collect()
            }
        };
        self.push(edits);
    }

    /// `a, b = 0`, `x, y = int(input())`, and a direction among what `map(int, …)` converts.
    fn unpacking(&mut self, targets: &[Expr], value: &Expr) {
        let (scan, text) = (self.scan, self.written(value.span).replace(' ', ""));
        let names: Vec<_> = targets.iter().map_while(Expr::as_name).collect();
        let is_direction = |at: usize| scan.words.is_direction(scan.key(at).trim_matches(['"', '\'']));
        let is_compared = |name: &str| {
            (0..scan.tokens.len()).any(|at| scan.key(at) == name && scan.key(at + 1) == "==" && is_direction(at + 2))
        };
        let is_whole = text.starts_with("int(input(");
        match names[..] {
            _ if names.len() < targets.len() => {}
            [x, y, direction] if is_whole || (text.starts_with("map(int,input(") && is_compared(direction)) => {
                let is_own = scan.words.directions.iter().any(|word| self.names.survey.is_bound(word));
                let now = format!("input().split(); {x} = int({x}); {y} = int({y})");
                self.found.extend((!is_own).then(|| Edit::new(value.span.range(), now).into()));
            }
            [_, _] if is_whole => self.push([Edit::new(value.span.range(), "map(int, input().split())")]),
            [_, _, ..] if matches!(value.kind, ExprKind::Int(_) | ExprKind::Bool(_)) => {
                let place = targets[0].span.to(targets[targets.len() - 1].span).range();
                self.push([Edit::new(place, names.join(" = "))]);
            }
            _ => {}
        }
    }

    /// `for i in size_x`, and JavaScript's `for (d in directions)`, which would give their indices.
    fn each(&mut self, target: &Expr, items: &Expr, looped: Span) {
        let (scan, text) = (self.scan, self.written(items.span));
        let word = scan.token_at(looped.start as usize);
        let Some(sign) = (word..scan.line_of(word).tokens.end).find(|&at| scan.key(at) == "in") else { return };
        if scan.dialect == Dialect::JavaScript {
            let is_list =
                scan.key(sign + 1) == "[" || (self.lists.contains(scan.key(sign + 1)) && scan.key(sign + 2) == ")");
            let is_index = |at: usize| {
                Some(scan.key(at)) == target.as_name() && scan.is(at - 1, &["[", "+"]) && scan.key(at + 1) != "["
            };
            let is_item = |at: usize| {
                let is_passed =
                    scan.enclosing(at).is_some_and(|opener| scan.calls_world(opener)) && scan.key(at + 1) == ")";
                Some(scan.key(at)) == target.as_name() && (is_passed || scan.is(at + 1, &["[", "."]))
            };
            let mut body = sign + 1..scan.token_at(looped.end as usize);
            if scan.before(sign) == "]" || (is_list && !body.clone().any(is_index) && body.any(is_item)) {
                self.push([Edit::respell(scan, sign, "of")]);
            }
            return;
        }
        let first = scan.token_at(items.span.start as usize);
        let is_size = scan.words.is_size(scan.key(first)) && !self.names.survey.is_bound(scan.key(first));
        let is_length = text.starts_with("len(") && !self.names.survey.is_bound("len");
        let is_count = matches!(items.kind, ExprKind::Name(_) | ExprKind::Call { .. } | ExprKind::Binary { .. });
        if scan.language.by_lines && first == sign + 1 && is_count && (is_size || is_length) && !text.contains('[') {
            self.push([Edit::insert(items.span.start as usize, "range("), Edit::insert(items.span.end as usize, ")")]);
        }
    }

    fn token(&mut self, at: usize) {
        let scan = self.scan;
        match (scan.tokens[at].class, scan.key(at)) {
            (Class::Quoted, _) => self.template(at),
            (_, "[") if scan.touches(at) && scan.is_name(at - 1) => self.square_call(at),
            (_, "==" | "!=") if scan.dialect == Dialect::Java => self.same_string(at),
            (_, "==" | "!=") if scan.dialect == Dialect::Cpp => self.same_letters(at),
            _ => {}
        }
    }

    /// `range[0, n]` and `a.append[x]`.
    fn square_call(&mut self, opener: usize) {
        let (scan, name) = (self.scan, self.scan.before(opener));
        let is_member = scan.before(opener - 1) == ".";
        let is_function = match scan.words.command(name) {
            _ if is_member => ["append", "add", "push", "push_back"].contains(&name) && !self.names.is_own_member(name),
            _ if self.names.survey.is_bound(name) || self.names.familiar.defines(name) => false,
            Some(command) => command.effect != Effect::Reads || (name == "get" && scan.dialect == Dialect::Python),
            None => ["range", "len"].contains(&name) && self.names.shelves.has(name, &[Listed::Function]),
        };
        let is_call = is_member || scan.words.command(name).is_none() || scan.calls_world(opener);
        if let Some(closer) = scan.partner(opener).filter(|_| is_function && is_call && scan.dialect == Dialect::Python)
        {
            self.push([Edit::respell(scan, opener, "("), Edit::respell(scan, closer, ")")]);
        }
    }

    /// A string with `{name}` in it that lacks the sign of a template, and is printed as it is.
    fn template(&mut self, at: usize) {
        let (scan, token) = (self.scan, self.scan.tokens[at]);
        let is_printed = scan.before(at) == "(" && scan.key(at + 1) == ")" && scan.says(scan.before(at - 1));
        let mut holes =
            token.text.split('{').skip(1).map(|hole| hole.split(['}', '[', '.']).next().unwrap_or_default());
        let is_variable = |name: &str| self.names.survey.is_bound(name) || self.names.shelves.has(name, VALUES);
        if !is_printed || !token.text.contains('}') || token.text.starts_with('`') || !holes.all(is_variable) {
            return;
        }
        match scan.dialect {
            Dialect::Python => self.push([Edit::insert(token.start, "f")]),
            Dialect::CSharp => self.push([Edit::insert(token.start, "$")]),
            Dialect::JavaScript if token.text.contains("${") => {
                self.push([token.start, token.end() - 1].map(|quote| Edit::new(quote..quote + 1, "`")));
            }
            _ => {}
        }
    }

    /// In C, an array of letters is never `==` to a string.
    fn same_letters(&mut self, sign: usize) {
        let scan = self.scan;
        let Some(name) =
            sign.checked_sub(1).filter(|&name| scan.is_name(name) && !matches!(scan.before(name), "." | "->" | "*"))
        else {
            return;
        };
        let is_declared = |&at: &usize| {
            scan.key(at) == scan.key(name) && !scan.is(at + 1, &["==", "!="]) && type_of(scan, at).is_some()
        };
        let is_letters =
            |at: usize| type_of(scan, at) == Some("char") && (scan.key(at + 1) == "[" || scan.before(at) == "*");
        if scan.key(sign + 1).starts_with('"') && (0..name).rev().find(is_declared).is_some_and(is_letters) {
            let place = scan.tokens[name].start..scan.tokens[sign + 1].end();
            let now = format!("strcmp({}, {}) {} 0", scan.key(name), scan.key(sign + 1), scan.key(sign));
            self.push([Edit::new(place, now)]);
        }
    }

    /// In Java, a direction that was read is never `==` to one in the program.
    fn same_string(&mut self, sign: usize) {
        let scan = self.scan;
        let word = scan.key(sign + 1);
        let is_direction = scan.words.is_direction(word.trim_matches('"')) && !self.names.survey.is_bound(word);
        let reads = (0..scan.tokens.len()).any(|at| scan.is(at, &["next", "nextLine", "readLine"]));
        let is_plain = sign > 0 && (scan.is_name(sign - 1) || scan.before(sign) == "]") && scan.key(sign + 2) != ".";
        if is_direction && is_plain && reads {
            let negation = if scan.key(sign) == "!=" { " == false" } else { "" };
            let place = scan.tokens[sign - 1].end()..scan.tokens[sign + 1].end();
            self.push([Edit::new(place, format!(".equals({word}){negation}"))]);
        }
    }
}

/// `char` or `string`, if a declaration of that type has this name among its own.
fn type_of<'s>(scan: &'s Scan, name: usize) -> Option<&'s str> {
    let start = name - usize::from(matches!(scan.before(name), "*" | "&"));
    let is_listed = scan.before(start) == "," && scan.enclosing(name).is_none_or(|opener| scan.key(opener) == "{");
    let first = (0..start).rev().take(SIGHT).find(|&at| scan.starts_statement(at)).filter(|_| is_listed);
    Some(first.map_or(scan.before(start), |first| scan.key(first)))
        .filter(|word| matches!(*word, "char" | "string" | "String"))
}

impl<'a> Visit<'a> for Finder<'a, '_, '_> {
    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::Expr(Expr { kind: ExprKind::Assign { target, op: None, value }, .. }) => {
                self.store(target, value, stmt.span);
            }
            StmtKind::Declare(declaration) if let Some(value) = &declaration.value => {
                self.store(&declaration.pattern, value, stmt.span);
            }
            StmtKind::Loop(looped) if let LoopHead::Each { target, items, .. } = &looped.head => {
                self.each(target, items, stmt.span);
            }
            _ => {}
        }
        walk::stmt(self, stmt);
    }

    /// A command of the world with an empty body only says that the command is given.
    fn function(&mut self, function: &'a Function) {
        let is_idle = |stmt: &Stmt| match &stmt.kind {
            StmtKind::Expr(expr) => matches!(expr.kind, ExprKind::Nil | ExprKind::Text(_)),
            StmtKind::Group(inner) | StmtKind::Block(inner) => inner.is_empty(),
            _ => false,
        };
        let Name { text, span } = &function.name;
        let command = self.scan.words.command(text).filter(|_| self.written(*span) == text);
        if command.is_some_and(|command| command.arguments.contains(&function.parameters.len()))
            && function.body.iter().all(is_idle)
        {
            self.push([Edit::new(span.range(), format!("{text}_stub")).noting(messages::stub(text))]);
        }
        walk::function(self, function);
    }
}
