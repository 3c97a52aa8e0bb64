//! Refuses two functions that only `const`, a kind of reference or the declared type of a receiver would tell apart.

use std::collections::{HashMap, HashSet};

use super::{Built, Pair, Rule, unsupported, word};
use crate::lang::syntax::pairs::PairExt;

/// No more functions of one name are compared.
const MOST_NAMESAKES: usize = 32;

/// A function's definition or prototype, in words.
struct Heading<'i> {
    class: &'i str,
    /// The type and the default value of each.
    parameters: Vec<(&'i str, Option<&'i str>)>,
    is_constant: bool,
    body: Option<&'i str>,
}

fn without<'i>(text: &'i str, dropped: &'static [&str]) -> impl Iterator<Item = &'i str> {
    text.split_whitespace().map(|word| word.trim_end_matches(super::marks::TYPE)).filter(|word| !dropped.contains(word))
}

impl Heading<'_> {
    fn has_types_of(&self, other: &Self, dropped: &'static [&str]) -> bool {
        let mut pairs = self.parameters.iter().zip(&other.parameters);
        self.parameters.len() == other.parameters.len()
            && pairs.all(|(a, b)| without(a.0, dropped).eq(without(b.0, dropped)))
    }

    fn is_unlike_twin_of(&self, other: &Self) -> bool {
        let bodies = self.body.zip(other.body);
        self.class == other.class
            && self.has_types_of(other, &["const", "&", "&&"])
            && (self.is_constant != other.is_constant || !self.has_types_of(other, &[]))
            && bodies.is_some_and(|(a, b)| !without(a, &["const"]).eq(without(b, &["const"])))
    }

    fn has_other_defaults(&self, other: &Self) -> bool {
        let mut defaults = self.parameters.iter().zip(&other.parameters).filter_map(|(a, b)| a.1.zip(b.1));
        self.class != other.class && self.has_types_of(other, &[]) && defaults.any(|(a, b)| a != b)
    }
}

struct Twins<'i, 'v> {
    known: HashMap<&'i str, Vec<Heading<'i>>>,
    virtual_methods: &'v HashSet<String>,
    has_constants: bool,
}

pub fn check(program: &Pair, virtual_methods: &HashSet<String>, has_constants: bool) -> Built<()> {
    Twins { known: HashMap::new(), virtual_methods, has_constants }.look_into(program.clone(), "")
}

impl<'i> Twins<'i, '_> {
    fn look_into(&mut self, pair: Pair<'i>, mut class: &'i str) -> Built<()> {
        let child = |pair: &Pair<'i>, rule| pair.clone().into_inner().find(|part| part.as_rule() == rule);
        match pair.as_rule() {
            Rule::class => class = child(&pair, Rule::name).map_or("", |name| word(&name)),
            Rule::function if let Some(path) = child(&pair, Rule::function_name) => {
                let mut names = path.into_inner().filter(|part| part.as_rule() != Rule::generics).rev();
                let Some(name) = names.next() else { return Ok(()) };
                return self.add(&name, names.next().map_or(class, |owner| word(&owner)), &pair);
            }
            Rule::declarator
                if let Some((name, prototype)) = child(&pair, Rule::name).zip(child(&pair, Rule::prototype)) =>
            {
                return self.add(&name, class, &prototype);
            }
            _ => {}
        }
        pair.into_inner().try_for_each(|part| self.look_into(part, class))
    }

    fn add(&mut self, name: &Pair<'i>, class: &'i str, function: &Pair<'i>) -> Built<()> {
        let text = |pair: &Pair<'i>, rule| {
            pair.clone().into_inner().find(|part| part.as_rule() == rule).map(|part| word(&part))
        };
        let Some(list) = function.clone().into_inner().find(|part| part.as_rule() == Rule::parameters) else {
            return Ok(());
        };
        let parameter = |own| (text(&own, Rule::full_type).unwrap_or_default(), text(&own, Rule::chain));
        let new = Heading {
            class,
            is_constant: list.get_input()[list.as_span().end()..].trim_start().starts_with("const "),
            parameters: list.into_inner().map(parameter).collect(),
            body: text(function, Rule::block),
        };
        // Moving is looked into with its class.
        let (called, span) = (word(name), name.span());
        let may_have_twin = self.has_constants && called != class && called != "operator =";
        let namesakes = self.known.entry(called).or_default();
        if may_have_twin && namesakes.iter().any(|old| old.is_unlike_twin_of(&new)) {
            return Err(unsupported(format!("{called}(…), {called}(…) const"), span));
        }
        if self.virtual_methods.contains(called) && namesakes.iter().any(|old| old.has_other_defaults(&new)) {
            return Err(unsupported(format!("virtual {called}(x = 1), {called}(x = 2)"), span));
        }
        namesakes.extend((namesakes.len() < MOST_NAMESAKES).then_some(new));
        Ok(())
    }
}
