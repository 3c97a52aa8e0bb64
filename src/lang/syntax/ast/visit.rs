//! Walks over the tree, written once for shared and for mutable references.
//!
//! A visitor overrides the nodes that it cares about and calls `walk::expr` (and so on) to go deeper.

use super::*;

macro_rules! walkers {
    ($visit:ident $(<$life:lifetime>)?, $module:ident, $($mut:tt)?) => {
        pub trait $visit $(<$life>)?: Sized {
            fn expr(&mut self, expr: &$($life)? $($mut)? Expr) {
                $module::expr(self, expr);
            }

            fn stmt(&mut self, stmt: &$($life)? $($mut)? Stmt) {
                $module::stmt(self, stmt);
            }

            fn function(&mut self, function: &$($life)? $($mut)? Function) {
                $module::function(self, function);
            }

            /// Every `Name` node: of a function, class, member, label or type.
            fn name(&mut self, _name: &$($life)? $($mut)? Name) {}

            fn block(&mut self, block: &$($life)? $($mut)? [Stmt]) {
                for stmt in block {
                    self.stmt(stmt);
                }
            }
        }

        pub mod $module {
            use super::*;

            fn each<$($life,)? V: $visit $(<$life>)?>(visitor: &mut V, exprs: &$($life)? $($mut)? [Expr]) {
                for expr in exprs {
                    visitor.expr(expr);
                }
            }

            pub fn expr<$($life,)? V: $visit $(<$life>)?>(visitor: &mut V, expr: &$($life)? $($mut)? Expr) {
                use ExprKind::*;
                match &$($mut)? expr.kind {
                    Nil | Undefined | Bool(_) | Int(_) | Real(_) | Char(_) | Text(_) | Name(_)
                    | Builtin(_) | This | Super | TooDeep => {}
                    Format(items) | List(items) | Tuple(items) | Set(items) | Braces(items) => each(visitor, items),
                    Dict(entries) | Object(entries) => {
                        for entry in entries {
                            match entry {
                                Entry::Pair(key, value) => {
                                    visitor.expr(key);
                                    visitor.expr(value);
                                }
                                Entry::Spread(value) => visitor.expr(value),
                            }
                        }
                    }
                    Range { from, to, step } => {
                        for part in [from, to].into_iter().chain(step) {
                            visitor.expr(part);
                        }
                    }
                    Comprehension(comprehension) => {
                        for clause in &$($mut)? comprehension.clauses {
                            match clause {
                                Clause::For { target, items } => {
                                    visitor.expr(items);
                                    visitor.expr(target);
                                }
                                Clause::If(condition) => visitor.expr(condition),
                            }
                        }
                        visitor.expr(&$($mut)? comprehension.element);
                    }
                    Lambda(function) => visitor.function(function),
                    Spread(inner) | Reference(inner) | AddressOf(inner) | Deref(inner) | Optional(inner)
                    | OptionalChain(inner) | Unary { operand: inner, .. } | Step { target: inner, .. }
                    | Yield { value: inner, .. } | Chosen { call: inner, .. } => visitor.expr(inner),
                    Keyword { name, value: inner } | Member { object: inner, name } => {
                        visitor.expr(inner);
                        visitor.name(name);
                    }
                    Binary { left, right, .. } | Logical { left, right, .. }
                    | Assign { target: left, value: right, .. } | Index { object: left, index: right } => {
                        visitor.expr(left);
                        visitor.expr(right);
                    }
                    Compare { first, links } => {
                        visitor.expr(first);
                        for (_, operand) in links {
                            visitor.expr(operand);
                        }
                    }
                    Conditional { condition, then, otherwise } => {
                        for part in [condition, then, otherwise] {
                            visitor.expr(part);
                        }
                    }
                    Declare(declared) => declaration(visitor, declared),
                    Do { body, value } => {
                        visitor.block(body);
                        visitor.expr(value);
                    }
                    Call { callee, arguments } => {
                        visitor.expr(callee);
                        each(visitor, arguments);
                    }
                    Slice { from, to, step } => {
                        for part in [from, to, step].into_iter().flatten() {
                            visitor.expr(part);
                        }
                    }
                    Cast { ty: named, value } | Is { ty: named, value } => {
                        ty(visitor, named);
                        visitor.expr(value);
                    }
                    New { ty: named, arguments, .. } => {
                        ty(visitor, named);
                        each(visitor, arguments);
                    }
                }
            }

            pub fn stmt<$($life,)? V: $visit $(<$life>)?>(visitor: &mut V, stmt: &$($life)? $($mut)? Stmt) {
                use StmtKind::*;
                match &$($mut)? stmt.kind {
                    Expr(expr) | Delete(expr) | Return(Some(expr)) | Throw(Some(expr)) => visitor.expr(expr),
                    Return(None) | Throw(None) | Break(None) | Continue(None) => {}
                    Break(Some(label)) | Continue(Some(label)) | Goto(label) => visitor.name(label),
                    Declare(declared) => declaration(visitor, declared),
                    Function(function) => visitor.function(function),
                    Class(declared) => class(visitor, declared),
                    TypeAlias { name, ty: aliased } => {
                        visitor.name(name);
                        ty(visitor, aliased);
                    }
                    Enum { name, members, .. } => {
                        visitor.name(name);
                        for (member, value) in members {
                            visitor.name(member);
                            if let Some(value) = value {
                                visitor.expr(value);
                            }
                        }
                    }
                    Import { path, alias } => {
                        for name in std::iter::once(path).chain(alias) {
                            visitor.name(name);
                        }
                    }
                    Outer { names, .. } => {
                        for name in names {
                            visitor.name(name);
                        }
                    }
                    Block(block) | Group(block) => visitor.block(block),
                    If { branches, otherwise } => {
                        for (condition, body) in branches {
                            visitor.expr(condition);
                            visitor.block(body);
                        }
                        visitor.block(otherwise);
                    }
                    Loop(looped) => {
                        head(visitor, &$($mut)? looped.head);
                        visitor.block(&$($mut)? looped.body);
                        visitor.block(&$($mut)? looped.otherwise);
                    }
                    Switch { subject, arms, .. } => {
                        visitor.expr(subject);
                        for arm in arms {
                            each(visitor, &$($mut)? arm.values);
                            visitor.block(&$($mut)? arm.body);
                        }
                    }
                    Labelled { label, body } => {
                        visitor.name(label);
                        visitor.stmt(body);
                    }
                    Try { body, catches, otherwise, finally } => {
                        visitor.block(body);
                        for Catch { types, variable, body } in catches {
                            for name in IntoIterator::into_iter(types).chain(variable) {
                                visitor.name(name);
                            }
                            visitor.block(body);
                        }
                        visitor.block(otherwise);
                        visitor.block(finally);
                    }
                }
            }

            pub fn function<$($life,)? V: $visit $(<$life>)?>(visitor: &mut V, function: &$($life)? $($mut)? Function) {
                visitor.name(&$($mut)? function.name);
                for parameter in &$($mut)? function.parameters {
                    typed(visitor, &$($mut)? parameter.ty, &$($mut)? parameter.default);
                    visitor.expr(&$($mut)? parameter.pattern);
                }
                ty(visitor, &$($mut)? function.returns);
                visitor.block(&$($mut)? function.body);
            }

            pub fn ty<$($life,)? V: $visit $(<$life>)?>(visitor: &mut V, declared: &$($life)? $($mut)? Type) {
                match declared {
                    Type::Inferred | Type::Opaque | Type::Int { .. } | Type::Real | Type::Bool | Type::Char
                    | Type::Text(_) | Type::Big | Type::Single | Type::Decimal => {}
                    Type::Pointer(inner) | Type::Held(inner) => ty(visitor, inner),
                    Type::List { element, .. } | Type::Set { element, .. } => ty(visitor, element),
                    Type::Array { bounds, element, .. } => {
                        for bound in bounds {
                            match bound {
                                Bounds::Length(length) => visitor.expr(length),
                                Bounds::Between(low, high) => {
                                    visitor.expr(low);
                                    visitor.expr(high);
                                }
                            }
                        }
                        ty(visitor, element);
                    }
                    Type::Map { key, value, .. } => {
                        ty(visitor, key);
                        ty(visitor, value);
                    }
                    Type::Tuple(items) => {
                        for (_, item) in items {
                            ty(visitor, item);
                        }
                    }
                    Type::Named(name) => visitor.name(name),
                }
            }

            fn typed<$($life,)? V: $visit $(<$life>)?>(
                visitor: &mut V,
                declared: &$($life)? $($mut)? Type,
                value: &$($life)? $($mut)? Option<Expr>,
            ) {
                ty(visitor, declared);
                if let Some(value) = value {
                    visitor.expr(value);
                }
            }

            fn declaration<$($life,)? V: $visit $(<$life>)?>(visitor: &mut V, declared: &$($life)? $($mut)? Declaration) {
                typed(visitor, &$($mut)? declared.ty, &$($mut)? declared.value);
                visitor.expr(&$($mut)? declared.pattern);
            }

            fn class<$($life,)? V: $visit $(<$life>)?>(visitor: &mut V, class: &$($life)? $($mut)? Class) {
                for name in std::iter::once(&$($mut)? class.name).chain(&$($mut)? class.parent) {
                    visitor.name(name);
                }
                visitor.block(&$($mut)? class.nested);
                for field in &$($mut)? class.fields {
                    visitor.name(&$($mut)? field.name);
                    typed(visitor, &$($mut)? field.ty, &$($mut)? field.value);
                }
                for method in &$($mut)? class.methods {
                    visitor.function(&$($mut)? method.function);
                }
            }

            fn head<$($life,)? V: $visit $(<$life>)?>(visitor: &mut V, head: &$($life)? $($mut)? LoopHead) {
                match head {
                    LoopHead::While(expr) | LoopHead::DoWhile(expr) | LoopHead::Times(expr) => visitor.expr(expr),
                    LoopHead::For { init, condition, step } => {
                        visitor.block(init);
                        if let Some(condition) = condition {
                            visitor.expr(condition);
                        }
                        visitor.block(step);
                    }
                    LoopHead::Each { target, declares, items } => {
                        visitor.expr(items);
                        if let Some((declared, _)) = declares {
                            ty(visitor, declared);
                        }
                        visitor.expr(target);
                    }
                }
            }
        }
    };
}

walkers!(Visit<'a>, walk,);
walkers!(VisitMut, walk_mut, mut);
