//! A reference to a list's item is made on the heap, since another record may take that item's place. A function that
//! only works on fields puts none there, so it can be passed the record itself.

use super::facts::Facts;
use super::unit::Unit;
use crate::lang::bytecode::Shape;
use crate::lang::syntax::ast::*;

struct Uses<'a> {
    facts: &'a Facts,
    /// Its parameters that are references to records.
    records: Vec<&'a str>,
    /// Its own variables that hold numbers.
    numbers: Vec<&'a str>,
    is_harmless: bool,
}

fn is_number(ty: &Type) -> bool {
    matches!(ty, Type::Int { .. } | Type::Single | Type::Real | Type::Bool | Type::Char)
}

impl Uses<'_> {
    fn is_record(&self, expr: &Expr) -> bool {
        expr.as_name().is_some_and(|name| self.records.contains(&name))
    }

    fn may_assign(&self, target: &Expr) -> bool {
        match &target.kind {
            ExprKind::Member { object, .. } => self.is_record(object),
            _ => target.as_name().is_some_and(|name| self.numbers.contains(&name)),
        }
    }
}

impl<'a> Visit<'a> for Uses<'a> {
    fn expr(&mut self, expr: &'a Expr) {
        use ExprKind::*;
        self.is_harmless &= match &expr.kind {
            Member { object, .. } if self.is_record(object) => return,
            Assign { target, .. } | Step { target, .. } => self.may_assign(target),
            Call { callee, arguments } => {
                callee.as_name().is_some_and(|name| !self.facts.bound.contains_key(name))
                    && arguments.iter().all(|argument| self.may_assign(argument) || !matches!(argument.kind, Name(_)))
            }
            Name(name) => {
                self.numbers.contains(&name.as_str())
                    || !self.facts.bound.contains_key(name)
                    || self.facts.constants.contains_key(name)
            }
            Int(_)
            | Real(_)
            | Bool(_)
            | Char(_)
            | Unary { .. }
            | Binary { .. }
            | Logical { .. }
            | Compare { .. }
            | Conditional { .. }
            | Cast { .. } => true,
            _ => false,
        };
        walk::expr(self, expr);
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        if let StmtKind::Declare(declaration) = &stmt.kind
            && declaration.binding != Binding::Reference
            && is_number(&declaration.ty)
        {
            self.numbers.extend(declaration.pattern.as_name());
        }
        walk::stmt(self, stmt);
    }
}

impl Unit<'_> {
    /// The reference parameters that can take a record itself, as a mask.
    pub fn lent_records(&mut self, function: &Function) -> u32 {
        let (mut mask, mut records, mut numbers) = (0, Vec::new(), Vec::new());
        for (place, parameter) in function.parameters.iter().enumerate().take(31) {
            if parameter.passing == Passing::Reference && self.is_record_of_numbers(&parameter.ty) {
                mask |= 1 << place;
                records.extend(parameter.pattern.as_name());
            } else if is_number(&parameter.ty) {
                numbers.extend(parameter.pattern.as_name());
            }
        }
        if mask == 0 || function.receiver != Receiver::None {
            return 0;
        }
        let mut uses = Uses { facts: &self.facts, records, numbers, is_harmless: true };
        uses.block(&function.body);
        if uses.is_harmless { mask } else { 0 }
    }

    /// With no methods, so that nothing after a dot is a call.
    fn is_record_of_numbers(&mut self, ty: &Type) -> bool {
        let (shape, code) = (self.shape(ty), &self.compiler.pool.code);
        let Shape::Record { class, nullable: false } = *code.shape(shape) else { return false };
        let class = code.class(class);
        class.members.is_empty() && !class.fields.is_empty() && class.fields.iter().all(|field| field.1.is_scalar())
    }

    /// Those of them that a call gives items of lists, unless working out an argument may change a list.
    pub fn records_lent_by(&self, lent: u32, arguments: &[Expr]) -> u32 {
        if !arguments.iter().all(|argument| self.is_quiet(argument)) {
            return 0;
        }
        let items = (0..31).zip(arguments).filter(|(_, argument)| matches!(argument.kind, ExprKind::Index { .. }));
        lent & items.map(|(place, _)| 1 << place).sum::<u32>()
    }
}
