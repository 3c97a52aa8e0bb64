//! Sizes: `sizeof`, `malloc`, the bounds of arrays and the limits of numbers.

use super::creation::{builtin_call, new_value};
use super::scope::Builder;
use super::types::{array_of, check_dimensions, list_of};
use super::{Built, Pair, Rule, messages, take_all, unsupported};
use crate::base::source::Span;
use crate::lang::syntax::ast::{BinaryOp, Expr, ExprKind, Helper, ListKind, Name, Storage, Type};
use crate::lang::syntax::pairs::{PairExt, PairsExt};
use crate::lang::types::Ty;

const POINTER_SIZE: i64 = 8;
const STRING_SIZE: i64 = 32;

impl Builder<'_> {
    pub fn size_of(&mut self, pair: Pair) -> Built<Expr> {
        let (span, mut parts) = (pair.span(), pair.into_inner());
        let Some(written) = parts.optional(Rule::full_type) else {
            let value = self.chain(parts.required())?;
            return Ok(self.size_of_value(value, span));
        };
        // These are held here as other types, of other sizes.
        match written.as_str().replace(super::marks::TYPE, "").trim_start_matches("std :: ").trim_end() {
            "long double" => return Ok(Expr::int(16, span)),
            "wchar_t" => return Ok(Expr::int(4, span)),
            _ => {}
        }
        let element = self.ty(written)?;
        let ty = self.with_dimensions(element, &take_all(&mut parts, Rule::dimension), None)?;
        self.last_sized = Some(ty.clone());
        Ok(match size_of_scalar(self.resolve(&ty)) {
            Some(size) => Expr::int(size, span),
            None => Expr::builtin(Helper::CSizeof, vec![self.default_of(ty, span)], span),
        })
    }

    pub fn size_of_value(&mut self, value: Expr, span: Span) -> Expr {
        let ty = self.types.of(&value);
        let cell =
            std::iter::successors(Some(ty.clone()), |ty| matches!(ty, Ty::Items(..)).then(|| ty.indexed())).last();
        self.last_sized = cell.filter(|cell| *cell != Ty::Dynamic).map(|cell| self.types.spell(&cell, span));
        if matches!(ty, Ty::Pointer(_)) && value.as_name().is_some() {
            self.warn(messages::size_of_pointer(), None, span);
            return Expr::int(POINTER_SIZE, span);
        }
        if ty == Ty::Text && value.as_name().is_some() {
            return Expr::int(STRING_SIZE, span);
        }
        Expr::builtin(Helper::CSizeof, vec![value], span)
    }

    /// `malloc(bytes)`, as an array of whatever its `sizeof` measured.
    pub fn allocation(&mut self, bytes: Expr, span: Span) -> Built<Expr> {
        let element = self.last_sized.take().unwrap_or(Type::Char);
        let size = match size_of_scalar(self.resolve(&element)) {
            Some(size) => Expr::int(size, span),
            None if builtin_call(&bytes, Helper::CSizeof).is_some() => return self.on_heap(element, vec![], span),
            None => Expr::builtin(Helper::CSizeof, vec![self.default_of(element.clone(), span)], span),
        };
        let length = Expr::binary(BinaryOp::DivideTruncate, bytes, size);
        Ok(new_value(array_of(length, element, Storage::Shared), Vec::new(), true, span))
    }

    /// The type of `element name[a][b]`. An empty first bracket takes its size from `value`.
    pub fn with_dimensions(&mut self, element: Type, dimensions: &[Pair], value: Option<&Expr>) -> Built<Type> {
        check_dimensions(dimensions)?;
        let storage = if self.is_cpp() { Storage::Value } else { Storage::Shared };
        dimensions.iter().rev().try_fold(element, |element, dimension| {
            Ok(match (dimension.clone().into_inner().next(), value.map(|value| &value.kind)) {
                (Some(length), _) => array_of(self.chain(length)?, element, storage),
                (None, Some(ExprKind::Text(text))) if self.is_cpp() => {
                    array_of(Expr::int(text.chars().count() as i64 + 1, dimension.span()), element, storage)
                }
                (None, Some(ExprKind::Braces(items))) if self.is_cpp() => {
                    let length = self.regroup(items.clone(), &element, dimension.span()).len();
                    array_of(Expr::int(length as i64, dimension.span()), element, storage)
                }
                (None, _) => list_of(ListKind::List, element, Storage::Nullable),
            })
        })
    }

    pub fn numeric_limit(&mut self, generics: Option<Pair>, name: &Name) -> Built<Expr> {
        let given: Vec<Pair> = generics.into_iter().flat_map(Pair::into_inner).collect();
        let ty = self.type_arguments(&given)?.pop().unwrap_or(Type::Inferred);
        let kind = match (self.resolve(&ty), name.text.as_str()) {
            (Type::Single, "max") => ExprKind::Real(f32::MAX.into()),
            (Type::Single, "min") => ExprKind::Real(f32::MIN_POSITIVE.into()),
            (Type::Single, "lowest") => ExprKind::Real(f32::MIN.into()),
            (Type::Single, "epsilon") => ExprKind::Real(f32::EPSILON.into()),
            (Type::Real, "max") => ExprKind::Real(f64::MAX),
            (Type::Real, "min") => ExprKind::Real(f64::MIN_POSITIVE),
            (Type::Real, "lowest") => ExprKind::Real(f64::MIN),
            (Type::Single | Type::Real, "infinity") => ExprKind::Real(f64::INFINITY),
            (Type::Real, "epsilon") => ExprKind::Real(f64::EPSILON),
            (Type::Int { signed: false, .. }, "max") => ExprKind::Int(-1),
            (Type::Int { bits: bits @ ..=64, .. }, "max") => ExprKind::Int(i64::MAX >> (64 - bits)),
            (Type::Int { bits: bits @ ..=64, signed }, "min" | "lowest") => {
                ExprKind::Int(if *signed { i64::MIN >> (64 - bits) } else { 0 })
            }
            (Type::Named(_), "max") => ExprKind::Int(i64::MAX),
            _ => return Err(unsupported(format!("numeric_limits::{}", name.text), name.span)),
        };
        Ok(Expr::cast(ty, Expr::new(kind, name.span), name.span))
    }
}

fn size_of_scalar(ty: &Type) -> Option<i64> {
    match ty {
        Type::Int { bits, .. } => Some(i64::from(bits / 8)),
        Type::Bool | Type::Char => Some(1),
        Type::Single => Some(4),
        Type::Text(Storage::Value) => Some(STRING_SIZE),
        Type::Real | Type::Opaque | Type::Pointer(_) => Some(POINTER_SIZE),
        _ => None,
    }
}
