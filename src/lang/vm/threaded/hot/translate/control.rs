//! Moves, jumps, loops and calls.

use std::cmp::Ordering;

use super::Operand::{self, Fixed, In};
use super::Translator;
use super::ordinary::reach;
use crate::lang::bytecode::Instruction::{self, *};
use crate::lang::bytecode::{CellCommand, ConstantId, Register};
use crate::lang::runtime::Packing;
use crate::lang::runtime::Value::{self, Int};
use crate::lang::vm::shortcuts::{Equal, Greater, Less, LessEqual, QUICK_STEPS};
use crate::lang::vm::threaded::Op;
use crate::lang::vm::threaded::hot::flow::{Fact, Trust};
use crate::lang::vm::threaded::hot::handlers::*;
use crate::lang::vm::threaded::hot::kinds::{Ints, Kind, Reals, Truths, by_kind};
use crate::lang::vm::threaded::hot::listing::{Goal, Inlined, jump_target};
use crate::lang::vm::threaded::hot::nodes::Action;
use crate::lang::vm::threaded::turn::Handler;

/// What cannot fail, once the kind of its operand is known.
impl Translator<'_> {
    pub(super) fn certainty(&mut self, instruction: Instruction) -> Option<()> {
        match (instruction, self.line.call) {
            (Move { to, from }, _) => self.move_value(self.register(to), from),
            (LoadInt { to, value }, _) => self.copy(self.register(to), value.into()),
            (LoadConstant { to, constant }, _) => self.load(self.register(to), constant),
            (Jump { .. }, _) => {
                self.plan.next = self.goal(jump_target(self.line.position, instruction)?);
                self.add(Action::Pass, self.blank())
            }
            (ToReference { to, from, .. }, _) if self.kind(In(from)) == Some(Kind::Object) && !self.is_doubted() => {
                self.copy(self.register(to), In(from))
            }
            (Return { from }, Some(call)) => self.move_value(call.to, from).map(|()| self.return_from(call)),
            (ReturnConstant { constant }, Some(call)) => self.load(call.to, constant).map(|()| self.return_from(call)),
            _ => None,
        }
    }

    fn return_from(&mut self, call: Inlined) {
        self.plan.next = Some(self.listing.own_goal(call.position + 1));
    }

    /// `to` is a register as the copy numbers it, as in the next two.
    pub(super) fn copy(&mut self, to: Register, from: Operand) -> Option<()> {
        let (sample, a) = (self.sample(from), self.slot(from)?);
        let action = match Kind::of(sample)? {
            _ if a == to => return self.add(Action::Pass, self.blank()),
            Kind::Int => Making::whole::<Same<Ints>>().or_second(Then::Copy),
            Kind::Truth => Making::tested::<Same<Truths>>(),
            kind => by_kind!(kind, |K| Making::alone::<Same<K>>()),
        };
        self.define_known(to, sample);
        self.add(Action::Make(action), Op { to, a, ..self.blank() })
    }

    fn move_value(&mut self, to: Register, from: Register) -> Option<()> {
        match self.fact(from) {
            Fact { trust: Trust::Known | Trust::Opened, sample, .. } if Kind::of(sample).is_some() => {
                return self.copy(to, In(from));
            }
            Fact { sample: Value::Unset, referent: Value::Unset, .. } => self.define_unknown(to),
            fact => self.define(to, Fact { trust: Trust::Likely, is_resolved: false, ..fact }),
        }
        self.add(Action::Run(handler!(move_any)), Op { to, a: self.register(from), ..self.blank() })
    }

    fn load(&mut self, to: Register, constant: ConstantId) -> Option<()> {
        self.copy(to, Fixed(self.vm.constants[usize::from(constant)])).or_else(|| {
            self.define(to, Fact::NONE);
            self.add(Action::Run(handler!(load_constant)), Op { to, number: constant.into(), ..self.blank() })
        })
    }
}

impl Translator<'_> {
    pub(super) fn control(&mut self, instruction: Instruction) -> Option<()> {
        use Ordering::{Equal as Is, Greater as Above, Less as Below};
        let position = self.line.position;
        let small = |number: i8| Operand::from(i32::from(number));
        self.plan.target = jump_target(position, instruction).and_then(|target| self.goal(target));
        self.plan.next = self.goal(position + 1 + usize::from(reach(instruction)));
        match instruction {
            CheckSet { register } => self.slot(In(register)).and_then(|_| self.add(Action::Pass, self.blank())),
            JumpIf { a, when, .. } if matches!(self.kind(In(a))?, Kind::Truth | Kind::Int | Kind::Char) => {
                self.on_order(In(a), 0.into(), Order { is: Is, when: !when })
            }
            JumpIfLess { a, b, when, .. } => self.compare(a, In(b), (Below, false), when),
            JumpIfLessEqual { a, b, when, .. } => self.compare(a, In(b), (Below, true), when),
            JumpIfGreater { a, b, when, .. } => self.compare(a, In(b), (Above, false), when),
            JumpIfGreaterEqual { a, b, when, .. } => self.compare(a, In(b), (Above, true), when),
            JumpIfEqual { a, b, when, .. } | JumpIfSame { a, b, when, .. } => self.compare(a, In(b), (Is, false), when),
            JumpIfLessInt { a, b, when, .. } => self.compare(a, small(b), (Below, false), when),
            JumpIfLessEqualInt { a, b, when, .. } => self.compare(a, small(b), (Below, true), when),
            JumpIfGreaterInt { a, b, when, .. } => self.compare(a, small(b), (Above, false), when),
            JumpIfGreaterEqualInt { a, b, when, .. } => self.compare(a, small(b), (Above, true), when),
            JumpIfEqualInt { a, b, when, .. } => self.compare(a, small(b), (Is, false), when),

            StartCount { counter, state, inclusive, .. } => {
                self.start(handler!(start_count), counter, state, inclusive)?;
                self.facts[usize::from(self.plan.nodes.last()?.op.c)] = Fact::new(Int(1), Trust::Known);
                Some(())
            }
            StartFromZero { counter, state, .. } => self.start(handler!(start_from_zero), counter, state, false),
            CountUp { counter, end, .. } => {
                let a = self.slot_of_int(In(end))?;
                self.round(handler!(count_up), counter, Op { a, ..self.blank() })
            }
            CountBy { counter, end, .. } => {
                let (a, b) = (self.slot_of_int(In(end))?, self.slot_of_int(In(end + 1))?);
                self.round(handler!(count_by), counter, Op { a, b, ..self.blank() })
            }
            StepUp { counter, by, end, slack, .. } => {
                let run = if slack == 0 { handler!(step::<Less, false>) } else { handler!(step::<LessEqual, false>) };
                self.step_to(run, counter, by, In(end))
            }
            StepUpToGlobal { counter, by, end, slack, .. } => {
                let run = if slack == 0 { handler!(step::<Less, true>) } else { handler!(step::<LessEqual, true>) };
                self.round(run, counter, Op { a: end, number: by.into(), ..self.blank() })
            }
            StepUpToInt { counter, by, end, .. } => {
                self.step_to(handler!(step::<Less, false>), counter, by, i32::from(end).into())
            }
            StepDownToInt { counter, by, end, .. } => {
                self.step_to(handler!(step::<Greater, false>), counter, by, i32::from(end).into())
            }
            Next { to, state, .. } if !self.is_doubted() => self.next_item(to, state),

            Unpack { first, from, count: 2, .. } if !self.is_doubted() => {
                let [to, b, a] = [first, first + 1, from].map(|register| self.register(register));
                let held = |register: Register| self.vm.stack[self.base + usize::from(register)];
                matches!((held(to), held(b)), (Int(_), Int(_))).then_some(())?;
                [to, b].into_iter().for_each(|register| self.define_known(register, Int(0)));
                self.add(Action::Run(handler!(unpack_ints)), Op { to, a, b, ..self.blank() })
            }
            CallQuick { to, a, b, command: CellCommand::Get, .. } if !self.is_doubted() => {
                let op = Op {
                    to: self.register(to),
                    a: self.slot_of_int(In(a))?,
                    b: self.slot_of_int(In(b))?,
                    ..self.blank()
                };
                self.define_known(op.to, Int(0));
                self.add(Action::Run(handler!(read_cell)), op)?;
                self.plan.nodes.last_mut().map(|node| node.steps += QUICK_STEPS as u8)
            }

            CallExact { .. } => self.enter().and_then(|_| self.add(Action::Pass, self.blank())),
            Call { callee, first, count, .. } => self.call(callee, first + count),
            CallMethod { first, count, site, .. } => {
                let op =
                    Op { a: first, c: count, target: site.into(), number: self.enter()?.entry as i64, ..self.blank() };
                self.add(Action::Run(handler!(check_method)), op)?;
                self.plan.nodes.last_mut().map(|node| node.steps += QUICK_STEPS as u8)
            }
            _ => None,
        }
    }

    fn compare(&mut self, a: Register, b: Operand, (is, or_equal): (Ordering, bool), when: bool) -> Option<()> {
        let (a, b) = (In(a), self.beside(In(a), b));
        let order = if or_equal { Order { is: is.reverse(), when: !when } } else { Order { is, when } };
        match (self.kind(a)?, self.kind(b)?) {
            (Kind::Int, Kind::Int) | (Kind::Char, Kind::Char) => self.on_order(a, b, order),
            (Kind::Char, Kind::Int) if matches!(b, Fixed(_)) => self.on_order(a, b, order),
            (Kind::Truth, Kind::Truth) if is.is_eq() => self.on_order(a, b, order),
            // Reals may be neither less, equal nor greater.
            (Kind::Real, Kind::Real) => {
                let run = match (is.is_eq(), or_equal, when) {
                    (true, _, true) => handler!(compare_reals::<Equal, true>),
                    (true, _, false) => handler!(compare_reals::<Equal, false>),
                    (_, true, true) => handler!(compare_reals::<LessEqual, true>),
                    (_, true, false) => handler!(compare_reals::<LessEqual, false>),
                    (_, false, true) => handler!(compare_reals::<Less, true>),
                    (_, false, false) => handler!(compare_reals::<Less, false>),
                };
                if is.is_gt() { self.on_both(Action::Run(run), b, a) } else { self.on_both(Action::Run(run), a, b) }
            }
            _ => None,
        }
    }

    fn on_order(&mut self, a: Operand, b: Operand, order: Order) -> Option<()> {
        self.on_both(Action::Compare(order), a, b)
    }

    fn on_both(&mut self, action: Action, a: Operand, b: Operand) -> Option<()> {
        let op = Op { a: self.slot(a)?, b: self.slot(b)?, ..self.blank() };
        self.add(action, op)
    }

    fn start(&mut self, run: Handler, counter: Register, state: Register, inclusive: bool) -> Option<()> {
        let [to, a, b, c] = [counter, state, state + 1, state + 2].map(|register| self.register(register));
        self.define_known(b, Int(0));
        self.facts_at_target = Some(self.facts.clone());
        self.define_known(to, Int(0));
        self.add(Action::Run(run), Op { to, a, b, c, flag: inclusive, ..self.blank() })
    }

    fn step_to(&mut self, run: Handler, counter: Register, by: i8, end: Operand) -> Option<()> {
        let a = self.slot_of_int(end)?;
        self.round(run, counter, Op { a, number: by.into(), ..self.blank() })
    }

    fn round(&mut self, run: Handler, counter: Register, op: Op) -> Option<()> {
        let to = self.slot_of_int(In(counter))?;
        self.define_known(to, self.sample(In(counter)));
        self.add(Action::Run(run), Op { to, ..op })
    }

    fn next_item(&mut self, to: Register, state: Register) -> Option<()> {
        let items = &self.seq(self.sample(In(state)))?.items;
        let sample = items.front()?;
        let run = match items.packing() {
            Packing::Values => by_kind!(Kind::of(sample)?, |K| handler!(take_item::<Value, K>)),
            Packing::Ints => handler!(take_item::<i32, Ints>),
            Packing::Longs => handler!(take_item::<i64, Ints>),
            Packing::Reals => handler!(take_item::<f64, Reals>),
            _ => return None,
        };
        let [to, a, b] = [to, state, state + 1].map(|register| self.register(register));
        self.define(b, Fact::NONE);
        let at_end = self.facts.clone();
        self.define_known(to, sample);
        self.facts_at_target = Some(std::mem::replace(&mut self.facts, at_end));
        self.add(Action::Run(run), Op { to, a, b, ..self.blank() })
    }

    /// Goes on in the lines of the function that this one calls.
    fn enter(&mut self) -> Option<Inlined> {
        let call = self.listing.call_of(self.index)?;
        self.plan.next = Some(Goal::Line(self.index + 1 + call.entry - self.listing.lines[self.index + 1].position));
        Some(call)
    }

    /// A closure's cells go to the registers from `after`.
    fn call(&mut self, callee: Register, after: Register) -> Option<()> {
        let function = self.vm.code().origins[self.enter()?.entry].function;
        let held = self.vm.stack[self.base + usize::from(callee)];
        let cells = if let Value::Closure(closure) = held { &self.vm.heap[closure].cells[..] } else { &[] };
        for place in 0..self.vm.code().functions[usize::from(function)].captures.len() {
            let sample = cells.get(place).copied().unwrap_or_default();
            self.define(after + place as Register, Fact::new(sample, Trust::Likely));
        }
        let op = Op { to: after, a: callee, number: function.into(), ..self.blank() };
        self.add(Action::Run(handler!(check_callee)), op)
    }
}
