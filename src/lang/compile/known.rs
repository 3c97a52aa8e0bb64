//! What is known of a value before the run: its number, or a shape that it already has.
//!
//! The static types have been written into declarations and casts, so those are all that is read here.

use super::expr::{literal, small_int};
use super::scope::{Symbol, Variable};
use super::unit::Unit;
use crate::lang::bytecode::{ClassId, Constant, Intrinsic, Mixing, Shape, ShapeId};
use crate::lang::stdlib::Body;
use crate::lang::syntax::ast::*;

/// No deeper is looked, so that a long chain of operators takes linear time.
const DEPTH: u32 = 12;

fn is_whole(shape: ShapeId) -> bool {
    matches!(shape, ShapeId::INT | ShapeId::LONG)
}

/// The shape of `left op right`, which is left unwrapped: a sum of two `int` is a `long`.
pub fn shape_of_result(op: BinaryOp, left: ShapeId, right: ShapeId, is_divisor_positive: bool) -> Option<ShapeId> {
    use BinaryOp::*;
    if ![left, right].into_iter().all(|shape| is_whole(shape) || shape == ShapeId::REAL) {
        return None;
    }
    if left == ShapeId::REAL || right == ShapeId::REAL {
        return matches!(op, Add | Subtract | Multiply | Divide | DivideTruncate).then_some(ShapeId::REAL);
    }
    Some(match op {
        Divide => ShapeId::REAL,
        Remainder if left == ShapeId::INT => left,
        Remainder | Modulo => right,
        DivideTruncate | DivideFloor if is_divisor_positive => left,
        ShiftRight if is_divisor_positive => left,
        BitAnd | BitOr | BitXor if left == right => left,
        Add | Subtract | Multiply | DivideTruncate | DivideFloor | BitAnd | BitOr | BitXor => ShapeId::LONG,
        _ => return None,
    })
}

impl Unit<'_> {
    /// A number that fits in an instruction: a literal, or in a typed language one made of constants.
    pub fn immediate(&self, expr: &Expr) -> Option<i32> {
        small_int(expr).or_else(|| self.folded(expr, DEPTH).filter(|_| self.meaning.vast_library))
    }

    pub fn literal(&self, expr: &Expr) -> Option<Constant> {
        literal(expr).or_else(|| self.immediate(expr).map(|int| Constant::Int(int.into())))
    }

    /// `immediate`, for the right side of an operator, where a character may be a number too.
    pub fn immediate_after(&self, op: BinaryOp, expr: &Expr) -> Option<i32> {
        match expr.kind {
            ExprKind::Char(letter) if op == BinaryOp::Subtract && self.meaning.rules.mixing == Mixing::Numeric => {
                Some(letter as i32)
            }
            _ => self.immediate(expr),
        }
    }

    /// The sides of an operator, with a constant last if their order does not matter: it fits in the instruction there.
    pub fn sides<'e>(&self, op: BinaryOp, left: &'e Expr, right: &'e Expr) -> (&'e Expr, &'e Expr) {
        let commutes = matches!(op, BinaryOp::Add | BinaryOp::Multiply)
            && self.immediate(left).is_some()
            && self.shape_of(right).is_some_and(is_whole);
        if commutes { (right, left) } else { (left, right) }
    }

    /// The shape of an array's item, if a value that is stored there is plainly a number of another kind.
    pub fn converting_shape(&self, target: &Expr, value: &Expr) -> Option<ShapeId> {
        let element = self.shape_of(target).filter(|_| matches!(target.kind, ExprKind::Index { .. }))?;
        if element == ShapeId::SIZE && self.in_signed_numbers(value).is_some() {
            return Some(element);
        }
        let given = match value.kind {
            ExprKind::Bool(_) | ExprKind::Compare { .. } | ExprKind::Unary { op: UnaryOp::Not, .. } => ShapeId::BOOL,
            _ => self.shape_of(value)?,
        };
        let converts = match element {
            ShapeId::INT | ShapeId::LONG => matches!(given, ShapeId::BOOL | ShapeId::REAL | ShapeId::CHAR),
            ShapeId::REAL | ShapeId::BOOL => is_whole(given),
            _ => false,
        };
        converts.then_some(element)
    }

    fn folded(&self, expr: &Expr, depth: u32) -> Option<i32> {
        let inner = |expr| self.folded(expr, depth.checked_sub(1)?);
        match &expr.kind {
            ExprKind::Name(name) => {
                let known = self.facts.constants.get(name).filter(|_| !self.is_shared_with_other_units(name))?;
                let Symbol::Variable(Variable { shape, .. }) = self.lookup(name)? else { return None };
                i32::try_from(*known).ok().filter(|_| is_whole(*shape))
            }
            ExprKind::Cast { ty, value } if **ty == Type::INT => inner(value),
            ExprKind::Binary { op: BinaryOp::Add, left, right } => inner(right)?.checked_add(inner(left)?),
            ExprKind::Binary { op: BinaryOp::Multiply, left, right } => inner(right)?.checked_mul(inner(left)?),
            ExprKind::Binary { op: BinaryOp::Subtract, left, right } => inner(left)?.checked_sub(inner(right)?),
            _ => small_int(expr),
        }
    }

    fn is_shared_with_other_units(&self, name: &str) -> bool {
        self.exports || self.compiler.top.contains_key(name)
    }

    /// Whether storing the expression's value as `shape` would change nothing and copy nothing.
    pub fn already_has(&self, expr: &Expr, shape: ShapeId) -> bool {
        // A function has made its own copy of what it returns.
        let is_new = matches!(expr.kind, ExprKind::Call { .. } | ExprKind::Chosen { .. });
        self.shape_of(expr).is_some_and(|own| self.stores_as_is(own, shape) || (is_new && own == shape))
    }

    /// Whether an expression makes a record or a tuple that nothing else holds, and of which type.
    pub fn made_shape(&mut self, expr: &Expr) -> Option<ShapeId> {
        let ty = match &expr.kind {
            ExprKind::Chosen { call, .. } => return self.made_shape(call),
            ExprKind::New { ty, shared: false, .. } => &**ty,
            ExprKind::Cast { ty, value } if matches!(value.kind, ExprKind::Braces(_) | ExprKind::Tuple(_)) => ty,
            ExprKind::Call { callee, .. } if let Ok(Some(Symbol::Class(class))) = self.static_symbol(callee) => {
                return Some(self.record_shape(class));
            }
            _ => return None,
        };
        let shape = self.shape(ty);
        matches!(self.compiler.pool.code.shape(shape), Shape::Record { .. } | Shape::Tuple { .. }).then_some(shape)
    }

    pub fn stores_as_is(&self, own: ShapeId, shape: ShapeId) -> bool {
        match (own, shape) {
            (ShapeId::INT, ShapeId::LONG) | (ShapeId::INT | ShapeId::LONG | ShapeId::REAL, ShapeId::COPIED) => true,
            _ if own != shape => false,
            _ => match *self.compiler.pool.code.shape(shape) {
                Shape::Record { nullable, .. } => nullable,
                Shape::Text(storage) | Shape::List { storage, .. } => storage == Storage::Nullable,
                _ => is_whole(shape) || shape == ShapeId::REAL,
            },
        }
    }

    pub fn shape_of(&self, expr: &Expr) -> Option<ShapeId> {
        self.shape_within(expr, DEPTH).filter(|_| self.meaning.vast_library)
    }

    /// What a list of this shape holds.
    pub fn element_of(&self, shape: ShapeId) -> Option<ShapeId> {
        if let Shape::List { element, .. } = *self.compiler.pool.code.shape(shape) { Some(element) } else { None }
    }

    fn shape_within(&self, expr: &Expr, depth: u32) -> Option<ShapeId> {
        let inner = |expr| self.shape_within(expr, depth.checked_sub(1)?);
        let common = |a, b| match (inner(a)?, inner(b)?) {
            (a, b) if a == b => Some(a),
            (a, b) => (is_whole(a) && is_whole(b)).then_some(ShapeId::LONG),
        };
        match &expr.kind {
            _ if self.immediate(expr).is_some() => Some(ShapeId::INT),
            ExprKind::Int(_) => Some(ShapeId::LONG),
            ExprKind::Real(_) => Some(ShapeId::REAL),
            ExprKind::Cast { ty, .. } => {
                let known = [(Type::INT, ShapeId::INT), (Type::LONG, ShapeId::LONG), (Type::Real, ShapeId::REAL)];
                known.into_iter().find(|known| known.0 == **ty).map(|known| known.1)
            }
            ExprKind::Name(name) => match self.lookup(name)? {
                Symbol::Variable(variable) if !variable.is_function => Some(variable.shape),
                Symbol::Member { is_method: false } => self.field_shape(self.builder().class.as_ref()?.id, name),
                _ => None,
            },
            ExprKind::Member { object, name } if object.kind == ExprKind::This => {
                self.field_shape(self.builder().class.as_ref()?.id, &name.text)
            }
            ExprKind::Member { object, name } => match *self.compiler.pool.code.shape(inner(object)?) {
                Shape::Record { class, .. } => self.field_shape(class, &name.text),
                _ => None,
            },
            ExprKind::Index { object, index } if !matches!(index.kind, ExprKind::Slice { .. }) => {
                self.element_of(inner(object)?)
            }
            ExprKind::Unary { op: UnaryOp::Negate, operand } => {
                shape_of_result(BinaryOp::Subtract, ShapeId::INT, inner(operand)?, false)
            }
            ExprKind::Binary { op, left, right } => {
                let is_positive = self.immediate(right).is_some_and(|int| int > 0);
                shape_of_result(*op, inner(left)?, inner(right)?, is_positive)
            }
            ExprKind::Conditional { then, otherwise, .. } => common(then, otherwise),
            ExprKind::Chosen { definition, .. } => self
                .definitions
                .get(&(definition.text.clone(), definition.span))?
                .as_ref()
                .map(|callable| callable.returns),
            ExprKind::Call { callee, arguments } => match (self.static_symbol(callee).ok()?, &arguments[..]) {
                (Some(Symbol::Functions(ref callables)), _) if let [only] = &callables[..] => {
                    let is_certain = only.exact.map(usize::from) == Some(arguments.len())
                        && !self.is_library_function(callee.as_name()?);
                    is_certain.then_some(only.returns)
                }
                (None, [a, b]) if self.is_extreme(callee) => common(a, b).filter(|&shape| is_whole(shape)),
                _ => None,
            },
            _ => None,
        }
    }

    fn field_shape(&self, class: ClassId, name: &str) -> Option<ShapeId> {
        let code = &self.compiler.pool.code;
        code.class(class).fields.iter().find(|field| code.name(field.0) == name).map(|field| field.1)
    }

    /// Whether a callee is the library's `min` or `max`.
    pub fn is_extreme(&self, callee: &Expr) -> bool {
        let listings = self.library_path(callee).map(|path| self.function_listings(&path)).unwrap_or_default();
        listings.iter().any(|listing| {
            matches!(listing.body, Body::Row(row) if matches!(row.intrinsic, Some(Intrinsic::Min | Intrinsic::Max)))
        })
    }

    /// Whether working an expression out leaves every variable as it is.
    pub fn is_quiet(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Nil | ExprKind::This | ExprKind::Text(_) => true,
            ExprKind::Name(name) => {
                !self.meaning.bare_calls
                    || matches!(
                        self.lookup(name),
                        Some(Symbol::Variable(Variable { is_function: false, .. }) | Symbol::Constant(_))
                    )
            }
            ExprKind::Unary { operand: inner, .. }
            | ExprKind::Cast { value: inner, .. }
            | ExprKind::Member { object: inner, .. } => {
                self.is_quiet(inner) && !(self.meaning.bare_calls && self.shape_of(expr).is_none())
            }
            ExprKind::Binary { left, right, .. } | ExprKind::Index { object: left, index: right } => {
                self.is_quiet(right) && self.is_quiet(left)
            }
            ExprKind::Call { callee, arguments } if let [a, b] = &arguments[..] => {
                self.is_quiet(a) && self.is_quiet(b) && self.is_extreme(callee)
            }
            _ => literal(expr).is_some(),
        }
    }
}
