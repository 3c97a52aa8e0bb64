//! `create(name[, size][, kind])`, whose size is free-form.

use super::types::{Kind, Written, bounds_of};
use super::{Lowering, Pair, Result, Rule, child, place};
use crate::base::diagnostic::{Diagnostic, did_you_mean};
use crate::base::source::Span;
use crate::lang::syntax::ast::{
    BinaryOp, Binding, Bounds, Declaration, Expr, ExprKind, Helper, ListKind, Stmt, StmtKind,
};
use crate::lang::syntax::literal;
use crate::lang::syntax::pairs::PairExt;

messages! {
    needs_name() => "`create` needs the name of the new variable first", "в `create` первым должно идти имя новой переменной";
    create_example() =>
        "for example, `create(cells, list)` or `create(copy, 8, 8, matrix)`",
        "например, `create(cells, list)` или `create(copy, 8, 8, matrix)`";
    unknown_kind(word) => "`create` does not know the kind `{word}`", "`create` не знает структуру `{word}`";
    kinds_hint() =>
        "the kinds are array, list, stack, queue, dict, set, matrix, int, real, bool and string",
        "бывают array, list, stack, queue, dict, set, matrix, int, real, bool и string";
}

const KINDS: [&str; 12] =
    ["array", "list", "stack", "queue", "dict", "matrix", "массив", "список", "стек", "очередь", "словарь", "матрица"];
/// Words that say nothing new, as in `create an empty list cells`.
const FILLERS: [&str; 12] = [
    "a",
    "an",
    "new",
    "empty",
    "variable",
    "пустой",
    "пустую",
    "пустое",
    "переменную",
    "переменная",
    "двумерный",
    "var",
];

/// What the arguments after the name say.
#[derive(Default)]
struct Request {
    written: Written,
    sizes: Vec<Expr>,
    items: Option<Expr>,
}

impl<'a> Lowering<'a> {
    pub(super) fn create(&mut self, statement: Pair) -> Result<Stmt> {
        let span = place(&statement);
        let is_item =
            |item: &Pair| matches!(item.as_rule(), Rule::kind | Rule::crossed | Rule::sized_name | Rule::left);
        let mut items: Vec<_> = statement.clone().into_inner().filter(is_item).collect();
        let in_words = !statement.as_str().contains('(');
        while in_words
            && items.len() > 1
            && FILLERS.contains(&items[0].as_str().trim())
            && items[1].as_rule() == Rule::kind
            && (items.len() > 2 || items[0].as_str().trim().len() > 1)
        {
            items.remove(0);
        }
        let kinds = items.iter().filter(|item| item.as_rule() == Rule::kind).count();
        if items.len() > 1 && items[0].as_rule() == Rule::kind && kinds == 1 && (in_words || self.is_fresh(&items[1])) {
            items.swap(0, 1);
        }

        let mut request = Request::default();
        let mut names = vec![self.created_name(&items[0], &mut request)?];
        for item in &items[1..] {
            if self.is_fresh(item) && !FILLERS[1..].contains(&item.as_str().trim()) {
                let word = self.spelling(item).trim();
                if self.usage.get(word).mentions == 1 {
                    let hint = did_you_mean(word, KINDS).unwrap_or_else(kinds_hint);
                    return Err(Diagnostic::error(unknown_kind(word)).with_hint(hint).at(place(item)));
                }
                names.push((word, place(item)));
            } else if !self.is_fresh(item) {
                self.describe(item, &mut request)?;
            }
        }
        if let Some(values) = child(&statement, Rule::values) {
            request.items = Some(self.values(values)?);
        }
        if request.written.kind.is_none() && self.usage.get(names[0].0).pushed_to {
            request.written.kind =
                Kind::named(names[0].0).filter(|kind| kind.is_container()).or(Some(Kind::List(ListKind::List)));
        }

        let declare = |(name, place): (&'a str, Span)| {
            let (kind, value) = self.created_value(name, &request, span);
            let facts = self.usage.entry(name);
            (facts.bound, facts.kind) = (true, Some(kind));
            let (pattern, ty) = (Expr::name(name, place), kind.declared());
            let declaration = Declaration { pattern, ty, value: Some(value), binding: Binding::Function };
            Stmt::new(StmtKind::Declare(Box::new(declaration)), span)
        };
        Ok(Stmt::new(StmtKind::Group(names.into_iter().map(declare).collect()), span))
    }

    /// `cells = create(5, array)`.
    pub(super) fn create_value(&mut self, name: &str, arguments: Vec<Expr>, span: Span) -> Expr {
        let mut request = Request::default();
        for argument in
            arguments.into_iter().filter(|argument| argument.as_name() != Some(name) || Kind::named(name).is_some())
        {
            self.describe_by(argument, &mut request);
        }
        self.created_value(name, &request, span).1
    }

    /// Whether an item is a name that the program has not mentioned before, and so cannot be a size.
    fn is_fresh(&self, item: &Pair) -> bool {
        let word = self.spelling(item).trim();
        let facts = self.usage.get(word);
        item.as_rule() == Rule::left
            && facts.mentions > 0
            && facts.first_mention == item.as_span().start()
            && self.world.spelling(item.as_str().trim()).is_none()
            && Kind::named(word).is_none()
            && !(facts.bound && self.depth > 1)
    }

    fn created_name(&mut self, item: &Pair, request: &mut Request) -> Result<(&'a str, Span)> {
        if item.as_rule() == Rule::sized_name {
            request.written = self.with_dimensions(Written::default(), item)?;
            let name = item.clone().first();
            return Ok((self.spelling(&name), name.span()));
        }
        let name = self.spelling(item).trim().trim_matches(['"', '\'']);
        if name.is_empty() || !name.chars().all(super::words::is_word_character) || name.starts_with(char::is_numeric) {
            return Err(Diagnostic::error(needs_name()).with_hint(create_example()).at(place(item)));
        }
        Ok((name, place(item)))
    }

    fn describe(&mut self, item: &Pair, request: &mut Request) -> Result<()> {
        match item.as_rule() {
            Rule::kind if !self.is_size_variable(self.spelling(item).trim()) => {
                let written = self.written_type(&item.clone().first())?;
                request.note_kind(written.kind);
                request.written.element = request.written.element.or(written.element);
            }
            Rule::kind => request.sizes.push(Expr::name(self.spelling(item).trim(), place(item))),
            Rule::sized_name if Kind::named(item.clone().first().as_str()).is_some() => {
                request.note_kind(Kind::named(item.clone().first().as_str()));
                request.written = self.with_dimensions(request.written.clone(), item)?;
            }
            Rule::sized_name => {
                let Written { bounds, .. } = self.with_dimensions(Written::default(), item)?;
                let indices = bounds.into_iter().map(|(Bounds::Length(index) | Bounds::Between(_, index))| index);
                let name = self.variable(&item.clone().first());
                request.sizes.push(indices.fold(name, |object, index| Expr::index(object, index, place(item))));
            }
            Rule::crossed => {
                for side in item.clone().into_inner() {
                    let is_number = side.as_str().starts_with(|first: char| first.is_ascii_digit());
                    request.sizes.push(if is_number {
                        literal::number(side.as_str(), side.span())?
                    } else {
                        self.variable(&side)
                    });
                }
            }
            _ => {
                let argument = self.expression(item.clone())?;
                self.describe_by(argument, request);
            }
        }
        Ok(())
    }

    /// Whether a word such as `number` is the program's own scalar rather than a type.
    fn is_size_variable(&self, word: &str) -> bool {
        self.usage.get(word).bound && Kind::named(word) == Some(Kind::Other)
    }

    fn describe_by(&mut self, argument: Expr, request: &mut Request) {
        match argument.kind {
            ExprKind::Name(word) | ExprKind::Text(word) if Kind::named(&word).is_some() => {
                request.note_kind(Kind::named(&word))
            }
            ExprKind::Call { callee, arguments }
                if callee.as_name().and_then(Kind::named).is_some_and(Kind::is_container) =>
            {
                request.note_kind(callee.as_name().and_then(Kind::named));
                request.sizes.extend(arguments);
            }
            ExprKind::Index { object, index } if is_bracketed_size(&object) => {
                self.describe_by(*object, request);
                request.sizes.push(*index);
            }
            ExprKind::Tuple(sizes) | ExprKind::List(sizes)
                if (1..=3).contains(&sizes.len()) && sizes.iter().all(|size| self.could_be_size(size)) =>
            {
                request.sizes.extend(sizes);
            }
            ExprKind::Text(ref size)
                if size.contains('x') && size.split('x').all(|side| side.parse::<i64>().is_ok()) =>
            {
                request.sizes.extend(size.split('x').flat_map(str::parse).map(|side| Expr::int(side, argument.span)));
            }
            _ if self.could_be_size(&argument) => request.sizes.push(argument),
            _ => request.items = Some(argument),
        }
    }

    fn could_be_size(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Name(name) => !self.world.is_direction(name),
            ExprKind::Int(_) | ExprKind::Binary { .. } | ExprKind::Range { .. } => true,
            ExprKind::Call { .. } | ExprKind::Member { .. } | ExprKind::Index { .. } => true,
            _ => false,
        }
    }

    fn created_value(&self, name: &str, request: &Request, span: Span) -> (Kind, Expr) {
        let facts = self.usage.get(name);
        let (mut written, mut sizes) = (request.written.clone(), request.sizes.clone());
        let is_one_cell = matches!(sizes[..], [] | [Expr { kind: ExprKind::Int(0 | 1), .. }]);
        let kind = match written.kind {
            Some(kind) if kind.is_container() => kind,
            None if sizes.is_empty() && facts.indices > 1 => Kind::Matrix,
            None if sizes.is_empty() && facts.item_assigned => Kind::Dict,
            None if is_one_cell && facts.added_to => Kind::List(ListKind::List),
            scalar if is_one_cell && facts.indices == 0 => {
                let kind = scalar.unwrap_or(Kind::Other);
                return (kind, request.items.clone().unwrap_or_else(|| kind.start(None, span)));
            }
            element => {
                written.element = element;
                Kind::Array
            }
        };
        if let Some(items) = request.items.clone() {
            let is_literal =
                matches!(items.kind, ExprKind::List(_) | ExprKind::Tuple(_) | ExprKind::Set(_) | ExprKind::Dict(_));
            match items.kind {
                ExprKind::Bool(false) => written.element = Some(Kind::Bool),
                _ if !is_literal && !sizes.is_empty() => {
                    return (kind, Expr::builtin(Helper::Filled, [vec![items], sizes].concat(), span));
                }
                _ => return (kind, kind.start(Some(items), span)),
            }
        }

        // With no size and no use but by index, any cell may be touched first.
        let only_indexed = facts.indices == 1 && facts.item_assigned && facts.indexed_mentions + 1 >= facts.mentions;
        if only_indexed && sizes.is_empty() && written.bounds.is_empty() && kind == Kind::Array {
            return (kind, Kind::Dict.start(None, span));
        }
        // A size beside a stack, or beside a list that only grows, is its capacity.
        let grows = (facts.added_to || facts.pushed_to) && !facts.item_assigned;
        if grows || !matches!(kind, Kind::Array | Kind::Matrix | Kind::List(ListKind::List)) {
            return (kind, kind.start(None, span));
        }
        let is_table = facts.indices > 1 || (kind == Kind::Matrix && !(facts.indices == 1 && facts.item_assigned));
        match &sizes[..] {
            [] if is_table && written.bounds.is_empty() && (kind == Kind::Matrix || kind == Kind::Array) => {
                sizes = self.world.sizes.iter().map(|size| Expr::name(*size, span)).collect();
            }
            [Expr { kind: ExprKind::Binary { op: BinaryOp::Multiply, left, right }, .. }]
                if is_table && (kind == Kind::Matrix || !facts.row_assigned)
                    || facts.indices == 0 && kind == Kind::Matrix =>
            {
                sizes = vec![(**left).clone(), (**right).clone()];
            }
            [side] if kind == Kind::Matrix && is_table => sizes = vec![side.clone(); 2],
            _ => {}
        }
        written.kind = Some(kind);
        (kind, written.with_bounds(sizes.into_iter().map(bounds_of).collect()).start(span))
    }
}

impl Request {
    /// Of `array` and `int`, in either order, one is the container and the other its cells.
    fn note_kind(&mut self, kind: Option<Kind>) {
        let written = &mut self.written;
        match written.kind {
            Some(earlier) if earlier.is_container() && !(earlier == Kind::Array && kind == Some(Kind::Matrix)) => {
                written.element = kind
            }
            earlier => (written.kind, written.element) = (kind, earlier.filter(|kind| !kind.is_container())),
        }
    }
}

fn is_bracketed_size(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::List(items) => items.len() == 1,
        ExprKind::Range { .. } => true,
        ExprKind::Index { object, .. } => is_bracketed_size(object),
        _ => false,
    }
}
