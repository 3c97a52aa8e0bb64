//! Settles what the grammar cannot tell by looking ahead, and marks it in the tokens.
//!
//! `grammar/cfamily.pest` lists the marks.

use std::collections::HashSet;

use super::tokens::{Kind, Token};
use super::{Built, messages, types};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::syntax::ast::TYPE_PARAMETER;
use crate::lang::syntax::{Dialect, limits};

pub const NOT_KEYWORD: char = '·';
pub const TYPE: char = '‿';

/// Deeper brackets are refused here, so that no look ahead in the grammar is repeated more often.
const MAX_BRACKET_DEPTH: usize = 256;

const CPP: &[Dialect] = &[Dialect::Cpp];
const SHARP: &[Dialect] = &[Dialect::CSharp];
const JAVA: &[Dialect] = &[Dialect::Java];

/// The languages that reserve a word, where not all of them do.
fn reserved_in(word: &str) -> Option<&'static [Dialect]> {
    Some(match word {
        "constexpr" | "decltype" | "delete" | "friend" | "inline" | "mutable" | "register" | "signed" | "typedef"
        | "typename" | "unsigned" => CPP,
        "as" | "base" | "delegate" | "foreach" | "in" | "internal" | "is" | "out" | "override" | "params"
        | "readonly" | "ref" | "sealed" | "when" => SHARP,
        "assert" | "extends" | "final" | "implements" | "import" | "instanceof" | "native" | "package" | "super"
        | "throws" => JAVA,
        "explicit" | "extern" | "namespace" | "operator" | "sizeof" | "using" | "virtual" => {
            &[Dialect::Cpp, Dialect::CSharp]
        }
        "abstract" | "finally" | "interface" | "record" | "yield" => &[Dialect::CSharp, Dialect::Java],
        _ => return None,
    })
}

pub fn apply(tokens: Vec<Token<'_>>, dialect: Dialect) -> Built<Vec<Token<'_>>> {
    let tokens =
        if dialect == Dialect::Cpp { super::packs::expand(super::namespaces::separate(tokens)?)? } else { tokens };
    let tokens = if dialect == Dialect::Java { tokens } else { super::templates::specialise(tokens, dialect)? };
    if let Some(pair) = tokens.windows(2).find(|pair| pair[0].is("new") && pair[1].is("virtual")) {
        return Err(super::unsupported("new virtual", pair[0].span));
    }
    let partners = pair_brackets(&tokens)?;
    let declared = declared_types(&tokens, &partners);
    let is_type = |token: &Token| declared.contains(&*token.text) || types::is_library_type(&token.text, dialect);
    let tokens = drop_decorations(tokens, &partners, dialect)?;
    let mut tokens = mark_generics(tokens, is_type);
    if dialect == Dialect::CSharp {
        mark_question_marks(&mut tokens)?;
    } else if dialect == Dialect::Cpp {
        super::refusals::check(&tokens, &pair_brackets(&tokens)?)?;
    }
    let defines_create = tokens.windows(2).any(|pair| {
        pair[1].is("create") && !pair[1].starts_line && (is_type(&pair[0]) || pair[0].is_any(&["›", "*", "&", "]"]))
    });
    let plain_names = names_of_c(&tokens, is_type);
    for at in 0..tokens.len() {
        let after_bracket = at > 0 && tokens[at - 1].is("(");
        let token = &mut tokens[at];
        match &*token.text {
            "->" if dialect == Dialect::Java => token.text = "=>".into(),
            "xor" if dialect == Dialect::Cpp => token.text = "^".into(),
            "not_eq" if dialect == Dialect::Cpp => token.text = "!=".into(),
            "create" if defines_create => token.text.to_mut().push(NOT_KEYWORD),
            word if dialect == Dialect::Cpp && plain_names.contains(&word) => token.text.to_mut().push(NOT_KEYWORD),
            word if reserved_in(word).is_some_and(|dialects| !dialects.contains(&dialect)) => {
                token.text.to_mut().push(NOT_KEYWORD);
            }
            word if after_bracket && (declared.contains(word) || types::is_named_scalar(word, dialect)) => {
                token.text.to_mut().push(TYPE);
            }
            _ => {}
        }
    }
    Ok(tokens)
}

/// The keywords of C++ that a program in C declares as names, as in `struct node *new`.
fn names_of_c(tokens: &[Token], is_type: impl Fn(&Token) -> bool) -> Vec<&'static str> {
    let is_declared = |word: &&str| {
        (1..tokens.len().saturating_sub(1)).any(|at| {
            tokens[at].is(word)
                && tokens[at + 1].is_any(&["=", ";", ",", "(", ")", "["])
                && tokens[..at].iter().rfind(|before| !before.is("*")).is_some_and(&is_type)
        })
    };
    ["new", "delete", "class", "private", "public", "this", "try", "catch", "throw"]
        .into_iter()
        .filter(is_declared)
        .collect()
}

/// The text as the student would write it.
pub fn remove(text: &str) -> String {
    let text =
        [" (U+2039)", " (U+203A)", " (U+00BF)"].iter().fold(text.to_owned(), |text, code| text.replace(code, ""));
    text.replace([NOT_KEYWORD, TYPE, TYPE_PARAMETER], "")
        .replace('‹', "<")
        .replace('›', ">")
        .replace("?¿", "?")
        .replace('¿', "?")
}

/// For each bracket, the position of its partner.
pub fn pair_brackets(tokens: &[Token]) -> Built<Vec<usize>> {
    let mut partners: Vec<usize> = (0..tokens.len()).collect();
    let mut open = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if token.is_any(&["(", "[", "{"]) {
            if open.len() == MAX_BRACKET_DEPTH {
                return Err(limits::nested_too_deeply(token.span));
            }
            open.push(at);
        } else if token.is_any(&[")", "]", "}"])
            && let Some(opening) = open.pop()
        {
            partners.swap(opening, at);
        }
    }
    Ok(partners)
}

/// The names of the program's classes, enums, aliases and template parameters.
fn declared_types(tokens: &[Token], partners: &[usize]) -> HashSet<String> {
    let mut names = HashSet::new();
    // Where the `typedef` being read has got to, outside its brackets.
    let mut in_typedef = None;
    for (at, pair) in tokens.windows(2).enumerate() {
        let [token, next] = pair else { continue };
        let is_alias = token.is("using") && tokens.get(at + 2).is_some_and(|sign| sign.is("="));
        if is_alias || token.is_any(&["class", "struct", "enum", "interface", "record", "typename"]) {
            names
                .extend((next.kind == Kind::Word && !next.is_any(&["class", "struct"])).then(|| next.text.to_string()));
        }
        if token.is("typedef") || in_typedef == Some(at) {
            let ends = token.kind == Kind::Word && next.is_any(&[";", "["]);
            names.extend(ends.then(|| token.text.to_string()));
            in_typedef = (!ends && !token.is(";")).then(|| partners[at].max(at) + 1);
        }
    }
    names
}

/// Removes what has no bearing on a run: annotations, attributes and lists of type parameters.
fn drop_decorations<'a>(tokens: Vec<Token<'a>>, partners: &[usize], dialect: Dialect) -> Built<Vec<Token<'a>>> {
    let is = |at: usize, texts: &[&str]| tokens.get(at).is_some_and(|token| token.is_any(texts));
    let mut kept = Vec::with_capacity(tokens.len());
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let starts_member = at == 0 || is(at - 1, &[";", "{", "}"]);
        let closing = partners[at].max(at);
        at = match (&*token.text, dialect) {
            ("@", Dialect::Java) if is(at + 2, &["("]) => partners[at + 2].max(at + 2),
            ("@", Dialect::Java) => at + 1,
            ("[", Dialect::Cpp) if is(at + 1, &["["]) && is(at + 2, &["fallthrough", "nodiscard", "maybe_unused"]) => {
                closing
            }
            ("[", Dialect::CSharp) if is(at + 1, &["Flags"]) && starts_member => {
                return Err(super::unsupported("[Flags]", token.span));
            }
            ("[", Dialect::CSharp)
                if (starts_member || is(at - 1, &["]"]))
                    && (token.starts_line || is(at + 1, &["Serializable"]))
                    && tokens.get(closing + 1).is_some_and(|next| next.kind == Kind::Word || next.is("[")) =>
            {
                closing
            }
            ("union", Dialect::Cpp) if is(at + 1, &["{"]) || is(at + 2, &["{"]) => {
                return Err(super::unsupported("union", token.span));
            }
            ("group" | "join", Dialect::CSharp) if is(at + 2, &["by", "in"]) => {
                return Err(super::unsupported(&token.text, token.span));
            }
            ("checked", Dialect::CSharp) if is(at + 1, &["{"]) => {
                return Err(super::unsupported("checked", token.span));
            }
            ("unchecked", Dialect::CSharp) if is(at + 1, &["{"]) => at,
            // A field of so many bits.
            (":", Dialect::Cpp)
                if at > 1
                    && is(at - 2, &["int", "unsigned", "char", "short", "long"])
                    && tokens.get(at + 1).is_some_and(|next| next.kind == Kind::Number)
                    && is(at + 2, &[";", ","]) =>
            {
                return Err(super::unsupported(
                    format!("{} : {}", tokens[at - 1].text, tokens[at + 1].text),
                    token.span,
                ));
            }
            // There is one thread.
            ("synchronized", Dialect::Java) | ("lock", Dialect::CSharp)
                if is(at + 1, &["("]) && is(partners[at + 1].max(at) + 1, &["{"]) && starts_member =>
            {
                partners[at + 1]
            }
            ("synchronized" | "transient" | "strictfp", Dialect::Java) => at,
            ("sealed", Dialect::Java) if is(at + 1, &["class", "interface", "abstract"]) => at,
            ("non", Dialect::Java) if is(at + 1, &["-"]) && is(at + 2, &["sealed"]) => at + 2,
            ("permits", Dialect::Java) if is(at + 2, &[",", "{"]) => {
                (at..tokens.len()).find(|&end| is(end + 1, &["{"])).unwrap_or(at)
            }
            ("event", Dialect::CSharp) if tokens.get(at + 1).is_some_and(|next| next.kind == Kind::Word) => at,
            // A method that is written with its interface's name.
            (owner, Dialect::CSharp)
                if owner.starts_with('I')
                    && is(at + 1, &["."])
                    && is(at + 3, &["("])
                    && is(partners[at + 3].max(at) + 1, &["{", "=>"])
                    && !is(at.saturating_sub(1), &["new"]) =>
            {
                while kept.pop_if(|last: &mut Token| last.is(".")).is_some() {
                    kept.pop();
                }
                let name = &tokens[at + 2];
                // The untyped twin of `GetEnumerator` is never the one that a loop takes.
                let is_twin =
                    owner == "IEnumerable" && tokens.iter().filter(|other| other.is("IEnumerator")).count() > 1;
                if !is_twin && has_namesake(&tokens, partners, at + 2) {
                    return Err(super::unsupported(format!("{owner}.{}()", name.text), token.span));
                }
                kept.push(Token {
                    text: if is_twin { "GetUntypedEnumerator".into() } else { name.text.clone() },
                    ..name.clone()
                });
                at + 2
            }
            // Only `EnumMap` asks for a class, and needs none here.
            (_, Dialect::Java) if is(at + 1, &["."]) && is(at + 2, &["class"]) => {
                kept.push(Token { text: "null".into(), ..token.clone() });
                at + 2
            }
            ("template", Dialect::Cpp) if is(at + 1, &["<"]) => {
                let end = skip_type_parameters(&tokens, at + 1)?;
                if is(end + 1, &["class", "struct"]) && is(end + 3, &["<"]) && !is(end + 2, &["hash"]) {
                    return Err(super::unsupported(
                        format!("template <> class {}<…>", tokens[end + 2].text),
                        token.span,
                    ));
                }
                end
            }
            // Its parts may be any words.
            ("package", Dialect::Java) if at == 0 => tokens.iter().position(|end| end.is(";")).unwrap_or(at),
            ("<", Dialect::Java) if at > 0 && is(at - 1, &["static", "public", "private", ";", "{", "}"]) => {
                skip_type_parameters(&tokens, at)?
            }
            _ => {
                kept.push(token.clone());
                at
            }
        } + 1;
    }
    Ok(kept)
}

/// Whether the class that defines the method at `name` has another one called so.
fn has_namesake(tokens: &[Token], partners: &[usize], name: usize) -> bool {
    let Some(open) = (0..name).rfind(|&at| tokens[at].is("{") && partners[at] > name) else { return false };
    let members = std::iter::successors(Some(open + 1), |&at| Some(partners.get(at)?.max(&at) + 1));
    members.take_while(|&at| at < partners[open]).any(|at| at != name && tokens[at].text == tokens[name].text)
}

/// The position of the `>` that closes the list at `start`.
fn skip_type_parameters(tokens: &[Token], start: usize) -> Built<usize> {
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate().skip(start) {
        match &*token.text {
            "<" => depth += 1,
            ">" | ">>" | ">>>" if depth <= token.text.len() => return Ok(at),
            ">" | ">>" | ">>>" => depth -= token.text.len(),
            "int" | "size_t" | "bool" | "..." if depth == 1 && !tokens[at - 1].is("=") => {
                return Err(super::unsupported(format!("template <{}>", token.text), token.span));
            }
            _ => {}
        }
    }
    Err(Diagnostic::error(messages::never_closed("<")).at(tokens[start].span))
}

/// A `<` that may yet turn out to open type arguments.
struct Candidate {
    at: usize,
    brackets: usize,
    has_comma: bool,
}

fn mark_generics<'a>(tokens: Vec<Token<'a>>, is_type: impl Fn(&Token) -> bool) -> Vec<Token<'a>> {
    let mut marked: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut open: Vec<Candidate> = Vec::new();
    let mut brackets = 0usize;
    let mut pending: Vec<Token> = tokens.into_iter().rev().collect();
    while let Some(mut token) = pending.pop() {
        let next_is = |texts: &[&str]| pending.last().is_some_and(|next| next.is_any(texts));
        match &*token.text {
            "<" if marked
                .last()
                .is_some_and(|last| last.kind == Kind::Word && !last.is("operator") || last.is(".")) =>
            {
                open.push(Candidate { at: marked.len(), brackets, has_comma: false });
            }
            "(" | "[" => brackets += 1,
            ")" | "]" => {
                brackets = brackets.saturating_sub(1);
                while open.pop_if(|candidate| candidate.brackets > brackets).is_some() {}
            }
            "," => open.last_mut().into_iter().for_each(|candidate| candidate.has_comma = true),
            ">" | ">>" | ">>>" | ">=" | ">>=" => {
                let closed = open.pop_if(|candidate| candidate.brackets == brackets).filter(|candidate| {
                    let mut inside =
                        marked[candidate.at + 1..].iter().filter(|token| !token.is_any(&["const", "std", "::"]));
                    let first = inside.next();
                    let names_a_value = inside.next().is_some_and(|second| second.is_any(&[".", "("]));
                    is_type(&marked[candidate.at - 1])
                        || first.is_none_or(|first| is_type(first) && !names_a_value)
                        || token.is(">") && !candidate.has_comma && next_is(&["(", "{", ":", "::", "extends"])
                });
                match closed {
                    Some(candidate) => {
                        if token.text.len() > 1 {
                            let span = Span { start: (token.span.start + 1).min(token.span.end), ..token.span };
                            pending.push(Token { text: token.text[1..].to_owned().into(), ..Token::sign("", span) });
                        }
                        marked[candidate.at].text = "‹".into();
                        token.text = "›".into();
                    }
                    None => open.clear(),
                }
            }
            "::" | "." | "*" | "&" | "+" | "-" | "/" => {}
            "?" if marked.last().is_some_and(|last| last.is_any(&["<", ","])) || next_is(&[">", ">>", ","]) => {}
            "&&" if next_is(&[",", ")", ">"]) => {}
            "and" | "or" => open.clear(),
            _ if matches!(token.kind, Kind::Word | Kind::Number) => {}
            _ => open.clear(),
        }
        marked.push(token);
    }
    marked
}

/// Tells `int? x` and `a?.b` from `a ? b : c`.
fn mark_question_marks(tokens: &mut [Token]) -> Built<()> {
    let partners = pair_brackets(tokens)?;
    for at in 1..tokens.len() {
        let is = |offset: usize, texts: &[&str]| tokens.get(at + offset).is_some_and(|token| token.is_any(texts));
        let Some(next) = tokens.get(at + 1).filter(|_| tokens[at].is("?")) else { continue };
        let touches = tokens[at - 1].span.end == tokens[at].span.start && tokens[at].span.end == next.span.start;
        let starts_function = is(2, &["("]) && is(partners[at + 2].max(at) + 1 - at, &["{", "=>"]) && !next.is("new");
        if is(1, &["›", ",", ")"])
            || is(1, &["["]) && is(2, &["]", ","])
            || next.kind == Kind::Word && !next.is("new") && is(2, &["=", ";", ",", ")", "in", "{", "=>"])
            || next.kind == Kind::Word && starts_function
        {
            tokens[at].text = "¿".into();
        } else if is(1, &["."]) || touches && is(1, &["["]) {
            tokens[at].text = "?¿".into();
        }
    }
    Ok(())
}

pub fn is_suffix(c: char) -> bool {
    c == NOT_KEYWORD || c == TYPE
}
