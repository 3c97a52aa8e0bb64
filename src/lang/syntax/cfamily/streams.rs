//! `cin >> x` and `cout << x`.

use super::creation::builtin_call;
use super::scope::Builder;
use super::types::{STREAM, named};
use super::{Built, nil, sequence};
use crate::base::source::Span;
use crate::lang::syntax::ast::{Expr, ExprKind, Helper, Stmt};

const SWITCHES: [&str; 20] = [
    "fixed",
    "scientific",
    "defaultfloat",
    "boolalpha",
    "noboolalpha",
    "left",
    "right",
    "hex",
    "dec",
    "oct",
    "showpos",
    "noshowpos",
    "showpoint",
    "noshowpoint",
    "nouppercase",
    "uppercase",
    "flush",
    "ws",
    "skipws",
    "noskipws",
];

/// The stream that a row of reads has read, in place of whether they succeeded. Anything else stays as it is.
pub fn stream_read(mut reads: Expr) -> Expr {
    if let ExprKind::Do { value, .. } = &mut reads.kind
        && let Some([stream]) = builtin_call(value, Helper::CGood)
    {
        **value = stream.clone();
    }
    reads
}

impl Builder<'_> {
    /// A stream is true until a read fails.
    pub fn stream_tested(&self, value: Expr) -> Expr {
        let span = value.span;
        let is_tested =
            matches!(&value.kind, ExprKind::Do { value, .. } if builtin_call(value, Helper::CGood).is_some());
        if self.is_cpp() && !is_tested && self.is_stream(&value) {
            Expr::builtin(Helper::CGood, vec![value], span)
        } else {
            value
        }
    }

    /// One of the standard streams.
    pub fn console(&mut self, name: &str, span: Span) -> Expr {
        let name = name.trim_start_matches('w');
        let open = |_: &Self| Expr::builtin(STREAM, vec![Expr::text(name, span)], span);
        self.global(&format!("%{name}"), named(STREAM, span), open, span)
    }

    pub fn is_stream(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Do { value, .. } => builtin_call(value, Helper::CGood).is_some() || self.is_stream(value),
            _ if let Some([_, Expr { kind: ExprKind::Text(method), .. }, ..]) =
                builtin_call(expr, Helper::CStreamMethod) =>
            {
                ["ignore", "getline", "put", "flush"].contains(&method.as_str())
            }
            ExprKind::Call { callee, .. } if matches!(callee.kind, ExprKind::Builtin(_)) => {
                [Helper::CStream, Helper::CWrite, Helper::CManipulate].into_iter().any(|call| callee.is_helper(call))
            }
            _ => self.is_of(expr, |name| name.starts_with(STREAM)),
        }
    }

    /// The name and the argument of `setw(3)` and the like.
    fn manipulator(&self, item: &Expr) -> Option<[Expr; 2]> {
        let (name, argument) = match &item.kind {
            ExprKind::Call { callee, arguments } => {
                let name = self.library_name(callee).filter(|name| {
                    ["setw", "setprecision", "setfill", "setiosflags", "resetiosflags"].contains(name)
                })?;
                (name, arguments.first()?.clone())
            }
            _ => (self.library_name(item).filter(|name| SWITCHES.contains(name))?, nil(item.span)),
        };
        Some([Expr::text(name, item.span), argument])
    }

    pub fn insertion(&mut self, stream: Expr, item: Expr) -> Expr {
        let span = stream.span.to(item.span);
        if let Some([name, argument]) = self.manipulator(&item) {
            return Expr::builtin(Helper::CManipulate, vec![stream, name, argument], span);
        }
        let item = match self.library_name(&item) {
            Some("endl") => Expr::new(ExprKind::Char('\n'), item.span),
            Some("ends") => Expr::new(ExprKind::Char('\0'), item.span),
            _ => item,
        };
        Expr::builtin(Helper::CWrite, vec![stream, item], span)
    }

    pub fn extraction(&mut self, stream: Expr, target: Expr) -> Built<Expr> {
        let is_own = self.is_object(&target);
        let span = target.span;
        Ok(if is_own {
            self.reading(stream, |_, stream, _| Expr::call(Expr::name("operator >>", span), vec![stream, target], span))
        } else if let Some([name, argument]) = self.manipulator(&target) {
            self.reading(stream, |_, stream, _| Expr::builtin(Helper::CManipulate, vec![stream, name, argument], span))
        } else {
            self.read_into(stream, target, Helper::CExtract, None)
        })
    }

    pub fn getline(&mut self, arguments: Vec<Expr>, span: Span) -> Expr {
        let mut arguments = arguments.into_iter();
        let [stream, target] = [(); 2].map(|()| arguments.next().unwrap_or_else(|| nil(span)));
        self.read_into(stream, target, Helper::CGetline, arguments.next())
    }

    /// Stores in `target` what `function` reads. It gets the old value, which shows what to read.
    pub fn read_into(&mut self, stream: Expr, target: Expr, function: Helper, extra: Option<Expr>) -> Expr {
        let span = target.span;
        self.reading(stream, |builder, stream, body| {
            let is_undeclared = builder.library_name(&target).is_some();
            let target = builder.place(target);
            let target = builder.hold_place(target, body);
            let old = if is_undeclared { nil(span) } else { target.clone() };
            Expr::assign(target, None, Expr::builtin(function, [stream, old].into_iter().chain(extra).collect(), span))
        })
    }

    /// Adds a step to a row of reads, whose value is whether they all succeeded.
    fn reading(&mut self, earlier: Expr, step: impl FnOnce(&mut Self, Expr, &mut Vec<Stmt>) -> Expr) -> Expr {
        let span = earlier.span;
        let (mut body, stream) = match earlier.kind {
            ExprKind::Do { body, value } if builtin_call(&value, Helper::CGood).is_some() => {
                (body, builtin_call(&value, Helper::CGood).map_or(nil(span), |arguments| arguments[0].clone()))
            }
            kind => (Vec::new(), Expr::new(kind, span)),
        };
        let stream = self.hold(stream, &mut body);
        let step = step(self, stream.clone(), &mut body);
        let span = span.to(step.span);
        body.push(Stmt::expr(step));
        sequence(body, Expr::builtin(Helper::CGood, vec![stream], span), span)
    }
}
