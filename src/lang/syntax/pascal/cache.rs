//! PascalABC.NET's `[cache]`: a function works out its result once for each set of arguments.

use crate::lang::syntax::ast::*;

/// Stores every result in this place on its way out.
struct Storing(Expr);

impl VisitMut for Storing {
    fn function(&mut self, _: &mut Function) {}

    fn stmt(&mut self, stmt: &mut Stmt) {
        match &mut stmt.kind {
            StmtKind::Return(value) => *value = value.take().map(|value| Expr::assign(self.0.clone(), None, value)),
            _ => walk_mut::stmt(self, stmt),
        }
    }
}

pub fn remember_results(function: &mut Function) {
    let span = function.name.span;
    let [results, key] = ["%results", "%key"].map(|name| Expr::name(name, span));
    let known = Expr::index(results.clone(), key.clone(), span);
    Storing(known.clone()).block(&mut function.body);
    let copy = |parameter: &Parameter| Expr::cast(Type::Inferred, parameter.pattern.clone(), span);
    let arguments = Expr::new(ExprKind::Tuple(function.parameters.iter().map(copy).collect()), span);
    let table = Declaration {
        pattern: results.clone(),
        ty: Type::Opaque,
        value: Some(Expr::new(ExprKind::Dict(Vec::new()), span)),
        binding: Binding::Static,
    };
    let found = (Expr::compare(CompareOp::In, key.clone(), results), vec![Stmt::returning(known)]);
    let start = [
        Stmt::new(StmtKind::Declare(Box::new(table)), span),
        Stmt::declare(key, Type::Opaque, Some(arguments), span),
        Stmt::new(StmtKind::If { branches: vec![found], otherwise: Vec::new() }, span),
    ];
    function.body.splice(0..0, start);
}
