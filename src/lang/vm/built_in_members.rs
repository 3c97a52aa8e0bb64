//! The members that JavaScript's values inherit from its own prototypes, which are no objects here.

use super::{Vm, messages};
use crate::lang::bytecode::{Kinds, Platform};
use crate::lang::runtime::{Interrupt, Missing, Result, Value};

const OF_OBJECTS: &str =
    "constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf __proto__";
const OF_KINDS: [(Kinds, &str); 5] = [
    (
        Kinds::LIST,
        "at concat copyWithin entries every fill filter find findIndex findLast findLastIndex flat flatMap forEach \
        includes indexOf join keys lastIndexOf map pop push reduce reduceRight reverse shift slice some sort splice \
        toReversed toSorted toSpliced unshift values with",
    ),
    (
        Kinds::STRING,
        "at charAt charCodeAt codePointAt concat endsWith includes indexOf lastIndexOf localeCompare match matchAll \
        padEnd padStart repeat replace replaceAll search slice split startsWith substr substring toLowerCase \
        toUpperCase trim trimEnd trimStart",
    ),
    (Kinds::DICT, "clear delete entries forEach get has keys set size values"),
    (Kinds::SET, "add clear delete entries forEach has keys size values"),
    (Kinds::FUNCTION, "apply bind call name"),
];

impl Vm {
    pub fn has_built_in_member(&self, mut owner: Value, key: Value) -> bool {
        let Some(name) = self.as_str(key) else { return false };
        let is_among = |names: &str| names.contains(name) && names.split(' ').any(|known| known == name);
        if !is_among(OF_OBJECTS) {
            return OF_KINDS.iter().any(|&(kinds, names)| owner.is(kinds) && is_among(names));
        }
        // A search through this chain has already ended, so it has no loop.
        while let Value::Object(object) = owner
            && self.heap[object].form.missing != Missing::ROOT
            && let Missing::Inherits(parent) = self.heap[object].form.missing
        {
            owner = parent;
        }
        !owner.is_nil()
    }

    /// What was found under a key. `undefined` is refused where the real value would have a member.
    pub(super) fn unless_built_in(&self, found: Value, owner: Value, key: Value) -> Result<Value> {
        let is_doubtful = found == Value::Undefined && self.rules().platform == Platform::Node;
        match self.as_str(key).filter(|_| is_doubtful && self.has_built_in_member(owner, key)) {
            Some(name) => Err(Interrupt::unsupported(messages::unsupported_member(name, self.kind_name(owner)))),
            None => Ok(found),
        }
    }
}
