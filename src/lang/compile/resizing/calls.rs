//! Which calls may keep an array that they are given, or change its length.

use std::collections::HashSet;

use super::Fields;
use crate::lang::stdlib::libraries;
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::*;

/// Library functions and members that keep no hold of an array.
const HARMLESS: &str =
    "length high low count assigned copy sort reverse sum min max print println indexof contains __same_array";

/// These give the array a second name only by saying so, and keep its items.
pub const SPARING: [Helper; 5] =
    [Helper::Resized, Helper::ResizedInPlace, Helper::Lent, Helper::CountedFromZero, Helper::Renumber];

pub fn is_harmless(name: &str) -> bool {
    HARMLESS.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

#[derive(Default)]
pub struct OwnNames {
    pub routines: HashSet<String>,
    pub methods: HashSet<String>,
    /// The routines that take something by reference.
    changers: HashSet<String>,
    /// The variables and fields that are declared as strings somewhere. No call is slowed down to lend those.
    texts: HashSet<String>,
}

impl<'a> Visit<'a> for OwnNames {
    fn function(&mut self, function: &'a Function) {
        self.routines.insert(function.name.text.clone());
        if function.parameters.iter().any(|parameter| parameter.passing == Passing::Reference) {
            self.changers.insert(function.name.text.clone());
        }
        let texts = function.parameters.iter().filter(|parameter| matches!(parameter.ty, Type::Text(_)));
        self.texts.extend(texts.filter_map(|parameter| parameter.pattern.as_name().map(String::from)));
        walk::function(self, function);
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        if let StmtKind::Class(class) = &stmt.kind {
            let names = class.methods.iter().map(|method| &method.function.name.text);
            // A call by a name that the library has too may be the library's.
            let is_free = |name: &&String| {
                libraries(Dialect::Pascal).iter().all(|library| library.find_folded(&name.to_lowercase()).is_empty())
            };
            self.methods.extend(names.filter(is_free).cloned());
            let texts = class.fields.iter().filter(|field| matches!(field.ty, Type::Text(_)));
            self.texts.extend(texts.map(|field| field.name.text.clone()));
        }
        if let StmtKind::Declare(declared) = &stmt.kind
            && matches!(declared.ty, Type::Text(_))
        {
            self.texts.extend(declared.pattern.as_name().map(String::from));
        }
        walk::stmt(self, stmt);
    }
}

impl OwnNames {
    /// The program's routine or method that a callee names.
    pub fn called<'e>(&self, callee: &'e Expr) -> Option<&'e str> {
        let known = if let ExprKind::Member { .. } = callee.kind { &self.methods } else { &self.routines };
        callee_name(callee).filter(|name| known.contains(*name))
    }

    /// The receiver and the arguments of a call that may keep them, with whether each can be lent just before it.
    pub fn kept_by<'e>(&self, call: &'e Expr, fields: &Fields) -> Option<Vec<(&'e Expr, bool)>> {
        let (callee, arguments) = match &call.kind {
            ExprKind::Call { callee, arguments } => (&**callee, &arguments[..]),
            ExprKind::Member { .. } if fields.place(call).is_none() => (call, &[][..]),
            _ => return None,
        };
        let (receiver, name) = match &callee.kind {
            ExprKind::Member { object, name } => (Some(&**object), name.text.as_str()),
            ExprKind::Name(name) | ExprKind::Builtin(name) => (None, name.as_str()),
            _ => return None,
        };
        // A string that these change stays in its variable only while the call stands alone.
        let is_ours =
            SPARING.iter().chain(&[Helper::Inserted, Helper::Deleted]).any(|&helper| callee.is_helper(helper));
        let is_variable = |place: &Expr| {
            fields.place(place).is_some_and(|(name, _)| !self.routines.contains(name) && !self.texts.contains(name))
        };
        let operands =
            receiver.into_iter().chain(arguments).map(|operand| (operand, is_simple(operand) && is_variable(operand)));
        (!is_ours && !is_harmless(name) && self.called(callee).is_none()).then(|| operands.collect())
    }

    /// Whether a routine may give one of its variables to `SetLength`.
    pub fn resizes(&self, routine: &Function, variable: &str) -> bool {
        let mut changed = Changed(self, HashSet::new());
        changed.block(&routine.body);
        changed.1.contains(variable)
    }
}

/// The names that a routine gives to `SetLength`, or to a routine that may.
struct Changed<'a>(&'a OwnNames, HashSet<String>);

impl<'a> Visit<'a> for Changed<'_> {
    fn expr(&mut self, expr: &'a Expr) {
        if let ExprKind::Call { callee, arguments } = &expr.kind
            && (callee.is_helper(Helper::Resized)
                || callee_name(callee).is_some_and(|name| self.0.changers.contains(name)))
        {
            let fields = Fields::default();
            self.1.extend(arguments.iter().filter_map(|argument| Some(fields.place(argument)?.0.to_owned())));
        }
        walk::expr(self, expr);
    }
}

fn callee_name(callee: &Expr) -> Option<&str> {
    if let ExprKind::Member { name, .. } = &callee.kind { Some(&name.text) } else { callee.as_name() }
}

/// Whether a place can be worked out twice.
fn is_simple(place: &Expr) -> bool {
    match &place.kind {
        ExprKind::Index { object, index } => is_simple(object) && is_simple(index),
        ExprKind::Member { object: inner, .. } | ExprKind::Reference(inner) => is_simple(inner),
        kind => matches!(kind, ExprKind::Name(_) | ExprKind::This | ExprKind::Int(_)),
    }
}
