//! Methods that a language calls by their names, such as Python's `__truediv__` and JavaScript's `valueOf`, and what an
//! object inherits from a prototype.

use super::{Vm, messages};
use crate::lang::bytecode::{ClassId, ErrorKind, Kinds, Member, PLAIN_CLASS, Target};
use crate::lang::runtime::Bound;
use crate::lang::runtime::{Interrupt, Missing, Result, Value};
use crate::lang::syntax::ast::{BinaryOp, Special};

/// Python's `NotImplemented`, with which a method leaves an operator to the other operand.
pub const DECLINED: Value = Value::Token(-3);

/// The methods of the left operand and of the right one, and the left one's for the operator with `=`.
fn operator_methods(op: BinaryOp) -> [&'static str; 3] {
    match op {
        BinaryOp::Add => ["__add__", "__radd__", "__iadd__"],
        BinaryOp::Subtract => ["__sub__", "__rsub__", "__isub__"],
        BinaryOp::Multiply => ["__mul__", "__rmul__", "__imul__"],
        BinaryOp::Divide | BinaryOp::DivideTruncate => ["__truediv__", "__rtruediv__", "__itruediv__"],
        BinaryOp::DivideFloor => ["__floordiv__", "__rfloordiv__", "__ifloordiv__"],
        BinaryOp::Modulo | BinaryOp::Remainder => ["__mod__", "__rmod__", "__imod__"],
        BinaryOp::Power => ["__pow__", "__rpow__", "__ipow__"],
        BinaryOp::BitAnd => ["__and__", "__rand__", "__iand__"],
        BinaryOp::BitOr => ["__or__", "__ror__", "__ior__"],
        BinaryOp::BitXor => ["__xor__", "__rxor__", "__ixor__"],
        BinaryOp::ShiftLeft => ["__lshift__", "__rlshift__", "__ilshift__"],
        BinaryOp::ShiftRight | BinaryOp::ShiftRightUnsigned => ["__rshift__", "__rrshift__", "__irshift__"],
    }
}

impl Vm {
    pub fn member_named(&self, object: Value, name: &str) -> Option<Member> {
        let Value::Object(object) = object else { return None };
        let members = &self.code().class(self.heap[object].form.class).members;
        members.iter().find(|member| self.code().name(member.0) == name).map(|member| member.1)
    }

    /// Calls a method of the first argument's class, unless there is none or it declines.
    pub fn call_named(&mut self, name: &str, arguments: &[Value]) -> Result<Option<Value>> {
        let Some(Member::Method(method)) = self.member_named(arguments[0], name) else { return Ok(None) };
        Ok(Some(self.call(Value::Overloads(method.into()), arguments)?).filter(|&result| result != DECLINED))
    }

    /// `call_named`, where the method may also be a function that the object holds or inherits.
    pub fn call_member(&mut self, name: &str, arguments: &[Value]) -> Result<Option<Value>> {
        let Value::Object(object) = arguments[0] else { return Ok(None) };
        let key = self.new_text(name)?;
        let held = match self.lookup(object, key)? {
            None if self.member_named(arguments[0], name).is_some() => return self.call_named(name, arguments),
            None => self.inherited(arguments[0], key)?,
            own => own,
        };
        let method = held.filter(|held| held.is(Kinds::FUNCTION));
        method.map(|method| self.call_on(method, Some(arguments[0]), &arguments[1..])).transpose()
    }

    /// An operator with an object on either side.
    pub(super) fn on_objects(&mut self, op: BinaryOp, a: Value, b: Value, in_place: bool) -> Result<Option<Value>> {
        let [own, reflected, changing] = operator_methods(op);
        if in_place && let Some(result) = self.call_named(changing, &[a, b])? {
            return Ok(Some(result));
        }
        let special = match op {
            BinaryOp::Add => self.special(a, Special::Add),
            BinaryOp::Subtract => self.special(a, Special::Subtract),
            BinaryOp::Multiply => self.special(a, Special::Multiply),
            _ => None,
        };
        let result = match special {
            Some(method) => Some(self.call(method, &[a, b])?).filter(|&result| result != DECLINED),
            None => self.call_named(own, &[a, b])?,
        };
        if result.is_some() { Ok(result) } else { self.call_named(reflected, &[b, a]) }
    }

    /// A member that an object has from its class or a prototype.
    pub fn inherited(&mut self, mut object: Value, key: Value) -> Result<Option<Value>> {
        let receiver = object;
        match self.as_str(key).and_then(|name| self.member_named(object, name)) {
            Some(Member::Getter(getter)) => return self.call(Value::Overloads(getter.into()), &[object]).map(Some),
            Some(Member::Method(method)) => {
                return Ok(Some(Value::Bound(
                    self.heap.add(Bound { receiver, callee: Value::Overloads(method.into()) }),
                )));
            }
            _ => {}
        }
        loop {
            if let Some(descriptor) = self.descriptor(object, key)? {
                return self.read_described(descriptor, receiver).map(Some);
            }
            let Some(above @ Value::Object(table)) = self.known_prototype(object)? else { return Ok(None) };
            if let Some(found) = self.lookup(table, key)? {
                return Ok(Some(found));
            }
            if let Some(name) = self.as_str(key).filter(|name| self.member_named(above, name).is_some()) {
                return Err(Interrupt::unsupported(messages::unsupported_member(name, self.kind_name(above))));
            }
            object = above;
        }
    }

    /// A class has a prototype only once the program has asked for it.
    fn known_prototype(&mut self, object: Value) -> Result<Option<Value>> {
        let Value::Object(object) = object else { return Ok(None) };
        let form = self.heap[object].form;
        if let Missing::Inherits(prototype) = form.missing {
            return Ok(Some(prototype));
        }
        let mut next = Some(form.class).filter(|&class| class != PLAIN_CLASS && self.extras != Value::Unset);
        while let Some(class) = next {
            if let Some(extras) = self.extras_of(Value::Class(class.into()))?
                && let Some(entry) =
                    self.heap[extras].entries().find(|entry| self.as_str(entry.key) == Some("prototype"))
            {
                return Ok(Some(entry.value));
            }
            next = self.code().class(class).parent;
        }
        Ok(None)
    }

    /// Whether an object's class is the library's, and so may lack a member that the real one has.
    pub(super) fn is_library_object(&self, value: Value) -> bool {
        let (Value::Object(object), code) = (value, self.code()) else { return false };
        code.class(self.heap[object].form.class)
            .constructor
            .is_some_and(|constructor| self.is_library(constructor.into()))
    }

    pub(super) fn is_library(&self, overloads: usize) -> bool {
        self.code().overloads[overloads].candidates.iter().all(|candidate| match candidate.target {
            Target::Function(function) => self.code().functions[usize::from(function)].source.is_none(),
            Target::Native(_) | Target::Class(_) => true,
        })
    }

    pub fn function_name(&self, function: Value) -> Option<&str> {
        let code = self.code();
        Some(match function {
            Value::Class(class) => super::wording::python_class_name(&code.classes[class].name),
            Value::Overloads(overloads) => &code.overloads[overloads].name,
            Value::Function(function) => &code.functions[function].name,
            Value::Closure(closure) => &code.functions[usize::from(self.heap[closure].function)].name,
            _ => return None,
        })
    }

    /// JavaScript's name for one of its own classes of errors.
    pub fn standard_error_name(&self, class: ClassId) -> Option<&str> {
        use ErrorKind::{General, Index, Member, Name, Type, Value};
        const RENAMED: [(ErrorKind, &str); 6] = [
            (General, "Error"),
            (Index, "RangeError"),
            (Type, "TypeError"),
            (Member, "TypeError"),
            (Name, "ReferenceError"),
            (Value, "SyntaxError"),
        ];
        let own = self.code().class(class).name.as_str();
        let renamed = RENAMED.iter().find(|(kind, _)| kind.class() == class).map(|&(_, name)| name);
        renamed.or(["SyntaxError", "EvalError", "URIError", "AggregateError"].contains(&own).then_some(own))
    }

    /// The `name` of an error in JavaScript; `None` for any other value.
    pub fn error_name(&self, error: Value) -> Option<&str> {
        let Value::Object(object) = error else { return None };
        let class = Some(self.heap[object].form.class).filter(|&class| self.code().class(class).is_error)?;
        let mut classes = std::iter::successors(Some(class), |&class| self.code().class(class).parent);
        self.text_field(error, "name").or_else(|| classes.find_map(|class| self.standard_error_name(class)))
    }

    pub(super) fn text_field(&self, object: Value, name: &str) -> Option<&str> {
        let Value::Object(object) = object else { return None };
        self.as_str(self.heap[object].entries().find(|entry| self.as_str(entry.key) == Some(name))?.value)
    }
}
