//! Statements and functions.

use super::expr::{self, expression, last_word};
use super::{Pair, Pairs, Result, Rule, class, operators, pattern, records, temporary, unsupported};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::{
    BinaryOp, Block, Catch, Expr, ExprKind, Function, Helper, Loop, LoopHead, Name, Parameter, Passing, Stmt, StmtKind,
    UnaryOp,
};
use crate::lang::syntax::limits;
use crate::lang::syntax::pairs::{PairExt, PairsExt};

messages! {
    failed_import() => "catching a failed `import`", "перехват неудачного `import`";
    async_function() => "`async def`", "`async def`";
    computed_exception() =>
        "an `except` with anything but names of errors",
        "`except` с чем-либо, кроме названий ошибок";
    update_many() =>
        "an operator like `+=` changes one variable at a time",
        "операция вроде `+=` меняет только одну переменную";
}

/// Modules whose names only annotate, or are spelt out by this front end.
const DECLARATIVE_MODULES: [&str; 4] = ["__future__", "abc", "enum", "typing"];
const DECLARATIVE_NAMES: [&str; 6] = [
    "functools.cached_property",
    "collections.namedtuple",
    "dataclasses.InitVar",
    "dataclasses.dataclass",
    "dataclasses.field",
    "functools.total_ordering",
];

pub fn block(statements: Pairs) -> Result<Block> {
    let mut block = Vec::with_capacity(statements.len());
    for pair in statements {
        statement(pair, &mut block)?;
    }
    Ok(block)
}

fn body(parts: &mut Pairs) -> Result<Block> {
    block(parts.required().into_inner())
}

/// The body of an `else` or a `finally`, if that comes next.
fn clause(parts: &mut Pairs, rule: Rule) -> Result<Block> {
    let Some(clause) = parts.optional(rule) else { return Ok(Vec::new()) };
    let mut parts = clause.into_inner();
    parts.required();
    body(&mut parts)
}

pub fn statement(pair: Pair, out: &mut Block) -> Result<()> {
    let span = pair.span();
    let kind = match pair.as_rule() {
        Rule::EOI | Rule::pass_statement | Rule::type_alias => return Ok(()),
        Rule::assignment => return assignment(pair, out),
        Rule::function | Rule::class | Rule::decorated => return definition(pair, out),
        Rule::match_statement => return pattern::match_statement(pair, out),
        Rule::break_statement => StmtKind::Break(None),
        Rule::continue_statement => StmtKind::Continue(None),
        _ => keyword_statement(pair)?,
    };
    out.push(Stmt::new(kind, span));
    Ok(())
}

fn keyword_statement(pair: Pair) -> Result<StmtKind> {
    let (rule, span) = (pair.as_rule(), pair.span());
    let mut parts = pair.clone().into_inner();
    let keyword = parts.required();
    Ok(match rule {
        Rule::if_statement => {
            let mut branches = vec![(expression(parts.required())?, body(&mut parts)?)];
            while parts.optional(Rule::kw_elif).is_some() {
                branches.push((expression(parts.required())?, body(&mut parts)?));
            }
            StmtKind::If { branches, otherwise: clause(&mut parts, Rule::otherwise)? }
        }
        Rule::while_statement => looped(LoopHead::While(expression(parts.required())?), parts)?,
        Rule::for_statement => {
            let input = parts.peek().map_or("", |first| first.get_input());
            let (target, mut items) = expr::target_and_items(&mut parts)?;
            if matches!(items.kind, ExprKind::Name(_) | ExprKind::Member { .. } | ExprKind::Index { .. })
                && ["deque", "except"].iter().all(|word| input.contains(word))
            {
                items.rewrite(|items, span| Expr::builtin(Helper::WatchedDeque, vec![items], span));
            }
            looped(LoopHead::Each { target, declares: None, items }, parts)?
        }
        Rule::try_statement => {
            let body = body(&mut parts)?;
            let catches: Vec<Catch> =
                std::iter::from_fn(|| parts.optional(Rule::handler)).map(handler).collect::<Result<_>>()?;
            // No import fails here until its module is used.
            let mut classes = catches.iter().flat_map(|clause| &clause.types);
            if let Some(class) =
                classes.find(|class| matches!(class.text.as_str(), "ImportError" | "ModuleNotFoundError"))
            {
                return Err(unsupported(failed_import(), class.span));
            }
            // Calls go far deeper here than Python lets them.
            let deep = catches.iter().flat_map(|clause| &clause.types).find(|class| class.text == "RecursionError");
            let body = deep
                .map(|class| Stmt::expr(Expr::refusal("except RecursionError", class.span)))
                .into_iter()
                .chain(body)
                .collect();
            let otherwise = clause(&mut parts, Rule::otherwise)?;
            StmtKind::Try { body, catches, otherwise, finally: clause(&mut parts, Rule::finally)? }
        }
        Rule::with_statement => return limits::check_chain(&pair).and_then(|()| managed(parts)),
        Rule::return_statement => StmtKind::Return(parts.next().map(expression).transpose()?),
        Rule::outer_statement => {
            StmtKind::Outer { names: parts.map(|name| name.to_name()).collect(), global: keyword.as_str() == "global" }
        }
        Rule::raise_statement => match parts.next().map(expression).transpose()?.map(instantiated) {
            Some(Expr { kind: ExprKind::Call { callee, arguments }, .. }) if callee.as_name() == Some("SystemExit") => {
                StmtKind::Expr(Expr::builtin("exit", arguments, span))
            }
            // Here `Exception` is the ancestor of all.
            Some(ref error)
                if let Some(class @ ("KeyboardInterrupt" | "BaseException")) = last_word(error)
                    && pair.get_input().contains("except Exception") =>
            {
                StmtKind::Expr(Expr::refusal(format!("raise {class}"), span))
            }
            error => StmtKind::Throw(error),
        },
        Rule::assert_statement => {
            let failed = Expr::unary(UnaryOp::Not, expression(parts.required())?, span);
            let message = parts.map(expression).collect::<Result<_>>()?;
            let error = Expr::call(Expr::name("AssertionError", span), message, span);
            let throw = Stmt::new(StmtKind::Throw(Some(error)), span);
            StmtKind::If { branches: vec![(failed, vec![throw])], otherwise: Vec::new() }
        }
        Rule::delete_statement => deletion(expr::target(parts.required())?).kind,
        Rule::import_statement => StmtKind::Group(parts.filter_map(|module| import(None, module)).collect()),
        Rule::from_statement => {
            let module = parts.required().to_name();
            StmtKind::Group(parts.skip(1).filter_map(|name| import(Some(&module), name)).collect())
        }
        other => unreachable!("{other:?} is not a statement"),
    })
}

fn looped(head: LoopHead, mut parts: Pairs) -> Result<StmtKind> {
    let body = body(&mut parts)?;
    Ok(StmtKind::Loop(Box::new(Loop { head, body, otherwise: clause(&mut parts, Rule::otherwise)? })))
}

/// `with`, as calls of `__enter__` and `__exit__` around a `try`.
fn managed(mut parts: Pairs) -> Result<StmtKind> {
    let value = expression(parts.required())?;
    let target = parts.optional(Rule::kw_as).map(|_| expr::target(parts.required())).transpose()?;
    let span = value.span;
    let body = match parts.peek().map(|next| next.as_rule()) {
        Some(Rule::expression) => vec![Stmt::new(managed(parts)?, span)],
        _ => body(&mut parts)?,
    };

    let (manager, error) = (temporary("manager", span), temporary("error", span));
    let (caught, nil) = (Name::new("%caught", span), Expr::new(ExprKind::Nil, span));
    let set = |target: &Expr, value: Expr| Stmt::expr(Expr::assign(target.clone(), None, value));
    let call =
        |method: &str, arguments| Expr::call(Expr::member(manager.clone(), Name::new(method, span)), arguments, span);
    let exit = |kind: Expr| call("__exit__", vec![kind, error.clone(), nil.clone()]);
    let unless = |condition: Expr, then: Stmt| {
        let branches = vec![(Expr::unary(UnaryOp::Not, condition, span), vec![then])];
        Stmt::new(StmtKind::If { branches, otherwise: Vec::new() }, span)
    };
    let entered = call("__enter__", Vec::new());
    let on_error = vec![
        set(&error, Expr::name(&caught.text, span)),
        unless(exit(Expr::builtin("type", vec![error.clone()], span)), Stmt::new(StmtKind::Throw(None), span)),
    ];
    let catches = vec![Catch { types: Vec::new(), variable: Some(caught), body: on_error }];
    let finally = vec![unless(error.clone(), Stmt::expr(exit(nil.clone())))];
    Ok(StmtKind::Group(vec![
        set(&manager, value),
        set(&error, nil.clone()),
        target.map_or_else(|| Stmt::expr(entered.clone()), |target| set(&target, entered.clone())),
        Stmt::new(StmtKind::Try { body, catches, otherwise: Vec::new(), finally }, span),
    ]))
}

fn handler(pair: Pair) -> Result<Catch> {
    let mut parts = pair.into_inner();
    parts.required();
    let caught = match parts.optional(Rule::expression).map(expression).transpose()? {
        Some(Expr { kind: ExprKind::Tuple(several), .. }) => several,
        one => Vec::from_iter(one),
    };
    let name = |error: &Expr| match last_word(error) {
        Some(word) => Ok(Name::new(word, error.span)),
        None => Err(unsupported(computed_exception(), error.span)),
    };
    let types = caught.iter().map(name).collect::<Result<_>>()?;
    let variable = parts.optional(Rule::kw_as).map(|_| parts.required().to_name());
    Ok(Catch { types, variable, body: body(&mut parts)? })
}

/// `raise Stop` means `raise Stop()`.
fn instantiated(error: Expr) -> Expr {
    let span = error.span;
    match error.as_name() {
        Some(name) if name.starts_with(char::is_uppercase) => Expr::call(error, Vec::new(), span),
        _ => error,
    }
}

fn deletion(target: Expr) -> Stmt {
    let span = target.span;
    match target.kind {
        ExprKind::Tuple(items) | ExprKind::List(items) => {
            Stmt::new(StmtKind::Group(items.into_iter().map(deletion).collect()), span)
        }
        _ => Stmt::new(StmtKind::Delete(target), span),
    }
}

fn import(module: Option<&Name>, pair: Pair) -> Option<Stmt> {
    let span = pair.span();
    let mut parts = pair.into_inner();
    let name = parts.next().map(|name| name.to_name());
    let alias = parts.nth(1).map(|alias| alias.to_name()).or_else(|| name.clone());
    let path = match (module, name) {
        (Some(module), Some(name)) => Name::new(format!("{}.{}", module.text, name.text), name.span),
        (module, name) => name.or(module.cloned())?,
    };
    let root = path.text.split('.').next()?;
    let declarative = DECLARATIVE_MODULES.contains(&root) || DECLARATIVE_NAMES.contains(&path.text.as_str());
    (!declarative).then(|| Stmt::new(StmtKind::Import { path, alias }, span))
}

fn assignment(pair: Pair, out: &mut Block) -> Result<()> {
    let mut parts: Vec<_> = pair.into_inner().collect();
    let Some(last) = parts.pop().filter(|last| last.as_rule() != Rule::annotation) else {
        return expr::target(parts.remove(0)).map(drop);
    };
    let value = expression(last)?;
    let update = parts.pop_if(|part| part.as_rule() == Rule::update).map(|op| operators::update(op.as_str()));
    parts.pop_if(|part| part.as_rule() == Rule::annotation);
    let mut targets = parts.into_iter().map(expr::target).collect::<Result<Vec<_>>>()?;
    match targets.as_slice() {
        [] => out.push(Stmt::expr(value)),
        [Expr { kind: ExprKind::Tuple(_) | ExprKind::List(_), span, .. }] if update.is_some() => {
            return Err(Diagnostic::error(update_many()).at(*span));
        }
        [target]
            if is_type(&value, false) && (!matches!(value.kind, ExprKind::Binary { .. }) || is_type(target, true)) => {}
        [target] if let Some(maker) = records::named_tuple_call(target, &value)? => out.push(maker),
        [Expr { kind: ExprKind::Name(_), .. }] if update.is_none() => {
            out.push(Stmt::expr(Expr::assign(targets.remove(0), None, operators::kept(value))))
        }
        [_] => out.push(Stmt::expr(Expr::assign(targets.remove(0), update, value))),
        _ => {
            // Python assigns from left to right, which shows in `i = a[i] = 1`.
            let shared = temporary("value", value.span);
            out.push(Stmt::expr(Expr::assign(shared.clone(), None, value)));
            out.extend(targets.into_iter().map(|target| Stmt::expr(Expr::assign(target, None, shared.clone()))));
        }
    }
    Ok(())
}

/// Whether this is a type such as `list[tuple[int, int]]`, which only annotations can use.
fn is_type(value: &Expr, inside: bool) -> bool {
    const SCALARS: [&str; 4] = ["int", "str", "bool", "float"];
    const BUILT_IN: [&str; 5] = ["list", "tuple", "dict", "set", "frozenset"];
    const TYPING: [&str; 9] =
        ["List", "Tuple", "Dict", "Set", "FrozenSet", "Optional", "Union", "Sequence", "Iterable"];
    match &value.kind {
        ExprKind::Index { object, index } => {
            last_word(object).is_some_and(|word| BUILT_IN.contains(&word) || TYPING.contains(&word))
                && is_type(index, true)
        }
        ExprKind::Call { callee, .. } => last_word(callee) == Some("TypeVar"),
        // `Leaf | Node`.
        ExprKind::Binary { op: BinaryOp::BitOr, left, right } => {
            is_type(left, true) && (is_type(right, true) || right.kind == ExprKind::Nil)
        }
        ExprKind::Tuple(items) => inside && items.iter().any(|item| is_type(item, true)),
        // A capital alone, or all capitals, is more likely a number: `list[N]`.
        ExprKind::Name(name) => {
            let class_like = name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
            inside && (SCALARS.contains(&name.as_str()) || class_like)
        }
        _ => false,
    }
}

/// Splits a definition from its decorators, outermost first.
pub fn undecorated(pair: Pair) -> Result<(Vec<Expr>, Pair)> {
    if pair.as_rule() != Rule::decorated {
        return Ok((Vec::new(), pair));
    }
    let mut parts = pair.into_inner();
    let decorators = std::iter::from_fn(|| parts.optional(Rule::expression)).map(expression).collect::<Result<_>>()?;
    Ok((decorators, parts.required()))
}

pub const DOC: &str = "__doc__";

/// Only then do definitions keep their documentation. The library's text, which starts with its header, never does.
pub fn mentions_doc(text: &str) -> bool {
    text.contains(DOC) && !text.contains("#: function ")
}

/// The string that a body starts with, or else `None`.
pub fn documentation(first: Option<&Expr>, span: Span) -> Expr {
    first.filter(|first| matches!(first.kind, ExprKind::Text(_))).cloned().unwrap_or(Expr::new(ExprKind::Nil, span))
}

fn definition(pair: Pair, out: &mut Block) -> Result<()> {
    let (decorators, pair) = undecorated(pair)?;
    if pair.as_rule() == Rule::class {
        return class::class(pair, &decorators, out);
    }
    let is_documented = mentions_doc(pair.get_input());
    let function = function(pair)?;
    let name = Expr::name(&function.name.text, function.name.span);
    let first = function
        .body
        .first()
        .and_then(|first| if let StmtKind::Expr(first) = &first.kind { Some(first) } else { None });
    let noted =
        Expr::assign(Expr::member(name.clone(), Name::new(DOC, name.span)), None, documentation(first, name.span));
    out.push(function_statement(function));
    out.extend(is_documented.then(|| Stmt::expr(noted)));
    if !decorators.is_empty() {
        let wrapped = decorators.into_iter().rfold(name.clone(), |inner, decorator| {
            let span = decorator.span;
            Expr::call(decorator, vec![inner], span)
        });
        out.push(Stmt::expr(Expr::assign(name, None, wrapped)));
    }
    Ok(())
}

pub fn function_statement(function: Function) -> Stmt {
    Stmt { span: function.span, kind: StmtKind::Function(Box::new(function)) }
}

pub fn function(pair: Pair) -> Result<Function> {
    let span = pair.span();
    let mut parts = pair.into_inner();
    if parts.required().as_rule() == Rule::kw_async {
        return Err(unsupported(async_function(), Span { end: span.start + "async".len() as u32, ..span }));
    }
    let name = parts.required().to_name();
    parts.optional(Rule::subscript);
    let parameters = parameters(parts.required())?;
    parts.optional(Rule::annotation);
    Ok(Function::new(name, parameters, body(&mut parts)?, span))
}

pub fn parameters(pair: Pair) -> Result<Vec<Parameter>> {
    let mut parameters = Vec::new();
    for parameter in pair.into_inner().filter(|parameter| parameter.as_str() != "/") {
        let span = parameter.span();
        let mut parts = parameter.into_inner();
        let passing = match parts.optional(Rule::stars).map(|stars| stars.as_str()) {
            None => Passing::Value,
            Some("*") => Passing::Rest,
            Some(_) => Passing::Keywords,
        };
        let pattern = parts.next().map_or(Ok(temporary("rest", span)), expression)?;
        parts.optional(Rule::annotation);
        let default = parts.next().map(expression).transpose()?;
        parameters.push(Parameter { default, passing, ..Parameter::new(pattern) });
    }
    Ok(parameters)
}
