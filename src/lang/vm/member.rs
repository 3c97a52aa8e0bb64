//! `object.name`: fields, methods and properties.

use super::call::{Arguments, Started};
use super::keys::find_simple;

use super::{Caller, Vm, messages};
use crate::base::diagnostic::did_you_mean;
use crate::lang::bytecode::{
    Class, ClassId, ErrorKind, Kinds, Member, Mixing, Outside, OverloadsId, PLAIN_CLASS, Platform, Register, Shape,
    ShapeId, Site, SiteId,
};
use crate::lang::runtime::{Bound, Entry, Handle, Interrupt, Missing, Place, Result, Table, Value, size_from};

impl Vm {
    fn site(&self, site: SiteId) -> (Site, Value) {
        let site = self.code().sites[usize::from(site)].clone();
        let name = self.constants[usize::from(site.name)];
        (site, name)
    }

    /// An entry of an object, or of a dictionary where the rules let a dot read one.
    fn own_member(&mut self, object: Value, name: Value) -> Result<Option<Value>> {
        match object {
            Value::Object(table) => Ok(match find_simple(&self.heap, table, name) {
                Some(found) => found.slot().map(|slot| self.heap[table].slots()[slot].value),
                None => self.lookup(table, name)?,
            }),
            Value::Dict(table) if self.rules().forgiving && self.heap[table].form.key == ShapeId::UNTYPED => {
                self.lookup(table, name)
            }
            _ => Ok(None),
        }
    }

    fn class_member(&self, object: Value, site: &Site) -> Option<Member> {
        self.class_members(object, site).next()
    }

    fn class_members(&self, object: Value, site: &Site) -> impl Iterator<Item = Member> {
        let class = match object {
            Value::Object(object) => self.heap[object].form.class,
            Value::Class(class) => class as ClassId,
            _ => PLAIN_CLASS,
        };
        let name = site.name;
        self.code().class(class).members.iter().filter(move |member| member.0 == name).map(|member| member.1)
    }

    /// The item of a tuple that a name stands for.
    pub(super) fn named_position(&self, object: Value, site: &Site) -> Option<usize> {
        let Value::Tuple(tuple) = object else { return None };
        let declared = match self.code().shape(self.heap[tuple].element) {
            Shape::Tuple { items, .. } => {
                items.iter().position(|item| item.0.as_deref() == Some(self.code().name(site.name)))
            }
            _ => None,
        };
        declared.or(site.position.map(usize::from)).filter(|&position| position < self.heap[tuple].items.len())
    }

    fn accepts_receiver(&self, overloads: Option<OverloadsId>, receiver: Value) -> bool {
        let mut candidates =
            overloads.iter().flat_map(|&overloads| &self.code().overloads[usize::from(overloads)].candidates);
        candidates.any(|candidate| candidate.kinds.first().is_none_or(|&kinds| receiver.is(kinds)))
    }

    pub(super) fn get_member_instruction(&mut self, to: Register, object: Value, site: SiteId) -> Result<()> {
        let arguments = self.stage(&[object], to, Caller::Instruction)?;
        let started = self.read_member(site, arguments);
        self.deliver(to, started)
    }

    /// Reads a member of the one staged argument, which may mean calling a getter.
    fn read_member(&mut self, id: SiteId, arguments: Arguments) -> Started {
        let (object, (site, name)) = (self.stack[arguments.first], self.site(id));
        if let Some(value) = self.own_member(object, name)? {
            return Ok(Some(value));
        }
        if let Some(position) = self.named_position(object, &site) {
            return self.item_at(object, position).map(Some);
        }
        let is_class = matches!(object, Value::Class(_));
        let bind = |vm: &mut Vm, method: OverloadsId| {
            Ok(Some(Value::Bound(vm.heap.add(Bound { receiver: object, callee: Value::Overloads(method.into()) }))))
        };
        let readable = self.class_members(object, &site).find(|member| !matches!(member, Member::Setter(_)));
        match readable {
            Some(Member::Static(global)) => return Ok(Some(self.globals[usize::from(global)])),
            Some(Member::StaticMethod(method)) if site.bare_call => {
                return self.invoke_overloads(method.into(), Arguments { count: 0, ..arguments });
            }
            Some(Member::StaticMethod(method)) => return Ok(Some(Value::Overloads(method.into()))),
            Some(Member::Method(method)) if is_class => return Ok(Some(Value::Overloads(method.into()))),
            Some(Member::Method(method)) if !site.bare_call => return bind(self, method),
            Some(Member::Method(method) | Member::Getter(method)) => {
                return self.invoke_overloads(method.into(), arguments);
            }
            Some(Member::Setter(_)) | None => {}
        }
        if let Some(value) = self.inherited(object, name)? {
            return Ok(Some(value));
        }
        for overloads in site.properties.into_iter().chain(site.methods.filter(|_| site.bare_call)) {
            if let Some(target) = self.choose(overloads.into(), arguments) {
                return self.invoke_target(target, arguments);
            }
        }
        if self.make_whole(arguments, 0..1)? {
            return self.read_member(id, arguments);
        }
        match site.methods {
            Some(methods) if self.accepts_receiver(site.methods, object) => bind(self, methods),
            _ if self.rules().outside == Outside::Undefined && !object.is_nil() => {
                self.extra(object, name).and_then(|found| self.unless_built_in(found, object, name)).map(Some)
            }
            _ if matches!(object, Value::Pointer(_)) => {
                self.through_pointer(arguments, |vm| vm.read_member(id, arguments))
            }
            _ => Some(self.extra_of_class(object, name)?)
                .filter(|given| *given != Value::Undefined)
                .map(Some)
                .ok_or_else(|| self.no_member(object, &site)),
        }
    }

    fn through_pointer(&mut self, arguments: Arguments, again: impl FnOnce(&mut Self) -> Started) -> Started {
        self.stack[arguments.first] = self.load(self.stack[arguments.first])?;
        self.deeper(again)
    }

    pub(super) fn call_method(&mut self, site: SiteId, arguments: Arguments) -> Result<()> {
        let started = self.start_method(site, arguments);
        self.deliver(arguments.to, started)
    }

    fn start_method(&mut self, id: SiteId, arguments: Arguments) -> Started {
        let (object, (site, name)) = (self.stack[arguments.first], self.site(id));
        let rest = Arguments { first: arguments.first + 1, count: arguments.count - 1, ..arguments };
        if object.is(Kinds::OBJECT | Kinds::DICT | Kinds::FUNCTION) {
            let own = match self.own_member(object, name)? {
                None if self.class_member(object, &site).is_none() => self.inherited(object, name)?,
                own => own,
            };
            match (own, self.class_member(object, &site)) {
                (Some(callee), _) if callee.is(Kinds::FUNCTION) => return self.invoke(callee, Some(object), rest),
                (_, Some(Member::Method(method))) if object.is(Kinds::OBJECT) => {
                    return self.invoke_overloads(method.into(), arguments);
                }
                (_, Some(Member::Method(method) | Member::StaticMethod(method))) => {
                    return self.invoke_overloads(method.into(), rest);
                }
                (_, Some(Member::Static(global))) => return self.invoke(self.globals[usize::from(global)], None, rest),
                // A record's accessor.
                (Some(field), _) if rest.count == 0 && self.is_structural(object) => return Ok(Some(field)),
                (Some(callee), _) if object.is(Kinds::OBJECT) => return self.invoke(callee, Some(object), rest),
                _ => {}
            }
        }
        self.make_whole(arguments, 1..arguments.count)?;
        for overloads in site.methods.into_iter().chain(site.properties) {
            if let Some(target) = self.choose(overloads.into(), arguments) {
                return self.invoke_target(target, arguments);
            }
        }
        if self.make_whole(arguments, 0..1)? {
            return self.start_method(id, arguments);
        }
        match site.methods {
            _ if let (Some(position), 0) = (self.named_position(object, &site), rest.count) => {
                self.item_at(object, position).map(Some)
            }
            Some(methods)
                if self.accepts_receiver(site.methods, object)
                    && self.code().overloads[usize::from(methods)].drops_extra =>
            {
                self.invoke_overloads(methods.into(), arguments)
            }
            Some(_) if self.accepts_receiver(site.methods, object) => {
                let name = self.code().name(site.name).to_owned();
                let misfit = self.no_overload(&name, rest.first, rest.count);
                // The real library may well have such an overload.
                let has_null = self.stack[rest.first..][..rest.count].iter().any(|argument| argument.is_nil());
                Err(if rest.keywords.is_some() {
                    Interrupt::unsupported(messages::named_arguments())
                } else if site.may_be_real && self.user_rules().has_chars && !has_null {
                    misfit.into_unsupported()
                } else {
                    misfit
                })
            }
            _ if matches!(object, Value::Pointer(_)) => {
                self.through_pointer(arguments, |vm| vm.start_method(id, arguments))
            }
            _ => match self.extra(object, name)? {
                Value::Undefined => Err(self.no_member(object, &site)),
                callee => self.invoke(callee, Some(object), rest),
            },
        }
    }

    fn no_member(&self, object: Value, site: &Site) -> Interrupt {
        let name = self.code().name(site.name);
        let mut known: Vec<&str> = (self.program.member_names)(object.kind());
        if let Value::Object(table) | Value::Dict(table) = object {
            known.extend(self.heap[table].entries().take(100).filter_map(|entry| self.as_str(entry.key)));
            known.extend(
                self.code().class(self.heap[table].form.class).members.iter().map(|member| self.code().name(member.0)),
            );
        }
        let hint = did_you_mean(name, known);
        let is_special = name.starts_with("__") && name.ends_with("__");
        let is_error = matches!(object, Value::Object(own) if self.code().class(self.heap[own].form.class).is_error);
        if (site.may_be_real && (is_error || !object.is(Kinds::NIL | Kinds::OBJECT)))
            || is_special
            || self.is_library_object(object)
        {
            return Interrupt::unsupported(messages::unsupported_member(name, self.kind_name(object))).with_hint(hint);
        }
        let error =
            Interrupt::error(ErrorKind::Member, messages::no_member(self.describe(object), name)).with_hint(hint);
        self.worded(error, super::Mishap::Member { object, name })
    }

    pub(super) fn set_member(&mut self, object: Value, id: SiteId, value: Value) -> Result<()> {
        let (site, name) = self.site(id);
        let writable =
            self.class_members(object, &site).find(|member| matches!(member, Member::Setter(_) | Member::Static(_)));
        // Where members are not declared, assigning through an object gives it one of its own.
        let shadows = object.is(Kinds::OBJECT) && !self.rules().has_chars;
        match (object, writable) {
            (_, Some(Member::Setter(setter))) => self.call(Value::Overloads(setter.into()), &[object, value]).map(drop),
            // In Python and JavaScript the heir would get a field of its own.
            (Value::Class(heir), Some(shared @ Member::Static(_)))
                if matches!(self.rules().platform, Platform::Python | Platform::Node)
                    && let Some(parent) = self.code().classes[heir].parent
                    && self.code().class(parent).members.contains(&(site.name, shared)) =>
            {
                Err(Interrupt::unsupported(messages::inherited_static(self.code().name(site.name))))
            }
            // Calls of a method are bound before the run.
            (Value::Class(_), None) if self.rules().platform == Platform::Python && value.is(Kinds::FUNCTION) => {
                Err(Interrupt::unsupported(messages::unsupported_member(
                    self.code().name(site.name),
                    self.kind_name(object),
                )))
            }
            (Value::Object(_), None)
                if matches!(self.class_member(object, &site), Some(Member::Getter(_))) && !self.rules().has_chars =>
            {
                match self.rules().platform {
                    Platform::Node => Ok(()),
                    _ => Err(Interrupt::error(ErrorKind::Member, messages::only_getter(self.code().name(site.name)))),
                }
            }
            (_, Some(Member::Static(global))) if !shadows => {
                self.globals[usize::from(global)] = value;
                Ok(())
            }
            (Value::Object(table), _) => self.set_field(table, name, value),
            (Value::Dict(table), _) if self.rules().forgiving => self.insert(table, name, value).map(drop),
            (Value::Pointer(_), _) => {
                let object = self.load(object)?;
                self.deeper(|vm| vm.set_member(object, id, value))
            }
            _ if let Some(position) = self.named_position(object, &site) => self.set_item_at(object, position, value),
            (Value::List(list), _)
                if self.rules().outside == Outside::Undefined && self.as_str(name) == Some("length") =>
            {
                let length = u64::try_from(self.int(value)?).map_or(usize::MAX, |length| size_from(length as i64));
                self.heap[list].has_holes |= length > self.heap[list].items.len();
                self.resize(list, length, Value::Undefined)
            }
            _ if object.is(Kinds::FUNCTION) || (self.rules().outside == Outside::Undefined && !object.is_nil()) => {
                self.set_extra(object, name, value)
            }
            _ => Err(self.no_member(object, &site)),
        }
    }

    /// Writes an object's member, as its declared type stores it.
    pub fn set_field(&mut self, object: Handle<Table>, key: Value, value: Value) -> Result<()> {
        if self.heap[object].form.frozen {
            let is_root = self.heap[object].form.missing == Missing::ROOT;
            return if is_root {
                Err(Interrupt::unsupported(messages::unsupported_member(
                    "prototype",
                    self.kind_name(Value::Object(object)),
                )))
            } else {
                Ok(())
            };
        }
        let Some(slot) = self.find(object, key)? else {
            let is_settled = self.write_described(Value::Object(object), key, value)?;
            return if is_settled { Ok(()) } else { self.insert(object, key, value).map(drop) };
        };
        let declared = self.code().class(self.heap[object].form.class).fields.get(slot);
        // `+=` has changed it in place.
        if self.heap[object].slots()[slot].value == value {
            return Ok(());
        }
        let value = self.conform(value, declared.map_or(ShapeId::UNTYPED, |field| field.1))?;
        if slot < self.heap[object].slots().len() {
            *self.heap[object].value_mut(slot) = value;
        }
        Ok(())
    }

    pub(super) fn refer_to_member(&mut self, object: Value, id: SiteId) -> Result<Value> {
        let ((site, name), object) = (self.site(id), self.load(object)?);
        let place = match (self.named_position(object, &site), self.class_member(object, &site)) {
            (Some(position), _) => Place::Position { container: object, offset: position as i64 },
            (_, Some(Member::Static(global))) => Place::Global(global),
            _ if self.own_member(object, name)?.is_some() => Place::Key { table: object, key: name },
            // A property has a value but no place.
            _ => {
                let arguments = self.stage(&[object], 0, Caller::Host)?;
                return self.read_member(id, arguments)?.map_or_else(|| self.run_nested(), Ok);
            }
        };
        Ok(Value::Reference(self.heap.add(place)))
    }

    /// A member that the program gave to something other than an object, or `undefined`.
    pub fn extra(&mut self, owner: Value, key: Value) -> Result<Value> {
        let Some(members) = self.extras_of(owner)? else { return Ok(Value::Undefined) };
        Ok(self.lookup(members, key)?.unwrap_or(Value::Undefined))
    }

    /// The same, where an object or a class also has those that its class and the ancestors were given.
    pub(super) fn extra_of_class(&mut self, owner: Value, key: Value) -> Result<Value> {
        let mut next = match owner {
            Value::Object(object) => Some(self.heap[object].form.class),
            Value::Class(class) => Some(class as ClassId),
            _ => return self.extra(owner, key),
        };
        while let Some(class) = next {
            match self.extra(Value::Class(class.into()), key)? {
                Value::Undefined => next = self.code().class(class).parent,
                found => return Ok(found),
            }
        }
        Ok(Value::Undefined)
    }

    pub fn extras_of(&mut self, owner: Value) -> Result<Option<Handle<Table>>> {
        let Value::Dict(extras) = self.extras else { return Ok(None) };
        self.lookup(extras, owner)?.map(|members| self.table(members)).transpose()
    }

    /// How many values have such members, which keep them alive.
    pub fn owners_of_extras(&self) -> usize {
        if let Value::Dict(extras) = self.extras { self.heap[extras].len() } else { 0 }
    }

    pub fn set_extra(&mut self, owner: Value, key: Value, value: Value) -> Result<()> {
        if owner.is(Kinds::NUMBER | Kinds::STRING) {
            return Ok(());
        }
        if self.extras == Value::Unset {
            self.extras = Value::Dict(self.heap.make(|extras: &mut Table| extras.form.by_identity = true));
        }
        let extras = self.table(self.extras)?;
        let members = match self.lookup(extras, owner)? {
            Some(Value::Object(members)) => members,
            _ => self.new_object(PLAIN_CLASS),
        };
        self.insert(extras, owner, Value::Object(members))?;
        self.insert(members, key, value).map(drop)
    }

    /// What every object of a class starts as.
    pub(super) fn blank_of(&self, class: &Class, id: ClassId) -> Table {
        let mut object = Table::default();
        (object.form.class, object.form.by_value) = (id, class.by_value);
        for &(name, shape) in &class.fields {
            let key @ Value::Text(text) = self.constants[usize::from(name)] else { unreachable!("a name is a string") };
            let zero = match shape {
                ShapeId::REAL | ShapeId::SINGLE => 0.0.into(),
                ShapeId::BOOL => Value::False,
                ShapeId::CHAR => '\0'.into(),
                _ if shape.is_scalar() => Value::Int(0),
                _ => Value::Nil,
            };
            object.add(Entry::new(key, zero, self.heap.text_hash(text)));
            if shape != ShapeId::UNTYPED {
                object.form.value = ShapeId::COPIED;
            }
        }
        object
    }

    /// An object whose fields have their first values, before any constructor.
    pub(super) fn blank_object(&mut self, id: ClassId) -> Result<Handle<Table>> {
        self.reserve_bytes(self.code().class(id).fields.len() * Table::ENTRY_BYTES)?;
        let object = self.heap.make_object(id, &[]);
        if let Some(initialiser) = self.code().class(id).initialiser {
            self.call_on(Value::Function(initialiser.into()), Some(Value::Object(object)), &[])?;
        }
        Ok(object)
    }

    /// Builds an object of a class that has no constructor.
    pub(super) fn fill_fields(
        &mut self,
        object: Handle<Table>,
        values: &[Value],
        keywords: Option<Handle<Table>>,
    ) -> Result<()> {
        let class = self.code().class(self.heap[object].form.class);
        let (count, is_error) = (class.fields.len(), class.is_error);
        if is_error {
            let quotes = class.name == "KeyError" && self.user_rules().mixing == Mixing::Strict;
            let is_dotnet = self.user_rules().platform == Platform::DotNet;
            let names_parameter_first = matches!(&*class.name, "ArgumentNullException" | "ArgumentOutOfRangeException");
            let text = |&message: &Value| if quotes { self.quoted(message) } else { self.text(message) };
            let mut message = values.first().map(text).transpose()?.unwrap_or_default();
            match (self.user_rules().mixing, values) {
                (Mixing::Loose, &[_, options]) => self.add_all(Value::Object(object), options)?,
                (Mixing::Strict, [_, _, ..]) => {
                    let (key, all) = (self.new_text("args")?, self.new_tuple(values.to_vec())?);
                    message = self.text(all)?;
                    self.set_field(object, key, all)?;
                }
                (Mixing::Strict, &[only]) if quotes || !only.is(Kinds::TEXT) => {
                    let (key, all) = (self.new_text("args")?, self.new_tuple(vec![only])?);
                    self.set_field(object, key, all)?;
                }
                (_, &[first, second]) if is_dotnet && second.is(Kinds::TEXT) => {
                    let [said, parameter] = if names_parameter_first { [second, first] } else { [first, second] };
                    message = format!("{}\nParameter name: {}", self.text(said)?, self.text(parameter)?);
                }
                (_, &[_, cause @ Value::Object(_)] | &[cause @ Value::Object(_)]) => {
                    let key = self.new_text(if is_dotnet { "InnerException" } else { "cause" })?;
                    self.set_field(object, key, cause)?;
                }
                _ => {}
            }
            let (key, message) = (self.new_text("message")?, self.new_text(&message)?);
            return self.set_field(object, key, message);
        }
        let values = match *values {
            [Value::Object(original)]
                if class.by_value && self.heap[original].form.class == self.heap[object].form.class =>
            {
                self.heap[original].entries().take(count).map(|entry| entry.value).collect()
            }
            _ if values.len() > count => {
                return Err(Interrupt::error(
                    ErrorKind::Type,
                    messages::too_many_fields(&class.name, count, values.len()),
                ));
            }
            _ => values.to_vec(),
        };
        let mut named: Vec<_> = self.heap[object].entries().map(|entry| entry.key).zip(values).collect();
        named.extend(keywords.map(|keywords| self.pairs(keywords)).transpose()?.unwrap_or_default());
        named.into_iter().try_for_each(|(key, value)| self.set_field(object, key, value))
    }
}
