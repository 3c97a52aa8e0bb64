//! Runs a comparator on two unknown items, once for each way in which their keys can compare.

use std::cmp::Ordering;
use std::rc::Rc;

use super::MOST_KEYS;
use super::terms::Term;
use crate::lang::bytecode::Instruction::{self, *};
use crate::lang::bytecode::{Candidate, ClassId, Member, OverloadsId, Register, ShapeId, SiteId, Target};
use crate::lang::runtime::Value;
use crate::lang::syntax::ast::{BinaryOp, Special, UnaryOp};
use crate::lang::vm::Vm;
use crate::lang::vm::shortcuts::{fits, taken_as_they_are};

/// In instructions, for all the runs together.
const MOST_WORK: usize = 2000;
const MOST_DEPTH: usize = 8;
const MOST_TERM_SIZE: usize = 24;

pub struct Key {
    pub term: Rc<Term>,
    pub is_subtracted: bool,
    /// Unknown until a run has shown it.
    pub descends: Option<bool>,
}

/// What a register holds.
#[derive(Clone)]
enum Held {
    Unknown,
    Known(Value),
    /// Of the second item, or else of the first.
    Of(bool, Rc<Term>),
    /// A number of which only the sign is known.
    Sign(Ordering),
}

/// Where a run goes after an instruction.
enum Onward {
    By(i32),
    With(Register, Held),
    Back(Held),
}

pub struct Reading<'a> {
    vm: &'a Vm,
    /// The class of all the items, if they have one.
    class: Option<ClassId>,
    is_signed: bool,
    keys: Vec<Key>,
    /// In this run, how the first item's keys compare with the second's.
    orders: [Ordering; MOST_KEYS],
    /// What the comparator converts, which must change nothing.
    pub checks: Vec<(Rc<Term>, ShapeId)>,
    /// A difference is cut to an `int`.
    pub is_narrowed: bool,
    pub work: usize,
}

impl<'a> Reading<'a> {
    pub fn new(vm: &'a Vm, items: &[Value], is_signed: bool) -> Self {
        let class_of =
            |item: &Value| if let Value::Object(object) = *item { Some(vm.heap[object].form.class) } else { None };
        let class = class_of(&items[0]).filter(|&class| items.iter().all(|item| class_of(item) == Some(class)));
        let orders = [Ordering::Equal; MOST_KEYS];
        Self { vm, class, is_signed, keys: Vec::new(), orders, checks: Vec::new(), is_narrowed: false, work: 0 }
    }

    /// The keys, if the first that differs always settles the order.
    pub fn keys(&mut self, comparator: Value) -> Option<Vec<Key>> {
        // Where all are equal, it asks about each.
        self.is_before(comparator).filter(|is_before| !is_before)?;
        let count = self.keys.len();
        for way in 1..3usize.pow(count as u32) {
            let order = |key: u32| [Ordering::Equal, Ordering::Less, Ordering::Greater][way / 3usize.pow(key) % 3];
            self.orders = std::array::from_fn(|key| order(key as u32));
            let deciding = self.orders.iter().position(|order| order.is_ne())?;
            let descends = self.is_before(comparator)? == self.orders[deciding].is_gt();
            if self.keys.len() > count || *self.keys[deciding].descends.get_or_insert(descends) != descends {
                return None;
            }
        }
        Some(std::mem::take(&mut self.keys))
    }

    fn is_before(&mut self, comparator: Value) -> Option<bool> {
        let items = [false, true].map(|side| Held::Of(side, Rc::new(Term::Item)));
        match (self.call(comparator, items.into(), 0)?, self.is_signed) {
            (Held::Known(truth @ (Value::True | Value::False)), false) => Some(truth == Value::True),
            (result, true) => sign(&result).map(Ordering::is_lt),
            _ => None,
        }
    }

    fn only_target(&self, overloads: OverloadsId, count: usize) -> Option<Target> {
        let candidates = self.vm.code().overloads[usize::from(overloads)].candidates.iter();
        let fitting =
            Vec::from_iter(candidates.filter(|candidate| (candidate.least..=candidate.most).contains(&count)));
        let [Candidate { target, kinds, .. }] = fitting[..] else { return None };
        kinds.iter().all(|kinds| kinds.is_all()).then_some(*target)
    }

    fn call(&mut self, callee: Value, mut arguments: Vec<Held>, depth: usize) -> Option<Held> {
        let (vm, count) = (self.vm, arguments.len());
        let (function, cells) = match callee {
            Value::Function(function) => (function, &[][..]),
            Value::Closure(closure) => (vm.heap[closure].function.into(), &vm.heap[closure].cells[..]),
            Value::Overloads(overloads) => match self.only_target(overloads as OverloadsId, count)? {
                Target::Function(function) => {
                    let function = &vm.code().functions[usize::from(function)];
                    function.signature.exact.filter(|&exact| usize::from(exact) == count)?;
                    return self.run(function.entry as usize, arguments, depth);
                }
                Target::Native(native) => return self.native(native, &arguments),
                _ => return None,
            },
            _ => {
                arguments.insert(0, Held::Known(callee));
                return self.call(vm.special(callee, Special::Call)?, arguments, depth);
            }
        };
        let function = &vm.code().functions[function];
        arguments.truncate(taken_as_they_are(function, count as u8)?.into());
        arguments.extend(cells.iter().map(|&cell| Held::Known(cell)));
        self.run(function.entry as usize, arguments, depth)
    }

    fn native(&mut self, native: u16, arguments: &[Held]) -> Option<Held> {
        let ([a, b], true) = (arguments, self.vm.code().ordering_natives.contains(&native)) else { return None };
        self.order(a, b, false).map(Held::Sign)
    }

    fn method(&mut self, site: SiteId, arguments: Vec<Held>, depth: usize) -> Option<Held> {
        let (code, Held::Of(_, receiver)) = (self.vm.code(), arguments.first()?) else { return None };
        let site = &code.sites[usize::from(site)];
        let Some(class) = self.class.filter(|_| **receiver == Term::Item).map(|class| code.class(class)) else {
            let mut targets =
                code.overloads[usize::from(site.methods?)].candidates.iter().map(|candidate| candidate.target);
            let is_order = |target| matches!(target, Target::Native(native) if code.ordering_natives.contains(&native));
            let [a, b] = &arguments[..] else { return None };
            return if targets.any(is_order) { self.order(a, b, false).map(Held::Sign) } else { None };
        };
        // Elsewhere an object may have a member of its own.
        let is_declared = self.vm.user_rules().has_chars && class.fields.iter().all(|field| field.0 != site.name);
        match class.members.iter().find(|member| member.0 == site.name && is_declared)?.1 {
            Member::Method(method) => self.call(Value::Overloads(method.into()), arguments, depth),
            _ => None,
        }
    }

    /// How one value compares with another in this run.
    fn order(&mut self, a: &Held, b: &Held, is_subtracted: bool) -> Option<Ordering> {
        match (a, b) {
            (Held::Of(side, term), Held::Of(other_side, other)) if side != other_side && term == other => {
                let place = self.keys.iter().position(|key| key.term == *term).unwrap_or_else(|| {
                    self.keys.push(Key { term: Rc::clone(term), is_subtracted, descends: None });
                    self.keys.len() - 1
                });
                self.keys[place].is_subtracted |= is_subtracted;
                self.orders.get(place).map(|order| if *side { order.reverse() } else { *order })
            }
            (_, Held::Known(Value::Int(0))) if !is_subtracted => sign(a),
            _ => None,
        }
    }

    fn conformed(&mut self, value: Held, shape: ShapeId) -> Option<Held> {
        match &value {
            Held::Of(..) if shape == ShapeId::REAL => {
                return self.operate(BinaryOp::Multiply, &value, &Held::Known(1.0.into()));
            }
            Held::Of(_, term) if self.checks.contains(&(Rc::clone(term), shape)) => {}
            Held::Of(_, term) => self.checks.push((Rc::clone(term), shape)),
            Held::Known(known) if fits(shape, *known) => {}
            Held::Sign(_) if [ShapeId::INT, ShapeId::LONG].contains(&shape) => self.is_narrowed = true,
            Held::Sign(_) if shape == ShapeId::COPIED => {}
            _ => return None,
        }
        Some(value)
    }

    fn operate(&mut self, op: BinaryOp, a: &Held, b: &Held) -> Option<Held> {
        match (op, a, b) {
            (BinaryOp::Subtract, Held::Of(side, _), Held::Of(other, _)) if side != other => {
                self.order(a, b, true).map(Held::Sign)
            }
            (BinaryOp::Multiply, Held::Sign(sign), Held::Known(Value::Int(-1))) => Some(Held::Sign(sign.reverse())),
            _ => joined(a, b, |a, b| Term::Binary(op, a, b)),
        }
    }

    fn run(&mut self, mut position: usize, mut registers: Vec<Held>, depth: usize) -> Option<Held> {
        let count = usize::from(self.vm.code().function_at(position).registers);
        self.work += count / 4;
        registers.resize(count, Held::Unknown);
        while self.work < MOST_WORK && depth < MOST_DEPTH {
            self.work += 1;
            position += 1;
            match self.step(self.vm.instructions[position - 1], &registers, depth + 1)? {
                Onward::By(offset) => position = position.wrapping_add_signed(offset as isize),
                Onward::With(to, value) => *registers.get_mut(usize::from(to))? = value,
                Onward::Back(result) => return Some(result),
            }
        }
        None
    }

    /// It gives up on whatever could change anything.
    #[rustfmt::skip]
    fn step(&mut self, instruction: Instruction, registers: &[Held], depth: usize) -> Option<Onward> {
        use BinaryOp as Op;

        let vm = self.vm;
        let r = |register: Register| registers.get(usize::from(register)).unwrap_or(&Held::Unknown);
        let row = |first: Register, count: u8| Some(registers.get(usize::from(first)..)?.get(..count.into())?.to_vec());
        let int = |int: i32| Held::Known(Value::Int(int.into()));
        let known = |value: Value| Some(vm.peek(value)).filter(|&value| value != Value::Unset).map(Held::Known);
        let through = |held: &Held| if let Held::Known(value) = held { known(*value) } else { Some(held.clone()) };
        let mut branch = |a, b: &Held, test: fn(Ordering) -> bool, when, offset| {
            Some(Onward::By(if test(self.order(r(a), b, false)?) == when { offset } else { 0 }))
        };
        let (to, value) = match instruction {
            Jump { offset } => return Some(Onward::By(offset)),
            JumpIf { a, when, offset } => return match r(a) {
                Held::Known(truth @ (Value::True | Value::False)) => Some(Onward::By(if (*truth == Value::True) == when { offset } else { 0 })),
                _ => branch(a, &int(0), Ordering::is_ne, when, offset),
            },
            JumpIfLess { a, b, when, offset } => return branch(a, r(b), Ordering::is_lt, when, offset),
            JumpIfLessEqual { a, b, when, offset } => return branch(a, r(b), Ordering::is_le, when, offset),
            JumpIfGreater { a, b, when, offset } => return branch(a, r(b), Ordering::is_gt, when, offset),
            JumpIfGreaterEqual { a, b, when, offset } => return branch(a, r(b), Ordering::is_ge, when, offset),
            JumpIfEqual { a, b, when, offset } | JumpIfSame { a, b, when, offset } => return branch(a, r(b), Ordering::is_eq, when, offset),
            JumpIfLessInt { a, b: 0, when, offset } => return branch(a, &int(0), Ordering::is_lt, when, offset),
            JumpIfGreaterInt { a, b: 0, when, offset } => return branch(a, &int(0), Ordering::is_gt, when, offset),
            JumpIfEqualInt { a, b: 0, when, offset } => return branch(a, &int(0), Ordering::is_eq, when, offset),
            TryItem { .. } | TryCell { .. } | TryGlobalItem { .. } | TryGlobalCell { .. } => return Some(Onward::By(0)),
            CheckSet { register } => return through(r(register)).filter(|held| !matches!(held, Held::Unknown)).map(|_| Onward::By(0)),
            Return { from } => return Some(Onward::Back(r(from).clone())),
            ReturnConstant { constant } => return Some(Onward::Back(Held::Known(vm.constants[usize::from(constant)]))),

            Move { to, from } => (to, r(from).clone()),
            LoadInt { to, value } => (to, int(value)),
            LoadConstant { to, constant } => (to, Held::Known(vm.constants[usize::from(constant)])),
            GetGlobal { to, global } => (to, known(vm.globals[usize::from(global)])?),
            Load { to, reference } => (to, through(r(reference))?),
            // Where the item is anything but an object, its field is not found.
            ToReference { to, from, .. } if self.class.is_some() && matches!(r(from), Held::Of(_, term) if **term == Term::Item) => {
                (to, r(from).clone())
            }
            Conform { to, from, shape, .. } => (to, self.conformed(r(from).clone(), shape)?),
            GetMember { to, object, site, .. } => (to, within(&through(r(object))?, |owner| Term::Field(owner, site))?),
            GetIndex { to, object, index } => (to, joined(r(object), r(index), Term::At)?),
            GetIndexInt { to, object, index } => (to, joined(r(object), &int(index), Term::At)?),
            Length { to, a, .. } | Count { to, a, .. } => (to, within(r(a), Term::Length)?),
            Abs { to, a, .. } => (to, within(r(a), Term::Magnitude)?),

            Add { to, a, b, .. } | AddRounded { to, a, b } => (to, self.operate(Op::Add, r(a), r(b))?),
            Subtract { to, a, b, .. } => (to, self.operate(Op::Subtract, r(a), r(b))?),
            Multiply { to, a, b, .. } | MultiplyRounded { to, a, b } => (to, self.operate(Op::Multiply, r(a), r(b))?),
            Divide { to, a, b } => (to, self.operate(Op::Divide, r(a), r(b))?),
            Quotient { to, a, b, floor: false } => (to, self.operate(Op::DivideTruncate, r(a), r(b))?),
            Modulo { to, a, b, .. } => (to, self.operate(Op::Remainder, r(a), r(b))?),
            AddInt { to, a, b, .. } => (to, self.operate(Op::Add, r(a), &int(b))?),
            SubtractInt { to, a, b } => (to, self.operate(Op::Subtract, r(a), &int(b))?),
            MultiplyInt { to, a, b, .. } => (to, self.operate(Op::Multiply, r(a), &int(b))?),
            QuotientInt { to, a, b, floor: false } => (to, self.operate(Op::DivideTruncate, r(a), &int(b))?),
            ModuloInt { to, a, b, .. } => (to, self.operate(Op::Remainder, r(a), &int(b))?),
            Unary { to, a, op: UnaryOp::Negate } => (to, self.operate(Op::Multiply, r(a), &int(-1))?),
            Add32 { to, a, b } => (to, self.in_32_bits(Op::Add, r(a), r(b))?),
            Subtract32 { to, a, b } => (to, self.in_32_bits(Op::Subtract, r(a), r(b))?),
            Multiply32 { to, a, b } => (to, self.in_32_bits(Op::Multiply, r(a), r(b))?),
            AddInt32 { to, a, b } => (to, self.in_32_bits(Op::Add, r(a), &int(b))?),
            MultiplyInt32 { to, a, b } => (to, self.in_32_bits(Op::Multiply, r(a), &int(b))?),

            CallExact { to, first, entry } => (to, self.run(entry as usize, registers.get(first.into()..)?.to_vec(), depth)?),
            Call { to, callee, first, count, refers: false } if let Held::Known(callee) = r(callee) => {
                (to, self.call(*callee, row(first, count)?, depth)?)
            }
            CallNative { to, first, count, native } => (to, self.native(native, &row(first, count)?)?),
            CallMethod { to, first, count, site, refers: false } => (to, self.method(site, row(first, count)?, depth)?),
            _ => return None,
        };
        Some(Onward::With(to, value))
    }

    fn in_32_bits(&mut self, op: BinaryOp, a: &Held, b: &Held) -> Option<Held> {
        self.operate(op, a, b).and_then(|result| self.conformed(result, ShapeId::INT))
    }
}

fn sign(held: &Held) -> Option<Ordering> {
    match *held {
        Held::Sign(sign) => Some(sign),
        Held::Known(Value::Int(int)) => Some(int.cmp(&0)),
        _ => None,
    }
}

fn within(held: &Held, make: impl FnOnce(Rc<Term>) -> Term) -> Option<Held> {
    joined(held, held, |term, _| make(term))
}

/// A term of two values that do not come from different items.
fn joined(a: &Held, b: &Held, make: impl FnOnce(Rc<Term>, Rc<Term>) -> Term) -> Option<Held> {
    let (side, a, b) = match (a, b) {
        (Held::Of(side, a), Held::Of(other, b)) if side == other => (side, Rc::clone(a), Rc::clone(b)),
        (Held::Of(side, a), Held::Known(b)) => (side, Rc::clone(a), Rc::new(Term::Known(*b))),
        (Held::Known(a), Held::Of(side, b)) => (side, Rc::new(Term::Known(*a)), Rc::clone(b)),
        _ => return None,
    };
    Some(make(a, b)).filter(|term| term.size() <= MOST_TERM_SIZE).map(|term| Held::Of(*side, Rc::new(term)))
}
