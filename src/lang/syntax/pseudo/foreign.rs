//! Another program's way to read or to print, such as `get_integer("x?", 0)` or `ShowMessage(…)`, told by its name.

use super::Lowering;
use crate::base::source::Span;
use crate::lang::stdlib;
use crate::lang::syntax::ast::{Expr, ExprKind};
use crate::lang::syntax::{Dialect, Gloss};

messages! {
    reads() => "reads a value", "ввод значения";
    prints() => "prints its values", "вывод значений";
}

const READING: [&str; 10] =
    ["read", "parse", "input", "ask", "prompt", "scan", "ввод", "ввести", "прочитать", "спросить"];
const PRINTING: [&str; 15] = [
    "print",
    "println",
    "write",
    "writeln",
    "output",
    "show",
    "say",
    "echo",
    "log",
    "message",
    "msg",
    "alert",
    "вывод",
    "вывести",
    "сообщение",
];
/// With these a name still says no more than "read" or "print". With any other it is a function that is missing.
#[rustfmt::skip]
const PLAIN: [&str; 27] = [
    "get", "next", "int", "integer", "number", "num", "string", "str", "text", "word", "line", "value", "box", "dialog", "debug",
    "console", "user", "io", "system", "serial", "chat", "answer", "result", "число", "числа", "строку", "ответ",
];

/// The words of `show_message`, `ShowMessage` or `Debug.Log`, in lower case.
fn words_of(callee: &Expr) -> Option<Vec<String>> {
    let (mut words, name) = match &callee.kind {
        ExprKind::Name(name) => (Vec::new(), name),
        ExprKind::Member { object, name } => (words_of(object)?, &name.text),
        _ => return None,
    };
    let letters: Vec<_> = name.chars().collect();
    let pieces = letters.chunk_by(|one, next| !(one.is_lowercase() && next.is_uppercase()));
    words.extend(
        pieces.flat_map(|piece| piece.split(|sign| *sign == '_')).map(|word| String::from_iter(word).to_lowercase()),
    );
    Some(words)
}

fn path_of(callee: &Expr) -> String {
    match &callee.kind {
        ExprKind::Member { object, name } => format!("{}.{}", path_of(object), name.text),
        _ => callee.as_name().unwrap_or_default().to_owned(),
    }
}

impl Lowering<'_> {
    /// The call that is meant, if nothing defines this one.
    pub(super) fn foreign_call(&mut self, callee: &Expr, arguments: &[Expr], span: Span) -> Option<Expr> {
        let words = words_of(callee).filter(|words| words.len() > 1)?;
        let is_among = |word: &String, list: &[&str]| list.contains(&word.as_str());
        let has = |list: &[&str]| words.iter().any(|word| is_among(word, list));
        if !words.iter().all(|word| [&READING[..], &PRINTING, &PLAIN].iter().any(|list| is_among(word, list))) {
            return None;
        }
        let path = path_of(callee);
        let root = path.split('.').next()?;
        let is_listed = stdlib::libraries(Dialect::Pseudo)
            .iter()
            .any(|library| [&path, root].iter().any(|name| !library.find_folded(&name.to_lowercase()).is_empty()));
        if is_listed || self.usage.get(root).bound || self.notation.is_defined_elsewhere(root) || root == "System" {
            return None;
        }
        let is_prompted =
            arguments.first().is_none_or(|first| matches!(first.kind, ExprKind::Text(_)) && !has(&["parse"]));
        let (meaning, call) = match (has(&PRINTING), has(&READING) || has(&["get", "next"])) {
            (true, false) => (prints(), Expr::call(Expr::name("print", callee.span), arguments.to_vec(), span)),
            (false, true) if is_prompted => (reads(), Expr::call(Expr::name("read", callee.span), Vec::new(), span)),
            _ => return None,
        };
        let glosses = &mut self.context.assumptions.glosses;
        if glosses.iter().all(|gloss| gloss.word != path) {
            glosses.push(Gloss { word: path, meaning });
        }
        Some(call)
    }
}
