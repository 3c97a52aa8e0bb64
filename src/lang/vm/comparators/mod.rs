//! Sorting by a comparator without calling it.
//!
//! Most comparators go through some keys of their two arguments, such as fields, until one differs. `reading` finds that
//! out from the instructions, by trying every way in which the keys can compare. Each item's keys are then worked out
//! once. The result is that of any stable sort. In any doubt, the caller sorts by calls.

mod reading;
mod terms;

use self::reading::{Key, Reading};
use super::Vm;
use crate::lang::runtime::{Result, VALUE_BYTES, Value};

/// Fewer items are sorted sooner than their comparator is read.
const LEAST_ITEMS: usize = 64;
const MOST_KEYS: usize = 3;

impl Vm {
    /// `is_signed` says that the comparator gives a negative number for "before", rather than true.
    pub fn sorted_by_reading(
        &mut self,
        items: &[Value],
        comparator: Value,
        is_signed: bool,
    ) -> Result<Option<Vec<Value>>> {
        if items.len() < LEAST_ITEMS {
            return Ok(None);
        }
        let mut reading = Reading::new(self, items, is_signed);
        let (found, work) = (reading.keys(comparator), reading.work);
        let (checks, is_narrowed) = (reading.checks, reading.is_narrowed);
        self.charge(2 * work)?;
        let Some(keys) = found else { return Ok(None) };

        let terms = keys.iter().map(|key| &key.term).chain(checks.iter().map(|check| &check.0));
        self.charge(items.len() * (1 + terms.map(|term| 2 * term.size()).sum::<usize>()))?;
        if !checks.iter().all(|(term, shape)| items.iter().all(|&item| term.has_shape(self, item, *shape))) {
            return Ok(None);
        }
        let mut rows = Vec::from_iter((0..items.len()).map(|place| ([0; MOST_KEYS], place)));
        for (column, key) in keys.iter().enumerate() {
            let Some(ranks) = self.ranks(items, key, is_narrowed)? else { return Ok(None) };
            for (row, rank) in rows.iter_mut().zip(ranks) {
                row.0[column] = if key.descends == Some(true) { !rank } else { rank };
            }
        }
        self.charge(super::compare::sorting_steps(items.len()))?;
        rows.sort_unstable_by(|([a, b, c], first), ([x, y, z], second)| (a, b, c, first).cmp(&(x, y, z, second)));
        Ok(Some(rows.into_iter().map(|(_, place)| items[place]).collect()))
    }

    /// Whole numbers in the order of the items' keys, if those are all numbers, all characters or all strings.
    fn ranks(&mut self, items: &[Value], key: &Key, is_narrowed: bool) -> Result<Option<Vec<i64>>> {
        let Some(values) = items.iter().map(|&item| key.term.of(self, item)).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        // A difference must be exact.
        let is_cut = key.is_subtracted && is_narrowed;
        let reach: u64 = if is_cut { 1 << 30 } else { 1 << 52 };
        let whole = |value: &Value| match *value {
            Value::Int(int) => (!key.is_subtracted || int.unsigned_abs() < reach).then_some(int),
            _ => None,
        };
        let real = |value: &Value| {
            let real = value.as_real().filter(|real| real.abs() < reach as f64 && !is_cut)?;
            let bits = Some(real.to_bits() as i64).filter(|&bits| bits != i64::MIN)?;
            matches!(value, Value::Int(_) | Value::Real(_)).then_some(if bits < 0 { bits ^ i64::MAX } else { bits })
        };
        let letter = |value: &Value| if let Value::Char(letter) = value { Some(letter.code()) } else { None };
        match values[0] {
            first if self.enum_member(first).is_some() => {
                Ok(values.iter().map(|&member| self.enum_number(member)).collect())
            }
            Value::Text(_) if !key.is_subtracted && !self.user_rules().collates => self.ranks_of_texts(&values),
            Value::Char(_) => Ok(values.iter().map(letter).collect()),
            _ => Ok(values.iter().map(whole).collect::<Option<_>>().or_else(|| values.iter().map(real).collect())),
        }
    }

    fn ranks_of_texts(&mut self, values: &[Value]) -> Result<Option<Vec<i64>>> {
        let length =
            |&value: &Value| if let Value::Text(text) = value { Some(self.heap[text].byte_length()) } else { None };
        let Some(bytes) = values.iter().map(length).sum::<Option<usize>>() else { return Ok(None) };
        // Calls would stop at the first letters that differ, or never get to these keys.
        if bytes > 8 * VALUE_BYTES * values.len() {
            return Ok(None);
        }
        self.charge(2 * super::compare::sorting_steps(values.len()))?;
        let mut texts = Vec::from_iter(values.iter().filter_map(|&value| self.as_str(value)).zip(0..));
        texts.sort_unstable();
        let mut ranks = vec![0; values.len()];
        for (rank, equal) in (0..).zip(texts.chunk_by(|a, b| a.0 == b.0)) {
            equal.iter().for_each(|&(_, place): &(_, usize)| ranks[place] = rank);
        }
        Ok(Some(ranks))
    }
}
