//! `arguments`.

use crate::lang::syntax::ast::*;

const ARGUMENTS: &str = "arguments";

/// Turns `f(a, b = 1)` into `f(...arguments) { var [a, b = 1] = arguments; … }`.
pub fn gather(function: &mut Function, is_strict: bool) {
    let span = function.name.span;
    if !is_strict && needs_aliases(function) {
        function.body.insert(0, Stmt::expr(Expr::refusal("function (a) { a = …; arguments[0] }", span)));
    }
    let arguments = Expr::name(ARGUMENTS, span);
    let all = Parameter { passing: Passing::Rest, ..Parameter::new(arguments.clone()) };
    let parts = std::mem::replace(&mut function.parameters, vec![all]).into_iter().map(|parameter| match parameter {
        Parameter { pattern, passing: Passing::Rest, .. } => Expr::new(ExprKind::Spread(Box::new(pattern)), span),
        Parameter { pattern, default: Some(default), .. } => Expr::assign(pattern, None, default),
        Parameter { pattern, .. } => pattern,
    });
    let pattern = Expr::new(ExprKind::List(parts.collect()), span);
    let value = Some(Expr::builtin(Helper::Arguments, vec![arguments], span));
    let declaration = Declaration { pattern, ty: Type::Inferred, value, binding: Binding::Function };
    function.body.insert(0, Stmt::new(StmtKind::Declare(Box::new(declaration)), span));
}

/// A plain parameter is another name for its item of `arguments`, which shows if either is assigned.
fn needs_aliases(function: &Function) -> bool {
    let is_plain =
        |own: &Parameter| own.passing == Passing::Value && own.default.is_none() && own.pattern.as_name().is_some();
    let mut uses = Uses { parameters: &function.parameters, reads_items: false, assigns: false };
    uses.block(&function.body);
    !function.parameters.is_empty() && function.parameters.iter().all(is_plain) && uses.reads_items && uses.assigns
}

struct Uses<'f> {
    parameters: &'f [Parameter],
    reads_items: bool,
    assigns: bool,
}

impl<'a> Visit<'a> for Uses<'_> {
    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Member { object, name } if name.text == "length" && object.as_name().is_some() => return,
            ExprKind::Name(name) => self.reads_items |= name == ARGUMENTS,
            ExprKind::Assign { target, .. } | ExprKind::Step { target, .. } => {
                self.assigns |= self.parameters.iter().any(|own| own.pattern.as_name() == target.as_name())
                    || matches!(&target.kind, ExprKind::Index { object, .. } if object.as_name() == Some(ARGUMENTS));
            }
            _ => {}
        }
        walk::expr(self, expr);
    }
}
