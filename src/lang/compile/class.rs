//! Classes and records.

use std::rc::Rc;

use super::declare::address;
use super::function::Nature;
use super::scope::{Callable, Storage, Symbol, Symbols, Variable, called};
use super::types::NamedType;
use super::unit::Unit;
use super::{Result, messages};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::bytecode::{
    self, Candidate, ClassId, Constant, FunctionId, Instruction, Member, OverloadsId, Register, Shape, Target,
};
use crate::lang::syntax::ast::{self, *};

/// The longest line of ancestors.
const MAX_ANCESTORS: usize = 50;

pub struct ClassInfo {
    pub id: ClassId,
    /// Its members as its methods see them, inherited ones and those of the classes around it included.
    pub symbols: Symbols,
    /// One for each method, in order.
    methods: Vec<FunctionId>,
    /// Gives values to its own fields, if it has any.
    initialiser: Option<FunctionId>,
}

impl Unit<'_> {
    pub fn declare_class(&mut self, class: &Class) {
        let structural = class.structural || class.by_value;
        let declared = bytecode::Class {
            name: class.name.written().to_owned(),
            by_value: class.by_value,
            structural,
            ..Default::default()
        };
        let id = self.promised_class.take().unwrap_or_else(|| self.compiler.pool.class(Default::default()));
        self.compiler.pool.code.classes[usize::from(id)] = declared;
        self.hoisted_classes.insert(address(class), id);
        self.define(&class.name.text, Symbol::Class(id));
        if self.source.is_some() {
            self.compiler.types.insert(class.name.text.clone(), NamedType::Class(id));
        }
    }

    /// A class of the program, of the prelude, or a standard error.
    pub fn class_named(&mut self, name: &str) -> Option<ClassId> {
        match (self.lookup(name), self.compiler.types.get(name)) {
            (Some(&Symbol::Class(class)), _) => Some(class),
            (_, Some(&NamedType::Class(class))) if self.source.is_some() => Some(class),
            _ => self.library_class(name).or_else(|| self.error_class(name)),
        }
    }

    fn info(&self, class: &Class) -> Option<Rc<ClassInfo>> {
        self.compiler.classes.get(self.hoisted_classes.get(&address(class))?).cloned()
    }

    /// Gives ids to a class's methods and statics, after those of its ancestors among `siblings`.
    pub fn lay_out_class(&mut self, class: &Class, siblings: &[&Class]) -> Result<()> {
        let parent_of = |class: &&Class| {
            siblings
                .iter()
                .copied()
                .find(|other| class.parent.as_ref().is_some_and(|parent| parent.text == other.name.text))
        };
        let line: Vec<&Class> = std::iter::successors(Some(class), parent_of).take(MAX_ANCESTORS + 1).collect();
        if line.len() > MAX_ANCESTORS {
            return Err(Diagnostic::error(messages::endless_ancestry(&class.name.text)).at(class.name.span));
        }
        for class in line.into_iter().rev() {
            if self.info(class).is_none() {
                self.lay_out(class);
            }
        }
        Ok(())
    }

    fn lay_out(&mut self, class: &Class) {
        let id = self.hoisted_classes[&address(class)];
        // Any other parent is an interface or `object`, which gives nothing that runs.
        let parent =
            class.parent.as_ref().and_then(|parent| self.class_named(&parent.text)).filter(|&parent| parent != id);
        let inherited = parent.map(|parent| self.compiler.pool.code.class(parent).clone()).unwrap_or_default();
        let mut symbols = parent
            .and_then(|parent| self.compiler.classes.get(&parent))
            .map(|info| info.symbols.clone())
            .unwrap_or_default();
        // Only the run can refuse an assignment that would give the heir a field of its own.
        symbols.retain(|_, symbol| self.meaning.implicit_members || !matches!(symbol, Symbol::Variable(_)));
        let mut laid = bytecode::Class {
            parent,
            fields: inherited.fields,
            is_error: inherited.is_error,
            ..self.compiler.pool.code.class(id).clone()
        };

        for field in &class.fields {
            let (name, shape) = (self.compiler.pool.text(&field.name.text), self.shape(&field.ty));
            let symbol = if field.is_static {
                let global = self.compiler.pool.global(&field.name.text);
                laid.members.push((name, Member::Static(global)));
                if let Some(value) = &field.value
                    && self.meaning.early_statics
                    && !self.facts.changed_members.contains(&field.name.text)
                {
                    self.note_value(&field.name.text, &field.ty, value);
                }
                Symbol::Variable(Variable { shape, ..Variable::new(Storage::Global(global)) })
            } else {
                if laid.fields.iter().all(|known| known.0 != name) {
                    laid.fields.push((name, shape));
                }
                Symbol::Member { is_method: false }
            };
            symbols.insert(field.name.text.clone(), symbol);
        }

        let methods: Vec<FunctionId> = class.methods.iter().map(|_| self.compiler.pool.reserve_function()).collect();
        let mut groups: Vec<(&str, Role, Vec<Callable>)> = Vec::new();
        for (method, &function) in class.methods.iter().zip(&methods) {
            let name = if method.role == Role::Constructor { &class.name.text } else { &method.function.name.text };
            let callable = self.callable(&method.function, function);
            match groups.iter_mut().find(|group| (group.0, group.1) == (name, method.role)) {
                Some(group) => group.2.insert(0, callable),
                None => groups.push((name, method.role, vec![callable])),
            }
        }
        for (text, role, callables) in groups {
            let (name, overloads) = (self.compiler.pool.text(text), self.own_overloads(text, &callables, Vec::new()));
            let (member, symbol) = match role {
                Role::Constructor => {
                    laid.constructor = Some(overloads);
                    continue;
                }
                Role::Static => (Member::StaticMethod(overloads), Symbol::Functions(Rc::new(callables))),
                Role::Getter => (Member::Getter(overloads), Symbol::Member { is_method: false }),
                Role::Setter => (Member::Setter(overloads), Symbol::Member { is_method: false }),
                Role::Instance | Role::Special(_) => (Member::Method(overloads), Symbol::Member { is_method: true }),
            };
            if let Role::Special(special) = role {
                laid.specials.push((special, overloads));
            }
            laid.members.push((name, member));
            symbols.insert(called(text), symbol.clone());
            if class.fields.iter().all(|field| field.name.text != text) {
                symbols.insert(text.to_owned(), symbol);
            }
        }
        laid.members.extend(inherited.members);
        laid.specials.extend(inherited.specials);
        laid.constructor = laid.constructor.or(inherited.constructor);
        let needs_code = class.fields.iter().any(|field| !field.is_static && !self.starts_blank(field));
        let initialiser = needs_code.then(|| self.compiler.pool.reserve_function());
        laid.initialiser = initialiser.or(inherited.initialiser);

        self.compiler.pool.code.classes[usize::from(id)] = laid;
        self.compiler.classes.insert(id, Rc::new(ClassInfo { id, symbols, methods, initialiser }));
    }

    /// Whether a field starts as the zero or the null that a new object has anyway.
    fn starts_blank(&mut self, field: &Field) -> bool {
        let shape = self.shape(&field.ty);
        let is_null = matches!(field.ty, Type::Pointer(_) | Type::Text(ast::Storage::Nullable))
            || matches!(self.compiler.pool.code.shape(shape), Shape::Record { nullable: true, .. });
        let is_zero = shape.is_scalar() && !matches!(field.ty, Type::Named(_));
        self.meaning.vast_library && field.value.is_none() && (is_zero || is_null)
    }

    /// Runs `work` with the class's members in scope, where the dialect has them so.
    fn inside_class(
        &mut self,
        class: &Class,
        sees_members: bool,
        work: impl FnOnce(&mut Self, &ClassInfo) -> Result<()>,
    ) -> Result<()> {
        let Some(info) = self.info(class) else { return Ok(()) };
        self.open_scope(if sees_members { info.symbols.clone() } else { Symbols::new() });
        let outer = self.current().class.replace(Rc::clone(&info));
        work(self, &info)?;
        self.current().class = outer;
        self.close_scope();
        Ok(())
    }

    pub fn initialise_statics(&mut self, class: &Class) -> Result<()> {
        self.inside_class(class, true, |unit, info| {
            for field in class.fields.iter().filter(|field| field.is_static) {
                let Some(&Symbol::Variable(variable)) = info.symbols.get(&field.name.text) else { continue };
                unit.scratch(|unit| {
                    let value = unit.temporary(field.name.span);
                    unit.begin_statement(field.name.span);
                    match &field.value {
                        None if unit.is_world_constant(&field.name.text)
                            && unit.facts.bound.get(&field.name.text) == Some(&1) =>
                        {
                            unit.library_value(&field.name.text, value, field.name.span)?;
                        }
                        given => unit.typed_value(&field.ty, given.as_ref(), value, field.name.span)?,
                    }
                    unit.write_variable(variable, value, field.name.span);
                    Ok(())
                })?;
            }
            Ok(())
        })
    }

    pub fn class_statement(&mut self, class: &Class) -> Result<()> {
        if !self.meaning.early_statics {
            self.initialise_statics(class)?;
        }
        self.inside_class(class, self.meaning.implicit_members, |unit, info| {
            for stmt in super::declare::flattened(&class.nested) {
                if let StmtKind::Class(nested) = &stmt.kind {
                    unit.class_statement(nested)?;
                }
            }
            for (method, &id) in class.methods.iter().zip(&info.methods) {
                let nature = if method.role == Role::Constructor { Nature::Constructor } else { Nature::Fixed };
                unit.function_body(&method.function, id, nature)?;
            }
            info.initialiser.map_or(Ok(()), |id| unit.initialiser(class, info, id))
        })
    }

    fn initialiser(&mut self, class: &Class, info: &ClassInfo, id: FunctionId) -> Result<()> {
        let (span, fields) = (class.name.span, class.fields.iter().filter(|field| !field.is_static));
        let values: Block = fields.clone().filter_map(|field| field.value.clone().map(Stmt::expr)).collect();
        let names = vec!["this".to_owned()];
        let signature = bytecode::Signature {
            names,
            optional: vec![false],
            takes_this: true,
            exact: Some(1),
            ..Default::default()
        };
        self.begin_function(&class.name.text, signature, self.usage_of(&[], &values));
        let (object, value) = (self.temporary(span), self.temporary(span));
        self.give_to_variable(object);
        self.define(super::scope::THIS, Symbol::Variable(Variable::new(Storage::Register(object))));

        let code = &self.compiler.pool.code;
        let inherited = code.class(info.id).parent.and_then(|parent| code.class(parent).initialiser);
        let fill_inherited = |unit: &mut Self| {
            if let Some(inherited) = inherited {
                unit.copy(value, object, span);
                unit.emit(Instruction::CallExact { to: value, first: value, entry: inherited.into() }, span);
            }
        };
        let is_heir_first = self.meaning.rules.platform == bytecode::Platform::DotNet;
        if !is_heir_first {
            fill_inherited(self);
        }
        for field in fields {
            self.scratch(|unit| unit.typed_value(&field.ty, field.value.as_ref(), value, field.name.span))?;
            let (name, site) = (self.compiler.pool.text(&field.name.text), self.plain_site(&field.name.text));
            self.emit(Instruction::SetMember { object, from: value, name, site }, field.name.span);
        }
        if is_heir_first {
            fill_inherited(self);
        }
        self.emit(Instruction::Return { from: object }, span);
        self.close_scope();
        self.finish_function(id, span)
    }

    /// Whether some class has its own `-=` or the like, which the quick instructions would not call.
    pub fn has_changing_operators(&self) -> bool {
        let code = &self.compiler.pool.code;
        let mut members = code.classes.iter().flat_map(|class| &class.members);
        members.any(|member| ["__isub__", "__itruediv__", "__ifloordiv__", "__imod__"].contains(&code.name(member.0)))
    }

    fn parent(&self) -> Option<&bytecode::Class> {
        let code = &self.compiler.pool.code;
        Some(code.class(code.class(self.builder().class.as_ref()?.id).parent?))
    }

    /// `super(…)`, `super.name(…)` and a constructor's `this(…)`.
    pub fn inherited_call(&mut self, callee: &Expr, arguments: &[Expr], to: Register, span: Span) -> Result<()> {
        let code = &self.compiler.pool.code;
        let method: Option<OverloadsId> = match &callee.kind {
            ExprKind::This => self.builder().class.as_ref().and_then(|info| code.class(info.id).constructor),
            ExprKind::Member { name, .. } => self.parent().and_then(|parent| {
                parent.members.iter().find_map(|member| match member.1 {
                    Member::Method(method) if code.name(member.0) == name.text => Some(method),
                    _ => None,
                })
            }),
            _ => self.parent().and_then(|parent| parent.constructor),
        };
        let this = Expr::new(ExprKind::This, callee.span);
        match (method, arguments) {
            (Some(method), _) => {
                let arguments: Vec<Expr> = std::iter::once(this).chain(arguments.iter().cloned()).collect();
                self.call_constant(Constant::Overloads(method), &arguments, 0, to, span)
            }
            (None, [_, ..])
                if callee.kind == ExprKind::Super && self.parent().is_some_and(|parent| parent.is_error) =>
            {
                // The library's own error takes the arguments, and hands over what it made of them.
                let plain = Expr::builtin("Exception", arguments.to_vec(), span);
                self.value_into(&Expr::builtin(Helper::FilledFrom, vec![this, plain], span), to)
            }
            (None, []) if callee.kind == ExprKind::Super => self.value_into(&this, to),
            (None, [])
                if matches!(&callee.kind, ExprKind::Member { name, .. } if name.text == "clone")
                    && self.meaning.vast_library =>
            {
                self.value_into(&Expr::builtin(Helper::CClone, vec![this], span), to)
            }
            // The parent may be the library's, as `Object` always is.
            _ if self.meaning.vast_library
                || matches!(&callee.kind, ExprKind::Member { name, .. } if name.text.starts_with("__")) =>
            {
                let name = if let ExprKind::Member { name, .. } = &callee.kind {
                    format!(".{}", name.text)
                } else {
                    String::new()
                };
                self.fail(
                    Diagnostic::unsupported(messages::unsupported_name(format!("super{name}(…)"))).at(callee.span),
                )
            }
            _ => self.fail(Diagnostic::error(messages::no_parent_method()).at(callee.span)),
        }
    }

    /// In the typed languages, a constructor that does not call its parent's gets that call for free.
    pub fn construct_parent_unasked(&mut self, constructor: &Function) -> Result<()> {
        struct Delegates(bool);
        impl<'a> Visit<'a> for Delegates {
            fn expr(&mut self, expr: &'a Expr) {
                self.0 |= matches!(&expr.kind, ExprKind::Call { callee, .. } if matches!(callee.kind, ExprKind::Super | ExprKind::This));
                walk::expr(self, expr);
            }
        }

        let inherited = self.parent().and_then(|parent| parent.constructor);
        let takes_nothing =
            |candidate: &Candidate| candidate.least == 1 && matches!(candidate.target, Target::Function(_));
        let overloads = &self.compiler.pool.code.overloads;
        if !self.meaning.vast_library
            || !inherited.is_some_and(|id| overloads[usize::from(id)].candidates.iter().any(takes_nothing))
        {
            return Ok(());
        }
        let mut delegates = Delegates(false);
        delegates.block(&constructor.body);
        let span = constructor.name.span;
        if delegates.0 { Ok(()) } else { self.effect(&Expr::call(Expr::new(ExprKind::Super, span), Vec::new(), span)) }
    }
}
