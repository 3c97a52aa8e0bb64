//! In C# and PascalABC.NET, what a function with `yield` gives runs that function afresh each time that it is walked.

use crate::lang::syntax::ast::*;

struct Yields(bool);

impl<'a> Visit<'a> for Yields {
    fn expr(&mut self, expr: &'a Expr) {
        self.0 |= matches!(expr.kind, ExprKind::Yield { .. });
        walk::expr(self, expr);
    }

    fn function(&mut self, _: &'a Function) {}
}

/// Moves such a function's body into a lambda, which each walk calls with the first arguments.
pub fn make_repeatable(function: &mut Function) {
    let mut yields = Yields(false);
    // An enumerator is used up, and has another declared type.
    if matches!(&function.returns, Type::Held(held) if matches!(**held, Type::List { .. })) {
        yields.block(&function.body);
    }
    if !yields.0 {
        return;
    }
    let span = function.name.span;
    let own =
        |parameter: &Parameter| Parameter { ty: parameter.ty.clone(), ..Parameter::new(parameter.pattern.clone()) };
    let steps =
        Function::lambda(function.parameters.iter().map(own).collect(), std::mem::take(&mut function.body), span);
    let arguments = function.parameters.iter().map(|parameter| parameter.pattern.clone());
    function.body =
        vec![Stmt::returning(Expr::builtin(Helper::Repeatable, [steps].into_iter().chain(arguments).collect(), span))];
}
