//! What is known about the program's names while its tree is built.

use std::collections::{HashMap, HashSet};

use super::members::Outside;
use super::survey::Survey;
use super::{Built, Pair, Rule};
use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::source::Span;
use crate::lang::syntax::ast::Helper;
use crate::lang::syntax::ast::{
    Binding, Block, Declaration, Expr, ExprKind, Method, Name, Parameter, Stmt, StmtKind, Type,
};
use crate::lang::syntax::{Context, Dialect};
use crate::lang::types::{Oracle, Ty};

pub struct Builder<'w> {
    pub dialect: Dialect,
    pub survey: Survey,
    pub context: &'w mut Context,
    /// The variables, functions and classes read so far.
    pub types: Oracle,
    /// The fields of each class as they were declared.
    pub fields: HashMap<String, HashMap<String, Type>>,
    pub aliases: HashMap<String, Type>,
    /// Aliases of C's arrays, which unlike a `std::array` are not copied into a parameter.
    pub c_arrays: HashSet<String>,
    /// Library types that a function makes, with the function and its first arguments.
    pub makers: HashMap<String, (String, Vec<Expr>)>,
    /// The parameters of prototypes and of variables that hold lambdas.
    pub signatures: HashMap<String, Vec<Parameter>>,
    /// Members defined outside their classes.
    pub outside: Vec<Outside>,
    /// The methods that interfaces have code for, and the classes that take them.
    pub default_methods: HashMap<String, Vec<Method>>,
    pub implementations: Vec<(String, String)>,
    /// Declarations of the front end's own, which go before the program.
    pub preamble: Block,
    /// The variable and label that `yield` uses in each open `switch` expression.
    pub yields: Vec<String>,
    /// The operand of the latest `sizeof`, from which `malloc` learns what to make.
    pub last_sized: Option<Type>,
    /// Where the statement being built ends, if it is a call whose value nobody wants.
    pub discarded: Option<u32>,
    /// The tuple that the function being built yields.
    pub yielded: Option<Type>,
    /// The variables whose lambdas give `T&`, as a pointer.
    pub place_lambdas: HashSet<String>,
    pub adopted: Vec<super::parents::Adopted>,
    pub moves: super::moves::Moves,
    pub in_function: bool,
    /// The class whose members are being built.
    pub owner: Option<Name>,
    /// The classes of Java that are members of another, and not static.
    pub inner_classes: HashSet<String>,
    /// The namespaces and classes around the current place, as a full name of .NET starts.
    pub path: String,
    temporaries: usize,
}

impl<'w> Builder<'w> {
    pub fn new(dialect: Dialect, program: &Pair, context: &'w mut Context) -> Self {
        let mut survey = Survey::default();
        survey.gather(program, None);
        let stores = |size: &&str| [format!("{size} = "), format!(">> {size} "), format!("& {size} ")];
        survey.sets_size = context.words().sizes.iter().flat_map(stores).any(|store| program.as_str().contains(&store));
        survey.scans = ["Scanner (", "BufferedReader ("].iter().any(|reader| program.as_str().contains(reader));
        survey.has_optionals = program.as_str().contains("optional ‹");
        survey.tells_time = program.as_str().contains("chrono ");
        survey.reverses = ["rbegin (", "rend ("].iter().any(|call| program.as_str().contains(call));
        survey.tells_lists =
            dialect == Dialect::CSharp && (!survey.changing_methods.is_empty() || program.as_str().contains("catch "));
        let mut types = Oracle::new(dialect, context.words());
        survey.classes.iter().for_each(|class| types.announce_class(class));
        Self {
            dialect,
            survey,
            context,
            types,
            fields: HashMap::new(),
            aliases: HashMap::new(),
            c_arrays: HashSet::new(),
            makers: HashMap::new(),
            signatures: HashMap::new(),
            outside: Vec::new(),
            default_methods: HashMap::new(),
            implementations: Vec::new(),
            preamble: Vec::new(),
            yields: Vec::new(),
            last_sized: None,
            discarded: None,
            yielded: None,
            place_lambdas: HashSet::new(),
            adopted: Vec::new(),
            moves: Default::default(),
            in_function: false,
            owner: None,
            inner_classes: HashSet::new(),
            path: String::new(),
            temporaries: 0,
        }
    }

    pub fn program(mut self, program: Pair) -> Built<Block> {
        if self.is_cpp() || self.is_sharp() {
            super::twins::check(&program, &self.survey.virtual_methods, self.is_cpp())?;
        }
        let mut body = self.statements(program.into_inner().filter(|pair| pair.as_rule() != Rule::EOI))?;
        self.move_members_inside(&mut body)?;
        self.adopt_parents(&mut body);
        self.lend_default_methods(&mut body);
        self.declare_parents();
        let mut program = std::mem::take(&mut self.preamble);
        for stmt in body {
            let pointer = self.pointer_to_global(&stmt);
            program.extend([stmt].into_iter().chain(pointer));
        }
        std::mem::take(&mut self.moves).carry_out(&mut program);
        self.order_starts(&mut program);
        self.spell_out_lifetimes(&mut program).map(|()| program)
    }

    /// `::x` goes through a pointer, whose name no local variable can hide.
    fn pointer_to_global(&self, stmt: &Stmt) -> Option<Stmt> {
        let StmtKind::Declare(declared) = &stmt.kind else { return None };
        let name = declared.pattern.as_name().filter(|name| self.survey.global_names.contains(*name))?;
        let address = super::wrap(ExprKind::AddressOf, declared.pattern.clone());
        Some(Stmt::declare(
            Expr::name(format!("%global {name}"), stmt.span),
            declared.ty.clone().pointer(),
            Some(address),
            stmt.span,
        ))
    }

    pub fn is_cpp(&self) -> bool {
        self.dialect == Dialect::Cpp
    }

    pub fn is_sharp(&self) -> bool {
        self.dialect == Dialect::CSharp
    }

    pub fn is_java(&self) -> bool {
        self.dialect == Dialect::Java
    }

    pub fn warn(&mut self, message: Text, hint: impl Into<Option<Text>>, span: Span) {
        self.context.warnings.push(Diagnostic::warning(message).at(span).with_hint(hint));
    }

    /// Forgets, after `build`, the variables that it declared.
    pub fn scoped<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        self.types.open_scope();
        let built = build(self);
        self.types.close_scope();
        built
    }

    /// Builds inside a namespace or a class.
    pub fn within<T>(&mut self, part: &str, build: impl FnOnce(&mut Self) -> T) -> T {
        let length = self.path.len();
        self.path.push_str(part);
        let built = build(self);
        self.path.truncate(length);
        built
    }

    /// Marks a new `List`, where that may matter.
    pub fn as_list(&self, list: Expr) -> Expr {
        let span = list.span;
        if self.survey.tells_lists { Expr::builtin(Helper::CList, vec![list], span) } else { list }
    }

    pub fn remember(&mut self, pattern: &Expr, ty: &Type) {
        self.types.declare(pattern, self.types.declared(ty));
    }

    pub fn is_variable(&self, name: &str) -> bool {
        self.types.is_variable(name)
    }

    /// The name that `expr` is, if it can only mean something of the library's.
    pub fn library_name<'e>(&self, expr: &'e Expr) -> Option<&'e str> {
        match &expr.kind {
            ExprKind::Builtin(name) => Some(name),
            ExprKind::Name(name) => {
                let own = self.survey.functions.contains(name) || self.survey.classes.contains(name);
                (!own && !self.is_variable(name)).then_some(name)
            }
            _ => None,
        }
    }

    /// Looks through aliases.
    pub fn resolve<'t>(&'t self, ty: &'t Type) -> &'t Type {
        match ty {
            Type::Named(name) => self.aliases.get(&name.text).unwrap_or(ty),
            _ => ty,
        }
    }

    /// Whether the type of `expr` is a class, an enum or the like whose name passes the test.
    pub fn is_of(&self, expr: &Expr, test: impl FnOnce(&str) -> bool) -> bool {
        self.types.of(expr).name().is_some_and(test)
    }

    pub fn is_object(&self, expr: &Expr) -> bool {
        matches!(self.types.of(expr), Ty::Class(_))
    }

    pub fn fresh_name(&mut self) -> String {
        self.temporaries += 1;
        format!("%{}", self.temporaries)
    }

    /// A variable that holds `value`, declared at the end of `body`, to use it more than once.
    pub fn hold(&mut self, value: Expr, body: &mut Block) -> Expr {
        if matches!(value.kind, ExprKind::Name(_) | ExprKind::This) {
            return value;
        }
        let variable = Expr::name(self.fresh_name(), value.span);
        self.types.declare(&variable, self.types.of(&value));
        body.push(Stmt::declare(variable.clone(), Type::Opaque, Some(value), variable.span));
        variable
    }

    /// Another name for `place`, so that what finds the place runs only once.
    pub fn hold_place(&mut self, place: Expr, body: &mut Block) -> Expr {
        if place.as_name().is_some() {
            return place;
        }
        let span = place.span;
        let pattern = Expr::name(self.fresh_name(), span);
        let declaration = Declaration {
            pattern: pattern.clone(),
            ty: Type::Inferred,
            value: Some(place),
            binding: Binding::Reference,
        };
        body.push(Stmt::new(StmtKind::Declare(Box::new(declaration)), span));
        pattern
    }

    /// A variable of the whole program that is declared when it is first needed.
    pub fn global(&mut self, name: &str, ty: Type, value: impl FnOnce(&Self) -> Expr, span: Span) -> Expr {
        let variable = Expr::name(name, span);
        if !self.is_variable(name) {
            self.types.declare_global(&variable, self.types.declared(&ty));
            self.preamble.push(Stmt::declare(variable.clone(), Type::Opaque, Some(value(self)), Span::default()));
        }
        variable
    }
}
