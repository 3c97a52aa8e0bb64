//! Members by a name that is known only in the run.

use super::{Vm, messages};
use crate::lang::bytecode::{ClassId, ErrorKind, Kinds, Member, PLAIN_CLASS};
use crate::lang::runtime::{Interrupt, Result, Value};

impl Vm {
    /// An object's class, or the class itself.
    fn class_behind(&self, owner: Value) -> ClassId {
        match owner {
            Value::Object(object) => self.heap[object].form.class,
            Value::Class(class) => class as ClassId,
            _ => PLAIN_CLASS,
        }
    }

    fn members_named(&self, class: ClassId, key: Value) -> Vec<Member> {
        let members = self.code().class(class).members.iter();
        members.filter(|member| Some(self.code().name(member.0)) == self.as_str(key)).map(|member| member.1).collect()
    }

    /// The values of the fields that belong to a value's class.
    pub fn shared_fields(&self, owner: Value) -> impl Iterator<Item = Value> {
        let members = self.code().class(self.class_behind(owner)).members.iter();
        members.filter_map(|member| {
            if let Member::Static(global) = member.1 { Some(self.globals[usize::from(global)]) } else { None }
        })
    }

    /// What a value's class has under a name, unless that is a property.
    pub fn shared_member(&mut self, owner: Value, key: Value) -> Result<Option<Value>> {
        self.charge(10)?;
        Ok(match self.members_named(self.class_behind(owner), key)[..] {
            [Member::Static(global), ..] => Some(self.globals[usize::from(global)]),
            [Member::Method(method) | Member::StaticMethod(method), ..] => Some(Value::Overloads(method.into())),
            [] => Some(self.extra_of_class(owner, key)?).filter(|&given| given != Value::Undefined),
            _ => None,
        })
    }

    /// Python's `setattr`.
    pub fn set_named(&mut self, owner: Value, key: Value, value: Value) -> Result<()> {
        let (class, name) = (self.class_behind(owner), self.string(key)?.to_string());
        let members = self.members_named(class, key);
        let inherited =
            self.code().class(class).parent.map(|parent| self.members_named(parent, key)).unwrap_or_default();
        let setter =
            members.iter().find_map(|member| if let Member::Setter(setter) = member { Some(*setter) } else { None });
        self.charge(10)?;
        match (owner, &members[..], setter) {
            (Value::Object(_), _, Some(setter)) => {
                self.call(Value::Overloads(setter.into()), &[owner, value]).map(drop)
            }
            (Value::Object(_), [Member::Getter(_), ..], _) => {
                Err(Interrupt::error(ErrorKind::Member, messages::only_getter(name)))
            }
            (Value::Object(object), ..) => self.set_field(object, key, value),
            (_, &[own @ Member::Static(global), ..], _) if !inherited.contains(&own) => {
                self.globals[usize::from(global)] = value;
                Ok(())
            }
            (_, [Member::Static(_), ..], _) => Err(Interrupt::unsupported(messages::inherited_static(name))),
            (_, [], _) if owner.is(Kinds::FUNCTION) => self.set_extra(owner, key, value),
            (_, [], _) => Err(Interrupt::error(ErrorKind::Member, messages::no_member(self.describe(owner), name))),
            _ => Err(Interrupt::unsupported(messages::unsupported_member(name, self.kind_name(owner)))),
        }
    }
}
