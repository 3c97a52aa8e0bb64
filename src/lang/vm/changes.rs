//! Counts the changes of the collections that loops of Java and C# go over, as their `modCount` does.
//!
//! Nothing is counted as it happens. A new size is noticed whenever the collection is looked at, and a program that could catch
//! the error has each of its changes followed by a look.

use std::collections::HashMap;

use super::{Vm, messages};
use crate::lang::bytecode::Platform;
use crate::lang::runtime::{Interrupt, Label, Result, Value};
use crate::lang::syntax::ast::Special;

/// A change that only some collections, or some versions of .NET, mind counts as this many.
const DOUBTFUL: i64 = 1 << 32;

/// What a call or an assignment has done to a collection.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// Nothing that a loop minds, unless the size shows it.
    Other,
    Reordered,
    /// C#'s `items[key] = value`.
    Stored,
}

#[derive(Clone, Copy)]
pub(super) struct Counted {
    size: usize,
    changes: i64,
}

/// By whether it is a list, and its handle. An entry may outlive its collection, which is harmless: only differences count.
pub(super) type Watched = HashMap<(bool, usize), Counted>;

impl Vm {
    fn watch_key(&self, items: Value) -> Option<(bool, usize)> {
        match items {
            Value::List(list) => Some((true, list.number())),
            Value::Dict(table) | Value::Set(table) => Some((false, table.number())),
            Value::Object(own) if self.is_library_object(items) && self.special(items, Special::Length).is_some() => {
                Some((false, own.number()))
            }
            _ => None,
        }
    }

    /// How many changes have been seen so far. The collection is watched from now on.
    pub fn changes(&mut self, items: Value) -> Result<i64> {
        let Some(key) = self.watch_key(items) else { return Ok(0) };
        self.watched.entry(key).or_insert(Counted { size: 0, changes: 0 });
        self.note_change(items, Change::Other)
    }

    /// Gives the count of changes, if the collection is watched.
    pub fn note_change(&mut self, items: Value, change: Change) -> Result<i64> {
        let Some(key @ (is_list, _)) = self.watch_key(items) else { return Ok(0) };
        let (size, is_java) = (self.length(items)?, self.user_rules().platform == Platform::Java);
        let is_array = matches!(items, Value::List(list) if self.heap[list].label != Some(Label::List));
        let Some(counted) = self.watched.get_mut(&key) else { return Ok(0) };
        counted.changes = counted.changes.wrapping_add(match change {
            _ if size < counted.size && !is_list && !is_java => DOUBTFUL,
            _ if size != counted.size => 1,
            Change::Reordered if is_list => {
                if is_java {
                    DOUBTFUL
                } else {
                    1
                }
            }
            Change::Stored if !is_array => {
                if is_list {
                    1
                } else {
                    DOUBTFUL
                }
            }
            _ => 0,
        });
        counted.size = size;
        Ok(counted.changes)
    }

    /// Fails if there have been changes since their count was `noted`. Without `is_sure`, the real loop might go on.
    pub fn check_changes(&mut self, items: Value, noted: i64, is_sure: bool) -> Result<()> {
        match self.changes(items)?.wrapping_sub(noted) {
            0 => Ok(()),
            count if is_sure && count % DOUBTFUL != 0 => Err(self.resized_in_loop(items)),
            _ if self.awaits_errors()? => Err(Interrupt::unsupported(messages::doubtful_change())),
            _ => Ok(()),
        }
    }
}
