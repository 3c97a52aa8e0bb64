//! One function under construction: its instructions, registers and labels.

use std::collections::HashMap;
use std::rc::Rc;

use super::class::ClassInfo;
use super::exceptions::Exit;
use super::scope::Scope;
use super::steps::fused_step;
use super::unit::Unit;
use super::usage::Usage;
use super::{Result, messages};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::bytecode::{Constant, Function, FunctionId, Instruction, Offset, Origin, Register, ShapeId};

/// A little under a window, which leaves room for the few registers that an instruction reads past its first.
const MAX_REGISTERS: usize = 250;
/// Each way out of a `try` repeats its `finally`, so code can outgrow its source.
const MAX_INSTRUCTIONS: usize = 1 << 20;

/// Never runs.
const FILLER: Instruction = Instruction::Jump { offset: 0 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label(usize);

#[derive(Default)]
pub struct Builder {
    pub function: Function,
    pub usage: Usage,
    pub scopes: Vec<Scope>,
    /// The loops, switches and `try`s around the current place, innermost last.
    pub exits: Vec<Exit>,
    pub gotos: HashMap<String, (Label, Span)>,
    /// The registers of the errors being handled.
    pub handling: Vec<Register>,
    /// The targets of the optional chains around the current place.
    pub chains: Vec<Label>,
    /// Literals that the outermost loop keeps in registers.
    pub literals: Vec<(Constant, Register)>,
    pub class: Option<Rc<ClassInfo>>,
    pub is_constructor: bool,
    /// The code from here on runs as a generator.
    pub is_suspended: bool,
    /// A declaration is giving its variables their first values.
    pub initialising: bool,
    pub returns: ShapeId,
    /// Inside an expression, statements are not places for a debugger to stop.
    pub inside_expression: bool,
    pub statement: Option<Span>,
    instructions: Vec<(Instruction, Span, Option<Span>)>,
    labels: Vec<Option<u32>>,
    jumps: Vec<(usize, Label)>,
    /// For each register in use, whether a variable owns it.
    registers: Vec<bool>,
    overflow: Option<Span>,
}

impl Builder {
    pub fn is_bound(&self, label: Label) -> bool {
        self.labels[label.0].is_some()
    }
}

impl Unit<'_> {
    pub fn current(&mut self) -> &mut Builder {
        self.builders.last_mut().expect("code is emitted inside a function")
    }

    pub fn builder(&self) -> &Builder {
        self.builders.last().expect("code is emitted inside a function")
    }

    pub fn emit(&mut self, instruction: Instruction, span: Span) {
        let builder = self.current();
        builder.instructions.push((instruction, span, builder.statement.take()));
    }

    /// Makes the next instruction a place for a debugger to stop, unless a front end made the statement up.
    pub fn begin_statement(&mut self, span: Span) {
        if self.source.is_some() && span != Span::default() && !self.builder().inside_expression {
            self.current().statement = Some(span);
        }
    }

    pub fn position(&self) -> u32 {
        self.builder().instructions.len() as u32
    }

    pub fn check_size(&self, span: Span) -> Result<()> {
        if self.builder().instructions.len() + self.compiler.pool.code.instructions.len() > MAX_INSTRUCTIONS {
            return Err(Diagnostic::error(messages::too_large()).at(span));
        }
        Ok(())
    }

    pub fn label(&mut self) -> Label {
        let labels = &mut self.current().labels;
        labels.push(None);
        Label(labels.len() - 1)
    }

    pub fn bind(&mut self, label: Label) {
        self.current().labels[label.0] = Some(self.position());
    }

    /// Emits an instruction whose offset is to lead to `target`.
    pub fn emit_jump(&mut self, instruction: Instruction, target: Label, span: Span) {
        let position = self.position() as usize;
        self.current().jumps.push((position, target));
        self.emit(instruction, span);
    }

    pub fn jump(&mut self, target: Label, span: Span) {
        self.emit_jump(Instruction::Jump { offset: 0 }, target, span);
    }

    /// Emits a shortcut, and then the few instructions that it skips when it works.
    pub fn try_first(
        &mut self,
        shortcut: Instruction,
        span: Span,
        in_full: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let position = self.position() as usize;
        self.emit(shortcut, span);
        self.scratch(in_full)?;
        let instructions = &mut self.current().instructions;
        let length = instructions.len() - position - 1;
        let (lead, reach) = instructions[position].0.lead_mut().expect("only a shortcut is tried first");
        *lead = usize::from(reach).checked_sub(length).expect("a shortcut stands for little code") as u8;
        let fillers = std::iter::repeat_n((FILLER, span, None), (*lead).into());
        instructions.splice(position + 1..position + 1, fillers);
        Ok(())
    }

    pub fn load(&mut self, to: Register, constant: Constant, span: Span) {
        let instruction = match constant {
            Constant::Int(int) if let Ok(value) = i32::try_from(int) => Instruction::LoadInt { to, value },
            _ => Instruction::LoadConstant { to, constant: self.compiler.pool.constant(constant) },
        };
        self.emit(instruction, span);
    }

    pub fn copy(&mut self, to: Register, from: Register, span: Span) {
        if to != from {
            self.emit(Instruction::Move { to, from }, span);
        }
    }

    /// The next free register. Registers are freed in the reverse order.
    pub fn temporary(&mut self, span: Span) -> Register {
        let builder = self.current();
        builder.registers.push(false);
        if builder.registers.len() > MAX_REGISTERS {
            builder.overflow.get_or_insert(span);
        }
        builder.function.registers = builder.function.registers.max(builder.registers.len().min(MAX_REGISTERS) as u16);
        (builder.registers.len() - 1).min(MAX_REGISTERS) as Register
    }

    /// The first of `count` registers in a row.
    pub fn temporaries(&mut self, count: usize, span: Span) -> Register {
        let first = self.next_register();
        for _ in 0..count {
            self.temporary(span);
        }
        first
    }

    /// The function is lost, and `finish_function` will say so.
    pub fn is_out_of_registers(&self) -> bool {
        self.builder().overflow.is_some()
    }

    pub fn next_register(&self) -> Register {
        self.mark().min(MAX_REGISTERS) as Register
    }

    pub fn give_to_variable(&mut self, register: Register) {
        self.current().registers[usize::from(register)] = true;
    }

    /// Whether a register may hold partial results on the way to its value.
    pub fn is_temporary(&self, register: Register) -> bool {
        self.builder().registers.get(usize::from(register)) == Some(&false)
    }

    pub fn mark(&self) -> usize {
        self.builder().registers.len()
    }

    pub fn release(&mut self, mark: usize) {
        self.current().registers.resize(mark, false);
    }

    /// Runs `work` and frees the registers that it took.
    pub fn scratch<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mark = self.mark();
        let result = work(self);
        self.release(mark);
        result
    }

    /// Moves the finished function into the program.
    pub fn finish_function(&mut self, id: FunctionId, span: Span) -> Result<()> {
        let mut builder = self.builders.pop().expect("a function was begun");
        if let Some(span) = builder.overflow {
            return Err(Diagnostic::error(messages::too_many_variables(MAX_REGISTERS)).at(span));
        }
        let missing = builder.gotos.iter().filter(|(_, (label, _))| !builder.is_bound(*label));
        if let Some((name, (_, span))) = missing.min_by_key(|(_, (_, span))| span.start) {
            // Pseudo-code's name for a step's number.
            let step = name.strip_prefix("step_").map(|number| messages::no_step(number.replace('_', ".")));
            return Err(Diagnostic::error(step.unwrap_or_else(|| messages::no_label(name))).at(*span));
        }
        for (position, label) in builder.jumps {
            let target = builder.labels[label.0].expect("every label that is jumped to gets bound");
            *builder.instructions[position].0.offset_mut().expect("only jumps take labels") =
                target as Offset - position as Offset - 1;
        }

        let code = &mut self.compiler.pool.code;
        builder.function.entry = code.instructions.len() as u32 + 1;
        let filler = (FILLER, span, None);
        for (instruction, span, statement) in std::iter::once(filler).chain(builder.instructions) {
            code.instructions.push(instruction);
            code.origins.push(Origin { function: id, span, statement });
        }
        for position in builder.function.entry as usize..code.instructions.len() {
            let place = position as u32 - builder.function.entry;
            let mut variables = builder.function.variables.iter();
            let is_variable =
                |register| variables.any(|named| named.register == register && named.live.contains(&(place + 2)));
            if let Some(step) = fused_step(&code.instructions[position..], is_variable) {
                code.instructions[position] = step;
            }
        }
        code.functions[usize::from(id)] = builder.function;
        Ok(())
    }
}
