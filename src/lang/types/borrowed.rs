//! What looks into a container that may change: C++'s iterators, and the views of Java and C#.

use super::assignments::{after, is_plain_place};
use super::guards::{holder, resizes};
use super::scope::Routine;
use super::ty::{Holder, Ty};
use super::{Typer, take};
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::Passing;
use crate::lang::syntax::ast::{BinaryOp, Expr, ExprKind, Helper, Stmt, Type};
use crate::lang::syntax::ast::{CompareOp, StmtKind};

/// No more variables than this are kept on their items.
const MOST_FOLLOWED: usize = 16;

const JAVA_VIEWS: [&str; 4] = ["subList", "keySet", "entrySet", "values"];
const SHARP_VIEWS: [&str; 2] = ["Keys", "Values"];
const AS_LIST: &str = "asList";

/// The methods, and the functions of `Collections`, that change a collection.
const CHANGES: [&str; 15] = [
    "add",
    "addAll",
    "clear",
    "sort",
    "set",
    "remove",
    "removeIf",
    "removeAll",
    "retainAll",
    "replaceAll",
    "reverse",
    "shuffle",
    "swap",
    "fill",
    "rotate",
];

/// What shows a collection as it changes in the real language, and is a copy here.
#[derive(Clone)]
pub struct View {
    /// The member that gave it.
    maker: &'static str,
    /// The variable or the field with the collection.
    source: Option<String>,
    /// The collection has been changed since, as far as the text goes.
    is_stale: bool,
}

impl View {
    pub fn renewed(self) -> Self {
        Self { source: None, is_stale: false, ..self }
    }
}

impl Typer {
    /// The local variables, and the global iterators, whose types pass the test.
    fn followed(&self, test: impl Fn(&Ty) -> bool) -> Vec<String> {
        let globals =
            self.scopes[0].variables.iter().filter(|(_, global)| global.ty == Ty::Pointer(Ty::Dynamic.into()));
        let locals =
            self.scopes[self.frames.last().map_or(0, |frame| frame.scope)..].iter().flat_map(|scope| &scope.variables);
        let mut followed = Vec::from_iter(
            locals.chain(globals).filter(|(_, variable)| test(&variable.ty)).map(|(name, _)| name.clone()),
        );
        followed.sort_unstable();
        followed.dedup();
        followed.truncate(MOST_FOLLOWED);
        followed
    }

    /// The variables that may hold an iterator into a container of this type.
    fn iterators_into(&self, ty: &Ty) -> Vec<String> {
        let iterator = Ty::Pointer(ty.item().into());
        self.followed(|ty| *ty == iterator || *ty == Ty::Pointer(Ty::Dynamic.into()))
    }

    /// Looks after the caller's iterators into what a function of the program may change: a global container, or one that it is
    /// given.
    pub fn keep_iterators_through(&mut self, whole: &mut Expr, routine: &Routine, given: &[Ty]) {
        let (span, call) = (whole.span, if let ExprKind::Chosen { call, .. } = &whole.kind { call } else { &*whole });
        let ExprKind::Call { arguments, .. } = &call.kind else { return };
        let passed = arguments.iter().zip(given).zip(&routine.parameters);
        let shared =
            passed.filter(|((argument, _), (_, passing))| *passing == Passing::Reference && is_plain_place(argument));
        let mut containers = Vec::from_iter(shared.map(|((argument, ty), _)| (argument.clone(), ty.clone())));
        let globals = self.scopes[0].variables.iter().filter(|(name, global)| self.resizes.include(name, &global.ty));
        let mut globals =
            Vec::from_iter(globals.filter(|(name, own)| self.variable(name).is_some_and(|seen| seen.ty == own.ty)));
        globals.sort_by_key(|(name, _)| *name);
        containers.extend(globals.into_iter().map(|(name, global)| (Expr::name(name, span), global.ty.clone())));

        // The call itself may move an iterator that it names.
        let is_steady = |name: &String| {
            !self.scopes[0].variables.contains_key(name)
                && arguments
                    .iter()
                    .all(|argument| argument.as_name() != Some(name) && !super::statements::may_move(argument, name))
        };
        let of_nodes = containers
            .into_iter()
            .filter(|(_, ty)| matches!(ty, Ty::Map(..) | Ty::Items(Holder::Set | Holder::Linked, _)));
        let watched = Vec::from_iter(of_nodes.take(MOST_FOLLOWED).map(|(container, ty)| {
            (Vec::from_iter(self.iterators_into(&ty).into_iter().filter(is_steady)), container, ty)
        }));
        for (iterators, container, ty) in watched {
            if matches!(ty, Ty::Items(Holder::Linked, _)) {
                self.refuse_resizing(whole, &container, iterators);
            } else {
                self.keep_on_keys(whole, &container, iterators);
            }
        }
    }

    /// Nothing tells where a function has changed a list, so that is refused if a variable points into it.
    fn refuse_resizing(&mut self, call: &mut Expr, list: &Expr, followed: Vec<String>) {
        let (span, [before, result]) = (call.span, [(); 2].map(|()| self.temporary(call.span)));
        let size = || Expr::builtin("size", vec![list.clone()], span);
        let check = |name: &String| {
            let (variable, growth) = (Expr::name(name, span), Expr::binary(BinaryOp::Subtract, size(), before.clone()));
            let moved =
                Expr::builtin(Helper::CFollow, vec![variable.clone(), list.clone(), Expr::int(-1, span), growth], span);
            let refusal = Stmt::expr(Expr::refusal(format!("list::iterator {name}; change(list)"), span));
            let branches = vec![(Expr::compare(CompareOp::NotSame, moved, variable), vec![refusal])];
            Stmt::new(StmtKind::If { branches, otherwise: Vec::new() }, span)
        };
        if !followed.is_empty() {
            let held = [(&before, size()), (&result, take(call))]
                .map(|(variable, value)| Stmt::declare(variable.clone(), Type::Opaque, Some(value), span));
            *call = result.after(held.into_iter().chain(followed.iter().map(check)).collect());
        }
    }

    /// Keeps the iterators into a set or a map on their keys while `change` adds or removes others.
    fn keep_on_keys(&mut self, change: &mut Expr, container: &Expr, followed: Vec<String>) {
        let span = change.span;
        if followed.is_empty() {
            return;
        }
        let (mut body, mut moves, result) = (Vec::new(), Vec::new(), self.temporary(span));
        for variable in followed.into_iter().map(|name| Expr::name(name, span)) {
            let (key, both) = (self.temporary(span), vec![variable.clone(), container.clone()]);
            body.push(Stmt::declare(
                key.clone(),
                Type::Opaque,
                Some(Expr::builtin(Helper::CAnchor, both.clone(), span)),
                span,
            ));
            let moved = Expr::builtin(Helper::CAnchored, [both, vec![key]].concat(), span);
            moves.push(Stmt::expr(Expr::assign(variable, None, moved)));
        }
        body.push(Stmt::declare(result.clone(), Type::Opaque, Some(take(change)), span));
        *change = after([body, moves].concat(), result, span);
    }

    /// `map[key]` may add an entry. That is done while the key is worked out, so that the whole stays a place.
    pub fn keep_through_index(&mut self, map: &Expr, key: &mut Expr, ty: &Ty) {
        if !self.is(Dialect::Cpp) || !is_plain_place(map) || self.iterators_into(ty).is_empty() {
            return;
        }
        let (span, held) = (key.span, self.temporary(key.span));
        let mut adding = Expr::index(map.clone(), held.clone(), span);
        self.keep_on_keys(&mut adding, map, self.iterators_into(ty));
        *key = after(
            vec![Stmt::declare(held.clone(), Type::Opaque, Some(take(key)), span), Stmt::expr(adding)],
            held,
            span,
        );
    }

    /// An iterator is a position here. One into a list, a set or a map must stay on its item when others come and go,
    /// so each variable that may hold one is moved after such a call.
    pub fn keep_iterators(&mut self, whole: &mut Expr, given: &[Ty]) {
        let span = whole.span;
        let ExprKind::Call { callee, arguments } = &mut whole.kind else { return };
        let ExprKind::Member { object, name } = &callee.kind else { return };
        let is_at_iterator = match (name.text.as_str(), given) {
            _ if !self.is(Dialect::Cpp) || !is_plain_place(object) => return,
            ("insert" | "erase", [Ty::Items(Holder::Linked, _), _, ..])
            | ("erase", [Ty::Items(Holder::Set, _) | Ty::Map(..), Ty::Pointer(_), ..]) => true,
            ("insert" | "emplace" | "erase", [ty @ (Ty::Items(Holder::Set, _) | Ty::Map(..)), ..]) => {
                let container = Expr::clone(object);
                if self.followed(|ty| matches!(ty, Ty::Pointer(_))).is_empty() {
                    return;
                }
                // The arguments come first, since they may move an iterator.
                let mut body = Vec::new();
                for argument in arguments.iter_mut().filter(|argument| !matches!(argument.kind, ExprKind::Braces(_))) {
                    let held = self.temporary(span);
                    body.push(Stmt::declare(held.clone(), Type::Opaque, Some(std::mem::replace(argument, held)), span));
                }
                self.keep_on_keys(whole, &container, self.iterators_into(ty));
                *whole = after(body, take(whole), span);
                return;
            }
            ("push_front" | "pop_front" | "push_back", [Ty::Items(Holder::Linked, _), ..]) => false,
            _ => return,
        };
        let followed = self.followed(|ty| matches!(ty, Ty::Pointer(_)));
        if followed.is_empty() {
            return;
        }
        let container = Expr::clone(object);
        let size = || Expr::builtin("size", vec![container.clone()], span);
        let [before, at, result] = [(); 3].map(|()| self.temporary(span));
        let place = match name.text.as_str() {
            _ if is_at_iterator => std::mem::replace(&mut arguments[0], at.clone()),
            "push_back" => size(),
            _ => Expr::int(0, span),
        };
        let held = [(&at, place), (&before, size()), (&result, take(whole))];
        let mut body =
            Vec::from(held.map(|(variable, value)| Stmt::declare(variable.clone(), Type::Opaque, Some(value), span)));
        for variable in followed.into_iter().map(|name| Expr::name(name, span)) {
            let growth = Expr::binary(BinaryOp::Subtract, size(), before.clone());
            let moved =
                Expr::builtin(Helper::CFollow, vec![variable.clone(), container.clone(), at.clone(), growth], span);
            body.push(Stmt::expr(Expr::assign(variable, None, moved)));
        }
        *whole = after(body, result, span);
    }

    /// The view that an expression is, if it is one.
    pub fn view(&self, expr: &Expr) -> Option<View> {
        let (member, arguments, makers) = match &expr.kind {
            ExprKind::Name(name) => return self.variable(name)?.view.clone(),
            ExprKind::Call { callee, arguments } if self.is(Dialect::Java) => {
                (&**callee, &arguments[..], &JAVA_VIEWS[..])
            }
            _ if self.is(Dialect::CSharp) => (expr, &[][..], &SHARP_VIEWS[..]),
            _ => return None,
        };
        let ExprKind::Member { object, name } = &member.kind else { return None };
        let (maker, source) = match arguments {
            [array] if name.text == AS_LIST && matches!(self.variable(array.as_name()?)?.ty, Ty::Items(..)) => {
                (AS_LIST, array)
            }
            _ => (*makers.iter().find(|view| **view == name.text && !self.members.contains(**view))?, &**object),
        };
        Some(View { maker, source: holder(source).map(String::from), is_stale: false })
    }

    /// A reference to an item of a `deque` or a `list`, which is a position here.
    pub fn item_reference(&self, place: &Expr) -> Option<View> {
        let container = match &place.kind {
            ExprKind::Index { object, .. } => &**object,
            ExprKind::Deref(pointer) if let ExprKind::Call { arguments, .. } = &pointer.kind => arguments.first()?,
            _ => return None,
        };
        let name = container.as_name()?;
        matches!(self.variable(name)?.ty, Ty::Items(Holder::Linked, _)).then(|| View {
            maker: "&",
            source: Some(name.to_owned()),
            is_stale: false,
        })
    }

    /// `Collections.sort(Arrays.asList(array))` sorts the array.
    pub fn see_through_list(&self, list: &mut Expr) {
        if self.view(list).is_some_and(|view| view.maker == AS_LIST)
            && let ExprKind::Call { arguments, .. } = &mut list.kind
        {
            *list = arguments.remove(0);
        }
    }

    /// A call that would change a collection through a view becomes one that is unsupported.
    pub fn refusal(&self, operand: &Expr, operation: &str) -> Option<Expr> {
        let view = self.view(operand).filter(|_| !self.is(Dialect::Cpp))?;
        let changes = CHANGES.contains(&operation) || operation == "iterator" && self.survey.removes_by_iterator;
        let construct = Expr::text(format!("{}().{operation}()", view.maker), operand.span);
        changes.then(|| Expr::builtin(Helper::Unsupported, vec![construct], operand.span))
    }

    /// Notes that a method was called on `collection`, or with no method that an item of it was assigned to.
    pub fn note_change(&mut self, collection: &Expr, method: Option<&str>) {
        let changes = match self.is(Dialect::Cpp) {
            true => matches!(method, Some("push_front" | "pop_front" | "insert" | "erase")),
            false => method.is_none_or(|method| resizes(method) || CHANGES.contains(&method)),
        };
        let Some(changed) = holder(collection).filter(|_| changes && !self.is_algol()) else {
            return;
        };
        let first = self.frames.last().map_or(0, |frame| frame.scope);
        let views = self.scopes[first..]
            .iter_mut()
            .flat_map(|scope| scope.variables.values_mut())
            .filter_map(|variable| variable.view.as_mut());
        views.filter(|view| view.source.as_deref() == Some(changed)).for_each(|view| view.is_stale = true);
    }

    /// Reading a view after its collection has changed becomes a call that is unsupported.
    pub fn stale_reading(&self, variable: &Expr) -> Option<Expr> {
        let view = self.view(variable).filter(|view| view.is_stale)?;
        Some(Expr::builtin(Helper::StaleView, vec![Expr::text(view.maker, variable.span)], variable.span))
    }
}
