//! Equality, order and sorting.

use std::cmp::Ordering;

use super::shortcuts::order_of_numbers;
use super::{DECLINED, Vm, messages};
use crate::lang::bytecode::{ErrorKind, Kinds, Mixing, Platform};
use crate::lang::runtime::{Handle, Interrupt, Result, Seq, Table, VALUE_BYTES, Value};
use crate::lang::syntax::ast::{CompareOp, Special};

/// What comparing two items of a container costs, in steps.
const ITEM_STEPS: usize = 3;

/// Signs come before digits and digits before letters. Then small letters come before capitals.
pub fn collated(a: &str, b: &str) -> Ordering {
    const MARKED: [&str; 9] = ["aàáâãäå", "cç", "eèéêë", "iìíîï", "nñ", "oòóôõö", "uùúûü", "yýÿ", "её"];
    let weight = |letter: char| {
        let small = letter.to_lowercase().next().unwrap_or(letter);
        let family = MARKED.iter().find(|family| !small.is_ascii() && family.contains(small));
        (letter.is_alphanumeric(), family.and_then(|family| family.chars().next()).unwrap_or(small))
    };
    let by_case = || a.chars().map(char::is_uppercase).cmp(b.chars().map(char::is_uppercase));
    a.chars().map(weight).cmp(b.chars().map(weight)).then_with(by_case).then_with(|| a.cmp(b))
}

/// Strings are compared, and paid for, by this many bytes at a time.
const COMPARED_BYTES: usize = 64;

impl Vm {
    /// The operator, by the running function's rules.
    pub fn compare(&mut self, op: CompareOp, a: Value, b: Value) -> Result<bool> {
        let loose = self.rules().mixing == Mixing::Loose;
        let wanted: fn(Ordering) -> bool = match op {
            CompareOp::Equal if loose => return self.loose_equal(a, b),
            CompareOp::Equal if self.rules().compares_content || a.is(Kinds::TUPLE) || self.is_structural(a) => {
                return self.equal(a, b);
            }
            CompareOp::Equal | CompareOp::Same => return self.same(a, b),
            CompareOp::In => return self.contains(b, a),
            CompareOp::NotEqual if let Some(result) = self.call_named("__ne__", &[a, b])? => return self.truth(result),
            CompareOp::NotEqual => return Ok(!self.compare(CompareOp::Equal, a, b)?),
            CompareOp::NotSame => return Ok(!self.same(a, b)?),
            CompareOp::NotIn => return Ok(!self.contains(b, a)?),
            CompareOp::Less => Ordering::is_lt,
            CompareOp::LessEqual => Ordering::is_le,
            CompareOp::Greater => Ordering::is_gt,
            CompareOp::GreaterEqual => Ordering::is_ge,
        };
        let own = match op {
            CompareOp::Less => self.call_special(Special::Less, &[a, b])?,
            // Python turns the operands round.
            CompareOp::Greater
                if self.rules().platform == Platform::Python
                    && matches!((a, b), (Value::Object(_), Value::Object(_)))
                    && self.special(a, Special::Greater).is_none() =>
            {
                self.call_special(Special::Less, &[b, a])?
            }
            CompareOp::Greater => self.call_special(Special::Greater, &[a, b])?,
            CompareOp::LessEqual => self.call_named("__le__", &[a, b])?,
            _ => self.call_named("__ge__", &[a, b])?,
        };
        match own {
            Some(DECLINED) => Err(self.cannot_order(a, b)),
            Some(result) => self.truth(result),
            None if loose => Ok(self.loose_order(a, b)?.is_some_and(wanted)),
            None => Ok(self.partial_order(a, b)?.is_some_and(wanted)),
        }
    }

    pub(super) fn is_structural(&self, value: Value) -> bool {
        let Value::Object(object) = value else { return false };
        let (form, class) = (self.heap[object].form, self.code().class(self.heap[object].form.class));
        // What `new` makes of a value type is reached through pointers, which compare as places.
        class.structural && (form.by_value || !class.by_value)
    }

    /// Numbers and strings by value, everything else by identity.
    pub fn same(&mut self, a: Value, b: Value) -> Result<bool> {
        if matches!(a, Value::Big(_)) != matches!(b, Value::Big(_)) && self.user_rules().mixing == Mixing::Loose {
            return Ok(false);
        }
        let by_value = [Kinds::INT | Kinds::REAL | Kinds::CHAR, Kinds::STRING, Kinds::POINTER, Kinds::FUNCTION];
        if by_value.into_iter().any(|kinds| a.is(kinds) && b.is(kinds)) { self.equal(a, b) } else { Ok(a == b) }
    }

    /// By content, as Python's `==`.
    #[inline]
    pub fn equal(&mut self, a: Value, b: Value) -> Result<bool> {
        if let (Value::Int(a), Value::Int(b)) = (a, b) { Ok(a == b) } else { self.equal_others(a, b) }
    }

    fn equal_others(&mut self, a: Value, b: Value) -> Result<bool> {
        use Value::{Dict, List, Object, Pointer, Range, Set, Tuple};

        self.charge(ITEM_STEPS)?;
        let (a, b) = (self.whole(a)?, self.whole(b)?);
        match (a, b) {
            _ if a.is_nil() || b.is_nil() => Ok(a.is_nil() == b.is_nil()),
            (Value::Text(a), Value::Text(b)) if a == b || self.heap[a].byte_length() != self.heap[b].byte_length() => {
                Ok(a == b)
            }
            (Value::Text(a), Value::Text(b)) if self.heap[a].member != self.heap[b].member => Ok(false),
            // A `deque` is no list.
            (List(a), List(b))
                if self.heap[a].kind != self.heap[b].kind && self.rules().platform == Platform::Python =>
            {
                Ok(false)
            }
            (Dict(first), Dict(second))
                if self.heap[first].form.is_ordered_dict && self.heap[second].form.is_ordered_dict =>
            {
                let keys = [self.items(a)?, self.items(b)?].map(|keys| self.new_list(keys));
                let [own, other] = keys;
                Ok(self.equal(own?, other?)? && self.equal_tables(first, second)?)
            }
            (List(a), List(b)) | (Tuple(a), Tuple(b)) => self.equal_seqs(a, b),
            // Only Python keeps the two apart; elsewhere a list is how a tuple gets written.
            (List(a) | Tuple(a), List(b) | Tuple(b)) if self.user_rules().mixing != Mixing::Strict => {
                self.equal_seqs(a, b)
            }
            (Dict(a), Dict(b)) | (Set(a), Set(b)) => self.equal_tables(a, b),
            (Set(set), List(list)) | (List(list), Set(set)) if self.user_rules().mixing == Mixing::Joining => {
                let other = self.new_table();
                self.add_all(Set(other), List(list))?;
                self.equal_tables(set, other)
            }
            (Value::Overloads(a), Value::Overloads(b)) => {
                Ok(self.code().overloads[a].name == self.code().overloads[b].name)
            }
            (Range(a), Range(b)) => Ok(self.heap[a] == self.heap[b]),
            (Pointer(a), Pointer(b)) => Ok(a == b
                || (self.heap[a] == self.heap[b] && !matches!(self.heap[a], crate::lang::runtime::Place::Cell(_)))),
            (Object(_), _) if let Some(result) = self.call_special(Special::Equal, &[a, b])? => {
                Ok(result != DECLINED && self.truth(result)?)
            }
            (_, Object(_)) if !a.is(Kinds::OBJECT) && self.member_named(b, "__eq__").is_some() => {
                self.equal_others(b, a)
            }
            (Object(first), Object(second)) if self.is_structural(a) => {
                Ok(self.heap[first].form.class == self.heap[second].form.class && self.equal_tables(first, second)?)
            }
            _ => Ok(self.order_scalars(a, b)?.map_or(a == b, |order| order == Some(Ordering::Equal))),
        }
    }

    fn equal_seqs(&mut self, a: Handle<Seq>, b: Handle<Seq>) -> Result<bool> {
        Ok(a == b || (self.heap[a].items.len() == self.heap[b].items.len() && self.first_difference(a, b)?.is_none()))
    }

    fn first_difference(&mut self, a: Handle<Seq>, b: Handle<Seq>) -> Result<Option<(Value, Value)>> {
        [a, b].into_iter().try_for_each(|list| self.make_items(list, usize::MAX))?;
        self.deeper(|vm| {
            let mut index = 0;
            while let (Some(first), Some(second)) = (vm.heap[a].items.at(index), vm.heap[b].items.at(index)) {
                vm.charge(1)?;
                if first != second && !vm.equal(first, second)? {
                    return Ok(Some((first, second)));
                }
                index += 1;
            }
            Ok(None)
        })
    }

    fn equal_tables(&mut self, a: Handle<Table>, b: Handle<Table>) -> Result<bool> {
        Ok(a == b || (self.heap[a].len() == self.heap[b].len() && self.is_within(a, b)?))
    }

    /// Whether every entry of `part` is in `whole`.
    fn is_within(&mut self, part: Handle<Table>, whole: Handle<Table>) -> Result<bool> {
        self.deeper(|vm| {
            for (key, value) in vm.pairs(part)? {
                let Some(other) = vm.lookup(whole, key)? else { return Ok(false) };
                if value != other && !vm.equal(value, other)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    /// The order of two numbers or two strings; the inner `None` is for a NaN.
    fn order_scalars(&mut self, a: Value, b: Value) -> Result<Option<Option<Ordering>>> {
        if let (Some(a), Some(b)) = (a.as_int(), b.as_int()) {
            return Ok(Some(Some(a.cmp(&b))));
        }
        if let (Some(first), Some(second)) = (a.as_real(), b.as_real()) {
            // Rounding may have made them equal.
            let exact = |value: Value, real: f64| value.as_int().map_or(real as i128, i128::from);
            let is_tied = first == second && self.user_rules().platform == Platform::Python;
            return Ok(Some(if is_tied {
                Some(exact(a, first).cmp(&exact(b, second)))
            } else {
                first.partial_cmp(&second)
            }));
        }
        if let (Value::Big(_), _) | (_, Value::Big(_)) = (a, b) {
            return self.order_bigs(a, b);
        }
        let (Some(a), Some(b)) = (self.as_string(a), self.as_string(b)) else { return Ok(None) };
        let blocks = a.as_bytes().chunks(COMPARED_BYTES).zip(b.as_bytes().chunks(COMPARED_BYTES));
        let alike = COMPARED_BYTES * blocks.take_while(|(a, b)| a == b && a.len() == COMPARED_BYTES).count();
        let (order, work) = (a.as_bytes()[alike..].cmp(&b.as_bytes()[alike..]), alike / VALUE_BYTES);
        self.charge(work).map(|()| Some(Some(order)))
    }

    /// `None` where neither comes first: a NaN, or sets that only overlap.
    pub(super) fn partial_order(&mut self, a: Value, b: Value) -> Result<Option<Ordering>> {
        use Value::{List, Object, Pointer, Set, Tuple};

        if let Some(first) = self.enum_number(a)
            && let Some(second) = self.enum_number(b).or(b.as_int())
        {
            return Ok(Some(first.cmp(&second)));
        }
        if let (Value::Text(_), Value::Text(_)) = (a, b)
            && self.user_rules().collates
        {
            let (a, b) = (self.string(a)?, self.string(b)?);
            let (order, work) = (collated(&a, &b), a.len().min(b.len()));
            return self.charge(work).map(|()| Some(order));
        }

        if let Some(order) = self.order_scalars(a, b)? {
            return Ok(order);
        }
        let order = match (a, b) {
            (List(first) | Tuple(first), List(second) | Tuple(second)) => match self.first_difference(first, second)? {
                Some((a, b)) => return self.deeper(|vm| vm.partial_order(a, b)),
                None => Some(self.heap[first].items.len().cmp(&self.heap[second].items.len())),
            },
            (Set(first), Set(second)) => {
                let order = self.heap[first].len().cmp(&self.heap[second].len());
                let (smaller, larger) = if order.is_gt() { (second, first) } else { (first, second) };
                return Ok(self.is_within(smaller, larger)?.then_some(order));
            }
            (Pointer(_), _) | (_, Pointer(_)) => self.pointer_distance(a, b).map(|distance| distance.cmp(&0)),
            (Object(_), _) => self.order_objects(a, b)?,
            (_, Object(_)) if self.user_rules().mixing == Mixing::Strict => {
                self.order_objects(b, a)?.map(Ordering::reverse)
            }
            _ => None,
        };
        order.map(Some).ok_or_else(|| self.cannot_order(a, b))
    }

    #[cold]
    fn cannot_order(&self, a: Value, b: Value) -> Interrupt {
        let mixed = a.is(Kinds::TEXT) != b.is(Kinds::TEXT) && (a.is(Kinds::NUMBER) || b.is(Kinds::NUMBER));
        Interrupt::error(ErrorKind::Type, messages::cannot_order(self.describe(a), self.describe(b)))
            .with_hint(mixed.then(messages::convert_hint))
    }

    fn order_objects(&mut self, a: Value, b: Value) -> Result<Option<Ordering>> {
        if let Some(sign) = self.call_special(Special::Compare, &[a, b])? {
            return Ok(self.real(sign)?.partial_cmp(&0.0));
        }
        for (special, order) in [(Special::Less, Ordering::Less), (Special::Greater, Ordering::Greater)] {
            if self.special(a, special).is_some() {
                for (operands, order) in [([a, b], order), ([b, a], order.reverse())] {
                    let opposite = if special == Special::Less { Special::Greater } else { Special::Less };
                    let holds = match self.call_special(special, &operands)? {
                        Some(DECLINED) => return Ok(None),
                        Some(holds) => holds,
                        None => self.call_special(opposite, &[a, b])?.unwrap_or(Value::False),
                    };
                    if self.truth(holds)? {
                        return Ok(Some(order));
                    }
                }
                return Ok(Some(Ordering::Equal));
            }
        }
        if !(self.is_structural(a) && self.is_structural(b)) {
            return Ok(None);
        }
        let mut fields = |object| {
            let values = self.pairs(self.table(object)?)?.into_iter().map(|(_, value)| value).collect();
            self.new_tuple(values)
        };
        let (a, b) = (fields(a)?, fields(b)?);
        self.deeper(|vm| vm.partial_order(a, b))
    }

    /// The natural order, for sorting, `min` and `max`. Values with none between them count as equal.
    #[inline]
    pub fn order(&mut self, a: Value, b: Value) -> Result<Ordering> {
        if let (Value::Int(a), Value::Int(b)) = (a, b) {
            return Ok(a.cmp(&b));
        }
        self.charge(ITEM_STEPS)?;
        if let Some(order) = order_of_numbers(&self.heap, a, b) {
            return Ok(order);
        }
        Ok(self.partial_order(a, b)?.unwrap_or(Ordering::Equal))
    }

    /// `a < b`, which unlike `order` calls a class's own `<` only once.
    #[inline]
    pub fn is_less(&mut self, a: Value, b: Value) -> Result<bool> {
        if self.special(a, Special::Less).is_some() && self.special(a, Special::Compare).is_none() {
            return self.compare(CompareOp::Less, a, b);
        }
        self.order(a, b).map(Ordering::is_lt)
    }

    /// A stable sort in the natural order.
    pub fn sort(&mut self, items: &mut Vec<Value>) -> Result<()> {
        if items.iter().all(|item| matches!(item, Value::Int(_))) {
            self.charge(sorting_steps(items.len()))?;
            items.sort_unstable_by_key(|item| item.as_int());
            return Ok(());
        }
        let own =
            [Special::Compare, Special::Less].into_iter().find_map(|role| Some((role, self.special(items[0], role)?)));
        if let Some((role, comparator)) = own
            && items.iter().all(|&item| self.special(item, role) == Some(comparator))
            && let Some(sorted) = self.sorted_by_reading(items, comparator, role == Special::Compare)?
        {
            *items = sorted;
            return Ok(());
        }
        self.sort_by(items, Self::is_less)
    }

    /// A stable merge sort. The standard one cannot stop at an error, and may panic on an order that
    /// contradicts itself, as a program's can.
    pub fn sort_by<T: Copy>(
        &mut self,
        items: &mut Vec<T>,
        mut less: impl FnMut(&mut Vm, T, T) -> Result<bool>,
    ) -> Result<()> {
        self.charge(sorting_steps(items.len()))?;
        let mut merged = Vec::with_capacity(items.len());
        let mut width = 1;
        while width < items.len() {
            for run in items.chunks(2 * width) {
                let (mut left, mut right) = run.split_at(width.min(run.len()));
                while let ([first, more_left @ ..], [second, more_right @ ..]) = (left, right) {
                    if less(self, *second, *first)? {
                        merged.push(*second);
                        right = more_right;
                    } else {
                        merged.push(*first);
                        left = more_left;
                    }
                }
                merged.extend(left.iter().chain(right));
            }
            std::mem::swap(items, &mut merged);
            merged.clear();
            width *= 2;
        }
        Ok(())
    }

    /// `item in container`.
    pub fn contains(&mut self, container: Value, item: Value) -> Result<bool> {
        self.make_all(container)?;
        match container {
            Value::Dict(table) | Value::Set(table) => Ok(self.find(table, item)?.is_some()),
            Value::List(seq) | Value::Tuple(seq)
                if let Some((found, work)) = super::keys::scan_simple(&self.heap, seq, item) =>
            {
                self.charge(work).map(|()| found)
            }
            Value::Range(range) => Ok(item.as_whole().is_some_and(|number| self.heap[range].contains(number))),
            Value::Text(_) | Value::Char(_) => {
                let part = self.string(item)?.into_owned();
                Ok(self.find_in_text(container, &part, 0..usize::MAX, false)?.is_some())
            }
            Value::Object(_) if let Some(found) = self.call_special(Special::Contains, &[container, item])? => {
                self.truth(found)
            }
            Value::Object(object) if self.special(container, Special::Iterate).is_none() => {
                let key = self.member_key(item)?;
                Ok(self.find(object, key)?.is_some())
            }
            _ => {
                let (items, mut position) = (self.walkable(container)?, 0);
                while let Some(other) = self.next_item(items, &mut position)? {
                    if other == item || self.equal(other, item)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
        }
    }
}

pub(super) fn sorting_steps(count: usize) -> usize {
    2 * count * (count + 1).ilog2() as usize
}
