//! Pseudo-code's `create(name[, size][, kind])`, which declares an array, an object or a plain variable.

use super::{Pair, Reader, Result};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::*;
use crate::lang::syntax::pairs::PairExt;

messages! {
    how_to_create() =>
        "write `create(name, size, kind)`; the kind is array, list, stack, queue, dict or matrix",
        "пишите `create(имя, размер, вид)`; вид может быть array, list, stack, queue, dict или matrix";
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Array,
    Matrix,
    Stack,
    Queue,
    Dict,
    Scalar,
}

fn kind_named(word: &str) -> Option<Kind> {
    Some(match word.trim_matches(['"', '\'']).to_lowercase().as_str() {
        "array" | "list" | "массив" | "список" => Kind::Array,
        "matrix" | "матрица" => Kind::Matrix,
        "stack" | "стек" => Kind::Stack,
        "queue" | "очередь" => Kind::Queue,
        "dict" | "словарь" => Kind::Dict,
        "int" | "integer" | "real" | "float" | "number" | "bool" | "boolean" | "string" => Kind::Scalar,
        _ => return None,
    })
}

impl Reader<'_> {
    pub(super) fn create(&mut self, list: Pair, span: Span) -> Result<Expr> {
        let malformed = || Diagnostic::error(how_to_create()).at(span);
        let mut items = list.into_inner();
        let first = items.next().ok_or_else(malformed)?;
        let (ExprKind::Name(name) | ExprKind::Text(name)) = self.chain(first).map_err(|_| malformed())?.kind else {
            return Err(malformed());
        };
        let (mut kind, mut sizes) = (None, Vec::new());
        for item in items {
            let sides: Option<Vec<i64>> = item.as_str().split('x').map(|side| side.parse().ok()).collect();
            match (kind_named(item.as_str()), sides) {
                (Some(Kind::Scalar), _) => kind = kind.or(Some(Kind::Scalar)),
                (Some(named), _) => kind = Some(named),
                (None, Some(sides)) => sizes.extend(sides.into_iter().map(|side| Expr::int(side, item.span()))),
                (None, None) => add_sizes(self.chain(item).map_err(|_| malformed())?, &mut sizes),
            }
        }
        let value = Some(self.created(&name, kind, sizes, span));
        let pattern = Expr::name(name, span);
        let declaration = Declaration { pattern, ty: Type::Inferred, value, binding: Binding::Function };
        Ok(Expr::new(ExprKind::Declare(Box::new(declaration)), span))
    }

    /// What the program does with the variable settles what its declaration leaves open.
    fn created(&self, name: &str, kind: Option<Kind>, mut sizes: Vec<Expr>, span: Span) -> Expr {
        let calls = |method: &str| self.says(&[name, ".", method]);
        let is_indexed = self.says(&[name, "["]);
        match (kind, &sizes[..]) {
            (Some(Kind::Dict), _) if calls("set") => return Expr::builtin("Map", Vec::new(), span),
            (Some(Kind::Dict), _) => return Expr::new(ExprKind::Object(Vec::new()), span),
            (Some(Kind::Queue), _) => return Expr::builtin(Helper::CreatedQueue, Vec::new(), span),
            // A size beside a list that grows is its capacity.
            _ if kind == Some(Kind::Stack) || calls("push") => sizes.clear(),
            (None | Some(Kind::Scalar), [] | [Expr { kind: ExprKind::Int(1), .. }]) if !is_indexed => {
                return Expr::int(0, span);
            }
            (Some(Kind::Matrix), []) => {
                sizes = self.context.words().sizes.iter().map(|&size| Expr::name(size, span)).collect()
            }
            (Some(Kind::Matrix), [size]) => {
                sizes = match &size.kind {
                    ExprKind::Binary { op: BinaryOp::Multiply, left, right } => vec![*left.clone(), *right.clone()],
                    _ => vec![size.clone(); 2],
                }
            }
            _ => {}
        }
        Expr::builtin(Helper::CreatedArray, sizes, span)
    }
}

/// Reads `(w, h)`, `[w, h]`, `[w][h]` or a single size.
fn add_sizes(size: Expr, sizes: &mut Vec<Expr>) {
    fn is_bracketed(expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Index { object, .. } => is_bracketed(object),
            kind => matches!(kind, ExprKind::List(_)),
        }
    }

    match size.kind {
        ExprKind::List(sides) => sizes.extend(sides),
        ExprKind::Index { object, index } if is_bracketed(&object) => {
            add_sizes(*object, sizes);
            sizes.push(*index);
        }
        ExprKind::Do { body, value } => {
            sizes.extend(body.into_iter().filter_map(|side| match side.kind {
                StmtKind::Expr(side) => Some(side),
                _ => None,
            }));
            sizes.push(*value);
        }
        _ => sizes.push(size),
    }
}
