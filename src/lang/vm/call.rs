//! Calls: choosing an overload, binding arguments, and entering and leaving frames.

use super::{Caller, Frame, Vm, WINDOW, messages};
use crate::base::diagnostic::did_you_mean;
use crate::lang::bytecode::{Candidate, Class, ClassId, ErrorKind, FunctionId, Register, Signature, Target};
use crate::lang::runtime::{Cause, FaultKind, Handle, Interrupt, Result, Table, VALUE_BYTES, Value};
use crate::lang::syntax::ast::Special;

/// What any built-in costs before the steps that it charges by size.
const NATIVE_STEPS: usize = 3;

/// Arguments on the stack, with free slots above them, and where the result goes.
#[derive(Clone, Copy)]
pub(super) struct Arguments {
    pub first: usize,
    pub count: usize,
    pub keywords: Option<Handle<Table>>,
    pub to: Register,
    pub caller: Caller,
}

/// A call's result, or `None` if it pushed a frame that has yet to run.
pub(super) type Started = Result<Option<Value>>;

impl Vm {
    /// Calls back into the program from a built-in or an operator.
    ///
    /// Nothing is collected meanwhile and the callee cannot pause, so this suits short methods such as
    /// `operator<`. A built-in that takes a function belongs in the prelude.
    pub fn call(&mut self, callee: Value, arguments: &[Value]) -> Result<Value> {
        self.call_on(callee, None, arguments)
    }

    /// `call`, with a value for `this`.
    pub fn call_on(&mut self, callee: Value, this: Option<Value>, arguments: &[Value]) -> Result<Value> {
        self.budget.unrooted += 1;
        let result = self.call_collecting(callee, this, arguments);
        self.budget.unrooted -= 1;
        result
    }

    pub(super) fn call_collecting(&mut self, callee: Value, this: Option<Value>, arguments: &[Value]) -> Result<Value> {
        self.deeper(|vm| {
            vm.charge(4 * NATIVE_STEPS)?;
            vm.start_call(callee, this, arguments)?.map_or_else(|| vm.run_nested(), Ok)
        })
    }

    /// Calls an object's special method, if its class has one. The object is the first argument.
    pub fn call_special(&mut self, special: Special, arguments: &[Value]) -> Result<Option<Value>> {
        self.special(arguments[0], special).map(|method| self.call(method, arguments)).transpose()
    }

    #[inline]
    pub fn special(&self, object: Value, special: Special) -> Option<Value> {
        let Value::Object(object) = object else { return None };
        let specials = &self.code().class(self.heap[object].form.class).specials;
        specials.iter().find(|(role, _)| *role == special).map(|&(_, method)| Value::Overloads(method.into()))
    }

    /// How many arguments a function of the program takes at most, if that is a fixed number.
    pub fn arity(&self, callee: Value) -> Option<usize> {
        let function = match callee {
            Value::Function(function) => function,
            Value::Closure(closure) => self.heap[closure].function.into(),
            _ => return None,
        };
        let signature = &self.code().functions[function].signature;
        signature.rest.is_none().then(|| signature.positional() - usize::from(signature.takes_this))
    }

    pub(super) fn start_call(&mut self, callee: Value, this: Option<Value>, values: &[Value]) -> Started {
        let arguments = self.stage(values, 0, Caller::Host)?;
        self.invoke(callee, this, arguments)
    }

    /// Puts values above the running function's registers.
    pub(super) fn stage(&mut self, values: &[Value], to: Register, caller: Caller) -> Result<Arguments> {
        let first = self.top();
        self.make_stack(first + values.len())?;
        self.stack[first..][..values.len()].copy_from_slice(values);
        Ok(Arguments { first, count: values.len(), keywords: None, to, caller })
    }

    /// Stages `leading` and the list in `list`; the register after it holds the keywords or null.
    pub(super) fn spread_arguments(&mut self, to: Register, leading: &[Value], list: Register) -> Result<Arguments> {
        let values = [leading, &self.items(self.get(list))?].concat();
        let keywords = match self.get(list + 1) {
            Value::Dict(keywords) if !self.heap[keywords].is_empty() => Some(keywords),
            _ => None,
        };
        Ok(Arguments { keywords, ..self.stage(&values, to, Caller::Instruction)? })
    }

    /// Makes room for a window that starts at `base`.
    #[inline]
    pub(super) fn make_stack(&mut self, base: usize) -> Result<()> {
        if base + WINDOW > self.stack.len() {
            if base * VALUE_BYTES > self.limits.memory {
                return Err(self.out_of_memory());
            }
            self.stack.resize(base + 4 * WINDOW, Value::Unset);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn push_frame(&mut self, base: usize, pc: u32, to: Register, caller: Caller) -> Result<()> {
        if self.frames.len() >= self.limits.depth {
            return Err(self.too_deep());
        }
        self.make_stack(base)?;
        self.frames.push(Frame { pc: self.pc as u32, base: self.base as u32, to, caller });
        (self.pc, self.base) = (pc as usize, base);
        Ok(())
    }

    #[cold]
    fn too_deep(&self) -> Interrupt {
        let fault = Interrupt::fault(FaultKind::DepthLimit, messages::depth_limit(self.limits.depth));
        fault.with_hint(messages::depth_limit_hint())
    }

    /// Goes back to the caller. A generator that leaves this way is over.
    #[inline]
    pub(super) fn pop_frame(&mut self) -> Frame {
        let frame = self.frames.pop().expect("a running function has a frame");
        if matches!(frame.caller, Caller::Loop | Caller::HostLoop) {
            self.end_generator();
        }
        (self.pc, self.base) = (frame.pc as usize, frame.base as usize);
        frame
    }

    /// Gives the result if Rust code is waiting for it.
    pub(super) fn leave_function(&mut self, result: Value) -> Option<Value> {
        if self.frames.last().is_some_and(|frame| matches!(frame.caller, Caller::Loop | Caller::HostLoop)) {
            let generator = self.running_generator();
            self.heap[generator].registers = vec![result];
        }
        let frame = self.pop_frame();
        match frame.caller {
            Caller::Instruction => self.put(frame.to, result),
            Caller::Loop => {}
            Caller::Host => return Some(result),
            Caller::HostLoop => return Some(Value::Unset),
        }
        None
    }

    /// Makes an instruction's call.
    pub(super) fn call_for(&mut self, callee: Value, arguments: Arguments) -> Result<()> {
        let started = self.invoke(callee, None, arguments);
        self.deliver(arguments.to, started)
    }

    #[inline(always)]
    pub(super) fn deliver(&mut self, to: Register, started: Started) -> Result<()> {
        match started {
            Ok(Some(result)) => self.put(to, result),
            Ok(None) => {}
            Err(interrupt) => {
                if matches!(*interrupt.0, Cause::Pause) {
                    self.put(to, Value::Nil);
                }
                return Err(interrupt);
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn call_native(&mut self, native: u16, first: usize, count: usize) -> Result<Value> {
        match self.stack[first..].first_chunk::<4>() {
            Some(&[a, b, c, d]) if count <= 4 => self.run_native(native, &[a, b, c, d][..count]),
            _ => {
                let many = self.stack[first..][..count].to_vec();
                self.run_native(native, &many)
            }
        }
    }

    #[inline(always)]
    pub(super) fn run_native(&mut self, native: u16, arguments: &[Value]) -> Result<Value> {
        self.budget.fuel -= NATIVE_STEPS as i64;
        if self.has_patterns {
            self.make_arguments(arguments)?;
        }
        if self.has_stand_ins {
            return self.run_on_wholes(native, arguments);
        }
        self.run_on(native, arguments)
    }

    #[inline(never)]
    fn run_on_wholes(&mut self, native: u16, arguments: &[Value]) -> Result<Value> {
        let wholes = self.wholes(arguments)?;
        self.run_on(native, wholes.as_deref().unwrap_or(arguments))
    }

    #[inline(always)]
    fn run_on(&mut self, native: u16, arguments: &[Value]) -> Result<Value> {
        self.budget.bytes_at_native = Some(self.heap.bytes);
        let result = self.program.natives[usize::from(native)](self, arguments);
        self.budget.bytes_at_native = None;
        result
    }

    pub(super) fn prepend(&mut self, value: Value, arguments: Arguments) -> Result<Arguments> {
        let Arguments { first, count, .. } = arguments;
        self.make_stack(first + count)?;
        self.stack.copy_within(first..first + count, first + 1);
        self.stack[first] = value;
        Ok(Arguments { count: count + 1, ..arguments })
    }

    pub(super) fn invoke(&mut self, callee: Value, this: Option<Value>, mut arguments: Arguments) -> Started {
        let function = match callee {
            Value::Function(function) => function as FunctionId,
            Value::Closure(closure) => self.heap[closure].function,
            Value::Overloads(overloads) => {
                if self.has_stand_ins
                    && arguments.caller == Caller::Instruction
                    && this.is_none()
                    && self.is_library(overloads)
                {
                    self.make_whole(arguments, 0..arguments.count)?;
                }
                return self.invoke_overloads(overloads, arguments);
            }
            Value::Class(class) => return self.construct(class as ClassId, arguments),
            Value::Bound(bound) => {
                let bound = self.heap[bound];
                if matches!(bound.callee, Value::Overloads(_)) {
                    arguments = self.prepend(bound.receiver, arguments)?;
                }
                return self.deeper(|vm| vm.invoke(bound.callee, Some(bound.receiver), arguments));
            }
            _ => {
                let Some(method) = self.special(callee, Special::Call) else {
                    let error = Interrupt::error(ErrorKind::Type, messages::not_callable(self.describe(callee)));
                    return Err(self.worded(error, super::Mishap::NotCallable(callee)));
                };
                let arguments = self.prepend(callee, arguments)?;
                return self.invoke(method, None, arguments);
            }
        };
        if self.signature(function).takes_this {
            arguments = self.prepend(this.unwrap_or(Value::Undefined), arguments)?;
        }
        self.read_references(self.signature(function).references, arguments)?;
        self.enter(function, arguments)?;
        if let Value::Closure(closure) = callee {
            let (after, cells) = (self.base + self.signature(function).names.len(), &self.heap[closure].cells);
            self.stack[after..][..cells.len()].copy_from_slice(cells);
        }
        Ok(None)
    }

    fn signature(&self, function: FunctionId) -> &Signature {
        &self.code().functions[usize::from(function)].signature
    }

    fn enter(&mut self, function: FunctionId, arguments: Arguments) -> Result<()> {
        let signature = self.signature(function);
        if signature.exact.map(usize::from) != Some(arguments.count) || arguments.keywords.is_some() {
            self.bind(function, arguments)?;
        }
        self.enter_at(
            self.code().functions[usize::from(function)].entry,
            arguments.first,
            arguments.to,
            arguments.caller,
        )
    }

    pub(super) fn enter_at(&mut self, entry: u32, base: usize, to: Register, caller: Caller) -> Result<()> {
        self.push_frame(base, entry, to, caller)?;
        if self.tracer.is_some() {
            let locals = self.code().function_at(entry as usize).locals();
            self.stack[base..][locals].fill(Value::Unset);
        }
        Ok(())
    }

    /// Rearranges the arguments into one value for each parameter.
    fn bind(&mut self, function: FunctionId, arguments: Arguments) -> Result<()> {
        let Arguments { first, count, keywords, .. } = arguments;
        self.charge(if keywords.is_some() { 8 * NATIVE_STEPS } else { NATIVE_STEPS })?;
        self.make_stack(first + count)?;
        let signature = self.signature(function);
        let (positional, total, lenient) = (signature.positional(), signature.names.len(), signature.lenient);
        let (rest, takes_keywords) = (signature.rest, signature.takes_keywords);

        let mut extra = Value::Unset;
        if rest.is_some() {
            let values = self.stack[first + positional.min(count)..first + count].to_vec();
            extra = if self.rules_of(function).compares_content && !lenient {
                self.new_tuple(values)?
            } else {
                self.new_list(values)?
            };
        } else if count > positional && !lenient {
            return Err(self.wrong_count(function, count));
        }
        self.stack[first + count.min(positional)..first + total].fill(if lenient {
            Value::Undefined
        } else {
            Value::Unset
        });
        if let Some(rest) = rest {
            self.stack[first + usize::from(rest)] = extra;
        }
        let others = takes_keywords.then(|| self.new_table());
        if let Some(others) = others {
            self.stack[first + total - 1] = Value::Dict(others);
        }
        for (key, value) in keywords.map(|keywords| self.pairs(keywords)).transpose()?.unwrap_or_default() {
            let name = self.text(key)?;
            let signature = self.signature(function);
            match (signature.place_of(&name), others) {
                (Some(place), _) if self.stack[first + place].is_nil() => self.stack[first + place] = value,
                (None, Some(others)) => self.insert(others, key, value).map(drop)?,
                _ => {
                    if self.code().functions[usize::from(function)].source.is_none() {
                        return Err(Interrupt::unsupported(messages::named_arguments()));
                    }
                    let hint = did_you_mean(&name, signature.names.iter().map(String::as_str));
                    let message = messages::unknown_keyword(&self.code().functions[usize::from(function)].name, name);
                    return Err(Interrupt::error(ErrorKind::Type, message).with_hint(hint));
                }
            }
        }
        let optional = &self.signature(function).optional;
        if (count.min(total)..total).any(|place| self.stack[first + place] == Value::Unset && !optional[place]) {
            return Err(self.wrong_count(function, count));
        }
        Ok(())
    }

    fn rules_of(&self, function: FunctionId) -> &crate::lang::bytecode::Rules {
        &self.code().functions[usize::from(function)].rules
    }

    fn wrong_count(&self, function: FunctionId, given: usize) -> Interrupt {
        let function = &self.code().functions[usize::from(function)];
        let hidden = usize::from(function.signature.takes_this);
        let names = &function.signature.names[hidden..];
        let message =
            messages::wrong_count(&function.name, names.join(", "), names.len(), given.saturating_sub(hidden));
        Interrupt::error(ErrorKind::Type, message)
    }

    /// The first candidate that fits.
    pub(super) fn choose(&self, overloads: usize, arguments: Arguments) -> Option<(Target, u32)> {
        let values = &self.stack[arguments.first..][..arguments.count];
        let fits = |candidate: &&Candidate| {
            let counted = match (arguments.keywords, candidate.target) {
                (None, _) => values.len() >= candidate.least,
                (Some(_), Target::Native(_)) => false,
                (Some(_), Target::Class(_)) => true,
                (Some(keywords), Target::Function(function)) => self.takes_keywords(function, keywords),
            };
            counted
                && values.len() <= candidate.most
                && values.iter().zip(&candidate.kinds).all(|(&value, &kinds)| self.passes_as(value, kinds))
        };
        self.code().overloads[overloads]
            .candidates
            .iter()
            .find(fits)
            .map(|candidate| (candidate.target, candidate.references))
    }

    fn takes_keywords(&self, function: FunctionId, keywords: Handle<Table>) -> bool {
        let signature = self.signature(function);
        let known = |key| self.as_str(key).is_some_and(|key| signature.place_of(key).is_some());
        signature.takes_keywords || self.heap[keywords].entries().all(|entry| known(entry.key))
    }

    /// Reads every reference among the arguments, except those that the callee takes as such.
    #[inline]
    fn read_references(&mut self, references: u32, arguments: Arguments) -> Result<()> {
        for place in 0..arguments.count.min(32) {
            let argument = self.stack[arguments.first + place];
            if matches!(argument, Value::Reference(_)) && references >> place & 1 == 0 {
                self.stack[arguments.first + place] = self.load(argument)?;
            }
        }
        Ok(())
    }

    pub(super) fn invoke_target(&mut self, (target, references): (Target, u32), arguments: Arguments) -> Started {
        self.read_references(references, arguments)?;
        match target {
            Target::Native(native) => self.call_native(native, arguments.first, arguments.count).map(Some),
            Target::Function(function) => self.enter(function, arguments).map(|()| None),
            Target::Class(class) => self.construct(class, arguments),
        }
    }

    pub(super) fn invoke_overloads(&mut self, overloads: usize, arguments: Arguments) -> Started {
        let group = &self.code().overloads[overloads];
        let fewest = if group.drops_extra { 0 } else { arguments.count };
        for count in (fewest..=arguments.count).rev() {
            let arguments = Arguments { count, ..arguments };
            if let Some(target) = self.choose(overloads, arguments) {
                return self.invoke_target(target, arguments);
            }
        }
        // A lone function of the program explains a misfit best.
        if let [Candidate { target: Target::Function(function), .. }] = group.candidates[..]
            && self.code().functions[usize::from(function)].source.is_some()
        {
            return self.enter(function, arguments).map(|()| None);
        }
        if arguments.keywords.is_some() && (self.user_rules().has_chars || self.is_library(overloads)) {
            return Err(Interrupt::unsupported(messages::named_arguments()));
        }
        Err(self.no_overload(&group.name.clone(), arguments.first, arguments.count))
    }

    pub(super) fn no_overload(&mut self, name: &str, first: usize, count: usize) -> Interrupt {
        let values = self.stack[first..][..count.min(8)].to_vec();
        let shown: Vec<String> = values.into_iter().map(|value| self.brief(value)).collect();
        Interrupt::error(ErrorKind::Type, messages::no_overload(name, shown.join(", ")))
    }

    fn construct(&mut self, id: ClassId, arguments: Arguments) -> Started {
        self.charge(3 * NATIVE_STEPS)?;
        if let Class { constructor: Some(constructor), initialiser: None, by_value: false, .. } = *self.code().class(id)
        {
            let object = self.blank_object(id)?;
            let arguments = self.prepend(Value::Object(object), arguments)?;
            return self.invoke_overloads(constructor.into(), arguments);
        }
        // The initialiser's frame may lie over staged arguments.
        let values = self.stack[arguments.first..][..arguments.count].to_vec();
        let object = self.blank_object(id)?;
        let Some(constructor) = self.code().class(id).constructor else {
            return self.fill_fields(object, &values, arguments.keywords).map(|()| Some(Value::Object(object)));
        };
        self.stack[arguments.first..][..values.len()].copy_from_slice(&values);
        let arguments = self.prepend(Value::Object(object), arguments)?;
        if self.code().class(id).by_value && self.choose(constructor.into(), arguments).is_none() {
            // A value type always has its default and its copy.
            match values[..] {
                [] => return Ok(Some(Value::Object(object))),
                [original @ Value::Object(_)] => return self.copied(original).map(Some),
                _ => {}
            }
        }
        self.invoke_overloads(constructor.into(), arguments)
    }
}
