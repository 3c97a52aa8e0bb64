//! `#define` and `#if`.

use std::collections::HashMap;
use std::rc::Rc;

use super::tokens::{Kind, Token, quote};
use super::{Built, messages};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::{Dialect, limits};

/// How many bytes the macros of one program may produce in all.
pub const MAX_EXPANSION_BYTES: usize = 2 << 20;
/// How deep macros may lie in one another.
const MAX_MACRO_DEPTH: usize = 100;

struct Macro<'a> {
    /// None for a macro that takes no brackets. `...` is called `__VA_ARGS__`.
    parameters: Option<Vec<String>>,
    body: Vec<Token<'a>>,
}

/// One `#if` that is still open.
struct Conditional {
    span: Span,
    active: bool,
    /// No later branch may be taken.
    settled: bool,
}

#[derive(Default)]
struct Preprocessor<'a> {
    macros: HashMap<String, Rc<Macro<'a>>>,
    /// The macros being expanded, which do not expand again inside themselves.
    expanding: Vec<String>,
    depth: usize,
    produced: usize,
}

/// `lent` holds the `#define` lines of the rest of the student's work.
pub fn run<'a>(tokens: Vec<Token<'a>>, lent: &'a str, dialect: Dialect) -> Built<Vec<Token<'a>>> {
    let mut preprocessor = Preprocessor::default();
    for line in super::tokens::split(lent, dialect).unwrap_or_default().chunk_by(|_, next| !next.starts_line) {
        if line.get(2).is_some_and(|name| is_wanted(&name.text, &tokens)) {
            // A broken line is the other part's error.
            _ = preprocessor.define(&line[2..], Span::default());
        }
    }
    if dialect == Dialect::Cpp {
        let year = Token { kind: Kind::Number, ..Token::sign("201703", Span::default()) };
        preprocessor.macros.insert("__cplusplus".into(), Rc::new(Macro { parameters: None, body: vec![year] }));
    }
    let mut open: Vec<Conditional> = Vec::new();
    let mut output = Vec::with_capacity(tokens.len());
    let is_directive = |token: &Token| token.starts_line && token.is("#");
    let mut rest = tokens.as_slice();
    while let Some((first, after)) = rest.split_first() {
        let ends = |token: &Token| if is_directive(first) { token.starts_line } else { is_directive(token) };
        let (run, later) = rest.split_at(1 + after.iter().position(ends).unwrap_or(after.len()));
        if is_directive(first) {
            preprocessor.directive(&run[1..], &mut open)?;
        } else if open.last().is_none_or(|conditional| conditional.active) {
            preprocessor.expand(run, &mut output)?;
        }
        rest = later;
    }
    match open.pop() {
        Some(conditional) => Err(Diagnostic::error(messages::never_closed("#if")).at(conditional.span)),
        None => Ok(output),
    }
}

/// Another part's macro must not replace a keyword, or a name that this part declares or assigns.
fn is_wanted(name: &str, tokens: &[Token]) -> bool {
    let is_bound = |run: &[Token]| {
        let follows_type = run[0].kind == Kind::Word && !run[0].is_any(&["else", "return", "do", "const", "static"]);
        run[1].is(name) && (follows_type || (run[2].is("=") && !run[0].is_any(&[".", "->"])))
    };
    !["int", "main"].contains(&name) && !tokens.windows(3).any(is_bound)
}

impl<'a> Preprocessor<'a> {
    fn directive(&mut self, line: &[Token<'a>], open: &mut Vec<Conditional>) -> Built<()> {
        let Some((word, rest)) = line.split_first() else { return Ok(()) };
        let active = open.last().is_none_or(|conditional| conditional.active);
        let stray = || Diagnostic::error(messages::never_opened(format!("#{}", word.text))).at(word.span);
        match &*word.text {
            "define" if active => self.define(rest, word.span)?,
            "undef" if active => drop(rest.first().map(|name| self.macros.remove(&*name.text))),
            "if" | "ifdef" | "ifndef" => {
                let holds = active && self.holds(word, rest)?;
                open.push(Conditional { span: word.span, active: holds, settled: holds || !active });
            }
            "elif" | "else" => {
                let conditional = open.last_mut().ok_or_else(stray)?;
                conditional.active = !conditional.settled && (word.is("else") || self.holds(word, rest)?);
                conditional.settled |= conditional.active;
            }
            "endif" => open.pop().map(drop).ok_or_else(stray)?,
            _ => {}
        }
        Ok(())
    }

    fn define(&mut self, line: &[Token<'a>], span: Span) -> Built<()> {
        let malformed = || Diagnostic::error(messages::bad_directive()).at(span);
        let (name, mut body) = line.split_first().filter(|(name, _)| name.kind == Kind::Word).ok_or_else(malformed)?;
        let mut parameters = None;
        if body.first().is_some_and(|bracket| bracket.is("(") && bracket.span.start == name.span.end) {
            let end = body.iter().position(|token| token.is(")")).ok_or_else(malformed)?;
            let names = body[1..end].iter().filter(|token| !token.is(","));
            parameters = Some(names.map(|token| token.text.replace("...", "__VA_ARGS__")).collect());
            body = &body[end + 1..];
        }
        self.macros.insert(name.text.to_string(), Rc::new(Macro { parameters, body: body.to_vec() }));
        Ok(())
    }

    fn holds(&mut self, word: &Token, condition: &[Token<'a>]) -> Built<bool> {
        let malformed = || Diagnostic::error(messages::bad_directive()).at(word.span);
        let defined = |name: &Token| self.macros.contains_key(&*name.text);
        if word.is_any(&["ifdef", "ifndef"]) {
            return Ok(defined(condition.first().ok_or_else(malformed)?) == word.is("ifdef"));
        }
        let mut plain = Vec::new();
        let mut asked = false;
        for token in condition {
            match token.kind {
                Kind::Word if token.is("defined") => asked = true,
                Kind::Word if std::mem::take(&mut asked) => {
                    plain.push(Token::sign(if defined(token) { "1" } else { "0" }, token.span));
                }
                _ => plain.push(token.clone()),
            }
        }
        let mut expanded = Vec::new();
        self.expand(&plain, &mut expanded)?;
        let mut rest = expanded.as_slice();
        let value = evaluate(&mut rest, 0, 0).filter(|_| rest.is_empty());
        Ok(value.ok_or_else(malformed)? != 0)
    }

    fn expand(&mut self, mut tokens: &[Token<'a>], output: &mut Vec<Token<'a>>) -> Built<()> {
        let mut carried: Option<Token> = None;
        while let Some(token) = carried.take().or_else(|| tokens.split_off_first().cloned()) {
            let found = self.macros.get(&*token.text).filter(|found| {
                (found.parameters.is_none() || tokens.first().is_some_and(|next| next.is("(")))
                    && !self.expanding.iter().any(|name| token.is(name))
            });
            let Some(found) = found.cloned() else {
                output.push(token);
                continue;
            };
            if self.depth == MAX_MACRO_DEPTH {
                return Err(limits::nested_too_deeply(token.span));
            }
            self.depth += 1;
            let replaced = self.substitute(&found, &token, &mut tokens)?;
            let start = output.len();
            self.expanding.push(token.text.to_string());
            self.expand(&replaced, output)?;
            self.expanding.pop();
            self.depth -= 1;
            if let Some(first) = output.get_mut(start) {
                first.starts_line = token.starts_line;
                // After `#define FOR REP`, the brackets that follow `FOR` belong to `REP`.
                let takes_brackets = |last: &mut Token| {
                    !last.is(&token.text) && self.macros.get(&*last.text).is_some_and(|last| last.parameters.is_some())
                };
                carried = output.pop_if(takes_brackets);
            }
        }
        Ok(())
    }

    /// The macro's body with the arguments in it. They are taken from the front of `following`.
    fn substitute(&mut self, found: &Macro<'a>, name: &Token, following: &mut &[Token<'a>]) -> Built<Vec<Token<'a>>> {
        let parameters = found.parameters.as_deref().unwrap_or_default();
        let (arguments, span) = match found.parameters {
            Some(_) => take_arguments(name, parameters, following)?,
            None => (Vec::new(), name.span),
        };
        let argument = |token: &Token| parameters.iter().position(|name| token.is(name)).map(|at| arguments[at]);
        let mut replaced: Vec<Token> = Vec::new();
        for (at, token) in found.body.iter().enumerate() {
            let after = |sign: &str| at > 0 && found.body[at - 1].is(sign);
            let start = replaced.len();
            match argument(token) {
                None if token.is_any(&["#", "##"]) => {}
                None => replaced.push(Token { span, starts_line: false, ..token.clone() }),
                Some(given) if after("#") => {
                    let text = quote(&spell(given)).into();
                    replaced.push(Token { kind: Kind::Quoted, text, span, starts_line: false });
                }
                Some(given) if after("##") || found.body.get(at + 1).is_some_and(|next| next.is("##")) => {
                    replaced.extend_from_slice(given);
                }
                Some(given) => self.expand(given, &mut replaced)?,
            }
            self.produced += parameters.len() + 1;
            self.produced += replaced[start..].iter().map(|token| token.text.len() + 1).sum::<usize>();
            if self.produced > MAX_EXPANSION_BYTES {
                return Err(Diagnostic::limit(messages::macros_too_large(MAX_EXPANSION_BYTES >> 20)).at(span));
            }
            if after("##") && start > 0 && replaced.len() > start && !replaced[start - 1].is(",") {
                let joined = replaced.remove(start);
                replaced[start - 1].text.to_mut().push_str(&joined.text);
            }
        }
        Ok(replaced)
    }
}

fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    for (at, token) in tokens.iter().enumerate() {
        if at > 0 && tokens[at - 1].span.end != token.span.start {
            text.push(' ');
        }
        text.push_str(&token.text);
    }
    text
}

type Arguments<'t, 'a> = (Vec<&'t [Token<'a>]>, Span);

fn take_arguments<'t, 'a>(
    name: &Token,
    parameters: &[String],
    following: &mut &'t [Token<'a>],
) -> Built<Arguments<'t, 'a>> {
    let takes_any = parameters.last().is_some_and(|last| last == "__VA_ARGS__");
    let tokens = *following;
    let (mut arguments, mut start, mut depth) = (Vec::new(), 1, 0);
    for (at, token) in tokens.iter().enumerate() {
        match &*token.text {
            "(" => depth += 1,
            ")" if depth > 1 => depth -= 1,
            "," if depth == 1 && !(takes_any && arguments.len() + 1 == parameters.len()) => {
                arguments.push(&tokens[start..at]);
                start = at + 1;
            }
            ")" => {
                if at > 1 || !parameters.is_empty() {
                    arguments.push(&tokens[start..at]);
                }
                if takes_any && arguments.len() + 1 == parameters.len() {
                    arguments.push(&[]);
                }
                let span = name.span.to(token.span);
                if arguments.len() != parameters.len() {
                    let message = messages::macro_arguments(&name.text, parameters.len(), arguments.len());
                    return Err(Diagnostic::error(message).at(span));
                }
                *following = &tokens[at + 1..];
                return Ok((arguments, span));
            }
            _ => {}
        }
    }
    Err(Diagnostic::error(messages::never_closed("(")).at(name.span))
}

/// The value of a condition at the front of `tokens`, up to an operator that binds less than `level`.
fn evaluate(tokens: &mut &[Token], level: usize, depth: usize) -> Option<i64> {
    const LEVELS: [&[&str]; 6] =
        [&["||"], &["&&"], &["==", "!="], &["<", ">", "<=", ">="], &["+", "-"], &["*", "/", "%"]];
    let first = tokens.split_off_first().filter(|_| depth < MAX_MACRO_DEPTH)?;
    let mut value = match &*first.text {
        "(" => evaluate(tokens, 0, depth + 1).filter(|_| tokens.split_off_first().is_some_and(|end| end.is(")")))?,
        "!" => i64::from(evaluate(tokens, LEVELS.len(), depth + 1)? == 0),
        "-" => evaluate(tokens, LEVELS.len(), depth + 1)?.checked_neg()?,
        word if first.kind == Kind::Word => i64::from(word == "true"),
        number => number.trim_end_matches(['l', 'L', 'u', 'U']).parse().ok()?,
    };
    let level_of = |token: &Token| LEVELS.iter().position(|signs| token.is_any(signs));
    while let Some(found) = tokens.first().and_then(level_of).filter(|found| *found >= level) {
        let sign = tokens.split_off_first()?;
        let right = evaluate(tokens, found + 1, depth + 1)?;
        value = match &*sign.text {
            "||" => i64::from(value != 0 || right != 0),
            "&&" => i64::from(value != 0 && right != 0),
            "==" => i64::from(value == right),
            "!=" => i64::from(value != right),
            "<" => i64::from(value < right),
            ">" => i64::from(value > right),
            "<=" => i64::from(value <= right),
            ">=" => i64::from(value >= right),
            "+" => value.checked_add(right)?,
            "-" => value.checked_sub(right)?,
            "*" => value.checked_mul(right)?,
            "/" => value.checked_div(right)?,
            _ => value.checked_rem(right)?,
        };
    }
    Some(value)
}
