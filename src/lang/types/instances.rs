//! Copies a generic function for the types that its calls give it, so that it converts as any other function does.
//!
//! One round of the pass asks for a copy, and the next finds it in the program.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::Typer;
use super::scope::Routine;
use super::ty::Ty;
use crate::base::source::Span;
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::*;

const MOST_COPIES: usize = 64;
/// Stands between the name of a function or of its parameter and the number of the copy.
pub const COPY: char = '·';

/// What the parameters of a template stand for in one call.
pub type Bound = BTreeMap<Rc<str>, Ty>;

pub fn deduce(wanted: &Ty, given: &Ty, bound: &mut Bound) {
    match (wanted, given) {
        (Ty::Other(name), _) if !name.starts_with('%') => {
            let known = bound.entry(Rc::clone(name)).or_insert_with(|| given.clone());
            if known != given {
                *known = Ty::Dynamic;
            }
        }
        (Ty::Items(_, wanted) | Ty::Pointer(wanted), _) => deduce(wanted, &given.indexed(), bound),
        _ => {}
    }
}

pub fn names_type_parameter(body: &[Stmt]) -> bool {
    struct Finder(bool);
    impl<'a> Visit<'a> for Finder {
        fn name(&mut self, name: &'a Name) {
            self.0 |= name.text.ends_with(TYPE_PARAMETER);
        }
    }
    let mut finder = Finder(false);
    finder.block(body);
    finder.0
}

#[derive(PartialEq)]
struct Instance {
    original: Name,
    types: Vec<(Rc<str>, Type)>,
}

#[derive(Default)]
pub struct Instances {
    asked: Vec<Instance>,
    /// How many of those are in the program.
    added: usize,
    /// The copies as this round knows them, by name.
    routines: HashMap<String, Rc<Routine>>,
}

fn numbered(name: &str, number: usize) -> String {
    format!("{}{COPY}{number}", name.trim_end_matches(TYPE_PARAMETER))
}

impl Instances {
    pub fn has_any(&self) -> bool {
        self.added > 0
    }

    pub fn note(&mut self, routine: &Rc<Routine>) {
        if routine.definition.text.contains(COPY) {
            self.routines.insert(routine.definition.text.clone(), Rc::clone(routine));
        }
    }

    /// Adds the copies that were asked for since the last time, and says whether there were any.
    pub fn add_to(&mut self, program: &mut Block) -> bool {
        for (number, instance) in self.asked.iter().enumerate().skip(self.added) {
            Copier { instance, number }.block(program);
            let span = Span::default();
            let alias = |(name, ty): &(Rc<str>, Type)| {
                Stmt::new(StmtKind::TypeAlias { name: Name::new(numbered(name, number), span), ty: ty.clone() }, span)
            };
            program.splice(0..0, instance.types.iter().map(alias));
        }
        std::mem::replace(&mut self.added, self.asked.len()) < self.asked.len()
    }
}

/// Puts a copy beside its original.
struct Copier<'i> {
    instance: &'i Instance,
    number: usize,
}

impl Copier<'_> {
    fn copy(&self, function: &Function) -> Option<Function> {
        struct Renamer<'c>(&'c Copier<'c>);
        impl VisitMut for Renamer<'_> {
            fn name(&mut self, name: &mut Name) {
                if self.0.instance.types.iter().any(|(parameter, _)| **parameter == name.text) {
                    name.text = numbered(&name.text, self.0.number);
                }
            }
        }
        let original = &self.instance.original;
        let mut copy =
            (function.name.text == original.text && function.span == original.span).then(|| function.clone())?;
        Renamer(self).function(&mut copy);
        copy.name.text = numbered(&original.text, self.number);
        Some(copy)
    }
}

impl VisitMut for Copier<'_> {
    fn stmt(&mut self, stmt: &mut Stmt) {
        match &mut stmt.kind {
            StmtKind::Function(function) => {
                if let Some(copy) = self.copy(function) {
                    stmt.kind =
                        StmtKind::Group(vec![stmt.clone(), Stmt::new(StmtKind::Function(Box::new(copy)), stmt.span)]);
                }
            }
            StmtKind::Class(class) => {
                let copy = |own: &Method| Some(Method { function: self.copy(&own.function)?, role: own.role });
                class.methods.extend(class.methods.iter().find_map(copy));
                self.block(&mut class.nested);
            }
            StmtKind::Group(block) => self.block(block),
            _ => {}
        }
    }
}

impl Typer {
    /// The copy of a generic function for these arguments, once there is one.
    pub fn instance(&mut self, routine: &Routine, given: &[Ty], explicit: Option<&Ty>) -> Option<Rc<Routine>> {
        let mut bound = Bound::new();
        let passed = routine.parameters.iter().zip(given).filter(|((_, passing), _)| *passing != Passing::Rest);
        passed.for_each(|((wanted, _), given)| deduce(wanted, given, &mut bound));
        if let Some(explicit) = explicit {
            deduce(&routine.result(), explicit, &mut bound);
            bound.values_mut().for_each(|ty| *ty = explicit.clone());
        }
        let spelt = |ty: &Ty| match ty {
            Ty::Text if self.is(Dialect::Cpp) => Some(Type::Text(Storage::Value)),
            Ty::Class(class) => Some(Type::Named(Name::new(&**class, Span::default()))),
            _ => ty.scalar(),
        };
        let known = bound.iter().filter(|(name, _)| name.ends_with(TYPE_PARAMETER));
        let types = Vec::from_iter(known.filter_map(|(name, ty)| Some((Rc::clone(name), spelt(ty)?))));
        let (wanted, asked) = (Instance { original: routine.definition.clone(), types }, &mut self.instances.asked);
        match asked.iter().position(|known| *known == wanted) {
            Some(number) => self.instances.routines.get(&numbered(&routine.definition.text, number)).cloned(),
            None => {
                asked.extend((!wanted.types.is_empty() && asked.len() < MOST_COPIES).then_some(wanted));
                None
            }
        }
    }
}
