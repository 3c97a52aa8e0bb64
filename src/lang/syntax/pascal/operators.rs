//! Operators, their precedence, and the meaning that their operands give them.

use super::{Lowering, Pair, Result, Rule, lower};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::{BinaryOp, CompareOp, Expr, ExprKind, Helper, LogicalOp, Name, Type, UnaryOp};
use crate::lang::syntax::limits::check_chain;
use crate::lang::syntax::pairs::{PairExt, PairsExt};
use crate::lang::types::{Holder, Ty};

messages! {
    not_on_number() => "`not` applies to this number alone, and flips its bits",
        "`not` относится только к этому числу и обращает его биты";
    bracket_the_condition() => "to negate a comparison, put it in brackets: `not (a = b)`",
        "чтобы отрицать сравнение, возьмите его в скобки: `not (a = b)`";
}

struct Operator {
    rule: Rule,
    /// In lower case.
    text: String,
}

impl Operator {
    fn is_logical(&self) -> bool {
        matches!(self.text.as_str(), "and" | "or" | "xor" | "&&" | "||")
    }

    /// With `loose`, the logical operators bind more weakly than comparisons, as in other languages.
    fn level(&self, loose: bool) -> u8 {
        match self.rule {
            Rule::sum if loose && self.is_logical() => 0,
            Rule::product if loose && self.is_logical() => 1,
            Rule::comparison => 2,
            Rule::range => 3,
            Rule::sum => 4,
            Rule::product => 5,
            _ => 6,
        }
    }
}

impl Lowering<'_> {
    /// Whether Pascal would reject the chain for its lack of brackets, as it does `x > 0 and y > 0`.
    fn lacks_brackets(&self, operands: &[Expr], operators: &[Operator]) -> bool {
        let comparisons = operators.iter().filter(|operator| operator.rule == Rule::comparison).count();
        let is_valid = |left: &Expr, right: &Expr| match (self.types.of(left), self.types.of(right)) {
            (Ty::Int(_) | Ty::Big, Ty::Int(_) | Ty::Big) | (Ty::Bool, Ty::Bool) => true,
            (Ty::Dynamic, Ty::Int(_)) => matches!(right.kind, ExprKind::Int(_) | ExprKind::Binary { .. }),
            _ => false,
        };
        let mut logical = operators.iter().zip(operands.windows(2)).filter(|(operator, _)| operator.is_logical());
        comparisons > 1 || comparisons == 1 && logical.any(|(_, sides)| !is_valid(&sides[0], &sides[1]))
    }

    pub fn chain(&mut self, pair: Pair) -> Result<Expr> {
        check_chain(&pair)?;
        let mut parts = pair.into_inner();
        let first = self.operand(parts.required())?;
        if parts.is_empty() {
            return Ok(first);
        }
        let (mut operands, mut operators) = (vec![first], Vec::new());
        while let Some(operator) = parts.next() {
            operators.push(Operator { rule: operator.as_rule(), text: lower(&operator) });
            operands.push(self.operand(parts.required())?);
        }
        if operators[0].rule == Rule::comparison
            && let ExprKind::Unary { op: UnaryOp::BitNot, .. } = operands[0].kind
        {
            let warning = Diagnostic::warning(not_on_number()).with_hint(bracket_the_condition());
            self.context.warnings.push(warning.at(operands[0].span));
        }
        let loose = self.lacks_brackets(&operands, &operators);
        let mut operands = operands.into_iter();
        Ok(self.climb(0, loose, &mut operands, &mut operators.into_iter().peekable()))
    }

    fn climb(
        &self,
        level: u8,
        loose: bool,
        operands: &mut impl Iterator<Item = Expr>,
        operators: &mut std::iter::Peekable<impl Iterator<Item = Operator>>,
    ) -> Expr {
        let mut left = operands.next().expect("an operand follows each operator");
        let mut after_comparison = false;
        while let Some(operator) = operators.next_if(|operator| operator.level(loose) >= level) {
            let tighter = operator.level(loose) + u8::from(operator.rule != Rule::power);
            let right = self.climb(tighter, loose, operands, operators);
            left = match operator.rule {
                Rule::comparison => self.comparison(&operator.text, left, right, after_comparison),
                _ => self.infix(&operator.text, left, right),
            };
            after_comparison = operator.rule == Rule::comparison;
        }
        left
    }

    fn comparison(&self, sign: &str, left: Expr, right: Expr, may_chain: bool) -> Expr {
        let span = left.span.to(right.span);
        let op = match sign {
            "=" | "==" => CompareOp::Equal,
            "<>" | "!=" => CompareOp::NotEqual,
            "<" => CompareOp::Less,
            "<=" => CompareOp::LessEqual,
            ">" => CompareOp::Greater,
            ">=" => CompareOp::GreaterEqual,
            "in" => CompareOp::In,
            "is" => {
                let name = right.as_name().unwrap_or_default();
                let ty = self.type_named(name).map_or(Type::Named(Name::new(name, right.span)), |known| known.ty);
                return Expr::new(ExprKind::Is { value: Box::new(left), ty: Box::new(ty) }, span);
            }
            _ => CompareOp::NotIn,
        };
        let types = [self.types.of(&left), self.types.of(&right)];
        let is_dynamic = matches!(types[0], Ty::Items(Holder::Dynamic | Holder::Grid, _));
        match (left.kind, op) {
            // `a = b = c` on anything but truth values is no Pascal, and is how the lab compares three cells.
            (ExprKind::Compare { first, mut links }, _) if may_chain && types[1] != Ty::Bool => {
                links.push((op, right));
                Expr::new(ExprKind::Compare { first, links }, span)
            }
            (kind, CompareOp::Equal | CompareOp::NotEqual) if is_dynamic && types[1] == Ty::Null => {
                Expr::compare(op, Expr::builtin("Length", vec![Expr::new(kind, left.span)], span), Expr::int(0, span))
            }
            (kind, CompareOp::Equal | CompareOp::NotEqual)
                if types.iter().all(|ty| is_array(ty) && !matches!(ty, Ty::Items(Holder::Brackets, _))) =>
            {
                let same = Expr::builtin(Helper::SameArray, vec![Expr::new(kind, left.span), right], span);
                if op == CompareOp::Equal { same } else { Expr::unary(UnaryOp::Not, same, span) }
            }
            (kind, CompareOp::In | CompareOp::NotIn) => {
                Expr::compare(op, Expr::new(kind, left.span), lone_range(right))
            }
            (kind, _) => {
                let first = self.fitted_operand(Expr::new(kind, left.span), &types[1]);
                let second = self.fitted_operand(right, &types[0]);
                match (op, types.iter().any(is_set)) {
                    (CompareOp::LessEqual, true) => Expr::builtin(Helper::Subset, vec![first, second], span),
                    (CompareOp::GreaterEqual, true) => Expr::builtin(Helper::Subset, vec![second, first], span),
                    _ => Expr::compare(op, first, second),
                }
            }
        }
    }

    fn fitted_operand(&self, operand: Expr, other: &Ty) -> Expr {
        if is_set(other) || *other == Ty::Text { self.fitted(operand, other) } else { operand }
    }

    fn infix(&self, sign: &str, left: Expr, right: Expr) -> Expr {
        let (span, types) = (left.span.to(right.span), [self.types.of(&left), self.types.of(&right)]);
        let on_bits = types.iter().any(is_whole) && types.iter().all(|ty| is_whole(ty) || ty.is_vague());
        let op = match sign {
            "and" if on_bits => BinaryOp::BitAnd,
            "or" if on_bits => BinaryOp::BitOr,
            "xor" if on_bits => BinaryOp::BitXor,
            "and" | "&&" => return Expr::logical(LogicalOp::And, left, right),
            "or" | "||" => return Expr::logical(LogicalOp::Or, left, right),
            "xor" => return Expr::builtin(Helper::Xor, vec![left, right], span),
            "><" => return Expr::builtin(Helper::SymmetricDifference, vec![left, right], span),
            "??" => return Expr::logical(LogicalOp::Coalesce, left, right),
            ".." => return Expr::new(ExprKind::Range { from: Box::new(left), to: Box::new(right), step: None }, span),
            "+" => BinaryOp::Add,
            "-" => BinaryOp::Subtract,
            "*" => BinaryOp::Multiply,
            "/" => BinaryOp::Divide,
            "div" => BinaryOp::DivideTruncate,
            "mod" | "%" => BinaryOp::Remainder,
            "shl" => BinaryOp::ShiftLeft,
            "shr" => BinaryOp::ShiftRight,
            _ => BinaryOp::Power,
        };
        self.binary(op, left, right, &types)
    }

    fn binary(&self, op: BinaryOp, left: Expr, right: Expr, types: &[Ty; 2]) -> Expr {
        let span = left.span.to(right.span);
        let are_sets = types.iter().any(is_set) || types.iter().all(|ty| matches!(ty, Ty::Items(Holder::Brackets, _)));
        let is_number = |ty: &Ty| is_whole(ty) || matches!(ty, Ty::Single | Ty::Real | Ty::Decimal);
        let alone = |item| Expr::new(ExprKind::List(vec![item]), span);
        let (helper, operands) = match (op, is_array(&types[0]), is_array(&types[1])) {
            _ if are_sets && let Some(operation) = set_operation(op) => (operation, [left, right]),
            (BinaryOp::Add, true, _) if is_number(&types[1]) => (Helper::Joined, [left, alone(right)]),
            (BinaryOp::Add, true, _) => (Helper::Joined, [left, right]),
            (BinaryOp::Add, _, true) if is_number(&types[0]) => (Helper::Joined, [alone(left), right]),
            (BinaryOp::Multiply, true, _) => (Helper::Repeated, [left, right]),
            (BinaryOp::Multiply, _, true) if is_whole(&types[0]) => (Helper::Repeated, [right, left]),
            (BinaryOp::Add | BinaryOp::Multiply, ..) if types.iter().any(|ty| matches!(ty, Ty::Text | Ty::Char)) => {
                let [left, right] = [left, right].map(|side| self.shown(self.fitted(side, &Ty::Text)));
                return Expr::binary(op, left, right);
            }
            _ => return Expr::binary(op, left, right),
        };
        Expr::builtin(helper, operands.into(), span)
    }

    pub fn assignment(&self, target: Expr, op: Option<BinaryOp>, value: Expr) -> Expr {
        let (span, ty) = (target.span.to(value.span), self.types.of(&target));
        let Some(op) = op else { return Expr::assign(uncopied(target), None, self.fitted(value, &ty)) };
        let is_many = matches!(self.types.of(&value), Ty::Items(..));
        let method = match (&ty, op, is_many) {
            (Ty::Items(Holder::Set, _), BinaryOp::Add, true) => "UnionWith",
            (Ty::Items(Holder::Set, _), BinaryOp::Subtract, true) => "ExceptWith",
            (Ty::Items(Holder::Set, _), BinaryOp::Multiply, true) => "IntersectWith",
            // A variable that began as `[1, 2]` may be either.
            (Ty::Items(Holder::Brackets, _), _, true) => {
                return Expr::assign(target.clone(), None, self.binary(op, target, value, &[ty.clone(), ty]));
            }
            (Ty::Items(..), BinaryOp::Subtract, false) => "Remove",
            (Ty::Items(_, item), BinaryOp::Add, true) if !is_array(item) => "AddRange",
            (Ty::Items(..), BinaryOp::Add, _) => "Add",
            _ => return Expr::assign(target, Some(op), self.shown(value)),
        };
        method_call(target, method, vec![value], span)
    }

    pub fn prefixed(&self, sign: &Pair, operand: Expr) -> Expr {
        let span = sign.span().to(operand.span);
        let op = match sign.as_str() {
            "+" => return operand,
            "@" if operand.as_name().is_some_and(|name| self.is_routine(name)) => return operand,
            "@" => return Expr::new(ExprKind::AddressOf(Box::new(operand)), span),
            "-" => UnaryOp::Negate,
            _ if is_whole(&self.types.of(&operand)) => UnaryOp::BitNot,
            _ => UnaryOp::Not,
        };
        Expr::unary(op, operand, span)
    }

    /// A value as it is printed or handed to the lab's commands: a member of an enumeration becomes its name.
    pub fn shown(&self, value: Expr) -> Expr {
        let span = value.span;
        match value.kind {
            _ if self.enums.is_empty() => value,
            ExprKind::Tuple(parts) => {
                Expr::new(ExprKind::Tuple(parts.into_iter().map(|part| self.shown(part)).collect()), span)
            }
            _ => match self.members_of_enum(&self.types.of(&value)) {
                Some(members) => Expr::builtin(Helper::MemberName, vec![value, member_list(members, span)], span),
                None => value,
            },
        }
    }
}

/// A tuple's items are copies when it is a value, but places when it is assigned to.
fn uncopied(target: Expr) -> Expr {
    match target.kind {
        ExprKind::Tuple(items) => Expr::new(ExprKind::Tuple(items.into_iter().map(uncopied).collect()), target.span),
        ExprKind::Cast { ty, value } if *ty == Type::Inferred => *value,
        _ => target,
    }
}

pub fn method_call(object: Expr, method: &str, arguments: Vec<Expr>, span: Span) -> Expr {
    Expr::call(Expr::member(object, Name::new(method, span)), arguments, span)
}

/// An enumeration as the library takes it: `up=0 down=1`.
pub fn member_list(members: &[(String, i64)], span: Span) -> Expr {
    let members: Vec<String> = members.iter().map(|(name, number)| format!("{name}={number}")).collect();
    Expr::text(members.join(" "), span)
}

fn is_whole(ty: &Ty) -> bool {
    matches!(ty, Ty::Int(_) | Ty::Big)
}

fn is_set(ty: &Ty) -> bool {
    matches!(ty, Ty::Items(Holder::Set, _))
}

pub fn is_array(ty: &Ty) -> bool {
    matches!(ty, Ty::Items(..)) && !is_set(ty)
}

fn set_operation(op: BinaryOp) -> Option<Helper> {
    match op {
        BinaryOp::Add => Some(Helper::Union),
        BinaryOp::Subtract => Some(Helper::Difference),
        BinaryOp::Multiply => Some(Helper::Intersection),
        _ => None,
    }
}

/// `x in [0..n]` needs no list.
fn lone_range(items: Expr) -> Expr {
    match &items.kind {
        ExprKind::List(parts) => match parts.as_slice() {
            [Expr { kind: ExprKind::Spread(range), .. }] => Expr::clone(range),
            _ => items,
        },
        _ => items,
    }
}
