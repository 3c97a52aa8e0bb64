//! The members that JavaScript's values inherit from its own prototypes, which are no objects here.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::{Vm, messages};
use crate::lang::bytecode::{Kinds, Platform};
use crate::lang::runtime::{Interrupt, Label, Missing, Result, Value};

const MEMBERS: &str = include_str!("built_in_members.txt");

fn inherits(kind: &str, name: &str) -> bool {
    static KINDS: LazyLock<HashSet<(&str, &str)>> = LazyLock::new(|| {
        let words = MEMBERS.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
        let mut kind = "";
        words
            .filter_map(|word| word.strip_suffix(':').map(|next| kind = next).is_none().then_some((kind, word)))
            .collect()
    });
    let kinds: &HashSet<(&str, &str)> = &KINDS;
    kinds.contains(&(kind, name))
}

impl Vm {
    /// What a value is called in [`MEMBERS`].
    fn built_in_kind(&self, value: Value) -> &str {
        match value {
            Value::List(list) => match self.heap[list].label {
                Some(label) if label.has_fixed_length() => "TypedArray",
                Some(Label::MapIterator | Label::MapEntries | Label::SetIterator) => "JsIterator",
                _ => "Array",
            },
            Value::Object(own) => match self.code().class(self.heap[own].form.class) {
                class if class.is_error => "Error",
                class if class.name == "JsEntries" => "JsIterator",
                class if self.is_library_object(value) => &class.name,
                _ => "",
            },
            Value::Tuple(_) => "RegExp",
            Value::Dict(_) => "Map",
            Value::Set(_) => "Set",
            Value::Generator(_) => "Generator",
            Value::Int(_) | Value::Real(_) => "Number",
            _ if value.is(Kinds::STRING) => "String",
            _ if value.is(Kinds::FUNCTION) => "Function",
            _ => "",
        }
    }

    /// Whether the members that a value has here are the library's own business, so that the real one has none of them.
    pub fn hides_members(&self, value: Value) -> bool {
        matches!(self.built_in_kind(value), "RegExp" | "JsDate" | "JsPromise" | "JsIterator" | "JsNumberFormat")
    }

    /// Refuses to look for a member of one of the library's functions, such as `Array`, by a key.
    pub fn check_keyed(&self, owner: Value, key: Value) -> Result<()> {
        match (owner, self.as_str(key)) {
            (Value::Overloads(own), Some(name)) if self.is_library(own) => Err(self.no_such_key(name, owner)),
            _ => Ok(()),
        }
    }

    fn no_such_key(&self, name: &str, owner: Value) -> Interrupt {
        Interrupt::unsupported(messages::unsupported_member(name, self.kind_name(owner)))
    }

    pub fn has_built_in_member(&self, mut owner: Value, key: Value) -> bool {
        let Some(name) = self.as_str(key) else { return false };
        if !inherits("Object", name) {
            return inherits(self.built_in_kind(owner), name);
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
            Some(name) => Err(self.no_such_key(name, owner)),
            None => Ok(found),
        }
    }
}
