use super::{Block, Declaration, Function, Helper, Name, Type, Visit, walk};
use crate::base::source::Span;
use crate::lang::syntax::limits::MAX_EXPRESSION_DEPTH;

/// An expression, or the target of an assignment.
///
/// Targets, declared patterns and parameters are expressions too. `Tuple` and `List` unpack, with
/// `Spread` for the rest; `Object` unpacks by key; an `Assign` inside either gives a default; and
/// `Undefined` is a hole that takes its item and drops it.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    depth: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Nil,
    Undefined,
    Bool(bool),
    Int(i64),
    Real(f64),
    Char(char),
    Text(String),
    /// Joins the text of every part. A format specification becomes a call inside a part.
    Format(Vec<Expr>),
    /// A name that starts with `%` is a front end's own and is never shown to the user.
    Name(String),
    /// A library name, whatever the program has defined.
    Builtin(String),
    This,
    /// `Call` on it runs the parent's constructor; `Member` names a parent's method.
    Super,

    List(Vec<Expr>),
    Tuple(Vec<Expr>),
    Set(Vec<Expr>),
    Dict(Vec<Entry>),
    /// A record with no class: a JavaScript object or a C# anonymous one. Keys are `Text`.
    Object(Vec<Entry>),
    /// An initialiser list, which becomes whatever declared type it is stored in.
    Braces(Vec<Expr>),
    /// Includes its end, as `0..n` does. `step` is 1 when absent.
    Range {
        from: Box<Expr>,
        to: Box<Expr>,
        step: Option<Box<Expr>>,
    },
    Comprehension(Box<Comprehension>),
    Lambda(Box<Function>),

    /// `*items` or `...items` in a call, a literal or a target.
    Spread(Box<Expr>),
    /// A keyword argument. With an empty name it is `**options`.
    Keyword {
        name: Name,
        value: Box<Expr>,
    },
    /// Passes a place by reference. Calls do this unasked where the callee's signature says so.
    Reference(Box<Expr>),
    /// A first-class pointer to a place.
    AddressOf(Box<Expr>),
    /// What a pointer or iterator points at. Anything else stands for itself, so `p->x` is
    /// `Member` of `Deref` whether `p` is an iterator or an object made by `new`.
    Deref(Box<Expr>),

    Unary {
        op: UnaryOp,
        operand: Box<Expr>,
    },
    Binary {
        op: BinaryOp,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// More than one link is a chain. Languages without chains nest single links.
    Compare {
        first: Box<Expr>,
        links: Vec<(CompareOp, Expr)>,
    },
    Logical {
        op: LogicalOp,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    Conditional {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// `target = value`, or `target op= value`.
    Assign {
        target: Box<Expr>,
        op: Option<BinaryOp>,
        value: Box<Expr>,
    },
    /// `++` and `--`.
    Step {
        target: Box<Expr>,
        by: i8,
        gives_old: bool,
    },
    /// Declares in the enclosing block and stands for the variable: `out int x`, `while (int k = …)`.
    Declare(Box<Declaration>),
    /// Runs statements in a scope of their own, then gives the value: the comma operator, an object
    /// initialiser, a `switch` expression.
    Do {
        body: Block,
        value: Box<Expr>,
    },

    /// A `Member` callee makes a method call. A dotted path from a name that the program does not
    /// define, such as `Math.max`, is looked up whole in the library.
    Call {
        callee: Box<Expr>,
        arguments: Vec<Expr>,
    },
    /// A `Call` or a `New` that means one definition, whatever the class of its receiver and the values of its
    /// arguments. `definition` has that function's name and its whole span.
    Chosen {
        call: Box<Expr>,
        definition: Name,
    },
    /// `a[i, j]` nests, except in Python and pseudo-code, where the index is a `Tuple`.
    Index {
        object: Box<Expr>,
        index: Box<Expr>,
    },
    /// Python's slice, as the `index` of an `Index`.
    Slice {
        from: Option<Box<Expr>>,
        to: Option<Box<Expr>>,
        step: Option<Box<Expr>>,
    },
    Member {
        object: Box<Expr>,
        name: Name,
    },
    /// The `a` of `a?.b`: when it is null, the nearest `OptionalChain` around it gives nothing.
    Optional(Box<Expr>),
    OptionalChain(Box<Expr>),

    /// Converts as a store into a variable of that type would.
    Cast {
        ty: Box<Type>,
        value: Box<Expr>,
    },
    /// Makes a value of a type.
    ///
    /// A class runs its constructor. A container starts empty, an array full of defaults; one
    /// argument gives the items to start with. `shared` is C++'s `new`: the result is never copied.
    /// An unknown name is called, so `new Random()` finds the library function `Random`.
    New {
        ty: Box<Type>,
        arguments: Vec<Expr>,
        shared: bool,
    },
    /// Whether the value is of a class, or of a built-in type.
    Is {
        value: Box<Expr>,
        ty: Box<Type>,
    },
    /// Makes the function around it a generator. `all` is `yield from`.
    Yield {
        value: Box<Expr>,
        all: bool,
    },

    /// Stands in for an expression past the depth limit; parsing reports it.
    TooDeep,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Pair(Expr, Expr),
    Spread(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Comprehension {
    pub kind: ComprehensionKind,
    /// For a dictionary, a `Tuple` of the key and the value.
    pub element: Expr,
    pub clauses: Vec<Clause>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ComprehensionKind {
    List,
    Set,
    Dict,
    Generator,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Clause {
    For { target: Expr, items: Expr },
    If(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    /// Converts to a number where the dialect converts at all.
    Plus,
    Not,
    BitNot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    /// `7 / 2` is 3.5.
    Divide,
    /// `-7 // 2` is -4.
    DivideFloor,
    /// `-7 / 2` is -3, and a real on either side makes it `Divide`.
    DivideTruncate,
    /// `-7 % 2` is 1.
    Modulo,
    /// `-7 % 2` is -1.
    Remainder,
    Power,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    /// `>>>` on 32 bits.
    ShiftRightUnsigned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompareOp {
    /// By content; converts first where the dialect does (JavaScript's `==`).
    Equal,
    NotEqual,
    /// Numbers and strings by value, everything else by identity: `===`, `is`.
    Same,
    NotSame,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    In,
    NotIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogicalOp {
    And,
    Or,
    /// `??`.
    Coalesce,
}

impl UnaryOp {
    pub fn sign(self) -> &'static str {
        match self {
            Self::Negate => "-",
            Self::Plus => "+",
            Self::Not => "!",
            Self::BitNot => "~",
        }
    }
}

impl BinaryOp {
    pub fn sign(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide | Self::DivideTruncate => "/",
            Self::DivideFloor => "//",
            Self::Modulo | Self::Remainder => "%",
            Self::Power => "**",
            Self::BitAnd => "&",
            Self::BitOr => "|",
            Self::BitXor => "^",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::ShiftRightUnsigned => ">>>",
        }
    }
}

impl CompareOp {
    /// Of those that a class can define.
    pub fn sign(self) -> Option<&'static str> {
        Some(match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessEqual => "<=",
            Self::Greater => ">",
            Self::GreaterEqual => ">=",
            Self::Same | Self::NotSame | Self::In | Self::NotIn => return None,
        })
    }
}

impl Expr {
    /// Cuts off a tree that grows too deep, so that no later pass, `Drop` included, needs a guard.
    pub fn new(kind: ExprKind, span: Span) -> Self {
        struct Deepest(u32);
        impl<'a> Visit<'a> for Deepest {
            fn expr(&mut self, expr: &'a Expr) {
                self.0 = self.0.max(expr.depth);
            }
        }

        let mut expr = Self { kind, span, depth: 0 };
        let mut deepest = Deepest(0);
        walk::expr(&mut deepest, &expr);
        expr.depth = deepest.0 + 1;
        if expr.depth > MAX_EXPRESSION_DEPTH {
            expr.kind = ExprKind::TooDeep;
        }
        expr
    }

    pub fn name(text: impl Into<String>, span: Span) -> Self {
        Self::new(ExprKind::Name(text.into()), span)
    }

    pub fn text(text: impl Into<String>, span: Span) -> Self {
        Self::new(ExprKind::Text(text.into()), span)
    }

    pub fn int(value: i64, span: Span) -> Self {
        Self::new(ExprKind::Int(value), span)
    }

    pub fn unary(op: UnaryOp, operand: Expr, span: Span) -> Self {
        Self::new(ExprKind::Unary { op, operand: Box::new(operand) }, span)
    }

    pub fn binary(op: BinaryOp, left: Expr, right: Expr) -> Self {
        let span = left.span.to(right.span);
        Self::new(ExprKind::Binary { op, left: Box::new(left), right: Box::new(right) }, span)
    }

    pub fn compare(op: CompareOp, left: Expr, right: Expr) -> Self {
        let span = left.span.to(right.span);
        Self::new(ExprKind::Compare { first: Box::new(left), links: vec![(op, right)] }, span)
    }

    pub fn logical(op: LogicalOp, left: Expr, right: Expr) -> Self {
        let span = left.span.to(right.span);
        Self::new(ExprKind::Logical { op, left: Box::new(left), right: Box::new(right) }, span)
    }

    pub fn conditional(condition: Expr, then: Expr, otherwise: Expr) -> Self {
        let span = condition.span.to(then.span).to(otherwise.span);
        let [condition, then, otherwise] = [condition, then, otherwise].map(Box::new);
        Self::new(ExprKind::Conditional { condition, then, otherwise }, span)
    }

    pub fn assign(target: Expr, op: Option<BinaryOp>, value: Expr) -> Self {
        let span = target.span.to(value.span);
        Self::new(ExprKind::Assign { target: Box::new(target), op, value: Box::new(value) }, span)
    }

    pub fn call(callee: Expr, arguments: Vec<Expr>, span: Span) -> Self {
        Self::new(ExprKind::Call { callee: Box::new(callee), arguments }, span)
    }

    /// A call to a library function that the program cannot shadow.
    pub fn builtin(name: impl AsRef<str>, arguments: Vec<Expr>, span: Span) -> Self {
        Self::call(Self::new(ExprKind::Builtin(name.as_ref().to_owned()), span), arguments, span)
    }

    /// Stops the run as `unsupported` if it gets here.
    pub fn refusal(construct: impl Into<String>, span: Span) -> Self {
        Self::builtin(Helper::Unsupported, vec![Self::text(construct, span)], span)
    }

    /// Runs `body`, if there is any, and then gives this.
    pub fn after(self, body: Block) -> Self {
        let span = self.span;
        if body.is_empty() { self } else { Self::new(ExprKind::Do { body, value: Box::new(self) }, span) }
    }

    /// Puts something made of this in its place.
    pub fn rewrite(&mut self, make: impl FnOnce(Expr, Span) -> Expr) {
        let span = self.span;
        *self = make(std::mem::replace(self, Self::new(ExprKind::Nil, span)), span);
    }

    pub fn is_helper(&self, helper: Helper) -> bool {
        matches!(&self.kind, ExprKind::Builtin(name) if name == helper.name())
    }

    pub fn index(object: Expr, index: Expr, span: Span) -> Self {
        Self::new(ExprKind::Index { object: Box::new(object), index: Box::new(index) }, span)
    }

    pub fn member(object: Expr, name: Name) -> Self {
        let span = object.span.to(name.span);
        Self::new(ExprKind::Member { object: Box::new(object), name }, span)
    }

    pub fn cast(ty: Type, value: Expr, span: Span) -> Self {
        Self::new(ExprKind::Cast { ty: Box::new(ty), value: Box::new(value) }, span)
    }

    pub fn as_name(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Name(name) => Some(name),
            _ => None,
        }
    }
}
