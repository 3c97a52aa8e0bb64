//! `try`, `throw`, and every other early way out of a block.

use std::ops::Range;
use std::rc::Rc;

use super::emit::Label;
use super::unit::Unit;
use super::{Result, messages};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::bytecode::{Class, ClassId, ErrorKind, Handler, Instruction, Register, Shape};
use crate::lang::bytecode::{Platform, Raised};
use crate::lang::syntax::ast::*;

/// Something that a jump may have to leave.
pub enum Exit {
    /// A loop, a switch or a labelled statement. `is_nearest`: a bare `break` means it.
    Block { label: Option<String>, end: Label, next: Option<Label>, is_nearest: bool },
    /// Guarded code, in pieces: a `finally` repeated inside it is not guarded.
    Try { pieces: Vec<Range<u32>>, since: u32, finally: Rc<[Stmt]> },
}

/// The standard errors that a name from any language stands for.
fn standard_errors(name: &str) -> &'static [ErrorKind] {
    use ErrorKind::*;
    match name.rsplit(['.', ':']).next().unwrap_or(name) {
        "Exception" | "BaseException" | "Error" | "Throwable" | "RuntimeException" | "SystemException"
        | "exception" => &[General],
        "IndexError"
        | "RangeError"
        | "IndexOutOfRangeException"
        | "ArgumentOutOfRangeException"
        | "IndexOutOfBoundsException"
        | "ArrayIndexOutOfBoundsException"
        | "StringIndexOutOfBoundsException"
        | "ERangeError"
        | "EmptyStackException" => &[Index],
        "NoSuchElementException" => &[Index, EndOfInput],
        "logic_error" => &[Index, Key, Value],
        "InvalidOperationException" => &[Index, Runtime],
        "RuntimeError" | "ConcurrentModificationException" => &[Runtime],
        "LookupError" | "out_of_range" => &[Index, Key],
        "KeyError" | "KeyNotFoundException" => &[Key],
        "ValueError"
        | "FormatException"
        | "NumberFormatException"
        | "IllegalArgumentException"
        | "ArgumentException"
        | "InputMismatchException"
        | "invalid_argument"
        | "EConvertError" => &[Value],
        "TypeError" => &[Type, Member],
        "NameError" | "ReferenceError" => &[Name],
        "AttributeError" => &[Member],
        "NullReferenceException" | "NullPointerException" => &[Member, Type],
        "ArgumentNullException" => &[Type],
        "ZeroDivisionError" | "DivideByZeroException" | "EDivByZero" => &[ZeroDivision],
        "ArithmeticError" | "ArithmeticException" => &[ZeroDivision, Overflow],
        "OverflowError" | "OverflowException" | "EIntOverflow" => &[Overflow],
        "EOFError" => &[EndOfInput],
        _ => &[],
    }
}

/// The parent of an exception of C++, C# or Java that a program may throw. Any other is `Exception`'s child.
fn real_parent(name: &str) -> Option<&'static str> {
    Some(match name {
        "invalid_argument" | "out_of_range" | "domain_error" | "length_error" => "logic_error",
        "overflow_error" | "underflow_error" | "range_error" => "runtime_error",
        "ArgumentNullException" | "ArgumentOutOfRangeException" => "ArgumentException",
        "NumberFormatException" => "IllegalArgumentException",
        "InputMismatchException" => "NoSuchElementException",
        "ArrayIndexOutOfBoundsException" | "StringIndexOutOfBoundsException" => "IndexOutOfBoundsException",
        "DivideByZeroException" | "OverflowException" => "ArithmeticException",
        "IllegalArgumentException"
        | "IllegalStateException"
        | "ConcurrentModificationException"
        | "UnsupportedOperationException"
        | "NoSuchElementException"
        | "IndexOutOfBoundsException"
        | "ArithmeticException"
        | "NullPointerException"
        | "ClassCastException"
        | "DateTimeException"
        | "EmptyStackException" => UNCHECKED,
        "DateTimeParseException" => "DateTimeException",
        _ => return None,
    })
}

/// In Java this catches every error that the library raises.
const UNCHECKED: &str = "RuntimeException";

impl Unit<'_> {
    /// The class for a name that sounds like an error's, made on first use.
    pub fn error_class(&mut self, name: &str) -> Option<ClassId> {
        let is_known = real_parent(name).is_some() || !standard_errors(name).is_empty();
        if let Some(kind) = standard_errors(name).first().filter(|_| !self.has_own_class(name)) {
            return Some(kind.class());
        }
        let parent = match name {
            "NotImplementedError" | "RecursionError" => Some(ErrorKind::Runtime.class()),
            "UnboundLocalError" => Some(ErrorKind::Name.class()),
            "JSONDecodeError" => Some(ErrorKind::Value.class()),
            _ => real_parent(name).filter(|_| self.meaning.vast_library).and_then(|parent| self.error_class(parent)),
        };
        if !is_known
            && !["Error", "Exception", "_error", "StopIteration", "KeyboardInterrupt", "SystemExit"]
                .iter()
                .any(|ending| name.ends_with(ending))
        {
            return None;
        }
        let known = self.compiler.pool.code.classes.iter().position(|class| class.is_error && class.name == name);
        Some(known.map_or_else(
            || {
                self.compiler.pool.class(Class {
                    name: name.to_owned(),
                    parent: parent.or(Some(ErrorKind::General.class())),
                    is_error: true,
                    ..Class::default()
                })
            },
            |class| class as ClassId,
        ))
    }

    /// In a typed language, what a program throws keeps its real class, apart from the kinds that the library raises.
    fn has_own_class(&self, name: &str) -> bool {
        self.meaning.vast_library && (name == UNCHECKED || standard_errors(name) != [ErrorKind::General])
    }

    pub fn has_cleanup(&self) -> bool {
        self.builder().exits.iter().any(|exit| matches!(exit, Exit::Try { finally, .. } if !finally.is_empty()))
    }

    /// Runs the `finally` of each exit from `depth` inwards, innermost first, and then `go`.
    pub fn leave(&mut self, depth: usize, go: impl FnOnce(&mut Self)) -> Result<()> {
        let mut left = Vec::new();
        while self.builder().exits.len() > depth {
            let (here, mut exit) = (self.position(), self.current().exits.pop().expect("there are more than `depth`"));
            if let Exit::Try { pieces, since, finally } = &mut exit {
                pieces.push(*since..here);
                self.block(finally)?;
            }
            left.push(exit);
        }
        go(self);
        for mut exit in left.into_iter().rev() {
            if let Exit::Try { since, .. } = &mut exit {
                *since = self.position();
            }
            self.current().exits.push(exit);
        }
        Ok(())
    }

    /// Compiles `work` so that its errors go to the code that follows, in `register`. Without one it
    /// runs `finally` and `after`, and jumps to `end`.
    fn guarded(
        &mut self,
        finally: Rc<[Stmt]>,
        register: Register,
        after: &[Stmt],
        end: Label,
        work: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let since = self.position();
        self.current().exits.push(Exit::Try { pieces: Vec::new(), since, finally });
        work(self)?;
        let Some(Exit::Try { mut pieces, since, finally }) = self.current().exits.pop() else {
            unreachable!("it was pushed above")
        };
        pieces.push(since..self.position());
        self.block(&finally)?;
        self.block(after)?;
        self.jump(end, Span::default());
        let target = self.position();
        self.current().function.handlers.extend(pieces.into_iter().map(|covers| Handler { covers, target, register }));
        Ok(())
    }

    pub fn try_statement(
        &mut self,
        body: &[Stmt],
        catches: &[Catch],
        otherwise: &[Stmt],
        finally: &[Stmt],
        span: Span,
    ) -> Result<()> {
        self.scratch(|unit| {
            let (error, end) = (unit.temporary(span), unit.label());
            if finally.is_empty() {
                unit.guarded(Rc::new([]), error, otherwise, end, |unit| unit.block(body))?;
                Raised::classes(unit.meaning.rules.platform).for_each(|(_, name)| _ = unit.error_class(name));
                (0..catches.len())
                    .try_for_each(|at| unit.catch(&catches[at], at + 1 == catches.len(), error, end, span))?;
            } else {
                unit.guarded(finally.into(), error, &[], end, |unit| {
                    unit.try_statement(body, catches, otherwise, &[], span)
                })?;
                unit.block(finally)?;
            }
            unit.emit(Instruction::Throw { from: error }, span);
            unit.bind(end);
            Ok(())
        })
    }

    fn catch(&mut self, catch: &Catch, is_last: bool, error: Register, end: Label, span: Span) -> Result<()> {
        let (matched, next) = (self.label(), self.label());
        let mut classes = Vec::new();
        for name in &catch.types {
            match standard_errors(&name.text) {
                kinds @ [_, ..] if self.lookup(&name.text).is_none() && self.has_own_class(&name.text) => {
                    let is_raised = |kind: &ErrorKind| {
                        if name.text == UNCHECKED { *kind != ErrorKind::General } else { kinds.contains(kind) }
                    };
                    for kind in ErrorKind::ALL.map(|known| known.0).into_iter().filter(is_raised) {
                        // An error whose real class is known has that class, and not its kind's.
                        let is_vague = matches!(kind, ErrorKind::Index | ErrorKind::Value | ErrorKind::Type)
                            && matches!(self.meaning.rules.platform, Platform::Java | Platform::DotNet);
                        if is_vague && name.text != UNCHECKED {
                            self.refuse_raised(kind, error, name)?;
                        } else {
                            classes.push(kind.class());
                        }
                    }
                    classes.extend(self.error_class(&name.text))
                }
                kinds @ [_, ..] if self.lookup(&name.text).is_none() => {
                    // A method that is given too many arguments counts as missing, but a later clause has the better claim.
                    let is_apart =
                        name.text == "TypeError" && self.meaning.rules.platform == Platform::Python && !is_last;
                    classes.extend(kinds.iter().take(if is_apart { 1 } else { kinds.len() }).map(|kind| kind.class()))
                }
                // A thrown number or string is caught by a name that is no class.
                _ => classes.push(self.class_named(&name.text).unwrap_or(ErrorKind::General.class())),
            }
        }
        if !classes.is_empty() && !classes.contains(&ErrorKind::General.class()) {
            let (mark, to) = (self.mark(), self.temporary(span));
            for class in classes {
                let shape = self.compiler.pool.shape(Shape::Record { class, nullable: true });
                self.emit(Instruction::Is { to, from: error, shape }, span);
                self.emit_jump(Instruction::JumpIf { a: to, when: true, offset: 0 }, matched, span);
            }
            self.jump(next, span);
            self.release(mark);
        }
        self.bind(matched);
        self.current().handling.push(error);
        self.scoped(|unit| {
            if let Some(name) = &catch.variable {
                let variable = unit.new_variable(&name.text, name.span);
                unit.make_cell(variable, name.span);
                unit.write_variable(variable, error, name.span);
            }
            match catch.body.split_first() {
                Some((
                    Stmt { kind: StmtKind::Expr(guard @ Expr { kind: ExprKind::Call { callee, .. }, .. }), .. },
                    body,
                )) if callee.is_helper(Helper::CGuard) => {
                    unit.scratch(|unit| {
                        let a = unit.value(guard)?;
                        unit.emit_jump(Instruction::JumpIf { a, when: false, offset: 0 }, next, guard.span);
                        Ok(())
                    })?;
                    unit.block(body)
                }
                _ => unit.block(&catch.body),
            }
        })?;
        self.current().handling.pop();
        self.jump(end, span);
        self.bind(next);
        Ok(())
    }

    /// Stops the run at an error of the library's that may or may not be of the class that a clause names.
    fn refuse_raised(&mut self, kind: ErrorKind, error: Register, name: &Name) -> Result<()> {
        let (span, other) = (name.span, self.label());
        let shape = self.compiler.pool.shape(Shape::Record { class: kind.class(), nullable: true });

        self.scratch(|unit| {
            let to = unit.temporary(span);
            unit.emit(Instruction::Is { to, from: error, shape }, span);
            unit.emit_jump(Instruction::JumpIf { a: to, when: false, offset: 0 }, other, span);
            unit.effect(&Expr::refusal(format!("catch ({})", name.text), span))
        })?;
        self.bind(other);
        Ok(())
    }

    pub fn throw(&mut self, value: Option<&Expr>, span: Span) -> Result<()> {
        self.scratch(|unit| {
            let from = match (value, unit.builder().handling.last()) {
                (Some(value), _) => unit.value(value)?,
                (None, Some(&caught)) => caught,
                (None, None) => return unit.fail(Diagnostic::error(messages::nothing_to_throw()).at(span)),
            };
            unit.emit(Instruction::Throw { from }, span);
            Ok(())
        })
    }
}
