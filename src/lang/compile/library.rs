//! Finding names in the libraries, and compiling the prelude definitions that a program reaches.

use std::collections::HashMap;

use super::function::Nature;
use super::unit::Unit;
use super::{Compiler, Result, messages};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::bytecode::{
    Candidate, CellCommand, ClassId, Direct, FunctionId, Instruction, Intrinsic, Kinds, Method, Overloads, OverloadsId,
    Site, SiteId, Target,
};
use crate::lang::stdlib::{Body, Definition, Listing, Role, is_real};
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::{Name, Passing, StmtKind, tuple_position};

#[derive(Clone, Default)]
pub struct Prelude {
    /// By the definition's address and the dialect that it serves.
    promised: HashMap<(usize, Dialect), Candidate>,
    pending: Vec<(&'static Definition, Dialect, Target)>,
}

/// The library's candidates for one call or member.
#[derive(Default)]
pub struct Choices {
    pub candidates: Vec<Candidate>,
    /// Of the first candidate that takes a list, or for a function of the first of all.
    pub intrinsic: Option<Intrinsic>,
    /// Of the first candidate.
    pub quick: Option<CellCommand>,
    pub is_steady: bool,
    /// For each candidate.
    pub methods: Vec<Option<Method>>,
}

/// Whether `earlier` takes every call of `count` arguments that `later` would.
fn covers(earlier: &Candidate, later: &[Kinds], count: usize) -> bool {
    let later = later.iter().copied().chain(std::iter::repeat(Kinds::ANY));
    earlier.kinds.iter().zip(later).take(count).all(|(earlier, later)| earlier.contains(later))
}

impl Unit<'_> {
    /// The listings of a name in a role, in the order that a call tries them.
    pub fn listings(&self, name: &str, role: Role) -> Vec<Listing> {
        let in_role =
            |listings: &'static [Listing]| listings.iter().copied().filter(move |listing| listing.role == role);
        let is_member = matches!(role, Role::Method | Role::Property);
        let opened = self
            .compiler
            .opened
            .iter()
            .filter(|_| !is_member && self.source.is_some())
            .map(|path| format!("{path}.{name}"));
        let names: Vec<String> = opened.chain([name.to_owned()]).collect();
        let search =
            |find: &dyn Fn(&'static crate::lang::stdlib::Library, &str) -> &'static [Listing]| -> Vec<Listing> {
                names
                    .iter()
                    .flat_map(|name| self.libraries.iter().flat_map(|library| in_role(find(library, name))))
                    .collect()
            };
        let folded =
            |library: &'static crate::lang::stdlib::Library, name: &str| library.find_folded(&name.to_lowercase());
        if self.meaning.ignores_case {
            return search(&folded);
        }
        let exact = search(&|library, name| library.find(name));
        match self.meaning.dialect {
            _ if !exact.is_empty() => exact,
            Dialect::Pseudo | Dialect::Kumir => search(&folded),
            // The lab's commands are known in any case, as a C# student writes them.
            _ if self.source.is_some() => {
                self.compiler.options.world.iter().flat_map(|world| in_role(folded(world, name))).collect()
            }
            _ => exact,
        }
    }

    /// A prelude definition by its own name, which only the prelude can see.
    fn private_definition(&self, name: &str) -> Option<&'static Definition> {
        let mut definitions = self.libraries.iter().flat_map(|library| library.definitions());
        if self.source.is_some() { None } else { definitions.find(|definition| definition.name == name) }
    }

    pub fn function_listings(&self, name: &str) -> Vec<Listing> {
        let published = self.listings(name, Role::Function);
        // A definition that shares a built-in's name does not hide that built-in from the rest of the prelude.
        match self
            .private_definition(name)
            .filter(|definition| published.is_empty() || definition.headers().next().is_none())
        {
            Some(definition) => vec![Listing {
                name: definition.name,
                role: Role::Function,
                body: Body::Prelude { definition, kinds: "" },
            }],
            None => published,
        }
    }

    pub fn is_library_function(&self, name: &str) -> bool {
        !self.function_listings(name).is_empty()
    }

    pub fn is_of_world(&self, name: &str) -> bool {
        self.compiler.options.world.is_some_and(|world| !world.find_folded(&name.to_lowercase()).is_empty())
    }

    pub fn is_in_library(&self, name: &str) -> bool {
        self.is_library_function(name) || !self.listings(name, Role::Constant).is_empty()
    }

    pub fn library_class(&mut self, name: &str) -> Option<ClassId> {
        let candidates = self.choices(&self.function_listings(name), None, false).ok()?.candidates;
        candidates
            .iter()
            .find_map(|candidate| if let Target::Class(class) = candidate.target { Some(class) } else { None })
    }

    /// The candidates that a call with `count` plain arguments could reach, or any call if that is `None`.
    pub fn choices(&mut self, listings: &[Listing], count: Option<usize>, is_member: bool) -> Result<Choices> {
        let mut choices = Choices::default();
        let mut list_is_taken = false;
        for listing in listings {
            let kinds = listing.kinds();
            if count.is_some_and(|count| choices.candidates.iter().any(|earlier| covers(earlier, &kinds, count))) {
                continue;
            }
            let (candidate, intrinsic) = match listing.body {
                Body::Row(row) => {
                    let Some(native) =
                        row.native.filter(|_| count.is_none_or(|count| (row.least..=row.most).contains(&count)))
                    else {
                        continue;
                    };
                    let native = self.compiler.pool.native(native);
                    let (target, ordering) = (Target::Native(native), &mut self.compiler.pool.code.ordering_natives);
                    if row.method == Some(Method::Order) && !ordering.contains(&native) {
                        ordering.push(native);
                    }
                    if choices.candidates.is_empty() {
                        (choices.quick, choices.is_steady) = (row.quick, row.is_steady);
                    }
                    (
                        Candidate { target, least: row.least, most: row.most, kinds, references: row.references },
                        row.intrinsic,
                    )
                }
                Body::Prelude { definition, .. } => match self.promise(definition, count)? {
                    Some(candidate) => (Candidate { kinds, ..candidate }, None),
                    None => continue,
                },
            };
            let takes_list = !is_member || candidate.kinds.first().is_none_or(|kinds| kinds.contains(Kinds::LIST));
            if takes_list && !std::mem::replace(&mut list_is_taken, true) {
                choices.intrinsic = intrinsic;
            }
            let world = self.compiler.options.world.iter().flat_map(|world| world.find(listing.name));
            let is_world = world
                .into_iter()
                .any(|other| matches!((other.body, listing.body), (Body::Row(a), Body::Row(b)) if std::ptr::eq(a, b)));
            self.compiler.findings.uses_world |=
                is_world && self.source.is_some() && (count.is_some() || listings.len() == 1);
            choices.candidates.push(candidate);
            choices.methods.push(if let Body::Row(row) = listing.body { row.method } else { None });
        }
        Ok(choices)
    }

    /// Gives a prelude definition its id and queues it, unless it cannot take `count` arguments.
    fn promise(&mut self, definition: &'static Definition, count: Option<usize>) -> Result<Option<Candidate>> {
        let key = (super::declare::address(definition), self.served);
        let fits =
            |candidate: &Candidate| count.is_none_or(|count| (candidate.least..=candidate.most).contains(&count));
        if let Some(candidate) = self.compiler.prelude.promised.get(&key) {
            return Ok(Some(candidate.clone()).filter(fits));
        }
        let mut candidate =
            Candidate { target: Target::Native(0), least: 0, most: usize::MAX, kinds: Vec::new(), references: 0 };
        if let Some(StmtKind::Function(function)) = parsed(definition)?.first().map(|stmt| &stmt.kind) {
            let positional = function.parameters.iter().take_while(|parameter| parameter.passing == Passing::Value);
            candidate.least = positional.clone().filter(|parameter| parameter.default.is_none()).count();
            if function.parameters.iter().all(|parameter| parameter.passing != Passing::Rest) {
                candidate.most = positional.count();
            }
            if !fits(&candidate) {
                return Ok(None);
            }
            candidate.target = Target::Function(self.compiler.pool.reserve_function());
        } else {
            candidate.target = Target::Class(self.compiler.pool.class(Default::default()));
        }
        self.compiler.prelude.pending.push((definition, self.served, candidate.target));
        self.compiler.prelude.promised.insert(key, candidate.clone());
        Ok(Some(candidate))
    }

    pub fn overloads(&mut self, name: &str, candidates: Vec<Candidate>) -> OverloadsId {
        self.compiler.pool.overloads(Overloads {
            name: name.to_owned(),
            candidates,
            drops_extra: self.meaning.is_lenient(),
        })
    }

    /// A site that knows nothing of the library.
    pub fn plain_site(&mut self, name: &str) -> SiteId {
        let name = self.compiler.pool.text(name);
        self.compiler.pool.site(Site {
            name,
            methods: None,
            direct: [None; 4],
            properties: None,
            position: None,
            bare_call: false,
            may_be_real: false,
        })
    }

    /// The site for reading or writing a member.
    pub fn member_site(&mut self, name: &Name) -> Result<(SiteId, Option<Intrinsic>)> {
        let bare_call = self.meaning.bare_calls;
        self.site(name, bare_call.then_some(1), bare_call)
    }

    /// The site for a call with `count` arguments, the receiver included. Also gives the intrinsic that a list gets.
    pub fn site(&mut self, name: &Name, count: Option<usize>, is_called: bool) -> Result<(SiteId, Option<Intrinsic>)> {
        let (methods, properties) =
            (self.listings(&name.text, Role::Method), self.listings(&name.text, Role::Property));
        let may_be_real = self.meaning.vast_library
            || methods.iter().any(Listing::is_unsupported)
            || (methods.is_empty() && is_real(self.meaning.dialect, &name.text));
        let (mut called, read) = (self.choices(&methods, count, true)?, self.choices(&properties, Some(1), true)?);
        if called.candidates.is_empty() {
            // A wrong number of arguments deserves its own message, or in JavaScript forgiveness.
            called = Choices { intrinsic: None, ..self.choices(&methods, None, true)? };
        }
        let takes_list = |choices: &Choices| {
            choices
                .candidates
                .iter()
                .any(|candidate| candidate.kinds.first().is_none_or(|kinds| kinds.contains(Kinds::LIST)))
        };
        let property_wins = takes_list(&read)
            && (!is_called || self.meaning.bare_calls || !takes_list(&called))
            && count.is_none_or(|count| count == 1);
        let intrinsic = if property_wins { read.intrinsic } else { called.intrinsic.filter(|_| is_called) };
        let direct = Site::DIRECT.map(|kind| {
            let (first, &method) = called
                .candidates
                .iter()
                .zip(&called.methods)
                .find(|(candidate, _)| candidate.kinds.first().is_none_or(|kinds| kinds.contains(kind)))?;
            let is_certain = count.is_some_and(|count| (first.least..=first.most).contains(&count))
                && first.kinds.iter().skip(1).all(|kinds| kinds.is_all());
            let may_be_hidden = kind == Kinds::DICT && self.meaning.rules.forgiving;
            if let (Target::Native(native), true) = (first.target, is_certain && !may_be_hidden) {
                Some(Direct { native, method })
            } else {
                None
            }
        });
        let mut group =
            |choices: Choices| (!choices.candidates.is_empty()).then(|| self.overloads(&name.text, choices.candidates));
        let (methods, properties) = (group(called), group(read));
        let position = tuple_position(&name.text).filter(|_| self.meaning.overloads);
        let site = Site {
            name: self.compiler.pool.text(&name.text),
            methods,
            properties,
            direct,
            position,
            bare_call: self.meaning.bare_calls,
            may_be_real,
        };
        Ok((self.compiler.pool.site(site), intrinsic))
    }
}

fn parsed(definition: &'static Definition) -> Result<&'static crate::lang::syntax::ast::Block> {
    definition.tree().map_err(|error| broken(definition, &error))
}

fn broken(definition: &Definition, error: &Diagnostic) -> Diagnostic {
    Diagnostic::unsupported(messages::broken_prelude(definition.name, error.message.clone()))
}

impl Compiler {
    /// Where in the queue the parent of a class is. A class copies its parent's members, so that goes first.
    fn waiting_parent(&mut self, definition: &'static Definition, served: Dialect) -> Result<Option<usize>> {
        let Some(StmtKind::Class(class)) = parsed(definition)?.first().map(|stmt| &stmt.kind) else { return Ok(None) };
        let parent =
            class.parent.as_ref().and_then(|parent| Unit::for_prelude(self, served).library_class(&parent.text));
        Ok(self.prelude.pending.iter().position(|waiting| Some(waiting.2) == parent.map(Target::Class)))
    }

    /// Compiles the queued definitions, and `setup`, which gives their classes' attributes their values.
    pub(super) fn compile_prelude(&mut self, setup: FunctionId, dialect: Dialect) -> Result<()> {
        let (mut classes, span) = (Vec::new(), Span::default());
        while let Some((definition, served, target)) = self.prelude.pending.pop() {
            if let Some(parent) = self.waiting_parent(definition, served)? {
                let parent = self.prelude.pending.remove(parent);
                self.prelude.pending.extend([(definition, served, target), parent]);
                continue;
            }
            let (mut unit, mut tree) = (Unit::for_prelude(self, served), parsed(definition)?.clone());
            let compiled = match target {
                Target::Function(id) => {
                    unit.prepare(&mut tree)?;
                    unit.begin_top_level(Default::default());
                    let StmtKind::Function(function) = &tree[0].kind else {
                        unreachable!("only a function is promised as one")
                    };
                    unit.function_body(function, id, Nature::Fixed).map(drop)
                }
                Target::Class(id) => {
                    Unit { promised_class: Some(id), ..unit }.compile(tree, None).map(|main| classes.push(main))
                }
                Target::Native(_) => unreachable!("the prelude has no natives"),
            };
            compiled.map_err(|error| broken(definition, &error))?;
        }

        let mut unit = Unit::for_prelude(self, dialect);
        unit.begin_top_level(Default::default());
        let from = unit.temporary(span);
        classes.into_iter().rev().for_each(|main| unit.call_without_arguments(main, span));
        unit.emit(Instruction::Return { from }, span);
        unit.finish_function(setup, span)
    }
}
