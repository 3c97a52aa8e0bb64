//! What `this` is where no object was given, outside strict mode: the exports at the top level, and in a plain call the
//! global object.

use crate::lang::syntax::ast::*;

pub fn supply_this(program: &mut Block, is_strict: bool) {
    let mut receivers = Receivers { is_strict, in_function: false, exports: None };
    receivers.block(program);
    if let Some(exports) = receivers.exports {
        let (span, empty) = (exports.span, ExprKind::Object(Vec::new()));
        program.insert(0, Stmt::declare(exports, Type::Inferred, Some(Expr::new(empty, span)), span));
    }
}

struct Receivers {
    is_strict: bool,
    in_function: bool,
    /// The variable for `this` at the top level, once that is mentioned.
    exports: Option<Expr>,
}

impl VisitMut for Receivers {
    fn stmt(&mut self, stmt: &mut Stmt) {
        // A class is always strict.
        if !matches!(stmt.kind, StmtKind::Class(_)) {
            walk_mut::stmt(self, stmt);
        }
    }

    fn function(&mut self, function: &mut Function) {
        let outer = self.in_function;
        self.in_function |= function.receiver == Receiver::This;
        walk_mut::function(self, function);
        self.in_function = outer;
    }

    fn expr(&mut self, expr: &mut Expr) {
        match expr.kind {
            ExprKind::This if !self.in_function => {
                *expr = Expr::name("%exports", expr.span);
                self.exports = Some(expr.clone());
            }
            ExprKind::This if !self.is_strict => {
                let global = Expr::builtin(Helper::Global, Vec::new(), expr.span);
                *expr = Expr::logical(LogicalOp::Coalesce, expr.clone(), global);
            }
            _ => walk_mut::expr(self, expr),
        }
    }
}
