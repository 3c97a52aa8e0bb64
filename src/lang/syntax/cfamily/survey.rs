//! What is looked up in the whole parsed text before any of it is built.

use std::collections::{HashMap, HashSet};

use super::enums::Enums;
use super::{Pair, Rule, word};

/// The names that the program defines anywhere, gathered before the tree is built.
#[derive(Default)]
pub struct Survey {
    /// Methods too.
    pub functions: HashSet<String>,
    /// Those outside any class.
    pub free_functions: HashSet<String>,
    /// Those that give `T&`, and so can be assigned to.
    pub place_functions: HashSet<String>,
    pub static_functions: HashSet<String>,
    pub classes: HashSet<String>,
    pub interfaces: HashSet<String>,
    /// The types that stand as a template's argument.
    pub held: HashSet<String>,
    /// The methods that interfaces ask for.
    pub promised: HashSet<String>,
    /// Methods with no body, which a derived class supplies.
    pub abstract_methods: HashSet<String>,
    /// The methods that any class declares `virtual`, `abstract` or `override`.
    pub virtual_methods: HashSet<String>,
    /// Where each name of a tuple's item stands, unless that differs from tuple to tuple.
    pub item_positions: HashMap<String, Option<usize>>,
    pub namespaces: HashSet<String>,
    /// C#'s extension methods, each with its class.
    pub extensions: HashMap<String, String>,
    /// Static properties with code of their own, which become functions.
    pub static_getters: HashSet<String>,
    /// Whether the program stores anything in one of the world's sizes.
    pub sets_size: bool,
    pub has_char_arrays: bool,
    /// Whether it reads its input through one of Java's readers.
    pub scans: bool,
    pub has_optionals: bool,
    /// Whether it names `chrono`.
    pub tells_time: bool,
    /// Whether a lambda may assign to its argument.
    pub has_reference_lambdas: bool,
    /// Whether it has reverse iterators.
    pub reverses: bool,
    pub enums: Enums,
    /// Each class or interface, with each that it extends or implements.
    pub bases: Vec<(String, String)>,
    /// The names of C#'s `delegate` types.
    pub delegate_types: HashSet<String>,
    /// The members that are `final` or `const`.
    pub constants: HashSet<String>,
    /// The methods of structs, which may change their object.
    pub changing_methods: HashSet<String>,
    /// The automatic properties and `readonly` fields, of which such a method gets a copy.
    pub copied_members: HashSet<String>,
    /// Whether a `List` of C# must be told from an array.
    pub tells_lists: bool,
    /// For each name of a variable or a parameter, whether it is always declared as an array.
    pub arrays: HashMap<String, bool>,
    /// Whether a constructor calls a method of its own object, which an heir may override.
    pub constructors_call: bool,
    /// For a generic type and a position, the numbers among the types that it is given there.
    pub given_numbers: HashMap<(String, usize), HashSet<String>>,
    /// What the program names as `::x`.
    pub global_names: HashSet<String>,
}

impl Survey {
    pub fn gather(&mut self, pair: &Pair, class: Option<&str>) {
        let child = |rule: Rule| pair.clone().into_inner().find(|child| child.as_rule() == rule);
        let name = child(Rule::name).map(|name| word(&name));
        let mut class = class;
        if matches!(pair.as_rule(), Rule::definition)
            && pair.clone().into_inner().any(|part| matches!(part.as_str(), "abstract " | "virtual " | "override "))
        {
            let named = pair
                .clone()
                .into_inner()
                .flatten()
                .find(|part| matches!(part.as_rule(), Rule::function_name | Rule::declarator));
            let name = named.and_then(|named| {
                named.into_inner().find(|part| matches!(part.as_rule(), Rule::name | Rule::operator_name))
            });
            self.virtual_methods.extend(name.map(|name| word(&name).to_owned()));
        }
        if pair.as_rule() == Rule::definition && class.is_some() {
            self.member(pair);
        }
        if matches!(pair.as_rule(), Rule::variables | Rule::parameter) {
            self.variables(pair);
        }
        match pair.as_rule() {
            Rule::path if let Some((class, generics)) = name.zip(child(Rule::generics)) => {
                for (at, given) in generics.into_inner().enumerate() {
                    if matches!(word(&given), "Integer" | "Long" | "Short" | "Byte" | "Character" | "Float" | "Double")
                    {
                        self.given_numbers.entry((class.to_owned(), at)).or_default().insert(word(&given).to_owned());
                    }
                }
            }
            Rule::constructor => {
                let words = Vec::from_iter(pair.as_str().split_whitespace().skip_while(|word| *word != "{"));
                self.constructors_call |= words.windows(4).any(|near| {
                    let is_own = near[1] != "new" && (near[1] != "." || near[0] == "this");
                    let is_name = near[2].starts_with(char::is_alphabetic)
                        && !["super", "this", "if", "for", "while", "switch"].contains(&near[2]);
                    is_own && is_name && near[3] == "("
                }) || matches!(words[..], [_, first, "(", ..] if !["super", "this", "if", "for"].contains(&first));
            }
            Rule::class => {
                if pair.as_str().starts_with("struct ") {
                    let methods = pair.clone().into_inner().flatten().filter(|part| part.as_rule() == Rule::function);
                    let names = methods.flat_map(Pair::into_inner).filter(|part| part.as_rule() == Rule::function_name);
                    self.changing_methods.extend(names.map(|name| word(&name).to_owned()));
                }
                let paths = child(Rule::bases)
                    .into_iter()
                    .flat_map(Pair::into_inner)
                    .filter(|part| part.as_rule() == Rule::path);
                let bases = paths.filter_map(|path| path.into_inner().rfind(|part| part.as_rule() == Rule::name));
                self.bases.extend(bases.filter_map(|base| Some((name?.to_owned(), word(&base).to_owned()))));
                let is_interface = pair.as_str().starts_with("interface ");
                if is_interface { &mut self.interfaces } else { &mut self.classes }.extend(name.map(String::from));
                class = name;
            }
            Rule::enumeration => {
                self.enums.gather(pair);
                class = name;
            }
            Rule::namespace => {
                let parts = child(Rule::path).into_iter().flat_map(Pair::into_inner);
                self.namespaces.extend(parts.map(|part| word(&part).to_owned()));
            }
            Rule::generics => self.held.extend(pair.clone().into_inner().map(|argument| word(&argument).to_owned())),
            Rule::function => self.function(pair, class),
            Rule::global => self.global_names.extend(name.map(String::from)),

            Rule::definition if pair.clone().into_inner().any(|part| part.as_str() == "delegate ") => {
                let declarator = child(Rule::variables).and_then(|variables| variables.into_inner().next_back());
                let name = declarator.and_then(|declarator| declarator.into_inner().next());
                self.delegate_types.extend(name.map(|name| word(&name).to_owned()));
            }
            Rule::declarator if class.is_some_and(|class| self.interfaces.contains(class)) => {
                self.promised.extend(name.map(String::from))
            }
            Rule::definition if pair.clone().into_inner().any(|part| part.as_str() == "static ") => {
                let path = child(Rule::function).and_then(|function| function.into_inner().nth(1));
                self.static_functions.extend(path.map(|path| word(&path).to_owned()));
                let coded = child(Rule::property).filter(|property| !property.as_str().contains("get ;"));
                let name = coded.and_then(|property| property.into_inner().nth(1));
                self.static_getters.extend(name.map(|name| word(&name).to_owned()));
            }
            Rule::definition
                if pair.clone().into_inner().any(|part| matches!(part.as_str(), "abstract " | "virtual ")) =>
            {
                let declarator = child(Rule::variables).and_then(|variables| variables.into_inner().next_back());
                let name =
                    declarator.and_then(|declarator| declarator.into_inner().find(|part| part.as_rule() == Rule::name));
                self.abstract_methods.extend(name.map(|name| word(&name).to_owned()));
            }
            Rule::tuple_type | Rule::parenthesised => {
                let mut position = 0;
                for part in pair.clone().into_inner() {
                    let is_named = matches!(part.as_rule(), Rule::label | Rule::tuple_item);
                    if let Some(name) =
                        part.clone().into_inner().next_back().filter(|name| is_named && name.as_rule() == Rule::name)
                    {
                        let known = self.item_positions.entry(word(&name).to_owned()).or_insert(Some(position));
                        *known = known.filter(|known| *known == position);
                    }
                    position += usize::from(part.as_rule() != Rule::label);
                }
            }
            Rule::capture_lambda => {
                let mut parameters = child(Rule::parameters).into_iter().flat_map(Pair::into_inner);
                self.has_reference_lambdas |= parameters
                    .any(|parameter| parameter.as_str().contains(" & ") && !parameter.as_str().contains("const "));
            }
            Rule::variables if child(Rule::plain_type).is_some_and(|ty| word(&ty).ends_with("char")) => {
                self.has_char_arrays |= pair.as_str().contains("[ ");
            }
            _ => {}
        }
        pair.clone().into_inner().for_each(|child| self.gather(&child, class));
    }

    fn variables(&mut self, declaration: &Pair) {
        let parts = declaration.clone().into_inner();
        let ty = parts.clone().find(|part| matches!(part.as_rule(), Rule::plain_type | Rule::full_type));
        let Some(ty) = ty.map(|ty| word(&ty)) else { return };
        for named in parts.filter(|part| matches!(part.as_rule(), Rule::declarator | Rule::name)) {
            let words = Vec::from_iter(named.as_str().split_whitespace().take(5));
            let is_made = matches!(words[..], [_, "=", "new", "[", ..] | [_, "=", "new", _, "["]);
            *self.arrays.entry(words[0].to_owned()).or_insert(true) &= ty.ends_with(']') || is_made;
        }
    }

    fn member(&mut self, definition: &Pair) {
        let Some(defined) = definition.clone().into_inner().next_back() else { return };
        let says =
            |wanted: &str| definition.as_str().split(' ').take_while(|word| *word != "=").any(|word| word == wanted);
        let declarators = defined.clone().into_inner().filter(|part| part.as_rule() == Rule::declarator);
        let names = declarators.flat_map(Pair::into_inner).chain(defined.clone().into_inner());
        let names = names.filter(|part| part.as_rule() == Rule::name).map(|name| word(&name).to_owned());
        match defined.as_rule() {
            Rule::property => self.copied_members.extend(names),
            Rule::variables if says("readonly") => self.copied_members.extend(names),
            Rule::variables if says("final") || says("const") => self.constants.extend(names),
            _ => {}
        }
    }

    fn function(&mut self, function: &Pair, class: Option<&str>) {
        let child = |rule: Rule| function.clone().into_inner().find(|child| child.as_rule() == rule);
        let Some(path) = child(Rule::function_name) else { return };
        let parts: Vec<Pair> = path.into_inner().filter(|part| part.as_rule() != Rule::generics).collect();
        let name = parts.last().map_or("", word).to_owned();
        if let Some(class) = class
            && child(Rule::parameters).is_some_and(|parameters| parameters.as_str().starts_with("( this "))
        {
            self.extensions.insert(name.clone(), class.to_owned());
        }
        if child(Rule::full_type).is_some_and(|ty| word(&ty).ends_with(" &") && !ty.as_str().contains("const ")) {
            self.place_functions.insert(name.clone());
        }
        if class.is_none() && parts.len() == 1 {
            self.free_functions.insert(name.clone());
        }
        self.functions.insert(name);
    }
}
