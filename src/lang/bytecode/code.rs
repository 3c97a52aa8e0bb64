use std::ops::Range;
use std::sync::Arc;

use super::{Instruction, Kinds, Method, Register, Rules, Shape, ShapeId};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, Span};
use crate::lang::syntax::ast::Special;
use crate::lang::syntax::ast::Title;

pub type ConstantId = u16;
pub type FunctionId = u16;
pub type ClassId = u16;
pub type OverloadsId = u16;
pub type SiteId = u16;

/// A whole program. The REPL only ever appends to it, so every index stays valid.
#[derive(Clone, Debug, Default)]
pub struct Code {
    /// All functions end to end, so that a call changes nothing but the position.
    ///
    /// A filler of its own stands before each entry, so the instruction before the next one to run
    /// always belongs to the running function.
    pub instructions: Vec<Instruction>,
    /// One for each instruction.
    pub origins: Vec<Origin>,
    pub constants: Vec<Constant>,
    pub functions: Vec<Function>,
    /// Starts with the plain object and the standard errors: see `ErrorKind::class`.
    pub classes: Vec<Class>,
    pub overloads: Vec<Overloads>,
    pub sites: Vec<Site>,
    pub shapes: Vec<Shape>,
    pub globals: Vec<String>,
    pub failures: Vec<(ErrorKind, Diagnostic)>,
    /// The built-ins that are `Method::Order`.
    pub ordering_natives: Vec<u16>,
    /// The top level of the latest unit.
    pub main: FunctionId,
}

#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub function: FunctionId,
    pub span: Span,
    /// The statement that starts here, if one does. A debugger stops at these.
    pub statement: Option<Span>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Nil,
    Undefined,
    Bool(bool),
    Int(i64),
    /// The bits of an `f64`.
    Real(u64),
    Char(char),
    Text(String),
    /// Of an enum of Java or C#.
    Member {
        owner: String,
        name: String,
        number: i64,
    },
    /// One that the program has no way to change.
    Tuple(Vec<Constant>),
    Function(FunctionId),
    Overloads(OverloadsId),
    Class(ClassId),
}

impl Constant {
    pub fn member_number(&self) -> Option<i64> {
        if let Self::Member { number, .. } = self { Some(*number) } else { None }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    /// Empty for a lambda or a top level.
    pub name: String,
    /// `None` for the prelude, which errors and traces do not show.
    pub source: Option<Arc<Source>>,
    pub entry: u32,
    pub registers: u16,
    /// How many instructions at the entry only give arguments their shapes. A call may enter after some.
    pub conforms: u8,
    pub signature: Signature,
    /// The maker's registers that a closure keeps; they land in the registers after the parameters.
    pub captures: Vec<Register>,
    pub captures_copies: bool,
    pub title: Title,
    /// Innermost first.
    pub handlers: Vec<Handler>,
    pub variables: Vec<Variable>,
    pub rules: Rules,
}

impl Function {
    /// The registers that a call leaves as it finds them. A traced run clears them, so that a debugger
    /// shows no variable with a value left by an earlier call.
    pub fn locals(&self) -> Range<usize> {
        self.signature.names.len() + self.captures.len()..self.registers.into()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Signature {
    /// Every parameter in register order, a receiver included.
    pub names: Vec<String>,
    /// For each, whether a call may leave it out.
    pub optional: Vec<bool>,
    /// The parameter that takes the remaining arguments.
    pub rest: Option<u8>,
    /// The last parameter takes the remaining keyword arguments.
    pub takes_keywords: bool,
    /// The first parameter is `this`, which a plain call does not pass.
    pub takes_this: bool,
    /// Extra arguments are dropped and absent ones are `undefined`.
    pub lenient: bool,
    /// One bit for each parameter that takes a reference.
    pub references: u32,
    /// The argument count that needs no binding at all, if there is one.
    pub exact: Option<u8>,
}

impl Signature {
    /// How many parameters take arguments by position.
    pub fn positional(&self) -> usize {
        self.rest.map_or(self.names.len() - usize::from(self.takes_keywords), usize::from)
    }

    /// The parameter that a keyword fills. Those that gather the remaining arguments have no keyword.
    pub fn place_of(&self, keyword: &str) -> Option<usize> {
        let named = &self.names[..self.names.len() - usize::from(self.takes_keywords)];
        named.iter().position(|name| name == keyword).filter(|&place| Some(place) != self.rest.map(usize::from))
    }
}

/// Where an error in `covers` goes. Positions count from the function's entry.
#[derive(Clone, Debug)]
pub struct Handler {
    pub covers: Range<u32>,
    pub target: u32,
    pub register: Register,
}

/// A name for a register, which matters only to errors and the debugger.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub register: Register,
    /// Counted from the function's entry.
    pub live: Range<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Class {
    pub name: String,
    pub parent: Option<ClassId>,
    /// Inherited ones first. An object's entries start with these, in this order.
    pub fields: Vec<(ConstantId, ShapeId)>,
    /// Its own first, then inherited ones.
    pub members: Vec<(ConstantId, Member)>,
    pub specials: Vec<(Special, OverloadsId)>,
    /// Gives the fields their first values.
    pub initialiser: Option<FunctionId>,
    /// Takes the new object first, and returns it.
    pub constructor: Option<OverloadsId>,
    pub by_value: bool,
    pub structural: bool,
    pub is_error: bool,
}

impl Class {
    /// Whether making an object only fills its fields.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.constructor.or(self.initialiser).is_none() && !self.is_error
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Member {
    Method(OverloadsId),
    StaticMethod(OverloadsId),
    Getter(OverloadsId),
    Setter(OverloadsId),
    /// A global.
    Static(u16),
}

/// Functions that share a name. A call runs the first that fits its arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Overloads {
    pub name: String,
    pub candidates: Vec<Candidate>,
    /// When none fits, try with fewer arguments: `map(Number)` passes three.
    pub drops_extra: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Candidate {
    pub target: Target,
    pub least: usize,
    pub most: usize,
    /// Of the leading arguments.
    pub kinds: Vec<Kinds>,
    /// One bit for each argument that it takes as a reference. Any other reference is read first.
    pub references: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Native(u16),
    Function(FunctionId),
    Class(ClassId),
}

/// What `.name` means on a value that has no such member of its own.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    pub name: ConstantId,
    pub methods: Option<OverloadsId>,
    pub properties: Option<OverloadsId>,
    /// For each of `Site::DIRECT`, the built-in that this call runs whatever its other arguments are.
    pub direct: [Option<Direct>; 4],
    /// The tuple item that the name stands for, as `second` and `Item2` do.
    pub position: Option<u8>,
    /// Reading a method calls it.
    pub bare_call: bool,
    /// A name that we do not know may well be real, so it is unsupported rather than wrong.
    pub may_be_real: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Direct {
    pub native: u16,
    pub method: Option<Method>,
}

impl Site {
    pub const DIRECT: [Kinds; 4] = [Kinds::LIST, Kinds::DICT, Kinds::SET, Kinds::TEXT];
}

/// The errors that a program can catch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    General,
    Index,
    Key,
    Value,
    Type,
    Name,
    Member,
    ZeroDivision,
    EndOfInput,
    Overflow,
    /// A collection changed during a loop over it.
    Runtime,
}

impl ErrorKind {
    pub const ALL: [(ErrorKind, &'static str); 11] = [
        (Self::General, "Exception"),
        (Self::Index, "IndexError"),
        (Self::Key, "KeyError"),
        (Self::Value, "ValueError"),
        (Self::Type, "TypeError"),
        (Self::Name, "NameError"),
        (Self::Member, "AttributeError"),
        (Self::ZeroDivision, "ZeroDivisionError"),
        (Self::EndOfInput, "EOFError"),
        (Self::Overflow, "OverflowError"),
        (Self::Runtime, "RuntimeError"),
    ];

    #[inline]
    pub fn class(self) -> ClassId {
        PLAIN_CLASS + 1 + self as ClassId
    }
}

/// The class of an object literal.
pub const PLAIN_CLASS: ClassId = 0;

impl Code {
    #[inline(always)]
    pub fn function_at(&self, position: usize) -> &Function {
        &self.functions[usize::from(self.origins[position].function)]
    }

    #[inline]
    pub fn class(&self, class: ClassId) -> &Class {
        &self.classes[usize::from(class)]
    }

    #[inline]
    pub fn shape(&self, shape: ShapeId) -> &Shape {
        &self.shapes[usize::from(shape.0)]
    }

    pub fn name(&self, constant: ConstantId) -> &str {
        match &self.constants[usize::from(constant)] {
            Constant::Text(text) => text,
            _ => "",
        }
    }

    pub fn descends(&self, class: ClassId, ancestor: ClassId) -> bool {
        std::iter::successors(Some(class), |&class| self.class(class).parent).any(|class| class == ancestor)
    }
}
