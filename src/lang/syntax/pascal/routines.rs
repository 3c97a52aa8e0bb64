//! Procedures, functions and lambdas, and the variable that holds a function's result.

use std::rc::Rc;

use super::declarations::{name_of, pattern};
use super::scope::{Declared, Symbol};
use super::{Lowering, Pair, Pairs, Result, Rule, lower, span_of};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::{Block, Expr, Function, Helper, Name, Parameter, Passing, Stmt, StmtKind, Type};
use crate::lang::syntax::limits::nested_too_deeply;
use crate::lang::syntax::pairs::{PairExt, PairsExt};
use crate::lang::types::Ty;

/// Each one may wrap the body in another `try`.
const MAX_OPEN_ARRAYS: usize = 32;

messages! {
    own_name_is_result(name) => "here `{name}` is the result so far, as in Free Pascal, and not a call",
        "здесь `{name}` означает уже записанный результат, как во Free Pascal, а не вызов";
    add_brackets(name) => "to call the function, write `{name}()`", "чтобы вызвать функцию, напишите `{name}()`";
    routine_needs_name() => "this routine has no name", "у этой подпрограммы нет имени";
}

/// A routine whose body is being lowered.
pub struct Frame {
    /// In lower case.
    name: String,
    pub result: Option<Expr>,
    takes_arguments: bool,
    /// Whether every path to the current place has assigned to the function's name.
    pub name_assigned: bool,
    yields: bool,
}

pub struct Header<'i> {
    pub is_static: bool,
    pub is_constructor: bool,
    /// The class before the dot.
    pub owner: Option<Name>,
    pub name: Name,
    parameters: Vec<Parameter>,
    /// The parameters written as `array of T`, by position.
    open_arrays: Vec<usize>,
    /// The types of its parameters.
    pub signature: Rc<[Ty]>,
    returns: Option<Declared>,
    pub directives: Vec<String>,
    /// Absent where the routine is only announced.
    pub body: Option<Pair<'i>>,
    span: Span,
}

impl Header<'_> {
    /// The routine without its body.
    pub fn outline(&self) -> Function {
        let returns = self.returns.as_ref().map_or(Type::Inferred, |declared| declared.ty.clone());
        Function { returns, ..Function::new(self.name.clone(), self.parameters.clone(), Vec::new(), self.span) }
    }
}

impl Lowering<'_> {
    pub fn routine(&mut self, pair: Pair, block: &mut Block) -> Result<()> {
        let is_cached = pair.clone().first().as_rule() == Rule::cache;
        let header = self.header(pair)?;
        if let Some(owner) = header.owner.clone() {
            return self.outside_method(owner, header);
        }
        if header.name.text.is_empty() {
            return Err(Diagnostic::error(routine_needs_name()).at(header.span));
        }
        self.scopes.define(&header.name.text, Symbol::Routine(Rc::clone(&header.signature)));
        self.types.declare_function(&header.outline(), 0);
        if header.directives.iter().any(|directive| directive == "extensionmethod") {
            self.extensions.insert(header.name.text.to_lowercase());
        }
        if let Some(mut function) = self.function(header)? {
            if is_cached {
                super::cache::remember_results(&mut function);
            }
            block.push(Stmt { span: function.span, kind: StmtKind::Function(Box::new(function)) });
        }
        Ok(())
    }

    pub fn header<'i>(&mut self, routine: Pair<'i>) -> Result<Header<'i>> {
        let span = span_of(&routine);
        let mut rest = routine.into_inner();
        rest.optional(Rule::cache);
        let mut parts = rest.required().into_inner();
        let is_static = parts.optional(Rule::static_word).is_some();
        let kind = parts.required();
        let mut path: Vec<Name> = parts
            .optional(Rule::routine_name)
            .into_iter()
            .flat_map(Pair::into_inner)
            .map(|part| name_of(&part))
            .collect();
        let name = path.pop().unwrap_or_else(|| Name::new("", kind.span()));
        let (mut parameters, mut types, mut open_arrays) = (Vec::new(), Vec::new(), Vec::new());
        for group in parts.optional(Rule::parameters).into_iter().flat_map(Pair::into_inner) {
            let written = group.clone().into_inner().find(|part| part.as_rule() == Rule::type_spec);
            let is_open = written.is_some_and(|ty| lower(&ty).split_whitespace().take(2).eq(["array", "of"]));
            let before = parameters.len();
            self.parameter_group(group.into_inner(), &mut parameters, &mut types)?;
            open_arrays.extend((before..parameters.len()).filter(|_| is_open && self.classic));
        }
        let mut returns = self.optional_type(&mut parts)?;
        if lower(&kind) == "function" {
            returns.get_or_insert_with(Declared::inferred);
        }
        let mut directives = Vec::new();
        while let Some(directive) = rest.optional(Rule::directive) {
            directives.push(lower(&directive.first()));
        }
        if directives.iter().any(|directive| matches!(directive.as_str(), "virtual" | "abstract" | "override")) {
            self.virtual_methods.insert(name.text.to_lowercase());
        }
        Ok(Header {
            is_static: is_static || directives.iter().any(|directive| directive == "static"),
            is_constructor: lower(&kind) == "constructor",
            owner: path.pop(),
            name,
            parameters,
            open_arrays,
            signature: types.into(),
            returns,
            directives,
            body: rest.next().filter(|body| body.as_rule() != Rule::forward),
            span,
        })
    }

    fn parameter_group(&mut self, mut parts: Pairs, all: &mut Vec<Parameter>, types: &mut Vec<Ty>) -> Result<()> {
        let word = parts.optional(Rule::passing).map(|word| lower(&word));
        let names = parts.required();
        let mut declared = self.optional_type(&mut parts)?.unwrap_or_else(Declared::inferred);
        let default = parts.next().map(|value| self.expr(value)).transpose()?;
        let ty = self.types.declared(&declared.ty);
        let passing = match word.as_deref().map(str::trim_end) {
            None => Passing::Value,
            _ if ty.name() == Some(super::types::CONSOLE) => Passing::Value,
            Some("var" | "out") => Passing::Reference,
            Some("params") => Passing::Rest,
            Some(_) => Passing::Shared,
        };
        if passing == Passing::Rest {
            declared.ty = Type::Inferred;
        }
        for name in names.into_inner() {
            all.push(Parameter { pattern: pattern(name), ty: declared.ty.clone(), default: default.clone(), passing });
            types.push(ty.clone());
        }
        Ok(())
    }

    /// The routine, if it has a body.
    pub fn function(&mut self, header: Header) -> Result<Option<Function>> {
        let Header { name, parameters, open_arrays, signature, returns, body: Some(body), span, .. } = header else {
            return Ok(None);
        };
        let mut body = self.scoped(|this| {
            // Turbo Pascal has no `Result`, so there an outer variable of that name is itself.
            let result_is_taken = this.classic && matches!(this.scopes.find("result"), Some(Symbol::Variable));
            let result = this.open_frame(&name.text, returns.as_ref(), !parameters.is_empty(), name.span);
            if let Some(result) = result.filter(|_| !result_is_taken || !assigns_to(&body, &name.text)) {
                this.scopes.define("result", Symbol::Place(result));
            }
            for (parameter, ty) in parameters.iter().zip(&*signature) {
                this.define_pattern(&parameter.pattern, ty.clone());
            }
            this.routine_body(body, returns.as_ref())
        })?;
        // One array stands for its items.
        if let (Some(Parameter { pattern, passing: Passing::Rest, .. }), Some(ty)) =
            (parameters.last(), signature.last())
            && !matches!(ty.indexed(), Ty::Items(..) | Ty::Dynamic)
        {
            body.insert(
                0,
                Stmt::expr(Expr::assign(
                    pattern.clone(),
                    None,
                    Expr::builtin(Helper::CSpread, vec![pattern.clone()], pattern.span),
                )),
            );
        }
        if open_arrays.len() > MAX_OPEN_ARRAYS {
            return Err(nested_too_deeply(span));
        }
        for position in open_arrays {
            body = self.counted_from_zero(&parameters[position], body);
        }
        let is_virtual = self.virtual_methods.contains(&name.text.to_lowercase());
        let mut function = Function { is_virtual, ..Function::new(name, parameters, body, span) };
        function.returns = returns.map_or(Type::Inferred, |declared| declared.ty);
        Ok(Some(function))
    }

    /// An open array counts from 0, whatever the bounds of the caller's array.
    fn counted_from_zero(&mut self, array: &Parameter, mut body: Block) -> Block {
        let (name, span) = (array.pattern.clone(), array.pattern.span);
        if array.passing != Passing::Reference {
            let copy = Expr::builtin(Helper::CountedFromZero, vec![name.clone()], span);
            body.insert(0, Stmt::expr(Expr::assign(name, None, copy)));
            return body;
        }
        let renumber = |first| Expr::builtin(Helper::Renumber, vec![name.clone(), first], span);
        let first = self.hidden("first", span);
        let finally = vec![Stmt::expr(renumber(first.clone()))];
        vec![
            Stmt::declare(first, Type::Inferred, Some(renumber(Expr::int(0, span))), span),
            Stmt::new(StmtKind::Try { body, catches: Vec::new(), otherwise: Vec::new(), finally }, span),
        ]
    }

    fn open_frame(
        &mut self,
        name: &str,
        returns: Option<&Declared>,
        takes_arguments: bool,
        span: Span,
    ) -> Option<Expr> {
        let result = returns.map(|declared| {
            let result = self.hidden("result", span);
            self.types.declare(&result, self.types.declared(&declared.ty));
            result
        });
        let name = name.to_lowercase();
        self.routines.push(Frame {
            name,
            result: result.clone(),
            takes_arguments,
            name_assigned: false,
            yields: false,
        });
        result
    }

    /// Lowers a body and closes its frame.
    fn routine_body(&mut self, body: Pair, returns: Option<&Declared>) -> Result<Block> {
        let (span, rule) = (span_of(&body), body.as_rule());
        let mut block = Vec::new();
        let short = match rule {
            Rule::short_body => Some(body.clone().first()),
            Rule::simple => Some(body.clone()),
            _ => None,
        };
        match short.clone().map(Pair::into_inner) {
            Some(mut parts) if returns.is_some() && parts.len() == 1 => {
                let value = self.expr(parts.required())?;
                let ty = returns.map(|declared| self.types.declared(&declared.ty)).unwrap_or_default();
                block.push(Stmt::returning(self.fitted(value, &ty)));
            }
            Some(_) => short.clone().into_iter().try_for_each(|simple| self.statement(simple, &mut block))?,
            None if rule == Rule::compound => block = self.sequence(body.first().into_inner())?,
            None => {
                for part in body.into_inner() {
                    match part.as_rule() {
                        Rule::compound => block.extend(self.sequence(part.first().into_inner())?),
                        _ => self.statement(part, &mut block)?,
                    }
                }
            }
        }
        let frame = self.routines.pop().expect("the caller opened a frame");
        if let (Some(result), Some(declared), None, false) = (frame.result, returns, short, frame.yields) {
            let start = result.span;
            block.insert(0, Stmt::declare(result.clone(), declared.ty.clone(), None, start));
            let last_word = Span { start: span.end.saturating_sub(3), end: span.end };
            block.push(Stmt::new(StmtKind::Return(Some(result)), last_word));
        }
        Ok(block)
    }

    pub fn lambda(&mut self, pair: Pair) -> Result<Expr> {
        let span = span_of(&pair);
        let mut parts = pair.into_inner();
        let (written, body) = (parts.required(), parts.required());
        self.scoped(|this| {
            let mut parameters = Vec::new();
            for parameter in written.into_inner() {
                let (name, declared) = match parameter.as_rule() {
                    Rule::name | Rule::pattern => (parameter, None),
                    Rule::lambda_parameter => {
                        let mut parts = parameter.into_inner();
                        (parts.required(), this.optional_type(&mut parts)?)
                    }
                    _ => continue,
                };
                let (pattern, declared) = (pattern(name), declared.unwrap_or_else(Declared::inferred));
                this.define_pattern(&pattern, this.types.declared(&declared.ty));
                parameters.push(Parameter { ty: declared.ty, ..Parameter::new(pattern) });
            }
            let returns = (body.as_rule() == Rule::simple || assigns_to(&body, "result")).then(Declared::inferred);
            let result = this.open_frame("", returns.as_ref(), true, span);
            // After `->` a lone expression may still use the `Result` of the function around it.
            if let Some(result) = result.filter(|_| body.as_rule() == Rule::compound) {
                this.scopes.define("result", Symbol::Place(result));
            }
            Ok(Function::lambda(parameters, this.routine_body(body, returns.as_ref())?, span))
        })
    }

    /// The result that a function's own name stands for, without brackets, inside its body.
    pub fn result_by_name(&mut self, name: &Name, is_target: bool) -> Option<Expr> {
        let key = name.text.to_lowercase();
        let frame = self.routines.iter_mut().rev().find(|frame| frame.name == key)?;
        let mut result = frame.result.clone()?;
        result.span = name.span;
        if is_target || (frame.takes_arguments && (self.classic || frame.name_assigned)) {
            return Some(result);
        }
        // Free Pascal reads the result here, and the others call the function again. Before the result is
        // assigned only a call makes sense.
        if !(self.classic && frame.name_assigned) {
            return None;
        }
        let warning = Diagnostic::warning(own_name_is_result(&name.text)).with_hint(add_brackets(&name.text));
        self.context.warnings.push(warning.at(name.span));
        Some(result)
    }

    pub fn note_assignment(&mut self, written_target: &str) {
        let root = written_target.split(['.', '[']).next().unwrap_or_default().trim().to_lowercase();
        if let Some(frame) = self.routines.last_mut().filter(|frame| frame.name == root) {
            frame.name_assigned = true;
        }
    }

    pub fn note_yield(&mut self) {
        if let Some(frame) = self.routines.last_mut() {
            frame.yields = true;
            frame.result = None;
        }
    }
}

/// Whether some statement of the body assigns to this name.
fn assigns_to(body: &Pair, name: &str) -> bool {
    let name = name.to_lowercase();
    let assignments = body.clone().into_inner().flatten().filter(|pair| pair.as_rule() == Rule::simple);
    assignments.map(Pair::into_inner).any(|mut parts| parts.len() == 3 && lower(&parts.required()).trim_end() == name)
}
