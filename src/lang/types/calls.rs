//! Calls of the program's own functions, methods, constructors and operators.

use std::rc::Rc;

use super::instances::{Bound, deduce};
use super::scope::Routine;
use super::ty::Ty;
use super::{Typer, method_call, take};
use crate::base::source::Span;
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::*;

/// A call with more is left to the run.
const MOST_ARGUMENTS: usize = 30;

/// Says that `call` means this very definition.
pub fn choose(call: &mut Expr, routine: &Routine) {
    let definition = routine.definition.clone();
    call.rewrite(|call, span| Expr::new(ExprKind::Chosen { call: Box::new(call), definition }, span));
}

/// Where a method is looked for.
struct Receiver {
    class: Rc<str>,
    /// The call names the class, so no override can take it.
    is_exact: bool,
}

impl Typer {
    pub fn call(&mut self, whole: &mut Expr) -> Ty {
        let ExprKind::Call { callee, arguments } = &mut whole.kind else { return Ty::Dynamic };
        // The type argument of `mean<double>(1, 2)`.
        let mut explicit = None;
        if let ExprKind::Cast { ty, value } = &mut callee.kind
            && let Type::Held(argument) = &**ty
            && (self.is(Dialect::Cpp)
                || self.is(Dialect::CSharp) && value.as_name().is_some_and(|name| self.variable(name).is_none()))
        {
            explicit = Some(self.ty(argument));
            **callee = take(value);
        }
        if let [_, shown] = &mut arguments[..]
            && callee.is_helper(Helper::CWrite)
            && self.members.iter().any(|name| name.starts_with(CONVERSION))
            && !self.scopes[0].routines.contains_key("operator <<")
            && let ty @ Ty::Class(_) = self.expr(&mut shown.clone())
        {
            let number = self.convert_operand(&mut shown.clone(), ty);
            number.scalar().into_iter().for_each(|number| super::arithmetic::cast(shown, number));
        }
        if let Some(path) = self.library_path(callee) {
            return self.library_call(whole, &path, explicit);
        }
        let (own, is_unqualified) = (self.class.clone(), callee.as_name().is_some());
        let (routines, receiver) = match &mut callee.kind {
            ExprKind::Name(name) if let Some(routines) = self.routines(name) => {
                (routines.clone(), own.map(|class| Receiver { class, is_exact: self.is_unfinished }))
            }
            ExprKind::This => (self.constructors(own.as_deref()), None),
            ExprKind::Super => (self.constructors(self.parent().as_deref()), None),
            ExprKind::Member { object, name } => match self.receiver(object) {
                Ok(receiver) if let methods @ [_, ..] = &self.methods(&receiver.class, &name.text)[..] => {
                    let names_class = object.kind == ExprKind::Super || self.class_named(object).is_some();
                    if names_class && own.is_some() && methods.iter().all(|method| method.takes_this) {
                        return self.inherited_call(whole, methods);
                    }
                    (methods.to_vec(), Some(receiver))
                }
                Ok(Receiver { class, .. }) => return self.library_method(whole, Ty::Class(class)),
                Err(ty) => return self.library_method(whole, ty),
            },
            _ => match self.expr(callee) {
                Ty::Function(result) => {
                    let given = self.each(arguments);
                    self.check_open_parameters(callee, arguments, &given);
                    return Ty::clone(&result);
                }
                ty if self.signature(&ty).is_some() => return self.call_by_signature(whole, &ty).unwrap_or_default(),
                _ => (Vec::new(), None),
            },
        };
        let given = self.arguments_for(&routines, arguments);
        let Some(routine) = self.pick(&routines, arguments, &given) else {
            let mut results =
                routines.iter().filter(|routine| routine.takes(given.len())).map(|routine| routine.result());
            let first = results.next().filter(|_| !given.iter().all(|ty| *ty != Ty::Dynamic)).unwrap_or_default();
            return if results.all(|other| other == first) { first } else { Ty::Dynamic };
        };
        // A copy would not be found in the place of its original's overrides. No template of C++ has any.
        let overrides = match &receiver {
            Some(Receiver { class, is_exact: false }) if routine.is_virtual && self.is(Dialect::CSharp) => {
                self.overrides(&Ty::Class(Rc::clone(class)), &routine.definition.text)
            }
            _ => Vec::new(),
        };
        let is_overridden =
            overrides.iter().any(|other| !routines.iter().any(|own| own.definition == other.definition));
        if is_overridden
            && overrides.iter().chain([&routine]).any(|method| method.needs_copy(&given, explicit.as_ref()))
        {
            *whole = Expr::refusal(format!("virtual {}<T>(…)", routine.definition.text), whole.span);
            return Ty::Dynamic;
        }
        let instance = if is_overridden { None } else { self.instance(&routine, &given, explicit.as_ref()) };
        if let (Some(copy), ExprKind::Name(name) | ExprKind::Member { name: Name { text: name, .. }, .. }) =
            (&instance, &mut callee.kind)
        {
            name.clone_from(&copy.definition.text);
        }
        let routine = instance.unwrap_or(routine);
        let mut unused_receiver = Vec::new();
        if let Some(Receiver { class, is_exact: false }) = &receiver {
            if self.may_lack_default(&routine, class, given.len()) {
                let name = &routine.definition.text;
                *whole = Expr::refusal(format!("virtual {name}(x = 1), {name}(x)"), whole.span);
                return routine.result();
            }
            // Java finds a static method by the receiver's type, even through `null`.
            if let ExprKind::Member { object, .. } = &mut callee.kind
                && self.is(Dialect::Java)
                && !routine.takes_this
            {
                let named = Expr::name(&**class, object.span);
                unused_receiver.push(Stmt::expr(std::mem::replace(&mut **object, named)));
            }
        }
        let result = self.pass(&routine, arguments, &given, explicit);
        if routine.takes_this && is_unqualified && self.belongs_outside(&routine.definition.text) {
            **callee = self.outer_member(&routine.definition.text, callee.span);
        } else if self.must_choose(&routine, routines.len(), receiver) {
            choose(whole, &routine);
        }
        if self.is(Dialect::Cpp) {
            self.keep_iterators_through(whole, &routine, &given);
        }
        whole.rewrite(|call, _| call.after(unused_receiver));
        // A template's body knows nothing of its types, so its result is brought to one here.
        if matches!(routine.result(), Ty::Other(_))
            && self.is(Dialect::Cpp)
            && let Some(ty) = result.scalar()
        {
            super::arithmetic::cast(whole, ty);
        }
        result
    }

    pub fn parent(&self) -> Option<Rc<str>> {
        self.classes.get(self.class.as_ref()?)?.parent.clone()
    }

    fn constructors(&self, class: Option<&str>) -> Vec<Rc<Routine>> {
        class.and_then(|class| self.classes.get(class)).map(|facts| facts.constructors.clone()).unwrap_or_default()
    }

    /// The class that `object.name(…)` looks in, or else the type of `object`.
    fn receiver(&mut self, object: &mut Expr) -> Result<Receiver, Ty> {
        let named = if object.kind == ExprKind::Super { self.parent() } else { self.class_named(object) };
        if let Some(class) = named {
            return Ok(Receiver { class, is_exact: true });
        }
        // `object.Base::name(…)`.
        if let ExprKind::Member { object: inner, name } = &mut object.kind
            && self.is(Dialect::Cpp)
            && !self.members.contains(&name.text)
            && let Some((class, _)) = self.classes.get_key_value(name.text.as_str())
        {
            let class = Rc::clone(class);
            let inner = take(inner);
            *object = inner;
            self.expr(object);
            return Ok(Receiver { class, is_exact: true });
        }
        match self.expr(object) {
            Ty::Class(class) => Ok(Receiver { class, is_exact: false }),
            Ty::Pointer(ref target) if let Ty::Class(class) = &**target => {
                Ok(Receiver { class: Rc::clone(class), is_exact: false })
            }
            other => Err(other),
        }
    }

    /// `super.name(…)` or `Base::name(…)`.
    fn inherited_call(&mut self, whole: &mut Expr, methods: &[Rc<Routine>]) -> Ty {
        let ExprKind::Call { callee, arguments } = &mut whole.kind else { return Ty::Dynamic };
        let given = self.each(arguments);
        let first = || methods.iter().find(|method| method.takes(given.len())).cloned();
        let Some(method) = self.pick(methods, arguments, &given).or_else(first) else { return Ty::Dynamic };
        if let ExprKind::Member { object, .. } = &mut callee.kind {
            object.kind = ExprKind::This;
        }
        let result = self.pass(&method, arguments, &given, None);
        choose(whole, &method);
        result
    }

    fn pick(&self, routines: &[Rc<Routine>], arguments: &[Expr], given: &[Ty]) -> Option<Rc<Routine>> {
        let is_plain = |argument: &Expr| !matches!(argument.kind, ExprKind::Keyword { .. } | ExprKind::Spread(_));
        if arguments.len() > MOST_ARGUMENTS || !arguments.iter().all(is_plain) {
            return None;
        }
        // To the overloads of C++ a literal is a pointer, which would sooner be a `bool` than a `string`.
        let exact = |(argument, ty): (&Expr, &Ty)| match argument.kind {
            ExprKind::Text(_) if self.is(Dialect::Cpp) && routines.len() > 1 => Ty::Pointer(Ty::Char.into()),
            _ => ty.clone(),
        };
        let exact = Vec::from_iter(arguments.iter().zip(given).map(exact));
        (exact != given).then(|| self.best(routines, &exact)).flatten().or_else(|| self.best(routines, given))
    }

    /// Converts the arguments, and gives the type of the result.
    pub fn pass(&mut self, routine: &Routine, arguments: &mut [Expr], given: &[Ty], explicit: Option<Ty>) -> Ty {
        let mut bound = Bound::new();
        for ((argument, given), (wanted, passing)) in arguments.iter_mut().zip(given).zip(&routine.parameters) {
            match (passing, wanted, &explicit) {
                (Passing::Reference, ..) => self.note_store(argument, wanted),
                (Passing::Rest, ..) => break,
                (Passing::Value | Passing::Shared, Ty::Other(_), Some(explicit)) if self.promoted(given).is_some() => {
                    self.force(argument, given, explicit)
                }
                (Passing::Value, ..) => self.initialise(argument, given, wanted),
                (Passing::Shared, ..) => self.convert(argument, given, wanted),
                _ => {}
            }
            deduce(wanted, given, &mut bound);
        }
        if let Some((Ty::Items(_, item), Passing::Rest)) = routine.parameters.last() {
            let first = arguments.len().min(routine.parameters.len() - 1);
            self.pass_rest(&mut arguments[first..], &given[first..], item);
        }
        match routine.result() {
            Ty::Other(name) if !name.starts_with('%') => match explicit.or_else(|| bound.remove(&name)) {
                Some(number) if self.is(Dialect::Java) && number.scalar().is_some() => Ty::Boxed(Rc::new(number)),
                found => found.unwrap_or(Ty::Other(name)),
            },
            result => result,
        }
    }

    /// Converts the arguments of `params T[]` or `T...`, where one array may stand for them all.
    fn pass_rest(&mut self, arguments: &mut [Expr], given: &[Ty], item: &Ty) {
        match (&mut *arguments, given) {
            ([only], [Ty::Items(_, own)]) if item.is_vague() && own.scalar().is_none() => {
                let is_array = matches!(only.kind, ExprKind::Cast { .. } | ExprKind::New { .. })
                    && !matches!(&only.kind, ExprKind::Cast { ty, .. } if ty.is_opaque())
                    || only.as_name().and_then(|name| self.variable(name)).is_some_and(|variable| variable.is_rest);
                // An array would be spread and a list would not, and they have one type here.
                only.rewrite(|items, span| match is_array {
                    true => Expr::new(ExprKind::Spread(Box::new(items)), span),
                    false => Expr::refusal("f(Object... items); f(arrayOrList)", span),
                });
            }
            ([_], [Ty::Items(..) | Ty::Dynamic | Ty::Null]) => {}
            _ => arguments.iter_mut().zip(given).for_each(|(argument, given)| self.force(argument, given, item)),
        }
    }

    /// Whether a call that leaves out arguments may reach an override which has no defaults for them.
    fn may_lack_default(&self, routine: &Routine, class: &str, given: usize) -> bool {
        let heirs = self.classes.iter().filter(|(heir, _)| self.descent(heir, class).is_some());
        let mut namesakes =
            heirs.filter_map(|(_, facts)| facts.members.routines.get(&routine.definition.text)).flatten();
        given < routine.parameters.len()
            && routine.is_virtual
            && routine.takes_this
            && namesakes.any(|other| other.has_parameters_of(routine) && !other.takes(given))
    }

    /// Whether to name the definition in the call. Only an override is left for the run to find.
    fn must_choose(&self, routine: &Routine, namesakes: usize, receiver: Option<Receiver>) -> bool {
        let Some(Receiver { class, is_exact }) = receiver.filter(|_| routine.takes_this) else { return namesakes > 1 };
        let heirs = self.classes.iter().filter_map(|(heir, facts)| {
            let group = facts.members.routines.get(&routine.definition.text)?;
            self.descent(heir, &class).is_some_and(|generations| generations > 0).then_some(group)
        });
        // A parameter of a generic class has another type in an override.
        let differ = |(own, base): (&Ty, &Ty)| {
            own != base && [own, base].iter().all(|ty| ty.scalar().is_some() || matches!(ty, Ty::Class(_) | Ty::Text))
        };
        let overrides = |other: &Rc<Routine>| {
            let mut pairs = other.parameters.iter().zip(&routine.parameters).map(|(own, base)| (&own.0, &base.0));
            other.parameters.len() == routine.parameters.len() && !pairs.any(differ)
        };
        is_exact || !(routine.is_virtual && heirs.flatten().any(overrides))
    }

    pub fn creation(&mut self, whole: &mut Expr) -> Ty {
        let ExprKind::New { ty, arguments, shared } = &mut whole.kind else { return Ty::Dynamic };
        let (made, is_shared) = (self.ty(ty), *shared);
        let constructors = self.constructors(made.name());
        let given = self.arguments_for(&constructors, arguments);
        if let Type::Array { bounds, .. } = &mut **ty {
            for bound in bounds {
                if let Bounds::Length(length) = bound {
                    self.expr(length);
                }
            }
        }
        let Ty::Class(class) = &made else { return made };
        let is_copy = self.is(Dialect::Cpp) && given == [made.clone()];
        let copies = |constructor: &Rc<Routine>| constructor.parameters.first().is_some_and(|first| first.0 == made);
        if let Some(constructor) = self.pick(&constructors, arguments, &given).filter(|best| !is_copy || copies(best)) {
            if !is_copy {
                self.pass(&constructor, arguments, &given, None);
            }
            if constructors.len() > 1 {
                choose(whole, &constructor);
            }
        }
        if !is_shared {
            self.give_outer(whole, class);
        }
        if is_shared && self.is(Dialect::Cpp) { Ty::Pointer(Rc::new(made)) } else { made }
    }

    /// The program's own operator for these operands, with the class of which it is a static method.
    fn find_operator(&self, sign: &str, types: &[Ty]) -> Option<(Rc<Routine>, Option<Rc<str>>)> {
        let classes: Vec<&Rc<str>> =
            types.iter().filter_map(|ty| if let Ty::Class(class) = ty { Some(class) } else { None }).collect();
        let name = format!("{OPERATOR}{sign}");
        classes.first()?;
        if let Ty::Class(class) = &types[0]
            && let Some(method) = self.best(&self.methods(class, &name), &types[1..]).filter(|method| method.takes_this)
        {
            return Some((method, None));
        }
        let is_static = |routine: &Rc<Routine>| !routine.takes_this;
        let of_class = |class: &&Rc<str>| {
            Some((self.best(&self.methods(class, &name), types).filter(is_static)?, Some(Rc::clone(class))))
        };
        classes
            .iter()
            .find_map(of_class)
            .or_else(|| Some((self.best(self.scopes[0].routines.get(&name)?, types)?, None)))
    }

    pub fn has_operator(&self, sign: &str, types: &[Ty]) -> bool {
        self.find_operator(sign, types).is_some()
    }

    /// The call of the program's own operator, if it has one for these operands, and the type of its result.
    pub fn operator(&mut self, sign: &str, operands: &mut [&mut Expr], types: &[Ty], span: Span) -> Option<(Expr, Ty)> {
        let (routine, owner) = self.find_operator(sign, types)?;
        let mut arguments: Vec<Expr> = operands.iter_mut().map(|operand| take(operand)).collect();
        let (name, hidden) = (&routine.definition.text, usize::from(routine.takes_this));
        let result = self.pass(&routine, &mut arguments[hidden..], &types[hidden..], None);
        let mut call = match owner {
            _ if routine.takes_this => method_call(arguments.remove(0), name, arguments, span),
            Some(class) => method_call(Expr::name(&*class, span), name, arguments, span),
            None => Expr::call(Expr::name(name, span), arguments, span),
        };
        if !(routine.takes_this && routine.is_virtual) {
            choose(&mut call, &routine);
        }
        Some((call, result))
    }
}
