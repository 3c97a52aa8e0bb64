//! The conversions that a store does not make by itself, and how a value of a type is shown or read.

use super::arithmetic::cast;
use super::ty::{Ty, Width};
use super::{Typer, pass_through};
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::{Expr, ExprKind, Helper, Name, Type};

impl Typer {
    /// Prepares `value` to be stored in a place of the type `wanted`.
    pub fn convert(&mut self, value: &mut Expr, given: &Ty, wanted: &Ty) {
        self.check_unboxing(value, given, wanted);
        if matches!(wanted, Ty::Int(Width { bits: ..=32, .. })) {
            super::widths::stop_checking(value);
        }
        match (given, wanted) {
            _ if given == wanted || self.convert_by_operator(value, given, wanted) => {}
            (_, Ty::Items(_, item))
                if **item == Ty::Decimal
                    && let ExprKind::Braces(items) = &mut value.kind =>
            {
                items.iter_mut().for_each(|item| pass_through(item, Helper::Decimal));
            }
            _ if self.is_enum(wanted) => self.make_member(value, given, wanted),
            (_, Ty::Int(_) | Ty::Char | Ty::Single | Ty::Real) if self.is_enum(given) => {
                _ = self.make_number(value, given)
            }
            (_, Ty::Decimal) => pass_through(value, Helper::Decimal),
            _ if wanted.is_object() => self.put_in_box(value, given),
            // An interface or a type parameter takes a copy of a struct.
            (Ty::Class(_), Ty::Dynamic | Ty::Other(_)) if self.is(Dialect::CSharp) => cast(value, Type::Inferred),
            (Ty::Decimal | Ty::Dynamic, Ty::Int(_) | Ty::Big) if self.has_decimals => {
                pass_through(value, Helper::DecimalWhole)
            }
            (Ty::Decimal | Ty::Dynamic, Ty::Single | Ty::Real) if self.has_decimals => {
                pass_through(value, Helper::DecimalReal)
            }
            _ if given.scalar().is_some()
                && let Some(number) = self.nullable_number(wanted) =>
            {
                self.force(value, given, &number)
            }
            (Ty::Int(_), Ty::Text) if self.is(Dialect::Cpp) && !self.survey.uses_world => cast(value, Type::Char),
            // In C++ a constructor of one parameter is a conversion.
            (_, Ty::Class(class)) if self.is(Dialect::Cpp) && (given.scalar().is_some() || *given == Ty::Text) => {
                self.construct_from(value, given, class);
            }

            _ => {}
        }
    }

    /// [`Self::convert`] for the first value of a variable, where C++ runs the class's own way of copying.
    pub fn initialise(&mut self, value: &mut Expr, given: &Ty, wanted: &Ty) {
        let is_place = matches!(
            value.kind,
            ExprKind::Name(_) | ExprKind::Member { .. } | ExprKind::Index { .. } | ExprKind::Deref(_)
        );
        match wanted {
            Ty::Class(class) if given == wanted && is_place && self.is(Dialect::Cpp) && self.copies_itself(class) => {
                self.construct_from(value, given, class)
            }
            Ty::Class(class)
                if given == wanted
                    && is_place
                    && self.is(Dialect::Cpp)
                    && self.copies_a_part(class, &|part| self.copies_itself(part)) =>
            {
                *value = Expr::refusal(format!("{class}(const {class} &) = default"), value.span)
            }
            Ty::Class(_) => self.copy(value, given, wanted),
            _ => self.convert(value, given, wanted),
        }
    }

    /// [`Self::convert`] for a copy. In C++ that of an heir keeps only what the ancestor has.
    pub fn copy(&mut self, value: &mut Expr, given: &Ty, wanted: &Ty) {
        match (given, wanted) {
            (Ty::Class(own), Ty::Class(class))
                if self.is(Dialect::Cpp) && self.descent(own, class).is_some_and(|generations| generations > 0) =>
            {
                value.rewrite(|heir, span| Expr::builtin(Helper::CSliced, vec![heir, Expr::name(&**class, span)], span))
            }
            _ => self.convert(value, given, wanted),
        }
    }

    pub fn copies_itself(&self, class: &str) -> bool {
        let mut constructors = self.classes.get(class).into_iter().flat_map(|facts| &facts.constructors);
        constructors.any(|each| matches!(&each.parameters[..], [(Ty::Class(other), _)] if &**other == class))
    }

    fn construct_from(&mut self, value: &mut Expr, given: &Ty, class: &str) {
        let constructors = self.classes.get(class).map(|facts| facts.constructors.clone()).unwrap_or_default();
        let Some(constructor) = self.best(&constructors, std::slice::from_ref(given)) else { return };
        value.rewrite(|value, span| {
            let ty = Box::new(Type::Named(Name::new(class, span)));
            Expr::new(ExprKind::New { ty, arguments: vec![value], shared: false }, span)
        });
        super::calls::choose(value, &constructor);
    }

    /// Converts a number where no store will.
    pub fn force(&mut self, value: &mut Expr, given: &Ty, wanted: &Ty) {
        self.convert(value, given, wanted);
        let is_same = match (given.unboxed(), wanted) {
            (Ty::Int(own), Ty::Int(other)) => own == other || other.signed && (own.bits + 1..=64).contains(&other.bits),
            (Ty::Single, Ty::Real) | (_, Ty::Decimal) => true,
            (own, other) => own == other,
        };
        if !is_same && let Some(ty) = wanted.scalar() {
            cast(value, ty);
        }
    }

    /// Prepares `value` to be turned into text.
    pub fn show(&self, value: &mut Expr, ty: &Ty) {
        fn has_singles(ty: &Ty) -> bool {
            match ty.unboxed() {
                Ty::Items(_, item) => has_singles(item),
                Ty::Map(key, value) => has_singles(key) || has_singles(value),
                Ty::Tuple(parts) => parts.iter().any(|part| has_singles(&part.1)),
                ty => *ty == Ty::Single,
            }
        }
        match ty {
            Ty::Int(Width { bits: 8, .. }) if self.is(Dialect::Cpp) => cast(value, Type::Char),
            _ if !self.is(Dialect::Cpp) && has_singles(ty) => pass_through(value, Helper::ShortSingle),
            // Hardly any other real has so few bits and so many digits.
            Ty::Items(_, item) if self.has_singles && item.is_vague() => pass_through(value, Helper::ShortSingle),
            _ if self.has_singles && ty.is_vague() => match &mut value.kind {
                ExprKind::Spread(values) => pass_through(values, Helper::ShortSingle),
                ExprKind::Keyword { .. } | ExprKind::Reference(_) => {}
                _ => pass_through(value, Helper::ShortSingle),
            },
            _ => {}
        }
    }

    /// [`Self::show`] for the arguments that a format of Java's takes with `%s`.
    pub fn show_formatted(&self, arguments: &mut [Expr], given: &[Ty]) {
        let Some((Expr { kind: ExprKind::Text(format), .. }, values)) = arguments.split_first_mut() else { return };
        let format = format.replace("%%", "").replace("%n", "");
        let kinds = format.split('%').skip(1).map(|field| field.chars().find(char::is_ascii_alphabetic));
        for (_, (value, ty)) in kinds.zip(values.iter_mut().zip(&given[1..])).filter(|(kind, _)| *kind == Some('s')) {
            self.show(value, ty);
        }
    }

    /// Tells KuMir's `ввод` what to read, by giving it a sample of the place's type.
    pub fn choose_reading(&self, reading: &mut Expr, ty: &Ty) {
        let ExprKind::Call { arguments, .. } = &mut reading.kind else { return };
        let sample = match ty {
            Ty::Int(_) => ExprKind::Int(0),
            Ty::Real => ExprKind::Real(0.0),
            Ty::Bool => ExprKind::Bool(false),
            Ty::Char => ExprKind::Char(' '),
            Ty::Text => ExprKind::Text(String::new()),
            _ => return,
        };
        arguments.push(Expr::new(sample, reading.span));
    }
}
