//! Regular expressions, for every language. Positions count characters.

mod compile;
mod matcher;

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use self::compile::{Pattern, compile};
use self::matcher::Matcher;
use crate::lang::runtime::{Interrupt, OBJECT_BYTES, Result, Str, VALUE_BYTES, Value};
use crate::lang::vm::Vm;

/// What setting a search up costs.
const SEARCH_STEPS: usize = 40;

messages! {
    not_runnable(source) =>
        "the regular expression /{source}/ is not supported",
        "регулярное выражение /{source}/ не поддерживается";
}

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub ignores_case: bool,
    /// `^` and `$` hold at every line.
    pub by_lines: bool,
    pub dot_takes_all: bool,
    /// `\w` and `\b` know the letters of every alphabet.
    pub is_unicode: bool,
    /// `$` also holds before a last line break.
    pub spares_last_break: bool,
}

/// Where a match may lie.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Anywhere,
    AtStart,
    Whole,
}

pub struct Regex {
    pattern: Rc<Pattern>,
    options: Options,
}

pub struct Found {
    pub whole: Range<usize>,
    /// From group 1 on.
    pub groups: Vec<Option<Range<usize>>>,
}

impl Found {
    /// The match and then its groups.
    pub fn ranges(&self) -> impl Iterator<Item = Option<Range<usize>>> {
        std::iter::once(Some(self.whole.clone())).chain(self.groups.iter().cloned())
    }
}

/// A string argument, as the matcher reads it.
pub fn letters(vm: &mut Vm, value: Value) -> Result<Arc<[char]>> {
    if let Some((_, letters)) = vm.heap.searched.as_ref().filter(|searched| searched.0 == value) {
        return Ok(Arc::clone(letters));
    }
    let letters: Arc<[char]> = super::text::owned(vm, value)?.chars().collect();
    if matches!(value, Value::Text(text) if !vm.heap[text].mutable && letters.len() > Str::SHORT) {
        vm.heap.searched = Some((value, Arc::clone(&letters)));
    }
    Ok(letters)
}

/// Compiles a pattern, unless it is one of the last few.
fn recent_pattern(source: &str) -> Option<Rc<Pattern>> {
    const KEPT: usize = 16;
    thread_local!(static RECENT: RefCell<Vec<(String, Rc<Pattern>)>> = RefCell::default());
    RECENT.with_borrow_mut(|recent| {
        if let Some((_, pattern)) = recent.iter().find(|known| known.0 == source) {
            return Some(Rc::clone(pattern));
        }
        let pattern = Rc::new(compile(source)?);
        recent.truncate(KEPT - 1);
        recent.insert(0, (source.to_owned(), Rc::clone(&pattern)));
        Some(pattern)
    })
}

impl Regex {
    /// Flags at the start of the source, as in `(?i)`, add to the options.
    pub fn new(vm: &mut Vm, mut source: &str, mut options: Options) -> Result<Self> {
        if let Some((flags, rest)) = source.strip_prefix("(?").and_then(|rest| rest.split_once(')'))
            && flags.chars().all(|flag| "ims".contains(flag))
        {
            options.ignores_case |= flags.contains('i');
            options.by_lines |= flags.contains('m');
            options.dot_takes_all |= flags.contains('s');
            source = rest;
        }
        let pattern = recent_pattern(source).ok_or_else(|| Interrupt::unsupported(not_runnable(source)))?;
        vm.charge(SEARCH_STEPS + 4 * pattern.code.len())?;
        Ok(Self { pattern, options })
    }

    /// The name of each group from 1 on, if it has one.
    pub fn group_names(&self) -> &[Option<String>] {
        &self.pattern.names
    }

    /// The first match that starts at `from` or later.
    pub fn first(&self, vm: &mut Vm, text: &[char], from: usize, extent: Extent) -> Result<Option<Found>> {
        let slots = Matcher { pattern: &self.pattern, text, options: self.options }.search(vm, from, extent)?;
        Ok(slots.and_then(|slots| {
            let mut ranges = slots.chunks(2).map(|ends| Some(ends[0]?..ends[1]?));
            Some(Found { whole: ranges.next()??, groups: ranges.collect() })
        }))
    }

    /// Up to `most` matches that do not overlap.
    pub fn all(&self, vm: &mut Vm, text: &[char], mut from: usize, most: usize) -> Result<Vec<Found>> {
        let mut matches = Vec::new();
        while matches.len() < most
            && let Some(found) = self.first(vm, text, from, Extent::Anywhere)?
        {
            vm.grow(OBJECT_BYTES + VALUE_BYTES * found.groups.len())?;
            from = found.whole.end + usize::from(found.whole.is_empty());
            matches.push(found);
        }
        Ok(matches)
    }
}
