//! JavaScript's members that are not plain: read-only, hidden, or with a getter or a setter. An object keeps their descriptors
//! among its extras, so only a member that is missing from the object itself is looked for here.

use super::Vm;
use crate::lang::bytecode::{Kinds, Platform};
use crate::lang::runtime::{Handle, Result, Table, Value};

/// The key of the extra that says that an object takes no new members.
pub const CLOSED: Value = Value::True;

impl Vm {
    pub fn descriptors(&mut self, object: Value) -> Result<Option<Handle<Table>>> {
        let may_have =
            self.extras != Value::Unset && object.is(Kinds::OBJECT) && self.user_rules().platform == Platform::Node;
        if may_have { self.extras_of(object) } else { Ok(None) }
    }

    pub fn descriptor(&mut self, object: Value, key: Value) -> Result<Option<Handle<Table>>> {
        let Some(all) = self.descriptors(object)? else { return Ok(None) };
        self.lookup(all, key)?.map(|descriptor| self.table(descriptor)).transpose()
    }

    pub fn setting(&self, descriptor: Handle<Table>, name: &str) -> Value {
        self.heap[descriptor]
            .entries()
            .find(|entry| self.as_str(entry.key) == Some(name))
            .map_or(Value::Undefined, |entry| entry.value)
    }

    pub fn read_described(&mut self, descriptor: Handle<Table>, receiver: Value) -> Result<Value> {
        match self.setting(descriptor, "get") {
            Value::Undefined => Ok(self.setting(descriptor, "value")),
            getter => self.call_on(getter, Some(receiver), &[]),
        }
    }

    /// Stores in a member that the object itself lacks, and says whether that has settled it.
    pub(super) fn write_described(&mut self, object: Value, key: Value, value: Value) -> Result<bool> {
        let Some(descriptor) = self.descriptor(object, key)? else {
            return Ok(self.descriptor(object, CLOSED)?.is_some());
        };
        match self.setting(descriptor, "set") {
            Value::Undefined if self.setting(descriptor, "writable") == Value::True => {
                let name = self.new_text("value")?;
                self.insert(descriptor, name, value)?;
            }
            Value::Undefined => {}
            setter => _ = self.call_on(setter, Some(object), &[value])?,
        }
        Ok(true)
    }
}
