use super::{Block, Expr, ExprKind, Name, Type};
use crate::base::source::Span;

/// What stands before the sign in the name of a function that defines an operator.
pub const OPERATOR: &str = "operator ";
pub const INDEX_OPERATOR: &str = "operator [ ]";
/// How the name of a function that converts to or from its class starts.
pub const CONVERSION: &str = "%as ";
/// The method that a destructor of C++ becomes.
pub const DESTRUCTOR: &str = "%destroy";
/// The field of an inner class of Java that holds the object around it, and the variable from which a new one takes that.
pub const OUTER: &str = "%outer";
pub const NEXT_OUTER: &str = "%next outer";
/// The static field with the name that C# prints for an object of its class.
pub const FULL_NAME: &str = "%full name";
/// The reading half of an indexer of C#.
pub const INDEX_GETTER: &str = "%get_item";

#[derive(Clone, Debug, PartialEq)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StmtKind {
    /// Outside Python and JavaScript, a bare function name such as `stop` is a call.
    Expr(Expr),
    Declare(Box<Declaration>),
    /// Usable before its definition. Several with one name are overloads where the dialect has them.
    Function(Box<Function>),
    Class(Box<Class>),
    /// `typedef`, `using`, `type`.
    TypeAlias {
        name: Name,
        ty: Type,
    },
    /// Members are whole numbers, known as `Kind.Member`, and bare too unless `scoped`.
    /// With `by_name` each member is its own name as a string, and prints as that.
    Enum {
        name: Name,
        members: Vec<(Name, Option<Expr>)>,
        scoped: bool,
        by_name: bool,
    },
    /// Makes `alias` stand for the dotted library `path`; with no alias, opens everything in it.
    Import {
        path: Name,
        alias: Option<Name>,
    },
    /// Assignments to these names go to the outer variable: `global`, `nonlocal`.
    Outer {
        names: Vec<Name>,
        global: bool,
    },
    /// Opens a scope.
    Block(Block),
    /// Several statements in the place of one, with no scope: `int a, b;`.
    Group(Block),

    /// An `else if` is one more branch, so that a long ladder does not nest.
    If {
        branches: Vec<(Expr, Block)>,
        otherwise: Block,
    },
    Loop(Box<Loop>),
    /// With `falls_through`, an arm runs on into the next and `break` leaves the switch. Without it
    /// `break` belongs to the loop around, as in Pascal.
    Switch {
        subject: Expr,
        arms: Vec<Arm>,
        falls_through: bool,
    },
    /// A loop or block that `break label` and `continue label` can name.
    Labelled {
        label: Name,
        body: Box<Stmt>,
    },
    Break(Option<Name>),
    Continue(Option<Name>),
    /// Jumps to a `Labelled` statement of the same function.
    Goto(Name),
    Return(Option<Expr>),
    /// With no value, throws again what was just caught.
    Throw(Option<Expr>),
    /// `otherwise` is Python's `else`.
    Try {
        body: Block,
        catches: Vec<Catch>,
        otherwise: Block,
        finally: Block,
    },
    /// Removes an item, a slice, a key or a member, or unsets a variable.
    Delete(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    pub pattern: Expr,
    pub ty: Type,
    /// With none, the variable starts as its type's default. An array with bounds starts full of
    /// defaults, and the value fills it from the start.
    pub value: Option<Expr>,
    pub binding: Binding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// Lives to the end of its block.
    Block,
    /// JavaScript's `const`: assigning to it is an error.
    Constant,
    /// Lives in the whole function: JavaScript's `var`, and `create`.
    Function,
    /// Initialised once and kept between calls.
    Static,
    /// Another name for the value's place: `int &r = a[i]`, `for (auto &row : a)`.
    Reference,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Loop {
    pub head: LoopHead,
    pub body: Block,
    /// Python's `else`: runs when the loop ends without `break`.
    pub otherwise: Block,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LoopHead {
    While(Expr),
    /// Tested after the body, in the body's scope. `until` is this with `Not`.
    DoWhile(Expr),
    For {
        init: Block,
        condition: Option<Expr>,
        step: Block,
    },
    /// A counted loop is one over a `Range`. With no declaration the target is assigned as usual.
    Each {
        target: Expr,
        declares: Option<(Type, Binding)>,
        items: Expr,
    },
    /// `repeat (n)`.
    Times(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arm {
    /// Empty for `default`. A `Range` matches what lies in it.
    pub values: Vec<Expr>,
    pub body: Block,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Catch {
    /// The program's classes, or any language's names for standard errors. Empty catches all.
    pub types: Vec<Name>,
    pub variable: Option<Name>,
    /// If it starts with a call of `Helper::CGuard`, the clause is taken only where that is given a true value.
    pub body: Block,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    /// Empty for a lambda.
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub returns: Type,
    pub body: Block,
    pub receiver: Receiver,
    /// C++'s `[=]`: the closure keeps the values that its variables had when it was made.
    pub captures_copies: bool,
    /// A method that an heir can override. Any other is chosen by the declared type of its receiver.
    pub is_virtual: bool,
    pub title: Title,
    pub span: Span,
}

/// What JavaScript calls a function that it prints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Title {
    #[default]
    Plain,
    Async,
    Generator,
    AsyncGenerator,
    /// It is named after a key that only the run knows.
    Computed,
}

/// How a function gets the object that it was called on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Receiver {
    /// It has none, and `this` is that of the function around it.
    None,
    /// As `this`. In a class of the C family or Pascal, members are in scope without it.
    This,
    /// As its first parameter: Python's `self`.
    FirstParameter,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub pattern: Expr,
    pub ty: Type,
    pub default: Option<Expr>,
    pub passing: Passing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    /// Stored as into a variable of its type, which copies a value type.
    Value,
    /// Converted but never copied: `const T&`, a C array, Pascal's `const`.
    Shared,
    /// Assignments reach the caller's variable: `T&`, `var`, `ref`, `out`, `рез`.
    Reference,
    /// Takes the remaining arguments. Parameters after it are keyword-only.
    Rest,
    /// Takes the remaining keyword arguments as a dictionary.
    Keywords,
}

/// With no constructor, a class takes its fields in order, or by keyword.
#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    pub name: Name,
    pub parent: Option<Name>,
    /// Copied on assignment: a `struct` or a `record` of Pascal.
    pub by_value: bool,
    /// Compared, hashed and printed by its fields. A class `by_value` always is.
    pub structural: bool,
    pub fields: Vec<Field>,
    pub methods: Vec<Method>,
    /// Classes, enums and aliases declared inside. They are visible outside as well.
    pub nested: Block,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: Name,
    pub ty: Type,
    pub value: Option<Expr>,
    pub is_static: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Method {
    pub function: Function,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Instance,
    Static,
    Constructor,
    /// Runs when the member is read.
    Getter,
    /// Runs when the member is assigned.
    Setter,
    /// An instance method that an operator or a built-in also calls.
    Special(Special),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    Equal,
    Less,
    Greater,
    /// Negative, zero or positive: `compareTo`.
    Compare,
    Text,
    Length,
    Contains,
    Iterate,
    Index,
    SetIndex,
    Call,
    Add,
    Subtract,
    Multiply,
    Negate,
}

impl Stmt {
    pub fn new(kind: StmtKind, span: Span) -> Self {
        Self { kind, span }
    }

    pub fn expr(expr: Expr) -> Self {
        Self { span: expr.span, kind: StmtKind::Expr(expr) }
    }

    /// Declares a variable of the enclosing block.
    pub fn declare(pattern: Expr, ty: Type, value: Option<Expr>, span: Span) -> Self {
        let declaration = Declaration { pattern, ty, value, binding: Binding::Block };
        Self::new(StmtKind::Declare(Box::new(declaration)), span)
    }

    pub fn looped(head: LoopHead, body: Block, span: Span) -> Self {
        Self::new(StmtKind::Loop(Box::new(Loop { head, body, otherwise: Vec::new() })), span)
    }

    pub fn returning(value: Expr) -> Self {
        Self { span: value.span, kind: StmtKind::Return(Some(value)) }
    }
}

impl Function {
    pub fn new(name: Name, parameters: Vec<Parameter>, body: Block, span: Span) -> Self {
        let (returns, receiver) = (Type::Inferred, Receiver::None);
        Self {
            name,
            parameters,
            returns,
            body,
            receiver,
            captures_copies: false,
            is_virtual: true,
            title: Title::Plain,
            span,
        }
    }

    pub fn lambda(parameters: Vec<Parameter>, body: Block, span: Span) -> Expr {
        let function = Self::new(Name::new("", span), parameters, body, span);
        Expr::new(ExprKind::Lambda(Box::new(function)), span)
    }
}

impl Parameter {
    pub fn new(pattern: Expr) -> Self {
        Self { pattern, ty: Type::Inferred, default: None, passing: Passing::Value }
    }
}
