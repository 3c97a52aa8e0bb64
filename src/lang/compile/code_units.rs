//! In JavaScript, Java and C# an emoji is two items of a string, and here it is one. So in a program that has any, a
//! length counts it twice, and whatever goes by positions is unsupported on a string with one.

use super::facts::Facts;
use crate::lang::syntax::ast::*;

const BY_POSITION: &str = "at charAt charCodeAt codePointAt slice substr substring indexOf lastIndexOf padStart padEnd \
    toCharArray chars Substring IndexOf LastIndexOf PadLeft PadRight ToCharArray Remove Insert";

pub fn guard(program: &mut Block, text: &str, facts: &Facts) {
    let makes_one = ["\\u{1", "\\uD8", "\\ud8", "\\U0001", "fromCodePoint", "ConvertFromUtf32"]
        .iter()
        .any(|way| text.contains(way));
    if makes_one || !text.is_ascii() && text.chars().any(|letter| letter.len_utf16() > 1) {
        Guard(facts).block(program);
    }
}

struct Guard<'f>(&'f Facts);

impl Guard<'_> {
    /// Rather than being a name of the library's, or a link of `a?.b`.
    fn is_value(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Name(name) => self.0.bound.contains_key(name) && !name.starts_with(char::is_uppercase),
            ExprKind::Member { object, .. } => object.kind == ExprKind::This || self.is_value(object),
            ExprKind::Text(_) | ExprKind::Format(_) | ExprKind::Index { .. } | ExprKind::Call { .. } => true,
            _ => false,
        }
    }

    fn pass(&self, object: &mut Expr, helper: Helper) {
        if self.is_value(object) {
            let span = object.span;
            *object = Expr::builtin(helper, vec![std::mem::replace(object, Expr::new(ExprKind::Nil, span))], span);
        }
    }
}

impl VisitMut for Guard<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        // No string is changed in place.
        if let ExprKind::Assign { value, .. } = &mut expr.kind {
            return self.expr(value);
        }
        walk_mut::expr(self, expr);
        match &mut expr.kind {
            ExprKind::Member { object, name } if name.text.eq_ignore_ascii_case("length") => {
                self.pass(object, Helper::InCodeUnits)
            }
            ExprKind::Index { object, .. } => self.pass(object, Helper::WithoutEmoji),
            ExprKind::Call { callee, arguments } => {
                let ExprKind::Member { object, name } = &mut callee.kind else { return };
                let splits_letters = name.text == "split"
                    && matches!(&arguments[..], [Expr { kind: ExprKind::Text(by), .. }] if by.is_empty());
                if splits_letters || BY_POSITION.split_whitespace().any(|method| method == name.text) {
                    self.pass(object, Helper::WithoutEmoji);
                }
            }
            _ => {}
        }
    }
}
