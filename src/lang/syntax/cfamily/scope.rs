//! What is known about the program's names while its tree is built.

use std::collections::{HashMap, HashSet};

use super::classes::Outside;
use super::enums::Enums;
use super::{Built, Pair, Rule, word};
use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::source::Span;
use crate::lang::syntax::ast::Helper;
use crate::lang::syntax::ast::{
    Binding, Block, Declaration, Expr, ExprKind, Method, Name, Parameter, Stmt, StmtKind, Type,
};
use crate::lang::syntax::{Context, Dialect};
use crate::lang::types::{Oracle, Ty};

/// The names that the program defines anywhere, gathered before the tree is built.
#[derive(Default)]
pub struct Survey {
    /// Methods too.
    pub functions: HashSet<String>,
    /// Those outside any class.
    pub free_functions: HashSet<String>,
    /// Those that give `T&`, and so can be assigned to.
    pub place_functions: HashSet<String>,
    pub static_functions: HashSet<String>,
    pub classes: HashSet<String>,
    pub interfaces: HashSet<String>,
    /// The types that stand as a template's argument.
    pub held: HashSet<String>,
    /// The methods that interfaces ask for.
    pub promised: HashSet<String>,
    /// Methods with no body, which a derived class supplies.
    pub abstract_methods: HashSet<String>,
    /// The methods that any class declares `virtual`, `abstract` or `override`.
    pub virtual_methods: HashSet<String>,
    /// Where each name of a tuple's item stands, unless that differs from tuple to tuple.
    pub item_positions: HashMap<String, Option<usize>>,
    pub namespaces: HashSet<String>,
    /// C#'s extension methods, each with its class.
    pub extensions: HashMap<String, String>,
    /// Static properties with code of their own, which become functions.
    pub static_getters: HashSet<String>,
    /// Whether the program stores anything in one of the world's sizes.
    pub sets_size: bool,
    pub has_char_arrays: bool,
    /// Whether it reads its input through one of Java's readers.
    pub scans: bool,
    pub has_optionals: bool,
    /// Whether it names `chrono`.
    pub tells_time: bool,
    /// Whether a lambda may assign to its argument.
    pub has_reference_lambdas: bool,
    /// Whether it has reverse iterators.
    pub reverses: bool,
    pub enums: Enums,
    /// Each class or interface, with each that it extends or implements.
    pub bases: Vec<(String, String)>,
    /// The names of C#'s `delegate` types.
    pub delegate_types: HashSet<String>,
    /// The members that are `final` or `const`.
    pub constants: HashSet<String>,
    /// The methods of structs, which may change their object.
    pub changing_methods: HashSet<String>,
    /// The automatic properties and `readonly` fields, of which such a method gets a copy.
    pub copied_members: HashSet<String>,
    /// Whether a `List` of C# must be told from an array.
    pub tells_lists: bool,
    /// What the program names as `::x`.
    pub global_names: HashSet<String>,
}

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
    /// The type arguments of each `Func` and the like, and whether the last is for the result.
    pub delegates: HashMap<String, (Vec<Type>, bool)>,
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

impl Survey {
    fn gather(&mut self, pair: &Pair, class: Option<&str>) {
        let child = |rule: Rule| pair.clone().into_inner().find(|child| child.as_rule() == rule);
        let name = child(Rule::name).map(|name| word(&name));
        let mut class = class;
        if matches!(pair.as_rule(), Rule::definition)
            && pair.clone().into_inner().any(|part| matches!(part.as_str(), "abstract " | "virtual " | "override "))
        {
            let named = pair
                .clone()
                .into_inner()
                .flatten()
                .find(|part| matches!(part.as_rule(), Rule::function_name | Rule::declarator));
            let name = named.and_then(|named| {
                named.into_inner().find(|part| matches!(part.as_rule(), Rule::name | Rule::operator_name))
            });
            self.virtual_methods.extend(name.map(|name| word(&name).to_owned()));
        }
        if pair.as_rule() == Rule::definition && class.is_some() {
            self.member(pair);
        }
        match pair.as_rule() {
            Rule::class => {
                if pair.as_str().starts_with("struct ") {
                    let methods = pair.clone().into_inner().flatten().filter(|part| part.as_rule() == Rule::function);
                    let names = methods.flat_map(Pair::into_inner).filter(|part| part.as_rule() == Rule::function_name);
                    self.changing_methods.extend(names.map(|name| word(&name).to_owned()));
                }
                let paths = child(Rule::bases)
                    .into_iter()
                    .flat_map(Pair::into_inner)
                    .filter(|part| part.as_rule() == Rule::path);
                let bases = paths.filter_map(|path| path.into_inner().rfind(|part| part.as_rule() == Rule::name));
                self.bases.extend(bases.filter_map(|base| Some((name?.to_owned(), word(&base).to_owned()))));
                let is_interface = pair.as_str().starts_with("interface ");
                if is_interface { &mut self.interfaces } else { &mut self.classes }.extend(name.map(String::from));
                class = name;
            }
            Rule::enumeration => {
                self.enums.gather(pair);
                class = name;
            }
            Rule::namespace => {
                let parts = child(Rule::path).into_iter().flat_map(Pair::into_inner);
                self.namespaces.extend(parts.map(|part| word(&part).to_owned()));
            }
            Rule::generics => self.held.extend(pair.clone().into_inner().map(|argument| word(&argument).to_owned())),
            Rule::function => self.function(pair, class),
            Rule::global => self.global_names.extend(name.map(String::from)),

            Rule::definition if pair.clone().into_inner().any(|part| part.as_str() == "delegate ") => {
                let declarator = child(Rule::variables).and_then(|variables| variables.into_inner().next_back());
                let name = declarator.and_then(|declarator| declarator.into_inner().next());
                self.delegate_types.extend(name.map(|name| word(&name).to_owned()));
            }
            Rule::declarator if class.is_some_and(|class| self.interfaces.contains(class)) => {
                self.promised.extend(name.map(String::from))
            }
            Rule::definition if pair.clone().into_inner().any(|part| part.as_str() == "static ") => {
                let path = child(Rule::function).and_then(|function| function.into_inner().nth(1));
                self.static_functions.extend(path.map(|path| word(&path).to_owned()));
                let coded = child(Rule::property).filter(|property| !property.as_str().contains("get ;"));
                let name = coded.and_then(|property| property.into_inner().nth(1));
                self.static_getters.extend(name.map(|name| word(&name).to_owned()));
            }
            Rule::definition
                if pair.clone().into_inner().any(|part| matches!(part.as_str(), "abstract " | "virtual ")) =>
            {
                let declarator = child(Rule::variables).and_then(|variables| variables.into_inner().next_back());
                let name =
                    declarator.and_then(|declarator| declarator.into_inner().find(|part| part.as_rule() == Rule::name));
                self.abstract_methods.extend(name.map(|name| word(&name).to_owned()));
            }
            Rule::tuple_type | Rule::parenthesised => {
                let mut position = 0;
                for part in pair.clone().into_inner() {
                    let is_named = matches!(part.as_rule(), Rule::label | Rule::tuple_item);
                    if let Some(name) =
                        part.clone().into_inner().next_back().filter(|name| is_named && name.as_rule() == Rule::name)
                    {
                        let known = self.item_positions.entry(word(&name).to_owned()).or_insert(Some(position));
                        *known = known.filter(|known| *known == position);
                    }
                    position += usize::from(part.as_rule() != Rule::label);
                }
            }
            Rule::capture_lambda => {
                let mut parameters = child(Rule::parameters).into_iter().flat_map(Pair::into_inner);
                self.has_reference_lambdas |= parameters
                    .any(|parameter| parameter.as_str().contains(" & ") && !parameter.as_str().contains("const "));
            }
            Rule::variables if child(Rule::plain_type).is_some_and(|ty| word(&ty).ends_with("char")) => {
                self.has_char_arrays |= pair.as_str().contains("[ ");
            }
            _ => {}
        }
        pair.clone().into_inner().for_each(|child| self.gather(&child, class));
    }

    fn member(&mut self, definition: &Pair) {
        let Some(defined) = definition.clone().into_inner().next_back() else { return };
        let says =
            |wanted: &str| definition.as_str().split(' ').take_while(|word| *word != "=").any(|word| word == wanted);
        let declarators = defined.clone().into_inner().filter(|part| part.as_rule() == Rule::declarator);
        let names = declarators.flat_map(Pair::into_inner).chain(defined.clone().into_inner());
        let names = names.filter(|part| part.as_rule() == Rule::name).map(|name| word(&name).to_owned());
        match defined.as_rule() {
            Rule::property => self.copied_members.extend(names),
            Rule::variables if says("readonly") => self.copied_members.extend(names),
            Rule::variables if says("final") || says("const") => self.constants.extend(names),
            _ => {}
        }
    }

    fn function(&mut self, function: &Pair, class: Option<&str>) {
        let child = |rule: Rule| function.clone().into_inner().find(|child| child.as_rule() == rule);
        let Some(path) = child(Rule::function_name) else { return };
        let parts: Vec<Pair> = path.into_inner().filter(|part| part.as_rule() != Rule::generics).collect();
        let name = parts.last().map_or("", word).to_owned();
        if let Some(class) = class
            && child(Rule::parameters).is_some_and(|parameters| parameters.as_str().starts_with("( this "))
        {
            self.extensions.insert(name.clone(), class.to_owned());
        }
        if child(Rule::full_type).is_some_and(|ty| word(&ty).ends_with(" &") && !ty.as_str().contains("const ")) {
            self.place_functions.insert(name.clone());
        }
        if class.is_none() && parts.len() == 1 {
            self.free_functions.insert(name.clone());
        }
        self.functions.insert(name);
    }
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
            delegates: HashMap::new(),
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
