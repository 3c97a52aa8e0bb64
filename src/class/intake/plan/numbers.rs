//! Which number in a name is the part. It is settled for all the names in a folder together.

use std::collections::{BTreeMap, BTreeSet};

use super::step::{Lead, Number, Role, Step};
use crate::class::intake::names::Likeness;
use crate::class::intake::words::{Parts, Word};
use crate::judge::PartNumber;

/// What is known of a file or folder apart from its own name.
#[derive(Clone, Default)]
pub struct Inside {
    /// By the names within it.
    pub named: BTreeSet<PartNumber>,
    /// By headings.
    pub headed: BTreeSet<PartNumber>,
    /// Something right in it has words of its own in its name.
    pub has_names: bool,
    /// It is a text with code in it.
    pub is_code: bool,
    /// Canvas adds `-1` to the name of a file that is sent again.
    pub is_from_canvas: bool,
}

impl Inside {
    /// A program may keep the headings of code carried over from earlier parts.
    fn contradicts(&self, part: PartNumber) -> bool {
        self.named.iter().any(|&named| named != part) || self.headed.last().is_some_and(|&last| last != part)
    }

    fn confirms(&self, part: PartNumber) -> bool {
        !self.contradicts(part) && (self.named.contains(&part) || self.headed.len() == 1)
    }
}

/// The same place in the names of siblings: whether it opens the name, whether it is a lab's, and its rank otherwise.
type Slot = (bool, bool, usize);

/// The numbers in one slot, for each of the names that they stand beside.
#[derive(Default)]
struct Column {
    values: BTreeMap<String, Vec<usize>>,
    /// The least of the values that no other number in their name competes with.
    first_alone: Option<usize>,
    in_range: usize,
    contradicted: usize,
    has_folder: bool,
    has_surname: bool,
}

impl Column {
    fn all(&self) -> impl Iterator<Item = usize> + Clone {
        self.values.values().flatten().copied()
    }

    fn is_not_parts(&self, is_leading: bool, count: usize) -> bool {
        let beyond =
            |values: &mut dyn Iterator<Item = usize>| BTreeSet::from_iter(values.filter(|&value| value > count)).len();
        let runs_past = self.values.values().any(|own| beyond(&mut own.iter().copied()) > 1)
            || beyond(&mut self.all()) > if is_leading { 1 } else { self.in_range.max(1) };
        let is_one_each = self.values.values().all(|own| !varies(own.iter().copied()))
            && BTreeSet::from_iter(self.all()).len() == self.values.len();
        let is_register = is_leading && self.has_surname && is_one_each && self.values.len() > 2;
        runs_past || is_register || self.is_belied()
    }

    /// By what the files hold.
    fn is_belied(&self) -> bool {
        self.contradicted > 0 && self.contradicted * if self.has_folder { 4 } else { 2 } > self.in_range
    }
}

fn varies(mut values: impl Iterator<Item = usize>) -> bool {
    values.next().is_some_and(|first| values.any(|other| other != first))
}

/// What a column says of one of its numbers.
#[derive(Clone, Copy)]
struct Evidence {
    is_not_parts: bool,
    varies: bool,
    /// Where its run of parts begins, if nothing in the files speaks against one.
    first_part: Option<usize>,
    names: usize,
}

pub struct Siblings<'a> {
    pub parts: &'a Parts,
    /// They lie at the top of the pile, and one part is being graded, so `a1` and `a2` are people.
    pub is_one_each: bool,
    /// A folder above them is named for a part in so many words.
    pub is_within_part: bool,
}

/// The numbers of names, by the words before and after them: `Lee_1`, `Lee_2`. A longer name that starts as they do has
/// its part where they have theirs, so `Lee_2 method 1` is part 2.
#[derive(Default)]
struct Runs(BTreeMap<Vec<String>, BTreeSet<usize>>);

impl Runs {
    fn key(step: &Step, at: usize, length: usize) -> Vec<String> {
        let word = |index: usize| if index == at { String::new() } else { step.words[index].lower.clone() };
        (0..length).map(word).collect()
    }

    fn add(&mut self, step: &Step, number: &Number) {
        self.0.entry(Self::key(step, number.at, step.words.len())).or_default().insert(number.value);
    }

    /// The numbers that shorter names have in the place of this one.
    fn beside(&self, step: &Step, number: &Number) -> BTreeSet<usize> {
        let keys = (number.at + 1..step.words.len()).map(|length| Self::key(step, number.at, length));
        keys.filter_map(|key| self.0.get(&key)).flatten().copied().collect()
    }
}

impl Siblings<'_> {
    pub fn settle(&self, siblings: &mut [(&mut Step, &Inside)]) {
        let (mut columns, mut runs) = (BTreeMap::<Slot, Column>::new(), Runs::default());
        for (step, inside) in siblings.iter() {
            let is_alone = step.numbers.iter().filter(|number| number.lead != Lead::Lab).count() == 1;
            for (number, slot) in step.numbers.iter().zip(slots(step)) {
                let column = columns.entry(slot).or_default();
                column.values.entry(name_of(step)).or_default().push(number.value);
                column.first_alone = column.first_alone.into_iter().chain(is_alone.then_some(number.value)).min();
                let part = self.part_of(number);
                column.in_range += usize::from(part.is_some());
                column.contradicted +=
                    usize::from(number.lead != Lead::Task && part.is_some_and(|part| inside.contradicts(part)));
                if number.lead != Lead::Lab && part.is_some_and(|part| !inside.contradicts(part)) {
                    runs.add(step, number);
                }
                column.has_folder |= !step.is_file;
                column.has_surname |= likeness(step) == Likeness::Known;
            }
        }
        let evidence = |(slot, column): (&Slot, &Column)| {
            let is_not_parts =
                if slot.1 { column.is_belied() } else { column.is_not_parts(slot.0, self.parts.count()) };
            let first_part = column.first_alone.filter(|_| column.contradicted == 0);
            (*slot, Evidence { is_not_parts, varies: varies(column.all()), first_part, names: column.values.len() })
        };
        let evidence: BTreeMap<Slot, Evidence> = columns.iter().map(evidence).collect();
        let is_unnumbered = |step: &&Step| step.numbers.iter().all(|number| number.lead != Lead::Word);
        let unnumbered =
            BTreeSet::from_iter(siblings.iter().map(|(step, _)| &**step).filter(is_unnumbered).map(name_of));
        for (step, inside) in siblings {
            let name = name_of(step);
            let seen = slots(step).into_iter().map(|slot| (evidence[&slot], &columns[&slot].values[&name][..]));
            self.choose(step, inside, &Vec::from_iter(seen), &runs, unnumbered.contains(&name));
        }
    }

    /// `lab32` is part 2 of lab 3.
    fn part_of(&self, number: &Number) -> Option<PartNumber> {
        let is_joined = number.lead == Lead::Lab && (11..100).contains(&number.value);
        self.parts.numbered(Some(if is_joined { number.value % 10 } else { number.value }))
    }

    /// `seen` has, for each number, its column and the values that stand there beside the same name. `has_namesake`
    /// says that this name is also there with no number joined to it, as `jsmith` is beside `jsmith2`.
    fn choose(&self, step: &mut Step, inside: &Inside, seen: &[(Evidence, &[usize])], runs: &Runs, has_namesake: bool) {
        let numbers = std::mem::take(&mut step.numbers);
        let varies_here = |index: usize| varies(seen[index].1.iter().copied());
        let is_in_class = step.roles.contains(&Role::Group) && step.own_words().next().is_none() && numbers.len() == 1;
        let rank = |index: usize| {
            let (number, (column, own)) = (&numbers[index], seen[index]);
            let part = self.part_of(number).filter(|_| step.part.is_none())?;
            // A place in the register: `2. Ivanov`.
            let is_dotted = step.gap(number.at + 1) == ". ";
            let is_listed = is_dotted && likeness(step) >= Likeness::Pair;
            // Under several headings `2. Kim` is a whole lab. `2. Removal` only carries over the `1. Check` beside it.
            let is_whole_lab = is_dotted && likeness(step) >= Likeness::Capitalised && inside.headed.len() > 1;
            let carries_over = !varies_here(index) && column.first_part.is_some_and(|first| first < number.value);
            let is_likely = match number.lead {
                Lead::Task => true,
                _ if self.is_within_part => false,
                // `9A-02` is a place in that class's register.
                _ if is_in_class && (number.is_padded || self.is_one_each) => false,
                _ if step.game().is_some_and(|game| game.contains(&number.at)) && !varies_here(index) => false,
                _ if is_whole_lab && !carries_over => false,
                _ if is_listed && likeness(step) == Likeness::Known => varies_here(index),
                Lead::Lab => (varies_here(index) || number.value > 10) && !inside.contradicts(part),
                Lead::Untitled => varies_here(index),
                Lead::Letter => column.varies && column.first_part == Some(1) && !self.is_one_each,
                _ if is_code(step, number) => {
                    varies_here(index) && !number.is_padded && !self.is_one_each && numbers.len() == 1
                }
                // The 2 of `Rao2_T1` is the login's.
                Lead::Word if numbers.iter().any(|other| other.lead == Lead::Short) => false,
                Lead::Word => {
                    column.varies || column.names > 1 || (step.is_file && likeness(step) >= Likeness::Capitalised)
                }
                // `Lesson 2` is a part only beside `Lesson 1`.
                Lead::Nothing if !step.is_file && step.words.len() > 1 => {
                    column.varies || column.names > 1 || inside.confirms(part)
                }
                Lead::Short | Lead::Nothing => true,
            };
            let is_named = number.lead == Lead::Task && step.gap(number.at + 1) != ".";
            let is_belied = (column.is_not_parts && !is_named) || (!step.is_file && inside.contradicts(part));
            let is_plain = !number.is_padded || matches!(number.lead, Lead::Task | Lead::Short);
            let beside = runs.beside(step, number);
            // The 2 of `1 method 2` counts methods.
            let is_resent = inside.is_from_canvas && number.at + 1 == step.words.len() && step.gap(number.at) == "-";
            let is_count = is_resent || (index > 0 && is_counted_by(step, &numbers[index - 1], number));
            let rank = (
                is_plain && !is_listed,
                beside.iter().any(|&other| other != number.value),
                varies_here(index),
                own.len(),
                is_named,
                !number.is_padded,
                inside.confirms(part),
            );
            (is_likely && !is_belied).then_some((rank, (!beside.is_empty(), !is_count), index, part))
        };
        let mut ranked = Vec::from_iter((0..numbers.len()).filter_map(rank));
        ranked.sort_unstable();
        if let [.., (lesser, _, left, other), (greater, _, right, part)] = ranked[..] {
            // `3.2` is the usual way to write part 2 of lab 3.
            let is_dotted = right == left + 1 && step.gap(numbers[right].at) == ".";
            step.is_guessed |= lesser == greater && other != part && !is_dotted;
        }
        let best = ranked.last().map(|&(.., index, part)| (index, part));
        for (index, number) in numbers.iter().enumerate() {
            let (column, own) = seen[index];
            let is_constant = !column.varies
                && number.lead != Lead::Letter
                && !(number.lead == Lead::Word && has_namesake)
                && (column.names > 1 || (own.len() > 1 && best.is_some()))
                && number.value < 10
                && !number.is_padded
                && !is_code(step, number);
            let has_own_lead = !matches!(number.lead, Lead::Nothing | Lead::Word | Lead::Letter);
            let is_in_lab = best.is_some_and(|(best, _)| best == index + 1 && step.gap(number.at + 1) == ".")
                && !varies_here(index);
            let is_title = matches!(number.lead, Lead::Lab | Lead::Task) && !varies_here(index);
            let role = match best {
                Some((best, part)) if best == index => {
                    step.part = Some(part);
                    Role::Part
                }
                _ if is_constant || is_in_lab || is_title => Role::Common,
                // A second upload of `part2 - Ann Lee`.
                _ if step.is_bracketed(number.at) && number.at > 0 && step.roles[number.at - 1] == Role::Part => {
                    step.revision += number.value as i64;
                    Role::Serial
                }
                _ => Role::Own,
            };
            step.roles[number.at - usize::from(has_own_lead)..=number.at].fill(role);
        }
        if let Some(game) = step.game().filter(|game| !step.roles[game.clone()].contains(&Role::Part)) {
            step.roles[game].fill(Role::Common);
        }
    }
}

/// Whether one word in lower case, and no name, stands between two numbers.
fn is_counted_by(step: &Step, earlier: &Number, number: &Number) -> bool {
    earlier.lead != Lead::Lab
        && number.at == earlier.at + 2
        && matches!(number.lead, Lead::Nothing | Lead::Word)
        && Likeness::of(&step.words[earlier.at + 1..number.at]) == Likeness::Word
}

/// A letter and a number, as in `m01`.
fn is_code(step: &Step, number: &Number) -> bool {
    number.lead == Lead::Word
        && step.words[number.at - 1].is_letter()
        && (number.is_padded || step.own_words().count() == 1)
}

fn slots(step: &Step) -> Vec<Slot> {
    let mut slots: Vec<Slot> = Vec::new();
    for number in &step.numbers {
        let kind = (number.at == 0, number.lead == Lead::Lab);
        slots.push((kind.0, kind.1, slots.iter().filter(|slot| (slot.0, slot.1) == kind).count()));
    }
    slots
}

pub fn name_of(step: &Step) -> String {
    Vec::from_iter(step.own_words().map(|word| word.lower.as_str())).join(" ")
}

fn likeness(step: &Step) -> Likeness {
    Likeness::of(&Vec::<Word>::from_iter(step.own_words().cloned()))
}
