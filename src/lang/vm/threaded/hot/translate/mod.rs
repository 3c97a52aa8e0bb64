//! Turns one instruction into nodes, by what is known of the registers before it.
//!
//! A typed node must give the result and take the steps that the instruction's ordinary op would, or else fail. Each
//! method here gives `None` where it knows too little, and the instruction then keeps its ordinary op.

mod control;
mod numbers;
mod ordinary;
mod places;

pub use self::ordinary::written;
use super::flow::{Fact, Trust};
use super::handlers::{Making, check};
use super::kinds::{Kind, by_kind};
use super::listing::{Goal, Line, Listing};
use super::nodes::{Action, Node, Plan};
use super::opening::Opening;
use crate::lang::bytecode::{Register, Rules};
use crate::lang::runtime::Value;
use crate::lang::vm::Vm;
use crate::lang::vm::threaded::Op;

// One doubt only keeps an instruction apart from its neighbours, since any of those may have been what failed.
/// With this many, an operation takes a slower form that fails less.
const DOUBTED: u8 = 2;
/// With this many, the instruction keeps its ordinary op.
pub const DISTRUSTED: u8 = 3;

#[derive(Clone, Copy)]
enum Operand {
    /// As the instruction numbers it.
    In(Register),
    Fixed(Value),
}

impl From<i32> for Operand {
    fn from(number: i32) -> Self {
        Self::Fixed(Value::Int(number.into()))
    }
}

struct Translator<'a> {
    vm: &'a Vm,
    listing: &'a Listing,
    index: usize,
    line: Line,
    rules: &'a Rules,
    /// Where the loop's registers lie in the stack.
    base: usize,
    doubts: u8,
    opening: &'a mut Opening,
    facts: Vec<Fact>,
    /// What holds after its jump, where that is not the same.
    facts_at_target: Option<Vec<Fact>>,
    plan: Plan,
}

/// Gives also the facts at the plan's `next` and at its `target`.
pub fn translate(
    vm: &Vm,
    listing: &Listing,
    index: usize,
    base: usize,
    facts: Vec<Fact>,
    opening: &mut Opening,
) -> (Plan, [Vec<Fact>; 2]) {
    let line = listing.lines[index];
    let (instruction, rules) = (vm.instructions[line.position], &vm.code().function_at(line.position).rules);
    let doubts = vm.hot.doubts.get(&line.position).copied().unwrap_or(0);
    let plan = Plan { next: Some(listing.goal(index, line.position + 1)), ..Plan::default() };
    let mut translator = Translator {
        vm,
        listing,
        index,
        line,
        rules,
        base,
        doubts,
        opening,
        facts: Vec::new(),
        facts_at_target: None,
        plan: plan.clone(),
    };
    let ways = [Translator::arithmetic, Translator::access, Translator::control];
    let typed_ways = ways.into_iter().filter(|_| doubts < DISTRUSTED);
    for way in
        [Translator::certainty as fn(&mut _, _) -> _].into_iter().chain(typed_ways).chain([Translator::ordinary as _])
    {
        (translator.facts, translator.facts_at_target, translator.plan) = (facts.clone(), None, plan.clone());
        if way(&mut translator, instruction).is_some() {
            break;
        }
    }
    let Translator { plan, facts, facts_at_target, .. } = translator;
    (plan, [facts.clone(), facts_at_target.unwrap_or(facts)])
}

impl Translator<'_> {
    /// A register as the copy numbers it.
    fn register(&self, register: Register) -> Register {
        register.wrapping_add(self.line.call.map_or(0, |call| call.first))
    }

    fn fact(&self, register: Register) -> Fact {
        self.facts.get(usize::from(self.register(register))).copied().unwrap_or(Fact::NONE)
    }

    fn sample(&self, operand: Operand) -> Value {
        match operand {
            Operand::In(register) => self.fact(register).sample,
            Operand::Fixed(value) => value,
        }
    }

    fn kind(&self, operand: Operand) -> Option<Kind> {
        Kind::of(self.sample(operand))
    }

    fn is_doubted(&self) -> bool {
        self.doubts >= DOUBTED
    }

    fn blank(&self) -> Op {
        Op::blank(self.line.position)
    }

    fn goal(&self, position: usize) -> Option<Goal> {
        Some(self.listing.goal(self.index, position))
    }

    /// The slot that holds an operand bare.
    fn slot(&mut self, operand: Operand) -> Option<Register> {
        let (kind, bare) = Kind::split(self.sample(operand))?;
        let Operand::In(own) = operand else { return Some(self.opening.constant([bare, 0])) };
        let a = self.register(own);
        match self.fact(own).trust {
            Trust::Known => {}
            Trust::Opened => self.opening.expect(a, kind),
            Trust::Likely => {
                self.add(Action::Prepare(by_kind!(kind, |K| handler!(check::<K>))), Op { a, ..self.blank() });
                self.facts[usize::from(a)].trust = Trust::Known;
            }
        }
        Some(a)
    }

    fn slot_of_int(&mut self, operand: Operand) -> Option<Register> {
        self.kind(operand).filter(|&kind| kind == Kind::Int).and_then(|_| self.slot(operand))
    }

    fn add(&mut self, action: Action, op: Op) -> Option<()> {
        self.plan.nodes.push(Node::new(action, op));
        Some(())
    }

    /// `to` is a register as the copy numbers it, as in the next two.
    fn define(&mut self, to: Register, fact: Fact) {
        self.plan.written.push(to);
        if let Some(known) = self.facts.get_mut(usize::from(to)) {
            *known = fact;
        }
    }

    /// After something that may change what a reference leads to.
    fn forget_referents(&mut self) {
        self.facts.iter_mut().for_each(|fact| fact.is_resolved = false);
    }

    fn define_known(&mut self, to: Register, sample: Value) {
        self.define(to, Fact::new(sample, Trust::Known));
    }

    /// A variable is likely to get what it has now. A temporary holds all sorts of things in turn.
    fn define_unknown(&mut self, to: Register) {
        let line = match self.line.call {
            Some(call) if to < call.first => Line { position: call.position, call: None },
            _ => self.line,
        };
        let function = self.vm.code().function_at(line.position);
        let (own, after) = (to - line.call.map_or(0, |call| call.first), line.position as u32 + 1 - function.entry);
        let is_variable = function.variables.iter().any(|named| named.register == own && named.live.contains(&after));
        let sample = if is_variable { self.vm.stack[self.base + usize::from(to)] } else { Value::Unset };
        self.define(to, Fact::new(sample, Trust::Likely));
    }

    /// Works out the instruction's register `to`, which will be like `sample`.
    fn make(&mut self, making: Making, to: Register, sample: Value, op: Op) -> Option<()> {
        let to = self.register(to);
        self.define_known(to, sample);
        self.add(Action::Make(making), Op { to, ..op })
    }
}
