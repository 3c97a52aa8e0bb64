//! A view of a large collection, such as Java's `subList`, is an object of the prelude that answers the cheap questions
//! by itself. For anything else the library gets the copy that its `_whole_` makes.
//!
//! Its methods are slower than a list's, so one that is used much gives way to its copy.

use super::Vm;
use super::call::Arguments;
use crate::lang::bytecode::{Code, Register};
use crate::lang::runtime::{Handle, Result, Seq, Table, VALUE_BYTES, Value};

const WHOLE: &str = "_whole_";
/// The method by which a loop takes the first items of an object, since it may stop before it needs them all.
const NTH: &str = "_nth_";
/// One item in this many is taken so.
const NTH_SHARE: usize = 128;
/// The method that takes up to so many items of a view or an iterator at once. Null asks for all.
const TAKE: &str = "_take_";
/// An object whose first field has this name is as long as what that holds, or as the number there.
pub(super) const SIZED_BY: &str = "_sized_by_";
/// About what a stand-in's method costs.
const USE_STEPS: usize = 20;
/// How many calls out a stand-in is replaced.
const NEAR_FRAMES: usize = 4;

pub(super) fn has_stand_ins(code: &Code) -> bool {
    code.classes.iter().flat_map(|class| &class.members).any(|member| code.name(member.0) == WHOLE)
}

impl Vm {
    /// What a stand-in stands for, and any other value itself.
    #[inline]
    pub(super) fn whole(&mut self, value: Value) -> Result<Value> {
        if self.has_stand_ins { Ok(self.call_named(WHOLE, &[value])?.unwrap_or(value)) } else { Ok(value) }
    }

    /// A list of so many of an object's items, or of all, if it can give one.
    pub(super) fn taken_at_once(&mut self, items: Value, most: Option<usize>) -> Result<Option<Value>> {
        self.call_named(TAKE, &[items, most.map_or(Value::Nil, Value::from)])
    }

    /// Puts a stand-in's copy in the variables that hold it: the globals, and those of the program's innermost calls. Once
    /// it has still had `uses` enough to pay for a search of the heap, fields and items get the copy too.
    pub fn give_way(&mut self, stand_in: Value, uses: usize) -> Result<()> {
        let (whole, mut end) = (self.whole(stand_in)?, self.base);
        let replace = |values: &mut [Value]| {
            values.iter_mut().filter(|value| **value == stand_in).for_each(|value| *value = whole)
        };
        replace(&mut self.globals);
        for frame in self.frames.iter().skip(1).rev().take(NEAR_FRAMES) {
            if self.program.code.function_at(frame.pc as usize - 1).source.is_some() {
                replace(&mut self.stack[frame.base as usize..end]);
            }
            end = frame.base as usize;
        }
        self.charge((self.globals.len() + self.base - end) / 4)?;
        let search = self.heap.extent::<Seq>() + self.heap.extent::<Table>() + self.heap.bytes / (4 * VALUE_BYTES);
        if uses.saturating_mul(USE_STEPS) < search {
            Ok(())
        } else {
            self.charge(search).map(|()| self.replace_on_heap(stand_in, whole))
        }
    }

    fn replace_on_heap(&mut self, stand_in: Value, whole: Value) {
        for list in (0..self.heap.extent::<Seq>()).map(Handle::<Seq>::numbered) {
            let items = &mut self.heap.unnoted_mut(list).items;
            for position in 0..items.unpacked().len() {
                if items.unpacked()[position] == stand_in {
                    items.set(position, whole);
                }
            }
        }
        for table in (0..self.heap.extent::<Table>()).map(Handle::<Table>::numbered) {
            for slot in 0..self.heap.unnoted(table).slots().len() {
                if self.heap.unnoted(table).slots()[slot].value == stand_in
                    && !self.is_library_object(Value::Object(table))
                {
                    *self.heap.unnoted_mut(table).value_mut(slot) = whole;
                }
            }
        }
    }

    /// The first position of a loop that begins by `NTH`: a pair of the items taken and of those to take.
    pub(super) fn start_by_places(&mut self, items: Value) -> Result<Option<Value>> {
        if self.member_named(items, NTH).is_none() {
            return Ok(None);
        }
        let few = self.length(items)? / NTH_SHARE;
        Ok((few > 0).then(|| self.new_pair(Value::Int(0), few.into())))
    }

    /// The next item of such a loop and the position after it. In the end a list takes the object's place in `state`.
    pub(super) fn next_by_place(&mut self, state: Register) -> Result<Option<(Value, Value)>> {
        let (object, position) = (self.get(state), self.seq(self.get(state + 1))?);
        let [at, few] = [0, 1].map(|part| self.heap[position].items[part].as_int().unwrap_or(0));
        if at < few && at < self.length(object)? as i64 {
            let item = self.call_named(NTH, &[object, at.into()])?;
            return Ok(item.map(|item| (item, self.new_pair((at + 1).into(), few.into()))));
        }
        let (items, mut position) = (self.walkable(object)?, at as usize);
        self.put(state, items);
        Ok(self.next_item(items, &mut position)?.map(|item| (item, position.into())))
    }

    /// `whole` of each, if the program itself hands a stand-in to the library. The prelude knows what it does.
    pub(super) fn wholes(&mut self, values: &[Value]) -> Result<Option<Vec<Value>>> {
        if !self.is_handing_over(values) {
            return Ok(None);
        }
        values.iter().map(|&value| self.whole(value)).collect::<Result<_>>().map(Some)
    }

    fn is_handing_over(&self, values: &[Value]) -> bool {
        self.has_stand_ins
            && values.iter().any(|&value| self.member_named(value, WHOLE).is_some())
            && self.code().function_at(self.pc.saturating_sub(1)).source.is_some()
    }

    /// Does that for the arguments in these places. Says whether there was any.
    pub(super) fn make_whole(&mut self, arguments: Arguments, places: std::ops::Range<usize>) -> Result<bool> {
        let Arguments { first, count, .. } = arguments;
        if !self.is_handing_over(&self.stack[first..][places.clone()]) {
            return Ok(false);
        }
        // The method's frame may lie over staged arguments.
        let mut values = self.stack[first..][..count].to_vec();
        for value in &mut values[places] {
            *value = self.whole(*value)?;
        }
        self.stack[first..][..count].copy_from_slice(&values);
        Ok(true)
    }
}
