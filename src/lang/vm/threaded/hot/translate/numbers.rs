//! Arithmetic, and storing a number as a declared type.

use super::Operand::{self, Fixed, In};
use super::Translator;
use crate::lang::bytecode::Instruction::{self, *};
use crate::lang::bytecode::{Formula, Kinds, Mixing, Overflow, Register, Shape, ShapeId};
use crate::lang::runtime::Value::Int;
use crate::lang::syntax::ast::{BinaryOp, UnaryOp};
use crate::lang::vm::shortcuts::{Difference, Operator, Product, Rounded, Sum, fits, has_wide_numbers, is_kept};
use crate::lang::vm::threaded::Op;
use crate::lang::vm::threaded::hot::handlers::*;
use crate::lang::vm::threaded::hot::kinds::{Ints, Kind, Reals};
use crate::lang::vm::threaded::numbers::reciprocal;
use crate::lang::vm::threaded::places::{Bits, Kept};

impl Translator<'_> {
    pub(super) fn arithmetic(&mut self, instruction: Instruction) -> Option<()> {
        let is_wide = has_wide_numbers(self.rules);
        match instruction {
            Add { to, a, b, .. } => self.operator::<Sum>(to, In(a), In(b)),
            Subtract { to, a, b, .. } => self.operator::<Difference>(to, In(a), In(b)),
            Multiply { to, a, b, .. } => self.operator::<Product>(to, In(a), In(b)),
            AddInt { to, a, b, .. } => self.operator::<Sum>(to, In(a), b.into()),
            SubtractInt { to, a, b } => self.operator::<Difference>(to, In(a), b.into()),
            MultiplyInt { to, a, b, .. } if is_wide => self.operator::<Product>(to, In(a), b.into()),
            MultiplyInt { to, a, b, .. } => self.rounded::<Product>(to, In(a), b.into()),
            AddRounded { to, a, b } => self.rounded::<Sum>(to, In(a), In(b)),
            MultiplyRounded { to, a, b } => self.rounded::<Product>(to, In(a), In(b)),
            Step { to, a, by } if !self.is_doubted() => {
                self.on_ints(Making::whole::<Of<Exact<Sum>>>().or_second(Then::Sum), to, In(a), i32::from(by).into())
            }

            Add32 { to, a, b } => self.narrow::<Sum>(to, In(a), In(b)),
            Subtract32 { to, a, b } => self.narrow::<Difference>(to, In(a), In(b)),
            Multiply32 { to, a, b } => self.narrow::<Product>(to, In(a), In(b)),
            AddInt32 { to, a, b } => self.narrow::<Sum>(to, In(a), b.into()),
            MultiplyInt32 { to, a, b } => self.narrow::<Product>(to, In(a), b.into()),
            Shift32 { to, a, b, left: true } => self.on_ints(Making::whole::<Of<ShiftLeft32>>(), to, In(a), In(b)),
            Shift32 { to, a, b, .. } => self.on_ints(Making::whole::<Of<ShiftRight32>>(), to, In(a), In(b)),

            Divide { to, a, b } => self.ratio(to, In(a), In(b)),
            Quotient { to, a, b, floor } => self.quotient(to, a, In(b), floor),
            QuotientInt { to, a, b, floor } => self.quotient(to, a, b.into(), floor),
            Modulo { to, a, b, floor } => self.remainder(to, a, In(b), floor),
            ModuloInt { to, a, b, floor } => self.remainder(to, a, b.into(), floor),

            MaskInt { to, a, b } => self.on_ints(masking(), to, In(a), b.into()),
            ShiftRightInt { to, a, b } => self.on_ints(Making::whole::<Of<ShiftRight32>>(), to, In(a), b.into()),
            Binary { to, a, b, op, .. } if is_wide => self.on_ints(bits(op)?, to, In(a), In(b)),
            Unary { to, a, op: UnaryOp::Negate } => match self.kind(In(a))? {
                Kind::Real => self.on_real(Making::alone::<Of<RealOpposite>>(), to, a),
                _ if is_wide => self.on_ints(Making::whole::<Of<Exact<Difference>>>(), to, 0.into(), In(a)),
                _ => None,
            },
            Abs { to, a, .. } => match self.kind(In(a))? {
                Kind::Real => self.on_real(Making::alone::<Of<RealMagnitude>>(), to, a),
                _ => self.on_ints(Making::tested::<Of<Magnitude>>(), to, In(a), In(a)),
            },
            Min { to, a, b, .. } => self.on_ints(Making::alone::<Of<Least>>().or_second(Then::Least), to, In(a), In(b)),
            Max { to, a, b, .. } => {
                self.on_ints(Making::alone::<Of<Greatest>>().or_second(Then::Greatest), to, In(a), In(b))
            }
            Conform { to, from, shape, copy } => self.conform(to, from, shape, copy),
            Apply { to, a, formula, .. } if !self.is_doubted() => self.formula(to, a, formula),
            _ => None,
        }
    }

    fn on_slots(&mut self, making: Making, result: Kind, to: Register, a: Operand, b: Operand) -> Option<()> {
        let op = Op { a: self.slot(a)?, b: self.slot(b)?, ..self.blank() };
        let sample = match result {
            Kind::Real => 0.0.into(),
            Kind::Truth => false.into(),
            Kind::Char => '\0'.into(),
            _ => Int(0),
        };
        self.make(making, to, sample, op)
    }

    fn on_ints(&mut self, making: Making, to: Register, a: Operand, b: Operand) -> Option<()> {
        if [self.kind(a)?, self.kind(b)?] == [Kind::Int; 2] { self.on_slots(making, Kind::Int, to, a, b) } else { None }
    }

    fn on_real(&mut self, making: Making, to: Register, a: Register) -> Option<()> {
        self.on_slots(making, Kind::Real, to, In(a), In(a))
    }

    /// `on_ints`, where a character and a truth value may count as such.
    fn on_wholes(&mut self, making: Making, to: Register, a: Operand, b: Operand) -> Option<()> {
        let mixes = self.rules.mixing == Mixing::Numeric && self.rules.overflow == Overflow::Wraps;
        let is_whole = |kind| kind == Kind::Int || (mixes && matches!(kind, Kind::Char | Kind::Truth));
        if is_whole(self.kind(a)?) && is_whole(self.kind(b)?) {
            self.on_slots(making, Kind::Int, to, a, b)
        } else {
            None
        }
    }

    /// A whole constant beside a real is made a real at once.
    pub(super) fn beside(&self, a: Operand, b: Operand) -> Operand {
        match (self.kind(a), b) {
            (Some(Kind::Real), Fixed(Int(int))) => Fixed((int as f64).into()),
            _ => b,
        }
    }

    fn operator<O: Operator>(&mut self, to: Register, a: Operand, b: Operand) -> Option<()> {
        if [a, b].iter().any(|&operand| self.kind(operand) == Some(Kind::Real)) {
            return self.on_reals::<O>(to, a, b);
        }
        let exact = Making::whole::<Of<Exact<O>>>();
        let making = match O::OP {
            _ if self.is_doubted() => self.wrapping(Making::alone::<Of<Wrapping<O>>>())?,
            BinaryOp::Add => exact.or_second(Then::Sum),
            BinaryOp::Multiply => exact.or_second(Then::Product),
            _ => exact.or_second(Then::Difference),
        };
        self.on_wholes(making, to, a, b)
    }

    fn rounded<O: Operator>(&mut self, to: Register, a: Operand, b: Operand) -> Option<()> {
        self.on_ints(Making::alone::<Of<Exact<Rounded<O>>>>(), to, a, b).or_else(|| self.on_reals::<O>(to, a, b))
    }

    fn on_reals<O: Operator>(&mut self, to: Register, a: Operand, b: Operand) -> Option<()> {
        let b = self.beside(a, b);
        let making = match (self.kind(a)?, self.kind(b)?) {
            (Kind::Real, Kind::Real) => Making::real::<Of<OnReals<O>>>().or_second(match O::OP {
                BinaryOp::Add => Then::RealSum,
                BinaryOp::Multiply => Then::RealProduct,
                _ => Then::RealDifference,
            }),
            (Kind::Int, Kind::Real) => Making::alone::<Of<OnReals<O, Ints, Reals>>>(),
            (Kind::Real, Kind::Int) => Making::alone::<Of<OnReals<O, Reals, Ints>>>(),
            _ => return None,
        };
        self.on_slots(making, Kind::Real, to, a, b)
    }

    fn wrapping(&self, making: Making) -> Option<Making> {
        (self.rules.overflow == Overflow::Wraps).then_some(making)
    }

    fn narrow<O: Operator>(&mut self, to: Register, a: Operand, b: Operand) -> Option<()> {
        let making = match O::OP {
            _ if self.is_doubted() => self.wrapping(Making::alone::<Of<Wrapping32<O>>>())?,
            BinaryOp::Add => Making::whole::<Of<Exact32<O>>>().or_second(Then::Sum32),
            BinaryOp::Subtract => Making::whole::<Of<Exact32<O>>>().or_second(Then::Difference32),
            _ => Making::whole::<Of<Exact32<O>>>(),
        };
        self.on_wholes(making, to, a, b)
    }

    fn ratio(&mut self, to: Register, a: Operand, b: Operand) -> Option<()> {
        let making = match (self.kind(a)?, self.kind(b)?) {
            (Kind::Real, Kind::Real) => Making::real::<Of<Ratio<Reals, Reals>>>(),
            (Kind::Real, Kind::Int) => Making::alone::<Of<Ratio<Reals, Ints>>>(),
            (Kind::Int, Kind::Real) => Making::alone::<Of<Ratio<Ints, Reals>>>(),
            (Kind::Int, Kind::Int) => Making::alone::<Of<Ratio<Ints, Ints>>>(),
            _ => return None,
        };
        self.on_slots(making, Kind::Real, to, a, b)
    }

    /// A positive constant, unless the dividend has proved to be negative.
    fn constant_divisor(&self, b: Operand) -> Option<i64> {
        if let (Fixed(Int(divisor @ 1..)), false) = (b, self.is_doubted()) { Some(divisor) } else { None }
    }

    fn by_constant(&mut self, making: Making, to: Register, a: Register, numbers: [i64; 2]) -> Option<()> {
        let op = Op { a: self.slot_of_int(In(a))?, b: self.opening.constant(numbers), ..self.blank() };
        self.make(making, to, Int(0), op)
    }

    fn quotient(&mut self, to: Register, a: Register, b: Operand, floor: bool) -> Option<()> {
        if [In(a), b].iter().any(|&operand| self.kind(operand) == Some(Kind::Real)) {
            return if floor { None } else { self.ratio(to, In(a), b) };
        }
        match self.constant_divisor(b) {
            Some(b) if b.count_ones() == 1 => {
                self.by_constant(Making::alone::<Of<HighBits>>(), to, a, [b.ilog2().into(), 0])
            }
            Some(b) => self.by_constant(Making::whole::<Of<ConstantQuotient>>(), to, a, [b, reciprocal(b)]),
            None if floor => self.on_ints(Making::alone::<Of<FloorQuotient>>(), to, In(a), b),
            None => self.on_ints(Making::alone::<Of<CutQuotient>>(), to, In(a), b),
        }
    }

    fn remainder(&mut self, to: Register, a: Register, b: Operand, floor: bool) -> Option<()> {
        match self.constant_divisor(b) {
            Some(b) if b.count_ones() == 1 => self.by_constant(Making::tested::<Of<LowBits>>(), to, a, [b - 1, 0]),
            Some(b) => {
                let making = Making::whole::<Of<ConstantRemainder>>().or_second(Then::Remainder);
                self.by_constant(making, to, a, [b, reciprocal(b)])
            }
            // What a negative number leaves over may be JavaScript's -0.
            None if !has_wide_numbers(self.rules) => None,
            None if floor => self.on_ints(Making::tested::<Of<FloorRemainder>>(), to, In(a), b),
            None => self.on_ints(Making::tested::<Of<CutRemainder>>(), to, In(a), b),
        }
    }

    fn formula(&mut self, to: Register, from: Register, formula: Formula) -> Option<()> {
        let a = In(from);
        let (making, result) = match (formula, self.kind(a)?) {
            (Formula::Square, Kind::Int | Kind::Real) => return self.operator::<Product>(to, a, a),
            (Formula::Floor | Formula::Truncated, Kind::Int) => return self.copy(self.register(to), a),
            (Formula::IsOdd, Kind::Int) => {
                return self.on_slots(Making::tested::<Of<AnyBits>>(), Kind::Truth, to, a, 1.into());
            }
            (Formula::Root, Kind::Int) => (Making::alone::<Of<Root<Ints>>>(), Kind::Real),
            (Formula::Root, Kind::Real) => (Making::alone::<Of<Root<Reals>>>(), Kind::Real),
            (Formula::Floor, Kind::Real) => (Making::alone::<Of<Floor>>(), Kind::Int),
            (Formula::Truncated, Kind::Real) => (Making::alone::<Of<Truncated>>(), Kind::Int),
            _ => return None,
        };
        self.on_slots(making, result, to, a, a)
    }

    /// Whether a register, as the copy numbers it, has a whole number now.
    fn holds_whole(&self, register: Register) -> bool {
        self.vm.stack[self.base + usize::from(register)].is(Kinds::INT)
    }

    fn conform(&mut self, to: Register, from: Register, shape: ShapeId, copy: bool) -> Option<()> {
        let (sample, a, from) = (self.sample(In(from)), self.register(from), In(from));
        let may_be_big = self.is_doubted() || self.kind(from).is_none();
        if shape == ShapeId::LONG
            && may_be_big
            && self.vm.user_rules().overflow == Overflow::Wraps
            && self.holds_whole(a)
        {
            return self.make(Making::alone::<Read<Bits, Ints>>(), to, Int(0), Op { a, ..self.blank() });
        }
        let is_record = matches!(self.vm.code().shape(shape), Shape::Record { .. } | Shape::Copied);
        match (shape, Kind::of(sample)?) {
            (ShapeId::INT, Kind::Int) if !self.is_doubted() => self.narrow::<Sum>(to, from, 0.into()),
            (ShapeId::INT, Kind::Int) if self.vm.user_rules().overflow == Overflow::Wraps => {
                self.on_ints(Making::alone::<Of<Wrapping32<Sum>>>(), to, from, 0.into())
            }
            (ShapeId::UNSIGNED, Kind::Int) => self.on_ints(masking(), to, from, Fixed(Int(u32::MAX.into()))),
            (ShapeId::REAL, Kind::Int) => self.on_slots(Making::alone::<Of<AsReal>>(), Kind::Real, to, from, from),
            (ShapeId::LONG | ShapeId::COPIED, Kind::Int) => self.copy(self.register(to), from),
            (_, Kind::Int) if fits(shape, Int(0)) => {
                self.on_ints(Making::alone::<Of<Fitting>>(), to, from, i32::from(shape.0).into())
            }
            (ShapeId::INT | ShapeId::LONG, Kind::Char | Kind::Truth) => {
                self.on_slots(Making::whole::<Same<Ints>>(), Kind::Int, to, from, from)
            }
            (_, Kind::Real | Kind::Char | Kind::Truth) if fits(shape, sample) => self.copy(self.register(to), from),
            (_, Kind::Object) if is_record && !copy => self.copy(self.register(to), from),
            (ShapeId::BOOL, Kind::Int) => {
                self.on_slots(Making::tested::<Of<AnyBits>>(), Kind::Truth, to, from, (-1).into())
            }
            _ if self.is_doubted() => None,
            (ShapeId::CHAR, Kind::Int) => self.on_slots(Making::alone::<Of<AsLetter>>(), Kind::Char, to, from, from),
            (ShapeId::INT | ShapeId::LONG, Kind::Real) => {
                self.on_slots(Making::alone::<Of<Truncated>>(), Kind::Int, to, from, from)
            }
            (_, kind) if is_kept(&self.vm.heap, self.vm.code(), shape, sample, copy) => {
                let op = Op { a, number: shape.0.into(), flag: copy, ..self.blank() };
                self.make(Making::rare_read::<Kept>(kind), to, sample, op)
            }
            _ => None,
        }
    }
}

fn masking() -> Making {
    Making::tested::<Of<BitAnd>>().or_second(Then::BitAnd)
}

fn bits(op: BinaryOp) -> Option<Making> {
    Some(match op {
        BinaryOp::BitAnd => masking(),
        BinaryOp::BitOr => Making::alone::<Of<BitOr>>(),
        BinaryOp::BitXor => Making::alone::<Of<BitXor>>(),
        BinaryOp::ShiftLeft => Making::alone::<Of<ShiftLeft>>(),
        BinaryOp::ShiftRight => Making::alone::<Of<ShiftRight>>(),
        _ => return None,
    })
}
