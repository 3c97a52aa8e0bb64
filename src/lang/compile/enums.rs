//! Enums, whose members are constants.

use std::rc::Rc;

use super::scope::Symbol;
use super::unit::Unit;
use super::{Result, messages};
use crate::base::diagnostic::Diagnostic;
use crate::lang::bytecode::{Constant, Platform};
use crate::lang::syntax::ast::{ENUM, Expr, ExprKind, Name, Type, VisitMut, walk_mut};

/// Puts the numbers of the members so far in the place of their names.
struct EarlierMembers<'m>(&'m [(&'m str, i64)]);

impl VisitMut for EarlierMembers<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        match expr.as_name().and_then(|used| self.0.iter().find(|(name, _)| *name == used)) {
            Some(&(_, number)) => expr.kind = ExprKind::Int(number),
            None => walk_mut::expr(self, expr),
        }
    }
}

impl Unit<'_> {
    pub fn declare_enum(
        &mut self,
        name: &Name,
        members: &[(Name, Option<Expr>)],
        scoped: bool,
        by_name: bool,
    ) -> Result<()> {
        let (mut constants, mut numbers, mut next) = (Vec::<(String, Constant)>::new(), Vec::new(), 0);
        let is_marked = by_name && matches!(self.meaning.rules.platform, Platform::Java | Platform::DotNet);
        for (member, value) in members {
            let number = |value: &Expr| {
                let mut value = value.clone();
                EarlierMembers(&numbers).expr(&mut value);
                self.constant_int(&value).ok_or_else(|| Diagnostic::unsupported(messages::enum_value()).at(value.span))
            };
            let mut constant = match value {
                _ if by_name && !is_marked => Constant::Text(member.text.clone()),
                Some(Expr { kind: ExprKind::Text(text), .. }) => Constant::Text(text.clone()),
                Some(value) => Constant::Int(number(value)?),
                None => Constant::Int(next),
            };
            if let Constant::Int(number) = constant {
                next = number.wrapping_add(1);
                if is_marked {
                    let twin = constants.iter().find(|(_, known)| known.member_number() == Some(number));
                    let new = Constant::Member { owner: name.text.clone(), name: member.text.clone(), number };
                    constant = twin.map_or(new, |(_, twin)| twin.clone());
                }
                numbers.push((&*member.text, number));
            }
            if !scoped {
                self.define(&member.text, Symbol::Constant(constant.clone()));
            }
            constants.push((member.text.clone(), constant));
        }
        // .NET lists them by their numbers, without a sign.
        constants.sort_by_key(|(_, constant)| constant.member_number().map(|number| number as u64));
        let is_numbered = constants.iter().all(|(_, constant)| matches!(constant, Constant::Int(_)));
        self.declare_alias(&name.text, if is_numbered { Type::LONG } else { Type::Opaque });
        let members = Rc::new(constants);
        if is_marked {
            self.define(&format!("{ENUM}{}", name.text), Symbol::Enum(Rc::clone(&members)));
        }
        self.define(&name.text, Symbol::Enum(members));
        Ok(())
    }
}
