//! What a program does with each name, gathered before lowering.

use std::collections::{HashMap, HashSet};

use super::notation::ITSELF;
use super::types::Kind;
use super::{Pair, Rule, child, children, has, spelling};
use crate::base::letters::as_latin;
use crate::lang::syntax::Words;
use crate::lang::syntax::pairs::PairExt;

pub const COPIERS: [&str; 6] = ["copy", "clone", "deepcopy", "deep_copy", "копия", "копировать"];
const ADDERS: [&str; 4] = ["add", "insert", "добавить", "вставить"];
const PUSHERS: [&str; 6] = ["push", "append", "push_back", "enqueue", "extend", "положить"];

#[derive(Clone, Copy, Default)]
pub struct Facts {
    /// Assigned, declared, or a parameter or function.
    pub bound: bool,
    pub assigned: bool,
    /// Bound otherwise than as a parameter.
    pub is_made: bool,
    /// By `var`, `local`, `Dim` or a type.
    pub is_declared: bool,
    /// A function defined with no brackets, which its bare name calls.
    pub is_bare_function: bool,
    pub called: bool,
    pub mentions: usize,
    /// Calls that stand as statements, and so drop the result.
    pub calls_for_effect: usize,
    pub first_mention: usize,
    /// The most indices in a row that follow the name.
    pub indices: usize,
    pub indexed_mentions: usize,
    /// Followed somewhere by two pairs of square brackets.
    pub has_rows: bool,
    pub item_assigned: bool,
    pub item_assignments: usize,
    /// The same, outside every function. Known only as the program is lowered.
    pub item_assigned_outside: bool,
    /// Assigned through exactly one index, as in `moves[k] = [x, y]`.
    pub row_assigned: bool,
    /// Grown with a word that suits a set as well as a list.
    pub added_to: bool,
    pub pushed_to: bool,
    /// An operand of `|`, `&` or a method that only a set has.
    pub used_as_set: bool,
    pub used_as_member: bool,
    /// An index, or an operand of arithmetic or of `<`.
    pub used_as_number: bool,
    /// Assigned a list or the like, an empty one, or a number.
    pub given_items: bool,
    pub given_nothing: bool,
    pub given_number: bool,
    pub is_class: bool,
    /// What `create` or a declaration has made it so far.
    pub kind: Option<Kind>,
}

impl Facts {
    /// For a function: whether something besides its definition and calls that stand alone mentions it.
    pub fn is_called_for_value(&self) -> bool {
        self.mentions > self.calls_for_effect + 1
    }
}

fn plain(name: &str) -> String {
    name.to_lowercase().replace('ё', "е")
}

#[derive(Default)]
pub struct Usage<'a> {
    facts: HashMap<&'a str, Facts>,
    /// The parameters of each function that the program defines.
    pub functions: HashMap<&'a str, Vec<&'a str>>,
    /// The program's own names by their lower case, for a name that is mistyped in another.
    by_lower_case: HashMap<String, &'a str>,
    /// The fields of each variable that is given a record in round brackets.
    pub records: HashMap<&'a str, Vec<&'a str>>,
    pub shifts_bits: bool,
    pub has_reals: bool,
    pub divides: bool,
    /// `break 2` leaves two loops, as in PHP.
    pub counts_loops: bool,
    world: &'static Words,
    field_saved: bool,
    field_restored: bool,
}

impl<'a> Usage<'a> {
    pub fn of(program: &Pair, text: &'a str, world: &'static Words) -> Self {
        let mut usage = Self { world, ..Self::default() };
        for pair in program.clone().into_inner().flatten() {
            usage.note(&pair, text);
        }
        // `field = saved` writes the whole field back, in a program that has no variable of that name.
        if let Some(field) =
            super::field::name_of(world).filter(|field| usage.field_restored && !usage.get(field).bound)
        {
            usage.entry(field).bound = !usage.field_saved;
        }
        usage.facts.values_mut().for_each(|facts| facts.added_to &= !facts.given_number || facts.given_items);
        let mut own: Vec<_> = usage
            .facts
            .iter()
            .filter(|(name, facts)| facts.bound && name.chars().count() > 3)
            .map(|(name, _)| *name)
            .collect();
        own.sort_unstable();
        usage.by_lower_case = own.into_iter().map(|name| (plain(name), name)).collect();
        usage
    }

    /// The program's own name that differs from this one only in letter case or in `ё`.
    pub fn twin_of(&self, name: &str) -> Option<&'a str> {
        let twin = self.by_lower_case.get(&plain(name)).copied();
        // `Stack` beside a variable `stack` is the library's.
        twin.filter(|twin| !name.is_ascii() || self.functions.contains_key(twin) && !self.get(twin).is_class)
    }

    /// The variable that looks the same on paper as one that is stored once and never read, as `М` does as `M`.
    pub fn look_alike_of(&self, name: &str) -> Option<&'a str> {
        let facts = self.get(name);
        if !facts.assigned || facts.mentions != 1 {
            return None;
        }
        let looks_same = |other: &str| other.chars().map(as_latin).eq(name.chars().map(as_latin));
        self.in_order()
            .into_iter()
            .find(|(other, facts)| facts.mentions > 1 && looks_same(other))
            .map(|(other, _)| other)
    }

    /// Notes a function of another part that its bare name calls.
    pub fn borrow_bare_function(&mut self, name: &str) {
        if let Some(facts) = self.known(name).filter(|facts| !facts.bound) {
            facts.is_bare_function = true;
        }
    }

    /// The names, as they first appear.
    pub fn in_order(&self) -> Vec<(&'a str, Facts)> {
        let mut names: Vec<_> =
            self.facts.iter().filter(|(_, facts)| facts.mentions > 0).map(|(name, facts)| (*name, *facts)).collect();
        names.sort_by_key(|(_, facts)| facts.first_mention);
        names
    }

    pub fn get(&self, name: &str) -> Facts {
        self.facts.get(name).copied().unwrap_or_default()
    }

    pub fn known(&mut self, name: &str) -> Option<&mut Facts> {
        self.facts.get_mut(name)
    }

    pub fn entry(&mut self, name: &'a str) -> &mut Facts {
        self.facts.entry(name).or_default()
    }

    fn note(&mut self, pair: &Pair, text: &'a str) {
        let spelt = |pair: &Pair| spelling(text, pair);
        let counts = |sign: Pair| {
            sign.as_rule() == Rule::arithmetic
                || (sign.as_rule() == Rule::comparison
                    && sign.as_str().starts_with(['<', '>'])
                    && sign.as_str() != "<>")
        };
        if pair.as_rule() == Rule::chain && pair.clone().into_inner().any(counts) {
            children(pair, Rule::operand).for_each(|operand| self.entry(spelt(&operand).trim()).used_as_number = true);
        }
        match pair.as_rule() {
            Rule::name => {
                let facts = self.entry(spelt(pair));
                if facts.mentions == 0 {
                    facts.first_mention = pair.as_span().start();
                }
                facts.mentions += 1;
                self.has_reals |= matches!(pair.as_str(), "float" | "float64" | "double");
            }
            Rule::number => self.has_reals |= pair.as_str().contains('.'),
            Rule::member => self.entry(spelt(&pair.clone().first())).used_as_member = true,
            Rule::short_double | Rule::short_single => self.entry(spelt(pair)).used_as_member = true,
            Rule::arithmetic => {
                self.shifts_bits |= matches!(pair.as_str(), "<<" | "shl");
                self.divides |= pair.as_str() == "/";
            }
            Rule::index => self.entry(spelt(pair).trim()).used_as_number = true,
            Rule::operand => self.note_operand(pair, text),
            Rule::break_statement | Rule::continue_statement => self.counts_loops |= has(pair, Rule::number),
            Rule::class_head if children(pair, Rule::name).any(|name| name.as_str() == ITSELF) => {}
            Rule::patterns | Rule::parameter | Rule::declarator | Rule::lambda | Rule::outer_statement => {
                for name in children(pair, Rule::name) {
                    let facts = self.entry(spelt(&name));
                    facts.bound = true;
                    facts.is_declared |= pair.as_rule() == Rule::declarator;
                    facts.is_made |= !matches!(pair.as_rule(), Rule::parameter | Rule::outer_statement);
                }
                if let (Some(name), Some(value)) = (child(pair, Rule::name), child(pair, Rule::initial)) {
                    self.note_value(spelt(&name), &value, text);
                }
            }
            Rule::function_head | Rule::typed_function | Rule::bare_function | Rule::class_head => {
                let Some(name) = child(pair, Rule::name) else { return };
                let parameters = children(pair, Rule::parameters).flat_map(Pair::into_inner);
                let parameters =
                    parameters.filter_map(|parameter| child(&parameter, Rule::name)).map(|name| spelt(&name));
                self.functions.insert(spelt(&name), parameters.collect());
                let facts = self.entry(spelt(&name));
                facts.bound = true;
                facts.is_class |= pair.as_rule() == Rule::class_head;
                facts.is_bare_function |= pair.as_rule() == Rule::function_head && !has(pair, Rule::parameters);
            }
            Rule::enum_statement => {
                children(pair, Rule::name).for_each(|name| self.entry(spelt(&name)).is_class = true)
            }
            Rule::create_statement => {
                let name = pair.clone().into_inner().nth(1).and_then(|item| super::words::split(spelt(&item)).next());
                let facts = self.entry(name.unwrap_or(""));
                (facts.bound, facts.is_made) = (true, true);
            }
            Rule::statement if has(pair, Rule::assign_op) => {
                let right = child(pair, Rule::values).map_or("", |values| values.as_str());
                let mut sources =
                    super::words::split(right).filter(|word| !COPIERS.contains(word) || *word == right.trim());
                let only_source = sources.next().filter(|_| sources.next().is_none());
                let field = super::field::name_of(self.world);
                let is_field = |word: &str| field.is_some() && self.world.spelling(word) == field;
                let (saves, restores) =
                    (only_source.is_some_and(is_field), is_field(pair.clone().first().as_str().trim()));
                self.field_saved |= saves && !self.field_restored;
                if let Some(values) = child(pair, Rule::values) {
                    self.note_value(spelt(&pair.clone().first()).trim(), &values, text);
                }
                if only_source.is_some()
                    && restores
                    && self.field_saved | (Some(pair.clone().first().as_str().trim()) == field)
                {
                    self.field_restored = true;
                    return;
                }
                let is_union = child(pair, Rule::assign_op).is_some_and(|op| matches!(op.as_str(), "|=" | "&="));
                for target in pair.clone().first().into_inner().filter_map(|left| child(&left, Rule::operand)) {
                    self.note_target(&target, is_union, text);
                }
            }
            Rule::statement => {
                self.entry(super::words::split(spelt(pair)).next().unwrap_or("")).calls_for_effect += 1;
            }
            Rule::call_phrase => {
                self.entry(super::words::split(spelt(pair)).nth(1).unwrap_or("")).calls_for_effect += 1;
            }
            Rule::put_phrase if has(pair, Rule::k_put) => {
                children(pair, Rule::operand).for_each(|target| self.note_target(&target, false, text))
            }
            Rule::put_phrase => children(pair, Rule::operand).for_each(|to| self.entry(spelt(&to)).added_to = true),
            Rule::chain if children(pair, Rule::arithmetic).any(|op| matches!(op.as_str(), "|" | "&" | "∪" | "∩")) =>
            {
                children(pair, Rule::operand).for_each(|operand| self.entry(spelt(&operand)).used_as_set = true);
            }
            _ => {}
        }
    }

    fn note_value(&mut self, name: &'a str, value: &Pair, text: &'a str) {
        let written = value.as_str().trim();
        let first = super::words::split(written)
            .find(|word| *word != "new")
            .filter(|_| written.starts_with(char::is_alphabetic));
        let facts = self.entry(name);
        facts.given_items |= written.starts_with(['[', '{'])
            || (first.and_then(Kind::named).is_some_and(Kind::is_container) && !written.contains('['));
        facts.given_nothing |= matches!(written, "[]" | "{}");
        facts.given_number |= written.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
        let group = value.clone().into_inner().flatten().take(4).find(|part| part.as_rule() == Rule::group);
        let fields: Vec<_> = group
            .iter()
            .flat_map(|group| children(group, Rule::named))
            .map(|field| spelling(text, &field.first()))
            .collect();
        if !fields.is_empty() {
            self.records.insert(name, fields);
        }
    }

    fn note_target(&mut self, target: &Pair, is_union: bool, text: &'a str) {
        let mut parts = target.clone().into_inner();
        let Some(first) = parts.next() else { return };
        match (first.as_rule(), parts.next().map(|postfix| postfix.as_rule())) {
            (Rule::name, None) => {
                let facts = self.entry(spelling(text, &first));
                facts.bound = true;
                (facts.assigned, facts.is_made) = (true, true);
                facts.used_as_set |= is_union;
            }
            (Rule::name, Some(Rule::subscript)) => {
                let indices: usize =
                    children(target, Rule::subscript).map(|subscript| subscript.into_inner().len()).sum();
                let facts = self.entry(spelling(text, &first));
                facts.item_assigned = true;
                facts.item_assignments += 1;
                facts.row_assigned |= indices == 1;
            }
            (Rule::group | Rule::list, None) => {
                let names: HashSet<_> = super::words::split(spelling(text, &first)).collect();
                let is_plain = !first.as_str()[1..].contains(['[', '(']);
                names.into_iter().filter(|_| is_plain).for_each(|name| self.entry(name).bound = true);
            }
            _ => {}
        }
    }

    fn note_operand(&mut self, operand: &Pair, text: &'a str) {
        let mut parts = operand.clone().into_inner().peekable();
        let Some(name) = parts.next_if(|first| first.as_rule() == Rule::name) else { return };
        if parts.peek().is_some_and(|postfix| postfix.as_rule() == Rule::arguments) {
            self.entry(spelling(text, &name)).called = true;
        }
        let (subject, verb) = match parts.peek().map(|postfix| (postfix.as_rule(), postfix.clone().into_inner().next()))
        {
            Some((Rule::member, Some(method))) => (spelling(text, &name), method.as_str()),
            Some((Rule::arguments, Some(first))) => (spelling(text, &first).trim_end(), name.as_str()),
            _ => (spelling(text, &name), ""),
        };
        let subscripts = parts.take_while(|postfix| postfix.as_rule() == Rule::subscript);
        let has_rows = subscripts.clone().count() > 1;
        let indices = subscripts.map(|subscript| subscript.into_inner().len()).sum();
        if subject.len() < 100 {
            let facts = self.entry(subject);
            facts.indices = facts.indices.max(indices);
            facts.has_rows |= has_rows;
            facts.indexed_mentions += usize::from(indices > 0);
            facts.added_to |= ADDERS.contains(&verb);
            facts.pushed_to |= PUSHERS.contains(&verb);
            facts.used_as_set |= matches!(verb, "union" | "intersection" | "discard" | "update" | "difference");
        }
    }
}
