//! The types that a lambda takes from where it goes: from a declared type of functions, or from a method of the library.

use std::rc::Rc;

use super::Typer;
use super::arithmetic::cast;
use super::results;
use super::scope::Routine;
use super::ty::Ty;
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::*;

/// The methods that give the result of a signature. A priority queue of C++ or C# has one, for the type of its items.
const CALLING: &str = "apply applyAsInt applyAsLong applyAsDouble get getAsInt getAsLong getAsDouble compare test Invoke top Peek Dequeue";
/// The methods whose callback takes one item.
const OF_ITEM: &str = "Select SelectMany Where Any All Count Sum Min Max MinBy MaxBy Average OrderBy OrderByDescending \
    ThenBy ThenByDescending ForEach First FirstOrDefault Last LastOrDefault Single TakeWhile SkipWhile GroupBy ToDictionary \
    Find FindAll FindIndex Exists TrueForAll RemoveAll ConvertAll \
    map mapToInt mapToLong mapToDouble mapToObj flatMap filter anyMatch allMatch noneMatch forEach peek takeWhile \
    dropWhile ifPresent removeIf replaceAll";
const OF_TWO_ITEMS: &str = "sort Sort sorted max min reduce";

impl Typer {
    /// The types of the parameters, and that of the result, of a type of functions.
    pub fn signature(&self, ty: &Ty) -> Option<(Vec<Ty>, Ty)> {
        let Ty::Other(name) = ty else { return None };
        let Ty::Tuple(parts) = self.types.get(&format!("{SIGNATURE}{name}"))? else { return None };
        let ((_, result), parameters) = parts.split_last()?;
        Some((parameters.iter().map(|(_, ty)| self.settled(ty.clone())).collect(), self.settled(result.clone())))
    }

    /// Whether a lambda of this interface would stand for the method.
    pub fn is_only_method(&self, ty: &Ty, method: &str) -> bool {
        let parts = ty.name().and_then(|name| self.types.get(&format!("{SIGNATURE}{name}")));
        matches!(parts, Some(Ty::Tuple(parts)) if parts.last().is_some_and(|(own, _)| own.as_deref() == Some(method)))
    }

    /// The type of a lambda that is given these, and whose result is converted to `result`.
    fn lambda(&mut self, function: &mut Function, parameters: &[Ty], result: &Ty) -> Ty {
        let of_function = || self.signature(result).map(|_| self.spell(result, function.span).held());
        if let (Type::Inferred, Some(declared)) = (&function.returns, result.scalar().or_else(of_function)) {
            function.returns = declared;
        }
        Ty::Function(Rc::new(self.function(function, parameters)))
    }

    /// Java's `Owner::method` passes on whatever it is given. This gives it `count` parameters, which can have types.
    fn spell_out_reference(&mut self, function: &mut Function, count: usize) {
        if let [Stmt { kind: StmtKind::Return(Some(Expr { kind: ExprKind::Call { arguments, .. }, .. })), .. }] =
            &mut function.body[..]
            && let [Expr { kind: ExprKind::Spread(rest), span, .. }] = &arguments[..]
            && rest.as_name().is_some_and(|name| name.starts_with('%'))
            && count > 0
            && count + 1 >= function.parameters.len()
        {
            let span = *span;
            function.parameters.pop();
            *arguments = (function.parameters.len()..count).map(|_| self.temporary(span)).collect();
            function.parameters.extend(arguments.iter().cloned().map(Parameter::new));
        }
    }

    /// [`Self::expr`] for what may be a lambda, or a new container of Java's with one for its order.
    pub fn callback_for(&mut self, value: &mut Expr, wanted: &Ty) -> Ty {
        match (&mut value.kind, wanted) {
            (ExprKind::Lambda(function), _)
                if let Some((parameters, result)) = self.signature(wanted).filter(|_| !self.is(Dialect::Cpp)) =>
            {
                self.spell_out_reference(function, parameters.len());
                for (parameter, ty) in function.parameters.iter_mut().zip(&parameters) {
                    if let (Type::Inferred, Passing::Value, Some(declared)) =
                        (&parameter.ty, parameter.passing, ty.scalar())
                    {
                        parameter.ty = declared;
                    }
                }
                return self.lambda(function, &parameters, &result);
            }
            (_, Ty::Items(_, key) | Ty::Map(key, _)) if self.is(Dialect::Java) && !key.is_vague() => {
                for parameter in own_order(value).into_iter().flat_map(|order| &mut order.parameters) {
                    if parameter.ty == Type::Inferred {
                        parameter.ty = self.spell(key.unboxed(), parameter.pattern.span).held();
                    }
                }
            }
            _ => {}
        }
        self.expr(value)
    }

    /// The types of the arguments of a call to one of these.
    pub fn arguments_for(&mut self, routines: &[Rc<Routine>], arguments: &mut [Expr]) -> Vec<Ty> {
        let fitting = Vec::from_iter(routines.iter().filter(|routine| routine.takes(arguments.len())));
        let typed = |(at, argument): (usize, &mut Expr)| {
            let wanted =
                fitting.iter().map(|routine| routine.parameters.get(at).map(|own| own.0.clone()).unwrap_or_default());
            let wanted = self.shared(&Vec::from_iter(wanted));
            self.callback_for(argument, &wanted)
        };
        arguments.iter_mut().enumerate().map(typed).collect()
    }

    /// `whole` calls a value of this type. Nothing is given, or read, unless its signature is known.
    pub fn call_by_signature(&mut self, whole: &mut Expr, callee: &Ty) -> Option<Ty> {
        let (parameters, result) = self.signature(callee)?;
        let ExprKind::Call { arguments, .. } = &mut whole.kind else { return None };
        for (at, argument) in arguments.iter_mut().enumerate() {
            let given = self.expr(argument);
            parameters.get(at).into_iter().for_each(|wanted| self.convert(argument, &given, wanted));
        }
        // A `std::function` converts what its lambda gives.
        result.scalar().into_iter().filter(|_| self.is(Dialect::Cpp)).for_each(|ty| cast(whole, ty));
        Some(result)
    }

    /// The type of a lambda that an algorithm of C++ is given after these. Of its `auto` parameters, only those for an unsigned
    /// number or a `float` need their types.
    pub fn algorithm_lambda(&mut self, lambda: &mut Function, algorithm: &str, before: &[Ty]) -> Ty {
        let item = before.first().map(Ty::indexed).unwrap_or_default();
        let given = match (algorithm, before) {
            ("accumulate", [_, _, total]) => vec![total.clone(), item],
            ("transform", [_, _, second, _]) => vec![item, second.indexed()],
            ("lower_bound" | "upper_bound", _) => Vec::new(),
            _ => vec![item; 2],
        };
        let needed = Vec::from_iter(given.into_iter().map(|ty| if ty.needs_type() { ty } else { Ty::Dynamic }));
        Ty::Function(Rc::new(self.function(lambda, &needed)))
    }

    pub fn calls_receiver(&self, method: &str, owner: &Ty) -> bool {
        !is_interface(owner) && results::lists(CALLING, self.setting.dialect, method)
    }

    /// The type of an argument of a library's method. `before` has those of the receiver and of the earlier arguments.
    pub fn library_argument(&mut self, argument: &mut Expr, method: &str, before: &[Ty]) -> Ty {
        let dialect = self.setting.dialect;
        let parameters = before.first().map(|_| callback_parameters(dialect, method, before)).unwrap_or_default();
        // `out var item` has the type of what is taken out.
        if let (ExprKind::Reference(place), Some(items @ (Ty::Items(..) | Ty::Map(..)))) =
            (&mut argument.kind, before.first())
            && let ExprKind::Declare(declared) = &mut place.kind
            && declared.ty == Type::Inferred
            && method.starts_with("Try")
            && !items.indexed().is_vague()
        {
            let held = self.spell(&items.indexed(), declared.pattern.span);
            declared.ty = if items.indexed().scalar().is_some() { held } else { held.held() };
        }
        // A function of the library's may have several arities, and cannot see types.
        if matches!(method, "ForEach" | "Sort")
            && self.is(Dialect::CSharp)
            && self.library_path(argument).is_some_and(is_function)
        {
            let items = Vec::from_iter(parameters.iter().map(|_| self.temporary(argument.span)));
            argument.rewrite(|function, span| {
                let body = vec![Stmt::returning(Expr::call(function, items.clone(), span))];
                Function::lambda(items.into_iter().map(Parameter::new).collect(), body, span)
            });
        }
        if let Some(gives) = self.library_path(argument).and_then(|path| results::of_function(dialect, &path)) {
            return Ty::Function(Rc::new(self.result(gives, &parameters)));
        }
        let ExprKind::Lambda(function) = &mut argument.kind else { return self.expr(argument) };
        if matches!(before.first(), Some(Ty::Items(..) | Ty::Map(..))) {
            self.spell_out_reference(function, parameters.len());
        }
        let result = match (method, parameters.first()) {
            ("mapToInt", _) => Ty::INT,
            // A stream of bare numbers stays one.
            ("map" | "reduce", Some(item)) if self.is(Dialect::Java) => item.clone(),
            _ => Ty::Dynamic,
        };
        match self.lambda(function, &parameters, &result) {
            Ty::Function(result) if *result == Ty::Char && matches!(method, "Sum" | "Average" | "mapToLong") => {
                function.returns = Type::INT;
                Ty::Function(Rc::new(Ty::INT))
            }
            ty => ty,
        }
    }
}

fn is_function(path: String) -> bool {
    path.starts_with("Console.Write") || path.to_lowercase().starts_with("string.compare")
}

pub fn is_interface(ty: &Ty) -> bool {
    matches!(ty, Ty::Other(name) if name.starts_with(INTERFACE))
}

fn callback_parameters(dialect: Dialect, method: &str, before: &[Ty]) -> Vec<Ty> {
    let item = before[0].item();
    match (method, before) {
        ("computeIfAbsent", [Ty::Map(key, _), ..]) => vec![Ty::clone(key)],
        ("forEach" | "replaceAll" | "compute" | "computeIfPresent", [Ty::Map(..), ..]) => {
            vec![item.part(0), item.part(1)]
        }
        ("merge", [Ty::Map(..), ..]) => vec![item.part(1); 2],
        ("Aggregate", [_]) => vec![item; 2],
        ("Aggregate", [_, first]) => vec![first.clone(), item],
        ("Select" | "Where", _) => vec![item, Ty::INT],
        _ if results::lists(OF_TWO_ITEMS, dialect, method) => vec![item; 2],
        _ if results::lists(OF_ITEM, dialect, method) => vec![item],
        _ => Vec::new(),
    }
}

/// The comparator that a new container is given.
fn own_order(made: &mut Expr) -> Option<&mut Function> {
    match &mut made.kind {
        ExprKind::Cast { value, .. } => own_order(value),
        ExprKind::New { arguments, .. } => match &mut arguments.last_mut()?.kind {
            ExprKind::Lambda(order) if order.parameters.len() == 2 => Some(order),
            _ => None,
        },
        _ => None,
    }
}
