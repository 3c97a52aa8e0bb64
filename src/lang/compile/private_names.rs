//! Python's private members: inside `class A`, `self.__x` means `self._A__x`.

use crate::lang::syntax::ast::*;

pub fn mangle(program: &mut Block) {
    Mangler { class: None }.block(program);
}

struct Mangler {
    class: Option<String>,
}

impl Mangler {
    fn respell(&self, name: &mut Name) {
        if let Some(private) = self.class.as_ref().and_then(|class| name.private_to(class)) {
            name.text = private;
        }
    }
}

impl VisitMut for Mangler {
    fn stmt(&mut self, stmt: &mut Stmt) {
        let StmtKind::Class(class) = &mut stmt.kind else { return walk_mut::stmt(self, stmt) };
        let mut inner = Mangler { class: Some(class.name.written().to_owned()) };
        class.fields.iter_mut().for_each(|field| inner.respell(&mut field.name));
        class.methods.iter_mut().for_each(|method| inner.respell(&mut method.function.name));
        walk_mut::stmt(&mut inner, stmt);
    }

    fn expr(&mut self, expr: &mut Expr) {
        if let ExprKind::Member { name, .. } = &mut expr.kind {
            self.respell(name);
        }
        walk_mut::expr(self, expr);
    }
}
