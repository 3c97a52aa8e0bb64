//! Operators, their precedence, and the meaning that their operands give them.

use std::rc::Rc;

use super::scope::{KnownType, Typed};
use super::{Lowering, Pair, Result, Rule, lower};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::{BinaryOp, CompareOp, Expr, ExprKind, Helper, LogicalOp, Name, Type, UnaryOp};
use crate::lang::syntax::limits::check_chain;
use crate::lang::syntax::pairs::{PairExt, PairsExt};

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

/// Whether Pascal would reject the chain for its lack of brackets, as it does `x > 0 and y > 0`.
fn lacks_brackets(operands: &[Typed], operators: &[Operator]) -> bool {
    let comparisons = operators.iter().filter(|operator| operator.rule == Rule::comparison).count();
    let is_valid = |left: &Typed, right: &Typed| match (&left.shape, &right.shape) {
        (KnownType::Int, KnownType::Int) | (KnownType::Bool, KnownType::Bool) => true,
        (KnownType::Unknown, KnownType::Int) => matches!(right.expr.kind, ExprKind::Int(_) | ExprKind::Binary { .. }),
        _ => false,
    };
    let mut logical = operators.iter().zip(operands.windows(2)).filter(|(operator, _)| operator.is_logical());
    comparisons > 1 || comparisons == 1 && logical.any(|(_, sides)| !is_valid(&sides[0], &sides[1]))
}

impl Lowering<'_> {
    pub fn chain(&mut self, pair: Pair) -> Result<Typed> {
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
            && let ExprKind::Unary { op: UnaryOp::BitNot, .. } = operands[0].expr.kind
        {
            let warning = Diagnostic::warning(not_on_number()).with_hint(bracket_the_condition());
            self.context.warnings.push(warning.at(operands[0].expr.span));
        }
        let loose = lacks_brackets(&operands, &operators);
        let mut operands = operands.into_iter();
        Ok(self.climb(0, loose, &mut operands, &mut operators.into_iter().peekable()))
    }

    fn climb(
        &self,
        level: u8,
        loose: bool,
        operands: &mut impl Iterator<Item = Typed>,
        operators: &mut std::iter::Peekable<impl Iterator<Item = Operator>>,
    ) -> Typed {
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

    fn comparison(&self, sign: &str, left: Typed, right: Typed, may_chain: bool) -> Typed {
        let span = left.expr.span.to(right.expr.span);
        let op = match sign {
            "=" | "==" => CompareOp::Equal,
            "<>" | "!=" => CompareOp::NotEqual,
            "<" => CompareOp::Less,
            "<=" => CompareOp::LessEqual,
            ">" => CompareOp::Greater,
            ">=" => CompareOp::GreaterEqual,
            "in" => CompareOp::In,
            "is" => {
                let name = right.expr.as_name().unwrap_or_default();
                let ty = self.type_named(name).map_or(Type::Named(Name::new(name, right.expr.span)), |known| known.ty);
                return Typed::new(
                    Expr::new(ExprKind::Is { value: Box::new(left.expr), ty: Box::new(ty) }, span),
                    KnownType::Bool,
                );
            }
            _ => CompareOp::NotIn,
        };
        let is_dynamic = matches!(&left.shape, KnownType::Items(item) if item.in_dynamic_array);
        let expr = match (left.expr.kind, op) {
            // `a = b = c` on anything but truth values is no Pascal, and is how the lab compares three cells.
            (ExprKind::Compare { first, mut links }, _) if may_chain && !matches!(right.shape, KnownType::Bool) => {
                links.push((op, right.expr));
                Expr::new(ExprKind::Compare { first, links }, span)
            }
            (kind, CompareOp::Equal | CompareOp::NotEqual) if is_dynamic && right.expr.kind == ExprKind::Nil => {
                let length = Expr::builtin("Length", vec![Expr::new(kind, left.expr.span)], span);
                Expr::compare(op, length, Expr::int(0, span))
            }
            // A dynamic array is a reference.
            (kind, CompareOp::Equal | CompareOp::NotEqual)
                if is_dynamic && matches!(right.shape, KnownType::Items(_)) =>
            {
                let op = if op == CompareOp::Equal { CompareOp::Same } else { CompareOp::NotSame };
                Expr::compare(op, Expr::new(kind, left.expr.span), right.expr)
            }
            (kind, CompareOp::In | CompareOp::NotIn) => {
                Expr::compare(op, Expr::new(kind, left.expr.span), lone_range(right.expr))
            }
            (kind, _) => {
                let first = self.fitted_operand(Expr::new(kind, left.expr.span), &right.shape);
                let second = self.fitted_operand(right.expr, &left.shape);
                match op {
                    CompareOp::LessEqual if is_set(&left.shape, &right.shape) => {
                        Expr::builtin(Helper::Subset, vec![first, second], span)
                    }
                    CompareOp::GreaterEqual if is_set(&left.shape, &right.shape) => {
                        Expr::builtin(Helper::Subset, vec![second, first], span)
                    }
                    _ => Expr::compare(op, first, second),
                }
            }
        };
        Typed::new(expr, KnownType::Bool)
    }

    fn fitted_operand(&self, operand: Expr, other: &KnownType) -> Expr {
        if matches!(other, KnownType::Set(_) | KnownType::Text) { self.fitted(operand, other) } else { operand }
    }

    fn infix(&self, sign: &str, left: Typed, right: Typed) -> Typed {
        use KnownType::{Bool, Int, Unknown};
        let span = left.expr.span.to(right.expr.span);
        let on_bits = matches!((&left.shape, &right.shape), (Int, Int | Unknown) | (Unknown, Int));
        let logical = |op, left: Typed, right: Typed| Typed::new(Expr::logical(op, left.expr, right.expr), Bool);
        let op = match sign {
            "and" if on_bits => BinaryOp::BitAnd,
            "or" if on_bits => BinaryOp::BitOr,
            "xor" if on_bits => BinaryOp::BitXor,
            "and" | "&&" => return logical(LogicalOp::And, left, right),
            "or" | "||" => return logical(LogicalOp::Or, left, right),
            "xor" => return Typed::new(Expr::builtin(Helper::Xor, vec![left.expr, right.expr], span), left.shape),
            "??" => return Typed::new(Expr::logical(LogicalOp::Coalesce, left.expr, right.expr), left.shape),
            ".." => {
                let range = ExprKind::Range { from: Box::new(left.expr), to: Box::new(right.expr), step: None };
                return Typed::new(Expr::new(range, span), KnownType::items_of(left.shape));
            }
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
        self.binary(op, left, right)
    }

    fn binary(&self, op: BinaryOp, left: Typed, right: Typed) -> Typed {
        use KnownType::{Brackets, Char, Int, Items, Real, Text};
        let span = left.expr.span.to(right.expr.span);
        let both_literal = matches!((&left.shape, &right.shape), (Brackets(_), Brackets(_)));
        if let Some(operation) = set_operation(op).filter(|_| is_set(&left.shape, &right.shape) || both_literal) {
            let shape = KnownType::Set(Rc::new(left.shape.item()));
            return Typed::new(Expr::builtin(operation, vec![left.expr, right.expr], span), shape);
        }
        let shape = match (op, &left.shape, &right.shape) {
            (BinaryOp::Add, Items(_) | Brackets(_), Int | Real) => {
                let last = Expr::new(ExprKind::List(vec![right.expr]), span);
                return Typed::new(Expr::builtin(Helper::Joined, vec![left.expr, last], span), left.shape);
            }
            (BinaryOp::Add | BinaryOp::Multiply, Items(_) | Brackets(_), _) => {
                let name = if op == BinaryOp::Add { Helper::Joined } else { Helper::Repeated };
                return Typed::new(Expr::builtin(name, vec![left.expr, right.expr], span), left.shape);
            }
            (BinaryOp::Add, Int | Real, Items(_) | Brackets(_)) => {
                let first = Expr::new(ExprKind::List(vec![left.expr]), span);
                return Typed::new(Expr::builtin(Helper::Joined, vec![first, right.expr], span), right.shape);
            }
            (BinaryOp::Multiply, Int, Items(_) | Brackets(_)) => return self.binary(op, right, left),
            (BinaryOp::Add | BinaryOp::Multiply, Text | Char, _)
            | (BinaryOp::Add | BinaryOp::Multiply, _, Text | Char) => Text,
            (BinaryOp::Divide, ..) | (_, Real, _) | (_, _, Real) => Real,
            (BinaryOp::Power, ..) => KnownType::Unknown,
            (BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply, Int, Int) => Int,
            (BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply, ..) => KnownType::Unknown,
            _ => Int,
        };
        let [left, right] = [left, right].map(|side| match (&shape, side.expr.kind) {
            (Text, ExprKind::Char(letter)) => Expr::text(letter, side.expr.span),
            (Text, kind) => shown(Typed::new(Expr::new(kind, side.expr.span), side.shape)),
            (_, kind) => Expr::new(kind, side.expr.span),
        });
        Typed::new(Expr::binary(op, left, right), shape)
    }

    pub fn assignment(&self, target: Typed, op: Option<BinaryOp>, value: Typed) -> Expr {
        let span = target.expr.span.to(value.expr.span);
        let Some(op) = op else {
            return Expr::assign(uncopied(target.expr), None, self.fitted(value.expr, &target.shape));
        };
        let is_many = matches!(value.shape, KnownType::Set(_) | KnownType::Brackets(_) | KnownType::Items(_));
        let method = match (&target.shape, op, is_many) {
            (KnownType::Set(_), BinaryOp::Add, true) => "UnionWith",
            (KnownType::Set(_), BinaryOp::Subtract, true) => "ExceptWith",
            (KnownType::Set(_), BinaryOp::Multiply, true) => "IntersectWith",
            (KnownType::Set(_) | KnownType::Items(_), BinaryOp::Subtract, false) => "Remove",
            (KnownType::Items(item), BinaryOp::Add, true) if !matches!(item.shape, KnownType::Items(_)) => "AddRange",
            (KnownType::Set(_) | KnownType::Items(_), BinaryOp::Add, _) => "Add",
            _ => return Expr::assign(target.expr, Some(op), shown(value)),
        };
        method_call(target.expr, method, vec![value.expr], span)
    }

    pub fn prefixed(&self, sign: &Pair, operand: Typed) -> Typed {
        let span = sign.span().to(operand.expr.span);
        let (op, shape) = match (sign.as_str(), operand.shape) {
            ("+", shape) => return Typed::new(operand.expr, shape),
            ("@", _) if operand.expr.as_name().is_some_and(|name| self.is_routine(name)) => {
                return Typed::unknown(operand.expr);
            }
            ("@", _) => return Typed::unknown(Expr::new(ExprKind::AddressOf(Box::new(operand.expr)), span)),
            ("-", shape) => (UnaryOp::Negate, shape),
            (_, KnownType::Int) => (UnaryOp::BitNot, KnownType::Int),
            _ => (UnaryOp::Not, KnownType::Bool),
        };
        Typed::new(Expr::unary(op, operand.expr, span), shape)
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

/// A value as it is printed or handed to the lab's commands: a member of an enumeration becomes its name.
pub fn shown(value: Typed) -> Expr {
    let span = value.expr.span;
    match (&value.shape, value.expr.kind) {
        (KnownType::Enum(members), kind) => {
            Expr::builtin(Helper::MemberName, vec![Expr::new(kind, span), member_list(members, span)], span)
        }
        (KnownType::Tuple(shapes), ExprKind::Tuple(parts)) => {
            let parts =
                parts.into_iter().zip(shapes.iter()).map(|(part, shape)| shown(Typed::new(part, shape.clone())));
            Expr::new(ExprKind::Tuple(parts.collect()), span)
        }
        (_, kind) => Expr::new(kind, span),
    }
}

/// An enumeration as the library takes it: `up=0 down=1`.
pub fn member_list(members: &[(String, i64)], span: Span) -> Expr {
    let members: Vec<String> = members.iter().map(|(name, number)| format!("{name}={number}")).collect();
    Expr::text(members.join(" "), span)
}

fn is_set(left: &KnownType, right: &KnownType) -> bool {
    matches!((left, right), (KnownType::Set(_), _) | (_, KnownType::Set(_)))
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
