//! A template that the program uses with one built-in type or number only is read with that written in. A class that has several
//! is first copied for each.
//!
//! The parameters of a function that are left are marked, so that the pass of static types can copy it for each call.

use std::collections::HashSet;
use std::ops::Range;

use super::tokens::{Kind, Token};
use super::types::is_named_scalar;
use super::{Built, unsupported};
use crate::lang::syntax::Dialect;
use crate::lang::syntax::ast::TYPE_PARAMETER;

const MOST_TEMPLATES: usize = 32;
/// No longer chain of aliases is followed.
const MOST_ALIASES: usize = 4;
pub const PRIMITIVES: [&str; 7] = ["int", "long", "short", "unsigned", "char", "float", "double"];

/// The definition of a class or a function, or of a member outside its class.
pub struct Template {
    /// Where its name stands, or that of the member's class.
    pub name: usize,
    /// The name of each is its last word.
    pub parameters: Vec<Range<usize>>,
    /// What stands after the `=` of each, which may be nothing.
    defaults: Vec<Range<usize>>,
    /// All of it, and the part where its parameters stand for types.
    pub whole: Range<usize>,
    body: Range<usize>,
    pub is_class: bool,
}

/// What stands between the commas after the `<` at `open`, if that can only be types and numbers, and the position after the `>`.
pub fn listed(tokens: &[Token], open: usize) -> Option<(Vec<Range<usize>>, usize)> {
    tokens.get(open).filter(|token| token.is("<"))?;
    let is_heading = open > 0 && tokens[open - 1].is("template");
    let (mut parts, mut start, mut depth, mut asks_type) = (Vec::new(), open + 1, 0, false);
    for (at, token) in tokens.iter().enumerate().skip(start) {
        asks_type |= token.is("decltype");
        match &*token.text {
            "<" => depth += 1,
            ">" | ">>" if depth >= token.text.len() => depth -= token.text.len(),
            "," if depth > 0 => {}
            ">" if at == open + 1 => return Some((parts, at + 1)),
            "," | ">" | ">>" if at > start => {
                parts.push(start..at);
                start = at + 1;
                if !token.is(",") {
                    return Some((parts, start));
                }
            }
            "::" | "*" => {}
            "=" if is_heading => {}
            "(" | ")" | "[" | "]" | "." if asks_type => {}
            _ if matches!(token.kind, Kind::Word | Kind::Number) && depth < MOST_TEMPLATES => {}
            _ => break,
        }
    }
    None
}

/// A method of C# whose name stands here. Nothing is written into it, since its heading would not bear that.
fn generic_method_at(tokens: &[Token], partners: &[usize], name: usize) -> Option<Template> {
    let (parameters, after) = listed(tokens, name + 1).filter(|(all, _)| {
        !all.is_empty() && name > 0 && !tokens[name - 1].is_any(&["new", "record", "class", "struct"])
    })?;
    let close = partners[after..].first().filter(|_| tokens[after].is("("))?;
    tokens.get(close + 1).filter(|next| next.is_any(&["{", "=>", "where"]))?;
    let start = tokens[..name].iter().rposition(|token| token.is_any(&[";", "{", "}"])).map_or(0, |end| end + 1);
    let last = (*close..tokens.len()).find(|&at| tokens[at].is_any(&["{", ";"]))?;
    let end = partners[last].max(last) + 1;
    Some(Template { name, parameters, defaults: Vec::new(), whole: start..end, body: end..end, is_class: false })
}

fn template_at(tokens: &[Token], partners: &[usize], at: usize, dialect: Dialect) -> Option<Template> {
    let is_cpp = dialect == Dialect::Cpp;
    if !is_cpp && let Some(method) = generic_method_at(tokens, partners, at) {
        return Some(method);
    }
    let opens = if is_cpp { tokens[at].is("template") } else { tokens[at].is_any(&["class", "struct"]) };
    let (parameters, after) =
        listed(tokens, at + if is_cpp { 1 } else { 2 }).filter(|(all, _)| opens && !all.is_empty())?;
    let split = |part: Range<usize>| match part.clone().skip(1).find(|&at| tokens[at].is("=")) {
        Some(sign) => (part.start..sign, sign + 1..part.end),
        None => (part.clone(), part.end..part.end),
    };
    let (parameters, defaults) = parameters.into_iter().map(split).unzip();
    let brace = (after..tokens.len()).find(|&at| tokens[at].is_any(&["{", ";"]))?;
    let end = partners[brace].max(brace) + 1;
    let is_class = !is_cpp || tokens[after].is_any(&["class", "struct"]);
    let bracket = (after..brace).find(|&at| tokens[at].is("("));
    let name = match () {
        () if !is_cpp => at + 1,
        () if is_class => after + 1,
        () => {
            let owner = |&at: &usize| {
                listed(tokens, at + 1).is_some_and(|(_, next)| tokens[next..].first().is_some_and(|next| next.is("::")))
            };
            (after..bracket.unwrap_or(brace)).rfind(owner).or(bracket.map(|bracket| bracket - 1))?
        }
    };
    (name < end).then_some(Template {
        name,
        parameters,
        defaults,
        whole: at..end,
        body: if is_cpp { after } else { brace }..end,
        is_class,
    })
}

/// For each parameter, the words that a mention gives it. `None` is for a type that cannot be written in.
pub type Arguments<'a> = Vec<Option<Vec<Token<'a>>>>;

pub fn specialise(mut tokens: Vec<Token<'_>>, dialect: Dialect) -> Built<Vec<Token<'_>>> {
    if let Some(spelt) = Templates::of(&tokens, dialect)?.without_aliases() {
        tokens = spelt;
    }
    for _ in 0..MOST_TEMPLATES {
        let Some(copied) = Templates::of(&tokens, dialect)?.copy_one() else { break };
        tokens = copied;
    }
    let templates = Templates::of(&tokens, dialect)?;
    templates.all.iter().filter(|template| template.is_class).try_for_each(|class| templates.check_open(class))?;
    let marked = templates.function_parameters();
    let mut written = templates.written.into_iter();
    let mut specialised = Vec::with_capacity(tokens.len());
    for (at, token) in tokens.into_iter().enumerate() {
        match written.next().flatten() {
            Some(words) => specialised.extend(words.into_iter().map(|word| Token {
                text: word.text,
                kind: word.kind,
                ..token.clone()
            })),
            None if marked.contains(&at) => {
                specialised.push(Token { text: format!("{}{TYPE_PARAMETER}", token.text).into(), ..token })
            }
            None => specialised.push(token),
        }
    }
    Ok(specialised)
}

pub struct Templates<'t, 'a> {
    pub tokens: &'t [Token<'a>],
    pub all: Vec<Template>,
    /// The words for each mention of a parameter.
    pub written: Arguments<'a>,
    pub dialect: Dialect,
}

impl<'t, 'a> Templates<'t, 'a> {
    fn of(tokens: &'t [Token<'a>], dialect: Dialect) -> Built<Self> {
        let partners = super::marks::pair_brackets(tokens)?;
        let all = Vec::from_iter(
            (0..tokens.len()).filter_map(|at| template_at(tokens, &partners, at, dialect)).take(4 * MOST_TEMPLATES),
        );
        let (count, written) = (all.len(), vec![None; if all.is_empty() { 0 } else { tokens.len() }]);
        let mut templates = Self { tokens, all, written, dialect };
        // One template may hand its type on to another, so this goes round again.
        (0..count).rev().chain(0..count).chain((0..count).rev()).for_each(|index| templates.write_in(index));
        Ok(templates)
    }

    fn write_in(&mut self, index: usize) {
        let (tokens, template) = (self.tokens, &self.all[index]);
        let mut mentions = self.mentions(template);
        mentions.retain(|(at, _)| self.follower(template, *at).is_none());
        for (position, parameter) in template.parameters.iter().enumerate() {
            let mut given = mentions.iter().map(|(_, arguments)| arguments.get(position).and_then(Option::as_ref));
            let Some(Some(first)) = given.next() else { continue };
            if !given.all(|other| other.is_some_and(|other| are_same(other, first))) {
                continue;
            }
            let name = &tokens[parameter.end - 1];
            for at in template.body.clone().filter(|&at| tokens[at].kind == Kind::Word && tokens[at].text == name.text)
            {
                self.written[at] = Some(first.clone());
            }
            // A number that is written in is no parameter any more.
            if self.takes_number(parameter) {
                self.written[parameter.clone()].fill(Some(Vec::new()));
            }
        }
    }

    pub fn takes_number(&self, parameter: &Range<usize>) -> bool {
        self.dialect == Dialect::Cpp && !self.tokens[parameter.start].is_any(&["class", "typename"])
    }

    pub fn definitions<'s>(&'s self, template: &'s Template) -> impl Iterator<Item = &'s Template> {
        self.all.iter().filter(move |other| self.tokens[other.name].text == self.tokens[template.name].text)
    }

    /// Where a template is named outside its own definitions, and what it is given there.
    pub fn mentions(&self, template: &Template) -> Vec<(usize, Arguments<'a>)> {
        let (tokens, name) = (self.tokens, &self.tokens[template.name].text);
        let words = |(part, parameter): (Range<usize>, &Range<usize>)| {
            let words = Vec::from_iter(
                tokens[part.clone()].iter().filter(|word| !word.is_any(&["std", "::", "const"])).cloned(),
            );
            let can_be_written = |word: &Token| match self.takes_number(parameter) {
                // A constant must be known where the template stands.
                true => word.kind == Kind::Number || self.is_global_before(word, template),
                false => word.is_any(&PRIMITIVES) || is_named_scalar(&word.text, self.dialect),
            };
            self.written[part.start]
                .clone()
                .filter(|_| part.len() == 1)
                .or((!words.is_empty() && words.iter().all(can_be_written)).then_some(words))
        };
        let is_own = |at: usize| self.definitions(template).any(|own| own.whole.contains(&at));
        let given = |at: usize| {
            let Some((mut parts, _)) = listed(tokens, at + 1) else { return Vec::new() };
            let default = |position: usize| {
                self.definitions(template)
                    .find_map(|own| own.defaults.get(position).filter(|part| !part.is_empty()))
                    .cloned()
            };
            parts.extend((parts.len()..template.parameters.len()).map_while(default));
            parts.into_iter().zip(&template.parameters).map(words).collect()
        };
        (0..tokens.len()).filter(|&at| tokens[at].text == *name && !is_own(at)).map(|at| (at, given(at))).collect()
    }

    fn is_global_before(&self, word: &Token, template: &Template) -> bool {
        let is_outside = |at: usize| self.all.iter().all(|other| !other.whole.contains(&at));
        word.is_any(&["true", "false"])
            || (0..template.whole.start).any(|at| self.tokens[at].text == word.text && is_outside(at))
    }

    /// Where the type parameters of functions are named.
    fn function_parameters(&self) -> HashSet<usize> {
        let functions = self.all.iter().filter(|template| self.definitions(template).all(|own| !own.is_class));
        let places = |function: &Template| {
            let types = function.parameters.iter().filter(|parameter| !self.takes_number(parameter));
            let names = Vec::from_iter(types.map(|parameter| &self.tokens[parameter.end - 1].text));
            Vec::from_iter(function.whole.clone().filter(|&at| names.contains(&&self.tokens[at].text)))
        };
        functions.flat_map(places).collect()
    }

    /// A class that is given a type of number which could not be written in would convert nothing.
    fn check_open(&self, class: &Template) -> Built<()> {
        let (tokens, name) = (self.tokens, &self.tokens[class.name]);
        let is_open = |parameter: &Range<usize>| {
            class.body.clone().any(|at| tokens[at].text == tokens[parameter.end - 1].text && self.written[at].is_none())
        };
        for (at, arguments) in self.mentions(class) {
            self.check_spelt(at)?;
            let open = arguments.iter().zip(&class.parameters).filter(|(_, parameter)| is_open(parameter));
            if let Some(number) =
                open.flat_map(|(words, _)| words.iter().flatten()).find(|word| word.is_any(&PRIMITIVES))
            {
                return Err(unsupported(format!("{0}<{1}>, {0}<…>", name.text, number.text), number.span));
            }
        }
        Ok(())
    }

    /// The same goes for a type that is only found through something else: `Box<Other::value_type>`, `Box<decltype(x)>`, `Box b(1.0)`.
    fn check_spelt(&self, mention: usize) -> Built<()> {
        let (tokens, name) = (self.tokens, &self.tokens[mention]);
        let is_indirect = match (listed(tokens, mention + 1), &tokens[mention + 1..]) {
            _ if self.dialect != Dialect::Cpp => false,
            (Some((parts, _)), _) => parts.into_iter().any(|part| self.is_indirect(part, MOST_ALIASES)),
            (None, [variable, next, ..]) => variable.kind == Kind::Word && next.is_any(&["(", "{", "="]),
            _ => false,
        };
        if is_indirect {
            Err(unsupported(format!("{}<Other::type>, {0} x(…)", name.text), name.span))
        } else {
            Ok(())
        }
    }

    fn is_indirect(&self, words: Range<usize>, aliases: usize) -> bool {
        let (tokens, words) = (self.tokens, &self.tokens[words]);
        let meaning = |name: &Token| {
            (0..tokens.len()).filter(|&at| tokens[at].is_any(&["typedef", "using"])).find_map(|start| {
                let end = (start..tokens.len()).find(|&at| tokens[at].is(";"))?;
                match &tokens[start..end] {
                    [_, own, sign, ..] if sign.is("=") => (own.text == name.text).then_some(start + 3..end),
                    [first, .., own] => (first.is("typedef") && own.text == name.text).then_some(start + 1..end - 1),
                    _ => None,
                }
            })
        };
        match words {
            [first, ..] if first.is("decltype") => true,
            [.., sign, last] if sign.is("::") => last.text.ends_with("_type") || meaning(last).is_some(),
            [only] => aliases > 0 && meaning(only).is_some_and(|words| self.is_indirect(words, aliases - 1)),
            _ => false,
        }
    }
}

fn are_same(one: &[Token], other: &[Token]) -> bool {
    one.iter().map(|word| &word.text).eq(other.iter().map(|word| &word.text))
}
