//! Static types, for the languages that have them.
//!
//! One walk gives every expression its type, and writes into the tree whatever follows from that: where a whole
//! number wraps, where a real is rounded to `float`, which overload a call means. Nothing is refused. A type that
//! cannot be found is [`Ty::Dynamic`], and such an expression is left as it is, so code that no compiler would take
//! still runs.

mod arithmetic;
mod assignments;
mod borrowed;
mod boxes;
mod callbacks;
mod calls;
mod caught;
mod conversions;
mod enums;
mod expressions;
mod guards;
mod heirs;
mod instances;
mod library;
mod members;
mod nullable;
mod oracle;
mod outcomes;
mod overloads;
mod results;
mod scope;
mod sequences;
mod statements;
mod survey;
mod ty;
mod widths;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use self::guards::Resizes;
pub use self::guards::stores_in;
pub use self::instances::COPY;
use self::instances::Instances;
pub use self::oracle::Oracle;
use self::scope::{ClassFacts, Frame, Scope};
use self::survey::Survey;
pub use self::ty::{Holder, Ty};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::{Block, Expr, ExprKind, Name, StmtKind};
use crate::lang::syntax::{Dialect, PASCAL_ABC_UNIT, Words, limits};

/// What one round learns may change the types of the next, as a copy of a template may ask for another.
const MOST_ROUNDS: usize = 6;

/// What the types of a program depend on, besides its tree.
#[derive(Clone, Copy)]
pub struct Setting {
    pub dialect: Dialect,
    /// C, whose `sqrt` has no twin for `float`.
    pub is_c: bool,

    pub words: &'static Words,
}

/// Rewrites a program as its static types demand. Gives whether that has added functions.
pub fn apply(program: &mut Block, setting: Setting) -> Result<bool, Diagnostic> {
    if matches!(setting.dialect, Dialect::Pseudo | Dialect::Python | Dialect::JavaScript) {
        return Ok(false);
    }
    let is_abc = program
        .extract_if(.., |stmt| matches!(&stmt.kind, StmtKind::Import { path, .. } if path.text == PASCAL_ABC_UNIT))
        .count()
        > 0;
    let (survey, mut has_singles) = (Survey::of(program, setting.words), false);
    let (mut loose, mut boxed, mut instances) = (HashSet::new(), Vec::new(), Instances::default());
    for round in 1..=MOST_ROUNDS {
        let (mut typed, known) = (program.clone(), (loose.len(), boxed.len(), has_singles));
        let mut typer = Typer { boxed, instances, has_singles, ..Typer::new(setting, survey, is_abc, loose) };
        typer.resizes = Resizes::of(&typed);
        typer.hoist(&typed);
        typer.learn_local_classes(&typed);
        typer.statements(&mut typed);
        (loose, boxed, instances, has_singles) = (typer.loose, typer.boxed, typer.instances, typer.has_singles);
        if round == MOST_ROUNDS || !instances.add_to(program) && (loose.len(), boxed.len(), has_singles) == known {
            *program = typed;
            break;
        }
    }
    limits::check_expression_depth(program).map(|()| instances.has_any())
}

struct Typer {
    setting: Setting,
    survey: Survey,
    /// Free Pascal works out every whole expression in 64 bits.
    widens_all: bool,
    scopes: Vec<Scope>,
    /// The functions around the current place, innermost last.
    frames: Vec<Frame>,
    /// Aliases and classes.
    types: HashMap<String, Ty>,
    classes: HashMap<Rc<str>, Rc<ClassFacts>>,
    /// The enums of Java and C# that are no classes, with the names of their members.
    enums: HashMap<Rc<str>, Vec<String>>,
    /// The names of the members of all classes together.
    members: HashSet<String>,
    /// The class whose member is being read.
    class: Option<Rc<str>>,
    /// That member is not static.
    has_this: bool,
    /// That member is a constructor or a destructor of C++, for which the object is of no heir.
    is_unfinished: bool,
    /// The places of variables such as `var sum = 0` that are later given what may be no whole number.
    loose: HashSet<Span>,
    /// What the whole program may do to collections.
    resizes: Resizes,
    /// The types of the numbers, characters and strings that the program stores as objects.
    boxed: Vec<Ty>,
    instances: Instances,
    has_decimals: bool,
    has_singles: bool,
    temporaries: usize,
}

impl Typer {
    fn new(setting: Setting, survey: Survey, is_abc: bool, loose: HashSet<Span>) -> Self {
        Self {
            setting,
            survey,
            widens_all: setting.dialect == Dialect::Pascal && !is_abc,
            scopes: vec![Scope::default()],
            frames: Vec::new(),
            types: HashMap::new(),
            classes: HashMap::new(),
            enums: HashMap::new(),
            members: HashSet::new(),
            class: None,
            has_this: false,
            is_unfinished: false,
            loose,
            resizes: Resizes::default(),
            boxed: Vec::new(),
            instances: Instances::default(),
            has_decimals: false,
            has_singles: false,
            temporaries: 0,
        }
    }

    fn is(&self, dialect: Dialect) -> bool {
        self.setting.dialect == dialect
    }

    /// Pascal and KuMir, where a character is no number and a function's name alone calls it.
    fn is_algol(&self) -> bool {
        self.is(Dialect::Pascal) || self.is(Dialect::Kumir)
    }

    fn temporary(&mut self, span: Span) -> Expr {
        self.temporaries += 1;
        Expr::name(format!("%typed{}", self.temporaries), span)
    }
}

fn take(expr: &mut Expr) -> Expr {
    std::mem::replace(expr, Expr::new(ExprKind::Nil, expr.span))
}

/// Hands `expr` to a library function, and puts the call in its place.
fn pass_through(expr: &mut Expr, function: impl AsRef<str>) {
    expr.rewrite(|value, span| Expr::builtin(function, vec![value], span));
}

fn method_call(object: Expr, method: &str, arguments: Vec<Expr>, span: Span) -> Expr {
    Expr::call(Expr::member(object, Name::new(method, span)), arguments, span)
}
